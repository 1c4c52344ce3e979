"""Where an ask stands, as an answer; and what is kept of it."""

from dataclasses import dataclass, field

from reach import jsonio
from reach.catalog import Catalog
from reach.engine.flow import remember_results
from reach.engine.session.records import Ask
from reach.engine.turn import assisted
from reach.engine.turn.runner import Runner
from reach.engine.turn.tasks import remember_tasks
from reach.plan.accounting import unused_words
from reach.privacy.asks import fit_to_keep
from reach.reply import (
    Paragraph,
    Phrasebook,
    status_of,
    word_clarification,
    word_outcome,
    word_question,
    word_wait,
)
from reach.types.answer import Answer, AskStatus, PlannedTask
from reach.types.intent import Intent
from reach.types.plan import CallResult, Plan, Progress

_FAULTS = ("upstream_error", "timeout", "circuit_open", "cooling_down", "outcome_unknown")


@dataclass(slots=True)
class OpenQuestion:
    """What an ask that has not ended says last."""

    status: AskStatus
    text: str
    choices: list[str] = field(default_factory=list)
    # The call that the user's answer goes to.
    call: CallResult | None = None

    @property
    def about(self) -> str | None:
        """A digest of the call, which changes whenever a "yes" would mean something else."""
        envelope = self.call and self.call.envelope
        return jsonio.digest(envelope.id, envelope.preview, envelope.question) if envelope else None

    @property
    def for_the_user(self) -> bool:
        """Whether it waits on the user, and not on an approver or an upstream."""
        return self.status in ("clarify", "awaiting_confirmation")


def open_question(ask: Ask, catalog: Catalog, can_confirm: bool) -> OpenQuestion | None:
    """What an ask is waiting for, in words; None if it waits for nothing."""
    phrases = Phrasebook(catalog, ask.plan.language)
    if ask.loop and ask.loop.question:
        return OpenQuestion("clarify", ask.loop.question)
    if ask.options:
        return OpenQuestion("clarify", *word_clarification(ask.options, phrases))
    waiting = [made for made in ask.plan.made.values() if made.waiting]
    for made in waiting:
        if made.envelope.status == "awaiting_confirmation":
            return OpenQuestion(
                "awaiting_confirmation", word_wait(made.envelope, phrases, can_confirm), call=made
            )
        if made.envelope.question:
            return OpenQuestion("clarify", made.envelope.question, call=made)
    if ask.question:
        return OpenQuestion("clarify", *word_question(ask.question, phrases))
    if not waiting:
        return None
    for_approver = any(made.envelope.status == "awaiting_approval" for made in waiting)
    text = "\n".join(word_wait(made.envelope, phrases, can_confirm) for made in waiting)
    return OpenQuestion("awaiting_approval" if for_approver else "waiting_callback", text)


async def report(runner: Runner, next: Progress, *, delivered: bool = True) -> Answer:
    """The answer so far, less what the user has had. It also updates the ask's record."""
    ask, services = runner.ask, runner.locked.services
    phrases = Phrasebook(services.catalog, ask.plan.language)
    prompt = open_question(ask, services.catalog, runner.ctx.who.can_confirm)
    if prompt is None and next.calls:
        prompt = OpenQuestion("waiting_callback", phrases.say("needs_you"))
    status = prompt.status if prompt else status_of(next.outcomes, services.catalog)
    paragraphs = {
        jsonio.digest(number, paragraph.text): paragraph
        for number, outcome in enumerate(next.outcomes)
        for paragraph in word_outcome(outcome, phrases)
    }
    if ask.loop:
        ended_as, paragraphs = assisted.reported(ask.loop, next, phrases)
        status = prompt.status if prompt else ended_as
    if ask.unserved:
        status = "partial" if status == "succeeded" else status
        paragraphs["unserved"] = Paragraph(phrases.say("unserved", words="; ".join(ask.unserved)))
    unused = list(dict.fromkeys(words for outcome in next.outcomes for words in unused_words(outcome)))
    if dropped := [
        w for outcome in next.outcomes if outcome.state in ("done", "empty") for w in unused_words(outcome)
    ]:
        status = "partial" if status == "succeeded" else status
        paragraphs["unused"] = Paragraph(
            phrases.say("unused_in_read", words=", ".join(dict.fromkeys(dropped)))
        )
    unused += [words for outcome in next.outcomes for words in outcome.goal.unsure]
    if unsure := [words for o in next.outcomes if o.state == "done" for words in o.goal.unsure]:
        status = "partial" if status == "succeeded" else status
        paragraphs["unsure"] = Paragraph(phrases.say("unsure_in_read", words=", ".join(unsure)))
    news = [paragraph for key, paragraph in paragraphs.items() if key not in ask.told]
    lines = [paragraph.text for paragraph in (news if news or prompt else paragraphs.values())]
    if delivered:
        ask.told |= paragraphs.keys()
        remember_tasks(runner.locked, ask.plan, runner.ctx)
        remember_results(runner.locked.session, next.outcomes, phrases)
    steps = [made.envelope for made in ask.plan.made.values()]
    gives_up = status == "failed" and any(step.error_type in _FAULTS for step in steps)
    lines += [prompt.text] if prompt else [phrases.say("offer_human")] if gives_up else []
    routes = [services.catalog.routes.get(goal.intent.action) for goal in ask.plan.goals]
    answer = Answer(
        id=ask.id,
        session=ask.owner.session or "",
        status=status,
        reply="\n".join(lines),
        intent_list=_intents(ask, next, services.catalog),
        steps=steps,
        plan=[PlannedTask(task=goal.task, links=goal.links) for goal in ask.plan.goals if goal.task],
        trace_id=ask.owner.trace_id,
        choices=prompt.choices if prompt else [],
        unused=unused,
        handoff=gives_up
        or (not prompt and any(route and route.spec and route.spec.handoff for route in routes)),
    )
    if ask.loop:
        answer = assisted.with_earlier_rounds(answer, ask.loop)
    if prompt:
        runner.lighten(next)
        ask.unfinished = [
            intent.action
            for intent in ask.options or [o.goal.intent for o in next.outcomes if o.state == "open"]
        ]
        runner.locked.asks[ask.id] = ask
    keep(ask, answer, services.catalog, ended=prompt is None)
    return answer


def keep(ask: Ask, answer: Answer, catalog: Catalog, *, ended: bool) -> None:
    """Store an answer in its ask. One that has ended keeps it without sensitive values, and nothing else."""
    ask.answer, ask.ended = answer, ended
    if ended:
        ask.answer = fit_to_keep(answer, catalog)
        ask.plan, ask.options, ask.question = Plan(goals=[], language=ask.plan.language), [], None
        ask.owner.attributes, ask.told, ask.unserved, ask.loop = {}, set(), [], None


def _intents(ask: Ask, next: Progress, catalog: Catalog) -> list[Intent]:
    """With the arguments that were found along the way."""
    if not next.outcomes:
        return [goal.intent for goal in ask.plan.goals]
    intents = []
    for outcome in next.outcomes:
        intent = outcome.goal.intent
        if outcome.goal.task:
            writes = outcome.resolution.writes if outcome.resolution else []
            intents += [intent.model_copy(update={"target": write.arguments}) for write in writes] or [intent]
            continue
        route, target = catalog.routes.get(intent.action), intent.target | outcome.arguments
        intents.append(
            intent.model_copy(update={"target": target, "missing": route.missing(target) if route else []})
        )
    return intents
