"""The largest inputs that the limits allow, and a flood from one caller, as another caller feels them.

python -m benchmarks.stalls [WORD…]     only the rows that hold one of these words
"""

import asyncio
import itertools
import statistics
import sys
import tempfile
import time
from contextlib import asynccontextmanager
from pathlib import Path

import aiohttp
from aiohttp import web

from benchmarks.harness import REACH, ROOT, report
from reach.catalog.yamlio import read_yaml
from reach.jsonio import dumps
from reach.limits import MAX_TEXT_CHARS
from tests.support import free_port, listening, write_catalog

CALLERS = {name: {"key": f"{name}-key-0123456789", "scopes": ["*"]} for name in ("heavy", "light")}
PARAMS = {"type": "object", "properties": {"tags": {"type": "array", "items": {"type": "string"}}}}
SENTENCES = "Show my orders from last week and then cancel the kettle, unless it has shipped. "
SENTENCES += "我想查一下上个月的账单。"
LONG_TEXT = (SENTENCES * 100)[: MAX_TEXT_CHARS - 10]
# A write that its user has just made would only be replayed.
_users = itertools.count()
FLOODERS, SHORT_ASKS = 64, 30


def _row(n):
    return {
        "id": n,
        "name": f"Customer {n}",
        "state": "open",
        "amount": n / 4,
        "tags": ["a", "b"],
        "note": "x" * 60,
    }


def _bushy(depth):
    return [_bushy(depth - 1) for _ in range(10)] if depth else "leaf"


REPLIES = {
    "small": lambda: {"id": 1},
    "flat": lambda: {f"key{n}": f"value {n}" for n in range(170_000)},
    "rows": lambda: {"items": [_row(n) for n in range(195_000)]},
    "numbers": lambda: list(range(2_000_000)),
    "text": lambda: {"text": "some words " * 2_800_000},
    "bushy": lambda: _bushy(6),
}


def _call(capability, **more):
    return "/v1/calls", {"capability": capability, "user": f"u{next(_users)}", **more}


def _ask(text):
    return "/v1/ask", {"text": text, "user": "ada"}


def _chat(*messages, **more):
    return "/v1/chat/completions", {
        "model": "reach",
        "messages": [*messages, _said("Show my orders")],
        "user": "ada",
        **more,
    }


def _tool(number):
    function = {"name": f"tool_{number}", "description": SENTENCES, "parameters": PARAMS}
    return {"type": "function", "function": function}


def _said(text, role="user"):
    return {"role": role, "content": text}


CASES = {
    "Nothing large": lambda: _call("get_small"),
    "400,000 array items of the wrong type": lambda: _call("get_small", arguments={"tags": [1] * 400_000}),
    "240,000 array items, in a write": lambda: _call("put_small", arguments={"tags": ["a"] * 240_000}),
    "80,000 undeclared arguments": lambda: _call("get_small", arguments={f"k{n}": 1 for n in range(80_000)}),
    "80,000 attributes of the user": lambda: _call(
        "put_small", attributes={f"k{n}": 1 for n in range(80_000)}
    ),
    "An ask of 8,000 characters": lambda: _ask(LONG_TEXT),
    "An ask of 4,000 words, with no punctuation": lambda: _ask("a " * 3999),
    "An ask of one Chinese character, 8,000 times": lambda: _ask("查" * 7999),
    "An ask that names 660 orders": lambda: _ask("OD10000001, " * 660),
    "A system message of 1 MB": lambda: _chat(_said(SENTENCES * 8500, "system")),
    "A chat of 12,000 messages": lambda: _chat(*[_said("Show my orders"), _said("Here", "assistant")] * 6000),
    "A slice for 1 MB of messages": lambda: ("/v1/slice", {"messages": [_said(SENTENCES * 8500)]}),
    "A reply that is a flat object of 4 MB": lambda: _call("get_flat"),
    "A reply that is a list of 30 MB": lambda: _call("get_rows"),
    "The same, to a write": lambda: _call("put_rows"),
    "A reply of 2 million numbers": lambda: _call("get_numbers"),
    "A reply that is one text of 30 MB": lambda: _call("get_text"),
    "A reply of a million texts, in lists of ten": lambda: _call("get_bushy"),
}


# These go to a second worker, which has a model.
MODEL_CASES = {
    "With a model: a system message of 1 MB": CASES["A system message of 1 MB"],
    "With a model: a chat of 12,000 messages": CASES["A chat of 12,000 messages"],
    "With a model: 3,000 tools of the caller's own": lambda: _chat(tools=[_tool(n) for n in range(3000)]),
}
COMPLETION = {
    "id": "1",
    "object": "chat.completion",
    "created": 0,
    "model": "stand-in",
    "choices": [{"index": 0, "finish_reason": "stop", "message": _said("Which orders?", "assistant")}],
}


def _contract(method, name):
    return {
        "id": f"{method}_{name}",
        "description": f"The {name} fixture.",
        "auth": {"level": "read" if method == "get" else "write"},
        "require_confirm": False,
        "params": PARAMS,
        "timeout_ms": 30_000,
        "adapter": {"type": "http", "upstream": "fixtures", "method": method.upper(), "path": f"/{name}"},
    }


