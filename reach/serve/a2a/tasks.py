"""The life of a task. Each message is one ask, and the engine's answer is the task's state."""

import asyncio
import time
from collections.abc import AsyncIterator
from dataclasses import replace

from a2a.types import TaskState
from a2a.utils import errors
from a2a.utils.constants import TERMINAL_TASK_STATES

from reach.engine.reach import Reach
from reach.errors import NotFoundError
from reach.jsonio import digest
from reach.serve.a2a.incoming import IncomingMessage
from reach.serve.a2a.records import Records, TaskRecord
from reach.serve.a2a.rendering import state_of
from reach.serve.a2a.working import CANCELED, LOST, POLL_S, as_kept, work_on
from reach.serve.progress import status_lines
from reach.types.answer import Answer
from reach.types.envelope import FINAL
from reach.types.request import RequestContext, new_id

# How long after its deadline a silent worker is taken for dead.
GRACE_S = 10


class Tasks:
    """Starts, follows and cancels tasks, whichever worker took their messages."""

    def __init__(self, reach: Reach) -> None:
        self._reach = reach
        # This worker's own. They outlive a client that hangs up.
        self._running: dict[str, asyncio.Task[TaskRecord]] = {}
        # For each of them, the streams that follow its progress. None ends one.
        self._followers: dict[str, list[asyncio.Queue[str | None]]] = {}

    async def receive(self, message: IncomingMessage, ctx: RequestContext) -> TaskRecord:
        """Start on a message, unless it has been seen before. It does not wait for the work."""
        records = Records(self._reach, ctx.who)
        record = await (self._paused(message, ctx) if message.task_id else self._new(message, ctx))
        is_open = not message.task_id or await self._is_open(record, ctx)
        record.add(message.turn)
        record.running_until = time.time() + ctx.seconds_left + GRACE_S
        if not (is_open and await records.admit(record, message.turn)):
            return await self._repeat(records, message, ctx)
        followers: list[asyncio.Queue[str | None]] = []

        def tell(line: str | None) -> None:
            for follower in followers:
                follower.put_nowait(line)

        def finish(_: object) -> None:
            if self._running.get(record.id) is work:
                del self._running[record.id], self._followers[record.id]
            tell(None)

        ctx = replace(_within(record, ctx), progress=status_lines(self._reach, ctx, tell))
        work = asyncio.create_task(work_on(self._reach, record.model_copy(), message, ctx))
        self._running[record.id], self._followers[record.id] = work, followers
        work.add_done_callback(finish)
        return record

    def follow(self, task_id: str) -> AsyncIterator[str | TaskRecord]:
        """If this worker is running the task: its lines of progress from now on, and then its record."""
        work, lines = self._running.get(task_id), asyncio.Queue[str | None]()
        self._followers.get(task_id, []).append(lines)

        async def until_done() -> AsyncIterator[str | TaskRecord]:
            if work:
                while (line := await lines.get()) is not None:
                    yield line
                yield work.result()

        return until_done()

    async def get(self, task_id: str, ctx: RequestContext) -> TaskRecord:
        """The task as it stands now."""
        record = await Records(self._reach, ctx.who).get(task_id)
        if record is None:
            raise errors.TaskNotFoundError
        return await self.refresh(record, ctx)

    async def refresh(self, record: TaskRecord, ctx: RequestContext) -> TaskRecord:
        """Catch up with a paused task, which an approver, a callback or expiry may have moved on."""
        if record.running_until:
            if record.running_until > time.time():
                return record
            record.end("lost", LOST)
        elif record.answer is None or state_of(record) in TERMINAL_TASK_STATES:
            return record
        else:
            try:
                latest = await self._reach.answer(record.answer.id, _within(record, ctx))
            except NotFoundError:
                record.end("lost", LOST)
            else:
                latest = as_kept(latest, self._reach.catalog)
                if _position(latest) == _position(record.answer):
                    return record
                record.answer = latest
                record.say(latest.reply)
        await Records(self._reach, ctx.who).save(record)
        return record

    async def next_state(self, record: TaskRecord, ctx: RequestContext) -> TaskRecord:
        """The task once this worker has finished its message, or else a moment later."""
        if record.running_until and (work := self._running.get(record.id)):
            return await asyncio.shield(work)
        await asyncio.sleep(POLL_S)
        return await self.get(record.id, ctx)

    async def cancel(self, task_id: str, ctx: RequestContext) -> TaskRecord:
        """Stop a task, and its peers' tasks. Raises if it has done, or may have done, what it was asked."""
        records, record = Records(self._reach, ctx.who), await self.get(task_id, ctx)
        if record.running_until:
            await records.ask_to_stop(record.history[-1])
            while record.running_until:
                record = await self.next_state(record, ctx)
            if record.ended == "canceled":
                return record
        if state_of(record) in TERMINAL_TASK_STATES:
            raise errors.TaskNotCancelableError("This task has ended already.")
        if not await self._drop(record, _within(record, ctx)):
            raise errors.TaskNotCancelableError("This task has started work that cannot be called back.")
        record.end("canceled", CANCELED)
        await records.save(record)
        return record

    async def drain(self) -> None:
        """Wait for the tasks that this worker is running."""
        await asyncio.gather(*self._running.values(), return_exceptions=True)

    async def _repeat(self, records: Records, message: IncomingMessage, ctx: RequestContext) -> TaskRecord:
        seen = await records.seen(message.turn.id)
        if seen is None:
            raise errors.UnsupportedOperationError(
                "This task is not waiting for an answer. Fetch it to see why."
            )
        if seen[1] != digest(message.turn.text):
            raise errors.InvalidParamsError("This messageId was used for another message. Nothing was run.")
        return await self.get(seen[0], ctx)

    async def _new(self, message: IncomingMessage, ctx: RequestContext) -> TaskRecord:
        id, session = new_id(), ctx.session or new_id()
        record = TaskRecord(id=id, context_id=session, session=session, trace_path=ctx.trace_path)
        # A model may have written a delegation, so it must not land on the question of another task.
        if message.delegation and ctx.session and await self._reach.waiting_for(ctx):
            record.session = id
        return record

    async def _paused(self, message: IncomingMessage, ctx: RequestContext) -> TaskRecord:
        record = await self.get(message.task_id, ctx)
        if message.context_id not in ("", record.context_id):
            raise errors.InvalidParamsError("This task belongs to another contextId.")
        return record

    async def _is_open(self, record: TaskRecord, ctx: RequestContext) -> bool:
        """Whether the session's next ask would answer this very task."""
        if record.answer is None or state_of(record) != TaskState.TASK_STATE_INPUT_REQUIRED:
            return False
        waiting = await self._reach.waiting_for(_within(record, ctx))
        return waiting is not None and waiting.id == record.answer.id

    async def _drop(self, record: TaskRecord, ctx: RequestContext) -> bool:
        assert record.answer
        if await self._is_open(record, ctx):
            await self._reach.cancel(ctx)
        waiting = [step.id for step in record.answer.steps if step.status not in FINAL]
        dropped = [await self._reach.dispatcher.cancel(id, ctx) for id in waiting]
        return all(step.status == "rejected" for step in dropped)


def _within(record: TaskRecord, ctx: RequestContext) -> RequestContext:
    return replace(ctx, session=record.session, trace_path=record.trace_path)


def _position(answer: Answer) -> object:
    return answer.status, [(step.id, step.status, step.question, step.preview) for step in answer.steps]
