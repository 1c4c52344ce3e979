"""From a bearer key, a minted token or a JWT to an identity. Settings are read live."""

import hashlib
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from typing import TYPE_CHECKING, Any

from reach.catalog.access import Caller
from reach.errors import ForbiddenError
from reach.jsonio import dumps, loads
from reach.serve.wire import Unauthorized
from reach.store import Get, Put
from reach.types.request import LOCAL, Identity

if TYPE_CHECKING:
    from reach.engine.reach import Reach
    from reach.serve.jwts import JwtReader

TOKEN_PREFIX = "reach_t_"
# Powers over other people's calls and over the catalog. No token holds them.
STAFF_ROLES = frozenset({"*", "approver", "admin", "editor"})


@dataclass(frozen=True, slots=True)
class Principal:
    """Whoever holds a key or a token."""

    who: Identity
    # The same, where a model writes the request.
    as_model: Identity
    is_token: bool = False
    # The header that names the user, where the caller's settings choose one.
    user_header: str | None = None


class Keyring:
    """Recognises keys and tokens, and mints tokens."""

    def __init__(self, reach: "Reach") -> None:
        self._reach = reach
        self._callers: dict[str, Caller] | None = None
        self._by_key: dict[bytes, Principal] = {}
        self._jwts: JwtReader | None = None

    @property
    def keyless(self) -> bool:
        """Whether no caller is configured, so that every request is the local caller's."""
        return not self._reach.catalog.settings.callers

    async def identify(self, authorization: str | None) -> Principal:
        """The bearer of an `Authorization` header. Raises `Unauthorized`."""
        callers = self._current()
        scheme, _, key = (authorization or "").strip().partition(" ")
        key = key.strip() if scheme.lower() == "bearer" else ""
        # Looked up by hash, so the time taken says nothing of a key.
        if bearer := self._by_key.get(_hash(key)):
            return bearer
        if key.startswith(TOKEN_PREFIX):
            return await self._minted(key)
        if self.keyless:
            return _LOCAL
        if key.count(".") == 2 and any(caller.jwt for caller in callers.values()):
            return await self._from_jwt(key, callers)
        raise Unauthorized("The key is wrong." if key else "Send a key as `Authorization: Bearer KEY`.")

    async def mint(self, who: Identity, scopes: list[str], roles: list[str], ttl_s: float) -> str:
        """A token for `who`'s user. The store keeps only its hash."""
        if wider := [scope for scope in scopes if not _covers(who.scopes, scope)]:
            raise ForbiddenError(f"A token cannot have the scope `{wider[0]}`, which its caller lacks.")
        if refused := [role for role in roles if role in STAFF_ROLES or not who.has_role(role)]:
            raise ForbiddenError(f"A token of this caller cannot have the role `{refused[0]}`.")
        token = TOKEN_PREFIX + secrets.token_urlsafe(32)
        grant = {
            "caller": who.caller,
            "user": who.user,
            "attributes": dict(who.attributes),
            "scopes": scopes,
            "roles": roles,
            "seal": self._seal(token, who.caller),
        }
        await self._reach.store.one(Put(f"token:{_hash(token).hex()}", dumps(grant), ttl_s))
        return token

    def _current(self) -> dict[str, Caller]:
        callers = self._reach.catalog.settings.callers
        if callers is not self._callers:
            self._by_key = {_hash(caller.key): _key_bearer(name, caller) for name, caller in callers.items()}
            self._callers = callers
        return callers

    def _seal(self, token: str, name: str) -> str:
        """Ties a token to its caller's key, so that changing the key revokes it."""
        caller = self._current().get(name)
        return _hash(f"{token}:{caller.key if caller else self.keyless}").hex()

    async def _minted(self, token: str) -> Principal:
        stored = await self._reach.store.one(Get(f"token:{_hash(token).hex()}"))
        grant = loads(stored) if stored else None
        if grant is None or grant.pop("seal") != self._seal(token, grant["caller"]):
            raise Unauthorized("The token is wrong or has expired.")
        return self._token_bearer(**grant)

    async def _from_jwt(self, token: str, callers: dict[str, Caller]) -> Principal:
        from reach.serve.jwts import JwtReader

        self._jwts = self._jwts or JwtReader()
        return self._token_bearer(**await self._jwts.grant(token, callers))

    def _token_bearer(
        self, caller: str, user: str | None, attributes: dict[str, Any], scopes: list[str], roles: list[str]
    ) -> Principal:
        """Never more than its caller holds now."""
        settings = self._current().get(caller)
        if settings is None and not self.keyless:
            raise Unauthorized("The token's caller is gone.")
        owner = _key_bearer(caller, settings).who if settings else LOCAL
        shared = [scope for scope in scopes if _covers(owner.scopes, scope)]
        shared += [scope for scope in owner.scopes if _covers(scopes, scope) and scope not in shared]
        kept = frozenset(filter(owner.has_role, roles)) - STAFF_ROLES
        who = Identity(caller, tuple(shared), kept, user, attributes, can_confirm=False)
        return Principal(who, who, is_token=True)


_LOCAL = Principal(LOCAL, replace(LOCAL, can_confirm=False))


def _key_bearer(name: str, caller: Caller) -> Principal:
    who = caller.identity(name)
    return Principal(
        who, replace(who, can_confirm=caller.relays_confirmation), user_header=caller.user_header
    )


def _covers(held: Iterable[str], scope: str) -> bool:
    """Whether all that `scope` matches is held. Only a `*` can stand for another pattern's wildcard."""
    is_pattern = any(mark in scope for mark in "*?[")
    return any(
        pattern in ("*", scope)
        or (fnmatchcase(scope, pattern) and not (is_pattern and ("[" in scope + pattern or "?" in pattern)))
        for pattern in held
    )


def _hash(secret: str) -> bytes:
    return hashlib.sha256(secret.encode(errors="replace")).digest()
