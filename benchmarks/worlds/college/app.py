"""Alder Lake College registry."""

import random
from datetime import date, timedelta
from typing import Annotated, Any, Literal

from fastapi import FastAPI, HTTPException, Query
from pydantic import BaseModel, Field, ValidationError

TODAY = date(2026, 9, 15)
CURRENT_TERM = "2026-fall"
Row = dict[str, Any]

Term = Literal["2026-summer", "2026-fall", "2027-winter"]
Programme = Literal["Business", "Computing", "Nursing", "General Arts", "Environmental Science"]
Department = Literal["Business", "Computing", "Health", "Humanities", "Science"]
StudentStatus = Literal["active", "on_leave", "withdrawn", "graduated"]
EnrolmentStatus = Literal["enrolled", "waitlisted", "withdrawn", "completed"]
Grade = Literal["A", "A-", "B+", "B", "B-", "C+", "C", "D", "F", "INC"]
HoldType = Literal["fees", "library", "documents", "advising"]
RoomType = Literal["classroom", "lecture_hall", "computer_lab", "science_lab"]
Days = Literal["Mon", "Tue", "Wed", "Thu", "Fri", "Mon/Wed", "Tue/Thu"]
Clock = Annotated[str, Field(pattern=r"^([01]\d|2[0-3]):[0-5]\d$", description="24-hour HH:MM")]

app = FastAPI(
    title="Alder Lake College Registry",
    version="2.1",
    description="Students, courses and the timetable. The current term is 2026-fall.",
)


class StudentCreate(BaseModel):
    first_name: str
    last_name: str
    programme: Programme
    year: int = Field(1, ge=1, le=4, description="Year of study")
    email: str | None = None
    phone: str | None = None
    international: bool = False


class Student(StudentCreate):
    id: int = Field(description="Student number")
    status: StudentStatus
    gpa: float | None = None


class StudentUpdate(BaseModel):
    first_name: str | None = None
    last_name: str | None = None
    programme: Programme | None = None
    year: int | None = Field(None, ge=1, le=4)
    email: str | None = None
    phone: str | None = None
    international: bool | None = None
    status: StudentStatus | None = None


class HoldCreate(BaseModel):
    type: HoldType
    note: str | None = None


class Hold(HoldCreate):
    id: int
    student_id: int
    student_name: str
    placed_on: date


class CourseCreate(BaseModel):
    code: str = Field(examples=["BIO101"])
    title: str
    department: Department
    credits: int = Field(ge=1, le=6)
    prerequisite_id: int | None = Field(None, description="Course that should be taken first")


class Course(CourseCreate):
    id: int


class CourseUpdate(BaseModel):
    title: str | None = None
    department: Department | None = None
    credits: int | None = Field(None, ge=1, le=6)
    prerequisite_id: int | None = None


class SectionCreate(BaseModel):
    term: Term = "2026-fall"
    days: Days
    start_time: Clock
    end_time: Clock
    capacity: int = Field(ge=1)
    room_id: int | None = None
    instructor_id: int | None = None


class Section(SectionCreate):
    id: int
    code: str = Field(description="Course code and section letter, such as BIO101-A")
    course_id: int
    course_title: str
    enrolled_count: int
    waitlist_count: int
    seats_left: int


class SectionUpdate(BaseModel):
    days: Days | None = None
    start_time: Clock | None = None
    end_time: Clock | None = None
    capacity: int | None = Field(None, ge=1)
    room_id: int | None = None
    instructor_id: int | None = None


class EnrolmentCreate(BaseModel):
    student_id: int
    status: Literal["enrolled", "waitlisted"] = "enrolled"


class Enrolment(BaseModel):
    id: int
    student_id: int
    student_name: str
    section_id: int
    section_code: str
    term: Term
    status: EnrolmentStatus
    grade: Grade | None = None
    created_on: date


class EnrolmentUpdate(BaseModel):
    status: EnrolmentStatus | None = None
    grade: Grade | None = None


