"""Spots a plain, valid `tools/call`, which is answered without the SDK's per-request machinery.

That machinery costs as much as the call itself. The SDK's own checks decide what is valid here, and every
other request, each malformed one included, is left to it.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from mcp.shared.inbound import MCP_PROTOCOL_VERSION_HEADER, InboundLadderRejection, classify_inbound_request
from mcp.types import CLIENT_CAPABILITIES_META_KEY
from mcp.types.methods import validate_client_request
from mcp.types.version import MODERN_PROTOCOL_VERSIONS, SUPPORTED_PROTOCOL_VERSIONS

from reach.jsonio import loads

_PLAIN_PARAMS = {"name", "arguments", "_meta"}


@dataclass(slots=True)
class PlainCall:
    """A valid `tools/call` with nothing in it that only the SDK handles."""

    id: int | str
    name: str
    arguments: dict[str, Any]
    meta: dict[str, Any]
    is_modern: bool

    @property
    def elicitation(self) -> Any:
        """The client's `elicitation` capability, if this request declares one."""
        return self.meta[CLIENT_CAPABILITIES_META_KEY].get("elicitation") if self.is_modern else None


def plain_call(headers: Mapping[str, str], body: bytes) -> PlainCall | None:
    """The call, or None if the request is for the SDK."""
    version = headers.get(MCP_PROTOCOL_VERSION_HEADER, "")
    if (
        version not in SUPPORTED_PROTOCOL_VERSIONS
        or headers.get("content-type") != "application/json"
        or "application/json" not in headers.get("accept", "")
    ):
        return None
    try:
        match message := loads(body):
            case {"jsonrpc": "2.0", "id": id, "method": "tools/call", "params": dict(params)} if (
                type(id) in (int, str) and params.keys() <= _PLAIN_PARAMS
            ):
                validate_client_request("tools/call", version, params)
            case _:
                return None
    except ValueError:
        return None
    is_modern = version in MODERN_PROTOCOL_VERSIONS
    if is_modern and isinstance(classify_inbound_request(message, headers=headers), InboundLadderRejection):
        return None
    return PlainCall(id, params["name"], params.get("arguments") or {}, params.get("_meta") or {}, is_modern)
