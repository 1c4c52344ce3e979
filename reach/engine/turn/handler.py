"""One message in a session, from its words to its answer."""

import time
from contextlib import suppress
from dataclasses import replace
from typing import Any

from reach import lang
from reach.assist import LoopState
from reach.catalog.catalog import may_use
from reach.context import Tag
from reach.engine.flow import carry_over, take_as_text
from reach.engine.session.asks import Asks
from reach.engine.session.lock import LockedSession
from reach.engine.session.recall import remember_list, the_other_one
from reach.engine.session.records import Ask
from reach.engine.turn import model_turn, parsing
from reach.engine.turn.events import hidden_in_turn, log_ask
from reach.engine.turn.handoff import HandoffTurn
from reach.engine.turn.refusals import explain_refusal, refusal_in
from reach.engine.turn.responses import AnswerContext, Response
from reach.engine.turn.resuming import resume
from reach.engine.turn.task_answers import answer_to_a_task
from reach.engine.turn.task_corrections import order_again
from reach.engine.turn.task_parsing import with_tasks
from reach.errors import NotFoundError
from reach.parse import read_answer, wants_other
from reach.privacy.asks import for_user
from reach.reply import word_no_action, word_page
from reach.text import fold, language_of
from reach.types.answer import Answer, AskStatus
from reach.types.envelope import Envelope
from reach.types.intent import Intent, Parse
from reach.types.plan import Goal
from reach.types.request import RequestContext, new_id


