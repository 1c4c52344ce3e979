"""Red River Staffing: workers, clients, shifts, timesheets and certificates."""

import datetime as dt
from typing import Annotated, Any, Literal, TypeVar

from fastapi import FastAPI, HTTPException, Query
from pydantic import BaseModel, Field

app = FastAPI(
    title="Red River Staffing", description="Temp desk API. Money is in CAD; times are Winnipeg time."
)
TODAY = dt.date(2026, 2, 11)
T = TypeVar("T")

Role = Literal["general_labour", "forklift_operator", "kitchen_help", "server", "cleaner", "health_care_aide"]
WorkerStatus = Literal["active", "on_leave", "inactive"]
ClientStatus = Literal["active", "on_hold"]
ShiftStatus = Literal["open", "filled", "worked", "no_show", "cancelled"]
SheetStatus = Literal["submitted", "approved", "rejected", "paid"]
Kind = Literal["whmis", "forklift", "first_aid", "food_handler", "smart_choices", "vulnerable_sector_check"]
Clock = Annotated[str, Field(pattern=r"^([01]\d|2[0-3]):[0-5]\d$", description="24-hour time, HH:MM")]


class WorkerCreate(BaseModel):
    name: str
    phone: str
    role: Role = Field(description="Main line of work")
    pay_rate: float = Field(ge=16, description="Hourly pay")
    email: str | None = None
    city: str = "Winnipeg"
    has_vehicle: bool = False
    notes: str = ""


class Worker(WorkerCreate):
    id: int
    status: WorkerStatus = "active"
    hired_on: dt.date


class WorkerPatch(BaseModel):
    phone: str | None = None
    email: str | None = None
    role: Role | None = None
    pay_rate: float | None = Field(None, ge=16, description="Hourly pay")
    city: str | None = None
    has_vehicle: bool | None = None
    status: WorkerStatus | None = None
    notes: str | None = None


class WorkerQuery(BaseModel):
    q: str | None = Field(None, description="Part of a name")
    role: Role | None = None
    status: WorkerStatus | None = None
    city: str | None = None


class ClientCreate(BaseModel):
    name: str
    contact_name: str
    phone: str
    bill_rate: float = Field(gt=0, description="What the client pays per hour")
    city: str = "Winnipeg"
    payment_terms_days: int = Field(30, ge=0)
    site_notes: str = Field("", description="What workers need to know on arrival")


class Client(ClientCreate):
    id: int
    status: ClientStatus = Field("active", description="Clients on hold cannot order new shifts")


class ClientPatch(BaseModel):
    contact_name: str | None = None
    phone: str | None = None
    bill_rate: float | None = Field(None, gt=0)
    payment_terms_days: int | None = Field(None, ge=0)
    site_notes: str | None = None
    status: ClientStatus | None = None


class ClientQuery(BaseModel):
    q: str | None = Field(None, description="Part of a name")
    status: ClientStatus | None = None


class ShiftCreate(BaseModel):
    date: dt.date
    start_time: Clock
    end_time: Clock
    role: Role
    worker_id: int | None = Field(None, description="Empty while the shift is open")
    notes: str = ""


class Shift(ShiftCreate):
    id: int
    client_id: int
    client_name: str
    worker_name: str | None = None
    status: ShiftStatus = "open"


class ShiftPatch(BaseModel):
    date: dt.date | None = None
    start_time: Clock | None = None
    end_time: Clock | None = None
    worker_id: int | None = Field(None, description="Books this worker, replacing anyone already booked")
    status: Literal["no_show", "cancelled"] | None = None
    notes: str | None = None


class ShiftQuery(BaseModel):
    status: ShiftStatus | None = None
    role: Role | None = None
    date_from: dt.date | None = Field(None, description="Inclusive")
    date_to: dt.date | None = Field(None, description="Inclusive")


class TimesheetCreate(BaseModel):
    hours: float = Field(gt=0, le=16, description="Paid hours, after unpaid breaks")
    comment: str = ""


class Timesheet(TimesheetCreate):
    id: int
    shift_id: int
    worker_id: int
    worker_name: str
    client_id: int
    client_name: str
    date: dt.date = Field(description="The day worked")
    gross_pay: float
    status: SheetStatus = Field(
        "submitted", description="Submitted timesheets await approval; payroll sets paid"
    )


class TimesheetPatch(BaseModel):
    hours: float | None = Field(None, gt=0, le=16)
    status: Literal["submitted", "approved", "rejected"] | None = None
    comment: str | None = Field(None, description="Also holds the reason for a rejection")


