"""Larkspur Language Services: the project desk's API. In memory, seeded at start."""

import operator
import re
from datetime import date, timedelta
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

app = FastAPI(
    title="Larkspur Project Desk",
    version="4.1",
    description="Collections take OData-style query options. Amounts are in GBP, net of VAT.",
    generate_unique_id_function=lambda route: route.name,
)
TODAY = date(2026, 6, 10)
T = TypeVar("T")
Language = Literal["English", "German", "French", "Spanish", "Italian", "Polish", "Japanese", "Dutch"]
Subject = Literal["Legal", "Medical", "Technical", "Marketing", "Finance"]
Step = Literal["Translation", "Revision", "Proofreading", "PostEditing"]
LinguistStatus = Literal["Available", "Away", "Inactive"]


class Collection(BaseModel, Generic[T]):
    count: int = Field(alias="@odata.count", description="Matches before $top and $skip")
    value: list[T]


class Client(BaseModel):
    Id: int
    Name: str
    ContactName: str
    Email: str
    Country: str
    PaymentTermsDays: int
    OnCreditHold: bool = Field(False, description="No new projects while true")


class Linguist(BaseModel):
    Id: int
    FullName: str
    SourceLanguage: Language
    TargetLanguage: Language
    Specialism: Subject
    RatePerWord: float = Field(description="GBP per source word, for translation")
    QualityScore: float | None = Field(None, description="Out of 5")
    IsSworn: bool = Field(False, description="May sign certified translations")
    Status: LinguistStatus = "Available"
    Email: str = ""


class Project(BaseModel):
    Id: int
    Title: str
    ClientId: int
    SourceLanguage: Language
    TargetLanguage: Language
    WordCount: int
    Price: float = Field(description="Price to the client")
    Deadline: date
    Status: Literal["Quoted", "InProgress", "Delivered", "Invoiced", "Cancelled"]
    ProjectManager: str
    IsRush: bool = False
    Notes: str = ""
    ClientName: str = ""


class Assignment(BaseModel):
    Id: int
    ProjectId: int
    LinguistId: int
    Task: Step
    DueDate: date
    Fee: float = Field(description="Payable to the linguist")
    Status: Literal["Open", "Completed"] = "Open"
    ProjectTitle: str = ""
    LinguistName: str = ""


class Invoice(BaseModel):
    Id: int
    ProjectId: int
    IssueDate: date
    Status: Literal["Draft", "Sent", "Paid", "Void"]
    PaidDate: date | None = None
    RemindersSent: int = 0
    Number: str = ""
    ClientId: int = 0
    ClientName: str = ""
    Amount: float = 0
    DueDate: date | None = None


class ClientCreate(BaseModel):
    Name: str
    ContactName: str = ""
    Email: str
    Country: str = ""
    PaymentTermsDays: int = 30


class ClientPatch(BaseModel):
    ContactName: str | None = None
    Email: str | None = None
    PaymentTermsDays: int | None = Field(None, ge=0)
    OnCreditHold: bool | None = None


class LinguistPatch(BaseModel):
    RatePerWord: float | None = Field(None, gt=0, description="GBP")
    Status: LinguistStatus | None = None
    IsSworn: bool | None = None
    Email: str | None = None


class ProjectCreate(BaseModel):
    Title: str
    ClientId: int
    SourceLanguage: Language
    TargetLanguage: Language
    WordCount: int = Field(gt=0)
    Price: float | None = Field(None, description="Defaults to the list price of 0.18 a word")
    Deadline: date
    ProjectManager: str = Field("Hannah Birch", description="Defaults to the caller")
    IsRush: bool = False


class ProjectPatch(BaseModel):
    WordCount: int | None = Field(None, gt=0)
    Price: float | None = Field(None, ge=0)
    Deadline: date | None = None
    ProjectManager: str | None = None
    IsRush: bool | None = None
    Notes: str | None = None


class Cancellation(BaseModel):
    Reason: str = ""


class AssignmentCreate(BaseModel):
    ProjectId: int
    LinguistId: int
    Task: Step = "Translation"
    DueDate: date | None = Field(None, description="Defaults to the project's deadline")
    Fee: float | None = Field(None, description="Worked out from the linguist's rate if left out")


class AssignmentPatch(BaseModel):
    DueDate: date | None = None
    Fee: float | None = Field(None, ge=0)


class InvoiceCreate(BaseModel):
    ProjectId: int


class Payment(BaseModel):
    PaidDate: date = Field(TODAY, description="Defaults to today")


