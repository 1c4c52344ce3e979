"""A private-tutoring agency's office system. Everything is invented and held in memory."""

import datetime as dt
import random
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, ConfigDict, Field

app = FastAPI(
    title="Lamplight Tutors",
    version="1.8",
    description="Families, lessons and billing. Amounts are US dollars; dates and times are local.",
    generate_unique_id_function=lambda route: route.name,
)
TODAY = dt.date(2026, 3, 10)
T = TypeVar("T")
Subject = Literal[
    "algebra",
    "geometry",
    "calculus",
    "chemistry",
    "physics",
    "biology",
    "reading",
    "writing",
    "spanish",
    "french",
    "sat_prep",
]
LessonStatus = Literal["scheduled", "completed", "cancelled", "no_show"]
StudentStatus = Literal["active", "paused", "waitlisted", "left"]
InvoiceStatus = Literal["draft", "sent", "paid", "void"]
Location = Literal["online", "home", "center"]
Clock = Annotated[str, Field(pattern=r"^([01]\d|2[0-3]):[0-5]\d$", description="24-hour time, HH:MM.")]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Meta(BaseModel):
    page: int
    per_page: int
    total: int
    total_pages: int


class Envelope(BaseModel, Generic[T]):
    data: list[T]
    meta: Meta


class FamilyCreate(Body):
    parent_name: str
    email: str | None = None
    phone: str | None = None
    address: str | None = None
    autopay: bool = False


class Family(FamilyCreate):
    id: int


class FamilyUpdate(Body):
    parent_name: str | None = None
    email: str | None = None
    phone: str | None = None
    address: str | None = None
    autopay: bool | None = None


class StudentCreate(Body):
    family_id: int
    first_name: str
    last_name: str
    grade: int = Field(ge=0, le=12)
    school: str | None = None
    status: StudentStatus = "active"


class Student(StudentCreate):
    id: int


class StudentUpdate(Body):
    grade: int | None = Field(None, ge=0, le=12)
    school: str | None = None
    status: StudentStatus | None = None


class TutorCreate(Body):
    name: str
    subjects: list[Subject]
    hourly_rate: float = Field(gt=0, description="Dollars charged for an hour.")
    email: str | None = None
    phone: str | None = None
    accepting_students: bool = True
    background_check_expires: dt.date | None = None


class Tutor(TutorCreate):
    id: int


class TutorUpdate(Body):
    subjects: list[Subject] | None = Field(None, description="Replaces the whole list.")
    hourly_rate: float | None = Field(None, gt=0)
    email: str | None = None
    phone: str | None = None
    accepting_students: bool | None = None
    background_check_expires: dt.date | None = None


class LessonCreate(Body):
    student_id: int
    tutor_id: int
    subject: Subject
    date: dt.date
    start_time: Clock
    duration_minutes: int = Field(60, ge=15, le=240)
    location: Location = "center"


class Lesson(LessonCreate):
    id: int
    status: LessonStatus
    price: float
    notes: str | None = None


class LessonUpdate(Body):
    tutor_id: int | None = None
    date: dt.date | None = None
    start_time: Clock | None = None
    duration_minutes: int | None = Field(None, ge=15, le=240)
    location: Location | None = None
    status: LessonStatus | None = None
    notes: str | None = None


class InvoiceCreate(Body):
    family_id: int
    amount: float = Field(gt=0)
    description: str
    due_date: dt.date | None = Field(None, description="By default 14 days from today.")


class Invoice(InvoiceCreate):
    id: int
    number: str
    status: InvoiceStatus
    issued_on: dt.date
    balance_due: float


class InvoiceUpdate(Body):
    amount: float | None = Field(None, gt=0)
    due_date: dt.date | None = None
    status: Literal["sent", "void"] | None = Field(None, description="`sent` issues a draft to the family.")


class PaymentCreate(Body):
    invoice_id: int
    amount: float = Field(gt=0)
    method: Literal["card", "check", "cash", "bank_transfer"]
    received_on: dt.date | None = Field(None, description="By default today.")


class Payment(PaymentCreate):
    id: int


class NoteCreate(Body):
    text: str


