"""Make a plan's calls together, each within its bulkhead and all within the request's budget."""

import asyncio
from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from reach import lang
from reach.engine.services import Services
from reach.types.envelope import CallOptions, Envelope
from reach.types.plan import PlannedCall
from reach.types.request import Budget, RequestContext

# A delegation is one call, and its peer needs another to do anything.
SMALLEST_SHARE = 2


async def call_together(
    services: Services,
    calls: list[PlannedCall],
    ctx: RequestContext,
    options: Callable[[PlannedCall], CallOptions],
) -> list[Envelope]:
    """Make calls concurrently, and return their envelopes in the same order."""
    batch = _Batch(services, calls, ctx, options)
    return await asyncio.gather(*map(batch.make, calls))


class _Batch:
    def __init__(
        self,
        services: Services,
        calls: list[PlannedCall],
        ctx: RequestContext,
        options: Callable[[PlannedCall], CallOptions],
    ) -> None:
        self._services, self._ctx, self._options = services, ctx, options
        self._totals, self._done = Counter(call.capability for call in calls), Counter[str]()
        self._contracts = {id: services.catalog.capabilities[id] for id in self._totals}
        # Calls wait their turn here: the bulkhead would turn a long queue away.
        self._slots = {id: asyncio.Semaphore(one.max_concurrency) for id, one in self._contracts.items()}
        self._unstarted, self._lending = len(calls), 0
        self._alone, self._repaid = len(calls) == 1, asyncio.Condition()
        for id in self._totals:
            self._report("step_started", id)

    async def make(self, call: PlannedCall) -> Envelope:
        async with self._slots[call.capability]:
            if self._contracts[call.capability].delegates and not self._alone:
                envelope = await self._delegate(call)
            else:
                self._unstarted -= 1
                envelope = await self._send(call, self._ctx)
        self._done[call.capability] += 1
        if (total := self._totals[call.capability]) > 1:
            self._report("step_counted", call.capability, done=self._done[call.capability], total=total)
        return envelope

    async def _delegate(self, call: PlannedCall) -> Envelope:
        """A peer is lent all that its context has left, so each gets a share, and one is kept for later."""
        pool = self._ctx.budget
        async with self._repaid:
            await self._repaid.wait_for(lambda: pool.calls >= SMALLEST_SHARE or not self._lending)
        share = Budget(min(pool.calls, max(SMALLEST_SHARE, pool.calls // (self._unstarted + 1))))
        pool.calls -= share.calls
        self._unstarted, self._lending = self._unstarted - 1, self._lending + 1
        try:
            parallel = self._totals[call.capability] > 1
            return await self._send(call, replace(self._ctx, budget=share, parallel=parallel))
        finally:
            pool.calls, self._lending = pool.calls + share.calls, self._lending - 1
            async with self._repaid:
                self._repaid.notify_all()

    async def _send(self, call: PlannedCall, ctx: RequestContext) -> Envelope:
        return await self._services.dispatcher.call(call.capability, call.arguments, ctx, self._options(call))

    def _report(self, key: str, capability: str, **counts: int) -> None:
        if self._ctx.progress:
            name = self._services.catalog.routes[capability].name(self._ctx.language)
            self._ctx.report(lang.message(f"agents.{key}", self._ctx.language).format(name=name, **counts))
