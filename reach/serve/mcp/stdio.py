"""MCP over standard input and output: one process, one conversation."""

from collections.abc import Callable
from dataclasses import replace

from mcp import stdio_server

from reach.engine.reach import Reach
from reach.serve.mcp.calling import trace_context
from reach.serve.mcp.server import McpContext, build_server
from reach.types.hops import read_headers
from reach.types.request import RequestContext


async def serve_stdio(reach: Reach, context: Callable[..., RequestContext], relays: bool) -> None:
    """Runs until the client closes the input. `context` takes the keywords of `Reach.context`."""

    async def identify(request: McpContext, model_speaks: bool) -> RequestContext:
        ctx = context(**read_headers(trace_context(request.meta)))
        return replace(ctx, who=replace(ctx.who, can_confirm=relays or not model_speaks))

    server = build_server(reach, identify)
    async with stdio_server() as (incoming, outgoing):
        await server.run(incoming, outgoing, server.create_initialization_options())
