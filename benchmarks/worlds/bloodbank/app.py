"""Donor and inventory services of the Prairie Lakes Blood Center."""

from datetime import date, datetime, timedelta
from typing import Annotated, Generic, Literal, TypeVar
from zoneinfo import ZoneInfo

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

app = FastAPI(title="Prairie Lakes Blood Center API", version="1.2.0", description="Times are US Central.")
TODAY = date(2026, 2, 10)
T = TypeVar("T")

BloodType = Literal["O+", "O-", "A+", "A-", "B+", "B-", "AB+", "AB-"]
DonorStatus = Literal["active", "deferred"]
Donation = Literal["wholeBlood", "platelets", "plasma", "doubleRed"]
VisitStatus = Literal["scheduled", "checkedIn", "completed", "canceled", "noShow"]
DriveStatus = Literal["scheduled", "completed", "canceled"]
Component = Literal["redCells", "platelets", "plasma"]
UnitStatus = Literal["quarantined", "available", "allocated", "shipped", "discarded"]
DiscardReason = Literal["expired", "damaged", "reactiveTest", "temperatureExcursion"]
Priority = Literal["routine", "urgent", "stat"]
RequestStatus = Literal["open", "shipped", "canceled"]


class Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True)


class Page(Model, Generic[T]):
    data: list[T]
    next_cursor: str | None = Field(description="Pass as cursor for the next page; null on the last.")


class NewDonor(Model):
    first_name: str
    last_name: str
    phone: str
    email: str | None = None
    city: str | None = None
    blood_type: BloodType | None = None


class Donor(NewDonor):
    id: str
    status: DonorStatus = "active"
    lifetime_donations: int = 0
    last_donation_date: date | None = None
    deferral_reason: str | None = None
    deferred_until: date | None = None
    do_not_call: bool = False


class DonorUpdate(Model):
    last_name: str = None
    phone: str = None
    email: str | None = None
    city: str | None = None
    do_not_call: bool = None


class Deferral(Model):
    reason: str = Field(min_length=1)
    until: date


class NewDrive(Model):
    name: str
    city: str
    drive_date: date
    goal_units: int = Field(gt=0)
    coordinator: str | None = None


class Drive(NewDrive):
    id: str
    status: DriveStatus = "scheduled"
    collected_units: int | None = None


class DriveUpdate(Model):
    drive_date: date = None
    goal_units: int = Field(None, gt=0)
    coordinator: str = None


class NewAppointment(Model):
    donor_id: str
    starts_at: datetime
    donation_type: Donation = "wholeBlood"
    drive_id: str | None = Field(None, description="Empty for appointments at the center.")


class Appointment(NewAppointment):
    id: str
    donor_name: str
    status: VisitStatus = "scheduled"


class NewTime(Model):
    starts_at: datetime


class Unit(Model):
    id: str
    donor_id: str
    blood_type: BloodType
    component: Component
    collected_on: date
    expires_on: date
    status: UnitStatus = Field(description="Units are quarantined until testing clears them.")
    request_id: str | None = None
    discard_reason: DiscardReason | None = None


class Discard(Model):
    reason: DiscardReason


class Hospital(Model):
    id: str
    name: str
    city: str
    contact_name: str
    phone: str


class NewRequest(Model):
    hospital_id: str
    blood_type: BloodType
    component: Component
    quantity: int = Field(gt=0, description="Number of units.")
    priority: Priority = "routine"
    needed_by: date | None = None


class BloodRequest(NewRequest):
    id: str
    hospital_name: str
    status: RequestStatus = "open"
    requested_on: date
    unit_ids: list[str] = Field([], description="Units allocated so far.")


class RequestUpdate(Model):
    quantity: int = Field(None, gt=0)
    priority: Priority = None
    needed_by: date = None


class Allocation(Model):
    unit_id: str


def records(prefix, first, fields, text):
    for number, line in enumerate(text.strip().splitlines(), first):
        values = zip(fields.split(), line.split("|"), strict=False)
        yield {"id": f"{prefix}{number}", **{key: value for key, value in values if value}}


