"""Loads an interface on its first request, as its SDK is large and slow to import."""

import asyncio
from importlib import import_module
from typing import Protocol, Self

from starlette.types import Receive, Scope, Send

from reach.collector import freeze_late_import
from reach.serve.authentication import Authenticator


class LoadedInterface(Protocol):
    """An interface, once it is loaded."""

    async def serve(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Answer one HTTP request."""

    async def close(self) -> None:
        """Finish what is under way."""


class LazyEndpoint:
    """An ASGI app and its lifespan. `module` has `async open_transport(auth) -> Transport`."""

    def __init__(self, module: str, auth: Authenticator) -> None:
        self._module, self._auth = module, auth
        self._transport: LoadedInterface | None = None
        self._loading = asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Serve a request, after loading the interface if this is its first."""
        await (self._transport or await self.load()).serve(scope, receive, send)

    async def load(self) -> LoadedInterface:
        """Import and open the interface, once."""
        async with self._loading:
            if self._transport is None:
                module = await asyncio.to_thread(import_module, self._module)
                self._transport = await module.open_transport(self._auth)
                freeze_late_import()
            return self._transport

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        if self._transport:
            await self._transport.close()
