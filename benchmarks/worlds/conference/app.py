"""Lanyardly, a conference organiser's API. All names and data are invented."""

from datetime import date, datetime, timedelta
from random import Random
from typing import Annotated, Literal
from zoneinfo import ZoneInfo

from fastapi import Depends, FastAPI, HTTPException, Query
from fastapi.security import HTTPBearer
from pydantic import BaseModel, Field, create_model

ZONE = ZoneInfo("Europe/Dublin")
NOW = datetime(2026, 10, 13, 8, 20, tzinfo=ZONE)
app = FastAPI(
    title="Lanyardly Organiser API",
    version="2026-04-01",
    description="An API key is scoped to one event. Amounts are in euro cents. "
    "Lists are paged: pass `next_cursor` as `cursor`.",
    dependencies=[Depends(HTTPBearer())],
    generate_unique_id_function=lambda route: route.name,
)

Diet = Literal["none", "vegetarian", "vegan", "gluten_free", "halal"]
Track = Literal["plenary", "platform", "data", "security", "leadership"]
Format = Literal["keynote", "talk", "panel", "workshop"]
Tier = Literal["platinum", "gold", "silver", "community"]
TicketStatus = Literal["valid", "pending_payment", "refunded"]
SessionStatus = Literal["scheduled", "cancelled"]
InvoiceStatus = Literal["draft", "sent", "overdue", "paid"]
Limit = Annotated[int, Query(ge=1, le=100)]


class Event(BaseModel):
    name: str
    venue: str
    starts_on: date
    ends_on: date
    timezone: str
    currency: str


class AttendeeCreate(BaseModel):
    first_name: str
    last_name: str
    email: str
    company: str | None = None
    job_title: str | None = None
    dietary: Diet = Field("none", description="Dietary requirement, passed to catering.")


class Attendee(AttendeeCreate):
    id: str


class TicketType(BaseModel):
    id: str
    name: str
    price: int = Field(description="In cents.")
    quota: int = Field(description="Most tickets that can be issued.")
    sold: int = Field(description="Issued and not refunded.")
    on_sale: bool


class TicketCreate(BaseModel):
    attendee_id: str
    ticket_type_id: str
    complimentary: bool = Field(
        False, description="Issue free of charge. Otherwise the holder is sent a payment link."
    )


class Ticket(TicketCreate):
    id: str
    reference: str = Field(description="Printed on the badge.")
    status: TicketStatus
    amount: int = Field(description="Amount charged, in cents.")
    issued_on: date
    checked_in_at: datetime | None = None


class Transfer(BaseModel):
    to_attendee_id: str


class Reason(BaseModel):
    reason: str | None = None


class SessionCreate(BaseModel):
    title: str
    format: Format = "talk"
    track: Track | None = None
    room_id: str
    speaker_ids: list[str] = []
    starts_at: datetime = Field(description="Without an offset, in the event's timezone.")
    duration_minutes: int = Field(45, gt=0)


class Session(SessionCreate):
    id: str
    status: SessionStatus = "scheduled"
    signups: int = Field(0, description="Attendees who added it to their agenda.")


class Speaker(BaseModel):
    id: str
    name: str
    company: str
    email: str
    phone: str
    hotel: str | None = None
    fee: int = Field(description="Honorarium, in cents.")
    slides_received: bool


class Room(BaseModel):
    id: str
    name: str
    floor: int
    capacity: int = Field(description="Seats.")
    livestream: bool


class SponsorCreate(BaseModel):
    name: str
    tier: Tier
    amount: int = Field(description="Contract value, in cents.")
    booth: str | None = None
    contact_name: str | None = None
    contact_email: str | None = None
    invoice_status: InvoiceStatus = "draft"


class Sponsor(SponsorCreate):
    id: str


def page_of(model):
    return create_model(
        f"{model.__name__}List",
        data=list[model],
        total_count=int,
        has_more=bool,
        next_cursor=(str | None, None),
    )


def update_of(model, *hidden):
    shown = {name: field for name, field in model.model_fields.items() if name not in ("id", *hidden)}
    fields = {
        name: (field.annotation | None, Field(None, description=field.description))
        for name, field in shown.items()
    }
    return create_model(f"{model.__name__}Update", **fields)


