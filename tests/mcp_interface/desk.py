"""A small catalog for the tests of both agent interfaces. Its functions note each run in a file."""

import json
import uuid
from pathlib import Path

from reach import Reach
from reach.serve.app import create_app
from tests.forking import run_reach
from tests.models.desk import in_a_thread
from tests.support import write_catalog

LONG_ID = 9007199254740993
FUNCTIONS = f"""
import asyncio, json, pathlib
from reach.types.request import RequestContext

def note(name, ctx, **arguments):
    seen = dict(name=name, user=ctx.who.user, trace_id=ctx.trace_id, path=ctx.trace_path,
                seconds=ctx.seconds_left, **arguments)
    with pathlib.Path(__file__).with_name("runs.jsonl").open("a") as log:
        log.write(json.dumps(seen) + "\\n")

async def query(order_no: str, ctx: RequestContext):
    note("query", ctx, order_no=order_no)
    return dict(order_no=order_no, state="shipped", ledger={LONG_ID}, amount=19.99, code="007")

async def contact(ctx: RequestContext, pin: str = "", door_code: str = ""):
    return dict(name="Ada", door_code="blue-heron", note=f"Opened with {{pin}}, or blue-heron.", pin=77)

async def search(ctx: RequestContext):
    return [dict(row=number) for number in range(25)]

async def report(ctx: RequestContext):
    note("report", ctx)
    await asyncio.sleep(8)
    return "The quarterly report."

async def cancel(order_no: str, ctx: RequestContext):
    note("cancel", ctx, order_no=order_no)
    return dict(order_no=order_no, state="cancelled")

async def pay(ctx: RequestContext):
    note("pay", ctx)
    raise ConnectionError("reset")

async def erase(ctx: RequestContext):
    note("erase", ctx)
    return "Erased."
"""
ORDER = {"properties": {"order_no": {"type": "string", "pattern": "^OD[0-9]{4}$"}}, "required": ["order_no"]}
CAPABILITIES = {
    "order.query": ("read", "Where is my order?", {"params": ORDER}),
    "stock.search": ("read", "List the warehouse stock", {}),
    "finance.report": ("read", "Compile the quarterly report", {}),
    "order.cancel": ("write", "Cancel my order", {"params": ORDER, "preview": "Cancel order {order_no}?"}),
    "finance.pay": ("write", "Pay the supplier", {}),
    "account.erase": ("dangerous", "Erase the account", {}),
}
CONTACT = {
    "id": "contact.show",
    "description": "Show my contact card.",
    "params": {"properties": {name: {"type": "string", "sensitive": True} for name in ("pin", "door_code")}},
    "auth": {"level": "read"},
    "adapter": {"type": "python", "function": "desk_functions:contact"},
}
UNLOCK = CONTACT | {"id": "locker.unlock", "description": "Unlock my locker.", "auth": {"level": "write"}}
UNLOCK["params"] = {
    "properties": {"pin": {"type": "string", "pattern": "^[0-9]{6}$", "sensitive": True}},
    "required": ["pin"],
}
CALLERS = {
    "agent": {"key": "agent-key", "scopes": ["*"]},
    "relay": {"key": "relay-key", "scopes": ["*"], "relays_confirmation": True},
    "reader": {"key": "reader-key", "scopes": ["order.query"]},
}


def write_desk(folder, *contracts, intents=(), **settings):
    own = [
        {
            "id": id,
            "description": f"{example.rstrip('?')}.",
            "domain": id.split(".")[0],
            "auth": {"level": level},
            "adapter": {"type": "python", "function": f"desk_functions:{id.split('.')[1]}"},
            **more,
        }
        for id, (level, example, more) in CAPABILITIES.items()
    ]
    domains = [{"id": id, "description": f"All about {id}."} for id in {c["domain"] for c in own}]
    examples = [{"id": id, "examples": [example]} for id, (_, example, _) in CAPABILITIES.items()]
    settings = {"name": "desk", "callers": CALLERS} | settings
    write_catalog(folder, *own, *contracts, domains=domains, intents=[*examples, *intents], **settings)
    (folder / "desk_functions.py").write_text(FUNCTIONS)
    return folder


def own_desk(folder, *contracts, **settings):
    """A desk for one test, served from this process. Its context manager yields the base URL."""
    return in_a_thread(create_app(Reach.load(write_desk(folder, *contracts, **settings))))


class Visit:
    """One user of a running desk. Each test has its own, so they can share a server."""

    def __init__(self, folder, url=None):
        self.folder, self.url, self.user = Path(folder), url, f"user-{uuid.uuid4().hex[:8]}"

    def headers(self, caller="agent", **more):
        more = {name.replace("_", "-"): value for name, value in more.items()}
        return {"Authorization": f"Bearer {caller}-key", "X-Reach-User": self.user} | more

    def runs(self, name):
        log = self.folder / "runs.jsonl"
        runs = map(json.loads, log.read_text().splitlines()) if log.exists() else ()
        return [run for run in runs if (run["name"], run["user"]) == (name, self.user)]

    def approve(self, call_id):
        run_reach("approve", call_id, "--catalog", self.folder, check=True)
