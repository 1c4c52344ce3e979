"""The office system of Little Acorns, an invented children's day nursery."""

from datetime import date, time, timedelta
from math import ceil
from typing import Annotated, Literal

from fastapi import Depends, FastAPI, HTTPException, Query
from fastapi.security import HTTPBearer
from pydantic import BaseModel, Field, create_model

app = FastAPI(title="Little Acorns Office API", version="2.4.0", dependencies=[Depends(HTTPBearer())])
TODAY, CLOCK = date(2026, 3, 11), time(10, 15)

Weekday = Literal["mon", "tue", "wed", "thu", "fri"]
ChildStatus = Literal["enrolled", "waitlisted", "withdrawn"]
Relationship = Literal["mother", "father", "grandparent", "childminder", "other"]
AttendanceStatus = Literal["expected", "checkedIn", "checkedOut", "absent"]
AbsenceReason = Literal["illness", "holiday", "appointment", "other"]
IncidentType = Literal["accident", "bite", "illness", "allergicReaction", "behaviour"]
Severity = Literal["minor", "moderate", "serious"]
InvoiceStatus = Literal["open", "overdue", "paid", "void"]
Method = Literal["cash", "card", "bankTransfer", "voucher"]
ChildFilter = Annotated[int | None, Query(alias="childId")]
RoomFilter = Annotated[int | None, Query(alias="roomId")]


class Room(BaseModel):
    id: int
    name: str
    ageRange: str
    capacity: int = Field(description="Most children allowed on any one day")
    roomLeader: str
    dailyFee: float = Field(description="Pounds per day")


class RoomPatch(BaseModel):
    capacity: int | None = Field(None, ge=1)
    roomLeader: str | None = None
    dailyFee: float | None = Field(None, gt=0)


class NewChild(BaseModel):
    firstName: str
    lastName: str
    dateOfBirth: date
    roomId: int
    status: Literal["enrolled", "waitlisted"] = "waitlisted"
    bookedDays: list[Weekday] = []
    allergies: list[str] = []


class Child(NewChild):
    id: int
    status: ChildStatus
    roomName: str
    keyWorker: str | None = None
    photoConsent: bool = False
    notes: str | None = None
    leavingDate: date | None = None


class ChildPatch(BaseModel):
    roomId: int | None = None
    status: Literal["enrolled", "waitlisted"] | None = None
    bookedDays: list[Weekday] | None = Field(None, description="Replaces the whole list")
    allergies: list[str] | None = Field(None, description="Replaces the whole list")
    keyWorker: str | None = Field(None, description="Staff member's full name")
    photoConsent: bool | None = None
    notes: str | None = None


class Withdrawal(BaseModel):
    leavingDate: date
    reason: str | None = None


class NewGuardian(BaseModel):
    childId: int
    fullName: str
    relationship: Relationship
    phone: str
    email: str | None = None
    canCollect: bool = Field(True, description="Authorised to pick the child up")


class Guardian(NewGuardian):
    id: int
    childName: str


class GuardianPatch(BaseModel):
    phone: str | None = None
    email: str | None = None
    canCollect: bool | None = None


class Attendance(BaseModel):
    id: int
    childId: int
    childName: str
    roomId: int
    date: date
    status: AttendanceStatus
    checkInTime: time | None = None
    checkOutTime: time | None = None
    collectedBy: str | None = None
    absenceReason: AbsenceReason | None = None


class CheckIn(BaseModel):
    at: time | None = Field(None, description="Local time, HH:MM. Defaults to now")


class CheckOut(CheckIn):
    collectedBy: str | None = None


class Absence(BaseModel):
    date: date
    reason: AbsenceReason


class NewIncident(BaseModel):
    childId: int
    type: IncidentType
    description: str
    severity: Severity = "minor"
    occurredOn: date = Field(TODAY, description="Defaults to today")


class Incident(NewIncident):
    id: int
    childName: str
    parentInformed: bool = False
    status: Literal["open", "closed"] = "open"


class IncidentPatch(BaseModel):
    severity: Severity | None = None
    parentInformed: bool | None = None
    status: Literal["open", "closed"] | None = None


class NewInvoice(BaseModel):
    childId: int
    description: str
    amount: float = Field(gt=0, description="Pounds")
    dueDate: date


class Invoice(NewInvoice):
    id: int
    number: str
    childName: str
    balance: float = Field(description="Pounds still to pay")
    status: InvoiceStatus
    remindersSent: int = 0


class Payment(BaseModel):
    amount: float = Field(gt=0, description="Pounds")
    method: Method


