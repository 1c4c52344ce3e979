"""An insurance claims desk, in memory. All names and data are invented."""

import hashlib
import random
from datetime import date, timedelta
from typing import Annotated, Literal

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, ConfigDict, Field, create_model

TODAY = date(2026, 9, 16)
ME = "adj_01"
app = FastAPI(
    title="Larkfield Claims API",
    version="1.8.0",
    description="Claims handling for P&C carriers. Amounts are in US dollars.",
)

Line = Literal["auto", "home", "renters", "commercial"]
Cause = Literal["collision", "glass", "theft", "hail", "wind", "water", "fire", "vandalism", "injury"]
ClaimStatus = Literal["open", "closed", "denied"]
Priority = Literal["low", "normal", "high"]
Availability = Literal["available", "on_leave"]
PolicyStatus = Literal["active", "lapsed", "cancelled"]
PaymentStatus = Literal["pending_approval", "issued", "cleared", "voided"]
Method = Literal["check", "ach"]
DocumentType = Literal[
    "photos", "estimate", "invoice", "police_report", "fire_report", "proof_of_loss", "medical_records"
]
DocumentStatus = Literal["requested", "received", "accepted", "rejected"]


class Policyholder(BaseModel):
    id: str
    name: str
    phone: str
    email: str
    city: str


class Policy(BaseModel):
    id: str
    policyNumber: str
    policyholderId: str
    line: Line = Field(description="Line of business")
    status: PolicyStatus
    deductible: float
    coverageLimit: float = Field(description="Per occurrence")
    annualPremium: float
    expiresOn: date


class Adjuster(BaseModel):
    id: str
    name: str
    specialty: Literal["auto", "property", "liability"]
    availability: Availability
    extension: str
    authorityLimit: float = Field(description="Largest payment that the adjuster may authorize")


class Claim(BaseModel):
    id: str
    claimNumber: str = Field(description="The number shown on correspondence", examples=["CL-24001"])
    policyId: str
    policyholderId: str
    policyholderName: str
    adjusterId: str | None = Field(description="Null until the claim is assigned")
    status: ClaimStatus
    priority: Priority
    cause: Cause = Field(description="Cause of loss")
    description: str
    lossDate: date
    reportedOn: date
    reserve: float = Field(description="Expected total cost of the claim")
    totalPaid: float = Field(description="Sum of issued and cleared payments")
    closedOn: date | None = None
    statusReason: str | None = None


class Payment(BaseModel):
    id: str
    reference: str = Field(examples=["PMT-7001"])
    claimId: str
    payee: str
    amount: float
    method: Method
    status: PaymentStatus
    createdOn: date


class Document(BaseModel):
    id: str
    claimId: str
    type: DocumentType
    status: DocumentStatus = Field(
        description="requested: still outstanding. received: in, and awaiting review."
    )
    dueOn: date | None = None
    reviewComment: str | None = None


class Note(BaseModel):
    id: str
    claimId: str
    authorId: str
    text: str
    createdOn: date


class Input(BaseModel):
    model_config = ConfigDict(extra="forbid")


class ContactUpdate(Input):
    phone: str | None = None
    email: str | None = None
    city: str | None = None


class AdjusterUpdate(Input):
    availability: Availability


class ClaimCreate(Input):
    policyId: str
    cause: Cause
    lossDate: date
    description: str = ""
    priority: Priority = "normal"


class ClaimUpdate(Input):
    priority: Priority | None = None
    reserve: float | None = Field(None, ge=0)
    description: str | None = None


class Assignment(Input):
    adjusterId: str


class Denial(Input):
    reason: str = Field(min_length=1, description="Printed on the denial letter")


class NoteCreate(Input):
    text: str = Field(min_length=1)


class PaymentCreate(Input):
    claimId: str
    amount: float = Field(gt=0)
    payee: str | None = Field(None, description="Defaults to the policyholder")
    method: Method = "check"


class DocumentRequest(Input):
    type: DocumentType
    dueOn: date | None = Field(None, description="Defaults to 14 days from today")


class Review(Input):
    decision: Literal["accepted", "rejected"]
    comment: str | None = None


holders, policies, adjusters, claims, payments, documents, notes = ([] for _ in range(7))


