"""The property management system of an invented hotel."""

import random
from datetime import date, timedelta
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, ConfigDict, Field, ValidationError, create_model

TODAY = date(2026, 9, 17)
Cleanliness = Literal["dirty", "clean", "inspected", "out_of_order"]
Tier = Literal["none", "silver", "gold", "platinum"]
Stay = Literal["confirmed", "checked_in", "checked_out", "cancelled", "no_show"]
Source = Literal["direct", "website", "ota", "corporate"]
Category = Literal["minibar", "restaurant", "parking", "laundry", "spa", "late_checkout", "other"]
Work = Literal["departure_clean", "stayover_clean", "deep_clean", "turndown", "guest_request", "maintenance"]
Progress = Literal["open", "in_progress", "done"]
Priority = Literal["low", "normal", "high"]
Department = Literal["front_desk", "housekeeping", "engineering"]
Shift = Literal["morning", "evening", "night"]
Posting = Literal["posted", "voided"]


class Input(BaseModel):
    model_config = ConfigDict(extra="forbid")


class RoomType(BaseModel):
    id: int
    name: str
    max_occupancy: int
    base_rate: float = Field(description="Per night, in USD")


class Availability(BaseModel):
    room_type_id: int
    room_type_name: str
    rooms_available: int
    base_rate: float


class Room(BaseModel):
    id: int
    number: str = Field(description="The number on the door")
    floor: int
    room_type_id: int
    view: Literal["lake", "street"]
    accessible: bool
    occupied: bool
    status: Cleanliness = Field(description="Housekeeping status")
    notes: str | None = None


class RoomUpdate(Input):
    status: Cleanliness | None = None
    notes: str | None = None


class GuestCreate(Input):
    first_name: str
    last_name: str
    email: str | None = None
    phone: str | None = None
    company: str | None = None
    loyalty_tier: Tier = "none"
    preferences: str | None = None


class Guest(GuestCreate):
    id: int


class GuestUpdate(Input):
    first_name: str | None = None
    last_name: str | None = None
    email: str | None = None
    phone: str | None = None
    company: str | None = None
    loyalty_tier: Tier | None = None
    preferences: str | None = None


class ReservationCreate(Input):
    guest_id: int
    room_type_id: int
    room_id: int | None = Field(None, description="Null until a room is assigned")
    arrival_date: date
    departure_date: date
    adults: int = Field(1, ge=1)
    children: int = Field(0, ge=0)
    source: Source = "direct"
    special_requests: str | None = None


class Reservation(ReservationCreate):
    id: int
    confirmation_code: str
    guest_name: str
    nightly_rate: float
    status: Stay


class ReservationUpdate(Input):
    status: Stay | None = Field(None, description="Set to check in, check out, cancel or record a no-show")
    room_id: int | None = None
    arrival_date: date | None = None
    departure_date: date | None = None
    adults: int | None = Field(None, ge=1)
    children: int | None = Field(None, ge=0)
    nightly_rate: float | None = Field(None, ge=0)
    special_requests: str | None = None


class ChargeCreate(Input):
    reservation_id: int
    category: Category
    amount: float = Field(gt=0, description="USD")
    description: str | None = None


class Charge(ChargeCreate):
    id: int
    posted_on: date
    status: Posting


class ChargeUpdate(Input):
    status: Posting | None = None
    amount: float | None = Field(None, gt=0)
    description: str | None = None


class Folio(BaseModel):
    reservation_id: int
    nights: int
    room_total: float = Field(description="For the whole stay, tax included")
    extras_total: float = Field(description="Posted charges; voided ones are left out")
    paid: float
    balance_due: float


class TaskCreate(Input):
    room_id: int
    type: Work
    assignee_id: int | None = Field(None, description="A staff member")
    priority: Priority = "normal"
    due_date: date = Field(default_factory=lambda: TODAY, description="Defaults to today")
    notes: str | None = None


class Task(TaskCreate):
    id: int
    status: Progress


