"""Back office API of Lantern Cinemas."""

import datetime as dt
import random
from typing import Annotated, Any, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query, Request
from pydantic import BaseModel, Field, ValidationError

app = FastAPI(
    title="Lantern Cinemas back office",
    version="2.3.0",
    description="Programming, group sales and rotas. Money is in pounds; times are UK time.",
)

NOW = dt.datetime(2026, 3, 11, 10, 15, tzinfo=dt.UTC)
Row = dict[str, Any]
T = TypeVar("T")
Certificate = Literal["U", "PG", "12A", "15", "18"]
Genre = Literal[
    "action", "animation", "comedy", "documentary", "drama", "horror", "romance", "sci_fi", "thriller"
]
FilmStatus = Literal["coming_soon", "now_showing", "archived"]
ShowingKind = Literal["standard", "subtitled", "relaxed", "parent_and_baby"]
ShowingStatus = Literal["scheduled", "finished", "cancelled"]
GroupType = Literal["school", "birthday", "corporate", "community"]
BookingStatus = Literal["provisional", "confirmed", "completed", "cancelled"]
Role = Literal["manager", "projectionist", "box_office", "kiosk", "usher"]


class Page(BaseModel, Generic[T]):
    count: int
    next: str | None
    previous: str | None
    results: list[T]


class Cinema(BaseModel):
    id: int
    name: str
    address: str
    phone: str


class ScreenSettings(BaseModel):
    seats: int = Field(gt=0)
    wheelchair_spaces: int = Field(ge=0)
    hearing_loop: bool
    notes: str = ""


class Screen(ScreenSettings):
    id: int
    name: str
    cinema: int
    cinema_name: str


class PatchedScreen(BaseModel):
    seats: int | None = None
    wheelchair_spaces: int | None = None
    hearing_loop: bool | None = None
    notes: str | None = None


class FilmRequest(BaseModel):
    title: str
    certificate: Certificate
    runtime_minutes: int = Field(gt=0)
    genre: Genre
    distributor: str
    release_date: dt.date


class Film(FilmRequest):
    id: int
    status: FilmStatus


class PatchedFilm(BaseModel):
    title: str | None = None
    certificate: Certificate | None = None
    runtime_minutes: int | None = None
    genre: Genre | None = None
    distributor: str | None = None
    release_date: dt.date | None = None


class ShowingRequest(BaseModel):
    film: int
    screen: int
    starts_at: dt.datetime
    kind: ShowingKind = "standard"
    ticket_price: float = Field(9.5, ge=0)


class Showing(ShowingRequest):
    id: int
    film_title: str
    screen_name: str
    cinema: int
    cinema_name: str
    status: ShowingStatus
    tickets_sold: int = Field(description="Includes seats held for groups.")
    seats_left: int
    takings: float
    cancel_reason: str = ""


class PatchedShowing(BaseModel):
    screen: int | None = None
    starts_at: dt.datetime | None = None
    kind: ShowingKind | None = None
    ticket_price: float | None = None


class GroupBookingRequest(BaseModel):
    showing: int
    group_name: str
    group_type: GroupType
    party_size: int = Field(ge=8)
    contact_name: str
    contact_phone: str = ""
    price_per_head: float = Field(6.5, ge=0)
    notes: str = ""


class GroupBooking(GroupBookingRequest):
    id: int
    status: BookingStatus
    film_title: str
    cinema: int
    cinema_name: str
    starts_at: dt.datetime
    total: float
    amount_paid: float
    balance_due: float
    cancel_reason: str = ""


class PatchedGroupBooking(BaseModel):
    showing: int | None = None
    party_size: int | None = None
    contact_name: str | None = None
    contact_phone: str | None = None
    price_per_head: float | None = None
    notes: str | None = None


class Cancellation(BaseModel):
    reason: str = ""


class Payment(BaseModel):
    amount: float = Field(gt=0)
    method: Literal["card", "cash", "bank_transfer"]


class StaffSettings(BaseModel):
    cinema: int = Field(description="Home cinema.")
    role: Role
    phone: str
    hourly_rate: float = Field(gt=0)
    first_aider: bool
    is_active: bool


