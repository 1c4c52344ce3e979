"""Port Marlow Volunteers: the city's volunteer programme."""

import datetime as dt
from collections.abc import Iterable
from typing import Any, Literal, TypeVar

from fastapi import FastAPI, HTTPException, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict, Field

app = FastAPI(
    title="Port Marlow Volunteers API",
    version="2.1.0",
    description="Every method is a POST with a JSON body. Dates and times are local to the city.",
)

TODAY = dt.date(2026, 5, 13)
CLOCK = r"^([01]\d|2[0-3]):[0-5]\d$"
T = TypeVar("T")

Cause = Literal["environment", "food_relief", "seniors", "youth", "animals", "arts"]
VolunteerStatus = Literal["applicant", "active", "inactive"]
CheckStatus = Literal["none", "pending", "cleared", "expired"]
OpportunityStatus = Literal["draft", "open", "completed", "cancelled"]
SignupStatus = Literal["confirmed", "waitlisted", "cancelled", "attended", "no_show"]
ReviewStatus = Literal["pending", "approved", "rejected"]
ExpenseCategory = Literal["travel", "parking", "meals", "supplies"]


class Volunteer(BaseModel):
    id: int
    name: str
    email: str
    phone: str | None = None
    suburb: str | None = None
    status: VolunteerStatus = "applicant"
    background_check: CheckStatus = Field("none", description="Police and working-with-children check.")
    skills: list[str] = []
    emergency_contact: str | None = None
    joined_on: dt.date


class Organisation(BaseModel):
    id: int
    name: str
    cause: Cause
    contact_name: str
    contact_email: str
    phone: str | None = None
    insurance_expires_on: dt.date | None = None


class Opportunity(BaseModel):
    id: int
    title: str
    organisation_id: int
    organisation_name: str
    date: dt.date
    start_time: str
    end_time: str
    location: str
    capacity: int
    places_left: int
    requires_check: bool = Field(description="Volunteers need a cleared background check.")
    status: OpportunityStatus = "draft"
    cancel_reason: str | None = None


class Placement(BaseModel):
    id: int
    volunteer_id: int
    volunteer_name: str
    opportunity_id: int
    opportunity_title: str


class Signup(Placement):
    date: dt.date = Field(description="The date of the opportunity.")
    status: SignupStatus
    cancel_reason: str | None = None


class HoursEntry(Placement):
    date: dt.date = Field(description="The day worked.")
    hours: float
    status: ReviewStatus = "pending"
    reject_reason: str | None = None


class Expense(Placement):
    category: ExpenseCategory
    amount: float = Field(description="In dollars.")
    status: ReviewStatus = "pending"
    reject_reason: str | None = None


class Args(BaseModel):
    model_config = ConfigDict(extra="forbid")


class ListArgs(Args):
    limit: int = Field(25, ge=1, le=100)
    cursor: str | None = Field(None, description="The `next_cursor` of the previous page.")


class DatedListArgs(ListArgs):
    date_from: dt.date | None = Field(None, description="Inclusive.")
    date_to: dt.date | None = Field(None, description="Inclusive.")


class VolunteersList(ListArgs):
    query: str | None = Field(None, description="Part of a name or email address.")
    status: VolunteerStatus | None = None
    background_check: CheckStatus | None = None
    suburb: str | None = None
    skill: str | None = Field(None, description="A skill or language, such as `first aid`.")


class VolunteerRef(Args):
    volunteer_id: int


class VolunteersCreate(Args):
    name: str
    email: str
    phone: str | None = None
    suburb: str | None = None
    skills: list[str] = []
    emergency_contact: str | None = None


class VolunteersUpdate(VolunteerRef):
    email: str | None = None
    phone: str | None = None
    suburb: str | None = None
    background_check: CheckStatus | None = None
    emergency_contact: str | None = None


class VolunteersAddSkill(VolunteerRef):
    skill: str


class OrganisationsList(ListArgs):
    query: str | None = Field(None, description="Part of the name.")
    cause: Cause | None = None


