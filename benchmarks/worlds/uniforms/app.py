"""Trade API of Threadwell Workwear and Schoolwear."""

import datetime as dt
import random
from typing import Annotated, Any, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Path, Query
from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

app = FastAPI(
    title="Threadwell trade service",
    version="1.8.2",
    description="Accounts, stock, orders, embroidery and returns. Money is in pounds, before VAT. "
    "PUT replaces the whole record.",
)

TODAY = dt.date(2026, 8, 18)
Row = dict[str, Any]
T = TypeVar("T")
AccountType = Literal["SCHOOL", "BUSINESS", "CLUB"]
AccountStatus = Literal["ACTIVE", "ON_HOLD", "CLOSED"]
Terms = Literal["PREPAID", "NET_14", "NET_30", "NET_60"]
Category = Literal["SCHOOLWEAR", "SPORTSWEAR", "WORKWEAR", "HI_VIS", "FOOTWEAR", "CATERING"]
OrderStatus = Literal["NEW", "IN_PRODUCTION", "READY", "DISPATCHED", "CANCELLED"]
Delivery = Literal["COURIER", "OWN_VAN", "COLLECTION"]
JobStatus = Literal["AWAITING_PROOF", "QUEUED", "STITCHING", "COMPLETED"]
Position = Literal["LEFT_CHEST", "RIGHT_CHEST", "BACK", "SLEEVE"]
Priority = Literal["NORMAL", "URGENT"]
ReturnReason = Literal["WRONG_SIZE", "FAULTY", "WRONG_ITEM", "NOT_NEEDED"]
ReturnStatus = Literal["REQUESTED", "APPROVED", "REJECTED", "RECEIVED", "CREDITED"]
Role = Literal["SALES", "EMBROIDERER", "WAREHOUSE"]


class Dto(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True)


class Page(Dto, Generic[T]):
    content: list[T]
    total_elements: int
    total_pages: int
    number: int
    size: int
    first: bool
    last: bool


class Ref(Dto):
    id: int


class NamedRef(Ref):
    name: str


class ProductRef(NamedRef):
    sku: str


class OrderRef(Ref):
    account: NamedRef


class Employee(NamedRef):
    role: Role
    extension: str


class Supplier(NamedRef):
    phone: str
    email: str
    lead_time_days: int


class AccountRequest(Dto):
    name: str
    type: AccountType
    town: str
    contact_name: str
    email: str | None = None
    phone: str | None = None
    status: AccountStatus = Field("ACTIVE", description="An account that is ON_HOLD cannot place orders.")
    payment_terms: Terms = "NET_30"
    credit_limit: float = Field(1000, ge=0)
    account_manager: Ref | None = None


class Account(AccountRequest):
    id: int
    account_manager: NamedRef | None
    balance: float = Field(description="What the account owes.")


class ProductRequest(Dto):
    sku: str
    name: str
    category: Category
    unit_price: float = Field(ge=0)
    supplier: Ref
    reorder_level: int = Field(0, ge=0)
    discontinued: bool = False


class Product(ProductRequest):
    id: int
    supplier: NamedRef
    stock_quantity: int


class StockAdjustment(Dto):
    quantity_change: int = Field(description="Positive adds stock, negative removes it.")
    reason: Literal["GOODS_IN", "DAMAGED", "STOCKTAKE", "SAMPLE"]


class OrderLineRequest(Dto):
    product: Ref
    quantity: int = Field(gt=0)


class OrderLine(OrderLineRequest):
    id: int
    product: ProductRef
    unit_price: float
    line_total: float


class OrderRequest(Dto):
    account: Ref
    required_by: dt.date
    delivery_method: Delivery = "COURIER"
    purchase_order: str | None = Field(None, description="The customer's PO number.")
    notes: str | None = None


class NewOrderRequest(OrderRequest):
    lines: list[OrderLineRequest] = Field(min_length=1)


class Order(OrderRequest):
    id: int = Field(description="The order number.")
    account: NamedRef
    status: OrderStatus
    order_date: dt.date
    dispatched_on: dt.date | None = None
    tracking_number: str | None = None
    cancellation_reason: str | None = None
    total: float
    lines: list[OrderLine]


class DispatchRequest(Dto):
    tracking_number: str | None = None


class CancelRequest(Dto):
    reason: str | None = None


