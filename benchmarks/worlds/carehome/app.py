"""Resident, rota and incident records for Larchfield House."""

import datetime as dt
from random import Random
from typing import Annotated, Any, Generic, TypeVar

from fastapi import FastAPI, HTTPException, Path, Query
from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_pascal

app = FastAPI(
    title="Larchfield House Care Records",
    version="4.1",
    description="Dates and times are local. Fees are in GBP.",
)
TODAY = dt.date(2026, 9, 17)

CARE = "1 = Residential, 2 = Nursing, 3 = Dementia, 4 = Respite"
RESIDENCY = "1 = In the home, 2 = In hospital, 3 = Discharged"
FUNDING = "1 = Self-funded, 2 = Local authority, 3 = NHS"
DIET = "0 = Normal, 1 = Diabetic, 2 = Soft, 3 = Pureed, 4 = Vegetarian, 5 = Gluten free"
WING = "1 = Oak, 2 = Willow, 3 = Cedar"
ROOM_STATE = "0 = Vacant, 1 = Occupied, 2 = Out of service"
ROLE = "1 = Care assistant, 2 = Senior carer, 3 = Nurse, 4 = Manager"
SHIFT = "1 = Early (07:00-14:00), 2 = Late (14:00-21:00), 3 = Night (21:00-07:00)"
SHIFT_STATE = "0 = Unfilled, 1 = Assigned, 2 = Cancelled"
CATEGORY = "1 = Fall, 2 = Medication error, 3 = Skin injury, 4 = Behaviour, 5 = Other"
SEVERITY = "1 = Low, 2 = Moderate, 3 = Serious"
INCIDENT_STATE = "1 = Open, 2 = Closed"
VISIT = "1 = Family or friend, 2 = GP, 3 = Chiropodist, 4 = Social worker, 5 = Hairdresser"
VISIT_STATE = "1 = Booked, 2 = Signed in, 3 = Signed out, 4 = Cancelled"

T = TypeVar("T")
Key = Annotated[int, Path(alias="Id")]
Care = Annotated[int, Field(ge=1, le=4, description=CARE)]
Funding = Annotated[int, Field(ge=1, le=3, description=FUNDING)]
Diet = Annotated[int, Field(ge=0, le=5, description=DIET)]
Wing = Annotated[int, Field(ge=1, le=3, description=WING)]
Severity = Annotated[int, Field(ge=1, le=3, description=SEVERITY)]


class Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_pascal, populate_by_name=True, extra="forbid")


Row = TypeVar("Row", bound=Model)


class Paged(Model, Generic[T]):
    results: list[T]
    total_count: int


class Room(Model):
    id: int
    number: str
    wing: Wing
    en_suite: bool
    status: int = Field(0, description=ROOM_STATE)


class RoomService(Model):
    in_service: bool


class Admission(Model):
    first_name: str
    last_name: str
    date_of_birth: dt.date
    care_type: Care
    room_id: int
    funding: Funding = 1
    diet: Diet = 0
    weekly_fee: float | None = None
    next_of_kin: str | None = None
    next_of_kin_phone: str | None = None


class Resident(Model):
    id: int
    first_name: str
    last_name: str
    date_of_birth: dt.date
    status: int = Field(1, description=RESIDENCY)
    care_type: Care
    room_id: int | None = None
    room_number: str | None = None
    wing: int | None = Field(None, description=WING)
    funding: Funding = 1
    diet: Diet = 0
    weekly_fee: float | None = None
    allergies: str | None = None
    key_worker_id: int | None = Field(None, description="The carer who is the resident's key worker.")
    next_of_kin: str | None = None
    next_of_kin_phone: str | None = None
    admitted_on: dt.date = TODAY


class ResidentChanges(Model):
    care_type: int | None = Field(None, ge=1, le=4, description=CARE)
    funding: int | None = Field(None, ge=1, le=3, description=FUNDING)
    diet: int | None = Field(None, ge=0, le=5, description=DIET)
    weekly_fee: float | None = None
    allergies: str | None = None
    key_worker_id: int | None = None
    next_of_kin: str | None = None
    next_of_kin_phone: str | None = None


class RoomMove(Model):
    room_id: int


