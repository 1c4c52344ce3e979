"""The office API of Ackroyd & Daughter, funeral directors."""

import datetime as dt
from typing import Annotated, Any, Generic, Literal, TypeVar

from fastapi import FastAPI, HTTPException, Query
from pydantic import BaseModel, ConfigDict, Field, ValidationError

app = FastAPI(title="Ackroyd & Daughter Office API", version="1.6.0", description="Amounts are in pounds.")

TODAY = dt.date(2026, 3, 10)
T = TypeVar("T")
M = TypeVar("M", bound=BaseModel)
Limit = Annotated[int, Query(ge=1, le=200)]
Offset = Annotated[int, Query(ge=0)]
Clock = Annotated[str, Field(pattern=r"^([01]\d|2[0-3]):[0-5]\d$", description="Local time, HH:MM")]
Role = Literal["director", "arranger", "embalmer", "driver"]
Branch = Literal["Halifax", "Brighouse", "Todmorden"]
FuneralType = Literal["burial", "cremation", "direct_cremation"]
Coffin = Literal["oak_veneer", "solid_oak", "wicker", "cardboard", "painted"]
ArrangementStatus = Literal["open", "closed"]
Ashes = Literal["none", "awaited", "held", "released"]
ServiceKind = Literal["funeral", "viewing", "memorial", "ashes_interment"]
ServiceStatus = Literal["provisional", "confirmed", "completed", "cancelled"]
VehicleKind = Literal["hearse", "limousine", "private_ambulance"]
VehicleStatus = Literal["available", "off_road"]
InvoiceStatus = Literal["draft", "issued", "paid"]
Method = Literal["card", "cash", "cheque", "bank_transfer"]


class Page(BaseModel, Generic[T]):
    items: list[T]
    total: int


class Input(BaseModel):
    model_config = ConfigDict(extra="forbid")


class StaffMember(BaseModel):
    id: int
    name: str
    role: Role
    branch: Branch
    phone: str


class FamilyCreate(Input):
    contact_name: str = Field(description="The next of kin or client we deal with")
    phone: str
    email: str | None = None
    address: str | None = None
    notes: str | None = None


class FamilyUpdate(Input):
    contact_name: str | None = None
    phone: str | None = None
    email: str | None = None
    address: str | None = None
    notes: str | None = None


class Family(FamilyCreate):
    id: int


class ArrangementCreate(Input):
    deceased_name: str
    family_id: int
    date_of_death: dt.date
    funeral_type: FuneralType
    age: int | None = None
    branch: Branch = "Halifax"
    arranger_id: int | None = Field(None, description="The member of staff looking after the family")
    coffin: Coffin | None = None
    prepaid_plan: bool = False
    charity: str | None = Field(None, description="Where donations go")
    notes: str | None = None


class ArrangementUpdate(Input):
    deceased_name: str | None = None
    age: int | None = None
    funeral_type: FuneralType | None = None
    branch: Branch | None = None
    arranger_id: int | None = None
    coffin: Coffin | None = None
    prepaid_plan: bool | None = None
    green_form_received: bool | None = None
    charity: str | None = None
    notes: str | None = None


class Arrangement(ArrangementCreate):
    id: int
    status: ArrangementStatus = "open"
    green_form_received: bool = Field(
        False, description="The registrar's certificate for burial or cremation"
    )
    ashes: Ashes = "none"
    ashes_released_to: str | None = None


class AshesRelease(Input):
    released_to: str = Field(description="Who took them")


class ServiceCreate(Input):
    arrangement_id: int
    kind: ServiceKind
    date: dt.date
    time: Clock
    venue: str
    officiant: str | None = None
    conductor_id: int | None = Field(None, description="The member of staff conducting")
    hearse_id: int | None = None
    limousine_id: int | None = None


class ServiceUpdate(Input):
    date: dt.date | None = None
    time: Clock | None = None
    venue: str | None = None
    officiant: str | None = None
    conductor_id: int | None = None
    hearse_id: int | None = None
    limousine_id: int | None = None


class Service(ServiceCreate):
    id: int
    deceased_name: str
    status: ServiceStatus = "provisional"
    cancellation_reason: str | None = None


class Reason(Input):
    reason: str | None = None


class Vehicle(BaseModel):
    id: int
    name: str
    registration: str
    kind: VehicleKind
    status: VehicleStatus
    mileage: int
    mot_due: dt.date


