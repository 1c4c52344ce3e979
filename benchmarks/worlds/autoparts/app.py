"""Redline Parts Distribution."""

import operator
import re
from datetime import date, timedelta
from typing import Annotated, Any, Literal

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, ConfigDict, Field

app = FastAPI(title="Redline Parts Distribution", version="1.0", description="Amounts are in US dollars.")
TODAY = date.fromisoformat("2026-05-13")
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
    table[key] = {"Id": key, **values}
    return table[key]


def checked(values: Row) -> Row:
    for field, table in REFERENCES.items():
        if values.get(field) is not None and values[field] not in table:
            raise HTTPException(422, f"Unknown {field}")
    return values


TOKEN = re.compile(r"'(?:[^']|'')*'|[\w.-]+|\S")
COMPARISONS = {
    "eq": operator.eq,
    "ne": operator.ne,
    "gt": operator.gt,
    "ge": operator.ge,
    "lt": operator.lt,
    "le": operator.le,
}
FUNCTIONS = {
    "contains": operator.contains,
    "startswith": str.startswith,
    "endswith": str.endswith,
    "tolower": str.lower,
    "toupper": str.upper,
}
CONSTANTS = {"true": True, "false": False, "null": None}


class Filter:
    """Evaluates a $filter expression on one row."""

    def __init__(self, text: str, row: Row) -> None:
        self.tokens: list[str] = TOKEN.findall(text)
        self.row = row

    def take(self, token: str) -> bool:
        found = self.tokens[:1] == [token]
        if found:
            self.tokens.pop(0)
        return found

    def matches(self) -> bool:
        result = self.either()
        if self.tokens or not isinstance(result, bool):
            raise ValueError("not a condition")
        return result

    def either(self) -> Any:
        result = self.both()
        while self.take("or"):
            result |= self.both()
        return result

    def both(self) -> Any:
        result = self.comparison()
        while self.take("and"):
            result &= self.comparison()
        return result

    def comparison(self) -> Any:
        if self.take("not"):
            return not self.comparison()
        left = self.value()
        if self.take("in"):
            return left in self.arguments()
        for word, compare in COMPARISONS.items():
            if self.take(word):
                right = self.value()
                return (word in {"eq", "ne"} or None not in (left, right)) and compare(left, right)
        return left

    def arguments(self) -> list[Any]:
        if not self.take("("):
            raise ValueError("expected (")
        values = [self.either()]
        while self.take(","):
            values.append(self.either())
        if not self.take(")"):
            raise ValueError("expected )")
        return values

    def value(self) -> Any:
        if self.tokens[0] == "(":
            return self.arguments()[0]
        token = self.tokens.pop(0)
        if token in FUNCTIONS:
            return FUNCTIONS[token](*self.arguments())
        if token in CONSTANTS:
            return CONSTANTS[token]
        if token in self.row:
            value = self.row[token]
            return str(value).lower() if isinstance(value, str | date) else value
        if token.startswith("'"):
            return token[1:-1].replace("''", "'").lower()
        return token if re.fullmatch(r"\d{4}-\d\d-\d\d", token) else float(token)


class Options:
    def __init__(
        self,
        where: Annotated[
            str | None,
            Query(
                alias="$filter", description="OData comparisons, and, or, not, in and contains. Ignores case."
            ),
        ] = None,
        order: Annotated[
            str | None, Query(alias="$orderby", description="Properties, each with an optional asc or desc")
        ] = None,
        top: Annotated[int, Query(alias="$top", ge=0, le=200)] = 50,
        skip: Annotated[int, Query(alias="$skip", ge=0)] = 0,
    ) -> None:
        self.where, self.order, self.top, self.skip = where, order, top, skip

    def apply(self, table: Table) -> Row:
        try:
            rows = [row for row in table.values() if not self.where or Filter(self.where, row).matches()]
            for term in reversed(self.order.split(",") if self.order else []):
                field, *direction = term.split()
                rows.sort(
                    key=lambda row, field=field: (row[field] is not None, row[field]),
                    reverse=direction == ["desc"],
                )
        except (ValueError, TypeError, LookupError) as error:
            raise HTTPException(400, f"Invalid $filter or $orderby: {error}") from error
        return {"@odata.count": len(rows), "value": rows[self.skip : self.skip + self.top]}


