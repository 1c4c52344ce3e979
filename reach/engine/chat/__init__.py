"""A chat's turn: find its session, then answer it as an ask is answered."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import TYPE_CHECKING

from reach.assist import ChatClient, Consultation
from reach.assist.state import names_of
from reach.context.history import text_of
from reach.engine.chat import threads
from reach.engine.chat.messages import Chat, ChatReply
from reach.engine.chat.threads import Checkpoint
from reach.engine.session.asks import Asks
from reach.engine.session.lock import LockedSession, lock_session
from reach.engine.session.recall import remember
from reach.engine.turn import parsing
from reach.engine.turn.handler import Turn
from reach.errors import ModelError
from reach.jsonio import dumps
from reach.limits import MAX_TEXT_CHARS, check_text
from reach.models.llm_base import Prompt
from reach.parse import read_answer
from reach.text import language_of
from reach.types.answer import Answer
from reach.types.plan import Progress
from reach.types.request import RequestContext, new_id

if TYPE_CHECKING:
    from reach.engine.reach import Reach

# Of a history that this server has not seen, this many of the user's messages are read again.
TURNS_RECALLED = 3


async def converse(
    reach: "Reach", chat: Chat, given: RequestContext, on_text: Callable[[str], None] | None = None
) -> ChatReply:
    """Answer one turn of a chat. `on_text` is given the reply piece by piece."""
    services = await reach.start()
    if chat.text or not (reach.models and reach.models.main):
        check_text(chat.text)
    checkpoint = await threads.find(services.store, chat, given)
    decides = chat.user_spoke and _decides(chat.text)
    session = given.session
    if checkpoint and not session:
        ttl_s = services.catalog.settings.limits.session_ttl_s
        first = await threads.is_first_to_continue(services.store, checkpoint, ttl_s)
        # A second "yes" to one preview must meet the first one's outcome, not a copy of the question.
        session = checkpoint.session if first or (decides and checkpoint.state.shown) else None
    ctx = replace(given, session=session or new_id())
    said = ChatReply(on_text, session=ctx.session or "")
    async with lock_session(services, ctx) as locked:
        if session is None and checkpoint:
            checkpoint.copy_into(locked, ctx)
        elif session is None:
            await _recall(locked, chat, ctx)
        ctx = replace(ctx, language=language_of(chat.text, locked.session.language or ctx.language))
        out_of_step = (
            session and chat.answered and not (checkpoint and checkpoint.still_shows(locked.session))
        )
        if (
            out_of_step
            and chat.user_spoke
            and (shown := await _as_it_stands(locked, checkpoint, chat.text, ctx))
        ):
            _tell(said, shown, chat, locked)
        else:
            await _reply(locked, chat, checkpoint, said, ctx)
        threads.leave(locked, chat, said, given)
    return said


def _decides(text: str) -> bool:
    """Whether a message opens with a yes or a no, as "yes, cancel it" does."""
    first_clause = re.split("[,，.。!！]", text, maxsplit=1)[0]
    return not {read_answer(text), read_answer(first_clause)}.isdisjoint(("yes", "no", "cancel"))


async def _recall(locked: LockedSession, chat: Chat, ctx: RequestContext) -> None:
    """Learn what a follow-up may lean on from the user's earlier words. Nothing is run."""
    alone = await parsing.parse_locally(locked.services, chat.text, locked.session, ctx)
    if alone.decision == "act" and not any(intent.missing for intent in alone.intent_list):
        return
    earlier = [text_of(message) for message in chat.messages[: chat.turn_start] if message["role"] == "user"]
    for text in earlier[-TURNS_RECALLED:]:
        if text.strip() and len(text) <= MAX_TEXT_CHARS:
            parse = await parsing.parse_locally(locked.services, text, locked.session, ctx)
            locked.session.language = language_of(text, locked.session.language or ctx.language)
            if parse.decision == "act":
                read = Answer(
                    id="",
                    session="",
                    status="succeeded",
                    reply="",
                    trace_id="",
                    intent_list=parse.intent_list,
                )
                remember(locked.session, read, Progress(), [], locked.services.catalog)


