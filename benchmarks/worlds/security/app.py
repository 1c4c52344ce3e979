"""Kestrel Guarding's operations system. In memory; all data is invented."""

from datetime import date, datetime, time, timedelta
from typing import Annotated, Generic, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query, Request
from pydantic import BaseModel, ConfigDict, Field

app = FastAPI(title="Kestrel Guarding Ops", version="4.1", description="Times are UK local. Rates GBP/hour.")
NOW = datetime(2026, 11, 11, 8, 40)
T = TypeVar("T")
GuardGrade = Literal["Officer", "Supervisor", "Relief"]
GuardStatus = Literal["Active", "Suspended", "Left"]
LicenceType = Literal["SecurityGuarding", "DoorSupervision", "CCTV", "FirstAid"]
ShiftStatus = Literal["Open", "Scheduled", "InProgress", "Completed", "NoShow", "Cancelled"]
IncidentCategory = Literal["Theft", "Trespass", "Damage", "Alarm", "Injury", "Aggression", "Other"]
IncidentSeverity = Literal["Low", "Medium", "High"]
IncidentStatus = Literal["Open", "Investigating", "Closed"]
LeaveType = Literal["Annual", "Sick", "Unpaid"]
LeaveStatus = Literal["Pending", "Approved", "Declined"]


class Collection(BaseModel, Generic[T]):
    value: list[T]
    nextLink: str | None = Field(None, alias="@odata.nextLink")


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Client(BaseModel):
    Id: int
    Name: str
    ContactName: str
    ContactPhone: str
    ContractEnd: date


class Site(BaseModel):
    Id: int
    Name: str
    ClientId: int
    Address: str
    GatehousePhone: str
    ChargeRate: float
    Instructions: str


class SitePatch(Body):
    GatehousePhone: str | None = None
    ChargeRate: float | None = Field(None, gt=0)
    Instructions: str | None = None


class GuardCreate(Body):
    FirstName: str
    LastName: str
    Mobile: str | None = None
    Grade: GuardGrade = "Officer"
    PayRate: float = Field(12.9, gt=0)
    HomeSiteId: int | None = None


class Guard(GuardCreate):
    Id: int
    Status: GuardStatus
    HireDate: date


class GuardPatch(Body):
    Mobile: str | None = None
    Grade: GuardGrade | None = None
    PayRate: float | None = Field(None, gt=0)
    HomeSiteId: int | None = None
    Status: GuardStatus | None = None


class LicenceCreate(Body):
    GuardId: int
    Type: LicenceType
    Number: str
    ExpiryDate: date


class Licence(LicenceCreate):
    Id: int


class LicencePatch(Body):
    Number: str | None = None
    ExpiryDate: date | None = None


class ShiftCreate(Body):
    SiteId: int
    Start: datetime
    End: datetime
    GuardId: int | None = Field(None, description="Omit for an open shift.")


class Shift(BaseModel):
    Id: int
    SiteId: int
    SiteName: str
    GuardId: int | None
    GuardName: str | None
    Start: datetime
    End: datetime
    Period: Literal["Day", "Night"]
    Hours: float
    Status: ShiftStatus
    MinutesLate: int


class ShiftPatch(Body):
    GuardId: int | None = Field(None, description="Assigns; null unassigns.")
    Start: datetime | None = None
    End: datetime | None = None
    Status: ShiftStatus | None = Field(None, description="Open also unassigns.")
    MinutesLate: int | None = Field(None, ge=0)


class IncidentCreate(Body):
    SiteId: int
    Category: IncidentCategory
    Summary: str
    Severity: IncidentSeverity = "Low"
    OccurredAt: datetime | None = Field(None, description="Default now.")
    ReportedByGuardId: int | None = None
    PoliceRef: str | None = None


class Incident(IncidentCreate):
    Id: int
    Status: IncidentStatus


class IncidentPatch(Body):
    Status: IncidentStatus | None = None
    Severity: IncidentSeverity | None = None
    PoliceRef: str | None = None


class LeaveCreate(Body):
    GuardId: int
    Type: LeaveType
    FromDate: date
    ToDate: date = Field(description="Inclusive.")


