"""Kestrel Alarms: the service desk."""

from datetime import date
from typing import Any, Literal

from fastapi import FastAPI, Request
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field, create_model

app = FastAPI(
    title="Kestrel Alarms", version="2.1", description="Every method is a POST. Money is in pounds."
)
TODAY = date(2026, 6, 9)
Kind = Literal["intruder", "fire", "cctv", "access_control"]
Priority = Literal["routine", "urgent", "emergency"]
Status = Literal["open", "scheduled", "closed", "cancelled"]
Plan = Literal["bronze", "silver", "gold"]
ContractStatus = Literal["active", "expired", "cancelled"]
CustomerType = Literal["domestic", "commercial"]


class Customer(BaseModel):
    id: int
    name: str
    type: CustomerType
    phone: str
    email: str | None = None
    on_hold: bool = Field(False, description="The account is on credit hold.")


class Premises(BaseModel):
    id: int
    customer_id: int
    name: str
    address: str
    town: str
    keyholder: str | None = None
    access_notes: str | None = None


class System(BaseModel):
    id: int
    premises_id: int
    premises_name: str
    kind: Kind
    model: str
    monitored: bool
    on_test: bool = Field(False, description="While on test, the receiving centre ignores its signals.")
    next_service: date


class Engineer(BaseModel):
    id: int
    name: str
    phone: str
    skills: list[Kind]
    on_call: bool


class Callout(BaseModel):
    id: int
    system_id: int
    premises_id: int
    premises_name: str
    fault: str
    priority: Priority
    status: Status = "open"
    reported_on: date
    engineer_id: int | None = None
    visit_date: date | None = None
    resolution: str | None = None
    charge: float = 0


class Contract(BaseModel):
    id: int
    customer_id: int
    customer_name: str
    plan: Plan
    annual_fee: float
    ends_on: date
    status: ContractStatus = "active"


class Args(BaseModel):
    model_config = ConfigDict(extra="forbid")


class ById(Args):
    id: int


class Page(Args):
    limit: int = Field(25, ge=1, le=100)
    cursor: str | None = Field(None, description="The next_cursor of the previous page.")


class CustomersList(Page):
    query: str | None = Field(None, description="Part of the name.")
    type: CustomerType | None = None
    on_hold: bool | None = None


class PremisesList(Page):
    query: str | None = Field(None, description="Part of the name, address or town.")
    customer_id: int | None = None


class SystemsList(Page):
    premises_id: int | None = None
    kind: Kind | None = None
    monitored: bool | None = None
    on_test: bool | None = None


class EngineersList(Page):
    query: str | None = Field(None, description="Part of the name.")
    on_call: bool | None = None


class CalloutsList(Page):
    query: str | None = Field(None, description="Part of the fault or the premises name.")
    premises_id: int | None = None
    system_id: int | None = None
    engineer_id: int | None = None
    status: Status | None = Field(None, description="An open call-out has no visit booked yet.")
    priority: Priority | None = None
    visit_date: date | None = None


class ContractsList(Page):
    customer_id: int | None = None
    plan: Plan | None = None
    status: ContractStatus | None = None


class CustomersCreate(Args):
    name: str
    type: CustomerType
    phone: str
    email: str | None = None


class CustomersUpdate(ById):
    phone: str | None = None
    email: str | None = None
    on_hold: bool | None = None


class PremisesCreate(Args):
    customer_id: int
    name: str
    address: str
    town: str
    keyholder: str | None = None


class PremisesUpdate(ById):
    keyholder: str | None = None
    access_notes: str | None = None


class SystemsUpdate(ById):
    monitored: bool | None = None
    on_test: bool | None = None
    next_service: date | None = None


class EngineersUpdate(ById):
    phone: str | None = None
    on_call: bool | None = None


class CalloutsCreate(Args):
    system_id: int
    fault: str
    priority: Priority = "routine"


class CalloutsUpdate(ById):
    fault: str | None = None
    priority: Priority | None = None


class CalloutsSchedule(ById):
    engineer_id: int | None = Field(None, description="Omit to keep the current engineer.")
    visit_date: date | None = Field(None, description="Omit to keep the current date.")


class CalloutsClose(ById):
    resolution: str
    charge: float = Field(0, ge=0)


class ContractsCreate(Args):
    customer_id: int
    plan: Plan
    annual_fee: float = Field(gt=0)
    ends_on: date


class ContractsUpdate(ById):
    plan: Plan | None = None
    annual_fee: float | None = Field(None, gt=0)


