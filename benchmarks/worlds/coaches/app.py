"""Pennine Star Coaches: fleet, drivers, customers, trips and quotes."""

from datetime import date, time
from enum import IntEnum
from typing import Annotated, Any, TypeVar

from fastapi import FastAPI, HTTPException, Path, Query
from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

app = FastAPI(title="PennineStar.Api", version="v1")
Id = Annotated[int, Path(alias="id")]
CustomerId = Annotated[int | None, Query(alias="customerId")]


class CoachStatus(IntEnum):
    """0 = InService, 1 = InWorkshop, 2 = Retired"""

    IN_SERVICE = 0
    IN_WORKSHOP = 1
    RETIRED = 2


class DriverStatus(IntEnum):
    """0 = Available, 1 = OnHoliday, 2 = OffSick"""

    AVAILABLE = 0
    ON_HOLIDAY = 1
    OFF_SICK = 2


class CustomerType(IntEnum):
    """0 = Private, 1 = School, 2 = Corporate, 3 = Club"""

    PRIVATE = 0
    SCHOOL = 1
    CORPORATE = 2
    CLUB = 3


class TripStatus(IntEnum):
    """0 = Booked, 1 = Completed, 2 = Cancelled"""

    BOOKED = 0
    COMPLETED = 1
    CANCELLED = 2


class QuoteStatus(IntEnum):
    """0 = Draft, 1 = Sent, 2 = Accepted, 3 = Declined"""

    DRAFT = 0
    SENT = 1
    ACCEPTED = 2
    DECLINED = 3


class Dto(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True)


class CoachDto(Dto):
    id: int
    registration: str
    model: str
    seats: int
    wheelchair_lift: bool
    mileage: int
    mot_due: date
    status: CoachStatus


class UpdateCoachRequest(Dto):
    mileage: int | None = None
    mot_due: date | None = None
    status: CoachStatus | None = None


class DriverDto(Dto):
    id: int
    name: str
    phone: str
    dbs_checked: bool = Field(description="Cleared for school work")
    cpc_expiry: date = Field(description="Expiry of the Driver CPC card")
    status: DriverStatus


class UpdateDriverRequest(Dto):
    phone: str | None = None
    dbs_checked: bool | None = None
    cpc_expiry: date | None = None
    status: DriverStatus | None = None


class CreateCustomerRequest(Dto):
    name: str
    type: CustomerType
    contact_name: str | None = None
    phone: str | None = None
    email: str | None = None


class CustomerDto(CreateCustomerRequest):
    id: int


class UpdateCustomerRequest(Dto):
    contact_name: str | None = None
    phone: str | None = None
    email: str | None = None


class CreateHireRequest(Dto):
    customer_id: int
    destination: str
    travel_date: date
    passengers: int = Field(gt=0)
    price: float = Field(description="Pounds")
    departure_time: time | None = None


class TripDto(CreateHireRequest):
    id: int
    customer_name: str = ""
    status: TripStatus = TripStatus.BOOKED
    coach_id: int | None = None
    coach_registration: str | None = None
    driver_id: int | None = None
    driver_name: str | None = None
    cancellation_reason: str | None = None


class UpdateHireRequest(Dto):
    travel_date: date | None = None
    departure_time: time | None = None
    passengers: int | None = None
    price: float | None = None


class AssignRequest(Dto):
    coach_id: int | None = None
    driver_id: int | None = None


class CancelRequest(Dto):
    reason: str | None = None


class QuoteDto(CreateHireRequest):
    id: int
    customer_name: str = ""
    status: QuoteStatus = QuoteStatus.DRAFT


M = TypeVar("M", bound=BaseModel)


def seed(model: type[M], fields: str, text: str, first: int) -> dict[int, M]:
    rows = {}
    for key, line in enumerate(text.strip().splitlines(), first):
        values = {name: value for name, value in zip(fields.split(), line.split("|"), strict=False) if value}
        rows[key] = model(id=key, **values)
    return rows


def find(table: dict[Any, M], key: int | str) -> M:
    if key not in table:
        raise HTTPException(404, f"Record {key} not found")
    return table[key]


def require(condition: object, message: str) -> None:
    if not condition:
        raise HTTPException(409, message)


def where(table: dict[Any, M], **filters: object) -> list[M]:
    return [
        row for row in table.values() if all(v is None or getattr(row, k) == v for k, v in filters.items())
    ]


def contains(text: str, part: str | None) -> bool:
    return not part or part.lower() in text.lower()


