"""The back office of Alder & Wick, an online homeware shop."""

from datetime import date, datetime, timedelta
from decimal import Decimal
from random import Random
from typing import Annotated, Any, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, ConfigDict, Field

NOW = datetime.fromisoformat("2025-10-16T10:30:00-04:00")
SHIPPING = {"standard": Decimal("7.95"), "express": Decimal("18.00")}

app = FastAPI(
    title="Alder & Wick Admin API", version="2.3", description="Amounts are US dollars, as decimal strings."
)

T = TypeVar("T")
Money = Annotated[str, Field(pattern=r"^\d+(\.\d{1,2})?$", examples=["19.50"])]
Category = Literal["kitchen", "dining", "bedding", "bath", "lighting", "decor"]
ProductStatus = Literal["active", "draft", "archived"]
OrderStatus = Literal["unfulfilled", "fulfilled", "canceled"]
PaymentStatus = Literal["pending", "paid", "partially_refunded", "refunded", "voided"]
ShippingMethod = Literal["standard", "express"]
Carrier = Literal["ups", "usps", "fedex"]
CancelReason = Literal["customer_request", "out_of_stock", "fraud", "duplicate", "other"]
ReturnStatus = Literal["requested", "approved", "rejected", "received"]
ReturnReason = Literal["damaged", "wrong_item", "not_as_described", "changed_mind"]
DiscountType = Literal["percentage", "fixed_amount"]


