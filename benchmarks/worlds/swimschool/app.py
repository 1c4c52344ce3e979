"""Otterbrook Swim School."""

from datetime import date, timedelta
from typing import Annotated, Any, Literal

from fastapi import FastAPI, HTTPException, Query
from pydantic import BaseModel, ConfigDict, Field

app = FastAPI(title="Otterbrook Swim School", version="1.0", description="Fees are in pounds.")
TODAY = date.fromisoformat("2026-03-10")
Row = dict[str, Any]
Table = dict[int, Row]


class Input(BaseModel):
    model_config = ConfigDict(extra="forbid")


def day(offset: int) -> date:
    return TODAY + timedelta(days=offset)


def lines(text: str) -> list[list[str]]:
    return [line.strip().split("|") for line in text.strip().splitlines()]


def find(table: Table, key: int) -> Row:
    if key not in table:
        raise HTTPException(404, f"No record with id {key}")
    return table[key]


def require(condition: object, message: str) -> None:
    if not condition:
        raise HTTPException(409, message)


def add(table: Table, first: int = 1, /, **values: Any) -> Row:
    key = max(table, default=first - 1) + 1
    table[key] = {"id": key, **values}
    return table[key]


def checked(values: Row) -> Row:
    for field, table in REFERENCES.items():
        if values.get(field) is not None and values[field] not in table:
            raise HTTPException(422, f"Unknown {field}")
    return values


def select(table: Table, text: str | None, within: list[str], /, **equal: object) -> list[Row]:
    rows = [
        row
        for row in table.values()
        if all(value is None or row[key] == value for key, value in equal.items())
    ]
    return [row for row in rows if not text or any(text.lower() in row[key].lower() for key in within)]


Weekday = Literal["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"]


class Swimmer(BaseModel):
    id: int
    name: str
    date_of_birth: date
    stage: int = Field(description="Learn-to-swim stage, 1 to 7")
    guardian_name: str
    guardian_phone: str
    medical_notes: str
    photo_consent: bool


class SwimmerCreate(Input):
    name: str
    date_of_birth: date
    stage: int = Field(default=1, ge=1, le=7, description="Learn-to-swim stage, 1 to 7")
    guardian_name: str
    guardian_phone: str = ""
    medical_notes: str = ""
    photo_consent: bool = False


class SwimmerUpdate(Input):
    name: str | None = None
    date_of_birth: date | None = None
    stage: int | None = Field(default=None, ge=1, le=7, description="Learn-to-swim stage, 1 to 7")
    guardian_name: str | None = None
    guardian_phone: str | None = None
    medical_notes: str | None = None
    photo_consent: bool | None = None


class SwimClass(BaseModel):
    id: int
    name: str
    stage: int
    weekday: Weekday
    start_time: str = Field(description="24-hour HH:MM")
    teacher_id: int
    pool_id: int
    capacity: int
    term_fee: float
    enrolled_count: int = Field(description="Active enrolments")
    places_left: int


class SwimClassCreate(Input):
    name: str
    stage: int = Field(ge=1, le=7)
    weekday: Weekday
    start_time: str = Field(pattern=r"^\d\d:\d\d$", description="24-hour HH:MM")
    teacher_id: int
    pool_id: int
    capacity: int = Field(default=6, ge=1)
    term_fee: float = Field(ge=0)


class SwimClassUpdate(Input):
    name: str | None = None
    stage: int | None = Field(default=None, ge=1, le=7)
    weekday: Weekday | None = None
    start_time: str | None = Field(default=None, pattern=r"^\d\d:\d\d$", description="24-hour HH:MM")
    teacher_id: int | None = None
    pool_id: int | None = None
    capacity: int | None = Field(default=None, ge=1)
    term_fee: float | None = Field(default=None, ge=0)


class Enrolment(BaseModel):
    id: int
    swimmer_id: int
    swimmer_name: str
    class_id: int
    class_name: str
    status: Literal["active", "waitlisted", "withdrawn"]
    paid: bool = Field(description="Whether the term fee has been paid")
    fee: float
    enrolled_on: date


class EnrolmentCreate(Input):
    swimmer_id: int
    class_id: int
    status: Literal["active", "waitlisted", "withdrawn"] = "active"
    paid: bool = Field(default=False, description="Whether the term fee has been paid")


class EnrolmentUpdate(Input):
    class_id: int | None = None
    status: Literal["active", "waitlisted", "withdrawn"] | None = None
    paid: bool | None = Field(default=None, description="Whether the term fee has been paid")


class Teacher(BaseModel):
    id: int
    name: str
    phone: str
    qualification: Literal["assistant", "teacher", "coach"]
    dbs_expires_on: date | None = Field(description="Expiry of the background check")
    hourly_rate: float


