"""Back-office API of a pool-service firm."""

from datetime import date, timedelta
from typing import Annotated, Any, Generic, Literal, TypeVar

from fastapi import FastAPI, HTTPException, Query
from pydantic import BaseModel, Field

app = FastAPI(title="Blue Heron Pool Care", version="1.4", description="Amounts are in US dollars.")
TODAY = date(2026, 6, 10)
Row = dict[str, Any]
T = TypeVar("T")
Plan = Literal["weekly", "biweekly", "on_call"]
Sanitizer = Literal["chlorine", "salt"]
Surface = Literal["plaster", "pebble", "vinyl"]
Service = Literal["cleaning", "filter_clean", "repair", "acid_wash"]
StopStatus = Literal["scheduled", "completed", "canceled"]
InvoiceStatus = Literal["draft", "open", "paid", "void"]
Method = Literal["card", "check", "cash", "bank_transfer"]


class Paging(BaseModel):
    limit: int = Field(25, ge=1, le=100)
    starting_after: str | None = Field(None, description="Id of the last object of the previous page.")


class Page(BaseModel, Generic[T]):
    data: list[T]
    has_more: bool


class CustomerCreate(BaseModel):
    name: str
    phone: str
    email: str | None = None
    city: str | None = None
    plan: Plan | None = None
    autopay: bool | None = None


class Customer(CustomerCreate):
    id: str


class CustomerUpdate(BaseModel):
    phone: str | None = None
    email: str | None = None
    city: str | None = None
    plan: Plan | None = None
    autopay: bool | None = None


class CustomerQuery(Paging):
    query: str | None = Field(None, description="Part of a name, phone or email.")
    city: str | None = None
    plan: Plan | None = None
    autopay: bool | None = None


class PoolCreate(BaseModel):
    customer: str = Field(description="Customer id.")
    address: str
    gallons: int
    sanitizer: Sanitizer
    surface: Surface | None = None
    gate_code: str | None = None
    notes: str | None = None


class Pool(PoolCreate):
    id: str
    customer_name: str


class PoolUpdate(BaseModel):
    gallons: int | None = None
    sanitizer: Sanitizer | None = None
    surface: Surface | None = None
    gate_code: str | None = None
    notes: str | None = None


class PoolQuery(Paging):
    query: str | None = Field(None, description="Part of the address or the owner's name.")
    customer: str | None = Field(None, description="Customer id.")
    sanitizer: Sanitizer | None = None
    surface: Surface | None = None


class Technician(BaseModel):
    id: str
    name: str
    phone: str
    hourly_rate: float = Field(ge=0)
    certified: bool = Field(description="Holds a pool operator certificate.")


class TechnicianUpdate(BaseModel):
    phone: str | None = None
    hourly_rate: float | None = Field(None, ge=0)
    certified: bool | None = None


class TechnicianQuery(Paging):
    query: str | None = Field(None, description="Part of a name.")
    certified: bool | None = None


class StopCreate(BaseModel):
    pool: str = Field(description="Pool id.")
    technician: str = Field(description="Technician id.")
    scheduled_on: date
    service: Service
    notes: str | None = None


class Stop(StopCreate):
    id: str
    customer_name: str
    address: str
    technician_name: str
    status: StopStatus


class StopUpdate(BaseModel):
    technician: str | None = Field(None, description="Technician id.")
    scheduled_on: date | None = None
    notes: str | None = None


class StopQuery(Paging):
    pool: str | None = Field(None, description="Pool id.")
    technician: str | None = Field(None, description="Technician id.")
    status: StopStatus | None = None
    service: Service | None = None
    date_from: date | None = Field(None, description="Inclusive.")
    date_to: date | None = Field(None, description="Inclusive.")


class WaterTestCreate(BaseModel):
    pool: str = Field(description="Pool id.")
    ph: float = Field(ge=0)
    chlorine: float = Field(ge=0, description="Free chlorine, ppm.")
    alkalinity: int | None = Field(None, description="Total alkalinity, ppm.")
    tested_on: date | None = Field(None, description="Defaults to today.")