class Note(NoteCreate):
    id: int
    student_id: int
    written_on: dt.date


class Table(dict):
    def __init__(self, noun, first_id):
        super().__init__()
        self.noun, self.first_id = noun, first_id

    def __missing__(self, key):
        raise HTTPException(404, f"{self.noun} {key} not found")

    def add(self, **row):
        row["id"] = self.first_id + len(self)
        self[row["id"]] = row
        return row

    def change(self, key, body):
        self[key].update(body.model_dump(exclude_none=True))
        return self[key]


families, students, tutors = Table("Family", 101), Table("Student", 301), Table("Tutor", 61)
lessons, invoices, payments = Table("Lesson", 5001), Table("Invoice", 1201), Table("Payment", 8001)
notes = Table("Note", 901)

TUTORS = """Miriam Adler|algebra geometry calculus|75|2027-01-15|y
Jamal Whitaker|chemistry physics|80|2026-04-03|y
Elena Ruiz|spanish french|60|2026-11-20|y
Theo Brandt|sat_prep writing algebra|95|2026-09-08|n
Grace Yoon|reading writing|55|2026-03-27|y
Vikram Sethi|calculus physics geometry|85|2027-02-11|n
Colette Dumas|french reading|58|2026-08-14|y
Nate Sorensen|biology chemistry algebra|65|2026-12-02|y"""

# Parent | children as name, grade and status
HOMES = """Dana Kessler|Ava 10 active,Eli 7 active
Luis Ortega|Mateo 11 active,Camila 4 active
Anjali Patel|Rohan 12 active,Maya 9 active
Greg Lindgren|Maya 6 active
Tanya Brooks|Jordan 11 active
Hung Nguyen|Linh 10 active,Kevin 8 active,Amy 2 waitlisted
Carol Donnelly|Fiona 12 active
Samir Haddad|Layla 9 active,Omar 5 active
Beth Sullivan|Connor 11 active
Chidi Okeke|Zara 10 active
Paula Rossi|Marco 8 active,Gia 3 paused
Rick Vandermeer|Piper 11 active
Naomi Feldman|Isaac 12 active
Joon Choi|Hana 7 active
Monique Tate|Darius 10 active
Erin Walsh|Nora 3 active
Pavel Novak|Tomas 9 paused
Leslie Garner|Wyatt 6 waitlisted
Hassan Abdi|Sagal 11 waitlisted
Kim Prescott|Blake 12 left"""

# Student | tutor | subject | weekday (Monday is 0) | time | minutes | location
WEEK = """Ava Kessler|61|geometry|0|16:00|60|center
Mateo Ortega|62|chemistry|0|17:00|60|home
Nora Walsh|65|reading|0|15:30|45|center
Piper Vandermeer|64|sat_prep|0|18:00|90|online
Hana Choi|67|french|0|16:30|60|online
Eli Kessler|63|spanish|1|16:00|60|online
Rohan Patel|66|calculus|1|17:30|90|home
Camila Ortega|65|reading|1|15:30|45|center
Zara Okeke|68|biology|1|18:00|60|center
Kevin Nguyen|61|algebra|1|16:30|60|center
Maya Patel|61|algebra|2|16:00|60|home
Jordan Brooks|64|sat_prep|2|17:00|90|center
Linh Nguyen|62|chemistry|2|18:00|60|online
Omar Haddad|65|writing|2|15:45|60|home
Fiona Donnelly|67|french|2|17:30|60|center
Maya Lindgren|65|writing|3|16:00|60|center
Connor Sullivan|62|physics|3|17:00|60|center
Layla Haddad|63|spanish|3|16:30|60|online
Marco Rossi|68|algebra|3|15:30|60|home
Darius Tate|68|chemistry|3|18:00|60|center
Isaac Feldman|61|calculus|3|18:30|60|online
Ava Kessler|63|spanish|4|15:30|60|online
Rohan Patel|66|physics|4|16:30|60|center
Darius Tate|61|geometry|4|17:00|60|center
Mateo Ortega|64|sat_prep|5|10:00|120|center
Connor Sullivan|64|sat_prep|5|13:00|90|online"""


