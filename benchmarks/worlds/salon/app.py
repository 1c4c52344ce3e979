"""Front desk API of Juniper & Ash, a hair and beauty salon."""

from datetime import date, datetime, time, timedelta
from typing import Annotated, Generic, Literal, TypeVar
from zoneinfo import ZoneInfo

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, Field

app = FastAPI(
    title="Juniper & Ash Salon API",
    version="1.6.0",
    description="Bookings, clients and retail. Times are salon local time; prices are in USD.",
)
TODAY, ZONE = date(2026, 6, 11), ZoneInfo("America/Chicago")
T = TypeVar("T")
Status = Literal["booked", "checkedIn", "completed", "cancelled", "noShow"]
Category = Literal["cut", "color", "styling", "nails", "skin", "browsLashes"]
Payment = Literal["card", "cash"]


class Page(BaseModel, Generic[T]):
    items: list[T]
    total: int


class ClientCreate(BaseModel):
    firstName: str
    lastName: str
    phone: str | None = None
    email: str | None = None
    allergies: str | None = None


class Client(ClientCreate):
    id: int
    isVip: bool = False
    loyaltyPoints: int = 0
    preferredStaffId: int | None = None
    colorFormula: str | None = None


class ClientUpdate(BaseModel):
    firstName: str | None = None
    lastName: str | None = None
    phone: str | None = None
    email: str | None = None
    allergies: str | None = None
    isVip: bool | None = None
    preferredStaffId: int | None = None
    colorFormula: str | None = None


class Staff(BaseModel):
    id: int
    name: str
    role: str
    phone: str
    workDays: list[str]
    commissionPercent: int


class Service(BaseModel):
    id: int
    name: str
    category: Category
    durationMinutes: int
    price: float
    requiresPatchTest: bool


class ServiceUpdate(BaseModel):
    price: float | None = Field(None, ge=0)
    durationMinutes: int | None = Field(None, gt=0)


class AppointmentCreate(BaseModel):
    clientId: int
    staffId: int
    serviceId: int
    startsAt: datetime = Field(description="Local time, e.g. 2026-06-01T14:30:00")
    notes: str | None = None


class Appointment(AppointmentCreate):
    id: int
    clientName: str
    staffName: str
    serviceName: str
    endsAt: datetime
    status: Status
    price: float
    tip: float = 0
    paymentMethod: Payment | None = None
    cancellationReason: str | None = None


class AppointmentUpdate(BaseModel):
    startsAt: datetime | None = None
    staffId: int | None = None
    serviceId: int | None = None
    notes: str | None = None


class Cancellation(BaseModel):
    reason: str | None = None


class Completion(BaseModel):
    paymentMethod: Payment = "card"
    tip: float = Field(0, ge=0)


class Slot(BaseModel):
    startsAt: datetime
    endsAt: datetime


class Product(BaseModel):
    id: int
    name: str
    brand: str
    price: float
    stockQty: int
    reorderLevel: int = Field(description="Reorder when stock falls below this.")


class ProductUpdate(BaseModel):
    price: float | None = Field(None, ge=0)
    reorderLevel: int | None = None


class Restock(BaseModel):
    quantity: int = Field(gt=0, description="Units received, added to the stock.")


class SaleCreate(BaseModel):
    productId: int
    quantity: int = Field(1, gt=0)
    clientId: int | None = Field(None, description="Leave out for a walk-in.")
    paymentMethod: Payment = "card"


class Sale(SaleCreate):
    id: int
    productName: str
    clientName: str | None = None
    amount: float
    soldOn: date


def table(columns, rows):
    return {i: {"id": i, **dict(zip(columns.split(), row, strict=True))} for i, row in enumerate(rows, 1)}


