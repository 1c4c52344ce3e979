"""Sends a call as `tools/call`."""

import asyncio
from collections.abc import Hashable, Iterable
from typing import TYPE_CHECKING, Any

from typing_extensions import override

from reach.adapters.base import Adapter, Outgoing, Result
from reach.adapters.credentials import Credentials, Grant, check_set, shared_only
from reach.adapters.messages import message_of
from reach.adapters.outcome import result_of
from reach.adapters.payload import PayloadSpec, payload
from reach.catalog import Catalog, Contract
from reach.catalog.validation import LocatedProblem

if TYPE_CHECKING:
    from reach.adapters.mcp.connection import Connection

# Each user who brings a credential has a session of their own.
MAX_IDLE_SESSIONS = 64


class McpSpec(PayloadSpec):
    """The `adapter` block of an MCP capability."""

    tool: str | None = None
    """By default, the capability's id."""
    body: dict[str, Any] | None = None

    def runs_a_command(self, catalog: Catalog) -> bool:
        """Whether the server is a program that is started here."""
        return bool(catalog.settings.upstreams[self.upstream or ""].command)


class McpAdapter(Adapter[McpSpec]):
    """Calls the tools of MCP servers."""

    spec = McpSpec

    def __init__(self) -> None:
        self._credentials = Credentials()
        # The one used last comes last.
        self._connections: dict[Hashable, Connection] = {}
        self._ending: set[asyncio.Task[None]] = set()

    @override
    def check(self, contract: Contract, spec: McpSpec, catalog: Catalog) -> Iterable[LocatedProblem]:
        return spec.faults(contract, catalog)

    @override
    def describe(self, call: Outgoing[McpSpec]) -> dict[str, Any]:
        return {"tool": call.spec.tool or call.contract.id, "arguments": payload(call)}

    @override
    async def send(self, call: Outgoing[McpSpec]) -> Result:
        # The SDK is slow to import, and a catalog is checked at every start.
        from reach.adapters.mcp.calling import SessionLost, call_tool
        from reach.adapters.mcp.connection import Denied

        call.unsent = True
        grant = await self._credentials.grant_for(call)
        try:
            try:
                data = await call_tool(self._connection(call, grant), call, **self.describe(call))
            except SessionLost:
                # The server has restarted, and turned the call away unread.
                data = await call_tool(self._connection(call, grant), call, **self.describe(call))
        except Denied as error:
            raise self._credentials.denial(
                grant, message_of(error), error.code, unknown=error.code == 401
            ) from None
        return result_of(data, call)

    def _connection(self, call: Outgoing[McpSpec], grant: Grant) -> "Connection":
        from reach.adapters.mcp.connection import Connection

        upstream = call.upstream
        assert upstream is not None
        if not call.url:
            shared_only(call)
            check_set(upstream, upstream.command, upstream.env)
        key = (call.spec.upstream, call.url, upstream.command, tuple(upstream.env.items()), call.credential)
        connection = self._connections.pop(key, None)
        if connection is None or connection.has_ended:
            idle = [other for other, held in self._connections.items() if not held.calls]
            for retired in [connection, *map(self._connections.pop, idle[:-MAX_IDLE_SESSIONS])]:
                self._retire(retired)
            connection = Connection(upstream, call.url, call.root, grant)
        connection.grant = grant
        self._connections[key] = connection
        return connection

    def _retire(self, connection: "Connection | None") -> None:
        if connection:
            task = connection.end()
            self._ending.add(task)
            task.add_done_callback(self._ending.discard)

    @override
    async def close(self) -> None:
        while self._connections:
            self._retire(self._connections.popitem()[1])
        await asyncio.gather(*self._ending, return_exceptions=True)
