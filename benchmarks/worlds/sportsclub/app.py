"""The club records API of Thornleigh Juniors FC."""

from datetime import date, time, timedelta
from typing import Annotated, Any, Generic, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Path, Query
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_pascal

app = FastAPI(
    title="Thornleigh Juniors Club Records", version="2.4", description="Season 2026/27. Money is in pounds."
)

TODAY = date(2026, 11, 5)

M = TypeVar("M", bound=BaseModel)

PLAYER_STATUS = "1 = Trialist, 2 = Registered, 3 = Injured, 4 = Left"
COACH_ROLE = "1 = Head coach, 2 = Assistant"
FIXTURE_STATUS = "1 = Scheduled, 2 = Played, 3 = Postponed, 4 = Cancelled"
COMPETITION = "1 = League, 2 = Cup, 3 = Friendly"
FEE_TYPE = "1 = Season subscription, 2 = Tournament, 3 = Fine"
FEE_STATUS = "1 = Unpaid, 2 = Paid, 3 = Waived"
METHOD = "1 = Cash, 2 = Bank transfer, 3 = Card"
ORDER_STATUS = "1 = Ordered, 2 = Ready to collect, 3 = Collected, 4 = Cancelled"


class Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_pascal, populate_by_name=True, extra="forbid")


class Collection(BaseModel, Generic[M]):
    value: list[M]
    count: int = Field(serialization_alias="Count", description="Matching records, before paging.")


class Team(Model):
    id: int
    name: str
    division: str
    training_day: str
    training_time: time
    home_ground: str
    max_squad: int


class TeamUpdate(Model):
    division: str | None = None
    training_day: str | None = Field(None, description="A weekday, such as Monday.")
    training_time: time | None = None
    home_ground: str | None = None
    max_squad: int | None = Field(None, ge=1)


class PlayerCreate(Model):
    first_name: str
    last_name: str
    date_of_birth: date
    team_id: int
    status: int = Field(1, ge=1, le=4, description=PLAYER_STATUS)
    shirt_number: int | None = None
    parent_name: str | None = None
    parent_phone: str | None = None
    parent_email: str | None = None
    photo_consent: bool = False
    medical_notes: str | None = None


class Player(PlayerCreate):
    id: int


class PlayerUpdate(Model):
    first_name: str | None = None
    last_name: str | None = None
    date_of_birth: date | None = None
    team_id: int | None = None
    status: int | None = Field(None, ge=1, le=4, description=PLAYER_STATUS)
    shirt_number: int | None = None
    parent_name: str | None = None
    parent_phone: str | None = None
    parent_email: str | None = None
    photo_consent: bool | None = None
    medical_notes: str | None = None


class CoachCreate(Model):
    name: str
    team_id: int
    role: int = Field(ge=1, le=2, description=COACH_ROLE)
    phone: str | None = None
    dbs_expiry: date | None = Field(None, description="When the DBS check runs out.")
    first_aider: bool = False


class Coach(CoachCreate):
    id: int


class CoachUpdate(Model):
    team_id: int | None = None
    role: int | None = Field(None, ge=1, le=2, description=COACH_ROLE)
    phone: str | None = None
    dbs_expiry: date | None = None
    first_aider: bool | None = None


class FixtureCreate(Model):
    team_id: int
    opponent: str
    match_date: date
    kick_off: time
    is_home: bool
    competition: int = Field(1, ge=1, le=3, description=COMPETITION)
    referee: str | None = None


class Fixture(FixtureCreate):
    id: int
    status: int = Field(1, description=FIXTURE_STATUS)
    goals_for: int | None = None
    goals_against: int | None = None


class FixtureUpdate(Model):
    match_date: date | None = None
    kick_off: time | None = None
    is_home: bool | None = None
    referee: str | None = None
    status: int | None = Field(None, ge=1, le=4, description=FIXTURE_STATUS)


class Result(Model):
    goals_for: int = Field(ge=0, description="Our goals.")
    goals_against: int = Field(ge=0)


