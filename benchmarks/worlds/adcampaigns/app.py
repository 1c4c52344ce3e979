"""Campaign Manager API of the Northlight advertising agency."""

import operator
import re
from datetime import date, timedelta
from typing import Annotated, Literal

from fastapi import Depends, FastAPI, HTTPException, Path, Query
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field, create_model

app = FastAPI(
    title="Northlight Campaign Manager API", version="v1", description="All amounts are in US dollars."
)
Channel = Literal["SEARCH", "SOCIAL", "DISPLAY", "VIDEO", "AUDIO"]
Parent = Annotated[str, Path(description="The client's ID, or `-` to list across all clients.")]
Mask = Annotated[
    str | None, Query(description="Comma-separated fields to update. Defaults to all fields sent.")
]
FILTER = (
    "Restrictions on resource fields joined by AND. Operators: = != < <= > >= and : (contains). "
    'Example: `displayName:"sale" AND state=ACTIVE`.'
)
OPS = {
    ">=": operator.ge,
    "<=": operator.le,
    "!=": operator.ne,
    "=": operator.eq,
    ">": operator.gt,
    "<": operator.lt,
    ":": operator.contains,
}


class Member(BaseModel):
    name: str
    memberId: str
    displayName: str
    jobTitle: str
    email: str


class ClientInput(BaseModel):
    displayName: str
    industry: str | None = None
    contactName: str | None = None
    contactEmail: str | None = None
    accountManagerId: str | None = Field(None, description="The memberId of the account manager.")
    monthlyRetainer: float = Field(0, ge=0)


class Client(ClientInput):
    name: str = Field(description="Resource name, `clients/{clientId}`.")
    clientId: str
    state: Literal["ACTIVE", "ARCHIVED"]


class ClientPatch(BaseModel):
    contactName: str | None = None
    contactEmail: str | None = None
    accountManagerId: str | None = None
    monthlyRetainer: float | None = Field(None, ge=0)


class CampaignInput(BaseModel):
    displayName: str
    channel: Channel
    totalBudget: float = Field(gt=0, description="Budget for the whole flight.")
    dailyCap: float | None = Field(None, gt=0)
    startDate: date | None = None
    endDate: date | None = None
    buyerId: str | None = Field(None, description="The memberId of the media buyer who runs it.")


class Campaign(CampaignInput):
    name: str = Field(description="Resource name, `clients/{clientId}/campaigns/{campaignId}`.")
    clientId: str
    campaignId: str
    state: Literal["DRAFT", "ACTIVE", "PAUSED", "ENDED"]
    spentAmount: float = Field(0, description="Output only. Spend to date.")
    clicks: int = Field(0, description="Output only. Clicks to date.")
    conversions: int = Field(0, description="Output only. Conversions to date.")


class CampaignPatch(BaseModel):
    displayName: str | None = None
    totalBudget: float | None = Field(None, gt=0)
    dailyCap: float | None = Field(None, gt=0)
    startDate: date | None = None
    endDate: date | None = None
    buyerId: str | None = None


class CreativeInput(BaseModel):
    campaignId: str
    displayName: str
    format: Literal["TEXT", "IMAGE", "CAROUSEL", "VIDEO", "AUDIO"]
    headline: str | None = None
    landingUrl: str | None = None


class Creative(CreativeInput):
    name: str
    clientId: str
    creativeId: str
    reviewState: Literal["DRAFT", "IN_REVIEW", "APPROVED", "REJECTED"]
    rejectionReason: str | None = None


class CreativePatch(BaseModel):
    headline: str | None = None
    landingUrl: str | None = None


class RejectRequest(BaseModel):
    reason: str


class SpendInput(BaseModel):
    campaignId: str
    weekStartDate: date = Field(description="The Monday of the week.")
    amount: float = Field(gt=0)
    clicks: int = 0
    conversions: int = 0


class SpendEntry(SpendInput):
    name: str
    clientId: str
    spendEntryId: str
    campaignDisplayName: str


class Invoice(BaseModel):
    name: str
    clientId: str
    invoiceId: str
    period: str = Field(description="Month billed, YYYY-MM.")
    amount: float
    dueDate: date
    state: Literal["DRAFT", "SENT", "PAID"] = Field(description="SENT invoices are awaiting payment.")


class Empty(BaseModel):
    pass


def listed(field, model):
    title = f"List{field[0].upper()}{field[1:]}Response"
    return create_model(
        title, **{field: (list[model], ...)}, nextPageToken=(str | None, None), totalSize=(int, ...)
    )