class TeacherCreate(Input):
    name: str
    phone: str
    qualification: Literal["assistant", "teacher", "coach"] = "teacher"
    dbs_expires_on: date | None = Field(default=None, description="Expiry of the background check")
    hourly_rate: float = Field(default=18.0, ge=0)


class TeacherUpdate(Input):
    name: str | None = None
    phone: str | None = None
    qualification: Literal["assistant", "teacher", "coach"] | None = None
    dbs_expires_on: date | None = Field(default=None, description="Expiry of the background check")
    hourly_rate: float | None = Field(default=None, ge=0)


class Pool(BaseModel):
    id: int
    name: str
    address: str
    length_m: int
    lanes: int
    temperature_c: float
    status: Literal["open", "closed"]


class PoolUpdate(Input):
    lanes: int | None = Field(default=None, ge=1)
    temperature_c: float | None = None
    status: Literal["open", "closed"] | None = None


POOLS: Table = {}
TEACHERS: Table = {}
CLASSES: Table = {}
SWIMMERS: Table = {}
ENROLMENTS: Table = {}
REFERENCES = {"pool_id": POOLS, "teacher_id": TEACHERS, "class_id": CLASSES, "swimmer_id": SWIMMERS}


def refresh() -> None:
    for row in ENROLMENTS.values():
        lesson = CLASSES[row["class_id"]]
        row.update(
            swimmer_name=SWIMMERS[row["swimmer_id"]]["name"],
            class_name=lesson["name"],
            fee=lesson["term_fee"],
        )
    for row in CLASSES.values():
        taken = sum(e["class_id"] == row["id"] and e["status"] == "active" for e in ENROLMENTS.values())
        row.update(enrolled_count=taken, places_left=max(0, row["capacity"] - taken))


def seed() -> None:
    for name, address, length, lanes, warmth, status in lines("""
        Riverside|14 Wharf Road|25|6|28.5|open
        Hillcrest|82 Beacon Lane|18|4|30.5|open
        Abbey School|3 Priory Walk|20|5|29.5|open
        Meadow Lido|57 Common Edge|50|8|19|closed
        Northgate|29 Tannery Street|12|3|32|open
    """):
        add(
            POOLS,
            name=name,
            address=address,
            length_m=int(length),
            lanes=int(lanes),
            temperature_c=float(warmth),
            status=status,
        )
    for i, (name, level, expiry, rate) in enumerate(
        lines("""
        Carys Bowen|teacher|2027-08-14|19.5
        Marek Nowak|coach|2026-04-22|26
        Helen Ashby|teacher|2028-01-30|21.25
        Dev Malhotra|teacher|2026-05-18|18.75
        Helen Quigley|coach|2027-11-03|27.5
        Joel Tranter|assistant|2028-06-09|13.4
    """)
    ):
        add(
            TEACHERS,
            name=name,
            phone=f"07700 900{811 + i * 13}",
            qualification=level,
            dbs_expires_on=date.fromisoformat(expiry),
            hourly_rate=float(rate),
        )
    for name, stage, weekday, start, teacher, pool, capacity, fee in lines("""
        Ducklings|1|monday|16:00|1|5|4|84
        Tadpoles|1|saturday|09:00|3|5|6|88
        Starfish|2|tuesday|16:15|1|2|4|92
        Seahorses|2|saturday|09:45|4|2|7|94
        Turtles|3|wednesday|16:30|3|3|6|98
        Puffins|3|tuesday|17:00|4|2|8|96
        Dolphins|4|thursday|17:15|2|1|4|105
        Stingrays|4|saturday|10:30|1|3|8|108
        Marlins|5|wednesday|18:00|5|1|10|118
        Orcas|6|friday|18:30|2|1|12|132
    """):
        add(
            CLASSES,
            name=name,
            stage=int(stage),
            weekday=weekday,
            start_time=start,
            teacher_id=int(teacher),
            pool_id=int(pool),
            capacity=int(capacity),
            term_fee=float(fee),
        )
    for i, (name, guardian, lesson, status, paid, notes) in enumerate(
        lines("""
        Amelia Hart|Joanne Hart|1|active|y|
        Noah Patel|Rina Patel|1|active|n|Asthma, inhaler at poolside
        Isla McBride|Fiona McBride|1|active|y|
        Theo Lindqvist|Anders Lindqvist|1|active|y|
        Zara Hussain|Samina Hussain|1|waitlisted|n|
        Oscar Whitlow|Gareth Whitlow|2|active|y|Grommets, wears ear plugs
        Poppy Dunne|Clare Dunne|2|active|n|
        Kofi Mensah|Abena Mensah|2|active|y|
        Freya Castle|Martin Castle|3|active|y|Eczema
        Arjun Patel|Rina Patel|3|active|n|
        Lily Osborne|Tessa Osborne|3|active|y|
        Hugo Ferreira|Ines Ferreira|3|active|n|
        Maisie Cole|Dawn Cole|3|waitlisted|n|
        Ethan Zhou|Wen Zhou|3|waitlisted|n|
        Grace Okafor|Ngozi Okafor|4|active|y|
        Jack Rennie|Stuart Rennie|4|active|y|Nut allergy
        Evie Sandhu|Kiran Sandhu|4|withdrawn|y|
        Louis Garnier|Elise Garnier|4|active|n|
        Amelia Novak|Petra Novak|5|active|y|
        Yusuf Demir|Aylin Demir|5|active|n|
        Rosie Tate|Simon Tate|5|active|y|Epilepsy
        Caleb Wynn|Bethan Wynn|5|active|y|
        Nina Petrov|Olga Petrov|5|active|y|
        Jack Holloway|Denise Holloway|6|active|y|
        Tilly Brandt|Karl Brandt|6|active|n|
        Idris Kamara|Hawa Kamara|6|withdrawn|y|
        Sophie Yates|Colin Yates|7|active|y|Asthma
        Mateo Ruiz|Lucia Ruiz|7|active|y|
        Erin Doyle|Maeve Doyle|7|active|n|
        Reuben Hart|Joanne Hart|7|active|y|
        Layla Farouk|Dina Farouk|7|waitlisted|n|
        Toby Ingram|Paul Ingram|8|active|y|
        Hana Sato|Yumi Sato|8|active|y|
        Felix Adler|Miriam Adler|9|active|n|Type 1 diabetes
        Chloe Varga|Eva Varga|9|active|y|
        Dylan Pryce|Huw Pryce|9|active|n|
        Imogen Shaw|Laura Shaw|10|active|y|
        Rafi Cohen|Talia Cohen|10|active|y|
    """)
    ):
        stage = CLASSES[int(lesson)]["stage"]
        swimmer = add(
            SWIMMERS,
            101,
            name=name,
            date_of_birth=date(2022 - stage - i % 2, 1 + i * 5 % 12, 1 + i * 11 % 28),
            stage=stage,
            guardian_name=guardian,
            guardian_phone=f"07700 900{100 + sum(map(ord, guardian)) * 7 % 690}",
            medical_notes=notes,
            photo_consent=i % 7 != 3,
        )
        add(
            ENROLMENTS,
            501,
            swimmer_id=swimmer["id"],
            class_id=int(lesson),
            status=status,
            paid=paid == "y",
            enrolled_on=day(-90 + i * 2),
        )
    for name, guardian, stage, born in [
        ("Bella Knox", "Rachel Knox", 2, date(2020, 4, 17)),
        ("Omar Siddiq", "Farah Siddiq", 4, date(2017, 9, 23)),
    ]:
        add(
            SWIMMERS,
            name=name,
            date_of_birth=born,
            stage=stage,
            guardian_name=guardian,
            guardian_phone=f"07700 90095{stage}",
            medical_notes="",
            photo_consent=True,
        )