class Meta(BaseModel):
    page: int
    perPage: int
    total: int
    totalPages: int


MODELS = (Room, Child, Guardian, Attendance, Incident, Invoice)
ONE = {m: create_model(f"{m.__name__}Response", data=(m, ...), meta=(dict, {})) for m in MODELS}
MANY = {m: create_model(f"{m.__name__}Page", data=(list[m], ...), meta=(Meta, ...)) for m in MODELS}
DB: dict[type, dict] = {m: {} for m in MODELS}

ROOMS = """\
Ducklings|3 to 18 months|9|Priya Nair|78
Caterpillars|18 to 30 months|12|Hannah Webb|72
Ladybirds|30 to 42 months|16|Tom Ashworth|66
Owls|42 months to school age|20|Grace Mensah|61.5"""
KEY_WORKERS = {
    1: ("Priya Nair", "Becky Lowe"),
    2: ("Hannah Webb", "Jade Pickering"),
    3: ("Tom Ashworth", "Nadia Karim"),
    4: ("Grace Mensah", "Lewis Dunn"),
}
# Child, date of birth, room, days (1 is Monday), allergies, parent, relationship.
CHILDREN = """\
Isla Thornton|2025-04-18|1|12345||Rachel Thornton|mother
Noah Okafor|2025-01-09|1|135|egg|Chidi Okafor|father
Freya Lindqvist|2024-10-02|1|234||Karin Lindqvist|mother
Arlo Bennett|2025-06-23|1|123|dairy|Steph Bennett|mother
Zara Hussain|2024-12-14|1|345||Samira Hussain|mother
Teddy Marsh|2025-02-27|1|24||Dan Marsh|father
Oliver Grant|2024-03-05|2|12345||Fiona Grant|mother
Maya Patel|2024-01-21|2|1234|peanut,sesame|Anjali Patel|mother
Finn Gallagher|2024-05-30|2|135||Siobhan Gallagher|mother
Poppy Whitlock|2023-11-12|2|235||Gareth Whitlock|father
Kai Nakamura|2024-06-08|2|345|kiwi|Yumi Nakamura|mother
Amelia Rowe|2023-12-03|2|123||Claire Rowe|mother
Jonah Feldman|2024-02-16|2|145||Miriam Feldman|mother
Oliver Baptiste|2023-02-11|3|12345||Marcel Baptiste|father
Elsie Cartwright|2023-05-25|3|134|gluten|Joanne Cartwright|mother
Reuben Adeyemi|2022-12-19|3|2345||Tola Adeyemi|mother
Sofia Moretti|2023-07-07|3|123||Luca Moretti|father
Hugo Pemberton|2023-03-29|3|345|peanut|Harriet Pemberton|mother
Niamh Doyle|2022-10-15|3|1245||Ciaran Doyle|father
Yusuf Demir|2023-01-04|3|135||Elif Demir|mother
Amelia Kowalski|2021-11-22|4|12345||Agnieszka Kowalski|mother
Jasper Holt|2022-03-17|4|1234|dairy,egg|Megan Holt|mother
Imogen Vance|2021-09-28|4|345||Robert Vance|father
Leo Fernandes|2022-06-01|4|12345||Carla Fernandes|mother
Ruby Sinclair|2022-01-13|4|135||Heather Sinclair|mother
Ezra Boateng|2022-04-26|4|234|fish|Kwame Boateng|father
Matilda Frost|2021-12-08|4|125||Louise Frost|mother
Callum Reid|2022-07-20|4|2345||Moira Reid|mother
Wren Atherton|2025-09-14|1|123||Sally Atherton|mother
Idris Malik|2024-04-11|2|45||Farah Malik|mother
Bonnie Tran|2025-08-02|1|245||Linh Tran|mother
Stanley Crewe|2021-10-06|4|123||Neil Crewe|father"""
INCIDENTS = """\
122|accident|minor|02-10|Grazed knee on the garden path|closed
108|allergicReaction|serious|02-17|Hives after tasting hummus; antihistamine given|closed
109|bite|minor|02-23|Bitten on the forearm in a tussle over a digger|closed
124|accident|moderate|02-26|Fell from the climbing frame and cut his lip|closed
103|illness|minor|03-03|Temperature of 38.2 after lunch|closed
122|behaviour|minor|03-04|Threw sand at another child|closed
118|accident|minor|03-05|Trapped a finger in the toy box lid|open
125|accident|moderate|03-09|Bumped forehead on a table corner; cold compress applied|open
112|bite|minor|03-10|Bitten on the shoulder at story time|open
122|accident|minor|03-10|Slipped by the water tray and bruised an elbow|open
116|illness|minor|03-10|Sick once after afternoon snack|open"""
WEEK = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"]