class OrganisationsCreate(Args):
    name: str
    cause: Cause
    contact_name: str
    contact_email: str
    phone: str | None = None
    insurance_expires_on: dt.date | None = None


class OrganisationsUpdate(Args):
    organisation_id: int
    contact_name: str | None = None
    contact_email: str | None = None
    phone: str | None = None
    insurance_expires_on: dt.date | None = None


class OpportunitiesList(DatedListArgs):
    query: str | None = Field(None, description="Part of the title.")
    organisation_id: int | None = None
    status: OpportunityStatus | None = None
    requires_check: bool | None = None


class OpportunityRef(Args):
    opportunity_id: int


class OpportunitiesCreate(Args):
    title: str
    organisation_id: int
    date: dt.date
    start_time: str = Field(pattern=CLOCK, description="HH:MM, 24-hour.")
    end_time: str = Field(pattern=CLOCK, description="HH:MM, 24-hour.")
    location: str
    capacity: int = Field(ge=1, description="How many volunteers are wanted.")
    requires_check: bool = False


class OpportunitiesUpdate(OpportunityRef):
    date: dt.date | None = None
    start_time: str | None = Field(None, pattern=CLOCK, description="HH:MM, 24-hour.")
    end_time: str | None = Field(None, pattern=CLOCK, description="HH:MM, 24-hour.")
    location: str | None = None
    capacity: int | None = Field(None, ge=1)
    requires_check: bool | None = None


class OpportunitiesCancel(OpportunityRef):
    reason: str | None = None


class SignupsList(DatedListArgs):
    volunteer_id: int | None = None
    opportunity_id: int | None = None
    status: SignupStatus | None = None


class SignupsCreate(Args):
    volunteer_id: int
    opportunity_id: int


class SignupRef(Args):
    signup_id: int


class SignupsCancel(SignupRef):
    reason: str | None = None


class SignupsMarkAttendance(SignupRef):
    attendance: Literal["attended", "no_show"]


class HoursList(DatedListArgs):
    volunteer_id: int | None = None
    opportunity_id: int | None = None
    organisation_id: int | None = None
    status: ReviewStatus | None = None


class HoursLog(Args):
    volunteer_id: int
    opportunity_id: int
    hours: float = Field(gt=0, le=16)


class EntryRef(Args):
    entry_id: int


class HoursUpdate(EntryRef):
    hours: float = Field(gt=0, le=16)


class HoursReject(EntryRef):
    reason: str | None = None


class ExpensesList(ListArgs):
    volunteer_id: int | None = None
    opportunity_id: int | None = None
    category: ExpenseCategory | None = None
    status: ReviewStatus | None = None


class ExpensesCreate(Args):
    volunteer_id: int
    opportunity_id: int
    category: ExpenseCategory
    amount: float = Field(gt=0, description="In dollars.")


class ExpenseRef(Args):
    expense_id: int


class ExpensesReject(ExpenseRef):
    reason: str | None = None


class Reply(BaseModel):
    ok: bool = True


class Page(Reply):
    next_cursor: str | None = Field(description="Null on the last page.")


class VolunteerReply(Reply):
    volunteer: Volunteer


class VolunteerPage(Page):
    volunteers: list[Volunteer]


class OrganisationReply(Reply):
    organisation: Organisation


class OrganisationPage(Page):
    organisations: list[Organisation]


class OpportunityReply(Reply):
    opportunity: Opportunity


class OpportunityPage(Page):
    opportunities: list[Opportunity]


class SignupReply(Reply):
    signup: Signup


class SignupPage(Page):
    signups: list[Signup]


class EntryReply(Reply):
    entry: HoursEntry


class EntryPage(Page):
    entries: list[HoursEntry]


class ExpenseReply(Reply):
    expense: Expense


class ExpensePage(Page):
    expenses: list[Expense]


volunteers: dict[int, Volunteer] = {}
organisations: dict[int, Organisation] = {}
opportunities: dict[int, Opportunity] = {}
signups: dict[int, Signup] = {}
entries: dict[int, HoursEntry] = {}
expenses: dict[int, Expense] = {}

