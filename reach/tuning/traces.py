"""Finds requests in the event log, and everything that each led to."""

import asyncio
from collections.abc import Iterable
from dataclasses import replace
from math import inf
from typing import get_args

from reach.dispatch.call import SETTLED
from reach.errors import NotFoundError
from reach.jsonio import dumps
from reach.observe import Conditions, Observer
from reach.text import fold
from reach.types.envelope import Status
from reach.types.event import Event

# Words that fit more capabilities' ids than this name none of them.
MAX_NAMED = 20
EVENTS_OF_A_CALL, MAX_EVENTS_OF_A_REQUEST = 4, 1000


async def find_requests(
    observer: Observer,
    *,
    text: str = "",
    user: str | None = None,
    kind: str | None = None,
    session: str | None = None,
    capability: str | None = None,
    status: str | None = None,
    before: float | None = None,
    limit: int = 100,
) -> list[Event]:
    """Return asks and direct calls, newest first, each as it began but with the status that it has now.

    `text` is an id, a session, a capability that any step called, or words of the request. `kind` is `ask`
    or `call`. To page back, give the last request's `at` as `before`.
    """
    text = text.strip()
    if text and (own := await observer.events(id=text) or await observer.events(trace_id=text)):
        return _requests(own, with_steps=True)[:limit]
    common = Conditions(user=user, session=session, capability=capability)
    searches = [common | more for more in _searches(observer, text, kind, bool(capability))]
    if status and not (text or capability):
        searches = [search | {"status": status} for search in searches]
    finder = _Finder(observer, kind, status, inf if before is None else before)
    found = await asyncio.gather(*(finder.find(search, limit) for search in searches))
    return _newest_first({event.id: event for events in found for event in events}.values())[:limit]


def _searches(observer: Observer, text: str, kind: str | None, any_step: bool) -> list[Conditions]:
    """One search for each index in which a request that fits can be."""
    asks: list[Conditions] = [] if kind == "call" else [{"kind": "ask"}]
    direct: list[Conditions] = [] if kind == "ask" else [{"direct": True}]
    steps: Conditions = {"direct": kind == "call"}
    if not text:
        return [steps] if any_step else asks + direct
    words = fold(text).split()
    searches = [search | {"words": words} for search in asks]
    searches += [search | {"session": text} for search in asks + direct]
    searches += [search | {"status": text} for search in direct if text in get_args(Status)]
    named = [id for id in observer.catalog.capabilities if all(word in fold(id) for word in words)]
    if any_step:
        return searches
    return searches + [
        steps | {"capability": id} for id in (named if 0 < len(named) <= MAX_NAMED else [text])
    ]


class _Finder:
    def __init__(self, observer: Observer, kind: str | None, status: str | None, before: float) -> None:
        self._observer, self._kind, self._status, self._before = observer, kind, status, before

    async def find(self, conditions: Conditions, limit: int) -> list[Event]:
        """The requests that the newest events under these conditions belong to."""
        found: list[Event] = []
        seen: set[str] = set()
        before, size = self._before, limit * (1 if conditions.get("kind") == "ask" else EVENTS_OF_A_CALL)
        while len(found) < limit and (events := await self._page(conditions, before, size)):
            ids = [id for id in dict.fromkeys(e.ask_id or e.id for e in reversed(events)) if id not in seen]
            seen.update(ids)
            ended = _ended_in(events)
            while ids and len(found) < limit:
                wanted, ids = ids[:limit], ids[limit:]
                whole = [event for id in wanted for event in ended.get(id, ())]
                if others := [id for id in wanted if id not in ended]:
                    # One user's events are found more quickly than many ids are.
                    user, most = conditions.get("user"), limit * MAX_EVENTS_OF_A_REQUEST
                    whole += await self._observer.events(id=others, user=user, limit=most)
                found += filter(self._fits, _requests(whole))
            before = events[0].at if len(events) == size else 0
        return found

    async def _page(self, conditions: Conditions, before: float, size: int) -> list[Event]:
        return await self._observer.events(limit=size, **conditions | {"before": before}) if before else []

    def _fits(self, request: Event) -> bool:
        return (
            self._kind in (None, request.kind)
            and self._status in (None, request.status)
            and request.at < self._before
        )


def _ended_in(events: list[Event]) -> dict[str, list[Event]]:
    """The requests that these events tell from their start to a final end, and so need no look-up."""
    by_id: dict[str, list[Event]] = {}
    for event in events:
        by_id.setdefault(event.id, []).append(event)

    def starts(first: Event) -> bool:
        return first.status == "pending" or (first.kind == "ask" and not first.detail.get("resumed"))

    def ends(last: Event) -> bool:
        # An ask that failed may yet learn the outcome of its write.
        return last.status in SETTLED if last.kind == "call" else last.status == "succeeded"

    return {id: own for id, own in by_id.items() if starts(own[0]) and ends(own[-1])}


def _requests(events: Iterable[Event], with_steps: bool = False) -> list[Event]:
    requests: dict[str, Event] = {}
    for event in events:
        is_direct = not event.ask_id and "for_call" not in event.detail
        if event.kind == "ask" or (event.kind == "call" and (with_steps or is_direct)):
            first = requests.setdefault(event.id, event)
            if first is not event:
                # Once the user has picked an option, the first guess is no longer what the request is about.
                about = event.capability or first.capability
                requests[event.id] = replace(
                    first, status=event.status, error_type=event.error_type, capability=about
                )
    return _newest_first(e for e in requests.values() if e.kind == "ask" or e.ask_id not in requests)


def _newest_first(events: Iterable[Event]) -> list[Event]:
    return sorted(events, key=lambda event: -event.at)


async def timeline(observer: Observer, id: str) -> list[Event]:
    """Return the events of an ask, a call or a trace, with those of every agent that shares the log."""
    own = await observer.events(id=id)
    # A request may go on under other traces: the turn that confirms it, or an approver's.
    if asks := {event.ask_id for event in own if event.ask_id} - {id}:
        own += await observer.events(id=asks)
    own += await observer.events(trace_id={event.trace_id for event in own if event.trace_id} or id)
    if not own:
        raise NotFoundError(f"No ask, call or trace has the id {id}.")
    return sorted({dumps(event): event for event in own}.values(), key=lambda event: event.at)
