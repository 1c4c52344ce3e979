"""A car repair garage's workshop system. All names and data are invented."""

import random
from datetime import date, timedelta
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, Field

T = TypeVar("T")
TODAY = date(2026, 3, 17)
LABOUR_RATE = 65
VAT = 0.2
JobStatus = Literal["booked", "in_progress", "awaiting_parts", "completed", "cancelled"]
InvoiceStatus = Literal["open", "paid", "void"]
Fuel = Literal["petrol", "diesel", "hybrid", "electric"]
Category = Literal["brakes", "filters", "fluids", "electrical", "tyres", "engine", "suspension", "body"]

app = FastAPI(
    title="Spannerbook Workshop API",
    version="2.4",
    description="Workshop diary, stock and invoicing. Amounts are in GBP. Labour is 65.00 an hour plus VAT.",
)


class CustomerCreate(BaseModel):
    name: str
    phone: str
    email: str | None = None
    town: str | None = None
    account_type: Literal["retail", "trade"] = "retail"


class Customer(CustomerCreate):
    id: int


class CustomerUpdate(BaseModel):
    name: str | None = None
    phone: str | None = None
    email: str | None = None
    town: str | None = None
    account_type: Literal["retail", "trade"] | None = None


class VehicleCreate(BaseModel):
    customer_id: int = Field(description="The owner")
    registration: str = Field(description="Number plate")
    make: str
    model: str
    year: int | None = None
    fuel: Fuel | None = None
    mileage: int | None = Field(None, description="Last recorded odometer reading, in miles")
    mot_due: date | None = Field(None, description="When the current MOT expires")


class Vehicle(VehicleCreate):
    id: int


class VehicleUpdate(BaseModel):
    customer_id: int | None = None
    registration: str | None = None
    mileage: int | None = None
    mot_due: date | None = None


class Technician(BaseModel):
    id: int
    name: str
    speciality: str
    mot_tester: bool = Field(description="Authorised to carry out MOT tests")


class LineCreate(BaseModel):
    part_id: int
    quantity: int = Field(1, ge=1)


class Line(LineCreate):
    name: str
    unit_price: float


class Note(BaseModel):
    text: str


class JobCreate(BaseModel):
    vehicle_id: int
    description: str = Field(description="The work requested")
    booked_for: date
    technician_id: int | None = None
    labour_hours: float = Field(1, ge=0)
    courtesy_car: bool = False


class Job(JobCreate):
    id: int = Field(description="Job card number")
    customer_id: int
    registration: str
    status: JobStatus
    parts: list[Line]
    notes: list[Note]


class JobUpdate(BaseModel):
    description: str | None = None
    booked_for: date | None = None
    technician_id: int | None = None
    labour_hours: float | None = Field(None, ge=0)
    courtesy_car: bool | None = None
    status: Literal["booked", "in_progress", "awaiting_parts", "completed"] | None = None


class Cancellation(BaseModel):
    reason: str | None = None


class Part(BaseModel):
    id: int
    sku: str
    name: str
    category: Category
    price: float = Field(description="Selling price, excluding VAT")
    in_stock: int
    reorder_level: int = Field(description="Reorder when stock falls below this")
    bin: str = Field(description="Shelf location")
    supplier: str


class PartUpdate(BaseModel):
    price: float | None = Field(None, ge=0)
    reorder_level: int | None = Field(None, ge=0)
    bin: str | None = None


class StockMovement(BaseModel):
    quantity: int = Field(description="Positive for goods in, negative for write-offs")
    reason: str | None = None


class Invoice(BaseModel):
    id: int = Field(description="Invoice number")
    job_id: int
    customer_id: int
    issued_on: date
    due_on: date
    total: float = Field(description="Including VAT")
    balance: float = Field(description="Still to pay")
    status: InvoiceStatus


class InvoiceCreate(BaseModel):
    job_id: int = Field(description="A completed job that has not been invoiced")


class Payment(BaseModel):
    amount: float = Field(gt=0)
    method: Literal["card", "cash", "bank_transfer"]


class Sent(BaseModel):
    invoice_id: int
    sent_to: str


