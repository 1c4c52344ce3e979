"""Office system of Heron Vale Golf Club."""

import datetime as dt
from typing import Annotated, Any, Literal

from fastapi import FastAPI, HTTPException
from pydantic import BaseModel, Field

app = FastAPI(title="Heron Vale Golf Club", version="1.4", description="Money is in pounds; times are local.")
TODAY = dt.date(2026, 5, 13)
Category = Literal["full", "five_day", "senior", "junior"]
MemberStatus = Literal["active", "suspended", "resigned"]
TeeStatus = Literal["booked", "checked_in", "cancelled", "no_show"]
CompetitionStatus = Literal["open", "closed", "finished"]
BuggyStatus = Literal["in_service", "out_of_service"]
SubscriptionStatus = Literal["unpaid", "paid", "waived"]
Course = Literal["Lakes", "Heath"]
Format = Literal["medal", "stableford", "matchplay"]
Method = Literal["card", "cash", "bank_transfer"]
Clock = Annotated[str, Field(pattern=r"^([01]\d|2[0-3]):[0-5]\d$", description="HH:MM")]
Players = Annotated[int, Field(ge=1, le=4, description="Size of the group, including the member")]


class NewMember(BaseModel):
    name: str
    category: Category
    phone: str | None = None
    email: str | None = None
    handicap: float | None = None


class Member(NewMember):
    id: int
    joined_on: dt.date = TODAY
    status: MemberStatus = "active"


class MemberChange(BaseModel):
    name: str | None = None
    category: Category | None = None
    phone: str | None = None
    email: str | None = None
    handicap: float | None = None


class NewTeeTime(BaseModel):
    member_id: int
    course: Course
    date: dt.date
    time: Clock
    players: Players = 1


class TeeTime(NewTeeTime):
    id: int
    member_name: str
    buggy_id: int | None = None
    status: TeeStatus = "booked"


class TeeTimeChange(BaseModel):
    course: Course | None = None
    date: dt.date | None = None
    time: Clock | None = None
    players: Players | None = None


class NewCompetition(BaseModel):
    name: str
    date: dt.date
    format: Format
    entry_fee: float = 0


class Competition(NewCompetition):
    id: int
    status: CompetitionStatus = "open"


class CompetitionChange(BaseModel):
    name: str | None = None
    date: dt.date | None = None
    entry_fee: float | None = None


class NewEntry(BaseModel):
    member_id: int


class Entry(NewEntry):
    id: int
    member_name: str
    competition_id: int
    competition_name: str
    score: int | None = None


class Score(BaseModel):
    score: int = Field(description="Net strokes in a medal, points in a stableford")


class Buggy(BaseModel):
    id: int
    name: str
    seats: int
    hire_fee: float
    status: BuggyStatus
    fault: str | None = None


class BuggyChoice(BaseModel):
    buggy_id: int


class Fault(BaseModel):
    fault: str


class Subscription(BaseModel):
    id: int
    member_id: int
    member_name: str
    year: int
    amount: float
    due_on: dt.date
    status: SubscriptionStatus = "unpaid"
    paid_on: dt.date | None = None
    method: Method | None = None


class Payment(BaseModel):
    method: Method
    paid_on: dt.date = TODAY


MEMBERS: dict[int, Member] = {}
TEE_TIMES: dict[int, TeeTime] = {}
COMPETITIONS: dict[int, Competition] = {}
ENTRIES: dict[int, Entry] = {}
BUGGIES: dict[int, Buggy] = {}
SUBSCRIPTIONS: dict[int, Subscription] = {}
NAMES = (
    "Alan Birtles,Brenda Coyle,Callum Reid,Deepa Nair,Eric Stannard,Fran Lomax,Gordon Tait,"
    "Helen Moxon,Ian Purvis,Jamie Okafor,Keith Ramsden,Linda Shaw,Malcolm Firth,Niamh Doyle,"
    "Owen Pritchard,Pauline Garvey,Raj Malhotra,Sheila Dunn,Trevor Askew,Ula Nowak,Vince Carbone,"
    "Wendy Platt,Dave Hollis,Dave Merrick,Yvonne Baxter,Zach Tindall,Moira Kerr,Peter Kerr,"
    "Stuart Gilmour,Chloe Winter,Nigel Ormerod,Grace Adeyemi,Barry Speight,Lucy Fenwick,Hamish Lyle,"
    "Rita Costello,Terry Walsh,Joan Eccles,Neil Sutcliffe,Ben Yardley"
)


