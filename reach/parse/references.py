"""Words that stand for something said before: "it", "that order", or nothing at all."""

from collections.abc import Iterable
from typing import Any

from reach import lang
from reach.lang.patterns import composed
from reach.parse.arguments.slots import EMPTY_WORDS, Slot
from reach.parse.values.normalized import NormalizedText, blanked, rx, stem
from reach.parse.values.vocabulary import ADJECTIVES, FUNCTION_WORDS, VERBS, is_everyday
from reach.parse.wording import RouteWording
from reach.text import HAN

_DESCRIBES = "<accounting.comparison>|<accounting.negation>|<rows.excepted>"


def refers_back(text: NormalizedText, wording: RouteWording, values: Iterable[tuple[int, int]]) -> bool:
    """Whether the text leaves its object to the conversation. `values` are the spans already understood."""
    low = lang.pattern("references.reason").split(blanked(text.low, values), maxsplit=1)[0]
    # A number that no argument took may be a mistyped id.
    if composed(r"<references.elsewhere>|\d").search(low):
        return False
    pronoun = lang.pattern("references.pronoun").search(low)
    if not pronoun and (
        composed(f"<references.any_or_all>|{_DESCRIBES}").search(low) or _describes(low, wording)
    ):
        return False
    # In "the kettle leaks, return it" the pronoun has its noun at hand.
    return not things_in(low[: pronoun.start()] if pronoun else low, wording, only_definite=bool(pronoun))


def _describes(low: str, wording: RouteWording) -> bool:
    """Whether even an everyday word picks out a row, as in "cancel the table" and "my first order"."""
    known = wording.described_by | wording.action_words | EMPTY_WORDS | {*map(stem, lang.words("rows.vague"))}
    words = (found[found.lastindex or 0] for found in lang.pattern("references.definite").finditer(low))
    return wording.route.writes and any(stem(word) not in known or word in ADJECTIVES for word in words)


def is_pointed(text: NormalizedText, wording: RouteWording) -> bool:
    """Whether it refers back in words, as an optional filter needs: "its invoice", but not "my invoices"."""
    this = lang.pattern("references.this_thing").finditer(text.low)
    named = any(stem(match[match.lastindex or 0]) in wording.thing_words for match in this)
    return named or bool(lang.pattern("references.pointed").search(text.low))


def things_in(low: str, wording: RouteWording, *, only_definite: bool = False) -> list[str]:
    """The words that describe a thing, as opposed to asking for the action."""
    known = wording.asking | wording.thing_words
    found = (lang.pattern("references.definite") if only_definite else rx("[a-z][a-z0-9'-]+")).finditer(low)
    words = [match[match.lastindex or 0] for match in found]
    words = [word for word in words if stem(word) not in known and not is_everyday(word)]
    if low.isascii():
        return words
    pairs = wording.spans_in(low) + [
        (at, at + 2) for at in range(len(low)) if low[at : at + 2] in wording.thing_words
    ]
    rest = rx(f"[{HAN}]+").findall(lang.pattern("references.filler").sub(" ", blanked(low, pairs)))
    # One character is a stray verb; a noun comes with its classifier.
    return words + [run for run in rest if len(run) > 1]


def has_no_request(low: str) -> bool:
    """Whether only little words are left."""
    words = rx(r"[a-z']+").findall(low)
    return all(word in FUNCTION_WORDS for word in words) and not composed(
        rf"[{HAN}\d]|<references.question_word>"
    ).search(low)


def has_a_verb(low: str) -> bool:
    """Whether the first word is a verb."""
    return any(stem(word) in VERBS - EMPTY_WORDS for word in rx("[a-z]+").findall(low)[:1])


def remembered(slot: Slot, known: dict[str, Any]) -> str | None:
    """The name under which `known` holds a value for `slot`: its own, or the latest of its pattern."""
    name = str(slot.path[0])
    if name in known:
        return name if slot.shape is None or slot.shape.accepts(str(known[name])) else None
    if slot.shape is None or not slot.shape.is_telling:
        return None
    return next(
        (key for key in reversed(known) if isinstance(known[key], str) and slot.shape.accepts(known[key])),
        None,
    )
