"""Fernleigh & Rowe: lettings back office."""

from datetime import date
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, Field, NaiveDatetime

app = FastAPI(
    title="Fernleigh Lettings API", version="2026-04", generate_unique_id_function=lambda route: route.name
)
TODAY = date(2026, 9, 15)
T = TypeVar("T")
Kind = Literal["studio", "flat", "house", "bungalow"]
ListingStatus = Literal["draft", "available", "let_agreed", "let", "withdrawn"]
ViewingStatus = Literal["booked", "attended", "no_show", "cancelled"]
OfferStatus = Literal["pending", "accepted", "rejected", "withdrawn"]
Local = Annotated[NaiveDatetime, Field(description="Branch local time, no offset, e.g. 2026-09-01T14:30:00")]


class Meta(BaseModel):
    total: int
    offset: int
    limit: int


class Many(BaseModel, Generic[T]):
    data: list[T]
    meta: Meta


class One(BaseModel, Generic[T]):
    data: T
    meta: dict[str, str] = {}


class Agent(BaseModel):
    id: str
    name: str
    role: str
    mobile: str


class Landlord(BaseModel):
    id: str
    name: str
    phone: str
    service: Literal["let_only", "rent_collect", "fully_managed"]
    fee_percent: float = Field(description="Our commission, as a percentage of rent")


class LandlordPatch(BaseModel):
    phone: str | None = None
    service: Literal["let_only", "rent_collect", "fully_managed"] | None = None
    fee_percent: float | None = Field(None, ge=0, le=100)


class Listing(BaseModel):
    id: str
    address: str
    area: str
    property_type: Kind
    bedrooms: int
    rent_pcm: int = Field(description="Asking rent, GBP per calendar month")
    furnished: bool
    pets_allowed: bool
    epc_rating: str | None
    available_from: date | None
    status: ListingStatus
    landlord_id: str
    agent_id: str | None = Field(description="Negotiator who looks after the listing")


class ListingCreate(BaseModel):
    address: str
    area: str
    property_type: Kind
    bedrooms: int = Field(ge=0)
    rent_pcm: int = Field(gt=0)
    landlord_id: str
    furnished: bool = False
    pets_allowed: bool = False
    available_from: date | None = None
    agent_id: str | None = None


class ListingPatch(BaseModel):
    rent_pcm: int | None = Field(None, gt=0)
    furnished: bool | None = None
    pets_allowed: bool | None = None
    epc_rating: str | None = Field(None, pattern="^[A-G]$")
    available_from: date | None = None
    agent_id: str | None = None


class Applicant(BaseModel):
    id: str
    name: str
    phone: str
    max_rent_pcm: int | None = Field(description="Budget")
    min_bedrooms: int
    has_pets: bool
    referencing: Literal["not_started", "in_progress", "passed", "failed"] = "not_started"
    notes: str = ""


class ApplicantCreate(BaseModel):
    name: str
    phone: str
    max_rent_pcm: int | None = Field(None, description="Budget")
    min_bedrooms: int = 0
    has_pets: bool = False


class ApplicantPatch(BaseModel):
    phone: str | None = None
    max_rent_pcm: int | None = Field(None, description="Budget")
    min_bedrooms: int | None = None
    referencing: Literal["not_started", "in_progress", "passed", "failed"] | None = None
    notes: str | None = None


class Viewing(BaseModel):
    id: str
    listing_id: str
    applicant_id: str
    agent_id: str | None
    starts_at: Local
    status: ViewingStatus = "booked"
    feedback: str | None = None
    listing_address: str = ""
    applicant_name: str = ""


class ViewingCreate(BaseModel):
    listing_id: str
    applicant_id: str
    starts_at: Local
    agent_id: str | None = Field(None, description="Defaults to the listing's negotiator")


class ViewingPatch(BaseModel):
    starts_at: Local | None = None
    agent_id: str | None = None


class Outcome(BaseModel):
    status: Literal["attended", "no_show"]
    feedback: str | None = None


class Offer(BaseModel):
    id: str
    listing_id: str
    applicant_id: str
    amount_pcm: int
    term_months: int
    move_in: date | None
    received_on: date
    status: OfferStatus = "pending"
    listing_address: str = ""
    applicant_name: str = ""


class OfferCreate(BaseModel):
    listing_id: str
    applicant_id: str
    amount_pcm: int = Field(gt=0, description="GBP per calendar month")
    term_months: int = Field(12, ge=1)
    move_in: date | None = None


