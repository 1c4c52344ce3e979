"""The metrics over time. Each process adds up its own, and now and then logs the sums in the store."""

import asyncio
import time
from bisect import bisect_left
from collections import defaultdict
from contextlib import suppress

from reach.errors import StoreError
from reach.jsonio import dumps, loads
from reach.observe.measures import BUCKETS_S, HISTOGRAMS, MetricSample
from reach.store import Append, ReadLog, Store

LOG = "figures"
SAVE_EVERY_S = 15.0
KEEP_S = 30 * 24 * 3600
PAGE = 200
# By a metric's name and labels. A histogram's last label is the number of its bucket.
Sums = defaultdict[tuple[str, tuple[str | int, ...]], float]


class MetricsHistory:
    """Adds up measures, and reads back the sums of every process."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._sums: Sums = defaultdict(float)
        self._saver: asyncio.Task[None] | None = None

    def add(self, measures: list[MetricSample]) -> None:
        """Count these towards the next batch."""
        sums = self._sums
        for name, labels, amount in measures:
            if name in HISTOGRAMS:
                sums[name, (*labels, bisect_left(BUCKETS_S, amount))] += 1
            else:
                sums[name, labels] += amount
        if self._saver is None or self._saver.done():
            self._saver = asyncio.get_running_loop().create_task(self._keep_saving())

    async def since(self, start: float, end: float, points: int) -> list[Sums]:
        """The sums of every process, for each of `points` equal spans of time."""
        await self._save()
        spans: list[Sums] = [defaultdict(float) for _ in range(points)]
        cursor = None
        while page := await self._store.one(ReadLog(LOG, limit=PAGE, before=cursor)):
            for _, entry in page:
                at, rows = loads(entry)
                if at < start:
                    return spans
                sums = spans[min(points - 1, int((at - start) / (end - start) * points))]
                for name, labels, amount in rows:
                    sums[name, tuple(labels)] += amount
            cursor = page[-1][0]
            await asyncio.sleep(0)
        return spans

    async def close(self) -> None:
        """Save what has been counted."""
        if self._saver:
            self._saver.cancel()
            self._saver = None
        await self._save()

    async def _keep_saving(self) -> None:
        while self._sums:
            await asyncio.sleep(SAVE_EVERY_S)
            await self._save()

    async def _save(self) -> None:
        rows = [(*key, amount) for key, amount in self._sums.items()]
        self._sums.clear()
        if rows:
            # A batch that failed may still have been applied; a gap is better than counting twice.
            with suppress(StoreError):
                await self._store.one(Append(LOG, dumps((time.time(), rows)), KEEP_S))
