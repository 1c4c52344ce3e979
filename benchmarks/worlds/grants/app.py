"""A university research office's grants system. In memory; all names and data are invented."""

import random
import uuid
from datetime import date, timedelta
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, ConfigDict, Field

TODAY = date(2026, 3, 17)
T = TypeVar("T")

Position = Literal["PROFESSOR", "READER", "SENIOR_LECTURER", "LECTURER", "RESEARCH_FELLOW"]
FunderType = Literal["GOVERNMENT", "CHARITY", "INDUSTRY", "LEARNED_SOCIETY"]
ProposalStatus = Literal["DRAFT", "INTERNAL_REVIEW", "SUBMITTED", "AWARDED", "UNSUCCESSFUL", "WITHDRAWN"]
AwardStatus = Literal["ACTIVE", "SUSPENDED", "CLOSED"]
ClaimStatus = Literal["PENDING", "APPROVED", "REJECTED", "PAID"]
Category = Literal["TRAVEL", "EQUIPMENT", "CONSUMABLES", "CONFERENCE", "PUBLICATION", "PARTICIPANT_COSTS"]
ReportStatus = Literal["OUTSTANDING", "RECEIVED", "SENT_TO_FUNDER"]


class Page(BaseModel, Generic[T]):
    items: list[T]
    total: int = Field(description="Number of matching records across all pages.")
    limit: int
    offset: int


class Named(BaseModel):
    id: str
    name: str


class Linked(BaseModel):
    id: str
    reference: str
    title: str


class Money(BaseModel):
    amount: float
    currency: str = "GBP"


class Department(BaseModel):
    code: str
    name: str


class Contact(BaseModel):
    email: str
    phone: str
    office: str


class Me(Named):
    email: str
    jobTitle: str
    approvalLimit: Money = Field(description="The largest expense claim this user may approve.")


class Researcher(Named):
    staffNumber: str
    position: Position
    department: Department
    contact: Contact
    active: bool = Field(description="False once the person has left the university.")


class ProgrammeManager(BaseModel):
    name: str
    email: str


class Funder(Named):
    code: str
    type: FunderType
    overheadRatePercent: int
    programmeManager: ProgrammeManager


class Call(BaseModel):
    id: str
    reference: str
    title: str
    funder: Named
    closesOn: date
    maximumAward: Money
    status: Literal["OPEN", "CLOSED"]


class Proposal(Linked):
    status: ProposalStatus
    principalInvestigator: Named
    department: Department
    funder: Named
    officer: Named = Field(description="The research office colleague who looks after it.")
    requested: Money
    durationMonths: int
    deadline: date
    submittedOn: date | None = None
    withdrawalReason: str | None = None


class Note(BaseModel):
    id: str
    author: Named
    createdOn: date
    text: str


class Period(BaseModel):
    startDate: date
    endDate: date


class Budget(BaseModel):
    awarded: float
    spent: float = Field(description="Salaries, overheads, and approved or paid claims.")
    remaining: float
    currency: str = "GBP"


class Award(Linked):
    status: AwardStatus
    proposalId: str
    principalInvestigator: Named
    department: Department
    funder: Named
    period: Period
    budget: Budget


class Claim(BaseModel):
    id: str
    reference: str
    award: Linked
    claimant: Named
    category: Category
    description: str
    cost: Money
    incurredOn: date
    receiptAttached: bool
    status: ClaimStatus
    rejectionReason: str | None = None


class Report(BaseModel):
    id: str
    reference: str
    awardId: str
    type: Literal["PROGRESS", "FINAL"]
    dueOn: date
    status: ReportStatus


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class ResearcherChange(Body):
    position: Position | None = None
    email: str | None = None
    phone: str | None = None
    office: str | None = None
    active: bool | None = None


class NewProposal(Body):
    title: str = Field(min_length=1)
    principalInvestigatorId: str = Field(description="Id of the researcher who leads it.")
    funderId: str
    requestedAmount: float = Field(gt=0, description="In pounds.")
    deadline: date
    durationMonths: int = Field(12, ge=1, le=84)


class ProposalChange(Body):
    title: str | None = None
    principalInvestigatorId: str | None = None
    requestedAmount: float | None = Field(None, gt=0, description="In pounds.")
    deadline: date | None = None
    durationMonths: int | None = Field(None, ge=1, le=84)


class Reason(Body):
    reason: str = Field(min_length=1)


class Withdrawal(Body):
    reason: str | None = None


