"""Lanternfish Audio."""

from datetime import date, timedelta
from typing import Annotated, Any, Literal

from fastapi import FastAPI, HTTPException, Query
from pydantic import BaseModel, ConfigDict, Field

app = FastAPI(title="Lanternfish Audio", version="1.0", description="Prices are in US dollars.")
TODAY = date.fromisoformat("2026-06-08")
Row = dict[str, Any]
Table = dict[int, Row]


class Input(BaseModel):
    model_config = ConfigDict(extra="forbid")


def day(offset: int) -> date:
    return TODAY + timedelta(days=offset)


def lines(text: str) -> list[list[str]]:
    return [line.strip().split("|") for line in text.strip().splitlines()]


def find(table: Table, key: int) -> Row:
    if key not in table:
        raise HTTPException(404, f"No record with id {key}")
    return table[key]


def require(condition: object, message: str) -> None:
    if not condition:
        raise HTTPException(409, message)


def add(table: Table, first: int = 1, /, **values: Any) -> Row:
    key = max(table, default=first - 1) + 1
    table[key] = {"id": key, **values}
    return table[key]


def checked(values: Row) -> Row:
    for field, table in REFERENCES.items():
        if values.get(field) is not None and values[field] not in table:
            raise HTTPException(422, f"Unknown {field}")
    return values


def select(table: Table, text: str | None, within: list[str], /, **equal: object) -> list[Row]:
    rows = [
        row
        for row in table.values()
        if all(value is None or row[key] == value for key, value in equal.items())
    ]
    return [row for row in rows if not text or any(text.lower() in row[key].lower() for key in within)]


class Meta(BaseModel):
    page: int
    per_page: int
    total_count: int


def paged(key: str, rows: list[Row], page: int, per_page: int) -> Row:
    return {
        key: rows[(page - 1) * per_page : page * per_page],
        "meta": {"page": page, "per_page": per_page, "total_count": len(rows)},
    }


class Booking(Input):
    sponsor_id: int


class Show(BaseModel):
    id: int
    title: str
    host: str
    genre: Literal["business", "science", "food", "history", "crime", "sports"]
    status: Literal["active", "hiatus", "ended"]
    subscribers: int


class ShowResponse(BaseModel):
    show: Show


class ShowList(BaseModel):
    shows: list[Show]
    meta: Meta


class ShowCreate(Input):
    title: str
    host: str
    genre: Literal["business", "science", "food", "history", "crime", "sports"]
    status: Literal["active", "hiatus", "ended"] = "active"


class ShowCreateRequest(Input):
    show: ShowCreate


class ShowUpdate(Input):
    title: str | None = None
    host: str | None = None
    genre: Literal["business", "science", "food", "history", "crime", "sports"] | None = None
    status: Literal["active", "hiatus", "ended"] | None = None


class ShowUpdateRequest(Input):
    show: ShowUpdate


class Episode(BaseModel):
    id: int
    show_id: int
    show_title: str
    title: str
    status: Literal["draft", "scheduled", "published"]
    release_date: date
    duration_minutes: int | None
    guest_id: int | None
    guest_name: str | None
    explicit: bool
    downloads: int


class EpisodeResponse(BaseModel):
    episode: Episode


class EpisodeList(BaseModel):
    episodes: list[Episode]
    meta: Meta


class EpisodeCreate(Input):
    show_id: int
    title: str
    status: Literal["draft", "scheduled"] = "draft"
    release_date: date
    duration_minutes: int | None = Field(default=None, gt=0)
    guest_id: int | None = None
    explicit: bool = False


class EpisodeCreateRequest(Input):
    episode: EpisodeCreate


class EpisodeUpdate(Input):
    title: str | None = None
    status: Literal["draft", "scheduled"] | None = None
    release_date: date | None = None
    duration_minutes: int | None = Field(default=None, gt=0)
    guest_id: int | None = None
    explicit: bool | None = None


class EpisodeUpdateRequest(Input):
    episode: EpisodeUpdate


class Guest(BaseModel):
    id: int
    name: str
    email: str
    expertise: str
    release_signed: bool = Field(description="Whether the release form has been signed")


class GuestResponse(BaseModel):
    guest: Guest


class GuestList(BaseModel):
    guests: list[Guest]
    meta: Meta


class GuestCreate(Input):
    name: str
    email: str
    expertise: str = ""
    release_signed: bool = Field(default=False, description="Whether the release form has been signed")


