"""Harbury Vale Town Council's allotment service. In memory; all data is invented."""

import uuid
from datetime import date
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, ConfigDict, Field

app = FastAPI(
    title="Harbury Vale Allotments",
    version="2.3.0",
    description="Sites, plots, tenants, waiting lists, inspections, rent and repairs. Money is in pounds.",
)
TODAY = date(2026, 5, 19)
T = TypeVar("T")
PlotStatus = Literal["LET", "VACANT", "UNDER_OFFER", "OUT_OF_USE"]
PlotSize = Literal["FULL", "HALF", "STARTER"]
Concession = Literal["NONE", "SENIOR", "LOW_INCOME"]
InspectionStatus = Literal["SCHEDULED", "COMPLETED", "CANCELLED"]
Outcome = Literal["SATISFACTORY", "NEEDS_IMPROVEMENT", "UNCULTIVATED"]
InvoiceStatus = Literal["OPEN", "OVERDUE", "PAID", "WAIVED"]
RepairStatus = Literal["OPEN", "FIXED"]


class Page(BaseModel, Generic[T]):
    items: list[T]
    total: int = Field(description="Rows that match, over all pages.")
    limit: int
    offset: int


class Named(BaseModel):
    id: str
    reference: str
    name: str


class PlotLink(BaseModel):
    id: str
    reference: str


class Contact(BaseModel):
    phone: str | None = None
    email: str | None = None


class SiteRep(BaseModel):
    name: str
    phone: str


class Site(Named):
    address: str
    gateCode: str
    mainsWater: bool
    representative: SiteRep


class Plot(PlotLink):
    site: Named
    size: PlotSize
    areaSqm: int
    annualRent: float = Field(description="Before any concession.")
    status: PlotStatus
    tenant: Named | None
    hasShed: bool
    notes: str


class Tenant(Named):
    contact: Contact
    address: str
    concession: Concession
    tenantSince: date
    plots: list[PlotLink]


class Application(Named):
    site: Named
    contact: Contact
    appliedOn: date
    position: int = Field(description="Place in the site's queue; 1 is next.")
    preferredSize: PlotSize | None
    status: Literal["WAITING", "OFFERED"]
    offeredPlot: PlotLink | None


class Inspection(PlotLink):
    plot: PlotLink
    site: Named
    tenant: Named | None
    inspector: Named
    inspectionDate: date
    status: InspectionStatus
    outcome: Outcome | None
    notes: str


class Invoice(PlotLink):
    tenant: Named
    plot: PlotLink
    site: Named
    issuedOn: date
    dueOn: date
    amount: float
    amountPaid: float
    balance: float
    status: InvoiceStatus
    remindersSent: int


class Repair(PlotLink):
    site: Named
    description: str
    priority: Literal["ROUTINE", "URGENT"]
    reportedOn: date
    status: RepairStatus


class Officer(Named):
    role: str
    email: str


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class PlotChange(Body):
    status: Literal["VACANT", "OUT_OF_USE"] | None = Field(None, description="Only for an empty plot.")
    hasShed: bool | None = None
    notes: str | None = None


class TenancyEnd(Body):
    reason: Literal["GIVEN_UP", "MOVED_AWAY", "NON_PAYMENT", "NON_CULTIVATION", "DECEASED"]


class TenantChange(Body):
    phone: str | None = None
    email: str | None = None
    address: str | None = None
    concession: Concession | None = None


class NewApplication(Body):
    name: str
    phone: str | None = None
    email: str | None = None
    preferredSize: PlotSize | None = None


class Offer(Body):
    plotId: str = Field(description="The id of a vacant plot on the site applied for.")


class InspectionDay(Body):
    inspectionDate: date


class Result(Body):
    outcome: Outcome
    notes: str = ""


class Payment(Body):
    amount: float = Field(gt=0, description="Pounds; no more than the balance.")
    method: Literal["CASH", "CHEQUE", "CARD", "BANK_TRANSFER"]


class Waiver(Body):
    reason: str | None = None


