"""Wrenfield Trust supporter API: donors, gifts, campaigns and volunteers."""

from datetime import datetime
from hashlib import sha1
from typing import Annotated, Generic, Literal, TypeVar
from zoneinfo import ZoneInfo

from fastapi import Depends, FastAPI, HTTPException, Query
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field, ValidationError, computed_field

app = FastAPI(
    title="Wrenfield Trust API",
    version="2025-11-01",
    generate_unique_id_function=lambda r: r.name,
    description="Amounts are in pence (GBP). Times are Unix timestamps. Lists are cursor-paginated.",
)
T = TypeVar("T")
Method = Literal["card", "cash", "cheque", "bank_transfer", "direct_debit"]
GiftStatus = Literal["succeeded", "pending", "failed", "refunded"]
DonorType = Literal["individual", "company", "trust"]
CampaignStatus = Literal["draft", "active", "closed"]
PlanStatus = Literal["active", "paused", "past_due", "canceled"]
VolunteerStatus = Literal["applicant", "active", "inactive"]
Role = Literal["driver", "kitchen", "shop", "events", "befriender"]


def ts(text):
    return int(datetime.fromisoformat(text).replace(tzinfo=ZoneInfo("Europe/London")).timestamp())


def key(prefix, n):
    return f"{prefix}_{sha1(f'{prefix}{n}'.encode()).hexdigest()[:10]}"


NOW = ts("2026-03-18 10:00")


class List(BaseModel, Generic[T]):
    object: Literal["list"] = "list"
    data: list[T]
    has_more: bool


class DonorCreate(BaseModel):
    name: str
    type: DonorType = "individual"
    email: str | None = None
    phone: str | None = None
    city: str | None = None
    gift_aid: bool = Field(False, description="A Gift Aid declaration is on file.")
    do_not_contact: bool = False
    notes: str | None = None


class DonorUpdate(BaseModel):
    name: str | None = None
    email: str | None = None
    phone: str | None = None
    city: str | None = None
    gift_aid: bool | None = None
    do_not_contact: bool | None = None
    notes: str | None = None


class Donor(DonorCreate):
    id: str
    object: Literal["donor"] = "donor"
    created: int = NOW

    @computed_field(description="Lifetime total of succeeded gifts, in pence.")
    def total_given(self) -> int:
        return sum(g.amount for g in GIFTS.values() if g.donor == self.id and g.status == "succeeded")


class CampaignCreate(BaseModel):
    name: str
    goal_amount: int = Field(gt=0, description="Target in pence.")
    ends_at: int | None = Field(None, description="Unix timestamp.")
    owner: str | None = Field(None, description="Name of the staff lead.")


class CampaignUpdate(BaseModel):
    name: str | None = None
    goal_amount: int | None = Field(None, gt=0, description="Target in pence.")
    ends_at: int | None = None
    owner: str | None = None
    status: CampaignStatus | None = Field(None, description="Only active campaigns take gifts.")


class Campaign(CampaignCreate):
    id: str
    object: Literal["campaign"] = "campaign"
    status: CampaignStatus = "draft"

    @computed_field
    def amount_raised(self) -> int:
        return sum(g.amount for g in GIFTS.values() if g.campaign == self.id and g.status == "succeeded")


class GiftCreate(BaseModel):
    donor: str = Field(description="ID of the donor.")
    amount: int = Field(gt=0, description="In pence, e.g. 1000 for £10.")
    payment_method: Method
    campaign: str | None = Field(None, description="ID of the campaign. Empty for unrestricted gifts.")
    description: str | None = None


class GiftUpdate(BaseModel):
    campaign: str | None = None
    description: str | None = None
    thanked: bool | None = None


class Gift(GiftCreate):
    id: str
    object: Literal["gift"] = "gift"
    currency: str = "gbp"
    status: GiftStatus = "succeeded"
    thanked: bool = Field(False, description="A personal thank-you has gone out.")
    receipt_sent_at: int | None = None
    created: int = Field(NOW, description="When the gift was received. Seconds since the Unix epoch.")


class Refund(BaseModel):
    reason: Literal["duplicate", "requested_by_donor", "fraudulent"] | None = None


