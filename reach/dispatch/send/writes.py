"""Sends a stored call. The intent is durable before anything leaves, and the outcome is always recorded."""

import asyncio
import time
from contextlib import suppress
from dataclasses import replace

from reach.adapters.base import Refused, Result, UpstreamFault
from reach.dispatch import guards, hints
from reach.dispatch.call import TRANSITIONS, CallRecord
from reach.dispatch.durable import ledger, outbox, waits
from reach.dispatch.guards import authorization, breaker, repeats
from reach.dispatch.outcome import Outcome, Refusal
from reach.dispatch.results.shaping import outcome_to_store
from reach.dispatch.run import Run
from reach.dispatch.send import attempts, cache, state_reads
from reach.dispatch.send.failures import failure, hide, unknown, unknown_after
from reach.dispatch.send.guarded import guard_and_send
from reach.errors import StoreError
from reach.store import Put
from reach.types.envelope import Envelope

RECORD_AGAIN_S = 0.5


async def execute(run: Run) -> None:
    """Send a call stored as `route_resolved`. It goes on even if whoever waits for it is cancelled."""
    try:
        await asyncio.shield(run.state.spawn(_execute(run)))
    except asyncio.CancelledError:
        run.owner_waits = run.in_an_ask = False
        # Only a delegation heeds this: it asks the peer to cancel its task.
        run.ctx.cancelled.set()
        raise


async def _execute(run: Run) -> None:
    running = run.state.running
    running[run.call.id] = time.monotonic()
    try:
        try:
            await _send_and_record(run)
        except ledger.VersionConflict:
            # Someone else has the call now. Show it as they left it.
            stored = await ledger.load(run.state, run.call.id)
            run.call = stored.call if stored else run.call
    except StoreError:
        leave_in_doubt(run.call)
    finally:
        running.pop(run.call.id, None)
    await outbox.flush(run)


def leave_in_doubt(call: CallRecord) -> None:
    """Show a call as `pending`.

    For the envelope only. The store may have the call and run it later, so "refused" would not be true.
    """
    hint = hints.say("in_doubt", call.owner.language)
    call.status, call.outcome = "pending", Refusal("busy", hint, 1).outcome


async def _send_and_record(run: Run) -> None:
    if authorization.lacks_credential(run):
        waits.for_credential(run)
        return await ledger.save(run)
    if run.is_for_another_process:
        waits.for_retry(run, run.say("for_another_process"))
        return await ledger.save(run)
    if refusal := guards.check(run, guards.AFTER_WAITING):
        return await _reject_or_queue(run, refusal)
    await guards.check_shared(run, [breaker.STATE])
    snapshot = state_reads.snapshot if run.call.paused is None else None
    sent = await guard_and_send(run, snapshot, _commit_intent)
    if isinstance(sent, Refusal):
        return await _reject_or_queue(run, sent)
    await conclude(run, sent)
    return await record(run)


async def _reject_or_queue(run: Run, refusal: Refusal) -> None:
    if refusal.outcome.retryable and _may_queue(run):
        waits.for_retry(run, refusal.hint, refusal.retry_after_s)
    else:
        give_up(run, refusal)
    await ledger.save(run)


def give_up(run: Run, refusal: Refusal, **detail: str) -> None:
    """End a call that will not be sent. If it was sent before, that is all that is known of it."""
    if run.call.maybe_done:
        waits.for_settling(run, unknown(run, run.say("not_sent_again")))
    else:
        run.refuse(refusal, **detail)


async def _commit_intent(run: Run) -> None:
    call = run.call
    if call.has_effect:
        run.ops.append(cache.new_epoch(call.system))
    if run.target.contract.writes:
        run.ops.append(Put(repeats.last_write_key(run), call.id.encode(), repeats.GIVEN_KEY_S))
    await ledger.save(run, durable=call.has_effect)