def load(model, prefix, first, rows):
    """Seed rows give references as bare numbers."""
    prefixes = {"listing_id": "lst", "applicant_id": "app", "agent_id": "agt", "landlord_id": "lld"}
    records = [
        dict(zip(model.model_fields, (f"{prefix}_{n}", *row), strict=False))
        for n, row in enumerate(rows, first)
    ]
    return [model(**{k: f"{prefixes[k]}_{v}" if k in prefixes else v for k, v in r.items()}) for r in records]


def get(rows, key):
    for row in rows:
        if row.id == key:
            return row
    raise HTTPException(404, f"No such record: {key}")


def need(condition, message):
    if not condition:
        raise HTTPException(409, message)


def label(row):
    row.listing_address = get(LISTINGS, row.listing_id).address
    row.applicant_name = get(APPLICANTS, row.applicant_id).name
    return row


def add(rows, model, **values):
    prefix, number = rows[-1].id.split("_")
    row = model(id=f"{prefix}_{int(number) + 1}", **values)
    if values.get("agent_id"):
        get(AGENTS, values["agent_id"])
    rows.append(label(row) if "listing_id" in values else row)
    return {"data": row}


def patch(row, body):
    if getattr(body, "agent_id", None):
        get(AGENTS, body.agent_id)
    for key, value in body.model_dump(exclude_none=True).items():
        setattr(row, key, value)
    return {"data": row}


def move(row, allowed, status):
    need(row.status in allowed, f"{row.id} is {row.status}")
    row.status = status
    return {"data": row}


def pager(offset: Annotated[int, Query(ge=0)] = 0, limit: Annotated[int, Query(ge=1, le=100)] = 20):
    def cut(rows, **equal):
        rows = [r for r in rows if all(v is None or getattr(r, k) == v for k, v in equal.items())]
        return {
            "data": rows[offset : offset + limit],
            "meta": {"total": len(rows), "offset": offset, "limit": limit},
        }

    return cut


Pager = Annotated[object, Depends(pager)]