class PlanCreate(BaseModel):
    donor: str
    amount: int = Field(gt=0, description="Pence per interval.")
    interval: Literal["month", "quarter", "year"] = "month"


class PlanUpdate(BaseModel):
    amount: int | None = Field(None, gt=0, description="Pence per interval.")
    status: Literal["active", "paused"] | None = None


class RecurringGift(PlanCreate):
    id: str
    object: Literal["recurring_gift"] = "recurring_gift"
    status: PlanStatus = "active"
    next_payment_at: int | None = None


class VolunteerCreate(BaseModel):
    name: str
    role: Role
    email: str | None = None
    phone: str | None = None


class VolunteerUpdate(BaseModel):
    role: Role | None = None
    email: str | None = None
    phone: str | None = None
    status: VolunteerStatus | None = None
    dbs_checked: bool | None = None


class Volunteer(VolunteerCreate):
    id: str
    object: Literal["volunteer"] = "volunteer"
    status: VolunteerStatus = "applicant"
    dbs_checked: bool = Field(False, description="Background check has cleared.")
    total_hours: int = 0


class ShiftCreate(BaseModel):
    title: str
    location: str
    starts_at: int = Field(description="Unix timestamp.")
    hours: int = 3
    capacity: int = Field(gt=0)


class ShiftUpdate(BaseModel):
    location: str | None = None
    starts_at: int | None = None
    hours: int | None = None
    capacity: int | None = Field(None, gt=0)


class Shift(ShiftCreate):
    id: str
    object: Literal["shift"] = "shift"

    @computed_field
    def spots_left(self) -> int:
        return self.capacity - sum(s.shift == self.id for s in SIGNUPS.values())


class SignupCreate(BaseModel):
    shift: str
    volunteer: str


class Signup(SignupCreate):
    id: str
    object: Literal["signup"] = "signup"


class Deleted(BaseModel):
    id: str
    deleted: bool = True


DONORS, CAMPAIGNS, GIFTS, PLANS, VOLUNTEERS, SHIFTS, SIGNUPS = {}, {}, {}, {}, {}, {}, {}


def add(table, prefix, model, **values):
    n = len(table) + 1
    while key(prefix, n) in table:
        n += 1
    table[key(prefix, n)] = row = model(id=key(prefix, n), **values)
    return row


for i, (name, kind, city, aid, dnc) in enumerate(
    [
        ("Margaret Ashdown", "individual", "Bath", 1, 0),
        ("Tunde Okafor", "individual", "Bristol", 1, 0),
        ("Helen Pryce", "individual", "Frome", 0, 0),
        ("David Lindqvist", "individual", "Bristol", 1, 0),
        ("David Marchetti", "individual", "Wells", 0, 0),
        ("Priya Raman", "individual", "Bath", 1, 0),
        ("Colin Thackeray", "individual", "Taunton", 1, 1),
        ("Fiona Galbraith", "individual", "Frome", 1, 0),
        ("Yusuf Demir", "individual", "Bristol", 0, 0),
        ("Beatrice Noakes", "individual", "Wells", 1, 0),
        ("Owen Trevelyan", "individual", "Taunton", 0, 1),
        ("Sylvia Kowalczyk", "individual", "Bath", 0, 0),
        ("Harbottle Joinery", "company", "Frome", 0, 0),
        ("Pennywell Bakery", "company", "Bath", 0, 0),
        ("Larkspur Foundation", "trust", "London", 0, 0),
        ("Eastcott Family Trust", "trust", "Bristol", 0, 0),
        ("Quillon Software", "company", "Bristol", 0, 0),
        ("Nadia Farouk", "individual", "Swindon", 1, 0),
        ("Gerald Whitlock", "individual", "Wells", 1, 1),
        ("Imogen Sallow", "individual", "Swindon", 0, 0),
    ]
):
    email = name.lower().replace(" ", ".") + "@example.org"
    add(
        DONORS,
        "don",
        Donor,
        name=name,
        type=kind,
        city=city,
        gift_aid=aid,
        do_not_contact=dnc,
        email=email,
        phone=f"07700 900{113 + i * 17}",
        created=ts("2023-02-06 12:00") + i * 47 * 86400,
    )