class Page(BaseModel, Generic[T]):
    data: list[T]
    has_more: bool
    next_cursor: str | None


FLEET = """Margaret Ellwood:Honda Jazz
Tom Braddock:Ford Focus
Priya Nandra:Toyota Yaris
Colin Whitaker:Skoda Octavia
Sheila Whitaker:Fiat Panda
Owen Pritchard:Volvo XC60,Mazda MX-5
Fatima Rahal:Nissan Qashqai
Greg Tunstall:BMW 320d
Hannah Okafor:Kia Sportage
Derek Moxon:Vauxhall Astra
Lucy Fairbairn:Mini Cooper
Marek Sobczak:Audi A4
Brightwell Plumbing:Ford Transit,Vauxhall Vivaro,Citroen Berlingo
Ian Coulthard:Subaru Forester
Naomi Akers:Renault Clio
Stuart Pell:Volkswagen Golf
Bev Garside:Hyundai i10
Yusuf Demirel:Toyota Prius
Carol Innes:Peugeot 208
Neil Sandhu:Nissan Leaf
Foxglove Florists:Renault Kangoo,Peugeot Partner
Alice Redfern:Volkswagen Polo
Trevor Bligh:Jaguar XF
Joanna Kemble:Ford Fiesta
Raj Mistry:Seat Leon
Wendy Lomax:Suzuki Swift
Craig Dunmore:Ford Ranger
Elspeth Rennie:Dacia Duster
Paul Varley:Vauxhall Corsa
Kestrel Taxis:Toyota Corolla,Skoda Superb,Kia Niro
Gemma Thorne:Ford Fiesta
Arthur Quill:Honda Civic"""
STOCK = """Front brake pads,brakes,42.5,14,6
Rear brake pads,brakes,36,9,6
Front brake disc,brakes,58,3,4
Brake caliper,brakes,112,3,2
Oil filter,filters,9.8,37,15
Air filter,filters,14.25,22,10
Pollen filter,filters,16.4,4,8
Fuel filter,filters,23.9,11,5
Engine oil 5W-30 1L,fluids,11.5,86,40
Brake fluid 1L,fluids,12.75,18,8
Coolant 5L,fluids,21.6,13,5
Screenwash 5L,fluids,6.5,27,10
Battery 70Ah,electrical,118,7,3
Alternator,electrical,245,0,1
Starter motor,electrical,189,2,1
Headlight bulb H7,electrical,8.9,43,20
Spark plug,engine,10.2,48,16
Glow plug,engine,17.8,12,8
Timing belt kit,engine,164,3,2
Water pump,engine,87.5,4,2
Clutch kit,engine,298,0,1
Thermostat,engine,31.2,5,2
Tyre 205/55 R16,tyres,79,16,8
Tyre 225/45 R17,tyres,96,10,8
Coil spring,suspension,54,6,4
Shock absorber,suspension,73.5,8,4
Wheel bearing,suspension,47.9,5,3
Wiper blade,body,13.5,31,12"""
DIARY = [
    ("Astra", "Clutch replacement", 12, 1, "awaiting_parts", 5, []),
    ("Forester", "Alternator not charging", 13, 3, "awaiting_parts", 2, []),
    ("Clio", "Replace flat battery", 16, 3, "completed", 0.5, [(13, 1)]),
    ("Golf", "Timing belt and water pump", 16, 1, "completed", 4, [(19, 1), (20, 1)]),
    ("Focus", "Front brakes grinding", 17, 2, "in_progress", 1.5, [(1, 1), (3, 2)]),
    ("Qashqai", "Full service", 17, 4, "in_progress", 2.5, [(5, 1), (6, 1), (9, 5)]),
    ("Jazz", "MOT", 17, 5, "booked", 1, []),
    ("320d", "Engine warning light", 17, 3, "booked", 1, []),
    ("Transit", "Coolant leak", 17, 1, "booked", 2, []),
    ("Yaris", "Interim service", 18, 4, "booked", 1.5, []),
    ("Octavia", "Wheel bearing noise", 18, 2, "booked", 2, []),
    ("Sportage", "Aircon regas", 18, None, "booked", 1, []),
    ("Cooper", "Exhaust blowing", 18, 2, "booked", 3, []),
    ("Panda", "Headlight aim", 19, 5, "booked", 0.5, []),
    ("XC60", "Suspension knock", 19, 1, "booked", 2.5, []),
    ("A4", "Glow plugs", 19, 3, "booked", 2, []),
    ("Kangoo", "Side door sticking", 20, None, "booked", 1, []),
    ("Prius", "Hybrid health check", 20, 3, "booked", 1, []),
    ("XF", "Gearbox oil change", 20, 1, "booked", 2, []),
    ("Swift", "Two front tyres", 23, 4, "booked", 1, []),
    ("Ranger", "Fit towbar", 24, None, "booked", 3.5, []),
]
ROUTINE = [
    ("MOT", 1, []),
    ("Full service", 2.5, [(5, 1), (6, 1), (9, 5)]),
    ("Interim service", 1.5, [(5, 1), (9, 4)]),
    ("Rear pads", 1, [(2, 1)]),
    ("Replace tyres", 1, [(23, 2)]),
    ("Broken spring", 2, [(25, 2)]),
    ("Misfire", 1.5, [(17, 4)]),
]
customers, vehicles, technicians, parts, jobs, invoices = {}, {}, {}, {}, {}, {}