class StaffMember(StaffSettings):
    id: int
    name: str
    cinema_name: str


class PatchedStaffMember(BaseModel):
    cinema: int | None = None
    role: Role | None = None
    phone: str | None = None
    hourly_rate: float | None = None
    first_aider: bool | None = None
    is_active: bool | None = None


class ShiftRequest(BaseModel):
    staff: int
    cinema: int
    date: dt.date
    start_time: dt.time
    end_time: dt.time


class Shift(ShiftRequest):
    id: int
    staff_name: str
    role: Role
    cinema_name: str
    hours: float
    status: Literal["scheduled", "worked", "approved"]


class PatchedShift(BaseModel):
    staff: int | None = None
    cinema: int | None = None
    date: dt.date | None = None
    start_time: dt.time | None = None
    end_time: dt.time | None = None


CINEMAS: dict[int, Row] = {}
SCREENS: dict[int, Row] = {}
FILMS: dict[int, Row] = {}
SHOWINGS: dict[int, Row] = {}
BOOKINGS: dict[int, Row] = {}
STAFF: dict[int, Row] = {}
SHIFTS: dict[int, Row] = {}

CINEMA_ROWS = """
Harbourside|4 Customs Quay, Aldermouth|01632 960110
Northgate|88 Northgate Parade, Brayford|01632 960220
Millbrook|The Corn Hall, Weir Lane, Millbrook|01632 960330
"""
SCREEN_ROWS = """
1|Screen 1|224|6|y|
1|Screen 2|136|4|y|
1|Screen 3|72|2|n|Step-free access by the side lift only
2|Screen 1|268|8|y|
2|Screen 2|148|4|n|Projector lamp due for replacement in April
2|Screen 3|84|2|y|
3|Screen 1|162|5|y|
3|Screen 2|96|3|n|
"""
FILM_ROWS = """
The Salt Road|15|128|drama|Kestrel Pictures|2026-02-27|now_showing
Otter Patrol|U|87|animation|Bluebell Films|2026-02-13|now_showing
Iron Meridian|12A|146|action|Titan Releasing|2026-03-06|now_showing
Cellar Door|18|99|horror|Nightjar Media|2026-03-06|now_showing
A Wedding in Porto|12A|108|romance|Kestrel Pictures|2026-02-13|now_showing
Orbit of Glass|12A|137|sci_fi|Titan Releasing|2026-02-20|now_showing
Grandad Goes Electric|PG|94|comedy|Bluebell Films|2026-02-27|now_showing
The Last Beekeeper|PG|82|documentary|Fieldnote Docs|2026-03-06|now_showing
Cold Witness|15|117|thriller|Nightjar Media|2026-02-20|now_showing
Paper Dragons|U|91|animation|Bluebell Films|2026-03-20|coming_soon
Midnight Ferry|15|112|thriller|Kestrel Pictures|2026-03-27|coming_soon
Midnight at the Lido|12A|103|comedy|Fieldnote Docs|2026-04-10|coming_soon
Thunder County|15|131|action|Titan Releasing|2026-04-03|coming_soon
Winter Lodgers|PG|101|comedy|Kestrel Pictures|2025-12-12|now_showing
The Hollow Choir|18|106|horror|Nightjar Media|2026-01-09|now_showing
Snow Moose|U|79|animation|Bluebell Films|2025-11-28|archived
"""
STAFF_ROWS = """
Helen Marsh|1|manager|18.40|y
Tomasz Wren|1|projectionist|15.20|n
Priya Nandakumar|1|box_office|12.85|y
Callum Reid|1|kiosk|12.30|n
Sam Okafor|1|usher|12.25|n
Bethan Lloyd|1|usher|12.45|n
Marcus Bell|2|manager|19.10|y
Ingrid Solberg|2|projectionist|15.65|n
Yusuf Demir|2|box_office|12.95|n
Chloe Tran|2|kiosk|12.60|y
Sam Whitlock|2|usher|12.35|n
Dev Patel|2|kiosk|12.40|n
Fiona Garrity|3|manager|17.75|n
Owen Pryce|3|projectionist|14.90|y
Amara Eze|3|box_office|12.70|n
Lewis Hart|3|kiosk|12.50|n
Niamh Doyle|3|usher|12.55|y
Gareth Stone|3|usher|12.21|n
"""
# The day's programme: screen, time, price, and the films that take turns in the slot.
PROGRAMME = """
1|14:00|7.5|2 7
1|19:30|11.5|3
2|17:00|9.5|5 8
2|20:15|10.5|1
3|18:00|9.5|6
3|21:00|10.5|4 9
4|13:30|7.5|7 2
4|19:45|12|3
5|17:15|9.5|1 5
5|20:30|11|6
6|18:15|9.5|9
6|21:15|10.5|4
7|14:30|7|2
7|19:00|10|3 6
8|16:45|8.5|8 7
8|20:00|9|5 1
"""
# Advance sales: day, screen, time, film, price, kind.
ADVANCE = """
17|1|10:30|8|5.5|standard
17|7|11:00|5|6|parent_and_baby
18|4|10:00|2|5.5|relaxed
18|2|19:00|1|10.5|subtitled
19|5|19:30|6|11|standard
20|1|16:30|10|8|standard
21|4|11:00|10|8|standard
21|7|10:30|10|7|relaxed
"""
# Day, screen, time, group, type, size, contact, price per head, paid, status, notes.
BOOKING_ROWS = """
9|1|14:00|Quayside Nursery|school|18|Jill Amory|5|90|completed|
10|4|19:45|Brayford Motors|corporate|26|Neil Sandhu|9.5|100|completed|
12|7|14:30|St Anne's Primary|school|58|Maria Costello|4.5|100|confirmed|Two wheelchair users
12|2|17:00|Aldermouth Garden Society|community|22|Peter Lisle|6.5|0|provisional|
12|5|20:30|Hexley Software|corporate|34|Anita Rao|9.5|323|confirmed|
13|1|19:30|Dunmore Solicitors|corporate|41|Graham Tate|10|150|confirmed|Prosecco on arrival
13|4|13:30|Oakfield Academy|school|64|Ruth Kimani|4.5|0|provisional|
13|8|20:00|Millbrook WI|community|19|Doreen Platt|6.5|50|confirmed|
14|1|14:00|Ella's 8th Birthday|birthday|14|Karen Foy|8.5|40|confirmed|Nut allergy in the party
14|4|13:30|Brayford Scouts|community|31|Colin Webb|6|0|provisional|
14|7|14:30|Noah's 6th Birthday|birthday|12|Sunita Gill|8.5|102|confirmed|
14|3|21:00|Harbour Rugby Club|community|23|Rhys Bowen|7|0|cancelled|
15|4|13:30|Zara's 10th Birthday|birthday|16|Imran Malik|8.5|0|provisional|
15|8|16:45|Weir Lane Care Home|community|11|Tess Holloway|5|20|confirmed|Minibus needs the loading bay
15|2|20:15|Aldermouth Film Circle|community|27|Hugo Fenn|7|189|confirmed|
17|1|10:30|Riverside High|school|86|Alan Prior|4.5|120|confirmed|
18|4|10:00|Larkspur School|school|29|Jo Meakin|4|0|provisional|Lights half up, no trailers
18|2|19:00|Coast Deaf Association|community|24|Mel Arkwright|7|60|confirmed|
19|5|19:30|Pennant Insurance|corporate|47|Laura Quinn|9.5|0|provisional|
20|1|16:30|Aldermouth Scouts|community|37|Bill Harker|6|0|provisional|
21|4|11:00|Archie's 7th Birthday|birthday|15|Dawn Ellery|8.5|30|confirmed|
21|7|10:30|Millbrook Brownies|community|21|Sue Tennant|6|0|provisional|
"""