FIRST_ID = {
    Volunteer: 1101,
    Organisation: 201,
    Opportunity: 501,
    Signup: 7001,
    HoursEntry: 8301,
    Expense: 9401,
}


def add(table: dict[int, T], model: type[T], **values: Any) -> T:
    key = FIRST_ID[model] + len(table)
    table[key] = model(id=key, **values)
    return table[key]


def placement(volunteer: Volunteer, opportunity: Opportunity) -> dict[str, Any]:
    return {
        "volunteer_id": volunteer.id,
        "volunteer_name": volunteer.name,
        "opportunity_id": opportunity.id,
        "opportunity_title": opportunity.title,
    }


def refresh(opportunity: Opportunity) -> None:
    own = [s for s in signups.values() if s.opportunity_id == opportunity.id]
    opportunity.places_left = opportunity.capacity - sum(
        s.status not in {"waitlisted", "cancelled"} for s in own
    )
    for signup in own:
        signup.date = opportunity.date


VOLUNTEERS = """
Amara Okafor|Northbank|active|cleared|first aid,driving|2022-02-14
Ben Tulloch|Saltwater|active|cleared|driving|2022-06-03
Chloe Marchetti|Fig Tree|active|none|photography,Italian|2023-01-20
Dinesh Rao|Kingsford|active|cleared|IT support,Hindi|2023-03-09
Elsie Pritchard|Old Town|active|cleared|cooking|2019-08-26
Farid Haidari|Northbank|active|cleared|driving,Dari|2023-07-17
Grace Lindqvist|Saltwater|active|expired|first aid|2021-04-12
Hamish Boyd|Fig Tree|active|none|gardening|2024-02-05
Isla Fenwick|Kingsford|active|cleared|tutoring|2024-03-18
Jun Watanabe|Old Town|active|cleared|IT support,Japanese|2022-10-24
Kirra Donovan|Saltwater|active|cleared|first aid,gardening|2020-11-02
Leo Papadakis|Northbank|active|pending|cooking,Greek|2025-11-10
Mei Zhang|Kingsford|active|cleared|Mandarin,tutoring|2023-09-04
Noah Gallagher|Fig Tree|active|none||2026-01-19
Olive Strachan|Old Town|active|expired|cooking|2018-05-21
Pita Havili|Northbank|active|cleared|driving,first aid|2024-06-11
Quentin Ashby|Old Town|inactive|expired|driving|2020-02-17
Rosa Delgado|Kingsford|active|cleared|Spanish,cooking|2024-08-27
Sam Whitaker|Saltwater|active|cleared|gardening|2025-01-13
Sam Iyer|Fig Tree|active|cleared|photography|2025-03-24
Thuy Pham|Northbank|active|cleared|Vietnamese|2025-05-06
Ursula Brandt|Saltwater|inactive|none|first aid|2021-09-15
Vince Camilleri|Kingsford|active|none|driving,gardening|2025-07-29
Wendy Harcourt|Old Town|active|cleared|tutoring|2019-03-11
Xavier Moreau|Fig Tree|active|pending|French|2026-02-23
Yasmin Saleh|Northbank|active|cleared|Arabic,first aid|2025-09-08
Zac Thornton|Saltwater|active|none||2026-03-16
Maria Costa|Kingsford|active|cleared|cooking|2022-12-05
Maria Novak|Old Town|active|none|gardening|2025-10-20
Gordon Leckie|Fig Tree|inactive|cleared|gardening|2017-06-19
Holly Winslow|Saltwater|applicant|cleared|photography|2026-04-21
Ivan Petrov|Northbank|applicant|pending|driving|2026-04-29
Jade Liang|Kingsford|applicant|cleared|Mandarin|2026-05-04
Tariq Mansour|Old Town|applicant|none|Arabic|2026-05-11
"""

