"""What a store offers: a few primitives, run as one atomic batch in one round trip.

Policy lives above this line, so it is written once for SQLite and Redis. Every key expires.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any

from reach.health import Outage


@dataclass(slots=True)
class Get:
    """Read a key. -> its value, or None."""

    key: str


@dataclass(slots=True)
class Put:
    """Set a key. -> None."""

    key: str
    value: bytes
    ttl_s: float


@dataclass(slots=True)
class Claim:
    """Set the key if it is free. -> None if it was; else its holder's value, and the batch stops."""

    key: str
    value: bytes
    ttl_s: float


@dataclass(slots=True)
class Swap:
    """Compare and set; None stands for no value. -> True; or False, and the batch stops."""

    key: str
    expected: bytes | None
    value: bytes | None
    ttl_s: float


@dataclass(slots=True)
class Take:
    """Read and delete. -> the value, to one taker only; or None."""

    key: str


@dataclass(slots=True)
class Count:
    """Add to a counter and renew its life. -> the new count. `Get` reads it as decimal digits."""

    key: str
    by: int
    ttl_s: float


@dataclass(slots=True)
class Bucket:
    """Take one token. -> 0.0 if there was one; else the seconds until there is."""

    key: str
    per_second: float
    burst: float


@dataclass(slots=True)
class Schedule:
    """Put an item in a queue, or move it, due at a Unix time; None removes it. -> None."""

    queue: str
    item: str
    due: float | None


@dataclass(slots=True)
class Lease:
    """Take due work. -> up to `limit` items, earliest first. Each comes due again after `lease_s`."""

    queue: str
    lease_s: float
    limit: int = 100


@dataclass(slots=True)
class Peek:
    """List a queue. -> up to `limit` items after the first `offset`, due or not, earliest first."""

    queue: str
    limit: int = 100
    offset: int = 0


@dataclass(slots=True)
class QueueSize:
    """Count a queue's items. -> their number."""

    queue: str


@dataclass(slots=True)
class Append:
    """Add an entry to a log. It can also be found by each of its `tags`. -> None."""

    log: str
    value: bytes
    ttl_s: float
    tags: tuple[str, ...] = ()
    # A past Unix time at which to place the entry, and from which its life counts. By default, now.
    at: float | None = None
    # The value is lines, which may share their entry with those of other such ops that arrive with it.
    joinable: bool = False


@dataclass(slots=True)
class ReadLog:
    """Read a log. -> up to `limit` (cursor, value) pairs, newest first, older than the cursor `before`."""

    log: str
    tag: str | None = None
    limit: int = 100
    before: str | None = None
    oldest_first: bool = False


@dataclass(slots=True)
class Remove:
    """Delete entries of a log, all or none. -> True; or False if one is gone, and the batch stops."""

    log: str
    # Each entry's cursor, and the tags that it was added with.
    entries: dict[str, tuple[str, ...]]


@dataclass(slots=True)
class LogSize:
    """Count a log's entries. -> their number, or `up_to` if there are more."""

    log: str
    up_to: int


Op = (
    Get | Put | Claim | Swap | Take | Count | Bucket
    | Schedule | Lease | Peek | QueueSize
    | Append | ReadLog | Remove | LogSize
)  # fmt: skip
READ_ONLY = frozenset({Get, Peek, QueueSize, ReadLog, LogSize})


def cursor_at(time: float) -> str:
    """Return the cursor of a Unix time: an entry's cursor is its time in microseconds."""
    return str(int(time * 1e6))


class Store(ABC):
    """Runs batches of primitives atomically."""

    def __init__(self) -> None:
        self.outage = Outage("store")

    @abstractmethod
    async def run(self, *ops: Op, durable: bool = False, optional: bool = False) -> list[Any]:
        """Run `ops` in order, with nothing in between; one result each. Raises `StoreError`.

        After a `Claim`, `Swap` or `Remove` that fails, later ops are not run and give None; earlier ones
        stand. With `durable`, the batch survives a power cut or a fail-over once this returns. With
        `optional`, the caller can go on without it, so it does not wait long for a lock.

        A batch that raised may have run. If it has not by the time a later write returns, it never will.
        """

    @abstractmethod
    async def close(self) -> None:
        """Finish what is under way and let go. The next batch opens it again, on any event loop."""

    @abstractmethod
    async def accept_loss(self) -> bool:
        """Put a store that lost its data back in service. False if it had lost none."""

    async def one(self, op: Op) -> Any:
        """Run one op, and return its result."""
        return (await self.run(op))[0]
