"""A company's purchasing and expenses. All names and data are invented."""

import base64
import datetime as dt
from typing import Annotated, Literal

from fastapi import Depends, FastAPI, HTTPException, Query, Request
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field, create_model
from pydantic.alias_generators import to_camel

TODAY = dt.date(2026, 5, 14)
ME = "emp_101"
app = FastAPI(
    title="Tallybridge Spend API",
    version="2026-03-01",
    description="Purchase requests, approvals, orders, budgets and employee expenses. "
    "All amounts are integers in US cents. "
    "Lists are paged: pass `nextCursor` back as `cursor` while `hasMore` is true.",
)

Department = Literal["OPERATIONS", "ENGINEERING", "MARKETING", "SALES", "FINANCE", "PEOPLE"]
SupplierCategory = Literal[
    "HARDWARE", "SOFTWARE", "OFFICE", "FACILITIES", "LOGISTICS", "MARKETING", "SERVICES", "CATERING"
]
SupplierStatus = Literal["ACTIVE", "ON_HOLD", "ARCHIVED"]
Terms = Literal["DUE_ON_RECEIPT", "NET_15", "NET_30", "NET_45", "NET_60"]
RequestStatus = Literal["PENDING", "APPROVED", "REJECTED", "ORDERED", "CANCELED"]
Priority = Literal["NORMAL", "URGENT"]
ApprovalStatus = Literal["PENDING", "APPROVED", "REJECTED", "VOID"]
OrderStatus = Literal["DRAFT", "SENT", "RECEIVED", "CANCELED"]
ExpenseCategory = Literal["AIRFARE", "LODGING", "MEALS", "GROUND_TRANSPORT", "SUPPLIES", "TRAINING"]
ExpenseStatus = Literal["SUBMITTED", "APPROVED", "REJECTED", "REIMBURSED"]
Cents = Annotated[int, Field(ge=0, description="In cents.")]


class Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True, extra="forbid")


class Employee(Model):
    id: str
    full_name: str
    email: str
    department: Department
    manager_id: str | None


class SupplierCreate(Model):
    name: str
    category: SupplierCategory
    payment_terms: Terms = "NET_30"
    contact_name: str | None = None
    email: str | None = None


class Supplier(SupplierCreate):
    id: str
    status: SupplierStatus = Field(description="Orders can be sent only to active suppliers.")
    contract_ends_on: dt.date | None = None


class SupplierUpdate(Model):
    status: SupplierStatus | None = None
    payment_terms: Terms | None = None
    contact_name: str | None = None
    email: str | None = None
    contract_ends_on: dt.date | None = None


class Budget(Model):
    id: str
    name: str
    department: Department
    fiscal_year: int
    owner_id: str = Field(description="The employee who approves requests against this budget.")
    limit_cents: Cents
    spent_cents: int = Field(description="Spent or committed so far.")
    remaining_cents: int = Field(description="Negative when overspent.")


class BudgetUpdate(Model):
    limit_cents: Cents | None = None
    owner_id: str | None = None


class PurchaseRequestCreate(Model):
    title: str
    amount_cents: Cents
    budget_id: str
    supplier_id: str
    priority: Priority = "NORMAL"


class PurchaseRequest(PurchaseRequestCreate):
    id: str
    requester_id: str
    status: RequestStatus
    created_on: dt.date


class Approval(Model):
    id: str
    request_id: str
    approver_id: str
    status: ApprovalStatus
    comment: str | None = None


class Decision(Model):
    decision: Literal["APPROVE", "REJECT"]
    comment: str | None = Field(None, description="Shown to the requester.")


class Reassignment(Model):
    approver_id: str


class PurchaseOrder(Model):
    id: str
    number: str = Field(description="The number printed on the order, such as PO-4001.")
    description: str
    request_id: str
    supplier_id: str
    total_cents: Cents
    status: OrderStatus
    expected_on: dt.date | None = Field(description="Promised delivery date.")


