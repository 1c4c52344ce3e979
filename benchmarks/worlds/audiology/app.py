"""Fernbank Hearing: patients, diary, hearing aids and repairs."""

from datetime import date, datetime
from typing import Annotated, Any, Literal, TypeVar

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, Field

app = FastAPI(title="Fernbank Hearing API", version="2026-01-15")
TODAY = date(2026, 3, 10)
Funding = Literal["nhs", "private", "insurance"]
Kind = Literal["hearing_test", "fitting", "follow_up", "wax_removal", "tinnitus"]
AppointmentState = Literal["booked", "completed", "cancelled", "no_show"]
RepairState = Literal["open", "at_manufacturer", "ready", "collected"]
AidState = Literal["in_use", "lost", "returned"]
Ear = Literal["left", "right"]


class Page(BaseModel):
    page: int = 1
    per_page: int = 30

    def of(self, rows: list) -> list:
        return rows[(self.page - 1) * self.per_page : self.page * self.per_page]


def paging(page: Annotated[int, Query(ge=1)] = 1, per_page: Annotated[int, Query(ge=1, le=100)] = 30) -> Page:
    return Page(page=page, per_page=per_page)


Paging = Annotated[Page, Depends(paging)]


class Person(BaseModel):
    id: int
    name: str


class Audiologist(Person):
    specialty: str
    room: str
    extension: str
    accepting_patients: bool


class AudiologistUpdate(BaseModel):
    room: str | None = None
    accepting_patients: bool | None = None


class PatientCreate(BaseModel):
    name: str
    born_on: date
    phone: str | None = None
    email: str | None = None
    funding: Funding = "private"


class Patient(PatientCreate):
    id: int
    notes: str = ""


class PatientUpdate(BaseModel):
    phone: str | None = None
    email: str | None = None
    funding: Funding | None = None
    notes: str | None = None


class AppointmentCreate(BaseModel):
    patient_id: int
    audiologist_id: int
    type: Kind
    starts_at: datetime = Field(description="Clinic local time")
    minutes: int = 30


class Appointment(BaseModel):
    id: int
    patient: Person
    audiologist: Person
    type: Kind
    starts_at: datetime
    minutes: int
    state: AppointmentState = "booked"


class AppointmentUpdate(BaseModel):
    starts_at: datetime | None = None
    minutes: int | None = None
    audiologist_id: int | None = None
    state: AppointmentState | None = None


class AidFields(BaseModel):
    serial: str
    manufacturer: str
    model: str
    ear: Ear
    price: float | None = Field(None, description="Pounds")
    warranty_ends_on: date | None = None


class AidCreate(AidFields):
    patient_id: int


class HearingAid(AidFields):
    id: int
    patient: Person
    state: AidState = "in_use"


class AidUpdate(BaseModel):
    state: AidState | None = None
    warranty_ends_on: date | None = None


class AidSummary(BaseModel):
    id: int
    serial: str
    manufacturer: str
    ear: Ear


class RepairCreate(BaseModel):
    hearing_aid_id: int
    fault: str


class Repair(BaseModel):
    id: int
    hearing_aid: AidSummary
    patient: Person
    fault: str
    opened_on: date = TODAY
    state: RepairState = "open"
    cost: float = Field(0, description="Charge to the patient, in pounds")


class RepairUpdate(BaseModel):
    state: RepairState | None = None
    cost: float | None = None


M = TypeVar("M", bound=BaseModel)


def seed(model: type[M], fields: str, text: str, first: int) -> dict[int, M]:
    rows = {}
    for key, line in enumerate(text.strip().splitlines(), first):
        values = {name: value for name, value in zip(fields.split(), line.split("|"), strict=False) if value}
        rows[key] = model(id=key, **values)
    return rows


def find(table: dict[Any, M], key: int | str) -> M:
    if key not in table:
        raise HTTPException(404, f"Record {key} not found")
    return table[key]


def require(condition: object, message: str) -> None:
    if not condition:
        raise HTTPException(409, message)


def where(table: dict[Any, M], **filters: object) -> list[M]:
    return [
        row for row in table.values() if all(v is None or getattr(row, k) == v for k, v in filters.items())
    ]


def contains(text: str, part: str | None) -> bool:
    return not part or part.lower() in text.lower()


def between(day: date, start: date | None, end: date | None) -> bool:
    return (start or date.min) <= day <= (end or date.max)


