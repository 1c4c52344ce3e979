"""Past requests and calls, as the event log has them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from reach.catalog import Catalog
from reach.errors import NotFoundError
from reach.observe import Observer
from reach.types.event import Event
from reach.types.request import LOCAL, Identity


@dataclass(frozen=True)
class LoggedCall:
    """A call's arguments, as the log masked them, and its last event."""

    capability: str
    arguments: dict[str, Any]
    outcome: Event


def logged_calls(events: Iterable[Event]) -> dict[str, LoggedCall]:
    """The calls that events tell of, by id. Replays and dry runs are left out."""
    calls: dict[str, LoggedCall] = {}
    for event in events:
        if event.kind == "call" and not (event.detail.get("replayed") or event.detail.get("dry_run")):
            arguments = event.detail.get("arguments")
            if not (arguments and isinstance(arguments, dict)):
                arguments = calls[event.id].arguments if event.id in calls else {}
            calls[event.id] = LoggedCall(event.capability or "", arguments, event)
    return calls


def caller_of(event: Event, catalog: Catalog) -> Identity:
    """An event's caller, with the rights that it has today."""
    caller = catalog.settings.callers.get(event.caller)
    return caller.identity(event.caller) if caller else LOCAL


async def logged_turns(observer: Observer, limit: int) -> list[Event]:
    """The latest messages, oldest first, without answers to questions that are not among them."""
    turns, begun = [], set()
    for event in await observer.events(kind="ask", limit=limit):
        if event.detail.get("text") and (event.id in begun or not event.detail.get("resumed")):
            begun.add(event.id)
            turns.append(event)
    return turns


async def logged_request(observer: Observer, ask_id: str) -> tuple[str, list[str] | None]:
    """An ask's text, and its right routes: what feedback says, or else what it did; None if it asked."""
    events = [event for event in await observer.events(id=ask_id) if event.id == ask_id]
    asks = [event for event in events if event.kind == "ask" and event.detail.get("text")]
    if not asks:
        raise NotFoundError(f"The log has no ask `{ask_id}`.")
    feedback = [event.detail["expected"] for event in events if event.kind == "feedback"]
    unsettled = asks[-1].detail.get("decision") == "clarify"
    did = None if unsettled else [intent["action"] for intent in asks[-1].detail["intents"]]
    return asks[0].detail["text"], feedback[-1] if feedback else did
