"""Tamarack State University Parking Services."""

import random
from datetime import date, timedelta
from typing import Annotated, Any, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, Field

app = FastAPI(
    title="Parking Services API",
    version="2.3.0",
    description="Permits, enforcement and appeals at Tamarack State University. Amounts are in US dollars.",
)

TODAY = date(2026, 10, 14)
Row = dict[str, Any]
T = TypeVar("T")
Affiliation = Literal["student", "faculty", "staff", "contractor"]
Zone = Literal["north", "central", "south"]
LotStatus = Literal["open", "closed"]
PermitType = Literal["commuter", "resident", "employee", "reserved", "temporary"]
PermitStatus = Literal["active", "suspended", "expired", "cancelled"]
Violation = Literal[
    "no_permit", "expired_meter", "wrong_lot", "fire_lane", "accessible_space", "loading_zone"
]
CitationStatus = Literal["unpaid", "paid", "under_appeal", "voided"]
AppealStatus = Literal["pending", "granted", "denied", "withdrawn"]
Method = Literal["cash", "card", "check", "payroll"]
PRICES = {"commuter": 210, "resident": 295, "employee": 380, "reserved": 840, "temporary": 45}
FINES = {
    "no_permit": 45,
    "expired_meter": 20,
    "wrong_lot": 35,
    "fire_lane": 100,
    "accessible_space": 250,
    "loading_zone": 55,
}


class Page(BaseModel, Generic[T]):
    items: list[T]
    total: int
    limit: int
    offset: int


class HolderCreate(BaseModel):
    name: str
    email: str
    affiliation: Affiliation
    department: str | None = None
    phone: str | None = None


class HolderUpdate(BaseModel):
    name: str | None = None
    email: str | None = None
    affiliation: Affiliation | None = None
    department: str | None = None
    phone: str | None = None
    on_hold: bool | None = Field(None, description="An account on hold cannot be issued permits.")


class Holder(HolderCreate):
    id: int
    on_hold: bool
    balance_due: float = Field(description="Total owed on unpaid citations. Those under appeal are left out.")


class VehicleCreate(BaseModel):
    plate: str
    state: str = Field("WI", description="Two-letter code of the issuing state.")
    make: str
    model: str
    color: str | None = None


class VehicleUpdate(BaseModel):
    plate: str | None = None
    state: str | None = None
    color: str | None = None


class Vehicle(VehicleCreate):
    id: int
    holder_id: int
    holder_name: str


class LotUpdate(BaseModel):
    status: LotStatus | None = None
    spaces: int | None = Field(None, ge=1)
    ev_chargers: int | None = Field(None, ge=0)
    hourly_rate: float | None = Field(None, ge=0)
    notice: str | None = Field(None, description="Shown on the entrance sign and the campus map.")


class Lot(BaseModel):
    id: int
    name: str
    zone: Zone
    status: LotStatus
    spaces: int
    ev_chargers: int
    hourly_rate: float = Field(description="Visitor rate.")
    notice: str | None


class PermitCreate(BaseModel):
    holder_id: int
    lot_id: int
    type: PermitType
    starts_on: date | None = Field(None, description="Defaults to today.")
    expires_on: date | None = Field(
        None, description="Defaults to 2027-05-31, or 30 days for a temporary permit."
    )


class PermitUpdate(BaseModel):
    lot_id: int | None = None
    type: PermitType | None = None
    status: PermitStatus | None = None
    expires_on: date | None = None


class Permit(BaseModel):
    id: int = Field(description="The number on the hang tag.")
    holder_id: int
    holder_name: str
    lot_id: int
    lot_name: str
    type: PermitType
    status: PermitStatus
    starts_on: date
    expires_on: date
    price: float


class CitationCreate(BaseModel):
    vehicle_id: int
    lot_id: int
    violation: Violation
    officer: str = Field("Parking office", description="Name of the issuing officer.")
    issued_on: date | None = Field(None, description="Defaults to today.")
    note: str | None = None


class CitationUpdate(BaseModel):
    status: Literal["voided"] | None = Field(None, description="Set to void the citation.")
    fine: float | None = Field(None, gt=0)
    due_on: date | None = None
    note: str | None = None