class Turn:
    """Handles one message, while its session is locked."""

    def __init__(
        self, locked: LockedSession, ctx: RequestContext, text: str, ask_id: str | None = None
    ) -> None:
        self.services, self.session, self.locked, self.text = locked.services, locked.session, locked, text
        self.session.language = language_of(text, self.session.language or ctx.language)
        self.ctx = replace(ctx, language=self.session.language, ask_id=ask_id or new_id())
        self.asks = Asks(locked, self.ctx)
        self._started = time.monotonic()
        # What goes into this turn's event, besides the answer.
        self._detail: dict[str, Any] = {"text": text}
        self._confirms = False

    async def handle(self, tag: Tag, background: str | None = None) -> Answer:
        """Take the message as the answer to an open question or as a new request, and reply to it."""
        if background:
            self.session.memory.note_turn("user", f"[Told by the asking agent] {background}", "one_shot")
        handoff = HandoffTurn(self.asks, self.text)
        if answer := await handoff.switch():
            return self._logged(answer)
        self.text, last_shown = handoff.text, self.session.open
        parse = handoff.parse() or await parsing.parse_locally(
            self.services, self.text, self.session, self.ctx
        )
        opened = await self.asks.open()
        news = await self.asks.news()
        if not opened and (reason := explain_refusal(self.asks, self.text)):
            self.session.memory.note_turn("user", self.text, tag)
            return self._logged(self._with_news(self._answer("succeeded", reason), news))
        prompt = opened and self.asks.prompt(opened)
        response = await answer_to_a_task(self.asks, opened, prompt, self.text) if opened and prompt else None
        if response is None or response.kind in ("aside", "instead", "replace"):
            again = None if opened else await order_again(self.asks, self.text)
            parse = again or await with_tasks(self.locked, parse, self.ctx)
        if response and response.kind == "replace":
            orders = parse.decision == "act" and any(i.requires_confirmation for i in parse.intent_list)
            response = Response("instead" if orders and not parse.unused else "cancel")
        answer = await (
            self._to_a_question(opened, parse, response, tag) if opened else self._too_late(parse, last_shown)
        )
        if answer is None:
            answer = await self._request(parse, opened, tag)
        else:
            self._detail["resumed"] = True
            self._detail |= {} if opened else {"repeated": True}
        self.session.refusal = refusal_in(answer, parse)
        answer = self._with_news(handoff.conclude(answer), news)
        self.session.memory.note_turn("assistant", answer.reply)
        return self._logged(answer)

    async def go_on_after_tools(self, state: LoopState | None) -> Answer | None:
        """Let the model read what a chat caller's own tools returned. None if it fails."""
        ask = await model_turn.resume(self.asks, state, self.text)
        self._detail |= {"decision": "act", "resumed": True}
        return self._logged(await model_turn.run(self.asks, ask, None)) if ask else None

    async def _to_a_question(
        self, opened: Ask, parse: Parse, response: Response | None, tag: Tag
    ) -> Answer | None:
        """None if the message is a request of its own."""
        prompt = self.asks.prompt(opened)
        assert prompt is not None
        if take_as_text(opened, parse, self.services.catalog, self.ctx):
            return await self.asks.go_on(opened)
        response = response or AnswerContext(self.text, parse, opened, prompt, self.asks).read()
        for_the_model = model_turn.reads_the_answer(self.services, opened, prompt, response.kind, self.text)
        if response.kind == "aside" or for_the_model:
            return None
        if response.kind == "instead":
            dropped, answer = await self.asks.drop(opened), await self._request(parse, None, tag)
            return answer.model_copy(update={"reply": f"{dropped.reply}\n\n{answer.reply}"})
        revised = await model_turn.revise(self.asks, parse, opened, prompt, response)
        self._confirms = response.kind == "yes"
        self.session.memory.note_turn("user", self.text, tag)
        if revised:
            return await model_turn.run_in_place_of(self.asks, revised, opened)
        if response.kind == "yes" and self.locked.overtaken:
            return self.asks.repeat_question(opened, prompt)
        if opened.options and response.kind == "option":
            self._detail["chose"] = opened.options[response.value].action
        return await resume(self.asks, opened, prompt, response, self.text)

    async def _too_late(self, parse: Parse, last_shown: str | None) -> Answer | None:
        """A yes or a no to a question that has moved on since it was shown: say where it stands."""
        said = read_answer(self.text)
        about_it = said in ("yes", "no", "cancel") or (
            parse.decision == "out_of_scope" and self._asks_for_news()
        )
        if about_it and last_shown and (ask := await self.locked.load(last_shown)):
            return self.asks.show_again(ask)
        return await self.asks.cancel() if said == "cancel" else None

    async def _request(self, parse: Parse, opened: Ask | None, tag: Tag) -> Answer:
        if self.session.handoff:
            self.session.memory.note_turn("user", self.text, tag)
            return await self._act(parse, opened)
        if (
            wants_other(self.text)
            and not self.session.focus
            and (other := the_other_one(self.session, self.services.catalog))
        ):
            self.session.memory.note_turn("user", self.text, tag)
            self._detail |= {"decision": "act", "corrects": self.session.last_ask}
            other.sources = (await self._goal(other.intent)).sources
            if opened:
                await self.asks.drop(opened)
            return await self.asks.go_on(self.asks.new([other]))
        if page := await self._next_page():
            self.session.memory.note_turn("user", self.text, tag)
            return self._answer("succeeded", word_page(page, self.asks.phrases), steps=[page])
        awaits_news = parse.decision == "out_of_scope" and self.session.waiting and self._asks_for_news()
        begun = None if awaits_news else await model_turn.begin(self.asks, parse, opened)
        opened = None if opened and opened.ended else opened
        if parse.decision == "clarify":
            parse.options = parse.options or parse.intent_list[:1]
        self.session.memory.note_turn("user", self.text, tag)
        self._detail |= {"decision": parse.decision, "options": [option.action for option in parse.options]}
        if parse.withheld:
            self._detail["withheld"] = parse.withheld
        if self.ctx.progress and not begun:
            self.ctx.progress("parse", parse)
        parse = parsing.as_acted_on(parse, self.services.catalog, self.ctx.now)
        before = self.session.model_copy()
        if begun:
            answer = await model_turn.run(self.asks, begun, opened)
            self._detail |= {"decision": model_turn.decision_of(answer), "options": []}
        elif parse.decision == "out_of_scope":
            answer = await self._no_action(parse)
        else:
            answer = await self._act(parse, opened)
        if opened and self.session.open == opened.id and (prompt := self.asks.prompt(opened)):
            # A side question has been answered; the open one still stands, and "it" still means the same.
            self.session.last, self.session.entities = before.last, before.entities
            return answer.model_copy(update={"reply": f"{answer.reply}\n\n{prompt.text}"})
        return answer

    async def _act(self, parse: Parse, opened: Ask | None) -> Answer:
        sure = parse.intent_list if parse.decision == "act" else []
        await self.asks.make_way(opened, {intent.action for intent in sure})
        self.session.runners_up = []
        ask = self.asks.new([await self._goal(intent) for intent in parse.intent_list])
        if opened and sure and carry_over(opened, ask, self.services.catalog):
            await self.asks.drop(opened)
        ask.unserved = parse.unserved
        if parse.decision == "clarify":
            ask.options, ask.unsure_at = parse.options, parse.unsure_at
        return await self.asks.go_on(ask)

    async def _next_page(self) -> Envelope | None:
        if self.session.next_page and lang.pattern("marks.more").fullmatch(fold(self.text)):
            with suppress(NotFoundError):
                page = await self.services.dispatcher.page(self.session.next_page, self.ctx)
                remember_list(self.session, page)
                return page
        return None

    async def _no_action(self, parse: Parse) -> Answer:
        phrases = self.asks.phrases
        if self._asks_for_news() and not parse.small_talk and (awaited := await self.asks.awaited()):
            return self.asks.show_again(awaited)
        if read_answer(self.text) in ("yes", "no", "cancel") and not parse.small_talk:
            return self._answer("out_of_scope", phrases.say("nothing_open"))
        usable = [c for c in self.services.catalog.capabilities.values() if may_use(self.ctx.who, c)]
        human = parse.small_talk == "human"
        status: AskStatus = "handed_back" if human else "succeeded" if parse.small_talk else "out_of_scope"
        return self._answer(
            status, word_no_action(parse, usable, phrases), handoff=human, unused=parse.unused
        )

    def _asks_for_news(self) -> bool:
        return read_answer(self.text) == "yes" or bool(lang.pattern("marks.any_news").search(fold(self.text)))

    def _answer(self, status: AskStatus, reply: str, **more: Any) -> Answer:
        id, session, trace_id = self.ctx.ask_id or "", self.ctx.session or "", self.ctx.trace_id
        return Answer(id=id, session=session, status=status, reply=reply, trace_id=trace_id, **more)

    async def _goal(self, intent: Intent) -> Goal:
        return await parsing.goal_for(self.services, intent, self.text, self.session, self.ctx)

    def _with_news(self, answer: Answer, news: list[Ask]) -> Answer:
        lines = [answer.reply]
        # After a "yes", a doubled one would confirm an older write too.
        confirmed = self._confirms or ("resumed" in self._detail and read_answer(self.text) == "yes")
        for ask in news:
            held_back = confirmed and ask.latest.status == "awaiting_confirmation"
            # Two questions at once would make the next "yes" ambiguous.
            if ask.id != answer.id and (ask.ended or (self.session.open is None and not held_back)):
                earlier = self.asks.show_again(ask)
                if answer.status == "out_of_scope" and self._asks_for_news():
                    answer, lines = earlier, lines[1:]
                lines.append(self.asks.phrases.say("earlier", reply=earlier.reply))
        return answer.model_copy(update={"reply": "\n\n".join(lines)}) if news else answer

    def _logged(self, answer: Answer) -> Answer:
        if answer.id != self.ctx.ask_id and "resumed" not in self._detail:
            # "Any news?" only shows an earlier ask again, and the metrics have counted that.
            self._detail["repeated"] = True
        if answer.plan:
            self._detail["plan"] = [
                task.model_dump(mode="json", exclude_defaults=True) for task in answer.plan
            ]
        if answer.unused:
            self._detail["unused"] = answer.unused
        self.session.memory.hide(hidden_in_turn(self.services, answer, self._detail))
        self.locked.staged += log_ask(self.services, answer, self.ctx, self._started, self._detail)
        return for_user(answer, self.services.catalog)
