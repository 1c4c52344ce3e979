"""A read that needs nobody's consent. It leaves no record but its events, and goes on without the store."""

import asyncio
from contextlib import suppress
from functools import partial

from reach.adapters.base import Result, UpstreamFault
from reach.dispatch import guards
from reach.dispatch.guards import breaker
from reach.dispatch.outcome import Refusal
from reach.dispatch.results.shaping import ProjectedResult, off_loop_if_large, present, shape
from reach.dispatch.run import Run
from reach.dispatch.send import attempts, cache
from reach.dispatch.send.failures import failure
from reach.dispatch.send.guarded import guard_and_send
from reach.errors import StoreError


async def read(run: Run) -> Result | None:
    """Moves the call to its end. If the upstream has only paused it, returns that answer instead."""
    lookups, cached = cache.lookups(run), None
    try:
        refusal, found = await guards.check_shared(run, guards.ON_ARRIVAL, *lookups, optional=True)
        cached = cache.CacheEntry(lookups[0].key, *found) if lookups else None
    except StoreError:
        refusal = None
    if refusal and refusal.error_type == "busy":
        run.refuse(refusal)
    elif cached and (outcome := cached.fresh(run)):
        run.move("succeeded", outcome, cached=True)
    elif refusal:
        _refuse_or_degrade(run, refusal, cached)
    else:
        run.move("route_resolved")
        answer = await (_fetch_once(run, cached) if cached and not run.options.fresh else _fetch(run, cached))
        return answer if isinstance(answer, Result) else None
    return None


async def _fetch_once(run: Run, cached: cache.CacheEntry) -> ProjectedResult | Result | None:
    """The same cacheable read, made twice at once, is sent once."""
    shared_reads, key = run.state.shared_reads, (cached.key, cached.epoch)
    if flight := shared_reads.get(key):
        await asyncio.wait([flight], timeout=run.ctx.seconds_left)
        if flight.done() and isinstance(reply := flight.result(), ProjectedResult):
            outcome = await off_loop_if_large(reply.data, partial(present, run, reply))
            run.move("succeeded", outcome, cached=True)
            return reply
        return await _fetch(run, cached)
    flight = shared_reads[key] = asyncio.get_running_loop().create_future()
    answer = None
    try:
        answer = await _fetch(run, cached)
    finally:
        shared_reads.pop(key).set_result(answer)
    return answer


async def _fetch(run: Run, cached: cache.CacheEntry | None) -> ProjectedResult | Result | None:
    sent = await guard_and_send(run)
    if isinstance(sent, Refusal):
        _refuse_or_degrade(run, sent, cached)
        return None
    answer = sent.answer
    if not isinstance(answer, Result):
        await _fail(run, sent, cached)
        return None
    if answer.pending:
        return answer
    reply, outcome = await shape(run, answer.data, answer.complete)
    if cached:
        run.ops += await off_loop_if_large(reply.data, partial(cached.put, run, reply))
    run.move("succeeded", outcome)
    return reply


async def _fail(run: Run, sent: attempts.SendResult, cached: cache.CacheEntry | None) -> None:
    error = sent.answer
    assert not isinstance(error, Result)
    if isinstance(error, UpstreamFault):
        if not sent.cut_by_deadline:
            await breaker.cool_down(run)
        with suppress(StoreError):
            if cached and (outcome := (await cached.again(run)).stale(run)):
                return run.move("succeeded", outcome, fault=str(error))
    return run.move(*failure(run, error))


def _refuse_or_degrade(run: Run, refusal: Refusal, cached: cache.CacheEntry | None) -> None:
    if cached and refusal.error_type in ("cooling_down", "circuit_open") and (outcome := cached.stale(run)):
        run.move("succeeded", outcome, fault=refusal.error_type)
    else:
        run.refuse(refusal)
