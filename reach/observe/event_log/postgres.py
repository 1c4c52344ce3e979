"""The event log in PostgreSQL: one row for each record, in one partition for each day."""

import asyncio
import hashlib
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlencode

from reach.database_urls import postgres_options
from reach.errors import InputError, StoreError
from reach.health import Outage
from reach.observe.event_log.records import MAX_SPAN_S, EventRecord, Search, searchable_text

try:
    import asyncpg
except ImportError:
    raise InputError('`events` needs an extra. In a clone: pip install ".[postgres]"') from None

TABLE = "reach_events"
FORMAT = "Agent-Reach events, format 1"
CONNECT_TIMEOUT_S, QUERY_TIMEOUT_S = 3.0, 20.0
CONNECTIONS = 4
PAGE = 1000
# An index entry must stay under 2,700 bytes.
MAX_KEY_CHARS = 512
# Held while tables are made or dropped, as IF NOT EXISTS alone does not survive a race.
_SCHEMA_LOCK = "SELECT pg_advisory_xact_lock(hashtext('reach_events'))"
_TEXTS = (
    "kind",
    "id",
    "trace_id",
    "caller",
    "user_id",
    "session",
    "ask_id",
    "capability",
    "version",
    "status",
)
_COLUMNS = dict.fromkeys(_TEXTS, "text") | {
    "direct": "boolean",
    "decided": "boolean",
    "at": "timestamptz",
    "steps": "json",
    "words": "text",
    "digest": "bytea",
}
_INDEXES = (
    "(id)",
    "(ask_id) WHERE ask_id IS NOT NULL",
    "(trace_id)",
    *(f"({column}, at)" for column in ("user_id", "session", "capability", "status", "kind")),
    "(at) WHERE direct",
    "(at) WHERE decided",
)
_INSERT = (
    f"INSERT INTO {TABLE} SELECT * FROM unnest("
    f"{', '.join(f'${n}::{kind}[]' for n, kind in enumerate(_COLUMNS.values(), 1))}) ON CONFLICT DO NOTHING"
)
_FAULTS = (asyncpg.PostgresError, asyncpg.InterfaceError, asyncpg.InternalClientError, OSError, ValueError)


