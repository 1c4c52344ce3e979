"""Access tokens for OAuth2 client credentials."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Iterable
from urllib.parse import quote_plus

from pydantic import BaseModel, Field, ValidationError

from reach.adapters.base import NotSent, Refused
from reach.adapters.messages import ErrorText
from reach.catalog.upstream import ClientCredentials
from reach.tls import trusted

# A token is replaced when this share of its life has passed.
USED_SHARE = 0.9


class _Issued(BaseModel):
    access_token: str = Field(pattern=r"^[!-~]+$")
    expires_in: float = 300


class Tokens:
    """Fetches access tokens by client credentials, and keeps them until they expire."""

    def __init__(self) -> None:
        self._kept: dict[ClientCredentials, tuple[str, float]] = {}
        self._fetching: dict[ClientCredentials, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def get(self, client: ClientCredentials) -> tuple[str, bool]:
        """The token, and whether it was fetched just now."""
        async with self._fetching[client]:
            token, good_until = self._kept.get(client, ("", 0.0))
            if time.monotonic() < good_until:
                return token, False
            issued = await _fetch(client)
            self._kept[client] = issued.access_token, time.monotonic() + issued.expires_in * USED_SHARE
            return issued.access_token, True

    def forget(self, clients: Iterable[ClientCredentials]) -> None:
        """Drops a token that was refused."""
        for client in clients:
            self._kept.pop(client, None)


async def _fetch(client: ClientCredentials) -> _Issued:
    import httpx

    form = {"grant_type": "client_credentials", "scope": " ".join(client.scopes), "audience": client.audience}
    basic = None
    if client.client_auth == "body":
        form |= {"client_id": client.client_id, "client_secret": client.client_secret}
    else:
        # RFC 6749, section 2.3.1.
        basic = quote_plus(client.client_id), quote_plus(client.client_secret)
    try:
        async with httpx.AsyncClient(auth=basic, verify=trusted(), trust_env=False, timeout=None) as http:
            response = await http.post(client.token_url, data={k: v for k, v in form.items() if v})
    except (httpx.InvalidURL, httpx.UnsupportedProtocol):
        raise Refused("misconfigured", "`token_url` is not an HTTP address.") from None
    except httpx.HTTPError as error:
        raise NotSent(ErrorText("token_unanswered", cause=type(error).__name__)) from None
    if response.is_server_error or response.status_code == 429:
        raise NotSent(ErrorText("token_status", status=response.status_code))
    try:
        return _Issued.model_validate_json(response.content)
    except ValidationError:
        message = f"The token endpoint gave no token (HTTP {response.status_code})."
        raise Refused("misconfigured", f"{message} Check the client's id, secret and scopes.") from None
