"""Writes through duplicate sends, lost replies, killed servers and a killed Redis, on each store.

python -m benchmarks.chaos [WRITES [sqlite|redis|sentinel]]

With CHAOS_MINUTES set, no write starts after that long, and the table says how many did.
"""

import asyncio
import gc
import os
import random
import sys
import tempfile
import time
from collections import defaultdict
from functools import partial
from itertools import takewhile
from pathlib import Path

import uvloop

from benchmarks.chaos_rig import (
    CALLERS,
    DURABLE_REDIS,
    LEAD_KEY,
    Bank,
    Client,
    Postgres,
    Process,
    RedisGroup,
    contract,
    each,
    server,
)
from benchmarks.harness import report
from reach.catalog import load_catalog
from reach.observe import Observer
from reach.observe.event_log.store_logs import ARCHIVE
from reach.store import open_store
from reach.types.envelope import FINAL
from tests.support import program, write_catalog

FAULTS = {
    "reset after": 0.015,
    "504 after": 0.015,
    "hang after": 0.003,
    "504 before": 0.01,
    "429 before": 0.02,
}
CONTRACTS = [
    contract("direct", "write", require_confirm=False),
    contract("confirmed", "write"),
    contract("idempotent", "write", require_confirm=False, idempotent=True, on_failure="queue_for_retry"),
    contract("approved", "dangerous"),
]
SHARES = [35, 40, 20, 5]
# Short waits, so that what nobody answers has expired by the audit.
LIMITS = {"deadline_ms": 5000, "confirm_ttl_s": 20, "approval_ttl_s": 20, "cooldown_s": 0}
SERVER_KILLS, REDIS_KILLS, POSTGRES_KILLS = 10, 2, 3
STORES = {"sqlite": "SQLite", "redis": "Redis", "sentinel": "Sentinel and PostgreSQL"}
CONCURRENCY = 48
RECOVERY_S = 60
LONGEST_S = 60 * float(os.environ.get("CHAOS_MINUTES", "inf"))
ZEROS = ["Repeated", "Unconfirmed", "Reported done, but not done", "Reported not done, but done", "Forgotten"]
ZEROS += ["Events lost", "Events doubled"]


class Traffic:
    def __init__(self, client):
        self.client, self.finished, self._started = client, 0, time.monotonic()
        self.needs_consent, self.agreed = set(), set()
        # By call id: its order, and every status that anyone was told.
        self.orders, self.told = {}, defaultdict(set)

    def progress(self, writes):
        return max(self.finished / writes, (time.monotonic() - self._started) / LONGEST_S)

    async def write(self, order):
        draw = random.Random(order)
        (name,) = draw.choices([c["id"] for c in CONTRACTS], SHARES)
        who = {"user": f"u{order}", "session": f"s{order}"}
        body = {"capability": name, "arguments": {"order": order}, **who}
        headers = {"Idempotency-Key": f"k{order}"} if draw.random() < 0.5 else {}
        if name in ("confirmed", "approved"):
            self.needs_consent.add(order)
        reply = await self.send(order, draw, "/v1/calls", body, headers=headers)
        # Some are declined, and some never answered.
        (approve,) = draw.choices([True, False, None], [90, 5, 5])
        if reply["status"].startswith("awaiting") and approve is not None:
            self.agreed |= {reply["id"]} if approve else set()
            if token := reply["confirm_token"]:
                await self.send(order, draw, f"/v1/confirmations/{token}", {"approve": approve, **who})
            else:
                await self.send(
                    order, draw, f"/v1/approvals/{reply['id']}", {"approve": approve}, key=LEAD_KEY
                )
        if draw.random() < 0.2:
            await self.send(order, draw, "/v1/calls", body, headers=headers)
        self.finished += 1

    async def send(self, order, draw, *request, **options):
        async def once():
            while True:
                reply = await self.client.ask(*request, **options)
                self.told[reply["id"]].add(reply["status"])
                # A `busy` call may have no record, as nothing was promised of it.
                if reply["error_type"] != "busy":
                    self.orders[reply["id"]] = order
                    return reply
                await asyncio.sleep(0.2)

        return (await asyncio.gather(*[once() for _ in range(draw.choice([1, 1, 1, 2, 3]))]))[0]


async def wreck(traffic, writes, victims):
    """Kill each victim in turn, spread evenly over the run."""
    for number, victim in enumerate(victims, 1):
        while traffic.progress(writes) < number / (len(victims) + 1):
            await asyncio.sleep(0.1)
        print(f"{traffic.finished:,} writes: kill {number} of {len(victims)}", file=sys.stderr)
        victim.kill()
        await victim.start()


