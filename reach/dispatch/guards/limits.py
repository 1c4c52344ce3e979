"""Enforces a request's limits on hops, time and calls, and the rate limits."""

from collections.abc import Callable

from reach.catalog.base import RateLimit
from reach.dispatch.guards.shared import SharedGuard
from reach.dispatch.outcome import Refusal
from reach.dispatch.run import Run
from reach.fairness import current_charge
from reach.store import Bucket


def check_hops(run: Run) -> Refusal | None:
    """Refuse a request that has come back to this agent, or passed too many."""
    path = run.ctx.trace_path
    if not path:
        return None
    name, limit = run.state.catalog.name, run.state.limits.max_hops
    route = " → ".join([*path, name])
    if name in path:
        return Refusal("loop_detected", run.say("loop", route=route))
    if len(path) >= limit:
        return Refusal("hop_limit", run.say("hop_limit", limit=limit, route=route))
    return None


def check_deadline(run: Run) -> Refusal | None:
    """Refuse a call once its request's deadline has passed."""
    return Refusal("timeout", run.say("deadline_passed")) if run.ctx.seconds_left <= 0 else None


def spend_budget(run: Run) -> Refusal | None:
    """Take one call from the budget that bounds everything a request fans out to."""
    budget = run.ctx.budget
    if budget.calls <= 0:
        return Refusal("hop_limit", run.say("budget_spent"))
    budget.calls -= 1
    return None


def token_of(whose: str, name: str, limit: RateLimit | None) -> Bucket | None:
    """Return the op that takes a token from a caller's, capability's or upstream's limit, if it has one."""
    return Bucket(f"rate:{whose}:{name}", limit.qps, limit.burst or max(1, limit.qps)) if limit else None


def check_charge(run: Run) -> Refusal | None:
    """Refuse the calls of a request that was past its caller's rate limit when it arrived."""
    charge = current_charge.get()
    return _over_limit(run, "caller", charge.wait_s) if charge else None


def _over_limit(run: Run, whose: str, wait_s: float) -> Refusal | None:
    return Refusal("busy", run.say(f"{whose}_rate", seconds=wait_s), wait_s) if wait_s else None


def _rate_guard(whose: str, limit_of: Callable[[Run], tuple[str, RateLimit | None]]) -> SharedGuard:
    return SharedGuard(
        lambda run: token_of(whose, *limit_of(run)), lambda run, wait_s: _over_limit(run, whose, wait_s)
    )


def _of_caller(run: Run) -> tuple[str, RateLimit | None]:
    name, charge = run.ctx.who.caller, current_charge.get()
    if charge and not charge.spent:
        charge.spent = True
        return name, None
    caller = run.state.catalog.settings.callers.get(name)
    return name, caller.rate_limit if caller else None


def _of_upstream(run: Run) -> tuple[str, RateLimit | None]:
    upstream = run.target.upstream
    return run.target.upstream_name, upstream.rate_limit if upstream else None


CALLER_RATE = _rate_guard("caller", _of_caller)
CAPABILITY_RATE = _rate_guard("capability", lambda run: (run.call.capability, run.target.contract.rate_limit))
UPSTREAM_RATE = _rate_guard("upstream", _of_upstream)
