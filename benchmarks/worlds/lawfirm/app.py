"""A small law firm's practice system. All names and data are invented."""

import datetime as dt
import random
from typing import Annotated, Literal

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, ConfigDict, Field, create_model

app = FastAPI(
    title="Docketwell API",
    version="4.2",
    description="Practice management for small firms. Amounts are in US dollars.",
)
V = "/api/v4"
TODAY = dt.date(2026, 9, 16)
Area = Literal["litigation", "family", "estate_planning", "real_estate", "business", "employment"]
MatterStatus = Literal["pending", "open", "closed"]
DeadlineKind = Literal["filing", "hearing", "discovery", "limitations", "closing", "internal"]
BillState = Literal["draft", "awaiting_payment", "paid", "void"]
Method = Literal["check", "card", "ach", "wire", "cash"]


class Input(BaseModel):
    model_config = ConfigDict(extra="forbid")


class User(BaseModel):
    id: int
    name: str
    role: Literal["partner", "associate", "paralegal"]
    email: str
    rate: float = Field(description="Standard hourly rate")


class ClientCreate(Input):
    name: str
    type: Literal["person", "company"] = "person"
    email: str | None = None
    phone: str | None = None
    address: str | None = None


class ClientUpdate(Input):
    name: str = None
    email: str | None = None
    phone: str | None = None
    address: str | None = None


class Client(ClientCreate):
    id: int


class MatterCreate(Input):
    client_id: int
    description: str = Field(description="The matter's title")
    practice_area: Area
    responsible_attorney_id: int = Field(1, description="A user. Defaults to the current user.")
    opposing_party: str | None = None


class MatterUpdate(Input):
    description: str = None
    status: MatterStatus = None
    practice_area: Area = None
    responsible_attorney_id: int = None
    opposing_party: str | None = None


class Matter(MatterCreate):
    id: int
    responsible_attorney_id: int
    display_number: str = Field(description="The firm's file number, such as 26-0100")
    status: MatterStatus
    open_date: dt.date


class TimeEntryCreate(Input):
    matter_id: int
    hours: float = Field(gt=0, le=24, description="Decimal hours")
    note: str = Field(description="The narrative that appears on the bill")
    date: dt.date | None = Field(None, description="Defaults to today")
    user_id: int = Field(1, description="The timekeeper. Defaults to the current user.")
    billable: bool = True


class TimeEntryUpdate(Input):
    matter_id: int = None
    hours: float = Field(None, gt=0, le=24)
    note: str = None
    date: dt.date = None
    billable: bool = None


class TimeEntry(BaseModel):
    id: int
    date: dt.date
    user_id: int
    matter_id: int
    hours: float
    note: str
    billable: bool
    billed: bool = Field(description="Billed entries are locked")
    rate: float
    total: float = Field(description="Hours times rate, or 0 if not billable")


class DeadlineCreate(Input):
    matter_id: int
    name: str
    due_on: dt.date
    kind: DeadlineKind = "internal"
    assignee_id: int = Field(1, description="A user. Defaults to the current user.")


class DeadlineUpdate(Input):
    name: str = None
    due_on: dt.date = None
    assignee_id: int = None
    status: Literal["pending", "complete"] = None


class Deadline(DeadlineCreate):
    id: int
    assignee_id: int
    status: Literal["pending", "complete"]


class Bill(BaseModel):
    id: int
    number: str
    client_id: int
    matter_id: int
    issued_on: dt.date
    due_on: dt.date
    state: BillState
    total: float
    balance: float = Field(description="Still owed. Drafts and void bills have no balance.")


class PaymentCreate(Input):
    bill_id: int
    amount: float = Field(gt=0)
    method: Method
    date: dt.date | None = Field(None, description="Defaults to today")
    reference: str | None = Field(None, description="Check or confirmation number")


class Payment(PaymentCreate):
    id: int
    client_id: int


class Meta(BaseModel):
    records: int = Field(description="Matching records on all pages")
    next_page_token: str | None


def wrapped(model, suffix):
    return create_model(model.__name__ + suffix, data=(model, ...))


