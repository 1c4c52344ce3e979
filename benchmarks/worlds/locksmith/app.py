"""Office system of Loxley Lock & Key, a locksmith in Sheffield."""

from datetime import date, datetime, timedelta
from typing import Any, Literal
from zoneinfo import ZoneInfo

from fastapi import FastAPI, HTTPException
from pydantic import BaseModel, Field, ValidationError, field_validator

app = FastAPI(
    title="Loxley Lock & Key",
    version="1.4.0",
    description="Call-outs, stock and invoicing. Money is in pounds.",
)

TODAY = date(2026, 2, 11)
LONDON = ZoneInfo("Europe/London")

CustomerType = Literal["domestic", "commercial", "landlord"]
Speciality = Literal["general", "auto", "safes", "upvc", "access_control"]
Category = Literal["cylinder", "mortice", "nightlatch", "upvc", "padlock", "key", "hardware"]
JobType = Literal["lockout", "lock_change", "repair", "boarding_up", "safe", "auto", "survey"]
Priority = Literal["routine", "urgent", "emergency"]
CalloutStatus = Literal["open", "in_progress", "awaiting_parts", "completed", "cancelled"]
InvoiceStatus = Literal["draft", "sent", "paid", "void"]
PaymentMethod = Literal["card", "cash", "bank_transfer", "cheque"]


class CustomerCreate(BaseModel):
    name: str
    phone: str
    type: CustomerType = "domestic"
    email: str | None = None
    address: str | None = None
    postcode: str | None = None
    on_stop: bool = Field(False, description="No new call-outs can be booked while the account is on stop.")
    notes: str | None = None


class Customer(CustomerCreate):
    id: int


class CustomerUpdate(BaseModel):
    name: str | None = None
    phone: str | None = None
    type: CustomerType | None = None
    email: str | None = None
    address: str | None = None
    postcode: str | None = None
    on_stop: bool | None = None
    notes: str | None = None


class Engineer(BaseModel):
    id: int
    name: str
    phone: str
    speciality: Speciality
    hourly_rate: float
    van_reg: str | None = None
    on_call: bool = Field(description="Takes out-of-hours calls this week.")
    active: bool


class EngineerUpdate(BaseModel):
    phone: str | None = None
    speciality: Speciality | None = None
    hourly_rate: float | None = Field(None, gt=0)
    van_reg: str | None = None
    on_call: bool | None = None
    active: bool | None = None


class PartCreate(BaseModel):
    name: str
    category: Category
    price: float = Field(ge=0, description="Selling price each.")
    stock: int = Field(0, ge=0)
    reorder_level: int = Field(0, ge=0)
    supplier: str | None = None


class Part(PartCreate):
    id: int


class PartUpdate(BaseModel):
    name: str | None = None
    price: float | None = None
    stock: int | None = None
    reorder_level: int | None = None
    supplier: str | None = None


class CalloutCreate(BaseModel):
    customer_id: int
    job_type: JobType
    scheduled_for: datetime
    engineer_id: int | None = None
    priority: Priority = "routine"
    description: str | None = None

    @field_validator("scheduled_for")
    @classmethod
    def in_local_time(cls, value: datetime) -> datetime:
        return value.astimezone(LONDON) if value.tzinfo else value.replace(tzinfo=LONDON)


class Callout(CalloutCreate):
    id: int
    status: CalloutStatus = "open"
    labour_minutes: int | None = Field(None, ge=0)
    notes: str | None = None


class CalloutUpdate(BaseModel):
    job_type: JobType | None = None
    scheduled_for: datetime | None = None
    engineer_id: int | None = Field(None, description="Null leaves the call-out unassigned.")
    priority: Priority | None = None
    status: CalloutStatus | None = None
    description: str | None = None
    labour_minutes: int | None = None
    notes: str | None = None


class PartUsageCreate(BaseModel):
    callout_id: int
    part_id: int
    quantity: int = Field(1, ge=1)


class PartUsage(PartUsageCreate):
    id: int
    part_name: str


class InvoiceCreate(BaseModel):
    callout_id: int
    total: float | None = Field(
        None, gt=0, description="Including VAT. Worked out from labour and parts if left out."
    )
    due_on: date | None = Field(None, description="Defaults to 14 days from today.")


