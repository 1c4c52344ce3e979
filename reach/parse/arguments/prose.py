"""Longer stretches of the user's own words, kept as typed: a reason, a message, a query, an address."""

from collections.abc import Iterator
from itertools import islice

from reach import lang
from reach.lang.patterns import by_name, composed, names_matching
from reach.parse.arguments.claims import ENOUGH, MAX_CLAIMS_A_SLOT, ValueClaim
from reach.parse.arguments.context import NAMED, ExtractionContext
from reach.parse.arguments.phrases import labelled_places
from reach.parse.arguments.slots import Slot
from reach.parse.values.normalized import rx, stem

_SENTENCE = r"(?![\"'`「])(?:[^.!?;。\n]|\.(?! |$)){2,500}"


def claim_prose(context: ExtractionContext) -> Iterator[ValueClaim]:
    """Each stretch of free text, for each argument that it could be."""
    for slot in context.form.of("prose", "address", "place"):
        found = [] if slot.kind == "place" else [*_labelled(context, slot), *_opened(context, slot)]
        if slot.kind != "prose" and not slot.is_called("schema.city_or_country"):
            found += _streets(context, slot)
        yield from (claim for claim in found if slot.fits(claim.value))


def _claim(context: ExtractionContext, slot: Slot, start: int, score: float) -> Iterator[ValueClaim]:
    """From `start` to the end of the sentence, or to where it moves on: ", phone …"."""
    sentence = rx(_SENTENCE).match(context.text.low, start)
    if not sentence:
        return
    words = lang.pattern("cues.moves_on").split(sentence[0], maxsplit=1)[0]
    labels = {term for other in context.form.slots if other is not slot for term in other.label}
    commas = composed("[,，] ?<cues.before_label>?([a-z]+|..)").finditer(words)
    end = start + next((comma.start() for comma in commas if stem(comma[1]) in labels), len(words))
    yield ValueClaim(
        slot,
        start,
        end,
        context.text.raw[start:end].strip(),
        score,
        loose="reason" in names_matching("schema.prose", f"{slot.name}: {slot.description}"),
    )


def _labelled(context: ExtractionContext, slot: Slot) -> Iterator[ValueClaim]:
    for start, _ in labelled_places(context, slot):
        # "My question is" opens a request as often as a value.
        if not context.follows("cues.is", start) or slot.is_called("schema.follows_is"):
            yield from _claim(context, slot, start, NAMED + 0.5)


def _opened(context: ExtractionContext, slot: Slot) -> Iterator[ValueClaim]:
    # With a filter beside it, where a query ends is not plain.
    only_words = all(other is slot or other.kind in ("number", "flag") for other in context.form.slots)
    for about in names_matching("schema.prose", slot.name):
        if (about != "query" or only_words) and (
            match := by_name("cues.prose")[about].search(context.text.low)
        ):
            yield from _claim(context, slot, match.end(), ENOUGH + 1)


def _streets(context: ExtractionContext, slot: Slot) -> Iterator[ValueClaim]:
    for match in islice(lang.pattern("cues.street").finditer(context.text.low), MAX_CLAIMS_A_SLOT):
        start, end = match.span(match.lastindex or 0)
        yield ValueClaim(
            slot, start, end, context.text.raw[start:end], NAMED + 2 + context.by_role(slot, start, end)
        )
