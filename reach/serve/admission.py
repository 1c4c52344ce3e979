"""Starts requests a few at a time, fairly among callers, and refuses those of one that overloads the worker.

Left alone, the event loop starts every request that has arrived in one long turn. It accepts one connection
a turn, so new clients then get no reply at all.
"""

import asyncio
from collections.abc import Awaitable

from reach.errors import BusyError
from reach.fairness import FairQueue

STARTS_A_TURN = 32
# A body counts as one more request for each of these.
BYTES_A_START = 4096
# A burst waits. Only a caller whose oldest request has waited this long is overloading the worker.
MAX_WAIT_S = 1.0


class Admission:
    """The queue in front of one worker's event loop."""

    def __init__(self) -> None:
        self._started = 0
        # Each request's arrival, its cost, and the future that starts it.
        self._queue: FairQueue[tuple[float, int, asyncio.Future[None]]] = FairQueue()

    def wait(self, caller: str = "", body_bytes: int = 0) -> Awaitable[None] | None:
        """Return what to wait for, or None if the request may start now. Raises `BusyError`."""
        cost = 1 + body_bytes // BYTES_A_START
        if self._started < STARTS_A_TURN:
            self._start(cost)
            return None
        loop = asyncio.get_running_loop()
        if (lane := self._queue.lanes.get(caller)) and loop.time() - lane[0][0] > MAX_WAIT_S:
            raise BusyError("The server is overloaded. Nothing was done; try again shortly.")
        turn = loop.create_future()
        self._queue.push(caller, (loop.time(), cost, turn))
        return turn

    def _start(self, cost: int) -> None:
        if not self._started:
            asyncio.get_running_loop().call_soon(self._next_turn)
        self._started += cost

    def _next_turn(self) -> None:
        self._started = 0
        while self._queue and self._started < STARTS_A_TURN:
            caller, (_, cost, turn) = self._queue.pop()
            if not turn.done():
                turn.set_result(None)
                self._queue.charge(caller, cost)
                self._start(cost)
