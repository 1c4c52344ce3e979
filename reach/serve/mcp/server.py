"""The SDK's server, for both transports and both protocol revisions."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from functools import partial
from importlib.metadata import version
from itertools import count
from typing import Any

from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext
from mcp.types.version import MODERN_PROTOCOL_VERSIONS

from reach.engine.reach import Reach
from reach.serve.mcp.calling import ClientChannel, ResumedCall, call_tool, is_tool, wants_progress
from reach.serve.mcp.listing import INSTRUCTIONS, STANDING, direct_tool
from reach.serve.mcp.results import INPUT_KEY
from reach.types.request import RequestContext

McpContext = ServerRequestContext[Any, Any]
Identify = Callable[[McpContext, bool], Awaitable[RequestContext]]
PAGE_SIZE = 200


def build_server(reach: Reach, identify: Identify) -> Server[Any]:
    """The SDK's server. `identify` gives a request's context, as its model's or as its person's."""
    server: Server[Any] = Server(
        reach.catalog.name,
        version=version("agent-reach"),
        description=reach.catalog.settings.description,
        instructions=INSTRUCTIONS,
        on_list_tools=partial(_list_tools, reach, identify),
        # No argument travels in a header; without this the SDK lists the tools on every call to find out.
        get_tool_input_schema=lambda name: None,
    )
    server.add_request_handler("tools/call", types.CallToolRequestParams, partial(_call, reach, identify))
    # The engine emits the spans.
    server.middleware.clear()
    return server


async def _list_tools(
    reach: Reach, identify: Identify, request: McpContext, params: types.PaginatedRequestParams | None
) -> types.ListToolsResult:
    catalog, cursor = reach.catalog, (params and params.cursor) or "0"
    if not (cursor.isascii() and cursor.isdigit() and len(cursor) < 10):
        raise MCPError(types.INVALID_PARAMS, "This cursor was not issued by this server.")
    start, end = int(cursor), int(cursor) + PAGE_SIZE
    usable = reach.capabilities(await identify(request, True)) if catalog.settings.mcp.list_directly else []
    usable = [contract for contract in usable if catalog.tool_names[contract.id] not in STANDING]
    tools = [*(() if start else STANDING.values()), *(direct_tool(catalog, c) for c in usable[start:end])]
    return types.ListToolsResult(
        tools=[types.Tool.model_validate(tool) for tool in tools],
        next_cursor=str(end) if len(usable) > end else None,
        cache_scope="private",
    )


async def _call(
    reach: Reach, identify: Identify, request: McpContext, params: types.CallToolRequestParams
) -> dict[str, Any]:
    if not is_tool(reach.catalog, params.name):
        raise MCPError(types.INVALID_PARAMS, f"There is no tool `{params.name[:128]}`.")
    session, client, retry = request.session, ClientChannel(partial(identify, request)), None
    if session.client_capabilities and session.client_capabilities.elicitation:
        client.elicitation = session.client_capabilities.elicitation.model_dump(exclude_none=True)
    if request.protocol_version not in MODERN_PROTOCOL_VERSIONS:
        client.show_form = lambda form: session.elicit_form(
            form.message, form.requested_schema, request.request_id
        )
    elif params.request_state is not None:
        response = (params.input_responses or {}).get(INPUT_KEY)
        retry = ResumedCall(
            params.request_state, response if isinstance(response, types.ElicitResult) else None
        )
    if not wants_progress(request.meta):
        return await call_tool(reach, params.name, params.arguments or {}, client, retry)
    async with _notifications(request) as client.show_progress:
        return await call_tool(reach, params.name, params.arguments or {}, client, retry)


@asynccontextmanager
async def _notifications(request: McpContext) -> AsyncIterator[Callable[[str], None]]:
    """Sends lines of progress in their order, and all of them before the result."""
    lines: asyncio.Queue[str | None] = asyncio.Queue()

    async def send() -> None:
        for number in count(1):
            if (line := await lines.get()) is None:
                return
            await request.session.report_progress(number, message=line)

    sending = asyncio.create_task(send())
    try:
        yield lines.put_nowait
        lines.put_nowait(None)
        await asyncio.gather(sending, return_exceptions=True)
    finally:
        sending.cancel()
