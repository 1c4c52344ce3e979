"""The office system of Calder Access Scaffolding Ltd."""

from datetime import date, timedelta
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, Field

app = FastAPI(
    title="Calder Access Scaffolding", version="1.8.0", description="Amounts are in pounds, before VAT."
)
TODAY = date(2026, 9, 17)
USER = "Bev Hartley"
T = TypeVar("T")

ScaffoldType = Literal["independent", "tower", "birdcage", "temporary_roof", "loading_bay", "edge_protection"]
JobStatus = Literal["quoted", "booked", "on_hire", "off_hired", "dismantled", "cancelled"]
Result = Literal["pass", "advisory", "fail"]
InspectionKind = Literal["weekly", "after_weather", "after_alteration"]
InvoiceStatus = Literal["draft", "sent", "paid", "void"]
PayMethod = Literal["bacs", "card", "cheque", "cash"]


class Page(BaseModel, Generic[T]):
    items: list[T]
    total: int


class NewSite(BaseModel):
    name: str
    town: str
    client: str = Field(description="The builder or owner that we invoice.")
    contact_name: str | None = None
    contact_phone: str | None = None
    pavement_licence_expires: date | None = Field(None, description="Empty where no licence is needed.")
    access_notes: str | None = None


class Site(NewSite):
    id: int


class SitePatch(BaseModel):
    contact_name: str | None = None
    contact_phone: str | None = None
    pavement_licence_expires: date | None = None
    access_notes: str | None = None


class Gang(BaseModel):
    id: int
    name: str
    chargehand: str
    phone: str
    size: int = Field(description="Number of scaffolders and labourers.")
    wagon: str = Field(description="Vehicle registration.")
    available: bool


class GangPatch(BaseModel):
    chargehand: str = None
    phone: str = None
    size: int = Field(None, ge=1)
    wagon: str = None
    available: bool = None


class NewJob(BaseModel):
    site_id: int
    title: str
    scaffold_type: ScaffoldType
    price: float = Field(gt=0, description="Price to erect and dismantle.")
    weekly_hire: float = Field(ge=0, description="Hire charge per week.")


class Job(NewJob):
    id: int = Field(description="Job number.")
    site_name: str
    status: JobStatus = Field(description="on_hire: standing and in use. off_hired: waiting to be struck.")
    gang_id: int | None = None
    erect_date: date | None = None
    strike_date: date | None = Field(None, description="Planned or actual date of dismantling.")
    next_inspection_due: date | None = None
    notes: str | None = None


class JobPatch(BaseModel):
    price: float = Field(None, gt=0)
    weekly_hire: float = Field(None, ge=0)
    gang_id: int = None
    erect_date: date = None
    strike_date: date = None
    notes: str | None = None


class Booking(BaseModel):
    gang_id: int
    erect_date: date


class OffHire(BaseModel):
    strike_date: date | None = Field(None, description="When it is to come down, if known.")


class Reason(BaseModel):
    reason: str = Field(min_length=1)


class NewInspection(BaseModel):
    job_id: int
    result: Result
    kind: InspectionKind = "weekly"
    defects: str | None = None


class Inspection(NewInspection):
    id: int
    site_name: str
    inspected_on: date
    inspector: str


class NewInvoice(BaseModel):
    job_id: int
    weeks: int = Field(ge=1, description="Weeks of hire, charged at the job's weekly rate.")
    po_number: str | None = Field(None, description="The client's purchase order.")


class Invoice(NewInvoice):
    id: int = Field(description="Invoice number.")
    client: str
    amount: float
    status: InvoiceStatus
    issued_on: date | None = None
    due_date: date | None = None
    paid_on: date | None = None
    payment_method: PayMethod | None = None
    void_reason: str | None = None


class InvoicePatch(BaseModel):
    po_number: str | None = None
    due_date: date = None


class Payment(BaseModel):
    method: PayMethod
    paid_on: date | None = Field(None, description="Defaults to today.")


def parse(fields, text):
    for line in text.strip().splitlines():
        yield {key: value for key, value in zip(fields.split(), line.split("|"), strict=False) if value}