class WaterTest(WaterTestCreate):
    id: str
    customer_name: str
    address: str


class WaterTestQuery(Paging):
    pool: str | None = Field(None, description="Pool id.")
    date_from: date | None = Field(None, description="Inclusive.")
    date_to: date | None = Field(None, description="Inclusive.")


class InvoiceCreate(BaseModel):
    customer: str = Field(description="Customer id.")
    amount: float = Field(ge=0)
    description: str
    due_date: date | None = Field(None, description="Defaults to 30 days from today.")


class Invoice(InvoiceCreate):
    id: str
    number: str
    customer_name: str
    status: InvoiceStatus
    payment_method: Method | None = None


class InvoicePay(BaseModel):
    payment_method: Method


class InvoiceQuery(Paging):
    customer: str | None = Field(None, description="Customer id.")
    number: str | None = Field(None, description="For example INV-2001.")
    status: InvoiceStatus | None = None


NAMES = [
    "Helen Whitaker",
    "Raj Patel",
    "Dolores Quintero",
    "Tom Brennan",
    "Linda Brennan",
    "Grace Okafor",
    "Walter Lindqvist",
    "Mei Chen",
    "Frank Delgado",
    "Susan Abernathy",
    "Omar Haddad",
    "Patty Kowalski",
    "Victor Nguyen",
    "Joan Fairbanks",
    "Derek Holloway",
    "Ingrid Sorensen",
    "Carl Yazzie",
    "Bianca Russo",
    "Neil Goldberg",
    "Tasha Pruitt",
    "Hugh McAllister",
    "Elena Vasquez",
    "Stan Dombrowski",
    "Ruth Ellison",
    "Palm Court HOA",
    "Sundial Motel",
    "Gwen Tanaka",
    "Curtis Boyle",
]

STREETS = [
    "Saguaro",
    "Ocotillo",
    "Mesquite",
    "Juniper",
    "Cholla",
    "Ironwood",
    "Agave",
    "Quail Run",
    "Roadrunner",
    "Sandstone",
    "Yucca",
    "Acacia",
    "Verbena",
    "Coyote",
    "Turquoise",
    "Canyon",
    "Lantana",
    "Sagebrush",
    "Pinon",
    "Copper",
    "Arroyo",
    "Larkspur",
    "Mariposa",
    "Redrock",
    "Oasis",
    "Frontage",
    "Willow",
    "Tamarisk",
    "Citrus",
    "Jasmine",
]

CREW = [
    "Marco Ruiz",
    "Jenna Price",
    "Luis Ortega",
    "Dwayne Carter",
    "Kim Sato",
    "Andre Wells",
]
customers: list[Row] = []
pools: list[Row] = []
technicians: list[Row] = []
stops: list[Row] = []
water_tests: list[Row] = []
invoices: list[Row] = []


def find(table: list[Row], key: str) -> Row:
    for row in table:
        if row["id"] == key:
            return row
    raise HTTPException(404, f"No such object: {key}")


def in_status(table: list[Row], key: str, *statuses: str) -> Row:
    row = find(table, key)
    if row["status"] not in statuses:
        raise HTTPException(409, f"Not allowed while {key} is {row['status']}.")
    return row


def add(table: list[Row], prefix: str, values: Row) -> Row:
    code = (len(table) + 1 + sum(prefix.encode()) * 151) * 2654435761 % 16**10
    table.append({"id": f"{prefix}_{code:010x}", **values})
    return table[-1]


def place(key: str) -> Row:
    pool = find(pools, key)
    return {"customer_name": pool["customer_name"], "address": pool["address"]}