class GuestCreateRequest(Input):
    guest: GuestCreate


class GuestUpdate(Input):
    name: str | None = None
    email: str | None = None
    expertise: str | None = None
    release_signed: bool | None = Field(default=None, description="Whether the release form has been signed")


class GuestUpdateRequest(Input):
    guest: GuestUpdate


class Sponsor(BaseModel):
    id: int
    name: str
    contact_name: str
    email: str
    budget: float = Field(description="Annual budget")
    status: Literal["prospect", "active", "paused"]


class SponsorResponse(BaseModel):
    sponsor: Sponsor


class SponsorList(BaseModel):
    sponsors: list[Sponsor]
    meta: Meta


class SponsorCreate(Input):
    name: str
    contact_name: str = ""
    email: str = ""
    budget: float = Field(default=0.0, ge=0, description="Annual budget")
    status: Literal["prospect", "active", "paused"] = "prospect"


class SponsorCreateRequest(Input):
    sponsor: SponsorCreate


class SponsorUpdate(Input):
    name: str | None = None
    contact_name: str | None = None
    email: str | None = None
    budget: float | None = Field(default=None, ge=0, description="Annual budget")
    status: Literal["prospect", "active", "paused"] | None = None


class SponsorUpdateRequest(Input):
    sponsor: SponsorUpdate


class AdSlot(BaseModel):
    id: int
    episode_id: int
    episode_title: str
    position: Literal["pre_roll", "mid_roll", "post_roll"]
    price: float
    status: Literal["open", "booked", "aired"]
    sponsor_id: int | None
    sponsor_name: str | None


class AdSlotResponse(BaseModel):
    ad_slot: AdSlot


class AdSlotList(BaseModel):
    ad_slots: list[AdSlot]
    meta: Meta


class AdSlotCreate(Input):
    episode_id: int
    position: Literal["pre_roll", "mid_roll", "post_roll"]
    price: float = Field(ge=0)


class AdSlotCreateRequest(Input):
    ad_slot: AdSlotCreate


class AdSlotUpdate(Input):
    position: Literal["pre_roll", "mid_roll", "post_roll"] | None = None
    price: float | None = Field(default=None, ge=0)


class AdSlotUpdateRequest(Input):
    ad_slot: AdSlotUpdate


class BookAdSlotRequest(Input):
    ad_slot: Booking


SHOWS: Table = {}
EPISODES: Table = {}
GUESTS: Table = {}
SPONSORS: Table = {}
AD_SLOTS: Table = {}
REFERENCES = {"show_id": SHOWS, "episode_id": EPISODES, "guest_id": GUESTS, "sponsor_id": SPONSORS}


def refresh() -> None:
    for row in EPISODES.values():
        row.update(
            show_title=SHOWS[row["show_id"]]["title"], guest_name=GUESTS.get(row["guest_id"], {}).get("name")
        )
    for row in AD_SLOTS.values():
        row.update(
            episode_title=EPISODES[row["episode_id"]]["title"],
            sponsor_name=SPONSORS.get(row["sponsor_id"], {}).get("name"),
        )


