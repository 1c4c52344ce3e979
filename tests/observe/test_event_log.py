"""The event log in each store and in a real PostgreSQL."""

import asyncio
import itertools
import random
import time
from dataclasses import astuple, replace

import asyncpg
import pytest
import redis

from reach.catalog import Catalog, Contract, Settings
from reach.errors import InputError, StoreError
from reach.jsonio import dumps
from reach.observe import Observer
from reach.observe.event_log.store_logs import ARCHIVE, BACKLOG, LEGACY
from reach.store import Append, LogSize, Remove, open_store
from reach.tuning.traces import find_requests, timeline
from reach.types.event import Event
from reach.types.request import new_id
from tests.adapters.servers import self_signed
from tests.data.servers import PASSWORD, postgresql
from tests.store.network import network_to

DAY_S = 86_400
CONTRACTS = [
    Contract(id=id, description=id, auth={"level": "read"}) for id in ("order.search", "order.cancel")
]
_names = itertools.count()


@pytest.fixture(scope="module")
def server():
    with postgresql() as url:
        yield url


async def sql(url, statement):
    db = await asyncpg.connect(url)
    try:
        return [tuple(row) for row in await db.fetch(statement)]
    finally:
        await db.close()


@pytest.fixture
async def database(server):
    name = f"events{next(_names)}"
    await sql(server, f"CREATE DATABASE {name}")
    return f"{server.rpartition('/')[0]}/{name}"


@pytest.fixture
async def observers(tmp_path):
    """Each call makes another process's observer."""
    opened = []

    def observer(store="sqlite:///state.db", events=None, **limits):
        store = open_store(store, tmp_path)
        catalog = Catalog(CONTRACTS, settings=Settings(events=events, limits=limits), root=tmp_path)
        opened.extend([Observer(store, catalog), store])
        return opened[-2]

    yield observer
    for part in opened:
        await part.close()


@pytest.fixture(params=["sqlite", "redis", "postgres"])
def place(request):
    store = request.getfixturevalue("redis_url") if request.param == "redis" else "sqlite:///state.db"
    return store, request.getfixturevalue("database") if request.param == "postgres" else None


def traffic(count, seed=1):
    """Requests of the last three days: asks with their calls, direct calls, and approvers' decisions."""
    draw, start = random.Random(seed), time.time() - 3 * DAY_S
    for number in range(count):
        at = start + number * draw.choice([0.3, 3 * DAY_S / count])
        who = new_id(), "web", draw.choice(["ada", "张三", None, 'a"b%']), draw.choice(["s1", "s2", None])
        ask_id, capability = draw.choice([new_id(), None]), draw.choice(CONTRACTS).id
        call = Event("call", new_id(), "pending", *who, ask_id, capability, "1.0.0", at=at)
        end = draw.choice(["succeeded", "failed", "unknown"])
        detail = {"decision": "approved"} if draw.random() < 0.1 else {}
        events = [call, replace(call, status="invoking", detail=detail, at=at + 0.01)]
        events.append(replace(call, status=end, detail={"data": number}, at=at + draw.choice([0.02, 2.02])))
        if ask_id:
            text = draw.choice(["Show my ORDERS", "取消订单", "100% sure"])
            events.append(
                Event("ask", ask_id, end, *who, ask_id, capability, detail={"text": text}, at=at + 2.03)
            )
        yield events


async def fill(observer, count, seed=1):
    requests = list(traffic(count, seed))
    await asyncio.gather(*(observer.record(*events) for events in requests))
    return sorted((event for events in requests for event in events), key=lambda event: event.at)


async def take_count(observer, database):
    """The events where they are kept, each copy counted. It empties the embedded log."""
    if database:
        return (await sql(database, "SELECT sum(json_array_length(steps)) FROM reach_events"))[0][0]
    stored = 0
    while (page := await ARCHIVE.oldest(observer._store))[0]:
        stored += sum(len(record.events()) for record in page[0])
        await observer._store.run(page[1])
    return stored


