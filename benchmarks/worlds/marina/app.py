"""The office system of an invented marina and boatyard."""

import random
from datetime import date, timedelta
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model

TODAY = date(2026, 5, 14)
BerthUse = Literal["annual", "visitor"]
BoatType = Literal["sail", "motor", "rib", "catamaran"]
VisitStatus = Literal["booked", "in_port", "departed", "cancelled"]
JobType = Literal[
    "lift_out",
    "launch",
    "pressure_wash",
    "antifoul",
    "engine_service",
    "rigging",
    "electrical",
    "hull_repair",
]
JobStatus = Literal["scheduled", "in_progress", "on_hold", "completed", "cancelled"]
Priority = Literal["normal", "urgent"]
Category = Literal["berthing", "yard", "electricity", "fuel", "other"]
InvoiceStatus = Literal["open", "overdue", "paid"]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Berth(BaseModel):
    id: int
    code: str = Field(description="As painted on the finger, e.g. B7")
    pontoon: str
    use: BerthUse
    max_length_m: float
    depth_m: float = Field(description="At low water springs")
    shore_power: bool
    nightly_rate: float | None = Field(description="GBP; visitor berths only")
    in_service: bool = True
    status: Literal["vacant", "occupied", "out_of_service"] = Field("vacant", description="As of today")
    notes: str = ""


class BerthUpdate(Body):
    in_service: bool | None = None
    shore_power: bool | None = None
    nightly_rate: float | None = Field(None, gt=0)
    notes: str | None = None


class OwnerCreate(Body):
    name: str
    phone: str | None = None
    email: str | None = None
    town: str | None = None


class Owner(OwnerCreate):
    id: int


class OwnerUpdate(OwnerCreate):
    name: str | None = None


class BoatCreate(Body):
    name: str
    owner_id: int
    type: BoatType
    length_m: float = Field(gt=0, description="Length overall")
    draft_m: float | None = None
    berth_id: int | None = Field(None, description="Annual berth; null for visiting boats")
    insurance_expires: date | None = None


class Boat(BoatCreate):
    id: int


class BoatUpdate(Body):
    name: str | None = None
    owner_id: int | None = None
    berth_id: int | None = Field(None, description="A vacant annual berth, or null to give the berth up")
    insurance_expires: date | None = None


class VisitCreate(Body):
    boat_id: int
    berth_id: int = Field(description="A visitor berth")
    arrival: date
    departure: date = Field(description="The morning the boat leaves")
    crew: int | None = Field(None, description="People on board")


class Visit(VisitCreate):
    id: int
    status: VisitStatus = "booked"
    nights: int = 0
    fee: float = Field(0, description="GBP for the whole stay")


class VisitUpdate(Body):
    berth_id: int | None = None
    arrival: date | None = None
    departure: date | None = None
    crew: int | None = None


class Staff(BaseModel):
    id: int
    name: str
    trade: str
    mobile: str


class JobCreate(Body):
    boat_id: int
    type: JobType
    scheduled_for: date
    assignee_id: int | None = Field(None, description="Yard staff id")
    priority: Priority = "normal"
    quote: float | None = Field(None, description="GBP including VAT")
    notes: str = ""


class Job(JobCreate):
    id: int
    status: JobStatus = "scheduled"


class JobUpdate(Body):
    status: JobStatus | None = None
    scheduled_for: date | None = None
    assignee_id: int | None = None
    priority: Priority | None = None
    quote: float | None = None
    notes: str | None = None


class InvoiceCreate(Body):
    owner_id: int
    category: Category
    total: float = Field(gt=0, description="GBP including VAT")
    description: str = ""
    due_on: date | None = Field(None, description="Defaults to 30 days after issue")


class Invoice(InvoiceCreate):
    id: int
    number: str
    due_on: date
    issued_on: date
    paid: float = 0
    balance: float = Field(0, description="Still to pay")
    status: InvoiceStatus = "open"
    last_reminded_on: date | None = None


class Payment(Body):
    amount: float = Field(gt=0)
    method: Literal["card", "cash", "bank_transfer", "cheque"]


class Meta(BaseModel):
    page: int
    per_page: int
    total: int
    total_pages: int


