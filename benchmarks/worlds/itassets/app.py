"""Kitroom: IT assets, licences and loans at Harrowgate Instruments."""

from datetime import date
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query, Request
from pydantic import BaseModel, Field

app = FastAPI(title="Kitroom API", version="1.8.2", generate_unique_id_function=lambda route: route.name)
TODAY = date(2026, 5, 13)
T = TypeVar("T")
Category = Literal["laptop", "monitor", "phone", "tablet", "projector", "accessory"]
Status = Literal["available", "on_loan", "in_repair", "retired"]
Department = Literal["engineering", "sales", "finance", "marketing", "hr", "it"]
Search = Annotated[str, Query(description="A search term.")]


class Paginated(BaseModel, Generic[T]):
    count: int
    next: str | None
    previous: str | None
    results: list[T]


class Location(BaseModel):
    id: int
    name: str
    city: str


class Employee(BaseModel):
    id: int
    full_name: str
    department: Department
    job_title: str
    location: int
    extension: str = Field(description="Desk phone extension")
    is_active: bool = Field(True, description="False once they have left the company")
    email: str = ""


class EmployeeRequest(BaseModel):
    full_name: str
    department: Department
    job_title: str = ""
    location: int = 1
    extension: str = ""


class PatchedEmployee(BaseModel):
    department: Department | None = None
    job_title: str | None = None
    location: int | None = None
    extension: str | None = None
    is_active: bool | None = None


class Asset(BaseModel):
    id: int
    name: str = Field(description="Make and model")
    category: Category
    serial_number: str
    location: int = Field(description="Home location")
    purchase_cost: str = Field(description="Decimal, GBP")
    warranty_expires: date | None
    status: Status = "available"
    notes: str = ""
    asset_tag: str = ""
    assigned_to: int | None = Field(None, description="Employee who has it now")
    assigned_to_name: str | None = None


class AssetRequest(BaseModel):
    name: str
    category: Category
    serial_number: str
    location: int = 1
    purchase_cost: float = Field(0, ge=0)
    warranty_expires: date | None = None


class PatchedAsset(BaseModel):
    location: int | None = None
    serial_number: str | None = None
    warranty_expires: date | None = None
    notes: str | None = None


class Checkout(BaseModel):
    employee: int
    due_date: date | None = Field(None, description="Leave out for a permanent issue")


class Loan(BaseModel):
    id: int
    asset: int
    employee: int
    loaned_on: date
    due_date: date | None = None
    returned_on: date | None = None
    asset_tag: str = ""
    asset_name: str = ""
    employee_name: str = ""


class Extension(BaseModel):
    due_date: date


class Licence(BaseModel):
    id: int
    name: str
    vendor: str
    seats_total: int
    cost_per_seat: str = Field(description="Decimal, GBP a year")
    expires_on: date
    auto_renew: bool
    seats_used: int = 0


class PatchedLicence(BaseModel):
    seats_total: int | None = Field(None, ge=0)
    expires_on: date | None = None
    auto_renew: bool | None = None


class Seat(BaseModel):
    id: int
    licence: int
    licence_name: str
    employee: int
    employee_name: str


class SeatRequest(BaseModel):
    employee: int


class Repair(BaseModel):
    id: int
    asset: int
    fault: str
    opened_on: date
    closed_on: date | None = None
    cost: str | None = None
    asset_tag: str = ""
    asset_name: str = ""


class RepairRequest(BaseModel):
    asset: int
    fault: str


class RepairClose(BaseModel):
    cost: float = Field(0, ge=0, description="What the repair cost, GBP")


def load(model, first, rows):
    return [
        model(**dict(zip(model.model_fields, (n, *row), strict=False))) for n, row in enumerate(rows, first)
    ]


def get(rows, key):
    for row in rows:
        if row.id == key:
            return row
    raise HTTPException(404, "Not found.")


def add(rows, model, **values):
    rows.append(model(id=rows[-1].id + 1, **values))
    sync()
    return rows[-1]


def need(condition, message):
    if not condition:
        raise HTTPException(400, message)


def patch(row, body):
    if getattr(body, "location", None) is not None:
        get(LOCATIONS, body.location)
    for key, value in body.model_dump(exclude_none=True).items():
        setattr(row, key, value)
    return row