async def test_every_search_agrees_with_a_plain_scan_wherever_the_events_are(observers, place):
    observer = observers(*place)
    events = await fill(observer, 250)
    await observer.log.move(everything=True)
    events = sorted(events + await fill(observer, 50, seed=2), key=lambda event: event.at)
    some, ask = events[300], next(event for event in events if event.kind == "ask")
    searches = [
        ({}, lambda e: True),
        ({"id": ask.id}, lambda e: e.ask_id == ask.id),
        ({"id": [some.id, ask.id]}, lambda e: {e.id, e.ask_id} & {some.id, ask.id}),
        ({"id": []}, lambda e: False),
        ({"trace_id": some.trace_id}, lambda e: e.trace_id == some.trace_id),
        ({"user": "张三", "kind": "ask"}, lambda e: (e.user, e.kind) == ("张三", "ask")),
        ({"user": 'a"b%', "session": "s2"}, lambda e: (e.user, e.session) == ('a"b%', "s2")),
        ({"capability": "order.cancel"}, lambda e: e.capability == "order.cancel"),
        ({"status": "unknown"}, lambda e: e.status == "unknown"),
        ({"status": "invoking"}, lambda e: e.status == "invoking"),
        ({"direct": True}, lambda e: not e.ask_id),
        ({"decided": True}, lambda e: "decision" in e.detail),
        ({"words": ["orders", "SHOW"]}, lambda e: e.detail.get("text") == "Show my ORDERS"),
        ({"words": ["取消"]}, lambda e: e.detail.get("text") == "取消订单"),
        ({"words": ["%"]}, lambda e: e.detail.get("text") == "100% sure"),
        ({"since": some.at, "before": events[700].at}, lambda e: some.at <= e.at < events[700].at),
    ]
    for _ in range(2):
        for (conditions, fits), limit in itertools.product(searches, (7, 5000)):
            found, wanted = await observer.events(limit=limit, **conditions), list(filter(fits, events))
            assert [e.at for e in found] == [e.at for e in wanted[-limit:]], conditions
            assert all(event in wanted for event in found[:20])
        await observer.log.move(everything=True)


async def test_processes_that_move_at_once_double_nothing(observers, place):
    first, second = observers(*place), observers(*place)
    events = await fill(first, 700)
    await asyncio.gather(first.log.move(everything=True), second.log.move(everything=True))
    await first.log.move(everything=True)
    assert await take_count(first, place[1]) == len(events)


async def test_a_move_that_is_cut_off_is_made_again_and_doubles_nothing(observers, database, monkeypatch):
    dying = observers(events=database)
    events, run = await fill(dying, 20), dying._store.run

    async def until_the_removal(*ops, **options):
        if isinstance(ops[0], Remove):
            raise StoreError("Killed.")
        return await run(*ops, **options)

    monkeypatch.setattr(dying._store, "run", until_the_removal)
    with pytest.raises(StoreError):
        await dying.log.move()
    other = observers(events=database)
    assert len(await other.events()) == len(events)
    await other.log.move()
    assert await sql(database, "SELECT sum(json_array_length(steps)) FROM reach_events") == [(len(events),)]


