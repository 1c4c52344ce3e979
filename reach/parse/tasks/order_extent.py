"""How many rows an order is for. Where its words tell, the planner holds it to that number."""

from reach.parse.tasks.arguments import Filling
from reach.parse.tasks.conditions import Condition, Description
from reach.parse.tasks.frame import Frame, Item
from reach.parse.tasks.lexicon import grammar_says
from reach.query.clauses import equal_values
from reach.query.tokens import word_set

COUNT = "how many"


def reserve_a_count(filling: Filling) -> None:
    """The number of "all three" or 两个都 counts the rows, and is neither a value nor a part of a name."""
    frame = filling.frame
    said = frame.items_saying("order_words.counts_rows") if filling.verb.row else []
    for item in (item for item in said if not item.role and _count_in(frame, item) > 1):
        frame.take(item, "query", COUNT, 0.6)


def _count_in(frame: Frame, item: Item) -> int:
    numbers = (m.data for m in item.of("number") if not (m.data.measure or m.data.upper))
    return next((int(number.value) for number in numbers if number.in_words or number.unit), 0)


def _entries(condition: Condition) -> int:
    if condition.identifies:
        return len(condition.clause.any or ())
    is_listed = all(any(m.data for m in item.of("name")) for item in condition.items)
    return min(len(condition.items), len(equal_values(condition.clause))) * is_listed


def stated_count(rows: Description) -> int | None:
    """As it is said; or one for each listed name, if no word is for rows of which a name may have several."""
    frame = rows.frame
    nouns = [item for item in frame.items if frame.names_resource(item, rows.resource) > 0.4]
    lists = [c for c in rows.required if _entries(c) > 1]
    if any(c.negated or c.first.segment.mood == "condition" for c in rows.conditions):
        return None
    if counts := frame.marked_as(COUNT):
        # In "Ada and Bo, cancel both their lessons", it is the names that are counted.
        return None if lists and nouns else _count_in(frame, counts[0])
    if lists:
        is_open = any(grammar_says("is_plural", frame.text(n)) or not frame.text(n).isascii() for n in nouns)
        is_open |= bool(frame.linked.search("order_words.every_one"))
        are_keys = lists[0].path == frame.schema.resources[rows.resource].key
        return None if (is_open and not are_keys) or len(lists) > 1 else _entries(lists[0])
    is_a_pair = any(frame.text(item) in word_set("order_words.both") for item in frame.items)
    return 2 if is_a_pair and not frame.has("and") else None


def points_at_one(frame: Frame) -> bool:
    """Whether it says "that one" or 那单, and no word for several."""
    is_one = frame.linked.search("order_words.just_one")
    return bool(is_one) and not any(item.mark("all", "them", "and") for item in frame.items)
