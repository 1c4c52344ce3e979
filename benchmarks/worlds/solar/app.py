"""The office API of Kaimai Sun, a solar installer."""

from datetime import date, time, timedelta
from typing import Annotated, Any, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, ConfigDict, Field, ValidationError

app = FastAPI(title="Kaimai Sun Operations", version="1.8", description="Prices are in NZD and include GST.")

TODAY = date(2026, 10, 13)

M = TypeVar("M", bound=BaseModel)
CustomerType = Literal["residential", "commercial", "farm"]
Surveyor = Literal["Hemi", "Claire", "Raj"]
SurveyStatus = Literal["booked", "completed", "cancelled"]
Roof = Literal["iron", "tile", "membrane"]
Shading = Literal["none", "light", "heavy"]
InstallStatus = Literal["quoted", "accepted", "scheduled", "completed", "cancelled"]
Category = Literal["panel", "inverter", "battery", "mounting", "electrical"]
OrderStatus = Literal["open", "received", "cancelled"]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class CustomerCreate(Body):
    name: str = Field(min_length=1)
    address: str = Field(description="Street address.")
    town: str
    type: CustomerType = "residential"
    phone: str | None = None
    email: str | None = None
    notes: str = ""


class Customer(CustomerCreate):
    id: int
    icp: str | None = Field(None, description="The ICP number of the power connection.")


class CustomerUpdate(Body):
    name: str | None = None
    address: str | None = None
    town: str | None = None
    type: CustomerType | None = None
    phone: str | None = None
    email: str | None = None
    icp: str | None = None
    notes: str | None = None


class SurveyCreate(Body):
    customer_id: int
    surveyor: Surveyor
    survey_date: date
    start_time: time


class Survey(SurveyCreate):
    id: int
    status: SurveyStatus = "booked"
    roof_type: Roof | None = None
    shading: Shading | None = None
    recommended_kw: float | None = None


class SurveyUpdate(Body):
    surveyor: Surveyor | None = None
    survey_date: date | None = None
    start_time: time | None = None


class SurveyResult(Body):
    roof_type: Roof
    shading: Shading
    recommended_kw: float = Field(gt=0)


class InstallCreate(Body):
    customer_id: int
    system_kw: float = Field(gt=0)
    price: float = Field(gt=0)
    battery: bool = False


class Install(InstallCreate):
    id: int
    status: InstallStatus = "quoted"
    crew_id: int | None = None
    install_date: date | None = None
    deposit_paid: bool = False
    lines_approved: bool = Field(
        default=False, description="The lines company has approved the grid connection."
    )
    notes: str = ""


class InstallUpdate(Body):
    system_kw: float | None = Field(None, gt=0)
    price: float | None = Field(None, gt=0)
    battery: bool | None = None
    deposit_paid: bool | None = None
    lines_approved: bool | None = None
    notes: str | None = None


class Booking(Body):
    install_date: date | None = None
    crew_id: int | None = None


class Cancellation(Body):
    reason: str = ""


class Crew(BaseModel):
    id: int
    name: str
    lead: str
    phone: str
    size: int = Field(description="Number of people.")
    van_rego: str
    battery_certified: bool


class CrewUpdate(Body):
    lead: str | None = None
    phone: str | None = None
    size: int | None = Field(None, ge=1)
    van_rego: str | None = None
    battery_certified: bool | None = None


class StockItem(BaseModel):
    id: int
    name: str
    category: Category
    on_hand: int
    reorder_level: int
    unit_cost: float
    supplier: str
    location: str


class StockUpdate(Body):
    reorder_level: int | None = Field(None, ge=0)
    unit_cost: float | None = Field(None, gt=0)
    supplier: str | None = None
    location: str | None = None


class Adjustment(Body):
    change: int = Field(description="Units to add. Negative to take out.")
    reason: str = ""


class OrderCreate(Body):
    stock_item_id: int
    quantity: int = Field(gt=0)