class PurchaseOrderCreate(Model):
    request_id: str = Field(description="An approved request. Its supplier and amount are copied.")
    expected_on: dt.date | None = None


class PurchaseOrderUpdate(Model):
    expected_on: dt.date


class ExpenseCreate(Model):
    merchant: str
    category: ExpenseCategory
    amount_cents: Cents
    spent_on: dt.date
    memo: str | None = None


class Expense(ExpenseCreate):
    id: str
    employee_id: str
    status: ExpenseStatus = Field(
        description="SUBMITTED is waiting for review; APPROVED is not yet paid back."
    )
    has_receipt: bool
    rejection_reason: str | None = None


class Rejection(Model):
    reason: str


class DateRange(Model):
    start: dt.date | None = Field(None, description="Inclusive.")
    end: dt.date | None = Field(None, description="Inclusive.")


class RequestFilter(Model):
    text: str | None = Field(None, description="Words in the title.")
    status: list[RequestStatus] | None = None
    requester_id: str | None = None
    budget_id: str | None = None
    supplier_id: str | None = None
    priority: Priority | None = None
    created_on: DateRange | None = None


class OrderFilter(Model):
    text: str | None = Field(None, description="Words in the number or the description.")
    status: list[OrderStatus] | None = None
    supplier_id: str | None = None
    request_id: str | None = None
    expected_on: DateRange | None = None


class ExpenseFilter(Model):
    text: str | None = Field(None, description="Words in the merchant or the memo.")
    status: list[ExpenseStatus] | None = None
    employee_id: str | None = None
    category: ExpenseCategory | None = None
    has_receipt: bool | None = None
    spent_on: DateRange | None = None


class Paging(Model):
    limit: int = Field(25, ge=1, le=50)
    cursor: str | None = None


class RequestSearch(Paging):
    filter: RequestFilter | None = None


class OrderSearch(Paging):
    filter: OrderFilter | None = None


class ExpenseSearch(Paging):
    filter: ExpenseFilter | None = None


