"""Bookings, gear and billing for Tin Roof Sound."""

import datetime as dt
from random import Random
from typing import Annotated, Any, Generic, Literal, TypeVar
from zoneinfo import ZoneInfo

from fastapi import FastAPI, HTTPException, Path, Query
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, ValidationError, computed_field
from pydantic.alias_generators import to_camel

app = FastAPI(
    title="Tin Roof Sound API",
    version="1.8.0",
    description="Money is in US dollars. Date-times without an offset are read as studio time (US Central).",
)
ZONE = ZoneInfo("America/Chicago")
NOW = dt.datetime(2026, 5, 12, 9, 20, tzinfo=ZONE)


def studio_time(value: dt.datetime) -> dt.datetime:
    return value.astimezone(ZONE) if value.tzinfo else value.replace(tzinfo=ZONE)


T = TypeVar("T")
Key = Annotated[int, Path(alias="id")]
Moment = Annotated[dt.datetime, AfterValidator(studio_time)]
SessionType = Literal["tracking", "vocals", "mixing", "mastering", "rehearsal", "podcast"]
SessionStatus = Literal["hold", "confirmed", "completed"]
Category = Literal["microphone", "preamp", "compressor", "amp", "instrument", "effects"]
GearStatus = Literal["available", "in_repair", "retired"]
InvoiceStatus = Literal["unpaid", "paid", "void"]


class Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True, extra="forbid")


Row = TypeVar("Row", bound=Model)


class Listing(Model, Generic[T]):
    data: list[T]
    count: int = Field(description="The number of matches, before limit and offset.")


class Ref(Model):
    id: int
    name: str


class Room(Ref):
    hourly_rate: float
    capacity: int = Field(description="How many people it holds.")
    console: str


class RoomPatch(Model):
    hourly_rate: float | None = Field(None, gt=0)
    capacity: int | None = Field(None, gt=0)
    console: str | None = None


class Engineer(Ref):
    specialty: SessionType
    hourly_rate: float
    freelance: bool
    phone: str


class EngineerPatch(Model):
    hourly_rate: float | None = Field(None, gt=0)
    freelance: bool | None = None
    phone: str | None = None


class Contact(Model):
    name: str | None = None
    email: str | None = None
    phone: str | None = None


class NewArtist(Model):
    name: str
    genre: str | None = None
    label: str | None = Field(None, description="Record label. Null for independent artists.")
    contact: Contact = Field(default_factory=Contact)
    notes: str | None = None


class Artist(NewArtist):
    id: int


class ArtistPatch(Model):
    name: str | None = None
    genre: str | None = None
    label: str | None = None
    contact: Contact | None = Field(None, description="Only the contact fields sent are changed.")
    notes: str | None = None


class Gear(Ref):
    category: Category
    status: GearStatus = "available"
    serial_number: str | None = None
    value: float | None = Field(None, description="Insured value.")
    room: Ref | None = Field(None, description="Where it lives. Null means the gear locker.")


class NewGear(Model):
    name: str
    category: Category
    serial_number: str | None = None
    value: float | None = None
    room_id: int | None = None


class GearPatch(Model):
    status: GearStatus | None = None
    serial_number: str | None = None
    value: float | None = None
    room_id: int | None = None


class Session(Model):
    id: int
    artist: Ref
    room: Ref
    engineer: Ref | None = None
    type: SessionType = "tracking"
    status: SessionStatus = "confirmed"
    starts_at: Moment
    ends_at: Moment
    gear: list[Ref] = Field(default_factory=list, description="Gear reserved for the session.")
    notes: str | None = None

    @computed_field
    @property
    def hours(self) -> float:
        return (self.ends_at - self.starts_at).total_seconds() / 3600


class NewSession(Model):
    artist_id: int
    room_id: int
    starts_at: Moment
    ends_at: Moment
    engineer_id: int | None = None
    type: SessionType = "tracking"
    status: Literal["hold", "confirmed"] = Field("confirmed", description="A hold is a tentative booking.")
    notes: str | None = None


class SessionPatch(Model):
    room_id: int | None = None
    engineer_id: int | None = None
    starts_at: Moment | None = None
    ends_at: Moment | None = None
    type: SessionType | None = None
    status: SessionStatus | None = None
    notes: str | None = None


class Reservation(Model):
    gear_id: int


class Invoice(Model):
    id: int
    artist: Ref
    amount: float
    issued_on: dt.date
    due_on: dt.date
    status: InvoiceStatus = "unpaid"


