"""Brightline Signs API."""

import datetime as dt
import operator
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal

from fastapi import FastAPI, HTTPException, Query, Request
from pydantic import BaseModel, Field, NonNegativeFloat, NonNegativeInt, PositiveInt

app = FastAPI(
    title="Brightline Signs API",
    description="Clients, quotes, production jobs, materials and installs. Money is in US dollars.",
    version="1.0",
)

TODAY = "2026-09-15"
Row = dict[str, Any]
Clock = Annotated[str, Field(pattern=r"^([01]\d|2[0-3]):[0-5]\d$", examples=["09:30"])]


def seed(first: int, columns: str, rows: list[tuple[Any, ...]]) -> list[Row]:
    return [{"id": first + n, **dict(zip(columns.split(), row, strict=True))} for n, row in enumerate(rows)]


DB = {
    "users": seed(
        1,
        "name role",
        [
            ("Dana Kowalski", "manager"),
            ("Luis Ortega", "fabricator"),
            ("Mei Tanaka", "designer"),
            ("Travis Boone", "installer"),
            ("Renee Dubois", "installer"),
            ("Omar Haddad", "fabricator"),
        ],
    ),
    "clients": seed(
        101,
        "name contact_name city terms phone email",
        [
            (
                "Copper Kettle Cafe",
                "Alice Wren",
                "Madison",
                "net15",
                "608-555-0112",
                "alice@copperkettlecafe.example",
            ),
            ("Harbor Dental", "Paul Ito", "Monona", "net30", "608-555-0118", "paul@harbordental.example"),
            (
                "Harbor Marine Supply",
                "Gus Lindqvist",
                "Monona",
                "net30",
                "608-555-0124",
                "gus@harbormarinesupply.example",
            ),
            (
                "Northgate Mall",
                "Yvonne Price",
                "Madison",
                "net60",
                "608-555-0130",
                "yvonne@northgatemall.example",
            ),
            (
                "Pinecrest School",
                "Carla Mendez",
                "Verona",
                "net30",
                "608-555-0136",
                "carla@pinecrestschool.example",
            ),
            ("Redline Auto", "Vic Romano", "Fitchburg", "prepaid", "608-555-0142", "vic@redlineauto.example"),
            (
                "Sunrise Bakery",
                "Hana Novak",
                "Verona",
                "prepaid",
                "608-555-0148",
                "hana@sunrisebakery.example",
            ),
            ("Tolliver Law", "Ed Tolliver", "Madison", "net30", "608-555-0154", "ed@tolliverlaw.example"),
            ("Ironworks Gym", "Kira Shaw", "Middleton", "net15", "608-555-0160", "kira@ironworksgym.example"),
            ("Maple Realty", "Joan Becker", "Middleton", "net30", "608-555-0166", "joan@maplerealty.example"),
            (
                "Bluebird Books",
                "Theo Grant",
                "Madison",
                "prepaid",
                "608-555-0172",
                "theo@bluebirdbooks.example",
            ),
            (
                "Oakwood Vets",
                "Sunita Rao",
                "Fitchburg",
                "net15",
                "608-555-0178",
                "sunita@oakwoodvets.example",
            ),
        ],
    ),
    "quotes": seed(
        2001,
        "client_id title total expires_on status",
        [
            (101, "Hanging blade sign", 1480, "2026-08-20", "accepted"),
            (102, "Channel letters", 6350, "2026-08-28", "accepted"),
            (104, "Pylon reface", 14200, "2026-08-30", "accepted"),
            (105, "Scoreboard panels", 2760, "2026-09-04", "accepted"),
            (106, "Van wrap", 3190, "2026-09-05", "accepted"),
            (108, "Brass plaque", 640, "2026-09-10", "accepted"),
            (109, "Neon logo", 2875, "2026-08-31", "declined"),
            (110, "Yard signs", 925, "2026-09-12", "accepted"),
            (103, "Dock banners", 1130, "2026-09-11", "sent"),
            (104, "Parking wayfinding", 8740, "2026-09-30", "sent"),
            (107, "Storefront awning", 2340, "2026-09-18", "sent"),
            (111, "Window lettering", 415, "2026-09-25", "sent"),
            (112, "Monument sign", 7680, "2026-10-09", "sent"),
            (109, "Wall mural", 3460, "2026-10-12", "draft"),
            (101, "Menu boards", 870, "2026-10-14", "draft"),
            (105, "Room numbers", 1295, "2026-10-15", "draft"),
            (106, "Feather flags", 560, "2026-09-01", "declined"),
            (110, "Office lightbox", 1920, "2026-09-14", "sent"),
        ],
    ),
    "materials": seed(
        31,
        "name category unit on_hand reorder_level unit_cost supplier",
        [
            ("White gloss vinyl", "vinyl", "roll", 14, 5, 118, "Filmco"),
            ("Black matte vinyl", "vinyl", "roll", 3, 4, 126, "Filmco"),
            ("Cast wrap film", "vinyl", "roll", 6, 2, 645, "Filmco"),
            ("Frosted etch film", "vinyl", "roll", 7, 3, 212, "Glassline"),
            ("Clear acrylic", "sheet", "sheet", 23, 10, 87.5, "Polysupply"),
            ("Opal acrylic", "sheet", "sheet", 4, 8, 96, "Polysupply"),
            ("Aluminum composite", "sheet", "sheet", 37, 15, 72, "Metalhaus"),
            ("Coroplast", "sheet", "sheet", 160, 50, 11.25, "Polysupply"),
            ("Brass plate", "sheet", "sheet", 5, 2, 184, "Metalhaus"),
            ("LED modules", "electrical", "each", 420, 500, 1.35, "Lumina"),
            ("Power supplies", "electrical", "each", 19, 6, 43, "Lumina"),
            ("Standoffs", "hardware", "each", 260, 100, 2.4, "Metalhaus"),
        ],
    ),
    "jobs": seed(
        3001,
        "client_id title due_on quote_id assignee_id material_id status priority notes",
        [
            (
                101,
                "Hanging blade sign",
                "2026-09-16",
                2001,
                2,
                37,
                "ready",
                "normal",
                "Bracket is powder coated green",
            ),
            (
                102,
                "Channel letters",
                "2026-09-22",
                2002,
                6,
                36,
                "production",
                "high",
                "Landlord needs a copy of the permit",
            ),
            (104, "Pylon reface", "2026-09-28", 2003, 2, 36, "production", "urgent", ""),
            (105, "Scoreboard panels", "2026-09-17", 2004, 6, 37, "ready", "normal", ""),
            (106, "Van wrap", "2026-09-25", 2005, 3, 33, "proofing", "high", ""),
            (108, "Brass plaque", "2026-09-11", 2006, 6, 39, "production", "normal", ""),
            (110, "Yard signs", "2026-09-18", 2008, 3, 38, "design", "low", ""),
            (107, "Sidewalk A-frame", "2026-08-27", None, 2, 37, "completed", "normal", ""),
            (109, "Locker decals", "2026-09-09", None, 3, 32, "on_hold", "low", "Waiting for the new logo"),
            (112, "Reception logo", "2026-09-21", None, 1, 35, "proofing", "normal", ""),
            (104, "Food court directory", "2026-09-03", None, 2, 35, "completed", "high", ""),
            (103, "Boat name decals", "2026-10-02", None, None, 31, "design", "normal", ""),
            (111, "Shelf headers", "2026-10-06", None, None, 38, "design", "low", ""),
            (108, "Privacy frosting", "2026-09-19", None, 1, 34, "ready", "normal", ""),
            (102, "Door hours", "2026-09-08", None, 3, 31, "completed", "normal", ""),
            (106, "Service bay numbers", "2026-09-24", None, 2, 37, "production", "urgent", ""),
        ],
    ),
    "installs": seed(
        701,
        "job_id date installer_id start_time needs_lift address status hours",
        [
            (3008, "2026-08-28", 5, "09:00", False, "12 Mill Street", "done", 1.5),
            (3011, "2026-09-04", 4, "07:00", False, "900 Northgate Drive", "done", 6.5),
            (3015, "2026-09-09", 4, "13:00", False, "45 Shore Road", "done", 1.25),
            (3014, "2026-09-15", 5, "08:00", False, "210 Court Square", "scheduled", None),
            (3001, "2026-09-16", 4, "07:30", False, "78 Baker Lane", "scheduled", None),
            (3004, "2026-09-18", 5, "10:00", True, "5 Pinecrest Way", "scheduled", None),
            (3002, "2026-09-23", 4, "08:30", True, "45 Shore Road", "scheduled", None),
            (3016, "2026-09-25", 5, "14:00", False, "330 Depot Avenue", "scheduled", None),
            (3003, "2026-09-29", 4, "06:00", True, "900 Northgate Drive", "scheduled", None),
        ],
    ),
}
REFERENCES = {
    "quotes": {"client_id": "clients"},
    "jobs": {
        "client_id": "clients",
        "quote_id": "quotes",
        "assignee_id": "users",
        "material_id": "materials",
    },
    "installs": {"job_id": "jobs", "installer_id": "users"},
}
NAMES = {}


