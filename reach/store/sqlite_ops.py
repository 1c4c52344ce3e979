"""Each primitive in SQL. The caller holds the transaction."""

from collections.abc import Collection, Sequence
from sqlite3 import Connection
from typing import Any

from reach.jsonio import dumps, loads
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
    Swap,
    Take,
)

TABLES = (
    "CREATE TABLE keys (key TEXT PRIMARY KEY, expires REAL NOT NULL, value BLOB NOT NULL)",
    "CREATE INDEX keys_by_expiry ON keys (expires)",
    "CREATE TABLE queues (queue TEXT, item TEXT, due REAL NOT NULL, PRIMARY KEY (queue, item)) WITHOUT ROWID",
    "CREATE INDEX queues_by_due ON queues (queue, due)",
    "CREATE TABLE entries (id INTEGER PRIMARY KEY, expires REAL NOT NULL, tags BLOB, value BLOB NOT NULL)",
    "CREATE INDEX entries_by_expiry ON entries (expires)",
    "CREATE TABLE tags (tag TEXT, entry INTEGER, PRIMARY KEY (tag, entry)) WITHOUT ROWID",
)
SWEEP_ROWS = 200
_NO_CURSOR = 2**63 - 1


def run_batch(db: Connection, ops: Sequence[Op], now: float) -> list[Any]:
    """Run ops in order, up to the first condition that fails."""
    results: list[Any] = [None] * len(ops)
    for place, op in enumerate(ops):
        kind = type(op)
        result = results[place] = _RUNNERS[kind](db, op, now)
        if (kind is Claim and result is not None) or result is False:
            break
    return results


def read_batch(db: Connection, ops: Sequence[Op], now: float) -> list[Any]:
    """Run ops that change nothing, in a transaction of their own."""
    with db:
        db.execute("BEGIN")
        return run_batch(db, ops, now)


def read_keys(db: Connection, keys: Collection[str], now: float) -> dict[str, bytes]:
    """Return the values of those keys that have one. As one statement, it needs no transaction."""
    # The `+` keeps SQLite from choosing the index of expiries.
    query = f"SELECT key, value FROM keys WHERE +expires > ? AND key IN ({','.join('?' * len(keys))})"
    return dict(db.execute(query, (now, *keys)))


def sweep(db: Connection, now: float) -> bool:
    """Delete some of what has expired. True if there may be more."""
    keys = db.execute(
        "DELETE FROM keys WHERE rowid IN (SELECT rowid FROM keys WHERE expires <= ? LIMIT ?)",
        (now, SWEEP_ROWS),
    ).rowcount
    old = db.execute("SELECT id, tags FROM entries WHERE expires <= ? LIMIT ?", (now, SWEEP_ROWS)).fetchall()
    _delete_entries(db, old)
    return SWEEP_ROWS in (keys, len(old))


def _delete_entries(db: Connection, rows: list[tuple[int, bytes]]) -> None:
    db.executemany(
        "DELETE FROM tags WHERE tag = ? AND entry = ?",
        [(tag, id) for id, tags in rows for tag in loads(tags)],
    )
    db.executemany("DELETE FROM entries WHERE id = ?", [(id,) for id, _ in rows])


def _get(db: Connection, op: Get | Claim | Swap | Take | Count | Bucket, now: float) -> bytes | None:
    row = db.execute("SELECT value FROM keys WHERE key = ? AND expires > ?", (op.key, now)).fetchone()
    return row[0] if row else None


def _set(db: Connection, key: str, value: bytes | None, expires: float = 0) -> None:
    if value is None:
        db.execute("DELETE FROM keys WHERE key = ?", (key,))
    else:
        db.execute(
            "INSERT INTO keys VALUES (?, ?, ?) "
            "ON CONFLICT (key) DO UPDATE SET expires = excluded.expires, value = excluded.value",
            (key, expires, value),
        )


def _put(db: Connection, op: Put, now: float) -> None:
    _set(db, op.key, op.value, now + op.ttl_s)


def _claim(db: Connection, op: Claim, now: float) -> bytes | None:
    held = _get(db, op, now)
    if held is None:
        _set(db, op.key, op.value, now + op.ttl_s)
    return held


def _swap(db: Connection, op: Swap, now: float) -> bool:
    if _get(db, op, now) != op.expected:
        return False
    _set(db, op.key, op.value, now + op.ttl_s)
    return True


def _take(db: Connection, op: Take, now: float) -> bytes | None:
    value = _get(db, op, now)
    if value is not None:
        _set(db, op.key, None)
    return value