async def audit(traffic, bank, logged):
    """Every call that a caller or the upstream heard of must come to an end, and a true one."""
    orders, ends = traffic.orders | bank.arrived, {}
    deadline = time.monotonic() + RECOVERY_S

    async def fetch(id):
        ends[id] = (await traffic.client.ask(f"/v1/calls/{id}?user=u{orders[id]}")).get("status")
        traffic.told[id].add(ends[id])

    await each(orders, fetch, 16)
    while (open_ := [id for id in orders if ends[id] not in FINAL]) and time.monotonic() < deadline:
        await asyncio.sleep(1)
        await each(open_, fetch, 16)
    listed, offset = set(), 0
    while offset is not None:
        page = await traffic.client.ask(f"/v1/approvals?offset={offset}", key=LEAD_KEY)
        listed, offset = listed | {call["id"] for call in page["calls"]}, page["next_offset"]
    events = await logged()
    statuses = {(id, status) for id, status, _ in events}
    # A call that had no record may still have been told `pending` or `rejected`, by a server since killed.
    due = {
        (id, status) for id in orders for status in traffic.told[id] - {"pending", "rejected"} | {ends[id]}
    }
    due |= {(id, "invoking") for id in bank.arrived}
    unknown = {id for id in orders if ends[id] == "unknown"}
    denied = {"failed", "rejected", "timeout"}
    return {
        "Took effect": len(bank.commits),
        "Left `unknown` for an approver": len(unknown),
        "Repeated": sum(count > 1 for count in bank.commits.values()),
        "Unconfirmed": sum(
            order in traffic.needs_consent and id not in traffic.agreed for id, order in bank.arrived.items()
        ),
        "Reported done, but not done": sum(
            "succeeded" in told and id not in bank.committed for id, told in traffic.told.items()
        ),
        "Reported not done, but done": sum(bool(traffic.told[id] & denied) for id in bank.committed),
        "Forgotten": len(open_) + len(unknown - listed),
        "Events logged": len(events),
        "Events lost": len(due - statuses),
        "Events doubled": len(events) - len(set(events)),
    }


async def logged_events(folder, postgres):
    """Each call's events as (id, status, time), straight from where they are kept."""
    catalog = load_catalog(folder)
    store = open_store(catalog.settings.store, folder)
    observer = Observer(store, catalog)
    await observer.log.move(everything=True)
    if postgres:
        db = await postgres.connect()
        query = "SELECT id, step->>0, step->>5 FROM reach_events, json_array_elements(steps) step "
        query += "WHERE kind = 'call'"
        events = list(map(tuple, await db.fetch(query)))
        await db.close()
    else:
        events = []
        while (page := await ARCHIVE.oldest(store))[0]:
            events += [(event.id, event.status, event.at) for record in page[0] for event in record.events()]
            await store.run(page[1])
    await observer.close()
    await store.close()
    return events


def _spread(victims, victim, times):
    for number in range(times, 0, -1):
        victims.insert(number * len(victims) // (times + 1), victim)


async def run(store, writes, folder, database_folder):
    bank, settings = Bank(FAULTS, seed=1), {"callers": CALLERS, "limits": LIMITS}
    processes = servers = [server(folder), server(folder)]
    victims, redis, postgres = [servers[number % 2] for number in range(SERVER_KILLS)], None, None
    if store == "redis":
        redis = Process(program("redis-server"), "--dir", folder, *DURABLE_REDIS)
        settings["store"], processes = f"redis://127.0.0.1:{redis.port}", [redis, *servers]
    elif store == "sentinel":
        redis, postgres = RedisGroup(folder), Postgres(database_folder)
        settings |= {"store": redis.url, "events": postgres.url}
        processes = [postgres, *servers]
        _spread(victims, postgres, POSTGRES_KILLS)
    _spread(victims, redis, REDIS_KILLS if redis else 0)
    traffic = Traffic(Client(servers))
    async with bank.serving() as url:
        write_catalog(folder, *CONTRACTS, name="chaos", upstreams={"bank": {"url": url}}, **settings)
        try:
            if postgres:
                await redis.launch()
            for process in processes:
                await process.start()
            await asyncio.gather(
                each(
                    takewhile(lambda _: traffic.progress(writes) < 1, range(writes)),
                    traffic.write,
                    CONCURRENCY,
                ),
                wreck(traffic, writes, victims),
            )
            return {
                "Writes": traffic.finished,
                "Requests, with duplicates": traffic.client.requests,
                "Replies lost after the commit": sum(
                    n for f, n in bank.struck.items() if f.endswith("after")
                ),
                "Servers killed": sum(victim in servers for victim in victims),
                "Redis killed": victims.count(redis),
                "PostgreSQL killed": victims.count(postgres),
                **await audit(traffic, bank, partial(logged_events, folder, postgres)),
            }
        finally:
            traffic.client.close()
            for process in [*processes, *(redis.sentinels + redis.members if postgres else ())]:
                process.kill()


def main(writes="10000", *stores):
    # The records of a long run are many, and hold no cycles.
    gc.set_threshold(100_000)
    results = {}
    for store in stores or STORES:
        with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryDirectory() as database_folder:
            results[store] = uvloop.run(run(store, int(writes), Path(folder), Path(database_folder)))
    names = next(iter(results.values()))
    report(
        "chaos",
        "Writes under chaos",
        "Two `reach serve` processes share one store, and are killed in turn "
        "with SIGKILL and started again; so is Redis (`appendfsync always`). Under Sentinel it has "
        "two replicas, and each kill of the primary is a fail-over; the event log is then in PostgreSQL, "
        "which is shut down without warning. Writes are direct, confirmed, idempotent or approved; half "
        "carry an Idempotency-Key. Each request is sent one to "
        "three times at once, and again after any broken connection; a fifth of the writes are sent once "
        "more afterwards; a tenth of the confirmations and approvals are declined or never given. The "
        "upstream counts its commits, and after some it resets, hangs or answers 504. A call is forgotten "
        f"if a caller or the upstream heard of it and, {RECOVERY_S} s after the run, it has not ended, or "
        "is `unknown` and not on the approvers' list. An event is lost if a status that a caller was "
        "told, or a sending that the upstream saw, is not in the log.",
        ["", *(STORES[store] for store in results), "Target"],
        [[name, *(f"{r[name]:,}" for r in results.values()), "0" if name in ZEROS else ""] for name in names],
    )
    return int(any(result[name] for result in results.values() for name in ZEROS))


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
