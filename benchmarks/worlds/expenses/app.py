"""Expense claims, cards, budgets and approvals at Larkspur Instruments."""

from collections.abc import Iterable
from datetime import date, timedelta
from random import Random
from typing import Annotated, Any, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, ConfigDict, Field

app = FastAPI(
    title="Larkspur Spend API",
    version="1.0",
    description="Claims, cards and budgets. Amounts are in US cents. Lists are paged with `starting_after`.",
)

TODAY = date(2026, 3, 18)
CURRENT_USER = "emp_101"

Category = Literal[
    "airfare", "lodging", "meals", "ground_transport", "software", "supplies", "training", "events"
]
ClaimStatus = Literal["submitted", "returned", "approved", "rejected", "reimbursed"]
CardStatus = Literal["active", "frozen", "canceled"]
CardType = Literal["physical", "virtual"]
TransactionStatus = Literal["pending", "posted", "disputed"]
DisputeReason = Literal[
    "fraudulent", "duplicate", "not_received", "incorrect_amount", "canceled_subscription"
]
Decision = Literal["approved", "rejected", "returned"]
Office = Literal["Denver", "Austin", "Boston", "Remote"]
Cents = Annotated[int, Field(gt=0, description="In cents.")]
Quarter = Annotated[str, Field(pattern=r"^\d{4}-Q[1-4]$", description="Calendar quarter, such as 2026-Q1.")]


class Record(BaseModel):
    id: str


class Params(BaseModel):
    model_config = ConfigDict(extra="forbid")


T = TypeVar("T", bound=Record)


class Page(BaseModel, Generic[T]):
    object: Literal["list"] = "list"
    data: list[T]
    has_more: bool


class Cursor(BaseModel):
    limit: int
    starting_after: str | None


class Department(Record):
    object: Literal["department"] = "department"
    name: str
    cost_center: str
    head: str = Field(description="ID of the employee who leads the department.")


class Employee(Record):
    object: Literal["employee"] = "employee"
    name: str
    email: str
    title: str
    department: str = Field(description="Department ID.")
    office: Office
    manager: str | None = Field(description="Employee ID of the manager.")
    active: bool = True


class Budget(Record):
    object: Literal["budget"] = "budget"
    name: str
    department: str = Field(description="Department ID.")
    quarter: Quarter
    amount: Cents
    spent: int = Field(
        description="Approved and reimbursed claims plus card charges in the quarter, in cents."
    )
    remaining: int = Field(description="In cents. Negative when over budget.")
    alert_percent: int = Field(description="The department head is alerted when this share is spent.")


class Claim(Record):
    object: Literal["claim"] = "claim"
    employee: str = Field(description="Employee ID.")
    department: str = Field(description="ID of the department that is charged.")
    description: str
    category: Category
    amount: Cents
    incurred_on: date
    submitted_on: date
    has_receipt: bool
    status: ClaimStatus = Field(description="Submitted claims await a decision; approved ones await payment.")
    reimbursed_on: date | None = None
    payment_method: Literal["ach", "check", "payroll"] | None = None


class Approval(Record):
    object: Literal["approval"] = "approval"
    claim: str = Field(description="Claim ID.")
    approver: str = Field(description="Employee ID.")
    decision: Decision
    comment: str | None
    decided_on: date


class Card(Record):
    object: Literal["card"] = "card"
    cardholder: str = Field(description="Employee ID.")
    nickname: str
    last4: str
    type: CardType
    status: CardStatus
    monthly_limit: Cents
    exp_month: int
    exp_year: int


class Transaction(Record):
    object: Literal["transaction"] = "transaction"
    card: str = Field(description="Card ID.")
    employee: str = Field(description="Employee ID of the cardholder.")
    department: str = Field(description="ID of the department that is charged.")
    merchant: str
    category: Category
    amount: Cents
    charged_on: date
    has_receipt: bool
    status: TransactionStatus
    memo: str | None = None
    dispute_reason: DisputeReason | None = None


class EmployeeCreate(Params):
    name: str
    email: str
    title: str
    department: str = Field(description="Department ID.")
    office: Office = "Denver"
    manager: str | None = Field(None, description="Employee ID of the manager.")