STAFF = table(
    "name role phone workDays commissionPercent",
    [
        (name, role, f"512-555-01{10 + i}", days.split(), percent)
        for i, (name, role, days, percent) in enumerate(
            [
                ("Marisol Vega", "Senior Stylist", "Tue Wed Thu Fri Sat", 50),
                ("Theo Lambert", "Colorist", "Tue Wed Thu Fri Sat", 48),
                ("Jade Nakamura", "Stylist", "Mon Tue Thu Fri Sat", 42),
                ("Dominic Reyes", "Barber", "Mon Wed Thu Fri", 45),
                ("Linh Pham", "Nail Technician", "Tue Wed Thu Fri Sat", 40),
                ("Odette Marsh", "Esthetician", "Wed Thu Fri Sat", 44),
                ("Bree Callahan", "Junior Stylist", "Mon Tue Wed Thu Fri", 30),
                ("Carmen Ibarra", "Front Desk Manager", "Mon Tue Wed Thu Fri", 0),
            ]
        )
    ],
)
CLIENTS = table(
    "firstName lastName phone email isVip loyaltyPoints preferredStaffId allergies colorFormula",
    [
        (
            first,
            last,
            f"737-555-01{21 + i * 3}",
            f"{first}.{last}@mail.example".lower() if i % 7 != 5 else None,
            *rest,
        )
        for i, (first, last, *rest) in enumerate(
            [
                ("Abigail", "Thornton", True, 820, 1, None, "6N + 6G, 20 vol"),
                ("Sarah", "Kowalski", False, 140, 3, None, None),
                ("Sarah", "Mendez", False, 265, 2, None, "5RB, 10 vol"),
                ("Naomi", "Feldman", True, 1130, 2, "Latex", "9V gloss, 6 vol"),
                ("Gloria", "Whitaker", False, 390, 1, "PPD", None),
                ("Marcus", "Oyelaran", False, 95, 4, None, None),
                ("Tessa", "Brandt", False, 210, 5, None, None),
                ("Yolanda", "Pruitt", True, 675, 6, "Almond oil", None),
                ("Imani", "Rhodes", False, 330, 3, None, None),
                ("Colette", "Dubois", True, 940, 2, None, "7A + 7N, 20 vol"),
                ("Hector", "Salinas", False, 60, 4, None, None),
                ("Wendy", "Achterberg", False, 475, 1, None, "4N, 20 vol"),
                ("Paige", "Sorensen", False, 25, None, None, None),
                ("Rosa", "Delgado", False, 510, 5, "Acrylates", None),
                ("Fiona", "Gallagher", False, 185, 7, None, None),
                ("Anjali", "Kapoor", False, 295, 6, None, None),
                ("Evan", "Tillman", False, 45, 4, None, None),
                ("Beatrice", "Holloway", True, 760, 1, None, None),
                ("Kelsey", "Norwood", False, 0, None, None, None),
                ("Daphne", "Ellery", False, 155, 3, None, None),
            ]
        )
    ],
)
SERVICES = table(
    "name category durationMinutes price requiresPatchTest",
    [
        ("Women's Cut", "cut", 60, 75, False),
        ("Men's Cut", "cut", 30, 38, False),
        ("Beard Trim", "cut", 20, 22, False),
        ("Root Touch-Up", "color", 90, 95, True),
        ("Balayage", "color", 180, 240, True),
        ("Full Highlights", "color", 150, 185, True),
        ("Partial Highlights", "color", 90, 130, True),
        ("Blowout", "styling", 45, 52, False),
        ("Keratin Treatment", "styling", 150, 275, False),
        ("Updo", "styling", 60, 90, False),
        ("Gel Manicure", "nails", 45, 48, False),
        ("Spa Pedicure", "nails", 60, 62, False),
        ("Signature Facial", "skin", 60, 110, False),
        ("Brow Wax", "browsLashes", 15, 24, False),
        ("Lash Lift", "browsLashes", 45, 85, True),
    ],
)
PRODUCTS = table(
    "name brand price stockQty reorderLevel",
    [
        ("Purple Shampoo", "Lumera", 28, 3, 6),
        ("Dry Shampoo", "Fieldnote", 24, 17, 8),
        ("Repair Conditioner", "Lumera", 31, 12, 6),
        ("Argan Oil", "Solvane", 36, 9, 4),
        ("Curl Cream", "Fieldnote", 26, 0, 4),
        ("Heat Protectant", "Solvane", 29, 14, 5),
        ("Matte Clay", "Northcomb", 21, 11, 5),
        ("Beard Balm", "Northcomb", 18, 7, 3),
        ("Cuticle Serum", "Petalworks", 14, 2, 5),
        ("Vitamin C Moisturizer", "Petalworks", 54, 6, 3),
        ("Bond Mask", "Lumera", 44, 8, 4),
        ("Hairspray", "Solvane", 23, 19, 8),
    ],
)
APPOINTMENTS, SALES = {}, {}


def find(rows, key):
    if key not in rows:
        raise HTTPException(404, f"No record with id {key}")
    return rows[key]


def insert(rows, row):
    key = max(rows, default=0) + 1
    rows[key] = {**row, "id": key}
    return rows[key]


def full_name(client_id):
    client = find(CLIENTS, client_id)
    return f"{client['firstName']} {client['lastName']}"


