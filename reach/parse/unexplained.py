"""Find the words of an order to write that nothing explains. Unlike a read, a write must know them all."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache

from reach import lang
from reach.clauses import Piece, is_order
from reach.parse.arguments.choices import phrases_of
from reach.parse.arguments.slots import Slot
from reach.parse.orders import uses_of
from reach.parse.values.normalized import NormalizedText, blanked, rx, stem
from reach.parse.values.vocabulary import ADJECTIVES, FUNCTION_WORDS, RECORDS
from reach.parse.wording import RouteWording
from reach.text import HAN
from reach.words import terms

Span = tuple[int, int]
_HARMLESS = (
    "orders.plain",
    "orders.harmless",
    "accounting.light_verbs",
    "small_talk.courtesies",
    "lexicon.classifiers",
)
_OF_ANY_ROW = ("rows.fillers", "rows.vague", "rows.qualifiers")


def ordering_pieces(text: NormalizedText, pieces: Sequence[Piece], wording: RouteWording) -> list[Piece]:
    """The pieces that give the order: those that have its verb, or else those that ask, or else all."""
    verbs = [use.word[0] for use in uses_of(text, wording) if use.use in ("order", "doubted")]
    named = [piece for piece in pieces if any(piece.start <= at < piece.end for at in verbs)]
    asking = [piece for piece in pieces if piece.mood == "asks"]
    return [piece for piece in named if piece.mood != "tells"] or asking or named or list(pieces)


def afterthoughts(
    low: str, pieces: Sequence[Piece], ordering: Sequence[Piece], *, strictly: bool
) -> list[Piece]:
    """The pieces after an order that may take it back or limit it. `strictly`, all but a plain reason may."""
    found, explains, limits = [], False, strictly
    for piece in (piece for piece in pieces if piece.start > ordering[0].start and piece not in ordering):
        words, goes_on = low[piece.start : piece.end][:200], piece.joint in ("and", "comma_and")
        explains = bool(lang.pattern("orders.a_reason").search(words)) or (explains and goes_on)
        limits |= not explains and (
            is_order(words) or bool(lang.pattern("orders.second_thought").search(words))
        )
        if limits and not explains:
            found.append(piece)
    return found


def unknown_words(low: str, piece: Piece, wording: RouteWording) -> Iterator[Span]:
    """Each run of a piece's words that are neither the action's nor harmless. Values have been blanked."""
    reason = lang.pattern("references.reason").search(low, piece.start, piece.end)
    words = low[piece.start : reason.start() if reason else piece.end]
    known = _known_to(wording.vocabulary, wording.verbs, wording.title_words)
    spans = [
        found.span() for found in rx(r"[a-z]+(?:'[a-z]+)?").finditer(words) if _is_known(found[0], known)
    ]
    spans += [
        (at, at + 2) for at in range(len(words)) if not words[at].isascii() and words[at : at + 2] in known
    ]
    spans += [found.span() for found in lang.pattern("orders.harmless_phrases").finditer(words)]
    # What leads up to a key is a part of it: "dana/webapp#5".
    spans += [found.span() for found in rx(r"[\w/-]{1,80}#").finditer(words)]
    left = blanked(words, spans)
    for run in rx(rf"[a-z][a-z'-]+(?: [a-z][a-z'-]+)*|[{HAN}]+").finditer(left):
        if len(run[0]) > 1 or not any(run[0] in term for term in known):
            yield piece.start + run.start(), piece.start + run.end()


def choices_named(low: str, slot: Slot) -> list[Span]:
    """Where a text has the words for an argument's values, if it has those of several."""
    spelled = {
        " ".join(key) if key[0].isascii() else "".join(key): p.value
        for key, p in phrases_of(slot).items()
        if key
    }
    found = {
        said.span(): value
        for words, value in spelled.items()
        for said in rx(rf"(?<![a-z]){re.escape(words)}[a-z]*").finditer(low)
    }
    return list(found) if len(set(map(str, found.values()))) > 1 else []


def _is_known(word: str, known: frozenset[str]) -> bool:
    if word in lang.words("orders.never_harmless"):
        return False
    return word in FUNCTION_WORDS or known.issuperset(terms(word))


@lru_cache(maxsize=512)
def _known_to(vocabulary: frozenset[str], verbs: frozenset[str], title: frozenset[str]) -> frozenset[str]:
    """An action's own terms, the everyday synonyms of its verbs, and the terms that never matter."""
    groups = (lang.listed(group) for groups in lang.entries("lexicon.verb_synonyms") for group in groups)
    alike = (group for group in groups if any(verbs.issuperset(terms(word) or [word]) for word in group))
    updates = not title.isdisjoint(map(stem, lang.words("rows.updating")))
    changing = terms(" ".join(lang.words("orders.of_any_update"))) if updates else ()
    return vocabulary.union(_harmless(), changing, *(terms(" ".join(group)) for group in alike))


@cache
def _harmless() -> frozenset[str]:
    listed = (word for key in (*_HARMLESS, *_OF_ANY_ROW) for word in lang.words(key))
    small = (word for word in lang.words("lexicon.function_words") if not word.isascii())
    return RECORDS.union(small, terms(" ".join(listed)), map(stem, ADJECTIVES))