class EmployeeUpdate(Params):
    name: str | None = None
    email: str | None = None
    title: str | None = None
    department: str | None = Field(None, description="Department ID.")
    office: Office | None = None
    manager: str | None = Field(None, description="Employee ID of the manager.")
    active: bool | None = None


class BudgetCreate(Params):
    department: str = Field(description="Department ID.")
    quarter: Quarter
    amount: Cents
    alert_percent: int = Field(80, ge=1, le=100)


class BudgetUpdate(Params):
    amount: Cents | None = None
    alert_percent: int | None = Field(None, ge=1, le=100)


class ClaimCreate(Params):
    employee: str = Field(description="Employee ID.")
    description: str
    category: Category
    amount: Cents
    incurred_on: date = TODAY
    has_receipt: bool = False


class ClaimUpdate(Params):
    description: str | None = None
    category: Category | None = None
    amount: Cents | None = None
    incurred_on: date | None = None
    department: str | None = Field(None, description="ID of the department to charge.")
    has_receipt: bool | None = None


class ClaimApproval(Params):
    comment: str | None = None


class ClaimRefusal(Params):
    reason: str = Field(min_length=1, description="Shown to the employee.")


class Reimbursement(Params):
    payment_method: Literal["ach", "check", "payroll"] = "ach"


class CardCreate(Params):
    cardholder: str = Field(description="Employee ID.")
    type: CardType
    monthly_limit: Cents
    nickname: str = "Company card"


class CardUpdate(Params):
    nickname: str | None = None
    monthly_limit: Cents | None = None


class TransactionUpdate(Params):
    category: Category | None = None
    department: str | None = Field(None, description="ID of the department to charge.")
    memo: str | None = None
    has_receipt: bool | None = None


class Dispute(Params):
    reason: DisputeReason


