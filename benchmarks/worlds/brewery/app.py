"""Production and trade sales for Larch Hollow Brewing, an invented craft brewery."""

from datetime import date, timedelta
from hashlib import sha1
from typing import Annotated, Literal

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, Field, create_model

app = FastAPI(title="Larch Hollow Brewing API", version="2.3.0", description="All money is in US cents.")
TODAY = date(2026, 3, 11)

Availability = Literal["core", "seasonal", "retired"]
TankStatus = Literal["in_use", "clean", "dirty", "maintenance"]
BatchStatus = Literal["planned", "fermenting", "conditioning", "packaged", "dumped"]
Package = Literal["keg_50l", "keg_20l", "can_case"]
CustomerType = Literal["bar", "restaurant", "bottle_shop", "distributor"]
OrderStatus = Literal["draft", "confirmed", "delivered", "cancelled"]


class BeerInput(BaseModel):
    name: str
    style: str
    abv: float = Field(ge=0, le=20, description="Alcohol by volume, percent")
    ibu: int = Field(ge=0, description="Bitterness")
    availability: Availability


class Beer(BeerInput):
    id: str


class Tank(BaseModel):
    id: str
    name: str
    type: Literal["fermenter", "brite"]
    capacity_liters: int
    status: TankStatus


class ReadingInput(BaseModel):
    gravity: float = Field(ge=0.98, le=1.2, description="Specific gravity, such as 1.012")
    temperature_c: float | None = None


class BatchInput(BaseModel):
    beer_id: str
    brew_date: date
    volume_liters: int = Field(gt=0)


class Batch(BatchInput):
    id: str
    code: str
    beer_name: str
    status: BatchStatus
    brewer: str | None = None
    tank_id: str | None = None
    tank_name: str | None = None
    gravity: float | None = Field(None, description="Latest specific gravity")
    temperature_c: float | None = Field(None, description="Latest temperature")


class Transfer(BaseModel):
    tank_id: str = Field(description="A clean tank that is large enough")


class ProductInput(BaseModel):
    name: str
    price_cents: int = Field(gt=0, description="Trade price of one keg or case")
    reorder_level: int = Field(ge=0, description="Stock below this counts as low")


class Product(ProductInput):
    id: str
    beer_id: str
    package: Package
    on_hand: int


class Adjustment(BaseModel):
    quantity_change: int = Field(description="Positive adds stock, negative removes it")
    reason: Literal["damaged", "samples", "recount", "returned", "packaging_run"]


class CustomerInput(BaseModel):
    name: str
    type: CustomerType
    city: str
    contact_name: str
    phone: str | None = None
    sales_rep: str | None = Field(None, description="Full name of the rep who owns the account")
    terms_days: int = Field(30, ge=0, description="Days to pay after delivery")
    credit_limit_cents: int = Field(200000, ge=0)
    on_hold: bool = Field(False, description="An account on hold cannot place orders")


class Customer(CustomerInput):
    id: str


class LineInput(BaseModel):
    product_id: str
    quantity: int = Field(gt=0)


class Line(LineInput):
    product_name: str
    unit_price_cents: int


class OrderInput(BaseModel):
    customer_id: str
    delivery_date: date
    lines: list[LineInput] = Field(min_length=1)
    notes: str | None = None


class Order(BaseModel):
    id: str
    number: str
    customer_id: str
    customer_name: str
    status: OrderStatus
    delivery_date: date
    lines: list[Line]
    total_cents: int
    balance_due_cents: int = Field(description="Still owed; zero until the order is delivered")
    due_date: date | None = None
    notes: str | None = None


class Cancellation(BaseModel):
    reason: str | None = None


class Payment(BaseModel):
    amount_cents: int = Field(gt=0)
    method: Literal["check", "ach", "card", "cash"]


BEERS, TANKS, BATCHES, PRODUCTS, CUSTOMERS, ORDERS = {}, {}, {}, {}, {}, {}


def add(table, prefix, **fields):
    key = f"{prefix}_{sha1(f'{prefix}{len(table)}'.encode()).hexdigest()[:8]}"
    table[key] = {"id": key, **fields}
    return table[key]


def find(table, key):
    if key not in table:
        raise HTTPException(404, f"No such record: {key}")
    return table[key]


