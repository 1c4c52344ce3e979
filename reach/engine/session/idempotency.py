"""An ask that comes with an Idempotency-Key is heard once; a repeat gets its outcome."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel

from reach import jsonio
from reach.dispatch.guards.repeats import GIVEN_KEY_S
from reach.engine.services import Services
from reach.engine.session.asks import Asks
from reach.engine.session.lock import NO_TOKENS, LockedSession, lock_session
from reach.privacy.asks import fit_to_keep
from reach.reply import Phrasebook
from reach.store import Claim, Get, Put
from reach.text import language_of
from reach.types.answer import PAUSED, Answer
from reach.types.envelope import Envelope
from reach.types.request import RequestContext, new_id

AskHandler = Callable[[LockedSession, RequestContext, str], Awaitable[Answer]]


class _Keyed(BaseModel):
    format: Literal[1] = 1
    request: str
    session: str
    ask_id: str
    answer: Answer | None = None

    def stored(self) -> bytes:
        return self.model_dump_json(exclude={"answer": NO_TOKENS}).encode()


async def ask_once(services: Services, ctx: RequestContext, text: str, handle: AskHandler) -> Answer:
    """Repeats go to the first one's session, so they take turns with it."""
    key = f"asked:{jsonio.digest(ctx.who.caller, ctx.who.user, ctx.idempotency_key)}"
    mine = _Keyed(request=jsonio.digest(text, ctx.session), session=ctx.session or new_id(), ask_id=new_id())
    raw = await services.store.one(Claim(key, mine.stored(), GIVEN_KEY_S))
    first = _Keyed.model_validate_json(raw) if raw else mine
    if first.request != mine.request:
        return _conflict(services, ctx, text, mine)
    ctx = replace(ctx, session=first.session)
    async with lock_session(services, ctx) as locked:
        raw = await services.store.one(Get(key))
        if raw and (earlier := await _outcome(_Keyed.model_validate_json(raw), Asks(locked, ctx))):
            return _as_a_replay(earlier)
        answer = await handle(locked, ctx, first.ask_id)
        if _nothing_happened(answer):
            first.ask_id = new_id()
        else:
            first.answer = fit_to_keep(answer, services.catalog)
        locked.staged.append(Put(key, first.stored(), GIVEN_KEY_S))
        return answer


async def _outcome(first: _Keyed, asks: Asks) -> Answer | None:
    """An ask that paused, or was cut off during a write, has a record of its own that is newer."""
    if first.answer and first.answer.status not in PAUSED:
        return first.answer
    ask = await asks.caught_up(first.answer.id if first.answer else first.ask_id)
    if ask is None or ask.answer is None:
        return first.answer
    return ask.latest if first.answer else asks.show_again(ask)


def _nothing_happened(answer: Answer) -> bool:
    """Then the same request may be tried again under its key."""
    return answer.status == "failed" and all(step.status != "unknown" for step in answer.steps)


def _as_a_replay(answer: Answer) -> Answer:
    steps = [step.model_copy(update={"replayed": True}) for step in answer.steps]
    return answer.model_copy(update={"steps": steps, "replayed": True})


def _conflict(services: Services, ctx: RequestContext, text: str, mine: _Keyed) -> Answer:
    hint = "This Idempotency-Key was used for another request. Use a new key."
    refusal = Envelope(
        id=new_id(),
        capability="ask",
        status="rejected",
        error_type="conflict",
        hint=hint,
        trace_id=ctx.trace_id,
    )
    reply = Phrasebook(services.catalog, language_of(text)).say(
        "conflict", name=services.catalog.name, hint=hint
    )
    return Answer(
        id=mine.ask_id,
        session=mine.session,
        status="failed",
        reply=reply,
        steps=[refusal],
        trace_id=ctx.trace_id,
    )
