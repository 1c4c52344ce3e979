"""Company mobiles of Northshore Surveying, Ontario."""

from datetime import date
from typing import Annotated, Any, Generic, Literal, TypeVar
from zlib import crc32

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, Field

app = FastAPI(
    title="Northshore Mobile Fleet",
    version="2026-03-01",
    description="Staff SIMs and devices. Prices are in Canadian dollars. Billing is by calendar month.",
)

TODAY = date(2026, 9, 22)
PRICE_PER_GB = 7.5
T = TypeVar("T")

Department = Literal["field", "sales", "engineering", "finance", "operations"]
SimStatus = Literal["inactive", "active", "suspended", "terminated"]
DeviceKind = Literal["phone", "tablet", "hotspot"]
DeviceStatus = Literal["in_stock", "assigned", "in_repair", "lost", "retired"]
EmployeeStatus = Literal["active", "on_leave", "departed"]
TopUpStatus = Literal["pending", "applied", "declined"]


class Page(BaseModel, Generic[T]):
    items: list[T]
    has_more: bool
    next_cursor: str | None = Field(description="Pass as `cursor` to get the next page.")


class EmployeeCreate(BaseModel):
    name: str
    department: Department
    office: str | None = None
    email: str | None = None


class Employee(EmployeeCreate):
    id: str
    status: EmployeeStatus = "active"


class EmployeeUpdate(BaseModel):
    name: str | None = None
    department: Department | None = None
    office: str | None = None
    email: str | None = None
    status: EmployeeStatus | None = None


class Plan(BaseModel):
    id: str
    name: str
    carrier: str
    monthly_price: float
    data_gb: int = Field(description="Monthly allowance.")
    includes_voice: bool


class Sim(BaseModel):
    id: str
    phone_number: str
    status: SimStatus = Field(description="An inactive SIM is a spare that has not been activated yet.")
    plan_id: str
    plan_name: str
    employee_id: str | None = None
    employee_name: str | None = None
    data_used_gb: float = Field(0, description="So far in this billing cycle.")
    roaming_enabled: bool = False
    suspension_reason: str | None = None


class SimCreate(BaseModel):
    plan_id: str
    employee_id: str | None = None


class Suspension(BaseModel):
    reason: str | None = None


class Holder(BaseModel):
    employee_id: str


class PlanChange(BaseModel):
    plan_id: str


class DeviceCreate(BaseModel):
    model: str
    kind: DeviceKind
    asset_tag: str
    purchase_price: float | None = None
    warranty_ends: date | None = None


class Device(DeviceCreate):
    id: str
    status: DeviceStatus = "in_stock"
    employee_id: str | None = None
    fault: str | None = None


class Fault(BaseModel):
    fault: str = Field(description="What is wrong with the device.")


class TopUpCreate(BaseModel):
    sim_id: str
    data_gb: int = Field(ge=1, le=50)
    note: str | None = None


class TopUp(TopUpCreate):
    id: str
    cost: float
    status: TopUpStatus = Field(
        description="Top-ups that staff ask for are pending until approved or declined."
    )
    created_on: date
    employee_name: str | None


def new_id(prefix: str, table: dict[str, Any]) -> str:
    return f"{prefix}_{crc32(f'{prefix}:{len(table)}'.encode()):08x}"


def cells(text: str) -> list[list[str]]:
    return [line.split("|") for line in text.strip().splitlines()]


plans: dict[str, Plan] = {}
employees: dict[str, Employee] = {}
sims: dict[str, Sim] = {}
devices: dict[str, Device] = {}
top_ups: dict[str, TopUp] = {}


def add_sim(plan: Plan, holder: Employee | None, **fields: Any) -> Sim:
    key = new_id("sim", sims)
    sims[key] = Sim(
        id=key,
        phone_number=f"416-555-01{(len(sims) * 23 + 11) % 100:02}",
        plan_id=plan.id,
        plan_name=plan.name,
        employee_id=holder.id if holder else None,
        employee_name=holder.name if holder else None,
        **fields,
    )
    return sims[key]


