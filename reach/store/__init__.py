"""Where state lives: SQLite on one machine, Redis on many."""

from pathlib import Path

from reach.database_urls import redis_url
from reach.errors import InputError
from reach.store.base import (
    Append,
    Bucket,
    Claim,
    Count,
    Get,
    Lease,
    LogSize,
    Op,
    Peek,
    Put,
    QueueSize,
    ReadLog,
    Remove,
    Schedule,
    Store,
    Swap,
    Take,
    cursor_at,
)
from reach.store.sqlite import SqliteStore

__all__ = [
    "Append",
    "Bucket",
    "Claim",
    "Count",
    "Get",
    "Lease",
    "LogSize",
    "Op",
    "Peek",
    "Put",
    "QueueSize",
    "ReadLog",
    "Remove",
    "Schedule",
    "Store",
    "Swap",
    "Take",
    "cursor_at",
    "open_store",
]


def open_store(url: str, root: Path) -> Store:
    """Make the store that `url` names, touching nothing yet. A relative path starts at `root`."""
    scheme, separator, rest = url.partition("://")
    if url in ("memory://", "sqlite:///:memory:"):
        return SqliteStore(None)
    if scheme == "sqlite" and rest.startswith("/") and rest.strip("/"):
        return SqliteStore(root / Path(rest[1:]).expanduser())
    if separator and scheme in ("redis", "rediss", "unix", "redis+sentinel", "rediss+sentinel"):
        from reach.store.redis import RedisStore

        return RedisStore(redis_url(url, root))
    raise InputError(
        "`store` must be sqlite:///PATH, redis://HOST:PORT, rediss://HOST:PORT, "
        "redis+sentinel://HOST:PORT,HOST:PORT/NAME or memory://."
    )
