"""The bookings and upkeep of Trabeg Caravan & Camping Park."""

from datetime import date, timedelta
from random import Random
from typing import Generic, Literal, TypeVar

from fastapi import FastAPI, HTTPException
from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

TODAY = date(2026, 7, 16)

app = FastAPI(
    title="Trabeg Park API", version="3.1", description="Bookings and site upkeep. Prices are in euro."
)

T = TypeVar("T")
PitchType = Literal["TENT", "CAMPERVAN", "CARAVAN", "GLAMPING_POD"]
PitchStatus = Literal["OPEN", "CLOSED"]
BookingStatus = Literal["PROVISIONAL", "CONFIRMED", "CHECKED_IN", "CHECKED_OUT", "CANCELLED", "NO_SHOW"]
Method = Literal["CARD", "CASH", "BANK_TRANSFER"]
TaskStatus = Literal["OPEN", "IN_PROGRESS", "DONE"]
Priority = Literal["LOW", "NORMAL", "HIGH", "URGENT"]


class Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True, extra="forbid")


class Search(Model):
    page: int = Field(1, ge=1)
    page_size: int = Field(50, ge=1, le=200)


class Results(Model, Generic[T]):
    items: list[T]
    total_count: int
    page: int
    page_size: int


class Pitch(Model):
    id: int
    code: str = Field(description="As on the pitch marker, such as T1")
    type: PitchType
    electric: bool = Field(description="Has an electric hook-up")
    sea_view: bool
    dogs_allowed: bool
    max_people: int
    nightly_rate: float
    status: PitchStatus = "OPEN"
    closed_reason: str | None = None


class PitchSearch(Search):
    code: str | None = None
    type: PitchType | None = None
    status: PitchStatus | None = None
    electric: bool | None = None
    sea_view: bool | None = None
    dogs_allowed: bool | None = None


class AvailabilitySearch(Search):
    arrival: date
    departure: date
    type: PitchType | None = None
    electric: bool | None = None
    dogs_allowed: bool | None = None


class PitchUpdate(Model):
    nightly_rate: float | None = Field(None, gt=0)
    max_people: int | None = Field(None, ge=1)
    dogs_allowed: bool | None = None


class PitchState(Model):
    status: PitchStatus
    reason: str | None = None


class NewGuest(Model):
    name: str
    phone: str | None = None
    email: str | None = None
    country: str | None = Field(None, description="Country name, in English")
    vehicle_reg: str | None = None


class Guest(NewGuest):
    id: int


class GuestUpdate(Model):
    name: str | None = None
    phone: str | None = None
    email: str | None = None
    country: str | None = None
    vehicle_reg: str | None = None


class GuestSearch(Search):
    text: str | None = Field(None, description="Part of a name, phone number, email or vehicle reg")
    country: str | None = None


class Extra(Model):
    id: int
    name: str
    price: float


class ExtraSearch(Search):
    text: str | None = None


class ExtraUpdate(Model):
    price: float = Field(ge=0)


class NewBookingExtra(Model):
    extra_id: int
    quantity: int = Field(1, ge=1)


class BookingExtra(NewBookingExtra):
    name: str
    amount: float


class NewBooking(Model):
    guest_id: int
    pitch_id: int
    arrival: date
    departure: date
    adults: int = Field(ge=1)
    children: int = Field(0, ge=0)
    dogs: int = Field(0, ge=0)
    notes: str | None = None


class Booking(NewBooking):
    id: int
    guest_name: str
    pitch_code: str = ""
    status: BookingStatus = Field("PROVISIONAL", description="CHECKED_IN bookings are the ones on site")
    nights: int = 0
    extras: list[BookingExtra] = []
    total: float = 0
    paid: float = 0
    balance: float = Field(0, description="Still to pay")


class BookingUpdate(Model):
    pitch_id: int | None = None
    arrival: date | None = None
    departure: date | None = None
    adults: int | None = Field(None, ge=1)
    children: int | None = Field(None, ge=0)
    dogs: int | None = Field(None, ge=0)
    notes: str | None = None


