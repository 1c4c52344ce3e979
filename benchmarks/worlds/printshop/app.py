"""Ironbridge Press shop management API."""

from datetime import date, timedelta
from typing import Generic, Literal, TypeVar

from fastapi import FastAPI, HTTPException
from pydantic import BaseModel, Field

app = FastAPI(
    title="Ironbridge Press MIS",
    version="3.1",
    description="Every method is a POST with a JSON body. Money is in US cents.",
)
TODAY = date(2026, 9, 15)
T = TypeVar("T")
Stage = Literal["prepress", "printing", "bindery", "ready", "delivered", "on_hold", "cancelled"]
Proof = Literal["not_sent", "sent", "changes_requested", "approved"]
Terms = Literal["cod", "net15", "net30"]
PressState = Literal["running", "idle", "down"]


class Reply(BaseModel, Generic[T]):
    ok: bool = True
    result: T


class Listing(BaseModel, Generic[T]):
    ok: bool = True
    results: list[T]
    total: int
    has_more: bool


class Paging(BaseModel):
    limit: int = Field(25, ge=1, le=200)
    offset: int = Field(0, ge=0)


class Search(Paging):
    query: str | None = Field(None, description="Matches part of the name or title")


class CustomerNew(BaseModel):
    name: str
    contact: str | None = Field(None, description="Who we deal with")
    phone: str | None = None
    email: str | None = None
    terms: Terms = "cod"


class Customer(CustomerNew):
    id: str
    credit_hold: bool = False


class CustomerChange(BaseModel):
    customer_id: str
    contact: str | None = None
    phone: str | None = None
    email: str | None = None
    terms: Terms | None = None
    credit_hold: bool | None = None


class Staff(BaseModel):
    id: str
    name: str
    department: str
    shift: Literal["day", "swing"]


class Press(BaseModel):
    id: str
    name: str
    kind: Literal["offset", "digital", "wide_format", "letterpress"]
    state: PressState
    hourly_rate_cents: int
    next_service: date


class PressChange(BaseModel):
    press_id: str
    state: PressState | None = None
    next_service: date | None = None


class Paper(BaseModel):
    id: str
    name: str
    size: str = Field(description="Sheet size, inches")
    on_hand: int = Field(description="Sheets")
    reorder_point: int
    cost_per_m_cents: int = Field(description="Cost per 1,000 sheets")
    supplier: str


class PaperAdjust(BaseModel):
    paper_id: str
    delta: int = Field(description="Sheets to add; negative to take out")
    note: str | None = None


class JobRef(BaseModel):
    job_id: int


class JobNew(BaseModel):
    customer_id: str
    title: str
    quantity: int = Field(gt=0)
    price_cents: int = Field(ge=0, description="For the whole run")
    due_date: date
    rush: bool = False
    paper_id: str | None = None
    press_id: str | None = None


class Job(JobNew):
    id: int = Field(description="Ticket number")
    customer_name: str
    stage: Stage = "prepress"
    proof: Proof = "not_sent"
    operator_id: str | None = None
    notes: str | None = None


class JobChange(JobRef):
    quantity: int | None = Field(None, gt=0)
    price_cents: int | None = Field(None, ge=0)
    due_date: date | None = None
    rush: bool | None = None
    stage: Literal["prepress", "printing", "bindery", "ready", "delivered", "on_hold"] | None = None
    proof: Proof | None = None
    paper_id: str | None = None
    press_id: str | None = None
    operator_id: str | None = Field(None, description="A staff id")
    notes: str | None = None


class JobSearch(Search):
    customer_id: str | None = None
    press_id: str | None = None
    operator_id: str | None = None
    stage: Stage | None = None
    proof: Proof | None = None
    rush: bool | None = None
    due_from: date | None = None
    due_to: date | None = Field(None, description="Inclusive")


class QuoteRef(BaseModel):
    quote_id: str


class QuoteNew(BaseModel):
    customer_id: str
    title: str
    quantity: int = Field(gt=0)
    price_cents: int = Field(ge=0)


class Quote(QuoteNew):
    id: str
    customer_name: str
    expires_on: date
    status: Literal["open", "won", "lost"]


class QuoteChange(QuoteRef):
    quantity: int | None = Field(None, gt=0)
    price_cents: int | None = Field(None, ge=0)
    expires_on: date | None = None
    status: Literal["open", "lost"] | None = None


class QuoteConvert(QuoteRef):
    due_date: date


class QuoteSearch(Search):
    customer_id: str | None = None
    status: Literal["open", "won", "lost"] | None = None


