"""The box office of the Corn Hall Theatre. In memory; all people and data are invented."""

import base64
import random
from datetime import date, timedelta
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, ConfigDict, Field

app = FastAPI(
    title="Corn Hall Theatre Box Office",
    version="3.2",
    description="Ticketing, patrons and memberships. All money is in pence. Lists are paged by cursor.",
)
TODAY = date(2026, 10, 15)

Space = Literal["mainHouse", "studio"]
Genre = Literal["drama", "comedy", "musical", "family", "dance", "music"]
Access = Literal["standard", "captioned", "audioDescribed", "relaxed", "signed"]
SaleStatus = Literal["onSale", "offSale", "completed"]
BookingStatus = Literal["reserved", "paid", "cancelled", "refunded"]
Channel = Literal["web", "phone", "counter"]
Delivery = Literal["eTicket", "collect", "post"]
Tier = Literal["friend", "silver", "gold"]
MemberStatus = Literal["active", "lapsed", "cancelled"]
Fund = Literal["general", "youthTheatre", "roofAppeal"]
T = TypeVar("T")


class Page(BaseModel, Generic[T]):
    items: list[T]
    nextCursor: str | None = Field(description="Pass as `cursor` for the next page; null on the last page.")


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Production(BaseModel):
    id: int
    title: str
    genre: Genre
    space: Space
    director: str
    runningMinutes: int
    minimumAge: int
    opensOn: date
    closesOn: date


class Performance(BaseModel):
    id: int
    productionId: int
    productionTitle: str
    startsAt: str = Field(json_schema_extra={"format": "date-time"})
    session: Literal["matinee", "evening"]
    access: Access
    status: SaleStatus
    ticketPricePence: int
    capacity: int
    seatsSold: int = Field(description="Seats in paid or reserved bookings.")
    seatsAvailable: int


class PerformanceChange(Body):
    status: Literal["onSale", "offSale"] | None = None
    access: Access | None = None
    ticketPricePence: int | None = Field(None, ge=0)


class NewPatron(Body):
    firstName: str
    lastName: str
    email: str | None = None
    phone: str | None = None
    town: str | None = None
    marketingOptIn: bool = Field(False, description="On the mailing list.")
    accessNeeds: str | None = None


class Patron(NewPatron):
    id: int


class PatronChange(Body):
    firstName: str | None = None
    lastName: str | None = None
    email: str | None = None
    phone: str | None = None
    town: str | None = None
    marketingOptIn: bool | None = None
    accessNeeds: str | None = None


class NewBooking(Body):
    patronId: int
    performanceId: int
    quantity: int = Field(ge=1, le=40, description="Number of tickets.")
    channel: Channel = "counter"
    delivery: Delivery = "collect"
    note: str | None = None


class Booking(NewBooking):
    id: int = Field(description="The booking number printed on the tickets.")
    status: BookingStatus
    totalPence: int
    bookedOn: date


class BookingChange(Body):
    quantity: int | None = Field(None, ge=1, le=40, description="Only while the booking is reserved.")
    delivery: Delivery | None = None
    note: str | None = None


class Payment(Body):
    method: Literal["card", "cash", "cheque"]


class Refund(Body):
    reason: str | None = None


class Exchange(Body):
    performanceId: int = Field(description="The performance to move to.")


class MembershipTier(BaseModel):
    tier: Tier
    annualFeePence: int
    benefits: str


class NewMembership(Body):
    patronId: int
    tier: Tier


class Membership(NewMembership):
    id: int
    status: MemberStatus
    expiresOn: date


class NewDonation(Body):
    patronId: int
    amountPence: int = Field(gt=0)
    fund: Fund = "general"
    giftAid: bool = False


class Donation(NewDonation):
    id: int
    receivedOn: date


class NewWaitingEntry(Body):
    patronId: int
    performanceId: int
    quantity: int = Field(ge=1)


class WaitingEntry(NewWaitingEntry):
    id: int
    addedOn: date