def lines(text: str) -> list[list[str]]:
    return [line.split("|") for line in text.strip().splitlines()]


def insert(table: dict[int, Row], first: int, **row: Any) -> Row:
    row["id"] = max(table, default=first - 1) + 1
    table[row["id"]] = row
    return row


def march(day: int | str, time: str) -> dt.datetime:
    return dt.datetime.fromisoformat(f"2026-03-{int(day):02}T{time}:00+00:00")


def seed_catalogue() -> None:
    for name, address, phone in lines(CINEMA_ROWS):
        insert(CINEMAS, 1, name=name, address=address, phone=phone)
    for cinema, name, seats, spaces, loop, notes in lines(SCREEN_ROWS):
        access = {"wheelchair_spaces": int(spaces), "hearing_loop": loop == "y"}
        insert(SCREENS, 1, cinema=int(cinema), name=name, seats=int(seats), notes=notes, **access)
    for title, cert, minutes, genre, distributor, released, status in lines(FILM_ROWS):
        release = {
            "distributor": distributor,
            "release_date": dt.date.fromisoformat(released),
            "status": status,
        }
        insert(FILMS, 1, title=title, certificate=cert, runtime_minutes=int(minutes), genre=genre, **release)


def seed_showings() -> None:
    rng = random.Random(31)
    special = {(12, 2, "20:15"): "subtitled", (15, 4, "19:45"): "subtitled", (10, 6, "18:15"): "subtitled"}
    special |= {(15, 7, "14:30"): "relaxed", (12, 1, "14:00"): "parent_and_baby"}
    slots = []
    for day in range(9, 16):
        for screen, time, price, films in lines(PROGRAMME):
            turn = films.split()
            kind = special.get((day, int(screen), time), "standard")
            slots.append([str(day), screen, time, turn[day % len(turn)], price, kind])
    for day, screen, time, film, price, kind in slots + lines(ADVANCE):
        starts_at = march(day, time)
        sold = int(SCREENS[int(screen)]["seats"] * rng.uniform(0.08, 0.75 if starts_at < NOW else 0.45))
        row = insert(SHOWINGS, 501, film=int(film), screen=int(screen), starts_at=starts_at, kind=kind)
        row.update(ticket_price=float(price), sold=sold, sales=sold * float(price))
        row["status"] = "finished" if starts_at < NOW else "scheduled"
        if (day, screen, time) in {("10", "3", "21:00"), ("12", "6", "21:15")}:
            reason = "Sound processor fault" if day == "10" else "Carpet fitting"
            row.update(status="cancelled", sold=0, sales=0, cancel_reason=reason)
    for n, fields in enumerate(lines(BOOKING_ROWS)):
        day, screen, time, name, kind, size, contact, price, paid, status, notes = fields
        showing = next(
            s for s in SHOWINGS.values() if (s["screen"], s["starts_at"]) == (int(screen), march(day, time))
        )
        row = insert(
            BOOKINGS, 2101, showing=showing["id"], group_name=name, group_type=kind, party_size=int(size)
        )
        row.update(
            contact_name=contact, contact_phone=f"07700 900{412 + n * 17}", price_per_head=float(price)
        )
        row.update(amount_paid=float(paid), status=status, notes=notes)


