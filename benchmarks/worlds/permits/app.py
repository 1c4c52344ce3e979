"""Wexcombe Town Council: permits, inspections and fees."""

from datetime import date, timedelta
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, Field

app = FastAPI(title="Wexcombe Permits Service", version="2.4.1", generate_unique_id_function=lambda r: r.name)
TODAY = date(2026, 3, 11)
T = TypeVar("T")
Ward = Literal["CASTLE", "RIVERSIDE", "NORTHFIELD", "ABBEY"]
Status = Literal["SUBMITTED", "UNDER_REVIEW", "APPROVED", "REFUSED", "WITHDRAWN"]
TypeCode = Literal["BLD", "SKP", "SCF", "PAV", "EVT", "STR", "DEM", "KRB"]
Result = Literal["PASS", "FAIL", "NO_ACCESS"]
Visit = Literal["SCHEDULED", "COMPLETED", "CANCELLED"]
FeeKind = Literal["APPLICATION", "REINSPECTION", "EXTENSION", "PENALTY"]
FeeStatus = Literal["UNPAID", "PAID", "WAIVED"]
Method = Literal["CARD", "CASH", "CHEQUE", "BACS"]
Slot = Literal["AM", "PM"]


class Page(BaseModel, Generic[T]):
    content: list[T]
    totalElements: int
    totalPages: int
    number: int = Field(description="Zero-based page index")
    size: int
    last: bool


class PermitType(BaseModel):
    code: TypeCode
    name: str
    applicationFee: float = Field(description="GBP")
    validityDays: int = Field(description="How long a permit runs from approval")


class Officer(BaseModel):
    officerRef: str
    name: str
    role: str
    extension: str


class NewApplicant(BaseModel):
    name: str
    kind: Literal["INDIVIDUAL", "BUSINESS"] = "INDIVIDUAL"
    phone: str | None = None
    email: str | None = None


class Applicant(NewApplicant):
    applicantRef: str


class ApplicantPatch(BaseModel):
    name: str | None = None
    phone: str | None = None
    email: str | None = None


class NewPermit(BaseModel):
    typeCode: TypeCode
    applicantRef: str
    siteAddress: str
    ward: Ward
    description: str = ""


class Permit(NewPermit):
    reference: str = Field(examples=["BLD-2026-0001"])
    applicantName: str
    status: Status
    caseOfficerRef: str | None = None
    submittedOn: date
    expiresOn: date | None = Field(
        None, description="Set on approval. The status stays APPROVED after expiry."
    )
    refusalReason: str | None = None


class PermitPatch(BaseModel):
    siteAddress: str | None = None
    ward: Ward | None = None
    description: str | None = None


class Assignment(BaseModel):
    officerRef: str


class Reason(BaseModel):
    reason: str


class Extension(BaseModel):
    expiresOn: date = Field(description="The new expiry date")


class NewNote(BaseModel):
    text: str


class Note(NewNote):
    noteRef: str
    permitRef: str
    author: str
    createdOn: date


class NewInspection(BaseModel):
    permitRef: str
    inspectorRef: str = Field(description="An officerRef")
    scheduledOn: date
    slot: Slot = "AM"


class Inspection(NewInspection):
    inspectionRef: str
    siteAddress: str
    status: Visit = "SCHEDULED"
    result: Result | None = None
    findings: str | None = None


class InspectionPatch(BaseModel):
    inspectorRef: str | None = None
    scheduledOn: date | None = None
    slot: Slot | None = None


class Outcome(BaseModel):
    result: Result
    findings: str | None = None


class NewFee(BaseModel):
    permitRef: str
    kind: FeeKind
    amount: float = Field(gt=0, description="GBP")
    dueOn: date | None = Field(None, description="Defaults to 14 days from today")


class Fee(NewFee):
    feeRef: str
    applicantRef: str
    status: FeeStatus = "UNPAID"
    paymentMethod: Method | None = None
    waiverReason: str | None = None


class Payment(BaseModel):
    method: Method


