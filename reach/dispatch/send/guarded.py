"""The last guards and the sending itself, for reads and stored calls alike."""

from collections.abc import Awaitable, Callable
from typing import Any

from reach.adapters.base import UpstreamFault
from reach.dispatch import guards
from reach.dispatch.guards import breaker, limits
from reach.dispatch.outcome import Refusal
from reach.dispatch.run import Run
from reach.dispatch.send import attempts
from reach.errors import StoreError


async def guard_and_send(
    run: Run,
    snapshot: Callable[[Run], Awaitable[Any]] | None = None,
    commit: Callable[[Run], Awaitable[None]] | None = None,
) -> attempts.SendResult | Refusal:
    """Send a `route_resolved` call, unless a breaker, a rate limit, the deadline or the bulkhead stops it.

    `snapshot` reads the upstream's state first. `commit` stores the intent; a call that has none to store
    goes on without the store.
    """
    try:
        refusal, _ = await guards.check_shared(run, guards.BEFORE_SENDING, optional=commit is None)
    except StoreError:
        if commit:
            raise
        refusal = None
    if refusal:
        return refusal
    before = await snapshot(run) if snapshot else None
    bulkhead = run.state.bulkhead(run.target)
    if refusal := limits.check_deadline(run):
        return refusal
    if retry_after_s := await bulkhead.enter(run.ctx.seconds_left):
        return Refusal("busy", run.say("bulkhead_full"), retry_after_s)
    try:
        run.call.attempts += 1
        run.move("invoking", None, **({} if before is None else {"before": before}))
        if commit:
            await commit(run)
        sent = await attempts.send(run)
    finally:
        bulkhead.leave()
    if not isinstance(sent.answer, UpstreamFault):
        run.ops += breaker.answered(run)
    elif not sent.cut_by_deadline:
        await breaker.failed(run)
    return sent