def rows(text):
    return [line.split("|") for line in text.splitlines()]


def find(model, key):
    if key not in DB[model]:
        raise HTTPException(404, f"{model.__name__} {key} not found")
    return DB[model][key]


def add(model, **fields):
    key = max(DB[model], default=(0, 100, 200, 5000, 300, 1000)[MODELS.index(model)]) + 1
    if "childId" in fields:
        fields["childName"] = name_of(find(Child, fields["childId"]))
    if model is Child:
        fields["roomName"] = find(Room, fields["roomId"]).name
    if model is Invoice:
        fields |= {"number": f"INV-{key}", "balance": fields["amount"], "status": "open"}
    DB[model][key] = model(id=key, **fields)
    return DB[model][key]


def name_of(child):
    return f"{child.firstName} {child.lastName}"


def mark(child, day):
    found = (a for a in DB[Attendance].values() if (a.childId, a.date) == (child.id, day))
    return next(found, None) or add(
        Attendance, childId=child.id, roomId=child.roomId, date=day, status="expected"
    )


def seed():
    for name, ages, capacity, leader, fee in rows(ROOMS):
        add(Room, name=name, ageRange=ages, capacity=capacity, roomLeader=leader, dailyFee=fee)
    for i, (name, born, room, days, allergies, parent, relationship) in enumerate(rows(CHILDREN)):
        first, last = name.split()
        child = add(
            Child,
            firstName=first,
            lastName=last,
            dateOfBirth=born,
            roomId=int(room),
            status="enrolled" if i < 28 else "waitlisted" if i < 31 else "withdrawn",
            bookedDays=[WEEK[int(d) - 1] for d in days],
            allergies=allergies.split(",") if allergies else [],
            keyWorker=KEY_WORKERS[int(room)][i % 2] if i < 28 else None,
            photoConsent=i not in (4, 12, 17, 24),
            leavingDate="2026-01-30" if i == 31 else None,
        )
        email = parent.lower().replace(" ", ".") + "@example.com"
        phone = f"07700 900{113 + i * 23}"
        add(Guardian, childId=child.id, fullName=parent, relationship=relationship, phone=phone, email=email)
    for child_id, name, relationship, phone, collects in [
        (101, "Maureen Platt", "grandparent", "07700 900901", True),
        (108, "Vikram Patel", "father", "07700 900912", True),
        (122, "Craig Sutton", "father", "07700 900923", False),
        (122, "Brenda Holt", "grandparent", "07700 900934", True),
        (124, "Denise Okoro", "childminder", "07700 900945", True),
    ]:
        contact = {"fullName": name, "relationship": relationship, "phone": phone, "canCollect": collects}
        add(Guardian, childId=child_id, **contact)
    enrolled = [c for c in DB[Child].values() if c.status == "enrolled"]
    away = {(116, 11): "illness", (123, 11): "holiday", (104, 10): "appointment", (120, 9): "illness"}
    for day in (TODAY - timedelta(back) for back in (2, 1, 0)):
        for child in (c for c in enrolled if WEEK[day.weekday()] in c.bookedDays):
            entry = mark(child, day)
            if (child.id, day.day) in away:
                entry.status, entry.absenceReason = "absent", away[child.id, day.day]
            elif day < TODAY or child.id not in (105, 109, 111, 128):
                entry.status, entry.checkInTime = "checkedIn", time(8, (child.id * 7 + day.day * 3) % 60)
                if day < TODAY:
                    entry.status, entry.checkOutTime = "checkedOut", time(17, (child.id * 11 + day.day) % 60)
                    entry.collectedBy = DB[Guardian][child.id + 100].fullName
    for child_id, kind, severity, day, text, status in rows(INCIDENTS):
        details = {"type": kind, "severity": severity, "description": text, "status": status}
        told = child_id not in ("112", "125")
        add(Incident, childId=int(child_id), occurredOn=f"2026-{day}", parentInformed=told, **details)
    unpaid = {2: (110, 114, 119, 126), 3: (102, 107, 114, 117, 121, 125, 128)}
    for month, label in ((2, "February"), (3, "March")):
        for child in enrolled:
            amount = DB[Room][child.roomId].dailyFee * len(child.bookedDays) * 4
            due = date(2026, month, 15)
            invoice = add(Invoice, childId=child.id, description=f"{label} fees", amount=amount, dueDate=due)
            if child.id not in unpaid[month]:
                invoice.status, invoice.balance = "paid", 0
            elif due < TODAY:
                invoice.status = "overdue"
    DB[Invoice][1019].balance, DB[Invoice][1019].remindersSent = 356, 2