AttendeeUpdate, SpeakerUpdate, SponsorUpdate = update_of(Attendee), update_of(Speaker), update_of(Sponsor)
TicketTypeUpdate, SessionUpdate = update_of(TicketType, "sold"), update_of(Session, "status", "signups")
attendees, ticket_types, tickets, sessions, speakers, rooms, sponsors = {}, {}, {}, {}, {}, {}, {}


def add(table, model, prefix, first, **values):
    row = model(id=f"{prefix}_{first + len(table)}", **values)
    table[row.id] = row
    return row


def lines(text):
    return [line.split("|") for line in text.strip().splitlines()]


def address(name, company):
    return f"{name.replace(' ', '.')}@{company.split()[0]}.example".lower()


ROOMS = """
Grand Hall|0|400|y
Liffey|1|120|y
Dodder|1|80|n
Tolka|2|60|y
Camac|2|30|n
The Loft|3|24|n
Atrium Stage|0|90|n
"""
TICKET_TYPES = """
Early Bird|395|40
Standard|595|120
Student|95|20
VIP|1150|10
Day Pass|245|30
"""
SPEAKERS = """
Amara Okonjo|Ferrowave|The Marlowe|4000|y
Lukas Brandvold|Quillstack|Quayside Inn|800|y
Mei Tanabe|Oxbow Data|The Marlowe|1200|n
Rafael Quintero|Nimbrel|Quayside Inn|800|y
Ingrid Solheim|Cairnlock|Fenwick House|1500|y
Tariq Mansour|Pellucid Bank|Quayside Inn|0|n
Siobhan Keane|Ferrowave||0|y
Dmitri Volkan|Hexley Labs|Fenwick House|1800|y
Yewande Bello|Tessaly Health|The Marlowe|3500|n
Colm Hartigan|Brightloom||600|y
Elena Marchetti|Oxbow Data|Quayside Inn|900|y
Jonas Whitlock|Cairnlock|Quayside Inn|700|n
Farah Siddiqi|Nimbrel|Fenwick House|1000|y
Pieter Vandaele|Marrow Games|Quayside Inn|750|y
Noor Haddad|Quillstack|Quayside Inn|850|y
Gareth Pembry|Brightloom||500|y
"""
SESSIONS = """
Software That Lasts|keynote|plenary|1|1|13 09:30|60|131
Kubernetes Without Tears|talk|platform|2|2|13 11:00|45|104
Postgres at the Edge|talk|data|3|3|13 11:00|45|93
Passkeys in Practice|talk|security|4|5|13 12:00|45|52
Hands-on Rust|workshop|platform|5|8|13 14:00|180|28
Hiring Your First Manager|talk|leadership|3|7|13 14:00|45|37
Taming the Cloud Bill|talk|platform|2|4|13 15:00|45|88
The Future of Open Source|panel|plenary|1|1,10,15|13 16:30|60|117
Designing for Trust|keynote|plenary|1|9|14 09:30|60|126
Streaming Joins Explained|talk|data|2|11|14 11:00|45|71
Threat Modelling Lab|workshop|security|6|5,12|14 11:00|120|31
Blameless Postmortems|talk|leadership|3|10|14 12:00|45|58
Observability on a Budget|talk|platform|4|13|14 14:00|45|74
Fraud Detection in Real Time|talk|data|2|6|14 14:00|45|66
Supply Chain Attacks|talk|security|3|12|14 15:00|45|49
WebAssembly for Games|talk|platform|7|14|14 16:00|30|41
Data Contracts|talk|data|3|3|15 09:30|45|45
Terraform Clinic|workshop|platform|5|2|15 10:00|150|22
Leading Remote Teams|panel|leadership|2|7,16|15 11:00|60|63
Secrets Management|talk|security|4|15|15 11:30|45|34
Feature Flags at Scale|talk|platform|3|4|15 13:30|45|55
Vector Search Basics|talk|data|4|11|15 14:00|45|47
What We Build Next|keynote|plenary|1|8|15 16:00|45|109
"""
SPONSORS = """
Cloudmere|platinum|30000|A1|Helen Strand|paid
Vaultline|platinum|28000|A2|Oscar Lindgren|sent
Datafern|gold|15000|B1|Renee Aubert|paid
Pipewright|gold|14500|B2|Kofi Antwi|overdue
Stackharbor|gold|16000|B3|Lucia Ferro|paid
Logwise|silver|7500|C1|Martin Egan|overdue
Testarossa QA|silver|7000|C2|Bianca Roth|paid
Kitebyte|silver|6500|C3|Anil Kapadia|sent
Mergeport|silver|7200||Tess Galvin|paid
Code Orchard|community|1000|D1|Femi Lawal|paid
Bean and Byte|community|1500||Rosa Mulvey|draft
Uptime Guild|community|800|D2|Ivan Petrak|paid
"""
ATTENDEES = """
Priya Raman|Northgale|Staff Engineer|vegetarian|2|valid|n
Tom Ashworth|Northgale|Engineering Manager|none|2|valid|n
Grace Odum|Northgale|SRE|none|1|valid|n
Marcus Feld|Larkspur Energy|CTO|none|4|valid|y
Hannah Brecht|Larkspur Energy|Data Engineer|vegan|2|valid|n
Daniel Cho|Wrenfield|Developer|none|2|valid|n
Daniel Moreau|Saltmarsh Media|Architect|gluten_free|1|valid|n
Aoife Brannigan|Corrib College|Student|vegan|3|valid|y
Victor Ansah|Wrenfield|Product Manager|halal|2|pending_payment|n
Leila Farouk|Saltmarsh Media|VP Engineering|halal|4|valid|n
Owen Tierney|Kestrel Freight|Developer|none|5|valid|n
Sofia Lindqvist|Kestrel Freight|Security Lead|gluten_free|2|pending_payment|n
Ben Okafor|Wrenfield|QA Lead|none|2|refunded|n
Chloe Dumont|Kestrel Freight|Designer|none|||
Ravi Menon|Larkspur Energy|Developer|vegetarian|||
Nadia Petrova|Ardent Mutual|Director of Data|vegan|4|valid|y
Felix Hartmann|Ardent Mutual|Analyst|none|5|pending_payment|n
Isla Mackey|Corrib College|Student|none|3|valid|n
Hugo Serrano|Ardent Mutual|CIO|none|4|valid|n
Wendy Zhao|Saltmarsh Media|Developer|vegan|1|valid|n
"""
FIRST = "Adam Beth Cian Dara Emma Finn Gina Ivo Jade Karl Lara Milo Nina Paul Ruth Sean Tara Ulla Will Zoe"
LAST = "Abbott Costigan Dunleavy Eriksen Garvey Holub Iversen Jansen Kowal Lorimer Nyberg Prentice Rourke"
FIRMS = [
    "Bramblesoft",
    "Copperline",
    "Driftwood Systems",
    "Elmgate",
    "Foxglove Retail",
    "Greyhaven",
    "Inkwell Pay",
    "Juniper Rail",
]