class RoomCreate(BaseModel):
    name: str
    type: RoomType
    seats: int = Field(ge=1)
    has_projector: bool = False
    accessible: bool = Field(True, description="Wheelchair accessible")


class Room(RoomCreate):
    id: int


class RoomUpdate(BaseModel):
    name: str | None = None
    type: RoomType | None = None
    seats: int | None = Field(None, ge=1)
    has_projector: bool | None = None
    accessible: bool | None = None


class Instructor(BaseModel):
    id: int
    name: str
    department: Department
    email: str


ROOMS = """Birch 101,classroom,28,1,1
Birch 104,classroom,22,0,1
Birch 210,classroom,18,1,0
Cedar 12,computer_lab,20,1,1
Cedar 14,computer_lab,16,0,1
Maple 120,science_lab,24,1,1
Maple 225,science_lab,14,0,0
Founders Hall,lecture_hall,140,1,1
Laurier Theatre,lecture_hall,85,1,1
Annex 3,classroom,12,0,0"""

FACULTY = """Ingrid Solberg,Science
Rajiv Menon,Computing
Colette Tremblay,Humanities
Douglas Achebe,Business
Miriam Katz,Health
Peter Vandermeer,Science
Hana Novotny,Computing
Alistair Boyd,Humanities
Lucia Paredes,Business"""

CATALOGUE = """BIO101,Introduction to Biology,Science,4,
CHM110,General Chemistry,Science,4,
ENV220,Freshwater Ecology,Science,3,BIO101
MAT120,Statistics,Science,3,
CMP101,Programming Fundamentals,Computing,3,
CMP215,Databases,Computing,3,CMP101
CMP240,Computer Networks,Computing,4,CMP101
ENG100,Academic Writing,Humanities,3,
HIS130,Canadian History,Humanities,3,
PHI205,Ethics,Humanities,2,
ACC101,Financial Accounting,Business,3,
MKT210,Marketing Principles,Business,3,
ECO105,Microeconomics,Business,3,
NUR110,Anatomy and Physiology,Health,5,
NUR230,Pharmacology,Health,4,NUR110
FRE101,Beginning French,Humanities,3,
PSY100,Introduction to Psychology,Health,3,
GEO150,Physical Geography,Science,3,
LAT101,Elementary Latin,Humanities,2,
BUS190,Office Procedures,Business,1,"""

# Code, term, days, start, end, capacity, room, instructor, students enrolled, students waiting.
TIMETABLE = """BIO101-A,fall,Mon/Wed,09:00,10:30,8,6,1,8,2
BIO101-B,fall,Tue/Thu,13:00,14:30,12,6,1,5,0
CHM110-A,fall,Tue/Thu,09:00,10:30,12,7,6,6,0
ENV220-A,fall,Fri,09:00,12:00,10,7,1,4,0
MAT120-A,fall,Mon/Wed,11:00,12:30,25,1,6,9,0
CMP101-A,fall,Mon/Wed,13:00,14:30,7,4,2,7,3
CMP101-B,fall,Tue,18:00,21:00,16,4,7,4,0
CMP215-A,fall,Tue/Thu,11:00,12:30,15,5,2,6,0
CMP240-A,fall,Fri,13:00,16:00,14,5,7,3,0
ENG100-A,fall,Tue/Thu,15:00,16:30,18,2,3,8,0
ENG100-B,fall,Wed,18:00,21:00,18,2,8,5,0
HIS130-A,fall,Mon/Wed,15:00,16:30,40,9,8,7,0
PHI205-A,fall,Thu,18:00,20:00,16,3,0,2,0
ACC101-A,fall,Tue/Thu,09:00,10:30,26,1,4,7,0
MKT210-A,fall,Mon/Wed,09:00,10:30,20,2,9,5,0
ECO105-A,fall,Fri,09:00,12:00,35,9,4,6,0
NUR110-A,fall,Tue/Thu,11:00,12:30,9,6,5,8,1
NUR230-A,fall,Fri,13:00,16:00,6,3,5,6,0
FRE101-A,fall,Mon,18:00,21:00,15,0,3,3,0
PSY100-A,fall,Mon/Wed,16:30,18:00,60,8,5,9,0
PSY100-B,fall,Fri,16:00,19:00,30,0,0,0,0
GEO150-A,fall,Thu,18:00,21:00,12,10,6,0,0
MAT120-S,summer,Tue/Thu,10:00,13:00,20,1,6,7,0
ENG100-S,summer,Mon/Wed,10:00,13:00,18,2,3,6,0"""

