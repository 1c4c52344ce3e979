"""Rests a capability that keeps failing: for everyone (its breaker), and for one session (its cooldown).

Both are a `CircuitBreaker` whose state is in the store, so that every server sees it. The breaker opens
after several failed calls, and lets one trial through at a time. A cooldown opens after one, and is
forgotten when it ends.
"""

import math
import time
from contextlib import suppress
from dataclasses import dataclass

from reach.catalog.resilience import Limits
from reach.dispatch.guards.shared import SharedGuard
from reach.dispatch.outcome import Refusal
from reach.dispatch.run import Run, owned_key
from reach.errors import StoreError
from reach.health import CircuitBreaker
from reach.jsonio import dumps, loads
from reach.store import Get, Op, Store, Swap, Take
from reach.types.request import RequestContext

REMEMBER_S = 3600


@dataclass(slots=True)
class StoredBreakers:
    """The circuit breakers under one key of the store, by capability, as `raw` holds them."""

    key: str
    threshold: int
    open_s: float
    # How long a breaker's failures are remembered after its rest.
    remember_s: float
    raw: bytes | None = None

    def all(self) -> dict[str, CircuitBreaker]:
        """Return the breakers that have failures to remember."""
        return {
            id: CircuitBreaker(self.threshold, self.open_s, failures, trial_at)
            for id, (failures, trial_at) in loads(self.raw or b"{}").items()
            if time.time() < trial_at + self.remember_s
        }

    def of(self, id: str) -> CircuitBreaker:
        """Return one capability's breaker."""
        return self.all().get(id) or CircuitBreaker(self.threshold, self.open_s)

    def saving(self, id: str, breaker: CircuitBreaker) -> Swap:
        """Return the op that stores a breaker, unless the key has changed since it was read."""
        states = {name: (one.failures, one.trial_at) for name, one in (self.all() | {id: breaker}).items()}
        return Swap(self.key, self.raw, dumps(states), self.open_s + self.remember_s)

    async def record_failure(self, store: Store, id: str) -> None:
        """Count a failure. Of many at once, those that an open breaker has outrun are not counted."""
        while True:
            self.raw = await store.one(Get(self.key))
            breaker = self.of(id)
            breaker.record_failure()
            (saved,) = await store.run(self.saving(id, breaker), optional=True)
            if saved or breaker.failures > self.threshold:
                return


def _breakers(run: Run) -> StoredBreakers:
    limits = run.state.limits
    return StoredBreakers(_key(run), limits.breaker_failures, limits.breaker_open_s, REMEMBER_S, run.breaker)


def _key(run: Run) -> str:
    return f"circuit:{run.target.name}"


def _note_state(run: Run, raw: bytes | None) -> None:
    run.breaker = raw


def _claim_trial(run: Run) -> Swap | Refusal | None:
    if run.breaker is None or not (breaker := _breakers(run).of(run.call.capability)).is_open:
        return None
    return _breakers(run).saving(run.call.capability, breaker) if breaker.allow() else _open(run)


def _open(run: Run) -> Refusal:
    breaker = _breakers(run).of(run.call.capability)
    hint = run.say("circuit_open", id=run.call.capability, count=breaker.failures)
    return Refusal("circuit_open", hint, breaker.wait_s or breaker.open_s)


async def failed(run: Run) -> None:
    """Count a failed call against its capability's breaker."""
    with suppress(StoreError):
        await _breakers(run).record_failure(run.state.store, run.call.capability)


def answered(run: Run) -> list[Op]:
    """Return the ops that close the breaker. A business error is an answer too."""
    return [Take(_key(run))] if run.breaker else []


def _cooldowns(ctx: RequestContext, limits: Limits, raw: bytes | None = None) -> StoredBreakers:
    return StoredBreakers(_cooldown_key(ctx), 1, limits.cooldown_s, 0, raw)


def _cooldown_key(ctx: RequestContext) -> str:
    return owned_key("cooldown", ctx, ctx.session)


def _check_cooldown(run: Run, raw: bytes | None) -> Refusal | None:
    id = run.call.capability
    if raw is None or not (wait_s := _cooldowns(run.ctx, run.state.limits, raw).of(id).wait_s):
        return None
    return Refusal("cooling_down", run.say("cooling_down", id=id, seconds=math.ceil(wait_s)), wait_s)


async def cool_down(run: Run) -> None:
    """Start the session's cooldown of this call's capability."""
    if run.ctx.session and run.state.limits.cooldown_s:
        with suppress(StoreError):
            await _cooldowns(run.ctx, run.state.limits).record_failure(run.state.store, run.call.capability)


async def cooling(store: Store, ctx: RequestContext, limits: Limits) -> set[str]:
    """Return the capabilities that are cooling down in a session."""
    if ctx.session:
        with suppress(StoreError):
            return set(_cooldowns(ctx, limits, await store.one(Get(_cooldown_key(ctx)))).all())
    return set()


COOLDOWN = SharedGuard(lambda run: Get(_cooldown_key(run.ctx)) if run.ctx.session else None, _check_cooldown)
STATE = SharedGuard(lambda run: Get(_key(run)), _note_state)
TRIAL = SharedGuard(_claim_trial, lambda run, claimed: None if claimed else _open(run))
