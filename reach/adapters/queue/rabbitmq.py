"""RabbitMQ, with publisher confirms. A reply goes to the message's `reply_to`, under its `correlation_id`."""

import asyncio
from contextlib import suppress
from typing import Any

import aio_pika
from aio_pika import exceptions
from aio_pika.abc import AbstractConnection, AbstractExchange, AbstractIncomingMessage

from reach.adapters.base import NotSent, OutcomeUnknown, Outgoing, Refused
from reach.adapters.messages import ErrorText
from reach.adapters.queue.spec import QueueSpec
from reach.types.request import new_id

_BROKEN = (exceptions.AMQPError, exceptions.ChannelInvalidStateError, OSError, RuntimeError)
_DENIED = (
    exceptions.AuthenticationError,
    exceptions.ProbableAuthenticationError,
    exceptions.ChannelNotFoundEntity,
    ValueError,
)


class RabbitMq:
    """The client's self-mending connection is not used: a call must know that its connection broke."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._connection: AbstractConnection | None = None
        self._opening = asyncio.Lock()
        # An error closes its channel, so each exchange has its own.
        self._exchanges: dict[str, Any] = {}
        self._reply_queue: str | None = None
        # None stands for a reply that can no longer come.
        self._awaited: dict[str, asyncio.Future[bytes | None]] = {}

    async def publish(self, call: Outgoing[QueueSpec], body: bytes) -> bytes | None:
        """Publishes one message, and gives the reply if one is awaited."""
        exchange = await self._ready(call.spec)
        correlation = new_id()
        message = aio_pika.Message(
            body,
            headers=dict(call.headers),
            content_type="application/json",
            delivery_mode=aio_pika.DeliveryMode.PERSISTENT,
            message_id=call.id,
            correlation_id=correlation,
            reply_to=self._reply_queue if call.spec.await_reply else None,
        )
        waiting = self._awaited[correlation] = asyncio.get_running_loop().create_future()
        try:
            call.unsent = False
            await exchange.publish(message, call.spec.queue, mandatory=True)
            reply = await waiting if call.spec.await_reply else None
        except exceptions.PublishError:
            raise Refused("misconfigured", f"No queue takes messages for `{call.spec.queue}`.") from None
        except _BROKEN as error:
            raise OutcomeUnknown(ErrorText("rabbit_unconfirmed", cause=type(error).__name__)) from None
        finally:
            del self._awaited[correlation]
        if call.spec.await_reply and reply is None:
            raise OutcomeUnknown(ErrorText("rabbit_connection_broke"))
        return reply

    async def _ready(self, spec: QueueSpec) -> AbstractExchange:
        try:
            async with self._opening:
                connection = await self._connected()
                if spec.await_reply and self._reply_queue is None:
                    queue = await (await connection.channel()).declare_queue(exclusive=True)
                    await queue.consume(self._on_reply, no_ack=True)
                    self._reply_queue = queue.name
                exchange = self._exchanges.get(spec.exchange)
                if exchange is None or exchange.channel.is_closed:
                    channel = await connection.channel(on_return_raises=True)
                    exchange = (
                        await channel.get_exchange(spec.exchange)
                        if spec.exchange
                        else channel.default_exchange
                    )
                    self._exchanges[spec.exchange] = exchange
                return exchange
        except _DENIED as error:
            message = (
                f"RabbitMQ refused the address, the credential or the exchange ({type(error).__name__})."
            )
            raise Refused("misconfigured", message) from None
        except _BROKEN as error:
            raise NotSent(ErrorText("rabbit_unreachable", cause=type(error).__name__)) from None

    async def _connected(self) -> AbstractConnection:
        if self._connection is None:
            self._connection = await aio_pika.connect(self._url)
            self._connection.close_callbacks.add(self._on_close)
        return self._connection

    async def _on_reply(self, message: AbstractIncomingMessage) -> None:
        waiting = self._awaited.get(message.correlation_id or "")
        if waiting and not waiting.done():
            waiting.set_result(message.body)

    def _on_close(self, *_: Any) -> None:
        self._connection, self._reply_queue, self._exchanges = None, None, {}
        for waiting in self._awaited.values():
            if not waiting.done():
                waiting.set_result(None)

    async def close(self) -> None:
        """Closes the connection."""
        if self._connection:
            with suppress(*_BROKEN):
                await self._connection.close()
