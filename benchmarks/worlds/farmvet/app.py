"""The trade counter of Dales Farm Supplies. In memory; all people, farms and data are invented."""

import random
from datetime import date, timedelta
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, Field

app = FastAPI(
    title="Dales Farm Supplies Trade API",
    version="1.8",
    description="Trade accounts, stock, orders and deliveries. Money is in pounds. PUT replaces a record.",
)
TODAY = date(2027, 3, 9)

FarmType = Literal["dairy", "beef", "sheep", "arable", "mixed", "poultry"]
AccountStatus = Literal["active", "on_stop", "closed"]
Category = Literal["feed", "animal_health", "lambing", "fencing", "fertiliser", "seed", "dairy", "bedding"]
OrderStatus = Literal["open", "picked", "completed", "cancelled"]
DeliveryStatus = Literal["scheduled", "delivered", "failed"]
Driver = Literal["Mick", "Shona", "Big Al"]
T = TypeVar("T")


class Meta(BaseModel):
    page: int
    per_page: int
    total: int
    total_pages: int


class Envelope(BaseModel, Generic[T]):
    data: list[T]
    meta: Meta


class Rep(BaseModel):
    id: int
    name: str
    territory: str
    mobile: str


class Supplier(BaseModel):
    id: int
    name: str
    phone: str
    lead_time_days: int


class AccountUpdate(BaseModel):
    name: str = Field(description="The farm or trading name.")
    contact_name: str
    phone: str
    town: str
    farm_type: FarmType
    rep_id: int
    credit_limit: float = Field(ge=0)
    status: AccountStatus = Field(description="An account that is on stop cannot order.")


class AccountCreate(BaseModel):
    name: str = Field(description="The farm or trading name.")
    contact_name: str
    phone: str
    town: str
    farm_type: FarmType = "mixed"
    rep_id: int = Field(5, description="Defaults to the rep for house accounts.")
    credit_limit: float = Field(1000, ge=0)


class Account(AccountUpdate):
    id: int
    balance: float = Field(description="What the customer owes on invoices.")


class NoteCreate(BaseModel):
    text: str = Field(min_length=1)


class Note(NoteCreate):
    id: int
    account_id: int
    created_on: date


class ProductUpdate(BaseModel):
    name: str
    category: Category
    unit_price: float = Field(ge=0)
    reorder_level: int = Field(ge=0)
    supplier_id: int
    discontinued: bool


class Product(ProductUpdate):
    sku: str
    stock_on_hand: int
    bay: str = Field(description="Where it is kept in the warehouse.")


class ProductSearch(BaseModel):
    text: str = Field("", description="Words in the name or SKU.")
    category: Category | None = None
    max_price: float | None = None
    in_stock_only: bool = False
    page: int = Field(1, ge=1)
    per_page: int = Field(20, ge=1, le=100)


class AdjustmentCreate(BaseModel):
    sku: str
    quantity_change: int = Field(description="Positive adds stock; negative removes it.")
    reason: Literal["goods_in", "damaged", "expired", "stock_count", "customer_return"]


class Adjustment(AdjustmentCreate):
    stock_on_hand: int


class LineIn(BaseModel):
    sku: str
    quantity: int = Field(ge=1)


class Line(LineIn):
    product_name: str
    unit_price: float


class OrderCreate(BaseModel):
    account_id: int
    lines: list[LineIn] = Field(min_length=1)
    customer_ref: str | None = None


class OrderUpdate(BaseModel):
    status: OrderStatus
    customer_ref: str | None = Field(description="The customer's own reference or PO number.")


class Order(OrderUpdate):
    id: int
    account_id: int
    account_name: str
    order_date: date
    lines: list[Line]
    total: float


class DeliveryCreate(BaseModel):
    order_id: int
    delivery_date: date
    slot: Literal["am", "pm"] = "am"
    driver: Driver | None = None
    instructions: str | None = None


class DeliveryUpdate(BaseModel):
    delivery_date: date
    slot: Literal["am", "pm"]
    driver: Driver | None
    instructions: str | None
    status: DeliveryStatus


