"""The office system of a small removals firm. Everything is invented and held in memory."""

import base64
import datetime as dt
import random
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, ConfigDict, Field

app = FastAPI(
    title="Wharfedale Removals Office",
    version="2.3.0",
    description="Customers, quotes, moves, crews, vans and invoices. Money is in pence, VAT included.",
)
TODAY = dt.date(2026, 9, 15)
T = TypeVar("T")
Service = Literal["houseMove", "officeMove", "manWithVan", "clearance"]
CustomerType = Literal["domestic", "business"]
QuoteStatus = Literal["draft", "sent", "accepted", "declined"]
MoveStatus = Literal["booked", "completed", "cancelled"]
VanStatus = Literal["available", "offRoad"]
InvoiceStatus = Literal["unpaid", "partPaid", "paid", "void"]
Clock = Annotated[str, Field(pattern=r"^([01]\d|2[0-3]):[0-5]\d$", description="24-hour time, HH:MM")]
Pence = Annotated[int, Field(gt=0, description="In pence")]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Page(BaseModel, Generic[T]):
    items: list[T]
    nextCursor: str | None = Field(description="Pass as `cursor` for the next page; null on the last")


class NewCustomer(Body):
    name: str
    phone: str
    email: str | None = None
    type: CustomerType = "domestic"
    notes: str = ""


class Customer(NewCustomer):
    id: str


class CustomerChange(Body):
    name: str | None = None
    phone: str | None = None
    email: str | None = None
    type: CustomerType | None = None
    notes: str | None = None


class NewQuote(Body):
    customerId: str
    service: Service
    moveDate: dt.date
    fromAddress: str
    toAddress: str
    pricePence: Pence
    packing: bool = Field(False, description="Whether we do the packing")


class Quote(NewQuote):
    id: str
    customerName: str
    status: QuoteStatus
    createdOn: dt.date
    declineReason: str | None = None
    moveId: str | None = None


class QuoteChange(Body):
    moveDate: dt.date | None = None
    fromAddress: str | None = None
    toAddress: str | None = None
    pricePence: Pence | None = None
    packing: bool | None = None


class Reason(Body):
    reason: str | None = None


class Move(BaseModel):
    id: str
    customerId: str
    customerName: str
    service: Service
    date: dt.date
    startTime: Clock
    fromAddress: str
    toAddress: str
    pricePence: Pence
    packing: bool
    status: MoveStatus
    crewId: str | None = None
    vanId: str | None = None
    notes: str = ""
    hoursWorked: float | None = None
    cancelReason: str | None = None


class MoveChange(Body):
    fromAddress: str | None = None
    toAddress: str | None = None
    pricePence: Pence | None = None
    packing: bool | None = None
    notes: str | None = None


class Reschedule(Body):
    date: dt.date | None = None
    startTime: Clock | None = None


class Assignment(Body):
    crewId: str | None = None
    vanId: str | None = None


class Completion(Body):
    hoursWorked: float | None = Field(None, gt=0)


class Crew(BaseModel):
    id: str
    name: str
    foreman: str
    foremanPhone: str
    porters: list[str]


class Van(BaseModel):
    id: str
    name: str
    registration: str
    capacityCubicFeet: int
    tailLift: bool
    mileage: int
    motDue: dt.date
    status: VanStatus
    notes: str = ""


class VanChange(Body):
    mileage: int | None = None
    motDue: dt.date | None = None
    status: VanStatus | None = None
    notes: str | None = None


class NewInvoice(Body):
    moveId: str
    totalPence: Pence | None = Field(None, description="In pence; the move's price by default")
    dueOn: dt.date | None = Field(None, description="14 days from today by default")


class Invoice(BaseModel):
    id: str
    moveId: str
    customerId: str
    issuedOn: dt.date
    dueOn: dt.date
    totalPence: int
    paidPence: int
    balancePence: int
    status: InvoiceStatus
    lastRemindedOn: dt.date | None = None


class Payment(Body):
    amountPence: Pence
    method: Literal["card", "cash", "bankTransfer", "cheque"]


customers, quotes, moves, crews, vans, invoices = {}, {}, {}, {}, {}, {}

