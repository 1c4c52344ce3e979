"""The planner's side of the model's loop: it hands over each round's outcomes, and runs the next goals."""

from collections.abc import Sequence
from dataclasses import replace

from reach.assist import Consultation, Loop, LoopState, NoReading, Toolbox, opening, verdict
from reach.assist.gaps import leftover_words
from reach.engine.flow import remember_results
from reach.engine.ranking_queue import in_ranking_queue
from reach.engine.services import Services
from reach.engine.session.lock import LockedSession
from reach.engine.session.records import Ask, Session
from reach.engine.turn import parsing
from reach.errors import BusyError, ModelError
from reach.reply import Paragraph, Phrasebook, word_outcome, word_question
from reach.types.answer import Answer, AskStatus, PlannedTask
from reach.types.intent import Parse
from reach.types.plan import Goal, Plan, Progress
from reach.types.request import RequestContext

# Without the model, the loop cannot go on.
GONE = (ModelError, NoReading, BusyError)
# The planner found no row to offer, so the model may have a better description than the user would.
_FOUND_NOTHING = ("none_found", "none_like_that", "none_in_period")


async def equipped(services: Services, ctx: RequestContext) -> tuple[Toolbox, Consultation]:
    """What this user may be offered, and the way to the model."""
    assist = services.assist
    assert assist is not None
    taken = frozenset(assist.caller.tool_names if assist.caller else ())
    toolbox = Toolbox(services.index, await parsing.offerable(services, ctx), in_ranking_queue, taken=taken)
    return toolbox, Consultation(assist, services.catalog, ctx)


async def new_loop(
    services: Services,
    session: Session,
    parse: Parse,
    ctx: RequestContext,
    *,
    wording: bool = False,
    calls_only: bool = False,
) -> Loop | None:
    """A loop for a request; None if the request is not for a model's eyes."""
    toolbox, consultation = await equipped(services, ctx)
    toolbox = replace(toolbox, with_resources=not calls_only)
    if not opening.may_be_shown(parse, toolbox, consultation):
        return None
    in_use = [intent.action for intent in session.last]
    state = await opening.first_state(parse, session.memory, in_use, toolbox, consultation, wording=wording)
    return Loop(state, toolbox, consultation, parse)


async def start_round(locked: LockedSession, ask: Ask, goals: Sequence[Goal], ctx: RequestContext) -> None:
    """Make these goals the ask's plan. The calls of earlier rounds stay among its steps."""
    assert ask.loop is not None
    services, text = locked.services, ask.loop.request
    made = {
        key if key.startswith("round") else f"round{ask.loop.round}/{key}": call.model_copy(
            update={"untrimmed": None}
        )
        for key, call in ask.plan.made.items()
    }
    planned = [
        goal if goal.task else await parsing.goal_for(services, goal.intent, text, locked.session, ctx)
        for goal in goals
    ]
    for goal in planned:
        goal.confirm = True
    ask.plan = Plan(goals=planned, language=ask.plan.language, made=made)


async def go_on(locked: LockedSession, ask: Ask, next: Progress, ctx: RequestContext) -> bool:
    """Called when the plan has no call to make. True if the model has given the ask new goals."""
    services, state = locked.services, ask.loop
    if next.calls or next.waiting or (state and state.ending):
        return False
    if state is None:
        return await _take_over(locked, ask, next, ctx)
    if next.question and (next.question.why not in _FOUND_NOTHING or state.mode != "trusted"):
        return False
    if services.assist is None:
        # The model was taken out of the settings while the ask waited.
        ask.loop = None
        return False
    loop = Loop(state, *await equipped(services, ctx))
    _observe(loop, locked, ask, next)
    try:
        goals = await loop.step()
    except GONE:
        loop.give_up()
        goals = []
    next.question = None
    if goals:
        # The next round may hand this one's result to a peer.
        remember_results(locked.session, next.outcomes, Phrasebook(services.catalog, ctx.language))
        await start_round(locked, ask, goals, ctx)
    locked.session.memory.hide(state.hidden)
    return bool(goals)