def seed_rota() -> None:
    times = [
        ("10:00", "18:00"),
        ("13:00", "20:00"),
        ("17:00", "23:00"),
        ("12:00", "17:30"),
        ("18:00", "23:00"),
    ]
    for n, (name, cinema, role, rate, aid) in enumerate(lines(STAFF_ROWS)):
        row = insert(STAFF, 1, name=name, cinema=int(cinema), role=role, hourly_rate=float(rate))
        row.update(phone=f"07700 900{103 + n * 13}", first_aider=aid == "y", is_active=name != "Gareth Stone")
    for day in range(9, 16):
        for person in STAFF.values():
            if not person["is_active"] or (day + person["id"] * 3) % 7 in {0, 1, 4}:
                continue
            start, end = times[(day + person["id"] * 2) % 5]
            row = insert(SHIFTS, 801, staff=person["id"], cinema=person["cinema"], date=dt.date(2026, 3, day))
            row.update(start_time=dt.time.fromisoformat(start), end_time=dt.time.fromisoformat(end))
            row["status"] = {9: "approved", 10: "worked"}.get(day, "scheduled")


seed_catalogue()
seed_showings()
seed_rota()


def find(table: dict[int, Row], key: int) -> Row:
    if key not in table:
        raise HTTPException(404, "Not found.")
    return table[key]


