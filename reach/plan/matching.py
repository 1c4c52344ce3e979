"""Which rows a request's words point at."""

import re
from collections.abc import Callable
from functools import cache, partial
from itertools import pairwise

from reach.plan.clues import Clues
from reach.plan.identifiers import identifiers_in
from reach.plan.labels import TIMESTAMP_OR_LINK, Row, label_of, texts_of
from reach.text import HAN, fold
from reach.words import terms

_HEAD_CHARACTER = re.compile(f"[{HAN}](?![{HAN}])")
_HEAD_WORD = re.compile(r"\b[A-Za-z]+\b(?! [A-Za-z])")
_LABELS_SAMPLED = 20


def best_rows(rows: list[Row], clues: Clues, label_field: str | None) -> tuple[list[Row], bool]:
    """The rows that fit best, and whether anything in the request pointed at them."""
    if clues.identifiers:
        # An id that no row has must not be replaced by the nearest row.
        holds = re.compile(f"(?:{'|'.join(map(re.escape, clues.identifiers))})(?![a-z0-9])").search
        rows = [row for row in rows if holds(fold(" ".join(_wording(row))))]
    for unwanted in clues.ruled_out:
        dropped = set(map(id, rows_ruled_out(rows, unwanted, label_field)))
        rows = [row for row in rows if id(row) not in dropped]
    pointed_at = bool(clues.identifiers and rows)
    if not (clues.words or clues.characters):
        return rows, pointed_at
    # Long lists repeat their texts, so each is read once.
    in_label = cache(partial(_clues_in_label, clues))
    shared = cache(lambda text: clues.words.intersection(() if text.isdigit() else terms(text)))

    def elsewhere(row: Row) -> tuple[int]:
        return (len({word for text in _wording(row) for word in shared(text) if not word.isdigit()}),)

    heads = cache(
        lambda label: {*terms(" ".join(_HEAD_WORD.findall(label))), *_HEAD_CHARACTER.findall(label)}
    )

    def said_of(row: Row) -> set[str]:
        words, characters = in_label(label_of(row, label_field))
        return {*words, *characters, *(each for word in words if not word.isascii() for each in word)}

    # What a row is called counts before anything else that it holds.
    named, by_label = _top(rows, lambda row: tuple(map(len, in_label(label_of(row, label_field)))))
    best, by_the_rest = _top(named, elsewhere)
    # Other words of the request may name another row by its noun, and then neither is the one.
    used = set().union(*map(said_of, named)) if by_label else None
    rivals = [
        row
        for row in rows
        if used and used.isdisjoint(said := said_of(row)) and said & heads(label_of(row, label_field))
    ]
    return [*best, *rivals], pointed_at or by_label or by_the_rest


def rows_ruled_out(rows: list[Row], unwanted: Clues, label_field: str | None) -> list[Row]:
    """The rows that "except 3" or "not the kettle" is about."""
    keyed = [row for row in rows if unwanted.words & {*map(str, identifiers_in(row, {}).values())}]
    fitting, pointed_at = (keyed, True) if keyed else best_rows(rows, unwanted, label_field)
    return fitting if pointed_at else []


def names_something_else(rows: list[Row], clues: Clues, label_field: str | None) -> bool:
    """Whether the thing that was named would have matched one of these rows, had it been there."""
    sample = rows[:_LABELS_SAMPLED]
    fields = set(terms(" ".join(key for row in sample for key in row)))
    labels = " ".join(label_of(row, label_field) for row in sample)
    return bool(clues.things) and all(
        fields.isdisjoint(terms(thing))
        and re.search(r"\b[A-Za-z]{3,}\b(?!-\d)" if thing.isascii() else f"[{HAN}]", labels)
        for thing in clues.things
    )


def is_another_kind(row: Row, clues: Clues, label_field: str | None) -> bool:
    """Whether a row has the noun that was said, but of another kind: an office chair, no gaming chair."""
    label, held = terms(label_of(row, label_field)), set(terms(" ".join(_wording(row))))
    return any(
        noun in label[1:] and kind not in held and label[label.index(noun, 1) - 1] not in clues.words
        for noun, kind in clues.qualified
    )


def _top(rows: list[Row], score: Callable[[Row], tuple[int, ...]]) -> tuple[list[Row], bool]:
    scores = list(map(score, rows))
    top = max(scores, default=())
    return [row for row, own in zip(rows, scores, strict=True) if own == top], any(top)


def _clues_in_label(clues: Clues, label: str) -> tuple[frozenset[str], frozenset[str]]:
    """The request's words and pairs of words that a label has, and its head characters."""
    words = terms(label)
    pairs = map(" ".join, clues.pairs.intersection(pairwise(words)))
    return clues.words.intersection(words).union(pairs), clues.characters.intersection(
        _HEAD_CHARACTER.findall(label)
    )


def _wording(row: Row) -> list[str]:
    return [text for text in texts_of(row) if not TIMESTAMP_OR_LINK.match(text)]
