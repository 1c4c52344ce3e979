"""Back office of Marlowe & Moss, a florist."""

from datetime import date
from decimal import Decimal
from typing import Annotated, Literal

from fastapi import FastAPI, HTTPException, Query
from pydantic import BaseModel, Field, create_model

app = FastAPI(
    title="Marlowe & Moss Admin API", version="2026-04", generate_unique_id_function=lambda r: r.name
)
TODAY = date(2026, 5, 12)
Money = Annotated[
    str, Field(pattern=r"^\d+(\.\d{1,2})?$", description="Pounds, as a string", examples=["12.50"])
]
Limit = Annotated[int, Query(ge=1, le=250)]
ProductType = Literal["bouquet", "plant", "sympathy", "wedding", "gift"]
ProductStatus = Literal["active", "draft", "archived"]
OrderStatus = Literal["open", "ready", "delivered", "cancelled"]
Financial = Literal["pending", "paid", "refunded"]
RunStatus = Literal["planned", "out", "completed"]


def wrap(name, key, kind):
    return create_model(name, **{key: (kind, ...)})


class ProductNew(BaseModel):
    title: str
    product_type: ProductType
    price: Money
    inventory_quantity: int = Field(0, ge=0)
    status: ProductStatus = "active"


class Product(ProductNew):
    id: int


class ProductEdit(BaseModel):
    title: str | None = None
    price: Money | None = None
    inventory_quantity: int | None = Field(None, ge=0, description="Sets the stock on hand")
    status: ProductStatus | None = None


class CustomerNew(BaseModel):
    first_name: str
    last_name: str
    email: str | None = None
    phone: str | None = None
    company: str | None = None
    tags: str = Field("", description="Comma-separated")
    note: str | None = None


class Customer(CustomerNew):
    id: int


class CustomerEdit(BaseModel):
    email: str | None = None
    phone: str | None = None
    company: str | None = None
    tags: str | None = Field(None, description="Replaces all tags")
    note: str | None = None


class LineNew(BaseModel):
    product_id: int
    quantity: int = Field(1, ge=1)


class Line(LineNew):
    title: str
    price: Money


class OrderEdit(BaseModel):
    delivery_date: date | None = None
    recipient: str | None = None
    address: str | None = Field(None, description="Empty when collected from the shop")
    card_message: str | None = None
    note: str | None = Field(None, description="For staff and the driver")
    delivery_run_id: int | None = Field(None, description="The run that carries the order")


class OrderNew(OrderEdit):
    customer_id: int
    delivery_date: date
    line_items: list[LineNew] = Field(min_length=1)


class Order(OrderEdit):
    id: int
    name: str = Field(description="The number on the ticket, such as #1003")
    customer_id: int
    customer_name: str
    line_items: list[Line]
    total_price: Money
    status: OrderStatus = Field(description="open: still to make; ready: made up")
    financial_status: Financial
    cancel_reason: str | None = None


class Cancel(BaseModel):
    reason: Literal["customer", "inventory", "other"] = "other"


class Driver(BaseModel):
    id: int
    name: str
    phone: str
    vehicle: str
    active: bool


class RunNew(BaseModel):
    name: str
    run_date: date
    driver_id: int
    departs_at: str = Field("09:00", pattern=r"^\d\d:\d\d$")


class Run(RunNew):
    id: int
    driver_name: str
    status: RunStatus


class RunEdit(BaseModel):
    driver_id: int | None = None
    departs_at: str | None = Field(None, pattern=r"^\d\d:\d\d$")
    status: RunStatus | None = None


ProductOut = wrap("ProductReply", "product", Product)
CustomerOut = wrap("CustomerReply", "customer", Customer)
OrderOut = wrap("OrderReply", "order", Order)
RunOut = wrap("RunReply", "delivery_run", Run)
Products = wrap("ProductList", "products", list[Product])
Customers = wrap("CustomerList", "customers", list[Customer])
Orders = wrap("OrderList", "orders", list[Order])
Runs = wrap("RunList", "delivery_runs", list[Run])
Drivers = wrap("DriverList", "drivers", list[Driver])
Count = wrap("Count", "count", int)
ProductCreate = wrap("ProductCreate", "product", ProductNew)
ProductUpdate = wrap("ProductUpdate", "product", ProductEdit)
CustomerCreate = wrap("CustomerCreate", "customer", CustomerNew)
CustomerUpdate = wrap("CustomerUpdate", "customer", CustomerEdit)
OrderCreate = wrap("OrderCreate", "order", OrderNew)
OrderUpdate = wrap("OrderUpdate", "order", OrderEdit)
OrderCancel = wrap("OrderCancel", "order", Cancel)
RunCreate = wrap("RunCreate", "delivery_run", RunNew)
RunUpdate = wrap("RunUpdate", "delivery_run", RunEdit)