GANGS = {
    n: Gang(id=n, **row)
    for n, row in enumerate(
        parse(
            "name chargehand phone size wagon available",
            """
Red gang|Mick Doyle|07700 900114|4|YJ21 KXP|true
Blue gang|Tomasz Wrona|07700 900237|3|YD19 HLC|true
Green gang|Darren Sykes|07700 900352|5|YK72 BNF|true
Yellow gang|Kyle Beaumont|07700 900468|2|YG68 RTV|true
Black gang|Errol Grant|07700 900571|3|YH20 WSE|false
""",
        ),
        1,
    )
}
SITES = {
    n: Site(id=n, **row)
    for n, row in enumerate(
        parse(
            "name town client contact_name contact_phone pavement_licence_expires access_notes",
            """
Albion Mill|Halifax|Northgate Construction|Steve Lumb|07700 900601||Gate code 4471
St Aidan's Church|Brighouse|Pennine Heritage|Ruth Calvert|07700 900612||No work during funerals
Moorside Primary|Halifax|Northgate Construction|Imran Akhtar|07700 900623||No deliveries before 9.15
The Woolpack|Elland|Firth Roofing|Gary Firth|07700 900634|2026-09-25|Park in the rear yard
Canal Wharf|Sowerby Bridge|Ridgeline Homes|Joanne Peck|07700 900645||Induction at the cabin first
14 Prospect Terrace|Hebden Bridge|Firth Roofing|Alan Crowther|07700 900656|2026-10-19|Narrow lane
Corn Exchange|Huddersfield|Pennine Heritage|Priya Nair|07700 900667|2026-09-29
Beechwood Care Home|Huddersfield|Oakes Maintenance|Denise Holt|07700 900678||Sign in at reception
Lowfields Depot|Elland|Brearley Cladding|Carl Brearley|07700 900689
Regent Cinema|Todmorden|Oakes Maintenance|Sam Whiteley|07700 900690|2026-11-30
Holme Farm|Todmorden|Firth Roofing|Jean Sutcliffe|07700 900701||Dogs loose in the yard
Kingsway Flats|Huddersfield|Ridgeline Homes|Marcus Bell|07700 900712||Key from the caretaker
Victoria Baths|Halifax|Pennine Heritage|Owen Tasker|07700 900723|2026-12-14
Station Road Surgery|Brighouse|Oakes Maintenance|Nadia Hussain|07700 900734
""",
        ),
        21,
    )
}
JOBS = {
    n: Job(id=n, site_name=SITES[int(row["site_id"])].name, **row)
    for n, row in enumerate(
        parse(
            "site_id title scaffold_type price weekly_hire status gang_id erect_date strike_date",
            """
21|Chimney stack|tower|2900|110|dismantled|1|2026-05-11|2026-07-24
29|Warehouse gutters|edge_protection|1750|70|dismantled|4|2026-06-01|2026-08-14
32|Block A balconies|independent|6100|245|dismantled|3|2026-05-18|2026-09-04
21|North elevation|independent|8400|320|on_hire|1|2026-06-15
21|Yard loading bay|loading_bay|1950|85|on_hire|1|2026-06-22
22|Spire access|tower|11200|410|on_hire|3|2026-06-08
23|Hall roof|temporary_roof|14600|620|on_hire|3|2026-07-20
24|Pub frontage|independent|1650|65|on_hire|4|2026-08-03
25|Plots 1 to 4|independent|7300|280|on_hire|2|2026-07-06
25|Apartment stair core|tower|2450|95|on_hire|2|2026-07-27
27|Dome ceiling|birdcage|9800|375|on_hire|1|2026-07-13
28|East wing fascias|independent|3150|125|on_hire|2|2026-08-10
32|Block B balconies|independent|6350|255|on_hire|3|2026-08-17
29|Loading dock canopy|edge_protection|1380|55|on_hire|4|2026-09-01
26|Rear dormer|independent|890|40|off_hired|4|2026-07-29|2026-09-18
30|Canopy and sign|tower|1240|50|off_hired|2|2026-08-05|2026-09-22
22|Porch gable|independent|1120|45|off_hired|1|2026-07-15
31|Barn re-roof|independent|2680|105|booked|4|2026-09-17
33|Pool hall ceiling|birdcage|12900|480|booked|3|2026-09-21
25|Garage block|edge_protection|960|35|booked|2|2026-09-18
34|Solar panel access|edge_protection|780|30|booked|4|2026-09-23
21|South elevation|independent|8750|335|booked|1|2026-09-24
32|Block C balconies|independent|6500|260|booked|3|2026-10-05
23|Boiler flue|tower|1050|42|quoted
27|Clock face|tower|3700|140|quoted
28|Conservatory cover|temporary_roof|4250|190|quoted
30|Auditorium ceiling|birdcage|7900|300|quoted
24|Kitchen extract|tower|640|28|cancelled
""",
        ),
        401,
    )
}
JOBS[428].notes = "Landlord hired a cherry picker"

