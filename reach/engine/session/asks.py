"""A session's asks: which one the user is answering, and which go on by themselves."""

from contextlib import suppress
from dataclasses import dataclass

from reach.dispatch import Owner
from reach.engine.session.lock import LockedSession
from reach.engine.session.recall import remember
from reach.engine.session.records import Ask
from reach.engine.session.settling import is_unsettled, learn_outcome
from reach.engine.turn.report import OpenQuestion, keep, open_question, report
from reach.engine.turn.runner import Runner
from reach.errors import ForbiddenError, NotFoundError
from reach.parse import Judgement, judge_answer, wording_of
from reach.parse.tasks.lexicon import verb_words
from reach.plan.labels import texts_of
from reach.query.schema import schema_of
from reach.reply import Phrasebook
from reach.types.answer import Answer
from reach.types.plan import CallResult, Goal, Plan, Progress
from reach.types.request import RequestContext, new_id

MAX_WAITING = 20


@dataclass(slots=True)
class Asks:
    """One session's asks, as one request sees them."""

    locked: LockedSession
    ctx: RequestContext

    @property
    def phrases(self) -> Phrasebook:
        """The catalog's wording, in the request's language."""
        return Phrasebook(self.locked.services.catalog, self.ctx.language)

    def new(self, goals: list[Goal]) -> Ask:
        """An ask for these goals. Nothing runs yet."""
        ctx = self.ctx
        owner, plan = Owner.of(ctx, self.locked.services.catalog), Plan(goals=goals, language=ctx.language)
        return Ask(id=ctx.ask_id or new_id(), owner=owner, plan=plan)

    def runner(self, ask: Ask) -> Runner:
        """What makes an ask's calls."""
        return Runner(self.locked, ask, self.ctx)

    def prompt(self, ask: Ask) -> OpenQuestion | None:
        """What an ask waits for, in words."""
        return open_question(ask, self.locked.services.catalog, self.ctx.who.can_confirm)

    def judge(self, ask: Ask, call: CallResult, text: str) -> Judgement:
        """What a message says to the previewed call. Any but a yes counts as having come between."""
        session, catalog, goal = self.locked.session, self.locked.services.catalog, ask.goal_of(call)
        actions = {goal.intent.action, call.envelope.capability} & catalog.routes.keys()
        verb = {word for action in actions for word in wording_of(catalog, action).verbs_for(call.arguments)}
        values = list(texts_of(call.arguments))
        labels = [row.label for row in ask.plan.chosen.values() if set(texts_of(row.row)) & set(values)]
        labels += [session.labels[value] for value in values if value in session.labels]
        if goal.task and goal.task.verb:
            verb = set(verb_words(schema_of(catalog).verb(goal.task.resource, goal.task.verb)))
            writes = ask.plan.resolved[ask.plan.goals.index(goal)].writes
            values, labels = [], [writes[0].text] if len(writes) == 1 else []
        judged = judge_answer(text, verb, [*values, *labels], interrupted=session.interrupted)
        session.interrupted |= judged.verdict != "yes"
        return judged

    async def go_on(self, ask: Ask) -> Answer:
        """Run an ask as far as it goes, for a user who is here."""
        runner, unsure = self.runner(ask), bool(ask.options)
        next = Progress() if unsure else await runner.run()
        chosen = list(ask.plan.chosen.values())
        answer = await report(runner, next)
        if not unsure:
            remember(self.locked.session, answer, next, chosen, self.locked.services.catalog)
        session, shown = self.locked.session, self.locked.session.shown
        self._file(ask)
        if session.shown != shown:
            # After the news of an earlier write, "ok thanks" may be about that one.
            session.interrupted = any(
                "/" in key and "/read/" not in key and not made.waiting for key, made in ask.plan.made.items()
            )
        return answer

    async def caught_up(self, ask_id: str) -> Ask | None:
        """The ask, once it has gone on from whatever has happened to its calls."""
        ask = await self.locked.load(ask_id)
        if ask and not ask.ended:
            runner = self.runner(ask)
            if await runner.refresh() or self.prompt(ask) is None:
                await report(runner, await runner.run(), delivered=False)
        elif ask and is_unsettled(ask):
            await learn_outcome(self.locked.services, ask, self.ctx)
        return ask

    async def awaited(self) -> Ask | None:
        """The latest ask that waits on an approver or an upstream."""
        waiting = self.locked.session.waiting
        ask = await self.caught_up(waiting[-1]) if waiting else None
        return ask if ask and ask.answer and not ask.ended else None

    async def open(self) -> Ask | None:
        """The ask whose question the user saw last, if that very question still stands."""
        session = self.locked.session
        ask = await self.caught_up(session.open) if session.open else None
        prompt = self.prompt(ask) if ask else None
        if prompt and prompt.for_the_user and prompt.about == session.shown:
            return ask
        if ask and not ask.ended:
            self.set_aside(ask.id)
        session.open = session.shown = None
        return None

    async def news(self) -> list[Ask]:
        """Earlier asks that have ended, or need the user, since the user last heard of them."""
        news = []
        for ask_id in list(self.locked.session.waiting):
            ask = await self.caught_up(ask_id)
            if ask is None or ask.answer is None:
                self.locked.session.waiting.remove(ask_id)
            elif is_unsettled(ask):
                continue
            elif ask.ended or ((prompt := self.prompt(ask)) and prompt.for_the_user):
                news.append(ask)
        return news

    def show_again(self, ask: Ask, preface: str = "") -> Answer:
        """An ask's last answer, once more."""
        self._file(ask)
        answer = ask.latest
        return (
            answer.model_copy(update={"reply": f"{preface}\n{answer.reply}".strip()}) if preface else answer
        )

    def repeat_question(self, ask: Ask, prompt: OpenQuestion, preface: str = "") -> Answer:
        """An ask's open question, without the rest of its last answer."""
        return self.show_again(ask).model_copy(update={"reply": f"{preface}\n{prompt.text}".strip()})

    async def make_way(self, opened: Ask | None, actions: set[str]) -> None:
        """A new request for `actions` arrives while a question is open."""
        routes = self.locked.services.catalog.routes
        if opened and not actions.isdisjoint(opened.unfinished):
            await self.drop(opened)
        elif opened and any(routes[action].writes for action in actions & routes.keys()):
            self.stop_asking(opened)

    def stop_asking(self, ask: Ask) -> None:
        """Put an ask's question no more: after a new write, a doubled "yes" would confirm both.

        Its token still works.
        """
        session = self.locked.session
        session.waiting = [id for id in session.waiting if id != ask.id]
        if session.open == ask.id:
            session.open = session.shown = None

    async def drop(self, ask: Ask) -> Answer:
        """End an ask, and cancel the calls of it that still wait."""
        runner, made = self.runner(ask), ask.plan.made
        waiting = [key for key, call in made.items() if call.waiting]
        for key in waiting:
            with suppress(NotFoundError, ForbiddenError):
                runner.note(
                    key, await self.locked.services.dispatcher.cancel(made[key].envelope.id, runner.ctx)
                )
        if any(made[key].envelope.status != "rejected" for key in waiting):
            await self.go_on(ask)
            return self.show_again(ask, self.phrases.say("not_cancelled"))
        catalog = self.locked.services.catalog
        done = ask.writes_made(catalog)
        reply = self.phrases.say("rest_cancelled" if done else "cancelled", names=self.phrases.names(done))
        update: dict[str, object] = {
            "status": "partial" if done else "rejected",
            "reply": reply,
            "choices": [],
        }
        keep(ask, ask.latest.model_copy(update=update), catalog, ended=True)
        return self.show_again(ask)

    async def cancel(self) -> Answer | None:
        """Drop the open question, or else the latest ask that is still waiting."""
        ask = await self.open() or await self.awaited()
        return await self.drop(ask) if ask else None

    def _file(self, ask: Ask) -> None:
        """Note what an ask waits for, now that the user is about to be shown it."""
        session, prompt = self.locked.session, self.prompt(ask)
        session.waiting = [id for id in session.waiting if id != ask.id]
        if prompt and prompt.for_the_user:
            if session.open and session.open != ask.id:
                self.set_aside(session.open)
            session.open, session.shown, session.interrupted = ask.id, prompt.about, True
            return
        if session.open == ask.id:
            session.open = session.shown = None
        if not ask.ended or is_unsettled(ask):
            self.locked.asks[ask.id] = ask
            self.set_aside(ask.id)

    def set_aside(self, ask_id: str) -> None:
        """Keep an ask in mind, so that the user hears when it moves."""
        session = self.locked.session
        session.waiting = [*(id for id in session.waiting if id != ask_id), ask_id][-MAX_WAITING:]