def seed() -> None:
    for title, host, genre, status, subscribers in lines("""
        Small Margins|Renee Okada|business|active|48200
        Deep Field|Anil Varma|science|active|73500
        Second Helpings|Gus Pappas|food|active|31900
        Dust and Ledgers|Miriam Voss|history|active|26400
        Cold Trail|Jo Lindgren|crime|active|112700
        Extra Innings|Ray Dominguez|sports|hiatus|15800
    """):
        add(SHOWS, title=title, host=host, genre=genre, status=status, subscribers=int(subscribers))
    for name, expertise, signed in lines("""
        Priya Raman|economist|y
        Walter Finch|astronomer|y
        Sofia Bellini|pastry chef|y
        Marcus Oyelaran|retired detective|y
        Hannah Brandt|marine biologist|n
        David Kwon|startup founder|y
        David Ashworth|historian|n
        Noor Haddad|forensic chemist|n
        Elena Sokolov|historian|y
        Tobias Reed|barbecue chef|y
        Camille Duval|tax lawyer|n
        Ike Barnes|baseball coach|y
    """):
        add(
            GUESTS,
            41,
            name=name,
            email=name.lower().replace(" ", ".") + "@example.com",
            expertise=expertise,
            release_signed=signed == "y",
        )
    for name, contact, budget, status in lines("""
        Nimbus Mattress|Carla Jennings|42000|active
        Brewhaus Coffee|Owen Pratt|18500|active
        Ledgerly|Simone Achebe|36000|active
        Trailhead Socks|Ben Ferris|9500|paused
        Vaultkey VPN|Ingrid Moe|54000|active
        Greenbox Meals|Paolo Conti|27500|active
        Greenbox Garden|Lucy Hale|7200|active
        Parlo Languages|Yara Nasser|12800|prospect
    """):
        add(
            SPONSORS,
            21,
            name=name,
            contact_name=contact,
            email=f"{contact.split()[0]}@{name.split()[0]}.example".lower(),
            budget=float(budget),
            status=status,
        )
    for show, title, status, when, minutes, guest, downloads in lines("""
        6|The Last Bullpen|published|-75|58|52|6120
        1|Why Prices Stick|published|-34|42|41|21450
        2|Hunting Exoplanets|published|-32|55|42|38920
        5|The Motel Ledger|published|-27|63|44|84310
        3|Laminated Dough|published|-24|37|43|14275
        4|The Salt Roads|published|-19|49|49|11860
        1|Bootstrapped|published|-13|46|46|18730
        5|A Witness Recants|published|-6|71|44|66540
        2|Dark Matter Diaries|published|-5|52|42|29180
        3|Pantry Staples|published|-3|28||8640
        1|Rent Shock|scheduled|1|44|41|0
        2|Whale Song|scheduled|3|57|45|0
        3|Smoke and Brisket|scheduled|4|39|50|0
        5|Trace Evidence|scheduled|8|66|48|0
        4|Plague Ships|scheduled|10|51|47|0
        1|Audit Season|draft|15|35||0
        2|Moon Dust|draft|17|48||0
        5|The Lake House|draft|22|61||0
        3|Noodle Night|draft|25|33||0
        4|Canal Fever|draft|31|45|49|0
    """):
        add(
            EPISODES,
            101,
            show_id=int(show),
            title=title,
            status=status,
            release_date=day(int(when)),
            duration_minutes=int(minutes),
            guest_id=int(guest) if guest else None,
            explicit=title in {"The Motel Ledger", "Trace Evidence", "Bootstrapped"},
            downloads=int(downloads),
        )
    for episode, position, price, sponsor in [
        (102, "mid", 640, 23),
        (103, "mid", 910, 21),
        (104, "pre", 1150, 25),
        (104, "mid", 1680, 21),
        (105, "pre", 290, 22),
        (106, "mid", 335, 24),
        (107, "mid", 665, 23),
        (108, "mid", 1720, 25),
        (109, "pre", 585, 22),
        (111, "pre", 430, 23),
        (111, "mid", 690, None),
        (112, "pre", 610, 21),
        (112, "mid", 945, None),
        (112, "post", 215, None),
        (113, "pre", 305, None),
        (113, "mid", 470, 26),
        (114, "pre", 1190, 25),
        (114, "mid", 1760, None),
        (114, "post", 395, 22),
        (115, "pre", 245, None),
        (115, "mid", 360, 22),
        (116, "mid", 675, 23),
        (117, "mid", 925, None),
        (118, "pre", 1210, 21),
    ]:
        status = (
            "open" if sponsor is None else "aired" if EPISODES[episode]["status"] == "published" else "booked"
        )
        add(
            AD_SLOTS,
            801,
            episode_id=episode,
            position=f"{position}_roll",
            price=float(price),
            status=status,
            sponsor_id=sponsor,
        )


seed()

refresh()


@app.get("/shows", operation_id="list_shows", summary="List shows", response_model=ShowList)
def list_shows(
    q: Annotated[str | None, Query(description="Search in title, host")] = None,
    genre: Literal["business", "science", "food", "history", "crime", "sports"] | None = None,
    status: Literal["active", "hiatus", "ended"] | None = None,
    page: Annotated[int, Query(ge=1)] = 1,
    per_page: Annotated[int, Query(ge=1, le=100)] = 25,
) -> Any:
    rows = select(SHOWS, q, ["title", "host"], genre=genre, status=status)
    return paged("shows", rows, page, per_page)


@app.get("/shows/{id}", operation_id="get_show", summary="Get a show", response_model=ShowResponse)
def get_show(id: int) -> Any:
    return {"show": find(SHOWS, id)}