class BookingState(Model):
    status: BookingStatus


class BookingSearch(Search):
    guest_id: int | None = None
    guest_name: str | None = Field(None, description="Part of the name")
    pitch_id: int | None = None
    statuses: list[BookingStatus] | None = None
    arrival_from: date | None = None
    arrival_to: date | None = None
    departure_from: date | None = None
    departure_to: date | None = None
    has_balance: bool | None = None


class NewPayment(Model):
    amount: float = Field(gt=0)
    method: Method


class Payment(NewPayment):
    id: int
    booking_id: int
    received_on: date


class PaymentSearch(Search):
    booking_id: int | None = None
    method: Method | None = None
    received_from: date | None = None
    received_to: date | None = None


class StaffMember(Model):
    id: int
    name: str
    role: str
    phone: str


class NewTask(Model):
    title: str
    pitch_id: int | None = Field(None, description="Leave out for shared facilities")
    priority: Priority = "NORMAL"
    assignee_id: int | None = None
    due_on: date | None = None


class Task(NewTask):
    id: int
    status: TaskStatus = "OPEN"
    reported_on: date


class TaskUpdate(Model):
    title: str | None = None
    priority: Priority | None = None
    due_on: date | None = None


class TaskState(Model):
    status: TaskStatus


class TaskAssignee(Model):
    staff_id: int | None = Field(description="Null to unassign")


class TaskSearch(Search):
    text: str | None = None
    statuses: list[TaskStatus] | None = None
    priority: Priority | None = None
    pitch_id: int | None = None
    assignee_id: int | None = None


pitches: dict[int, Pitch] = {}
guests: dict[int, Guest] = {}
extras: dict[int, Extra] = {}
bookings: dict[int, Booking] = {}
payments: dict[int, Payment] = {}
staff: dict[int, StaffMember] = {}
tasks: dict[int, Task] = {}


def find(table: dict[int, T], key: int) -> T:
    if key not in table:
        raise HTTPException(404, f"No record with id {key}")
    return table[key]


def require(condition: object, message: str) -> None:
    if not condition:
        raise HTTPException(409, message)


def matching(table: dict[int, T], search: Search, *fields: str) -> list[T]:
    wanted = search.model_dump(include=set(fields), exclude_none=True)
    return [row for row in table.values() if all(getattr(row, key) == value for key, value in wanted.items())]


def contains(query: str | None, *texts: str | None) -> bool:
    def plain(text: str | None) -> str:
        return "".join(filter(str.isalnum, (text or "").lower()))

    return any(plain(query) in plain(text) for text in texts)


def within(day: date, first: date | None, last: date | None) -> bool:
    return (first or date.min) <= day <= (last or date.max)


def results(rows: list[T], search: Search) -> Results[T]:
    start = (search.page - 1) * search.page_size
    items = rows[start : start + search.page_size]
    return Results(items=items, total_count=len(rows), page=search.page, page_size=search.page_size)


def amend(table: dict[int, T], key: int, body: Model) -> T:
    row = find(table, key)
    for field, value in body.model_dump(exclude_none=True).items():
        setattr(row, field, value)
    return row


def is_free(pitch_id: int, arrival: date, departure: date, ignore: int = 0) -> bool:
    return not any(
        b.pitch_id == pitch_id and b.arrival < departure and arrival < b.departure
        for b in bookings.values()
        if b.id != ignore and b.status in {"PROVISIONAL", "CONFIRMED", "CHECKED_IN"}
    )


def price(booking: Booking) -> Booking:
    booking.nights = (booking.departure - booking.arrival).days
    booking.total = booking.nights * pitches[booking.pitch_id].nightly_rate + sum(
        e.amount for e in booking.extras
    )
    booking.balance = (
        0 if booking.status in {"CANCELLED", "NO_SHOW"} else round(booking.total - booking.paid, 2)
    )
    return booking