OWNERS = """Alistair Penhale,Truro;Bridget Okafor,Bristol;Colin Trevaskis,Penryn;Deepa Raman,Exeter
Ewan Marsh,Falmouth;Fiona Marsh,Helston;Gareth Llewellyn,Cardiff;Harriet Voss,Truro;Ian Pollard,Redruth
Judith Amory,Bath;Keith Dunstan,Penryn;Lorna Whitlock,Falmouth;Martin Szabo,Reading
Nadia Ferreira,Plymouth;Oliver Crabtree,Truro;Pippa Langdon,Taunton;Quentin Ashby,London
Rosalind Keane,Falmouth;Simon Tregear,Helston;Tessa Holloway,Exeter;Yann Le Goff,Brest
Marijke de Wit,Hoorn;Declan Furey,Kinsale;Ursula Brandt,Kiel;Victor Hale,Lymington;Wendy Sparrow,Poole
Hamish Baird,Oban;Carys Bevan,Tenby;Noel Garrity,Dartmouth;Astrid Moen,Bergen"""
HANDS = """Denzil Rowe,hoist driver;Mick Hosken,engineer;Freya Jago,rigger;Raj Bhatt,electrician
Tom Curnow,shipwright"""
BOATS = """Kittiwake,1,sail,9.4,A1;Blue Heron,2,sail,11.2,B1;Dolly Varden,3,motor,7.6,A2
Monsoon,4,sail,12.8,C1;Second Wind,5,sail,10.4,B2;Puffin,6,motor,6.9,A3;Cariad,7,sail,11.6,B3
Halcyon,8,motor,14.3,C2;Salty Dog,9,motor,8.2,A4;Whimbrel,10,sail,9.8,A6;Osprey,11,rib,6.5,A7
Moonraker,12,sail,13.4,C3;Tokaji,13,motor,11.9,B5;Andorinha,14,sail,10.9,B6
Double Take,15,catamaran,12.4,C5;Sea Holly,16,sail,8.7,A8;Perseverance,17,motor,15.6,C6
Sea Thrift,18,sail,10.2,B7;Mackerel Sky,19,sail,9.1,A10;Zephyr,20,sail,11.4,B9;Little Auk,1,rib,5.8,A11
Firecrest,8,rib,7.2,A12;Bagatelle,17,sail,13.1,C8;Tamarisk,12,motor,10.6,B10;Petit Prince,21,sail,10.7,
Zeehond,22,sail,11.8,;Saoirse,23,sail,9.9,;Nordlicht,24,sail,13.7,;Gin Fizz,25,motor,12.2,
Jackdaw,26,sail,8.9,;Corrievreckan,27,sail,11.3,;Seren Wen,28,motor,9.6,;Artful Dodger,29,motor,10.1,
Havfrue,30,catamaran,12.9,"""
VISITS = """25,V1,-3,3,3,in_port;26,V2,-2,4,2,in_port;28,V6,-4,4,5,in_port;30,V3,-1,4,1,in_port
27,V4,0,2,4,booked;29,V7,0,3,6,booked;31,V1,1,5,2,booked;32,V5,2,2,3,booked;34,V6,4,7,4,booked
33,V2,8,3,2,booked;25,V3,22,2,3,booked;33,V5,-1,2,2,cancelled"""
JOBS = """1,antifoul,-24,1,completed,540,;4,rigging,-20,3,completed,1280,Replace forestay
8,engine_service,-16,2,completed,865,;9,pressure_wash,-15,5,completed,70,
13,electrical,-10,4,completed,310,Bilge pump wiring;1,launch,-9,1,completed,190,
12,lift_out,-8,1,completed,335,;7,lift_out,-7,1,completed,290,;20,engine_service,-6,2,cancelled,380,
12,hull_repair,-3,5,in_progress,2450,Osmosis blisters port side;7,antifoul,-1,5,in_progress,620,
17,engine_service,-2,2,on_hold,1475,Waiting for injectors
15,electrical,-6,4,on_hold,930,Owner to choose chartplotter
2,rigging,0,3,in_progress,460,Replace main halyard;6,engine_service,0,2,scheduled,245,
10,lift_out,1,1,scheduled,255,;3,electrical,1,4,scheduled,175,Nav lights dead
5,engine_service,1,2,scheduled,395,Overheating;7,launch,4,1,scheduled,285,
10,antifoul,5,5,scheduled,515,;14,rigging,5,3,scheduled,720,Survey of standing rigging
16,pressure_wash,6,0,scheduled,75,;18,pressure_wash,7,0,scheduled,85,
24,engine_service,7,2,scheduled,410,;12,launch,13,1,scheduled,340,
23,rigging,14,3,scheduled,1650,New furler;19,lift_out,19,0,scheduled,240,
11,engine_service,20,2,scheduled,210,"""


