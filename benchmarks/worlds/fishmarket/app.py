"""Sales system of a quayside fish wholesaler."""

from datetime import date, timedelta
from random import Random
from typing import Any, Generic, Literal, TypeVar

from fastapi import FastAPI, HTTPException, Request
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field

app = FastAPI(
    title="Porthennis Fish",
    version="2.1",
    description="Every call is a POST. Replies are {ok, result, error}. Weights are in kg, money in GBP.",
)
TODAY = date(2026, 3, 12)
T = TypeVar("T")
Species = Literal[
    "cod", "haddock", "hake", "monkfish", "dover sole", "turbot", "mackerel", "plaice", "crab", "scallops"
]
Port = Literal["Newlyn", "Brixham", "Looe"]
Grade = Literal["A", "B", "C"]
BuyerType = Literal["restaurant", "fishmonger", "fryer", "hotel"]
LotStatus = Literal["available", "sold_out", "withdrawn"]
OrderStatus = Literal["open", "packed", "delivered", "cancelled"]
InvoiceStatus = Literal["unpaid", "paid", "void"]
Method = Literal["bank_transfer", "card", "cash", "cheque"]


class Envelope(BaseModel, Generic[T]):
    ok: bool = True
    result: T
    error: str | None = None


class Page(BaseModel, Generic[T]):
    items: list[T]
    total: int


class Paging(BaseModel):
    limit: int = Field(50, ge=1, le=200)
    offset: int = Field(0, ge=0)


class ById(BaseModel):
    id: int


class NewBoat(BaseModel):
    name: str
    skipper: str
    home_port: Port
    phone: str | None = None


class Boat(NewBoat):
    id: int
    active: bool = True


class BoatQuery(Paging):
    name: str | None = None
    home_port: Port | None = None
    active: bool | None = None


class BoatChange(ById):
    skipper: str | None = None
    phone: str | None = None
    home_port: Port | None = None
    active: bool | None = None


class NewLanding(BaseModel):
    boat_id: int
    port: Port
    weight_kg: float = Field(gt=0)
    landed_on: date = TODAY


class Landing(NewLanding):
    id: int
    boat_name: str


class LandingQuery(Paging):
    boat_id: int | None = None
    port: Port | None = None
    landed_on_from: date | None = None
    landed_on_to: date | None = None


class NewLot(BaseModel):
    landing_id: int
    species: Species
    grade: Grade
    weight_kg: float = Field(gt=0)
    price_per_kg: float = Field(gt=0)


class Lot(NewLot):
    id: int
    boat_id: int
    boat_name: str
    landed_on: date
    remaining_kg: float
    status: LotStatus = "available"
    withdrawn_reason: str | None = None


class LotQuery(Paging):
    species: Species | None = None
    grade: Grade | None = None
    status: LotStatus | None = None
    boat_id: int | None = None
    landing_id: int | None = None
    landed_on_from: date | None = None
    landed_on_to: date | None = None


class LotChange(ById):
    grade: Grade | None = None
    price_per_kg: float | None = Field(None, gt=0)


class WithReason(ById):
    reason: str | None = None


class NewBuyer(BaseModel):
    name: str
    type: BuyerType
    town: str
    contact: str | None = None
    phone: str | None = None
    credit_limit: float = Field(1000, ge=0)


class Buyer(NewBuyer):
    id: int
    on_hold: bool = Field(False, description="A buyer on hold cannot place orders.")


class BuyerQuery(Paging):
    name: str | None = None
    type: BuyerType | None = None
    town: str | None = None
    on_hold: bool | None = None


class BuyerChange(ById):
    contact: str | None = None
    phone: str | None = None
    credit_limit: float | None = Field(None, ge=0)
    on_hold: bool | None = None


class NewOrder(BaseModel):
    buyer_id: int
    lot_id: int
    quantity_kg: float = Field(gt=0)
    delivery_date: date
    note: str | None = None


class Order(NewOrder):
    id: int
    buyer_name: str
    species: Species
    price_per_kg: float
    amount: float
    status: OrderStatus = "open"


