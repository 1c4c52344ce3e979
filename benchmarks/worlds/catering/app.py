"""Back office API of Fennel & Rye Catering. All names and data are invented."""

import datetime as dt
import random
from typing import Annotated, Literal

from fastapi import FastAPI, HTTPException, Query
from pydantic import BaseModel, Field

app = FastAPI(
    title="Fennel & Rye back office",
    version="1.4.0",
    description="Bookings, menus, staffing and billing. Amounts are in USD.",
)
TODAY = dt.date(2026, 9, 16)
EventType = Literal["wedding", "corporate", "birthday", "fundraiser", "other"]
BookingStatus = Literal["tentative", "confirmed", "completed", "cancelled"]
InvoiceStatus = Literal["draft", "sent", "paid", "void"]
Role = Literal["chef", "cook", "server", "bartender", "driver"]
Style = Literal["buffet", "plated", "canapes", "boxed"]
Time = Annotated[str, Field(pattern=r"^([01]\d|2[0-3]):[0-5]\d(:00)?$", description="Local time, HH:MM")]
Limit = Annotated[int, Query(ge=1, le=100)]
Offset = Annotated[int, Query(ge=0)]


class ClientCreate(BaseModel):
    name: str = Field(description="Person or organization")
    contact_name: str | None = None
    email: str | None = None
    phone: str | None = None


class ClientUpdate(ClientCreate):
    name: str | None = None


class Client(ClientCreate):
    id: int


class Venue(BaseModel):
    id: int
    name: str
    address: str
    capacity: int = Field(description="Maximum guests")
    has_kitchen: bool


class Menu(BaseModel):
    id: int
    name: str
    style: Style
    price_per_head: float
    min_guests: int
    vegetarian: bool
    dishes: list[str]
    active: bool = Field(description="Inactive menus are no longer offered")


class MenuUpdate(BaseModel):
    name: str | None = None
    price_per_head: float | None = Field(None, gt=0)
    min_guests: int | None = Field(None, ge=1)
    active: bool | None = None


class BookingCreate(BaseModel):
    title: str | None = Field(None, description="Defaults to the client's name and the event type")
    client_id: int
    venue_id: int
    menu_id: int
    event_type: EventType = "other"
    event_date: dt.date
    start_time: Time
    guest_count: int = Field(ge=1)
    notes: str | None = Field(None, description="Allergies, access, anything the crew should know")


class Booking(BookingCreate):
    id: int
    title: str
    status: BookingStatus
    quote_total: float = Field(description="Guests times the price per head")
    cancel_reason: str | None = None


class BookingUpdate(BaseModel):
    title: str | None = None
    venue_id: int | None = None
    menu_id: int | None = None
    event_date: dt.date | None = None
    start_time: Time | None = None
    guest_count: int | None = Field(None, ge=1)
    notes: str | None = None


class Cancellation(BaseModel):
    reason: str | None = None


class Staff(BaseModel):
    id: int
    name: str
    role: Role
    phone: str
    hourly_rate: float
    active: bool


class StaffUpdate(BaseModel):
    role: Role | None = None
    phone: str | None = None
    hourly_rate: float | None = Field(None, gt=0)
    active: bool | None = None


class ShiftCreate(BaseModel):
    booking_id: int
    staff_id: int
    start_time: Time
    end_time: Time
    role: Role | None = Field(None, description="Defaults to the person's usual role")


class Shift(ShiftCreate):
    id: int
    role: Role
    date: dt.date = Field(description="Follows the booking's date")
    hours: float


class ShiftUpdate(BaseModel):
    staff_id: int | None = None
    start_time: Time | None = None
    end_time: Time | None = None
    role: Role | None = None


class InvoiceCreate(BaseModel):
    booking_id: int
    amount: float | None = Field(None, gt=0, description="Defaults to the booking's quote")
    due_date: dt.date | None = Field(None, description="Defaults to 14 days from today")


class Invoice(BaseModel):
    id: int
    number: str
    booking_id: int
    client_id: int
    status: InvoiceStatus
    issued_on: dt.date
    due_date: dt.date
    amount: float
    amount_paid: float
    balance: float = Field(description="Still to pay")


