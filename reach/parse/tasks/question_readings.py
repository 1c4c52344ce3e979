"""Build each reading of a request as a question about one resource."""

from collections.abc import Iterator

from reach.parse.tasks.amounts import is_numeric
from reach.parse.tasks.answer_type import is_answered, item_at
from reach.parse.tasks.conditions import Condition, Description
from reach.parse.tasks.frame import Frame, Item
from reach.parse.tasks.leaders import people_of
from reach.parse.tasks.lexicon import grammar_says
from reach.parse.tasks.linking import matches
from reach.parse.tasks.question_senses import settle_senses
from reach.parse.tasks.question_words import says
from reach.parse.tasks.questions import Question
from reach.parse.tasks.readings import TELLING_STATES, Reader, Reading, describe, subject_words
from reach.parse.tasks.references import read_references
from reach.parse.tasks.relations import absence, without_any
from reach.parse.tasks.state_conditions import keep_to_the_current
from reach.query.clauses import comparisons, not_ended
from reach.query.tokens import word_set
from reach.types.query import Query
from reach.types.task import Task

# What it costs that no word is of the rows themselves.
UNANCHORED = 0.25
# And that it gives another kind of thing than was asked for.
UNANSWERED = 0.6
# What it is worth that the rows are themselves what was asked for.
AS_ASKED = 0.2
# What it costs to read rows only for the sake of the one that they refer to.
DETOUR = 0.5


def question_readings(reader: Reader, resource: str) -> Iterator[Reading]:
    """The text as a read of a resource."""
    frame = reader.frame_for(resource, None)
    # Reading a frame uses it up.
    other_way = frame.copy() if any(item.of("time") for item in frame.items) else None
    yield (reading := _question(reader, frame))
    if other_way is None:
        return
    ended = set(frame.schema.codes_of_kind(resource, "ended"))
    is_over = frame.has("why", "ended") or any(
        ended.issuperset(m.values) for i in frame.items for m in i.of("code")
    )
    if is_over and any(item.of("time") for item in frame.items):
        # Of what has ended, "Monday" may be the last one, if only that has rows.
        other_way.looks_back, other_way.bonus = True, -0.2
        if (other := _question(reader, other_way)).task != reading.task:
            yield other


def _question(reader: Reader, frame: Frame) -> Reading:
    resource = frame.resource
    asked = item_at(frame, reader.asked)
    if asked and frame.names_resource(asked, resource) > 0.5:
        asked.meanings = asked.of("resource")
        frame.bonus += AS_ASKED
    if lacks := absence(frame, asked):
        frame.take(lacks, "query", "not", 0.9)
    settle_senses(frame)
    rows = _described(frame)
    query = _with_usual_fields(rows, Question(rows, fields=_asked_whether(reader, rows)).query())
    rows.combine()
    _note_guesses(reader, rows)
    of_stock = "stock" in frame.schema.kinds(resource, "") and frame.has("count") and not subject_words(frame)
    frame.bonus += 0.15 * of_stock + _fit_of_the_answer(rows, query)
    keep_to_the_current(rows)
    _take_an_unknown_subject(reader, rows)
    capabilities = [read.capability for read in frame.schema.resources[resource].reads]
    reading = reader.scored(frame, rows, Task(resource=resource, query=query), capabilities)
    reading.anchored = reader.conversation.base is not None or of_stock or _is_anchored(frame, rows)
    reading.score -= UNANCHORED * (not reading.anchored) + UNANCHORED * _misreads_the_subject(frame)
    # An order's lines are seldom meant unless a word says so.
    reading.score -= UNANCHORED * (frame.schema.resources[resource].is_held and not subject_words(frame))
    if lacks and asked:
        lifted = without_any(frame.schema, reading.task, asked.target) if asked.role == "field" else None
        reading.task = lifted or reading.task
        reading.unused += [] if lifted else [frame.text(lacks)]
    if asked and asked.role and not is_answered(frame, asked):
        reading.score -= UNANSWERED
        reading.unused.append(reader.linked.raw(asked.start, asked.end))
    _check_that_it_asks(reader, frame, reading)
    return reading