class PurchaseOrder(OrderCreate):
    id: int
    supplier: str
    total: float
    status: OrderStatus
    ordered_on: date
    expected_on: date


CUSTOMER_ROWS = """
Aroha Ngata|14 Pitau Road|Mount Maunganui|residential|
Bruce McAllister|82 Levers Road|Tauranga|residential|
Seaview Motel|310 Marine Parade|Mount Maunganui|commercial|No noise before nine
Sunita Patel|7 Gravatt Road|Papamoa|residential|
Longridge Orchard|455 Rangiuru Road|Te Puke|farm|Boots must be washed at the entrance
Graeme Thompson|29 Beach Road|Katikati|residential|
Mei Zhang|63 Cambridge Road|Tauranga|residential|
Wiremu Parata|18 Hillcrest Road|Whakatane|residential|
Fiona Drummond|5 Harbour View Road|Omokoroa|residential|
Pongakawa Dairies|920 Old Coach Road|Te Puke|farm|Power must stay on during milking
Sione Fifita|41 Doncaster Drive|Papamoa|residential|
Karen Wilson|12 Grange Road|Tauranga|residential|Large dog, ring ahead
Dave Wilson|96 Park Road|Katikati|residential|
Harbourside Dental|150 Cameron Road|Tauranga|commercial|
Ngaire Hohepa|33 Boucher Avenue|Te Puke|residential|
Pieter de Vries|208 Plummers Point Road|Omokoroa|residential|Gate code 4471
Lachlan Reid|77 Oceanbeach Road|Mount Maunganui|residential|
Little Kiwis Childcare|9 Parton Road|Papamoa|commercial|Sign in at reception
Joy Castillo|54 Landing Road|Whakatane|residential|
Tane Rewiti|21 Welcome Bay Road|Tauranga|residential|
Aongatete Avocados|174 Wright Road|Katikati|farm|
Hannah Brockett|3 Palm Springs Boulevard|Papamoa|residential|
Colin Baxter|68 Western Avenue|Omokoroa|residential|Prefers texts
Anjali Nair|115 Fraser Street|Tauranga|residential|
Coastline Joinery|26 Newton Street|Mount Maunganui|commercial|
Ruth Ellery|40 Fairview Road|Katikati|residential|
Marama Kingi|87 Pohutukawa Avenue|Whakatane|residential|
Stefan Kovac|16 Dunlop Road|Te Puke|residential|
Olivia Marsh|132 Range Road|Papamoa|residential|
Paengaroa Honey|61 Wilson Road|Te Puke|farm|
Trevor Gillespie|25 Bureta Road|Tauranga|residential|
Losa Tuala|11 Links Avenue|Mount Maunganui|residential|
Ian Prescott|49 Hamurana Road|Omokoroa|residential|Steep driveway
Greerton Bowling Club|70 Chadwick Road|Tauranga|commercial|
Bridget Keane|8 Wills Road|Katikati|residential|
Jin Park|102 Golden Sands Drive|Papamoa|residential|
Rawiri Moke|36 King Street|Whakatane|residential|
Yvonne Sinclair|58 Moffat Road|Tauranga|residential|
Nikhil Sharma|19 Tweed Street|Mount Maunganui|residential|
Elsie Cartwright|73 Jocelyn Street|Te Puke|residential|
"""
SURVEY_ROWS = """
101|Hemi|07-21|09:00|completed|iron|none|6.6
102|Claire|07-23|10:00|completed|tile|light|5.3
103|Raj|07-28|13:00|completed|membrane|none|22
104|Hemi|08-04|09:00|completed|iron|none|7.9
105|Raj|08-06|11:00|completed|iron|none|30.8
106|Claire|08-11|14:00|completed|tile|light|4.4
107|Hemi|08-13|10:00|completed|iron|light|6.2
108|Raj|08-18|09:30|completed|iron|none|8.8
109|Claire|08-20|13:00|completed|tile|none|5.7
110|Raj|08-25|11:00|completed|iron|none|44
111|Hemi|08-27|15:00|completed|iron|none|7
112|Claire|09-01|09:00|completed|tile|light|4.8
113|Hemi|09-02|10:30|completed|iron|none|9.2
114|Raj|09-04|08:30|completed|membrane|light|15.4
115|Hemi|09-08|13:00|completed|iron|none|5.3
116|Claire|09-09|11:00|completed|iron|light|10.6
117|Hemi|09-11|14:00|completed|tile|none|8.4
118|Raj|09-15|09:00|completed|iron|none|13.2
119|Hemi|09-17|10:00|completed|iron|heavy|3.5
120|Claire|09-18|13:30|completed|tile|light|6.6
121|Raj|09-22|11:00|completed|iron|none|26.4
122|Hemi|09-24|09:00|completed|iron|none|7.5
123|Claire|09-29|14:00|completed|tile|heavy|4
124|Hemi|10-01|10:00|completed|iron|light|6.2
125|Raj|10-02|13:00|completed|iron|none|35.2
126|Claire|10-06|09:30|completed|tile|heavy|3.1
127|Hemi|10-07|11:00|completed|iron|none|9.7
128|Claire|10-08|15:00|cancelled|||
129|Hemi|10-12|14:00|booked|||
130|Raj|10-13|10:30|booked|||
131|Claire|10-13|13:00|booked|||
132|Hemi|10-14|09:00|booked|||
133|Claire|10-14|11:30|booked|||
134|Raj|10-15|10:00|booked|||
135|Claire|10-16|09:00|booked|||
136|Claire|10-16|14:30|booked|||
137|Hemi|10-20|10:00|booked|||
138|Raj|10-22|13:30|booked|||
"""
INSTALL_ROWS = """
101|6.6|14200||completed|1|08-25|deposit lines|
102|5.3|11850||completed|2|08-28|deposit lines|
103|22|41600||completed|3|09-08|deposit lines|
104|7.9|28900|battery|completed|1|09-15|deposit lines|
105|30.8|56300||completed|3|09-23|deposit lines|
106|4.4|9950||cancelled||||Sold the house
107|6.2|25400|battery|completed|4|09-29|deposit lines|
108|8.8|17750||completed|5|10-06|deposit lines|
109|5.7|12680||scheduled|2|10-12|deposit lines|
110|44|79500||scheduled|3|10-14|deposit lines|Cherry picker hired
111|7|26750|battery|scheduled|1|10-13|deposit lines|
112|4.8|10900||scheduled|2|10-15|deposit|
113|9.2|31200|battery|scheduled|4|10-16|deposit lines|
114|15.4|29800||scheduled|3|10-20|lines|Work outside clinic hours
115|5.3|11400||scheduled|2|10-21|deposit lines|
116|10.6|34650|battery|scheduled|1|10-22|deposit|Needs scaffolding on the north side
117|8.4|18300||scheduled|5|10-28|deposit lines|
118|13.2|25950||accepted|||deposit lines|
119|3.5|8400||cancelled||||Too much shade from the neighbour's trees
120|6.6|24300|battery|accepted|||deposit|
121|26.4|48700||accepted|||lines|
122|7.5|15850||accepted||||
123|4|9350||quoted||||
124|6.2|13450||quoted||||
125|35.2|82400|battery|quoted||||
127|9.7|32100|battery|quoted||||
"""
CREW_ROWS = """
Kauri|Mike Tawhiri|4|PKL482|yes
Rimu|Shannon Doyle|3|NRT917|
Totara|Gus Petersen|6|QAB365|yes
Matai|Leilani Ioane|3|MZE740|yes
Kowhai|Josh Whelan|2|LWD158|
"""
STOCK_ROWS = """
Helios 440W panel|panel|186|120|168|Pacific PV|Bay A1
Helios 475W all-black panel|panel|34|60|214|Pacific PV|Bay A2
Terra 550W commercial panel|panel|142|80|239|Southern Solar Supply|Bay A3
Voltek 5kW inverter|inverter|13|6|1480|Southern Solar Supply|Rack B1
Voltek 8kW hybrid inverter|inverter|3|5|2760|Southern Solar Supply|Rack B2
Voltek 20kW three-phase inverter|inverter|4|2|4390|Southern Solar Supply|Rack B3
Sprite microinverter|inverter|57|40|195|Pacific PV|Rack B4
PowerKeep 10kWh battery|battery|7|3|7850|Ampere NZ|Cage C1
PowerKeep 15kWh battery|battery|1|2|10900|Ampere NZ|Cage C2
Mounting rail 4.2m|mounting|265|150|38.5|RoofFix|Yard D1
Tile hook|mounting|88|200|7.4|RoofFix|Bin D2
L-foot bracket|mounting|640|300|4.2|RoofFix|Bin D3
Mid clamp|mounting|915|400|1.9|RoofFix|Bin D4
End clamp|mounting|372|200|2.1|RoofFix|Bin D5
DC isolator|electrical|17|25|46|Bay Electrical Wholesale|Shelf E1
AC isolator|electrical|43|25|32|Bay Electrical Wholesale|Shelf E2
Solar cable 100m drum|electrical|19|8|178|Bay Electrical Wholesale|Shelf E3
MC4 connector pair|electrical|480|250|3.6|Bay Electrical Wholesale|Shelf E4
Hot water diverter|electrical|11|4|690|Ampere NZ|Shelf E5
Smart meter|electrical|22|10|245|Ampere NZ|Shelf E6
"""
ORDER_ROWS = """
201|144|received|09-02|09-16
208|4|received|09-10|09-24
213|500|received|09-18|09-25
204|8|cancelled|09-21|10-05
202|72|open|09-25|10-09
205|6|open|10-01|10-15
211|350|open|10-05|10-12
203|96|open|10-07|10-23
217|12|open|10-09|10-19
"""


