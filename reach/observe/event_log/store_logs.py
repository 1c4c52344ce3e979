"""The three logs of events in the state store: the backlog, the archive, and that of release 0.1."""

import asyncio
import zlib
from collections.abc import Iterable, Iterator
from operator import attrgetter
from typing import Any

from typing_extensions import override

from reach.jsonio import dumps, loads
from reach.observe.event_log.records import (
    KEYS,
    MAX_SPAN_S,
    PASSING,
    EventRecord,
    Search,
    decode,
    encode,
    records_of,
)
from reach.store import Append, ReadLog, Remove, Store, cursor_at
from reach.types.event import Event

BLOCK_BYTES = 128 * 1024
BLOCK_SPAN_S = 60.0
# A search lets other requests run after each stretch of this much data.
YIELD_BYTES = 256 * 1024
_ID_CHARS, _ID_PREFIX_CHARS = 32, 10


class StoreLog:
    """A log whose entries are plain records, with no index."""

    # The entries to read at a time.
    page = 500

    def __init__(self, name: str) -> None:
        self.name = name

    def unpack(self, entry: bytes) -> bytes:
        """Return an entry as text, in which a value can be looked for before anything is parsed."""
        return entry

    def records(self, text: bytes) -> list[EventRecord]:
        """Parse an unpacked entry."""
        return decode(text)

    def tags_of(self, records: list[EventRecord]) -> tuple[str, ...]:
        """Return the tags of the entry that holds these records."""
        return ()

    def reads_for(self, search: Search) -> list[ReadLog]:
        """Return the reads that together pass every entry that may match."""
        return [ReadLog(self.name, limit=self.page)]

    async def oldest(self, store: Store) -> tuple[list[EventRecord], Remove]:
        """Return a page of the oldest records, and the op that deletes them."""
        page = await store.one(ReadLog(self.name, limit=self.page, oldest_first=True))
        entries = {cursor: self.records(self.unpack(entry)) for cursor, entry in page}
        removal = Remove(self.name, {cursor: self.tags_of(held) for cursor, held in entries.items()})
        return [record for held in entries.values() for record in held], removal

    async def search(self, store: Store, search: Search) -> None:
        """Offer the search this log's records, newest first, until it has enough."""
        needles = [
            dumps(*values) for values in search.indexed.values() if len(values) == 1 and True not in values
        ]
        visited: set[str] = set()
        unyielded = 0
        for read in self.reads_for(search):
            while page := await store.one(read):
                for cursor, entry in page:
                    text = b"" if cursor in visited else self.unpack(entry)
                    visited.add(cursor)
                    if text and all(needle in text for needle in needles):
                        search.offer(self.records(text))
                    if (unyielded := unyielded + len(text)) > YIELD_BYTES:
                        unyielded = 0
                        await asyncio.sleep(0)
                if len(page) < read.limit or search.is_done_at(self._time_of(*page[-1])):
                    break
                read.before = page[-1][0]

    def _time_of(self, cursor: str, entry: bytes) -> float:
        return int(cursor) / 1e6


class Archive(StoreLog):
    """The embedded event log: compressed blocks of records, in order of time, and indexed by block."""

    page = 8

    def appends(self, records: Iterable[EventRecord], keep_s: float) -> list[Append]:
        """Return the ops that add these records."""
        return [
            Append(self.name, zlib.compress(encode(block), 1), keep_s, self.tags_of(block), block[-1].at)
            for block in _blocks(records)
        ]

    @override
    def unpack(self, entry: bytes) -> bytes:
        return zlib.decompress(entry)

    @override
    def tags_of(self, records: list[EventRecord]) -> tuple[str, ...]:
        values = {key: set(map(attrgetter(key), records)) for key in KEYS}
        values["id"].update(record.ask_id for record in records)
        values["status"] -= PASSING
        return tuple({_tag(key, value) for key in KEYS for value in values[key] if value})

    @override
    def reads_for(self, search: Search) -> list[ReadLog]:
        key, values = next(iter(search.indexed.items()), ("", set()))
        tags: set[Any] = {_tag(key, value) for value in values} if key else {None}
        last = search.before + BLOCK_SPAN_S + MAX_SPAN_S
        before = None if last == float("inf") else cursor_at(last)
        return [ReadLog(self.name, tag, self.page, before) for tag in tags]


def _tag(key: str, value: Any) -> str:
    # An id of ours starts with its time, so a few prefixes index all those in a block.
    if key in ("id", "trace_id") and len(value) == _ID_CHARS:
        return f"{key}:{value[:_ID_PREFIX_CHARS]}"
    return f"{key}:{value}"


def _blocks(records: Iterable[EventRecord]) -> Iterator[list[EventRecord]]:
    block: list[EventRecord] = []
    size = 0
    for record in sorted(records, key=attrgetter("at")):
        if block and (size > BLOCK_BYTES or record.at - block[0].at > BLOCK_SPAN_S):
            yield block
            block, size = [], 0
        block.append(record)
        size += len(record.steps)
    if block:
        yield block


class LegacyLog(StoreLog):
    """Events as release 0.1 stored them: a list of rows for each id. It is read until it has been moved."""

    page = 200
    _TAGS = {"id": "id", "trace_id": "trace", "user": "user", "kind": "kind"}

    @override
    def records(self, text: bytes) -> list[EventRecord]:
        events = [Event(*row) for row in loads(text)]
        return records_of(events, [event.detail for event in events])

    @override
    def tags_of(self, records: list[EventRecord]) -> tuple[str, ...]:
        tags = {f"id:{record.ask_id}" for record in records}
        return (*tags, *{f"{tag}:{getattr(r, key)}" for key, tag in self._TAGS.items() for r in records})

    @override
    def reads_for(self, search: Search) -> list[ReadLog]:
        for key, tag in self._TAGS.items():
            if key in search.keys:
                return [ReadLog(self.name, f"{tag}:{value}", self.page) for value in search.keys[key]]
        return super().reads_for(search)

    def _time_of(self, cursor: str, entry: bytes) -> float:
        return float(loads(entry)[-1][-1])


BACKLOG, ARCHIVE, LEGACY = StoreLog("backlog"), Archive("archive"), LegacyLog("events")