EMPLOYEES = """
Renata Kowalczyk|OPERATIONS|102
Gordon Achebe|FINANCE|
Mei Lin Zhou|ENGINEERING|102
Tobias Engstrom|MARKETING|102
Yolanda Ferris|SALES|102
Samir Qureshi|PEOPLE|102
Derek Holloway|OPERATIONS|101
Anika Deshpande|ENGINEERING|103
Paulo Teixeira|SALES|105
Bridget Malone|MARKETING|104
Kwame Boateng|OPERATIONS|101
Lucia Ferrante|OPERATIONS|101
Alex Turnbull|ENGINEERING|103
Alex Moreau|SALES|105
Naomi Stein|FINANCE|102
Curtis Vail|SALES|105
Fiona Gallagher|PEOPLE|106
Ravi Menon|ENGINEERING|103
"""
SUPPLIERS = """
Brightwell Computers|HARDWARE|NET_30|Dana Whitcomb|ACTIVE|2027-01-31
Oakhurst Office Supply|OFFICE|NET_15|Neil Barros|ACTIVE|2026-06-30
Cloudmere|SOFTWARE|NET_30|Sunita Rao|ACTIVE|2026-11-30
Redfern Freight|LOGISTICS|NET_45|Carl Jessup|ACTIVE|2026-07-15
Summit Print Works|MARKETING|NET_30|Tessa Boone|ACTIVE|2026-12-31
Summit Facility Care|FACILITIES|NET_30|Omar Siddiq|ACTIVE|2027-03-31
Saffron Table Catering|CATERING|DUE_ON_RECEIPT|Rosa Amato|ACTIVE|
Keystone Racking|FACILITIES|NET_60|Bill Ostrander|ACTIVE|2026-10-31
Lumen Peak Media|MARKETING|NET_45|Jade Corliss|ACTIVE|2026-09-30
Pinnock Legal|SERVICES|NET_15|Arthur Pinnock|ACTIVE|
Voltaic Components|HARDWARE|NET_60|Hana Cerny|ON_HOLD|2026-08-31
Ergoline Furniture|OFFICE|NET_30|Stefan Roos|ACTIVE|2027-02-28
Datawick|SOFTWARE|NET_30|Imogen Tate|ACTIVE|2026-06-12
Talentforge|SERVICES|NET_30|Miles Okoro|ACTIVE|2026-12-15
Boxcraft Packaging|LOGISTICS|NET_30|Wendy Szabo|ACTIVE|2027-04-30
Quickstep Couriers|LOGISTICS|NET_15|Leo Marsh|ON_HOLD|
Sentrybolt|SOFTWARE|NET_45|Petra Novak|ACTIVE|2027-01-15
Harlow Telecom|SERVICES|NET_30|Glenn Avery|ARCHIVED|
"""
BUDGETS = """
IT Equipment|OPERATIONS|101|120000|74350
Facilities|OPERATIONS|101|90000|51820
Office Supplies|OPERATIONS|101|18000|19240
Warehouse|OPERATIONS|101|150000|63475
Cloud and Tooling|ENGINEERING|103|240000|131900
Events|MARKETING|104|60000|64780
Advertising|MARKETING|104|110000|42600
Sales Enablement|SALES|105|45000|12150
Recruiting|PEOPLE|106|70000|38900
Legal and Audit|FINANCE|102|85000|27300
"""
# Title, dollars, requester, budget, supplier, status, created, and the order's state or a remark.
REQUESTS = """
Developer laptops|16800|108|1|1|ORDERED|01-12|RECEIVED 01-30
Printer paper|640|112|3|2|ORDERED|01-20|RECEIVED 01-27
Annual hosting commitment|58000|103|5|3|ORDERED|01-26|RECEIVED 02-02
Pallet shelving|21400|111|4|8|ORDERED|02-03|RECEIVED 03-04
Kickoff lunch|2150|117|6|7|ORDERED|02-09|RECEIVED 02-19
Contract review|7500|115|10|10|ORDERED|02-17|RECEIVED 03-10
Docking stations|2880|107|1|1|ORDERED|02-24|RECEIVED 03-09
Spring ad campaign|24500|110|7|9|ORDERED|03-02|RECEIVED 04-01
Carpet cleaning|1950|112|2|6|ORDERED|03-09|RECEIVED 03-21
Sensor boards|5320|118|5|11|ORDERED|03-16|CANCELED 04-10
Executive search|18000|106|9|14|ORDERED|03-23|RECEIVED 04-28
Espresso machine|3400|109|2|2|REJECTED|03-30|Not essential this year
Conference room displays|6240|107|1|1|ORDERED|04-06|SENT 05-06
Shipping cartons|3175|111|4|15|ORDERED|04-13|SENT 05-11
Booth banners|1860|110|6|5|ORDERED|04-16|SENT 05-19
Ergonomic chairs|9450|112|2|12|ORDERED|04-20|SENT 05-21
Container haulage|7820|111|4|4|ORDERED|04-22|SENT 05-28
Branded jackets|4100|116|8|5|REJECTED|04-23|Use the existing swag stock
Toner cartridges|890|112|3|2|ORDERED|04-27|SENT 05-15
Penetration test|14000|113|5|17|ORDERED|04-28|DRAFT 06-08
Window washing|1275|107|2|6|ORDERED|04-29|DRAFT 06-02
Product brochures|2360|114|8|5|ORDERED|04-30|DRAFT 05-29
Barcode scanners|4680|111|4|1|APPROVED|05-01|
Analytics licenses|11200|108|5|13|APPROVED|05-04|
Lobby sofa|2790|101|2|12|APPROVED|05-04|
Standing desks|5400|107|2|12|PENDING|05-05|
Whiteboards|460|117|3|2|PENDING|05-06|
Replacement monitors|3150|108|1|1|PENDING|05-07|URGENT
Podcast sponsorship|8500|110|7|9|PENDING|05-07|
Loading dock repair|12750|111|4|8|PENDING|05-08|URGENT
Label printer|385|112|3|2|PENDING|05-11|
Summer picnic|3900|101|6|7|PENDING|05-11|
Stretch wrap|720|111|4|15|PENDING|05-12|
Log retention upgrade|6600|118|5|3|PENDING|05-13|URGENT
"""
EXPENSES = """
109|Skylark Air|AIRFARE|61240|04-27|APPROVED|y|Denver client visit
110|Expo Grill|MEALS|9315|04-28|REJECTED|n|Team drinks
101|Metro Cab|GROUND_TRANSPORT|4260|04-29|APPROVED|y|Warehouse visit
116|Harborview Inn|LODGING|37800|04-30|APPROVED|y|Regional sales meeting
109|Hotel Meridale|LODGING|84600|05-04|SUBMITTED|y|Denver client visit
109|Copper Fork|MEALS|21875|05-05|SUBMITTED|y|Client dinner
107|Hardware Barn|SUPPLIES|6430|05-06|SUBMITTED|y|Drill bits
108|CodeSummit|TRAINING|129500|05-07|SUBMITTED|y|Conference ticket
116|Zipride|GROUND_TRANSPORT|5820|05-08|SUBMITTED|n|Airport ride
110|Skylark Air|AIRFARE|48990|05-11|SUBMITTED|y|Trade show flight
111|Parkright|GROUND_TRANSPORT|2400|05-12|SUBMITTED|y|Parking at the port
114|Noodle Yard|MEALS|7645|05-12|SUBMITTED|n|Prospect lunch
"""
MERCHANTS = [
    ("Bluejay Airways", "AIRFARE", 24000),
    ("Corner Deli", "MEALS", 1800),
    ("Stonebridge Suites", "LODGING", 19000),
    ("Metro Cab", "GROUND_TRANSPORT", 2100),
    ("Paper Lantern", "SUPPLIES", 1500),
    ("Trattoria Sole", "MEALS", 5200),
    ("Skillhouse", "TRAINING", 14000),
]