async def _take_over(locked: LockedSession, ask: Ask, next: Progress, ctx: RequestContext) -> bool:
    """Stage 1's plan has stalled or been refused, or its results are to be worded."""
    services, goals = locked.services, ask.plan.goals
    if services.assist is None or not goals or any(goal.corrected for goal in goals):
        return False
    stuck = _is_stuck(ask, next, services, ctx)
    has_results = not next.question and any(outcome.state == "done" for outcome in next.outcomes)
    if not stuck and not (has_results and services.catalog.settings.models.word_replies):
        return False
    goals[0].corrected = True
    text = " ".join(dict.fromkeys(goal.intent.text for goal in goals))
    parse = Parse(original_query=text, decision="act", intent_list=[goal.intent for goal in goals])
    try:
        if (loop := await new_loop(services, locked.session, parse, ctx, wording=not stuck)) is None:
            return False
        # Where no call has been made or refused, stage 1 may only have misread, so the model starts afresh.
        if not stuck or any(outcome.calls for outcome in next.outcomes):
            _observe(loop, locked, ask, next)
        new = await loop.step()
    except GONE:
        return False
    ending = loop.state.ending
    # Stage 1's own question has choices, and reads its answer without a model.
    if ending and (ending.kind == "final" or (ending.kind == "ask" and next.question)):
        return False
    ask.loop, next.question = loop.state, None
    if new:
        await start_round(locked, ask, new, ctx)
    return bool(new)


def _is_stuck(ask: Ask, next: Progress, services: Services, ctx: RequestContext) -> bool:
    trusted = services.catalog.settings.models.trusted
    if question := next.question:
        intent = ask.plan.goals[question.goal].intent
        unread = leftover_words(intent.text, services.catalog.routes[intent.action], intent.target, ctx.now)
        is_private = question.argument_schema.get("sensitive")
        may_be_misread = trusted if ask.plan.goals[question.goal].task else True
        return (
            ask.answer is None
            and question.why != "several"
            and bool(unread)
            and may_be_misread
            and not is_private
        )
    for outcome in next.outcomes:
        errors = {call.envelope.error_type for call in outcome.calls if not call.envelope.ok}
        if outcome.state == "failed" and errors and errors <= {"invalid_argument", "business_error"}:
            return trusted or not outcome.goal.task
        found = outcome.resolution
        in_vain = found is not None and (
            found.state == "stopped" or (found.state == "answered" and not found.total)
        )
        if (
            trusted
            and ask.answer is None
            and (in_vain or (outcome.state == "failed" and errors <= {"not_found"}))
        ):
            return True
    return False


def _observe(loop: Loop, locked: LockedSession, ask: Ask, next: Progress) -> None:
    phrases = Phrasebook(locked.services.catalog, ask.plan.language)
    loop.observe(next.outcomes, word_question(next.question, phrases)[0] if next.question else "")


def reported(state: LoopState, next: Progress, phrases: Phrasebook) -> tuple[AskStatus, dict[str, Paragraph]]:
    """The status of a model's work on an ask, once it has ended; and what to say of it so far."""
    if state.ending:
        return verdict.status(state), verdict.paragraphs(state, phrases)
    paragraphs = verdict.paragraphs(state, phrases, {outcome.goal.intent.action for outcome in next.outcomes})
    for number, outcome in enumerate(next.outcomes):
        paragraphs |= verdict.keyed(state.round, number, word_outcome(outcome, phrases))
    return "partial", paragraphs


def with_earlier_rounds(answer: Answer, state: LoopState) -> Answer:
    """The answer, whose intents and plan are the last round's, with those of all rounds that count."""
    records = verdict.standing(state)
    intents = [record.intent for record in records]
    tasks = [PlannedTask(task=record.task) for record in records if record.task]
    if state.ending is None:
        intents, tasks = [*intents, *answer.intent_list], [*tasks, *answer.plan]
    is_example = answer.status == "succeeded" and state.stands_alone and len({i.action for i in intents}) == 1
    return answer.model_copy(update={"intent_list": intents, "plan": tasks, "is_example": is_example})
