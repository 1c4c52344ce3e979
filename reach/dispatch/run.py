"""A call in the hands of one request: its record, and what has yet to be stored."""

import time
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from reach.adapters.outcome import shortened
from reach.dispatch import hints
from reach.dispatch.call import TRANSITIONS, CallRecord
from reach.dispatch.outcome import Outcome, Refusal
from reach.dispatch.owner import Owner
from reach.dispatch.state import DispatchState
from reach.dispatch.target import Target
from reach.jsonio import digest
from reach.limits import MAX_NAME_CHARS, MAX_TEXT_CHARS
from reach.store import Op
from reach.types.envelope import FINAL, CallOptions, Envelope, Status
from reach.types.event import Event
from reach.types.large_json import CHARS_A_VALUE, weighs_more
from reach.types.request import RequestContext, new_id

NO_OPTIONS = CallOptions()
MAX_VALUES_LOGGED, MAX_FIELDS_LOGGED = 2000, 250


@dataclass(slots=True)
class Run:
    """A call, with the request that is working on it and the changes not yet stored."""

    state: DispatchState
    call: CallRecord
    ctx: RequestContext
    # None if there is no such capability, or its contract changed while the call waited.
    found: Target | None
    options: CallOptions = NO_OPTIONS
    # The record as the store has it. A save goes through only if it is still so.
    stored: bytes | None = None
    stored_status: Status | None = None
    events: list[Event] = field(default_factory=list)
    ops: list[Op] = field(default_factory=list)
    # The state of the capability's breaker, as it was last read.
    breaker: bytes | None = None
    # The owner is waiting for this run's answer; and does so in an ask, whose plan will see it.
    owner_waits: bool = False
    in_an_ask: bool = False
    # Messages that a save has put in the outbox, to deliver before the run ends.
    messages: list[str] = field(default_factory=list)
    # An approver's word, to log with the next event.
    decision: str | None = None
    # The call for which this one reads the upstream's state.
    for_call: str | None = None
    started: float = field(default_factory=time.monotonic)

    @classmethod
    def new(
        cls, state: DispatchState, name: str, arguments: Any, ctx: RequestContext, options: CallOptions
    ) -> "Run":
        """Begin a call, under the version of the contract that this request gets."""
        catalog = state.catalog
        call = CallRecord(
            options.id or new_id(), name[:MAX_NAME_CHARS], Owner.of(ctx, catalog), arguments=arguments
        )
        run = cls(state, call, ctx, None, options, owner_waits=True, in_an_ask=True)
        if contract := catalog.contract_for(name, ctx.who, ctx.session):
            target = run.found = state.target(contract)
            call.capability, call.version = contract.id, contract.version
            if contract.deprecated:
                notice = run.say("deprecated", id=contract.id, version=contract.version)
                call.warning = notice if contract.deprecated is True else f"{notice} {contract.deprecated}"
            call.terms, call.system, call.has_effect = target.terms, target.system, target.has_effect
            call.writes = contract.writes
            call.background, call.own_credential = options.background, run.credential is not None
        run.add_event()
        return run

    @property
    def target(self) -> Target:
        """The contract, for code past the guard that it exists."""
        assert self.found is not None
        return self.found

    @property
    def is_for_another_process(self) -> bool:
        """Whether the capability is unknown here.

        Programs with their own functions may share a store with each other, and with `reach approve`.
        """
        return self.found is None and self.call.capability not in self.state.catalog.capabilities

    @property
    def credential(self) -> str | None:
        """The user's own credential for this call's upstream, if the request brought it."""
        return self.ctx.who.credentials.get(self.target.upstream_name)

    def say(self, key: str, /, **values: Any) -> str:
        """Word a hint in the request's language."""
        return hints.say(key, self.ctx.language, **values)

    def move(self, status: Status, outcome: Outcome | None = None, /, **detail: Any) -> None:
        """Change the call's status, and add the event."""
        call = self.call
        if status not in TRANSITIONS.get(call.status, ()):
            raise RuntimeError(f"A call cannot go from {call.status} to {status}.")
        if call.status == "unknown":
            detail["settles"] = True
        call.status, call.outcome, call.changed_at = status, outcome or Outcome(), time.time()
        self.add_event(**detail)

    def refuse(self, refusal: Refusal, **detail: Any) -> None:
        """End the call on a guard's refusal."""
        self.move("timeout" if refusal.error_type == "timeout" else "rejected", refusal.outcome, **detail)

    def add_event(self, **detail: Any) -> None:
        """Log the present state."""
        call, owner, outcome = self.call, self.call.owner, self.call.outcome
        if (outcome.hint or outcome.data is not None) and "replayed" not in detail:
            detail |= _described(outcome)
        if self.decision:
            detail["decision"], self.decision = self.decision, None
        if self.for_call:
            detail["for_call"] = self.for_call
        self.events.append(
            Event(
                "call",
                call.id,
                call.status,
                owner.trace_id,
                owner.caller,
                owner.user,
                owner.session,
                owner.ask_id,
                call.capability,
                call.version,
                call.attempts,
                outcome.error_type,
                round((time.monotonic() - self.started) * 1000, 3) if call.status in FINAL else None,
                detail,
            )
        )

    def drain(self) -> list[Op]:
        """Take the ops that have gathered, events last."""
        ops, events, self.ops, self.events = self.ops, self.events, [], []
        if not events:
            return ops
        detail = events[-1].detail
        # Without a contract, nothing says which of them are sensitive.
        if self.call.arguments and self.found:
            detail["arguments"] = _abridged(self.call.arguments)
        if self.call.owner.trace_path:
            detail["trace_path"] = list(self.call.owner.trace_path)
        return ops + self.state.observer.ops(events, secrets=self.ctx.who.credentials.values())

    async def log(self) -> None:
        """Log a call that has no record. Its answer does not depend on the store."""
        if not await self.state.observer.write(self.drain()) and self.call.outcome.trimmed:
            self.call.outcome.trimmed["page_token"] = None

    def without_secrets(self, value: Any) -> Any:
        """Return a value without the configured secrets and the user's credentials."""
        return self.state.observer.redactor.secrets_out(value, self.ctx.who.credentials.values())

    def envelope(self) -> Envelope:
        """Return the call as this request may see it."""
        return self.call.envelope(self.ctx.who)