def rows(text: str) -> list[list[str]]:
    return [line.split("|") for line in text.strip().splitlines()]


def day(text: str) -> date:
    return date.fromisoformat(f"2026-{text}")


CUSTOMERS = {
    n: Customer(
        id=n,
        name=name,
        address=address,
        town=town,
        type=kind,
        phone=f"021 555 {1000 + n * 613 % 9000}",
        email=f"{name.lower().replace(' ', '.')}@mail.example",
        icp=f"{n * 7919 + 100000:010}TG{n * 37 % 900 + 100}",
        notes=notes,
    )
    for n, (name, address, town, kind, notes) in enumerate(rows(CUSTOMER_ROWS), 101)
}
SURVEYS = {
    n: Survey(
        id=n,
        customer_id=customer,
        surveyor=surveyor,
        survey_date=day(when),
        start_time=start,
        status=status,
        roof_type=roof or None,
        shading=shading or None,
        recommended_kw=kw or None,
    )
    for n, (customer, surveyor, when, start, status, roof, shading, kw) in enumerate(rows(SURVEY_ROWS), 3041)
}
INSTALLS = {
    n: Install(
        id=n,
        customer_id=customer,
        system_kw=kw,
        price=price,
        battery=bool(battery),
        status=status,
        crew_id=crew or None,
        install_date=day(when) if when else None,
        deposit_paid="deposit" in done,
        lines_approved="lines" in done,
        notes=notes,
    )
    for n, (customer, kw, price, battery, status, crew, when, done, notes) in enumerate(
        rows(INSTALL_ROWS), 5061
    )
}
CREWS = {
    n: Crew(
        id=n,
        name=name,
        lead=lead,
        phone=f"027 555 {2000 + n * 1187}",
        size=size,
        van_rego=rego,
        battery_certified=bool(certified),
    )
    for n, (name, lead, size, rego, certified) in enumerate(rows(CREW_ROWS), 1)
}
STOCK = {
    n: StockItem(
        id=n,
        name=name,
        category=kind,
        on_hand=held,
        reorder_level=level,
        unit_cost=cost,
        supplier=firm,
        location=place,
    )
    for n, (name, kind, held, level, cost, firm, place) in enumerate(rows(STOCK_ROWS), 201)
}
ORDERS = {
    n: PurchaseOrder(
        id=n,
        stock_item_id=item,
        quantity=quantity,
        supplier=STOCK[int(item)].supplier,
        total=round(STOCK[int(item)].unit_cost * int(quantity), 2),
        status=status,
        ordered_on=day(ordered),
        expected_on=day(expected),
    )
    for n, (item, quantity, status, ordered, expected) in enumerate(rows(ORDER_ROWS), 871)
}