def find(table: str, key: int) -> Row:
    for row in DB[table]:
        if row["id"] == key:
            return row
    raise HTTPException(404, "Not found.")


def view(table: str, row: Row) -> Row:
    shown = dict(row)
    for field, name in NAMES.get(table, {}).items():
        shown[name] = find(REFERENCES[table][field], row[field])["name"] if row[field] else None
    return shown


def select(
    table: str,
    tests: list[tuple[str, Callable[[Any, Any], bool], Any]],
    text: str | None = None,
    fields: Sequence[str] = (),
) -> list[Row]:
    rows = [view(table, row) for row in DB[table]]
    for field, test, value in tests:
        if value is not None:
            wanted = value.isoformat() if isinstance(value, dt.date) else value
            rows = [r for r in rows if r[field] is not None and test(r[field], wanted)]
    if text:
        rows = [r for r in rows if any(text.lower() in (r[f] or "").lower() for f in fields)]
    return rows


def check_references(table: str, values: Row) -> None:
    for field, other in REFERENCES.get(table, {}).items():
        if values.get(field) is not None:
            find(other, values[field])


def insert(table: str, values: Row) -> Row:
    check_references(table, values)
    row = {"id": max((r["id"] for r in DB[table]), default=0) + 1, **values}
    DB[table].append(row)
    return row