NAMES = """Aisha Rahman,Liam Gauthier,Chloe Bergeron,Mateo Alvarez,Wei Zhang,Olivia MacLeod
Tariq Hussain,Emma Kowalczyk,Noah Desrosiers,Priyanka Nair,Jacob Friesen,Sofia Marchetti
Kwame Boateng,Hannah Lindgren,Daniel Cho,Daniel Whitford,Fatima Siddiqui,Lucas Pereira
Grace Oyelaran,Ethan Sinclair,Yuki Mori,Megan Doucette,Arjun Gill,Simran Gill
Isabelle Roy,Connor Flaherty,Zainab Karimi,Tyler Beaudry,Nia Campbell,Felix Hartmann
Leah Rosen,Omar Bakri,Brooke Tennant,Minh Pham,Ruby Cardinal,Sebastian Ortiz
Tessa Vanderberg,Jonah Petrakis,Amara Eze,Cole Jorgensen,Maya Thibault,Andrei Popescu
Naomi Fraser,Hassan Warsame,Paige Underhill,Diego Fuentes,Keira Donnelly,Ravi Sandhu
Elena Volkova,Marcus Tull,Bethany Shaw,Julian Crewe,Sienna Blackwood,Gavin Mercer"""

HOLDS = [
    (4, "fees", "Fall tuition instalment unpaid"),
    (13, "documents", "Study permit copy missing"),
    (20, "library", "Laptop loan overdue"),
    (28, "fees", "Returned cheque"),
    (28, "library", "Three books overdue"),
    (33, "documents", "Immunization record missing"),
    (40, "advising", "Must meet an advisor about probation"),
    (46, "fees", "Residence balance outstanding"),
]

MAJORS = {
    "CMP": "Computing",
    "NUR": "Nursing",
    "ACC": "Business",
    "MKT": "Business",
    "ENV": "Environmental Science",
}

students: dict[int, Row] = {}
holds: dict[int, Row] = {}
courses: dict[int, Row] = {}
sections: dict[int, Row] = {}
enrolments: dict[int, Row] = {}
rooms: dict[int, Row] = {}
instructors: dict[int, Row] = {}


def cells(text: str) -> list[list[str]]:
    return [line.split(",") for line in text.splitlines()]


def insert(table: dict[int, Row], first_id: int, **row: Any) -> Row:
    key = max(table, default=first_id - 1) + 1
    table[key] = {"id": key, **row}
    return table[key]


def where(table: dict[int, Row], **wanted: Any) -> list[Row]:
    return [row for row in table.values() if all(v is None or row[k] == v for k, v in wanted.items())]


def overlap(one: Row, other: Row) -> bool:
    same_day = set(one["days"].split("/")) & set(other["days"].split("/"))
    return (
        one["term"] == other["term"]
        and bool(same_day)
        and one["start_time"] < other["end_time"]
        and other["start_time"] < one["end_time"]
    )