def add_top_up(sim: Sim, data_gb: int, **fields: Any) -> TopUp:
    key = new_id("top", top_ups)
    top_ups[key] = TopUp(
        id=key,
        sim_id=sim.id,
        data_gb=data_gb,
        cost=data_gb * PRICE_PER_GB,
        employee_name=sim.employee_name,
        **fields,
    )
    return top_ups[key]


def seed_people() -> None:
    for name, carrier, price, data, voice in cells("""
Essential|Maple Wireless|28.50|5|true
Standard|Maple Wireless|42.00|15|true
Premium|Maple Wireless|67.25|40|true
Backcountry|Boreal Mobile|58.75|25|true
Global|Boreal Mobile|94.50|60|true
Data Only|Boreal Mobile|23.00|20|false
"""):
        key = new_id("pln", plans)
        plans[key] = Plan(
            id=key, name=name, carrier=carrier, monthly_price=price, data_gb=data, includes_voice=voice
        )
    for name, department, office, status in cells("""
Aaron Tremblay|field|Sudbury|active
Bianca Ferraro|sales|Toronto|active
Chidi Eze|engineering|Toronto|active
Dana Kowalchuk|finance|Toronto|active
Etienne Gagnon|field|Ottawa|active
Farah Siddiqui|sales|Ottawa|active
Gord MacIsaac|field|Thunder Bay|active
Heather Lam|operations|Toronto|on_leave
Ivan Petrenko|engineering|Ottawa|active
Jasleen Brar|sales|Toronto|active
Mike Delorme|field|Sudbury|active
Mike Sandhu|operations|Toronto|active
Noor Khalil|engineering|Toronto|active
Olivia Beaulieu|finance|Ottawa|active
Pete Wozniak|field|Thunder Bay|departed
Quinn Abernathy|sales|Toronto|departed
Rosa Medeiros|operations|Sudbury|active
Simon Achterberg|engineering|Ottawa|on_leave
Tanya Whiteduck|field|Sudbury|active
Umar Farouk|field|Ottawa|active
Valerie Chen|sales|Toronto|active
Wendell Chen|finance|Toronto|active
Yvonne Lacroix|operations|Ottawa|active
Zack Hurley|field|Thunder Bay|active
Carmen Ortiz|sales|Ottawa|active
Leo Fontaine|engineering|Toronto|active
Robin Takeda|operations|Toronto|active
"""):
        key = new_id("emp", employees)
        email = f"{name.lower().replace(' ', '.')}@northshore.example"
        employees[key] = Employee(
            id=key, name=name, department=department, office=office, status=status, email=email
        )