def records(text):
    return [row.split(",") for row in text.replace("\n", ";").split(";")]


def day(offset):
    return TODAY + timedelta(days=int(offset))


berths, owners, boats, visits, staff, jobs, invoices = ({} for _ in range(7))


def add(table, model, first=1, **values):
    id = max(table, default=first - 1) + 1
    table[id] = model(id=id, **values)
    return table[id]


def add_invoice(issued_on, due_on=None, **values):
    number = f"INV-{2601 + len(invoices)}"
    return add(
        invoices,
        Invoice,
        2601,
        number=number,
        issued_on=issued_on,
        due_on=due_on or issued_on + timedelta(days=30),
        **values,
    )


def refresh():
    taken = {b.berth_id for b in boats.values()} | {
        v.berth_id for v in visits.values() if v.status == "in_port"
    }
    for berth in berths.values():
        berth.status = (
            "out_of_service" if not berth.in_service else "occupied" if berth.id in taken else "vacant"
        )
    for invoice in invoices.values():
        invoice.balance = round(invoice.total - invoice.paid, 2)
        invoice.status = "paid" if not invoice.balance else "overdue" if invoice.due_on < TODAY else "open"


def price(visit):
    visit.nights = (visit.departure - visit.arrival).days
    visit.fee = visit.nights * berths[visit.berth_id].nightly_rate
    return visit