RECORDS = (User, Client, Matter, TimeEntry, Deadline, Bill, Payment)
ONE = {model: wrapped(model, "Response") for model in RECORDS}
MANY = {
    model: create_model(model.__name__ + "List", data=(list[model], ...), meta=(Meta, ...))
    for model in RECORDS
}
NewClient, ClientChange = wrapped(ClientCreate, "Request"), wrapped(ClientUpdate, "Request")
NewMatter, MatterChange = wrapped(MatterCreate, "Request"), wrapped(MatterUpdate, "Request")
NewTime, TimeChange = wrapped(TimeEntryCreate, "Request"), wrapped(TimeEntryUpdate, "Request")
NewDeadline, DeadlineChange = wrapped(DeadlineCreate, "Request"), wrapped(DeadlineUpdate, "Request")
NewPayment = wrapped(PaymentCreate, "Request")

USERS = """Miriam Okafor|partner|380
Daniel Reyes|partner|360
Priya Nandakumar|associate|260
Tom Lindqvist|associate|240
Bethany Cole|paralegal|130
Luis Ferrara|paralegal|120"""
CLIENTS = """Harlow Bakery LLC|company|418 Alder Street
Gwen Castellano|person|77 Juniper Court
Brightwater Marina Inc.|company|2 Breakwater Road
Walter Pruszynski|person|905 Linden Avenue
Kestrel Roofing Co.|company|1630 Foundry Lane
Anita Desrosiers|person|54 Heron Way
Marcus Whitfield|person|312 Quarry Road
Elaine Whitfield|person|860 Sycamore Drive
Tamarack Dental Group|company|240 Prospect Plaza
Yusuf Demirel|person|19 Orchard Row
Northgate Storage LP|company|5100 Beltline Road
Rosalind Achebe|person|633 Maple Terrace
Pinecrest Homeowners Association|company|1 Clubhouse Circle
Hank Sorensen|person|4471 Mill Pond Road
Copperline Brewing LLC|company|88 Depot Street
Mei-Ling Thibodeaux|person|725 Larch Street
Vantor Machine Works|company|3900 Canal Street
Oscar Villanueva|person|146 Birchwood Lane
Judith Abernathy|person|28 Chapel Hill Road
Fernhill Nursery Inc.|company|7200 Ridge Road
Colm Gallagher|person|509 Water Street
Sabine Rothko|person|61 Elmhurst Place"""
MATTERS = """1|Harlow Bakery lease dispute|litigation|1|open|2026-01-12|Stroud Properties
1|Harlow Bakery trademark registration|business|3|open|2026-01-26|
2|Castellano divorce|family|1|open|2026-02-02|Victor Castellano
3|Brightwater v. Dunmore Dredging|litigation|2|open|2026-02-09|Dunmore Dredging
4|Pruszynski will and trust|estate_planning|4|open|2026-02-17|
5|Kestrel Roofing mechanic's lien|litigation|2|open|2026-02-24|Ashby Development
6|Desrosiers wrongful termination|employment|1|open|2026-03-03|Corvane Logistics
7|Whitfield custody modification|family|3|open|2026-03-10|Dana Mercer
8|Whitfield condo purchase|real_estate|4|open|2026-03-16|
9|Tamarack Dental partner buyout|business|1|open|2026-03-24|Neil Farraday
10|Demirel unpaid overtime claim|employment|3|open|2026-04-01|Quickhaul Couriers
11|Northgate zoning appeal|real_estate|2|open|2026-04-08|City Zoning Board
12|Achebe probate|estate_planning|4|open|2026-04-14|
13|Pinecrest covenant enforcement|litigation|2|open|2026-04-21|Gordon Tull
14|Sorensen boundary dispute|real_estate|1|open|2026-04-28|Ilse Brandt
15|Copperline distribution agreement|business|3|open|2026-05-05|
16|Thibodeaux adoption|family|1|open|2026-05-12|
17|Vantor supplier breach|litigation|2|open|2026-05-19|Eastfield Alloys
18|Villanueva house sale|real_estate|4|closed|2026-05-22|
19|Abernathy power of attorney|estate_planning|4|closed|2026-05-27|
20|Fernhill employee handbook|employment|3|open|2026-06-02|
3|Brightwater slip rental contracts|business|4|open|2026-06-09|
17|Vantor non-compete review|employment|3|closed|2026-06-15|
21|Gallagher dog bite claim|litigation|2|pending|2026-09-03|Perry Nolan
22|Rothko prenuptial agreement|family|1|pending|2026-09-09|
15|Copperline liquor license|business|4|pending|2026-09-14|"""
DEADLINES = """4|Serve initial disclosures|08-21|discovery|2|complete
3|File temporary support motion|08-28|filing|1|complete
12|File notice of appeal|09-02|filing|2|complete
13|Publish notice to creditors|09-04|filing|6|complete
11|Send demand letter|09-10|internal|3|pending
6|Serve subpoena on lender|09-14|discovery|6|pending
21|Circulate handbook draft|09-15|internal|3|pending
1|File reply brief|09-17|filing|1|pending
3|Exchange financial affidavits|09-18|discovery|1|pending
13|File estate inventory|09-18|filing|4|pending
7|Answer interrogatories|09-21|discovery|1|pending
8|Custody hearing|09-22|hearing|3|pending
4|Expert report due|09-23|discovery|2|pending
15|Order boundary survey|09-24|internal|5|pending
9|Condo closing|09-25|closing|4|pending
10|Deliver valuation summary|09-25|internal|1|pending
12|Zoning board hearing|09-29|hearing|2|pending
2|Respond to office action|09-30|filing|3|pending
3|Mediation statement|10-02|filing|1|pending
17|Collect home study records|10-05|internal|5|pending
1|Summary judgment hearing|10-08|hearing|1|pending
14|File witness list|10-09|filing|6|pending
18|Produce purchase records|10-13|discovery|5|pending
5|Trust signing|10-15|internal|4|pending
4|Pretrial conference|10-20|hearing|2|pending
17|Finalization hearing|10-27|hearing|1|pending
3|Settlement conference|11-05|hearing|1|pending
6|Lien foreclosure cutoff|11-19|limitations|2|pending
24|Statute of limitations|12-11|limitations|2|pending
16|Renewal notice|12-18|internal|3|pending"""
BILLS = """1|06-01|4180|4180
4|06-01|7920|7920
19|07-01|1850|1850
20|07-01|640|640
3|07-01|3420|1500
6|07-01|2736|0
23|07-01|1430|1430
4|08-03|6480|2000
12|08-03|3150|3150
15|08-03|1292|0
10|08-03|5320|5320
18|08-03|4644|0
1|09-01|2964|0
3|09-01|2280|0
7|09-01|3838|0
13|09-01|1560|1560
14|09-01|2115|0
16|09-01|1768|0
8|09-01|1975|500
5|09-15|1344|draft
21|09-15|2106|draft
17|09-15|874|draft"""
RECENT_TIME = """14|1|1|2.6|Research on constructive eviction
14|1|7|1.2|Review personnel file
14|3|8|3.1|Prepare hearing exhibits
14|2|4|4.2|Meeting with marine engineer
14|4|13|1.7|Compile asset schedule
15|1|3|1.4|Revise financial affidavit
15|1|10|0.8|Call with appraiser
15|1|1|3.3|Draft reply brief
15|3|11|2.2|Calculate back wages
15|4|9|1.9|Review title commitment
15|5|15|0.7|Pull county plat maps
15|2|12|2.4|Outline variance argument
16|1|17|0.4|Email to agency caseworker
16|1|1|1.8|Cite-check reply brief
16|6|6|0.9|Locate registered agent"""
users, clients, matters, entries, deadlines, bills, payments = ({} for _ in range(7))