class EmbroideryJobRequest(Dto):
    order: Ref
    design: str
    position: Position
    quantity: int = Field(gt=0)
    due_date: dt.date
    status: JobStatus = Field(
        "AWAITING_PROOF", description="Set to QUEUED when the customer approves the proof."
    )
    priority: Priority = "NORMAL"
    assignee: Ref | None = None


class EmbroideryJob(EmbroideryJobRequest):
    id: int
    order: OrderRef
    assignee: NamedRef | None


class ReturnRequest(Dto):
    order: Ref
    product: Ref
    quantity: int = Field(gt=0)
    reason: ReturnReason
    status: ReturnStatus = "REQUESTED"
    notes: str | None = None


class Return(ReturnRequest):
    id: int
    order: OrderRef
    product: ProductRef
    raised_on: dt.date
    credit_value: float


EMPLOYEES: dict[int, Row] = {}
SUPPLIERS: dict[int, Row] = {}
ACCOUNTS: dict[int, Row] = {}
PRODUCTS: dict[int, Row] = {}
ORDERS: dict[int, Row] = {}
JOBS: dict[int, Row] = {}
RETURNS: dict[int, Row] = {}

EMPLOYEE_ROWS = """
Joanne Pike|SALES
Raj Thakur|SALES
Martin Oakes|SALES
Agnieszka Lis|EMBROIDERER
Denise Cole|EMBROIDERER
Kofi Mensah|EMBROIDERER
Stuart Bain|WAREHOUSE
"""
SUPPLIER_ROWS = """
Pennine Knitwear|21
Scholar Garments|14
Brightguard Safety|5
Anvil Workwear|9
Galley Textiles|12
"""
# Name, type, town, contact, status, terms, credit limit, manager, balance.
ACCOUNT_ROWS = """
Ashgrove Primary School|SCHOOL|Kelby|Linda Frost|ACTIVE|NET_30|4000|1|1284.50
St Mary's Primary School|SCHOOL|Kelby|Teresa Nolan|ACTIVE|NET_30|3000|1|412.00
St Mary's High School|SCHOOL|Dunholt|Paul Devlin|ACTIVE|NET_60|9000|2|3876.25
Kingsmead Academy|SCHOOL|Marlow Cross|Nadia Hussain|ACTIVE|NET_60|12000|1|5240.80
Fernhill Junior School|SCHOOL|Dunholt|Carol Binns|ACTIVE|NET_30|2500|2|0
Woodlea Infants|SCHOOL|Thornwick|Amy Sutcliffe|ACTIVE|NET_30|1500|2|268.40
Beacon Grammar|SCHOOL|Thornwick|Edward Lacey|ACTIVE|NET_30|8000|3|2195.00
Hartley Construction|BUSINESS|Kelby|Mick Hartley|ACTIVE|NET_30|6000|2|4318.60
Redfern Plumbing|BUSINESS|Dunholt|Gary Redfern|ON_HOLD|NET_14|1000|3|1472.35
Copper Kettle Cafe|BUSINESS|Thornwick|Sofia Marin|ACTIVE|PREPAID|500|1|0
Northway Logistics|BUSINESS|Marlow Cross|Dean Platt|ACTIVE|NET_60|10000|2|6731.90
Greenacre Landscapes|BUSINESS|Kelby|Tom Ashby|ACTIVE|NET_30|2000|3|2155.20
The Granary Hotel|BUSINESS|Marlow Cross|Elise Fournier|ACTIVE|NET_30|3500|1|918.75
Voltline Electrical|BUSINESS|Kelby|Harpreet Sohal|ON_HOLD|NET_30|2000|2|2387.10
Moss Lane Garage|BUSINESS|Dunholt|Keith Barlow|CLOSED|PREPAID|0|3|0
Kelby Rugby Club|CLUB|Kelby|Huw Morgan|ACTIVE|NET_14|1500|3|340.00
Thornwick Netball Club|CLUB|Thornwick|Becky Shaw|ACTIVE|PREPAID|500|1|0
Dunholt Rowing Club|CLUB|Dunholt|Ian Mercer|ACTIVE|NET_14|800|2|126.50
"""
# SKU, name, category, price, supplier, stock, reorder level.
PRODUCT_ROWS = """
SW-110|Navy Sweatshirt|SCHOOLWEAR|9.75|1|342|150
SW-120|Red Sweatshirt|SCHOOLWEAR|9.25|1|88|120
CD-130|Bottle Green Cardigan|SCHOOLWEAR|11.40|1|164|60
JM-140|Grey V-Neck Jumper|SCHOOLWEAR|13.60|1|217|80
BZ-210|Black Blazer|SCHOOLWEAR|31.50|2|126|50
BZ-220|Maroon Blazer|SCHOOLWEAR|34.80|2|23|40
PL-230|White Polo Shirt|SCHOOLWEAR|5.90|2|615|200
TI-240|Striped Tie|SCHOOLWEAR|4.35|2|289|100
BB-250|Book Bag|SCHOOLWEAR|6.20|2|173|75
PN-260|Tartan Pinafore|SCHOOLWEAR|15.25|2|14|0
PE-310|PE Shorts|SPORTSWEAR|5.45|2|238|90
RG-320|Rugby Shirt|SPORTSWEAR|19.90|1|67|30
HD-330|Team Hoodie|SPORTSWEAR|17.25|1|41|45
TR-410|Cargo Trousers|WORKWEAR|22.40|4|154|60
FL-420|Work Fleece|WORKWEAR|16.80|4|97|40
SS-430|Softshell Jacket|WORKWEAR|28.95|4|58|25
BS-440|Boiler Suit|WORKWEAR|26.30|4|0|15
HV-510|Yellow Hi-Vis Vest|HI_VIS|2.85|3|740|250
HV-520|Orange Hi-Vis Vest|HI_VIS|3.10|3|196|100
HV-530|Hi-Vis Bomber Jacket|HI_VIS|24.60|3|19|30
FT-610|Steel Toe Boots|FOOTWEAR|38.50|3|73|30
FT-620|Rigger Boots|FOOTWEAR|42.75|3|36|20
FT-630|Kitchen Clogs|FOOTWEAR|21.15|5|29|10
CT-710|Chef Jacket|CATERING|18.35|5|52|20
CT-720|Bib Apron|CATERING|7.65|5|131|50
CT-730|Skull Cap|CATERING|3.95|5|0|0
"""
# Account, ordered, required by, status, delivery, purchase order, product:quantity.
ORDER_ROWS = """
1|07-01|07-15|DISPATCHED|OWN_VAN|AG-2261|1:80 7:120
8|07-03|07-14|DISPATCHED|COURIER|HC-7740|21:18 18:60
4|07-06|07-24|DISPATCHED|OWN_VAN|KA-0915|5:95 8:140
9|07-08|07-20|DISPATCHED|COLLECTION||14:12 15:8
13|07-10|07-22|DISPATCHED|COURIER|GH-338|24:14 23:9
11|07-14|07-28|DISPATCHED|COURIER|NL-55102|20:45 14:30
3|07-17|07-31|DISPATCHED|OWN_VAN|SMH-481|4:110 11:70
14|07-20|07-30|DISPATCHED|COURIER||16:16
16|07-22|08-05|DISPATCHED|COLLECTION||12:28
7|07-24|08-07|DISPATCHED|COURIER|BG-1177|6:48 8:65
12|07-27|08-06|CANCELLED|COURIER||22:7
2|07-29|08-12|DISPATCHED|OWN_VAN|SMP-204|3:44 9:35
4|07-31|08-21|IN_PRODUCTION|OWN_VAN|KA-0952|5:72 4:55
1|08-03|08-20|IN_PRODUCTION|OWN_VAN|AG-2290|1:115 9:60
8|08-03|08-14|IN_PRODUCTION|COURIER|HC-7803|16:22 19:40
5|08-04|08-19|READY|OWN_VAN|FJ-612|2:66 7:90
11|08-05|08-17|READY|COURIER|NL-55260|18:180
10|08-06|08-19|READY|COLLECTION||25:13
3|08-06|08-26|IN_PRODUCTION|OWN_VAN|SMH-502|5:58 8:125
7|08-07|08-27|IN_PRODUCTION|COURIER|BG-1204|6:36 12:42
17|08-10|08-28|IN_PRODUCTION|COLLECTION||13:17
13|08-10|08-21|READY|COURIER|GH-361|24:11 25:26
6|08-11|08-25|IN_PRODUCTION|OWN_VAN|WI-88|2:52 9:47
12|08-12|09-01|NEW|COURIER||15:14 14:9
16|08-13|09-04|NEW|COLLECTION||12:33 13:24
2|08-13|08-28|NEW|OWN_VAN|SMP-219|3:38 7:75
18|08-14|09-11|NEW|COURIER||13:21
11|08-17|09-07|NEW|COURIER|NL-55391|21:27 20:15
4|08-17|09-02|NEW|OWN_VAN||11:135
8|08-17|09-09|NEW|COURIER|HC-7866|22:12 14:25
"""
# Order, design, position, quantity, due, status, priority, assignee.
JOB_ROWS = """
5001|Ashgrove tree badge|LEFT_CHEST|80|07-10|COMPLETED|NORMAL|4
5003|Kingsmead crown|LEFT_CHEST|95|07-20|COMPLETED|NORMAL|5
5009|Kelby RFC ram|LEFT_CHEST|28|08-03|COMPLETED|NORMAL|6
5016|Fernhill fern leaf|LEFT_CHEST|66|08-14|COMPLETED|NORMAL|4
5018|Copper Kettle script|LEFT_CHEST|13|08-14|COMPLETED|NORMAL|6
5022|Granary wheatsheaf|RIGHT_CHEST|11|08-17|COMPLETED|URGENT|5
5013|Kingsmead crown|LEFT_CHEST|127|08-20|STITCHING|URGENT|5
5014|Ashgrove tree badge|LEFT_CHEST|115|08-19|STITCHING|NORMAL|4
5015|Hartley wordmark|BACK|22|08-13|QUEUED|URGENT|6
5019|St Mary's High shield|LEFT_CHEST|58|08-24|QUEUED|NORMAL|5
5020|Beacon torch crest|LEFT_CHEST|36|08-25|QUEUED|NORMAL|4
5020|Beacon house name|SLEEVE|42|08-25|AWAITING_PROOF|NORMAL|
5021|Thornwick Netball swift|BACK|17|08-26|QUEUED|NORMAL|
5023|Woodlea owl|LEFT_CHEST|52|08-21|QUEUED|NORMAL|6
5024|Greenacre oak leaf|RIGHT_CHEST|14|08-27|AWAITING_PROOF|NORMAL|
5025|Kelby RFC centenary badge|SLEEVE|33|09-01|AWAITING_PROOF|NORMAL|6
5026|St Mary's Primary lily|LEFT_CHEST|38|08-26|AWAITING_PROOF|URGENT|4
"""
# Order, product, quantity, reason, status, raised, notes.
RETURN_ROWS = """
5001|7|15|WRONG_SIZE|CREDITED|07-20|
5002|21|3|WRONG_SIZE|CREDITED|07-21|
5004|15|2|NOT_NEEDED|REJECTED|07-29|Already worn
5003|5|7|FAULTY|RECEIVED|08-03|Lining split at the shoulder
5005|23|4|WRONG_SIZE|APPROVED|08-05|
5006|20|6|FAULTY|RECEIVED|08-06|Zips jam
5007|11|19|WRONG_ITEM|APPROVED|08-10|Sent black in place of navy
5008|16|2|FAULTY|REQUESTED|08-12|Seams let water in
5010|6|5|WRONG_SIZE|REQUESTED|08-13|
5009|12|4|NOT_NEEDED|REQUESTED|08-14|
5012|9|8|FAULTY|REQUESTED|08-17|Handles coming away
"""


