"""`POST /a2a`: who is asking is settled here, and the SDK does the rest of JSON-RPC."""

import logging

from a2a.server.context import ServerCallContext
from a2a.server.routes import DefaultServerCallContextBuilder
from a2a.server.routes.jsonrpc_dispatcher import JsonRpcDispatcher
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import Receive, Scope, Send

from reach.adapters.agent.wire import EXTENSION
from reach.serve.a2a.handler import STATE_KEY, Handler, RpcCaller
from reach.serve.a2a.incoming import context_fields
from reach.serve.a2a.tasks import Tasks
from reach.serve.authentication import Authenticator


async def open_transport(auth: Authenticator) -> "RpcTransport":
    """Set up the SDK's dispatcher."""
    for name in (JsonRpcDispatcher.__module__, "a2a.compat.v0_3.jsonrpc_adapter"):
        logging.getLogger(name).addFilter(_without_traceback)
    return RpcTransport(auth)


def _without_traceback(record: logging.LogRecord) -> bool:
    """The SDK logs one for each malformed request, and it quotes the request."""
    record.exc_info = None
    return True


class RpcTransport(DefaultServerCallContextBuilder):
    """Serves `/a2a`, in versions 1.0 and 0.3."""

    def __init__(self, auth: Authenticator) -> None:
        self._auth = auth
        self._tasks = Tasks(auth.reach)
        self._dispatcher = JsonRpcDispatcher(Handler(auth.reach, self._tasks), self, enable_v0_3_compat=True)

    async def serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Answer one HTTP request."""
        request = Request(scope, receive)
        if request.method != "POST":
            await Response(status_code=405, headers={"Allow": "POST"})(scope, receive, send)
            return
        try:
            body = await request.json()
        except ValueError:
            # The SDK answers this in JSON-RPC's own way.
            body = None
        ctx = await self._auth.context(request.headers, context_fields(body), model_speaks=True)
        scope[STATE_KEY] = RpcCaller(ctx, polls=EXTENSION in request.headers.get("a2a-extensions", ""))
        response = await self._dispatcher.handle_requests(request)
        await response(scope, receive, send)

    def build(self, request: Request) -> ServerCallContext:
        """The SDK's context for a request, with who sent it."""
        context = super().build(request)
        context.state[STATE_KEY] = request.scope[STATE_KEY]
        return context

    async def close(self) -> None:
        """Wait for the tasks that this worker is running."""
        await self._tasks.drain()