class OrderQuery(Paging):
    buyer_id: int | None = None
    lot_id: int | None = None
    species: Species | None = None
    status: OrderStatus | None = None
    delivery_date_from: date | None = None
    delivery_date_to: date | None = None


class OrderChange(ById):
    quantity_kg: float | None = Field(None, gt=0)
    delivery_date: date | None = None
    note: str | None = None


class NewInvoice(BaseModel):
    order_id: int


class Invoice(NewInvoice):
    id: int
    buyer_id: int
    buyer_name: str
    amount: float
    issued_on: date
    due_on: date
    status: InvoiceStatus = "unpaid"
    payment_method: Method | None = None
    void_reason: str | None = None


class InvoiceQuery(Paging):
    buyer_id: int | None = None
    order_id: int | None = None
    status: InvoiceStatus | None = None
    overdue: bool | None = Field(None, description="Unpaid and past the due date.")


class Payment(ById):
    payment_method: Method | None = None


boats: dict[int, Boat] = {}
landings: dict[int, Landing] = {}
lots: dict[int, Lot] = {}
buyers: dict[int, Buyer] = {}
orders: dict[int, Order] = {}
invoices: dict[int, Invoice] = {}


@app.exception_handler(HTTPException)
def failure(_request: Request, error: HTTPException) -> JSONResponse:
    return JSONResponse({"ok": False, "result": None, "error": error.detail}, error.status_code)


def find(table: dict[int, T], key: int) -> T:
    if key not in table:
        raise HTTPException(404, f"No record {key}")
    return table[key]


def require(condition: bool, message: str) -> None:
    if not condition:
        raise HTTPException(409, message)


def matches(row: Any, key: str, value: Any) -> bool:
    if key == "overdue":
        return (row.status == "unpaid" and row.due_on < TODAY) == value
    if key.endswith("_from"):
        return getattr(row, key.removesuffix("_from")) >= value
    if key.endswith("_to"):
        return getattr(row, key.removesuffix("_to")) <= value
    if key in {"name", "town"}:
        return value.lower() in getattr(row, key).lower()
    return getattr(row, key) == value


def search(table: dict[int, Any], query: Paging) -> Any:
    filters = query.model_dump(exclude_none=True, exclude={"limit", "offset"})
    rows = [row for row in table.values() if all(matches(row, *pair) for pair in filters.items())]
    return {"result": {"items": rows[query.offset : query.offset + query.limit], "total": len(rows)}}


def change(row: Any, body: BaseModel, **extra: Any) -> Any:
    for key, value in (body.model_dump(exclude_none=True) | extra).items():
        setattr(row, key, value)
    return {"result": row}


def add(table: dict[int, Any], model: Any, first: int, body: BaseModel, **extra: Any) -> Any:
    key = first + len(table)
    table[key] = model(id=key, **body.model_dump(), **extra)
    return {"result": table[key]}


def allocate(lot: Lot, kg: float) -> None:
    require(
        kg <= 0 or (lot.status == "available" and kg <= lot.remaining_kg),
        "Not enough fish available in this lot",
    )
    lot.remaining_kg -= kg
    if lot.status != "withdrawn":
        lot.status = "available" if lot.remaining_kg else "sold_out"


@app.post("/rpc/boats.search", operation_id="boats_search", summary="Search boats")
def boats_search(body: BoatQuery) -> Envelope[Page[Boat]]:
    return search(boats, body)


@app.post("/rpc/boats.get", operation_id="boats_get", summary="Get one boat")
def boats_get(body: ById) -> Envelope[Boat]:
    return Envelope(result=find(boats, body.id))


@app.post("/rpc/landings.search", operation_id="landings_search", summary="Search landings")
def landings_search(body: LandingQuery) -> Envelope[Page[Landing]]:
    return search(landings, body)


@app.post("/rpc/landings.get", operation_id="landings_get", summary="Get one landing")
def landings_get(body: ById) -> Envelope[Landing]:
    return Envelope(result=find(landings, body.id))


@app.post("/rpc/lots.search", operation_id="lots_search", summary="Search lots")
def lots_search(body: LotQuery) -> Envelope[Page[Lot]]:
    return search(lots, body)