def require(condition, message):
    if not condition:
        raise HTTPException(409, message)


def named(table, name):
    return next(row for row in table.values() if row["name"].startswith(name))


def rows(text):
    return [line.split("|") for line in text.strip().splitlines()]


def order_fields(body):
    lines = []
    for line in body.lines:
        product = find(PRODUCTS, line.product_id)
        lines.append(
            {**dict(line), "product_name": product["name"], "unit_price_cents": product["price_cents"]}
        )
    total = sum(line["quantity"] * line["unit_price_cents"] for line in lines)
    name = find(CUSTOMERS, body.customer_id)["name"]
    return {**dict(body), "lines": lines, "total_cents": total, "customer_name": name}


def new_order(body):
    fields = order_fields(body)
    return add(
        ORDERS, "ord", number=f"SO-{1001 + len(ORDERS)}", status="draft", balance_due_cents=0, **fields
    )


def invoice(order):
    terms = timedelta(CUSTOMERS[order["customer_id"]]["terms_days"])
    order.update(
        status="delivered", balance_due_cents=order["total_cents"], due_date=order["delivery_date"] + terms
    )


def new_batch(body):
    name = find(BEERS, body.beer_id)["name"]
    return add(BATCHES, "bat", code=f"B-{201 + len(BATCHES)}", beer_name=name, status="planned", **dict(body))


