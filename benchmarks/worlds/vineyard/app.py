"""Larkspur Ridge: vineyard, cellar and wine club."""

from datetime import date, timedelta
from typing import Annotated, Any, Literal, TypeVar

from fastapi import FastAPI, HTTPException, Query
from pydantic import BaseModel, Field

app = FastAPI(title="Larkspur Ridge Winery", version="1.4.0")
TODAY = date(2025, 10, 8)
Skip = Annotated[int, Query(ge=0)]
Limit = Annotated[int, Query(ge=1, le=200)]
Tier = Literal["cellar", "reserve", "founders"]
MemberStatus = Literal["active", "paused", "cancelled"]
TankStatus = Literal["empty", "fermenting", "aging", "cleaning", "out_of_service"]
ShipmentStatus = Literal["pending", "shipped", "delivered", "cancelled"]
Color = Literal["red", "white", "rose"]


class Block(BaseModel):
    id: int
    name: str
    variety: str
    acres: float
    planted_year: int
    organic: bool
    notes: str = ""


class BlockUpdate(BaseModel):
    organic: bool | None = None
    acres: float | None = None
    notes: str | None = None


class Tank(BaseModel):
    id: int
    name: str
    material: Literal["steel", "oak", "concrete"]
    capacity_gallons: int
    status: TankStatus
    target_temp_f: int | None = None


class TankUpdate(BaseModel):
    status: TankStatus | None = None
    target_temp_f: int | None = None


class LotCreate(BaseModel):
    block_id: int
    tons: float = Field(gt=0)
    brix: float = Field(description="Sugar at picking")
    picked_on: date = TODAY


class Lot(LotCreate):
    id: int
    block_name: str = ""
    variety: str = ""
    tank_id: int | None = None


class LotUpdate(BaseModel):
    tons: float | None = None
    brix: float | None = None


class LotTransfer(BaseModel):
    tank_id: int


class WineCreate(BaseModel):
    name: str
    vintage: int
    color: Color
    price: float = Field(description="Dollars per bottle")
    bottles_in_stock: int = 0


class Wine(WineCreate):
    id: int
    club_only: bool = False


class WineUpdate(BaseModel):
    price: float | None = None
    bottles_in_stock: int | None = None
    club_only: bool | None = None


class MemberCreate(BaseModel):
    name: str
    email: str
    tier: Tier = "cellar"
    city: str | None = None
    phone: str | None = None


class Member(MemberCreate):
    email: str = ""
    id: int
    status: MemberStatus = "active"
    joined_on: date = TODAY


class MemberUpdate(BaseModel):
    email: str | None = None
    phone: str | None = None
    city: str | None = None
    tier: Tier | None = None
    status: MemberStatus | None = None


class ShipmentCreate(BaseModel):
    member_id: int
    wine_id: int
    bottles: int = Field(gt=0)
    ship_date: date = TODAY


class Shipment(ShipmentCreate):
    id: int
    member_name: str
    wine_name: str
    total: float
    status: ShipmentStatus = "pending"
    tracking_number: str | None = None


class ShipmentUpdate(BaseModel):
    bottles: int | None = None
    ship_date: date | None = None


class Dispatch(BaseModel):
    tracking_number: str | None = None


M = TypeVar("M", bound=BaseModel)


def seed(model: type[M], fields: str, text: str, first: int) -> dict[int, M]:
    rows = {}
    for key, line in enumerate(text.strip().splitlines(), first):
        values = {name: value for name, value in zip(fields.split(), line.split("|"), strict=False) if value}
        rows[key] = model(id=key, **values)
    return rows


def find(table: dict[Any, M], key: int | str) -> M:
    if key not in table:
        raise HTTPException(404, f"Record {key} not found")
    return table[key]


def require(condition: object, message: str) -> None:
    if not condition:
        raise HTTPException(409, message)


def where(table: dict[Any, M], **filters: object) -> list[M]:
    return [
        row for row in table.values() if all(v is None or getattr(row, k) == v for k, v in filters.items())
    ]


def contains(text: str, part: str | None) -> bool:
    return not part or part.lower() in text.lower()


def between(day: date, start: date | None, end: date | None) -> bool:
    return (start or date.min) <= day <= (end or date.max)


def change(row: M, body: BaseModel) -> M:
    for name, value in body.model_dump(exclude_none=True).items():
        setattr(row, name, value)
    return row


