"""Stock and trade sales for Hollin Lane Nurseries."""

import datetime as dt
from random import Random
from typing import Annotated, Any, Literal, TypeVar

from fastapi import FastAPI, HTTPException, Path, Query
from pydantic import BaseModel, ConfigDict, Field, ValidationError, computed_field

app = FastAPI(
    title="Hollin Lane Nurseries API", version="v1", description="Prices are trade prices in GBP, before VAT."
)
TODAY = dt.date(2026, 4, 21)

Key = Annotated[int, Path(alias="id")]
Category = Literal["perennial", "shrub", "grass", "herb", "climber", "fern"]
Stage = Literal["propagating", "growing", "saleable", "written_off"]
Trade = Literal["garden_centre", "landscaper", "designer", "council", "florist"]
OrderStatus = Literal["pending", "confirmed", "dispatched", "cancelled"]


class Model(BaseModel):
    model_config = ConfigDict(extra="forbid")


Row = TypeVar("Row", bound=Model)


class NewPlant(Model):
    name: str = Field(description="Botanical name and cultivar.")
    category: Category
    price: float = Field(gt=0)
    common_name: str | None = None
    pot_size: str | None = Field(None, description="Such as 9cm or 2L.")


class Plant(NewPlant):
    id: int
    discontinued: bool = False
    saleable_quantity: int = Field(0, description="Stock: the total of its saleable batches.")


class PlantChanges(Model):
    price: float | None = Field(None, gt=0)
    common_name: str | None = None
    pot_size: str | None = None
    discontinued: bool | None = None


class Greenhouse(Model):
    id: int
    name: str
    heated: bool
    min_temperature: float | None = Field(description="Night set point in degrees Celsius.")
    capacity: int = Field(description="Number of pots.")
    grower: str = Field(description="Who looks after it.")


class GreenhouseChanges(Model):
    heated: bool | None = None
    min_temperature: float | None = None
    capacity: int | None = None
    grower: str | None = None


class NewBatch(Model):
    plant_id: int
    greenhouse_id: int
    quantity: int = Field(gt=0)
    stage: Literal["propagating", "growing", "saleable"] = "propagating"
    ready_on: dt.date | None = Field(None, description="When it should be ready for sale.")
    notes: str | None = None


class Batch(Model):
    id: int
    plant_id: int
    plant_name: str
    greenhouse_id: int
    quantity: int
    stage: Stage = "propagating"
    started_on: dt.date = TODAY
    ready_on: dt.date | None = None
    notes: str | None = None


class BatchChanges(Model):
    greenhouse_id: int | None = None
    quantity: int | None = Field(None, ge=0)
    stage: Literal["propagating", "growing", "saleable"] | None = None
    ready_on: dt.date | None = None
    notes: str | None = None


class WriteOff(Model):
    reason: str | None = None


class NewCustomer(Model):
    name: str
    trade: Trade
    contact_name: str | None = None
    email: str | None = None
    phone: str | None = None
    town: str | None = None
    credit_limit: float = 1000


class Customer(NewCustomer):
    id: int
    on_stop: bool = Field(False, description="A customer on stop cannot place new orders.")


class CustomerChanges(Model):
    contact_name: str | None = None
    email: str | None = None
    phone: str | None = None
    town: str | None = None
    credit_limit: float | None = None
    on_stop: bool | None = None


class NewLineItem(Model):
    plant_id: int
    quantity: int = Field(gt=0)


class LineItem(NewLineItem):
    id: int
    plant_name: str
    unit_price: float


class LineItemChanges(Model):
    quantity: int = Field(gt=0)


class NewOrder(Model):
    customer_id: int
    delivery_on: dt.date | None = None
    po_number: str | None = None
    notes: str | None = None
    line_items_attributes: list[NewLineItem] = Field(default_factory=list)


class Order(Model):
    id: int
    customer_id: int
    customer_name: str
    status: OrderStatus = "pending"
    ordered_on: dt.date = TODAY
    delivery_on: dt.date | None = None
    po_number: str | None = Field(None, description="The customer's purchase order number.")
    notes: str | None = None
    line_items: list[LineItem] = Field(default_factory=list)

    @computed_field
    @property
    def total(self) -> float:
        return round(sum(item.quantity * item.unit_price for item in self.line_items), 2)


