"""A repeated write is never silently run, and a meant one never silently dropped.

Keys only point at calls. Whether a key is still taken is read from the call that it points at, and
a key changes hands by compare-and-set, in the same batch that stores the call.
"""

import time
import unicodedata
from dataclasses import dataclass
from typing import Any, Literal

from reach.dispatch.call import RUNNING, SETTLED, CallRecord
from reach.dispatch.run import Run, owned_key
from reach.jsonio import digest
from reach.store import Op, Put, Swap, Take

GIVEN_KEY_S = 24 * 3600
DERIVED_KEY_S = 10 * 60
OPEN_S = 90 * 24 * 3600


@dataclass(frozen=True, slots=True)
class RepeatDecision:
    """What to do with a write, in the light of an earlier, equal one."""

    # `wait`: judge again when `earlier` has stopped running. `ask`: go on, but only if the user confirms.
    action: Literal["run", "replay", "wait", "ask", "conflict"]
    earlier: CallRecord | None = None


def assign_keys(run: Run) -> None:
    """Give a call the fingerprint and the key by which its repeats find it."""
    call, ctx, contract = run.call, run.ctx, run.target.contract
    if not call.has_effect:
        return
    properties = contract.params.get("properties", {})
    defaults = {name: schema["default"] for name, schema in properties.items() if "default" in schema}
    call.fingerprint = digest(call.capability, _normalised(defaults | call.arguments))
    if ctx.idempotency_key is not None:
        # An ask's key stands for all of its writes.
        call.key = owned_key("given", ctx, ctx.idempotency_key, ctx.ask_id and call.fingerprint)
        call.key_is_given = True
    elif contract.writes:
        call.key = owned_key("same", ctx, ctx.session, call.fingerprint)


def hold_key(run: Run) -> str:
    """Name the key that is taken while the write is running or `unknown`, across the user's sessions."""
    return owned_key("hold", run.ctx, run.call.fingerprint)


def last_write_key(run: Run) -> str:
    """Name the key that points at the session's latest write."""
    return owned_key("last", run.ctx, run.ctx.session)


def holds(call: CallRecord | None) -> bool:
    """Say whether a call still has its keys."""
    return call is not None and call.status not in SETTLED


def judge(
    run: Run, under_key: CallRecord | None, holder: CallRecord | None, last_write: str | None
) -> RepeatDecision:
    """Decide whether a write is a repeat.

    `under_key` is the call that has this one's key, and `holder` the one that has its hold.
    """
    call = run.call
    if call.key_is_given:
        if under_key and under_key.fingerprint != call.fingerprint:
            return RepeatDecision("conflict", under_key)
        earlier = under_key
    else:
        earlier = holder if holds(holder) else under_key
    if earlier is None:
        return RepeatDecision("run")
    if earlier.status in RUNNING:
        return RepeatDecision("wait", earlier)
    # One yes covered both, so the same write twice under it is one write.
    if run.options.agreed and call.owner.ask_id and earlier.owner.ask_id == call.owner.ask_id:
        return RepeatDecision("replay", earlier)
    if earlier.status in SETTLED and may_be_meant(run, last_write not in (None, earlier.id)):
        return RepeatDecision("ask", earlier)
    return RepeatDecision("replay", earlier)


def may_be_meant(run: Run, wrote_since: bool = False) -> bool:
    """Say whether a repeat could be deliberate, so that the user is asked."""
    nameless = run.ctx.who.user is None and run.ctx.session is None
    return not run.call.key_is_given and (run.options.in_words or wrote_since or nameless)


def done_elsewhere(run: Run, holder: CallRecord | None) -> bool:
    """Say whether the same write was started while this one waited for consent."""
    call = run.call
    return holder is not None and holds(holder) and holder.id != call.id and not call.key_is_given


def claim(key: str, seen: bytes | None, call: CallRecord) -> Swap:
    """Return the op that points a key at this call, if the key is still as it was seen."""
    return Swap(key, seen, call.id.encode(), OPEN_S)


def release(call: CallRecord) -> list[Op]:
    """Return the ops that free or shorten a call's keys.

    For a call that has just settled. The hold comes last, as a failed swap ends the batch.
    """
    ops: list[Op] = []
    left_s = call.repeats_at + DERIVED_KEY_S - time.time()
    if call.key and call.maybe_done:
        ops.append(Put(call.key, call.id.encode(), GIVEN_KEY_S if call.key_is_given else DERIVED_KEY_S))
    elif call.key and call.repeats and left_s > 0:
        # Declining a repeat must not erase the memory of the first time.
        ops.append(Put(call.key, call.repeats.encode(), left_s))
    elif call.key:
        ops.append(Take(call.key))
    return [*ops, Swap(call.hold, call.id.encode(), None, OPEN_S)] if call.hold else ops


def _normalised(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _normalised(item) for name, item in value.items()}
    if isinstance(value, list):
        return [_normalised(item) for item in value]
    if isinstance(value, str):
        return unicodedata.normalize("NFC", value).strip()
    return int(value) if isinstance(value, float) and value.is_integer() else value