CREWS = [
    ("Red", "Dave Pickering", "07700 900801", ["Kyle Unwin", "Idris Bello"]),
    ("Blue", "Marek Sobol", "07700 900802", ["Jonno Reeve", "Sam Tiplady", "Luca Ferri"]),
    ("Green", "Tash Oyelaran", "07700 900803", ["Robbie Keane", "Ash Mistry"]),
    ("Yellow", "Col Brannigan", "07700 900804", ["Wes Duffy"]),
]
VANS = [
    ("Luton 1", "YD19 KLM", 600, True, 118420, "2026-10-09", "available", ""),
    ("Luton 2", "YE21 RTX", 600, True, 76305, "2027-03-22", "available", ""),
    ("Luton 3", "YA17 BNP", 550, False, 164870, "2026-11-27", "offRoad", "Clutch being replaced"),
    ("Transit", "YH22 WDS", 350, False, 51240, "2027-05-14", "available", ""),
    ("Sprinter", "YK20 FGA", 450, False, 93615, "2026-10-26", "available", ""),
    ("7.5 tonner", "YJ18 HCV", 1100, True, 141090, "2027-01-18", "available", ""),
    ("18 tonner", "YB16 ZTE", 1900, True, 212760, "2027-02-05", "available", ""),
]
# customer, service, date, start, from, to, pounds, packing, crew, van, status, notes
DIARY = """
Gordon Ainsworth|houseMove|07-21|08:00|Otley|Ripon|1240|y|1|6|completed|
Kestrel Dental Ltd|officeMove|07-30|07:30|Leeds|Horsforth|2860|y|2|7|completed|
Miriam Voss|houseMove|08-11|08:30|Ilkley|Skipton|785|n|3|1|completed|
Tariq Bashir|manWithVan|08-19|10:00|Shipley|Bingley|165|n|4|4|completed|
Lorna Eccles|houseMove|08-25|08:00|Guiseley|York|1390|y|1|6|completed|
Fenwick Lettings|clearance|09-03|09:00|Leeds|Yeadon|420|n|4|5|completed|
Paul Okonkwo|houseMove|09-07|08:00|Pudsey|Wetherby|960|n|2|2|completed|
Sian Merrick|manWithVan|09-08|13:00|Otley|Leeds|140|n|4|4|completed|
Alan Drabble|houseMove|09-09|08:00|Baildon|Harrogate|1075|n|3|6|completed|
Yvonne Tranter|houseMove|09-10|08:30|Menston|Otley|690|n|1|1|completed|
Hugo Lindqvist|manWithVan|09-11|14:00|Leeds|Ilkley|185|n|4|4|completed|
Carmel Doyle|houseMove|09-14|08:00|Yeadon|Selby|880|n|1|2|booked|
Nikhil Rao|manWithVan|09-14|11:00|Leeds|Pudsey|120|n|4|4|booked|
Janet Holroyd|houseMove|09-15|08:00|Ilkley|Whitby|1560|y|2|7|booked|Upright piano in the back room
Owen Prosser|manWithVan|09-15|10:30|Otley|Menston|110|n|4|4|booked|
Farah Siddiqui|houseMove|09-15|08:30|Bradford|Bingley|740|n|3|1|booked|
Colin Thackray|houseMove|09-16|07:45|Horsforth|Durham|1680|y|1|6|booked|Keys from the agent after 1pm
Beatrix Nagy|manWithVan|09-16|13:30|Leeds|Shipley|150|n|4|5|booked|
Ravensworth Architects|officeMove|09-17|07:00|Leeds|Harrogate|3150|y|2|7|booked|Use the rear loading bay
Denise Kaur|houseMove|09-17|09:00|Pudsey|Guiseley|815|n|3|2|booked|
Martin Quigley|houseMove|09-18|08:00|Otley|Kendal|1475|n|1|6|booked|
Elsie Womersley|houseMove|09-18|09:15|Baildon|Ilkley|925|y|3|1|booked|Third floor, no lift
Josh Adeyemi|manWithVan|09-18|14:00|Leeds|Horsforth|135|n|4|4|booked|
Petra Zielinski|clearance|09-19|09:00|Shipley|Yeadon|380|n|4|5|booked|
Graham Sugden|houseMove|09-21|08:00|Wetherby|York|1120|n|1|2|booked|
Anita Fairbairn|houseMove|09-22|08:30|Menston|Ripon|1045|y|0|0|booked|
Leon Castellano|manWithVan|09-22|12:00|Leeds|Otley|160|n|4|4|booked|
Ruth Illingworth|houseMove|09-23|08:00|Skipton|Lancaster|1310|n|2|0|booked|
Bramley Print Co|officeMove|09-24|07:30|Pudsey|Leeds|2240|n|0|7|booked|
Stuart Mackie|houseMove|09-25|08:00|Guiseley|Hexham|1795|y|1|6|booked|
Imogen Yardley|houseMove|09-25|09:00|Ilkley|Otley|670|n|3|1|booked|
Dean Rourke|manWithVan|09-26|10:00|Bingley|Leeds|145|n|4|4|booked|
Claire Hepworth|houseMove|09-28|08:00|Horsforth|Malton|1185|n|2|2|booked|
Neil Hepworth|houseMove|09-29|08:30|Yeadon|Thirsk|990|n|3|1|booked|
Sofia Marchetti|manWithVan|09-30|09:30|Leeds|Baildon|175|n|0|4|booked|
Barry Longbottom|clearance|09-30|13:00|Otley|Yeadon|340|n|0|5|booked|
Wendy Cockcroft|houseMove|10-01|08:00|Shipley|Filey|1420|n|1|6|booked|
Kwame Asante|houseMove|10-02|08:00|Leeds|Sheffield|1090|n|2|2|booked|
Hilary Stansfield|houseMove|10-02|09:00|Ilkley|Harrogate|860|y|3|2|booked|
Tom Verity|manWithVan|10-05|10:00|Menston|Leeds|130|n|4|4|booked|
Maeve Gallagher|houseMove|10-07|08:00|Bradford|Chester|1530|n|1|6|booked|
Roger Blenkin|houseMove|10-09|08:30|Otley|Beverley|1265|n|2|1|booked|
Lucy Pemberton|houseMove|10-13|08:00|Wetherby|Leeds|795|n|3|2|booked|
Arun Chopra|houseMove|10-15|08:00|Pudsey|Derby|1610|y|1|7|booked|
Fiona Lumb|houseMove|09-17|08:00|Otley|Hull|1150|n|0|0|cancelled|
"""
# customer, service, move date, from, to, pounds, packing, status, created
QUOTES = """
Harriet Coombes|houseMove|10-16|Ilkley|Bath|2350|y|sent|08-24
Declan Foy|manWithVan|10-06|Leeds|Otley|155|n|sent|08-28
Moorside Vets|officeMove|10-24|Guiseley|Yeadon|1980|n|sent|09-02
Priya Raman|houseMove|10-20|Horsforth|York|1140|n|sent|09-04
Keith Outhwaite|houseMove|10-22|Skipton|Settle|870|n|sent|09-08
Bernadette Shaw|clearance|10-12|Baildon|Yeadon|460|n|sent|09-09
Oscar Whitlam|houseMove|11-03|Leeds|Norwich|2075|y|sent|09-10
Gemma Threlfall|houseMove|10-27|Menston|Ripon|995|n|sent|09-11
Callum Birkett|manWithVan|10-08|Shipley|Leeds|125|n|draft|09-11
Nadia Haddad|houseMove|11-06|Bradford|Leicester|1720|y|draft|09-14
Edwin Scargill|houseMove|11-10|Otley|Pickering|1280|n|draft|09-14
Jo Tordoff|houseMove|10-30|Pudsey|Halifax|745|n|draft|09-15
Simon Applegarth|houseMove|10-01|Wetherby|Carlisle|1890|y|declined|08-20
Rita Mountain|clearance|09-24|Bingley|Yeadon|510|n|declined|08-27
"""
# customer: days from the move to the due date, pounds paid
BILLS = {
    "Gordon Ainsworth": (14, 500),
    "Kestrel Dental Ltd": (30, 0),
    "Miriam Voss": (14, 0),
    "Tariq Bashir": (14, 0),
    "Lorna Eccles": (14, 1390),
    "Fenwick Lettings": (30, 0),
    "Paul Okonkwo": (14, 200),
    "Sian Merrick": (14, 0),
    "Alan Drabble": (14, 0),
}
FIRST = [
    "Amy",
    "Ben",
    "Cath",
    "Dan",
    "Eve",
    "Fred",
    "Gail",
    "Harry",
    "Isla",
    "Jack",
    "Kim",
    "Liam",
    "Meg",
    "Noel",
    "Pam",
    "Ross",
    "Sue",
    "Ted",
    "Una",
    "Vic",
]
LAST = [
    "Abbott",
    "Barker",
    "Clegg",
    "Dyson",
    "Ellis",
    "Firth",
    "Goodall",
    "Haigh",
    "Ingham",
    "Jowett",
    "Kemp",
    "Lister",
    "Moxon",
    "Naylor",
    "Oldroyd",
    "Platt",
    "Rhodes",
    "Sykes",
    "Tetley",
    "Varley",
]
STREETS = [
    "Albion Street",
    "Beck Lane",
    "Chapel Row",
    "Dale View",
    "Elm Grove",
    "Fell Road",
    "Garth Avenue",
    "Holme Close",
    "Ings Lane",
    "Kirk Terrace",
    "Larch Drive",
    "Mill Fold",
    "Orchard Way",
]
TOWNS = [
    "Leeds",
    "Otley",
    "Ilkley",
    "Shipley",
    "Pudsey",
    "Bingley",
    "Harrogate",
    "Skipton",
    "Yeadon",
    "York",
]


