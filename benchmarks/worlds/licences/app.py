"""Software licence register."""

from datetime import date
from typing import Annotated, Any, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, Field

app = FastAPI(
    title="Licence Register",
    version="1.2.0",
    description="Money is in euros. PUT replaces every editable field.",
)
TODAY = date(2026, 9, 15)
M = TypeVar("M", bound=BaseModel)


def find(table: dict[Any, M], key: int | str) -> M:
    if key not in table:
        raise HTTPException(404, f"Record {key} not found")
    return table[key]


def require(condition: object, message: str) -> None:
    if not condition:
        raise HTTPException(409, message)


def where(table: dict[Any, M], **filters: object) -> list[M]:
    return [
        row for row in table.values() if all(v is None or getattr(row, k) == v for k, v in filters.items())
    ]


def contains(text: str, part: str | None) -> bool:
    return not part or part.lower() in text.lower()


def between(day: date, start: date | None, end: date | None) -> bool:
    return (start or date.min) <= day <= (end or date.max)


Department = Literal["engineering", "design", "sales", "finance", "marketing", "it"]
EmployeeStatus = Literal["active", "on_leave", "left"]
RenewalStatus = Literal["pending", "approved", "rejected"]
Category = Literal["design", "development", "collaboration", "security", "crm", "analytics"]


class Pagination(BaseModel):
    page: int
    page_size: int
    total: int
    total_pages: int


class Page(BaseModel, Generic[M]):
    data: list[M]
    pagination: Pagination