def search(table: list[Row], params: Paging, *texts: str, day: str = "") -> Row:
    filters = params.model_dump(exclude_none=True, exclude={"limit", "starting_after"})
    word = filters.pop("query", "").lower()
    first, last = filters.pop("date_from", date.min), filters.pop("date_to", date.max)
    rows = table
    if params.starting_after:
        rows = table[table.index(find(table, params.starting_after)) + 1 :]
    rows = [
        row
        for row in rows
        if all(str(row[key]).lower() == str(value).lower() for key, value in filters.items())
    ]
    if word:
        rows = [row for row in rows if any(word in (row[key] or "").lower() for key in texts)]
    if day:
        rows = [row for row in rows if first <= row[day] <= last]
    return {"data": rows[: params.limit], "has_more": len(rows) > params.limit}


@app.get(
    "/v1/customers", operation_id="list_customers", summary="List customers", response_model=Page[Customer]
)
def list_customers(params: Annotated[CustomerQuery, Query()]) -> Row:
    return search(customers, params, "name", "phone", "email")


@app.get(
    "/v1/customers/{customer_id}",
    operation_id="get_customer",
    summary="Retrieve a customer",
    response_model=Customer,
)
def get_customer(customer_id: str) -> Row:
    return find(customers, customer_id)


@app.post(
    "/v1/customers", operation_id="create_customer", summary="Create a customer", response_model=Customer
)
def create_customer(body: CustomerCreate) -> Row:
    return add(customers, "cus", body.model_dump() | {"autopay": bool(body.autopay)})


@app.post(
    "/v1/customers/{customer_id}",
    operation_id="update_customer",
    summary="Update a customer",
    description="Fields left out stay unchanged.",
    response_model=Customer,
)
def update_customer(customer_id: str, body: CustomerUpdate) -> Row:
    row = find(customers, customer_id)
    row.update(body.model_dump(exclude_none=True))
    return row


@app.get("/v1/pools", operation_id="list_pools", summary="List pools", response_model=Page[Pool])
def list_pools(params: Annotated[PoolQuery, Query()]) -> Row:
    return search(pools, params, "address", "customer_name")


@app.get("/v1/pools/{pool_id}", operation_id="get_pool", summary="Retrieve a pool", response_model=Pool)
def get_pool(pool_id: str) -> Row:
    return find(pools, pool_id)


@app.post("/v1/pools", operation_id="create_pool", summary="Create a pool", response_model=Pool)
def create_pool(body: PoolCreate) -> Row:
    return add(pools, "pool", body.model_dump() | {"customer_name": find(customers, body.customer)["name"]})


@app.post(
    "/v1/pools/{pool_id}",
    operation_id="update_pool",
    summary="Update a pool",
    description="Fields left out stay unchanged.",
    response_model=Pool,
)
def update_pool(pool_id: str, body: PoolUpdate) -> Row:
    row = find(pools, pool_id)
    row.update(body.model_dump(exclude_none=True))
    return row


@app.get(
    "/v1/technicians",
    operation_id="list_technicians",
    summary="List technicians",
    response_model=Page[Technician],
)
def list_technicians(params: Annotated[TechnicianQuery, Query()]) -> Row:
    return search(technicians, params, "name")


@app.get(
    "/v1/technicians/{technician_id}",
    operation_id="get_technician",
    summary="Retrieve a technician",
    response_model=Technician,
)
def get_technician(technician_id: str) -> Row:
    return find(technicians, technician_id)


@app.post(
    "/v1/technicians/{technician_id}",
    operation_id="update_technician",
    summary="Update a technician",
    description="Fields left out stay unchanged.",
    response_model=Technician,
)
def update_technician(technician_id: str, body: TechnicianUpdate) -> Row:
    row = find(technicians, technician_id)
    row.update(body.model_dump(exclude_none=True))
    return row


@app.get("/v1/stops", operation_id="list_stops", summary="List service stops", response_model=Page[Stop])
def list_stops(params: Annotated[StopQuery, Query()]) -> Row:
    return search(stops, params, day="scheduled_on")


@app.get(
    "/v1/stops/{stop_id}", operation_id="get_stop", summary="Retrieve a service stop", response_model=Stop
)
def get_stop(stop_id: str) -> Row:
    return find(stops, stop_id)