class VehicleUpdate(Input):
    status: VehicleStatus | None = None
    mileage: int | None = Field(None, ge=0)
    mot_due: dt.date | None = None


class InvoiceCreate(Input):
    arrangement_id: int
    description: str
    amount: float = Field(gt=0)
    due_date: dt.date | None = Field(None, description="If empty, set to 30 days from issue")


class InvoiceUpdate(Input):
    description: str | None = None
    amount: float | None = Field(None, gt=0, description="Drafts only")
    due_date: dt.date | None = None


class Invoice(InvoiceCreate):
    id: int
    family_id: int
    deceased_name: str
    status: InvoiceStatus = "draft"
    issued_on: dt.date | None = None
    balance: float = Field(description="Still to pay; 0 until issued")
    reminders_sent: int = 0


class PaymentCreate(Input):
    amount: float = Field(gt=0)
    method: Method
    received_on: dt.date = Field(TODAY, description="Defaults to today")


class Payment(PaymentCreate):
    id: int
    invoice_id: int


STAFF_ROWS = """\
Helen Ackroyd|director|Halifax
Martin Sugden|director|Brighouse
Priya Nair|arranger|Halifax
Gail Thornber|arranger|Todmorden
Owen Pryce|director|Todmorden
Dave Crowther|driver|Halifax
Dave Lumb|driver|Brighouse
Ruth Ingham|embalmer|Halifax"""

VEHICLE_ROWS = """\
Mercedes hearse|YK21 AKD|hearse|available|28410|2026-09-14
Jaguar hearse|YE19 FNL|hearse|available|41275|2026-04-02
Daimler hearse|F612 DSV|hearse|off_road|88930|2026-07-21
Mercedes limousine|YK21 AKE|limousine|available|24660|2026-10-05
Jaguar limousine|YE19 FNM|limousine|available|37120|2026-04-23
Vito ambulance|YD22 PVA|private_ambulance|available|63845|2026-03-27
Transit ambulance|YB18 RMV|private_ambulance|off_road|97310|2026-11-30"""

# Deceased, age, family contact, type, and the funeral's date and time.
CASE_ROWS = """\
Harold Firth|88|Janet Firth|cremation|01-08 11:00
Edna Sutcliffe|94|Colin Sutcliffe|burial|01-13 13:30
Raymond Holt|76|Denise Holt|cremation|01-15 10:15
Mavis Greenwood|91|Susan Taylor|cremation|01-19 14:00
Stanley Kowalski|85|Marek Kowalski|burial|01-21 11:30
Brenda Oldroyd|79|Neil Oldroyd|direct_cremation|01-23 08:30
Clifford Bairstow|83|Wendy Bairstow|cremation|01-27 12:30
Irene Murgatroyd|97|Alison Peake|cremation|01-29 15:00
Winston Campbell|81|Marcia Campbell|burial|02-02 11:00
Doreen Haigh|86|Stuart Haigh|cremation|02-04 09:45
Leonard Pickles|90|Carol Pickles|cremation|02-06 13:15
Sheila Dyson|72|Graham Dyson|burial|02-10 12:00
Terence Wadsworth|68|Lynne Wadsworth|direct_cremation|02-12 08:30
Olive Barraclough|101|Philip Barraclough|cremation|02-13 10:30
Gordon Whiteley|84|Fiona Marsh|cremation|02-17 14:45
Bridget Gallagher|89|Sean Gallagher|burial|02-19 10:00
Norman Tordoff|77|Elaine Tordoff|cremation|02-20 11:15
Hilda Crabtree|93|Ian Crabtree|cremation|02-24 13:00
Keith Ramsden|64|Julie Ramsden|burial|02-26 14:30
Audrey Normanton|87|Robert Taylor|cremation|02-27 12:15
Derek Illingworth|82|Pauline Illingworth|cremation|03-03 10:45
Joyce Helliwell|95|Andrew Helliwell|burial|03-04 11:30
Malcolm Beaumont|71|Tracey Beaumont|cremation|03-06 15:15
Vera Stansfield|92|Nigel Stansfield|direct_cremation|03-09 08:30
Arthur Pemberton|89|Linda Pemberton|cremation|03-10 11:30
Jean Robertshaw|80|Karen Doyle|burial|03-10 14:00
Frank Midgley|78|Maureen Midgley|cremation|03-11 10:30
Elsie Hartley|99|Diane Cole|cremation|03-12 13:45
Giuseppe Romano|86|Lucia Romano|burial|03-12 10:00
Margaret Hughes|84|Gareth Hughes|cremation|03-13 12:15
Alan Brearley|67|Christine Brearley|burial|03-13 14:30
Dorothy Akers|90|Simon Akers|cremation|03-16 11:15
Peter Lockwood|59|Joanne Lockwood|burial|03-17 13:00
Nora Flanagan|88|Kevin Flanagan|cremation|03-18 10:45
Thomas Hughes|75|Bethan Rees|cremation|03-19 15:30
Sylvia Okafor|73|Daniel Okafor|burial|03-20 11:00
Ronald Speight|81|Hazel Speight|direct_cremation|03-20 08:30
Betty Uttley|96|Roger Uttley|cremation|03-24 12:45
Kenneth Varley|83|Amanda Varley|cremation|03-26 14:15
Iris Fielden|85|Jonathan Fielden|burial|
Walter Jagger|91|Pamela Jagger|cremation|"""