def add(table, prefix, first, row):
    key = f"{prefix}-{first + len(table)}"
    table[key] = {"id": key, **row}
    return table[key]


def bill(move, issued, due, total, paid=0):
    status = "paid" if paid == total else "partPaid" if paid else "unpaid"
    return add(
        invoices,
        "INV",
        7001,
        {
            "moveId": move["id"],
            "customerId": move["customerId"],
            "issuedOn": issued,
            "dueOn": due,
            "totalPence": total,
            "paidPence": paid,
            "balancePence": total - paid,
            "status": status,
        },
    )


def seed():
    rng = random.Random(5150)

    def day(text):
        return dt.date.fromisoformat(f"2026-{text}")

    def address(town):
        return f"{rng.randint(2, 98)} {rng.choice(STREETS)}, {town}"

    def person(name, business=False):
        words = name.lower().split()
        email = f"office@{words[0]}.example" if business else f"{'.'.join(words)}@example.com"
        return add(
            customers,
            "C",
            101,
            {
                "name": name,
                "phone": f"07700 900{101 + len(customers)}",
                "email": email,
                "type": "business" if business else "domestic",
                "notes": "",
            },
        )

    def job(who, service, start, end, pounds, packing):
        return {
            "customerId": who["id"],
            "customerName": who["name"],
            "service": service,
            "fromAddress": address(start),
            "toAddress": address(end),
            "pricePence": int(pounds) * 100,
            "packing": packing,
        }

    for name, foreman, phone, porters in CREWS:
        add(crews, "CR", 1, {"name": name, "foreman": foreman, "foremanPhone": phone, "porters": porters})
    for row in VANS:
        add(vans, "V", 1, dict(zip(list(Van.model_fields)[1:], row, strict=True)))

    past = [person(name) for name in rng.sample([f"{a} {b}" for a in FIRST for b in LAST], 290)]
    days = [d for n in range(368) if (d := dt.date(2025, 9, 1) + dt.timedelta(n)).weekday() < 6]
    prices = {"houseMove": (110, 380), "officeMove": (300, 720), "manWithVan": (18, 48)}
    for n, date in enumerate(sorted(rng.choices(days, k=430))):
        who = past[n] if n < len(past) else rng.choice(past)
        service = rng.choices([*prices, "clearance"], [52, 7, 31, 10])[0]
        pounds = 5 * rng.randint(*prices.get(service, (50, 120)))
        small, done = service in ("manWithVan", "clearance"), rng.random() > 0.08
        move = add(
            moves,
            "MV",
            3001,
            {
                **job(who, service, *rng.sample(TOWNS, 2), pounds, not small and rng.random() < 0.35),
                "date": date,
                "startTime": rng.choice(["08:00", "08:30", "09:00", "13:00"]),
                "crewId": f"CR-{rng.choice([3, 4, 4] if small else [1, 1, 2, 3])}",
                "vanId": f"V-{rng.choice([4, 5] if small else [1, 2, 3, 6, 7])}",
                "status": "completed" if done else "cancelled",
                "hoursWorked": rng.randint(*((3, 8) if small else (10, 22))) / 2 if done else None,
                "cancelReason": None if done else rng.choice(["Date no longer suits", "Went elsewhere"]),
            },
        )
        if done:
            bill(move, date, date + dt.timedelta(14), pounds * 100, pounds * 100)

    for line in DIARY.strip().splitlines():
        name, service, date, time, start, end, pounds, packing, crew, van, status, notes = line.split("|")
        who = person(name, service == "officeMove" or "Lettings" in name)
        move = add(
            moves,
            "MV",
            3001,
            {
                **job(who, service, start, end, pounds, packing == "y"),
                "date": day(date),
                "startTime": time,
                "status": status,
                "notes": notes,
                "crewId": None if crew == "0" else f"CR-{crew}",
                "vanId": None if van == "0" else f"V-{van}",
                "hoursWorked": (2.5 if int(pounds) < 500 else 8.5) if status == "completed" else None,
                "cancelReason": "Buyer pulled out" if status == "cancelled" else None,
            },
        )
        if name in BILLS:
            terms, paid = BILLS[name]
            bill(move, day(date), day(date) + dt.timedelta(terms), move["pricePence"], paid * 100)

    for line in QUOTES.strip().splitlines():
        name, service, date, start, end, pounds, packing, status, created = line.split("|")
        add(
            quotes,
            "Q",
            601,
            {
                **job(person(name, service == "officeMove"), service, start, end, pounds, packing == "y"),
                "moveDate": day(date),
                "status": status,
                "createdOn": day(created),
                "declineReason": "Found a cheaper firm" if status == "declined" else None,
            },
        )
    for name in ("Philippa Crowther", "Vince Tolson", "Agnes Redfearn"):
        person(name)


