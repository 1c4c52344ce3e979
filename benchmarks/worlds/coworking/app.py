"""The Lantern Works: members, desks, meeting rooms, bookings and invoices."""

from datetime import date, datetime, timedelta
from typing import Annotated, Generic, Literal, TypeVar
from uuid import NAMESPACE_DNS, UUID, uuid5
from zoneinfo import ZoneInfo

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import AfterValidator, BaseModel, Field, ValidationError, computed_field

app = FastAPI(
    title="Lantern Works API",
    version="1.8.0",
    generate_unique_id_function=lambda r: r.name,
    description="Back office for the space. Prices are in Canadian dollars.",
)
T = TypeVar("T")
TZ = ZoneInfo("America/Toronto")
TODAY = date(2026, 6, 9)
Local = Annotated[datetime, AfterValidator(lambda t: t.astimezone(TZ) if t.tzinfo else t.replace(tzinfo=TZ))]
MemberStatus = Literal["trial", "active", "paused", "cancelled"]
DeskKind = Literal["hot", "dedicated", "standing"]
BookingStatus = Literal["confirmed", "completed", "cancelled", "no_show"]
InvoiceStatus = Literal["draft", "open", "overdue", "paid", "void"]
PaymentMethod = Literal["card", "e_transfer", "cash", "cheque"]


class Page(BaseModel, Generic[T]):
    items: list[T]
    page: int
    per_page: int
    total: int


class Record(BaseModel):
    id: UUID


class Plan(Record):
    name: str
    monthly_price: float
    room_hours: int = Field(description="Meeting room hours included each month")


class PlanPatch(BaseModel):
    monthly_price: float | None = Field(None, ge=0)
    room_hours: int | None = Field(None, ge=0)


class MemberIn(BaseModel):
    full_name: str
    email: str
    plan_id: UUID
    company: str | None = None
    phone: str | None = None
    status: MemberStatus = "active"


class MemberPatch(BaseModel):
    full_name: str | None = None
    email: str | None = None
    plan_id: UUID | None = None
    company: str | None = None
    phone: str | None = None
    status: MemberStatus | None = None
    notes: str | None = None


class Member(MemberIn, Record):
    joined_on: date = TODAY
    notes: str | None = None


class Desk(Record):
    label: str
    floor: int
    kind: DeskKind
    by_window: bool
    member_id: UUID | None = Field(None, description="Current occupant, if any")
    out_of_service: bool = False


class DeskPatch(BaseModel):
    kind: DeskKind | None = None
    out_of_service: bool | None = None


class Assignment(BaseModel):
    member_id: UUID


class Room(Record):
    name: str
    floor: int
    capacity: int
    hourly_rate: float
    amenities: list[str]
    bookable: bool = True


class RoomPatch(BaseModel):
    name: str | None = None
    capacity: int | None = Field(None, gt=0)
    hourly_rate: float | None = Field(None, ge=0)
    bookable: bool | None = None


class BookingIn(BaseModel):
    room_id: UUID
    member_id: UUID
    starts_at: Local = Field(description="Local time unless an offset is given")
    ends_at: Local
    title: str | None = None


class BookingPatch(BaseModel):
    room_id: UUID | None = None
    starts_at: Local | None = None
    ends_at: Local | None = None
    title: str | None = None
    status: Literal["completed", "no_show"] | None = None


class Booking(BookingIn, Record):
    status: BookingStatus = "confirmed"

    @computed_field
    def price(self) -> float:
        return ROOMS[self.room_id].hourly_rate * (self.ends_at - self.starts_at).total_seconds() / 3600


class InvoiceIn(BaseModel):
    member_id: UUID
    description: str
    amount: float = Field(gt=0, description="Tax included")
    due_on: date = TODAY + timedelta(days=14)


class InvoicePatch(BaseModel):
    description: str | None = None
    amount: float | None = Field(None, gt=0)
    due_on: date | None = None


class Invoice(InvoiceIn, Record):
    number: str
    status: InvoiceStatus = "draft"
    paid_on: date | None = None
    payment_method: PaymentMethod | None = None
    last_sent_on: date | None = None


class Payment(BaseModel):
    payment_method: PaymentMethod
    paid_on: date = TODAY


PLANS, MEMBERS, DESKS, ROOMS, BOOKINGS, INVOICES = {}, {}, {}, {}, {}, {}