def rows_of(text: str) -> list[list[str]]:
    return [line.split("|") for line in text.strip().splitlines()]


def insert(table: dict[int, Row], first: int, **row: Any) -> Row:
    row["id"] = max(table, default=first - 1) + 1
    table[row["id"]] = row
    return row


def day(text: str) -> dt.date:
    return dt.date.fromisoformat(f"2026-{text}")


def ref(key: str) -> Row | None:
    return {"id": int(key)} if key else None


def domain(name: str) -> str:
    return "".join(filter(str.isalpha, name.lower().removesuffix(" school"))) + ".example"


def append_line(order: Row, product: int, quantity: int) -> None:
    key = max((line["id"] for other in ORDERS.values() for line in other["lines"]), default=9000) + 1
    price = PRODUCTS[product]["unit_price"]
    order["lines"].append({"id": key, "product": {"id": product}, "quantity": quantity, "unit_price": price})


def seed_catalogue() -> None:
    for n, (name, role) in enumerate(rows_of(EMPLOYEE_ROWS)):
        insert(EMPLOYEES, 1, name=name, role=role, extension=str(211 + n * 3))
    for n, (name, lead) in enumerate(rows_of(SUPPLIER_ROWS)):
        contact = {"phone": f"01632 960{811 + n * 23}", "email": f"trade@{domain(name)}"}
        insert(SUPPLIERS, 1, name=name, lead_time_days=int(lead), **contact)
    for n, (name, kind, town, person, status, terms, limit, manager, owed) in enumerate(
        rows_of(ACCOUNT_ROWS)
    ):
        row = insert(ACCOUNTS, 101, name=name, type=kind, town=town, contact_name=person, status=status)
        row.update(email=f"{person.split()[0].lower()}@{domain(name)}", phone=f"01632 960{140 + n * 31}")
        row.update(
            payment_terms=terms, credit_limit=float(limit), account_manager=ref(manager), balance=float(owed)
        )
    for sku, name, category, price, supplier, stock, level in rows_of(PRODUCT_ROWS):
        row = insert(PRODUCTS, 1, sku=sku, name=name, category=category, unit_price=float(price))
        row.update(
            supplier=ref(supplier),
            stock_quantity=int(stock),
            reorder_level=int(level),
            discontinued=level == "0",
        )