productions, performances, patrons, bookings, memberships, donations, waiting = ({} for _ in range(7))
TIERS = [
    {"tier": "friend", "annualFeePence": 3500, "benefits": "Priority booking"},
    {"tier": "silver", "annualFeePence": 8500, "benefits": "Priority booking, free programmes"},
    {"tier": "gold", "annualFeePence": 19000, "benefits": "All silver benefits, press night invitations"},
]

# title, genre, space, director, minutes, age, price, dates (m: matinee; a letter after a colon: access)
SEASON = [
    (
        "Hobson's Choice",
        "comedy",
        "mainHouse",
        "Imelda Roake",
        140,
        8,
        2200,
        "09-17 09-18 09-19m 09-19 09-25:c 09-26",
    ),
    (
        "Macbeth",
        "drama",
        "mainHouse",
        "Tobias Wren",
        155,
        12,
        2650,
        "10-09 10-10 10-14 10-15 10-16 10-17m:a 10-17 10-21:c 10-22 10-23 10-24m 10-24",
    ),
    ("The Salt Road", "drama", "studio", "Nkechi Obi", 85, 14, 1600, "10-16 10-17 10-20 10-22:c 10-23"),
    ("The Lost Mitten", "family", "studio", "Polly Garnett", 50, 3, 950, "10-27m 10-28m:r 10-29m 10-30m"),
    (
        "Private Lives",
        "comedy",
        "mainHouse",
        "Imelda Roake",
        125,
        11,
        2400,
        "11-04 11-05 11-06 11-07m 11-07 11-12:c 11-13 11-14",
    ),
    ("Jazz at the Corn Hall", "music", "studio", "Lyle Baptiste", 110, 0, 1850, "11-20"),
    ("Tidelines", "dance", "mainHouse", "Saskia Veen", 70, 7, 2000, "11-26 11-27"),
    (
        "Cinderella",
        "family",
        "mainHouse",
        "Barney Quill",
        135,
        4,
        2900,
        "12-05m 12-05 12-11 12-12m:s 12-12 12-13m:r 12-18 12-19m 12-19 12-24m",
    ),
]
# name, town, then bookings as production/date/tickets/status
REGULARS = [
    ("Margaret Ashdown", "Ludlow", "2/10-16/2/paid 5/11-06/2/paid 8/12-19m/5/paid"),
    ("Derek Fanshawe", "Leominster", "2/10-23/3/paid"),
    ("Priya Raman", "Ludlow", "8/12-12m/6/paid"),
    ("Colin Tranter", "Clun", "5/11-05/2/reserved"),
    ("Joyce Tranter", "Knighton", "7/11-26/2/paid"),
    ("Owen Meredith", "Tenbury", "2/10-22/2/paid"),
    ("Helen Okafor", "Ludlow", "5/11-13/4/reserved"),
    ("Sandra Bright", "Bromyard", "2/10-24/2/paid"),
    ("Tom Lacey", "Clun", "3/10-20/2/paid"),
    ("Fiona Galbraith", "Ludlow", "8/12-18/4/paid"),
    ("Alan Petrie", "Knighton", "7/11-27/2/reserved"),
    ("Ruth Selwyn", "Tenbury", "5/11-04/2/reserved 7/11-26/3/reserved 8/12-11/4/paid"),
    ("Gareth Nunn", "Ludlow", "2/10-21/2/paid 5/11-12/2/paid"),
    ("Lucy Harcourt", "Leominster", "4/10-29m/3/paid 8/12-05m/4/paid"),
    ("Martin Doyle", "Bromyard", "5/11-14/2/paid"),
    ("Beatrice Lomax", "Ludlow", "2/10-24m/2/paid 8/12-24m/7/paid"),
    ("Ian Cresswell", "Clun", "5/11-06/3/reserved"),
    ("Nadia Karim", "Ludlow", "8/12-12/3/paid"),
    ("Peter Voss", "Tenbury", "2/10-22/4/paid"),
    ("Wendy Sharrock", "Knighton", "5/11-07/2/reserved"),
    ("Hugh Pennant", "Ludlow", "7/11-27/4/paid"),
    ("Amara Diallo", "Leominster", "4/10-27m/3/paid"),
    ("Keith Bulmer", "Bromyard", "8/12-19/2/reserved"),
    ("Sylvia Orme", "Ludlow", "5/11-05/1/paid"),
    ("David Yardley", "Ludlow", ""),
    ("David Yardley", "Tenbury", ""),
    ("Grace Tennyson", "Clun", ""),
    ("Rob Ingleby", "Ludlow", ""),
    ("Maureen Stott", "Knighton", ""),
    ("Jamal Whitaker", "Leominster", ""),
    ("Eileen Catchpole", "Tenbury", ""),
    ("Victor Szabo", "Ludlow", ""),
    ("Chloe Redfern", "Bromyard", ""),
    ("Norman Eastwood", "Clun", ""),
    ("Tessa Winslow", "Ludlow", ""),
    ("Barbara Kemble", "Leominster", ""),
    ("Stuart Mallory", "Ludlow", ""),
    ("Denise Hollis", "Tenbury", ""),
]
FORENAMES = "Anne Brian Claire Dylan Emma Frank Gillian Harry Isla John Karen Liam Megan Neil Olive Paul"
SURNAMES = (
    "Abbott Baines Corfield Dutton Edwards Farrow Gittins Haycock Jukes Kinsey Lewin Morgan Newell Oakley "
    "Preece Quinton Rowlands Sankey Thorpe Upton Vickers Wainwright Yapp Beddoes Cadman Downes Everall"
)