class TaskUpdate(Input):
    status: Progress | None = None
    assignee_id: int | None = None
    priority: Priority | None = None
    due_date: date | None = None
    notes: str | None = None


class StaffMember(BaseModel):
    id: int
    name: str
    department: Department
    shift: Shift
    extension: str


room_types, rooms, guests, reservations, charges, tasks, staff = ({} for _ in range(7))
payments = {}


def insert(table, model, first, **fields):
    id = max(table, default=first - 1) + 1
    table[id] = model(id=id, **fields).model_dump()
    return table[id]


def day(offset):
    return TODAY + timedelta(days=offset)


def book(status, **fields):
    guest = guests[fields["guest_id"]]
    made = {
        "guest_name": f"{guest['first_name']} {guest['last_name']}",
        "confirmation_code": f"LH{48210 + 37 * len(reservations)}",
    }
    rate = room_types[fields["room_type_id"]]["base_rate"] - (20 if fields["source"] == "corporate" else 0)
    return insert(reservations, Reservation, 5001, status=status, nightly_rate=rate, **made, **fields)


NAMES = """
Marguerite Okafor, Tobias Lindqvist, Priya Raghavan, Desmond Whitlock,
Yuki Hamasaki, Elena Brandvold, Rafael Quintero, Nora Fitzgibbon,
Samir Haddad, Gwen Pellerin, Conrad Ellsworth, Imani Tolliver,
Viktor Szabo, Lucille Abernathy, Owen Castellano, Beatrix Vandermeer,
Hugo Delacroix, Anika Sorensen, Felix Marchetti, Tamsin Holloway,
Jerome Baptiste, Ingrid Kowalczyk, Daniel Mercer, Paula Mercer,
Wendell Strand, Cleo Nakagawa, Arjun Malhotra, Simone Thibodeau,
Barnaby Crewe, Odette Farrow, Malcolm Reyes, Henrietta Voss,
Kwame Adjei, Rosalind Pike, Teodor Ilic, Maeve Donnelly,
Lionel Garrity, Farah Siddiqui, Emmett Rourke, Celia Montague,
Anders Nyberg, Delphine Roux, Gideon Platt, Noemi Varga,
Russell Tandy, Leila Karimi, Percy Wainwright, Josie Calloway
"""
TYPES = [
    ("Standard Queen", 2, 139),
    ("Deluxe King", 2, 179),
    ("Double Double", 4, 169),
    ("Junior Suite", 3, 259),
    ("Lake Suite", 4, 389),
]
STAFF = {
    "front_desk": [("Corinne Ashby", "morning"), ("Miles Okonkwo", "evening"), ("Petra Lund", "night")],
    "housekeeping": [
        ("Marisol Vega", "morning"),
        ("Dorota Wilk", "morning"),
        ("Blessing Eze", "morning"),
        ("Thanh Luu", "evening"),
        ("Irma Solano", "evening"),
    ],
    "engineering": [("Gus Hartigan", "morning"), ("Ravi Menon", "evening")],
}
# Guest, room number, arrival and departure in days from today, adults, children, requests.
CURRENT = [
    (1, "410", -3, 3, 2, 0, "Feather-free bedding"),
    (2, "204", -2, 0, 1, 0, None),
    (3, "305", -1, 2, 1, 0, None),
    (4, "409", -4, 1, 2, 0, None),
    (5, "102", -1, 1, 1, 0, None),
    (6, "207", -2, 2, 2, 2, "Crib in the room"),
    (7, "301", -3, 0, 2, 0, None),
    (8, "106", -1, 4, 2, 0, None),
    (9, "309", -5, 2, 1, 0, None),
    (10, "202", -2, 0, 1, 0, None),
    (11, "404", -1, 1, 1, 0, None),
    (12, "308", -2, 3, 2, 1, None),
    (13, "104", -1, 0, 1, 0, None),
    (14, "101", -2, 5, 1, 0, "Shower chair"),
    (15, "205", 0, 2, 2, 0, None),
    (16, "310", 0, 4, 2, 0, "Champagne on arrival"),
    (17, "303", 0, 1, 1, 0, None),
    (18, "407", 0, 3, 2, 2, "Rollaway bed"),
    (19, "105", 0, 2, 1, 0, None),
    (20, "206", -1, 1, 1, 0, None),
    (21, "304", 1, 3, 2, 0, None),
    (22, "209", 1, 4, 2, 1, None),
    (23, "201", 2, 4, 1, 0, None),
    (24, "406", 5, 8, 2, 0, None),
    (25, "107", 1, 2, 3, 0, None),
    (26, "405", 2, 5, 2, 0, None),
    (27, "402", 4, 7, 1, 0, None),
    (28, "409", 8, 10, 2, 0, "Anniversary"),
    (29, "203", 6, 7, 1, 0, None),
    (30, "306", 11, 14, 2, 0, None),
]
CHARGES = [
    (1, "spa", 145, "Massage", -2),
    (1, "restaurant", 86.5, "Dinner", -1),
    (1, "minibar", 14, "Sparkling water", -1),
    (2, "parking", 44, "Two nights", -1),
    (2, "minibar", 19, "Beer and nuts", -1),
    (3, "laundry", 27, "Pressing", 0),
    (4, "restaurant", 212.4, "Dinner for four", -2),
    (4, "parking", 88, "Four nights", -1),
    (4, "spa", 95, "Facial", -1),
    (6, "restaurant", 58.25, "Breakfast", -1),
    (7, "minibar", 23, "Wine", -2),
    (7, "restaurant", 41, "Lunch", -1),
    (9, "laundry", 36, "Shirts", -3),
    (9, "restaurant", 32.75, "Room service", -2),
    (9, "minibar", 9, "Chocolate", -1),
    (11, "parking", 22, "One night", -1),
    (12, "restaurant", 64, "Dinner", -1),
    (14, "spa", 70, "Manicure", 0),
]
TASKS = [
    ("204", "departure_clean", 4, "normal", "open", 0, None),
    ("202", "departure_clean", 4, "normal", "open", 0, None),
    ("301", "departure_clean", 5, "normal", "open", 0, None),
    ("104", "departure_clean", 6, "normal", "open", 0, None),
    ("310", "departure_clean", 5, "high", "in_progress", 0, "Needed for an arrival"),
    ("105", "departure_clean", 6, "high", "open", 0, None),
    ("410", "stayover_clean", 5, "normal", "done", 0, None),
    ("207", "stayover_clean", 4, "normal", "in_progress", 0, None),
    ("309", "stayover_clean", None, "normal", "open", 0, None),
    ("106", "stayover_clean", None, "normal", "open", 0, None),
    ("308", "guest_request", None, "normal", "open", 0, "Extra blankets"),
    ("409", "turndown", 7, "low", "open", 0, None),
    ("208", "maintenance", 9, "high", "in_progress", -1, "Ceiling leak above the bath"),
    ("403", "maintenance", 10, "normal", "open", 1, "Air conditioner compressor"),
    ("102", "maintenance", 9, "low", "open", -2, "Desk lamp flickers"),
    ("108", "deep_clean", 8, "low", "open", 2, "Shampoo the carpet"),
    ("401", "deep_clean", 8, "normal", "open", 1, None),
    ("305", "stayover_clean", 6, "normal", "done", 0, None),
]


