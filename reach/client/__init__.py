"""A typed client for the REST API. `Client` blocks; `AsyncClient` has the same methods, awaited.

A call that fails comes back as its envelope. A request that is refused raises `ApiError`.
"""

from collections.abc import Callable, Coroutine
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

import httpx

from reach.client import routes
from reach.client.errors import ApiError, NoReplyError
from reach.client.routes import ApiRequest

__all__ = ["ApiError", "AsyncClient", "Client", "NoReplyError"]

P = ParamSpec("P")
T = TypeVar("T")
DEFAULT_URL = "http://127.0.0.1:8000"
# Longer than the server's default deadline, so that its own account of a time-out arrives.
TIMEOUT_S = 60.0


def _blocking(describe: Callable[P, ApiRequest[T]]) -> Callable[Concatenate["Client", P], T]:
    def method(self: "Client", /, *args: P.args, **kwargs: P.kwargs) -> T:
        request = describe(*args, **kwargs)
        try:
            return request.read(self.http.send(request.build(self.http)))
        except httpx.HTTPError as error:
            raise NoReplyError(error) from error

    method.__doc__ = describe.__doc__
    return method


def _awaited(
    describe: Callable[P, ApiRequest[T]],
) -> Callable[Concatenate["AsyncClient", P], Coroutine[Any, Any, T]]:
    async def method(self: "AsyncClient", /, *args: P.args, **kwargs: P.kwargs) -> T:
        request = describe(*args, **kwargs)
        try:
            return request.read(await self.http.send(request.build(self.http)))
        except httpx.HTTPError as error:
            raise NoReplyError(error) from error

    method.__doc__ = describe.__doc__
    return method


def _options(url: str, key: str | None, more: dict[str, Any]) -> dict[str, Any]:
    headers = {**more.get("headers", {}), **({"Authorization": f"Bearer {key}"} if key else {})}
    return {"timeout": TIMEOUT_S, "trust_env": False, **more, "base_url": url, "headers": headers}


class Client:
    """A blocking client of the REST interface."""

    def __init__(self, url: str = DEFAULT_URL, key: str | None = None, **httpx_options: Any) -> None:
        self.http = httpx.Client(**_options(url, key, httpx_options))

    def close(self) -> None:
        """Close its connections."""
        self.http.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    ask = _blocking(routes.ask)
    answer = _blocking(routes.answer)
    parse = _blocking(routes.parse)
    slice = _blocking(routes.slice)
    call = _blocking(routes.call)
    get_call = _blocking(routes.get_call)
    page = _blocking(routes.page)
    confirm = _blocking(routes.confirm)
    cancel = _blocking(routes.cancel)
    approvals = _blocking(routes.approvals)
    count_approvals = _blocking(routes.count_approvals)
    approve = _blocking(routes.approve)
    settle = _blocking(routes.settle)
    feedback = _blocking(routes.feedback)
    capabilities = _blocking(routes.capabilities)
    session_context = _blocking(routes.session_context)
    mint_token = _blocking(routes.mint_token)


class AsyncClient:
    """The same client, for `await`."""

    def __init__(self, url: str = DEFAULT_URL, key: str | None = None, **httpx_options: Any) -> None:
        self.http = httpx.AsyncClient(**_options(url, key, httpx_options))

    async def close(self) -> None:
        """Close its connections."""
        await self.http.aclose()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    ask = _awaited(routes.ask)
    answer = _awaited(routes.answer)
    parse = _awaited(routes.parse)
    slice = _awaited(routes.slice)
    call = _awaited(routes.call)
    get_call = _awaited(routes.get_call)
    page = _awaited(routes.page)
    confirm = _awaited(routes.confirm)
    cancel = _awaited(routes.cancel)
    approvals = _awaited(routes.approvals)
    count_approvals = _awaited(routes.count_approvals)
    approve = _awaited(routes.approve)
    settle = _awaited(routes.settle)
    feedback = _awaited(routes.feedback)
    capabilities = _awaited(routes.capabilities)
    session_context = _awaited(routes.session_context)
    mint_token = _awaited(routes.mint_token)