def insert(table, first, **row):
    row["id"] = max(table, default=first - 1) + 1
    table[row["id"]] = row
    return row


def hold(performance, seats):
    performance["seatsSold"] += seats
    performance["seatsAvailable"] -= seats


def seed():
    rng = random.Random(1889)
    access = {"": "standard", "c": "captioned", "a": "audioDescribed", "r": "relaxed", "s": "signed"}
    slots = {}
    for title, genre, space, director, minutes, age, price, dates in SEASON:
        days = dates.split()
        show = insert(
            productions,
            1,
            title=title,
            genre=genre,
            space=space,
            director=director,
            runningMinutes=minutes,
            minimumAge=age,
            opensOn=f"2026-{days[0][:5]}",
            closesOn=f"2026-{days[-1][:5]}",
        )
        for entry in days:
            slot, _, mark = entry.partition(":")
            day, matinee = f"2026-{slot[:5]}", slot.endswith("m")
            clock = "14:30" if matinee else "19:45" if space == "studio" else "19:30"
            seats = 60 if space == "studio" else 180
            slots[f"{show['id']}/{slot}"] = insert(
                performances,
                301,
                productionId=show["id"],
                productionTitle=title,
                startsAt=f"{day}T{clock}:00+0{int(day < '2026-10-25')}:00",
                session="matinee" if matinee else "evening",
                access=access[mark],
                status="completed" if day < str(TODAY) else "onSale",
                ticketPricePence=price - 400 if matinee and genre != "family" else price,
                capacity=seats,
                seatsSold=0,
                seatsAvailable=seats,
            )

    towns = ["Ludlow"] * 3 + ["Leominster", "Tenbury", "Clun", "Knighton", "Bromyard"]
    names = [f"{a} {b}" for a in FORENAMES.split() for b in SURNAMES.split()]
    people = REGULARS + [(name, rng.choice(towns), None) for name in rng.sample(names, 172)]
    rng.shuffle(people)
    named, crowd, sales = {}, [], []
    for n, (name, town, plans) in enumerate(people):
        first, last = name.split()
        patron = insert(
            patrons,
            7001,
            firstName=first,
            lastName=last,
            town=town,
            phone=f"07700 900{101 + n * 4}",
            email=f"{first}.{last}{rng.randint(2, 89)}@example.org".lower(),
            marketingOptIn=rng.random() < 0.6 or plans is not None,
            accessNeeds=None,
        )
        named[name] = patron
        if plans is None:
            crowd.append(patron["id"])
        for plan in (plans or "").split():
            slot, quantity, status = plan.rsplit("/", 2)
            sales.append((patron["id"], slots[slot], int(quantity), status))
    named["Sylvia Orme"]["accessNeeds"] = "Wheelchair space"
    named["Hugh Pennant"]["accessNeeds"] = "Hearing loop"
    named["Maureen Stott"]["accessNeeds"] = "Guide dog, aisle seat"
    named["Victor Szabo"]["marketingOptIn"] = False

    sold_out = [slots["3/10-17"], slots["6/11-20"]]
    for performance in slots.values():
        studio = performance["capacity"] == 60
        full = performance in sold_out
        left = 60 if full else rng.randint(14, 42) if studio else rng.randint(30, 96)
        buyers = rng.sample(crowd, 60)
        while left:
            quantity = min(left, rng.choice([1, 2, 2, 2, 2, 3, 4, 4, 5, 6]))
            status = rng.choices(["paid", "reserved", "cancelled", "refunded"], [83, 8, 4, 5])[0]
            if status == "reserved" and performance["status"] == "completed":
                status = "paid"
            sales.append((buyers.pop(), performance, quantity, status))
            left -= quantity if status in ("paid", "reserved") else 0
    for slot, quantity in [("2/10-21", 34), ("8/12-11", 38), ("8/12-18", 22), ("5/11-12", 16)]:
        sales.append((rng.choice(crowd), slots[slot], quantity, "paid"))
    dated = []
    for sale in sales:
        latest = min(TODAY, date.fromisoformat(sale[1]["startsAt"][:10]))
        dated.append((str(latest - timedelta(rng.randint(1, 60))), sale))
    for day, (patron_id, performance, quantity, status) in sorted(dated, key=lambda pair: pair[0]):
        online = status != "reserved" and rng.random() < 0.55
        delivery = rng.choice(["eTicket", "eTicket", "collect", "post"]) if patron_id in crowd else "eTicket"
        insert(
            bookings,
            40101,
            patronId=patron_id,
            performanceId=performance["id"],
            quantity=quantity,
            status=status,
            totalPence=quantity * performance["ticketPricePence"],
            bookedOn=day,
            channel="web" if online else rng.choice(["phone", "counter"]),
            delivery=delivery,
            note="Group booking" if quantity > 10 else None,
        )
        if status in ("paid", "reserved"):
            hold(performance, quantity)

    members = [
        (named[name]["id"], tier, expiry)
        for name, tier, expiry in [
            ("Margaret Ashdown", "gold", "2027-03-18"),
            ("Eileen Catchpole", "silver", "2026-10-29"),
            ("Norman Eastwood", "friend", "2026-10-21"),
            ("Barbara Kemble", "friend", "2026-09-14"),
            ("Stuart Mallory", "silver", "2027-01-22"),
            ("Denise Hollis", "friend", "2026-11-19"),
            ("Hugh Pennant", "silver", "2027-06-02"),
            ("Beatrice Lomax", "gold", "2026-11-24"),
        ]
    ]
    for patron_id in rng.sample(crowd, 54):
        tier = rng.choices(["friend", "silver", "gold"], [6, 3, 1])[0]
        members.append((patron_id, tier, str(TODAY + timedelta(rng.randint(-90, 350)))))
    rng.shuffle(members)
    for patron_id, tier, expiry in members:
        status = "active" if expiry >= str(TODAY) else "lapsed"
        insert(memberships, 801, patronId=patron_id, tier=tier, status=status, expiresOn=expiry)

    gifts = [(rng.choice(crowd), rng.choice([500, 1000, 1500, 2500, 5000, 12000])) for _ in range(43)]
    gifts += [(named["Margaret Ashdown"]["id"], 7500), (named["Hugh Pennant"]["id"], 65000)]
    rng.shuffle(gifts)
    for n, (patron_id, amount) in enumerate(gifts):
        insert(
            donations,
            601,
            patronId=patron_id,
            amountPence=amount,
            giftAid=rng.random() < 0.6,
            fund=rng.choice(["general", "youthTheatre", "roofAppeal"]),
            receivedOn=str(TODAY - timedelta(180 - n * 4)),
        )
    queue = [
        ("Grace Tennyson", 0, 2),
        ("Rob Ingleby", 1, 2),
        ("Jamal Whitaker", 0, 1),
        ("Chloe Redfern", 1, 4),
        ("Tessa Winslow", 0, 3),
        ("Stuart Mallory", 1, 2),
    ]
    for n, (name, which, quantity) in enumerate(queue):
        insert(
            waiting,
            901,
            patronId=named[name]["id"],
            performanceId=sold_out[which]["id"],
            quantity=quantity,
            addedOn=str(TODAY - timedelta(7 - n)),
        )