def add(table: dict[int, Any], model: Any, first: int = 1, **values: Any) -> Any:
    key = max(table, default=first - 1) + 1
    table[key] = model(id=key, **values)
    return table[key]


def seed() -> None:
    fees = {"full": 1240, "five_day": 915, "senior": 780, "junior": 165}
    cycle = ["full", "senior", "full", "five_day", "senior", "full", "full", "five_day", "senior", "junior"]
    for i, name in enumerate(NAMES.split(",")):
        status = "suspended" if i in (32, 36) else "resigned" if i in (37, 38) else "active"
        member = add(
            MEMBERS,
            Member,
            101,
            name=name,
            category=cycle[i % 10],
            status=status,
            phone=f"07700 900{205 + i * 19}",
            email=name.lower().replace(" ", ".") + "@example.com",
            handicap=(23 + (i * 67 + 90) % 281) / 10,
            joined_on=dt.date(1998 + i * 7 % 27 if i % 10 != 9 else 2025, 1 + i % 12, 1 + i % 28),
        )
        if status != "resigned":
            row = add(
                SUBSCRIPTIONS,
                Subscription,
                701,
                member_id=member.id,
                member_name=name,
                year=2026,
                amount=fees[member.category],
                due_on=dt.date(2026, 4, 30),
            )
            if i == 17:
                row.status = "waived"
            elif i % 3 != 0 and i != 32:
                row.status, row.paid_on = "paid", dt.date(2026, 4, 1) + dt.timedelta(days=i)
                row.method = "cash" if i in (4, 22, 31) else "card" if i % 2 else "bank_transfer"
    faults = {3: "Flat battery", 7: "Brakes binding"}
    for i in range(1, 9):
        add(
            BUGGIES,
            Buggy,
            name=f"Buggy {i}",
            seats=4 if i > 5 else 2,
            hire_fee=38 if i > 5 else 26,
            status="out_of_service" if i in faults else "in_service",
            fault=faults.get(i),
        )
    days = [11] * 6 + [12] * 7 + [13] * 12 + [14] * 6 + [15] * 5 + [16] * 14 + [17] * 8
    for i, day in enumerate(days):
        slot = i - days.index(day)
        member = MEMBERS[101 + i * 7 % 32]
        minutes = 450 + slot * (30 if days.count(day) > 10 else 70)
        state = "checked_in" if day < 13 or (day == 13 and slot < 3) else "booked"
        state = "no_show" if i in (2, 9) else "cancelled" if i in (5, 11, 54) else state
        buggy = {13: 1, 17: 2, 21: 6, 26: 4, 32: 1, 37: 2, 41: 5, 44: 8}.get(i)
        add(
            TEE_TIMES,
            TeeTime,
            3001,
            member_id=member.id,
            member_name=member.name,
            course="Heath" if i % 3 == 1 else "Lakes",
            date=dt.date(2026, 5, day),
            time=f"{minutes // 60:02}:{minutes % 60:02}",
            players=[4, 2, 3, 4, 2][i % 5],
            status=state,
            buggy_id=buggy,
        )
    for n, (name, day, style, fee, stage, field) in enumerate(
        [
            ("Spring Stableford", "04-18", "stableford", 6, "finished", 12),
            ("May Medal", "05-10", "medal", 5, "closed", 8),
            ("Captain's Day", "05-23", "stableford", 18, "open", 15),
            ("June Medal", "06-07", "medal", 5, "open", 6),
            ("Founders Cup", "06-20", "matchplay", 12.5, "open", 4),
            ("Club Championship", "07-11", "medal", 22, "open", 0),
        ]
    ):
        event = add(
            COMPETITIONS,
            Competition,
            name=name,
            date=f"2026-{day}",
            format=style,
            entry_fee=fee,
            status=stage,
        )
        for k in range(field):
            member = MEMBERS[101 + (n * 2 + k * 3) % 32]
            score = 28 + (k * 5 + 3) % 14 if n == 0 else 68 + (k * 4 + 5) % 11 if n == 1 and k < 6 else None
            add(
                ENTRIES,
                Entry,
                501,
                member_id=member.id,
                member_name=member.name,
                competition_id=event.id,
                competition_name=name,
                score=score,
            )


seed()


def get(table: dict[int, Any], key: int) -> Any:
    if key not in table:
        raise HTTPException(404, f"No record {key}")
    return table[key]


def require(condition: bool, message: str) -> None:
    if not condition:
        raise HTTPException(409, message)


def select(table: dict[int, Any], name: str | None = None, **filters: Any) -> list[Any]:
    rows = [row for row in table.values() if not name or name.lower() in row.name.lower()]
    return [row for row in rows if all(v is None or getattr(row, k) == v for k, v in filters.items())]