@app.exception_handler(HTTPException)
def error(_, exc):
    status, _, message = exc.detail.partition(": ")
    return JSONResponse(
        {"error": {"code": exc.status_code, "status": status, "message": message}}, exc.status_code
    )


def need(ok, message, status="FAILED_PRECONDITION"):
    if not ok:
        raise HTTPException(404 if status == "NOT_FOUND" else 400, f"{status}: {message}")


DB = {k: [] for k in ("members", "clients", "campaigns", "creatives", "spendEntries", "invoices")}
KEYS = {
    "members": ("memberId", 11),
    "clients": ("clientId", 101),
    "campaigns": ("campaignId", 2001),
    "creatives": ("creativeId", 5001),
    "spendEntries": ("spendEntryId", 90001),
    "invoices": ("invoiceId", 7001),
}


def insert(kind, **row):
    key, first = KEYS[kind]
    new_id = str(int(DB[kind][-1][key]) + 1 if DB[kind] else first)
    parent = f"clients/{row['clientId']}/" if "clientId" in row else ""
    DB[kind].append({**row, key: new_id, "name": f"{parent}{kind}/{new_id}"})
    return DB[kind][-1]


def get(kind, row_id, client_id=None):
    rows = [r for r in DB[kind] if r[KEYS[kind][0]] == row_id and client_id in (None, r.get("clientId"))]
    need(rows, f"{kind}/{row_id} was not found.", "NOT_FOUND")
    return rows[0]


def check_members(fields):
    for key in ("buyerId", "accountManagerId"):
        if fields.get(key):
            get("members", fields[key])
    return fields


def patch(row, body, mask):
    sent = check_members(body.model_dump(exclude_none=True))
    wanted = [f.strip() for f in mask.split(",")] if mask and mask != "*" else list(sent)
    need(set(wanted) <= set(sent), "updateMask names a field that was not sent.", "INVALID_ARGUMENT")
    row.update({k: sent[k] for k in wanted})
    return row


def move(row, allowed, to, field="state", **more):
    need(row[field] in allowed.split(), f"{row['name']} is {row[field]}.")
    row.update({field: to}, **more)
    return row


def holds(value, op, text):
    if isinstance(value, int | float):
        need(re.fullmatch(r"-?\d+(\.\d+)?", text), f"{text} is not a number.", "INVALID_ARGUMENT")
        return OPS["=" if op == ":" else op](value, float(text))
    return op == "!=" if value is None else OPS[op](str(value).lower(), text.lower())


def lister(
    filter: str = Query("", description=FILTER),
    pageSize: int = Query(25, ge=1, le=200),
    pageToken: str = Query("", description="The nextPageToken of the previous page."),
):
    def run(kind, client_id="-"):
        rows = DB[kind]
        if client_id != "-":
            get("clients", client_id)
            rows = [r for r in rows if r["clientId"] == client_id]
        for part in filter.split(" AND ") if filter.strip() else []:
            m = re.fullmatch(
                r"""\s*(\w+)\s*(>=|<=|!=|[=<>:])\s*("[^"]*"|'[^']*'|(?:(?! OR )[^"])+?)\s*""", part
            )
            need(m and m[1] in DB[kind][0], f"Invalid filter `{part}`.", "INVALID_ARGUMENT")
            rows = [r for r in rows if holds(r.get(m[1]), m[2], m[3].strip("\"'"))]
        need(re.fullmatch(r"(Cg[0-9a-f]+)?", pageToken), "Invalid pageToken.", "INVALID_ARGUMENT")
        start = int(pageToken[2:] or "0", 16)
        end = start + pageSize
        return {
            kind: rows[start:end],
            "nextPageToken": f"Cg{end:06x}" if end < len(rows) else None,
            "totalSize": len(rows),
        }

    return run


LISTER = Depends(lister)


def book_spend(campaign, **entry):
    campaign["spentAmount"] += entry["amount"]
    campaign["clicks"] += entry["clicks"]
    campaign["conversions"] += entry["conversions"]
    owner = {k: campaign[k] for k in ("clientId", "campaignId")}
    return insert("spendEntries", **{**entry, **owner}, campaignDisplayName=campaign["displayName"])


def day(md):
    return date.fromisoformat(f"2026-{md}")