class Citation(BaseModel):
    id: int = Field(description="The number printed on the citation.")
    vehicle_id: int
    plate: str
    holder_id: int
    holder_name: str
    lot_id: int
    lot_name: str
    violation: Violation
    officer: str
    issued_on: date
    due_on: date
    fine: float
    balance: float = Field(description="The fine less payments; 0 once voided.")
    status: CitationStatus
    note: str | None


class PaymentCreate(BaseModel):
    amount: float = Field(gt=0)
    method: Method


class Payment(PaymentCreate):
    id: int
    citation_id: int
    holder_name: str
    paid_on: date


class AppealCreate(BaseModel):
    reason: str = Field(description="The appellant's grounds.")


class AppealUpdate(BaseModel):
    status: AppealStatus | None = None
    hearing_on: date | None = None
    decision_note: str | None = None


class Appeal(AppealCreate):
    id: int
    citation_id: int
    holder_id: int
    holder_name: str
    filed_on: date
    status: AppealStatus
    hearing_on: date | None
    decision_note: str | None


PEOPLE = """Amara Okafor,faculty,Chemistry;Ben Lindqvist,student,Engineering;Carla Mendoza,staff,Library
Devin Pruitt,student,Business;Elena Vasquez,faculty,History;Farid Haddad,student,Engineering
Grace Tanaka,staff,Admissions;Hank Sorensen,contractor,Facilities;Imani Brooks,student,Nursing
Jonah Feldman,faculty,Music;Keisha Rowland,staff,Athletics;Liam Gallagher,student,Business
Mei Chen,faculty,Engineering;Noah Petrakis,student,History;Olivia Strand,student,Nursing
Priya Raman,faculty,Chemistry;Quentin Marsh,staff,Facilities;Rosa Delgado,staff,Dining
Samir Patel,student,Chemistry;Tessa Novak,student,Music;Umar Siddiqui,faculty,Business
Vera Kowalski,staff,Library;Wes Thornton,contractor,Facilities;Ximena Duarte,student,Engineering
Yusuf Demir,student,Business;Zoe Abernathy,student,Nursing;Marcus Bell,staff,Athletics
Marcus Ferreira,student,Music;Anita Patel,faculty,Nursing;Colin Drummond,faculty,History
Bridget Nolan,staff,Admissions;Theo Karlsson,student,Engineering;Lucia Romano,student,History
Owen Fitzgerald,faculty,Music;Nadia Volkov,student,Chemistry;Gordon Yates,staff,Facilities
Hannah Nguyen,student,Nursing;Victor Nguyen,staff,Dining;Ingrid Halvorsen,faculty,Engineering
Caleb Whitaker,student,Business;Simone Arnaud,faculty,Business;Reggie Coleman,contractor,Dining
Paige Ostrowski,student,Music;Tomas Herrera,staff,Library;Leah Sandoval,student,Chemistry
Felix Brandt,faculty,History;Joy Adeyemi,staff,Admissions;Dale Hutchins,contractor,Athletics"""
CARS = """Toyota Camry,Honda Civic,Subaru Outback,Ford Escape,Mazda Miata,Kia Soul,Jeep Wrangler,Ford Ranger
Hyundai Elantra,Toyota Prius,Nissan Leaf,Chevrolet Malibu,Volkswagen Jetta
Honda Odyssey,Volvo XC60,Dodge Charger,Kia Sorento"""
GROUNDS = [
    "Pay station was out of order",
    "Hang tag had fallen off the mirror",
    "Sign was hidden by a tree",
    "Was unloading lab equipment",
    "Medical emergency",
    "Battery was dead and the tow truck was late",
    "Told to park there by event staff",
]
holders: dict[int, Row] = {}
vehicles: dict[int, Row] = {}
lots: dict[int, Row] = {}
permits: dict[int, Row] = {}
citations: dict[int, Row] = {}
payments: dict[int, Row] = {}
appeals: dict[int, Row] = {}


def add(table: dict[int, Row], first: int = 1, **values: Any) -> Row:
    key = max(table, default=first - 1) + 1
    table[key] = {"id": key, **values}
    return table[key]