def require(condition: object, message: str) -> None:
    if not condition:
        raise HTTPException(400, message)


def checked(model: type[BaseModel], row: Row) -> Row:
    try:
        values = model.model_validate(row).model_dump()
    except ValidationError as error:
        raise HTTPException(400, {str(e["loc"][0]): [e["msg"]] for e in error.errors()}) from error
    related = {"cinema": CINEMAS, "screen": SCREENS, "film": FILMS, "showing": SHOWINGS, "staff": STAFF}
    for field in sorted(related.keys() & values.keys()):
        require(values[field] in related[field], f"Invalid {field}: object does not exist.")
    for field in {"starts_at"} & values.keys():
        values[field] = values[field].replace(tzinfo=values[field].tzinfo or dt.UTC)
    for field in {"start_time", "end_time"} & values.keys():
        values[field] = values[field].replace(tzinfo=None)
    return values


def patched(model: type[BaseModel], row: Row, body: BaseModel) -> Row:
    return checked(model, row | body.model_dump(exclude_none=True))


def with_cinema(row: Row) -> Row:
    return row | {"cinema_name": CINEMAS[row["cinema"]]["name"]}


def show_showing(row: Row) -> Row:
    screen = SCREENS[row["screen"]]
    groups = [b for b in BOOKINGS.values() if b["showing"] == row["id"] and b["status"] != "cancelled"]
    sold = row["sold"] + sum(b["party_size"] for b in groups)
    names = {
        "film_title": FILMS[row["film"]]["title"],
        "screen_name": screen["name"],
        "cinema": screen["cinema"],
    }
    takings = row["sales"] + sum(b["amount_paid"] for b in groups)
    return with_cinema(
        row | names | {"tickets_sold": sold, "seats_left": screen["seats"] - sold, "takings": takings}
    )


def show_booking(row: Row) -> Row:
    showing = show_showing(SHOWINGS[row["showing"]])
    total = round(row["party_size"] * row["price_per_head"], 2)
    due = 0 if row["status"] == "cancelled" else round(total - row["amount_paid"], 2)
    shown = {key: showing[key] for key in ("film_title", "cinema", "cinema_name", "starts_at")}
    return row | shown | {"total": total, "balance_due": due}


def show_shift(row: Row) -> Row:
    person, start, end = STAFF[row["staff"]], row["start_time"], row["end_time"]
    hours = round((end.hour - start.hour + (end.minute - start.minute) / 60) % 24, 2)
    return with_cinema(row | {"staff_name": person["name"], "role": person["role"], "hours": hours})


def where(rows: Any, **wanted: Any) -> list[Row]:
    return [row for row in rows if all(value is None or row[key] == value for key, value in wanted.items())]


def matching(rows: list[Row], text: str | None, *fields: str) -> list[Row]:
    words = (text or "").lower().split()
    return [row for row in rows if all(any(word in row[field].lower() for field in fields) for word in words)]


def dated(rows: list[Row], *span: dt.date | None) -> list[Row]:
    on, first, last = span
    days = [(row, row.get("date") or row["starts_at"].date()) for row in rows]
    return [row for row, day in days if (first or day) <= day <= (last or day) and day == (on or day)]


class Pagination:
    def __init__(
        self,
        request: Request,
        page: Annotated[int, Query(ge=1, description="A page number within the paginated result set.")] = 1,
        page_size: Annotated[
            int, Query(ge=1, le=100, description="Number of results to return per page.")
        ] = 25,
        ordering: Annotated[
            str | None, Query(description="Field to order by; prefix with - to reverse.")
        ] = None,
    ) -> None:
        self.url, self.page, self.size, self.ordering = request.url, page, page_size, ordering

    def of(self, rows: list[Row]) -> Row:
        for field in reversed((self.ordering or "").split(",")):
            key = field.lstrip("-")
            if all(key in row for row in rows):
                rows = sorted(rows, key=lambda row, key=key: row[key], reverse=field.startswith("-"))
        start = (self.page - 1) * self.size
        if start and start >= len(rows):
            raise HTTPException(404, "Invalid page.")
        more = start + self.size < len(rows)
        return {
            "count": len(rows),
            "next": str(self.url.include_query_params(page=self.page + 1)) if more else None,
            "previous": str(self.url.include_query_params(page=self.page - 1)) if start else None,
            "results": rows[start : start + self.size],
        }


