"""Nightbell: incident response and on-call scheduling."""

from datetime import UTC, datetime, timedelta
from hashlib import sha256
from typing import Annotated, Literal

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, Field, create_model

app = FastAPI(
    title="Nightbell REST API", version="2.0", description="Incidents, services, alerts and on-call shifts."
)
NOW = datetime(2026, 2, 11, 10, 20, tzinfo=UTC)
Status = Literal["triggered", "acknowledged", "resolved"]
Urgency = Literal["high", "low"]
Priority = Literal["P1", "P2", "P3", "P4"]
Severity = Literal["critical", "error", "warning", "info"]
ServiceStatus = Literal["active", "maintenance", "disabled"]


class Reference(BaseModel):
    id: str
    type: str
    summary: str = Field(description="A short, server-generated label for the referenced object.")


class UserReference(BaseModel):
    id: str
    type: Literal["user_reference"] = "user_reference"


class ServiceReference(BaseModel):
    id: str
    type: Literal["service_reference"] = "service_reference"


class ScheduleReference(BaseModel):
    id: str
    type: Literal["schedule_reference"] = "schedule_reference"


class User(BaseModel):
    id: str
    name: str
    email: str
    phone: str
    job_title: str
    role: Literal["admin", "responder", "observer"]
    time_zone: str


class Schedule(BaseModel):
    id: str
    name: str
    description: str
    manager: Reference


class Service(BaseModel):
    id: str
    name: str
    description: str | None = None
    status: ServiceStatus
    tier: int = Field(description="1 is the most critical.")
    acknowledgement_timeout: int = Field(
        description="Minutes before an acknowledged incident triggers again."
    )
    owner: Reference
    schedule: Reference = Field(description="The schedule that is paged for this service.")


class Assignment(BaseModel):
    assignee: Reference


class Incident(BaseModel):
    id: str
    incident_number: int
    title: str
    status: Status
    urgency: Urgency
    priority: Priority | None = None
    service: Reference
    assignments: list[Assignment]
    created_at: datetime
    resolved_at: datetime | None = None
    snoozed_until: datetime | None = None
    resolution: str | None = None


class Alert(BaseModel):
    id: str
    summary: str
    severity: Severity
    status: Literal["triggered", "resolved"]
    source: str = Field(description="The host or check that sent it.")
    created_at: datetime
    service: Reference
    incident: Reference


class Note(BaseModel):
    id: str
    content: str
    user: Reference
    created_at: datetime


class Shift(BaseModel):
    id: str
    schedule: Reference
    user: Reference
    start: datetime
    end: datetime


class AssignmentInput(BaseModel):
    assignee: UserReference


class IncidentCreate(BaseModel):
    title: str
    service: ServiceReference
    urgency: Urgency = "high"
    priority: Priority | None = None
    assignments: list[AssignmentInput] | None = Field(None, description="Defaults to whoever is on call.")


class IncidentUpdate(BaseModel):
    status: Literal["acknowledged", "resolved"] | None = None
    title: str | None = None
    urgency: Urgency | None = None
    priority: Priority | None = None
    assignments: list[AssignmentInput] | None = Field(None, description="Replaces the current assignees.")
    resolution: str | None = Field(None, description="How it was fixed.")


class Snooze(BaseModel):
    duration: int = Field(gt=0, description="Seconds to snooze the incident for.")


class NoteCreate(BaseModel):
    content: str


class AlertUpdate(BaseModel):
    status: Literal["resolved"]


class ServiceCreate(BaseModel):
    name: str
    schedule: ScheduleReference
    description: str | None = None
    tier: int = Field(3, ge=1, le=3)
    owner: UserReference | None = None


class ServiceUpdate(BaseModel):
    description: str | None = None
    status: ServiceStatus | None = Field(
        None, description="A service in maintenance or disabled pages nobody."
    )
    tier: int | None = Field(None, ge=1, le=3)
    acknowledgement_timeout: int | None = Field(None, description="In minutes.")
    owner: UserReference | None = None
    schedule: ScheduleReference | None = None


