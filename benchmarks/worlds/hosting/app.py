"""A cloud hosting control panel, in memory. All names and data are invented."""

from datetime import UTC, datetime, timedelta
from itertools import count
from typing import Annotated, Literal

from fastapi import Depends, FastAPI, HTTPException, Query
from pydantic import BaseModel, ConfigDict, Field, create_model

app = FastAPI(
    title="Skerry Cloud API",
    version="2.0",
    description="Manage your team's resources. Prices are in US dollars.",
)
NOW = datetime(2026, 3, 12, 10, 20, tzinfo=UTC)

Region = Annotated[
    Literal["lon1", "fra1", "ams3", "nyc1"], Field(description="London, Frankfurt, Amsterdam or New York.")
]
Image = Literal["ubuntu-24.04", "ubuntu-22.04", "ubuntu-20.04", "debian-12", "rocky-9"]
RecordType = Literal["A", "AAAA", "CNAME", "MX", "TXT"]
Metric = Literal["cpu", "memory", "disk"]
Role = Literal["owner", "admin", "developer", "billing", "viewer"]


class Input(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Size(BaseModel):
    slug: str
    vcpus: int
    memory_gb: int
    disk_gb: int
    price_monthly: float


class ServerCreate(Input):
    name: str
    region: Region
    size: str = Field(description="A size slug, such as `s-1vcpu-2gb`.")
    image: Image = "ubuntu-24.04"
    backups: bool = Field(False, description="Whether automatic nightly backups are on.")
    tags: list[str] = []


class Server(ServerCreate):
    id: int
    status: Literal["running", "off"]
    ipv4: str = Field(description="Public address.")
    vcpus: int
    memory_gb: int
    disk_gb: int
    price_monthly: float = Field(description="Charged whether the server is running or off.")
    created_by: int = Field(description="ID of a team member.")
    created_at: datetime


class ServerUpdate(Input):
    name: str


class Tag(Input):
    name: str = Field(pattern=r"^[\w:-]+$")


class ServerAction(Input):
    type: Literal[
        "power_on",
        "power_off",
        "shutdown",
        "reboot",
        "resize",
        "snapshot",
        "restore",
        "enable_backups",
        "disable_backups",
    ]
    size: str | None = Field(None, description="The new size slug. Required for `resize`.")
    name: str | None = Field(None, description="For `snapshot`: its name. Generated if omitted.")
    snapshot_id: int | None = Field(None, description="Required for `restore`.")


class Action(BaseModel):
    id: int
    type: str
    status: Literal["in-progress", "completed", "errored"]
    resource_type: Literal["server", "volume"]
    resource_id: int
    started_at: datetime


class VolumeCreate(Input):
    name: str
    size_gb: int = Field(ge=1, le=16000)
    region: Region


class Volume(VolumeCreate):
    id: int
    server_id: int | None = Field(None, description="The server it is attached to, or null.")
    price_monthly: float


class VolumeAction(Input):
    type: Literal["attach", "detach", "resize"]
    server_id: int | None = Field(
        None, description="Required for `attach`. The server must be in the volume's region."
    )
    size_gb: int | None = Field(
        None, description="Required for `resize`. Volumes can grow, but never shrink."
    )


class Snapshot(BaseModel):
    id: int
    name: str
    server_id: int = Field(description="The server it was taken from.")
    size_gb: float
    created_at: datetime


class DomainCreate(Input):
    name: str


class Domain(DomainCreate):
    ttl: int = 3600


class RecordCreate(Input):
    type: RecordType
    name: str = Field(description="Host name relative to the domain, or `@` for the apex.")
    data: str = Field(description="An IP address, host name or text, depending on the type.")
    ttl: int = Field(3600, ge=30, description="In seconds.")
    priority: int | None = None


class DomainRecord(RecordCreate):
    id: int


class RecordUpdate(Input):
    name: str | None = None
    data: str | None = None
    ttl: int | None = Field(None, ge=30)
    priority: int | None = None


class AlertCreate(Input):
    server_id: int
    metric: Metric
    threshold: int = Field(ge=1, le=100, description="Fires when usage is above this percentage.")
    name: str | None = None
    notify_member_id: int | None = Field(None, description="Who is emailed. Defaults to the caller.")


class Alert(AlertCreate):
    id: int
    enabled: bool
    state: Literal["ok", "firing"]
    current_value: int = Field(description="Latest reading, in percent.")


class AlertUpdate(Input):
    threshold: int | None = Field(None, ge=1, le=100)
    enabled: bool | None = None
    notify_member_id: int | None = None


class MemberInvite(Input):
    email: str
    role: Role = "viewer"


class Member(MemberInvite):
    id: int
    name: str | None = None
    status: Literal["active", "invited"]
    two_factor_enabled: bool | None = None
    last_login_at: datetime | None = None


class MemberUpdate(Input):
    role: Role


class Pagination(BaseModel):
    page: int
    per_page: int
    next_page: int | None
    last_page: int
    total_entries: int


class Meta(BaseModel):
    pagination: Pagination


class Table(dict):
    def __init__(self, model, key, first=1):
        self.model, self.ids = model, count(first)
        self.one = create_model(f"{model.__name__}Response", **{key: (model, ...)})
        self.many = create_model(
            f"{model.__name__}ListResponse", **{f"{key}s": (list[model], ...)}, meta=(Meta, ...)
        )

    def __missing__(self, key):
        raise HTTPException(404, f"{self.model.__name__} {key} not found")

    def add(self, **fields):
        row = self.model(id=next(self.ids), **fields)
        self[row.id] = row
        return row

    def where(self, **wanted):
        return [
            row
            for row in self.values()
            if all(value in (None, getattr(row, key)) for key, value in wanted.items())
        ]


sizes, servers, actions = Table(Size, "size"), Table(Server, "server", 41001), Table(Action, "action", 880001)
volumes, snapshots = Table(Volume, "volume", 6201), Table(Snapshot, "snapshot", 73001)
domains, records = Table(Domain, "domain"), Table(DomainRecord, "domain_record", 9101)
alerts, members = Table(Alert, "alert", 501), Table(Member, "member", 21)
zones: dict[str, list[int]] = {}

MEMBERS = """
Noor Castellan|owner|y|03-12
Piet Vandersloot|admin|y|03-11
Aisling Moran|admin|y|03-10
Sam Okonkwo|developer|y|03-12
Sam Lindgren|developer|n|03-06
Ravi Thakkar|developer|y|03-09
Greta Hoffmeyer|billing|n|03-02
Callum Reid|developer|n|01-08
Yasmin Farouk|viewer|y|02-24
Tobias Engel|viewer|y|02-17
"""
SERVERS = """
web-01|lon1|2-4|ubuntu-24.04|running|y|production,web|22|2025-02-10
web-02|lon1|2-4|ubuntu-24.04|running|y|production,web|22|2025-02-11
web-03|lon1|2-4|ubuntu-24.04|running|n|production,web|23|2025-09-18
api-01|lon1|4-8|ubuntu-24.04|running|y|production,api|24|2025-03-04
api-02|lon1|4-8|ubuntu-24.04|running|n|production,api|24|2025-06-23
db-primary|lon1|8-32|debian-12|running|y|production,database|21|2025-01-15
db-replica|fra1|8-16|debian-12|running|y|production,database|21|2025-01-29
redis-cache|lon1|2-4|debian-12|running|n|production|23|2025-04-08
staging-web|ams3|1-2|ubuntu-24.04|running|n|staging|25|2025-05-12
staging-api|ams3|2-4|ubuntu-24.04|running|n|staging|25|2025-05-13
staging-db|ams3|2-4|debian-12|running|y|staging,database|25|2025-05-14
bastion|lon1|1-1|debian-12|running|n|internal|21|2024-11-05
grafana|fra1|2-4|ubuntu-22.04|running|y|internal,monitoring|23|2025-07-01
mail-relay|fra1|1-2|ubuntu-20.04|running|y|internal|22|2024-08-19
legacy-crm|nyc1|2-4|ubuntu-20.04|off|n|legacy|28|2023-10-02
blog|nyc1|1-2|ubuntu-20.04|running|y|marketing|28|2024-03-27
analytics|fra1|8-16|rocky-9|running|n|internal|26|2025-11-20
sandbox|ams3|1-1|ubuntu-24.04|off|n||26|2026-02-16
loadtest|ams3|4-8|ubuntu-22.04|off|n|temp|24|2026-03-03
vpn-gateway|lon1|1-1|debian-12|running|y|internal|22|2024-12-09
"""
VOLUMES = """
pgdata-main|750|lon1|db-primary
wal-archive|200|lon1|db-primary
pgdata-standby|600|fra1|db-replica
uploads|250|lon1|web-01
metrics-store|120|fra1|grafana
warehouse|1200|fra1|analytics
crm-files|80|nyc1|legacy-crm
seed-data|40|ams3|staging-db
scratch|100|ams3|
old-logs|300|lon1|
exports|60|fra1|
mail-spool|20|fra1|mail-relay
"""
SNAPSHOTS = """
crm-final|legacy-crm|46.2|2025-06-30
blog-before-theme|blog|8.4|2025-10-14
pre-pg16-upgrade|db-primary|112.5|2025-12-06
web-golden|web-01|11.8|2026-01-12
grafana-v11|grafana|14.1|2026-01-21
pre-index-rebuild|db-primary|131.7|2026-02-08
api-release-41|api-01|18.3|2026-02-19
loadtest-baseline|loadtest|9.6|2026-03-04
loadtest-tuned|loadtest|9.9|2026-03-05
api-release-42|api-01|18.9|2026-03-06
clean-fixtures|staging-db|22.4|2026-03-09
pre-partitioning|db-primary|138.2|2026-03-10
"""
RECORDS = """
fernway.example|A|@|web-01
fernway.example|CNAME|www|fernway.example.
fernway.example|A|api|api-01
fernway.example|A|blog|blog
fernway.example|A|crm|legacy-crm
fernway.example|MX|@|mx1.postbay.example.
fernway.example|TXT|@|v=spf1 include:postbay.example -all
fernway.example|CNAME|help|desk.replyhub.example.
fernlabs.example|A|@|staging-web
fernlabs.example|A|preview|staging-api
fernlabs.example|A|demo|sandbox
opsdeck.example|A|dash|grafana
opsdeck.example|A|vpn|vpn-gateway
opsdeck.example|A|jump|bastion
plantpost.example|A|@|web-02
plantpost.example|CNAME|www|plantpost.example.
plantpost.example|MX|@|inbound.letterbox.example.
"""
ALERTS = """
db-primary|disk|85|91|y|21
db-primary|cpu|80|47|y|21
db-replica|disk|85|64|y|23
web-01|cpu|75|38|y|22
web-02|cpu|75|41|y|22
api-01|memory|90|72|y|24
api-02|memory|88|96|y|24
redis-cache|memory|78|59|y|23
analytics|cpu|95|99|y|26
staging-api|cpu|70|12|n|25
blog|disk|80|55|y|28
mail-relay|disk|90|33|n|22
"""


def lines(text):
    return [line.split("|") for line in text.strip().splitlines()]


def specs(slug):
    return sizes[slug].model_dump(exclude={"slug"}) | {"size": slug}


def add_server(size, **fields):
    return servers.add(ipv4=f"203.0.113.{(len(servers) * 7 + 20) % 251}", **specs(size), **fields)


def add_alert(server, metric, threshold, current_value, enabled, notify_member_id, name=None):
    state = "firing" if enabled and current_value > threshold else "ok"
    rule = {
        "server_id": server.id,
        "metric": metric,
        "threshold": threshold,
        "notify_member_id": notify_member_id,
    }
    return alerts.add(
        name=name or f"High {metric} on {server.name}",
        current_value=current_value,
        enabled=enabled,
        state=state,
        **rule,
    )


def seed():
    for vcpus, memory, disk, price in [
        (1, 1, 25, 6),
        (1, 2, 50, 12),
        (2, 4, 80, 24),
        (4, 8, 160, 48),
        (8, 16, 320, 96),
        (8, 32, 400, 168),
    ]:
        slug = f"s-{vcpus}vcpu-{memory}gb"
        sizes[slug] = Size(slug=slug, vcpus=vcpus, memory_gb=memory, disk_gb=disk, price_monthly=price)
    for name, role, second, login in lines(MEMBERS):
        handle = name.replace(" ", ".") if name.startswith("Sam") else name.split()[0]
        email = f"{handle.lower()}@fernway.example"
        members.add(
            name=name,
            email=email,
            role=role,
            status="active",
            two_factor_enabled=second,
            last_login_at=f"2026-{login}T08:45:00Z",
        )
    members.add(email="imani@fernway.example", role="developer", status="invited")
    rows, named = lines(SERVERS), {}
    for n in range(47):
        name, tag = (f"worker-{n + 1:02}", "worker") if n < 33 else (f"ci-runner-{n - 32:02}", "ci")
        day = f"{NOW - timedelta(days=150 - n * 2):%Y-%m-%d}"
        status = "off" if name in ("worker-29", "ci-runner-13") else "running"
        rows.append(
            [
                name,
                "fra1" if n % 3 else "ams3",
                "1-2" if n % 4 else "2-4",
                "ubuntu-24.04",
                status,
                "n",
                tag,
                "22",
                day,
            ]
        )
    for name, region, size, image, status, backups, tags, member, day in rows:
        origin = {
            "created_by": member,
            "created_at": f"{day}T11:00:00Z",
            "tags": tags.split(",") if tags else [],
        }
        slug = f"s-{size.replace('-', 'vcpu-')}gb"
        named[name] = add_server(
            slug, name=name, region=region, image=image, status=status, backups=backups, **origin
        )
    for name, size, region, server in lines(VOLUMES):
        volumes.add(
            name=name,
            size_gb=size,
            region=region,
            server_id=named[server].id if server else None,
            price_monthly=int(size) / 10,
        )
    for name, server, size, day in lines(SNAPSHOTS):
        snapshots.add(name=name, server_id=named[server].id, size_gb=size, created_at=f"{day}T18:30:00Z")
    for domain, kind, name, data in lines(RECORDS):
        domains[domain] = Domain(name=domain)
        record = records.add(
            type=kind,
            name=name,
            data=named[data].ipv4 if kind == "A" else data,
            priority=10 if kind == "MX" else None,
        )
        zones.setdefault(domain, []).append(record.id)
    for server, metric, threshold, value, enabled, member in lines(ALERTS):
        add_alert(named[server], metric, int(threshold), int(value), enabled == "y", member)


seed()


def pager(page: Annotated[int, Query(ge=1)] = 1, per_page: Annotated[int, Query(ge=1, le=50)] = 20):
    def cut(key, rows):
        last = max(1, -(-len(rows) // per_page))
        meta = Pagination(
            page=page,
            per_page=per_page,
            next_page=page + 1 if page < last else None,
            last_page=last,
            total_entries=len(rows),
        )
        return {key: rows[(page - 1) * per_page : page * per_page], "meta": {"pagination": meta}}

    return cut


Page = Annotated[object, Depends(pager)]


def route(method, path, name, summary, model=None, status=200):
    details = {
        "operation_id": name,
        "summary": summary,
        "response_model": model,
        "tags": [path.split("/")[1].title()],
    }
    return getattr(app, method)(f"/v2{path}", status_code=status if model else 204, **details)


def require(condition, message):
    if not condition:
        raise HTTPException(422, message)


def change(row, **fields):
    for key, value in fields.items():
        setattr(row, key, value)
    return row


def done(kind, resource_type, resource_id):
    return {
        "action": actions.add(
            type=kind,
            status="completed",
            resource_type=resource_type,
            resource_id=resource_id,
            started_at=NOW,
        )
    }


def zone(domain_name):
    return zones[domains[domain_name].name]


def record_in(domain_name, record_id):
    if record_id not in zone(domain_name):
        raise HTTPException(404, "The domain has no such record")
    return records[record_id]


@route("get", "/sizes", "sizes_list", "List server sizes", sizes.many)
def list_sizes(page: Page):
    return page("sizes", sizes.where())


@route("get", "/servers", "servers_list", "List all servers", servers.many)
def list_servers(
    page: Page,
    name: Annotated[str, Query(description="Only servers whose name contains this.")] = "",
    tag_name: Annotated[str | None, Query(description="Only servers with this tag.")] = None,
    region: Region | None = None,
    status: Literal["running", "off"] | None = None,
):
    rows = servers.where(region=region, status=status)
    return page(
        "servers",
        [row for row in rows if name.lower() in row.name.lower() and (not tag_name or tag_name in row.tags)],
    )


@route("post", "/servers", "servers_create", "Create a server", servers.one, 201)
def create_server(body: ServerCreate):
    require(not servers.where(name=body.name), "The name is taken")
    return {"server": add_server(**body.model_dump(), status="running", created_by=21, created_at=NOW)}


@route("get", "/servers/{server_id}", "servers_get", "Retrieve a server", servers.one)
def get_server(server_id: int):
    return {"server": servers[server_id]}


@route("put", "/servers/{server_id}", "servers_update", "Rename a server", servers.one)
def update_server(server_id: int, body: ServerUpdate):
    return {"server": change(servers[server_id], name=body.name)}


@route("delete", "/servers/{server_id}", "servers_destroy", "Destroy a server")
def destroy_server(server_id: int):
    """This cannot be undone. Its volumes are detached, its alerts removed and its snapshots kept."""
    del servers[servers[server_id].id]
    for volume in volumes.where(server_id=server_id):
        volume.server_id = None
    for alert in alerts.where(server_id=server_id):
        del alerts[alert.id]


@route(
    "post", "/servers/{server_id}/actions", "serverActions_post", "Initiate a server action", actions.one, 201
)
def server_action(server_id: int, body: ServerAction):
    """Set `type` to the action to run.

    `shutdown` is graceful, and `power_off` cuts the power. `resize` restarts the server by itself.
    """
    server = servers[server_id]
    if body.type == "power_on":
        require(server.status == "off", "The server is already running")
        server.status = "running"
    elif body.type in ("power_off", "shutdown", "reboot"):
        require(server.status == "running", "The server is off")
        server.status = "running" if body.type == "reboot" else "off"
    elif body.type == "resize":
        require(body.size in sizes, "size must be a size slug")
        change(server, **specs(body.size))
    elif body.type == "snapshot":
        snapshots.add(
            name=body.name or f"{server.name}-{NOW:%Y%m%d}",
            server_id=server_id,
            size_gb=server.disk_gb / 5,
            created_at=NOW,
        )
    elif body.type == "restore":
        require(body.snapshot_id in snapshots, "snapshot_id must be the ID of a snapshot")
    else:
        server.backups = body.type == "enable_backups"
    return done(body.type, "server", server_id)


@route("post", "/servers/{server_id}/tags", "servers_tag", "Tag a server", servers.one, 201)
def tag_server(server_id: int, body: Tag):
    return {
        "server": change(servers[server_id], tags=list(dict.fromkeys([*servers[server_id].tags, body.name])))
    }


@route("delete", "/servers/{server_id}/tags/{tag_name}", "servers_untag", "Remove a tag from a server")
def untag_server(server_id: int, tag_name: str):
    require(tag_name in servers[server_id].tags, "The server does not have this tag")
    servers[server_id].tags.remove(tag_name)


@route("get", "/volumes", "volumes_list", "List block storage volumes", volumes.many)
def list_volumes(page: Page, region: Region | None = None, server_id: int | None = None):
    return page("volumes", volumes.where(region=region, server_id=server_id))


@route("post", "/volumes", "volumes_create", "Create a volume", volumes.one, 201)
def create_volume(body: VolumeCreate):
    """New volumes are unattached."""
    require(not volumes.where(name=body.name), "The name is taken")
    return {"volume": volumes.add(**body.model_dump(), price_monthly=body.size_gb / 10)}


@route("delete", "/volumes/{volume_id}", "volumes_delete", "Delete a volume")
def delete_volume(volume_id: int):
    """The volume must be detached first."""
    require(volumes[volume_id].server_id is None, "The volume is attached")
    del volumes[volume_id]


@route(
    "post",
    "/volumes/{volume_id}/actions",
    "volumeActions_post",
    "Attach, detach or resize a volume",
    actions.one,
    201,
)
def volume_action(volume_id: int, body: VolumeAction):
    volume = volumes[volume_id]
    if body.type == "attach":
        require(volume.server_id is None, "The volume is already attached")
        require(
            body.server_id in servers and servers[body.server_id].region == volume.region,
            "server_id must be a server in the same region",
        )
        volume.server_id = body.server_id
    elif body.type == "detach":
        require(volume.server_id, "The volume is not attached")
        volume.server_id = None
    else:
        require((body.size_gb or 0) > volume.size_gb, "size_gb must be above the current size")
        change(volume, size_gb=body.size_gb, price_monthly=body.size_gb / 10)
    return done(body.type, "volume", volume_id)


@route("get", "/snapshots", "snapshots_list", "List snapshots", snapshots.many)
def list_snapshots(page: Page, server_id: int | None = None):
    return page("snapshots", snapshots.where(server_id=server_id))


@route("delete", "/snapshots/{snapshot_id}", "snapshots_delete", "Delete a snapshot")
def delete_snapshot(snapshot_id: int):
    del snapshots[snapshots[snapshot_id].id]


@route("get", "/domains", "domains_list", "List domains", domains.many)
def list_domains(page: Page):
    return page("domains", domains.where())


@route("post", "/domains", "domains_create", "Add a domain", domains.one, 201)
def create_domain(body: DomainCreate):
    """Creates an empty DNS zone for a domain that you already own. Skerry is not a registrar."""
    require(body.name not in domains, "The domain exists")
    domains[body.name], zones[body.name] = Domain(name=body.name), []
    return {"domain": domains[body.name]}


@route("get", "/domains/{domain_name}/records", "domains_list_records", "List DNS records", records.many)
def list_records(domain_name: str, page: Page, type: RecordType | None = None):
    ids = zone(domain_name)
    return page("domain_records", [row for row in records.where(type=type) if row.id in ids])


@route(
    "post", "/domains/{domain_name}/records", "domains_create_record", "Create a DNS record", records.one, 201
)
def create_record(domain_name: str, body: RecordCreate):
    ids = zone(domain_name)
    ids.append(records.add(**body.model_dump()).id)
    return {"domain_record": records[ids[-1]]}


@route(
    "patch",
    "/domains/{domain_name}/records/{record_id}",
    "domains_patch_record",
    "Update a DNS record",
    records.one,
)
def update_record(domain_name: str, record_id: int, body: RecordUpdate):
    return {"domain_record": change(record_in(domain_name, record_id), **body.model_dump(exclude_none=True))}


@route("delete", "/domains/{domain_name}/records/{record_id}", "domains_delete_record", "Delete a DNS record")
def delete_record(domain_name: str, record_id: int):
    del records[record_in(domain_name, record_id).id]
    zone(domain_name).remove(record_id)


@route("get", "/alerts", "alerts_list", "List alerts", alerts.many)
def list_alerts(
    page: Page,
    server_id: int | None = None,
    state: Literal["ok", "firing"] | None = None,
    metric: Metric | None = None,
):
    return page("alerts", alerts.where(server_id=server_id, state=state, metric=metric))


@route("post", "/alerts", "alerts_create", "Create an alert", alerts.one, 201)
def create_alert(body: AlertCreate):
    member = members[body.notify_member_id or 21]
    return {
        "alert": add_alert(
            servers[body.server_id], body.metric, body.threshold, 35, True, member.id, body.name
        )
    }


@route("patch", "/alerts/{alert_id}", "alerts_update", "Update an alert", alerts.one)
def update_alert(alert_id: int, body: AlertUpdate):
    """Set `enabled` to false to silence it."""
    require(body.notify_member_id in (None, *members), "notify_member_id must be the ID of a team member")
    alert = change(alerts[alert_id], **body.model_dump(exclude_none=True))
    return {
        "alert": change(
            alert, state="firing" if alert.enabled and alert.current_value > alert.threshold else "ok"
        )
    }


@route("get", "/team/members", "members_list", "List team members", members.many)
def list_members(page: Page, role: Role | None = None):
    return page("members", members.where(role=role))


@route("post", "/team/members", "members_invite", "Invite a team member", members.one, 201)
def invite_member(body: MemberInvite):
    require(not members.where(email=body.email), "Already a member")
    return {"member": members.add(**body.model_dump(), status="invited")}


@route("patch", "/team/members/{member_id}", "members_update", "Change a member's role", members.one)
def update_member(member_id: int, body: MemberUpdate):
    return {"member": change(members[member_id], role=body.role)}


@route("delete", "/team/members/{member_id}", "members_remove", "Remove a member or revoke an invitation")
def remove_member(member_id: int):
    require(members[member_id].role != "owner", "An owner cannot be removed")
    del members[member_id]
