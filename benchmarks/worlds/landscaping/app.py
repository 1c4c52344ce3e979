"""Office API of an invented landscaping firm."""

import datetime as dt
from typing import Annotated, Literal

from fastapi import FastAPI, HTTPException, Query
from pydantic import BaseModel, Field, create_model

app = FastAPI(
    title="Fernhollow Lawn & Landscape",
    version="1.8.0",
    description="Back-office API. Amounts are in US dollars.",
)
TODAY = dt.date(2026, 5, 12)
QuoteStatus = Literal["draft", "sent", "accepted", "declined"]
VisitStatus = Literal["scheduled", "completed", "cancelled"]
InvoiceStatus = Literal["open", "overdue", "paid", "void"]
ClientType = Literal["residential", "commercial"]


class ClientIn(BaseModel):
    name: str
    phone: str | None = None
    email: str | None = None
    type: ClientType = "residential"


class Client(ClientIn):
    id: int


class ClientPatch(BaseModel):
    name: str | None = None
    phone: str | None = None
    email: str | None = None


class PropertyIn(BaseModel):
    client_id: int
    address: str = Field(description="Street address")
    town: str
    lawn_sqft: int | None = Field(None, description="Turf area in square feet")
    gate_code: str | None = None
    has_dog: bool = False


class Property(PropertyIn):
    id: int


class PropertyPatch(BaseModel):
    lawn_sqft: int | None = None
    gate_code: str | None = None
    has_dog: bool | None = None


class Crew(BaseModel):
    id: int
    name: str
    foreman: str
    phone: str
    size: int = Field(description="Headcount, including the foreman")
    truck: str


class CrewPatch(BaseModel):
    foreman: str | None = None
    phone: str | None = None
    size: int | None = None
    truck: str | None = None


class Service(BaseModel):
    id: int
    name: str
    base_price: float = Field(description="List price per visit")


class QuoteIn(BaseModel):
    property_id: int
    title: str = Field(description="The work being quoted")
    amount: float = Field(gt=0)


class Quote(QuoteIn):
    id: int
    client_id: int
    status: QuoteStatus = Field("draft", description="`sent` means waiting for the client's answer")
    valid_until: dt.date


class VisitIn(BaseModel):
    property_id: int
    service_id: int
    crew_id: int
    date: dt.date
    notes: str | None = Field(None, description="Shown to the crew")


class Visit(VisitIn):
    id: int
    client_id: int
    status: VisitStatus = "scheduled"


class VisitPatch(BaseModel):
    date: dt.date | None = None
    crew_id: int | None = None
    notes: str | None = None


class Cancellation(BaseModel):
    reason: str | None = None


class Invoice(BaseModel):
    id: int = Field(description="Invoice number")
    client_id: int
    memo: str
    total: float
    balance: float = Field(description="Still owed")
    due_on: dt.date
    status: InvoiceStatus = Field(
        description="Unpaid invoices are `open` until the due date and `overdue` after it"
    )
    reminders_sent: int = 0


class Payment(BaseModel):
    amount: float = Field(gt=0)
    method: Literal["cash", "check", "card", "ach"]


clients, properties, crews, services, quotes, visits, invoices = {}, {}, {}, {}, {}, {}, {}


def add(table, model, first=1, **fields):
    row = model(id=first + len(table), **fields)
    table[row.id] = row
    return row


def one(table, key):
    if key not in table:
        raise HTTPException(404, f"No record with id {key}")
    return table[key]


def book(**fields):
    one(crews, fields["crew_id"])
    one(services, fields["service_id"])
    return add(visits, Visit, 501, client_id=one(properties, fields["property_id"]).client_id, **fields)


PEOPLE = """Marjorie Tull|14 Alder Court
Victor Okafor|220 Briar Lane
Helen Brandt|87 Cobbler Road
Tom Lindqvist|5 Dunmore Street
Priya Raman|312 Elmhurst Drive
Greg Halloran|46 Foxglove Way
Susan Halloran|901 Garnet Avenue
Luis Ferreira|73 Heron Circle
Nora Whitcomb|18 Ironwood Trail
Dale Kowalczyk|640 Juniper Street
Anita Desrosiers|29 Kestrel Lane
Walt Pemberton|155 Larkspur Road
Grace Yoon|8 Millrace Drive
Omar Haddad|402 Nettle Street
Bev Sorensen|61 Orchard Bend
Carl Mabry|37 Pinecrest Road
Irene Castellano|540 Quarry Hill
Felix Nakamura|92 Rosedale Avenue
Judith Ames|11 Sycamore Place
Ray Thibodeaux|268 Tamarack Lane
Brightwater Dental|1200 Union Parkway
Stonegate HOA|1 Vista Boulevard
Copper Kettle Cafe|33 Wharf Street
Little Acorns Daycare|710 Yarrow Road"""