def place(booking: Booking) -> Booking:
    pitch = find(pitches, booking.pitch_id)
    require(booking.arrival < booking.departure, "Departure must be after arrival")
    require(pitch.status == "OPEN" or pitch.code == booking.pitch_code, f"{pitch.code} is closed")
    require(
        booking.adults + booking.children <= pitch.max_people, f"{pitch.code} takes {pitch.max_people} people"
    )
    require(pitch.dogs_allowed or not booking.dogs, f"No dogs on {pitch.code}")
    require(
        is_free(pitch.id, booking.arrival, booking.departure, booking.id),
        f"{pitch.code} is taken on those dates",
    )
    booking.pitch_code = pitch.code
    bookings[booking.id] = price(booking)
    return booking


@app.post("/pitches/search", operation_id="searchPitches")
def search_pitches(body: PitchSearch) -> Results[Pitch]:
    rows = matching(pitches, body, "type", "status", "electric", "sea_view", "dogs_allowed")
    return results([p for p in rows if not body.code or p.code == body.code.upper()], body)


@app.post("/availability/search", operation_id="searchAvailability")
def search_availability(body: AvailabilitySearch) -> Results[Pitch]:
    """Open pitches that are free for every night from arrival to departure."""
    require(body.arrival < body.departure, "Departure must be after arrival")
    rows = matching(pitches, body, "type", "electric", "dogs_allowed")
    return results(
        [p for p in rows if p.status == "OPEN" and is_free(p.id, body.arrival, body.departure)], body
    )


@app.get("/pitches/{pitch_id}", operation_id="getPitch")
def get_pitch(pitch_id: int) -> Pitch:
    return find(pitches, pitch_id)


@app.patch("/pitches/{pitch_id}", operation_id="updatePitch")
def update_pitch(pitch_id: int, body: PitchUpdate) -> Pitch:
    return amend(pitches, pitch_id, body)


@app.put("/pitches/{pitch_id}/status", operation_id="setPitchStatus", summary="Open or close a pitch")
def set_pitch_status(pitch_id: int, body: PitchState) -> Pitch:
    """A closed pitch takes no new bookings."""
    pitch = find(pitches, pitch_id)
    pitch.status, pitch.closed_reason = body.status, body.reason if body.status == "CLOSED" else None
    return pitch


@app.post("/guests/search", operation_id="searchGuests")
def search_guests(body: GuestSearch) -> Results[Guest]:
    rows = [g for g in guests.values() if contains(body.text, g.name, g.phone, g.email, g.vehicle_reg)]
    return results([g for g in rows if contains(body.country, g.country)], body)


@app.post("/guests", operation_id="createGuest", status_code=201)
def create_guest(body: NewGuest) -> Guest:
    key = max(guests, default=400) + 1
    guests[key] = Guest(id=key, **body.model_dump())
    return guests[key]


@app.get("/guests/{guest_id}", operation_id="getGuest")
def get_guest(guest_id: int) -> Guest:
    return find(guests, guest_id)


@app.patch("/guests/{guest_id}", operation_id="updateGuest")
def update_guest(guest_id: int, body: GuestUpdate) -> Guest:
    return amend(guests, guest_id, body)


@app.post("/bookings/search", operation_id="searchBookings")
def search_bookings(body: BookingSearch) -> Results[Booking]:
    """In order of arrival. Date ranges are inclusive."""
    rows = [
        b
        for b in matching(bookings, body, "guest_id", "pitch_id")
        if contains(body.guest_name, b.guest_name)
        and (not body.statuses or b.status in body.statuses)
        and within(b.arrival, body.arrival_from, body.arrival_to)
        and within(b.departure, body.departure_from, body.departure_to)
        and body.has_balance in {None, b.balance > 0}
    ]
    return results(sorted(rows, key=lambda b: b.arrival), body)