Paging = Annotated[Pagination, Depends()]


@app.get("/cinemas/", operation_id="cinemas_list", response_model=Page[Cinema])
def list_cinemas(paging: Paging, search: str | None = None) -> Row:
    return paging.of(matching(list(CINEMAS.values()), search, "name", "address"))


@app.get("/screens/", operation_id="screens_list", response_model=Page[Screen])
def list_screens(paging: Paging, cinema: int | None = None, hearing_loop: bool | None = None) -> Row:
    return paging.of(where(map(with_cinema, SCREENS.values()), cinema=cinema, hearing_loop=hearing_loop))


@app.get("/screens/{id}/", operation_id="screens_retrieve", response_model=Screen)
def get_screen(id: int) -> Row:
    return with_cinema(find(SCREENS, id))


@app.patch("/screens/{id}/", operation_id="screens_partial_update", response_model=Screen)
def update_screen(id: int, body: PatchedScreen) -> Row:
    row = find(SCREENS, id)
    row.update(patched(ScreenSettings, row, body))
    return with_cinema(row)


@app.get("/films/", operation_id="films_list", response_model=Page[Film])
def list_films(
    *,
    paging: Paging,
    search: str | None = None,
    status: FilmStatus | None = None,
    genre: Genre | None = None,
    certificate: Certificate | None = None,
) -> Row:
    """`search` looks in the title and the distributor."""
    rows = where(FILMS.values(), status=status, genre=genre, certificate=certificate)
    return paging.of(matching(rows, search, "title", "distributor"))


@app.post("/films/", operation_id="films_create", response_model=Film, status_code=201)
def create_film(body: FilmRequest) -> Row:
    status = "coming_soon" if body.release_date > NOW.date() else "now_showing"
    return insert(FILMS, 1, status=status, **body.model_dump())


@app.get("/films/{id}/", operation_id="films_retrieve", response_model=Film)
def get_film(id: int) -> Row:
    return find(FILMS, id)


@app.patch("/films/{id}/", operation_id="films_partial_update", response_model=Film)
def update_film(id: int, body: PatchedFilm) -> Row:
    row = find(FILMS, id)
    row.update(patched(FilmRequest, row, body))
    return row


@app.post("/films/{id}/archive/", operation_id="films_archive", response_model=Film)
def archive_film(id: int) -> Row:
    """Ends a film's run. It must have no scheduled showings."""
    row = find(FILMS, id)
    require(not where(SHOWINGS.values(), film=id, status="scheduled"), "This film has scheduled showings.")
    row["status"] = "archived"
    return row


@app.get("/showings/", operation_id="showings_list", response_model=Page[Showing])
def list_showings(
    *,
    paging: Paging,
    search: str | None = None,
    film: int | None = None,
    cinema: int | None = None,
    screen: int | None = None,
    kind: ShowingKind | None = None,
    status: ShowingStatus | None = None,
    date: dt.date | None = None,
    date__gte: dt.date | None = None,
    date__lte: dt.date | None = None,
) -> Row:
    """Earliest first. `search` looks in the film's title."""
    rows = where(
        map(show_showing, SHOWINGS.values()),
        film=film,
        cinema=cinema,
        screen=screen,
        kind=kind,
        status=status,
    )
    rows = dated(matching(rows, search, "film_title"), date, date__gte, date__lte)
    return paging.of(sorted(rows, key=lambda row: row["starts_at"]))