class LeaveRequest(LeaveCreate):
    Id: int
    Status: LeaveStatus


class LeavePatch(Body):
    Status: LeaveStatus


class Table(dict):
    def __init__(self, first):
        super().__init__()
        self.next_id = first

    def add(self, **fields):
        row = self[self.next_id] = {"Id": self.next_id, **fields}
        self.next_id += 1
        return row

    def one(self, key):
        if key not in self:
            raise HTTPException(404, f"Id {key} not found.")
        return self[key]

    def where(self, search=None, **wanted):
        def text(row):
            keys = ("Name", "FirstName", "LastName", "Summary")
            return " ".join(row[key] for key in keys if key in row).lower()

        return [
            row
            for row in self.values()
            if all(want is None or row[key] == want for key, want in wanted.items())
            and (search or "").lower() in text(row)
        ]


CLIENTS, SITES, GUARDS, LICENCES = Table(101), Table(301), Table(1401), Table(6101)
SHIFTS, INCIDENTS, LEAVE = Table(50001), Table(7301), Table(8801)

# Site | first hour | hours | the two guards who alternate, four days each
POSTS = """
301|6|12|Kwame Boateng|Lisa Hartley
301|18|12|Marek Sobczak|Tariq Mahmood
302|7|12|Gavin Rourke|Amara Nwosu
302|19|12|Dean Foster|Ionut Dragan
303|8|10|Shanice Clarke|Paul Brennan
304|18|12|Yusuf Demir|Craig Allsop
305|7|12|Joanna Pike|Femi Adebayo
305|19|12|Ryan Tully|Sunil Thapa
306|9|8|Carol Jessop|Mohammed Rahman
307|18|12|Wayne Dobbs|Andrius Petraitis
308|6|12|Nadia Haddad|Paul Okoro
308|18|12|Stefan Novak|Terry Garside
309|8|10|Bilal Hussain|Erin McBride
310|20|10|Luis Ferreira|Graham Speight
310|8|12|Harpreet Gill|Kirsty Lamb
"""
RELIEF = ["Jade Whitmore", "Connor Ashby", "Abdi Warsame", "Megan Royle", "Viktor Hristov", "Tony Marchetti"]
REPORTS = """
301|10-20T02:15|Trespass|Low|Closed|Two youths on the lorry park, left when challenged|
303|10-21T14:30|Theft|Medium|Closed|Shoplifter detained with perfume|CR-40118
305|10-22T22:05|Aggression|High|Closed|Visitor threatened reception staff in A&E|CR-40266
302|10-24T03:40|Alarm|Low|Closed|Freezer door alarm, false activation|
307|10-25T01:20|Theft|High|Investigating|Copper cable taken from the compound|CR-40731
303|10-27T16:10|Theft|Low|Closed|Handbag taken in the food court|
308|10-28T11:00|Other|Low|Closed|Contractor arrived without a pass|
304|10-30T23:30|Damage|Low|Open|Graffiti on the rear shutters|
303|10-31T17:15|Aggression|Medium|Closed|Fight outside the cinema|
310|11-01T21:45|Alarm|Low|Closed|Smoke alarm set off by cooking in block C|
301|11-02T09:25|Injury|Medium|Investigating|Driver slipped on the loading bay steps|
305|11-03T13:50|Theft|Medium|Open|Wheelchair missing from outpatients|
307|11-04T00:35|Trespass|Medium|Open|Man seen climbing the scaffolding|
303|11-05T12:20|Theft|Medium|Open|Trainers stolen from the sports shop|
309|11-05T15:05|Damage|Low|Open|Car park barrier hit by a van|
302|11-06T04:10|Alarm|Low|Open|Intruder alarm in zone 4, nothing found|
308|11-07T02:55|Trespass|High|Open|Perimeter fence cut near the generators|CR-41592
310|11-07T23:10|Aggression|Medium|Open|Drunk guest refused to leave|
302|11-08T05:30|Alarm|Low|Open|Dock door sensor tripped by wind|
306|11-09T10:45|Other|Low|Open|Master key fob mislaid by a cleaner|
305|11-10T20:40|Aggression|High|Open|Patient's relative pushed a nurse|
301|11-11T03:05|Theft|Medium|Open|Diesel siphoned from a parked trailer|
"""
ABSENCES = """
Lisa Hartley|Annual|11-23|11-27|Pending
Dean Foster|Annual|12-21|12-28|Pending
Sunil Thapa|Unpaid|12-01|12-14|Pending
Carol Jessop|Annual|11-30|12-04|Approved
Tony Marchetti|Sick|11-09|11-13|Approved
Erin McBride|Annual|12-24|12-27|Pending
Wayne Dobbs|Annual|12-23|12-31|Declined
Nadia Haddad|Annual|12-07|12-11|Pending
Femi Adebayo|Annual|11-25|11-26|Pending
Graham Speight|Annual|12-14|12-18|Approved
Kirsty Lamb|Unpaid|12-02|12-03|Pending
Ryan Tully|Annual|12-29|12-31|Pending
"""
# (post, day of November): what differs from the pattern
GAPS = {(3, 11), (5, 12), (9, 13), (4, 14), (13, 14), (7, 15), (1, 17), (12, 18), (10, 20), (8, 21)}
NO_SHOWS = {(9, 2), (3, 4), (9, 5), (13, 7), (5, 9), (9, 10)}