employees, suppliers, budgets, requests, approvals, orders, expenses = {}, {}, {}, {}, {}, {}, {}
SERIES = {
    Employee: (employees, "emp", 101),
    Supplier: (suppliers, "sup", 201),
    Budget: (budgets, "bud", 301),
    PurchaseRequest: (requests, "req", 1201),
    Approval: (approvals, "apr", 7051),
    PurchaseOrder: (orders, "po", 4101),
    Expense: (expenses, "exp", 9001),
}


def add(model, **fields):
    table, prefix, first = SERIES[model]
    row = model(id=f"{prefix}_{first + len(table)}", **fields)
    table[row.id] = row
    return row


def lines(text):
    return [line.split("|") for line in text.strip().splitlines()]


def day(text):
    return dt.date.fromisoformat(f"2026-{text}")


def order_for(request, status, expected_on):
    request.status = "ORDERED"
    copied = {
        "description": request.title,
        "supplier_id": request.supplier_id,
        "total_cents": request.amount_cents,
    }
    return add(
        PurchaseOrder,
        number=f"PO-{4101 + len(orders)}",
        request_id=request.id,
        status=status,
        expected_on=expected_on,
        **copied,
    )


def approval_for(request, status, comment=None):
    owner = budgets[request.budget_id].owner_id
    approver = "emp_102" if owner == request.requester_id else owner
    add(Approval, request_id=request.id, approver_id=approver, status=status, comment=comment)


def seed_directory():
    for name, department, manager in lines(EMPLOYEES):
        email = name.lower().replace(" ", ".") + "@norvale.example"
        add(
            Employee,
            full_name=name,
            email=email,
            department=department,
            manager_id=f"emp_{manager}" if manager else None,
        )
    for name, category, terms, contact, status, ends in lines(SUPPLIERS):
        email = f"{contact.split()[0]}@{name.replace(' ', '')}.example".lower()
        deal = {"payment_terms": terms, "status": status, "contract_ends_on": ends or None}
        add(Supplier, name=name, category=category, contact_name=contact, email=email, **deal)
    for name, department, owner, limit, spent in lines(BUDGETS):
        money = {
            "limit_cents": int(limit) * 100,
            "spent_cents": int(spent) * 100,
            "remaining_cents": (int(limit) - int(spent)) * 100,
        }
        add(Budget, name=name, department=department, fiscal_year=2026, owner_id=f"emp_{owner}", **money)


