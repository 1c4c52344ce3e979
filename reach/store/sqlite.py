"""The embedded store. Any number of processes on one machine may share the file.

Statements take microseconds, so they run on the event loop: in a thread, each would wait for the
interpreter's lock. Whatever can wait (another process's lock, a sync, a checkpoint) stays off it.
"""

import asyncio
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from typing_extensions import override

from reach.errors import StoreError
from reach.store.base import READ_ONLY, Get, Op
from reach.store.grouping import FORMAT, GroupingStore, QueuedBatch, data_lost, wrong_format
from reach.store.sqlite_files import (
    FileWatch,
    clear_loss,
    loss_marker,
    make_private,
    mark_lost,
    sync_log,
    tend_log,
)
from reach.store.sqlite_ops import TABLES, read_batch, read_keys, run_batch, sweep

T = TypeVar("T")
LOCK_WAIT_S = 5.0
OPTIONAL_WAIT_S = 0.25
SWEEP_EVERY_S = 5.0
_SETTINGS = (
    "journal_mode = WAL",
    "synchronous = NORMAL",
    "wal_autocheckpoint = 0",
    f"journal_size_limit = {32 * 2**20}",
    "cache_size = -8000",
    # Erased arguments must not linger in free pages.
    "secure_delete = ON",
)


@dataclass(slots=True)
class _Lookup:
    keys: set[str]
    found: dict[str, bytes] | None = None


