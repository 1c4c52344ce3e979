"""Larkfield Stables API."""

import datetime as dt
import operator
from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal

from fastapi import FastAPI, HTTPException, Query, Request
from pydantic import BaseModel, Field, NonNegativeFloat, PositiveInt

app = FastAPI(
    title="Larkfield Stables API",
    description="Riding school and livery yard. Money is in pounds sterling.",
    version="1.0",
)

TODAY = "2026-05-13"
Row = dict[str, Any]
Clock = Annotated[str, Field(pattern=r"^([01]\d|2[0-3]):[0-5]\d$", examples=["09:30"])]


def seed(first: int, columns: str, rows: list[tuple[Any, ...]]) -> list[Row]:
    return [{"id": first + n, **dict(zip(columns.split(), row, strict=True))} for n, row in enumerate(rows)]


DB = {
    "owners": seed(
        1,
        "name phone email balance",
        [
            ("Fiona Garrick", "07700 900111", "fiona.garrick@example.com", 340),
            ("Martin Oakes", "07700 900118", "martin.oakes@example.com", 0),
            ("Priya Nair", "07700 900125", "priya.nair@example.com", 785),
            ("Sarah Denholm", "07700 900132", "sarah.denholm@example.com", 0),
            ("Sarah Whitlock", "07700 900139", "sarah.whitlock@example.com", 126),
            ("Gordon Pell", "07700 900146", "gordon.pell@example.com", 1250),
            ("Imogen Tate", "07700 900153", "imogen.tate@example.com", 0),
            ("Neil Ashby", "07700 900160", "neil.ashby@example.com", 0),
        ],
    ),
    "horses": seed(
        1,
        "name breed sex age height_cm owner livery monthly_fee stable status feed",
        [
            (
                "Biscuit",
                "Welsh",
                "gelding",
                14,
                122,
                None,
                "school",
                0,
                "A1",
                "in_work",
                "Chaff and balancer",
            ),
            ("Clover", "Connemara", "mare", 11, 144, None, "school", 0, "A2", "in_work", "Pony nuts"),
            (
                "Murphy",
                "Irish Cob",
                "gelding",
                16,
                152,
                None,
                "school",
                0,
                "A3",
                "in_work",
                "Soaked sugar beet",
            ),
            ("Pippin", "Shetland", "gelding", 19, 101, None, "school", 0, "A4", "in_work", "Hay only"),
            ("Tansy", "New Forest", "mare", 9, 138, None, "school", 0, "A5", "in_work", "Chaff"),
            ("Bramble", "Fell", "mare", 13, 136, None, "school", 0, "A6", "box_rest", "Soaked hay"),
            ("Duke", "Irish Draught", "gelding", 12, 168, None, "school", 0, "A7", "in_work", "Cool mix"),
            ("Smokey", "Welsh", "gelding", 27, 126, None, "school", 0, "A8", "retired", "Veteran mash"),
            ("Juniper", "Warmblood", "mare", 8, 166, 1, "full", 680, "B1", "in_work", "Competition mix"),
            ("Otto", "Hanoverian", "gelding", 10, 173, 1, "full", 695, "B2", "box_rest", "Fibre cubes"),
            ("Willow", "Connemara", "mare", 7, 147, 2, "diy", 190, "B3", "in_work", "Balancer"),
            (
                "Jasper",
                "Thoroughbred",
                "gelding",
                15,
                163,
                3,
                "part",
                445,
                "B4",
                "in_work",
                "Linseed and alfalfa",
            ),
            ("Saffron", "Arab", "mare", 6, 150, 3, "full", 660, "B5", "turned_out", "Grass only"),
            ("Marley", "Irish Cob", "gelding", 18, 149, 4, "diy", 185, "C1", "in_work", "Chaff"),
            ("Ember", "Thoroughbred", "mare", 5, 161, 5, "part", 430, "C2", "in_work", "Conditioning cubes"),
            ("Hector", "Clydesdale", "gelding", 17, 181, 6, "full", 720, "C3", "turned_out", "Haylage"),
            ("Fable", "Dales", "mare", 22, 142, 7, "diy", 175, "C4", "retired", "Veteran mix"),
            ("Rocco", "Warmblood", "gelding", 4, 165, 8, "part", 455, "C5", "in_work", "Oats"),
        ],
    ),
    "instructors": seed(
        1,
        "name qualification phone",
        [
            ("Hannah Birtle", "BHS Stage 4", "07700 900301"),
            ("Callum Reid", "BHS Stage 3", "07700 900302"),
            ("Josie Lamb", "BHS Stage 2", "07700 900303"),
            ("Tessa Moreno", "BHS Stage 5", "07700 900304"),
            ("Alun Pryce", "BHS Stage 3", "07700 900305"),
        ],
    ),
    "riders": seed(
        1,
        "name age level medical_notes phone waiver_signed",
        [
            ("Amelia Cross", 9, "beginner", "", "07700 900510", True),
            ("Ben Hollis", 12, "novice", "Asthma, carries an inhaler", "07700 900513", True),
            ("Chloe Marsh", 15, "intermediate", "", "07700 900516", True),
            ("Daniel Okafor", 34, "novice", "", "07700 900519", True),
            ("Ella Finch", 7, "beginner", "Nut allergy", "07700 900522", True),
            ("Freya Lund", 17, "advanced", "", "07700 900525", True),
            ("Grace Yeo", 42, "intermediate", "", "07700 900528", True),
            ("Harry Stone", 10, "beginner", "", "07700 900531", False),
            ("Isla Brandt", 13, "novice", "", "07700 900534", True),
            ("Jack Turley", 11, "novice", "", "07700 900537", True),
            ("Jack Ferris", 29, "beginner", "", "07700 900540", False),
            ("Katie Voss", 51, "advanced", "", "07700 900543", True),
            ("Leo Santos", 8, "beginner", "", "07700 900546", False),
            ("Maya Kaur", 16, "intermediate", "", "07700 900549", True),
            ("Nora Quill", 63, "novice", "Hip replacement, no jumping", "07700 900552", True),
            ("Oscar Bell", 14, "intermediate", "", "07700 900555", True),
        ],
    ),
    "lessons": seed(
        101,
        "rider horse instructor date time kind price status paid",
        [
            (1, 1, 1, "2026-05-04", "11:00", "flatwork", 38, "completed", True),
            (8, 4, 4, "2026-05-04", "16:00", "flatwork", 38, "completed", True),
            (15, 3, 2, "2026-05-05", "11:00", "flatwork", 38, "completed", False),
            (6, 5, 5, "2026-05-05", "16:00", "hack", 52, "completed", True),
            (13, 4, 3, "2026-05-06", "11:00", "flatwork", 38, "completed", True),
            (4, 3, 1, "2026-05-06", "16:00", "flatwork", 38, "no_show", True),
            (11, 3, 4, "2026-05-07", "11:00", "flatwork", 38, "completed", False),
            (2, 5, 2, "2026-05-07", "16:00", "flatwork", 38, "completed", True),
            (9, 5, 5, "2026-05-08", "11:00", "hack", 52, "completed", True),
            (16, 2, 3, "2026-05-08", "16:00", "flatwork", 38, "cancelled", False),
            (7, 7, 1, "2026-05-09", "11:00", "hack", 52, "completed", False),
            (14, 2, 4, "2026-05-09", "16:00", "jumping", 46, "completed", True),
            (5, 1, 2, "2026-05-11", "11:00", "flatwork", 38, "completed", True),
            (12, 3, 5, "2026-05-11", "16:00", "jumping", 46, "completed", True),
            (3, 5, 3, "2026-05-12", "11:00", "flatwork", 38, "booked", False),
            (10, 2, 1, "2026-05-12", "16:00", "jumping", 46, "booked", True),
            (1, 1, 4, "2026-05-13", "10:00", "flatwork", 38, "booked", False),
            (8, 4, 2, "2026-05-13", "14:00", "flatwork", 38, "booked", False),
            (15, 7, 5, "2026-05-13", "16:30", "flatwork", 38, "booked", False),
            (6, 5, 3, "2026-05-14", "10:00", "hack", 52, "booked", False),
            (13, 1, 1, "2026-05-14", "14:00", "flatwork", 38, "booked", True),
            (4, 7, 4, "2026-05-14", "16:30", "hack", 52, "booked", False),
            (11, 7, 2, "2026-05-15", "10:00", "flatwork", 38, "booked", False),
            (2, 2, 5, "2026-05-15", "14:00", "hack", 52, "booked", False),
            (9, 2, 3, "2026-05-15", "16:30", "flatwork", 38, "booked", False),
            (16, 5, 1, "2026-05-16", "10:00", "jumping", 46, "booked", True),
            (7, 7, 4, "2026-05-16", "14:00", "flatwork", 38, "booked", False),
            (14, 5, 2, "2026-05-16", "16:30", "flatwork", 38, "booked", False),
            (5, 4, 5, "2026-05-18", "11:00", "flatwork", 38, "booked", False),
            (12, 3, 3, "2026-05-18", "16:00", "hack", 52, "booked", False),
            (3, 5, 1, "2026-05-19", "11:00", "jumping", 46, "booked", True),
            (10, 5, 4, "2026-05-19", "16:00", "hack", 52, "booked", False),
        ],
    ),
    "visits": seed(
        501,
        "horse kind date reason practitioner status cost",
        [
            (3, "farrier", "2026-04-02", "Full set", "Rob Kettle", "done", 92),
            (9, "farrier", "2026-04-02", "Full set with studs", "Rob Kettle", "done", 108),
            (1, "farrier", "2026-04-09", "Trim", "Dai Morgan", "done", 35),
            (12, "vet", "2026-04-14", "Teeth", "Dr Lyle", "done", 74),
            (10, "vet", "2026-04-21", "Lameness work-up", "Dr Anand", "done", 415),
            (6, "vet", "2026-04-28", "Laminitis", "Dr Lyle", "done", 168),
            (10, "vet", "2026-05-05", "Tendon scan", "Dr Anand", "done", 236),
            (7, "farrier", "2026-05-07", "Full set", "Rob Kettle", "done", 97),
            (16, "vet", "2026-05-08", "Hoof abscess", "Dr Lyle", "done", 143),
            (2, "farrier", "2026-05-12", "Front shoes", "Rob Kettle", "scheduled", None),
            (11, "vet", "2026-05-13", "Flu jab", "Dr Lyle", "scheduled", None),
            (3, "farrier", "2026-05-14", "Full set", "Rob Kettle", "scheduled", None),
            (12, "farrier", "2026-05-14", "Lost shoe", "Rob Kettle", "scheduled", None),
            (6, "vet", "2026-05-15", "Laminitis recheck", "Dr Lyle", "scheduled", None),
            (4, "farrier", "2026-05-19", "Trim", "Dai Morgan", "scheduled", None),
            (10, "vet", "2026-05-20", "Repeat scan", "Dr Anand", "scheduled", None),
            (15, "vet", "2026-05-22", "Teeth", "Dr Anand", "scheduled", None),
            (15, "farrier", "2026-05-27", "Full set", "Rob Kettle", "scheduled", None),
        ],
    ),
}
REFERENCES = {
    "horses": {"owner": "owners"},
    "lessons": {"rider": "riders", "horse": "horses", "instructor": "instructors"},
    "visits": {"horse": "horses"},
}
NAMES = {
    "horses": {"owner": "owner_name"},
    "lessons": {"rider": "rider_name", "horse": "horse_name", "instructor": "instructor_name"},
    "visits": {"horse": "horse_name"},
}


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


