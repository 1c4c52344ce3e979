"""A call as its events tell it. A finished read has no other record, so the store grows only by its log."""

from typing import Any

from reach.dispatch import hints
from reach.dispatch.state import DispatchState
from reach.jsonio import plain
from reach.types.envelope import Envelope
from reach.types.event import Event

_SHOWN = ("data", "hint", "raw_code", "retryable", "age_s", "degraded", "trimmed")


async def events_of(state: DispatchState, call_id: str) -> list[Event]:
    """Return a call's events, oldest first."""
    return [event for event in await state.observer.events(id=call_id, kind="call") if event.id == call_id]


def as_listed(events: list[Event]) -> list[dict[str, Any]]:
    """Return events as plain JSON, for an envelope."""
    return list(plain(events))


def envelope_from(events: list[Event], language: str) -> Envelope:
    """Rebuild a call's envelope from its events."""
    last = next((event for event in reversed(events) if not event.detail.get("replayed")), events[-1])
    shown = {name: last.detail[name] for name in _SHOWN if name in last.detail}
    return Envelope.model_validate(
        {
            "id": last.id,
            "capability": last.capability,
            "version": last.version,
            "status": last.status,
            "error_type": last.error_type,
            "attempts": last.attempt,
            "trace_id": last.trace_id,
            "warning": hints.say("from_the_log", language) if "data" in shown else None,
            # Masked values must not feed a write.
            "complete": False,
            **shown,
        }
    )
