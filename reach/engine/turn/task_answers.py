"""What a message does to a task's open question or preview."""

import re

from reach import lang
from reach.engine.session.asks import Asks
from reach.engine.session.records import Ask
from reach.engine.turn.report import OpenQuestion
from reach.engine.turn.responses import Response
from reach.engine.turn.task_parsing import conversation_of
from reach.engine.turn.task_reads import TaskReads
from reach.engine.turn.tasks import READING
from reach.lang.patterns import composed
from reach.parse import judge_answer, normalize, pick_option, read_answer, wants_other
from reach.parse.answers import ways_to_correct
from reach.parse.tasks import RequestReader
from reach.parse.tasks.lexicon import verb_words
from reach.query.clauses import focus_clauses, negation
from reach.query.schema import schema_of
from reach.types.plan import ArgumentQuestion, CallResult, Goal
from reach.types.task import Task

# More clauses than this are a request of their own, and no correction with its reason.
MAX_CLAUSES = 3


async def answer_to_a_task(asks: Asks, ask: Ask, prompt: OpenQuestion, text: str) -> Response | None:
    """None if the question is not a task's, or the message is best read as an answer to any question."""
    if prompt.call and prompt.status == "awaiting_confirmation":
        task = ask.goal_of(prompt.call).task
        return await _to_a_preview(asks, ask, prompt.call, task, text) if task else None
    question = None if prompt.call or ask.options else ask.question
    task = ask.plan.goals[question.goal].task if question and not question.words else None
    return await _to_a_question(asks, prompt, question, task, text) if question and task else None


async def _to_a_preview(asks: Asks, ask: Ask, call: CallResult, task: Task, text: str) -> Response:
    judged = asks.judge(ask, call, text)
    if judged.verdict in ("yes", "unsure"):
        return Response("yes" if judged.verdict == "yes" else "hedged")
    if await _agrees_by_restating(asks, ask.goal_of(call), task, text):
        return Response("yes")
    shown = ask.plan.resolved[ask.plan.goals.index(ask.goal_of(call))].focus
    if wants_other(text) and shown and shown.rows:
        where = (*task.query.where, negation(focus_clauses(shown)[0]))
        return Response(
            "retask", task.model_copy(update={"query": task.query.model_copy(update={"where": where})})
        )
    instead = _wanted_instead(text) or (judged.rest or text) * (judged.verdict != "no")
    if instead and (corrected := await _corrected(asks, task, instead, None)):
        return Response("retask", corrected)
    objects = judged.declines or judged.verdict == "change"
    if corrected := await _corrected_in_passing(asks, task, text, objects=objects):
        return Response("retask", corrected)
    if judged.declines:
        asks_more = judged.verdict == "change" or lang.pattern("marks.question").search(judged.rest.lower())
        return Response("instead" if asks_more else "cancel" if judged.aborts else "no")
    return Response("aside")


async def _agrees_by_restating(asks: Asks, goal: Goal, task: Task, text: str) -> bool:
    """Whether a yes goes on only to say the order again, or to call it by a noun: "with the extension"."""
    opening, *rest = re.split("[,，]", text, maxsplit=1)
    if rest and read_answer(opening) == "yes" and await (await _reader(asks, task, rest[0], None)).restates():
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


async def _corrected_in_passing(asks: Asks, task: Task, text: str, *, objects: bool) -> Task | None:
    """The task as one clause changes it, if the others only say why: "no, it was card, my mistake"."""
    ways = ways_to_correct(text)
    for clause, others in ways if len(ways) <= MAX_CLAUSES else ():
        reading = await (await _reader(asks, task, clause, None)).correction()
        if not reading or reading.unused:
            continue
        if reading.task.query != task.query and (reading.loose or not objects):
            # A row that is only mentioned is not the one that was meant.
            continue
        if all([await _is_a_reason(asks, task, other) for other in others]):
            return reading.task
    return None


async def _is_a_reason(asks: Asks, task: Task, text: str) -> bool:
    """Whether a clause has no value, row or order of its own."""
    reader = await _reader(asks, task, text, None)
    await reader.correction()
    return not any(
        (m.kind in ("name", "code", "number", "time", "literal", "field", "verb") and m.quality > 0.8)
        or (m.kind == "mark" and m.name in ("and", "then", "if", "unless"))
        for found in reader.linked.meanings.values()
        for m in found
    )


def _wanted_instead(text: str) -> str:
    """What follows the part that is turned down: the Chris Lindqvist of "not him, Chris Lindqvist"."""
    turned_down, reported = r"<order_words.turns_down>[,.;，。] ?", "<order_words.reports>"
    found = composed(rf"(?:{turned_down}(?:{reported})?|{reported})(?=[^ ,.!，。])").match(
        normalize(text).low
    )
    return text[found.end() :] if found else ""


async def _to_a_question(
    asks: Asks, prompt: OpenQuestion, question: ArgumentQuestion, task: Task, text: str
) -> Response | None:
    picked = pick_option(text, prompt.choices) if prompt.choices else None
    is_of_readings = question.key.endswith(READING)
    if is_of_readings and picked is not None:
        return Response("retask", Task.model_validate(question.options[picked].row))
    if read_answer(text) or picked is not None:
        return None
    if is_of_readings:
        return Response("aside")
    if question.options and lang.pattern("answers.all_of_them").fullmatch(normalize(text).low):
        return Response("retask", task.model_copy(update={"many": True}))
    if corrected := await _corrected(asks, task, text, question.argument):
        return Response("retask", corrected)
    verdict = judge_answer(text).verdict if question.options else "other"
    if verdict == "change" and (corrected := await _corrected_in_passing(asks, task, text, objects=True)):
        return Response("retask", corrected)
    if verdict == "no":
        return None
    return Response("aside") if question.options or not question.argument else None


async def _reader(asks: Asks, task: Task, text: str, expecting: str | None) -> RequestReader:
    conversation = await conversation_of(asks.locked, asks.ctx, text)
    conversation.base, conversation.expecting, conversation.referents = task, expecting, []
    tables = TaskReads.of(asks.locked, asks.ctx).tables
    return RequestReader(text, asks.locked.services.catalog, tables, conversation)


async def _corrected(asks: Asks, task: Task, text: str, expecting: str | None) -> Task | None:
    """The task as the message changes it, if the message is all used and asks for nothing of its own."""
    reading = await (await _reader(asks, task, text, expecting)).correction()
    return reading.task if reading and not reading.unused else None