def _note_guesses(reader: Reader, rows: Description) -> None:
    """Mark the conditions on which "nothing found" must not rest."""
    frame = rows.frame
    for condition in rows.conditions if rows.is_pinned and not frame.has("them", "one") else ():
        # The row is there; that it does not fit is more likely a misreading than the answer.
        condition.guessed |= not condition.identifies
        if (
            not condition.identifies
            and condition.first.of("code")
            and all(m.indirect or m.quality < 0.8 for m in condition.first.of("code"))
        ):
            frame.doubt(condition.first)
    for condition in rows.conditions:
        in_part = any(
            item.of("name") and not any(m.data for m in item.of("name")) for item in condition.items
        )
        is_of_another = len(frame.schema.steps(rows.resource, condition.path)) > 1
        is_loose = not condition.identifies and (in_part or is_of_another)
        condition.guessed |= is_loose or not _surely_asks(reader)


def _check_that_it_asks(reader: Reader, frame: Frame, reading: Reading) -> None:
    """An order, a correction or a piece of news is not answered by a read."""
    reading.unused = reading.unused or _orders_passed_over(reader, frame)
    if not (reader.conversation.base or _asks(reader)) and frame.linked.says("corrects"):
        # Nothing that was understood is there to correct.
        reading.unused = reading.unused or [
            frame.linked.raw(reader.segments[0].start, reader.segments[0].end)
        ]
    wants_a_field = reading.task.query.fields and says(frame, "wants_a_field")
    if (
        _only_tells(reader)
        and not wants_a_field
        and not any(
            i.place < 3 and grammar_says("is_plural", frame.text(i).split()[-1]) for i in subject_words(frame)
        )
    ):
        reading.refused, reading.unused = (
            True,
            reading.unused or [reader.linked.raw(reader.segments[0].start, reader.segments[-1].end)],
        )
        reading.score -= 1


def _described(frame: Frame) -> Description:
    rows = Description(frame, frame.resource)
    describe(rows, implied=False)
    asks_of_one = any(frame.paths(item, frame.resource) for item in frame.free()) or frame.has(
        "who", "when", "where", "why", "how_much", "sum", "most", "least", "count"
    )
    if not rows.conditions and asks_of_one and not subject_words(frame):
        read_references(rows, implied=True)
    # What follows 就 is to be done, whatever question word it has.
    for mark in frame.marked("consequence"):
        frame.doubt(
            *(item for item in frame.after(mark, 6) if item.mark("action") and item.role == "condition")
        )
    return rows


def _with_usual_fields(rows: Description, query: Query) -> Query:
    """Where the field is a guess, the usual ones are given beside it."""
    asked = [item for item in rows.frame.items if item.role == "field"]
    guessed = all(item.quality < 0.72 or all(m.indirect for m in item.of("field")) for item in asked)
    guessed |= not rows.is_pinned and all(item.quality < 0.87 for item in asked)
    if not (query.fields and asked and guessed) or query.distinct:
        return query
    usual = rows.frame.schema.resources[rows.resource].show
    return query.model_copy(update={"fields": tuple(dict.fromkeys([*query.fields, *usual]))})


def _asks(reader: Reader) -> bool:
    return any(segment.mood == "question" for segment in reader.segments)


def _orders_passed_over(reader: Reader, frame: Frame) -> list[str]:
    """The clauses that give an order, of which a question has used nothing."""
    used = {id(item.segment) for item in frame.items if item.role != "passed" or item.mark("read")}
    return [
        reader.linked.raw(s.start, s.end) for s in reader.segments if s.mood == "order" and id(s) not in used
    ]


def _surely_asks(reader: Reader) -> bool:
    """Whether the text is a question by its form. If it may be an order, "none found" is no answer."""
    moods = {segment.mood for segment in reader.segments}
    gives = not _asks(reader) and reader.linked.says("gives_to_someone")
    return (
        moods.isdisjoint(("order", "statement"))
        and not gives
        and bool(_asks(reader) or reader.asked or reader.conversation.base)
    )


