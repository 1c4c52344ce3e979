"""Care management system of a home-care agency."""

from datetime import date, timedelta
from typing import Annotated, Any, Generic, Literal, TypeVar

from fastapi import FastAPI, HTTPException, Query
from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

app = FastAPI(title="Larchfield Home Care", version="1.4")
TODAY = date(2026, 5, 13)
T = TypeVar("T")
Area = Literal["Northfield", "Riverside", "Oakham"]
Funding = Literal["council", "private", "nhs"]
ClientStatus = Literal["active", "paused", "discharged"]
VisitType = Literal["personalCare", "medication", "meal", "companionship"]
VisitStatus = Literal["scheduled", "completed", "missed", "cancelled"]
Category = Literal["fall", "medication", "skin", "nutrition", "safeguarding", "other"]
Severity = Literal["low", "medium", "high"]
ConcernStatus = Literal["open", "escalated", "resolved"]
Course = Literal["Moving and Handling", "First Aid", "Medication", "Dementia Care"]
Clock = Annotated[str, Field(pattern=r"^([01]\d|2[0-3]):[0-5]\d$", description="Local time, HH:MM.")]


class Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True)


class Page(Model, Generic[T]):
    items: list[T]
    next_page_token: str | None = None


class Paging(Model):
    page_size: int = Field(50, ge=1, le=200)
    page_token: str | None = Field(None, pattern=r"^\d+$")


class NewClient(Model):
    name: str
    area: Area
    funding: Funding
    address: str | None = None
    phone: str | None = None
    next_of_kin: str | None = None
    key_safe_code: str | None = None


class Client(NewClient):
    id: int
    status: ClientStatus = "active"
    pause_reason: str | None = None


class ClientQuery(Paging):
    name: str | None = None
    area: Area | None = None
    funding: Funding | None = None
    status: ClientStatus | None = None


class ClientChange(Model):
    address: str | None = None
    phone: str | None = None
    funding: Funding | None = None
    next_of_kin: str | None = None
    key_safe_code: str | None = None


class Reason(Model):
    reason: str | None = None


class NewCarer(Model):
    name: str
    area: Area
    weekly_hours: int = Field(gt=0, description="Contracted hours a week.")
    phone: str | None = None
    drives: bool = False


class Carer(NewCarer):
    id: int


class CarerQuery(Paging):
    name: str | None = None
    area: Area | None = None
    drives: bool | None = None


class CarerChange(Model):
    area: Area | None = None
    weekly_hours: int | None = Field(None, gt=0)
    phone: str | None = None
    drives: bool | None = None


class NewVisit(Model):
    client_id: int
    carer_id: int | None = None
    visit_date: date
    start_time: Clock
    duration_minutes: int = Field(30, gt=0)
    type: VisitType


class Visit(NewVisit):
    id: int
    client_name: str
    carer_name: str | None = None
    status: VisitStatus = "scheduled"
    notes: str | None = None
    cancel_reason: str | None = None


class VisitQuery(Paging):
    client_id: int | None = None
    carer_id: int | None = None
    status: VisitStatus | None = None
    type: VisitType | None = None
    unassigned: bool | None = Field(None, description="Visits with no carer.")
    visit_date_from: date | None = None
    visit_date_to: date | None = None


class VisitChange(Model):
    visit_date: date | None = None
    start_time: Clock | None = None
    duration_minutes: int | None = Field(None, gt=0)


class Assignment(Model):
    carer_id: int


class Completion(Model):
    notes: str | None = None


class NewConcern(Model):
    client_id: int
    category: Category
    severity: Severity = "medium"
    description: str


class Concern(NewConcern):
    id: int
    client_name: str
    raised_on: date = TODAY
    status: ConcernStatus = "open"
    resolution: str | None = None


class ConcernQuery(Paging):
    client_id: int | None = None
    category: Category | None = None
    severity: Severity | None = None
    status: ConcernStatus | None = None


class Resolution(Model):
    resolution: str | None = None


class NewTrainingRecord(Model):
    carer_id: int
    course: Course
    completed_on: date


class TrainingRecord(NewTrainingRecord):
    id: int
    carer_name: str
    expires_on: date


class TrainingRecordQuery(Paging):
    carer_id: int | None = None
    course: Course | None = None
    expires_on_from: date | None = None
    expires_on_to: date | None = None


clients: dict[int, Client] = {}
carers: dict[int, Carer] = {}
visits: dict[int, Visit] = {}
concerns: dict[int, Concern] = {}
training_records: dict[int, TrainingRecord] = {}