class Outcome(Body):
    outcome: Literal["AWARDED", "UNSUCCESSFUL"]
    awardedAmount: float | None = Field(None, gt=0, description="Defaults to the amount requested.")


class NewNote(Body):
    text: str = Field(min_length=1)


class Extension(Body):
    newEndDate: date
    reason: str | None = None


class NewClaim(Body):
    claimantId: str = Field(description="Id of the researcher to be reimbursed.")
    category: Category
    amount: float = Field(gt=0, description="In pounds.")
    description: str = ""
    incurredOn: date | None = Field(None, description="Defaults to today.")
    receiptAttached: bool = False


class ReportChange(Body):
    status: ReportStatus


def uid(key):
    return str(uuid.uuid5(uuid.NAMESPACE_OID, f"research-office/{key}"))


def named(row):
    return Named(id=row.id, name=row.name)


def linked(row):
    return Linked(id=row.id, reference=row.reference, title=row.title)


ME = Me(
    id=uid("maren"),
    name="Maren Okafor",
    email="m.okafor@aldwick.example",
    jobTitle="Research Grants Officer",
    approvalLimit=Money(amount=7500),
)
OFFICERS = {"M": named(ME), "C": Named(id=uid("callum"), name="Callum Reith")}
DEPARTMENTS = {
    "BIO": "Biosciences",
    "CHEM": "Chemistry",
    "ENG": "Engineering",
    "GEOG": "Geography",
    "HIST": "History",
    "PSY": "Psychology",
}
RESEARCHER_SEED = """\
Helena Varga|PROFESSOR|BIO
Tobias Lindqvist|SENIOR_LECTURER|BIO
Amara Nwosu|LECTURER|BIO
Wei Chen|RESEARCH_FELLOW|BIO
Rupert Ashdown|PROFESSOR|CHEM
Ines Carvalho|READER|CHEM
Farid Haddad|LECTURER|CHEM
Gwen Pritchard|RESEARCH_FELLOW|CHEM
Sunita Rao|PROFESSOR|ENG
Declan Moriarty|SENIOR_LECTURER|ENG
Lily Chen|LECTURER|ENG
Oskar Brandt|RESEARCH_FELLOW|ENG
Fiona Galbraith|PROFESSOR|GEOG
Mateo Quiroga|SENIOR_LECTURER|GEOG
Yasmin Siddiqui|LECTURER|GEOG
Neil Thackeray|READER|GEOG
Beatrice Holloway|PROFESSOR|HIST
Kwame Boateng|SENIOR_LECTURER|HIST
Daniel Ferris|LECTURER|HIST
Rosalind Tate|READER|HIST
Naomi Feldman|READER|PSY
Daniel Osei|SENIOR_LECTURER|PSY
Petra Novak|LECTURER|PSY
Hiro Tanabe|RESEARCH_FELLOW|PSY"""
FUNDER_SEED = """\
NSC|National Science Council|GOVERNMENT|80|Gordon Leith
HRB|Humanities Research Board|GOVERNMENT|75|Celia Marchant
LT|Larkfield Trust|CHARITY|0|Imogen Sayle
PF|Pemberton Foundation|CHARITY|15|Arjun Mistry
BWF|Blue Water Fund|CHARITY|10|Tess Ormerod
VE|Veltro Energy|INDUSTRY|110|Marco Bellini
KP|Kestrel Pharma|INDUSTRY|120|Judith Amory
AS|Albion Society|LEARNED_SOCIETY|25|Hugh Cattermole"""
CALL_SEED = """\
NSC|Frontier Projects|2026-04-30|900000
NSC|New Investigator Scheme|2026-03-26|400000
NSC|Strategic Instruments|2026-01-22|1500000
HRB|Archives in Action|2026-05-14|250000
HRB|Networking Scheme|2026-02-05|45000
LT|Healthy Minds|2026-04-09|350000
LT|Discovery Fellowships|2026-06-18|600000
PF|Community Partnerships|2026-03-31|120000
BWF|Living Coasts|2026-04-21|180000
VE|Grid Futures|2026-05-29|500000
KP|Early Targets|2026-02-27|300000
AS|Small Research Grants|2026-03-20|20000"""
# title | lead | funder | status | requested | months | deadline | officer
PROPOSAL_SEED = """\
Hedgerow Pollinator Networks|Varga|NSC|AWARDED|486000|36|2023-10-12|M
Recyclable Polymer Catalysts|Ashdown|NSC|AWARDED|652000|48|2023-06-08|C
Tidal Turbine Fatigue|Rao|VE|AWARDED|415000|30|2023-09-21|M
Peatland Carbon Recovery|Galbraith|NSC|AWARDED|738000|48|2024-02-15|C
Medieval Port Ledgers|Holloway|HRB|AWARDED|194000|24|2024-01-18|M
Adolescent Sleep and Memory|Feldman|LT|AWARDED|327000|36|2024-05-09|M
Seagrass Meadow Genetics|Lindqvist|BWF|AWARDED|142000|24|2024-06-13|C
Antifungal Peptide Design|Carvalho|KP|AWARDED|268000|24|2024-09-05|C
Smart Bridge Sensors|Moriarty|NSC|AWARDED|371000|36|2024-10-17|M
Urban Heat Mapping|Quiroga|PF|AWARDED|96000|18|2024-08-22|M
Dockworker Oral Histories|Boateng|HRB|AWARDED|83000|18|2025-01-16|C
Bilingual Infant Attention|Novak|LT|AWARDED|211000|30|2025-02-20|M
Soil Phage Diversity|Varga|LT|AWARDED|298000|36|2025-03-13|C
Sodium Battery Cathodes|Haddad|VE|AWARDED|233000|24|2025-01-30|M
Victorian Almshouse Records|Tate|AS|AWARDED|18500|12|2023-11-02|C
Glacier Meltwater Chemistry|Thackeray|NSC|AWARDED|259000|24|2023-03-09|M
Coral Larvae Settlement|Nwosu|BWF|UNSUCCESSFUL|156000|24|2025-05-15|M
Quantum Dot Inks|Ashdown|NSC|UNSUCCESSFUL|820000|48|2025-06-12|C
Drone Crop Surveys|Lily Chen|NSC|UNSUCCESSFUL|312000|24|2025-07-10|M
Loneliness in Later Life|Osei|PF|UNSUCCESSFUL|104000|18|2025-09-18|C
Tudor Weather Diaries|Ferris|HRB|WITHDRAWN|67000|12|2025-10-09|M
Hydrogen Pipeline Coatings|Rao|VE|WITHDRAWN|445000|36|2025-10-30|C
Bat Migration Acoustics|Lindqvist|NSC|SUBMITTED|394000|36|2025-11-20|M
Enzyme Flow Reactors|Carvalho|NSC|SUBMITTED|517000|36|2025-12-11|C
Cryogenic Microscope Facility|Varga|NSC|SUBMITTED|1240000|60|2026-01-22|M
Flood Insurance Inequality|Siddiqui|PF|SUBMITTED|88000|18|2026-01-15|M
Silk Road Coinage|Holloway|HRB|SUBMITTED|42000|12|2026-02-05|C
Kinase Inhibitor Screening|Pritchard|KP|SUBMITTED|276000|24|2026-02-27|C
Music and Stroke Rehabilitation|Osei|LT|SUBMITTED|305000|30|2026-02-12|M
Wind Blade Recycling|Brandt|VE|SUBMITTED|189000|18|2026-01-29|C
Suffrage Pamphlet Printers|Ferris|AS|INTERNAL_REVIEW|17800|12|2026-03-20|M
Soft Robotic Grippers|Lily Chen|NSC|INTERNAL_REVIEW|385000|36|2026-03-26|M
Zebrafish Heart Regeneration|Wei Chen|NSC|INTERNAL_REVIEW|362000|36|2026-03-26|C
Allotments and Food Security|Quiroga|PF|INTERNAL_REVIEW|112000|24|2026-03-31|M
Exam Anxiety Interventions|Feldman|LT|INTERNAL_REVIEW|288000|24|2026-04-09|C
Saltmarsh Erosion Forecasts|Galbraith|BWF|DRAFT|171000|24|2026-04-21|M
Oyster Reef Microbiomes|Nwosu|BWF|DRAFT|149000|24|2026-04-21|C
Solar Ammonia Synthesis|Haddad|NSC|DRAFT|574000|42|2026-04-30|M
Colonial Railway Maps|Boateng|HRB|DRAFT|226000|30|2026-05-14|C
Microgrid Fault Detection|Moriarty|VE|DRAFT|463000|36|2026-05-29|M
Face Recognition in Crowds|Tanabe|LT|DRAFT|410000|48|2026-06-18|C
Arctic Shipping Corridors|Siddiqui|NSC|DRAFT|339000|30|2026-04-30|C"""
NOTE_SEED = """\
Soft Robotic Grippers|M|2026-03-04|Costing redone with the new technician rate.
Soft Robotic Grippers|C|2026-03-12|Still waiting for the letter of support from Harlow Automation.
Cryogenic Microscope Facility|M|2026-02-10|Panel interview is set for 23 April in Swindon.
Saltmarsh Erosion Forecasts|M|2026-03-09|Boat hire quote is missing from the budget.
Quantum Dot Inks|C|2025-11-03|Panel thought the scale-up plan was too thin; resubmission invited.
Exam Anxiety Interventions|C|2026-03-11|Ethics committee wants a parental consent form."""
# award number | claimant | category | description | cost | incurred | receipt
PENDING_SEED = """\
1|Nwosu|TRAVEL|Mileage to Shropshire field sites|186.30|2026-02-24|y
2|Pritchard|CONSUMABLES|Deuterated solvents|742.15|2026-02-26|y
3|Brandt|EQUIPMENT|Strain gauge amplifier|3480.00|2026-02-18|y
4|Siddiqui|TRAVEL|Ferry to Lewis|128.60|2026-03-02|y
4|Galbraith|EQUIPMENT|Gas flux chamber|9150.00|2026-02-20|y
5|Ferris|TRAVEL|Train to Bruges archive|264.40|2026-03-03|n
6|Tanabe|PARTICIPANT_COSTS|Vouchers for school volunteers|600.00|2026-03-05|y
6|Feldman|PUBLICATION|Open access fee|2150.00|2026-03-06|y
7|Lindqvist|CONFERENCE|Marine biology congress in Lisbon|895.00|2026-02-27|n
9|Moriarty|CONSUMABLES|Cable and epoxy|93.75|2026-03-09|y
9|Lily Chen|CONFERENCE|Structures symposium registration|540.00|2026-03-10|y
9|Moriarty|TRAVEL|Van hire for Humber site visit|217.80|2026-03-10|y
10|Quiroga|EQUIPMENT|Thermal camera|1325.50|2026-03-04|y
11|Boateng|PARTICIPANT_COSTS|Interviewee taxi fares|74.20|2026-03-11|n
12|Novak|PARTICIPANT_COSTS|Family travel reimbursements|315.00|2026-03-09|y
12|Novak|CONSUMABLES|Electrode gel and caps|158.90|2026-03-12|y
13|Wei Chen|CONSUMABLES|Sequencing kits|1876.00|2026-03-06|y
14|Haddad|CONFERENCE|Electrochemistry meeting in Turin|1040.25|2026-03-02|y
14|Pritchard|CONSUMABLES|Argon cylinders|412.00|2026-03-13|y
2|Ashdown|TRAVEL|Dinner with visiting collaborators|388.45|2026-03-12|y
1|Varga|PUBLICATION|Colour figure charges|455.00|2026-03-13|y
13|Varga|TRAVEL|Rail fare to Norwich|112.70|2026-03-16|y"""
ROUTINE = [
    ("TRAVEL", "Project meeting travel", 60, 480),
    ("CONSUMABLES", "General project supplies", 40, 900),
    ("CONFERENCE", "Annual conference fee", 200, 950),
    ("EQUIPMENT", "Laptop for project staff", 800, 1900),
    ("TRAVEL", "Overnight accommodation", 90, 420),
]