def find(table: dict[int, M], key: int, status: int = 404) -> M:
    if key not in table:
        raise HTTPException(status, f"No record with id {key}")
    return table[key]


def save(table: dict[int, M], key: int, values: dict[str, Any]) -> M:
    record = find(table, key)
    try:
        table[key] = type(record).model_validate(record.model_dump() | values)
    except ValidationError as error:
        raise HTTPException(422, f"Invalid value for {error.errors()[0]['loc'][0]}") from error
    return table[key]


def require(status: str, *allowed: str) -> None:
    if status not in allowed:
        raise HTTPException(409, f"Not possible while the status is {status}")


def within(when: date | None, first: date | None, last: date | None) -> bool:
    if when is None:
        return first is None and last is None
    return (first or date.min) <= when <= (last or date.max)


def paging(skip: Annotated[int, Query(ge=0)] = 0, limit: Annotated[int, Query(ge=1, le=200)] = 25) -> slice:
    return slice(skip, skip + limit)


Page = Annotated[slice, Depends(paging)]


@app.get("/customers", operation_id="list_customers", summary="List customers")
def list_customers(
    page: Page,
    search: Annotated[str, Query(description="Matches name, address or phone.")] = "",
    town: str = "",
    kind: Annotated[CustomerType | None, Query(alias="type")] = None,
) -> list[Customer]:
    return [
        c
        for c in CUSTOMERS.values()
        if search.lower() in f"{c.name} {c.address} {c.phone}".lower()
        and town.lower() in c.town.lower()
        and kind in {None, c.type}
    ][page]