ORGANISATIONS = """
Harbour Food Bank|food_relief|Denise Falk|2027-01-31
Coastcare Marlow|environment|Rob Ellery|2026-06-18
Silver Circle|seniors|Patricia Oyelaran|2026-11-30
Bright Futures|youth|Marcus Teo|2026-04-30
Paws Haven|animals|Bec Sorensen|2026-09-14
Riverside Arts Trust|arts|Julian Merrick|2027-03-22
Green Streets|environment|Anh Doyle|2026-06-05
Open Table Kitchen|food_relief|Louisa Grant|2026-12-12
"""

OPPORTUNITIES = """
Easter Hamper Packing|Harbour|04-02|09:00|13:00|Dock Road Warehouse|8||completed
Dune Planting|Coastcare|04-11|07:30|12:30|South Spit|10||completed
Seniors Morning Tea|Silver|04-16|09:30|12:00|Old Town Hall|4|check|completed
Holiday Sports Camp|Bright|04-18|09:00|15:00|Kingsford Oval|6|check|completed
Kennel Painting|Paws|04-26|08:00|12:00|Quarry Road Shelter|5||cancelled
Mural Day|Riverside|05-02|10:00|16:00|Ferry Underpass|6||completed
Creek Weeding|Green|05-09|08:00|11:30|Myrtle Creek|8||completed
Pantry Stocktake|Harbour|05-12|13:00|17:00|Dock Road Warehouse|6||completed
Homework Club|Bright|05-14|15:30|17:30|Northbank Library|3|check|open
Community Dinner|Open Table|05-15|16:30|20:30|St Anne's Hall|7||open
Beach Clean-up|Coastcare|05-16|07:00|10:00|Lighthouse Beach|20||open
Dog Walking|Paws|05-17|08:30|10:30|Quarry Road Shelter|3||open
Tech Help for Seniors|Silver|05-19|10:00|12:00|Kingsford Library|5|check|open
Meal Delivery Run|Harbour|05-21|10:30|13:30|Dock Road Warehouse|4|check|open
Street Tree Planting|Green|05-23|08:00|12:00|Jacaranda Parade|15||open
Lantern Festival Stewards|Riverside|05-30|17:00|22:00|Customs House Lawn|25||open
Mangrove Survey|Coastcare|06-06|06:30|10:30|Boat Harbour Ramp|9||open
Winter Blanket Drive|Harbour|06-13|09:00|14:00|Market Square|12||draft
Adoption Day|Paws|06-20|10:00|15:00|Showgrounds|8||draft
Oral History Interviews|Silver|06-24|13:00|16:00|Old Town Hall|4|check|draft
"""

SIGNUPS = """
Easter|attended|Okafor,Tulloch,Pritchard,Haidari,Delgado,Costa
Easter|no_show|Thornton
Dune|attended|Donovan,Boyd,Whitaker,Camilleri,Lindqvist,Okafor
Dune|no_show|Gallagher
Morning Tea|attended|Pritchard,Harcourt,Pham
Sports|attended|Havili,Fenwick,Saleh,Okafor
Kennel|cancelled|Marchetti,Moreau
Mural|attended|Marchetti,Iyer,Moreau,Watanabe
Mural|no_show|Thornton
Creek|attended|Donovan,Boyd,Novak,Whitaker,Camilleri
Stocktake|confirmed|Tulloch,Rao,Papadakis,Strachan
Homework|confirmed|Fenwick,Zhang,Harcourt
Homework|waitlisted|Saleh
Dinner|confirmed|Pritchard,Delgado,Papadakis,Costa,Strachan
Dinner|cancelled|Pham
Beach|confirmed|Donovan,Boyd,Gallagher,Thornton,Lindqvist,Havili,Marchetti
Dog|confirmed|Moreau,Novak,Iyer
Dog|waitlisted|Gallagher,Fenwick
Tech|confirmed|Rao,Watanabe
Delivery|confirmed|Tulloch,Haidari,Okafor
Tree|confirmed|Whitaker,Camilleri,Boyd,Novak
Lantern|confirmed|Marchetti,Havili,Saleh,Zhang,Watanabe,Thornton
Mangrove|confirmed|Donovan
"""