def envelope(key: str, model: Any) -> Any:
    return create_model(f"{model.__name__}Result", ok=(bool, True), **{key: (model, ...)})


def listing(key: str, model: Any) -> Any:
    return create_model(
        f"{model.__name__}Page", ok=(bool, True), **{key: (list[model], ...)}, next_cursor=(str | None, None)
    )


CustomerResult = envelope("customer", Customer)
PremisesResult = envelope("premises", Premises)
SystemResult = envelope("system", System)
EngineerResult = envelope("engineer", Engineer)
CalloutResult = envelope("callout", Callout)
ContractResult = envelope("contract", Contract)

CUSTOMERS: dict[int, Any] = {}
PREMISES: dict[int, Any] = {}
SYSTEMS: dict[int, Any] = {}
ENGINEERS: dict[int, Any] = {}
CALLOUTS: dict[int, Any] = {}
CONTRACTS: dict[int, Any] = {}

CUSTOMER_ROWS = """
Bramley Bakeries|commercial|no
Oakdene Care Group|commercial|no
Fenwick Jewellers|commercial|no
Tolland Logistics|commercial|yes
Severn Schools Trust|commercial|no
Margaret Pryce|domestic|no
Alan Whitaker|domestic|no
Susan Whitaker|domestic|no
Redfern Inns|commercial|yes
Imran Sethi|domestic|no
Copley Vets|commercial|no
"""
PREMISES_ROWS = """
101|Bramley Bakehouse|4 Mill Lane|Stroud|Tom Bramley|Use the flour store entrance
101|Bramley Cafe|18 High Street|Cheltenham|Ella Voss|
102|Oakdene House|2 Beech Road|Gloucester|Grace Obi|Sign in at reception
102|Willow Lodge|71 Painswick Road|Stroud|Peter Lang|
103|Fenwick Showroom|9 Regent Arcade|Cheltenham|Helen Fenwick|Photo ID required
104|Tolland Depot|Unit 6 Quay Park|Gloucester|Ray Dunn|Hard hat needed in the yard
105|Hillcrest School|30 Church Way|Tewkesbury|Bob Ferris|
106|Rose Cottage|5 Orchard Close|Stroud|Margaret Pryce|Dog in the back garden
107|Larch View|12 Larch Avenue|Gloucester|Alan Whitaker|
108|The Old Forge|3 Smithy Row|Tewkesbury|Susan Whitaker|
109|The Kings Arms|44 Market Place|Cirencester|Mick Doyle|
110|Maple Barn|27 Fosse Lane|Cirencester|Imran Sethi|
111|Copley Surgery|86 Bath Road|Cheltenham|Anna Copley|
"""
SYSTEM_ROWS = """
201|intruder|Sentra 48|yes|2026-08-14
201|fire|Emberline F4|yes|2026-06-22
202|intruder|Sentra 24|no|2026-10-05
203|fire|Emberline F8|yes|2026-07-16
203|access_control|Portis Net|no|2026-11-03
204|fire|Emberline F4|yes|2026-05-27
205|intruder|Vigil Pro|yes|2026-09-18
205|cctv|Optiq 16|yes|2026-06-25
206|intruder|Sentra 96|yes|2026-04-30
206|cctv|Optiq 32|no|2026-12-01
207|fire|Emberline F8|yes|2026-08-03
207|access_control|Portis Net|no|2026-07-28
208|intruder|Homeguard 10|yes|2026-06-17
209|intruder|Homeguard 10|no|2027-01-12
210|intruder|Homeguard 20|no|2026-09-09
211|cctv|Optiq 8|no|2026-05-12
212|intruder|Homeguard 20|yes|2026-10-21
213|intruder|Sentra 24|yes|2026-07-07
"""
ENGINEER_ROWS = """
Dave Hollis|intruder cctv|no
Dave Mercer|fire intruder|no
Priya Nair|fire access_control intruder|yes
Callum Reid|intruder cctv|no
Tomasz Bielak|fire cctv access_control|yes
Jess Ward|intruder access_control|no
"""
CALLOUT_ROWS = """
301|Keypad unresponsive|urgent|closed|05-05|41|05-06|Replaced keypad|145
304|Sounder silent in east wing|emergency|closed|05-11|43|05-11|Rewired sounder circuit|0
309|Shutter contact broken|urgent|closed|05-14|44|05-15|Fitted new contact|212.5
316|Recorder not saving|routine|closed|05-19|45|05-22|Swapped hard drive|268
313|Low battery warning|routine|closed|05-26|46|05-28|Replaced battery|48
307|Panic button stuck|emergency|closed|06-01|41|06-01|Freed and tested button|95
310|Night vision failed|routine|closed|06-02|44|06-04|Replaced infrared unit|176
314|Forgotten user code|routine|cancelled|06-02||||0
306|Smoke detector false alarms|urgent|scheduled|06-04|42|06-09||0
308|Till camera blurred|routine|scheduled|06-03|44|06-09||0
305|Staff door not locking|urgent|scheduled|06-08|43|06-09||0
318|Bell box tamper|routine|scheduled|06-05|41|06-10||0
311|Earth fault on panel|urgent|scheduled|06-08|43|06-10||0
317|Garage sensor triggering|routine|scheduled|06-05|46|06-12||0
312|Fob reader dead|routine|scheduled|06-08|45|06-16||0
309|Signalling path down|emergency|open|06-09||||0
303|Will not set at closing|urgent|open|06-08||||0
313|Hall PIR flashing|routine|open|06-03||||0
316|Car park camera offline|routine|open|05-29||||0
315|Beeping overnight|routine|open|06-07||||0
302|Heat detector damaged|urgent|open|06-09||||0
310|Gate camera misaligned|routine|scheduled|06-04|44|06-11||0
"""
CONTRACT_ROWS = """
101|silver|780|2026-06-30|active
102|gold|2450|2027-01-31|active
103|gold|1320|2026-07-31|active
104|silver|1675|2026-11-30|active
105|gold|1890|2026-08-31|active
106|bronze|165|2026-06-20|active
107|bronze|120|2026-03-31|expired
109|bronze|340|2026-04-30|expired
110|silver|295|2027-02-28|active
111|silver|510|2026-10-31|active
"""


