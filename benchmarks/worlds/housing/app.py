"""Larchfield Housing Association."""

import re
from datetime import date, timedelta
from typing import Annotated, Any, Literal

from fastapi import FastAPI, HTTPException, Query
from pydantic import BaseModel, ConfigDict, Field

app = FastAPI(title="Larchfield Housing Association", version="1.0", description="Amounts are in pounds.")
TODAY = date.fromisoformat("2026-10-15")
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
    table[key] = {"id": key, **values}
    return table[key]


def checked(values: Row) -> Row:
    for field, table in REFERENCES.items():
        if values.get(field) is not None and values[field] not in table:
            raise HTTPException(422, f"Unknown {field}")
    return values


def select(table: Table, text: str | None, within: list[str], /, **equal: object) -> list[Row]:
    rows = [
        row
        for row in table.values()
        if all(value is None or row[key] == value for key, value in equal.items())
    ]
    return [row for row in rows if not text or any(text.lower() in row[key].lower() for key in within)]


Trade = Literal["plumbing", "electrical", "heating", "joinery", "roofing"]
Priority = Literal["emergency", "urgent", "routine"]


def paged(rows: list[Row], limit: int, cursor: str | None) -> Row:
    if cursor and not re.fullmatch(r"c[0-9]{1,6}", cursor):
        raise HTTPException(400, "Invalid cursor")
    start = int(cursor[1:]) if cursor else 0
    end = start + limit
    return {"items": rows[start:end], "nextCursor": f"c{end}" if end < len(rows) else None}


class Tenant(BaseModel):
    id: int
    name: str
    phone: str
    homeId: int
    address: str
    startDate: date
    endDate: date | None
    status: Literal["current", "former"]
    supportNeeds: str
    arrears: float = Field(description="Total of overdue rent charges")


class TenantList(BaseModel):
    items: list[Tenant]
    nextCursor: str | None


class TenantCreate(Input):
    name: str
    phone: str = ""
    homeId: int
    startDate: date
    supportNeeds: str = ""


class TenantUpdate(Input):
    name: str | None = None
    phone: str | None = None
    supportNeeds: str | None = None


class EndTenancyRequest(Input):
    endDate: date


class Home(BaseModel):
    id: int
    address: str
    estate: Literal["Millbrook", "Fernside", "Quayside"]
    type: Literal["house", "flat", "bungalow"]
    bedrooms: int
    monthlyRent: float
    gasCheckDue: date
    status: Literal["occupied", "vacant"]


class HomeList(BaseModel):
    items: list[Home]
    nextCursor: str | None


class HomeUpdate(Input):
    monthlyRent: float | None = Field(default=None, gt=0)
    gasCheckDue: date | None = None


class Repair(BaseModel):
    id: int
    homeId: int
    address: str
    description: str
    trade: Trade
    priority: Priority
    status: Literal["open", "assigned", "completed", "cancelled"] = Field(
        description="Open means that no contractor is assigned yet"
    )
    contractorId: int | None
    contractorName: str | None
    reportedOn: date
    appointmentDate: date | None
    cost: float | None


class RepairList(BaseModel):
    items: list[Repair]
    nextCursor: str | None


class RepairCreate(Input):
    homeId: int
    description: str
    trade: Trade
    priority: Priority = "routine"


class AssignRepairRequest(Input):
    contractorId: int
    appointmentDate: date | None = None


class RescheduleRepairRequest(Input):
    appointmentDate: date


class SetRepairPriorityRequest(Input):
    priority: Priority


class CompleteRepairRequest(Input):
    cost: float | None = Field(default=None, ge=0)


class CancelRepairRequest(Input):
    reason: str = ""


class Contractor(BaseModel):
    id: int
    name: str
    trade: Trade
    phone: str
    calloutFee: float
    status: Literal["approved", "suspended"]


class ContractorList(BaseModel):
    items: list[Contractor]
    nextCursor: str | None


class ContractorCreate(Input):
    name: str
    trade: Trade
    phone: str = ""
    calloutFee: float = Field(default=0.0, ge=0)


class ContractorUpdate(Input):
    name: str | None = None
    trade: Trade | None = None
    phone: str | None = None
    calloutFee: float | None = Field(default=None, ge=0)


class RentCharge(BaseModel):
    id: int
    tenantId: int
    tenantName: str
    kind: Literal["rent", "serviceCharge", "recharge"] = Field(
        description="A recharge bills the tenant for damage or lost items"
    )
    amount: float
    dueDate: date
    note: str
    status: Literal["unpaid", "paid", "waived"]


class RentChargeList(BaseModel):
    items: list[RentCharge]
    nextCursor: str | None