SEED_BEERS = """
Switchback IPA|West Coast IPA|6.8|65|core
Fogline Hazy|Hazy IPA|6.2|35|core
Millrace Pilsner|German Pilsner|4.9|32|core
Night Shift Stout|Oatmeal Stout|5.9|30|core
Copper Kettle Amber|Amber Ale|5.4|26|core
Trailhead Pale|Pale Ale|5.2|38|core
Bramble Sour|Fruited Sour|4.3|8|seasonal
Hayloft Saison|Saison|6.5|24|seasonal
Old Growth Barleywine|Barleywine|10.6|58|seasonal
Ferryman Porter|Robust Porter|6.1|34|seasonal
Gourd Almighty|Pumpkin Ale|7.1|18|retired
Dockside Wheat|American Wheat|4.6|15|retired
"""
SEED_TANKS = """
FV1|2000|in_use
FV2|2000|in_use
FV3|2000|in_use
FV4|1000|in_use
FV5|1000|dirty
FV6|3000|clean
FV7|3000|in_use
FV8|1000|maintenance
BT1|2000|in_use
BT2|2000|clean
BT3|1000|in_use
BT4|3000|dirty
"""
SEED_BATCHES = """
Switchback|01-06|1900|packaged|Marta Reyes||1.011|2
Millrace|01-08|2800|packaged|Owen Pike||1.008|1
Fogline|01-15|1850|packaged|Marta Reyes||1.015|2
Bramble|01-20|900|dumped|Owen Pike||1.021|22
Copper|01-27|1800|packaged|Ingrid Holm||1.012|2
Trailhead|02-03|1950|packaged|Marta Reyes||1.010|2
Night|02-12|1750|conditioning|Ingrid Holm|BT1|1.016|3
Hayloft|02-17|920|conditioning|Owen Pike|BT3|1.004|4
Millrace|02-24|2850|fermenting|Owen Pike|FV7|1.013|11
Switchback|02-26|1880|fermenting|Marta Reyes|FV1|1.014|19.5
Old Growth|03-02|850|fermenting|Ingrid Holm|FV4|1.047|18.5
Fogline|03-04|1920|fermenting|Marta Reyes|FV2|1.027|20.5
Switchback|03-09|1940|fermenting|Owen Pike|FV3|1.052|19
Trailhead|03-13|2700|planned|Marta Reyes|||
Bramble|03-18|950|planned|Ingrid Holm|||
Copper|03-24|1800|planned|Owen Pike|||
"""
SEED_PRODUCTS = """
Switchback|keg_50l|18500|34|15
Switchback|keg_20l|8900|22|10
Switchback|can_case|5200|140|60
Fogline|keg_50l|19500|7|12
Fogline|keg_20l|9400|16|10
Fogline|can_case|5600|86|50
Millrace|keg_50l|15500|41|15
Millrace|can_case|4200|173|60
Night|keg_50l|17500|13|6
Night|keg_20l|8400|3|8
Copper|keg_50l|16000|27|10
Copper|can_case|4400|64|30
Trailhead|keg_50l|16500|29|12
Trailhead|can_case|4600|19|40
Bramble|keg_20l|10500|0|4
Bramble|can_case|6400|37|15
Hayloft|keg_20l|9800|9|4
Old Growth|can_case|11800|23|5
Ferryman|keg_50l|17800|11|4
Ferryman|can_case|4900|48|15
"""
SEED_CUSTOMERS = """
The Rusty Anchor|bar|Astoria|Gil Navarro|Dana Whitlock|30|4000
Anchor Street Bottles|bottle_shop|Portland|Mei Tanaka|Theo Brandt|14|2500
The Crooked Fox|bar|Portland|Sam Okafor|Dana Whitlock|30|5000
Juniper Table|restaurant|Bend|Elise Moreau|Priya Nair|30|3000
Cascade Beverage Supply|distributor|Salem|Walt Jennings|Theo Brandt|45|25000
Hop Cellar|bottle_shop|Eugene|Nora Quist|Priya Nair|14|2000
Murphy's Taproom|bar|Salem|Colm Murphy|Theo Brandt|30|3500
Ember Pizza|restaurant|Portland|Luca Ferri|Dana Whitlock|14|1500
The Tipsy Heron|bar|Eugene|Bev Larkin|Priya Nair|30|3000
Riverside Grill|restaurant|Salem|Hank Dorsey|Theo Brandt|30|2800
Riverside Market|bottle_shop|Bend|Anita Rao|Priya Nair|14|2200
Lantern Lounge|bar|Portland|Jules Carver|Dana Whitlock|30|4500
High Desert Distributing|distributor|Bend|Rosa Medina|Priya Nair|45|18000
Saltwater Kitchen|restaurant|Astoria|Finn Aldous|Dana Whitlock|30|2600
Pinball Palace|bar|Portland|Kit Sorensen|Theo Brandt|14|1800
Growler Garage|bottle_shop|Corvallis|Dev Malik|Theo Brandt|14|2400
The Blue Ox|bar|Corvallis|Tess Bunyan|Priya Nair|30|3200
Noodle Republic|restaurant|Eugene|Minh Tran|Dana Whitlock|30|1600
"""
# Customer, delivery date, status, and lines as "product position x quantity".
SEED_ORDERS = """
Cascade|01-12|paid|0x12 6x10 2x40
The Rusty|01-15|paid|0x3 8x1
Murphy|01-20|owed|8x4 10x2
The Crooked|01-22|paid|3x3 6x2
Pinball|01-28|owed|6x3 1x2
Juniper|02-02|paid|16x2 6x1
Hop|02-04|paid|2x10 5x8
The Tipsy|02-05|owed|12x3 4x1
High|02-09|owed|0x10 7x50
Lantern|02-11|cancelled|3x2
Ember|02-13|paid|6x2
Murphy|02-17|owed|0x2 18x1
The Crooked|02-19|owed|0x4 9x2
Riverside Grill|02-23|paid|10x2 12x1
Anchor|02-26|owed|5x12 17x3
Cascade|02-27|owed|3x8 11x30 13x25
The Rusty|03-02|owed|6x3 10x1
Saltwater|03-03|paid|6x2 16x1
Growler|03-05|owed|2x6 15x4
Lantern|03-06|owed|3x2 8x1
The Blue|03-09|paid|10x3
Juniper|03-11|confirmed|6x2 4x1
Ember|03-11|confirmed|12x2
The Crooked|03-12|confirmed|0x3 3x2
Hop|03-12|confirmed|7x10 19x5
Riverside Market|03-13|confirmed|2x8 11x6
The Rusty|03-13|confirmed|0x2 18x2
Saltwater|03-13|confirmed|10x1 1x2
High|03-17|confirmed|6x12 5x30
The Blue|03-16|draft|0x2
Lantern|03-17|draft|8x2 4x3
Cascade|03-19|draft|0x15 2x60
The Crooked|03-20|draft|6x4
Noodle|03-10|cancelled|7x4
"""