class PostgresEvents:
    """Stores and finds records. Adding one twice changes nothing, so a move can always be made again."""

    def __init__(self, url: str, root: Path) -> None:
        address, _, query = url.partition("?")
        rest, own, arguments = postgres_options(dict(parse_qsl(query)), root)
        self._url = f"{address}?{urlencode(rest | own)}"
        self._ssl = arguments.get("ssl")
        self._pool: Any = None
        self._has_table = False
        self._days: set[date] = set()
        self.outage = Outage("events")

    async def add(self, records: list[EventRecord]) -> None:
        """Store records durably. Raises `StoreError`."""
        rows = list(map(_row, records))
        async with self._connection() as db:
            for day in {_moment(record.at).date() for record in records} - self._days:
                bounds = f"FROM ('{day} 00:00+00') TO ('{day + timedelta(1)} 00:00+00')"
                create = f"CREATE TABLE IF NOT EXISTS {TABLE}_{day:%Y%m%d} PARTITION OF {TABLE}"
                await db.execute(f"{_SCHEMA_LOCK}; {create} FOR VALUES {bounds}")
                self._days.add(day)
            if rows:
                await db.execute(_INSERT, *zip(*rows, strict=True))
        self.outage.end()

    async def search(self, search: Search, since: float) -> None:
        """Offer the search the records from `since` on, newest first, until it has enough."""
        conditions, values = _where(search, since)
        # Few rows have an id. Left free to, the planner would walk the index of times to find them.
        order = "at + interval '0'" if search.keys.keys() & {"id", "trace_id"} else "at"
        # A call's record holds about four events, and an ask's one.
        size = min(search.limit // (1 if search.keys.get("kind") == {"ask"} else 4) + 2, PAGE)
        after: list[Any] = []
        while True:
            moment, digest = f"${len(values) + 1}", f"${len(values) + 2}"
            further = f"AND at <= {moment} AND (at, digest) < ({moment}, {digest})" if after else ""
            query = f"SELECT * FROM {TABLE} WHERE {conditions} {further} ORDER BY {order} DESC, digest DESC"
            async with self._connection(for_search=True) as db:
                rows = await db.fetch(f"{query} LIMIT {size}", *values, *after)
            search.offer(map(_record, rows))
            if len(rows) < size or search.is_done_at(rows[-1]["at"].timestamp()):
                return
            size, after = min(4 * size, PAGE), [rows[-1]["at"], rows[-1]["digest"]]

    async def drop_before(self, time: float) -> None:
        """Drop the partitions of the days that ended before this time."""
        async with self._connection() as db:
            query = "SELECT relid::text FROM pg_partition_tree($1::text::regclass)"
            for (name,) in await db.fetch(query, TABLE):
                if re.fullmatch(rf"{TABLE}_\d{{8}}", name) and name < f"{TABLE}_{_moment(time):%Y%m%d}":
                    await db.execute(f"{_SCHEMA_LOCK}; DROP TABLE IF EXISTS {name}")
        self._days.clear()

    async def close(self) -> None:
        """Close the connections. The next use opens new ones."""
        pool, self._pool = self._pool, None
        if pool:
            try:
                await asyncio.wait_for(pool.close(), CONNECT_TIMEOUT_S)
            except _FAULTS:
                pool.terminate()

    @asynccontextmanager
    async def _connection(self, for_search: bool = False) -> AsyncIterator[Any]:
        try:
            # Statements are not kept prepared: each is planned for its own values, and PgBouncer works.
            self._pool = self._pool or await asyncpg.create_pool(
                self._url,
                ssl=self._ssl,
                min_size=0,
                max_size=CONNECTIONS,
                timeout=CONNECT_TIMEOUT_S,
                command_timeout=QUERY_TIMEOUT_S,
                statement_cache_size=0,
                # Compiling a query over 90 partitions takes far longer than running it.
                init=lambda db: db.execute("SET jit = off"),
                reset=_keep_settings,
            )
            async with self._pool.acquire(timeout=QUERY_TIMEOUT_S) as db:
                if not self._has_table:
                    await _create_table(db)
                    self._has_table = True
                yield db
        except _FAULTS as error:
            self._has_table = False
            self._days.clear()
            cause = f"PostgreSQL failed: {str(error).partition(chr(10))[0] or 'it did not answer in time'}"
            if not for_search:
                self.outage.begin(cause)
            raise StoreError(f"The event log cannot be used. {cause}") from None


async def _keep_settings(db: Any) -> None:
    """Stand in for the pool's reset, which would cost a round trip and undo `init`."""


async def _create_table(db: Any) -> None:
    async with db.transaction():
        await db.execute(_SCHEMA_LOCK)
        exists, stamp = await db.fetchrow(
            "SELECT t IS NOT NULL, obj_description(t) FROM to_regclass($1) t", TABLE
        )
        if exists and stamp != FORMAT:
            raise ValueError(f"its table {TABLE} is another program's, or another release's.")
        if exists:
            return
        columns = ", ".join(f"{name} {kind}" for name, kind in _COLUMNS.items())
        await db.execute(
            f"CREATE TABLE {TABLE} ({columns}, PRIMARY KEY (at, digest)) PARTITION BY RANGE (at)"
        )
        await db.execute(f"COMMENT ON TABLE {TABLE} IS '{FORMAT}'")
        for index in _INDEXES:
            await db.execute(f"CREATE INDEX ON {TABLE} {index}")
        # Without the right to add this extension, a search for words reads the asks in order instead.
        with suppress(asyncpg.PostgresError):
            async with db.transaction():
                await db.execute("CREATE EXTENSION IF NOT EXISTS pg_trgm")
                await db.execute(f"CREATE INDEX ON {TABLE} USING gin (words gin_trgm_ops) WHERE kind = 'ask'")


def _where(search: Search, since: float) -> tuple[str, list[Any]]:
    values: list[Any] = []

    def place(value: Any) -> str:
        values.append(value)
        return f"${len(values)}"

    conditions = [f"at >= {place(_moment(max(since, search.since)))}"]
    if search.before < datetime(9000, 1, 1).timestamp():
        conditions.append(f"at <= {place(_moment(max(0, search.before) + MAX_SPAN_S))}")
    for key, wanted in search.indexed.items():
        if key in ("direct", "decided"):
            conditions.append(key)
            continue
        texts = list(map(_key, wanted))
        # Only `=` lets an index give its rows in order of time.
        test = f"= {place(texts[0])}" if len(texts) == 1 else f"= ANY({place(texts)})"
        column = "user_id" if key == "user" else key
        conditions.append(f"(id {test} OR ask_id {test})" if key == "id" else f"{column} {test}")
    for word in search.words:
        escaped = re.sub(r"[\\%_]", r"\\\g<0>", _text(word))
        conditions.append(f"words LIKE {place(f'%{escaped}%')}")
    return " AND ".join(conditions), values


def _row(record: EventRecord) -> tuple[Any, ...]:
    words = _text(" ".join(map(searchable_text, record.events()))) if record.kind == "ask" else None
    digest = hashlib.blake2b(f"{record.kind} {record.id}".encode() + record.steps, digest_size=12).digest()
    texts: Any = record[: len(_TEXTS)]
    flags = record.direct, record.decided
    return (
        *[text and _key(text) for text in texts],
        *flags,
        _moment(record.at),
        record.steps.decode(),
        words,
        digest,
    )


def _record(row: Any) -> EventRecord:
    *shared, at, steps, _, _ = row
    return EventRecord._make((*shared, at.timestamp(), steps.encode()))


def _key(text: str) -> str:
    return _text(text[:MAX_KEY_CHARS])


def _text(text: str) -> str:
    """PostgreSQL takes no NUL, and one such value would block every record behind it."""
    return text.replace("\0", "\ufffd")


def _moment(time: float) -> datetime:
    return datetime.fromtimestamp(time, UTC)