def refresh() -> None:
    """Bring the names and balances shown on each record up to date."""
    for row in [*vehicles.values(), *permits.values(), *citations.values(), *appeals.values()]:
        row["holder_name"] = holders[row["holder_id"]]["name"]
        if "lot_id" in row:
            row["lot_name"] = lots[row["lot_id"]]["name"]
    for holder in holders.values():
        holder["balance_due"] = 0
    for row in payments.values():
        row["holder_name"] = citations[row["citation_id"]]["holder_name"]
    for row in citations.values():
        paid = sum(p["amount"] for p in payments.values() if p["citation_id"] == row["id"])
        row["balance"] = 0 if row["status"] == "voided" else max(0, round(row["fine"] - paid, 2))
        if row["status"] in {"paid", "unpaid"}:
            row["status"] = "unpaid" if row["balance"] else "paid"
        if row["status"] == "unpaid":
            holders[row["holder_id"]]["balance_due"] += row["balance"]


def seed_accounts(rng: random.Random) -> None:
    for name, zone, spaces, chargers, rate in [
        ("Stadium Lot", "south", 640, 0, 1.25),
        ("Elm Street Garage", "central", 415, 12, 2.75),
        ("Lakeside Lot", "north", 228, 0, 1.5),
        ("Science Deck", "central", 362, 8, 2.5),
        ("Orchard Lot", "north", 174, 2, 1.0),
        ("Chapel Lot", "central", 58, 0, 3.25),
        ("Fieldhouse Lot", "south", 296, 4, 1.75),
        ("Quarry Lot", "north", 133, 0, 0.75),
        ("Depot Lot", "south", 87, 0, 0.5),
    ]:
        add(
            lots,
            name=name,
            zone=zone,
            status="open",
            spaces=spaces,
            ev_chargers=chargers,
            hourly_rate=rate,
            notice=None,
        )
    lots[8].update(status="closed", notice="Resurfacing until October 23")
    lots[9].update(status="closed", notice="Storm drain repair")
    for n, line in enumerate(PEOPLE.replace("\n", ";").split(";"), 1):
        name, affiliation, department = line.split(",")
        first, last = name.lower().split()
        add(
            holders,
            name=name,
            email=f"{first[0]}{last}@tamarack.example",
            affiliation=affiliation,
            department=department,
            phone=f"608-555-01{n + 20}",
            on_hold=n in {4, 12, 23, 35},
        )
    cars = CARS.replace("\n", ",").split(",")
    for n, owner in enumerate([*holders, 1, 5, 10, 11, 17, 21, 30, 36]):
        make, model = cars[n % len(cars)].split()
        plate = "".join(rng.choices("BCDFGHJKLMNPRTVWXZ", k=3)) + str(rng.randint(1000, 4999))
        state = {3: "IL", 8: "MN", 19: "IL", 25: "IA", 31: "MN", 39: "IL"}.get(n, "WI")
        add(
            vehicles,
            201,
            holder_id=owner,
            plate=plate,
            state=state,
            make=make,
            model=model,
            color=rng.choice(["white", "black", "silver", "blue", "red", "green"]),
        )
    for key, holder in list(holders.items())[:42]:
        kind = {"student": "commuter", "contractor": "temporary"}.get(holder["affiliation"], "employee")
        kind = (
            "reserved"
            if key in {1, 13, 21, 30, 39}
            else "resident"
            if key in {6, 9, 15, 20, 26, 32, 37}
            else kind
        )
        ends = {
            8: date(2026, 10, 16),
            23: date(2026, 10, 28),
            42: date(2026, 11, 13),
            14: date(2026, 9, 30),
            22: date(2026, 9, 30),
            33: date(2026, 12, 18),
            19: date(2026, 12, 18),
        }
        status = {
            4: "suspended",
            12: "suspended",
            25: "suspended",
            14: "expired",
            22: "expired",
            36: "cancelled",
        }
        add(
            permits,
            701,
            holder_id=key,
            lot_id=rng.randint(1, 7),
            type=kind,
            status=status.get(key, "active"),
            starts_on=date(2026, 8, 17) + timedelta(rng.randint(0, 14)),
            expires_on=ends.get(key, date(2027, 5, 31)),
            price=PRICES[kind],
        )


