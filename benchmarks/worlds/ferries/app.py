"""Reservations and operations for Skerry Isles Ferries."""

from datetime import date, time
from typing import Annotated, Any, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query, Request
from pydantic import BaseModel, Field

app = FastAPI(
    title="Skerry Isles Ferries", version="1.0", description="Fares are in pounds. Times are local."
)
Row = dict[str, Any]
Port = Literal["Ardmore", "Tarsay", "Eilsa", "Muckle"]
Role = Literal["master", "mate", "engineer", "deckhand", "steward"]
Vehicle = Literal["none", "car", "van", "motorhome"]
SailingStatus = Literal["scheduled", "delayed", "completed", "cancelled"]
BookingStatus = Literal["confirmed", "checked_in", "travelled", "cancelled"]


T = TypeVar("T")


class Page(BaseModel, Generic[T]):
    count: int
    next: str | None
    previous: str | None
    results: list[T]


class Vessel(BaseModel):
    id: int
    name: str
    passenger_capacity: int
    vehicle_capacity: int
    year_built: int
    next_survey: date
    status: Literal["in_service", "laid_up"]


class SailingCreate(BaseModel):
    vessel: int
    origin: Port
    destination: Port
    departure_date: date
    departure_time: time


class Sailing(SailingCreate):
    id: int
    vessel_name: str
    status: SailingStatus = "scheduled"
    delay_minutes: int = 0
    reason: str = ""


class SailingPatch(BaseModel):
    vessel: int | None = None
    departure_time: time | None = None


class Reason(BaseModel):
    reason: str = ""


class Delay(Reason):
    minutes: int = Field(gt=0)


class CustomerCreate(BaseModel):
    name: str
    email: str = ""
    phone: str = ""
    town: str = ""
    is_resident: bool = Field(False, description="Island residents travel at half fare.")


class Customer(CustomerCreate):
    id: int


class CustomerPatch(BaseModel):
    name: str | None = None
    email: str | None = None
    phone: str | None = None
    town: str | None = None
    is_resident: bool | None = None


class BookingCreate(BaseModel):
    customer: int
    sailing: int
    passengers: int = Field(1, ge=1)
    vehicle: Vehicle = "none"
    notes: str = ""


class Booking(BookingCreate):
    id: int
    customer_name: str
    departure_date: date
    fare: float
    is_paid: bool = False
    status: BookingStatus = "confirmed"


class BookingPatch(BaseModel):
    sailing: int | None = None
    passengers: int | None = Field(None, ge=1)
    vehicle: Vehicle | None = None
    notes: str | None = None


class Payment(BaseModel):
    method: Literal["cash", "card", "bank_transfer"]


class CrewMember(BaseModel):
    id: int
    name: str
    role: Role
    vessel: int
    vessel_name: str
    phone: str
    medical_expiry: date
    on_leave: bool


class CrewPatch(BaseModel):
    role: Role | None = None
    vessel: int | None = None
    phone: str | None = None
    medical_expiry: date | None = None
    on_leave: bool | None = None


VESSELS: dict[int, Row] = {
    row[0]: dict(zip(Vessel.model_fields, row, strict=True))
    for row in [
        (1, "Guillemot", 320, 48, 2009, date(2027, 11, 3), "in_service"),
        (2, "Fulmar", 185, 26, 1998, date(2027, 6, 21), "in_service"),
        (3, "Kittiwake", 140, 17, 2018, date(2028, 2, 14), "in_service"),
        (4, "Shearwater", 245, 34, 2004, date(2027, 9, 8), "in_service"),
        (5, "Petrel", 95, 12, 1987, date(2027, 8, 17), "laid_up"),
    ]
}
SAILINGS: dict[int, Row] = {}
CUSTOMERS: dict[int, Row] = {}
BOOKINGS: dict[int, Row] = {}
CREW: dict[int, Row] = {}
TIMETABLE = [
    (1, "Ardmore", "Tarsay", time(9, 15)),
    (2, "Ardmore", "Eilsa", time(10, 30)),
    (3, "Ardmore", "Muckle", time(11, 45)),
    (1, "Tarsay", "Ardmore", time(14)),
    (2, "Eilsa", "Ardmore", time(15, 20)),
    (3, "Muckle", "Ardmore", time(17, 10)),
]
NAMES = (
    "Morag Sinclair,Euan Baird,Priya Nair,Callum Reid,Fiona Galbraith,Tomasz Wolak,Isla Munro,"
    "Hamish Doig,Grace Okafor,Angus Tulloch,Helen Prentice,Rory Buchan,Shona Laidlaw,Marco Bellini,"
    "Catriona Weir,Derek Foulis,Amina Yusuf,Neil Cargill,Fiona Rennie,Oliver Stroud,Una Flett,"
    "Gordon Reid,Beth Harcus,Lars Nyberg"
)
CREW_NAMES = (
    "Alasdair Kerr,Jean Moffat,Piotr Zajac,Kyle Drever,Nora Quinn,Ingrid Scollay,Sam Leask,Davie Orr,"
    "Leila Haddad,Ross Inkster,Murdo Gunn,Erin Spence,Sam Tait,Connor Bain,Tess Aitken"
)