def seed():
    towns = ["Ashby", "Millbrook", "Norcross"]
    places = []
    for n, line in enumerate(PEOPLE.splitlines(), 1):
        name, address = line.split("|")
        email = name.lower().replace(" ", ".") + "@example.com"
        add(
            clients,
            Client,
            name=name,
            phone=f"608-555-{100 + n * 3:04}",
            email=email,
            type="commercial" if n > 20 else "residential",
        )
        places.append((n, address))
    places += [(12, "4 Lakeshore Drive"), (22, "90 Clubhouse Loop"), (22, "15 Pondview Terrace")]
    for n, (client, address) in enumerate(places, 1):
        area = 3000 + n * 7 % 29 * 350 + (14000 if n in (21, 22, 26) else 0)
        gate = str(1000 + n * 731 % 9000) if n % 3 == 2 else None
        add(
            properties,
            Property,
            client_id=client,
            address=address,
            town=towns[n % 3],
            lawn_sqft=area,
            gate_code=gate,
            has_dog=n in (3, 8, 10, 16),
        )
    for n, (name, foreman, size) in enumerate(
        [
            ("Green", "Mateo Ruiz", 3),
            ("Blue", "Kendra Boyle", 4),
            ("Red", "Sam Otieno", 2),
            ("Gold", "Pete Vance", 5),
        ],
        1,
    ):
        add(
            crews,
            Crew,
            name=f"{name} Crew",
            foreman=foreman,
            size=size,
            phone=f"608-555-{190 + n:04}",
            truck=f"T-{10 + n}",
        )
    for name, price in [
        ("Mowing", 55),
        ("Aeration", 140),
        ("Fertilizing", 85),
        ("Hedge trimming", 120),
        ("Mulching", 260),
        ("Leaf cleanup", 175),
        ("Sprinkler check", 95),
    ]:
        add(services, Service, name=name, base_price=price)
    for week in range(5):
        for n in range(1, 25):
            day = dt.date(2026, 4, 20) + dt.timedelta(week * 7 + n % 5)
            status = "completed" if day < TODAY else "scheduled"
            if (week, n) in ((2, 3), (2, 13), (2, 18)):
                status = "cancelled"
            book(
                property_id=n,
                service_id=1,
                crew_id=n % 3 + 1,
                date=day,
                status=status,
                notes="Rained out" if status == "cancelled" else None,
            )
    for place, service, day in [(25, 5, 14), (9, 4, 13), (26, 3, 15), (5, 2, 20), (27, 7, 21), (14, 4, 26)]:
        book(property_id=place, service_id=service, crew_id=4, date=dt.date(2026, 5, day))
    offers = [
        (1, "Flagstone patio", 6400, "sent"),
        (2, "Retaining wall", 8900, "sent"),
        (3, "Rose bed", 780, "draft"),
        (4, "Sod replacement", 2350, "accepted"),
        (5, "French drain", 3100, "sent"),
        (8, "Fire pit", 1850, "draft"),
        (9, "Stump removal", 450, "declined"),
        (13, "Path lighting", 1620, "sent"),
        (22, "Entrance planting", 12500, "accepted"),
        (21, "Drip irrigation", 4200, "draft"),
        (16, "Gravel walkway", 1340, "declined"),
        (18, "Cedar pergola", 5600, "sent"),
    ]
    for n, (place, title, amount, status) in enumerate(offers):
        until = dt.date(2026, 5, 15) + dt.timedelta(n * 4)
        add(
            quotes,
            Quote,
            201,
            property_id=place,
            client_id=place,
            title=title,
            amount=amount,
            status=status,
            valid_until=until,
        )
    for month, due, unpaid in [
        ("March", dt.date(2026, 4, 20), (4, 10, 15, 23)),
        ("April", dt.date(2026, 5, 20), (2, 4, 7, 12, 14, 19, 22)),
    ]:
        for n in range(1, 25):
            total = 150 + n * 11 % 25 * 10 + (65 if month == "April" else 0) + (900 if n == 22 else 0)
            status = "paid" if n not in unpaid else "overdue" if due < TODAY else "open"
            add(
                invoices,
                Invoice,
                1001,
                client_id=n,
                memo=f"{month} lawn care",
                total=total,
                balance=total if n in unpaid else 0,
                due_on=due,
                status=status,
            )


