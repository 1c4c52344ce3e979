"""Swiftwick Couriers: the control desk."""

import random
from datetime import date, datetime, time, timedelta
from typing import Annotated, Any, Generic, Literal, TypeVar
from zoneinfo import ZoneInfo

from fastapi import FastAPI, HTTPException, Query
from pydantic import BaseModel, Field

ZONE = ZoneInfo("Europe/London")
NOW = datetime(2026, 6, 17, 11, 20, tzinfo=ZONE)
TODAY = NOW.date()
T = TypeVar("T")
Row = dict[str, Any]

JobStatus = Literal["unassigned", "assigned", "collected", "delivered", "failed", "cancelled"]
Service = Literal["standard", "priority", "direct"]
VehicleType = Literal["pushbike", "cargo_bike", "motorbike", "van"]
RiderStatus = Literal["on_duty", "off_duty"]
AccountStatus = Literal["active", "on_hold"]
VehicleStatus = Literal["in_service", "off_road"]
InvoiceStatus = Literal["draft", "sent", "overdue", "paid", "void"]

BASE_FARE = {"pushbike": 8.5, "cargo_bike": 13.0, "motorbike": 14.5, "van": 26.0}
UPLIFT = {"standard": 1.0, "priority": 1.4, "direct": 1.9}
MINUTES = {"standard": 180, "priority": 90, "direct": 60}

app = FastAPI(
    title="Swiftwick Control API",
    version="3.2.0",
    description="Same-day courier dispatch and billing. Amounts are in pounds, times in UK local time.",
)


class Meta(BaseModel):
    page: int
    per_page: int
    total: int
    total_pages: int


class Many(BaseModel, Generic[T]):
    data: list[T]
    meta: Meta


class One(BaseModel, Generic[T]):
    data: T


class Paging(BaseModel):
    page: int = Field(1, ge=1)
    per_page: int = Field(25, ge=1, le=100)


class NewJob(BaseModel):
    account_id: int
    pickup_address: str | None = Field(None, description="Defaults to the account's address")
    dropoff_address: str
    service: Service = "standard"
    vehicle_type: VehicleType = "motorbike"
    ready_at: datetime | None = Field(None, description="Defaults to now")
    instructions: str | None = None


class Job(BaseModel):
    reference: str = Field(examples=["JB-2041"])
    status: JobStatus
    account_id: int
    account_name: str
    pickup_address: str
    dropoff_address: str
    service: Service
    vehicle_type: VehicleType
    rider_id: int | None = None
    rider_name: str | None = None
    ready_at: datetime
    due_at: datetime
    late: bool = Field(description="Delivered after due_at, or still open and past it")
    price: float = Field(description="Excluding VAT")
    instructions: str | None = None
    delivered_at: datetime | None = None
    signed_by: str | None = Field(None, description="Proof of delivery (POD)")
    reason: str | None = Field(None, description="Why the job failed or was cancelled")
    invoice_reference: str | None = None


class JobChanges(BaseModel):
    pickup_address: str | None = None
    dropoff_address: str | None = None
    service: Service | None = None
    vehicle_type: VehicleType | None = None
    ready_at: datetime | None = None
    price: float | None = Field(None, ge=0)
    instructions: str | None = None


class JobQuery(Paging):
    search: str | None = Field(None, description="Reference, account name or address")
    status: JobStatus | None = None
    account_id: int | None = None
    rider_id: int | None = None
    service: Service | None = None
    vehicle_type: VehicleType | None = None
    invoice_reference: str | None = None
    date_from: date | None = Field(None, description="Ready on or after this day")
    date_to: date | None = Field(None, description="Ready on or before this day")


class RiderChoice(BaseModel):
    rider_id: int


class Delivery(BaseModel):
    signed_by: str


class Reason(BaseModel):
    reason: str | None = None


class Rider(BaseModel):
    id: int
    name: str
    callsign: str
    phone: str
    status: RiderStatus
    vehicle_type: VehicleType
    last_location: str | None = None
    open_jobs: int = Field(description="Jobs assigned or on board")


class RiderChanges(BaseModel):
    phone: str | None = None
    callsign: str | None = None
    last_location: str | None = None