def appointment(row):
    service, start = find(SERVICES, row["serviceId"]), row["startsAt"]
    start = start.astimezone(ZONE).replace(tzinfo=None) if start.tzinfo else start
    return row | {
        "clientName": full_name(row["clientId"]),
        "staffName": find(STAFF, row["staffId"])["name"],
        "serviceName": service["name"],
        "price": service["price"],
        "startsAt": start,
        "endsAt": start + timedelta(minutes=service["durationMinutes"]),
    }


def sale(row):
    product = find(PRODUCTS, row["productId"])
    return row | {
        "productName": product["name"],
        "clientName": full_name(row["clientId"]) if row["clientId"] else None,
        "amount": product["price"] * row["quantity"],
    }


def seed():
    for day, clock, client, staff, service, status, extra in [
        (2, "10:00", 1, 2, 4, "completed", 20),
        (3, "13:00", 8, 6, 13, "completed", 22),
        (4, "11:00", 13, 3, 1, "noShow", None),
        (5, "15:00", 10, 1, 8, "completed", 10),
        (6, "09:30", 18, 1, 10, "completed", 18),
        (8, "10:00", 11, 4, 2, "completed", 8),
        (8, "14:00", 15, 7, 8, "cancelled", "Car trouble"),
        (9, "10:00", 4, 2, 5, "completed", 50),
        (9, "13:00", 7, 5, 12, "completed", 12),
        (9, "15:00", 20, 3, 1, "noShow", None),
        (10, "09:30", 12, 1, 1, "completed", 15),
        (10, "11:00", 3, 2, 4, "completed", 19),
        (10, "14:00", 16, 6, 15, "completed", 17),
        (10, "16:00", 9, 1, 8, "cancelled", "Stuck at work"),
        (11, "09:00", 6, 4, 2, "completed", 7),
        (11, "09:30", 10, 2, 7, "checkedIn", None),
        (11, "10:00", 5, 1, 1, "checkedIn", None),
        (11, "10:15", 19, 7, 8, "booked", None),
        (11, "11:15", 7, 5, 11, "booked", None),
        (11, "13:00", 1, 1, 8, "booked", None),
        (11, "14:00", 8, 6, 14, "booked", None),
        (11, "15:30", 2, 3, 1, "booked", None),
        (11, "16:00", 17, 4, 3, "booked", None),
        (12, "09:00", 9, 3, 9, "booked", "Bringing her own shampoo"),
        (12, "10:00", 12, 2, 4, "booked", None),
        (12, "11:00", 18, 1, 1, "booked", None),
        (12, "13:00", 14, 5, 12, "booked", None),
        (12, "14:00", 3, 1, 8, "booked", None),
        (12, "15:00", 16, 6, 13, "booked", None),
        (12, "16:00", 15, 7, 8, "booked", None),
        (13, "09:00", 4, 1, 10, "booked", "Wedding guest, must leave by noon"),
        (13, "10:00", 20, 2, 6, "booked", None),
        (13, "11:30", 4, 5, 11, "booked", None),
        (13, "13:00", 13, 3, 1, "booked", None),
        (15, "12:00", 11, 4, 3, "booked", None),
        (16, "10:00", 1, 2, 5, "booked", None),
        (17, "14:30", 8, 6, 13, "booked", None),
        (19, "17:00", 6, 4, 2, "booked", None),
    ]:
        key = {"completed": "tip", "cancelled": "cancellationReason"}.get(status, "notes")
        row = {
            "clientId": client,
            "staffId": staff,
            "serviceId": service,
            "status": status,
            key: extra,
            "startsAt": datetime.fromisoformat(f"2026-06-{day:02}T{clock}"),
        }
        if status == "completed":
            row["paymentMethod"] = "cash" if staff == 4 else "card"
        insert(APPOINTMENTS, appointment(row))
    for day, product, quantity, client, method in [
        (2, 1, 1, 1, "card"),
        (3, 10, 1, 8, "card"),
        (4, 2, 2, None, "cash"),
        (5, 4, 1, 10, "card"),
        (6, 12, 1, 18, "card"),
        (8, 7, 1, 11, "cash"),
        (9, 1, 2, 4, "card"),
        (9, 11, 1, 4, "card"),
        (10, 3, 1, 12, "card"),
        (10, 5, 2, None, "cash"),
        (10, 1, 1, 3, "card"),
        (11, 8, 1, 6, "cash"),
    ]:
        insert(
            SALES,
            sale(
                {
                    "productId": product,
                    "quantity": quantity,
                    "clientId": client,
                    "paymentMethod": method,
                    "soldOn": date(2026, 6, day),
                }
            ),
        )