class Owner(BaseModel):
    id: int
    name: str
    phone: str
    email: str
    balance: float = Field(description="Livery fees outstanding.")


class PaginatedOwnerList(BaseModel):
    count: int
    next: str | None
    previous: str | None
    results: list[Owner]


class OwnerQuery(BaseModel):
    search: str | None = Field(default=None, description="Matches part of: name, email")

    page: PositiveInt = 1
    page_size: int = Field(default=25, ge=1, le=200)


@app.get("/api/owners/", operation_id="owners_list", summary="List owners", tags=["owners"])
def owners_list(request: Request, q: Annotated[OwnerQuery, Query()]) -> PaginatedOwnerList:
    rows = select("owners", [], q.search, ["name", "email"])
    part, after, before = paginate(request, rows, q.page, q.page_size)
    return PaginatedOwnerList(
        count=len(rows), next=after, previous=before, results=[Owner(**r) for r in part]
    )


@app.get("/api/owners/{owner_id}/", operation_id="owners_retrieve", summary="Get an owner", tags=["owners"])
def owners_retrieve(owner_id: int) -> Owner:
    row = find("owners", owner_id)
    return Owner(**view("owners", row))


class OwnerCreate(BaseModel):
    name: str
    phone: str
    email: str = ""
    balance: float = Field(default=0, description="Livery fees outstanding.")