def table(first, fields, rows):
    return {i: {"id": i, **dict(zip(fields.split(), r, strict=True))} for i, r in enumerate(rows, first)}


PRODUCTS = table(
    701,
    "title product_type price inventory_quantity status",
    [
        ("Dozen Red Roses", "bouquet", "58.00", 14, "active"),
        ("Peony Cloud", "bouquet", "64.50", 3, "active"),
        ("Sunflower Bunch", "bouquet", "27.00", 22, "active"),
        ("Meadow Hand-Tied", "bouquet", "42.00", 17, "active"),
        ("Sweet Pea Posy", "bouquet", "24.50", 0, "active"),
        ("Tulip Jug", "bouquet", "33.00", 9, "active"),
        ("White Orchid", "plant", "36.00", 11, "active"),
        ("Pink Orchid", "plant", "38.00", 4, "active"),
        ("Olive Tree", "plant", "72.00", 6, "active"),
        ("Boston Fern", "plant", "19.50", 0, "active"),
        ("Casket Spray", "sympathy", "185.00", 5, "active"),
        ("Lily Wreath", "sympathy", "95.00", 7, "active"),
        ("Bridal Cascade", "wedding", "160.00", 2, "active"),
        ("Buttonhole", "wedding", "8.50", 40, "active"),
        ("Flower Crown", "wedding", "45.00", 8, "draft"),
        ("Champagne Truffles", "gift", "12.00", 31, "active"),
        ("Glass Vase", "gift", "15.00", 26, "active"),
        ("Fig Candle", "gift", "18.00", 13, "draft"),
    ],
)
CUSTOMERS = table(
    301,
    "first_name last_name email phone company tags note",
    [
        (
            "Imogen",
            "Thackeray",
            "imogen.t@example.com",
            "07700 900114",
            None,
            "vip",
            "No lilies, she has cats",
        ),
        ("Rupert", "Oyelaran", "rupert@larkhotel.example", "07700 900127", "Lark Hotel", "trade, vip", None),
        ("Sarah", "Penhale", "spenhale@example.com", "07700 900133", None, "", None),
        (
            "Sarah",
            "Whitlock",
            "sarah.w@example.org",
            "07700 900148",
            None,
            "wedding",
            "Blush and ivory scheme",
        ),
        (
            "Colm",
            "Brannigan",
            "colm@gildeas.example",
            "07700 900152",
            "Gildea Funerals",
            "trade",
            "Invoice monthly",
        ),
        ("Meera", "Chandran", "meera.c@example.com", "07700 900169", None, "subscription", None),
        ("Tom", "Ashdown", None, "07700 900171", None, "", None),
        ("Tom", "Kowalczyk", "tomk@example.net", "07700 900186", None, "", "Anniversary in May"),
        ("Beatrix", "Lomax", "bea@saltbistro.example", "07700 900193", "Salt Bistro", "trade", None),
        ("Yusuf", "Demirci", "yusuf.d@example.com", "07700 900205", None, "subscription", None),
        ("Agnes", "Fairweather", None, "07700 900218", None, "vip", "Hard of hearing, text only"),
        ("Niall", "Costigan", "niall@example.org", "07700 900224", None, "", None),
        ("Priya", "Ramsden", "priya.r@example.com", "07700 900237", None, "wedding", None),
        ("Gordon", "Selby", None, "07700 900241", None, "", None),
        ("Lucia", "Ferrante", "lucia.f@example.net", "07700 900256", None, "subscription", None),
        ("Hamish", "Drury", "hdrury@example.com", "07700 900262", None, "", None),
    ],
)
DRIVERS = table(
    21,
    "name phone vehicle active",
    [
        ("Dev Malhotra", "07700 900801", "Transit van", True),
        ("Carys Bevan", "07700 900812", "Berlingo van", True),
        ("Otis Flint", "07700 900823", "Cargo bike", True),
        ("Marta Zielinska", "07700 900834", "Chilled van", True),
        ("Keith Pollard", "07700 900845", "Estate car", False),
        ("Noor Haddad", "07700 900856", "Cargo bike", True),
        ("Len Garrity", "07700 900867", "Transit van", False),
        ("Freya Tindall", "07700 900878", "Hatchback", True),
    ],
)
RUNS = table(
    81,
    "name run_date driver_id departs_at status",
    [
        ("Old Town", date(2026, 5, 8), 21, "09:00", "completed"),
        ("Hillside", date(2026, 5, 11), 22, "10:00", "completed"),
        ("Town Centre", TODAY, 23, "08:30", "out"),
        ("Villages", TODAY, 21, "13:30", "planned"),
        ("Riverside", date(2026, 5, 13), 22, "09:15", "planned"),
        ("Northgate", date(2026, 5, 13), 26, "14:00", "planned"),
        ("Crematorium", date(2026, 5, 14), 24, "08:00", "planned"),
        ("Harbour", date(2026, 5, 15), 21, "10:30", "planned"),
        ("Venues", date(2026, 5, 16), 24, "07:45", "planned"),
    ],
)
for run in RUNS.values():
    run["driver_name"] = DRIVERS[run["driver_id"]]["name"]