seed()


def paging(
    cursor: Annotated[str | None, Query(description="`nextCursor` of the page before")] = None,
    limit: Annotated[int, Query(ge=1, le=100)] = 25,
):
    try:
        start = int(base64.urlsafe_b64decode(cursor).decode().removeprefix("at:")) if cursor else 0
    except ValueError:
        raise HTTPException(400, "Unknown cursor") from None

    def cut(rows):
        end = start + limit
        after = base64.urlsafe_b64encode(f"at:{end:06}".encode()).decode() if end < len(rows) else None
        return {"items": rows[start:end], "nextCursor": after}

    return cut


Paging = Annotated[object, Depends(paging)]


def find(table, key, *statuses):
    if key not in table:
        raise HTTPException(404, f"{key} was not found")
    if statuses and table[key]["status"] not in statuses:
        raise HTTPException(409, f"Not possible while {key} is {table[key]['status']}")
    return table[key]


def where(table, **wanted):
    return [r for r in table.values() if all(v is None or r.get(k) == v for k, v in wanted.items())]


def between(rows, field, first, last):
    return [r for r in rows if (first or dt.date.min) <= r[field] <= (last or dt.date.max)]


def change(row, body):
    fields = body.model_dump(exclude_none=True)
    if not fields:
        raise HTTPException(422, "Give at least one field")
    row.update(fields)
    return row


