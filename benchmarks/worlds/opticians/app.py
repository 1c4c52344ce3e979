"""The practice system of a two-branch optician. Everything is invented and held in memory."""

import datetime as dt
import random
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, Field

app = FastAPI(
    title="Marches Eyecare Practice API",
    version="1.8",
    description="Prices are in pounds and times are local. A PUT replaces the whole record.",
)
TODAY = dt.date(2026, 3, 11)
T = TypeVar("T")
TestStatus = Literal["booked", "arrived", "completed", "no_show", "cancelled"]
OrderStatus = Literal["ordered", "at_lab", "ready", "collected", "cancelled"]
RecallStatus = Literal["pending", "contacted", "booked", "closed"]
Channel = Literal["sms", "email", "letter"]
Clock = Annotated[str, Field(pattern=r"^([01]\d|2[0-3]):[0-5]\d$", description="HH:MM, 24-hour")]


class Meta(BaseModel):
    page: int
    per_page: int
    total: int
    total_pages: int


class Envelope(BaseModel, Generic[T]):
    data: list[T]
    meta: Meta


class Saved(BaseModel):
    id: int


class Branch(Saved):
    name: str
    address: str
    phone: str
    opening_hours: str


class Optometrist(Saved):
    name: str
    branch_id: int
    working_days: list[str]


class PatientIn(BaseModel):
    first_name: str
    last_name: str
    date_of_birth: dt.date
    phone: str
    branch_id: int = Field(description="The patient's usual branch")
    email: str | None = None
    address: str | None = None
    nhs_eligible: bool = Field(False, description="Entitled to NHS-funded tests")
    contact_preference: Channel = "sms"
    notes: str = ""


class Patient(PatientIn, Saved):
    pass


class EyeTestIn(BaseModel):
    patient_id: int
    optometrist_id: int
    date: dt.date
    time: Clock
    test_type: Literal["sight_test", "contact_lens_check", "oct_scan"] = "sight_test"
    status: TestStatus = "booked"
    notes: str = ""


class EyeTest(EyeTestIn, Saved):
    branch_id: int = Field(description="The optometrist's branch")


class Prescription(Saved):
    patient_id: int
    issued_on: dt.date
    expires_on: dt.date
    right_sphere: float
    right_cylinder: float
    right_axis: int
    left_sphere: float
    left_cylinder: float
    left_axis: int
    reading_add: float | None = None


class FrameIn(BaseModel):
    brand: str
    model: str
    colour: str
    category: Literal["adult", "child", "sun"]
    price: float = Field(gt=0)
    branch_id: int
    quantity: int = Field(ge=0, description="Units in stock at that branch")


class Frame(FrameIn, Saved):
    pass


class OrderIn(BaseModel):
    patient_id: int
    frame_id: int
    lens_type: Literal["single_vision", "bifocal", "varifocal"]
    total_price: float = Field(gt=0)
    coating: Literal["none", "anti_reflective", "photochromic"] = "none"
    status: OrderStatus = Field("ordered", description="`ready` means back from the lab, to be collected")
    expected_on: dt.date | None = Field(None, description="When it is due back from the lab")
    notes: str = ""


class Order(OrderIn, Saved):
    branch_id: int = Field(description="The branch that holds the frame")
    ordered_on: dt.date
    amount_paid: float
    balance_due: float


class PaymentIn(BaseModel):
    amount: float = Field(gt=0)
    method: Literal["card", "cash", "voucher"]


class RecallIn(BaseModel):
    patient_id: int
    due_on: dt.date
    reason: Literal["routine", "diabetic", "glaucoma_risk", "contact_lens"] = "routine"
    status: RecallStatus = Field("pending", description="`pending` means not yet contacted")


class Recall(RecallIn, Saved):
    last_contacted_on: dt.date | None = None
    last_channel: Channel | None = None


class ReminderIn(BaseModel):
    channel: Channel | None = Field(None, description="The patient's contact preference by default")


branches, optometrists, patients, tests, prescriptions, frames, orders, recalls = ({} for _ in range(8))