@app.post("/rpc/lots.get", operation_id="lots_get", summary="Get one lot")
def lots_get(body: ById) -> Envelope[Lot]:
    return Envelope(result=find(lots, body.id))


@app.post("/rpc/buyers.search", operation_id="buyers_search", summary="Search buyers")
def buyers_search(body: BuyerQuery) -> Envelope[Page[Buyer]]:
    return search(buyers, body)


@app.post("/rpc/buyers.get", operation_id="buyers_get", summary="Get one buyer")
def buyers_get(body: ById) -> Envelope[Buyer]:
    return Envelope(result=find(buyers, body.id))


@app.post("/rpc/orders.search", operation_id="orders_search", summary="Search orders")
def orders_search(body: OrderQuery) -> Envelope[Page[Order]]:
    return search(orders, body)


@app.post("/rpc/orders.get", operation_id="orders_get", summary="Get one order")
def orders_get(body: ById) -> Envelope[Order]:
    return Envelope(result=find(orders, body.id))


@app.post("/rpc/invoices.search", operation_id="invoices_search", summary="Search invoices")
def invoices_search(body: InvoiceQuery) -> Envelope[Page[Invoice]]:
    return search(invoices, body)


@app.post("/rpc/invoices.get", operation_id="invoices_get", summary="Get one invoice")
def invoices_get(body: ById) -> Envelope[Invoice]:
    return Envelope(result=find(invoices, body.id))


@app.post("/rpc/boats.create", operation_id="boats_create", summary="Register a boat")
def boats_create(body: NewBoat) -> Envelope[Boat]:
    return add(boats, Boat, 1, body)


@app.post("/rpc/boats.update", operation_id="boats_update", summary="Update a boat")
def boats_update(body: BoatChange) -> Envelope[Boat]:
    return change(find(boats, body.id), body)


@app.post("/rpc/landings.create", operation_id="landings_create", summary="Record a landing")
def landings_create(body: NewLanding) -> Envelope[Landing]:
    return add(landings, Landing, 201, body, boat_name=find(boats, body.boat_id).name)


@app.post("/rpc/lots.create", operation_id="lots_create", summary="Add a lot to a landing")
def lots_create(body: NewLot) -> Envelope[Lot]:
    source = find(landings, body.landing_id).model_dump(include={"boat_id", "boat_name", "landed_on"})
    return add(lots, Lot, 3001, body, remaining_kg=body.weight_kg, **source)


@app.post("/rpc/lots.update", operation_id="lots_update", summary="Change a lot's price or grade")
def lots_update(body: LotChange) -> Envelope[Lot]:
    return change(find(lots, body.id), body)


@app.post("/rpc/lots.withdraw", operation_id="lots_withdraw", summary="Withdraw a lot from sale")
def lots_withdraw(body: WithReason) -> Envelope[Lot]:
    lot = find(lots, body.id)
    require(lot.status == "available", "The lot is not on sale")
    lot.status, lot.withdrawn_reason = "withdrawn", body.reason
    return Envelope(result=lot)


@app.post("/rpc/buyers.create", operation_id="buyers_create", summary="Open a buyer account")
def buyers_create(body: NewBuyer) -> Envelope[Buyer]:
    return add(buyers, Buyer, 101, body)


@app.post(
    "/rpc/buyers.update",
    operation_id="buyers_update",
    summary="Update a buyer's details, credit limit or hold",
)
def buyers_update(body: BuyerChange) -> Envelope[Buyer]:
    return change(find(buyers, body.id), body)


@app.post("/rpc/orders.create", operation_id="orders_create", summary="Place an order against a lot")
def orders_create(body: NewOrder) -> Envelope[Order]:
    buyer, lot = find(buyers, body.buyer_id), find(lots, body.lot_id)
    require(not buyer.on_hold, "The buyer is on hold")
    allocate(lot, body.quantity_kg)
    amount = round(lot.price_per_kg * body.quantity_kg, 2)
    return add(
        orders,
        Order,
        5001,
        body,
        buyer_name=buyer.name,
        species=lot.species,
        price_per_kg=lot.price_per_kg,
        amount=amount,
    )