@app.post(
    "/api/owners/", operation_id="owners_create", summary="Create an owner", tags=["owners"], status_code=201
)
def owners_create(body: OwnerCreate) -> Owner:
    values = body.model_dump(mode="json")
    row = insert("owners", values)
    return Owner(**view("owners", row))


class OwnerUpdate(BaseModel):
    name: str | None = None
    phone: str | None = None
    email: str | None = None


@app.patch(
    "/api/owners/{owner_id}/",
    operation_id="owners_partial_update",
    summary="Update an owner",
    tags=["owners"],
)
def owners_partial_update(owner_id: int, body: OwnerUpdate) -> Owner:
    row = change("owners", owner_id, body.model_dump(mode="json", exclude_none=True))
    return Owner(**view("owners", row))


class Horse(BaseModel):
    id: int
    name: str
    breed: str
    sex: Literal["mare", "gelding"]
    age: PositiveInt
    height_cm: PositiveInt
    owner: int | None = Field(description="Null for the school's own horses.")
    owner_name: str | None
    livery: Literal["school", "full", "part", "diy"]
    monthly_fee: NonNegativeFloat
    stable: str
    status: Literal["in_work", "box_rest", "turned_out", "retired"]
    feed: str


class PaginatedHorseList(BaseModel):
    count: int
    next: str | None
    previous: str | None
    results: list[Horse]