ORDERS = {}


def find(rows, key):
    if key not in rows:
        raise HTTPException(404, "Not Found")
    return rows[key]


def add(rows, row):
    key = max(rows, default=55200) + 1
    rows[key] = {"id": key, **row}
    return rows[key]


def place(new, status="open", financial="pending"):
    customer = find(CUSTOMERS, new.customer_id)
    lines = []
    for line in new.line_items:
        product = find(PRODUCTS, line.product_id)
        lines.append({**line.model_dump(), "title": product["title"], "price": product["price"]})
    order = add(ORDERS, new.model_dump())
    order.update(name=f"#{order['id'] - 54200}", line_items=lines, status=status, financial_status=financial)
    order["customer_name"] = f"{customer['first_name']} {customer['last_name']}"
    order["total_price"] = f"{sum(Decimal(x['price']) * x['quantity'] for x in lines):.2f}"
    return order


for who, items, day, to, where, card, run_id, state, money in [
    (301, {702: 1}, 8, "Edith Crane", "4 Abbey Walk", "Get well soon", 81, "delivered", "paid"),
    (302, {704: 4}, 8, "Lark Hotel", "1 Market Square", None, 81, "delivered", "pending"),
    (305, {712: 2}, 8, "Gildea Funerals", "60 Chapel Road", None, 81, "delivered", "paid"),
    (314, {703: 1}, 11, "Maureen Pike", "17 Beacon Rise", "Happy 70th", 82, "delivered", "pending"),
    (306, {706: 1}, 11, "Meera Chandran", "9 Quarry Lane", None, 82, "delivered", "paid"),
    (316, {701: 1}, 11, "Elspeth Roy", "2 Summit Close", "Sorry", None, "cancelled", "paid"),
    (309, {703: 3}, 12, "Salt Bistro", "22 Corn Street", None, 83, "ready", "pending"),
    (310, {704: 1}, 12, "Leyla Aksoy", "5 Guild Court", "Thinking of you", 83, "ready", "paid"),
    (303, {707: 1, 716: 1}, 12, "Joan Tremlett", "Rose Cottage, Elmby", "Love you Mum", 84, "open", "paid"),
    (311, {709: 1}, 12, "Walter Binns", "The Forge, Ottercombe", "Happy retirement", 84, "open", "paid"),
    (307, {701: 1, 717: 1}, 12, "Tom Ashdown", None, None, None, "open", "pending"),
    (308, {701: 2}, 13, "Hanna Wrobel", "31 Weir View", "Ten wonderful years", 85, "open", "paid"),
    (312, {702: 1, 716: 2}, 13, "Orla Quinn", "8 Mill Race", "Congratulations Doctor", 85, "open", "pending"),
    (315, {706: 1}, 13, "Lucia Ferrante", "44 Barbican Way", None, 86, "ready", "paid"),
    (301, {708: 1}, 13, "Felix Harmon", "12 Tanner Row", "Welcome home", None, "open", "paid"),
    (305, {711: 1, 712: 1}, 14, "Gildea Funerals", "60 Chapel Road", "Rest easy Stan", 87, "open", "pending"),
    (306, {704: 1}, 14, "Anjali Rao", "73 Linden Avenue", "Thank you", None, "open", "paid"),
    (302, {704: 5, 707: 2}, 15, "Lark Hotel", "1 Market Square", None, 88, "open", "pending"),
    (310, {703: 1}, 15, "Cem Yildiz", "6 Pilot Wharf", "Good luck", None, "open", "paid"),
    (304, {713: 1, 714: 6}, 16, "Sarah Whitlock", "Tithe Barn, Elmby", None, 89, "open", "paid"),
    (313, {714: 8}, 16, "Priya Ramsden", None, None, None, "open", "pending"),
    (309, {706: 2}, 9, "Salt Bistro", "22 Corn Street", None, None, "cancelled", "refunded"),
]:
    seed = OrderNew(
        customer_id=who,
        delivery_date=date(2026, 5, day),
        recipient=to,
        address=where,
        card_message=card,
        delivery_run_id=run_id,
        line_items=[LineNew(product_id=p, quantity=q) for p, q in items.items()],
    )
    place(seed, state, money)