# name, born, branch, NHS, contact by
PEOPLE = """
Megan Tudge,1988-04-17,1,n,sms;Arthur Bufton,1944-11-23,1,y,letter;Leila Mansour,1995-07-02,1,n,email
Derek Gittins,1957-01-29,1,y,sms;Poppy Hotchkiss,2015-06-20,2,y,sms;Ivor Beddoes,1949-09-14,2,y,letter
Carys Wozencroft,1979-12-05,2,n,email;Sanjay Kapoor,1971-03-26,1,n,sms;Olive Passey,1938-08-19,1,y,letter
Finn Docherty,2001-10-30,1,n,sms;Bronwen Lello,1966-02-13,2,n,sms;Marcus Oyelowo,1983-05-21,2,n,email
Heather Cadwallader,1960-07-27,1,y,sms;Tomasz Wrona,1990-01-16,1,n,sms;Edith Farr,1941-04-24,2,y,letter
Rhys Mantle,2012-09-18,1,y,sms;Joanna Spilsbury,1975-11-15,1,n,email;Clive Yapp,1953-06-28,2,y,sms
Amara Nwosu,1998-03-22,1,n,sms;Geoff Tranter,1962-10-13,1,y,sms;Lydia Corfield,1986-08-25,2,n,email
Howard Pinches,1947-12-17,1,y,letter;Zoe Harley,1993-02-19,1,n,sms;Malcolm Sankey,1958-05-30,2,y,sms
Susan Preece,1964-09-21,1,y,sms;Susan Wilding,1972-01-14,2,n,email;Gareth Bowen,1969-04-23,1,n,sms
Elin Bowen,1999-07-16,1,n,sms;Norman Tipton,1946-03-18,1,y,letter;Bethan Jukes,1981-06-15,1,n,sms
Imran Qureshi,1977-10-24,2,n,sms;Dorothy Angell,1940-02-27,2,y,letter;Callum Reece,2004-12-20,1,n,sms
Fiona Medlicott,1968-08-14,1,n,email;Trevor Hince,1955-11-26,2,y,sms;Alice Downes,1991-05-19,1,n,email
Peter Garbett,1959-07-22,1,y,sms;Yasmin Akhtar,1987-09-29,2,n,sms;Wilf Postans,2017-01-25,1,y,sms
Maureen Skyrme,1951-04-16,2,y,letter;Daniel Overton,1984-12-13,1,n,sms;Hazel Bytheway,1963-03-30,1,y,email
Kenneth Lloyd,1950-10-21,1,y,letter;Ingrid Solberg,1974-06-17,2,n,email;Stanley Mytton,1943-08-28,1,y,sms
Nora Breakwell,1956-02-15,2,y,sms;Vikram Sethi,1965-05-24,1,y,sms;Tess Arkwright,1996-11-18,1,n,email
Lionel Pugh,1948-07-13,2,y,letter;Gwen Hamer,1961-01-20,1,y,sms;Oliver Stead,1989-09-27,1,n,sms
Rosa Delgado,1978-04-29,2,n,email;Barbara Nott,1952-12-22,1,y,letter;Craig Fewtrell,1982-02-24,1,n,sms
Isobel Marston,1994-08-16,2,n,sms;Hugh Ratcliffe,1970-10-19,1,n,email;Polly Venables,2000-03-14,1,n,sms
Eric Tolley,1954-06-23,2,y,sms;Naomi Childe,1985-01-27,1,n,sms;Jerome Baptiste,1976-07-18,2,n,email
"""
# patient, optometrist, day, time, type, status
DIARY = """
Oliver Stead,1,03-09,10:00,s,no_show;Rosa Delgado,3,03-09,11:30,s,completed
Barbara Nott,2,03-10,09:30,s,completed;Craig Fewtrell,1,03-10,14:00,c,no_show
Megan Tudge,1,03-11,09:00,s,booked;Arthur Bufton,1,03-11,10:30,o,booked;Leila Mansour,2,03-11,11:15,c,booked
Derek Gittins,2,03-11,14:30,s,booked;Poppy Hotchkiss,3,03-11,15:45,s,booked
Ivor Beddoes,3,03-11,09:30,s,booked;Sanjay Kapoor,1,03-12,09:20,s,booked;Olive Passey,1,03-12,11:00,o,booked
Finn Docherty,2,03-12,15:00,c,booked;Carys Wozencroft,4,03-12,10:00,s,booked
Bronwen Lello,4,03-12,13:30,s,booked;Heather Cadwallader,1,03-13,09:30,s,booked
Tomasz Wrona,1,03-13,14:15,s,booked;Marcus Oyelowo,3,03-13,10:45,c,booked;Edith Farr,3,03-13,12:00,o,booked
Rhys Mantle,2,03-14,09:30,s,booked;Joanna Spilsbury,2,03-14,11:00,s,booked;Clive Yapp,4,03-14,10:15,s,booked
Amara Nwosu,1,03-16,10:00,c,booked;Geoff Tranter,1,03-16,15:30,s,booked;Lydia Corfield,3,03-16,11:00,s,booked
Howard Pinches,2,03-17,09:45,o,booked;Zoe Harley,1,03-17,13:00,s,booked;Malcolm Sankey,4,03-17,14:00,s,booked
Susan Preece,1,03-18,10:30,s,booked;Susan Wilding,3,03-18,14:45,s,booked;Isobel Marston,4,03-19,09:30,s,booked
Eric Tolley,4,03-19,11:30,s,booked;Hugh Ratcliffe,2,03-19,16:00,s,booked;Polly Venables,1,03-20,12:30,c,booked
Naomi Childe,2,03-24,10:00,s,booked;Jerome Baptiste,3,03-25,15:00,s,booked
"""
# brand, model, colour, category, price, stock at each branch (None: not carried there)
FRAMES = [
    ("Ray-Ban", "Clubmaster", "tortoise", "adult", 149, 4, 2),
    ("Ray-Ban", "Wayfarer", "black", "sun", 137, 6, 0),
    ("Oakley", "Holbrook", "grey", "sun", 128, 3, None),
    ("Oakley", "Socket", "pewter", "adult", 162, None, 5),
    ("Silhouette", "Purist", "silver", "adult", 289, 2, 1),
    ("Lindberg", "Air Rim", "gold", "adult", 395, 1, None),
    ("Stepper", "Fusion", "navy", "adult", 96, 9, 7),
    ("Stepper", "Origin", "plum", "adult", 84, 0, 3),
    ("Radley", "Marcie", "rose", "adult", 115, 5, None),
    ("Barbour", "Alnwick", "olive", "adult", 132, None, 4),
    ("Tomato", "Junior", "blue", "child", 68, 7, None),
    ("Nano", "Arcade", "red", "child", 74, 3, 0),
    ("Lazer", "Sprout", "green", "child", 45, None, 8),
    ("Marches", "Essential", "brown", "adult", 39, 14, 11),
    ("Polaroid", "Coast", "amber", "sun", 59, 8, None),
]
# patient, frame, lenses, total, paid, status, ordered, expected
ORDERS = """
Norman Tipton,110,b,214,214,ready,02-09,02-19;Bethan Jukes,114,s,187.5,100,ready,02-23,03-04
Imran Qureshi,106,s,246,246,ready,02-24,03-05;Dorothy Angell,111,v,318,150,ready,02-25,03-06
Callum Reece,101,s,209,209,ready,02-27,03-09;Fiona Medlicott,107,v,564,282,at_lab,02-24,03-06
Trevor Hince,115,v,377,377,at_lab,02-26,03-09;Alice Downes,114,s,175,60,at_lab,03-02,03-12
Peter Garbett,109,v,689,300,at_lab,03-03,03-16;Yasmin Akhtar,102,s,224,224,at_lab,03-04,03-13
Wilf Postans,116,s,98,98,at_lab,03-05,03-17;Maureen Skyrme,113,b,196,50,ordered,03-09,03-19
Daniel Overton,101,s,231,0,ordered,03-10,03-20;Hazel Bytheway,110,v,342,171,ordered,03-10,03-23
Gareth Bowen,120,s,89,89,ready,02-26,03-09;Elin Bowen,114,s,169,169,ready,02-27,03-10
Barbara Nott,120,b,143,40,ordered,03-10,03-24;Rosa Delgado,108,s,358,179,ordered,03-09,03-18
"""
# patient, due, reason, status
RECALLS = """
Kenneth Lloyd,01-26,glaucoma_risk,contacted;Ingrid Solberg,02-16,routine,pending
Stanley Mytton,02-23,diabetic,pending;Nora Breakwell,03-03,routine,contacted
Vikram Sethi,03-18,diabetic,pending;Tess Arkwright,03-24,contact_lens,pending
Lionel Pugh,03-27,glaucoma_risk,pending;Gwen Hamer,04-14,routine,pending
Oliver Stead,04-21,routine,pending;Craig Fewtrell,05-19,contact_lens,pending
Derek Gittins,03-13,routine,booked;Norman Tipton,08-17,glaucoma_risk,pending
"""
FIRST = [
    "Adam",
    "Beth",
    "Carl",
    "Dawn",
    "Ewan",
    "Faye",
    "Glyn",
    "Holly",
    "Ian",
    "Jill",
    "Karl",
    "Lynn",
    "Mark",
    "Nell",
    "Owen",
    "Ruth",
    "Sean",
    "Tina",
]
LAST = [
    "Ashby",
    "Baines",
    "Cole",
    "Dyer",
    "Evans",
    "Frost",
    "Gough",
    "Hale",
    "Innes",
    "Jarvis",
    "Knott",
    "Lowe",
    "Mason",
    "Nash",
    "Orme",
    "Parry",
]
STREETS = ["Linney Walk", "Castle View", "Orchard Rise", "Mill Street", "Priory Lane", "Teme Avenue"]