for name, goal, end, owner, status in [
    ("Winter Warmth", 6000, "2026-01-31", "Joanna Reeve", "closed"),
    ("Harvest Supper", 1500, "2025-10-31", "Marcus Bell", "closed"),
    ("New Minibus", 28000, "2026-06-30", "Joanna Reeve", "active"),
    ("Community Kitchen", 12000, "2026-09-30", "Asha Mistry", "active"),
    ("Spring Raffle", 800, "2026-03-27", "Marcus Bell", "active"),
    ("Youth Mentoring", 9000, "2026-12-18", "Asha Mistry", "active"),
    ("Summer Fun Run", 5000, "2026-07-19", "Marcus Bell", "draft"),
    ("Garden Project", 3500, "2026-11-20", "Joanna Reeve", "draft"),
]:
    add(
        CAMPAIGNS,
        "cmp",
        Campaign,
        name=name,
        goal_amount=goal * 100,
        ends_at=ts(end + " 17:00"),
        owner=owner,
        status=status,
    )
for donor, campaign, pounds, method, day, status, thanked in [
    (1, 2, 120, "cheque", "2025-10-06", "succeeded", 1),
    (14, 2, 450, "bank_transfer", "2025-10-14", "succeeded", 1),
    (7, 2, 35, "cash", "2025-10-21", "succeeded", 1),
    (15, 1, 5000, "bank_transfer", "2025-11-12", "succeeded", 1),
    (2, 1, 85, "card", "2025-11-25", "succeeded", 1),
    (10, 1, 300, "cheque", "2025-12-03", "succeeded", 1),
    (13, 1, 1250, "bank_transfer", "2025-12-11", "succeeded", 1),
    (11, 1, 40, "card", "2025-12-19", "refunded", 0),
    (19, 0, 65, "cheque", "2025-12-22", "succeeded", 1),
    (16, 3, 7500, "bank_transfer", "2026-01-08", "succeeded", 1),
    (4, 3, 220, "card", "2026-01-13", "succeeded", 1),
    (6, 4, 175, "card", "2026-01-20", "succeeded", 1),
    (8, 6, 90, "direct_debit", "2026-01-27", "succeeded", 1),
    (17, 6, 2400, "bank_transfer", "2026-02-03", "succeeded", 1),
    (1, 3, 550, "cheque", "2026-02-09", "succeeded", 1),
    (5, 4, 45, "card", "2026-02-12", "succeeded", 1),
    (9, 6, 60, "card", "2026-02-17", "failed", 0),
    (15, 4, 3200, "bank_transfer", "2026-02-23", "succeeded", 1),
    (3, 5, 25, "cash", "2026-02-26", "succeeded", 1),
    (12, 0, 140, "card", "2026-03-02", "succeeded", 0),
    (2, 3, 160, "card", "2026-03-04", "succeeded", 1),
    (14, 5, 275, "cheque", "2026-03-06", "succeeded", 1),
    (18, 4, 72.5, "card", "2026-03-09", "succeeded", 0),
    (10, 3, 400, "cheque", "2026-03-11", "pending", 0),
    (6, 5, 30, "card", "2026-03-12", "failed", 0),
    (13, 3, 980, "bank_transfer", "2026-03-13", "succeeded", 0),
    (8, 5, 55, "cash", "2026-03-16", "succeeded", 0),
    (17, 4, 1500, "bank_transfer", "2026-03-17", "pending", 0),
]:
    when = ts(day + " 11:30")
    add(
        GIFTS,
        "gft",
        Gift,
        donor=key("don", donor),
        campaign=key("cmp", campaign) if campaign else None,
        amount=int(pounds * 100),
        payment_method=method,
        created=when,
        status=status,
        thanked=thanked,
        receipt_sent_at=when + 3600 if thanked else None,
    )
