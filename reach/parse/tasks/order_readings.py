"""Build each reading of a request as an order: its verb, then its values, then its rows."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import replace
from itertools import pairwise

from reach import lang
from reach.catalog.resource import Verb
from reach.parse.tasks.accounting import in_words
from reach.parse.tasks.argument_context import (
    ask_for_a_value,
    copy_from_another_row,
    describe_apart,
    describe_references,
    fill_from_context,
    heed_a_unit,
    take_the_day_of_a_reference,
)
from reach.parse.tasks.argument_hours import read_bare_hours
from reach.parse.tasks.argument_lines import fill_lines
from reach.parse.tasks.argument_pairs import Pair, take, variants
from reach.parse.tasks.argument_reasons import reserve_a_reason
from reach.parse.tasks.argument_texts import fill_texts, reserve_a_description
from reach.parse.tasks.argument_times import fill_periods
from reach.parse.tasks.arguments import Filling
from reach.parse.tasks.conditions import Condition, Description
from reach.parse.tasks.frame import MARK, Frame
from reach.parse.tasks.lexicon import grammar_says
from reach.parse.tasks.linking import Span, matches
from reach.parse.tasks.order_echoes import count_echoes
from reach.parse.tasks.order_extent import points_at_one, reserve_a_count, stated_count
from reach.parse.tasks.order_linking import as_for_an_order
from reach.parse.tasks.order_moods import moods_for_an_order
from reach.parse.tasks.order_rules import PENALTIES, VETOES, Order
from reach.parse.tasks.order_story import (
    bind_pronouns,
    doubt_a_start,
    doubt_other_orders,
    drop_the_outcome,
    drop_today,
    heed_a_ranking,
    heed_names_in_the_story,
    heed_pointers,
    narrow_by_the_story,
    pass_over_a_linked_noun,
    pass_over_its_own_reference,
    pass_over_old_values,
    pass_over_what_adds_nothing,
    qualifiers_in,
    require_the_story,
    reserve_its_noun,
    reserve_set_phrases,
    weigh_asides,
    widen_a_part_of_a_name,
    words_of_other_things,
)
from reach.parse.tasks.order_verbs import claim_verb
from reach.parse.tasks.readings import UNUSED, Reader, Reading, describe, subject_words
from reach.parse.tasks.segments import WRITE_MARKS, only_records
from reach.parse.tasks.superlatives import read_order
from reach.query.clauses import negation
from reach.query.schema import LABEL
from reach.types.query import Clause, Query, Selection
from reach.types.task import Task, Value

# With no verb, fewer values than these are more likely a search.
LEAST_VALUES = 3


def orders_about(reader: Reader, resources: Iterable[str]) -> Iterator[Reading]:
    """Every reading of the text as an order, or as news, about one of these resources."""
    reader, resources = replace(reader, linked=as_for_an_order(reader.linked)), list(resources)
    found = list(_orders_about(reader, resources))
    *news, last = reader.segments
    if news and only_records(reader.linked, last):
        worth = MARK * reader.linked.weight(last.start, last.end)
        as_news = _orders_about(replace(reader, segments=news), resources)
        found += [replace(each, score=each.score + worth, plain=False) for each in as_news if not each.unused]
    return _distinct(reader, found)


def needs_no_verb(reading: Reading) -> bool:
    """Whether its values alone show a write: many for a new row, or a named row's figure with its field."""
    task, frame = reading.task, reading.frame
    if not task.verb or reading.unused:
        return False
    verb, values = frame.schema.verb(task.resource, task.verb), [i for i in frame.items if i.role == "value"]
    if not verb.row:
        return len(task.values) >= LEAST_VALUES
    is_named = all(item.target == LABEL for item in frame.items if item.role in ("row", "condition"))
    is_a_figure = any(item.best("number", "literal") for item in values) and any(
        i.best("field") > 0.9 for i in values
    )
    return verb.kind == "update" and len(task.values) == 1 and is_named and is_a_figure