def change(table: str, key: int, values: Row) -> Row:
    check_references(table, values)
    row = find(table, key)
    row.update(values)
    return row


def paginate(
    request: Request, rows: list[Row], page: int, size: int
) -> tuple[list[Row], str | None, str | None]:
    after = str(request.url.include_query_params(page=page + 1)) if page * size < len(rows) else None
    before = str(request.url.include_query_params(page=page - 1)) if page > 1 else None
    return rows[(page - 1) * size : page * size], after, before


class User(BaseModel):
    id: int
    name: str
    role: Literal["manager", "designer", "fabricator", "installer"]


class UserResponse(BaseModel):
    user: User


class UserListResponse(BaseModel):
    users: list[User]
    next_page: str | None
    previous_page: str | None
    count: int


class UserQuery(BaseModel):
    role: Literal["manager", "designer", "fabricator", "installer"] | None = None
    query: str | None = Field(default=None, description="Matches part of: name")

    page: PositiveInt = 1
    per_page: int = Field(default=50, ge=1, le=100)


@app.get("/api/v2/users", operation_id="ListUsers", summary="List users", tags=["users"])
def list_users(request: Request, q: Annotated[UserQuery, Query()]) -> UserListResponse:
    rows = select("users", [("role", operator.eq, q.role)], q.query, ["name"])
    part, after, before = paginate(request, rows, q.page, q.per_page)
    return UserListResponse(
        users=[User(**r) for r in part], next_page=after, previous_page=before, count=len(rows)
    )


class Client(BaseModel):
    id: int
    name: str
    contact_name: str
    city: str
    terms: Literal["prepaid", "net15", "net30", "net60"] = Field(description="Payment terms.")
    phone: str
    email: str


class ClientResponse(BaseModel):
    client: Client


class ClientListResponse(BaseModel):
    clients: list[Client]
    next_page: str | None
    previous_page: str | None
    count: int


class ClientQuery(BaseModel):
    city: str | None = None
    terms: Literal["prepaid", "net15", "net30", "net60"] | None = Field(
        default=None, description="Payment terms."
    )
    query: str | None = Field(default=None, description="Matches part of: name, contact_name")

    page: PositiveInt = 1
    per_page: int = Field(default=50, ge=1, le=100)


@app.get("/api/v2/clients", operation_id="ListClients", summary="List clients", tags=["clients"])
def list_clients(request: Request, q: Annotated[ClientQuery, Query()]) -> ClientListResponse:
    rows = select(
        "clients",
        [("city", operator.eq, q.city), ("terms", operator.eq, q.terms)],
        q.query,
        ["name", "contact_name"],
    )
    part, after, before = paginate(request, rows, q.page, q.per_page)
    return ClientListResponse(
        clients=[Client(**r) for r in part], next_page=after, previous_page=before, count=len(rows)
    )


