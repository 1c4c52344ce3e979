"""A bicycle shop and its workshop. Everything is invented and held in memory."""

import base64
import random
from datetime import date, timedelta
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, ConfigDict, Field

app = FastAPI(
    title="Towpath Cycles",
    version="2.3.0",
    description="Customers, workshop and stock. Amounts are in minor units (pence, GBP).",
    generate_unique_id_function=lambda route: route.name,
)
TODAY = date(2026, 9, 16)
T = TypeVar("T")
BikeType = Literal["road", "mountain", "hybrid", "gravel", "electric", "folding", "kids"]
JobStatus = Literal["booked", "inProgress", "waitingForParts", "ready", "collected", "cancelled"]
Category = Literal["tyres", "tubes", "brakes", "drivetrain", "cables", "bearings", "accessories"]
OrderStatus = Literal["ordered", "arrived", "cancelled"]
Method = Literal["card", "cash", "voucher"]
Pence = Annotated[int, Field(ge=0, description="In minor units (pence).")]
OPEN = ("booked", "inProgress", "waitingForParts")


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Page(BaseModel, Generic[T]):
    items: list[T]
    nextCursor: str | None = Field(description="Pass as `cursor` for more; null on the last page.")


class NewCustomer(Body):
    fullName: str
    phone: str | None = None
    email: str | None = None
    clubMember: bool = False


class Customer(NewCustomer):
    id: int


class CustomerChange(Body):
    fullName: str | None = None
    phone: str | None = None
    email: str | None = None
    clubMember: bool | None = None


class NewBike(Body):
    customerId: int
    make: str
    model: str
    colour: str | None = None
    type: BikeType | None = None
    frameNumber: str | None = None


class Bike(NewBike):
    id: int


class Mechanic(BaseModel):
    id: int
    name: str
    speciality: str
    workDays: list[str]
    active: bool


class Part(BaseModel):
    id: int
    sku: str
    name: str
    category: Category
    supplier: str
    priceMinor: Pence
    stockQty: int
    reorderLevel: int
    bin: str


class PartChange(Body):
    priceMinor: Pence | None = None
    reorderLevel: int | None = Field(None, ge=0)
    bin: str | None = None


class StockAdjustment(Body):
    delta: int = Field(description="Units to add; negative to remove.")
    reason: str | None = None


class NewJob(Body):
    bikeId: int
    description: str = Field(description="The work to be done.")
    dueDate: date | None = None
    mechanicId: int | None = None
    labourMinor: Pence = 0


class JobChange(Body):
    description: str | None = None
    dueDate: date | None = None
    labourMinor: Pence | None = None


class NewLine(Body):
    partId: int
    quantity: int = Field(1, ge=1)


class Line(NewLine):
    name: str
    unitPriceMinor: Pence


class Job(NewJob):
    id: int
    customerId: int
    customerName: str
    status: JobStatus
    bookedOn: date
    collectedOn: date | None = None
    paymentMethod: Method | None = None
    parts: list[Line]
    notes: list[str]
    totalMinor: int = Field(description="Labour plus parts, in minor units (pence).")


class Assignment(Body):
    mechanicId: int


class Collection(Body):
    paymentMethod: Method


class Note(Body):
    text: str


class NewOrder(Body):
    customerId: int
    item: str
    supplier: str | None = None
    priceMinor: Pence | None = None
    depositMinor: Pence = 0
    expectedOn: date | None = None


class Order(NewOrder):
    id: int
    status: OrderStatus
    orderedOn: date


customers, bikes, mechanics, parts, jobs, orders = {}, {}, {}, {}, {}, {}

STAFF = """Tess Harlow|general servicing|Mon Tue Wed Thu Fri
Owen Pryce|wheel building|Tue Wed Thu Fri Sat
Marta Kowal|e-bikes|Mon Wed Thu Fri
Dev Anand|suspension|Tue Wed Fri Sat
Callum Reid|apprentice|Mon Tue Wed Thu
Ian Foss|vintage restoration|"""

