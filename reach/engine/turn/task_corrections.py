"""An order as a later message changes it: while it waits for an answer, or just after it has ended."""

from reach import lang
from reach.engine.session.asks import Asks
from reach.engine.turn.task_parsing import conversation_of
from reach.engine.turn.task_reads import TaskReads
from reach.engine.turn.tasks import intent_for
from reach.lang.patterns import composed
from reach.parse import Judgement, judge_answer, normalize
from reach.parse.answers import ways_to_correct
from reach.parse.tasks import Reading, RequestReader
from reach.query.clauses import equal_values
from reach.query.schema import schema_of
from reach.types.intent import Parse
from reach.types.task import Task

# More clauses than this are a request of their own, and no correction with its reason.
MAX_CLAUSES = 3
_TURNED_DOWN = (
    r"(?:<order_words.turns_down>[,.;，。] ?<order_words.reports>?|<order_words.reports>|<answers.proposes>)"
    r"(?P<wanted>[^ ,.!，。].*?)<answers.after_a_proposal>?$"
)


async def correction_in(asks: Asks, task: Task, text: str, judged: Judgement) -> Task | None:
    """The task as a message corrects it, whatever apology or reason comes with that."""
    low = normalize(text).low
    if again := lang.pattern("answers.corrects_again").match(low):
        last = await read_as_a_change(asks, task, text[again.end() :])
        return last.task if last else None
    wanted = composed(_TURNED_DOWN).match(low)
    words = (
        text[slice(*wanted.span("wanted"))] if wanted else (judged.rest or text) * (judged.verdict != "no")
    )
    whole = await read_as_a_change(asks, task, words) if words else None
    if whole and whole.task.query != task.query and not (wanted or judged.objects) and _only_mentions(words):
        whole = None
    if whole and whole.found != 0:
        return whole.task
    if corrected := await _corrected_in_passing(asks, task, text, objects=judged.objects):
        return corrected
    # That no row fits is worth saying only of one that was plainly named.
    named = whole and any(equal_values(c) for c in whole.task.query.where if c not in task.query.where)
    return whole.task if whole and named and (judged.verdict == "change" or wanted) else None


def _only_mentions(words: str) -> bool:
    """Whether they tell of someone, as "I'll ring Ada" does."""
    low = normalize(words).low
    return bool(lang.pattern("answers.statement").search(low)) and not lang.pattern(
        "answers.brings_in"
    ).match(low)


async def _corrected_in_passing(asks: Asks, task: Task, text: str, *, objects: bool) -> Task | None:
    """The task as one clause changes it, if the others only say why: "no, it was card, my mistake"."""
    ways = ways_to_correct(text)
    for clause, others in ways if len(ways) <= MAX_CLAUSES else ():
        if not (reading := await read_as_a_change(asks, task, clause)):
            continue
        if reading.task.query != task.query and (reading.loose or not objects):
            # A row that is only mentioned is not the one that was meant.
            continue
        if await are_remarks(asks, task, others):
            return reading.task
    return None


async def order_again(asks: Asks, text: str) -> Parse | None:
    """The order that has just ended, for another row or value: "same for Bo", "sorry, I meant 12"."""
    session, catalog = asks.locked.session, asks.locked.services.catalog
    last, session.last_order = session.last_order, None
    if last is None or session.handoff or last.task.resource not in catalog.resources:
        return None
    verb, task = schema_of(catalog).resource(last.task.resource).verbs.get(last.task.verb or ""), None
    if verb and (same := lang.pattern("references.repeats").fullmatch(normalize(text).low)):
        reader = await reader_for(asks, last.task, text[slice(*same.span(same.lastindex or 0))])
        reading = await reader.correction(of_rows=True)
        task = reading.task if reading and not (reading.unused or reading.loose) else None
    elif verb and lang.pattern("references.mends").match(normalize(text).low):
        task = await correction_in(asks, last.task, text, judge_answer(text))
        # A write that has been made is mended only by one that takes its place.
        if task and last.made:
            replaces = verb.kind == "update" and all(value.how != "add" for value in task.values.values())
            task = task if replaces and task.query == last.task.query else None
    if task is None:
        return None
    return Parse(original_query=text, decision="act", intent_list=[intent_for(task, catalog, text)])


async def are_remarks(asks: Asks, task: Task, clauses: list[str]) -> bool:
    """Whether no clause has a value, a row or an order of its own."""
    for clause in clauses:
        reader = await reader_for(asks, task, clause)
        await reader.correction()
        if any(
            (m.kind in ("name", "code", "number", "time", "literal", "field", "verb") and m.quality > 0.8)
            or (m.kind == "mark" and m.name in ("and", "then", "if", "unless"))
            for found in reader.linked.meanings.values()
            for m in found
            if m.data != "me"
        ):
            return False
    return True


async def read_as_a_change(asks: Asks, task: Task, text: str, expecting: str | None = None) -> Reading | None:
    """The text as a change to the task, if it is all used and asks for nothing of its own."""
    reading = await (await reader_for(asks, task, text, expecting)).correction()
    return reading if reading and not reading.unused else None


async def reader_for(asks: Asks, task: Task, text: str, expecting: str | None = None) -> RequestReader:
    """A reader of words that follow a task."""
    conversation = await conversation_of(asks.locked, asks.ctx, text)
    conversation.base, conversation.expecting, conversation.referents = task, expecting, []
    tables = TaskReads.of(asks.locked, asks.ctx).tables
    return RequestReader(text, asks.locked.services.catalog, tables, conversation)
