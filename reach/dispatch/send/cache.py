"""Results of reads, for each user and contract version.

Each upstream has an epoch, which every write to it changes, once as it is sent and once as it ends.
An entry counts only in the epoch in which its read began. So one small write drops what is cached
and what is still in flight, for all users and on all servers.
"""

import time
from dataclasses import dataclass

from reach.dispatch.outcome import Outcome
from reach.dispatch.results.shaping import KEPT_UP_TO, ProjectedResult, present
from reach.dispatch.run import Run, owned_key
from reach.jsonio import dumps, loads
from reach.store import Get, Put
from reach.types.large_json import weighs_more
from reach.types.request import new_id

STALE_UP_TO_S = 300
# No entry outlives the epoch that would drop it.
EPOCH_S = 30 * 24 * 3600


def lookups(run: Run) -> tuple[Get, ...]:
    """Return the ops that read the entry and the epoch; none for a read that is not cached."""
    target, who = run.target, run.ctx.who
    if not target.contract.cache_ttl_s:
        return ()
    asked = (target.name, target.revision, run.call.arguments, dict(who.attributes), run.credential)
    # Another read of the same arguments may have stopped at `max_pages`.
    key = owned_key("cache", run.ctx, *asked, run.options.all_rows)
    return Get(key), Get(f"epoch:{target.system}")


def new_epoch(system: str) -> Put:
    """Return the op that drops everything cached from an upstream."""
    return Put(f"epoch:{system}", new_id().encode(), EPOCH_S)


@dataclass(slots=True)
class CacheEntry:
    """What the cache held for a read, and its upstream's epoch at the time."""

    key: str
    entry: bytes | None
    epoch: bytes | None

    def fresh(self, run: Run) -> Outcome | None:
        """Return the cached outcome if it is within the contract's `cache_ttl_s`."""
        return self._younger_than(run, run.target.contract.cache_ttl_s)

    def stale(self, run: Run) -> Outcome | None:
        """Return the cached outcome, marked stale, if it is recent enough to stand in."""
        if outcome := self._younger_than(run, STALE_UP_TO_S):
            outcome.stale = True
            outcome.hint = run.say("stale", seconds=outcome.age_s)
        return outcome

    async def again(self, run: Run) -> "CacheEntry":
        """Read the entry again, as a write may have dropped it while the read was failing."""
        return CacheEntry(self.key, *await run.state.store.run(*lookups(run)))

    def put(self, run: Run, reply: ProjectedResult) -> list[Put]:
        """Return the op that caches a reply; none if it is too large to keep."""
        if weighs_more(reply.data, KEPT_UP_TO):
            return []
        entry = dumps([self._epoch, time.time(), reply.data, reply.complete])
        return [Put(self.key, entry, min(max(run.target.contract.cache_ttl_s, STALE_UP_TO_S), EPOCH_S / 2))]

    @property
    def _epoch(self) -> str:
        return (self.epoch or b"").decode()

    def _younger_than(self, run: Run, seconds: float) -> Outcome | None:
        if self.entry is None or run.options.fresh:
            return None
        epoch, at, data, complete = loads(self.entry)
        age_s = max(0.0, time.time() - at)
        if epoch != self._epoch or age_s > seconds:
            return None
        outcome = present(run, ProjectedResult(data, complete))
        outcome.age_s = round(age_s, 3)
        return outcome