class Payment(BaseModel):
    amount: float = Field(gt=0)
    method: Literal["card", "check", "transfer", "cash"]


class BookingList(BaseModel):
    items: list[Booking]
    total: int


class ShiftList(BaseModel):
    items: list[Shift]
    total: int


class InvoiceList(BaseModel):
    items: list[Invoice]
    total: int


CLIENTS = """Halvorsen Legal|Greta Lund
Brightwater Dental|Omar Siddiq
Tamarack Software|Wes Ogden
Northgate Credit Union|Paula Reyes
Lakeshore Animal Rescue|Bonnie Tate
Pinecrest Academy|Hugh Delaney
Corvid Architects|Mina Sato
Ostrander Realty|Carl Ostrander
Quill Publishing|Edith Moran
Maple Street Library Friends|Ruth Abara
Adaeze Okafor|
Lucia Marchetti|
Henry Whitlock|
Dana Feldman|
Joel Feldman|
Priya Raman|
Colm Brennan|
Thuy Pham|
Walter Szabo|
Imogen Castellano|
Redfern Logistics|Stan Kubiak
Beatrice Nyberg|"""
VENUES = """Alder Barn|418 Millrace Road|180|1
The Glasshouse|22 Conservatory Drive|120|1
Harbor Loft|907 Wharf Street|90|0
Stonebridge Hall|65 Court Square|300|1
Juniper Gardens|1340 Orchard Lane|150|0
Foundry Gallery|76 Ingot Avenue|110|0
Lakeview Pavilion|5 Heron Point|220|1
Old Tram Depot|250 Carline Way|260|1
Linden House|31 Bellwether Court|50|1
Skyline Terrace|800 Meridian Plaza|70|0"""
MENUS = """Harvest Buffet|buffet|48|40|0|Roast chicken,Squash gratin,Kale salad,Apple crumble
Classic Plated|plated|85|30|0|Leek soup,Braised short rib,Chocolate torte
Garden Table|plated|62|20|1|Beet tartare,Mushroom wellington,Poached pear
Taco Bar|buffet|29|25|0|Carnitas,Grilled fish,Street corn,Churros
Cocktail Bites|canapes|36|30|0|Crab cakes,Lamb skewers,Arancini
Working Lunch|boxed|19|10|0|Turkey club,Orzo salad,Oat cookie
Smokehouse BBQ|buffet|42|50|0|Brisket,Pulled pork,Slaw,Cornbread
Mezze Feast|buffet|34|20|1|Falafel,Hummus,Tabbouleh,Baklava
Coastal Dinner|plated|98|24|0|Oysters,Seared halibut,Lemon tart
Sunrise Brunch|buffet|27|15|1|Frittata,French toast,Fruit platter
Summer Picnic|boxed|24|20|0|Fried chicken,Potato salad,Peach pie
Fondue Night|buffet|45|12|1|Cheese fondue,Pickles,Chocolate fondue"""
STAFF = """Marco Bellini|chef|38
Yvonne Achterberg|chef|41
Desmond Pike|cook|24
Noor Haddad|cook|25
Tessa Lindqvist|server|19
Jamal Whitaker|server|20
Sam Ortega|server|18.5
Sam Kowalczyk|bartender|23
Keiko Arai|server|21
Felix Dumont|bartender|26
Rosa Quintero|server|19.5
Gus Pappas|driver|22
Bridget Malone|server|18
Andre Toussaint|cook|23.5
Lena Voigt|driver|21.5
Owen Tully|server|17.5"""
UPCOMING = """Halvorsen partners lunch|1|9|6|corporate|09-16|12:00|24|confirmed|5|
Tamarack product launch|3|6|5|corporate|09-17|18:00|95|confirmed|3,6,8|Load in through the alley door
Brightwater staff party|2|3|4|corporate|09-18|18:30|45|confirmed|4,7,10|
Okafor wedding|11|1|2|wedding|09-19|16:00|160|confirmed|1,3,5,6,10,12|Bride's mother has a shellfish allergy
Whitlock 70th birthday|13|9|9|birthday|09-20|17:30|32|confirmed|2,9|
Northgate board breakfast|4|10|10|corporate|09-22|08:00|18|confirmed|11|
Corvid open studio|7|6|8|corporate|09-24|17:00|60|tentative||
Paws gala|5|4|3|fundraiser|09-25|19:00|240|confirmed|2,4,7,9,8|No peanuts in any dish
Marchetti wedding|12|2|9|wedding|09-26|15:30|110|confirmed|1,14,5,11|
Raman baby shower|16|5|8|other|09-27|13:00|35|tentative||
Pinecrest alumni dinner|6|7|1|fundraiser|10-02|18:00|185|confirmed|2,6,15|
Brennan retirement party|17|3|7|other|10-03|17:00|75|tentative||
Quill book launch|9|10|5|corporate|10-08|18:30|55|tentative||
Pham wedding|18|8|1|wedding|10-10|16:30|210|confirmed|1,14|
Feldman anniversary|14|2|3|other|10-17|18:00|48|confirmed||
Ostrander client mixer|8|3|5|corporate|10-22|17:30|80|cancelled||
Szabo 50th birthday|19|1|7|birthday|10-24|18:00|88|tentative||
Castellano wedding|20|7|2|wedding|11-07|15:00|140|tentative||
Library benefit|10|4|1|fundraiser|11-14|18:30|130|confirmed||
Tamarack holiday party|3|8|7|corporate|12-11|19:00|200|tentative||"""