def add(table, first, row):
    key = max(table, default=first - 1) + 1
    table[key] = {**row, "id": key}
    return table[key]


def seed():
    rng = random.Random(2020)
    named = {}

    def rows(text):
        return [part.split(",") for line in text.strip().splitlines() for part in line.split(";")]

    def day(text):
        return dt.date.fromisoformat(f"2026-{text}")

    def patient(name, born, branch, nhs, channel):
        first, last = name.split()
        named[name] = add(
            patients,
            1001,
            {
                "first_name": first,
                "last_name": last,
                "date_of_birth": born,
                "branch_id": branch,
                "phone": f"07700 900{200 + len(patients)}",
                "nhs_eligible": nhs,
                "contact_preference": channel,
                "email": None if channel == "letter" else f"{first}.{last}@example.org".lower(),
                "notes": "",
                "address": f"{rng.randint(1, 70)} {rng.choice(STREETS)}, {branches[branch]['name']}",
            },
        )
        return named[name]

    def test(who, optometrist, date, time, kind, status):
        add(
            tests,
            5001,
            {
                "patient_id": who["id"],
                "optometrist_id": optometrist,
                "date": date,
                "time": time,
                "branch_id": optometrists[optometrist]["branch_id"],
                "status": status,
                "notes": "",
                "test_type": {"s": "sight_test", "c": "contact_lens_check", "o": "oct_scan"}[kind],
            },
        )

    def prescribe(who, date):
        sphere = rng.choice([-17, -13, -11, -9, -7, -5, 5, 7, 9]) / 4
        add(
            prescriptions,
            3001,
            {
                "patient_id": who["id"],
                "issued_on": date,
                "expires_on": date.replace(year=date.year + 2),
                "right_sphere": sphere,
                "right_cylinder": -rng.randint(1, 3) / 4,
                "right_axis": 5 * rng.randint(1, 36),
                "left_sphere": sphere + rng.choice([-0.5, 0.5]),
                "left_cylinder": -rng.randint(1, 3) / 4,
                "left_axis": 5 * rng.randint(1, 36),
                "reading_add": 2.0 if who["date_of_birth"].year < 1975 else None,
            },
        )

    def order(who, frame, lens, total, paid, status, ordered, expected):
        add(
            orders,
            8001,
            {
                "patient_id": who["id"],
                "frame_id": frame,
                "branch_id": frames[frame]["branch_id"],
                "lens_type": {"s": "single_vision", "b": "bifocal", "v": "varifocal"}[lens],
                "coating": "anti_reflective" if total > 220 else "none",
                "total_price": total,
                "amount_paid": paid,
                "balance_due": total - paid,
                "status": status,
                "ordered_on": ordered,
                "expected_on": expected,
                "notes": "",
            },
        )

    for name, address, phone, hours in [
        ("Ludlow", "18 Corve Parade, Ludlow", "01632 960418", "Mon-Fri 09:00-17:30, Sat 09:00-16:00"),
        ("Leominster", "5 Drapers Court, Leominster", "01632 960772", "Mon-Fri 09:00-17:00, Sat 09:00-13:00"),
    ]:
        add(branches, 1, {"name": name, "address": address, "phone": phone, "opening_hours": hours})
    for name, branch, days in [
        ("Anjali Mehta", 1, "Mon Tue Wed Thu Fri"),
        ("Robert Kinsey", 1, "Tue Wed Thu Sat"),
        ("Catrin Vaughan", 2, "Mon Wed Fri"),
        ("Joseph Adair", 2, "Tue Thu Sat"),
    ]:
        add(optometrists, 1, {"name": name, "branch_id": branch, "working_days": days.split()})
    for brand, model, colour, category, price, *stock in FRAMES:
        for branch, quantity in enumerate(stock, 1):
            if quantity is not None:
                add(
                    frames,
                    101,
                    {
                        "brand": brand,
                        "model": model,
                        "colour": colour,
                        "category": category,
                        "price": price,
                        "branch_id": branch,
                        "quantity": quantity,
                    },
                )

    names = rng.sample([f"{a} {b}" for a in FIRST for b in LAST], 170)
    dates = [d for n in range(116) if (d := dt.date(2025, 11, 3) + dt.timedelta(n)).weekday() < 6]
    for n, (name, date) in enumerate(zip(names, sorted(rng.choices(dates, k=170)), strict=True)):
        working = [o for o in optometrists.values() if f"{date:%a}" in o["working_days"]]
        seen_by = rng.choice(working)
        born = dt.date(rng.randint(1942, 2006), rng.randint(1, 12), rng.randint(1, 28))
        who = patient(name, born, seen_by["branch_id"], born.year < 1966, rng.choice(["sms", "email"]))
        status = rng.choices(["completed", "no_show", "cancelled"], [82, 11, 7])[0]
        test(
            who,
            seen_by["id"],
            date,
            f"{9 + n % 8:02}:{rng.choice(['00', '30'])}",
            rng.choice("ssssco"),
            status,
        )
        if status == "completed":
            prescribe(who, date)
            if rng.random() < 0.6:
                stocked = [f for f in frames.values() if f["branch_id"] == who["branch_id"]]
                frame = rng.choice([f for f in stocked if f["category"] != "child"])
                lens = rng.choice("vvbs" if born.year < 1975 else "s")
                total = frame["price"] + {"s": 60, "b": 115, "v": 210}[lens]
                order(who, frame["id"], lens, total, total, "collected", date, date + dt.timedelta(10))

    for name, born, branch, nhs, channel in rows(PEOPLE):
        patient(name, dt.date.fromisoformat(born), int(branch), nhs == "y", channel)
    for name, optometrist, date, time, kind, status in rows(DIARY):
        test(named[name], int(optometrist), day(date), time, kind, status)
    for name, frame, lens, total, paid, status, ordered, expected in rows(ORDERS):
        order(named[name], int(frame), lens, float(total), float(paid), status, day(ordered), day(expected))
        prescribe(named[name], day(ordered))
    for name in ("Sanjay Kapoor", "Gwen Hamer", "Hugh Ratcliffe"):
        prescribe(named[name], dt.date(2024, 4, 16))
    for name, due, reason, status in rows(RECALLS):
        told = status != "pending"
        add(
            recalls,
            401,
            {
                "patient_id": named[name]["id"],
                "due_on": day(due),
                "reason": reason,
                "status": status,
                "last_contacted_on": day(due) - dt.timedelta(14) if told else None,
                "last_channel": named[name]["contact_preference"] if told else None,
            },
        )