class Carer(Model):
    id: int
    full_name: str
    role: int = Field(description=ROLE)
    is_agency: bool
    mobile: str
    contracted_hours: float = Field(description="Per week.")
    dbs_expires_on: dt.date


class CarerChanges(Model):
    role: int | None = Field(None, ge=1, le=4, description=ROLE)
    mobile: str | None = None
    contracted_hours: float | None = None
    dbs_expires_on: dt.date | None = None


class NewShift(Model):
    date: dt.date
    shift_type: int = Field(ge=1, le=3, description=SHIFT)
    wing: Wing
    carer_id: int | None = None


class Shift(NewShift):
    id: int
    carer_name: str | None = None
    status: int = Field(0, description=SHIFT_STATE)


class Assignment(Model):
    carer_id: int


class NewIncident(Model):
    resident_id: int
    category: int = Field(ge=1, le=5, description=CATEGORY)
    severity: Severity
    description: str
    occurred_on: dt.date = Field(TODAY, description="Defaults to today.")


class Incident(NewIncident):
    id: int
    resident_name: str
    status: int = Field(1, description=INCIDENT_STATE)
    family_informed: bool = False
    outcome: str | None = None


class Regrade(Model):
    severity: Severity


class Closure(Model):
    outcome: str | None = None


class Slot(Model):
    date: dt.date
    time: str = Field(pattern=r"^([01]\d|2[0-3]):[0-5]\d$", description="HH:mm")


class NewVisit(Slot):
    resident_id: int
    visitor_name: str
    visit_type: int = Field(1, ge=1, le=5, description=VISIT)


class Visit(NewVisit):
    id: int
    resident_name: str
    status: int = Field(1, description=VISIT_STATE)


class Paging(Model):
    skip: int = Field(0, ge=0)
    take: int = Field(50, ge=1, le=200)


class Period(Paging):
    from_date: dt.date | None = Field(None, description="Inclusive.")
    to_date: dt.date | None = Field(None, description="Inclusive.")


class ResidentFilter(Paging):
    name: str | None = Field(None, description="Part of the name.")
    status: int | None = Field(None, description=RESIDENCY)
    care_type: int | None = Field(None, description=CARE)
    wing: int | None = Field(None, description=WING)
    key_worker_id: int | None = None


class RoomFilter(Paging):
    number: str | None = None
    wing: int | None = Field(None, description=WING)
    status: int | None = Field(None, description=ROOM_STATE)


class CarerFilter(Paging):
    name: str | None = Field(None, description="Part of the name.")
    role: int | None = Field(None, description=ROLE)


class ShiftFilter(Period):
    carer_id: int | None = None
    shift_type: int | None = Field(None, description=SHIFT)
    wing: int | None = Field(None, description=WING)
    status: int | None = Field(None, description=SHIFT_STATE)


class IncidentFilter(Period):
    resident_id: int | None = None
    category: int | None = Field(None, description=CATEGORY)
    severity: int | None = Field(None, description=SEVERITY)
    status: int | None = Field(None, description=INCIDENT_STATE)


class VisitFilter(Period):
    resident_id: int | None = None
    visit_type: int | None = Field(None, description=VISIT)
    status: int | None = Field(None, description=VISIT_STATE)