TYPE_ROWS = [
    ("BLD", "Building works", 420, 365),
    ("SKP", "Skip on highway", 45, 28),
    ("SCF", "Scaffolding", 135, 56),
    ("PAV", "Pavement cafe", 210, 365),
    ("EVT", "Public event", 95, 90),
    ("STR", "Street trading", 320, 180),
    ("DEM", "Demolition", 650, 180),
    ("KRB", "Dropped kerb", 175, 120),
]
OFFICER_ROWS = [
    ("Helen Marsden", "Permits officer", "2210"),
    ("Tariq Mahmood", "Permits officer", "2214"),
    ("Joanne Pell", "Licensing officer", "2231"),
    ("Colin Okafor", "Building inspector", "2305"),
    ("Bethan Rees", "Building inspector", "2308"),
    ("Martin Dray", "Highways inspector", "2342"),
    ("Martin Sowerby", "Highways inspector", "2347"),
    ("Anita Kapoor", "Team manager", "2200"),
]
APPLICANT_NAMES = [
    "Brackwell Builders",
    "Topline Scaffolding",
    "Dunmore Skips",
    "Copper Kettle Cafe",
    "Margaret Ellison",
    "Peter Nowak",
    "Wexcombe Lions Club",
    "Hadley Demolition",
    "Sunita Rao",
    "Luigi's Trattoria",
    "Gareth Pryce",
    "Fiona Pryce",
    "Rolling Wok",
    "Owen Tindall",
]
PERMIT_ROWS = [
    (
        "BLD",
        1,
        "14 Orchard Lane",
        "CASTLE",
        "Two-storey rear extension",
        "APPROVED",
        1,
        "01-05",
        "2027-01-19",
    ),
    ("SCF", 2, "3 Corn Street", "ABBEY", "Scaffold for re-roofing", "APPROVED", 2, "01-12", "2026-03-16"),
    ("PAV", 4, "8 Market Place", "ABBEY", "Six tables outside", "APPROVED", 3, "01-14", "2027-01-28"),
    (
        "DEM",
        8,
        "Old Dairy, Tanner Road",
        "RIVERSIDE",
        "Demolish bottling shed",
        "APPROVED",
        1,
        "01-19",
        "2026-08-01",
    ),
    ("BLD", 5, "27 Elm Grove", "NORTHFIELD", "Loft conversion", "APPROVED", 2, "01-21", "2027-02-04"),
    ("STR", 13, "Station Approach", "CASTLE", "Noodle van, evenings", "APPROVED", 3, "01-26", "2026-08-08"),
    ("KRB", 6, "52 Beacon Hill", "NORTHFIELD", "Crossing for new driveway", "REFUSED", 2, "01-28", None),
    ("SKP", 3, "9 Weir Close", "RIVERSIDE", "8-yard skip", "APPROVED", 1, "02-02", "2026-03-04"),
    ("BLD", 1, "41 Priory Walk", "ABBEY", "Shop to two flats", "APPROVED", 2, "02-04", "2027-02-18"),
    (
        "SCF",
        2,
        "16 Bridge Street",
        "RIVERSIDE",
        "Scaffold for repointing",
        "APPROVED",
        1,
        "02-06",
        "2026-04-09",
    ),
    ("EVT", 7, "Jubilee Park", "NORTHFIELD", "Easter fair", "UNDER_REVIEW", 3, "02-10", None),
    ("BLD", 9, "5 Larch Avenue", "CASTLE", "Garage conversion", "UNDER_REVIEW", 1, "02-12", None),
    ("PAV", 10, "22 Sheep Street", "ABBEY", "Four tables and planters", "UNDER_REVIEW", 3, "02-16", None),
    ("SKP", 3, "30 Ferry Road", "RIVERSIDE", "6-yard skip", "APPROVED", 2, "02-17", "2026-03-19"),
    ("KRB", 11, "7 Holly Drive", "NORTHFIELD", "Widen existing crossing", "UNDER_REVIEW", 1, "02-19", None),
    ("STR", 14, "Quayside", "RIVERSIDE", "Ice cream cart", "WITHDRAWN", 3, "02-20", None),
    ("BLD", 12, "63 Windmill Way", "NORTHFIELD", "Garden studio", "UNDER_REVIEW", 2, "02-23", None),
    ("SKP", 3, "11 Keep Terrace", "CASTLE", "Enclosed skip", "APPROVED", 1, "02-25", "2026-03-27"),
    ("DEM", 8, "Depot, Foundry Row", "CASTLE", "Take down chimney", "UNDER_REVIEW", 1, "02-26", None),
    ("EVT", 7, "Water Meadows", "RIVERSIDE", "Fireworks display", "REFUSED", 3, "02-27", None),
    ("SCF", 2, "2 Cloister Court", "ABBEY", "Tower for gutter repairs", "SUBMITTED", None, "03-03", None),
    ("BLD", 1, "19 Osier Crescent", "RIVERSIDE", "New bungalow", "SUBMITTED", None, "03-05", None),
    ("SKP", 6, "48 Heath View", "NORTHFIELD", "Skip for house clearance", "SUBMITTED", None, "03-09", None),
    ("STR", 14, "Butter Cross", "ABBEY", "Flower stall", "SUBMITTED", None, "03-10", None),
]
INSPECTION_ROWS = [
    (1, 4, "02-03", "AM", "PASS", "Foundations to depth"),
    (2, 6, "02-09", "PM", "FAIL", "No lamps on the footway side"),
    (4, 5, "02-17", "AM", "FAIL", "Asbestos survey not on site"),
    (3, 7, "02-20", "PM", "PASS", "Clear width kept"),
    (5, 4, "02-24", "AM", "NO_ACCESS", "Nobody home"),
    (6, 7, "03-02", "PM", "PASS", "Pitch tidy"),
    (9, 5, "03-04", "AM", "FAIL", "Fire doors missing on first floor"),
    (8, 6, "03-06", "AM", "FAIL", "Skip still on the road after expiry"),
    (10, 6, "03-11", "AM", None, None),
    (5, 4, "03-11", "AM", None, None),
    (14, 7, "03-11", "PM", None, None),
    (1, 4, "03-12", "AM", None, None),
    (4, 5, "03-12", "PM", None, None),
    (15, 6, "03-13", "AM", None, None),
    (12, 4, "03-13", "AM", None, None),
    (17, 4, "03-13", "PM", None, None),
    (9, 5, "03-17", "AM", None, None),
    (13, 7, "03-18", "PM", None, None),
    (19, 5, "03-24", "AM", None, None),
]
NOTE_ROWS = [
    (1, 1, "02-05", "Neighbour complained about Sunday working."),
    (4, 5, "02-18", "Bat roost suspected in the east gable."),
    (11, 3, "02-24", "Waiting for public liability insurance."),
    (12, 1, "02-25", "Structural calculations requested."),
    (13, 3, "03-02", "Objection from the pharmacy next door."),
    (15, 1, "03-03", "Gas main runs under the verge."),
    (19, 1, "03-04", "Conservation officer to be consulted."),
    (8, 6, "03-06", "Operator promises collection by Monday."),
]
TYPES = {r[0]: PermitType(code=r[0], name=r[1], applicationFee=r[2], validityDays=r[3]) for r in TYPE_ROWS}
OFFICERS, APPLICANTS, PERMITS, INSPECTIONS, FEES, NOTES = {}, {}, {}, {}, {}, {}