class Part(BaseModel):
    Id: int
    PartNumber: str
    Name: str
    Category: Literal["Brakes", "Filters", "Electrical", "Suspension", "Cooling", "Fluids"]
    SupplierId: int = Field(description="Usual supplier")
    UnitCost: float
    ListPrice: float
    OnHand: int = Field(description="Changed by stock moves")
    ReorderPoint: int
    Bin: str
    Discontinued: bool


class PartList(BaseModel):
    count: int = Field(alias="@odata.count")
    value: list[Part]


class PartCreate(Input):
    PartNumber: str
    Name: str
    Category: Literal["Brakes", "Filters", "Electrical", "Suspension", "Cooling", "Fluids"]
    SupplierId: int = Field(description="Usual supplier")
    UnitCost: float = Field(ge=0)
    ListPrice: float = Field(ge=0)
    ReorderPoint: int = Field(default=0, ge=0)
    Bin: str = ""
    Discontinued: bool = False


class PartUpdate(Input):
    Name: str | None = None
    Category: Literal["Brakes", "Filters", "Electrical", "Suspension", "Cooling", "Fluids"] | None = None
    SupplierId: int | None = Field(default=None, description="Usual supplier")
    UnitCost: float | None = Field(default=None, ge=0)
    ListPrice: float | None = Field(default=None, ge=0)
    ReorderPoint: int | None = Field(default=None, ge=0)
    Bin: str | None = None
    Discontinued: bool | None = None


class Supplier(BaseModel):
    Id: int
    Name: str
    ContactName: str
    Phone: str
    LeadTimeDays: int


class SupplierList(BaseModel):
    count: int = Field(alias="@odata.count")
    value: list[Supplier]


class SupplierCreate(Input):
    Name: str
    ContactName: str = ""
    Phone: str = ""
    LeadTimeDays: int = Field(default=7, ge=0)


class SupplierUpdate(Input):
    Name: str | None = None
    ContactName: str | None = None
    Phone: str | None = None
    LeadTimeDays: int | None = Field(default=None, ge=0)


class PurchaseOrder(BaseModel):
    Id: int
    PartId: int
    PartName: str
    SupplierId: int
    SupplierName: str
    Quantity: int
    Total: float
    Status: Literal["Draft", "Sent", "Received", "Cancelled"]
    OrderDate: date
    ExpectedDate: date | None


class PurchaseOrderList(BaseModel):
    count: int = Field(alias="@odata.count")
    value: list[PurchaseOrder]


class PurchaseOrderCreate(Input):
    PartId: int
    Quantity: int = Field(gt=0)
    ExpectedDate: date | None = None


class PurchaseOrderUpdate(Input):
    Quantity: int | None = Field(default=None, gt=0)
    ExpectedDate: date | None = None


class StockMove(BaseModel):
    Id: int
    PartId: int
    PartName: str
    Kind: Literal["Sale", "Return", "WriteOff", "Receipt"] = Field(
        description="Sale and WriteOff take stock out, Return and Receipt put it in"
    )
    Quantity: int
    TradeAccountId: int | None = Field(description="The customer of a sale or return")
    Note: str
    Date: date


class StockMoveList(BaseModel):
    count: int = Field(alias="@odata.count")
    value: list[StockMove]


class StockMoveCreate(Input):
    PartId: int
    Kind: Literal["Sale", "Return", "WriteOff", "Receipt"] = Field(
        description="Sale and WriteOff take stock out, Return and Receipt put it in"
    )
    Quantity: int = Field(gt=0)
    TradeAccountId: int | None = Field(default=None, description="The customer of a sale or return")
    Note: str = ""