@app.post("/showings/", operation_id="showings_create", response_model=Showing, status_code=201)
def create_showing(body: ShowingRequest) -> Row:
    """Schedules a film in a screen and puts it on sale."""
    values = checked(ShowingRequest, body.model_dump())
    require(values["starts_at"] > NOW, "A showing cannot start in the past.")
    require(FILMS[body.film]["status"] != "archived", "This film is archived.")
    return show_showing(insert(SHOWINGS, 501, status="scheduled", sold=0, sales=0, **values))


@app.get("/showings/{id}/", operation_id="showings_retrieve", response_model=Showing)
def get_showing(id: int) -> Row:
    return show_showing(find(SHOWINGS, id))


@app.patch("/showings/{id}/", operation_id="showings_partial_update", response_model=Showing)
def update_showing(id: int, body: PatchedShowing) -> Row:
    """Changes the time, screen, kind or price of a scheduled showing."""
    row = find(SHOWINGS, id)
    require(row["status"] == "scheduled", "Only a scheduled showing can be changed.")
    values = patched(ShowingRequest, row, body)
    require(show_showing(row | values)["seats_left"] >= 0, "That screen is too small for the tickets sold.")
    row.update(values)
    return show_showing(row)


@app.post("/showings/{id}/cancel/", operation_id="showings_cancel", response_model=Showing)
def cancel_showing(id: int, body: Cancellation | None = None) -> Row:
    row = find(SHOWINGS, id)
    require(row["status"] == "scheduled", "Only a scheduled showing can be cancelled.")
    row.update(status="cancelled", cancel_reason=body.reason if body else "")
    return show_showing(row)


@app.get("/group-bookings/", operation_id="group_bookings_list", response_model=Page[GroupBooking])
def list_group_bookings(
    *,
    paging: Paging,
    search: str | None = None,
    status: BookingStatus | None = None,
    group_type: GroupType | None = None,
    cinema: int | None = None,
    showing: int | None = None,
    date: dt.date | None = None,
    date__gte: dt.date | None = None,
    date__lte: dt.date | None = None,
) -> Row:
    """`search` looks in the group's and the contact's names. Dates are those of the showing."""
    rows = where(
        map(show_booking, BOOKINGS.values()),
        status=status,
        group_type=group_type,
        cinema=cinema,
        showing=showing,
    )
    return paging.of(dated(matching(rows, search, "group_name", "contact_name"), date, date__gte, date__lte))


def check_room(values: Row, held: int) -> None:
    showing = show_showing(SHOWINGS[values["showing"]])
    require(showing["status"] == "scheduled", "That showing is not on sale.")
    require(values["party_size"] <= showing["seats_left"] + held, "Not enough seats are left.")


@app.post(
    "/group-bookings/", operation_id="group_bookings_create", response_model=GroupBooking, status_code=201
)
def create_group_booking(body: GroupBookingRequest) -> Row:
    """Holds seats for a party of eight or more. New bookings are provisional."""
    values = checked(GroupBookingRequest, body.model_dump())
    check_room(values, 0)
    return show_booking(insert(BOOKINGS, 2101, status="provisional", amount_paid=0, **values))


@app.get("/group-bookings/{id}/", operation_id="group_bookings_retrieve", response_model=GroupBooking)
def get_group_booking(id: int) -> Row:
    return show_booking(find(BOOKINGS, id))


@app.patch("/group-bookings/{id}/", operation_id="group_bookings_partial_update", response_model=GroupBooking)
def update_group_booking(id: int, body: PatchedGroupBooking) -> Row:
    row = find(BOOKINGS, id)
    require(row["status"] in {"provisional", "confirmed"}, "This booking is closed.")
    values = patched(GroupBookingRequest, row, body)
    check_room(values, row["party_size"] if values["showing"] == row["showing"] else 0)
    row.update(values)
    return show_booking(row)


@app.post("/group-bookings/{id}/confirm/", operation_id="group_bookings_confirm", response_model=GroupBooking)
def confirm_group_booking(id: int) -> Row:
    row = find(BOOKINGS, id)
    require(row["status"] == "provisional", "Only a provisional booking can be confirmed.")
    row["status"] = "confirmed"
    return show_booking(row)


