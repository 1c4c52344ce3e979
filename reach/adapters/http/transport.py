"""One request on the wire, sent once. It knows whether a failed one had left.

aiohttp keeps the connections and parses the replies. Its `ClientSession` is left out: it sends a request
again when a connection drops, does not say whether one left, and costs a seventh of a whole call.
"""

import asyncio
import re
from collections.abc import Mapping
from dataclasses import dataclass
from email.message import Message
from functools import lru_cache
from io import BytesIO
from typing import Any

import aiohttp
from aiohttp.connector import Connection
from aiohttp.http import HttpProcessingError
from multidict import CIMultiDictProxy
from yarl import URL

from reach.adapters.base import IDLE_S, AdapterError, NotSent, OutcomeUnknown, Outgoing, Refused
from reach.adapters.messages import ErrorText
from reach.adapters.outcome import too_large
from reach.limits import MAX_REPLY_BYTES

MAX_ORIGINS = 256
# Dispatch bounds both time and concurrency.
_NO_TIMEOUT = aiohttp.ClientTimeout()
_CONTROL = re.compile(r"[\x00-\x08\x0a-\x1f\x7f]")


@dataclass(slots=True)
class HttpResponse:
    """A response, with all of its content."""

    url: URL
    status: int
    headers: CIMultiDictProxy[str]
    content_type: str
    charset: str | None
    content: bytes


class Transport:
    """Sends requests over one pool of connections. It keeps no cookies, and follows no redirect."""

    def __init__(self) -> None:
        self._pool: aiohttp.TCPConnector | None = None
        # For each origin, the request by which the pool knows it. It holds the headers that go by default.
        self._origins: dict[tuple[str, str], aiohttp.ClientRequest] = {}

    async def exchange(
        self,
        call: Outgoing[Any] | None,
        method: str,
        url: URL,
        headers: Mapping[str, str],
        body: bytes | None = None,
    ) -> HttpResponse:
        """Send a request and read its reply. `call.unsent` is cleared as the request leaves."""
        try:
            connection, request = await self._prepared(method, url, headers, body or b"")
            try:
                # The requests of one turn of the loop then leave together. A write wakes another process,
                # and after each, the rest would be prepared with the processor's caches cold.
                await asyncio.sleep(0)
                if connection.closed:
                    raise aiohttp.ServerDisconnectedError
                if call:
                    call.unsent = False
                reply = await _send(connection, request, method, url)
            except BaseException:
                connection.close()
                raise
        except (aiohttp.ClientError, HttpProcessingError, OSError) as error:
            raise _fault(error, not call or call.unsent) from None
        connection.release()
        return reply

    async def close(self) -> None:
        """Close the pool."""
        pool, self._pool, self._origins = self._pool, None, {}
        if pool:
            await pool.close()

    async def _prepared(
        self, method: str, url: URL, headers: Mapping[str, str], body: bytes
    ) -> tuple[Connection, bytes]:
        self._pool = self._pool or aiohttp.TCPConnector(limit=0, keepalive_timeout=IDLE_S)
        try:
            if not (origin := self._origins.get(key := (url.scheme, url.raw_authority))):
                if len(self._origins) >= MAX_ORIGINS:
                    self._origins.clear()
                origin = aiohttp.ClientRequest("GET", url, loop=asyncio.get_running_loop())
                self._origins[key] = origin
            request = _written(method, url, origin, headers, body)
            return await self._pool.connect(origin, [], _NO_TIMEOUT), request
        except aiohttp.ClientError:
            raise
        except ValueError:
            message = "The upstream's address or one of its headers cannot be sent as written."
            raise Refused("misconfigured", message) from None


def _written(
    method: str, url: URL, origin: aiohttp.ClientRequest, headers: Mapping[str, str], body: bytes
) -> bytes:
    """Return a request's bytes. Raises `ValueError` if they would not be read as this one request."""
    fields = origin.headers.copy()
    if "Authorization" in fields and "Authorization" in headers:
        raise ValueError("The address holds a login, and so does a header.")
    fields.update(headers)
    fields.popall("Transfer-Encoding", None)
    if body or method not in origin.GET_METHODS or "Content-Length" in fields:
        fields["Content-Length"] = str(len(body))
    lines = [f"{method} {url.raw_path_qs} HTTP/1.1", *map(": ".join, fields.items()), "", ""]
    if _CONTROL.search("".join(lines)):
        raise ValueError("A header holds a control character.")
    return "\r\n".join(lines).encode() + body


async def _send(connection: Connection, request: bytes, method: str, url: URL) -> HttpResponse:
    protocol, socket = connection.protocol, connection.transport
    assert protocol is not None and socket is not None
    protocol.set_response_params(skip_payload=method == "HEAD", read_until_eof=True)
    socket.write(request)
    head, stream = await protocol.read()
    while 100 <= head.code < 200 and head.code != 101:
        head, stream = await protocol.read()
    if method != "HEAD" and int(head.headers.get("Content-Length", 0)) > MAX_REPLY_BYTES:
        raise too_large()
    content = BytesIO()
    while chunk := await stream.readany():
        if content.tell() + len(chunk) > MAX_REPLY_BYTES:
            raise too_large()
        content.write(chunk)
    if not socket.is_closing() and socket.get_write_buffer_size():
        # It answered before it had read the request, whose rest must not precede the next one.
        socket.abort()
    media_type = _media_type(head.headers.get("Content-Type", ""))
    return HttpResponse(url, head.code, head.headers, *media_type, content.getvalue())


@lru_cache(maxsize=256)
def _media_type(header: str) -> tuple[str, str | None]:
    if header.partition(";")[0].count("/") != 1:
        return "application/octet-stream", None
    message = Message()
    message["Content-Type"] = header
    return message.get_content_type(), message.get_content_charset()


def _fault(error: Exception, unsent: bool) -> AdapterError:
    """aiohttp's own messages hold the address, which may hold a secret."""
    cause = type(error).__name__
    if not unsent:
        return OutcomeUnknown(ErrorText("connection_broke", cause=cause))
    if isinstance(error, aiohttp.ClientConnectorCertificateError):
        fix = "For a private certificate authority, set SSL_CERT_FILE."
        return Refused("misconfigured", f"The upstream's certificate is not trusted. {fix}")
    if isinstance(error, aiohttp.ClientSSLError | aiohttp.InvalidURL):
        return Refused("misconfigured", f"The upstream's address or certificate is not usable ({cause}).")
    return NotSent(ErrorText("unreachable", cause=cause))