def seed(model, rows):
    return [model(**dict(zip(model.model_fields, (i, *r), strict=False))) for i, r in enumerate(rows, 1)]


CLIENTS = seed(
    Client,
    [
        ("Halvern Pharma", "Ruth Okafor", "ruth@halvern.example", "United Kingdom", 45),
        ("Brandt Maschinenbau", "Uwe Sattler", "sattler@brandt.example", "Germany", 30),
        ("Corley & Finch", "Imogen Tate", "itate@corleyfinch.example", "United Kingdom", 14),
        ("Maison Verlaine", "Odile Marchand", "odile@verlaine.example", "France", 30),
        ("Pixelmoor Games", "Dev Anand", "dev@pixelmoor.example", "United Kingdom", 30, True),
        ("Northgate Capital", "Simon Ashby", "ashby@ngcapital.example", "Ireland", 60),
        ("Northgate Dental", "Paula Wren", "paula@ngdental.example", "United Kingdom", 30),
        ("Solvento Energy", "Nuria Campos", "ncampos@solvento.example", "Spain", 45),
        ("Tulpen Travel", "Bram de Wit", "bram@tulpen.example", "Netherlands", 21),
        ("Eisfeld Optics", "Karin Eisfeld", "karin@eisfeld.example", "Germany", 30, True),
    ],
)
LINGUISTS = seed(
    Linguist,
    [
        ("Annika Vogel", "English", "German", "Medical", 0.115, 4.8),
        ("Jonas Reiter", "English", "German", "Technical", 0.09, 4.3),
        ("Camille Roux", "English", "French", "Marketing", 0.1, 4.6),
        ("Thierry Blanc", "English", "French", "Legal", 0.12, 4.7, True, "Away"),
        ("Marta Ibarra", "English", "Spanish", "Medical", 0.085, 4.5),
        ("Marta Zielinska", "English", "Polish", "Legal", 0.075, 4.4, True),
        ("Kenji Morita", "English", "Japanese", "Marketing", 0.15, 4.9),
        ("Fiona Galloway", "German", "English", "Technical", 0.105, 4.6),
        ("Oliver Penrose", "French", "English", "Marketing", 0.095, 4.1),
        ("Grace Whitlock", "Spanish", "English", "Legal", 0.11, 4.7, True),
        ("Luca Ferrante", "English", "Italian", "Finance", 0.08, 3.8),
        ("Sanne Kuiper", "Dutch", "English", "Marketing", 0.1, 4.2, False, "Away"),
        ("Petra Lindner", "English", "German", "Finance", 0.13, 4.5, True),
        ("Diego Salcedo", "English", "Spanish", "Technical", 0.07, 3.4, False, "Inactive"),
    ],
)
ME, TOM, PRIYA = "Hannah Birch", "Tom Ellery", "Priya Nair"
PROJECTS = seed(
    Project,
    [
        ("Trial protocol", 1, "English", "German", 18400, 3680, "2026-03-20", "Invoiced", ME),
        ("Lathe handbook", 2, "German", "English", 12600, 2142, "2026-04-10", "Invoiced", TOM),
        ("Quest dialogue", 5, "English", "Japanese", 21000, 5250, "2026-04-02", "Invoiced", PRIYA),
        ("Lens datasheets", 10, "German", "English", 4300, 774, "2026-04-17", "Invoiced", TOM),
        ("Spring lookbook", 4, "French", "English", 3100, 589, "2026-04-28", "Invoiced", PRIYA),
        ("Witness statements", 3, "English", "Polish", 5200, 936, "2026-05-15", "Invoiced", ME),
        ("Fund factsheets", 6, "English", "Italian", 7700, 1309, "2026-05-22", "Invoiced", TOM),
        ("Dosage labels", 1, "English", "Spanish", 2250, 472.5, "2026-05-29", "Invoiced", ME),
        ("Canal cruise guide", 9, "Dutch", "English", 6400, 1088, "2026-06-02", "Invoiced", PRIYA),
        ("Aftercare leaflet", 7, "English", "Polish", 1450, 261, "2026-06-04", "Delivered", ME),
        ("Grid tender", 8, "Spanish", "English", 9800, 1862, "2026-06-05", "Delivered", TOM),
        ("Consent forms", 1, "English", "German", 6900, 1449, "2026-06-12", "InProgress", ME, True),
        ("Hydraulic press manual", 2, "German", "English", 24500, 4165, "2026-06-26", "InProgress", TOM),
        ("Turbine safety manual", 8, "English", "Spanish", 11300, 1921, "2026-06-09", "InProgress", TOM),
        ("Perfume campaign", 4, "French", "English", 1900, 494, "2026-06-11", "InProgress", PRIYA, True),
        ("Annual report", 6, "English", "German", 31200, 6240, "2026-07-03", "InProgress", ME),
        ("Share purchase agreement", 3, "English", "French", 14800, 3108, "2026-06-19", "InProgress", ME),
        ("Patient app strings", 1, "English", "French", 5600, 1064, "2026-07-10", "Quoted", ME),
        ("Autumn catalogue", 4, "English", "Japanese", 8200, 2132, "2026-07-24", "Quoted", PRIYA),
        ("Warranty terms", 2, "English", "Italian", 2700, 459, "2026-06-30", "Quoted", TOM),
        ("Store page copy", 5, "English", "French", 1200, 228, "2026-05-20", "Cancelled", PRIYA),
    ],
)
PROJECTS[11].Notes = "Back-translation needed for the ethics committee"
ASSIGNMENTS = seed(
    Assignment,
    [
        (1, 1, "Translation", "2026-03-17", 2116, "Completed"),
        (2, 8, "Translation", "2026-04-08", 1323, "Completed"),
        (3, 7, "Translation", "2026-03-31", 3150, "Completed"),
        (4, 8, "Translation", "2026-04-15", 451.5, "Completed"),
        (5, 9, "Translation", "2026-04-27", 294.5, "Completed"),
        (6, 6, "Translation", "2026-05-13", 390, "Completed"),
        (7, 11, "Translation", "2026-05-20", 616, "Completed"),
        (8, 5, "Translation", "2026-05-27", 191.25, "Completed"),
        (9, 12, "Translation", "2026-05-29", 640, "Completed"),
        (10, 6, "Translation", "2026-06-03", 108.75, "Completed"),
        (11, 10, "Translation", "2026-06-03", 1078, "Completed"),
        (12, 1, "Translation", "2026-06-09", 793.5),
        (12, 2, "Revision", "2026-06-11", 207),
        (13, 8, "Translation", "2026-06-22", 2572.5),
        (14, 5, "PostEditing", "2026-06-08", 565),
        (15, 9, "Translation", "2026-06-10", 180.5, "Completed"),
        (16, 13, "Translation", "2026-06-25", 4056),
        (16, 2, "Proofreading", "2026-07-01", 624),
        (17, 3, "Translation", "2026-06-16", 1480),
    ],
)
INVOICES = seed(
    Invoice,
    [
        (1, "2026-03-23", "Paid", "2026-05-05"),
        (3, "2026-04-07", "Sent", None, 3),
        (2, "2026-04-13", "Paid", "2026-05-11"),
        (4, "2026-04-20", "Sent", None, 2),
        (5, "2026-04-29", "Paid", "2026-06-03", 1),
        (6, "2026-05-18", "Sent"),
        (7, "2026-05-26", "Sent"),
        (8, "2026-06-08", "Draft"),
        (9, "2026-06-09", "Draft"),
    ],
)
COMPARE = {name: getattr(operator, name) for name in ("eq", "ne", "gt", "ge", "lt", "le")}