seed()


def paging(page: Annotated[int, Query(ge=1)] = 1, pageSize: Annotated[int, Query(ge=1, le=100)] = 25):
    return slice((page - 1) * pageSize, page * pageSize)


Window = Annotated[slice, Depends(paging)]


def listing(rows, window, search=None, **equal):
    def text(row):
        return " ".join(
            str(row.get(k) or "") for k in ("name", "firstName", "lastName", "phone", "email", "brand")
        )

    found = [
        r
        for r in rows
        if all(v is None or r.get(k) == v for k, v in equal.items())
        and (not search or search.lower() in text(r).lower())
    ]
    return {"items": found[window], "total": len(found)}


def patch(rows, key, body):
    find(rows, key).update(body.model_dump(exclude_none=True))
    return rows[key]


def diary(staff_id):
    return sorted(
        (
            a
            for a in APPOINTMENTS.values()
            if a["staffId"] == staff_id and a["status"] not in ("cancelled", "noShow")
        ),
        key=lambda a: a["startsAt"],
    )


def bookable(row):
    if row["startsAt"].strftime("%a") not in STAFF[row["staffId"]]["workDays"]:
        raise HTTPException(409, f"{row['staffName']} does not work that day")
    for other in diary(row["staffId"]):
        if (
            other["id"] != row.get("id")
            and other["startsAt"] < row["endsAt"]
            and row["startsAt"] < other["endsAt"]
        ):
            raise HTTPException(409, f"{row['staffName']} is already booked at that time")
    return row


def live(key):
    row = find(APPOINTMENTS, key)
    if row["status"] not in ("booked", "checkedIn"):
        raise HTTPException(409, f"Appointment is already {row['status']}")
    return row


def finish(key, status, **fields):
    live(key).update(status=status, **fields)
    return APPOINTMENTS[key]


@app.get("/appointments", operation_id="listAppointments", tags=["appointments"])
def list_appointments(
    window: Window,
    dateFrom: date | None = None,
    dateTo: Annotated[date | None, Query(description="Inclusive")] = None,
    clientId: int | None = None,
    staffId: int | None = None,
    serviceId: int | None = None,
    status: Status | None = None,
) -> Page[Appointment]:
    """Earliest first."""
    rows = [
        a
        for a in APPOINTMENTS.values()
        if (dateFrom or date.min) <= a["startsAt"].date() <= (dateTo or date.max)
    ]
    return listing(
        sorted(rows, key=lambda a: a["startsAt"]),
        window,
        clientId=clientId,
        staffId=staffId,
        serviceId=serviceId,
        status=status,
    )


@app.post("/appointments", operation_id="createAppointment", tags=["appointments"], status_code=201)
def book_appointment(body: AppointmentCreate) -> Appointment:
    return insert(APPOINTMENTS, bookable(appointment(body.model_dump() | {"status": "booked"})))


@app.get("/appointments/{appointmentId}", operation_id="getAppointment", tags=["appointments"])
def get_appointment(appointmentId: int) -> Appointment:
    return find(APPOINTMENTS, appointmentId)


@app.patch("/appointments/{appointmentId}", operation_id="updateAppointment", tags=["appointments"])
def update_appointment(appointmentId: int, body: AppointmentUpdate) -> Appointment:
    """Reschedule, or change the staff member, service or notes."""
    APPOINTMENTS[appointmentId] = bookable(
        appointment(live(appointmentId) | body.model_dump(exclude_none=True))
    )
    return APPOINTMENTS[appointmentId]


@app.post("/appointments/{appointmentId}/check-in", operation_id="checkInAppointment", tags=["appointments"])
def check_in(appointmentId: int) -> Appointment:
    return finish(appointmentId, "checkedIn")


@app.post("/appointments/{appointmentId}/complete", operation_id="completeAppointment", tags=["appointments"])
def complete_appointment(appointmentId: int, body: Completion | None = None) -> Appointment:
    """Check the client out and record the payment."""
    return finish(appointmentId, "completed", **(body or Completion()).model_dump())


@app.post("/appointments/{appointmentId}/cancel", operation_id="cancelAppointment", tags=["appointments"])
def cancel_appointment(appointmentId: int, body: Cancellation | None = None) -> Appointment:
    return finish(appointmentId, "cancelled", cancellationReason=body.reason if body else None)