def seed():
    chance = random.Random(17)
    for name, most, rate in TYPES:
        insert(room_types, RoomType, 1, name=name, max_occupancy=most, base_rate=rate)
    for department, people in STAFF.items():
        for name, shift in people:
            insert(
                staff,
                StaffMember,
                1,
                name=name,
                department=department,
                shift=shift,
                extension=str(7110 + 13 * len(staff)),
            )
    states = dict.fromkeys(["105", "310", "108", "302", "401", "204", "202", "301", "104"], "dirty")
    states |= dict.fromkeys(["303", "407", "103"], "clean")
    broken = {"208": "Ceiling leak above the bath", "403": "Air conditioner compressor failed"}
    for floor in range(1, 5):
        for door, type_id in enumerate([1, 1, 1, 2, 2, 2, 3, 3, 4, 5 if floor > 2 else 4], 1):
            number = f"{floor}{door:02}"
            status = "out_of_order" if number in broken else states.get(number, "inspected")
            facts = {
                "view": "street" if door % 2 and door < 9 else "lake",
                "accessible": number in ("101", "104", "107", "201"),
            }
            insert(
                rooms,
                Room,
                1,
                number=number,
                floor=floor,
                room_type_id=type_id,
                occupied=False,
                status=status,
                notes=broken.get(number),
                **facts,
            )
    numbered = {room["number"]: room for room in rooms.values()}
    tiers = {
        1: "platinum",
        4: "platinum",
        16: "platinum",
        33: "platinum",
        3: "gold",
        9: "gold",
        22: "gold",
        40: "gold",
        7: "silver",
        12: "silver",
    }
    firms = dict.fromkeys([3, 11, 27, 35], "Norvane Logistics") | dict.fromkeys([2, 17, 42], "Tessel Biotech")
    likes = {
        1: "Allergic to feathers",
        4: "Morning newspaper",
        9: "Quiet room, far from the elevator",
        16: "Oat milk",
    }
    for id, name in enumerate(NAMES.split(","), 1):
        first, last = name.split()
        contact = {
            "email": f"{first}.{last}@example.com".lower(),
            "phone": f"312-555-01{id + 10}",
            "company": firms.get(id),
        }
        insert(
            guests,
            Guest,
            1,
            first_name=first,
            last_name=last,
            loyalty_tier=tiers.get(id, "none"),
            preferences=likes.get(id),
            **contact,
        )

    def stay(guest, room, start, end, status, **more):
        source = "corporate" if guest in firms else chance.choice(["direct", "website", "ota"])
        place = {"room_type_id": room["room_type_id"], "room_id": None if start > 1 else room["id"]}
        return book(
            status,
            guest_id=guest,
            arrival_date=day(start),
            departure_date=day(end),
            source=source,
            **place,
            **more,
        )

    for index in range(108):
        start = -80 + index * 2 // 3
        status = chance.choices(["checked_out", "cancelled", "no_show"], [20, 3, 1])[0]
        guest = [*range(31, 49), 1, 4, 9][index % 21]
        past = stay(
            guest,
            rooms[index * 7 % 40 + 1],
            start,
            start + chance.randint(1, 3),
            status,
            adults=chance.randint(1, 2),
        )
        payments[past["id"]] = (
            past["nightly_rate"]
            * (past["departure_date"] - past["arrival_date"]).days
            * (status == "checked_out")
        )
    live = {}
    for guest, number, start, end, adults, children, wish in CURRENT:
        status = "checked_in" if guest <= 14 else "confirmed"
        live[guest] = stay(
            guest,
            numbered[number],
            start,
            end,
            status,
            adults=adults,
            children=children,
            special_requests=wish,
        )["id"]
        numbered[number]["occupied"] |= guest <= 14
    payments.update({live[1]: 1000, live[4]: 500, live[7]: 139, live[10]: 278, live[13]: 179})
    for guest, category, amount, text, offset in CHARGES:
        insert(
            charges,
            Charge,
            801,
            reservation_id=live[guest],
            category=category,
            amount=amount,
            description=text,
            posted_on=day(offset),
            status="posted",
        )
    for offset in range(-12, 0):
        for cleaner in (4, 5, 6):
            insert(
                tasks,
                Task,
                601,
                room_id=chance.randint(1, 40),
                type="departure_clean",
                assignee_id=cleaner,
                due_date=day(offset),
                status="done",
            )
    for number, type, who, priority, status, offset, notes in TASKS:
        insert(
            tasks,
            Task,
            601,
            room_id=numbered[number]["id"],
            type=type,
            assignee_id=who,
            priority=priority,
            status=status,
            due_date=day(offset),
            notes=notes,
        )