seed()

refresh()


@app.get("/swimmers", operation_id="list_swimmers", summary="List swimmers", response_model=list[Swimmer])
def list_swimmers(
    q: Annotated[str | None, Query(description="Search in name, guardian_name")] = None,
    stage: int | None = None,
    photo_consent: bool | None = None,
) -> Any:
    return select(SWIMMERS, q, ["name", "guardian_name"], stage=stage, photo_consent=photo_consent)


@app.get("/swimmers/{id}", operation_id="get_swimmer", summary="Get a swimmer", response_model=Swimmer)
def get_swimmer(id: int) -> Any:
    return find(SWIMMERS, id)


@app.post(
    "/swimmers",
    operation_id="create_swimmer",
    summary="Register a swimmer",
    response_model=Swimmer,
    status_code=201,
)
def create_swimmer(body: SwimmerCreate) -> Any:
    values = checked(body.model_dump())
    row = add(
        SWIMMERS,
        **values,
    )
    refresh()
    return row


@app.patch(
    "/swimmers/{id}", operation_id="update_swimmer", summary="Update a swimmer", response_model=Swimmer
)
def update_swimmer(id: int, body: SwimmerUpdate) -> Any:
    row = find(SWIMMERS, id)
    values = checked(body.model_dump(exclude_none=True))
    row.update(values)
    refresh()
    return row


@app.get("/classes", operation_id="list_classes", summary="List classes", response_model=list[SwimClass])
def list_classes(
    q: Annotated[str | None, Query(description="Search in name")] = None,
    weekday: Weekday | None = None,
    stage: int | None = None,
    teacher_id: int | None = None,
    pool_id: int | None = None,
) -> Any:
    return select(CLASSES, q, ["name"], weekday=weekday, stage=stage, teacher_id=teacher_id, pool_id=pool_id)