def seed_trade() -> None:
    rng = random.Random(7)
    for account, ordered, required, status, delivery, number, items in rows_of(ORDER_ROWS):
        row = insert(ORDERS, 5001, account={"id": 100 + int(account)}, order_date=day(ordered), status=status)
        row.update(required_by=day(required), delivery_method=delivery, purchase_order=number or None)
        row.update(notes=None, lines=[])
        for item in items.split():
            append_line(row, *map(int, item.split(":")))
        if status == "DISPATCHED":
            row["dispatched_on"] = day(required) - dt.timedelta(days=1)
            row["tracking_number"] = f"PX{rng.randrange(10**6, 10**7)}" if delivery == "COURIER" else None
    ORDERS[5011]["cancellation_reason"] = "Ordered twice by mistake"
    ORDERS[5014]["notes"] = "Ring the caretaker before arriving"
    for order, design, position, quantity, due, status, priority, who in rows_of(JOB_ROWS):
        row = insert(JOBS, 701, order=ref(order), design=design, position=position, quantity=int(quantity))
        row.update(due_date=day(due), status=status, priority=priority, assignee=ref(who))
    for order, product, quantity, reason, status, raised, notes in rows_of(RETURN_ROWS):
        row = insert(
            RETURNS, 301, order=ref(order), product=ref(product), quantity=int(quantity), reason=reason
        )
        row.update(status=status, raised_on=day(raised), notes=notes or None)