def issue(attendee, kind, status, complimentary=False, issued_on=None):
    kind.sold += status != "refunded"
    values = {
        "attendee_id": attendee.id,
        "ticket_type_id": kind.id,
        "status": status,
        "complimentary": complimentary,
    }
    values |= {"amount": 0 if complimentary else kind.price, "issued_on": issued_on or NOW.date()}
    return add(tickets, Ticket, "tkt", 5001, reference=f"HL-{5001 + len(tickets)}", **values)


def seed_people():
    dice = Random(26)
    people = lines(ATTENDEES)
    for name in dice.sample([f"{first} {last}" for first in FIRST.split() for last in LAST.split()], 126):
        job = dice.choice(["Developer", "SRE", "Team Lead", "Data Engineer", "Architect"])
        diet = dice.choice(["none"] * 5 + ["vegetarian"])
        status = "refunded" if dice.random() < 0.04 else "valid"
        people.append(
            [name, dice.choice(FIRMS), job, diet, dice.choice("1112222235"), status, dice.choice("ynn")]
        )
    dice.shuffle(people)
    for name, company, job, diet, kind, status, arrived in people:
        first, last = name.split()
        values = {"email": address(name, company), "company": company, "job_title": job, "dietary": diet}
        attendee = add(attendees, Attendee, "att", 1001, first_name=first, last_name=last, **values)
        if kind:
            day = date(2026, 4 if kind == "1" else 7, 1) + timedelta(days=dice.randrange(85))
            ticket = issue(attendee, ticket_types[f"tt_{kind}"], status, issued_on=day)
            if arrived == "y" and status == "valid":
                ticket.checked_in_at = NOW - timedelta(minutes=dice.randrange(1, 45))


