"""The time that each door adds to an ask, and the time that a circle of agents takes to end."""

import asyncio
import time
from collections import defaultdict
from statistics import median

import aiohttp

from benchmarks.dispatch_rig import AUTHORIZATION, peer, reach_server, upstream
from benchmarks.harness import report
from examples.three_agents.run import CIRCLE, front_desk
from reach import Reach
from reach.jsonio import dumps, loads
from reach.types.request import new_id

TEXT = "Show order OD00000042"
HISTORY = 200
ROUNDS = 200
BASELINE = "Python API"


class Doors:
    """Each method asks `TEXT` in a conversation, and returns the raw reply."""

    def __init__(self, reach, http):
        self._reach, self._http = reach, http
        self._chats = defaultdict(list)

    def by_name(self):
        return {
            BASELINE: self.python,
            "REST": self.rest,
            "Chat": self.chat,
            **{f"MCP {revision}": lambda s, r=revision: self.mcp(s, r) for revision in peer.PROTOCOLS},
            "A2A": self.a2a,
        }

    async def python(self, session):
        return (await self._reach.ask(TEXT, user="ada", session=session)).reply.encode()

    async def rest(self, session):
        return await self._post("/v1/ask", {"text": TEXT, "session": session})

    async def chat(self, session):
        messages = [*self._chats[session][-HISTORY:], {"role": "user", "content": TEXT}]
        raw = await self._post("/v1/chat/completions", {"model": "reach", "messages": messages})
        self._chats[session] = [*messages, loads(raw)["choices"][0]["message"]]
        return raw

    async def mcp(self, session, revision):
        body, headers = peer.tools_call("ask", {"text": TEXT}, revision)
        return await self._post("/mcp", body, headers | {"x-reach-session": session})

    async def a2a(self, session):
        message = {
            "messageId": new_id(),
            "contextId": session,
            "role": "ROLE_USER",
            "parts": [{"text": TEXT}],
        }
        body = {"jsonrpc": "2.0", "id": 1, "method": "SendMessage", "params": {"message": message}}
        return await self._post("/a2a", body, {"a2a-version": "1.0"})

    async def _post(self, path, body, headers=None):
        async with self._http.post(path, data=dumps(body), headers=headers) as response:
            return await response.read()


async def timed(ask, session):
    started = time.perf_counter()
    reply = await ask(session)
    ms = (time.perf_counter() - started) * 1000
    if peer.MARKER.encode() not in reply:
        raise RuntimeError(f"The ask did not reach the upstream: {reply[:400]!r}")
    return ms


async def added_times(server):
    headers = AUTHORIZATION | {"content-type": "application/json", "x-reach-user": "ada"}
    async with Reach.load(server.folder) as reach, aiohttp.ClientSession(server.url, headers=headers) as http:
        doors, first, later = Doors(reach, http).by_name(), defaultdict(list), defaultdict(list)
        for name, ask in doors.items():
            for _ in range(HISTORY // 2):
                await timed(ask, name)
        # The doors take turns, so that a noisy moment falls on all of them.
        for _ in range(ROUNDS):
            for name, ask in doors.items():
                first[name].append(await timed(ask, new_id()))
                later[name].append(await timed(ask, name))

    def cells(times, name):
        ms = median(times[name])
        return f"{ms:.1f} ms", "" if name == BASELINE else f"{ms - median(times[BASELINE]):+.1f} ms"

    return [[name, *cells(first, name), *cells(later, name)] for name in doors]


def circle_times():
    times = []
    with front_desk() as desk:
        for _ in range(51):
            response = desk.post("/v1/ask", json={"text": CIRCLE})
            if response.json()["steps"][0]["error_type"] != "loop_detected":
                raise RuntimeError(f"The circle did not end as a loop: {response.text[:400]}")
            times.append(response.elapsed.total_seconds() * 1000)
    return times


def main():
    with upstream() as url, reach_server(url) as server:
        rows = asyncio.run(added_times(server))
    report(
        "doors",
        "Time that each door adds",
        f"The median of {ROUNDS} asks, one at a time over loopback, each "
        "routed with the default encoder to one HTTP read, on SQLite, with a key and no language model. "
        f"A long conversation has had {HISTORY} messages or more: chat sends the last {HISTORY} each time, "
        "and the other doors name a session.",
        ["Door", "One message", "Added", f"After {HISTORY} messages", "Added"],
        rows,
    )
    first, *others = circle_times()
    report(
        "circle",
        "A circle of agents",
        "The three processes of `examples/three_agents`, which use no encoder "
        "and keep their state in memory: front desk, logistics, billing, logistics again. Timed at the front "
        f"desk's client, over {len(others)} requests after the first, which also fetches each peer's card.",
        ["Until the first asker reads why", "Measured", "Target"],
        [
            ["Median", f"{median(others):.0f} ms", "under 100 ms"],
            ["Slowest", f"{max(others):.0f} ms", "under 100 ms"],
            ["The first request after start-up", f"{first:.0f} ms", ""],
        ],
    )


if __name__ == "__main__":
    main()
