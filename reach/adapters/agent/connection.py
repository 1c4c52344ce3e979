"""The SDK's client for one peer, and what each of its failures says about the call."""

import re
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from urllib.parse import urlsplit

import httpx
from a2a.client import A2ACardResolver, AgentCardResolutionError, Client, ClientConfig, ClientFactory
from a2a.types import AgentCard
from a2a.utils import errors
from google.protobuf.json_format import Error as ProtobufError

from reach.adapters.agent.wire import CARD_PATH, EXTENSION
from reach.adapters.base import AdapterError, NotSent, OutcomeUnknown, Refused
from reach.adapters.messages import ErrorText
from reach.limits import MAX_REPLY_BYTES

_LONG_NUMBER = re.compile(rb"[0-9]{16}")
_STRING_OR_INTEGER = re.compile(rb'"(?:[^"\\\n]++|\\.)*+"?|(?<![0-9.eE+-])-?(?P<digits>[0-9]{16,}+)(?![.eE])')
_BAD_MESSAGE = (errors.InvalidParamsError, errors.InvalidRequestError, errors.ContentTypeNotSupportedError)
_BAD_PEER = (
    errors.MethodNotFoundError,
    errors.VersionNotSupportedError,
    errors.ExtensionSupportRequiredError,
)
NOT_WAITING = errors.JSON_RPC_ERROR_CODE_MAP[errors.UnsupportedOperationError]


@dataclass(frozen=True, slots=True)
class Peer:
    """A peer's client, and what its card says that it can do."""

    client: Client
    # It confirms its own writes, and reports loops and what is left of a budget.
    has_extension: bool
    streams: bool


class BoundedTransport(httpx.AsyncHTTPTransport):
    """Bounds a reply's size, streamed or not, and keeps the digits of its long integers."""

    async def handle_async_request(self, request: httpx.Request) -> httpx.Response:
        """Send a request; its reply is read a line at a time."""
        response = await super().handle_async_request(request)
        dropped = ("content-encoding", "content-length")
        headers = [(name, value) for name, value in response.headers.multi_items() if name not in dropped]
        return httpx.Response(response.status_code, headers=headers, stream=_Lines(response))


class _Lines(httpx.AsyncByteStream):
    """A body in whole lines, since no JSON string or number spans two."""

    def __init__(self, response: httpx.Response) -> None:
        self._response = response

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size, unfinished = 0, bytearray()
        async for chunk in self._response.aiter_bytes():
            if (size := size + len(chunk)) > MAX_REPLY_BYTES:
                raise httpx.ReadError(f"the reply is over {MAX_REPLY_BYTES >> 20} MB")
            if end := max(chunk.rfind(b"\n"), chunk.rfind(b"\r")) + 1:
                yield _digits_kept(bytes(unfinished) + chunk[:end])
                unfinished.clear()
            unfinished += chunk[end:]
        yield _digits_kept(bytes(unfinished))

    async def aclose(self) -> None:
        await self._response.aclose()


def _digits_kept(lines: bytes) -> bytes:
    """The SDK reads every number as a float, so an integer that a float would change is made text."""

    def kept(token: re.Match[bytes]) -> bytes:
        digits = token["digits"]
        return b'"%s"' % token[0] if digits and (len(digits) > 16 or int(digits) > 2**53) else token[0]

    return _STRING_OR_INTEGER.sub(kept, lines) if _LONG_NUMBER.search(lines) else lines


def open_http() -> httpx.AsyncClient:
    """The HTTP client that all peers share."""
    # Dispatch keeps the time. A connection is dropped before a server's usual five idle seconds are up,
    # since a message sent on one that is closing would have an unknown outcome.
    limits = httpx.Limits(max_connections=None, keepalive_expiry=2)
    return httpx.AsyncClient(transport=BoundedTransport(limits=limits), timeout=None, trust_env=False)


async def read_card(http: httpx.AsyncClient, url: str, headers: Mapping[str, str]) -> AgentCard:
    """Fetch a peer's card. Raises `NotSent` or `Refused`."""
    try:
        resolver = A2ACardResolver(http, base_address(url))
        return await resolver.get_agent_card(http_kwargs={"headers": headers})
    except (AgentCardResolutionError, httpx.InvalidURL) as error:
        status = getattr(error, "status_code", None)
        if isinstance(error.__cause__, httpx.RequestError):
            raise NotSent(ErrorText("peer_unreachable", cause=_cause(error.__cause__))) from None
        if status and (status >= 500 or status == 429):
            raise NotSent(ErrorText("peer_card_status", status=status), code=status) from None
        found = f"HTTP {status}" if status else "something that is no agent card"
        raise Refused("misconfigured", f"{CARD_PATH} of the other agent gave {found}.", code=status) from None


def base_address(url: str) -> str:
    """A peer's address above `/.well-known`, even if `url` is that of its card."""
    return url.strip().removesuffix(CARD_PATH).rstrip("/")


def has_extension(card: AgentCard) -> bool:
    """Whether the card is another Agent-Reach's."""
    return any(extension.uri == EXTENSION for extension in card.capabilities.extensions)


def connect(http: httpx.AsyncClient, card: AgentCard, url: str) -> Peer:
    """A client for the card's newest protocol version. The SDK's compatibility layer speaks 0.3."""
    # Only the path is taken from the card, so a card cannot send our credentials to another host.
    home = urlsplit(url)
    config = ClientConfig(httpx_client=http, supported_protocol_bindings=["JSONRPC", "HTTP+JSON"])
    try:
        for interface in card.supported_interfaces:
            interface.url = urlsplit(interface.url)._replace(scheme=home.scheme, netloc=home.netloc).geturl()
        return Peer(ClientFactory(config).create(card), has_extension(card), card.capabilities.streaming)
    except ValueError:
        raise Refused(
            "misconfigured", "The other agent's card offers neither JSONRPC nor HTTP+JSON."
        ) from None


@contextmanager
def translated() -> Iterator[None]:
    """Turns the SDK's errors into ours. Unless the peer surely did not start, the outcome is unknown."""
    try:
        yield
    except _BAD_MESSAGE as error:
        raise Refused("invalid_argument", ErrorText("peer_refused", cause=error)) from None
    except errors.UnsupportedOperationError as error:
        raise Refused("conflict", ErrorText("peer_refused", cause=error), code=NOT_WAITING) from None
    except _BAD_PEER as error:
        raise Refused("misconfigured", f"The other agent cannot take this message: {error}") from None
    except (errors.A2AError, ProtobufError, ValueError, TypeError) as error:
        raise _fault(error) from None


def _fault(error: Exception) -> AdapterError:
    cause = error.__cause__
    if isinstance(cause, httpx.ConnectError):
        return NotSent(ErrorText("peer_unreachable", cause=_cause(cause)))
    if isinstance(cause, httpx.HTTPStatusError):
        status = cause.response.status_code
        message = ErrorText("peer_status", status=status)
        if status in (408, 429):
            return NotSent(message, code=status)
        if status < 500:
            return Refused(
                "invalid_argument" if status in (400, 413, 422) else "misconfigured", message, code=status
            )
        return OutcomeUnknown(message, code=status)
    if isinstance(cause, httpx.RequestError):
        return OutcomeUnknown(ErrorText("peer_reply_lost", cause=_cause(cause)))
    return OutcomeUnknown(ErrorText("peer_reply_unusable", cause=str(error)[:300]), retryable=False)


def _cause(error: BaseException) -> str:
    return str(error).rstrip(".") or type(error).__name__