class NewRepair(Body):
    description: str
    priority: Literal["ROUTINE", "URGENT"] = "ROUTINE"


SITES, PLOTS, TENANTS, APPLICATIONS, INSPECTIONS, INVOICES, REPAIRS, OFFICERS = ({} for _ in range(8))


def uid(reference):
    return str(uuid.uuid5(uuid.NAMESPACE_OID, "harbury-vale/" + reference))


def add(table, reference, **fields):
    row = {"id": uid(reference), "reference": reference, **fields}
    table[row["id"]] = row
    return row


def link(row):
    return {key: row[key] for key in ("id", "reference", "name") if key in row}


def find(table, key):
    if key not in table:
        raise HTTPException(404, "No record has that id.")
    return table[key]


def need(condition, message):
    if not condition:
        raise HTTPException(409, message)


def day(text):
    return date.fromisoformat(text)


# Plot | size | tenant or status | concession | what has become of this year's rent
REGISTER = """
BM-01|FULL|Arthur Pickering|SENIOR|paid
BM-02|HALF|Nasreen Akhtar||paid
BM-03|FULL|Colin Threadgold||late
BM-04|HALF|VACANT||
BM-05|FULL|Margaret Oakes|SENIOR|paid
BM-06|STARTER|Tomasz Wrobel||part
BM-07|FULL|Delroy Campbell||paid
BM-08|HALF|Fiona Garrity|LOW_INCOME|late
BM-09|FULL|Arthur Pickering|SENIOR|paid
BM-10|HALF|Ines Carvalho||paid
BM-11|FULL|OUT_OF_USE||
BM-12|HALF|Keith Bramley||late
BM-13|STARTER|Yuki Harada||paid
BM-14|FULL|Rosalind Finch||paid
GL-01|FULL|Barry Nuttall||late
GL-02|HALF|Priya Raman||paid
GL-03|FULL|VACANT||
GL-04|HALF|Owen Prosser||late
GL-05|FULL|Margaret Dunne|SENIOR|paid
GL-06|STARTER|VACANT||
GL-07|HALF|Samuel Adeyemi||paid
GL-08|FULL|Lorna Whitlock||part
GL-09|HALF|Gareth Ellison|LOW_INCOME|paid
GL-10|FULL|Bernadette Coyle|SENIOR|paid
GL-11|HALF|Hassan Farouk||new
GL-12|STARTER|Chloe Marsden||paid
GF-01|FULL|Edwin Sallow|SENIOR|paid
GF-02|HALF|Judith Appleyard||late
GF-03|FULL|Mihai Popescu||paid
GF-04|HALF|VACANT||
GF-05|FULL|Wendy Tranter||late
GF-06|HALF|Alan Hobbs||paid
GF-07|STARTER|Simone Lacey|LOW_INCOME|waived
GF-08|FULL|Rajiv Menon||late
GF-09|HALF|Doreen Platt|SENIOR|paid
GF-10|FULL|OUT_OF_USE||
WH-01|FULL|Stuart Kinnear||paid
WH-02|HALF|Abigail Frost||late
WH-03|FULL|Leon Baptiste||part
WH-04|HALF|Sheila Hobbs|SENIOR|paid
WH-05|FULL|VACANT||
WH-06|STARTER|Niamh Gallagher||new
WH-07|FULL|Victor Lindqvist||paid
WH-08|HALF|VACANT||
WH-09|FULL|Pauline Yeats|SENIOR|late
WH-10|HALF|Darren Scholes||paid
WH-11|HALF|Mei Cheung||paid
WH-12|FULL|Trevor Ingram||late
"""
QUEUES = """
BM|Helen Stroud|2023-02-14|HALF
GL|Marcus Oyelaran|2023-06-03|FULL
BM|Peter Vickers|2023-09-21|FULL
WH|Anita Desai|2024-01-09|FULL
GF|Callum Reid|2024-03-27|HALF
BM|Zofia Kaminska|2024-05-11|STARTER
GL|Tessa Broadbent|2024-08-30|STARTER
WH|George Malone|2024-10-15|HALF
BM|Imran Sheikh|2025-01-22|HALF
GF|Lucy Thackeray|2025-03-08|FULL
GL|Neil Cartwright|2025-04-17|HALF
BM|Olivia Nash|2025-07-02|FULL
WH|Bethan Lloyd|2025-09-13|STARTER
BM|Frank Delaney|2025-11-26|HALF
GL|Sandra Moyo|2026-01-12|FULL
GF|Joel Winters|2026-02-20|HALF
BM|Carmen Ruiz|2026-03-31|STARTER
WH|Philip Eastwood|2026-04-23|FULL
"""
VISITS = """
BM-01|2026-04-14|1|SATISFACTORY|Well kept.
BM-03|2026-04-14|1|UNCULTIVATED|Brambles over two thirds of the plot.
BM-05|2026-04-14|1|SATISFACTORY|
BM-08|2026-04-14|1|NEEDS_IMPROVEMENT|Couch grass spreading onto the path.
GL-01|2026-04-21|2|UNCULTIVATED|Old carpet and tyres dumped; nothing planted.
GL-02|2026-04-21|2|SATISFACTORY|
GL-07|2026-04-21|2|NEEDS_IMPROVEMENT|Broken glass by the cold frame.
GL-10|2026-04-21|2|SATISFACTORY|
GF-01|2026-05-05|1|SATISFACTORY|
GF-03|2026-05-05|1|SATISFACTORY|New raised beds.
GF-05|2026-05-06|1|NEEDS_IMPROVEMENT|Hedge is over the height limit.
WH-01|2026-05-12|2|SATISFACTORY|
WH-10|2026-05-12|2|UNCULTIVATED|Not dug since last summer.
WH-11|2026-05-12|2|SATISFACTORY|
BM-07|2026-05-19|1||
BM-10|2026-05-19|1||
BM-13|2026-05-19|1||
GL-09|2026-05-20|2||
GL-12|2026-05-20|2||
GF-06|2026-05-21|1||
GF-09|2026-05-21|1||
WH-03|2026-05-22|2||
WH-07|2026-05-22|2||
BM-03|2026-05-26|1||Follow-up.
GL-01|2026-05-27|2||Follow-up.
BM-08|2026-06-02|1||Follow-up.
WH-12|2026-06-04|2||
"""
FAULTS = """
BM|Standpipe by the main gate is leaking|URGENT|2026-05-11|OPEN
BM|Noticeboard door has come off|ROUTINE|2026-03-18|OPEN
GL|Fence panel down on the railway side|URGENT|2026-05-14|OPEN
GL|Potholes in the car park|ROUTINE|2026-02-09|OPEN
GF|Padlock on the gate is sticking|ROUTINE|2026-04-28|OPEN
GF|Wasp nest in the store hut|URGENT|2026-04-20|FIXED
WH|Compost toilet door will not shut|ROUTINE|2026-05-02|OPEN
WH|Water trough is cracked|ROUTINE|2026-03-05|FIXED
WH|Ash branch hanging over the top path|ROUTINE|2026-05-15|OPEN
"""