class RiderQuery(Paging):
    search: str | None = Field(None, description="Name or callsign")
    status: RiderStatus | None = None
    vehicle_type: VehicleType | None = None


class NewAccount(BaseModel):
    name: str
    address: str
    contact_name: str | None = None
    phone: str | None = None
    email: str | None = None
    credit_limit: float = Field(500, ge=0)
    payment_terms_days: int = Field(14, ge=0)


class Account(NewAccount):
    id: int
    status: AccountStatus
    hold_reason: str | None = None
    balance: float = Field(description="Owed on sent and overdue invoices")


class AccountChanges(BaseModel):
    address: str | None = None
    contact_name: str | None = None
    phone: str | None = None
    email: str | None = None
    credit_limit: float | None = Field(None, ge=0)
    payment_terms_days: int | None = Field(None, ge=0)


class AccountQuery(Paging):
    search: str | None = Field(None, description="Account or contact name")
    status: AccountStatus | None = None


class Vehicle(BaseModel):
    id: int
    registration: str = Field(description="Number plate, or fleet number for cycles")
    model: str
    type: VehicleType
    status: VehicleStatus
    rider_id: int | None = None
    rider_name: str | None = None
    mileage: int | None = None
    mot_due: date | None = None
    off_road_reason: str | None = None


class VehicleQuery(Paging):
    search: str | None = Field(None, description="Registration or model")
    type: VehicleType | None = None
    status: VehicleStatus | None = None
    rider_id: int | None = None


class Invoice(BaseModel):
    reference: str = Field(examples=["INV-7104"])
    account_id: int
    account_name: str
    status: InvoiceStatus
    issued_on: date | None = None
    due_on: date | None = None
    net: float
    vat: float
    total: float
    outstanding: float


class InvoiceQuery(Paging):
    status: InvoiceStatus | None = None
    account_id: int | None = None


class Payment(BaseModel):
    amount: float = Field(gt=0)
    method: Literal["bacs", "card", "cheque", "cash"] = "bacs"


CUSTOMERS = """Harcourt & Lyle Solicitors|14 Bedford Row, WC1R 4ED|Fiona Pratt|2000|30
Pixelmill Studios|27 Wardour Street, W1D 6PR|Josh Amory|1200|14
Marlowe Pathology|88 Harley Street, W1G 7HN|Sunita Rao|3000|30
Tansy Flowers|5 Columbia Road, E2 7RG|Imogen Clay|400|14
Oakum Architects|61 Clerkenwell Road, EC1M 5NP|Rupert Vane|900|14
Bellweather Print|19 Bermondsey Street, SE1 3UW|Colin Tapp|750|14
Kestrel Capital|3 Lombard Street, EC3V 9AA|Annabel Frost|2500|30
Kestrel Dental Lab|42 Upper Street, N1 0PN|Milo Janda|600|14
Verity Fashion PR|11 Dover Street, W1S 4LH|Cleo Mensah|1500|14
Dunmore Gallery|8 Cork Street, W1S 3LJ|Hugh Ellery|800|14
Finchley Optics|130 Ballards Lane, N3 2PA|Naomi Stern|350|14
Redgate Recruitment|72 Moorgate, EC2R 6BH|Gary Noakes|450|14"""

FLEET_RIDERS = """Danny Okoro|M21|motorbike|Holborn
Kasia Wrobel|P14|pushbike|Soho
Tom Ridley|M27|motorbike|Marylebone
Tom Baptiste|V42|van|Bermondsey
Mo Farouki|M23|motorbike|Shoreditch
Jess Tindall|C31|cargo_bike|Clerkenwell
Rafa Moreira|M25|motorbike|Victoria
Stevie Quinn|P16|pushbike|Bank
Lorraine Agyei|V45|van|Battersea
Callum Reid|P18|pushbike|Farringdon
Ifeoma Nwosu|M29|motorbike|
Pete Garland|V48|van|
Yusuf Demir|C33|cargo_bike|
Gemma Lowe|P12|pushbike|"""