@app.exception_handler(HTTPException)
def on_error(_request, error):
    return JSONResponse({"error": {"code": error.status_code, "message": error.detail}}, error.status_code)


def need(ok, message, status=409):
    if not ok:
        raise HTTPException(status, message)


def get(rows, key):
    row = next((r for r in rows if r.Id == key), None)
    need(row, f"No record with Id {key}", 404)
    return row


def holds(row, clause):
    if found := re.fullmatch(r"contains\((\w+), ?'(.*)'\)", clause):
        return found[2].lower() in str(row[found[1]]).lower()
    name, op, text = clause.split(" ", 2)
    value, text, compare = row[name], text.strip("'").lower(), COMPARE[op]
    if value is None or text == "null":
        return op in ("eq", "ne") and compare(value is None, text == "null")
    if type(value) in (int, float):
        return compare(value, float(text))
    return compare(str(value).lower(), text)


def options(
    where: Annotated[
        str | None,
        Query(
            alias="$filter",
            description="eq, ne, gt, ge, lt, le, contains(Field,'x'); join with and, or; no grouping",
        ),
    ] = None,
    search: Annotated[str | None, Query(alias="$search", description="Free text")] = None,
    order: Annotated[
        str | None, Query(alias="$orderby", description="One property, then asc or desc")
    ] = None,
    top: Annotated[int, Query(alias="$top", ge=0, le=100)] = 20,
    skip: Annotated[int, Query(alias="$skip", ge=0)] = 0,
):
    def apply(table):
        rows = [r.model_dump(mode="json") for r in table]
        if search:
            text = search.strip("\"'").lower()
            rows = [r for r in rows if any(isinstance(v, str) and text in v.lower() for v in r.values())]
        try:
            if where:
                groups = [group.split(" and ") for group in where.split(" or ")]
                rows = [r for r in rows if any(all(holds(r, c.strip()) for c in g) for g in groups)]
            if order:
                name = order.split()[0]
                rows.sort(key=lambda r: (r[name] is not None, r[name]), reverse=order.endswith(" desc"))
        except (KeyError, ValueError, IndexError) as error:
            raise HTTPException(400, f"Invalid query option: {error}") from error
        return {"@odata.count": len(rows), "value": rows[skip : skip + top]}

    return apply