DEPARTMENT_ROWS = """
Finance|CC-1100|102
Sales|CC-2100|104
Marketing|CC-2400|110
Engineering|CC-3100|114
Field Service|CC-3600|120
People|CC-1500|125
"""
EMPLOYEE_ROWS = """
Dana Whitfield|Finance Officer|1|Denver
Gordon Ashby|Controller|1|Denver
Mei Tanaka|Staff Accountant|1|Denver
Renee Castillo|VP of Sales|2|Austin
Marcus Bell|Account Executive|2|Austin
Priya Raman|Account Executive|2|Boston
Tyler Novak|Sales Engineer|2|Denver
Chris Okafor|Account Executive|2|Remote
Brooke Lindgren|Sales Development Rep|2|Austin
Hannah Feld|Marketing Director|3|Denver
Diego Morales|Events Manager|3|Austin
Simone Archer|Content Lead|3|Remote
Chris Delaney|Designer|3|Denver
Victor Huang|VP of Engineering|4|Denver
Aisha Karim|Firmware Engineer|4|Boston
Owen Pruitt|Test Engineer|4|Denver
Lena Sokolov|Platform Engineer|4|Remote
Jamal Carter|Hardware Engineer|4|Boston
Nora Quinn|Product Manager|4|Denver
Walt Hendricks|Service Manager|5|Denver
Rosa Ibarra|Field Technician|5|Austin
Kevin Doyle|Field Technician|5|Boston
Tessa Yoder|Field Technician|5|Denver
Felix Brandt|Calibration Specialist|5|Remote
Monica Shaw|Head of People|6|Denver
Elliot Pace|Recruiter|6|Remote
Grant Mercer|Account Executive|2|Boston
Joyce Abbott|Office Manager|6|Denver
"""
CARD_ROWS = """
104|Executive travel|4417|physical|active|12000|8|2027
105|Territory South|9023|physical|active|5000|4|2026
106|Territory Northeast|3381|physical|active|5500|11|2027
107|Demo travel|7765|physical|frozen|3500|2|2028
108|Territory West|2290|physical|active|4500|9|2026
110|Marketing general|6104|physical|active|8000|1|2028
110|Online ads|8852|virtual|active|15000|6|2027
111|Trade shows|5538|physical|active|18000|5|2026
113|Design tools|1476|virtual|active|900|3|2028
114|Engineering general|3907|physical|active|7500|10|2027
117|Cloud hosting|6649|virtual|active|9500|7|2028
118|Lab parts|7218|physical|active|2800|12|2027
120|Service fleet|4083|physical|active|6500|3|2027
121|Field kit Austin|9561|physical|active|2200|4|2027
122|Field kit Boston|1834|physical|frozen|2400|8|2028
126|Job boards|5792|virtual|active|1800|2|2027
127|Territory Atlantic|8346|physical|canceled|4000|5|2027
128|Office purchases|2675|physical|active|3200|6|2028
"""
CLAIM_ROWS = """
104|Customer advisory dinner|meals|918.40|02-09|1|reimbursed
116|Oscilloscope probes|supplies|286.15|02-11|1|reimbursed
109|Airline lounge membership|airfare|650.00|02-12|1|rejected
123|Motel in Cheyenne|lodging|238.70|02-16|1|reimbursed
112|Stock photo bundle|software|329.00|02-17|1|reimbursed
107|Parking ticket in Boulder|ground_transport|85.00|02-18|1|rejected
119|Roadmap workshop|training|1150.00|02-19|1|approved
122|Tolls and parking, Providence|ground_transport|73.85|02-20|0|returned
115|Gaming headset|supplies|219.99|02-23|1|rejected
124|Flight to Tulsa|airfare|467.20|02-24|1|approved
126|Career fair table|events|725.00|02-24|1|approved
108|Steakhouse with prospects|meals|612.75|02-25|0|returned
105|Rental car in Houston|ground_transport|341.62|02-26|1|approved
121|Safety boots|supplies|164.30|02-27|1|approved
103|CPA review course|training|1395.00|03-02|1|approved
113|Font license|software|249.00|03-02|0|returned
106|Train to Philadelphia|ground_transport|196.50|03-03|1|approved
105|Hotel in New Orleans|lodging|874.26|03-03|1|submitted
111|Booth shipping|events|2140.80|03-04|1|submitted
115|Embedded systems conference pass|training|1275.00|03-04|1|submitted
106|Client lunch in Hartford|meals|142.35|03-05|1|submitted
123|Mileage to Pueblo|ground_transport|168.20|03-05|0|submitted
116|Standing desk|supplies|589.00|03-06|1|submitted
107|Flight to Seattle|airfare|538.60|03-06|1|submitted
107|Hotel in Seattle|lodging|712.44|03-09|1|submitted
109|Team pizza|meals|94.18|03-09|0|submitted
112|Podcast microphone|supplies|179.95|03-10|1|submitted
105|Golf outing with Redfern Labs|events|460.00|03-10|0|submitted
121|Breakfast on site visit|meals|23.65|03-11|1|submitted
117|Database tool renewal|software|399.00|03-11|1|submitted
108|Flight to Phoenix|airfare|426.90|03-12|1|submitted
113|Poster printing|supplies|131.48|03-12|1|submitted
124|Hotel in Tulsa|lodging|357.12|03-13|0|submitted
106|Taxi from Logan|ground_transport|48.70|03-13|1|submitted
125|Leadership offsite deposit|events|1800.00|03-15|1|submitted
118|Soldering tips|supplies|36.92|03-16|1|submitted
"""
TRANSACTION_ROWS = """
11|Nimbus Cloud|software|2874.31|01-02|1|posted
7|Adlantic Media|events|3420.00|01-15|1|posted
17|Harborview Inn|lodging|583.16|01-21|1|posted
11|Nimbus Cloud|software|3011.87|02-02|1|posted
8|Expo Builders|events|6250.00|02-10|1|posted
7|Adlantic Media|events|3785.50|02-16|1|posted
15|Luxe Watch Outlet|supplies|1349.99|02-26|0|disputed
11|Nimbus Cloud|software|3296.04|03-02|1|posted
9|Pixelforge|software|179.00|03-02|0|posted
16|HireWire|software|499.00|03-03|1|posted
1|Grand Meridian Hotel|lodging|1642.38|03-04|0|posted
12|Voltline Components|supplies|763.55|03-05|1|posted
4|Quickbuy Electronics|supplies|927.43|03-05|0|disputed
2|Bayou Oyster House|meals|388.12|03-06|0|posted
8|Bannerworks|supplies|1126.70|03-09|1|posted
18|Summit Coffee Service|meals|214.60|03-09|1|posted
13|Front Range Tire|ground_transport|846.25|03-10|0|posted
10|Codecamp Live|software|1490.00|03-11|1|posted
3|Beacon Limo|ground_transport|265.00|03-11|1|posted
14|Lone Star Tool Rental|supplies|312.84|03-12|0|posted
5|Starlight Casino|meals|540.00|03-13|0|posted
6|Swagsmith|events|2318.45|03-13|1|posted
7|Adlantic Media|events|4105.25|03-16|1|posted
18|Deskmate Furniture|supplies|1073.20|03-17|0|pending
1|Canyon Air|airfare|789.40|03-17|1|pending
3|Copley Bistro|meals|157.83|03-18|0|pending
"""
BUDGET_ROWS = """
1|2026-Q1|4500
2|2026-Q1|32000
3|2026-Q1|28000
4|2026-Q1|26500
5|2026-Q1|9000
6|2026-Q1|7500
1|2026-Q2|5200
2|2026-Q2|36000
3|2026-Q2|41000
4|2026-Q2|29500
"""
REASONS = {
    "Airline lounge membership": "Memberships are not covered by the travel policy",
    "Parking ticket in Boulder": "Fines are never reimbursed",
    "Gaming headset": "Personal purchase",
    "Tolls and parking, Providence": "Attach the toll statement",
    "Steakhouse with prospects": "Need an itemized receipt and the attendee names",
    "Font license": "Invoice must be in the company's name",
}
ROUTINE_CLAIMS: list[tuple[str, Category, int, int]] = [
    ("Mileage for customer visit", "ground_transport", 40, 190),
    ("Working lunch", "meals", 25, 130),
    ("Overnight stay", "lodging", 140, 420),
    ("Home office supplies", "supplies", 20, 160),
    ("Flight to kickoff", "airfare", 260, 620),
    ("Online course", "training", 90, 380),
]
ROUTINE_MERCHANTS: list[tuple[str, Category, int, int]] = [
    ("Canyon Air", "airfare", 240, 760),
    ("Restwell Suites", "lodging", 160, 680),
    ("Zipride", "ground_transport", 14, 90),
    ("Corner Grill", "meals", 18, 140),
    ("Paperclip Depot", "supplies", 20, 240),
]