class ShiftCreate(BaseModel):
    schedule: ScheduleReference
    user: UserReference
    start: datetime
    end: datetime


class ShiftUpdate(BaseModel):
    user: UserReference | None = None
    start: datetime | None = None
    end: datetime | None = None


class UserUpdate(BaseModel):
    phone: str | None = None
    job_title: str | None = None
    time_zone: str | None = Field(None, description="IANA name.")


class Pagination(BaseModel):
    limit: int
    offset: int
    more: bool
    total: int


def wrapped(key, model, suffix="Response"):
    return create_model(model.__name__ + suffix, **{key: (model, ...)})


def listed(key, model):
    return create_model(model.__name__ + "List", __base__=Pagination, **{key: (list[model], ...)})


UserOne, UserList = wrapped("user", User), listed("users", User)
ScheduleOne, ScheduleList = wrapped("schedule", Schedule), listed("schedules", Schedule)
ServiceOne, ServiceList = wrapped("service", Service), listed("services", Service)
IncidentOne, IncidentList = wrapped("incident", Incident), listed("incidents", Incident)
AlertOne, AlertList = wrapped("alert", Alert), listed("alerts", Alert)
NoteOne, NoteList = wrapped("note", Note), listed("notes", Note)
ShiftOne, ShiftList = wrapped("shift", Shift), listed("shifts", Shift)
NewIncident = wrapped("incident", IncidentCreate, "Request")
EditIncident = wrapped("incident", IncidentUpdate, "Request")
NewService = wrapped("service", ServiceCreate, "Request")
EditService = wrapped("service", ServiceUpdate, "Request")
NewShift = wrapped("shift", ShiftCreate, "Request")
EditShift = wrapped("shift", ShiftUpdate, "Request")
NewNote = wrapped("note", NoteCreate, "Request")
EditAlert = wrapped("alert", AlertUpdate, "Request")
EditUser = wrapped("user", UserUpdate, "Request")
DB = {kind: {} for kind in ("user", "schedule", "service", "incident", "alert", "note", "shift")}
COUNTS = dict.fromkeys(DB, 0)


def add(kind, **row):
    COUNTS[kind] += 1
    key = "P" + sha256(f"{kind}{COUNTS[kind]}".encode()).hexdigest()[:6].upper()
    DB[kind][key] = {"id": key, **row}
    return DB[kind][key]


def find(kind, key):
    for row in DB[kind].values():
        if key in (row["id"], str(row.get("incident_number"))):
            return row
    raise HTTPException(404, f"{kind.title()} not found")


def ref(kind, key):
    row = find(kind, key)
    return {
        "id": row["id"],
        "type": f"{kind}_reference",
        "summary": row.get("name") or f"[#{row['incident_number']}] {row['title']}",
    }


def named(kind, start):
    rows = [row for row in DB[kind].values() if row["name"].startswith(start)]
    return ref(kind, min(rows, key=lambda row: len(row["name"]))["id"])


def feb(day, clock="09:00"):
    return datetime.fromisoformat(f"2026-02-{day:02}T{clock}:00+00:00")


