"""A peer's task or message as a result, a pause or a failure."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from a2a.types import Message, Part, Task, TaskState
from google.protobuf.json_format import MessageToDict

from reach import lang
from reach.adapters.agent.task_tracker import name_of
from reach.adapters.agent.wire import EXTENSION, JSON, TaskReport
from reach.adapters.base import OutcomeUnknown, Outgoing, Pending, Refused, Result, Spec
from reach.adapters.messages import ErrorText
from reach.errors import InputError
from reach.types.decimals import loads_keeping_digits
from reach.types.envelope import ErrorType

# The first asker is told of these. Any other failure is the peer's own affair, and no fault of this call.
_RELAYED: tuple[ErrorType, ...] = ("loop_detected", "hop_limit", "declined", "forbidden", "conflict")


def report_of(reply: Task | Message) -> TaskReport | None:
    """What another Agent-Reach adds to its reply."""
    found = MessageToDict(reply.metadata).get(EXTENSION)
    return None if found is None else TaskReport.model_validate(found)


def result_of(reply: Task | Message, report: TaskReport, call: Outgoing[Spec], turn: int) -> Result:
    """The call's result. `turn` counts the answers sent to this task so far."""
    if isinstance(reply, Message):
        return Result(_content(reply.parts))
    state, said = reply.status.state, _content(reply.status.message.parts)
    if report.error_type == "outcome_unknown":
        raise OutcomeUnknown(said["reply"], retryable=False)
    in_handoff = bool(call.ctx.handoff or (call.resume and call.resume.get("handoff")))
    if state == TaskState.TASK_STATE_COMPLETED:
        made = _content(part for artifact in reply.artifacts for part in artifact.parts)
        # Another Agent-Reach completes a task for each request, and so never ends a conversation.
        made["finished"] = in_handoff and report.status is None
        return Result(said | {key: value for key, value in made.items() if value}, report.status != "partial")
    if state == TaskState.TASK_STATE_CANCELED:
        raise Refused("declined", said["reply"] or ErrorText("peer_cancelled"))
    if state in (TaskState.TASK_STATE_FAILED, TaskState.TASK_STATE_REJECTED):
        if report.error_type in _RELAYED:
            raise Refused(report.error_type, report.hint or said["reply"])
        reason = said["reply"] or ErrorText("peer_failed")
        raise Refused("business_error", reason, code=report.status)
    waiting = Pending({"task": reply.id, "context": reply.context_id, "turn": turn, "handoff": in_handoff})
    is_confirmation = report.status == "awaiting_confirmation"
    # A confirmation that is not ours to relay is left to the peer's own approver, and polled.
    if state == TaskState.TASK_STATE_INPUT_REQUIRED and (report.can_confirm or not is_confirmation):
        otherwise = lang.message("agents.peer_needs_more", call.ctx.language)
        waiting.question = _up_to(said["reply"], report.preview) or otherwise
        waiting.is_confirmation = is_confirmation
    elif state in (TaskState.TASK_STATE_INPUT_REQUIRED, TaskState.TASK_STATE_AUTH_REQUIRED):
        key = "agents.peer_approver_acts" if report.waiting else "agents.peer_needs_authorization"
        waiting.notice = lang.message(key, call.ctx.language).format(
            name=name_of(call), ids=", ".join(report.waiting), reply=report.preview or said["reply"]
        )
    else:
        waiting.notice = report.notice
    return Result(said if said["reply"] else None, pending=waiting)


def _up_to(text: str, preview: str | None) -> str:
    """What follows a preview says how to answer, which this agent will say in its own words."""
    return "".join(text.rpartition(preview)[:2]) or text if preview else text


def _content(parts: Iterable[Part]) -> dict[str, Any]:
    texts, data = [], []
    for part in parts:
        if part.HasField("data"):
            data.append(MessageToDict(part.data))
        elif part.HasField("text") and part.media_type == JSON:
            data.append(_json(part.text))
        elif part.HasField("text"):
            texts.append(part.text)
        else:
            file = {"filename": part.filename, "media_type": part.media_type, "url": part.url}
            data.append({key: value for key, value in file.items() if value})
    # Text that was streamed in chunks brings its own spaces; other parts are paragraphs.
    is_chunked = any(one.endswith(" ") or other.startswith(" ") for one, other in pairwise(texts))
    return {"reply": ("" if is_chunked else "\n").join(texts)} | ({"data": data} if data else {})


def _json(text: str) -> Any:
    try:
        return loads_keeping_digits(text.encode())
    except InputError:
        return text