def seed_spending():
    for title, dollars, who, budget, supplier, status, created, more in lines(REQUESTS):
        links = {
            "requester_id": f"emp_{who}",
            "budget_id": f"bud_{300 + int(budget)}",
            "supplier_id": f"sup_{200 + int(supplier)}",
        }
        state = {
            "status": status,
            "priority": "URGENT" if more == "URGENT" else "NORMAL",
            "created_on": day(created),
        }
        request = add(PurchaseRequest, title=title, amount_cents=int(dollars) * 100, **links, **state)
        approval_for(
            request, "APPROVED" if status == "ORDERED" else status, more if status == "REJECTED" else None
        )
        if status == "ORDERED":
            order_for(request, more.split()[0], day(more.split()[1]))
    for n in range(108):
        merchant, category, base = MERCHANTS[n % 7]
        spend = {"merchant": merchant, "category": category, "amount_cents": base + n * 7919 % base}
        who = f"emp_{103 + n * 5 % 16}"
        add(
            Expense,
            employee_id=who,
            spent_on=day("01-05") + dt.timedelta(n),
            status="REIMBURSED",
            has_receipt=True,
            **spend,
        )
    for who, merchant, category, cents, when, status, receipt, memo in lines(EXPENSES):
        spend = {
            "merchant": merchant,
            "category": category,
            "amount_cents": cents,
            "spent_on": day(when),
            "memo": memo,
        }
        reason = "Alcohol is not covered" if status == "REJECTED" else None
        add(
            Expense,
            employee_id=f"emp_{who}",
            status=status,
            has_receipt=receipt,
            rejection_reason=reason,
            **spend,
        )


seed_directory()
seed_spending()


@app.exception_handler(HTTPException)
def errors(request: Request, error: HTTPException):
    code = {404: "NOT_FOUND", 409: "INVALID_STATE"}.get(error.status_code, "BAD_REQUEST")
    return JSONResponse({"errors": [{"code": code, "detail": error.detail}]}, error.status_code)


def find(table, id):
    if id not in table:
        raise HTTPException(404, f"No such object: {id}")
    return table[id]


def in_state(row, *allowed):
    if row.status not in allowed:
        raise HTTPException(409, f"{row.id} is {row.status}")
    return row


def change(row, **fields):
    for key, value in fields.items():
        setattr(row, key, value)
    return {"data": row}


def matches(value, wanted):
    if isinstance(wanted, dict):
        return value is not None and (wanted["start"] or dt.date.min) <= value <= (
            wanted["end"] or dt.date.max
        )
    if isinstance(wanted, list):
        return not wanted or value in wanted
    return wanted is None or value == wanted


def listing(table, paging, within=(), text=None, **filters):
    rows = [
        r for r in table.values() if all(matches(getattr(r, key), wanted) for key, wanted in filters.items())
    ]
    for word in (text or "").lower().split():
        rows = [r for r in rows if any(word in (getattr(r, field) or "").lower() for field in within)]
    try:
        start = int(base64.b64decode(paging.cursor).removeprefix(b"at")) if paging.cursor else 0
    except ValueError as error:
        raise HTTPException(400, "Invalid cursor") from error
    end = start + paging.limit
    cursor = base64.b64encode(f"at{end:04}".encode()).decode() if end < len(rows) else None
    return {"data": rows[start:end], "has_more": bool(cursor), "next_cursor": cursor}


def search(table, body, *within):
    return listing(table, body, within, **(body.filter.model_dump() if body.filter else {}))


def page_query(limit: Annotated[int, Query(ge=1, le=50)] = 25, cursor: str | None = None):
    return Paging(limit=limit, cursor=cursor)