seed()


def paging(cursor: str | None = None, limit: Annotated[int, Query(ge=1, le=100)] = 10):
    try:
        after = int(base64.urlsafe_b64decode(cursor).removeprefix(b"after:")) if cursor else 0
    except ValueError:
        raise HTTPException(400, "Invalid cursor") from None

    def cut(rows):
        rest = [row for row in rows if row["id"] > after]
        more = len(rest) > limit
        token = base64.urlsafe_b64encode(b"after:%06d" % rest[limit - 1]["id"]).decode() if more else None
        return {"items": rest[:limit], "nextCursor": token}

    return cut


Pager = Annotated[object, Depends(paging)]


def find(table, key, what):
    if key not in table:
        raise HTTPException(404, f"No such {what}")
    return table[key]


def where(table, **wanted):
    return [row for row in table.values() if all(v is None or row[k] == v for k, v in wanted.items())]


def between(rows, field, first, last):
    return [row for row in rows if str(first or date.min) <= row[field][:10] <= str(last or date.max)]


def require(condition, message):
    if not condition:
        raise HTTPException(409, message)


def sellable(performance_id, seats):
    performance = find(performances, performance_id, "performance")
    require(performance["status"] == "onSale", "The performance is not on sale")
    require(performance["seatsAvailable"] >= seats, "Not enough seats are available")
    return performance


