"""Redis Streams. An entry has the fields `id`, `body`, `headers` and, if a reply is awaited, `reply_to`."""

from typing import Any

from redis import exceptions
from redis.asyncio import Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff

from reach.adapters.base import NotSent, OutcomeUnknown, Outgoing, Refused
from reach.adapters.messages import ErrorText
from reach.adapters.outcome import unreadable
from reach.adapters.queue.spec import QueueSpec
from reach.jsonio import dumps
from reach.types.request import new_id

# How long after the call's own time a late reply still finds a key that will expire.
LATE_REPLY_S = 3600


class RedisStreams:
    """The broker for Redis Streams."""

    def __init__(self, url: str) -> None:
        # The client's own retry would add an entry twice, and its own time-out would cut a wait short.
        self._redis = Redis.from_url(
            url, retry=Retry(NoBackoff(), 0), socket_timeout=None, max_connections=10_000, protocol=2
        )

    async def publish(self, call: Outgoing[QueueSpec], body: bytes) -> bytes | None:
        """Adds one message, and gives the reply if one is awaited."""
        entry: dict[Any, Any] = {"id": call.id, "body": body, "headers": dumps(call.headers)}
        reply_to = f"{call.spec.queue}:reply:{new_id()}"
        try:
            # Taking a connection checks it, so a failure up to there has sent nothing.
            async with self._redis.client() as redis:
                if call.spec.await_reply:
                    entry["reply_to"] = reply_to
                    await redis.xadd(reply_to, {"": ""}, maxlen=0, approximate=False)
                    await redis.expire(reply_to, int(call.timeout_s) + LATE_REPLY_S)
                await self._add(redis, call, entry)
                return await self._reply(redis, reply_to) if call.spec.await_reply else None
        except (exceptions.RedisError, OSError) as error:
            if not call.unsent:
                raise OutcomeUnknown(ErrorText("redis_unanswered", cause=type(error).__name__)) from None
            if isinstance(error, exceptions.OutOfMemoryError | exceptions.ReadOnlyError):
                raise NotSent(ErrorText("redis_refused", cause=error)) from None
            if isinstance(error, exceptions.AuthenticationError | exceptions.ResponseError):
                raise Refused("misconfigured", f"Redis refused the message: {error}") from None
            raise NotSent(ErrorText("redis_unreachable", cause=type(error).__name__)) from None

    async def _add(self, redis: Redis, call: Outgoing[QueueSpec], entry: dict[Any, Any]) -> None:
        call.unsent = False
        try:
            await redis.xadd(call.spec.queue, entry)
        except (exceptions.ResponseError, exceptions.AuthenticationError):
            call.unsent = True
            raise

    async def _reply(self, redis: Redis, key: str) -> bytes:
        found: Any = await redis.xread({key: "0"}, count=1, block=0)
        await redis.delete(key)
        [[_, [(_, fields)]]] = found
        if b"body" not in fields:
            raise unreadable(ErrorText("reply_without_body"))
        return bytes(fields[b"body"])

    async def close(self) -> None:
        """Closes the client."""
        await self._redis.aclose()