# Arrangement, kind, date and time, venue, status.
EXTRA_ROWS = """\
328|viewing|03-11 15:00|Todmorden Chapel of Rest|confirmed
330|viewing|03-11 16:30|Brighouse Chapel of Rest|confirmed
333|viewing|03-14 10:00|Brighouse Chapel of Rest|confirmed
336|viewing|03-18 17:00|Halifax Chapel of Rest|provisional
314|ashes_interment|03-23 10:00|Stoney Lane Cemetery|confirmed
313|memorial|03-28 14:00|Calder Rugby Club|provisional
325|viewing|03-06 14:00|Halifax Chapel of Rest|completed
327|viewing|03-09 11:00|Halifax Chapel of Rest|cancelled"""

BRANCHES = ["Halifax", "Brighouse", "Todmorden", "Halifax", "Brighouse", "Halifax", "Todmorden"]
STREETS = ["Savile Mount", "Moor End Road", "Clover Hill", "Bramble Bank", "Heath Lane", "Weavers Fold"]
COFFINS = ["oak_veneer", "solid_oak", "oak_veneer", "wicker", "oak_veneer", "painted", "oak_veneer"]
CHARITIES = ["Overdale Hospice", None, "Dementia UK", "RNLI", None, "Air Ambulance", "Macmillan", None]
OFFICIANTS = ["Rev Anne Blakey", "Tom Garside", "Rev Paul Easton", "Moira Kenyon", "Sally Dunn"]
CREMATORIA = ["Park Wood Crematorium", "Park Wood Crematorium", "Oakdene Crematorium"]
CHURCHES = ["St Jude's Church", "Stoney Lane Cemetery", "All Saints Church"]
METHODS = ["bank_transfer", "card", "cheque", "bank_transfer", "card"]
NOTES = {325: "Family flowers only", 328: "Wedding ring to stay on", 333: "Mourners to wear bright colours"}

staff: dict[int, StaffMember] = {}
families: dict[int, Family] = {}
arrangements: dict[int, Arrangement] = {}
services: dict[int, Service] = {}
vehicles: dict[int, Vehicle] = {}
invoices: dict[int, Invoice] = {}
payments: dict[int, Payment] = {}


def add(table: dict[int, M], model: type[M], first: int, **values: Any) -> M:
    key = first + len(table)
    table[key] = model(id=key, **values)
    return table[key]


def take_payment(invoice: Invoice, **values: Any) -> Payment:
    payment = add(payments, Payment, 9001, invoice_id=invoice.id, **values)
    invoice.balance = round(invoice.balance - payment.amount, 2)
    if not invoice.balance:
        invoice.status = "paid"
    return payment