seed()
app = FastAPI(title="Larkhaven Hotel PMS", version="1.8.0", description="Front desk and housekeeping.")
api = APIRouter(prefix="/api/v1")


def paging(limit: Annotated[int, Query(ge=1, le=100)] = 25, offset: Annotated[int, Query(ge=0)] = 0):
    return limit, offset


Paging = Annotated[tuple, Depends(paging)]


def page_of(model):
    return create_model(
        f"{model.__name__}Page",
        items=(list[model], ...),
        total=(int, ...),
        limit=(int, ...),
        offset=(int, ...),
    )


def page(rows, window, **equal):
    limit, offset = window
    kept = [row for row in rows if all(value is None or row[key] == value for key, value in equal.items())]
    return {"items": kept[offset : offset + limit], "total": len(kept), "limit": limit, "offset": offset}


def holds(text, *fields):
    return not text or text.casefold() in " ".join(field or "" for field in fields).casefold()


def find(table, id, what):
    if id not in table:
        raise HTTPException(404, f"{what} not found")
    return table[id]


def merged(row, model, body):
    try:
        return model(**row | body.model_dump(exclude_unset=True)).model_dump()
    except ValidationError as error:
        raise HTTPException(422, "A required field cannot be null") from error


def active(start, end):
    return [
        r
        for r in reservations.values()
        if r["status"] in ("confirmed", "checked_in")
        and r["arrival_date"] < end
        and r["departure_date"] > start
    ]