class FeeCreate(Model):
    player_id: int
    fee_type: int = Field(ge=1, le=3, description=FEE_TYPE)
    amount: float = Field(gt=0)
    due_date: date


class Fee(FeeCreate):
    id: int
    player_name: str
    status: int = Field(1, description=FEE_STATUS)
    paid_date: date | None = None
    method: int | None = Field(None, description=METHOD)


class FeeUpdate(Model):
    amount: float | None = Field(None, gt=0)
    due_date: date | None = None


class FeePayment(Model):
    method: int = Field(ge=1, le=3, description=METHOD)
    paid_date: date | None = Field(None, description="Today if left out.")


class KitItem(Model):
    id: int
    name: str
    price: float
    in_stock: int


class KitItemUpdate(Model):
    price: float | None = Field(None, gt=0)
    in_stock: int | None = Field(None, ge=0)


class KitOrderCreate(Model):
    player_id: int
    kit_item_id: int
    size: str = Field(pattern="^(XS|S|M|L|XL)$", description="Youth sizes: XS, S, M, L or XL.")
    quantity: int = Field(1, ge=1)


class KitOrder(KitOrderCreate):
    id: int
    player_name: str
    item_name: str
    status: int = Field(1, description=ORDER_STATUS)


class KitOrderUpdate(Model):
    size: str | None = Field(None, pattern="^(XS|S|M|L|XL)$")
    quantity: int | None = Field(None, ge=1)
    status: int | None = Field(None, ge=1, le=4, description=ORDER_STATUS)