def seed():
    for name, floor, seats, stream in lines(ROOMS):
        add(rooms, Room, "room", 1, name=name, floor=floor, capacity=seats, livestream=stream)
    for name, price, quota in lines(TICKET_TYPES):
        add(
            ticket_types,
            TicketType,
            "tt",
            1,
            name=name,
            price=int(price) * 100,
            quota=quota,
            sold=0,
            on_sale=name != "Early Bird",
        )
    for index, (name, company, hotel, fee, slides) in enumerate(lines(SPEAKERS)):
        values = {
            "email": address(name, company),
            "phone": f"+44 7700 900{113 + 37 * index}",
            "hotel": hotel or None,
        }
        add(
            speakers,
            Speaker,
            "spk",
            201,
            name=name,
            company=company,
            fee=int(fee) * 100,
            slides_received=slides,
            **values,
        )
    for title, form, track, room, who, start, minutes, signups in lines(SESSIONS):
        values = {
            "room_id": f"room_{room}",
            "speaker_ids": [f"spk_{200 + int(n)}" for n in who.split(",")],
            "signups": signups,
        }
        values |= {"starts_at": f"2026-10-{start}:00+01:00", "duration_minutes": minutes}
        add(sessions, Session, "ses", 301, title=title, format=form, track=track, **values)
    for name, tier, amount, booth, contact, status in lines(SPONSORS):
        values = {
            "booth": booth or None,
            "contact_name": contact,
            "contact_email": address(contact, name),
            "invoice_status": status,
        }
        add(sponsors, Sponsor, "spo", 401, name=name, tier=tier, amount=int(amount) * 100, **values)
    seed_people()


seed()


def find(table, key):
    if key not in table:
        raise HTTPException(404, f"No such object: {key}")
    return table[key]


def require(condition, message):
    if not condition:
        raise HTTPException(409, message)


def holds(query, *texts):
    return not query or query.casefold() in " ".join(text or "" for text in texts).casefold()


def page(rows, limit, cursor, **equal):
    rows = [
        row
        for row in rows
        if all(value is None or getattr(row, key) == value for key, value in equal.items())
    ]
    ids = [row.id for row in rows]
    if cursor and cursor not in ids:
        raise HTTPException(400, "Invalid cursor")
    start = ids.index(cursor) + 1 if cursor else 0
    shown, more = rows[start : start + limit], start + limit < len(rows)
    return {
        "data": shown,
        "total_count": len(rows),
        "has_more": more,
        "next_cursor": shown[-1].id if more else None,
    }


def changed(row, body):
    given = body.model_dump(exclude_unset=True).items()
    return row.model_copy(
        update={k: v for k, v in given if v is not None or type(row).model_fields[k].default is None}
    )


def update(table, key, body):
    table[key] = changed(find(table, key), body)
    return table[key]


def schedule(session):
    find(rooms, session.room_id)
    for speaker_id in session.speaker_ids:
        find(speakers, speaker_id)
    start = session.starts_at
    session.starts_at = start = start.astimezone(ZONE) if start.tzinfo else start.replace(tzinfo=ZONE)
    end = start + timedelta(minutes=session.duration_minutes)
    for other in sessions.values():
        if other.id != session.id and other.room_id == session.room_id and other.status == "scheduled":
            clear = end <= other.starts_at or start >= other.starts_at + timedelta(
                minutes=other.duration_minutes
            )
            require(clear, f"The room is taken by {other.title}")
    sessions[session.id] = session
    return session


@app.get("/v1/event", tags=["Event"], summary="Retrieve the event")
def get_event() -> Event:
    days = {"starts_on": date(2026, 10, 13), "ends_on": date(2026, 10, 15)}
    return Event(
        name="Harbourlight 2026",
        venue="Grainstore Convention Centre, Dublin",
        timezone=ZONE.key,
        currency="EUR",
        **days,
    )


@app.get("/v1/attendees", tags=["Attendees"], summary="List attendees", response_model=page_of(Attendee))
def list_attendees(
    q: Annotated[str | None, Query(description="Matches part of the name or email.")] = None,
    company: str | None = None,
    dietary: Diet | None = None,
    limit: Limit = 25,
    cursor: str | None = None,
):
    rows = [
        a
        for a in attendees.values()
        if holds(q, a.first_name, a.last_name, a.email) and holds(company, a.company)
    ]
    return page(rows, limit, cursor, dietary=dietary)


