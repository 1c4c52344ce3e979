"""The stored form of events, and the conditions that find them.

A record holds the events of one call or ask that happened together. It is two lines of JSON: what they
share, which is all that an index needs, and the rest of each.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, NamedTuple, TypedDict

from reach.jsonio import dumps, loads
from reach.text import fold
from reach.types.event import Event

# Nearly every call passes through these, so they end no record and are not indexed.
PASSING = frozenset({"pending", "route_resolved", "invoking"})
# A record's events are at most this far apart, so its time stands for theirs in an index.
MAX_SPAN_S = 1.0
# What a search can name, the narrowest first.
KEYS = ("id", "trace_id", "session", "user", "decided", "capability", "status", "direct", "kind")
_SHARED = attrgetter(
    "kind", "id", "trace_id", "caller", "user", "session", "ask_id", "capability", "version"
)  # fmt: skip


class EventRecord(NamedTuple):
    """Some events of one call or ask. `status` and `at` are the last one's."""

    kind: Any
    id: str
    trace_id: str
    caller: str
    user: str | None
    session: str | None
    ask_id: str | None
    capability: str | None
    version: str | None
    status: str
    direct: bool
    decided: bool
    at: float
    steps: bytes

    def events(self) -> list[Event]:
        """Unpack the events, oldest first."""
        head: Any = self[:9]
        kind, id, *shared = head
        return [Event(kind, id, status, *shared, *rest) for status, *rest in loads(self.steps)]


def records_of(events: Sequence[Event], details: Iterable[dict[str, Any] | None]) -> list[EventRecord]:
    """Pack events into records, each with its detail as it is to be stored."""
    groups: list[tuple[tuple[Any, ...], list[tuple[Any, ...]]]] = []
    for event, detail in zip(events, details, strict=True):
        shared = _SHARED(event)
        step = event.status, event.attempt, event.error_type, event.duration_ms, detail or {}, event.at
        steps = groups[-1][1] if groups and groups[-1][0] == shared else None
        if steps and steps[-1][0] in PASSING and steps[-1][-1] <= event.at <= steps[0][-1] + MAX_SPAN_S:
            steps.append(step)
        else:
            groups.append((shared, [step]))
    return [_record(shared, steps) for shared, steps in groups]


def _record(shared: tuple[Any, ...], steps: list[tuple[Any, ...]]) -> EventRecord:
    kind, ask_id, (status, _, _, _, detail, at) = shared[0], shared[6], steps[-1]
    direct = kind == "call" and not ask_id and "for_call" not in detail
    decided = kind == "call" and any("decision" in step[-2] for step in steps)
    return EventRecord._make((*shared, status, direct, decided, at, dumps(steps)))


def encode(records: Iterable[EventRecord]) -> bytes:
    """Write records as lines."""
    return b"\n".join([line for record in records for line in (dumps(record[:-1]), record.steps)])


def decode(lines: bytes) -> list[EventRecord]:
    """Read what `encode` wrote."""
    parts = lines.split(b"\n")
    heads = loads(b"[%b]" % b",".join(parts[::2]))
    return [EventRecord._make((*head, steps)) for head, steps in zip(heads, parts[1::2], strict=True)]


def searchable_text(event: Event) -> str:
    """Return the text of an ask that `words` are looked for in."""
    return fold(f"{event.detail.get('text', '')} {event.capability or ''} {event.status}")


class Conditions(TypedDict, total=False):
    """What events must meet. A collection matches any of its values; None is no condition."""

    # An ask's id also finds its calls.
    id: str | Collection[str] | None
    trace_id: str | Collection[str] | None
    session: str | None
    user: str | Collection[str] | None
    capability: str | None
    status: str | None
    kind: str | None
    # Only calls that their caller made itself: no ask did, and no other call.
    direct: bool
    # Only approvers' decisions.
    decided: bool
    # Only asks whose text, first action or status holds each of these.
    words: Sequence[str]
    # Unix times: from `since`, and up to but not including `before`.
    since: float | None
    before: float | None


@dataclass(slots=True)
class Search:
    """One search: its conditions, and what it has found so far in each place that it has looked."""

    # The values that each of `KEYS` may have.
    keys: dict[str, set[Any]]
    words: list[str]
    since: float
    before: float
    limit: int
    _found: list[Event] = field(default_factory=list)
    # A record can be in two places while it is being moved.
    _seen: set[tuple[str, str, bytes]] = field(default_factory=set)

    @classmethod
    def of(cls, conditions: Conditions, limit: int) -> "Search":
        """Start a search for the newest `limit` events that meet the conditions."""
        if unknown := conditions.keys() - Conditions.__optional_keys__:
            raise TypeError(f"Unexpected keyword argument {min(unknown)!r}")
        words = [fold(word) for word in conditions.get("words", ())]
        given: dict[str, Any] = {**conditions, "kind": conditions.get("kind") or ("ask" if words else None)}
        keys = {
            key: {value} if isinstance(value, str | bool) else set(value)
            for key in KEYS
            if (value := given.get(key)) is not None and value is not False
        }
        before = conditions.get("before")
        return cls(
            keys, words, conditions.get("since") or 0, float("inf") if before is None else before, limit
        )

    @property
    def indexed(self) -> dict[str, set[Any]]:
        """The conditions that hold for a whole record, the narrowest first."""
        return {key: values for key, values in self.keys.items() if key != "status" or not values & PASSING}

    def offer(self, records: Iterable[EventRecord]) -> None:
        """Keep those of the records' events that meet the conditions."""
        indexed = self.indexed.items()
        for record in records:
            if not self.since <= record.at < self.before + MAX_SPAN_S:
                continue
            if not all(getattr(record, k) in v or (k == "id" and record.ask_id in v) for k, v in indexed):
                continue
            name = record.kind, record.id, record.steps
            if name not in self._seen and (events := list(filter(self._matches, record.events()))):
                self._seen.add(name)
                self._found += events

    def has_found(self, record: EventRecord) -> bool:
        """Say whether this record was offered, and met the conditions."""
        return (record.kind, record.id, record.steps) in self._seen

    def is_done_at(self, time: float) -> bool:
        """Say whether no event at or before this time could be among the results."""
        if time < self.since:
            return True
        return len(self._found) >= self.limit and all(time < event.at for event in self.results()[:1])

    def results(self) -> list[Event]:
        """Return the newest `limit` events found, oldest first."""
        self._found.sort(key=attrgetter("at"))
        del self._found[: max(0, len(self._found) - self.limit)]
        return self._found

    def _matches(self, event: Event) -> bool:
        keys = self.keys
        return (
            self.since <= event.at < self.before
            and ("status" not in keys or event.status in keys["status"])
            and ("decided" not in keys or "decision" in event.detail)
            and (not self.words or all(map(searchable_text(event).__contains__, self.words)))
        )