def add(table, first, **row):
    row["id"] = max(table, default=first - 1) + 1
    table[row["id"]] = row
    return row


def lines(text):
    return [line.split("|") for line in text.splitlines()]


def day(text):
    return dt.date.fromisoformat(f"2026-{text}")


def priced(entry):
    entry["rate"] = users[entry["user_id"]]["rate"]
    entry["total"] = round(entry["rate"] * entry["hours"], 2) if entry["billable"] else 0
    return entry


def add_matter(**row):
    return add(matters, 201, display_number=f"26-{101 + len(matters):04}", **row)


def seed_people():
    for name, role, rate in lines(USERS):
        add(
            users,
            1,
            name=name,
            role=role,
            rate=int(rate),
            email=f"{name.split()[0].lower()}@okaforreyes.example",
        )
    for n, (name, kind, address) in enumerate(lines(CLIENTS)):
        words = name.lower().split()
        email = f"office@{words[0]}.example" if kind == "company" else f"{words[0][0]}{words[1]}@mail.example"
        add(
            clients,
            101,
            name=name,
            type=kind,
            email=email,
            phone=f"608-555-{110 + n * 3:04}",
            address=address,
        )
    for client, title, area, lawyer, status, opened, other in lines(MATTERS):
        row = {"description": title, "practice_area": area, "status": status, "opposing_party": other or None}
        add_matter(
            client_id=100 + int(client),
            responsible_attorney_id=int(lawyer),
            open_date=dt.date.fromisoformat(opened),
            **row,
        )