class HorseQuery(BaseModel):
    owner: int | None = Field(default=None, description="Null for the school's own horses.")
    livery: Literal["school", "full", "part", "diy"] | None = None
    status: Literal["in_work", "box_rest", "turned_out", "retired"] | None = None
    sex: Literal["mare", "gelding"] | None = None
    search: str | None = Field(default=None, description="Matches part of: name, breed, stable")

    page: PositiveInt = 1
    page_size: int = Field(default=25, ge=1, le=200)


@app.get("/api/horses/", operation_id="horses_list", summary="List horses", tags=["horses"])
def horses_list(request: Request, q: Annotated[HorseQuery, Query()]) -> PaginatedHorseList:
    rows = select(
        "horses",
        [
            ("owner", operator.eq, q.owner),
            ("livery", operator.eq, q.livery),
            ("status", operator.eq, q.status),
            ("sex", operator.eq, q.sex),
        ],
        q.search,
        ["name", "breed", "stable"],
    )
    part, after, before = paginate(request, rows, q.page, q.page_size)
    return PaginatedHorseList(
        count=len(rows), next=after, previous=before, results=[Horse(**r) for r in part]
    )


@app.get("/api/horses/{horse_id}/", operation_id="horses_retrieve", summary="Get a horse", tags=["horses"])
def horses_retrieve(horse_id: int) -> Horse:
    row = find("horses", horse_id)
    return Horse(**view("horses", row))


class HorseCreate(BaseModel):
    name: str
    breed: str
    sex: Literal["mare", "gelding"]
    age: PositiveInt
    height_cm: PositiveInt
    owner: int | None = Field(default=None, description="Null for the school's own horses.")
    livery: Literal["school", "full", "part", "diy"] = "school"
    monthly_fee: NonNegativeFloat = 0
    stable: str = ""
    status: Literal["in_work", "box_rest", "turned_out", "retired"] = "in_work"
    feed: str = ""


@app.post(
    "/api/horses/", operation_id="horses_create", summary="Create a horse", tags=["horses"], status_code=201
)
def horses_create(body: HorseCreate) -> Horse:
    values = body.model_dump(mode="json")
    row = insert("horses", values)
    return Horse(**view("horses", row))


class HorseUpdate(BaseModel):
    livery: Literal["school", "full", "part", "diy"] | None = None
    monthly_fee: NonNegativeFloat | None = None
    stable: str | None = None
    status: Literal["in_work", "box_rest", "turned_out", "retired"] | None = None
    feed: str | None = None
    owner: int | None = Field(default=None, description="Null for the school's own horses.")


@app.patch(
    "/api/horses/{horse_id}/", operation_id="horses_partial_update", summary="Update a horse", tags=["horses"]
)
def horses_partial_update(horse_id: int, body: HorseUpdate) -> Horse:
    row = change("horses", horse_id, body.model_dump(mode="json", exclude_none=True))
    return Horse(**view("horses", row))


