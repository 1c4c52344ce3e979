"""Find the stored values that a stretch of a text names, wholly or in part."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from reach import lang
from reach.query.tokens import Keys, TextToken, keys_of, tokenize, word_set
from reach.text import fold

MAX_VALUE_CHARS = 200
MAX_NAME_TOKENS = 24
# Shorter words are too often one letter away from another.
TYPOS_FROM = 5
ROOT = 7
_PAUSE = re.compile("[,，;、。?!]")


class NameMatch(NamedTuple):
    """The values that tokens `start` to `end` name. `share` is 1 if they spell out the whole of each."""

    start: int
    end: int
    values: tuple[str, ...]
    share: float


class NameMatcher:
    """One text, to be matched against many columns of values."""

    def __init__(self, tokens: Sequence[TextToken]) -> None:
        self.tokens = [token for token in tokens if token.kind != "mark"]
        self._places = [place for place, token in enumerate(tokens) if token.kind != "mark"]
        self._after_a_pause = {
            n for n, place in enumerate(self._places) if place and _PAUSE.match(tokens[place - 1].text)
        }
        self._small = word_set("lexicon.function_words")
        # A stem is not always a prefix of its word: "cities" becomes "citi".
        starts = {
            t.key[: max(3, len(t.key) - 1)]
            for t in self.tokens
            if t.text not in self._small or t.kind == "han"
        }
        starts |= {t.text for t in self.tokens if t.text not in self._small}
        # A number is matched whole: "7" is in a great many values.
        patterns = (
            rf"{start}(?!\d)(?<!\d{start})" if start.isdecimal() else re.escape(start)
            for start in sorted(starts)
        )
        # It is given folded values: with IGNORECASE, a search takes twice as long.
        self._may_match = re.compile("|".join(patterns) or "(?!)").search

    def matches(self, values: Iterable[str]) -> list[NameMatch]:
        """For each stretch, the values that it names whole; or, with none, those that it names in part."""
        found: dict[tuple[int, int], dict[str, float]] = defaultdict(dict)
        for value in sorted(value for value in values if self._may_match(value.casefold())):
            for start, end, share in self._stretches(
                keys_of(value[:MAX_VALUE_CHARS]), bool(_PAUSE.search(value))
            ):
                found[start, end][value] = share
        matches = []
        for (start, end), shares in found.items():
            best = max(shares.values())
            named = tuple(value for value, share in shares.items() if best < 1 or share == 1)
            matches.append(NameMatch(self._places[start], self._places[end - 1] + 1, named, best))
        return matches

    def _stretches(self, keys: Keys, paused: bool) -> Iterator[tuple[int, int, float]]:
        """Words may come in any order, with small ones between; characters only in the value's own."""
        tokens, wanted = self.tokens, set(keys)
        content = {key for key in wanted if key not in self._small or not key.isascii()} or wanted
        for start, first in enumerate(tokens):
            if first.key not in wanted:
                continue
            seen: set[str] = set()
            at, skipped, loosely = -1, 0, False
            for end in range(start, min(start + MAX_NAME_TOKENS, len(tokens))):
                token = tokens[end]
                if end > start and end in self._after_a_pause and not paused:
                    break
                if token.kind == "han":
                    if token.key not in keys[at + 1 :] or (
                        end > start and token.start > tokens[end - 1].end + 1
                    ):
                        break
                    # Its first two characters stand together, or any two that a name has would match.
                    if end == start + 1 and first.kind == "han":
                        pairs = (
                            p + 1 for p in range(len(keys) - 1) if keys[p : p + 2] == (first.key, token.key)
                        )
                        if (at := next(pairs, -1)) < 0:
                            break
                    else:
                        at = keys.index(token.key, at + 1)
                elif token.key not in wanted:
                    # A long name may have one word said another way.
                    loose = token.text not in self._small
                    if (
                        (loose and (len(content) < 3 or token.kind != "word"))
                        or token.text in word_set("lexicon.conjunctions")
                        or skipped >= 2
                    ):
                        break
                    skipped, loosely = skipped + 1 + loose, loosely or loose
                    continue
                elif token.key in seen and keys.count(token.key) == 1:
                    break
                seen.add(token.key)
                if seen & content:
                    yield start, end + 1, len(seen & content) / len(content) * (0.1 if loosely else 1)


def corrected(word: str, known: Collection[str]) -> str | None:
    """The one known word that this is a slip of. Its plural may have the slip."""
    for form in dict.fromkeys([word, word.removesuffix("s")]):
        near = (
            process.extract(form, known, scorer=OSA.distance, score_cutoff=1, limit=3)
            if len(form) >= TYPOS_FROM
            else ()
        )
        found = {keys_of(other): other for other, _, _ in near if other[0] == word[0]}
        if len(found) == 1 and keys_of(word) not in found:
            return next(iter(found.values()))
    return None


def near_word(word: str, known: Iterable[str]) -> str | None:
    """The one known word that this abbreviates ("cert") or shares a long root with ("electrician")."""
    short, start = word.removesuffix("s"), word[:4]
    found = {
        keys_of(other): other
        for other in sorted(other for other in known if other.startswith(start))
        if other[:ROOT] == word[:ROOT]
        or have_one_root(word, other)
        or (len(short) >= 4 and len(other) > len(short) + 3 and other.startswith(short))
    }
    return next(iter(found.values())) if len(found) == 1 else None


def have_one_root(one: str, other: str) -> bool:
    """Whether two words differ only in the ending that is made of a root: "cleaning" and "cleaner"."""
    if one[:4] != other[:4] or one == other:
        return False
    roots = {lang.pattern("lexicon.root_ending").sub("", word) for word in (one, other)}
    return len(roots) == 1 and roots.isdisjoint((one, other))


def spellings_in(values: Iterable[str]) -> set[str]:
    """The words of these values that are long enough to be mistyped."""
    return set(re.findall(rf"[a-z]{{{TYPOS_FROM - 1},}}", "\n".join(values).lower()))


def values_named(name: str, values: Collection[str]) -> tuple[str, ...]:
    """The values that the whole of `name` names, allowing for a slip in a word."""
    if found := _named(fold(name), values):
        return found
    known = spellings_in(values)
    mended = re.sub(
        r"[a-z]+", lambda m: m[0] if m[0] in known else corrected(m[0], known) or m[0], fold(name)
    )
    return _named(mended, values)


def _named(text: str, values: Collection[str]) -> tuple[str, ...]:
    if same := tuple(value for value in values if fold(value) == text):
        return same
    tokens = [t for t in tokenize(text) if t.kind != "mark" and t.text not in word_set("lexicon.titles")]
    whole = (m for m in NameMatcher(tokens).matches(values) if (m.start, m.end) == (0, len(tokens)))
    return next((match.values for match in whole), ())