class Delivery(DeliveryUpdate):
    id: int
    order_id: int
    account_id: int


class Invoice(BaseModel):
    id: int
    account_id: int
    order_id: int
    issued_on: date
    due_on: date
    amount: float
    outstanding: float
    status: Literal["unpaid", "overdue", "paid"] = Field(description="`unpaid` is not yet due.")


class PaymentCreate(BaseModel):
    account_id: int
    amount: float = Field(gt=0)
    method: Literal["cash", "card", "cheque", "bacs"]


class Payment(PaymentCreate):
    id: int
    received_on: date


reps, suppliers, accounts, notes, products, orders, deliveries, invoices, payments = ({} for _ in range(9))

# sku | name | price | stock | reorder level | supplier
CATALOGUE = """
FD101|Ewe Nuts 18% 25kg|11.85|340|120|1
FD102|Lamb Creep Pellets 25kg|12.60|185|80|1
FD103|Calf Milk Replacer 20kg|54.50|46|20|1
FD104|Beef Finisher Blend 25kg|10.40|210|60|1
FD105|Layers Pellets 20kg|11.20|74|30|1
FD106|Sugar Beet Shreds 20kg|12.95|17|40|1
FD107|High Mag Mineral Bucket 20kg|21.75|63|25|1
FD108|Rock Salt Lick 10kg|6.80|92|20|1
FD109|Working Dog Food 15kg|17.40|58|15|1
AH201|Ivermectin Sheep Drench 2.5L|38.90|27|10|2
AH202|Fluke Drench 5L|86.00|4|8|2
AH203|Cattle Pour-On Wormer 2.5L|72.50|19|6|2
AH204|Footbath Solution 20L|44.25|23|8|2
AH205|Calcium Injection 400ml|7.95|66|24|2
AH206|Fly Strike Spray 5L|119.00|14|5|2
LM301|Lamb Colostrum 500g|24.80|37|20|2
LM302|Iodine Navel Spray 500ml|8.45|9|30|2
LM303|Castration Rings pack of 100|2.95|148|50|3
LM304|Heat Lamp 250W|19.60|31|10|3
LM305|Marker Spray Red 400ml|5.35|83|36|3
LM306|Marker Spray Blue 400ml|5.35|71|36|3
LM307|Sheep Hurdle 6ft|27.50|112|40|4
LM308|Lamb Milk Powder 10kg|36.20|54|25|1
FN401|Stock Netting 50m|68.00|42|15|4
FN402|Barbed Wire 200m|31.50|57|20|4
FN403|Round Fence Post 5ft6|4.65|860|300|4
FN404|Fencing Staples 5kg|16.90|39|12|4
FN405|Field Gate 12ft|128.00|13|6|4
FN406|Field Gate 10ft|112.00|11|6|4
FN407|Electric Fence Energiser|164.00|0|3|3
FT501|Ammonium Nitrate 600kg|231.00|48|20|5
FT502|Compound 20-10-10 600kg|258.00|35|15|5
FT503|Granular Lime 600kg|96.00|26|10|5
SD601|Grass Seed Long Term Ley 14kg|74.00|44|15|5
SD602|Stubble Turnip Seed 5kg|28.50|22|8|5
SD603|White Clover Seed 2kg|25.40|18|6|5
DY701|Teat Dip 25L|58.75|29|10|6
DY702|Milk Filter Socks box of 100|14.30|52|20|6
DY703|Hypochlorite 25L|18.20|7|15|6
DY704|Nitrile Milking Gloves box|7.60|96|30|6
BD801|Wood Shavings Bale|9.25|164|60|3
BD802|Chopped Straw Bale|7.70|121|50|3
"""
# name | contact | town | type | rep | credit limit
CUSTOMERS = """
High Fold Farm|Tom Alderson|Hawes|sheep|1|6000
Beckside Dairy|Janet Metcalfe|Leyburn|dairy|2|15000
Crag End Farm|Will Sunter|Reeth|sheep|1|5000
Thornber Bros|Alec Thornber|Settle|beef|3|12000
Low Garth Farm|Sue Raine|Reeth|mixed|1|7500
Moorcock Poultry|Nina Kaur|Bedale|poultry|4|8000
Ings House Farm|Rob Dinsdale|Hawes|dairy|2|14000
Scar Top Farm|Eric Calvert|Reeth|sheep|1|2500
Willow Bank Farm|Pat Hird|Masham|mixed|4|6500
Kettlewell & Sons|Jim Kettlewell|Leyburn|beef|3|9000
Manor Farm Bedale|Giles Foster|Bedale|arable|4|20000
Manor Farm Settle|Ann Capstick|Settle|sheep|3|5500
Rigg Head Farm|Dan Harker|Hawes|sheep|1|4000
Holme Pastures|Liz Porter|Masham|dairy|2|11000
Yew Tree Farm|Carl Spensley|Leyburn|beef|3|7000
Stonegill Farm|Meg Fawcett|Hawes|sheep|1|4500
Birkwith Estate|Henry Lambert|Settle|mixed|3|18000
Nether Hesleden|Joe Coates|Settle|sheep|3|3500
Ashgill Farm|Kate Peacock|Leyburn|mixed|2|6000
Cote Bottom Farm|Ted Blades|Masham|beef|4|3000
Swale View Farm|Amy Kearton|Reeth|sheep|1|5000
Park Gate Dairy|Neil Iveson|Bedale|dairy|2|13000
Hollin Hall|Bev Scarr|Masham|mixed|4|8500
Greenber Farm|Sam Outhwaite|Hawes|sheep|5|2000
"""