def change(row: M, body: BaseModel) -> M:
    for name, value in body.model_dump(exclude_none=True).items():
        setattr(row, name, value)
    return row


AUDIOLOGISTS = seed(
    Audiologist,
    "name specialty room extension accepting_patients",
    """
Helen Marsh|Adult rehabilitation|Willow|214|1
Imran Qureshi|Tinnitus|Cedar|227|1
Sophie Tran|Paediatrics|Maple|231|1
Gareth Bevan|Earwax management|Rowan|245|1
Nadia Kovac|Balance|Birch|258|0
""",
    1,
)
PATIENTS = seed(
    Patient,
    "name born_on funding",
    """
Arthur Pemberton|1941-06-17|private
Margaret Doyle|1948-11-02|nhs
Margaret Sinclair|1953-04-25|private
Winston Clarke|1957-09-13|insurance
Edith Lomax|1934-01-29|nhs
Rajesh Nair|1969-07-08|private
Poppy Ashworth|2017-05-21|nhs
Dennis Holt|1946-12-14|private
Sheila Holt|1949-08-30|private
Tomasz Wrona|1984-02-19|insurance
Brenda Yates|1951-10-23|nhs
Colin Fairley|1962-03-27|private
Amara Osei|1991-06-04|insurance
Leo Maguire|2014-09-16|nhs
Iris Tennant|1938-04-11|private
Frank Bellamy|1955-01-18|nhs
Yvonne Castle|1966-11-26|private
Keith Rudd|1959-05-09|insurance
""",
    101,
)
for person in PATIENTS.values():
    person.phone = f"07700 900{person.id * 7 - 500}"
    person.email = person.name.lower().replace(" ", ".") + "@example.com"


def brief(table: dict, key: int | str) -> Person:
    row = find(table, int(key))
    return Person(id=row.id, name=row.name)


APPOINTMENTS: dict[int, Appointment] = {}
for key, line in enumerate(
    """
101|1|follow_up|02-16T10:00|30|completed
104|2|tinnitus|02-17T11:00|60|completed
111|4|wax_removal|02-19T09:30|30|no_show
107|3|hearing_test|02-20T15:30|45|completed
115|1|fitting|02-24T14:00|60|completed
112|5|hearing_test|02-26T10:00|45|completed
116|4|wax_removal|03-02T09:00|30|completed
102|1|hearing_test|03-03T11:00|45|completed
118|2|tinnitus|03-04T14:00|60|no_show
106|5|follow_up|03-05T10:30|30|completed
117|1|hearing_test|03-06T09:00|45|completed
113|2|hearing_test|03-06T13:00|45|cancelled
108|1|follow_up|03-09T10:00|30|completed
110|4|wax_removal|03-09T15:00|30|no_show
101|1|follow_up|03-10T09:00|30|booked
105|4|wax_removal|03-10T09:30|30|booked
104|2|tinnitus|03-10T10:00|60|booked
103|1|hearing_test|03-10T11:15|45|booked
114|3|hearing_test|03-10T15:30|45|booked
117|1|fitting|03-10T14:00|60|booked
102|1|fitting|03-11T09:30|60|booked
111|4|wax_removal|03-11T10:30|30|booked
113|2|hearing_test|03-11T13:00|45|booked
115|1|follow_up|03-11T14:45|30|booked
109|5|hearing_test|03-12T09:00|45|booked
118|2|tinnitus|03-12T11:00|60|booked
110|4|wax_removal|03-12T14:00|30|booked
106|2|follow_up|03-12T15:00|30|booked
107|3|fitting|03-13T15:45|60|booked
112|5|fitting|03-13T10:00|60|booked
116|1|hearing_test|03-16T09:15|45|booked
108|4|wax_removal|03-17T11:30|30|booked
117|1|follow_up|03-24T14:00|30|booked
104|2|tinnitus|03-31T10:00|60|booked
""".strip().splitlines(),
    4001,
):
    who, clinician, kind, start, minutes, outcome = line.split("|")
    APPOINTMENTS[key] = Appointment(
        id=key,
        patient=brief(PATIENTS, who),
        audiologist=brief(AUDIOLOGISTS, clinician),
        type=kind,
        starts_at=f"2026-{start}",
        minutes=minutes,
        state=outcome,
    )