def seed():
    for name, style, abv, ibu, availability in rows(SEED_BEERS):
        add(BEERS, "beer", name=name, style=style, abv=float(abv), ibu=int(ibu), availability=availability)
    for name, liters, status in rows(SEED_TANKS):
        kind = "fermenter" if name.startswith("FV") else "brite"
        add(TANKS, "tank", name=name, type=kind, capacity_liters=int(liters), status=status)
    for beer, day, liters, status, brewer, tank, gravity, degrees in rows(SEED_BATCHES):
        body = BatchInput(beer_id=named(BEERS, beer)["id"], brew_date=f"2026-{day}", volume_liters=liters)
        batch = new_batch(body)
        batch.update(status=status, brewer=brewer)
        if tank:
            batch.update(tank_id=named(TANKS, tank)["id"], tank_name=tank)
        if gravity:
            batch.update(gravity=float(gravity), temperature_c=float(degrees))
    labels = {"keg_50l": "50L keg", "keg_20l": "20L keg", "can_case": "case of cans"}
    for name, package, price, stock, level in rows(SEED_PRODUCTS):
        beer = named(BEERS, name)
        body = ProductInput(name=f"{beer['name']} {labels[package]}", price_cents=price, reorder_level=level)
        add(PRODUCTS, "prod", beer_id=beer["id"], package=package, on_hand=int(stock), **dict(body))
    for n, (name, kind, city, contact, rep, terms, limit) in enumerate(rows(SEED_CUSTOMERS)):
        customer = add(CUSTOMERS, "cus", name=name, type=kind, city=city, contact_name=contact, sales_rep=rep)
        customer.update(phone=f"503-555-{111 + 4 * n:04}", terms_days=int(terms))
        customer.update(credit_limit_cents=int(limit) * 100, on_hold=name.startswith(("Murphy", "Pinball")))
    products = list(PRODUCTS)
    for name, day, status, items in rows(SEED_ORDERS):
        pairs = [item.split("x") for item in items.split()]
        lines = [LineInput(product_id=products[int(n)], quantity=quantity) for n, quantity in pairs]
        order = new_order(
            OrderInput(customer_id=named(CUSTOMERS, name)["id"], delivery_date=f"2026-{day}", lines=lines)
        )
        order["status"] = status
        if status in ("paid", "owed"):
            invoice(order)
        if status == "paid":
            order["balance_due_cents"] = 0


seed()


def paging(
    cursor: Annotated[str | None, Query(description="next_cursor of the previous page")] = None,
    limit: Annotated[int, Query(ge=1, le=100)] = 15,
):
    return cursor, limit


Paging = Annotated[tuple, Depends(paging)]


def page_of(model):
    return create_model(f"{model.__name__}Page", data=(list[model], ...), next_cursor=(str | None, ...))


def page(items, window, q=None, within=("name",), **equal):
    cursor, limit = window
    items = [row for row in items if all(value in (None, row.get(key)) for key, value in equal.items())]
    items = [row for row in items if not q or any(q.lower() in row[key].lower() for key in within)]
    ids = [row["id"] for row in items]
    if cursor and cursor not in ids:
        raise HTTPException(400, "Invalid cursor")
    start = ids.index(cursor) + 1 if cursor else 0
    end = start + limit
    return {"data": items[start:end], "next_cursor": ids[end - 1] if end < len(ids) else None}


def route(method, path, operation_id, summary, model, status=200):
    tags = [path.split("/")[1]]
    return app.api_route(
        path,
        methods=[method],
        operation_id=operation_id,
        summary=summary,
        response_model=model,
        status_code=status,
        tags=tags,
    )


@route("GET", "/beers", "listBeers", "List beers", page_of(Beer))
def list_beers(
    window: Paging,
    q: Annotated[str | None, Query(description="Name or style")] = None,
    availability: Availability | None = None,
):
    return page(BEERS.values(), window, q, ("name", "style"), availability=availability)


@route("GET", "/beers/{beer_id}", "getBeer", "Get a beer", Beer)
def get_beer(beer_id: str):
    return find(BEERS, beer_id)


@route("PUT", "/beers/{beer_id}", "updateBeer", "Replace a beer's details", Beer)
def update_beer(beer_id: str, body: BeerInput):
    find(BEERS, beer_id).update(body)
    return BEERS[beer_id]


@route("GET", "/tanks", "listTanks", "List fermenters and brite tanks", page_of(Tank))
def list_tanks(
    window: Paging, status: TankStatus | None = None, type: Literal["fermenter", "brite"] | None = None
):
    return page(TANKS.values(), window, status=status, type=type)