@app.post(
    "/rpc/orders.update",
    operation_id="orders_update",
    summary="Change an order's quantity, delivery date or note",
)
def orders_update(body: OrderChange) -> Envelope[Order]:
    order = find(orders, body.id)
    require(order.status in {"open", "packed"}, "The order is closed")
    kg = body.quantity_kg or order.quantity_kg
    allocate(lots[order.lot_id], kg - order.quantity_kg)
    return change(order, body, amount=round(kg * order.price_per_kg, 2))


@app.post("/rpc/orders.pack", operation_id="orders_pack", summary="Mark an order as packed")
def orders_pack(body: ById) -> Envelope[Order]:
    order = find(orders, body.id)
    require(order.status == "open", "The order is not open")
    return change(order, body, status="packed")


@app.post("/rpc/orders.deliver", operation_id="orders_deliver", summary="Mark an order as delivered")
def orders_deliver(body: ById) -> Envelope[Order]:
    order = find(orders, body.id)
    require(order.status in {"open", "packed"}, "The order is closed")
    return change(order, body, status="delivered")


@app.post("/rpc/orders.cancel", operation_id="orders_cancel", summary="Cancel an order")
def orders_cancel(body: ById) -> Envelope[Order]:
    order = find(orders, body.id)
    require(order.status in {"open", "packed"}, "The order is closed")
    allocate(lots[order.lot_id], -order.quantity_kg)
    return change(order, body, status="cancelled")


@app.post(
    "/rpc/invoices.create", operation_id="invoices_create", summary="Raise the invoice for a delivered order"
)
def invoices_create(body: NewInvoice) -> Envelope[Invoice]:
    order = find(orders, body.order_id)
    require(order.status == "delivered", "The order has not been delivered")
    require(
        all(row.order_id != order.id or row.status == "void" for row in invoices.values()), "Already invoiced"
    )
    source = order.model_dump(include={"buyer_id", "buyer_name", "amount"})
    return add(invoices, Invoice, 7001, body, issued_on=TODAY, due_on=TODAY + timedelta(7), **source)


@app.post("/rpc/invoices.pay", operation_id="invoices_pay", summary="Record full payment of an invoice")
def invoices_pay(body: Payment) -> Envelope[Invoice]:
    invoice = find(invoices, body.id)
    require(invoice.status == "unpaid", "The invoice is already paid or void")
    return change(invoice, body, status="paid")


@app.post("/rpc/invoices.void", operation_id="invoices_void", summary="Void an unpaid invoice")
def invoices_void(body: WithReason) -> Envelope[Invoice]:
    invoice = find(invoices, body.id)
    require(invoice.status == "unpaid", "The invoice is already paid or void")
    invoice.status, invoice.void_reason = "void", body.reason
    return Envelope(result=invoice)


BOATS = [
    ("Girl Rona", "Denzil Hocking"),
    ("Silver Dawn", "Pete Rundle"),
    ("Kittiwake", "Morwenna Pascoe"),
    ("Boy Ethan", "Colin Tregear"),
    ("Provider", "Ian Laity"),
    ("Guiding Star", "Sam Curnow"),
    ("Morning Star", "Jago Nance"),
    ("Valhalla", "Erik Madsen"),
    ("Ocean Pride", "Tom Bolitho"),
    ("Amber Rose", "Kerra Jewell"),
    ("Resolute", "Alan Chegwin"),
    ("Sea Jay", "Ross Uren"),
    ("Lady Maud", "Bill Opie"),
    ("Tamarisk", "Neil Angove"),
]
BUYERS = [
    ("The Salt Room", "Elena Ricci"),
    ("Trewin & Sons", "Mark Trewin"),
    ("Harbour Fryer", "Debbie Cole"),
    ("Cliff House Hotel", "Simon Ash"),
    ("Blue Anchor", "Priya Nair"),
    ("Market Street Fish", "Joe Penna"),
    ("Codfather", "Andreas Savva"),
    ("Belvedere Hotel", "Claire Dunn"),
    ("Samphire", "Luc Martin"),
    ("Rowes Wet Fish", "Anne Rowe"),
    ("Golden Plaice", "Kevin Lau"),
    ("Harbour View Hotel", "Fiona Grant"),
    ("Net Loft", "Ben Ivey"),
    ("Hendra Seafoods", "Lisa Hendra"),
    ("Frydays", "Gary Moon"),
    ("Tregarth Manor", "Hugh Bell"),
    ("Oyster Shed", "Nina Kova"),
    ("Casa Marina", "Pablo Soto"),
    ("Driftwood", "Amy Hart"),
    ("Kaito Sushi", "Ken Mori"),
    ("Old Custom House", "Ruth Vine"),
    ("Lugger Bistro", "Dan Frost"),
    ("Pilchard Inn", "Meg Tonkin"),
]
PRICES = {
    "cod": 7.5,
    "haddock": 5.2,
    "hake": 6.4,
    "monkfish": 12.5,
    "dover sole": 21,
    "turbot": 26,
    "mackerel": 3.1,
    "plaice": 4.6,
    "crab": 8.3,
    "scallops": 14.5,
}