def seed_bills():
    for n, (number, issued, amount, received) in enumerate(lines(BILLS)):
        matter, total, draft = matters[200 + int(number)], int(amount), received == "draft"
        paid = 0 if draft else int(received)
        row = {
            "client_id": matter["client_id"],
            "matter_id": matter["id"],
            "total": total,
            "balance": 0 if draft else total - paid,
        }
        row["state"] = "draft" if draft else "paid" if paid == total else "awaiting_payment"
        bill = add(
            bills,
            701,
            number=f"INV-{1041 + n}",
            issued_on=day(issued),
            due_on=day(issued) + dt.timedelta(30),
            **row,
        )
        if paid:
            row = {
                "date": day(issued) + dt.timedelta(7 + n % 5),
                "method": ("check", "ach", "card")[n % 3],
                "amount": paid,
            }
            add(
                payments,
                901,
                bill_id=bill["id"],
                client_id=bill["client_id"],
                reference=str(3300 + n * 37),
                **row,
            )


def seed_work():
    for matter, name, due, kind, who, status in lines(DEADLINES):
        add(
            deadlines,
            401,
            matter_id=200 + int(matter),
            name=name,
            due_on=day(due),
            kind=kind,
            assignee_id=int(who),
            status=status,
        )
    rng = random.Random(16)
    active = [matter for matter in matters.values() if matter["status"] == "open"]
    invoiced = {bill["matter_id"] for bill in bills.values() if bill["issued_on"].month == 9}
    notes = [
        "Client call",
        "Review correspondence",
        "Legal research",
        "Draft letter",
        "Document review",
        "Strategy meeting",
    ]
    for date in (day("08-03") + dt.timedelta(n) for n in range(40)):
        if date.weekday() > 4 or date == day("09-07"):
            continue
        for matter in rng.sample(active, 5):
            who = matter["responsible_attorney_id"] if rng.random() < 0.75 else rng.choice([5, 6])
            billable = rng.random() < 0.9
            row = {"hours": rng.randint(3, 42) / 10, "note": rng.choice(notes), "billable": billable}
            row["billed"] = billable and date.month == 8 and matter["id"] in invoiced
            priced(add(entries, 5001, date=date, user_id=who, matter_id=matter["id"], **row))
    for date, who, matter, hours, note in lines(RECENT_TIME):
        row = {"hours": float(hours), "note": note, "billable": True, "billed": False}
        priced(
            add(entries, 5001, date=day(f"09-{date}"), user_id=int(who), matter_id=200 + int(matter), **row)
        )


seed_people()
seed_bills()
seed_work()


def find(table, id):
    if id not in table:
        raise HTTPException(404, f"No record with id {id}")
    return table[id]


def require(condition, message):
    if not condition:
        raise HTTPException(409, message)


def checked(body, partial=False):
    row = body.data.model_dump(exclude_unset=partial)
    links = {"client_id": clients, "matter_id": matters, "bill_id": bills}
    for key, table in (
        links | dict.fromkeys(("user_id", "assignee_id", "responsible_attorney_id"), users)
    ).items():
        if key in row:
            find(table, row[key])
    return row


def change(table, id, body):
    find(table, id).update(checked(body, partial=True))
    return table[id]


def paging(
    limit: Annotated[int, Query(ge=1, le=50)] = 25,
    page_token: Annotated[
        str | None, Query(pattern=r"^pg[0-9a-f]+$", description="`meta.next_page_token` of the previous page")
    ] = None,
):
    return int(page_token[2:], 16) if page_token else 0, limit


Page = Annotated[tuple, Depends(paging)]
Since = Annotated[dt.date | None, Query(description="On or after this date")]
Until = Annotated[dt.date | None, Query(description="On or before this date")]


def listed(rows, page, **equal):
    rows = [row for row in rows if all(value is None or row[key] == value for key, value in equal.items())]
    start, end = page[0], sum(page)
    return {
        "data": rows[start:end],
        "meta": {"records": len(rows), "next_page_token": f"pg{end:06x}" if end < len(rows) else None},
    }