AGENTS = load(
    Agent,
    "agt",
    11,
    [
        ("Megan Prowse", "Senior negotiator", "07700 900101"),
        ("Idris Kamara", "Negotiator", "07700 900114"),
        ("Chloe Barnett", "Negotiator", "07700 900127"),
        ("Owen Trevithick", "Branch manager", "07700 900133"),
        ("Sunita Desai", "Property manager", "07700 900146"),
        ("Freddie Lomax", "Weekend viewings", "07700 900152"),
        ("Paula Winstanley", "Administrator", "07700 900168"),
        ("Kit Sorensen", "Trainee negotiator", "07700 900179"),
    ],
)
LANDLORDS = load(
    Landlord,
    "lld",
    41,
    [
        ("Margaret Ellison", "07700 900211", "fully_managed", 12),
        ("Harjit Sandhu", "07700 900224", "rent_collect", 9),
        ("Copperfield Estates", "01632 960237", "fully_managed", 10),
        ("Colin Whitlock", "07700 900243", "let_only", 7),
        ("Beatriz Amaral", "07700 900256", "fully_managed", 12.5),
        ("Desmond Achebe", "07700 900262", "let_only", 6.5),
        ("Yvonne Tulloch", "07700 900278", "rent_collect", 8.5),
        ("Northbank Homes", "01632 960285", "fully_managed", 11),
    ],
)
LISTINGS = load(
    Listing,
    "lst",
    201,
    [
        ("14 Alder Road", "Eastfield", "house", 3, 1450, False, True, "C", "2026-10-01", "available", 41, 11),
        (
            "Flat 2, Quayside House",
            "Harbourside",
            "flat",
            2,
            1325,
            True,
            False,
            "B",
            "2026-09-21",
            "available",
            43,
            12,
        ),
        (
            "Flat 9, Quayside House",
            "Harbourside",
            "flat",
            1,
            1050,
            True,
            False,
            "B",
            "2026-10-15",
            "available",
            43,
            12,
        ),
        (
            "27 Juniper Close",
            "Westcombe",
            "house",
            4,
            2100,
            False,
            True,
            "C",
            "2026-11-01",
            "available",
            45,
            11,
        ),
        (
            "5a Market Street",
            "Old Town",
            "studio",
            0,
            725,
            True,
            False,
            "E",
            "2026-09-14",
            "available",
            42,
            13,
        ),
        ("81 Tanner Lane", "Old Town", "flat", 2, 1100, False, True, "D", "2026-09-28", "available", 42, 13),
        (
            "3 Orchard Rise",
            "Westcombe",
            "bungalow",
            2,
            1275,
            False,
            True,
            "D",
            "2026-10-19",
            "available",
            47,
            11,
        ),
        (
            "46 Cromwell Terrace",
            "Eastfield",
            "house",
            3,
            1380,
            True,
            False,
            "E",
            "2026-09-25",
            "available",
            44,
            12,
        ),
        (
            "12 Ropewalk Court",
            "Harbourside",
            "flat",
            2,
            1495,
            True,
            True,
            "A",
            "2026-10-23",
            "available",
            48,
            13,
        ),
        (
            "9 Chapel Mews",
            "Old Town",
            "house",
            2,
            1200,
            False,
            False,
            "C",
            "2026-09-30",
            "let_agreed",
            41,
            11,
        ),
        (
            "60 Beacon Hill",
            "Northgate",
            "house",
            5,
            2650,
            False,
            True,
            "D",
            "2026-10-17",
            "let_agreed",
            46,
            14,
        ),
        ("18 Larch Avenue", "Northgate", "flat", 1, 875, False, False, "C", "2026-07-20", "let", 48, 13),
        ("33 Foundry Way", "Eastfield", "flat", 2, 995, False, False, "C", "2026-08-14", "let", 42, 12),
        ("7 Willow Bank", "Westcombe", "house", 3, 1675, False, True, "B", "2026-11-16", "draft", 45, 11),
        ("22 Station Parade", "Northgate", "studio", 0, 690, True, False, "D", "2026-10-26", "draft", 44, 18),
        (
            "105 Kiln Road",
            "Eastfield",
            "house",
            4,
            1750,
            False,
            False,
            "E",
            "2026-08-24",
            "withdrawn",
            46,
            12,
        ),
        ("2 Heron Walk", "Northgate", "flat", 1, 925, False, True, "C", "2026-10-13", "available", 48, 13),
    ],
)
APPLICANTS = load(
    Applicant,
    "app",
    501,
    [
        ("Amelia Frost", "07700 900301", 1500, 3, True, "in_progress", "Two spaniels"),
        ("James Holloway", "07700 900314", 1350, 2, False, "passed"),
        ("James Nakamura", "07700 900327", 1100, 1, False),
        ("Zara Qureshi", "07700 900332", 1400, 2, False, "in_progress", "Needs parking"),
        ("Liam Docherty", "07700 900345", 750, 0, False, "failed", "Looking for a guarantor"),
        ("Nadia Petrova", "07700 900358", 2200, 4, True, "passed"),
        ("Oscar Whitfield", "07700 900363", 1150, 2, True),
        ("Grace Adeyemi", "07700 900376", 1250, 2, False, "passed"),
        ("Henry Calloway", "07700 900389", 2800, 5, True, "passed"),
        ("Emma Rourke", "07700 900394", 1300, 2, True, "not_started", "No stairs"),
        ("Emma Stanhope", "07700 900407", 950, 1, False),
        ("Tariq Mansour", "07700 900412", 1550, 2, False, "in_progress"),
        ("Bethan Lloyd", "07700 900425", 1450, 3, False),
        ("Connor Yates", "07700 900438", 800, 0, False),
        ("Sofia Marchetti", "07700 900441", 1000, 1, True),
    ],
)
VIEWINGS = load(
    Viewing,
    "vw",
    7001,
    [
        (210, 508, 11, "2026-09-01T11:00", "attended", "Loved the courtyard"),
        (211, 509, 14, "2026-09-03T15:00", "attended", "Ideal for the schools"),
        (205, 505, 13, "2026-09-07T12:30", "attended", "Small but fine"),
        (201, 501, 11, "2026-09-08T17:00", "attended", "Great garden, bathroom is dated"),
        (202, 502, 12, "2026-09-09T10:00", "attended", "Very keen"),
        (202, 504, 12, "2026-09-10T13:00", "attended", "Liked the balcony, worried about noise"),
        (205, 514, 13, "2026-09-11T09:30", "no_show"),
        (204, 506, 16, "2026-09-12T10:30", "attended", "Wants a longer term"),
        (208, 513, 16, "2026-09-12T12:00", "attended", "Smell of damp in the back bedroom"),
        (203, 511, 16, "2026-09-12T14:00", "no_show"),
        (206, 507, 13, "2026-09-14T16:00"),
        (209, 512, 13, "2026-09-15T09:00"),
        (207, 510, 11, "2026-09-15T14:30"),
        (203, 503, 12, "2026-09-15T17:15"),
        (201, 513, 11, "2026-09-16T10:00"),
        (217, 515, 13, "2026-09-16T12:30"),
        (202, 512, 12, "2026-09-16T16:00"),
        (206, 504, 13, "2026-09-17T11:00", "cancelled"),
        (205, 514, 13, "2026-09-17T15:30"),
        (217, 511, 12, "2026-09-18T13:00"),
        (208, 501, 16, "2026-09-19T10:00"),
        (207, 507, 16, "2026-09-19T11:30"),
        (209, 504, 11, "2026-09-22T17:30"),
    ],
)
OFFERS = load(
    Offer,
    "ofr",
    901,
    [
        (210, 508, 1200, 12, "2026-09-30", "2026-09-02", "accepted"),
        (211, 509, 2575, 24, "2026-10-17", "2026-09-04", "accepted"),
        (205, 505, 675, 6, "2026-09-21", "2026-09-08", "rejected"),
        (201, 501, 1400, 12, "2026-10-01", "2026-09-09"),
        (202, 502, 1300, 12, "2026-09-26", "2026-09-10"),
        (202, 504, 1340, 18, "2026-10-03", "2026-09-11"),
        (204, 506, 2025, 36, "2026-11-01", "2026-09-14"),
        (208, 513, 1250, 12, "2026-10-05", "2026-09-13", "withdrawn"),
        (206, 507, 1060, 6, "2026-09-28", "2026-09-15"),
    ],
)
for seeded in VIEWINGS + OFFERS:
    label(seeded)