def check_stay(stay):
    if stay["departure_date"] <= stay["arrival_date"]:
        raise HTTPException(422, "departure_date must be after arrival_date")
    if stay["room_id"] is not None:
        if find(rooms, stay["room_id"], "Room")["status"] == "out_of_order":
            raise HTTPException(409, "The room is out of order")
        if any(
            r["room_id"] == stay["room_id"] and r["id"] != stay.get("id")
            for r in active(stay["arrival_date"], stay["departure_date"])
        ):
            raise HTTPException(409, "The room is taken on those dates")


def check_task(task):
    find(rooms, task["room_id"], "Room")
    if task["assignee_id"] is not None:
        find(staff, task["assignee_id"], "Staff member")


def route(method, path, tag, model, **more):
    def register(function):
        add_route = getattr(api, method)(
            path, tags=[tag], response_model=model, operation_id=function.__name__, **more
        )
        return add_route(function)

    return register


@route("get", "/room_types", "rooms", page_of(RoomType))
def list_room_types(window: Paging):
    return page(room_types.values(), window)


@route("get", "/availability", "rooms", list[Availability], summary="Rooms left to sell, by type")
def get_availability(arrival_date: date, departure_date: date):
    if departure_date <= arrival_date:
        raise HTTPException(422, "departure_date must be after arrival_date")
    nights = [arrival_date + timedelta(days=n) for n in range(min((departure_date - arrival_date).days, 366))]
    found = []
    for id, type in room_types.items():
        stock = sum(
            room["room_type_id"] == id and room["status"] != "out_of_order" for room in rooms.values()
        )
        sold = max(
            sum(r["room_type_id"] == id for r in active(night, night + timedelta(days=1))) for night in nights
        )
        found.append(
            {
                "room_type_id": id,
                "room_type_name": type["name"],
                "rooms_available": stock - sold,
                "base_rate": type["base_rate"],
            }
        )
    return found


@route("get", "/rooms", "rooms", page_of(Room))
def list_rooms(
    window: Paging,
    number: str | None = None,
    floor: int | None = None,
    room_type_id: int | None = None,
    status: Cleanliness | None = None,
    occupied: bool | None = None,
):
    return page(
        rooms.values(),
        window,
        number=number,
        floor=floor,
        room_type_id=room_type_id,
        status=status,
        occupied=occupied,
    )


@route("get", "/rooms/{room_id}", "rooms", Room)
def get_room(room_id: int):
    return find(rooms, room_id, "Room")


@route("patch", "/rooms/{room_id}", "rooms", Room, summary="Update a room's status or notes")
def update_room(room_id: int, body: RoomUpdate):
    rooms[room_id] = merged(find(rooms, room_id, "Room"), Room, body)
    return rooms[room_id]