def seed_fleet() -> None:
    by_name = {e.name: e for e in employees.values()} | {e.name.split()[1]: e for e in employees.values()}
    by_plan = {p.name: p for p in plans.values()}
    for who, plan, status, used, roaming, reason in cells("""
Tremblay|Backcountry|active|23.6|n|
Ferraro|Global|active|31.2|y|
Eze|Standard|active|8.4|n|
Kowalchuk|Essential|active|1.3|n|
Gagnon|Backcountry|active|17.9|n|
Siddiqui|Premium|active|26.7|y|
MacIsaac|Backcountry|active|28.1|n|
Lam|Standard|suspended|0|n|Parental leave
Petrenko|Standard|active|14.2|y|
Brar|Premium|active|37.4|n|
Delorme|Backcountry|active|11.8|n|
Sandhu|Standard|active|6.9|n|
Khalil|Premium|active|3.7|n|
Beaulieu|Essential|active|4.6|n|
Wozniak|Backcountry|active|0.4|n|
Abernathy|Premium|suspended|0|n|Left the company
Medeiros|Essential|active|6.2|n|
Achterberg|Standard|active|0.8|n|
Whiteduck|Backcountry|active|19.3|n|
Farouk|Standard|suspended|9.1|n|Phone missing on site
Valerie Chen|Global|active|44.8|y|
Wendell Chen|Essential|active|2.1|n|
Lacroix|Standard|active|12.5|y|
Hurley|Standard|active|16.7|n|
Takeda|Standard|active|5.3|n|
Tremblay|Data Only|active|13.4|n|
Gagnon|Data Only|active|7.6|n|
Ortiz|Premium|inactive|0|n|
|Standard|inactive|0|n|
|Essential|inactive|0|n|
|Data Only|inactive|0|n|
|Essential|terminated|0|n|
"""):
        add_sim(
            by_plan[plan],
            by_name.get(who),
            status=status,
            data_used_gb=used,
            roaming_enabled=roaming == "y",
            suspension_reason=reason or None,
        )
    for number, (model, kind, who, status, price, warranty, fault) in enumerate(
        cells("""
Galaxy XCover 7|phone|Tremblay|assigned|549|2027-02-14|
iPhone 16|phone|Ferraro|assigned|1129|2026-11-03|
Pixel 9|phone|Eze|assigned|979|2027-01-20|
iPhone 13|phone|Kowalchuk|assigned|699|2025-06-30|
Galaxy XCover 7|phone|Gagnon|assigned|549|2027-02-14|
iPhone 15|phone|Siddiqui|assigned|999|2026-10-12|
Sonim XP10|phone|MacIsaac|assigned|765|2026-04-08|
iPhone 14|phone|Lam|assigned|849|2025-12-01|
Pixel 8|phone|Petrenko|assigned|799|2026-12-09|
iPhone 16|phone|Brar|assigned|1129|2027-03-17|
Sonim XP10|phone|Delorme|assigned|765|2027-04-22|
Galaxy S24|phone|Sandhu|assigned|939|2027-05-05|
Pixel 9|phone|Khalil|assigned|979|2027-01-20|
iPhone 13|phone|Beaulieu|assigned|699|2025-08-19|
Galaxy XCover 7|phone|Wozniak|assigned|549|2027-02-14|
Galaxy A55|phone|Medeiros|in_repair|499|2027-06-11|Charging port loose
Pixel 8|phone|Achterberg|assigned|799|2026-08-27|
Sonim XP10|phone|Whiteduck|assigned|765|2027-04-22|
Galaxy XCover 7|phone|Farouk|lost|549|2027-02-14|
iPhone 16 Pro|phone|Valerie Chen|assigned|1449|2027-07-02|
Galaxy A55|phone|Wendell Chen|assigned|499|2027-06-11|
iPhone 15|phone|Lacroix|assigned|999|2026-10-28|
Galaxy XCover 7|phone|Hurley|assigned|549|2027-08-06|
Galaxy S24|phone|Takeda|assigned|939|2027-05-05|
iPad Air|tablet|Tremblay|assigned|879|2027-03-01|
Nighthawk M6|hotspot|Gagnon|assigned|615|2026-07-15|
iPhone 15|phone||in_stock|999|2027-01-09|
Pixel 9a|phone||in_stock|679|2027-09-01|
iPhone SE|phone||in_stock|579|2024-11-21|
Galaxy Tab Active5|tablet||in_stock|729|2027-08-18|
Inseego MiFi|hotspot||in_stock|385|2027-05-26|
iPad Mini|tablet||in_repair|649|2026-02-10|Cracked screen
iPhone 11|phone||retired|629|2022-10-04|
"""),
        2401,
    ):
        key = new_id("dev", devices)
        devices[key] = Device(
            id=key,
            model=model,
            kind=kind,
            asset_tag=f"NS-{number}",
            status=status,
            purchase_price=price,
            warranty_ends=warranty,
            employee_id=by_name[who].id if who else None,
            fault=fault or None,
        )
    for who, data, day, status, note in cells("""
MacIsaac|5|07-14|applied|
Hurley|3|07-23|applied|
Brar|10|07-28|applied|Trade show
Medeiros|2|08-06|applied|
MacIsaac|10|08-12|applied|Drone uploads
Whiteduck|4|08-18|applied|
Hurley|5|08-21|applied|
Sandhu|20|08-25|declined|Home internet is down
Petrenko|3|08-27|applied|
MacIsaac|6|09-08|applied|Point cloud sync
Medeiros|2|09-11|applied|
Hurley|3|09-15|applied|
Delorme|7|09-16|applied|Mine survey
Brar|8|09-18|pending|Client demos
Petrenko|2|09-21|pending|Tethering at the bridge site
Beaulieu|1|09-21|pending|Month end
Lacroix|15|09-22|pending|Working from the cottage
"""):
        sim = next(s for s in sims.values() if s.employee_id == by_name[who].id)
        add_top_up(sim, int(data), status=status, created_on=f"2026-{day}", note=note or None)