def seed_students(rng: random.Random) -> None:
    programmes = [
        "Nursing",
        "Computing",
        "Business",
        "General Arts",
        "Computing",
        "Environmental Science",
        "Nursing",
        "Business",
        "Computing",
    ]
    away = {49: "on_leave", 50: "on_leave", 51: "on_leave", 52: "withdrawn", 53: "graduated", 54: "graduated"}
    for n, name in enumerate((name for line in cells(NAMES) for name in line), 1):
        first, last = name.split()
        year = 3 if n > 52 else rng.choice([1, 1, 2, 2, 3])
        insert(
            students,
            26101,
            first_name=first,
            last_name=last,
            programme=programmes[(n - 1) % 9],
            year=year,
            email=f"{first}.{last}@alderlake.example".lower(),
            phone=f"705-555-{100 + n * 43 % 100:04d}",
            international=n in (4, 5, 10, 13, 21, 30, 34, 39, 42, 49),
            status=away.get(n, "active"),
            gpa=None if year == 1 else round(rng.uniform(1.6, 3.98), 2),
        )
    for n, (position, kind, note) in enumerate(HOLDS):
        insert(
            holds,
            801,
            student_id=26100 + position,
            type=kind,
            note=note,
            placed_on=date(2026, 8, 18) + timedelta(days=3 * n),
        )


def seed_class(rng: random.Random, section: Row, enrolled: int, waiting: int) -> None:
    summer = section["term"] != CURRENT_TERM
    ranked = []
    for student in where(students, status="active"):
        taken = [sections[row["section_id"]] for row in where(enrolments, student_id=student["id"])]
        if any(other["course_id"] == section["course_id"] or overlap(other, section) for other in taken):
            continue
        if student["year"] == 1 and (summer or section["code"][3] == "2"):
            continue
        outsider = MAJORS.get(section["code"][:3], student["programme"]) != student["programme"]
        ranked.append((outsider, len(taken) + 2 * rng.random(), student["id"]))
    grades = ["B+", "A", "F", "C+", "INC", "B", "A-"]
    for n, (_, _, student_id) in enumerate(sorted(ranked)[: enrolled + waiting]):
        insert(
            enrolments,
            4001,
            student_id=student_id,
            section_id=section["id"],
            status="completed" if summer else "enrolled" if n < enrolled else "waitlisted",
            grade=grades[n] if summer else None,
            created_on=(date(2026, 4, 6) if summer else date(2026, 8, 10)) + timedelta(days=3 * n),
        )


def seed() -> None:
    rng = random.Random(9)
    for name, kind, seats, projector, accessible in cells(ROOMS):
        insert(
            rooms,
            61,
            name=name,
            type=kind,
            seats=int(seats),
            has_projector=projector == "1",
            accessible=accessible == "1",
        )
    for name, department in cells(FACULTY):
        insert(
            instructors,
            901,
            name=name,
            department=department,
            email=f"{name[0]}{name.split()[1]}@alderlake.example".lower(),
        )
    by_code: dict[str, int] = {}
    for code, title, department, weight, before in cells(CATALOGUE):
        by_code[code] = insert(
            courses,
            301,
            code=code,
            title=title,
            department=department,
            credits=int(weight),
            prerequisite_id=by_code.get(before),
        )["id"]
    seed_students(rng)
    for code, term, days, start, end, capacity, room, teacher, enrolled, waiting in cells(TIMETABLE):
        section = insert(
            sections,
            501,
            code=code,
            course_id=by_code[code[:6]],
            term=f"2026-{term}",
            days=days,
            start_time=start,
            end_time=end,
            capacity=int(capacity),
            room_id=60 + int(room) if int(room) else None,
            instructor_id=900 + int(teacher) if int(teacher) else None,
        )
        seed_class(rng, section, int(enrolled), int(waiting))


seed()


def find(table: dict[int, Row], key: int, what: str) -> Row:
    if key not in table:
        raise HTTPException(404, f"{what} not found")
    return table[key]


def require(condition: object, message: str) -> None:
    if not condition:
        raise HTTPException(409, message)


def matches(row: Row, q: str | None, *fields: str) -> bool:
    text = " ".join(str(row[field] or "") for field in fields).lower()
    return all(word in text for word in (q or "").lower().split())


def merged(row: Row, body: BaseModel, shape: type[BaseModel]) -> Row:
    changed = row | body.model_dump(exclude_unset=True)
    try:
        shape.model_validate(changed)
    except ValidationError as error:
        raise HTTPException(422, "A required field cannot be null") from error
    return changed