def booking_in(booking_id, *statuses):
    booking = find(bookings, booking_id, "booking")
    need = " or ".join(statuses)
    require(booking["status"] in statuses, f"The booking is {booking['status']}; it must be {need}")
    return booking


def route(method, path, name, summary, status=200):
    tag = path.split("/")[1]
    return getattr(app, method)(path, operation_id=name, summary=summary, tags=[tag], status_code=status)


@route("get", "/productions", "listProductions", "List the season's productions")
def list_productions(
    page: Pager,
    q: Annotated[str, Query(description="Part of the title.")] = "",
    genre: Genre | None = None,
    space: Space | None = None,
) -> Page[Production]:
    return page(p for p in where(productions, genre=genre, space=space) if q.lower() in p["title"].lower())


@route("get", "/productions/{id}", "getProduction", "Get a production")
def get_production(id: int) -> Production:
    return find(productions, id, "production")


@route("get", "/performances", "listPerformances", "List performances, with seats sold and available")
def list_performances(
    page: Pager,
    productionId: int | None = None,
    dateFrom: Annotated[date | None, Query(description="On or after this day.")] = None,
    dateTo: Annotated[date | None, Query(description="On or before this day.")] = None,
    access: Access | None = None,
    status: SaleStatus | None = None,
) -> Page[Performance]:
    rows = where(performances, productionId=productionId, access=access, status=status)
    return page(between(rows, "startsAt", dateFrom, dateTo))


@route("get", "/performances/{id}", "getPerformance", "Get a performance")
def get_performance(id: int) -> Performance:
    return find(performances, id, "performance")


@route("patch", "/performances/{id}", "updatePerformance", "Change a performance's price, access or status")
def update_performance(id: int, body: PerformanceChange) -> Performance:
    performance = find(performances, id, "performance")
    require(performance["status"] != "completed", "The performance has already taken place")
    performance.update(body.model_dump(exclude_none=True))
    return performance


