"""Give a paused ask the user's answer, and go on."""

from reach.engine.session.asks import Asks
from reach.engine.session.records import Ask
from reach.engine.turn import previews
from reach.engine.turn.parsing import goal_for
from reach.engine.turn.report import OpenQuestion
from reach.engine.turn.responses import Response
from reach.parse import expand_option, find_arguments, read_answer
from reach.plan.accounting import settle_words
from reach.types.answer import Answer
from reach.types.intent import Intent
from reach.types.plan import ArgumentQuestion, CallResult, Plan

MAX_DESCRIPTIONS = 5


async def resume(asks: Asks, ask: Ask, prompt: OpenQuestion, response: Response, text: str) -> Answer:
    """Apply a response to the open question, and run the ask on."""
    if response.kind == "cancel":
        return await asks.drop(ask)
    if response.kind == "hedged":
        return asks.repeat_question(ask, prompt, asks.phrases.say("not_a_plain_yes"))
    if response.kind == "retask":
        await previews.retask(asks, ask, prompt.call, response.value, response.rivals)
        return await asks.go_on(ask)
    if prompt.call and response.kind in ("amend", "another_row"):
        if not previews.can_replace(asks, ask, prompt.call):
            return asks.repeat_question(ask, prompt, asks.phrases.say("not_a_plain_yes"))
        replace = previews.amend if response.kind == "amend" else previews.redescribe
        await replace(asks, ask, prompt.call, response.value)
        return await asks.go_on(ask)
    if prompt.call:
        # A peer's question may be a confirmation under another name, so no "yes" passes for a model.
        if "yes" in (response.kind, read_answer(text)) and not asks.ctx.who.can_confirm:
            return asks.repeat_question(ask, prompt)
        if response.kind == "yes" and await previews.replace_if_changed(asks, ask, prompt.call):
            answer = await asks.go_on(ask)
            return answer.model_copy(update={"reply": f"{asks.phrases.say('row_changed')}\n{answer.reply}"})
        await _tell_the_call(asks, ask, prompt.call, response)
    elif ask.options and response.kind == "option":
        await _choose_action(asks, ask, ask.options.pop(response.value))
    elif response.kind == "action":
        await _choose_action(asks, ask, response.value)
    elif ask.options or not ask.question or not _fill_in(asks, ask, ask.question, response, text):
        return asks.repeat_question(ask, prompt, asks.phrases.say("not_understood"))
    return await asks.go_on(ask)


async def _tell_the_call(asks: Asks, ask: Ask, call: CallResult, response: Response) -> None:
    runner, dispatcher, envelope = asks.runner(ask), asks.locked.services.dispatcher, call.envelope
    if response.kind == "forward":
        envelope = await dispatcher.resume(envelope.id, runner.ctx, answer=response.value)
    elif response.kind == "no":
        envelope = await dispatcher.cancel(envelope.id, runner.ctx)
    elif envelope.confirm_token:
        confirmed = await dispatcher.confirm(envelope.confirm_token, True, runner.ctx)
        # A token that was used a moment ago is refused; the call itself has the true outcome.
        envelope = confirmed if confirmed.ok else await dispatcher.get(envelope.id, runner.ctx)
    runner.note(ask.place_of(call), envelope)


async def _choose_action(asks: Asks, ask: Ask, chosen: Intent) -> None:
    intents = expand_option(chosen, asks.locked.services.catalog, asks.ctx.now)
    goals = [
        await goal_for(asks.locked.services, intent, chosen.text, asks.locked.session, asks.ctx)
        for intent in intents
    ]
    # The user has settled one action; the others were never put to them.
    for other in ask.plan.goals:
        other.confirm = True
    ask.plan.goals[ask.unsure_at : ask.unsure_at + 1] = goals
    asks.locked.session.runners_up, ask.options = ask.options, []


def _fill_in(asks: Asks, ask: Ask, question: ArgumentQuestion, response: Response, text: str) -> bool:
    """False if the message does not answer the question."""
    plan, goal = ask.plan, ask.plan.goals[question.goal]
    if response.kind != "unclear":
        settle_words(goal, question)
    goal.confirm |= not response.plain or response.kind == "unclear"
    if response.kind == "option" and question.options:
        plan.chosen[question.key] = question.options[response.value]
    elif response.kind == "option":
        plan.given[question.key] = question.argument_schema["enum"][response.value]
    elif response.kind == "value":
        plan.given[question.key] = response.value
    elif response.kind == "description":
        earlier = plan.described.get(question.key, [])
        plan.described[question.key] = [*earlier, response.value][-MAX_DESCRIPTIONS:]
    elif response.kind == "all":
        _choose_all(plan, question)
    elif not _gives_arguments(asks, ask, question, text):
        return False
    if response.kind == "value":
        _gives_arguments(asks, ask, question, text)
    return True


def _choose_all(plan: Plan, question: ArgumentQuestion) -> None:
    """The goal once for each row. The copies go last, since what a plan has done is keyed by its place."""
    plan.chosen[question.key], *others = question.options
    own = f"{question.goal}/"
    for option in others:
        copy = f"{len(plan.goals)}/"
        plan.goals.append(plan.goals[question.goal].model_copy(deep=True))
        for answers in (plan.chosen, plan.given):
            answers.update({k.replace(own, copy, 1): v for k, v in answers.items() if k.startswith(own)})
        plan.chosen[question.key.replace(own, copy, 1)] = option


def _gives_arguments(asks: Asks, ask: Ask, question: ArgumentQuestion, text: str) -> bool:
    """An answer may hold more than was asked for: "OD1, and it is a repair"."""
    intent = ask.plan.goals[question.goal].intent
    route = asks.locked.services.catalog.routes.get(intent.action)
    found = find_arguments(text, route.params, asks.ctx.now) if route else {}
    taken = ask.plan.given.get(question.key)
    new = {
        n: v
        for n, v in found.items()
        if n not in intent.target and (taken is None or str(v) not in str(taken))
    }
    intent.target |= new
    return bool(new)