STOCK = """Schwalbe Marathon Plus 700x32|tyres|Northgate|4299|14|6|A1
Continental GP5000 700x28|tyres|Velotrade|6495|3|4|A2
Maxxis Minion DHF 29x2.5|tyres|Ridgeline|5999|7|3|A3
Panaracer GravelKing 700x38|tyres|Velotrade|4750|9|4|A4
Inner tube 700c Presta|tubes|Northgate|699|63|25|B1
Inner tube 26in Schrader|tubes|Northgate|599|27|12|B2
Inner tube 16in Brompton|tubes|Northgate|850|2|8|B3
Shimano B05S disc pads|brakes|Velotrade|1199|34|15|C1
SRAM Code disc pads|brakes|Ridgeline|2450|0|4|C2
V-brake blocks|brakes|Northgate|650|41|10|C3
Disc rotor 160mm|brakes|Velotrade|2200|12|4|C4
Disc rotor 180mm|brakes|Velotrade|2600|8|4|C5
KMC X9 chain|drivetrain|Northgate|1899|17|6|D1
KMC X11 chain|drivetrain|Northgate|2999|13|6|D2
Shimano 105 cassette|drivetrain|Velotrade|5899|5|3|D3
SRAM GX derailleur|drivetrain|Ridgeline|11500|0|1|D4
Universal mech hanger|drivetrain|Ridgeline|1750|10|4|D5
Gear cable|cables|Northgate|399|58|20|E1
Brake cable|cables|Northgate|449|46|20|E2
Hollowtech bottom bracket|bearings|Velotrade|2799|6|3|F1
Headset bearing set|bearings|Ridgeline|2150|1|3|F2
Cork bar tape|accessories|Velotrade|1495|19|5|G1
Lock-on grips|accessories|Ridgeline|1800|11|4|G2
Brass bell|accessories|Northgate|1250|23|5|G3
Alloy kickstand|accessories|Northgate|1600|9|3|G4
Tubeless sealant 500ml|accessories|Ridgeline|1699|15|5|G5"""

# Owner | make | model | colour | type | work | status | mechanic | days until due | labour | parts
BENCH = """Helen Marsh|Trek|Domane|red|road|Full service|ready|12|-2|8500|814 818
Raj Thakkar|Brompton|C Line|green|folding|Rear puncture|ready|15|-1|1200|807
Fiona Gallagher|Specialized|Sirrus|black|hybrid|Replace brake pads|ready|11|-1|2000|808 808
Tom Whitlock|Santa Cruz|Hightower|sand|mountain|Fork service|ready|14|-5|11000|
Amara Nwosu|Cube|Kathmandu|grey|electric|Motor cuts out|ready|13|0|6500|
Pete Sandford|Dawes|Galaxy|blue|road|True both wheels|ready|12|-4|3600|
Lucy Brennan|Liv|Avail|purple|road|Index gears|inProgress|11|0|1800|818
George Okafor|Giant|Trance|orange|mountain|Rear shock service|inProgress|14|1|9500|
Nadia Rahman|Tern|GSD|yellow|electric|Battery not charging|inProgress|13|-1|5500|
Colin Baxter|Ribble|Endurance|white|road|Rebuild rear wheel|inProgress|12|2|6000|
Sophie Lindqvist|Canyon|Grizl|olive|gravel|Tubeless setup|inProgress|15|0|3000|826
Martin Ashby|Genesis|Croix de Fer|teal|gravel|Creaking bottom bracket|inProgress|11|1|3500|820
Yasmin Farouk|Raleigh|Motus|silver|electric|Firmware update and service|inProgress|13|2|7500|
Dan Hollis|Orange|Five|black|mountain|Replace rear derailleur|waitingForParts|14|-6|3000|
Bridget Conway|Pashley|Britannia|cream|hybrid|Hub gear slipping|waitingForParts|12|-2|4500|
Kieran Doyle|Whyte|T-140|green|mountain|Brake bleed and pads|waitingForParts|14|5|4000|
Eleanor Voss|Gazelle|Ultimate|navy|electric|Replace display|waitingForParts|13|7|2500|
Sam Pickering|Boardman|SLR|grey|road|Basic service|booked|12|1|5500|
Sam Oduya|Marin|Muirwoods|black|hybrid|Fit mudguards|booked|12|2|2000|
Harriet Cole|Frog|52|pink|kids|Safety check|booked||1|2500|
Joe Tranter|Cannondale|Topstone|green|gravel|Replace chain|booked||2|1500|
Priya Menon|Brompton|P Line|grey|folding|Hinge play|booked||6|4000|
Alistair Grant|Bianchi|Sprint|celeste|road|Full service|booked|11|5|8500|
Wendy Shaw|Ridgeback|Speed|blue|hybrid|Basic service|booked|15|6|5500|
Felix Baumann|Kona|Rove|brown|gravel|Replace gear cables|booked|15|8|2400|
Carys Bevan|Scott|Spark|red|mountain|Dropper post sticking|booked|14|6|4200|
Noel Fitzroy|Surly|Straggler|black|gravel|Loose headset|booked|12|7|2200|
Imogen Platt|Orbea|Gain|white|electric|Annual service|booked|13|8|9000|
Victor Szabo|Merida|Scultura|blue|road|Retape bars|booked|12|9|1500|
Ruth Ellery|Condor|Fratello|burgundy|road|Winter service|booked|11|9|7000|
Gareth Lomax|Cotic|Soul|orange|mountain|Straighten hanger|booked|14|12|1600|
Bea Kingsley|Islabikes|Beinn|teal|kids|Brakes rubbing|booked|12|13|1400|"""

