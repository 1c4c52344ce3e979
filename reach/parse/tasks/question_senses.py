"""Settle which sense a word has in a question about one resource, before any word is used."""

from dataclasses import replace
from functools import partial

from reach import lang
from reach.parse.tasks.amounts import field_of_kind, gap_of, priced_stock
from reach.parse.tasks.frame import PASSED_OVER, Frame, Item
from reach.parse.tasks.lexicon import NEARLY_WHOLE, Meaning, grammar_says
from reach.parse.tasks.linking import matches
from reach.parse.tasks.question_words import items_saying, says
from reach.parse.tasks.state_conditions import last_days
from reach.query.tokens import keys_of, spelled_out

_STATES_OF_A_FIELD = ("expired", "out_of_stock", "low_stock")


def settle_senses(frame: Frame) -> None:
    """Change the meanings of the items that would otherwise be misread."""
    schema, linked = frame.schema, frame.linked
    for item in frame.items:
        if frame.text(item) in lang.table("lexicon.amount_words")["money"]:
            _point_at_the_whole(frame, item)
        elif _only_counts(frame, item):
            item.meanings = [
                m
                for m in item.meanings
                if m.kind != "field" or "money" not in schema.kinds(m.resource, m.name)
            ]
        elif item.of("field") and (states := _states_ending_with(frame, item)):
            item.meanings = [*item.meanings, *states]
        elif item.mark("pending") and schema.codes_of_kind(frame.resource, "pending"):
            # What was sent back is not approved, and yet awaits no approval.
            item.meanings = [m for m in item.meanings if not (m.kind == "code" and m.negated)]
        elif item.of("resource") and matches("left_to_do", linked.low(item.segment.start, item.end)):
            item.meanings = [*item.meanings, Meaning("mark", "open")]
        elif item.mark("all") and item in frame.items[-2:] and linked.says("all_in_all"):
            item.meanings = [Meaning("mark", "sum")]
            for word in frame.after(item):
                frame.take(word, "query")
        elif item.mark("not") and _only_asks_whether(frame, item):
            frame.take(item, "passed", quality=PASSED_OVER)
    _settle_phrases(frame)


def _only_asks_whether(frame: Frame, denial: Item) -> bool:
    """The 没有 that ends 到了没有 and 下过单没有 denies nothing."""
    clause = frame.linked.low(denial.segment.start, denial.segment.end)
    return not frame.after(denial) and matches("or_not", clause)


def _settle_phrases(frame: Frame) -> None:
    """Phrases that stand for a mark only in a question, or only where the rows have a field for it."""
    schema, resource = frame.schema, frame.resource
    _recast(frame, items_saying(frame, "adding_up"), "sum")
    for item in items_saying(frame, "before_a_superlative"):
        frame.take(item, "passed", quality=PASSED_OVER)
    if (asking := items_saying(frame, "came_to", "word")) and field_of_kind(frame, resource, "money"):
        _recast(frame, asking, "how_much")
        for item in items_saying(frame, "came_to", "deed"):
            if item.best("field", "code", "resource") < 0.6:
                frame.take(item, "query", "sum")
    for held in priced_stock(schema, resource)[-1:] if says(frame, "worth") else ():
        # In "what is our stock worth?", the word is not of "low stock", nor of some product's name.
        for item in frame.free():
            item.meanings = [m for m in item.of("field") if m.name == held] or item.meanings
    if (said := items_saying(frame, "finished")) and all(item.best("code", "field") < 0.7 for item in said):
        _recast(frame, said, "ended")
    said = items_saying(frame, "valid")
    # A state or a flag that is called "valid" says so itself.
    is_held = any(item.best("code") > 0.9 for item in said) or frame.field_among(
        [item for item in said if item.best("field") > 0.9], resource, partial(_is_a_flag, frame)
    )
    if said and not (is_held or frame.has("when")) and last_days(frame):
        dates = [m for m in said[-1].of("field") if schema.attribute(m.resource, m.name).is_time]
        said[-1].meanings = [Meaning("mark", "valid"), *dates]
    if (said := items_saying(frame, "not_yet")) and all(item.best("code", "field") < 0.9 for item in said):
        flag = frame.field_among(frame.after(said[-1], 2), resource, partial(_is_a_flag, frame))
        # Who needs a "wheelchair" has that flag, but who needs "thanking" has not been thanked.
        if flag and any(grammar_says("is_past", word) for word in spelled_out(flag[1]).split()):
            _recast(frame, said, "not")

    def is_no_group(path: str) -> bool:
        return schema.attribute(resource, path).is_time or path in schema.measures(resource)

    if frame.field_among(items_saying(frame, "basis"), resource, is_no_group):
        for item in (*items_saying(frame, "basis", "word"), *items_saying(frame, "basis", "deed")):
            item.meanings = [Meaning("light")]
            frame.take(item, "query", "basis")


def _is_a_flag(frame: Frame, path: str) -> bool:
    return frame.schema.attribute(frame.resource, path).type == "boolean"


def _recast(frame: Frame, items: list[Item], mark: str) -> None:
    """Have the words of a phrase be one mark."""
    for item in items:
        item.meanings = [Meaning("mark", mark) if item is items[-1] else Meaning("light")]
    for item in items[:-1]:
        frame.take(item, "query", mark)


def _states_ending_with(frame: Frame, item: Item) -> list[Meaning]:
    """ "Licence expired" and "out of stock" say more than the field's name in them does."""
    found = (m for (_, end), meanings in frame.linked.meanings.items() if end == item.end for m in meanings)
    return [m for m in found if m.kind == "mark" and m.name in _STATES_OF_A_FIELD]


def _only_counts(frame: Frame, item: Item) -> bool:
    """The 场 of 几场 is a classifier, though 本场费用 has it too."""
    counts = any(other.mark("count") and other.end == item.start for other in frame.before(item))
    return counts and item.end - item.start == 1 and matches("classifiers", frame.text(item))


def _point_at_the_whole(frame: Frame, item: Item) -> None:
    """A word for any money, such as "worth", is of the whole amount, or of a debt that is spoken of."""
    schema, resource = frame.schema, frame.resource
    own = [m for m in item.of("field") if m.resource == resource and not m.verb]
    best = max(own, key=lambda m: m.quality, default=None)
    if best is None or best.quality >= NEARLY_WHOLE:
        return
    said = set(keys_of(frame.text(item)))
    if any(said <= set(keys_of(word)) for word in schema.attribute(resource, best.name).words):
        return
    gap = gap_of(frame, resource) if frame.has("owe") else None
    main = gap if gap in schema.measures(resource) else field_of_kind(frame, resource, "money")
    kinds = schema.kinds(resource, best.name)
    if main and (
        gap or kinds & {"owed", "limit"} or ("total" in schema.kinds(resource, main) and "paid" not in kinds)
    ):
        item.meanings = [*(m for m in item.meanings if m not in own), replace(best, name=main)]