def section_view(section: Row) -> Row:
    statuses = [row["status"] for row in where(enrolments, section_id=section["id"])]
    enrolled = statuses.count("enrolled") + statuses.count("completed")
    return section | {
        "course_title": courses[section["course_id"]]["title"],
        "enrolled_count": enrolled,
        "waitlist_count": statuses.count("waitlisted"),
        "seats_left": section["capacity"] - enrolled,
    }


def named(row: Row) -> Row:
    return row | {"student_name": "{first_name} {last_name}".format(**students[row["student_id"]])}


def enrolment_view(row: Row) -> Row:
    section = sections[row["section_id"]]
    return named(row) | {"section_code": section["code"], "term": section["term"]}


def check_section(section: Row) -> None:
    require(section["start_time"] < section["end_time"], "A section must end after it starts")
    if section["instructor_id"] is not None:
        find(instructors, section["instructor_id"], "Instructor")
    if section["room_id"] is not None:
        require(
            find(rooms, section["room_id"], "Room")["seats"] >= section["capacity"], "The room is too small"
        )
        for other in where(sections, room_id=section["room_id"]):
            require(
                other["id"] == section.get("id") or not overlap(section, other),
                f"The room is taken by {other['code']}",
            )


@app.get("/students", operation_id="list_students", response_model=list[Student])
def list_students(
    q: Annotated[str | None, Query(description="Name, email or student number")] = None,
    programme: Programme | None = None,
    year: int | None = None,
    status: StudentStatus | None = None,
    international: bool | None = None,
) -> list[Row]:
    rows = where(students, programme=programme, year=year, status=status, international=international)
    return [row for row in rows if matches(row, q, "id", "first_name", "last_name", "email")]


@app.post("/students", operation_id="create_student", response_model=Student, status_code=201)
def create_student(body: StudentCreate) -> Row:
    return insert(students, 26101, **body.model_dump(), status="active", gpa=None)


@app.get("/students/{student_id}", operation_id="get_student", response_model=Student)
def get_student(student_id: int) -> Row:
    return find(students, student_id, "Student")


@app.patch("/students/{student_id}", operation_id="update_student", response_model=Student)
def update_student(student_id: int, body: StudentUpdate) -> Row:
    """Change a student's details or status. Student records are never deleted."""
    students[student_id] = merged(find(students, student_id, "Student"), body, Student)
    return students[student_id]


@app.get(
    "/students/{student_id}/enrolments",
    operation_id="list_student_enrolments",
    response_model=list[Enrolment],
)
def list_student_enrolments(
    student_id: int, term: Term | None = None, status: EnrolmentStatus | None = None
) -> list[Row]:
    find(students, student_id, "Student")
    return [row for row in list_enrolments(term, status) if row["student_id"] == student_id]


@app.get("/students/{student_id}/holds", operation_id="list_student_holds", response_model=list[Hold])
def list_student_holds(student_id: int) -> list[Row]:
    find(students, student_id, "Student")
    return [named(row) for row in where(holds, student_id=student_id)]


@app.post("/students/{student_id}/holds", operation_id="place_hold", response_model=Hold, status_code=201)
def place_hold(student_id: int, body: HoldCreate) -> Row:
    """A student with a hold cannot be added to a section."""
    find(students, student_id, "Student")
    return named(insert(holds, 801, **body.model_dump(), student_id=student_id, placed_on=TODAY))


@app.delete("/students/{student_id}/holds/{hold_id}", operation_id="release_hold", status_code=204)
def release_hold(student_id: int, hold_id: int) -> None:
    if find(holds, hold_id, "Hold")["student_id"] != student_id:
        raise HTTPException(404, "Hold not found")
    del holds[hold_id]


@app.get("/holds", operation_id="list_holds", response_model=list[Hold])
def list_holds(kind: Annotated[HoldType | None, Query(alias="type")] = None) -> list[Row]:
    """Current holds on all students."""
    return [named(row) for row in where(holds, type=kind)]


