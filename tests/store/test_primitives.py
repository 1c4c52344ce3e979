"""One suite for every store."""

import asyncio
import time

import pytest

from reach.errors import StoreError
from reach.store import (
    Append,
    Bucket,
    Claim,
    Count,
    Get,
    Lease,
    LogSize,
    Peek,
    Put,
    ReadLog,
    Remove,
    Schedule,
    Swap,
    Take,
    cursor_at,
    open_store,
)


@pytest.fixture(params=["sqlite", "memory", "redis"])
async def store(request, tmp_path):
    urls = {"sqlite": "sqlite:///state.db", "memory": "memory://"}
    store = open_store(urls.get(request.param) or request.getfixturevalue("redis_url"), tmp_path)
    yield store
    await store.close()


@pytest.mark.parametrize(
    "value", [b"", b"\x00\xff", "退货 9007199254740993".encode(), b"x" * 2_000_000], ids=len
)
async def test_values_come_back_unchanged(store, value):
    key = '键 "with"\n\x00\''
    assert await store.run(Get(key), Put(key, value, 60), Get(key), durable=True) == [None, None, value]


async def test_keys_expire(store):
    await store.run(
        Put("short", b"1", 0.05), Put("long", b"1", 60), Put("none", b"1", 0), Count("n", 5, 0.05)
    )
    await asyncio.sleep(0.1)
    assert await store.run(Get("short"), Get("long"), Get("none"), Count("n", 1, 60)) == [None, b"1", None, 1]
    assert await store.one(Claim("short", b"2", 60)) is None


async def test_a_failed_claim_stops_the_batch_and_keeps_what_came_before(store):
    await store.one(Put("held", b"", 60))
    results = await store.run(Put("a", b"1", 60), Claim("held", b"mine", 60), Count("b", 1, 60))
    assert results == [None, b"", None]
    assert await store.run(Get("a"), Get("held"), Get("b")) == [b"1", b"", None]


async def test_swap_creates_changes_and_deletes(store):
    assert await store.run(Swap("k", None, b"1", 60), Swap("k", b"1", b"2", 60)) == [True, True]
    assert await store.run(Swap("k", b"1", b"3", 60), Get("k")) == [False, None]
    assert await store.one(Swap("k", None, b"3", 60)) is False
    assert await store.run(Swap("k", b"2", None, 0), Get("k")) == [True, None]


async def test_one_of_many_claims_and_one_of_many_takes_wins(store):
    claims = await asyncio.gather(*(store.one(Claim("k", b"%d" % n, 60)) for n in range(300)))
    assert claims.count(None) == 1
    takes = await asyncio.gather(*(store.one(Take("k")) for _ in range(300)))
    assert [value for value in takes if value is not None] == [b"%d" % claims.index(None)]


async def test_counters_keep_every_digit(store):
    big = 9007199254740993
    assert await store.run(Count("n", big, 60), Count("n", -2, 60), Get("n")) == [
        big,
        big - 2,
        b"%d" % (big - 2),
    ]


async def test_a_bucket_gives_its_burst_then_says_how_long_to_wait(store):
    waits = await store.run(*[Bucket("slow", 0.01, 3)] * 4)
    assert waits == [0.0, 0.0, 0.0, pytest.approx(100)]
    _, wait = await store.run(*[Bucket("quick", 20, 1)] * 2)
    await asyncio.sleep(wait + 0.01)
    assert await store.one(Bucket("quick", 20, 1)) == 0.0


async def test_a_lease_hides_what_is_due_until_it_runs_out(store):
    now = time.time()
    due = {"later": now + 60, "b": now - 1, "a": now - 2, "gone": now - 3}
    await store.run(*[Schedule("q", item, at) for item, at in due.items()], Schedule("q", "gone", None))
    assert await store.one(Peek("q")) == ["a", "b", "later"]
    assert await store.run(Lease("q", 0.05, 1), Lease("q", 30), Lease("q", 30)) == [["a"], ["b"], []]
    await asyncio.sleep(0.1)
    assert await store.one(Lease("q", 30)) == ["a"]