seed_catalogue()
seed_trade()

RELATED = {
    "account": ACCOUNTS,
    "account_manager": EMPLOYEES,
    "assignee": EMPLOYEES,
    "order": ORDERS,
    "product": PRODUCTS,
    "supplier": SUPPLIERS,
}


def find(table: dict[int, Row], key: int) -> Row:
    if key not in table:
        raise HTTPException(404, f"No record with id {key}")
    return table[key]


def require(condition: object, message: str) -> None:
    if not condition:
        raise HTTPException(409, message)


def checked(body: Dto) -> Row:
    values = body.model_dump()
    for field, table in RELATED.items():
        if values.get(field):
            find(table, values[field]["id"])
    return values


def expand(row: Row) -> Row:
    return row | {
        field: expand(table[row[field]["id"]]) for field, table in RELATED.items() if row.get(field)
    }


def show_order(row: Row) -> Row:
    lines = [
        expand(line) | {"line_total": round(line["quantity"] * line["unit_price"], 2)}
        for line in row["lines"]
    ]
    return expand(row) | {"lines": lines, "total": round(sum(line["line_total"] for line in lines), 2)}


def show_return(row: Row) -> Row:
    shown = expand(row)
    return shown | {"credit_value": round(row["quantity"] * shown["product"]["unit_price"], 2)}


def value_at(row: Any, path: str) -> Any:
    for key in path.split("__"):
        row = row.get(key) if isinstance(row, dict) else None
    return row


def where(rows: Any, **wanted: Any) -> list[Row]:
    return [
        row
        for row in rows
        if all(value is None or value_at(row, key) == value for key, value in wanted.items())
    ]


def matching(rows: list[Row], text: str | None, *fields: str) -> list[Row]:
    words = (text or "").lower().split()
    texts = [" ".join(str(value_at(row, field) or "") for field in fields).lower() for row in rows]
    return [row for row, found in zip(rows, texts, strict=True) if all(word in found for word in words)]


def between(rows: list[Row], field: str, first: dt.date | None, last: dt.date | None) -> list[Row]:
    return [row for row in rows if (first or dt.date.min) <= row[field] <= (last or dt.date.max)]