AIDS: dict[int, HearingAid] = {}
for key, line in enumerate(
    """
101|Phonak|Audeo L90|left|1650|2027-04-18
101|Phonak|Audeo L90|right|1650|2027-04-18
103|Oticon|Real 1|left|1795|2026-04-22
104|Widex|Moment 440|right|1480|2026-09-15
105|Signia|Motion X|left|620|2025-08-14
106|Oticon|Intent 2|right|1925|2028-01-20
108|Starkey|Evolv AI|left|1340|2025-12-19
108|Starkey|Evolv AI|right|1340|2025-12-19
109|Phonak|Naida P70|right|1210|2026-05-27
111|Signia|Pure 312|left|740|2026-11-23
114|Phonak|Sky M50|left|890|2027-06-16
115|Widex|SmartRIC|right|2150|2029-02-24
116|Oticon|Zircon 2|left|810|2025-10-21
118|ReSound|Nexia 7|right|1560|2027-09-28
""".strip().splitlines(),
    701,
):
    who, make, model, side, price, ends = line.split("|")
    AIDS[key] = HearingAid(
        id=key,
        patient=brief(PATIENTS, who),
        serial=f"{make[:2].upper()}{key * 137 - 50000}",
        manufacturer=make,
        model=model,
        ear=side,
        price=price,
        warranty_ends_on=ends,
    )
AIDS[713].state = "lost"
REPAIRS: dict[int, Repair] = {}


def add_repair(aid_id: int, **fields: object) -> Repair:
    aid, key = find(AIDS, aid_id), max(REPAIRS, default=900) + 1
    REPAIRS[key] = Repair(id=key, hearing_aid=AidSummary(**aid.model_dump()), patient=aid.patient, **fields)
    return REPAIRS[key]


for aid_id, fault, opened, stage, cost in [
    (705, "Split tubing", "2025-11-18", "collected", 18),
    (707, "Dead receiver", "2026-01-13", "collected", 135),
    (701, "Blocked wax guard", "2026-01-27", "collected", 0),
    (704, "Will not charge", "2026-02-16", "at_manufacturer", 0),
    (708, "Cracked shell", "2026-02-19", "ready", 95),
    (703, "Bluetooth drops out", "2026-02-23", "at_manufacturer", 0),
    (705, "Corroded battery contacts", "2026-02-26", "ready", 42),
    (710, "Water damage", "2026-03-03", "at_manufacturer", 160),
    (709, "Whistling", "2026-03-05", "open", 0),
    (714, "Volume button stuck", "2026-03-09", "open", 0),
]:
    add_repair(aid_id, fault=fault, opened_on=opened, state=stage, cost=cost)


@app.get("/patients", operation_id="patients-list", summary="List patients")
def patients_list(
    page: Paging,
    q: Annotated[str | None, Query(description="Part of the name")] = None,
    funding: Funding | None = None,
) -> list[Patient]:
    return page.of([p for p in where(PATIENTS, funding=funding) if contains(p.name, q)])


@app.post("/patients", operation_id="patients-create", summary="Register a patient", status_code=201)
def patients_create(body: PatientCreate) -> Patient:
    key = max(PATIENTS) + 1
    PATIENTS[key] = Patient(id=key, **body.model_dump())
    return PATIENTS[key]


@app.get("/patients/{patient_id}", operation_id="patients-get", summary="Get a patient")
def patients_get(patient_id: int) -> Patient:
    return find(PATIENTS, patient_id)


@app.patch("/patients/{patient_id}", operation_id="patients-update", summary="Update a patient")
def patients_update(patient_id: int, body: PatientUpdate) -> Patient:
    return change(find(PATIENTS, patient_id), body)


@app.get("/audiologists", operation_id="audiologists-list", summary="List audiologists")
def audiologists_list(page: Paging) -> list[Audiologist]:
    return page.of(where(AUDIOLOGISTS))


@app.get("/audiologists/{audiologist_id}", operation_id="audiologists-get", summary="Get an audiologist")
def audiologists_get(audiologist_id: int) -> Audiologist:
    return find(AUDIOLOGISTS, audiologist_id)


@app.patch(
    "/audiologists/{audiologist_id}", operation_id="audiologists-update", summary="Update an audiologist"
)
def audiologists_update(audiologist_id: int, body: AudiologistUpdate) -> Audiologist:
    return change(find(AUDIOLOGISTS, audiologist_id), body)