class Invoice(BaseModel):
    id: str
    job_id: int
    title: str
    customer_id: str
    customer_name: str
    amount_cents: int
    balance_cents: int = Field(description="Unpaid part")
    due_date: date
    status: Literal["unpaid", "paid"]


class InvoiceSearch(Paging):
    customer_id: str | None = None
    job_id: int | None = None
    status: Literal["unpaid", "paid"] | None = None


class Payment(BaseModel):
    invoice_id: str
    amount_cents: int = Field(gt=0)
    method: Literal["check", "card", "ach", "cash"]


def table(prefix, first, columns, rows):
    ids = [f"{prefix}{i}" if prefix else i for i in range(first, first + len(rows))]
    return {i: dict(zip(columns.split(), row, strict=True), id=i) for i, row in zip(ids, rows, strict=True)}


CUSTOMERS = table(
    "cus_",
    1,
    "name contact phone email terms credit_hold",
    [
        ("Copperline Brewing", "Jess Ortega", "414-555-0112", "jess@copperline.example", "net30", False),
        ("Lakeshore Dental", "Amit Rao", "414-555-0127", "amit@lsdental.example", "net15", False),
        ("Lakeshore Realty", "Dana Kowalski", "414-555-0133", "dana@lsrealty.example", "net30", False),
        ("St. Brendan Academy", "Maureen Doyle", "414-555-0148", "mdoyle@stbrendan.example", "net30", False),
        ("Fennel & Rye", "Luc Bertrand", "414-555-0154", "luc@fennelrye.example", "cod", False),
        ("Harlow for Council", "Tina Marsh", "414-555-0169", "tina@harlow.example", "cod", False),
        ("Northgate Credit Union", "Walt Emerson", "414-555-0171", "walt@northgate.example", "net30", False),
        ("Bluestem Theater", "Priya Nair", "414-555-0186", "priya@bluestem.example", "net15", False),
        ("Torque Fitness", "Brad Stoll", "414-555-0190", "brad@torque.example", "net15", True),
        ("Valdez Tool Supply", "Rita Valdez", "414-555-0105", "rita@valdez.example", "net30", False),
    ],
)
STAFF = table(
    "stf_",
    1,
    "name department shift",
    [
        ("Carla Jensen", "front office", "day"),
        ("Manny Ruiz", "pressroom", "day"),
        ("Deb Lindqvist", "pressroom", "day"),
        ("Terrence Boyd", "pressroom", "swing"),
        ("Kim Vang", "prepress", "day"),
        ("Hollis Grant", "bindery", "day"),
        ("Sofia Petrakis", "bindery", "swing"),
        ("Earl Novak", "shipping", "day"),
    ],
)
PRESSES = table(
    "prs_",
    1,
    "name kind state hourly_rate_cents next_service",
    [
        ("Heidelberg", "offset", "running", 28500, "2026-10-19"),
        ("Komori", "offset", "running", 24000, "2026-11-16"),
        ("Ryobi", "offset", "down", 9500, "2026-09-17"),
        ("Indigo", "digital", "running", 17500, "2026-10-27"),
        ("Versant", "digital", "idle", 8800, "2026-12-14"),
        ("Roland", "wide_format", "running", 7200, "2026-09-29"),
        ("Mimaki", "wide_format", "idle", 11000, "2027-01-18"),
        ("Windmill", "letterpress", "idle", 6500, "2027-02-22"),
    ],
)
PAPERS = table(
    "pap_",
    1,
    "name size on_hand reorder_point cost_per_m_cents supplier",
    [
        ("100# Gloss Text", "25x38", 18500, 8000, 16400, "Midland Fiber"),
        ("80# Silk Text", "23x35", 4200, 6000, 11850, "Midland Fiber"),
        ("14pt C2S Cover", "13x19", 7300, 3000, 21200, "Foxriver Paper"),
        ("70# Uncoated Offset", "23x35", 26000, 10000, 7900, "Foxriver Paper"),
        ("110# Cotton Cover", "11x17", 350, 500, 68000, "Alder Mill"),
        ("Kraft Board", "13x19", 2750, 1000, 24600, "Alder Mill"),
        ("3-part Carbonless", "8.5x11", 9600, 5000, 4350, "Midland Fiber"),
        ("4mm Coroplast", "48x96", 45, 60, 940000, "Signstock"),
        ("Matte Label", "12x18", 5100, 2000, 38500, "Foxriver Paper"),
        ("Adhesive Vinyl", "48x96", 130, 40, 1250000, "Signstock"),
    ],
)
JOBS = table(
    "",
    4101,
    "customer_id title quantity price_cents due_date stage proof rush press_id paper_id operator_id",
    [
        (
            "cus_9",
            "Membership flyers",
            5000,
            64000,
            "2026-07-24",
            "delivered",
            "approved",
            False,
            "prs_2",
            "pap_1",
            "stf_3",
        ),
        (
            "cus_7",
            "Annual report",
            1200,
            587500,
            "2026-07-29",
            "delivered",
            "approved",
            False,
            "prs_1",
            "pap_2",
            "stf_2",
        ),
        (
            "cus_1",
            "Coasters",
            10000,
            138000,
            "2026-08-12",
            "delivered",
            "approved",
            False,
            "prs_8",
            "pap_6",
            "stf_4",
        ),
        (
            "cus_8",
            "Season brochure",
            7500,
            224550,
            "2026-08-19",
            "delivered",
            "approved",
            False,
            "prs_1",
            "pap_1",
            "stf_2",
        ),
        (
            "cus_4",
            "Student handbook",
            900,
            319000,
            "2026-08-24",
            "delivered",
            "approved",
            False,
            "prs_2",
            "pap_4",
            "stf_3",
        ),
        (
            "cus_10",
            "Order forms",
            3000,
            47250,
            "2026-08-27",
            "delivered",
            "approved",
            False,
            "prs_3",
            "pap_7",
            "stf_4",
        ),
        (
            "cus_1",
            "Table tents",
            400,
            36500,
            "2026-09-02",
            "delivered",
            "approved",
            False,
            "prs_4",
            "pap_3",
            "stf_3",
        ),
        (
            "cus_3",
            "Door hangers",
            2500,
            52800,
            "2026-09-03",
            "delivered",
            "approved",
            False,
            "prs_4",
            "pap_3",
            "stf_3",
        ),
        (
            "cus_2",
            "Referral pads",
            100,
            29500,
            "2026-09-11",
            "delivered",
            "approved",
            False,
            "prs_3",
            "pap_7",
            "stf_4",
        ),
        (
            "cus_5",
            "Dinner menus",
            250,
            41200,
            "2026-09-15",
            "ready",
            "approved",
            False,
            "prs_5",
            "pap_5",
            "stf_3",
        ),
        (
            "cus_2",
            "Business cards",
            1000,
            12900,
            "2026-09-16",
            "ready",
            "approved",
            False,
            "prs_5",
            "pap_3",
            "stf_3",
        ),
        (
            "cus_6",
            "Yard signs",
            300,
            195000,
            "2026-09-16",
            "printing",
            "approved",
            True,
            "prs_6",
            "pap_8",
            "stf_4",
        ),
        (
            "cus_10",
            "Fall catalog",
            8000,
            1146000,
            "2026-09-22",
            "printing",
            "approved",
            False,
            "prs_1",
            "pap_2",
            "stf_2",
        ),
        (
            "cus_8",
            "Playbills",
            2200,
            168400,
            "2026-09-17",
            "bindery",
            "approved",
            True,
            "prs_2",
            "pap_1",
            "stf_6",
        ),
        (
            "cus_7",
            "Statement inserts",
            22000,
            154000,
            "2026-09-14",
            "bindery",
            "approved",
            False,
            "prs_2",
            "pap_4",
            "stf_7",
        ),
        (
            "cus_1",
            "Oktoberfest labels",
            15000,
            207500,
            "2026-09-18",
            "printing",
            "approved",
            False,
            "prs_4",
            "pap_9",
            "stf_3",
        ),
        (
            "cus_6",
            "Voter mailer",
            18000,
            396000,
            "2026-09-23",
            "prepress",
            "sent",
            True,
            "prs_1",
            "pap_3",
            None,
        ),
        (
            "cus_4",
            "Gala invitations",
            450,
            112500,
            "2026-09-28",
            "prepress",
            "changes_requested",
            False,
            "prs_8",
            "pap_5",
            "stf_5",
        ),
        (
            "cus_3",
            "Business cards",
            2000,
            21800,
            "2026-09-21",
            "prepress",
            "sent",
            False,
            "prs_5",
            "pap_3",
            "stf_5",
        ),
        (
            "cus_9",
            "Window decals",
            24,
            78000,
            "2026-09-25",
            "on_hold",
            "approved",
            False,
            "prs_7",
            "pap_10",
            None,
        ),
        (
            "cus_7",
            "Letterhead",
            6000,
            58500,
            "2026-09-24",
            "prepress",
            "approved",
            False,
            "prs_3",
            "pap_4",
            "stf_4",
        ),
        (
            "cus_4",
            "Raffle tickets",
            3500,
            33600,
            "2026-09-30",
            "prepress",
            "not_sent",
            False,
            "prs_3",
            "pap_4",
            None,
        ),
        (
            "cus_8",
            "Lobby posters",
            40,
            46000,
            "2026-09-18",
            "prepress",
            "sent",
            False,
            "prs_6",
            "pap_10",
            "stf_5",
        ),
        (
            "cus_5",
            "Loyalty stickers",
            1500,
            18700,
            "2026-09-09",
            "cancelled",
            "not_sent",
            False,
            None,
            "pap_9",
            None,
        ),
    ],
)
JOBS[4113]["notes"] = "Saddle stitch, carton in 50s, deliver to dock B"
JOBS[4118]["notes"] = "Gold foil on the crest"
QUOTES = table(
    "Q-",
    701,
    "customer_id title quantity price_cents expires_on status",
    [
        ("cus_10", "Fall catalog", 8000, 1146000, "2026-09-10", "won"),
        ("cus_3", "Wall calendars", 1500, 435000, "2026-09-30", "open"),
        ("cus_1", "Six-pack carriers", 5000, 362500, "2026-09-18", "open"),
        ("cus_7", "Pocket folders", 2000, 248000, "2026-10-09", "open"),
        ("cus_9", "Class schedules", 3000, 54000, "2026-08-28", "lost"),
        ("cus_4", "Yearbook", 650, 1430000, "2026-10-14", "open"),
        ("cus_5", "Gift certificates", 500, 27500, "2026-09-19", "open"),
        ("cus_2", "Recall postcards", 4000, 71000, "2026-09-04", "lost"),
        ("cus_6", "Palm cards", 10000, 89000, "2026-09-25", "open"),
    ],
)
INVOICES = table(
    "INV-",
    2301,
    "job_id balance_cents due_date status",
    [
        (4101, 64000, "2026-08-08", "unpaid"),
        (4102, 0, "2026-08-28", "paid"),
        (4103, 88000, "2026-09-11", "unpaid"),
        (4104, 224550, "2026-09-03", "unpaid"),
        (4105, 319000, "2026-09-23", "unpaid"),
        (4106, 0, "2026-09-26", "paid"),
        (4107, 36500, "2026-10-02", "unpaid"),
        (4108, 0, "2026-10-03", "paid"),
    ],
)
LINKS = {"customer_id": CUSTOMERS, "press_id": PRESSES, "paper_id": PAPERS, "operator_id": STAFF}