CARERS = """
Maureen Ashby|4|37.5|2027-06-30
Blessing Adeyemi|2|35|2027-02-11
Craig Tunstall|2|37.5|2026-10-09
Agnieszka Wrona|2|35|2028-01-23
Jomon Varghese|3|38|2027-08-15
Siobhan Keane|3|30|2026-11-20
Kayleigh Foxton|1|28|2028-04-02
Dev Chauhan|1|35|2027-12-05
Lisa Hepworth|1|21|2026-10-28
Tendai Moyo|1|40|2027-05-19
Lisa Cardoso|1|32|2028-07-14
Shannon Pike|1|24|2027-03-08
Florin Dobre|1|0|2027-10-01
Grace Mensah|3|0|2026-12-12
Aaron Whitlock|1|30|2028-02-17
"""
RESIDENTS = """
Edith Marlow|1|1|0|Susan Tapley|Penicillin
Harold Binns|2|1|1|Graham Binns|
Doris Pemberton|3|1|0|Alison Reeve|
Stanley Okell|4|4|0|Janet Okell|Shellfish
Winifred Sayer|6|1|4|Philip Sayer|
Margaret Cole|7|1|2|Debbie Marsh|Codeine
Arthur Lindley|8|1|0|Keith Lindley|
Beryl Thackray|9|4|5|Nicola Dunn|
Cyril Hobday|10|1|1|Trevor Hobday|
Joan Fairhurst|11|3|2|Wendy Platt|Latex
Norman Quill|12|3|0|Adrian Quill|
Ivy Rutter|13|3|3|Pauline Webb|
Leonard Gaskin|14|3|1|Martin Gaskin|Penicillin
Margaret Dunphy|15|3|0|Sean Dunphy|
Olive Trent|17|3|2|Heather Voss|
Ronald Eastwood|18|3|0|Julie Eastwood|
Hilda Brandt|19|3|4|Karl Brandt|Peanuts
Kamala Nair|21|2|4|Vijay Nair|
Albert Royle|22|2|3|Christine Royle|Aspirin
Vera Stott|23|2|2|Lynne Carver|
Dennis Yardley|24|2|1|Mark Yardley|
Gladys Upton|25|2|3|Roger Upton|Penicillin
Winston Clarke|26|2|0|Marcia Clarke|
Mabel Ingham|28|1|0|Frances Holt|
Percy Jessop|29|2|5|Neil Jessop|
Nora Whelan|0|4|0|Bridget Whelan|
"""
INCIDENTS = """
07-21|303|1|1|Slid from armchair in the lounge, no injury
07-29|312|3|2|Pressure sore found on left heel
08-03|311|4|1|Shouting at others during lunch
08-06|307|1|2|Tripped on the garden step and cut his eyebrow
08-11|321|2|2|Evening insulin given two hours late
08-14|310|1|1|Found sitting on the bedroom floor
08-19|316|4|2|Tried to leave by the fire exit
08-22|310|1|2|Fell in the corridor and bruised her hip
08-27|322|3|1|Skin tear on forearm during transfer
08-30|305|5|1|Hearing aid went through the laundry
09-01|302|2|1|Metformin not signed for on the chart
09-03|310|1|1|Lost her balance getting out of bed
09-05|319|3|2|Red area on sacrum, not blanching
09-07|311|4|2|Pushed another resident at the tea trolley
09-08|315|1|1|Stumbled by the dining room door
09-10|320|2|3|Given a double dose of warfarin
09-12|307|1|3|Fell in the bathroom, suspected broken wrist
09-13|317|5|1|Lower dentures missing
09-14|323|5|3|Choked on toast, taken in by ambulance
09-15|313|1|2|Unwitnessed fall beside the commode
09-16|301|3|1|Grazed her shin on a wheelchair footplate
09-16|314|4|1|Refused personal care and threw a cup
"""

rooms: dict[int, Room] = {}
residents: dict[int, Resident] = {}
carers: dict[int, Carer] = {}
shifts: dict[int, Shift] = {}
incidents: dict[int, Incident] = {}
visits: dict[int, Visit] = {}


def lines(text: str) -> list[list[str]]:
    return [line.split("|") for line in text.strip().splitlines()]


def insert(table: dict[int, Row], model: type[Row], first_id: int = 1, /, **values: Any) -> Row:
    key = max(table, default=first_id - 1) + 1
    table[key] = model(id=key, **values)
    return table[key]


def find(table: dict[int, Row], key: int, *statuses: int) -> Row:
    if key not in table:
        raise HTTPException(404, f"Record {key} was not found.")
    if statuses and dict(table[key])["status"] not in statuses:
        raise HTTPException(409, f"The status of record {key} does not allow this.")
    return table[key]


def change(row: Row, **values: Any) -> Row:
    for field, value in values.items():
        setattr(row, field, value)
    return row


def name_of(resident_id: int) -> str:
    resident = find(residents, resident_id)
    return f"{resident.first_name} {resident.last_name}"


def place(resident: Resident, room: Room | None) -> Resident:
    if resident.room_id:
        rooms[resident.room_id].status = 0
    if room is None:
        return change(resident, room_id=None, room_number=None, wing=None)
    room.status = 1
    return change(resident, room_id=room.id, room_number=room.number, wing=room.wing)