def lines(block):
    return enumerate(line.split("|") for line in block.strip().splitlines())


def contact(name, number):
    return {"phone": f"07700 900{number}", "email": name.lower().replace(" ", ".") + "@example.org"}


def book(plot, when, inspector, outcome=None, notes=""):
    return add(
        INSPECTIONS,
        f"INS-{701 + len(INSPECTIONS)}",
        plot=link(plot),
        site=plot["site"],
        tenant=plot["tenant"],
        inspector=link(inspector),
        inspectionDate=when,
        outcome=outcome,
        notes=notes,
        status="COMPLETED" if outcome else "SCHEDULED",
    )


def seed():
    add(OFFICERS, "OFF-1", name="Hilary Penrose", role="Allotments Officer", email="hilary@council.example")
    add(OFFICERS, "OFF-2", name="Martin Quayle", role="Parks Warden", email="martin@council.example")
    for code, name, address, gate, water, rep, phone in [
        ("BM", "Brook Meadow", "Ford Road, HV1 4QT", "4172", True, "Delroy Campbell", "01632 960114"),
        ("GL", "Gasworks Lane", "Retort Street, HV2 8AD", "9035", True, "Priya Raman", "01632 960258"),
        ("GF", "Glebe Field", "Rectory Walk, HV1 2NE", "6618", False, "Edwin Sallow", "01632 960377"),
        ("WH", "Windmill Hill", "Millers Rise, HV3 6JP", "2849", True, "Stuart Kinnear", "01632 960492"),
    ]:
        add(
            SITES,
            code,
            name=name,
            address=address,
            gateCode=gate,
            mainsWater=water,
            representative={"name": rep, "phone": phone},
        )
    streets = ["Albion Terrace", "Cobden Street", "Larch Close", "Tanyard Row", "Priory Avenue"]
    notes = {"BM-11": "Floods every winter.", "GF-10": "Japanese knotweed under treatment."}
    people = {}
    for i, (code, size, who, concession, rent) in lines(REGISTER):
        area, price = {"FULL": (240, 84.0), "HALF": (120, 46.0), "STARTER": (55, 25.0)}[size]
        plot = add(
            PLOTS,
            code,
            site=link(SITES[uid(code[:2])]),
            size=size,
            areaSqm=area + i * 7 % 23,
            annualRent=price,
            status="LET" if rent else who,
            tenant=None,
            hasShed=i % 3 == 0,
            notes=notes.get(code, ""),
        )
        if not rent:
            continue
        if who not in people:
            since = date(1999 + (i * 11 + 4) % 26, 1 + i % 12, 1 + i % 27)
            people[who] = add(
                TENANTS,
                f"TEN-{3101 + len(people)}",
                name=who,
                contact=contact(who, 110 + i * 9),
                plots=[],
                address=f"{3 + i * 5 % 71} {streets[i % 5]}",
                concession=concession or "NONE",
                tenantSince=date(2026, 5, 5) if rent == "new" else since,
            )
        people[who]["plots"].append(link(plot))
        plot["tenant"] = link(people[who])
        amount = price / 2 if concession else price
        paid = {"paid": amount, "part": 30.0 if size == "FULL" else 10.0}.get(rent, 0.0)
        if code == "WH-03":
            paid = 45.0
        status = {"paid": "PAID", "new": "OPEN", "waived": "WAIVED"}.get(rent, "OVERDUE")
        add(
            INVOICES,
            f"INV-{5201 + len(INVOICES)}",
            tenant=plot["tenant"],
            plot=link(plot),
            site=plot["site"],
            amount=amount,
            amountPaid=paid,
            status=status,
            balance=0.0 if rent == "waived" else amount - paid,
            issuedOn=day("2026-05-05" if rent == "new" else "2026-04-01"),
            dueOn=day("2026-06-05" if rent == "new" else "2026-04-30"),
            remindersSent={"BM-03": 2, "GL-01": 3, "WH-12": 2, "GF-05": 1, "BM-12": 1}.get(code, 0),
        )
    for i, (site, name, applied, size) in lines(QUEUES):
        enqueue(SITES[uid(site)], name, contact(name, 600 + i * 13), day(applied), size)
    for _, (code, when, officer, outcome, text) in lines(VISITS):
        book(PLOTS[uid(code)], day(when), OFFICERS[uid("OFF-" + officer)], outcome or None, text)
    for i, (site, text, priority, when, status) in lines(FAULTS):
        add(
            REPAIRS,
            f"REP-{901 + i}",
            site=link(SITES[uid(site)]),
            description=text,
            priority=priority,
            reportedOn=day(when),
            status=status,
        )