def pager(
    request: Request,
    page: Annotated[int, Query(ge=1)] = 1,
    page_size: Annotated[int, Query(ge=1, le=100)] = 25,
):
    def cut(rows, **equal):
        rows = [r for r in rows if all(v is None or getattr(r, k) == v for k, v in equal.items())]
        return {
            "count": len(rows),
            "next": str(request.url.include_query_params(page=page + 1))
            if page * page_size < len(rows)
            else None,
            "previous": str(request.url.include_query_params(page=page - 1)) if page > 1 else None,
            "results": rows[(page - 1) * page_size : page * page_size],
        }

    return cut


Pager = Annotated[object, Depends(pager)]


def find(rows, search, *fields):
    words = search.lower().split()
    return [r for r in rows if all(any(w in getattr(r, f).lower() for f in fields) for w in words)]


def sync():
    for e in EMPLOYEES:
        e.email = e.full_name.lower().replace(" ", ".") + "@harrowgate.example"
    for a in ASSETS:
        a.asset_tag, a.assigned_to, a.assigned_to_name = f"HG-{1000 + a.id}", None, None
        a.status = "retired" if a.status == "retired" else "available"
    for row in LOANS + REPAIRS:
        a = get(ASSETS, row.asset)
        row.asset_tag, row.asset_name = a.asset_tag, a.name
        if isinstance(row, Loan):
            row.employee_name = get(EMPLOYEES, row.employee).full_name
            if not row.returned_on:
                a.status, a.assigned_to, a.assigned_to_name = "on_loan", row.employee, row.employee_name
        elif not row.closed_on:
            a.status = "in_repair"
    for licence in LICENCES:
        licence.seats_used = sum(s.licence == licence.id for s in SEATS)


def seat(licence, employee):
    return {
        "licence": licence,
        "licence_name": get(LICENCES, licence).name,
        "employee": employee,
        "employee_name": get(EMPLOYEES, employee).full_name,
    }


