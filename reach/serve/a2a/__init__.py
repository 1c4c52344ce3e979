"""The A2A interface: the agent card, and JSON-RPC at `/a2a`."""

import os
from collections.abc import AsyncIterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager

from fastapi import FastAPI, Request, Response

from reach.adapters.agent.wire import CARD_PATH
from reach.jsonio import dumps
from reach.serve.a2a.card import agent_card
from reach.serve.authentication import Authenticator
from reach.serve.lazy import LazyEndpoint


def mount(app: FastAPI, auth: Authenticator) -> AbstractAsyncContextManager[None]:
    """Add the card and `/a2a`. The result is the endpoint's lifespan."""
    # The engine emits the spans.
    os.environ.setdefault("OTEL_INSTRUMENTATION_A2A_SDK_ENABLED", "false")

    @app.get(CARD_PATH, include_in_schema=False)
    async def card(request: Request) -> Response:
        has_key = auth.keyless or "authorization" in request.headers
        who = (await auth.keyring.identify(request.headers.get("authorization"))).who if has_key else None
        body = dumps(agent_card(auth.reach.catalog, str(request.base_url), who))
        return Response(body, headers={"Vary": "Authorization"}, media_type="application/json")

    auth.direct["/a2a"] = auth.direct["/a2a/"] = endpoint = LazyEndpoint("reach.serve.a2a.rpc", auth)
    return _lifespan(endpoint, auth)


@asynccontextmanager
async def _lifespan(endpoint: LazyEndpoint, auth: Authenticator) -> AsyncIterator[None]:
    async with endpoint:
        # Among agents, a first request would otherwise wait at every hop for the SDK and its client to load.
        if auth.reach.catalog.has_peers:
            from reach.adapters.agent.connection import open_http

            await endpoint.load()
            await open_http().aclose()
        yield