def find(table: dict[int, T], key: int) -> T:
    if key not in table:
        raise HTTPException(404, f"No record {key}")
    return table[key]


def in_status(table: dict[int, Any], key: int, *allowed: str) -> Any:
    row = find(table, key)
    if row.status not in allowed:
        raise HTTPException(409, f"Record {key} is {row.status}")
    return row


def matches(row: Any, key: str, value: Any) -> bool:
    if key == "unassigned":
        return (row.carer_id is None) == value
    if key.endswith("_from"):
        return getattr(row, key.removesuffix("_from")) >= value
    if key.endswith("_to"):
        return getattr(row, key.removesuffix("_to")) <= value
    if key == "name":
        return value.lower() in row.name.lower()
    return getattr(row, key) == value


def page(table: dict[int, Any], query: Paging) -> Any:
    filters = query.model_dump(exclude_none=True, exclude={"page_size", "page_token"})
    rows = [row for row in table.values() if all(matches(row, *pair) for pair in filters.items())]
    start = int(query.page_token or 0)
    end = start + query.page_size
    return {"items": rows[start:end], "nextPageToken": str(end) if end < len(rows) else None}


def change(row: Any, **values: Any) -> Any:
    for key, value in values.items():
        setattr(row, key, value)
    return row


def add(table: dict[int, Any], model: Any, first: int, body: Model, **extra: Any) -> Any:
    key = first + len(table)
    table[key] = model(id=key, **body.model_dump(), **extra)
    return table[key]


@app.get("/v1/clients", operation_id="listClients", summary="List clients")
def list_clients(query: Annotated[ClientQuery, Query()]) -> Page[Client]:
    return page(clients, query)


@app.get("/v1/clients/{id}", operation_id="getClient", summary="Get a client")
def get_client(id: int) -> Client:
    return find(clients, id)


@app.get("/v1/carers", operation_id="listCarers", summary="List carers")
def list_carers(query: Annotated[CarerQuery, Query()]) -> Page[Carer]:
    return page(carers, query)


@app.get("/v1/carers/{id}", operation_id="getCarer", summary="Get a carer")
def get_carer(id: int) -> Carer:
    return find(carers, id)


@app.get("/v1/visits", operation_id="listVisits", summary="List visits")
def list_visits(query: Annotated[VisitQuery, Query()]) -> Page[Visit]:
    return page(visits, query)


@app.get("/v1/visits/{id}", operation_id="getVisit", summary="Get a visit")
def get_visit(id: int) -> Visit:
    return find(visits, id)


@app.get("/v1/concerns", operation_id="listConcerns", summary="List concerns")
def list_concerns(query: Annotated[ConcernQuery, Query()]) -> Page[Concern]:
    return page(concerns, query)


@app.get("/v1/concerns/{id}", operation_id="getConcern", summary="Get a concern")
def get_concern(id: int) -> Concern:
    return find(concerns, id)


@app.get("/v1/trainingRecords", operation_id="listTrainingRecords", summary="List training records")
def list_training_records(query: Annotated[TrainingRecordQuery, Query()]) -> Page[TrainingRecord]:
    return page(training_records, query)


@app.post("/v1/clients", operation_id="createClient", summary="Take on a client")
def create_client(body: NewClient) -> Client:
    return add(clients, Client, 101, body)


@app.patch("/v1/clients/{id}", operation_id="updateClient", summary="Update a client's details")
def update_client(id: int, body: ClientChange) -> Client:
    return change(find(clients, id), **body.model_dump(exclude_none=True))


@app.post("/v1/clients/{id}:pause", operation_id="pauseClient", summary="Pause a client's care")
def pause_client(id: int, body: Reason | None = None) -> Client:
    return change(in_status(clients, id, "active"), status="paused", pause_reason=body and body.reason)


@app.post("/v1/clients/{id}:resume", operation_id="resumeClient", summary="Resume a paused client's care")
def resume_client(id: int) -> Client:
    return change(in_status(clients, id, "paused"), status="active", pause_reason=None)


@app.post(
    "/v1/clients/{id}:discharge", operation_id="dischargeClient", summary="End a client's care for good"
)
def discharge_client(id: int) -> Client:
    return change(in_status(clients, id, "active", "paused"), status="discharged")