def billed(job):
    return {"title": job["title"], "customer_id": job["customer_id"], "amount_cents": job["price_cents"]}


for invoice in INVOICES.values():
    invoice.update(billed(JOBS[invoice["job_id"]]))


def rpc(method, summary=None):
    return app.post(f"/{method}", operation_id=method, summary=summary, tags=[method.split(".")[0]])


def find(rows, key):
    if key not in rows:
        raise HTTPException(404, f"not_found: {key}")
    return rows[key]


def view(row):
    return row | {"customer_name": CUSTOMERS[row["customer_id"]]["name"]} if "customer_id" in row else row


def given(body):
    return body.model_dump(mode="json", exclude_none=True)


def matches(row, key, value):
    if key == "query":
        return value.lower() in row.get("title", row.get("name")).lower()
    if key in ("due_from", "due_to"):
        return row["due_date"] >= value if key == "due_from" else row["due_date"] <= value
    return row.get(key) == value


def listing(rows, body):
    terms = given(body)
    start, limit = terms.pop("offset"), terms.pop("limit")
    hits = [view(r) for r in rows.values() if all(matches(r, k, v) for k, v in terms.items())]
    return {"results": hits[start : start + limit], "total": len(hits), "has_more": start + limit < len(hits)}


def save(rows, row):
    for key, target in LINKS.items():
        if row.get(key) is not None:
            find(target, row[key])
    rows[row["id"]] = row
    return {"result": view(row)}


