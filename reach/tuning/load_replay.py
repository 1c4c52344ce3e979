"""Logged reads, sent again to the real upstreams at a multiple of their rate."""

import asyncio
import time
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from reach.engine import Reach
from reach.errors import InputError
from reach.privacy.spellings import MASK
from reach.tuning.logged import LoggedCall, logged_calls
from reach.tuning.sandbox import is_a_plain_read, read_only_engine
from reach.types.envelope import Envelope

# A longer silence is a night or a lunch, not part of the rate.
LONGEST_GAP_S = 5.0


@dataclass(frozen=True)
class LoadRound:
    """The figures of one round of load."""

    multiple: float
    calls: int
    wanted_per_s: float
    reached_per_s: float
    succeeded: int
    errors: dict[str, int]
    p50_ms: float
    p95_ms: float


async def logged_reads(reach: Reach, limit: int) -> list[LoggedCall]:
    """Return the logged reads that were sent, and whose arguments the log has whole."""
    reads = [
        call
        for call in logged_calls(await reach.observer.events(kind="call", limit=limit)).values()
        if (contract := reach.catalog.find(call.capability)) and is_a_plain_read(contract)
        if call.outcome.status != "rejected" and MASK not in str(call.arguments)
    ]
    if len(reads) < 2:
        raise InputError("The log has fewer than two reads that can be sent again, so it has no rate.")
    return sorted(reads, key=lambda call: call.outcome.at)


async def load_round(reach: Reach, reads: list[LoggedCall], multiple: float, longest_s: float) -> LoadRound:
    """Send the reads at a multiple of their logged rate."""
    gaps = [min(b.outcome.at - a.outcome.at, LONGEST_GAP_S) for a, b in pairwise(reads)]
    per_s = multiple * len(gaps) / max(sum(gaps), 0.001)
    reads = reads[-max(2, int(per_s * longest_s)) :]
    async with read_only_engine(reach.catalog, reach.catalog.contracts) as upstreams:
        started = time.monotonic()

        async def send(number: int, call: LoggedCall) -> tuple[Envelope, float]:
            # Each goes at its own time, whether or not the earlier ones have answered.
            await asyncio.sleep(started + number / per_s - time.monotonic())
            bind = upstreams.catalog.capabilities[call.capability].bind
            arguments = {name: value for name, value in call.arguments.items() if name not in bind}
            attributes = {bind[n].removeprefix("user."): v for n, v in call.arguments.items() if n in bind}
            sent = time.monotonic()
            envelope = await upstreams.call(
                call.capability, arguments, user=call.outcome.user, attributes=attributes
            )
            return envelope, (time.monotonic() - sent) * 1000

        results = await asyncio.gather(*(send(number, call) for number, call in enumerate(reads)))
        took_s = time.monotonic() - started
    times = sorted(ms for _, ms in results)
    return LoadRound(
        multiple=multiple,
        calls=len(results),
        wanted_per_s=round(per_s, 2),
        reached_per_s=round((len(results) - 1) / took_s, 2),
        succeeded=sum(envelope.ok for envelope, _ in results),
        errors=dict(
            Counter(envelope.error_type or envelope.status for envelope, _ in results if not envelope.ok)
        ),
        p50_ms=round(times[len(times) // 2], 1),
        p95_ms=round(times[len(times) * 95 // 100], 1),
    )