@app.post("/bookings", operation_id="createBooking", status_code=201)
def create_booking(body: NewBooking) -> Booking:
    """New bookings are provisional until confirmed."""
    name = find(guests, body.guest_id).name
    return place(Booking(id=max(bookings, default=7300) + 1, guest_name=name, **body.model_dump()))


@app.get("/bookings/{booking_id}", operation_id="getBooking")
def get_booking(booking_id: int) -> Booking:
    return find(bookings, booking_id)


@app.patch("/bookings/{booking_id}", operation_id="updateBooking")
def update_booking(booking_id: int, body: BookingUpdate) -> Booking:
    """Change the dates, pitch, party or notes. The total is worked out again."""
    return place(find(bookings, booking_id).model_copy(update=body.model_dump(exclude_none=True)))


@app.put("/bookings/{booking_id}/status", operation_id="setBookingStatus")
def set_booking_status(booking_id: int, body: BookingState) -> Booking:
    """Confirm, check in, check out, cancel, or record a no-show."""
    booking = find(bookings, booking_id)
    allowed = {
        "PROVISIONAL": {"CONFIRMED", "CHECKED_IN", "CANCELLED", "NO_SHOW"},
        "CONFIRMED": {"PROVISIONAL", "CHECKED_IN", "CANCELLED", "NO_SHOW"},
        "CHECKED_IN": {"CHECKED_OUT"},
    }
    require(body.status in allowed.get(booking.status, set()), f"The booking is {booking.status}")
    booking.status = body.status
    return price(booking)


@app.post(
    "/bookings/{booking_id}/extras", operation_id="addBookingExtra", summary="Add an extra to a booking"
)
def add_booking_extra(booking_id: int, body: NewBookingExtra) -> Booking:
    booking, extra = find(bookings, booking_id), find(extras, body.extra_id)
    booking.extras.append(
        BookingExtra(name=extra.name, amount=extra.price * body.quantity, **body.model_dump())
    )
    return price(booking)


@app.delete(
    "/bookings/{booking_id}/extras/{extra_id}",
    operation_id="removeBookingExtra",
    summary="Take an extra off a booking",
)
def remove_booking_extra(booking_id: int, extra_id: int) -> Booking:
    booking = find(bookings, booking_id)
    require(any(e.extra_id == extra_id for e in booking.extras), "The booking does not have that extra")
    booking.extras = [e for e in booking.extras if e.extra_id != extra_id]
    return price(booking)


@app.post("/bookings/{booking_id}/payments", operation_id="recordPayment", status_code=201)
def record_payment(booking_id: int, body: NewPayment) -> Payment:
    booking = find(bookings, booking_id)
    require(body.amount <= booking.balance, f"The balance is {booking.balance:.2f}")
    booking.paid += body.amount
    price(booking)
    key = max(payments, default=9000) + 1
    payments[key] = Payment(id=key, booking_id=booking_id, received_on=TODAY, **body.model_dump())
    return payments[key]


@app.post("/payments/search", operation_id="searchPayments")
def search_payments(body: PaymentSearch) -> Results[Payment]:
    rows = matching(payments, body, "booking_id", "method")
    return results([p for p in rows if within(p.received_on, body.received_from, body.received_to)], body)


@app.post("/extras/search", operation_id="searchExtras")
def search_extras(body: ExtraSearch) -> Results[Extra]:
    """The price list of things that can be added to a booking."""
    return results([e for e in extras.values() if contains(body.text, e.name)], body)


@app.patch("/extras/{extra_id}", operation_id="updateExtra", summary="Change the price of an extra")
def update_extra(extra_id: int, body: ExtraUpdate) -> Extra:
    return amend(extras, extra_id, body)


@app.post("/staff/search", operation_id="searchStaff")
def search_staff(body: Search) -> Results[StaffMember]:
    return results(list(staff.values()), body)