class TradeAccount(BaseModel):
    Id: int
    Name: str
    City: str
    Phone: str
    CreditLimit: float
    Balance: float = Field(description="Amount owed to us")
    DiscountPercent: float
    OnHold: bool


class TradeAccountList(BaseModel):
    count: int = Field(alias="@odata.count")
    value: list[TradeAccount]


class TradeAccountCreate(Input):
    Name: str
    City: str
    Phone: str = ""
    CreditLimit: float = Field(default=1000.0, ge=0)
    DiscountPercent: float = Field(default=0.0, ge=0, le=100)
    OnHold: bool = False


class TradeAccountUpdate(Input):
    Name: str | None = None
    City: str | None = None
    Phone: str | None = None
    CreditLimit: float | None = Field(default=None, ge=0)
    DiscountPercent: float | None = Field(default=None, ge=0, le=100)
    OnHold: bool | None = None


SUPPLIERS: Table = {}
PARTS: Table = {}
PURCHASE_ORDERS: Table = {}
STOCK_MOVES: Table = {}
TRADE_ACCOUNTS: Table = {}
REFERENCES = {"SupplierId": SUPPLIERS, "PartId": PARTS, "TradeAccountId": TRADE_ACCOUNTS}


def refresh() -> None:
    for row in [*PURCHASE_ORDERS.values(), *STOCK_MOVES.values()]:
        row["PartName"] = PARTS[row["PartId"]]["Name"]
    for row in PURCHASE_ORDERS.values():
        row.update(
            SupplierName=SUPPLIERS[row["SupplierId"]]["Name"],
            Total=round(row["Quantity"] * row["UnitCost"], 2),
        )