BLOCKS = seed(
    Block,
    "name variety acres planted_year organic",
    """
Hawk Hill|Pinot Noir|6.4|1998|1
Creekside|Chardonnay|4.2|2005|0
Old Barn|Pinot Noir|3.1|1987|1
Quarry|Syrah|5.5|2011|0
North Terrace|Riesling|2.7|2002|1
South Terrace|Pinot Gris|3.8|2014|0
Windmill|Pinot Noir|7.9|2016|0
Schoolhouse|Chardonnay|2.3|2019|1
Foxglove|Gamay|1.6|2020|1
Long Meadow|Pinot Gris|8.6|2008|0
""",
    1,
)
TANKS = seed(
    Tank,
    "name material capacity_gallons status target_temp_f",
    """
T1|steel|2000|fermenting|82
T2|steel|1500|fermenting|56
T3|steel|3000|fermenting|78
T4|steel|1200|empty
T5|steel|2500|empty
T6|oak|900|aging|58
T7|oak|1100|empty
T8|oak|750|cleaning
T9|concrete|600|fermenting|61
T10|concrete|950|empty
T11|steel|3500|cleaning
T12|steel|1800|out_of_service
""",
    1,
)
LOTS = seed(
    Lot,
    "block_id tons brix picked_on tank_id",
    """
1|13.2|24.1|2024-09-21
2|11.5|22.4|2024-09-14
3|6.3|23.9|2024-09-25
4|14.8|26.2|2024-10-12
7|19.4|23.3|2024-09-28
10|22.7|21.9|2024-09-11
2|8.4|22.1|2025-09-09|2
8|3.3|22.8|2025-09-12|9
3|5.2|24.4|2025-09-16|6
1|9.6|23.7|2025-09-23|1
7|15.1|24.8|2025-09-29|3
6|7.7|21.6|2025-10-03
1|4.5|25.1|2025-10-06
9|2.9|22.6|2025-10-07
5|5.8|20.9|2025-10-07
""",
    301,
)
for lot in LOTS.values():
    lot.block_name, lot.variety = BLOCKS[lot.block_id].name, BLOCKS[lot.block_id].variety
WINES = seed(
    Wine,
    "name vintage color price bottles_in_stock club_only",
    """
Estate Pinot Noir|2022|red|42|1340|0
Heritage Pinot Noir|2021|red|78|164|1
Estate Chardonnay|2023|white|34|876|0
Ridgeline Syrah|2021|red|48|412|0
Dry Riesling|2024|white|24|95|0
Pinot Gris|2024|white|22|1585|0
Summer Rose|2024|rose|21|58|0
Gamay Nouveau|2024|red|28|237|0
Blanc de Blancs|2020|white|62|143|1
Anniversary Cuvee|2019|red|110|71|1
""",
    101,
)
MEMBERS = seed(
    Member,
    "name city tier status joined_on",
    """
Nora Whitfield|Portland|founders|active|2016-05-14
Daniel Okafor|Seattle|reserve|active|2019-08-02
Priya Raman|Bend|cellar|active|2023-03-19
Tom Halvorsen|Portland|cellar|paused|2021-11-06
Elena Marchetti|Eugene|founders|active|2017-09-23
Daniel Brandt|Salem|cellar|active|2025-02-11
Grace Yamamoto|Seattle|founders|active|2018-06-30
Luis Cordero|Portland|reserve|active|2022-04-17
Hannah Pruitt|Boise|cellar|cancelled|2020-01-25
Owen Fairbanks|Bend|reserve|paused|2020-10-12
Carla Lindqvist|Portland|cellar|active|2025-06-08
Marcus Tilley|Eugene|cellar|active|2024-07-21
Joan Abernathy|Salem|reserve|active|2015-12-03
Victor Sandoval|Seattle|cellar|active|2025-08-29
Beth Kowalski|Portland|reserve|active|2021-05-15
Ray Delacroix|Boise|founders|paused|2018-02-27
Simone Achebe|Tacoma|reserve|active|2024-10-05
Walter Ingram|Portland|cellar|cancelled|2019-03-09
Mei Thornton|Tacoma|cellar|active|2022-09-13
Felix Thornton|Eugene|reserve|active|2023-12-01
""",
    201,
)
for member in MEMBERS.values():
    member.email = member.name.lower().replace(" ", ".") + "@example.com"
    member.phone = f"503-555-01{member.id - 190}"
SHIPMENTS: dict[int, Shipment] = {}