@app.post("/tasks/search", operation_id="searchTasks", summary="Search maintenance tasks")
def search_tasks(body: TaskSearch) -> Results[Task]:
    rows = [
        t
        for t in matching(tasks, body, "priority", "pitch_id", "assignee_id")
        if contains(body.text, t.title)
    ]
    return results([t for t in rows if not body.statuses or t.status in body.statuses], body)


@app.post("/tasks", operation_id="createTask", summary="Log a maintenance task", status_code=201)
def create_task(body: NewTask) -> Task:
    if body.pitch_id is not None:
        find(pitches, body.pitch_id)
    if body.assignee_id is not None:
        find(staff, body.assignee_id)
    key = max(tasks, default=800) + 1
    tasks[key] = Task(id=key, reported_on=TODAY, **body.model_dump())
    return tasks[key]


@app.get("/tasks/{task_id}", operation_id="getTask")
def get_task(task_id: int) -> Task:
    return find(tasks, task_id)


@app.patch("/tasks/{task_id}", operation_id="updateTask")
def update_task(task_id: int, body: TaskUpdate) -> Task:
    return amend(tasks, task_id, body)


@app.put("/tasks/{task_id}/status", operation_id="setTaskStatus")
def set_task_status(task_id: int, body: TaskState) -> Task:
    return amend(tasks, task_id, body)


@app.put("/tasks/{task_id}/assignee", operation_id="setTaskAssignee")
def set_task_assignee(task_id: int, body: TaskAssignee) -> Task:
    task = find(tasks, task_id)
    task.assignee_id = None if body.staff_id is None else find(staff, body.staff_id).id
    return task


GUESTS = """Aoife Brennan,Declan Furlong,Katrin Vogel/Germany,Niamh Costello
Gareth Pugh/United Kingdom,Eoin Hegarty,Sinead Murphy,Joost Bakker/Netherlands
Fergal Tierney,Orla Devane,Camille Roux/France,Ronan Keogh
Maeve Lenihan,Alison Hartley/United Kingdom,Cathal Moran,Deirdre Scanlon
Lukas Brandt/Germany,Brian Murphy,Clodagh Ryan,Tadhg Buckley
Femke Visser/Netherlands,Grainne Foley,Shane Prendergast,Marta Kowalska
Colm Gallagher,Roisin Daly,Neil Ashworth/United Kingdom,Emer Cusack
Donal Sheehy,Julien Marchand/France,Ciara Walsh,Kevin Hanratty
Una Mulcahy,Stefan Richter/Germany,Aidan Phelan,Siobhan Lacey
Barry Nolan,Heather Boyd/United Kingdom,Eimear Quigley,Oisin Farrell
Patricia Lyne,Conor Walsh,Anneke Smit/Netherlands,Martin Geraghty
Laoise Dunphy,Todd Jensen/United States,Noreen Cahill,Darragh Kinsella
Fiona Treacy,Ade Balogun,Helga Neumann/Germany,Liam Corcoran
Bernie Stack,Ruairi Madden,Elaine Fogarty,Pierre Lambert/France
Mairead Hession,Killian Roche,Yvonne Tobin,Senan Crowe
Aisling Power,Jarlath Fahy,Moira Sinclair/United Kingdom,Dermot Looney
Sorcha Meade,Enda Considine,Triona Barrett,Gavin Horgan
Nuala Breen,Cormac Dineen,Imelda Frawley,Finbarr Cotter
Sadhbh Ennis,Malachy Toner,Breda Kiely,Lorcan Whelan
Carmel Duggan,Tomas Novak,Hugh Devlin,Sabine Keller/Germany
Paudie Lynch,Rachel Emmett/United Kingdom,Manus Boyle,Wim Dekker/Netherlands
Eithne Rourke,Jo Cassidy"""

EXTRAS = [
    ("Firewood bag", 8.5),
    ("Fire pit hire", 12),
    ("Breakfast hamper", 24),
    ("Bike hire", 17),
    ("Kayak hire", 35),
    ("Laundry token", 4.5),
    ("Late checkout", 15),
    ("Bed linen pack", 11),
]