def find(table, ref):
    if ref not in table:
        raise HTTPException(404, f"No record with reference {ref}")
    return table[ref]


def require(row, *statuses):
    if row.status not in statuses:
        raise HTTPException(409, f"Not allowed while status is {row.status}")
    return row


def change(row, **values):
    for key, value in values.items():
        if value is not None:
            setattr(row, key, value)
    return row


def where(table, **wanted):
    return [r for r in table.values() if all(v is None or getattr(r, k) == v for k, v in wanted.items())]


def add_fee(permitRef, dueOn=None, **values):
    ref, payer = f"FEE-{7001 + len(FEES)}", find(PERMITS, permitRef).applicantRef
    due = dueOn or TODAY + timedelta(14)
    FEES[ref] = Fee(feeRef=ref, permitRef=permitRef, applicantRef=payer, dueOn=due, **values)
    return FEES[ref]


def add_permit(**values):
    ref = f"{values['typeCode']}-2026-{101 + len(PERMITS):04}"
    name = find(APPLICANTS, values["applicantRef"]).name
    row = PERMITS[ref] = Permit(reference=ref, applicantName=name, **values)
    add_fee(
        ref, row.submittedOn + timedelta(14), kind="APPLICATION", amount=TYPES[row.typeCode].applicationFee
    )
    return row