@app.post("/v1/stops", operation_id="create_stop", summary="Schedule a service stop", response_model=Stop)
def create_stop(body: StopCreate) -> Row:
    extra = {"technician_name": find(technicians, body.technician)["name"], "status": "scheduled"}
    return add(stops, "stop", body.model_dump() | place(body.pool) | extra)


@app.get(
    "/v1/water_tests",
    operation_id="list_water_tests",
    summary="List water tests",
    response_model=Page[WaterTest],
)
def list_water_tests(params: Annotated[WaterTestQuery, Query()]) -> Row:
    return search(water_tests, params, day="tested_on")


@app.get(
    "/v1/water_tests/{water_test_id}",
    operation_id="get_water_test",
    summary="Retrieve a water test",
    response_model=WaterTest,
)
def get_water_test(water_test_id: str) -> Row:
    return find(water_tests, water_test_id)


@app.post(
    "/v1/water_tests",
    operation_id="create_water_test",
    summary="Record a water test",
    response_model=WaterTest,
)
def create_water_test(body: WaterTestCreate) -> Row:
    return add(
        water_tests, "wt", body.model_dump() | place(body.pool) | {"tested_on": body.tested_on or TODAY}
    )


@app.get("/v1/invoices", operation_id="list_invoices", summary="List invoices", response_model=Page[Invoice])
def list_invoices(params: Annotated[InvoiceQuery, Query()]) -> Row:
    return search(invoices, params)


@app.get(
    "/v1/invoices/{invoice_id}",
    operation_id="get_invoice",
    summary="Retrieve an invoice",
    response_model=Invoice,
)
def get_invoice(invoice_id: str) -> Row:
    return find(invoices, invoice_id)


@app.post(
    "/v1/invoices",
    operation_id="create_invoice",
    summary="Create an invoice",
    description="The invoice starts as a draft.",
    response_model=Invoice,
)
def create_invoice(body: InvoiceCreate) -> Row:
    extra = {
        "number": f"INV-{2001 + len(invoices)}",
        "customer_name": find(customers, body.customer)["name"],
        "due_date": body.due_date or TODAY + timedelta(days=30),
        "status": "draft",
        "payment_method": None,
    }
    return add(invoices, "in", body.model_dump() | extra)


@app.post(
    "/v1/stops/{stop_id}",
    operation_id="update_stop",
    summary="Update a service stop",
    description="Reschedule, reassign or annotate a scheduled stop.",
    response_model=Stop,
)
def update_stop(stop_id: str, body: StopUpdate) -> Row:
    row = in_status(stops, stop_id, "scheduled")
    if body.technician is not None:
        row["technician_name"] = find(technicians, body.technician)["name"]
    row.update(body.model_dump(exclude_none=True))
    return row


@app.post(
    "/v1/stops/{stop_id}/complete",
    operation_id="complete_stop",
    summary="Complete a service stop",
    response_model=Stop,
)
def complete_stop(stop_id: str) -> Row:
    row = in_status(stops, stop_id, "scheduled")
    row["status"] = "completed"
    return row


@app.post(
    "/v1/stops/{stop_id}/cancel",
    operation_id="cancel_stop",
    summary="Cancel a service stop",
    response_model=Stop,
)
def cancel_stop(stop_id: str) -> Row:
    row = in_status(stops, stop_id, "scheduled")
    row["status"] = "canceled"
    return row


@app.post(
    "/v1/invoices/{invoice_id}/send",
    operation_id="send_invoice",
    summary="Send an invoice",
    description="Emails a draft to the customer and makes it open (awaiting payment).",
    response_model=Invoice,
)
def send_invoice(invoice_id: str) -> Row:
    row = in_status(invoices, invoice_id, "draft")
    row["status"] = "open"
    return row


@app.post(
    "/v1/invoices/{invoice_id}/pay",
    operation_id="pay_invoice",
    summary="Mark an invoice paid",
    description="Records payment in full of an open invoice.",
    response_model=Invoice,
)
def pay_invoice(invoice_id: str, body: InvoicePay) -> Row:
    row = in_status(invoices, invoice_id, "open")
    row.update(status="paid", payment_method=body.payment_method)
    return row


