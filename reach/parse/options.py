"""Which of several options a reply means."""

import re
from collections.abc import Sequence
from functools import cache

from reach import lang
from reach.parse.values.normalized import bare, normalize, rx
from reach.parse.values.numerals import NUMERAL, ORDINAL, count_of
from reach.words import terms

MAX_ANSWER_CHARS = 200


def wants_other(text: str) -> bool:
    """Whether the message only asks for the other one."""
    return len(text) <= MAX_ANSWER_CHARS and bool(lang.pattern("answers.the_other").fullmatch(bare(text)))


def pick_option(text: str, labels: Sequence[str]) -> int | None:
    """The index of the one option that the reply names, by its place or by its words."""
    if len(text) > MAX_ANSWER_CHARS or not (words := bare(text)):
        return None
    same = [index for index, label in enumerate(labels) if bare(label) == words]
    if len(same) == 1:
        return same[0]
    place = _by_place(words, len(labels))
    return _by_words(words, labels) if place is None else place


def place_in_list(text: str, count: int) -> int | None:
    """The index of the row that a request points at in a list of `count`: "cancel the second one"."""
    said = lang.pattern("answers.listed_row").search(normalize(text).low)
    return _by_place(said[0], count) if said else None


@cache
def _place_pattern() -> re.Pattern[str]:
    named = "|".join(word for words in lang.table("answers.places").values() for word in words)
    before, after = (lang.source(f"answers.{side}_place") for side in ("before", "after"))
    return rx(f"(?:{before})?(?P<place>{ORDINAL}|{named}|{NUMERAL})(?:{after})?")


def _by_place(words: str, count: int) -> int | None:
    match = _place_pattern().fullmatch(words)
    if not match or not count or lang.pattern("answers.no_place").search(words):
        return None
    for name, listed in lang.table("answers.places").items():
        if match["place"] in listed:
            return {"first": 0, "last": count - 1, "middle": 1 if count == 3 else None}[name]
    try:
        number = count_of(match["place"])
    except ValueError:
        return None
    return number - 1 if 1 <= number <= count else None


def _by_words(words: str, labels: Sequence[str]) -> int | None:
    if lang.pattern("answers.rules_out").search(words):
        return None
    said = set(terms(lang.pattern("answers.choosing").sub(" ", words)))
    shared = [_shared(said, label) for label in labels]
    best = max(shared, key=len, default=set())
    rivals = [found for found in shared if found is not best and (found == best or found - best)]
    # A reply that is mostly other words, or that has an id of its own, is a new request.
    strange = said - best
    if not best or rivals or len(strange) > len(best) + 1 or any(rx(r"\d").search(term) for term in strange):
        return None
    return shared.index(best)


def _shared(said: set[str], label: str) -> set[str]:
    """The terms that a label has: whole, as one Chinese character of it, or as the end of its id."""
    own = set(terms(label))
    return {
        term
        for term in said
        if term in own
        or (not term.isascii() and term in label)
        or (term[0].isdigit() and len(term) >= 3 and any(code.endswith(term) for code in own))
    }