@route("get", "/patrons", "listPatrons", "Search patrons")
def list_patrons(
    page: Pager,
    q: Annotated[str, Query(description="Part of a name, email address or phone number.")] = "",
    town: str | None = None,
    marketingOptIn: bool | None = None,
) -> Page[Patron]:
    def matches(p):
        text = f"{p['firstName']} {p['lastName']} {p['email'] or ''} {p['phone'] or ''}".lower()
        return all(word in text for word in q.lower().split())

    rows = where(patrons, marketingOptIn=marketingOptIn)
    return page(p for p in rows if matches(p) and (not town or (p["town"] or "").lower() == town.lower()))


@route("post", "/patrons", "createPatron", "Add a patron", 201)
def create_patron(body: NewPatron) -> Patron:
    return insert(patrons, 7001, **body.model_dump())


@route("get", "/patrons/{id}", "getPatron", "Get a patron")
def get_patron(id: int) -> Patron:
    return find(patrons, id, "patron")


@route("patch", "/patrons/{id}", "updatePatron", "Change a patron's details")
def update_patron(id: int, body: PatronChange) -> Patron:
    patron = find(patrons, id, "patron")
    for key, value in body.model_dump(exclude_unset=True).items():
        if value is not None or key not in ("firstName", "lastName", "marketingOptIn"):
            patron[key] = value
    return patron


@route("get", "/bookings", "listBookings", "List bookings, oldest first")
def list_bookings(
    page: Pager,
    patronId: int | None = None,
    performanceId: int | None = None,
    productionId: int | None = None,
    status: BookingStatus | None = None,
    channel: Channel | None = None,
    bookedFrom: Annotated[date | None, Query(description="Booked on or after this day.")] = None,
    bookedTo: Annotated[date | None, Query(description="Booked on or before this day.")] = None,
) -> Page[Booking]:
    rows = where(bookings, patronId=patronId, performanceId=performanceId, status=status, channel=channel)
    rows = [b for b in rows if productionId in (None, performances[b["performanceId"]]["productionId"])]
    return page(between(rows, "bookedOn", bookedFrom, bookedTo))


@route("post", "/bookings", "createBooking", "Book tickets", 201)
def create_booking(body: NewBooking) -> Booking:
    """Seating is unallocated. The booking stays `reserved` (unpaid) until it is paid."""
    find(patrons, body.patronId, "patron")
    performance = sellable(body.performanceId, body.quantity)
    hold(performance, body.quantity)
    total = body.quantity * performance["ticketPricePence"]
    fields = body.model_dump()
    return insert(bookings, 40101, **fields, status="reserved", totalPence=total, bookedOn=str(TODAY))


@route("get", "/bookings/{id}", "getBooking", "Get a booking")
def get_booking(id: int) -> Booking:
    return find(bookings, id, "booking")


@route("patch", "/bookings/{id}", "updateBooking", "Change a booking's ticket count, delivery or note")
def update_booking(id: int, body: BookingChange) -> Booking:
    booking = booking_in(id, "reserved", "paid")
    if body.quantity not in (None, booking["quantity"]):
        booking_in(id, "reserved")
        extra = body.quantity - booking["quantity"]
        hold(sellable(booking["performanceId"], extra), extra)
        booking["totalPence"] = booking["totalPence"] // booking["quantity"] * body.quantity
    booking.update(body.model_dump(exclude_none=True))
    return booking


@route("post", "/bookings/{id}/pay", "payBooking", "Record full payment of a reserved booking")
def pay_booking(id: int, body: Payment) -> Booking:
    booking = booking_in(id, "reserved")
    booking["status"] = "paid"
    return booking


@route("post", "/bookings/{id}/cancel", "cancelBooking", "Cancel an unpaid reservation")
def cancel_booking(id: int) -> Booking:
    """Releases the seats. A paid booking must be refunded instead."""
    booking = booking_in(id, "reserved")
    booking["status"] = "cancelled"
    hold(performances[booking["performanceId"]], -booking["quantity"])
    return booking