@app.post(
    "/shows",
    operation_id="create_show",
    summary="Create a show",
    response_model=ShowResponse,
    status_code=201,
)
def create_show(body: ShowCreateRequest) -> Any:
    values = checked(body.show.model_dump())
    row = add(SHOWS, **values, subscribers=0)
    refresh()
    return {"show": row}


@app.patch("/shows/{id}", operation_id="update_show", summary="Update a show", response_model=ShowResponse)
def update_show(id: int, body: ShowUpdateRequest) -> Any:
    row = find(SHOWS, id)
    values = checked(body.show.model_dump(exclude_none=True))
    row.update(values)
    refresh()
    return {"show": row}


@app.get("/episodes", operation_id="list_episodes", summary="List episodes", response_model=EpisodeList)
def list_episodes(
    q: Annotated[str | None, Query(description="Search in title")] = None,
    show_id: int | None = None,
    guest_id: int | None = None,
    status: Literal["draft", "scheduled", "published"] | None = None,
    released_from: Annotated[date | None, Query(description="Earliest release_date, inclusive")] = None,
    released_to: Annotated[date | None, Query(description="Latest release_date, inclusive")] = None,
    page: Annotated[int, Query(ge=1)] = 1,
    per_page: Annotated[int, Query(ge=1, le=100)] = 25,
) -> Any:
    rows = select(EPISODES, q, ["title"], show_id=show_id, guest_id=guest_id, status=status)
    rows = [
        row for row in rows if (released_from or date.min) <= row["release_date"] <= (released_to or date.max)
    ]
    return paged("episodes", rows, page, per_page)


@app.get(
    "/episodes/{id}", operation_id="get_episode", summary="Get an episode", response_model=EpisodeResponse
)
def get_episode(id: int) -> Any:
    return {"episode": find(EPISODES, id)}


@app.post(
    "/episodes",
    operation_id="create_episode",
    summary="Create an episode",
    response_model=EpisodeResponse,
    status_code=201,
)
def create_episode(body: EpisodeCreateRequest) -> Any:
    values = checked(body.episode.model_dump())
    row = add(EPISODES, **values, downloads=0)
    refresh()
    return {"episode": row}


@app.patch(
    "/episodes/{id}",
    operation_id="update_episode",
    summary="Update an episode",
    response_model=EpisodeResponse,
)
def update_episode(id: int, body: EpisodeUpdateRequest) -> Any:
    row = find(EPISODES, id)
    values = checked(body.episode.model_dump(exclude_none=True))
    row.update(values)
    refresh()
    return {"episode": row}


@app.post(
    "/episodes/{id}/publish",
    operation_id="publish_episode",
    summary="Publish an episode now",
    response_model=EpisodeResponse,
)
def publish_episode(id: int) -> Any:
    row = find(EPISODES, id)
    require(row["status"] != "published", "Already published")
    row.update(status="published", release_date=TODAY)
    refresh()
    return {"episode": row}


@app.get("/guests", operation_id="list_guests", summary="List guests", response_model=GuestList)
def list_guests(
    q: Annotated[str | None, Query(description="Search in name, expertise")] = None,
    release_signed: bool | None = None,
    page: Annotated[int, Query(ge=1)] = 1,
    per_page: Annotated[int, Query(ge=1, le=100)] = 25,
) -> Any:
    rows = select(GUESTS, q, ["name", "expertise"], release_signed=release_signed)
    return paged("guests", rows, page, per_page)


@app.get("/guests/{id}", operation_id="get_guest", summary="Get a guest", response_model=GuestResponse)
def get_guest(id: int) -> Any:
    return {"guest": find(GUESTS, id)}


@app.post(
    "/guests",
    operation_id="create_guest",
    summary="Add a guest",
    response_model=GuestResponse,
    status_code=201,
)
def create_guest(body: GuestCreateRequest) -> Any:
    values = checked(body.guest.model_dump())
    row = add(
        GUESTS,
        **values,
    )
    refresh()
    return {"guest": row}


@app.patch(
    "/guests/{id}", operation_id="update_guest", summary="Update a guest", response_model=GuestResponse
)
def update_guest(id: int, body: GuestUpdateRequest) -> Any:
    row = find(GUESTS, id)
    values = checked(body.guest.model_dump(exclude_none=True))
    row.update(values)
    refresh()
    return {"guest": row}