def seed_invoice(n: int, case: Arrangement, day: dt.date) -> None:
    amount = {"burial": 4650, "cremation": 3480, "direct_cremation": 1195}[
        case.funeral_type
    ] + n * 137 % 61 * 15
    invoice = add(
        invoices,
        Invoice,
        5001,
        arrangement_id=case.id,
        family_id=case.family_id,
        deceased_name=case.deceased_name,
        description="Funeral account",
        amount=amount,
        balance=0,
    )
    if n >= 21:
        return
    invoice.status, invoice.balance = "issued", amount
    invoice.issued_on = day + dt.timedelta(days=1)
    invoice.due_date = day + dt.timedelta(days=31)
    invoice.reminders_sent = {2: 2, 4: 1}.get(n, 0)
    paid = {2: 0, 4: 2000, 7: 0, 8: 1500, 11: 0, 14: 1000, 15: 0, 17: 0, 18: 2500, 19: 0, 20: 0}.get(
        n, amount
    )
    if paid:
        received = min(day + dt.timedelta(days=6 + n % 5 * 3), TODAY - dt.timedelta(days=1))
        take_payment(invoice, amount=paid, method=METHODS[n % 5], received_on=received)
    elif n == 2:
        invoice.description = "Funeral account, awaiting probate"
    if n < 10 and paid == amount and case.ashes != "held":
        case.status = "closed"


def seed_funeral(n: int, case: Arrangement, day: dt.date, time: str) -> None:
    attended = case.funeral_type != "direct_cremation"
    morning = time < "12:30"
    venue = CHURCHES[n % 3] if case.funeral_type == "burial" else CREMATORIA[n % 3]
    status = "completed" if day < TODAY else "provisional" if n in {32, 34, 37, 38} else "confirmed"
    add(
        services,
        Service,
        701,
        arrangement_id=case.id,
        deceased_name=case.deceased_name,
        kind="funeral",
        date=day,
        time=time,
        venue=venue,
        status=status,
        officiant=OFFICIANTS[n % 5] if attended and n not in {34, 38} else None,
        conductor_id=[1, 2, 5, 2][n % 4] if attended and n != 37 else None,
        hearse_id=(21 if morning else 22) if attended and n not in {32, 38} else None,
        limousine_id=(24 if morning else 25) if attended and n % 3 != 2 and n != 31 else None,
    )


def seed_case(n: int, line: str) -> None:
    deceased, age, contact, kind, slot = line.split("|")
    branch = BRANCHES[n % 7]
    family = add(
        families,
        Family,
        101,
        contact_name=contact,
        phone=f"07700 900{120 + n * 17}",
        email=None if n % 6 == 4 else contact.lower().replace(" ", ".") + "@example.com",
        address=f"{3 + n * 11 % 70} {STREETS[n % 6]}, {branch}",
    )
    day = dt.date.fromisoformat(f"2026-{slot[:5]}") if slot else dt.date(2026, 3, 23)
    ashes = (
        "none"
        if kind == "burial"
        else "awaited"
        if n >= 22
        else "held"
        if n in {6, 10, 13, 14, 17, 20}
        else "released"
    )
    case = add(
        arrangements,
        Arrangement,
        301,
        deceased_name=deceased,
        age=age,
        family_id=family.id,
        funeral_type=kind,
        branch=branch,
        date_of_death=min(day - dt.timedelta(days=14 + n % 6), TODAY - dt.timedelta(days=2)),
        arranger_id={"Halifax": 1 if n % 2 else 3, "Brighouse": 2, "Todmorden": 4}[branch],
        coffin=None
        if n >= 39
        else "cardboard"
        if kind == "direct_cremation"
        else COFFINS[n * 3 % 7 if n % 2 else n % 7],
        prepaid_plan=n in {0, 9, 13, 27, 31, 37},
        charity=CHARITIES[n % 8],
        notes=NOTES.get(301 + n),
        green_form_received=n not in {32, 34, 36, 38, 39, 40},
        ashes=ashes,
        ashes_released_to=contact if ashes == "released" else None,
    )
    if slot:
        seed_funeral(n, case, day, slot[6:])
    if n < 26:
        seed_invoice(n, case, day)


def seed() -> None:
    for n, line in enumerate(STAFF_ROWS.splitlines()):
        name, role, branch = line.split("|")
        add(staff, StaffMember, 1, name=name, role=role, branch=branch, phone=f"07700 900{901 + n * 7}")
    for line in VEHICLE_ROWS.splitlines():
        add(vehicles, Vehicle, 21, **dict(zip(list(Vehicle.model_fields)[1:], line.split("|"), strict=True)))
    for n, line in enumerate(CASE_ROWS.splitlines()):
        seed_case(n, line)
    for line in EXTRA_ROWS.splitlines():
        key, kind, slot, venue, status = line.split("|")
        add(
            services,
            Service,
            701,
            arrangement_id=key,
            deceased_name=arrangements[int(key)].deceased_name,
            kind=kind,
            date=f"2026-{slot[:5]}",
            time=slot[6:],
            venue=venue,
            status=status,
        )
    add(families, Family, 101, contact_name="Yvonne Ashworth", phone="07700 900864")
    add(families, Family, 101, contact_name="Barry Clegg", phone="07700 900879")


