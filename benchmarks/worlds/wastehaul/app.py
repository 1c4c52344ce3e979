"""The office API of Corrib Skip Hire."""

import datetime as dt
from decimal import Decimal
from typing import Annotated, Any, Generic, Literal, TypeVar

from fastapi import FastAPI, HTTPException, Query, Request
from pydantic import AfterValidator, BaseModel, Field

app = FastAPI(
    title="Corrib Skip Hire API",
    version="1.0.0",
    description="Prices are in euro and include VAT. PUT replaces the whole record.",
)

TODAY = dt.date(2026, 9, 16)
T = TypeVar("T")
M = TypeVar("M", bound=BaseModel)
Euro = Annotated[
    Decimal, Field(ge=0, le=1000000), AfterValidator(lambda value: value.quantize(Decimal("0.01")))
]
Size = Literal["MINI", "MIDI", "STANDARD", "LARGE", "ROLL_ON"]
CustomerType = Literal["DOMESTIC", "TRADE"]
AccountStatus = Literal["ACTIVE", "ON_STOP", "CLOSED"]
Condition = Literal["GOOD", "DAMAGED", "SCRAPPED"]
Location = Literal["IN_YARD", "ON_HIRE"]
Waste = Literal["MIXED", "RUBBLE", "SOIL", "TIMBER", "GREEN", "METAL"]
HireStatus = Literal["BOOKED", "ON_SITE", "COLLECTED", "CANCELLED"]
LorryType = Literal["CHAIN_LIFT", "HOOK_LOADER"]
LorryStatus = Literal["IN_SERVICE", "IN_GARAGE", "OFF_ROAD"]
DriverStatus = Literal["AVAILABLE", "ON_LEAVE", "SICK"]
Facility = Literal["CARROWMORE", "KILBRACK", "GLENAVON"]


class Paginated(BaseModel, Generic[T]):
    count: int
    next: str | None
    previous: str | None
    results: list[T]


class CustomerRequest(BaseModel):
    name: str
    customer_type: CustomerType
    phone: str
    town: str
    email: str | None = None
    account_status: AccountStatus = "ACTIVE"
    credit_limit: Euro = Decimal("0.00")


class Customer(CustomerRequest):
    id: int


class PriceRequest(BaseModel):
    size: Size
    cubic_yards: int
    price: Euro
    max_weight_kg: int


class Price(PriceRequest):
    id: int


class SkipRequest(BaseModel):
    number: str = Field(description="As painted on the side, e.g. SK-101")
    size: Size
    condition: Condition = "GOOD"
    notes: str = ""


class Skip(SkipRequest):
    id: int
    location: Location = "IN_YARD"


class HireRequest(BaseModel):
    customer: int
    size: Size
    waste_type: Waste
    site_address: str
    delivery_date: dt.date
    collection_date: dt.date | None = Field(
        None, description="Planned or actual; empty until a collection is arranged"
    )
    status: HireStatus = "BOOKED"
    skip: int | None = Field(None, description="The skip allocated")
    driver: int | None = Field(None, description="Does both the delivery and the collection")
    price: Euro | None = Field(None, description="Taken from the price list if empty")
    paid: bool = False
    road_permit: bool = Field(False, description="A council permit is held to put the skip on the road")
    notes: str = ""


class Hire(HireRequest):
    id: int
    customer_name: str = ""
    skip_number: str | None = None


class LorryRequest(BaseModel):
    registration: str
    make: str
    lorry_type: LorryType
    odometer_km: int = Field(ge=0)
    cvrt_due: dt.date = Field(description="Roadworthiness test (DOE)")
    status: LorryStatus = "IN_SERVICE"


class Lorry(LorryRequest):
    id: int


class DriverRequest(BaseModel):
    name: str
    phone: str
    cpc_expiry: dt.date
    lorry: int | None = Field(None, description="Usual lorry")
    status: DriverStatus = "AVAILABLE"