@app.get("/classes/{id}", operation_id="get_class", summary="Get a class", response_model=SwimClass)
def get_class(id: int) -> Any:
    return find(CLASSES, id)


@app.post(
    "/classes",
    operation_id="create_class",
    summary="Add a weekly class",
    response_model=SwimClass,
    status_code=201,
)
def create_class(body: SwimClassCreate) -> Any:
    values = checked(body.model_dump())
    row = add(
        CLASSES,
        **values,
    )
    refresh()
    return row


@app.patch("/classes/{id}", operation_id="update_class", summary="Update a class", response_model=SwimClass)
def update_class(id: int, body: SwimClassUpdate) -> Any:
    row = find(CLASSES, id)
    values = checked(body.model_dump(exclude_none=True))
    row.update(values)
    refresh()
    return row


@app.get(
    "/enrolments", operation_id="list_enrolments", summary="List enrolments", response_model=list[Enrolment]
)
def list_enrolments(
    swimmer_id: int | None = None,
    class_id: int | None = None,
    status: Literal["active", "waitlisted", "withdrawn"] | None = None,
    paid: bool | None = None,
) -> Any:
    return select(ENROLMENTS, None, [], swimmer_id=swimmer_id, class_id=class_id, status=status, paid=paid)


@app.get(
    "/enrolments/{id}", operation_id="get_enrolment", summary="Get an enrolment", response_model=Enrolment
)
def get_enrolment(id: int) -> Any:
    return find(ENROLMENTS, id)


@app.post(
    "/enrolments",
    operation_id="create_enrolment",
    summary="Enrol a swimmer in a class",
    description="A full class only takes waitlisted enrolments.",
    response_model=Enrolment,
    status_code=201,
)
def create_enrolment(body: EnrolmentCreate) -> Any:
    values = checked(body.model_dump())
    require(
        values["status"] != "active" or CLASSES[values["class_id"]]["places_left"] > 0, "The class is full"
    )
    row = add(ENROLMENTS, **values, enrolled_on=TODAY)
    refresh()
    return row


@app.patch(
    "/enrolments/{id}",
    operation_id="update_enrolment",
    summary="Update an enrolment",
    description="Record payment, withdraw, promote from the waiting list or transfer to another class.",
    response_model=Enrolment,
)
def update_enrolment(id: int, body: EnrolmentUpdate) -> Any:
    row = find(ENROLMENTS, id)
    values = checked(body.model_dump(exclude_none=True))
    after = row | values
    joins = after["status"] == "active" and (
        row["status"] != "active" or after["class_id"] != row["class_id"]
    )
    require(not joins or CLASSES[after["class_id"]]["places_left"] > 0, "The class is full")
    row.update(values)
    refresh()
    return row


@app.get("/teachers", operation_id="list_teachers", summary="List teachers", response_model=list[Teacher])
def list_teachers(
    q: Annotated[str | None, Query(description="Search in name")] = None,
    qualification: Literal["assistant", "teacher", "coach"] | None = None,
) -> Any:
    return select(TEACHERS, q, ["name"], qualification=qualification)


@app.get("/teachers/{id}", operation_id="get_teacher", summary="Get a teacher", response_model=Teacher)
def get_teacher(id: int) -> Any:
    return find(TEACHERS, id)


@app.post(
    "/teachers",
    operation_id="create_teacher",
    summary="Add a teacher",
    response_model=Teacher,
    status_code=201,
)
def create_teacher(body: TeacherCreate) -> Any:
    values = checked(body.model_dump())
    row = add(
        TEACHERS,
        **values,
    )
    refresh()
    return row


@app.patch(
    "/teachers/{id}", operation_id="update_teacher", summary="Update a teacher", response_model=Teacher
)
def update_teacher(id: int, body: TeacherUpdate) -> Any:
    row = find(TEACHERS, id)
    values = checked(body.model_dump(exclude_none=True))
    row.update(values)
    refresh()
    return row


@app.get("/pools", operation_id="list_pools", summary="List pools", response_model=list[Pool])
def list_pools(
    q: Annotated[str | None, Query(description="Search in name")] = None,
    status: Literal["open", "closed"] | None = None,
) -> Any:
    return select(POOLS, q, ["name"], status=status)


@app.get("/pools/{id}", operation_id="get_pool", summary="Get a pool", response_model=Pool)
def get_pool(id: int) -> Any:
    return find(POOLS, id)


@app.patch("/pools/{id}", operation_id="update_pool", summary="Update a pool", response_model=Pool)
def update_pool(id: int, body: PoolUpdate) -> Any:
    row = find(POOLS, id)
    values = checked(body.model_dump(exclude_none=True))
    row.update(values)
    refresh()
    return row