@app.get("/v1/agents", summary="List branch staff")
def listAgents(cut: Pager, q: str = "") -> Many[Agent]:
    return cut([r for r in AGENTS if q.lower() in r.name.lower()])


@app.get("/v1/landlords", summary="List landlords")
def listLandlords(cut: Pager, q: str = "") -> Many[Landlord]:
    return cut([r for r in LANDLORDS if q.lower() in r.name.lower()])


@app.get("/v1/landlords/{landlord_id}", summary="Retrieve a landlord")
def getLandlord(landlord_id: str) -> One[Landlord]:
    return {"data": get(LANDLORDS, landlord_id)}


@app.patch("/v1/landlords/{landlord_id}", summary="Update a landlord")
def updateLandlord(landlord_id: str, body: LandlordPatch) -> One[Landlord]:
    return patch(get(LANDLORDS, landlord_id), body)


@app.get("/v1/listings", summary="Search listings")
def listListings(
    cut: Pager,
    q: Annotated[str, Query(description="Words in the address or area")] = "",
    status: ListingStatus | None = None,
    property_type: Kind | None = None,
    min_bedrooms: int = 0,
    max_rent: int | None = None,
    pets_allowed: bool | None = None,
    landlord_id: str | None = None,
    agent_id: str | None = None,
) -> Many[Listing]:
    rows = [r for r in LISTINGS if all(w in f"{r.address} {r.area}".lower() for w in q.lower().split())]
    rows = [r for r in rows if r.bedrooms >= min_bedrooms and (max_rent is None or r.rent_pcm <= max_rent)]
    return cut(
        rows,
        status=status,
        property_type=property_type,
        pets_allowed=pets_allowed,
        landlord_id=landlord_id,
        agent_id=agent_id,
    )


@app.post("/v1/listings", summary="Create a listing", description="Starts as a draft.", status_code=201)
def createListing(body: ListingCreate) -> One[Listing]:
    get(LANDLORDS, body.landlord_id)
    return add(LISTINGS, Listing, status="draft", epc_rating=None, **body.model_dump())


@app.get("/v1/listings/{listing_id}", summary="Retrieve a listing")
def getListing(listing_id: str) -> One[Listing]:
    return {"data": get(LISTINGS, listing_id)}


@app.patch("/v1/listings/{listing_id}", summary="Update a listing")
def updateListing(listing_id: str, body: ListingPatch) -> One[Listing]:
    return patch(get(LISTINGS, listing_id), body)


@app.post("/v1/listings/{listing_id}/publish", summary="Put a listing on the market")
def publishListing(listing_id: str) -> One[Listing]:
    return move(get(LISTINGS, listing_id), ("draft", "withdrawn", "let_agreed", "let"), "available")


@app.post("/v1/listings/{listing_id}/withdraw", summary="Take a listing off the market")
def withdrawListing(listing_id: str) -> One[Listing]:
    return move(get(LISTINGS, listing_id), ("available", "let_agreed"), "withdrawn")


