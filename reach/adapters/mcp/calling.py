"""One `tools/call`, and what its result or error means."""

import asyncio
from functools import partial
from typing import Any

import httpx2
from mcp import types
from mcp.shared.exceptions import ConnectionClosedError, MCPError, SessionNotFoundError

from reach.adapters.base import AdapterError, NotSent, OutcomeUnknown, Outgoing, Refused
from reach.adapters.mcp.connection import Connection, Denied, Exchange, TooLarge, exchange
from reach.adapters.messages import ErrorText
from reach.adapters.outcome import (
    code_in,
    hop_error,
    json_or_text,
    message_in,
    shortened,
    too_large,
    unreadable,
)
from reach.jsonio import dumps, loads
from reach.limits import MAX_REPLY_BYTES
from reach.types.large_json import LARGE_BYTES

# MCP takes these in `_meta` under their own names; any other key needs a prefix.
_W3C_KEYS = ("traceparent", "tracestate", "baggage")
# Some servers answer this, with HTTP 400, to a session that they do not know.
_SERVER_ERROR = -32000


class SessionLost(NotSent):
    """The server no longer knows the session, so it did not read the call."""


async def call_tool(connection: Connection, call: Outgoing[Any], tool: str, arguments: dict[str, Any]) -> Any:
    """Calls a tool once, and gives its result as plain data."""
    meta: Any = {
        name if name in _W3C_KEYS else f"agent-reach/{name.lower()}": value
        for name, value in call.headers.items()
    }
    current = Exchange(call.headers)
    token = exchange.set(current)
    connection.calls += 1
    try:
        client = await connection.client()
        call.unsent = False
        on_progress = partial(_report, call) if call.ctx.progress else None
        result = await client.call_tool(tool, arguments, meta=meta or None, progress_callback=on_progress)
    except MCPError as error:
        fault = _fault(error, current.status, call.contract.writes)
        if isinstance(fault, SessionLost):
            call.unsent = True
            connection.end()
        raise fault from None
    except (ValueError, RuntimeError) as error:
        raise unreadable(ErrorText("mcp_not_a_result", cause=type(error).__name__)) from None
    finally:
        connection.calls -= 1
        exchange.reset(token)
    size = sum(len(block.text) for block in result.content if block.type == "text")
    if size > MAX_REPLY_BYTES:
        raise too_large()
    data = await asyncio.to_thread(_data, result) if size > LARGE_BYTES else _data(result)
    if connection.grant.derived:
        data = loads(connection.grant.scrub(dumps(data)))
    if circle := hop_error(data):
        raise circle
    if result.is_error:
        message = message_in(data, call.spec) or ErrorText("mcp_tool_failed")
        raise Refused("business_error", message, code=code_in(data, call.spec), in_body=True)
    return data


async def _report(call: Outgoing[Any], progress: float, total: float | None, message: str | None) -> None:
    call.ctx.report(message or (f"{progress:g}/{total:g}" if total else f"{progress:g}"))


def _fault(error: MCPError, status: int | None, writes: bool) -> AdapterError:
    message, code = shortened(error.message), error.code
    if isinstance(error.__cause__, TooLarge):
        return too_large()
    if isinstance(error.__cause__, httpx2.ConnectError | httpx2.ConnectTimeout):
        return NotSent(ErrorText("mcp_unreachable"))
    if isinstance(error, ConnectionClosedError):
        return OutcomeUnknown(ErrorText("mcp_connection_broke"))
    if isinstance(error, SessionNotFoundError) or (
        status == 400 and code in (_SERVER_ERROR, types.INVALID_REQUEST, types.INTERNAL_ERROR)
    ):
        return SessionLost(ErrorText("mcp_session_lost", cause=message), code=code)
    if status in (401, 403):
        return Denied(f"HTTP {status}.", code=status)
    if status == 429:
        return NotSent(ErrorText("mcp_busy"), code=status)
    if code == types.INVALID_PARAMS:
        return Refused("invalid_argument", message, code=code)
    if code == types.METHOD_NOT_FOUND:
        return Refused("misconfigured", message, code=code)
    return OutcomeUnknown(message, code=code, retryable=not writes or (status or 0) >= 500)


def _data(result: types.CallToolResult) -> Any:
    blocks = [_block(block) for block in result.content]
    structured = result.structured_content
    if structured is None:
        return blocks[0] if len(blocks) == 1 else blocks or None
    # Structured content had to be an object, so servers put any other value under `result`.
    if isinstance(structured, dict) and list(structured) == ["result"] and blocks != [structured]:
        return (
            blocks[0] if isinstance(structured["result"], str) and len(blocks) == 1 else structured["result"]
        )
    return structured


def _block(block: Any) -> Any:
    """Pictures, sounds and files are named, not carried."""
    source = getattr(block, "resource", block)
    if hasattr(source, "text"):
        return json_or_text(source.text.encode(errors="replace"))
    return {"type": block.type} | source.model_dump(
        mode="json", include={"uri", "name", "mime_type"}, exclude_none=True
    )