class Window(BaseModel):
    page: int
    size: int

    def of(self, rows: list) -> dict:
        pagination = Pagination(
            page=self.page, page_size=self.size, total=len(rows), total_pages=-(-len(rows) // self.size)
        )
        return {"data": rows[(self.page - 1) * self.size : self.page * self.size], "pagination": pagination}


def paging(
    page: Annotated[int, Query(ge=1)] = 1, page_size: Annotated[int, Query(ge=1, le=100)] = 25
) -> Window:
    return Window(page=page, size=page_size)


Paging = Annotated[Window, Depends(paging)]


class VendorInput(BaseModel):
    name: str
    account_manager: str | None = None
    email: str | None = None


class Vendor(VendorInput):
    id: str


class ProductInput(BaseModel):
    name: str
    vendor_id: str
    category: Category


class Product(ProductInput):
    id: str
    vendor_name: str


class EmployeeInput(BaseModel):
    name: str
    email: str
    department: Department
    status: EmployeeStatus = "active"


class Employee(EmployeeInput):
    id: str


class LicenceTerms(BaseModel):
    seats_total: int = Field(gt=0)
    annual_cost: float
    expires_on: date
    auto_renew: bool


class LicenceInput(LicenceTerms):
    product_id: str
    auto_renew: bool = False


class Licence(LicenceInput):
    id: str
    product_name: str
    vendor_name: str
    seats_used: int = 0
    seats_free: int = 0


class SeatInput(BaseModel):
    licence_id: str
    employee_id: str


class Seat(SeatInput):
    id: str
    product_name: str
    employee_name: str
    assigned_on: date = TODAY
    last_used_on: date | None = None


class RenewalTerms(BaseModel):
    quoted_cost: float
    term_months: int = Field(gt=0)


class RenewalInput(RenewalTerms):
    licence_id: str
    term_months: int = Field(12, gt=0)


class Renewal(RenewalInput):
    id: str
    product_name: str
    due_on: date
    status: RenewalStatus = "pending"
    rejection_reason: str | None = None


class Rejection(BaseModel):
    reason: str | None = None


VENDORS: dict[str, Vendor] = {}
PRODUCTS: dict[str, Product] = {}
EMPLOYEES: dict[str, Employee] = {}
LICENCES: dict[str, Licence] = {}
SEATS: dict[str, Seat] = {}
RENEWALS: dict[str, Renewal] = {}


def add(table: dict[str, M], model: type[M], first: str, body: BaseModel, **extra: object) -> M:
    prefix, number = max(table, default=first).split("_")
    key = f"{prefix}_{int(number) + 1}"
    table[key] = model(id=key, **body.model_dump(), **extra)
    return table[key]


def replace(row: M, body: BaseModel) -> M:
    for name, value in body.model_dump().items():
        setattr(row, name, value)
    return row


def recount(licence: Licence) -> Licence:
    licence.seats_used = len(where(SEATS, licence_id=licence.id))
    licence.seats_free = licence.seats_total - licence.seats_used
    return licence


def pending(key: str) -> Renewal:
    renewal = find(RENEWALS, key)
    require(renewal.status == "pending", "The renewal is already decided")
    return renewal


@app.get("/v1/vendors", operation_id="listVendors", summary="List vendors")
def list_vendors(page: Paging, search: str | None = None) -> Page[Vendor]:
    return page.of([v for v in VENDORS.values() if contains(v.name, search)])


@app.post("/v1/vendors", operation_id="createVendor", summary="Add a vendor", status_code=201)
def create_vendor(body: VendorInput) -> Vendor:
    return add(VENDORS, Vendor, "ven_100", body)


@app.get("/v1/vendors/{vendor_id}", operation_id="getVendor", summary="Get a vendor")
def get_vendor(vendor_id: str) -> Vendor:
    return find(VENDORS, vendor_id)


@app.put("/v1/vendors/{vendor_id}", operation_id="updateVendor", summary="Replace a vendor's details")
def update_vendor(vendor_id: str, body: VendorInput) -> Vendor:
    vendor = replace(find(VENDORS, vendor_id), body)
    for product in where(PRODUCTS, vendor_id=vendor_id):
        for row in [product, *where(LICENCES, product_id=product.id)]:
            row.vendor_name = vendor.name
    return vendor


@app.get("/v1/products", operation_id="listProducts", summary="List products")
def list_products(
    page: Paging, search: str | None = None, vendor_id: str | None = None, category: Category | None = None
) -> Page[Product]:
    return page.of(
        [p for p in where(PRODUCTS, vendor_id=vendor_id, category=category) if contains(p.name, search)]
    )


@app.post("/v1/products", operation_id="createProduct", summary="Add a product", status_code=201)
def create_product(body: ProductInput) -> Product:
    return add(PRODUCTS, Product, "prd_200", body, vendor_name=find(VENDORS, body.vendor_id).name)


@app.get("/v1/employees", operation_id="listEmployees", summary="List employees")
def list_employees(
    page: Paging,
    search: str | None = None,
    department: Department | None = None,
    status: EmployeeStatus | None = None,
) -> Page[Employee]:
    return page.of(
        [e for e in where(EMPLOYEES, department=department, status=status) if contains(e.name, search)]
    )


@app.post("/v1/employees", operation_id="createEmployee", summary="Add an employee", status_code=201)
def create_employee(body: EmployeeInput) -> Employee:
    return add(EMPLOYEES, Employee, "emp_300", body)


@app.get("/v1/employees/{employee_id}", operation_id="getEmployee", summary="Get an employee")
def get_employee(employee_id: str) -> Employee:
    return find(EMPLOYEES, employee_id)


@app.put(
    "/v1/employees/{employee_id}", operation_id="updateEmployee", summary="Replace an employee's details"
)
def update_employee(employee_id: str, body: EmployeeInput) -> Employee:
    """Changing the status does not revoke any seats."""
    employee = replace(find(EMPLOYEES, employee_id), body)
    for seat in where(SEATS, employee_id=employee_id):
        seat.employee_name = employee.name
    return employee


@app.get("/v1/licences", operation_id="listLicences", summary="List licences")
def list_licences(
    page: Paging,
    search: Annotated[str | None, Query(description="Product or vendor name")] = None,
    product_id: str | None = None,
    auto_renew: bool | None = None,
    expires_from: date | None = None,
    expires_to: date | None = None,
) -> Page[Licence]:
    rows = where(LICENCES, product_id=product_id, auto_renew=auto_renew)
    return page.of(
        [
            r
            for r in rows
            if contains(f"{r.vendor_name} {r.product_name}", search)
            and between(r.expires_on, expires_from, expires_to)
        ]
    )


@app.post("/v1/licences", operation_id="createLicence", summary="Record a licence", status_code=201)
def create_licence(body: LicenceInput) -> Licence:
    product = find(PRODUCTS, body.product_id)
    return recount(
        add(LICENCES, Licence, "lic_400", body, product_name=product.name, vendor_name=product.vendor_name)
    )


@app.get("/v1/licences/{licence_id}", operation_id="getLicence", summary="Get a licence")
def get_licence(licence_id: str) -> Licence:
    return find(LICENCES, licence_id)


@app.put("/v1/licences/{licence_id}", operation_id="updateLicence", summary="Replace a licence's terms")
def update_licence(licence_id: str, body: LicenceTerms) -> Licence:
    licence = find(LICENCES, licence_id)
    require(body.seats_total >= licence.seats_used, "More seats than that are in use")
    return recount(replace(licence, body))


@app.get("/v1/seats", operation_id="listSeats", summary="List assigned seats")
def list_seats(page: Paging, licence_id: str | None = None, employee_id: str | None = None) -> Page[Seat]:
    return page.of(where(SEATS, licence_id=licence_id, employee_id=employee_id))


@app.post("/v1/seats", operation_id="createSeat", summary="Assign a seat to an employee", status_code=201)
def create_seat(body: SeatInput) -> Seat:
    licence, employee = find(LICENCES, body.licence_id), find(EMPLOYEES, body.employee_id)
    require(licence.seats_free, "The licence has no free seats")
    require(not where(SEATS, **body.model_dump()), "The employee already has a seat")
    seat = add(SEATS, Seat, "seat_5000", body, product_name=licence.product_name, employee_name=employee.name)
    recount(licence)
    return seat


@app.delete("/v1/seats/{seat_id}", operation_id="deleteSeat", summary="Revoke a seat", status_code=204)
def delete_seat(seat_id: str) -> None:
    seat = find(SEATS, seat_id)
    del SEATS[seat_id]
    recount(LICENCES[seat.licence_id])


@app.get("/v1/renewals", operation_id="listRenewals", summary="List renewals")
def list_renewals(
    page: Paging, status: RenewalStatus | None = None, licence_id: str | None = None
) -> Page[Renewal]:
    return page.of(where(RENEWALS, status=status, licence_id=licence_id))


@app.post(
    "/v1/renewals", operation_id="createRenewal", summary="Raise a renewal for approval", status_code=201
)
def create_renewal(body: RenewalInput) -> Renewal:
    licence = find(LICENCES, body.licence_id)
    return add(
        RENEWALS, Renewal, "ren_600", body, product_name=licence.product_name, due_on=licence.expires_on
    )


@app.get("/v1/renewals/{renewal_id}", operation_id="getRenewal", summary="Get a renewal")
def get_renewal(renewal_id: str) -> Renewal:
    return find(RENEWALS, renewal_id)


@app.put(
    "/v1/renewals/{renewal_id}",
    operation_id="updateRenewal",
    summary="Replace a pending renewal's quote and term",
)
def update_renewal(renewal_id: str, body: RenewalTerms) -> Renewal:
    return replace(pending(renewal_id), body)


@app.post("/v1/renewals/{renewal_id}/approve", operation_id="approveRenewal", summary="Approve a renewal")
def approve_renewal(renewal_id: str) -> Renewal:
    renewal = pending(renewal_id)
    renewal.status = "approved"
    return renewal


@app.post("/v1/renewals/{renewal_id}/reject", operation_id="rejectRenewal", summary="Reject a renewal")
def reject_renewal(renewal_id: str, body: Rejection | None = None) -> Renewal:
    renewal = pending(renewal_id)
    renewal.status, renewal.rejection_reason = "rejected", body.reason if body else None
    return renewal


def seed() -> None:
    for name, manager in [
        ("Northlight", "Clara Voss"),
        ("Bitforge", "Sean Madden"),
        ("Cloudmere", "Ines Duarte"),
        ("Ironwood", "Hugo Lambert"),
        ("Quantix", "Leila Farah"),
        ("Oakline", "Piet Jansen"),
    ]:
        create_vendor(
            VendorInput(name=name, account_manager=manager, email=f"accounts@{name.lower()}.example")
        )
    for name, vendor, category in [
        ("Sketchwell", 101, "design"),
        ("PixelPress", 101, "design"),
        ("CodeHarbor", 102, "development"),
        ("BugNest", 102, "development"),
        ("Huddle Chat", 103, "collaboration"),
        ("Huddle Video", 103, "collaboration"),
        ("VaultKey", 104, "security"),
        ("TunnelOne", 104, "security"),
        ("ChartMill", 105, "analytics"),
        ("DealDesk", 106, "crm"),
        ("FlowBoard", 103, "collaboration"),
        ("QueryLab", 105, "analytics"),
    ]:
        create_product(ProductInput(name=name, vendor_id=f"ven_{vendor}", category=category))
    for name, department, status in [
        ("Aoife Brennan", "engineering", "active"),
        ("Marek Zielinski", "engineering", "active"),
        ("Chris Donnelly", "engineering", "active"),
        ("Chris Adeyemi", "sales", "active"),
        ("Lucia Ferraro", "design", "active"),
        ("Niall Quigley", "design", "left"),
        ("Sana Malik", "finance", "active"),
        ("Peter Lindgren", "sales", "active"),
        ("Orla Keogh", "marketing", "on_leave"),
        ("Diego Ramos", "engineering", "active"),
        ("Yuki Tanabe", "design", "active"),
        ("Ruth Gallagher", "finance", "active"),
        ("Ben Carmody", "sales", "left"),
        ("Tara Walsh", "marketing", "active"),
        ("Kofi Mensah", "engineering", "on_leave"),
        ("Dara Finnegan", "it", "active"),
    ]:
        create_employee(
            EmployeeInput(
                name=name,
                email=name.lower().replace(" ", ".") + "@example.com",
                department=department,
                status=status,
            )
        )
    licences = [
        (6, 3240, "2026-10-14", False, [5, 6, 11, 14]),
        (3, 2160, "2027-02-18", True, [5, 9, 11]),
        (12, 5760, "2026-11-20", True, [1, 2, 3, 10, 15]),
        (9, 1080, "2026-09-28", False, [1, 2, 10]),
        (25, 2400, "2027-03-31", True, [1, 2, 3, 4, 5, 7, 8, 12, 14, 16]),
        (14, 1960, "2027-03-24", True, [4, 8, 13, 14]),
        (20, 1320, "2026-12-16", False, [1, 3, 7, 12, 16]),
        (15, 1575, "2027-06-22", True, [2, 10, 15, 16]),
        (2, 4300, "2026-10-27", False, [7, 12]),
        (8, 7680, "2027-01-19", False, [4, 8, 13]),
        (5, 650, "2026-08-25", False, [9]),
    ]
    for product, (total, cost, expires, auto, holders) in enumerate(licences, 201):
        licence = create_licence(
            LicenceInput(
                product_id=f"prd_{product}",
                seats_total=total,
                annual_cost=cost,
                expires_on=expires,
                auto_renew=auto,
            )
        )
        for holder in holders:
            seat = create_seat(SeatInput(licence_id=licence.id, employee_id=f"emp_{300 + holder}"))
            n = len(SEATS)
            idle = EMPLOYEES[seat.employee_id].status != "active" or n % 10 == 0
            seat.assigned_on = date(2025, 1 + n % 12, 1 + n * 5 % 28)
            seat.last_used_on = date(2026, 3 + n % 4, 13 + n % 15) if idle else date(2026, 9, 1 + n % 14)
    for number, cost, months, status in [
        (401, 3560, 12, "pending"),
        (403, 11900, 24, "pending"),
        (404, 1190, 12, "pending"),
        (409, 5150, 12, "pending"),
        (407, 1385, 12, "approved"),
        (411, 890, 12, "rejected"),
        (410, 21600, 36, "pending"),
        (402, 2270, 12, "approved"),
    ]:
        create_renewal(
            RenewalInput(licence_id=f"lic_{number}", quoted_cost=cost, term_months=months)
        ).status = status
    RENEWALS["ren_606"].rejection_reason = "Hardly used"


seed()