FINDINGS = {
    (404, 1): ("advisory", "Debris netting torn on the third lift"),
    (406, 3): ("fail", "Two ties removed by the masons"),
    (408, 0): ("advisory", "Pavement lamp not working"),
    (409, 0): ("fail", "Guardrail missing at plot 3"),
    (409, 2): ("advisory", "Bricks stacked on the inside boards"),
    (411, 2): ("advisory", "Ladder gate not closing"),
    (413, 0): ("fail", "Base plate undermined by a trench"),
}
LAST_SEEN = {404: 3, 405: 3, 406: 7, 407: 2, 408: 9, 409: 1, 410: 1, 411: 6, 412: 8, 413: 2, 414: 7}
INSPECTORS = ["Phil Garside", "Lorna Tate", USER]
rounds = sorted(
    (TODAY - timedelta(ago + 7 * week), job, week) for job, ago in LAST_SEEN.items() for week in range(5)
)
INSPECTIONS: dict[int, Inspection] = {}
for day, job_id, week in rounds:
    if day > JOBS[job_id].erect_date:
        result, defects = FINDINGS.get((job_id, week), ("pass", None))
        number = 1501 + len(INSPECTIONS)
        INSPECTIONS[number] = Inspection(
            id=number,
            job_id=job_id,
            site_name=JOBS[job_id].site_name,
            result=result,
            defects=defects,
            inspected_on=day,
            inspector=INSPECTORS[JOBS[job_id].site_id % 3],
        )
        JOBS[job_id].next_inspection_due = day + timedelta(7)

INVOICES: dict[int, Invoice] = {}


def draft_invoice(body):
    job = JOBS[body.job_id]
    invoice = Invoice(
        id=7001 + len(INVOICES),
        **body.model_dump(),
        client=SITES[job.site_id].client,
        amount=job.weekly_hire * body.weeks,
        status="draft",
    )
    INVOICES[invoice.id] = invoice
    return invoice


for row in parse(
    "job_id weeks issued paid po_number",
    """
401|10|07-24|08-19|NG-2210
403|9|07-27|08-21
406|7|07-29|09-02
404|6|07-31|08-28|NG-2264
409|4|08-04
402|11|08-14
411|4|08-12
405|7|08-13|09-09|NG-2291
407|4|08-20||NG-2305
415|4|08-26|09-11
410|4|08-27|09-15
408|4|09-01
404|5|09-04||NG-2348
403|6|09-07
406|5|09-08
412|4|09-09
416|5|09-10
413|4
411|5
417|8
409|6
""",
):
    made = draft_invoice(NewInvoice(**row))
    if "issued" in row:
        made.status, made.issued_on = "sent", date.fromisoformat(f"2026-{row['issued']}")
        made.due_date = made.issued_on + timedelta(30)
    if "paid" in row:
        made.status, made.paid_on = "paid", date.fromisoformat(f"2026-{row['paid']}")
        made.payment_method = "cheque" if made.client == "Firth Roofing" else "bacs"


def fetch(table, key):
    if key not in table:
        raise HTTPException(404, "Not found")
    return table[key]


def in_state(table, key, *states):
    row = fetch(table, key)
    if row.status not in states:
        raise HTTPException(409, f"Not possible while the status is {row.status}")
    return row


def amend(row, **values):
    for key, value in values.items():
        setattr(row, key, value)
    return row


def select(table, **wanted):
    return [
        row
        for row in table.values()
        if all(value is None or getattr(row, key) == value for key, value in wanted.items())
    ]


def check_gang(gang_id):
    if not fetch(GANGS, gang_id).available:
        raise HTTPException(409, "That gang is not available")