DONORS: dict[str, Donor] = {}
for index, row in enumerate(
    records(
        "D",
        1001,
        "first_name last_name blood_type city lifetime_donations last_donation_date "
        "deferral_reason deferred_until",
        """
Marcus|Whitfield|O-|Madison|47|2025-12-02
Elena|Vasquez|A+|Verona|12|2025-11-18
Tom|Lindqvist|O+|Madison|88|2026-01-27
Priya|Raman|B+|Middleton|6|2025-10-09
Denise|Kowalski|O-|Sun Prairie|31|2025-11-25
Jamal|Carter|AB+|Madison|19|2026-01-06
Hannah|Berg|A-|Stoughton|3|2025-08-14
Luis|Ortega|O+|Verona|24|2025-12-09
Grace|Yang|B-|Madison|15|2025-11-04
Walter|Novak|A+|Middleton|112|2026-01-22
Chris|Miller|O+|Madison|9|2025-09-30
Chris|Dunleavy|A+|Sun Prairie|2|2025-07-19
Abby|Thornton|O-|Verona|8|2025-10-21
Samuel|Okafor|O+|Stoughton|27|2025-12-04
Renee|Gauthier|AB-|Madison|36|2026-01-08
Kevin|Pruitt|A+|Madison|5|2025-11-11
Maribel|Santos|O+|Middleton|14|2025-10-28
Doug|Halvorsen|B+|Stoughton|63|2025-12-11
Tessa|Brandt|A-|Sun Prairie|11|2025-11-20
Nolan|Fitzgerald|O-|Madison|21|2025-09-16
Olivia|Marsh|A+|Verona|4|2025-10-02|Low hemoglobin|2026-02-06
Derek|Sandoval|O-|Middleton|17|2025-08-26|Travel to a malaria area|2026-04-18
Fiona|Gallagher|B+|Madison|7|2025-06-12|Recent tattoo|2026-03-09
Howard|Stein|O+|Sun Prairie|54|2025-11-06|On antibiotics|2026-02-09
Bethany|Cole|O-|Stoughton|13|2026-01-14
Victor|Nguyen|A+|Madison|29|2026-01-14
Loretta|Simms|O+|Madison|41|2026-01-14
Ian|McAllister|B+|Verona|10|2026-01-14
Carmen|Delgado|A-|Middleton|16|2026-01-29
Russell|Boone|O+|Sun Prairie|33|2026-01-29
Naomi|Feldman|O-|Madison|22|2026-01-29
Patrick|Shea|A+|Stoughton|18|2026-01-29
Yolanda|Price|AB+|Madison|26|2026-02-06
Greg|Tollefson|A+|Verona|71|2026-02-07
Mei|Chen|O+|Middleton|38|2026-02-07
Andre|Wallace|B-|Madison|1|2026-02-09
Sylvia|Roth|O-|Sun Prairie|44|2026-02-09
Connor|Dietz|A+|Madison|20|2026-02-09
Wanda|Ellison|O+|Verona|25|2025-12-29
Felix|Arnaud|A+|Madison|30|2026-01-02
""",
    )
):
    DONORS[row["id"]] = Donor(
        **row,
        phone=f"608-555-01{index * 7 % 90 + 10}",
        email=f"{row['first_name'][0]}{row['last_name']}@example.com".lower(),
        status="deferred" if "deferral_reason" in row else "active",
        do_not_call=row["id"] in ("D1013", "D1018", "D1027"),
    )

DRIVES = {
    row["id"]: Drive(**row)
    for row in records(
        "DR",
        21,
        "name city drive_date goal_units coordinator status collected_units",
        """
Lakeview High School|Madison|2025-12-11|45|Paula Jensen|completed|52
Grace Lutheran Church|Stoughton|2026-01-14|30|Rick Amato|completed|23
Badger Tool Works|Sun Prairie|2026-01-21|25|Paula Jensen|canceled
Capitol Credit Union|Madison|2026-01-29|35|Keisha Monroe|completed|38
Westside YMCA|Middleton|2026-02-03|40|Rick Amato|completed|31
Verona Fire Station|Verona|2026-02-13|28|Keisha Monroe
Northern Tech College|Madison|2026-02-18|60|Paula Jensen
Elks Lodge|Stoughton|2026-02-26|22|Rick Amato
Prairie Public Library|Sun Prairie|2026-03-05|26|Keisha Monroe
Harbor Insurance|Madison|2026-03-17|48|Rick Amato
""",
    )
}
HOSPITALS = {
    row["id"]: Hospital(**row)
    for row in records(
        "H",
        1,
        "name city contact_name phone",
        """
St. Brendan's Medical Center|Madison|Alice Tran|608-555-0102
Mercy Valley Hospital|Stoughton|Ben Hokanson|608-555-0103
Lakeshore Children's Hospital|Madison|Carla Ruiz|608-555-0104
Ridgeview Community Hospital|Verona|Dale Emerson|608-555-0105
Oak Hill Veterans Hospital|Middleton|Erin Sato|608-555-0106
""",
    )
}