TEAM_ROWS = """
U8 Cubs|Development Green|Monday|17:00|Mill Lane|12
U10 Foxes|Division Two|Tuesday|17:30|Mill Lane|14
U11 Lionesses|Girls Division One|Wednesday|17:45|Priory School|14
U12 Hawks|Division One|Tuesday|18:30|Priory School|16
U14 Wolves|Division Three|Thursday|19:00|Coronation Park|18
U16 Titans|Premier|Wednesday|19:30|Coronation Park|20
"""
SQUADS = """
Alfie Booth, Noah Pickering, Zara Iqbal, Teddy Marsden, Reuben Clarke, Poppy Ashworth,
Kian Doherty, Arlo Finch, Milo Grant

Oscar Whitehead, Jack Holroyd, Yusuf Malik, Freddie Nuttall, Theo Baines, Archie Sutcliffe,
Kacper Nowak, Louie Tate, Ezra Mensah, Rory Gallagher

Isla Pemberton, Amelia Rourke, Maisie Thackray, Aisha Begum, Evie Lomax, Freya Dunne,
Niamh Kerrigan, Lottie Shaw, Sienna Okoro, Ruby Eastwood

Harry Openshaw, Jack Brierley, Ibrahim Hussain, Finley Royle, Charlie Entwistle, Mason Yates,
Dylan Pritchard, Toby Greenhalgh, Jayden Campbell, Luca Moretti, Seb Winstanley

Ethan Barlow, Callum Hesketh, Zain Akhtar, Ollie Ramsden, Reece Duckworth, Tyler Fairclough,
Joel Adebayo, Max Kenyon, Charlie Vickers, Ben Schofield, Rhys Bevan, Nathan Chu

Lewis Cartmell, Connor Birtles, Hamza Rashid, Josh Tattersall, Kieran Mellor, Owen Radcliffe,
Daniel Osei, Jamie Crompton, Aaron Platt, Harvey Ingham, Marcus Leigh, Elliot Haworth
"""
PARENTS = (
    "Sarah",
    "Paul",
    "Nadia",
    "Gemma",
    "Andrew",
    "Lisa",
    "Imran",
    "Joanne",
    "Martin",
    "Claire",
    "Vicky",
)
STATUSES = {"Finch": 1, "Mensah": 1, "Okoro": 1, "Chu": 1, "Baines": 3, "Royle": 3, "Hesketh": 3, "Kenyon": 3}
STATUSES |= {"Mellor": 3, "Grant": 4, "Yates": 4, "Leigh": 4}
NO_PHOTOS = {"Iqbal", "Nuttall", "Begum", "Lomax", "Pritchard", "Akhtar", "Platt"}
MEDICAL = {
    "Pickering": "Nut allergy, carries an EpiPen",
    "Sutcliffe": "Asthma, blue inhaler",
    "Dunne": "Type 1 diabetes",
    "Greenhalgh": "Asthma",
    "Ramsden": "Wears a hearing aid",
    "Osei": "Asthma, worse in cold weather",
}
UNPAID = {
    "Marsden",
    "Doherty",
    "Holroyd",
    "Tate",
    "Rourke",
    "Brierley",
    "Campbell",
    "Moretti",
    "Duckworth",
    "Birtles",
}
WAIVED = {"Clarke", "Nowak", "Fairclough"}
COACH_ROWS = """
Gary Ashworth|1|1|2028-03-14|yes
Steph Connolly|1|2|2026-12-02|
Dave Hollis|2|1|2027-06-21|yes
Tariq Mahmood|2|2|2026-10-19|
Kelly Bamford|3|1|2029-01-30|yes
Jo Partington|3|2|2027-09-08|yes
Dave Rigby|4|1|2026-11-27|
Neil Sugden|4|2|2028-07-16|yes
Winston Blake|5|1|2027-02-11|yes
Pete Garside|5|2|2026-09-24|
Andy McNulty|6|1|2028-11-23|
"""
FIXTURE_ROWS = """
2|Ashby Colts|10-03|10:00|H|1|2|4-1|Colin Webb
3|Redbrook Belles|10-03|11:30|A|1|2|2-2|
4|Moorside Rangers|10-04|10:30|H|1|2|3-0|Sandra Pike
5|Holme Valley|10-04|12:00|A|1|2|1-5|
6|Eastgate Athletic|10-04|14:00|H|1|2|2-1|Alan Frith
2|Denby Dynamos|10-10|10:00|A|1|2|0-3|
3|Larkhill Girls|10-10|11:30|H|2|2|6-2|Colin Webb
4|Westfield Wanderers|10-11|10:30|A|1|2|5-4|
5|Carrwood Town|10-11|12:00|H|1|3||
6|Northcote United|10-11|14:00|A|1|2|0-2|
1|Brookvale Minis|10-17|09:30|H|3|4||
3|Oakworth Angels|10-17|11:30|A|1|2|5-0|
4|Kingsway Juniors|10-18|10:30|H|2|2|1-2|Sandra Pike
5|Bramley Boys|10-18|12:00|H|1|2|3-3|Alan Frith
2|Hartford Tigers|10-24|10:00|H|1|3||
4|Parkside Rovers|10-25|10:30|A|1|2|7-3|
6|Saxon Park|10-25|14:00|H|1|2|4-2|Alan Frith
3|Whitby Road Stars|10-31|11:30|H|1|2|1-3|Colin Webb
5|Linton Albion|11-01|12:00|A|1|1||
6|Crossley Celtic|11-01|14:00|H|1|1||Sandra Pike
1|Fernhill Tots|11-07|09:30|H|3|1||Colin Webb
2|Stanley Swifts|11-07|10:45|H|1|1||
3|Beckfoot Girls|11-07|11:15|A|1|1||
4|Riverside Lions|11-08|10:30|H|1|1||Sandra Pike
5|Alderley Youth|11-08|12:15|H|2|1||
6|Hexton Borough|11-08|14:00|A|1|1||
2|Glenfield Jets|11-14|10:00|A|2|1||
3|Marlow Magpies|11-14|11:30|H|1|1||Colin Webb
4|Castleton Knights|11-15|10:30|A|1|1||
5|Norbury Saints|11-15|12:00|A|1|1||
6|Irwell Vale|11-15|14:00|H|2|1||Alan Frith
1|Cheadle Chicks|11-21|09:30|A|3|1||
2|Upton Pumas|11-21|10:00|H|1|1||
4|Tameside Terriers|11-22|10:30|H|1|1||Sandra Pike
5|Egerton Eagles|11-22|12:00|H|1|1||Alan Frith
3|Prestbury Pumas|11-28|11:30|A|2|1||
6|Dunham Rovers|11-29|14:00|H|1|1||
"""
EXTRA_FEE_ROWS = """
Openshaw|2|18|11-20|2
Hussain|2|18|11-20|1
Entwistle|2|18|11-20|2
Winstanley|2|18|11-20|1
Campbell|2|18|11-20|1
Pemberton|2|22.5|11-27|1
Thackray|2|22.5|11-27|2
Kerrigan|2|22.5|11-27|1
Tattersall|3|12|10-23|1
Birtles|3|35|11-13|1
Barlow|3|12|10-30|2
"""
KIT_ROWS = """
Home shirt|19.5|27
Away shirt|21|8
Shorts|9.5|41
Socks|5.25|63
Training top|16|14
Rain jacket|24.75|3
Hoodie|23|17
Goalkeeper gloves|13.5|0
Boot bag|7|22
Bobble hat|8.5|4
"""
KIT_ORDER_ROWS = """
Booth|1|XS|1|3
Whitehead|6|S|1|3
Shaw|7|M|1|2
Malik|4|S|3|2
Openshaw|8|M|1|1
Bevan|5|L|1|2
Eastwood|6|M|1|1
Rashid|2|XL|1|3
Gallagher|7|S|2|1
Adebayo|1|L|1|1
Yates|3|M|2|4
Crompton|7|XL|1|1
Lomax|10|S|1|2
Schofield|6|L|1|1
Ingham|4|L|4|1
Ashworth|7|XS|1|3
"""