def records(block):
    return [line.split("|") for line in block.strip().splitlines()]


def complete(shift):
    """Check a shift and fill in the fields that follow from the others."""
    shift["Start"], shift["End"] = (shift[key].replace(tzinfo=None) for key in ("Start", "End"))
    hours = (shift["End"] - shift["Start"]).total_seconds() / 3600
    if not 0 < hours <= 16:
        raise HTTPException(422, "End must be after Start, by 16 hours at most.")
    guard = None if shift["GuardId"] is None else GUARDS.one(shift["GuardId"])
    if shift["Status"] in ("Open", "Scheduled"):
        shift["Status"] = "Scheduled" if guard else "Open"
    return shift | {
        "SiteName": SITES.one(shift["SiteId"])["Name"],
        "GuardName": guard and f"{guard['FirstName']} {guard['LastName']}",
        "Hours": hours,
        "Period": "Night" if shift["Start"].hour >= 17 else "Day",
    }


def seed():
    for i, (name, person, end) in enumerate(
        [
            ("Norland Logistics", "Fran Ibbotson", "2027-06-30"),
            ("Castlegate Estates", "Hugh Lockwood", "2027-01-31"),
            ("Aire Valley Health Trust", "Meera Joshi", "2028-03-31"),
            ("Brightwell Construction", "Doug Fairbairn", "2026-12-18"),
            ("Corvid Technology", "Elaine Soames", "2027-09-30"),
            ("Pennine University", "Robin Tasker", "2027-08-31"),
        ]
    ):
        CLIENTS.add(
            Name=name,
            ContactName=person,
            ContactPhone=f"0113 496 0{120 + i * 31}",
            ContractEnd=date.fromisoformat(end),
        )
    for i, (name, client, address, rate, orders) in enumerate(
        [
            ("Stourton Depot", 101, "Pontefract Road, LS10 1SW", 19.5, "Check every trailer seal on exit."),
            ("Eastside Cold Store", 101, "Cross Green Way, LS9 0SE", 19.25, "Log freezer readings hourly."),
            (
                "Kingfisher Shopping Centre",
                102,
                "Market Street, WF1 1DH",
                20.4,
                "Body camera on at all times.",
            ),
            (
                "Parkway Retail Park",
                102,
                "Ring Road, LS12 6AN",
                18.75,
                "Lock the car park barriers at 22:00.",
            ),
            ("Riverside Hospital", 103, "Infirmary Lane, BD9 6RJ", 22.8, "Stab vest required in A&E."),
            ("Albion House", 102, "Park Row, LS1 5HD", 18.2, "All visitors to sign in with photo ID."),
            ("Canal Wharf", 104, "Navigation Walk, LS11 5PS", 19.9, "Hard hat and boots; patrol in hi-vis."),
            ("Thorpe Data Centre", 105, "Century Way, LS15 8ZB", 24.6, "No phones beyond the airlock."),
            ("Meridian Business Park", 105, "Gelderd Road, LS27 7JN", 18.9, "Patrol on the hour."),
            ("Moorside Halls", 106, "Otley Road, LS16 5PT", 19.1, "No guests after 23:00."),
        ]
    ):
        SITES.add(
            Name=name,
            ClientId=client,
            Address=address,
            ChargeRate=rate,
            Instructions=orders,
            GatehousePhone=f"0113 496 0{504 + i * 43}",
        )
    posts = records(POSTS)
    staff = [(name, int(post[0])) for post in posts for name in post[3:]]
    staff += [(name, None) for name in [*RELIEF, "Neville Cross"]]
    bosses = {"Kwame Boateng": 15.8, "Joanna Pike": 16.45, "Nadia Haddad": 17.2, "Shanice Clarke": 15.35}
    expiring = {
        "Craig Allsop": date(2026, 11, 29),
        "Amara Nwosu": date(2026, 12, 9),
        "Terry Garside": date(2026, 11, 24),
        "Bilal Hussain": date(2026, 12, 20),
        "Neville Cross": date(2026, 10, 16),
    }
    ids = {}
    for i, (name, home) in enumerate(staff):
        first, last = name.split()
        ids[name] = GUARDS.add(
            FirstName=first,
            LastName=last,
            Mobile=f"07700 900{203 + i * 17}",
            HomeSiteId=home,
            Grade="Supervisor" if name in bosses else "Relief" if name in RELIEF else "Officer",
            PayRate=bosses.get(name, round(12.9 + i * 3 % 7 * 0.2, 2)),
            Status="Suspended" if last == "Cross" else "Active",
            HireDate=date(2026, 3, 2) - timedelta(days=(i * 613 + 200) % 4100),
        )["Id"]
        kinds = {"DoorSupervision" if home in (303, 305, 310) else "SecurityGuarding": expiring.get(name)}
        if home == 308 or name in ("Jade Whitmore", "Dean Foster"):
            kinds["CCTV"] = None
        if name in bosses or name in ("Megan Royle", "Kirsty Lamb"):
            kinds["FirstAid"] = None
        for kind, expiry in kinds.items():
            n = len(LICENCES)
            number = f"FA-{73100 + n * 37}" if kind == "FirstAid" else str(1017340052810000 + n * 7919113)
            LICENCES.add(
                GuardId=ids[name],
                Type=kind,
                Number=number,
                ExpiryDate=expiry or date(2027, 2, 8) + timedelta(days=n * 151 % 870),
            )
    for d in range(35):
        when = date(2026, 10, 19) + timedelta(days=d)
        for p, (site, hour, hours, *pair) in enumerate(posts):
            start = datetime.combine(when, time(int(hour)))
            end = start + timedelta(hours=int(hours))
            key = (p, when.day) if when.month == 11 else None
            name = pair[(d + p) // 4 % 2]
            if d < 21 and (d * 5 + p) % 19 == 0 and key not in NO_SHOWS:
                name = RELIEF[(d + p) % 6]
            status = "Completed" if end <= NOW else "InProgress" if start <= NOW else "Scheduled"
            late = 5 + (d * 7 + p * 3) % 37 if status == "Completed" and (d * 11 + p * 7) % 23 == 0 else 0
            if key in NO_SHOWS:
                status, late = "NoShow", 0
            SHIFTS.add(
                **complete(
                    {
                        "SiteId": int(site),
                        "GuardId": None if key in GAPS else ids[name],
                        "Start": start,
                        "End": end,
                        "Status": status,
                        "MinutesLate": late,
                    }
                )
            )
    for site, when, category, severity, status, summary, police in records(REPORTS):
        at = datetime.fromisoformat("2026-" + when)
        on_duty = [
            s["GuardId"]
            for s in SHIFTS.where(SiteId=int(site), Status="Completed")
            if s["Start"] <= at < s["End"]
        ]
        INCIDENTS.add(
            SiteId=int(site),
            OccurredAt=at,
            Category=category,
            Severity=severity,
            Status=status,
            Summary=summary,
            PoliceRef=police or None,
            ReportedByGuardId=on_duty[0] if on_duty else None,
        )
    for name, kind, first, last, status in records(ABSENCES):
        LEAVE.add(
            GuardId=ids[name],
            Type=kind,
            FromDate=date.fromisoformat("2026-" + first),
            ToDate=date.fromisoformat("2026-" + last),
            Status=status,
        )


seed()


def paging(
    request: Request,
    top: Annotated[int, Query(alias="$top", ge=1, le=100)] = 50,
    skip: Annotated[int, Query(alias="$skip", ge=0)] = 0,
):
    def page(rows):
        more = str(request.url.include_query_params(**{"$skip": skip + top}))
        return {"value": rows[skip : skip + top], "@odata.nextLink": more if skip + top < len(rows) else None}

    return page


Paging = Annotated[object, Depends(paging)]


def between(rows, key, first, last):
    rows = [row for row in rows if (first or date.min) <= row[key].date() <= (last or date.max)]
    return sorted(rows, key=lambda row: row[key])


def checked(body):
    """The body's non-null fields, once the ids in it are known to exist."""
    fields = body.model_dump(exclude_none=True)
    for key, value in fields.items():
        if key.endswith("Id"):
            (SITES if key.endswith("SiteId") else GUARDS).one(value)
    return fields


def patch(table, key, body):
    table.one(key).update(checked(body))
    return table[key]


def assignable(shift):
    if shift["GuardId"] is None or shift["Status"] == "Cancelled":
        return shift
    if GUARDS[shift["GuardId"]]["Status"] != "Active":
        raise HTTPException(409, "Guard not active.")
    for other in SHIFTS.where(GuardId=shift["GuardId"]):
        live = other["Id"] != shift.get("Id") and other["Status"] not in ("Cancelled", "NoShow")
        if live and other["Start"] < shift["End"] and shift["Start"] < other["End"]:
            raise HTTPException(409, f"Overlaps shift {other['Id']}.")
    return shift


def route(method, path, name, summary):
    group = path.split("/")[1]
    return app.api_route(
        path,
        methods=[method],
        operation_id=f"{group}_{name}",
        summary=summary,
        tags=[group],
        status_code={"POST": 201, "DELETE": 204}.get(method, 200),
    )


@route("GET", "/Clients", "List", "List clients")
def clients(page: Paging, Search: str | None = None) -> Collection[Client]:
    return page(CLIENTS.where(Search))


@route("GET", "/Clients/{Id}", "Get", "Get client")
def client(Id: int) -> Client:
    return CLIENTS.one(Id)


@route("GET", "/Sites", "List", "List sites")
def sites(page: Paging, Search: str | None = None, ClientId: int | None = None) -> Collection[Site]:
    return page(SITES.where(Search, ClientId=ClientId))


@route("GET", "/Sites/{Id}", "Get", "Get site")
def site(Id: int) -> Site:
    return SITES.one(Id)


@route("PATCH", "/Sites/{Id}", "Update", "Update site")
def update_site(Id: int, body: SitePatch) -> Site:
    return patch(SITES, Id, body)


@route("GET", "/Guards", "List", "List guards")
def guards(
    page: Paging,
    Search: str | None = None,
    Status: GuardStatus | None = None,
    Grade: GuardGrade | None = None,
    HomeSiteId: int | None = None,
) -> Collection[Guard]:
    return page(GUARDS.where(Search, Status=Status, Grade=Grade, HomeSiteId=HomeSiteId))


@route("GET", "/Guards/{Id}", "Get", "Get guard")
def guard(Id: int) -> Guard:
    return GUARDS.one(Id)


@route("POST", "/Guards", "Create", "Create guard")
def create_guard(body: GuardCreate) -> Guard:
    checked(body)
    return GUARDS.add(**body.model_dump(), Status="Active", HireDate=NOW.date())


@route("PATCH", "/Guards/{Id}", "Update", "Update guard")
def update_guard(Id: int, body: GuardPatch) -> Guard:
    return patch(GUARDS, Id, body)


@route("GET", "/Licences", "List", "List SIA licences and certificates")
def licences(
    page: Paging,
    GuardId: int | None = None,
    Type: LicenceType | None = None,
    ExpiresBefore: date | None = None,
) -> Collection[Licence]:
    rows = LICENCES.where(GuardId=GuardId, Type=Type)
    return page([row for row in rows if row["ExpiryDate"] < (ExpiresBefore or date.max)])


@route("POST", "/Licences", "Create", "Add licence")
def create_licence(body: LicenceCreate) -> Licence:
    return LICENCES.add(**checked(body))


@route("PATCH", "/Licences/{Id}", "Update", "Update or renew licence")
def update_licence(Id: int, body: LicencePatch) -> Licence:
    return patch(LICENCES, Id, body)


@route("GET", "/Shifts", "List", "List shifts")
def shifts(
    page: Paging,
    SiteId: int | None = None,
    GuardId: int | None = None,
    Status: ShiftStatus | None = None,
    From: Annotated[date | None, Query(description="Start day, inclusive.")] = None,
    To: Annotated[date | None, Query(description="Start day, inclusive.")] = None,
) -> Collection[Shift]:
    return page(between(SHIFTS.where(SiteId=SiteId, GuardId=GuardId, Status=Status), "Start", From, To))


@route("GET", "/Shifts/{Id}", "Get", "Get shift")
def shift(Id: int) -> Shift:
    return SHIFTS.one(Id)


@route("POST", "/Shifts", "Create", "Create shift")
def create_shift(body: ShiftCreate) -> Shift:
    return SHIFTS.add(**assignable(complete(body.model_dump() | {"Status": "Open", "MinutesLate": 0})))


@route("PATCH", "/Shifts/{Id}", "Update", "Update shift (assign, retime, set status)")
def update_shift(Id: int, body: ShiftPatch) -> Shift:
    changes = body.model_dump(exclude_none=True)
    if body.GuardId is None and ("GuardId" in body.model_fields_set or body.Status == "Open"):
        changes["GuardId"] = None
    SHIFTS[Id] = assignable(complete(SHIFTS.one(Id) | changes))
    return SHIFTS[Id]


@route("GET", "/Incidents", "List", "List incident reports")
def incidents(
    page: Paging,
    Search: str | None = None,
    SiteId: int | None = None,
    Status: IncidentStatus | None = None,
    Category: IncidentCategory | None = None,
    Severity: IncidentSeverity | None = None,
    From: date | None = None,
    To: date | None = None,
) -> Collection[Incident]:
    rows = INCIDENTS.where(Search, SiteId=SiteId, Status=Status, Category=Category, Severity=Severity)
    return page(between(rows, "OccurredAt", From, To))


@route("GET", "/Incidents/{Id}", "Get", "Get incident")
def incident(Id: int) -> Incident:
    return INCIDENTS.one(Id)


@route("POST", "/Incidents", "Create", "Log incident")
def create_incident(body: IncidentCreate) -> Incident:
    checked(body)
    at = (body.OccurredAt or NOW).replace(tzinfo=None)
    return INCIDENTS.add(**body.model_dump() | {"OccurredAt": at, "Status": "Open"})


@route("PATCH", "/Incidents/{Id}", "Update", "Update incident")
def update_incident(Id: int, body: IncidentPatch) -> Incident:
    return patch(INCIDENTS, Id, body)


@route("GET", "/LeaveRequests", "List", "List leave")
def leave(
    page: Paging, GuardId: int | None = None, Status: LeaveStatus | None = None, Type: LeaveType | None = None
) -> Collection[LeaveRequest]:
    return page(LEAVE.where(GuardId=GuardId, Status=Status, Type=Type))


@route("POST", "/LeaveRequests", "Create", "Request leave")
def create_leave(body: LeaveCreate) -> LeaveRequest:
    if body.ToDate < body.FromDate:
        raise HTTPException(422, "ToDate is before FromDate.")
    return LEAVE.add(**checked(body), Status="Pending")


@route("PATCH", "/LeaveRequests/{Id}", "Update", "Approve or decline leave")
def update_leave(Id: int, body: LeavePatch) -> LeaveRequest:
    return patch(LEAVE, Id, body)


@route("DELETE", "/LeaveRequests/{Id}", "Delete", "Withdraw leave request")
def delete_leave(Id: int) -> None:
    LEAVE.one(Id)
    del LEAVE[Id]