for donor, pounds, interval, status, day in [
    (1, 20, "month", "active", "04-01"),
    (2, 15, "month", "active", "04-07"),
    (4, 10, "month", "active", "03-25"),
    (5, 12, "month", "active", "04-02"),
    (6, 35, "month", "paused", ""),
    (8, 90, "quarter", "active", "04-27"),
    (9, 8, "month", "past_due", "03-20"),
    (10, 250, "year", "active", "12-03"),
    (11, 5, "month", "canceled", ""),
    (3, 18, "month", "past_due", "03-23"),
]:
    due = ts(f"2026-{day} 09:00") if day else None
    add(
        PLANS,
        "rec",
        RecurringGift,
        donor=key("don", donor),
        amount=pounds * 100,
        interval=interval,
        status=status,
        next_payment_at=due,
    )
for i, (name, role, status, dbs, hours) in enumerate(
    [
        ("Sam Hollis", "driver", "active", 1, 146),
        ("Sam Adeyemi", "kitchen", "active", 1, 88),
        ("Rosa Villanueva", "kitchen", "active", 1, 212),
        ("Keith Burridge", "driver", "active", 1, 174),
        ("Mei Tanaka", "shop", "active", 0, 37),
        ("Alfie Dunmore", "events", "active", 0, 19),
        ("Bernadette Cusack", "befriender", "active", 1, 263),
        ("Jonah Pickett", "driver", "applicant", 0, 0),
        ("Lucy Ormerod", "befriender", "applicant", 1, 0),
        ("Arthur Penhale", "shop", "inactive", 1, 95),
        ("Zainab Qureshi", "events", "active", 1, 54),
        ("Gwen Latimer", "shop", "active", 1, 121),
        ("Theo Brandt", "kitchen", "applicant", 0, 0),
        ("Carys Meredith", "events", "inactive", 0, 26),
    ]
):
    email = name.lower().replace(" ", ".") + "@example.net"
    add(
        VOLUNTEERS,
        "vol",
        Volunteer,
        name=name,
        role=role,
        status=status,
        dbs_checked=dbs,
        total_hours=hours,
        email=email,
        phone=f"07700 900{604 + i * 23}",
    )
for title, place, start, hours, capacity, crew in [
    ("Food parcel packing", "Mill Lane depot", "03-19 09:30", 3, 4, (2, 3, 12)),
    ("Lunch club", "St Anne's Hall", "03-20 11:00", 4, 3, (3, 7, 2)),
    ("Bucket collection", "Station forecourt", "03-21 10:00", 5, 6, (6, 11)),
    ("Shop stocktake", "High Street shop", "03-23 13:00", 4, 3, (5,)),
    ("Furniture pickup", "Mill Lane depot", "03-24 08:30", 6, 2, (1, 4)),
    ("Coffee morning", "Central Library", "03-25 10:00", 2, 3, (7,)),
    ("Raffle draw", "St Anne's Hall", "03-27 18:00", 3, 4, (11, 12)),
    ("Leaflet drop", "Oakfield estate", "03-28 14:00", 2, 8, ()),
]:
    shift = add(
        SHIFTS,
        "shf",
        Shift,
        title=title,
        location=place,
        starts_at=ts("2026-" + start),
        hours=hours,
        capacity=capacity,
    )
    for member in crew:
        add(SIGNUPS, "sgn", Signup, shift=shift.id, volunteer=key("vol", member))


@app.exception_handler(HTTPException)
def error(_, exc):
    return JSONResponse({"error": {"type": "invalid_request_error", "message": exc.detail}}, exc.status_code)


def require(condition, message, status=400):
    if not condition:
        raise HTTPException(status, message)


def find(table, id):
    require(id in table, f"No such object: '{id}'", 404)
    return table[id]


def update(table, id, body):
    row = find(table, id)
    try:
        table[id] = type(row)(**row.model_dump() | body.model_dump(exclude_unset=True))
    except ValidationError as exc:
        raise HTTPException(400, f"Invalid {exc.errors()[0]['loc'][0]}") from exc
    return table[id]


def cursor(
    limit: int = Query(10, ge=1, le=100),
    starting_after: str | None = Query(None, description="ID of the last object of the previous page."),
):
    return limit, starting_after


Cursor = Annotated[tuple, Depends(cursor)]