class Instructor(BaseModel):
    id: int
    name: str
    qualification: str
    phone: str


class PaginatedInstructorList(BaseModel):
    count: int
    next: str | None
    previous: str | None
    results: list[Instructor]


class InstructorQuery(BaseModel):
    search: str | None = Field(default=None, description="Matches part of: name")

    page: PositiveInt = 1
    page_size: int = Field(default=25, ge=1, le=200)


@app.get(
    "/api/instructors/", operation_id="instructors_list", summary="List instructors", tags=["instructors"]
)
def instructors_list(request: Request, q: Annotated[InstructorQuery, Query()]) -> PaginatedInstructorList:
    rows = select("instructors", [], q.search, ["name"])
    part, after, before = paginate(request, rows, q.page, q.page_size)
    return PaginatedInstructorList(
        count=len(rows), next=after, previous=before, results=[Instructor(**r) for r in part]
    )


class Rider(BaseModel):
    id: int
    name: str
    age: PositiveInt
    level: Literal["beginner", "novice", "intermediate", "advanced"]
    medical_notes: str
    phone: str
    waiver_signed: bool


class PaginatedRiderList(BaseModel):
    count: int
    next: str | None
    previous: str | None
    results: list[Rider]


class RiderQuery(BaseModel):
    level: Literal["beginner", "novice", "intermediate", "advanced"] | None = None
    waiver_signed: bool | None = None
    search: str | None = Field(default=None, description="Matches part of: name")

    page: PositiveInt = 1
    page_size: int = Field(default=25, ge=1, le=200)


@app.get("/api/riders/", operation_id="riders_list", summary="List riders", tags=["riders"])
def riders_list(request: Request, q: Annotated[RiderQuery, Query()]) -> PaginatedRiderList:
    rows = select(
        "riders",
        [("level", operator.eq, q.level), ("waiver_signed", operator.eq, q.waiver_signed)],
        q.search,
        ["name"],
    )
    part, after, before = paginate(request, rows, q.page, q.page_size)
    return PaginatedRiderList(
        count=len(rows), next=after, previous=before, results=[Rider(**r) for r in part]
    )


@app.get("/api/riders/{rider_id}/", operation_id="riders_retrieve", summary="Get a rider", tags=["riders"])
def riders_retrieve(rider_id: int) -> Rider:
    row = find("riders", rider_id)
    return Rider(**view("riders", row))


class RiderCreate(BaseModel):
    name: str
    age: PositiveInt
    level: Literal["beginner", "novice", "intermediate", "advanced"] = "beginner"
    medical_notes: str = ""
    phone: str = ""
    waiver_signed: bool = False


@app.post(
    "/api/riders/", operation_id="riders_create", summary="Create a rider", tags=["riders"], status_code=201
)
def riders_create(body: RiderCreate) -> Rider:
    values = body.model_dump(mode="json")
    row = insert("riders", values)
    return Rider(**view("riders", row))


class RiderUpdate(BaseModel):
    level: Literal["beginner", "novice", "intermediate", "advanced"] | None = None
    medical_notes: str | None = None
    phone: str | None = None
    waiver_signed: bool | None = None


@app.patch(
    "/api/riders/{rider_id}/", operation_id="riders_partial_update", summary="Update a rider", tags=["riders"]
)
def riders_partial_update(rider_id: int, body: RiderUpdate) -> Rider:
    row = change("riders", rider_id, body.model_dump(mode="json", exclude_none=True))
    return Rider(**view("riders", row))


class Lesson(BaseModel):
    id: int
    rider: int
    rider_name: str
    horse: int
    horse_name: str
    instructor: int
    instructor_name: str
    date: dt.date
    time: Clock
    kind: Literal["flatwork", "jumping", "hack"]
    price: NonNegativeFloat
    status: Literal["booked", "completed", "cancelled", "no_show"]
    paid: bool


class PaginatedLessonList(BaseModel):
    count: int
    next: str | None
    previous: str | None
    results: list[Lesson]


