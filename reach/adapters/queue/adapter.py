"""Publishes a call as a JSON message, and may wait for a consumer's reply."""

from collections.abc import Iterator
from typing import Any, Protocol

from typing_extensions import override

from reach.adapters.base import Adapter, Outgoing, Refused, Result
from reach.adapters.credentials import check_set, shared_only
from reach.adapters.extras import require
from reach.adapters.outcome import result_in
from reach.adapters.payload import payload
from reach.adapters.queue.spec import QueueSpec
from reach.catalog import Catalog, Contract
from reach.catalog.validation import LocatedProblem
from reach.jsonio import dumps


class Broker(Protocol):
    """One connection to a message broker."""

    async def publish(self, call: Outgoing[QueueSpec], body: bytes) -> bytes | None:
        """Returns once the broker has the message or, with `await_reply`, with the reply."""

    async def close(self) -> None:
        """Closes the connection."""


class QueueAdapter(Adapter[QueueSpec]):
    """Publishes to Redis Streams or RabbitMQ."""

    spec = QueueSpec

    def __init__(self) -> None:
        self._brokers: dict[str, Broker] = {}

    @override
    def check(self, contract: Contract, spec: QueueSpec, catalog: Catalog) -> Iterator[LocatedProblem]:
        yield from spec.faults(contract, catalog)
        if not spec.await_reply and not contract.writes:
            message = "A message that gets no reply reads nothing, and a read may be sent twice."
            yield ["queue"], message, "Set `auth.level: write`, or `await_reply: true`."

    @override
    def describe(self, call: Outgoing[QueueSpec]) -> dict[str, Any]:
        where = {"exchange": call.spec.exchange} if call.spec.exchange else {}
        return where | {"queue": call.spec.queue, "headers": dict(call.headers), "body": payload(call)}

    @override
    async def send(self, call: Outgoing[QueueSpec]) -> Result:
        call.unsent = True
        shared_only(call)
        check_set(call.upstream, call.url)
        url = call.url or ""
        if url not in self._brokers:
            self._brokers[url] = _broker(url)
        reply = await self._brokers[url].publish(call, dumps(payload(call)))
        if reply is None:
            return Result({"published": True, "message_id": call.id})
        return await result_in(reply, call)

    @override
    async def close(self) -> None:
        while self._brokers:
            await self._brokers.popitem()[1].close()


def _broker(url: str) -> Broker:
    try:
        if url.startswith(("redis://", "rediss://")):
            from reach.adapters.queue.streams import RedisStreams

            return RedisStreams(url)
        if url.startswith(("amqp://", "amqps://")):
            broker: Broker = require("reach.adapters.queue.rabbitmq", "rabbitmq").RabbitMq(url)
            return broker
    except ValueError:
        pass
    raise Refused("misconfigured", "A queue's `url` is redis://HOST:PORT or amqp://USER:PASSWORD@HOST:PORT.")
