"""A wholesale distributor's order desk. All names and data are invented."""

import random
from datetime import date, timedelta
from typing import Annotated, Literal

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, ConfigDict, Field, create_model

TODAY = date(2026, 9, 16)
app = FastAPI(
    title="Tamarack Supply Order API",
    version="2.6.1",
    description="Sales orders, fulfillment and RMAs. Amounts are in USD.",
)

Terms = Literal["cod", "net15", "net30", "net45", "net60"]
Category = Literal["cups_lids", "takeout", "paper", "gloves", "chemicals", "liners"]
OrderStatus = Literal["open", "on_hold", "shipped", "delivered", "cancelled"]
ShipVia = Literal["our_truck", "ups", "fedex", "ltl"]
ShipmentStatus = Literal["in_transit", "exception", "delivered"]
ReturnStatus = Literal["requested", "approved", "rejected", "credited"]
Reason = Literal["damaged", "defective", "wrong_item", "overstock"]


class Input(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Rep(BaseModel):
    id: int
    name: str
    territory: str
    phone: str


class CustomerCreate(Input):
    name: str
    city: str
    contact_name: str | None = Field(None, description="The buyer")
    phone: str | None = None
    email: str | None = None
    terms: Terms = "cod"
    credit_limit: float = Field(0, ge=0)
    rep_id: int | None = None


class Customer(CustomerCreate):
    id: int
    balance: float = Field(description="Unpaid invoices")
    credit_hold: bool = Field(description="New orders go on hold while this is set")
    notes: list[str]


class CustomerUpdate(Input):
    contact_name: str | None = None
    phone: str | None = None
    email: str | None = None
    terms: Terms | None = None
    credit_limit: float | None = Field(None, ge=0)
    credit_hold: bool | None = None
    rep_id: int | None = None


class Note(Input):
    text: str


class Product(BaseModel):
    sku: str
    name: str
    category: Category
    case_pack: int = Field(description="Units per case")
    price: float = Field(description="List price per case")
    on_hand: int = Field(description="Cases in the warehouse")
    reorder_point: int
    discontinued: bool


class ProductUpdate(Input):
    price: float | None = Field(None, gt=0)
    reorder_point: int | None = Field(None, ge=0)
    discontinued: bool | None = None


class Adjustment(Input):
    delta: int = Field(description="Cases to add; negative to remove")
    memo: str | None = None


class LineCreate(Input):
    sku: str
    quantity: int = Field(gt=0, description="Cases")


class LineUpdate(Input):
    quantity: int | None = Field(None, gt=0)
    unit_price: float | None = Field(None, gt=0, description="Overrides the list price")


class Line(LineCreate):
    line_no: int
    description: str
    unit_price: float
    amount: float


class OrderUpdate(Input):
    po_number: str | None = Field(None, description="The customer's purchase order number")
    requested_date: date | None = Field(None, description="Delivery date that the customer asked for")
    ship_via: ShipVia | None = None
    delivery_instructions: str | None = None


class OrderCreate(OrderUpdate):
    customer_id: int
    lines: list[LineCreate] = Field(min_length=1)


class Order(OrderUpdate):
    id: int = Field(description="Sales order number")
    customer_id: int
    customer_name: str
    status: OrderStatus
    status_reason: str | None = None
    order_date: date
    total: float
    lines: list[Line]


class Why(Input):
    reason: str | None = None


class ShipmentCreate(Input):
    order_id: int
    carrier: ShipVia | None = Field(None, description="Defaults to the order's ship_via")
    tracking_number: str | None = None


class Shipment(ShipmentCreate):
    id: int
    customer_id: int
    status: ShipmentStatus
    shipped_on: date
    eta: date
    delivered_on: date | None = None
    signed_by: str | None = None
    exception_detail: str | None = None


class Delivery(Input):
    signed_by: str | None = None
    delivered_on: date | None = Field(None, description="Defaults to today")


class ReturnCreate(Input):
    order_id: int
    sku: str
    quantity: int = Field(gt=0)
    reason: Reason


class Return(ReturnCreate):
    id: int = Field(description="RMA number")
    customer_id: int
    status: ReturnStatus
    opened_on: date
    credit_amount: float
    rejection_reason: str | None = None


def table(text):
    return [line.split("|") for line in text.strip().splitlines()]


REPS = {
    1: Rep(id=1, name="Dale Hutchins", territory="North", phone="608-555-0111"),
    2: Rep(id=2, name="Priya Raman", territory="Metro", phone="608-555-0112"),
    3: Rep(id=3, name="Marcus Oyelaran", territory="South", phone="608-555-0113"),
    4: Rep(id=4, name="Colleen Brandt", territory="Lakeshore", phone="608-555-0114"),
}
CUSTOMERS, PRODUCTS, ORDERS, SHIPMENTS, RETURNS = {}, {}, {}, {}, {}
CUSTOMER_ROWS = """
Blue Heron Cafe|Madison|Tessa Lindqvist|net30|5000|1842.50|2
Marchetti's Pizzeria|Kenosha|Gino Marchetti|net15|4000|4388.20|3
Lakeview Diner|Sheboygan|Walt Dombrowski|net30|3000|912.75|4
Lakeview Senior Living|Manitowoc|Anita Desai|net45|15000|6720.40|4
Copper Kettle Catering|Madison|Joelle Fontaine|net30|8000|3105.60|2
Northgate School District|Wausau|Harold Voss|net60|30000|14260.85|1
Golden Lotus|Madison|Mei Tran|cod|0|0|2
Prairie Fire BBQ|Janesville|Buck Sorensen|net15|3500|3961.10|3
Hotel Ardmore|Milwaukee|Simone Achterberg|net45|20000|9433.25|4
Two Crows Brewing|Wausau|Eli Nakamura|net30|6000|1277.30|1
Sunrise Bagel Co|Appleton|Ruth Feldstein|net15|2500|640.15|1
Taqueria El Farol|Racine|Ignacio Beltran|cod|0|0|3
Maple Street Daycare|Appleton|Bonnie Kraus|net30|2000|388.90|1
Ironwood Fitness|Milwaukee|Trent Okafor|net30|4500|2154.45|4
Juniper Market|Madison|Hana Petrov|net30|10000|5518.70|2
Redbrick Bakery|Janesville|Odette Marsh|net15|3000|1066.35|3
Foxglove Bistro|Milwaukee|Luc Bergeron|net30|5000|2731.80|2
Starlite Bowl|Racine|Denny Pulaski|net15|2000|2410.55|3
Cedar Hollow Golf Club|Sheboygan|Paige Whitlock|net45|12000|4075.95|4
Birchwood Dental|Wausau|Nora Eckert|net30|1500|214.60|1
"""
PRODUCT_ROWS = """
CP-108|Paper Hot Cup 8 oz|cups_lids|1000|48.50|164|60
CP-112|Paper Hot Cup 12 oz|cups_lids|1000|56.75|237|80
CP-116|Paper Hot Cup 16 oz|cups_lids|1000|64.20|41|70
CP-220|Clear Cold Cup 20 oz|cups_lids|600|59.90|118|50
CP-300|Sip Lid, Black|cups_lids|1000|31.40|305|90
CP-410|Compostable Straw|cups_lids|2000|38.25|76|30
TK-114|Pizza Box 14 in|takeout|50|24.80|412|150
TK-116|Pizza Box 16 in|takeout|50|29.60|268|150
TK-209|Fiber Clamshell 9 in|takeout|200|46.30|143|60
TK-215|Foam Plate 9 in|takeout|500|27.15|19|0
TK-332|Deli Container 32 oz|takeout|240|42.70|97|40
TK-400|Kraft Carryout Bag|takeout|250|52.10|23|45
TK-518|Aluminum Foil Roll 18 in|takeout|4|88.40|54|20
TK-600|Wrapped Cutlery Kit|takeout|250|21.95|189|60
PA-100|Dinner Napkin 2-ply|paper|3000|44.60|211|70
PA-110|Beverage Napkin|paper|4000|26.35|132|50
PA-200|Multifold Towel|paper|4000|33.80|346|120
PA-300|Bath Tissue 2-ply|paper|96|61.25|178|100
PA-400|Thermal Receipt Paper|paper|50|68.90|0|15
GL-102|Nitrile Gloves Medium|gloves|1000|54.00|126|80
GL-103|Nitrile Gloves Large|gloves|1000|54.00|33|80
GL-200|Vinyl Gloves|gloves|1000|32.45|91|40
CH-100|Bleach 1 gal|chemicals|6|22.70|157|50
CH-210|Heavy Duty Degreaser|chemicals|4|57.85|62|25
CH-320|Foaming Hand Soap|chemicals|4|49.15|84|35
CH-430|Dish Detergent|chemicals|4|73.50|47|30
CH-540|Sanitizer Tablets|chemicals|6|41.05|12|20
CH-650|Pine Floor Cleaner|chemicals|4|36.55|8|0
LN-133|Can Liner 33 gal|liners|250|34.95|203|75
LN-155|Can Liner 55 gal|liners|100|39.75|149|75
"""
RECENT_ORDERS = """
9|4|10|delivered|ltl|HA-5521|PA-300:20 PA-200:15 CH-320:6
11|8|11|delivered|our_truck||CP-112:6 CP-300:6
14|8|14|shipped|fedex|IF-208|PA-200:10 CH-320:4
19|9|16|shipped|ups|CH-7730|CP-220:8 PA-110:5
4|10|17|shipped|ltl|LS-9046|GL-102:18 PA-300:12 CH-100:6
12|11|16|shipped|our_truck||TK-209:7 TK-518:2
20|11|17|shipped|ups|BD-115|GL-102:3
2|11|17|on_hold|our_truck||TK-114:30 TK-116:20
8|11|18|on_hold|our_truck||TK-518:4 TK-209:10 PA-100:3
6|14|22|open|ltl|NSD-26-418|PA-200:40 PA-300:30 LN-155:25
1|14|17|open|our_truck|BH-0914|CP-112:8 CP-300:8 CP-410:2
5|14|18|open|our_truck|CK-3391|TK-600:12 PA-100:5 TK-518:3
3|14|17|open|our_truck||PA-100:4 CH-210:2
9|14|21|open|ltl|HA-5587|PA-300:24 LN-133:10
15|15|18|open|our_truck|JM-6102|TK-332:14 TK-400:9 GL-200:4
10|15|22|open|ups|TC-882|CP-220:11 PA-110:3
4|15|23|open|ltl|LS-9071|GL-103:16 CH-540:5
17|15|21|on_hold|our_truck|FB-447|PA-400:2 CH-430:3
5|15|24|open|our_truck|CK-3402|TK-209:15 CP-108:4
16|16|21|open|our_truck||TK-400:6 CP-108:3
7|16|18|open|our_truck||TK-332:10 TK-600:8
13|16|23|open|ups|MSD-77|GL-200:5 CH-100:2 PA-200:4
"""


def find(rows, key):
    if key not in rows:
        raise HTTPException(404, f"No such record: {key}")
    return rows[key]


def require(row, *statuses):
    if row.status not in statuses:
        raise HTTPException(409, f"Not allowed while the status is {row.status}")
    return row


def editable(order_id):
    return require(find(ORDERS, order_id), "open", "on_hold")


def line_of(order, line_no):
    return find({line.line_no: line for line in order.lines}, line_no)


def change(row, body):
    for key, value in body.model_dump(exclude_none=True).items():
        setattr(row, key, value)
    return row


def retotal(order):
    for line in order.lines:
        line.amount = round(line.quantity * line.unit_price, 2)
    order.total = round(sum(line.amount for line in order.lines), 2)
    return order


def put_line(order, sku, quantity):
    product = find(PRODUCTS, sku)
    if product.discontinued:
        raise HTTPException(409, f"{sku} is discontinued")
    number = max((line.line_no for line in order.lines), default=0) + 1
    order.lines.append(
        Line(
            line_no=number,
            sku=sku,
            description=product.name,
            quantity=quantity,
            unit_price=product.price,
            amount=0,
        )
    )
    return retotal(order)


def put_order(customer_id, lines, **fields):
    name = find(CUSTOMERS, customer_id).name
    order = Order(
        id=41001 + len(ORDERS), customer_id=customer_id, customer_name=name, total=0, lines=[], **fields
    )
    for sku, quantity in lines:
        put_line(order, sku, int(quantity))
    ORDERS[order.id] = order
    return order


def put_shipment(order, **fields):
    row = Shipment(
        id=7001 + len(SHIPMENTS),
        order_id=order.id,
        customer_id=order.customer_id,
        status="in_transit",
        **fields,
    )
    SHIPMENTS[row.id] = row
    return row


def put_return(order, line, quantity, **fields):
    fields |= {"sku": line.sku, "quantity": quantity, "credit_amount": round(quantity * line.unit_price, 2)}
    row = Return(id=901 + len(RETURNS), order_id=order.id, customer_id=order.customer_id, **fields)
    RETURNS[row.id] = row
    return row


def seed_accounts():
    for number, (name, city, contact, terms, limit, balance, rep) in enumerate(table(CUSTOMER_ROWS), 201):
        email = f"{contact.split()[0]}@{''.join(filter(str.isalpha, name))}.example".lower()
        fields = {
            "name": name,
            "city": city,
            "contact_name": contact,
            "phone": f"414-555-01{(number * 7) % 100:02}",
            "email": email,
        }
        fields |= {"terms": terms, "credit_limit": limit, "balance": balance, "rep_id": rep}
        CUSTOMERS[number] = Customer(id=number, credit_hold=number in (202, 208), notes=[], **fields)
    CUSTOMERS[209].notes = ["Deliver to the alley dock only, before 11am."]
    CUSTOMERS[206].notes = ["Every order needs a PO.", "Closed on school holidays."]
    for row in table(PRODUCT_ROWS):
        PRODUCTS[row[0]] = Product(**dict(zip(Product.model_fields, [*row, row[-1] == "0"], strict=True)))


def seed_orders():
    rng = random.Random(16)
    skus = [sku for sku, product in PRODUCTS.items() if not product.discontinued]
    for index in range(108):
        day = date(2026, 6, 15) + timedelta(index * 3 // 4)
        day -= timedelta(max(0, day.weekday() - 4))
        lines = [(sku, rng.randint(3, 18)) for sku in rng.sample(skus, rng.randint(1, 4))]
        fields = {
            "order_date": day,
            "requested_date": day + timedelta(7),
            "po_number": f"P{rng.randint(60000, 99999)}",
        }
        fields |= {
            "status": "cancelled" if index % 19 == 7 else "delivered",
            "ship_via": rng.choice(["our_truck", "ups", "fedex", "ltl"]),
        }
        put_order(rng.randint(201, 220), lines, **fields)
    for customer, day, wanted, status, via, po, lines in table(RECENT_ORDERS):
        fields = {
            "order_date": date(2026, 9, int(day)),
            "requested_date": date(2026, 9, int(wanted)),
            "po_number": po or None,
        }
        put_order(
            200 + int(customer),
            [line.split(":") for line in lines.split()],
            status=status,
            ship_via=via,
            **fields,
        )
    ORDERS[41116].status_reason = ORDERS[41117].status_reason = "Over credit limit"
    ORDERS[41126].status_reason = "Receipt paper is backordered"
    for order in ORDERS.values():
        if order.status in ("shipped", "delivered"):
            prefix = {"ups": "1Z84T", "fedex": "7749", "ltl": "PRO"}.get(order.ship_via)
            fields = {
                "carrier": order.ship_via,
                "tracking_number": prefix and f"{prefix}{rng.randint(1000000, 9999999)}",
            }
            left = min(order.requested_date - timedelta(0 if order.ship_via == "our_truck" else 3), TODAY)
            row = put_shipment(order, shipped_on=left, eta=order.requested_date, **fields)
            if order.status == "delivered":
                row.status, row.delivered_on, row.signed_by = (
                    "delivered",
                    row.eta,
                    rng.choice(["R. Alvarez", "K. Moody", "J. Yoder"]),
                )
            elif order.id == 41111:
                row.status, row.exception_detail = "exception", "Business closed at delivery attempt"


def seed_returns():
    done = [order for order in ORDERS.values() if order.status == "delivered"]
    reasons = ["damaged", "overstock", "wrong_item", "damaged", "defective"]
    for index, order in enumerate([*done[4:96:6], *done[-4:]]):
        status = (
            "requested"
            if index >= 16
            else "approved"
            if index >= 14
            else "rejected"
            if index in (1, 6, 11)
            else "credited"
        )
        fields = {
            "reason": reasons[index % 5],
            "status": status,
            "opened_on": order.requested_date + timedelta(3),
        }
        put_return(
            order,
            order.lines[0],
            index % 3 + 1,
            rejection_reason="Cases were opened" if status == "rejected" else None,
            **fields,
        )


seed_accounts()
seed_orders()
seed_returns()


def paging(
    limit: Annotated[int, Query(ge=1, le=100)] = 25,
    cursor: Annotated[
        str | None, Query(description="next_cursor of the previous page", pattern=r"^c\d+$")
    ] = None,
):
    return limit, int(cursor[1:]) if cursor else 0


Paging = Annotated[tuple, Depends(paging)]


def page_of(model):
    return create_model(
        f"{model.__name__}List", data=(list[model], ...), has_more=(bool, ...), next_cursor=(str | None, None)
    )


def page(rows, window, **equal):
    rows = [
        row
        for row in rows
        if all(value is None or getattr(row, key) == value for key, value in equal.items())
    ]
    limit, start = window
    more = start + limit < len(rows)
    return {
        "data": rows[start : start + limit],
        "has_more": more,
        "next_cursor": f"c{start + limit}" if more else None,
    }


def matches(text, *values):
    return not text or all(word in " ".join(filter(None, values)).lower() for word in text.lower().split())


def route(method, path, name, summary, model, **more):
    tags = [path.split("/")[1]]
    return app.api_route(
        f"/v2{path}",
        methods=[method],
        operation_id=name,
        summary=summary,
        response_model=model,
        tags=tags,
        **more,
    )


@route("GET", "/sales-reps", "listSalesReps", "List sales reps", page_of(Rep))
def list_reps(window: Paging):
    return page(REPS.values(), window)


@route("GET", "/customers", "listCustomers", "List customers", page_of(Customer))
def list_customers(
    window: Paging,
    q: Annotated[str | None, Query(description="Searches account and contact names")] = None,
    rep_id: int | None = None,
    credit_hold: bool | None = None,
):
    return page(
        [row for row in CUSTOMERS.values() if matches(q, row.name, row.contact_name)],
        window,
        rep_id=rep_id,
        credit_hold=credit_hold,
    )


@route("POST", "/customers", "createCustomer", "Create a customer", Customer, status_code=201)
def create_customer(body: CustomerCreate):
    if body.rep_id is not None:
        find(REPS, body.rep_id)
    row = Customer(id=max(CUSTOMERS) + 1, balance=0, credit_hold=False, notes=[], **body.model_dump())
    CUSTOMERS[row.id] = row
    return row


@route("GET", "/customers/{customer_id}", "getCustomer", "Retrieve a customer", Customer)
def get_customer(customer_id: int):
    return find(CUSTOMERS, customer_id)


@route("PATCH", "/customers/{customer_id}", "updateCustomer", "Update a customer", Customer)
def update_customer(customer_id: int, body: CustomerUpdate):
    if body.rep_id is not None:
        find(REPS, body.rep_id)
    return change(find(CUSTOMERS, customer_id), body)


@route(
    "POST",
    "/customers/{customer_id}/notes",
    "addCustomerNote",
    "Add an account note",
    Customer,
    status_code=201,
)
def add_note(customer_id: int, body: Note):
    find(CUSTOMERS, customer_id).notes.append(body.text)
    return CUSTOMERS[customer_id]


@route("GET", "/products", "listProducts", "List products", page_of(Product))
def list_products(
    window: Paging,
    q: Annotated[str | None, Query(description="Searches name and SKU")] = None,
    category: Category | None = None,
    discontinued: bool | None = None,
):
    return page(
        [row for row in PRODUCTS.values() if matches(q, row.name, row.sku)],
        window,
        category=category,
        discontinued=discontinued,
    )


@route("GET", "/products/{sku}", "getProduct", "Retrieve a product", Product)
def get_product(sku: str):
    return find(PRODUCTS, sku.upper())


@route("PATCH", "/products/{sku}", "updateProduct", "Update a product", Product)
def update_product(sku: str, body: ProductUpdate):
    return change(find(PRODUCTS, sku), body)


@route(
    "POST",
    "/products/{sku}/stock-adjustments",
    "adjustStock",
    "Adjust stock on hand",
    Product,
    status_code=201,
)
def adjust_stock(sku: str, body: Adjustment):
    product = find(PRODUCTS, sku)
    if product.on_hand + body.delta < 0:
        raise HTTPException(409, "Stock cannot go below zero")
    product.on_hand += body.delta
    return product


@route("GET", "/orders", "listOrders", "List sales orders", page_of(Order), description="Newest first.")
def list_orders(
    *,
    window: Paging,
    customer_id: int | None = None,
    status: OrderStatus | None = None,
    po_number: str | None = None,
    sku: Annotated[str | None, Query(description="Only orders with a line for this SKU")] = None,
    requested_date: date | None = None,
    order_date_from: date | None = None,
    order_date_to: Annotated[date | None, Query(description="Inclusive")] = None,
):
    rows = [
        row
        for row in reversed(ORDERS.values())
        if (order_date_from or date.min) <= row.order_date <= (order_date_to or date.max)
    ]
    rows = [row for row in rows if not sku or any(line.sku == sku for line in row.lines)]
    return page(
        rows,
        window,
        customer_id=customer_id,
        status=status,
        po_number=po_number,
        requested_date=requested_date,
    )


@route("POST", "/orders", "createOrder", "Create a sales order", Order, status_code=201)
def create_order(body: OrderCreate):
    held = find(CUSTOMERS, body.customer_id).credit_hold
    fields = {"ship_via": "our_truck"} | body.model_dump(exclude={"customer_id", "lines"}, exclude_none=True)
    lines = [(line.sku, line.quantity) for line in body.lines]
    return put_order(
        body.customer_id, lines, status="on_hold" if held else "open", order_date=TODAY, **fields
    )


@route("GET", "/orders/{order_id}", "getOrder", "Retrieve a sales order", Order)
def get_order(order_id: int):
    return find(ORDERS, order_id)


@route(
    "PATCH",
    "/orders/{order_id}",
    "updateOrder",
    "Update an order's header",
    Order,
    description="Only before it ships.",
)
def update_order(order_id: int, body: OrderUpdate):
    return change(editable(order_id), body)


@route(
    "POST",
    "/orders/{order_id}/cancel",
    "cancelOrder",
    "Cancel an order",
    Order,
    description="Only before it ships.",
)
def cancel_order(order_id: int, body: Why | None = None):
    order = editable(order_id)
    order.status, order.status_reason = "cancelled", body and body.reason
    return order


@route("POST", "/orders/{order_id}/hold", "holdOrder", "Put an open order on hold", Order)
def hold_order(order_id: int, body: Why | None = None):
    order = require(find(ORDERS, order_id), "open")
    order.status, order.status_reason = "on_hold", body and body.reason
    return order


@route("POST", "/orders/{order_id}/release", "releaseOrder", "Release a held order", Order)
def release_order(order_id: int):
    order = require(find(ORDERS, order_id), "on_hold")
    order.status, order.status_reason = "open", None
    return order


@route("POST", "/orders/{order_id}/lines", "addOrderLine", "Add a line to an order", Order, status_code=201)
def add_line(order_id: int, body: LineCreate):
    return put_line(editable(order_id), body.sku, body.quantity)


@route(
    "PATCH",
    "/orders/{order_id}/lines/{line_no}",
    "updateOrderLine",
    "Change a line's quantity or price",
    Order,
)
def update_line(order_id: int, line_no: int, body: LineUpdate):
    order = editable(order_id)
    change(line_of(order, line_no), body)
    return retotal(order)


@route(
    "DELETE", "/orders/{order_id}/lines/{line_no}", "removeOrderLine", "Remove a line from an order", Order
)
def remove_line(order_id: int, line_no: int):
    order = editable(order_id)
    order.lines.remove(line_of(order, line_no))
    return retotal(order)


@route("GET", "/shipments", "listShipments", "List shipments", page_of(Shipment), description="Newest first.")
def list_shipments(
    window: Paging,
    order_id: int | None = None,
    customer_id: int | None = None,
    status: ShipmentStatus | None = None,
    carrier: ShipVia | None = None,
):
    return page(
        reversed(SHIPMENTS.values()),
        window,
        order_id=order_id,
        customer_id=customer_id,
        status=status,
        carrier=carrier,
    )


@route("POST", "/shipments", "createShipment", "Ship an open order in full", Shipment, status_code=201)
def create_shipment(body: ShipmentCreate):
    order = require(find(ORDERS, body.order_id), "open")
    if any(PRODUCTS[line.sku].on_hand < line.quantity for line in order.lines):
        raise HTTPException(409, "Not enough stock")
    for line in order.lines:
        PRODUCTS[line.sku].on_hand -= line.quantity
    order.status = "shipped"
    carrier = body.carrier or order.ship_via
    return put_shipment(
        order,
        carrier=carrier,
        tracking_number=body.tracking_number,
        shipped_on=TODAY,
        eta=TODAY + timedelta(2),
    )


@route(
    "POST", "/shipments/{shipment_id}/delivery", "confirmDelivery", "Mark a shipment as delivered", Shipment
)
def confirm_delivery(shipment_id: int, body: Delivery | None = None):
    row = require(find(SHIPMENTS, shipment_id), "in_transit", "exception")
    row.status, row.delivered_on, ORDERS[row.order_id].status = "delivered", TODAY, "delivered"
    return change(row, body or Delivery())


@route("GET", "/returns", "listReturns", "List returns (RMAs)", page_of(Return))
def list_returns(
    window: Paging,
    customer_id: int | None = None,
    order_id: int | None = None,
    status: ReturnStatus | None = None,
):
    return page(reversed(RETURNS.values()), window, customer_id=customer_id, order_id=order_id, status=status)


@route("POST", "/returns", "createReturn", "Open a return against a delivered order", Return, status_code=201)
def create_return(body: ReturnCreate):
    order = require(find(ORDERS, body.order_id), "delivered")
    line = find({line.sku: line for line in order.lines}, body.sku)
    if body.quantity > line.quantity:
        raise HTTPException(409, "More than was ordered")
    return put_return(order, line, body.quantity, reason=body.reason, status="requested", opened_on=TODAY)


@route("GET", "/returns/{return_id}", "getReturn", "Retrieve a return", Return)
def get_return(return_id: int):
    return find(RETURNS, return_id)


@route("POST", "/returns/{return_id}/approve", "approveReturn", "Approve a requested return", Return)
def approve_return(return_id: int):
    row = require(find(RETURNS, return_id), "requested")
    row.status = "approved"
    return row


@route("POST", "/returns/{return_id}/reject", "rejectReturn", "Reject a requested return", Return)
def reject_return(return_id: int, body: Why | None = None):
    row = require(find(RETURNS, return_id), "requested")
    row.status, row.rejection_reason = "rejected", body and body.reason
    return row