APPLICATION_NUMBERS = iter(range(401, 10**6))


def enqueue(site, name, details, applied, size):
    ahead = sum(row["site"]["id"] == site["id"] for row in APPLICATIONS.values())
    return add(
        APPLICATIONS,
        f"WL-{next(APPLICATION_NUMBERS)}",
        name=name,
        site=link(site),
        contact=details,
        appliedOn=applied,
        position=ahead + 1,
        preferredSize=size,
        status="WAITING",
        offeredPlot=None,
    )


seed()


def paging(limit: Annotated[int, Query(ge=1, le=100)] = 25, offset: Annotated[int, Query(ge=0)] = 0):
    def page(rows):
        rows = list(rows)
        return {"items": rows[offset : offset + limit], "total": len(rows), "limit": limit, "offset": offset}

    return page


Paging = Annotated[object, Depends(paging)]
Search = Annotated[str | None, Query(description="Part of a name or of a reference code.")]


def select(table, q=None, **wanted):
    def value(row, key):
        return row[key]["id"] if isinstance(row[key], dict) else row[key]

    return [
        row
        for row in table.values()
        if all(want is None or value(row, key) == want for key, want in wanted.items())
        and (not q or q.lower() in f"{row['reference']} {row.get('name', '')}".lower())
    ]


