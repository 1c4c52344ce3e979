"""Bounds the calls that one capability has in flight in this process, and the queue behind them."""

import asyncio
from collections import deque

QUEUE_PER_SLOT = 10
# A call is not queued for longer than this, or than two recent calls if those are slower.
LONGEST_WAIT_S = 1.0
SMOOTHING = 0.2


class Bulkhead:
    """A limit on calls at once, with a short queue."""

    def __init__(self, limit: int = 1) -> None:
        self.limit = limit
        self.inside = 0
        # A moving average of the time that an answered attempt takes.
        self.recent_s = 0.0
        self._queue: deque[asyncio.Future[None]] = deque()

    async def enter(self, seconds_left: float) -> float | None:
        """Take a place, waiting if there is time; or return after how many seconds to try again."""
        if self.inside < self.limit and not self._queue:
            self.inside += 1
            return None
        expected = (len(self._queue) + 1) / self.limit * self.recent_s
        spare = seconds_left - self.recent_s
        busy = max(expected, 0.1)
        too_long = expected > min(spare, max(LONGEST_WAIT_S, 2 * self.recent_s))
        if too_long or len(self._queue) >= QUEUE_PER_SLOT * self.limit:
            return busy
        return None if await self._wait(min(spare, expected + 2 * max(LONGEST_WAIT_S, expected))) else busy

    async def _wait(self, patience_s: float) -> bool:
        turn = asyncio.get_running_loop().create_future()
        self._queue.append(turn)
        try:
            await asyncio.wait([turn], timeout=patience_s)
        except asyncio.CancelledError:
            if turn.done():
                self.leave()
            raise
        finally:
            if not turn.done():
                self._queue.remove(turn)
        return turn.done()

    def leave(self) -> None:
        """Give a place to the next in the queue."""
        self.inside -= 1
        while self._queue and self.inside < self.limit:
            self.inside += 1
            self._queue.popleft().set_result(None)

    def took(self, seconds: float) -> None:
        """Note how long an answered attempt took."""
        self.recent_s += (seconds - self.recent_s) * (SMOOTHING if self.recent_s else 1)