def add(table, first, **fields):
    id = first + len(table)
    table[id] = {"id": id} | fields
    return table[id]


def line(part_id, quantity):
    return {
        "part_id": part_id,
        "quantity": quantity,
        "name": parts[part_id]["name"],
        "unit_price": parts[part_id]["price"],
    }


def open_job(body, status="booked", used=()):
    car = find(vehicles, body.vehicle_id)
    extra = {"customer_id": car["customer_id"], "registration": car["registration"], "status": status}
    return add(jobs, 5101, **body.model_dump(), **extra, parts=[line(*pair) for pair in used], notes=[])


def bill(job, day):
    net = job["labour_hours"] * LABOUR_RATE + sum(
        item["quantity"] * item["unit_price"] for item in job["parts"]
    )
    total = round(net * (1 + VAT), 2)
    dates = {"issued_on": day, "due_on": day + timedelta(14)}
    return add(
        invoices,
        7301,
        job_id=job["id"],
        customer_id=job["customer_id"],
        **dates,
        total=total,
        balance=total,
        status="open",
    )


def find(table, id):
    if id not in table:
        raise HTTPException(404, f"No record with id {id}")
    return table[id]


def seed():
    rng = random.Random(11)
    for n, row in enumerate(FLEET.splitlines()):
        name, cars = row.split(":")
        owner = add(
            customers,
            101,
            name=name,
            phone=f"07700 900{113 + n * 23}",
            email=name.lower().replace(" ", ".") + "@example.com",
            town="Skelby" if n % 7 == 3 else ["Harnwick", "Oxley Bridge", "Denholt"][n % 3],
            account_type="trade" if n in (12, 20, 29) else "retail",
        )
        for car in cars.split(","):
            make, model = car.split()
            letters, year = "".join(rng.choices("ABDEFSHJKLMNPRTUVWXY", k=4)), rng.randint(2012, 2022)
            fuel = (
                "diesel"
                if model in "Octavia XC60 320d A4 Transit Vivaro Berlingo Kangoo Partner XF Ranger Superb"
                else "petrol"
            )
            add(
                vehicles,
                301,
                customer_id=owner["id"],
                registration=f"Y{letters[0]}{year % 100} {letters[1:]}",
                make=make,
                model=model,
                year=year,
                fuel={"Leaf": "electric", "Prius": "hybrid", "Corolla": "hybrid", "Niro": "hybrid"}.get(
                    model, fuel
                ),
                mileage=(2026 - year) * rng.randint(5000, 11000),
                mot_due=TODAY + timedelta(3 + (len(vehicles) * 7 % 38) * 8),
            )
    staff = [
        "Gary Holt:Engines and gearboxes",
        "Sam Adeyemi:Brakes and suspension",
        "Kasia Wrobel:Electrics and diagnostics",
    ]
    for n, row in enumerate([*staff, "Liam Crowe:Servicing", "Mick Dolan:MOT testing"]):
        add(technicians, 1, name=row.split(":")[0], speciality=row.split(":")[1], mot_tester=n in (0, 4))
    for n, row in enumerate(STOCK.splitlines()):
        name, category, price, stock, level = row.split(",")
        add(
            parts,
            1,
            sku=f"{category[:3].upper()}-{410 + n * 7}",
            name=name,
            category=category,
            price=float(price),
            in_stock=int(stock),
            reorder_level=int(level),
            bin=f"{'ABCDEFG'[n // 4]}{n % 4 + 1}",
            supplier={"tyres": "Roadgrip", "electrical": "Voltline"}.get(category, "Northgate Factors"),
        )
    days = [day for back in range(125, 5, -1) if (day := TODAY - timedelta(back)).weekday() < 5]
    unpaid = {44: 0, 56: 100, 63: 0, 69: 0, 81: 0, 83: 50, 85: 0}
    for n, day in enumerate(days):
        work, hours, used = rng.choice(ROUTINE)
        car = {44: 314, 81: 315, 56: 309}.get(n, 301 + n * 11 % 38)
        if vehicles[car]["fuel"] in ("electric", "diesel") and work == "Misfire":
            work, hours, used = ROUTINE[3]
        tech = 5 if work == "MOT" else rng.randint(1, 4)
        body = JobCreate(
            vehicle_id=car, description=work, booked_for=day, technician_id=tech, labour_hours=hours
        )
        job = open_job(body, "cancelled" if n % 19 == 9 else "completed", used)
        if job["status"] == "completed":
            invoice = bill(job, day)
            balance = round(invoice["total"] - min(unpaid[n], invoice["total"] / 2), 2) if n in unpaid else 0
            invoice.update(balance=balance, status="open" if balance else "paid")
    for model, work, day, tech, status, hours, used in DIARY:
        car = next(row["id"] for row in vehicles.values() if row["model"] == model)
        body = JobCreate(
            vehicle_id=car,
            description=work,
            booked_for=date(2026, 3, day),
            technician_id=tech,
            labour_hours=hours,
        )
        body.courtesy_car = model in ("Astra", "Cooper", "XF")
        open_job(body, status, used)