MEMBERS = [
    ("Tessa Okafor", "Account Director"),
    ("Marcus Bell", "Account Manager"),
    ("Ingrid Solano", "Account Manager"),
    ("Devon Achebe", "Media Buyer"),
    ("Yuki Brandt", "Media Buyer"),
    ("Rafael Quist", "Media Buyer"),
    ("Colleen Varga", "Designer"),
    ("Omar Lindqvist", "Copywriter"),
]
CLIENTS = [
    ("Bramble Coffee", "Food and drink", "Nora Whitfield", "12", 4500),
    ("Tidewater Credit Union", "Finance", "Gil Navarro", "11", 9000),
    ("Peakline Outdoors", "Retail", "Hana Reyes", "13", 6500),
    ("Juniper Dental", "Health", "Paul Ostrow", "12", 1800),
    ("Voltway Scooters", "Transport", "Kiran Mehta", "13", 7200),
    ("Maple Row Furniture", "Retail", "Bea Thornton", "12", 3800),
    ("Solstice Yoga", "Health", "Lena Fiore", "13", 1200),
    ("Harbor Pet Supply", "Retail", "Doug Emery", "11", 5200),
    ("Quillfeather Books", "Retail", "Ada Pruitt", "12", 900),
]
# client, name, channel, state, budget, daily cap, start, end, buyer, cost per click,
# clicks per conversion, weekly spend
CAMPAIGNS = [
    (
        "101",
        "Cold Brew Launch",
        "SOCIAL",
        "ACTIVE",
        12000,
        300,
        "05-25",
        "07-19",
        "14",
        0.8,
        31,
        (1840, 2010, 1965.5),
    ),
    (
        "101",
        "Loyalty App Installs",
        "SEARCH",
        "ACTIVE",
        6000,
        150,
        "06-01",
        "07-31",
        "15",
        1.4,
        9,
        (880, 935),
    ),
    ("101", "Pumpkin Season Teaser", "VIDEO", "DRAFT", 9000, 250, "08-24", "09-30", "14", 1, 1, ()),
    (
        "102",
        "Auto Loan Refi",
        "SEARCH",
        "ACTIVE",
        30000,
        700,
        "05-25",
        "08-31",
        "15",
        4.2,
        22,
        (4410, 4620, 4785),
    ),
    (
        "102",
        "First Home Stories",
        "VIDEO",
        "PAUSED",
        18000,
        500,
        "05-25",
        "07-31",
        "16",
        2.6,
        70,
        (3120, 2870),
    ),
    ("102", "Student Checking", "SOCIAL", "DRAFT", 8000, 200, "06-18", "08-30", "14", 1, 1, ()),
    ("103", "Summer Sale", "SOCIAL", "ACTIVE", 15000, 450, "06-01", "07-05", "14", 0.7, 26, (2940, 3105)),
    (
        "103",
        "Trail Runner Retargeting",
        "DISPLAY",
        "ACTIVE",
        4000,
        190,
        "05-25",
        "06-21",
        "16",
        0.5,
        44,
        (1260, 1295, 1210),
    ),
    (
        "103",
        "Spring Hiking Guide",
        "DISPLAY",
        "ENDED",
        3000,
        150,
        "04-06",
        "04-26",
        "16",
        0.6,
        58,
        (1020, 1075, 1040),
    ),
    ("104", "Whitening Promo", "SOCIAL", "ACTIVE", 2500, 60, "06-01", "06-30", "14", 1.1, 35, (395, 410.25)),
    (
        "104",
        "Emergency Appointments",
        "SEARCH",
        "ACTIVE",
        5000,
        90,
        "05-25",
        "09-30",
        "15",
        5.5,
        6,
        (570, 605, 590),
    ),
    (
        "105",
        "Commuter Podcast Spots",
        "AUDIO",
        "ACTIVE",
        14000,
        350,
        "06-01",
        "07-26",
        "16",
        3.8,
        40,
        (2300, 2300),
    ),
    ("105", "City Launch Denver", "VIDEO", "ACTIVE", 25000, 800, "06-08", "08-02", "16", 1.9, 52, (5240,)),
    ("105", "Refer a Rider", "SOCIAL", "PAUSED", 3500, 120, "05-25", "07-12", "14", 0.9, 15, (760,)),
    ("106", "Summer Sale", "DISPLAY", "ACTIVE", 7000, 200, "06-01", "07-12", "15", 0.9, 85, (1310, 1365)),
    ("106", "Patio Clearance", "SEARCH", "DRAFT", 4500, 140, "07-13", "08-16", None, 1, 1, ()),
    ("107", "Intro Month Offer", "SOCIAL", "PAUSED", 1500, 50, "05-25", "07-15", "14", 0.6, 21, (330, 345)),
    (
        "108",
        "Autoship Signups",
        "SEARCH",
        "ACTIVE",
        11000,
        260,
        "05-25",
        "08-15",
        "15",
        1.6,
        12,
        (1720, 1690, 1805),
    ),
    ("108", "Adoption Weekend", "SOCIAL", "ENDED", 2000, 160, "05-04", "05-17", "14", 0.5, 30, (1050, 1115)),
]
CREATIVES = [
    ("2001", "Iced Pour", "VIDEO", "Slow steeped. Fast mornings.", "APPROVED", None),
    ("2001", "Flavor Lineup", "CAROUSEL", "Four ways to chill", "IN_REVIEW", None),
    ("2002", "Free Tenth Cup", "TEXT", "Your tenth cup is on us", "APPROVED", None),
    ("2003", "Falling Leaves", "VIDEO", "Almost that time", "DRAFT", None),
    ("2004", "Lower Payment", "TEXT", "Same car, smaller bill", "APPROVED", None),
    ("2004", "Rate Drop", "TEXT", "The lowest rate in town", "REJECTED", "Missing APR disclosure"),
    ("2005", "Keys Moment", "VIDEO", "Welcome home", "APPROVED", None),
    ("2006", "Campus Card", "IMAGE", "No fees. No finals.", "APPROVED", None),
    ("2007", "Tent Hero", "IMAGE", "Up to 40% off camp gear", "APPROVED", None),
    ("2007", "Kayak Sunset", "IMAGE", "Paddle for less", "IN_REVIEW", None),
    ("2007", "Gear Grid", "CAROUSEL", "Pack it all", "IN_REVIEW", None),
    ("2008", "Muddy Shoes", "IMAGE", "Still thinking about them?", "APPROVED", None),
    (
        "2010",
        "Before and After",
        "IMAGE",
        "Brighter in one visit",
        "REJECTED",
        "Patient consent form not on file",
    ),
    ("2010", "Big Smile", "IMAGE", "Smile like you mean it", "APPROVED", None),
    ("2011", "Same Day Care", "TEXT", "Toothache? Seen today", "APPROVED", None),
    ("2012", "Host Read", "AUDIO", "Skip the traffic", "APPROVED", None),
    ("2013", "Mile High Ride", "VIDEO", "Denver, meet your new commute", "APPROVED", None),
    ("2013", "Helmet Cam", "VIDEO", "Ride along", "IN_REVIEW", None),
    ("2015", "Sofa Banner", "IMAGE", "Sit back and save", "APPROVED", None),
    ("2016", "Teak Set", "TEXT", "Last call for patio", "DRAFT", None),
    ("2017", "Sunrise Flow", "VIDEO", "30 days for $30", "APPROVED", None),
    ("2018", "Never Run Out", "TEXT", "Kibble on schedule", "APPROVED", None),
    ("2018", "Puppy Box", "TEXT", "First box half off", "DRAFT", None),
]
INVOICES = [
    ("101", "04", 4500, "05-30", "PAID"),
    ("103", "04", 9635, "05-30", "SENT"),
    ("105", "04", 7200, "05-30", "SENT"),
    ("109", "04", 900, "05-30", "PAID"),
    ("101", "05", 6340, "06-30", "SENT"),
    ("102", "05", 16530, "06-30", "PAID"),
    ("103", "05", 7760, "06-30", "SENT"),
    ("104", "05", 2370, "06-30", "SENT"),
    ("105", "05", 7960, "06-30", "SENT"),
    ("106", "05", 3800, "07-15", "DRAFT"),
    ("107", "05", 1530, "07-15", "DRAFT"),
    ("108", "05", 9085, "06-30", "PAID"),
]


