"""Server CPU for a call, beside FastMCP in the same run. Linux only.

python -m benchmarks.dispatch [CALLS]
"""

import asyncio
import itertools
import statistics
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

import redis

from benchmarks.dispatch_rig import (
    AUTHORIZATION,
    READ,
    ask,
    confirmed_write,
    drive,
    peer,
    reach_server,
    read,
    upstream,
)
from benchmarks.harness import PEER_PYTHON, report
from tests.support import free_port, redis_server

ROUNDS = 3
DURABLE_REDIS = ("--appendonly", "yes", "--appendfsync", "always")
_numbers = itertools.count()


def posted(pid, url, body, headers, calls):
    return lambda: peer.measure(pid, url, body, headers, calls=calls, warmup=calls // 8).cpu_us


def driven(job, *servers, calls):
    """The calls are split evenly between the servers, and their CPU is added up."""

    async def spend(count):
        before = sum(peer.cpu_seconds(server.pid) for server in servers)
        share = count // len(servers)
        await asyncio.gather(*(drive(server, job, itertools.islice(_numbers, share)) for server in servers))
        return (sum(peer.cpu_seconds(server.pid) for server in servers) - before) / count * 1e6

    return lambda: [asyncio.run(spend(count)) for count in (calls // 10, calls)][-1]


def round_trips(admin, server, job, count=200):
    """One request at a time, so that no two share a trip."""
    before = admin.info("stats")["total_reads_processed"]
    asyncio.run(drive(server, job, itertools.islice(_numbers, count), concurrency=1))
    return (admin.info("stats")["total_reads_processed"] - before - 1) / count


def redis_cpu(admin, server, job, calls):
    def seconds():
        return sum(admin.info("cpu")[name] for name in ("used_cpu_sys", "used_cpu_user"))

    def measure():
        before = seconds()
        asyncio.run(drive(server, job, itertools.islice(_numbers, calls)))
        return (seconds() - before) / calls * 1e6

    return measure


def main(calls="4000"):
    calls = int(calls)
    with ExitStack() as stack:
        backend, port = stack.enter_context(upstream()), free_port()
        fastmcp = stack.enter_context(
            peer.spawn([PEER_PYTHON, peer.__file__, "serve-fastmcp", str(port), backend], port)
        )
        store = stack.enter_context(
            redis_server(Path(stack.enter_context(tempfile.TemporaryDirectory())), *DURABLE_REDIS)
        )
        admin = stack.enter_context(redis.Redis.from_url(store))
        ours = stack.enter_context(reach_server(backend))
        first, second = (stack.enter_context(reach_server(backend, store=store)) for _ in range(2))

        cases = {}
        tool = {"capability": READ["capability"], "arguments": READ["arguments"]}
        identity = AUTHORIZATION | {"x-reach-user": READ["user"], "x-reach-session": READ["session"]}
        for revision in peer.PROTOCOLS:
            theirs = peer.tools_call("get_order", {"id": "42"}, revision)
            body, headers = peer.tools_call("call_capability", tool, revision)
            cases[f"FastMCP, MCP {revision}"] = posted(
                fastmcp, f"http://127.0.0.1:{port}/mcp", *theirs, calls
            )
            cases[f"A read through MCP {revision}"] = posted(
                ours.pid, f"{ours.url}/mcp", body, headers | identity, calls
            )
        cases |= {
            "A read through `/v1/calls`": posted(
                ours.pid, f"{ours.url}/v1/calls", READ, AUTHORIZATION, calls
            ),
            "A confirmed, durable write (both requests)": driven(confirmed_write, ours, calls=calls // 2),
            "An ask that makes one read": driven(ask, ours, calls=calls // 4),
            "A read on Redis, one server": driven(read, first, calls=calls),
            "A read on Redis, two servers": driven(read, first, second, calls=calls),
            "A confirmed write on Redis": driven(confirmed_write, first, calls=calls // 2),
            "Redis's own CPU for a read": redis_cpu(admin, first, read, calls),
            "Redis's own CPU for a confirmed write": redis_cpu(admin, first, confirmed_write, calls // 2),
            "Redis's own CPU for an ask": redis_cpu(admin, first, ask, calls // 4),
        }
        # Interleaved, so that a busy moment on the machine falls on every row alike.
        rounds = [{name: measure() for name, measure in cases.items()} for _ in range(ROUNDS)]
        trips = [round_trips(admin, first, job) for job in (read, confirmed_write)]
    publish({name: statistics.median(one[name] for one in rounds) for name in cases}, *trips, calls)


def publish(cpu_us, read_trips, write_trips, calls):
    best = min(value for name, value in cpu_us.items() if name.startswith("FastMCP"))
    added = cpu_us["A read on Redis, two servers"] / cpu_us["A read on Redis, one server"] - 1
    targets = {
        "A read through `": "at most 0.25",
        "A read through MCP": "at most 0.50",
        "A confirmed, d": "at most 1.00",
    }
    rows = [
        [
            name,
            f"{value:.0f} µs",
            f"{value / best:.2f}",
            next((t for s, t in targets.items() if name.startswith(s)), ""),
        ]
        for name, value in sorted(cpu_us.items(), key=lambda item: not item[0].startswith("FastMCP"))
    ]
    rows += [
        ["CPU a call that a second server adds", f"{added:+.0%}", "", "at most +15%"],
        ["Redis round trips for a read", f"{read_trips:.1f}", "", "at most 3"],
        ["Redis round trips for a confirmed write", f"{write_trips:.1f}", "", ""],
    ]
    method = (
        "User and system CPU of the server's process for one proxied call with a 1 KB reply, 16 at a time "
        f"for each server; the median of {ROUNDS} interleaved rounds of {calls:,} calls (half as many "
        "writes, a quarter as many asks). Agent-Reach has its defaults: a key, validation, limits, "
        "redaction, metrics and the event log, on SQLite unless the row says Redis (append-only, synced on "
        "every write). FastMCP is "
        "`from_openapi` with no key and no log; ratios are to its cheaper revision. Round trips are counted "
        "by Redis, one request at a time."
    )
    report("dispatch", "Server CPU for a call", method, ["What", "Measured", "Of FastMCP's", "Target"], rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
