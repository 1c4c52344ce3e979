"""The path of a new call, from its guards to its envelope."""

import asyncio
from dataclasses import replace
from functools import partial
from typing import Any

from reach.dispatch import dry_run, guards
from reach.dispatch.call import SETTLED, UNDECIDED, CallRecord
from reach.dispatch.durable import admission, decisions, ledger, outbox, recovery
from reach.dispatch.guards import consent, repeats
from reach.dispatch.outcome import Outcome, Refusal
from reach.dispatch.preview import preview_of
from reach.dispatch.results.shaping import off_loop_if_large
from reach.dispatch.run import Run
from reach.dispatch.send import attempts, reads, writes
from reach.dispatch.state import DispatchState
from reach.errors import StoreError
from reach.types.envelope import CallOptions, Envelope
from reach.types.request import RequestContext


async def dispatch(
    state: DispatchState,
    name: str,
    arguments: Any,
    ctx: RequestContext,
    options: CallOptions,
    is_alternative: bool = False,
) -> Envelope:
    """Check a new call, and send, store or refuse it."""
    run = Run.new(state, name, arguments, ctx, options)
    if refusal := guards.check(run, guards.STATELESS):
        run.refuse(refusal)
        await run.log()
        return run.envelope()
    if run.target.adapter is None:
        return await _hand_back(run)
    if options.dry_run:
        return await dry_run.describe(run)
    envelope = await (_read(run) if consent.is_plain_read(run) else _store_and_run(run))
    if run.target.contract.alternative and envelope.error_type == "cooling_down" and not is_alternative:
        return await _alternative(run, arguments) or envelope
    return envelope


async def _read(run: Run) -> Envelope:
    try:
        paused = await reads.read(run)
    except asyncio.CancelledError:
        # The upstream may have been asked, so the log must tell of it.
        run.refuse(Refusal("declined", run.say("abandoned")))
        run.state.spawn(run.log())
        raise
    if paused:
        await writes.conclude(run, attempts.SendResult(paused))
        await writes.record(run)
    else:
        await run.log()
    return run.envelope()


async def _store_and_run(run: Run) -> Envelope:
    await off_loop_if_large(run.call.arguments, partial(repeats.assign_keys, run))
    try:
        earlier = await _admit(run)
    except StoreError:
        if run.call.status == "pending":
            run.call.status, run.call.outcome = "rejected", Refusal("busy", run.say("no_store"), 1).outcome
        else:
            writes.leave_in_doubt(run.call)
        return run.envelope()
    if isinstance(earlier, Envelope):
        return earlier
    if isinstance(earlier, Refusal):
        run.refuse(earlier)
        await run.log()
    elif run.call.status == "route_resolved":
        await writes.execute(run)
    else:
        await outbox.flush(run)
    return run.envelope()


async def _admit(run: Run) -> Envelope | Refusal | None:
    """An envelope is that of an earlier call, replayed."""
    fresh, events = run.call, run.events
    while True:
        run.call, run.events = replace(fresh), list(events)
        try:
            found = await admission.admit(run)
        except ledger.VersionConflict:
            # Either a twin took the key, or the id that was asked for is in use.
            twin = await ledger.load(run.state, fresh.id)
            if twin is None:
                await asyncio.sleep(0)
                continue
            if not fresh.owner.is_(twin.ctx.who):
                raise StoreError("That call id is in use.") from None
            found = twin.call
        if not isinstance(found, CallRecord):
            return found
        if envelope := await _replay(run, found):
            return envelope


async def _replay(run: Run, earlier: CallRecord) -> Envelope | None:
    """None if the earlier call no longer answers for this one."""
    was_open = earlier.status not in SETTLED
    if was_open and (held := await recovery.current(run.state, earlier.id, run.ctx)):
        if held.call.status in UNDECIDED and not await decisions.adopt(held, run.call.owner):
            return None
        earlier = await admission.outcome_of(run, held.call)
    if was_open and earlier.status in SETTLED:
        lapsed = earlier.outcome.error_type == "expired"
        if lapsed or (repeats.may_be_meant(run) and earlier.key == run.call.key):
            return None
    run.call, run.events = earlier, []
    run.add_event(replayed=True)
    await run.log()
    return earlier.envelope(run.ctx.who, replayed=True)


async def _hand_back(run: Run) -> Envelope:
    call = run.call
    call.preview = preview_of(run) if call.has_effect else None
    run.move("handed_back", Outcome(hint=run.say("handed_back")))
    await run.log()
    return run.envelope().model_copy(update={"arguments": call.arguments})


async def _alternative(run: Run, arguments: Any) -> Envelope | None:
    """A stand-in that writes is always confirmed, as nobody asked for it by name."""
    name = run.target.contract.alternative or ""
    options = replace(run.options, confirm=True, agreed=False, preview=None)
    envelope = await dispatch(run.state, name, arguments, run.ctx, options, is_alternative=True)
    if envelope.status == "rejected":
        return None
    notice = run.say("stands_in", id=run.call.capability, alternative=envelope.capability)
    envelope.warning = f"{notice} {envelope.warning}" if envelope.warning else notice
    return envelope