class TimesheetQuery(BaseModel):
    status: SheetStatus | None = None
    client_id: int | None = None
    date_from: dt.date | None = Field(None, description="Inclusive")
    date_to: dt.date | None = Field(None, description="Inclusive")


class CertificateCreate(BaseModel):
    kind: Kind = Field(description="smart_choices is the liquor service certificate")
    expires_on: dt.date
    number: str | None = None
    verified: bool = Field(default=False, description="The office has seen the original")


class Certificate(CertificateCreate):
    id: int
    worker_id: int
    worker_name: str


class CertificatePatch(BaseModel):
    expires_on: dt.date | None = None
    number: str | None = None
    verified: bool | None = None


class CertificateQuery(BaseModel):
    kind: Kind | None = None
    verified: bool | None = None
    expires_before: dt.date | None = Field(None, description="Exclusive")


WORKERS = """
101|Marisol Reyes|204-555-0111|health_care_aide|23.5|Winnipeg|true|active|2023-04-17|Prefers nights
102|Tyler Friesen|204-555-0112|forklift_operator|24.25|Steinbach|true|active|2022-09-06|
103|Harpreet Gill|204-555-0113|forklift_operator|23.75|Winnipeg|true|active|2024-01-22|
104|Chantal Dufresne|204-555-0114|server|17.25|Winnipeg|false|active|2024-05-13|Bilingual, French first
105|Emeka Okafor|204-555-0115|general_labour|18.5|Winnipeg|false|active|2025-03-03|
106|Jordan Sinclair|204-555-0116|general_labour|18|Selkirk|true|active|2025-06-16|
107|Jordan Wiebe|204-555-0117|kitchen_help|16.75|Winnipeg|false|active|2025-09-08|
108|Oksana Melnyk|204-555-0118|cleaner|17.6|Winnipeg|false|active|2023-11-20|No Sundays
109|Dawit Tesfaye|204-555-0119|general_labour|19.1|Winnipeg|true|active|2024-08-12|
110|Linh Tran|204-555-0120|kitchen_help|17.4|Winnipeg|true|active|2024-02-26|
111|Colleen McIvor|204-555-0121|health_care_aide|24.8|Selkirk|true|active|2021-10-04|
112|Rajesh Nair|204-555-0122|forklift_operator|22.9|Winnipeg|false|on_leave|2023-07-10|Back in April
113|Brianna Chartrand|204-555-0123|server|16.9|Winnipeg|true|active|2025-11-03|
114|Mateo Alvarez|204-555-0124|cleaner|17.15|Winnipeg|true|active|2026-01-12|
115|Gord Halldorson|204-555-0125|general_labour|19.75|Gimli|true|inactive|2021-05-31|Moved to a permanent job
116|Amina Warsame|204-555-0126|health_care_aide|22.6|Winnipeg|false|active|2025-02-18|
117|Kyle Penner|204-555-0127|general_labour|17.8|Steinbach|false|active|2026-01-26|
118|Sophie Lavallee|204-555-0128|server|17.7|Winnipeg|false|on_leave|2023-06-05|Parental leave
119|Wen Zhao|204-555-0129|forklift_operator|23.2|Winnipeg|true|active|2025-08-25|
120|Noah Kowalchuk|204-555-0130|kitchen_help|16.5|Winnipeg|false|active|2026-02-02|Student, evenings are best
121|Precious Adeyemi|204-555-0131|cleaner|18.2|Winnipeg|false|inactive|2022-03-14|
122|Darlene Bouchard|204-555-0132|server|18.35|Selkirk|true|active|2022-12-01|
"""
CLIENTS = """
21|Northgate Logistics|Paula Reimer|204-555-0161|34.5|Winnipeg|30|Steel toes required. Sign in at door 14.
22|Prairie Gold Foods|Dennis Klassen|204-555-0162|29.75|Steinbach|45|Hairnets supplied. No jewellery.
23|Assiniboine Banquet Hall|Monique Gagnon|204-555-0163|27.25|Winnipeg|15|Black pants and a white shirt.
24|Maplewood Care Home|Ruth Abrams|204-555-0164|37.8|Winnipeg|30|Report to the second floor nursing station.
25|Keystone Plastics|Victor Lam|204-555-0165|31.4|Selkirk|30|Safety glasses on the floor.
26|Portage Office Towers|Sandra Beaulieu|204-555-0166|26.5|Winnipeg|60|Collect keys from security.
27|Lakeshore Building Supply|Hank Olafson|204-555-0167|30.2|Gimli|45|Outdoor yard. Dress for the cold.
28|Birchview Lodge|Teresa Santos|204-555-0168|36.1|Selkirk|30|Park behind the chapel.
"""
CERTIFICATES = """
101|first_aid|2027-05-19|FA-48213|true
101|vulnerable_sector_check|2026-03-24|VS-70654|true
102|forklift|2026-02-27|FL-31908|true
102|whmis|2026-09-15|WH-55127|true
103|forklift|2027-08-09|FL-36472|true
103|whmis|2026-01-21|WH-52840|true
104|smart_choices|2029-05-02|SC-91376|true
105|whmis|2026-11-04|WH-58391|true
106|whmis|2026-06-17|WH-56705|true
107|food_handler|2030-09-01|FH-24968|false
108|whmis|2026-03-12|WH-53466|true
109|whmis|2026-08-20|WH-57014|true
109|first_aid|2025-12-08|FA-41759|true
110|food_handler|2029-02-14|FH-20531|true
111|first_aid|2026-02-20|FA-43082|true
111|vulnerable_sector_check|2027-10-06|VS-74219|true
112|forklift|2026-01-30|FL-30145|true
113|smart_choices|2030-10-27|SC-96820|false
114|whmis|2027-01-09|WH-59973|true
116|first_aid|2028-01-25|FA-49647|true
116|vulnerable_sector_check|2027-02-03|VS-72588|true
117|whmis|2027-01-23|WH-60238|false
119|forklift|2028-07-14|FL-38751|true
122|smart_choices|2027-11-18|SC-88094|true
122|food_handler|2026-04-07|FH-18426|true
"""
SHIFTS = """
21|102|02-06|07:00|17:30|forklift_operator|worked|10|submitted|
22|117|02-06|06:00|14:30|general_labour|no_show|||
23|104|02-07|16:00|23:00|server|worked|6.5|submitted|
23|107|02-07|15:00|22:00|kitchen_help|worked|7|rejected|
21|103|02-09|07:00|15:30|forklift_operator|worked|8|submitted|
21|105|02-09|07:00|16:30|general_labour|worked|9|submitted|
24|101|02-09|15:00|23:00|health_care_aide|worked|7.5|submitted|
26|108|02-09|17:00|22:00|cleaner|worked|5|approved|
25|106|02-10|08:00|16:30|general_labour|worked|8.25|submitted|
24|116|02-10|07:00|15:00|health_care_aide|worked|7.75|submitted|
22|109|02-10|06:00|14:30|general_labour|filled|||
26|114|02-10|17:00|22:00|cleaner|filled|||
21|119|02-11|07:00|15:30|forklift_operator|filled|||
22|117|02-11|06:00|14:30|general_labour|filled|||
28|111|02-11|15:00|23:00|health_care_aide|filled|||
26||02-11|17:00|22:00|cleaner|open|||Floors 8 to 12
21|102|02-12|07:00|15:30|forklift_operator|filled|||
21||02-12|09:00|17:30|general_labour|open|||Container unload
24|101|02-12|15:00|23:00|health_care_aide|filled|||
25|106|02-12|08:00|16:30|general_labour|filled|||
22|110|02-13|05:30|14:00|kitchen_help|filled|||
25||02-13|08:00|16:30|forklift_operator|open|||
28||02-13|07:00|15:00|health_care_aide|open|||
21|105|02-13|07:00|15:30|general_labour|filled|||
27||02-13|08:00|16:00|general_labour|cancelled|||
23|104|02-14|16:00|23:30|server|filled|||Valentine's dinner
23|113|02-14|16:30|23:30|server|filled|||Valentine's dinner
23||02-14|17:00|23:30|server|open|||Valentine's dinner
23|120|02-14|14:00|22:00|kitchen_help|filled|||
24|116|02-15|07:00|15:00|health_care_aide|filled|||
24||02-16|07:00|15:00|health_care_aide|open|||Louis Riel Day
21|103|02-17|07:00|15:30|forklift_operator|filled|||
22||02-17|06:00|14:30|general_labour|open|||
26|108|02-18|17:00|22:00|cleaner|filled|||
22|109|02-19|06:00|14:30|general_labour|filled|||
21||02-20|07:00|15:30|forklift_operator|open|||
28|111|02-24|07:00|15:00|health_care_aide|filled|||
"""