class RentChargeCreate(Input):
    tenantId: int
    kind: Literal["rent", "serviceCharge", "recharge"] = Field(
        description="A recharge bills the tenant for damage or lost items"
    )
    amount: float = Field(gt=0)
    dueDate: date
    note: str = ""


class WaiveChargeRequest(Input):
    reason: str = ""


HOMES: Table = {}
TENANTS: Table = {}
REPAIRS: Table = {}
CONTRACTORS: Table = {}
RENT_CHARGES: Table = {}
REFERENCES = {"homeId": HOMES, "tenantId": TENANTS, "contractorId": CONTRACTORS}


def refresh() -> None:
    let = {row["homeId"] for row in TENANTS.values() if row["status"] == "current"}
    overdue = [row for row in RENT_CHARGES.values() if row["status"] == "unpaid" and row["dueDate"] < TODAY]
    for row in HOMES.values():
        row["status"] = "occupied" if row["id"] in let else "vacant"
    for row in TENANTS.values():
        row.update(
            address=HOMES[row["homeId"]]["address"],
            arrears=round(sum(c["amount"] for c in overdue if c["tenantId"] == row["id"]), 2),
        )
    for row in REPAIRS.values():
        row.update(
            address=HOMES[row["homeId"]]["address"],
            contractorName=CONTRACTORS.get(row["contractorId"], {}).get("name"),
        )
    for row in RENT_CHARGES.values():
        row["tenantName"] = TENANTS[row["tenantId"]]["name"]


def seed() -> None:
    for i, (address, estate, kind, beds, rent, name, behind, needs) in enumerate(
        lines("""
        4 Alder Close|Millbrook|house|3|612|Brenda Okoro|0|
        9 Alder Close|Millbrook|house|2|548|Liam Gallagher|2|
        15 Alder Close|Millbrook|house|4|705|Shazia Iqbal|0|Needs an Urdu interpreter
        2 Weir Lane|Millbrook|bungalow|1|436|Harold Pym|0|Hard of hearing
        7 Weir Lane|Millbrook|bungalow|2|502|Edith Marlowe|0|Wheelchair user
        18 Weir Lane|Millbrook|house|3|624|Tomasz Wojcik|1|
        3 Bracken Road|Fernside|house|3|598|Karen Thompson|0|
        11 Bracken Road|Fernside|house|2|539|Dean Fairley|3|
        26 Bracken Road|Fernside|house|4|718|Amara Diallo|0|
        5 Heath View|Fernside|flat|1|412|Colin Thompson|0|
        8 Heath View|Fernside|flat|2|476|Mei Ling Chau|1|
        14 Heath View|Fernside|flat|2|481|Gordon Baird|0|Visually impaired
        1 Capstan Court|Quayside|flat|1|428|Jade Rowntree|1|
        6 Capstan Court|Quayside|flat|2|493|Samuel Tesfaye|0|
        12 Capstan Court|Quayside|flat|2|497|Niamh Costello|0|
        20 Harbour Street|Quayside|house|3|641|Victor Almeida|2|
        23 Harbour Street|Quayside|house|2|566|Lorna Speight|0|
        21 Weir Lane|Millbrook|bungalow|2|509||0|
        17 Heath View|Fernside|flat|1|405||0|
        31 Harbour Street|Quayside|house|3|655||0|
    """)
    ):
        home = add(
            HOMES,
            address=address,
            estate=estate,
            type=kind,
            bedrooms=int(beds),
            monthlyRent=float(rent),
            gasCheckDue=day(-12 + i * 7 % 20 * 17),
        )
        if name:
            tenant = add(
                TENANTS,
                101,
                name=name,
                phone=f"07700 900{214 + i * 31}",
                homeId=home["id"],
                startDate=date(2008 + (i * 5 + 3) % 17, 1 + i * 7 % 12, 3 + i),
                endDate=None,
                status="current",
                supportNeeds=needs,
            )
            for month in (8, 9, 10):
                add(
                    RENT_CHARGES,
                    7001,
                    tenantId=tenant["id"],
                    kind="rent",
                    amount=float(rent),
                    dueDate=date(2026, month, 1),
                    note="",
                    status="unpaid" if month > 10 - int(behind) else "paid",
                )
    add(
        TENANTS,
        name="Patrick Noonan",
        phone="07700 900877",
        homeId=20,
        startDate=date(2015, 3, 9),
        endDate=date(2026, 7, 24),
        status="former",
        supportNeeds="",
    )
    for who, kind, amount, when, note, status in [
        (107, "recharge", 45.0, -9, "Lost keys", "unpaid"),
        (114, "serviceCharge", 38.5, -14, "Stair cleaning", "unpaid"),
        (115, "serviceCharge", 38.5, -14, "Stair cleaning", "paid"),
        (109, "recharge", 130.0, -20, "Broken door glass", "unpaid"),
        (104, "recharge", 60.0, -40, "Missed appointment", "waived"),
    ]:
        add(RENT_CHARGES, tenantId=who, kind=kind, amount=amount, dueDate=day(when), note=note, status=status)
    for i, (name, trade, fee, status) in enumerate(
        lines("""
        Aquaflow Plumbing|plumbing|65|approved
        Brightwire Electrical|electrical|72|approved
        Cosyheat|heating|85|approved
        Dovetail Joinery|joinery|48|approved
        Summit Roofing|roofing|110|approved
        Rapid Drains|plumbing|55|suspended
        Pennine Gas|heating|78|approved
    """)
    ):
        add(
            CONTRACTORS,
            name=name,
            trade=trade,
            phone=f"01632 960{140 + i * 23}",
            calloutFee=float(fee),
            status=status,
        )
    for where, text, trade, priority, status, firm, reported, visit, cost in lines("""
        1|Burst pipe under sink|plumbing|emergency|completed|1|-52|-52|186
        8|Back door lock jammed|joinery|urgent|completed|4|-41|-39|94
        5|Boiler losing pressure|heating|urgent|completed|3|-36|-34|242
        16|Chimney flashing loose|roofing|routine|completed|5|-33|-22|615
        11|Shower not draining|plumbing|routine|completed|1|-28|-21|127
        7|Garden gate off hinges|joinery|routine|cancelled||-26||
        3|Slipped roof tiles|roofing|routine|assigned|5|-24|5|
        13|Extractor fan not working|electrical|routine|assigned|2|-19|-2|
        9|Rotten window frame|joinery|routine|open||-17||
        2|Toilet cistern leaking|plumbing|urgent|assigned|1|-9|1|
        14|Bedroom radiator cold|heating|routine|assigned|3|-8|6|
        6|Gutter overflowing|roofing|routine|open||-7||
        12|Hall light flickering|electrical|urgent|assigned|2|-6|0|
        1|Kitchen tap dripping|plumbing|routine|open||-5||
        17|Boiler making banging noise|heating|urgent|assigned|7|-3|1|
        15|Loose stair banister|joinery|urgent|open||-2||
        4|Boiler out, no hot water|heating|emergency|open||-1||
        10|Socket sparking|electrical|emergency|assigned|2|0|0|
        8|Bath sealant perished|plumbing|routine|open||0||
    """):
        add(
            REPAIRS,
            3001,
            homeId=int(where),
            description=text,
            trade=trade,
            priority=priority,
            status=status,
            contractorId=int(firm) if firm else None,
            reportedOn=day(int(reported)),
            appointmentDate=day(int(visit)) if visit else None,
            cost=float(cost) if cost else None,
        )