seed()


def find(table: dict[int, M], key: int) -> M:
    if key not in table:
        raise HTTPException(404, f"No record with id {key}")
    return table[key]


def require(condition: bool, message: str) -> None:
    if not condition:
        raise HTTPException(409, message)


def page(rows: Any, limit: int, offset: int, **filters: Any) -> Any:
    kept = [row for row in rows if all(v is None or getattr(row, k) == v for k, v in filters.items())]
    return {"items": kept[offset : offset + limit], "total": len(kept)}


def matches(q: str | None, *texts: str | None) -> bool:
    return not q or any(q.casefold() in (text or "").casefold() for text in texts)


def between(day: dt.date, start: dt.date | None, end: dt.date | None) -> bool:
    return (start or day) <= day <= (end or day)


def check_links(body: BaseModel) -> None:
    for field in ("arranger_id", "conductor_id"):
        if (key := getattr(body, field, None)) is not None:
            find(staff, key)
    for kind in ("hearse", "limousine"):
        if (key := getattr(body, f"{kind}_id", None)) is not None:
            vehicle = find(vehicles, key)
            require(vehicle.kind == kind, f"{vehicle.name} is not a {kind}")
            require(vehicle.status == "available", f"{vehicle.name} is off the road")


def patch(table: dict[int, M], key: int, body: BaseModel) -> M:
    row = find(table, key)
    check_links(body)
    try:
        table[key] = row.model_validate(row.model_dump() | body.model_dump(exclude_unset=True))
    except ValidationError as error:
        raise HTTPException(422, "A required field cannot be empty") from error
    return table[key]


@app.get("/staff", operation_id="list_staff", summary="List staff")
def list_staff(
    q: str | None = None,
    role: Role | None = None,
    branch: Branch | None = None,
    limit: Limit = 50,
    offset: Offset = 0,
) -> Page[StaffMember]:
    return page((s for s in staff.values() if matches(q, s.name)), limit, offset, role=role, branch=branch)


@app.get("/staff/{staff_id}", operation_id="get_staff_member", summary="Get a member of staff")
def get_staff_member(staff_id: int) -> StaffMember:
    return find(staff, staff_id)


@app.get("/families", operation_id="list_families", summary="List families")
def list_families(q: str | None = None, limit: Limit = 50, offset: Offset = 0) -> Page[Family]:
    """`q` searches the contact's name, phone and address."""
    return page(
        (f for f in families.values() if matches(q, f.contact_name, f.phone, f.address)), limit, offset
    )


@app.post("/families", operation_id="create_family", summary="Add a family", status_code=201)
def create_family(body: FamilyCreate) -> Family:
    return add(families, Family, 101, **body.model_dump())


@app.get("/families/{family_id}", operation_id="get_family", summary="Get a family")
def get_family(family_id: int) -> Family:
    return find(families, family_id)


@app.patch("/families/{family_id}", operation_id="update_family", summary="Update a family's details")
def update_family(family_id: int, body: FamilyUpdate) -> Family:
    return patch(families, family_id, body)


@app.get("/arrangements", operation_id="list_arrangements", summary="List arrangements")
def list_arrangements(
    q: str | None = None,
    status: ArrangementStatus | None = None,
    funeral_type: FuneralType | None = None,
    branch: Branch | None = None,
    arranger_id: int | None = None,
    family_id: int | None = None,
    ashes: Ashes | None = None,
    limit: Limit = 50,
    offset: Offset = 0,
) -> Page[Arrangement]:
    """One arrangement for each person in our care. `q` searches the name of the deceased."""
    rows = (a for a in arrangements.values() if matches(q, a.deceased_name))
    return page(
        rows,
        limit,
        offset,
        status=status,
        funeral_type=funeral_type,
        branch=branch,
        arranger_id=arranger_id,
        family_id=family_id,
        ashes=ashes,
    )


@app.post("/arrangements", operation_id="create_arrangement", summary="Open an arrangement", status_code=201)
def create_arrangement(body: ArrangementCreate) -> Arrangement:
    find(families, body.family_id)
    check_links(body)
    return add(
        arrangements,
        Arrangement,
        301,
        ashes="none" if body.funeral_type == "burial" else "awaited",
        **body.model_dump(),
    )


