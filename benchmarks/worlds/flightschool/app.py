"""The scheduling and maintenance API of Prairie Wind Aviation."""

import datetime as dt
from typing import Annotated, Any, Generic, Literal, TypeVar
from zoneinfo import ZoneInfo

from fastapi import Depends, FastAPI, HTTPException, Path, Query
from pydantic import AfterValidator, BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

app = FastAPI(
    title="Prairie Wind Aviation API",
    version="2.3.0",
    description="Money is in US dollars. Times without an offset are taken as Central.",
)

ZONE = ZoneInfo("America/Chicago")
TODAY = dt.date(2026, 6, 10)
T = TypeVar("T")
M = TypeVar("M", bound=BaseModel)


def local(moment: dt.datetime) -> dt.datetime:
    return moment.astimezone(ZONE) if moment.tzinfo else moment.replace(tzinfo=ZONE)


Moment = Annotated[dt.datetime, AfterValidator(local)]
Program = Literal["private", "instrument", "commercial", "multiEngine"]
StudentStatus = Literal["active", "onHold", "graduated"]
AircraftStatus = Literal["airworthy", "grounded"]
LessonType = Literal["dual", "solo", "ground", "stageCheck"]
LessonStatus = Literal["scheduled", "completed", "canceled", "noShow"]
CancelReason = Literal["weather", "maintenance", "studentRequest", "instructorUnavailable", "illness"]
Severity = Literal["minor", "major"]
DefectStatus = Literal["open", "deferred", "resolved"]
EndorsementType = Literal["solo", "soloCrossCountry", "knowledgeTest", "checkride"]
AircraftId = Annotated[str, Path(alias="aircraftId")]
StudentId = Annotated[str, Path(alias="studentId")]
InstructorId = Annotated[str, Path(alias="instructorId")]
LessonId = Annotated[str, Path(alias="lessonId")]
DefectId = Annotated[str, Path(alias="defectId")]
ByAircraft = Annotated[str | None, Query(alias="aircraftId")]
ByStudent = Annotated[str | None, Query(alias="studentId")]
ByInstructor = Annotated[str | None, Query(alias="instructorId")]


class Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True, extra="forbid")


class PageInfo(Model):
    page: int
    page_size: int
    total_pages: int
    total_count: int


class Envelope(Model, Generic[T]):
    data: list[T]
    meta: PageInfo


class Aircraft(Model):
    id: str
    tail_number: str
    model: str
    status: AircraftStatus = "airworthy"
    grounded_reason: str | None = None
    hourly_rate: float = Field(description="Wet rate")
    ifr_certified: bool
    tach_hours: float
    hours_to_inspection: float = Field(description="Hours left until the 100-hour inspection")
    annual_due: dt.date


class Grounding(Model):
    reason: str


class RateChange(Model):
    hourly_rate: float = Field(gt=0)


class Instructor(Model):
    id: str
    name: str
    ratings: list[str]
    hourly_rate: float
    phone: str


class NewStudent(Model):
    name: str
    program: Program
    phone: str | None = None
    email: str | None = None
    instructor_id: str | None = Field(None, description="Primary instructor")
    medical_expires: dt.date | None = None


class StudentChanges(Model):
    phone: str | None = None
    email: str | None = None
    program: Program | None = None
    medical_expires: dt.date | None = None


class Student(NewStudent):
    id: str
    status: StudentStatus = "active"
    hold_reason: str | None = None
    total_hours: float = Field(0, description="Flight time logged to date")
    account_balance: float = Field(0, description="Funds on account; negative when the student owes us")


class Assignment(Model):
    instructor_id: str


class Funds(Model):
    amount: float = Field(gt=0)


class Hold(Model):
    reason: str | None = None


class NewLesson(Model):
    student_id: str
    type: LessonType = "dual"
    starts_at: Moment
    duration_minutes: int = Field(120, gt=0)
    instructor_id: str | None = Field(
        None, description="Defaults to the student's primary instructor, except on a solo"
    )
    aircraft_id: str | None = Field(None, description="Required except for ground lessons")


