"""Tell which fragments are orders or news, though none of their words is known as a verb."""

from collections.abc import Sequence
from dataclasses import replace

from reach import lang
from reach.catalog.resource import Attribute
from reach.parse.tasks.lexicon import Meaning, grammar_says
from reach.parse.tasks.linking import LinkedText
from reach.parse.tasks.segments import Segment
from reach.query.schema import LABEL
from reach.query.tokens import word_set


def as_an_order(linked: LinkedText, segment: Segment) -> Segment:
    """A fragment as the order or the news that it may be, though none of its words is known as a verb."""
    tokens = linked.tokens[segment.start : segment.end]
    if segment.mood != "fragment" or linked.tokens[-1].text == "?":
        return segment
    find = _verb_anywhere if any(token.kind == "han" for token in tokens) else _opening_verb
    if (place := find(linked, segment)) is not None:
        return replace(segment, mood="order", verbs_at={place})
    is_a_clause = lang.pattern("order_words.tells").search(linked.low(segment.start, segment.end))
    tells = is_a_clause or any(
        test(linked, segment) for test in (_tells_of_a_deed, _lists_amounts, dictates_a_text)
    )
    return replace(segment, mood="statement") if tells else segment


def with_opening_order(linked: LinkedText, segments: list[Segment]) -> list[Segment]:
    """What "and" joins to an order may be one too, though its verb is a noun: "quote Ada 90 and send it"."""
    first, *others = segments
    is_joined = others and others[0].sequel and others[0].mood == "order"
    return [as_an_order(linked, first), *others] if is_joined else segments


def _opening_verb(linked: LinkedText, segment: Segment) -> int | None:
    """A noun or a state is a verb before an object: "invoice the gala", "no-show her"."""
    places = range(segment.start, segment.end)
    first = next((p for p in places if linked.tokens[p].text not in word_set("marks.lead_in")), segment.start)
    word, rest = linked.tokens[first].text, [linked.tokens[p].text for p in places if p > first]
    if (word in word_set("order_words.moves") and "to" in rest) or word in word_set("order_words.makes"):
        return first
    if word in word_set("order_words.makes_one") and word_set("order_words.indefinite") & {*rest[:1]}:
        return first
    ends = (
        end
        for (start, end), found in linked.meanings.items()
        if start == first
        and end < segment.end
        and any(m.kind in ("resource", "code") and m.quality > 0.85 for m in found)
    )
    objects = word_set("marks.before_an_object") - {"that", "this", "all", "every"}
    has_an_amount = any(linked.best_at(place, place + 1, "number") > 0.9 for place in places)
    is_a_verb = any(
        linked.tokens[end].text in objects or (has_an_amount and linked.best_at(end, end + 1, "name") > 0.95)
        for end in ends
    )
    return first if is_a_verb and not grammar_says("is_inflected", word) else None


def _verb_anywhere(linked: LinkedText, segment: Segment) -> int | None:
    """The 移 of 移到, or a booking's verb that is no part of a longer word."""
    for place in range(segment.start, segment.end - 1):
        moves = next(
            (
                end
                for end in (place + 2, place + 1)
                if linked.low(place, min(end, segment.end)) in word_set("order_words.moves")
            ),
            None,
        )
        following = (m for (start, _), found in linked.meanings.items() if start == moves for m in found)
        leads = any(m.name == "to" or (m.kind == "code" and m.quality > 0.95) for m in following)
        makes = not linked.is_small(place) and not word_set("order_words.makes").isdisjoint(
            linked.low(place, end) for end in (place + 1, place + 2)
        )
        in_a_word = linked.best_at(place, place + 1, "name", "code", "resource", "time") > 0.7
        # The 升 of 升成 is no unit, though some row has that.
        in_a_word &= not (
            leads
            and (place, place + 1) in linked.meanings
            and not linked.is_within_a_longer((place, place + 1), "name", "code", "resource", "time")
        )
        describes = linked.tokens[place + 1].text in word_set("marks.after_a_description")
        if (leads or makes) and not (in_a_word or describes):
            return place
    return _state_ordered(linked, segment) or _hands_over(linked, segment)