clients, venues, menus, staff, bookings, shifts, invoices = {}, {}, {}, {}, {}, {}, {}


def add(table, **row):
    row["id"] = max(table, default=0) + 1
    table[row["id"]] = row
    return row


def find(table, key, what):
    if key not in table:
        raise HTTPException(404, f"{what} not found")
    return table[key]


def require(condition, message):
    if not condition:
        raise HTTPException(409, message)


def where(table, q=None, **equal):
    rows = [r for r in table.values() if all(v is None or r[k] == v for k, v in equal.items())]
    return [
        r
        for r in rows
        if not q
        or any(q.lower() in (r.get(k) or "").lower() for k in ("name", "contact_name", "title", "number"))
    ]


def between(rows, key, first, last):
    rows = [r for r in rows if (first or dt.date.min) <= r[key] <= (last or dt.date.max)]
    return sorted(rows, key=lambda r: (r[key], r["start_time"]))


def page(rows, limit, offset):
    return {"items": rows[offset : offset + limit], "total": len(rows)}


def change(row, body):
    row.update(body.model_dump(exclude_none=True))
    return row


def quoted(row):
    find(clients, row["client_id"], "Client")
    venue, menu = find(venues, row["venue_id"], "Venue"), find(menus, row["menu_id"], "Menu")
    require(row["guest_count"] <= venue["capacity"], f"{venue['name']} holds only {venue['capacity']} guests")
    return row | {"quote_total": round(row["guest_count"] * menu["price_per_head"], 2)}


def timed(row):
    booking, person = (
        find(bookings, row["booking_id"], "Booking"),
        find(staff, row["staff_id"], "Staff member"),
    )
    start, end = (int(row[k][:2]) + int(row[k][3:5]) / 60 for k in ("start_time", "end_time"))
    return row | {
        "date": booking["event_date"],
        "hours": round((end - start) % 24, 2),
        "role": row.get("role") or person["role"],
    }


def bill(booking, amount, issued, due, status, paid=0):
    row = add(
        invoices,
        booking_id=booking["id"],
        client_id=booking["client_id"],
        status=status,
        issued_on=issued,
        due_date=due,
    )
    row.update(number=f"INV-{1000 + row['id']}", amount=amount, amount_paid=paid, balance=amount - paid)
    return row


def records(text):
    return [line.split("|") for line in text.splitlines()]


def seed_booking(crew, **fields):
    row = add(bookings, **quoted(fields))
    hour = int(row["start_time"][:2])
    for person in crew:
        lead = 3 if staff[person]["role"] in ("chef", "cook", "driver") else 1
        times = {"start_time": f"{hour - lead:02}:00", "end_time": f"{hour + 4:02}:00"}
        add(shifts, **timed({"booking_id": row["id"], "staff_id": person} | times))
    return row