def full_name(donor_id):
    return f"{DONORS[donor_id].first_name} {DONORS[donor_id].last_name}"


APPOINTMENTS = {
    row["id"]: Appointment(**row, donor_name=full_name(row["donor_id"]))
    for row in records(
        "A",
        501,
        "donor_id starts_at donation_type status drive_id",
        """
D1029|2026-01-29T09:00|wholeBlood|completed|DR24
D1030|2026-01-29T09:30|wholeBlood|completed|DR24
D1031|2026-01-29T10:00|wholeBlood|completed|DR24
D1032|2026-01-29T11:00|wholeBlood|completed|DR24
D1012|2026-01-29T13:00|wholeBlood|noShow|DR24
D1020|2026-02-04T10:00|doubleRed|noShow
D1007|2026-02-05T15:00|wholeBlood|canceled
D1033|2026-02-06T09:00|platelets|completed
D1016|2026-02-06T14:00|wholeBlood|noShow
D1034|2026-02-07T08:30|platelets|completed
D1035|2026-02-07T10:30|platelets|completed
D1036|2026-02-09T09:00|wholeBlood|completed
D1037|2026-02-09T11:00|wholeBlood|completed
D1038|2026-02-09T13:30|platelets|completed
D1017|2026-02-09T16:00|wholeBlood|noShow
D1003|2026-02-10T08:00|platelets|checkedIn
D1002|2026-02-10T08:30|wholeBlood|checkedIn
D1004|2026-02-10T08:45|wholeBlood|scheduled
D1001|2026-02-10T09:30|doubleRed|scheduled
D1006|2026-02-10T11:00|plasma|scheduled
D1011|2026-02-10T13:00|wholeBlood|scheduled
D1009|2026-02-10T15:30|wholeBlood|scheduled
D1010|2026-02-11T08:00|platelets|scheduled
D1005|2026-02-11T10:00|wholeBlood|scheduled
D1015|2026-02-11T13:00|plasma|scheduled
D1012|2026-02-11T16:00|wholeBlood|scheduled
D1014|2026-02-12T09:00|doubleRed|scheduled
D1019|2026-02-12T14:30|wholeBlood|scheduled
D1008|2026-02-13T09:00|wholeBlood|scheduled|DR26
D1013|2026-02-13T10:00|wholeBlood|scheduled|DR26
D1016|2026-02-13T11:30|wholeBlood|scheduled|DR26
D1007|2026-02-18T10:00|wholeBlood|scheduled|DR27
D1017|2026-02-18T12:00|wholeBlood|scheduled|DR27
D1003|2026-02-24T08:00|platelets|scheduled
D1018|2026-02-26T15:00|wholeBlood|scheduled|DR28
""",
    )
}

SHELF_LIFE = {"redCells": 42, "platelets": 5, "plasma": 365}
UNITS: dict[str, Unit] = {}
for donor in sorted(DONORS.values(), key=lambda row: row.last_donation_date):
    day = donor.last_donation_date
    if day < date(2025, 12, 29) or donor.id in ("D1003", "D1010"):
        continue
    parts = ["redCells", "plasma"]
    if donor.id in ("D1033", "D1034", "D1035", "D1038"):
        parts = ["platelets", "platelets"]
    elif donor.id in ("D1006", "D1015"):
        parts = ["plasma", "plasma"]
    for part in parts:
        key = f"U{7001 + len(UNITS)}"
        UNITS[key] = Unit(
            id=key,
            donor_id=donor.id,
            blood_type=donor.blood_type,
            component=part,
            collected_on=day,
            expires_on=day + timedelta(SHELF_LIFE[part]),
            status="quarantined" if day >= TODAY - timedelta(1) else "available",
        )
UNITS["U7016"].status, UNITS["U7016"].discard_reason = "discarded", "damaged"