def add_inspection(permitRef, inspectorRef, **values):
    find(OFFICERS, inspectorRef)
    ref, site = f"INS-{5001 + len(INSPECTIONS)}", find(PERMITS, permitRef).siteAddress
    INSPECTIONS[ref] = Inspection(
        inspectionRef=ref, permitRef=permitRef, inspectorRef=inspectorRef, siteAddress=site, **values
    )
    return INSPECTIONS[ref]


def add_note(**values):
    ref = f"NTE-{301 + len(NOTES)}"
    NOTES[ref] = Note(noteRef=ref, **values)
    return NOTES[ref]


def seed():
    for n, (name, role, ext) in enumerate(OFFICER_ROWS, 1):
        OFFICERS[f"OFF-{n:02}"] = Officer(officerRef=f"OFF-{n:02}", name=name, role=role, extension=ext)
    for n, name in enumerate(APPLICANT_NAMES, 1):
        ref, kind = f"APP-{1000 + n}", "INDIVIDUAL" if n in (5, 6, 9, 11, 12, 14) else "BUSINESS"
        email = name.lower().replace(" ", ".").replace("'", "") + "@post.example"
        APPLICANTS[ref] = Applicant(
            applicantRef=ref, name=name, kind=kind, phone=f"01632 960{100 + n * 37}", email=email
        )
    for code, who, site, ward, text, status, officer, day, end in PERMIT_ROWS:
        row = add_permit(
            typeCode=code,
            applicantRef=f"APP-{1000 + who}",
            siteAddress=site,
            ward=ward,
            description=text,
            status=status,
            submittedOn=f"2026-{day}",
            expiresOn=end,
        )
        row.caseOfficerRef = f"OFF-{officer:02}" if officer else None
    refs = [None, *PERMITS]
    PERMITS[refs[7]].refusalReason = "Too close to the junction"
    PERMITS[refs[20]].refusalReason = "Nesting season at the nature reserve"
    for n, fee in enumerate(FEES.values(), 1):
        if n in (16, 20):
            change(fee, status="WAIVED", waiverReason="Withdrawn early" if n == 16 else "Charity")
        elif n not in (11, 13, 15, 19, 21, 22, 23, 24):
            change(fee, status="PAID", paymentMethod=("BACS", "CARD", "CHEQUE")[n % 3])
    add_fee(refs[2], "2026-02-23", kind="REINSPECTION", amount=60)
    add_fee(refs[4], "2026-03-03", kind="REINSPECTION", amount=85)
    add_fee(refs[9], "2026-03-18", kind="REINSPECTION", amount=85)
    add_fee(refs[8], "2026-03-20", kind="PENALTY", amount=150)
    for n, who, day, slot, result, text in INSPECTION_ROWS:
        add_inspection(
            refs[n],
            f"OFF-{who:02}",
            scheduledOn=f"2026-{day}",
            slot=slot,
            result=result,
            findings=text,
            status="COMPLETED" if result else "SCHEDULED",
        )
    for n, who, day, text in NOTE_ROWS:
        add_note(permitRef=refs[n], author=OFFICER_ROWS[who - 1][0], createdOn=f"2026-{day}", text=text)


seed()