def change(rows, key, body):
    fields = given(body)
    return save(rows, find(rows, fields.pop(key)) | fields)


def open_job(fields):
    if find(CUSTOMERS, fields["customer_id"])["credit_hold"]:
        raise HTTPException(409, "customer_on_credit_hold")
    return save(
        JOBS, {"rush": False} | fields | {"id": max(JOBS) + 1, "stage": "prepress", "proof": "not_sent"}
    )


@rpc("customers.list")
def list_customers(body: Search) -> Listing[Customer]:
    return listing(CUSTOMERS, body)


@rpc("customers.create", "Open an account")
def create_customer(body: CustomerNew) -> Reply[Customer]:
    return save(CUSTOMERS, given(body) | {"id": f"cus_{len(CUSTOMERS) + 1}", "credit_hold": False})


@rpc("customers.update")
def update_customer(body: CustomerChange) -> Reply[Customer]:
    return change(CUSTOMERS, "customer_id", body)


@rpc("jobs.list", "Search job tickets")
def list_jobs(body: JobSearch) -> Listing[Job]:
    """Includes delivered and cancelled jobs unless filtered by stage."""
    return listing(JOBS, body)


@rpc("jobs.get")
def get_job(body: JobRef) -> Reply[Job]:
    return {"result": view(find(JOBS, body.job_id))}