REQUESTS: dict[str, BloodRequest] = {}
for row in records(
    "R",
    301,
    "hospital_id blood_type component quantity priority requested_on needed_by status units",
    """
H1|AB+|plasma|1|urgent|2026-01-20|2026-01-21|shipped|U7005
H4|A+|plasma|2|routine|2026-01-26|2026-01-30|shipped|U7004 U7012
H2|B-|redCells|3|routine|2026-02-02|2026-02-06|canceled
H3|O+|platelets|1|stat|2026-02-08|2026-02-08|shipped|U7029
H2|O+|redCells|1|routine|2026-02-06|2026-02-11|open|U7013
H5|A+|redCells|2|routine|2026-02-08|2026-02-13|open|U7011
H1|O-|redCells|4|stat|2026-02-10|2026-02-10|open
H3|A+|platelets|2|urgent|2026-02-09|2026-02-10|open
H4|AB-|plasma|1|urgent|2026-02-09|2026-02-11|open|U7007
H1|O+|plasma|3|routine|2026-02-09|2026-02-16|open
H5|B+|redCells|5|routine|2026-02-10|2026-02-17|open
""",
):
    request = BloodRequest(
        **row, hospital_name=HOSPITALS[row["hospital_id"]].name, unit_ids=row.get("units", "").split()
    )
    REQUESTS[request.id] = request
    for key in request.unit_ids:
        UNITS[key].status = "shipped" if request.status == "shipped" else "allocated"
        UNITS[key].request_id = request.id


def load(table, key, *states):
    row = table.get(key.upper())
    if row is None:
        raise HTTPException(404, f"{key} was not found")
    if states and row.status not in states:
        raise HTTPException(409, f"{key} is {row.status}")
    return row


def insert(table, model, prefix, body, **more):
    key = f"{prefix}{int(max(table).removeprefix(prefix)) + 1}"
    table[key] = model(id=key, **{**body.model_dump(), **more})
    return table[key]


def apply(row, **values):
    for key, value in values.items():
        setattr(row, key, value)
    return row


def having(table, **wanted):
    return [
        row
        for row in table.values()
        if all(value is None or getattr(row, key) == value for key, value in wanted.items())
    ]


def local(moment):
    return moment.astimezone(ZoneInfo("America/Chicago")).replace(tzinfo=None) if moment.tzinfo else moment


def paginate(
    cursor: Annotated[str | None, Query(pattern=r"^c\d+$")] = None,
    limit: Annotated[int, Query(ge=1, le=100)] = 25,
):
    start = int(cursor[1:]) if cursor else 0
    end = start + limit
    return lambda rows: {"data": rows[start:end], "nextCursor": f"c{end}" if end < len(rows) else None}


Paginate = Annotated[object, Depends(paginate)]
TypeFilter = Annotated[BloodType | None, Query(alias="bloodType")]
DonorFilter = Annotated[str | None, Query(alias="donorId")]


@app.get("/v1/donors", operation_id="listDonors", summary="Search donors")
def list_donors(
    page: Paginate,
    search: Annotated[str, Query(description="Part of a name or phone number.")] = "",
    blood_type: TypeFilter = None,
    status: DonorStatus | None = None,
) -> Page[Donor]:
    rows = having(DONORS, blood_type=blood_type, status=status)
    return page([row for row in rows if search.lower() in f"{full_name(row.id)} {row.phone}".lower()])


@app.post("/v1/donors", operation_id="createDonor", summary="Register a donor", status_code=201)
def create_donor(body: NewDonor) -> Donor:
    return insert(DONORS, Donor, "D", body)


@app.get("/v1/donors/{id}", operation_id="getDonor", summary="Get a donor")
def get_donor(id: str) -> Donor:
    return load(DONORS, id)


@app.patch("/v1/donors/{id}", operation_id="updateDonor", summary="Update a donor's contact details")
def update_donor(id: str, body: DonorUpdate) -> Donor:
    return apply(load(DONORS, id), **body.model_dump(exclude_unset=True))


@app.post("/v1/donors/{id}/defer", operation_id="deferDonor", summary="Defer a donor")
def defer_donor(id: str, body: Deferral) -> Donor:
    """A deferred donor cannot be booked until reinstated."""
    return apply(load(DONORS, id), status="deferred", deferral_reason=body.reason, deferred_until=body.until)