class NewInvoice(Model):
    artist_id: int
    amount: float = Field(gt=0)
    due_on: dt.date | None = Field(None, description="Defaults to 30 days from today.")


class InvoicePatch(Model):
    status: InvoiceStatus | None = None
    amount: float | None = Field(None, gt=0)
    due_on: dt.date | None = None


class Paging(Model):
    limit: int = Field(100, ge=1, le=250)
    offset: int = Field(0, ge=0)


class Search(Paging):
    search: str = Field("", description="Part of the name.")


class GearQuery(Search):
    category: Category | None = None
    status: GearStatus | None = None
    room_id: int | None = None


class SessionQuery(Paging):
    artist_id: int | None = None
    room_id: int | None = None
    engineer_id: int | None = None
    status: SessionStatus | None = None
    type: SessionType | None = None
    starts_after: Moment | None = Field(None, description="Inclusive.")
    starts_before: Moment | None = Field(None, description="Exclusive.")


class InvoiceQuery(Paging):
    artist_id: int | None = None
    status: InvoiceStatus | None = None


ROOMS = """
Studio A|165|22|Neve 8068
Studio B|115|12|API 1608
The Loft|85|9|Trident 78
Mix Suite|95|4|SSL Origin
The Booth|55|3|Audient ASP4816
"""
ENGINEERS = """
Wade Hutchins|tracking|75|no
Priya Raman|mixing|90|no
Luis Ocampo|tracking|62|no
Tess Moriarty|vocals|58|yes
Jerome Tate|mastering|110|yes
Kiko Tanaka|podcast|42|no
Bonnie Stroud|mixing|82|yes
"""
ARTISTS = """
Copper Creek|country|Blue Heron|Hank Dillard|Drummer is left-handed
Marisol Vega|pop|Northstar|Andre Boone|Wants the lights low and ginger tea
The Night Owls|rock||Casey Flynn|
Delta Mae|blues|Blue Heron|Ruth Ann Pickett|
Jonah Whitfield|folk||Jonah Whitfield|Brings his dog
Static Bloom|rock|Ironworks|Mina Cho|
Big Tuck|hip-hop|Northstar|Terrell Banks|Closed sessions, no visitors
Harpeth Gospel Choir|gospel||Loretta Gaines|Needs risers
Sadie Monroe|country|Blue Heron|Cal Jessup|
Sadie Park|pop||Sadie Park|
Velvet Antler|rock|Ironworks|Drew Lasko|
Okafor Trio|jazz||Emeka Okafor|Tune the piano beforehand
Porch Talk|podcast||Gina Russo|
Lowwater|folk|Magnolia|Beth Sizemore|
Neon Coyote|country|Magnolia|Travis Lyle|
Ruby Castellano|jazz|Magnolia|Paul Stern|
Ghost Radio|rock||Nate Ferris|
Kid Marlowe|hip-hop||Dee Simmons|
Amber Tillery|country||Amber Tillery|
Fathom Five|rock|Northstar|Joy Nakamura|
Tanner Boyd|country||Tanner Boyd|
Moth Parade|pop||Elise Grant|
"""
GEAR = """
Neumann U47|microphone|14500|
Neumann U87|microphone|3600|5
Neumann KM184 pair|microphone|1650|
AKG C414|microphone|1200|2
Shure SM7B|microphone|400|5
Royer R-121|microphone|1450|
Coles 4038|microphone|1550|1
Telefunken 251|microphone|10900|
Sony C800G|microphone|12800|
RCA 44|microphone|4900|
Neve 1073|preamp|3400|1
API 512c|preamp|950|2
Avalon 737|preamp|2900|5
Chandler TG2|preamp|2450|3
Teletronix LA-2A|compressor|4700|4
Urei 1176|compressor|2750|1
Distressor|compressor|1600|2
Fairchild 670|compressor|38000|4
Tube-Tech CL1B|compressor|4250|4
Fender Twin Reverb|amp|2100|1
Vox AC30|amp|1350|2
Ampeg B-15|amp|3100|
Marshall JCM800|amp|2600|3
Steinway grand|instrument|68000|1
Hammond B3|instrument|11500|1
Wurlitzer 200A|instrument|3900|2
Ludwig drum kit|instrument|5200|1
Fender Rhodes|instrument|4400|3
Martin D-28|instrument|3300|
Roland Space Echo|effects|1900|3
EMT 140 plate|effects|7500|4
Lexicon 480L|effects|5600|4
"""

