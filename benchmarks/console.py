"""How soon each page of the console is usable, on a large catalog with a long log and a long queue."""

import asyncio
import json
import random
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Page, sync_playwright

from benchmarks.harness import DATA, command_s, report
from reach import Identity, Reach
from reach.catalog.yamlio import write_yaml
from reach.types.event import Event
from reach.types.request import new_id
from tests.support import program, serving

EVENTS, APPROVALS, USERS, VISITS = 100_000, 3_000, 500, 3
KEY = "lead-key-0123456789"
REFUND = {
    "id": "refund.create",
    "description": "Use to pay an order back.",
    "params": {
        "properties": {"order": {"type": "integer"}, "amount": {"type": "number"}},
        "required": ["order"],
    },
    "auth": {"level": "dangerous"},
    "adapter": {"type": "script", "command": ["true"]},
}
CALLERS = {
    "lead": {"key": KEY, "scopes": ["*"], "roles": ["admin", "editor", "approver"]},
    "web": {"key": "web-key-0123456789", "scopes": ["*"]},
}
# Each page's address, and what it shows once it can be used.
PAGES = {
    "Playground": ("playground", ".composer"),
    "Domains": ("domains", ".heading input"),
    "A capability's editor": ("domains?route=refund.create", ".section"),
    "Inbox": ("inbox", "article"),
    "Changes": ("changes", ".empty"),
    "Traces": ("traces", "a.line"),
    "Traces, searched by a word": ("traces?text=card", "a.line"),
    "Approvals": ("approvals", "article"),
    "Approvals, the last page": (f"approvals?from={APPROVALS - 20}", "article"),
    "Health": ("health", ".chart"),
}


def texts_of(name: str, split: str) -> list[str]:
    return [
        json.loads(line)["text"] for line in (DATA / name / f"{split}.jsonl").read_text("utf-8").splitlines()
    ]


def logged_request(text: str, id: str, draw: random.Random) -> list[Event]:
    """The events of one request. A third are out of scope or unclear, and a tenth have an unused word."""
    ask, user = new_id(), f"user{draw.randrange(USERS)}"
    status = draw.choice(["succeeded"] * 4 + ["clarify", "out_of_scope"])
    intents = [] if status == "out_of_scope" else [{"action": id, "confidence": 0.5, "target": {}}]
    detail = {"text": text, "reply": "Here it is. " * 10, "intents": intents, "calls": [], "stage": 1}
    detail["decision"] = "act" if status == "succeeded" else status
    detail["unused"] = [draw.choice(text.split())] if draw.random() < 0.1 else []
    about = {"trace_id": ask, "caller": "web", "user": user, "session": ask, "ask_id": ask, "capability": id}
    call = new_id()
    calls = [
        Event("call", call, state, **about, attempt=1, duration_ms=20) for state in ("pending", "succeeded")
    ]
    return [
        *calls[: 2 * (status == "succeeded")],
        Event("ask", ask, status, **about, duration_ms=30, detail=detail),
    ]


async def fill(catalog: Path) -> None:
    draw, texts = random.Random(0), texts_of("banking77", "train") + texts_of("seal_tools", "dev")
    async with Reach.load(catalog) as reach:
        ids, logged = list(reach.catalog.capabilities), 0
        while logged < EVENTS:
            events = [
                e for _ in range(200) for e in logged_request(draw.choice(texts), draw.choice(ids), draw)
            ]
            await reach.observer.record(*events)
            logged += len(events)
        for order in range(APPROVALS):
            ctx = reach.context(Identity("web", ("*",)), user=f"user{order % USERS}")
            call = await reach.call("refund.create", {"order": order}, ctx)
            assert call.status == "awaiting_approval", call


def seconds_to_open(page: Page, url: str, address: str, ready: str) -> float:
    """From a blank tab: the scripts, the sign-in and the page's own data."""
    page.goto("about:blank")
    started = time.perf_counter()
    page.goto(f"{url}/console#/{address}", wait_until="commit")
    page.wait_for_function("ready => document.querySelector(`main:not([aria-busy]) ${ready}`)", arg=ready)
    return time.perf_counter() - started


def prepare(catalog: Path) -> None:
    command_s("import", "tools", DATA / "seal_tools" / "tools.jsonl", "--catalog", catalog)
    (catalog / "capabilities" / "refund.create.yaml").write_text(write_yaml(REFUND))
    (catalog / "reach.yaml").write_text(write_yaml({"callers": CALLERS}))
    asyncio.run(fill(catalog))


def measure(catalog: Path) -> list[list[str]]:
    with serving(catalog) as url, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program("chromium"))
        page = browser.new_context(bypass_csp=True).new_page()
        page.add_init_script(f"if (location.host) sessionStorage.setItem('reach.key', '{KEY}')")
        page.goto(f"{url}/healthz")
        times = {
            name: [seconds_to_open(page, url, *where) for _ in range(1 + VISITS)]
            for name, where in PAGES.items()
        }
    return [[name, f"{first:.2f}", f"{median(later):.2f}"] for name, (first, *later) in times.items()]


def main() -> None:
    """A folder may be named, to keep the filled catalog between runs."""
    with tempfile.TemporaryDirectory() as temporary:
        catalog = Path(sys.argv[1] if sys.argv[1:] else temporary) / "catalog"
        if not catalog.exists():
            prepare(catalog)
        rows = measure(catalog)
    method = (
        f"seal_tools' 4,076 capabilities, {EVENTS:,} made-up events and "
        f"{APPROVALS:,} waiting approvals, on SQLite with one worker. Seconds from a blank Chromium tab "
        "to a usable page: the first visit after the server starts, and the median of the next "
        f"{VISITS}. The target is 1 s."
    )
    report("console", "The console at scale", method, ["Page", "First visit", "Later"], rows)


if __name__ == "__main__":
    main()