Page = Annotated[Paging, Depends(page_query)]
ONE = {m: create_model(f"{m.__name__}Response", __base__=Model, data=(m, ...)) for m in SERIES}
MANY = {
    m: create_model(
        f"{m.__name__}List",
        __base__=Model,
        data=(list[m], ...),
        has_more=(bool, ...),
        next_cursor=(str | None, ...),
    )
    for m in SERIES
}


def route(method, path, summary, model):
    def register(function):
        details = {
            "operation_id": to_camel(function.__name__),
            "summary": summary,
            "tags": [path.split("/")[0]],
        }
        return app.api_route(f"/v2/{path}", methods=[method], response_model=model, **details)(function)

    return register


@route("GET", "me", "Retrieve the signed-in employee", ONE[Employee])
def retrieve_me():
    return {"data": employees[ME]}


@route("GET", "employees", "List employees", MANY[Employee])
def list_employees(
    page: Page,
    q: Annotated[str | None, Query(description="Part of a name.")] = None,
    department: Department | None = None,
):
    return listing(employees, page, ["full_name"], q, department=department)


@route("GET", "suppliers", "List suppliers", MANY[Supplier])
def list_suppliers(
    page: Page,
    q: Annotated[str | None, Query(description="Part of the supplier's or the contact's name.")] = None,
    category: SupplierCategory | None = None,
    status: SupplierStatus | None = None,
):
    return listing(suppliers, page, ["name", "contact_name"], q, category=category, status=status)


@route("POST", "suppliers", "Create a supplier", ONE[Supplier])
def create_supplier(body: SupplierCreate):
    return {"data": add(Supplier, status="ACTIVE", **body.model_dump())}


@route("GET", "suppliers/{id}", "Retrieve a supplier", ONE[Supplier])
def retrieve_supplier(id: str):
    return {"data": find(suppliers, id)}


@route("POST", "suppliers/{id}", "Update a supplier", ONE[Supplier])
def update_supplier(id: str, body: SupplierUpdate):
    """Fields that are not sent are left unchanged."""
    return change(find(suppliers, id), **body.model_dump(exclude_none=True))


@route("GET", "budgets", "List budgets", MANY[Budget])
def list_budgets(
    page: Page,
    department: Department | None = None,
    owner_id: Annotated[str | None, Query(alias="ownerId")] = None,
):
    return listing(budgets, page, department=department, owner_id=owner_id)


@route("POST", "budgets/{id}", "Update a budget", ONE[Budget])
def update_budget(id: str, body: BudgetUpdate):
    budget = find(budgets, id)
    if body.owner_id is not None:
        find(employees, body.owner_id)
    change(budget, **body.model_dump(exclude_none=True))
    return change(budget, remaining_cents=budget.limit_cents - budget.spent_cents)


@route("POST", "requests/search", "Search purchase requests", MANY[PurchaseRequest])
def search_requests(body: RequestSearch):
    return search(requests, body, "title")


@route("POST", "requests", "Create a purchase request", ONE[PurchaseRequest])
def create_request(body: PurchaseRequestCreate):
    """Raised in the name of the signed-in employee, and routed for approval at once."""
    find(budgets, body.budget_id)
    find(suppliers, body.supplier_id)
    request = add(PurchaseRequest, requester_id=ME, status="PENDING", created_on=TODAY, **body.model_dump())
    approval_for(request, "PENDING")
    return {"data": request}


@route("GET", "requests/{id}", "Retrieve a purchase request", ONE[PurchaseRequest])
def retrieve_request(id: str):
    return {"data": find(requests, id)}


@route("POST", "requests/{id}/cancel", "Cancel a purchase request", ONE[PurchaseRequest])
def cancel_request(id: str):
    """Possible until the request has been ordered."""
    request = in_state(find(requests, id), "PENDING", "APPROVED")
    for approval in approvals.values():
        if approval.request_id == id and approval.status == "PENDING":
            approval.status = "VOID"
    return change(request, status="CANCELED")