def _distinct(reader: Reader, readings: list[Reading]) -> Iterator[Reading]:
    """The best of those that make the same call: to "fail" a test is to record that result."""
    seen = []
    for reading in sorted(readings, key=lambda each: -each.score):
        task = reading.task
        verb = reader.tables.schema.verb(task.resource, task.verb or "")
        values = {name: Value(value=value) for name, value in verb.set.items()} | task.values
        rest = task.model_copy(update={"verb": None, "values": values})
        call = (verb.capability, rest, [clause for clause, _ in reading.optional], bool(reading.unused))
        if call not in seen:
            seen.append(call)
            yield reading


def _orders_about(reader: Reader, resources: list[str]) -> Iterator[Reading]:
    linked = reader.linked
    reader = replace(reader, segments=moods_for_an_order(linked, reader.segments))
    if not _may_write(reader):
        return
    meanings = [meaning for found in linked.meanings.values() for meaning in found]
    said = {(m.resource, m.name) for m in meanings if m.kind == "verb"}
    said |= {(m.resource, v) for m in meanings if m.kind == "code" and m.quality > 0.9 for v in m.values}
    coded = {m.resource for m in meanings if m.kind == "code"}
    marks = {m.name for m in meanings if m.kind == "mark"}
    tells = "record" in marks or any(segment.mood == "statement" for segment in reader.segments)

    def may_be_meant(id: str, verb: Verb) -> bool:
        """A quick test, since a reading is costly to build."""
        if verb.kind != "action" or not verb.row:
            return verb.kind in ("update", "create") or tells or bool(marks & WRITE_MARKS)
        is_told = tells and any(argument.required for argument in verb.arguments.values())
        by_its_values = verb.arguments and marks & {
            "assign",
            "update",
            "add",
            "remove",
            "increase",
            "decrease",
            "to",
        }
        return bool(is_told or by_its_values or (verb.set and id in coded))

    for id in resources:
        for verb_id, verb in reader.tables.schema.resources[id].verbs.items():
            if (id, verb_id) in said or may_be_meant(id, verb):
                yield from order_readings(reader, id, verb_id)


def _may_write(reader: Reader) -> bool:
    """Whether the text gives an order or tells news, and neither withholds nor only mentions it."""
    moods = {segment.mood for segment in reader.segments if not segment.widens}
    return ("order" in moods or ("statement" in moods and "question" not in moods)) and not is_withheld(
        reader
    )


def is_withheld(reader: Reader) -> bool:
    """Whether the text says that something is not to be done, or only mentions it."""
    low, segments = reader.linked.low, reader.segments
    heads = (segment for segment in segments if segment.mood in ("order", "statement"))
    openings = " ".join(low(s.start, min(s.verbs_at, default=s.start) + 1) for s in heads)
    own_words = re.split('[:"]', low(segments[0].start, segments[-1].end), maxsplit=1)[0]
    return matches("withheld", openings) or bool(lang.pattern("order_words.only_mentions").search(own_words))


def order_readings(reader: Reader, resource: str, verb_id: str) -> Iterator[Reading]:
    """The text as an order for one verb, in each way that its values may be meant."""
    frame, base = reader.frame_for(resource, verb_id), reader.conversation.base
    predicate = claim_verb(frame, verb_id)
    if not frame.items or not (predicate or (base and (base.resource, base.verb) == (resource, verb_id))):
        return
    filling = prepared(Filling(frame, verb_id, predicate or "generic"))
    tried = [(filling.copy(), pairs) for pairs in variants(filling)]
    yield from filter(None, [order_reading(reader, each, pairs) for each, pairs in tried])
    forms = {meaning.name for item in frame.items for meaning in item.of("text")} - {"quote"}
    # What follows a colon may be a list of values, and no text.
    if forms and _dictates_only_values(frame):
        yield from order_readings(_without_texts(reader, {"prose", "title"}), resource, verb_id)
    elif forms and not filling.verb.row and all(each.missing for each, _ in tried):
        if "prose" in forms:
            yield from order_readings(_without_texts(reader, {"prose"}), resource, verb_id)
        elif shorter := _with_a_shorter_title(reader, frame):
            yield from order_readings(shorter, resource, verb_id)


def prepared(filling: Filling) -> Filling:
    """With the values that are read as whole phrases, before any item is paired with an argument."""
    reserve_its_noun(filling)
    reserve_set_phrases(filling)
    reserve_a_count(filling)
    reserve_a_reason(filling)
    read_bare_hours(filling)
    reserve_a_description(filling)
    copy_from_another_row(filling)
    fill_periods(filling)
    fill_lines(filling)
    return filling


