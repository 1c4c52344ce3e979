"""A commercial laundry's back office. In memory; all names and data are invented."""

import random
from datetime import date, timedelta
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query, Request
from pydantic import BaseModel, ConfigDict, Field

TODAY = date(2026, 10, 15)
T = TypeVar("T")

ClientType = Literal["Hotel", "Restaurant", "Caterer", "Spa"]
ClientStatus = Literal["Active", "OnHold", "Closed"]
DriverStatus = Literal["Available", "OffSick", "OnVacation"]
VanStatus = Literal["InService", "InShop", "Spare"]
CollectionStatus = Literal["Scheduled", "Collected", "Delivered", "Missed", "Cancelled"]
TimeSlot = Literal["Morning", "Afternoon"]
InvoiceStatus = Literal["Open", "Overdue", "Disputed", "Paid", "Void"]
PaymentMethod = Literal["Check", "ACH", "Card", "Cash"]
ComplaintType = Literal["Stained", "Damaged", "Shortage", "Late", "WrongItems"]
ComplaintStatus = Literal["Open", "Resolved"]


class Page(BaseModel, Generic[T]):
    value: list[T]
    nextLink: str | None = Field(None, description="Null on last page.")


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class ClientCreate(Body):
    Name: str
    Type: ClientType
    Address: str | None = None
    ContactName: str | None = None
    Phone: str | None = None
    Email: str | None = None
    RouteId: int | None = None
    RatePerLb: float = Field(0.95, gt=0, description="USD.")
    TermsDays: int = Field(30, ge=0)
    DockNotes: str | None = None


class Client(ClientCreate):
    Id: int
    Status: ClientStatus = "Active"


class ClientPatch(Body):
    Name: str | None = None
    Status: ClientStatus | None = None
    Address: str | None = None
    ContactName: str | None = None
    Phone: str | None = None
    Email: str | None = None
    RouteId: int | None = None
    RatePerLb: float | None = Field(None, gt=0)
    TermsDays: int | None = Field(None, ge=0)
    DockNotes: str | None = None


class Route(BaseModel):
    Id: int
    Name: str
    DriverId: int
    VanId: int
    StartTime: str = Field(description="HH:MM.")


class RoutePatch(Body):
    DriverId: int | None = None
    VanId: int | None = None
    StartTime: str | None = Field(None, pattern=r"^([01]\d|2[0-3]):[0-5]\d$", description="HH:MM.")


class Driver(BaseModel):
    Id: int
    Name: str
    Phone: str
    Status: DriverStatus
    LicenseExpiry: date


class DriverPatch(Body):
    Phone: str | None = None
    Status: DriverStatus | None = None
    LicenseExpiry: date | None = None


class Van(BaseModel):
    Id: int
    Name: str
    Plate: str
    CapacityLb: int
    Odometer: int = Field(description="Miles.")
    NextServiceDate: date
    Status: VanStatus


class VanPatch(Body):
    Odometer: int | None = Field(None, ge=0)
    NextServiceDate: date | None = None
    Status: VanStatus | None = None


class CollectionCreate(Body):
    ClientId: int
    Date: date
    Slot: TimeSlot = "Morning"
    Rush: bool = Field(False, description="Same-day return.")
    DriverId: int | None = Field(None, description="Default: route's driver.")
    Notes: str | None = None


class Collection(BaseModel):
    Id: int
    ClientId: int
    ClientName: str
    RouteId: int | None
    DriverId: int | None
    Date: date
    Slot: TimeSlot
    Status: CollectionStatus = Field("Scheduled", description="Collected: at plant. Delivered: returned.")
    Rush: bool = False
    Bags: int | None = None
    WeightLb: int | None = None
    Notes: str | None = None


class CollectionPatch(Body):
    Date: date | None = None
    Slot: TimeSlot | None = None
    Status: CollectionStatus | None = None
    DriverId: int | None = None
    Rush: bool | None = None
    Bags: int | None = Field(None, ge=0)
    WeightLb: int | None = Field(None, ge=0)
    Notes: str | None = None


class Invoice(BaseModel):
    Id: int
    Number: str
    ClientId: int
    ClientName: str
    IssueDate: date
    DueDate: date
    Total: float
    Balance: float = Field(description="Unpaid, USD.")
    Status: InvoiceStatus


class InvoicePatch(Body):
    DueDate: date | None = None
    Status: Literal["Open", "Disputed", "Void"] | None = None