def seed():
    rng = random.Random(16)
    for i, (name, contact) in enumerate(records(CLIENTS)):
        email = f"{(contact or name).split()[0]}@{name.split()[0] if contact else 'postbox'}.example".lower()
        add(clients, name=name, contact_name=contact or None, email=email, phone=f"608-555-01{10 + i * 3}")
    for name, address, capacity, kitchen in records(VENUES):
        add(venues, name=name, address=address, capacity=int(capacity), has_kitchen=kitchen == "1")
    for name, style, price, least, veg, dishes in records(MENUS):
        row = add(
            menus,
            name=name,
            style=style,
            price_per_head=float(price),
            min_guests=int(least),
            vegetarian=veg == "1",
        )
        row.update(dishes=dishes.split(","), active=name != "Fondue Night")
    for i, (name, role, rate) in enumerate(records(STAFF)):
        add(
            staff,
            name=name,
            role=role,
            phone=f"414-555-01{21 + i * 4}",
            hourly_rate=float(rate),
            active=name != "Owen Tully",
        )
    occasions = [
        "workshop",
        "awards night",
        "open house",
        "volunteer day",
        "summer social",
        "town hall",
        "planning day",
    ]
    unpaid = {40: 0, 47: 500, 50: 0, 52: 0, 55: 0, 57: 0, 58: 300}
    for i in range(1, 63):
        day = dt.date(2026, 3, 10) + dt.timedelta(days=3 * i)
        client, venue, menu = (
            [1, 2, 3, 4, 5, 6, 7, 8, 9, 21][i % 10],
            rng.randint(1, 8),
            rng.choice([1, 3, 4, 5, 6, 7, 8, 11]),
        )
        status = "cancelled" if i in (9, 23, 36) else "completed"
        row = seed_booking(
            [rng.choice([1, 2, 3, 4, 14]), rng.choice([5, 6, 7, 9, 11, 13])] if status == "completed" else [],
            title=f"{clients[client]['name'].split()[0]} {occasions[i % 7]}",
            client_id=client,
            venue_id=venue,
            menu_id=menu,
            event_type="fundraiser" if client == 5 else "corporate",
            event_date=day,
            start_time=rng.choice(["12:00", "17:30", "18:00"]),
            guest_count=rng.randint(50, 90),
            status=status,
        )
        if status == "completed" and i != 62:
            state = "draft" if i >= 60 else "sent" if i in unpaid else "paid"
            paid = row["quote_total"] if state == "paid" else unpaid.get(i, 0)
            bill(
                row, row["quote_total"], day + dt.timedelta(days=1), day + dt.timedelta(days=22), state, paid
            )
    for title, client, venue, menu, kind, day, time, guests, status, crew, notes in records(UPCOMING):
        seed_booking(
            [int(n) for n in crew.split(",") if n],
            title=title,
            client_id=int(client),
            venue_id=int(venue),
            menu_id=int(menu),
            event_type=kind,
            event_date=dt.date.fromisoformat(f"2026-{day}"),
            start_time=time,
            guest_count=int(guests),
            status=status,
            notes=notes or None,
        )
    for key, state, paid in [(66, "sent", 5000), (71, "sent", 2500), (70, "draft", 0)]:
        bill(
            bookings[key],
            bookings[key]["quote_total"],
            dt.date(2026, 9, 14),
            dt.date(2026, 10, 5),
            state,
            paid,
        )


seed()


@app.get("/clients", operation_id="list_clients", tags=["clients"])
def list_clients(
    q: Annotated[str | None, Query(description="Search name or contact")] = None,
) -> list[Client]:
    return where(clients, q)


@app.post("/clients", operation_id="create_client", tags=["clients"], status_code=201)
def create_client(body: ClientCreate) -> Client:
    return add(clients, **body.model_dump())


@app.get("/clients/{client_id}", operation_id="get_client", tags=["clients"])
def get_client(client_id: int) -> Client:
    return find(clients, client_id, "Client")


