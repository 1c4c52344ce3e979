"""A stored task in A2A's own types."""

from a2a.types import Artifact, Message, Part, Role, Task, TaskState, TaskStatus, TaskStatusUpdateEvent

from reach.adapters.agent.wire import EXTENSION, JSON, TaskReport
from reach.jsonio import dumps
from reach.rows import field_of
from reach.serve.a2a.records import HistoryMessage, TaskRecord
from reach.types.answer import AskStatus
from reach.types.envelope import FINAL, Envelope, ErrorType
from reach.types.request import new_id

_STATES: dict[str, TaskState] = {
    "succeeded": TaskState.TASK_STATE_COMPLETED,
    "partial": TaskState.TASK_STATE_COMPLETED,
    "handed_back": TaskState.TASK_STATE_COMPLETED,
    "clarify": TaskState.TASK_STATE_INPUT_REQUIRED,
    "awaiting_confirmation": TaskState.TASK_STATE_INPUT_REQUIRED,
    "awaiting_approval": TaskState.TASK_STATE_AUTH_REQUIRED,
    "waiting_callback": TaskState.TASK_STATE_WORKING,
    "failed": TaskState.TASK_STATE_FAILED,
    "lost": TaskState.TASK_STATE_FAILED,
    "out_of_scope": TaskState.TASK_STATE_REJECTED,
    "rejected": TaskState.TASK_STATE_REJECTED,
    "refused": TaskState.TASK_STATE_REJECTED,
    "canceled": TaskState.TASK_STATE_CANCELED,
}
_UNDECIDED = ("awaiting_confirmation", "awaiting_approval")
_ROLES = {"user": Role.ROLE_USER, "agent": Role.ROLE_AGENT}


def state_of(record: TaskRecord) -> TaskState:
    """The task's state, from its ask's status."""
    status = record.ended or _status(record)
    return _STATES[status] if status else TaskState.TASK_STATE_WORKING


def task_of(record: TaskRecord, can_confirm: bool) -> Task:
    """The whole task, for a caller whose "yes" does or does not count."""
    history = [_message(record, turn) for turn in record.history]
    status = TaskStatus(state=state_of(record), message=history[-1] if record.running_until is None else None)
    status.timestamp.FromMilliseconds(int(record.updated * 1000))
    steps = _steps(record)
    report = TaskReport(
        status=_status(record),
        error_type=_error_type(record),
        hint=next((step.hint for step in reversed(steps) if step.error_type), None),
        preview=next((step.preview for step in steps if step.status in _UNDECIDED), None),
        can_confirm=can_confirm,
        waiting=[step.id for step in steps if step.status not in FINAL],
        notice=next((field_of(step.data, "reply") for step in steps if _waits_at_a_peer(step)), None),
        calls_left=record.calls_left,
    )
    return Task(
        id=record.id,
        context_id=record.context_id,
        status=status,
        history=history,
        artifacts=_artifacts(record),
        metadata={EXTENSION: report.model_dump(exclude_none=True)},
    )


def progress_event(record: TaskRecord, line: str) -> TaskStatusUpdateEvent:
    """A line of progress. It is not kept in the task's history."""
    message = _message(record, HistoryMessage(id=new_id(), role="agent", text=line))
    status = TaskStatus(state=TaskState.TASK_STATE_WORKING, message=message)
    return TaskStatusUpdateEvent(task_id=record.id, context_id=record.context_id, status=status)


def _status(record: TaskRecord) -> AskStatus | None:
    return record.answer.status if record.answer and not record.running_until and not record.ended else None


def _waits_at_a_peer(step: Envelope) -> bool:
    return step.status == "waiting_callback" and isinstance(field_of(step.data, "reply"), str)


def _steps(record: TaskRecord) -> list[Envelope]:
    return record.answer.steps if record.answer and _status(record) else []


def _message(record: TaskRecord, turn: HistoryMessage) -> Message:
    return Message(
        message_id=turn.id,
        task_id=record.id,
        context_id=record.context_id,
        role=_ROLES[turn.role],
        parts=[Part(text=turn.text)],
    )


def _artifacts(record: TaskRecord) -> list[Artifact]:
    if record.answer is None or state_of(record) != TaskState.TASK_STATE_COMPLETED:
        return []
    artifacts = [Artifact(artifact_id="reply", name="reply", parts=[Part(text=record.answer.reply)])]
    fields = {"id", "capability", "status", "data", "error_type", "hint", "trimmed", "degraded", "arguments"}
    steps = [step.model_dump(mode="json", include=fields, exclude_none=True) for step in record.answer.steps]
    if steps:
        parts = [Part(text=dumps(step).decode(), media_type=JSON) for step in steps]
        artifacts.append(Artifact(artifact_id="steps", name="steps", parts=parts))
    return artifacts


def _error_type(record: TaskRecord) -> ErrorType | None:
    """An unknown outcome outranks any other failure: the asker must not take it for "not done"."""
    steps = _steps(record)
    if record.ended == "lost" or any(step.status == "unknown" for step in steps):
        return "outcome_unknown"
    return next((step.error_type for step in reversed(steps) if step.error_type), None)