seed()

refresh()


@app.get("/tenants", operation_id="listTenants", summary="List tenants", response_model=TenantList)
def list_tenants(
    q: Annotated[str | None, Query(description="Search in name, address")] = None,
    homeId: int | None = None,
    status: Literal["current", "former"] | None = None,
    limit: Annotated[int, Query(ge=1, le=100)] = 25,
    cursor: str | None = None,
) -> Any:
    rows = select(TENANTS, q, ["name", "address"], homeId=homeId, status=status)
    return paged(rows, limit, cursor)


@app.get("/tenants/{id}", operation_id="getTenant", summary="Get a tenant", response_model=Tenant)
def get_tenant(id: int) -> Any:
    return find(TENANTS, id)


@app.post(
    "/tenants",
    operation_id="createTenant",
    summary="Start a tenancy in a vacant home",
    response_model=Tenant,
    status_code=201,
)
def create_tenant(body: TenantCreate) -> Any:
    values = checked(body.model_dump())
    require(HOMES[values["homeId"]]["status"] == "vacant", "The home is occupied")
    row = add(TENANTS, **values, endDate=None, status="current")
    refresh()
    return row


@app.patch("/tenants/{id}", operation_id="updateTenant", summary="Update a tenant", response_model=Tenant)
def update_tenant(id: int, body: TenantUpdate) -> Any:
    row = find(TENANTS, id)
    values = checked(body.model_dump(exclude_none=True))
    row.update(values)
    refresh()
    return row


@app.post(
    "/tenants/{id}/end-tenancy", operation_id="endTenancy", summary="End a tenancy", response_model=Tenant
)
def end_tenancy(id: int, body: EndTenancyRequest) -> Any:
    row = find(TENANTS, id)
    require(row["status"] == "current", "The tenancy has already ended")
    row.update(status="former", endDate=body.endDate)
    refresh()
    return row