class PaymentCreate(Body):
    InvoiceId: int
    Amount: float = Field(gt=0)
    Method: PaymentMethod
    ReceivedDate: date | None = Field(None, description="Default: today.")
    Reference: str | None = Field(None, description="Check no. etc.")


class Payment(PaymentCreate):
    Id: int
    ClientId: int


class LinenItem(BaseModel):
    Id: int
    Name: str
    ReplacementPrice: float
    OnHand: int
    ReorderLevel: int


class LinenItemPatch(Body):
    ReplacementPrice: float | None = Field(None, gt=0)
    OnHand: int | None = Field(None, ge=0)
    ReorderLevel: int | None = Field(None, ge=0)


class ComplaintCreate(Body):
    ClientId: int
    Type: ComplaintType
    Details: str = ""


class Complaint(ComplaintCreate):
    Id: int
    ClientName: str
    OpenedDate: date
    Status: ComplaintStatus = "Open"
    Resolution: str | None = None


class ComplaintPatch(Body):
    Status: ComplaintStatus | None = None
    Resolution: str | None = None


# name | type | route | contact | address | weekdays (0 is Monday) | usual pounds | rate | dock notes
CLIENT_SEED = """\
Grand Meridian Hotel|Hotel|1|Paula Whitcomb|200 Wells St|01234|820|0.72|Dock B, gate code 4471
The Ashcroft|Hotel|1|Victor Lum|48 Mason St|024|460|0.78|Freight elevator behind valet
Osteria Luna|Restaurant|1|Gianna Ricci|311 Water St|14|95|1.10|Alley door, ring twice
Brass Fig|Restaurant|1|Theo Marsh|17 Broadway|03|70|1.15|
Copper Kettle Diner|Restaurant|1|Dolly Sparks|905 State St|2|45|1.05|
Harborview Inn|Hotel|2|Martin Oyelaran|12 Pier Rd|024|340|0.82|Use side ramp
Harborview Grill|Restaurant|2|Shelly Brandvold|30 Pier Rd|14|110|1.08|
Lighthouse Suites|Hotel|2|Anika Desai|77 Shore Dr|0134|530|0.76|No trucks before 6am
Salt and Anchor|Restaurant|2|Rory Keane|5 Marina Way|03|125|1.12|
Stillwater Spa|Spa|2|June Halvorsen|140 Shore Dr|14|180|0.98|Unscented detergent only
Skyway Lodge|Hotel|3|Dennis Pruett|5100 Terminal Ave|01234|610|0.70|Check in with security
Jetstream Motel|Hotel|3|Carla Voss|5480 Terminal Ave|13|240|0.85|
Concord Plaza Hotel|Hotel|3|Ibrahim Saleh|60 Concord Pkwy|024|700|0.74|Dock 3
Silver Spoon Catering|Caterer|3|Bev Tomczak|822 Cargo Rd|03|210|1.02|
Taqueria Sol|Restaurant|3|Mateo Urbina|419 Layton Ave|4|55|1.18|
Wexford House|Hotel|4|Maeve Donnelly|9 Cathedral Sq|024|280|0.88|Cobblestones, use hand cart
Chez Colette|Restaurant|4|Luc Perrault|26 Mill Ln|14|130|1.25|Napkins folded in thirds
Golden Lotus|Restaurant|4|Amy Kwan|73 Market St|03|100|1.06|
Biergarten Haas|Restaurant|4|Uwe Haas|101 Brewery Ln|14|85|1.04|
Juniper Day Spa|Spa|4|Noor Rahimi|54 Mill Ln|03|150|0.99|
Pinecrest Resort|Hotel|5|Walt Jennings|1 Pinecrest Rd|0134|760|0.73|Service road past tennis courts
Maple Court Motel|Hotel|5|Irene Sobol|2750 Highway 32|13|190|0.87|
Foxglove Bistro|Restaurant|5|Hannah Teague|68 Village Grn|14|75|1.14|
Ember Steakhouse|Restaurant|5|Cole Rasmussen|900 Ridge Rd|03|145|1.16|Kitchen door after 9am
Campus Gate Hotel|Hotel|6|Lorraine Fisk|15 College Ave|024|390|0.80|
Saffron Table|Restaurant|6|Dev Malhotra|240 Downer Ave|14|90|1.09|
Tandem Events|Caterer|6|Kit Sorensen|610 Locust St|03|230|1.00|Call ahead
Noodle Works|Restaurant|6|Ken Mori|188 College Ave|3|50|1.07|
Bluebird Cafe|Restaurant|6|Patty Lund|33 Oakland Ave|2|40|1.11|
Riverside Tavern|Restaurant|4|Gus Meyer|2 Bridge St|1|60|1.03|"""
DRIVER_SEED = """\
Luis Ortega|Available|2028-04-19
Tamika Greer|Available|2027-08-02
Mike Dombrowski|Available|2026-11-21
Pao Vang|Available|2029-01-30
Mike Tran|Available|2027-05-14
Sonia Petrov|Available|2026-12-08
Earl Jessup|Available|2028-09-26
Bridget Nolan|OnVacation|2027-03-11
Andre Coles|OffSick|2027-10-05
Hector Salas|Available|2028-06-17"""
VAN_SEED = """\
KD-4182|3500|88410|2026-11-30|InService
LM-9057|3000|121960|2026-10-22|InService
PR-2246|4200|64275|2027-01-12|InService
TN-7731|2400|143508|2026-10-28|InService
WB-3690|3500|52133|2026-12-15|InService
HS-5514|2400|97842|2027-02-03|InService
CJ-8803|3000|168720|2026-11-09|InShop
GX-1479|2800|35619|2027-03-01|Spare"""
ITEM_SEED = """\
King Sheet|21.50|1840|1200
Queen Sheet|18.25|1120|1500
Pillowcase|3.40|5260|3000
Duvet Cover|34.00|690|500
Bath Towel|8.75|4315|3500
Hand Towel|3.10|1780|2000
Bath Mat|6.20|1450|900
Bathrobe|29.95|165|250
Dinner Napkin|1.35|9400|6000
Tablecloth|16.80|1275|800
Chef Coat|24.60|410|300
Apron|7.45|880|600"""
COMPLAINT_SEED = """\
1|Late|2026-08-27|Truck arrived two hours behind|Route start moved earlier
17|Stained|2026-09-03|Wine marks left on tablecloths|Rewashed free
11|Shortage|2026-09-10|Short 60 pillowcases|Sent next day
1|Damaged|2026-09-16|Frayed hems on king sheets|Replaced
21|WrongItems|2026-09-22|Got another hotel's robes|Swapped
8|Late|2026-09-29|Delivery came after check-in time|Apologized
1|Shortage|2026-10-02|Short 40 bath mats|
10|Stained|2026-10-05|Oil spots on face towels|
24|Damaged|2026-10-07|Buttons cracked on chef coats|
13|Stained|2026-10-08|Rust marks on duvet covers|
18|WrongItems|2026-10-12|Ivory napkins instead of red|
13|Late|2026-10-13|Monday return came at 4pm|
16|Shortage|2026-10-14|Two carts of towels missing|"""