def seed() -> None:
    for i, (name, contact, lead) in enumerate(
        lines("""
        Brakewell Industries|Dana Whitlock|6
        Purflow Filtration|Luis Ortega|4
        Voltek Electric|Mei Tanaka|16
        Ironridge Chassis|Carl Bauer|21
        Polar Thermal|Anita Rao|12
        Lubrico Oils|Terry Gault|3
    """)
    ):
        add(
            SUPPLIERS, Name=name, ContactName=contact, Phone=f"312-555-01{11 + i * 7}", LeadTimeDays=int(lead)
        )
    groups = ["Brakes", "Filters", "Electrical", "Suspension", "Cooling", "Fluids"]
    for i, (number, name, group, cost, price, stock, point) in enumerate(
        lines("""
        BR-1101|Front Brake Pads|1|18.40|39.95|64|20
        BR-1102|Rear Brake Pads|1|16.10|34.50|12|20
        BR-1210|Vented Rotor|1|31.75|68.00|38|10
        BR-1330|Brake Caliper|1|54.20|112.00|0|4
        BR-1440|Drum Shoe Set|1|14.00|29.75|7|0
        FL-2101|Oil Filter|2|3.15|8.49|236|80
        FL-2202|Air Filter|2|6.30|15.95|87|30
        FL-2303|Cabin Filter|2|5.80|17.25|19|25
        FL-2404|Fuel Filter|2|8.90|21.40|43|15
        EL-3101|Alternator|3|96.50|189.00|9|4
        EL-3202|Starter Motor|3|82.00|164.50|3|5
        EL-3303|Spark Plug|3|4.25|10.75|412|100
        EL-3404|Ignition Coil|3|22.60|52.80|27|10
        EL-3505|AGM Battery|3|118.00|214.99|17|6
        EL-3606|Distributor Cap|3|9.70|23.60|14|0
        SU-4151|Front Strut|4|61.30|128.00|22|8
        SU-4202|Rear Shock|4|33.90|74.25|31|8
        SU-4303|Ball Joint|4|13.45|32.90|46|12
        SU-4404|Tie Rod End|4|11.80|27.60|0|10
        SU-4505|Wheel Bearing|4|27.15|59.90|34|10
        CO-5101|Radiator|5|88.40|176.00|11|3
        CO-5202|Water Pump|5|37.25|81.50|16|6
        CO-5303|Thermostat|5|7.60|18.90|53|15
        FD-6101|Synthetic Oil 5W-30|6|17.80|33.99|148|60
        FD-6202|Antifreeze|6|9.35|19.49|72|30
        FD-6303|Transmission Fluid|6|6.45|13.80|58|24
    """)
    ):
        add(
            PARTS,
            PartNumber=number,
            Name=name,
            Category=groups[int(group) - 1],
            SupplierId=int(group),
            UnitCost=float(cost),
            ListPrice=float(price),
            OnHand=int(stock),
            ReorderPoint=int(point),
            Bin=f"{'ABCDEF'[int(group) - 1]}{11 + i}",
            Discontinued=point == "0",
        )
    for i, (name, city, limit, balance, discount, hold) in enumerate(
        lines("""
        Hanley Auto Repair|Tulsa|5000|3215.40|12|n
        Quickfix Garage|Tulsa|2500|2740.15|8|y
        Delgado Motors|Owasso|8000|1488.00|15|n
        Prairie Fleet Services|Broken Arrow|20000|12650.75|22|n
        Miller Tire|Tulsa|3000|640.20|10|n
        Miller Transmission|Sapulpa|4000|1975.60|10|n
        Ozark Imports|Owasso|3500|3890.30|7|n
        Big Sky Towing|Sapulpa|1500|0|5|n
        Kessler Classics|Broken Arrow|6000|4420.90|14|y
        Nguyen Service Center|Tulsa|7500|860.45|18|n
    """)
    ):
        add(
            TRADE_ACCOUNTS,
            201,
            Name=name,
            City=city,
            Phone=f"918-555-01{20 + i * 6}",
            CreditLimit=float(limit),
            Balance=float(balance),
            DiscountPercent=float(discount),
            OnHold=hold == "y",
        )
    for part, quantity, status, ordered, expected in [
        (6, 200, "Received", -34, -30),
        (10, 6, "Received", -33, -17),
        (16, 12, "Cancelled", -30, -9),
        (1, 40, "Received", -26, -20),
        (19, 35, "Sent", -25, -4),
        (11, 8, "Sent", -18, -2),
        (21, 5, "Sent", -10, 2),
        (14, 14, "Sent", -9, 7),
        (4, 10, "Sent", -5, 1),
        (24, 96, "Sent", -3, 0),
        (8, 60, "Draft", -2, 6),
        (20, 25, "Draft", -1, 20),
        (13, 18, "Draft", -1, 15),
        (7, 45, "Draft", 0, 8),
    ]:
        add(
            PURCHASE_ORDERS,
            4101,
            PartId=part,
            SupplierId=PARTS[part]["SupplierId"],
            UnitCost=PARTS[part]["UnitCost"],
            Quantity=quantity,
            Status=status,
            OrderDate=day(ordered),
            ExpectedDate=day(expected),
        )
    for part, kind, quantity, account, when, note in [
        (6, "Receipt", 200, None, -30, "PO 4101"),
        (6, "Sale", 36, 204, -24, ""),
        (1, "Receipt", 40, None, -20, "PO 4104"),
        (12, "Sale", 32, 209, -19, ""),
        (10, "Receipt", 6, None, -17, "PO 4102"),
        (25, "WriteOff", 3, None, -16, "Leaking jugs"),
        (1, "Sale", 8, 201, -15, ""),
        (10, "Sale", 2, 203, -12, ""),
        (6, "Sale", 24, 201, -9, ""),
        (3, "Sale", 4, 207, -8, ""),
        (12, "Sale", 16, 210, -8, ""),
        (21, "WriteOff", 1, None, -7, "Forklift damage"),
        (10, "Return", 1, 203, -6, "Wrong fitment"),
        (6, "Sale", 48, 204, -5, ""),
        (22, "Sale", 2, 203, -2, ""),
        (3, "Return", 2, 207, -2, "Warped"),
        (14, "Sale", 3, 204, -1, ""),
        (26, "Sale", 12, 206, -1, ""),
        (18, "Sale", 4, 205, 0, ""),
        (23, "Sale", 5, 201, 0, ""),
    ]:
        add(
            STOCK_MOVES,
            9001,
            PartId=part,
            Kind=kind,
            Quantity=quantity,
            TradeAccountId=account,
            Note=note,
            Date=day(when),
        )


