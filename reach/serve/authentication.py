"""Identifies the caller of a request, and reads the context that came with it."""

from collections.abc import Mapping
from contextlib import suppress
from types import MappingProxyType
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote_to_bytes

from starlette.types import ASGIApp

from reach.dispatch.guards.limits import token_of
from reach.errors import ForbiddenError, InputError, ReachError
from reach.fairness import Charge, current_caller
from reach.jsonio import loads_checked
from reach.serve.identity import Keyring, Principal
from reach.serve.wire import Unauthorized
from reach.types.hops import read_headers
from reach.types.request import RequestContext

if TYPE_CHECKING:
    from reach.engine.reach import Reach

__all__ = ["Authenticator", "Unauthorized"]

# Each is a field of a body, and the header that may stand for it.
FIELD_HEADERS = {
    name: f"x-reach-{name}"
    for name in ("user", "session", "attributes", "credentials", "now", "timezone", "language")
}
MAX_REMEMBERED = 10_000
_NO_BODY: Mapping[str, Any] = MappingProxyType({})


class Authenticator:
    """Turns a request's headers and body into its context."""

    def __init__(self, reach: "Reach") -> None:
        self.reach = reach
        self.keyring = Keyring(reach)
        # Paths that are served ahead of FastAPI, whose routing costs as much as a call's guards.
        # One that ends in `/` takes any one segment after it.
        self.direct: dict[str, ASGIApp] = {}
        # The caller of each `Authorization` header that was accepted lately, by its hash.
        self._recent: dict[int, str] = {}

    @property
    def keyless(self) -> bool:
        """Whether the server has no callers, and so asks for no key."""
        return self.keyring.keyless

    def likely_caller(self, authorization: bytes) -> str:
        """Return the caller that this header last proved, or "". It orders the queue, and grants nothing."""
        return self._recent.get(hash(authorization.decode("latin-1")), "")

    async def charge(self, authorization: bytes) -> Charge | None:
        """Take a token from the rate limit of the request's caller. None if it has none, or is not known."""
        callers = self.reach.catalog.settings.callers
        if not any(caller.rate_limit for caller in callers.values()):
            return None
        # The interface refuses a wrong key in its own protocol; and reads go on without the store.
        with suppress(ReachError):
            name = (await self.keyring.identify(authorization.decode("latin-1"))).who.caller
            if name in callers and (token := token_of("caller", name, callers[name].rate_limit)):
                return Charge(*await self.reach.store.run(token, optional=True))
        return None

    async def context(
        self, headers: Mapping[str, str], body: Mapping[str, Any] = _NO_BODY, *, model_speaks: bool = False
    ) -> RequestContext:
        """Identify a request, and make its context.

        Raises `Unauthorized`. With `model_speaks`, a "yes" confirms only for a caller that relays it.
        """
        headers = {name.lower(): value for name, value in headers.items()}
        bearer = await self.keyring.identify(headers.get("authorization"))
        return self.context_of(bearer, headers, body, model_speaks=model_speaks)

    def context_of(
        self,
        bearer: Principal,
        headers: dict[str, str],
        body: Mapping[str, Any],
        *,
        model_speaks: bool = False,
    ) -> RequestContext:
        """Make the context of an identified request. The names in `headers` are in lower case."""
        current_caller.set(bearer.who.caller)
        if len(self._recent) >= MAX_REMEMBERED:
            self._recent.clear()
        self._recent[hash(headers.get("authorization"))] = bearer.who.caller
        given = read_headers(headers)
        if named := bearer.user_header:
            if not (user := headers.get(named.lower(), "").strip()):
                raise InputError(f"This caller names its user in the header {named}, which is missing.")
            # A front end passes its users' own request bodies on, so `user` there is not its word.
            headers, body = {**headers, FIELD_HEADERS["user"]: user}, {**body, "user": None}
        for name, header in FIELD_HEADERS.items():
            value = body.get(name)
            if header in headers and (stated := _header_value(name, headers[header])):
                if name == "user" and value not in (None, "", stated):
                    raise InputError("`user` and the header X-Reach-User name different users.")
                value = value or stated
            if value is not None and value != "":
                given[name] = value
        if path := body.get("trace_path"):
            if not isinstance(path, list | tuple):
                raise InputError("`trace_path` must be a list of names.")
            given["trace_path"] = max(path, given.get("trace_path", ()), key=len)
        if key := headers.get("idempotency-key"):
            given["idempotency_key"] = key.strip().removeprefix('"').removesuffix('"') or None
        who = bearer.as_model if model_speaks else bearer.who
        if bearer.is_token and (given.pop("user", who.user) != who.user or given.pop("attributes", None)):
            raise ForbiddenError("A token fixes its user and their attributes; the request names others.")
        return self.reach.context(who, **given)


def _header_value(name: str, value: str) -> Any:
    """Names are UTF-8, percent-encoded or not. Attributes and credentials are JSON objects."""
    try:
        raw = value.encode("latin-1").strip()
        if name not in ("attributes", "credentials"):
            return unquote_to_bytes(raw).decode()
        if isinstance(found := loads_checked(raw or b"{}"), dict):
            return found
    except (UnicodeError, InputError):
        pass
    form = "a JSON object" if name in ("attributes", "credentials") else "UTF-8"
    raise InputError(f"The header X-Reach-{name.title()} must be {form}.")