seed()


def paging(page: int = Query(1, ge=1), per_page: int = Query(25, ge=1, le=100, alias="perPage")):
    return page, per_page


Paging = Annotated[tuple, Depends(paging)]


def listing(model, pages, keep=lambda row: True, **equal):
    found = [
        row
        for row in DB[model].values()
        if keep(row) and all(value is None or getattr(row, key) == value for key, value in equal.items())
    ]
    page, size = pages
    meta = {"page": page, "perPage": size, "total": len(found), "totalPages": ceil(len(found) / size)}
    return {"data": found[(page - 1) * size : page * size], "meta": meta}


def patch(row, body):
    for key, value in body.model_dump(exclude_none=True).items():
        setattr(row, key, value)
    return {"data": row}


def require(condition, message):
    if not condition:
        raise HTTPException(409, message)


def route(method, path, operation, summary, model, status=200):
    shape = (MANY if operation.startswith("list") else ONE)[model]
    options = {"operation_id": operation, "summary": summary, "response_model": shape, "status_code": status}
    return app.api_route(f"/v1{path}", methods=[method], tags=[model.__name__], **options)


@route("GET", "/rooms", "listRooms", "List rooms", Room)
def list_rooms(pages: Paging):
    return listing(Room, pages)


@route("GET", "/rooms/{id}", "getRoom", "Get a room", Room)
def get_room(id: int):
    return {"data": find(Room, id)}


@route("PATCH", "/rooms/{id}", "updateRoom", "Update a room's capacity, leader or fee", Room)
def update_room(id: int, body: RoomPatch):
    return patch(find(Room, id), body)


@route("GET", "/children", "listChildren", "List children", Child)
def list_children(
    pages: Paging,
    search: str = Query("", description="Part of the child's name"),
    room_id: RoomFilter = None,
    status: ChildStatus | None = None,
    key_worker: str = Query("", alias="keyWorker", description="Part of the key worker's name"),
):
    def keep(c):
        return search.lower() in name_of(c).lower() and key_worker.lower() in (c.keyWorker or "").lower()

    return listing(Child, pages, keep, roomId=room_id, status=status)


@route("POST", "/children", "createChild", "Register a child", Child, 201)
def create_child(body: NewChild):
    """New children join the waiting list unless a status is given."""
    return {"data": add(Child, **body.model_dump())}


@route("GET", "/children/{id}", "getChild", "Get a child's record", Child)
def get_child(id: int):
    return {"data": find(Child, id)}


@route("PATCH", "/children/{id}", "updateChild", "Update a child's record", Child)
def update_child(id: int, body: ChildPatch):
    """Also used for room moves and for enrolling a child from the waiting list."""
    child = find(Child, id)
    if body.roomId is not None:
        child.roomName = find(Room, body.roomId).name
    return patch(child, body)


@route("POST", "/children/{id}/withdraw", "withdrawChild", "Withdraw a child from the nursery", Child)
def withdraw_child(id: int, body: Withdrawal):
    child = find(Child, id)
    require(child.status != "withdrawn", "Already withdrawn")
    child.status, child.leavingDate = "withdrawn", body.leavingDate
    return {"data": child}


@route("POST", "/children/{id}/check-in", "checkInChild", "Check a child in for today", Attendance)
def check_in(id: int, body: CheckIn | None = None):
    entry = mark(find(Child, id), TODAY)
    require(entry.status != "checkedIn", "Already checked in")
    entry.status, entry.checkInTime, entry.absenceReason = "checkedIn", (body and body.at) or CLOCK, None
    return {"data": entry}


@route("POST", "/children/{id}/check-out", "checkOutChild", "Check a child out", Attendance)
def check_out(id: int, body: CheckOut | None = None):
    entry, body = mark(find(Child, id), TODAY), body or CheckOut()
    require(entry.status == "checkedIn", "Not checked in")
    entry.status, entry.checkOutTime, entry.collectedBy = "checkedOut", body.at or CLOCK, body.collectedBy
    return {"data": entry}