HOURS = """
Easter|approved|Okafor 4,Tulloch 4,Pritchard 3.5,Haidari 4,Delgado 3,Costa 4
Easter|rejected|Thornton 4
Dune|approved|Donovan 5,Boyd 5,Whitaker 4.5,Camilleri 5,Lindqvist 3,Okafor 4.5
Morning Tea|approved|Pritchard 2.5,Harcourt 2.25,Pham 2
Sports|approved|Havili 6,Fenwick 5.5,Saleh 6,Okafor 5.75
Mural|approved|Marchetti 6,Watanabe 4
Mural|pending|Iyer 5.5,Moreau 14
Creek|pending|Donovan 3.5,Boyd 3.25,Novak 3,Camilleri 2.5
"""

EXPENSES = """
Tulloch|Easter|travel|18.40|approved
Haidari|Easter|parking|12.00|approved
Donovan|Dune|supplies|46.90|approved
Pritchard|Morning Tea|supplies|31.25|approved
Havili|Sports|travel|27.60|approved
Fenwick|Sports|meals|42.00|rejected
Marchetti|Mural|supplies|88.75|pending
Iyer|Mural|parking|16.50|pending
Iyer|Mural|meals|13.80|pending
Boyd|Creek|travel|9.20|pending
Camilleri|Creek|supplies|54.30|pending
Rao|Stocktake|parking|22.00|pending
"""


def lines(text: str) -> list[list[str]]:
    return [line.split("|") for line in text.strip().splitlines()]


def seed() -> None:
    def pair(who: str, what: str) -> tuple[Volunteer, Opportunity]:
        return (
            next(v for v in volunteers.values() if v.name.endswith(who)),
            next(o for o in opportunities.values() if what in o.title),
        )

    kin = ["Alex", "Robyn", "Martin", "Carmel", "Joseph", "Nina", "Trevor"]
    for n, (name, suburb, status, check, skills, joined) in enumerate(lines(VOLUNTEERS)):
        add(
            volunteers,
            Volunteer,
            name=name,
            email=name.lower().replace(" ", ".") + "@example.com",
            phone=f"0491 570 {106 + n * 23}",
            suburb=suburb,
            status=status,
            background_check=check,
            skills=skills.split(",") if skills else [],
            joined_on=joined,
            emergency_contact=f"{kin[n % len(kin)]}, 0491 571 {118 + n * 19}",
        )
    for n, (name, cause, contact, insured) in enumerate(lines(ORGANISATIONS)):
        add(
            organisations,
            Organisation,
            name=name,
            cause=cause,
            contact_name=contact,
            contact_email=f"{contact.split()[0]}@{name.replace(' ', '')}.example".lower(),
            phone=f"07 5550 {3120 + n * 137}",
            insurance_expires_on=insured,
        )
    for title, host, day, start, end, location, capacity, check, status in lines(OPPORTUNITIES):
        organisation = next(o for o in organisations.values() if host in o.name)
        add(
            opportunities,
            Opportunity,
            title=title,
            organisation_id=organisation.id,
            organisation_name=organisation.name,
            date=f"2026-{day}",
            start_time=start,
            end_time=end,
            location=location,
            capacity=capacity,
            places_left=capacity,
            requires_check=bool(check),
            status=status,
            cancel_reason="Heavy rain forecast" if status == "cancelled" else None,
        )
    for what, status, people in lines(SIGNUPS):
        for who in people.split(","):
            volunteer, opportunity = pair(who, what)
            add(signups, Signup, date=opportunity.date, status=status, **placement(volunteer, opportunity))
            refresh(opportunity)
    for what, status, people in lines(HOURS):
        for who, hours in map(str.split, people.split(",")):
            volunteer, opportunity = pair(who, what)
            add(
                entries,
                HoursEntry,
                date=opportunity.date,
                hours=hours,
                status=status,
                reject_reason="Did not attend" if status == "rejected" else None,
                **placement(volunteer, opportunity),
            )
    for who, what, category, amount, status in lines(EXPENSES):
        add(
            expenses,
            Expense,
            category=category,
            amount=amount,
            status=status,
            reject_reason="Lunch was provided" if status == "rejected" else None,
            **placement(*pair(who, what)),
        )