def priced(lesson):
    lesson["price"] = round(tutors[lesson["tutor_id"]]["hourly_rate"] * lesson["duration_minutes"] / 60, 2)
    return lesson


def bill(**fields):
    invoice = invoices.add(balance_due=fields["amount"], **fields)
    invoice["number"] = f"INV-{invoice['id']}"
    return invoice


def pay(invoice, amount, method, day):
    invoice["balance_due"] = round(invoice["balance_due"] - amount, 2)
    if not invoice["balance_due"]:
        invoice["status"] = "paid"
    return payments.add(invoice_id=invoice["id"], amount=amount, method=method, received_on=day)


def seed():
    rng = random.Random(310)
    for n, text in enumerate(TUTORS.splitlines()):
        name, subjects, rate, check, accepting = text.split("|")
        tutors.add(
            name=name,
            subjects=subjects.split(),
            hourly_rate=float(rate),
            phone=f"312-555-01{11 + n * 7}",
            email=f"{name.split()[0].lower()}@lamplight.example",
            accepting_students=accepting == "y",
            background_check_expires=dt.date.fromisoformat(check),
        )
    streets = ["Alder St", "Linden Ave", "Quarry Rd", "Foxglove Ln", "Harbor Dr"]
    named = {}
    for n, text in enumerate(HOMES.splitlines()):
        parent, children = text.split("|")
        family = families.add(
            parent_name=parent,
            email=parent.lower().replace(" ", ".") + "@example.com",
            autopay=n % 5 == 2,
            phone=f"773-555-01{20 + n * 3}",
            address=f"{418 + n * 137} {streets[n % 5]}",
        )
        for child in children.split(","):
            first, grade, status = child.split()
            high = ["Westfield High", "St. Brendan Prep"][n % 2]
            school = high if int(grade) > 8 else "Carver Middle" if int(grade) > 5 else "Oakdale Elementary"
            named[f"{first} {parent.split()[1]}"] = students.add(
                family_id=family["id"],
                first_name=first,
                last_name=parent.split()[1],
                grade=int(grade),
                school=school,
                status=status,
            )["id"]
    slots = sorted((text.split("|") for text in WEEK.splitlines()), key=lambda s: s[3:5])
    for week in range(12):
        for who, tutor, subject, weekday, clock, minutes, location in slots:
            day = dt.date(2026, 1, 5) + dt.timedelta(days=7 * week + int(weekday))
            past = rng.choices(["completed", "cancelled", "no_show"], [87, 9, 4])[0]
            priced(
                lessons.add(
                    student_id=named[who],
                    tutor_id=int(tutor),
                    subject=subject,
                    date=day,
                    start_time=clock,
                    duration_minutes=int(minutes),
                    location=location,
                    status=past if day < TODAY - dt.timedelta(days=1) else "scheduled",
                )
            )
    unpaid = {1: {105, 112}, 2: {101, 102, 105, 107, 109, 110, 111, 112, 115}}
    for month, label in (1, "January"), (2, "February"):
        issued = dt.date(2026, month + 1, 1)
        for family in families.values():
            amount = sum(
                x["price"]
                for x in lessons.values()
                if x["date"].month == month
                and x["status"] in ("completed", "no_show")
                and students[x["student_id"]]["family_id"] == family["id"]
            )
            if not amount:
                continue
            invoice = bill(
                family_id=family["id"],
                amount=amount,
                description=f"{label} lessons",
                status="sent",
                issued_on=issued,
                due_date=issued + dt.timedelta(days=14),
            )
            if month == 2 and family["id"] in (114, 116):
                invoice["status"] = "draft"
            elif family["id"] not in unpaid[month]:
                method = "card" if family["autopay"] else rng.choice(["check", "bank_transfer", "cash"])
                pay(invoice, amount, method, issued + dt.timedelta(days=rng.randrange(1, 8)))
    partial = next(i for i in invoices.values() if i["family_id"] == 102 and i["status"] == "sent")
    pay(partial, 400.0, "check", dt.date(2026, 3, 6))
    for who, text in [
        ("Eli Kessler", "Has dyslexia; allow extra time on written work."),
        ("Eli Kessler", "Responds well to flashcards."),
        ("Jordan Brooks", "Aiming for 1400 on the May SAT."),
        ("Nora Walsh", "Peanut allergy. Grandmother does pickup."),
    ]:
        notes.add(student_id=named[who], text=text, written_on=dt.date(2026, 2, 3 + 4 * len(notes)))


