"""Launchpad: the internal platform API."""

from datetime import UTC, date, datetime, timedelta
from typing import Annotated, Any, Generic, Literal, TypeVar
from zlib import crc32

from fastapi import Depends, FastAPI, HTTPException, Path, Query
from pydantic import BaseModel, ConfigDict, Field
from pydantic.alias_generators import to_camel

app = FastAPI(
    title="Launchpad API",
    version="3.2.0",
    description="Services, releases, deployments, incidents and feature flags. Timestamps are UTC.",
)

NOW = datetime(2026, 3, 19, 21, 10, tzinfo=UTC)
ME = "usr_dreyes"

T = TypeVar("T")
Team = Literal["payments", "storefront", "identity", "fulfillment", "platform"]
Language = Literal["go", "python", "typescript", "java", "rust"]
ReleaseStatus = Literal["pending", "approved", "rejected"]
DeploymentStatus = Literal["queued", "running", "succeeded", "failed", "canceled", "rolledBack"]
Severity = Literal["sev1", "sev2", "sev3", "sev4"]
IncidentStatus = Literal["triggered", "acknowledged", "resolved"]
Id = Annotated[str, Path(alias="id")]
ServiceFilter = Annotated[str | None, Query(alias="serviceId")]


class Model(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True)


class PageMeta(Model):
    page: int
    page_size: int
    total_items: int
    total_pages: int


class Page(Model, Generic[T]):
    data: list[T]
    meta: PageMeta


class ItemMeta(Model):
    api_version: str = "3.2.0"


class Item(Model, Generic[T]):
    data: T
    meta: ItemMeta = ItemMeta()


class Engineer(Model):
    id: str
    name: str
    email: str
    team: Team
    on_call: bool


class Service(Model):
    id: str
    name: str
    team: Team
    owner_id: str
    tier: int = Field(description="1 is the most critical, 3 the least")
    language: Language
    slack_channel: str
    production_version: str | None = None


class ServiceUpdate(Model):
    team: Team | None = None
    owner_id: str | None = None
    tier: int | None = Field(None, ge=1, le=3)
    slack_channel: str | None = None


class Environment(Model):
    id: str
    name: str
    region: str
    locked: bool = False
    lock_reason: str | None = None
    locked_by_id: str | None = None


class Release(Model):
    id: str
    service_id: str
    service_name: str
    version: str
    summary: str
    author_id: str
    status: ReleaseStatus
    rejection_reason: str | None = None
    created_at: datetime


class Deployment(Model):
    id: str
    release_id: str
    service_id: str
    service_name: str
    version: str
    environment_id: str
    status: DeploymentStatus
    triggered_by_id: str
    created_at: datetime
    duration_seconds: int | None = None
    failure_reason: str | None = None


class IncidentCreate(Model):
    title: str = Field(min_length=1)
    service_id: str
    severity: Severity = Field(description="sev1 is the most severe")
    assignee_id: str | None = None


class Incident(IncidentCreate):
    id: str
    status: IncidentStatus
    opened_at: datetime
    resolved_at: datetime | None = None
    minutes_to_resolve: int | None = None
    resolution: str | None = None


class IncidentUpdate(Model):
    title: str | None = None
    severity: Severity | None = None


class FlagState(Model):
    enabled: bool = False
    rollout_percent: int = Field(100, description="Share of traffic that gets the flag while it is enabled")


class FlagCreate(Model):
    key: str = Field(pattern=r"^[a-z0-9-]+$")
    service_id: str
    description: str | None = None


class Flag(FlagCreate):
    id: str
    owner_id: str
    archived: bool = False
    staging: FlagState
    production: FlagState
    created_at: datetime


class FlagTarget(Model):
    environment: Literal["staging", "production"]


class FlagRollout(FlagTarget):
    percent: int = Field(ge=0, le=100)


class Reason(Model):
    reason: str = Field(min_length=1)


class DeployRequest(Model):
    environment_id: str


class AssignRequest(Model):
    assignee_id: str


class ResolveRequest(Model):
    resolution: str | None = None