@route("GET", "approvals", "List approvals", MANY[Approval])
def list_approvals(
    page: Page,
    status: ApprovalStatus | None = None,
    approver_id: Annotated[str | None, Query(alias="approverId")] = None,
    request_id: Annotated[str | None, Query(alias="requestId")] = None,
):
    """Each purchase request has one approval."""
    return listing(approvals, page, status=status, approver_id=approver_id, request_id=request_id)


@route("POST", "approvals/{id}/decision", "Approve or reject a purchase request", ONE[Approval])
def decide_approval(id: str, body: Decision):
    approval = in_state(find(approvals, id), "PENDING")
    if approval.approver_id != ME:
        raise HTTPException(409, "This approval is assigned to someone else")
    status = "APPROVED" if body.decision == "APPROVE" else "REJECTED"
    requests[approval.request_id].status = status
    return change(approval, status=status, comment=body.comment)


@route("POST", "approvals/{id}/reassign", "Reassign an approval", ONE[Approval])
def reassign_approval(id: str, body: Reassignment):
    return change(in_state(find(approvals, id), "PENDING"), approver_id=find(employees, body.approver_id).id)


@route("POST", "purchase-orders/search", "Search purchase orders", MANY[PurchaseOrder])
def search_purchase_orders(body: OrderSearch):
    return search(orders, body, "number", "description")


@route("POST", "purchase-orders", "Create a draft purchase order", ONE[PurchaseOrder])
def create_purchase_order(body: PurchaseOrderCreate):
    return {
        "data": order_for(in_state(find(requests, body.request_id), "APPROVED"), "DRAFT", body.expected_on)
    }


@route("GET", "purchase-orders/{id}", "Retrieve a purchase order", ONE[PurchaseOrder])
def retrieve_purchase_order(id: str):
    return {"data": find(orders, id)}


@route("POST", "purchase-orders/{id}", "Update a purchase order", ONE[PurchaseOrder])
def update_purchase_order(id: str, body: PurchaseOrderUpdate):
    return change(in_state(find(orders, id), "DRAFT", "SENT"), expected_on=body.expected_on)


@route("POST", "purchase-orders/{id}/send", "Send a draft order to the supplier", ONE[PurchaseOrder])
def send_purchase_order(id: str):
    order = in_state(find(orders, id), "DRAFT")
    in_state(suppliers[order.supplier_id], "ACTIVE")
    return change(order, status="SENT")


@route("POST", "purchase-orders/{id}/receive", "Mark an order as received", ONE[PurchaseOrder])
def receive_purchase_order(id: str):
    return change(in_state(find(orders, id), "SENT"), status="RECEIVED")


@route("POST", "purchase-orders/{id}/cancel", "Cancel a purchase order", ONE[PurchaseOrder])
def cancel_purchase_order(id: str):
    return change(in_state(find(orders, id), "DRAFT", "SENT"), status="CANCELED")


@route("POST", "expenses/search", "Search expenses", MANY[Expense])
def search_expenses(body: ExpenseSearch):
    """Oldest first."""
    return search(expenses, body, "merchant", "memo")


@route("POST", "expenses", "Submit an expense", ONE[Expense])
def create_expense(body: ExpenseCreate):
    """Claimed by the signed-in employee."""
    return {"data": add(Expense, employee_id=ME, status="SUBMITTED", has_receipt=False, **body.model_dump())}


@route("GET", "expenses/{id}", "Retrieve an expense", ONE[Expense])
def retrieve_expense(id: str):
    return {"data": find(expenses, id)}


@route("POST", "expenses/{id}/approve", "Approve an expense", ONE[Expense])
def approve_expense(id: str):
    return change(in_state(find(expenses, id), "SUBMITTED"), status="APPROVED")


@route("POST", "expenses/{id}/reject", "Reject an expense", ONE[Expense])
def reject_expense(id: str, body: Rejection):
    return change(in_state(find(expenses, id), "SUBMITTED"), status="REJECTED", rejection_reason=body.reason)