def rows(text: str) -> list[list[str]]:
    return [line.split("|") for line in text.strip().splitlines()]


def day(text: str) -> date:
    return date.fromisoformat(f"2026-{text}")


def full_name(player: Player) -> str:
    return f"{player.first_name} {player.last_name}"


def seed_players() -> dict[int, Player]:
    players: dict[int, Player] = {}
    for team, squad in zip(TEAMS.values(), SQUADS.split("\n\n"), strict=True):
        age = int(team.name.split()[0][1:])
        for shirt, name in enumerate(squad.split(","), 1):
            key = 101 + len(players)
            first, last = name.split()
            parent = PARENTS[key % len(PARENTS)]
            status = STATUSES.get(last, 2)
            players[key] = Player(
                id=key,
                first_name=first,
                last_name=last,
                date_of_birth=date(2026 - age, 9, 1) + timedelta(days=key * 53 % 360),
                team_id=team.id,
                status=status,
                shirt_number=shirt if status in {2, 3} else None,
                parent_name=f"{parent} {last}",
                parent_phone=f"07700 900{key * 7 % 1000:03}",
                parent_email=f"{parent}.{last}@post.example".lower(),
                photo_consent=last not in NO_PHOTOS,
                medical_notes=MEDICAL.get(last),
            )
    return players


def seed_fees() -> dict[int, Fee]:
    rates = {1: 95, 2: 120, 3: 125, 4: 140, 5: 155, 6: 170}
    charges = [
        (
            p.last_name,
            1,
            rates[p.team_id],
            "09-30",
            1 if p.last_name in UNPAID else 3 if p.last_name in WAIVED else 2,
        )
        for p in PLAYERS.values()
        if p.status in {2, 3}
    ]
    return {
        n: Fee(
            id=n,
            player_id=BY_SURNAME[last].id,
            player_name=full_name(BY_SURNAME[last]),
            fee_type=kind,
            amount=amount,
            due_date=day(due),
            status=status,
            paid_date=min(day(due), TODAY) - timedelta(days=n % 11) if int(status) == 2 else None,
            method=(2, 3, 2, 1, 2)[n % 5] if int(status) == 2 else None,
        )
        for n, (last, kind, amount, due, status) in enumerate([*charges, *rows(EXTRA_FEE_ROWS)], 4001)
    }


