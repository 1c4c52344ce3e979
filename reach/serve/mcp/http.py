"""Streamable HTTP with no sessions, so that any worker can take any request."""

import asyncio
from typing import Any

from mcp.server.streamable_http_manager import StreamableHTTPSessionManager
from mcp.types import SERVER_INFO_META_KEY
from starlette.requests import Request as HttpRequest
from starlette.types import Message, Receive, Scope, Send

from reach.serve.authentication import Authenticator
from reach.serve.mcp.authorization import challenge, issuers
from reach.serve.mcp.calling import ClientChannel, call_tool, is_tool, trace_context
from reach.serve.mcp.fast_path import PlainCall, plain_call
from reach.serve.mcp.server import McpContext, build_server
from reach.serve.progress import cancel_on_disconnect
from reach.serve.wire import Unauthorized, send_json
from reach.types.decimals import check_decimals
from reach.types.request import RequestContext


async def open_transport(auth: Authenticator) -> "HttpTransport":
    """Start the SDK's server."""
    transport = HttpTransport(auth)
    await transport.started.wait()
    return transport


class HttpTransport:
    """Serves `/mcp`. A reply is JSON, unless its request asked for progress."""

    def __init__(self, auth: Authenticator) -> None:
        self._auth = auth
        server = build_server(auth.reach, self._identify)
        self._stamp = {SERVER_INFO_META_KEY: server.server_info_stamp}
        # Host, Origin and the body's size are checked around every interface.
        self._manager = StreamableHTTPSessionManager(server, json_response=True, stateless=True)
        self._streaming = StreamableHTTPSessionManager(server, stateless=True)
        self.started, self._closing = asyncio.Event(), asyncio.Event()
        # The SDK's task group must be left by the task that entered it.
        self._running = asyncio.create_task(self._run())

    async def serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Answer one HTTP request."""
        try:
            await self._serve(scope, receive, send)
        except Unauthorized as error:
            if not issuers(self._auth.reach.catalog):
                raise
            await challenge(self._auth.reach.catalog, HttpRequest(scope), error)(scope, receive, send)

    async def _serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
        # The middleware has read the whole body, and gives it as one message.
        unread: list[Message] = [await receive()]
        check_decimals(unread[0]["body"])
        may_be_plain = scope["method"] == "POST" and len(headers) == len(scope["headers"])
        call = plain_call(headers, unread[0]["body"]) if may_be_plain else None
        streams = "text/event-stream" in headers.get("accept", "") and b'"progressToken"' in unread[0]["body"]
        if call and not streams and is_tool(self._auth.reach.catalog, call.name):
            result = await self._answer(call, trace_context(call.meta) | headers, receive)
            await send_json(send, 200, {"jsonrpc": "2.0", "id": call.id, "result": result})
            return

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        await self._auth.context(headers)
        await (self._streaming if streams else self._manager).handle_request(scope, replay, send)

    async def close(self) -> None:
        """Stop the SDK's server."""
        self._closing.set()
        await self._running

    async def _run(self) -> None:
        async with self._manager.run(), self._streaming.run():
            self.started.set()
            await self._closing.wait()

    async def _answer(self, call: PlainCall, headers: dict[str, str], receive: Receive) -> dict[str, Any]:
        auth = self._auth
        bearer = await auth.keyring.identify(headers.get("authorization"))
        ctx = auth.context_of(bearer, headers, {}, model_speaks=True)

        async def identify(model_speaks: bool) -> RequestContext:
            return ctx if model_speaks else auth.context_of(bearer, headers, {})

        # Only the 2026 revision cancels by hanging up, and only a peer's task is cancelled.
        cancels = call.is_modern and auth.reach.catalog.has_peers
        watching = asyncio.create_task(cancel_on_disconnect(receive, ctx)) if cancels else None
        try:
            result = await call_tool(
                auth.reach, call.name, call.arguments, ClientChannel(identify, call.elicitation)
            )
        finally:
            if watching:
                watching.cancel()
        if call.is_modern:
            result["_meta"] = self._stamp
        else:
            del result["resultType"]
        return result

    async def _identify(self, request: McpContext, model_speaks: bool) -> RequestContext:
        http: Any = request.request
        headers = trace_context(request.meta) | dict(http.headers)
        return await self._auth.context(headers, model_speaks=model_speaks)