def rows(columns: str, text: str) -> list[dict[str, Any]]:
    lines = (zip(columns.split(), line.split("|"), strict=True) for line in text.strip().splitlines())
    return [{key: cell for key, cell in line if cell} for line in lines]


def find(table: dict[int, T], key: int) -> T:
    if key not in table:
        raise HTTPException(404, "Not found")
    return table[key]


def require(condition: object, message: str) -> None:
    if not condition:
        raise HTTPException(409, message)


def change(row: T, **values: Any) -> T:
    for key, value in values.items():
        setattr(row, key, value)
    return row


workers: dict[int, Worker] = {}
clients: dict[int, Client] = {}
shifts: dict[int, Shift] = {}
timesheets: dict[int, Timesheet] = {}
certificates: dict[int, Certificate] = {}


def add_shift(client_id: int, body: ShiftCreate) -> Shift:
    key = max(shifts, default=4000) + 1
    shift = Shift(id=key, client_id=client_id, client_name=clients[client_id].name, **body.model_dump())
    if body.worker_id is not None:
        change(shift, worker_name=workers[body.worker_id].name, status="filled")
    shifts[key] = shift
    return shift


def add_timesheet(shift: Shift, body: TimesheetCreate) -> Timesheet:
    key = max(timesheets, default=8000) + 1
    timesheets[key] = Timesheet(
        id=key,
        shift_id=shift.id,
        gross_pay=round(body.hours * workers[shift.worker_id].pay_rate, 2),
        **shift.model_dump(include={"worker_id", "worker_name", "client_id", "client_name", "date"}),
        **body.model_dump(),
    )
    shift.status = "worked"
    return timesheets[key]