@app.post("/v1/attendees", tags=["Attendees"], summary="Create an attendee", status_code=201)
def create_attendee(body: AttendeeCreate) -> Attendee:
    """Does not issue a ticket."""
    require(all(a.email != body.email for a in attendees.values()), "That email is already registered")
    return add(attendees, Attendee, "att", 1001, **body.model_dump())


@app.get("/v1/attendees/{attendee_id}", tags=["Attendees"], summary="Retrieve an attendee")
def get_attendee(attendee_id: str) -> Attendee:
    return find(attendees, attendee_id)


@app.patch("/v1/attendees/{attendee_id}", tags=["Attendees"], summary="Update an attendee")
def update_attendee(attendee_id: str, body: AttendeeUpdate) -> Attendee:
    return update(attendees, attendee_id, body)


@app.get(
    "/v1/ticket_types", tags=["Tickets"], summary="List ticket types", response_model=page_of(TicketType)
)
def list_ticket_types(limit: Limit = 25, cursor: str | None = None):
    return page(ticket_types.values(), limit, cursor)


@app.patch("/v1/ticket_types/{ticket_type_id}", tags=["Tickets"], summary="Update a ticket type")
def update_ticket_type(ticket_type_id: str, body: TicketTypeUpdate) -> TicketType:
    return update(ticket_types, ticket_type_id, body)


@app.get("/v1/tickets", tags=["Tickets"], summary="List tickets", response_model=page_of(Ticket))
def list_tickets(
    attendee_id: str | None = None,
    ticket_type_id: str | None = None,
    reference: str | None = None,
    status: TicketStatus | None = None,
    checked_in: bool | None = None,
    limit: Limit = 25,
    cursor: str | None = None,
):
    rows = [t for t in tickets.values() if checked_in in (None, bool(t.checked_in_at))]
    return page(
        rows,
        limit,
        cursor,
        attendee_id=attendee_id,
        ticket_type_id=ticket_type_id,
        reference=reference,
        status=status,
    )


@app.post("/v1/tickets", tags=["Tickets"], summary="Issue a ticket", status_code=201)
def issue_ticket(body: TicketCreate) -> Ticket:
    attendee, kind = find(attendees, body.attendee_id), find(ticket_types, body.ticket_type_id)
    require(kind.on_sale and kind.sold < kind.quota, "This ticket type is not available")
    return issue(attendee, kind, "valid" if body.complimentary else "pending_payment", body.complimentary)


@app.get("/v1/tickets/{ticket_id}", tags=["Tickets"], summary="Retrieve a ticket")
def get_ticket(ticket_id: str) -> Ticket:
    return find(tickets, ticket_id)


def valid_ticket(ticket_id):
    ticket = find(tickets, ticket_id)
    require(ticket.status == "valid", f"The ticket is {ticket.status}")
    return ticket


@app.post("/v1/tickets/{ticket_id}/check_in", tags=["Tickets"], summary="Check in a ticket holder")
def check_in_ticket(ticket_id: str) -> Ticket:
    ticket = valid_ticket(ticket_id)
    require(not ticket.checked_in_at, "Already checked in")
    ticket.checked_in_at = NOW
    return ticket


@app.post("/v1/tickets/{ticket_id}/refund", tags=["Tickets"], summary="Refund a ticket")
def refund_ticket(ticket_id: str, body: Reason | None = None) -> Ticket:
    """Returns the full amount to the original payment method. Cannot be undone."""
    ticket = valid_ticket(ticket_id)
    ticket.status = "refunded"
    ticket_types[ticket.ticket_type_id].sold -= 1
    return ticket


@app.post(
    "/v1/tickets/{ticket_id}/transfer", tags=["Tickets"], summary="Transfer a ticket to another attendee"
)
def transfer_ticket(ticket_id: str, body: Transfer) -> Ticket:
    ticket = valid_ticket(ticket_id)
    ticket.attendee_id = find(attendees, body.to_attendee_id).id
    return ticket


@app.post("/v1/tickets/{ticket_id}/resend", tags=["Tickets"], summary="Resend the ticket email")
def resend_ticket(ticket_id: str) -> Ticket:
    """For an unpaid ticket, the email holds the payment link."""
    ticket = find(tickets, ticket_id)
    require(ticket.status != "refunded", "The ticket is refunded")
    return ticket