class Lesson(NewLesson):
    id: str
    student_name: str
    instructor_name: str | None = None
    tail_number: str | None = None
    status: LessonStatus = "scheduled"
    hobbs_hours: float | None = Field(None, description="Time flown")
    remarks: str | None = None
    cancel_reason: CancelReason | None = None


class Reschedule(Model):
    starts_at: Moment
    duration_minutes: int | None = Field(None, gt=0, description="Unchanged if left out")


class Reassignment(Model):
    instructor_id: str | None = None
    aircraft_id: str | None = None


class Cancellation(Model):
    reason: CancelReason | None = None


class Completion(Model):
    hobbs_hours: float | None = Field(None, gt=0, description="Required for flights")
    remarks: str | None = None


class NewDefect(Model):
    aircraft_id: str
    description: str
    severity: Severity = "minor"


class Defect(NewDefect):
    id: str
    tail_number: str
    status: DefectStatus = "open"
    reported_on: dt.date
    deferred_until: dt.date | None = None
    resolution: str | None = None
    repair_cost: float | None = None


class Deferral(Model):
    until: dt.date


class Resolution(Model):
    resolution: str = Field(description="The work done")
    repair_cost: float | None = Field(None, ge=0)


class NewEndorsement(Model):
    student_id: str
    instructor_id: str = Field(description="Who signed it")
    type: EndorsementType


class Endorsement(NewEndorsement):
    id: str
    student_name: str
    signed_on: dt.date
    expires_on: dt.date | None


AIRCRAFT_ROWS = """\
N734PW|Cessna 172S Skyhawk|172|true|3418.6|42.3|2026-11-30
N519KS|Cessna 172S Skyhawk|168|true|4872.1|6.8|2026-08-31
N6241G|Cessna 172N Skyhawk|149|false|7935.4|71.5|2026-06-30
N48917|Cessna 152|118|false|9106.2|23.9|2027-01-31
N286TA|Piper Archer|176|true|2654.9|88.2|2026-07-31
N3075R|Piper Arrow|205|true|5521.7|14.6|2027-03-31
N862DM|Diamond DA40|214|true|1387.3|55.4|2026-10-31
N907SE|Piper Seminole|345|true|4209.8|8.1|2026-12-31"""

INSTRUCTOR_ROWS = """\
Dana Whitfield|CFI CFII MEI|92
Marcus Bell|CFI CFII|78
Elena Vasquez|CFI|68
Tyler Brandt|CFI|64
Naomi Okada|CFI CFII|81
Walt Jorgensen|CFI MEI|87"""

# Name, program, instructor, usual aircraft, hours, account balance.
STUDENT_ROWS = """\
Aiden Kowalczyk|private|3|1|31.4|640
Brianna Foster|private|4|4|18.7|-215.5
Carlos Mendez|instrument|2|2|112.3|1480
Deepa Raman|commercial|1|7|204.6|2310
Ethan Sorensen|private|3|3|44.9|95
Fatima Haddad|instrument|5|5|96.2|-482
Grant Lindqvist|multiEngine|6|8|268.5|3125
Hannah Pruitt|private|4|1|9.3|870
Isaac Tran|private|1|2|52.8|410
Jasmine Cole|commercial|2|7|187.1|-1136.25
Kevin Miller|private|3|4|26.5|355
Lauren Miller|instrument|5|5|128.4|1920
Mason Albright|private|4|3|37.6|-74
Nora Eastman|private|6|1|14.2|1205
Omar Siddiqui|instrument|1|2|141.9|760
Paige Donovan|private|3|4|6.1|520
Quentin Marsh|commercial|6|7|231.7|1675
Rosa Delgado|private|4|3|48.3|185
Sam Whitaker|private|2|1|22.9|-328.75
Sam Nakamura|instrument|5|5|88.6|990
Tessa Boyle|multiEngine|1|8|254.2|2740
Victor Petrov|private|3|2|41.7|275
Wendy Chau|private|5|4|12.8|445
Xavier Reed|commercial|2|7|176.4|1350
Yolanda Briggs|private|4|3|16.4|-690
Zach Holloway|instrument|2|2|102.7|60
Abby Kessler|private|3|1|63.5|0
Brett Novak|commercial|6|7|262.9|0"""