seed()


@app.exception_handler(HTTPException)
def refused(_: Request, exc: HTTPException) -> JSONResponse:
    return JSONResponse({"ok": False, "error": exc.detail}, exc.status_code)


@app.exception_handler(RequestValidationError)
def invalid(_: Request, exc: RequestValidationError) -> JSONResponse:
    detail = [{key: error[key] for key in ("loc", "msg", "type")} for error in exc.errors()]
    return JSONResponse({"ok": False, "error": "invalid_arguments", "detail": detail}, 422)


def method(name: str, summary: str) -> Any:
    return app.post(
        f"/{name}", operation_id=name.replace(".", "_"), summary=summary, tags=[name.split(".")[0]]
    )


def need(condition: object, error: str) -> None:
    if not condition:
        raise HTTPException(400, error)


def get(table: dict[int, T], key: int, *statuses: str) -> T:
    if key not in table:
        raise HTTPException(404, "not_found")
    row = table[key]
    if statuses:
        need(row.status in statuses, f"status_is_{row.status}")
    return row


def change(row: T, **values: Any) -> T:
    for key, value in values.items():
        if value is not None and not key.endswith("_id"):
            setattr(row, key, value)
    return row


def holds(text: str | None, part: str | None) -> bool:
    return (part or "").lower() in (text or "").lower()


def page(name: str, rows: Iterable[Any], args: ListArgs, *equal: str) -> dict[str, Any]:
    rows = [row for row in rows if all(getattr(args, key) in {None, getattr(row, key)} for key in equal)]
    if isinstance(args, DatedListArgs):
        rows = [row for row in rows if (args.date_from or row.date) <= row.date <= (args.date_to or row.date)]
        rows.sort(key=lambda row: row.date)
    offset = (args.cursor or "c_0").removeprefix("c_")
    need(offset.isdecimal(), "invalid_cursor")
    end = int(offset) + args.limit
    return {name: rows[int(offset) : end], "next_cursor": f"c_{end}" if end < len(rows) else None}


@method("volunteers.list", "List volunteers")
def volunteers_list(args: VolunteersList) -> VolunteerPage:
    rows = [
        v
        for v in volunteers.values()
        if holds(f"{v.name} {v.email}", args.query)
        and holds(v.suburb, args.suburb)
        and holds(",".join(v.skills), args.skill)
    ]
    return VolunteerPage(**page("volunteers", rows, args, "status", "background_check"))


@method("volunteers.info", "Get a volunteer")
def volunteers_info(args: VolunteerRef) -> VolunteerReply:
    return VolunteerReply(volunteer=get(volunteers, args.volunteer_id))


@method("volunteers.create", "Register a volunteer")
def volunteers_create(args: VolunteersCreate) -> VolunteerReply:
    """New volunteers start as applicants."""
    need(all(v.email != args.email.lower() for v in volunteers.values()), "email_taken")
    return VolunteerReply(volunteer=add(volunteers, Volunteer, joined_on=TODAY, **args.model_dump()))


@method("volunteers.update", "Update a volunteer")
def volunteers_update(args: VolunteersUpdate) -> VolunteerReply:
    """Changes contact details or records the state of a background check."""
    return VolunteerReply(volunteer=change(get(volunteers, args.volunteer_id), **args.model_dump()))


@method("volunteers.addSkill", "Add a skill or language to a volunteer")
def volunteers_add_skill(args: VolunteersAddSkill) -> VolunteerReply:
    row = get(volunteers, args.volunteer_id)
    if args.skill.lower() not in map(str.lower, row.skills):
        row.skills.append(args.skill)
    return VolunteerReply(volunteer=row)


@method("volunteers.activate", "Activate a volunteer")
def volunteers_activate(args: VolunteerRef) -> VolunteerReply:
    """Accepts an applicant, or brings back an inactive volunteer."""
    row = get(volunteers, args.volunteer_id, "applicant", "inactive")
    return VolunteerReply(volunteer=change(row, status="active"))