def owned_key(kind: str, ctx: RequestContext, *parts: Any) -> str:
    """Make a store key that no other caller or user can arrive at."""
    return f"{kind}:{digest(ctx.who.caller, ctx.who.user, *parts)}"


def _described(outcome: Outcome) -> dict[str, Any]:
    trimmed = outcome.trimmed
    found = {
        "data": outcome.data,
        "hint": outcome.hint,
        "raw_code": outcome.raw_code,
        "retryable": outcome.retryable or None,
        "age_s": outcome.age_s,
        "degraded": "stale_cache" if outcome.stale else None,
        "trimmed": trimmed | {"page_token": None} if trimmed and trimmed["cut"] else None,
    }
    return {name: value for name, value in found.items() if value is not None}


def _abridged(arguments: dict[str, Any]) -> Any:
    """A document would cost more to redact than to send, and would fill the log."""
    if not weighs_more(arguments, MAX_TEXT_CHARS // CHARS_A_VALUE):
        return arguments
    room = MAX_VALUES_LOGGED

    def abridge(value: Any) -> Any:
        nonlocal room
        if isinstance(value, str) and len(value) > MAX_TEXT_CHARS:
            return f"{shortened(value)} [{len(value)} characters in all]"
        if not isinstance(value, dict | list):
            return value
        keep = min(len(value), room, room if isinstance(value, list) else MAX_FIELDS_LOGGED)
        room -= keep
        rest = [f"[{len(value)} items in all]"] if keep < len(value) else []
        if isinstance(value, list):
            return [*map(abridge, value[:keep]), *rest]
        return {name: abridge(item) for name, item in islice(value.items(), keep)} | dict.fromkeys(rest)

    return abridge(arguments)