@app.post("/appointments/{appointmentId}/no-show", operation_id="markNoShow", tags=["appointments"])
def mark_as_no_show(appointmentId: int) -> Appointment:
    return finish(appointmentId, "noShow")


@app.get("/clients", operation_id="listClients", tags=["clients"])
def list_clients(
    window: Window,
    search: Annotated[str | None, Query(description="Name, phone or email")] = None,
    isVip: bool | None = None,
    preferredStaffId: int | None = None,
) -> Page[Client]:
    return listing(CLIENTS.values(), window, search, isVip=isVip, preferredStaffId=preferredStaffId)


@app.post("/clients", operation_id="createClient", tags=["clients"], status_code=201)
def create_client(body: ClientCreate) -> Client:
    return insert(CLIENTS, body.model_dump() | {"isVip": False})


@app.get("/clients/{clientId}", operation_id="getClient", tags=["clients"])
def get_client(clientId: int) -> Client:
    return find(CLIENTS, clientId)


@app.patch("/clients/{clientId}", operation_id="updateClient", tags=["clients"])
def update_client(clientId: int, body: ClientUpdate) -> Client:
    if body.preferredStaffId is not None:
        find(STAFF, body.preferredStaffId)
    return patch(CLIENTS, clientId, body)


@app.get("/staff", operation_id="listStaff", tags=["staff"])
def list_staff(window: Window, search: str | None = None) -> Page[Staff]:
    return listing(STAFF.values(), window, search)


@app.get("/staff/{staffId}", operation_id="getStaff", tags=["staff"])
def get_staff_member(staffId: int) -> Staff:
    return find(STAFF, staffId)


@app.get("/staff/{staffId}/availability", operation_id="getAvailability", tags=["staff"])
def get_availability(staffId: int, day: Annotated[date, Query(alias="date")] = TODAY) -> Page[Slot]:
    """Free gaps between 9:00 and 18:00 on one day."""
    if day.strftime("%a") not in find(STAFF, staffId)["workDays"]:
        return {"items": [], "total": 0}
    edges = [a[k] for a in diary(staffId) if a["startsAt"].date() == day for k in ("startsAt", "endsAt")]
    edges = [datetime.combine(day, time(9)), *edges, datetime.combine(day, time(18))]
    gaps = [{"startsAt": a, "endsAt": b} for a, b in zip(edges[::2], edges[1::2], strict=True) if a < b]
    return {"items": gaps, "total": len(gaps)}


@app.get("/services", operation_id="listServices", tags=["services"], summary="Service menu")
def list_services(
    window: Window, search: str | None = None, category: Category | None = None
) -> Page[Service]:
    return listing(SERVICES.values(), window, search, category=category)


@app.patch("/services/{serviceId}", operation_id="updateService", tags=["services"])
def update_service(serviceId: int, body: ServiceUpdate) -> Service:
    return patch(SERVICES, serviceId, body)


@app.get("/products", operation_id="listProducts", tags=["retail"])
def list_products(
    window: Window, search: Annotated[str | None, Query(description="Name or brand")] = None
) -> Page[Product]:
    return listing(PRODUCTS.values(), window, search)


@app.patch("/products/{productId}", operation_id="updateProduct", tags=["retail"])
def update_product(productId: int, body: ProductUpdate) -> Product:
    return patch(PRODUCTS, productId, body)


@app.post("/products/{productId}/restock", operation_id="restockProduct", tags=["retail"])
def restock_product(productId: int, body: Restock) -> Product:
    find(PRODUCTS, productId)["stockQty"] += body.quantity
    return PRODUCTS[productId]


@app.get("/sales", operation_id="listSales", tags=["retail"])
def list_retail_sales(
    window: Window,
    clientId: int | None = None,
    productId: int | None = None,
    dateFrom: date | None = None,
    dateTo: date | None = None,
) -> Page[Sale]:
    rows = [s for s in SALES.values() if (dateFrom or date.min) <= s["soldOn"] <= (dateTo or date.max)]
    return listing(rows, window, clientId=clientId, productId=productId)


@app.post("/sales", operation_id="createSale", tags=["retail"], status_code=201)
def sell_a_product(body: SaleCreate) -> Sale:
    row, product = sale(body.model_dump() | {"soldOn": TODAY}), PRODUCTS[body.productId]
    if product["stockQty"] < body.quantity:
        raise HTTPException(409, "Not enough stock")
    product["stockQty"] -= body.quantity
    return insert(SALES, row)