@method("volunteers.deactivate", "Deactivate a volunteer")
def volunteers_deactivate(args: VolunteerRef) -> VolunteerReply:
    """The volunteer keeps their history but cannot take new sign-ups."""
    row = get(volunteers, args.volunteer_id, "applicant", "active")
    return VolunteerReply(volunteer=change(row, status="inactive"))


@method("organisations.list", "List partner organisations")
def organisations_list(args: OrganisationsList) -> OrganisationPage:
    rows = [o for o in organisations.values() if holds(o.name, args.query)]
    return OrganisationPage(**page("organisations", rows, args, "cause"))


@method("organisations.create", "Add a partner organisation")
def organisations_create(args: OrganisationsCreate) -> OrganisationReply:
    return OrganisationReply(organisation=add(organisations, Organisation, **args.model_dump()))


@method("organisations.update", "Update an organisation")
def organisations_update(args: OrganisationsUpdate) -> OrganisationReply:
    return OrganisationReply(
        organisation=change(get(organisations, args.organisation_id), **args.model_dump())
    )


@method("opportunities.list", "List opportunities")
def opportunities_list(args: OpportunitiesList) -> OpportunityPage:
    """An opportunity is one dated shift or event. Earliest first."""
    rows = [o for o in opportunities.values() if holds(o.title, args.query)]
    return OpportunityPage(**page("opportunities", rows, args, "organisation_id", "status", "requires_check"))


@method("opportunities.info", "Get an opportunity")
def opportunities_info(args: OpportunityRef) -> OpportunityReply:
    return OpportunityReply(opportunity=get(opportunities, args.opportunity_id))


@method("opportunities.create", "Create an opportunity")
def opportunities_create(args: OpportunitiesCreate) -> OpportunityReply:
    """Creates a draft. Publish it to take sign-ups."""
    host = get(organisations, args.organisation_id)
    need(args.start_time < args.end_time, "ends_before_start")
    row = add(
        opportunities,
        Opportunity,
        organisation_name=host.name,
        places_left=args.capacity,
        **args.model_dump(),
    )
    return OpportunityReply(opportunity=row)


@method("opportunities.update", "Update an opportunity")
def opportunities_update(args: OpportunitiesUpdate) -> OpportunityReply:
    row = get(opportunities, args.opportunity_id, "draft", "open")
    need((args.start_time or row.start_time) < (args.end_time or row.end_time), "ends_before_start")
    need((args.capacity or row.capacity) >= row.capacity - row.places_left, "capacity_below_signups")
    refresh(change(row, **args.model_dump()))
    return OpportunityReply(opportunity=row)


@method("opportunities.publish", "Publish an opportunity")
def opportunities_publish(args: OpportunityRef) -> OpportunityReply:
    """Opens a draft for sign-ups."""
    return OpportunityReply(
        opportunity=change(get(opportunities, args.opportunity_id, "draft"), status="open")
    )


@method("opportunities.cancel", "Cancel an opportunity")
def opportunities_cancel(args: OpportunitiesCancel) -> OpportunityReply:
    """Also cancels all of its sign-ups."""
    row = get(opportunities, args.opportunity_id, "draft", "open")
    for signup in signups.values():
        if signup.opportunity_id == row.id:
            signup.status = "cancelled"
    refresh(change(row, status="cancelled", cancel_reason=args.reason))
    return OpportunityReply(opportunity=row)


@method("signups.list", "List sign-ups")
def signups_list(args: SignupsList) -> SignupPage:
    return SignupPage(**page("signups", signups.values(), args, "volunteer_id", "opportunity_id", "status"))


@method("signups.create", "Sign a volunteer up for an opportunity")
def signups_create(args: SignupsCreate) -> SignupReply:
    """The volunteer must be active. If the opportunity is full, the sign-up is waitlisted."""
    volunteer = get(volunteers, args.volunteer_id, "active")
    opportunity = get(opportunities, args.opportunity_id, "open")
    need(
        not opportunity.requires_check or volunteer.background_check == "cleared", "background_check_required"
    )
    live = {(s.volunteer_id, s.opportunity_id) for s in signups.values() if s.status != "cancelled"}
    need((volunteer.id, opportunity.id) not in live, "already_signed_up")
    status = "confirmed" if opportunity.places_left else "waitlisted"
    row = add(signups, Signup, date=opportunity.date, status=status, **placement(volunteer, opportunity))
    refresh(opportunity)
    return SignupReply(signup=row)