async def test_a_log_is_read_newest_first_by_tag_and_page(store):
    await store.run(*[Append("log", b"%d" % n, 60, ("odd" if n % 2 else "even", "")) for n in range(7)])
    await store.one(Append("other", b"x", 60, ("odd",)))
    first = await store.one(ReadLog("log", "odd", limit=2))
    rest = await store.one(ReadLog("log", "odd", before=first[-1][0]))
    assert [value for _, value in first + rest] == [b"5", b"3", b"1"]
    assert len(await store.one(ReadLog("log"))) == 7
    assert await store.one(ReadLog("log", "absent")) == []


async def test_log_entries_expire_each_in_its_own_time(store):
    await store.run(Append("log", b"long", 60), *[Append("log", b"short", 0.05)] * 3)
    await asyncio.sleep(0.1)
    await store.one(Append("log", b"none", 0))
    assert [value for _, value in await store.one(ReadLog("log", limit=1))] == [b"long"]


async def test_a_bad_batch_does_not_fail_those_beside_it(store):
    await store.one(Put("text", b"abc", 60))
    ops = [Count("n", 1, 60), Count("text", 1, 60), Count("n", 1, 60)]
    first, bad, last = await asyncio.gather(*map(store.one, ops), return_exceptions=True)
    assert (first, type(bad), last) == (1, StoreError, 2)


async def test_a_cancelled_caller_does_not_harm_the_others(store):
    cancelled, kept = (asyncio.create_task(store.run(Put(key, b"1", 60), durable=True)) for key in "ab")
    await asyncio.sleep(0)
    cancelled.cancel()
    assert await kept == [None]


async def test_entries_are_placed_by_their_time_and_removed_all_or_none(store):
    now = time.time()
    await store.run(
        *[Append("log", b"%d" % age, 60, ("t",), now - age) for age in (5, 20, 5, 90)],
        Append("log", b"0", 60, ("t",)),
    )
    entries = await store.one(ReadLog("log", "t", oldest_first=True))
    assert [value for _, value in entries] == [b"20", b"5", b"5", b"0"]
    assert await store.one(ReadLog("log", before=cursor_at(now - 10))) == entries[:1]
    first, both = (Remove("log", {cursor: ("t",) for cursor, _ in entries[:count]}) for count in (1, 2))
    assert await store.run(first, LogSize("log", 2), both, Get("k")) == [True, 2, False, None]
    assert await store.one(ReadLog("log", "t", oldest_first=True)) == entries[1:]


async def test_lines_that_arrive_together_share_entries_and_none_is_lost(store):
    lines = [b"%d" % number for number in range(50)]
    results = await asyncio.gather(
        *(store.run(Append("log", line, 60, joinable=True)) for line in lines),
        store.run(Append("log", b"alone", 60)),
        store.run(Append("other", b"elsewhere", 60, joinable=True)),
        store.run(Swap("key", b"absent", b"", 60), Append("log", b"never", 60, joinable=True)),
    )
    entries = [value for _, value in await store.one(ReadLog("log"))]
    assert results == [[None]] * 52 + [[False, None]]
    assert len(entries) < 10 and b"alone" in entries
    assert sorted(b"\n".join(entries).split()) == sorted([*lines, b"alone"])


async def test_keys_that_are_read_together_each_reach_their_reader(store):
    await store.run(*(Put(f"k{number}", b"%d" % number, 60) for number in range(20)))
    readers = [asyncio.create_task(store.run(Get(f"k{number}"), Get("none"))) for number in range(20)]
    await asyncio.sleep(0)
    readers[0].cancel()
    assert await asyncio.gather(*readers[1:]) == [[b"%d" % number, None] for number in range(1, 20)]
    await store.one(Put("k1", b"new", 60))
    assert await store.one(Get("k1")) == b"new"