seed()
Page = Annotated[int, Query(ge=1)]
PerPage = Annotated[int, Query(ge=1, le=100)]


def paged(model):
    return create_model(
        f"{model.__name__}Page",
        data=(list[model], ...),
        page=(int, ...),
        total_pages=(int, ...),
        total=(int, ...),
    )


def listing(rows, page, size, **equal):
    rows = [
        row
        for row in rows
        if all(value is None or getattr(row, key) == value for key, value in equal.items())
    ]
    return {
        "data": rows[(page - 1) * size : page * size],
        "page": page,
        "total_pages": max(1, -(-len(rows) // size)),
        "total": len(rows),
    }


def change(row, body):
    for key, value in body.model_dump(exclude_none=True).items():
        setattr(row, key, value)
    return row


def move(row, allowed, status=None):
    if row.status not in allowed:
        raise HTTPException(409, f"Not allowed while the record is {row.status}")
    row.status = status or row.status
    return row


def route(method, path, name, summary, model, status=200):
    return getattr(app, method)(
        f"/v1{path}",
        operation_id=name,
        summary=summary,
        response_model=model,
        status_code=status,
        tags=[path.split("/")[1]],
    )


@route("get", "/clients", "listClients", "List clients", paged(Client))
def list_clients(
    q: Annotated[str, Query(description="Part of the name")] = "",
    type: ClientType | None = None,
    page: Page = 1,
    per_page: PerPage = 25,
):
    return listing([c for c in clients.values() if q.lower() in c.name.lower()], page, per_page, type=type)


@route("get", "/clients/{client_id}", "getClient", "Get a client", Client)
def get_client(client_id: int):
    return one(clients, client_id)


@route("post", "/clients", "createClient", "Add a client", Client, 201)
def create_client(body: ClientIn):
    return add(clients, Client, **body.model_dump())


@route("patch", "/clients/{client_id}", "updateClient", "Update a client's details", Client)
def update_client(client_id: int, body: ClientPatch):
    return change(one(clients, client_id), body)


@route("get", "/properties", "listProperties", "List properties", paged(Property))
def list_properties(
    q: Annotated[str, Query(description="Part of the address")] = "",
    client_id: int | None = None,
    town: str | None = None,
    page: Page = 1,
    per_page: PerPage = 25,
):
    rows = [p for p in properties.values() if q.lower() in p.address.lower()]
    return listing(rows, page, per_page, client_id=client_id, town=town.title() if town else None)


@route("get", "/properties/{property_id}", "getProperty", "Get a property", Property)
def get_property(property_id: int):
    return one(properties, property_id)


@route("post", "/properties", "createProperty", "Add a property to a client", Property, 201)
def create_property(body: PropertyIn):
    one(clients, body.client_id)
    return add(properties, Property, **body.model_dump())


@route("patch", "/properties/{property_id}", "updateProperty", "Update site details", Property)
def update_property(property_id: int, body: PropertyPatch):
    return change(one(properties, property_id), body)


@route("get", "/crews", "listCrews", "List crews", list[Crew])
def list_crews():
    return list(crews.values())


@route("patch", "/crews/{crew_id}", "updateCrew", "Update a crew", Crew)
def update_crew(crew_id: int, body: CrewPatch):
    return change(one(crews, crew_id), body)


@route("get", "/services", "listServices", "List services and prices", list[Service])
def list_services():
    return list(services.values())


@route("get", "/quotes", "listQuotes", "List quotes", paged(Quote))
def list_quotes(
    client_id: int | None = None, status: QuoteStatus | None = None, page: Page = 1, per_page: PerPage = 25
):
    return listing(quotes.values(), page, per_page, client_id=client_id, status=status)


@route("get", "/quotes/{quote_id}", "getQuote", "Get a quote", Quote)
def get_quote(quote_id: int):
    return one(quotes, quote_id)


@route("post", "/quotes", "createQuote", "Draft a quote", Quote, 201)
def create_quote(body: QuoteIn):
    client = one(properties, body.property_id).client_id
    return add(
        quotes, Quote, 201, client_id=client, valid_until=TODAY + dt.timedelta(30), **body.model_dump()
    )


@route("post", "/quotes/{quote_id}/send", "sendQuote", "Email a quote to the client", Quote)
def send_quote(quote_id: int):
    return move(one(quotes, quote_id), ("draft", "sent"), "sent")


@route("post", "/quotes/{quote_id}/accept", "acceptQuote", "Mark a quote accepted", Quote)
def accept_quote(quote_id: int):
    return move(one(quotes, quote_id), ("sent",), "accepted")


@route("post", "/quotes/{quote_id}/decline", "declineQuote", "Mark a quote declined", Quote)
def decline_quote(quote_id: int):
    return move(one(quotes, quote_id), ("sent",), "declined")


@route("get", "/visits", "listVisits", "List visits by date", paged(Visit))
def list_visits(
    date_from: Annotated[dt.date | None, Query(description="Inclusive")] = None,
    date_to: Annotated[dt.date | None, Query(description="Inclusive")] = None,
    client_id: int | None = None,
    property_id: int | None = None,
    crew_id: int | None = None,
    service_id: int | None = None,
    status: VisitStatus | None = None,
    page: Page = 1,
    per_page: PerPage = 25,
):
    rows = sorted(
        (v for v in visits.values() if (date_from or v.date) <= v.date <= (date_to or v.date)),
        key=lambda v: v.date,
    )
    return listing(
        rows,
        page,
        per_page,
        client_id=client_id,
        property_id=property_id,
        crew_id=crew_id,
        service_id=service_id,
        status=status,
    )


@route("get", "/visits/{visit_id}", "getVisit", "Get a visit", Visit)
def get_visit(visit_id: int):
    return one(visits, visit_id)


@route("post", "/visits", "scheduleVisit", "Schedule a visit", Visit, 201)
def schedule_visit(body: VisitIn):
    return book(**body.model_dump())


@route("patch", "/visits/{visit_id}", "updateVisit", "Reschedule, reassign or annotate a visit", Visit)
def update_visit(visit_id: int, body: VisitPatch):
    if body.crew_id is not None:
        one(crews, body.crew_id)
    return change(move(one(visits, visit_id), ("scheduled",)), body)


@route("post", "/visits/{visit_id}/complete", "completeVisit", "Mark a visit completed", Visit)
def complete_visit(visit_id: int):
    return move(one(visits, visit_id), ("scheduled",), "completed")


@route("post", "/visits/{visit_id}/cancel", "cancelVisit", "Cancel a visit", Visit)
def cancel_visit(visit_id: int, body: Cancellation | None = None):
    visit = move(one(visits, visit_id), ("scheduled",), "cancelled")
    if body and body.reason:
        visit.notes = body.reason
    return visit


@route("get", "/invoices", "listInvoices", "List invoices", paged(Invoice))
def list_invoices(
    client_id: int | None = None, status: InvoiceStatus | None = None, page: Page = 1, per_page: PerPage = 25
):
    return listing(invoices.values(), page, per_page, client_id=client_id, status=status)


@route("get", "/invoices/{invoice_id}", "getInvoice", "Get an invoice", Invoice)
def get_invoice(invoice_id: int):
    return one(invoices, invoice_id)


@route("post", "/invoices/{invoice_id}/payments", "recordPayment", "Record a payment", Invoice, 201)
def record_payment(invoice_id: int, body: Payment):
    invoice = move(one(invoices, invoice_id), ("open", "overdue"))
    if body.amount > invoice.balance:
        raise HTTPException(422, "The payment exceeds the balance")
    invoice.balance = round(invoice.balance - body.amount, 2)
    if not invoice.balance:
        invoice.status = "paid"
    return invoice


@route("post", "/invoices/{invoice_id}/remind", "sendInvoiceReminder", "Email a payment reminder", Invoice)
def remind(invoice_id: int):
    invoice = move(one(invoices, invoice_id), ("open", "overdue"))
    invoice.reminders_sent += 1
    return invoice


@route("post", "/invoices/{invoice_id}/void", "voidInvoice", "Void an unpaid invoice", Invoice)
def void_invoice(invoice_id: int):
    invoice = move(one(invoices, invoice_id), ("open", "overdue"), "void")
    invoice.balance = 0
    return invoice