def between(day: date, start: date | None, end: date | None) -> bool:
    return (start or date.min) <= day <= (end or date.max)


def change(row: M, body: BaseModel) -> M:
    for name, value in body.model_dump(exclude_none=True).items():
        setattr(row, name, value)
    return row


COACHES = seed(
    CoachDto,
    "registration model seats wheelchair_lift mileage mot_due status",
    """
YN21 KXA|Volvo 9700|53|1|184320|2026-11-17|0
YN19 BRT|Scania Touring|57|0|296450|2026-06-24|0
YJ23 MVE|Mercedes Tourismo|49|1|98710|2027-02-15|0
YX18 DLP|Plaxton Leopard|70|0|341260|2026-07-21|0
YK22 SWF|Mercedes Sprinter|19|1|76540|2026-09-14|0
YN17 HGC|Irizar i6|55|0|412880|2026-06-18|1
YD24 ZUR|Van Hool Astromega|81|0|52390|2027-03-22|0
YJ20 TEN|Yutong TC9|35|1|157030|2026-10-26|1
YN12 OAB|Dennis Javelin|51|0|603170|2026-12-19|2
""",
    1,
)
DRIVERS = seed(
    DriverDto,
    "name phone dbs_checked cpc_expiry status",
    """
Dave Hirst|07700 900312|1|2028-03-14|0
Dave Oldroyd|07700 900348|0|2026-09-19|0
Karen Booth|07700 900377|1|2029-01-23|0
Mo Hussain|07700 900405|1|2027-05-17|0
Stuart Firth|07700 900431|0|2026-08-21|1
Linda Sykes|07700 900466|1|2026-11-30|0
Pavel Novak|07700 900492|0|2030-02-18|0
Terry Naylor|07700 900523|1|2027-10-25|2
Gemma Royle|07700 900559|1|2028-07-16|1
""",
    21,
)
CUSTOMERS = seed(
    CustomerDto,
    "name type contact_name",
    """
Ashgrove Primary|1|Ruth Calder
Moorside Academy|1|Neil Barraclough
St Aidan's College|1|Fiona Keane
Brightwell Insurance|2|Anil Mistry
Kestrel Engineering|2|Paula Dyson
Holme Valley Ramblers|3|Geoff Tate
Moorside Rugby Club|3|Craig Lumb
Denby Brass Band|3|Maureen Shaw
Jenny Whitaker|0|Jenny Whitaker
Omar Siddiqui|0|Omar Siddiqui
""",
    101,
)
for customer in CUSTOMERS.values():
    customer.phone = f"01632 960{customer.id * 13 - 1100}"
    customer.email = customer.contact_name.lower().replace(" ", ".") + "@example.org"
TRIPS = seed(
    TripDto,
    "customer_id destination travel_date departure_time passengers price status coach_id driver_id",
    """
101|Eden Camp|2026-05-12|08:45|48|540|1|1|21
106|Malham|2026-05-17|08:00|31|465|1|8|22
104|Harrogate|2026-05-20|07:30|44|620|1|3|27
107|Hull|2026-05-23|10:00|38|585|2
102|Stratford|2026-05-27|07:00|66|1120|1|4|23
108|Saddleworth|2026-05-29|14:00|34|495|1|2|26
105|Birmingham NEC|2026-06-02|06:30|41|890|1|3|24
103|Durham|2026-06-04|08:15|52|735|2
109|Ripley Castle|2026-06-06|12:30|46|510|1|1|22
101|Cannon Hall Farm|2026-06-08|09:15|50|345|0|1|23
104|Leeds Arena|2026-06-08|17:00|17|260|0|5|27
102|Alton Towers|2026-06-09|07:15|68|980|0|4|21
105|Manchester Airport|2026-06-09|05:30|14|295|0|5|24
103|Jodrell Bank|2026-06-10|08:30|47|615|0|3|26
101|Filey|2026-06-10|08:00|51|675|0|1|23
104|Chatsworth|2026-06-11|09:45|36|560|0|2
102|Bradford|2026-06-12|09:00|62|430|0|4|24
107|Twickenham|2026-06-13|06:00|76|1850|0|7|27
110|Blackpool|2026-06-13|09:30|43|720|0
106|Keswick|2026-06-14|07:45|33|810|0|3|22
103|Cambridge|2026-06-16|06:45|45|1075|0||23
108|Buxton|2026-06-18|13:00|32|455|0
105|Silverstone|2026-06-20|06:15|54|1240|0|2|24
101|Tropical World|2026-06-24|09:20|49|325|0|1|21
106|Whitby|2026-07-05|08:10|29|690|0
""",
    3001,
)
QUOTES = seed(
    QuoteDto,
    "customer_id destination travel_date passengers price status",
    """
107|Twickenham|2026-06-13|76|1850|2
110|Blackpool|2026-06-13|43|720|2
104|Ascot|2026-06-19|40|1690|3
102|Edinburgh|2026-09-15|64|2350|1
109|Chester Races|2026-07-11|26|640|1
105|Liverpool|2026-07-17|48|775|1
101|Skipton|2026-07-14|52|385|0
108|Llangollen|2026-07-08|35|915|1
103|Oxford|2026-09-22|44|1180|0
106|Grasmere|2026-08-16|30|835|0
107|Newcastle|2026-08-29|42|950|3
104|Windermere|2026-08-21|50|1025|1
""",
    801,
)


