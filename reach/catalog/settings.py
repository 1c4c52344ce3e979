"""`reach.yaml`. Every key is optional."""

from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from pydantic import Field, field_validator

from reach.catalog.access import Caller, ServerSettings
from reach.catalog.base import CatalogFile, Model, Wording
from reach.catalog.model_settings import ModelRef, ModelSettings
from reach.catalog.resilience import Fault, Limits
from reach.catalog.upstream import Upstream
from reach.catalog.webhook import Webhook
from reach.limits import MAX_NAME_CHARS


def zone_named(name: str) -> ZoneInfo:
    """Look up a time zone. Raises `ValueError`, in words for the user."""
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError):
        raise ValueError(f"`{name[:MAX_NAME_CHARS]}` is not a time zone such as Asia/Shanghai") from None


class McpSettings(Model):
    """How the catalog is offered over MCP."""

    list_directly: bool = False
    """List each capability as a tool of its own. It suits a small catalog."""


class Settings(CatalogFile):
    """The whole of `reach.yaml`."""

    name: str | None = Field(None, pattern=r"^[^,\x00-\x1f]+$")
    """This agent in `trace_path`. Replicas share it. By default, unique to the folder and machine."""
    description: str | None = None
    timezone: str = "UTC"
    encoder: str | ModelRef = "auto"
    """english, multilingual, none, a local folder, or `{model: …}` for an embedding model through litellm."""
    models: ModelSettings = ModelSettings()
    store: str = Field("sqlite:///.reach/state.db", repr=False)
    events: str | None = Field(None, repr=False)
    """A PostgreSQL address for the event log. By default, events stay in the store."""
    upstreams: dict[str, Upstream] = {}
    callers: dict[str, Caller] = {}
    limits: Limits = Limits()
    server: ServerSettings = ServerSettings()
    mcp: McpSettings = McpSettings()
    notify: tuple[Webhook, ...] = ()
    """Where approvers are told of calls that wait for them."""
    inject_faults: dict[str, Fault] = {}
    """By capability id or pattern. For drills only."""
    replies: dict[str, Wording] = {}
    """A team's own wording for any built-in reply, by its name."""

    @field_validator("timezone")
    @classmethod
    def _is_a_zone(cls, name: str) -> str:
        zone_named(name)
        return name

    @field_validator("events")
    @classmethod
    def _is_postgresql(cls, url: str | None) -> str | None:
        url = (url or "").strip()
        if url and not url.startswith(("postgresql://", "postgres://")):
            raise ValueError("must be an address such as postgresql://USER:PASSWORD@HOST/DATABASE")
        return url or None

    @field_validator("callers")
    @classmethod
    def _keys_differ(cls, callers: dict[str, Caller]) -> dict[str, Caller]:
        if len({caller.key for caller in callers.values()}) < len(callers):
            raise ValueError("gives two callers the same key")
        return callers