seed_people()
seed_fleet()


def cursor_params(
    cursor: str | None = None, limit: Annotated[int, Query(ge=1, le=100)] = 20
) -> tuple[str | None, int]:
    return cursor, limit


Cursor = Annotated[tuple[str | None, int], Depends(cursor_params)]


def paged(rows: list[Any], params: tuple[str | None, int]) -> Any:
    cursor, limit = params
    marks = [f"cur_{crc32(row.id.encode()):08x}" for row in rows]
    if cursor and cursor not in marks:
        raise HTTPException(400, "Invalid cursor")
    start = marks.index(cursor) if cursor else 0
    more = start + limit < len(rows)
    return {
        "items": rows[start : start + limit],
        "has_more": more,
        "next_cursor": marks[start + limit] if more else None,
    }


def find(table: dict[str, Any], key: str, *statuses: str) -> Any:
    if key not in table:
        raise HTTPException(404, f"No such object: {key}")
    if statuses and table[key].status not in statuses:
        raise HTTPException(409, f"{key} is {table[key].status}")
    return table[key]


def where(table: dict[str, Any], **wanted: Any) -> list[Any]:
    return [
        row for row in table.values() if all(v is None or getattr(row, k) == v for k, v in wanted.items())
    ]


def change(row: Any, **fields: Any) -> Any:
    for name, value in fields.items():
        setattr(row, name, value)
    return row


@app.get("/v1/employees", operation_id="list_employees", summary="List employees")
def list_employees(
    page: Cursor,
    query: str = "",
    department: Department | None = None,
    office: str | None = None,
    status: EmployeeStatus | None = None,
) -> Page[Employee]:
    """`query` matches name or email."""
    found = [
        e
        for e in where(employees, department=department, status=status)
        if query.lower() in f"{e.name} {e.email}".lower()
    ]
    return paged([e for e in found if not office or office.lower() == (e.office or "").lower()], page)


@app.post("/v1/employees", operation_id="create_employee", summary="Add an employee", status_code=201)
def create_employee(body: EmployeeCreate) -> Employee:
    key = new_id("emp", employees)
    employees[key] = Employee(id=key, **body.model_dump())
    return employees[key]


@app.get("/v1/employees/{employee_id}", operation_id="get_employee", summary="Retrieve an employee")
def get_employee(employee_id: str) -> Employee:
    return find(employees, employee_id)


@app.patch("/v1/employees/{employee_id}", operation_id="update_employee", summary="Update an employee")
def update_employee(employee_id: str, body: EmployeeUpdate) -> Employee:
    """A change of status does not affect their SIMs or devices."""
    employee = change(find(employees, employee_id), **body.model_dump(exclude_none=True))
    for sim in where(sims, employee_id=employee_id):
        sim.employee_name = employee.name
    return employee


@app.get("/v1/plans", operation_id="list_plans", summary="List the carriers' plans")
def list_plans(page: Cursor) -> Page[Plan]:
    return paged(list(plans.values()), page)