@app.get("/homes", operation_id="listHomes", summary="List homes", response_model=HomeList)
def list_homes(
    q: Annotated[str | None, Query(description="Search in address")] = None,
    estate: Literal["Millbrook", "Fernside", "Quayside"] | None = None,
    type: Literal["house", "flat", "bungalow"] | None = None,
    bedrooms: int | None = None,
    status: Literal["occupied", "vacant"] | None = None,
    limit: Annotated[int, Query(ge=1, le=100)] = 25,
    cursor: str | None = None,
) -> Any:
    rows = select(HOMES, q, ["address"], estate=estate, type=type, bedrooms=bedrooms, status=status)
    return paged(rows, limit, cursor)


@app.get("/homes/{id}", operation_id="getHome", summary="Get a home", response_model=Home)
def get_home(id: int) -> Any:
    return find(HOMES, id)


@app.patch("/homes/{id}", operation_id="updateHome", summary="Update a home", response_model=Home)
def update_home(id: int, body: HomeUpdate) -> Any:
    row = find(HOMES, id)
    values = checked(body.model_dump(exclude_none=True))
    row.update(values)
    refresh()
    return row


@app.get("/repairs", operation_id="listRepairs", summary="List repairs", response_model=RepairList)
def list_repairs(
    q: Annotated[str | None, Query(description="Search in description, address")] = None,
    homeId: int | None = None,
    contractorId: int | None = None,
    status: Literal["open", "assigned", "completed", "cancelled"] | None = None,
    priority: Priority | None = None,
    trade: Trade | None = None,
    reportedFrom: Annotated[date | None, Query(description="Earliest reportedOn, inclusive")] = None,
    reportedTo: Annotated[date | None, Query(description="Latest reportedOn, inclusive")] = None,
    limit: Annotated[int, Query(ge=1, le=100)] = 25,
    cursor: str | None = None,
) -> Any:
    rows = select(
        REPAIRS,
        q,
        ["description", "address"],
        homeId=homeId,
        contractorId=contractorId,
        status=status,
        priority=priority,
        trade=trade,
    )
    rows = [
        row for row in rows if (reportedFrom or date.min) <= row["reportedOn"] <= (reportedTo or date.max)
    ]
    return paged(rows, limit, cursor)


@app.get("/repairs/{id}", operation_id="getRepair", summary="Get a repair", response_model=Repair)
def get_repair(id: int) -> Any:
    return find(REPAIRS, id)


@app.post(
    "/repairs", operation_id="createRepair", summary="Report a repair", response_model=Repair, status_code=201
)
def create_repair(body: RepairCreate) -> Any:
    values = checked(body.model_dump())
    row = add(
        REPAIRS, **values, status="open", contractorId=None, reportedOn=TODAY, appointmentDate=None, cost=None
    )
    refresh()
    return row


@app.post(
    "/repairs/{id}/assign",
    operation_id="assignRepair",
    summary="Assign or reassign a repair to an approved contractor",
    response_model=Repair,
)
def assign_repair(id: int, body: AssignRepairRequest) -> Any:
    row = find(REPAIRS, id)
    require(row["status"] in {"open", "assigned"}, "The repair is closed")
    checked(body.model_dump())
    require(CONTRACTORS[body.contractorId]["status"] == "approved", "The contractor is suspended")
    row.update(body.model_dump(exclude_none=True), status="assigned")
    refresh()
    return row


@app.post(
    "/repairs/{id}/reschedule",
    operation_id="rescheduleRepair",
    summary="Change the appointment of an assigned repair",
    response_model=Repair,
)
def reschedule_repair(id: int, body: RescheduleRepairRequest) -> Any:
    row = find(REPAIRS, id)
    require(row["status"] == "assigned", "The repair is not assigned")
    row["appointmentDate"] = body.appointmentDate
    refresh()
    return row


@app.post(
    "/repairs/{id}/set-priority",
    operation_id="setRepairPriority",
    summary="Change the priority of a repair",
    response_model=Repair,
)
def set_repair_priority(id: int, body: SetRepairPriorityRequest) -> Any:
    row = find(REPAIRS, id)
    require(row["status"] in {"open", "assigned"}, "The repair is closed")
    row["priority"] = body.priority
    refresh()
    return row


