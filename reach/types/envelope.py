"""The body of every call's reply, and the options of one call."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import BaseModel, Field, computed_field

Status = Literal[
    "pending",
    "awaiting_confirmation",
    "awaiting_approval",
    "route_resolved",
    "invoking",
    "waiting_callback",
    "queued",
    "succeeded",
    "failed",
    "timeout",
    "rejected",
    "unknown",
    "handed_back",
]
ErrorType = Literal[
    "invalid_argument",
    "not_found",
    "forbidden",
    "business_error",
    "upstream_error",
    "timeout",
    "outcome_unknown",
    "busy",
    "cooling_down",
    "circuit_open",
    "loop_detected",
    "hop_limit",
    "declined",
    "expired",
    "conflict",
    "misconfigured",
]
FINAL: frozenset[Status] = frozenset({"succeeded", "failed", "timeout", "rejected", "unknown", "handed_back"})


class Asker(BaseModel):
    """Who asked for a call that waits."""

    caller: str
    user: str | None = None
    at: float = Field(description="When the call began to wait, as a Unix time.")


class Envelope(BaseModel):
    """The state or outcome of one call."""

    id: str
    capability: str
    version: str | None = None
    status: Status
    data: Any = None
    error_type: ErrorType | None = None
    retryable: bool = False
    retry_after_s: float | None = Field(None, description="How long to wait before trying again.")
    raw_code: int | str | None = None
    hint: str | None = None
    attempts: int = 0
    replayed: bool = False
    degraded: Literal["stale_cache"] | None = None
    age_s: float | None = Field(None, description="How old a cached or stale result is.")
    trimmed: dict[str, Any] | None = None
    preview: str | None = None
    confirm_token: str | None = None
    trace_id: str
    arguments: dict[str, Any] | None = Field(
        None, description="For `handed_back`: what the caller is to run."
    )
    question: str | None = Field(None, description="What a peer agent needs to know before it goes on.")
    warning: str | None = None
    request: dict[str, Any] | None = Field(None, description="For a dry run: what would be sent.")
    asked_by: Asker | None = Field(None, description="In an approver's list: whose call it is.")
    events: list[dict[str, Any]] | None = None
    # For plans: `data` before lists and texts were cut, and whether the upstream gave all of it.
    untrimmed: Any = Field(None, exclude=True, repr=False)
    complete: bool = Field(True, exclude=True, repr=False)
    # The call's sensitive arguments that its data repeats, for whoever masks it.
    echoed: list[str] = Field([], exclude=True, repr=False)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def ok(self) -> bool:
        """Whether the call succeeded."""
        return self.status == "succeeded"

    @property
    def full_data(self) -> Any:
        """`data` before its lists and texts were cut."""
        return self.data if self.untrimmed is None else self.untrimmed

    def for_model(self) -> dict[str, Any]:
        """What a model may see: nothing that it could confirm with, and no empty fields."""
        return self.model_dump(mode="json", exclude={"confirm_token", "events"}, exclude_none=True)


class Waiting(BaseModel):
    """A page of the approvers' list."""

    calls: list[Envelope]
    total: int = Field(description="How many calls wait for this approver, on all pages.")
    next_offset: int | None = Field(None, description="The `offset` of the next page, if there is one.")


@dataclass(frozen=True, slots=True)
class CallOptions:
    """How one call is to be made."""

    dry_run: bool = False
    # Confirm this write even if its contract does not ask: a plan or a model chose an argument.
    confirm: bool = False
    # The user asked in words, so a repeat may be meant: ask instead of replaying.
    in_words: bool = False
    # The result will feed a write: no cached, shared or stale read will do.
    fresh: bool = False
    # For each argument that came from a row, that row in words; fills `{name.label}` in a preview.
    labels: Mapping[str, str] = field(default_factory=dict)
    # What a peer agent is told of the conversation so far.
    background: str | None = None
    # The id to give the call, for whoever must find it again after a crash.
    id: str | None = None
    # The call in words, in place of its contract's `preview`. It shows every argument that changes anything.
    preview: str | None = None
    # The user agreed to this very call under another's preview, which listed both.
    agreed: bool = False
    # A query will run over the result: fetch every page, past the contract's `max_pages`.
    all_rows: bool = False
    # Narrows a read's untrimmed data before it is counted and cut.
    narrow: Callable[[Any], Any] | None = None
