"""Kestrel School of Motoring: the office API."""

from datetime import date, datetime, timedelta
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query, Request
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field, NaiveDatetime, create_model

app = FastAPI(
    title="Kestrel School of Motoring",
    version="1.8.2",
    description="Times are UK local time, without an offset. Money is in pounds.",
    generate_unique_id_function=lambda route: route.name,
)
NOW = datetime(2026, 5, 13, 8, 40)
T = TypeVar("T")
Gearbox = Literal["manual", "automatic"]
PupilStatus = Literal["active", "paused", "passed"]
LessonStatus = Literal["booked", "completed", "cancelled", "no_show"]
TestType = Literal["theory", "practical"]
Result = Literal["pending", "pass", "fail"]


class Links(BaseModel):
    first: str
    last: str
    prev: str | None
    next: str | None


class Meta(BaseModel):
    current_page: int
    last_page: int
    per_page: int
    total: int


class Resource(BaseModel, Generic[T]):
    data: T


class Paginated(BaseModel, Generic[T]):
    data: list[T]
    links: Links
    meta: Meta


class Ref(BaseModel):
    id: int
    name: str


class StorePupil(BaseModel):
    name: str
    mobile: str
    transmission: Gearbox
    email: str | None = None
    pickup_address: str | None = None
    instructor_id: int | None = Field(None, description="Regular instructor")
    status: PupilStatus = "active"


class Pupil(StorePupil):
    id: int
    instructor: Ref | None
    theory_passed: bool
    balance_due: float = Field(description="Owed to the school; negative when paid ahead")


class InstructorFields(BaseModel):
    name: str
    mobile: str
    badge: Literal["ADI", "PDI"] = Field(description="ADI is fully qualified, PDI is a trainee")
    hourly_rate: float
    car_id: int | None


class Instructor(InstructorFields):
    id: int


class CarFields(BaseModel):
    registration: str
    model: str
    transmission: Gearbox
    mileage: int
    mot_due: date
    status: Literal["on_road", "off_road"]


class Car(CarFields):
    id: int


class StoreLesson(BaseModel):
    pupil_id: int
    starts_at: NaiveDatetime
    duration_minutes: int = Field(60, ge=30, le=240)
    instructor_id: int | None = Field(None, description="Defaults to the pupil's regular instructor")
    notes: str | None = None


class Lesson(StoreLesson):
    id: int
    pupil: Ref
    instructor: Ref
    status: LessonStatus
    price: float


class Cancellation(BaseModel):
    reason: str | None = None


class StoreTest(BaseModel):
    pupil_id: int
    type: TestType
    starts_at: NaiveDatetime
    centre: str


class Test(StoreTest):
    id: int
    pupil: Ref
    result: Result
    minor_faults: int | None


class Outcome(BaseModel):
    result: Literal["pass", "fail"]
    minor_faults: int | None = Field(None, ge=0, description="Practical tests only")


class StorePayment(BaseModel):
    pupil_id: int
    amount: float = Field(gt=0)
    method: Literal["cash", "card", "bank_transfer"]
    paid_on: date = NOW.date()


class Payment(StorePayment):
    id: int
    pupil: Ref


def sometimes(name, model, **extra):
    fields = {k: f.rebuild_annotation() for k, f in model.model_fields.items()} | extra
    return create_model(name, **{k: (kind, None) for k, kind in fields.items()})


UpdatePupil = sometimes("UpdatePupil", StorePupil)
UpdateInstructor = sometimes("UpdateInstructor", InstructorFields)
UpdateCar = sometimes("UpdateCar", CarFields)
UpdateLesson = sometimes("UpdateLesson", StoreLesson, status=Literal["booked", "completed", "no_show"])
UpdateTest = sometimes("UpdateTest", StoreTest)