def fill(shift: Shift, carer_id: int) -> Shift:
    return change(shift, carer_name=find(carers, carer_id).full_name, carer_id=carer_id, status=1)


def seed_people(rng: Random) -> None:
    for number in range(30):
        insert(rooms, Room, 601, number=str(number + 1), wing=number // 10 + 1, en_suite=number % 4 != 3)
    rooms[627].status = 2
    numbers = iter(rng.sample(range(100, 1000), 50))
    for name, role, hours, dbs in lines(CARERS):
        insert(
            carers,
            Carer,
            51,
            full_name=name,
            role=role,
            is_agency=hours == "0",
            contracted_hours=hours,
            mobile=f"07700 900{next(numbers)}",
            dbs_expires_on=dbs,
        )
    for name, room, care, diet, kin, allergies in lines(RESIDENTS):
        first, last = name.split()
        resident = insert(
            residents,
            Resident,
            301,
            first_name=first,
            last_name=last,
            care_type=care,
            diet=diet,
            date_of_birth=dt.date(rng.randint(1928, 1947), rng.randint(1, 12), rng.randint(1, 28)),
            funding=rng.choice([1, 2, 3] if care == "2" else [1, 2]),
            allergies=allergies or None,
            weekly_fee=[980, 1390, 1240, 1100][int(care) - 1] + rng.randrange(0, 200, 5),
            key_worker_id=rng.choice([52, 53, 54, 57, 58, 60, 62]),
            next_of_kin=kin,
            next_of_kin_phone=f"07700 900{next(numbers)}",
            admitted_on=TODAY
            - dt.timedelta(days=rng.randint(15, 40) if care == "4" else rng.randint(70, 1300)),
        )
        place(resident, rooms.get(600 + int(room)))
    residents[307].status = residents[323].status = 2
    residents[326].status = 3


def seed_rota(rng: Random) -> None:
    for offset in range(-3, 11):
        nurses = rng.sample([55, 56, 64], 3)
        others = rng.sample([52, 53, 54, 57, 58, 59, 60, 61, 62, 63, 65], 6)
        for shift_type in (1, 2, 3):
            for wing in (1, 2, 3):
                shift = insert(
                    shifts,
                    Shift,
                    7001,
                    date=TODAY + dt.timedelta(days=offset),
                    shift_type=shift_type,
                    wing=wing,
                )
                carer_id = (nurses if wing == 3 else others).pop()
                if shift.id not in {7035, 7040, 7052, 7056, 7063, 7074, 7089, 7105, 7110}:
                    fill(shift, carer_id)


def seed_events(rng: Random) -> None:
    for day, resident_id, category, severity, text in lines(INCIDENTS):
        incident = insert(
            incidents,
            Incident,
            901,
            occurred_on=f"2026-{day}",
            resident_id=resident_id,
            category=category,
            resident_name=name_of(int(resident_id)),
            severity=severity,
            description=text,
        )
        incident.family_informed = incident.id not in {903, 911, 914, 918, 920, 921}
        if incident.id < 913 or incident.id in {915, 922}:
            change(incident, status=2, outcome="Reviewed and care plan updated")
    visitors = {2: "Dr Hussain", 3: "Paula Finch", 4: "Imran Sadiq", 5: "Tracy Bloom"}
    at_home = [row for row in residents.values() if row.status == 1]
    for offset in range(-7, 9):
        size = 5 if 0 <= offset <= 3 else 3
        times = sorted(rng.sample(["10:00", "10:30", "11:15", "13:30", "14:00", "15:00", "16:30"], size))
        for resident, time in zip(rng.sample(at_home, size), times, strict=True):
            day = TODAY + dt.timedelta(days=offset)
            kind = rng.choice([1, 1, 1, 2, 2, 3, 4, 5]) if day.weekday() < 5 else 1
            insert(
                visits,
                Visit,
                2401,
                resident_id=resident.id,
                resident_name=name_of(resident.id),
                date=day,
                time=time,
                visit_type=kind,
                visitor_name=visitors.get(kind, resident.next_of_kin),
                status=3 if offset < 0 else 1,
            )
    change(visits[2422], time="09:00", status=2)


seed_people(Random(31))
seed_rota(Random(32))
seed_events(Random(33))


def matches(row: Any, field: str, value: Any) -> bool:
    if field == "name":
        return value.lower() in (row.full_name if isinstance(row, Carer) else name_of(row.id)).lower()
    if field in {"from_date", "to_date"}:
        day = row.occurred_on if isinstance(row, Incident) else row.date
        return day >= value if field == "from_date" else day <= value
    return getattr(row, field) == value


def paged(table: Any, query: Paging) -> Any:
    wanted = query.model_dump(exclude_none=True, exclude={"skip", "take"})
    rows = [row for row in table.values() if all(matches(row, *pair) for pair in wanted.items())]
    return {"results": rows[query.skip : query.skip + query.take], "total_count": len(rows)}


@app.get("/api/Residents", operation_id="Residents_List", summary="List residents")
def list_residents(query: Annotated[ResidentFilter, Query()]) -> Paged[Resident]:
    return paged(residents, query)


@app.get("/api/Residents/{Id}", operation_id="Residents_Get", summary="Get a resident")
def get_resident(key: Key) -> Resident:
    return find(residents, key)


@app.post("/api/Residents/Admit", operation_id="Residents_Admit", summary="Admit a new resident")
def admit_resident(body: Admission) -> Resident:
    """The room must be vacant."""
    room = find(rooms, body.room_id, 0)
    return place(insert(residents, Resident, **dict(body)), room)


@app.post(
    "/api/Residents/{Id}/Update", operation_id="Residents_Update", summary="Update a resident's details"
)
def update_resident(key: Key, body: ResidentChanges) -> Resident:
    """Only the fields supplied are changed."""
    if body.key_worker_id is not None:
        find(carers, body.key_worker_id)
    return change(find(residents, key), **body.model_dump(exclude_none=True))


@app.post(
    "/api/Residents/{Id}/MoveRoom",
    operation_id="Residents_MoveRoom",
    summary="Move a resident to a vacant room",
)
def move_resident(key: Key, body: RoomMove) -> Resident:
    return place(find(residents, key, 1, 2), find(rooms, body.room_id, 0))


@app.post(
    "/api/Residents/{Id}/SendToHospital",
    operation_id="Residents_SendToHospital",
    summary="Record a hospital stay",
)
def send_to_hospital(key: Key) -> Resident:
    """The resident's room is kept for them."""
    return change(find(residents, key, 1), status=2)


@app.post(
    "/api/Residents/{Id}/Return", operation_id="Residents_Return", summary="Record a return from hospital"
)
def return_from_hospital(key: Key) -> Resident:
    return change(find(residents, key, 2), status=1)


@app.post("/api/Residents/{Id}/Discharge", operation_id="Residents_Discharge", summary="Discharge a resident")
def discharge_resident(key: Key) -> Resident:
    """For a resident leaving the home for good. Their room becomes vacant."""
    return change(place(find(residents, key, 1, 2), None), status=3)


@app.get("/api/Rooms", operation_id="Rooms_List", summary="List rooms")
def list_rooms(query: Annotated[RoomFilter, Query()]) -> Paged[Room]:
    return paged(rooms, query)


@app.post(
    "/api/Rooms/{Id}/SetService",
    operation_id="Rooms_SetService",
    summary="Take a room out of service or put it back",
)
def set_room_service(key: Key, body: RoomService) -> Room:
    """The room must not be occupied."""
    return change(find(rooms, key, 0, 2), status=0 if body.in_service else 2)


@app.get("/api/Carers", operation_id="Carers_List", summary="List care staff")
def list_carers(query: Annotated[CarerFilter, Query()]) -> Paged[Carer]:
    return paged(carers, query)


@app.get("/api/Carers/{Id}", operation_id="Carers_Get", summary="Get a carer")
def get_carer(key: Key) -> Carer:
    return find(carers, key)


@app.post("/api/Carers/{Id}/Update", operation_id="Carers_Update", summary="Update a carer's details")
def update_carer(key: Key, body: CarerChanges) -> Carer:
    """Only the fields supplied are changed."""
    return change(find(carers, key), **body.model_dump(exclude_none=True))


@app.get("/api/Shifts", operation_id="Shifts_List", summary="List shifts on the rota")
def list_shifts(query: Annotated[ShiftFilter, Query()]) -> Paged[Shift]:
    """A night shift is dated by the evening on which it starts."""
    return paged(shifts, query)


@app.post("/api/Shifts/Create", operation_id="Shifts_Create", summary="Add an extra shift")
def create_shift(body: NewShift) -> Shift:
    """Leave out CarerId to add it unfilled."""
    if body.carer_id is None:
        return insert(shifts, Shift, **dict(body))
    return insert(shifts, Shift, **dict(body), carer_name=find(carers, body.carer_id).full_name, status=1)


@app.post("/api/Shifts/{Id}/Assign", operation_id="Shifts_Assign", summary="Put a carer on a shift")
def assign_shift(key: Key, body: Assignment) -> Shift:
    """Replaces whoever was on it."""
    return fill(find(shifts, key, 0, 1), body.carer_id)


@app.post("/api/Shifts/{Id}/Unassign", operation_id="Shifts_Unassign", summary="Take the carer off a shift")
def unassign_shift(key: Key) -> Shift:
    """The shift stays on the rota, unfilled."""
    return change(find(shifts, key, 1), carer_id=None, carer_name=None, status=0)


@app.post(
    "/api/Shifts/{Id}/Cancel", operation_id="Shifts_Cancel", summary="Cancel a shift that is not needed"
)
def cancel_shift(key: Key) -> Shift:
    return change(find(shifts, key, 0, 1), status=2)


@app.get("/api/Incidents", operation_id="Incidents_List", summary="List incidents")
def list_incidents(query: Annotated[IncidentFilter, Query()]) -> Paged[Incident]:
    return paged(incidents, query)


@app.get("/api/Incidents/{Id}", operation_id="Incidents_Get", summary="Get an incident")
def get_incident(key: Key) -> Incident:
    return find(incidents, key)


@app.post("/api/Incidents/Report", operation_id="Incidents_Report", summary="Report an incident")
def report_incident(body: NewIncident) -> Incident:
    return insert(incidents, Incident, **dict(body), resident_name=name_of(body.resident_id))


@app.post(
    "/api/Incidents/{Id}/Regrade", operation_id="Incidents_Regrade", summary="Change an incident's severity"
)
def regrade_incident(key: Key, body: Regrade) -> Incident:
    return change(find(incidents, key, 1), severity=body.severity)


@app.post(
    "/api/Incidents/{Id}/MarkFamilyInformed",
    operation_id="Incidents_MarkFamilyInformed",
    summary="Record that the family has been told",
)
def mark_family_informed(key: Key) -> Incident:
    return change(find(incidents, key), family_informed=True)


@app.post("/api/Incidents/{Id}/Close", operation_id="Incidents_Close", summary="Close an incident")
def close_incident(key: Key, body: Closure | None = None) -> Incident:
    return change(find(incidents, key, 1), status=2, outcome=body.outcome if body else None)


@app.get("/api/Visits", operation_id="Visits_List", summary="List visits")
def list_visits(query: Annotated[VisitFilter, Query()]) -> Paged[Visit]:
    return paged(visits, query)


@app.post("/api/Visits/Book", operation_id="Visits_Book", summary="Book a visit")
def book_visit(body: NewVisit) -> Visit:
    return insert(visits, Visit, **dict(body), resident_name=name_of(body.resident_id))


@app.post("/api/Visits/{Id}/Reschedule", operation_id="Visits_Reschedule", summary="Move a booked visit")
def reschedule_visit(key: Key, body: Slot) -> Visit:
    return change(find(visits, key, 1), **dict(body))


@app.post("/api/Visits/{Id}/Cancel", operation_id="Visits_Cancel", summary="Cancel a booked visit")
def cancel_visit(key: Key) -> Visit:
    return change(find(visits, key, 1), status=4)


@app.post("/api/Visits/{Id}/SignIn", operation_id="Visits_SignIn", summary="Sign a visitor in")
def sign_in(key: Key) -> Visit:
    return change(find(visits, key, 1), status=2)


@app.post("/api/Visits/{Id}/SignOut", operation_id="Visits_SignOut", summary="Sign a visitor out")
def sign_out(key: Key) -> Visit:
    return change(find(visits, key, 2), status=3)