def route(method, path, name, model, status=200):
    tag = path.split("/")[1]
    return app.api_route(
        path, methods=[method], operation_id=name, response_model=model, status_code=status, tags=[tag]
    )


@route("GET", "/customers", "listCustomers", Page[Customer])
def list_customers(
    page: Paging,
    search: Annotated[str, Query(description="Part of a name, phone number or email")] = "",
    type: CustomerType | None = None,
):
    rows = where(customers, type=type)
    return page([r for r in rows if search.lower() in f"{r['name']} {r['phone']} {r['email']}".lower()])


@route("POST", "/customers", "createCustomer", Customer, 201)
def create_customer(body: NewCustomer):
    return add(customers, "C", 101, body.model_dump())


@route("GET", "/customers/{customerId}", "getCustomer", Customer)
def get_customer(customerId: str):
    return find(customers, customerId)


@route("PATCH", "/customers/{customerId}", "updateCustomer", Customer)
def update_customer(customerId: str, body: CustomerChange):
    customer = change(find(customers, customerId), body)
    for row in where(moves, customerId=customerId) + where(quotes, customerId=customerId):
        row["customerName"] = customer["name"]
    return customer


@route("GET", "/quotes", "listQuotes", Page[Quote])
def list_quotes(page: Paging, status: QuoteStatus | None = None, customerId: str | None = None):
    """A sent quote is waiting for the customer's answer."""
    return page(where(quotes, status=status, customerId=customerId))


