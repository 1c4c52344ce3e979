"""Practice management for Harcourt Bell, chartered accountants."""

import datetime as dt
from random import Random
from typing import Annotated, Any, Generic, Literal, TypeVar

from fastapi import FastAPI, HTTPException, Query
from pydantic import BaseModel, ConfigDict, Field, ValidationError

app = FastAPI(
    title="Harcourt Bell Practice API", version="2.3.0", description="Amounts are in GBP, excluding VAT."
)
TODAY = dt.date(2026, 1, 14)

T = TypeVar("T")
Row = TypeVar("Row", bound=BaseModel)
Limit = Annotated[int, Query(ge=1, le=200)]
Offset = Annotated[int, Query(ge=0)]
Grade = Literal["partner", "manager", "senior", "trainee", "bookkeeper"]
ClientType = Literal["limited_company", "sole_trader", "partnership", "individual", "charity"]
ClientStatus = Literal["active", "prospect", "archived"]
Service = Literal["annual_accounts", "vat", "payroll", "personal_tax", "bookkeeping", "audit", "advisory"]
EngagementStatus = Literal["active", "on_hold", "completed"]
FilingType = Literal[
    "vat_return", "self_assessment", "corporation_tax", "statutory_accounts", "confirmation_statement"
]
OpenStatus = Literal["awaiting_records", "in_progress", "in_review", "ready_to_file"]
FilingStatus = Literal[OpenStatus, "submitted"]


