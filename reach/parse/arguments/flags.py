"""Booleans, and enums that stand for one."""

from collections.abc import Iterator
from typing import Any

from reach import lang
from reach.lang.patterns import composed
from reach.parse.arguments.choices import find_phrases, phrases_of, words_of
from reach.parse.arguments.claims import ValueClaim
from reach.parse.arguments.context import NAMED, ExtractionContext
from reach.parse.arguments.slots import Slot
from reach.parse.arguments.synonyms import like_label
from reach.parse.values.normalized import NormalizedText, stem
from reach.parse.values.vocabulary import ADJECTIVES, is_everyday

_FILLER = frozenset(map(stem, lang.words("schema.flag_filler")))


def claim_flags(context: ExtractionContext) -> Iterator[ValueClaim]:
    """Each flag that the text turns on or off."""
    for slot in context.form.of("flag"):
        for start, end, phrase in find_phrases(context.text, phrases_of(slot)):
            stands = not lang.pattern("cues.off_before").search(context.text.before(start))
            yield ValueClaim(
                slot, start, end, flag_value(slot, _is_true(phrase.value) == stands), phrase.score
            )
        span = _by_description(context.text, slot) or _by_name(context, slot)
        if span and (state := _state(context.text, *span)) is not None:
            yield ValueClaim(slot, *span, flag_value(slot, state), NAMED, shared=True)


def _state(text: NormalizedText, start: int, end: int) -> bool | None:
    before, after = text.before(start), text.after(end)
    if composed("<cues.indifferent>[^,.;，。]*$").search(before) or composed(
        "[^,.;，。]{0,16}<cues.indifferent>"
    ).match(after):
        return None
    return not (lang.pattern("cues.off_before").search(before) or lang.pattern("cues.off_after").match(after))


def _by_description(text: NormalizedText, slot: Slot) -> tuple[int, int] | None:
    """A description that reads "whether urgent" may hold the words that a user would say."""
    whether = lang.pattern("schema.whether").search(f"{slot.name} {slot.description}")
    at = text.low.find(whether[1]) if whether else -1
    return (at, at + len(whether[1])) if whether and at >= 0 else None


def _by_name(context: ExtractionContext, slot: Slot) -> tuple[int, int] | None:
    """Where the text has, close together, all the words of the name that tell it apart."""
    words = [word for word in slot.name.split() if stem(word) in slot.own_words - _FILLER]
    found = {word: span for word in words if (span := _first_like(context.text, word))}
    telling = [word for word in words if not is_everyday(word) or word in ADJECTIVES] or words
    if any(word not in found for word in telling) or all(stem(word) in context.asking for word in found):
        return None
    first, last = min(found.values()), max(found.values())
    return (first[0], last[1]) if last[0] - first[1] < 16 else None


def _first_like(text: NormalizedText, word: str) -> tuple[int, int] | None:
    alike = like_label([stem(word)])
    spans = [match.span() for _, match in words_of(text) if stem(match[0]) in alike]
    chinese = [text.low.find(term) for term in alike if not term.isascii()]
    return min([*spans, *((at, at + 2) for at in chinese if at >= 0)], default=None)


def _is_true(value: Any) -> bool:
    return str(value).lower() in ("true", "yes")


def flag_value(slot: Slot, state: bool) -> Any:
    """A state as the boolean, or the value of the enum, that stands for it."""
    return next((value for value in slot.schema.get("enum", ()) if _is_true(value) == state), state)
