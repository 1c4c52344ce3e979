"""One session with an MCP server, through the official client."""

import asyncio
import sys
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from http.cookiejar import CookieJar, DefaultCookiePolicy
from pathlib import Path
from typing import Any

import anyio
import httpx2
from mcp import Client, StdioServerParameters
from mcp.client.stdio import stdio_client
from mcp.client.streamable_http import streamable_http_client

from reach.adapters.base import IDLE_S, AdapterError, NotSent, Refused
from reach.adapters.credentials import Grant
from reach.adapters.messages import ErrorText
from reach.catalog import Upstream
from reach.limits import MAX_REPLY_BYTES
from reach.tls import trusted

# A server that is still starting serves the next call, even if this one runs out of time.
START_TIMEOUT_S = 120


@dataclass(slots=True)
class Exchange:
    """The HTTP side of one call, which the client does not show."""

    headers: Mapping[str, str] = field(default_factory=dict)
    status: int | None = None


exchange: ContextVar[Exchange | None] = ContextVar("exchange", default=None)


class TooLarge(httpx2.RequestError):
    """A reply is over the size limit."""


class Denied(AdapterError):
    """The server refused the credential; `code` is its status."""


class Connection:
    """The client must be entered and left by one task, so a task of its own holds it open."""

    def __init__(self, upstream: Upstream, url: str | None, root: Path, grant: Grant) -> None:
        self.grant = grant
        self.calls = 0
        self._upstream, self._url, self._root = upstream, url, root
        self._client: Client | None = None
        self._opening = Exchange()
        self._failure: BaseException | None = None
        self._settled, self._ended = asyncio.Event(), asyncio.Event()
        self._task = asyncio.create_task(self._hold())

    @property
    def has_ended(self) -> bool:
        """Whether it can take no more calls."""
        return self._ended.is_set()

    async def client(self) -> Client:
        """The client, once it has connected."""
        await self._settled.wait()
        if self._client is None or self.has_ended:
            raise self._why_not()
        return self._client

    def end(self) -> "asyncio.Task[None]":
        """Returns the task, which finishes when the server is stopped."""
        self._ended.set()
        if not self._settled.is_set():
            self._task.cancel()
        return self._task

    async def _hold(self) -> None:
        exchange.set(self._opening)
        try:
            transport = self._over_http(self._url) if self._url else self._over_pipes()
            async with (
                asyncio.timeout(START_TIMEOUT_S) as starting,
                Client(transport, cache=None, validate_tool_results=False) as self._client,
            ):
                starting.reschedule(None)
                self._settled.set()
                await self._ended.wait()
        except Exception as error:
            self._failure = error
        finally:
            self._ended.set()
            self._settled.set()

    def _why_not(self) -> AdapterError:
        error, status = self._failure, self._opening.status
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        cause = (error and error.__cause__) or error
        if status in (401, 403):
            return Denied(f"HTTP {status}.", code=status)
        if status in (404, 405) or isinstance(cause, httpx2.UnsupportedProtocol | httpx2.InvalidURL):
            return Refused("misconfigured", "There is no MCP server at the upstream's `url`.", code=status)
        if isinstance(error, FileNotFoundError | PermissionError) and not self._url:
            return Refused("misconfigured", f"`{self._upstream.command[0]}` cannot be run: {error.strerror}.")
        return NotSent(ErrorText("mcp_not_opened", cause=type(cause).__name__), code=status)

    @asynccontextmanager
    async def _over_pipes(self) -> AsyncIterator[Any]:
        program, *arguments = self._upstream.command
        server = StdioServerParameters(
            command=program, args=arguments, env=self._upstream.env, cwd=self._root
        )
        relayed, received = anyio.create_memory_object_stream[Any]()

        async def relay(messages: Any) -> None:
            """Notes the server's exit, so that the next call starts another and is not lost to this one."""
            async with relayed:
                try:
                    async for message in messages:
                        await relayed.send(message)
                except (anyio.BrokenResourceError, anyio.ClosedResourceError):
                    pass
                self._ended.set()

        async with (
            stdio_client(server, sys.__stderr__ or sys.stderr) as (messages, writer),
            anyio.create_task_group() as tasks,
        ):
            tasks.start_soon(relay, messages)
            with received:
                yield received, writer
            tasks.cancel_scope.cancel()

    @asynccontextmanager
    async def _over_http(self, url: str) -> AsyncIterator[Any]:
        async with (
            httpx2.AsyncClient(
                verify=trusted(),
                trust_env=False,
                timeout=None,
                limits=httpx2.Limits(max_connections=None, keepalive_expiry=IDLE_S),
                # Users share a session, so it keeps no cookie.
                cookies=CookieJar(DefaultCookiePolicy(allowed_domains=[])),
                event_hooks={"request": [self._before], "response": [_after]},
            ) as http,
            streamable_http_client(
                url, http_client=http, keep_open_on_network_error=True, max_sse_event_size=MAX_REPLY_BYTES
            ) as streams,
        ):
            yield streams

    async def _before(self, request: httpx2.Request) -> None:
        request.headers.update(self.grant.headers)
        if self.grant.query:
            request.url = request.url.copy_merge_params(self.grant.query)
        if self.grant.cookies:
            request.headers["Cookie"] = "; ".join(map("=".join, self.grant.cookies.items()))
        if current := exchange.get():
            request.headers.update(current.headers)


async def _after(response: httpx2.Response) -> None:
    if response.request.method == "POST" and (current := exchange.get()):
        current.status = response.status_code
    response.stream = _Bounded(response.stream)


class _Bounded(httpx2.AsyncByteStream):
    def __init__(self, stream: Any) -> None:
        self._stream = stream

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self._stream:
            size += len(chunk)
            if size > MAX_REPLY_BYTES:
                raise TooLarge("The reply is too large.")
            yield chunk

    async def aclose(self) -> None:
        await self._stream.aclose()