seed()


def paging(
    limit: Annotated[int, Query(ge=1, le=50)] = 25,
    cursor: Annotated[str | None, Query(description="`next_cursor` of the last page")] = None,
):
    if cursor and not (cursor.startswith("c_") and cursor[2:].isdecimal()):
        raise HTTPException(400, "Invalid cursor")
    start = int(cursor[2:]) if cursor else 0

    def cut(rows, **equal):
        rows = [
            row for row in rows if all(value is None or row[key] == value for key, value in equal.items())
        ]
        more = start + limit < len(rows)
        return {
            "data": rows[start : start + limit],
            "has_more": more,
            "next_cursor": f"c_{start + limit}" if more else None,
        }

    return cut


Paging = Annotated[object, Depends(paging)]


def search(table, q, *keys):
    words = (q or "").lower().split()
    return [
        row
        for row in table.values()
        if all(word in "".join(str(row[key]) for key in keys).lower().replace(" ", "") for word in words)
    ]


def between(rows, key, first, last):
    return [row for row in rows if (first or date.min) <= row[key] <= (last or date.max)]


def require(condition, message):
    if not condition:
        raise HTTPException(409, message)


def patch(row, body):
    changes = body.model_dump(exclude_none=True)
    for key, table in (("customer_id", customers), ("technician_id", technicians)):
        if key in changes:
            find(table, changes[key])
    row.update(changes)
    return row


def op(method, path, id, summary, model, status=200):
    tags = [path.split("/")[1].title()]
    return app.api_route(
        "/v2" + path,
        methods=[method],
        operation_id=id,
        summary=summary,
        response_model=model,
        status_code=status,
        tags=tags,
    )


@op("GET", "/customers", "listCustomers", "List customers", Page[Customer])
def list_customers(
    page: Paging,
    q: Annotated[str | None, Query(description="Name, phone or email")] = None,
    account_type: Literal["retail", "trade"] | None = None,
):
    return page(search(customers, q, "name", "phone", "email"), account_type=account_type)


