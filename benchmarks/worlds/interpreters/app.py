"""Bridgeword Interpreting: bookings and billing."""

from datetime import date, datetime, timedelta, timezone
from typing import Annotated, Any, Literal

from fastapi import FastAPI, HTTPException, Query
from pydantic import BaseModel, ConfigDict, Field, create_model

app = FastAPI(
    title="Bridgeword Interpreting",
    version="1.0",
    description="Amounts are in pence (GBP). Times are UK time.",
)
TODAY = date(2026, 3, 11)
Sector = Literal["health", "legal", "education", "council", "business"]
Mode = Literal["in_person", "phone", "video"]
AssignmentStatus = Literal["unfilled", "booked", "completed", "cancelled"]
TimesheetStatus = Literal["submitted", "approved", "rejected"]
InvoiceStatus = Literal["draft", "open", "paid", "void"]
Method = Literal["bank_transfer", "card", "cheque"]


class Params(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Language(BaseModel):
    id: str
    object: Literal["language"] = "language"
    name: str
    hourly_price: int = Field(description="Charged to clients, in pence.")


class Client(BaseModel):
    id: str
    object: Literal["client"] = "client"
    name: str
    sector: Sector
    contact_name: str
    email: str
    phone: str | None = None
    payment_terms_days: int = 30


class Interpreter(BaseModel):
    id: str
    object: Literal["interpreter"] = "interpreter"
    name: str
    languages: list[str] = Field(description="Language ids.")
    city: str
    phone: str
    email: str
    hourly_rate: int = Field(description="Paid to the interpreter, in pence.")
    court_certified: bool
    active: bool


class Assignment(BaseModel):
    id: str
    object: Literal["assignment"] = "assignment"
    title: str
    client: str
    language: str
    interpreter: str | None = None
    starts_at: datetime
    duration_minutes: int
    mode: Mode
    status: AssignmentStatus = "unfilled"
    notes: str | None = None
    cancellation_reason: str | None = None


class Timesheet(BaseModel):
    id: str
    object: Literal["timesheet"] = "timesheet"
    assignment: str
    interpreter: str
    minutes_worked: int
    expenses: int = Field(description="In pence.")
    status: TimesheetStatus = "submitted"
    rejection_reason: str | None = None


class Invoice(BaseModel):
    id: str
    object: Literal["invoice"] = "invoice"
    number: str
    client: str
    description: str
    amount: int = Field(description="In pence.")
    due_date: date
    status: InvoiceStatus = "draft"
    payment_method: Method | None = None


class ClientCreate(Params):
    name: str
    sector: Sector
    contact_name: str
    email: str
    phone: str | None = None
    payment_terms_days: int = Field(30, ge=0)


class ClientUpdate(Params):
    contact_name: str | None = None
    email: str | None = None
    phone: str | None = None
    payment_terms_days: int | None = Field(None, ge=0)


class LanguageUpdate(Params):
    hourly_price: int = Field(gt=0, description="In pence.")


class InterpreterUpdate(Params):
    city: str | None = None
    phone: str | None = None
    email: str | None = None
    hourly_rate: int | None = Field(None, gt=0, description="In pence.")
    court_certified: bool | None = None
    active: bool | None = None


class AssignmentCreate(Params):
    title: str
    client: str
    language: str
    starts_at: datetime
    duration_minutes: int = Field(gt=0)
    mode: Mode = "in_person"
    notes: str | None = None


class AssignmentUpdate(Params):
    starts_at: datetime | None = None
    duration_minutes: int | None = Field(None, gt=0)
    mode: Mode | None = None
    notes: str | None = None


class Booking(Params):
    interpreter: str


class Reason(Params):
    reason: str | None = None


class TimesheetCreate(Params):
    assignment: str
    minutes_worked: int = Field(gt=0)
    expenses: int = Field(0, ge=0, description="In pence.")


class InvoiceCreate(Params):
    client: str
    description: str
    amount: int = Field(gt=0, description="In pence.")
    due_date: date | None = Field(None, description="Defaults to the client's payment terms.")


class Payment(Params):
    payment_method: Method = "bank_transfer"


class Page(Params):
    limit: int = Field(25, ge=1, le=100)
    starting_after: str | None = Field(None, description="Id of the last object on the previous page.")


class ClientQuery(Page):
    name: str | None = Field(None, description="Part of the name.")
    sector: Sector | None = None


class InterpreterQuery(Page):
    name: str | None = Field(None, description="Part of the name.")
    language: str | None = Field(None, description="Language id.")
    city: str | None = None
    active: bool | None = None


class AssignmentQuery(Page):
    title: str | None = Field(None, description="Part of the title.")
    client: str | None = None
    interpreter: str | None = None
    language: str | None = None
    status: AssignmentStatus | None = None
    date_from: date | None = Field(None, description="Inclusive.")
    date_to: date | None = Field(None, description="Inclusive.")


class TimesheetQuery(Page):
    interpreter: str | None = None
    assignment: str | None = None
    status: TimesheetStatus | None = None


class InvoiceQuery(Page):
    client: str | None = None
    number: str | None = None
    status: InvoiceStatus | None = None


def list_of(model: Any) -> Any:
    return create_model(
        f"{model.__name__}List", object=(Literal["list"], ...), data=(list[model], ...), has_more=(bool, ...)
    )


def table(text: str) -> list[list[str]]:
    return [line.split("|") for line in text.strip().splitlines()]


LANGUAGES: dict[str, Any] = {}
CLIENTS: dict[str, Any] = {}
INTERPRETERS: dict[str, Any] = {}
ASSIGNMENTS: dict[str, Any] = {}
TIMESHEETS: dict[str, Any] = {}
INVOICES: dict[str, Any] = {}

LANGUAGE_ROWS = """
pl|Polish|4200
ar|Arabic|4800
ur|Urdu|4400
ro|Romanian|4100
zh|Mandarin|5600
so|Somali|5200
fa|Farsi|4950
es|Spanish|3900
fr|French|3800
ti|Tigrinya|6400
"""
CLIENT_ROWS = """
Northfield Hospital|health|Joan Pickering|30
Ashgrove Surgery|health|Martin Oakes|30
Harker Solicitors|legal|Fiona Bell|14
Calder Magistrates Court|legal|Neil Sutcliffe|45
Elmwood Primary School|education|Ruth Ainsley|30
Wharfe Borough Council|council|Derek Holt|60
Pennine Textiles|business|Carla Webb|21
Ashgrove Academy|education|Simon Tate|30
Lockwood Immigration Law|legal|Gemma Frost|14
Riverside Dental|health|Owen Marsh|28
"""
INTERPRETER_ROWS = """
Marta Kowalska|pl|Leeds|2600|court
Piotr Zielinski|pl|Bradford|2400|
Samira Haddad|ar fr|Leeds|3100|court
Omar Nasser|ar|Sheffield|2750|
Omar Warsame|so ar|Bradford|2900|
Nadia Qureshi|ur|Bradford|2550|court
Ioana Petrescu|ro|Leeds|2350|
Wei Zhang|zh|York|3450|court
Darius Farahani|fa|Sheffield|3050|court
Lucia Ortega|es fr|York|2250|
Selam Tesfay|ti|Leeds|3800|
Bilal Mirza|ur|Leeds|2450|
Agnes Nowak|pl|York|2300|inactive
Victor Lupu|ro|Sheffield|2200|inactive
"""
ASSIGNMENT_ROWS = """
Cardiology review|1|pl|1|02-24T10:00|60|in_person|completed
Bail hearing|4|ar|3|02-25T09:30|180|in_person|completed
Supplier audit|7|zh|8|02-26T09:00|240|in_person|completed
Homelessness interview|6|so|5|02-27T14:00|90|in_person|completed
Diabetes check|2|ur|6|03-02T11:00|30|phone|completed
Witness statement|3|pl|1|03-03T13:00|120|in_person|completed
Asylum interview|9|fa|9|03-04T10:00|180|video|completed
Antenatal scan|1|ro|7|03-05T09:00|60|in_person|completed
Admissions meeting|5|es|10|03-05T15:00|45|in_person|completed
Oncology consultation|1|ar|4|03-06T14:00|75|in_person|completed
Benefits appeal|6|ti|11|03-09T10:00|90|video|completed
Root canal|10|pl|2|03-10T11:30|60|in_person|completed
Hearing test|1|ur|0|03-10T15:00|30|in_person|cancelled
Physiotherapy|1|pl|2|03-11T11:00|45|in_person|booked
Tenancy dispute|3|ar|3|03-11T14:00|120|in_person|booked
Medication review|2|ur|12|03-11T16:00|30|phone|booked
Sentencing|4|pl|1|03-12T10:00|180|in_person|booked
Endoscopy consent|1|ro|0|03-12T13:30|60|in_person|unfilled
Parents evening|5|so|5|03-12T17:00|90|in_person|booked
Visa appeal|9|fa|0|03-13T10:00|150|video|unfilled
Contract negotiation|7|zh|8|03-13T09:00|210|video|booked
Asthma clinic|2|ar|0|03-13T15:00|30|phone|unfilled
Safeguarding conference|6|ur|6|03-16T10:00|120|in_person|booked
Cataract assessment|1|pl|0|03-16T14:00|60|in_person|unfilled
Fraud trial|4|ar|3|03-17T09:30|360|in_person|booked
Exclusion meeting|8|ro|7|03-17T15:30|60|in_person|booked
Will signing|3|es|0|03-18T11:00|45|in_person|unfilled
Dialysis induction|1|ti|11|03-19T09:00|90|in_person|booked
Custody mediation|3|pl|1|03-20T13:00|120|video|booked
Factory tour|7|fr|0|03-24T10:00|240|in_person|unfilled
Wisdom tooth extraction|10|ur|0|03-25T12:00|60|in_person|unfilled
Citizenship advice|9|ar|4|03-26T14:00|60|phone|booked
"""
TIMESHEET_ROWS = """
1|70|640|approved
2|195|1280|approved
3|255|3150|approved
4|90|470|rejected
5|35|0|approved
6|135|860|submitted
7|200|0|submitted
8|65|520|submitted
9|50|2340|submitted
10|85|2790|submitted
"""
INVOICE_ROWS = """
1|December bookings|184000|01-30|paid
3|January bookings|62400|02-14|paid
1|January bookings|215650|03-02|open
4|January bookings|138000|03-18|open
7|Trade fair|97500|02-20|open
6|January bookings|74300|04-01|open
9|January bookings|44550|02-16|open
2|February bookings|26400|03-31|open
3|February bookings|58800|03-16|open
1|February bookings|167200|04-01|open
5|February bookings|11700|04-10|draft
10|February bookings|16800|04-08|draft
6|February bookings|83200|05-10|draft
8|January bookings|12300|03-04|void
"""


def seed() -> None:
    for code, name, price in table(LANGUAGE_ROWS):
        LANGUAGES[f"lang_{code}"] = Language(id=f"lang_{code}", name=name, hourly_price=price)
    for n, (name, sector, contact, terms) in enumerate(table(CLIENT_ROWS), 101):
        email = f"{contact.split()[0]}@{name.split()[0]}.example".lower()
        CLIENTS[f"cli_{n}"] = Client(
            id=f"cli_{n}",
            name=name,
            sector=sector,
            contact_name=contact,
            email=email,
            phone=f"0113 496 0{n * 7}",
            payment_terms_days=terms,
        )
    for n, (name, codes, city, rate, flag) in enumerate(table(INTERPRETER_ROWS), 201):
        INTERPRETERS[f"int_{n}"] = Interpreter(
            id=f"int_{n}",
            name=name,
            languages=[f"lang_{code}" for code in codes.split()],
            city=city,
            phone=f"07700 900{n * 3}",
            email=name.lower().replace(" ", ".") + "@mail.example",
            hourly_rate=rate,
            court_certified=flag == "court",
            active=flag != "inactive",
        )
    for n, (title, client, code, who, start, minutes, mode, status) in enumerate(
        table(ASSIGNMENT_ROWS), 3001
    ):
        ASSIGNMENTS[f"asg_{n}"] = Assignment(
            id=f"asg_{n}",
            title=title,
            client=f"cli_{100 + int(client)}",
            language=f"lang_{code}",
            interpreter=f"int_{200 + int(who)}" if int(who) else None,
            starts_at=f"2026-{start}:00Z",
            duration_minutes=minutes,
            mode=mode,
            status=status,
        )
    for n, (job, minutes, expenses, status) in enumerate(table(TIMESHEET_ROWS), 4001):
        assignment = ASSIGNMENTS[f"asg_{3000 + int(job)}"]
        TIMESHEETS[f"tms_{n}"] = Timesheet(
            id=f"tms_{n}",
            assignment=assignment.id,
            interpreter=assignment.interpreter,
            minutes_worked=minutes,
            expenses=expenses,
            status=status,
        )
    for n, (client, text, amount, due, status) in enumerate(table(INVOICE_ROWS), 5001):
        INVOICES[f"in_{n}"] = Invoice(
            id=f"in_{n}",
            number=f"BW-{n}",
            client=f"cli_{100 + int(client)}",
            description=text,
            amount=amount,
            due_date=f"2026-{due}",
            status=status,
            payment_method="bank_transfer" if status == "paid" else None,
        )
    ASSIGNMENTS["asg_3013"].cancellation_reason = "Patient was unwell"
    TIMESHEETS["tms_4004"].rejection_reason = "Client signature missing"


seed()


def find(rows: dict[str, Any], key: str) -> Any:
    if key not in rows:
        raise HTTPException(404, f"No such object: {key}")
    return rows[key]


def in_state(rows: dict[str, Any], key: str, *states: str) -> Any:
    row = find(rows, key)
    if row.status not in states:
        raise HTTPException(400, f"{key} is {row.status}")
    return row


def change(row: Any, **values: Any) -> Any:
    for key, value in values.items():
        if isinstance(value, datetime) and value.tzinfo is None:
            setattr(row, key, value.replace(tzinfo=timezone(timedelta())))
        elif value is not None:
            setattr(row, key, value)
    return row


def matches(row: Any, key: str, value: Any) -> bool:
    if key in {"name", "title", "city", "number"}:
        return value.lower() in getattr(row, key).lower()
    if key == "date_from":
        return row.starts_at.date() >= value
    if key == "date_to":
        return row.starts_at.date() <= value
    if key == "language" and isinstance(row, Interpreter):
        return value in row.languages
    return getattr(row, key) == value


def page(rows: dict[str, Any], query: Page) -> Any:
    filters = query.model_dump(exclude_none=True, exclude={"limit", "starting_after"})
    found = list(rows.values())
    if query.starting_after:
        found = found[found.index(find(rows, query.starting_after)) + 1 :]
    found = [row for row in found if all(matches(row, *item) for item in filters.items())]
    return {"object": "list", "data": found[: query.limit], "has_more": len(found) > query.limit}


@app.get(
    "/v1/languages", operation_id="list_languages", response_model=list_of(Language), summary="List languages"
)
def list_languages(query: Annotated[Page, Query()]) -> Any:
    return page(LANGUAGES, query)


@app.post(
    "/v1/languages/{language}",
    operation_id="update_language",
    response_model=Language,
    summary="Update a language",
)
def update_language(language: str, body: LanguageUpdate) -> Any:
    return change(find(LANGUAGES, language), **body.model_dump())


@app.get("/v1/clients", operation_id="list_clients", response_model=list_of(Client), summary="List clients")
def list_clients(query: Annotated[ClientQuery, Query()]) -> Any:
    return page(CLIENTS, query)


@app.get(
    "/v1/clients/{client}", operation_id="retrieve_client", response_model=Client, summary="Retrieve a client"
)
def retrieve_client(client: str) -> Any:
    return find(CLIENTS, client)


@app.post(
    "/v1/clients/{client}", operation_id="update_client", response_model=Client, summary="Update a client"
)
def update_client(client: str, body: ClientUpdate) -> Any:
    return change(find(CLIENTS, client), **body.model_dump())


@app.get(
    "/v1/interpreters",
    operation_id="list_interpreters",
    response_model=list_of(Interpreter),
    summary="List interpreters",
)
def list_interpreters(query: Annotated[InterpreterQuery, Query()]) -> Any:
    return page(INTERPRETERS, query)


@app.get(
    "/v1/interpreters/{interpreter}",
    operation_id="retrieve_interpreter",
    response_model=Interpreter,
    summary="Retrieve an interpreter",
)
def retrieve_interpreter(interpreter: str) -> Any:
    return find(INTERPRETERS, interpreter)


@app.post(
    "/v1/interpreters/{interpreter}",
    operation_id="update_interpreter",
    response_model=Interpreter,
    summary="Update an interpreter",
)
def update_interpreter(interpreter: str, body: InterpreterUpdate) -> Any:
    return change(find(INTERPRETERS, interpreter), **body.model_dump())


@app.get(
    "/v1/assignments",
    operation_id="list_assignments",
    response_model=list_of(Assignment),
    summary="List assignments",
)
def list_assignments(query: Annotated[AssignmentQuery, Query()]) -> Any:
    return page(ASSIGNMENTS, query)


@app.get(
    "/v1/assignments/{assignment}",
    operation_id="retrieve_assignment",
    response_model=Assignment,
    summary="Retrieve an assignment",
)
def retrieve_assignment(assignment: str) -> Any:
    return find(ASSIGNMENTS, assignment)


@app.post(
    "/v1/assignments/{assignment}",
    operation_id="update_assignment",
    response_model=Assignment,
    summary="Update an assignment",
)
def update_assignment(assignment: str, body: AssignmentUpdate) -> Any:
    return change(find(ASSIGNMENTS, assignment), **body.model_dump())


@app.get(
    "/v1/timesheets",
    operation_id="list_timesheets",
    response_model=list_of(Timesheet),
    summary="List timesheets",
)
def list_timesheets(query: Annotated[TimesheetQuery, Query()]) -> Any:
    return page(TIMESHEETS, query)


@app.get(
    "/v1/timesheets/{timesheet}",
    operation_id="retrieve_timesheet",
    response_model=Timesheet,
    summary="Retrieve a timesheet",
)
def retrieve_timesheet(timesheet: str) -> Any:
    return find(TIMESHEETS, timesheet)


@app.get(
    "/v1/invoices", operation_id="list_invoices", response_model=list_of(Invoice), summary="List invoices"
)
def list_invoices(query: Annotated[InvoiceQuery, Query()]) -> Any:
    return page(INVOICES, query)


@app.get(
    "/v1/invoices/{invoice}",
    operation_id="retrieve_invoice",
    response_model=Invoice,
    summary="Retrieve an invoice",
)
def retrieve_invoice(invoice: str) -> Any:
    return find(INVOICES, invoice)


@app.post("/v1/clients", operation_id="create_client", response_model=Client, summary="Create a client")
def create_client(body: ClientCreate) -> Any:
    key = f"cli_{101 + len(CLIENTS)}"
    CLIENTS[key] = Client(id=key, **body.model_dump())
    return CLIENTS[key]


@app.post(
    "/v1/assignments",
    operation_id="create_assignment",
    response_model=Assignment,
    summary="Create an assignment",
)
def create_assignment(body: AssignmentCreate) -> Any:
    """A new assignment is unfilled until an interpreter is assigned."""
    find(CLIENTS, body.client)
    find(LANGUAGES, body.language)
    key = f"asg_{3001 + len(ASSIGNMENTS)}"
    ASSIGNMENTS[key] = Assignment(id=key, **body.model_dump())
    return change(ASSIGNMENTS[key], starts_at=body.starts_at)


@app.post(
    "/v1/assignments/{assignment}/assign",
    operation_id="assign_interpreter",
    response_model=Assignment,
    summary="Assign an interpreter",
)
def assign_interpreter(assignment: str, body: Booking) -> Any:
    """Replaces any interpreter who is already booked."""
    row = in_state(ASSIGNMENTS, assignment, "unfilled", "booked")
    person = find(INTERPRETERS, body.interpreter)
    if not person.active or row.language not in person.languages:
        raise HTTPException(400, "The interpreter must be active and speak the language")
    return change(row, interpreter=person.id, status="booked")


@app.post(
    "/v1/assignments/{assignment}/unassign",
    operation_id="unassign_interpreter",
    response_model=Assignment,
    summary="Take the interpreter off an assignment",
)
def unassign_interpreter(assignment: str) -> Any:
    row = in_state(ASSIGNMENTS, assignment, "booked")
    row.interpreter = None
    return change(row, status="unfilled")


@app.post(
    "/v1/assignments/{assignment}/cancel",
    operation_id="cancel_assignment",
    response_model=Assignment,
    summary="Cancel an assignment",
)
def cancel_assignment(assignment: str, body: Reason | None = None) -> Any:
    row = in_state(ASSIGNMENTS, assignment, "unfilled", "booked")
    return change(row, status="cancelled", cancellation_reason=body.reason if body else None)


@app.post(
    "/v1/timesheets", operation_id="create_timesheet", response_model=Timesheet, summary="Submit a timesheet"
)
def create_timesheet(body: TimesheetCreate) -> Any:
    """Filed for the assignment's interpreter. Marks the assignment completed."""
    row = in_state(ASSIGNMENTS, body.assignment, "completed", "booked")
    row.status = "completed"
    key = f"tms_{4001 + len(TIMESHEETS)}"
    TIMESHEETS[key] = Timesheet(id=key, interpreter=row.interpreter, **body.model_dump())
    return TIMESHEETS[key]


@app.post(
    "/v1/timesheets/{timesheet}/approve",
    operation_id="approve_timesheet",
    response_model=Timesheet,
    summary="Approve a timesheet",
)
def approve_timesheet(timesheet: str) -> Any:
    return change(in_state(TIMESHEETS, timesheet, "submitted"), status="approved")


@app.post(
    "/v1/timesheets/{timesheet}/reject",
    operation_id="reject_timesheet",
    response_model=Timesheet,
    summary="Reject a timesheet",
)
def reject_timesheet(timesheet: str, body: Reason | None = None) -> Any:
    row = in_state(TIMESHEETS, timesheet, "submitted")
    return change(row, status="rejected", rejection_reason=body.reason if body else None)


@app.post(
    "/v1/invoices", operation_id="create_invoice", response_model=Invoice, summary="Create a draft invoice"
)
def create_invoice(body: InvoiceCreate) -> Any:
    client = find(CLIENTS, body.client)
    due = body.due_date or TODAY + timedelta(days=client.payment_terms_days)
    n = 5001 + len(INVOICES)
    row = Invoice(id=f"in_{n}", number=f"BW-{n}", due_date=due, **body.model_dump(exclude={"due_date"}))
    INVOICES[row.id] = row
    return row


@app.post(
    "/v1/invoices/{invoice}/send",
    operation_id="send_invoice",
    response_model=Invoice,
    summary="Send a draft invoice",
)
def send_invoice(invoice: str) -> Any:
    """The invoice becomes open: owed by the client until it is paid."""
    return change(in_state(INVOICES, invoice, "draft"), status="open")


@app.post(
    "/v1/invoices/{invoice}/pay",
    operation_id="pay_invoice",
    response_model=Invoice,
    summary="Mark an invoice paid in full",
)
def pay_invoice(invoice: str, body: Payment | None = None) -> Any:
    row = in_state(INVOICES, invoice, "open")
    return change(row, status="paid", payment_method=(body or Payment()).payment_method)


@app.post(
    "/v1/invoices/{invoice}/void",
    operation_id="void_invoice",
    response_model=Invoice,
    summary="Void an invoice",
)
def void_invoice(invoice: str) -> Any:
    return change(in_state(INVOICES, invoice, "draft", "open"), status="void")
