"""The two stores give the same results for any batches, and outlive an event loop."""

import asyncio
from itertools import count
from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from reach.store import (
    Append,
    Claim,
    Count,
    Get,
    Peek,
    Put,
    QueueSize,
    ReadLog,
    Schedule,
    Swap,
    Take,
    open_store,
)

rounds = count()
names, values, ttls = st.sampled_from("ab"), st.sampled_from([b"", b"x", b"y"]), st.sampled_from([0, 60])
maybe, limits = st.none() | values, st.integers(0, 3)
ops = st.one_of(
    st.tuples(st.sampled_from([Get, Take]), names),
    st.tuples(st.sampled_from([Put, Claim]), names, values, ttls),
    st.tuples(st.just(Swap), names, maybe, maybe, ttls),
    st.tuples(st.just(Count), st.just("n"), st.integers(-5, 5), ttls),
    st.tuples(st.just(Schedule), st.just("q"), names, st.sampled_from([None, 0, 1.5, 4e9])),
    st.tuples(st.just(Peek), st.just("q"), limits, limits),
    st.tuples(st.just(QueueSize), st.just("q")),
    st.tuples(st.just(Append), names, values, ttls, st.lists(names, max_size=2).map(tuple)),
    st.tuples(st.just(ReadLog), names, st.none() | names, limits, st.none(), st.booleans()),
)


async def outcomes(store, batches):
    results = await asyncio.gather(*(store.run(*batch) for batch in batches))
    await store.close()
    return [
        [value for _, value in result] if result and isinstance(op, ReadLog) else result
        for batch, found in zip(batches, results, strict=True)
        for op, result in zip(batch, found, strict=True)
    ]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.lists(ops, max_size=6), max_size=8))
def test_sqlite_and_redis_agree(redis_url, plans):
    prefix = next(rounds)
    batches = [[kind(f"{prefix}{name}", *rest) for kind, name, *rest in plan] for plan in plans]
    stores = [open_store(url, Path()) for url in ("memory://", redis_url)]
    in_sqlite, in_redis = (asyncio.run(outcomes(store, batches)) for store in stores)
    assert in_sqlite == in_redis


def test_a_closed_store_opens_again_on_another_loop(redis_url, tmp_path):
    for url in ("memory://", "sqlite:///state.db", redis_url):
        store = open_store(url, tmp_path)
        assert [asyncio.run(outcomes(store, [[Count("n", 1, 60)]])) for _ in range(2)] == [[1], [2]]
