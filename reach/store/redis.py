"""The shared store. `batch.lua` runs the primitives; this file carries them there and back."""

import logging
import os
import time
from contextlib import suppress
from importlib.resources import files
from typing import Any

from redis.asyncio import Redis
from redis.exceptions import NoScriptError, ReadOnlyError, RedisError, ResponseError
from typing_extensions import override

from reach.errors import StoreError
from reach.jsonio import dumps
from reach.store.base import (
    READ_ONLY,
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
from reach.store.grouping import FORMAT, GroupingStore, QueuedBatch, data_lost, wrong_format
from reach.store.redis_primary import Primary, Replicas
from reach.types.request import new_id

log = logging.getLogger(__name__)
CHECK_SETTINGS_S = 60.0
CHECK_REPLICAS_S = 1.0
REPLICA_WAIT_MS = 1000
FORMAT_KEY, ID_KEY = "reach:format", "reach:id"
# The id is a time-ordered name. It ends in ACCEPTED if an operator gave it, and is LOST until one does.
LOST, ACCEPTED = b"lost", b":accepted"
NO_REPLICA = "No replica of Redis confirms writes, so a fail-over could forget one."
_SOURCE = files("reach.store").joinpath("batch.lua").read_text("utf-8")
_KEY, _QUEUE, _LOG = "reach:key:", "reach:queue:", "reach:log:"
# Errors that any write would meet.
_UNWRITABLE = ("OOM ", "MISCONF ", "NOREPLICAS ")


class RedisStore(GroupingStore):
    """The store in one Redis primary, which may have replicas and Sentinels."""

    def __init__(self, url: str) -> None:
        super().__init__()
        self._primary = Primary(url)
        self._replicas = Replicas()
        self._redis: Redis | None = None
        self._script = ""
        self._id = b""
        # By these, the script turns away a group that arrives after this client gave up on it.
        self._name, self._failures = new_id().encode(), 0
        self._check_settings_at = self._check_replicas_at = 0.0
        self._warned = False

    @override
    async def close(self) -> None:
        await self._drain()
        await self._disconnect()
        self._id = b""

    @override
    async def accept_loss(self) -> bool:
        try:
            async with await self._primary.connect() as redis:
                if lost := await redis.get(ID_KEY) == LOST:
                    await redis.set(ID_KEY, new_id().encode() + ACCEPTED)
                return bool(lost)
        except (RedisError, OSError) as error:
            raise StoreError(f"Redis did not answer: {error}") from None

    async def _disconnect(self) -> None:
        closing, self._redis = self._redis, None
        self._check_settings_at = self._check_replicas_at = 0
        if closing:
            with suppress(RedisError, OSError):
                await closing.aclose()

    async def _commit(self, group: list[QueuedBatch]) -> str | None:
        try:
            try:
                return await self._send(group)
            except (NoScriptError, ReadOnlyError, _IdChanged):
                # Redis has restarted, failed over or been emptied. Nothing was written.
                await self._disconnect()
                return await self._send(group)
        except (RedisError, OSError, StoreError) as error:
            self._failures += 1
            # The address may lead to another server by now.
            await self._disconnect()
            raise error if isinstance(error, StoreError) else StoreError(f"Redis failed: {error}") from None

    async def _send(self, group: list[QueuedBatch]) -> str | None:
        redis, fault = await self._connected(), None
        if self._replicas.missing:
            fault = NO_REPLICA
            for batch in group:
                if batch.durable:
                    batch.finish(StoreError(fault))
            group = [batch for batch in group if not batch.durable]
        outcomes = await self._evaluate(redis, group)
        for batch, outcome in zip(group, outcomes, strict=True):
            if isinstance(outcome, list):
                results = [_decode(op, result) for op, result in zip(batch.ops, outcome, strict=False)]
                batch.finish(results + [None] * (len(batch.ops) - len(results)))
            else:
                refusal = f"Redis refused a batch: {outcome.decode(errors='replace')}"
                batch.finish(StoreError(refusal))
                fault = refusal if any(code in refusal for code in _UNWRITABLE) else fault
        return fault

    async def _evaluate(self, redis: Redis, group: list[QueuedBatch]) -> Any:
        # A forked process counts its own failures.
        values = [self._id, b"reach:client:%b:%d" % (self._name, os.getpid()), b"%d" % self._failures]
        plan = dumps([[_encode(op, values) for op in batch.ops] for batch in group])
        changes = any(type(op) not in READ_ONLY for batch in group for op in batch.ops)
        try:
            if changes and self._replicas.confirming:
                pipeline = redis.pipeline(transaction=False)
                pipeline.evalsha(self._script, 0, plan, *values)
                pipeline.wait(1, REPLICA_WAIT_MS)
                # Raised by the pipeline, an error would quote the command, and so the stored values.
                outcomes, confirmed = await pipeline.execute(raise_on_error=False)
                if isinstance(outcomes, Exception):
                    raise outcomes
            else:
                outcomes, confirmed = await redis.evalsha(self._script, 0, plan, *values), True
        except ResponseError as error:
            raise _IdChanged(error) if str(error).startswith("CHANGED") else error from None
        if any(isinstance(outcome, bytes) and b"READONLY " in outcome for outcome in outcomes):
            raise ReadOnlyError("it is a replica, and takes no writes.")
        if not confirmed or isinstance(confirmed, Exception):
            raise StoreError(NO_REPLICA)
        return outcomes

    async def _connected(self) -> Redis:
        now = time.monotonic()
        if self._replicas.missing and now >= self._check_replicas_at:
            # A primary whose replicas have left may have been replaced by one of them.
            await self._disconnect()
        redis = self._redis = self._redis or await self._primary.connect()
        if now >= self._check_settings_at:
            await self._check_settings(redis)
            self._check_settings_at = now + CHECK_SETTINGS_S
        if now >= self._check_replicas_at:
            self._replicas.update(await redis.info("replication"))
            self._check_replicas_at = now + CHECK_REPLICAS_S
        return redis

    async def _check_settings(self, redis: Redis) -> None:
        info = await redis.info()
        if info.get("loading"):
            raise StoreError("Redis is still loading its data.")
        if info.get("role") == "slave":
            raise StoreError("Redis is a replica, and takes no writes. Waiting for a primary.")
        if info.get("cluster_enabled"):
            raise StoreError("Redis Cluster is not supported: a batch needs all its keys on one server.")
        if (policy := info.get("maxmemory_policy", "noeviction")) != "noeviction":
            raise StoreError(
                f"Redis has maxmemory-policy {policy}, so it may forget that a write has run. "
                "Set it to noeviction."
            )
        if not info.get("aof_enabled") and not self._warned:
            self._warned = True
            log.warning("Redis forgets writes if it restarts. Set `appendonly yes` and `appendfsync always`.")
        found = await redis.get(FORMAT_KEY)
        if found is None:
            await redis.set(FORMAT_KEY, FORMAT, nx=True)
        elif int(found) != FORMAT:
            raise wrong_format("The Redis store", int(found))
        await self._check_id(redis)
        self._replicas.connected_to(info.get("run_id"))
        self._script = await redis.script_load(_SOURCE)

    async def _check_id(self, redis: Redis) -> None:
        """Adopt the store's id. If it is not the one that was there, the data is not either."""
        found: Any = await redis.get(ID_KEY)
        if found is None:
            await redis.set(ID_KEY, new_id(), nx=True)
            found = await redis.get(ID_KEY) or LOST
        accepted = found.endswith(ACCEPTED) and found > self._id
        if self._id and found not in (self._id, LOST) and not accepted:
            await redis.set(ID_KEY, found := LOST)
        if found == LOST:
            raise data_lost("The Redis store")
        self._id = found


class _IdChanged(RedisError):
    """The script found another id than this process knows, and ran nothing."""


def _encode(op: Op, values: list[bytes]) -> tuple[Any, ...]:
    def place(value: bytes | None) -> int:
        if value is None:
            return 0
        values.append(value)
        return len(values) + 1

    name = type(op).__name__
    match op:
        case Get() | Take():
            return name, _KEY + op.key
        case Append():
            return name, _LOG + op.log, place(op.value), op.ttl_s, _indexes(op.tags), op.at or False
        case Put() | Claim():
            return name, _KEY + op.key, place(op.value), op.ttl_s
        case Swap():
            return name, _KEY + op.key, place(op.expected), place(op.value), op.ttl_s
        case Count():
            return name, _KEY + op.key, str(op.by), op.ttl_s
        case Bucket():
            return name, _KEY + op.key, op.per_second, op.burst
        case Schedule():
            return name, _QUEUE + op.queue, op.item, op.due is not None and repr(op.due)
        case Lease():
            return name, _QUEUE + op.queue, op.lease_s, op.limit
        case Peek():
            return name, _QUEUE + op.queue, op.limit, op.offset
        case QueueSize():
            return name, _QUEUE + op.queue
        case Remove():
            return name, _LOG + op.log, {cursor: _indexes(tags) for cursor, tags in op.entries.items()}
        case LogSize():
            return name, _LOG + op.log, op.up_to
        case ReadLog():
            return (
                name,
                _LOG + op.log,
                "\n" if op.tag is None else f"\n#{op.tag}",
                op.limit,
                op.before or "inf",
                op.oldest_first,
            )


def _indexes(tags: tuple[str, ...]) -> list[str]:
    return ["\n", *[f"\n#{tag}" for tag in tags]]


def _decode(op: Op, result: Any) -> Any:
    match op:
        case Swap() | Remove():
            return bool(result)
        case Count():
            return int(result)
        case Bucket():
            return float(result)
        case Lease() | Peek():
            return [item.decode() for item in result]
        case ReadLog():
            return [(cursor.decode(), value) for cursor, value in result]
        case _:
            return result