@app.get("/v1/sessions", tags=["Programme"], summary="List sessions", response_model=page_of(Session))
def list_sessions(
    q: Annotated[str | None, Query(description="Matches part of the title.")] = None,
    day: date | None = None,
    track: Track | None = None,
    format: Format | None = None,
    room_id: str | None = None,
    speaker_id: str | None = None,
    status: SessionStatus | None = None,
    limit: Limit = 25,
    cursor: str | None = None,
):
    """Ordered by start time."""
    rows = [s for s in sessions.values() if holds(q, s.title) and day in (None, s.starts_at.date())]
    rows = sorted((s for s in rows if speaker_id in (None, *s.speaker_ids)), key=lambda s: s.starts_at)
    return page(rows, limit, cursor, track=track, format=format, room_id=room_id, status=status)


@app.post("/v1/sessions", tags=["Programme"], summary="Create a session", status_code=201)
def create_session(body: SessionCreate) -> Session:
    return schedule(Session(id=f"ses_{301 + len(sessions)}", **body.model_dump()))


@app.get("/v1/sessions/{session_id}", tags=["Programme"], summary="Retrieve a session")
def get_session(session_id: str) -> Session:
    return find(sessions, session_id)


@app.patch("/v1/sessions/{session_id}", tags=["Programme"], summary="Update a session")
def update_session(session_id: str, body: SessionUpdate) -> Session:
    """`speaker_ids` replaces the whole list. Returns 409 if the room is taken."""
    return schedule(changed(find(sessions, session_id), body))


@app.post("/v1/sessions/{session_id}/cancel", tags=["Programme"], summary="Cancel a session")
def cancel_session(session_id: str, body: Reason | None = None) -> Session:
    session = find(sessions, session_id)
    require(session.status == "scheduled", "Already cancelled")
    session.status = "cancelled"
    return session


@app.get("/v1/speakers", tags=["Speakers"], summary="List speakers", response_model=page_of(Speaker))
def list_speakers(
    q: Annotated[str | None, Query(description="Matches part of the name or company.")] = None,
    slides_received: bool | None = None,
    limit: Limit = 25,
    cursor: str | None = None,
):
    return page(
        [s for s in speakers.values() if holds(q, s.name, s.company)],
        limit,
        cursor,
        slides_received=slides_received,
    )


@app.get("/v1/speakers/{speaker_id}", tags=["Speakers"], summary="Retrieve a speaker")
def get_speaker(speaker_id: str) -> Speaker:
    return find(speakers, speaker_id)


@app.patch("/v1/speakers/{speaker_id}", tags=["Speakers"], summary="Update a speaker")
def update_speaker(speaker_id: str, body: SpeakerUpdate) -> Speaker:
    return update(speakers, speaker_id, body)


@app.get("/v1/rooms", tags=["Programme"], summary="List rooms", response_model=page_of(Room))
def list_rooms(limit: Limit = 25, cursor: str | None = None):
    return page(rooms.values(), limit, cursor)


@app.get("/v1/sponsors", tags=["Sponsors"], summary="List sponsors", response_model=page_of(Sponsor))
def list_sponsors(
    q: str | None = None,
    tier: Tier | None = None,
    invoice_status: InvoiceStatus | None = None,
    limit: Limit = 25,
    cursor: str | None = None,
):
    return page(
        [s for s in sponsors.values() if holds(q, s.name)],
        limit,
        cursor,
        tier=tier,
        invoice_status=invoice_status,
    )


@app.post("/v1/sponsors", tags=["Sponsors"], summary="Create a sponsor", status_code=201)
def create_sponsor(body: SponsorCreate) -> Sponsor:
    return add(sponsors, Sponsor, "spo", 401, **body.model_dump())


@app.get("/v1/sponsors/{sponsor_id}", tags=["Sponsors"], summary="Retrieve a sponsor")
def get_sponsor(sponsor_id: str) -> Sponsor:
    return find(sponsors, sponsor_id)


@app.patch("/v1/sponsors/{sponsor_id}", tags=["Sponsors"], summary="Update a sponsor")
def update_sponsor(sponsor_id: str, body: SponsorUpdate) -> Sponsor:
    return update(sponsors, sponsor_id, body)