def table(text: str) -> list[list[str]]:
    return [line.split("|") for line in text.strip().splitlines()]


def site_of(system_id: int) -> dict[str, Any]:
    return SYSTEMS[system_id].model_dump(include={"premises_id", "premises_name"})


def seed() -> None:
    for n, (name, kind, hold) in enumerate(table(CUSTOMER_ROWS), 101):
        email = name.lower().replace(" ", ".") + "@post.example"
        CUSTOMERS[n] = Customer(
            id=n, name=name, type=kind, phone=f"01632 960{n * 8}", email=email, on_hold=hold
        )
    for n, (owner, name, address, town, keyholder, notes) in enumerate(table(PREMISES_ROWS), 201):
        PREMISES[n] = Premises(
            id=n,
            customer_id=owner,
            name=name,
            address=address,
            town=town,
            keyholder=keyholder,
            access_notes=notes or None,
        )
    for n, (site, kind, model, monitored, due) in enumerate(table(SYSTEM_ROWS), 301):
        SYSTEMS[n] = System(
            id=n,
            premises_id=site,
            premises_name=PREMISES[int(site)].name,
            kind=kind,
            model=model,
            monitored=monitored,
            on_test=n in {306, 318},
            next_service=due,
        )
    for n, (name, skills, on_call) in enumerate(table(ENGINEER_ROWS), 41):
        ENGINEERS[n] = Engineer(
            id=n, name=name, phone=f"07700 900{n * 13}", skills=skills.split(), on_call=on_call
        )
    for n, row in enumerate(table(CALLOUT_ROWS), 7001):
        system, fault, priority, status, reported, engineer, visit, resolution, charge = row
        CALLOUTS[n] = Callout(
            id=n,
            system_id=system,
            fault=fault,
            priority=priority,
            status=status,
            reported_on=f"2026-{reported}",
            engineer_id=engineer or None,
            visit_date=f"2026-{visit}" if visit else None,
            resolution=resolution or None,
            charge=charge,
            **site_of(int(system)),
        )
    for n, (owner, plan, fee, end, status) in enumerate(table(CONTRACT_ROWS), 901):
        CONTRACTS[n] = Contract(
            id=n,
            customer_id=owner,
            customer_name=CUSTOMERS[int(owner)].name,
            plan=plan,
            annual_fee=fee,
            ends_on=end,
            status=status,
        )


seed()


class RpcError(Exception):
    """An error code and its HTTP status."""


@app.exception_handler(RpcError)
def rpc_error(_request: Request, error: RpcError) -> JSONResponse:
    return JSONResponse({"ok": False, "error": error.args[0]}, error.args[1])


def find(rows: dict[int, Any], key: int, *states: str) -> Any:
    if key not in rows:
        raise RpcError("not_found", 404)
    if states and rows[key].status not in states:
        raise RpcError(f"already_{rows[key].status}", 409)
    return rows[key]


