"""How each database is opened."""

import math
import sqlite3
from collections.abc import Callable
from datetime import UTC, date, datetime
from decimal import Context, Decimal
from pathlib import Path
from typing import Any
from urllib.parse import urlencode
from zoneinfo import ZoneInfo

from sqlalchemy import Connection, Engine, QueuePool, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from reach.adapters.base import Refused
from reach.adapters.extras import require
from reach.adapters.messages import ErrorText
from reach.adapters.sql.clients import Login, dialect_of
from reach.database_urls import mysql_options, postgres_options
from reach.errors import InputError

POOL_SIZE = 10
SQLITE_LOCK_WAIT_S = 2
# Waiting for a connection is bounded by the call's own time-out.
_POOL: dict[str, Any] = {
    "pool_size": POOL_SIZE,
    "max_overflow": 0,
    "pool_timeout": None,
    "pool_use_lifo": True,
}
_EXACT = Context(prec=100)
# MariaDB's and MySQL's warnings that it has read a text as a value of another type, which the text is not.
_GUESSED = (1292, 1366, 1918)
_POSTGRES_TYPES: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(["int2", "int4", "int8"], int),
    **dict.fromkeys(["float4", "float8"], float),
    **dict.fromkeys(["timestamp", "timestamptz"], datetime.fromisoformat),
    **dict.fromkeys(["text", "varchar", "bpchar", "uuid", "time", "interval"], str),
    "numeric": Decimal,
    "date": date.fromisoformat,
    "bool": "t".__eq__,
}


def server_engine(address: str, login: Login | None, writes: bool, root: Path) -> AsyncEngine:
    """A pool for PostgreSQL, MariaDB or MySQL. Files that the URL names are looked for from `root`."""
    try:
        return _server_engine(address, login, writes, root)
    except InputError as error:
        raise Refused("misconfigured", str(error)) from None


def _server_engine(address: str, login: Login | None, writes: bool, root: Path) -> AsyncEngine:
    try:
        url = make_url(address)
    except (ArgumentError, ValueError):
        raise Refused("misconfigured", "The upstream's `url` is not a database URL.") from None
    if login:
        url = url.set(username=login[0], password=login[1])
    # A dead connection must not turn a write into `unknown`; a read is simply tried again.
    options = _POOL | {"pool_pre_ping": writes, "hide_parameters": True}
    if dialect_of(address) == "mysql":
        require("aiomysql", "mysql")
        query, arguments, needs_tls = mysql_options(url.query, root)
        arguments |= {} if writes else {"init_command": "SET SESSION TRANSACTION READ ONLY"}
        url = url.set(drivername="mysql+aiomysql", query=query)
        engine = create_async_engine(url, connect_args=arguments, **options)
        event.listen(engine.sync_engine, "after_cursor_execute", _refuse_guesses)
        if needs_tls:
            event.listen(engine.sync_engine, "connect", _refuse_plain_text)
        return engine
    require("asyncpg", "postgres")
    query, own, arguments = postgres_options(url.query, root)
    arguments["dsn"] = f"postgresql://?{urlencode(own)}"
    url = url.set(drivername="postgresql+asyncpg", query=query)
    engine = create_async_engine(url, connect_args=arguments, **options)
    event.listen(engine.sync_engine, "connect", lambda connection, _: connection.run_async(_speak_text))
    return engine if writes else engine.execution_options(postgresql_readonly=True)


def _refuse_plain_text(connection: Any, _: object) -> None:
    """The driver goes on without encryption if the server offers none."""
    cursor = connection.cursor()
    cursor.execute("SHOW SESSION STATUS LIKE 'Ssl_cipher'")
    if not any(cipher for _, cipher in cursor.fetchall()):
        raise Refused(
            "misconfigured", "The upstream's `url` requires TLS, which the database does not offer."
        )


def _refuse_guesses(connection: Connection, *_: object) -> None:
    """MariaDB takes `7x` for 7 and `ada` for 0, and only warns."""
    adapted: Any = connection.connection.dbapi_connection
    # The driver has no public count of warnings, and asking after every statement would double the trips.
    if adapted.driver_connection._result.warning_count:
        for _level, code, _text in adapted.run_async(lambda driver: driver.show_warnings()):
            if code in _GUESSED:
                # The warning quotes the value, which may be in another user's row.
                message = ErrorText("database_value")
                raise Refused("invalid_argument", message, code=code)


async def _speak_text(connection: Any) -> None:
    """Let the server convert parameters, as others do: asyncpg refuses the user "42" for an integer."""

    def or_text(parse: Callable[[str], Any]) -> Callable[[str], Any]:
        return lambda text: text if text.endswith(("infinity", " BC")) else parse(text)

    for name, parse in _POSTGRES_TYPES.items():
        decoder = or_text(parse) if name.startswith(("date", "timestamp")) else parse
        await connection.set_type_codec(
            name, schema="pg_catalog", encoder=str, decoder=decoder, format="text"
        )


def sqlite_engine(path: Path, writes: bool) -> Engine:
    """A pool for one file, with the functions that keep numbers and times exact."""

    def connect() -> sqlite3.Connection:
        # Neither mode creates a missing file.
        uri = f"{path.absolute().as_uri()}?mode={'rw' if writes else 'ro'}"
        connection = sqlite3.connect(
            uri, SQLITE_LOCK_WAIT_S, uri=True, check_same_thread=False, isolation_level=None
        )
        connection.execute("PRAGMA foreign_keys = ON")
        connection.create_function("reach_moment", 2, sqlite_moment, deterministic=True)
        connection.create_function("reach_number", 1, _sqlite_number, deterministic=True)
        connection.create_aggregate("reach_sum", 1, _DecimalSum)  # type: ignore[arg-type]
        return connection

    engine = create_engine("sqlite://", creator=connect, poolclass=QueuePool, hide_parameters=True, **_POOL)
    if writes:
        event.listen(engine, "begin", lambda connection: connection.exec_driver_sql("BEGIN IMMEDIATE"))
    return engine


def sqlite_moment(stored: Any, zone: str) -> str | None:
    """SQLite has no type for times. This is one spelling, in UTC, of any ISO text or Unix time."""
    if stored is None:
        return None
    moment = (
        datetime.fromisoformat(stored) if isinstance(stored, str) else datetime.fromtimestamp(stored, UTC)
    )
    moment = moment if moment.tzinfo else moment.replace(tzinfo=ZoneInfo(zone))
    return moment.astimezone(UTC).isoformat(timespec="microseconds")


def _sqlite_number(stored: Any) -> Any:
    """Raises for a text that is no number, which SQLite's own cast takes for 0."""
    if isinstance(stored, str | bytes) and not math.isfinite(float(stored)):
        raise ValueError
    return stored


class _DecimalSum:
    """SQLite's own sum is binary, so that 0.1 and 0.2 do not make 0.3."""

    def __init__(self) -> None:
        self.total = Decimal()

    def step(self, value: float | str | None) -> None:
        if value is not None:
            self.total = _EXACT.add(self.total, Decimal(str(value)))

    def finalize(self) -> str:
        return str(self.total)