TEAMS = {
    n: Team(
        id=n,
        name=name,
        division=div,
        training_day=night,
        training_time=start,
        home_ground=ground,
        max_squad=most,
    )
    for n, (name, div, night, start, ground, most) in enumerate(rows(TEAM_ROWS), 1)
}
PLAYERS = seed_players()
BY_SURNAME = {p.last_name: p for p in PLAYERS.values()}
FEES = seed_fees()
COACHES = {
    n: Coach(
        id=n,
        name=name,
        team_id=team,
        role=role,
        phone=f"07700 900{n * 13}",
        dbs_expiry=expiry,
        first_aider=bool(aid),
    )
    for n, (name, team, role, expiry, aid) in enumerate(rows(COACH_ROWS), 41)
}
FIXTURES = {
    n: Fixture(
        id=n,
        team_id=team,
        opponent=opponent,
        match_date=day(when),
        kick_off=start,
        is_home=where == "H",
        competition=kind,
        status=status,
        goals_for=score.partition("-")[0] or None,
        goals_against=score.partition("-")[2] or None,
        referee=referee or None,
    )
    for n, (team, opponent, when, start, where, kind, status, score, referee) in enumerate(
        rows(FIXTURE_ROWS), 601
    )
}
KIT = {
    n: KitItem(id=n, name=name, price=price, in_stock=held)
    for n, (name, price, held) in enumerate(rows(KIT_ROWS), 1)
}
KIT_ORDERS = {
    n: KitOrder(
        id=n,
        player_id=BY_SURNAME[last].id,
        player_name=full_name(BY_SURNAME[last]),
        kit_item_id=item,
        item_name=KIT[int(item)].name,
        size=size,
        quantity=quantity,
        status=status,
    )
    for n, (last, item, size, quantity, status) in enumerate(rows(KIT_ORDER_ROWS), 801)
}


def find(table: dict[int, M], key: int, status: int = 404) -> M:
    if key not in table:
        raise HTTPException(status, f"No record with Id {key}")
    return table[key]


def check_team(values: dict[str, Any]) -> None:
    if "team_id" in values:
        find(TEAMS, values["team_id"], 422)


def add(table: dict[int, M], model: type[M], body: Model, **extra: object) -> M:
    values = body.model_dump() | extra
    check_team(values)
    key = max(table) + 1
    table[key] = model(id=key, **values)
    return table[key]


def save(table: dict[int, M], key: int, body: Model, **extra: object) -> M:
    record = find(table, key)
    values = body.model_dump(exclude_unset=True) | extra
    check_team(values)
    try:
        table[key] = type(record).model_validate(record.model_dump() | values)
    except ValidationError as error:
        raise HTTPException(422, f"Invalid value for {error.errors()[0]['loc'][0]}") from error
    return table[key]


def unpaid(key: int) -> None:
    if find(FEES, key).status != 1:
        raise HTTPException(409, "The fee is already paid or waived")


def paging(
    top: Annotated[int, Query(alias="$top", ge=1, le=200)] = 50,
    skip: Annotated[int, Query(alias="$skip", ge=0)] = 0,
) -> slice:
    return slice(skip, skip + top)


def listed(records: list[M], page: slice) -> Collection[M]:
    return Collection(value=records[page], count=len(records))


Page = Annotated[slice, Depends(paging)]
Key = Annotated[int, Path(alias="Id")]
TeamFilter = Annotated[int | None, Query(alias="TeamId")]
PlayerFilter = Annotated[int | None, Query(alias="PlayerId")]


@app.get("/Teams", operation_id="Teams_List", summary="List teams")
def list_teams(page: Page) -> Collection[Team]:
    return listed(list(TEAMS.values()), page)


@app.get("/Teams/{Id}", operation_id="Teams_Get", summary="Get a team")
def get_team(key: Key) -> Team:
    return find(TEAMS, key)