class OrderChanges(Model):
    delivery_on: dt.date | None = None
    po_number: str | None = None
    notes: str | None = None


class NewPlantBody(Model):
    plant: NewPlant


class PlantChangesBody(Model):
    plant: PlantChanges


class GreenhouseChangesBody(Model):
    greenhouse: GreenhouseChanges


class NewBatchBody(Model):
    batch: NewBatch


class BatchChangesBody(Model):
    batch: BatchChanges


class WriteOffBody(Model):
    batch: WriteOff


class NewCustomerBody(Model):
    customer: NewCustomer


class CustomerChangesBody(Model):
    customer: CustomerChanges


class NewOrderBody(Model):
    order: NewOrder


class OrderChangesBody(Model):
    order: OrderChanges


class NewLineItemBody(Model):
    line_item: NewLineItem


class LineItemChangesBody(Model):
    line_item: LineItemChanges


class Meta(Model):
    page: int
    per_page: int
    total_pages: int
    total_count: int


class PlantPage(Model):
    plants: list[Plant]
    meta: Meta


class GreenhousePage(Model):
    greenhouses: list[Greenhouse]
    meta: Meta


class BatchPage(Model):
    batches: list[Batch]
    meta: Meta


class CustomerPage(Model):
    customers: list[Customer]
    meta: Meta


class OrderPage(Model):
    orders: list[Order]
    meta: Meta


class Paging(Model):
    page: int = Field(1, ge=1)
    per_page: int = Field(25, ge=1, le=100)


class PlantQuery(Paging):
    q: str | None = Field(None, description="Words from the botanical or common name.")
    category: Category | None = None
    discontinued: bool | None = None


class BatchQuery(Paging):
    plant_id: int | None = None
    greenhouse_id: int | None = None
    stage: Stage | None = None


class CustomerQuery(Paging):
    q: str | None = Field(None, description="Words from the business or contact name.")
    trade: Trade | None = None
    on_stop: bool | None = None


class OrderQuery(Paging):
    customer_id: int | None = None
    status: OrderStatus | None = None
    delivery_from: dt.date | None = Field(None, description="Inclusive.")
    delivery_to: dt.date | None = Field(None, description="Inclusive.")