FLEET = """LD22 KXF|Honda NC750X|motorbike|1|31480|2026-07-03|
LB21 TWM|Yamaha Tracer 7|motorbike|3|44215|2026-11-19|
LC23 HRN|Honda CB500X|motorbike|5|22906|2027-02-08|
LG20 PVA|Suzuki V-Strom|motorbike|7|58730|2026-06-26|
LF19 ZDU|Honda Forza|motorbike|0|66140|2026-09-14|Clutch slipping
LE23 BYC|Yamaha NMAX|motorbike|0|12375|2027-03-22|
LR21 OMG|Ford Transit Custom|van|4|78620|2026-10-05|
LS22 EJP|Renault Kangoo|van|9|41055|2026-07-21|
LT18 WSK|Vauxhall Vivaro|van|0|112890|2026-08-11|Wing mirror smashed
LV23 NAD|Citroen Berlingo|van|0|19340|2027-01-16|
CB-01|Urban Arrow|cargo_bike|6|||
CB-02|Bullitt|cargo_bike|13|||
CB-03|Tern GSD|cargo_bike|0|||Battery fault"""

DROPS = """Royal Courts of Justice, Strand, WC2A 2LL
25 Canada Square, Canary Wharf, E14 5LQ
St Thomas' Hospital, Westminster Bridge Road, SE1 7EH
9 Hoxton Square, N1 6NU
140 King's Road, Chelsea, SW3 4UT
33 Jamestown Road, Camden, NW1 7DB
2 Eastbourne Terrace, Paddington, W2 6LG
57 Atlantic Road, Brixton, SW9 8PU
16 Nelson Road, Greenwich, SE10 9JB
80 Fulham Palace Road, Hammersmith, W6 9PL
21 Mare Street, Hackney, E8 4RP
4 Ebury Street, Belgravia, SW1W 0LU
38 High Street, Wimbledon, SW19 5BY
12 Heath Street, Hampstead, NW3 6TE
7 The Broadway, Ealing, W5 2NH
45 Rye Lane, Peckham, SE15 5ET"""

# Days from today, ready, account, drop, service, vehicle, status, rider, instructions.
BOARD = """0|07:45|3|3|priority|motorbike|delivered|3|
0|08:00|1|1|direct|pushbike|delivered|2|
0|08:10|6|10|standard|van|delivered|4|
0|08:20|4|4|standard|cargo_bike|delivered|6|
0|08:30|7|2|priority|motorbike|delivered|1|
0|08:40|9|5|standard|motorbike|failed|7|
0|08:50|2|6|priority|pushbike|delivered|8|
0|09:00|5|7|standard|motorbike|cancelled|0|
0|09:10|3|14|direct|motorbike|delivered|1|
0|09:30|8|13|priority|motorbike|collected|5|Fragile, keep upright
0|09:40|1|2|priority|motorbike|collected|1|Hand to the addressee only
0|10:00|6|9|standard|van|collected|4|Six boxes, use the loading bay
0|10:30|2|4|priority|pushbike|collected|2|
0|10:35|4|12|standard|cargo_bike|collected|6|Ring the basement bell
0|10:50|3|3|direct|motorbike|assigned|3|Samples in a cool bag
0|10:55|9|10|standard|motorbike|assigned|1|
0|11:00|7|1|priority|pushbike|assigned|8|
0|11:05|5|8|standard|motorbike|assigned|5|
0|12:00|1|15|standard|motorbike|assigned|1|
0|11:10|2|16|priority|motorbike|unassigned|0|
0|11:15|1|7|direct|pushbike|unassigned|0|
0|11:45|9|6|standard|van|unassigned|0|Two garment rails
0|13:00|11|14|standard|motorbike|unassigned|0|
0|14:30|4|11|standard|cargo_bike|unassigned|0|
1|08:30|3|9|priority|motorbike|unassigned|0|
1|09:15|6|2|standard|van|unassigned|0|
1|10:00|7|12|standard|pushbike|unassigned|0|
2|14:00|5|5|standard|van|unassigned|0|Architectural model, do not stack"""

SIGNATORIES = [
    "Whitlow",
    "Abara",
    "Pennock",
    "Singh",
    "Maguire",
    "Dacosta",
    "Ferris",
    "Lund",
    "Osei",
    "Tranter",
    "Bright",
]

