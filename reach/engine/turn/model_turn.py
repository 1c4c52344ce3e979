"""A message that stage 1 leaves open, handed to the model."""

from itertools import takewhile

from reach.assist import Loop, LoopState, doubt
from reach.context.history import text_of
from reach.engine.services import Services
from reach.engine.session.asks import Asks
from reach.engine.session.records import Ask, Session
from reach.engine.turn import assisted, parsing
from reach.engine.turn.report import OpenQuestion
from reach.engine.turn.responses import Response
from reach.parse import read_answer
from reach.reply import Phrasebook, word_clarification
from reach.types.answer import Answer
from reach.types.intent import Decision, Parse
from reach.types.request import RequestContext


def reads_the_answer(services: Services, opened: Ask, prompt: OpenQuestion, kind: str, text: str) -> bool:
    """Whether a message that follows a question goes to the model. A yes, and a secret, never do.

    `kind` is what the rules made of it.
    """
    if opened.loop and opened.loop.question:
        return read_answer(text) != "cancel"
    return kind in ("hedged", "unclear") and _may_read(services, opened, prompt, text)


def _may_read(services: Services, opened: Ask, prompt: OpenQuestion, text: str) -> bool:
    contract = prompt.call and services.catalog.find(prompt.call.envelope.capability)
    is_private = (contract and contract.sensitive) or (
        opened.question and opened.question.argument_schema.get("sensitive")
    )
    is_trusted = services.assist is not None and services.catalog.settings.models.trusted
    return is_trusted and not is_private and read_answer(text) not in ("yes", "no")


async def revise(
    asks: Asks, parse: Parse, opened: Ask, prompt: OpenQuestion, response: Response
) -> Ask | None:
    """A new ask in place of a task, or of the model's own call, that the user corrects or turns down.

    The rules would change it by a guess, and behind the model's back. None leaves the message to them.
    """
    text, declines = parse.original_query, response.kind in ("no", "cancel")
    is_revisable = opened.loop or any(goal.task for goal in opened.plan.goals)
    takes_all = response.kind == "retask" and not prompt.call and response.value.many
    corrects = response.kind in ("retask", "amend", "another_row") and not takes_all
    if not is_revisable or not (corrects or (declines and not read_answer(text))):
        return None
    if not _may_read(asks.locked.services, opened, prompt, text):
        return None
    ask = await _new_ask(asks, parse)
    # A no with nothing in its place is for the rules to end.
    return ask if ask and (ask.plan.goals or not declines) else None


async def run_in_place_of(asks: Asks, ask: Ask, opened: Ask) -> Answer:
    """Run a revision. Whatever comes of it, the next yes must not confirm what was corrected."""
    dropped = await asks.drop(opened)
    if ask.loop and ask.loop.ending and ask.loop.ending.kind == "withdraw":
        return dropped
    answer = await run(asks, ask, None)
    if dropped.status == "rejected" and any(intent.requires_confirmation for intent in answer.intent_list):
        return answer
    # A question comes last. Other words come first, as they may already have been streamed.
    asks_back = answer.status == "clarify" or answer.status.startswith("awaiting")
    replies = (dropped.reply, answer.reply) if asks_back else (answer.reply, dropped.reply)
    return answer.model_copy(update={"reply": "\n\n".join(replies)})


async def begin(asks: Asks, parse: Parse, opened: Ask | None) -> Ask | None:
    """A new ask with the model's first goals, or its reply. None if stage 1's reading is to stand."""
    services = asks.locked.services
    answers_the_model = bool(opened and opened.loop and opened.loop.question)
    if opened and answers_the_model:
        # The model finds its question in the history. Kept open, it would be put again after each reply.
        await asks.drop(opened)
    if services.assist is None:
        return None
    caller, text = services.assist.caller, parse.original_query
    is_stray_answer = not opened and read_answer(text) in ("yes", "no", "cancel")
    is_led = caller is not None and caller.leads and parse.small_talk != "human"
    may_be_an_answer = opened is not None and doubt.has_a_task(parse)
    is_open = not is_stray_answer and doubt.is_left_open(parse, services.catalog, asks.ctx.now)
    return await _new_ask(asks, parse) if answers_the_model or is_led or may_be_an_answer or is_open else None