class LessonQuery(BaseModel):
    rider: int | None = None
    horse: int | None = None
    instructor: int | None = None
    date__gte: dt.date | None = Field(default=None, description="Inclusive.")
    date__lte: dt.date | None = Field(default=None, description="Inclusive.")
    kind: Literal["flatwork", "jumping", "hack"] | None = None
    status: Literal["booked", "completed", "cancelled", "no_show"] | None = None
    paid: bool | None = None
    search: str | None = Field(default=None, description="Matches part of: rider_name, horse_name")

    page: PositiveInt = 1
    page_size: int = Field(default=25, ge=1, le=200)


@app.get("/api/lessons/", operation_id="lessons_list", summary="List lessons", tags=["lessons"])
def lessons_list(request: Request, q: Annotated[LessonQuery, Query()]) -> PaginatedLessonList:
    rows = select(
        "lessons",
        [
            ("rider", operator.eq, q.rider),
            ("horse", operator.eq, q.horse),
            ("instructor", operator.eq, q.instructor),
            ("date", operator.ge, q.date__gte),
            ("date", operator.le, q.date__lte),
            ("kind", operator.eq, q.kind),
            ("status", operator.eq, q.status),
            ("paid", operator.eq, q.paid),
        ],
        q.search,
        ["rider_name", "horse_name"],
    )
    part, after, before = paginate(request, rows, q.page, q.page_size)
    return PaginatedLessonList(
        count=len(rows), next=after, previous=before, results=[Lesson(**r) for r in part]
    )


@app.get(
    "/api/lessons/{lesson_id}/", operation_id="lessons_retrieve", summary="Get a lesson", tags=["lessons"]
)
def lessons_retrieve(lesson_id: int) -> Lesson:
    row = find("lessons", lesson_id)
    return Lesson(**view("lessons", row))


class LessonCreate(BaseModel):
    rider: int
    horse: int
    instructor: int
    date: dt.date
    time: Clock
    kind: Literal["flatwork", "jumping", "hack"] = "flatwork"


@app.post(
    "/api/lessons/",
    operation_id="lessons_create",
    summary="Create a lesson",
    tags=["lessons"],
    description="Books one rider on a horse that is in work. The price follows from the kind of lesson.",
    status_code=201,
)
def lessons_create(body: LessonCreate) -> Lesson:
    values = body.model_dump(mode="json")
    values.update({"status": "booked", "paid": False})
    if find("horses", body.horse)["status"] != "in_work":
        raise HTTPException(400, "That horse is not in work.")
    values["price"] = {"flatwork": 38, "jumping": 46, "hack": 52}[body.kind]
    row = insert("lessons", values)
    return Lesson(**view("lessons", row))


class LessonUpdate(BaseModel):
    horse: int | None = None
    instructor: int | None = None
    date: dt.date | None = None
    time: Clock | None = None
    paid: bool | None = None


@app.patch(
    "/api/lessons/{lesson_id}/",
    operation_id="lessons_partial_update",
    summary="Update a lesson",
    tags=["lessons"],
    description="Move a lesson, change its horse or instructor, or record payment.",
)
def lessons_partial_update(lesson_id: int, body: LessonUpdate) -> Lesson:
    row = change("lessons", lesson_id, body.model_dump(mode="json", exclude_none=True))
    return Lesson(**view("lessons", row))


@app.post(
    "/api/lessons/{lesson_id}/cancel/",
    operation_id="lessons_cancel",
    summary="Cancel a lesson",
    tags=["lessons"],
    description="Booked lessons only.",
)
def lessons_cancel(lesson_id: int) -> Lesson:
    if find("lessons", lesson_id)["status"] not in ("booked",):
        raise HTTPException(409, "Not allowed in the current status.")
    row = change("lessons", lesson_id, {"status": "cancelled"})
    return Lesson(**view("lessons", row))


@app.post(
    "/api/lessons/{lesson_id}/complete/",
    operation_id="lessons_complete",
    summary="Mark a lesson as completed",
    tags=["lessons"],
)
def lessons_complete(lesson_id: int) -> Lesson:
    if find("lessons", lesson_id)["status"] not in ("booked",):
        raise HTTPException(409, "Not allowed in the current status.")
    row = change("lessons", lesson_id, {"status": "completed"})
    return Lesson(**view("lessons", row))


@app.post(
    "/api/lessons/{lesson_id}/absent/",
    operation_id="lessons_absent",
    summary="Mark a lesson as a no-show",
    tags=["lessons"],
)
def lessons_absent(lesson_id: int) -> Lesson:
    if find("lessons", lesson_id)["status"] not in ("booked",):
        raise HTTPException(409, "Not allowed in the current status.")
    row = change("lessons", lesson_id, {"status": "no_show"})
    return Lesson(**view("lessons", row))


