"""What goes with a call to prove who sends it: the user's own credential, or else the shared one."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from reach.adapters.base import AdapterError, NotSent, Outgoing, Refused
from reach.adapters.messages import ErrorText
from reach.adapters.oauth import Tokens
from reach.adapters.templates import one_line
from reach.catalog import Upstream
from reach.catalog.upstream import ApiKey, Basic, Bearer, ClientCredentials, Signature, UpstreamAuth

_CREDENTIAL_HEADER = re.compile(r"auth|token|key|secret|cookie|password", re.IGNORECASE)


@dataclass(slots=True, repr=False)
class Grant:
    """What proves who is calling, in the places of a request where it goes."""

    headers: dict[str, str]
    query: dict[str, str] = field(default_factory=dict)
    cookies: dict[str, str] = field(default_factory=dict)
    signature: Signature | None = None
    # Secrets made here, which no one else knows to redact.
    derived: list[str] = field(default_factory=list)
    # Those whose token was kept from an earlier call, and so may have been revoked since.
    reused: list[ClientCredentials] = field(default_factory=list)
    is_users: bool = False

    def scrub(self, raw: bytes) -> bytes:
        """Takes the derived secrets out of a reply."""
        for secret in self.derived:
            raw = raw.replace(secret.encode(), b"[redacted]")
        return raw


def check_set(upstream: Upstream | None, *used: Any) -> None:
    """Refuses if one of the settings in use names an environment variable that is not set."""
    if upstream and upstream.unset:
        values = (dict(part) if hasattr(part, "model_dump") else part for part in used)
        text = " ".join(map(str, values))
        if missing := [name for name in upstream.unset if f"${{{name}}}" in text]:
            raise Refused("misconfigured", f"Set {' and '.join(missing)} in the environment, then restart.")


def shared_only(call: Outgoing[Any]) -> None:
    """For a protocol that has no place for a user's credential. The shared one must not stand in for it."""
    if call.credential is not None or (call.upstream and call.upstream.per_user):
        raise Refused("misconfigured", "This kind of upstream cannot take a user's own credential.")


class Credentials:
    """Turns an upstream's `auth`, or a user's own credential, into a `Grant`."""

    def __init__(self) -> None:
        self._tokens = Tokens()

    async def grant(
        self, upstream: Upstream, own: str | None = None, names: Sequence[str] | None = None
    ) -> Grant:
        """`own` is the user's credential. `names` chooses among the upstream's `schemes`."""
        schemes = [upstream.schemes[name] for name in names] if names is not None else [upstream.auth]
        chosen = [auth for auth in schemes if auth]
        grant = Grant(dict(upstream.headers), is_users=own is not None)
        if own is not None:
            chosen = _as_user(grant, chosen, one_line("credential", own))
        elif upstream.per_user:
            raise Refused("forbidden", ErrorText("needs_own_credential"))
        check_set(upstream, grant.headers, *chosen)
        for auth in chosen:
            await self._add(grant, auth)
        return grant

    async def grant_for(self, call: Outgoing[Any], names: Sequence[str] | None = None) -> Grant:
        """The grant for one call. Raises `Refused` if a credential that it needs is missing."""
        assert call.upstream is not None
        check_set(call.upstream, call.url)
        return await self.grant(call.upstream, call.credential, names)

    async def _add(self, grant: Grant, auth: UpstreamAuth) -> None:
        match auth:
            case Bearer():
                grant.headers["Authorization"] = f"Bearer {auth.token}"
            case Basic():
                grant.headers["Authorization"] = f"Basic {auth.encoded}"
                grant.derived.append(auth.encoded)
            case ApiKey():
                places = {"header": grant.headers, "query": grant.query, "cookie": grant.cookies}
                places[auth.place][auth.name] = auth.key
            case ClientCredentials():
                token, is_new = await self._tokens.get(auth)
                grant.headers["Authorization"] = f"Bearer {token}"
                grant.derived.append(token)
                grant.reused += [] if is_new else [auth]
            case Signature():
                grant.signature = auth

    def denial(self, grant: Grant, message: str, code: int | str | None, *, unknown: bool) -> AdapterError:
        """The error for a refused credential: `unknown` to the upstream, or lacking a right."""
        if grant.is_users:
            return Refused("forbidden", ErrorText("own_credential_refused", cause=message), code=code)
        if unknown and grant.reused:
            self._tokens.forget(grant.reused)
            return NotSent(ErrorText("token_expired"), code=code)
        return Refused("misconfigured", f"The upstream refused the shared credential. {message}", code=code)


def _as_user(grant: Grant, schemes: Iterable[UpstreamAuth], own: str) -> list[UpstreamAuth]:
    """The user's credential goes where the shared one would, and no shared one goes with it."""
    shared = [name for name in grant.headers if _CREDENTIAL_HEADER.search(name)]
    grant.headers = {name: value for name, value in grant.headers.items() if name not in shared}
    match next(iter(schemes), None):
        case ApiKey() as auth:
            return [auth.model_copy(update={"key": own})]
        case Signature() as auth:
            return [auth.model_copy(update={"secret": own})]
        case Basic() if ":" in own:
            username, _, password = own.partition(":")
            return [Basic(type="basic", username=username, password=password)]
        case None if shared and "authorization" not in map(str.lower, shared):
            grant.headers[shared[0]] = own
        case _:
            grant.headers["Authorization"] = own if " " in own else f"Bearer {own}"
    return []