@app.post("/group-bookings/{id}/cancel/", operation_id="group_bookings_cancel", response_model=GroupBooking)
def cancel_group_booking(id: int, body: Cancellation | None = None) -> Row:
    """Releases the group's seats."""
    row = find(BOOKINGS, id)
    require(row["status"] in {"provisional", "confirmed"}, "This booking is closed.")
    row.update(status="cancelled", cancel_reason=body.reason if body else "")
    return show_booking(row)


@app.post(
    "/group-bookings/{id}/record-payment/",
    operation_id="group_bookings_record_payment",
    response_model=GroupBooking,
)
def record_payment(id: int, body: Payment) -> Row:
    """Records a deposit or a balance received from a group."""
    row = find(BOOKINGS, id)
    require(body.amount <= show_booking(row)["balance_due"], "The amount is more than the balance due.")
    row["amount_paid"] += body.amount
    return show_booking(row)


@app.get("/staff/", operation_id="staff_list", response_model=Page[StaffMember])
def list_staff(
    *,
    paging: Paging,
    search: str | None = None,
    cinema: int | None = None,
    role: Role | None = None,
    first_aider: bool | None = None,
    is_active: bool | None = None,
) -> Row:
    rows = where(
        map(with_cinema, STAFF.values()),
        cinema=cinema,
        role=role,
        first_aider=first_aider,
        is_active=is_active,
    )
    return paging.of(matching(rows, search, "name"))


@app.get("/staff/{id}/", operation_id="staff_retrieve", response_model=StaffMember)
def get_staff_member(id: int) -> Row:
    return with_cinema(find(STAFF, id))


@app.patch("/staff/{id}/", operation_id="staff_partial_update", response_model=StaffMember)
def update_staff_member(id: int, body: PatchedStaffMember) -> Row:
    """Set `is_active` to false for a leaver."""
    row = find(STAFF, id)
    row.update(patched(StaffSettings, row, body))
    return with_cinema(row)


@app.get("/shifts/", operation_id="shifts_list", response_model=Page[Shift])
def list_shifts(
    *,
    paging: Paging,
    staff: int | None = None,
    cinema: int | None = None,
    role: Role | None = None,
    status: Literal["scheduled", "worked", "approved"] | None = None,
    date: dt.date | None = None,
    date__gte: dt.date | None = None,
    date__lte: dt.date | None = None,
) -> Row:
    """The rota. Weeks run from Monday to Sunday. A `worked` shift is waiting for approval."""
    rows = where(map(show_shift, SHIFTS.values()), staff=staff, cinema=cinema, role=role, status=status)
    return paging.of(dated(rows, date, date__gte, date__lte))


@app.post("/shifts/", operation_id="shifts_create", response_model=Shift, status_code=201)
def create_shift(body: ShiftRequest) -> Row:
    values = checked(ShiftRequest, body.model_dump())
    require(STAFF[body.staff]["is_active"], "This person has left.")
    return show_shift(insert(SHIFTS, 801, status="scheduled", **values))


@app.get("/shifts/{id}/", operation_id="shifts_retrieve", response_model=Shift)
def get_shift(id: int) -> Row:
    return show_shift(find(SHIFTS, id))


@app.patch("/shifts/{id}/", operation_id="shifts_partial_update", response_model=Shift)
def update_shift(id: int, body: PatchedShift) -> Row:
    """Changes the day, times or place of a shift, or gives it to someone else."""
    row = find(SHIFTS, id)
    require(row["status"] != "approved", "An approved shift cannot be changed.")
    row.update(patched(ShiftRequest, row, body))
    return show_shift(row)


@app.delete("/shifts/{id}/", operation_id="shifts_destroy", status_code=204)
def delete_shift(id: int) -> None:
    require(find(SHIFTS, id)["status"] == "scheduled", "Only a scheduled shift can be deleted.")
    del SHIFTS[id]


@app.post("/shifts/{id}/approve/", operation_id="shifts_approve", response_model=Shift)
def approve_shift(id: int) -> Row:
    """Signs off a worked shift for payroll."""
    row = find(SHIFTS, id)
    require(row["status"] == "worked", "Only a worked shift can be approved.")
    row["status"] = "approved"
    return show_shift(row)