@app.post("/customers", operation_id="create_customer", summary="Add a customer", status_code=201)
def create_customer(body: CustomerCreate) -> Customer:
    key = max(CUSTOMERS) + 1
    CUSTOMERS[key] = Customer(id=key, **body.model_dump())
    return CUSTOMERS[key]


@app.get("/customers/{customer_id}", operation_id="get_customer", summary="Get a customer")
def get_customer(customer_id: int) -> Customer:
    return find(CUSTOMERS, customer_id)


@app.patch("/customers/{customer_id}", operation_id="update_customer", summary="Update a customer")
def update_customer(customer_id: int, body: CustomerUpdate) -> Customer:
    return save(CUSTOMERS, customer_id, body.model_dump(exclude_unset=True))


@app.get("/surveys", operation_id="list_surveys", summary="List site surveys")
def list_surveys(
    *,
    page: Page,
    customer_id: int | None = None,
    surveyor: Surveyor | None = None,
    status: SurveyStatus | None = None,
    date_from: date | None = None,
    date_to: date | None = None,
) -> list[Survey]:
    return [
        s
        for s in SURVEYS.values()
        if customer_id in {None, s.customer_id}
        and surveyor in {None, s.surveyor}
        and status in {None, s.status}
        and within(s.survey_date, date_from, date_to)
    ][page]


@app.post("/surveys", operation_id="create_survey", summary="Book a site survey", status_code=201)
def create_survey(body: SurveyCreate) -> Survey:
    find(CUSTOMERS, body.customer_id, 422)
    key = max(SURVEYS) + 1
    SURVEYS[key] = Survey(id=key, **body.model_dump())
    return SURVEYS[key]


@app.get("/surveys/{survey_id}", operation_id="get_survey", summary="Get a survey")
def get_survey(survey_id: int) -> Survey:
    return find(SURVEYS, survey_id)