@app.get("/api/v2/clients/{client_id}", operation_id="ShowClient", summary="Get a client", tags=["clients"])
def show_client(client_id: int) -> ClientResponse:
    row = find("clients", client_id)
    return ClientResponse(client=Client(**view("clients", row)))


class ClientCreate(BaseModel):
    name: str
    contact_name: str = ""
    city: str = ""
    terms: Literal["prepaid", "net15", "net30", "net60"] = Field(
        default="prepaid", description="Payment terms."
    )
    phone: str = ""
    email: str = ""


class ClientCreateRequest(BaseModel):
    client: ClientCreate


@app.post(
    "/api/v2/clients",
    operation_id="CreateClient",
    summary="Create a client",
    tags=["clients"],
    status_code=201,
)
def create_client(body: ClientCreateRequest) -> ClientResponse:
    values = body.client.model_dump(mode="json")
    row = insert("clients", values)
    return ClientResponse(client=Client(**view("clients", row)))


class ClientUpdate(BaseModel):
    contact_name: str | None = None
    city: str | None = None
    terms: Literal["prepaid", "net15", "net30", "net60"] | None = Field(
        default=None, description="Payment terms."
    )
    phone: str | None = None
    email: str | None = None


class ClientUpdateRequest(BaseModel):
    client: ClientUpdate


@app.put(
    "/api/v2/clients/{client_id}", operation_id="UpdateClient", summary="Update a client", tags=["clients"]
)
def update_client(client_id: int, body: ClientUpdateRequest) -> ClientResponse:
    row = change("clients", client_id, body.client.model_dump(mode="json", exclude_none=True))
    return ClientResponse(client=Client(**view("clients", row)))


class Quote(BaseModel):
    id: int
    client_id: int
    title: str
    total: NonNegativeFloat
    expires_on: dt.date | None
    status: Literal["draft", "sent", "accepted", "declined"]


class QuoteResponse(BaseModel):
    quote: Quote


class QuoteListResponse(BaseModel):
    quotes: list[Quote]
    next_page: str | None
    previous_page: str | None
    count: int


class QuoteQuery(BaseModel):
    client_id: int | None = None
    status: Literal["draft", "sent", "accepted", "declined"] | None = None
    expires_on_from: dt.date | None = Field(default=None, description="Inclusive.")
    expires_on_to: dt.date | None = Field(default=None, description="Inclusive.")
    query: str | None = Field(default=None, description="Matches part of: title")

    page: PositiveInt = 1
    per_page: int = Field(default=50, ge=1, le=100)


@app.get("/api/v2/quotes", operation_id="ListQuotes", summary="List quotes", tags=["quotes"])
def list_quotes(request: Request, q: Annotated[QuoteQuery, Query()]) -> QuoteListResponse:
    rows = select(
        "quotes",
        [
            ("client_id", operator.eq, q.client_id),
            ("status", operator.eq, q.status),
            ("expires_on", operator.ge, q.expires_on_from),
            ("expires_on", operator.le, q.expires_on_to),
        ],
        q.query,
        ["title"],
    )
    part, after, before = paginate(request, rows, q.page, q.per_page)
    return QuoteListResponse(
        quotes=[Quote(**r) for r in part], next_page=after, previous_page=before, count=len(rows)
    )


@app.get("/api/v2/quotes/{quote_id}", operation_id="ShowQuote", summary="Get a quote", tags=["quotes"])
def show_quote(quote_id: int) -> QuoteResponse:
    row = find("quotes", quote_id)
    return QuoteResponse(quote=Quote(**view("quotes", row)))


class QuoteCreate(BaseModel):
    client_id: int
    title: str
    total: NonNegativeFloat
    expires_on: dt.date | None = None


class QuoteCreateRequest(BaseModel):
    quote: QuoteCreate


@app.post(
    "/api/v2/quotes",
    operation_id="CreateQuote",
    summary="Create a quote",
    tags=["quotes"],
    description="New quotes start as drafts.",
    status_code=201,
)
def create_quote(body: QuoteCreateRequest) -> QuoteResponse:
    values = body.quote.model_dump(mode="json")
    values.update({"status": "draft"})
    row = insert("quotes", values)
    return QuoteResponse(quote=Quote(**view("quotes", row)))