def add_certificate(worker_id: int, body: CertificateCreate) -> Certificate:
    key, name = max(certificates, default=600) + 1, find(workers, worker_id).name
    certificates[key] = Certificate(id=key, worker_id=worker_id, worker_name=name, **body.model_dump())
    return certificates[key]


def seed() -> None:
    for row in rows("id name phone role pay_rate city has_vehicle status hired_on notes", WORKERS):
        workers[int(row["id"])] = Worker(**row, email=row["name"].lower().replace(" ", ".") + "@example.com")
    for row in rows("id name contact_name phone bill_rate city payment_terms_days site_notes", CLIENTS):
        clients[int(row["id"])] = Client(**row)
    clients[27].status = "on_hold"
    for row in rows("worker_id kind expires_on number verified", CERTIFICATES):
        add_certificate(int(row["worker_id"]), CertificateCreate(**row))
    regulars = [
        (21, 102),
        (24, 101),
        (22, 109),
        (21, 105),
        (26, 108),
        (25, 106),
        (28, 111),
        (21, 103),
        (22, 110),
    ]
    regulars += [(24, 116), (21, 119)]
    for n in range(42):
        client_id, worker_id = regulars[n % 11]
        day = dt.date(2026, 1, 19) + dt.timedelta(days=n // 15 * 7 + n % 15 // 3)
        hours, end = [(8, "15:30"), (7.5, "15:00"), (8, "15:30"), (6, "13:30"), (8.5, "16:00")][n % 5]
        role = workers[worker_id].role
        shift = add_shift(
            client_id, ShiftCreate(date=day, start_time="07:00", end_time=end, role=role, worker_id=worker_id)
        )
        if n in {5, 16, 25}:
            shift.status = "no_show"
        else:
            add_timesheet(shift, TimesheetCreate(hours=hours)).status = "paid" if n < 30 else "approved"
    for row in rows("client_id worker_id day start_time end_time role status hours sheet notes", SHIFTS):
        shift = add_shift(int(row["client_id"]), ShiftCreate(**row, date=f"2026-{row['day']}"))
        shift.status = row["status"]
        if "hours" in row:
            comment = "Missing the supervisor's signature" if row["sheet"] == "rejected" else ""
            add_timesheet(shift, TimesheetCreate(hours=row["hours"], comment=comment)).status = row["sheet"]


seed()


def listing(table: dict[int, T], query: BaseModel | None = None, **fixed: int) -> list[T]:
    found: list[Any] = list(table.values())
    for key, value in ((query.model_dump(exclude_none=True) if query else {}) | fixed).items():
        if key == "q":
            found = [row for row in found if value.lower() in row.name.lower()]
        elif key == "date_from":
            found = [row for row in found if row.date >= value]
        elif key == "date_to":
            found = [row for row in found if row.date <= value]
        elif key == "expires_before":
            found = [row for row in found if row.expires_on < value]
        else:
            found = [row for row in found if str(getattr(row, key)).lower() == str(value).lower()]
    return found


def check_booking(shift: ShiftCreate, own_id: int | None = None) -> None:
    require(shift.start_time < shift.end_time, "A shift must end after it starts")
    if shift.worker_id is None:
        return
    require(find(workers, shift.worker_id).status == "active", "The worker is not active")
    for other in listing(shifts, worker_id=shift.worker_id):
        if other.id != own_id and other.date == shift.date and other.status == "filled":
            free = other.end_time <= shift.start_time or other.start_time >= shift.end_time
            require(free, "The worker is already booked at that time")


def held_certificate(worker_id: int, certificate_id: int) -> Certificate:
    return find({row.id: row for row in listing(certificates, worker_id=worker_id)}, certificate_id)


@app.get("/workers", operation_id="listWorkers")
def list_workers(query: Annotated[WorkerQuery, Query()]) -> list[Worker]:
    return listing(workers, query)


@app.post("/workers", operation_id="createWorker", summary="Register a worker", status_code=201)
def create_worker(body: WorkerCreate) -> Worker:
    key = max(workers) + 1
    workers[key] = Worker(id=key, hired_on=TODAY, **body.model_dump())
    return workers[key]


@app.get("/workers/{worker_id}", operation_id="getWorker")
def get_worker(worker_id: int) -> Worker:
    return find(workers, worker_id)


@app.patch("/workers/{worker_id}", operation_id="updateWorker")
def update_worker(worker_id: int, body: WorkerPatch) -> Worker:
    """Workers are never deleted. Set those who leave to inactive."""
    return change(find(workers, worker_id), **body.model_dump(exclude_none=True))


@app.get("/workers/{worker_id}/shifts", operation_id="listWorkerShifts", summary="List a worker's shifts")
def list_worker_shifts(worker_id: int, query: Annotated[ShiftQuery, Query()]) -> list[Shift]:
    return listing(shifts, query, worker_id=find(workers, worker_id).id)


@app.get(
    "/workers/{worker_id}/timesheets",
    operation_id="listWorkerTimesheets",
    summary="List a worker's timesheets",
)
def list_worker_timesheets(worker_id: int, query: Annotated[TimesheetQuery, Query()]) -> list[Timesheet]:
    return listing(timesheets, query, worker_id=find(workers, worker_id).id)


@app.get(
    "/workers/{worker_id}/certificates",
    operation_id="listWorkerCertificates",
    summary="List a worker's certificates",
)
def list_worker_certificates(worker_id: int) -> list[Certificate]:
    return listing(certificates, worker_id=find(workers, worker_id).id)


@app.post(
    "/workers/{worker_id}/certificates",
    operation_id="addCertificate",
    summary="Add a certificate",
    status_code=201,
)
def create_certificate(worker_id: int, body: CertificateCreate) -> Certificate:
    """A worker has one certificate of each kind. For a renewal, update its expiry date."""
    require(
        all(row.kind != body.kind for row in listing(certificates, worker_id=worker_id)), "Already on file"
    )
    return add_certificate(worker_id, body)


@app.patch("/workers/{worker_id}/certificates/{certificate_id}", operation_id="updateCertificate")
def update_certificate(worker_id: int, certificate_id: int, body: CertificatePatch) -> Certificate:
    """Renew, correct or verify a certificate."""
    return change(held_certificate(worker_id, certificate_id), **body.model_dump(exclude_none=True))


@app.delete(
    "/workers/{worker_id}/certificates/{certificate_id}", operation_id="deleteCertificate", status_code=204
)
def delete_certificate(worker_id: int, certificate_id: int) -> None:
    del certificates[held_certificate(worker_id, certificate_id).id]


@app.get("/certificates", operation_id="listCertificates", summary="List certificates across all workers")
def list_certificates(query: Annotated[CertificateQuery, Query()]) -> list[Certificate]:
    return listing(certificates, query)


@app.get("/clients", operation_id="listClients")
def list_clients(query: Annotated[ClientQuery, Query()]) -> list[Client]:
    return listing(clients, query)


@app.post("/clients", operation_id="createClient", status_code=201)
def create_client(body: ClientCreate) -> Client:
    key = max(clients) + 1
    clients[key] = Client(id=key, **body.model_dump())
    return clients[key]


@app.get("/clients/{client_id}", operation_id="getClient")
def get_client(client_id: int) -> Client:
    return find(clients, client_id)


@app.patch("/clients/{client_id}", operation_id="updateClient")
def update_client(client_id: int, body: ClientPatch) -> Client:
    return change(find(clients, client_id), **body.model_dump(exclude_none=True))


@app.get("/clients/{client_id}/shifts", operation_id="listClientShifts", summary="List a client's shifts")
def list_client_shifts(client_id: int, query: Annotated[ShiftQuery, Query()]) -> list[Shift]:
    return listing(shifts, query, client_id=find(clients, client_id).id)


@app.post("/clients/{client_id}/shifts", operation_id="createShift", summary="Order a shift", status_code=201)
def create_shift(client_id: int, body: ShiftCreate) -> Shift:
    """One shift is for one person."""
    require(find(clients, client_id).status == "active", "The client is on hold")
    check_booking(body)
    return add_shift(client_id, body)


@app.get("/shifts", operation_id="listShifts", summary="List shifts across all clients")
def list_shifts(query: Annotated[ShiftQuery, Query()]) -> list[Shift]:
    return listing(shifts, query)


@app.get("/shifts/{shift_id}", operation_id="getShift")
def get_shift(shift_id: int) -> Shift:
    return find(shifts, shift_id)


@app.patch("/shifts/{shift_id}", operation_id="updateShift")
def update_shift(shift_id: int, body: ShiftPatch) -> Shift:
    """Book a worker, change the day or times, cancel the shift or record a no-show."""
    shift = find(shifts, shift_id)
    require(shift.status in {"open", "filled"}, "The shift is closed")
    require(body.status != "no_show" or shift.worker_id, "Nobody is booked")
    values = body.model_dump(exclude_none=True)
    if not body.status:
        check_booking(shift.model_copy(update=values), shift_id)
    if body.worker_id is not None:
        change(shift, worker_name=find(workers, body.worker_id).name, status="filled")
    return change(shift, **values)


@app.delete("/shifts/{shift_id}", operation_id="deleteShift", status_code=204)
def delete_shift(shift_id: int) -> None:
    """For open shifts entered by mistake. If the client calls a shift off, cancel it instead."""
    require(find(shifts, shift_id).status == "open", "Only open shifts can be deleted")
    del shifts[shift_id]


@app.delete("/shifts/{shift_id}/worker", operation_id="unassignWorker", summary="Take the worker off a shift")
def unassign_worker(shift_id: int) -> Shift:
    """The shift becomes open again."""
    shift = find(shifts, shift_id)
    require(shift.status == "filled", "The shift is not filled")
    return change(shift, worker_id=None, worker_name=None, status="open")


@app.post(
    "/shifts/{shift_id}/timesheets",
    operation_id="createTimesheet",
    summary="Enter a timesheet",
    status_code=201,
)
def create_timesheet(shift_id: int, body: TimesheetCreate) -> Timesheet:
    """Marks the shift as worked."""
    shift = find(shifts, shift_id)
    require(shift.status == "filled" and shift.date <= TODAY, "The shift is not awaiting a timesheet")
    return add_timesheet(shift, body)


@app.get("/timesheets", operation_id="listTimesheets", summary="List timesheets across all workers")
def list_timesheets(query: Annotated[TimesheetQuery, Query()]) -> list[Timesheet]:
    return listing(timesheets, query)


@app.get("/timesheets/{timesheet_id}", operation_id="getTimesheet")
def get_timesheet(timesheet_id: int) -> Timesheet:
    return find(timesheets, timesheet_id)


@app.patch("/timesheets/{timesheet_id}", operation_id="updateTimesheet")
def update_timesheet(timesheet_id: int, body: TimesheetPatch) -> Timesheet:
    """Approve, reject or correct a timesheet that has not been paid."""
    sheet = find(timesheets, timesheet_id)
    require(sheet.status != "paid", "The timesheet has been paid")
    change(sheet, **body.model_dump(exclude_none=True))
    return change(sheet, gross_pay=round(sheet.hours * workers[sheet.worker_id].pay_rate, 2))


@app.delete("/timesheets/{timesheet_id}", operation_id="deleteTimesheet", status_code=204)
def delete_timesheet(timesheet_id: int) -> None:
    """Only submitted or rejected timesheets can be deleted."""
    sheet = find(timesheets, timesheet_id)
    require(sheet.status in {"submitted", "rejected"}, "The timesheet is approved or paid")
    shifts[sheet.shift_id].status = "filled"
    del timesheets[timesheet_id]