def seed() -> None:
    rng = Random(12)
    for i, (name, skipper) in enumerate(BOATS):
        boats_create(
            NewBoat(
                name=name,
                skipper=skipper,
                home_port=["Newlyn", "Brixham", "Looe"][i % 3],
                phone=f"07700 900{211 + i * 17}",
            )
        )
    boats[13].active = boats[14].active = False
    towns = ["Truro", "Falmouth", "Penzance", "Padstow", "Exeter"]
    for i, (name, contact) in enumerate(BUYERS):
        kind = ["restaurant", "fishmonger", "fryer", "hotel"][i % 4] if i < 16 else "restaurant"
        buyers_create(
            NewBuyer(
                name=name,
                contact=contact,
                type=kind,
                town=towns[i % 5],
                phone=f"01632 960{104 + i * 31}",
                credit_limit=1500 + i * 7 % 23 * 250,
            )
        )
    for i in range(36):
        boat = boats[i % 12 + 1]
        catch = [(list(PRICES)[(i * 2 + j * 3 + i // 5) % 10], rng.randrange(70, 260)) for j in range(2)]
        landings_create(
            NewLanding(
                boat_id=boat.id,
                port=boat.home_port,
                weight_kg=sum(kg for _, kg in catch),
                landed_on=TODAY - timedelta([15, 14, 13, 10, 9, 8, 3, 2, 1, 1, 0, 0][i // 3]),
            )
        )
        for species, kg in catch:
            lots_create(
                NewLot(
                    landing_id=201 + i,
                    species=species,
                    grade=rng.choice("AABBC"),
                    weight_kg=kg,
                    price_per_kg=round(PRICES[species] + rng.randrange(-12, 13) * 0.05, 2),
                )
            )
    for i in range(66):
        lot = lots[3001 + i]
        past = i < 40
        day = (
            lot.landed_on + timedelta(1) if past else TODAY + timedelta([0, 1, 1, 2][i % 4] if i < 60 else 1)
        )
        orders_create(
            NewOrder(
                buyer_id=101 + i * 5 % 23,
                lot_id=lot.id,
                quantity_kg=lot.weight_kg if i < 36 else rng.randrange(8, 48),
                delivery_date=day,
            )
        )
        orders[5001 + i].status = "delivered" if past else "packed" if day == TODAY else "open"
        if i < 36:
            invoices_create(NewInvoice(order_id=5001 + i))
            invoice = invoices[7001 + i]
            invoice.issued_on, invoice.due_on = day, day + timedelta(7)
            if i % 5 in {0, 2}:
                invoices_pay(Payment(id=invoice.id, payment_method="bank_transfer" if i % 2 else "card"))
    for key in (5044, 5055):
        orders_cancel(ById(id=key))
    lots_withdraw(WithReason(id=3038, reason="Ice melted in transit"))
    lots_withdraw(WithReason(id=3044, reason="Diesel taint"))
    for key in (104, 111, 118):
        buyers[key].on_hold = True


seed()