class QuoteUpdate(BaseModel):
    title: str | None = None
    total: NonNegativeFloat | None = None
    expires_on: dt.date | None = None


class QuoteUpdateRequest(BaseModel):
    quote: QuoteUpdate


@app.put("/api/v2/quotes/{quote_id}", operation_id="UpdateQuote", summary="Update a quote", tags=["quotes"])
def update_quote(quote_id: int, body: QuoteUpdateRequest) -> QuoteResponse:
    row = change("quotes", quote_id, body.quote.model_dump(mode="json", exclude_none=True))
    return QuoteResponse(quote=Quote(**view("quotes", row)))


@app.post(
    "/api/v2/quotes/{quote_id}/send",
    operation_id="SendQuote",
    summary="Send a quote",
    tags=["quotes"],
    description="Emails a draft quote to the client.",
)
def send_quote(quote_id: int) -> QuoteResponse:
    if find("quotes", quote_id)["status"] not in ("draft",):
        raise HTTPException(409, "Not allowed in the current status.")
    row = change("quotes", quote_id, {"status": "sent"})
    return QuoteResponse(quote=Quote(**view("quotes", row)))


@app.post(
    "/api/v2/quotes/{quote_id}/accept",
    operation_id="AcceptQuote",
    summary="Mark a quote accepted",
    tags=["quotes"],
    description="For sent quotes. Does not open a job.",
)
def accept_quote(quote_id: int) -> QuoteResponse:
    if find("quotes", quote_id)["status"] not in ("sent",):
        raise HTTPException(409, "Not allowed in the current status.")
    row = change("quotes", quote_id, {"status": "accepted"})
    return QuoteResponse(quote=Quote(**view("quotes", row)))


@app.post(
    "/api/v2/quotes/{quote_id}/decline",
    operation_id="DeclineQuote",
    summary="Mark a quote declined",
    tags=["quotes"],
    description="For sent quotes.",
)
def decline_quote(quote_id: int) -> QuoteResponse:
    if find("quotes", quote_id)["status"] not in ("sent",):
        raise HTTPException(409, "Not allowed in the current status.")
    row = change("quotes", quote_id, {"status": "declined"})
    return QuoteResponse(quote=Quote(**view("quotes", row)))


class Material(BaseModel):
    id: int
    name: str
    category: Literal["vinyl", "sheet", "electrical", "hardware"]
    unit: str
    on_hand: NonNegativeInt
    reorder_level: NonNegativeInt = Field(description="Reorder when on_hand is below this.")
    unit_cost: NonNegativeFloat
    supplier: str


class MaterialResponse(BaseModel):
    material: Material


class MaterialListResponse(BaseModel):
    materials: list[Material]
    next_page: str | None
    previous_page: str | None
    count: int


class MaterialQuery(BaseModel):
    category: Literal["vinyl", "sheet", "electrical", "hardware"] | None = None
    supplier: str | None = None
    query: str | None = Field(default=None, description="Matches part of: name")

    page: PositiveInt = 1
    per_page: int = Field(default=50, ge=1, le=100)


@app.get("/api/v2/materials", operation_id="ListMaterials", summary="List materials", tags=["materials"])
def list_materials(request: Request, q: Annotated[MaterialQuery, Query()]) -> MaterialListResponse:
    rows = select(
        "materials",
        [("category", operator.eq, q.category), ("supplier", operator.eq, q.supplier)],
        q.query,
        ["name"],
    )
    part, after, before = paginate(request, rows, q.page, q.per_page)
    return MaterialListResponse(
        materials=[Material(**r) for r in part], next_page=after, previous_page=before, count=len(rows)
    )


@app.get(
    "/api/v2/materials/{material_id}",
    operation_id="ShowMaterial",
    summary="Get a material",
    tags=["materials"],
)
def show_material(material_id: int) -> MaterialResponse:
    row = find("materials", material_id)
    return MaterialResponse(material=Material(**view("materials", row)))


class MaterialUpdate(BaseModel):
    on_hand: NonNegativeInt | None = None
    reorder_level: NonNegativeInt | None = Field(
        default=None, description="Reorder when on_hand is below this."
    )
    unit_cost: NonNegativeFloat | None = None
    supplier: str | None = None


class MaterialUpdateRequest(BaseModel):
    material: MaterialUpdate