def seed():
    for who, title in MEMBERS:
        insert(
            "members", displayName=who, jobTitle=title, email=f"{who.split()[0].lower()}@northlight.example"
        )
    for title, industry, contact, manager, fee in CLIENTS:
        email = f"{contact.split()[0]}@{title.split()[0]}.example".lower()
        insert(
            "clients",
            displayName=title,
            industry=industry,
            contactName=contact,
            contactEmail=email,
            accountManagerId=manager,
            monthlyRetainer=fee,
            state="ACTIVE",
        )
    for *head, start, end, buyer, cpc, rate, weeks in CAMPAIGNS:
        fields = dict(
            zip(
                ("clientId", "displayName", "channel", "state", "totalBudget", "dailyCap"), head, strict=False
            )
        )
        c = insert(
            "campaigns",
            **fields,
            startDate=day(start),
            endDate=day(end),
            buyerId=buyer,
            spentAmount=0,
            clicks=0,
            conversions=0,
        )
        for i, amount in enumerate(weeks):
            clicks = int(amount / cpc)
            book_spend(
                c,
                weekStartDate=day(start) + timedelta(weeks=i),
                amount=amount,
                clicks=clicks,
                conversions=clicks // rate,
            )
    for row in CREATIVES:
        fields = dict(
            zip(
                ("campaignId", "displayName", "format", "headline", "reviewState", "rejectionReason"),
                row,
                strict=False,
            )
        )
        client = get("clients", get("campaigns", row[0])["clientId"])
        url = f"https://{client['contactEmail'].split('@')[1]}/offers/{row[0]}"
        insert("creatives", **fields, clientId=client["clientId"], landingUrl=url)
    for client, month, amount, due, state in INVOICES:
        insert(
            "invoices", clientId=client, period=f"2026-{month}", amount=amount, dueDate=day(due), state=state
        )