async def _as_it_stands(
    locked: LockedSession, checkpoint: Checkpoint | None, text: str, ctx: RequestContext
) -> Answer | None:
    """The history does not show what is open in the session, so it cannot be answering that."""
    ask_id = (checkpoint and checkpoint.state.open) or locked.session.open
    asks = Asks(locked, ctx)
    opened = await asks.open()
    prompt = asks.prompt(opened) if opened else None
    confirms = opened and prompt and prompt.call and asks.judge(opened, prompt.call, text).verdict == "yes"
    ask = await asks.caught_up(ask_id) if ask_id and (confirms or _decides(text)) else None
    return asks.show_again(ask) if ask and ask.answer else None


async def _reply(
    locked: LockedSession, chat: Chat, checkpoint: Checkpoint | None, said: ChatReply, ctx: RequestContext
) -> None:
    """The turn is an ask's. If there is a main model, it gets the caller's side of the conversation too."""
    services, caller = locked.services, None
    if services.assist and services.assist.models.main:
        history = chat.for_a_model(services.catalog.settings.models.history_tokens)
        caller = ChatClient(history, chat.tools, chat.options, said.write if said.on_text else None)
        locked.services = replace(services, assist=replace(services.assist, caller=caller))
    answer = None
    if chat.user_spoke:
        answer = await Turn(locked, ctx, chat.text or "?").handle("optional")
    elif caller:
        said.answers += checkpoint.answers if checkpoint else []
        answer = await Turn(locked, ctx, chat.text).go_on_after_tools(checkpoint.loop if checkpoint else None)
    if answer is None:
        said.paragraph(
            "\n".join(text_of(m) for m in chat.messages[len(chat.answered) :] if m["role"] == "tool")
        )
        return
    if caller:
        said.take(caller)
    if caller and caller.streamed and answer.reply.startswith(words := caller.streamed.strip()):
        said.answers.append(answer)
        said.write(answer.reply.removeprefix(words))
    elif said.tool_calls:
        said.answers.append(answer)
        said.paragraph(answer.reply)
    else:
        _tell(said, answer, chat, locked)


async def answer_without_tools(
    reach: "Reach", chat: Chat, ctx: RequestContext, on_text: Callable[[str], None] | None = None
) -> ChatReply | None:
    """The model's own reply to messages that ask nothing of the catalog, such as a request for a title.

    Nothing is run and no session is touched. None if there is no model, or it fails.
    """
    services = await reach.start()
    if services.assist is None:
        return None
    caller, said = ChatClient(chat.messages), ChatReply(on_text)
    consultation = Consultation(replace(services.assist, caller=caller), services.catalog, ctx)
    messages = await consultation.masked(chat.for_a_model(services.catalog.settings.models.history_tokens))
    options = {name: value for name, value in chat.options.items() if "tool" not in name}
    try:
        completion = await consultation.ask(Prompt(messages, options=options), "plain")
    except ModelError:
        return None
    caller.finish_reason = completion.finish_reason
    said.take(caller)
    said.write(consultation.masker.unmask(completion.text))
    return said


def _tell(said: ChatReply, answer: Answer, chat: Chat, locked: LockedSession) -> None:
    """What the catalog leaves to the caller goes back as tool calls, if the caller brought those tools."""
    said.answers.append(answer)
    for step in answer.steps if answer.status == "handed_back" else ():
        names = names_of(chat.tools) & {
            step.capability,
            locked.services.catalog.tool_names.get(step.capability),
        }
        if step.status == "handed_back" and names:
            function = {"name": min(names), "arguments": dumps(step.arguments or {}).decode()}
            said.tool_calls.append({"id": f"call_{step.id}", "type": "function", "function": function})
    if len(said.tool_calls) < len(answer.steps) or not said.tool_calls:
        said.paragraph(answer.reply)
