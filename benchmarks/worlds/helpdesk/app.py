"""An IT help desk with an asset register. All names and data are invented."""

import random
from datetime import UTC, date, datetime, timedelta
from typing import Annotated, Literal

from fastapi import Depends, FastAPI, HTTPException, Query, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model

NOW = datetime(2026, 3, 18, 10, 30, tzinfo=UTC)
ME = 101
Status = Literal["new", "open", "pending", "hold", "solved", "closed"]
Priority = Literal["low", "normal", "high", "urgent"]
TicketType = Literal["question", "incident", "problem", "task"]
Role = Literal["end-user", "agent", "admin"]
AssetType = Literal["laptop", "desktop", "monitor", "phone", "tablet", "printer", "network"]
AssetStatus = Literal["in_use", "in_stock", "in_repair", "retired", "lost"]


class Input(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Ticket(BaseModel):
    id: int
    subject: str
    description: str = Field(description="The first comment on the ticket.")
    status: Status = Field(
        description="pending: waiting for the requester. hold: waiting for a third party. closed: read-only."
    )
    priority: Priority = "normal"
    type: TicketType = "incident"
    requester_id: int = Field(description="The user who asked for help.")
    assignee_id: int | None = Field(None, description="The agent working on the ticket.")
    group_id: int | None = None
    organization_id: int | None = None
    asset_id: int | None = Field(None, description="The affected asset.")
    tags: list[str] = []
    due_on: date | None = None
    created_at: datetime
    updated_at: datetime


class Comment(BaseModel):
    id: int
    author_id: int
    body: str
    public: bool = Field(description="False for an internal note.")
    created_at: datetime


class User(BaseModel):
    id: int
    name: str
    email: str
    phone: str | None = None
    role: Role = "end-user"
    job_title: str | None = None
    organization_id: int | None = None
    location_id: int | None = None
    default_group_id: int | None = Field(None, description="Agents only.")
    suspended: bool = Field(False, description="A suspended user cannot sign in to the portal.")


class Group(BaseModel):
    id: int
    name: str
    description: str


class Organization(BaseModel):
    id: int
    name: str
    cost_centre: str


class Location(BaseModel):
    id: int
    name: str
    address: str


class Asset(BaseModel):
    id: int
    asset_tag: str = Field(description="The label on the device.")
    name: str = Field(description="Make and model.")
    type: AssetType
    serial_number: str | None = None
    status: AssetStatus = "in_stock"
    user_id: int | None = Field(None, description="Who has the asset.")
    location_id: int | None = None
    purchase_cost: float | None = Field(None, description="In GBP.")
    purchased_on: date | None = None
    warranty_expires_on: date | None = None
    notes: str | None = None


class CommentInput(Input):
    body: str = Field(min_length=1)
    public: bool = Field(True, description="True replies to the requester; false adds an internal note.")


class TicketFields(Input):
    priority: Priority | None = None
    type: TicketType | None = None
    requester_id: int | None = Field(None, description="On a new ticket, defaults to the signed-in user.")
    assignee_id: int | None = Field(None, description="An agent's user id, or null to unassign.")
    group_id: int | None = None
    asset_id: int | None = None
    tags: list[str] | None = Field(None, description="Replaces all of the ticket's tags.")
    due_on: date | None = None
    comment: CommentInput | None = Field(None, description="A comment to add to the ticket.")


class TicketCreate(TicketFields):
    subject: str = Field(min_length=1)


class TicketUpdate(TicketFields):
    subject: str | None = None
    status: Status | None = None


class UserFields(Input):
    phone: str | None = None
    role: Role | None = None
    job_title: str | None = None
    organization_id: int | None = None
    location_id: int | None = None


class UserCreate(UserFields):
    name: str
    email: str


class UserUpdate(UserFields):
    name: str | None = None
    email: str | None = None
    suspended: bool | None = None


class AssetFields(Input):
    serial_number: str | None = None
    status: AssetStatus | None = None
    user_id: int | None = Field(
        None, description="Giving an in-stock asset to a user also sets it to in_use."
    )
    location_id: int | None = None
    purchase_cost: float | None = None
    purchased_on: date | None = None
    warranty_expires_on: date | None = None
    notes: str | None = None


class AssetCreate(AssetFields):
    asset_tag: str
    name: str
    type: AssetType


class AssetUpdate(AssetFields):
    name: str | None = None


class Tags(BaseModel):
    tags: list[str]


def wrapped(model, key, suffix="Response"):
    return create_model(model.__name__ + suffix, **{key: (model, ...)})


def listed(model, key):
    link = (str | None, Field(description="The URL of that page, or null."))
    count = (int, Field(description="Matches across all pages."))
    return create_model(
        f"{model.__name__}sResponse",
        **{key: (list[model], ...)},
        next_page=link,
        previous_page=link,
        count=count,
    )


OneTicket, ManyTickets = wrapped(Ticket, "ticket"), listed(Ticket, "tickets")
OneUser, ManyUsers = wrapped(User, "user"), listed(User, "users")
OneAsset, ManyAssets = wrapped(Asset, "asset"), listed(Asset, "assets")
NewTicket, TicketChange = (
    wrapped(TicketCreate, "ticket", "Request"),
    wrapped(TicketUpdate, "ticket", "Request"),
)
NewUser, UserChange = wrapped(UserCreate, "user", "Request"), wrapped(UserUpdate, "user", "Request")
NewAsset, AssetChange = wrapped(AssetCreate, "asset", "Request"), wrapped(AssetUpdate, "asset", "Request")

GROUPS = {
    21: Group(id=21, name="Service Desk", description="First line, accounts and access"),
    22: Group(id=22, name="Hardware", description="Devices, repairs and purchasing"),
    23: Group(id=23, name="Networks", description="Wi-Fi, VPN and telephony"),
    24: Group(id=24, name="Applications", description="Business software"),
    25: Group(id=25, name="Security", description="Phishing, malware and lost devices"),
}
ORGANIZATIONS = {
    n: Organization(id=n, name=name, cost_centre=f"CC-{n * 137 + 3000}")
    for n, name in enumerate(["IT", "Finance", "Sales", "Marketing", "HR", "Operations", "Legal"], 31)
}
LOCATIONS = {
    41: Location(id=41, name="London", address="18 Tallowgate, London"),
    42: Location(id=42, name="Leeds", address="7 Carder's Wharf, Leeds"),
    43: Location(id=43, name="Bristol", address="52 Ropewright Lane, Bristol"),
    44: Location(id=44, name="Swindon Warehouse", address="Unit 9, Fenwick Park, Swindon"),
}
USERS, ASSETS, TICKETS, COMMENTS = {}, {}, {}, {}

# name | job title | organization | location | group
PEOPLE = """\
Dana Whitlock|Support Analyst|31|41|21
Marcus Oyelaran|Hardware Technician|31|41|22
Priya Venkat|Network Engineer|31|42|23
Tom Brennecke|Applications Specialist|31|43|24
Ines Calloway|Security Analyst|31|41|25
Callum Reeve|Support Analyst|31|42|21
Helen Marchetti|Financial Controller|32|41|
Oliver Stanhope|Account Executive|33|42|
Fatima Rahmani|Payroll Officer|32|41|
Sam Okoro|Content Designer|34|43|
Sam Lindqvist|Shift Supervisor|36|44|
Grace Pemberton|HR Manager|35|41|
Rajesh Kothari|Sales Director|33|41|
Niamh Costigan|Solicitor|37|41|
Viktor Halasz|Logistics Planner|36|44|
Chloe Ashdown|Events Lead|34|43|
Ben Tolliver|Sales Associate|33|42|
Yuki Harada|Management Accountant|32|42|
Aisha Mbeki|Recruiter|35|41|
Gareth Pryce|Facilities Manager|36|42|
Lucia Ferrante|Brand Manager|34|43|
Derek Mountjoy|Credit Controller|32|41|
Wendy Aldous|Paralegal|37|41|
Kofi Darko|Account Manager|33|43|
Moira Strachan|Stock Controller|36|44|
Ewan Tregear|Marketing Assistant|34|43|
Zara Quill|Sales Associate|33|42|
Leon Fairbrass|Buyer|36|41|"""

# tag | model | type | status | user | location | cost | bought | warranty ends
DEVICES = """\
LT-201|Corvane Book 14|laptop|in_use|107|41|1150|2023-04-21|2026-04-21
LT-202|Corvane Book 14|laptop|in_use|108|42|1150|2023-04-09|2026-04-09
LT-203|Corvane Air 13|laptop|in_use|109|41|940|2024-08-23|2027-08-23
LT-204|Altus Studio 16|laptop|in_use|110|43|2390|2025-01-14|2028-01-14
LT-205|Corvane Air 13|laptop|in_use|112|41|940|2024-09-02|2027-09-02
LT-206|Altus Pro 14|laptop|in_use|113|41|1780|2025-05-19|2028-05-19
LT-207|Corvane Book 14|laptop|in_use|114|41|1190|2023-11-27|2026-11-27
LT-208|Corvane Book 14|laptop|in_repair|116|43|1190|2023-11-27|2026-11-27
LT-209|Corvane Air 13|laptop|in_use|117|42|890|2022-10-03|2025-10-03
LT-210|Corvane Book 14|laptop|in_use|118|42|1210|2024-02-12|2027-02-12
LT-211|Corvane Air 13|laptop|in_use|119|41|960|2025-03-10|2028-03-10
LT-212|Altus Pro 14|laptop|in_use|121|43|1740|2024-06-17|2027-06-17
LT-213|Corvane Air 13|laptop|in_use|124|43|890|2022-12-05|2025-12-05
LT-214|Corvane Book 15|laptop|in_stock||41|1260|2026-01-20|2029-01-20
LT-215|Corvane Book 15|laptop|in_stock||42|1260|2026-01-20|2029-01-20
LT-216|Corvane Air 13|laptop|in_stock||41|980|2026-02-03|2029-02-03
LT-217|Corvane Book 12|laptop|retired||41|780|2020-06-01|2023-06-01
DT-301|Norrick Tower S|desktop|in_use|111|44|690|2023-07-11|2026-07-11
DT-302|Norrick Tower S|desktop|in_use|122|41|690|2023-07-11|2026-07-11
DT-303|Norrick Mini|desktop|in_repair||42|520|2022-05-16|2025-05-16
MN-401|Lumeo 27 QHD|monitor|in_use|107|41|285|2024-03-04|2027-03-04
MN-402|Lumeo 32 4K|monitor|in_use|110|43|610|2025-01-14|2028-01-14
MN-403|Lumeo 24|monitor|in_use|118|42|165|2023-04-28|2026-04-28
MN-404|Lumeo 24|monitor|in_stock||42|165|2025-09-08|2028-09-08
MN-405|Lumeo 27 QHD|monitor|in_stock||41|295|2025-09-08|2028-09-08
PH-501|Pellam X2|phone|in_use|113|41|720|2025-05-19|2027-05-19
PH-502|Pellam S1|phone|in_use|108|42|430|2024-10-07|2026-10-07
PH-503|Pellam S1|phone|in_use|124|43|430|2024-10-07|2026-10-07
PH-504|Pellam S1|phone|in_stock||41|410|2025-11-24|2027-11-24
TB-601|Ruggo Tab 10|tablet|in_use|115|44|545|2024-07-15|2026-07-15
TB-602|Ruggo Tab 10|tablet|in_repair|125|44|545|2024-07-15|2026-07-15
PR-701|Inkwright M480|printer|in_use||41|1875|2022-09-12|2027-09-12
PR-702|Inkwright M320|printer|in_use||42|1120|2023-02-06|2028-02-06
PR-703|Stampa Label Z4|printer|in_use||44|465|2024-11-18|2026-11-18
NW-801|Meshline 48 Switch|network|in_use||41|3240|2023-08-14|2028-08-14
NW-802|Meshline AP6|network|in_use||43|310|2024-01-22|2027-01-22"""

# opened | subject | status | priority | type | requester | assignee | group | asset | tags | description
RECENT = """\
02-16|Contract archive search is slow|hold|low|problem|114|104|24||vendor|Searches take over a minute.
02-19|Standing desk monitor arm|pending|low|task|122|102|22||purchase|Could I have an arm for my new desk?
02-23|Shared mailbox for recruitment|pending|normal|task|119|101|21||email,access|\
We need one inbox for applicants.
02-24|Tablet will not charge|hold|normal|incident|125|102|22|TB-602|vendor,warranty|The port feels loose.
02-26|CRM export missing columns|open|normal|incident|113|104|24||crm|Region and owner are not in the file.
03-02|Cracked laptop screen|hold|high|incident|116|102|22|LT-208|vendor,warranty|\
It fell off a stand at the expo.
03-02|Calendar invites arrive twice|solved|low|incident|123|101|21||email|Every invite is doubled.
03-03|VPN drops every hour|open|high|incident|108|103|23|LT-202|vpn,remote|\
I get disconnected when working from home.
03-04|Access to budget folder|pending|normal|task|118|101|21||access|I need to edit next year's budget.
03-04|Headset microphone crackles|solved|low|incident|117|106|21||audio|Customers cannot hear me.
03-05|Guest Wi-Fi voucher for auditors|solved|normal|task|107|103|23||wifi|Three auditors are visiting.
03-05|Design suite licence renewal|open|normal|task|121|104|24||licence,purchase|Our seats run out this month.
03-06|Label printer skips labels|open|high|incident|111|102|22|PR-703|printer|Every other label is blank.
03-09|Laptop battery drains fast|open|normal|incident|107|101|21|LT-201|battery|It lasts about forty minutes.
03-09|Signature template is wrong|pending|low|question|126|106|21||email|It still shows the old logo.
03-10|Bristol Wi-Fi dead spot|open|normal|problem|110|103|23|NW-802|wifi|No signal in the studio.
03-10|Spreadsheet macros blocked|solved|normal|incident|118|104|24||office|\
The month-end workbook will not run.
03-11|Suspicious invoice email|open|high|incident|122|105|25||phishing,email|\
It asks us to change bank details.
03-11|New starter setup for Monday|open|high|task|112|101|21||onboarding|A trainee joins on 23 March.
03-12|Docking station not detected|open|low|incident|114|101|21|LT-207|dock|\
The screens stay black when docked.
03-12|VPN certificate warning|pending|normal|incident|124|103|23|LT-213|vpn|\
It says the certificate is not trusted.
03-13|Leeds printer paper jam|open|normal|incident|120|106|22|PR-702|printer|Tray two jams on every job.
03-13|Forgotten voicemail PIN|solved|low|question|127|101|21||telephony|I cannot hear my messages.
03-16|Payroll app crashes on submit|open|urgent|incident|109|104|24|LT-203|payroll|The March run is blocked.
03-16|Meeting room camera offline|open|normal|incident|112|101|21||av|The boardroom shows no picture.
03-16|Phone left on train|open|urgent|incident|124|105|25|PH-503|mobile|I left it on the way to Bath.
03-17|Keyboard keys sticking|new|low|incident|117||22|LT-209||The E and R keys stick.
03-17|VPN will not connect from hotel|new|high|incident|113||23|LT-206|vpn,remote,vip|\
It times out on hotel broadband.
03-17|Install PDF editor|open|normal|task|123|106|21||licence|I need to redact bundles.
03-18|Barcode scanners offline|new|urgent|incident|115||23||wifi|Nobody can pick orders.
03-18|Second monitor request|new|low|task|127||22||purchase|One screen is not enough for quoting."""

THREADS = [
    (4094, 102, False, "Sent to the manufacturer, RMA number 77314."),
    (4096, 102, False, "Repair quote is 240 pounds."),
    (4096, 102, True, "The replacement panel is due on 25 March."),
    (4098, 103, True, "Please try the backup gateway and tell me if it holds."),
    (4098, 108, True, "Still dropping, even on an ethernet cable."),
    (4099, 101, True, "We need written approval from Helen before granting this."),
    (4104, 101, False, "Diagnostics show 54 percent health."),
    (4108, 105, False, "Sender domain blocked. Nobody clicked the link."),
    (4114, 104, False, "Caused by the latest patch; a rollback is planned for tonight."),
]
ROUTINE = [
    ("Password expired", 101, 21, "password"),
    ("Account locked out", 106, 21, "password"),
    ("Replace mouse", 102, 22, "purchase"),
    ("Desk port not working", 103, 23, "cabling"),
    ("Expenses app sign-in error", 104, 24, "expenses"),
    ("Release quarantined message", 105, 25, "email"),
    ("Restore deleted file", 101, 21, "backup"),
    ("Add to distribution list", 106, 21, "email"),
]


def add_comment(id, author, body, public, at):
    number = 90001 + sum(map(len, COMMENTS.values()))
    COMMENTS.setdefault(id, []).append(
        Comment(id=number, author_id=author, body=body, public=public, created_at=at)
    )
    TICKETS[id].updated_at = at


def add_ticket(at, public=True, **fields):
    id = max(COMMENTS, default=4000) + 1
    TICKETS[id] = Ticket(
        id=id,
        created_at=at,
        updated_at=at,
        organization_id=USERS[fields["requester_id"]].organization_id,
        **fields,
    )
    add_comment(id, fields["requester_id"], fields["description"], public, at)
    return TICKETS[id]


def seed():
    dice = random.Random(18)
    for id, line in enumerate(PEOPLE.splitlines(), 101):
        name, title, organization, location, group = line.split("|")
        USERS[id] = User(
            id=id,
            name=name,
            email=name.lower().replace(" ", ".") + "@harrowfen.example",
            phone=f"020 7946 0{id * 7 % 900 + 100}",
            role="agent" if group else "end-user",
            job_title=title,
            organization_id=organization,
            location_id=location,
            default_group_id=group or None,
            suspended=id == 128,
        )
    for id, line in enumerate(DEVICES.splitlines(), 9001):
        keys = (
            "asset_tag",
            "name",
            "type",
            "status",
            "user_id",
            "location_id",
            "purchase_cost",
            "purchased_on",
            "warranty_expires_on",
        )
        fields = {key: value for key, value in zip(keys, line.split("|"), strict=True) if value}
        ASSETS[id] = Asset(
            id=id, serial_number=f"SN{dice.randrange(100000, 999999)}{dice.choice('KMRTX')}", **fields
        )
    for n in range(90):
        subject, agent, group, tag = dice.choice(ROUTINE)
        at = datetime(2025, 11, 3, 9, tzinfo=UTC) + timedelta(days=n * 8 // 7, minutes=dice.randrange(420))
        ticket = add_ticket(
            at,
            subject=subject,
            description=f"{subject}. Can someone help?",
            status="closed",
            priority=dice.choice(["low", "normal", "normal", "high"]),
            requester_id=dice.randrange(107, 129),
            assignee_id=agent,
            group_id=group,
            tags=[tag],
        )
        add_comment(ticket.id, agent, "This is sorted now.", True, at + timedelta(hours=2))
    by_tag = {asset.asset_tag: asset.id for asset in ASSETS.values()}
    for n, line in enumerate(RECENT.splitlines()):
        day, subject, status, priority, kind, requester, agent, group, asset, tags, text = line.split("|")
        at = datetime.fromisoformat(f"2026-{day}T08:00Z") + timedelta(minutes=4 * n)
        add_ticket(
            at,
            subject=subject,
            description=text,
            status=status,
            priority=priority,
            type=kind,
            requester_id=int(requester),
            assignee_id=agent or None,
            group_id=group,
            asset_id=by_tag.get(asset),
            tags=tags.split(",") if tags else [],
        )
    for id, author, public, body in THREADS:
        add_comment(id, author, body, public, TICKETS[id].updated_at + timedelta(days=1))
    for id, day in {4102: 27, 4109: 20, 4099: 13, 4119: 24}.items():
        TICKETS[id].due_on = date(2026, 3, day)


seed()
app = FastAPI(
    title="Harrowfen IT Help Desk API",
    version="2.0",
    description="Tickets, people and IT assets. Records are wrapped in a key named after them. "
    "PUT changes only the properties that are sent. Follow next_page to read a whole list.",
)
API = "/api/v2"


@app.exception_handler(HTTPException)
def refused(request, error):
    name = "RecordNotFound" if error.status_code == 404 else "RecordInvalid"
    return JSONResponse({"error": name, "description": error.detail}, error.status_code)


@app.exception_handler(ValidationError)
@app.exception_handler(RequestValidationError)
def invalid(request, error):
    return refused(
        request,
        HTTPException(422, "; ".join(f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())),
    )


def pager(
    request: Request,
    page: Annotated[int, Query(ge=1)] = 1,
    per_page: Annotated[int, Query(ge=1, le=100)] = 25,
):
    def cut(key, rows):
        rows = list(rows)
        return {
            key: rows[(page - 1) * per_page : page * per_page],
            "next_page": str(request.url.include_query_params(page=page + 1))
            if page * per_page < len(rows)
            else None,
            "previous_page": str(request.url.include_query_params(page=page - 1)) if page > 1 else None,
            "count": len(rows),
        }

    return cut


Page = Annotated[object, Depends(pager)]


def find(table, id):
    if id not in table:
        raise HTTPException(404, f"No record with id {id}")
    return table[id]


def where(table, **wanted):
    return [
        row
        for row in table.values()
        if all(value is None or getattr(row, key) == value for key, value in wanted.items())
    ]


def holds(query, *texts):
    whole = " ".join(text or "" for text in texts).lower()
    return all(word in whole for word in (query or "").lower().split())


def checked(sent):
    fields = sent.model_dump(exclude_unset=True, exclude={"comment"})
    tables = {
        "requester_id": USERS,
        "assignee_id": USERS,
        "user_id": USERS,
        "group_id": GROUPS,
        "asset_id": ASSETS,
    }
    for key, table in (tables | {"organization_id": ORGANIZATIONS, "location_id": LOCATIONS}).items():
        if fields.get(key) is not None and fields[key] not in table:
            raise HTTPException(422, f"{key} does not exist")
    if fields.get("assignee_id") and USERS[fields["assignee_id"]].role == "end-user":
        raise HTTPException(422, "The assignee must be an agent")
    return fields


def given(sent):
    return {key: value for key, value in checked(sent).items() if value is not None}


def change(table, id, fields):
    row = find(table, id)
    table[id] = type(row)(**row.model_dump() | fields)
    return table[id]


def editable(id):
    if find(TICKETS, id).status == "closed":
        raise HTTPException(422, "A closed ticket cannot be updated")
    return TICKETS[id]


def route(method, path, id, summary, model=None, status=200):
    tag = path.split("/")[1].title()
    return getattr(app, method)(
        API + path, operation_id=id, summary=summary, response_model=model, status_code=status, tags=[tag]
    )


@route("get", "/tickets", "ListTickets", "List tickets", ManyTickets)
def list_tickets(
    page: Page,
    status: Status | None = None,
    unsolved: Annotated[
        bool | None, Query(description="True for tickets that are neither solved nor closed.")
    ] = None,
    priority: Priority | None = None,
    type: TicketType | None = None,
    assignee_id: int | None = None,
    unassigned: bool | None = None,
    requester_id: int | None = None,
    group_id: int | None = None,
    organization_id: int | None = None,
    asset_id: int | None = None,
    tag: str | None = None,
    created_since: Annotated[date | None, Query(description="Created on or after this day.")] = None,
    sort_by: Literal["created_at", "updated_at", "id"] = "created_at",
    sort_order: Literal["asc", "desc"] = "desc",
):
    rows = where(
        TICKETS,
        status=status,
        priority=priority,
        type=type,
        assignee_id=assignee_id,
        requester_id=requester_id,
        group_id=group_id,
        organization_id=organization_id,
        asset_id=asset_id,
    )
    rows = [
        t
        for t in rows
        if unsolved in (None, t.status not in ("solved", "closed"))
        and unassigned in (None, t.assignee_id is None)
    ]
    rows = [
        t
        for t in rows
        if (not tag or tag.lower() in t.tags) and t.created_at.date() >= (created_since or date.min)
    ]
    return page("tickets", sorted(rows, key=lambda t: getattr(t, sort_by), reverse=sort_order == "desc"))


@route("get", "/tickets/search", "SearchTickets", "Search tickets", ManyTickets)
def search_tickets(
    page: Page, query: Annotated[str, Query(description="Words in the subject, description or tags.")]
):
    return page(
        "tickets", (t for t in reversed(TICKETS.values()) if holds(query, t.subject, t.description, *t.tags))
    )


@route("post", "/tickets", "CreateTicket", "Create ticket", OneTicket, 201)
def create_ticket(body: NewTicket):
    first = body.ticket.comment or CommentInput(body=body.ticket.subject)
    return {
        "ticket": add_ticket(
            NOW,
            first.public,
            status="new",
            description=first.body,
            **{"requester_id": ME} | given(body.ticket),
        )
    }


@route("get", "/tickets/{ticket_id}", "ShowTicket", "Show ticket", OneTicket)
def show_ticket(ticket_id: int):
    return {"ticket": find(TICKETS, ticket_id)}


@route("put", "/tickets/{ticket_id}", "UpdateTicket", "Update ticket", OneTicket)
def update_ticket(ticket_id: int, body: TicketChange):
    """Changes only the properties that are sent. Send `comment` to reply or to add an internal note."""
    editable(ticket_id)
    ticket = change(TICKETS, ticket_id, checked(body.ticket) | {"updated_at": NOW})
    ticket.organization_id = USERS[ticket.requester_id].organization_id
    if comment := body.ticket.comment:
        add_comment(ticket_id, ME, comment.body, comment.public, NOW)
    return {"ticket": ticket}


@route("delete", "/tickets/{ticket_id}", "DeleteTicket", "Delete ticket", status=204)
def delete_ticket(ticket_id: int):
    del TICKETS[find(TICKETS, ticket_id).id]


@route(
    "get", "/tickets/{ticket_id}/comments", "ListTicketComments", "List comments", listed(Comment, "comments")
)
def list_comments(ticket_id: int, page: Page):
    """Oldest first. Comments are added by updating the ticket, and cannot be edited or removed."""
    return page("comments", COMMENTS[find(TICKETS, ticket_id).id])


@route("put", "/tickets/{ticket_id}/tags", "AddTicketTags", "Add tags", Tags)
def add_tags(ticket_id: int, body: Tags):
    """Keeps the tags that the ticket already has."""
    ticket = editable(ticket_id)
    ticket.tags = list(dict.fromkeys(ticket.tags + [tag.lower() for tag in body.tags]))
    return {"tags": ticket.tags}


@route("delete", "/tickets/{ticket_id}/tags", "RemoveTicketTags", "Remove tags", Tags)
def remove_tags(ticket_id: int, tags: Annotated[str, Query(description="Comma-separated.")]):
    ticket = editable(ticket_id)
    ticket.tags = [tag for tag in ticket.tags if tag not in map(str.strip, tags.lower().split(","))]
    return {"tags": ticket.tags}


@route("get", "/users", "ListUsers", "List users", ManyUsers)
def list_users(
    page: Page,
    role: Role | None = None,
    organization_id: int | None = None,
    location_id: int | None = None,
    suspended: bool | None = None,
):
    return page(
        "users",
        where(
            USERS, role=role, organization_id=organization_id, location_id=location_id, suspended=suspended
        ),
    )


@route("get", "/users/search", "SearchUsers", "Search users", ManyUsers)
def search_users(page: Page, query: Annotated[str, Query(description="Part of a name or email address.")]):
    return page("users", (user for user in USERS.values() if holds(query, user.name, user.email)))


@route("get", "/users/me", "ShowCurrentUser", "Show the signed-in user", OneUser)
def show_me():
    return {"user": USERS[ME]}


@route("post", "/users", "CreateUser", "Create user", OneUser, 201)
def create_user(body: NewUser):
    if where(USERS, email=body.user.email):
        raise HTTPException(422, "That email address is already in use")
    user = User(id=max(USERS) + 1, **given(body.user))
    USERS[user.id] = user
    return {"user": user}


@route("get", "/users/{user_id}", "ShowUser", "Show user", OneUser)
def show_user(user_id: int):
    return {"user": find(USERS, user_id)}


@route("put", "/users/{user_id}", "UpdateUser", "Update user", OneUser)
def update_user(user_id: int, body: UserChange):
    return {"user": change(USERS, user_id, checked(body.user))}


@route("get", "/groups", "ListGroups", "List agent groups", listed(Group, "groups"))
def list_groups(page: Page):
    return page("groups", GROUPS.values())


@route("get", "/groups/{group_id}/users", "ListGroupUsers", "List a group's agents", ManyUsers)
def list_group_users(group_id: int, page: Page):
    return page("users", where(USERS, default_group_id=find(GROUPS, group_id).id))


@route(
    "get", "/organizations", "ListOrganizations", "List organizations", listed(Organization, "organizations")
)
def list_organizations(page: Page):
    """Each department of the company is an organization."""
    return page("organizations", ORGANIZATIONS.values())


@route(
    "get",
    "/organizations/{organization_id}",
    "ShowOrganization",
    "Show organization",
    wrapped(Organization, "organization"),
)
def show_organization(organization_id: int):
    return {"organization": find(ORGANIZATIONS, organization_id)}


@route("get", "/locations", "ListLocations", "List locations", listed(Location, "locations"))
def list_locations(page: Page):
    return page("locations", LOCATIONS.values())


@route("get", "/assets", "ListAssets", "List assets", ManyAssets)
def list_assets(
    page: Page,
    query: Annotated[str | None, Query(description="Part of an asset tag, model or serial number.")] = None,
    type: AssetType | None = None,
    status: AssetStatus | None = None,
    user_id: int | None = None,
    location_id: int | None = None,
):
    rows = where(ASSETS, type=type, status=status, user_id=user_id, location_id=location_id)
    return page("assets", (a for a in rows if holds(query, a.asset_tag, a.name, a.serial_number)))


@route("post", "/assets", "CreateAsset", "Create asset", OneAsset, 201)
def create_asset(body: NewAsset):
    if where(ASSETS, asset_tag=body.asset.asset_tag):
        raise HTTPException(422, "That asset tag is already in use")
    asset = Asset(
        id=max(ASSETS) + 1, **{"status": "in_use" if body.asset.user_id else "in_stock"} | given(body.asset)
    )
    ASSETS[asset.id] = asset
    return {"asset": asset}


@route("get", "/assets/{asset_id}", "ShowAsset", "Show asset", OneAsset)
def show_asset(asset_id: int):
    return {"asset": find(ASSETS, asset_id)}


@route("put", "/assets/{asset_id}", "UpdateAsset", "Update asset", OneAsset)
def update_asset(asset_id: int, body: AssetChange):
    """Changes only the properties that are sent.

    Setting the status to in_stock or retired also clears user_id.
    """
    fields = checked(body.asset)
    if fields.get("status") in ("in_stock", "retired"):
        fields["user_id"] = None
    elif fields.get("user_id") and find(ASSETS, asset_id).status == "in_stock":
        fields.setdefault("status", "in_use")
    return {"asset": change(ASSETS, asset_id, fields)}