class Driver(DriverRequest):
    id: int


class DocketRequest(BaseModel):
    hire: int
    date: dt.date = Field(TODAY, description="Defaults to today")
    facility: Facility
    net_weight_kg: int = Field(gt=0)


class Docket(DocketRequest):
    id: int
    customer_name: str = ""
    waste_type: Waste = "MIXED"


class Search(BaseModel):
    page: int = Field(1, ge=1)
    page_size: int = Field(50, ge=1, le=200)
    search: str | None = Field(None, description="A search term.")
    ordering: str | None = Field(None, description="Which field to use when ordering the results.")


class CustomerFilter(Search):
    customer_type: CustomerType | None = None
    account_status: AccountStatus | None = None
    town: str | None = None


class SkipFilter(Search):
    size: Size | None = None
    condition: Condition | None = None
    location: Location | None = None


class HireFilter(Search):
    customer: int | None = None
    driver: int | None = None
    skip: int | None = None
    status: HireStatus | None = None
    size: Size | None = None
    waste_type: Waste | None = None
    paid: bool | None = None
    delivery_date: dt.date | None = None
    delivery_date__gte: dt.date | None = None
    delivery_date__lte: dt.date | None = None
    collection_date: dt.date | None = None
    collection_date__gte: dt.date | None = None
    collection_date__lte: dt.date | None = None


class LorryFilter(Search):
    status: LorryStatus | None = None
    lorry_type: LorryType | None = None


class DriverFilter(Search):
    status: DriverStatus | None = None
    lorry: int | None = None


class DocketFilter(Search):
    hire: int | None = None
    facility: Facility | None = None
    waste_type: Waste | None = None
    date__gte: dt.date | None = None
    date__lte: dt.date | None = None


PRICE_ROWS = """\
MINI|2|165|1500
MIDI|4|245|3000
STANDARD|6|335|5500
LARGE|12|490|7000
ROLL_ON|25|860|11000"""

LORRY_ROWS = """\
191-G-2847|Scania P280|CHAIN_LIFT|248310|2026-10-09|IN_SERVICE
211-G-1563|DAF LF|CHAIN_LIFT|163475|2027-02-18|IN_SERVICE
172-G-4420|Volvo FL|CHAIN_LIFT|331902|2026-09-28|IN_GARAGE
222-G-918|MAN TGS|HOOK_LOADER|121640|2027-05-06|IN_SERVICE
232-G-3371|Isuzu Forward|CHAIN_LIFT|74255|2026-11-20|IN_SERVICE
151-G-6092|Hino 700|HOOK_LOADER|412780|2026-12-14|OFF_ROAD
241-G-705|Renault D18|CHAIN_LIFT|48930|2027-03-25|IN_SERVICE"""

DRIVER_ROWS = """\
Padraig Joyce|087 555 0141|2027-04-12|1|AVAILABLE
Tomasz Wojcik|086 555 0172|2026-11-03|2|AVAILABLE
Declan Fahy|087 555 0119|2028-01-22|5|AVAILABLE
Mick Hession|085 555 0164|2027-08-30|4|AVAILABLE
Sean Lally|087 555 0186|2026-10-17|3|ON_LEAVE
Sean Cunniffe|083 555 0125|2029-02-09|7|AVAILABLE
Aoife Ruane|086 555 0158|2028-06-15||SICK"""