@route("POST", "/children/{id}/absences", "reportAbsence", "Record an absence for one day", Attendance, 201)
def report_absence(id: int, body: Absence):
    entry = mark(find(Child, id), body.date)
    require(entry.status in ("expected", "absent"), "The child attended on that day")
    entry.status, entry.absenceReason = "absent", body.reason
    return {"data": entry}


@route("GET", "/attendance", "listAttendance", "List the attendance register", Attendance)
def list_attendance(
    pages: Paging,
    date: date | None = None,
    child_id: ChildFilter = None,
    room_id: RoomFilter = None,
    status: AttendanceStatus | None = None,
):
    """One entry per child per booked day. `expected` means booked but not yet arrived."""
    return listing(Attendance, pages, date=date, childId=child_id, roomId=room_id, status=status)


@route("GET", "/guardians", "listGuardians", "List parents and other contacts", Guardian)
def list_guardians(
    pages: Paging,
    search: str = Query("", description="Part of the contact's name"),
    child_id: ChildFilter = None,
):
    return listing(Guardian, pages, lambda g: search.lower() in g.fullName.lower(), childId=child_id)


@route("POST", "/guardians", "createGuardian", "Add a contact for a child", Guardian, 201)
def create_guardian(body: NewGuardian):
    return {"data": add(Guardian, **body.model_dump())}


@route("GET", "/guardians/{id}", "getGuardian", "Get a contact", Guardian)
def get_guardian(id: int):
    return {"data": find(Guardian, id)}


@route("PATCH", "/guardians/{id}", "updateGuardian", "Update contact details or collection rights", Guardian)
def update_guardian(id: int, body: GuardianPatch):
    return patch(find(Guardian, id), body)


@route("GET", "/incidents", "listIncidents", "List accidents and incidents", Incident)
def list_incidents(
    pages: Paging,
    child_id: ChildFilter = None,
    type: IncidentType | None = None,
    status: Literal["open", "closed"] | None = None,
    start: Annotated[date | None, Query(alias="from", description="On or after")] = None,
    end: Annotated[date | None, Query(alias="to", description="On or before")] = None,
):
    def keep(incident):
        return (start or date.min) <= incident.occurredOn <= (end or date.max)

    return listing(Incident, pages, keep, childId=child_id, type=type, status=status)


@route("POST", "/incidents", "createIncident", "Log an incident", Incident, 201)
def create_incident(body: NewIncident):
    return {"data": add(Incident, **body.model_dump())}


@route("GET", "/incidents/{id}", "getIncident", "Get an incident", Incident)
def get_incident(id: int):
    return {"data": find(Incident, id)}


@route("PATCH", "/incidents/{id}", "updateIncident", "Update or close an incident", Incident)
def update_incident(id: int, body: IncidentPatch):
    return patch(find(Incident, id), body)


@route("GET", "/invoices", "listInvoices", "List invoices", Invoice)
def list_invoices(pages: Paging, child_id: ChildFilter = None, status: InvoiceStatus | None = None):
    """`open` invoices are unpaid but not yet due; `overdue` ones are unpaid and past their due date."""
    return listing(Invoice, pages, childId=child_id, status=status)


@route("POST", "/invoices", "createInvoice", "Raise an invoice", Invoice, 201)
def create_invoice(body: NewInvoice):
    return {"data": add(Invoice, **body.model_dump())}


@route("GET", "/invoices/{id}", "getInvoice", "Get an invoice", Invoice)
def get_invoice(id: int):
    """The id is the digits of the invoice number."""
    return {"data": find(Invoice, id)}


def unpaid_invoice(key):
    invoice = find(Invoice, key)
    require(invoice.status in ("open", "overdue"), f"The invoice is {invoice.status}")
    return invoice


@route("POST", "/invoices/{id}/payments", "recordPayment", "Record a payment received", Invoice, 201)
def record_payment(id: int, body: Payment):
    invoice = unpaid_invoice(id)
    require(body.amount <= invoice.balance, "The payment is more than the balance")
    invoice.balance = round(invoice.balance - body.amount, 2)
    if not invoice.balance:
        invoice.status = "paid"
    return {"data": invoice}


@route("POST", "/invoices/{id}/remind", "sendInvoiceReminder", "Email a payment reminder", Invoice)
def send_reminder(id: int):
    invoice = unpaid_invoice(id)
    invoice.remindersSent += 1
    return {"data": invoice}


@route("POST", "/invoices/{id}/void", "voidInvoice", "Void an unpaid invoice", Invoice)
def void_invoice(id: int):
    invoice = unpaid_invoice(id)
    invoice.status, invoice.balance = "void", 0
    return {"data": invoice}