CARS = [
    ("KT21 WXA", "Ford Fiesta", "manual", 68420, "2026-06-04"),
    ("KT22 LRN", "Vauxhall Corsa", "manual", 54110, "2026-09-18"),
    ("YD22 PLM", "Toyota Yaris", "automatic", 47985, "2026-05-27"),
    ("YD71 HGB", "Renault Clio", "manual", 72350, "2026-11-02"),
    ("FN23 ZRC", "Nissan Leaf", "automatic", 31200, "2027-03-09"),
    ("FN20 UEO", "Peugeot 208", "manual", 91740, "2026-07-21"),
    ("BK23 MVD", "VW Polo", "manual", 28660, "2027-04-14"),
    ("BK19 TSJ", "Seat Ibiza", "manual", 88015, "2026-06-23"),
    ("LC22 NNF", "Honda Jazz", "automatic", 39570, "2026-12-11"),
    ("LC20 GYP", "Skoda Fabia", "manual", 79300, "2026-08-30"),
]
INSTRUCTORS = [
    ("Graham Tuckett", "ADI", 38),
    ("Sunita Bhogal", "ADI", 38),
    ("Derek Mossop", "ADI", 40),
    ("Carol Ainsworth", "ADI", 36),
    ("Imran Qureshi", "ADI", 42),
    ("Pete Lumley", "PDI", 32),
    ("Bev Hartnell", "ADI", 37),
    ("Marek Zielinski", "PDI", 30),
]
# name, instructor, pickup, balance
PUPILS = [
    ("Amelia Thorne", 1, "14 Cowslip Lane", 0),
    ("Josh Pickering", 1, "3 Foundry Street", 76),
    ("Zara Mahmood", 2, "88 Albion Road", -190),
    ("Callum Reeve", 2, "21 Tithe Close", 0),
    ("Freya Dunmore", 3, "5 Weir Cottages", 40),
    ("Kofi Boateng", 3, "130 Station Road", 0),
    ("Ellie Sandford", 4, "9 Maltings Way", 0),
    ("Ellie Kirwan", 5, "47 Beacon Rise", 0),
    ("Harvey Noakes", 4, "62 Glebe Avenue", 144),
    ("Mei Cheung", 5, "18 Priory Court", -84),
    ("Owen Pritchard", 6, "7 Kiln Row", 32),
    ("Tilly Garside", 7, "25 Rookery Drive", 0),
    ("Reece Donnelly", 1, "101 Canal Side", 114),
    ("Anika Sethi", 2, "36 Linden Grove", 0),
    ("Jack Fenwick", 7, "2 Barley Croft", 0),
    ("Jack Oduya", 6, "54 Viaduct Terrace", 0),
    ("Maureen Platt", 3, "11 Abbey Gardens", -120),
    ("Lucas Ferreira", 8, "73 Hawthorn Road", 0),
    ("Niamh Costello", 4, "40 Spinney Walk", 0),
    ("Toby Winslade", 1, "6 Orchard End", 0),
    ("Sophie Marchant", 2, "29 Fuller Street", 0),
    ("Dylan Ashby", 7, "16 Moor View", 0),
    ("Isla Redfern", None, "8 Cobden Place", 0),
    ("Yusuf Demir", None, "95 Tanyard Lane", 0),
]
# day of May: pupil, hour, minutes
DIARY = {
    5: [(1, 10, 60), (3, 11, 120), (5, 14, 60), (9, 16, 60)],
    6: [(2, 9, 60), (7, 13, 90), (10, 15, 60), (20, 16, 60)],
    7: [(4, 10, 60), (6, 12, 120), (11, 17, 60), (13, 15, 60)],
    8: [(12, 9, 60), (14, 11, 60), (17, 10, 90)],
    11: [(1, 10, 120), (9, 16, 60), (15, 13, 60), (8, 11, 60)],
    12: [(3, 11, 60), (5, 14, 60), (16, 15, 60), (18, 17, 60)],
    13: [(2, 10, 60), (13, 14, 60), (7, 13, 90), (10, 15, 60), (17, 11, 60)],
    14: [(1, 9, 120), (4, 10, 60), (14, 14, 60), (6, 12, 120), (11, 17, 60), (8, 16, 60)],
    15: [(12, 9, 60), (15, 13, 90), (3, 11, 120), (9, 16, 60)],
    16: [(16, 10, 60), (18, 11, 120), (5, 9, 60)],
    18: [(1, 10, 60), (7, 13, 60), (10, 15, 90)],
    19: [(3, 11, 60), (2, 16, 60), (17, 10, 90)],
}
MISSED = {(5, 9): "no_show", (7, 13): "no_show", (8, 14): "cancelled", (6, 10): "cancelled"}
NOTES = {(11, 1): "Bay parking needs work", (12, 3): "Hesitant at roundabouts", (7, 6): "Dual carriageways"}
TESTS = [
    (20, "practical", "2026-03-24 10:14", "Westbrook", "fail", 9),
    (21, "practical", "2026-04-09 13:35", "Norcliffe", "pass", 2),
    (4, "practical", "2026-04-21 09:07", "Westbrook", "fail", 11),
    (2, "theory", "2026-04-28 12:00", "Market Square", "fail", None),
    (10, "theory", "2026-04-30 15:30", "Market Square", "pass", None),
    (20, "practical", "2026-05-07 11:11", "Westbrook", "pass", 4),
    (12, "practical", "2026-05-12 14:32", "Norcliffe", "pending", None),
    (11, "theory", "2026-05-12 10:00", "Market Square", "pending", None),
    (1, "practical", "2026-05-20 10:14", "Westbrook", "pending", None),
    (3, "practical", "2026-05-22 08:57", "Norcliffe", "pending", None),
    (2, "theory", "2026-05-27 11:30", "Market Square", "pending", None),
    (6, "practical", "2026-06-03 13:25", "Westbrook", "pending", None),
    (4, "practical", "2026-06-16 09:17", "Norcliffe", "pending", None),
    (14, "theory", "2026-06-09 14:00", "Market Square", "pending", None),
]
PAYMENTS = [
    (3, 380, "bank_transfer", "04-20"),
    (17, 400, "card", "04-24"),
    (2, 38, "cash", "04-29"),
    (10, 210, "bank_transfer", "05-01"),
    (1, 38, "card", "05-05"),
    (7, 54, "cash", "05-06"),
    (6, 80, "card", "05-07"),
    (4, 38, "cash", "05-07"),
    (12, 37, "card", "05-08"),
    (1, 76, "card", "05-11"),
    (15, 37, "cash", "05-11"),
    (8, 42, "bank_transfer", "05-11"),
]
DB: dict[str, dict] = {k: {} for k in ("cars", "instructors", "pupils", "lessons", "tests", "payments")}