def _dictates_only_values(frame: Frame) -> bool:
    linked, kinds = frame.linked, ("name", "number", "literal", "time", "code")
    places = (place for item in frame.items if item.of("text") for place in range(item.start, item.end))
    return all(linked.is_small(place) or linked.best_at(place, place + 1, *kinds) >= 0.8 for place in places)


def _with_a_shorter_title(reader: Reader, frame: Frame) -> Reader | None:
    """A name may end before the value that is lacking: "called Eastfield for Thursday"."""
    title = next(item for item in frame.items if any(m.name == "title" for m in item.of("text")))
    spans = (span for span, found in reader.linked.meanings.items() if any(m.kind == "text" for m in found))
    if any(start == title.start and end < title.end for start, end in spans):
        return _without_texts(reader, {"title", "prose"}, (title.start, title.end))
    return None


def _without_texts(reader: Reader, forms: set[str], only: Span | None = None) -> Reader:
    linked = copy(reader.linked)
    kept = {
        span: [m for m in found if m.kind != "text" or m.name not in forms or only not in (None, span)]
        for span, found in linked.meanings.items()
    }
    linked.meanings = defaultdict(list, kept)
    return replace(reader, linked=linked)


def order_reading(
    reader: Reader, filling: Filling, pairs: list[Pair], *, heed_vetoes: bool = True
) -> Reading | None:
    """The order that these items give their values to."""
    frame, verb = filling.frame, filling.verb
    only_if = None if verb.row else _condition_of_its_own(frame)
    _fill(reader, filling, pairs)
    if filling.changes_fields and not (filling.values or filling.fixed or filling.base):
        return None
    rows = Description(frame, frame.resource)
    if verb.row:
        _describe_rows(filling, rows)
        only_if = _split_off_condition(rows)
    elif verb.kind == "create":
        heed_names_in_the_story(filling)
    pass_over_old_values(filling)
    order = Order(filling, rows, _is_for_many(filling, rows))
    if not order.many:
        widen_a_part_of_a_name(rows)
    if heed_vetoes and not filling.base and any(veto(order) for veto in VETOES):
        return None
    broken = [] if heed_vetoes else [veto.__name__ for veto in VETOES if veto(order)]
    weigh_asides(filling, rows, many=order.many)
    doubt_other_orders(filling)
    frame.bonus -= sum(penalty(order) for penalty in PENALTIES)
    count = stated_count(rows) if order.many and verb.row and not filling.base else None
    task = Task(
        resource=frame.resource,
        verb=filling.verb_id,
        query=Query(order_by=tuple(rows.order_by), limit=rows.limit or count),
        values=filling.values,
        many=order.many,
        only_if=only_if,
    )
    reading = reader.scored(frame, rows, task, [verb.capability])
    reading.plain = len(reader.segments) == 1 and not reading.optional and _is_plain(order)
    others = in_words(frame, words_of_other_things(frame)) if filling.predicate != "own" else []
    reading.broken, reading.qualifiers = broken, qualifiers_in(filling)
    reading.unused = list(dict.fromkeys([*reading.unused, *others, *reading.qualifiers]))
    reading.score -= UNUSED * len(others)
    count_echoes(filling, rows)
    reading.vague = order.is_vague and not rows.is_pinned
    return reading


def _fill(reader: Reader, filling: Filling, pairs: list[Pair]) -> None:
    frame = filling.frame
    for pair in pairs:
        if take(filling, pair) and filling.verb.row:
            frame.bonus += 0.1 * min(pair.score, 2) + 0.02 * pair.item.place / len(frame.items)
    heed_a_unit(filling)
    describe_references(filling)
    fill_texts(filling)
    fill_from_context(filling, reader.me)
    take_the_day_of_a_reference(filling)
    ask_for_a_value(filling)
    pass_over_what_adds_nothing(filling)


