"""Outcomes as MCP tool results, which a model reads."""

from typing import Any

from mcp.types import ElicitRequest, ElicitRequestFormParams, InputRequiredResult

from reach.jsonio import dumps
from reach.serve.mcp.toolbox import ToolOutcome
from reach.types.answer import Answer
from reach.types.envelope import Envelope
from reach.types.request import RequestContext

INPUT_KEY = "confirm"
_ERRORS = frozenset({"failed", "timeout", "rejected", "unknown"})
_FOLLOW = "`call_capability` with this `call_id`"
_WAITS_FOR_A_PERSON = (
    "Nothing has run. A person must decide, with `reach approve {id}` or in the console; you cannot. "
    f"To see how it stands, use {_FOLLOW}."
)
_RELAY = f"Nothing has run. Show the user the preview, then give their words as `answer` to {_FOLLOW}."
_QUESTION = f"Give the user's words as `answer` to {_FOLLOW}."
_NO_SESSION = "This client keeps no session: ask again with the whole request, the missing detail included."


def tool_result(outcome: ToolOutcome, ctx: RequestContext) -> dict[str, Any]:
    """An outcome as a result, with what the model should do next if it waits."""
    if isinstance(outcome, Envelope):
        body = _envelope(outcome, ctx)
    elif isinstance(outcome, Answer):
        body = outcome.model_dump(mode="json", exclude={"steps", "intent_list"})
        body["steps"] = [_envelope(step, ctx) for step in outcome.steps]
        if outcome.status == "clarify" and ctx.session is None:
            body["next"] = _NO_SESSION
    else:
        body = outcome
    return _result(dumps(body).decode(), body.get("status") in _ERRORS) | {"structuredContent": body}


def input_request(form: ElicitRequestFormParams, state: str) -> dict[str, Any]:
    """A result that asks the client to show a form, and to call again."""
    result = InputRequiredResult(input_requests={INPUT_KEY: ElicitRequest(params=form)}, request_state=state)
    return result.model_dump(mode="json", by_alias=True, exclude_none=True)


def error_result(message: str) -> dict[str, Any]:
    """A result that says why nothing was run."""
    return _result(message, True)


def _result(text: str, failed: bool) -> dict[str, Any]:
    return {"content": [{"type": "text", "text": text}], "isError": failed, "resultType": "complete"}


def _envelope(envelope: Envelope, ctx: RequestContext) -> dict[str, Any]:
    body = envelope.for_model()
    if envelope.status == "awaiting_confirmation" and ctx.who.can_confirm:
        body["next"] = _RELAY
    elif envelope.status in ("awaiting_confirmation", "awaiting_approval"):
        body["next"] = _WAITS_FOR_A_PERSON.format(id=envelope.id)
    elif envelope.question:
        body["next"] = _QUESTION
    return body