clients, routes, drivers, vans, collections = {}, {}, {}, {}, {}
invoices, payments, items, complaints = {}, {}, {}, {}
last_ids = {
    Client: 100,
    Route: 0,
    Driver: 20,
    Van: 0,
    Collection: 5000,
    Invoice: 3000,
    Payment: 800,
    LinenItem: 0,
    Complaint: 60,
}


def add(table, model, **fields):
    last_ids[model] += 1
    row = table[last_ids[model]] = model(Id=last_ids[model], **fields)
    return row


def lines(text):
    return [line.split("|") for line in text.splitlines()]


def book(client, **fields):
    route = routes.get(client.RouteId)
    fields["DriverId"] = fields.get("DriverId") or (route.DriverId if route else None)
    return add(
        collections, Collection, ClientId=client.Id, ClientName=client.Name, RouteId=client.RouteId, **fields
    )


def age(invoice):
    if invoice.Status in ("Open", "Overdue"):
        invoice.Status = "Overdue" if invoice.DueDate < TODAY else "Open"


def pay(invoice, **fields):
    invoice.Balance = round(invoice.Balance - fields["Amount"], 2)
    if not invoice.Balance:
        invoice.Status = "Paid"
    return add(payments, Payment, InvoiceId=invoice.Id, ClientId=invoice.ClientId, **fields)


