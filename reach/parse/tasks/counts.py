"""Read what "how many", "how much" and "which has more" are of."""

import re
from functools import partial

from reach import lang
from reach.parse.tasks.amounts import is_numeric
from reach.parse.tasks.answer_type import item_at
from reach.parse.tasks.asked_amounts import (
    amount_counted,
    amount_owed,
    likely_amounts,
    main_amount,
    quantity_held,
    room_asked,
)
from reach.parse.tasks.asked_fields import first_field
from reach.parse.tasks.frame import Frame, Item
from reach.parse.tasks.leaders import people_of
from reach.parse.tasks.lexicon import Meaning, grammar_says
from reach.parse.tasks.linking import matches
from reach.parse.tasks.question_shape import Shape, listed_twice
from reach.parse.tasks.question_words import items_saying, says


def read_which_of_them(shape: Shape) -> None:
    """ "Which has more, A or B?" is answered by the amount of each, or by how many rows each has."""
    frame, rows = shape.frame, shape.rows
    if sum(bool(condition.first.of("time")) for condition in rows.conditions) == 2:
        for item in items_saying(frame, "more_in_one", "word"):
            item.meanings = [Meaning("mark", "count")]
    said = (re.search(each, frame.linked.text.low) for each in lang.entries("marks.which_of_them"))
    word = next((item_at(frame, frame.linked.span_of(*m.span("word"))) for m in said if m), None)
    if frame.has("avg") or not (word and word.role is None and (listed := listed_twice(rows))):
        return
    near = frame.around(word, 4)
    amount = amount_owed(rows) or first_field(rows, near, numeric=True)
    if not amount and (rows.is_pinned or not any(frame.names_resource(o, rows.resource) for o in near)):
        return
    for used in (word, *frame.marked("each", "count", "how_much")):
        frame.take(used, "query", "compare", 0.9)
    shape.group_by = [] if rows.is_pinned else [listed]
    if amount:
        shape.measure(amount)


def read_counts(shape: Shape) -> None:
    """Each word that asks for a number or an amount."""
    frame = shape.frame
    for item in frame.marked("distinct"):
        shape.distinct = not shape.group_by
        frame.take(item, "query", "distinct", 0.9)
        shape.count |= matches("counts_kinds", frame.text(item)) and not says(frame, "which_kinds")
    for item in frame.marked("count"):
        if not (shape.count or (shape.group_by and shape.rows.limit) or shape.figures):
            _count(shape, item)
        frame.doubt(item) if shape.uncounted else frame.take(item, "query", "count", 0.9)
    for item in frame.marked("how_much"):
        path = amount_owed(shape.rows) or first_field(shape.rows, frame.around(item, 4), numeric=True)
        paths = [path] if path else likely_amounts(shape.rows)
        for each in paths:
            shape.measure(each)
            frame.take(item, "query", paths[0], 0.9)


