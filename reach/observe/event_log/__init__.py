"""The event log: one interface over the state store and PostgreSQL.

Events are appended to a backlog in the store, in the same batch as the change that they tell of. They are
then moved in batches: to the store's own archive, or with `events` set, to PostgreSQL. A search looks in
each place in that order, so it misses nothing that is on its way.
"""

import asyncio
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from reach.errors import StoreError
from reach.observe.event_log.records import MAX_SPAN_S, Conditions, EventRecord, Search, decode, encode
from reach.observe.event_log.store_logs import ARCHIVE, BACKLOG, LEGACY, StoreLog
from reach.store import Append, LogSize, Op, Put, ReadLog, Store
from reach.types.event import Event

if TYPE_CHECKING:
    from reach.observe.event_log.postgres import PostgresEvents

__all__ = ["Backlog", "Conditions", "EventLog"]

# The archive compresses better in larger blocks, so the backlog waits for this many entries, or this long.
ARCHIVE_AT_ENTRIES, ARCHIVE_AFTER_S = 200, 30.0
# One round of moving ends after this long, so that the backlog is measured again.
ROUND_S = 5.0
CLOSING_S = 2.0
DROP_EVERY_S = 3600.0
MAX_COUNTED = 100_000
MAX_HELD_BYTES = 32 * 1024 * 1024
# The store dates an entry by its own clock, which may be behind this process's.
CLOCK_SKEW_S = 300.0


@dataclass(slots=True)
class Backlog:
    """What has yet to reach the event log, as this process last saw it."""

    entries: int = 0
    age_s: float = 0.0
    # Entries that this process could neither store nor hold.
    dropped: int = 0


class EventLog:
    """Appends, moves and finds events."""

    def __init__(self, store: Store, url: str | None, root: Path) -> None:
        """`url` is PostgreSQL's; without it, events stay in the store. Its files are found from `root`."""
        # How long an event is kept.
        self.keep_s = 0.0
        self.backlog = Backlog()
        self._store = store
        self._postgres: PostgresEvents | None = None
        if url:
            from reach.observe.event_log import postgres

            self._postgres = postgres.PostgresEvents(url, root)
        self._sources: list[StoreLog] = [BACKLOG, LEGACY, *([ARCHIVE] if url else [])]
        # Held through an outage: what the store may have taken all the same, and what it did not.
        self._in_doubt: list[Append] = []
        self._unstored: list[Append] = []
        self._held_bytes = 0
        self._drop_at = 0.0
        self._appended = False

    def append(self, records: list[EventRecord]) -> Append:
        """Return the op that logs these records."""
        self._appended = True
        return Append(BACKLOG.name, encode(records), self.keep_s, joinable=True)

    def hold(self, ops: Iterable[Op]) -> None:
        """Keep the events of a batch that failed in memory, and log them once the store is back."""
        for op in ops:
            if isinstance(op, Append) and op.log == BACKLOG.name:
                if self._held_bytes > MAX_HELD_BYTES:
                    self.backlog.dropped += 1
                else:
                    self._in_doubt.append(op)
                    self._held_bytes += len(op.value)

    async def search(self, conditions: Conditions, limit: int) -> list[Event]:
        """Return the newest `limit` events that meet the conditions, oldest first. Raises `StoreError`."""
        search = Search.of(conditions, limit)
        await self._search_store(search)
        if self._postgres:
            await self._postgres.search(search, time.time() - self.keep_s)
        return search.results()

    async def _search_store(self, search: Search) -> None:
        logs = BACKLOG, LEGACY, ARCHIVE
        legacy_left, archived = await self._store.run(LogSize(LEGACY.name, 1), LogSize(ARCHIVE.name, 1))
        # The archive is looked in even if it was empty, unless nothing can be moved there meanwhile.
        for log, wanted in zip(logs, (True, legacy_left, archived or not self._postgres), strict=True):
            if wanted:
                await log.search(self._store, search)

    async def move(self, *, everything: bool = False) -> None:
        """Move what is due out of the backlog. Any number of processes may at once. Raises `StoreError`."""
        await self._release_held()
        oldest, *sizes = await self._store.run(
            ReadLog(BACKLOG.name, limit=1, oldest_first=True),
            *[LogSize(log.name, MAX_COUNTED) for log in self._sources],
        )
        self.backlog.entries = sum(sizes)
        self.backlog.age_s = max(0, time.time() - int(oldest[0][0]) / 1e6) if oldest else 0
        due = [log for log, size in zip(self._sources, sizes, strict=True) if size]
        small = sizes[0] < ARCHIVE_AT_ENTRIES and self.backlog.age_s < ARCHIVE_AFTER_S
        if BACKLOG in due and small and not (self._postgres or everything):
            due.remove(BACKLOG)
        if self._postgres and self._postgres.outage.cause and not due:
            await self._postgres.add([])
        stop_at = time.monotonic() + ROUND_S
        while due and (everything or time.monotonic() < stop_at):
            due = [log for log in due if await self._move_page(log)]
        if self._postgres and time.monotonic() >= self._drop_at:
            await self._postgres.drop_before(time.time() - self.keep_s)
            self._drop_at = time.monotonic() + DROP_EVERY_S

    async def close(self) -> None:
        """Store what is held, move what a short command logged, and close the connections."""
        with suppress(StoreError, TimeoutError):
            async with asyncio.timeout(CLOSING_S):
                await self._release_held()
                if self._postgres and self._appended and not self._postgres.outage.cause:
                    await self._move_page(BACKLOG)
        if self._postgres:
            await self._postgres.close()

    async def _move_page(self, source: StoreLog) -> bool:
        """True if there may be more. False too if another process moved this page first."""
        records, removal = await source.oldest(self._store)
        if not records:
            return False
        expired = time.time() - self.keep_s
        records = [record for record in records if record.at > expired]
        appends: list[Append] = []
        if self._postgres:
            await self._postgres.add(records)
        else:
            appends = await asyncio.to_thread(ARCHIVE.appends, records, self.keep_s)
        removed, *_ = await self._store.run(removal, *appends)
        return bool(removed) and len(removal.entries) == source.page

    async def _release_held(self) -> None:
        # All are looked for before any is stored, or each search would read the earlier pages again.
        while self._in_doubt or self._unstored:
            waiting = self._in_doubt or self._unstored
            page, left = waiting[: BACKLOG.page], list[Append]()
            del waiting[: len(page)]
            try:
                if waiting is self._in_doubt:
                    left = await self._not_stored(page)
                else:
                    await self._store.run(*page)
            except BaseException:
                self._in_doubt[:0] = page
                raise
            self._unstored += left
            self._held_bytes -= sum(len(op.value) for op in page) - sum(len(op.value) for op in left)

    async def _not_stored(self, held: list[Append]) -> list[Append]:
        """A batch may have run though its reply was lost. PostgreSQL would refuse a second copy itself."""
        if self._postgres:
            return held
        # Once a write has gone through, no earlier batch is still on its way.
        await self._store.one(Put("events:settled", b"", 1))
        firsts = [decode(op.value)[0] for op in held]
        times = [record.at for record in firsts]
        since, before = min(times) - CLOCK_SKEW_S, max(times) + MAX_SPAN_S
        conditions = Conditions(id={record.id for record in firsts}, since=since, before=before)
        await self._search_store(search := Search.of(conditions, sys.maxsize))
        return [op for op, record in zip(held, firsts, strict=True) if not search.has_found(record)]