# Customer | item | supplier | price | deposit | status | days until expected
ORDERS = """101|Brooks B17 saddle|Northgate|11999|3000|arrived|-6
104|Hope Pro 5 rear hub|Ridgeline|21500|5000|ordered|-3
105|Ortlieb pannier pair|Velotrade|14000|4000|ordered|2
109|Thule Yepp child seat|Northgate|13495|2500|ordered|-1
111|Garmin Edge 540|Velotrade|29999|10000|ordered|6
115|Sturmey Archer hub internals|Northgate|8900|0|ordered|5
117|Bosch Intuvia display|Voltparts|9500|2000|ordered|6
123|Campagnolo Zonda wheelset|Velotrade|46000|15000|ordered|14
126|Fox Transfer seatpost|Ridgeline|32900|8000|cancelled|-9
127|Tubus front rack|Northgate|9800|2000|arrived|-4
130|Carradice saddlebag|Northgate|8750|0|ordered|8
131|Burgtec pedals|Ridgeline|10999|3500|ordered|3"""


def insert(table, first_id, **row):
    row["id"] = first_id + len(table)
    table[row["id"]] = row
    return row


def find(table, key, what):
    if key not in table:
        raise HTTPException(404, f"No {what} with id {key}.")
    return table[key]


def line(part_id, quantity):
    part = parts[part_id]
    return {
        "partId": part_id,
        "quantity": quantity,
        "name": part["name"],
        "unitPriceMinor": part["priceMinor"],
    }


def open_job(bike, **fields):
    blank = {"status": "booked", "bookedOn": TODAY, "collectedOn": None, "parts": [], "notes": []}
    return insert(jobs, 2001, **{**blank, "bikeId": bike["id"], "customerId": bike["customerId"], **fields})


def shown(job):
    total = job["labourMinor"] + sum(p["quantity"] * p["unitPriceMinor"] for p in job["parts"])
    return {**job, "totalMinor": total, "customerName": customers[job["customerId"]]["fullName"]}