# Aircraft, description, severity, status, reported, and the deferral date or the work done and its cost.
DEFECT_ROWS = """\
1|Left main tire worn to cord|major|resolved|04-14|Replaced tire and tube|385
2|Alternator warning light in cruise|major|resolved|04-22|Replaced alternator|1240
4|Pilot seat will not lock|major|resolved|05-02|Replaced seat rail|615
1|Beacon inoperative|minor|resolved|05-06|Replaced bulb|48.5
8|Right engine slow to start|minor|resolved|05-11|Rebuilt starter|890
3|Carb heat cable stiff|minor|resolved|05-15|Lubricated cable|72
1|Brakes spongy|major|resolved|05-19|Bled brakes and replaced pads|264
3|Copilot sun visor cracked|minor|deferred|05-08|2026-06-30|
5|Autopilot will not hold altitude|minor|deferred|05-21|2026-07-31|
4|Cabin dome light out|minor|deferred|05-24|2026-06-22|
2|Com 2 radio scratchy|minor|open|05-28||
6|Gear unsafe light stays on|major|open|06-03||
1|Landing light out|minor|open|06-04||
4|Nose wheel shimmy on rollout|minor|open|06-05||
6|Oil leak at prop governor|major|open|06-06||
7|Canopy seal whistles|minor|open|06-07||
3|Landing light flickers|minor|open|06-08||
2|Baggage door latch loose|minor|open|06-09||"""

ENDORSEMENT_ROWS = """\
1|solo|05-18
5|solo|03-24
5|soloCrossCountry|05-12
9|solo|04-20
9|soloCrossCountry|04-29
9|checkride|06-02
13|solo|03-30
18|solo|04-14
18|knowledgeTest|05-26
22|solo|05-05
3|knowledgeTest|05-14
15|checkride|05-28"""

REMARKS = [
    "Steep turns improving",
    "Good radio work",
    "Needs work on crosswind landings",
    "Review checklists",
    "Met standards",
]
CANCELED = {
    4: "weather",
    5: "weather",
    6: "weather",
    13: "illness",
    22: "maintenance",
    31: "weather",
    38: "studentRequest",
    47: "studentRequest",
    52: "maintenance",
}

aircraft: dict[str, Aircraft] = {}
instructors: dict[str, Instructor] = {}
students: dict[str, Student] = {}
lessons: dict[str, Lesson] = {}
defects: dict[str, Defect] = {}
endorsements: dict[str, Endorsement] = {}
NUMBERING = {
    Aircraft: ("ac", 1),
    Instructor: ("ins", 1),
    Student: ("stu", 101),
    Lesson: ("les", 4001),
    Defect: ("def", 601),
    Endorsement: ("end", 801),
}


def add(table: dict[str, M], kind: type[M], /, **values: Any) -> M:
    prefix, first = NUMBERING[kind]
    key = f"{prefix}_{first + len(table):02}"
    table[key] = kind(id=key, **values)
    return table[key]


def find(table: dict[str, M], key: str) -> M:
    if key not in table:
        raise HTTPException(404, f"{key} was not found")
    return table[key]


def require(condition: bool, message: str) -> None:
    if not condition:
        raise HTTPException(409, message)


def add_lesson(body: NewLesson) -> Lesson:
    student = find(students, body.student_id)
    if body.type != "solo" and not body.instructor_id:
        body.instructor_id = student.instructor_id
    return add(
        lessons,
        Lesson,
        student_name=student.name,
        instructor_name=find(instructors, body.instructor_id).name if body.instructor_id else None,
        tail_number=find(aircraft, body.aircraft_id).tail_number if body.aircraft_id else None,
        **body.model_dump(),
    )


def add_endorsement(body: NewEndorsement, day: dt.date) -> Endorsement:
    find(instructors, body.instructor_id)
    days = {"solo": 90, "checkride": 60}.get(body.type)
    return add(
        endorsements,
        Endorsement,
        student_name=find(students, body.student_id).name,
        signed_on=day,
        expires_on=day + dt.timedelta(days=days) if days else None,
        **body.model_dump(),
    )