class Invoice(BaseModel):
    id: int
    callout_id: int
    customer_id: int
    total: float
    status: InvoiceStatus = Field(description="A sent invoice is awaiting payment.")
    issued_on: date
    due_on: date
    paid_on: date | None = None
    payment_method: PaymentMethod | None = None


class InvoiceUpdate(BaseModel):
    status: InvoiceStatus | None = None
    total: float | None = Field(None, gt=0)
    due_on: date | None = None
    paid_on: date | None = Field(None, description="Defaults to today when the status becomes paid.")
    payment_method: PaymentMethod | None = None


def load(model: Any, first_id: int, columns: str, text: str) -> dict[int, Any]:
    table = {}
    for key, line in enumerate(text.strip().splitlines(), first_id):
        cells = zip(columns.split(), line.split("|"), strict=False)
        table[key] = model(id=key, **{name: cell for name, cell in cells if cell})
    return table


customers = load(
    Customer,
    501,
    "name type phone email address postcode on_stop notes",
    """
Margaret Whitaker|domestic|07700 900114|m.whitaker@example.com|14 Cobden Rise|S10 1HN||Hard of hearing
Paul Whitaker|domestic|07700 900287|paulw@example.net|3 Sandy Croft|S8 9EL
Hallam Lettings|landlord|0114 496 0321|repairs@hallamlets.example|88 Foundry Road|S11 8TP
Crookes Dental Practice|commercial|0114 496 0478|desk@crookesdental.example|201 Chapel Walk|S10 5BD
Imran Qureshi|domestic|07700 900532|imranq@example.com|27 Alder Bank|S7 1FE
The Grindstone Inn|commercial|0114 496 0655|bar@grindstone.example|2 Mill Lane|S6 2GA|true|Pays late
Beatrice Okonkwo|domestic|07700 900619|bea.ok@example.org|61 Larch Hill|S9 4AJ
Steel City Storage|commercial|0114 496 0742|ops@scstorage.example|Unit 5 Forge Park|S9 2RX||Gate code 8264
Norman Tingle|domestic|0114 496 0809||9 Weir View|S6 4QW
Porter Brook Homes|landlord|0114 496 0193|office@porterbrook.example|40 Cutlers Row|S11 8YA
Alice Fenwick|domestic|07700 900746|alicef@example.com|112 Tansy Street|S2 3DB
St Aidan's Primary School|commercial|0114 496 0266|admin@staidans.example|Glebe Road|S2 1SG
Gareth Pugh|domestic|07700 900858|gpugh@example.net|5 Heron Mount|S12 2LN||Large dog in the yard
Mei Ling Chow|domestic|07700 900903|meiling@example.com|73 Quarry Terrace|S7 2DH
Baxter's Jewellers|commercial|0114 496 0537|shop@baxters.example|16 Assay Parade|S1 2HE
Roy Hepworth|landlord|07700 900061|roy.hep@example.com|30 Moor Edge|S17 3GU|true
Siobhan Daly|domestic|07700 900175|sdaly@example.org|48 Anvil Close|S5 7AU
Darnall Tyres|commercial|0114 496 0914||7 Canal Wharf|S9 5AF
Winston Clarke|domestic|07700 900342|wclarke@example.com|22 Birch Grove|S8 0ZB
Kelham Student Lets|landlord|0114 496 0088|maint@kelhamlets.example|11 Crucible Square|S3 8SD
Joan Armitage|domestic|0114 496 0371||6 Rectory Gardens|S17 4FP
Lucy Brandreth|domestic|07700 900468|lucyb@example.net|95 Fern Road|S6 3NR
Meersbrook Pharmacy|commercial|0114 496 0629|hello@meerspharm.example|134 Valley Road|S8 9FT
Oleg Marchenko|domestic|07700 900597|olegm@example.com|18 Kiln Court|S3 7WB
Farida Begum|landlord|07700 900724|fbegum@example.org|52 Oakwell Drive|S5 6HL
Trevor Naylor|domestic|07700 900839|tnaylor@example.com|1 Pinfold Way|S12 4LT
""",
)
engineers = load(
    Engineer,
    11,
    "name phone speciality hourly_rate van_reg on_call active",
    """
Dave Ackroyd|07700 900201|general|58|YR71 KLX|false|true
Dave Pinder|07700 900202|upvc|56|YS22 HBN|false|true
Shabnam Malik|07700 900203|safes|82|YT73 WPD|true|true
Kieran Firth|07700 900204|general|47|YP20 ZRC|true|true
Tomasz Wrona|07700 900205|auto|74|YM24 GJU|false|true
Gemma Royle|07700 900206|access_control|69|YN72 FVA|false|true
Colin Speight|07700 900207|general|52||false|false
""",
)
parts = load(
    Part,
    801,
    "name category price stock reorder_level supplier",
    """
Euro cylinder 35/35|cylinder|24.50|37|15|Aldous Security
Euro cylinder 40/50|cylinder|27.80|6|10|Aldous Security
Anti-snap cylinder|cylinder|54.95|23|12|Aldous Security
Thumbturn cylinder|cylinder|33.40|14|8|Northgate Hardware
Rim cylinder|cylinder|16.25|19|6|Northgate Hardware
5-lever deadlock|mortice|42.60|17|8|Northgate Hardware
5-lever sashlock|mortice|47.90|3|6|Northgate Hardware
Bathroom lock|mortice|12.75|11|4|Pennine Fixings
Standard nightlatch|nightlatch|31.20|13|5|Northgate Hardware
Deadlocking nightlatch|nightlatch|68.50|7|4|Aldous Security
Multipoint gearbox|upvc|61.30|2|5|Pennine Fixings
Window handle|upvc|9.85|44|20|Pennine Fixings
Patio door roller|upvc|14.60|0|4|Pennine Fixings
Closed shackle padlock|padlock|38.75|16|6|Aldous Security
Combination padlock|padlock|18.40|21|6|Aldous Security
Cylinder key blank|key|3.50|340|100|Keyline Trade
Mortice key blank|key|5.25|62|80|Keyline Trade
Transponder key|key|89.00|9|5|Keyline Trade
Door chain|hardware|11.30|26|10|Pennine Fixings
Key safe|hardware|64.00|8|3|Aldous Security
Overhead door closer|hardware|76.50|5|2|Northgate Hardware
Plywood sheet|hardware|29.00|12|6|Pennine Fixings
""",
)
callouts: dict[int, Callout] = {}
usages: dict[int, PartUsage] = {}
invoices: dict[int, Invoice] = {}


