"""Settle which sense a word has in a question about one resource, before any word is used."""

from dataclasses import replace

from reach import lang
from reach.parse.tasks.amounts import field_of_kind, gap_of
from reach.parse.tasks.frame import PASSED_OVER, Frame, Item
from reach.parse.tasks.lexicon import NEARLY_WHOLE, Meaning
from reach.parse.tasks.linking import matches
from reach.query.tokens import keys_of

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
        elif item.mark("all") and item in frame.items[-2:] and matches("all_in_all", linked.text.low):
            item.meanings = [Meaning("mark", "sum")]
            for word in frame.after(item):
                frame.take(word, "query")
        elif item.mark("not") and matches("or_not", linked.low(item.start - 1, item.segment.end)):
            frame.take(item, "passed", quality=PASSED_OVER)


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