def seed():
    rng = random.Random(14)
    for pontoon, count, length, depth in [
        ("A", 12, 10, 1.8),
        ("B", 10, 12, 2.3),
        ("C", 8, 16, 3.1),
        ("V", 8, 12, 2.6),
    ]:
        for n in range(1, count + 1):
            visitor, big = pontoon == "V", pontoon == "V" and n > 5
            size = {"max_length_m": 15 if big else length, "depth_m": round(depth + n // 3 * 0.1, 1)}
            terms = {
                "use": "visitor" if visitor else "annual",
                "nightly_rate": (46 if big else 34) if visitor else None,
            }
            add(
                berths,
                Berth,
                code=f"{pontoon}{n}",
                pontoon=pontoon,
                shore_power=pontoon != "A" or n < 9,
                **size,
                **terms,
            )
    at = {berth.code: berth.id for berth in berths.values()}
    for code, why in [("A9", "Finger float cracked"), ("C7", "Silted up, awaiting dredger")]:
        berths[at[code]].in_service, berths[at[code]].notes = False, why
    for n, (name, town) in enumerate(records(OWNERS)):
        email = name.lower().replace(" ", ".") + "@example.com"
        add(owners, Owner, 101, name=name, town=town, email=email, phone=f"07700 900{113 + n * 29}")
    for n, (name, owner, kind, length, code) in enumerate(records(BOATS)):
        insured = day({2: -19, 8: -4, 18: -41, 4: 9, 12: 15}.get(n, 55 + n * 37 % 290))
        size = {"length_m": length, "draft_m": round(float(length) * (0.16 if kind == "sail" else 0.09), 1)}
        add(
            boats,
            Boat,
            201,
            name=name,
            owner_id=100 + int(owner),
            type=kind,
            berth_id=at.get(code),
            insurance_expires=insured,
            **size,
        )
    past = [
        (25 + n * 3 % 10, f"V{6 + n % 3}", -80 + n * 2, rng.randint(1, 4), rng.randint(1, 5), "departed")
        for n in range(34)
    ]
    for boat, code, start, nights, crew, status in past + records(VISITS):
        stay = {"arrival": day(start), "departure": day(int(start) + int(nights))}
        price(
            add(
                visits,
                Visit,
                501,
                boat_id=200 + int(boat),
                berth_id=at[code],
                crew=crew,
                status=status,
                **stay,
            )
        )
    for n, (name, trade) in enumerate(records(HANDS)):
        add(staff, Staff, name=name, trade=trade, mobile=f"07700 9000{21 + n * 13}")
    for n, (boat, kind, when, who, status, quote, notes) in enumerate(records(JOBS)):
        plan = {
            "scheduled_for": day(when),
            "assignee_id": int(who) or None,
            "priority": "urgent" if n in (11, 17) else "normal",
        }
        add(
            jobs,
            Job,
            701,
            boat_id=200 + int(boat),
            type=kind,
            status=status,
            quote=quote,
            notes=notes,
            **plan,
        )
    bills = []
    for n, boat in enumerate(list(boats.values())[:24]):
        for quarter, offset in [("Q1", -129), ("Q2", -43)]:
            total = round(boat.length_m * 105, 2)
            paid = {("Q1", 8): 0, ("Q2", 8): 0, ("Q2", 2): 300, ("Q2", 12): 0, ("Q2", 16): 0}.get(
                (quarter, n), total
            )
            bills.append((offset, boat.owner_id, "berthing", total, paid, f"{quarter} berthing, {boat.name}"))
        if n < 20:
            for month, offset in [("Winter", -70), ("Spring", -9)]:
                total = round(rng.uniform(18, 95), 2)
                paid = (
                    0
                    if (month, n)
                    in [("Spring", 1), ("Spring", 9), ("Spring", 13), ("Spring", 16), ("Winter", 18)]
                    else total
                )
                bills.append(
                    (offset, boat.owner_id, "electricity", total, paid, f"{month} electricity, {boat.name}")
                )
    for job in jobs.values():
        if job.status == "completed":
            boat, paid = boats[job.boat_id], 0 if job.id in (702, 703, 708) else job.quote
            what = f"{job.type.replace('_', ' ').capitalize()}, {boat.name}"
            bills.append(((job.scheduled_for - TODAY).days + 1, boat.owner_id, "yard", job.quote, paid, what))
    for offset, owner, category, total, paid, what in sorted(bills):
        invoice = add_invoice(
            day(offset), owner_id=owner, category=category, total=total, paid=paid, description=what
        )
        if not paid and offset < -60:
            invoice.last_reminded_on = day(offset + 44)
    refresh()


seed()
app = FastAPI(
    title="Polwithen Quay Marina API",
    version="1.6.0",
    description="Berthing, visitors, boatyard and billing. Money is in GBP.",
)
api = APIRouter(prefix="/v1")


def paging(page: Annotated[int, Query(ge=1)] = 1, per_page: Annotated[int, Query(ge=1, le=50)] = 25):
    return page, per_page


Paging = Annotated[tuple, Depends(paging)]
Search = Annotated[str | None, Query(description="Part of the name")]
PAGES = {
    m: create_model(f"{m.__name__}Page", data=(list[m], ...), meta=(Meta, ...))
    for m in (Berth, Owner, Boat, Visit, Job, Invoice)
}


def route(method, path, id, summary, model, status=200):
    tags = [path.split("/")[1]]
    return api.api_route(
        path,
        methods=[method],
        operation_id=id,
        summary=summary,
        response_model=model,
        status_code=status,
        tags=tags,
    )


def listed(rows, paging, q=None, **equal):
    page, size = paging
    rows = [
        r
        for r in rows
        if all(v is None or str(getattr(r, k)).lower() == str(v).lower() for k, v in equal.items())
    ]
    rows = [r for r in rows if not q or q.lower() in r.name.lower()]
    meta = {"page": page, "per_page": size, "total": len(rows), "total_pages": -(-len(rows) // size)}
    return {"data": rows[(page - 1) * size : page * size], "meta": meta}


def between(table, field, start, end):
    return [row for row in table.values() if (start or date.min) <= getattr(row, field) <= (end or date.max)]


def find(table, id, what):
    if id not in table:
        raise HTTPException(404, f"No {what} with id {id}")
    return table[id]


def need(condition, message):
    if not condition:
        raise HTTPException(409, message)


def changed(row, body):
    try:
        return type(row)(**row.model_dump() | body.model_dump(exclude_unset=True))
    except ValidationError as error:
        raise HTTPException(422, "A required field cannot be null") from error


def save(table, row):
    table[row.id] = row
    refresh()
    return row


def check_boat(boat):
    find(owners, boat.owner_id, "owner")
    if boat.berth_id is not None and boat.berth_id != getattr(boats.get(boat.id), "berth_id", None):
        berth = find(berths, boat.berth_id, "berth")
        need(berth.use == "annual" and berth.status == "vacant", f"{berth.code} is not a vacant annual berth")
        need(boat.length_m <= berth.max_length_m, f"{boat.name} is too long for {berth.code}")
    return boat


def check_visit(visit):
    boat, berth = find(boats, visit.boat_id, "boat"), find(berths, visit.berth_id, "berth")
    need(visit.departure > visit.arrival, "Departure must be after arrival")
    need(berth.use == "visitor" and berth.in_service, f"{berth.code} is not open to visitors")
    need(boat.length_m <= berth.max_length_m, f"{boat.name} is too long for {berth.code}")
    for other in visits.values():
        if other.id != visit.id and other.berth_id == berth.id and other.status in ("booked", "in_port"):
            need(
                other.departure <= visit.arrival or visit.departure <= other.arrival,
                f"{berth.code} is taken on those nights",
            )
    return price(visit)


def check_job(job):
    find(boats, job.boat_id, "boat")
    if job.assignee_id is not None:
        find(staff, job.assignee_id, "member of staff")
    return job


def move_visit(id, before, after):
    visit = find(visits, id, "visit")
    need(visit.status == before, f"The visit is {visit.status}")
    visit.status = after
    return save(visits, visit)


@route("GET", "/berths", "listBerths", "List berths", PAGES[Berth])
def list_berths(
    paging: Paging,
    code: str | None = None,
    pontoon: Literal["A", "B", "C", "V"] | None = None,
    use: BerthUse | None = None,
    status: Literal["vacant", "occupied", "out_of_service"] | None = None,
):
    return listed(berths.values(), paging, code=code, pontoon=pontoon, use=use, status=status)


@route("GET", "/berths/{berth_id}", "getBerth", "Get a berth", Berth)
def get_berth(berth_id: int):
    return find(berths, berth_id, "berth")


@route("PATCH", "/berths/{berth_id}", "updateBerth", "Update a berth", Berth)
def update_berth(berth_id: int, body: BerthUpdate):
    return save(berths, changed(get_berth(berth_id), body))


@route("GET", "/owners", "listOwners", "List boat owners", PAGES[Owner])
def list_owners(paging: Paging, q: Search = None, town: str | None = None):
    return listed(owners.values(), paging, q, town=town)


@route("POST", "/owners", "createOwner", "Add an owner", Owner, 201)
def create_owner(body: OwnerCreate):
    return add(owners, Owner, **body.model_dump())


@route("GET", "/owners/{owner_id}", "getOwner", "Get an owner", Owner)
def get_owner(owner_id: int):
    return find(owners, owner_id, "owner")


@route("PATCH", "/owners/{owner_id}", "updateOwner", "Update an owner's details", Owner)
def update_owner(owner_id: int, body: OwnerUpdate):
    return save(owners, changed(get_owner(owner_id), body))


@route("GET", "/boats", "listBoats", "List resident and visiting boats", PAGES[Boat])
def list_boats(
    paging: Paging,
    q: Search = None,
    owner_id: int | None = None,
    berth_id: int | None = None,
    type: BoatType | None = None,
):
    return listed(boats.values(), paging, q, owner_id=owner_id, berth_id=berth_id, type=type)


@route("POST", "/boats", "createBoat", "Register a boat", Boat, 201)
def create_boat(body: BoatCreate):
    return save(boats, check_boat(Boat(id=max(boats) + 1, **body.model_dump())))


@route("GET", "/boats/{boat_id}", "getBoat", "Get a boat", Boat)
def get_boat(boat_id: int):
    return find(boats, boat_id, "boat")


@route("PATCH", "/boats/{boat_id}", "updateBoat", "Update a boat or its annual berth", Boat)
def update_boat(boat_id: int, body: BoatUpdate):
    return save(boats, check_boat(changed(get_boat(boat_id), body)))


@route("GET", "/visits", "listVisits", "List visitor stays", PAGES[Visit])
def list_visits(
    paging: Paging,
    status: VisitStatus | None = None,
    boat_id: int | None = None,
    berth_id: int | None = None,
    arrival_from: date | None = None,
    arrival_to: Annotated[date | None, Query(description="Inclusive")] = None,
    departure: date | None = None,
):
    rows = sorted(between(visits, "arrival", arrival_from, arrival_to), key=lambda visit: visit.arrival)
    return listed(rows, paging, status=status, boat_id=boat_id, berth_id=berth_id, departure=departure)


@route("POST", "/visits", "createVisit", "Book a visitor berth", Visit, 201)
def create_visit(body: VisitCreate):
    return save(visits, check_visit(Visit(id=max(visits) + 1, **body.model_dump())))


@route("GET", "/visits/{visit_id}", "getVisit", "Get a visit", Visit)
def get_visit(visit_id: int):
    return find(visits, visit_id, "visit")


@route("PATCH", "/visits/{visit_id}", "updateVisit", "Change a visit's dates, berth or crew", Visit)
def update_visit(visit_id: int, body: VisitUpdate):
    need(get_visit(visit_id).status in ("booked", "in_port"), "The visit is closed")
    return save(visits, check_visit(changed(get_visit(visit_id), body)))


@route("POST", "/visits/{visit_id}/check-in", "checkInVisit", "Check a visitor in", Visit)
def check_in(visit_id: int):
    return move_visit(visit_id, "booked", "in_port")


@route("POST", "/visits/{visit_id}/check-out", "checkOutVisit", "Check a visitor out", Visit)
def check_out(visit_id: int):
    return move_visit(visit_id, "in_port", "departed")


@route("POST", "/visits/{visit_id}/cancel", "cancelVisit", "Cancel a booking", Visit)
def cancel_visit(visit_id: int):
    return move_visit(visit_id, "booked", "cancelled")


@route("GET", "/staff", "listStaff", "List yard staff", list[Staff])
def list_staff():
    return list(staff.values())


@route("GET", "/yard-jobs", "listYardJobs", "List yard jobs", PAGES[Job])
def list_jobs(
    paging: Paging,
    status: JobStatus | None = None,
    type: JobType | None = None,
    boat_id: int | None = None,
    assignee_id: int | None = None,
    scheduled_from: date | None = None,
    scheduled_to: Annotated[date | None, Query(description="Inclusive")] = None,
):
    rows = sorted(
        between(jobs, "scheduled_for", scheduled_from, scheduled_to), key=lambda job: job.scheduled_for
    )
    return listed(rows, paging, status=status, type=type, boat_id=boat_id, assignee_id=assignee_id)


@route("POST", "/yard-jobs", "createYardJob", "Schedule a yard job", Job, 201)
def create_job(body: JobCreate):
    return save(jobs, check_job(Job(id=max(jobs) + 1, **body.model_dump())))


@route("GET", "/yard-jobs/{job_id}", "getYardJob", "Get a yard job", Job)
def get_job(job_id: int):
    return find(jobs, job_id, "yard job")


@route("PATCH", "/yard-jobs/{job_id}", "updateYardJob", "Update a yard job", Job)
def update_job(job_id: int, body: JobUpdate):
    return save(jobs, check_job(changed(get_job(job_id), body)))


@route("GET", "/invoices", "listInvoices", "List invoices, oldest first", PAGES[Invoice])
def list_invoices(
    paging: Paging,
    number: str | None = None,
    owner_id: int | None = None,
    status: Annotated[
        InvoiceStatus | None, Query(description="open: unpaid but not yet due; overdue: unpaid and past due")
    ] = None,
    category: Category | None = None,
    issued_from: date | None = None,
    issued_to: date | None = None,
):
    rows = between(invoices, "issued_on", issued_from, issued_to)
    return listed(rows, paging, number=number, owner_id=owner_id, status=status, category=category)


@route("POST", "/invoices", "createInvoice", "Raise an invoice", Invoice, 201)
def create_invoice(body: InvoiceCreate):
    get_owner(body.owner_id)
    return save(invoices, add_invoice(TODAY, **body.model_dump()))


@route("GET", "/invoices/{invoice_id}", "getInvoice", "Get an invoice", Invoice)
def get_invoice(invoice_id: int):
    return find(invoices, invoice_id, "invoice")


@route("POST", "/invoices/{invoice_id}/payments", "recordPayment", "Record a payment received", Invoice, 201)
def record_payment(invoice_id: int, body: Payment):
    invoice = get_invoice(invoice_id)
    need(body.amount <= invoice.balance, f"Only {invoice.balance:.2f} is outstanding")
    invoice.paid = round(invoice.paid + body.amount, 2)
    return save(invoices, invoice)


@route(
    "POST",
    "/invoices/{invoice_id}/reminders",
    "sendReminder",
    "Email the owner a payment reminder",
    Invoice,
    201,
)
def send_reminder(invoice_id: int):
    invoice = get_invoice(invoice_id)
    need(invoice.balance, "The invoice is paid")
    invoice.last_reminded_on = TODAY
    return invoice


app.include_router(api)