class SqliteStore(GroupingStore):
    """The store in one SQLite file."""

    def __init__(self, path: Path | None) -> None:
        """With no `path`, the data lives and dies with this object."""
        super().__init__()
        self.path = path
        self._name = f"The store {path or 'in memory'}"
        self._db: sqlite3.Connection | None = None
        self._watch: FileWatch | None = None
        self._lookup: _Lookup | None = None
        self._sweep_at = 0.0
        self._folder_synced = False
        self._unsynced: list[tuple[QueuedBatch, list[Any]]] = []
        self._syncer: asyncio.Task[None] | None = None
        self._tender: asyncio.Task[None] | None = None

    @override
    async def run(self, *ops: Op, durable: bool = False, optional: bool = False) -> list[Any]:
        if self._db and ops and READ_ONLY.issuperset(map(type, ops)):
            keys = [op.key for op in ops if type(op) is Get]
            # A reader needs no lock. If it fails, the way below tries again and says why.
            with suppress(sqlite3.Error, ValueError):
                if len(keys) < len(ops):
                    return read_batch(self._db, ops, time.time())
                return await self._get(self._db, keys)
        return await super().run(*ops, durable=durable, optional=optional)

    async def _get(self, db: sqlite3.Connection, keys: list[str]) -> list[bytes | None]:
        """One statement reads all the keys that are asked for in one turn of the event loop."""
        lookup = self._lookup = self._lookup or _Lookup(set())
        lookup.keys.update(keys)
        await asyncio.sleep(0)
        if lookup.found is None:
            self._lookup = None
            lookup.found = read_keys(db, lookup.keys, time.time())
        return list(map(lookup.found.get, keys))

    @override
    async def close(self) -> None:
        await self._drain()
        if self._syncer and not self._syncer.done():
            await self._syncer
        self._disconnect()

    @override
    async def accept_loss(self) -> bool:
        if not (self.path and loss_marker(self.path).exists()):
            return False
        await asyncio.to_thread(clear_loss, self.path)
        return True

    def _disconnect(self) -> None:
        if self._tender:
            self._tender.cancel()
        if self._db and self.path:
            self._db.close()
            self._db = self._tender = self._watch = None
            self._folder_synced = False

    async def _commit(self, group: list[QueuedBatch]) -> None:
        if self.path and self._watch and not self._watch.intact():
            # Until the marker is written the watch stays, so this process goes on refusing.
            with suppress(OSError):
                mark_lost(self.path)
                self._disconnect()
            raise data_lost(self._name)
        db = self._db = self._db or await self._when_unlocked(self._open, group)
        changes = db.total_changes
        try:
            results = await self._when_unlocked(lambda: self._transact(db, group), group)
        except (ValueError, OverflowError, sqlite3.IntegrityError, sqlite3.ProgrammingError) as error:
            # One batch is at fault, and all were rolled back: it must not fail its neighbours.
            if len(group) == 1:
                return group[0].finish(StoreError(f"{self._name} refused a value: {error}."))
            for batch in group:
                await self._commit([batch])
            return None
        for batch, result in zip(group, results, strict=True):
            if batch.durable and self.path:
                self._unsynced.append((batch, result))
            else:
                batch.finish(result)
        if self.path and self._unsynced and _idle(self._syncer):
            self._syncer = asyncio.create_task(self._sync(self.path))
        if self.path and db.total_changes > changes and _idle(self._tender):
            self._tender = asyncio.create_task(tend_log(db, self.path))
        return None

    def _transact(self, db: sqlite3.Connection, group: list[QueuedBatch]) -> list[list[Any]]:
        with db:
            db.execute("BEGIN IMMEDIATE")
            now = time.time()
            if now >= self._sweep_at and not sweep(db, now):
                self._sweep_at = now + SWEEP_EVERY_S
            return [run_batch(db, batch.ops, now) for batch in group]

    async def _when_unlocked(self, work: Callable[[], T], group: list[QueuedBatch]) -> T:
        started = time.monotonic()
        while True:
            try:
                return work()
            except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
                raise
            except (sqlite3.Error, OSError) as error:
                busy = getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")
                failure, waited = f"{self._name} cannot be used: {error}.", time.monotonic() - started
                if not busy or waited > LOCK_WAIT_S:
                    raise StoreError(failure) from None
            if waited > OPTIONAL_WAIT_S:
                for batches in (group, self._waiting):
                    _fail_optional(batches, failure)
            await asyncio.sleep(0.001 if waited < OPTIONAL_WAIT_S else 0.01)

    def _open(self) -> sqlite3.Connection:
        if self.path and loss_marker(self.path).exists():
            raise data_lost(self._name)
        if self.path:
            make_private(self.path)
        db = sqlite3.connect(self.path or ":memory:", 0, isolation_level=None, check_same_thread=False)
        try:
            for setting in _SETTINGS:
                db.execute(f"PRAGMA {setting}")
            with db:
                db.execute("BEGIN IMMEDIATE")
                self._stamp(db)
            self._watch = FileWatch(db, self.path) if self.path else None
        except Exception:
            db.close()
            raise
        return db

    def _stamp(self, db: sqlite3.Connection) -> None:
        (found,) = db.execute("PRAGMA user_version").fetchone()
        if not found and not db.execute("SELECT 1 FROM sqlite_master").fetchone():
            for statement in (*TABLES, f"PRAGMA user_version = {FORMAT}"):
                db.execute(statement)
        elif not found:
            raise StoreError(f"{self._name} is another program's database. Point `store` at a new file.")
        elif found != FORMAT:
            raise wrong_format(self._name, found)

    async def _sync(self, path: Path) -> None:
        while self._unsynced:
            covered, self._unsynced = self._unsynced, []
            failure = None
            try:
                await asyncio.to_thread(sync_log, path, not self._folder_synced)
                self._folder_synced = True
            except OSError as error:
                failure = StoreError(f"{self._name} could not be written to disk: {error}.")
                self.outage.begin(str(failure))
            for batch, result in covered:
                batch.finish(failure or result)


def _fail_optional(batches: list[QueuedBatch], cause: str) -> None:
    for batch in batches:
        if batch.optional:
            batch.finish(StoreError(cause))
    batches[:] = [batch for batch in batches if not batch.optional]


def _idle(task: asyncio.Task[None] | None) -> bool:
    return task is None or task.done()