@app.exception_handler(HTTPException)
def render_error(request: Request, error: HTTPException):
    return JSONResponse({"message": error.detail}, error.status_code)


def insert(table, **row):
    key = max(DB[table], default=0) + 1
    DB[table][key] = {"id": key, **row}
    return DB[table][key]


def find(table, key):
    if key not in DB[table]:
        raise HTTPException(404, f"No query results for {table} {key}.")
    return DB[table][key]


def load(row):
    return row | {k: DB[k + "s"].get(row.get(k + "_id")) for k in ("pupil", "instructor")}


def related(values):
    for name in ("pupil", "instructor", "car"):
        if values.get(name + "_id") is not None:
            find(name + "s", values[name + "_id"])
    return values


def patch(table, key, body):
    find(table, key).update(related(body.model_dump(exclude_unset=True)))
    return {"data": load(DB[table][key])}


def query(table, name=None, since=None, until=None, **exact):
    rows = [r for r in DB[table].values() if all(v is None or r[k] == v for k, v in exact.items())]
    if table in ("lessons", "tests"):
        rows = [r for r in rows if (since or date.min) <= r["starts_at"].date() <= (until or date.max)]
        rows.sort(key=lambda r: r["starts_at"])
    return [r for r in rows if not name or name.lower() in r["name"].lower()]


def schedule(row):
    teacher = row["instructor_id"] or find("pupils", row["pupil_id"])["instructor_id"]
    if not teacher:
        raise HTTPException(422, "The instructor id field is required for an unassigned pupil.")
    end = row["starts_at"] + timedelta(minutes=row["duration_minutes"])
    for other in query("lessons", instructor_id=teacher, status="booked"):
        other_end = other["starts_at"] + timedelta(minutes=other["duration_minutes"])
        if other["id"] != row.get("id") and other["starts_at"] < end and row["starts_at"] < other_end:
            raise HTTPException(422, "The instructor already has a lesson at that time.")
    price = find("instructors", teacher)["hourly_rate"] * row["duration_minutes"] / 60
    return row | {"instructor_id": teacher, "price": price}