def seed():
    rng = random.Random(916)

    def person(name):
        n = len(customers)
        return insert(
            customers,
            101,
            fullName=name,
            phone=f"07700 900{(n * 37 + 214) % 1000:03}",
            email=name.lower().replace(" ", ".") + "@example.com",
            clubMember=n % 4 == 0,
        )["id"]

    def bike(owner, make, model, colour, kind):
        return insert(
            bikes,
            501,
            customerId=owner,
            make=make,
            model=model,
            colour=colour,
            type=kind,
            frameNumber=f"{make[:2].upper()}{rng.randrange(100000, 999999)}",
        )

    for text in STAFF.splitlines():
        name, skill, days = text.split("|")
        insert(mechanics, 11, name=name, speciality=skill, workDays=days.split(), active=bool(days))
    for text in STOCK.splitlines():
        name, category, supplier, price, qty, level, place = text.split("|")
        insert(
            parts,
            801,
            sku=f"{category[:3].upper()}-{4100 + 7 * len(parts)}",
            name=name,
            category=category,
            supplier=supplier,
            priceMinor=int(price),
            stockQty=int(qty),
            reorderLevel=int(level),
            bin=place,
        )
    bench = [text.split("|") for text in BENCH.splitlines()]
    for row in bench:
        bike(person(row[0]), *row[1:5])
    bike(101, "Moulton", "TSR", "ivory", "folding")
    bike(104, "Pinarello", "Paris", "black", "road")
    bike(104, "Haibike", "AllMtn", "grey", "electric")
    common = [
        ("Carrera", "Subway", "hybrid"),
        ("Trek", "Marlin", "mountain"),
        ("Giant", "Contend", "road"),
        ("Specialized", "Vado", "electric"),
        ("Brompton", "A Line", "folding"),
        ("Trek", "FX", "hybrid"),
    ]
    firsts = "Alan Beth Chloe Derek Esme Frank Gina Hugo Isla Jonas Keith Lorna Miles Nina Oscar Paula"
    lasts = "Abbott Birch Crane Dunmore Eastwood Fenwick Gould Hartley Ingram Jessop Kemble Lathom Moffat"
    for n in range(78):
        make, model, kind = rng.choice(common)
        owner = person(f"{firsts.split()[n % 16]} {lasts.split()[n % 13]}")
        bike(owner, make, model, rng.choice(["black", "blue", "red", "silver"]), kind)
    work = [
        ("Puncture repair", 1200, [805]),
        ("Basic service", 5500, []),
        ("Full service", 8500, [813, 818]),
        ("Replace brake pads", 2000, [808]),
        ("True wheel", 1800, []),
        ("Index gears", 1800, [818]),
    ]
    for n in range(430):
        day = date(2026, 1, 5) + timedelta(days=n * 245 // 430)
        what, labour, used = rng.choice(work)
        job = open_job(
            bikes[rng.randrange(501, 501 + len(bikes))],
            description=what,
            labourMinor=labour,
            bookedOn=day,
            dueDate=day + timedelta(days=3),
            status="cancelled",
            mechanicId=rng.choice([11, 12, 12, 12, 13, 13, 14, 15] + [16] * (day.month < 5)),
        )
        if rng.random() > 0.08:
            job.update(
                status="collected",
                collectedOn=day + timedelta(days=rng.randrange(3, 7)),
                paymentMethod=rng.choice(["card"] * 7 + ["cash", "cash", "voucher"]),
                parts=[line(p, 1) for p in used],
            )
    for n, row in enumerate(bench):
        what, status, who, due, labour, used = row[5:]
        open_job(
            bikes[501 + n],
            description=what,
            status=status,
            mechanicId=int(who) if who else None,
            dueDate=TODAY + timedelta(days=int(due)),
            labourMinor=int(labour),
            bookedOn=TODAY - timedelta(days=8 - n // 4),
            parts=[line(int(p), used.split().count(p)) for p in dict.fromkeys(used.split())],
        )
    jobs[2444]["notes"].append("GX derailleur is on back order until October.")
    jobs[2439]["notes"].append("Charger left with the bike.")
    for text in ORDERS.splitlines():
        who, item, supplier, price, deposit, status, days = text.split("|")
        expected = TODAY + timedelta(days=int(days))
        insert(
            orders,
            7001,
            customerId=int(who),
            item=item,
            supplier=supplier,
            priceMinor=int(price),
            depositMinor=int(deposit),
            status=status,
            expectedOn=expected,
            orderedOn=expected - timedelta(days=15),
        )


seed()


def paging(cursor: str | None = None, limit: Annotated[int, Query(ge=1, le=100)] = 25):
    try:
        start = int(base64.urlsafe_b64decode(cursor).removeprefix(b"at:")) if cursor else 0
    except ValueError:
        raise HTTPException(400, "Bad cursor.") from None

    def cut(rows, **equal):
        rows = [r for r in rows if all(v is None or r[k] == v for k, v in equal.items())]
        end = start + limit
        more = base64.urlsafe_b64encode(f"at:{end:06}".encode()).decode() if end < len(rows) else None
        return {"items": rows[start:end], "nextCursor": more}

    return cut


Cut = Annotated[object, Depends(paging)]


def search(table, q, *fields):
    words = (q or "").lower().split()
    return [
        r for r in table.values() if all(w in " ".join(r[f] or "" for f in fields).lower() for w in words)
    ]


def job_in(job_id, *statuses):
    job = find(jobs, job_id, "repair job")
    if job["status"] not in statuses:
        raise HTTPException(409, f"Not possible while the job is {job['status']}.")
    return job


def check_mechanic(mechanic_id):
    if not find(mechanics, mechanic_id, "mechanic")["active"]:
        raise HTTPException(409, "That mechanic no longer works here.")


def close_order(order_id, status):
    order = find(orders, order_id, "special order")
    if order["status"] != "ordered":
        raise HTTPException(409, f"The order is already {order['status']}.")
    order["status"] = status
    return order


@app.get("/customers", summary="List customers")
def listCustomers(cut: Cut, q: str | None = None, clubMember: bool | None = None) -> Page[Customer]:
    """`q` searches name, phone and email."""
    return cut(search(customers, q, "fullName", "phone", "email"), clubMember=clubMember)


@app.post("/customers", summary="Create a customer", status_code=201)
def createCustomer(body: NewCustomer) -> Customer:
    return insert(customers, 101, **body.model_dump())


@app.get("/customers/{customerId}", summary="Get a customer")
def getCustomer(customerId: int) -> Customer:
    return find(customers, customerId, "customer")


@app.patch("/customers/{customerId}", summary="Update a customer")
def updateCustomer(customerId: int, body: CustomerChange) -> Customer:
    find(customers, customerId, "customer").update(body.model_dump(exclude_none=True))
    return customers[customerId]


@app.get("/bikes", summary="List customers' bikes")
def listBikes(
    cut: Cut, q: str | None = None, customerId: int | None = None, type: BikeType | None = None
) -> Page[Bike]:
    """`q` searches make, model, colour and frame number."""
    return cut(search(bikes, q, "make", "model", "colour", "frameNumber"), customerId=customerId, type=type)


@app.post("/bikes", summary="Register a bike to a customer", status_code=201)
def registerBike(body: NewBike) -> Bike:
    find(customers, body.customerId, "customer")
    return insert(bikes, 501, **body.model_dump())


@app.get("/bikes/{bikeId}", summary="Get a bike")
def getBike(bikeId: int) -> Bike:
    return find(bikes, bikeId, "bike")


@app.get("/mechanics", summary="List mechanics")
def listMechanics(cut: Cut, active: bool | None = None) -> Page[Mechanic]:
    return cut(mechanics.values(), active=active)


@app.get("/repair-jobs", summary="List repair jobs")
def listRepairJobs(
    cut: Cut,
    status: JobStatus | None = None,
    mechanicId: int | None = None,
    customerId: int | None = None,
    bikeId: int | None = None,
    dueFrom: date | None = None,
    dueTo: date | None = None,
) -> Page[Job]:
    """Newest first. `dueFrom` and `dueTo` are inclusive."""
    rows = [shown(j) for j in reversed(jobs.values())]
    if dueFrom or dueTo:
        rows = [j for j in rows if j["dueDate"] and (dueFrom or date.min) <= j["dueDate"]]
        rows = [j for j in rows if j["dueDate"] <= (dueTo or date.max)]
    return cut(rows, status=status, mechanicId=mechanicId, customerId=customerId, bikeId=bikeId)


@app.post("/repair-jobs", summary="Book a bike in for repair", status_code=201)
def createRepairJob(body: NewJob) -> Job:
    if body.mechanicId is not None:
        check_mechanic(body.mechanicId)
    return shown(open_job(find(bikes, body.bikeId, "bike"), **body.model_dump()))


@app.get("/repair-jobs/{jobId}", summary="Get a repair job")
def getRepairJob(jobId: int) -> Job:
    return shown(find(jobs, jobId, "repair job"))


@app.patch("/repair-jobs/{jobId}", summary="Change a job's description, due date or labour charge")
def updateRepairJob(jobId: int, body: JobChange) -> Job:
    job = job_in(jobId, *OPEN, "ready")
    job.update(body.model_dump(exclude_none=True))
    return shown(job)


@app.post("/repair-jobs/{jobId}/assign", summary="Assign a job to a mechanic")
def assignRepairJob(jobId: int, body: Assignment) -> Job:
    job = job_in(jobId, *OPEN)
    check_mechanic(body.mechanicId)
    job["mechanicId"] = body.mechanicId
    return shown(job)


@app.post("/repair-jobs/{jobId}/start", summary="Start or resume work on a job")
def startRepairJob(jobId: int) -> Job:
    job_in(jobId, "booked", "waitingForParts")["status"] = "inProgress"
    return shown(jobs[jobId])


@app.post("/repair-jobs/{jobId}/hold", summary="Put a job on hold to wait for parts")
def holdRepairJob(jobId: int) -> Job:
    job_in(jobId, "booked", "inProgress")["status"] = "waitingForParts"
    return shown(jobs[jobId])


@app.post("/repair-jobs/{jobId}/complete", summary="Mark a job finished and ready for collection")
def completeRepairJob(jobId: int) -> Job:
    job_in(jobId, *OPEN)["status"] = "ready"
    return shown(jobs[jobId])


@app.post("/repair-jobs/{jobId}/collect", summary="Record that the customer paid and collected the bike")
def collectRepairJob(jobId: int, body: Collection) -> Job:
    job_in(jobId, "ready").update(status="collected", collectedOn=TODAY, paymentMethod=body.paymentMethod)
    return shown(jobs[jobId])


@app.post("/repair-jobs/{jobId}/cancel", summary="Cancel a job")
def cancelRepairJob(jobId: int) -> Job:
    job_in(jobId, *OPEN)["status"] = "cancelled"
    return shown(jobs[jobId])


@app.post("/repair-jobs/{jobId}/parts", summary="Add a part to a job", status_code=201)
def addJobPart(jobId: int, body: NewLine) -> Job:
    """Charges the part to the job and takes it out of stock."""
    job, part = job_in(jobId, *OPEN, "ready"), find(parts, body.partId, "part")
    if part["stockQty"] < body.quantity:
        raise HTTPException(409, f"Only {part['stockQty']} in stock.")
    part["stockQty"] -= body.quantity
    job["parts"].append(line(body.partId, body.quantity))
    return shown(job)


@app.post("/repair-jobs/{jobId}/notes", summary="Add a workshop note to a job", status_code=201)
def addJobNote(jobId: int, body: Note) -> Job:
    find(jobs, jobId, "repair job")["notes"].append(body.text)
    return shown(jobs[jobId])


@app.get("/parts", summary="List parts and their stock")
def listParts(
    cut: Cut, q: str | None = None, category: Category | None = None, lowStock: bool = False
) -> Page[Part]:
    """`q` searches name and SKU. `lowStock` keeps only parts below their reorder level."""
    rows = [p for p in search(parts, q, "name", "sku") if not lowStock or p["stockQty"] < p["reorderLevel"]]
    return cut(rows, category=category)


@app.patch("/parts/{partId}", summary="Change a part's price, reorder level or bin")
def updatePart(partId: int, body: PartChange) -> Part:
    find(parts, partId, "part").update(body.model_dump(exclude_none=True))
    return parts[partId]


@app.post("/parts/{partId}/adjust-stock", summary="Add or remove stock")
def adjustStock(partId: int, body: StockAdjustment) -> Part:
    part = find(parts, partId, "part")
    if part["stockQty"] + body.delta < 0:
        raise HTTPException(409, f"Only {part['stockQty']} in stock.")
    part["stockQty"] += body.delta
    return part


@app.get("/special-orders", summary="List customers' special orders")
def listSpecialOrders(
    cut: Cut, status: OrderStatus | None = None, customerId: int | None = None
) -> Page[Order]:
    return cut(orders.values(), status=status, customerId=customerId)


@app.post("/special-orders", summary="Order an item specially for a customer", status_code=201)
def createSpecialOrder(body: NewOrder) -> Order:
    find(customers, body.customerId, "customer")
    return insert(orders, 7001, status="ordered", orderedOn=TODAY, **body.model_dump())


@app.post("/special-orders/{orderId}/receive", summary="Mark a special order as arrived")
def receiveSpecialOrder(orderId: int) -> Order:
    return close_order(orderId, "arrived")


@app.post("/special-orders/{orderId}/cancel", summary="Cancel a special order")
def cancelSpecialOrder(orderId: int) -> Order:
    return close_order(orderId, "cancelled")