@app.get("/appointments", operation_id="appointments-list", summary="List appointments")
def appointments_list(
    page: Paging,
    patient_id: int | None = None,
    audiologist_id: int | None = None,
    state: AppointmentState | None = None,
    type: Kind | None = None,
    since: date | None = None,
    until: date | None = None,
) -> list[Appointment]:
    """Earliest first. `since` and `until` are inclusive."""
    rows = [
        a
        for a in where(APPOINTMENTS, state=state, type=type)
        if patient_id in {None, a.patient.id}
        and audiologist_id in {None, a.audiologist.id}
        and between(a.starts_at.date(), since, until)
    ]
    return page.of(sorted(rows, key=lambda a: a.starts_at.isoformat()))


@app.post("/appointments", operation_id="appointments-create", summary="Book an appointment", status_code=201)
def appointments_create(body: AppointmentCreate) -> Appointment:
    key = max(APPOINTMENTS) + 1
    APPOINTMENTS[key] = Appointment(
        id=key,
        patient=brief(PATIENTS, body.patient_id),
        audiologist=brief(AUDIOLOGISTS, body.audiologist_id),
        **body.model_dump(),
    )
    return APPOINTMENTS[key]


@app.get("/appointments/{appointment_id}", operation_id="appointments-get", summary="Get an appointment")
def appointments_get(appointment_id: int) -> Appointment:
    return find(APPOINTMENTS, appointment_id)


@app.patch(
    "/appointments/{appointment_id}", operation_id="appointments-update", summary="Update an appointment"
)
def appointments_update(appointment_id: int, body: AppointmentUpdate) -> Appointment:
    """Reschedule or reassign it, or set `state` to cancel it or record the outcome."""
    row = find(APPOINTMENTS, appointment_id)
    if body.audiologist_id is not None:
        row.audiologist, body.audiologist_id = brief(AUDIOLOGISTS, body.audiologist_id), None
    return change(row, body)


@app.get("/hearing-aids", operation_id="hearing-aids-list", summary="List hearing aids")
def hearing_aids_list(
    page: Paging,
    patient_id: int | None = None,
    manufacturer: str | None = None,
    serial: str | None = None,
    state: AidState | None = None,
) -> list[HearingAid]:
    return page.of(
        [
            a
            for a in where(AIDS, state=state)
            if patient_id in {None, a.patient.id}
            and contains(a.manufacturer, manufacturer)
            and contains(a.serial, serial)
        ]
    )


@app.post(
    "/hearing-aids",
    operation_id="hearing-aids-create",
    summary="Register a patient's hearing aid",
    status_code=201,
)
def hearing_aids_create(body: AidCreate) -> HearingAid:
    key = max(AIDS) + 1
    AIDS[key] = HearingAid(id=key, patient=brief(PATIENTS, body.patient_id), **body.model_dump())
    return AIDS[key]


@app.get("/hearing-aids/{hearing_aid_id}", operation_id="hearing-aids-get", summary="Get a hearing aid")
def hearing_aids_get(hearing_aid_id: int) -> HearingAid:
    return find(AIDS, hearing_aid_id)


@app.patch(
    "/hearing-aids/{hearing_aid_id}",
    operation_id="hearing-aids-update",
    summary="Update a hearing aid's state or warranty",
)
def hearing_aids_update(hearing_aid_id: int, body: AidUpdate) -> HearingAid:
    return change(find(AIDS, hearing_aid_id), body)


@app.get("/repairs", operation_id="repairs-list", summary="List repairs")
def repairs_list(
    page: Paging, patient_id: int | None = None, state: RepairState | None = None
) -> list[Repair]:
    return page.of([r for r in where(REPAIRS, state=state) if patient_id in {None, r.patient.id}])


@app.post("/repairs", operation_id="repairs-create", summary="Open a repair", status_code=201)
def repairs_create(body: RepairCreate) -> Repair:
    return add_repair(body.hearing_aid_id, fault=body.fault)


@app.get("/repairs/{repair_id}", operation_id="repairs-get", summary="Get a repair")
def repairs_get(repair_id: int) -> Repair:
    return find(REPAIRS, repair_id)


@app.patch("/repairs/{repair_id}", operation_id="repairs-update", summary="Update a repair")
def repairs_update(repair_id: int, body: RepairUpdate) -> Repair:
    """A repair is `ready` when the aid is waiting at reception for the patient to collect."""
    return change(find(REPAIRS, repair_id), body)
