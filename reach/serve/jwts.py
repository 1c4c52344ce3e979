"""JWTs from a caller's identity provider."""

import asyncio
import time
from dataclasses import dataclass, field
from typing import Any

import httpx
import jwt

from reach.catalog.access import Caller, IdentityProvider
from reach.rows import field_of
from reach.serve.wire import Unauthorized
from reach.tls import trusted

PUBLIC_KEY_ALGORITHMS = [
    "RS256",
    "RS384",
    "RS512",
    "PS256",
    "PS384",
    "PS512",
    "ES256",
    "ES384",
    "ES512",
    "EdDSA",
]
SECRET_ALGORITHMS = ["HS256", "HS384", "HS512"]
# Entra and Okta name it `scp`.
SCOPE_CLAIMS = ("scope", "scp")
CLOCK_SKEW_S = 5
KEEP_KEYS_S = 300
# A token with a made-up key id must not make us hammer the provider.
REFETCH_AFTER_S = 5
FETCH_TIMEOUT_S = 5


@dataclass(slots=True)
class _KeySet:
    keys: dict[str | None, Any] = field(default_factory=dict)
    fetched_at: float = float("-inf")
    fetching: asyncio.Lock = field(default_factory=asyncio.Lock)


class JwtReader:
    """Verifies JWTs, and keeps each provider's published keys for a while."""

    def __init__(self) -> None:
        self._key_sets: dict[str, _KeySet] = {}

    async def grant(self, token: str, callers: dict[str, Caller]) -> dict[str, Any]:
        """The caller, user, attributes, scopes and roles that a valid token stands for."""
        try:
            name, provider = _addressee(jwt.decode(token, options={"verify_signature": False}), callers)
            shares_a_secret = provider.key is not None and "-----BEGIN" not in provider.key
            claims = jwt.decode(
                token,
                provider.key or await self._public_key(provider, jwt.get_unverified_header(token).get("kid")),
                algorithms=SECRET_ALGORITHMS if shares_a_secret else PUBLIC_KEY_ALGORITHMS,
                audience=provider.audience,
                issuer=provider.issuer,
                leeway=CLOCK_SKEW_S,
                options={"require": ["exp"]},
            )
        except (jwt.PyJWTError, TypeError, ValueError, RecursionError) as error:
            cause = (
                error if isinstance(error, jwt.InvalidTokenError) else "It does not fit the provider's key"
            )
            raise Unauthorized(f"The JWT is refused: {cause}.") from None
        user = field_of(claims, provider.user_claim)
        if type(user) not in (str, int) or user == "":
            raise Unauthorized(f"The JWT is refused: `{provider.user_claim}` does not name a user.")
        attributes = {claim: field_of(claims, claim) for claim in provider.attribute_claims}
        return {
            "caller": name,
            "user": str(user),
            "attributes": {claim: value for claim, value in attributes.items() if value is not None},
            "scopes": _scopes(claims, provider),
            "roles": _words(field_of(claims, provider.roles_claim)),
        }

    async def _public_key(self, provider: IdentityProvider, key_id: str | None) -> Any:
        url = provider.jwks_url or ""
        known = self._key_sets.setdefault(url, _KeySet())
        if key_id not in known.keys or time.monotonic() - known.fetched_at > KEEP_KEYS_S:
            async with known.fetching:
                if time.monotonic() - known.fetched_at > REFETCH_AFTER_S:
                    # While the provider is down, the keys that it last published still serve.
                    known.keys = await _fetch_keys(url) or known.keys
                    known.fetched_at = time.monotonic()
        if key_id not in known.keys:
            cause = (
                "its key is not one of the provider's" if known.keys else "the provider's keys cannot be read"
            )
            raise Unauthorized(f"The JWT is refused: {cause}.")
        return known.keys[key_id]


def _addressee(claims: dict[str, Any], callers: dict[str, Caller]) -> tuple[str, IdentityProvider]:
    audiences = claims["aud"] if isinstance(claims.get("aud"), list) else [claims.get("aud")]
    for name, caller in callers.items():
        if caller.jwt and caller.jwt.issuer == claims.get("iss") and caller.jwt.audience in audiences:
            return name, caller.jwt
    raise Unauthorized("The JWT is refused: no caller has its issuer and audience.")


async def _fetch_keys(url: str) -> dict[str | None, Any]:
    try:
        async with (
            asyncio.timeout(FETCH_TIMEOUT_S),
            httpx.AsyncClient(trust_env=False, verify=trusted()) as client,
        ):
            published = jwt.PyJWKSet.from_json((await client.get(url)).raise_for_status().text).keys
    except (httpx.HTTPError, httpx.InvalidURL, TimeoutError, jwt.PyJWTError, ValueError, AttributeError):
        return {}
    keys = {key.key_id: key.key for key in published if key.public_key_use in (None, "sig")}
    # A provider with one key need not name it.
    return keys | {None: next(iter(keys.values()))} if len(keys) == 1 else keys


def _scopes(claims: dict[str, Any], provider: IdentityProvider) -> list[str]:
    """Only a token that says nothing of scopes has all of its caller's."""
    names = [provider.scopes_claim] if provider.scopes_claim else SCOPE_CLAIMS
    stated = [
        field_of(claims, name) for name in names if name in claims or field_of(claims, name) is not None
    ]
    return [scope for claim in stated for scope in _words(claim)] if stated else ["*"]


def _words(claim: Any) -> list[str]:
    if isinstance(claim, str):
        return claim.split()
    return [word for word in claim if isinstance(word, str)] if isinstance(claim, list) else []