@app.get("/courses", operation_id="list_courses", response_model=list[Course])
def list_courses(
    q: Annotated[str | None, Query(description="Code or title")] = None, department: Department | None = None
) -> list[Row]:
    return [row for row in where(courses, department=department) if matches(row, q, "code", "title")]


@app.post("/courses", operation_id="create_course", response_model=Course, status_code=201)
def create_course(body: CourseCreate) -> Row:
    require(not where(courses, code=body.code), "The course code is in use")
    if body.prerequisite_id is not None:
        find(courses, body.prerequisite_id, "Prerequisite")
    return insert(courses, 301, **body.model_dump())


@app.get("/courses/{course_id}", operation_id="get_course", response_model=Course)
def get_course(course_id: int) -> Row:
    return find(courses, course_id, "Course")


@app.patch("/courses/{course_id}", operation_id="update_course", response_model=Course)
def update_course(course_id: int, body: CourseUpdate) -> Row:
    if body.prerequisite_id is not None:
        find(courses, body.prerequisite_id, "Prerequisite")
    courses[course_id] = merged(find(courses, course_id, "Course"), body, Course)
    return courses[course_id]


@app.delete("/courses/{course_id}", operation_id="delete_course", status_code=204)
def delete_course(course_id: int) -> None:
    """Remove a course from the catalogue. It must have no sections."""
    find(courses, course_id, "Course")
    require(not where(sections, course_id=course_id), "The course has sections")
    require(not where(courses, prerequisite_id=course_id), "The course is a prerequisite")
    del courses[course_id]


@app.get("/courses/{course_id}/sections", operation_id="list_course_sections", response_model=list[Section])
def list_course_sections(course_id: int, term: Term | None = None) -> list[Row]:
    find(courses, course_id, "Course")
    return [section_view(row) for row in where(sections, course_id=course_id, term=term)]


@app.post(
    "/courses/{course_id}/sections", operation_id="create_section", response_model=Section, status_code=201
)
def create_section(course_id: int, body: SectionCreate) -> Row:
    """Open a section of the course. It takes the next free letter."""
    course = find(courses, course_id, "Course")
    check_section(body.model_dump())
    free = [code for letter in "ABCDEFGH" if not where(sections, code=(code := f"{course['code']}-{letter}"))]
    require(free, "The course has too many sections")
    return section_view(insert(sections, 501, **body.model_dump(), course_id=course_id, code=free[0]))


@app.get("/sections", operation_id="list_sections", response_model=list[Section])
def list_sections(
    q: Annotated[str | None, Query(description="Section code or course title")] = None,
    term: Term | None = None,
    instructor_id: int | None = None,
    day: Literal["Mon", "Tue", "Wed", "Thu", "Fri"] | None = None,
) -> list[Row]:
    rows = [section_view(row) for row in where(sections, term=term, instructor_id=instructor_id)]
    return [row for row in rows if matches(row, q, "code", "course_title") and matches(row, day, "days")]


@app.get("/sections/{section_id}", operation_id="get_section", response_model=Section)
def get_section(section_id: int) -> Row:
    return section_view(find(sections, section_id, "Section"))


@app.patch("/sections/{section_id}", operation_id="update_section", response_model=Section)
def update_section(section_id: int, body: SectionUpdate) -> Row:
    """Change the time, room, instructor or capacity. The room must be free and large enough."""
    section = merged(find(sections, section_id, "Section"), body, SectionCreate)
    check_section(section)
    require(section_view(section)["seats_left"] >= 0, "More students are enrolled than that")
    sections[section_id] = section
    return section_view(section)


@app.delete("/sections/{section_id}", operation_id="delete_section", status_code=204)
def delete_section(section_id: int) -> None:
    """Cancel a section that has no enrolments."""
    find(sections, section_id, "Section")
    require(not where(enrolments, section_id=section_id), "The section has enrolments")
    del sections[section_id]