departments: dict[str, Department] = {}
employees: dict[str, Employee] = {}
budgets: dict[str, Budget] = {}
claims: dict[str, Claim] = {}
approvals: dict[str, Approval] = {}
cards: dict[str, Card] = {}
transactions: dict[str, Transaction] = {}


def split(text: str) -> list[list[str]]:
    return [line.split("|") for line in text.strip().splitlines()]


def insert(table: dict[str, T], model: type[T], prefix: str, first: int, **fields: Any) -> T:
    record = model(id=f"{prefix}_{first + len(table)}", **fields)
    table[record.id] = record
    return record


def find(table: dict[str, T], key: str) -> T:
    if key not in table:
        raise HTTPException(404, f"No such object: {key}")
    return table[key]


def add_claim(employee: str, **fields: Any) -> Claim:
    department = find(employees, employee).department
    return insert(claims, Claim, "clm", 5001, employee=employee, department=department, **fields)


def add_approval(claim: Claim, decision: Decision, comment: str | None, approver: str, day: date) -> None:
    fields = {"claim": claim.id, "approver": approver, "decision": decision, "comment": comment}
    insert(approvals, Approval, "apr", 8001, decided_on=day, **fields)


def add_budget(department: str, quarter: str, amount: int, alert_percent: int) -> Budget:
    name = f"{find(departments, department).name} {quarter}"
    fields = {"department": department, "quarter": quarter, "amount": amount, "alert_percent": alert_percent}
    return insert(budgets, Budget, "bud", 401, name=name, spent=0, remaining=amount, **fields)


