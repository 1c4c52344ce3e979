"""Where a database is, who logs in, and the clients that are kept open."""

from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from contextlib import asynccontextmanager
from typing import Any, Generic, TypeVar

from reach.adapters.base import Outgoing, Refused
from reach.adapters.credentials import check_set
from reach.adapters.messages import ErrorText
from reach.catalog.upstream import Basic

C = TypeVar("C")
Login = tuple[str, str]

_DIALECTS = {
    "sqlite": "sqlite",
    "postgresql": "postgresql",
    "postgres": "postgresql",
    "mysql": "mysql",
    "mariadb": "mysql",
}


def scheme_of(url: str) -> str:
    """Without any `+driver`."""
    return url.partition("://")[0].partition("+")[0].lower()


def dialect_of(url: str) -> str | None:
    """The SQL dialect of a URL; None if it is no SQL database's."""
    return _DIALECTS.get(scheme_of(url))


def url_of(call: Outgoing[Any]) -> str:
    """The call's address. Raises `Refused` if a variable in it is not set."""
    check_set(call.upstream, call.url)
    return call.url or ""


def login_of(call: Outgoing[Any]) -> Login | None:
    """The name and password that replace any in the URL: the user's own, or else the upstream's `auth`."""
    assert call.upstream is not None
    if call.credential is not None:
        name, colon, password = call.credential.partition(":")
        if not name or not colon:
            raise Refused("forbidden", ErrorText("database_login"))
        return name, password
    if call.upstream.per_user:
        raise Refused("forbidden", ErrorText("needs_own_credential"))
    if (auth := call.upstream.auth) is None:
        return None
    if not isinstance(auth, Basic):
        raise Refused("misconfigured", "A database's `auth` must have `type: basic`.")
    check_set(call.upstream, auth)
    return auth.username, auth.password


def denied(call: Outgoing[Any], message: str, code: int | str | None) -> Refused:
    """A refused login or right is the user's matter only if the credential was theirs."""
    return Refused("misconfigured" if call.credential is None else "forbidden", message, code=code)


class Clients(Generic[C]):
    """Keeps clients open by key."""

    def __init__(self, close: Callable[[C], Awaitable[object]]) -> None:
        self._close = close
        self._open: dict[Hashable, tuple[object, C]] = {}

    @asynccontextmanager
    async def lease(
        self, key: Hashable, make: Callable[[], C], *, keep: bool, version: object = None
    ) -> AsyncIterator[C]:
        """A client that holds a user's own credential is not kept. Another `version` replaces a kept one."""
        if not keep:
            client = make()
            try:
                yield client
            finally:
                await self._close(client)
            return
        held = self._open.get(key)
        if held is None or held[0] != version:
            self._open[key] = version, make()
            if held is not None:
                await self._close(held[1])
        yield self._open[key][1]

    async def close(self) -> None:
        """Closes them all."""
        while self._open:
            await self._close(self._open.popitem()[1][1])