def add(table, prefix, **row):
    row["id"] = f"{prefix}_{hashlib.sha256(f'{prefix}{len(table)}'.encode()).hexdigest()[:8]}"
    table.append(row)
    return row


def find(table, key, field="id"):
    for row in table:
        if row[field] == key:
            return row
    raise HTTPException(404, f"No such resource: {key}")


def require(condition, message):
    if not condition:
        raise HTTPException(409, message)


def new_claim(policy, **fields):
    holder = find(holders, policy["policyholderId"])
    row = {"adjusterId": None, "status": "open", "priority": "normal", "reserve": 0, "totalPaid": 0} | fields
    row |= {"policyId": policy["id"], "policyholderId": holder["id"], "policyholderName": holder["name"]}
    return add(claims, "clm", claimNumber=f"CL-{24101 + len(claims)}", **row)


def new_payment(claim, payee, amount, method, status, day):
    if status in ("issued", "cleared"):
        claim["totalPaid"] += amount
    row = {
        "claimId": claim["id"],
        "payee": payee or claim["policyholderName"],
        "amount": amount,
        "method": method,
    }
    return add(payments, "pay", reference=f"PMT-{7001 + len(payments)}", status=status, createdOn=day, **row)


ADJUSTERS = """Dana Whitlock|property|available|50000
Marcus Oyelaran|auto|available|15000
Priya Raman|property|available|35000
Tom Vasquez|auto|available|10000
Helen Strand|liability|available|75000
Chris Dunleavy|auto|available|12500
Chris Abara|property|available|20000
Yuki Tanabe|property|on_leave|25000
Owen Pell|liability|available|40000
Renata Silva|auto|on_leave|17500
Gil Farrow|auto|available|7500
Noor Haddad|property|available|22500"""

CLAIMS = """Walter Brandvold|home|fire|06-21|open|high|1|86000|Kitchen fire, smoke damage throughout
Imani Kessler|auto|collision|07-02|closed|normal|2|4300|Rear-ended at a stop light
Copperline Bakery|commercial|injury|07-09|open|high|5|45000|Customer slipped at the entrance
Luis Arreola|home|water|07-14|denied|normal|3|0|Damp basement wall
Grace Lindqvist|home|hail|07-19|open|normal|8|18500|Roof and gutters dented
Peter Nakamura|auto|theft|07-25|open|high|4|23800|Pickup stolen from the driveway
Odette Marchand|home|water|07-30|open|normal|1|12400|Burst pipe in the upstairs bathroom
Samuel Okafor|auto|collision|08-03|open|normal|2|7600|Side-swiped while merging
Bethany Crowe|renters|theft|08-05|closed|low|7|2100|Laptop and camera taken
Raj Thackeray|home|hail|08-08|open|normal|8|15200|Shingles and skylight cracked
Fiona Gallagher|auto|glass|08-11|open|low|11|900|Windshield cracked by gravel
Tidewell Hardware|commercial|wind|08-14|open|high|3|31000|Storefront awning and roof torn off
Nadia Petrenko|home|water|08-17|open|normal|3|9700|Dishwasher leak, warped flooring
Curtis Bellamy|auto|collision|08-20|open|normal|4|11300|Hit a deer on the county road
Adaeze Okafor|home|wind|08-23|open|normal|7|6400|Tree limb through the garage roof
Harriet Voss|home|hail|08-26|open|normal|8|13900|Siding damaged on the north face
Dmitri Salazar|auto|vandalism|08-28|open|low|6|2700|Doors keyed, mirror broken
Joan Pemberton|home|theft|09-01|open|normal|1|8200|Break-in, jewelry taken
Theo Wojcik|auto|collision|09-03|open|normal|2|5900|Backed into a pole
Marisol Quintero|renters|fire|09-05|open|high|12|14600|Fire in the next unit, contents smoked
Elliot Fairbanks|home|injury|09-07|open|normal|9|20500|Dog bit a courier
Lena Hutchins|home|water|09-09|open|normal|1|5300|Water heater failed
Victor Amadi|auto|collision|09-13|open|normal|0|3800|Parking lot collision
Rosalind Teague|home|wind|09-13|open|normal|0|4700|Fence blown down
Kofi Brennan|auto|glass|09-14|open|low|0|650|Rear window shattered"""