def named(row: M) -> M:
    row.customer_name = find(CUSTOMERS, row.customer_id).name
    if isinstance(row, TripDto):
        row.coach_registration = COACHES[row.coach_id].registration if row.coach_id else None
        row.driver_name = DRIVERS[row.driver_id].name if row.driver_id else None
    return row


for hire in [*TRIPS.values(), *QUOTES.values()]:
    named(hire)


def booked(key: int) -> TripDto:
    trip = find(TRIPS, key)
    require(trip.status == TripStatus.BOOKED, "The trip is completed or cancelled")
    return trip


def undecided(key: int) -> QuoteDto:
    quote = find(QUOTES, key)
    require(quote.status in {QuoteStatus.DRAFT, QuoteStatus.SENT}, "The quote is already decided")
    return quote


@app.get("/api/Coaches", operation_id="Coaches_GetAll", summary="List coaches")
def coaches_get_all(
    status: CoachStatus | None = None,
    min_seats: Annotated[int, Query(alias="minSeats")] = 0,
    search: Annotated[str | None, Query(description="Registration or model")] = None,
) -> list[CoachDto]:
    return [
        c
        for c in where(COACHES, status=status)
        if c.seats >= min_seats and contains(f"{c.registration} {c.model}", search)
    ]


@app.get("/api/Coaches/{id}", operation_id="Coaches_Get", summary="Get a coach")
def coaches_get(key: Id) -> CoachDto:
    return find(COACHES, key)


@app.patch(
    "/api/Coaches/{id}", operation_id="Coaches_Update", summary="Update a coach's mileage, MOT date or status"
)
def coaches_update(key: Id, body: UpdateCoachRequest) -> CoachDto:
    return change(find(COACHES, key), body)


@app.get("/api/Drivers", operation_id="Drivers_GetAll", summary="List drivers")
def drivers_get_all(status: DriverStatus | None = None, search: str | None = None) -> list[DriverDto]:
    return [d for d in where(DRIVERS, status=status) if contains(d.name, search)]


@app.get("/api/Drivers/{id}", operation_id="Drivers_Get", summary="Get a driver")
def drivers_get(key: Id) -> DriverDto:
    return find(DRIVERS, key)


@app.patch("/api/Drivers/{id}", operation_id="Drivers_Update", summary="Update a driver")
def drivers_update(key: Id, body: UpdateDriverRequest) -> DriverDto:
    return change(find(DRIVERS, key), body)


@app.get("/api/Customers", operation_id="Customers_GetAll", summary="List customers")
def customers_get_all(
    type: CustomerType | None = None,
    search: Annotated[str | None, Query(description="Customer or contact name")] = None,
) -> list[CustomerDto]:
    return [c for c in where(CUSTOMERS, type=type) if contains(f"{c.name} {c.contact_name}", search)]


@app.get("/api/Customers/{id}", operation_id="Customers_Get", summary="Get a customer")
def customers_get(key: Id) -> CustomerDto:
    return find(CUSTOMERS, key)


@app.post("/api/Customers", operation_id="Customers_Create", summary="Add a customer", status_code=201)
def customers_create(body: CreateCustomerRequest) -> CustomerDto:
    key = max(CUSTOMERS) + 1
    CUSTOMERS[key] = CustomerDto(id=key, **body.model_dump())
    return CUSTOMERS[key]


@app.patch(
    "/api/Customers/{id}", operation_id="Customers_Update", summary="Update a customer's contact details"
)
def customers_update(key: Id, body: UpdateCustomerRequest) -> CustomerDto:
    return change(find(CUSTOMERS, key), body)


