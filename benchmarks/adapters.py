"""Each adapter's time over its bare client."""

import asyncio
import sys
import tempfile
from contextlib import ExitStack
from itertools import count
from pathlib import Path

from benchmarks.adapters_clients import BARE, echo_server
from benchmarks.harness import medians_s, report
from reach import Reach
from tests.adapters.calls import Sender
from tests.adapters.servers import MCP_COMMAND, compile_stock, grpc_server, mcp_server, rabbitmq_server
from tests.support import free_port, redis_server, write_catalog

SIZES = {"1 KB": (1_000, 300), "500 KB": (500_000, 20)}


def start_servers(stack: ExitStack, folder: Path) -> dict[str, tuple[dict, dict]]:
    """Each adapter's upstream and `adapter` block."""
    (folder / "echo.py").write_text("async def echo(text: str): return {'text': text}")
    enter = stack.enter_context
    tool, queue = {"type": "mcp", "tool": "add_note"}, {"type": "queue", "queue": "jobs"}
    return {
        "HTTP": ({"url": enter(echo_server())}, {"type": "http", "method": "POST", "path": "/"}),
        "gRPC": (
            {"url": enter(grpc_server(compile_stock(folder), free_port()))},
            {"type": "grpc", "method": "shop.Stock/Find", "rename": {"text": "sku"}},
        ),
        "MCP over HTTP": ({"url": enter(mcp_server(free_port()))}, tool),
        "MCP over stdio": ({"command": MCP_COMMAND}, tool),
        "Redis Streams": ({"url": enter(redis_server(folder))}, queue),
        "RabbitMQ": ({"url": enter(rabbitmq_server(folder))}, queue),
        "Script": ({}, {"type": "script", "command": ["cat"]}),
        "Python": ({}, {"type": "python", "function": "echo:echo"}),
    }


async def measure(name: str, upstream: dict, block: dict, folder: Path) -> list[list[object]]:
    contract = {
        "id": "echo",
        "description": "Echo a text.",
        "params": {"type": "object", "properties": {"text": {"type": "string"}}},
        "auth": {"level": "write" if block["type"] == "queue" else "read"},
        "require_confirm": False,
        "timeout_ms": 30_000,
        "adapter": block | {"upstream": "up"},
    }
    write_catalog(folder, contract, upstreams={"up": upstream})
    sender, rows, numbers = Sender(folder), [], count()
    async with Reach.load(folder) as reach, BARE[name](upstream) as bare:
        adapter, call = sender.prepare(reach.catalog.capabilities["echo"], {}, upstream)
        for size, (characters, rounds) in SIZES.items():
            text = "word " * (characters // 5)

            async def directly(text: str = text) -> None:
                await bare(f"{next(numbers)}{text}")

            async def by_adapter(text: str = text) -> None:
                call.arguments = {"text": f"{next(numbers)}{text}"}
                await adapter.send(call)

            async def whole(text: str = text) -> None:
                envelope = await reach.call("echo", {"text": f"{next(numbers)}{text}"}, user=name)
                assert envelope.ok and not envelope.replayed, envelope.hint

            alone, adapted = await medians_s(directly, by_adapter, rounds=rounds, warm_up=5)
            [called] = await medians_s(whole, rounds=rounds, warm_up=5)
            rows.append(
                [name, size, *(f"{value * 1e6:,.0f}" for value in (alone, adapted, adapted - alone, called))]
            )
        await sender.adapters.close()
    return rows


def main() -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        sys.path.append(str(folder))
        cases = start_servers(stack, folder)
        rows = [row for name, case in cases.items() for row in asyncio.run(measure(name, *case, folder))]
    report(
        "adapters",
        "Each adapter over its bare client",
        "Median wall time of one call at a time to a real server on loopback that echoes or queues a text. "
        "The bare client and the adapter take turns: 300 calls each at 1 KB, and 20 at 500 KB. "
        "`Reach.call` adds validation, guards, trimming and the event log, and for a queue a durable write.",
        ["Adapter", "Text", "Bare client (µs)", "Adapter (µs)", "Added (µs)", "`Reach.call` (µs)"],
        rows,
    )


if __name__ == "__main__":
    main()
