"""The connection to one gRPC server, and what its status codes mean."""

import asyncio
import os
from pathlib import Path
from typing import Any

import grpc

from reach.adapters.base import AdapterError, NotSent, OutcomeUnknown, Outgoing, Refused, Result
from reach.adapters.credentials import Credentials, Grant
from reach.adapters.grpc.messages import MethodCodec, by_reflection, from_file
from reach.adapters.messages import ErrorText
from reach.adapters.outcome import result_of, shortened, too_large
from reach.adapters.payload import payload
from reach.limits import MAX_REPLY_BYTES
from reach.types.envelope import ErrorType

MAX_STREAMED = 10_000
_OPTIONS = (
    ("grpc.enable_retries", 0),
    ("grpc.enable_http_proxy", 0),
    ("grpc.max_receive_message_length", MAX_REPLY_BYTES),
    # A new channel then connects at once, without an old one's backoff.
    ("grpc.use_local_subchannel_pool", 1),
)
_REFUSALS: dict[str, ErrorType] = {
    "INVALID_ARGUMENT": "invalid_argument",
    "OUT_OF_RANGE": "invalid_argument",
    "NOT_FOUND": "not_found",
    "ALREADY_EXISTS": "conflict",
    "ABORTED": "conflict",
    "FAILED_PRECONDITION": "business_error",
    "UNIMPLEMENTED": "misconfigured",
}


class Channel:
    """The connection to one server, and the methods that it has described."""

    def __init__(self, url: str, credentials: Credentials) -> None:
        scheme, _, target = url.rpartition("://")
        if scheme not in ("grpc", "grpcs", "http", "https"):
            raise Refused("misconfigured", "A gRPC `url` is grpc://HOST:PORT, or grpcs://HOST:PORT with TLS.")
        self._target, self._is_secure = target.rstrip("/"), scheme.endswith("s")
        self._credentials = credentials
        self._channel: Any = None
        self._methods: dict[tuple[Any, ...], MethodCodec] = {}
        self._describing = asyncio.Lock()

    async def send(self, call: Outgoing[Any], grant: Grant) -> Result:
        """Calls the method once."""
        metadata = tuple((name.lower(), value) for name, value in {**grant.headers, **call.headers}.items())
        channel = await self._connected()
        try:
            method = await self._method(call, channel, metadata)
            request, path = method.encoded(payload(call)), f"/{call.spec.method.lstrip('/')}"
            call.unsent = False
            start = channel.unary_stream(path) if method.streams else channel.unary_unary(path)
            running = start(request, timeout=call.timeout_s, metadata=metadata)
            data, complete = (
                await _collected(running, method) if method.streams else (method.decoded(await running), True)
            )
        except grpc.aio.AioRpcError as error:
            raise self._fault(call, grant, error) from None
        result = result_of(data, call)
        result.complete &= complete
        return result

    async def _connected(self) -> Any:
        """Connecting apart from the call is what tells "never sent" from "outcome unknown"."""
        if self._channel is None:
            self._channel = (
                grpc.aio.secure_channel(self._target, grpc.ssl_channel_credentials(_own_roots()), _OPTIONS)
                if self._is_secure
                else grpc.aio.insecure_channel(self._target, _OPTIONS)
            )
        channel, states = self._channel, grpc.ChannelConnectivity
        while (state := channel.get_state(try_to_connect=True)) != states.READY:
            # The server may come back with other messages.
            self._methods.clear()
            if state in (states.TRANSIENT_FAILURE, states.SHUTDOWN):
                # Dropped and not closed, since other calls may be waiting on it.
                self._channel = None if self._channel is channel else self._channel
                message = ErrorText("grpc_untrusted") if self._is_secure else ErrorText("grpc_unreachable")
                raise NotSent(message, code="UNAVAILABLE")
            await channel.wait_for_state_change(state)
        return channel

    async def _method(
        self, call: Outgoing[Any], channel: Any, metadata: tuple[tuple[str, str], ...]
    ) -> MethodCodec:
        name = call.spec.method
        file = call.spec.descriptor and call.root / call.spec.descriptor
        key = (name, file, file and file.exists() and file.stat().st_mtime_ns)
        if key not in self._methods:
            async with self._describing:
                if key not in self._methods:
                    self._methods[key] = (
                        from_file(file, name) if file else await by_reflection(channel, name, metadata)
                    )
        return self._methods[key]

    def _fault(self, call: Outgoing[Any], grant: Grant, error: Any) -> AdapterError:
        code = error.code().name
        message = shortened(grant.scrub((error.details() or code).encode()).decode())
        if code == "UNAUTHENTICATED" or (code == "PERMISSION_DENIED" and code not in call.contract.hints):
            return self._credentials.denial(grant, message, code, unknown=code == "UNAUTHENTICATED")
        if code in _REFUSALS or code == "PERMISSION_DENIED":
            return Refused(_REFUSALS.get(code, "business_error"), message, code=code)
        # The client reports a reply that is too large under the same code as the server does a quota.
        if code == "RESOURCE_EXHAUSTED" and "larger than max" in message:
            return too_large()
        if code == "RESOURCE_EXHAUSTED" or call.unsent:
            return NotSent(message, code=code)
        return OutcomeUnknown(message, code=code, timed_out=code == "DEADLINE_EXCEEDED")

    async def close(self) -> None:
        """Closes the connection."""
        if self._channel:
            await self._channel.close()


async def _collected(stream: Any, method: MethodCodec) -> tuple[list[Any], bool]:
    """A stream's messages, and whether they are all of them."""
    rows: list[Any] = []
    size = 0
    try:
        async for raw in stream:
            size += len(raw)
            if size > MAX_REPLY_BYTES or len(rows) == MAX_STREAMED:
                return rows, False
            rows.append(method.decoded(raw))
    finally:
        stream.cancel()
    return rows, True


def _own_roots() -> bytes | None:
    """The certificates in `SSL_CERT_FILE`, which gRPC's own TLS does not read."""
    name = os.environ.get("SSL_CERT_FILE")
    try:
        return Path(name).read_bytes() if name else None
    except OSError:
        raise Refused("misconfigured", "The file that SSL_CERT_FILE names cannot be read.") from None