PLANTS = """
Lavandula 'Hidcote'|Lavender|shrub|2L|3.85
Lavandula 'Munstead'|Lavender|shrub|2L|3.65
Geranium 'Rozanne'|Cranesbill|perennial|2L|5.45
Salvia 'Caradonna'|Balkan clary|perennial|2L|4.15
Salvia 'Hot Lips'|Baby sage|perennial|2L|4.35
Echinacea 'Magnus'|Coneflower|perennial|2L|4.65
Verbena bonariensis|Purple top|perennial|1L|2.75
Nepeta 'Walker's Low'|Catmint|perennial|2L|3.95
Digitalis 'Camelot Rose'|Foxglove|perennial|1L|2.95
Heuchera 'Palace Purple'|Coral bells|perennial|1L|3.25
Hosta 'Halcyon'|Plantain lily|perennial|3L|5.85
Helleborus niger|Christmas rose|perennial|2L|6.45
Alchemilla mollis|Lady's mantle|perennial|1L|2.55
Hydrangea 'Annabelle'|Smooth hydrangea|shrub|5L|9.75
Buxus sempervirens|Box|shrub|3L|6.95
Choisya ternata|Mexican orange blossom|shrub|3L|7.25
Viburnum tinus|Laurustinus|shrub|5L|8.65
Cornus 'Midwinter Fire'|Dogwood|shrub|3L|6.15
Stipa tenuissima|Feather grass|grass|2L|3.55
Miscanthus 'Morning Light'|Silver grass|grass|3L|6.75
Festuca glauca|Blue fescue|grass|1L|2.65
Hakonechloa macra|Japanese forest grass|grass|2L|5.95
Salvia rosmarinus|Rosemary|herb|1L|2.45
Thymus vulgaris|Thyme|herb|9cm|1.25
Mentha spicata|Spearmint|herb|9cm|1.15
Allium schoenoprasum|Chives|herb|9cm|1.05
Clematis montana|Mountain clematis|climber|3L|7.85
Lonicera 'Serotina'|Honeysuckle|climber|3L|7.45
Wisteria sinensis|Chinese wisteria|climber|5L|16.50
Trachelospermum jasminoides|Star jasmine|climber|3L|11.25
Dryopteris filix-mas|Male fern|fern|2L|4.55
Asplenium scolopendrium|Hart's tongue|fern|1L|3.45
"""
GREENHOUSES = """
Prop House|16|9500|Marek Zielinski
Long Glass|8|12000|Sian Probert
Old Vinery|5|3800|Alf Tranter
North Tunnel||7200|Sian Probert
South Tunnel||8400|Josh Bufton
Shade House||4600|Alf Tranter
"""
CUSTOMERS = """
Applegarth Garden Centre|garden_centre|Helen Moss|Ledbury|6000
Bramley Landscapes|landscaper|Dave Rudge|Hereford|3500
Cotswold Plant Centre|garden_centre|Nigel Frost|Stroud|8000
Dunmore Gardens|landscaper|Kerry Walsh|Worcester|2500
Eleanor Voysey Design|designer|Eleanor Voysey|Ludlow|2000
Fernhill Garden Centre|garden_centre|Raj Sandhu|Worcester|7500
Greenacre Landscapes|landscaper|Phil Tandy|Malvern|4000
Greenacre Farm Shop|garden_centre|Lucy Preece|Bromyard|1500
Marlbrook Town Council|council|Alan Beddoes|Marlbrook|9000
Ivy & Twine|florist|Poppy Lane|Ludlow|800
Kingsley Groundworks|landscaper|Stu Kingsley|Hereford|3000
Orchard Row Nursery|garden_centre|Jean Powell|Ledbury|4500
Petal Pushers|florist|Amira Said|Worcester|600
Quarry Bank Studio|designer|Hugo Neame|Stroud|2200
Redwood Estates|landscaper|Carl Jukes|Worcester|5000
Teme Valley Council|council|Moira Gwynne|Tenbury|7000
Whitlow's Garden World|garden_centre|Barry Whitlow|Hereford|10000
Yew Tree Designs|designer|Clare Osei|Malvern|1800
"""

plants: dict[int, Plant] = {}
greenhouses: dict[int, Greenhouse] = {}
batches: dict[int, Batch] = {}
customers: dict[int, Customer] = {}
orders: dict[int, Order] = {}
line_ids = iter(range(50001, 10**6))


def lines(text: str) -> list[list[str]]:
    return [line.split("|") for line in text.strip().splitlines()]


def insert(table: dict[int, Row], model: type[Row], first_id: int = 1, /, **values: Any) -> Row:
    key = max(table, default=first_id - 1) + 1
    table[key] = model(id=key, **values)
    return table[key]


def find(table: dict[int, Row], key: int) -> Row:
    if key not in table:
        raise HTTPException(404, f"Couldn't find record with 'id'={key}")
    return table[key]


def line_for(plant_id: int, quantity: int) -> LineItem:
    plant = find(plants, plant_id)
    return LineItem(
        id=next(line_ids), plant_id=plant.id, plant_name=plant.name, quantity=quantity, unit_price=plant.price
    )


def restock() -> None:
    for plant in plants.values():
        plant.saleable_quantity = sum(
            batch.quantity
            for batch in batches.values()
            if batch.plant_id == plant.id and batch.stage == "saleable"
        )