def seed_enforcement(rng: random.Random) -> None:
    for n in range(112):
        car = vehicles[rng.choice([*vehicles, 204, 204, 212, 212, 235])]
        violation = rng.choices(list(FINES), [30, 28, 20, 7, 4, 11])[0]
        day = TODAY - timedelta((111 - n) * 50 // 111)
        row = add(
            citations,
            5001,
            vehicle_id=car["id"],
            plate=car["plate"],
            holder_id=car["holder_id"],
            lot_id=rng.randint(1, 7),
            violation=violation,
            officer=rng.choice(["Ray Dombrowski", "Lena Ortiz", "Curtis Webb", "Pam Eckert"]),
            issued_on=day,
            due_on=day + timedelta(21),
            fine=FINES[violation],
            status="unpaid",
            note=None,
        )
        later = min(TODAY, day + timedelta(rng.randint(1, 12)))
        if n % 7 == 3:
            status = "pending" if n > 55 else ["denied", "granted", "denied", "withdrawn"][n // 7 % 4]
            hearing = {59: 15, 66: 15, 73: 20, 80: 22, 87: 27}.get(n)
            note = {"denied": "No supporting evidence", "granted": "Confirmed by the shift supervisor"}.get(
                status
            )
            add(
                appeals,
                81,
                citation_id=row["id"],
                holder_id=car["holder_id"],
                reason=GROUNDS[n // 7 % 7],
                filed_on=later,
                status=status,
                hearing_on=date(2026, 10, hearing) if hearing else None,
                decision_note=note,
            )
            row["status"] = {"pending": "under_appeal", "granted": "voided"}.get(status, "unpaid")
        elif n % 29 == 8:
            row.update(status="voided", note="Plate entered incorrectly")
        elif rng.random() < (0.75 if n < 70 else 0.3):
            method = rng.choice(["card", "card", "cash", "check"])
            add(
                payments,
                9001,
                citation_id=row["id"],
                amount=15 if n % 17 == 0 else row["fine"],
                method=method,
                paid_on=later,
            )


seed_accounts(random.Random(41))
seed_enforcement(random.Random(7))
refresh()


def paging(
    limit: Annotated[int, Query(ge=1, le=100)] = 25, offset: Annotated[int, Query(ge=0)] = 0
) -> tuple[int, int]:
    return limit, offset


Paging = Annotated[tuple[int, int], Depends(paging)]


def page(rows: Any, window: tuple[int, int], **equal: Any) -> Row:
    limit, offset = window
    kept = [row for row in rows if all(value is None or row[key] == value for key, value in equal.items())]
    return {"items": kept[offset : offset + limit], "total": len(kept), "limit": limit, "offset": offset}


def like(rows: Any, **parts: str | None) -> list[Row]:
    return [
        r
        for r in rows
        if all(not part or part.lower() in (r[key] or "").lower() for key, part in parts.items())
    ]


def between(rows: Any, key: str, start: date | None, end: date | None) -> list[Row]:
    return [row for row in rows if (start or date.min) <= row[key] <= (end or date.max)]


def find(table: dict[int, Row], key: int, what: str) -> Row:
    if key not in table:
        raise HTTPException(404, f"{what} {key} not found")
    return table[key]


def require(condition: Any, message: str) -> None:
    if not condition:
        raise HTTPException(409, message)


def save(row: Row, body: BaseModel | None = None) -> Row:
    if body:
        clearable = {"notice", "note", "decision_note", "hearing_on", "phone", "department"}
        row.update(
            {k: v for k, v in body.model_dump(exclude_unset=True).items() if v is not None or k in clearable}
        )
    refresh()
    return row


@app.get(
    "/holders",
    operation_id="list_holders",
    response_model=Page[Holder],
    tags=["holders"],
    summary="List permit holders",
)
def list_holders(
    window: Paging,
    q: Annotated[str | None, Query(description="Part of a name or email.")] = None,
    affiliation: Affiliation | None = None,
    department: str | None = None,
    on_hold: bool | None = None,
) -> Row:
    rows = [h for h in holders.values() if not q or q.lower() in f"{h['name']} {h['email']}".lower()]
    return page(like(rows, department=department), window, affiliation=affiliation, on_hold=on_hold)


@app.post(
    "/holders",
    operation_id="create_holder",
    response_model=Holder,
    status_code=201,
    tags=["holders"],
    summary="Open a parking account",
)
def create_holder(body: HolderCreate) -> Row:
    require(all(h["email"] != body.email for h in holders.values()), "That email already has an account")
    return save(add(holders, **body.model_dump(), on_hold=False))


@app.get(
    "/holders/{holder_id}",
    operation_id="get_holder",
    response_model=Holder,
    tags=["holders"],
    summary="Get a permit holder",
)
def get_holder(holder_id: int) -> Row:
    return find(holders, holder_id, "Holder")


@app.patch(
    "/holders/{holder_id}",
    operation_id="update_holder",
    response_model=Holder,
    tags=["holders"],
    summary="Update a permit holder",
)
def update_holder(holder_id: int, body: HolderUpdate) -> Row:
    """Change contact details, or place or release a hold."""
    return save(get_holder(holder_id), body)


@app.get(
    "/holders/{holder_id}/vehicles",
    operation_id="list_holder_vehicles",
    response_model=Page[Vehicle],
    tags=["vehicles"],
    summary="List a holder's vehicles",
)
def list_holder_vehicles(holder_id: int, window: Paging) -> Row:
    return page(vehicles.values(), window, holder_id=get_holder(holder_id)["id"])


@app.post(
    "/holders/{holder_id}/vehicles",
    operation_id="add_vehicle",
    response_model=Vehicle,
    status_code=201,
    tags=["vehicles"],
    summary="Register a vehicle to a holder",
)
def add_vehicle(holder_id: int, body: VehicleCreate) -> Row:
    require(all(v["plate"] != body.plate for v in vehicles.values()), "That plate is already registered")
    return save(add(vehicles, **body.model_dump(), holder_id=get_holder(holder_id)["id"]))


@app.get(
    "/vehicles",
    operation_id="list_vehicles",
    response_model=Page[Vehicle],
    tags=["vehicles"],
    summary="Search vehicles",
)
def list_vehicles(
    window: Paging,
    plate: Annotated[str | None, Query(description="Full or partial plate.")] = None,
    make: str | None = None,
    model: str | None = None,
    color: str | None = None,
    state: str | None = None,
) -> Row:
    plate = plate and plate.replace(" ", "").replace("-", "")
    return page(
        like(vehicles.values(), plate=plate, make=make, model=model, color=color, state=state), window
    )


@app.get(
    "/vehicles/{vehicle_id}",
    operation_id="get_vehicle",
    response_model=Vehicle,
    tags=["vehicles"],
    summary="Get a vehicle",
)
def get_vehicle(vehicle_id: int) -> Row:
    return find(vehicles, vehicle_id, "Vehicle")


@app.patch(
    "/vehicles/{vehicle_id}",
    operation_id="update_vehicle",
    response_model=Vehicle,
    tags=["vehicles"],
    summary="Update a vehicle",
)
def update_vehicle(vehicle_id: int, body: VehicleUpdate) -> Row:
    return save(get_vehicle(vehicle_id), body)


@app.delete(
    "/vehicles/{vehicle_id}",
    operation_id="remove_vehicle",
    status_code=204,
    tags=["vehicles"],
    summary="Remove a vehicle",
)
def remove_vehicle(vehicle_id: int) -> None:
    """Its citations stay on the holder's account."""
    del vehicles[get_vehicle(vehicle_id)["id"]]


@app.get(
    "/lots",
    operation_id="list_lots",
    response_model=Page[Lot],
    tags=["lots"],
    summary="List lots and garages",
)
def list_lots(
    window: Paging, name: str | None = None, zone: Zone | None = None, status: LotStatus | None = None
) -> Row:
    return page(like(lots.values(), name=name), window, zone=zone, status=status)


@app.get("/lots/{lot_id}", operation_id="get_lot", response_model=Lot, tags=["lots"], summary="Get a lot")
def get_lot(lot_id: int) -> Row:
    return find(lots, lot_id, "Lot")


@app.patch(
    "/lots/{lot_id}", operation_id="update_lot", response_model=Lot, tags=["lots"], summary="Update a lot"
)
def update_lot(lot_id: int, body: LotUpdate) -> Row:
    """Open or close a lot, or change its capacity, visitor rate or notice."""
    return save(get_lot(lot_id), body)


@app.get(
    "/permits",
    operation_id="list_permits",
    response_model=Page[Permit],
    tags=["permits"],
    summary="List permits",
)
def list_permits(
    window: Paging,
    holder_id: int | None = None,
    lot_id: int | None = None,
    kind: Annotated[PermitType | None, Query(alias="type")] = None,
    status: PermitStatus | None = None,
    expires_from: date | None = None,
    expires_to: date | None = None,
) -> Row:
    """Date bounds are inclusive."""
    rows = between(permits.values(), "expires_on", expires_from, expires_to)
    return page(rows, window, holder_id=holder_id, lot_id=lot_id, type=kind, status=status)


@app.post(
    "/permits",
    operation_id="issue_permit",
    response_model=Permit,
    status_code=201,
    tags=["permits"],
    summary="Issue a permit",
)
def issue_permit(body: PermitCreate) -> Row:
    """The price follows from the type. A permit covers all of the holder's vehicles."""
    require(not get_holder(body.holder_id)["on_hold"], "The account is on hold")
    require(get_lot(body.lot_id)["status"] == "open", "The lot is closed")
    start = body.starts_on or TODAY
    end = body.expires_on or (start + timedelta(30) if body.type == "temporary" else date(2027, 5, 31))
    require(start <= end, "The permit would expire before it starts")
    return save(
        add(
            permits,
            **body.model_dump() | {"starts_on": start, "expires_on": end},
            status="active",
            price=PRICES[body.type],
        )
    )


@app.get(
    "/permits/{permit_id}",
    operation_id="get_permit",
    response_model=Permit,
    tags=["permits"],
    summary="Get a permit",
)
def get_permit(permit_id: int) -> Row:
    return find(permits, permit_id, "Permit")


@app.patch(
    "/permits/{permit_id}",
    operation_id="update_permit",
    response_model=Permit,
    tags=["permits"],
    summary="Update a permit",
)
def update_permit(permit_id: int, body: PermitUpdate) -> Row:
    """Move to another lot, change type, extend, suspend, reinstate or cancel."""
    row = get_permit(permit_id)
    if body.lot_id is not None:
        require(get_lot(body.lot_id)["status"] == "open", "The lot is closed")
    row["price"] = PRICES[body.type or row["type"]]
    return save(row, body)


@app.get(
    "/citations",
    operation_id="list_citations",
    response_model=Page[Citation],
    tags=["citations"],
    summary="List citations",
)
def list_citations(
    window: Paging,
    holder_id: int | None = None,
    plate: str | None = None,
    lot_id: int | None = None,
    status: CitationStatus | None = None,
    violation: Violation | None = None,
    officer: str | None = None,
    issued_from: date | None = None,
    issued_to: date | None = None,
    overdue: Annotated[bool | None, Query(description="Unpaid and past the due date.")] = None,
) -> Row:
    """Newest first. Date bounds are inclusive."""
    rows = between(
        like(reversed(citations.values()), plate=plate, officer=officer), "issued_on", issued_from, issued_to
    )
    rows = [
        c for c in rows if overdue is None or overdue == (c["status"] == "unpaid" and c["due_on"] < TODAY)
    ]
    return page(rows, window, holder_id=holder_id, lot_id=lot_id, status=status, violation=violation)


@app.post(
    "/citations",
    operation_id="issue_citation",
    response_model=Citation,
    status_code=201,
    tags=["citations"],
    summary="Issue a citation",
)
def issue_citation(body: CitationCreate) -> Row:
    """The fine follows from the violation and is due in 21 days."""
    car, day = get_vehicle(body.vehicle_id), body.issued_on or TODAY
    get_lot(body.lot_id)
    return save(
        add(
            citations,
            **body.model_dump() | {"issued_on": day},
            plate=car["plate"],
            holder_id=car["holder_id"],
            due_on=day + timedelta(21),
            fine=FINES[body.violation],
            status="unpaid",
        )
    )


@app.get(
    "/citations/{citation_id}",
    operation_id="get_citation",
    response_model=Citation,
    tags=["citations"],
    summary="Get a citation",
)
def get_citation(citation_id: int) -> Row:
    return find(citations, citation_id, "Citation")


@app.patch(
    "/citations/{citation_id}",
    operation_id="update_citation",
    response_model=Citation,
    tags=["citations"],
    summary="Update or void a citation",
)
def update_citation(citation_id: int, body: CitationUpdate) -> Row:
    row = get_citation(citation_id)
    require(not (body.status and row["status"] == "paid"), "A paid citation cannot be voided")
    return save(row, body)


@app.get(
    "/citations/{citation_id}/payments",
    operation_id="list_citation_payments",
    response_model=Page[Payment],
    tags=["payments"],
    summary="List the payments on a citation",
)
def list_citation_payments(citation_id: int, window: Paging) -> Row:
    return page(payments.values(), window, citation_id=get_citation(citation_id)["id"])


@app.post(
    "/citations/{citation_id}/payments",
    operation_id="record_payment",
    response_model=Payment,
    status_code=201,
    tags=["payments"],
    summary="Record a payment",
)
def record_payment(citation_id: int, body: PaymentCreate) -> Row:
    """Part payments are accepted. The citation becomes paid when its balance reaches zero."""
    row = get_citation(citation_id)
    require(row["status"] == "unpaid", "Only unpaid citations take payments")
    require(body.amount <= row["balance"], "The amount is more than the balance")
    return save(add(payments, **body.model_dump(), citation_id=citation_id, paid_on=TODAY))


@app.get(
    "/payments",
    operation_id="list_payments",
    response_model=Page[Payment],
    tags=["payments"],
    summary="List payments received",
)
def list_payments(
    window: Paging, method: Method | None = None, paid_from: date | None = None, paid_to: date | None = None
) -> Row:
    """Date bounds are inclusive."""
    return page(between(payments.values(), "paid_on", paid_from, paid_to), window, method=method)


@app.post(
    "/citations/{citation_id}/appeals",
    operation_id="file_appeal",
    response_model=Appeal,
    status_code=201,
    tags=["appeals"],
    summary="File an appeal",
)
def file_appeal(citation_id: int, body: AppealCreate) -> Row:
    row = get_citation(citation_id)
    require(row["status"] == "unpaid", "Only unpaid citations can be appealed")
    row["status"] = "under_appeal"
    return save(
        add(
            appeals,
            reason=body.reason,
            citation_id=citation_id,
            holder_id=row["holder_id"],
            filed_on=TODAY,
            status="pending",
            hearing_on=None,
            decision_note=None,
        )
    )


@app.get(
    "/appeals",
    operation_id="list_appeals",
    response_model=Page[Appeal],
    tags=["appeals"],
    summary="List appeals",
)
def list_appeals(
    window: Paging,
    status: AppealStatus | None = None,
    holder_id: int | None = None,
    citation_id: int | None = None,
    hearing_on: date | None = None,
) -> Row:
    return page(
        appeals.values(),
        window,
        status=status,
        holder_id=holder_id,
        citation_id=citation_id,
        hearing_on=hearing_on,
    )


@app.get(
    "/appeals/{appeal_id}",
    operation_id="get_appeal",
    response_model=Appeal,
    tags=["appeals"],
    summary="Get an appeal",
)
def get_appeal(appeal_id: int) -> Row:
    return find(appeals, appeal_id, "Appeal")


@app.patch(
    "/appeals/{appeal_id}",
    operation_id="update_appeal",
    response_model=Appeal,
    tags=["appeals"],
    summary="Schedule or decide an appeal",
)
def update_appeal(appeal_id: int, body: AppealUpdate) -> Row:
    """Granting voids the citation. Denying or withdrawing returns it to unpaid."""
    row = get_appeal(appeal_id)
    if body.status and body.status != row["status"]:
        require(row["status"] == "pending", "The appeal is already closed")
        citations[row["citation_id"]]["status"] = "voided" if body.status == "granted" else "unpaid"
    return save(row, body)