seed()
CLIENT = "/v1/clients/{clientId}"
CAMPAIGN = CLIENT + "/campaigns/{campaignId}"
CREATIVE = CLIENT + "/creatives/{creativeId}"


@app.get("/v1/members", operation_id="members.list", summary="Lists agency team members.")
def list_members(run=LISTER) -> listed("members", Member):
    return run("members")


@app.get("/v1/clients", operation_id="clients.list", summary="Lists clients.")
def list_clients(run=LISTER) -> listed("clients", Client):
    return run("clients")


@app.get(CLIENT, operation_id="clients.get", summary="Gets a client.")
def get_client(clientId: str) -> Client:
    return get("clients", clientId)


@app.post("/v1/clients", operation_id="clients.create", summary="Creates a client.")
def create_client(body: ClientInput) -> Client:
    return insert("clients", **check_members(body.model_dump()), state="ACTIVE")


@app.patch(CLIENT, operation_id="clients.patch", summary="Updates a client.")
def patch_client(clientId: str, body: ClientPatch, updateMask: Mask = None) -> Client:
    return patch(get_client(clientId), body, updateMask)


@app.post(
    CLIENT + ":archive", operation_id="clients.archive", summary="Archives a client with no active campaigns."
)
def archive_client(clientId: str) -> Client:
    need(
        not any(c["clientId"] == clientId and c["state"] == "ACTIVE" for c in DB["campaigns"]),
        "Campaigns are live.",
    )
    return move(get_client(clientId), "ACTIVE", "ARCHIVED")


@app.get(CLIENT + "/campaigns", operation_id="campaigns.list", summary="Lists campaigns.")
def list_campaigns(clientId: Parent, run=LISTER) -> listed("campaigns", Campaign):
    return run("campaigns", clientId)


@app.get(CAMPAIGN, operation_id="campaigns.get", summary="Gets a campaign.")
def get_campaign(clientId: str, campaignId: str) -> Campaign:
    return get("campaigns", campaignId, clientId)


@app.post(CLIENT + "/campaigns", operation_id="campaigns.create", summary="Creates a draft campaign.")
def create_campaign(clientId: str, body: CampaignInput) -> Campaign:
    need(get_client(clientId)["state"] == "ACTIVE", "The client is archived.")
    return insert(
        "campaigns",
        **check_members(body.model_dump()),
        clientId=clientId,
        state="DRAFT",
        spentAmount=0,
        clicks=0,
        conversions=0,
    )


@app.patch(CAMPAIGN, operation_id="campaigns.patch", summary="Updates a campaign.")
def patch_campaign(clientId: str, campaignId: str, body: CampaignPatch, updateMask: Mask = None) -> Campaign:
    return patch(get_campaign(clientId, campaignId), body, updateMask)


@app.post(CAMPAIGN + ":launch", operation_id="campaigns.launch", summary="Launches a draft campaign.")
def launch_campaign(clientId: str, campaignId: str) -> Campaign:
    """The campaign needs at least one approved creative."""
    campaign = get_campaign(clientId, campaignId)
    need(
        any(c["campaignId"] == campaignId and c["reviewState"] == "APPROVED" for c in DB["creatives"]),
        "No approved creative.",
    )
    return move(campaign, "DRAFT", "ACTIVE")


@app.post(CAMPAIGN + ":pause", operation_id="campaigns.pause", summary="Pauses an active campaign.")
def pause_campaign(clientId: str, campaignId: str) -> Campaign:
    return move(get_campaign(clientId, campaignId), "ACTIVE", "PAUSED")