def seed():
    rng = random.Random(1015)
    for n, (name, status, expiry) in enumerate(lines(DRIVER_SEED)):
        add(drivers, Driver, Name=name, Phone=f"414-555-01{11 + n * 7}", Status=status, LicenseExpiry=expiry)
    for n, (plate, capacity, miles, service, status) in enumerate(lines(VAN_SEED), 1):
        add(
            vans,
            Van,
            Name=f"Van {n}",
            Plate=plate,
            CapacityLb=capacity,
            Odometer=miles,
            NextServiceDate=service,
            Status=status,
        )
    for name, driver, van, start in [
        ("Downtown", 21, 3, "05:30"),
        ("Lakefront", 22, 1, "06:15"),
        ("Airport", 23, 5, "05:00"),
        ("Old Town", 24, 4, "07:00"),
        ("North Hills", 25, 2, "06:45"),
        ("University", 26, 6, "07:30"),
    ]:
        add(routes, Route, Name=name, DriverId=driver, VanId=van, StartTime=start)
    for name, price, stock, level in lines(ITEM_SEED):
        add(items, LinenItem, Name=name, ReplacementPrice=price, OnHand=stock, ReorderLevel=level)
    rounds = []
    for n, (name, kind, route, contact, address, days, pounds, rate, note) in enumerate(lines(CLIENT_SEED)):
        client = add(
            clients,
            Client,
            Name=name,
            Type=kind,
            RouteId=route,
            ContactName=contact,
            Address=address,
            Phone=f"262-555-01{10 + n * 3}",
            RatePerLb=rate,
            DockNotes=note or None,
            Email=f"{contact.split()[0].lower()}@{name.lower().replace(' ', '')}.example",
            TermsDays=30 if kind == "Hotel" else 21,
        )
        rounds.append((client, days, int(pounds)))
    clients[115].Status = clients[129].Status = "OnHold"
    clients[130].Status = "Closed"
    for offset in range(-44, 9):
        day = TODAY + timedelta(days=offset)
        for client, days, pounds in rounds:
            if str(day.weekday()) not in days or (client.Status != "Active" and day.month > 9):
                continue
            row = book(client, Date=day, Slot="Morning" if client.Type in ("Hotel", "Spa") else "Afternoon")
            row.Rush, luck = rng.random() < 0.06, rng.random()
            if offset >= 0:
                continue
            if luck < 0.06:
                row.Status = "Missed" if luck < 0.035 else "Cancelled"
                row.Notes = "Nobody at the dock" if row.Status == "Missed" else "Client called it off"
                continue
            row.Status = "Collected" if offset == -1 else "Delivered"
            row.WeightLb = round(pounds * rng.uniform(0.8, 1.2))
            row.Bags = row.WeightLb // 35 + 1
    unpaid = {8: {115, 129}, 9: {104, 112, 115, 117, 122, 127, 129}}
    for month in (8, 9, 10):
        for client, days, pounds in rounds:
            weight = round(pounds * len(days) * rng.uniform(4, 4.6))
            if month == 10:
                weight = sum(
                    c.WeightLb or 0
                    for c in collections.values()
                    if c.ClientId == client.Id and c.Date.month == 9
                )
            issued, total = date(2026, month, 1), round(weight * client.RatePerLb, 2)
            invoice = add(
                invoices,
                Invoice,
                Number=f"INV-{last_ids[Invoice] + 1}",
                ClientId=client.Id,
                ClientName=client.Name,
                IssueDate=issued,
                DueDate=issued + timedelta(days=client.TermsDays),
                Total=total,
                Balance=total,
                Status="Open",
            )
            if client.Id % 5 == 0 and client.Id != 115 if month == 10 else client.Id not in unpaid[month]:
                pay(
                    invoice,
                    Amount=total,
                    Method=rng.choice(["Check", "ACH", "ACH", "Card"]),
                    ReceivedDate=issued + timedelta(days=rng.randint(4, 13 if month == 10 else 20)),
                )
            age(invoice)
    invoices[3047].Status = invoices[3073].Status = "Disputed"
    pay(invoices[3042], Amount=500, Method="Check", ReceivedDate=date(2026, 10, 6), Reference="2291")
    for number, kind, day, details, resolution in lines(COMPLAINT_SEED):
        client = clients[100 + int(number)]
        add(
            complaints,
            Complaint,
            ClientId=client.Id,
            ClientName=client.Name,
            Type=kind,
            OpenedDate=day,
            Details=details,
            Status="Resolved" if resolution else "Open",
            Resolution=resolution or None,
        )


seed()
app = FastAPI(title="Northshore Linen API", version="1.0")