@method("signups.confirm", "Confirm a waitlisted sign-up")
def signups_confirm(args: SignupRef) -> SignupReply:
    """Needs a free place. Nobody leaves the waitlist automatically."""
    row = get(signups, args.signup_id, "waitlisted")
    need(opportunities[row.opportunity_id].places_left, "opportunity_full")
    row.status = "confirmed"
    refresh(opportunities[row.opportunity_id])
    return SignupReply(signup=row)


@method("signups.cancel", "Cancel a sign-up")
def signups_cancel(args: SignupsCancel) -> SignupReply:
    row = get(signups, args.signup_id, "confirmed", "waitlisted")
    change(row, status="cancelled", cancel_reason=args.reason)
    refresh(opportunities[row.opportunity_id])
    return SignupReply(signup=row)


@method("signups.markAttendance", "Record whether a volunteer attended")
def signups_mark_attendance(args: SignupsMarkAttendance) -> SignupReply:
    row = get(signups, args.signup_id, "confirmed", "attended", "no_show")
    need(row.date <= TODAY, "not_started")
    return SignupReply(signup=change(row, status=args.attendance))


@method("hours.list", "List logged hours")
def hours_list(args: HoursList) -> EntryPage:
    rows = [
        e
        for e in entries.values()
        if args.organisation_id in {None, opportunities[e.opportunity_id].organisation_id}
    ]
    return EntryPage(**page("entries", rows, args, "volunteer_id", "opportunity_id", "status"))


@method("hours.log", "Log hours for a volunteer")
def hours_log(args: HoursLog) -> EntryReply:
    """The entry takes the date of the opportunity and waits for approval."""
    volunteer, opportunity = get(volunteers, args.volunteer_id), get(opportunities, args.opportunity_id)
    need(opportunity.date <= TODAY, "not_started")
    row = add(
        entries, HoursEntry, date=opportunity.date, hours=args.hours, **placement(volunteer, opportunity)
    )
    return EntryReply(entry=row)


@method("hours.update", "Correct a pending hours entry")
def hours_update(args: HoursUpdate) -> EntryReply:
    return EntryReply(entry=change(get(entries, args.entry_id, "pending"), hours=args.hours))


@method("hours.approve", "Approve an hours entry")
def hours_approve(args: EntryRef) -> EntryReply:
    return EntryReply(entry=change(get(entries, args.entry_id, "pending"), status="approved"))


@method("hours.reject", "Reject an hours entry")
def hours_reject(args: HoursReject) -> EntryReply:
    row = get(entries, args.entry_id, "pending")
    return EntryReply(entry=change(row, status="rejected", reject_reason=args.reason))


@method("expenses.list", "List expense claims")
def expenses_list(args: ExpensesList) -> ExpensePage:
    filters = ("volunteer_id", "opportunity_id", "category", "status")
    return ExpensePage(**page("expenses", expenses.values(), args, *filters))


@method("expenses.create", "Lodge an expense claim for a volunteer")
def expenses_create(args: ExpensesCreate) -> ExpenseReply:
    where = placement(get(volunteers, args.volunteer_id), get(opportunities, args.opportunity_id))
    return ExpenseReply(expense=add(expenses, Expense, category=args.category, amount=args.amount, **where))


@method("expenses.approve", "Approve an expense claim")
def expenses_approve(args: ExpenseRef) -> ExpenseReply:
    return ExpenseReply(expense=change(get(expenses, args.expense_id, "pending"), status="approved"))


@method("expenses.reject", "Reject an expense claim")
def expenses_reject(args: ExpensesReject) -> ExpenseReply:
    row = get(expenses, args.expense_id, "pending")
    return ExpenseReply(expense=change(row, status="rejected", reject_reason=args.reason))
