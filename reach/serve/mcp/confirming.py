"""A write is put to the person through the client's input request. The token stays on this side."""

from dataclasses import asdict, dataclass
from typing import Any

from mcp.types import ElicitRequestFormParams, ElicitResult

from reach.engine.reach import Reach
from reach.errors import InputError
from reach.jsonio import digest, dumps, loads
from reach.serve.mcp.toolbox import ToolOutcome
from reach.store import Get, Put
from reach.types.answer import Answer
from reach.types.request import RequestContext, new_id

# Some clients accept an empty form unseen, so it has one field.
_FORM = {
    "type": "object",
    "properties": {"approve": {"type": "boolean", "title": "Go ahead", "default": True}},
}


@dataclass(frozen=True, slots=True)
class ShownWrite:
    """The write that the person was asked about."""

    call_id: str
    ask_id: str | None


def waiting_write(outcome: ToolOutcome) -> tuple[ShownWrite, ElicitRequestFormParams] | None:
    """The write that an outcome leaves waiting, and the form that asks about it."""
    if isinstance(outcome, dict) or outcome.status != "awaiting_confirmation":
        return None
    ask_id, steps = (outcome.id, outcome.steps) if isinstance(outcome, Answer) else (None, [outcome])
    for step in steps:
        if step.status == "awaiting_confirmation":
            form = ElicitRequestFormParams(message=step.preview or step.capability, requested_schema=_FORM)
            return ShownWrite(step.id, ask_id), form
    return None


async def decide(
    reach: Reach, shown: ShownWrite, response: ElicitResult | None, person: RequestContext
) -> ToolOutcome:
    """Act on the person's answer. Given twice, it finds no token, and gets the call as it stands."""
    envelope = await reach.dispatcher.get(shown.call_id, person)
    if response and envelope.confirm_token:
        agreed = response.action == "accept" and all(v is True for v in (response.content or {}).values())
        envelope = await reach.confirm(envelope.confirm_token, agreed, person)
    return await reach.answer(shown.ask_id, person) if shown.ask_id else envelope


async def remember(reach: Reach, shown: ShownWrite, request: Any, ctx: RequestContext) -> str:
    """A `requestState` that any worker can read, for this caller, user and request alone."""
    state = new_id()
    # It outlives the confirmation, so that a late answer is told that the write expired.
    ttl_s = reach.catalog.settings.limits.session_ttl_s
    await reach.store.one(Put(_key(state, request, ctx), dumps(asdict(shown)), ttl_s))
    return state


async def recall(reach: Reach, state: str, request: Any, ctx: RequestContext) -> ShownWrite:
    """The write that a `requestState` was issued for. Raises `InputError`."""
    saved = await reach.store.one(Get(_key(state, request, ctx)))
    if saved is None:
        raise InputError("This `requestState` was not issued for this request and user. Nothing was run.")
    return ShownWrite(**loads(saved))


def _key(state: str, request: Any, ctx: RequestContext) -> str:
    return f"mcp:1:{digest(ctx.who.caller, ctx.who.user, state, request)}"