def _state_ordered(linked: LinkedText, segment: Segment) -> int | None:
    """A state's word that ends a clause as a verb does: 那单确认一下."""
    for (start, end), found in linked.meanings.items():
        is_a_state = any(m.kind == "code" and m.quality > 0.75 and not m.negated for m in found)
        is_inside = segment.start < start < end < segment.end
        if (
            is_a_state
            and is_inside
            and lang.pattern("order_words.ends_an_order").fullmatch(linked.low(end, segment.end))
        ):
            return start
    return None


def _hands_over(linked: LinkedText, segment: Segment) -> int | None:
    """With rows before it and only a name after it, 给 is the verb: 那单给小王."""
    for (start, end), found in linked.meanings.items():
        is_last = segment.start + 1 < start < end <= segment.end and not linked.weight(end, segment.end)
        is_a_name = any(m.kind == "name" and m.name == LABEL and m.quality > 0.8 for m in found)
        if is_last and is_a_name and linked.tokens[start - 1].text in word_set("order_words.hands"):
            return start - 1
    return None


def _tells_of_a_deed(linked: LinkedText, segment: Segment) -> bool:
    """A name, a verb of the catalog's in the past, and an object: "Ada paid off her fines"."""
    return any(
        segment.start < start < end < segment.end
        and any(m.kind in ("verb", "code") and m.quality > 0.8 for m in found)
        and linked.best_at(start - 1, start, "name", "number") > 0.6
        and linked.tokens[start].text != linked.tokens[start].key
        and lang.pattern("order_words.news_object").match(linked.low(end, segment.end))
        for (start, end), found in linked.meanings.items()
    )


def _lists_amounts(linked: LinkedText, segment: Segment) -> bool:
    """A colon, and then a name with a number: "today's weights: Rex 20.1"."""
    spans = {
        kind: [s for s, found in linked.meanings.items() if any(m.kind == kind for m in found)]
        for kind in ("name", "number")
    }
    return any(
        segment.start < start
        and last <= segment.end
        and end == first
        and linked.tokens[start - 1].text == ":"
        for start, end in spans["name"]
        for first, last in spans["number"]
    )


def moods_for_an_order(linked: LinkedText, segments: Sequence[Segment]) -> Sequence[Segment]:
    """The segments, with each that may be an order or news taken as one."""
    causes = {span[0] for span, found in linked.meanings.items() if Meaning("mark", "errand") in found}
    segments = list(_without_dictated_orders(linked, segments))
    for place, each in enumerate(segments):
        inside = causes.intersection(range(each.start, each.end))
        if inside and not each.withheld and each.mood not in ("condition", "exception"):
            segments[place] = replace(each, mood="order", verbs_at=inside)
    is_plain = any(segment.is_head for segment in segments)
    return segments if is_plain else [as_an_order(linked, segment) for segment in segments]


def _without_dictated_orders(linked: LinkedText, segments: Sequence[Segment]) -> Sequence[Segment]:
    """The verbs of a text that is being dictated order nothing."""
    first = segments[0]
    # "Note on 12:" opens with the field itself.
    is_a_noun = first.verbs_at and all(linked.best_at(p, p + 1, "field") > 0.95 for p in first.verbs_at)
    is_a_heading = is_a_noun and linked.low(first.start + 1, first.start + 2) in word_set(
        "marks.prepositions"
    )
    if (first.is_head and not is_a_heading) or not dictates_a_text(linked, first):
        return segments
    return [replace(each, mood="fragment", verbs_at=set()) for each in segments]


def dictates_a_text(linked: LinkedText, segment: Segment) -> bool:
    """A word for a field of free text, and then a colon: "note on 12: the part is ordered"."""
    colon = next((p for p in range(segment.start, segment.end) if linked.tokens[p].text == ":"), 0)
    return any(
        m.kind == "field"
        and m.quality > 0.8
        and not m.verb
        and m.name != LABEL
        and is_free_text(linked.lexicon.schema.attribute(m.resource, m.name))
        for (start, end), found in linked.meanings.items()
        if segment.start <= start and end <= colon
        for m in found
    )


def is_free_text(field: Attribute) -> bool:
    """Whether any words may be a field's value."""
    return field.type == "string" and not (field.codes or field.refers_to) and field.format in (None, "prose")