@app.patch("/Teams/{Id}", operation_id="Teams_Update", summary="Update a team")
def update_team(key: Key, body: TeamUpdate) -> Team:
    return save(TEAMS, key, body)


@app.get("/Players", operation_id="Players_List", summary="List players")
def list_players(
    page: Page,
    search: Annotated[str, Query(alias="Search", description="Part of the player's or parent's name.")] = "",
    team: TeamFilter = None,
    status: Annotated[int | None, Query(alias="Status", description=PLAYER_STATUS)] = None,
) -> Collection[Player]:
    found = [
        p
        for p in PLAYERS.values()
        if search.lower() in f"{full_name(p)} {p.parent_name or ''}".lower()
        and team in {None, p.team_id}
        and status in {None, p.status}
    ]
    return listed(found, page)


@app.post("/Players", operation_id="Players_Create", summary="Add a player", status_code=201)
def create_player(body: PlayerCreate) -> Player:
    return add(PLAYERS, Player, body)


@app.get("/Players/{Id}", operation_id="Players_Get", summary="Get a player")
def get_player(key: Key) -> Player:
    return find(PLAYERS, key)


@app.patch("/Players/{Id}", operation_id="Players_Update", summary="Update a player")
def update_player(key: Key, body: PlayerUpdate) -> Player:
    """Set Status to 4 when a player leaves, and back to 2 when an injured player is fit."""
    player = save(PLAYERS, key, body)
    for record in [*FEES.values(), *KIT_ORDERS.values()]:
        if record.player_id == key:
            record.player_name = full_name(player)
    return player


@app.get("/Coaches", operation_id="Coaches_List", summary="List coaches")
def list_coaches(page: Page, team: TeamFilter = None) -> Collection[Coach]:
    return listed([c for c in COACHES.values() if team in {None, c.team_id}], page)


@app.post("/Coaches", operation_id="Coaches_Create", summary="Add a coach", status_code=201)
def create_coach(body: CoachCreate) -> Coach:
    return add(COACHES, Coach, body)


@app.get("/Coaches/{Id}", operation_id="Coaches_Get", summary="Get a coach")
def get_coach(key: Key) -> Coach:
    return find(COACHES, key)


@app.patch("/Coaches/{Id}", operation_id="Coaches_Update", summary="Update a coach")
def update_coach(key: Key, body: CoachUpdate) -> Coach:
    return save(COACHES, key, body)


@app.get("/Fixtures", operation_id="Fixtures_List", summary="List fixtures and results")
def list_fixtures(
    *,
    page: Page,
    team: TeamFilter = None,
    opponent: Annotated[str, Query(alias="Opponent", description="Part of the name.")] = "",
    status: Annotated[int | None, Query(alias="Status", description=FIXTURE_STATUS)] = None,
    first: Annotated[date | None, Query(alias="FromDate")] = None,
    last: Annotated[date | None, Query(alias="ToDate")] = None,
) -> Collection[Fixture]:
    """In date order."""
    found = [
        f
        for f in FIXTURES.values()
        if team in {None, f.team_id}
        and opponent.lower() in f.opponent.lower()
        and status in {None, f.status}
        and (first or date.min) <= f.match_date <= (last or date.max)
    ]
    return listed(sorted(found, key=lambda f: (f.match_date, f.kick_off.isoformat())), page)


@app.post("/Fixtures", operation_id="Fixtures_Create", summary="Add a fixture", status_code=201)
def create_fixture(body: FixtureCreate) -> Fixture:
    return add(FIXTURES, Fixture, body)


@app.get("/Fixtures/{Id}", operation_id="Fixtures_Get", summary="Get a fixture")
def get_fixture(key: Key) -> Fixture:
    return find(FIXTURES, key)


@app.patch("/Fixtures/{Id}", operation_id="Fixtures_Update", summary="Update a fixture")
def update_fixture(key: Key, body: FixtureUpdate) -> Fixture:
    """Move, postpone or cancel a match, or appoint its referee."""
    return save(FIXTURES, key, body)