@app.get("/api/Trips", operation_id="Trips_GetAll", summary="List trips")
def trips_get_all(
    status: TripStatus | None = None,
    customer_id: CustomerId = None,
    driver_id: Annotated[int | None, Query(alias="driverId")] = None,
    coach_id: Annotated[int | None, Query(alias="coachId")] = None,
    destination: str | None = None,
    start: Annotated[date | None, Query(alias="fromDate")] = None,
    end: Annotated[date | None, Query(alias="toDate")] = None,
) -> list[TripDto]:
    rows = where(TRIPS, status=status, customer_id=customer_id, driver_id=driver_id, coach_id=coach_id)
    return [t for t in rows if contains(t.destination, destination) and between(t.travel_date, start, end)]


@app.get("/api/Trips/{id}", operation_id="Trips_Get", summary="Get a trip")
def trips_get(key: Id) -> TripDto:
    return find(TRIPS, key)


@app.post("/api/Trips", operation_id="Trips_Create", summary="Book a trip without a quote", status_code=201)
def trips_create(body: CreateHireRequest) -> TripDto:
    key = max(TRIPS) + 1
    TRIPS[key] = named(TripDto(id=key, **body.model_dump()))
    return TRIPS[key]


@app.patch("/api/Trips/{id}", operation_id="Trips_Update", summary="Amend a booked trip")
def trips_update(key: Id, body: UpdateHireRequest) -> TripDto:
    return change(booked(key), body)


@app.post("/api/Trips/{id}/Assign", operation_id="Trips_Assign", summary="Assign a coach, a driver or both")
def trips_assign(key: Id, body: AssignRequest) -> TripDto:
    """Whichever is left out stays as it is."""
    if body.coach_id is not None:
        require(find(COACHES, body.coach_id).status == CoachStatus.IN_SERVICE, "The coach is not in service")
    if body.driver_id is not None:
        find(DRIVERS, body.driver_id)
    return named(change(booked(key), body))


@app.post("/api/Trips/{id}/Complete", operation_id="Trips_Complete", summary="Mark a trip as completed")
def trips_complete(key: Id) -> TripDto:
    trip = booked(key)
    trip.status = TripStatus.COMPLETED
    return trip


@app.post("/api/Trips/{id}/Cancel", operation_id="Trips_Cancel", summary="Cancel a trip")
def trips_cancel(key: Id, body: CancelRequest | None = None) -> TripDto:
    trip = booked(key)
    trip.status, trip.cancellation_reason = TripStatus.CANCELLED, body.reason if body else None
    return trip


@app.get("/api/Quotes", operation_id="Quotes_GetAll", summary="List quotes")
def quotes_get_all(
    status: QuoteStatus | None = None, customer_id: CustomerId = None, destination: str | None = None
) -> list[QuoteDto]:
    return [
        q
        for q in where(QUOTES, status=status, customer_id=customer_id)
        if contains(q.destination, destination)
    ]


@app.get("/api/Quotes/{id}", operation_id="Quotes_Get", summary="Get a quote")
def quotes_get(key: Id) -> QuoteDto:
    return find(QUOTES, key)


@app.post("/api/Quotes", operation_id="Quotes_Create", summary="Draft a quote", status_code=201)
def quotes_create(body: CreateHireRequest) -> QuoteDto:
    key = max(QUOTES) + 1
    QUOTES[key] = named(QuoteDto(id=key, **body.model_dump()))
    return QUOTES[key]


@app.patch("/api/Quotes/{id}", operation_id="Quotes_Update", summary="Amend a draft or sent quote")
def quotes_update(key: Id, body: UpdateHireRequest) -> QuoteDto:
    return change(undecided(key), body)


@app.post("/api/Quotes/{id}/Send", operation_id="Quotes_Send", summary="Send a quote to the customer")
def quotes_send(key: Id) -> QuoteDto:
    quote = undecided(key)
    quote.status = QuoteStatus.SENT
    return quote


@app.post("/api/Quotes/{id}/Accept", operation_id="Quotes_Accept", summary="Accept a quote")
def quotes_accept(key: Id) -> TripDto:
    """Books the trip and returns it."""
    quote = undecided(key)
    quote.status = QuoteStatus.ACCEPTED
    return trips_create(CreateHireRequest(**quote.model_dump()))


@app.post(
    "/api/Quotes/{id}/Decline",
    operation_id="Quotes_Decline",
    summary="Record that the customer declined a quote",
)
def quotes_decline(key: Id) -> QuoteDto:
    quote = undecided(key)
    quote.status = QuoteStatus.DECLINED
    return quote