class Input(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Address(BaseModel):
    street: str
    city: str
    state: str = Field(description="Two-letter code", pattern="^[A-Z]{2}$")
    zip: str


class CustomerCreate(Input):
    name: str
    email: str
    phone: str | None = None
    address: Address | None = None
    accepts_marketing: bool = False
    note: str | None = None


class CustomerUpdate(Input):
    name: str | None = None
    email: str | None = None
    phone: str | None = None
    address: Address | None = None
    accepts_marketing: bool | None = None
    note: str | None = None


class Customer(CustomerCreate):
    id: int
    orders_count: int = Field(0, description="Orders placed, not counting canceled ones")
    total_spent: Money = Field("0.00", description="Total of those orders, before refunds")


class ProductCreate(Input):
    title: str
    sku: str
    category: Category
    price: Money
    vendor: str | None = None
    stock: int = Field(0, ge=0, description="Units on hand")
    status: ProductStatus = "active"


class ProductUpdate(Input):
    title: str | None = None
    category: Category | None = None
    price: Money | None = None
    vendor: str | None = None
    status: ProductStatus | None = None


class Product(ProductCreate):
    id: int


class StockAdjustment(Input):
    change: int = Field(description="Units to add; negative to remove")
    note: str | None = None


class LineItemCreate(Input):
    product_id: int
    quantity: int = Field(1, ge=1)


class LineItem(LineItemCreate):
    title: str
    unit_price: Money


class OrderCreate(Input):
    customer_id: int
    line_items: list[LineItemCreate] = Field(min_length=1)
    shipping_method: ShippingMethod = "standard"
    discount_code: str | None = None


class OrderUpdate(Input):
    note: str | None = None
    shipping_address: Address | None = None
    shipping_method: ShippingMethod | None = None


class Order(BaseModel):
    id: int = Field(description="The order number")
    customer_id: int
    customer_name: str
    placed_at: datetime
    status: OrderStatus = "unfulfilled"
    payment_status: PaymentStatus = "pending"
    total: Money
    refunded_amount: Money = "0.00"
    line_items: list[LineItem]
    discount_code: str | None = None
    shipping_method: ShippingMethod
    shipping_cost: Money
    shipping_address: Address
    carrier: Carrier | None = None
    tracking_number: str | None = None
    fulfilled_at: datetime | None = None
    cancel_reason: CancelReason | None = None
    note: str | None = None


class Fulfillment(Input):
    carrier: Carrier | None = None
    tracking_number: str | None = None


class Cancellation(Input):
    reason: CancelReason = "other"


class RefundCreate(Input):
    amount: Money | None = Field(None, description="Leave out to refund all that remains")
    reason: str | None = None


class Refund(BaseModel):
    id: int
    order_id: int
    amount: Money
    reason: str | None
    created_at: datetime


class ReturnCreate(Input):
    order_id: int
    product_id: int
    quantity: int = Field(1, ge=1)
    reason: ReturnReason


class Return(ReturnCreate):
    id: int
    customer_id: int
    status: ReturnStatus = "requested"
    requested_on: date
    rejection_note: str | None = None


class Rejection(Input):
    note: str | None = None


class DiscountCodeCreate(Input):
    code: str
    type: DiscountType
    value: Money = Field(description="Percent or dollars off, according to type")
    minimum_subtotal: Money | None = None
    usage_limit: int | None = None
    ends_on: date | None = Field(None, description="Last day the code can be used")


class DiscountCodeUpdate(Input):
    value: Money | None = None
    minimum_subtotal: Money | None = None
    usage_limit: int | None = None
    ends_on: date | None = None
    active: bool | None = None


class DiscountCode(DiscountCodeCreate):
    id: int
    active: bool = True
    times_used: int = 0


class Page(BaseModel):
    total: int
    limit: int
    offset: int


class CustomerList(Page):
    customers: list[Customer]


class ProductList(Page):
    products: list[Product]


class OrderList(Page):
    orders: list[Order]


class RefundList(Page):
    refunds: list[Refund]


class ReturnList(Page):
    returns: list[Return]


class DiscountCodeList(Page):
    discount_codes: list[DiscountCode]


customers: dict[int, Customer] = {}
products: dict[int, Product] = {}
orders: dict[int, Order] = {}
refunds: dict[int, Refund] = {}
returns: dict[int, Return] = {}
codes: dict[int, DiscountCode] = {}


def window(limit: Annotated[int, Query(ge=1, le=100)] = 25, offset: Annotated[int, Query(ge=0)] = 0) -> slice:
    return slice(offset, offset + limit)


Window = Annotated[slice, Depends(window)]


def page(key: str, rows: list[Any], part: slice) -> dict[str, Any]:
    return {key: rows[part], "total": len(rows), "limit": part.stop - part.start, "offset": part.start}


def find(table: dict[int, T], key: int) -> T:
    if key not in table:
        raise HTTPException(404, f"No record with id {key}")
    return table[key]


def require(condition: object, message: str) -> None:
    if not condition:
        raise HTTPException(409, message)


def where(table: dict[int, T], **wanted: object) -> list[T]:
    return [
        row for row in table.values() if all(v is None or getattr(row, k) == v for k, v in wanted.items())
    ]


def contains(query: str | None, *texts: str | None) -> bool:
    return not query or any(query.lower() in (text or "").lower() for text in texts)


def update(row: T, body: BaseModel) -> T:
    clearable = {"note", "phone", "vendor", "minimum_subtotal", "usage_limit", "ends_on"}
    for key in body.model_fields_set:
        value = getattr(body, key)
        if value is not None or key in clearable:
            setattr(row, key, value)
    return row


def dollars(amount: Decimal | str) -> str:
    return f"{Decimal(amount):.2f}"


def tally(customer: Customer) -> None:
    kept = [o for o in where(orders, customer_id=customer.id) if o.status != "canceled"]
    customer.orders_count = len(kept)
    customer.total_spent = dollars(sum((Decimal(o.total) for o in kept), Decimal(0)))


@app.get("/customers", operation_id="list_customers", tags=["Customers"])
def list_customers(
    part: Window,
    q: Annotated[str | None, Query(description="Part of a name, email or phone number")] = None,
    state: Annotated[str | None, Query(description="Two-letter code")] = None,
    accepts_marketing: bool | None = None,
) -> CustomerList:
    rows = [
        c
        for c in where(customers, accepts_marketing=accepts_marketing)
        if contains(q, c.name, c.email, c.phone)
    ]
    rows = [c for c in rows if not state or (c.address and c.address.state == state.upper())]
    return CustomerList(**page("customers", rows, part))


@app.get("/customers/{customer_id}", operation_id="get_customer", tags=["Customers"])
def get_customer(customer_id: int) -> Customer:
    return find(customers, customer_id)


@app.post("/customers", operation_id="create_customer", status_code=201, tags=["Customers"])
def create_customer(body: CustomerCreate) -> Customer:
    require(not where(customers, email=body.email), "That email is already in use")
    key = max(customers, default=200) + 1
    customers[key] = Customer(id=key, **body.model_dump())
    return customers[key]


@app.patch("/customers/{customer_id}", operation_id="update_customer", tags=["Customers"])
def update_customer(customer_id: int, body: CustomerUpdate) -> Customer:
    return update(find(customers, customer_id), body)


@app.get("/products", operation_id="list_products", tags=["Products"])
def list_products(
    *,
    part: Window,
    q: Annotated[str | None, Query(description="Part of a title or SKU")] = None,
    category: Category | None = None,
    vendor: str | None = None,
    status: ProductStatus | None = None,
    max_stock: int | None = None,
) -> ProductList:
    rows = [p for p in where(products, category=category, status=status) if contains(q, p.title, p.sku)]
    rows = [p for p in rows if contains(vendor, p.vendor) and (max_stock is None or p.stock <= max_stock)]
    return ProductList(**page("products", rows, part))


@app.get("/products/{product_id}", operation_id="get_product", tags=["Products"])
def get_product(product_id: int) -> Product:
    return find(products, product_id)


@app.post("/products", operation_id="create_product", status_code=201, tags=["Products"])
def create_product(body: ProductCreate) -> Product:
    require(not where(products, sku=body.sku), "That SKU is already in use")
    key = max(products, default=300) + 1
    products[key] = Product(id=key, **body.model_dump() | {"price": dollars(body.price)})
    return products[key]


@app.patch("/products/{product_id}", operation_id="update_product", tags=["Products"])
def update_product(product_id: int, body: ProductUpdate) -> Product:
    """Only active products are on sale in the storefront."""
    product = update(find(products, product_id), body)
    product.price = dollars(product.price)
    return product


@app.post("/products/{product_id}/adjust_stock", operation_id="adjust_stock", tags=["Products"])
def adjust_stock(product_id: int, body: StockAdjustment) -> Product:
    """Add units to stock, or write them off."""
    product = find(products, product_id)
    require(product.stock + body.change >= 0, "Stock cannot go below zero")
    product.stock += body.change
    return product


@app.get("/orders", operation_id="list_orders", tags=["Orders"])
def list_orders(
    *,
    part: Window,
    customer_id: int | None = None,
    product_id: int | None = None,
    status: OrderStatus | None = None,
    payment_status: PaymentStatus | None = None,
    shipping_method: ShippingMethod | None = None,
    discount_code: str | None = None,
    placed_from: date | None = None,
    placed_to: Annotated[date | None, Query(description="Inclusive")] = None,
) -> OrderList:
    """Newest first."""
    rows = where(
        orders,
        customer_id=customer_id,
        status=status,
        payment_status=payment_status,
        shipping_method=shipping_method,
        discount_code=discount_code.upper() if discount_code else None,
    )
    rows = [o for o in rows if (placed_from or date.min) <= o.placed_at.date() <= (placed_to or date.max)]
    rows = [o for o in rows if product_id is None or any(i.product_id == product_id for i in o.line_items)]
    return OrderList(**page("orders", rows[::-1], part))


@app.get("/orders/{order_id}", operation_id="get_order", tags=["Orders"])
def get_order(order_id: int) -> Order:
    return find(orders, order_id)


@app.post("/orders", operation_id="create_order", status_code=201, tags=["Orders"])
def create_order(body: OrderCreate) -> Order:
    """Place an order, shipping to the customer's saved address. It is pending until they pay online."""
    customer = find(customers, body.customer_id)
    require(customer.address, "The customer has no address")
    items = []
    for line in body.line_items:
        product = find(products, line.product_id)
        items.append(LineItem(**line.model_dump(), title=product.title, unit_price=product.price))
    subtotal = sum((Decimal(i.unit_price) * i.quantity for i in items), Decimal(0))
    code = body.discount_code.upper() if body.discount_code else None
    if code:
        found = where(codes, code=code, active=True)
        require(found, "No such active discount code")
        require(subtotal >= Decimal(found[0].minimum_subtotal or 0), "The order is below the code's minimum")
        value = Decimal(found[0].value)
        subtotal -= subtotal * value / 100 if found[0].type == "percentage" else min(value, subtotal)
        found[0].times_used += 1
    key = max(orders, default=4100) + 1
    orders[key] = Order(
        id=key,
        customer_id=customer.id,
        customer_name=customer.name,
        placed_at=NOW,
        total=dollars(subtotal + SHIPPING[body.shipping_method]),
        line_items=items,
        discount_code=code,
        shipping_method=body.shipping_method,
        shipping_cost=dollars(SHIPPING[body.shipping_method]),
        shipping_address=customer.address,
    )
    tally(customer)
    return orders[key]


@app.patch("/orders/{order_id}", operation_id="update_order", tags=["Orders"])
def update_order(order_id: int, body: OrderUpdate) -> Order:
    """Shipping can be changed, at no charge, until the order is fulfilled. Line items cannot be changed."""
    order = find(orders, order_id)
    require(
        order.status == "unfulfilled" or not (body.shipping_address or body.shipping_method),
        "Order is closed",
    )
    return update(order, body)


@app.post("/orders/{order_id}/fulfill", operation_id="fulfill_order", tags=["Orders"])
def fulfill_order(order_id: int, body: Fulfillment | None = None) -> Order:
    """Mark a paid order as shipped."""
    order = find(orders, order_id)
    require(order.status == "unfulfilled", f"The order is {order.status}")
    require(order.payment_status != "pending", "The order has not been paid")
    order.status, order.fulfilled_at = "fulfilled", NOW
    return update(order, body or Fulfillment())


@app.post("/orders/{order_id}/cancel", operation_id="cancel_order", tags=["Orders"])
def cancel_order(order_id: int, body: Cancellation | None = None) -> Order:
    """Cancel an unfulfilled order and void its payment. This cannot be undone."""
    order = find(orders, order_id)
    require(order.status == "unfulfilled", f"The order is {order.status}")
    order.status, order.payment_status, order.cancel_reason = (
        "canceled",
        "voided",
        (body or Cancellation()).reason,
    )
    tally(customers[order.customer_id])
    return order


@app.post("/orders/{order_id}/refund", operation_id="refund_order", status_code=201, tags=["Orders"])
def refund_order(order_id: int, body: RefundCreate | None = None) -> Refund:
    """Refund all or part of an order to the original payment method."""
    order, body = find(orders, order_id), body or RefundCreate()
    require(order.payment_status in {"paid", "partially_refunded"}, "There is nothing to refund")
    left = Decimal(order.total) - Decimal(order.refunded_amount)
    amount = Decimal(body.amount or left)
    require(0 < amount <= left, f"Up to {left} can be refunded")
    order.refunded_amount = dollars(Decimal(order.refunded_amount) + amount)
    order.payment_status = "refunded" if amount == left else "partially_refunded"
    key = max(refunds, default=900) + 1
    refunds[key] = Refund(
        id=key, order_id=order_id, amount=dollars(amount), reason=body.reason, created_at=NOW
    )
    return refunds[key]


@app.get("/refunds", operation_id="list_refunds", tags=["Orders"])
def list_refunds(
    part: Window,
    order_id: int | None = None,
    created_from: date | None = None,
    created_to: date | None = None,
) -> RefundList:
    rows = where(refunds, order_id=order_id)
    rows = [r for r in rows if (created_from or date.min) <= r.created_at.date() <= (created_to or date.max)]
    return RefundList(**page("refunds", rows, part))


@app.get("/returns", operation_id="list_returns", tags=["Returns"])
def list_returns(
    *,
    part: Window,
    status: ReturnStatus | None = None,
    reason: ReturnReason | None = None,
    order_id: int | None = None,
    customer_id: int | None = None,
) -> ReturnList:
    rows = where(returns, status=status, reason=reason, order_id=order_id, customer_id=customer_id)
    return ReturnList(**page("returns", rows, part))


@app.get("/returns/{return_id}", operation_id="get_return", tags=["Returns"])
def get_return(return_id: int) -> Return:
    return find(returns, return_id)


@app.post("/returns", operation_id="create_return", status_code=201, tags=["Returns"])
def create_return(body: ReturnCreate) -> Return:
    """Open a return (RMA) for one product on a fulfilled order."""
    order = find(orders, body.order_id)
    require(order.status == "fulfilled", "The order has not shipped")
    bought = sum(i.quantity for i in order.line_items if i.product_id == body.product_id)
    require(body.quantity <= bought, f"The order has {bought} of that product")
    key = max(returns, default=700) + 1
    returns[key] = Return(id=key, customer_id=order.customer_id, requested_on=NOW.date(), **body.model_dump())
    return returns[key]


def advance(return_id: int, before: ReturnStatus, after: ReturnStatus) -> Return:
    row = find(returns, return_id)
    require(row.status == before, f"The return is {row.status}")
    row.status = after
    return row


@app.post("/returns/{return_id}/approve", operation_id="approve_return", tags=["Returns"])
def approve_return(return_id: int) -> Return:
    return advance(return_id, "requested", "approved")


@app.post("/returns/{return_id}/reject", operation_id="reject_return", tags=["Returns"])
def reject_return(return_id: int, body: Rejection | None = None) -> Return:
    row = advance(return_id, "requested", "rejected")
    row.rejection_note = body.note if body else None
    return row


@app.post("/returns/{return_id}/receive", operation_id="receive_return", tags=["Returns"])
def receive_return(return_id: int) -> Return:
    """Record that an approved return has arrived at the warehouse. Does not refund or restock."""
    return advance(return_id, "approved", "received")


@app.get("/discount_codes", operation_id="list_discount_codes", tags=["Discounts"])
def list_discount_codes(part: Window, q: str | None = None, active: bool | None = None) -> DiscountCodeList:
    rows = [c for c in where(codes, active=active) if contains(q, c.code)]
    return DiscountCodeList(**page("discount_codes", rows, part))


@app.post("/discount_codes", operation_id="create_discount_code", status_code=201, tags=["Discounts"])
def create_discount_code(body: DiscountCodeCreate) -> DiscountCode:
    require(not where(codes, code=body.code.upper()), "That code already exists")
    key = max(codes, default=50) + 1
    codes[key] = DiscountCode(
        id=key, **body.model_dump() | {"code": body.code.upper(), "value": dollars(body.value)}
    )
    return codes[key]


@app.patch("/discount_codes/{code_id}", operation_id="update_discount_code", tags=["Discounts"])
def update_discount_code(code_id: int, body: DiscountCodeUpdate) -> DiscountCode:
    return update(find(codes, code_id), body)


@app.delete(
    "/discount_codes/{code_id}", operation_id="delete_discount_code", status_code=204, tags=["Discounts"]
)
def delete_discount_code(code_id: int) -> None:
    """Only a code that has never been used can be deleted."""
    require(not find(codes, code_id).times_used, "The code has been used; deactivate it instead")
    del codes[code_id]


CUSTOMERS = """Megan Halloran|Portland|OR|97214
Darnell Whitaker|Atlanta|GA|30307
Priya Raman|Austin|TX|78704
Tom Kowalczyk|Chicago|IL|60618
Sarah Lindgren|Minneapolis|MN|55408
Sarah Okafor|Houston|TX|77006
Luis Carranza|San Diego|CA|92104
Hannah Brecht|Denver|CO|80206
Wei Zhang|Seattle|WA|98103
Olivia Marchetti|Brooklyn|NY|11215
James Thibodeaux|New Orleans|LA|70115
Naomi Feldman|Boston|MA|02116
Carlos Ibarra|Phoenix|AZ|85016
Beth Sorensen|Madison|WI|53703
Aisha Rahman|Oakland|CA|94610
Greg Pruitt|Nashville|TN|37206
Yuki Tanabe|Sacramento|CA|95816
Colleen Dwyer|Albany|NY|12203
Marcus Bell|Charlotte|NC|28205
Ingrid Voss|Boulder|CO|80302
Daniel Cho|Los Angeles|CA|90026
Daniel Abernathy|Richmond|VA|23220
Tessa Moreland|Dallas|TX|75206
Victor Nwosu|Columbus|OH|43206
Lauren Pickett|Tampa|FL|33606
Rosa Delgado|Miami|FL|33133
Evan Strickland|Eugene|OR|97401
Fatima Siddiqui|Buffalo|NY|14222
Nate Gunderson|Duluth|MN|55803
Joanne Tull|Savannah|GA|31401
Kendra Mayfield|San Antonio|TX|78209
Paul Esposito|Providence|RI|02906
Miriam Adler|Tacoma|WA|98406
Russ Tillman|Tulsa|OK|74114
Celeste Fontaine|Burlington|VT|05401
Howard Quill|Reno|NV|89509"""

PRODUCTS = """Cast Iron Skillet|kitchen|48.00|Foundry Lane|37
Enameled Dutch Oven|kitchen|139.00|Foundry Lane|14
Copper Tea Kettle|kitchen|86.00|Foundry Lane|3
Walnut Cutting Board|kitchen|64.00|Timberline Goods|26
Acacia Salad Bowl|dining|42.00|Timberline Goods|19
Marble Rolling Pin|kitchen|29.50|Oxbow Studio|0
Glass French Press|kitchen|36.00|Clearwater Glass|44
Canvas Apron|kitchen|32.00|Loom House|58
Stoneware Mug|dining|16.00|Kiln Creek|132
Stoneware Dinner Plate|dining|22.00|Kiln Creek|87
Pasta Bowl|dining|19.00|Kiln Creek|63
Ribbed Wine Glass|dining|14.50|Clearwater Glass|96
Water Carafe|dining|34.00|Clearwater Glass|7
Gingham Tablecloth|dining|58.00|Loom House|21
Linen Duvet Cover Queen|bedding|189.00|Loom House|17
Linen Duvet Cover King|bedding|219.00|Loom House|4
Percale Sheet Set|bedding|124.00|Northfield Mills|31
Wool Throw Blanket|bedding|98.00|Northfield Mills|0
Silk Pillowcase|bedding|45.00|Northfield Mills|52
Patchwork Quilt|bedding|245.00|Northfield Mills|11
Waffle Bath Towel|bath|28.00|Northfield Mills|74
Teak Bath Mat|bath|54.00|Timberline Goods|23
Ceramic Soap Dispenser|bath|24.00|Kiln Creek|41
Striped Shower Curtain|bath|46.00|Loom House|8
Brass Table Lamp|lighting|158.00|Oxbow Studio|12
Arc Floor Lamp|lighting|279.00|Oxbow Studio|6
Rattan Pendant Light|lighting|132.00|Oxbow Studio|15
Cedar Soy Candle|decor|26.00|Ember Row|118
Fig Soy Candle|decor|26.00|Ember Row|2
Round Wall Mirror|decor|168.00|Oxbow Studio|13
Jute Area Rug|decor|198.00|Loom House|16
Terracotta Planter|decor|38.00|Kiln Creek|47
Seagrass Basket|decor|44.00|Timberline Goods|29
Pine Holiday Wreath|decor|62.00|Ember Row|60
Flannel Robe|bath|78.00|Northfield Mills|35
Picnic Cooler|dining|72.00|Timberline Goods|18"""

CODES = [
    ("WELCOME10", "percentage", "10", None, None, None),
    ("FALL15", "percentage", "15", None, 200, "2025-11-15"),
    ("LABORDAY", "percentage", "20", None, None, "2025-09-08"),
    ("COZY25", "fixed_amount", "25", "150.00", 75, "2025-10-31"),
    ("SORRY5", "fixed_amount", "5", None, None, None),
    ("TRADE30", "percentage", "30", "500.00", None, None),
    ("PODCAST", "fixed_amount", "12", "60.00", 40, "2025-10-24"),
    ("SPRINGCLEAN", "percentage", "18", None, None, "2025-04-30"),
    ("TESTCODE", "fixed_amount", "1", None, None, None),
    ("HOLIDAYVIP", "percentage", "22", "100.00", 300, "2025-12-24"),
]


def seed_catalog(rng: Random) -> None:
    streets = [
        "Maple Ave",
        "Juniper St",
        "Harbor Rd",
        "Orchard Ln",
        "Linden Ct",
        "Prospect St",
        "Sycamore Dr",
    ]
    for n, line in enumerate(CUSTOMERS.splitlines()):
        name, city, state, postal = line.split("|")
        street = f"{rng.randrange(12, 199)} {rng.choice(streets)}"
        create_customer(
            CustomerCreate(
                name=name,
                email=name.lower().replace(" ", ".") + "@example.com",
                phone=f"{rng.choice([212, 312, 415, 503, 617, 646])}-555-01{n + 10}",
                address=Address(street=street, city=city, state=state, zip=postal),
                accepts_marketing=n % 3 != 1,
            )
        )
    customers[210].note = "Interior designer, buys for clients"
    for n, line in enumerate(PRODUCTS.splitlines()):
        title, category, price, vendor, stock = line.split("|")
        sku = f"{category[:3].upper()}-{2010 + n * 10}"
        create_product(
            ProductCreate(title=title, sku=sku, category=category, price=price, vendor=vendor, stock=stock)
        )
    products[334].status = products[335].status = "draft"
    products[336].status = "archived"
    for code, kind, value, minimum, limit, ends in CODES:
        create_discount_code(
            DiscountCodeCreate(
                code=code, type=kind, value=value, minimum_subtotal=minimum, usage_limit=limit, ends_on=ends
            )
        )


def seed_orders(rng: Random) -> None:
    buyers = [key for _ in range(3) for key in rng.sample(range(201, 235), 34)]
    buyers[4:4] = [210, 203, 210, 219, 210, 203]
    for n, buyer in enumerate(buyers):
        picked = rng.sample(range(301, 334), rng.choice([1, 1, 2, 2, 3]))
        lines = [
            LineItemCreate(
                product_id=p, quantity=rng.choice([2, 4, 6]) if Decimal(products[p].price) < 29 else 1
            )
            for p in picked
        ]
        subtotal = sum(Decimal(products[i.product_id].price) * i.quantity for i in lines)
        code = rng.choice([None] * 6 + ["WELCOME10", "LABORDAY" if n < 18 else "FALL15", "COZY25", "PODCAST"])
        if code and subtotal < Decimal(where(codes, code=code)[0].minimum_subtotal or 0):
            code = None
        method = "express" if n % 4 == 1 else "standard"
        order = create_order(
            OrderCreate(customer_id=buyer, line_items=lines, shipping_method=method, discount_code=code)
        )
        days = 45 - n * 41 // 92 if n < 92 else (110 - n) // 5
        order.placed_at = (NOW - timedelta(days=days)).replace(hour=6, minute=0) + timedelta(
            minutes=len(
                [
                    o
                    for o in orders.values()
                    if (NOW.date() - o.placed_at.date()).days == days and o is not order
                ]
            )
            * (190 if days else 95)
            + rng.randrange(60)
        )
        order.payment_status = "pending" if n in {88, 99, 104} else "paid"
        if n in {14, 39, 66, 81}:
            cancel_order(
                order.id, Cancellation(reason={14: "fraud", 66: "out_of_stock"}.get(n, "customer_request"))
            )
        elif n < 98 and n != 88 and n != 93:
            carrier = "fedex" if method == "express" else rng.choice(["ups", "usps"])
            prefix = {"ups": "1Z84A", "usps": "94001", "fedex": "7749"}[carrier]
            fulfill_order(
                order.id,
                Fulfillment(carrier=carrier, tracking_number=f"{prefix}{rng.randrange(10**7, 10**8)}"),
            )
            order.fulfilled_at = (order.placed_at + timedelta(days=1)).replace(hour=15, minute=0)
    orders[4194].note = "Hold until the customer is back from vacation"
    codes[53].active = codes[58].active = False


def seed_returns() -> None:
    rows = [
        (4103, "damaged", "received"),
        (4112, "changed_mind", "received"),
        (4119, "changed_mind", "rejected"),
        (4127, "wrong_item", "received"),
        (4136, "damaged", "received"),
        (4145, "not_as_described", "received"),
        (4151, "changed_mind", "approved"),
        (4158, "damaged", "approved"),
        (4163, "wrong_item", "approved"),
        (4170, "changed_mind", "requested"),
        (4174, "damaged", "requested"),
        (4177, "not_as_described", "requested"),
        (4180, "damaged", "requested"),
        (4184, "changed_mind", "requested"),
    ]
    for order_id, reason, status in rows:
        order = orders[order_id]
        item = order.line_items[0]
        row = create_return(ReturnCreate(order_id=order_id, product_id=item.product_id, reason=reason))
        row.status, row.requested_on = status, order.placed_at.date() + timedelta(days=7)
        if status == "received" and order_id != 4145:
            amount = order.total if len(order.line_items) == item.quantity == 1 else item.unit_price
            refund = refund_order(order_id, RefundCreate(amount=amount, reason=f"Return {row.id}"))
            refund.created_at = order.placed_at + timedelta(days=15)
    returns[703].rejection_note = "Item had been used"
    for order_id, amount, reason in [(4155, "7.95", "Late delivery"), (4172, "15.00", "Price match")]:
        refund = refund_order(order_id, RefundCreate(amount=amount, reason=reason))
        refund.created_at = orders[order_id].placed_at + timedelta(days=10)


seed_catalog(Random(7))
seed_orders(Random(23))
seed_returns()