def _fit_of_the_answer(rows: Description, query: Query) -> float:
    """How well what the reading gives fits the form of the question."""
    frame, resource = rows.frame, rows.resource
    owner, text, fit = frame.schema.resources[resource], frame.linked.text.low, 0.0
    is_bare = rows.is_pinned and not (query.fields or query.gives_figures or frame.has("them"))
    only_names = all(
        i.role == "row"
        or i.mark("read")
        or frame.names_resource(i, resource) > 0.9
        or frame.text(i) in word_set("marks.a_rows_record")
        for i in frame.items
    ) and not frame.has("which")
    gives_amounts = any(
        is_numeric(frame, resource, path) or frame.schema.attribute(resource, path).many
        for path in query.fields[:1]
    )
    if not (query.gives_figures or gives_amounts):
        # After a field, 多少 only asks what it holds.
        counts = [
            i
            for i in frame.marked_as("count")
            if i.mark("count") and not any(o.role == "field" for o in frame.before(i, 2))
        ]
        frame.doubt(*counts)
    # "What's in v1.1?" asks for other rows than v1.1 itself, unless it holds a list.
    holds_them = frame.has("contents") and any(
        owner.fields[name].many and not owner.fields[name].refers_to for name in owner.fields
    )
    asks_more = frame.has("contents") or (matches("asks_for_others", text) and not subject_words(frame))
    if matches("asks_what_one_has", text):
        asks_more, is_bare = True, rows.is_pinned and not (query.fields or query.gives_figures)
    fit -= 0.6 * (asks_more and is_bare and not (holds_them and subject_words(frame)))
    # "What rent…" asks for the rent.
    fit += 0.3 * any(
        item.role == "field"
        and item.quality > 0.8
        and any(o.mark("which") and o.end == item.start for o in frame.before(item))
        and not item.of("resource")
        for item in frame.items
    )
    if query.sum and matches("asks_a_price", text):
        frame.doubt(*(item for item in frame.items if item.mark("how_much", "count")))
    fit += AS_ASKED * (is_bare and only_names) - DETOUR * _is_a_detour(rows, query)
    if frame.has("contents") and not subject_words(frame):
        # It is those that are assigned, or else of which there are most.
        assigned = any(
            "assignee" in frame.schema.kinds(resource, c.path.partition(".")[0]) for c in rows.conditions
        )
        fit += 0.08 * assigned + 0.03 * min(len(frame.tables.seen(resource)) / 50, 1)
    if _asks_only_by_time(rows):
        # "What's on tomorrow?" asks for what the system turns on, and for no deadline.
        fit += 0.2 * ("start" in frame.schema.kinds(resource, rows.conditions[0].path))
        fit += 0.02 * frame.linked.lexicon.centrality[resource] - 0.3 * bool(
            frame.schema.kinds(resource, rows.conditions[0].path) & {"due", "created", "expiry"}
        )
    if matches("who_has", text) and not any(i.role == "field" and not i.of("light") for i in frame.items):
        fit += _fit_of_who_has(rows)
    return fit


def _asks_only_by_time(rows: Description) -> bool:
    """Whether it asks what, or who, there is at some time, and says no more."""
    is_timed = bool(rows.conditions) and all(c.first.of("time") for c in rows.conditions)
    return is_timed and rows.frame.has("contents", "who")


def _is_a_detour(rows: Description, query: Query) -> bool:
    """Whether all that is asked is about the rows that these refer to, and no word speaks of these."""
    frame = rows.frame
    ways = {c.path.rpartition(".")[0] for c in rows.required}
    if len(ways) != 1 or not (through := ways.pop()) or subject_words(frame) or query.gives_figures:
        return False
    asked = [item for item in frame.items if item.role == "field"]
    return bool(asked) and all(
        any(
            path.startswith(f"{through}.") and quality > item.quality - 0.35
            for quality, path, _ in frame.paths(item, rows.resource)
        )
        for item in asked
    )


def _fit_of_who_has(rows: Description) -> float:
    """ "Who has this book?" asks for no author, but for the people of other rows that refer to it."""
    frame, schema, resource = rows.frame, rows.frame.schema, rows.resource
    people = people_of(rows)
    if rows.is_pinned:
        holds = any(schema.kinds(resource, name) & {"assignee", "holder"} for name in people)
        return 0.6 if holds and frame.linked.says("who_works") else -0.7
    are_people = "person" in schema.kinds(resource, "")
    if not rows.conditions or not (people or are_people):
        return 0
    if len(schema.steps(resource, rows.conditions[0].path)) > 2:
        return -UNANCHORED
    named = rows.conditions[0]
    named.guessed = True
    widens = any(item.segment.widens for item in frame.items)
    says_when = any(c.path == schema.state_field(resource) or c.first.of("time") for c in rows.conditions)
    if not (widens or says_when):
        rows.conditions += [Condition(c, [named.first], optional=True) for c in not_ended(schema, resource)]
    # An invoice has its booking's client, and so tells nothing new.
    theirs = schema.routes_from(schema.steps(resource, named.path)[-1].resource.id)
    are_others = any(schema.attribute(resource, name).refers_to not in theirs for name in people)
    return 0.3 if are_people else 0.15 * are_others


