"""What a message does to a task's open question or preview."""

import re
from contextlib import suppress

from reach import lang
from reach.engine.session.asks import Asks
from reach.engine.session.records import Ask
from reach.engine.turn.report import OpenQuestion
from reach.engine.turn.responses import Response
from reach.engine.turn.task_corrections import are_remarks, correction_in, read_as_a_change, reader_for
from reach.engine.turn.task_reads import TaskReads
from reach.engine.turn.tasks import READING
from reach.parse import judge_answer, normalize, pick_option, read_answer, wants_other
from reach.parse.answers import remarks_before_a_yes, says_yes_and_more, ways_to_correct
from reach.parse.tasks.lexicon import verb_words
from reach.query.clauses import focus_clauses, negation
from reach.query.fetching import NeedsCondition, ReadFailed
from reach.query.schema import schema_of
from reach.types.plan import ArgumentQuestion, CallResult, Goal
from reach.types.task import Focus, Task


async def answer_to_a_task(asks: Asks, ask: Ask, prompt: OpenQuestion, text: str) -> Response | None:
    """None if the question is not a task's, or the message is best read as an answer to any question."""
    if prompt.call and prompt.status == "awaiting_confirmation":
        task = ask.goal_of(prompt.call).task
        return await _to_a_preview(asks, ask, prompt.call, task, text) if task else None
    question = None if prompt.call or ask.options else ask.question
    if question is None or (task := ask.plan.goals[question.goal].task) is None:
        return None
    if question.is_a_doubt:
        return await _to_a_doubt(asks, ask.plan.goals[question.goal], task, text)
    return None if question.words else await _to_a_question(asks, prompt, question, task, text)


async def _to_a_preview(asks: Asks, ask: Ask, call: CallResult, task: Task, text: str) -> Response:
    judged, goal = asks.judge(ask, call, text), ask.goal_of(call)
    if judged.verdict in ("yes", "unsure"):
        return Response("yes" if judged.verdict == "yes" else "hedged")
    if await _agrees(asks, goal, task, text):
        return Response("yes")
    shown = ask.plan.resolved[ask.plan.goals.index(goal)].focus
    if wants_other(text) and shown and shown.rows:
        return await _for_another_row(asks, task, shown)
    if corrected := await correction_in(asks, task, text, judged):
        return Response("retask", corrected)
    rest = judged.rest.lower()
    if (
        judged.declines
        and lang.pattern("marks.question").search(rest)
        and not lang.pattern("answers.hearsay").search(rest)
    ):
        return Response("instead")
    # A change that cannot be made must not leave the old write for the next yes. A model may yet make it.
    if judged.verdict == "change" and (judged.declines or not asks.locked.services.assist):
        return Response("replace")
    if judged.declines:
        return Response("cancel" if judged.aborts else "no")
    more = says_yes_and_more(text)
    return Response("hedged" if more is not None and await are_remarks(asks, task, more) else "aside")


async def _for_another_row(asks: Asks, task: Task, shown: Focus) -> Response:
    """ "Wrong one" is only a no, unless the order's words fit another row too."""
    query = task.query.model_copy(update={"where": (*task.query.where, negation(focus_clauses(shown)[0]))})
    with suppress(ReadFailed, NeedsCondition):
        if (await TaskReads.of(asks.locked, asks.ctx).tables.select(task.resource, query)).result.rows:
            return Response("retask", task.model_copy(update={"query": query}))
    return Response("no")


async def _to_a_doubt(asks: Asks, goal: Goal, task: Task, text: str) -> Response | None:
    """An order that is in doubt may be corrected as its preview would be."""
    judged = judge_answer(text)
    if not task.verb or judged.verdict in ("yes", "unsure"):
        return None
    if await _agrees(asks, goal, task, text):
        return Response("value", True)
    # Anything else may be the order in other words, which is what was asked for.
    corrected = await correction_in(asks, task, text, judged) if judged.objects else None
    return Response("retask", corrected) if corrected else None


async def _agrees(asks: Asks, goal: Goal, task: Task, text: str) -> bool:
    """Whether it ends in an explicit yes, after words that change nothing: "he's here now, go ahead"."""
    if await _agrees_by_restating(asks, goal, task, text):
        return True
    remarks, last = remarks_before_a_yes(text)
    agrees = bool(remarks) and await _agrees_by_restating(asks, goal, task, last)
    return agrees and await are_remarks(asks, task, remarks)


async def _agrees_by_restating(asks: Asks, goal: Goal, task: Task, text: str) -> bool:
    """Whether a yes goes on only to say the order again, or to call it by a noun: "with the extension"."""
    opening, *rest = re.split("[,，]", text, maxsplit=1)
    if rest and read_answer(opening) == "yes" and await (await reader_for(asks, task, rest[0])).restates():
        return True
    verb = schema_of(asks.locked.services.catalog).verb(task.resource, task.verb or "")
    said = [link.text for link in goal.links if link.role != "unused"]
    ordering = [*verb_words(verb), *(link.text for link in goal.links if link.role == "action")]
    nouns = [
        word
        for word in re.findall(r"\w+", text.lower())
        if lang.pattern("order_words.a_deed").search(word)
        and any(word.startswith(each.lower()[: max(len(each) - 1, 4)]) for each in ordering)
    ]
    nouns += [
        *lang.words("order_words.any_write"),
        *lang.words("order_words.an_update") * (verb.kind == "update"),
    ]
    things = (
        [] if task.many else [*said, *schema_of(asks.locked.services.catalog).resource(task.resource).words]
    )
    return judge_answer(text, ordering, [*nouns, *things], interrupted=True).verdict == "yes"


async def _to_a_question(
    asks: Asks, prompt: OpenQuestion, question: ArgumentQuestion, task: Task, text: str
) -> Response | None:
    plainly = pick_option(text, prompt.choices) if prompt.choices else None
    picked = await _picked_in_passing(asks, task, text, prompt.choices) if plainly is None else plainly
    is_of_readings = question.key.endswith(READING)
    if is_of_readings and picked is not None:
        return Response("retask", Task.model_validate(question.options[picked].row))
    if picked is not None:
        return Response("option", picked, plain=False) if plainly is None else None
    judged = judge_answer(text)
    if read_answer(text) and not (judged.objects and judged.rest):
        return None
    of_rows = question.options and not is_of_readings
    if of_rows and lang.pattern("answers.all_of_them").fullmatch(normalize(text).low):
        return Response("retask", task.model_copy(update={"many": True}))
    if not is_of_readings and (reading := await read_as_a_change(asks, task, text, question.argument)):
        return Response("retask", reading.task)
    if is_of_readings and judged.objects:
        # A new value does not say which of the readings was meant.
        tasks = [Task.model_validate(option.row) for option in question.options]
        if mended := [new for each in tasks if (new := await correction_in(asks, each, text, judged))]:
            return Response("retask", mended[0], rivals=tuple(mended[1:]))
    elif question.options and judged.objects and (corrected := await correction_in(asks, task, text, judged)):
        return Response("retask", corrected)
    if question.options and judged.verdict == "no":
        return None
    return Response("aside") if question.options or not question.argument else None


async def _picked_in_passing(asks: Asks, task: Task, text: str, choices: list[str]) -> int | None:
    """The choice that one clause names, if the others only chat: "oh sorry, the first, she's waiting"."""
    for clause, others in ways_to_correct(text) if choices else ():
        if (picked := pick_option(clause, choices)) is not None:
            alone = all(pick_option(other, choices) is None for other in others)
            return picked if alone and await are_remarks(asks, task, others) else None
    return None