seed()

refresh()


@app.get("/Parts", operation_id="ListParts", summary="List parts", response_model=PartList)
def list_parts(options: Annotated[Options, Depends()]) -> Any:
    return options.apply(PARTS)


@app.get("/Parts({id})", operation_id="GetPart", summary="Get a part", response_model=Part)
def get_part(id: int) -> Any:
    return find(PARTS, id)


@app.post("/Parts", operation_id="CreatePart", summary="Create a part", response_model=Part, status_code=201)
def create_part(body: PartCreate) -> Any:
    values = checked(body.model_dump())
    row = add(PARTS, **values, OnHand=0)
    refresh()
    return row


@app.patch("/Parts({id})", operation_id="UpdatePart", summary="Update a part", response_model=Part)
def update_part(id: int, body: PartUpdate) -> Any:
    row = find(PARTS, id)
    values = checked(body.model_dump(exclude_none=True))
    row.update(values)
    refresh()
    return row


@app.get("/Suppliers", operation_id="ListSuppliers", summary="List suppliers", response_model=SupplierList)
def list_suppliers(options: Annotated[Options, Depends()]) -> Any:
    return options.apply(SUPPLIERS)


@app.get("/Suppliers({id})", operation_id="GetSupplier", summary="Get a supplier", response_model=Supplier)
def get_supplier(id: int) -> Any:
    return find(SUPPLIERS, id)


@app.post(
    "/Suppliers",
    operation_id="CreateSupplier",
    summary="Create a supplier",
    response_model=Supplier,
    status_code=201,
)
def create_supplier(body: SupplierCreate) -> Any:
    values = checked(body.model_dump())
    row = add(
        SUPPLIERS,
        **values,
    )
    refresh()
    return row


@app.patch(
    "/Suppliers({id})", operation_id="UpdateSupplier", summary="Update a supplier", response_model=Supplier
)
def update_supplier(id: int, body: SupplierUpdate) -> Any:
    row = find(SUPPLIERS, id)
    values = checked(body.model_dump(exclude_none=True))
    row.update(values)
    refresh()
    return row


@app.get(
    "/PurchaseOrders",
    operation_id="ListPurchaseOrders",
    summary="List purchase orders",
    response_model=PurchaseOrderList,
)
def list_purchase_orders(options: Annotated[Options, Depends()]) -> Any:
    return options.apply(PURCHASE_ORDERS)


@app.get(
    "/PurchaseOrders({id})",
    operation_id="GetPurchaseOrder",
    summary="Get a purchase order",
    response_model=PurchaseOrder,
)
def get_purchase_order(id: int) -> Any:
    return find(PURCHASE_ORDERS, id)


@app.post(
    "/PurchaseOrders",
    operation_id="CreatePurchaseOrder",
    summary="Create a draft purchase order",
    description="One part per order, from its usual supplier at its unit cost.",
    response_model=PurchaseOrder,
    status_code=201,
)
def create_purchase_order(body: PurchaseOrderCreate) -> Any:
    values = checked(body.model_dump())
    part = PARTS[values["PartId"]]
    require(not part["Discontinued"], "The part is discontinued")
    row = add(
        PURCHASE_ORDERS,
        **values,
        SupplierId=part["SupplierId"],
        UnitCost=part["UnitCost"],
        Status="Draft",
        OrderDate=TODAY,
    )
    refresh()
    return row


@app.patch(
    "/PurchaseOrders({id})",
    operation_id="UpdatePurchaseOrder",
    summary="Update a draft or sent purchase order",
    response_model=PurchaseOrder,
)
def update_purchase_order(id: int, body: PurchaseOrderUpdate) -> Any:
    row = find(PURCHASE_ORDERS, id)
    values = checked(body.model_dump(exclude_none=True))
    require(row["Status"] in {"Draft", "Sent"}, "The order is closed")
    row.update(values)
    refresh()
    return row