def pageable(
    page: Annotated[int, Query(ge=0, description="Zero-based page index (0..N)")] = 0,
    size: Annotated[int, Query(ge=1, le=100)] = 20,
):
    def cut(rows):
        pages = -(-len(rows) // size)
        return Page(
            content=rows[page * size : (page + 1) * size],
            totalElements=len(rows),
            totalPages=pages,
            number=page,
            size=size,
            last=page + 1 >= pages,
        )

    return cut


Pageable = Annotated[object, Depends(pageable)]


@app.get("/api/permit-types", summary="Permit types and tariff")
def listPermitTypes() -> list[PermitType]:
    return list(TYPES.values())


@app.get("/api/officers", summary="List officers")
def listOfficers(page: Pageable, name: str = "") -> Page[Officer]:
    return page([r for r in OFFICERS.values() if name.lower() in r.name.lower()])


@app.get("/api/applicants", summary="Search applicants")
def searchApplicants(page: Pageable, name: str = "") -> Page[Applicant]:
    return page([r for r in APPLICANTS.values() if name.lower() in r.name.lower()])


@app.get("/api/applicants/{applicantRef}", summary="Get applicant")
def getApplicant(applicantRef: str) -> Applicant:
    return find(APPLICANTS, applicantRef)


@app.post("/api/applicants", summary="Register an applicant", status_code=201)
def createApplicant(body: NewApplicant) -> Applicant:
    ref = f"APP-{1001 + len(APPLICANTS)}"
    APPLICANTS[ref] = Applicant(applicantRef=ref, **body.model_dump())
    return APPLICANTS[ref]


@app.patch("/api/applicants/{applicantRef}", summary="Update contact details")
def updateApplicant(applicantRef: str, body: ApplicantPatch) -> Applicant:
    for permit in where(PERMITS, applicantRef=applicantRef):
        change(permit, applicantName=body.name)
    return change(find(APPLICANTS, applicantRef), **body.model_dump())


@app.get("/api/permits", summary="Search permits")
def searchPermits(
    page: Pageable,
    q: Annotated[
        str, Query(description="Part of the reference, address, description or applicant name")
    ] = "",
    status: Status | None = None,
    typeCode: TypeCode | None = None,
    ward: Ward | None = None,
    applicantRef: str | None = None,
    caseOfficerRef: str | None = None,
) -> Page[Permit]:
    rows = where(
        PERMITS,
        status=status,
        typeCode=typeCode,
        ward=ward,
        applicantRef=applicantRef,
        caseOfficerRef=caseOfficerRef,
    )
    return page(
        [
            r
            for r in rows
            if q.lower() in f"{r.reference} {r.siteAddress} {r.description} {r.applicantName}".lower()
        ]
    )


@app.get("/api/permits/{reference}", summary="Get permit")
def getPermit(reference: str) -> Permit:
    return find(PERMITS, reference)


@app.post("/api/permits", summary="Log an application", status_code=201)
def createPermit(body: NewPermit) -> Permit:
    """The application fee is raised automatically."""
    return add_permit(status="SUBMITTED", submittedOn=TODAY, **body.model_dump())


@app.patch("/api/permits/{reference}", summary="Correct site or description")
def updatePermit(reference: str, body: PermitPatch) -> Permit:
    for visit in where(INSPECTIONS, permitRef=reference):
        change(visit, siteAddress=body.siteAddress)
    return change(find(PERMITS, reference), **body.model_dump())


@app.put("/api/permits/{reference}/case-officer", summary="Assign case officer")
def assignCaseOfficer(reference: str, body: Assignment) -> Permit:
    """A SUBMITTED application moves to UNDER_REVIEW."""
    row, officer = find(PERMITS, reference), find(OFFICERS, body.officerRef)
    return change(
        row, caseOfficerRef=officer.officerRef, status="UNDER_REVIEW" if row.status == "SUBMITTED" else None
    )


def undecided(reference):
    return require(find(PERMITS, reference), "SUBMITTED", "UNDER_REVIEW")


@app.post("/api/permits/{reference}/approve", summary="Approve")
def approvePermit(reference: str) -> Permit:
    row = undecided(reference)
    return change(row, status="APPROVED", expiresOn=TODAY + timedelta(TYPES[row.typeCode].validityDays))


@app.post("/api/permits/{reference}/refuse", summary="Refuse")
def refusePermit(reference: str, body: Reason) -> Permit:
    return change(undecided(reference), status="REFUSED", refusalReason=body.reason)


@app.post("/api/permits/{reference}/withdraw", summary="Withdraw at the applicant's request")
def withdrawPermit(reference: str) -> Permit:
    return change(undecided(reference), status="WITHDRAWN")


@app.post("/api/permits/{reference}/extend", summary="Extend an approved permit")
def extendPermit(reference: str, body: Extension) -> Permit:
    row = require(find(PERMITS, reference), "APPROVED")
    if body.expiresOn <= row.expiresOn:
        raise HTTPException(400, "expiresOn must be after the current expiry")
    return change(row, expiresOn=body.expiresOn)


@app.get("/api/permits/{reference}/notes", summary="Case notes")
def listNotes(reference: str, page: Pageable) -> Page[Note]:
    return page(where(NOTES, permitRef=find(PERMITS, reference).reference))


@app.post("/api/permits/{reference}/notes", summary="Add a case note", status_code=201)
def addNote(reference: str, body: NewNote) -> Note:
    find(PERMITS, reference)
    return add_note(permitRef=reference, author="Helen Marsden", createdOn=TODAY, text=body.text)


@app.get("/api/inspections", summary="Inspection diary")
def searchInspections(
    page: Pageable,
    permitRef: str | None = None,
    inspectorRef: str | None = None,
    status: Visit | None = None,
    result: Result | None = None,
    dateFrom: date | None = None,
    dateTo: Annotated[date | None, Query(description="Inclusive")] = None,
) -> Page[Inspection]:
    rows = where(INSPECTIONS, permitRef=permitRef, inspectorRef=inspectorRef, status=status, result=result)
    rows.sort(key=lambda r: (r.scheduledOn, r.slot))
    return page([r for r in rows if (dateFrom or date.min) <= r.scheduledOn <= (dateTo or date.max)])


@app.post("/api/inspections", summary="Book an inspection", status_code=201)
def bookInspection(body: NewInspection) -> Inspection:
    return add_inspection(**body.model_dump())


@app.patch("/api/inspections/{inspectionRef}", summary="Reschedule or reassign")
def updateInspection(inspectionRef: str, body: InspectionPatch) -> Inspection:
    if body.inspectorRef:
        find(OFFICERS, body.inspectorRef)
    return change(require(find(INSPECTIONS, inspectionRef), "SCHEDULED"), **body.model_dump())


@app.post("/api/inspections/{inspectionRef}/outcome", summary="Record the outcome")
def recordOutcome(inspectionRef: str, body: Outcome) -> Inspection:
    return change(
        require(find(INSPECTIONS, inspectionRef), "SCHEDULED"), status="COMPLETED", **body.model_dump()
    )


@app.post("/api/inspections/{inspectionRef}/cancel", summary="Cancel inspection")
def cancelInspection(inspectionRef: str) -> Inspection:
    return change(require(find(INSPECTIONS, inspectionRef), "SCHEDULED"), status="CANCELLED")


@app.get("/api/fees", summary="Search fees")
def searchFees(
    page: Pageable,
    permitRef: str | None = None,
    applicantRef: str | None = None,
    status: FeeStatus | None = None,
    kind: FeeKind | None = None,
    dueBefore: date | None = None,
) -> Page[Fee]:
    rows = where(FEES, permitRef=permitRef, applicantRef=applicantRef, status=status, kind=kind)
    return page([r for r in rows if r.dueOn < (dueBefore or date.max)])


@app.post("/api/fees", summary="Raise a fee", status_code=201)
def raiseFee(body: NewFee) -> Fee:
    return add_fee(**body.model_dump())


@app.post("/api/fees/{feeRef}/payment", summary="Record payment in full")
def payFee(feeRef: str, body: Payment) -> Fee:
    return change(require(find(FEES, feeRef), "UNPAID"), status="PAID", paymentMethod=body.method)


@app.post("/api/fees/{feeRef}/waive", summary="Waive an unpaid fee")
def waiveFee(feeRef: str, body: Reason) -> Fee:
    return change(require(find(FEES, feeRef), "UNPAID"), status="WAIVED", waiverReason=body.reason)
