"""Runs ranking off the event loop, and shares its time fairly among callers."""

import asyncio
import threading
import time
from collections import defaultdict
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from reach.errors import BusyError, RateLimitError
from reach.fairness import FairQueue, current_caller, current_charge
from reach.models.ranking_pool import RANKING_POOL

T = TypeVar("T")
MAX_WAIT_S = 2.0
# A caller with this few waiting is never refused, however slow its last jobs were.
ALWAYS_ROOM_FOR = 64
SMOOTHING = 0.1


class RankingQueue:
    """Ranks one request of a caller at a time, so that calls keep their share of the cores.

    Any event loop may use it.
    """

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._running: set[str] = set()
        self._queue: FairQueue[tuple[Callable[[], Any], Future[Any]]] = FairQueue()
        # A moving average of the time that each caller's jobs take.
        self._job_s: defaultdict[str, float] = defaultdict(float)

    async def __call__(self, work: Callable[[], T]) -> T:
        """Run `work` in its caller's turn. Raises `BusyError` if that caller has too much waiting."""
        caller, charge = current_caller.get(), current_charge.get()
        if charge and charge.wait_s:
            raise RateLimitError("caller", charge.wait_s)
        result: Future[T] = Future()
        with self._lock:
            waiting = len(self._queue.lanes.get(caller, ()))
            if waiting > ALWAYS_ROOM_FOR and waiting * self._job_s[caller] > MAX_WAIT_S:
                raise BusyError("Too many of this caller's requests are being read. Try again shortly.")
            self._queue.push(caller, (work, result))
            if caller not in self._running:
                RANKING_POOL.submit(self._drain)
        return await asyncio.wrap_future(result)

    def _drain(self) -> None:
        while True:
            with self._lock:
                if not (ready := self._queue.lanes.keys() - self._running):
                    return
                caller, (work, result) = self._queue.pop(ready)
                self._running.add(caller)
            started = time.monotonic()
            if result.set_running_or_notify_cancel():
                try:
                    result.set_result(work())
                except BaseException as error:
                    result.set_exception(error)
            took_s = time.monotonic() - started
            with self._lock:
                self._running.remove(caller)
                self._queue.charge(caller, took_s)
                self._job_s[caller] += (took_s - self._job_s[caller]) * SMOOTHING


in_ranking_queue = RankingQueue()