STAFF = [
    ("Saoirse Kavanagh", "Reception"),
    ("Mossie Griffin", "Groundsman"),
    ("Piotr Zielinski", "Maintenance"),
    ("Teresa Ashe", "Housekeeping"),
    ("Cian Moriarty", "Seasonal warden"),
]

TASKS = [
    ("Replace barrier battery", None, "HIGH", 63, "DONE", -14, -12),
    ("Clear blocked drain", 113, "URGENT", 63, "DONE", -12, -12),
    ("Cut back brambles", 104, "LOW", 62, "DONE", -11, -4),
    ("Repaint playground fence", None, "LOW", 65, "OPEN", -10, 15),
    ("Reseed waterlogged ground", 108, "NORMAL", 62, "IN_PROGRESS", -9, 8),
    ("Deep clean campers' kitchen", None, "NORMAL", 64, "DONE", -8, -5),
    ("Hook-up keeps tripping", 116, "URGENT", 63, "IN_PROGRESS", -6, -1),
    ("Fill potholes on the avenue", None, "NORMAL", 62, "OPEN", -6, -2),
    ("Sticking door lock", 124, "HIGH", 63, "OPEN", -5, 1),
    ("Leaking tap", 118, "NORMAL", 63, "OPEN", -4, 2),
    ("Tumble dryer not heating", None, "HIGH", None, "OPEN", -3, 4),
    ("Replace smoke alarm", 125, "HIGH", 63, "DONE", -3, -2),
    ("Trim hedge", 120, "LOW", 62, "OPEN", -3, 6),
    ("Leaking tap", 111, "LOW", None, "OPEN", -2, 7),
    ("Wasp nest by the bins", None, "URGENT", 65, "OPEN", -1, 0),
    ("Wash curtains", 126, "LOW", 64, "OPEN", -1, 5),
    ("Broken picnic bench", 102, "NORMAL", None, "OPEN", -1, 9),
    ("Cold water in ladies' showers", None, "HIGH", 63, "IN_PROGRESS", -1, 0),
]


def day(offset: int) -> date:
    return TODAY + timedelta(days=offset)


def seed_site(rng: Random) -> None:
    for letter, kind, count, rate in [
        ("T", "TENT", 9, 22),
        ("M", "CAMPERVAN", 7, 34),
        ("C", "CARAVAN", 6, 37),
        ("P", "GLAMPING_POD", 4, 85),
    ]:
        for number in range(1, count + 1):
            key, electric, view = len(pitches) + 101, letter != "T" or number > 5, number % 3 == 1
            pitches[key] = Pitch(
                id=key,
                code=f"{letter}{number}",
                type=kind,
                electric=electric,
                sea_view=view,
                dogs_allowed=number == 2 if letter == "P" else number % 4 != 3,
                max_people=4 if letter == "P" or number % 2 else 6,
                nightly_rate=rate + 4 * view + 5 * (letter == "T" and electric),
            )
    dialling = {
        "Germany": "+49 151",
        "Netherlands": "+31 6",
        "France": "+33 6",
        "United Kingdom": "+44 7700",
        "United States": "+1 202",
    }
    for entry in GUESTS.replace("\n", ",").split(","):
        name, _, country = entry.partition("/")
        year, county = rng.choice([172, 181, 192, 211, 232]), rng.choice(["D", "C", "G", "KY", "L"])
        reg = f"{year}-{county}-{rng.randrange(1000, 6999)}"
        number = rng.randrange(1000, 6999)
        create_guest(
            NewGuest(
                name=name,
                phone=f"{dialling.get(country, '087')} 555 {number}",
                email=name.lower().replace(" ", ".") + "@example.com",
                country=country or "Ireland",
                vehicle_reg=None if country else reg,
            )
        )
    for key, (name, cost) in enumerate(EXTRAS, 41):
        extras[key] = Extra(id=key, name=name, price=cost)
    for key, (name, role) in enumerate(STAFF, 61):
        staff[key] = StaffMember(id=key, name=name, role=role, phone=f"086 555 0{rng.randrange(100, 999)}")
    for title, pitch, priority, who, status, reported, due in TASKS:
        task = create_task(
            NewTask(title=title, pitch_id=pitch, priority=priority, assignee_id=who, due_on=day(due))
        )
        task.status, task.reported_on = status, day(reported)
    set_pitch_status(108, PitchState(status="CLOSED", reason="Waterlogged"))
    set_pitch_status(116, PitchState(status="CLOSED", reason="Electrical fault"))