def paging(
    request: Request,
    top: Annotated[int, Query(ge=1, le=100, description="Max rows.")] = 50,
    skip: Annotated[int, Query(ge=0, description="Rows to skip.")] = 0,
):
    def page(rows, **equal):
        rows = [r for r in rows if all(v is None or getattr(r, k) == v for k, v in equal.items())]
        link = str(request.url.include_query_params(top=top, skip=skip + top))
        return {"value": rows[skip : skip + top], "nextLink": link if skip + top < len(rows) else None}

    return page


Pager = Annotated[object, Depends(paging)]
Contains = Annotated[str | None, Query(description="Contains.")]
Bound = Annotated[date | None, Query(description="Inclusive.")]


def operation(method, path, name, summary, **extra):
    return getattr(app, method)(path, operation_id=name, summary=summary, tags=[name.split("_")[0]], **extra)


def find(table, key):
    if key not in table:
        raise HTTPException(404, f"Id {key} not found.")
    return table[key]


def checked(body):
    fields = body.model_dump(exclude_none=True)
    for key, table in (("ClientId", clients), ("RouteId", routes), ("DriverId", drivers), ("VanId", vans)):
        if key in fields and fields[key] not in table:
            raise HTTPException(422, f"Unknown {key}.")
    return fields


def patch(table, key, body):
    row = find(table, key)
    for name, value in checked(body).items():
        setattr(row, name, value)
    return row


def called(table, text):
    return [r for r in table.values() if (text or "").lower() in r.Name.lower()]


def dated(table, field, first, last):
    return [r for r in table.values() if (first or date.min) <= getattr(r, field) <= (last or date.max)]


@operation("get", "/Clients", "Clients_List", "List clients")
def list_clients(
    page: Pager,
    Name: Contains = None,
    Type: ClientType | None = None,
    Status: ClientStatus | None = None,
    RouteId: int | None = None,
) -> Page[Client]:
    return page(called(clients, Name), Type=Type, Status=Status, RouteId=RouteId)


@operation("post", "/Clients", "Clients_Create", "Add client", status_code=201)
def create_client(body: ClientCreate) -> Client:
    return add(clients, Client, **checked(body))


@operation("get", "/Clients/{Id}", "Clients_Get", "Get client")
def get_client(Id: int) -> Client:
    return find(clients, Id)


@operation("patch", "/Clients/{Id}", "Clients_Update", "Update client")
def update_client(Id: int, body: ClientPatch) -> Client:
    client = patch(clients, Id, body)
    for table in (collections, invoices, complaints):
        for row in table.values():
            if row.ClientId == Id:
                row.ClientName = client.Name
    return client


@operation("get", "/Routes", "Routes_List", "List routes")
def list_routes(page: Pager, Name: Contains = None, DriverId: int | None = None) -> Page[Route]:
    return page(called(routes, Name), DriverId=DriverId)


@operation("patch", "/Routes/{Id}", "Routes_Update", "Update route")
def update_route(Id: int, body: RoutePatch) -> Route:
    return patch(routes, Id, body)


@operation("get", "/Drivers", "Drivers_List", "List drivers")
def list_drivers(page: Pager, Name: Contains = None, Status: DriverStatus | None = None) -> Page[Driver]:
    return page(called(drivers, Name), Status=Status)


@operation("get", "/Drivers/{Id}", "Drivers_Get", "Get driver")
def get_driver(Id: int) -> Driver:
    return find(drivers, Id)


@operation("patch", "/Drivers/{Id}", "Drivers_Update", "Update driver")
def update_driver(Id: int, body: DriverPatch) -> Driver:
    return patch(drivers, Id, body)


@operation("get", "/Vans", "Vans_List", "List vans")
def list_vans(page: Pager, Status: VanStatus | None = None) -> Page[Van]:
    return page(vans.values(), Status=Status)


@operation("patch", "/Vans/{Id}", "Vans_Update", "Update van")
def update_van(Id: int, body: VanPatch) -> Van:
    return patch(vans, Id, body)


@operation("get", "/Collections", "Collections_List", "List collections", description="Oldest booking first.")
def list_collections(
    page: Pager,
    ClientId: int | None = None,
    RouteId: int | None = None,
    DriverId: int | None = None,
    Status: CollectionStatus | None = None,
    DateFrom: Bound = None,
    DateTo: Bound = None,
) -> Page[Collection]:
    rows = dated(collections, "Date", DateFrom, DateTo)
    return page(rows, ClientId=ClientId, RouteId=RouteId, DriverId=DriverId, Status=Status)