@rpc("jobs.create", "Write up a job ticket")
def create_job(body: JobNew) -> Reply[Job]:
    return open_job(given(body))


@rpc("jobs.update")
def update_job(body: JobChange) -> Reply[Job]:
    """Only the fields sent are changed."""
    return change(JOBS, "job_id", body)


@rpc("jobs.cancel")
def cancel_job(body: JobRef) -> Reply[Job]:
    if find(JOBS, body.job_id)["stage"] in ("delivered", "cancelled"):
        raise HTTPException(409, "job_closed")
    return save(JOBS, JOBS[body.job_id] | {"stage": "cancelled"})


@rpc("quotes.list")
def list_quotes(body: QuoteSearch) -> Listing[Quote]:
    return listing(QUOTES, body)


@rpc("quotes.create", "New quote, good for 30 days")
def create_quote(body: QuoteNew) -> Reply[Quote]:
    row = {"id": f"Q-{701 + len(QUOTES)}", "status": "open", "expires_on": str(TODAY + timedelta(days=30))}
    return save(QUOTES, given(body) | row)


@rpc("quotes.update")
def update_quote(body: QuoteChange) -> Reply[Quote]:
    return change(QUOTES, "quote_id", body)


@rpc("quotes.convert", "Mark a quote won and open a job from it")
def convert_quote(body: QuoteConvert) -> Reply[Job]:
    quote = find(QUOTES, body.quote_id)
    if quote["status"] != "open":
        raise HTTPException(409, "quote_not_open")
    job = open_job({k: quote[k] for k in QuoteNew.model_fields} | {"due_date": str(body.due_date)})
    quote["status"] = "won"
    return job


@rpc("papers.list", "Paper and substrate inventory")
def list_papers(body: Search) -> Listing[Paper]:
    return listing(PAPERS, body)


@rpc("papers.adjust", "Receive or write off sheets")
def adjust_paper(body: PaperAdjust) -> Reply[Paper]:
    left = find(PAPERS, body.paper_id)["on_hand"] + body.delta
    if left < 0:
        raise HTTPException(409, "not_enough_stock")
    return save(PAPERS, PAPERS[body.paper_id] | {"on_hand": left})


@rpc("presses.list")
def list_presses(body: Search) -> Listing[Press]:
    return listing(PRESSES, body)


@rpc("presses.update")
def update_press(body: PressChange) -> Reply[Press]:
    return change(PRESSES, "press_id", body)


@rpc("staff.list")
def list_staff(body: Search) -> Listing[Staff]:
    return listing(STAFF, body)


@rpc("invoices.list")
def list_invoices(body: InvoiceSearch) -> Listing[Invoice]:
    return listing(INVOICES, body)


@rpc("invoices.create", "Bill a job at its ticket price")
def create_invoice(body: JobRef) -> Reply[Invoice]:
    job = find(JOBS, body.job_id)
    if any(i["job_id"] == body.job_id for i in INVOICES.values()):
        raise HTTPException(409, "already_invoiced")
    days = {"cod": 0, "net15": 15, "net30": 30}[CUSTOMERS[job["customer_id"]]["terms"]]
    row = {
        "id": f"INV-{2301 + len(INVOICES)}",
        "job_id": job["id"],
        "due_date": str(TODAY + timedelta(days=days)),
    }
    return save(INVOICES, row | billed(job) | {"balance_cents": job["price_cents"], "status": "unpaid"})


@rpc("invoices.recordPayment")
def record_payment(body: Payment) -> Reply[Invoice]:
    left = find(INVOICES, body.invoice_id)["balance_cents"] - body.amount_cents
    if left < 0:
        raise HTTPException(409, "amount_exceeds_balance")
    return save(
        INVOICES, INVOICES[body.invoice_id] | {"balance_cents": left, "status": "unpaid" if left else "paid"}
    )