@app.post(
    "/v1/invoices/{invoice_id}/void",
    operation_id="void_invoice",
    summary="Void an invoice",
    description="Draft and open invoices only.",
    response_model=Invoice,
)
def void_invoice(invoice_id: str) -> Row:
    row = in_status(invoices, invoice_id, "draft", "open")
    row["status"] = "void"
    return row


def seed_schedule() -> None:
    days = [0, 1, 2, 5, 6]
    for past in (True, False):
        for i, pool in enumerate(pools[:26]):
            day = TODAY + timedelta(days=days[i % 5] - 7 * past)
            service = {3: "repair", 7: "filter_clean", 11: "repair", 14: "acid_wash", 18: "filter_clean"}.get(
                i + 2 * past, "cleaning"
            )
            stop = create_stop(
                StopCreate(
                    pool=pool["id"], technician=technicians[i % 6]["id"], scheduled_on=day, service=service
                )
            )
            if past and i in (13, 22):
                stop.update(status="canceled", notes="Gate was locked")
            elif past:
                stop["status"] = "completed"
                create_water_test(
                    WaterTestCreate(
                        pool=pool["id"],
                        ph=(70 + i * 5 % 12) / 10,
                        chlorine=(4 + i * 11 % 39) / 10,
                        alkalinity=72 + i * 17 % 65,
                        tested_on=day,
                    )
                )


def seed() -> None:
    for i, name in enumerate(NAMES):
        add(
            customers,
            "cus",
            {
                "name": name,
                "phone": f"480-555-{110 + i * 3:04}",
                "email": name.lower().replace(" ", ".") + "@example.com",
                "city": ["Mesa", "Tempe", "Mesa", "Gilbert", "Mesa", "Chandler"][i % 6],
                "plan": "on_call" if i > 25 else "biweekly" if i % 7 == 3 else "weekly",
                "autopay": i % 5 in (1, 3),
            },
        )
    for i, street in enumerate(STREETS):
        pool = {
            "customer": customers[i if i < 28 else 24]["id"],
            "address": f"{114 + i * 263} {street} {['Dr', 'Ln', 'Way'][i % 3]}",
            "gallons": 42000 if i == 25 else 9000 + i * 13 % 31 * 600,
            "sanitizer": "salt" if i % 5 in (0, 2) else "chlorine",
            "surface": "vinyl" if i % 9 == 4 else "pebble" if i % 3 == 0 else "plaster",
            "gate_code": str(1357 + i * 2719 % 8000),
            "notes": {2: "Key is under the blue planter", 8: "Dog in the yard, knock first"}.get(i),
        }
        create_pool(PoolCreate.model_validate(pool))
    for i, name in enumerate(CREW):
        add(
            technicians,
            "tech",
            {
                "name": name,
                "phone": f"602-555-{121 + i * 11:04}",
                "hourly_rate": [27.5, 24, 31, 22.5, 26, 19.5][i],
                "certified": i % 2 == 0,
            },
        )
    seed_schedule()
    for i, customer in enumerate(customers[:16]):
        invoice = create_invoice(
            InvoiceCreate(
                customer=customer["id"],
                amount=131 + i * 7,
                description="April service",
                due_date=date(2026, 5, 15),
            )
        )
        if i in (0, 8, 14):
            invoice["status"] = "open"
        else:
            invoice.update(status="paid", payment_method="card" if customer["autopay"] else "check")
    for i, customer in enumerate(customers[:26]):
        invoice = create_invoice(
            InvoiceCreate(
                customer=customer["id"],
                amount={24: 865, 25: 640}.get(i, 143 + i * 7),
                description="May service",
                due_date=date(2026, 6, 15),
            )
        )
        if customer["autopay"]:
            invoice.update(status="paid", payment_method="card")
        elif i not in (17, 19, 22):
            invoice["status"] = "open"


seed()