@operation("post", "/Collections", "Collections_Create", "Book collection", status_code=201)
def create_collection(body: CollectionCreate) -> Collection:
    fields = checked(body)
    client = clients[fields.pop("ClientId")]
    if client.Status != "Active":
        raise HTTPException(409, f"Client is {client.Status}.")
    if body.Date < TODAY:
        raise HTTPException(422, "Date is past.")
    return book(client, **fields)


@operation("get", "/Collections/{Id}", "Collections_Get", "Get collection")
def get_collection(Id: int) -> Collection:
    return find(collections, Id)


@operation("patch", "/Collections/{Id}", "Collections_Update", "Update collection")
def update_collection(Id: int, body: CollectionPatch) -> Collection:
    return patch(collections, Id, body)


@operation(
    "delete",
    "/Collections/{Id}",
    "Collections_Delete",
    "Delete collection",
    description="Scheduled only.",
    status_code=204,
)
def delete_collection(Id: int) -> None:
    if find(collections, Id).Status != "Scheduled":
        raise HTTPException(409, "Not Scheduled.")
    del collections[Id]


@operation("get", "/Invoices", "Invoices_List", "List invoices")
def list_invoices(
    page: Pager,
    Number: str | None = None,
    ClientId: int | None = None,
    Status: InvoiceStatus | None = None,
    IssuedFrom: Bound = None,
    IssuedTo: Bound = None,
) -> Page[Invoice]:
    rows = dated(invoices, "IssueDate", IssuedFrom, IssuedTo)
    return page([r for r in rows if (Number or "").upper() in r.Number], ClientId=ClientId, Status=Status)


@operation("get", "/Invoices/{Id}", "Invoices_Get", "Get invoice")
def get_invoice(Id: int) -> Invoice:
    return find(invoices, Id)


@operation("patch", "/Invoices/{Id}", "Invoices_Update", "Update invoice", description="Unpaid only.")
def update_invoice(Id: int, body: InvoicePatch) -> Invoice:
    if find(invoices, Id).Status in ("Paid", "Void"):
        raise HTTPException(409, f"Invoice is {invoices[Id].Status}.")
    invoice = patch(invoices, Id, body)
    if invoice.Status == "Void":
        invoice.Balance = 0
    age(invoice)
    return invoice


@operation("get", "/Payments", "Payments_List", "List payments")
def list_payments(
    page: Pager,
    ClientId: int | None = None,
    InvoiceId: int | None = None,
    DateFrom: Bound = None,
    DateTo: Bound = None,
) -> Page[Payment]:
    return page(dated(payments, "ReceivedDate", DateFrom, DateTo), ClientId=ClientId, InvoiceId=InvoiceId)


@operation("post", "/Payments", "Payments_Create", "Record payment", status_code=201)
def create_payment(body: PaymentCreate) -> Payment:
    invoice = find(invoices, body.InvoiceId)
    if body.Amount > invoice.Balance:
        raise HTTPException(409, f"Exceeds balance of {invoice.Balance:.2f}.")
    return pay(
        invoice,
        Amount=body.Amount,
        Method=body.Method,
        Reference=body.Reference,
        ReceivedDate=body.ReceivedDate or TODAY,
    )


@operation("get", "/LinenItems", "LinenItems_List", "List linen stock")
def list_items(page: Pager, Name: Contains = None) -> Page[LinenItem]:
    return page(called(items, Name))


@operation("patch", "/LinenItems/{Id}", "LinenItems_Update", "Update linen item")
def update_item(Id: int, body: LinenItemPatch) -> LinenItem:
    return patch(items, Id, body)


@operation("get", "/Complaints", "Complaints_List", "List complaints")
def list_complaints(
    page: Pager,
    ClientId: int | None = None,
    Status: ComplaintStatus | None = None,
    Type: ComplaintType | None = None,
) -> Page[Complaint]:
    return page(complaints.values(), ClientId=ClientId, Status=Status, Type=Type)


@operation("post", "/Complaints", "Complaints_Create", "Log complaint", status_code=201)
def create_complaint(body: ComplaintCreate) -> Complaint:
    fields = checked(body)
    return add(complaints, Complaint, ClientName=clients[body.ClientId].Name, OpenedDate=TODAY, **fields)


@operation("patch", "/Complaints/{Id}", "Complaints_Update", "Update complaint")
def update_complaint(Id: int, body: ComplaintPatch) -> Complaint:
    return patch(complaints, Id, body)