@app.post("/v1/donors/{id}/reinstate", operation_id="reinstateDonor", summary="Lift a deferral")
def reinstate_donor(id: str) -> Donor:
    return apply(load(DONORS, id, "deferred"), status="active", deferral_reason=None, deferred_until=None)


@app.get("/v1/appointments", operation_id="listAppointments", summary="List appointments, earliest first")
def list_appointments(
    page: Paginate,
    donor_id: DonorFilter = None,
    drive_id: Annotated[str | None, Query(alias="driveId")] = None,
    status: VisitStatus | None = None,
    date_from: Annotated[date | None, Query(alias="dateFrom")] = None,
    date_to: Annotated[date | None, Query(alias="dateTo", description="Inclusive.")] = None,
) -> Page[Appointment]:
    rows = having(APPOINTMENTS, donor_id=donor_id, drive_id=drive_id, status=status)
    rows = [row for row in rows if (date_from or date.min) <= row.starts_at.date() <= (date_to or date.max)]
    return page(sorted(rows, key=lambda row: row.starts_at))


@app.post(
    "/v1/appointments", operation_id="createAppointment", summary="Book an appointment", status_code=201
)
def create_appointment(body: NewAppointment) -> Appointment:
    donor, start = load(DONORS, body.donor_id, "active"), local(body.starts_at)
    if body.drive_id and load(DRIVES, body.drive_id, "scheduled").drive_date != start.date():
        raise HTTPException(422, "The drive is on another day")
    return insert(APPOINTMENTS, Appointment, "A", body, donor_name=full_name(donor.id), starts_at=start)


@app.post(
    "/v1/appointments/{id}/reschedule", operation_id="rescheduleAppointment", summary="Move an appointment"
)
def reschedule_appointment(id: str, body: NewTime) -> Appointment:
    return apply(load(APPOINTMENTS, id, "scheduled"), starts_at=local(body.starts_at))


@app.post("/v1/appointments/{id}/checkIn", operation_id="checkInAppointment", summary="Check a donor in")
def check_in_appointment(id: str) -> Appointment:
    return apply(load(APPOINTMENTS, id, "scheduled"), status="checkedIn")


@app.post(
    "/v1/appointments/{id}/complete", operation_id="completeAppointment", summary="Record a finished donation"
)
def complete_appointment(id: str) -> Appointment:
    visit = load(APPOINTMENTS, id, "checkedIn")
    donor = load(DONORS, visit.donor_id)
    apply(donor, lifetime_donations=donor.lifetime_donations + 1, last_donation_date=TODAY)
    return apply(visit, status="completed")


@app.post("/v1/appointments/{id}/cancel", operation_id="cancelAppointment", summary="Cancel an appointment")
def cancel_appointment(id: str) -> Appointment:
    return apply(load(APPOINTMENTS, id, "scheduled", "checkedIn"), status="canceled")


@app.post("/v1/appointments/{id}/noShow", operation_id="markNoShow", summary="Mark a no-show")
def mark_no_show(id: str) -> Appointment:
    return apply(load(APPOINTMENTS, id, "scheduled"), status="noShow")


@app.get("/v1/drives", operation_id="listDrives", summary="List blood drives")
def list_drives(page: Paginate, status: DriveStatus | None = None, city: str | None = None) -> Page[Drive]:
    return page(having(DRIVES, status=status, city=city.title() if city else None))


@app.post("/v1/drives", operation_id="createDrive", summary="Schedule a drive", status_code=201)
def create_drive(body: NewDrive) -> Drive:
    return insert(DRIVES, Drive, "DR", body)


@app.patch("/v1/drives/{id}", operation_id="updateDrive", summary="Update a drive")
def update_drive(id: str, body: DriveUpdate) -> Drive:
    return apply(load(DRIVES, id, "scheduled"), **body.model_dump(exclude_unset=True))


@app.post("/v1/drives/{id}/cancel", operation_id="cancelDrive", summary="Cancel a drive")
def cancel_drive(id: str) -> Drive:
    """Its appointments are canceled too."""
    drive = load(DRIVES, id, "scheduled")
    for visit in having(APPOINTMENTS, drive_id=drive.id, status="scheduled"):
        visit.status = "canceled"
    return apply(drive, status="canceled")