@app.put(
    "/api/v2/materials/{material_id}",
    operation_id="UpdateMaterial",
    summary="Update a material",
    tags=["materials"],
)
def update_material(material_id: int, body: MaterialUpdateRequest) -> MaterialResponse:
    row = change("materials", material_id, body.material.model_dump(mode="json", exclude_none=True))
    return MaterialResponse(material=Material(**view("materials", row)))


class Job(BaseModel):
    id: int
    client_id: int
    title: str
    due_on: dt.date
    quote_id: int | None
    assignee_id: int | None
    material_id: int | None = Field(description="Main material.")
    status: Literal["design", "proofing", "production", "ready", "completed", "on_hold"]
    priority: Literal["low", "normal", "high", "urgent"]
    notes: str


class JobResponse(BaseModel):
    job: Job


class JobListResponse(BaseModel):
    jobs: list[Job]
    next_page: str | None
    previous_page: str | None
    count: int


class JobQuery(BaseModel):
    client_id: int | None = None
    assignee_id: int | None = None
    material_id: int | None = Field(default=None, description="Main material.")
    status: Literal["design", "proofing", "production", "ready", "completed", "on_hold"] | None = None
    priority: Literal["low", "normal", "high", "urgent"] | None = None
    due_on_from: dt.date | None = Field(default=None, description="Inclusive.")
    due_on_to: dt.date | None = Field(default=None, description="Inclusive.")
    query: str | None = Field(default=None, description="Matches part of: title")

    page: PositiveInt = 1
    per_page: int = Field(default=50, ge=1, le=100)


@app.get("/api/v2/jobs", operation_id="ListJobs", summary="List jobs", tags=["jobs"])
def list_jobs(request: Request, q: Annotated[JobQuery, Query()]) -> JobListResponse:
    rows = select(
        "jobs",
        [
            ("client_id", operator.eq, q.client_id),
            ("assignee_id", operator.eq, q.assignee_id),
            ("material_id", operator.eq, q.material_id),
            ("status", operator.eq, q.status),
            ("priority", operator.eq, q.priority),
            ("due_on", operator.ge, q.due_on_from),
            ("due_on", operator.le, q.due_on_to),
        ],
        q.query,
        ["title"],
    )
    part, after, before = paginate(request, rows, q.page, q.per_page)
    return JobListResponse(
        jobs=[Job(**r) for r in part], next_page=after, previous_page=before, count=len(rows)
    )


@app.get("/api/v2/jobs/{job_id}", operation_id="ShowJob", summary="Get a job", tags=["jobs"])
def show_job(job_id: int) -> JobResponse:
    row = find("jobs", job_id)
    return JobResponse(job=Job(**view("jobs", row)))


class JobCreate(BaseModel):
    client_id: int
    title: str
    due_on: dt.date
    quote_id: int | None = None
    assignee_id: int | None = None
    material_id: int | None = Field(default=None, description="Main material.")
    status: Literal["design", "proofing", "production", "ready", "completed", "on_hold"] = "design"
    priority: Literal["low", "normal", "high", "urgent"] = "normal"
    notes: str = ""


class JobCreateRequest(BaseModel):
    job: JobCreate


@app.post("/api/v2/jobs", operation_id="CreateJob", summary="Create a job", tags=["jobs"], status_code=201)
def create_job(body: JobCreateRequest) -> JobResponse:
    values = body.job.model_dump(mode="json")
    row = insert("jobs", values)
    return JobResponse(job=Job(**view("jobs", row)))


class JobUpdate(BaseModel):
    title: str | None = None
    due_on: dt.date | None = None
    assignee_id: int | None = None
    material_id: int | None = Field(default=None, description="Main material.")
    status: Literal["design", "proofing", "production", "ready", "completed", "on_hold"] | None = None
    priority: Literal["low", "normal", "high", "urgent"] | None = None
    notes: str | None = None


class JobUpdateRequest(BaseModel):
    job: JobUpdate


@app.put("/api/v2/jobs/{job_id}", operation_id="UpdateJob", summary="Update a job", tags=["jobs"])
def update_job(job_id: int, body: JobUpdateRequest) -> JobResponse:
    row = change("jobs", job_id, body.job.model_dump(mode="json", exclude_none=True))
    return JobResponse(job=Job(**view("jobs", row)))


