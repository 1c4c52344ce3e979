"""The guards, and the one place where their order is written. Every call passes them all.

    1. STATELESS        needs no store
    2. ON_ARRIVAL       one round trip; a read's cache and a write's `repeats` are looked up in it too
    3. `consent`        the user's confirmation, then an approver's decision; ON_AGREEING at each
    4. AFTER_WAITING    again, for a call that was stored in between
    5. BEFORE_SENDING   shared by all servers
    6. the bulkhead     of this process

A guard changes nothing outside its call. It returns a `Refusal`, or None to let the call go on.
"""

from collections.abc import Callable, Sequence
from typing import Any

from reach.dispatch.guards import arguments, authorization, breaker, limits
from reach.dispatch.guards.shared import SharedGuard
from reach.dispatch.outcome import Refusal
from reach.dispatch.run import Run
from reach.store import Op

Guard = Callable[[Run], Refusal | None]

STATELESS: tuple[Guard, ...] = (
    arguments.freeze,
    limits.check_charge,
    limits.check_hops,
    authorization.check_exists,
    authorization.check_scope,
    authorization.bind_arguments,
    arguments.check,
    authorization.check_credential,
    limits.check_deadline,
    limits.spend_budget,
)
ON_ARRIVAL = (limits.CALLER_RATE, breaker.COOLDOWN, breaker.STATE)
ON_AGREEING: tuple[Guard, ...] = (authorization.check_unchanged, authorization.check_scope)
AFTER_WAITING: tuple[Guard, ...] = (*ON_AGREEING, authorization.check_credential)
BEFORE_SENDING = (breaker.TRIAL, limits.CAPABILITY_RATE, limits.UPSTREAM_RATE)


def check(run: Run, guards: Sequence[Guard]) -> Refusal | None:
    """Run guards in order, and return the first refusal."""
    for guard in guards:
        if refusal := guard(run):
            return refusal
    return None


async def check_shared(
    run: Run, guards: Sequence[SharedGuard], *also: Op, optional: bool = False
) -> tuple[Refusal | None, list[Any]]:
    """Run shared guards and `also` in one round trip; return the first refusal, and the latter's results."""
    asked, ops = [], list(also)
    for guard in guards:
        if isinstance(op := guard.ask(run), Refusal):
            return op, [None] * len(also)
        if op:
            asked.append(guard)
            ops.append(op)
    if not ops:
        return None, []
    results = await run.state.store.run(*ops, optional=optional)
    for guard, result in zip(asked, results[len(also) :], strict=True):
        if refusal := guard.judge(run, result):
            return refusal, results[: len(also)]
    return None, results[: len(also)]