@app.get("/me", operation_id="getMe", tags=["Account"])
def who_am_i() -> Officer:
    """The council officer who is signed in."""
    return OFFICERS[uid("OFF-1")]


@app.get("/sites", operation_id="listSites", tags=["Sites"])
def list_sites(page: Paging, q: Search = None) -> Page[Site]:
    """The council's allotment sites, with gate codes and site representatives."""
    return page(select(SITES, q))


@app.get("/sites/{siteId}/plots", operation_id="listSitePlots", tags=["Plots"])
def list_plots_on_a_site(siteId: str, page: Paging, status: PlotStatus | None = None) -> Page[Plot]:
    """The plots of one site and who rents them."""
    return page(select(PLOTS, site=find(SITES, siteId)["id"], status=status))


@app.get("/plots", operation_id="listPlots", tags=["Plots"])
def list_plots(
    page: Paging, q: Search = None, status: PlotStatus | None = None, size: PlotSize | None = None
) -> Page[Plot]:
    """Plots on all sites. A plot's reference is its site's code and its number, such as GF-03."""
    return page(select(PLOTS, q, status=status, size=size))


@app.get("/plots/{plotId}", operation_id="getPlot", tags=["Plots"])
def get_a_plot(plotId: str) -> Plot:
    """One plot."""
    return find(PLOTS, plotId)


@app.patch("/plots/{plotId}", operation_id="updatePlot", tags=["Plots"])
def update_a_plot(plotId: str, body: PlotChange) -> Plot:
    """Record a shed, replace the notes, or take an empty plot out of use or bring it back."""
    plot = find(PLOTS, plotId)
    need(not body.status or plot["status"] in ("VACANT", "OUT_OF_USE"), "The plot is let or under offer.")
    plot.update(body.model_dump(exclude_none=True))
    return plot


@app.post("/plots/{plotId}/end-tenancy", operation_id="endTenancy", tags=["Plots"])
def end_a_tenancy(plotId: str, body: TenancyEnd) -> Plot:
    """End the plot's tenancy today. The plot becomes vacant."""
    plot = find(PLOTS, plotId)
    need(plot["tenant"], "The plot has no tenant.")
    TENANTS[plot["tenant"]["id"]]["plots"].remove(link(plot))
    plot.update(tenant=None, status="VACANT")
    return plot


@app.get("/tenants", operation_id="listTenants", tags=["Tenants"])
def list_tenants(page: Paging, q: Search = None, concession: Concession | None = None) -> Page[Tenant]:
    """Plot holders, with their contact details and plots."""
    return page(select(TENANTS, q, concession=concession))


@app.get("/tenants/{tenantId}", operation_id="getTenant", tags=["Tenants"])
def get_a_tenant(tenantId: str) -> Tenant:
    """One tenant."""
    return find(TENANTS, tenantId)


@app.patch("/tenants/{tenantId}", operation_id="updateTenant", tags=["Tenants"])
def update_a_tenant(tenantId: str, body: TenantChange) -> Tenant:
    """Change contact details or the rent concession. A concession halves the rent from the next invoice."""
    tenant = find(TENANTS, tenantId)
    for key, value in body.model_dump(exclude_none=True).items():
        (tenant["contact"] if key in ("phone", "email") else tenant)[key] = value
    return tenant


