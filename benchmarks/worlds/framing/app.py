"""Orders, stock and purchasing for the Mitre Lane framing workshop."""

from datetime import date, timedelta
from typing import Annotated, Any, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

app = FastAPI(
    title="Mitre Lane Framing", version="1.0", description="Prices are in pounds. PUT replaces a record."
)
TODAY = date(2027, 3, 9)
Glazing = Literal["STANDARD", "UV", "MUSEUM", "ACRYLIC", "NONE"]
Material = Literal["WOOD", "ALUMINIUM", "COMPOSITE"]
OrderStatus = Literal["NEW", "IN_PROGRESS", "READY", "COLLECTED", "CANCELLED"]
PurchaseStatus = Literal["DRAFT", "SENT", "RECEIVED"]
CustomerType = Literal["RETAIL", "TRADE"]


class Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True)


T = TypeVar("T")
M = TypeVar("M", bound=Model)


class Page(Model, Generic[T]):
    content: list[T]
    total_elements: int
    total_pages: int
    number: int
    size: int


class CustomerRequest(Model):
    name: str
    phone: str = ""
    email: str = ""
    type: CustomerType = "RETAIL"


class Customer(CustomerRequest):
    id: int


class SupplierRequest(Model):
    name: str
    phone: str
    contact_name: str
    lead_time_days: int = Field(ge=0)


class Supplier(SupplierRequest):
    id: int


class Framer(Model):
    id: int
    name: str
    speciality: str
    hourly_rate: float


class MouldingRequest(Model):
    name: str
    material: Material
    supplier_id: int
    price_per_metre: float = Field(ge=0)
    stock_metres: float = Field(ge=0)
    discontinued: bool


class Moulding(MouldingRequest):
    id: int


class OrderRequest(Model):
    customer_id: int
    artwork: str = Field(description="What is being framed.")
    moulding_id: int
    width_cm: float = Field(gt=0)
    height_cm: float = Field(gt=0)
    price: float = Field(ge=0)
    due_date: date
    glazing: Glazing = "STANDARD"
    framer_id: int | None = None
    rush: bool = False
    notes: str = ""


class Order(OrderRequest):
    id: int
    customer_name: str
    status: OrderStatus = "NEW"
    amount_paid: float = 0
    balance_due: float


class StatusRequest(Model):
    status: OrderStatus


class PaymentRequest(Model):
    amount: float = Field(gt=0)
    method: Literal["CASH", "CARD", "BANK_TRANSFER"]


class PurchaseOrderRequest(Model):
    moulding_id: int
    metres: float = Field(gt=0)


class PurchaseOrder(PurchaseOrderRequest):
    id: int
    moulding_name: str
    supplier_id: int
    status: PurchaseStatus = "DRAFT"
    expected_date: date | None = None


def load(model: type[M], first: int, rows: list[tuple[Any, ...]]) -> dict[int, M]:
    fields = [name for name in model.model_fields if name != "id"]
    return {key: model(id=key, **dict(zip(fields, row, strict=True))) for key, row in enumerate(rows, first)}