# Name, town and credit limit; householders have no credit.
CUSTOMER_ROWS = """\
Burke Construction|Oranmore|8000
Conneely Roofing|Moycullen|3000
Lydon Landscapes|Barna|2500
Atlantic Fit-Out|Galway|6000
Tierney Plant Hire|Tuam|4000
Harbour View Hotel|Galway|3500
Keane Joinery|Athenry|1500
Westside Property Management|Galway|5000
Madden Demolition|Loughrea|12000
Glynn Plumbing|Headford|2000
Mary Walsh|Oranmore|0
Brendan Walsh|Tuam|0
Siobhan Kelly|Barna|0
Eamon Costello|Athenry|0
Niamh Duggan|Galway|0
Fergal Hynes|Moycullen|0
Grainne Folan|Spiddal|0
Colm Naughton|Oranmore|0
Deirdre Moran|Headford|0
Ciaran Devaney|Galway|0
Roisin Flaherty|Spiddal|0
Noel Geraghty|Tuam|0
Agnieszka Nowak|Galway|0
Donal Feeney|Loughrea|0
Bernie Concannon|Barna|0
Kieran Molloy|Athenry|0
Una Heffernan|Oranmore|0
Liam Cosgrove|Headford|0
Maeve Tuohy|Moycullen|0
Rabbitte Shopfitters|Galway|1000"""

# Customer, size, waste, site, delivery, collection, status, driver, paid, road permit.
HIRE_ROWS = """\
1|LARGE|RUBBLE|Old Creamery, Oranmore|08-24||ON_SITE|1|0|0
5|STANDARD|METAL|Weir Road, Tuam|08-27||ON_SITE|3|0|0
9|ROLL_ON|RUBBLE|Former Mart, Loughrea|09-01|09-18|ON_SITE|4|0|0
4|LARGE|MIXED|Shop Street, Galway|09-03|09-16|ON_SITE|2|0|1
11|MIDI|MIXED|14 Ashgrove, Oranmore|09-07||ON_SITE|1|1|0
2|STANDARD|TIMBER|Parochial House, Moycullen|09-08|09-17|ON_SITE|3|0|0
13|MINI|GREEN|3 Pier Road, Barna|09-09|09-16|ON_SITE|6|1|0
14|STANDARD|RUBBLE|Caheroyan, Athenry|09-10|09-14|ON_SITE|2|0|0
6|LARGE|MIXED|Dock Road, Galway|09-10||ON_SITE|6|0|1
12|MIDI|SOIL|22 Bishop Street, Tuam|09-11||ON_SITE|3|0|1
15|MIDI|MIXED|8 Fairlands, Galway|09-11|09-18|ON_SITE|1|1|0
1|STANDARD|TIMBER|Scoil Mhuire, Claregalway|09-14|09-21|ON_SITE|2|0|0
16|MINI|MIXED|Killagoola, Moycullen|09-14||ON_SITE|6|0|0
3|STANDARD|GREEN|Golf Links, Barna|09-15|09-22|ON_SITE|1|0|0
17|MIDI|MIXED|Baile Ard, Spiddal|09-16||BOOKED|3|1|0
7|STANDARD|TIMBER|Raheen Estate, Athenry|09-16||BOOKED|2|0|0
18|MINI|SOIL|5 Coast Road, Oranmore|09-17||BOOKED|1|1|0
8|LARGE|MIXED|Cuirt na Coiribe, Galway|09-17||BOOKED|6|0|1
19|MIDI|GREEN|Cong Road, Headford|09-17||BOOKED||0|0
20|STANDARD|RUBBLE|41 Shantalla Road, Galway|09-18||BOOKED|3|0|1
9|ROLL_ON|METAL|Railway Yard, Ballinasloe|09-18||BOOKED|4|0|0
21|MINI|MIXED|Park West, Spiddal|09-18||BOOKED||1|0
22|MIDI|TIMBER|Dublin Road, Tuam|09-21||BOOKED|2|0|0
4|LARGE|MIXED|Eyre Square, Galway|09-22||BOOKED||0|1
23|MIDI|MIXED|17 Doughiska Close, Galway|09-24||BOOKED|1|0|0
24|STANDARD|SOIL|Lake Road, Loughrea|09-15||CANCELLED||0|0
25|MINI|GREEN|Forramoyle, Barna|09-04||CANCELLED||0|0"""