async def _new_ask(asks: Asks, parse: Parse) -> Ask | None:
    try:
        loop = await assisted.new_loop(asks.locked.services, asks.locked.session, parse, asks.ctx)
    except assisted.GONE:
        return None
    if loop is None:
        return None
    loop.state.stands_alone = len(loop.state.said) == 1
    return await _first_round(asks, loop)


async def resume(asks: Asks, state: LoopState | None, text: str) -> Ask | None:
    """Go on once a chat's caller has run its own tools. Without `state`, the history is all there is."""
    services, ctx = asks.locked.services, asks.ctx
    if state is None:
        return await begin(asks, await parsing.parse_locally(services, text, asks.locked.session, ctx), None)
    toolbox, consultation = await assisted.equipped(services, ctx)
    routes = [services.catalog.routes[id] for id in state.tools if toolbox.may_use(id)]
    history = await consultation.masked(consultation.caller.messages if consultation.caller else (), routes)
    results = list(takewhile(lambda message: message["role"] == "tool", reversed(history)))[::-1]
    state.request, state.records = text, [record for record in state.records if not record.writes]
    state.messages += results
    state.results += map(text_of, results)
    return await _first_round(asks, Loop(state, toolbox, consultation))


async def _first_round(asks: Asks, loop: Loop) -> Ask | None:
    ask = asks.new([])
    ask.loop = state = loop.state
    try:
        await assisted.start_round(asks.locked, ask, await loop.step(), asks.ctx)
    except assisted.GONE:
        loop.give_up()
        if not state.records and not (state.ending and state.ending.words):
            return None
    return ask


async def run(asks: Asks, ask: Ask, opened: Ask | None) -> Answer:
    """Run what the model began, and settle the question that was open before it."""
    state, session = ask.loop, asks.locked.session
    assert state is not None
    session.runners_up = []
    answer = await asks.go_on(ask)
    session.memory.hide(state.hidden)
    earlier = opened if opened and not opened.ended else None
    if state.ending and state.ending.kind == "withdraw":
        called_off = earlier or await asks.awaited()
        if called_off:
            return await asks.drop(called_off)
        return answer.model_copy(
            update={"status": "rejected", "reply": answer.reply or asks.phrases.say("nothing_open")}
        )
    if earlier:
        await _make_way(asks, earlier, answer)
    return answer


async def _make_way(asks: Asks, earlier: Ask, answer: Answer) -> None:
    """As `Asks.make_way`, but afterwards: only now is it known what the model would do."""
    routes = asks.locked.services.catalog.routes
    actions, prompt = {intent.action for intent in answer.intent_list}, asks.prompt(earlier)
    is_same_call = prompt and prompt.call and any(step.id == prompt.call.envelope.id for step in answer.steps)
    asks_anew = answer.status == "clarify" and not (prompt and prompt.call)
    if not is_same_call and (asks_anew or not actions.isdisjoint(earlier.unfinished)):
        await asks.drop(earlier)
    elif any(routes[action].writes for action in actions):
        asks.stop_asking(earlier)


def decision_of(answer: Answer) -> Decision:
    """What the model made of a request, in the terms of a parse."""
    if answer.intent_list:
        return "act"
    return (
        "clarify"
        if answer.status == "clarify"
        else "out_of_scope"
        if answer.status == "out_of_scope"
        else "act"
    )


async def reread(services: Services, parse: Parse, session: Session, ctx: RequestContext) -> Parse:
    """The model's first calls for a request, in place of stage 1's reading. Nothing is run."""
    is_open = doubt.is_left_open(parse, services.catalog, ctx.now) or any(
        intent.missing for intent in parse.intent_list
    )
    if services.assist and is_open and not read_answer(parse.original_query):
        try:
            loop = await assisted.new_loop(services, session, parse, ctx, calls_only=True)
            goals = await loop.step() if loop else []
        except assisted.GONE:
            loop, goals = None, []
        if goals or (loop and loop.state.ending and loop.state.ending.kind == "cannot"):
            decision = "act" if goals else "out_of_scope"
            intents = [goal.intent for goal in goals]
            return Parse(
                original_query=parse.original_query,
                decision=decision,
                intent_list=intents,
                withheld=parse.withheld,
            )
    if parse.decision == "clarify":
        parse.options = parse.options or parse.intent_list[:1]
        parse.question = word_clarification(parse.options, Phrasebook(services.catalog, ctx.language))[0]
    return parse
