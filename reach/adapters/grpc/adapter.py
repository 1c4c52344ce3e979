"""Sends a call as a unary or server-streaming gRPC method."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from pydantic import Field
from typing_extensions import override

from reach.adapters.base import Adapter, Outgoing, Result
from reach.adapters.credentials import Credentials
from reach.adapters.extras import require
from reach.adapters.payload import PayloadSpec, payload
from reach.catalog import Catalog, Contract
from reach.catalog.validation import LocatedProblem

if TYPE_CHECKING:
    from reach.adapters.grpc.channel import Channel


class GrpcSpec(PayloadSpec):
    """The `adapter` block of a gRPC capability."""

    method: str = Field(pattern=r"^/?[\w.]+/\w+$")
    """`package.Service/Method`."""
    descriptor: str | None = None
    """A file made by `protoc --include_imports --descriptor_set_out`. Without it, the server is asked."""
    body: dict[str, Any] | None = None


class GrpcAdapter(Adapter[GrpcSpec]):
    """Calls gRPC methods, over one channel for each address."""

    spec = GrpcSpec

    def __init__(self) -> None:
        self._credentials = Credentials()
        self._channels: dict[str | None, Channel] = {}

    @override
    def check(self, contract: Contract, spec: GrpcSpec, catalog: Catalog) -> Iterator[LocatedProblem]:
        yield from spec.faults(contract, catalog)
        if spec.descriptor and not (catalog.root / spec.descriptor).is_file():
            fix = "Make it with `protoc --include_imports --descriptor_set_out=FILE`."
            yield ["descriptor"], f"There is no file {spec.descriptor}.", fix

    @override
    def describe(self, call: Outgoing[GrpcSpec]) -> dict[str, Any]:
        return {"method": call.spec.method, "message": payload(call), "metadata": dict(call.headers)}

    @override
    async def send(self, call: Outgoing[GrpcSpec]) -> Result:
        call.unsent = True
        grant = await self._credentials.grant_for(call)
        if call.url not in self._channels:
            module = require("reach.adapters.grpc.channel", "grpc")
            self._channels[call.url] = module.Channel(call.url, self._credentials)
        return await self._channels[call.url].send(call, grant)

    @override
    async def close(self) -> None:
        while self._channels:
            await self._channels.popitem()[1].close()