@app.get(
    "/sections/{section_id}/enrolments",
    operation_id="list_section_enrolments",
    response_model=list[Enrolment],
)
def list_section_enrolments(section_id: int, status: EnrolmentStatus | None = None) -> list[Row]:
    """The class list and waitlist, oldest first."""
    find(sections, section_id, "Section")
    return [enrolment_view(row) for row in where(enrolments, section_id=section_id, status=status)]


@app.post(
    "/sections/{section_id}/enrolments",
    operation_id="enrol_student",
    response_model=Enrolment,
    status_code=201,
)
def enrol_student(section_id: int, body: EnrolmentCreate) -> Row:
    """Add a student to the section or to its waitlist."""
    section = section_view(find(sections, section_id, "Section"))
    require(section["term"] != "2026-summer", "The term has ended")
    require(find(students, body.student_id, "Student")["status"] == "active", "The student is not active")
    require(not where(holds, student_id=body.student_id), "The student has a hold")
    require(
        not where(enrolments, section_id=section_id, student_id=body.student_id),
        "The student is already in the section",
    )
    require(body.status == "waitlisted" or section["seats_left"] > 0, "The section is full")
    return enrolment_view(
        insert(enrolments, 4001, **body.model_dump(), section_id=section_id, grade=None, created_on=TODAY)
    )


@app.get("/enrolments", operation_id="list_enrolments", response_model=list[Enrolment])
def list_enrolments(
    term: Term | None = None, status: EnrolmentStatus | None = None, grade: Grade | None = None
) -> list[Row]:
    rows = [enrolment_view(row) for row in where(enrolments, status=status, grade=grade)]
    return [row for row in rows if term in (None, row["term"])]


@app.patch("/enrolments/{enrolment_id}", operation_id="update_enrolment", response_model=Enrolment)
def update_enrolment(enrolment_id: int, body: EnrolmentUpdate) -> Row:
    """Record a grade, admit from the waitlist, or record a withdrawal, which stays on the transcript."""
    row = find(enrolments, enrolment_id, "Enrolment")
    if body.status == "enrolled" and row["status"] in ("waitlisted", "withdrawn"):
        require(section_view(sections[row["section_id"]])["seats_left"] > 0, "The section is full")
    enrolments[enrolment_id] = merged(enrolment_view(row), body, Enrolment)
    return enrolments[enrolment_id]


@app.delete("/enrolments/{enrolment_id}", operation_id="drop_enrolment", status_code=204)
def drop_enrolment(enrolment_id: int) -> None:
    """Drop a student from a section or its waitlist, leaving nothing on the transcript."""
    require(
        find(enrolments, enrolment_id, "Enrolment")["status"] != "completed",
        "A completed enrolment cannot be dropped",
    )
    del enrolments[enrolment_id]


@app.get("/rooms", operation_id="list_rooms", response_model=list[Room])
def list_rooms(kind: Annotated[RoomType | None, Query(alias="type")] = None, min_seats: int = 0) -> list[Row]:
    return [row for row in where(rooms, type=kind) if row["seats"] >= min_seats]


@app.post("/rooms", operation_id="create_room", response_model=Room, status_code=201)
def create_room(body: RoomCreate) -> Row:
    require(not where(rooms, name=body.name), "The room name is in use")
    return insert(rooms, 61, **body.model_dump())


@app.patch("/rooms/{room_id}", operation_id="update_room", response_model=Room)
def update_room(room_id: int, body: RoomUpdate) -> Row:
    rooms[room_id] = merged(find(rooms, room_id, "Room"), body, Room)
    return rooms[room_id]


@app.get("/rooms/{room_id}/sections", operation_id="list_room_sections", response_model=list[Section])
def list_room_sections(room_id: int, term: Term | None = None) -> list[Row]:
    """The sections that meet in the room."""
    find(rooms, room_id, "Room")
    return [section_view(row) for row in where(sections, room_id=room_id, term=term)]


@app.get("/instructors", operation_id="list_instructors", response_model=list[Instructor])
def list_instructors(department: Department | None = None) -> list[Row]:
    return where(instructors, department=department)