def seed_stock(rng: Random) -> None:
    for name, degrees, capacity, grower in lines(GREENHOUSES):
        insert(
            greenhouses,
            Greenhouse,
            name=name,
            heated=bool(degrees),
            min_temperature=degrees or None,
            capacity=capacity,
            grower=grower,
        )
    for name, common, category, pot, price in lines(PLANTS):
        plant = insert(
            plants, Plant, 101, name=name, common_name=common, category=category, pot_size=pot, price=price
        )
        plant.discontinued = plant.id in {115, 121}
        stages = (
            []
            if plant.id in {106, 112, 122, 129}
            else ["saleable"] * (2 if plant.id in {101, 103, 119} else 1)
        )
        if not plant.discontinued and (not stages or plant.id % 3 != 0):
            stages.append(rng.choice(["growing", "growing", "propagating"]))
        for stage in stages:
            shady = category == "fern" or plant.id in {110, 111, 112, 114}
            house = 1 if stage == "propagating" else 6 if shady else rng.choice([2, 3, 4, 5])
            wait = {
                "saleable": rng.randint(-45, -5),
                "growing": rng.randint(3, 45),
                "propagating": rng.randint(60, 110),
            }[stage]
            ready = TODAY + dt.timedelta(days=wait)
            insert(
                batches,
                Batch,
                2601,
                plant_id=plant.id,
                plant_name=name,
                greenhouse_id=house,
                stage=stage,
                quantity=rng.randrange(120, 900, 6),
                ready_on=ready,
                started_on=ready - dt.timedelta(days=rng.randint(120, 200)),
            )
    for plant_id, house, quantity, reason in [
        (110, 6, 264, "Vine weevil"),
        (115, 4, 318, "Blight"),
        (123, 5, 156, "Frost"),
    ]:
        insert(
            batches,
            Batch,
            plant_id=plant_id,
            plant_name=plants[plant_id].name,
            greenhouse_id=house,
            quantity=quantity,
            stage="written_off",
            notes=reason,
            started_on=dt.date(2025, 9, 15),
        )
    restock()


def seed_sales(rng: Random) -> None:
    for name, trade, contact, town, limit in lines(CUSTOMERS):
        domain = "".join(filter(str.isalpha, "".join(name.lower().split()[:2])))
        insert(
            customers,
            Customer,
            401,
            name=name,
            trade=trade,
            contact_name=contact,
            town=town,
            credit_limit=limit,
            email=f"{contact.split()[0].lower()}@{domain}.example",
            phone=f"01632 960{rng.randint(100, 999)}",
        )
    for key in (404, 411, 413):
        customers[key].on_stop = True
    stocked = [plant.id for plant in plants.values() if plant.saleable_quantity and not plant.discontinued]
    past = [
        (rng.randint(401, 417), offset, "dispatched")
        for offset in (-28, -27, -25, -22, -21, -20, -19, -14, -13, -12, -11, -8, -7, -6, -5, -4, -4, -1)
    ]
    ahead = [
        (403, 0, "confirmed"),
        (402, 0, "confirmed"),
        (406, 1, "confirmed"),
        (405, 1, "confirmed"),
        (417, 1, "confirmed"),
        (409, 2, "confirmed"),
        (407, 2, "pending"),
        (401, 3, "confirmed"),
        (410, 3, "pending"),
        (412, 3, "confirmed"),
        (415, 6, "pending"),
        (404, 6, "cancelled"),
        (403, 7, "pending"),
        (414, 7, "confirmed"),
        (408, 8, "pending"),
        (416, 9, "confirmed"),
        (417, 10, "pending"),
        (411, 14, "pending"),
    ]
    for customer_id, offset, status in past + ahead:
        customer = customers[customer_id]
        insert(
            orders,
            Order,
            7301,
            customer_id=customer_id,
            customer_name=customer.name,
            status=status,
            ordered_on=TODAY + dt.timedelta(days=min(offset, 3) - rng.randint(4, 10)),
            delivery_on=TODAY + dt.timedelta(days=offset),
            po_number=f"PO-{rng.randint(10000, 99999)}"
            if customer.trade in {"council", "garden_centre"}
            else None,
            line_items=[
                line_for(key, rng.choice([12, 18, 24, 30, 36, 48, 60, 96]))
                for key in rng.sample(stocked, rng.randint(2, 4))
            ],
        )


seed_stock(Random(51))
seed_sales(Random(52))


def update(table: dict[int, Row], key: int, changes: Model) -> Row:
    row = find(table, key)
    try:
        table[key] = type(row)(**dict(row) | changes.model_dump(exclude_unset=True))
    except ValidationError as error:
        raise HTTPException(422, "A required attribute can't be blank") from error
    restock()
    return table[key]