@app.post("/Fixtures/{Id}/Result", operation_id="Fixtures_RecordResult", summary="Record or correct a result")
def record_result(key: Key, body: Result) -> Fixture:
    """Also marks the fixture as played."""
    if find(FIXTURES, key).match_date > TODAY:
        raise HTTPException(409, "The match has not been played yet")
    return save(FIXTURES, key, body, status=2)


@app.get("/Fees", operation_id="Fees_List", summary="List fees")
def list_fees(
    page: Page,
    player: PlayerFilter = None,
    team: TeamFilter = None,
    kind: Annotated[int | None, Query(alias="FeeType", description=FEE_TYPE)] = None,
    status: Annotated[int | None, Query(alias="Status", description=FEE_STATUS)] = None,
) -> Collection[Fee]:
    found = [
        f
        for f in FEES.values()
        if player in {None, f.player_id}
        and team in {None, PLAYERS[f.player_id].team_id}
        and kind in {None, f.fee_type}
        and status in {None, f.status}
    ]
    return listed(found, page)


@app.post("/Fees", operation_id="Fees_Create", summary="Charge a fee to a player", status_code=201)
def create_fee(body: FeeCreate) -> Fee:
    return add(FEES, Fee, body, player_name=full_name(find(PLAYERS, body.player_id, 422)))


@app.get("/Fees/{Id}", operation_id="Fees_Get", summary="Get a fee")
def get_fee(key: Key) -> Fee:
    return find(FEES, key)


@app.patch("/Fees/{Id}", operation_id="Fees_Update", summary="Change an unpaid fee's amount or due date")
def update_fee(key: Key, body: FeeUpdate) -> Fee:
    unpaid(key)
    return save(FEES, key, body)


@app.post("/Fees/{Id}/Pay", operation_id="Fees_Pay", summary="Record a fee as paid in full")
def pay_fee(key: Key, body: FeePayment) -> Fee:
    unpaid(key)
    return save(FEES, key, body, status=2, paid_date=body.paid_date or TODAY)


@app.post("/Fees/{Id}/Waive", operation_id="Fees_Waive", summary="Waive an unpaid fee")
def waive_fee(key: Key) -> Fee:
    unpaid(key)
    return save(FEES, key, Model(), status=3)


@app.get("/KitItems", operation_id="KitItems_List", summary="List kit with prices and stock")
def list_kit(page: Page) -> Collection[KitItem]:
    return listed(list(KIT.values()), page)


@app.patch("/KitItems/{Id}", operation_id="KitItems_Update", summary="Set a kit item's price or stock count")
def update_kit(key: Key, body: KitItemUpdate) -> KitItem:
    return save(KIT, key, body)


@app.get("/KitOrders", operation_id="KitOrders_List", summary="List kit orders")
def list_kit_orders(
    page: Page,
    player: PlayerFilter = None,
    item: Annotated[int | None, Query(alias="KitItemId")] = None,
    status: Annotated[int | None, Query(alias="Status", description=ORDER_STATUS)] = None,
) -> Collection[KitOrder]:
    found = [
        o
        for o in KIT_ORDERS.values()
        if player in {None, o.player_id} and item in {None, o.kit_item_id} and status in {None, o.status}
    ]
    return listed(found, page)


@app.post("/KitOrders", operation_id="KitOrders_Create", summary="Order kit for a player", status_code=201)
def create_kit_order(body: KitOrderCreate) -> KitOrder:
    player, item = find(PLAYERS, body.player_id, 422), find(KIT, body.kit_item_id, 422)
    return add(KIT_ORDERS, KitOrder, body, player_name=full_name(player), item_name=item.name)


@app.patch("/KitOrders/{Id}", operation_id="KitOrders_Update", summary="Update a kit order")
def update_kit_order(key: Key, body: KitOrderUpdate) -> KitOrder:
    return save(KIT_ORDERS, key, body)