SITES = ["Main Street", "Church Road", "Mill Lane", "Station Road", "Abbey View", "Castle Park", "The Green"]
WASTES = ["MIXED", "RUBBLE", "TIMBER", "MIXED", "SOIL", "GREEN", "MIXED"]
FACILITIES = {"RUBBLE": "KILBRACK", "SOIL": "KILBRACK", "GREEN": "GLENAVON", "TIMBER": "GLENAVON"}
DAMAGE = {
    106: "Floor rusted through",
    117: "Lifting lug cracked",
    130: "Door hinge bent",
    131: "Burnt out",
    139: "Side wall split",
}

customers: dict[int, Customer] = {}
prices: dict[int, Price] = {}
skips: dict[int, Skip] = {}
hires: dict[int, Hire] = {}
lorries: dict[int, Lorry] = {}
drivers: dict[int, Driver] = {}
dockets: dict[int, Docket] = {}
FIRST_ID = {Customer: 1, Price: 1, Skip: 101, Hire: 2401, Lorry: 1, Driver: 1, Docket: 7001}


def add(table: dict[int, M], model: type[M], **values: Any) -> M:
    key = max(table, default=FIRST_ID[model] - 1) + 1
    table[key] = model(id=key, **values)
    return table[key]


def price_of(size: str) -> Price:
    return next(row for row in prices.values() if row.size == size)


def refresh() -> None:
    """Work out the read-only fields again."""
    out = {hire.skip for hire in hires.values() if hire.status == "ON_SITE"}
    for skip in skips.values():
        skip.location = "ON_HIRE" if skip.id in out else "IN_YARD"
    for hire in hires.values():
        hire.customer_name = customers[hire.customer].name
        hire.skip_number = skips[hire.skip].number if hire.skip else None
        if hire.price is None:
            hire.price = price_of(hire.size).price
    for docket in dockets.values():
        docket.customer_name, docket.waste_type = (
            hires[docket.hire].customer_name,
            hires[docket.hire].waste_type,
        )


def good_skips(size: str) -> list[int]:
    return [skip.id for skip in skips.values() if skip.size == size and skip.condition == "GOOD"]