def pager(limit: Annotated[int, Query(ge=1, le=100)] = 25, offset: Annotated[int, Query(ge=0)] = 0):
    return lambda rows: {"items": rows[offset : offset + limit], "total": len(rows)}


Pager = Annotated[object, Depends(pager)]


@app.get("/sites", operation_id="list_sites", summary="List sites")
def list_sites(
    page: Pager, q: Annotated[str, Query(description="Part of the name, town or client.")] = ""
) -> Page[Site]:
    return page([row for row in SITES.values() if q.lower() in f"{row.name} {row.town} {row.client}".lower()])


@app.post("/sites", operation_id="create_site", summary="Add a site", status_code=201)
def create_site(body: NewSite) -> Site:
    site = Site(id=max(SITES) + 1, **body.model_dump())
    SITES[site.id] = site
    return site


@app.get("/sites/{site_id}", operation_id="get_site", summary="Get a site")
def get_site(site_id: int) -> Site:
    return fetch(SITES, site_id)


@app.patch("/sites/{site_id}", operation_id="update_site", summary="Update a site")
def update_site(site_id: int, body: SitePatch) -> Site:
    return amend(fetch(SITES, site_id), **body.model_dump(exclude_unset=True))


@app.get("/gangs", operation_id="list_gangs", summary="List gangs")
def list_gangs(page: Pager, available: bool | None = None) -> Page[Gang]:
    return page(select(GANGS, available=available))


@app.patch("/gangs/{gang_id}", operation_id="update_gang", summary="Update a gang")
def update_gang(gang_id: int, body: GangPatch) -> Gang:
    return amend(fetch(GANGS, gang_id), **body.model_dump(exclude_unset=True))


@app.get("/jobs", operation_id="list_jobs", summary="List jobs")
def list_jobs(
    page: Pager,
    q: Annotated[str, Query(description="Part of the title or the site's name.")] = "",
    site_id: int | None = None,
    gang_id: int | None = None,
    status: JobStatus | None = None,
    scaffold_type: ScaffoldType | None = None,
) -> Page[Job]:
    rows = select(JOBS, site_id=site_id, gang_id=gang_id, status=status, scaffold_type=scaffold_type)
    return page([row for row in rows if q.lower() in f"{row.site_name} {row.title}".lower()])


@app.post("/jobs", operation_id="create_job", summary="Quote a new job", status_code=201)
def create_job(body: NewJob) -> Job:
    job = Job(
        id=max(JOBS) + 1, **body.model_dump(), site_name=fetch(SITES, body.site_id).name, status="quoted"
    )
    JOBS[job.id] = job
    return job


@app.get("/jobs/{job_id}", operation_id="get_job", summary="Get a job")
def get_job(job_id: int) -> Job:
    return fetch(JOBS, job_id)


@app.patch("/jobs/{job_id}", operation_id="update_job", summary="Update a job")
def update_job(job_id: int, body: JobPatch) -> Job:
    """Change prices, dates, the gang or the notes. Does not change the status."""
    if body.gang_id is not None:
        check_gang(body.gang_id)
    return amend(fetch(JOBS, job_id), **body.model_dump(exclude_unset=True))


@app.post("/jobs/{job_id}/book", operation_id="book_job", summary="Book in an accepted quote")
def book_job(job_id: int, body: Booking) -> Job:
    check_gang(body.gang_id)
    return amend(in_state(JOBS, job_id, "quoted"), status="booked", **body.model_dump())


@app.post("/jobs/{job_id}/handover", operation_id="hand_over_job", summary="Hand over an erected scaffold")
def hand_over_job(job_id: int) -> Job:
    """Starts the hire and the seven-day inspections."""
    return amend(in_state(JOBS, job_id, "booked"), status="on_hire", next_inspection_due=TODAY + timedelta(7))


@app.post("/jobs/{job_id}/off-hire", operation_id="off_hire_job", summary="Off-hire a scaffold")
def off_hire_job(job_id: int, body: OffHire | None = None) -> Job:
    """The client has finished with it. Hire stops today."""
    job = in_state(JOBS, job_id, "on_hire")
    strike = (body and body.strike_date) or job.strike_date
    return amend(job, status="off_hired", strike_date=strike, next_inspection_due=None)