def _count(shape: Shape, item: Item) -> None:
    """What "how many" is of: the rows, an amount that they hold, or the values of a field."""
    frame, resource = shape.frame, shape.rows.resource
    beside = (*frame.after(item, 4), *frame.before(item, 3))
    near = [
        o
        for o in beside
        if (o.role is None and not (o.of("mark") or o.of("light")))
        or (o.role is None and o.best("field", "resource") > 0.9)
    ]
    subject = next((other for other in near if frame.names_resource(other, resource) > 0.4), None)
    first = near[0] if near and (near[0] is not subject or shape.distinct) else None
    if subject and first and _is_a_classifier(frame, first, item):
        first = None
    counts_times = matches("counts_times", frame.linked.low(item.start, item.segment.end))
    if counts_times and first and not frame.field_among(near, resource, partial(is_numeric, frame, resource)):
        # "How many times" counts no different things.
        first = None
    stocked = "stock" in frame.schema.kinds(resource, "") and not shape.distinct
    of_an_amount = stocked or shape.rows.is_pinned or frame.has("gap", "owe")
    of_an_amount |= not subject and bool(frame.marked("in_stock"))
    if (
        path := amount_counted(shape.rows, item)
        or room_asked(shape.rows, item)
        or (not subject and amount_owed(shape.rows))
        or (
            first
            and not shape.distinct
            and first_field(shape.rows, [first] if subject else near, numeric=True)
        )
    ):
        shape.measure(path)
    elif (
        first
        and (shape.distinct or (first in frame.after(item, 4) and not _counts_a_kind(shape, item)))
        and (path := first_field(shape.rows, near if shape.distinct else [first]))
    ):
        shape.fields.append(path)
        shape.distinct = not shape.rows.is_pinned and not shape.group_by
        shape.count = shape.distinct or bool(shape.group_by)
        is_loose = first.best("field") < 0.84 and not first.of("resource")
        if shape.count and not frame.has("distinct") and (is_loose or is_numeric(frame, resource, path)):
            # "How many properties" counts no property types, nor "how many cases" their quantities.
            frame.doubt(first)
    elif path := of_an_amount and quantity_held(shape.rows):
        shape.measure(path)
    elif (
        (not subject or frame.names_resource(subject, resource) < 0.7 or _asks_of_the_subject(shape, item))
        and asks_an_amount(shape, item)
        and (path := main_amount(shape.rows))
    ):
        # With no word for the amount, a row's every amount is given.
        several = not frame.has("sum", "owe", "gap") and len(amounts := frame.schema.measures(resource)) > 1
        of_a_period = any(c.clause.all and c.first.of("time") for c in shape.rows.conditions)
        if not shape.rows.is_pinned and (of_a_period or frame.linked.says("took_how_much")):
            shape.figures["sum"] = likely_amounts(shape.rows)
        elif several:
            shape.fields += amounts[:4]
        else:
            shape.measure(path)
    elif not (shape.rows.is_pinned and frame.field_among(frame.before(item), resource, bool)) and (
        subject or not (shape.rows.is_pinned or frame.field_among(frame.before(item, 2), resource, bool))
    ):
        shape.count = True
        shape.compare()
        frame.bonus += 0.2 if subject else -0.2
        if not (subject or _says_what_is_counted(shape, item)):
            frame.bonus -= 0.3
            shape.uncounted = True


def asks_an_amount(shape: Shape, item: Item) -> bool:
    """Whether 多少 is "how much": no classifier follows it, and no word for the rows."""
    frame = shape.frame
    counted = any(frame.names_resource(other, frame.resource) > 0.7 for other in frame.after(item, 4))
    return not counted and matches("asks_an_amount", frame.linked.low(item.start, item.segment.end))


def _asks_of_the_subject(shape: Shape, item: Item) -> bool:
    """住宿标准多少 asks how much it is, and 订单有多少 how many there are."""
    return matches("asks_how_much", shape.frame.linked.low(item.segment.start, item.segment.end))


def _says_what_is_counted(shape: Shape, item: Item) -> bool:
    """With no word for the rows, a state or a kind of theirs does, or what was said before."""
    frame, rows = shape.frame, shape.rows
    points_back = frame.conversation.base or any(c.first.mark("them", "one", "it") for c in rows.conditions)
    kinds = (c for c in rows.conditions if c.first.of("code") or not c.first.of("name"))
    described = any(rows.is_own(c.path) and not c.identifies for c in kinds)
    said = any(frame.names_resource(other, rows.resource) for other in frame.items)
    of_people = "person" in frame.schema.kinds(rows.resource, "") or (
        matches("counts_people", frame.linked.low(item.start, item.segment.end))
        and any(not rows.is_own(c.path) for c in rows.conditions)
        and people_of(rows)
    )
    return bool(points_back or described or said or of_people or _counts_a_kind(shape, item))


def _counts_a_kind(shape: Shape, item: Item) -> bool:
    """In "how many diesels", the condition's own word is what is counted."""
    frame = shape.frame
    return any(
        (o.role in ("condition", "row") or (o.of("light") and not o.best("field", "resource")))
        and grammar_says("is_plural", frame.text(o))
        for o in frame.after(item)
    )


def _is_a_classifier(frame: Frame, item: Item, count: Item) -> bool:
    """The 位 of 多少位客户 only counts them, though 单位 has it too."""
    is_one_character = item.end - item.start == 1 and not frame.text(item).isascii()
    return is_one_character and item.start == count.end and item.best("field", "resource") < 0.7