@op("POST", "/customers", "createCustomer", "Create a customer", Customer, 201)
def create_customer(body: CustomerCreate):
    return add(customers, 101, **body.model_dump())


@op("GET", "/customers/{customer_id}", "getCustomer", "Retrieve a customer", Customer)
def get_customer(customer_id: int):
    return find(customers, customer_id)


@op("PATCH", "/customers/{customer_id}", "updateCustomer", "Update a customer", Customer)
def update_customer(customer_id: int, body: CustomerUpdate):
    return patch(find(customers, customer_id), body)


@op("GET", "/vehicles", "listVehicles", "List vehicles", Page[Vehicle])
def list_vehicles(
    page: Paging,
    q: Annotated[str | None, Query(description="Registration, make or model")] = None,
    customer_id: int | None = None,
    mot_due_by: Annotated[date | None, Query(description="MOT expires on or before this date")] = None,
):
    rows = search(vehicles, q, "registration", "make", "model")
    if mot_due_by:
        rows = [row for row in rows if row["mot_due"] and row["mot_due"] <= mot_due_by]
    return page(rows, customer_id=customer_id)


@op("POST", "/vehicles", "createVehicle", "Add a vehicle", Vehicle, 201)
def create_vehicle(body: VehicleCreate):
    find(customers, body.customer_id)
    return add(vehicles, 301, **body.model_dump())


@op("GET", "/vehicles/{vehicle_id}", "getVehicle", "Retrieve a vehicle", Vehicle)
def get_vehicle(vehicle_id: int):
    return find(vehicles, vehicle_id)


@op("PATCH", "/vehicles/{vehicle_id}", "updateVehicle", "Update a vehicle", Vehicle)
def update_vehicle(vehicle_id: int, body: VehicleUpdate):
    return patch(find(vehicles, vehicle_id), body)


@op("GET", "/technicians", "listTechnicians", "List technicians", Page[Technician])
def list_technicians(page: Paging):
    return page(technicians.values())


@op("GET", "/jobs", "listJobs", "List jobs, oldest booking first", Page[Job])
def list_jobs(
    page: Paging,
    status: JobStatus | None = None,
    customer_id: int | None = None,
    vehicle_id: int | None = None,
    technician_id: int | None = None,
    booked_from: date | None = None,
    booked_to: Annotated[date | None, Query(description="Inclusive")] = None,
):
    rows = between(
        sorted(jobs.values(), key=lambda job: job["booked_for"]), "booked_for", booked_from, booked_to
    )
    return page(
        rows, status=status, customer_id=customer_id, vehicle_id=vehicle_id, technician_id=technician_id
    )


@op("POST", "/jobs", "createJob", "Book a job", Job, 201)
def create_job(body: JobCreate):
    require(body.booked_for >= TODAY, "The date is in the past")
    if body.technician_id is not None:
        find(technicians, body.technician_id)
    return open_job(body)


@op("GET", "/jobs/{job_id}", "getJob", "Retrieve a job card", Job)
def get_job(job_id: int):
    return find(jobs, job_id)


def editable(job_id):
    job = find(jobs, job_id)
    require(job["status"] != "cancelled", "The job is cancelled")
    require(
        not any(row["job_id"] == job_id and row["status"] != "void" for row in invoices.values()),
        "The job has been invoiced",
    )
    return job


@op("PATCH", "/jobs/{job_id}", "updateJob", "Reschedule, assign or progress a job", Job)
def update_job(job_id: int, body: JobUpdate):
    return patch(editable(job_id), body)


@op("POST", "/jobs/{job_id}/cancel", "cancelJob", "Cancel a job", Job)
def cancel_job(job_id: int, body: Cancellation | None = None):
    job = editable(job_id)
    require(job["status"] != "completed", "The job is completed")
    job["status"] = "cancelled"
    if body and body.reason:
        job["notes"].append({"text": f"Cancelled: {body.reason}"})
    return job


