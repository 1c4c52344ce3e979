"""What a person's word does to a waiting call. Each may raise `VersionConflict`, and is then taken afresh."""

import asyncio
from contextlib import suppress
from dataclasses import replace
from typing import Any

from reach.adapters.base import AdapterError, Outgoing
from reach.dispatch import guards
from reach.dispatch.durable import admission, ledger, outbox, waits
from reach.dispatch.guards import authorization, repeats
from reach.dispatch.outcome import Outcome, Refusal
from reach.dispatch.owner import Owner
from reach.dispatch.run import Run
from reach.dispatch.send import attempts, cache, writes


async def agree(run: Run, by: str, *, as_approver: bool) -> None:
    """Move a call on after a yes.

    An approver's yes stands for the user's too, where the user had no way to give it.
    """
    call = run.call
    if as_approver:
        call.approval = None
    if call.paused is not None:
        return await answer(run, "yes", by)
    if not (as_approver and run.is_for_another_process) and (
        refusal := guards.check(run, guards.ON_AGREEING)
    ):
        return await drop(run, refusal, by)
    if call.approval:
        waits.for_approval(run, by=by)
        return await finish(run)
    holder, pointer = await admission.holder_of(run)
    if holder and repeats.done_elsewhere(run, holder):
        hint = run.say("done_elsewhere", id=holder.id, status=holder.status)
        return await drop(run, Refusal("conflict", hint), by)
    await ledger.save(run, *admission.clear_to_send(run, holder, pointer, by=by))
    return await writes.execute(run)


async def answer(run: Run, text: str, by: str) -> None:
    """Take the user's answer to the peer that paused."""
    run.call.answer, run.call.question = text, None
    await proceed(run, by=by)


async def proceed(run: Run, **detail: str) -> None:
    """Send a call that already has all the consent and the keys that it needs."""
    run.move("route_resolved", **detail)
    await ledger.save(run)
    await writes.execute(run)


async def drop(run: Run, refusal: Refusal, by: str | None = None) -> None:
    """End a call that is waiting, and tell a peer that holds it paused."""
    paused = _paused_at_peer(run)
    writes.give_up(run, refusal, **({"by": by} if by else {}))
    await ledger.save(run, durable=by is not None)
    await _stop_peer(run, paused)
    await outbox.flush(run)


async def cancel_upstream(run: Run, by: str) -> None:
    """Ask the upstream to stop work that it has begun. The call ends only if it agrees."""
    if await _stop_peer(run, _paused_at_peer(run)):
        run.refuse(Refusal("declined", run.say("cancelled_upstream")), by=by)
        await finish(run)
    else:
        run.call.outcome.hint = run.say("cannot_cancel")


def _paused_at_peer(run: Run) -> Outgoing[Any] | None:
    reachable = run.call.paused is not None and run.found and not authorization.lacks_credential(run)
    return attempts.outgoing(run, []) if reachable else None


async def _stop_peer(run: Run, paused: Outgoing[Any] | None) -> bool:
    if paused and run.target.adapter:
        with suppress(AdapterError, TimeoutError):
            async with asyncio.timeout(paused.timeout_s):
                return await run.target.adapter.cancel(paused)
    return False


async def settle(run: Run, succeeded: bool, by: str) -> None:
    """End an `unknown` call as an approver found it."""
    if succeeded:
        await writes.succeed(run, Outcome(hint=run.say("found_done")), by=by)
    else:
        not_done(run, run.say("found_not_done"), by)
    run.ops.append(cache.new_epoch(run.call.system))
    await finish(run, durable=True)


def not_done(run: Run, hint: str, by: str) -> None:
    """Fail an `unknown` call that surely did not happen, which frees its key."""
    run.call.maybe_done = False
    run.move("failed", Outcome("upstream_error", hint, retryable=True), by=by)


async def finish(run: Run, durable: bool = False) -> None:
    """Save a call, and deliver the messages that this causes."""
    await ledger.save(run, durable=durable)
    await outbox.flush(run)


async def adopt(run: Run, asker: Owner) -> bool:
    """Hand an undecided call to its repeat, whose ask is now the one to carry on. False if it cannot be."""
    owner = run.call.owner
    wanted = replace(owner, can_confirm=owner.can_confirm and asker.can_confirm)
    if asker.ask_id and asker.session == owner.session:
        wanted.ask_id = asker.ask_id
    try:
        if outdated := authorization.check_unchanged(run):
            await drop(run, outdated)
            return False
        if wanted != owner:
            run.call.owner = wanted
            await ledger.save(run)
    except ledger.VersionConflict:
        return False
    return True