@app.patch("/clients/{client_id}", operation_id="update_client", tags=["clients"])
def update_client(client_id: int, body: ClientUpdate) -> Client:
    return change(get_client(client_id), body)


@app.get("/venues", operation_id="list_venues", tags=["venues"])
def list_venues(q: str | None = None) -> list[Venue]:
    return where(venues, q)


@app.get("/venues/{venue_id}", operation_id="get_venue", tags=["venues"])
def get_venue(venue_id: int) -> Venue:
    return find(venues, venue_id, "Venue")


@app.get("/menus", operation_id="list_menus", tags=["menus"])
def list_menus(style: Style | None = None, active: bool | None = None) -> list[Menu]:
    return where(menus, style=style, active=active)


@app.get("/menus/{menu_id}", operation_id="get_menu", tags=["menus"])
def get_menu(menu_id: int) -> Menu:
    return find(menus, menu_id, "Menu")


@app.patch("/menus/{menu_id}", operation_id="update_menu", tags=["menus"])
def update_menu(menu_id: int, body: MenuUpdate) -> Menu:
    """Existing quotes are not repriced."""
    return change(get_menu(menu_id), body)


@app.get("/bookings", operation_id="list_bookings", tags=["bookings"])
def list_bookings(
    *,
    q: Annotated[str | None, Query(description="Search the title")] = None,
    status: BookingStatus | None = None,
    event_type: EventType | None = None,
    client_id: int | None = None,
    venue_id: int | None = None,
    date_from: dt.date | None = None,
    date_to: dt.date | None = None,
    limit: Limit = 25,
    offset: Offset = 0,
) -> BookingList:
    """Ordered by event date, oldest first. Date filters are inclusive."""
    rows = where(bookings, q, status=status, event_type=event_type, client_id=client_id, venue_id=venue_id)
    return page(between(rows, "event_date", date_from, date_to), limit, offset)


@app.post("/bookings", operation_id="create_booking", tags=["bookings"], status_code=201)
def create_booking(body: BookingCreate) -> Booking:
    """New bookings start as tentative."""
    title = body.title or f"{get_client(body.client_id)['name']} {body.event_type.replace('other', 'event')}"
    return add(bookings, **quoted(body.model_dump() | {"title": title, "status": "tentative"}))


@app.get("/bookings/{booking_id}", operation_id="get_booking", tags=["bookings"])
def get_booking(booking_id: int) -> Booking:
    return find(bookings, booking_id, "Booking")


@app.patch("/bookings/{booking_id}", operation_id="update_booking", tags=["bookings"])
def update_booking(booking_id: int, body: BookingUpdate) -> Booking:
    row = get_booking(booking_id)
    row.update(quoted(change(dict(row), body)))
    for shift in where(shifts, booking_id=booking_id):
        shift["date"] = row["event_date"]
    return row


@app.post("/bookings/{booking_id}/confirm", operation_id="confirm_booking", tags=["bookings"])
def confirm_booking(booking_id: int) -> Booking:
    row = get_booking(booking_id)
    require(row["status"] == "tentative", "Only a tentative booking can be confirmed")
    row["status"] = "confirmed"
    return row


@app.post("/bookings/{booking_id}/cancel", operation_id="cancel_booking", tags=["bookings"])
def cancel_booking(booking_id: int, body: Cancellation | None = None) -> Booking:
    """Also removes the booking's shifts."""
    row = get_booking(booking_id)
    require(row["status"] in ("tentative", "confirmed"), f"Booking is already {row['status']}")
    row.update(status="cancelled", cancel_reason=body.reason if body else None)
    for shift in where(shifts, booking_id=booking_id):
        del shifts[shift["id"]]
    return row


@app.get("/staff", operation_id="list_staff", tags=["staff"])
def list_staff(q: str | None = None, role: Role | None = None, active: bool | None = None) -> list[Staff]:
    return where(staff, q, role=role, active=active)


@app.get("/staff/{staff_id}", operation_id="get_staff_member", tags=["staff"])
def get_staff_member(staff_id: int) -> Staff:
    return find(staff, staff_id, "Staff member")