def change(row: Any, **values: Any) -> Any:
    for key, value in values.items():
        setattr(row, key, value)
    return row


def active(member_id: int) -> Member:
    member = get(MEMBERS, member_id)
    require(member.status == "active", "The member is not active")
    return member


def booked(tee_time_id: int) -> TeeTime:
    row = get(TEE_TIMES, tee_time_id)
    require(row.status == "booked", f"The tee time is {row.status}")
    return row


def unpaid(subscription_id: int) -> Subscription:
    row = get(SUBSCRIPTIONS, subscription_id)
    require(row.status == "unpaid", f"The subscription is already {row.status}")
    return row


def check_free(slot: Any, own_id: int | None = None) -> None:
    rows = select(TEE_TIMES, course=slot.course, date=slot.date, time=slot.time)
    require(all(row.id == own_id or row.status == "cancelled" for row in rows), "That time is taken")


@app.get("/members", operation_id="list_members", summary="List members")
def list_members(
    name: str | None = None, category: Category | None = None, status: MemberStatus | None = None
) -> list[Member]:
    """The name filter matches any part of the name."""
    return select(MEMBERS, name=name, category=category, status=status)


@app.get("/members/{member_id}", operation_id="get_member", summary="Get a member")
def get_member(member_id: int) -> Member:
    return get(MEMBERS, member_id)


@app.post("/members", operation_id="create_member", summary="Add a member", status_code=201)
def create_member(body: NewMember) -> Member:
    return add(MEMBERS, Member, **body.model_dump(exclude_none=True))


@app.patch("/members/{member_id}", operation_id="update_member", summary="Update a member")
def update_member(member_id: int, body: MemberChange) -> Member:
    return change(get(MEMBERS, member_id), **body.model_dump(exclude_none=True))


@app.post("/members/{member_id}/suspend", operation_id="suspend_member", summary="Suspend a member")
def suspend_member(member_id: int) -> Member:
    return change(get(MEMBERS, member_id), status="suspended")


@app.post("/members/{member_id}/reinstate", operation_id="reinstate_member", summary="Reinstate a member")
def reinstate_member(member_id: int) -> Member:
    return change(get(MEMBERS, member_id), status="active")


@app.post("/members/{member_id}/resign", operation_id="resign_member", summary="Record a resignation")
def resign_member(member_id: int) -> Member:
    return change(get(MEMBERS, member_id), status="resigned")


@app.get("/tee-times", operation_id="list_tee_times", summary="List tee times")
def list_tee_times(
    date: dt.date | None = None,
    member_id: int | None = None,
    course: Course | None = None,
    status: TeeStatus | None = None,
    buggy_id: int | None = None,
) -> list[TeeTime]:
    return select(TEE_TIMES, date=date, member_id=member_id, course=course, status=status, buggy_id=buggy_id)


@app.post("/tee-times", operation_id="book_tee_time", summary="Book a tee time", status_code=201)
def book_tee_time(body: NewTeeTime) -> TeeTime:
    """The member must be active and the time free on that course."""
    check_free(body)
    return add(
        TEE_TIMES, TeeTime, member_name=active(body.member_id).name, **body.model_dump(exclude_none=True)
    )


@app.patch(
    "/tee-times/{tee_time_id}",
    operation_id="update_tee_time",
    summary="Move a tee time or change the group size",
)
def update_tee_time(tee_time_id: int, body: TeeTimeChange) -> TeeTime:
    row = change(booked(tee_time_id).model_copy(), **body.model_dump(exclude_none=True))
    check_free(row, row.id)
    TEE_TIMES[row.id] = row
    return row


@app.post("/tee-times/{tee_time_id}/cancel", operation_id="cancel_tee_time", summary="Cancel a tee time")
def cancel_tee_time(tee_time_id: int) -> TeeTime:
    return change(booked(tee_time_id), status="cancelled")


@app.post("/tee-times/{tee_time_id}/check-in", operation_id="check_in_tee_time", summary="Check a group in")
def check_in_tee_time(tee_time_id: int) -> TeeTime:
    return change(booked(tee_time_id), status="checked_in")


@app.post("/tee-times/{tee_time_id}/no-show", operation_id="mark_no_show", summary="Mark a no-show")
def mark_no_show(tee_time_id: int) -> TeeTime:
    return change(booked(tee_time_id), status="no_show")


