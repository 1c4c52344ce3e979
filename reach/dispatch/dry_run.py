"""Walks a call's path up to the point of sending, and shows the request that would leave."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from reach.adapters.base import Refused
from reach.dispatch import guards
from reach.dispatch.guards import consent
from reach.dispatch.outcome import Outcome
from reach.dispatch.preview import preview_of
from reach.dispatch.run import Run
from reach.dispatch.send import attempts
from reach.dispatch.send.failures import failure, hide
from reach.errors import StoreError
from reach.privacy.masker import mask_arguments
from reach.types.envelope import Envelope


async def describe(run: Run) -> Envelope:
    """Return the request that the call would send.

    It takes no repeat key, gives no token, and spends only its caller's own rate limit.
    """
    refusal, request = None, None
    with suppress(StoreError):
        refusal, _ = await guards.check_shared(run, guards.ON_ARRIVAL)
    if refusal:
        run.refuse(refusal, dry_run=True)
    else:
        try:
            request = _request(run)
        except Refused as error:
            run.move("rejected", failure(run, error)[1], dry_run=True)
        else:
            run.call.preview = preview_of(run) if run.call.has_effect else None
            run.move("route_resolved", Outcome(hint=_what_would_happen(run)), dry_run=True)
    await run.log()
    return run.envelope().model_copy(update={"request": request})


def _request(run: Run) -> Any:
    adapter, outgoing = run.target.adapter, attempts.outgoing(run, [])
    assert adapter is not None
    masked = mask_arguments(run.call.arguments, run.target.contract.params)
    request = adapter.describe(outgoing)
    # An adapter that checks types may not take a mask.
    with suppress(Refused):
        request = adapter.describe(replace(outgoing, arguments=masked))
    return hide(run, request)


def _what_would_happen(run: Run) -> str:
    confirmed = "_confirmed" if consent.needs_confirmation(run) else ""
    approved = "_approved" if consent.reason_for_approval(run) else ""
    return run.say(f"dry_run{confirmed + approved or '_sent'}")