class Install(BaseModel):
    id: int
    job_id: int
    date: dt.date
    installer_id: int
    start_time: Clock
    needs_lift: bool = Field(description="Whether the bucket truck is needed.")
    address: str
    status: Literal["scheduled", "done"]
    hours: NonNegativeFloat | None = Field(description="Hours on site.")


class InstallResponse(BaseModel):
    install: Install


class InstallListResponse(BaseModel):
    installs: list[Install]
    next_page: str | None
    previous_page: str | None
    count: int


class InstallQuery(BaseModel):
    job_id: int | None = None
    installer_id: int | None = None
    status: Literal["scheduled", "done"] | None = None
    date_from: dt.date | None = Field(default=None, description="Inclusive.")
    date_to: dt.date | None = Field(default=None, description="Inclusive.")
    needs_lift: bool | None = Field(default=None, description="Whether the bucket truck is needed.")
    query: str | None = Field(default=None, description="Matches part of: address")

    page: PositiveInt = 1
    per_page: int = Field(default=50, ge=1, le=100)


@app.get("/api/v2/installs", operation_id="ListInstalls", summary="List installs", tags=["installs"])
def list_installs(request: Request, q: Annotated[InstallQuery, Query()]) -> InstallListResponse:
    rows = select(
        "installs",
        [
            ("job_id", operator.eq, q.job_id),
            ("installer_id", operator.eq, q.installer_id),
            ("status", operator.eq, q.status),
            ("date", operator.ge, q.date_from),
            ("date", operator.le, q.date_to),
            ("needs_lift", operator.eq, q.needs_lift),
        ],
        q.query,
        ["address"],
    )
    part, after, before = paginate(request, rows, q.page, q.per_page)
    return InstallListResponse(
        installs=[Install(**r) for r in part], next_page=after, previous_page=before, count=len(rows)
    )


@app.get(
    "/api/v2/installs/{install_id}", operation_id="ShowInstall", summary="Get an install", tags=["installs"]
)
def show_install(install_id: int) -> InstallResponse:
    row = find("installs", install_id)
    return InstallResponse(install=Install(**view("installs", row)))


class InstallCreate(BaseModel):
    job_id: int
    date: dt.date
    installer_id: int
    start_time: Clock = "08:00"
    needs_lift: bool = Field(default=False, description="Whether the bucket truck is needed.")
    address: str = ""


class InstallCreateRequest(BaseModel):
    install: InstallCreate


@app.post(
    "/api/v2/installs",
    operation_id="CreateInstall",
    summary="Create an install",
    tags=["installs"],
    status_code=201,
)
def create_install(body: InstallCreateRequest) -> InstallResponse:
    values = body.install.model_dump(mode="json")
    values.update({"status": "scheduled", "hours": None})
    row = insert("installs", values)
    return InstallResponse(install=Install(**view("installs", row)))


class InstallUpdate(BaseModel):
    date: dt.date | None = None
    installer_id: int | None = None
    start_time: Clock | None = None
    needs_lift: bool | None = Field(default=None, description="Whether the bucket truck is needed.")
    address: str | None = None


class InstallUpdateRequest(BaseModel):
    install: InstallUpdate


@app.put(
    "/api/v2/installs/{install_id}",
    operation_id="UpdateInstall",
    summary="Update an install",
    tags=["installs"],
)
def update_install(install_id: int, body: InstallUpdateRequest) -> InstallResponse:
    row = change("installs", install_id, body.install.model_dump(mode="json", exclude_none=True))
    return InstallResponse(install=Install(**view("installs", row)))


@app.delete(
    "/api/v2/installs/{install_id}",
    operation_id="DeleteInstall",
    summary="Delete an install",
    tags=["installs"],
    description="Cancels the install and takes it off the calendar.",
    status_code=204,
)
def delete_install(install_id: int) -> None:
    DB["installs"].remove(find("installs", install_id))


class InstallComplete(BaseModel):
    hours: NonNegativeFloat | None = None


@app.post(
    "/api/v2/installs/{install_id}/complete",
    operation_id="CompleteInstall",
    summary="Complete an install",
    tags=["installs"],
    description="Records the hours on site. The job's status is left as it is.",
)
def complete_install(install_id: int, body: InstallComplete) -> InstallResponse:
    if find("installs", install_id)["status"] not in ("scheduled",):
        raise HTTPException(409, "Not allowed in the current status.")
    row = change("installs", install_id, body.model_dump(mode="json", exclude_none=True) | {"status": "done"})
    return InstallResponse(install=Install(**view("installs", row)))
