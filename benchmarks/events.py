"""What the event log costs to keep, and how quickly it is searched.

python -m benchmarks.events [EVENTS]
"""

import asyncio
import random
import statistics
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

import redis

from benchmarks.chaos_rig import Postgres
from benchmarks.dispatch_rig import READ, drive, reach_server, upstream
from benchmarks.harness import report
from reach.catalog import Catalog, Settings
from reach.observe import Observer
from reach.observe.event_log.postgres import PostgresEvents
from reach.observe.event_log.records import records_of
from reach.store import open_store
from reach.tuning.traces import find_requests, timeline
from reach.types.event import Event
from tests.support import redis_server

READS, SEARCHES = 5000, 30
DAYS, USERS, CAPABILITIES = 89, 5000, 200
THINGS = ["kettle", "invoice", "refund", "speaker", "chair", "parcel", "coupon", "balance"]


async def _read(connection, number):
    await connection.expect(
        "succeeded", "/v1/calls", READ | {"user": f"u{number % 500}", "session": f"s{number // 5}"}
    )


async def redis_growth(backend, folder, events):
    """-> Redis's bytes for each read, once its events have been moved."""
    with redis_server(folder) as url, redis.Redis.from_url(url) as admin:
        observer = Observer(store := open_store(url, folder), Catalog(settings=Settings(events=events)))
        with reach_server(backend, store=url, events=events, encoder="none") as server:
            used = []
            for count in (READS // 10, READS):
                await drive(server, _read, range(count))
                await observer.log.move(everything=True)
                # Redis shrinks its tables and buffers a moment later.
                await asyncio.sleep(3)
                used.append(admin.info("memory")["used_memory"])
        await observer.close()
        await store.close()
    return (used[1] - used[0]) / READS


def _request(draw, at):
    """A read, or one time in five an ask that makes it, with a result of about 250 bytes."""

    def new_id():
        return f"{int(at * 1000):012x}{draw.getrandbits(80):020x}"

    user, ask_id = draw.randrange(USERS), new_id() if draw.random() < 0.2 else None
    who = new_id(), "web", f"u{user}", f"s{user}-{int(at // 86_400)}"
    call = Event(
        "call", new_id(), "pending", *who, ask_id, f"thing{draw.randrange(CAPABILITIES)}.get", "1.0.0", at=at
    )
    end = "succeeded" if draw.random() < 0.99 else "failed"
    detail = {"arguments": {"id": new_id()}, "data": {"note": draw.randbytes(100).hex()}}
    events = [call, *(replace(call, status=status) for status in ("route_resolved", "invoking"))]
    events.append(replace(call, status=end, detail=detail, at=at + 0.01))
    if ask_id:
        text = f"Show my {draw.choice(THINGS)} OD{draw.randrange(10**8):08}"
        events.append(replace(call, kind="ask", id=ask_id, status=end, detail={"text": text}, at=at + 0.02))
    return events


async def fill(url, count):
    """-> a sample of the requests, and how many events were stored."""
    draw, sink, sample, stored = random.Random(1), PostgresEvents(url, Path()), [], 0
    start, step_s = time.time() - DAYS * 86_400, DAYS * 86_400 / count
    while stored < count:
        events = []
        while len(events) < 10_000:
            events += _request(draw, start + (stored + len(events)) * step_s)
        await sink.add(records_of(events, [event.detail for event in events]))
        sample.append(next(event for event in events if event.kind == "ask"))
        stored += len(events)
    await sink.close()
    return draw.choices(sample, k=SEARCHES), stored


async def searches(postgres, asks):
    observer = Observer(open_store("memory://", Path()), Catalog(settings=Settings(events=postgres.url)))
    ways = {
        "A trace by id": lambda ask: timeline(observer, ask.id),
        "A user's latest 100 requests": lambda ask: find_requests(observer, user=ask.user),
        "A session's requests": lambda ask: find_requests(observer, session=ask.session),
        "A capability's latest 100 requests": lambda ask: find_requests(observer, capability=ask.capability),
        "The latest 100 that failed": lambda ask: find_requests(observer, status="failed"),
        "A request by one rare word of it": lambda ask: find_requests(
            observer, text=ask.detail["text"][-10:]
        ),
    }
    rows = []
    for name, way in ways.items():
        await way(asks[0])
        times, cpu_s = [], time.process_time() + postgres.cpu_s()
        for ask in asks:
            started = time.perf_counter()
            assert await way(ask), name
            times.append((time.perf_counter() - started) * 1000)
        cpu_ms = (time.process_time() + postgres.cpu_s() - cpu_s) / len(asks) * 1000
        rows.append(
            [name, f"{statistics.median(times):.0f} ms; at most {max(times):.0f} ms; CPU {cpu_ms:.0f} ms"]
        )
    await observer.close()
    return rows


async def measure(folder, database_folder, count):
    postgres = Postgres(database_folder)
    await postgres.start()
    try:
        db = await postgres.connect()
        with upstream() as backend:
            growth = [await redis_growth(backend, folder, events) for events in (postgres.url, None)]
        size = await db.fetchval(
            "SELECT sum(pg_total_relation_size(relid)) FROM pg_partition_tree('reach_events')"
        )
        await db.execute("DROP TABLE reach_events")
        asks, stored = await fill(postgres.url, count)
        await db.execute("VACUUM ANALYZE reach_events")
        await db.close()
        found = await searches(postgres, asks)
    finally:
        postgres.kill()
    return stored, [
        ["Redis's growth a read, with `events` set", f"{growth[0]:.0f} bytes", "under 100"],
        ["PostgreSQL's growth a read, with its indexes", f"{size / (READS * 11 // 10):,.0f} bytes", ""],
        ["Redis's growth a read, without `events`", f"{growth[1]:,.0f} bytes", ""],
        *([*row, "under 100 ms" if number < 2 else ""] for number, row in enumerate(found)),
    ]


def main(count="5000000"):
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as database_folder:
        stored, rows = asyncio.run(measure(Path(folder), Path(database_folder), int(count)))
    report(
        "events",
        "The event log",
        f"Growth is over {READS:,} reads, by 500 users, five to "
        "a session. Each has the same 1 KB reply, so the embedded log compresses them better than it would "
        f"real ones. Searches are of {stored:,} generated events over {DAYS} days, by {USERS:,} users, in "
        f"PostgreSQL with its default settings: the median and the slowest of {SEARCHES}, and the mean "
        "CPU time of the client and the database together.",
        ["What", "Measured", "Target"],
        rows,
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