def _count(db: Connection, op: Count, now: float) -> int:
    count = int(_get(db, op, now) or 0) + op.by
    _set(db, op.key, b"%d" % count, now + op.ttl_s)
    return count


def _bucket(db: Connection, op: Bucket, now: float) -> float:
    state = _get(db, op, now)
    tokens, then = map(float, state.split()) if state else (op.burst, now)
    tokens = min(op.burst, tokens + max(0, now - then) * op.per_second)
    if tokens < 1:
        return (1 - tokens) / op.per_second
    # Once it would be full again, the key has nothing to say.
    _set(db, op.key, b"%r %r" % (tokens - 1, now), now + op.burst / op.per_second)
    return 0.0


def _schedule(db: Connection, op: Schedule, now: float) -> None:
    if op.due is None:
        db.execute("DELETE FROM queues WHERE queue = ? AND item = ?", (op.queue, op.item))
    else:
        db.execute("INSERT OR REPLACE INTO queues VALUES (?, ?, ?)", (op.queue, op.item, op.due))


def _peek(db: Connection, op: Peek, now: float) -> list[str]:
    query = "SELECT item FROM queues WHERE queue = ? ORDER BY due, item LIMIT ? OFFSET ?"
    return [item for (item,) in db.execute(query, (op.queue, op.limit, op.offset))]


def _queue_size(db: Connection, op: QueueSize, now: float) -> int:
    return int(db.execute("SELECT count(*) FROM queues WHERE queue = ?", (op.queue,)).fetchone()[0])


def _lease(db: Connection, op: Lease, now: float) -> list[str]:
    query = "SELECT item FROM queues WHERE queue = ? AND due <= ? ORDER BY due, item LIMIT ?"
    items = [item for (item,) in db.execute(query, (op.queue, now, op.limit))]
    db.executemany(
        "UPDATE queues SET due = ? WHERE queue = ? AND item = ?",
        [(now + op.lease_s, op.queue, item) for item in items],
    )
    return items


def _append(db: Connection, op: Append, now: float) -> None:
    tags = [op.log, *[f"{op.log}\n{tag}" for tag in op.tags]]
    if op.at is None:
        # A cursor is a time, so that none is used again once its entry is removed.
        entry = db.execute(
            "INSERT INTO entries VALUES (max(?, 1 + coalesce((SELECT max(id) FROM entries), 0)), ?, ?, ?)",
            (int(now * 1e6), now + op.ttl_s, dumps(tags), op.value),
        ).lastrowid
    else:
        at = min(op.at, now)
        entry, row = int(at * 1e6), (at + op.ttl_s, dumps(tags), op.value)
        while not db.execute("INSERT OR IGNORE INTO entries VALUES (?, ?, ?, ?)", (entry, *row)).rowcount:
            entry += 1
    db.executemany("INSERT OR IGNORE INTO tags VALUES (?, ?)", [(tag, entry) for tag in tags])


def _read(db: Connection, op: ReadLog, now: float) -> list[tuple[str, bytes]]:
    rows = db.execute(
        "SELECT entry, value FROM tags CROSS JOIN entries ON id = entry "
        f"WHERE tag = ? AND entry < ? AND expires > ? ORDER BY entry {'ASC' if op.oldest_first else 'DESC'} "
        "LIMIT ?",
        (op.log if op.tag is None else f"{op.log}\n{op.tag}", int(op.before or _NO_CURSOR), now, op.limit),
    )
    return [(str(entry), value) for entry, value in rows]


def _remove(db: Connection, op: Remove, now: float) -> bool:
    query = "SELECT id, tags FROM entries WHERE id IN (SELECT value FROM json_each(?))"
    rows = db.execute(query, (f"[{','.join(op.entries)}]",)).fetchall()
    if len(rows) < len(op.entries):
        return False
    _delete_entries(db, rows)
    return True


def _log_size(db: Connection, op: LogSize, now: float) -> int:
    query = "SELECT count(*) FROM (SELECT 1 FROM tags WHERE tag = ? LIMIT ?)"
    return int(db.execute(query, (op.log, op.up_to)).fetchone()[0])


_RUNNERS: dict[type, Any] = {
    Get: _get,
    Put: _put,
    Claim: _claim,
    Swap: _swap,
    Take: _take,
    Count: _count,
    Bucket: _bucket,
    Schedule: _schedule,
    Lease: _lease,
    Peek: _peek,
    Append: _append,
    ReadLog: _read,
    QueueSize: _queue_size,
    Remove: _remove,
    LogSize: _log_size,
}
