"""Follow a peer's task from the message that moves it until it pauses or ends, and report its progress."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing, suppress
from typing import cast

from a2a.client import ClientCallContext
from a2a.helpers import get_message_text
from a2a.types import (
    CancelTaskRequest,
    GetTaskRequest,
    Message,
    SendMessageRequest,
    StreamResponse,
    Task,
    TaskArtifactUpdateEvent,
    TaskState,
)

from reach import lang
from reach.adapters.agent.connection import Peer, translated
from reach.adapters.base import AdapterError, Outgoing, Spec
from reach.text import localized

BUSY = (TaskState.TASK_STATE_UNSPECIFIED, TaskState.TASK_STATE_SUBMITTED, TaskState.TASK_STATE_WORKING)
# The share of an attempt's time after which a task that is still busy is left to the background's polls.
PATIENCE = 0.9
FIRST_POLL_S, SLOWEST_POLL_S, POLL_GROWTH = 0.01, 0.25, 1.3


class TaskTracker:
    """One message, and what has been heard of its task so far."""

    def __init__(self, peer: Peer, call: Outgoing[Spec], context: ClientCallContext) -> None:
        self._peer, self._call, self._context = peer, call, context
        self._task = Task()
        self._message: Message | None = None
        # The peer has taken the message, so that its task can be polled or cancelled.
        self._started = asyncio.Event()
        self._reported = ""

    async def send(self, message: Message, seconds_left: float) -> Task | Message:
        """The reply, or the task as it stands when the time is up or the connection is lost."""
        listening = asyncio.create_task(self._listen(message))
        leaving = asyncio.create_task(self._until_time_to_leave(PATIENCE * seconds_left))
        try:
            await asyncio.wait([listening, leaving], return_when=asyncio.FIRST_COMPLETED)
            if listening.done() and not (self._started.is_set() and listening.exception()):
                listening.result()
            return self._message or self._task
        finally:
            listening.cancel()
            leaving.cancel()

    async def _listen(self, message: Message) -> None:
        request, client = SendMessageRequest(message=message), self._peer.client
        # A task that is not streamed can be cancelled only if its id comes first. An answer to a paused one
        # must be waited for, or the question that it answers would come back.
        request.configuration.return_immediately = not (self._peer.streams or message.task_id)
        events = cast(AsyncGenerator[StreamResponse], client.send_message(request, context=self._context))
        with translated():
            async with aclosing(events):
                async for event in events:
                    self._note(event)
                    if self._message or (event.HasField("status_update") and not self._is_busy):
                        return
            if not self._task.id:
                raise ValueError("it holds neither a task nor a message")
            pause = FIRST_POLL_S
            while self._is_busy and not self._peer.has_extension:
                await asyncio.sleep(pause)
                pause = min(pause * POLL_GROWTH, SLOWEST_POLL_S)
                task = await client.get_task(
                    GetTaskRequest(id=self._task.id, history_length=0), context=self._context
                )
                self._note(StreamResponse(task=task))

    async def _until_time_to_leave(self, seconds: float) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                await self._call.ctx.cancelled.wait()
                await self._started.wait()
                with suppress(AdapterError), translated():
                    request = CancelTaskRequest(id=self._task.id)
                    task = await self._peer.client.cancel_task(request, context=self._context)
                    self._note(StreamResponse(task=task))
                # If it would not stop, its true end is still wanted.
                await asyncio.sleep(seconds if self._is_busy else 0)
        await self._started.wait()

    @property
    def _is_busy(self) -> bool:
        return self._task.status.state in BUSY

    def _note(self, event: StreamResponse) -> None:
        task = self._task
        if event.HasField("message"):
            # Within a task, a message is a remark on the way.
            self._message = None if task.id else event.message
            self._report(event.message)
        elif event.HasField("task"):
            task.CopyFrom(event.task)
        elif event.HasField("status_update"):
            task.id, task.context_id = event.status_update.task_id, event.status_update.context_id
            task.status.CopyFrom(event.status_update.status)
            task.metadata.MergeFrom(event.status_update.metadata)
        elif event.HasField("artifact_update"):
            _add_artifact(task, event.artifact_update)
        if task.id and self._is_busy:
            self._started.set()
            self._report(task.status.message)

    def _report(self, message: Message) -> None:
        ctx = self._call.ctx
        if (
            ctx.progress
            and not self._message
            and (text := get_message_text(message)) not in ("", self._reported)
        ):
            self._reported = text
            ctx.report(
                lang.message("agents.peer_says", ctx.language).format(name=name_of(self._call), text=text)
            )


def name_of(call: Outgoing[Spec]) -> str:
    """What to call the peer before a user."""
    return localized(call.contract.title or call.spec.upstream or call.contract.id, call.ctx.language)


def _add_artifact(task: Task, update: TaskArtifactUpdateEvent) -> None:
    """An artifact may come in chunks, which cut its text anywhere."""
    known = next((made for made in task.artifacts if made.artifact_id == update.artifact.artifact_id), None)
    if known is None:
        task.artifacts.append(update.artifact)
    elif not update.append:
        known.CopyFrom(update.artifact)
    else:
        for part in update.artifact.parts:
            if part.HasField("text") and known.parts and known.parts[-1].HasField("text"):
                known.parts[-1].text += part.text
            else:
                known.parts.append(part)