class Input(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Page(BaseModel, Generic[T]):
    items: list[T]
    total: int


class StaffMember(BaseModel):
    id: int
    name: str
    grade: Grade
    email: str
    extension: str
    hourly_rate: float = Field(description="Charge-out rate.")


class StaffUpdate(Input):
    grade: Grade | None = None
    extension: str | None = None
    hourly_rate: float | None = Field(None, gt=0)


class ClientCreate(Input):
    name: str
    type: ClientType
    status: ClientStatus = "active"
    contact_name: str | None = None
    email: str | None = None
    phone: str | None = None
    town: str | None = None
    manager_id: int | None = Field(None, description="The staff member who looks after the client.")
    utr: str | None = Field(None, description="HMRC Unique Taxpayer Reference.")
    vat_number: str | None = None
    year_end: str | None = Field(None, description="Accounting year end, such as '31 March'.")


class Client(ClientCreate):
    id: int


class ClientUpdate(Input):
    name: str | None = None
    status: Literal["active", "prospect"] | None = None
    contact_name: str | None = None
    email: str | None = None
    phone: str | None = None
    town: str | None = None
    manager_id: int | None = None
    utr: str | None = None
    vat_number: str | None = None
    year_end: str | None = None


class NoteCreate(Input):
    text: str


class Note(NoteCreate):
    id: int
    client_id: int
    created_on: dt.date


class EngagementCreate(Input):
    client_id: int
    service: Service
    fee: float = Field(ge=0, description="The agreed fee for the whole engagement.")
    lead_id: int | None = Field(None, description="The staff member who leads the work.")
    budget_hours: float | None = None


class Engagement(EngagementCreate):
    id: int
    title: str
    status: EngagementStatus = "active"
    letter_signed: bool = Field(False, description="Whether the client has signed the engagement letter.")


class EngagementUpdate(Input):
    fee: float | None = Field(None, ge=0)
    lead_id: int | None = None
    budget_hours: float | None = None
    status: Literal["active", "on_hold"] | None = None
    letter_signed: bool | None = None


class FilingCreate(Input):
    client_id: int
    type: FilingType
    due_date: dt.date
    period_end: dt.date | None = None
    assignee_id: int | None = None


class Filing(FilingCreate):
    id: int
    status: FilingStatus = "awaiting_records"
    tax_due: float | None = Field(
        None, description="What the client has to pay, once it has been worked out."
    )
    submitted_on: dt.date | None = None
    last_reminded_on: dt.date | None = None


class FilingUpdate(Input):
    status: OpenStatus | None = None
    due_date: dt.date | None = None
    assignee_id: int | None = None
    tax_due: float | None = None


class TimeEntryCreate(Input):
    staff_id: int
    engagement_id: int
    date: dt.date
    hours: float = Field(gt=0, le=16, description="Decimal hours.")
    description: str = ""
    billable: bool = True


class TimeEntry(TimeEntryCreate):
    id: int
    client_id: int
    approved: bool = False


class TimeEntryUpdate(Input):
    date: dt.date | None = None
    hours: float | None = Field(None, gt=0, le=16)
    description: str | None = None
    billable: bool | None = None


STAFF = """
Gordon Harcourt|partner|240
Fiona Bell|partner|225
Nadia Rahman|manager|155
Owen Pritchard|manager|145
Chloe Denton|senior|105
Marcus Oyelaran|senior|98
Tilly Garbutt|trainee|58
Joanne Speight|bookkeeper|46
"""
CLIENTS = """
Ashdown Joinery Ltd|limited_company|Peter Lumb|Otley|3|31 March|annual_accounts vat payroll
Birkby Dental Care Ltd|limited_company|Anjali Mistry|Leeds|4|30 April|annual_accounts payroll
Calder Brewing Ltd|limited_company|Rob Sugden|Halifax|3|30 April|annual_accounts vat advisory
Dales Cycle Hire|partnership|Meg Alderson|Skipton|4|31 October|vat bookkeeping
Elmfield Nurseries Ltd|limited_company|Carol Tordoff|Harrogate|2|31 May|annual_accounts payroll
Foss Logistics Ltd|limited_company|Darren Keogh|York|1|30 June|audit vat payroll
Greenhow Farm|partnership|Tom Verity|Ripon|3|5 April|vat bookkeeping
Holroyd Plumbing|sole_trader|Steve Naylor|Leeds|4|5 April|personal_tax vat
Holroyd Lettings Ltd|limited_company|Diane Frith|Ilkley|3|31 July|annual_accounts
Inkwell Print Ltd|limited_company|Samir Haddad|Bradford|4|31 March|annual_accounts vat
Juniper Bakery|sole_trader|Rosa Calvert|Otley|3|5 April|personal_tax payroll
Kestrel Software Ltd|limited_company|Wei Zhang|Leeds|2|30 September|annual_accounts vat advisory
Lister Community Trust|charity|Brenda Okoro|Bradford|1|31 March|audit payroll
Moorside Vets Ltd|limited_company|Euan Baird|Ilkley|3|31 May|annual_accounts vat
Nidd Valley Roofing Ltd|limited_company|Gary Stubbs|Harrogate|4|31 August|annual_accounts vat
Oakroyd Hotel Ltd|limited_company|Lucia Ferri|Harrogate|2|30 April|audit vat bookkeeping
Pennine Physio|sole_trader|Hannah Booth|Skipton|3|5 April|personal_tax
Quarmby Motors Ltd|limited_company|Ian Whiteley|Halifax|1|30 June|annual_accounts vat
Margaret Ainsworth|individual||Ilkley|3||personal_tax
Sanjay Patel|individual||Leeds|4||personal_tax
Meera Patel|individual||York|3||personal_tax
Colin Drabble|individual||Ripon|2||personal_tax advisory
Yvonne Eccles|individual||Leeds|3||personal_tax
Tariq Farooq|individual||Bradford|4||personal_tax
Lorna Gledhill|individual||Otley|3||personal_tax
Bernard Illingworth|individual||York|1||personal_tax
Riverside Arts Fund|charity|Noel Kershaw|York|2|30 June|bookkeeping
Saltaire Ceramics|sole_trader|Imogen Wray|Bradford|4|5 April|
Thorner Solar Ltd|limited_company|Ben Ackroyd|Leeds|3|31 December|
Upton Scaffolding Ltd|limited_company|Mick Rourke|Wakefield|4|31 March|
Wharfe Tea Rooms|partnership|Sue Maudsley|Otley|3|31 March|
Yeadon Taxis Ltd|limited_company|Asif Malik|Leeds|1|30 November|
"""
NOTES = """
101|2025-11-18|Peter is thinking of buying a CNC router before the year end.
103|2025-12-09|Rob wants a cash flow forecast for the new taproom.
103|2026-01-06|Stock count sheets are missing for the cask store.
107|2025-12-15|Do not ring before noon during lambing.
110|2026-01-05|Samir disputes the late filing penalty and will appeal.
116|2025-12-02|New finance director starts in February.
119|2026-01-08|Sold the Whitby cottage in August, so there is a capital gain.
122|2025-11-27|Prefers paper copies of everything.
"""
SERVICES = {
    "annual_accounts": (
        "Annual accounts",
        2400,
        ["Trial balance", "Fixed asset register", "Drafting accounts"],
    ),
    "vat": ("VAT returns", 900, ["Input VAT check", "Quarterly reconciliation"]),
    "payroll": ("Payroll", 700, ["Monthly pay run", "Pension upload"]),
    "personal_tax": ("Personal tax", 350, ["Tax computation", "Dividend schedule", "Rental income"]),
    "bookkeeping": ("Bookkeeping", 1500, ["Bank reconciliation", "Purchase ledger"]),
    "audit": ("Audit", 8000, ["Audit planning", "Debtors testing", "Stock testing"]),
    "advisory": ("Advisory", 1800, ["Forecast model", "Planning meeting"]),
}

staff: dict[int, StaffMember] = {}
clients: dict[int, Client] = {}
notes: dict[int, Note] = {}
engagements: dict[int, Engagement] = {}
filings: dict[int, Filing] = {}
time_entries: dict[int, TimeEntry] = {}


def lines(text: str) -> list[list[str]]:
    return [line.split("|") for line in text.strip().splitlines()]


def insert(table: dict[int, Row], model: type[Row], first_id: int = 1, /, **values: Any) -> Row:
    key = max(table, default=first_id - 1) + 1
    table[key] = model(id=key, **values)
    return table[key]


def seed_clients(rng: Random) -> None:
    for number, (name, grade, rate) in enumerate(lines(STAFF)):
        email = f"{name.split()[0].lower()}@harcourtbell.example"
        insert(
            staff,
            StaffMember,
            name=name,
            grade=grade,
            email=email,
            extension=str(611 + number * 3),
            hourly_rate=rate,
        )
    for name, kind, contact, town, manager, year_end, services in lines(CLIENTS):
        first, last = (contact or name).lower().split()
        domain = name.split()[0].lower() if contact else f"{last}mail"
        client = insert(
            clients,
            Client,
            101,
            name=name,
            type=kind,
            contact_name=contact or name,
            town=town,
            manager_id=manager,
            email=f"{first}@{domain}.example",
            phone=f"01632 960{rng.randint(100, 999)}",
            year_end=year_end or None,
            utr=str(rng.randint(10**9, 10**10 - 1)),
            vat_number=f"GB{rng.randint(10**8, 10**9 - 1)}" if "vat" in services else None,
        )
        for service in services.split():
            title, base, _ = SERVICES[service]
            fee = base + rng.randrange(0, base, 25)
            insert(
                engagements,
                Engagement,
                301,
                client_id=client.id,
                service=service,
                title=f"{title} - {name}",
                fee=fee,
                lead_id=rng.choice([3, 4, 5, 6]),
                budget_hours=round(fee / 85),
                letter_signed=rng.random() > 0.12,
            )
    for key in (128, 129, 132):
        clients[key].status = "prospect"
    clients[130].status = "archived"
    for key in (310, 326, 334):
        engagements[key].status = "on_hold"
    engagements[328].status = "completed"
    for client_id, day, text in lines(NOTES):
        insert(notes, Note, 801, client_id=client_id, created_on=day, text=text)


def seed_filings(rng: Random) -> None:
    quarters = [("2025-11-30", "2026-01-07"), ("2025-12-31", "2026-02-07"), ("2026-01-31", "2026-03-07")]
    planned = []
    for job in engagements.values():
        client = clients[job.client_id]
        if job.service == "vat":
            planned.append((client.id, "vat_return", *quarters[client.id % 3]))
        elif job.service == "personal_tax":
            planned.append((client.id, "self_assessment", "2025-04-05", "2026-01-31"))
        elif job.service in {"annual_accounts", "audit"} and client.type == "limited_company":
            months = ["March", "April", "May", "June", "July", "August", "September"]
            month = months.index(str(client.year_end).split()[1])
            end = dt.date(2025, month + 4, 1) - dt.timedelta(days=1)
            due = dt.date(2026, month + 1, 1) - dt.timedelta(days=1)
            planned.append((client.id, "statutory_accounts", str(end), str(due)))
            planned.append((client.id, "corporation_tax", str(end), str(end.replace(year=2026))))
            if client.id % 2:
                day = TODAY + dt.timedelta(days=rng.randint(1, 50))
                planned.append(
                    (client.id, "confirmation_statement", str(day - dt.timedelta(days=14)), str(day))
                )
    stages = [
        "awaiting_records",
        "awaiting_records",
        "in_progress",
        "in_progress",
        "in_review",
        "ready_to_file",
    ]
    for client_id, kind, end, due in planned:
        filing = insert(
            filings,
            Filing,
            5001,
            client_id=client_id,
            type=kind,
            period_end=end,
            due_date=due,
            assignee_id=rng.choice([3, 4, 5, 6, 7]),
            status=rng.choice(stages),
        )
        late = filing.due_date < TODAY
        if (late and client_id not in {108, 110, 114}) or (
            kind == "self_assessment" and client_id in {117, 124, 126}
        ):
            filing.status = "submitted"
            filing.submitted_on = min(filing.due_date, TODAY) - dt.timedelta(days=rng.choice([1, 2, 8, 9]))
        if end > str(TODAY):
            filing.status = "awaiting_records"
        taxed = kind in {"vat_return", "self_assessment", "corporation_tax"}
        if taxed and filing.status in {"in_review", "ready_to_file", "submitted"}:
            filing.tax_due = rng.randint(60000, 1900000) / 100


def seed_time(rng: Random) -> None:
    live = [job for job in engagements.values() if job.status == "active"]
    for day in (5, 6, 7, 8, 9, 12, 13):
        for staff_id in range(2, 9):
            for job in rng.sample(live, 1 if staff_id == 2 else rng.choice([2, 3])):
                insert(
                    time_entries,
                    TimeEntry,
                    9001,
                    staff_id=staff_id,
                    engagement_id=job.id,
                    client_id=job.client_id,
                    date=dt.date(2026, 1, day),
                    hours=rng.randint(3, 15) / 4,
                    billable=rng.random() > 0.12,
                    description=rng.choice(SERVICES[job.service][2]),
                    approved=day < 12,
                )


seed_clients(Random(11))
seed_filings(Random(12))
seed_time(Random(13))


def find(table: dict[int, Row], key: int) -> Row:
    if key not in table:
        raise HTTPException(404, f"No record with id {key}")
    return table[key]


def checked(body: BaseModel) -> dict[str, Any]:
    values = body.model_dump(exclude_unset=True)
    links: dict[str, Any] = {"client_id": clients, "engagement_id": engagements}
    for field, value in values.items():
        if field.endswith("_id") and value is not None and value not in links.get(field, staff):
            raise HTTPException(422, f"Unknown {field}")
    return values


def patch(table: dict[int, Row], key: int, body: BaseModel) -> Row:
    row = find(table, key)
    try:
        table[key] = type(row)(**row.model_dump() | checked(body))
    except ValidationError as error:
        raise HTTPException(422, "A required field cannot be null") from error
    return table[key]


def page(rows: Any, limit: int, offset: int, **equal: Any) -> Any:
    found = [
        row
        for row in rows
        if all(value is None or getattr(row, key) == value for key, value in equal.items())
    ]
    return {"items": found[offset : offset + limit], "total": len(found)}


def open_filing(filing_id: int) -> Filing:
    filing = find(filings, filing_id)
    if filing.status == "submitted":
        raise HTTPException(409, "The filing has already been submitted")
    return filing


def open_entry(entry_id: int) -> TimeEntry:
    entry = find(time_entries, entry_id)
    if entry.approved:
        raise HTTPException(409, "The time entry has been approved and is locked")
    return entry


@app.get("/staff", operation_id="list_staff", summary="List staff")
def list_staff(grade: Grade | None = None, limit: Limit = 50, offset: Offset = 0) -> Page[StaffMember]:
    return page(staff.values(), limit, offset, grade=grade)


@app.get("/staff/{staff_id}", operation_id="get_staff_member", summary="Get a staff member")
def get_staff_member(staff_id: int) -> StaffMember:
    return find(staff, staff_id)


@app.patch("/staff/{staff_id}", operation_id="update_staff_member", summary="Update a staff member")
def update_staff_member(staff_id: int, body: StaffUpdate) -> StaffMember:
    return patch(staff, staff_id, body)


@app.get("/clients", operation_id="list_clients", summary="List clients")
def list_clients(
    *,
    q: Annotated[str, Query(description="Part of the client's or the contact's name.")] = "",
    client_type: Annotated[ClientType | None, Query(alias="type")] = None,
    status: ClientStatus | None = None,
    manager_id: int | None = None,
    limit: Limit = 50,
    offset: Offset = 0,
) -> Page[Client]:
    rows = [row for row in clients.values() if q.lower() in f"{row.name} {row.contact_name}".lower()]
    return page(rows, limit, offset, type=client_type, status=status, manager_id=manager_id)


@app.post("/clients", operation_id="create_client", summary="Add a client", status_code=201)
def create_client(body: ClientCreate) -> Client:
    return insert(clients, Client, **checked(body))


@app.get("/clients/{client_id}", operation_id="get_client", summary="Get a client")
def get_client(client_id: int) -> Client:
    return find(clients, client_id)


@app.patch("/clients/{client_id}", operation_id="update_client", summary="Update a client")
def update_client(client_id: int, body: ClientUpdate) -> Client:
    return patch(clients, client_id, body)


@app.post("/clients/{client_id}/archive", operation_id="archive_client", summary="Archive a client")
def archive_client(client_id: int) -> Client:
    """For clients who have left the practice. Their records are kept."""
    client = find(clients, client_id)
    client.status = "archived"
    return client


@app.get("/clients/{client_id}/notes", operation_id="list_client_notes", summary="List a client's file notes")
def list_client_notes(client_id: int, limit: Limit = 50, offset: Offset = 0) -> Page[Note]:
    return page(notes.values(), limit, offset, client_id=find(clients, client_id).id)


@app.post(
    "/clients/{client_id}/notes", operation_id="add_client_note", summary="Add a file note", status_code=201
)
def add_client_note(client_id: int, body: NoteCreate) -> Note:
    return insert(notes, Note, client_id=find(clients, client_id).id, created_on=TODAY, text=body.text)


@app.get("/engagements", operation_id="list_engagements", summary="List engagements")
def list_engagements(
    *,
    client_id: int | None = None,
    service: Service | None = None,
    status: EngagementStatus | None = None,
    lead_id: int | None = None,
    limit: Limit = 50,
    offset: Offset = 0,
) -> Page[Engagement]:
    return page(
        engagements.values(),
        limit,
        offset,
        client_id=client_id,
        service=service,
        status=status,
        lead_id=lead_id,
    )


@app.post("/engagements", operation_id="create_engagement", summary="Open an engagement", status_code=201)
def create_engagement(body: EngagementCreate) -> Engagement:
    values = checked(body)
    return insert(
        engagements,
        Engagement,
        title=f"{SERVICES[body.service][0]} - {clients[body.client_id].name}",
        **values,
    )


@app.get("/engagements/{engagement_id}", operation_id="get_engagement", summary="Get an engagement")
def get_engagement(engagement_id: int) -> Engagement:
    return find(engagements, engagement_id)


@app.patch("/engagements/{engagement_id}", operation_id="update_engagement", summary="Update an engagement")
def update_engagement(engagement_id: int, body: EngagementUpdate) -> Engagement:
    return patch(engagements, engagement_id, body)


@app.post(
    "/engagements/{engagement_id}/complete",
    operation_id="complete_engagement",
    summary="Complete an engagement",
)
def complete_engagement(engagement_id: int) -> Engagement:
    """Closes the engagement. No more time can be recorded against it."""
    engagement = find(engagements, engagement_id)
    engagement.status = "completed"
    return engagement


@app.get("/filings", operation_id="list_filings", summary="List filings")
def list_filings(
    *,
    client_id: int | None = None,
    filing_type: Annotated[FilingType | None, Query(alias="type")] = None,
    status: FilingStatus | None = None,
    assignee_id: int | None = None,
    overdue: Annotated[bool | None, Query(description="Past the due date and not submitted.")] = None,
    due_from: dt.date | None = None,
    due_to: dt.date | None = None,
    limit: Limit = 50,
    offset: Offset = 0,
) -> Page[Filing]:
    """Filings for HMRC and Companies House, earliest due date first. Date bounds are inclusive."""
    rows = [
        row
        for row in sorted(filings.values(), key=lambda row: row.due_date)
        if (due_from or dt.date.min) <= row.due_date <= (due_to or dt.date.max)
        and overdue in {None, row.due_date < TODAY and row.status != "submitted"}
    ]
    return page(
        rows, limit, offset, client_id=client_id, type=filing_type, status=status, assignee_id=assignee_id
    )


@app.post("/filings", operation_id="create_filing", summary="Add a filing deadline", status_code=201)
def create_filing(body: FilingCreate) -> Filing:
    return insert(filings, Filing, **checked(body))


@app.get("/filings/{filing_id}", operation_id="get_filing", summary="Get a filing")
def get_filing(filing_id: int) -> Filing:
    return find(filings, filing_id)


@app.patch("/filings/{filing_id}", operation_id="update_filing", summary="Update a filing")
def update_filing(filing_id: int, body: FilingUpdate) -> Filing:
    return patch(filings, open_filing(filing_id).id, body)


@app.post("/filings/{filing_id}/submit", operation_id="submit_filing", summary="Submit a filing")
def submit_filing(filing_id: int) -> Filing:
    """Files it with HMRC or Companies House. It must be ready to file. A submission cannot be withdrawn."""
    filing = open_filing(filing_id)
    if filing.status != "ready_to_file":
        raise HTTPException(409, "The filing is not ready to file")
    filing.status, filing.submitted_on = "submitted", TODAY
    return filing


@app.post("/filings/{filing_id}/remind", operation_id="send_filing_reminder", summary="Remind the client")
def send_filing_reminder(filing_id: int) -> Filing:
    """Emails the client the standard reminder to send in their records for this filing."""
    filing = open_filing(filing_id)
    filing.last_reminded_on = TODAY
    return filing


@app.get("/time-entries", operation_id="list_time_entries", summary="List time entries")
def list_time_entries(
    *,
    staff_id: int | None = None,
    client_id: int | None = None,
    engagement_id: int | None = None,
    billable: bool | None = None,
    approved: bool | None = None,
    date_from: dt.date | None = None,
    date_to: dt.date | None = None,
    limit: Limit = 50,
    offset: Offset = 0,
) -> Page[TimeEntry]:
    """Date bounds are inclusive."""
    rows = [
        row
        for row in time_entries.values()
        if (date_from or dt.date.min) <= row.date <= (date_to or dt.date.max)
    ]
    return page(
        rows,
        limit,
        offset,
        staff_id=staff_id,
        client_id=client_id,
        engagement_id=engagement_id,
        billable=billable,
        approved=approved,
    )


@app.post("/time-entries", operation_id="create_time_entry", summary="Record time", status_code=201)
def create_time_entry(body: TimeEntryCreate) -> TimeEntry:
    values = checked(body)
    engagement = engagements[body.engagement_id]
    if engagement.status == "completed":
        raise HTTPException(409, "The engagement is completed")
    return insert(time_entries, TimeEntry, client_id=engagement.client_id, **values)


@app.get("/time-entries/{entry_id}", operation_id="get_time_entry", summary="Get a time entry")
def get_time_entry(entry_id: int) -> TimeEntry:
    return find(time_entries, entry_id)


@app.patch("/time-entries/{entry_id}", operation_id="update_time_entry", summary="Correct a time entry")
def update_time_entry(entry_id: int, body: TimeEntryUpdate) -> TimeEntry:
    return patch(time_entries, open_entry(entry_id).id, body)


@app.delete(
    "/time-entries/{entry_id}",
    operation_id="delete_time_entry",
    summary="Delete a time entry",
    status_code=204,
)
def delete_time_entry(entry_id: int) -> None:
    del time_entries[open_entry(entry_id).id]


@app.post(
    "/time-entries/{entry_id}/approve", operation_id="approve_time_entry", summary="Approve a time entry"
)
def approve_time_entry(entry_id: int) -> TimeEntry:
    """Approved entries can no longer be corrected or deleted."""
    entry = open_entry(entry_id)
    entry.approved = True
    return entry