PAYMENTS = """24201|Brightway Restoration|18250|ach|cleared|07-10
24202|Delmar Auto Body|3800|ach|cleared|07-22
24201||7500|check|cleared|07-28
24207|Pipewise Plumbing|2340|check|cleared|08-12
24209||1850|ach|cleared|08-21
24205|Summit Ridge Roofing|9200|check|cleared|08-25
24208|Delmar Auto Body|4115|ach|cleared|09-02
24211|ClearArc Glass|640|ach|cleared|09-03
24212|Summit Ridge Roofing|12750|ach|issued|09-08
24213||1975|check|issued|09-10
24217||1430|check|issued|09-11
24201|Brightway Restoration|21400|ach|pending_approval|09-14
24214|Northgate Collision|6820|ach|pending_approval|09-14
24220||1500|ach|pending_approval|09-15
24222|Pipewise Plumbing|1185|check|pending_approval|09-15
24219|Northgate Collision|2960|check|pending_approval|09-15"""

DOCUMENTS = """24201|fire_report|accepted|07-06
24201|photos|accepted|07-06
24201|proof_of_loss|requested|09-10
24202|invoice|accepted|07-20
24203|medical_records|requested|09-04
24205|estimate|accepted|08-10
24206|police_report|received|09-15
24207|photos|accepted|08-14
24207|invoice|received|09-18
24208|estimate|accepted|08-20
24210|estimate|requested|09-25
24211|invoice|accepted|09-01
24212|estimate|accepted|09-01
24213|photos|received|09-17
24214|estimate|accepted|09-08
24215|photos|rejected|09-09
24216|estimate|received|09-21
24218|police_report|requested|09-14
24218|proof_of_loss|requested|09-29
24220|fire_report|requested|09-22
24221|medical_records|requested|10-02
24222|invoice|accepted|09-24"""

NOTES = """24201|1|06-24|Family moved to a hotel.
24201|1|09-11|Cabinets are backordered until November.
24203|5|08-18|Claimant has retained an attorney.
24205|8|08-24|Roofer booked, gutters to follow.
24206|4|08-04|Both sets of keys are accounted for.
24206|4|09-09|Truck recovered in Tulsa, stripped.
24207|1|08-06|Mold test came back negative.
24208|2|08-10|The other driver admits fault.
24212|3|08-19|Temporary tarp is in place.
24213|3|09-01|Leak traced to the supply hose.
24214|4|08-27|Repairable, not a total loss.
24218|1|09-04|Asked for the jewelry appraisals."""


def cells(text):
    return [line.split("|") for line in text.splitlines()]


def day(text):
    return date.fromisoformat(f"2026-{text}")