def with_spend(budget: Budget) -> Budget:
    costs = [
        (c.department, c.incurred_on, c.amount)
        for c in claims.values()
        if c.status in {"approved", "reimbursed"}
    ]
    costs += [(t.department, t.charged_on, t.amount) for t in transactions.values()]
    budget.spent = sum(
        amount
        for department, day, amount in costs
        if department == budget.department and f"{day.year}-Q{(day.month + 2) // 3}" == budget.quarter
    )
    budget.remaining = budget.amount - budget.spent
    return budget


def seed_people() -> None:
    for name, cost_center, head in split(DEPARTMENT_ROWS):
        insert(departments, Department, "dep", 11, name=name, cost_center=cost_center, head=f"emp_{head}")
    for name, title, number, office in split(EMPLOYEE_ROWS):
        department = departments[f"dep_1{number}"]
        email = name.lower().replace(" ", ".") + "@larkspur.example"
        fields = {"name": name, "email": email, "title": title, "office": office}
        person = insert(employees, Employee, "emp", 101, department=department.id, manager=None, **fields)
        person.manager = None if person.id == department.head else department.head
    employees["emp_127"].active = False
    for number, quarter, amount in split(BUDGET_ROWS):
        add_budget(f"dep_1{number}", quarter, int(amount) * 100, 85 if number == "3" else 80)