def pick(rows, **equal):
    return [r for r in rows.values() if all(v is None or r[k] == v for k, v in equal.items())]


def like(text, *values):
    return not text or text.casefold() in " ".join(v or "" for v in values).casefold()


def live(order_id):
    order = find(ORDERS, order_id)
    if order["status"] in ("delivered", "cancelled"):
        raise HTTPException(422, f"Order is already {order['status']}")
    return order


@app.get("/admin/products.json", response_model=Products, summary="List products")
def list_products(
    title: str | None = None,
    product_type: ProductType | None = None,
    status: ProductStatus | None = None,
    limit: Limit = 50,
):
    rows = pick(PRODUCTS, product_type=product_type, status=status)
    return {"products": [r for r in rows if like(title, r["title"])][:limit]}


@app.get("/admin/products/{product_id}.json", response_model=ProductOut, summary="Get a product")
def get_product(product_id: int):
    return {"product": find(PRODUCTS, product_id)}


@app.post("/admin/products.json", response_model=ProductOut, status_code=201, summary="Create a product")
def create_product(body: ProductCreate):
    return {"product": add(PRODUCTS, body.product.model_dump())}


@app.put("/admin/products/{product_id}.json", response_model=ProductOut, summary="Update a product")
def update_product(product_id: int, body: ProductUpdate):
    find(PRODUCTS, product_id).update(body.product.model_dump(exclude_none=True))
    return {"product": PRODUCTS[product_id]}


@app.get("/admin/customers.json", response_model=Customers, summary="List or search customers")
def list_customers(
    query: Annotated[str | None, Query(description="Name, company, email or phone")] = None,
    tag: str | None = None,
    limit: Limit = 50,
):
    fields = ("first_name", "last_name", "company", "email", "phone")
    rows = [r for r in CUSTOMERS.values() if like(query, *(r[f] for f in fields)) and like(tag, r["tags"])]
    return {"customers": rows[:limit]}


@app.get("/admin/customers/{customer_id}.json", response_model=CustomerOut, summary="Get a customer")
def get_customer(customer_id: int):
    return {"customer": find(CUSTOMERS, customer_id)}


@app.post("/admin/customers.json", response_model=CustomerOut, status_code=201, summary="Create a customer")
def create_customer(body: CustomerCreate):
    return {"customer": add(CUSTOMERS, body.customer.model_dump())}


@app.put("/admin/customers/{customer_id}.json", response_model=CustomerOut, summary="Update a customer")
def update_customer(customer_id: int, body: CustomerUpdate):
    find(CUSTOMERS, customer_id).update(body.customer.model_dump(exclude_none=True))
    return {"customer": CUSTOMERS[customer_id]}


@app.get("/admin/orders.json", response_model=Orders, summary="List orders")
def list_orders(
    name: Annotated[str | None, Query(description="Ticket number")] = None,
    customer_id: int | None = None,
    recipient: str | None = None,
    status: OrderStatus | None = None,
    financial_status: Financial | None = None,
    delivery_date: date | None = None,
    delivery_run_id: int | None = None,
    limit: Limit = 50,
):
    rows = pick(
        ORDERS,
        customer_id=customer_id,
        status=status,
        financial_status=financial_status,
        delivery_date=delivery_date,
        delivery_run_id=delivery_run_id,
    )
    return {"orders": [r for r in rows if like(name, r["name"]) and like(recipient, r["recipient"])][:limit]}


