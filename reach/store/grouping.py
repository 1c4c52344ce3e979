"""Runs the batches that arrive together as one commit or round trip, and watches the store's health."""

import asyncio
import time
from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from typing_extensions import override

from reach.errors import StoreError
from reach.store.base import Append, Op, Put, Store

FORMAT = 1
# Bounds how long one group holds the event loop, or Redis.
MAX_GROUP = 128
# This many values, of up to this size, may share one entry of a log.
MAX_JOINED, JOINED_BYTES = 8, 4096
# While batches come in company, a short wait gathers more of them. One that comes alone never waits.
LINGER_S = 0.002
# After a failure that took this long, batches stop waiting for the store, and a probe waits for them.
STALL_S = 0.5
PROBE_WAIT_S = 0.02


@dataclass(slots=True)
class QueuedBatch:
    """One caller's ops, and the future for their results."""

    ops: Sequence[Op]
    durable: bool
    done: asyncio.Future[list[Any]]
    optional: bool = False
    # The batches whose entries went into this one's.
    joined: Sequence["QueuedBatch"] = ()

    def finish(self, outcome: list[Any] | StoreError) -> None:
        """Answer the caller, unless it has been answered or has left."""
        for batch in self.joined:
            batch.finish(outcome)
        if self.done.done():
            return
        if isinstance(outcome, StoreError):
            self.done.set_exception(outcome)
        else:
            self.done.set_result(outcome)


class GroupingStore(Store):
    """A store with one writer, which commits whatever has gathered since its last commit."""

    def __init__(self) -> None:
        super().__init__()
        self._waiting: list[QueuedBatch] = []
        self._crowded = False
        self._stalled = False
        self._writer: asyncio.Task[None] | None = None

    @abstractmethod
    async def _commit(self, group: list[QueuedBatch]) -> str | None:
        """Run each batch and see that it is finished; or raise `StoreError` for all of them.

        If the store answers but takes no writes, return why.
        """

    @override
    async def run(self, *ops: Op, durable: bool = False, optional: bool = False) -> list[Any]:
        if not ops:
            return []
        if self._stalled:
            await asyncio.wait([self._start_writer()], timeout=PROBE_WAIT_S)
            if self._stalled:
                raise StoreError(self.outage.cause)
        batch = QueuedBatch(ops, durable, self._start_writer().get_loop().create_future(), optional)
        self._waiting.append(batch)
        return await batch.done

    def _start_writer(self) -> asyncio.Task[None]:
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._write())
        return self._writer

    async def _write(self) -> None:
        if self._stalled:
            await self._write_group([])
        while self._waiting:
            if self._crowded and len(self._waiting) < MAX_GROUP:
                await asyncio.sleep(LINGER_S)
            self._crowded = len(self._waiting) > 1
            group, self._waiting = self._waiting[:MAX_GROUP], self._waiting[MAX_GROUP:]
            await self._write_group(_with_entries_joined(group) if self._crowded else group)
            if self._waiting:
                await asyncio.sleep(0)

    async def _write_group(self, group: list[QueuedBatch]) -> None:
        started = time.monotonic()
        if self.outage.cause:
            # A full store still answers reads, so only a write shows that the outage is over.
            unheard = asyncio.get_running_loop().create_future()
            unheard.cancel()
            group = [QueuedBatch([Put("probe", b"%r" % started, 60)], False, unheard), *group]
        try:
            cause, self._stalled = await self._commit(group), False
        except Exception as error:
            cause = str(error) if isinstance(error, StoreError) else f"The store failed: {error}"
            self._stalled = time.monotonic() - started > STALL_S
            # Those behind would meet the same fault, each after a time-out of its own.
            group, self._waiting = group + self._waiting, []
            for batch in group:
                batch.finish(StoreError(cause))
        if cause:
            self.outage.begin(cause)
        else:
            self.outage.end()

    async def _drain(self) -> None:
        if self._writer and not self._writer.done():
            await self._writer


def _with_entries_joined(group: list[QueuedBatch]) -> list[QueuedBatch]:
    """Turn batches that only add a few lines to one log into fewer, as a store's cost is by the entry."""
    kept: list[QueuedBatch] = []
    alike: dict[tuple[Any, ...], list[tuple[QueuedBatch, Append]]] = {}
    for batch in group:
        op = batch.ops[0]
        if len(batch.ops) == 1 and type(op) is Append and op.joinable and len(op.value) <= JOINED_BYTES:
            kind = op.log, op.ttl_s, op.tags, op.at, batch.durable, batch.optional
            alike.setdefault(kind, []).append((batch, op))
        else:
            kept.append(batch)
    for found in alike.values():
        for start in range(0, len(found), MAX_JOINED):
            (first, *others), ops = zip(*found[start : start + MAX_JOINED], strict=True)
            first.ops, first.joined = [replace(ops[0], value=b"\n".join([op.value for op in ops]))], others
            kept.append(first)
    return kept


def wrong_format(where: str, found: object) -> StoreError:
    """Make the error for a store that another release wrote."""
    return StoreError(
        f"{where} has format {found}, and this release reads format {FORMAT}. "
        "Use the release that wrote it, or point `store` at a new one."
    )


def data_lost(where: str) -> StoreError:
    """Make the error for a store whose data vanished while it was in use."""
    return StoreError(
        f"{where} lost its data while it was in use, so a write that has run could run again. "
        "Restore it if you can; then `reach store accept-loss` puts it back in service."
    )