@app.patch("/staff/{staff_id}", operation_id="update_staff_member", tags=["staff"])
def update_staff_member(staff_id: int, body: StaffUpdate) -> Staff:
    return change(get_staff_member(staff_id), body)


@app.get("/shifts", operation_id="list_shifts", tags=["shifts"])
def list_shifts(
    *,
    booking_id: int | None = None,
    staff_id: int | None = None,
    date_from: dt.date | None = None,
    date_to: dt.date | None = None,
    limit: Limit = 25,
    offset: Offset = 0,
) -> ShiftList:
    return page(
        between(where(shifts, booking_id=booking_id, staff_id=staff_id), "date", date_from, date_to),
        limit,
        offset,
    )


@app.post("/shifts", operation_id="create_shift", tags=["shifts"], status_code=201)
def create_shift(body: ShiftCreate) -> Shift:
    """Assign a staff member to a booking."""
    require(not where(shifts, booking_id=body.booking_id, staff_id=body.staff_id), "Already on this booking")
    return add(shifts, **timed(body.model_dump()))


@app.patch("/shifts/{shift_id}", operation_id="update_shift", tags=["shifts"])
def update_shift(shift_id: int, body: ShiftUpdate) -> Shift:
    row = find(shifts, shift_id, "Shift")
    row.update(timed(change(dict(row), body)))
    return row


@app.delete("/shifts/{shift_id}", operation_id="delete_shift", tags=["shifts"], status_code=204)
def delete_shift(shift_id: int) -> None:
    del shifts[find(shifts, shift_id, "Shift")["id"]]


@app.get("/invoices", operation_id="list_invoices", tags=["invoices"])
def list_invoices(
    *,
    number: Annotated[str | None, Query(description="e.g. INV-1007")] = None,
    status: InvoiceStatus | None = None,
    client_id: int | None = None,
    booking_id: int | None = None,
    overdue: Annotated[bool | None, Query(description="Sent, not fully paid and past the due date")] = None,
    limit: Limit = 25,
    offset: Offset = 0,
) -> InvoiceList:
    rows = where(invoices, number, status=status, client_id=client_id, booking_id=booking_id)
    return page(
        [r for r in rows if overdue in (None, r["status"] == "sent" and r["due_date"] < TODAY)], limit, offset
    )


@app.post("/invoices", operation_id="create_invoice", tags=["invoices"], status_code=201)
def create_invoice(body: InvoiceCreate) -> Invoice:
    """Creates a draft."""
    row = get_booking(body.booking_id)
    return bill(
        row, body.amount or row["quote_total"], TODAY, body.due_date or TODAY + dt.timedelta(days=14), "draft"
    )


@app.get("/invoices/{invoice_id}", operation_id="get_invoice", tags=["invoices"])
def get_invoice(invoice_id: int) -> Invoice:
    return find(invoices, invoice_id, "Invoice")


@app.post("/invoices/{invoice_id}/send", operation_id="send_invoice", tags=["invoices"])
def send_invoice(invoice_id: int) -> Invoice:
    """Email the invoice to the client. Can be repeated as a reminder."""
    row = get_invoice(invoice_id)
    require(row["status"] in ("draft", "sent"), f"Invoice is {row['status']}")
    row["status"] = "sent"
    return row


@app.post(
    "/invoices/{invoice_id}/payments", operation_id="record_payment", tags=["invoices"], status_code=201
)
def record_payment(invoice_id: int, body: Payment) -> Invoice:
    row = get_invoice(invoice_id)
    require(row["status"] == "sent", f"Invoice is {row['status']}")
    require(body.amount <= row["balance"], "Payment exceeds the balance")
    row.update(amount_paid=row["amount_paid"] + body.amount, balance=round(row["balance"] - body.amount, 2))
    row["status"] = "sent" if row["balance"] else "paid"
    return row


@app.post("/invoices/{invoice_id}/void", operation_id="void_invoice", tags=["invoices"])
def void_invoice(invoice_id: int) -> Invoice:
    row = get_invoice(invoice_id)
    require(not row["amount_paid"], "An invoice with payments cannot be voided")
    row.update(status="void", balance=0)
    return row
