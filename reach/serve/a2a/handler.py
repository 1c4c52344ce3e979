"""A2A's methods, on the SDK's JSON-RPC dispatcher."""

from collections.abc import AsyncGenerator, Callable
from dataclasses import dataclass
from typing import Any, NoReturn

from a2a import types
from a2a.server.context import ServerCallContext
from a2a.server.events import Event
from a2a.server.request_handlers import RequestHandler, validate_request_params
from a2a.utils import errors
from a2a.utils.constants import DEFAULT_LIST_TASKS_PAGE_SIZE, TERMINAL_TASK_STATES
from a2a.utils.task import apply_history_length, validate_history_length, validate_page_size

from reach.engine.reach import Reach
from reach.serve.a2a.incoming import incoming
from reach.serve.a2a.records import Records, TaskRecord
from reach.serve.a2a.rendering import progress_event, state_of, task_of
from reach.serve.a2a.tasks import Tasks
from reach.types.request import RequestContext

STATE_KEY = "reach"


@dataclass(frozen=True, slots=True)
class RpcCaller:
    """Who has sent a JSON-RPC request."""

    ctx: RequestContext
    # Another Agent-Reach polls slow work by itself, so it is not kept waiting.
    polls: bool


class Handler(RequestHandler):
    """Answers each of A2A's methods from the tasks in the store."""

    def __init__(self, reach: Reach, tasks: Tasks) -> None:
        self._reach = reach
        self._tasks = tasks

    @validate_request_params
    async def on_message_send(
        self, params: types.SendMessageRequest, context: ServerCallContext
    ) -> types.Task:
        """SendMessage: the task once it pauses or ends."""
        visitor: RpcCaller = context.state[STATE_KEY]
        validate_history_length(params.configuration)
        record = await self._tasks.receive(incoming(params.message), visitor.ctx)
        while not params.configuration.return_immediately and _worth_waiting(record, visitor):
            record = await self._tasks.next_state(record, visitor.ctx)
        return apply_history_length(_task(record, visitor), params.configuration)

    @validate_request_params
    async def on_message_send_stream(
        self, params: types.SendMessageRequest, context: ServerCallContext
    ) -> AsyncGenerator[Event]:
        """SendStreamingMessage: the task, its progress, and how it pauses or ends."""
        visitor: RpcCaller = context.state[STATE_KEY]
        validate_history_length(params.configuration)
        record = await self._tasks.receive(incoming(params.message), visitor.ctx)
        first = apply_history_length(_task(record, visitor), params.configuration)
        async for event in self._stream(first, record, visitor, lambda now: _worth_waiting(now, visitor)):
            yield event

    @validate_request_params
    async def on_subscribe_to_task(
        self, params: types.SubscribeToTaskRequest, context: ServerCallContext
    ) -> AsyncGenerator[Event]:
        """SubscribeToTask: the task, and all that happens to it until it ends."""
        visitor: RpcCaller = context.state[STATE_KEY]
        record = await self._tasks.get(params.id, visitor.ctx)
        if state_of(record) in TERMINAL_TASK_STATES:
            raise errors.UnsupportedOperationError("This task has ended; fetch it with GetTask.")
        first = _task(record, visitor)
        async for event in self._stream(
            first, record, visitor, lambda now: state_of(now) not in TERMINAL_TASK_STATES
        ):
            yield event

    async def _stream(
        self, first: types.Task, record: TaskRecord, visitor: RpcCaller, goes_on: Callable[[TaskRecord], bool]
    ) -> AsyncGenerator[Event]:
        news = self._tasks.follow(record.id)
        yield first
        async for item in news:
            if isinstance(item, str):
                yield progress_event(record, item)
                continue
            before, record = record, item
            for event in _updates(before, record, visitor):
                yield event
        while goes_on(record):
            before, record = record, await self._tasks.next_state(record, visitor.ctx)
            for event in _updates(before, record, visitor):
                yield event

    @validate_request_params
    async def on_get_task(self, params: types.GetTaskRequest, context: ServerCallContext) -> types.Task:
        """GetTask."""
        visitor: RpcCaller = context.state[STATE_KEY]
        validate_history_length(params)
        return apply_history_length(_task(await self._tasks.get(params.id, visitor.ctx), visitor), params)

    @validate_request_params
    async def on_cancel_task(self, params: types.CancelTaskRequest, context: ServerCallContext) -> types.Task:
        """CancelTask."""
        visitor: RpcCaller = context.state[STATE_KEY]
        return _task(await self._tasks.cancel(params.id, visitor.ctx), visitor)

    async def on_list_tasks(
        self, params: types.ListTasksRequest, context: ServerCallContext
    ) -> types.ListTasksResponse:
        """ListTasks: a page of the visitor's own, newest first."""
        visitor: RpcCaller = context.state[STATE_KEY]
        size = params.page_size if params.HasField("page_size") else DEFAULT_LIST_TASKS_PAGE_SIZE
        validate_page_size(size)
        validate_history_length(params)
        records = [
            await self._tasks.refresh(record, visitor.ctx)
            for record in await Records(self._reach, visitor.ctx.who).latest()
            if params.context_id in ("", record.context_id)
        ]
        since = params.status_timestamp_after.ToMilliseconds() / 1000
        found = [r for r in records if params.status in (0, state_of(r)) and r.updated >= since]
        found.sort(key=lambda record: record.updated, reverse=True)
        ids = [record.id for record in found]
        if params.page_token and params.page_token not in ids:
            raise errors.InvalidParamsError("This pageToken is not, or no longer, in the list.")
        start = ids.index(params.page_token) if params.page_token else 0
        return types.ListTasksResponse(
            tasks=[apply_history_length(_task(r, visitor), params) for r in found[start : start + size]],
            next_page_token=ids[start + size] if len(ids) > start + size else "",
            page_size=size,
            total_size=len(found),
        )

    async def on_get_extended_agent_card(self, params: Any, context: ServerCallContext) -> NoReturn:
        """Refuse: the ordinary card says more when it is fetched with a key."""
        raise errors.UnsupportedOperationError("Fetch the ordinary card with a key to see more of it.")

    async def _no_push(self, params: Any, context: ServerCallContext) -> NoReturn:
        raise errors.PushNotificationNotSupportedError

    on_create_task_push_notification_config = on_get_task_push_notification_config = _no_push
    on_list_task_push_notification_configs = on_delete_task_push_notification_config = _no_push


def _worth_waiting(record: TaskRecord, visitor: RpcCaller) -> bool:
    if record.running_until:
        return True
    is_slow = state_of(record) == types.TaskState.TASK_STATE_WORKING
    return is_slow and not visitor.polls and visitor.ctx.seconds_left > 0


def _task(record: TaskRecord, visitor: RpcCaller) -> types.Task:
    return task_of(record, visitor.ctx.who.can_confirm)


def _updates(before: TaskRecord, record: TaskRecord, visitor: RpcCaller) -> list[Event]:
    if record.updated == before.updated:
        return []
    task = _task(record, visitor)
    ids: dict[str, Any] = {"task_id": task.id, "context_id": task.context_id}
    return [
        *(types.TaskArtifactUpdateEvent(artifact=made, last_chunk=True, **ids) for made in task.artifacts),
        types.TaskStatusUpdateEvent(status=task.status, metadata=task.metadata, **ids),
    ]