@op("POST", "/jobs/{job_id}/parts", "addJobPart", "Add a part to a job, taking it from stock", Job, 201)
def add_job_part(job_id: int, body: LineCreate):
    job, part = editable(job_id), find(parts, body.part_id)
    require(part["in_stock"] >= body.quantity, "Not enough in stock")
    part["in_stock"] -= body.quantity
    job["parts"].append(line(body.part_id, body.quantity))
    return job


@op(
    "DELETE",
    "/jobs/{job_id}/parts/{part_id}",
    "removeJobPart",
    "Remove a part from a job, returning it to stock",
    Job,
)
def remove_job_part(job_id: int, part_id: int):
    job = editable(job_id)
    quantity = sum(item["quantity"] for item in job["parts"] if item["part_id"] == part_id)
    require(quantity, "The part is not on this job")
    parts[part_id]["in_stock"] += quantity
    job["parts"] = [item for item in job["parts"] if item["part_id"] != part_id]
    return job


@op("POST", "/jobs/{job_id}/notes", "addJobNote", "Add a note to a job", Job, 201)
def add_job_note(job_id: int, body: Note):
    find(jobs, job_id)["notes"].append(body.model_dump())
    return jobs[job_id]


@op("GET", "/parts", "listParts", "List parts", Page[Part])
def list_parts(
    page: Paging,
    q: Annotated[str | None, Query(description="Name or SKU")] = None,
    category: Category | None = None,
):
    return page(search(parts, q, "name", "sku"), category=category)


@op("GET", "/parts/{part_id}", "getPart", "Retrieve a part", Part)
def get_part(part_id: int):
    return find(parts, part_id)


@op("PATCH", "/parts/{part_id}", "updatePart", "Update a part", Part)
def update_part(part_id: int, body: PartUpdate):
    return patch(find(parts, part_id), body)


@op("POST", "/parts/{part_id}/stock-movements", "createStockMovement", "Book stock in or out", Part, 201)
def create_stock_movement(part_id: int, body: StockMovement):
    part = find(parts, part_id)
    require(part["in_stock"] + body.quantity >= 0, "Not enough in stock")
    part["in_stock"] += body.quantity
    return part


@op("GET", "/invoices", "listInvoices", "List invoices", Page[Invoice])
def list_invoices(
    page: Paging,
    status: InvoiceStatus | None = None,
    customer_id: int | None = None,
    job_id: int | None = None,
    issued_from: date | None = None,
    issued_to: Annotated[date | None, Query(description="Inclusive")] = None,
):
    return page(
        between(invoices.values(), "issued_on", issued_from, issued_to),
        status=status,
        customer_id=customer_id,
        job_id=job_id,
    )


@op("POST", "/invoices", "createInvoice", "Raise an invoice for a job", Invoice, 201)
def create_invoice(body: InvoiceCreate):
    job = editable(body.job_id)
    require(job["status"] == "completed", "The job is not completed")
    return bill(job, TODAY)


@op("GET", "/invoices/{invoice_id}", "getInvoice", "Retrieve an invoice", Invoice)
def get_invoice(invoice_id: int):
    return find(invoices, invoice_id)


@op("POST", "/invoices/{invoice_id}/payments", "recordPayment", "Record a payment received", Invoice, 201)
def record_payment(invoice_id: int, body: Payment):
    invoice = find(invoices, invoice_id)
    require(body.amount <= invoice["balance"], "The amount is more than the balance")
    balance = round(invoice["balance"] - body.amount, 2)
    invoice.update(balance=balance, status="open" if balance else "paid")
    return invoice


@op("POST", "/invoices/{invoice_id}/send", "sendInvoice", "Email an invoice to the customer", Sent)
def send_invoice(invoice_id: int):
    email = customers[find(invoices, invoice_id)["customer_id"]]["email"]
    require(email, "The customer has no email address")
    return {"invoice_id": invoice_id, "sent_to": email}


@op("POST", "/invoices/{invoice_id}/void", "voidInvoice", "Void an invoice that has no payments", Invoice)
def void_invoice(invoice_id: int):
    invoice = find(invoices, invoice_id)
    require(invoice["balance"] == invoice["total"], "The invoice has payments or is already void")
    invoice.update(balance=0, status="void")
    return invoice