Options = Annotated[object, Depends(options)]


def patch(row, body):
    for key, value in body.model_dump(exclude_none=True).items():
        setattr(row, key, value)
    return row


def move(row, allowed, status):
    need(row.Status in allowed, f"Not allowed while the status is {row.Status}")
    row.Status = status
    return row


def insert(rows, model, values):
    rows.append(model(Id=rows[-1].Id + 1, **values))
    link()
    return rows[-1]


def link():
    for row in PROJECTS:
        row.ClientName = get(CLIENTS, row.ClientId).Name
    for row in ASSIGNMENTS:
        row.ProjectTitle = get(PROJECTS, row.ProjectId).Title
        row.LinguistName = get(LINGUISTS, row.LinguistId).FullName
    for row in (r for r in INVOICES if not r.Number):
        project = get(PROJECTS, row.ProjectId)
        client = get(CLIENTS, project.ClientId)
        row.Number, row.Amount = f"INV-{4100 + row.Id}", project.Price
        row.ClientId, row.ClientName = client.Id, client.Name
        row.DueDate = row.IssueDate + timedelta(client.PaymentTermsDays)


link()
for _linguist in LINGUISTS:
    _linguist.Email = _linguist.FullName.lower().replace(" ", ".") + "@lingomail.example"


@app.get("/odata/Clients", summary="List clients")
def Clients_List(query: Options) -> Collection[Client]:
    return query(CLIENTS)


@app.get("/odata/Clients/{Id}", summary="Get a client")
def Clients_Get(Id: int) -> Client:
    return get(CLIENTS, Id)


@app.post("/odata/Clients", summary="Add a client", status_code=201)
def Clients_Create(body: ClientCreate) -> Client:
    return insert(CLIENTS, Client, body.model_dump())


@app.patch("/odata/Clients/{Id}", summary="Update a client")
def Clients_Update(Id: int, body: ClientPatch) -> Client:
    return patch(get(CLIENTS, Id), body)


@app.get("/odata/Linguists", summary="List freelance linguists")
def Linguists_List(query: Options) -> Collection[Linguist]:
    return query(LINGUISTS)


@app.get("/odata/Linguists/{Id}", summary="Get a linguist")
def Linguists_Get(Id: int) -> Linguist:
    return get(LINGUISTS, Id)


@app.patch("/odata/Linguists/{Id}", summary="Update a linguist")
def Linguists_Update(Id: int, body: LinguistPatch) -> Linguist:
    return patch(get(LINGUISTS, Id), body)


@app.get("/odata/Projects", summary="List projects")
def Projects_List(query: Options) -> Collection[Project]:
    return query(PROJECTS)


@app.get("/odata/Projects/{Id}", summary="Get a project")
def Projects_Get(Id: int) -> Project:
    return get(PROJECTS, Id)


@app.post("/odata/Projects", summary="Create a project", description="Starts as Quoted.", status_code=201)
def Projects_Create(body: ProjectCreate) -> Project:
    need(not get(CLIENTS, body.ClientId).OnCreditHold, "The client is on credit hold")
    price = round(body.WordCount * 0.18, 2) if body.Price is None else body.Price
    return insert(PROJECTS, Project, body.model_dump() | {"Price": price, "Status": "Quoted"})


@app.patch("/odata/Projects/{Id}", summary="Update a project")
def Projects_Update(Id: int, body: ProjectPatch) -> Project:
    return patch(get(PROJECTS, Id), body)