class Pageable:
    def __init__(
        self,
        page: Annotated[int, Query(ge=0, description="Zero-based page index (0..N)")] = 0,
        size: Annotated[int, Query(ge=1, le=200, description="The size of the page to be returned")] = 20,
        sort: Annotated[
            str | None, Query(description="Sorting criteria in the format: property,(asc|desc)")
        ] = None,
    ) -> None:
        self.page, self.size, self.sort = page, size, sort

    def of(self, rows: list[Row]) -> Row:
        if self.sort and rows:
            name, _, direction = self.sort.partition(",")
            path = "".join(f"_{c.lower()}" if c.isupper() else c for c in name).replace(".", "__")
            known = [row for row in rows if isinstance(value_at(row, path), str | int | float | dt.date)]
            rest = [row for row in rows if row not in known]
            rows = (
                sorted(known, key=lambda row: value_at(row, path), reverse=direction.lower() == "desc") + rest
            )
        pages = -(-len(rows) // self.size)
        return {
            "content": rows[self.page * self.size : (self.page + 1) * self.size],
            "total_elements": len(rows),
            "total_pages": pages,
            "number": self.page,
            "size": self.size,
            "first": self.page == 0,
            "last": self.page >= pages - 1,
        }


Paging = Annotated[Pageable, Depends()]
AccountId = Annotated[int | None, Query(alias="accountId")]
OrderId = Annotated[int | None, Query(alias="orderId")]
ProductId = Annotated[int | None, Query(alias="productId")]


@app.get("/employees", operation_id="getEmployees", response_model=Page[Employee])
def list_employees(paging: Paging, name: str | None = None, role: Role | None = None) -> Row:
    return paging.of(matching(where(EMPLOYEES.values(), role=role), name, "name"))


@app.get("/suppliers", operation_id="getSuppliers", response_model=Page[Supplier])
def list_suppliers(paging: Paging, name: str | None = None) -> Row:
    return paging.of(matching(list(SUPPLIERS.values()), name, "name"))


@app.get("/suppliers/{id}", operation_id="getSupplier", response_model=Supplier)
def get_supplier(id: int) -> Row:
    return find(SUPPLIERS, id)


@app.get("/accounts", operation_id="getAccounts", response_model=Page[Account])
def list_accounts(
    *,
    paging: Paging,
    search: str | None = None,
    kind: Annotated[AccountType | None, Query(alias="type")] = None,
    status: AccountStatus | None = None,
    town: str | None = None,
    manager: Annotated[int | None, Query(alias="accountManagerId")] = None,
) -> Row:
    """Customer accounts. `search` matches the account's or the contact's name."""
    rows = where(map(expand, ACCOUNTS.values()), type=kind, status=status, account_manager__id=manager)
    return paging.of(matching(matching(rows, town, "town"), search, "name", "contact_name"))


@app.post("/accounts", operation_id="createAccount", response_model=Account, status_code=201)
def create_account(body: AccountRequest) -> Row:
    return expand(insert(ACCOUNTS, 101, balance=0, **checked(body)))


@app.get("/accounts/{id}", operation_id="getAccount", response_model=Account)
def get_account(id: int) -> Row:
    return expand(find(ACCOUNTS, id))


@app.put("/accounts/{id}", operation_id="updateAccount", response_model=Account)
def update_account(id: int, body: AccountRequest) -> Row:
    find(ACCOUNTS, id).update(checked(body))
    return expand(ACCOUNTS[id])


@app.get("/products", operation_id="getProducts", response_model=Page[Product])
def list_products(
    *,
    paging: Paging,
    search: str | None = None,
    category: Category | None = None,
    supplier: Annotated[int | None, Query(alias="supplierId")] = None,
    discontinued: bool | None = None,
    low: Annotated[
        bool | None, Query(alias="lowStock", description="Stock is below the reorder level")
    ] = None,
) -> Row:
    """The catalogue, with stock. `search` matches the name or the SKU."""
    rows = where(
        map(expand, PRODUCTS.values()), category=category, supplier__id=supplier, discontinued=discontinued
    )
    rows = [row for row in rows if low is None or low == (row["stock_quantity"] < row["reorder_level"])]
    return paging.of(matching(rows, search, "name", "sku"))


@app.post("/products", operation_id="createProduct", response_model=Product, status_code=201)
def create_product(body: ProductRequest) -> Row:
    require(not where(PRODUCTS.values(), sku=body.sku), "The SKU is already in use")
    return expand(insert(PRODUCTS, 1, stock_quantity=0, **checked(body)))


@app.get("/products/{id}", operation_id="getProduct", response_model=Product)
def get_product(id: int) -> Row:
    return expand(find(PRODUCTS, id))


@app.put("/products/{id}", operation_id="updateProduct", response_model=Product)
def update_product(id: int, body: ProductRequest) -> Row:
    """Stock is changed by a stock adjustment, not here."""
    find(PRODUCTS, id).update(checked(body))
    return expand(PRODUCTS[id])


@app.post("/products/{id}/stock-adjustments", operation_id="adjustStock", response_model=Product)
def adjust_stock(id: int, body: StockAdjustment) -> Row:
    """Books stock in or writes it off."""
    row = find(PRODUCTS, id)
    require(row["stock_quantity"] + body.quantity_change >= 0, "Stock cannot go below zero")
    row["stock_quantity"] += body.quantity_change
    return expand(row)


@app.get("/orders", operation_id="getOrders", response_model=Page[Order])
def list_orders(
    *,
    paging: Paging,
    search: str | None = None,
    account: AccountId = None,
    product: ProductId = None,
    status: OrderStatus | None = None,
    delivery: Annotated[Delivery | None, Query(alias="deliveryMethod")] = None,
    ordered_from: Annotated[dt.date | None, Query(alias="orderDateFrom")] = None,
    ordered_to: Annotated[dt.date | None, Query(alias="orderDateTo")] = None,
    required_from: Annotated[dt.date | None, Query(alias="requiredByFrom")] = None,
    required_to: Annotated[dt.date | None, Query(alias="requiredByTo")] = None,
) -> Row:
    """Customer orders. `search` matches the order number, the account's name or the PO number."""
    rows = where(
        map(show_order, ORDERS.values()), account__id=account, status=status, delivery_method=delivery
    )
    rows = [row for row in rows if where(row["lines"], product__id=product)]
    rows = between(
        between(rows, "order_date", ordered_from, ordered_to), "required_by", required_from, required_to
    )
    return paging.of(matching(rows, search, "id", "account__name", "purchase_order"))


def check_line(line: OrderLineRequest) -> None:
    require(not find(PRODUCTS, line.product.id)["discontinued"], "The product is discontinued")


def open_order(key: int) -> Row:
    row = find(ORDERS, key)
    require(row["status"] not in {"DISPATCHED", "CANCELLED"}, f"The order is {row['status']}")
    return row


@app.post("/orders", operation_id="createOrder", response_model=Order, status_code=201)
def create_order(body: NewOrderRequest) -> Row:
    """Enters a customer's order at list prices."""
    require(find(ACCOUNTS, body.account.id)["status"] == "ACTIVE", "The account is not active")
    for line in body.lines:
        check_line(line)
    row = insert(ORDERS, 5001, status="NEW", order_date=TODAY, **checked(body) | {"lines": []})
    for line in body.lines:
        append_line(row, line.product.id, line.quantity)
    return show_order(row)


@app.get("/orders/{id}", operation_id="getOrder", response_model=Order)
def get_order(id: int) -> Row:
    return show_order(find(ORDERS, id))


@app.put("/orders/{id}", operation_id="updateOrder", response_model=Order)
def update_order(id: int, body: OrderRequest) -> Row:
    """Replaces the details of an open order. Lines have their own endpoints."""
    open_order(id).update(checked(body))
    return show_order(ORDERS[id])


@app.post("/orders/{id}/lines", operation_id="addOrderLine", response_model=Order, status_code=201)
def add_order_line(id: int, body: OrderLineRequest) -> Row:
    check_line(body)
    append_line(open_order(id), body.product.id, body.quantity)
    return show_order(ORDERS[id])


LineId = Annotated[int, Path(alias="lineId")]


@app.put("/orders/{id}/lines/{lineId}", operation_id="updateOrderLine", response_model=Order)
def update_order_line(id: int, line_id: LineId, body: OrderLineRequest) -> Row:
    line = find({line["id"]: line for line in open_order(id)["lines"]}, line_id)
    check_line(body)
    if line["product"]["id"] != body.product.id:
        line["unit_price"] = PRODUCTS[body.product.id]["unit_price"]
    line.update(checked(body))
    return show_order(ORDERS[id])


@app.delete("/orders/{id}/lines/{lineId}", operation_id="deleteOrderLine", status_code=204)
def delete_order_line(id: int, line_id: LineId) -> None:
    lines = open_order(id)["lines"]
    line = find({line["id"]: line for line in lines}, line_id)
    require(len(lines) > 1, "An order needs at least one line")
    lines.remove(line)


@app.post("/orders/{id}/dispatch", operation_id="dispatchOrder", response_model=Order)
def dispatch_order(id: int, body: DispatchRequest | None = None) -> Row:
    """Marks a READY order as sent or collected."""
    row = find(ORDERS, id)
    require(row["status"] == "READY", "Only a READY order can be dispatched")
    row.update(
        status="DISPATCHED", dispatched_on=TODAY, tracking_number=body.tracking_number if body else None
    )
    return show_order(row)


@app.post("/orders/{id}/cancel", operation_id="cancelOrder", response_model=Order)
def cancel_order(id: int, body: CancelRequest | None = None) -> Row:
    open_order(id).update(status="CANCELLED", cancellation_reason=body.reason if body else None)
    return show_order(ORDERS[id])


@app.get("/embroidery-jobs", operation_id="getEmbroideryJobs", response_model=Page[EmbroideryJob])
def list_embroidery_jobs(
    *,
    paging: Paging,
    search: str | None = None,
    order: OrderId = None,
    account: AccountId = None,
    status: JobStatus | None = None,
    priority: Priority | None = None,
    assignee: Annotated[int | None, Query(alias="assigneeId")] = None,
    due_from: Annotated[dt.date | None, Query(alias="dueDateFrom")] = None,
    due_to: Annotated[dt.date | None, Query(alias="dueDateTo")] = None,
) -> Row:
    """`search` matches the design or the account's name."""
    rows = where(
        map(expand, JOBS.values()), order__id=order, order__account__id=account, assignee__id=assignee
    )
    rows = between(where(rows, status=status, priority=priority), "due_date", due_from, due_to)
    return paging.of(matching(rows, search, "design", "order__account__name"))


@app.post(
    "/embroidery-jobs", operation_id="createEmbroideryJob", response_model=EmbroideryJob, status_code=201
)
def create_embroidery_job(body: EmbroideryJobRequest) -> Row:
    open_order(body.order.id)
    return expand(insert(JOBS, 701, **checked(body)))


@app.get("/embroidery-jobs/{id}", operation_id="getEmbroideryJob", response_model=EmbroideryJob)
def get_embroidery_job(id: int) -> Row:
    return expand(find(JOBS, id))


@app.put("/embroidery-jobs/{id}", operation_id="updateEmbroideryJob", response_model=EmbroideryJob)
def update_embroidery_job(id: int, body: EmbroideryJobRequest) -> Row:
    find(JOBS, id).update(checked(body))
    return expand(JOBS[id])


@app.delete("/embroidery-jobs/{id}", operation_id="deleteEmbroideryJob", status_code=204)
def delete_embroidery_job(id: int) -> None:
    """Only before stitching has started."""
    require(find(JOBS, id)["status"] in {"AWAITING_PROOF", "QUEUED"}, "The job has been started")
    del JOBS[id]


@app.get("/returns", operation_id="getReturns", response_model=Page[Return])
def list_returns(
    *,
    paging: Paging,
    order: OrderId = None,
    account: AccountId = None,
    product: ProductId = None,
    status: ReturnStatus | None = None,
    reason: ReturnReason | None = None,
) -> Row:
    rows = where(
        map(show_return, RETURNS.values()), order__id=order, order__account__id=account, product__id=product
    )
    return paging.of(where(rows, status=status, reason=reason))


def checked_return(body: ReturnRequest) -> Row:
    order = find(ORDERS, body.order.id)
    require(order["status"] == "DISPATCHED", "The order has not been dispatched")
    sent = sum(line["quantity"] for line in where(order["lines"], product__id=body.product.id))
    require(body.quantity <= sent, "The quantity is more than was sent on this order")
    return checked(body)


@app.post("/returns", operation_id="createReturn", response_model=Return, status_code=201)
def create_return(body: ReturnRequest) -> Row:
    """Raises a return against a dispatched order."""
    return show_return(insert(RETURNS, 301, raised_on=TODAY, **checked_return(body)))


@app.get("/returns/{id}", operation_id="getReturn", response_model=Return)
def get_return(id: int) -> Row:
    return show_return(find(RETURNS, id))


@app.put("/returns/{id}", operation_id="updateReturn", response_model=Return)
def update_return(id: int, body: ReturnRequest) -> Row:
    """Also used to approve, reject, receive or credit a return, by changing its status."""
    find(RETURNS, id).update(checked_return(body))
    return show_return(RETURNS[id])