def matches(row: Any, field: str, value: Any) -> bool:
    if field == "q":
        text = f"{row.name} {row.common_name if isinstance(row, Plant) else row.contact_name}".lower()
        return all(word in text for word in value.lower().split())
    if field == "delivery_from":
        return row.delivery_on is not None and row.delivery_on >= value
    if field == "delivery_to":
        return row.delivery_on is not None and row.delivery_on <= value
    return getattr(row, field) == value


def paginate(name: str, table: Any, query: Paging) -> Any:
    wanted = query.model_dump(exclude_none=True, exclude={"page", "per_page"})
    rows = [row for row in table.values() if all(matches(row, *pair) for pair in wanted.items())]
    size = query.per_page
    meta = Meta(page=query.page, per_page=size, total_pages=-(-len(rows) // size), total_count=len(rows))
    return {name: rows[(query.page - 1) * size : query.page * size], "meta": meta}


def open_order(key: int) -> Order:
    order = find(orders, key)
    if order.status in {"dispatched", "cancelled"}:
        raise HTTPException(422, f"Order is already {order.status}")
    return order


@app.get("/api/v1/plants", operation_id="plants_index", summary="List plants")
def plants_index(query: Annotated[PlantQuery, Query()]) -> PlantPage:
    return paginate("plants", plants, query)


@app.post(
    "/api/v1/plants", operation_id="plants_create", summary="Add a plant to the catalogue", status_code=201
)
def plants_create(body: NewPlantBody) -> Plant:
    return insert(plants, Plant, **dict(body.plant))


@app.get("/api/v1/plants/{id}", operation_id="plants_show", summary="Show a plant")
def plants_show(key: Key) -> Plant:
    return find(plants, key)


@app.patch("/api/v1/plants/{id}", operation_id="plants_update", summary="Update a plant")
def plants_update(key: Key, body: PlantChangesBody) -> Plant:
    return update(plants, key, body.plant)


@app.get("/api/v1/greenhouses", operation_id="greenhouses_index", summary="List greenhouses and tunnels")
def greenhouses_index(query: Annotated[Paging, Query()]) -> GreenhousePage:
    return paginate("greenhouses", greenhouses, query)


@app.get("/api/v1/greenhouses/{id}", operation_id="greenhouses_show", summary="Show a greenhouse")
def greenhouses_show(key: Key) -> Greenhouse:
    return find(greenhouses, key)


@app.patch("/api/v1/greenhouses/{id}", operation_id="greenhouses_update", summary="Update a greenhouse")
def greenhouses_update(key: Key, body: GreenhouseChangesBody) -> Greenhouse:
    return update(greenhouses, key, body.greenhouse)


@app.get("/api/v1/batches", operation_id="batches_index", summary="List batches")
def batches_index(query: Annotated[BatchQuery, Query()]) -> BatchPage:
    return paginate("batches", batches, query)


@app.post("/api/v1/batches", operation_id="batches_create", summary="Start a batch", status_code=201)
def batches_create(body: NewBatchBody) -> Batch:
    find(greenhouses, body.batch.greenhouse_id)
    batch = insert(batches, Batch, **dict(body.batch), plant_name=find(plants, body.batch.plant_id).name)
    restock()
    return batch


@app.get("/api/v1/batches/{id}", operation_id="batches_show", summary="Show a batch")
def batches_show(key: Key) -> Batch:
    return find(batches, key)


@app.patch("/api/v1/batches/{id}", operation_id="batches_update", summary="Update a batch")
def batches_update(key: Key, body: BatchChangesBody) -> Batch:
    """Move it to another greenhouse, correct its count, or change its stage."""
    if body.batch.greenhouse_id is not None:
        find(greenhouses, body.batch.greenhouse_id)
    return update(batches, key, body.batch)


@app.post(
    "/api/v1/batches/{id}/write_off", operation_id="batches_write_off", summary="Write off a whole batch"
)
def batches_write_off(key: Key, body: WriteOffBody | None = None) -> Batch:
    batch = find(batches, key)
    batch.stage = "written_off"
    if body and body.batch.reason:
        batch.notes = body.batch.reason
    restock()
    return batch


@app.get("/api/v1/customers", operation_id="customers_index", summary="List trade customers")
def customers_index(query: Annotated[CustomerQuery, Query()]) -> CustomerPage:
    return paginate("customers", customers, query)


@app.post(
    "/api/v1/customers", operation_id="customers_create", summary="Open a trade account", status_code=201
)
def customers_create(body: NewCustomerBody) -> Customer:
    return insert(customers, Customer, **dict(body.customer))


@app.get("/api/v1/customers/{id}", operation_id="customers_show", summary="Show a customer")
def customers_show(key: Key) -> Customer:
    return find(customers, key)


@app.patch("/api/v1/customers/{id}", operation_id="customers_update", summary="Update a customer")
def customers_update(key: Key, body: CustomerChangesBody) -> Customer:
    return update(customers, key, body.customer)


@app.get("/api/v1/orders", operation_id="orders_index", summary="List trade orders")
def orders_index(query: Annotated[OrderQuery, Query()]) -> OrderPage:
    return paginate("orders", orders, query)


@app.post("/api/v1/orders", operation_id="orders_create", summary="Place a trade order", status_code=201)
def orders_create(body: NewOrderBody) -> Order:
    """New orders are pending until confirmed."""
    customer = find(customers, body.order.customer_id)
    if customer.on_stop:
        raise HTTPException(422, "Customer is on stop")
    items = [line_for(item.plant_id, item.quantity) for item in body.order.line_items_attributes]
    values = body.order.model_dump(exclude={"line_items_attributes"})
    return insert(orders, Order, **values, customer_name=customer.name, line_items=items)


@app.get("/api/v1/orders/{id}", operation_id="orders_show", summary="Show an order")
def orders_show(key: Key) -> Order:
    return find(orders, key)


@app.patch("/api/v1/orders/{id}", operation_id="orders_update", summary="Update an order")
def orders_update(key: Key, body: OrderChangesBody) -> Order:
    """Dispatched and cancelled orders cannot be changed."""
    return update(orders, open_order(key).id, body.order)


@app.post("/api/v1/orders/{id}/confirm", operation_id="orders_confirm", summary="Confirm a pending order")
def orders_confirm(key: Key) -> Order:
    order = open_order(key)
    if order.status != "pending":
        raise HTTPException(422, "Order is already confirmed")
    order.status = "confirmed"
    return order


@app.post(
    "/api/v1/orders/{id}/dispatch",
    operation_id="orders_dispatch",
    summary="Mark a confirmed order as dispatched",
)
def orders_dispatch(key: Key) -> Order:
    order = open_order(key)
    if order.status != "confirmed":
        raise HTTPException(422, "Order must be confirmed first")
    order.status = "dispatched"
    return order


@app.post("/api/v1/orders/{id}/cancel", operation_id="orders_cancel", summary="Cancel an order")
def orders_cancel(key: Key) -> Order:
    order = open_order(key)
    order.status = "cancelled"
    return order


@app.post(
    "/api/v1/orders/{order_id}/line_items",
    operation_id="line_items_create",
    summary="Add a plant to an order",
    status_code=201,
)
def line_items_create(order_id: int, body: NewLineItemBody) -> Order:
    order = open_order(order_id)
    order.line_items.append(line_for(body.line_item.plant_id, body.line_item.quantity))
    return order


@app.patch(
    "/api/v1/orders/{order_id}/line_items/{id}",
    operation_id="line_items_update",
    summary="Change a line's quantity",
)
def line_items_update(order_id: int, key: Key, body: LineItemChangesBody) -> Order:
    order = open_order(order_id)
    find({item.id: item for item in order.line_items}, key).quantity = body.line_item.quantity
    return order


@app.delete(
    "/api/v1/orders/{order_id}/line_items/{id}",
    operation_id="line_items_destroy",
    summary="Remove a line from an order",
)
def line_items_destroy(order_id: int, key: Key) -> Order:
    order = open_order(order_id)
    order.line_items.remove(find({item.id: item for item in order.line_items}, key))
    return order