def uid(model, n):
    return uuid5(NAMESPACE_DNS, f"{n}.{model.__name__}.lantern.example")


def add(table, model, **values):
    row = model(id=uid(model, len(table) + 1), **values)
    table[row.id] = row
    return row


for name, price, hours in [
    ("Mailbox", 45, 0),
    ("Student", 95, 1),
    ("Night Owl", 130, 2),
    ("Flex 10", 190, 3),
    ("Roamer", 295, 5),
    ("Resident", 475, 8),
    ("Founder", 640, 15),
    ("Studio", 1350, 24),
]:
    add(PLANS, Plan, name=name, monthly_price=price, room_hours=hours)
for i, (name, company, plan, status, joined) in enumerate(
    [
        ("Amara Osei", "Fernhill Design", 6, "active", "2023-04-17"),
        ("Luc Tremblay", "Fernhill Design", 6, "active", "2023-09-05"),
        ("Chris Novak", "Bytewren", 7, "active", "2024-01-22"),
        ("Chris Delgado", None, 4, "active", "2025-03-10"),
        ("Hana Sato", "Bytewren", 6, "active", "2024-02-12"),
        ("Ravi Menon", "Bytewren", 5, "active", "2025-08-18"),
        ("Ingrid Solberg", "Solace Legal", 8, "active", "2022-11-14"),
        ("Mateo Ruiz", None, 2, "active", "2026-01-12"),
        ("Bronwyn Clarke", "Tidepool Media", 5, "paused", "2024-06-03"),
        ("Farid Haddad", "Tidepool Media", 6, "active", "2024-10-21"),
        ("Joyce Whitfield", "Ledgerly", 7, "active", "2023-07-24"),
        ("Kofi Mensah", None, 3, "active", "2025-11-03"),
        ("Elena Petrova", "Northmoss", 5, "trial", "2026-06-01"),
        ("Declan Byrne", None, 4, "trial", "2026-06-04"),
        ("Wen Zhao", "Ledgerly", 6, "active", "2026-03-16"),
        ("Tamsin Rowe", None, 1, "active", "2025-05-26"),
        ("Oscar Lindgren", "Pinecone Labs", 6, "cancelled", "2023-02-06"),
        ("Noor Siddiqui", "Northmoss", 5, "active", "2026-04-20"),
        ("Gabe Feldman", None, 4, "paused", "2025-01-13"),
        ("Yvette Marchand", "Solace Legal", 5, "active", "2025-09-29"),
    ]
):
    email = f"{name.lower().replace(' ', '.')}@example.com"
    add(
        MEMBERS,
        Member,
        full_name=name,
        company=company,
        plan_id=uid(Plan, plan),
        status=status,
        joined_on=joined,
        email=email,
        phone=f"416-555-0{104 + i * 4}",
    )
for label, kind, window, member in [
    ("A1", "hot", 0, 0),
    ("A2", "hot", 1, 0),
    ("A3", "hot", 0, 0),
    ("A4", "standing", 0, 0),
    ("B1", "dedicated", 1, 1),
    ("B2", "dedicated", 1, 2),
    ("B3", "dedicated", 0, 10),
    ("B4", "dedicated", 0, 0),
    ("B5", "dedicated", 1, 17),
    ("B6", "standing", 0, 15),
    ("C1", "dedicated", 1, 3),
    ("C2", "dedicated", 0, 5),
    ("C3", "dedicated", 1, 0),
    ("C4", "dedicated", 1, 11),
    ("C5", "dedicated", 0, 0),
    ("C6", "standing", 1, 7),
]:
    add(
        DESKS,
        Desk,
        label=label,
        floor="ABC".index(label[0]) + 1,
        kind=kind,
        by_window=window,
        member_id=uid(Member, member) if member else None,
        out_of_service=label in ("A3", "C5"),
    )