def _take_an_unknown_subject(reader: Reader, rows: Description) -> None:
    """In "platinum members", a code that only these rows have shows what the user calls them."""
    frame, linked = rows.frame, reader.linked
    head = next((s for s in reader.segments if s.mood in ("question", "fragment")), None)
    if head is None or subject_words(frame):
        return
    end = linked.opening_phrase(head.start, head.end).stop
    noun = next((i for i in frame.free() if i.end == end and grammar_says("is_plural", frame.text(i))), None)
    if noun is None or noun.meanings or linked.best_at(noun.start, end, "resource", "name", "code") > 0.55:
        return
    for condition in rows.required:
        item = condition.first
        describes = item.end == noun.start or linked.low(end, item.start) in word_set("marks.copulas")
        is_own = rows.is_own(condition.path) and condition.path != frame.schema.state_field(rows.resource)
        if describes and is_own and not condition.identifies and item.best("code", "name") > 0.9:
            frame.take(noun, "resource", rows.resource, 0.4)


def _only_tells(reader: Reader) -> bool:
    """Whether the text gives news and asks nothing, so that no read is its answer."""
    text = reader.linked.low(reader.segments[0].start, reader.segments[-1].end)
    moods = {segment.mood for segment in reader.segments if not segment.widens}
    follows_up = reader.conversation.base is not None
    if "question" not in moods and matches("only_news", text) and not matches("wishes", text):
        return True
    return (
        "statement" in moods
        and moods <= {"statement", "fragment"}
        and not (follows_up or matches("wishes", text))
    )


def _asked_whether(reader: Reader, rows: Description) -> list[str]:
    """ "Is #4 still open?" is answered by the row's state, and not by whether it is found."""
    frame = rows.frame
    whether = not frame.has("who") and any(
        s.mood == "question" and matches("yes_or_no", reader.linked.low(s.start, s.end))
        for s in reader.segments
    )

    def is_asked(condition: Condition) -> bool:
        if not rows.is_pinned:
            # "Is Ada's fridge insured?"
            ends = frame.linked.all_small(condition.last.end, condition.last.segment.end)
            attribute = frame.schema.attribute(rows.resource, condition.path)
            # "Has Ada's parcel been packed?" is of the one that she has, whatever its state.
            of_one = all(
                frame.previous_word(word) in word_set("marks.after_a_description")
                and word.place < condition.first.place
                and not grammar_says("is_plural", frame.text(word))
                for word in subject_words(frame)
            )
            is_a_state = attribute.type == "boolean" or (
                of_one and (attribute.codes or condition.last.mark("valid", "expired"))
            )
            return whether and ends and bool(is_a_state) and any(c.identifies for c in rows.conditions)
        return whether or (condition.items == frame.items[:1] and condition.first.gives_the_order)

    asked = [c for c in rows.conditions if not c.identifies and is_asked(c)]
    rows.conditions = [condition for condition in rows.conditions if condition not in asked]
    return [part.field for c in asked if whether for part in comparisons([c.clause]) if part.field]


def _is_anchored(frame: Frame, rows: Description) -> bool:
    def is_own(item: Item) -> bool:
        own = (m for m in item.meanings if m.resource == frame.resource and not m.verb)
        return item.role in ("resource", "field", "row", "condition", "query") and any(own)

    by_a_state = any(c.first.mark(*TELLING_STATES, "upcoming", "next") for c in rows.conditions)
    asks_for_rows = frame.has("contents") or (frame.linked.says("who_has") and bool(frame.marked_as("who")))
    asks_for_rows |= _asks_only_by_time(rows) and "start" in frame.schema.kinds(
        frame.resource, rows.conditions[0].path
    )
    return rows.is_pinned or by_a_state or asks_for_rows or any(map(is_own, frame.items))


def _misreads_the_subject(frame: Frame) -> bool:
    """Whether the very word for another kind of thing was loosely taken for a field."""
    return any(
        item.role == "field"
        and item.quality < 0.86
        and not frame.schema.attribute(frame.resource, item.target).refers_to
        and frame.linked.best_at(item.start, item.end, "resource") > 0.95
        for item in frame.items
    )
