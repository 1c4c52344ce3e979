"""A capability's contract: what can be done, and how."""

from typing import Any, Literal

from pydantic import ConfigDict, Field, field_validator, model_validator

from reach.catalog.base import CatalogFile, Model, Name, RateLimit, Texts, Wording
from reach.catalog.filter_form import with_filter
from reach.catalog.safety import Auth, Retry, Settle, Slow, StateRead


class Lookup(Model):
    """The read whose rows supply an argument."""

    capability: Name
    value: str | None = None
    """The field of a row that is the argument; by default, the field of the argument's name."""
    label: str | None = None
    """The field that names a row to a person."""


class Example(Model):
    """A call and what it gives."""

    arguments: dict[str, Any] = {}
    result: Any = None


class Aggregate(Model):
    """A figure over all of a result's rows."""

    title: Wording | None = None
    op: Literal["sum", "avg", "min", "max", "count"]
    field: str | None = None
    by: str | None = None
    """Give one figure for each value of this field."""


class Returns(Model):
    """What is kept of a result, and how it is shown."""

    fields: Texts | None = None
    """Other fields are dropped; without this key all are kept."""
    time_field: str | None = None
    """What a request's time range narrows."""
    maxItems: int = Field(10, ge=1)
    aggregates: dict[str, Aggregate] = {}
    """Figures over all rows, by name."""
    context: Literal["required", "optional", "one_shot"] = "optional"
    summary: Wording | None = None
    """A template that stands for the full result in a model's context."""


class AdapterBlock(Model):
    """A contract's `adapter`. Its other keys belong to the adapter that `type` names, which checks them."""

    model_config = ConfigDict(extra="allow")
    type: Name
    upstream: Name | None = None


class Rollout(Model):
    """Who gets this version. Everyone else gets the highest version that has no `rollout`."""

    share: float = Field(0, ge=0, le=1)
    callers: Texts = ()
    users: Texts = ()


class Contract(CatalogFile):
    """One file under `capabilities/`."""

    id: Name
    version: str = "1.0.0"
    title: Wording | None = None
    description: str = Field(min_length=1)
    when_not_to_use: str | None = None
    domain: Name | None = None
    params: dict[str, Any] = {"type": "object", "properties": {}}
    """JSON Schema, with `oneOfRequired`, and on a property `sensitive` and `synonyms`."""
    lookup: dict[str, Lookup] = {}
    bind: dict[str, str] = {}
    """Arguments set from the identity: `user` or `user.ATTRIBUTE`."""
    preview: Wording | None = None
    reply: Wording | None = None
    """A template for the result, or for each of its rows."""
    examples: tuple[Example, ...] = ()
    returns: Returns = Field(default_factory=Returns)
    auth: Auth
    require_confirm: bool | None = None
    """By default, true for a write."""
    idempotent: bool = False
    on_failure: Literal["fail_fast", "queue_for_retry"] = "fail_fast"
    timeout_ms: int = Field(10_000, ge=1)
    cache_ttl_s: float = Field(0, ge=0)
    retry: Retry = Retry()
    rate_limit: RateLimit | None = None
    concurrency: int | None = Field(None, ge=1)
    """By default, 50 for a read and 10 for a write."""
    alternative: Name | None = None
    """The capability that stands in while this one is cooling down."""
    settle: Settle | None = None
    snapshot: StateRead | None = None
    """A read whose result is logged before and after this write."""
    slow: Slow | None = None
    rollout: Rollout | None = None
    deprecated: str | bool = False
    """True, or the warning to give on each use."""
    adapter: AdapterBlock | None = None
    hints: dict[str, Wording] = {}

    @field_validator("params")
    @classmethod
    def _describes_an_object(cls, schema: dict[str, Any]) -> dict[str, Any]:
        if schema.get("type", "object") != "object":
            raise ValueError("must have `type: object`, with one property for each argument")
        properties = schema.get("properties", {})
        if not isinstance(properties, dict) or not all(isinstance(p, dict) for p in properties.values()):
            raise ValueError("must give each of its `properties` a schema, such as `{type: string}`")
        for key in ("required", "oneOfRequired"):
            names = schema.get(key, [])
            if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
                raise ValueError(f"must give `{key}` as a list of names")
        return schema

    @model_validator(mode="before")
    @classmethod
    def _with_implied_arguments(cls, data: Any) -> Any:
        """A peer agent takes `text` and a data query takes `filter`, without the contract saying so."""
        params = data.get("params", {}) if isinstance(data, dict) else None
        if not isinstance(params, dict) or not isinstance(properties := params.get("properties", {}), dict):
            return data
        match data.get("adapter"):
            case {"type": "agent"}:
                text = {"type": "string", "description": "The request, in plain words."}
                return data | {
                    "params": {"type": "object", **params, "properties": {"text": text, **properties}}
                }
            case {"type": "data"} as block:
                return data | {"params": with_filter(params, block)}
        return data

    @field_validator("bind")
    @classmethod
    def _binds_to_the_user(cls, bind: dict[str, str]) -> dict[str, str]:
        for source in bind.values():
            if source != "user" and not source.startswith("user."):
                raise ValueError(f"`{source}` must be `user` or `user.ATTRIBUTE`")
        return bind

    @property
    def scope(self) -> str:
        """The scope that a caller needs."""
        return self.auth.scope or self.id

    @property
    def writes(self) -> bool:
        """Whether it changes something."""
        return self.auth.level != "read"

    @property
    def max_concurrency(self) -> int:
        """How many of its calls may run at once."""
        return self.concurrency or (10 if self.writes else 50)

    @property
    def upstream(self) -> str | None:
        """The name of the system that it calls, if any."""
        return self.adapter.upstream if self.adapter else None

    @property
    def delegates(self) -> bool:
        """It hands the request, in words, to a peer agent."""
        return self.adapter is not None and self.adapter.type == "agent"

    @property
    def sensitive(self) -> list[str]:
        """The arguments that are marked as sensitive."""
        return [name for name, schema in self.params.get("properties", {}).items() if schema.get("sensitive")]

    @property
    def needs_confirmation(self) -> bool:
        """Whether the user is shown a preview first."""
        return self.auth.level == "write" if self.require_confirm is None else self.require_confirm

    @property
    def open_params(self) -> dict[str, Any]:
        """The schema of the arguments that a caller gives: `params` without the bound ones."""
        if not self.bind:
            return self.params
        schema = dict(self.params)
        schema["properties"] = {k: v for k, v in schema.get("properties", {}).items() if k not in self.bind}
        if "required" in schema:
            schema["required"] = [name for name in schema["required"] if name not in self.bind]
        if not self.bind.keys().isdisjoint(schema.get("oneOfRequired", ())):
            del schema["oneOfRequired"]
        return schema