def search(table, query, *keys):
    words = (query or "").lower().split()
    return [
        row
        for row in table.values()
        if all(word in " ".join(row[key] or "" for key in keys).lower() for word in words)
    ]


def between(rows, key, start, end):
    return sorted(
        (row for row in rows if (start or dt.date.min) <= row[key] <= (end or dt.date.max)),
        key=lambda row: row[key],
    )


def route(method, path, id, summary, model=None):
    status = 204 if method == "DELETE" else 201 if id.startswith("create") else 200
    tag = path.split("/")[1].replace("_", " ").title()
    return app.api_route(
        V + path,
        methods=[method],
        operation_id=id,
        summary=summary,
        response_model=model,
        status_code=status,
        tags=[tag],
    )


@route("GET", "/users/who_am_i", "getCurrentUser", "Get the current user", ONE[User])
def who_am_i():
    return {"data": users[1]}


@route("GET", "/users", "listUsers", "List firm users", MANY[User])
def list_users(page: Page):
    return listed(users.values(), page)


@route("GET", "/clients", "listClients", "List clients", MANY[Client])
def list_clients(
    page: Page,
    query: Annotated[str | None, Query(description="Matches name, email or phone")] = None,
    type: Literal["person", "company"] | None = None,
):
    return listed(search(clients, query, "name", "email", "phone"), page, type=type)


@route("GET", "/clients/{id}", "getClient", "Get a client", ONE[Client])
def get_client(id: int):
    return {"data": find(clients, id)}


@route("POST", "/clients", "createClient", "Create a client", ONE[Client])
def create_client(body: NewClient):
    return {"data": add(clients, 101, **checked(body))}


@route("PATCH", "/clients/{id}", "updateClient", "Update a client", ONE[Client])
def update_client(id: int, body: ClientChange):
    return {"data": change(clients, id, body)}


@route("GET", "/matters", "listMatters", "List matters", MANY[Matter])
def list_matters(
    *,
    page: Page,
    query: Annotated[
        str | None, Query(description="Matches description, file number or opposing party")
    ] = None,
    client_id: int | None = None,
    responsible_attorney_id: int | None = None,
    status: MatterStatus | None = None,
    practice_area: Area | None = None,
):
    rows = search(matters, query, "description", "display_number", "opposing_party")
    return listed(
        rows,
        page,
        client_id=client_id,
        responsible_attorney_id=responsible_attorney_id,
        status=status,
        practice_area=practice_area,
    )


@route("GET", "/matters/{id}", "getMatter", "Get a matter", ONE[Matter])
def get_matter(id: int):
    return {"data": find(matters, id)}


@route("POST", "/matters", "createMatter", "Open a new matter", ONE[Matter])
def create_matter(body: NewMatter):
    return {"data": add_matter(status="open", open_date=TODAY, **checked(body))}


@route("PATCH", "/matters/{id}", "updateMatter", "Update a matter", ONE[Matter])
def update_matter(id: int, body: MatterChange):
    """Set `status` to close or reopen it. Matters are retained and cannot be deleted."""
    return {"data": change(matters, id, body)}


@route("GET", "/time_entries", "listTimeEntries", "List time entries, oldest first", MANY[TimeEntry])
def list_time_entries(
    *,
    page: Page,
    matter_id: int | None = None,
    user_id: int | None = None,
    start_date: Since = None,
    end_date: Until = None,
    billable: bool | None = None,
    billed: bool | None = None,
):
    rows = between(entries.values(), "date", start_date, end_date)
    return listed(rows, page, matter_id=matter_id, user_id=user_id, billable=billable, billed=billed)


@route("GET", "/time_entries/{id}", "getTimeEntry", "Get a time entry", ONE[TimeEntry])
def get_time_entry(id: int):
    return {"data": find(entries, id)}


@route("POST", "/time_entries", "createTimeEntry", "Record time", ONE[TimeEntry])
def create_time_entry(body: NewTime):
    row = checked(body)
    require(matters[row["matter_id"]]["status"] != "closed", "The matter is closed")
    return {"data": priced(add(entries, 5001, billed=False, **row | {"date": row["date"] or TODAY}))}


