"""An upstream's signed word that slow work has ended."""

import hmac
import re
import time
from collections.abc import Mapping
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from reach.adapters.base import Refused
from reach.dispatch.durable import decisions
from reach.dispatch.results.shaping import outcome_to_store
from reach.dispatch.run import Run
from reach.dispatch.send import cache, writes
from reach.dispatch.send.failures import failure
from reach.errors import ForbiddenError, InputError
from reach.jsonio import loads_checked

TOLERANCE_S = 300
_TIMESTAMP = re.compile(r"[0-9]{1,12}")


class CallbackBody(BaseModel):
    """The body of a callback."""

    status: Literal["succeeded", "failed"]
    data: Any = None
    code: int | str | None = None
    message: str = ""


def signature(secret: str, timestamp: str, call_id: str, body: bytes) -> str:
    """Sign a callback. The call's id is signed too, so that one call's callback cannot finish another."""
    return "sha256=" + hmac.digest(secret.encode(), f"{timestamp}.{call_id}.".encode() + body, "sha256").hex()


def verified(run: Run | None, body: bytes, headers: Mapping[str, str]) -> Run:
    """Check a callback's signature. An unknown call gets the same refusal as a wrong one."""
    given = {name.lower(): value for name, value in headers.items()}
    timestamp, claimed = given.get("x-reach-timestamp", ""), given.get("x-reach-signature", "")
    recent = _TIMESTAMP.fullmatch(timestamp) and abs(time.time() - int(timestamp)) <= TOLERANCE_S
    if run and recent and claimed.isascii() and (secret := _secret_for(run)):
        expected = signature(secret, timestamp, run.call.id, body)
        if hmac.compare_digest(expected, claimed):
            return run
    raise ForbiddenError("The callback's signature is missing, wrong, or more than five minutes old.")


def _secret_for(run: Run) -> str | None:
    """The name of an unset variable is no secret."""
    upstream = run.state.catalog.settings.upstreams.get(run.call.system)
    secret = upstream.callback_secret if upstream else None
    return None if upstream and secret and any(name in secret for name in upstream.unset) else secret


async def apply(run: Run, body: bytes) -> None:
    """End a call as its callback says.

    It may overtake the reply that accepted the work, or come after the call was given up on.
    """
    try:
        report = CallbackBody.model_validate(loads_checked(body))
    except ValidationError:
        raise InputError(
            'A callback is {"status": "succeeded" or "failed", "data", "code", "message"}.'
        ) from None
    call = run.call
    if call.status not in ("invoking", "waiting_callback", "unknown") and not (
        call.status == "queued" and call.maybe_done
    ):
        return
    # The work is done whatever became of its contract; today's says how to show it.
    contract = run.state.catalog.find(call.capability)
    run.found = run.found or (run.state.target(contract) if contract else None)
    if run.found is None:
        raise InputError(f"The capability {call.capability} is no longer in the catalog.")
    if report.status == "succeeded":
        await writes.succeed(run, await outcome_to_store(run, report.data), by="callback")
    else:
        call.maybe_done = False
        error = Refused("business_error", report.message or run.say("work_failed"), code=report.code)
        run.move(*failure(run, error), by="callback")
    run.ops.append(cache.new_epoch(call.system))
    await decisions.finish(run, durable=True)