@app.post("/jobs/{job_id}/dismantle", operation_id="dismantle_job", summary="Record a scaffold as struck")
def dismantle_job(job_id: int) -> Job:
    return amend(in_state(JOBS, job_id, "off_hired"), status="dismantled", strike_date=TODAY)


@app.post("/jobs/{job_id}/cancel", operation_id="cancel_job", summary="Cancel a quote or a booking")
def cancel_job(job_id: int, body: Reason) -> Job:
    return amend(in_state(JOBS, job_id, "quoted", "booked"), status="cancelled", notes=body.reason)


@app.get("/inspections", operation_id="list_inspections", summary="List inspections, newest first")
def list_inspections(
    page: Pager,
    job_id: int | None = None,
    result: Result | None = None,
    inspector: str = "",
    date_from: date | None = None,
    date_to: date | None = None,
) -> Page[Inspection]:
    rows = [
        row
        for row in select(INSPECTIONS, job_id=job_id, result=result)
        if inspector.lower() in row.inspector.lower()
    ]
    return page(
        [row for row in rows[::-1] if (date_from or date.min) <= row.inspected_on <= (date_to or date.max)]
    )


@app.post("/inspections", operation_id="record_inspection", summary="Record an inspection", status_code=201)
def record_inspection(body: NewInspection) -> Inspection:
    """Dated today, in the current user's name. An inspection cannot be changed or removed afterwards."""
    job = in_state(JOBS, body.job_id, "on_hire")
    row = Inspection(
        id=max(INSPECTIONS) + 1,
        **body.model_dump(),
        site_name=job.site_name,
        inspected_on=TODAY,
        inspector=USER,
    )
    INSPECTIONS[row.id] = row
    job.next_inspection_due = TODAY + timedelta(7)
    return row


@app.get("/invoices", operation_id="list_invoices", summary="List hire invoices")
def list_invoices(
    page: Pager,
    job_id: int | None = None,
    client: Annotated[str, Query(description="Part of the client's name.")] = "",
    status: InvoiceStatus | None = None,
    overdue: Annotated[bool, Query(description="Only those sent, unpaid and past their due date.")] = False,
) -> Page[Invoice]:
    rows = [
        row for row in select(INVOICES, job_id=job_id, status=status) if client.lower() in row.client.lower()
    ]
    return page([row for row in rows if not overdue or (row.status == "sent" and row.due_date < TODAY)])


@app.post("/invoices", operation_id="create_invoice", summary="Raise a draft hire invoice", status_code=201)
def create_invoice(body: NewInvoice) -> Invoice:
    in_state(JOBS, body.job_id, "on_hire", "off_hired", "dismantled")
    return draft_invoice(body)


@app.get("/invoices/{invoice_id}", operation_id="get_invoice", summary="Get an invoice")
def get_invoice(invoice_id: int) -> Invoice:
    return fetch(INVOICES, invoice_id)


@app.patch(
    "/invoices/{invoice_id}", operation_id="update_invoice", summary="Change an invoice's PO or due date"
)
def update_invoice(invoice_id: int, body: InvoicePatch) -> Invoice:
    return amend(in_state(INVOICES, invoice_id, "draft", "sent"), **body.model_dump(exclude_unset=True))


@app.post("/invoices/{invoice_id}/send", operation_id="send_invoice", summary="Send a draft to the client")
def send_invoice(invoice_id: int) -> Invoice:
    """Terms are 30 days."""
    invoice = in_state(INVOICES, invoice_id, "draft")
    return amend(invoice, status="sent", issued_on=TODAY, due_date=invoice.due_date or TODAY + timedelta(30))


@app.post("/invoices/{invoice_id}/pay", operation_id="pay_invoice", summary="Record payment in full")
def pay_invoice(invoice_id: int, body: Payment) -> Invoice:
    return amend(
        in_state(INVOICES, invoice_id, "sent"),
        status="paid",
        payment_method=body.method,
        paid_on=body.paid_on or TODAY,
    )


@app.post("/invoices/{invoice_id}/void", operation_id="void_invoice", summary="Void an unpaid invoice")
def void_invoice(invoice_id: int, body: Reason) -> Invoice:
    return amend(in_state(INVOICES, invoice_id, "draft", "sent"), status="void", void_reason=body.reason)
