"""The servers and the traffic that the dispatch and load benchmarks share."""

import asyncio
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from benchmarks import chaos_rig
from benchmarks.harness import REACH, TOOLS
from reach.jsonio import loads
from tests.support import free_port, listening, write_catalog

sys.path.append(str(TOOLS))
peer = import_module("peer_dispatch")

KEY = "benchmark-key-0123456789"
AUTHORIZATION = {"authorization": f"Bearer {KEY}"}
READ = {"capability": "order.query", "arguments": {"id": "OD00000042"}, "user": "ada", "session": "s1"}
SLOW_S = 0.1
CONCURRENCY = 16


@dataclass
class Server:
    pid: int
    port: int
    folder: Path

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"


def _contract(id, description, level, method, path):
    return {
        "id": id,
        "description": description,
        "auth": {"level": level},
        "params": {
            "type": "object",
            "properties": {"id": {"type": "string", "pattern": "^OD[0-9]{8}$"}},
            "required": ["id"],
        },
        "adapter": {"type": "http", "upstream": "orders", "method": method, "path": path},
    }


@contextmanager
def upstream():
    port = free_port()
    with listening([sys.executable, "-m", "benchmarks.dispatch_upstream", port], port):
        yield f"http://127.0.0.1:{port}"


@contextmanager
def reach_server(upstream_url, **settings):
    """One worker with default settings, a key, and a secret to look for in every reply."""
    contracts = [
        _contract("order.query", "Show an order's status and items.", "read", "GET", "/orders/{id}"),
        _contract("invoice.query", "Find the invoice in the archive.", "read", "GET", "/slow/{id}"),
        _contract("order.cancel", "Cancel an order.", "write", "POST", "/orders/{id}/cancel"),
    ]
    intents = [
        {"id": "order.query", "examples": ["Show order OD10000001", "What is the status of my order?"]}
    ]
    settings = {
        "name": "bench",
        "encoder": "english",
        "upstreams": {
            "orders": {"url": upstream_url, "headers": {"Authorization": "Bearer upstream-secret"}}
        },
        "callers": {"web": {"key": KEY, "scopes": ["order.*", "invoice.*"]}},
        **settings,
    }
    with tempfile.TemporaryDirectory() as folder:
        write_catalog(Path(folder), *contracts, intents=intents, **settings)
        port = free_port()
        with listening([REACH, "serve", "--catalog", folder, "--port", port], port) as process:
            yield Server(process.pid, port, Path(folder))


class Connection(chaos_rig.Connection):
    """A connection with the benchmark's key."""

    async def post(self, path, body):
        """-> the status and the raw reply."""
        return await self.send(path, body, KEY)

    async def expect(self, text, path, body):
        status, reply = await self.post(path, body)
        if status != 200 or text.encode() not in reply:
            raise RuntimeError(f"{path} answered {status}: {reply[:400]!r}")
        return reply


async def read(connection, number):
    await connection.expect(peer.MARKER, "/v1/calls", READ)


async def ask(connection, number):
    body = {"text": f"Show order OD{number:08}", "user": "ada", "session": f"s{number}"}
    await connection.expect(peer.MARKER, "/v1/ask", body)


async def confirmed_write(connection, number):
    who = {"user": "ada", "session": f"s{number % 100}"}
    write = {"capability": "order.cancel", "arguments": {"id": f"OD{number:08}"}, **who}
    token = loads(await connection.expect("awaiting_confirmation", "/v1/calls", write))["confirm_token"]
    await connection.expect(peer.MARKER, f"/v1/confirmations/{token}", {"approve": True, **who})


async def drive(server, job, numbers, concurrency=CONCURRENCY):
    """Run `job(connection, number)` for each of `numbers`, `concurrency` at a time."""
    numbers = iter(numbers)

    async def worker():
        connection = Connection(server.port)
        for number in numbers:
            await job(connection, number)
        connection.close()

    await asyncio.gather(*(worker() for _ in range(concurrency)))