@app.post(
    "/repairs/{id}/complete",
    operation_id="completeRepair",
    summary="Complete a repair",
    response_model=Repair,
)
def complete_repair(id: int, body: CompleteRepairRequest) -> Any:
    row = find(REPAIRS, id)
    require(row["status"] in {"open", "assigned"}, "The repair is closed")
    row.update(status="completed", cost=body.cost)
    refresh()
    return row


@app.post(
    "/repairs/{id}/cancel", operation_id="cancelRepair", summary="Cancel a repair", response_model=Repair
)
def cancel_repair(id: int, body: CancelRepairRequest) -> Any:
    row = find(REPAIRS, id)
    require(row["status"] in {"open", "assigned"}, "The repair is closed")
    row.update(status="cancelled", reason=body.reason)
    refresh()
    return row


@app.get(
    "/contractors", operation_id="listContractors", summary="List contractors", response_model=ContractorList
)
def list_contractors(
    q: Annotated[str | None, Query(description="Search in name")] = None,
    trade: Trade | None = None,
    status: Literal["approved", "suspended"] | None = None,
    limit: Annotated[int, Query(ge=1, le=100)] = 25,
    cursor: str | None = None,
) -> Any:
    rows = select(CONTRACTORS, q, ["name"], trade=trade, status=status)
    return paged(rows, limit, cursor)


@app.post(
    "/contractors",
    operation_id="createContractor",
    summary="Add a contractor",
    response_model=Contractor,
    status_code=201,
)
def create_contractor(body: ContractorCreate) -> Any:
    values = checked(body.model_dump())
    row = add(CONTRACTORS, **values, status="approved")
    refresh()
    return row


@app.patch(
    "/contractors/{id}",
    operation_id="updateContractor",
    summary="Update a contractor",
    response_model=Contractor,
)
def update_contractor(id: int, body: ContractorUpdate) -> Any:
    row = find(CONTRACTORS, id)
    values = checked(body.model_dump(exclude_none=True))
    row.update(values)
    refresh()
    return row


@app.post(
    "/contractors/{id}/suspend",
    operation_id="suspendContractor",
    summary="Suspend a contractor",
    response_model=Contractor,
)
def suspend_contractor(id: int) -> Any:
    row = find(CONTRACTORS, id)
    row["status"] = "suspended"
    refresh()
    return row


@app.post(
    "/contractors/{id}/reinstate",
    operation_id="reinstateContractor",
    summary="Reinstate a suspended contractor",
    response_model=Contractor,
)
def reinstate_contractor(id: int) -> Any:
    row = find(CONTRACTORS, id)
    row["status"] = "approved"
    refresh()
    return row


@app.get(
    "/rent-charges",
    operation_id="listRentCharges",
    summary="List rent charges",
    response_model=RentChargeList,
)
def list_rent_charges(
    q: Annotated[str | None, Query(description="Search in tenantName")] = None,
    tenantId: int | None = None,
    kind: Literal["rent", "serviceCharge", "recharge"] | None = None,
    status: Literal["unpaid", "paid", "waived"] | None = None,
    dueFrom: Annotated[date | None, Query(description="Earliest dueDate, inclusive")] = None,
    dueTo: Annotated[date | None, Query(description="Latest dueDate, inclusive")] = None,
    limit: Annotated[int, Query(ge=1, le=100)] = 25,
    cursor: str | None = None,
) -> Any:
    rows = select(RENT_CHARGES, q, ["tenantName"], tenantId=tenantId, kind=kind, status=status)
    rows = [row for row in rows if (dueFrom or date.min) <= row["dueDate"] <= (dueTo or date.max)]
    return paged(rows, limit, cursor)


@app.post(
    "/rent-charges",
    operation_id="createRentCharge",
    summary="Raise a charge",
    response_model=RentCharge,
    status_code=201,
)
def create_rent_charge(body: RentChargeCreate) -> Any:
    values = checked(body.model_dump())
    row = add(RENT_CHARGES, **values, status="unpaid")
    refresh()
    return row


@app.post(
    "/rent-charges/{id}/mark-paid",
    operation_id="markChargePaid",
    summary="Mark a charge as paid in full",
    response_model=RentCharge,
)
def mark_charge_paid(id: int) -> Any:
    row = find(RENT_CHARGES, id)
    require(row["status"] == "unpaid", "The charge is already settled")
    row["status"] = "paid"
    refresh()
    return row


@app.post(
    "/rent-charges/{id}/waive",
    operation_id="waiveCharge",
    summary="Waive a charge",
    response_model=RentCharge,
)
def waive_charge(id: int, body: WaiveChargeRequest) -> Any:
    row = find(RENT_CHARGES, id)
    require(row["status"] == "unpaid", "The charge is already settled")
    row.update(status="waived", reason=body.reason)
    refresh()
    return row