def find(table: dict[int, Row], key: int) -> Row:
    if key not in table:
        raise HTTPException(404, "Not found.")
    return table[key]


def require(row: Row, *statuses: str) -> Row:
    if row["status"] not in statuses:
        raise HTTPException(400, f"Not allowed while the status is {row['status']}.")
    return row


def derived(booking: Row) -> Row:
    customer, sailing = find(CUSTOMERS, booking["customer"]), find(SAILINGS, booking["sailing"])
    fare = booking["passengers"] * 14 + {"none": 0, "car": 46, "van": 72, "motorhome": 94}[booking["vehicle"]]
    return booking | {
        "customer_name": customer["name"],
        "departure_date": sailing["departure_date"],
        "fare": fare / 2 if customer["is_resident"] else fare,
    }


def seed() -> None:
    for i in range(42):
        vessel, origin, destination, at = TIMETABLE[i % 6]
        SAILINGS[301 + i] = Sailing(
            id=301 + i,
            vessel=vessel,
            vessel_name=VESSELS[vessel]["name"],
            origin=origin,
            destination=destination,
            departure_date=date(2027, 5, 10 + i // 6),
            departure_time=at,
            status="completed" if i < 12 else "scheduled",
        ).model_dump()
    SAILINGS[314].update(status="delayed", delay_minutes=35, reason="Ramp hydraulics fault")
    for key in (339, 342):
        SAILINGS[key].update(status="cancelled", reason="Pier resurfacing")
    for i, name in enumerate(NAMES.split(",")):
        town = ["Tarsay", "Glasgow", "Leeds", "Eilsa", "Perth", "Ardmore", "Muckle"][i % 7]
        CUSTOMERS[101 + i] = Customer(
            id=101 + i,
            name=name,
            email=name.lower().replace(" ", ".") + "@example.com",
            phone=f"07700 900{113 + i * 17}",
            town=town,
            is_resident=town in {"Tarsay", "Eilsa", "Muckle"},
        ).model_dump()
    upcoming = [
        313,
        314,
        313,
        315,
        319,
        316,
        320,
        325,
        313,
        326,
        319,
        331,
        314,
        327,
        322,
        332,
        325,
        321,
        337,
        319,
        317,
        334,
        325,
        338,
    ]
    vehicles = ["car", "none", "none", "van", "car", "none", "motorhome", "car", "none", "none", "car"]
    for i, sailing in enumerate(upcoming + [301 + n * 5 % 12 for n in range(14)]):
        row = {
            "id": 5001 + i,
            "customer": 101 + i % 24,
            "sailing": sailing,
            "passengers": 1 + i * 3 % 5,
            "vehicle": vehicles[i % 11],
            "is_paid": i % 4 != 1 or i > 23,
            "status": "confirmed" if i < 24 else "travelled",
            "notes": "",
        }
        BOOKINGS[5001 + i] = derived(row)
    BOOKINGS[5009]["status"] = "checked_in"
    BOOKINGS[5011]["notes"] = "Wheelchair user, needs the lift"
    BOOKINGS[5012]["passengers"] = 9
    BOOKINGS[5012] = derived(BOOKINGS[5012])
    for key in (5028, 5033):
        BOOKINGS[key]["status"] = "cancelled"
    for i, name in enumerate(CREW_NAMES.split(",")):
        CREW[i + 1] = {
            "id": i + 1,
            "name": name,
            "role": ["master", "mate", "engineer", "deckhand", "steward"][i % 5],
            "vessel": 1 + i // 5,
            "vessel_name": VESSELS[1 + i // 5]["name"],
            "phone": f"07700 900{702 + i * 13}",
            "medical_expiry": date(2027 + i % 2, 6 + i % 7, 3 + i),
            "on_leave": i in {3, 11},
        }


seed()


class Pager:
    def __init__(
        self,
        request: Request,
        page: Annotated[int, Query(ge=1)] = 1,
        page_size: Annotated[int, Query(ge=1, le=100)] = 25,
    ) -> None:
        self.url, self.page, self.size = request.url, page, page_size

    def of(self, table: dict[int, Row], search: str = "", **filters: object) -> Row:
        rows = [
            row
            for row in table.values()
            if search.lower() in row.get("name", row.get("customer_name", "")).lower()
            and all(value is None or row[key] == value for key, value in filters.items())
        ]
        end = self.page * self.size
        return {
            "count": len(rows),
            "next": str(self.url.include_query_params(page=self.page + 1)) if end < len(rows) else None,
            "previous": str(self.url.include_query_params(page=self.page - 1)) if self.page > 1 else None,
            "results": rows[end - self.size : end],
        }


Paging = Annotated[Pager, Depends()]


def patch(row: Row, body: BaseModel) -> Row:
    changes = body.model_dump(exclude_none=True)
    if "vessel" in changes:
        changes["vessel_name"] = find(VESSELS, changes["vessel"])["name"]
    row.update(changes)
    return row


def insert(table: dict[int, Row], row: Row, model: type[BaseModel]) -> Row:
    key = max(table) + 1
    table[key] = model(id=key, **row).model_dump()
    return table[key]


@app.get("/vessels/", operation_id="vessels_list", summary="List vessels", response_model=Page[Vessel])
def vessels_list(paging: Paging, search: str = "") -> object:
    return paging.of(VESSELS, search)


@app.get("/vessels/{pk}/", operation_id="vessels_retrieve", summary="Get a vessel", response_model=Vessel)
def vessels_retrieve(pk: int) -> object:
    return find(VESSELS, pk)


@app.get("/sailings/", operation_id="sailings_list", summary="List sailings", response_model=Page[Sailing])
def sailings_list(
    paging: Paging,
    *,
    departure_date: date | None = None,
    origin: Port | None = None,
    destination: Port | None = None,
    vessel: int | None = None,
    status: SailingStatus | None = None,
) -> object:
    """In timetable order. Ardmore is the mainland port."""
    return paging.of(
        SAILINGS,
        departure_date=departure_date,
        origin=origin,
        destination=destination,
        vessel=vessel,
        status=status,
    )


@app.get("/sailings/{pk}/", operation_id="sailings_retrieve", summary="Get a sailing", response_model=Sailing)
def sailings_retrieve(pk: int) -> object:
    return find(SAILINGS, pk)


@app.patch(
    "/sailings/{pk}/",
    operation_id="sailings_partial_update",
    summary="Update a sailing",
    response_model=Sailing,
)
def sailings_partial_update(pk: int, body: SailingPatch) -> object:
    return patch(find(SAILINGS, pk), body)


@app.get(
    "/customers/", operation_id="customers_list", summary="List customers", response_model=Page[Customer]
)
def customers_list(paging: Paging, *, search: str = "", is_resident: bool | None = None) -> object:
    """Search matches the name."""
    return paging.of(CUSTOMERS, search, is_resident=is_resident)


@app.get(
    "/customers/{pk}/", operation_id="customers_retrieve", summary="Get a customer", response_model=Customer
)
def customers_retrieve(pk: int) -> object:
    return find(CUSTOMERS, pk)


@app.patch(
    "/customers/{pk}/",
    operation_id="customers_partial_update",
    summary="Update a customer",
    response_model=Customer,
)
def customers_partial_update(pk: int, body: CustomerPatch) -> object:
    return patch(find(CUSTOMERS, pk), body)


@app.get("/bookings/", operation_id="bookings_list", summary="List bookings", response_model=Page[Booking])
def bookings_list(
    paging: Paging,
    *,
    search: str = "",
    customer: int | None = None,
    sailing: int | None = None,
    departure_date: date | None = None,
    status: BookingStatus | None = None,
    is_paid: bool | None = None,
) -> object:
    """Search matches the customer's name."""
    return paging.of(
        BOOKINGS,
        search,
        customer=customer,
        sailing=sailing,
        departure_date=departure_date,
        status=status,
        is_paid=is_paid,
    )


@app.get("/bookings/{pk}/", operation_id="bookings_retrieve", summary="Get a booking", response_model=Booking)
def bookings_retrieve(pk: int) -> object:
    return find(BOOKINGS, pk)


@app.get("/crew/", operation_id="crew_list", summary="List crew", response_model=Page[CrewMember])
def crew_list(
    paging: Paging,
    *,
    search: str = "",
    vessel: int | None = None,
    role: Role | None = None,
    on_leave: bool | None = None,
) -> object:
    return paging.of(CREW, search, vessel=vessel, role=role, on_leave=on_leave)


@app.get("/crew/{pk}/", operation_id="crew_retrieve", summary="Get a crew member", response_model=CrewMember)
def crew_retrieve(pk: int) -> object:
    return find(CREW, pk)


@app.patch(
    "/crew/{pk}/",
    operation_id="crew_partial_update",
    summary="Update a crew member",
    response_model=CrewMember,
)
def crew_partial_update(pk: int, body: CrewPatch) -> object:
    return patch(find(CREW, pk), body)


@app.post(
    "/customers/",
    operation_id="customers_create",
    summary="Add a customer",
    response_model=Customer,
    status_code=201,
)
def customers_create(body: CustomerCreate) -> object:
    return insert(CUSTOMERS, body.model_dump(), Customer)


@app.post(
    "/sailings/",
    operation_id="sailings_create",
    summary="Add a sailing",
    response_model=Sailing,
    status_code=201,
)
def sailings_create(body: SailingCreate) -> object:
    vessel = require(find(VESSELS, body.vessel), "in_service")
    return insert(SAILINGS, body.model_dump() | {"vessel_name": vessel["name"]}, Sailing)


@app.post(
    "/bookings/",
    operation_id="bookings_create",
    summary="Make a booking",
    response_model=Booking,
    status_code=201,
)
def bookings_create(body: BookingCreate) -> object:
    """The fare is worked out from the passengers and the vehicle. Foot passengers have vehicle `none`."""
    require(find(SAILINGS, body.sailing), "scheduled", "delayed")
    return insert(BOOKINGS, derived(body.model_dump()), Booking)


@app.patch(
    "/bookings/{pk}/",
    operation_id="bookings_partial_update",
    summary="Amend a booking",
    response_model=Booking,
)
def bookings_partial_update(pk: int, body: BookingPatch) -> object:
    """Change the party, vehicle or notes, or move it to another sailing."""
    row = require(find(BOOKINGS, pk), "confirmed", "checked_in")
    require(find(SAILINGS, body.sailing or row["sailing"]), "scheduled", "delayed")
    row.update(derived(patch(row, body)))
    return row


@app.post(
    "/vessels/{pk}/lay_up/",
    operation_id="vessels_lay_up",
    summary="Take a vessel out of service",
    response_model=Vessel,
)
def vessels_lay_up(pk: int) -> object:
    row = require(find(VESSELS, pk), "in_service")
    row.update(status="laid_up")
    return row


@app.post(
    "/vessels/{pk}/return_to_service/",
    operation_id="vessels_return_to_service",
    summary="Return a vessel to service",
    response_model=Vessel,
)
def vessels_return_to_service(pk: int) -> object:
    row = require(find(VESSELS, pk), "laid_up")
    row.update(status="in_service")
    return row


@app.post(
    "/sailings/{pk}/delay/", operation_id="sailings_delay", summary="Report a delay", response_model=Sailing
)
def sailings_delay(pk: int, body: Delay) -> object:
    row = require(find(SAILINGS, pk), "scheduled", "delayed")
    row.update(status="delayed", delay_minutes=body.minutes, reason=body.reason)
    return row


@app.post(
    "/sailings/{pk}/cancel/",
    operation_id="sailings_cancel",
    summary="Cancel a sailing",
    response_model=Sailing,
)
def sailings_cancel(pk: int, body: Reason | None = None) -> object:
    row = require(find(SAILINGS, pk), "scheduled", "delayed")
    row.update(status="cancelled", reason=body.reason if body else "")
    return row


@app.post(
    "/bookings/{pk}/cancel/",
    operation_id="bookings_cancel",
    summary="Cancel a booking",
    response_model=Booking,
)
def bookings_cancel(pk: int) -> object:
    row = require(find(BOOKINGS, pk), "confirmed", "checked_in")
    row.update(status="cancelled")
    return row


@app.post(
    "/bookings/{pk}/check_in/",
    operation_id="bookings_check_in",
    summary="Check a booking in",
    response_model=Booking,
)
def bookings_check_in(pk: int) -> object:
    row = require(find(BOOKINGS, pk), "confirmed")
    row.update(status="checked_in")
    return row


@app.post(
    "/bookings/{pk}/pay/",
    operation_id="bookings_pay",
    summary="Record payment of the fare",
    response_model=Booking,
)
def bookings_pay(pk: int, body: Payment) -> object:
    row = require(find(BOOKINGS, pk), "confirmed", "checked_in")
    row.update(is_paid=True, payment_method=body.method)
    return row
