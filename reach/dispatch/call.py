"""The record of one call, and the states that it can move through."""

import time
from dataclasses import dataclass, field
from typing import Any

from reach.dispatch.outcome import Outcome
from reach.dispatch.owner import Owner
from reach.errors import StoreError
from reach.jsonio import dumps, loads
from reach.types.envelope import FINAL, Asker, Envelope, Status
from reach.types.request import Identity

FORMAT = 1
ENDS: frozenset[Status] = FINAL - {"handed_back"}
# `unknown` is final for whoever asked, but it still holds its keys.
SETTLED: frozenset[Status] = FINAL - {"unknown"}
UNDECIDED: frozenset[Status] = frozenset({"awaiting_confirmation", "awaiting_approval"})
RUNNING: frozenset[Status] = frozenset({"route_resolved", "invoking"})

# Sending starts only from `route_resolved`, and no move leaves a settled call.
TRANSITIONS: dict[Status, frozenset[Status]] = {
    "pending": UNDECIDED | {"route_resolved", "rejected", "timeout", "succeeded", "handed_back"},
    "awaiting_confirmation": frozenset({"awaiting_approval", "route_resolved", "rejected"}),
    "awaiting_approval": frozenset({"route_resolved", "rejected"}),
    "route_resolved": ENDS | {"invoking", "queued"},
    "invoking": ENDS | {"invoking", "queued", "waiting_callback", "awaiting_confirmation"},
    "queued": ENDS | {"route_resolved"},
    "waiting_callback": ENDS | {"route_resolved", "waiting_callback", "awaiting_confirmation"},
    "unknown": frozenset({"succeeded", "failed"}),
}


@dataclass(slots=True)
class CallRecord:
    """One call's state, as it is stored."""

    id: str
    capability: str
    owner: Owner
    version: str | None = None
    status: Status = "pending"
    outcome: Outcome = field(default_factory=Outcome)
    attempts: int = 0
    warning: str | None = None
    changed_at: float = field(default_factory=time.time)

    # What was shown and agreed to. The arguments are erased once the call is settled.
    arguments: dict[str, Any] = field(default_factory=dict)
    terms: str = ""
    preview: str | None = None
    background: str | None = None
    # The last one is live while the call awaits confirmation; the others are spent.
    tokens: tuple[str, ...] = ()
    # Why an approver must decide, until one has.
    approval: str | None = None
    # It has been on the approvers' list, so they may see it.
    was_listed: bool = False
    # It came with the user's own credential, so it may never run on a shared one.
    own_credential: bool = False

    # The keys that find this call when it is repeated.
    key: str | None = None
    key_is_given: bool = False
    hold: str | None = None
    fingerprint: str = ""
    # The same write that this one knowingly repeats, and when that one ended.
    repeats: str | None = None
    repeats_at: float = 0

    writes: bool = False
    # True for a write, and for a delegation that may turn out to be one.
    has_effect: bool = False
    system: str = ""
    # An attempt has left, and nothing proves that the upstream turned it away.
    maybe_done: bool = False
    # When waiting ends, and when the call next needs looking at.
    expires_at: float = 0
    due: float | None = None
    # It is queued until its user's next request brings their credential.
    parked: bool = False
    # What the upstream answered when it accepted slow work.
    accepted: Any = None
    # An adapter's state for a call that the upstream has paused, and the answer to go on with.
    paused: dict[str, Any] | None = None
    question: str | None = None
    answer: str | None = None

    @property
    def lapsed(self) -> bool:
        """Whether it has waited too long for a person."""
        return self.status in UNDECIDED and time.time() >= self.expires_at

    def encode(self) -> bytes:
        """Write the record for the store."""
        return dumps((FORMAT, self))

    @classmethod
    def decode(cls, raw: bytes) -> "CallRecord":
        """Read a stored record. Raises `StoreError` if another release wrote it."""
        stamp, fields = loads(raw)
        if stamp != FORMAT:
            raise StoreError(f"The store holds a call in format {stamp}; this version reads format {FORMAT}.")
        return cls(**fields | {"owner": Owner(**fields["owner"]), "outcome": Outcome(**fields["outcome"])})

    def envelope(self, reader: Identity | None = None, *, replayed: bool = False) -> Envelope:
        """Return the call as `reader` may see it. Only an owner who can confirm is shown the token."""
        outcome = self.outcome
        may_confirm = self.status == "awaiting_confirmation" and reader and reader.can_confirm
        return Envelope(
            id=self.id,
            capability=self.capability,
            version=self.version,
            status=self.status,
            data=outcome.data,
            error_type=outcome.error_type,
            retryable=outcome.retryable,
            retry_after_s=outcome.retry_after_s,
            raw_code=outcome.raw_code,
            hint=outcome.hint,
            attempts=self.attempts,
            replayed=replayed,
            degraded="stale_cache" if outcome.stale else None,
            age_s=outcome.age_s,
            trimmed=outcome.trimmed,
            preview=self.preview,
            confirm_token=self.tokens[-1] if may_confirm and reader and self.owner.is_(reader) else None,
            trace_id=self.owner.trace_id,
            question=self.question,
            warning=self.warning,
            untrimmed=outcome.data if outcome.untrimmed is None else outcome.untrimmed,
            complete=outcome.complete,
            echoed=outcome.echoed or [],
        )

    def for_approver(self) -> Envelope:
        """Return its envelope, with who asked for it."""
        envelope, owner = self.envelope(), self.owner
        envelope.asked_by = Asker(caller=owner.caller, user=owner.user, at=self.changed_at)
        return envelope