accounts: dict[int, Row] = {}
riders: dict[int, Row] = {}
vehicles: dict[int, Row] = {}
jobs: dict[str, Row] = {}
invoices: dict[str, Row] = {}


def cells(text: str) -> list[list[str]]:
    return [line.split("|") for line in text.splitlines()]


def local(moment: datetime) -> datetime:
    return moment.astimezone(ZONE) if moment.tzinfo else moment.replace(tzinfo=ZONE)


def due(job: Row) -> datetime:
    return job["ready_at"] + timedelta(minutes=MINUTES[job["service"]])


def add_job(new: NewJob, mileage_charge: float = 0) -> Row:
    reference = f"JB-{1961 + len(jobs)}"
    jobs[reference] = new.model_dump() | {
        "reference": reference,
        "status": "unassigned",
        "rider_id": None,
        "delivered_at": None,
        "invoice_reference": None,
        "pickup_address": new.pickup_address or accounts[new.account_id]["address"],
        "ready_at": local(new.ready_at or NOW),
        "price": round((BASE_FARE[new.vehicle_type] + mileage_charge) * UPLIFT[new.service], 2),
    }
    return jobs[reference]


def seed_people() -> None:
    for n, (name, address, contact, limit, terms) in enumerate(cells(CUSTOMERS), 1):
        accounts[400 + n] = {
            "id": 400 + n,
            "name": name,
            "address": address,
            "contact_name": contact,
            "phone": f"020 7946 0{100 + n * 61}",
            "email": f"{contact.split()[0]}@{name.split()[0]}.example".lower(),
            "credit_limit": int(limit),
            "payment_terms_days": int(terms),
            "status": "active",
            "hold_reason": None,
        }
    accounts[410].update(status="on_hold", hold_reason="Two invoices unpaid")
    accounts[412].update(status="on_hold", hold_reason="Direct debit bounced")
    for n, (name, callsign, kind, place) in enumerate(cells(FLEET_RIDERS), 1):
        riders[100 + n] = {
            "id": 100 + n,
            "name": name,
            "callsign": callsign,
            "phone": f"07700 900{120 + n * 53}",
            "vehicle_type": kind,
            "status": "on_duty" if place else "off_duty",
            "last_location": place or None,
        }
    for n, (plate, model, kind, rider, miles, mot, fault) in enumerate(cells(FLEET), 1):
        vehicles[600 + n] = {
            "id": 600 + n,
            "registration": plate,
            "model": model,
            "type": kind,
            "status": "off_road" if fault else "in_service",
            "rider_id": 100 + int(rider) if int(rider) else None,
            "mileage": int(miles) if miles else None,
            "mot_due": date.fromisoformat(mot) if mot else None,
            "off_road_reason": fault or None,
        }


def seed_delivery(rng: random.Random, job: Row, overrun: bool) -> None:
    margin = rng.randint(6, 25) if overrun else -rng.randint(15, 35)
    job.update(
        status="delivered",
        delivered_at=due(job) + timedelta(minutes=margin),
        signed_by=f"{rng.choice('ADJKMRS')} {rng.choice(SIGNATORIES)}",
    )


def seed_day(rng: random.Random, day: date, customers: list[int]) -> None:
    for n, customer in enumerate(customers):
        rider = rng.choice(list(riders.values()))
        new = NewJob(
            account_id=400 + customer,
            dropoff_address=rng.choice(DROPS.splitlines()),
            vehicle_type=rider["vehicle_type"],
            service=rng.choice(["standard", "standard", "priority", "direct"]),
            ready_at=datetime.combine(day, time(8, 30)) + timedelta(minutes=35 * n),
        )
        job = add_job(new, rng.randint(2, 30) / 2)
        job["rider_id"] = rider["id"]
        seed_delivery(rng, job, overrun=len(jobs) % 6 == 0)