@route("post", "/bookings/{id}/refund", "refundBooking", "Refund a paid booking in full")
def refund_booking(id: int, body: Refund | None = None) -> Booking:
    """Returns the money to the original means of payment and releases the seats."""
    booking = booking_in(id, "paid")
    booking["status"] = "refunded"
    if body and body.reason:
        booking["note"] = f"Refunded: {body.reason}"
    hold(performances[booking["performanceId"]], -booking["quantity"])
    return booking


@route("post", "/bookings/{id}/exchange", "exchangeBooking", "Move a booking to another performance")
def exchange_booking(id: int, body: Exchange) -> Booking:
    """Free of charge, within the same production."""
    booking = booking_in(id, "reserved", "paid")
    old, new = performances[booking["performanceId"]], sellable(body.performanceId, booking["quantity"])
    require(old["productionId"] == new["productionId"], "Exchanges must stay within the same production")
    hold(old, -booking["quantity"])
    hold(new, booking["quantity"])
    booking["performanceId"] = new["id"]
    return booking


@route("post", "/bookings/{id}/resend", "resendTickets", "Email a paid booking's tickets to the patron again")
def resend_tickets(id: int) -> Booking:
    booking = booking_in(id, "paid")
    require(patrons[booking["patronId"]]["email"], "The patron has no email address")
    return booking


@route("get", "/membership-tiers", "listMembershipTiers", "List membership tiers, fees and benefits")
def list_membership_tiers() -> list[MembershipTier]:
    return TIERS


@route("get", "/memberships", "listMemberships", "List memberships")
def list_memberships(
    page: Pager, patronId: int | None = None, tier: Tier | None = None, status: MemberStatus | None = None
) -> Page[Membership]:
    return page(where(memberships, patronId=patronId, tier=tier, status=status))


@route("post", "/memberships", "createMembership", "Sign a patron up for a year's membership", 201)
def create_membership(body: NewMembership) -> Membership:
    find(patrons, body.patronId, "patron")
    require(not where(memberships, patronId=body.patronId, status="active"), "The patron is already a member")
    return insert(memberships, 801, **body.model_dump(), status="active", expiresOn="2027-10-15")


@route("post", "/memberships/{id}/renew", "renewMembership", "Renew an active or lapsed membership")
def renew_membership(id: int) -> Membership:
    """Adds one year."""
    membership = find(memberships, id, "membership")
    require(membership["status"] != "cancelled", "The membership was cancelled")
    start = max(TODAY, date.fromisoformat(membership["expiresOn"]))
    membership.update(status="active", expiresOn=str(start + timedelta(365)))
    return membership


@route("post", "/memberships/{id}/cancel", "cancelMembership", "Cancel a membership")
def cancel_membership(id: int) -> Membership:
    membership = find(memberships, id, "membership")
    require(membership["status"] != "cancelled", "The membership is already cancelled")
    membership["status"] = "cancelled"
    return membership


@route("get", "/donations", "listDonations", "List donations")
def list_donations(page: Pager, patronId: int | None = None, fund: Fund | None = None) -> Page[Donation]:
    return page(where(donations, patronId=patronId, fund=fund))


@route("post", "/donations", "recordDonation", "Record a donation", 201)
def record_donation(body: NewDonation) -> Donation:
    find(patrons, body.patronId, "patron")
    return insert(donations, 601, **body.model_dump(), receivedOn=str(TODAY))


@route("get", "/waiting-list", "listWaitingList", "List patrons waiting for returns, earliest first")
def list_waiting(
    page: Pager, performanceId: int | None = None, patronId: int | None = None
) -> Page[WaitingEntry]:
    return page(where(waiting, performanceId=performanceId, patronId=patronId))


@route("post", "/waiting-list", "addToWaitingList", "Put a patron on a performance's waiting list", 201)
def add_waiting(body: NewWaitingEntry) -> WaitingEntry:
    find(patrons, body.patronId, "patron")
    find(performances, body.performanceId, "performance")
    return insert(waiting, 901, **body.model_dump(), addedOn=str(TODAY))


@route("delete", "/waiting-list/{id}", "removeFromWaitingList", "Remove a waiting list entry", 204)
def remove_waiting(id: int) -> None:
    find(waiting, id, "waiting list entry")
    del waiting[id]
