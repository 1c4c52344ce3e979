"""What time does to a stored call: it expires, is sent again, is polled, or is found interrupted."""

import time
from dataclasses import replace

from reach.adapters.base import Refused, UpstreamFault
from reach.dispatch.call import RUNNING, UNDECIDED
from reach.dispatch.durable import decisions, ledger, outbox, waits
from reach.dispatch.guards import authorization
from reach.dispatch.outcome import Outcome, Refusal
from reach.dispatch.results.shaping import outcome_to_store
from reach.dispatch.run import Run
from reach.dispatch.send import attempts, cache, state_reads, writes
from reach.dispatch.send.failures import unknown
from reach.dispatch.state import DispatchState
from reach.store import Peek, Schedule
from reach.types.request import Budget, RequestContext


async def current(state: DispatchState, call_id: str, ctx: RequestContext, wake: bool = True) -> Run | None:
    """Load a call as it stands now, whether or not the background has got to it."""
    while run := await ledger.load(state, call_id, ctx):
        call = run.call
        try:
            if call.lapsed:
                await _expire(run)
            elif wake and (call.own_credential or call.parked) and run.found and run.credential:
                await _use_credential(run)
            return run
        except ledger.VersionConflict:
            continue
    return None


async def _use_credential(run: Run) -> None:
    """The user is back with what the background lacked."""
    if run.call.status == "queued" and run.call.parked:
        await _send_again(run)
    elif run.call.status in ("waiting_callback", "unknown"):
        await _STEPS[run.call.status](run)


async def wake_parked(state: DispatchState, ctx: RequestContext) -> None:
    """Run the calls that wait for the credentials that this request brings."""
    limits = state.limits
    for call_id in await state.store.one(Peek(ledger.parked_queue(ctx))):
        deadline = time.monotonic() + limits.deadline_ms / 1000
        await current(
            state, call_id, replace(ctx, ask_id=None, deadline=deadline, budget=Budget(limits.max_calls))
        )


async def process_due(state: DispatchState, call_id: str) -> None:
    """Take the next step of a call that has come due, and is leased to this process."""
    run = await ledger.load(state, call_id)
    due = run.call.due if run else None
    if run is None or due is None or due > time.time():
        await state.store.one(Schedule(ledger.DUE, call_id, due))
    elif run.is_for_another_process and run.call.status == "queued" and time.time() < run.call.expires_at:
        await state.store.one(Schedule(ledger.DUE, call_id, time.time() + waits.FIRST_RETRY_S))
    elif not (run.call.status in RUNNING and call_id in state.running):
        state.running[call_id] = time.monotonic()
        try:
            await _STEPS[run.call.status](run)
        except ledger.VersionConflict:
            return
        finally:
            state.running.pop(call_id, None)


async def _expire(run: Run) -> None:
    waited_for_a_person = run.call.status in (*UNDECIDED, "waiting_callback")
    hint = run.say(f"expired_{run.call.status if waited_for_a_person else 'unsent'}")
    await decisions.drop(run, Refusal("expired", hint))


async def _send_again(run: Run) -> None:
    if time.time() >= run.call.expires_at:
        await _expire(run)
    elif run.call.status == "queued":
        await decisions.proceed(run)
    else:
        await writes.execute(run)


async def _interrupted(run: Run) -> None:
    """It may have left. Only what is safe to send twice is sent again."""
    call = run.call
    call.maybe_done = call.has_effect
    if call.has_effect:
        run.ops.append(cache.new_epoch(call.system))
    if not call.has_effect or (run.found and run.found.contract.idempotent):
        waits.for_retry(run, run.say("interrupted"))
    elif not await writes.succeed_if_seen(run, await writes.read_effect(run)):
        waits.for_settling(run, unknown(run, run.say("interrupted")))
    await decisions.finish(run)


async def _poll(run: Run) -> None:
    call = run.call
    overdue = time.time() >= call.expires_at
    if call.question:
        return await _expire(run) if overdue else None
    slow = run.found and run.found.contract.slow
    if run.found and not authorization.lacks_credential(run):
        await (_ask_peer(run) if call.paused is not None else _read_progress(run))
    if call.status == "waiting_callback" and not call.question:
        if overdue:
            _out_of_time(run)
        else:
            waits.schedule_check(run, slow.poll.every_s if slow and slow.poll else waits.POLL_PEER_S)
    if call.status == "waiting_callback":
        return await decisions.finish(run)
    await writes.record(run)
    return await outbox.flush(run)


def _out_of_time(run: Run) -> None:
    cause = run.say("no_report")
    if run.call.has_effect:
        waits.for_settling(run, unknown(run, cause))
    else:
        run.move("timeout", Outcome("timeout", cause, retryable=True))


async def _ask_peer(run: Run) -> None:
    answer = await attempts.attempt_once(run, [])
    # A look that fails says nothing of the work itself.
    blind = isinstance(answer, Refused) and answer.kind in ("not_found", "forbidden", "misconfigured")
    if not (blind or isinstance(answer, UpstreamFault)):
        await writes.conclude(run, attempts.SendResult(answer))


async def _read_progress(run: Run) -> None:
    slow = run.target.contract.slow
    if not (slow and slow.poll and (seen := await state_reads.read_state(run, slow.poll))):
        return
    if state_reads.holds(slow.poll.failed, run, seen):
        outcome = Outcome("business_error", run.say("work_failed"), data=seen.data)
        run.move("failed", outcome, by=seen.capability)
    elif state_reads.holds(slow.poll.done, run, seen):
        await writes.succeed(
            run, await outcome_to_store(run, seen.untrimmed, seen.complete), by=seen.capability
        )


async def _settle(run: Run) -> None:
    call, settle = run.call, run.found and run.found.contract.settle
    seen = await writes.read_effect(run)
    had_time = time.time() - call.changed_at >= waits.SETTLE_AFTER_S
    if await writes.succeed_if_seen(run, seen):
        run.ops.append(cache.new_epoch(call.system))
    elif settle and had_time and state_reads.shows_absence(settle.not_done, run, seen):
        hint = run.say("seen_not_done", id=settle.capability)
        decisions.not_done(run, hint, settle.capability)
    elif settle and time.time() < call.expires_at:
        waits.schedule_check(run, waits.SETTLE_EVERY_S)
    else:
        call.due = None
    await decisions.finish(run)


_STEPS = {
    "awaiting_confirmation": _expire,
    "awaiting_approval": _expire,
    "route_resolved": _send_again,
    "queued": _send_again,
    "invoking": _interrupted,
    "waiting_callback": _poll,
    "unknown": _settle,
}