def seed_claims(rng: Random) -> None:
    rows: list[tuple[str, str, str, int, date, bool, str]] = []
    for n in range(44):
        text, kind, low, high = ROUTINE_CLAIMS[n % 6]
        day = date(2026, 1, 5) + timedelta(days=n * 3 // 4)
        rows.append(
            (str(103 + n * 7 % 25), text, kind, rng.randrange(low * 100, high * 100), day, True, "reimbursed")
        )
    for who, what, group, dollars, when, receipt, state in split(CLAIM_ROWS):
        cents = int(dollars.replace(".", ""))
        rows.append((who, what, group, cents, date.fromisoformat(f"2026-{when}"), receipt == "1", state))
    for number, description, category, amount, day, has_receipt, status in rows:
        claim = add_claim(
            f"emp_{number}",
            description=description,
            category=category,
            amount=amount,
            incurred_on=day,
            submitted_on=day + timedelta(days=1),
            has_receipt=has_receipt,
            status=status,
        )
        if claim.status == "submitted":
            continue
        decision = "approved" if claim.status == "reimbursed" else claim.status
        approver = "emp_102" if amount > 90000 else CURRENT_USER
        add_approval(claim, decision, REASONS.get(description), approver, day + timedelta(days=3))
        if claim.status == "reimbursed":
            claim.reimbursed_on = day + timedelta(days=11 - day.weekday())
            claim.payment_method = "ach"


def seed_cards(rng: Random) -> None:
    for holder, nickname, last4, kind, state, limit, month, year in split(CARD_ROWS):
        fields = {"nickname": nickname, "last4": last4, "type": kind, "status": state}
        terms = {"monthly_limit": int(limit) * 100, "exp_month": int(month), "exp_year": int(year)}
        insert(cards, Card, "card", 301, cardholder=f"emp_{holder}", **fields, **terms)
    rows: list[tuple[date, int, str, str, int, bool, str]] = []
    for n in range(98):
        shop, group, low, high = rng.choice(ROUTINE_MERCHANTS)
        day = date(2026, 1, 3) + timedelta(days=n * 3 // 4)
        traveler = (1, 2, 3, 5, 6, 8, 10, 13, 14)[n % 9]
        rows.append((day, traveler, shop, group, rng.randrange(low * 100, high * 100), n % 17 != 4, "posted"))
    for index, name, kind, dollars, when, receipt, state in split(TRANSACTION_ROWS):
        cents = int(dollars.replace(".", ""))
        rows.append(
            (date.fromisoformat(f"2026-{when}"), int(index), name, kind, cents, receipt == "1", state)
        )
    for day, number, merchant, category, amount, has_receipt, status in sorted(rows):
        card = cards[f"card_{300 + number}"]
        insert(
            transactions,
            Transaction,
            "txn",
            7001,
            card=card.id,
            employee=card.cardholder,
            department=employees[card.cardholder].department,
            merchant=merchant,
            category=category,
            amount=amount,
            charged_on=day,
            has_receipt=has_receipt,
            status=status,
            dispute_reason="fraudulent" if status == "disputed" else None,
        )


seed_people()
seed_claims(Random(31))
seed_cards(Random(47))


def read_cursor(
    limit: Annotated[int, Query(ge=1, le=100)] = 25,
    starting_after: Annotated[
        str | None, Query(description="ID of the last object of the previous page.")
    ] = None,
) -> Cursor:
    return Cursor(limit=limit, starting_after=starting_after)


Paging = Annotated[Cursor, Depends(read_cursor)]


def page(rows: Iterable[T], cursor: Cursor, **filters: object) -> Page[T]:
    found = [row for row in rows if all(v is None or getattr(row, k) == v for k, v in filters.items())]
    if cursor.starting_after:
        ids = [row.id for row in found]
        if cursor.starting_after not in ids:
            raise HTTPException(400, "starting_after is not in this list")
        found = found[ids.index(cursor.starting_after) + 1 :]
    return Page(data=found[: cursor.limit], has_more=len(found) > cursor.limit)


def contains(text: str, part: str | None) -> bool:
    return part is None or part.lower() in text.lower()


def between(day: date, first: date | None, last: date | None) -> bool:
    return (first or date.min) <= day <= (last or date.max)


def checked(body: Params) -> dict[str, Any]:
    fields = body.model_dump(exclude_none=True)
    if "department" in fields:
        find(departments, fields["department"])
    for key in ("manager", "cardholder", "employee"):
        if key in fields and not find(employees, fields[key]).active:
            raise HTTPException(400, f"The {key} is not active")
    return fields


def update(record: T, body: Params) -> T:
    for key, value in checked(body).items():
        setattr(record, key, value)
    return record


def require(record: Claim | Card | Transaction, *statuses: str) -> None:
    if record.status not in statuses:
        raise HTTPException(400, f"{record.id} is {record.status}; it must be {' or '.join(statuses)}")


def decide(claim_id: str, decision: Decision, comment: str | None) -> Claim:
    claim = find(claims, claim_id)
    require(claim, "submitted", "returned")
    claim.status = decision
    add_approval(claim, decision, comment, CURRENT_USER, TODAY)
    return claim


@app.get("/v1/departments", operation_id="list_departments", summary="List departments")
def list_departments(cursor: Paging) -> Page[Department]:
    return page(departments.values(), cursor)


@app.get(
    "/v1/departments/{department_id}", operation_id="retrieve_department", summary="Retrieve a department"
)
def retrieve_department(department_id: str) -> Department:
    return find(departments, department_id)


@app.get("/v1/employees", operation_id="list_employees", summary="List employees")
def list_employees(
    cursor: Paging,
    *,
    query: Annotated[str | None, Query(description="Part of a name or email.")] = None,
    department: str | None = None,
    office: Office | None = None,
    active: bool | None = None,
) -> Page[Employee]:
    rows = [e for e in employees.values() if contains(f"{e.name} {e.email}", query)]
    return page(rows, cursor, department=department, office=office, active=active)


@app.post("/v1/employees", operation_id="create_employee", summary="Create an employee")
def create_employee(body: EmployeeCreate) -> Employee:
    return insert(employees, Employee, "emp", 101, **{"manager": None, **checked(body)})


@app.get("/v1/employees/{employee_id}", operation_id="retrieve_employee", summary="Retrieve an employee")
def retrieve_employee(employee_id: str) -> Employee:
    return find(employees, employee_id)


@app.post("/v1/employees/{employee_id}", operation_id="update_employee", summary="Update an employee")
def update_employee(employee_id: str, body: EmployeeUpdate) -> Employee:
    """Set `active` to false when someone leaves. Their cards are not affected."""
    return update(find(employees, employee_id), body)


@app.get("/v1/budgets", operation_id="list_budgets", summary="List budgets")
def list_budgets(
    cursor: Paging, department: str | None = None, quarter: Quarter | None = None
) -> Page[Budget]:
    return page(map(with_spend, budgets.values()), cursor, department=department, quarter=quarter)


@app.post("/v1/budgets", operation_id="create_budget", summary="Create a budget")
def create_budget(body: BudgetCreate) -> Budget:
    """A department has at most one budget per quarter."""
    if any((b.department, b.quarter) == (body.department, body.quarter) for b in budgets.values()):
        raise HTTPException(400, "The department already has a budget for that quarter")
    return with_spend(add_budget(**checked(body)))


@app.get("/v1/budgets/{budget_id}", operation_id="retrieve_budget", summary="Retrieve a budget")
def retrieve_budget(budget_id: str) -> Budget:
    return with_spend(find(budgets, budget_id))


@app.post("/v1/budgets/{budget_id}", operation_id="update_budget", summary="Update a budget")
def update_budget(budget_id: str, body: BudgetUpdate) -> Budget:
    return with_spend(update(find(budgets, budget_id), body))


@app.get("/v1/claims", operation_id="list_claims", summary="List claims")
def list_claims(
    cursor: Paging,
    *,
    query: Annotated[str | None, Query(description="Part of the description.")] = None,
    employee: str | None = None,
    department: str | None = None,
    status: ClaimStatus | None = None,
    category: Category | None = None,
    incurred_from: date | None = None,
    incurred_to: date | None = None,
) -> Page[Claim]:
    """Out-of-pocket expenses, newest first."""
    rows = [
        c
        for c in reversed(claims.values())
        if contains(c.description, query) and between(c.incurred_on, incurred_from, incurred_to)
    ]
    return page(rows, cursor, employee=employee, department=department, status=status, category=category)


@app.post("/v1/claims", operation_id="create_claim", summary="Create a claim")
def create_claim(body: ClaimCreate) -> Claim:
    """Submits a claim on an employee's behalf."""
    return add_claim(submitted_on=TODAY, status="submitted", **checked(body))


@app.get("/v1/claims/{claim_id}", operation_id="retrieve_claim", summary="Retrieve a claim")
def retrieve_claim(claim_id: str) -> Claim:
    return find(claims, claim_id)


@app.post("/v1/claims/{claim_id}", operation_id="update_claim", summary="Update a claim")
def update_claim(claim_id: str, body: ClaimUpdate) -> Claim:
    """Rejected and reimbursed claims are final."""
    claim = find(claims, claim_id)
    require(claim, "submitted", "returned", "approved")
    return update(claim, body)


@app.post("/v1/claims/{claim_id}/approve", operation_id="approve_claim", summary="Approve a claim")
def approve_claim(claim_id: str, body: ClaimApproval | None = None) -> Claim:
    return decide(claim_id, "approved", body.comment if body else None)


@app.post("/v1/claims/{claim_id}/reject", operation_id="reject_claim", summary="Reject a claim")
def reject_claim(claim_id: str, body: ClaimRefusal) -> Claim:
    return decide(claim_id, "rejected", body.reason)


@app.post("/v1/claims/{claim_id}/return", operation_id="return_claim", summary="Return a claim")
def return_claim(claim_id: str, body: ClaimRefusal) -> Claim:
    """Sends the claim back to the employee for changes."""
    return decide(claim_id, "returned", body.reason)


@app.post("/v1/claims/{claim_id}/reimburse", operation_id="reimburse_claim", summary="Reimburse a claim")
def reimburse_claim(claim_id: str, body: Reimbursement | None = None) -> Claim:
    """Pays an approved claim in full. This cannot be reversed."""
    claim = find(claims, claim_id)
    require(claim, "approved")
    claim.status = "reimbursed"
    claim.reimbursed_on = TODAY
    claim.payment_method = (body or Reimbursement()).payment_method
    return claim


@app.get("/v1/approvals", operation_id="list_approvals", summary="List approvals")
def list_approvals(
    cursor: Paging, claim: str | None = None, approver: str | None = None, decision: Decision | None = None
) -> Page[Approval]:
    """Decisions made on claims, with the approver's comment or reason, newest first."""
    return page(reversed(approvals.values()), cursor, claim=claim, approver=approver, decision=decision)


@app.get("/v1/cards", operation_id="list_cards", summary="List cards")
def list_cards(
    cursor: Paging,
    *,
    cardholder: str | None = None,
    status: CardStatus | None = None,
    card_type: Annotated[CardType | None, Query(alias="type")] = None,
    last4: str | None = None,
) -> Page[Card]:
    return page(cards.values(), cursor, cardholder=cardholder, status=status, type=card_type, last4=last4)


@app.post("/v1/cards", operation_id="create_card", summary="Issue a card")
def create_card(body: CardCreate) -> Card:
    last4 = f"{len(cards) * 3571 % 10000:04}"
    return insert(
        cards, Card, "card", 301, last4=last4, status="active", exp_month=3, exp_year=2029, **checked(body)
    )


@app.get("/v1/cards/{card_id}", operation_id="retrieve_card", summary="Retrieve a card")
def retrieve_card(card_id: str) -> Card:
    return find(cards, card_id)


@app.post("/v1/cards/{card_id}", operation_id="update_card", summary="Update a card")
def update_card(card_id: str, body: CardUpdate) -> Card:
    card = find(cards, card_id)
    require(card, "active", "frozen")
    return update(card, body)


@app.post("/v1/cards/{card_id}/freeze", operation_id="freeze_card", summary="Freeze a card")
def freeze_card(card_id: str) -> Card:
    """Declines new charges until the card is unfrozen."""
    card = find(cards, card_id)
    require(card, "active")
    card.status = "frozen"
    return card


@app.post("/v1/cards/{card_id}/unfreeze", operation_id="unfreeze_card", summary="Unfreeze a card")
def unfreeze_card(card_id: str) -> Card:
    card = find(cards, card_id)
    require(card, "frozen")
    card.status = "active"
    return card


@app.post("/v1/cards/{card_id}/cancel", operation_id="cancel_card", summary="Cancel a card")
def cancel_card(card_id: str) -> Card:
    """Closes the card permanently."""
    card = find(cards, card_id)
    require(card, "active", "frozen")
    card.status = "canceled"
    return card


@app.get("/v1/transactions", operation_id="list_transactions", summary="List card transactions")
def list_transactions(
    cursor: Paging,
    *,
    merchant: Annotated[str | None, Query(description="Part of the merchant's name.")] = None,
    card: str | None = None,
    employee: str | None = None,
    department: str | None = None,
    category: Category | None = None,
    status: TransactionStatus | None = None,
    has_receipt: bool | None = None,
    charged_from: date | None = None,
    charged_to: date | None = None,
) -> Page[Transaction]:
    """Charges on company cards, newest first."""
    rows = [
        t
        for t in reversed(transactions.values())
        if contains(t.merchant, merchant) and between(t.charged_on, charged_from, charged_to)
    ]
    owners = {"card": card, "employee": employee, "department": department}
    return page(rows, cursor, category=category, status=status, has_receipt=has_receipt, **owners)


@app.get(
    "/v1/transactions/{transaction_id}", operation_id="retrieve_transaction", summary="Retrieve a transaction"
)
def retrieve_transaction(transaction_id: str) -> Transaction:
    return find(transactions, transaction_id)


@app.post(
    "/v1/transactions/{transaction_id}", operation_id="update_transaction", summary="Update a transaction"
)
def update_transaction(transaction_id: str, body: TransactionUpdate) -> Transaction:
    return update(find(transactions, transaction_id), body)


@app.post(
    "/v1/transactions/{transaction_id}/dispute",
    operation_id="dispute_transaction",
    summary="Dispute a transaction",
)
def dispute_transaction(transaction_id: str, body: Dispute) -> Transaction:
    """Opens a dispute with the card network. Only posted transactions can be disputed."""
    transaction = find(transactions, transaction_id)
    require(transaction, "posted")
    transaction.status = "disputed"
    transaction.dispute_reason = body.reason
    return transaction