@app.get("/sponsors", operation_id="list_sponsors", summary="List sponsors", response_model=SponsorList)
def list_sponsors(
    q: Annotated[str | None, Query(description="Search in name")] = None,
    status: Literal["prospect", "active", "paused"] | None = None,
    page: Annotated[int, Query(ge=1)] = 1,
    per_page: Annotated[int, Query(ge=1, le=100)] = 25,
) -> Any:
    rows = select(SPONSORS, q, ["name"], status=status)
    return paged("sponsors", rows, page, per_page)


@app.get(
    "/sponsors/{id}", operation_id="get_sponsor", summary="Get a sponsor", response_model=SponsorResponse
)
def get_sponsor(id: int) -> Any:
    return {"sponsor": find(SPONSORS, id)}


@app.post(
    "/sponsors",
    operation_id="create_sponsor",
    summary="Add a sponsor",
    response_model=SponsorResponse,
    status_code=201,
)
def create_sponsor(body: SponsorCreateRequest) -> Any:
    values = checked(body.sponsor.model_dump())
    row = add(
        SPONSORS,
        **values,
    )
    refresh()
    return {"sponsor": row}


@app.patch(
    "/sponsors/{id}",
    operation_id="update_sponsor",
    summary="Update a sponsor",
    response_model=SponsorResponse,
)
def update_sponsor(id: int, body: SponsorUpdateRequest) -> Any:
    row = find(SPONSORS, id)
    values = checked(body.sponsor.model_dump(exclude_none=True))
    row.update(values)
    refresh()
    return {"sponsor": row}


@app.get("/ad_slots", operation_id="list_ad_slots", summary="List ad slots", response_model=AdSlotList)
def list_ad_slots(
    episode_id: int | None = None,
    sponsor_id: int | None = None,
    status: Literal["open", "booked", "aired"] | None = None,
    position: Literal["pre_roll", "mid_roll", "post_roll"] | None = None,
    page: Annotated[int, Query(ge=1)] = 1,
    per_page: Annotated[int, Query(ge=1, le=100)] = 25,
) -> Any:
    rows = select(
        AD_SLOTS, None, [], episode_id=episode_id, sponsor_id=sponsor_id, status=status, position=position
    )
    return paged("ad_slots", rows, page, per_page)


@app.get(
    "/ad_slots/{id}", operation_id="get_ad_slot", summary="Get an ad slot", response_model=AdSlotResponse
)
def get_ad_slot(id: int) -> Any:
    return {"ad_slot": find(AD_SLOTS, id)}


@app.post(
    "/ad_slots",
    operation_id="create_ad_slot",
    summary="Add an open ad slot to an episode",
    response_model=AdSlotResponse,
    status_code=201,
)
def create_ad_slot(body: AdSlotCreateRequest) -> Any:
    values = checked(body.ad_slot.model_dump())
    row = add(AD_SLOTS, **values, status="open", sponsor_id=None)
    refresh()
    return {"ad_slot": row}


@app.patch(
    "/ad_slots/{id}",
    operation_id="update_ad_slot",
    summary="Update an ad slot",
    response_model=AdSlotResponse,
)
def update_ad_slot(id: int, body: AdSlotUpdateRequest) -> Any:
    row = find(AD_SLOTS, id)
    values = checked(body.ad_slot.model_dump(exclude_none=True))
    row.update(values)
    refresh()
    return {"ad_slot": row}


@app.delete("/ad_slots/{id}", operation_id="delete_ad_slot", summary="Delete an ad slot", status_code=204)
def delete_ad_slot(id: int) -> None:
    find(AD_SLOTS, id)
    del AD_SLOTS[id]
    refresh()


@app.post(
    "/ad_slots/{id}/book",
    operation_id="book_ad_slot",
    summary="Book an open slot for a sponsor",
    response_model=AdSlotResponse,
)
def book_ad_slot(id: int, body: BookAdSlotRequest) -> Any:
    row = find(AD_SLOTS, id)
    require(row["status"] == "open", "The slot is not open")
    row.update(checked(body.ad_slot.model_dump()), status="booked")
    refresh()
    return {"ad_slot": row}


@app.post(
    "/ad_slots/{id}/unbook",
    operation_id="unbook_ad_slot",
    summary="Cancel a booking",
    description="The slot becomes open again.",
    response_model=AdSlotResponse,
)
def unbook_ad_slot(id: int) -> Any:
    row = find(AD_SLOTS, id)
    require(row["status"] == "booked", "The slot is not booked")
    row.update(status="open", sponsor_id=None)
    refresh()
    return {"ad_slot": row}