def seed():
    for row in CARS:
        status = "off_road" if row[1] == "Skoda Fabia" else "on_road"
        insert("cars", **dict(zip(CarFields.model_fields, (*row, status), strict=True)))
    for i, (name, badge, rate) in enumerate(INSTRUCTORS, 1):
        insert(
            "instructors",
            name=name,
            badge=badge,
            hourly_rate=rate,
            car_id=i,
            mobile=f"07700 900{i * 11 + 100}",
        )
    for i, (name, teacher, pickup, balance) in enumerate(PUPILS, 1):
        row = insert("pupils", name=name, instructor_id=teacher, pickup_address=pickup, balance_due=balance)
        row["mobile"], row["email"] = (
            f"07700 900{i * 13 + 300}",
            name.lower().replace(" ", ".") + "@example.com",
        )
        row["transmission"] = "automatic" if teacher in (3, 5) or i == 24 else "manual"
        row["status"] = {19: "paused", 20: "passed", 21: "passed", 22: "paused"}.get(i, "active")
        row["theory_passed"] = i in (1, 3, 4, 6, 7, 10, 12, 15, 20, 21)
    for day, slots in DIARY.items():
        for pupil, hour, minutes in slots:
            row = {"pupil_id": pupil, "starts_at": datetime(2026, 5, day, hour), "duration_minutes": minutes}
            status = MISSED.get((day, pupil), "completed" if day < 12 or (day, pupil) in NOTES else "booked")
            insert(
                "lessons",
                **schedule(row | {"instructor_id": None}),
                status=status,
                notes=NOTES.get((day, pupil)),
            )
    for pupil, kind, when, centre, result, minors in TESTS:
        row = StoreTest(pupil_id=pupil, type=kind, starts_at=when, centre=centre)
        insert("tests", **row.model_dump(), result=result, minor_faults=minors)
    for pupil, amount, method, day in PAYMENTS:
        insert("payments", pupil_id=pupil, amount=amount, method=method, paid_on=f"2026-{day}")


seed()