rooms: dict[int, Room] = {}
engineers: dict[int, Engineer] = {}
artists: dict[int, Artist] = {}
gear: dict[int, Gear] = {}
sessions: dict[int, Session] = {}
invoices: dict[int, Invoice] = {}
LINKS: dict[str, Any] = {"room": rooms, "engineer": engineers, "artist": artists}


def lines(text: str) -> list[list[str]]:
    return [line.split("|") for line in text.strip().splitlines()]


def insert(table: dict[int, Row], model: type[Row], first_id: int = 1, /, **values: Any) -> Row:
    key = max(table, default=first_id - 1) + 1
    table[key] = model(id=key, **values)
    return table[key]


def find(table: dict[int, Row], key: int) -> Row:
    if key not in table:
        raise HTTPException(404, f"Nothing found with id {key}")
    return table[key]


def ref(table: Any, key: int | None) -> Ref | None:
    return None if key is None else Ref(id=key, name=find(table, key).name)


def seed_catalog(rng: Random) -> None:
    for name, rate, capacity, console in lines(ROOMS):
        insert(rooms, Room, name=name, hourly_rate=rate, capacity=capacity, console=console)
    numbers = iter(rng.sample(range(100, 200), 40))
    for name, specialty, rate, freelance in lines(ENGINEERS):
        insert(
            engineers,
            Engineer,
            31,
            name=name,
            specialty=specialty,
            hourly_rate=rate,
            freelance=freelance,
            phone=f"615-555-0{next(numbers)}",
        )
    for name, genre, label, person, note in lines(ARTISTS):
        email = f"{person.split()[0].lower()}@{name.replace(' ', '').lower()}.example"
        contact = Contact(name=person, email=email, phone=f"615-555-0{next(numbers)}")
        insert(
            artists,
            Artist,
            201,
            name=name,
            genre=genre,
            label=label or None,
            contact=contact,
            notes=note or None,
        )
    for name, category, value, room in lines(GEAR):
        insert(
            gear,
            Gear,
            701,
            name=name,
            category=category,
            value=value,
            serial_number=f"SN{rng.randint(10000, 99999)}",
            room=ref(rooms, int(room) if room else None),
        )
    for key in (707, 716, 721, 730):
        gear[key].status = "in_repair"
    gear[710].status = "retired"


def seed_sessions(rng: Random) -> None:
    work = {
        1: ["tracking"],
        2: ["tracking", "vocals"],
        3: ["rehearsal", "tracking"],
        4: ["mixing", "mixing", "mastering"],
        5: ["vocals"],
    }
    crew = {"tracking": [31, 33], "vocals": [34, 36], "mixing": [32, 37], "mastering": [35], "podcast": [36]}
    for offset in range(-15, 18):
        day = NOW + dt.timedelta(days=offset)
        if day.weekday() == 6:
            continue
        size = 4 if 0 <= offset <= 4 else rng.choice([2, 3])
        busy = set()
        for room_id, artist_id in zip(
            rng.sample(range(1, 6), size), rng.sample(range(201, 221), size), strict=True
        ):
            if artist_id == 208 and room_id not in {1, 4}:
                continue
            kind = "podcast" if artist_id == 213 else rng.choice(work[room_id])
            free = [key for key in crew.get(kind, []) if key not in busy]
            engineer_id = rng.choice(free) if free else None
            busy.add(engineer_id)
            start = day.replace(hour=rng.choice([10, 11, 12, 13, 14, 15]), minute=0)
            session = insert(
                sessions,
                Session,
                4001,
                artist=ref(artists, artist_id),
                room=ref(rooms, room_id),
                type=kind,
                engineer=ref(engineers, engineer_id),
                starts_at=start,
                ends_at=start + dt.timedelta(hours=rng.randint(2, 6)),
                status="completed"
                if offset < 0
                else "hold"
                if offset > 0 and rng.random() < 0.2
                else "confirmed",
            )
            if kind in {"tracking", "vocals"} and room_id < 3:
                kit = [[701, 706, 722, 703], [708, 709, 729]][room_id - 1]
                session.gear = [Ref(id=key, name=gear[key].name) for key in rng.sample(kit, 2)]
    ordered = sorted(sessions.values(), key=lambda session: session.starts_at)
    for key, session in enumerate(ordered, 4001):
        session.id = key
        sessions[key] = session