@asynccontextmanager
async def _servers(folder, with_model):
    """The sample shop's catalog with the fixtures added; yields the server's process and address."""
    for name, make in REPLIES.items():
        (folder / name).write_bytes(dumps(make()) if not with_model or name == "small" else b"")
    (folder / "completions").write_bytes(dumps(COMPLETION))

    async def fixture(request):
        await request.read()
        return web.FileResponse(
            folder / request.match_info["name"], headers={"Content-Type": "application/json"}
        )

    app = web.Application(client_max_size=2**23)
    app.router.add_route("*", "/{name}", fixture)
    app.router.add_post("/chat/{name}", fixture)
    runner = web.AppRunner(app, access_log=None)
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    shop, port = free_port(), free_port()
    upstreams = {"shop": {"url": f"http://127.0.0.1:{shop}"}}
    upstreams["fixtures"] = {"url": f"http://127.0.0.1:{runner.addresses[0][1]}"}
    items = {
        name: [read_yaml(file.read_bytes(), file.name) for file in (ROOT / name).rglob("*.yaml")]
        for name in ("capabilities", "domains", "intents")
    }
    fixtures = [_contract(method, name) for name in REPLIES for method in ("get", "put")]
    settings = {"encoder": "english", "upstreams": upstreams, "callers": CALLERS}
    if with_model:
        model = {"model": "openai/stand-in", "api_base": upstreams["fixtures"]["url"], "api_key": "none"}
        settings["models"] = {"main": model}
    write_catalog(folder, *items.pop("capabilities"), *fixtures, **items, **settings)
    with (
        listening([sys.executable, "-m", "reach_shop", "--port", shop], shop),
        listening([REACH, "serve", "--catalog", folder, "--port", port], port) as process,
    ):
        yield process, f"http://127.0.0.1:{port}"
    await runner.cleanup()


async def _post(http, caller, path, body):
    """-> the status, and the seconds taken."""
    started = time.perf_counter()
    headers = {"Authorization": f"Bearer {CALLERS[caller]['key']}", "Content-Type": "application/json"}
    async with http.post(
        path, data=body if isinstance(body, bytes) else dumps(body), headers=headers
    ) as reply:
        await reply.read()
    return reply.status, time.perf_counter() - started


async def _waited(http, pid, path, body):
    """-> the light caller's wait in seconds: on the clock, and at most the worker's CPU time meanwhile."""
    cpu_clock = (~pid << 3) | 2
    before = time.clock_gettime(cpu_clock)
    status, seconds = await _post(http, "light", path, body)
    assert status == 200
    return seconds, min(seconds, time.clock_gettime(cpu_clock) - before)


async def _large(http, pid, path, body):
    """-> the request's status, another caller's slowest read meanwhile, and the server's peak MB."""
    Path(f"/proc/{pid}/clear_refs").write_text("5")
    heavy = asyncio.create_task(_post(http, "heavy", path, dumps(body)))
    waits, calm_at = [], None
    # What the request left behind is freed, and its events are moved, after it is answered.
    while calm_at is None or time.monotonic() < calm_at:
        waits.append(await _waited(http, pid, *_call("get_small")))
        calm_at = calm_at or (time.monotonic() + 0.5 if heavy.done() else None)
        await asyncio.sleep(0.005)
    peak_kb = int(Path(f"/proc/{pid}/status").read_text().partition("VmHWM:")[2].split()[0])
    return heavy.result()[0], *map(max, zip(*waits, strict=True)), peak_kb / 1024


async def _flooded(http, pid, path):
    """-> the times of one caller's short asks, while another keeps long texts queued."""

    async def flood(number):
        for turn in range(10**6):
            if (await _post(http, "heavy", path, {"text": f"{number} {turn} {LONG_TEXT}"}))[0] == 429:
                await asyncio.sleep(0.05)

    flooders = [asyncio.create_task(flood(number)) for number in range(FLOODERS)]
    await asyncio.sleep(1)
    times = []
    for number in range(SHORT_ASKS):
        times.append(await _waited(http, pid, path, {"text": "Show my orders", "user": f"u{number}"}))
        await asyncio.sleep(0.03)
    for flooder in flooders:
        flooder.cancel()
    return times


def _ms(seconds):
    return f"{seconds * 1000:.0f} ms"


async def measure(folder, with_model, only):
    def wanted(name):
        return not only or any(word in name for word in only)

    cases = {name: case for name, case in (MODEL_CASES if with_model else CASES).items() if wanted(name)}
    flood = f"A short ask, while another caller floods {FLOODERS} long ones at a time"
    floods, rows = wanted(flood) and not with_model, []
    if not (cases or floods):
        return rows
    async with _servers(folder, with_model) as (process, url):
        connector = aiohttp.TCPConnector(limit=0)
        async with aiohttp.ClientSession(url, connector=connector) as http:
            for warm_up in (_call("get_small"), _chat(), _chat(_said("Be brief.", "system"))):
                await _post(http, "light", *warm_up)
            for name, case in cases.items():
                runs = [await _large(http, process.pid, *case()) for _ in range(3)]
                statuses, *waits, peaks = zip(*runs, strict=True)
                waited = [_ms(statistics.median(times)) for times in waits]
                rows.append([name, statuses[0], *waited, f"{max(peaks):.0f} MB", "100 ms; 500 MB"])
            if floods:
                waits = zip(*await _flooded(http, process.pid, "/v1/ask"), strict=True)
                waited = [f"{_ms(statistics.median(times))}; at most {_ms(max(times))}" for times in waits]
                rows.append([flood, 200, *waited, "", "300 ms"])
    return rows


def main(*only):
    rows = []
    for with_model in (False, True):
        with tempfile.TemporaryDirectory() as folder:
            rows += asyncio.run(measure(Path(folder), with_model, only))
    report(
        "stalls",
        "What one caller costs another",
        "One worker serves the sample shop. While one caller sends the input, "
        "another makes small reads one after another; the wait is its slowest, as the median of three runs. "
        "The next column leaves out the time in which other programs had the cores. "
        "The model is a local stand-in, called through litellm. "
        f"Memory is the worker's peak. The flood's row is the median and the slowest of {SHORT_ASKS} asks.",
        ["Input", "HTTP status", "Another caller waits", "Of that, the worker ran", "Memory", "Target"],
        rows,
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