LOCATIONS = load(
    Location,
    1,
    [
        ("Head Office", "Reading"),
        ("IT Store", "Reading"),
        ("Boardroom", "Reading"),
        ("Test Lab", "Reading"),
        ("Leeds Office", "Leeds"),
        ("Bristol Office", "Bristol"),
        ("Warehouse", "Swindon"),
        ("Glasgow Office", "Glasgow"),
    ],
)
EMPLOYEES = load(
    Employee,
    1,
    [
        ("Imogen Thackeray", "it", "IT Support Lead", 1, "2101"),
        ("Rafael Duarte", "it", "Systems Administrator", 1, "2102"),
        ("Priya Raman", "engineering", "Firmware Engineer", 4, "2210"),
        ("Tom Ashworth", "engineering", "Backend Developer", 6, "2214"),
        ("Tom Okafor", "sales", "Account Manager", 5, "2331"),
        ("Hannah Lindqvist", "marketing", "Designer", 1, "2405"),
        ("Marcus Bellamy", "sales", "Sales Director", 1, "2300"),
        ("Wei Chong", "engineering", "Mechanical Engineer", 4, "2218"),
        ("Fatima Haddad", "finance", "Financial Controller", 1, "2501"),
        ("Callum Reid", "sales", "Field Sales Rep", 8, "2342"),
        ("Sarah Pemberton", "hr", "HR Manager", 1, "2601"),
        ("Sarah Novak", "finance", "Payroll Clerk", 5, "2507"),
        ("Dev Malhotra", "engineering", "QA Engineer", 6, "2223"),
        ("Olivia Marsh", "marketing", "Events Coordinator", 5, "2411"),
        ("Gareth Pugh", "sales", "Account Manager", 6, "2336", False),
        ("Naomi Sutcliffe", "engineering", "Graduate Engineer", 6, "2229"),
        ("Ben Kowalski", "marketing", "Copywriter", 1, "2416"),
        ("Lucia Ferraro", "hr", "Recruiter", 1, "2604", False),
    ],
)
ASSETS = load(
    Asset,
    1,
    [
        ("ThinkPad T14", "laptop", "PF3K81QA", 1, "1149.00", "2027-02-14"),
        ("ThinkPad T14", "laptop", "PF3K82ZD", 4, "1149.00", "2027-02-14"),
        ("MacBook Pro 14", "laptop", "C02HX4M7", 6, "2099.00", "2026-09-22"),
        ("MacBook Pro 16", "laptop", "C02JT9W2", 1, "2799.00", "2027-11-19"),
        ("Dell Latitude 5440", "laptop", "7HQ2LX3", 5, "979.00", "2026-06-18"),
        ("Dell Latitude 5440", "laptop", "9BN4RT3", 1, "979.00", "2026-06-18"),
        ("Dell XPS 13", "laptop", "4KD8VM2", 1, "1399.00", "2026-01-27"),
        ("HP ZBook Fury", "laptop", "5CG3417H", 4, "2450.00", "2028-03-16"),
        ("HP EliteBook 840", "laptop", "5CG2290B", 6, "1085.00", "2025-10-30"),
        ("Surface Laptop 5", "laptop", "0F36TQ21", 8, "1199.00", "2026-12-15"),
        ("MacBook Air 13", "laptop", "FVFK2LP9", 2, "1099.00", "2028-01-20"),
        ("ThinkPad X1 Carbon", "laptop", "PF4A07NC", 2, "1620.00", "2028-04-24"),
        ("Dell Latitude 7420", "laptop", "2WS6YP1", 2, "1040.00", "2025-05-17"),
        ("ThinkPad T480", "laptop", "PF1B55KE", 7, "890.00", "2022-08-13", "retired", "Hinge snapped"),
        ("Dell UltraSharp 27", "monitor", "CN0U2723", 1, "429.00", "2027-07-21"),
        ("LG UltraWide 34", "monitor", "311NTLG4", 6, "519.00", "2026-11-25"),
        ("BenQ GW2480", "monitor", "ETB9M021", 2, "119.00", "2027-03-30"),
        ("Philips 243V", "monitor", "UK0A1944", 7, "99.00", "2024-02-19"),
        ("iPhone 15", "phone", "G6TZ15RK", 1, "799.00", "2026-10-14"),
        ("iPhone 13", "phone", "F2LW13BN", 6, "599.00", "2024-11-23"),
        ("Pixel 8", "phone", "38PX8H7D", 2, "569.00", "2027-01-29"),
        ("Galaxy S23", "phone", "R5CW23JM", 8, "649.00", "2026-05-28"),
        ("iPad Air", "tablet", "DMPQ7A55", 5, "669.00", "2027-06-17"),
        ("Galaxy Tab S9", "tablet", "R52X9TB1", 2, "699.00", "2027-08-26"),
        ("Epson EB-W49", "projector", "X8AE4902", 3, "485.00", "2026-08-31"),
        ("Optoma ML750", "projector", "Q8OP7503", 2, "410.00", "2025-12-22"),
        ("Jabra Evolve2 headset", "accessory", "JB65E204", 2, "159.00", "2027-04-18"),
        ("Logitech Brio webcam", "accessory", "LZ2BR110", 2, "139.00", "2027-09-15"),
        ("Wacom Intuos Pro", "accessory", "WC9PTH66", 1, "329.00", "2026-07-23"),
        ("CalDigit TS4 dock", "accessory", "CD4TS871", 2, "349.00", "2027-12-13"),
    ],
)
LOANS = load(
    Loan,
    101,
    [
        (7, 7, "2024-02-05"),
        (9, 15, "2024-03-11"),
        (20, 15, "2024-03-11"),
        (5, 5, "2024-06-24"),
        (6, 9, "2024-06-24"),
        (13, 18, "2024-07-15", None, "2026-02-27"),
        (3, 4, "2024-10-01"),
        (4, 6, "2024-11-25"),
        (15, 6, "2024-11-25"),
        (1, 1, "2025-02-17"),
        (2, 3, "2025-02-17"),
        (8, 8, "2025-03-24"),
        (10, 10, "2025-04-14"),
        (19, 7, "2025-10-20"),
        (16, 13, "2026-01-19", "2026-06-30"),
        (26, 5, "2026-03-16", "2026-03-20", "2026-03-23"),
        (24, 17, "2026-04-07", "2026-04-17", "2026-04-16"),
        (23, 14, "2026-04-20", "2026-05-01"),
        (26, 10, "2026-04-27", "2026-05-08"),
        (27, 12, "2026-05-05", "2026-05-15"),
        (29, 17, "2026-05-11", "2026-05-22"),
    ],
)
LICENCES = load(
    Licence,
    1,
    [
        ("Microsoft Visio", "Microsoft", 6, "138.00", "2027-01-31", True),
        ("Adobe Creative Cloud", "Adobe", 3, "660.00", "2026-06-14", False),
        ("Acrobat Pro", "Adobe", 8, "204.00", "2026-11-30", True),
        ("JetBrains All Products", "JetBrains", 5, "590.00", "2026-09-18", True),
        ("Figma", "Figma", 4, "168.00", "2026-05-29", False),
        ("Salesforce", "Salesforce", 7, "960.00", "2027-03-31", True),
        ("SolidWorks", "Dassault", 2, "2850.00", "2026-12-19", False),
        ("Zoom Pro", "Zoom", 10, "129.90", "2026-08-24", True),
        ("Camtasia", "TechSmith", 2, "175.00", "2026-04-21", False),
    ],
)
HOLDERS = {
    1: (2, 8),
    2: (6, 14, 17),
    3: (9, 11, 12),
    4: (3, 4, 13),
    5: (6, 4),
    6: (5, 7, 10, 15),
    7: (8,),
    8: (7, 11, 14, 15),
}
SEATS = [
    Seat(id=n, **seat(*pair)) for n, pair in enumerate(((k, e) for k, v in HOLDERS.items() for e in v), 201)
]
REPAIRS = load(
    Repair,
    51,
    [
        (7, "Battery swollen", "2025-09-15", "2025-09-24", "145.00"),
        (3, "Keyboard keys sticking", "2025-11-17", "2025-11-26", "0.00"),
        (20, "Cracked screen", "2026-01-13", "2026-01-19", "189.00"),
        (25, "Lamp failed", "2026-02-16", "2026-02-23", "92.50"),
        (7, "USB-C port loose", "2026-03-18", "2026-03-27", "118.00"),
        (14, "Hinge snapped, not worth fixing", "2026-03-23", "2026-03-25", "35.00"),
        (13, "Fan noise and overheating", "2026-04-28"),
        (22, "Will not charge", "2026-05-07"),
    ],
)
sync()