def seed_invoices(rng: Random) -> None:
    for number in range(30):
        issued = dt.date(2026, 3, 10) + dt.timedelta(days=number * 2)
        insert(
            invoices,
            Invoice,
            8801,
            artist=ref(artists, rng.randint(201, 220)),
            amount=rng.randrange(240, 3900, 5),
            issued_on=issued,
            due_on=issued + dt.timedelta(days=30),
            status="unpaid" if number in {3, 8, 11, 14, 19, 22, 25, 27, 29} else "paid",
        )


seed_catalog(Random(21))
seed_sessions(Random(22))
seed_invoices(Random(23))


def embedded(body: Model) -> dict[str, Any]:
    values = body.model_dump(exclude_unset=True)
    for name, table in LINKS.items():
        if f"{name}_id" in values:
            values[name] = ref(table, values.pop(f"{name}_id"))
    return values


def merged(row: Row, values: dict[str, Any]) -> Row:
    try:
        return type(row)(**dict(row) | values)
    except ValidationError as error:
        raise HTTPException(422, "A required field cannot be null") from error


def patch(table: dict[int, Row], key: int, body: Model) -> Row:
    table[key] = merged(find(table, key), embedded(body))
    return table[key]


def listing(rows: Any, query: Paging) -> Any:
    found = list(rows)
    for key, value in query.model_dump(exclude_none=True).items():
        if key == "search":
            found = [row for row in found if value.lower() in row.name.lower()]
        elif key.endswith("_id"):
            found = [row for row in found if getattr(getattr(row, key[:-3]), "id", None) == value]
        elif key in {"status", "type", "category"}:
            found = [row for row in found if getattr(row, key) == value]
    return {"data": found[query.offset : query.offset + query.limit], "count": len(found)}


def schedule(session: Session) -> Session:
    if session.ends_at <= session.starts_at:
        raise HTTPException(422, "endsAt must be after startsAt")
    for other in sessions.values():
        overlaps = other.starts_at < session.ends_at and session.starts_at < other.ends_at
        if overlaps and other.id != session.id and other.room.id == session.room.id:
            raise HTTPException(409, f"{session.room.name} is taken by session {other.id}")
    sessions[session.id] = session
    return session


@app.get("/v1/rooms", operation_id="listRooms", summary="List rooms")
def list_rooms(query: Annotated[Search, Query()]) -> Listing[Room]:
    return listing(rooms.values(), query)


@app.patch("/v1/rooms/{id}", operation_id="updateRoom", summary="Update a room")
def update_room(key: Key, body: RoomPatch) -> Room:
    return patch(rooms, key, body)


@app.get("/v1/engineers", operation_id="listEngineers", summary="List engineers")
def list_engineers(query: Annotated[Search, Query()]) -> Listing[Engineer]:
    return listing(engineers.values(), query)


@app.get("/v1/engineers/{id}", operation_id="getEngineer", summary="Get an engineer")
def get_engineer(key: Key) -> Engineer:
    return find(engineers, key)


@app.patch("/v1/engineers/{id}", operation_id="updateEngineer", summary="Update an engineer")
def update_engineer(key: Key, body: EngineerPatch) -> Engineer:
    return patch(engineers, key, body)


@app.get("/v1/artists", operation_id="listArtists", summary="List artists")
def list_artists(query: Annotated[Search, Query()]) -> Listing[Artist]:
    return listing(artists.values(), query)


@app.post("/v1/artists", operation_id="createArtist", summary="Add an artist", status_code=201)
def create_artist(body: NewArtist) -> Artist:
    return insert(artists, Artist, **embedded(body))


@app.get("/v1/artists/{id}", operation_id="getArtist", summary="Get an artist")
def get_artist(key: Key) -> Artist:
    return find(artists, key)


@app.patch("/v1/artists/{id}", operation_id="updateArtist", summary="Update an artist")
def update_artist(key: Key, body: ArtistPatch) -> Artist:
    artist, values = find(artists, key), embedded(body)
    values["contact"] = dict(artist.contact) | (values.get("contact") or {})
    artists[key] = merged(artist, values)
    for row in [*sessions.values(), *invoices.values()]:
        if row.artist.id == key:
            row.artist.name = artists[key].name
    return artists[key]


@app.delete("/v1/artists/{id}", operation_id="deleteArtist", summary="Delete an artist", status_code=204)
def delete_artist(key: Key) -> None:
    """Only for artists with no sessions or invoices."""
    find(artists, key)
    if any(row.artist.id == key for row in [*sessions.values(), *invoices.values()]):
        raise HTTPException(409, "The artist has sessions or invoices")
    del artists[key]