@app.post(
    "/PurchaseOrders({id})/Send",
    operation_id="SendPurchaseOrder",
    summary="Send a draft order to the supplier",
    response_model=PurchaseOrder,
)
def send_purchase_order(id: int) -> Any:
    row = find(PURCHASE_ORDERS, id)
    require(row["Status"] == "Draft", "Only drafts can be sent")
    row["Status"] = "Sent"
    refresh()
    return row


@app.post(
    "/PurchaseOrders({id})/Receive",
    operation_id="ReceivePurchaseOrder",
    summary="Receive a sent order in full",
    description="Adds the quantity to stock.",
    response_model=PurchaseOrder,
)
def receive_purchase_order(id: int) -> Any:
    row = find(PURCHASE_ORDERS, id)
    require(row["Status"] == "Sent", "Only sent orders can be received")
    row["Status"] = "Received"
    PARTS[row["PartId"]]["OnHand"] += row["Quantity"]
    add(
        STOCK_MOVES,
        PartId=row["PartId"],
        Kind="Receipt",
        Quantity=row["Quantity"],
        TradeAccountId=None,
        Note=f"PO {id}",
        Date=TODAY,
    )
    refresh()
    return row


@app.post(
    "/PurchaseOrders({id})/Cancel",
    operation_id="CancelPurchaseOrder",
    summary="Cancel a draft or sent order",
    response_model=PurchaseOrder,
)
def cancel_purchase_order(id: int) -> Any:
    row = find(PURCHASE_ORDERS, id)
    require(row["Status"] in {"Draft", "Sent"}, "The order is closed")
    row["Status"] = "Cancelled"
    refresh()
    return row


@app.get(
    "/StockMoves", operation_id="ListStockMoves", summary="List stock moves", response_model=StockMoveList
)
def list_stock_moves(options: Annotated[Options, Depends()]) -> Any:
    return options.apply(STOCK_MOVES)


@app.post(
    "/StockMoves",
    operation_id="CreateStockMove",
    summary="Post a stock move",
    description="Moves cannot be changed afterwards, and do not affect account balances.",
    response_model=StockMove,
    status_code=201,
)
def create_stock_move(body: StockMoveCreate) -> Any:
    values = checked(body.model_dump())
    part = PARTS[values["PartId"]]
    change = values["Quantity"] * (-1 if values["Kind"] in {"Sale", "WriteOff"} else 1)
    require(part["OnHand"] + change >= 0, "Not enough stock")
    part["OnHand"] += change
    row = add(STOCK_MOVES, **values, Date=TODAY)
    refresh()
    return row


@app.get(
    "/TradeAccounts",
    operation_id="ListTradeAccounts",
    summary="List trade accounts",
    response_model=TradeAccountList,
)
def list_trade_accounts(options: Annotated[Options, Depends()]) -> Any:
    return options.apply(TRADE_ACCOUNTS)


@app.get(
    "/TradeAccounts({id})",
    operation_id="GetTradeAccount",
    summary="Get a trade account",
    response_model=TradeAccount,
)
def get_trade_account(id: int) -> Any:
    return find(TRADE_ACCOUNTS, id)


@app.post(
    "/TradeAccounts",
    operation_id="CreateTradeAccount",
    summary="Open a trade account",
    response_model=TradeAccount,
    status_code=201,
)
def create_trade_account(body: TradeAccountCreate) -> Any:
    values = checked(body.model_dump())
    row = add(TRADE_ACCOUNTS, **values, Balance=0.0)
    refresh()
    return row


@app.patch(
    "/TradeAccounts({id})",
    operation_id="UpdateTradeAccount",
    summary="Update a trade account",
    response_model=TradeAccount,
)
def update_trade_account(id: int, body: TradeAccountUpdate) -> Any:
    row = find(TRADE_ACCOUNTS, id)
    values = checked(body.model_dump(exclude_none=True))
    row.update(values)
    refresh()
    return row