seed()


def pager(page: Annotated[int, Query(ge=1)] = 1, per_page: Annotated[int, Query(ge=1, le=100)] = 20):
    def wrap(rows, **wanted):
        rows = [r for r in rows if all(v is None or r[k] == v for k, v in wanted.items())]
        meta = {
            "page": page,
            "per_page": per_page,
            "total": len(rows),
            "total_pages": -(-len(rows) // per_page),
        }
        return {"data": rows[(page - 1) * per_page : page * per_page], "meta": meta}

    return wrap


Wrap = Annotated[object, Depends(pager)]


def matching(table, text, *fields):
    text = (text or "").lower()
    return [r for r in table.values() if text in " ".join(r[f] or "" for f in fields).lower()]


def check_free(lesson):
    def span(x):
        start = int(x["start_time"][:2]) * 60 + int(x["start_time"][3:])
        return start, start + x["duration_minutes"]

    start, end = span(lesson)
    for other in lessons.values():
        if other["id"] == lesson.get("id") or other["status"] != "scheduled":
            continue
        shared = other["tutor_id"] == lesson["tutor_id"] or other["student_id"] == lesson["student_id"]
        if shared and other["date"] == lesson["date"] and span(other)[0] < end and start < span(other)[1]:
            raise HTTPException(409, f"Overlaps lesson {other['id']}")


@app.get("/families")
def list_families(wrap: Wrap, search: str | None = None) -> Envelope[Family]:
    """Client households. `search` matches the parent's name, email or phone."""
    return wrap(matching(families, search, "parent_name", "email", "phone"))


@app.post("/families", status_code=201)
def create_family(body: FamilyCreate) -> Family:
    return families.add(**body.model_dump())


@app.get("/families/{family_id}")
def get_family(family_id: int) -> Family:
    return families[family_id]


@app.patch("/families/{family_id}")
def update_family(family_id: int, body: FamilyUpdate) -> Family:
    """Change contact details or autopay."""
    return families.change(family_id, body)


@app.get("/students")
def list_students(
    wrap: Wrap, search: str | None = None, family_id: int | None = None, status: StudentStatus | None = None
) -> Envelope[Student]:
    """`search` matches the student's name."""
    return wrap(matching(students, search, "first_name", "last_name"), family_id=family_id, status=status)


@app.post("/students", status_code=201)
def create_student(body: StudentCreate) -> Student:
    """Enroll a child of an existing family."""
    return students.add(**{**body.model_dump(), "family_id": families[body.family_id]["id"]})


@app.get("/students/{student_id}")
def get_student(student_id: int) -> Student:
    return students[student_id]


@app.patch("/students/{student_id}")
def update_student(student_id: int, body: StudentUpdate) -> Student:
    """Change grade, school or enrollment status. Lessons are not affected."""
    return students.change(student_id, body)


@app.get("/students/{student_id}/notes")
def list_student_notes(wrap: Wrap, student_id: int) -> Envelope[Note]:
    return wrap(notes.values(), student_id=students[student_id]["id"])


@app.post("/students/{student_id}/notes", status_code=201)
def create_student_note(student_id: int, body: NoteCreate) -> Note:
    """Add an internal note to a student's file."""
    return notes.add(student_id=students[student_id]["id"], text=body.text, written_on=TODAY)


@app.get("/tutors")
def list_tutors(wrap: Wrap, search: str | None = None) -> Envelope[Tutor]:
    """`search` matches the tutor's name."""
    return wrap(matching(tutors, search, "name"))


@app.post("/tutors", status_code=201)
def create_tutor(body: TutorCreate) -> Tutor:
    return tutors.add(**body.model_dump())


@app.get("/tutors/{tutor_id}")
def get_tutor(tutor_id: int) -> Tutor:
    return tutors[tutor_id]


@app.patch("/tutors/{tutor_id}")
def update_tutor(tutor_id: int, body: TutorUpdate) -> Tutor:
    return tutors.change(tutor_id, body)


@app.get("/lessons")
def list_lessons(
    wrap: Wrap,
    student_id: int | None = None,
    tutor_id: int | None = None,
    status: LessonStatus | None = None,
    date_from: dt.date | None = None,
    date_to: dt.date | None = None,
) -> Envelope[Lesson]:
    """Earliest first. Both dates are inclusive."""
    rows = [x for x in lessons.values() if (date_from or dt.date.min) <= x["date"]]
    rows = [x for x in rows if x["date"] <= (date_to or dt.date.max)]
    rows.sort(key=lambda x: (x["date"], x["start_time"]))
    return wrap(rows, student_id=student_id, tutor_id=tutor_id, status=status)


@app.post("/lessons", status_code=201)
def create_lesson(body: LessonCreate) -> Lesson:
    """Book one lesson. It is priced from the tutor's hourly rate."""
    lesson = priced({**body.model_dump(), "student_id": students[body.student_id]["id"]})
    check_free(lesson)
    return lessons.add(status="scheduled", **lesson)


@app.get("/lessons/{lesson_id}")
def get_lesson(lesson_id: int) -> Lesson:
    return lessons[lesson_id]


@app.patch("/lessons/{lesson_id}")
def update_lesson(lesson_id: int, body: LessonUpdate) -> Lesson:
    """Reschedule, change tutor or location, cancel, or record attendance."""
    lesson = {**lessons[lesson_id], **body.model_dump(exclude_none=True)}
    if body.tutor_id is not None or body.duration_minutes:
        priced(lesson)
    if lesson["status"] == "scheduled":
        check_free(lesson)
    lessons[lesson_id] = lesson
    return lesson


@app.get("/invoices")
def list_invoices(
    wrap: Wrap, family_id: int | None = None, status: InvoiceStatus | None = None
) -> Envelope[Invoice]:
    """An invoice stays `sent` until it is paid in full."""
    return wrap(invoices.values(), family_id=family_id, status=status)


@app.post("/invoices", status_code=201)
def create_invoice(body: InvoiceCreate) -> Invoice:
    """Create a draft invoice for a family."""
    return bill(
        family_id=families[body.family_id]["id"],
        amount=body.amount,
        description=body.description,
        status="draft",
        issued_on=TODAY,
        due_date=body.due_date or TODAY + dt.timedelta(days=14),
    )


@app.get("/invoices/{invoice_id}")
def get_invoice(invoice_id: int) -> Invoice:
    return invoices[invoice_id]


@app.patch("/invoices/{invoice_id}")
def update_invoice(invoice_id: int, body: InvoiceUpdate) -> Invoice:
    """Send or void an invoice, or change its amount or due date."""
    invoice = invoices[invoice_id]
    if invoice["status"] in ("paid", "void"):
        raise HTTPException(409, f"A {invoice['status']} invoice cannot be changed")
    paid = invoice["amount"] - invoice["balance_due"]
    if body.amount is not None and body.amount <= paid:
        raise HTTPException(409, "The amount must exceed what has been paid")
    invoices.change(invoice_id, body)
    invoice["balance_due"] = 0 if invoice["status"] == "void" else round(invoice["amount"] - paid, 2)
    return invoice


@app.get("/payments")
def list_payments(wrap: Wrap, invoice_id: int | None = None) -> Envelope[Payment]:
    return wrap(payments.values(), invoice_id=invoice_id)


@app.post("/payments", status_code=201)
def create_payment(body: PaymentCreate) -> Payment:
    """Record money received against a sent invoice."""
    invoice = invoices[body.invoice_id]
    if invoice["status"] != "sent" or body.amount > invoice["balance_due"]:
        raise HTTPException(409, f"The invoice is {invoice['status']} with {invoice['balance_due']:.2f} due")
    return pay(invoice, body.amount, body.method, body.received_on or TODAY)