def seed():
    for i, (name, title, role, zone) in enumerate(
        [
            ("Maya Okonkwo", "SRE Lead", "admin", "London"),
            ("Tomas Lindqvist", "Site Reliability Engineer", "responder", "Stockholm"),
            ("Priya Raman", "Payments Engineer", "responder", "London"),
            ("Diego Ferraz", "Database Engineer", "responder", "Lisbon"),
            ("Hannah Voss", "Engineering Manager", "admin", "Berlin"),
            ("Sam Whitlock", "Backend Engineer", "responder", "London"),
            ("Sam Adeyemi", "Security Engineer", "responder", "London"),
            ("Kenji Morita", "Data Engineer", "responder", "Amsterdam"),
            ("Aoife Brennan", "Frontend Engineer", "responder", "Dublin"),
            ("Lucas Petit", "Network Engineer", "responder", "Paris"),
            ("Noor Haddad", "Search Engineer", "responder", "London"),
            ("Greg Tully", "Support Manager", "observer", "Dublin"),
        ]
    ):
        add(
            "user",
            name=name,
            email=name.lower().replace(" ", ".") + "@fernway.example",
            phone=f"+44 7700 900{114 + i * 67}",
            job_title=title,
            role=role,
            time_zone=f"Europe/{zone}",
        )
    for name, description, manager, people in [
        ("Platform Primary", "First line for core infrastructure", "Maya", "Lucas,Tomas,Maya,Sam W"),
        ("Platform Secondary", "Backs up the primary", "Maya", "Tomas,Maya,Lucas,Diego"),
        ("Payments", "Checkout and billing", "Hannah", "Sam W,Priya,Sam W,Priya"),
        ("Database", "Postgres and Redis", "Diego", "Kenji,Diego,Tomas,Diego"),
        ("Security", "Auth and abuse", "Sam A", "Sam A,Sam A,Hannah,Sam A"),
        ("Data", "Pipelines and reporting", "Hannah", "Noor,Kenji,Noor,Kenji"),
        ("Web", "Storefront and search", "Aoife", "Aoife,Noor,Aoife,Noor"),
        ("Incident Commander", "Runs major incidents", "Hannah", "Maya,Hannah,Priya,Maya"),
    ]:
        add("schedule", name=name, description=description, manager=named("user", manager))
        for week, person in enumerate(people.split(",")):
            start = feb(2) + timedelta(weeks=week)
            add(
                "shift",
                schedule=named("schedule", name),
                user=named("user", person),
                start=start,
                end=start + timedelta(weeks=1),
            )
    for name, description, status, tier, timeout, owner, schedule in [
        ("Checkout API", "Takes orders and card payments", "active", 1, 15, "Priya", "Payments"),
        ("Billing Worker", "Invoices and refunds", "active", 2, 30, "Sam W", "Payments"),
        ("Postgres Cluster", "Main transactional store", "active", 1, 10, "Diego", "Database"),
        ("Redis Cache", "Sessions and rate limits", "active", 2, 30, "Diego", "Database"),
        ("Auth Gateway", "Sign-in and tokens", "active", 1, 20, "Sam A", "Security"),
        ("Search", "Product search", "active", 2, 45, "Noor", "Web"),
        ("Storefront", "Customer website", "active", 1, 15, "Aoife", "Web"),
        ("Kubernetes", "Production clusters", "active", 1, 25, "Tomas", "Platform Primary"),
        ("Edge CDN", "Caching and TLS", "active", 2, 30, "Lucas", "Platform Primary"),
        ("Warehouse ETL", "Nightly analytics loads", "maintenance", 3, 120, "Kenji", "Data"),
        ("Email Relay", "Transactional mail", "active", 3, 60, "Maya", "Platform Primary"),
        ("Legacy Reports", "Old finance exports", "disabled", 3, 240, "Kenji", "Data"),
    ]:
        add(
            "service",
            name=name,
            description=description,
            status=status,
            tier=tier,
            acknowledgement_timeout=timeout,
            owner=named("user", owner),
            schedule=named("schedule", schedule),
        )
    for number, (title, service, urgency, priority, person, day, clock, state, resolution) in enumerate(
        [
            (
                "Card authorisations timing out",
                "Checkout",
                "high",
                "P1",
                "Sam W",
                2,
                "14:05",
                47,
                "Failed over to the backup acquirer",
            ),
            (
                "Ingress pods crashlooping",
                "Kube",
                "high",
                "P2",
                "Lucas",
                3,
                "03:12",
                38,
                "Rolled back the ingress chart",
            ),
            (
                "Deadlocks on orders table",
                "Postgres",
                "high",
                "P2",
                "Kenji",
                4,
                "11:40",
                95,
                "Killed the backfill job",
            ),
            ("Homepage images broken", "Store", "low", "P3", "Aoife", 5, "16:20", 25, "Purged the cache"),
            (
                "Login outage in EU",
                "Auth",
                "high",
                "P1",
                "Sam A",
                6,
                "08:02",
                72,
                "Rotated the expired signing key",
            ),
            (
                "Duplicate order submissions",
                "Checkout",
                "high",
                "P2",
                "Priya",
                7,
                "19:30",
                130,
                "Restored idempotency keys",
            ),
            (
                "DNS lookups failing in cluster",
                "Kube",
                "high",
                "P2",
                "Tomas",
                9,
                "22:15",
                33,
                "Scaled up CoreDNS",
            ),
            (
                "Voucher codes rejected",
                "Checkout",
                "low",
                "P3",
                "Priya",
                10,
                "09:45",
                55,
                "Reverted the promo flag",
            ),
            ("Nightly load stalled", "Warehouse", "low", "P4", "Kenji", 8, "02:30", "acknowledged", None),
            ("TLS certificate expiring", "Edge", "low", "P3", "Maya", 9, "07:00", "acknowledged", None),
            ("Bounce rate above 5%", "Email", "low", "P4", "Maya", 9, "13:25", "triggered", None),
            ("Refund queue backlog", "Billing", "high", "P3", "Sam W", 10, "15:10", "acknowledged", None),
            ("Stale product index", "Search", "low", "P3", "Noor", 10, "17:48", "acknowledged", None),
            (
                "Disk nearly full on pg-03",
                "Postgres",
                "high",
                "P2",
                "Diego",
                10,
                "23:35",
                "acknowledged",
                None,
            ),
            ("Disk nearly full on node-17", "Kube", "low", "P4", "Tomas", 11, "01:14", "triggered", None),
            ("Eviction rate spike", "Redis", "low", None, "Diego", 11, "05:52", "triggered", None),
            ("Credential stuffing attempt", "Auth", "high", "P2", "Sam A", 11, "07:26", "acknowledged", None),
            ("Replication lag over 60s", "Postgres", "high", "P2", "Diego", 11, "08:41", "triggered", None),
            ("Checkout 5xx errors", "Checkout", "high", "P1", "Priya", 11, "09:37", "acknowledged", None),
            ("Autoscaler not adding nodes", "Kube", "high", "P3", "Maya", 11, "09:58", "triggered", None),
            ("Slow basket page", "Store", "high", None, "Noor", 11, "10:09", "triggered", None),
        ],
        2301,
    ):
        done = isinstance(state, int)
        add(
            "incident",
            incident_number=number,
            title=title,
            service=named("service", service),
            urgency=urgency,
            priority=priority,
            assignments=[{"assignee": named("user", person)}],
            created_at=feb(day, clock),
            status="resolved" if done else state,
            resolved_at=feb(day, clock) + timedelta(minutes=state) if done else None,
            resolution=resolution,
        )
    for i, (number, summary, severity, status, source) in enumerate(
        [
            (2301, "AcquirerTimeouts", "critical", "resolved", "checkout-01"),
            (2302, "PodRestartLoop", "error", "resolved", "node-04"),
            (2303, "DeadlockCount", "error", "resolved", "pg-01"),
            (2305, "TokenVerifyFailures", "critical", "resolved", "auth-02"),
            (2307, "CoreDNSErrors", "error", "resolved", "node-09"),
            (2309, "DagRunOverdue", "warning", "triggered", "airflow-01"),
            (2310, "CertExpirySoon", "warning", "triggered", "edge-lon"),
            (2311, "HardBounceRatio", "info", "triggered", "smtp-02"),
            (2312, "QueueDepthHigh", "error", "triggered", "billing-03"),
            (2313, "IndexAgeHigh", "warning", "triggered", "search-05"),
            (2314, "DataVolumeFull", "critical", "triggered", "pg-03"),
            (2314, "WalArchiveSlow", "warning", "resolved", "pg-03"),
            (2315, "NodeDiskPressure", "warning", "triggered", "node-17"),
            (2316, "KeyEvictions", "info", "triggered", "redis-02"),
            (2317, "FailedLoginBurst", "error", "triggered", "auth-01"),
            (2318, "ReplicaLagHigh", "error", "triggered", "pg-02"),
            (2319, "ErrorBudgetBurn", "critical", "triggered", "checkout-02"),
            (2319, "ConnectionPoolExhausted", "critical", "triggered", "checkout-04"),
            (2319, "SyntheticOrderFailed", "error", "triggered", "probe-dub"),
            (2320, "PendingPodsHigh", "warning", "triggered", "autoscaler-01"),
            (2321, "PageLoadSlow", "warning", "triggered", "probe-fra"),
        ]
    ):
        incident = find("incident", str(number))
        add(
            "alert",
            summary=summary,
            severity=severity,
            status=status,
            source=source,
            created_at=incident["created_at"] + timedelta(seconds=i),
            service=incident["service"],
            incident=ref("incident", str(number)),
        )
    for i, (number, person, content) in enumerate(
        [
            (2301, "Sam W", "Acquirer confirmed an outage on their side"),
            (2305, "Sam A", "Postmortem is booked for the 13th"),
            (2309, "Kenji", "Blocked on the vendor schema change"),
            (2310, "Maya", "Renewal is waiting on procurement"),
            (2312, "Sam W", "Doubled the consumers, draining slowly"),
            (2314, "Diego", "Vacuum freed 40 GB, still need a bigger volume"),
            (2317, "Sam A", "Blocked two ASNs at the firewall"),
            (2319, "Priya", "Started right after the morning deploy"),
            (2319, "Hannah", "Rollback approved, support has been told"),
        ]
    ):
        incident = find("incident", str(number))
        add(
            "note",
            incident_id=incident["id"],
            user=named("user", person),
            content=content,
            created_at=incident["created_at"] + timedelta(minutes=10 + i * 2),
        )