seed()


def paging(page: Annotated[int, Query(ge=1)] = 1, per_page: Annotated[int, Query(ge=1, le=50)] = 20):
    def wrap(rows):
        meta = {"page": page, "per_page": per_page, "total": len(rows)}
        meta["total_pages"] = max(1, -(-len(rows) // per_page))
        return {"data": rows[(page - 1) * per_page : page * per_page], "meta": meta}

    return wrap


Paging = Annotated[object, Depends(paging)]


def find(table, key, what):
    if key not in table:
        raise HTTPException(404, f"No {what} with id {key}")
    return table[key]


def where(table, **wanted):
    return [r for r in table.values() if all(v is None or r[k] == v for k, v in wanted.items())]


def checked(body):
    row = body.model_dump()
    for what, table in [("patient", patients), ("branch", branches), ("frame", frames)]:
        if f"{what}_id" in row:
            find(table, row[f"{what}_id"], what)
    return row


def replace(record, row):
    record.update(row)
    return record


def slot(body, own_id=None):
    optometrist = find(optometrists, body.optometrist_id, "optometrist")
    if body.status in ("booked", "arrived"):
        if f"{body.date:%a}" not in optometrist["working_days"]:
            raise HTTPException(409, f"{optometrist['name']} does not work on {body.date:%A}s")
        same = where(tests, optometrist_id=body.optometrist_id, date=body.date, time=body.time)
        if any(t["id"] != own_id and t["status"] in ("booked", "arrived") for t in same):
            raise HTTPException(409, "That slot is taken")
    return checked(body) | {"branch_id": optometrist["branch_id"]}


def priced(body, paid):
    row = checked(body)
    balance = 0 if body.status == "cancelled" else round(body.total_price - paid, 2)
    branch = frames[body.frame_id]["branch_id"]
    return row | {"branch_id": branch, "amount_paid": paid, "balance_due": balance}


def route(method, path, model=None, status=200):
    def register(handler):
        return app.api_route(
            path,
            methods=[method],
            operation_id=handler.__name__,
            response_model=model,
            status_code=status,
            tags=[path.split("/")[1]],
        )(handler)

    return register


@route("GET", "/branches", Envelope[Branch])
def list_branches(wrap: Paging):
    return wrap(where(branches))


@route("GET", "/optometrists", Envelope[Optometrist])
def list_optometrists(wrap: Paging):
    return wrap(where(optometrists))


@route("GET", "/patients", Envelope[Patient])
def list_patients(
    wrap: Paging,
    q: Annotated[str, Query(description="Part of the patient's name")] = "",
    branch_id: int | None = None,
):
    rows = where(patients, branch_id=branch_id)
    return wrap([r for r in rows if q.lower() in f"{r['first_name']} {r['last_name']}".lower()])


@route("POST", "/patients", Patient, 201)
def create_patient(body: PatientIn):
    return add(patients, 1001, checked(body))


@route("GET", "/patients/{patient_id}", Patient)
def get_patient(patient_id: int):
    return find(patients, patient_id, "patient")


@route("PUT", "/patients/{patient_id}", Patient)
def update_patient(patient_id: int, body: PatientIn):
    """Replaces the record: a field left out goes back to its default."""
    return replace(find(patients, patient_id, "patient"), checked(body))


@route("GET", "/patients/{patient_id}/prescriptions", Envelope[Prescription])
def list_prescriptions(patient_id: int, wrap: Paging):
    """Read-only: optometrists issue prescriptions in the clinical system."""
    find(patients, patient_id, "patient")
    return wrap(where(prescriptions, patient_id=patient_id))


@route("GET", "/eye_tests", Envelope[EyeTest])
def list_eye_tests(
    wrap: Paging,
    date_from: dt.date | None = None,
    date_to: dt.date | None = None,
    branch_id: int | None = None,
    patient_id: int | None = None,
):
    """The appointment diary, earliest first. Both dates are inclusive."""
    rows = where(tests, branch_id=branch_id, patient_id=patient_id)
    rows = [r for r in rows if (date_from or dt.date.min) <= r["date"] <= (date_to or dt.date.max)]
    return wrap(sorted(rows, key=lambda r: (r["date"], r["time"])))


@route("POST", "/eye_tests", EyeTest, 201)
def book_eye_test(body: EyeTestIn):
    return add(tests, 5001, slot(body))


@route("GET", "/eye_tests/{eye_test_id}", EyeTest)
def get_eye_test(eye_test_id: int):
    return find(tests, eye_test_id, "eye test")


@route("PUT", "/eye_tests/{eye_test_id}", EyeTest)
def update_eye_test(eye_test_id: int, body: EyeTestIn):
    """Replaces the appointment. Use it to move one, or to set its status (arrived, no-show and so on)."""
    return replace(find(tests, eye_test_id, "eye test"), slot(body, eye_test_id))


@route("DELETE", "/eye_tests/{eye_test_id}", EyeTest)
def cancel_eye_test(eye_test_id: int):
    """Frees the slot. The appointment stays in the diary as cancelled."""
    test = find(tests, eye_test_id, "eye test")
    if test["status"] != "booked":
        raise HTTPException(409, "Only a booked appointment can be cancelled")
    return replace(test, {"status": "cancelled"})


@route("GET", "/frames", Envelope[Frame])
def list_frames(wrap: Paging, branch_id: int | None = None, brand: str = ""):
    """Frame stock: one row for each model at each branch that carries it."""
    return wrap([r for r in where(frames, branch_id=branch_id) if brand.lower() in r["brand"].lower()])


@route("POST", "/frames", Frame, 201)
def create_frame(body: FrameIn):
    return add(frames, 101, checked(body))


@route("GET", "/frames/{frame_id}", Frame)
def get_frame(frame_id: int):
    return find(frames, frame_id, "frame")


@route("PUT", "/frames/{frame_id}", Frame)
def update_frame(frame_id: int, body: FrameIn):
    """Replaces the stock row, price and quantity included."""
    return replace(find(frames, frame_id, "frame"), checked(body))


@route("GET", "/orders", Envelope[Order])
def list_orders(wrap: Paging, status: OrderStatus | None = None, patient_id: int | None = None):
    """Spectacle orders."""
    return wrap(where(orders, status=status, patient_id=patient_id))


@route("POST", "/orders", Order, 201)
def create_order(body: OrderIn):
    """Orders a pair of spectacles. Frame stock is counted separately."""
    dates = {"ordered_on": TODAY, "expected_on": body.expected_on or TODAY + dt.timedelta(10)}
    return add(orders, 8001, priced(body, 0) | dates)


@route("GET", "/orders/{order_id}", Order)
def get_order(order_id: int):
    return find(orders, order_id, "order")


@route("PUT", "/orders/{order_id}", Order)
def update_order(order_id: int, body: OrderIn):
    """Replaces the order. Use it to change the lenses, the expected date or the status."""
    order = find(orders, order_id, "order")
    return replace(order, priced(body, order["amount_paid"]))


@route("POST", "/orders/{order_id}/payments", Order, 201)
def take_payment(order_id: int, body: PaymentIn):
    """Records a deposit or a balance paid by the patient."""
    order = find(orders, order_id, "order")
    if body.amount > order["balance_due"]:
        raise HTTPException(422, "That is more than the balance due")
    order["amount_paid"] = round(order["amount_paid"] + body.amount, 2)
    order["balance_due"] = round(order["balance_due"] - body.amount, 2)
    return order


@route("GET", "/recalls", Envelope[Recall])
def list_recalls(wrap: Paging, status: RecallStatus | None = None, patient_id: int | None = None):
    """When patients are due back for their next test."""
    return wrap(where(recalls, status=status, patient_id=patient_id))


@route("POST", "/recalls", Recall, 201)
def create_recall(body: RecallIn):
    return add(recalls, 401, checked(body))


@route("PUT", "/recalls/{recall_id}", Recall)
def update_recall(recall_id: int, body: RecallIn):
    """Replaces the recall. Use it to change the due date or to close it."""
    return replace(find(recalls, recall_id, "recall"), checked(body))


@route("POST", "/recalls/{recall_id}/reminders", Recall, 201)
def send_recall_reminder(recall_id: int, body: ReminderIn | None = None):
    """Sends the standard reminder that a test is due, and marks the recall as contacted."""
    recall = find(recalls, recall_id, "recall")
    if recall["status"] not in ("pending", "contacted"):
        raise HTTPException(409, f"That recall is {recall['status']}")
    patient = patients[recall["patient_id"]]
    channel = (body and body.channel) or patient["contact_preference"]
    if channel == "email" and not patient["email"]:
        raise HTTPException(422, "The patient has no email address")
    return replace(recall, {"status": "contacted", "last_contacted_on": TODAY, "last_channel": channel})