@app.get("/api/locations/", summary="List locations")
def locations_list(cut: Pager, search: Search = "") -> Paginated[Location]:
    return cut(find(LOCATIONS, search, "name", "city"))


@app.get("/api/employees/", summary="List employees")
def employees_list(
    cut: Pager,
    search: Search = "",
    department: Department | None = None,
    location: int | None = None,
    is_active: bool | None = None,
) -> Paginated[Employee]:
    rows = find(EMPLOYEES, search, "full_name", "email", "job_title")
    return cut(rows, department=department, location=location, is_active=is_active)


@app.post("/api/employees/", summary="Add an employee", status_code=201)
def employees_create(body: EmployeeRequest) -> Employee:
    get(LOCATIONS, body.location)
    return add(EMPLOYEES, Employee, **body.model_dump())


@app.get("/api/employees/{id}/", summary="Get an employee")
def employees_retrieve(id: int) -> Employee:
    return get(EMPLOYEES, id)


@app.patch("/api/employees/{id}/", summary="Update an employee")
def employees_partial_update(id: int, body: PatchedEmployee) -> Employee:
    return patch(get(EMPLOYEES, id), body)


@app.get("/api/assets/", summary="List assets", description="Search covers tag, name and serial number.")
def assets_list(
    cut: Pager,
    search: Search = "",
    category: Category | None = None,
    status: Status | None = None,
    location: int | None = None,
    assigned_to: int | None = None,
    warranty_expires__lte: date | None = None,
) -> Paginated[Asset]:
    rows = find(ASSETS, search, "asset_tag", "name", "serial_number")
    rows = [a for a in rows if (a.warranty_expires or date.max) <= (warranty_expires__lte or date.max)]
    return cut(rows, category=category, status=status, location=location, assigned_to=assigned_to)


@app.post("/api/assets/", summary="Register an asset", description="The tag is generated.", status_code=201)
def assets_create(body: AssetRequest) -> Asset:
    get(LOCATIONS, body.location)
    need(all(a.serial_number != body.serial_number for a in ASSETS), "Serial number already registered.")
    return add(ASSETS, Asset, **body.model_dump() | {"purchase_cost": f"{body.purchase_cost:.2f}"})


@app.get("/api/assets/{id}/", summary="Get an asset")
def assets_retrieve(id: int) -> Asset:
    return get(ASSETS, id)


@app.patch("/api/assets/{id}/", summary="Update an asset")
def assets_partial_update(id: int, body: PatchedAsset) -> Asset:
    return patch(get(ASSETS, id), body)