class Paging(BaseModel):
    page: int
    size: int

    def of(self, found: list[Any]) -> Any:
        start = (self.page - 1) * self.size
        pages = max(1, -(-len(found) // self.size))
        meta = PageMeta(page=self.page, page_size=self.size, total_items=len(found), total_pages=pages)
        return {"data": found[start : start + self.size], "meta": meta}


def paging(
    page: Annotated[int, Query(ge=1)] = 1, size: Annotated[int, Query(alias="pageSize", ge=1, le=100)] = 20
) -> Paging:
    return Paging(page=page, size=size)


Pager = Annotated[Paging, Depends(paging)]

ENGINEERS = """
Dana Reyes|payments|
Marcus Webb|payments|on call
Priyanka Shah|payments|
Alex Kim|storefront|
Jordan Ellis|storefront|on call
Tessa Nguyen|storefront|
Alex Moreno|identity|
Hannah Goldberg|identity|on call
Luis Ortega|fulfillment|on call
Grace Oyelaran|fulfillment|
Wei Zhang|platform|
Caleb Foster|platform|
Noor Haddad|platform|on call
Ethan Brandt|fulfillment|
"""

SERVICES = """
checkout-api|dreyes|1|go|4.12
payment-gateway|mwebb|1|java|7.3
ledger|pshah|1|java|2.31
invoicing|dreyes|2|python|1.18
fraud-scoring|pshah|2|python|0.27
web-frontend|akim|1|typescript|9.40
search-api|jellis|2|rust|3.6
search-indexer|jellis|3|python|1.44
recommendations|tnguyen|3|python|2.8
auth-service|hgoldberg|1|go|5.21
user-profiles|amoreno|2|typescript|3.15
inventory|lortega|1|go|6.2
shipping-rates|goyelaran|2|java|2.14
notifications|wzhang|2|typescript|8.5
image-resizer|cfoster|3|rust|1.9
edge-proxy|nhaddad|1|rust|11.7
"""

RECENT_RELEASES = """
ledger|2.34.0|Partition journal tables by month|pshah|approved|16 17:05
web-frontend|9.43.0|Sticky cart drawer|akim|approved|16 19:30
notifications|8.8.0|Batch SMS sends|wzhang|approved|17 16:20
checkout-api|4.15.0|Split tender with gift cards|dreyes|approved|17 18:45
auth-service|5.24.0|Drop legacy session cookies|amoreno|rejected|17 20:10
search-api|3.9.0|Typo tolerance for brand names|jellis|approved|18 16:15
inventory|6.5.0|Reserve stock at add to cart|ebrandt|approved|18 17:40
payment-gateway|7.6.0|Retry soft declines|mwebb|approved|18 18:25
invoicing|1.21.0|Credit memo PDFs|dreyes|approved|18 21:00
fraud-scoring|0.30.0|Device fingerprint signals|pshah|pending|18 22:35
shipping-rates|2.17.0|Saturday delivery quotes|goyelaran|pending|18 23:10
checkout-api|4.15.1|Fix tax rounding on split orders|mwebb|pending|19 16:05
image-resizer|1.12.0|AVIF output|cfoster|approved|19 16:50
user-profiles|3.18.0|Address autocomplete|amoreno|pending|19 17:30
recommendations|2.11.0|Seasonal ranking model|tnguyen|pending|19 18:55
edge-proxy|11.10.0|HTTP/3 support|nhaddad|approved|19 19:20
"""

RECENT_DEPLOYMENTS = """
ledger|2.34.0|staging|succeeded|pshah|16 18:00|
web-frontend|9.43.0|staging|succeeded|akim|16 20:05|
ledger|2.34.0|production|failed|pshah|17 16:40|Migration timed out waiting for a table lock
web-frontend|9.43.0|production|succeeded|tnguyen|17 17:15|
notifications|8.8.0|staging|succeeded|wzhang|17 17:50|
checkout-api|4.15.0|staging|succeeded|dreyes|17 19:30|
notifications|8.8.0|production|rolledBack|wzhang|18 16:30|
search-api|3.9.0|staging|succeeded|jellis|18 17:10|
inventory|6.5.0|staging|failed|ebrandt|18 18:20|Readiness probe failed
payment-gateway|7.6.0|staging|succeeded|mwebb|18 19:05|
invoicing|1.21.0|dev|succeeded|dreyes|18 21:30|
search-api|3.9.0|production|succeeded|jellis|19 16:25|
image-resizer|1.12.0|staging|failed|cfoster|19 17:20|Container ran out of memory
payment-gateway|7.6.0|production|succeeded|mwebb|19 18:40|
edge-proxy|11.10.0|staging|running|nhaddad|19 21:04|
inventory|6.5.0|staging|queued|lortega|19 21:06|
image-resizer|1.12.0|dev|queued|cfoster|19 21:08|
"""

INCIDENTS = """
Cart totals off by one cent|checkout-api|3|dreyes|01-08 17:20|190|Fixed rounding mode
Login loop on Safari|auth-service|2|hgoldberg|01-14 19:05|84|Reverted cookie change
Card authorizations failing|payment-gateway|1|mwebb|01-21 16:45|47|Failed over to backup processor
Stale prices in results|search-indexer|3|jellis|01-27 20:30|265|Rebuilt the index
Oversold flash sale items|inventory|2|lortega|02-03 18:10|132|Added row locking
Expired TLS certificate|edge-proxy|1|nhaddad|02-09 16:02|23|Renewed the certificate
Settlement file rejected|payment-gateway|3|pshah|02-12 17:35|310|Corrected the header record
Blank product pages|web-frontend|2|akim|02-18 21:15|38|Purged the CDN
Promo codes not applying|checkout-api|2|dreyes|02-24 18:50|71|Fixed cache key
Carrier quotes missing for Alaska|shipping-rates|4|goyelaran|02-26 19:40|175|Updated zone table
Webhook signatures invalid|payment-gateway|2|mwebb|03-03 17:25|96|Rotated signing secret
Site returning 502s|edge-proxy|1|wzhang|03-05 20:12|58|Raised connection limit
Avatar uploads failing|user-profiles|4|amoreno|03-10 16:55|142|Fixed bucket policy
Apple Pay sheet not loading|checkout-api|3|pshah|03-12 18:05|115|Renewed merchant ID
Duplicate SMS messages|notifications|2|wzhang|03-18 16:50|41|Rolled back 8.8.0
Invoice PDFs missing logo|invoicing|4|dreyes|03-11 19:15|acknowledged|
Nightly reconciliation running slow|ledger|3|pshah|03-16 15:30|acknowledged|
Warehouse sync lagging|inventory|3|lortega|03-17 22:05|acknowledged|
Password reset emails delayed|notifications|3|dreyes|03-18 20:45|acknowledged|
Search latency above SLO|search-api|2|jellis|03-19 17:02|acknowledged|
Blurry thumbnails on retina screens|image-resizer|4||03-19 18:15|triggered|
Amex declines spiking|payment-gateway|1|mwebb|03-19 20:38|triggered|
Checkout latency at p99|checkout-api|3||03-19 20:55|triggered|
"""

FLAGS = """
one-click-checkout|checkout-api|dreyes|100|25|2026-02-10|Buy now button on product pages
gift-card-split|checkout-api|dreyes|100|off|2026-03-13|Pay part of an order by gift card
apple-pay|checkout-api|pshah|100|100|2025-08-19|Apple Pay at checkout
smart-retries|payment-gateway|mwebb|100|50|2026-03-09|Retry soft declines on a second processor
ach-payments|payment-gateway|mwebb|off|off|2026-03-02|Pay from a bank account
credit-memos|invoicing|dreyes|off|off|2026-03-17|Issue credit memos for returns
device-signals|fraud-scoring|pshah|40|off|2026-02-25|Use device data in risk scores
dark-mode|web-frontend|tnguyen|100|100|2025-06-04|Dark theme
sticky-cart|web-frontend|akim|100|10|2026-03-11|Cart drawer stays open
holiday-banner|web-frontend|akim|off|off|2025-11-14|Seasonal home page banner
fuzzy-matching|search-api|jellis|100|75|2026-03-06|Typo tolerance in queries
semantic-ranking|search-api|jellis|100|off|2026-01-22|Rank results by embeddings
passkey-login|auth-service|hgoldberg|100|35|2026-01-13|Sign in with a passkey
magic-link-login|auth-service|amoreno|100|100|2025-09-30|Sign in from an emailed link
saturday-delivery|shipping-rates|goyelaran|off|off|2026-03-18|Offer weekend delivery
sms-batching|notifications|wzhang|100|off|2026-03-12|Send texts in batches
avif-images|image-resizer|cfoster|off|off|2026-03-16|Serve AVIF where supported
legacy-tax-engine|checkout-api|mwebb|off|off|2025-03-27|Fall back to the old tax tables
"""

CHANGES = (
    "Upgrade dependencies",
    "Add request tracing",
    "Tune connection pool",
    "Structured logging",
    "Fix graceful shutdown",
    "Cache config lookups",
    "Tighten input validation",
)

engineers: dict[str, Engineer] = {}
services: dict[str, Service] = {}
environments: dict[str, Environment] = {}
releases: dict[str, Release] = {}
deployments: dict[str, Deployment] = {}
incidents: dict[str, Incident] = {}
flags: dict[str, Flag] = {}


def rows(text: str) -> list[list[str]]:
    return [line.split("|") for line in text.strip().splitlines()]


def make_id(prefix: str, text: str) -> str:
    return f"{prefix}_{crc32(text.encode()):08x}"[:10]


def stamp(text: str) -> datetime:
    return datetime.fromisoformat(f"{text}:00+00:00")


def find(table: dict[str, T], key: str, what: str) -> T:
    if key not in table:
        raise HTTPException(404, f"{what} {key} not found")
    return table[key]


def matching(table: dict[str, T], **wanted: Any) -> list[T]:
    return [r for r in table.values() if all(v is None or getattr(r, k) == v for k, v in wanted.items())]


def contains(text: str, part: str | None) -> bool:
    return part is None or part.lower() in text.lower()


def between(moment: datetime, first: date | None, last: date | None) -> bool:
    return (first or date.min) <= moment.date() <= (last or date.max)


def require(condition: Any, message: str) -> None:
    if not condition:
        raise HTTPException(409, message)


def one(record: Any) -> Any:
    return {"data": record}


def add_release(name: str, version: str, **fields: Any) -> Release:
    key = make_id("rel", name + version)
    releases[key] = Release(
        id=key, service_id=make_id("svc", name), service_name=name, version=version, **fields
    )
    return releases[key]


def add_deployment(release: Release, environment_id: str, status: str, by: str, at: datetime) -> Deployment:
    key = f"dep_{7001 + len(deployments)}"
    finished = status not in ("queued", "running")
    deployments[key] = Deployment(
        id=key,
        release_id=release.id,
        service_id=release.service_id,
        service_name=release.service_name,
        version=release.version,
        environment_id=environment_id,
        status=status,
        triggered_by_id=by,
        created_at=at,
        duration_seconds=70 + crc32(key.encode()) % 530 if finished else None,
    )
    if status == "succeeded" and environment_id == "env_production":
        services[release.service_id].production_version = release.version
    return deployments[key]


def flag_state(text: str) -> FlagState:
    return FlagState() if text == "off" else FlagState(enabled=True, rollout_percent=int(text))


def seed_catalog() -> None:
    for name, team, on_call in rows(ENGINEERS):
        first, last = name.lower().split()
        key = f"usr_{first[0]}{last}"
        engineers[key] = Engineer(
            id=key, name=name, email=f"{first}.{last}@example.com", team=team, on_call=bool(on_call)
        )
    for name, region in (
        ("dev", "us-west-2"),
        ("staging", "us-west-2"),
        ("production", "us-east-1"),
        ("sandbox", "us-east-2"),
        ("loadtest", "us-west-1"),
    ):
        environments[f"env_{name}"] = Environment(id=f"env_{name}", name=name, region=region)
    loadtest = environments["env_loadtest"]
    loadtest.locked, loadtest.lock_reason, loadtest.locked_by_id = (
        True,
        "Spring sale soak test",
        "usr_cfoster",
    )
    for name, owner, tier, language, _ in rows(SERVICES):
        key, team = make_id("svc", name), engineers[f"usr_{owner}"].team
        services[key] = Service(
            id=key,
            name=name,
            team=team,
            owner_id=f"usr_{owner}",
            tier=tier,
            language=language,
            slack_channel=f"#{team}-eng",
        )


def seed_releases() -> None:
    weekdays = [day for n in range(40) if (day := stamp("2026-02-02 17:00") + timedelta(n)).weekday() < 5]
    for n in range(48):
        name, owner, _, _, base = rows(SERVICES)[n % 16]
        major, minor = base.split(".")
        at = weekdays[n * 30 // 48] + timedelta(minutes=n * 37 % 170)
        team = matching(engineers, team=engineers[f"usr_{owner}"].team)
        by = team[n % len(team)].id if n % 3 == 0 else f"usr_{owner}"
        version = f"{major}.{int(minor) + n // 16}.0"
        release = add_release(
            name, version, summary=CHANGES[n % 7], author_id=by, status="approved", created_at=at
        )
        add_deployment(release, "env_staging", "succeeded", by, at + timedelta(minutes=25))
        if n % 9 == 4:
            failed = add_deployment(release, "env_production", "failed", by, at + timedelta(minutes=80))
            failed.failure_reason = "Smoke tests failed"
        status = "rolledBack" if n in (9, 23) else "succeeded"
        add_deployment(release, "env_production", status, by, at + timedelta(minutes=140))
    for name, version, summary, author, status, when in rows(RECENT_RELEASES):
        at = stamp(f"2026-03-{when}")
        release = add_release(
            name, version, summary=summary, author_id=f"usr_{author}", status=status, created_at=at
        )
        if status == "rejected":
            release.rejection_reason = "Breaks sign-in on older Android apps"
    for name, version, environment, status, by, when, why in rows(RECENT_DEPLOYMENTS):
        release = releases[make_id("rel", name + version)]
        deployment = add_deployment(
            release, f"env_{environment}", status, f"usr_{by}", stamp(f"2026-03-{when}")
        )
        deployment.failure_reason = why or None


def seed_operations() -> None:
    ordered = sorted(rows(INCIDENTS), key=lambda row: row[4])
    for n, (title, name, severity, assignee, when, state, resolution) in enumerate(ordered, 401):
        opened, minutes = stamp(f"2026-{when}"), int(state) if resolution else None
        incidents[f"INC-{n}"] = Incident(
            id=f"INC-{n}",
            title=title,
            service_id=make_id("svc", name),
            severity=f"sev{severity}",
            assignee_id=f"usr_{assignee}" if assignee else None,
            status="resolved" if resolution else state,
            opened_at=opened,
            resolved_at=opened + timedelta(minutes=minutes) if minutes else None,
            minutes_to_resolve=minutes,
            resolution=resolution or None,
        )
    for key, name, owner, staging, production, day, description in rows(FLAGS):
        flags[make_id("flg", key)] = Flag(
            id=make_id("flg", key),
            key=key,
            service_id=make_id("svc", name),
            description=description,
            owner_id=f"usr_{owner}",
            staging=flag_state(staging),
            production=flag_state(production),
            created_at=stamp(f"{day} 18:00"),
        )


seed_catalog()
seed_releases()
seed_operations()


@app.get("/v1/engineers", operation_id="listEngineers", summary="List engineers", tags=["Engineers"])
def list_engineers(
    pager: Pager,
    q: Annotated[str | None, Query(description="Search by name")] = None,
    team: Team | None = None,
    on_call: Annotated[bool | None, Query(alias="onCall")] = None,
) -> Page[Engineer]:
    return pager.of([e for e in matching(engineers, team=team, on_call=on_call) if contains(e.name, q)])


@app.get("/v1/engineers/{id}", operation_id="getEngineer", summary="Get an engineer", tags=["Engineers"])
def get_engineer(key: Id) -> Item[Engineer]:
    return one(find(engineers, key, "Engineer"))


@app.get("/v1/services", operation_id="listServices", summary="List services", tags=["Services"])
def list_services(
    *,
    pager: Pager,
    q: Annotated[str | None, Query(description="Search by name")] = None,
    team: Team | None = None,
    tier: int | None = None,
    language: Language | None = None,
    owner_id: Annotated[str | None, Query(alias="ownerId")] = None,
) -> Page[Service]:
    found = matching(services, team=team, tier=tier, language=language, owner_id=owner_id)
    return pager.of([s for s in found if contains(s.name, q)])


@app.get("/v1/services/{id}", operation_id="getService", summary="Get a service", tags=["Services"])
def get_service(key: Id) -> Item[Service]:
    return one(find(services, key, "Service"))


@app.patch("/v1/services/{id}", operation_id="updateService", summary="Update a service", tags=["Services"])
def update_service(key: Id, body: ServiceUpdate) -> Item[Service]:
    service = find(services, key, "Service")
    if body.owner_id is not None:
        find(engineers, body.owner_id, "Engineer")
    services[key] = service.model_copy(update=body.model_dump(exclude_none=True))
    return one(services[key])


@app.get(
    "/v1/environments", operation_id="listEnvironments", summary="List environments", tags=["Environments"]
)
def list_environments(pager: Pager, locked: bool | None = None) -> Page[Environment]:
    return pager.of(matching(environments, locked=locked))


@app.post(
    "/v1/environments/{id}/lock",
    operation_id="lockEnvironment",
    summary="Lock an environment",
    tags=["Environments"],
)
def lock_environment(key: Id, body: Reason) -> Item[Environment]:
    """Freezes new deployments until the environment is unlocked."""
    environment = find(environments, key, "Environment")
    require(not environment.locked, "Environment is already locked")
    environment.locked, environment.lock_reason, environment.locked_by_id = True, body.reason, ME
    return one(environment)


@app.post(
    "/v1/environments/{id}/unlock",
    operation_id="unlockEnvironment",
    summary="Unlock an environment",
    tags=["Environments"],
)
def unlock_environment(key: Id) -> Item[Environment]:
    environment = find(environments, key, "Environment")
    require(environment.locked, "Environment is not locked")
    environment.locked, environment.lock_reason, environment.locked_by_id = False, None, None
    return one(environment)


@app.get("/v1/releases", operation_id="listReleases", summary="List releases", tags=["Releases"])
def list_releases(
    pager: Pager,
    service_id: ServiceFilter = None,
    version: str | None = None,
    status: ReleaseStatus | None = None,
    author_id: Annotated[str | None, Query(alias="authorId")] = None,
) -> Page[Release]:
    """Newest first. Releases are cut by CI and stay pending until someone approves or rejects them."""
    found = matching(releases, service_id=service_id, version=version, status=status, author_id=author_id)
    return pager.of(sorted(found, key=lambda r: r.created_at, reverse=True))


@app.get("/v1/releases/{id}", operation_id="getRelease", summary="Get a release", tags=["Releases"])
def get_release(key: Id) -> Item[Release]:
    return one(find(releases, key, "Release"))


@app.post(
    "/v1/releases/{id}/approve", operation_id="approveRelease", summary="Approve a release", tags=["Releases"]
)
def approve_release(key: Id) -> Item[Release]:
    release = find(releases, key, "Release")
    require(release.status == "pending", f"Release is already {release.status}")
    release.status = "approved"
    return one(release)


@app.post(
    "/v1/releases/{id}/reject", operation_id="rejectRelease", summary="Reject a release", tags=["Releases"]
)
def reject_release(key: Id, body: Reason) -> Item[Release]:
    release = find(releases, key, "Release")
    require(release.status == "pending", f"Release is already {release.status}")
    release.status, release.rejection_reason = "rejected", body.reason
    return one(release)


@app.post(
    "/v1/releases/{id}/deploy",
    operation_id="deployRelease",
    summary="Deploy a release",
    status_code=201,
    tags=["Releases"],
)
def deploy_release(key: Id, body: DeployRequest) -> Item[Deployment]:
    """Queues a deployment right away. Production takes approved releases only."""
    release = find(releases, key, "Release")
    environment = find(environments, body.environment_id, "Environment")
    require(not environment.locked, f"{environment.name} is locked: {environment.lock_reason}")
    require(release.status != "rejected", "Release was rejected")
    require(release.status == "approved" or environment.name != "production", "Release is not approved")
    return one(add_deployment(release, environment.id, "queued", ME, NOW))


@app.get("/v1/deployments", operation_id="listDeployments", summary="List deployments", tags=["Deployments"])
def list_deployments(
    *,
    pager: Pager,
    service_id: ServiceFilter = None,
    environment_id: Annotated[str | None, Query(alias="environmentId")] = None,
    status: DeploymentStatus | None = None,
    by: Annotated[str | None, Query(alias="triggeredById")] = None,
    first: Annotated[date | None, Query(alias="createdFrom")] = None,
    last: Annotated[date | None, Query(alias="createdTo", description="Inclusive")] = None,
) -> Page[Deployment]:
    """Newest first."""
    found = matching(
        deployments, service_id=service_id, environment_id=environment_id, status=status, triggered_by_id=by
    )
    found.sort(key=lambda d: d.created_at, reverse=True)
    return pager.of([d for d in found if between(d.created_at, first, last)])


@app.get(
    "/v1/deployments/{id}", operation_id="getDeployment", summary="Get a deployment", tags=["Deployments"]
)
def get_deployment(key: Id) -> Item[Deployment]:
    return one(find(deployments, key, "Deployment"))


@app.post(
    "/v1/deployments/{id}/cancel",
    operation_id="cancelDeployment",
    summary="Cancel a deployment",
    tags=["Deployments"],
)
def cancel_deployment(key: Id) -> Item[Deployment]:
    """Only while it is queued or running."""
    deployment = find(deployments, key, "Deployment")
    require(deployment.status in ("queued", "running"), "Deployment has already finished")
    deployment.status = "canceled"
    return one(deployment)


@app.post(
    "/v1/deployments/{id}/rollback",
    operation_id="rollbackDeployment",
    summary="Roll back a deployment",
    tags=["Deployments"],
)
def rollback_deployment(key: Id) -> Item[Deployment]:
    """Restores the previous version. Only for a service's latest successful deployment in an environment."""
    deployment = find(deployments, key, "Deployment")
    good = matching(
        deployments,
        service_id=deployment.service_id,
        environment_id=deployment.environment_id,
        status="succeeded",
    )
    require(good and good[-1] is deployment, "This is not the live deployment")
    require(good[:-1], "There is no earlier version to restore")
    deployment.status = "rolledBack"
    if deployment.environment_id == "env_production":
        services[deployment.service_id].production_version = good[-2].version
    return one(deployment)


@app.get("/v1/incidents", operation_id="listIncidents", summary="List incidents", tags=["Incidents"])
def list_incidents(
    *,
    pager: Pager,
    q: Annotated[str | None, Query(description="Search by title")] = None,
    service_id: ServiceFilter = None,
    severity: Severity | None = None,
    status: IncidentStatus | None = None,
    is_open: Annotated[
        bool | None, Query(alias="open", description="True for incidents not yet resolved")
    ] = None,
    assignee_id: Annotated[str | None, Query(alias="assigneeId")] = None,
    first: Annotated[date | None, Query(alias="openedFrom")] = None,
    last: Annotated[date | None, Query(alias="openedTo", description="Inclusive")] = None,
) -> Page[Incident]:
    """Newest first."""
    found = matching(
        incidents, service_id=service_id, severity=severity, status=status, assignee_id=assignee_id
    )
    return pager.of(
        [
            i
            for i in reversed(found)
            if contains(i.title, q)
            and is_open in (None, i.status != "resolved")
            and between(i.opened_at, first, last)
        ]
    )


@app.post(
    "/v1/incidents",
    operation_id="createIncident",
    summary="Declare an incident",
    status_code=201,
    tags=["Incidents"],
)
def create_incident(body: IncidentCreate) -> Item[Incident]:
    find(services, body.service_id, "Service")
    if body.assignee_id is not None:
        find(engineers, body.assignee_id, "Engineer")
    key = f"INC-{401 + len(incidents)}"
    incidents[key] = Incident(id=key, status="triggered", opened_at=NOW, **body.model_dump())
    return one(incidents[key])


@app.get("/v1/incidents/{id}", operation_id="getIncident", summary="Get an incident", tags=["Incidents"])
def get_incident(key: Id) -> Item[Incident]:
    return one(find(incidents, key, "Incident"))


@app.patch(
    "/v1/incidents/{id}",
    operation_id="updateIncident",
    summary="Change an incident's title or severity",
    tags=["Incidents"],
)
def update_incident(key: Id, body: IncidentUpdate) -> Item[Incident]:
    incidents[key] = find(incidents, key, "Incident").model_copy(update=body.model_dump(exclude_none=True))
    return one(incidents[key])


@app.post(
    "/v1/incidents/{id}/acknowledge",
    operation_id="acknowledgeIncident",
    summary="Acknowledge an incident",
    tags=["Incidents"],
)
def acknowledge_incident(key: Id) -> Item[Incident]:
    incident = find(incidents, key, "Incident")
    require(incident.status == "triggered", f"Incident is already {incident.status}")
    incident.status = "acknowledged"
    return one(incident)


@app.post(
    "/v1/incidents/{id}/assign",
    operation_id="assignIncident",
    summary="Assign an incident",
    tags=["Incidents"],
)
def assign_incident(key: Id, body: AssignRequest) -> Item[Incident]:
    incident = find(incidents, key, "Incident")
    incident.assignee_id = find(engineers, body.assignee_id, "Engineer").id
    return one(incident)


@app.post(
    "/v1/incidents/{id}/resolve",
    operation_id="resolveIncident",
    summary="Resolve an incident",
    tags=["Incidents"],
)
def resolve_incident(key: Id, body: ResolveRequest | None = None) -> Item[Incident]:
    """Resolving is final."""
    incident = find(incidents, key, "Incident")
    require(incident.status != "resolved", "Incident is already resolved")
    incident.status, incident.resolved_at = "resolved", NOW
    incident.minutes_to_resolve = (NOW - incident.opened_at) // timedelta(minutes=1)
    incident.resolution = body.resolution if body else None
    return one(incident)


def live_flag(key: str) -> Flag:
    flag = find(flags, key, "Flag")
    require(not flag.archived, "Flag is archived")
    return flag


@app.get("/v1/flags", operation_id="listFlags", summary="List feature flags", tags=["Flags"])
def list_flags(
    *,
    pager: Pager,
    q: Annotated[str | None, Query(description="Search by key or description")] = None,
    service_id: ServiceFilter = None,
    owner_id: Annotated[str | None, Query(alias="ownerId")] = None,
    enabled_in: Annotated[Literal["staging", "production"] | None, Query(alias="enabledIn")] = None,
    archived: bool = False,
) -> Page[Flag]:
    found = matching(flags, service_id=service_id, owner_id=owner_id, archived=archived)
    return pager.of(
        [
            f
            for f in found
            if contains(f"{f.key} {f.description or ''}", q)
            and (not enabled_in or getattr(f, enabled_in).enabled)
        ]
    )


@app.post(
    "/v1/flags", operation_id="createFlag", summary="Create a feature flag", status_code=201, tags=["Flags"]
)
def create_flag(body: FlagCreate) -> Item[Flag]:
    """A new flag starts disabled everywhere and is owned by the caller."""
    find(services, body.service_id, "Service")
    key = make_id("flg", body.key)
    require(key not in flags, "A flag with this key exists")
    flags[key] = Flag(
        id=key, owner_id=ME, staging=FlagState(), production=FlagState(), created_at=NOW, **body.model_dump()
    )
    return one(flags[key])


@app.post("/v1/flags/{id}/enable", operation_id="enableFlag", summary="Turn a flag on", tags=["Flags"])
def enable_flag(key: Id, body: FlagTarget) -> Item[Flag]:
    getattr(live_flag(key), body.environment).enabled = True
    return one(flags[key])


@app.post("/v1/flags/{id}/disable", operation_id="disableFlag", summary="Turn a flag off", tags=["Flags"])
def disable_flag(key: Id, body: FlagTarget) -> Item[Flag]:
    getattr(live_flag(key), body.environment).enabled = False
    return one(flags[key])


@app.post(
    "/v1/flags/{id}/rollout",
    operation_id="setFlagRollout",
    summary="Set a flag's rollout percentage",
    tags=["Flags"],
)
def set_flag_rollout(key: Id, body: FlagRollout) -> Item[Flag]:
    """Does not turn the flag on or off."""
    getattr(live_flag(key), body.environment).rollout_percent = body.percent
    return one(flags[key])


@app.post("/v1/flags/{id}/archive", operation_id="archiveFlag", summary="Archive a flag", tags=["Flags"])
def archive_flag(key: Id) -> Item[Flag]:
    """The flag must be off in production."""
    flag = live_flag(key)
    require(not flag.production.enabled, "Flag is still on in production")
    flag.archived = True
    return one(flag)