@app.get("/waiting-list", operation_id="searchWaitingList", tags=["Waiting list"])
def search_all_waiting_lists(page: Paging, q: Search = None) -> Page[Application]:
    """Applicants for all sites, oldest application first."""
    return page(select(APPLICATIONS, q))


@app.get("/sites/{siteId}/waiting-list", operation_id="listSiteWaitingList", tags=["Waiting list"])
def list_the_waiting_list_of_a_site(siteId: str, page: Paging) -> Page[Application]:
    """One site's applicants, in queue order."""
    return page(select(APPLICATIONS, site=find(SITES, siteId)["id"]))


@app.post("/sites/{siteId}/waiting-list", operation_id="addApplicant", tags=["Waiting list"], status_code=201)
def add_an_applicant(siteId: str, body: NewApplication) -> Application:
    """Put someone at the back of a site's queue. The order of a queue cannot be changed."""
    details = {"phone": body.phone, "email": body.email}
    return enqueue(find(SITES, siteId), body.name, details, TODAY, body.preferredSize)


@app.delete("/waiting-list/{applicationId}", operation_id="removeApplicant", tags=["Waiting list"])
def remove_an_applicant(applicationId: str) -> Application:
    """Take someone off the waiting list. Any plot offered to them becomes vacant again."""
    gone = find(APPLICATIONS, applicationId)
    del APPLICATIONS[applicationId]
    if gone["offeredPlot"]:
        PLOTS[gone["offeredPlot"]["id"]]["status"] = "VACANT"
    for place, row in enumerate(select(APPLICATIONS, site=gone["site"]["id"]), 1):
        row["position"] = place
    return gone


@app.post("/waiting-list/{applicationId}/offer", operation_id="offerPlot", tags=["Waiting list"])
def offer_a_plot(applicationId: str, body: Offer) -> Application:
    """Offer a vacant plot to an applicant and hold it for them."""
    row, plot = find(APPLICATIONS, applicationId), find(PLOTS, body.plotId)
    need(row["status"] == "WAITING", "The applicant already has an offer.")
    need(plot["status"] == "VACANT", "The plot is not vacant.")
    need(plot["site"] == row["site"], "The plot is not on the site applied for.")
    plot["status"] = "UNDER_OFFER"
    row.update(status="OFFERED", offeredPlot=link(plot))
    return row


@app.get("/inspections", operation_id="listInspections", tags=["Inspections"])
def list_inspections(
    page: Paging,
    q: Search = None,
    siteId: str | None = None,
    plotId: str | None = None,
    inspectorId: str | None = None,
    status: InspectionStatus | None = None,
    outcome: Outcome | None = None,
    dateFrom: date | None = None,
    dateTo: date | None = None,
) -> Page[Inspection]:
    """Past and planned plot inspections, earliest first. Both ends of a date range are included."""
    rows = select(
        INSPECTIONS, q, site=siteId, plot=plotId, inspector=inspectorId, status=status, outcome=outcome
    )
    rows = [row for row in rows if (dateFrom or date.min) <= row["inspectionDate"] <= (dateTo or date.max)]
    return page(sorted(rows, key=lambda row: row["inspectionDate"]))


@app.post("/plots/{plotId}/inspections", operation_id="bookInspection", tags=["Inspections"], status_code=201)
def book_an_inspection(plotId: str, body: InspectionDay) -> Inspection:
    """Schedule an inspection of a plot, with the signed-in officer as inspector."""
    need(body.inspectionDate >= TODAY, "That date has passed.")
    return book(find(PLOTS, plotId), body.inspectionDate, OFFICERS[uid("OFF-1")])


def scheduled(key):
    row = find(INSPECTIONS, key)
    need(row["status"] == "SCHEDULED", "The inspection is already completed or cancelled.")
    return row