class Visit(BaseModel):
    id: int
    horse: int
    horse_name: str
    kind: Literal["farrier", "vet"]
    date: dt.date
    reason: str
    practitioner: str
    status: Literal["scheduled", "done", "cancelled"]
    cost: NonNegativeFloat | None


class PaginatedVisitList(BaseModel):
    count: int
    next: str | None
    previous: str | None
    results: list[Visit]


class VisitQuery(BaseModel):
    horse: int | None = None
    kind: Literal["farrier", "vet"] | None = None
    status: Literal["scheduled", "done", "cancelled"] | None = None
    date__gte: dt.date | None = Field(default=None, description="Inclusive.")
    date__lte: dt.date | None = Field(default=None, description="Inclusive.")
    search: str | None = Field(default=None, description="Matches part of: horse_name, reason, practitioner")

    page: PositiveInt = 1
    page_size: int = Field(default=25, ge=1, le=200)


@app.get("/api/visits/", operation_id="visits_list", summary="List visits", tags=["visits"])
def visits_list(request: Request, q: Annotated[VisitQuery, Query()]) -> PaginatedVisitList:
    rows = select(
        "visits",
        [
            ("horse", operator.eq, q.horse),
            ("kind", operator.eq, q.kind),
            ("status", operator.eq, q.status),
            ("date", operator.ge, q.date__gte),
            ("date", operator.le, q.date__lte),
        ],
        q.search,
        ["horse_name", "reason", "practitioner"],
    )
    part, after, before = paginate(request, rows, q.page, q.page_size)
    return PaginatedVisitList(
        count=len(rows), next=after, previous=before, results=[Visit(**r) for r in part]
    )


@app.get(
    "/api/visits/{visit_id}/",
    operation_id="visits_retrieve",
    summary="Get a farrier or vet visit",
    tags=["visits"],
)
def visits_retrieve(visit_id: int) -> Visit:
    row = find("visits", visit_id)
    return Visit(**view("visits", row))


class VisitCreate(BaseModel):
    horse: int
    kind: Literal["farrier", "vet"]
    date: dt.date
    reason: str = ""
    practitioner: str = ""


@app.post(
    "/api/visits/",
    operation_id="visits_create",
    summary="Create a farrier or vet visit",
    tags=["visits"],
    status_code=201,
)
def visits_create(body: VisitCreate) -> Visit:
    values = body.model_dump(mode="json")
    values.update({"status": "scheduled", "cost": None})
    row = insert("visits", values)
    return Visit(**view("visits", row))


class VisitUpdate(BaseModel):
    date: dt.date | None = None
    reason: str | None = None
    practitioner: str | None = None


@app.patch(
    "/api/visits/{visit_id}/",
    operation_id="visits_partial_update",
    summary="Update a farrier or vet visit",
    tags=["visits"],
)
def visits_partial_update(visit_id: int, body: VisitUpdate) -> Visit:
    row = change("visits", visit_id, body.model_dump(mode="json", exclude_none=True))
    return Visit(**view("visits", row))


class VisitComplete(BaseModel):
    cost: NonNegativeFloat | None = None


@app.post(
    "/api/visits/{visit_id}/complete/",
    operation_id="visits_complete",
    summary="Record a visit as done",
    tags=["visits"],
    description="Records what the visit cost, if known.",
)
def visits_complete(visit_id: int, body: VisitComplete) -> Visit:
    if find("visits", visit_id)["status"] not in ("scheduled",):
        raise HTTPException(409, "Not allowed in the current status.")
    row = change("visits", visit_id, body.model_dump(mode="json", exclude_none=True) | {"status": "done"})
    return Visit(**view("visits", row))


@app.post(
    "/api/visits/{visit_id}/cancel/", operation_id="visits_cancel", summary="Cancel a visit", tags=["visits"]
)
def visits_cancel(visit_id: int) -> Visit:
    if find("visits", visit_id)["status"] not in ("scheduled",):
        raise HTTPException(409, "Not allowed in the current status.")
    row = change("visits", visit_id, {"status": "cancelled"})
    return Visit(**view("visits", row))