def add(table, first, **row):
    row["id"] = max(table, default=first - 1) + 1
    table[row["id"]] = row
    return row


def day(offset):
    return str(TODAY + timedelta(offset))


def make_order(account, lines, when, status="open", customer_ref=None):
    priced = [
        {
            "sku": s,
            "quantity": n,
            "product_name": products[s]["name"],
            "unit_price": products[s]["unit_price"],
        }
        for s, n in lines
    ]
    return add(
        orders,
        52001,
        account_id=account["id"],
        account_name=account["name"],
        order_date=when,
        status=status,
        customer_ref=customer_ref,
        lines=priced,
        total=round(sum(line["quantity"] * line["unit_price"] for line in priced), 2),
    )


def take_payment(account, amount, method, when):
    left = amount
    for invoice in invoices.values():
        if invoice["account_id"] == account["id"] and invoice["outstanding"] and left:
            part = min(left, invoice["outstanding"])
            left = round(left - part, 2)
            invoice["outstanding"] = round(invoice["outstanding"] - part, 2)
            if not invoice["outstanding"]:
                invoice["status"] = "paid"
    account["balance"] = round(account["balance"] - amount, 2)
    return add(payments, 3001, account_id=account["id"], amount=amount, method=method, received_on=when)


def seed():
    rng = random.Random(1952)
    team = [
        ("Gwen Tallis", "Upper Dales"),
        ("Marcus Oyelaran", "Dairy accounts"),
        ("Hattie Brune", "Craven"),
        ("Callum Frith", "Lower Vale"),
        ("Rosa Pickard", "House accounts"),
    ]
    for n, (name, territory) in enumerate(team):
        add(reps, 1, name=name, territory=territory, mobile=f"07700 900{811 + n * 17}")
    firms = [
        ("Pennine Mills", 3),
        ("Vetrex Animal Health", 2),
        ("Agrikit Wholesale", 5),
        ("Northern Wire", 12),
        ("Humber Crop Supplies", 14),
        ("Parlourcare", 4),
    ]
    for n, (name, lead) in enumerate(firms):
        add(suppliers, 1, name=name, phone=f"01632 960{902 + n * 13}", lead_time_days=lead)
    categories = {
        "FD": "feed",
        "AH": "animal_health",
        "LM": "lambing",
        "FN": "fencing",
        "FT": "fertiliser",
        "SD": "seed",
        "DY": "dairy",
        "BD": "bedding",
    }
    for line in CATALOGUE.strip().splitlines():
        sku, name, price, stock, level, supplier = line.split("|")
        products[sku] = {
            "sku": sku,
            "name": name,
            "category": categories[sku[:2]],
            "unit_price": float(price),
            "stock_on_hand": int(stock),
            "reorder_level": int(level),
            "supplier_id": int(supplier),
            "discontinued": False,
            "bay": f"{'ABCDEFGH'[int(sku[2]) - 1]}{10 + int(sku[3:]) * 2}",
        }

    customers = [line.split("|") for line in CUSTOMERS.strip().splitlines()]
    regulars = {row[0] for row in customers}
    for stem in ["Brack", "Elder", "Hazel", "Lang", "Raven", "Wether", "Fox", "Marl", "Oxen", "Skel"]:
        for ending in ["thwaite Farm", "shaw Farm", "mire Grange", "ber Lodge", "croft Farm"]:
            first = rng.choice(["Adam", "Beth", "Chris", "Dot", "Ewan", "Fay", "Geoff", "Ivy", "Ken", "Lyn"])
            last = rng.choice(
                ["Airey", "Bell", "Chapman", "Dent", "Ewbank", "Guy", "Hunter", "Moore", "Teal"]
            )
            customers.append(
                [
                    stem + ending,
                    f"{first} {last}",
                    rng.choice(["Hawes", "Leyburn", "Reeth", "Settle", "Bedale", "Masham"]),
                    rng.choice(["sheep", "sheep", "beef", "dairy", "mixed", "arable"]),
                    rng.randint(1, 4),
                    rng.choice([4000, 5000, 7500, 10000]),
                ]
            )
    rng.shuffle(customers)
    stopped = {"Scar Top Farm", "Cote Bottom Farm", "Ravenshaw Farm", "Marlcroft Farm"}
    named = {}
    for n, (name, contact, town, kind, rep, limit) in enumerate(customers):
        named[name] = add(
            accounts,
            1101,
            name=name,
            contact_name=contact,
            phone=f"01632 960{104 + n * 9}",
            town=town,
            farm_type=kind,
            rep_id=int(rep),
            credit_limit=float(limit),
            balance=0.0,
            status="on_stop" if name in stopped else "active",
        )

    def basket():
        return [
            (sku, rng.randint(1, 4) if products[sku]["unit_price"] > 50 else rng.choice([2, 5, 10, 20, 30]))
            for sku in rng.sample(list(products), rng.randint(1, 3))
        ]

    def deliver(order, offset, slot, driver, status, instructions=None):
        add(
            deliveries,
            8001,
            order_id=order["id"],
            account_id=order["account_id"],
            delivery_date=day(offset),
            slot=slot,
            driver=driver,
            status=status,
            instructions=instructions,
        )

    drivers = ["Mick", "Shona", "Big Al"]
    workdays = [n for n in range(-98, -7) if (TODAY + timedelta(n)).weekday() < 5]
    buyers = list(accounts.values()) * 4
    rng.shuffle(buyers)
    settlements = []
    for account, offset in zip(buyers, sorted(rng.choices(workdays, k=len(buyers))), strict=True):
        cancelled = rng.random() < 0.05
        order = make_order(account, basket(), day(offset), "cancelled" if cancelled else "completed")
        if cancelled:
            continue
        if rng.random() < 0.35:
            deliver(order, offset + 1, rng.choice(["am", "pm"]), rng.choice(drivers), "delivered")
        add(
            invoices,
            71001,
            account_id=account["id"],
            order_id=order["id"],
            issued_on=day(offset),
            due_on=day(offset + 30),
            amount=order["total"],
            outstanding=order["total"],
            status="overdue" if offset + 30 < 0 else "unpaid",
        )
        account["balance"] = round(account["balance"] + order["total"], 2)
        slow = account["name"] in stopped | {"Thornber Bros", "Rigg Head Farm", "Hazelmire Grange"}
        if offset < -30 and not slow and (offset < -42 or rng.random() < 0.6):
            settlements.append((offset + 28, account["id"], order["total"]))
    for offset, account_id, amount in sorted(settlements):
        take_payment(
            accounts[account_id], amount, rng.choice(["bacs", "bacs", "cheque", "card"]), day(offset)
        )

    # account, lines, days ago, status, delivery (days ahead, slot, driver, instructions)
    current = [
        (
            "Birkwith Estate",
            [("FN401", 12), ("FN403", 200)],
            7,
            "picked",
            (-1, "pm", "Big Al", "Ford flooded"),
        ),
        ("High Fold Farm", [("FD101", 40), ("LM301", 4)], 6, "picked", (0, "am", "Mick", "Top shed")),
        ("Beckside Dairy", [("DY701", 4), ("FD103", 6)], 6, "picked", (0, "pm", "Shona", None)),
        ("Moorcock Poultry", [("FD105", 30)], 5, "picked", (0, "am", "Mick", "Use the wheel wash")),
        ("Crag End Farm", [("LM307", 16)], 5, "picked", (1, "am", "Mick", None)),
        ("Ings House Farm", [("FT501", 8)], 5, "open", (1, "pm", "Big Al", "Forklift on site")),
        ("Low Garth Farm", [("BD801", 24)], 4, "open", (2, "am", "Shona", "Ring ahead")),
        ("Holme Pastures", [("DY702", 6), ("DY704", 10)], 4, "open", (2, "pm", "Shona", None)),
        ("Kettlewell & Sons", [("FD104", 60)], 4, "open", (3, "am", "Mick", None)),
        ("Swale View Farm", [("FD102", 25)], 4, "open", (3, "pm", "Big Al", None)),
        ("Park Gate Dairy", [("FT502", 6)], 4, "open", (6, "am", None, None)),
        ("Hollin Hall", [("FN405", 2)], 1, "open", (7, "pm", "Mick", None)),
        ("Willow Bank Farm", [("SD601", 7)], 1, "open", None),
        ("Yew Tree Farm", [("AH203", 2), ("FD107", 8)], 1, "open", None),
        ("Stonegill Farm", [("LM304", 3)], 1, "open", None),
        ("Ashgill Farm", [("FN402", 5)], 1, "open", None),
        ("Nether Hesleden", [("FD108", 12)], 1, "open", None),
        ("Nether Hesleden", [("AH204", 2)], 0, "open", None),
    ]
    for name, lines, ago, status, drop in current:
        order = make_order(named[name], lines, day(-ago), status)
        if drop:
            deliver(order, *drop[:3], "failed" if drop[0] < 0 else "scheduled", drop[3])
    others = [a for a in accounts.values() if a["name"] not in regulars | stopped]
    for account in rng.sample(others, 5):
        make_order(account, basket(), day(0))
    for name, ago, text in [
        ("Scar Top Farm", 26, "Cheque bounced. Cash only until cleared."),
        ("Scar Top Farm", 8, "Eric promises to settle after the tup sale money comes in."),
        ("High Fold Farm", 14, "Lambing starts 20 March, about 600 ewes."),
        ("Thornber Bros", 11, "Alec is querying a short delivery."),
    ]:
        add(notes, 401, account_id=named[name]["id"], text=text, created_on=day(-ago))