@route("POST", "/quotes", "createQuote", Quote, 201)
def create_quote(body: NewQuote):
    """Starts as a draft."""
    extra = {"customerName": find(customers, body.customerId)["name"], "status": "draft", "createdOn": TODAY}
    return add(quotes, "Q", 601, body.model_dump() | extra)


@route("GET", "/quotes/{quoteId}", "getQuote", Quote)
def get_quote(quoteId: str):
    return find(quotes, quoteId)


@route("PATCH", "/quotes/{quoteId}", "updateQuote", Quote)
def update_quote(quoteId: str, body: QuoteChange):
    """Only while it is a draft or sent."""
    return change(find(quotes, quoteId, "draft", "sent"), body)


@route("POST", "/quotes/{quoteId}/send", "sendQuote", Quote)
def send_quote(quoteId: str):
    """Emails the quote to the customer."""
    quote = find(quotes, quoteId, "draft", "sent")
    quote["status"] = "sent"
    return quote


@route("POST", "/quotes/{quoteId}/accept", "acceptQuote", Quote)
def accept_quote(quoteId: str):
    """Records the customer's yes and books the move for 08:00, with no crew or van yet."""
    quote = find(quotes, quoteId, "draft", "sent")
    kept = ("customerId", "customerName", "service", "fromAddress", "toAddress", "pricePence", "packing")
    fresh = {"date": quote["moveDate"], "startTime": "08:00", "status": "booked"}
    move = add(moves, "MV", 3001, {k: quote[k] for k in kept} | fresh)
    quote.update(status="accepted", moveId=move["id"])
    return quote


@route("POST", "/quotes/{quoteId}/decline", "declineQuote", Quote)
def decline_quote(quoteId: str, body: Reason | None = None):
    """Records that the customer turned the quote down."""
    quote = find(quotes, quoteId, "draft", "sent")
    quote.update(status="declined", declineReason=body.reason if body else None)
    return quote


@route("GET", "/moves", "listMoves", Page[Move])
def list_moves(
    page: Paging,
    dateFrom: dt.date | None = None,
    dateTo: dt.date | None = None,
    status: MoveStatus | None = None,
    service: Service | None = None,
    customerId: str | None = None,
    crewId: str | None = None,
    vanId: str | None = None,
):
    """The diary, earliest first. Both dates are inclusive."""
    rows = where(moves, status=status, service=service, customerId=customerId, crewId=crewId, vanId=vanId)
    return page(sorted(between(rows, "date", dateFrom, dateTo), key=lambda r: (r["date"], r["startTime"])))


@route("GET", "/moves/{moveId}", "getMove", Move)
def get_move(moveId: str):
    return find(moves, moveId)


@route("PATCH", "/moves/{moveId}", "updateMove", Move)
def update_move(moveId: str, body: MoveChange):
    """Changes the addresses, price, packing or notes for the crew."""
    return change(find(moves, moveId), body)


@route("POST", "/moves/{moveId}/reschedule", "rescheduleMove", Move)
def reschedule_move(moveId: str, body: Reschedule):
    """Gives a booked move a new date, start time or both."""
    if body.date and body.date < TODAY:
        raise HTTPException(422, "That date has passed")
    return change(find(moves, moveId, "booked"), body)


