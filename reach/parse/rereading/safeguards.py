"""What no reading may do, however likely the network finds it."""

from reach.parse.rereading.candidates import Candidate
from reach.parse.rereading.word_features import Wording
from reach.parse.tasks.frame import Frame, Item
from reach.parse.tasks.order_extent import points_at_one
from reach.parse.tasks.order_rules import MAY_BE_OVERRULED
from reach.parse.tasks.readings import Reading
from reach.query.schema import LABEL
from reach.query.tokens import word_set

_BINDING_MARKS = (
    "not none nobody unassigned except except_after if unless gt gte lt lte gte_after lte_after between "
    "before after since until most least avg max min count sum double half overdue expired them"
)


def is_barred(wording: Wording, candidate: Candidate, chosen: Reading | None) -> bool:
    """Whether it may not take the place of the reading that the rules have `chosen`."""
    reading, items = candidate.reading, candidate.reading.frame.items
    if not reading.task.verb:
        # Showing rows does not carry out an order.
        is_unfit = bool(chosen and chosen.is_clean and chosen.task.verb)
    else:
        is_news = all(segment.mood != "order" for segment in wording.reader.segments)
        # What is not so is no news of a change.
        is_denied = is_news and any(item.mark("not") and item.role == "value" for item in items)
        is_unfit = is_denied or bool(reading.qualifiers) or not MAY_BE_OVERRULED.issuperset(reading.broken)
        # Where the words fit two changes to the same rows alike, only the user knows which is meant.
        is_unfit |= bool(chosen and reading.task in chosen.rivals and reading.task.query == chosen.task.query)
        is_unfit |= len(candidate.trial.rows) > 1 and reading.task.many and points_at_one(reading.frame)
    proper = (item for item in _dropped(wording, reading, chosen) if not wording.is_story(item.start))
    return is_unfit or any(_binds(wording, candidate, item) for item in proper)


def _dropped(wording: Wording, reading: Reading, chosen: Reading | None) -> list[Item]:
    """The words that it does not heed, less those that the rules have found harmless."""
    roles = {(item.start, item.end): item.role for item in chosen.frame.items} if chosen else {}

    def is_dropped(item: Item) -> bool:
        span = item.start, item.end
        is_made_light = item.of("light") and all(
            m.kind != "light" for m in wording.linked.meanings.get(span, ())
        )
        is_passed = item.role == "passed" and (is_made_light or roles.get(span, "") is None)
        return bool(item.role is None or is_passed) and roles.get(span) != "passed"

    return list(filter(is_dropped, reading.frame.items))


def _binds(wording: Wording, candidate: Candidate, item: Item) -> bool:
    """A value, a denial or a bound does; and a name or a description, unless the rows have it anyway."""
    linked, frame = wording.linked, candidate.reading.frame
    meanings = linked.meanings.get((item.start, item.end), [])
    is_a_value = any(
        m.kind in ("time", "literal", "text", "ordinal") or (m.kind == "number" and m.quality > 0.9)
        for m in meanings
    )
    if is_a_value or any(m.kind == "mark" and m.name in _BINDING_MARKS.split() for m in meanings):
        return True
    if _is_another_object(frame, item) if candidate.reading.task.verb else _is_wanted(wording, frame, item):
        return True
    is_a_name = any(m.kind == "name" and m.name == LABEL and m.quality > 0.8 for m in meanings)
    is_a_name |= linked.raw(item.start, item.end)[0].isupper() and item.start > item.segment.start
    is_a_state = any(m.kind == "code" and m.resource == frame.resource and m.quality > 0.95 for m in meanings)
    narrows = is_a_name or is_a_state or _describes(frame, item)
    return narrows and not wording.is_in_the_rows(candidate, item)


def _is_wanted(wording: Wording, frame: Frame, item: Item) -> bool:
    """A question keeps an ordered deed, a kind of row, and the "results" of "the results of a test"."""
    segment = wording.segment_at[item.start]
    is_ordered = segment.mood == "order" and item.start in segment.verbs_at and not item.mark("read")
    is_a_kind = wording.linked.best_at(item.start, item.end, "resource") > 0.95
    return is_ordered or is_a_kind or frame.next_word(item) in word_set("marks.partitive")


def _is_another_object(frame: Frame, item: Item) -> bool:
    """To "cancel the invoice of ticket 2" is not to cancel the ticket."""
    is_named = any(other.role == "row" and "." not in other.target for other in frame.items)
    is_a_noun = frame.previous_word(item) in word_set("lexicon.articles") or any(
        other.mark("he") or frame.says_a_state(other) for other in frame.before(item)
    )
    has_no_value = all(other.role != "value" for other in frame.items)
    return item.segment.mood == "order" and is_named and is_a_noun and has_no_value


def _describes(frame: Frame, item: Item) -> bool:
    """The "waterlogged" of "the waterlogged tickets" tells some of them from the others."""
    nouns = (other for other in frame.after(item) if other.start == item.end)
    return frame.says_a_state(item) or any(
        frame.names_resource(noun, frame.resource) or noun.mark("one") for noun in nouns
    )