@route("get", "/guests", "guests", page_of(Guest), summary="Search guest profiles")
def list_guests(
    window: Paging,
    q: Annotated[str | None, Query(description="Part of a name, email, phone or company")] = None,
    loyalty_tier: Tier | None = None,
):
    rows = [
        g
        for g in guests.values()
        if holds(q, g["first_name"], g["last_name"], g["email"], g["phone"], g["company"])
    ]
    return page(rows, window, loyalty_tier=loyalty_tier)


@route("post", "/guests", "guests", Guest, status_code=201, summary="Create a guest profile")
def create_guest(body: GuestCreate):
    return insert(guests, Guest, 1, **body.model_dump())


@route("get", "/guests/{guest_id}", "guests", Guest)
def get_guest(guest_id: int):
    return find(guests, guest_id, "Guest")


@route("patch", "/guests/{guest_id}", "guests", Guest)
def update_guest(guest_id: int, body: GuestUpdate):
    guest = guests[guest_id] = merged(find(guests, guest_id, "Guest"), Guest, body)
    for stay in reservations.values():
        if stay["guest_id"] == guest_id:
            stay["guest_name"] = f"{guest['first_name']} {guest['last_name']}"
    return guest


@route("get", "/reservations", "reservations", page_of(Reservation), description="Latest arrival first.")
def list_reservations(
    window: Paging,
    q: Annotated[str | None, Query(description="Guest name or confirmation code")] = None,
    status: Stay | None = None,
    guest_id: int | None = None,
    room_id: int | None = None,
    source: Source | None = None,
    arrival_from: Annotated[date | None, Query(description="Inclusive")] = None,
    arrival_to: Annotated[date | None, Query(description="Inclusive")] = None,
    departure_date: date | None = None,
):
    rows = [r for r in reservations.values() if holds(q, r["guest_name"], r["confirmation_code"])]
    rows = [r for r in rows if (arrival_from or date.min) <= r["arrival_date"] <= (arrival_to or date.max)]
    rows.sort(key=lambda r: r["arrival_date"], reverse=True)
    return page(
        rows,
        window,
        status=status,
        guest_id=guest_id,
        room_id=room_id,
        source=source,
        departure_date=departure_date,
    )


@route("post", "/reservations", "reservations", Reservation, status_code=201)
def create_reservation(body: ReservationCreate):
    find(guests, body.guest_id, "Guest")
    if body.adults + body.children > find(room_types, body.room_type_id, "Room type")["max_occupancy"]:
        raise HTTPException(422, "Too many people for this room type")
    if body.arrival_date < TODAY:
        raise HTTPException(422, "arrival_date is in the past")
    check_stay(body.model_dump())
    return book("confirmed", **body.model_dump())


@route("get", "/reservations/{reservation_id}", "reservations", Reservation)
def get_reservation(reservation_id: int):
    return find(reservations, reservation_id, "Reservation")


@route(
    "patch",
    "/reservations/{reservation_id}",
    "reservations",
    Reservation,
    description="Checking out marks the room dirty.",
)
def update_reservation(reservation_id: int, body: ReservationUpdate):
    old = find(reservations, reservation_id, "Reservation")
    new = merged(old, Reservation, body)
    moves = {
        "confirmed": ("confirmed", "checked_in", "cancelled", "no_show"),
        "checked_in": ("checked_in", "checked_out"),
    }
    if new["status"] not in moves.get(old["status"], ()):
        raise HTTPException(409, f"Not allowed on a reservation that is {old['status']}")
    if new["status"] == "checked_in" and (new["room_id"] is None or new["arrival_date"] > TODAY):
        raise HTTPException(409, "Check-in needs an assigned room and an arrival that is due")
    if new["status"] in moves:
        check_stay(new)
    if new["room_id"]:
        new["room_type_id"] = rooms[new["room_id"]]["room_type_id"]
    if old["status"] == "checked_in" and (new["status"] == "checked_out" or new["room_id"] != old["room_id"]):
        rooms[old["room_id"]].update(occupied=False, status="dirty")
    if new["status"] == "checked_in":
        rooms[new["room_id"]]["occupied"] = True
    reservations[reservation_id] = new
    return new