@app.post("/api/assets/{id}/checkout/", summary="Check out to an employee", status_code=201)
def assets_checkout(id: int, body: Checkout) -> Loan:
    need(get(ASSETS, id).status == "available", "Asset is not available.")
    need(get(EMPLOYEES, body.employee).is_active, "Employee has left.")
    return add(LOANS, Loan, asset=id, loaned_on=TODAY, **body.model_dump())


@app.post("/api/assets/{id}/checkin/", summary="Check in", description="Closes the asset's open loan.")
def assets_checkin(id: int) -> Asset:
    need(get(ASSETS, id).assigned_to, "Asset is not checked out.")
    next(x for x in LOANS if x.asset == id and not x.returned_on).returned_on = TODAY
    sync()
    return get(ASSETS, id)


@app.post("/api/assets/{id}/retire/", summary="Retire an asset")
def assets_retire(id: int) -> Asset:
    asset = get(ASSETS, id)
    need(asset.status == "available", "Only available assets can be retired.")
    asset.status = "retired"
    return asset


@app.get("/api/loans/", summary="List loans")
def loans_list(
    cut: Pager,
    employee: int | None = None,
    asset: int | None = None,
    returned: bool | None = None,
    overdue: bool | None = None,
) -> Paginated[Loan]:
    rows = [x for x in LOANS if returned in (None, bool(x.returned_on))]
    rows = [x for x in rows if overdue in (None, not x.returned_on and (x.due_date or date.max) < TODAY)]
    return cut(rows, employee=employee, asset=asset)


@app.post("/api/loans/{id}/extend/", summary="Extend a loan")
def loans_extend(id: int, body: Extension) -> Loan:
    need(not get(LOANS, id).returned_on, "Loan is closed.")
    need(body.due_date >= TODAY, "Due date is in the past.")
    return patch(get(LOANS, id), body)


@app.get("/api/licences/", summary="List software licences")
def licences_list(cut: Pager, search: Search = "", auto_renew: bool | None = None) -> Paginated[Licence]:
    return cut(find(LICENCES, search, "name", "vendor"), auto_renew=auto_renew)


@app.get("/api/licences/{id}/", summary="Get a licence")
def licences_retrieve(id: int) -> Licence:
    return get(LICENCES, id)


@app.patch("/api/licences/{id}/", summary="Update a licence")
def licences_partial_update(id: int, body: PatchedLicence) -> Licence:
    row = get(LICENCES, id)
    need(body.seats_total is None or body.seats_total >= row.seats_used, "More seats than that are in use.")
    return patch(row, body)


@app.post("/api/licences/{id}/assign/", summary="Give an employee a seat", status_code=201)
def licences_assign(id: int, body: SeatRequest) -> Seat:
    need(get(LICENCES, id).seats_used < get(LICENCES, id).seats_total, "No seats left.")
    need(all((s.licence, s.employee) != (id, body.employee) for s in SEATS), "Employee already has a seat.")
    return add(SEATS, Seat, **seat(id, body.employee))


@app.post("/api/licences/{id}/revoke/", summary="Take a seat back")
def licences_revoke(id: int, body: SeatRequest) -> Licence:
    held = [s for s in SEATS if (s.licence, s.employee) == (id, body.employee)]
    need(held, "Employee has no seat on this licence.")
    SEATS.remove(held[0])
    sync()
    return get(LICENCES, id)


@app.get("/api/seats/", summary="List assigned licence seats")
def seats_list(cut: Pager, licence: int | None = None, employee: int | None = None) -> Paginated[Seat]:
    return cut(SEATS, licence=licence, employee=employee)


@app.get("/api/repairs/", summary="List repairs")
def repairs_list(cut: Pager, asset: int | None = None, is_open: bool | None = None) -> Paginated[Repair]:
    return cut([r for r in REPAIRS if is_open in (None, not r.closed_on)], asset=asset)


@app.post("/api/repairs/", summary="Log a repair", description="Any open loan stays open.", status_code=201)
def repairs_create(body: RepairRequest) -> Repair:
    need(get(ASSETS, body.asset).status in ("available", "on_loan"), "Asset is retired or already in repair.")
    return add(REPAIRS, Repair, opened_on=TODAY, **body.model_dump())


@app.post("/api/repairs/{id}/close/", summary="Close a repair")
def repairs_close(id: int, body: RepairClose) -> Repair:
    row = get(REPAIRS, id)
    need(not row.closed_on, "Repair is already closed.")
    row.closed_on, row.cost = TODAY, f"{body.cost:.2f}"
    sync()
    return row