seed()
ME = named("user", "Maya")


def paging(limit: Annotated[int, Query(ge=1, le=100)] = 25, offset: Annotated[int, Query(ge=0)] = 0):
    return limit, offset


Page = Annotated[tuple, Depends(paging)]
ServiceIds = Annotated[list[str] | None, Query(alias="service_ids[]")]
UserIds = Annotated[list[str] | None, Query(alias="user_ids[]")]
ScheduleIds = Annotated[list[str] | None, Query(alias="schedule_ids[]")]
Text = Annotated[str | None, Query(description="Only results whose name or title contains this text.")]


def page(key, rows, window):
    rows, (limit, offset) = list(rows), window
    return {
        key: rows[offset : offset + limit],
        "limit": limit,
        "offset": offset,
        "more": offset + limit < len(rows),
        "total": len(rows),
    }


def search(kind, query=None):
    return [
        r
        for r in DB[kind].values()
        if not query or query.lower() in (r.get("name") or r.get("title") or r["summary"]).lower()
    ]


def among(value, wanted):
    return not wanted or value in wanted


def utc(moment):
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


def expand(body):
    fields = body.model_dump(exclude_none=True)
    for key, value in fields.items():
        if isinstance(value, dict):
            fields[key] = ref(value["type"].removesuffix("_reference"), value["id"])
        elif isinstance(value, datetime):
            fields[key] = utc(value)
        elif key == "assignments":
            fields[key] = [{"assignee": ref("user", item["assignee"]["id"])} for item in value]
    return fields