@app.post(
    "/tee-times/{tee_time_id}/assign-buggy",
    operation_id="assign_buggy",
    summary="Assign a buggy to a tee time",
)
def assign_buggy(tee_time_id: int, body: BuggyChoice) -> TeeTime:
    """Replaces any buggy already assigned."""
    require(get(BUGGIES, body.buggy_id).status == "in_service", "The buggy is out of service")
    return change(booked(tee_time_id), buggy_id=body.buggy_id)


@app.get("/competitions", operation_id="list_competitions", summary="List competitions")
def list_competitions(name: str | None = None, status: CompetitionStatus | None = None) -> list[Competition]:
    return select(COMPETITIONS, name=name, status=status)


@app.post("/competitions", operation_id="create_competition", summary="Create a competition", status_code=201)
def create_competition(body: NewCompetition) -> Competition:
    return add(COMPETITIONS, Competition, **body.model_dump(exclude_none=True))


@app.patch(
    "/competitions/{competition_id}", operation_id="update_competition", summary="Update a competition"
)
def update_competition(competition_id: int, body: CompetitionChange) -> Competition:
    return change(get(COMPETITIONS, competition_id), **body.model_dump(exclude_none=True))


@app.post(
    "/competitions/{competition_id}/close",
    operation_id="close_competition",
    summary="Close a competition to entries",
)
def close_competition(competition_id: int) -> Competition:
    event = get(COMPETITIONS, competition_id)
    require(event.status == "open", "Entries are already closed")
    return change(event, status="closed")


@app.post(
    "/competitions/{competition_id}/enter",
    operation_id="enter_competition",
    summary="Enter a member in a competition",
    status_code=201,
)
def enter_competition(competition_id: int, body: NewEntry) -> Entry:
    event, member = get(COMPETITIONS, competition_id), active(body.member_id)
    require(event.status == "open", "Entries are closed")
    require(not select(ENTRIES, competition_id=event.id, member_id=member.id), "Already entered")
    return add(
        ENTRIES,
        Entry,
        member_id=member.id,
        member_name=member.name,
        competition_id=event.id,
        competition_name=event.name,
    )


@app.get("/entries", operation_id="list_entries", summary="List competition entries and scores")
def list_entries(competition_id: int | None = None, member_id: int | None = None) -> list[Entry]:
    return select(ENTRIES, competition_id=competition_id, member_id=member_id)


@app.post("/entries/{entry_id}/score", operation_id="record_score", summary="Record or correct a score")
def record_score(entry_id: int, body: Score) -> Entry:
    return change(get(ENTRIES, entry_id), score=body.score)


@app.post("/entries/{entry_id}/withdraw", operation_id="withdraw_entry", summary="Withdraw an entry")
def withdraw_entry(entry_id: int) -> Entry:
    """Removes the entry from the competition."""
    return ENTRIES.pop(get(ENTRIES, entry_id).id)


@app.get("/buggies", operation_id="list_buggies", summary="List buggies")
def list_buggies(status: BuggyStatus | None = None) -> list[Buggy]:
    return select(BUGGIES, status=status)


@app.post(
    "/buggies/{buggy_id}/take-out-of-service",
    operation_id="take_buggy_out_of_service",
    summary="Take a buggy out of service",
)
def take_buggy_out_of_service(buggy_id: int, body: Fault) -> Buggy:
    return change(get(BUGGIES, buggy_id), status="out_of_service", fault=body.fault)


@app.post(
    "/buggies/{buggy_id}/return-to-service",
    operation_id="return_buggy_to_service",
    summary="Return a buggy to service",
)
def return_buggy_to_service(buggy_id: int) -> Buggy:
    return change(get(BUGGIES, buggy_id), status="in_service", fault=None)


@app.get("/subscriptions", operation_id="list_subscriptions", summary="List annual subscriptions")
def list_subscriptions(
    member_id: int | None = None, status: SubscriptionStatus | None = None
) -> list[Subscription]:
    return select(SUBSCRIPTIONS, member_id=member_id, status=status)


@app.post(
    "/subscriptions/{subscription_id}/pay",
    operation_id="pay_subscription",
    summary="Record payment of a subscription",
)
def pay_subscription(subscription_id: int, body: Payment) -> Subscription:
    """Subscriptions are paid in full. The date defaults to today."""
    return change(unpaid(subscription_id), status="paid", **body.model_dump(exclude_none=True))


@app.post(
    "/subscriptions/{subscription_id}/waive",
    operation_id="waive_subscription",
    summary="Waive a subscription",
)
def waive_subscription(subscription_id: int) -> Subscription:
    return change(unpaid(subscription_id), status="waived")
