"""Which conversation a history belongs to, when nothing but its words says so.

Each reply leaves a checkpoint. The first request to continue from it goes on in the same session; any
other (a twin conversation, an edit, a retry) gets a new session that starts from a copy. A reply that
waits for an answer is made unique by a reference, and is found by its own text alone.
"""

import secrets
from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, Field

from reach import jsonio
from reach.assist import LoopState
from reach.context.history import Message, text_of
from reach.engine.chat.messages import Chat, ChatReply
from reach.engine.session.lock import LockedSession
from reach.engine.session.records import Ask, Session
from reach.engine.turn.report import open_question
from reach.store import Claim, Get, Put, Store
from reach.types.answer import Answer
from reach.types.request import RequestContext, new_id


class Checkpoint(BaseModel):
    """A session as it was after one reply."""

    format: Literal[1] = 1
    id: str = Field(default_factory=new_id)
    session: str
    state: Session
    # The ask behind an open question, if a copy of it can safely be answered too.
    question: Ask | None = None
    # While the caller runs its own tools: the model's work so far, and what it came to.
    loop: LoopState | None = None
    answers: list[Answer] = []

    def still_shows(self, session: Session) -> bool:
        """Whether the question that was open then is the one that is open now."""
        return (self.state.open, self.state.shown) == (session.open, session.shown)

    def copy_into(self, locked: LockedSession, ctx: RequestContext) -> None:
        """Calls that are under way stay with the session that made them."""
        ask = self.question and self.question.model_copy(update={"id": new_id()}, deep=True)
        locked.session = self.state.model_copy(update={"open": ask and ask.id, "shown": None, "waiting": []})
        if ask:
            ask.owner.session = ctx.session
            for goal in ask.plan.goals:
                goal.confirm = True
            locked.asks[ask.id] = ask


async def find(store: Store, chat: Chat, ctx: RequestContext) -> Checkpoint | None:
    """The checkpoint that a history's last reply left."""
    if not chat.answered:
        return None
    found = await store.run(Get(_key(chat.answered[-1:], ctx, waits=True)), Get(_key(chat.answered, ctx)))
    return next((Checkpoint.model_validate_json(raw) for raw in found if raw), None)


async def is_first_to_continue(store: Store, checkpoint: Checkpoint, ttl_s: float) -> bool:
    """Claim a checkpoint's session; false if another request has."""
    return await store.one(Claim(f"chat:continued:{checkpoint.id}", b"1", ttl_s)) is None


def leave(locked: LockedSession, chat: Chat, said: ChatReply, ctx: RequestContext) -> None:
    """Finish the reply, and stage its checkpoint. `ctx` has only the session that the request named."""
    session, catalog = locked.session, locked.services.catalog
    ask = locked.asks.get(session.open or "")
    prompt = ask and open_question(ask, catalog, ctx.who.can_confirm)
    # Only a reply that shows the open question may be answered.
    waits = bool(prompt and prompt.text in said.text and not said.tool_calls)
    if waits:
        said.write(f" (ref {secrets.token_hex(6).upper()})")
    state = session if waits else session.model_copy(update={"open": None, "shown": None})
    checkpoint = Checkpoint(session=said.session, state=state)
    if said.tool_calls:
        checkpoint.answers = list(map(_without_arguments, said.answers))
        checkpoint.loop = said.loop.without_hidden_values() if said.loop else None
    if waits and ask and not any(made.waiting for made in ask.plan.made.values()):
        routes = filter(None, (catalog.routes.get(goal.intent.action) for goal in ask.plan.goals))
        # A sensitive argument is erased when its ask ends, which a copy would outlive.
        hides = locked.services.assist and ask.loop and ask.loop.hidden
        if not hides and not any(contract.sensitive for route in routes for contract in route.contracts):
            checkpoint.question = ask
    key = _key([said.message] if waits else [*chat.messages, said.message], ctx, waits=waits)
    locked.staged.append(Put(key, jsonio.dumps(checkpoint), catalog.settings.limits.session_ttl_s))


def _without_arguments(answer: Answer) -> Answer:
    intents = [intent.model_copy(update={"target": {}, "text": ""}) for intent in answer.intent_list]
    steps = [step.model_copy(update={"confirm_token": None, "arguments": None}) for step in answer.steps]
    return answer.model_copy(update={"intent_list": intents, "steps": steps})


def _key(messages: Sequence[Message], ctx: RequestContext, *, waits: bool = False) -> str:
    """Clients drop fields and trim white space, so only who said what counts."""
    words = [
        (
            message["role"],
            " ".join(text_of(message).split()),
            [c["id"] for c in message.get("tool_calls") or ()],
        )
        for message in messages
    ]
    return f"chat:{jsonio.digest(ctx.who.caller, ctx.who.user, ctx.session, waits, words)}"