def change(row: Any, body: Args, **extra: Any) -> Any:
    for key, value in (body.model_dump(exclude_none=True) | extra).items():
        setattr(row, key, value)
    return row


def add(rows: dict[int, Any], model: Any, body: Args, **extra: Any) -> Any:
    key = max(rows) + 1
    rows[key] = model(id=key, **body.model_dump(), **extra)
    return rows[key]


def text_of(row: Any) -> str:
    return " ".join(
        getattr(row, key, "") for key in ("name", "address", "town", "fault", "premises_name")
    ).lower()


def page(name: str, rows: dict[int, Any], body: Page) -> Any:
    filters = body.model_dump(exclude_none=True, exclude={"limit", "cursor"})
    query = filters.pop("query", "").lower()
    found = [
        row
        for row in rows.values()
        if query in text_of(row) and all(getattr(row, key) == value for key, value in filters.items())
    ]
    offset = (body.cursor or "c0").removeprefix("c")
    if not offset.isdecimal():
        raise RpcError("invalid_cursor", 400)
    end = int(offset) + body.limit
    return {name: found[int(offset) : end], "next_cursor": f"c{end}" if end < len(found) else None}


@app.post(
    "/customers.list",
    operation_id="customers.list",
    response_model=listing("customers", Customer),
    summary="List customers",
)
def customers_list(body: CustomersList) -> Any:
    return page("customers", CUSTOMERS, body)


@app.post(
    "/customers.info",
    operation_id="customers.info",
    response_model=CustomerResult,
    summary="Get one customer",
)
def customers_info(body: ById) -> Any:
    return {"customer": find(CUSTOMERS, body.id)}


@app.post(
    "/customers.update",
    operation_id="customers.update",
    response_model=CustomerResult,
    summary="Update a customer's contact details or credit hold",
)
def customers_update(body: CustomersUpdate) -> Any:
    return {"customer": change(find(CUSTOMERS, body.id), body)}


@app.post(
    "/premises.list",
    operation_id="premises.list",
    response_model=listing("premises", Premises),
    summary="List premises",
)
def premises_list(body: PremisesList) -> Any:
    return page("premises", PREMISES, body)


@app.post(
    "/premises.info",
    operation_id="premises.info",
    response_model=PremisesResult,
    summary="Get premises by id",
)
def premises_info(body: ById) -> Any:
    return {"premises": find(PREMISES, body.id)}


@app.post(
    "/premises.update",
    operation_id="premises.update",
    response_model=PremisesResult,
    summary="Update the keyholder or access notes",
)
def premises_update(body: PremisesUpdate) -> Any:
    return {"premises": change(find(PREMISES, body.id), body)}


@app.post(
    "/systems.list",
    operation_id="systems.list",
    response_model=listing("systems", System),
    summary="List systems",
)
def systems_list(body: SystemsList) -> Any:
    return page("systems", SYSTEMS, body)


@app.post("/systems.info", operation_id="systems.info", response_model=SystemResult, summary="Get one system")
def systems_info(body: ById) -> Any:
    return {"system": find(SYSTEMS, body.id)}


@app.post(
    "/systems.update",
    operation_id="systems.update",
    response_model=SystemResult,
    summary="Update monitoring, test mode or the service date",
)
def systems_update(body: SystemsUpdate) -> Any:
    return {"system": change(find(SYSTEMS, body.id), body)}


@app.post(
    "/engineers.list",
    operation_id="engineers.list",
    response_model=listing("engineers", Engineer),
    summary="List engineers",
)
def engineers_list(body: EngineersList) -> Any:
    return page("engineers", ENGINEERS, body)


@app.post(
    "/engineers.info",
    operation_id="engineers.info",
    response_model=EngineerResult,
    summary="Get one engineer",
)
def engineers_info(body: ById) -> Any:
    return {"engineer": find(ENGINEERS, body.id)}


@app.post(
    "/engineers.update",
    operation_id="engineers.update",
    response_model=EngineerResult,
    summary="Update an engineer's phone or on-call status",
)
def engineers_update(body: EngineersUpdate) -> Any:
    return {"engineer": change(find(ENGINEERS, body.id), body)}


@app.post(
    "/callouts.list",
    operation_id="callouts.list",
    response_model=listing("callouts", Callout),
    summary="List call-outs",
)
def callouts_list(body: CalloutsList) -> Any:
    return page("callouts", CALLOUTS, body)