def seed():
    rng = random.Random(41)
    for n, (name, specialty, availability, limit) in enumerate(cells(ADJUSTERS), 1):
        row = {"id": f"adj_{n:02}", "name": name, "specialty": specialty, "availability": availability}
        adjusters.append(row | {"extension": str(4300 + n * 13), "authorityLimit": int(limit)})

    def insure(name, line, status="active"):
        holder = next((h for h in holders if h["name"] == name), None) or add(
            holders,
            "ph",
            name=name,
            phone=f"316-555-{101 + len(holders) * 2:04}",
            email=name.lower().replace(" ", ".") + "@example.com",
            city=rng.choice(["Wichita", "Topeka", "Salina", "Lawrence", "Emporia"]),
        )
        limit, premium = {
            "auto": (50, 900),
            "home": (300, 1700),
            "renters": (20, 180),
            "commercial": (900, 5200),
        }[line]
        return add(
            policies,
            "pol",
            policyNumber=f"{line[0].upper()}P-{580110 + len(policies) * 37}",
            policyholderId=holder["id"],
            line=line,
            status=status,
            deductible=rng.choice([250, 500] if line in ("auto", "renters") else [1000, 1500, 2500]),
            coverageLimit=(limit + 25 * rng.randrange(5)) * 1000,
            annualPremium=premium + rng.randrange(premium // 2),
            expiresOn=TODAY + timedelta(rng.randrange(15, 100) if status == "active" else -9),
        )

    first = (
        "Alma Boyd Celia Desmond Edith Floyd Greta Hugo Ingrid Jasper "
        "Kendra Lowell Mabel Nestor Opal Percy Quinn Rhoda Silas Tamsin"
    )
    last = (
        "Ashby Birkett Colfax Drummond Eckhart Fenwick Gorski Hallam Ibarra Jessup "
        "Kimura Lockhart Mercado Nyberg Orlov Prewitt Radcliffe Sandoval Tolliver Underhill"
    )
    older = [
        insure(f"{a} {b}", ("auto", "home")[n % 2], "lapsed" if n in (3, 8, 14) else "active")
        for n, (a, b) in enumerate(zip(first.split(), last.split(), strict=True))
    ]
    for n in range(100):
        policy, lost = rng.choice(older), date(2025, 10, 1) + timedelta(n * 5 // 2)
        auto = policy["line"] == "auto"
        cause = rng.choice(
            ["collision", "collision", "glass", "theft", "hail"]
            if auto
            else ["water", "water", "hail", "wind", "theft"]
        )
        denied, amount = n % 17 == 5, rng.randrange(60, 200 if cause == "glass" else 1600) * 10
        claim = new_claim(
            policy,
            adjusterId=f"adj_{rng.choice([2, 4, 6, 10, 11] if auto else [1, 3, 7, 8, 12]):02}",
            status="denied" if denied else "closed",
            statusReason="Damage predates the policy" if denied else None,
            cause=cause,
            description=f"{cause.title()} loss, {'vehicle' if auto else 'dwelling'}",
            lossDate=lost,
            reportedOn=lost + timedelta(1),
            closedOn=lost + timedelta(30),
            reserve=0 if denied else amount,
        )
        if not denied:
            new_payment(claim, None, amount, rng.choice(["check", "ach"]), "cleared", lost + timedelta(21))
    for name, line, cause, lost, status, priority, adjuster, reserve, text in cells(CLAIMS):
        new_claim(
            insure(name, line),
            adjusterId=f"adj_{int(adjuster):02}" if int(adjuster) else None,
            status=status,
            statusReason="Long-term seepage is excluded" if status == "denied" else None,
            priority=priority,
            cause=cause,
            description=text,
            lossDate=day(lost),
            reportedOn=day(lost) + timedelta(1),
            closedOn=None if status == "open" else day(lost) + timedelta(25),
            reserve=int(reserve),
        )
    insure("Odette Marchand", "auto")
    insure("Curtis Bellamy", "home")

    def claim_of(number):
        return find(claims, f"CL-{number}", "claimNumber")

    for number, payee, amount, method, status, created in cells(PAYMENTS):
        new_payment(claim_of(number), payee, int(amount), method, status, day(created))
    for number, kind, status, due in cells(DOCUMENTS):
        add(documents, "doc", claimId=claim_of(number)["id"], type=kind, status=status, dueOn=day(due))
    for number, author, created, text in cells(NOTES):
        add(
            notes,
            "note",
            claimId=claim_of(number)["id"],
            authorId=f"adj_{int(author):02}",
            text=text,
            createdOn=day(created),
        )


seed()


def paging(
    limit: Annotated[int, Query(ge=1, le=50)] = 25,
    cursor: Annotated[str | None, Query(description="`nextCursor` from the previous page")] = None,
):
    return limit, cursor


Paging = Annotated[tuple, Depends(paging)]


def page(rows, window, **equal):
    limit, cursor = window
    rows = [row for row in rows if all(value is None or row[key] == value for key, value in equal.items())]
    start = rows.index(find(rows, cursor)) + 1 if cursor else 0
    data, more = rows[start : start + limit], start + limit < len(rows)
    return {"data": data, "hasMore": more, "nextCursor": data[-1]["id"] if more else None}


def search(rows, text, *fields):
    return [row for row in rows if not text or any(text.lower() in row[field].lower() for field in fields)]


def between(rows, field, start, end):
    return [row for row in rows if (start or date.min) <= row[field] <= (end or date.max)]


def listing(model):
    return create_model(
        f"{model.__name__}List", data=(list[model], ...), hasMore=(bool, ...), nextCursor=(str | None, ...)
    )


def route(method, path, name, summary, model, status=200):
    tags = [path.split("/")[1].title()]
    return app.api_route(
        f"/v1{path}",
        methods=[method],
        operation_id=name,
        summary=summary,
        response_model=model,
        status_code=status,
        tags=tags,
    )


def patch(row, body):
    row.update(body.model_dump(exclude_none=True))
    return row


def open_claim(key):
    claim = find(claims, key)
    require(claim["status"] == "open", "The claim is not open")
    return claim


@route("GET", "/policyholders", "listPolicyholders", "List policyholders", listing(Policyholder))
def list_policyholders(
    window: Paging, q: Annotated[str | None, Query(description="Part of a name, phone or email")] = None
):
    return page(search(holders, q, "name", "phone", "email"), window)


@route("GET", "/policyholders/{policyholderId}", "getPolicyholder", "Retrieve a policyholder", Policyholder)
def get_policyholder(policyholderId: str):
    return find(holders, policyholderId)


@route(
    "PATCH", "/policyholders/{policyholderId}", "updatePolicyholder", "Update contact details", Policyholder
)
def update_policyholder(policyholderId: str, body: ContactUpdate):
    return patch(find(holders, policyholderId), body)


@route("GET", "/policies", "listPolicies", "List policies", listing(Policy))
def list_policies(
    window: Paging,
    policyholderId: str | None = None,
    policyNumber: str | None = None,
    line: Line | None = None,
    status: PolicyStatus | None = None,
):
    """Policies are synced from the policy administration system and are read-only."""
    return page(
        search(policies, policyNumber, "policyNumber"),
        window,
        policyholderId=policyholderId,
        line=line,
        status=status,
    )


@route("GET", "/policies/{policyId}", "getPolicy", "Retrieve a policy", Policy)
def get_policy(policyId: str):
    return find(policies, policyId)


@route("GET", "/adjusters", "listAdjusters", "List adjusters", listing(Adjuster))
def list_adjusters(window: Paging, name: str | None = None, availability: Availability | None = None):
    return page(search(adjusters, name, "name"), window, availability=availability)


@route("GET", "/adjusters/{adjusterId}", "getAdjuster", "Retrieve an adjuster", Adjuster)
def get_adjuster(adjusterId: str):
    return find(adjusters, adjusterId)


@route("PATCH", "/adjusters/{adjusterId}", "updateAdjuster", "Set an adjuster's availability", Adjuster)
def update_adjuster(adjusterId: str, body: AdjusterUpdate):
    return patch(find(adjusters, adjusterId), body)


@route("GET", "/claims", "listClaims", "List claims", listing(Claim))
def list_claims(
    window: Paging,
    q: Annotated[
        str | None, Query(description="Matches claim number, policyholder name or description")
    ] = None,
    status: ClaimStatus | None = None,
    priority: Priority | None = None,
    cause: Cause | None = None,
    adjusterId: str | None = None,
    policyId: str | None = None,
    policyholderId: str | None = None,
    lossDateFrom: date | None = None,
    lossDateTo: Annotated[date | None, Query(description="Inclusive")] = None,
):
    """Newest first."""
    rows = between(
        search(claims[::-1], q, "claimNumber", "policyholderName", "description"),
        "lossDate",
        lossDateFrom,
        lossDateTo,
    )
    links = {"adjusterId": adjusterId, "policyId": policyId, "policyholderId": policyholderId}
    return page(rows, window, status=status, priority=priority, cause=cause, **links)


@route("POST", "/claims", "createClaim", "File a first notice of loss", Claim, 201)
def create_claim(body: ClaimCreate):
    policy = find(policies, body.policyId)
    require(policy["status"] == "active", "The policy is not in force")
    require(body.lossDate <= TODAY, "The loss date is in the future")
    return new_claim(policy, reportedOn=TODAY, **body.model_dump())


@route("GET", "/claims/{claimId}", "getClaim", "Retrieve a claim", Claim)
def get_claim(claimId: str):
    return find(claims, claimId)


@route(
    "PATCH", "/claims/{claimId}", "updateClaim", "Update a claim's reserve, priority or description", Claim
)
def update_claim(claimId: str, body: ClaimUpdate):
    return patch(open_claim(claimId), body)


@route("POST", "/claims/{claimId}/assign", "assignClaim", "Assign or reassign a claim", Claim)
def assign_claim(claimId: str, body: Assignment):
    require(find(adjusters, body.adjusterId)["availability"] == "available", "The adjuster is on leave")
    return patch(open_claim(claimId), body)


@route("POST", "/claims/{claimId}/close", "closeClaim", "Close a claim", Claim)
def close_claim(claimId: str):
    """Fails while a payment is pending approval."""
    claim = open_claim(claimId)
    require(
        not any(p["claimId"] == claimId and p["status"] == "pending_approval" for p in payments),
        "A payment is pending approval",
    )
    claim.update(status="closed", closedOn=TODAY)
    return claim


@route("POST", "/claims/{claimId}/deny", "denyClaim", "Deny a claim", Claim)
def deny_claim(claimId: str, body: Denial):
    claim = open_claim(claimId)
    claim.update(status="denied", closedOn=TODAY, statusReason=body.reason)
    return claim


@route("POST", "/claims/{claimId}/reopen", "reopenClaim", "Reopen a closed or denied claim", Claim)
def reopen_claim(claimId: str):
    claim = find(claims, claimId)
    require(claim["status"] != "open", "The claim is already open")
    claim.update(status="open", closedOn=None, statusReason=None)
    return claim


@route("GET", "/claims/{claimId}/notes", "listClaimNotes", "List file notes", listing(Note))
def list_notes(claimId: str, window: Paging):
    return page(notes[::-1], window, claimId=find(claims, claimId)["id"])


@route("POST", "/claims/{claimId}/notes", "createClaimNote", "Add a file note", Note, 201)
def create_note(claimId: str, body: NoteCreate):
    """Notes are part of the permanent record."""
    return add(
        notes, "note", claimId=find(claims, claimId)["id"], authorId=ME, text=body.text, createdOn=TODAY
    )


@route("GET", "/payments", "listPayments", "List payments", listing(Payment))
def list_payments(
    window: Paging,
    claimId: str | None = None,
    status: PaymentStatus | None = None,
    q: Annotated[str | None, Query(description="Matches reference or payee")] = None,
    createdFrom: date | None = None,
    createdTo: date | None = None,
):
    rows = between(search(payments[::-1], q, "reference", "payee"), "createdOn", createdFrom, createdTo)
    return page(rows, window, claimId=claimId, status=status)


@route("POST", "/payments", "createPayment", "Create a payment", Payment, 201)
def create_payment(body: PaymentCreate):
    """New payments start as `pending_approval`."""
    return new_payment(
        open_claim(body.claimId), body.payee, body.amount, body.method, "pending_approval", TODAY
    )


@route("GET", "/payments/{paymentId}", "getPayment", "Retrieve a payment", Payment)
def get_payment(paymentId: str):
    return find(payments, paymentId)


@route("POST", "/payments/{paymentId}/approve", "approvePayment", "Approve and issue a payment", Payment)
def approve_payment(paymentId: str):
    payment = find(payments, paymentId)
    require(payment["status"] == "pending_approval", "The payment is not pending approval")
    payment["status"] = "issued"
    find(claims, payment["claimId"])["totalPaid"] += payment["amount"]
    return payment


@route("POST", "/payments/{paymentId}/void", "voidPayment", "Void a payment that has not cleared", Payment)
def void_payment(paymentId: str):
    payment = find(payments, paymentId)
    require(payment["status"] in ("pending_approval", "issued"), f"The payment is {payment['status']}")
    if payment["status"] == "issued":
        find(claims, payment["claimId"])["totalPaid"] -= payment["amount"]
    payment["status"] = "voided"
    return payment


@route("GET", "/documents", "listDocuments", "List claim documents", listing(Document))
def list_documents(
    window: Paging,
    claimId: str | None = None,
    type: DocumentType | None = None,
    status: DocumentStatus | None = None,
):
    return page(documents, window, claimId=claimId, type=type, status=status)


@route("POST", "/claims/{claimId}/document-requests", "requestDocument", "Request a document", Document, 201)
def request_document(claimId: str, body: DocumentRequest):
    due = body.dueOn or TODAY + timedelta(14)
    return add(
        documents, "doc", claimId=open_claim(claimId)["id"], type=body.type, status="requested", dueOn=due
    )


@route(
    "POST",
    "/documents/{documentId}/review",
    "reviewDocument",
    "Accept or reject a received document",
    Document,
)
def review_document(documentId: str, body: Review):
    document = find(documents, documentId)
    require(document["status"] == "received", "The document is not awaiting review")
    document.update(status=body.decision, reviewComment=body.comment)
    return document