for name, floor, seats, rate, amenities in [
    ("Maple", 1, 12, 60, "screen whiteboard video_conferencing"),
    ("Birch", 1, 4, 25, "whiteboard"),
    ("Cedar", 2, 8, 45, "screen video_conferencing"),
    ("Willow", 2, 6, 35, "screen whiteboard"),
    ("Aspen", 2, 2, 15, "soundproofing"),
    ("Juniper", 3, 3, 40, "soundproofing podcast_mics"),
    ("Sequoia", 3, 40, 120, "projector pa_system"),
    ("Tamarack", 3, 10, 50, "projector whiteboard"),
]:
    add(
        ROOMS,
        Room,
        name=name,
        floor=floor,
        capacity=seats,
        hourly_rate=rate,
        amenities=amenities.split(),
        bookable=name != "Tamarack",
    )
for room, member, start, hours, title, status in [
    (1, 3, "01 10:00", 2, "Sprint planning", "completed"),
    (3, 7, "02 14:00", 1.5, "Mediation", "completed"),
    (2, 4, "02 09:00", 1, "Coaching", "no_show"),
    (6, 10, "03 13:00", 3, "Episode 41", "completed"),
    (1, 11, "04 11:00", 1, "Tax workshop", "completed"),
    (5, 12, "05 17:00", 1, "Interview", "no_show"),
    (4, 1, "05 10:00", 2, "Brand review", "cancelled"),
    (2, 8, "08 15:00", 1, "Study group", "confirmed"),
    (3, 18, "08 11:00", 1, "Supplier call", "confirmed"),
    (1, 3, "09 11:00", 2, "Investor update", "confirmed"),
    (4, 2, "09 13:00", 1, "Client pitch", "confirmed"),
    (3, 7, "09 15:00", 2, "Deposition prep", "confirmed"),
    (6, 10, "10 10:00", 2, "Episode 42", "confirmed"),
    (1, 11, "10 09:00", 3, "Quarter close", "confirmed"),
    (2, 5, "10 14:00", 1, "One-on-one", "confirmed"),
    (3, 20, "11 10:00", 1, "Contract signing", "confirmed"),
    (7, 6, "11 18:00", 3, "Python meetup", "confirmed"),
    (4, 1, "12 09:30", 1.5, "Portfolio crit", "confirmed"),
    (5, 13, "12 13:00", 1, "Sales demo", "confirmed"),
    (1, 7, "15 13:00", 4, "Arbitration", "confirmed"),
    (4, 15, "16 10:00", 1, "Audit kickoff", "confirmed"),
    (6, 10, "17 10:00", 2, "Episode 43", "confirmed"),
]:
    at = datetime.fromisoformat("2026-06-" + start)
    add(
        BOOKINGS,
        Booking,
        room_id=uid(Room, room),
        member_id=uid(Member, member),
        starts_at=at,
        ends_at=at + timedelta(hours=hours),
        title=title,
        status=status,
    )
for number, (member, text, amount, due, status, paid) in enumerate(
    [
        (17, "April membership", 475, "04-15", "overdue", None),
        (1, "May membership", 475, "05-15", "paid", "05-06"),
        (3, "May membership", 640, "05-15", "paid", "05-12"),
        (7, "May membership", 1350, "05-15", "paid", "05-04"),
        (4, "May membership", 190, "05-15", "overdue", None),
        (10, "May membership", 475, "05-15", "overdue", None),
        (9, "May membership", 295, "05-15", "void", None),
        (12, "Replacement fob", 25, "05-28", "overdue", None),
        (10, "Podcast room, May", 240, "06-05", "overdue", None),
        (1, "June membership", 475, "06-15", "paid", "06-03"),
        (2, "June membership", 475, "06-15", "open", None),
        (3, "June membership", 640, "06-15", "open", None),
        (5, "June membership", 475, "06-15", "paid", "06-02"),
        (7, "June membership", 1350, "06-15", "open", None),
        (11, "June membership", 640, "06-15", "paid", "06-05"),
        (8, "June membership", 95, "06-15", "open", None),
        (18, "June membership", 295, "06-15", "open", None),
        (16, "June membership", 45, "06-15", "paid", "06-08"),
        (6, "Event hire", 360, "06-25", "draft", None),
        (20, "Printing", 38.5, "06-23", "draft", None),
        (15, "Locker rental", 30, "06-23", "draft", None),
    ],
    1041,
):
    row = add(
        INVOICES,
        Invoice,
        number=f"INV-{number}",
        member_id=uid(Member, member),
        description=text,
        amount=amount,
        due_on="2026-" + due,
        status=status,
        paid_on=paid and "2026-" + paid,
    )
    row.payment_method = paid and ("card" if number % 2 else "e_transfer")
    row.last_sent_on = None if status == "draft" else row.due_on - timedelta(days=14)