def add_usage(callout_id: int, part_id: int, quantity: int) -> PartUsage:
    key = max(usages, default=9000) + 1
    usages[key] = PartUsage(
        id=key, callout_id=callout_id, part_id=part_id, quantity=quantity, part_name=parts[part_id].name
    )
    return usages[key]


def price_of(callout: Callout) -> float:
    rate = engineers[callout.engineer_id].hourly_rate if callout.engineer_id else 55
    fitted = sum(parts[u.part_id].price * u.quantity for u in usages.values() if u.callout_id == callout.id)
    return round((35 + rate * (callout.labour_minutes or 60) / 60 + fitted) * 1.2, 2)


def seed_history() -> None:
    work = [
        ("lockout", "Locked out, keys inside", 14, None),
        ("lock_change", "Upgrade front door cylinder", 11, 803),
        ("repair", "Door will not latch", 12, 811),
        ("lock_change", "Replace worn deadlock", 14, 806),
        ("lockout", "Keys lost, gain entry", 11, 801),
        ("repair", "Broken window handles", 12, 812),
        ("boarding_up", "Board up broken pane", 16, 822),
        ("lock_change", "New nightlatch", 11, 809),
        ("safe", "Safe will not open", 13, None),
        ("auto", "Spare car key", 15, 818),
        ("lockout", "Latch dropped, shut out", 13, None),
    ]
    who = [
        3,
        1,
        10,
        20,
        6,
        9,
        8,
        3,
        15,
        5,
        11,
        16,
        20,
        4,
        10,
        13,
        3,
        23,
        25,
        15,
        19,
        2,
        22,
        12,
        6,
        10,
        20,
        3,
        18,
        16,
        8,
        26,
        7,
        24,
        3,
        21,
        20,
        14,
        10,
        17,
        23,
        4,
        5,
        25,
        1,
        12,
        3,
        20,
    ]
    unpaid = {4, 11, 16, 24, 27, 29, 30, 34, 36, 38, 41, 43, 44}
    methods = ["card", "bank_transfer", "card", "cash", "bank_transfer", "card", "cheque"]
    for i, customer in enumerate(who):
        kind, text, engineer, part = work[i % len(work)]
        day = date(2026, 1, 2) + timedelta(days=i * 3 // 4)
        callout = Callout(
            id=4101 + i,
            customer_id=500 + customer,
            job_type=kind,
            description=text,
            engineer_id=engineer,
            scheduled_for=f"{day}T{8 + i * 5 % 9:02}:00",
            status="cancelled" if i in {9, 22, 33} else "completed",
            priority="emergency" if kind in {"lockout", "boarding_up"} else "routine",
        )
        callouts[callout.id] = callout
        if callout.status == "cancelled":
            continue
        callout.labour_minutes = 30 + i * 35 % 95
        if part:
            add_usage(callout.id, part, 3 if part == 812 else 1)
        key = 7301 + len(invoices)
        invoice = Invoice(
            id=key,
            callout_id=callout.id,
            customer_id=callout.customer_id,
            total=price_of(callout),
            status="draft" if i >= 45 else "void" if i == 14 else "sent" if i in unpaid else "paid",
            issued_on=day,
            due_on=day + timedelta(days=14),
        )
        if invoice.status == "paid":
            invoice.paid_on = day + timedelta(days=i % 6)
            invoice.payment_method = methods[i % 7]
        invoices[key] = invoice


seed_history()
callouts |= load(
    Callout,
    4149,
    "customer_id job_type scheduled_for engineer_id priority status description labour_minutes notes",
    """
511|lock_change|2026-02-09T10:00|11|routine|completed|Change locks after house move|85
523|repair|2026-02-09T14:00|12|urgent|awaiting_parts|Rear door mechanism failed||Gearbox on order
519|lockout|2026-02-10T08:00|14|emergency|completed|Key snapped in porch door|40
515|safe|2026-02-10T11:00|13|urgent|completed|Strongroom dial sticking|135
522|repair|2026-02-10T15:00|12|routine|awaiting_parts|Patio slider off its track
507|lockout|2026-02-11T08:30|14|emergency|in_progress|Shut out on the school run
504|repair|2026-02-11T09:00|16|urgent|in_progress|Reception keypad dead
503|lock_change|2026-02-11T11:00|11|routine|open|End of tenancy, Flat 2
524|auto|2026-02-11T13:00|15|urgent|open|Octavia fob not recognised
501|repair|2026-02-11T14:30|14|routine|open|Stiff conservatory lock
518|boarding_up|2026-02-11T16:00||emergency|open|Workshop window smashed
508|lock_change|2026-02-12T09:00|16|routine|open|Padlocks for six containers
505|repair|2026-02-12T10:30|12|routine|open|Bay window jammed shut
520|lock_change|2026-02-12T12:00|14|urgent|open|Bedroom locks in shared house
502|lock_change|2026-02-12T14:00|11|routine|open|Garage side door
521|survey|2026-02-12T15:30||routine|open|Insurance security check
512|survey|2026-02-13T08:00|16|routine|open|Master key suite quote
513|auto|2026-02-13T10:00|15|routine|open|Transit deadlocks
510|lock_change|2026-02-13T11:30||urgent|open|Eviction, meet the bailiff
514|safe|2026-02-13T14:00|13|routine|open|Forgotten combination
517|repair|2026-02-16T09:30|14|routine|open|Letterbox and chain loose
503|repair|2026-02-17T10:00||routine|open|Communal entrance slamming
526|lock_change|2026-02-17T13:00|11|routine|open|Shed and gate keyed alike
525|survey|2026-02-18T11:00|16|routine|open|Fire exit inspection
509|repair|2026-02-19T09:00|12|routine|cancelled|Cellar bolt seized
""",
)
for used in [(4149, 803, 2), (4149, 806, 1), (4149, 819, 1), (4151, 805, 1), (4151, 816, 3)]:
    add_usage(*used)


def find(table: dict[int, Any], key: int, what: str) -> Any:
    if key not in table:
        raise HTTPException(404, f"No such {what}")
    return table[key]


def where(table: dict[int, Any], **wanted: Any) -> list[Any]:
    return [
        row for row in table.values() if all(v is None or getattr(row, k) == v for k, v in wanted.items())
    ]


def matches(text: str | None, *fields: str | None) -> bool:
    return not text or any(text.lower() in (field or "").lower() for field in fields)


def patch(table: dict[int, Any], row: BaseModel, body: BaseModel) -> Any:
    try:
        changed = type(row).model_validate(row.model_dump() | body.model_dump(exclude_unset=True))
    except ValidationError as error:
        raise HTTPException(422, f"Invalid {error.errors()[0]['loc'][0]}") from error
    table[changed.id] = changed
    return changed


def check_engineer(engineer_id: int | None) -> None:
    if engineer_id is not None and not find(engineers, engineer_id, "engineer").active:
        raise HTTPException(409, "That engineer is not active")


@app.get("/customers", operation_id="list_customers", summary="List customers")
def list_customers(
    q: str | None = None, type: CustomerType | None = None, on_stop: bool | None = None
) -> list[Customer]:
    """`q` searches name, phone, address and postcode."""
    return [
        c
        for c in where(customers, type=type, on_stop=on_stop)
        if matches(q, c.name, c.phone, c.address, c.postcode)
    ]


@app.post("/customers", operation_id="create_customer", summary="Add a customer", status_code=201)
def create_customer(body: CustomerCreate) -> Customer:
    key = max(customers) + 1
    customers[key] = Customer(id=key, **body.model_dump())
    return customers[key]


@app.get("/customers/{customer_id}", operation_id="get_customer", summary="Get a customer")
def get_customer(customer_id: int) -> Customer:
    return find(customers, customer_id, "customer")


@app.patch("/customers/{customer_id}", operation_id="update_customer", summary="Update a customer")
def update_customer(customer_id: int, body: CustomerUpdate) -> Customer:
    return patch(customers, get_customer(customer_id), body)


@app.get("/engineers", operation_id="list_engineers", summary="List engineers")
def list_engineers(
    speciality: Speciality | None = None, on_call: bool | None = None, active: bool | None = None
) -> list[Engineer]:
    return where(engineers, speciality=speciality, on_call=on_call, active=active)


@app.get("/engineers/{engineer_id}", operation_id="get_engineer", summary="Get an engineer")
def get_engineer(engineer_id: int) -> Engineer:
    return find(engineers, engineer_id, "engineer")


@app.patch("/engineers/{engineer_id}", operation_id="update_engineer", summary="Update an engineer")
def update_engineer(engineer_id: int, body: EngineerUpdate) -> Engineer:
    return patch(engineers, get_engineer(engineer_id), body)


@app.get("/parts", operation_id="list_parts", summary="List parts")
def list_parts(q: str | None = None, category: Category | None = None, low_stock: bool = False) -> list[Part]:
    """`q` searches name and supplier. `low_stock` keeps parts at or below their reorder level."""
    found = [p for p in where(parts, category=category) if matches(q, p.name, p.supplier)]
    return [p for p in found if not low_stock or p.stock <= p.reorder_level]


@app.post("/parts", operation_id="create_part", summary="Add a part to the catalogue", status_code=201)
def create_part(body: PartCreate) -> Part:
    key = max(parts) + 1
    parts[key] = Part(id=key, **body.model_dump())
    return parts[key]


@app.get("/parts/{part_id}", operation_id="get_part", summary="Get a part")
def get_part(part_id: int) -> Part:
    return find(parts, part_id, "part")


@app.patch("/parts/{part_id}", operation_id="update_part", summary="Update a part's price or stock")
def update_part(part_id: int, body: PartUpdate) -> Part:
    return patch(parts, get_part(part_id), body)


@app.get("/callouts", operation_id="list_callouts", summary="List call-outs")
def list_callouts(
    *,
    customer_id: int | None = None,
    engineer_id: int | None = None,
    status: CalloutStatus | None = None,
    job_type: JobType | None = None,
    priority: Priority | None = None,
    unassigned: bool = False,
    date_from: date | None = None,
    date_to: date | None = None,
) -> list[Callout]:
    """Earliest first. Both dates are inclusive."""
    found = where(
        callouts,
        customer_id=customer_id,
        engineer_id=engineer_id,
        status=status,
        job_type=job_type,
        priority=priority,
    )
    found = [c for c in found if (date_from or date.min) <= c.scheduled_for.date() <= (date_to or date.max)]
    return sorted(
        (c for c in found if not unassigned or c.engineer_id is None), key=lambda c: c.scheduled_for
    )


@app.post("/callouts", operation_id="create_callout", summary="Book a call-out", status_code=201)
def create_callout(body: CalloutCreate) -> Callout:
    if get_customer(body.customer_id).on_stop:
        raise HTTPException(409, "The customer is on stop")
    check_engineer(body.engineer_id)
    key = max(callouts) + 1
    callouts[key] = Callout(id=key, **body.model_dump())
    return callouts[key]


@app.get("/callouts/{callout_id}", operation_id="get_callout", summary="Get a call-out")
def get_callout(callout_id: int) -> Callout:
    return find(callouts, callout_id, "call-out")


@app.patch("/callouts/{callout_id}", operation_id="update_callout", summary="Update a call-out")
def update_callout(callout_id: int, body: CalloutUpdate) -> Callout:
    """Reschedule, assign, complete or cancel a call-out."""
    check_engineer(body.engineer_id)
    return patch(callouts, get_callout(callout_id), body)


@app.get("/part-usages", operation_id="list_part_usages", summary="List parts used on call-outs")
def list_part_usages(callout_id: int | None = None, part_id: int | None = None) -> list[PartUsage]:
    return where(usages, callout_id=callout_id, part_id=part_id)


@app.post(
    "/part-usages",
    operation_id="create_part_usage",
    summary="Record a part used on a call-out",
    status_code=201,
)
def create_part_usage(body: PartUsageCreate) -> PartUsage:
    """Takes the quantity out of stock."""
    get_callout(body.callout_id)
    part = get_part(body.part_id)
    if part.stock < body.quantity:
        raise HTTPException(409, "Not enough in stock")
    part.stock -= body.quantity
    return add_usage(body.callout_id, body.part_id, body.quantity)


@app.delete(
    "/part-usages/{usage_id}",
    operation_id="delete_part_usage",
    summary="Take a part off a call-out",
    status_code=204,
)
def delete_part_usage(usage_id: int) -> None:
    """Puts the quantity back in stock."""
    usage = find(usages, usage_id, "part usage")
    parts[usage.part_id].stock += usage.quantity
    del usages[usage_id]


@app.get("/invoices", operation_id="list_invoices", summary="List invoices")
def list_invoices(
    customer_id: int | None = None,
    callout_id: int | None = None,
    status: InvoiceStatus | None = None,
    overdue: bool = False,
) -> list[Invoice]:
    """`overdue` keeps sent invoices that are past their due date."""
    found = where(invoices, customer_id=customer_id, callout_id=callout_id, status=status)
    return [i for i in found if not overdue or (i.status == "sent" and i.due_on < TODAY)]


@app.post(
    "/invoices",
    operation_id="create_invoice",
    summary="Raise a draft invoice for a completed call-out",
    status_code=201,
)
def create_invoice(body: InvoiceCreate) -> Invoice:
    callout = get_callout(body.callout_id)
    if callout.status != "completed":
        raise HTTPException(409, "The call-out is not completed")
    if any(i.status != "void" for i in where(invoices, callout_id=callout.id)):
        raise HTTPException(409, "The call-out is already invoiced")
    key = max(invoices) + 1
    invoices[key] = Invoice(
        id=key,
        callout_id=callout.id,
        customer_id=callout.customer_id,
        total=body.total or price_of(callout),
        status="draft",
        issued_on=TODAY,
        due_on=body.due_on or TODAY + timedelta(days=14),
    )
    return invoices[key]


@app.get("/invoices/{invoice_id}", operation_id="get_invoice", summary="Get an invoice")
def get_invoice(invoice_id: int) -> Invoice:
    return find(invoices, invoice_id, "invoice")


@app.patch("/invoices/{invoice_id}", operation_id="update_invoice", summary="Update an invoice")
def update_invoice(invoice_id: int, body: InvoiceUpdate) -> Invoice:
    """Mark an invoice sent, paid or void, or change its total or due date."""
    invoice = patch(invoices, get_invoice(invoice_id), body)
    if invoice.status == "paid" and invoice.paid_on is None:
        invoice.paid_on = TODAY
    return invoice