@app.patch("/surveys/{survey_id}", operation_id="update_survey", summary="Move or reassign a booked survey")
def update_survey(survey_id: int, body: SurveyUpdate) -> Survey:
    require(find(SURVEYS, survey_id).status, "booked")
    return save(SURVEYS, survey_id, body.model_dump(exclude_unset=True))


@app.post(
    "/surveys/{survey_id}/complete", operation_id="complete_survey", summary="Record a survey's results"
)
def complete_survey(survey_id: int, body: SurveyResult) -> Survey:
    require(find(SURVEYS, survey_id).status, "booked")
    return save(SURVEYS, survey_id, body.model_dump() | {"status": "completed"})


@app.post("/surveys/{survey_id}/cancel", operation_id="cancel_survey", summary="Cancel a survey")
def cancel_survey(survey_id: int) -> Survey:
    require(find(SURVEYS, survey_id).status, "booked")
    return save(SURVEYS, survey_id, {"status": "cancelled"})


@app.get("/installs", operation_id="list_installs", summary="List installs")
def list_installs(
    *,
    page: Page,
    customer_id: int | None = None,
    crew_id: int | None = None,
    status: InstallStatus | None = None,
    date_from: date | None = None,
    date_to: date | None = None,
) -> list[Install]:
    """An install starts as a quote, then is accepted, scheduled and completed."""
    return [
        i
        for i in INSTALLS.values()
        if customer_id in {None, i.customer_id}
        and crew_id in {None, i.crew_id}
        and status in {None, i.status}
        and within(i.install_date, date_from, date_to)
    ][page]


@app.post("/installs", operation_id="create_install", summary="Quote a new install", status_code=201)
def create_install(body: InstallCreate) -> Install:
    find(CUSTOMERS, body.customer_id, 422)
    key = max(INSTALLS) + 1
    INSTALLS[key] = Install(id=key, **body.model_dump())
    return INSTALLS[key]


@app.get("/installs/{install_id}", operation_id="get_install", summary="Get an install")
def get_install(install_id: int) -> Install:
    return find(INSTALLS, install_id)


@app.patch("/installs/{install_id}", operation_id="update_install", summary="Update an install")
def update_install(install_id: int, body: InstallUpdate) -> Install:
    """The date and crew are changed by scheduling."""
    return save(INSTALLS, install_id, body.model_dump(exclude_unset=True))


@app.post("/installs/{install_id}/accept", operation_id="accept_install", summary="Mark a quote as accepted")
def accept_install(install_id: int) -> Install:
    require(find(INSTALLS, install_id).status, "quoted")
    return save(INSTALLS, install_id, {"status": "accepted"})


@app.post(
    "/installs/{install_id}/schedule", operation_id="schedule_install", summary="Schedule or move an install"
)
def schedule_install(install_id: int, body: Booking) -> Install:
    """A first booking needs both a date and a crew. After that, whichever is left out stays as it is."""
    install = find(INSTALLS, install_id)
    require(install.status, "accepted", "scheduled")
    when = body.install_date or install.install_date
    crew = body.crew_id or install.crew_id
    if when is None or crew is None:
        raise HTTPException(422, "A date and a crew are needed")
    find(CREWS, crew, 422)
    return save(INSTALLS, install_id, {"status": "scheduled", "install_date": when, "crew_id": crew})


@app.post(
    "/installs/{install_id}/complete", operation_id="complete_install", summary="Mark an install as completed"
)
def complete_install(install_id: int) -> Install:
    require(find(INSTALLS, install_id).status, "scheduled")
    return save(INSTALLS, install_id, {"status": "completed"})


@app.post(
    "/installs/{install_id}/cancel", operation_id="cancel_install", summary="Cancel an install or quote"
)
def cancel_install(install_id: int, body: Cancellation | None = None) -> Install:
    install = find(INSTALLS, install_id)
    require(install.status, "quoted", "accepted", "scheduled")
    notes = f"{install.notes} {body.reason if body else ''}".strip()
    return save(
        INSTALLS, install_id, {"status": "cancelled", "notes": notes, "install_date": None, "crew_id": None}
    )