@app.get("/arrangements/{arrangement_id}", operation_id="get_arrangement", summary="Get an arrangement")
def get_arrangement(arrangement_id: int) -> Arrangement:
    return find(arrangements, arrangement_id)


@app.patch(
    "/arrangements/{arrangement_id}", operation_id="update_arrangement", summary="Update an arrangement"
)
def update_arrangement(arrangement_id: int, body: ArrangementUpdate) -> Arrangement:
    case = patch(arrangements, arrangement_id, body)
    if case.ashes in {"none", "awaited"}:
        case.ashes = "none" if case.funeral_type == "burial" else "awaited"
    for row in [*services.values(), *invoices.values()]:
        if row.arrangement_id == case.id:
            row.deceased_name = case.deceased_name
    return case


@app.post(
    "/arrangements/{arrangement_id}/receive-ashes",
    operation_id="receive_ashes",
    summary="Book ashes in from the crematorium",
)
def receive_ashes(arrangement_id: int) -> Arrangement:
    case = find(arrangements, arrangement_id)
    require(case.ashes == "awaited", "No ashes are awaited")
    case.ashes = "held"
    return case


@app.post(
    "/arrangements/{arrangement_id}/release-ashes",
    operation_id="release_ashes",
    summary="Release ashes to the family",
)
def release_ashes(arrangement_id: int, body: AshesRelease) -> Arrangement:
    case = find(arrangements, arrangement_id)
    require(case.ashes == "held", "We are not holding these ashes")
    case.ashes, case.ashes_released_to = "released", body.released_to
    return case


@app.post(
    "/arrangements/{arrangement_id}/close", operation_id="close_arrangement", summary="Close an arrangement"
)
def close_arrangement(arrangement_id: int) -> Arrangement:
    """Nothing may be owing. A closed arrangement cannot be reopened."""
    case = find(arrangements, arrangement_id)
    require(case.status == "open", "Already closed")
    require(
        not any(i.balance for i in invoices.values() if i.arrangement_id == case.id), "Money is still owing"
    )
    case.status = "closed"
    return case


@app.get("/services", operation_id="list_services", summary="List services")
def list_services(
    q: str | None = None,
    arrangement_id: int | None = None,
    kind: ServiceKind | None = None,
    status: ServiceStatus | None = None,
    conductor_id: int | None = None,
    vehicle_id: int | None = None,
    date_from: dt.date | None = None,
    date_to: dt.date | None = None,
    limit: Limit = 50,
    offset: Offset = 0,
) -> Page[Service]:
    """The diary, earliest first. Dates are inclusive. `q` searches the deceased, venue and officiant."""
    rows = (
        s
        for s in sorted(services.values(), key=lambda s: (s.date, s.time))
        if matches(q, s.deceased_name, s.venue, s.officiant)
        and between(s.date, date_from, date_to)
        and vehicle_id in {None, s.hearse_id, s.limousine_id}
    )
    return page(
        rows,
        limit,
        offset,
        arrangement_id=arrangement_id,
        kind=kind,
        status=status,
        conductor_id=conductor_id,
    )


@app.post("/services", operation_id="create_service", summary="Book a service or viewing", status_code=201)
def create_service(body: ServiceCreate) -> Service:
    """New bookings are provisional until confirmed."""
    case = find(arrangements, body.arrangement_id)
    check_links(body)
    return add(services, Service, 701, deceased_name=case.deceased_name, **body.model_dump())


@app.get("/services/{service_id}", operation_id="get_service", summary="Get a service")
def get_service(service_id: int) -> Service:
    return find(services, service_id)


@app.patch(
    "/services/{service_id}",
    operation_id="update_service",
    summary="Change a service's time, venue, people or vehicles",
)
def update_service(service_id: int, body: ServiceUpdate) -> Service:
    require(
        find(services, service_id).status in {"provisional", "confirmed"}, "This service is over or cancelled"
    )
    return patch(services, service_id, body)


@app.post(
    "/services/{service_id}/confirm", operation_id="confirm_service", summary="Confirm a provisional service"
)
def confirm_service(service_id: int) -> Service:
    service = find(services, service_id)
    require(service.status == "provisional", "This service is not provisional")
    service.status = "confirmed"
    return service