def current(schedule_ids):
    return [
        s
        for s in search("shift")
        if s["start"] <= NOW < s["end"] and among(s["schedule"]["id"], schedule_ids)
    ]


def unresolved(key):
    incident = find("incident", key)
    if incident["status"] == "resolved":
        raise HTTPException(400, "Incident already resolved")
    return incident


def ordered(shift):
    if shift["end"] <= shift["start"]:
        raise HTTPException(400, "A shift must end after it starts")
    return shift


@app.get("/incidents", operation_id="listIncidents", tags=["Incidents"])
def list_incidents(
    window: Page,
    query: Text = None,
    statuses: Annotated[list[Status] | None, Query(alias="statuses[]")] = None,
    service_ids: ServiceIds = None,
    user_ids: UserIds = None,
    urgency: Urgency | None = None,
    priority: Priority | None = None,
    since: datetime | None = None,
    until: datetime | None = None,
) -> IncidentList:
    """Oldest first. Open incidents are triggered or acknowledged.
    `since` and `until` apply to `created_at`."""
    rows = [
        r
        for r in search("incident", query)
        if among(r["status"], statuses)
        and among(r["service"]["id"], service_ids)
        and (not user_ids or any(a["assignee"]["id"] in user_ids for a in r["assignments"]))
        and urgency in (None, r["urgency"])
        and priority in (None, r["priority"])
        and (not since or r["created_at"] >= utc(since))
        and (not until or r["created_at"] <= utc(until))
    ]
    return page("incidents", sorted(rows, key=lambda r: r["created_at"]), window)