def seed_history() -> None:
    regulars = [1, 9, 2, 26, 4, 1, 5, 3, 8, 27, 10, 9, 1, 6, 28, 7, 5]
    for n in range(44):
        key = regulars[n % 17]
        if key > 10 and n >= 17:
            key = {26: 2, 27: 4, 28: 8}[key]
        size = (
            "ROLL_ON"
            if key == 9
            else ["MINI", "MIDI"][n % 2]
            if key > 10
            else ["STANDARD", "LARGE", "STANDARD", "MIDI"][n % 4]
        )
        day = dt.date(2026, 7, 13) + dt.timedelta(weeks=n // 5, days=n % 5)
        back = min(day + dt.timedelta(days=7), TODAY - dt.timedelta(days=1))
        pool, waste = good_skips(size)[-3:], WASTES[n % 7]
        hire = add(
            hires,
            Hire,
            customer=key,
            size=size,
            waste_type=waste,
            site_address=f"{SITES[n * 3 % 7]}, {customers[key].town}",
            delivery_date=day,
            collection_date=back,
            status="COLLECTED",
            skip=pool[n % 3],
            driver=4 if size == "ROLL_ON" else [1, 2, 3, 6, 1, 2][n % 6],
            paid=n not in {16, 23, 29, 33, 36, 39, 40, 42},
        )
        if n < 42:
            weight = price_of(size).max_weight_kg * (35 + n * 23 % 60) // 1000 * 10 + n * 20
            add(
                dockets,
                Docket,
                hire=hire.id,
                date=back,
                facility=FACILITIES.get(waste, "CARROWMORE"),
                net_weight_kg=weight,
            )


def seed_current() -> None:
    free = {row.size: good_skips(row.size) for row in prices.values()}
    notes = {2450: "Ring the sacristan before lifting", 2462: "Gate code 4471"}
    for line in HIRE_ROWS.splitlines():
        key, size, waste, site, day, back, status, driver, paid, permit = line.split("|")
        allocated = status == "ON_SITE" or day == "09-16"
        hire = add(
            hires,
            Hire,
            customer=key,
            size=size,
            waste_type=waste,
            site_address=site,
            delivery_date=f"2026-{day}",
            collection_date=f"2026-{back}" if back else None,
            status=status,
            driver=driver or None,
            paid=paid,
            road_permit=permit,
            skip=free[size].pop(0) if allocated else None,
        )
        hire.notes = notes.get(hire.id, "")


def seed() -> None:
    for table, model, request, rows in (
        (prices, Price, PriceRequest, PRICE_ROWS),
        (lorries, Lorry, LorryRequest, LORRY_ROWS),
        (drivers, Driver, DriverRequest, DRIVER_ROWS),
    ):
        for line in rows.splitlines():
            add(
                table,
                model,
                **{k: v or None for k, v in zip(request.model_fields, line.split("|"), strict=True)},
            )
    for n, line in enumerate(CUSTOMER_ROWS.splitlines(), 1):
        name, town, limit = line.split("|")
        add(
            customers,
            Customer,
            name=name,
            town=town,
            credit_limit=limit,
            customer_type="DOMESTIC" if limit == "0" else "TRADE",
            phone=f"{'087' if limit == '0' else '091'} 555 0{200 + n * 19}",
            email=None if n % 7 == 0 else ".".join(name.lower().split()[:2]) + "@example.ie",
            account_status={5: "ON_STOP", 10: "ON_STOP", 30: "CLOSED"}.get(n, "ACTIVE"),
        )
    for size, count in (("MINI", 9), ("MIDI", 11), ("STANDARD", 13), ("LARGE", 8), ("ROLL_ON", 5)):
        for _ in range(count):
            key = 101 + len(skips)
            add(
                skips,
                Skip,
                number=f"SK-{key}",
                size=size,
                notes=DAMAGE.get(key, ""),
                condition="SCRAPPED" if key == 131 else "DAMAGED" if key in DAMAGE else "GOOD",
            )
    seed_history()
    seed_current()
    refresh()


seed()


def find(table: dict[int, M], key: int) -> M:
    if key not in table:
        raise HTTPException(404, "Not found.")
    return table[key]


def check_links(body: BaseModel) -> None:
    for field, table in (
        ("customer", customers),
        ("skip", skips),
        ("driver", drivers),
        ("lorry", lorries),
        ("hire", hires),
    ):
        key = getattr(body, field, None)
        if key is not None and key not in table:
            raise HTTPException(400, {field: [f'Invalid pk "{key}" - object does not exist.']})


def create(table: dict[int, M], model: type[M], body: BaseModel) -> M:
    check_links(body)
    row = add(table, model, **body.model_dump())
    refresh()
    return row


def replace(table: dict[int, M], key: int, body: BaseModel) -> M:
    model = type(find(table, key))
    check_links(body)
    table[key] = model(id=key, **body.model_dump())
    refresh()
    return table[key]


def passes(row: BaseModel, lookup: str, wanted: Any) -> bool:
    field, _, operator = lookup.partition("__")
    value = getattr(row, field)
    if not operator:
        return str(value).casefold() == str(wanted).casefold()
    return value is not None and (value >= wanted if operator == "gte" else value <= wanted)


def listing(request: Request, table: dict[int, M], query: Search, *searched: str) -> Any:
    filters = query.model_dump(exclude_none=True, exclude=set(Search.model_fields))
    terms = (query.search or "").casefold().split()
    rows = [
        row
        for row in table.values()
        if all(passes(row, k, v) for k, v in filters.items())
        and all(
            any(term in str(getattr(row, field) or "").casefold() for field in searched) for term in terms
        )
    ]
    order = (query.ordering or "id").lstrip("-")
    if rows and order in type(rows[0]).model_fields:
        rows.sort(
            key=lambda row: (getattr(row, order) is None, getattr(row, order)),
            reverse=(query.ordering or "").startswith("-"),
        )
    end = query.page * query.page_size
    return {
        "count": len(rows),
        "next": str(request.url.include_query_params(page=query.page + 1)) if end < len(rows) else None,
        "previous": str(request.url.include_query_params(page=query.page - 1)) if query.page > 1 else None,
        "results": rows[end - query.page_size : end],
    }


@app.get("/api/customers/", operation_id="customers_list", summary="List customers", tags=["customers"])
def customers_list(request: Request, query: Annotated[CustomerFilter, Query()]) -> Paginated[Customer]:
    """Searches name, phone and town."""
    return listing(request, customers, query, "name", "phone", "town")


@app.post(
    "/api/customers/",
    operation_id="customers_create",
    summary="Add a customer",
    tags=["customers"],
    status_code=201,
)
def customers_create(body: CustomerRequest) -> Customer:
    return create(customers, Customer, body)


@app.get(
    "/api/customers/{pk}/", operation_id="customers_retrieve", summary="Get a customer", tags=["customers"]
)
def customers_retrieve(pk: int) -> Customer:
    return find(customers, pk)


@app.put(
    "/api/customers/{pk}/", operation_id="customers_update", summary="Update a customer", tags=["customers"]
)
def customers_update(pk: int, body: CustomerRequest) -> Customer:
    return replace(customers, pk, body)


@app.get("/api/prices/", operation_id="prices_list", summary="List prices", tags=["prices"])
def prices_list(request: Request, query: Annotated[Search, Query()]) -> Paginated[Price]:
    """The standard charge and weight limit for each size of skip."""
    return listing(request, prices, query, "size")


@app.get("/api/prices/{pk}/", operation_id="prices_retrieve", summary="Get a price", tags=["prices"])
def prices_retrieve(pk: int) -> Price:
    return find(prices, pk)


@app.put("/api/prices/{pk}/", operation_id="prices_update", summary="Update a price", tags=["prices"])
def prices_update(pk: int, body: PriceRequest) -> Price:
    """Hires already booked keep their price."""
    if body.size != find(prices, pk).size:
        raise HTTPException(400, {"size": ["The size cannot be changed."]})
    return replace(prices, pk, body)


@app.get("/api/skips/", operation_id="skips_list", summary="List skips", tags=["skips"])
def skips_list(request: Request, query: Annotated[SkipFilter, Query()]) -> Paginated[Skip]:
    """Searches number and notes."""
    return listing(request, skips, query, "number", "notes")


@app.post("/api/skips/", operation_id="skips_create", summary="Add a skip", tags=["skips"], status_code=201)
def skips_create(body: SkipRequest) -> Skip:
    return create(skips, Skip, body)


@app.get("/api/skips/{pk}/", operation_id="skips_retrieve", summary="Get a skip", tags=["skips"])
def skips_retrieve(pk: int) -> Skip:
    return find(skips, pk)


@app.put("/api/skips/{pk}/", operation_id="skips_update", summary="Update a skip", tags=["skips"])
def skips_update(pk: int, body: SkipRequest) -> Skip:
    return replace(skips, pk, body)


@app.get("/api/hires/", operation_id="hires_list", summary="List hires", tags=["hires"])
def hires_list(request: Request, query: Annotated[HireFilter, Query()]) -> Paginated[Hire]:
    """One hire is one skip at one site. Searches customer name, site address and skip number."""
    return listing(request, hires, query, "customer_name", "site_address", "skip_number")


@app.post("/api/hires/", operation_id="hires_create", summary="Book a hire", tags=["hires"], status_code=201)
def hires_create(body: HireRequest) -> Hire:
    """The customer's account must be active."""
    if body.customer in customers and customers[body.customer].account_status != "ACTIVE":
        raise HTTPException(400, {"customer": ["This account is on stop or closed."]})
    return create(hires, Hire, body)


@app.get("/api/hires/{pk}/", operation_id="hires_retrieve", summary="Get a hire", tags=["hires"])
def hires_retrieve(pk: int) -> Hire:
    return find(hires, pk)


@app.put("/api/hires/{pk}/", operation_id="hires_update", summary="Update a hire", tags=["hires"])
def hires_update(pk: int, body: HireRequest) -> Hire:
    """Also used to arrange collection and to mark delivered (ON_SITE), collected, cancelled or paid."""
    return replace(hires, pk, body)


@app.get("/api/lorries/", operation_id="lorries_list", summary="List lorries", tags=["lorries"])
def lorries_list(request: Request, query: Annotated[LorryFilter, Query()]) -> Paginated[Lorry]:
    """Searches registration and make."""
    return listing(request, lorries, query, "registration", "make")


@app.post(
    "/api/lorries/", operation_id="lorries_create", summary="Add a lorry", tags=["lorries"], status_code=201
)
def lorries_create(body: LorryRequest) -> Lorry:
    return create(lorries, Lorry, body)


@app.get("/api/lorries/{pk}/", operation_id="lorries_retrieve", summary="Get a lorry", tags=["lorries"])
def lorries_retrieve(pk: int) -> Lorry:
    return find(lorries, pk)


@app.put("/api/lorries/{pk}/", operation_id="lorries_update", summary="Update a lorry", tags=["lorries"])
def lorries_update(pk: int, body: LorryRequest) -> Lorry:
    return replace(lorries, pk, body)


@app.get("/api/drivers/", operation_id="drivers_list", summary="List drivers", tags=["drivers"])
def drivers_list(request: Request, query: Annotated[DriverFilter, Query()]) -> Paginated[Driver]:
    """Searches name."""
    return listing(request, drivers, query, "name")


@app.post(
    "/api/drivers/", operation_id="drivers_create", summary="Add a driver", tags=["drivers"], status_code=201
)
def drivers_create(body: DriverRequest) -> Driver:
    return create(drivers, Driver, body)


@app.get("/api/drivers/{pk}/", operation_id="drivers_retrieve", summary="Get a driver", tags=["drivers"])
def drivers_retrieve(pk: int) -> Driver:
    return find(drivers, pk)


@app.put("/api/drivers/{pk}/", operation_id="drivers_update", summary="Update a driver", tags=["drivers"])
def drivers_update(pk: int, body: DriverRequest) -> Driver:
    return replace(drivers, pk, body)


@app.get("/api/dockets/", operation_id="dockets_list", summary="List dockets", tags=["dockets"])
def dockets_list(request: Request, query: Annotated[DocketFilter, Query()]) -> Paginated[Docket]:
    """Weighbridge dockets, one for each load tipped. Searches customer name."""
    return listing(request, dockets, query, "customer_name")


@app.post(
    "/api/dockets/", operation_id="dockets_create", summary="Add a docket", tags=["dockets"], status_code=201
)
def dockets_create(body: DocketRequest) -> Docket:
    return create(dockets, Docket, body)


@app.get("/api/dockets/{pk}/", operation_id="dockets_retrieve", summary="Get a docket", tags=["dockets"])
def dockets_retrieve(pk: int) -> Docket:
    return find(dockets, pk)


@app.put("/api/dockets/{pk}/", operation_id="dockets_update", summary="Update a docket", tags=["dockets"])
def dockets_update(pk: int, body: DocketRequest) -> Docket:
    return replace(dockets, pk, body)


@app.delete(
    "/api/dockets/{pk}/",
    operation_id="dockets_destroy",
    summary="Delete a docket",
    tags=["dockets"],
    status_code=204,
)
def dockets_destroy(pk: int) -> None:
    del dockets[find(dockets, pk).id]