@app.post("/v1/carers", operation_id="createCarer", summary="Add a carer")
def create_carer(body: NewCarer) -> Carer:
    return add(carers, Carer, 201, body)


@app.patch("/v1/carers/{id}", operation_id="updateCarer", summary="Update a carer's details")
def update_carer(id: int, body: CarerChange) -> Carer:
    return change(find(carers, id), **body.model_dump(exclude_none=True))


@app.post("/v1/visits", operation_id="createVisit", summary="Book a visit")
def create_visit(body: NewVisit) -> Visit:
    client = in_status(clients, body.client_id, "active")
    carer_name = None if body.carer_id is None else find(carers, body.carer_id).name
    return add(visits, Visit, 4001, body, client_name=client.name, carer_name=carer_name)


@app.patch("/v1/visits/{id}", operation_id="updateVisit", summary="Change a visit's date, time or length")
def update_visit(id: int, body: VisitChange) -> Visit:
    return change(in_status(visits, id, "scheduled"), **body.model_dump(exclude_none=True))


@app.post(
    "/v1/visits/{id}:assign", operation_id="assignVisit", summary="Assign or reassign a visit to a carer"
)
def assign_visit(id: int, body: Assignment) -> Visit:
    return change(
        in_status(visits, id, "scheduled"),
        carer_id=body.carer_id,
        carer_name=find(carers, body.carer_id).name,
    )


@app.post("/v1/visits/{id}:cancel", operation_id="cancelVisit", summary="Cancel a visit")
def cancel_visit(id: int, body: Reason | None = None) -> Visit:
    return change(in_status(visits, id, "scheduled"), status="cancelled", cancel_reason=body and body.reason)


@app.post("/v1/visits/{id}:complete", operation_id="completeVisit", summary="Mark a visit as completed")
def complete_visit(id: int, body: Completion | None = None) -> Visit:
    return change(in_status(visits, id, "scheduled"), status="completed", notes=body and body.notes)


@app.post("/v1/visits/{id}:markMissed", operation_id="markVisitMissed", summary="Mark a visit as missed")
def mark_visit_missed(id: int) -> Visit:
    return change(in_status(visits, id, "scheduled"), status="missed")


@app.post("/v1/concerns", operation_id="createConcern", summary="Raise a concern about a client")
def create_concern(body: NewConcern) -> Concern:
    return add(concerns, Concern, 601, body, client_name=find(clients, body.client_id).name)


@app.post(
    "/v1/concerns/{id}:escalate",
    operation_id="escalateConcern",
    summary="Escalate a concern to the registered manager",
)
def escalate_concern(id: int) -> Concern:
    return change(in_status(concerns, id, "open"), status="escalated")


@app.post("/v1/concerns/{id}:resolve", operation_id="resolveConcern", summary="Resolve a concern")
def resolve_concern(id: int, body: Resolution | None = None) -> Concern:
    return change(
        in_status(concerns, id, "open", "escalated"), status="resolved", resolution=body and body.resolution
    )


@app.post(
    "/v1/trainingRecords",
    operation_id="createTrainingRecord",
    summary="Record a completed course, valid for a year",
)
def create_training_record(body: NewTrainingRecord) -> TrainingRecord:
    name = find(carers, body.carer_id).name
    return add(
        training_records,
        TrainingRecord,
        801,
        body,
        carer_name=name,
        expires_on=body.completed_on + timedelta(365),
    )