@app.post("/odata/Projects/{Id}/AcceptQuote", summary="Record the client's go-ahead and start the project")
def Projects_AcceptQuote(Id: int) -> Project:
    return move(get(PROJECTS, Id), ["Quoted"], "InProgress")


@app.post("/odata/Projects/{Id}/Deliver", summary="Mark as delivered to the client")
def Projects_Deliver(Id: int) -> Project:
    return move(get(PROJECTS, Id), ["InProgress"], "Delivered")


@app.post("/odata/Projects/{Id}/Cancel", summary="Cancel a project or quote")
def Projects_Cancel(Id: int, body: Cancellation | None = None) -> Project:
    project = move(get(PROJECTS, Id), ["Quoted", "InProgress"], "Cancelled")
    if body and body.Reason:
        project.Notes = body.Reason
    return project


@app.get("/odata/Assignments", summary="List assignments")
def Assignments_List(query: Options) -> Collection[Assignment]:
    return query(ASSIGNMENTS)


@app.post("/odata/Assignments", summary="Assign a linguist to a project", status_code=201)
def Assignments_Create(body: AssignmentCreate) -> Assignment:
    project, linguist = get(PROJECTS, body.ProjectId), get(LINGUISTS, body.LinguistId)
    need(linguist.Status == "Available", f"{linguist.FullName} is {linguist.Status}")
    need(project.Status in ("Quoted", "InProgress"), "The project is closed")
    share = {"Translation": 1, "PostEditing": 0.6, "Revision": 0.33, "Proofreading": 0.22}[body.Task]
    defaults = {
        "DueDate": project.Deadline,
        "Fee": round(project.WordCount * linguist.RatePerWord * share, 2),
    }
    return insert(ASSIGNMENTS, Assignment, defaults | body.model_dump(exclude_none=True))


@app.patch("/odata/Assignments/{Id}", summary="Change an assignment's due date or fee")
def Assignments_Update(Id: int, body: AssignmentPatch) -> Assignment:
    return patch(get(ASSIGNMENTS, Id), body)


@app.post("/odata/Assignments/{Id}/Complete", summary="Record that the linguist has handed back the work")
def Assignments_Complete(Id: int) -> Assignment:
    return move(get(ASSIGNMENTS, Id), ["Open"], "Completed")


@app.delete("/odata/Assignments/{Id}", summary="Unassign", status_code=204)
def Assignments_Delete(Id: int) -> None:
    row = get(ASSIGNMENTS, Id)
    need(row.Status == "Open", "Completed work cannot be unassigned")
    ASSIGNMENTS.remove(row)


@app.get("/odata/Invoices", summary="List invoices", description="Sent means issued and not yet paid.")
def Invoices_List(query: Options) -> Collection[Invoice]:
    return query(INVOICES)


@app.get("/odata/Invoices/{Id}", summary="Get an invoice")
def Invoices_Get(Id: int) -> Invoice:
    return get(INVOICES, Id)


@app.post("/odata/Invoices", summary="Draft an invoice for a delivered project", status_code=201)
def Invoices_Create(body: InvoiceCreate) -> Invoice:
    move(get(PROJECTS, body.ProjectId), ["Delivered"], "Invoiced")
    return insert(INVOICES, Invoice, {"ProjectId": body.ProjectId, "IssueDate": TODAY, "Status": "Draft"})


@app.post("/odata/Invoices/{Id}/Send", summary="Email a draft invoice to the client")
def Invoices_Send(Id: int) -> Invoice:
    return move(get(INVOICES, Id), ["Draft"], "Sent")


@app.post("/odata/Invoices/{Id}/Remind", summary="Send a payment reminder")
def Invoices_Remind(Id: int) -> Invoice:
    invoice = move(get(INVOICES, Id), ["Sent"], "Sent")
    invoice.RemindersSent += 1
    return invoice


@app.post("/odata/Invoices/{Id}/MarkPaid", summary="Record payment in full")
def Invoices_MarkPaid(Id: int, body: Payment | None = None) -> Invoice:
    return patch(move(get(INVOICES, Id), ["Sent"], "Paid"), body or Payment())


@app.post("/odata/Invoices/{Id}/Void", summary="Void an invoice")
def Invoices_Void(Id: int) -> Invoice:
    invoice = move(get(INVOICES, Id), ["Draft", "Sent"], "Void")
    get(PROJECTS, invoice.ProjectId).Status = "Delivered"
    return invoice