@app.get("/v1/sessions", operation_id="listSessions", summary="List sessions")
def list_sessions(query: Annotated[SessionQuery, Query()]) -> Listing[Session]:
    """Earliest first."""
    rows = [
        row
        for row in sorted(sessions.values(), key=lambda row: row.starts_at)
        if (not query.starts_after or row.starts_at >= query.starts_after)
        and (not query.starts_before or row.starts_at < query.starts_before)
    ]
    return listing(rows, query)


@app.post("/v1/sessions", operation_id="createSession", summary="Book a session", status_code=201)
def create_session(body: NewSession) -> Session:
    """Fails with 409 if the room is taken."""
    return schedule(Session(id=max(sessions) + 1, **embedded(body)))


@app.get("/v1/sessions/{id}", operation_id="getSession", summary="Get a session")
def get_session(key: Key) -> Session:
    return find(sessions, key)


@app.patch("/v1/sessions/{id}", operation_id="updateSession", summary="Update a session")
def update_session(key: Key, body: SessionPatch) -> Session:
    """Reschedule, change the room or engineer, or confirm a hold. Fields left out keep their values."""
    return schedule(merged(find(sessions, key), embedded(body)))


@app.delete("/v1/sessions/{id}", operation_id="deleteSession", summary="Cancel a session", status_code=204)
def delete_session(key: Key) -> None:
    """Takes a booking or a hold off the calendar."""
    if find(sessions, key).status == "completed":
        raise HTTPException(409, "A completed session cannot be canceled")
    del sessions[key]


@app.post(
    "/v1/sessions/{id}/gear",
    operation_id="reserveGear",
    summary="Reserve gear for a session",
    status_code=201,
)
def reserve_gear(key: Key, body: Reservation) -> Session:
    session, item = find(sessions, key), find(gear, body.gear_id)
    if item.status != "available":
        raise HTTPException(409, f"{item.name} is not available")
    if all(held.id != item.id for held in session.gear):
        session.gear.append(Ref(id=item.id, name=item.name))
    return session


@app.delete("/v1/sessions/{id}/gear/{gearId}", operation_id="releaseGear", summary="Take gear off a session")
def release_gear(key: Key, gear_id: Annotated[int, Path(alias="gearId")]) -> Session:
    session = find(sessions, key)
    session.gear.remove(find({held.id: held for held in session.gear}, gear_id))
    return session


@app.get("/v1/gear", operation_id="listGear", summary="List gear")
def list_gear(query: Annotated[GearQuery, Query()]) -> Listing[Gear]:
    return listing(gear.values(), query)


@app.post("/v1/gear", operation_id="createGear", summary="Add gear to the inventory", status_code=201)
def create_gear(body: NewGear) -> Gear:
    return insert(gear, Gear, **embedded(body))


@app.get("/v1/gear/{id}", operation_id="getGear", summary="Get a piece of gear")
def get_gear(key: Key) -> Gear:
    return find(gear, key)


@app.patch("/v1/gear/{id}", operation_id="updateGear", summary="Update a piece of gear")
def update_gear(key: Key, body: GearPatch) -> Gear:
    return patch(gear, key, body)


@app.delete(
    "/v1/gear/{id}", operation_id="deleteGear", summary="Remove gear from the inventory", status_code=204
)
def delete_gear(key: Key) -> None:
    del gear[find(gear, key).id]
    for session in sessions.values():
        session.gear = [held for held in session.gear if held.id != key]


@app.get("/v1/invoices", operation_id="listInvoices", summary="List invoices")
def list_invoices(query: Annotated[InvoiceQuery, Query()]) -> Listing[Invoice]:
    return listing(invoices.values(), query)


@app.post("/v1/invoices", operation_id="createInvoice", summary="Invoice an artist", status_code=201)
def create_invoice(body: NewInvoice) -> Invoice:
    due_on = body.due_on or NOW.date() + dt.timedelta(days=30)
    return insert(invoices, Invoice, **embedded(body) | {"issued_on": NOW.date(), "due_on": due_on})


@app.get("/v1/invoices/{id}", operation_id="getInvoice", summary="Get an invoice")
def get_invoice(key: Key) -> Invoice:
    return find(invoices, key)


@app.patch("/v1/invoices/{id}", operation_id="updateInvoice", summary="Update an invoice")
def update_invoice(key: Key, body: InvoicePatch) -> Invoice:
    """Mark it paid or void, or change the amount or due date."""
    return patch(invoices, key, body)