researchers, funders, calls, proposals, awards, claims, reports = {}, {}, {}, {}, {}, {}, {}
notes = {}


def lines(text):
    return [line.split("|") for line in text.splitlines()]


def add(table, row):
    table[row.id] = row
    return row


def add_proposal(title, lead, funder, amount, months, deadline, officer, status="DRAFT"):
    reference = f"PR-{1101 + len(proposals)}"
    return add(
        proposals,
        Proposal(
            id=uid(reference),
            reference=reference,
            title=title,
            status=status,
            principalInvestigator=named(lead),
            department=lead.department,
            funder=named(funder),
            officer=officer,
            requested=Money(amount=amount),
            durationMonths=months,
            deadline=deadline,
        ),
    )


def add_award(proposal, amount, decided):
    def month(n):
        year, index = divmod(decided.year * 12 + decided.month - 1 + n, 12)
        return date(year, index + 1, 1)

    reference = f"AW-{501 + len(awards)}"
    period = Period(startDate=month(2), endDate=month(2 + proposal.durationMonths) - timedelta(days=1))
    award = add(
        awards,
        Award(
            id=uid(reference),
            reference=reference,
            title=proposal.title,
            status="ACTIVE",
            proposalId=proposal.id,
            principalInvestigator=proposal.principalInvestigator,
            department=proposal.department,
            funder=proposal.funder,
            period=period,
            budget=Budget(awarded=amount, spent=0, remaining=amount),
        ),
    )
    middle = month(2 + proposal.durationMonths // 2) + timedelta(days=14)
    for kind, due in (("PROGRESS", middle), ("FINAL", period.endDate + timedelta(days=60))):
        code = f"RP-{301 + len(reports)}"
        status = "SENT_TO_FUNDER" if due < date(2026, 2, 1) else "OUTSTANDING"
        add(
            reports,
            Report(
                id=uid(code),
                reference=code,
                awardId=award.id,
                type=kind,
                dueOn=due,
                status=status,
            ),
        )
    return award


def add_claim(award, claimant, amount, **fields):
    reference = f"EC-{7001 + len(claims)}"
    return add(
        claims,
        Claim(
            id=uid(reference),
            reference=reference,
            award=linked(award),
            claimant=named(claimant),
            cost=Money(amount=amount),
            **fields,
        ),
    )


def spend(award, amount):
    award.budget.spent = round(award.budget.spent + amount, 2)
    award.budget.remaining = round(award.budget.awarded - award.budget.spent, 2)


def seed():
    rng = random.Random(317)
    for n, (name, position, code) in enumerate(lines(RESEARCHER_SEED)):
        contact = Contact(
            email=name.lower().replace(" ", ".") + "@aldwick.example",
            phone=f"01632 960{110 + n * 13}",
            office=f"{code[0]}{1 + n % 3}.{11 + n}",
        )
        add(
            researchers,
            Researcher(
                id=uid(name),
                name=name,
                staffNumber=f"S{40210 + n * 37}",
                position=position,
                contact=contact,
                department=Department(code=code, name=DEPARTMENTS[code]),
                active=name not in ("Neil Thackeray", "Rosalind Tate"),
            ),
        )

    def person(name):
        return next(r for r in researchers.values() if r.name.endswith(name))

    for code, name, kind, rate, manager in lines(FUNDER_SEED):
        email = f"{manager.split()[1].lower()}@{name.lower().replace(' ', '')}.example"
        add(
            funders,
            Funder(
                id=uid(code),
                name=name,
                code=code,
                type=kind,
                overheadRatePercent=rate,
                programmeManager=ProgrammeManager(name=manager, email=email),
            ),
        )
    for n, (code, title, closes, most) in enumerate(lines(CALL_SEED)):
        add(
            calls,
            Call(
                id=uid(title),
                reference=f"CL-{41 + n}",
                title=title,
                funder=named(funders[uid(code)]),
                closesOn=closes,
                maximumAward=Money(amount=most),
                status="OPEN" if closes >= str(TODAY) else "CLOSED",
            ),
        )
    for title, lead, code, status, amount, months, deadline, officer in lines(PROPOSAL_SEED):
        row = add_proposal(
            title, person(lead), funders[uid(code)], amount, months, deadline, OFFICERS[officer], status
        )
        if status in ("AWARDED", "UNSUCCESSFUL", "SUBMITTED"):
            row.submittedOn = row.deadline - timedelta(days=rng.randint(0, 3))
        if status == "WITHDRAWN":
            row.withdrawalReason = "The project partner pulled out."
        if status == "AWARDED":
            award = add_award(row, row.requested.amount, row.deadline + timedelta(days=90))
            start, end = award.period.startDate, award.period.endDate
            share = min(1, (TODAY - start) / (end - start)) * rng.uniform(0.7, 0.88)
            spend(award, round(award.budget.awarded * share))
            if end < TODAY:
                award.status = "CLOSED"
    awards[uid("AW-508")].status = "SUSPENDED"
    for award in awards.values():
        lead = researchers[award.principalInvestigator.id]
        team = [lead, lead] + [
            r for r in researchers.values() if r.active and r.department == lead.department
        ]
        days = (min(award.period.endDate, date(2026, 2, 10)) - award.period.startDate).days
        for category, text, low, high in rng.sample(ROUTINE, rng.randint(2, 5)):
            status = rng.choice(["PAID"] * 7 + ["APPROVED", "REJECTED"])
            claim = add_claim(
                award,
                rng.choice(team),
                rng.randint(low * 20, high * 20) / 20,
                category=category,
                description=text,
                incurredOn=award.period.startDate + timedelta(days=rng.randint(0, days)),
                receiptAttached=status != "REJECTED",
                status=status,
                rejectionReason="No receipt supplied." if status == "REJECTED" else None,
            )
            if status != "REJECTED":
                spend(award, claim.cost.amount)
    for number, who, category, text, amount, day, receipt in lines(PENDING_SEED):
        add_claim(
            awards[uid(f"AW-{500 + int(number)}")],
            person(who),
            amount,
            category=category,
            description=text,
            incurredOn=day,
            receiptAttached=receipt == "y",
            status="PENDING",
        )
    for title, officer, day, text in lines(NOTE_SEED):
        row = next(p for p in proposals.values() if p.title == title)
        note = Note(id=uid(text), author=OFFICERS[officer], createdOn=day, text=text)
        notes.setdefault(row.id, []).append(note)


seed()
app = FastAPI(
    title="Aldwick Research Grants API",
    version="2.3.0",
    description="Proposals, awards and expense claims for the Research Office. Amounts are in pounds.",
    generate_unique_id_function=lambda route: "".join(
        word.title() if n else word for n, word in enumerate(route.name.split("_"))
    ),
)


def paging(
    limit: Annotated[int, Query(ge=1, le=100, description="Records per page.")] = 20,
    offset: Annotated[int, Query(ge=0, description="Records to skip.")] = 0,
):
    return limit, offset


Window = Annotated[tuple, Depends(paging)]
Search = Annotated[str | None, Query(description="Matches part of a name, title or reference code.")]
DepartmentCode = Literal["BIO", "CHEM", "ENG", "GEOG", "HIST", "PSY"]


def page(rows, window):
    limit, offset = window
    rows = list(rows)
    return {"items": rows[offset : offset + limit], "total": len(rows), "limit": limit, "offset": offset}


def find(table, key, what):
    if key not in table:
        raise HTTPException(404, f"No {what} has the id {key}.")
    return table[key]


def same(wanted, value):
    return wanted is None or wanted == value


def holds(q, *texts):
    return not q or any(q.lower() in text.lower() for text in texts)


def within(day, first, last):
    return (first or date.min) <= day <= (last or date.max)


def require(row, *statuses):
    if row.status not in statuses:
        raise HTTPException(409, f"{row.reference} is {row.status}; it must be {' or '.join(statuses)}.")


@app.get("/me", tags=["Account"])
def get_current_user() -> Me:
    """The signed-in member of the research office."""
    return ME


@app.get("/researchers", tags=["Researchers"])
def list_researchers(
    window: Window,
    q: Search = None,
    department: DepartmentCode | None = None,
    position: Position | None = None,
    active: bool | None = None,
) -> Page[Researcher]:
    """Search the academic staff who can lead proposals and claim expenses."""
    return page(
        (
            r
            for r in researchers.values()
            if holds(q, r.name, r.staffNumber)
            and same(department, r.department.code)
            and same(position, r.position)
            and same(active, r.active)
        ),
        window,
    )


@app.get("/researchers/{researcherId}", tags=["Researchers"])
def get_researcher(researcherId: str) -> Researcher:
    """One researcher, with department and contact details."""
    return find(researchers, researcherId, "researcher")


@app.patch("/researchers/{researcherId}", tags=["Researchers"])
def update_researcher(researcherId: str, body: ResearcherChange) -> Researcher:
    """Change a researcher's position or contact details, or record that they have left."""
    row = find(researchers, researcherId, "researcher")
    for key, value in body.model_dump(exclude_none=True).items():
        setattr(row.contact if key in Contact.model_fields else row, key, value)
    return row


@app.get("/funders", tags=["Funders"])
def list_funders(window: Window, q: Search = None, type: FunderType | None = None) -> Page[Funder]:
    """The bodies that fund research, with their overhead rates and programme managers."""
    return page((f for f in funders.values() if holds(q, f.name, f.code) and same(type, f.type)), window)


@app.get("/funders/{funderId}/calls", tags=["Funders"])
def list_funder_calls(
    funderId: str, window: Window, status: Literal["OPEN", "CLOSED"] | None = None
) -> Page[Call]:
    """A funder's calls for proposals, with closing dates and the most that can be requested."""
    find(funders, funderId, "funder")
    return page((c for c in calls.values() if c.funder.id == funderId and same(status, c.status)), window)


@app.get("/proposals", tags=["Proposals"])
def list_proposals(
    window: Window,
    q: Search = None,
    status: ProposalStatus | None = None,
    principalInvestigatorId: str | None = None,
    funderId: str | None = None,
    officerId: str | None = None,
    department: DepartmentCode | None = None,
    deadlineFrom: date | None = None,
    deadlineTo: date | None = None,
) -> Page[Proposal]:
    """Search applications for funding at any stage. Date bounds are inclusive."""
    return page(
        (
            p
            for p in proposals.values()
            if holds(q, p.title, p.reference)
            and same(status, p.status)
            and same(funderId, p.funder.id)
            and same(principalInvestigatorId, p.principalInvestigator.id)
            and same(officerId, p.officer.id)
            and same(department, p.department.code)
            and within(p.deadline, deadlineFrom, deadlineTo)
        ),
        window,
    )


@app.post("/proposals", status_code=201, tags=["Proposals"])
def create_proposal(body: NewProposal) -> Proposal:
    """Start a draft proposal, looked after by the signed-in officer."""
    lead = find(researchers, body.principalInvestigatorId, "researcher")
    funder = find(funders, body.funderId, "funder")
    return add_proposal(
        body.title, lead, funder, body.requestedAmount, body.durationMonths, body.deadline, named(ME)
    )


@app.get("/proposals/{proposalId}", tags=["Proposals"])
def get_proposal(proposalId: str) -> Proposal:
    """One proposal."""
    return find(proposals, proposalId, "proposal")


@app.patch("/proposals/{proposalId}", tags=["Proposals"])
def update_proposal(proposalId: str, body: ProposalChange) -> Proposal:
    """Edit a proposal that has not yet gone to the funder."""
    row = find(proposals, proposalId, "proposal")
    require(row, "DRAFT", "INTERNAL_REVIEW")
    if body.principalInvestigatorId:
        lead = find(researchers, body.principalInvestigatorId, "researcher")
        row.principalInvestigator, row.department = named(lead), lead.department
    row.title = body.title or row.title
    row.requested.amount = body.requestedAmount or row.requested.amount
    row.deadline = body.deadline or row.deadline
    row.durationMonths = body.durationMonths or row.durationMonths
    return row


@app.post("/proposals/{proposalId}/submit", tags=["Proposals"])
def submit_proposal(proposalId: str) -> Proposal:
    """Send a draft or internally reviewed proposal to its funder."""
    row = find(proposals, proposalId, "proposal")
    require(row, "DRAFT", "INTERNAL_REVIEW")
    row.status, row.submittedOn = "SUBMITTED", TODAY
    return row


@app.post("/proposals/{proposalId}/withdraw", tags=["Proposals"])
def withdraw_proposal(proposalId: str, body: Withdrawal | None = None) -> Proposal:
    """Withdraw a proposal that the funder has not yet decided."""
    row = find(proposals, proposalId, "proposal")
    require(row, "DRAFT", "INTERNAL_REVIEW", "SUBMITTED")
    row.status, row.withdrawalReason = "WITHDRAWN", body.reason if body else None
    return row


@app.post("/proposals/{proposalId}/outcome", tags=["Proposals"])
def record_proposal_outcome(proposalId: str, body: Outcome) -> Proposal:
    """Record the funder's decision on a submitted proposal. A successful one becomes an award."""
    row = find(proposals, proposalId, "proposal")
    require(row, "SUBMITTED")
    row.status = body.outcome
    if body.outcome == "AWARDED":
        add_award(row, body.awardedAmount or row.requested.amount, TODAY)
    return row


@app.get("/proposals/{proposalId}/notes", tags=["Proposals"])
def list_proposal_notes(proposalId: str, window: Window) -> Page[Note]:
    """The office's internal notes on a proposal, oldest first."""
    find(proposals, proposalId, "proposal")
    return page(notes.get(proposalId, []), window)


@app.post("/proposals/{proposalId}/notes", status_code=201, tags=["Proposals"])
def add_proposal_note(proposalId: str, body: NewNote) -> Note:
    """Add an internal note to a proposal."""
    find(proposals, proposalId, "proposal")
    rows = notes.setdefault(proposalId, [])
    rows.append(Note(id=uid(f"{proposalId}/{len(rows)}"), author=named(ME), createdOn=TODAY, text=body.text))
    return rows[-1]


@app.get("/awards", tags=["Awards"])
def list_awards(
    window: Window,
    q: Search = None,
    status: AwardStatus | None = None,
    principalInvestigatorId: str | None = None,
    funderId: str | None = None,
    department: DepartmentCode | None = None,
    endsFrom: date | None = None,
    endsTo: date | None = None,
) -> Page[Award]:
    """Search funded grants, with their periods and budgets. Date bounds are inclusive."""
    return page(
        (
            a
            for a in awards.values()
            if holds(q, a.title, a.reference)
            and same(status, a.status)
            and same(funderId, a.funder.id)
            and same(principalInvestigatorId, a.principalInvestigator.id)
            and same(department, a.department.code)
            and within(a.period.endDate, endsFrom, endsTo)
        ),
        window,
    )


@app.get("/awards/{awardId}", tags=["Awards"])
def get_award(awardId: str) -> Award:
    """One award, with what has been spent and what remains."""
    return find(awards, awardId, "award")


@app.post("/awards/{awardId}/extensions", status_code=201, tags=["Awards"])
def extend_award(awardId: str, body: Extension) -> Award:
    """Record a no-cost extension: the end date moves later and the budget stays the same."""
    row = find(awards, awardId, "award")
    require(row, "ACTIVE", "SUSPENDED")
    if body.newEndDate <= row.period.endDate:
        raise HTTPException(422, f"The new end date must be after {row.period.endDate}.")
    row.period.endDate = body.newEndDate
    return row


@app.get("/awards/{awardId}/reports", tags=["Awards"])
def list_award_reports(awardId: str, window: Window) -> Page[Report]:
    """The reports that the funder requires for an award, and when they are due."""
    find(awards, awardId, "award")
    return page((r for r in reports.values() if r.awardId == awardId), window)


@app.patch("/awards/{awardId}/reports/{reportId}", tags=["Awards"])
def update_award_report(awardId: str, reportId: str, body: ReportChange) -> Report:
    """Mark a report as received from the investigator, or as sent to the funder."""
    row = find({k: r for k, r in reports.items() if r.awardId == awardId}, reportId, "report on this award")
    row.status = body.status
    return row


@app.get("/awards/{awardId}/claims", tags=["Claims"])
def list_award_claims(awardId: str, window: Window, status: ClaimStatus | None = None) -> Page[Claim]:
    """The expense claims charged to one award."""
    find(awards, awardId, "award")
    return page((c for c in claims.values() if c.award.id == awardId and same(status, c.status)), window)


@app.post("/awards/{awardId}/claims", status_code=201, tags=["Claims"])
def create_claim(awardId: str, body: NewClaim) -> Claim:
    """Enter an expense claim against an active award. It starts as pending."""
    award = find(awards, awardId, "award")
    require(award, "ACTIVE")
    return add_claim(
        award,
        find(researchers, body.claimantId, "researcher"),
        body.amount,
        category=body.category,
        description=body.description,
        incurredOn=body.incurredOn or TODAY,
        receiptAttached=body.receiptAttached,
        status="PENDING",
    )


@app.get("/claims", tags=["Claims"])
def list_claims(
    window: Window,
    q: Annotated[str | None, Query(description="Matches part of a reference or description.")] = None,
    status: ClaimStatus | None = None,
    category: Category | None = None,
    claimantId: str | None = None,
    incurredFrom: date | None = None,
    incurredTo: date | None = None,
) -> Page[Claim]:
    """Search expense claims across all awards. Date bounds are inclusive."""
    return page(
        (
            c
            for c in claims.values()
            if holds(q, c.reference, c.description)
            and same(status, c.status)
            and same(category, c.category)
            and same(claimantId, c.claimant.id)
            and within(c.incurredOn, incurredFrom, incurredTo)
        ),
        window,
    )


@app.get("/claims/{claimId}", tags=["Claims"])
def get_claim(claimId: str) -> Claim:
    """One expense claim."""
    return find(claims, claimId, "claim")


@app.post("/claims/{claimId}/approve", tags=["Claims"])
def approve_claim(claimId: str) -> Claim:
    """Approve a pending claim, up to the user's approval limit. Finance makes the payment separately."""
    row = find(claims, claimId, "claim")
    require(row, "PENDING")
    if row.cost.amount > ME.approvalLimit.amount:
        raise HTTPException(403, f"{row.reference} is above your approval limit.")
    row.status = "APPROVED"
    spend(awards[row.award.id], row.cost.amount)
    return row


@app.post("/claims/{claimId}/reject", tags=["Claims"])
def reject_claim(claimId: str, body: Reason) -> Claim:
    """Reject a pending claim, giving the claimant a reason."""
    row = find(claims, claimId, "claim")
    require(row, "PENDING")
    row.status, row.rejectionReason = "REJECTED", body.reason
    return row
