"""What each MCP tool does, whatever the transport and the protocol revision."""

from collections.abc import Mapping
from typing import Any

from reach.catalog.schema import validator_for
from reach.engine.reach import Reach
from reach.errors import InputError
from reach.jsonio import check_depth
from reach.parse import read_answer
from reach.serve.mcp.listing import ASK, SEARCH, STANDING
from reach.types.answer import Answer
from reach.types.envelope import Envelope
from reach.types.request import RequestContext

ToolOutcome = Envelope | Answer | dict[str, Any]
_VALIDATORS = {name: validator_for(tool["inputSchema"]) for name, tool in STANDING.items()}


async def run_tool(reach: Reach, name: str, arguments: Mapping[str, Any], ctx: RequestContext) -> ToolOutcome:
    """Run a tool. Any `name` but those of the three standing tools is a capability's."""
    check_depth(arguments)
    if name not in STANDING:
        return await reach.call(name, dict(arguments), ctx)
    if not _VALIDATORS[name].is_valid(arguments):
        fault = next(_VALIDATORS[name].iter_errors(arguments))
        where = "".join(f"`{key}`: " for key in fault.instance_path)
        raise InputError(f"The arguments of `{name}` cannot be used: {where}{fault.message[:300]}.")
    if name == ASK["name"]:
        return await reach.ask(arguments["text"], ctx)
    if name == SEARCH["name"]:
        return await _search(reach, arguments["query"], int(arguments.get("offset", 0)), ctx)
    return await _call(reach, arguments, ctx)


async def _search(reach: Reach, query: str, offset: int, ctx: RequestContext) -> dict[str, Any]:
    found = await reach.slice(query, ctx, offset=offset)
    catalog = reach.catalog
    functions = {tool["function"]["name"]: tool["function"] for tool in found.tools}
    capabilities = [
        {
            "id": entry.id,
            "level": catalog.capabilities[entry.id].auth.level,
            "description": function["description"],
            "parameters": function["parameters"],
        }
        for entry in found.capabilities
        if (function := functions.get(catalog.tool_names.get(entry.id)))
    ]
    return {"capabilities": capabilities, "next_offset": found.next_offset}


async def _call(reach: Reach, given: Mapping[str, Any], ctx: RequestContext) -> Envelope:
    if "page_token" in given:
        return await reach.dispatcher.page(given["page_token"], ctx)
    if "call_id" in given:
        return await _follow_up(reach, given["call_id"], given.get("answer"), ctx)
    if "capability" not in given:
        raise InputError("Give `capability`: an id that `search_capabilities` found.")
    return await reach.call(given["capability"], given.get("arguments", {}), ctx)


async def _follow_up(reach: Reach, call_id: str, answer: str | None, ctx: RequestContext) -> Envelope:
    envelope = await reach.dispatcher.get(call_id, ctx)
    if answer is None:
        return envelope
    verdict = read_answer(answer)
    if envelope.status == "awaiting_confirmation":
        if verdict in ("no", "cancel"):
            return await reach.dispatcher.cancel(call_id, ctx)
        # Only a caller that relays its user's answer is given the token.
        if verdict == "yes" and envelope.confirm_token:
            return await reach.confirm(envelope.confirm_token, True, ctx)
    # A peer may word a confirmation as a plain question, so a model's "yes" is not passed on.
    elif envelope.question and (verdict != "yes" or ctx.who.can_confirm):
        return await reach.dispatcher.resume(call_id, ctx, answer)
    return envelope
