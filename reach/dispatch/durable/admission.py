"""Stores a new write, or any call that must wait, unless it repeats an earlier one."""

import asyncio
import time
from functools import partial

from reach.dispatch import guards
from reach.dispatch.call import RUNNING, CallRecord
from reach.dispatch.durable import ledger, waits
from reach.dispatch.guards import consent, repeats
from reach.dispatch.outcome import Refusal
from reach.dispatch.preview import preview_of, with_last_time
from reach.dispatch.results.shaping import off_loop_if_large
from reach.dispatch.run import Run
from reach.store import Get, Swap

FIRST_LOOK_S, SLOWEST_LOOK_S = 0.005, 0.25


async def admit(run: Run) -> CallRecord | Refusal | None:
    """Store a call; or return the earlier one that answers for it, or a refusal.

    Raises `VersionConflict` if a twin took the key in between; the caller then asks again.
    """
    call = run.call
    keys = [call.key, repeats.hold_key(run), repeats.last_write_key(run)] if call.key else []
    refusal, pointers = await guards.check_shared(run, guards.ON_ARRIVAL, *map(Get, keys))
    under_key, holder = await _calls_at(run, pointers[:2])
    last_write = pointers[2].decode() if keys and pointers[2] else None
    verdict = repeats.judge(run, under_key, holder, last_write)
    earlier = verdict.earlier
    if earlier and verdict.action == "conflict":
        return Refusal("conflict", run.say("key_reused", id=earlier.id))
    if earlier and verdict.action in ("replay", "wait"):
        return earlier
    if refusal:
        return refusal
    claims = [repeats.claim(call.key, pointers[0], call)] if call.key else []
    await off_loop_if_large(call.arguments, partial(_prepare, run, earlier))
    if not run.options.agreed and (earlier or consent.needs_confirmation(run)):
        waits.for_confirmation(run)
    elif call.approval:
        waits.for_approval(run)
    else:
        # The hold goes first: if it is lost, the key has not changed hands.
        detail = {"agreed": "under another call's preview"} if run.options.agreed else {}
        claims = clear_to_send(run, holder, pointers[1] if keys else None, **detail) + claims
    await ledger.save(run, *claims)
    return None


def _prepare(run: Run, earlier: CallRecord | None) -> None:
    call = run.call
    call.approval = consent.reason_for_approval(run)
    call.preview = preview_of(run)
    if earlier:
        call.repeats, call.repeats_at = earlier.id, earlier.changed_at
        call.preview = with_last_time(call.preview, earlier, run.ctx.language)
        if run.options.agreed:
            # Nobody will see this preview, and a repeat is never run in silence.
            call.warning = with_last_time(call.warning or "", earlier, run.ctx.language).strip()


def clear_to_send(run: Run, holder: CallRecord | None, pointer: bytes | None, **detail: str) -> list[Swap]:
    """Clear the call to be sent. Returns the claim on its hold, unless that is taken or not needed."""
    call = run.call
    call.expires_at = time.time() + run.state.limits.queue_ttl_s
    run.move("route_resolved", **detail)
    if not (call.key and call.writes) or repeats.holds(holder):
        return []
    call.hold = repeats.hold_key(run)
    return [repeats.claim(call.hold, pointer, call)]


async def holder_of(run: Run) -> tuple[CallRecord | None, bytes | None]:
    """Return the call that has this one's hold, and the hold's value."""
    pointer = await run.state.store.one(Get(repeats.hold_key(run))) if run.call.key else None
    return (await _calls_at(run, [pointer]))[0], pointer


async def _calls_at(run: Run, pointers: list[bytes | None]) -> list[CallRecord | None]:
    ids = [pointer.decode() for pointer in pointers if pointer]
    records = iter(await run.state.store.run(*map(ledger.record_of, ids)) if ids else ())
    found = [next(records) if pointer else None for pointer in pointers or (None, None)]
    return [CallRecord.decode(raw) if raw else None for raw in found]


async def outcome_of(run: Run, call: CallRecord) -> CallRecord:
    """Wait until a call stops running, here or on another server, or until the deadline."""
    pause = FIRST_LOOK_S
    while call.status in RUNNING and run.ctx.seconds_left > pause:
        await asyncio.sleep(pause)
        pause = min(2 * pause, SLOWEST_LOOK_S)
        if raw := await run.state.store.one(ledger.record_of(call.id)):
            call = CallRecord.decode(raw)
    return call
