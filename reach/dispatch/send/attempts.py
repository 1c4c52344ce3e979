"""Sends a call, and sends it again only where that is safe and there is time."""

import asyncio
import random
import time
from dataclasses import dataclass
from typing import Any

from reach import lang
from reach.adapters.base import (
    AdapterError,
    NotSent,
    OutcomeUnknown,
    Outgoing,
    Refused,
    Result,
    UpstreamFault,
)
from reach.catalog.resilience import Fault
from reach.dispatch import hints
from reach.dispatch.run import Run
from reach.dispatch.send.instances import PooledInstance
from reach.types.hops import outgoing_headers

FIRST_BACKOFF_S = 0.1
LONGEST_BACKOFF_S = 5.0
# A retry starts only if this many times its expected duration is left.
HEADROOM = 1.5


@dataclass(slots=True)
class SendResult:
    """How the last attempt ended."""

    answer: Result | AdapterError
    # Some attempt may have had its effect.
    lost: bool = False
    # The caller's own short deadline ended it, which says nothing of the upstream's health.
    cut_by_deadline: bool = False


async def send(run: Run) -> SendResult:
    """Send a call that is `invoking`, with retries."""
    contract, bulkhead = run.target.contract, run.state.bulkhead(run.target)
    lost, tried = False, list[PooledInstance]()
    for attempt in range(1, contract.retry.max_attempts + 1):
        started = time.monotonic()
        answer = await attempt_once(run, tried)
        took = time.monotonic() - started
        if not isinstance(answer, UpstreamFault):
            bulkhead.took(took)
            return SendResult(answer, lost)
        lost |= isinstance(answer, OutcomeUnknown)
        backoff = min(FIRST_BACKOFF_S * 2 ** (attempt - 1), LONGEST_BACKOFF_S) * random.uniform(0.5, 1)
        pause = (answer.retry_after_s or 0) + backoff
        in_time = run.ctx.seconds_left - pause >= HEADROOM * max(took, bulkhead.recent_s)
        safe = not (lost and run.call.has_effect) or contract.idempotent
        if not (answer.retryable and safe and in_time) or attempt == contract.retry.max_attempts:
            break
        await asyncio.sleep(pause)
        run.call.attempts += 1
        run.move("invoking", retry_of=str(answer))
    fair_s = min(contract.timeout_ms, run.state.limits.deadline_ms / 2) / 1000
    return SendResult(
        answer, lost, cut_by_deadline=attempt == 1 and run.ctx.seconds_left < 0.01 and took < 0.9 * fair_s
    )


async def attempt_once(run: Run, tried: list[PooledInstance]) -> Result | AdapterError:
    """Make one attempt within its time-out, and return its result or its error."""
    target = run.target
    assert target.adapter is not None
    instances = run.state.instances.get(target.upstream_name)
    call = outgoing(run, tried)
    try:
        async with asyncio.timeout(call.timeout_s):
            if target.fault:
                await _inject(target.fault, call)
            answer: Result | AdapterError = await target.adapter.send(call)
    except (Refused, UpstreamFault) as error:
        answer = error
    except TimeoutError:
        kind = NotSent if call.unsent else OutcomeUnknown
        answer = kind(run.say("no_answer", ms=call.timeout_s * 1000), timed_out=True)
    except Exception as error:
        # An adapter's own bug may strike after the call has left.
        kinds = {"type": target.spec.type, "error": type(error).__name__}
        cause = RuntimeError(run.without_secrets(str(error)))
        run.state.log_error(hints.say("adapter_failed", lang.DEFAULT, **kinds), cause)
        message = run.say("adapter_failed", **kinds)
        answer = (NotSent if call.unsent else OutcomeUnknown)(message, retryable=False)
    if instances and isinstance(answer, UpstreamFault):
        instances.record_failure(tried[-1], target.adapter)
    elif instances:
        tried[-1].breaker.record_success()
    return answer


def outgoing(run: Run, tried: list[PooledInstance]) -> Outgoing[Any]:
    """Build what the adapter is given. The instance that is chosen is added to `tried`."""
    call, ctx, target, catalog = run.call, run.ctx, run.target, run.state.catalog
    url = target.upstream.url if target.upstream else None
    if instances := run.state.instances.get(target.upstream_name):
        tried.append(instances.choose(tried))
        url = tried[-1].url
    headers = outgoing_headers(ctx, catalog.name)
    if call.has_effect:
        headers["Idempotency-Key"] = call.id
    if target.contract.slow and (base := catalog.settings.server.public_url):
        headers["X-Reach-Callback"] = f"{base.rstrip('/')}/v1/callbacks/{call.id}"
    return Outgoing(
        id=call.id,
        contract=target.contract,
        spec=target.spec,
        # An adapter may use them up, and a retry must send the same.
        arguments=dict(call.arguments),
        ctx=ctx,
        timeout_s=max(0.001, min(target.contract.timeout_ms / 1000, ctx.seconds_left)),
        root=catalog.root,
        timezone=catalog.settings.timezone,
        upstream=target.upstream,
        url=url,
        headers=headers,
        credential=run.credential,
        background=call.background,
        resume=call.paused,
        answer=call.answer,
        all_rows=run.options.all_rows,
    )


async def _inject(fault: Fault, call: Outgoing[Any]) -> None:
    """Nothing is sent. A time-out looks like a lost reply, as that is what a drill is for."""
    draw = random.random()
    if draw < fault.error:
        raise NotSent("This error was injected by `inject_faults`.", code=503)
    if draw < fault.error + fault.timeout:
        await asyncio.sleep(call.timeout_s)
        raise OutcomeUnknown("This time-out was injected by `inject_faults`.", timed_out=True)
