"""Checks who may connect and how much they may send, and turns errors into replies."""

import logging
import re
import traceback
from codecs import BOM_UTF8
from collections.abc import Awaitable
from functools import lru_cache
from ipaddress import ip_address

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from reach.errors import ForbiddenError, InputError, RateLimitError, ReachError, TooLargeError
from reach.fairness import current_charge
from reach.jsonio import loads_checked
from reach.limits import MAX_BODY_BYTES, MAX_JSON_DEPTH
from reach.serve.admission import Admission
from reach.serve.authentication import Authenticator
from reach.serve.wire import refusal, send_json, status_of
from reach.types.request import new_id

log = logging.getLogger(__name__)
_TOO_LARGE = f"The body is larger than the limit of {MAX_BODY_BYTES:,} bytes."
_ALWAYS_ANSWERED = ("/healthz", "/readyz", "/metrics")
_AUTHORITY = re.compile(rb"(?:https?://)?(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::\d{1,5})?")


class LimitsMiddleware:
    """The outermost layer of the application."""

    def __init__(self, app: ASGIApp, auth: Authenticator) -> None:
        self._app = app
        self._auth = auth
        self._admission = Admission()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Check and admit a request, and pass it on."""
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        started = False

        def noting(message: Message) -> Awaitable[None]:
            nonlocal started
            started = True
            return send(message)

        try:
            headers = dict(scope["headers"])
            if self._auth.keyless:
                _check_local(headers)
            body = await _read_body(receive, headers)
            if body is not None:
                direct, path = self._auth.direct, scope["path"]
                if path not in _ALWAYS_ANSWERED:
                    await self._admit(path, headers.get(b"authorization", b""), body)
                if body.count(b"[") + body.count(b"{") > MAX_JSON_DEPTH:
                    _check_depth(body)
                app = direct.get(path) or direct.get(path[: path.rfind("/") + 1], self._app)
                await app(scope, _replaying(body, receive), noting)
        except Exception as error:
            status, error_type, message = self._explain(error)
            if not started:
                await send_json(
                    send, status, refusal(error_type, message), getattr(error, "retry_after_s", None)
                )
        finally:
            # Tasks that the request leaves behind share its context, and must not share its charge.
            if charge := current_charge.get():
                charge.wait_s, charge.spent = 0, True

    async def _admit(self, path: str, authorization: bytes, body: bytes) -> None:
        if turn := self._admission.wait(self._auth.likely_caller(authorization), len(body)):
            await turn
        charge = await self._auth.charge(authorization)
        current_charge.set(charge)
        # A call is refused further in, so that its caller gets an envelope or a tool result.
        is_call = path == "/v1/calls" or (path.startswith("/mcp") and b'"tools/call"' in body)
        if charge and charge.wait_s and not is_call:
            raise RateLimitError("caller", charge.wait_s)

    def _explain(self, error: Exception) -> tuple[int, str, str]:
        redactor = self._auth.reach.observer.redactor
        if isinstance(error, ReachError):
            return *status_of(error), redactor.secrets_out(str(error).encode(errors="replace").decode())
        # The operator gets the place, but not the message: it may quote a user's credential.
        reference = new_id()[-8:]
        place = "".join(traceback.format_tb(error.__traceback__))
        log.error("Internal error %s (%s) at:\n%s", reference, type(error).__name__, place)
        return (
            500,
            "internal",
            f"Agent-Reach met an internal error. Its log has the place, under {reference}.",
        )


def is_loopback(host: str) -> bool:
    """Say whether a host name or address is this machine's own."""
    try:
        return host == "localhost" or ip_address(host).is_loopback
    except ValueError:
        return False


@lru_cache(maxsize=256)
def _names_loopback(authority: bytes) -> bool:
    match = _AUTHORITY.fullmatch(authority.lower())
    return match is not None and is_loopback((match[1] or match[2]).decode())


def _check_local(headers: dict[bytes, bytes]) -> None:
    """With no keys, a web page must not reach this server through its reader's browser."""
    for name, absent in (("Host", b""), ("Origin", b"localhost")):
        if not _names_loopback(headers.get(name.lower().encode(), absent)):
            raise ForbiddenError(
                f"The {name} header does not name this machine. To serve others, add `callers` to reach.yaml."
            )


async def _read_body(receive: Receive, headers: dict[bytes, bytes]) -> bytes | None:
    """None if the client left before it had sent it all."""
    if int(headers.get(b"content-length", 0)) > MAX_BODY_BYTES:
        raise TooLargeError(_TOO_LARGE)
    chunks, size, more = [], 0, True
    while more:
        message = await receive()
        if message["type"] == "http.disconnect":
            return None
        chunks.append(message.get("body", b""))
        size, more = size + len(chunks[-1]), message.get("more_body", False)
        if size > MAX_BODY_BYTES:
            raise TooLargeError(_TOO_LARGE)
    return b"".join(chunks)


def _check_depth(body: bytes) -> None:
    try:
        loads_checked(body.removeprefix(BOM_UTF8))
    except InputError as error:
        # What is not JSON at all is left to its interface, which answers in its own protocol.
        if isinstance(error, TooLargeError):
            raise


def _replaying(body: bytes, receive: Receive) -> Receive:
    waiting = [{"type": "http.request", "body": body, "more_body": False}]

    async def replay() -> Message:
        return waiting.pop() if waiting else await receive()

    return replay