def require(condition, message, status=409):
    if not condition:
        raise HTTPException(status, message)


def find(table, id):
    require(id in table, f"{id} not found", 404)
    return table[id]


def patch(table, id, body, check=None):
    old = find(table, id)
    try:
        row = type(old)(**old.model_dump() | body.model_dump(exclude_unset=True))
    except ValidationError as exc:
        raise HTTPException(422, f"Invalid {exc.errors()[0]['loc'][0]}") from exc
    if check:
        check(row)
    table[id] = row
    return row


def check_slot(new):
    find(MEMBERS, new.member_id)
    require(find(ROOMS, new.room_id).bookable, "Room is not bookable")
    require(new.starts_at < new.ends_at, "ends_at must be after starts_at", 422)
    for b in BOOKINGS.values():
        if b.room_id == new.room_id and b.status == "confirmed" and b.id != getattr(new, "id", None):
            require(
                b.ends_at <= new.starts_at or new.ends_at <= b.starts_at,
                "Room is already booked at that time",
            )


def paging(page: int = Query(1, ge=1), per_page: int = Query(20, ge=1, le=100)):
    return page, per_page


Paging = Annotated[tuple, Depends(paging)]


def paginate(rows, at, **filters):
    page, size = at
    rows = [r for r in rows if all(v is None or getattr(r, k) == v for k, v in filters.items())]
    return {
        "items": rows[(page - 1) * size : page * size],
        "page": page,
        "per_page": size,
        "total": len(rows),
    }


@app.get("/plans")
def list_plans(at: Paging) -> Page[Plan]:
    return paginate(PLANS.values(), at)


@app.patch("/plans/{plan_id}")
def update_plan(plan_id: UUID, body: PlanPatch) -> Plan:
    return patch(PLANS, plan_id, body)


@app.get("/members")
def list_members(
    at: Paging,
    q: str = Query("", description="Matches name, email or company"),
    status: MemberStatus | None = None,
    plan_id: UUID | None = None,
) -> Page[Member]:
    rows = [m for m in MEMBERS.values() if q.lower() in f"{m.full_name} {m.email} {m.company or ''}".lower()]
    return paginate(rows, at, status=status, plan_id=plan_id)


@app.post("/members", status_code=201)
def create_member(body: MemberIn) -> Member:
    find(PLANS, body.plan_id)
    require(all(m.email != body.email for m in MEMBERS.values()), "Email is already in use")
    return add(MEMBERS, Member, **body.model_dump())


@app.get("/members/{member_id}")
def get_member(member_id: UUID) -> Member:
    return find(MEMBERS, member_id)


@app.patch("/members/{member_id}")
def update_member(member_id: UUID, body: MemberPatch) -> Member:
    """Also used to change plan, and to pause or cancel a membership."""
    return patch(MEMBERS, member_id, body, lambda m: find(PLANS, m.plan_id))


@app.get("/desks")
def list_desks(
    at: Paging,
    floor: int | None = None,
    kind: DeskKind | None = None,
    member_id: UUID | None = None,
    available: bool | None = Query(None, description="Unassigned and in service"),
) -> Page[Desk]:
    rows = [d for d in DESKS.values() if available in (None, not d.member_id and not d.out_of_service)]
    return paginate(rows, at, floor=floor, kind=kind, member_id=member_id)


@app.patch("/desks/{desk_id}")
def update_desk(desk_id: UUID, body: DeskPatch) -> Desk:
    return patch(DESKS, desk_id, body)


@app.put("/desks/{desk_id}/assignment", summary="Assign a desk")
def assign_desk(desk_id: UUID, body: Assignment) -> Desk:
    """Does not release any other desk that the member holds."""
    desk = find(DESKS, desk_id)
    require(desk.kind != "hot", "Hot desks cannot be assigned")
    require(not desk.member_id and not desk.out_of_service, "Desk is not available")
    desk.member_id = find(MEMBERS, body.member_id).id
    return desk


@app.delete("/desks/{desk_id}/assignment", summary="Release a desk", status_code=204)
def release_desk(desk_id: UUID) -> None:
    find(DESKS, desk_id).member_id = None