@app.get("/v1/plans/{plan_id}", operation_id="get_plan", summary="Retrieve a plan")
def get_plan(plan_id: str) -> Plan:
    return find(plans, plan_id)


@app.get("/v1/sims", operation_id="list_sims", summary="List SIMs")
def list_sims(
    *,
    page: Cursor,
    query: str = "",
    employee_id: str | None = None,
    plan_id: str | None = None,
    status: SimStatus | None = None,
    roaming_enabled: bool | None = None,
) -> Page[Sim]:
    """`query` matches part of the phone number or of the holder's name."""
    found = where(
        sims, employee_id=employee_id, plan_id=plan_id, status=status, roaming_enabled=roaming_enabled
    )
    text = query.lower().replace("-", "")
    return paged(
        [s for s in found if text in f"{s.phone_number} {s.employee_name or ''}".lower().replace("-", "")],
        page,
    )


@app.post("/v1/sims", operation_id="order_sim", summary="Order a new SIM", status_code=201)
def order_sim(body: SimCreate) -> Sim:
    """The carrier picks the number. The SIM starts inactive."""
    holder = find(employees, body.employee_id) if body.employee_id else None
    return add_sim(find(plans, body.plan_id), holder, status="inactive")


@app.get("/v1/sims/{sim_id}", operation_id="get_sim", summary="Retrieve a SIM")
def get_sim(sim_id: str) -> Sim:
    return find(sims, sim_id)


@app.post("/v1/sims/{sim_id}/activate", operation_id="activate_sim", summary="Activate a new SIM")
def activate_sim(sim_id: str) -> Sim:
    return change(find(sims, sim_id, "inactive"), status="active")


@app.post("/v1/sims/{sim_id}/suspend", operation_id="suspend_sim", summary="Suspend a SIM")
def suspend_sim(sim_id: str, body: Suspension | None = None) -> Sim:
    """Blocks calls and data until it is resumed."""
    return change(
        find(sims, sim_id, "active"), status="suspended", suspension_reason=body.reason if body else None
    )


@app.post("/v1/sims/{sim_id}/resume", operation_id="resume_sim", summary="Resume a suspended SIM")
def resume_sim(sim_id: str) -> Sim:
    return change(find(sims, sim_id, "suspended"), status="active", suspension_reason=None)


@app.post("/v1/sims/{sim_id}/terminate", operation_id="terminate_sim", summary="Terminate a SIM")
def terminate_sim(sim_id: str) -> Sim:
    """Cancels the line for good and releases the number."""
    return change(find(sims, sim_id, "inactive", "active", "suspended"), status="terminated")


@app.post("/v1/sims/{sim_id}/assign", operation_id="assign_sim", summary="Assign a SIM to an employee")
def assign_sim(sim_id: str, body: Holder) -> Sim:
    holder = find(employees, body.employee_id, "active", "on_leave")
    return change(
        find(sims, sim_id, "inactive", "active", "suspended"),
        employee_id=holder.id,
        employee_name=holder.name,
    )


@app.post(
    "/v1/sims/{sim_id}/change_plan", operation_id="change_sim_plan", summary="Move a SIM to another plan"
)
def change_sim_plan(sim_id: str, body: PlanChange) -> Sim:
    plan = find(plans, body.plan_id)
    return change(find(sims, sim_id, "inactive", "active", "suspended"), plan_id=plan.id, plan_name=plan.name)


@app.post("/v1/sims/{sim_id}/enable_roaming", operation_id="enable_roaming", summary="Turn roaming on")
def enable_roaming(sim_id: str) -> Sim:
    return change(find(sims, sim_id, "active"), roaming_enabled=True)


@app.post("/v1/sims/{sim_id}/disable_roaming", operation_id="disable_roaming", summary="Turn roaming off")
def disable_roaming(sim_id: str) -> Sim:
    return change(find(sims, sim_id, "active", "suspended"), roaming_enabled=False)