@route("POST", "/moves/{moveId}/assign", "assignMove", Move)
def assign_move(moveId: str, body: Assignment):
    """Puts a crew, a van or both on a booked move. Whichever is left out stays as it is."""
    if body.crewId is not None:
        find(crews, body.crewId)
    if body.vanId is not None:
        find(vans, body.vanId, "available")
    return change(find(moves, moveId, "booked"), body)


@route("POST", "/moves/{moveId}/cancel", "cancelMove", Move)
def cancel_move(moveId: str, body: Reason | None = None):
    move = find(moves, moveId, "booked")
    move.update(status="cancelled", cancelReason=body.reason if body else None)
    return move


@route("POST", "/moves/{moveId}/complete", "completeMove", Move)
def complete_move(moveId: str, body: Completion | None = None):
    """Signs a move off as done. It does not raise the invoice."""
    move = find(moves, moveId, "booked")
    if move["date"] > TODAY:
        raise HTTPException(409, "That move has not happened yet")
    move.update(status="completed", hoursWorked=body.hoursWorked if body else None)
    return move


@route("GET", "/crews", "listCrews", Page[Crew])
def list_crews(page: Paging):
    return page(where(crews))


@route("GET", "/vans", "listVans", Page[Van])
def list_vans(page: Paging, status: VanStatus | None = None):
    return page(where(vans, status=status))


@route("PATCH", "/vans/{vanId}", "updateVan", Van)
def update_van(vanId: str, body: VanChange):
    """Records mileage or a new MOT date, or takes a van off the road or puts it back."""
    return change(find(vans, vanId), body)


@route("GET", "/invoices", "listInvoices", Page[Invoice])
def list_invoices(
    page: Paging,
    status: InvoiceStatus | None = None,
    customerId: str | None = None,
    moveId: str | None = None,
    overdue: Annotated[bool | None, Query(description="Past the due date with money still owing")] = None,
    issuedFrom: dt.date | None = None,
    issuedTo: dt.date | None = None,
):
    rows = where(invoices, status=status, customerId=customerId, moveId=moveId)
    if overdue is not None:
        rows = [r for r in rows if (r["balancePence"] > 0 and r["dueOn"] < TODAY) == overdue]
    return page(between(rows, "issuedOn", issuedFrom, issuedTo))


@route("POST", "/invoices", "createInvoice", Invoice, 201)
def create_invoice(body: NewInvoice):
    """Raises the invoice for a completed move and emails it."""
    move = find(moves, body.moveId, "completed")
    if any(r["status"] != "void" for r in where(invoices, moveId=body.moveId)):
        raise HTTPException(409, "That move has an invoice already")
    return bill(move, TODAY, body.dueOn or TODAY + dt.timedelta(14), body.totalPence or move["pricePence"])


@route("GET", "/invoices/{invoiceId}", "getInvoice", Invoice)
def get_invoice(invoiceId: str):
    return find(invoices, invoiceId)


@route("POST", "/invoices/{invoiceId}/payments", "recordPayment", Invoice, 201)
def record_payment(invoiceId: str, body: Payment):
    """Records money received, in full or in part."""
    invoice = find(invoices, invoiceId, "unpaid", "partPaid")
    if body.amountPence > invoice["balancePence"]:
        raise HTTPException(422, "That is more than the balance")
    invoice["paidPence"] += body.amountPence
    invoice["balancePence"] -= body.amountPence
    invoice["status"] = "partPaid" if invoice["balancePence"] else "paid"
    return invoice


@route("POST", "/invoices/{invoiceId}/remind", "sendInvoiceReminder", Invoice)
def send_invoice_reminder(invoiceId: str):
    """Emails the customer a payment reminder."""
    invoice = find(invoices, invoiceId, "unpaid", "partPaid")
    invoice["lastRemindedOn"] = TODAY
    return invoice


@route("POST", "/invoices/{invoiceId}/void", "voidInvoice", Invoice)
def void_invoice(invoiceId: str):
    """Only an invoice with nothing paid on it can be voided."""
    invoice = find(invoices, invoiceId, "unpaid")
    invoice.update(status="void", balancePence=0)
    return invoice