seed()


def envelope(rows, page, per_page):
    rows = list(rows)
    meta = {"page": page, "per_page": per_page, "total": len(rows), "total_pages": -(-len(rows) // per_page)}
    return {"data": rows[(page - 1) * per_page : page * per_page], "meta": meta}


def paging(page: Annotated[int, Query(ge=1)] = 1, per_page: Annotated[int, Query(ge=1, le=100)] = 20):
    return lambda rows: envelope(rows, page, per_page)


Pager = Annotated[object, Depends(paging)]


def one(table, key, what):
    if key not in table:
        raise HTTPException(404, f"{what} {key} not found")
    return table[key]


def having(table, **wanted):
    return [row for row in table.values() if all(v is None or row[k] == v for k, v in wanted.items())]


def contains(words, *texts):
    return all(word in " ".join(texts).lower() for word in words.lower().split())


def refuse_if(condition, message):
    if condition:
        raise HTTPException(409, message)


def op(method, path, status=200):
    def register(handler):
        options = {"operation_id": handler.__name__, "tags": [path.split("/")[1]], "status_code": status}
        return getattr(app, method)(path, **options)(handler)

    return register


@op("get", "/accounts")
def list_accounts(
    paged: Pager,
    search: Annotated[str, Query(description="Words in the account name or contact name.")] = "",
    status: AccountStatus | None = None,
    rep_id: int | None = None,
) -> Envelope[Account]:
    """Customers' trade accounts."""
    rows = having(accounts, status=status, rep_id=rep_id)
    return paged(a for a in rows if contains(search, a["name"], a["contact_name"]))


@op("post", "/accounts", 201)
def create_account(body: AccountCreate) -> Account:
    """Open a trade account."""
    one(reps, body.rep_id, "Rep")
    return add(accounts, 1101, **body.model_dump(), status="active", balance=0.0)


@op("get", "/accounts/{account_id}")
def get_account(account_id: int) -> Account:
    return one(accounts, account_id, "Account")


@op("put", "/accounts/{account_id}")
def update_account(account_id: int, body: AccountUpdate) -> Account:
    """Replace an account's details. Send every field."""
    one(reps, body.rep_id, "Rep")
    one(accounts, account_id, "Account").update(body.model_dump())
    return accounts[account_id]


@op("get", "/accounts/{account_id}/notes")
def list_account_notes(account_id: int, paged: Pager) -> Envelope[Note]:
    one(accounts, account_id, "Account")
    return paged(having(notes, account_id=account_id))


@op("post", "/accounts/{account_id}/notes", 201)
def add_account_note(account_id: int, body: NoteCreate) -> Note:
    one(accounts, account_id, "Account")
    return add(notes, 401, account_id=account_id, text=body.text, created_on=day(0))


@op("get", "/reps")
def list_reps(paged: Pager) -> Envelope[Rep]:
    """The field sales representatives."""
    return paged(reps.values())


@op("get", "/reps/{rep_id}")
def get_rep(rep_id: int) -> Rep:
    return one(reps, rep_id, "Rep")


@op("get", "/suppliers")
def list_suppliers(paged: Pager) -> Envelope[Supplier]:
    return paged(suppliers.values())


@op("get", "/products")
def list_products(paged: Pager, category: Category | None = None) -> Envelope[Product]:
    """The catalogue, with prices and stock."""
    return paged(having(products, category=category))


@op("post", "/products/search")
def search_products(body: ProductSearch) -> Envelope[Product]:
    """Find products by name, category, price or availability."""
    rows = [
        p
        for p in having(products, category=body.category)
        if contains(body.text, p["name"], p["sku"])
        and (body.max_price is None or p["unit_price"] <= body.max_price)
        and (p["stock_on_hand"] > 0 or not body.in_stock_only)
    ]
    return envelope(rows, body.page, body.per_page)


@op("get", "/products/{sku}")
def get_product(sku: str) -> Product:
    return one(products, sku.upper(), "Product")


@op("put", "/products/{sku}")
def update_product(sku: str, body: ProductUpdate) -> Product:
    """Replace a product's details. Send every field. Stock changes through stock adjustments."""
    one(suppliers, body.supplier_id, "Supplier")
    product = one(products, sku.upper(), "Product")
    product.update(body.model_dump())
    return product


@op("post", "/stock_adjustments", 201)
def create_stock_adjustment(body: AdjustmentCreate) -> Adjustment:
    """Book stock in or write it off."""
    product = one(products, body.sku.upper(), "Product")
    refuse_if(product["stock_on_hand"] + body.quantity_change < 0, "Stock cannot go below zero")
    product["stock_on_hand"] += body.quantity_change
    return {**body.model_dump(), "stock_on_hand": product["stock_on_hand"]}


@op("get", "/orders")
def list_orders(
    paged: Pager,
    account_id: int | None = None,
    status: OrderStatus | None = None,
    date_from: Annotated[date | None, Query(description="Ordered on or after.")] = None,
    date_to: Annotated[date | None, Query(description="Ordered on or before.")] = None,
) -> Envelope[Order]:
    """Customers' orders, newest first."""
    rows = reversed(having(orders, account_id=account_id, status=status))
    return paged(o for o in rows if str(date_from or date.min) <= o["order_date"] <= str(date_to or date.max))


@op("post", "/orders", 201)
def create_order(body: OrderCreate) -> Order:
    """Put an order on a customer's account at list prices. Delivery is booked separately."""
    account = one(accounts, body.account_id, "Account")
    refuse_if(account["status"] != "active", f"The account is {account['status']}")
    lines = [(one(products, line.sku.upper(), "Product")["sku"], line.quantity) for line in body.lines]
    refuse_if(any(products[sku]["discontinued"] for sku, _ in lines), "A product is discontinued")
    return make_order(account, lines, day(0), customer_ref=body.customer_ref)


@op("get", "/orders/{order_id}")
def get_order(order_id: int) -> Order:
    return one(orders, order_id, "Order")


@op("put", "/orders/{order_id}")
def update_order(order_id: int, body: OrderUpdate) -> Order:
    """Set an order's status (including cancelling it) and customer reference. Send both fields."""
    order = one(orders, order_id, "Order")
    refuse_if(order["status"] in ("completed", "cancelled"), f"The order is already {order['status']}")
    order.update(body.model_dump())
    return order


@op("get", "/deliveries")
def list_deliveries(
    paged: Pager,
    delivery_date: date | None = None,
    status: DeliveryStatus | None = None,
    account_id: int | None = None,
) -> Envelope[Delivery]:
    """Deliveries to customers, most recently booked first."""
    when = delivery_date and str(delivery_date)
    return paged(reversed(having(deliveries, delivery_date=when, status=status, account_id=account_id)))


@op("post", "/deliveries", 201)
def book_delivery(body: DeliveryCreate) -> Delivery:
    """Schedule the delivery of an open or picked order."""
    order = one(orders, body.order_id, "Order")
    refuse_if(order["status"] not in ("open", "picked"), f"The order is {order['status']}")
    refuse_if(body.delivery_date < TODAY, "The date is in the past")
    refuse_if(having(deliveries, order_id=order["id"], status="scheduled"), "A delivery is already scheduled")
    fields = body.model_dump(mode="json")
    return add(deliveries, 8001, **fields, account_id=order["account_id"], status="scheduled")


@op("get", "/deliveries/{delivery_id}")
def get_delivery(delivery_id: int) -> Delivery:
    return one(deliveries, delivery_id, "Delivery")


@op("put", "/deliveries/{delivery_id}")
def update_delivery(delivery_id: int, body: DeliveryUpdate) -> Delivery:
    """Replace a delivery's date, slot, driver, instructions and status. Send every field."""
    delivery = one(deliveries, delivery_id, "Delivery")
    refuse_if(delivery["status"] == "delivered", "It has already been delivered")
    delivery.update(body.model_dump(mode="json"))
    return delivery


@op("delete", "/deliveries/{delivery_id}", 204)
def cancel_delivery(delivery_id: int) -> None:
    """Take a delivery off the schedule. The order stays."""
    refuse_if(one(deliveries, delivery_id, "Delivery")["status"] == "delivered", "It has been delivered")
    del deliveries[delivery_id]


@op("get", "/invoices")
def list_invoices(
    paged: Pager, account_id: int | None = None, status: Literal["unpaid", "overdue", "paid"] | None = None
) -> Envelope[Invoice]:
    return paged(having(invoices, account_id=account_id, status=status))


@op("get", "/payments")
def list_payments(paged: Pager, account_id: int | None = None) -> Envelope[Payment]:
    """Payments received, newest first."""
    return paged(reversed(having(payments, account_id=account_id)))


@op("post", "/payments", 201)
def record_payment(body: PaymentCreate) -> Payment:
    """Record money received from a customer. It clears the oldest invoices first."""
    return take_payment(one(accounts, body.account_id, "Account"), body.amount, body.method, day(0))