def seed_invoices(issued: date | None, paid: set[int]) -> None:
    unbilled = [job for job in jobs.values() if not job["invoice_reference"]]
    for account_id in sorted({job["account_id"] for job in unbilled}):
        reference = f"INV-{7101 + len(invoices)}"
        lines = [job for job in unbilled if job["account_id"] == account_id]
        for job in lines:
            job["invoice_reference"] = reference
        net = round(sum(job["price"] for job in lines), 2)
        total = round(net * 1.2, 2)
        due_on = issued + timedelta(days=accounts[account_id]["payment_terms_days"]) if issued else None
        settled = account_id - 400 in paid
        invoices[reference] = {
            "reference": reference,
            "account_id": account_id,
            "issued_on": issued,
            "due_on": due_on,
            "net": net,
            "vat": round(total - net, 2),
            "total": total,
            "outstanding": 0 if settled else total,
            "status": "draft"
            if due_on is None
            else "paid"
            if settled
            else "overdue"
            if due_on < TODAY
            else "sent",
        }


def seed() -> None:
    rng = random.Random(17)
    seed_people()
    seed_day(rng, date(2026, 5, 13), [1, 3, 10, 2, 1, 9, 3, 6])
    seed_day(rng, date(2026, 5, 14), [10, 2, 3, 12, 9, 1, 6, 12])
    seed_invoices(date(2026, 5, 18), {1, 3, 6, 9})
    seed_day(rng, date(2026, 5, 27), [1, 7, 5, 10, 3, 4, 7, 5])
    seed_day(rng, date(2026, 5, 28), [3, 1, 10, 4, 5, 7, 3, 1])
    seed_invoices(date(2026, 6, 1), {4})
    seed_day(rng, date(2026, 6, 3), [2, 6, 8, 9, 2, 6, 9, 8])
    seed_invoices(date(2026, 6, 8), {8})
    seed_day(rng, date(2026, 6, 11), [4, 11, 9, 7, 4, 9, 7, 11])
    seed_invoices(None, set())
    seed_day(rng, date(2026, 6, 15), [1, 3, 2, 6, 3, 5, 1, 9, 3])
    seed_day(rng, date(2026, 6, 16), [3, 1, 7, 2, 8, 3, 4, 1, 6, 9, 3])
    for offset, ready, customer, drop, service, kind, status, rider, note in cells(BOARD):
        new = NewJob.model_validate(
            {
                "account_id": 400 + int(customer),
                "dropoff_address": DROPS.splitlines()[int(drop) - 1],
                "service": service,
                "vehicle_type": kind,
                "instructions": note or None,
                "ready_at": datetime.combine(TODAY + timedelta(days=int(offset)), time.fromisoformat(ready)),
            }
        )
        job = add_job(new, rng.randint(2, 30) / 2)
        job.update(status=status, rider_id=100 + int(rider) if int(rider) else None)
        job["reason"] = {"failed": "Premises closed", "cancelled": "Booked twice"}.get(status)
        if status == "delivered":
            seed_delivery(rng, job, overrun=ready == "08:30")


seed()


def find(table: dict[Any, Row], key: int | str, what: str) -> Row:
    if key not in table:
        raise HTTPException(404, f"{what} {key} not found")
    return table[key]


def require(condition: object, message: str) -> None:
    if not condition:
        raise HTTPException(409, message)


def names(row: Row) -> Row:
    return row | {
        "account_name": accounts.get(row.get("account_id", 0), {}).get("name"),
        "rider_name": riders.get(row.get("rider_id", 0), {}).get("name"),
    }


def job_view(job: Row) -> Row:
    late = job["status"] not in ("failed", "cancelled") and (job["delivered_at"] or NOW) > due(job)
    return names(job) | {"due_at": due(job), "late": late}


def rider_view(rider: Row) -> Row:
    return rider | {
        "open_jobs": sum(
            job["rider_id"] == rider["id"] and job["status"] in ("assigned", "collected")
            for job in jobs.values()
        )
    }


def account_view(account: Row) -> Row:
    owed = [
        row["outstanding"]
        for row in invoices.values()
        if row["account_id"] == account["id"] and row["status"] in ("sent", "overdue")
    ]
    return account | {"balance": round(sum(owed), 2)}