@app.post("/services/{service_id}/cancel", operation_id="cancel_service", summary="Cancel a service")
def cancel_service(service_id: int, body: Reason | None = None) -> Service:
    service = find(services, service_id)
    require(service.status in {"provisional", "confirmed"}, "This service is over or cancelled")
    service.status, service.cancellation_reason = "cancelled", body.reason if body else None
    return service


@app.get("/vehicles", operation_id="list_vehicles", summary="List vehicles")
def list_vehicles(
    kind: VehicleKind | None = None,
    status: VehicleStatus | None = None,
    limit: Limit = 50,
    offset: Offset = 0,
) -> Page[Vehicle]:
    return page(vehicles.values(), limit, offset, kind=kind, status=status)


@app.patch("/vehicles/{vehicle_id}", operation_id="update_vehicle", summary="Update a vehicle")
def update_vehicle(vehicle_id: int, body: VehicleUpdate) -> Vehicle:
    return patch(vehicles, vehicle_id, body)


@app.get("/invoices", operation_id="list_invoices", summary="List invoices")
def list_invoices(
    q: str | None = None,
    status: InvoiceStatus | None = None,
    arrangement_id: int | None = None,
    family_id: int | None = None,
    overdue: bool | None = None,
    limit: Limit = 50,
    offset: Offset = 0,
) -> Page[Invoice]:
    """`q` searches the name of the deceased. Overdue means issued, unpaid and past the due date."""
    rows = (
        i
        for i in invoices.values()
        if matches(q, i.deceased_name)
        and overdue in {None, i.status == "issued" and (i.due_date or TODAY) < TODAY}
    )
    return page(rows, limit, offset, status=status, arrangement_id=arrangement_id, family_id=family_id)


@app.post("/invoices", operation_id="create_invoice", summary="Raise a draft invoice", status_code=201)
def create_invoice(body: InvoiceCreate) -> Invoice:
    case = find(arrangements, body.arrangement_id)
    return add(
        invoices,
        Invoice,
        5001,
        family_id=case.family_id,
        deceased_name=case.deceased_name,
        balance=0,
        **body.model_dump(),
    )


@app.get("/invoices/{invoice_id}", operation_id="get_invoice", summary="Get an invoice")
def get_invoice(invoice_id: int) -> Invoice:
    return find(invoices, invoice_id)


@app.patch("/invoices/{invoice_id}", operation_id="update_invoice", summary="Update an invoice")
def update_invoice(invoice_id: int, body: InvoiceUpdate) -> Invoice:
    invoice = find(invoices, invoice_id)
    require(
        invoice.status == "draft" or body.amount in {None, invoice.amount}, "Only a draft's amount can change"
    )
    return patch(invoices, invoice_id, body)


@app.post(
    "/invoices/{invoice_id}/issue",
    operation_id="issue_invoice",
    summary="Issue a draft invoice to the family",
)
def issue_invoice(invoice_id: int) -> Invoice:
    invoice = find(invoices, invoice_id)
    require(invoice.status == "draft", "This invoice is not a draft")
    invoice.status, invoice.issued_on, invoice.balance = "issued", TODAY, invoice.amount
    invoice.due_date = invoice.due_date or TODAY + dt.timedelta(days=30)
    return invoice


@app.post("/invoices/{invoice_id}/remind", operation_id="send_reminder", summary="Send a payment reminder")
def send_reminder(invoice_id: int) -> Invoice:
    invoice = find(invoices, invoice_id)
    require(invoice.status == "issued", "Nothing is owing on this invoice")
    invoice.reminders_sent += 1
    return invoice


@app.post(
    "/invoices/{invoice_id}/payments",
    operation_id="record_payment",
    summary="Record a payment",
    status_code=201,
)
def record_payment(invoice_id: int, body: PaymentCreate) -> Payment:
    invoice = find(invoices, invoice_id)
    require(body.amount <= invoice.balance, "The payment is more than the balance")
    return take_payment(invoice, **body.model_dump())


@app.get("/payments", operation_id="list_payments", summary="List payments received")
def list_payments(
    invoice_id: int | None = None,
    method: Method | None = None,
    date_from: dt.date | None = None,
    date_to: dt.date | None = None,
    limit: Limit = 50,
    offset: Offset = 0,
) -> Page[Payment]:
    rows = (p for p in payments.values() if between(p.received_on, date_from, date_to))
    return page(rows, limit, offset, invoice_id=invoice_id, method=method)