@route("PATCH", "/time_entries/{id}", "updateTimeEntry", "Update an unbilled time entry", ONE[TimeEntry])
def update_time_entry(id: int, body: TimeChange):
    require(not find(entries, id)["billed"], "The entry has been billed")
    return {"data": priced(change(entries, id, body))}


@route("DELETE", "/time_entries/{id}", "deleteTimeEntry", "Delete an unbilled time entry")
def delete_time_entry(id: int):
    require(not find(entries, id)["billed"], "The entry has been billed")
    del entries[id]


@route("GET", "/deadlines", "listDeadlines", "List deadlines and court dates, soonest first", MANY[Deadline])
def list_deadlines(
    *,
    page: Page,
    query: Annotated[str | None, Query(description="Matches the name")] = None,
    matter_id: int | None = None,
    assignee_id: int | None = None,
    kind: DeadlineKind | None = None,
    status: Literal["pending", "complete"] | None = None,
    due_from: Since = None,
    due_to: Until = None,
):
    rows = between(search(deadlines, query, "name"), "due_on", due_from, due_to)
    return listed(rows, page, matter_id=matter_id, assignee_id=assignee_id, kind=kind, status=status)


@route("GET", "/deadlines/{id}", "getDeadline", "Get a deadline", ONE[Deadline])
def get_deadline(id: int):
    return {"data": find(deadlines, id)}


@route("POST", "/deadlines", "createDeadline", "Create a deadline", ONE[Deadline])
def create_deadline(body: NewDeadline):
    return {"data": add(deadlines, 401, status="pending", **checked(body))}


@route("PATCH", "/deadlines/{id}", "updateDeadline", "Update a deadline", ONE[Deadline])
def update_deadline(id: int, body: DeadlineChange):
    return {"data": change(deadlines, id, body)}


@route("DELETE", "/deadlines/{id}", "deleteDeadline", "Delete a deadline")
def delete_deadline(id: int):
    find(deadlines, id)
    del deadlines[id]


@route("GET", "/bills", "listBills", "List bills", MANY[Bill])
def list_bills(
    *,
    page: Page,
    number: Annotated[str | None, Query(description="All or part of the invoice number")] = None,
    client_id: int | None = None,
    matter_id: int | None = None,
    state: BillState | None = None,
    overdue_only: Annotated[
        bool, Query(description="Only bills with a balance that are past their due date")
    ] = False,
):
    rows = [
        row
        for row in search(bills, number, "number")
        if not overdue_only or (row["balance"] and row["due_on"] < TODAY)
    ]
    return listed(rows, page, client_id=client_id, matter_id=matter_id, state=state)


@route("GET", "/bills/{id}", "getBill", "Get a bill", ONE[Bill])
def get_bill(id: int):
    return {"data": find(bills, id)}


@route("POST", "/bills/{id}/send", "sendBill", "Approve a draft bill and email it to the client", ONE[Bill])
def send_bill(id: int):
    bill = find(bills, id)
    require(bill["state"] == "draft", "Only a draft can be sent")
    bill.update(state="awaiting_payment", balance=bill["total"])
    return {"data": bill}


@route("POST", "/bills/{id}/void", "voidBill", "Void a bill that has no payments", ONE[Bill])
def void_bill(id: int):
    bill = find(bills, id)
    require(
        bill["state"] != "void" and all(row["bill_id"] != id for row in payments.values()),
        "The bill is void or has payments",
    )
    bill.update(state="void", balance=0)
    return {"data": bill}


@route("GET", "/payments", "listPayments", "List payments received", MANY[Payment])
def list_payments(
    page: Page,
    bill_id: int | None = None,
    client_id: int | None = None,
    start_date: Since = None,
    end_date: Until = None,
):
    return listed(
        between(payments.values(), "date", start_date, end_date), page, bill_id=bill_id, client_id=client_id
    )


@route("POST", "/payments", "createPayment", "Record a payment against a bill", ONE[Payment])
def create_payment(body: NewPayment):
    row = checked(body)
    bill = bills[row["bill_id"]]
    require(row["amount"] <= bill["balance"], "The amount is more than the balance")
    bill["balance"] = round(bill["balance"] - row["amount"], 2)
    if not bill["balance"]:
        bill["state"] = "paid"
    return {"data": add(payments, 901, client_id=bill["client_id"], **row | {"date": row["date"] or TODAY})}