@app.post("/incidents", operation_id="createIncident", tags=["Incidents"], status_code=201)
def create_an_incident(body: NewIncident) -> IncidentOne:
    fields = expand(body.incident)
    schedule = find("service", fields["service"]["id"])["schedule"]["id"]
    fields.setdefault("assignments", [{"assignee": s["user"]} for s in current([schedule])])
    return {
        "incident": add(
            "incident",
            incident_number=2301 + COUNTS["incident"],
            status="triggered",
            created_at=NOW,
            **{"priority": None, **fields},
        )
    }


@app.get("/incidents/{id}", operation_id="getIncident", tags=["Incidents"])
def get_an_incident(id: str) -> IncidentOne:
    """Accepts the incident's ID or its number."""
    return {"incident": find("incident", id)}


@app.put("/incidents/{id}", operation_id="updateIncident", tags=["Incidents"])
def update_an_incident(id: str, body: EditIncident) -> IncidentOne:
    """Acknowledge, resolve, reassign or reprioritise an incident. Omitted fields are left alone."""
    incident = unresolved(id)
    incident.update(expand(body.incident))
    if incident["status"] == "resolved":
        incident["resolved_at"] = NOW
        for alert in search("alert"):
            if alert["incident"]["id"] == incident["id"]:
                alert["status"] = "resolved"
    return {"incident": incident}


@app.post("/incidents/{id}/snooze", operation_id="snoozeIncident", tags=["Incidents"])
def snooze_an_incident(id: str, body: Snooze) -> IncidentOne:
    incident = unresolved(id)
    incident.update(status="acknowledged", snoozed_until=NOW + timedelta(seconds=body.duration))
    return {"incident": incident}


@app.get("/incidents/{id}/notes", operation_id="listIncidentNotes", tags=["Incidents"])
def list_notes_for_an_incident(id: str, window: Page) -> NoteList:
    key = find("incident", id)["id"]
    return page("notes", (n for n in search("note") if n["incident_id"] == key), window)


@app.post("/incidents/{id}/notes", operation_id="createIncidentNote", tags=["Incidents"], status_code=201)
def create_a_note_on_an_incident(id: str, body: NewNote) -> NoteOne:
    return {
        "note": add(
            "note", incident_id=find("incident", id)["id"], user=ME, content=body.note.content, created_at=NOW
        )
    }


@app.get("/incidents/{id}/alerts", operation_id="listIncidentAlerts", tags=["Incidents"])
def list_alerts_for_an_incident(id: str, window: Page) -> AlertList:
    key = find("incident", id)["id"]
    return page("alerts", (a for a in search("alert") if a["incident"]["id"] == key), window)


@app.get("/alerts", operation_id="listAlerts", tags=["Alerts"])
def list_alerts(
    window: Page,
    query: Text = None,
    service_ids: ServiceIds = None,
    status: Literal["triggered", "resolved"] | None = None,
    severity: Severity | None = None,
) -> AlertList:
    return page(
        "alerts",
        (
            a
            for a in search("alert", query)
            if among(a["service"]["id"], service_ids)
            and status in (None, a["status"])
            and severity in (None, a["severity"])
        ),
        window,
    )