@app.get("/v1/devices", operation_id="list_devices", summary="List devices")
def list_devices(
    page: Cursor,
    query: str = "",
    employee_id: str | None = None,
    kind: DeviceKind | None = None,
    status: DeviceStatus | None = None,
) -> Page[Device]:
    """`query` matches model or asset tag."""
    found = where(devices, employee_id=employee_id, kind=kind, status=status)
    return paged([d for d in found if query.lower() in f"{d.model} {d.asset_tag}".lower()], page)


@app.post("/v1/devices", operation_id="create_device", summary="Register a device", status_code=201)
def create_device(body: DeviceCreate) -> Device:
    if where(devices, asset_tag=body.asset_tag):
        raise HTTPException(409, "That asset tag is in use")
    key = new_id("dev", devices)
    devices[key] = Device(id=key, **body.model_dump())
    return devices[key]


@app.get("/v1/devices/{device_id}", operation_id="get_device", summary="Retrieve a device")
def get_device(device_id: str) -> Device:
    return find(devices, device_id)


@app.post(
    "/v1/devices/{device_id}/assign",
    operation_id="assign_device",
    summary="Issue an in-stock device to an employee",
)
def assign_device(device_id: str, body: Holder) -> Device:
    holder = find(employees, body.employee_id, "active", "on_leave")
    return change(find(devices, device_id, "in_stock"), status="assigned", employee_id=holder.id)


@app.post("/v1/devices/{device_id}/return", operation_id="return_device", summary="Return a device to stock")
def return_device(device_id: str) -> Device:
    """For a device that is handed in, back from repair, or found."""
    device = find(devices, device_id, "assigned", "in_repair", "lost")
    return change(device, status="in_stock", employee_id=None, fault=None)


@app.post(
    "/v1/devices/{device_id}/send_to_repair",
    operation_id="send_device_to_repair",
    summary="Send a device for repair",
)
def send_device_to_repair(device_id: str, body: Fault) -> Device:
    return change(find(devices, device_id, "assigned", "in_stock"), status="in_repair", fault=body.fault)


@app.post(
    "/v1/devices/{device_id}/report_lost",
    operation_id="report_device_lost",
    summary="Report a device lost or stolen",
)
def report_device_lost(device_id: str) -> Device:
    """Does not suspend the holder's SIM."""
    return change(find(devices, device_id, "assigned", "in_stock"), status="lost")


@app.post("/v1/devices/{device_id}/retire", operation_id="retire_device", summary="Retire a device")
def retire_device(device_id: str) -> Device:
    return change(
        find(devices, device_id, "in_stock", "in_repair", "lost"), status="retired", employee_id=None
    )


@app.get("/v1/top_ups", operation_id="list_top_ups", summary="List data top-ups")
def list_top_ups(
    page: Cursor,
    sim_id: str | None = None,
    status: TopUpStatus | None = None,
    created_from: date | None = None,
    created_to: date | None = None,
) -> Page[TopUp]:
    found = where(top_ups, sim_id=sim_id, status=status)
    return paged(
        [t for t in found if (created_from or date.min) <= t.created_on <= (created_to or date.max)], page
    )


@app.post("/v1/top_ups", operation_id="create_top_up", summary="Add data to a SIM", status_code=201)
def create_top_up(body: TopUpCreate) -> TopUp:
    """Applied at once, at $7.50 a GB."""
    return add_top_up(
        find(sims, body.sim_id, "active"), body.data_gb, status="applied", created_on=TODAY, note=body.note
    )


@app.post(
    "/v1/top_ups/{top_up_id}/approve", operation_id="approve_top_up", summary="Approve a pending top-up"
)
def approve_top_up(top_up_id: str) -> TopUp:
    return change(find(top_ups, top_up_id, "pending"), status="applied")


@app.post(
    "/v1/top_ups/{top_up_id}/decline", operation_id="decline_top_up", summary="Decline a pending top-up"
)
def decline_top_up(top_up_id: str) -> TopUp:
    return change(find(top_ups, top_up_id, "pending"), status="declined")
