"""The headers that carry a request's path, trace, deadline and budget from one agent to the next."""

import os
import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any
from urllib.parse import quote, unquote

from reach.errors import InputError
from reach.jsonio import digest
from reach.types.request import RequestContext

HOP_HEADERS = frozenset(
    {"x-trace-path", "x-trace-id", "traceparent", "x-deadline-ms", "x-reach-budget", "baggage"}
)
_TRACEPARENT = re.compile(
    r"(?!ff)[0-9a-f]{2}-(?!0{32})([0-9a-f]{32})-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}(?:-|$)"
)
_W3C_ID = re.compile(r"(?!0{32})[0-9a-f]{32}")
_TRACE_ID = re.compile(r"[\w.:-]{1,128}", re.ASCII)
_WHOLE_NUMBER = re.compile(r"(-?[0-9]{1,15})(?:\.[0-9]*)?")


def outgoing_headers(ctx: RequestContext, own_name: str, calls: int | None = None) -> dict[str, str]:
    """The headers for the next agent. `calls` is the share of the budget that it may spend."""
    path, baggage = _written_path(*ctx.trace_path, own_name)
    parent = span_id(ctx.trace_id, ctx.ask_id) if ctx.ask_id else os.urandom(8).hex()
    headers = {
        "X-Trace-Path": path,
        "X-Trace-Id": ctx.trace_id,
        "traceparent": f"00-{w3c_trace_id(ctx.trace_id)}-{parent}-01",
        "X-Deadline-Ms": str(max(0, int(ctx.seconds_left * 1000))),
        # For an agent that forwards nothing else.
        "baggage": baggage,
    }
    return headers if calls is None else with_budget(headers, calls)


def with_budget(headers: Mapping[str, str], calls: int) -> dict[str, str]:
    """Outgoing headers, with another share of the budget."""
    kept = [m for m in headers.get("baggage", "").split(",") if m and not m.startswith("reach.budget=")]
    return {**headers, "X-Reach-Budget": str(calls), "baggage": ",".join([*kept, f"reach.budget={calls}"])}


def read_headers(headers: Mapping[str, str]) -> dict[str, Any]:
    """Keywords for `Reach.context`, from those that are present."""
    if HOP_HEADERS.isdisjoint(map(str.lower, headers)):
        return {}
    given = {name.lower(): value.strip() for name, value in headers.items()}
    baggage = _baggage(given.get("baggage", ""))
    parent = _TRACEPARENT.match(given.get("traceparent", ""))
    own_id = given.get("x-trace-id", "")
    # An agent in between may have passed on one of the two unchanged; the longer has seen more.
    path = max(_names(given.get("x-trace-path", "")), _names(baggage.get("reach.trace_path", "")), key=len)
    found = {
        "trace_path": path or None,
        "trace_id": own_id if _TRACE_ID.fullmatch(own_id) else parent and parent[1],
        "deadline_ms": _number("X-Deadline-Ms", given.get("x-deadline-ms")),
        "max_calls": _number("X-Reach-Budget", given.get("x-reach-budget") or baggage.get("reach.budget")),
    }
    return {name: value for name, value in found.items() if value is not None}


def w3c_trace_id(trace_id: str) -> str:
    """A caller's own id may have any shape; W3C wants 32 hex digits."""
    return trace_id if _W3C_ID.fullmatch(trace_id) else digest(trace_id)


def span_id(trace_id: str, ask_id: str) -> str:
    """The id of an ask's span, known before the span is made."""
    return digest(trace_id, ask_id)[:16]


@lru_cache(maxsize=256)
def _written_path(*names: str) -> tuple[str, str]:
    """Return a trace path as its own header has it, and as baggage."""
    path = ",".join([quote(name, safe=":/@") for name in names])
    return path, f"reach.trace_path={path.replace('%', '%25').replace(',', '%2C')}"


def _names(path: str) -> tuple[str, ...]:
    return tuple(unquote(name.strip()) for name in path.split(",") if name.strip())


def _baggage(header: str) -> dict[str, str]:
    members = (member.partition(";")[0].partition("=") for member in header.split(","))
    return {name.strip(): unquote(value.strip()) for name, _, value in members}


def _number(header: str, text: str | None) -> int | None:
    if not text:
        return None
    if not (match := _WHOLE_NUMBER.fullmatch(text)):
        raise InputError(f"The header {header} must be a whole number.")
    return max(0, int(match[1]))