def add_shipment(body: ShipmentCreate) -> Shipment:
    member, wine = find(MEMBERS, body.member_id), find(WINES, body.wine_id)
    key = max(SHIPMENTS, default=5000) + 1
    SHIPMENTS[key] = Shipment(
        id=key,
        member_name=member.name,
        wine_name=wine.name,
        total=wine.price * body.bottles,
        **body.model_dump(),
    )
    return SHIPMENTS[key]


for n in range(49):
    day = (
        date(2025, 4, 7) + timedelta(days=n * 4)
        if n < 40
        else TODAY + timedelta(days=[-1, 0, 0, 2, 2, 2, 6, 7, 9][n - 40])
    )
    who = 201 + (n % 20 if n < 40 else [0, 1, 2, 4, 5, 6, 7, 12, 14][n - 40])
    row = add_shipment(
        ShipmentCreate(
            member_id=who,
            wine_id=101 + (n * 3 + n // 7) % 10,
            bottles=[6, 3, 12, 4, 2, 6, 8][n % 7],
            ship_date=day,
        )
    )
    if n < 40:
        row.status = "cancelled" if n in {8, 17, 23} else "shipped" if n > 35 else "delivered"
        row.tracking_number = None if row.status == "cancelled" else f"WX{730114 + n * 371}"


@app.get("/blocks/", operation_id="list_blocks", summary="List vineyard blocks")
def list_blocks(
    variety: str | None = None, organic: bool | None = None, skip: Skip = 0, limit: Limit = 100
) -> list[Block]:
    return [b for b in where(BLOCKS, organic=organic) if contains(b.variety, variety)][skip : skip + limit]


@app.get("/blocks/{block_id}", operation_id="read_block", summary="Get a block")
def read_block(block_id: int) -> Block:
    return find(BLOCKS, block_id)


@app.patch("/blocks/{block_id}", operation_id="update_block", summary="Update a block")
def update_block(block_id: int, body: BlockUpdate) -> Block:
    return change(find(BLOCKS, block_id), body)


@app.get("/lots/", operation_id="list_lots", summary="List harvest lots")
def list_lots(
    block_id: int | None = None,
    tank_id: int | None = None,
    year: int | None = None,
    skip: Skip = 0,
    limit: Limit = 100,
) -> list[Lot]:
    """One lot per pick. A lot has no tank while it waits in bins, or once it is bottled."""
    return [r for r in where(LOTS, block_id=block_id, tank_id=tank_id) if year in {None, r.picked_on.year}][
        skip : skip + limit
    ]


@app.post("/lots/", operation_id="create_lot", summary="Record a harvest lot", status_code=201)
def create_lot(body: LotCreate) -> Lot:
    block, key = find(BLOCKS, body.block_id), max(LOTS) + 1
    LOTS[key] = Lot(id=key, block_name=block.name, variety=block.variety, **body.model_dump())
    return LOTS[key]


@app.get("/lots/{lot_id}", operation_id="read_lot", summary="Get a harvest lot")
def read_lot(lot_id: int) -> Lot:
    return find(LOTS, lot_id)


@app.patch("/lots/{lot_id}", operation_id="update_lot", summary="Correct a lot's weight or Brix")
def update_lot(lot_id: int, body: LotUpdate) -> Lot:
    return change(find(LOTS, lot_id), body)


@app.post("/lots/{lot_id}/transfer", operation_id="transfer_lot", summary="Move a lot into a tank")
def transfer_lot(lot_id: int, body: LotTransfer) -> Lot:
    """The tank must be empty. It becomes fermenting, and the lot's previous tank goes to cleaning."""
    lot, tank = find(LOTS, lot_id), find(TANKS, body.tank_id)
    require(tank.status == "empty", "Tank is not empty")
    if lot.tank_id:
        TANKS[lot.tank_id].status = "cleaning"
    lot.tank_id, tank.status = tank.id, "fermenting"
    return lot


@app.get("/tanks/", operation_id="list_tanks", summary="List tanks")
def list_tanks(status: TankStatus | None = None, skip: Skip = 0, limit: Limit = 100) -> list[Tank]:
    return where(TANKS, status=status)[skip : skip + limit]


@app.get("/tanks/{tank_id}", operation_id="read_tank", summary="Get a tank")
def read_tank(tank_id: int) -> Tank:
    return find(TANKS, tank_id)


@app.patch("/tanks/{tank_id}", operation_id="update_tank", summary="Set a tank's status or temperature")
def update_tank(tank_id: int, body: TankUpdate) -> Tank:
    return change(find(TANKS, tank_id), body)


@app.get("/wines/", operation_id="list_wines", summary="List wines")
def list_wines(
    q: str | None = None,
    color: Color | None = None,
    vintage: int | None = None,
    skip: Skip = 0,
    limit: Limit = 100,
) -> list[Wine]:
    return [w for w in where(WINES, color=color, vintage=vintage) if contains(w.name, q)][skip : skip + limit]


@app.post("/wines/", operation_id="create_wine", summary="Add a wine", status_code=201)
def create_wine(body: WineCreate) -> Wine:
    key = max(WINES) + 1
    WINES[key] = Wine(id=key, **body.model_dump())
    return WINES[key]


@app.patch(
    "/wines/{wine_id}", operation_id="update_wine", summary="Update a wine's price, stock or availability"
)
def update_wine(wine_id: int, body: WineUpdate) -> Wine:
    return change(find(WINES, wine_id), body)


@app.get("/members/", operation_id="list_members", summary="List wine-club members")
def list_members(
    q: Annotated[str | None, Query(description="Part of the name")] = None,
    tier: Tier | None = None,
    status: MemberStatus | None = None,
    city: str | None = None,
    skip: Skip = 0,
    limit: Limit = 100,
) -> list[Member]:
    return [
        m
        for m in where(MEMBERS, tier=tier, status=status)
        if contains(m.name, q) and contains(m.city or "", city)
    ][skip : skip + limit]


@app.post("/members/", operation_id="create_member", summary="Sign up a member", status_code=201)
def create_member(body: MemberCreate) -> Member:
    key = max(MEMBERS) + 1
    MEMBERS[key] = Member(id=key, **body.model_dump())
    return MEMBERS[key]


@app.get("/members/{member_id}", operation_id="read_member", summary="Get a member")
def read_member(member_id: int) -> Member:
    return find(MEMBERS, member_id)


@app.patch("/members/{member_id}", operation_id="update_member", summary="Update a member")
def update_member(member_id: int, body: MemberUpdate) -> Member:
    """Change contact details or tier, or pause, resume or cancel the membership."""
    return change(find(MEMBERS, member_id), body)


@app.get("/shipments/", operation_id="list_shipments", summary="List shipments")
def list_shipments(
    member_id: int | None = None,
    wine_id: int | None = None,
    status: ShipmentStatus | None = None,
    date_from: date | None = None,
    date_to: date | None = None,
    skip: Skip = 0,
    limit: Limit = 100,
) -> list[Shipment]:
    return [
        s
        for s in where(SHIPMENTS, member_id=member_id, wine_id=wine_id, status=status)
        if between(s.ship_date, date_from, date_to)
    ][skip : skip + limit]


@app.post(
    "/shipments/", operation_id="create_shipment", summary="Create a shipment for a member", status_code=201
)
def create_shipment(body: ShipmentCreate) -> Shipment:
    require(find(MEMBERS, body.member_id).status == "active", "Membership is not active")
    return add_shipment(body)


@app.get("/shipments/{shipment_id}", operation_id="read_shipment", summary="Get a shipment")
def read_shipment(shipment_id: int) -> Shipment:
    return find(SHIPMENTS, shipment_id)


@app.patch("/shipments/{shipment_id}", operation_id="update_shipment", summary="Change a pending shipment")
def update_shipment(shipment_id: int, body: ShipmentUpdate) -> Shipment:
    row = find(SHIPMENTS, shipment_id)
    require(row.status == "pending", "Shipment is not pending")
    change(row, body)
    row.total = row.bottles * WINES[row.wine_id].price
    return row


@app.post("/shipments/{shipment_id}/ship", operation_id="ship_shipment", summary="Mark a shipment as shipped")
def ship_shipment(shipment_id: int, body: Dispatch | None = None) -> Shipment:
    row = find(SHIPMENTS, shipment_id)
    require(row.status == "pending", "Shipment is not pending")
    row.status, row.tracking_number = "shipped", body.tracking_number if body else None
    return row


@app.post(
    "/shipments/{shipment_id}/deliver",
    operation_id="deliver_shipment",
    summary="Mark a shipment as delivered",
)
def deliver_shipment(shipment_id: int) -> Shipment:
    row = find(SHIPMENTS, shipment_id)
    require(row.status == "shipped", "Shipment is not in transit")
    row.status = "delivered"
    return row


@app.post(
    "/shipments/{shipment_id}/cancel", operation_id="cancel_shipment", summary="Cancel a pending shipment"
)
def cancel_shipment(shipment_id: int) -> Shipment:
    row = find(SHIPMENTS, shipment_id)
    require(row.status == "pending", "Shipment is not pending")
    row.status = "cancelled"
    return row