@route("GET", "/tanks/{tank_id}", "getTank", "Get a tank", Tank)
def get_tank(tank_id: str):
    return find(TANKS, tank_id)


@route("POST", "/tanks/{tank_id}/clean", "markTankClean", "Mark a tank clean after CIP", Tank)
def clean_tank(tank_id: str):
    tank = find(TANKS, tank_id)
    require(tank["status"] != "in_use", "The tank has beer in it")
    tank["status"] = "clean"
    return tank


@route("GET", "/batches", "listBatches", "List batches", page_of(Batch))
def list_batches(
    window: Paging,
    q: Annotated[str | None, Query(description="Batch code or beer name")] = None,
    status: BatchStatus | None = None,
    beer_id: str | None = None,
    tank_id: str | None = None,
):
    return page(
        BATCHES.values(), window, q, ("code", "beer_name"), status=status, beer_id=beer_id, tank_id=tank_id
    )


@route("POST", "/batches", "scheduleBatch", "Schedule a brew", Batch, 201)
def schedule_batch(body: BatchInput):
    return new_batch(body)


@route("GET", "/batches/{batch_id}", "getBatch", "Get a batch", Batch)
def get_batch(batch_id: str):
    return find(BATCHES, batch_id)


@route("POST", "/batches/{batch_id}/readings", "logReading", "Log a gravity reading", Batch, 201)
def log_reading(batch_id: str, body: ReadingInput):
    batch = find(BATCHES, batch_id)
    require(batch.get("tank_id"), "The batch is not in a tank")
    batch.update(body.model_dump(exclude_none=True))
    return batch


@route("POST", "/batches/{batch_id}/transfer", "transferBatch", "Move a batch into a tank", Batch)
def transfer_batch(batch_id: str, body: Transfer):
    batch, tank = find(BATCHES, batch_id), find(TANKS, body.tank_id)
    require(batch["status"] not in ("packaged", "dumped"), "The batch is finished")
    require(tank["status"] == "clean", "The tank is not clean and empty")
    require(tank["capacity_liters"] >= batch["volume_liters"], "The tank is too small")
    if batch.get("tank_id"):
        TANKS[batch["tank_id"]]["status"] = "dirty"
    tank["status"] = "in_use"
    status = "conditioning" if tank["type"] == "brite" else "fermenting"
    batch.update(tank_id=tank["id"], tank_name=tank["name"], status=status)
    return batch


@route("POST", "/batches/{batch_id}/package", "markBatchPackaged", "Mark a batch as packaged", Batch)
def package_batch(batch_id: str):
    """Frees the tank. Stock is booked in separately, as an adjustment."""
    batch = find(BATCHES, batch_id)
    require(batch["status"] == "conditioning", "Only a conditioning batch can be packaged")
    TANKS[batch["tank_id"]]["status"] = "dirty"
    batch.update(status="packaged", tank_id=None, tank_name=None)
    return batch


@route("GET", "/products", "listProducts", "List kegs and cases with price and stock", page_of(Product))
def list_products(
    window: Paging,
    q: Annotated[str | None, Query(description="Part of the name")] = None,
    beer_id: str | None = None,
    package: Package | None = None,
    low_stock: Annotated[bool, Query(description="Only those below their reorder level")] = False,
):
    items = [row for row in PRODUCTS.values() if not low_stock or row["on_hand"] < row["reorder_level"]]
    return page(items, window, q, beer_id=beer_id, package=package)


@route("GET", "/products/{product_id}", "getProduct", "Get a product", Product)
def get_product(product_id: str):
    return find(PRODUCTS, product_id)


@route(
    "PUT",
    "/products/{product_id}",
    "updateProduct",
    "Replace a product's name, price and reorder level",
    Product,
)
def update_product(product_id: str, body: ProductInput):
    find(PRODUCTS, product_id).update(body)
    return PRODUCTS[product_id]


@route("POST", "/products/{product_id}/adjustments", "adjustStock", "Adjust stock on hand", Product, 201)
def adjust_stock(product_id: str, body: Adjustment):
    product = find(PRODUCTS, product_id)
    require(product["on_hand"] + body.quantity_change >= 0, "Not enough stock")
    product["on_hand"] += body.quantity_change
    return product