def page(rows, at, **filters):
    limit, after = at
    rows = [r for r in rows if all(v is None or getattr(r, k) == v for k, v in filters.items())]
    if after:
        ids = [r.id for r in rows]
        require(after in ids, f"Invalid starting_after: '{after}'")
        rows = rows[ids.index(after) + 1 :]
    return {"data": rows[:limit], "has_more": len(rows) > limit}


@app.get("/v1/donors", summary="List all donors")
def list_donors(
    at: Cursor, type: DonorType | None = None, city: str | None = None, gift_aid: bool | None = None
) -> List[Donor]:
    rows = [d for d in reversed(DONORS.values()) if not city or (d.city or "").lower() == city.lower()]
    return page(rows, at, type=type, gift_aid=gift_aid)


@app.get("/v1/donors/search", summary="Search donors")
def search_donors(at: Cursor, query: str = Query(description="Part of a name or email.")) -> List[Donor]:
    return page([d for d in DONORS.values() if query.lower() in f"{d.name} {d.email}".lower()], at)


@app.get("/v1/donors/{id}", summary="Retrieve a donor")
def retrieve_donor(id: str) -> Donor:
    return find(DONORS, id)


@app.post("/v1/donors", summary="Create a donor")
def create_donor(body: DonorCreate) -> Donor:
    return add(DONORS, "don", Donor, **body.model_dump())


@app.post("/v1/donors/{id}", summary="Update a donor")
def update_donor(id: str, body: DonorUpdate) -> Donor:
    """Any parameters not provided are left unchanged."""
    return update(DONORS, id, body)


@app.get("/v1/gifts", summary="List all gifts")
def list_gifts(
    at: Cursor,
    donor: str | None = None,
    campaign: str | None = None,
    status: GiftStatus | None = None,
    payment_method: Method | None = None,
    since: int | None = Query(None, alias="created[gte]"),
    until: int | None = Query(None, alias="created[lte]"),
) -> List[Gift]:
    """Most recent first."""
    rows = [g for g in reversed(GIFTS.values()) if (since or 0) <= g.created <= (until or NOW)]
    return page(rows, at, donor=donor, campaign=campaign, status=status, payment_method=payment_method)


@app.get("/v1/gifts/{id}", summary="Retrieve a gift")
def retrieve_gift(id: str) -> Gift:
    return find(GIFTS, id)


@app.post("/v1/gifts", summary="Record a gift")
def create_gift(body: GiftCreate) -> Gift:
    """Records money already received. Does not charge the donor."""
    find(DONORS, body.donor)
    require(not body.campaign or find(CAMPAIGNS, body.campaign).status == "active", "Campaign is not active.")
    return add(GIFTS, "gft", Gift, **body.model_dump())


@app.post("/v1/gifts/{id}", summary="Update a gift")
def update_gift(id: str, body: GiftUpdate) -> Gift:
    require(not body.campaign or find(CAMPAIGNS, body.campaign).status == "active", "Campaign is not active.")
    return update(GIFTS, id, body)


@app.post("/v1/gifts/{id}/refund", summary="Refund a gift in full")
def refund_gift(id: str, body: Refund | None = None) -> Gift:
    gift = find(GIFTS, id)
    require(gift.status == "succeeded", "Only succeeded gifts can be refunded.")
    gift.status = "refunded"
    if body and body.reason:
        gift.description = f"Refunded: {body.reason}"
    return gift


@app.post("/v1/gifts/{id}/send_receipt", summary="Email a receipt")
def send_receipt(id: str) -> Gift:
    gift = find(GIFTS, id)
    require(gift.status == "succeeded", "Only succeeded gifts have receipts.")
    gift.receipt_sent_at = NOW
    return gift


@app.get("/v1/campaigns", summary="List all campaigns")
def list_campaigns(at: Cursor, status: CampaignStatus | None = None) -> List[Campaign]:
    return page(CAMPAIGNS.values(), at, status=status)


@app.get("/v1/campaigns/{id}", summary="Retrieve a campaign")
def retrieve_campaign(id: str) -> Campaign:
    return find(CAMPAIGNS, id)


@app.post("/v1/campaigns", summary="Create a campaign")
def create_campaign(body: CampaignCreate) -> Campaign:
    return add(CAMPAIGNS, "cmp", Campaign, **body.model_dump())