async def conclude(run: Run, sent: attempts.SendResult) -> None:
    """Move the call to where the upstream's answer leaves it."""
    call, answer = run.call, sent.answer
    if isinstance(answer, Result):
        return await _accept(run, answer)
    call.maybe_done |= sent.lost and call.has_effect
    if isinstance(answer, UpstreamFault) and answer.retryable and _may_queue(run):
        return waits.for_retry(run, failure(run, answer)[1].hint, answer.retry_after_s)
    if call.maybe_done:
        # A refusal of a later attempt says nothing of the one whose reply was lost.
        if not await succeed_if_seen(run, await read_effect(run)):
            waits.for_settling(run, unknown_after(run, answer))
        return None
    if isinstance(answer, UpstreamFault) and not sent.cut_by_deadline:
        await breaker.cool_down(run)
    # Only the upstream's status is proof enough to free the key; a failure read from a body is replayed.
    call.maybe_done = isinstance(answer, Refused) and answer.in_body
    return run.move(*failure(run, answer))


async def _accept(run: Run, result: Result) -> None:
    if result.pending:
        return waits.for_peer(run, result.pending)
    run.call.maybe_done = run.call.has_effect
    outcome = await outcome_to_store(run, result.data, result.complete)
    outcome.hint = result.notice and hide(run, result.notice)
    if run.target.contract.slow and run.call.paused is None:
        run.call.accepted = run.without_secrets(result.data)
        return waits.for_callback(run, outcome)
    return await succeed(run, outcome)


async def succeed(run: Run, outcome: Outcome, **detail: object) -> None:
    """End a call as succeeded, with its snapshot."""
    if run.found and (after := await state_reads.snapshot(run)) is not None:
        detail["after"] = after
    run.call.maybe_done = run.call.has_effect
    run.move("succeeded", outcome, **detail)


async def read_effect(run: Run) -> Envelope | None:
    """Make the contract's `settle` read, if it has one."""
    settle = run.found and run.found.contract.settle
    return await state_reads.read_state(run, settle) if settle else None


async def succeed_if_seen(run: Run, seen: Envelope | None) -> bool:
    """End the call as succeeded if the contract's `settle` read saw its effect."""
    settle = run.found and run.found.contract.settle
    if not (settle and state_reads.holds(settle.done, run, seen)):
        return False
    hint = run.say("seen_done", id=settle.capability)
    await succeed(run, Outcome(hint=hint), by=settle.capability)
    return True


def _may_queue(run: Run) -> bool:
    """Only what is safe to send again."""
    call, contract = run.call, run.target.contract
    wanted = contract.on_failure == "queue_for_retry"
    return wanted and (contract.idempotent or not call.maybe_done) and time.time() < call.expires_at


async def record(run: Run) -> None:
    """Store an outcome. If the store is away, the asker is told all the same, and storing goes on."""
    if run.call.has_effect:
        run.ops.append(cache.new_epoch(run.call.system))
    batch = ledger.SaveBatch(run)
    try:
        await _commit_outcome(run, batch)
    except StoreError:
        batch.run = replace(run, call=replace(run.call), messages=[])
        run.state.spawn(_keep_recording(batch.run, batch))
        # If this process dies first, another sends an idempotent write again, so a failure is not final.
        if run.call.status != "succeeded" and run.target.contract.idempotent:
            leave_in_doubt(run.call)


async def _keep_recording(run: Run, batch: ledger.SaveBatch) -> None:
    while not run.state.closing:
        await asyncio.sleep(RECORD_AGAIN_S)
        with suppress(StoreError):
            await _commit_outcome(run, batch)
            return await outbox.flush(run)
    return None


async def _commit_outcome(run: Run, batch: ledger.SaveBatch) -> None:
    """A call that was given up on meanwhile still gets its true outcome."""
    while True:
        try:
            return await batch.commit()
        except ledger.VersionConflict:
            mine, stored = run.call, await ledger.load(run.state, run.call.id, run.ctx)
        if stored is None or not _supersedes(mine, stored.call):
            run.call = stored.call if stored else mine
            return None
        stored.call.maybe_done, stored.call.attempts = (
            mine.maybe_done,
            max(mine.attempts, stored.call.attempts),
        )
        stored.move(mine.status, mine.outcome)
        stored.ops += [cache.new_epoch(mine.system)]
        stored.owner_waits, stored.in_an_ask, stored.messages = run.owner_waits, run.in_an_ask, run.messages
        batch = ledger.SaveBatch(stored)


def _supersedes(mine: CallRecord, stored: CallRecord) -> bool:
    sent_only_here = stored.status == "unknown" and stored.attempts <= mine.attempts
    sure = mine.status == "succeeded" or (mine.status == "failed" and sent_only_here)
    return sure and mine.status in TRANSITIONS.get(stored.status, ())