NAMES = (
    "Alice Thorne,Ben Adeyemi,Harbour Gallery,Clara Voss,Dev Malhotra,Edith Crane,Linden Hotel,"
    "Frank Osei,Gemma Pryce,Hugo Marsh,Studio Nine,Imogen Clarke,James Whitlock,Keiko Mori,"
    "Oakfield School,James Durrant,Lucy Fenwick,Nadia Marsh"
)
ARTWORKS = (
    "Wedding photo,Football shirt,Seascape oil,Degree certificate,Cricket poster,Victorian sampler,"
    "Lobby mirror,War medals,Poppy watercolour,Antique map,Fashion print,Charcoal nude,"
    "Concert ticket,Silk kimono panel,Founders charter,Vinyl record,Spaniel portrait,"
    "Botanical etching,Baby footprints,Family tree,Abstract canvas,Paris sketch,Film still,"
    "Lace collar,Dining menu,Regiment badge,Heron linocut,Sailing chart"
)
CUSTOMERS = load(
    Customer,
    101,
    [
        (
            name,
            f"07700 900{121 + i * 19}",
            name.lower().replace(" ", ".") + "@example.com",
            "TRADE" if i in {2, 6, 10, 14} else "RETAIL",
        )
        for i, name in enumerate(NAMES.split(","))
    ],
)
SUPPLIERS = load(
    Supplier,
    1,
    [
        ("Ashdown Timber", "01632 960114", "Ruth Ellery", 7),
        ("Bellagio Cornici", "01632 960227", "Paolo Greco", 21),
        ("Metaline", "01632 960338", "Stuart Haig", 4),
        ("Corvid Supplies", "01632 960449", "Wendy Lau", 12),
        ("Pennine Profiles", "01632 960551", "Colin Shaw", 16),
    ],
)
FRAMERS = load(
    Framer,
    1,
    [
        ("Maya Kendall", "Conservation", 28),
        ("Owen Price", "Box frames", 24),
        ("Tariq Aziz", "Gilding", 31.5),
        ("Sofia Lind", "Textiles", 26),
        ("Joel Barker", "Canvas stretching", 19),
    ],
)
MOULDINGS = load(
    Moulding,
    201,
    [
        ("Natural Oak", "WOOD", 1, 14.5, 62, False),
        ("Limed Oak", "WOOD", 1, 16.8, 8, False),
        ("Walnut Scoop", "WOOD", 1, 22.4, 37, False),
        ("Florentine Gold", "WOOD", 2, 41.75, 6, False),
        ("Venetian Silver", "WOOD", 2, 36.2, 23, False),
        ("Brushed Chrome", "ALUMINIUM", 3, 12.9, 54, False),
        ("Slim Graphite", "ALUMINIUM", 3, 11.35, 4, False),
        ("Matt Black", "COMPOSITE", 4, 7.6, 118, False),
        ("Gloss White", "COMPOSITE", 4, 6.95, 73, False),
        ("Rustic Pine", "WOOD", 5, 9.25, 46, False),
        ("Cherry Bevel", "WOOD", 5, 18.6, 17, True),
        ("Ebony Box", "WOOD", 5, 27.3, 29, False),
    ],
)
PURCHASES = load(
    PurchaseOrder,
    701,
    [
        (key, metres, MOULDINGS[key].name, MOULDINGS[key].supplier_id, status, expected)
        for key, metres, status, expected in [
            (201, 50, "RECEIVED", date(2027, 2, 12)),
            (208, 90, "RECEIVED", date(2027, 2, 23)),
            (204, 24, "SENT", date(2027, 3, 22)),
            (207, 45, "SENT", date(2027, 3, 5)),
            (203, 33, "SENT", date(2027, 3, 12)),
            (202, 40, "DRAFT", None),
            (212, 18, "DRAFT", None),
        ]
    ],
)
ORDERS: dict[int, Order] = {}