@app.get("/v1/applicants", summary="List applicants")
def listApplicants(
    cut: Pager, q: Annotated[str, Query(description="Name or phone")] = "", has_pets: bool | None = None
) -> Many[Applicant]:
    term = q.lower().replace(" ", "")
    return cut(
        [r for r in APPLICANTS if term in (r.name + r.phone).lower().replace(" ", "")], has_pets=has_pets
    )


@app.post("/v1/applicants", summary="Register an applicant", status_code=201)
def createApplicant(body: ApplicantCreate) -> One[Applicant]:
    return add(APPLICANTS, Applicant, **body.model_dump())


@app.get("/v1/applicants/{applicant_id}", summary="Retrieve an applicant")
def getApplicant(applicant_id: str) -> One[Applicant]:
    return {"data": get(APPLICANTS, applicant_id)}


@app.patch("/v1/applicants/{applicant_id}", summary="Update an applicant")
def updateApplicant(applicant_id: str, body: ApplicantPatch) -> One[Applicant]:
    return patch(get(APPLICANTS, applicant_id), body)


@app.get("/v1/viewings", summary="List viewings", description="Earliest first. Both dates are inclusive.")
def listViewings(
    cut: Pager,
    listing_id: str | None = None,
    applicant_id: str | None = None,
    agent_id: str | None = None,
    status: ViewingStatus | None = None,
    from_date: date | None = None,
    to_date: date | None = None,
) -> Many[Viewing]:
    rows = [v for v in VIEWINGS if (from_date or date.min) <= v.starts_at.date() <= (to_date or date.max)]
    rows.sort(key=lambda v: v.starts_at)
    return cut(rows, listing_id=listing_id, applicant_id=applicant_id, agent_id=agent_id, status=status)


@app.post("/v1/viewings", summary="Book a viewing", status_code=201)
def createViewing(body: ViewingCreate) -> One[Viewing]:
    listing = get(LISTINGS, body.listing_id)
    need(listing.status == "available", "Listing is not on the market")
    return add(VIEWINGS, Viewing, **body.model_dump() | {"agent_id": body.agent_id or listing.agent_id})


@app.patch("/v1/viewings/{viewing_id}", summary="Reschedule or reassign a viewing")
def updateViewing(viewing_id: str, body: ViewingPatch) -> One[Viewing]:
    need(get(VIEWINGS, viewing_id).status == "booked", "Only booked viewings can be changed")
    return patch(get(VIEWINGS, viewing_id), body)


@app.post("/v1/viewings/{viewing_id}/cancel", summary="Cancel a viewing")
def cancelViewing(viewing_id: str) -> One[Viewing]:
    return move(get(VIEWINGS, viewing_id), ("booked",), "cancelled")


@app.post("/v1/viewings/{viewing_id}/outcome", summary="Record how a viewing went")
def recordViewingOutcome(viewing_id: str, body: Outcome) -> One[Viewing]:
    need(get(VIEWINGS, viewing_id).status != "cancelled", "Viewing was cancelled")
    return patch(get(VIEWINGS, viewing_id), body)


@app.get("/v1/offers", summary="List offers")
def listOffers(
    cut: Pager,
    listing_id: str | None = None,
    applicant_id: str | None = None,
    status: OfferStatus | None = None,
) -> Many[Offer]:
    return cut(OFFERS, listing_id=listing_id, applicant_id=applicant_id, status=status)


@app.post("/v1/offers", summary="Log an offer", status_code=201)
def createOffer(body: OfferCreate) -> One[Offer]:
    need(get(LISTINGS, body.listing_id).status == "available", "Listing is not on the market")
    return add(OFFERS, Offer, received_on=TODAY, **body.model_dump())


@app.post(
    "/v1/offers/{offer_id}/accept",
    summary="Accept an offer",
    description="The listing becomes let_agreed. Other offers are left as they are.",
)
def acceptOffer(offer_id: str) -> One[Offer]:
    offer = get(OFFERS, offer_id)
    need(offer.status == "pending", f"{offer.id} is {offer.status}")
    move(get(LISTINGS, offer.listing_id), ("available",), "let_agreed")
    return move(offer, ("pending",), "accepted")


@app.post("/v1/offers/{offer_id}/reject", summary="Reject an offer")
def rejectOffer(offer_id: str) -> One[Offer]:
    return move(get(OFFERS, offer_id), ("pending",), "rejected")


@app.post(
    "/v1/offers/{offer_id}/withdraw",
    summary="Withdraw an offer",
    description="For when the applicant pulls out.",
)
def withdrawOffer(offer_id: str) -> One[Offer]:
    return move(get(OFFERS, offer_id), ("pending", "accepted"), "withdrawn")