def seed_bookings(rng: Random) -> None:
    stays = []
    for pitch in pitches.values():
        start = rng.randrange(-11, -2)
        while start < 22 and pitch.status == "OPEN":
            nights = rng.choice([2, 2, 3, 3, 4, 5, 7])
            stays.append((start, pitch.id, nights))
            start += nights + rng.randrange(2, 11)
    people = rng.sample(range(401, 475), 74)
    for n, (start, pitch_id, nights) in enumerate(sorted(stays)):
        booking = create_booking(
            NewBooking(
                guest_id=people[n % len(people)],
                pitch_id=pitch_id,
                arrival=day(start),
                departure=day(start + nights),
                adults=rng.choice([1, 2, 2, 2]),
                children=rng.choice([0, 0, 1, 2]),
                dogs=int(rng.random() < 0.3 and pitches[pitch_id].dogs_allowed),
            )
        )
        for extra in rng.sample(sorted(extras), rng.choice([0, 0, 1, 2])):
            add_booking_extra(
                booking.id,
                NewBookingExtra(extra_id=extra, quantity=1 if extra in {42, 47} else rng.choice([1, 2, 3])),
            )
        if start >= 0 and n % 7 == 2:
            continue
        record_payment(booking.id, NewPayment(amount=20, method="CARD")).received_on = day(
            min(start, 0) - rng.randrange(12, 60)
        )
        booking.status = "CONFIRMED"
        if n % 17 == 11:
            set_booking_status(booking.id, BookingState(status="NO_SHOW" if start < 0 else "CANCELLED"))
        elif start < 0:
            booking.status = "CHECKED_OUT" if start + nights < 0 else "CHECKED_IN"
            if booking.status == "CHECKED_OUT" or n % 3:
                method = rng.choice(["CARD", "CARD", "CASH"])
                record_payment(
                    booking.id, NewPayment(amount=booking.balance, method=method)
                ).received_on = day(start)


def seed_late_bookings() -> None:
    for guest, pitch, start, nights, children, dogs, paid_by in [
        (479, 114, -2, 5, 0, 1, "CASH"),
        (480, 111, -1, 3, 1, 0, "CARD"),
        (481, 109, -1, 2, 0, 0, "CASH"),
        (482, 124, 0, 3, 1, 1, None),
        (483, 104, 0, 2, 3, 0, None),
        (484, 112, 0, 4, 0, 0, None),
        (485, 121, 1, 2, 1, 1, None),
        (486, 107, -1, 2, 0, 0, None),
    ]:
        booking = create_booking(
            NewBooking(
                guest_id=guest,
                pitch_id=pitch,
                arrival=day(start),
                departure=day(start + nights),
                adults=2,
                children=children,
                dogs=dogs,
            )
        )
        booking.status = "CHECKED_IN" if paid_by else "CONFIRMED"
        payment = record_payment(
            booking.id, NewPayment(amount=booking.total if paid_by else 20, method=paid_by or "CARD")
        )
        payment.received_on = day(start if paid_by else -7)
    bookings[7389].notes = "Coming off the Rosslare ferry, will be in after 9pm"


seed_site(Random(3))
seed_bookings(Random(18))
seed_late_bookings()