@app.patch("/inspections/{inspectionId}", operation_id="rescheduleInspection", tags=["Inspections"])
def reschedule_an_inspection(inspectionId: str, body: InspectionDay) -> Inspection:
    """Move a scheduled inspection to another day."""
    row = scheduled(inspectionId)
    need(body.inspectionDate >= TODAY, "That date has passed.")
    row["inspectionDate"] = body.inspectionDate
    return row


@app.post("/inspections/{inspectionId}/result", operation_id="recordInspectionResult", tags=["Inspections"])
def record_an_inspection_result(inspectionId: str, body: Result) -> Inspection:
    """Complete a scheduled inspection with what was found."""
    row = scheduled(inspectionId)
    row.update(body.model_dump(), status="COMPLETED")
    return row


@app.post("/inspections/{inspectionId}/cancel", operation_id="cancelInspection", tags=["Inspections"])
def cancel_an_inspection(inspectionId: str) -> Inspection:
    """Call off a scheduled inspection."""
    row = scheduled(inspectionId)
    row["status"] = "CANCELLED"
    return row


@app.get("/invoices", operation_id="listInvoices", tags=["Rent"])
def list_rent_invoices(
    page: Paging,
    q: Search = None,
    status: InvoiceStatus | None = None,
    siteId: str | None = None,
    tenantId: str | None = None,
) -> Page[Invoice]:
    """This year's rent invoices. OPEN is unpaid but not yet due; OVERDUE is unpaid after the due date."""
    return page(select(INVOICES, q, status=status, site=siteId, tenant=tenantId))


def owing(key):
    row = find(INVOICES, key)
    need(row["balance"] > 0, "Nothing is owed on this invoice.")
    return row


@app.post("/invoices/{invoiceId}/payments", operation_id="recordPayment", tags=["Rent"], status_code=201)
def record_a_payment(invoiceId: str, body: Payment) -> Invoice:
    """Record rent received today, in full or in part."""
    row = owing(invoiceId)
    need(body.amount <= row["balance"], "The payment is more than the balance.")
    row["amountPaid"] = round(row["amountPaid"] + body.amount, 2)
    row["balance"] = round(row["amount"] - row["amountPaid"], 2)
    if not row["balance"]:
        row["status"] = "PAID"
    return row


@app.post("/invoices/{invoiceId}/reminders", operation_id="sendReminder", tags=["Rent"], status_code=201)
def send_a_rent_reminder(invoiceId: str) -> Invoice:
    """Send the tenant the standard reminder about an unpaid invoice."""
    row = owing(invoiceId)
    row["remindersSent"] += 1
    return row


@app.post("/invoices/{invoiceId}/waive", operation_id="waiveInvoice", tags=["Rent"])
def waive_an_invoice(invoiceId: str, body: Waiver | None = None) -> Invoice:
    """Write off what is still owed on an invoice."""
    row = owing(invoiceId)
    row.update(balance=0.0, status="WAIVED")
    return row


@app.get("/repairs", operation_id="listRepairs", tags=["Repairs"])
def list_repairs(page: Paging, siteId: str | None = None, status: RepairStatus | None = None) -> Page[Repair]:
    """Faults reported in the shared parts of sites."""
    return page(select(REPAIRS, site=siteId, status=status))


@app.post("/sites/{siteId}/repairs", operation_id="reportRepair", tags=["Repairs"], status_code=201)
def report_a_repair(siteId: str, body: NewRepair) -> Repair:
    """Log a fault on a site for the grounds team."""
    return add(
        REPAIRS,
        f"REP-{901 + len(REPAIRS)}",
        site=link(find(SITES, siteId)),
        reportedOn=TODAY,
        status="OPEN",
        **body.model_dump(),
    )


@app.post("/repairs/{repairId}/close", operation_id="closeRepair", tags=["Repairs"])
def close_a_repair(repairId: str) -> Repair:
    """Mark a fault as fixed."""
    row = find(REPAIRS, repairId)
    need(row["status"] == "OPEN", "The repair is already closed.")
    row["status"] = "FIXED"
    return row