@app.get("/admin/orders/count.json", response_model=Count, summary="Count orders")
def count_orders(status: OrderStatus | None = None, delivery_date: date | None = None):
    return {"count": len(pick(ORDERS, status=status, delivery_date=delivery_date))}


@app.get("/admin/orders/{order_id}.json", response_model=OrderOut, summary="Get an order")
def get_order(order_id: int):
    return {"order": find(ORDERS, order_id)}


@app.post("/admin/orders.json", response_model=OrderOut, status_code=201, summary="Create an order")
def create_order(body: OrderCreate):
    return {"order": place(body.order)}


@app.put("/admin/orders/{order_id}.json", response_model=OrderOut, summary="Update an order")
def update_order(order_id: int, body: OrderUpdate):
    """Delivery details only. Line items are fixed once an order is placed."""
    if body.order.delivery_run_id is not None:
        find(RUNS, body.order.delivery_run_id)
    live(order_id).update(body.order.model_dump(exclude_unset=True))
    return {"order": ORDERS[order_id]}


@app.post("/admin/orders/{order_id}/ready.json", response_model=OrderOut, summary="Mark as made up")
def ready_order(order_id: int):
    live(order_id)["status"] = "ready"
    return {"order": ORDERS[order_id]}


@app.post(
    "/admin/orders/{order_id}/fulfill.json", response_model=OrderOut, summary="Mark delivered or collected"
)
def fulfill_order(order_id: int):
    live(order_id)["status"] = "delivered"
    return {"order": ORDERS[order_id]}


@app.post("/admin/orders/{order_id}/cancel.json", response_model=OrderOut, summary="Cancel an order")
def cancel_order(order_id: int, body: OrderCancel | None = None):
    """Does not refund."""
    live(order_id).update(status="cancelled", cancel_reason=body.order.reason if body else "other")
    return {"order": ORDERS[order_id]}


def settle(order_id, before, after):
    order = find(ORDERS, order_id)
    if order["financial_status"] != before:
        raise HTTPException(422, f"Payment is {order['financial_status']}")
    order["financial_status"] = after
    return {"order": order}


@app.post("/admin/orders/{order_id}/mark_paid.json", response_model=OrderOut, summary="Record payment")
def mark_order_paid(order_id: int):
    return settle(order_id, "pending", "paid")


@app.post("/admin/orders/{order_id}/refund.json", response_model=OrderOut, summary="Refund in full")
def refund_order(order_id: int):
    return settle(order_id, "paid", "refunded")


@app.get("/admin/delivery_runs.json", response_model=Runs, summary="List delivery runs")
def list_delivery_runs(
    run_date: date | None = None, driver_id: int | None = None, status: RunStatus | None = None
):
    return {"delivery_runs": pick(RUNS, run_date=run_date, driver_id=driver_id, status=status)}


@app.get("/admin/delivery_runs/{run_id}.json", response_model=RunOut, summary="Get a run")
def get_delivery_run(run_id: int):
    return {"delivery_run": find(RUNS, run_id)}


@app.post("/admin/delivery_runs.json", response_model=RunOut, status_code=201, summary="Plan a run")
def create_delivery_run(body: RunCreate):
    name = find(DRIVERS, body.delivery_run.driver_id)["name"]
    return {
        "delivery_run": add(
            RUNS, {**body.delivery_run.model_dump(), "driver_name": name, "status": "planned"}
        )
    }


@app.put("/admin/delivery_runs/{run_id}.json", response_model=RunOut, summary="Update a run")
def update_delivery_run(run_id: int, body: RunUpdate):
    row = find(RUNS, run_id)
    name = find(DRIVERS, body.delivery_run.driver_id or row["driver_id"])["name"]
    row.update(body.delivery_run.model_dump(exclude_none=True), driver_name=name)
    return {"delivery_run": row}


@app.get("/admin/drivers.json", response_model=Drivers, summary="List drivers")
def list_drivers(active: bool | None = None):
    return {"drivers": pick(DRIVERS, active=active)}
