"""Cities and other places, and the two ends of a journey."""

from collections.abc import Iterator
from re import Match

from reach import lang
from reach.lang.patterns import composed
from reach.parse.arguments.claims import ENOUGH, MAX_CLAIMS_A_SLOT, ValueClaim
from reach.parse.arguments.context import NAMED, SAME_ROLE, ExtractionContext
from reach.parse.arguments.slots import Slot
from reach.parse.values.literals import Mention
from reach.parse.values.names import find_uncased_places, unusual_words
from reach.parse.values.normalized import stem
from reach.parse.values.vocabulary import is_everyday

_REGION = (
    r", ?([A-Z]{2,3}\b|(?:[A-Z]\.){2}|[A-Z][a-z]+(?: [A-Z][a-z]+)?|[a-z]{2,12}\b(?=<cues.after_region>))"
    r"| (D\.?C\b\.?)"
)


def claim_places(context: ExtractionContext, names: list[Mention]) -> Iterator[ValueClaim]:
    """Each name, for each place that it could be."""
    slots = context.form.of("place")
    journey = {"from", "to"} <= {slot.role for slot in slots}
    names = sorted(
        name
        for name in (*names, *_opening(context))
        if name.form == "name" or _may_be_one(context, name, journey)
    )
    for slot in slots:
        position = 0
        for name in names:
            if name.start >= position:
                claim, position = _claim(context, slot, name, journey)
                if slot.fits(claim.value):
                    yield claim
        yield from _without_capitals(context, slot, journey)


def _opening(context: ExtractionContext) -> list[Mention]:
    """A first word, whose capital says nothing: "Boston to Denver", "Tokyo weather"."""
    first = unusual_words(context.text, 0, 2)
    if (
        not first
        or stem(first.text.lower()) in context.asking
        or not context.is_loose(first.start, first.end)
    ):
        return []
    return (
        [first._replace(form="name")]
        if composed("<cues.onward>|<cues.weather>").match(context.text.plain, first.end)
        else []
    )


def _may_be_one(context: ExtractionContext, words: Mention, journey: bool) -> bool:
    """For words with no capitals."""
    before = context.text.before(words.start)
    if not lang.pattern("cues.after_place").match(context.text.low, words.end):
        return False
    if lang.pattern("cues.bare_to").search(before):
        return bool(
            lang.pattern("cues.motion").search(before)
            or (journey and lang.pattern("cues.set_out").search(before))
        )
    a_topic = lang.pattern("cues.a_topic").search(before)
    return not a_topic and not lang.pattern("cues.no_place_ending").search(words.text)


def _claim(context: ExtractionContext, slot: Slot, name: Mention, journey: bool) -> tuple[ValueClaim, int]:
    """The claim, and where the name ends with its region: "Paris, France" is one place."""
    start, end = name.start, _end_of(context, name)
    score = _by_preposition(context, slot, name, journey) + 0.5 * slot.required
    region = _region(context, end)
    position = region.end() if region else end
    # Where the country has an argument of its own, it is the last of "Los Angeles, California, USA".
    apart = (
        region
        and region[1]
        and len(context.form.of("place")) > 1
        and any(s.is_called("schema.wide_place") for s in context.form.slots)
    )
    if region and apart and slot.is_called("schema.wide_place"):
        last = (slot.is_called("schema.country") and _region(context, position)) or region
        return ValueClaim(slot, *last.span(1), last[1] or region[1], score + 1), last.end()
    end = end if apart else position
    named = max(context.named_before(slot, start, end), context.named_after(slot, start, end))
    score += (
        named / 4
        + context.by_role(slot, start, end) * journey
        - (slot.is_called("schema.wide_place") and len(context.form.of("place")) > 1)
    )
    return ValueClaim(slot, start, end, context.text.plain[start:end], score), position


def _region(context: ExtractionContext, position: int) -> Match[str] | None:
    region = composed(_REGION).match(context.text.plain, position)
    if not region or not context.is_loose(*region.span()):
        return None
    word = region[1] or region[2]
    plain_word = is_everyday(word.lower()) or (
        word.islower() and lang.pattern("cues.no_place_ending").search(word)
    )
    return None if plain_word and not (word.isupper() and len(word) == 2) else region


def _end_of(context: ExtractionContext, name: Mention) -> int:
    """Past a second word that lacks its capital: "Los angeles"."""
    more = unusual_words(context.text, name.end + 1, 1) if context.text.after(name.end, 1) == " " else None
    if (
        more
        and len(name.text) <= 5
        and more.text.islower()
        and lang.pattern("cues.after_place").match(context.text.low, more.end)
    ):
        return more.end if stem(more.text) not in context.asking else name.end
    return name.end


def _by_preposition(context: ExtractionContext, slot: Slot, name: Mention, journey: bool) -> float:
    before, after = context.text.before(name.start), context.text.plain[name.end : name.end + 9]
    if lang.pattern("cues.in_place").search(before):
        return NAMED - (journey and not context.around(name.start, name.end).role)
    if lang.pattern("cues.from_place").search(before) or (
        lang.pattern("cues.to_place").search(before)
        and (journey or slot.role or lang.pattern("cues.motion").search(before))
    ):
        return ENOUGH
    if journey and lang.pattern("cues.onward").match(after):
        return NAMED + 1 if slot.role == "from" else 0.0
    no_rival = not context.form.of("name", "person", "product")
    return (
        ENOUGH
        if no_rival
        and (lang.pattern("cues.of_place").search(before) or lang.pattern("cues.weather").match(after))
        else 0.0
    )


def _without_capitals(context: ExtractionContext, slot: Slot, journey: bool) -> Iterator[ValueClaim]:
    for start, end, _, place in find_uncased_places(context.text)[: MAX_CLAIMS_A_SLOT + 1]:
        leaves = slot.role == "from" and context.precedes("cues.leaves_for", end)
        role = context.by_role(slot, start, end) or SAME_ROLE * leaves
        wrong_size = slot.is_called("schema.wide_place") != (
            context.text.low[start:end] in lang.words("names.countries")
        ) and slot.is_called("schema.city_or_country")
        yield ValueClaim(slot, start, end, place, NAMED + role * journey - 2 * wrong_size)