@app.get("/v1/units", operation_id="listUnits", summary="List units")
def list_units(
    page: Paginate,
    blood_type: TypeFilter = None,
    component: Component | None = None,
    status: UnitStatus | None = None,
    donor_id: DonorFilter = None,
    expires_by: Annotated[date | None, Query(alias="expiresBy", description="Expiring on or before.")] = None,
) -> Page[Unit]:
    rows = having(UNITS, blood_type=blood_type, component=component, status=status, donor_id=donor_id)
    return page([row for row in rows if row.expires_on <= (expires_by or date.max)])


@app.get("/v1/units/{id}", operation_id="getUnit", summary="Get a unit")
def get_unit(id: str) -> Unit:
    return load(UNITS, id)


@app.post("/v1/units/{id}/release", operation_id="releaseUnit", summary="Release a unit from quarantine")
def release_unit(id: str) -> Unit:
    return apply(load(UNITS, id, "quarantined"), status="available")


@app.post("/v1/units/{id}/discard", operation_id="discardUnit", summary="Discard a unit")
def discard_unit(id: str, body: Discard) -> Unit:
    """This cannot be undone."""
    return apply(load(UNITS, id, "quarantined", "available"), status="discarded", discard_reason=body.reason)


@app.get("/v1/hospitals", operation_id="listHospitals", summary="List the hospitals we supply")
def list_hospitals(page: Paginate) -> Page[Hospital]:
    return page(list(HOSPITALS.values()))


@app.get("/v1/requests", operation_id="listRequests", summary="List hospital requests")
def list_requests(
    page: Paginate,
    hospital_id: Annotated[str | None, Query(alias="hospitalId")] = None,
    status: RequestStatus | None = None,
    priority: Priority | None = None,
) -> Page[BloodRequest]:
    return page(having(REQUESTS, hospital_id=hospital_id, status=status, priority=priority))


@app.post("/v1/requests", operation_id="createRequest", summary="Log a hospital request", status_code=201)
def create_request(body: NewRequest) -> BloodRequest:
    return insert(
        REQUESTS,
        BloodRequest,
        "R",
        body,
        hospital_name=load(HOSPITALS, body.hospital_id).name,
        requested_on=TODAY,
    )


@app.get("/v1/requests/{id}", operation_id="getRequest", summary="Get a request")
def get_request(id: str) -> BloodRequest:
    return load(REQUESTS, id)


@app.patch("/v1/requests/{id}", operation_id="updateRequest", summary="Change an open request")
def update_request(id: str, body: RequestUpdate) -> BloodRequest:
    return apply(load(REQUESTS, id, "open"), **body.model_dump(exclude_unset=True))


@app.post("/v1/requests/{id}/allocate", operation_id="allocateUnit", summary="Allocate a unit to a request")
def allocate_unit(id: str, body: Allocation) -> BloodRequest:
    """The unit must be available, in date, and of the requested type and component."""
    request, unit = load(REQUESTS, id, "open"), load(UNITS, body.unit_id, "available")
    if (unit.blood_type, unit.component) != (
        request.blood_type,
        request.component,
    ) or unit.expires_on < TODAY:
        raise HTTPException(409, "The unit does not match the request or has expired")
    if len(request.unit_ids) >= request.quantity:
        raise HTTPException(409, "The request is fully allocated")
    apply(unit, status="allocated", request_id=request.id)
    return apply(request, unit_ids=[*request.unit_ids, unit.id])


@app.post("/v1/requests/{id}/ship", operation_id="shipRequest", summary="Ship a fully allocated request")
def ship_request(id: str) -> BloodRequest:
    request = load(REQUESTS, id, "open")
    if len(request.unit_ids) < request.quantity:
        raise HTTPException(409, "The request is not fully allocated")
    for key in request.unit_ids:
        UNITS[key].status = "shipped"
    return apply(request, status="shipped")


@app.post("/v1/requests/{id}/cancel", operation_id="cancelRequest", summary="Cancel a request")
def cancel_request(id: str) -> BloodRequest:
    """Allocated units return to stock."""
    request = load(REQUESTS, id, "open")
    for key in request.unit_ids:
        apply(UNITS[key], status="available", request_id=None)
    return apply(request, status="canceled", unit_ids=[])