def listing(rows: list[Row], query: Paging, *searched: str) -> Row:
    wanted = query.model_dump(exclude_none=True, exclude={"page", "per_page", "date_from", "date_to"})
    words = wanted.pop("search", "").lower().split()
    rows = [
        row
        for row in rows
        if all(row[key] == value for key, value in wanted.items())
        and all(word in " ".join(str(row[key] or "") for key in searched).lower() for word in words)
    ]
    start = (query.page - 1) * query.per_page
    meta = {
        "page": query.page,
        "per_page": query.per_page,
        "total": len(rows),
        "total_pages": -(-len(rows) // query.per_page),
    }
    return {"data": rows[start : start + query.per_page], "meta": meta}


def change_job(reference: str, allowed: tuple[str, ...], **changes: Any) -> Row:
    job = find(jobs, reference, "Job")
    require(job["status"] in allowed, f"{reference} is {job['status']}")
    job.update(changes)
    return {"data": job_view(job)}


@app.get("/jobs", operation_id="jobs_list", summary="List jobs", response_model=Many[Job])
def list_jobs(query: Annotated[JobQuery, Query()]) -> Row:
    """Newest first. A job is open until it is delivered, failed or cancelled."""
    start, end = query.date_from or date.min, query.date_to or date.max
    rows = [job_view(job) for job in reversed(jobs.values()) if start <= job["ready_at"].date() <= end]
    return listing(rows, query, "reference", "account_name", "pickup_address", "dropoff_address")


@app.post("/jobs", operation_id="jobs_create", summary="Book a job", response_model=One[Job], status_code=201)
def create_job(body: NewJob) -> Row:
    """The price and due time follow from the service and vehicle type."""
    require(find(accounts, body.account_id, "Account")["status"] == "active", "The account is on hold")
    return {"data": job_view(add_job(body))}


@app.get("/jobs/{reference}", operation_id="jobs_get", summary="Get a job", response_model=One[Job])
def get_job(reference: str) -> Row:
    return {"data": job_view(find(jobs, reference, "Job"))}


@app.patch(
    "/jobs/{reference}", operation_id="jobs_update", summary="Amend an open job", response_model=One[Job]
)
def update_job(reference: str, body: JobChanges) -> Row:
    changes = body.model_dump(exclude_none=True)
    if body.ready_at:
        changes["ready_at"] = local(body.ready_at)
    return change_job(reference, ("unassigned", "assigned", "collected"), **changes)


@app.post(
    "/jobs/{reference}/assign",
    operation_id="jobs_assign",
    summary="Assign a job to a rider",
    response_model=One[Job],
)
def assign_job(reference: str, body: RiderChoice) -> Row:
    """Also reassigns a job that has not been collected. The rider must be on duty."""
    require(find(riders, body.rider_id, "Rider")["status"] == "on_duty", "The rider is off duty")
    return change_job(reference, ("unassigned", "assigned"), status="assigned", rider_id=body.rider_id)


@app.post(
    "/jobs/{reference}/unassign",
    operation_id="jobs_unassign",
    summary="Take a job off its rider",
    response_model=One[Job],
)
def unassign_job(reference: str) -> Row:
    return change_job(reference, ("assigned",), status="unassigned", rider_id=None)


@app.post(
    "/jobs/{reference}/collect",
    operation_id="jobs_collect",
    summary="Mark a job collected",
    response_model=One[Job],
)
def collect_job(reference: str) -> Row:
    """The rider has the parcel on board (POB)."""
    return change_job(reference, ("assigned",), status="collected")


@app.post(
    "/jobs/{reference}/deliver",
    operation_id="jobs_deliver",
    summary="Mark a job delivered",
    response_model=One[Job],
)
def deliver_job(reference: str, body: Delivery) -> Row:
    return change_job(
        reference, ("collected",), status="delivered", delivered_at=NOW, signed_by=body.signed_by
    )


@app.post(
    "/jobs/{reference}/fail",
    operation_id="jobs_fail",
    summary="Record a failed delivery",
    response_model=One[Job],
)
def fail_job(reference: str, body: Reason | None = None) -> Row:
    return change_job(reference, ("collected",), status="failed", reason=body.reason if body else None)


@app.post(
    "/jobs/{reference}/cancel", operation_id="jobs_cancel", summary="Cancel a job", response_model=One[Job]
)
def cancel_job(reference: str, body: Reason | None = None) -> Row:
    """Only before collection."""
    return change_job(
        reference, ("unassigned", "assigned"), status="cancelled", reason=body.reason if body else None
    )


@app.get("/riders", operation_id="riders_list", summary="List riders", response_model=Many[Rider])
def list_riders(query: Annotated[RiderQuery, Query()]) -> Row:
    """Includes van drivers."""
    return listing([rider_view(row) for row in riders.values()], query, "name", "callsign")


@app.get("/riders/{rider_id}", operation_id="riders_get", summary="Get a rider", response_model=One[Rider])
def get_rider(rider_id: int) -> Row:
    return {"data": rider_view(find(riders, rider_id, "Rider"))}


@app.patch(
    "/riders/{rider_id}", operation_id="riders_update", summary="Update a rider", response_model=One[Rider]
)
def update_rider(rider_id: int, body: RiderChanges) -> Row:
    find(riders, rider_id, "Rider").update(body.model_dump(exclude_none=True))
    return get_rider(rider_id)


@app.post(
    "/riders/{rider_id}/clock-on",
    operation_id="riders_clock_on",
    summary="Put a rider on duty",
    response_model=One[Rider],
)
def clock_on(rider_id: int) -> Row:
    rider = find(riders, rider_id, "Rider")
    require(rider["status"] == "off_duty", "The rider is already on duty")
    rider["status"] = "on_duty"
    return get_rider(rider_id)


@app.post(
    "/riders/{rider_id}/clock-off",
    operation_id="riders_clock_off",
    summary="Take a rider off duty",
    response_model=One[Rider],
)
def clock_off(rider_id: int) -> Row:
    """The rider must have no open jobs."""
    rider = find(riders, rider_id, "Rider")
    require(rider["status"] == "on_duty", "The rider is already off duty")
    require(not rider_view(rider)["open_jobs"], "The rider has open jobs")
    rider["status"] = "off_duty"
    return get_rider(rider_id)


@app.get(
    "/accounts", operation_id="accounts_list", summary="List customer accounts", response_model=Many[Account]
)
def list_accounts(query: Annotated[AccountQuery, Query()]) -> Row:
    return listing([account_view(row) for row in accounts.values()], query, "name", "contact_name")


@app.post(
    "/accounts",
    operation_id="accounts_create",
    summary="Open an account",
    response_model=One[Account],
    status_code=201,
)
def create_account(body: NewAccount) -> Row:
    key = max(accounts) + 1
    accounts[key] = body.model_dump() | {"id": key, "status": "active", "hold_reason": None}
    return get_account(key)


@app.get(
    "/accounts/{account_id}",
    operation_id="accounts_get",
    summary="Get an account",
    response_model=One[Account],
)
def get_account(account_id: int) -> Row:
    return {"data": account_view(find(accounts, account_id, "Account"))}


@app.patch(
    "/accounts/{account_id}",
    operation_id="accounts_update",
    summary="Update an account",
    response_model=One[Account],
)
def update_account(account_id: int, body: AccountChanges) -> Row:
    find(accounts, account_id, "Account").update(body.model_dump(exclude_none=True))
    return get_account(account_id)


@app.post(
    "/accounts/{account_id}/hold",
    operation_id="accounts_hold",
    summary="Put an account on hold",
    response_model=One[Account],
)
def hold_account(account_id: int, body: Reason | None = None) -> Row:
    """Stops new bookings. Jobs already booked go ahead."""
    account = find(accounts, account_id, "Account")
    require(account["status"] == "active", "The account is already on hold")
    account.update(status="on_hold", hold_reason=body.reason if body else None)
    return get_account(account_id)


@app.post(
    "/accounts/{account_id}/release",
    operation_id="accounts_release",
    summary="Take an account off hold",
    response_model=One[Account],
)
def release_account(account_id: int) -> Row:
    account = find(accounts, account_id, "Account")
    require(account["status"] == "on_hold", "The account is not on hold")
    account.update(status="active", hold_reason=None)
    return get_account(account_id)


@app.get(
    "/vehicles", operation_id="vehicles_list", summary="List fleet vehicles", response_model=Many[Vehicle]
)
def list_vehicles(query: Annotated[VehicleQuery, Query()]) -> Row:
    """Pushbikes belong to their riders and are not listed."""
    return listing([names(row) for row in vehicles.values()], query, "registration", "model")


@app.post(
    "/vehicles/{vehicle_id}/allocate",
    operation_id="vehicles_allocate",
    summary="Allocate a vehicle to a rider",
    response_model=One[Vehicle],
)
def allocate_vehicle(vehicle_id: int, body: RiderChoice) -> Row:
    """Any vehicle the rider had goes back to the pool."""
    vehicle = find(vehicles, vehicle_id, "Vehicle")
    find(riders, body.rider_id, "Rider")
    require(vehicle["status"] == "in_service", "The vehicle is off the road")
    for other in vehicles.values():
        if other["rider_id"] == body.rider_id:
            other["rider_id"] = None
    vehicle["rider_id"] = body.rider_id
    return {"data": names(vehicle)}


@app.post(
    "/vehicles/{vehicle_id}/off-road",
    operation_id="vehicles_off_road",
    summary="Take a vehicle off the road",
    response_model=One[Vehicle],
)
def take_off_road(vehicle_id: int, body: Reason | None = None) -> Row:
    vehicle = find(vehicles, vehicle_id, "Vehicle")
    require(vehicle["status"] == "in_service", "The vehicle is already off the road")
    vehicle.update(status="off_road", rider_id=None, off_road_reason=body.reason if body else None)
    return {"data": names(vehicle)}


@app.post(
    "/vehicles/{vehicle_id}/return-to-service",
    operation_id="vehicles_return_to_service",
    summary="Return a vehicle to service",
    response_model=One[Vehicle],
)
def return_to_service(vehicle_id: int) -> Row:
    vehicle = find(vehicles, vehicle_id, "Vehicle")
    require(vehicle["status"] == "off_road", "The vehicle is already in service")
    vehicle.update(status="in_service", off_road_reason=None)
    return {"data": names(vehicle)}


@app.get("/invoices", operation_id="invoices_list", summary="List invoices", response_model=Many[Invoice])
def list_invoices(query: Annotated[InvoiceQuery, Query()]) -> Row:
    """Drafts are raised by the Monday billing run."""
    return listing([names(row) for row in invoices.values()], query)


@app.get(
    "/invoices/{reference}",
    operation_id="invoices_get",
    summary="Get an invoice",
    response_model=One[Invoice],
)
def get_invoice(reference: str) -> Row:
    return {"data": names(find(invoices, reference, "Invoice"))}


@app.post(
    "/invoices/{reference}/send",
    operation_id="invoices_send",
    summary="Send a draft invoice",
    response_model=One[Invoice],
)
def send_invoice(reference: str) -> Row:
    """Issues the invoice and emails it to the account's contact."""
    invoice = find(invoices, reference, "Invoice")
    require(invoice["status"] == "draft", "Only a draft can be sent")
    terms = timedelta(days=accounts[invoice["account_id"]]["payment_terms_days"])
    invoice.update(status="sent", issued_on=TODAY, due_on=TODAY + terms)
    return get_invoice(reference)


@app.post(
    "/invoices/{reference}/record-payment",
    operation_id="invoices_record_payment",
    summary="Record a payment",
    response_model=One[Invoice],
)
def record_payment(reference: str, body: Payment) -> Row:
    """Part payments are allowed."""
    invoice = find(invoices, reference, "Invoice")
    require(invoice["status"] in ("sent", "overdue"), f"The invoice is {invoice['status']}")
    require(body.amount <= invoice["outstanding"], "The payment is more than is outstanding")
    invoice["outstanding"] = round(invoice["outstanding"] - body.amount, 2)
    if not invoice["outstanding"]:
        invoice["status"] = "paid"
    return get_invoice(reference)


@app.post(
    "/invoices/{reference}/void",
    operation_id="invoices_void",
    summary="Void an unpaid invoice",
    response_model=One[Invoice],
)
def void_invoice(reference: str, body: Reason | None = None) -> Row:
    invoice = find(invoices, reference, "Invoice")
    require(
        invoice["status"] != "void" and invoice["outstanding"] == invoice["total"],
        "The invoice is void or has payments",
    )
    invoice.update(status="void", outstanding=0, void_reason=body.reason if body else None)
    return get_invoice(reference)