async def test_while_postgresql_is_down_events_wait_and_the_outage_is_told_once(
    observers, server, database, caplog
):
    observer, name = observers(events=database), database.rpartition("/")[2]
    exporter = observer.export_metrics()
    events = await fill(observer, 5)
    await observer.move_events()
    await sql(server, f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
    await sql(
        server, f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{name}'"
    )
    events += await fill(observer, 5, seed=2)
    for attempt in (observer.move_events, observer.move_events, observer.events):
        with pytest.raises(StoreError, match="event log"):
            await attempt()
    assert b'reach_component_up{component="events",name=""} 0.0' in exporter.text()
    # The five requests ended together, so they share an entry.
    assert b"reach_event_backlog 1.0" in exporter.text()
    await sql(server, f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    await observer.move_events()
    assert len(await observer.events()) == len(events)
    assert [message[:21] for message in caplog.messages] == ["The event log is down", "The event log is back"]
    assert PASSWORD not in caplog.text


async def test_events_wait_in_memory_while_the_store_is_down(observers, monkeypatch):
    observer = observers()

    async def down(*ops, **options):
        raise StoreError("Away.")

    with monkeypatch.context() as outage:
        outage.setattr(observer._store, "run", down)
        events = await fill(observer, 3)
        with pytest.raises(StoreError):
            await observer.log.move()
    await observer.log.move()
    assert len(await observer.events()) == len(events)


async def test_old_days_are_dropped_as_partitions(observers, database):
    observer = observers(events=database)
    days = [Event("ask", f"a{age}", "failed", at=time.time() - age * DAY_S) for age in (4, 1.5, 0)]
    await observer.record(*days)
    await observer.log.move()
    shorter = observers(events=database, event_ttl_days=2)
    await shorter.log.move()
    assert await sql(
        database, "SELECT count(*) FROM pg_inherits WHERE inhparent = 'reach_events'::regclass"
    ) == [(2,)]
    assert await observer.events() == days[1:]


async def test_events_already_in_a_store_move_over_and_leave_nothing(observers, database, redis_url):
    before = observers(redis_url)
    events = await fill(before, 30)
    await before.log.move(everything=True)
    old = Event("ask", "old", "failed", "t", "web", "ada", at=time.time() - 5 * DAY_S)
    await before._store.one(
        Append(LEGACY.name, dumps([astuple(old)]), 60, ("id:old", "kind:ask", "trace:t", "user:ada"))
    )
    after = observers(redis_url, database)
    await after.log.move(everything=True)
    assert [event.at for event in await after.events()] == [event.at for event in (old, *events)]
    assert await after._store.run(*(LogSize(log.name, 1) for log in (BACKLOG, LEGACY, ARCHIVE))) == [0, 0, 0]
    with redis.Redis.from_url(redis_url) as admin:
        assert {admin.type(key) for key in admin.scan_iter("reach:log:*")} == {b"hash"}


async def test_a_value_that_postgresql_refuses_blocks_nothing(observers, database):
    observer = observers(events=database)
    await observer.record(Event("call", "c" * 9000, "rejected", capability="a\0b", detail={"hint": "\0"}))
    await observer.record(Event("ask", "a", "failed", detail={"text": "x\0y"}))
    await observer.log.move()
    assert await sql(database, "SELECT count(*) FROM reach_events") == [(2,)]
    assert (await observer.events(kind="ask"))[0].detail == {"text": "x\0y"}


async def test_an_address_may_carry_the_options_that_hosts_hand_out(observers, database, tmp_path):
    (tmp_path / "ca.pem").write_bytes(self_signed()[0])
    for options in (
        "connect_timeout=5&channel_binding=prefer&keepalives=1",
        "sslmode=verify-full&sslrootcert=ca.pem",
    ):
        assert await observers(events=f"{database}?{options}").events() == []
    with pytest.raises(InputError, match=r"no file nope\.pem"):
        observers(events=f"{database}?sslrootcert=nope.pem")
    with pytest.raises(StoreError, match="SSL"):
        await observers(events=f"{database}?channel_binding=require").events()


async def test_anothers_table_is_left_alone(observers, database):
    await sql(database, "CREATE TABLE reach_events (id int)")
    with pytest.raises(StoreError, match="another program"):
        await observers(events=database).events()


async def test_a_request_is_found_however_much_came_after_it(observers, place):
    observer, at = observers(*place), time.time() - 1000
    who = "t1", "web", "ada", "talk"
    await observer.record(
        Event("call", "direct", "failed", "t0", capability="order.search", at=at),
        Event("call", "step", "succeeded", *who, "ask", "order.search", at=at + 1),
        Event(
            "ask",
            "ask",
            "awaiting_confirmation",
            *who,
            "ask",
            "order.cancel",
            detail={"text": "Drop the kettle"},
            at=at + 2,
        ),
        Event(
            "ask",
            "ask",
            "succeeded",
            "t2",
            *who[1:],
            "ask",
            "order.cancel",
            detail={"text": "yes", "resumed": True},
            at=at + 3,
        ),
    )
    noise = [Event("call", f"n{n}", "succeeded", capability="other", at=at + 4 + n / 10) for n in range(1200)]
    await observer.record(*(replace(e, ask_id="gone") for e in noise[::2]))
    await observer.record(*(replace(e, detail={"for_call": "x"}) for e in noise[1::2]))
    await observer.log.move(everything=True)

    async def found(**search):
        return [(event.id, event.status) for event in await find_requests(observer, **search)]

    ask, direct = ("ask", "succeeded"), ("direct", "failed")
    assert (
        await found()
        == await found(text="order.search")
        == await found(capability="order.search")
        == [ask, direct]
    )
    assert await found(text="kettle DROP") == await found(text="talk") == await found(user="ada") == [ask]
    assert await found(kind="call") == await found(status="failed") == await found(before=at + 2) == [direct]
    assert await found(text="toaster") == await found(status="awaiting_confirmation") == []
    assert [event.id for event in await timeline(observer, "step")] == ["step", "ask", "ask"]


@pytest.mark.parametrize("moved_meanwhile", [False, True])
async def test_events_that_were_stored_though_the_reply_was_lost_are_kept_once(
    observers, place, moved_meanwhile
):
    observer, other = observers(*place), observers(*place)
    requests = list(traffic(40))
    batches = [observer.ops(events) for events in requests]
    await asyncio.gather(*map(observer.write, batches[::2]))
    if moved_meanwhile:
        await other.log.move(everything=True)
    observer.log.hold(itertools.chain(*batches))
    await observer.log.move(everything=True)
    assert await take_count(observer, place[1]) == sum(map(len, requests))


@pytest.mark.parametrize("late", [False, True], ids=["its reply is lost", "it arrives after its copy"])
async def test_a_batch_that_is_cut_off_on_its_way_to_redis_is_logged_once(observers, redis_url, late):
    async with network_to(redis_url) as network:
        observer = observers(network.url)
        network.stop_next(b"kettle")
        assert not await observer.write(observer.ops([Event("ask", new_id(), "failed", user="kettle")]))
        if late:
            await observer.log.move()
        await network.deliver()
        await observer.log.move(everything=True)
        assert await take_count(observer, None) == 1
        await observer._store.close()


async def test_a_held_event_is_found_in_a_store_whose_clock_is_behind(observers, redis_url, monkeypatch):
    monkeypatch.setattr(BACKLOG, "page", 2)
    observer = observers(redis_url)
    batches = [observer.ops([Event("ask", new_id(), "failed", at=time.time() + 5)]) for _ in range(5)]
    for batch in batches:
        await observer.write(batch)
    observer.log.hold(batches[0])
    await observer.log.move(everything=True)
    assert await take_count(observer, None) == 5