def _describe_rows(filling: Filling, rows: Description) -> None:
    heed_pointers(filling)
    describe(rows, implied=not filling.base)
    narrow_by_the_story(filling, rows)
    read_order(rows)
    heed_a_ranking(rows)
    drop_the_outcome(filling, rows)
    drop_today(rows)
    require_the_story(rows)
    rows.combine()
    doubt_a_start(rows)
    bind_pronouns(filling, rows)
    pass_over_a_linked_noun(filling, rows)
    pass_over_its_own_reference(filling, rows)


def _is_plain(order: Order) -> bool:
    """Whether it is a bare order about one row that is named in full, so that it may go unpreviewed."""
    items = order.frame.items
    return (
        all(item.segment.mood == "order" for item in items)
        and not (order.many or any(i.of("time") or i.mark("it", "them", "he") for i in items))
        and all(i.best("name") in (0, 1) for i in items if i.role in ("row", "value"))
    )


def _condition_of_its_own(frame: Frame) -> Selection | None:
    """The "if" of an order that acts on no row. What it names may still serve the order's arguments."""
    inside = [item for item in frame.free() if item.segment.mood == "condition"]
    if rows := describe_apart(frame, inside) if inside else None:
        for item in (item for item in inside if item.mark("if")):
            frame.take(item, "query", "if")
    return rows


def _split_off_condition(rows: Description) -> Selection | None:
    """The conditions of an "if" are tested; those that name its row only find it."""
    tested = [c for c in rows.required if c.first.segment.mood == "condition" and not _names_the_row(rows, c)]
    marks = rows.frame.marked("if", "unless")
    if not tested or not marks:
        return None
    rows.conditions = [condition for condition in rows.conditions if condition not in tested]
    rows.frame.take(marks[0], "query", "if")
    where = [c.clause for c in tested]
    where = [negation(Clause(all=tuple(where)))] if marks[0].mark("unless") else where
    return Selection(resource=rows.resource, query=Query(where=tuple(where)))


def _names_the_row(rows: Description, condition: Condition) -> bool:
    within = rows.frame.schema.resources[rows.resource].within
    is_its_parent = bool(within) and condition.path.startswith(f"{within}.")
    return condition.identifies and not condition.negated and (rows.is_own(condition.path) or is_its_parent)


def _is_for_many(filling: Filling, rows: Description) -> bool:
    """Several rows are changed only if the order lists them, counts them, or says "all" or a plural."""
    frame = filling.frame
    touching = any(
        one.end == other.start and one.of("name") and other.of("name") and frame.text(one).isascii()
        for condition in rows.required
        if condition.clause.any
        for one, other in pairwise(condition.items)
    )
    if filling.listed or (rows.listed and not touching) or (rows.limit or 0) > 1:
        return True
    if points_at_one(frame):
        return False
    if frame.has("all", "each"):
        return True
    told_of_all = any(item.mark("all") and item.soft for item in frame.items) and not any(
        item.role not in (None, "action") for item in frame.items if not item.soft
    )
    is_one = any(item.mark("it") and item.role == "row" for item in frame.items)
    return bool(filling.verb.row) and not (rows.limit or is_one) and (told_of_all or _is_plural(frame))


def _is_plural(frame: Frame) -> bool:
    subjects = subject_words(frame)
    if any(meaning.data.in_words for item in frame.items for meaning in item.of("number")[:1]):
        return False
    nouns = [
        *(
            i
            for i in subjects
            if i.role != "row" and not any(o.of("number") for o in frame.before(i) if o.role == "value")
        ),
        *(i for i in frame.items if i.mark("one") and not i.soft),
    ]
    # "Her time this week" has no number, and is all of it. Nor has 超过80公斤的.
    loose = [m for item in subjects if frame.text(item).isascii() for m in item.of("resource")]
    is_a_mass = (
        bool(loose)
        and all(m.quality < 0.8 and m.data != "learned" for m in loose if m.resource == frame.resource)
        and any(item.of("time") and item.role == "condition" for item in frame.items)
    )
    is_a_range = frame.has("gt", "lt", "gte", "lte", "gte_after", "lte_after") and any(
        (item.of("number") or item.mark("gte_after", "lte_after"))
        and item.role == "condition"
        and frame.says_a_state(item)
        for item in frame.items
    )
    return (
        is_a_mass
        or is_a_range
        or any(grammar_says("is_plural", frame.linked.tokens[i.end - 1].text) for i in nouns)
    )