@app.post(CAMPAIGN + ":resume", operation_id="campaigns.resume", summary="Resumes a paused campaign.")
def resume_campaign(clientId: str, campaignId: str) -> Campaign:
    return move(get_campaign(clientId, campaignId), "PAUSED", "ACTIVE")


@app.post(CAMPAIGN + ":end", operation_id="campaigns.end", summary="Ends a campaign permanently.")
def end_campaign(clientId: str, campaignId: str) -> Campaign:
    return move(get_campaign(clientId, campaignId), "ACTIVE PAUSED", "ENDED")


@app.get(CLIENT + "/creatives", operation_id="creatives.list", summary="Lists creatives.")
def list_creatives(clientId: Parent, run=LISTER) -> listed("creatives", Creative):
    return run("creatives", clientId)


@app.get(CREATIVE, operation_id="creatives.get", summary="Gets a creative.")
def get_creative(clientId: str, creativeId: str) -> Creative:
    return get("creatives", creativeId, clientId)


@app.post(CLIENT + "/creatives", operation_id="creatives.create", summary="Creates a draft creative.")
def create_creative(clientId: str, body: CreativeInput) -> Creative:
    get_campaign(clientId, body.campaignId)
    return insert("creatives", **body.model_dump(), clientId=clientId, reviewState="DRAFT")


@app.patch(CREATIVE, operation_id="creatives.patch", summary="Updates a creative.")
def patch_creative(clientId: str, creativeId: str, body: CreativePatch, updateMask: Mask = None) -> Creative:
    return patch(get_creative(clientId, creativeId), body, updateMask)


@app.delete(CREATIVE, operation_id="creatives.delete", summary="Deletes a draft or rejected creative.")
def delete_creative(clientId: str, creativeId: str) -> Empty:
    DB["creatives"].remove(move(get_creative(clientId, creativeId), "DRAFT REJECTED", "DRAFT", "reviewState"))
    return {}


@app.post(CREATIVE + ":submit", operation_id="creatives.submit", summary="Submits a creative for review.")
def submit_creative(clientId: str, creativeId: str) -> Creative:
    return move(
        get_creative(clientId, creativeId), "DRAFT REJECTED", "IN_REVIEW", "reviewState", rejectionReason=None
    )


@app.post(
    CREATIVE + ":approve", operation_id="creatives.approve", summary="Approves a creative that is in review."
)
def approve_creative(clientId: str, creativeId: str) -> Creative:
    return move(get_creative(clientId, creativeId), "IN_REVIEW", "APPROVED", "reviewState")


@app.post(
    CREATIVE + ":reject", operation_id="creatives.reject", summary="Rejects a creative that is in review."
)
def reject_creative(clientId: str, creativeId: str, body: RejectRequest) -> Creative:
    return move(
        get_creative(clientId, creativeId),
        "IN_REVIEW",
        "REJECTED",
        "reviewState",
        rejectionReason=body.reason,
    )


@app.get(
    CLIENT + "/spendEntries", operation_id="spendEntries.list", summary="Lists weekly spend by campaign."
)
def list_spend(clientId: Parent, run=LISTER) -> listed("spendEntries", SpendEntry):
    return run("spendEntries", clientId)


@app.post(CLIENT + "/spendEntries", operation_id="spendEntries.create", summary="Records spend for a week.")
def create_spend(clientId: str, body: SpendInput) -> SpendEntry:
    need(body.weekStartDate.weekday() == 0, "weekStartDate must be a Monday.", "INVALID_ARGUMENT")
    return book_spend(get_campaign(clientId, body.campaignId), **body.model_dump())


@app.get(CLIENT + "/invoices", operation_id="invoices.list", summary="Lists invoices.")
def list_invoices(clientId: Parent, run=LISTER) -> listed("invoices", Invoice):
    return run("invoices", clientId)


@app.post(
    CLIENT + "/invoices/{invoiceId}:send", operation_id="invoices.send", summary="Sends a draft invoice."
)
def send_invoice(clientId: str, invoiceId: str) -> Invoice:
    return move(get("invoices", invoiceId, clientId), "DRAFT", "SENT")


@app.post(
    CLIENT + "/invoices/{invoiceId}:markPaid",
    operation_id="invoices.markPaid",
    summary="Marks an invoice paid.",
)
def mark_invoice_paid(clientId: str, invoiceId: str) -> Invoice:
    return move(get("invoices", invoiceId, clientId), "SENT", "PAID")