def paginator(
    request: Request,
    page: Annotated[int, Query(ge=1)] = 1,
    per_page: Annotated[int, Query(ge=1, le=100)] = 15,
):
    def paginate(rows):
        last = max(1, -(-len(rows) // per_page))
        pages = {"first": 1, "last": last, "prev": page - 1, "next": page + 1}
        return {
            "data": [load(r) for r in rows[(page - 1) * per_page : page * per_page]],
            "links": {
                k: str(request.url.include_query_params(page=n)) if 1 <= n <= last else None
                for k, n in pages.items()
            },
            "meta": {"current_page": page, "last_page": last, "per_page": per_page, "total": len(rows)},
        }

    return paginate


Paginate = Annotated[object, Depends(paginator)]
ByName = Annotated[str | None, Query(alias="filter[name]", description="Partial match")]
ByPupil = Annotated[int | None, Query(alias="filter[pupil_id]")]
ByInstructor = Annotated[int | None, Query(alias="filter[instructor_id]")]
Since = Annotated[date | None, Query(alias="filter[from]")]
Until = Annotated[date | None, Query(alias="filter[to]", description="Inclusive")]


def route(method, path, name, summary, model=None):
    status = 204 if method == "delete" else 201 if name.endswith(".store") else 200
    return getattr(app, method)(
        path, name=name, summary=summary, response_model=model, status_code=status, tags=[name.split(".")[0]]
    )


@route("get", "/pupils", "pupils.index", "List pupils", Paginated[Pupil])
def pupils_index(
    paginate: Paginate,
    name: ByName = None,
    instructor: ByInstructor = None,
    status: Annotated[PupilStatus | None, Query(alias="filter[status]")] = None,
):
    return paginate(query("pupils", name, instructor_id=instructor, status=status))


@route("post", "/pupils", "pupils.store", "Register a pupil", Resource[Pupil])
def pupils_store(body: StorePupil):
    return {"data": load(insert("pupils", **related(body.model_dump()), theory_passed=False, balance_due=0))}


@route("get", "/pupils/{pupil}", "pupils.show", "Show a pupil", Resource[Pupil])
def pupils_show(pupil: int):
    return {"data": load(find("pupils", pupil))}


@route("patch", "/pupils/{pupil}", "pupils.update", "Update a pupil", Resource[Pupil])
def pupils_update(pupil: int, body: UpdatePupil):
    return patch("pupils", pupil, body)


@route("get", "/instructors", "instructors.index", "List instructors", Paginated[Instructor])
def instructors_index(paginate: Paginate, name: ByName = None):
    return paginate(query("instructors", name))


@route("get", "/instructors/{instructor}", "instructors.show", "Show an instructor", Resource[Instructor])
def instructors_show(instructor: int):
    return {"data": find("instructors", instructor)}


@route("patch", "/instructors/{instructor}", "instructors.update", "Update instructor", Resource[Instructor])
def instructors_update(instructor: int, body: UpdateInstructor):
    return patch("instructors", instructor, body)


@route("get", "/cars", "cars.index", "List the fleet", Paginated[Car])
def cars_index(
    paginate: Paginate, transmission: Annotated[Gearbox | None, Query(alias="filter[transmission]")] = None
):
    return paginate(query("cars", transmission=transmission))


@route("get", "/cars/{car}", "cars.show", "Show a car", Resource[Car])
def cars_show(car: int):
    return {"data": find("cars", car)}


@route("patch", "/cars/{car}", "cars.update", "Update a car", Resource[Car])
def cars_update(car: int, body: UpdateCar):
    return patch("cars", car, body)


@route("get", "/lessons", "lessons.index", "List lessons, earliest first", Paginated[Lesson])
def lessons_index(
    paginate: Paginate,
    pupil: ByPupil = None,
    instructor: ByInstructor = None,
    since: Since = None,
    until: Until = None,
    status: Annotated[LessonStatus | None, Query(alias="filter[status]")] = None,
):
    return paginate(
        query("lessons", None, since, until, pupil_id=pupil, instructor_id=instructor, status=status)
    )


@route("post", "/lessons", "lessons.store", "Book a lesson", Resource[Lesson])
def lessons_store(body: StoreLesson):
    return {"data": load(insert("lessons", **schedule(related(body.model_dump())), status="booked"))}


@route("get", "/lessons/{lesson}", "lessons.show", "Show a lesson", Resource[Lesson])
def lessons_show(lesson: int):
    return {"data": load(find("lessons", lesson))}


@route("patch", "/lessons/{lesson}", "lessons.update", "Move or mark up a lesson", Resource[Lesson])
def lessons_update(lesson: int, body: UpdateLesson):
    row = find("lessons", lesson)
    row.update(schedule(row | related(body.model_dump(exclude_unset=True))))
    return {"data": load(row)}


@route("post", "/lessons/{lesson}/cancel", "lessons.cancel", "Cancel a lesson", Resource[Lesson])
def lessons_cancel(lesson: int, body: Cancellation | None = None):
    row = find("lessons", lesson)
    if row["status"] != "booked":
        raise HTTPException(422, "Only booked lessons can be cancelled.")
    row.update(status="cancelled", notes=(body and body.reason) or row["notes"])
    return {"data": load(row)}


@route("get", "/tests", "tests.index", "List theory and practical tests", Paginated[Test])
def tests_index(
    paginate: Paginate,
    pupil: ByPupil = None,
    since: Since = None,
    until: Until = None,
    kind: Annotated[TestType | None, Query(alias="filter[type]")] = None,
    result: Annotated[Result | None, Query(alias="filter[result]")] = None,
):
    return paginate(query("tests", None, since, until, pupil_id=pupil, type=kind, result=result))


@route("post", "/tests", "tests.store", "Add a test to the diary", Resource[Test])
def tests_store(body: StoreTest):
    """A practical needs a theory pass first."""
    if not find("pupils", body.pupil_id)["theory_passed"] and body.type == "practical":
        raise HTTPException(422, "The pupil has not passed the theory test.")
    return {"data": load(insert("tests", **body.model_dump(), result="pending", minor_faults=None))}


@route("patch", "/tests/{test}", "tests.update", "Change a test's time or centre", Resource[Test])
def tests_update(test: int, body: UpdateTest):
    return patch("tests", test, body)


@route("post", "/tests/{test}/result", "tests.result", "Record a result", Resource[Test])
def tests_result(test: int, body: Outcome):
    """A pass also updates the pupil's record."""
    row = find("tests", test)
    if row["starts_at"] > NOW:
        raise HTTPException(422, "The test has not taken place yet.")
    if body.result == "pass":
        change = {"theory_passed": True} if row["type"] == "theory" else {"status": "passed"}
        find("pupils", row["pupil_id"]).update(change)
    return patch("tests", test, body)


@route("delete", "/tests/{test}", "tests.destroy", "Remove a test booking")
def tests_destroy(test: int):
    del DB["tests"][find("tests", test)["id"]]


@route("get", "/payments", "payments.index", "List payments", Paginated[Payment])
def payments_index(paginate: Paginate, pupil: ByPupil = None):
    return paginate(query("payments", pupil_id=pupil))


@route("post", "/payments", "payments.store", "Record a payment received", Resource[Payment])
def payments_store(body: StorePayment):
    find("pupils", body.pupil_id)["balance_due"] -= body.amount
    return {"data": load(insert("payments", **body.model_dump()))}