def seed_lessons(rows: list[list[str]]) -> None:
    days = [dt.date(2026, 5, 26) + dt.timedelta(days=n) for n in range(26)]
    slots = [
        (day, hour)
        for day in days
        if day.weekday() != 6
        for hour in (8, 10, 13, 15, 17)
        if hour != 17 or day.weekday() in {1, 3}
    ]
    for n, (day, hour) in enumerate(slots):
        index = (n * 7 + n // 24 * 5) % 24
        kind = (
            "ground"
            if n % 11 == 3
            else "solo"
            if index in {0, 4, 8, 12, 17, 21} and n % 3
            else "stageCheck"
            if n % 17 == 9
            else "dual"
        )
        lesson = add_lesson(
            NewLesson(
                student_id=f"stu_{101 + index}",
                type=kind,
                starts_at=dt.datetime.combine(day, dt.time(hour), ZONE),
                duration_minutes=60 if kind == "ground" else 120,
                instructor_id="ins_01" if kind == "stageCheck" else None,
                aircraft_id=None if kind == "ground" else f"ac_0{rows[index][3]}",
            )
        )
        if day >= TODAY or (day == dt.date(2026, 6, 9) and hour >= 13):
            continue
        if n in CANCELED:
            lesson.status, lesson.cancel_reason = "canceled", CANCELED[n]
        elif n in {10, 27, 42}:
            lesson.status = "noShow"
        else:
            lesson.status, lesson.remarks = "completed", REMARKS[n % 5]
            lesson.hobbs_hours = None if kind == "ground" else (11 + n * 5 % 9) / 10


def seed() -> None:
    fields = [
        "tail_number",
        "model",
        "hourly_rate",
        "ifr_certified",
        "tach_hours",
        "hours_to_inspection",
        "annual_due",
    ]
    for line in AIRCRAFT_ROWS.splitlines():
        add(aircraft, Aircraft, **dict(zip(fields, line.split("|"), strict=True)))
    aircraft["ac_06"].status, aircraft["ac_06"].grounded_reason = "grounded", "Waiting on a gear switch"
    for n, line in enumerate(INSTRUCTOR_ROWS.splitlines()):
        name, ratings, rate = line.split("|")
        add(
            instructors,
            Instructor,
            name=name,
            ratings=ratings.split(),
            hourly_rate=rate,
            phone=f"316-555-01{10 + n * 3}",
        )
    rows = [line.split("|") for line in STUDENT_ROWS.splitlines()]
    for n, (name, program, teacher, _, hours, balance) in enumerate(rows):
        medical = {
            4: "2026-06-30",
            9: "2026-07-31",
            16: "2026-06-30",
            20: "2026-08-31",
            25: "2026-04-30",
        }.get(n)
        add(
            students,
            Student,
            name=name,
            program=program,
            instructor_id=f"ins_0{teacher}",
            total_hours=hours,
            account_balance=balance,
            phone=f"316-555-01{30 + n * 2}",
            email=name.lower().replace(" ", ".") + "@example.com",
            medical_expires=medical or dt.date(2027 + n % 3, 1 + n * 5 % 12, 1) - dt.timedelta(days=1),
            status="graduated" if n > 25 else "onHold" if n > 23 else "active",
            hold_reason={24: "Unpaid balance", 25: "Medical lapsed"}.get(n),
        )
    seed_lessons(rows)
    for line in DEFECT_ROWS.splitlines():
        plane, text, severity, status, day, outcome, cost = line.split("|")
        add(
            defects,
            Defect,
            aircraft_id=f"ac_0{plane}",
            tail_number=aircraft[f"ac_0{plane}"].tail_number,
            description=text,
            severity=severity,
            status=status,
            reported_on=f"2026-{day}",
            deferred_until=outcome if status == "deferred" else None,
            resolution=outcome if status == "resolved" else None,
            repair_cost=cost or None,
        )
    for line in ENDORSEMENT_ROWS.splitlines():
        number, kind, day = line.split("|")
        student = students[f"stu_{100 + int(number)}"]
        add_endorsement(
            NewEndorsement(student_id=student.id, instructor_id=student.instructor_id, type=kind),
            dt.date.fromisoformat(f"2026-{day}"),
        )


seed()


def paging(
    page: Annotated[int, Query(ge=1)] = 1, size: Annotated[int, Query(alias="pageSize", ge=1, le=100)] = 25
) -> tuple[int, int]:
    return page, size


Paging = Annotated[tuple[int, int], Depends(paging)]


def envelope(rows: Any, window: tuple[int, int], **filters: Any) -> Any:
    page, size = window
    kept = [row for row in rows if all(v is None or getattr(row, k) == v for k, v in filters.items())]
    meta = PageInfo(page=page, page_size=size, total_pages=-(-len(kept) // size), total_count=len(kept))
    return {"data": kept[(page - 1) * size : page * size], "meta": meta}


def matches(search: str | None, *texts: str | None) -> bool:
    return not search or any(search.casefold() in (text or "").casefold() for text in texts)


def scheduled(key: str) -> Lesson:
    lesson = find(lessons, key)
    require(lesson.status == "scheduled", f"This lesson is already {lesson.status}")
    return lesson


def flyable(key: str) -> Aircraft:
    plane = find(aircraft, key)
    require(plane.status == "airworthy", f"{plane.tail_number} is grounded")
    return plane


@app.get("/v1/aircraft", operation_id="listAircraft", summary="List aircraft")
def list_aircraft(
    window: Paging, search: str | None = None, status: AircraftStatus | None = None
) -> Envelope[Aircraft]:
    """`search` matches any part of the tail number or model."""
    return envelope(
        (a for a in aircraft.values() if matches(search, a.tail_number, a.model)), window, status=status
    )


@app.get("/v1/aircraft/{aircraftId}", operation_id="getAircraft", summary="Get an aircraft")
def get_aircraft(key: AircraftId) -> Aircraft:
    return find(aircraft, key)


@app.post("/v1/aircraft/{aircraftId}/ground", operation_id="groundAircraft", summary="Ground an aircraft")
def ground_aircraft(key: AircraftId, body: Grounding) -> Aircraft:
    """Blocks new bookings. Lessons already scheduled are left alone."""
    plane = flyable(key)
    plane.status, plane.grounded_reason = "grounded", body.reason
    return plane


@app.post(
    "/v1/aircraft/{aircraftId}/returnToService",
    operation_id="returnAircraftToService",
    summary="Return an aircraft to service",
)
def return_to_service(key: AircraftId) -> Aircraft:
    plane = find(aircraft, key)
    require(plane.status == "grounded", f"{plane.tail_number} is not grounded")
    plane.status, plane.grounded_reason = "airworthy", None
    return plane


@app.post(
    "/v1/aircraft/{aircraftId}/setRate",
    operation_id="setAircraftRate",
    summary="Change an aircraft's hourly rate",
)
def set_rate(key: AircraftId, body: RateChange) -> Aircraft:
    plane = find(aircraft, key)
    plane.hourly_rate = body.hourly_rate
    return plane


@app.get("/v1/instructors", operation_id="listInstructors", summary="List instructors")
def list_instructors(window: Paging, search: str | None = None) -> Envelope[Instructor]:
    return envelope((i for i in instructors.values() if matches(search, i.name)), window)


@app.get("/v1/instructors/{instructorId}", operation_id="getInstructor", summary="Get an instructor")
def get_instructor(key: InstructorId) -> Instructor:
    return find(instructors, key)


@app.get("/v1/students", operation_id="listStudents", summary="List students")
def list_students(
    window: Paging,
    search: str | None = None,
    status: StudentStatus | None = None,
    program: Program | None = None,
    instructor: ByInstructor = None,
) -> Envelope[Student]:
    """`search` matches name, email or phone."""
    rows = (s for s in students.values() if matches(search, s.name, s.email, s.phone))
    return envelope(rows, window, status=status, program=program, instructor_id=instructor)


@app.post("/v1/students", operation_id="enrollStudent", summary="Enroll a student", status_code=201)
def enroll_student(body: NewStudent) -> Student:
    if body.instructor_id:
        find(instructors, body.instructor_id)
    return add(students, Student, **body.model_dump())


@app.get("/v1/students/{studentId}", operation_id="getStudent", summary="Get a student")
def get_student(key: StudentId) -> Student:
    return find(students, key)


@app.patch(
    "/v1/students/{studentId}",
    operation_id="updateStudent",
    summary="Update contact details, program or medical",
)
def update_student(key: StudentId, body: StudentChanges) -> Student:
    students[key] = find(students, key).model_copy(update=body.model_dump(exclude_none=True))
    return students[key]


@app.post(
    "/v1/students/{studentId}/assignInstructor",
    operation_id="assignInstructor",
    summary="Change a student's primary instructor",
)
def assign_instructor(key: StudentId, body: Assignment) -> Student:
    student = find(students, key)
    student.instructor_id = find(instructors, body.instructor_id).id
    return student


@app.post(
    "/v1/students/{studentId}/addFunds",
    operation_id="addFunds",
    summary="Record a payment to a student's account",
)
def add_funds(key: StudentId, body: Funds) -> Student:
    student = find(students, key)
    student.account_balance = round(student.account_balance + body.amount, 2)
    return student


@app.post("/v1/students/{studentId}/hold", operation_id="holdStudent", summary="Put a student on hold")
def hold_student(key: StudentId, body: Hold | None = None) -> Student:
    student = find(students, key)
    require(student.status == "active", "This student is not active")
    student.status, student.hold_reason = "onHold", body.reason if body else None
    return student


@app.post(
    "/v1/students/{studentId}/reactivate", operation_id="reactivateStudent", summary="Take a student off hold"
)
def reactivate_student(key: StudentId) -> Student:
    student = find(students, key)
    require(student.status == "onHold", "This student is not on hold")
    student.status, student.hold_reason = "active", None
    return student


@app.get("/v1/lessons", operation_id="listLessons", summary="List lessons")
def list_lessons(
    window: Paging,
    student: ByStudent = None,
    instructor: ByInstructor = None,
    plane: ByAircraft = None,
    status: LessonStatus | None = None,
    kind: Annotated[LessonType | None, Query(alias="type")] = None,
    start: Annotated[dt.date | None, Query(alias="fromDate")] = None,
    end: Annotated[dt.date | None, Query(alias="toDate")] = None,
) -> Envelope[Lesson]:
    """The schedule, earliest first. Both dates are inclusive."""
    rows = (
        row
        for row in sorted(lessons.values(), key=lambda row: row.starts_at)
        if (start or dt.date.min) <= row.starts_at.date() <= (end or dt.date.max)
    )
    return envelope(
        rows,
        window,
        student_id=student,
        instructor_id=instructor,
        aircraft_id=plane,
        status=status,
        type=kind,
    )


@app.post("/v1/lessons", operation_id="bookLesson", summary="Book a lesson", status_code=201)
def book_lesson(body: NewLesson) -> Lesson:
    require(find(students, body.student_id).status == "active", "This student is not active")
    require(body.type == "ground" or bool(body.aircraft_id), "A flight needs an aircraft")
    if body.aircraft_id:
        flyable(body.aircraft_id)
    return add_lesson(body)


@app.get("/v1/lessons/{lessonId}", operation_id="getLesson", summary="Get a lesson")
def get_lesson(key: LessonId) -> Lesson:
    return find(lessons, key)


@app.post(
    "/v1/lessons/{lessonId}/reschedule",
    operation_id="rescheduleLesson",
    summary="Move a lesson to another time",
)
def reschedule_lesson(key: LessonId, body: Reschedule) -> Lesson:
    lesson = scheduled(key)
    lesson.starts_at = body.starts_at
    lesson.duration_minutes = body.duration_minutes or lesson.duration_minutes
    return lesson


@app.post(
    "/v1/lessons/{lessonId}/reassign",
    operation_id="reassignLesson",
    summary="Swap a lesson's instructor or aircraft",
)
def reassign_lesson(key: LessonId, body: Reassignment) -> Lesson:
    lesson = scheduled(key)
    teacher = find(instructors, body.instructor_id) if body.instructor_id else None
    plane = flyable(body.aircraft_id) if body.aircraft_id else None
    require(bool(teacher or plane), "Give an instructor or an aircraft")
    if teacher:
        lesson.instructor_id, lesson.instructor_name = teacher.id, teacher.name
    if plane:
        lesson.aircraft_id, lesson.tail_number = plane.id, plane.tail_number
    return lesson


@app.post("/v1/lessons/{lessonId}/cancel", operation_id="cancelLesson", summary="Cancel a lesson")
def cancel_lesson(key: LessonId, body: Cancellation | None = None) -> Lesson:
    lesson = scheduled(key)
    lesson.status, lesson.cancel_reason = "canceled", body.reason if body else None
    return lesson


@app.post("/v1/lessons/{lessonId}/complete", operation_id="completeLesson", summary="Close out a lesson")
def complete_lesson(key: LessonId, body: Completion) -> Lesson:
    """Adds the time flown to the student's total."""
    lesson = scheduled(key)
    require(lesson.type == "ground" or bool(body.hobbs_hours), "A flight needs its Hobbs time")
    lesson.status, lesson.hobbs_hours, lesson.remarks = "completed", body.hobbs_hours, body.remarks
    student = students[lesson.student_id]
    student.total_hours = round(student.total_hours + (body.hobbs_hours or 0), 1)
    return lesson


@app.post("/v1/lessons/{lessonId}/noShow", operation_id="markNoShow", summary="Mark a lesson as a no-show")
def mark_no_show(key: LessonId) -> Lesson:
    lesson = scheduled(key)
    lesson.status = "noShow"
    return lesson


@app.get("/v1/defects", operation_id="listDefects", summary="List defects (squawks)")
def list_defects(
    window: Paging,
    search: str | None = None,
    plane: ByAircraft = None,
    status: DefectStatus | None = None,
    severity: Severity | None = None,
) -> Envelope[Defect]:
    """`search` matches the description or tail number."""
    rows = (d for d in defects.values() if matches(search, d.description, d.tail_number))
    return envelope(rows, window, aircraft_id=plane, status=status, severity=severity)


@app.post("/v1/defects", operation_id="reportDefect", summary="Report a defect", status_code=201)
def report_defect(body: NewDefect) -> Defect:
    """Does not ground the aircraft."""
    return add(
        defects,
        Defect,
        tail_number=find(aircraft, body.aircraft_id).tail_number,
        reported_on=TODAY,
        **body.model_dump(),
    )


@app.get("/v1/defects/{defectId}", operation_id="getDefect", summary="Get a defect")
def get_defect(key: DefectId) -> Defect:
    return find(defects, key)


@app.post("/v1/defects/{defectId}/defer", operation_id="deferDefect", summary="Defer a minor defect")
def defer_defect(key: DefectId, body: Deferral) -> Defect:
    defect = find(defects, key)
    require(
        defect.severity == "minor" and defect.status != "resolved",
        "Only an unresolved minor defect can be deferred",
    )
    defect.status, defect.deferred_until = "deferred", body.until
    return defect


@app.post(
    "/v1/defects/{defectId}/resolve", operation_id="resolveDefect", summary="Sign off a defect as fixed"
)
def resolve_defect(key: DefectId, body: Resolution) -> Defect:
    defect = find(defects, key)
    require(defect.status != "resolved", "Already resolved")
    defect.status, defect.deferred_until = "resolved", None
    defect.resolution, defect.repair_cost = body.resolution, body.repair_cost
    return defect


@app.get("/v1/endorsements", operation_id="listEndorsements", summary="List logbook endorsements")
def list_endorsements(
    window: Paging,
    student: ByStudent = None,
    instructor: ByInstructor = None,
    kind: Annotated[EndorsementType | None, Query(alias="type")] = None,
) -> Envelope[Endorsement]:
    return envelope(endorsements.values(), window, student_id=student, instructor_id=instructor, type=kind)


@app.post(
    "/v1/endorsements", operation_id="recordEndorsement", summary="Record an endorsement", status_code=201
)
def record_endorsement(body: NewEndorsement) -> Endorsement:
    """Dated today. A solo endorsement lasts 90 days and a checkride endorsement 60."""
    return add_endorsement(body, TODAY)