@app.put("/alerts/{id}", operation_id="updateAlert", tags=["Alerts"])
def update_an_alert(id: str, body: EditAlert) -> AlertOne:
    """Resolve one alert. Its incident stays open."""
    find("alert", id).update(expand(body.alert))
    return {"alert": find("alert", id)}


@app.get("/services", operation_id="listServices", tags=["Services"])
def list_services(window: Page, query: Text = None, status: ServiceStatus | None = None) -> ServiceList:
    return page("services", (s for s in search("service", query) if status in (None, s["status"])), window)


@app.post("/services", operation_id="createService", tags=["Services"], status_code=201)
def create_a_service(body: NewService) -> ServiceOne:
    return {
        "service": add(
            "service", status="active", acknowledgement_timeout=30, **{"owner": ME, **expand(body.service)}
        )
    }


@app.get("/services/{id}", operation_id="getService", tags=["Services"])
def get_a_service(id: str) -> ServiceOne:
    return {"service": find("service", id)}


@app.put("/services/{id}", operation_id="updateService", tags=["Services"])
def update_a_service(id: str, body: EditService) -> ServiceOne:
    find("service", id).update(expand(body.service))
    return {"service": find("service", id)}


@app.get("/schedules", operation_id="listSchedules", tags=["Schedules"])
def list_schedules(window: Page, query: Text = None) -> ScheduleList:
    return page("schedules", search("schedule", query), window)


@app.get("/schedules/{id}", operation_id="getSchedule", tags=["Schedules"])
def get_a_schedule(id: str) -> ScheduleOne:
    return {"schedule": find("schedule", id)}


@app.get("/oncalls", operation_id="listOnCalls", tags=["Shifts"], summary="List who is on call now")
def list_oncalls(window: Page, schedule_ids: ScheduleIds = None) -> ShiftList:
    return page("shifts", current(schedule_ids), window)


@app.get("/shifts", operation_id="listShifts", tags=["Shifts"])
def list_shifts(
    window: Page,
    schedule_ids: ScheduleIds = None,
    user_ids: UserIds = None,
    since: datetime | None = None,
    until: datetime | None = None,
) -> ShiftList:
    """On-call shifts that overlap the range. Rotations hand over on Mondays at 09:00 UTC."""
    rows = [
        s
        for s in search("shift")
        if among(s["schedule"]["id"], schedule_ids)
        and among(s["user"]["id"], user_ids)
        and (not since or s["end"] > utc(since))
        and (not until or s["start"] < utc(until))
    ]
    return page("shifts", sorted(rows, key=lambda s: s["start"]), window)


@app.post("/shifts", operation_id="createShift", tags=["Shifts"], status_code=201)
def create_a_shift(body: NewShift) -> ShiftOne:
    return {"shift": add("shift", **ordered(expand(body.shift)))}


@app.put("/shifts/{id}", operation_id="updateShift", tags=["Shifts"])
def update_a_shift(id: str, body: EditShift) -> ShiftOne:
    """Hand a shift to someone else, or change its times."""
    shift = find("shift", id)
    shift.update(ordered(shift | expand(body.shift)))
    return {"shift": shift}


@app.delete("/shifts/{id}", operation_id="deleteShift", tags=["Shifts"], status_code=204)
def delete_a_shift(id: str) -> None:
    del DB["shift"][find("shift", id)["id"]]


@app.get("/users", operation_id="listUsers", tags=["Users"])
def list_users(window: Page, query: Text = None) -> UserList:
    return page("users", search("user", query), window)


@app.get("/users/me", operation_id="getCurrentUser", tags=["Users"])
def get_the_current_user() -> UserOne:
    return {"user": find("user", ME["id"])}


@app.get("/users/{id}", operation_id="getUser", tags=["Users"])
def get_a_user(id: str) -> UserOne:
    return {"user": find("user", id)}


@app.put("/users/{id}", operation_id="updateUser", tags=["Users"])
def update_a_user(id: str, body: EditUser) -> UserOne:
    find("user", id).update(expand(body.user))
    return {"user": find("user", id)}