@app.post("/v1/campaigns/{id}", summary="Update a campaign")
def update_campaign(id: str, body: CampaignUpdate) -> Campaign:
    return update(CAMPAIGNS, id, body)


@app.get("/v1/recurring_gifts", summary="List recurring gifts")
def list_recurring_gifts(
    at: Cursor, donor: str | None = None, status: PlanStatus | None = None
) -> List[RecurringGift]:
    return page(PLANS.values(), at, donor=donor, status=status)


@app.post("/v1/recurring_gifts", summary="Create a recurring gift")
def create_recurring_gift(body: PlanCreate) -> RecurringGift:
    """Collected by direct debit, starting in 14 days."""
    find(DONORS, body.donor)
    return add(PLANS, "rec", RecurringGift, next_payment_at=NOW + 14 * 86400, **body.model_dump())


@app.post("/v1/recurring_gifts/{id}", summary="Update a recurring gift")
def update_recurring_gift(id: str, body: PlanUpdate) -> RecurringGift:
    require(find(PLANS, id).status != "canceled", "This recurring gift is canceled.")
    return update(PLANS, id, body)


@app.delete("/v1/recurring_gifts/{id}", summary="Cancel a recurring gift")
def cancel_recurring_gift(id: str) -> RecurringGift:
    plan = find(PLANS, id)
    plan.status, plan.next_payment_at = "canceled", None
    return plan


@app.get("/v1/volunteers", summary="List all volunteers")
def list_volunteers(
    at: Cursor, name: str | None = None, status: VolunteerStatus | None = None, role: Role | None = None
) -> List[Volunteer]:
    rows = [v for v in VOLUNTEERS.values() if (name or "").lower() in v.name.lower()]
    return page(rows, at, status=status, role=role)


@app.get("/v1/volunteers/{id}", summary="Retrieve a volunteer")
def retrieve_volunteer(id: str) -> Volunteer:
    return find(VOLUNTEERS, id)


@app.post("/v1/volunteers", summary="Create a volunteer")
def create_volunteer(body: VolunteerCreate) -> Volunteer:
    return add(VOLUNTEERS, "vol", Volunteer, **body.model_dump())


@app.post("/v1/volunteers/{id}", summary="Update a volunteer")
def update_volunteer(id: str, body: VolunteerUpdate) -> Volunteer:
    return update(VOLUNTEERS, id, body)


@app.get("/v1/shifts", summary="List shifts")
def list_shifts(
    at: Cursor,
    since: int | None = Query(None, alias="starts_at[gte]"),
    until: int | None = Query(None, alias="starts_at[lte]"),
) -> List[Shift]:
    return page([s for s in SHIFTS.values() if (since or 0) <= s.starts_at <= (until or s.starts_at)], at)


@app.post("/v1/shifts", summary="Create a shift")
def create_shift(body: ShiftCreate) -> Shift:
    return add(SHIFTS, "shf", Shift, **body.model_dump())


@app.post("/v1/shifts/{id}", summary="Update a shift")
def update_shift(id: str, body: ShiftUpdate) -> Shift:
    return update(SHIFTS, id, body)


@app.get("/v1/signups", summary="List shift signups")
def list_signups(at: Cursor, shift: str | None = None, volunteer: str | None = None) -> List[Signup]:
    return page(SIGNUPS.values(), at, shift=shift, volunteer=volunteer)


@app.post("/v1/signups", summary="Sign a volunteer up for a shift")
def create_signup(body: SignupCreate) -> Signup:
    require(find(VOLUNTEERS, body.volunteer).status == "active", "Volunteer is not active.")
    require(find(SHIFTS, body.shift).spots_left > 0, "Shift is full.")
    require(not page(SIGNUPS.values(), (1, None), **body.model_dump())["data"], "Already signed up.")
    return add(SIGNUPS, "sgn", Signup, **body.model_dump())


@app.delete("/v1/signups/{id}", summary="Delete a signup")
def delete_signup(id: str) -> Deleted:
    return Deleted(id=SIGNUPS.pop(find(SIGNUPS, id).id).id)