CLIENTS = [
    "Edith Marsh",
    "Harold Finch",
    "Doris Pickering",
    "Stanley Webb",
    "Margaret Ellis",
    "Margaret Doyle",
    "Arthur Penrose",
    "Joan Whitaker",
    "Wilfred Nash",
    "Beryl Cotton",
    "Anwar Siddiqui",
    "Ivy Lambert",
    "Cyril Booth",
    "Nora Gallagher",
    "Leonard Frost",
    "Mavis Thorne",
    "Kamala Desai",
    "Dennis Holt",
    "Peggy Sutton",
    "Ronald Yates",
    "Olive Barker",
    "Frank Dawes",
    "Hilda Crane",
    "Ernest Moss",
]
KIN = [
    "Susan",
    "David",
    "Karen",
    "Paul",
    "Janet",
    "Michael",
    "Helen",
    "Peter",
    "Diane",
    "Colin",
    "Samira",
    "Alan",
]
CARERS = [
    "Grace Okafor",
    "Tomasz Zielinski",
    "Sarah Bright",
    "Sarah Quinn",
    "Amina Yusuf",
    "Liam Porter",
    "Bev Hartley",
    "Priya Menon",
    "Chloe Reid",
    "Marek Novak",
    "Donna Fields",
    "Josie Tan",
    "Femi Adeyemi",
    "Kirsty Lowe",
]
CONCERNS = [
    (101, "fall", "medium", "Slipped in the bathroom"),
    (104, "medication", "low", "Blister pack arrived late"),
    (110, "skin", "low", "Dry skin on both shins"),
    (121, "fall", "high", "Fell on the stairs"),
    (102, "medication", "medium", "Refusing evening tablets"),
    (103, "safeguarding", "high", "Cash missing from purse"),
    (107, "skin", "medium", "Red patch on left heel"),
    (108, "nutrition", "medium", "Leaving most of her lunch"),
    (109, "fall", "high", "Found on the bedroom floor"),
    (112, "medication", "high", "Double dose of warfarin"),
    (113, "other", "low", "Boiler not working"),
    (101, "nutrition", "low", "Not drinking enough"),
    (114, "skin", "high", "Pressure sore on hip"),
    (115, "fall", "low", "Stumbled on a loose rug"),
    (116, "other", "medium", "Front door left unlocked"),
    (117, "medication", "low", "Eye drops running out"),
    (118, "safeguarding", "medium", "Doorstep seller keeps returning"),
    (102, "fall", "medium", "Tripped on the back step"),
]


def seed() -> None:
    areas = ["Northfield", "Riverside", "Oakham"]
    streets = ["Alder Road", "Mill Lane", "Chapel Street", "Orchard Close", "Tanner Way"]
    for i, name in enumerate(CLIENTS):
        create_client(
            NewClient(
                name=name,
                area=areas[i % 3],
                funding=["council", "private", "council", "nhs", "council"][i % 5],
                address=f"{3 + i * 3} {streets[i % 5]}",
                phone=f"01632 960{113 + i * 29}",
                next_of_kin=f"{KIN[i % 12]} {name.split()[1]}",
                key_safe_code=str(1357 + i * 347),
            )
        )
    pause_client(121, Reason(reason="In hospital after a hip operation"))
    pause_client(122, Reason(reason="Respite stay at Elm Lodge"))
    discharge_client(123)
    discharge_client(124)
    courses = ["Moving and Handling", "First Aid", "Medication", "Dementia Care"]
    for i, name in enumerate(CARERS):
        create_carer(
            NewCarer(
                name=name,
                area=areas[i % 3],
                weekly_hours=16 + i * 5 % 23,
                phone=f"07700 900{321 + i * 23}",
                drives=i % 5 != 2,
            )
        )
        for j, course in enumerate(courses):
            if j < 2 or (i + j) % 3 == 0:
                create_training_record(
                    NewTrainingRecord(
                        carer_id=201 + i,
                        course=course,
                        completed_on=TODAY - timedelta(25 + (i * 53 + j * 97) % 385),
                    )
                )
    kinds = ["personalCare", "medication", "meal", "companionship"]
    times = ["08:00", "09:00", "10:30", "12:30", "14:00", "17:00", "19:00"]
    for day in range(-2, 4):
        for i in range(20):
            if (day == 3 and i % 4) or (day < 3 and (i + day) % 5 == 4):
                continue
            uncovered = day > 0 and (i + day * 3) % 8 == 1
            visit = create_visit(
                NewVisit(
                    client_id=101 + i,
                    carer_id=None if uncovered else 201 + (i + (3 if day % 2 and i < 11 else 0)) % 14,
                    visit_date=TODAY + timedelta(day),
                    start_time=times[(i + i // 14 * 2) % 7],
                    duration_minutes=[45, 15, 30, 60][i % 4],
                    type=kinds[i % 4],
                )
            )
            if day < 0:
                visit.status = "missed" if (i + day) % 13 == 5 else "completed"
    cancel_visit(4058, Reason(reason="Eye clinic appointment"))
    cancel_visit(4075, Reason(reason="Out with family"))
    for i, (client, category, severity, text) in enumerate(CONCERNS):
        concern = create_concern(
            NewConcern(client_id=client, category=category, severity=severity, description=text)
        )
        concern.raised_on = TODAY - timedelta(35 - i * 2)
        if i < 4:
            resolve_concern(concern.id, Resolution(resolution="Reviewed with the family; care plan updated"))
        elif i in {5, 9}:
            escalate_concern(concern.id)


seed()