@app.get("/crews", operation_id="list_crews", summary="List crews")
def list_crews(page: Page) -> list[Crew]:
    return list(CREWS.values())[page]


@app.get("/crews/{crew_id}", operation_id="get_crew", summary="Get a crew")
def get_crew(crew_id: int) -> Crew:
    return find(CREWS, crew_id)


@app.patch("/crews/{crew_id}", operation_id="update_crew", summary="Update a crew")
def update_crew(crew_id: int, body: CrewUpdate) -> Crew:
    return save(CREWS, crew_id, body.model_dump(exclude_unset=True))


@app.get("/stock", operation_id="list_stock", summary="List stock items")
def list_stock(
    page: Page,
    search: Annotated[str, Query(description="Matches name or supplier.")] = "",
    category: Category | None = None,
    low: Annotated[bool | None, Query(description="Whether on_hand is below the reorder level.")] = None,
) -> list[StockItem]:
    return [
        s
        for s in STOCK.values()
        if all(word in f"{s.name} {s.supplier}".lower() for word in search.lower().split())
        and category in {None, s.category}
        and low in {None, s.on_hand < s.reorder_level}
    ][page]


@app.get("/stock/{item_id}", operation_id="get_stock_item", summary="Get a stock item")
def get_stock_item(item_id: int) -> StockItem:
    return find(STOCK, item_id)


@app.patch("/stock/{item_id}", operation_id="update_stock_item", summary="Update a stock item")
def update_stock_item(item_id: int, body: StockUpdate) -> StockItem:
    return save(STOCK, item_id, body.model_dump(exclude_unset=True))


@app.post("/stock/{item_id}/adjust", operation_id="adjust_stock", summary="Adjust the quantity on hand")
def adjust_stock(item_id: int, body: Adjustment) -> StockItem:
    """For breakages, returns and stocktakes. Deliveries are booked in by receiving their purchase order."""
    on_hand = find(STOCK, item_id).on_hand + body.change
    if on_hand < 0:
        raise HTTPException(409, "Not enough on hand")
    return save(STOCK, item_id, {"on_hand": on_hand})


@app.get("/purchase-orders", operation_id="list_purchase_orders", summary="List purchase orders")
def list_purchase_orders(
    page: Page, status: OrderStatus | None = None, stock_item_id: int | None = None
) -> list[PurchaseOrder]:
    return [
        o for o in ORDERS.values() if status in {None, o.status} and stock_item_id in {None, o.stock_item_id}
    ][page]


@app.post("/purchase-orders", operation_id="create_purchase_order", summary="Order stock", status_code=201)
def create_purchase_order(body: OrderCreate) -> PurchaseOrder:
    """The order goes to the item's supplier at its unit cost."""
    item = find(STOCK, body.stock_item_id, 422)
    key = max(ORDERS) + 1
    ORDERS[key] = PurchaseOrder(
        id=key,
        supplier=item.supplier,
        total=round(item.unit_cost * body.quantity, 2),
        status="open",
        ordered_on=TODAY,
        expected_on=TODAY + timedelta(days=14),
        **body.model_dump(),
    )
    return ORDERS[key]


@app.post(
    "/purchase-orders/{order_id}/receive", operation_id="receive_purchase_order", summary="Receive an order"
)
def receive_purchase_order(order_id: int) -> PurchaseOrder:
    """Adds the ordered quantity to stock."""
    order = find(ORDERS, order_id)
    require(order.status, "open")
    STOCK[order.stock_item_id].on_hand += order.quantity
    return save(ORDERS, order_id, {"status": "received"})


@app.post(
    "/purchase-orders/{order_id}/cancel", operation_id="cancel_purchase_order", summary="Cancel an order"
)
def cancel_purchase_order(order_id: int) -> PurchaseOrder:
    require(find(ORDERS, order_id).status, "open")
    return save(ORDERS, order_id, {"status": "cancelled"})