def seed() -> None:
    for i, artwork in enumerate(ARTWORKS.split(",")):
        customer = CUSTOMERS[101 + i % 18]
        status = ["IN_PROGRESS", "NEW", "READY"][i % 3] if i < 18 else "CANCELLED" if i == 22 else "COLLECTED"
        price = 68 + i * 47 % 310
        paid = price if status == "COLLECTED" or i in {2, 11} else 0 if status in {"NEW", "CANCELLED"} else 40
        ORDERS[4001 + i] = Order(
            id=4001 + i,
            customer_id=customer.id,
            customer_name=customer.name,
            artwork=artwork,
            moulding_id=201 + i * 5 % 12,
            width_cm=25 + i * 7 % 50,
            height_cm=32 + i * 11 % 60,
            price=price,
            amount_paid=paid,
            balance_due=0 if status == "CANCELLED" else price - paid,
            due_date=TODAY
            + timedelta(days=[-1, 3, 0, 1, 8, -4, 3, 10, -3][i % 9] + i // 9 * 7 if i < 18 else -i),
            glazing=["STANDARD", "UV", "NONE", "STANDARD", "ACRYLIC", "MUSEUM", "STANDARD"][i % 7],
            framer_id=None if i in {1, 7, 16} else 1 + i % 5,
            rush=i in {3, 7, 12},
            status=status,
        )
    ORDERS[4006].notes = "Fragile linen, no adhesive"


seed()


def find(table: dict[int, T], key: int) -> T:
    if key not in table:
        raise HTTPException(404, f"No record with id {key}")
    return table[key]


def store(table: dict[int, M], model: type[M], key: int | None, body: Model, **extra: object) -> M:
    before = {"id": max(table) + 1} if key is None else find(table, key).model_dump()
    table[before["id"]] = model(**before | body.model_dump() | extra)
    return table[before["id"]]


def store_order(key: int | None, body: OrderRequest) -> Order:
    find(MOULDINGS, body.moulding_id)
    if body.framer_id is not None:
        find(FRAMERS, body.framer_id)
    paid = 0 if key is None else find(ORDERS, key).amount_paid
    name = find(CUSTOMERS, body.customer_id).name
    return store(ORDERS, Order, key, body, customer_name=name, balance_due=body.price - paid)


def purchase_in(key: int, status: str) -> PurchaseOrder:
    purchase = find(PURCHASES, key)
    if purchase.status != status:
        raise HTTPException(409, f"The purchase order is {purchase.status}")
    return purchase


class Pageable:
    def __init__(
        self, page: Annotated[int, Query(ge=0)] = 0, size: Annotated[int, Query(ge=1, le=100)] = 20
    ) -> None:
        self.page, self.size = page, size

    def of(self, table: dict[int, Any], text: str = "", **filters: object) -> dict[str, Any]:
        rows = [
            row
            for row in table.values()
            if any(
                text.lower() in getattr(row, key, "").lower() for key in ("name", "artwork", "customer_name")
            )
            and all(value is None or getattr(row, key) == value for key, value in filters.items())
        ]
        return {
            "content": rows[self.page * self.size : (self.page + 1) * self.size],
            "totalElements": len(rows),
            "totalPages": -(-len(rows) // self.size),
            "number": self.page,
            "size": self.size,
        }


Paging = Annotated[Pageable, Depends()]


@app.get(
    "/api/customers", operation_id="listCustomers", summary="List customers", response_model=Page[Customer]
)
def list_customers(paging: Paging, name: str = "") -> object:
    return paging.of(CUSTOMERS, name)


@app.get(
    "/api/customers/{key}", operation_id="getCustomer", summary="Get a customer", response_model=Customer
)
def get_customer(key: int) -> object:
    return find(CUSTOMERS, key)


@app.put(
    "/api/customers/{key}",
    operation_id="updateCustomer",
    summary="Update a customer",
    response_model=Customer,
)
def update_customer(key: int, body: CustomerRequest) -> object:
    return store(CUSTOMERS, Customer, key, body)


@app.get(
    "/api/suppliers", operation_id="listSuppliers", summary="List suppliers", response_model=Page[Supplier]
)
def list_suppliers(paging: Paging, name: str = "") -> object:
    return paging.of(SUPPLIERS, name)


@app.get(
    "/api/suppliers/{key}", operation_id="getSupplier", summary="Get a supplier", response_model=Supplier
)
def get_supplier(key: int) -> object:
    return find(SUPPLIERS, key)


@app.put(
    "/api/suppliers/{key}",
    operation_id="updateSupplier",
    summary="Update a supplier",
    response_model=Supplier,
)
def update_supplier(key: int, body: SupplierRequest) -> object:
    return store(SUPPLIERS, Supplier, key, body)


@app.get("/api/framers", operation_id="listFramers", summary="List framers", response_model=Page[Framer])
def list_framers(paging: Paging, name: str = "") -> object:
    return paging.of(FRAMERS, name)


@app.get("/api/framers/{key}", operation_id="getFramer", summary="Get a framer", response_model=Framer)
def get_framer(key: int) -> object:
    return find(FRAMERS, key)


@app.get(
    "/api/mouldings", operation_id="listMouldings", summary="List mouldings", response_model=Page[Moulding]
)
def list_mouldings(
    paging: Paging,
    *,
    name: str = "",
    material: Material | None = None,
    supplier_id: Annotated[int | None, Query(alias="supplierId")] = None,
    discontinued: bool | None = None,
) -> object:
    return paging.of(MOULDINGS, name, material=material, supplier_id=supplier_id, discontinued=discontinued)


@app.get(
    "/api/mouldings/{key}", operation_id="getMoulding", summary="Get a moulding", response_model=Moulding
)
def get_moulding(key: int) -> object:
    return find(MOULDINGS, key)


@app.put(
    "/api/mouldings/{key}",
    operation_id="updateMoulding",
    summary="Update a moulding",
    response_model=Moulding,
)
def update_moulding(key: int, body: MouldingRequest) -> object:
    find(SUPPLIERS, body.supplier_id)
    return store(MOULDINGS, Moulding, key, body)


@app.get("/api/orders", operation_id="listOrders", summary="List framing orders", response_model=Page[Order])
def list_orders(
    paging: Paging,
    *,
    search: str = "",
    status: OrderStatus | None = None,
    customer_id: Annotated[int | None, Query(alias="customerId")] = None,
    framer_id: Annotated[int | None, Query(alias="framerId")] = None,
    moulding_id: Annotated[int | None, Query(alias="mouldingId")] = None,
    due_date: Annotated[date | None, Query(alias="dueDate")] = None,
    rush: bool | None = None,
) -> object:
    """Search matches the artwork or the customer's name."""
    return paging.of(
        ORDERS,
        search,
        status=status,
        customer_id=customer_id,
        framer_id=framer_id,
        moulding_id=moulding_id,
        due_date=due_date,
        rush=rush,
    )


@app.get("/api/orders/{key}", operation_id="getOrder", summary="Get a framing order", response_model=Order)
def get_order(key: int) -> object:
    return find(ORDERS, key)


@app.put(
    "/api/orders/{key}", operation_id="updateOrder", summary="Update a framing order", response_model=Order
)
def update_order(key: int, body: OrderRequest) -> object:
    return store_order(key, body)


@app.get(
    "/api/purchase-orders",
    operation_id="listPurchaseOrders",
    summary="List purchase orders",
    response_model=Page[PurchaseOrder],
)
def list_purchase_orders(
    paging: Paging,
    *,
    status: PurchaseStatus | None = None,
    supplier_id: Annotated[int | None, Query(alias="supplierId")] = None,
    moulding_id: Annotated[int | None, Query(alias="mouldingId")] = None,
) -> object:
    return paging.of(PURCHASES, status=status, supplier_id=supplier_id, moulding_id=moulding_id)


@app.get(
    "/api/purchase-orders/{key}",
    operation_id="getPurchaseOrder",
    summary="Get a purchase order",
    response_model=PurchaseOrder,
)
def get_purchase_order(key: int) -> object:
    return find(PURCHASES, key)


@app.post(
    "/api/customers",
    operation_id="createCustomer",
    summary="Add a customer",
    response_model=Customer,
    status_code=201,
)
def create_customer(body: CustomerRequest) -> object:
    return store(CUSTOMERS, Customer, None, body)


@app.post(
    "/api/orders",
    operation_id="createOrder",
    summary="Take a framing order",
    response_model=Order,
    status_code=201,
)
def create_order(body: OrderRequest) -> object:
    return store_order(None, body)


@app.put(
    "/api/orders/{key}/status",
    operation_id="updateOrderStatus",
    summary="Change the status of an order",
    response_model=Order,
)
def update_order_status(key: int, body: StatusRequest) -> object:
    """READY means finished and awaiting collection. Collected and cancelled orders are closed."""
    order = find(ORDERS, key)
    if order.status in {"COLLECTED", "CANCELLED"}:
        raise HTTPException(409, "The order is closed")
    order.status = body.status
    return order


@app.post(
    "/api/orders/{key}/payments",
    operation_id="recordPayment",
    summary="Record a deposit or payment",
    response_model=Order,
)
def record_payment(key: int, body: PaymentRequest) -> object:
    order = find(ORDERS, key)
    if body.amount > order.balance_due:
        raise HTTPException(409, "The amount exceeds the balance")
    order.amount_paid += body.amount
    order.balance_due -= body.amount
    return order


@app.post(
    "/api/purchase-orders",
    operation_id="createPurchaseOrder",
    summary="Raise a purchase order",
    response_model=PurchaseOrder,
    status_code=201,
)
def create_purchase_order(body: PurchaseOrderRequest) -> object:
    """Creates a draft for the moulding's supplier."""
    item = find(MOULDINGS, body.moulding_id)
    return store(PURCHASES, PurchaseOrder, None, body, moulding_name=item.name, supplier_id=item.supplier_id)


@app.post(
    "/api/purchase-orders/{key}/send",
    operation_id="sendPurchaseOrder",
    summary="Send a draft to the supplier",
    response_model=PurchaseOrder,
)
def send_purchase_order(key: int) -> object:
    purchase = purchase_in(key, "DRAFT")
    purchase.status = "SENT"
    purchase.expected_date = TODAY + timedelta(days=SUPPLIERS[purchase.supplier_id].lead_time_days)
    return purchase


@app.post(
    "/api/purchase-orders/{key}/receive",
    operation_id="receivePurchaseOrder",
    summary="Receive a delivery into stock",
    response_model=PurchaseOrder,
)
def receive_purchase_order(key: int) -> object:
    purchase = purchase_in(key, "SENT")
    purchase.status = "RECEIVED"
    MOULDINGS[purchase.moulding_id].stock_metres += purchase.metres
    return purchase


@app.delete(
    "/api/purchase-orders/{key}",
    operation_id="deletePurchaseOrder",
    summary="Delete a draft purchase order",
    response_model=None,
    status_code=204,
)
def delete_purchase_order(key: int) -> None:
    del PURCHASES[purchase_in(key, "DRAFT").id]