@app.post(
    "/callouts.info", operation_id="callouts.info", response_model=CalloutResult, summary="Get one call-out"
)
def callouts_info(body: ById) -> Any:
    return {"callout": find(CALLOUTS, body.id)}


@app.post(
    "/callouts.update",
    operation_id="callouts.update",
    response_model=CalloutResult,
    summary="Update a call-out's fault or priority",
)
def callouts_update(body: CalloutsUpdate) -> Any:
    return {"callout": change(find(CALLOUTS, body.id), body)}


@app.post(
    "/contracts.list",
    operation_id="contracts.list",
    response_model=listing("contracts", Contract),
    summary="List contracts",
)
def contracts_list(body: ContractsList) -> Any:
    return page("contracts", CONTRACTS, body)


@app.post(
    "/contracts.info",
    operation_id="contracts.info",
    response_model=ContractResult,
    summary="Get one contract",
)
def contracts_info(body: ById) -> Any:
    return {"contract": find(CONTRACTS, body.id)}


@app.post(
    "/contracts.update",
    operation_id="contracts.update",
    response_model=ContractResult,
    summary="Change a contract's plan or fee",
)
def contracts_update(body: ContractsUpdate) -> Any:
    return {"contract": change(find(CONTRACTS, body.id), body)}


@app.post(
    "/customers.create",
    operation_id="customers.create",
    response_model=CustomerResult,
    summary="Add a customer",
)
def customers_create(body: CustomersCreate) -> Any:
    return {"customer": add(CUSTOMERS, Customer, body)}


@app.post(
    "/premises.create",
    operation_id="premises.create",
    response_model=PremisesResult,
    summary="Add premises for a customer",
)
def premises_create(body: PremisesCreate) -> Any:
    find(CUSTOMERS, body.customer_id)
    return {"premises": add(PREMISES, Premises, body)}


@app.post(
    "/callouts.create", operation_id="callouts.create", response_model=CalloutResult, summary="Log a call-out"
)
def callouts_create(body: CalloutsCreate) -> Any:
    system = find(SYSTEMS, body.system_id)
    return {"callout": add(CALLOUTS, Callout, body, reported_on=TODAY, **site_of(system.id))}


@app.post(
    "/callouts.schedule",
    operation_id="callouts.schedule",
    response_model=CalloutResult,
    summary="Book or change a visit",
)
def callouts_schedule(body: CalloutsSchedule) -> Any:
    """Sets the engineer and the day. The first booking needs both."""
    row = find(CALLOUTS, body.id, "open", "scheduled")
    if not (body.engineer_id or row.engineer_id) or not (body.visit_date or row.visit_date):
        raise RpcError("engineer_and_date_required", 400)
    if body.engineer_id is not None:
        find(ENGINEERS, body.engineer_id)
    return {"callout": change(row, body, status="scheduled")}


@app.post(
    "/callouts.close", operation_id="callouts.close", response_model=CalloutResult, summary="Close a call-out"
)
def callouts_close(body: CalloutsClose) -> Any:
    """Records the work done and any charge."""
    return {"callout": change(find(CALLOUTS, body.id, "open", "scheduled"), body, status="closed")}


@app.post(
    "/callouts.cancel",
    operation_id="callouts.cancel",
    response_model=CalloutResult,
    summary="Cancel a call-out",
)
def callouts_cancel(body: ById) -> Any:
    return {"callout": change(find(CALLOUTS, body.id, "open", "scheduled"), body, status="cancelled")}


@app.post(
    "/contracts.create",
    operation_id="contracts.create",
    response_model=ContractResult,
    summary="Start a maintenance contract",
)
def contracts_create(body: ContractsCreate) -> Any:
    customer = find(CUSTOMERS, body.customer_id)
    return {"contract": add(CONTRACTS, Contract, body, customer_name=customer.name)}


@app.post(
    "/contracts.renew",
    operation_id="contracts.renew",
    response_model=ContractResult,
    summary="Renew a contract for a year",
)
def contracts_renew(body: ById) -> Any:
    row = find(CONTRACTS, body.id, "active", "expired")
    start = max(row.ends_on, TODAY)
    end = date(start.year + 1, start.month, min(start.day, 28) if start.month == 2 else start.day)
    return {"contract": change(row, body, status="active", ends_on=end)}


@app.post(
    "/contracts.cancel",
    operation_id="contracts.cancel",
    response_model=ContractResult,
    summary="Cancel a contract",
)
def contracts_cancel(body: ById) -> Any:
    return {"contract": change(find(CONTRACTS, body.id, "active"), body, status="cancelled")}