@route("GET", "/customers", "listCustomers", "List trade accounts", page_of(Customer))
def list_customers(
    window: Paging,
    q: Annotated[str | None, Query(description="Business or contact name")] = None,
    type: CustomerType | None = None,
    city: str | None = None,
    sales_rep: str | None = None,
    on_hold: bool | None = None,
):
    return page(
        CUSTOMERS.values(),
        window,
        q,
        ("name", "contact_name"),
        type=type,
        city=city and city.title(),
        sales_rep=sales_rep,
        on_hold=on_hold,
    )


@route("POST", "/customers", "createCustomer", "Open a trade account", Customer, 201)
def create_customer(body: CustomerInput):
    return add(CUSTOMERS, "cus", **dict(body))


@route("GET", "/customers/{customer_id}", "getCustomer", "Get a trade account", Customer)
def get_customer(customer_id: str):
    return find(CUSTOMERS, customer_id)


@route("PUT", "/customers/{customer_id}", "updateCustomer", "Replace a trade account's details", Customer)
def update_customer(customer_id: str, body: CustomerInput):
    """Send the whole account: fields left out go back to their defaults."""
    find(CUSTOMERS, customer_id).update(body)
    return CUSTOMERS[customer_id]


@route("GET", "/orders", "listOrders", "List sales orders", page_of(Order))
def list_orders(
    window: Paging,
    q: Annotated[str | None, Query(description="Order number or customer name")] = None,
    customer_id: str | None = None,
    status: OrderStatus | None = None,
    delivery_from: date | None = None,
    delivery_to: date | None = None,
    unpaid: Annotated[bool, Query(description="Only delivered orders with a balance due")] = False,
    overdue: Annotated[bool, Query(description="Only unpaid orders past their due date")] = False,
):
    first, last = delivery_from or date.min, delivery_to or date.max
    items = [row for row in ORDERS.values() if first <= row["delivery_date"] <= last]
    if unpaid or overdue:
        items = [
            row for row in items if row["balance_due_cents"] and (not overdue or row["due_date"] < TODAY)
        ]
    return page(items, window, q, ("number", "customer_name"), customer_id=customer_id, status=status)


@route("POST", "/orders", "createOrder", "Create a draft order", Order, 201)
def create_order(body: OrderInput):
    require(not find(CUSTOMERS, body.customer_id)["on_hold"], "The account is on hold")
    return new_order(body)


@route("GET", "/orders/{order_id}", "getOrder", "Get an order", Order)
def get_order(order_id: str):
    return find(ORDERS, order_id)


def order_in(order_id, *statuses):
    order = find(ORDERS, order_id)
    require(order["status"] in statuses, f"The order is {order['status']}")
    return order


@route(
    "PUT", "/orders/{order_id}", "updateOrder", "Replace an undelivered order's date, lines and notes", Order
)
def update_order(order_id: str, body: OrderInput):
    order_in(order_id, "draft", "confirmed").update(order_fields(body))
    return ORDERS[order_id]


@route("POST", "/orders/{order_id}/confirm", "confirmOrder", "Confirm a draft order", Order)
def confirm_order(order_id: str):
    order_in(order_id, "draft")["status"] = "confirmed"
    return ORDERS[order_id]


@route("POST", "/orders/{order_id}/deliver", "markOrderDelivered", "Mark an order delivered", Order)
def deliver_order(order_id: str):
    order = order_in(order_id, "confirmed")
    for line in order["lines"]:
        PRODUCTS[line["product_id"]]["on_hand"] -= line["quantity"]
    invoice(order)
    return order


@route("POST", "/orders/{order_id}/cancel", "cancelOrder", "Cancel an undelivered order", Order)
def cancel_order(order_id: str, body: Cancellation | None = None):
    order = order_in(order_id, "draft", "confirmed")
    order["status"] = "cancelled"
    if body and body.reason:
        order["notes"] = body.reason
    return order


@route("POST", "/orders/{order_id}/payments", "recordPayment", "Record a payment on an order", Order, 201)
def record_payment(order_id: str, body: Payment):
    order = order_in(order_id, "delivered")
    require(body.amount_cents <= order["balance_due_cents"], "The amount is more than the balance due")
    order["balance_due_cents"] -= body.amount_cents
    return order