@route(
    "get", "/reservations/{reservation_id}/folio", "billing", Folio, summary="Totals and balance of a stay"
)
def get_folio(reservation_id: int):
    stay = find(reservations, reservation_id, "Reservation")
    nights = (stay["departure_date"] - stay["arrival_date"]).days
    room = 0 if stay["status"] in ("cancelled", "no_show") else nights * stay["nightly_rate"]
    extras = round(
        sum(
            c["amount"]
            for c in charges.values()
            if c["reservation_id"] == reservation_id and c["status"] == "posted"
        ),
        2,
    )
    paid = payments.get(reservation_id, 0)
    return {
        "reservation_id": reservation_id,
        "nights": nights,
        "room_total": room,
        "extras_total": extras,
        "paid": paid,
        "balance_due": round(room + extras - paid, 2),
    }


@route("get", "/charges", "billing", page_of(Charge), summary="List extra charges")
def list_charges(
    window: Paging,
    reservation_id: int | None = None,
    category: Category | None = None,
    status: Posting | None = None,
    posted_on: date | None = None,
):
    return page(
        charges.values(),
        window,
        reservation_id=reservation_id,
        category=category,
        status=status,
        posted_on=posted_on,
    )


@route("post", "/charges", "billing", Charge, status_code=201, summary="Post a charge to an in-house stay")
def create_charge(body: ChargeCreate):
    if find(reservations, body.reservation_id, "Reservation")["status"] != "checked_in":
        raise HTTPException(409, "The guest is not checked in")
    return insert(charges, Charge, 801, posted_on=TODAY, status="posted", **body.model_dump())


@route("patch", "/charges/{charge_id}", "billing", Charge, summary="Correct or void a charge")
def update_charge(charge_id: int, body: ChargeUpdate):
    charges[charge_id] = merged(find(charges, charge_id, "Charge"), Charge, body)
    return charges[charge_id]


@route("get", "/tasks", "housekeeping", page_of(Task), summary="List housekeeping and maintenance tasks")
def list_tasks(
    window: Paging,
    status: Progress | None = None,
    type: Work | None = None,
    room_id: int | None = None,
    assignee_id: int | None = None,
    priority: Priority | None = None,
    due_date: date | None = None,
):
    rows = sorted(tasks.values(), key=lambda task: task["due_date"], reverse=True)
    return page(
        rows,
        window,
        status=status,
        type=type,
        room_id=room_id,
        assignee_id=assignee_id,
        priority=priority,
        due_date=due_date,
    )


@route("post", "/tasks", "housekeeping", Task, status_code=201)
def create_task(body: TaskCreate):
    check_task(body.model_dump())
    return insert(tasks, Task, 601, status="open", **body.model_dump())


@route("get", "/tasks/{task_id}", "housekeeping", Task)
def get_task(task_id: int):
    return find(tasks, task_id, "Task")


@route("patch", "/tasks/{task_id}", "housekeeping", Task, description="Does not change the room's status.")
def update_task(task_id: int, body: TaskUpdate):
    task = merged(find(tasks, task_id, "Task"), Task, body)
    check_task(task)
    tasks[task_id] = task
    return task


@route("delete", "/tasks/{task_id}", "housekeeping", None, status_code=204)
def delete_task(task_id: int):
    find(tasks, task_id, "Task")
    del tasks[task_id]


@route("get", "/staff", "staff", page_of(StaffMember))
def list_staff(window: Paging, department: Department | None = None, shift: Shift | None = None):
    return page(staff.values(), window, department=department, shift=shift)


@route("get", "/staff/{staff_id}", "staff", StaffMember)
def get_staff_member(staff_id: int):
    return find(staff, staff_id, "Staff member")


app.include_router(api)