@app.get("/rooms", summary="List meeting rooms")
def list_rooms(at: Paging, floor: int | None = None, min_capacity: int = 0) -> Page[Room]:
    return paginate([r for r in ROOMS.values() if r.capacity >= min_capacity], at, floor=floor)


@app.get("/rooms/{room_id}")
def get_room(room_id: UUID) -> Room:
    return find(ROOMS, room_id)


@app.patch("/rooms/{room_id}")
def update_room(room_id: UUID, body: RoomPatch) -> Room:
    return patch(ROOMS, room_id, body)


@app.get("/bookings", summary="List room bookings")
def list_bookings(
    at: Paging,
    room_id: UUID | None = None,
    member_id: UUID | None = None,
    status: BookingStatus | None = None,
    date_from: date | None = None,
    date_to: Annotated[date | None, Query(description="Inclusive")] = None,
) -> Page[Booking]:
    rows = [
        b for b in BOOKINGS.values() if (date_from or date.min) <= b.starts_at.date() <= (date_to or date.max)
    ]
    return paginate(
        sorted(rows, key=lambda b: b.starts_at), at, room_id=room_id, member_id=member_id, status=status
    )


@app.post("/bookings", summary="Book a room", status_code=201)
def create_booking(body: BookingIn) -> Booking:
    check_slot(body)
    return add(BOOKINGS, Booking, **body.model_dump())


@app.get("/bookings/{booking_id}")
def get_booking(booking_id: UUID) -> Booking:
    return find(BOOKINGS, booking_id)


@app.patch("/bookings/{booking_id}")
def update_booking(booking_id: UUID, body: BookingPatch) -> Booking:
    return patch(BOOKINGS, booking_id, body, check_slot)


@app.post("/bookings/{booking_id}/cancel")
def cancel_booking(booking_id: UUID) -> Booking:
    booking = find(BOOKINGS, booking_id)
    require(booking.status == "confirmed", f"Booking is {booking.status}")
    booking.status = "cancelled"
    return booking


@app.get("/invoices")
def list_invoices(
    at: Paging, member_id: UUID | None = None, status: InvoiceStatus | None = None, number: str = ""
) -> Page[Invoice]:
    """Newest first. An open invoice becomes overdue after its due date."""
    rows = [i for i in reversed(INVOICES.values()) if number.upper() in i.number]
    return paginate(rows, at, member_id=member_id, status=status)


@app.post("/invoices", summary="Create a draft invoice", status_code=201)
def create_invoice(body: InvoiceIn) -> Invoice:
    find(MEMBERS, body.member_id)
    return add(INVOICES, Invoice, number=f"INV-{1041 + len(INVOICES)}", **body.model_dump())


@app.get("/invoices/{invoice_id}")
def get_invoice(invoice_id: UUID) -> Invoice:
    return find(INVOICES, invoice_id)


def unsettled(invoice_id):
    invoice = find(INVOICES, invoice_id)
    require(invoice.status not in ("paid", "void"), f"Invoice is {invoice.status}")
    return invoice


@app.patch("/invoices/{invoice_id}")
def update_invoice(invoice_id: UUID, body: InvoicePatch) -> Invoice:
    invoice = patch(INVOICES, unsettled(invoice_id).id, body)
    if invoice.status != "draft":
        invoice.status = "overdue" if invoice.due_on < TODAY else "open"
    return invoice


@app.post("/invoices/{invoice_id}/send", summary="Email an invoice")
def send_invoice(invoice_id: UUID) -> Invoice:
    """Issues a draft. For an invoice that has already gone out, sends a reminder."""
    invoice = unsettled(invoice_id)
    invoice.status, invoice.last_sent_on = "overdue" if invoice.due_on < TODAY else "open", TODAY
    return invoice


@app.post("/invoices/{invoice_id}/pay", summary="Record payment in full")
def pay_invoice(invoice_id: UUID, body: Payment) -> Invoice:
    invoice = unsettled(invoice_id)
    invoice.status, invoice.paid_on, invoice.payment_method = "paid", body.paid_on, body.payment_method
    return invoice


@app.post("/invoices/{invoice_id}/void")
def void_invoice(invoice_id: UUID) -> Invoice:
    invoice = unsettled(invoice_id)
    invoice.status = "void"
    return invoice
