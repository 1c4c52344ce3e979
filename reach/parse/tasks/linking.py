"""A request as tokens, with the meanings that are linked to stretches of them."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from functools import cache
from itertools import accumulate

from reach import lang
from reach.parse.tasks.lexicon import Lexicon, Meaning, marks
from reach.parse.tasks.thesaurus import known_words
from reach.parse.values.normalized import NormalizedText
from reach.query.names import corrected
from reach.query.schema import LABEL
from reach.query.tokens import TextToken, key_of, tokenize, word_set

Span = tuple[int, int]
TYPO = 0.85
_WORD = re.compile(r"(?<!\S)[a-z]{4,}(?=[,.?!]?(?!\S))")
_SIGN = re.compile(r"[-+#]{1,2}(?![\da-z])")
_SIGNED = re.compile(r"[A-Za-z]{1,2}([-+#]{0,2})")


class LinkedText:
    """A request's tokens, and all that each stretch of them may mean."""

    def __init__(self, text: NormalizedText, lexicon: Lexicon, now: datetime) -> None:
        self.text, self.lexicon, self.now = text, lexicon, now
        self.tokens = tokenize(self.text.low)
        self.meanings: dict[Span, list[Meaning]] = defaultdict(list)
        self._weights = [0.0, *accumulate(map(self._weight_of, range(len(self.tokens))))]
        # Tokens of quotations and of times, which are never read in part.
        self.sealed: list[Span] = []
        # In a script without spaces: the dictionary word that each token is a part of, and its class.
        self.words: dict[int, tuple[range, str]] = {}
        # The thesaurus's meanings for words that have others.
        self.held_back: list[tuple[Span, Meaning]] = []
        self._searched: dict[str, re.Match[str] | None] = {}
        self._find_words()
        # The words that are written as a name is, or stand where one does: "ask Mark", "Grant's".
        self.proper = set(self._find_proper_words())

    def add(self, start: int, end: int, meaning: Meaning) -> None:
        """Note a meaning, unless its stretch would cut through a code, a time or a quotation."""
        # The plural of a code: "P1s".
        end += (
            meaning.kind in ("code", "name") and self._is_inside_a_word(end) and self.tokens[end].text == "s"
        )
        if self._is_inside_a_word(start) or self._is_inside_a_word(end):
            return
        if meaning.kind in ("code", "name"):
            if (signed := self._with_its_sign(end, meaning)) is None:
                return
            end, meaning = signed
        for first, last in self.sealed:
            if first < start < last or first < end < last:
                if not self._is_all_of_a_quote(start, end, first, last):
                    return
                start, end = first, last
        self.meanings[start, end].append(meaning)

    def search(self, key: str) -> re.Match[str] | None:
        """Where one of the languages' patterns is found. Every reading asks again."""
        if key not in self._searched:
            # Each by itself, since their groups have the same names.
            found = (lang.pattern(key, language).search(self.text.low) for language in lang.languages())
            self._searched[key] = next(filter(None, found), None)
        return self._searched[key]

    def says(self, key: str) -> bool:
        """Whether the text has one of the patterns in `marks`."""
        return bool(self.search(f"marks.{key}"))

    def drop(self, span: Span, *kinds: str) -> None:
        """Take a stretch's meanings of these kinds away."""
        self.meanings[span] = [m for m in self.meanings[span] if m.kind not in kinds]

    def _find_proper_words(self) -> Iterator[int]:
        for place, token in enumerate(self.tokens):
            if token.kind != "word" or len(token.text) < 3:
                continue
            is_inside = (
                place and self.tokens[place - 1].kind != "mark" and self.raw(place, place + 1).istitle()
            )
            is_plain = not self.is_small(place) or token.text in word_set("lexicon.small_names")
            if is_plain and (is_inside or lang.pattern("marks.after_a_name").match(self.text.low, token.end)):
                yield place

    def _with_its_sign(self, end: int, meaning: Meaning) -> tuple[int, Meaning] | None:
        """B+ is not B, though only letters are matched. None if it has another sign than the one said."""
        signs = {v: _sign_of(meaning.data if str(v).isdecimal() else v) for v in meaning.values}
        if not signs or None in signs.values():
            return end, meaning
        typed = _SIGN.match(self.text.low, self.tokens[end - 1].end)
        word = self.low(end, min(end + 1, len(self.tokens)))
        spoken = next((sign for sign, words in lang.table("lexicon.signs").items() if word in words), "")
        said = typed[0] if typed else spoken
        if not (values := tuple(value for value, sign in signs.items() if sign == said)):
            # "US plus UK" has no sign.
            return (end, meaning) if spoken and not any(signs.values()) else None
        return end + len(said), replace(meaning, values=values)

    def _is_all_of_a_quote(self, start: int, end: int, first: int, last: int) -> bool:
        outside = [*self.tokens[first:start], *self.tokens[end:last]]
        return first <= start and end <= last and all(token.kind == "mark" for token in outside)

    def _is_inside_a_word(self, place: int) -> bool:
        if not 0 < place < len(self.tokens):
            return False
        before, after = self.tokens[place - 1], self.tokens[place]
        return (
            before.end == after.start
            and {before.kind, after.kind} == {"word", "number"}
            and after.text[0] != "'"
        )

    def raw(self, start: int, end: int) -> str:
        """These tokens as they were typed."""
        return self.text.raw[self.tokens[start].start : self.tokens[end - 1].end] if start < end else ""

    def low(self, start: int, end: int) -> str:
        """These tokens in one width and letter case."""
        return self.text.low[self.tokens[start].start : self.tokens[end - 1].end] if start < end else ""

    def mended(self, slips: set[tuple[int, str]]) -> list[TextToken] | None:
        """The tokens with another character at one place, if only one such slip was found."""
        if len(slips) != 1:
            return None
        [(place, character)] = slips
        tokens = list(self.tokens)
        tokens[place] = tokens[place]._replace(text=character, key=character)
        return tokens

    def without_names(self, start: int, end: int) -> str:
        """These tokens, with each whole name as one plain word: the 刚 of 吴永刚 tells of nothing."""
        text, offset = self.low(start, end), self.tokens[start].start
        for (first, last), found in self.meanings.items():
            is_a_name = any(m.kind == "name" and m.data is True and m.name == LABEL for m in found)
            if is_a_name and start <= first and last <= end and last - first > 1:
                a, b = self.tokens[first].start - offset, self.tokens[last - 1].end - offset
                text = text[:a] + "x" * (b - a) + text[b:]
        return text

    def best_at(self, start: int, end: int, *kinds: str) -> float:
        """The quality of the best meaning of these kinds that covers these tokens, whatever the reading."""
        best: float = 0
        for (first, last), meanings in self.meanings.items():
            for meaning in meanings if first <= start and end <= last else ():
                if meaning.kind in kinds and meaning.quality > best:
                    best = meaning.quality
        return best

    def is_within_a_longer(self, span: Span, *kinds: str) -> bool:
        """Whether a longer stretch around this one plainly has a meaning of these kinds."""
        return any(
            first <= span[0]
            and span[1] <= last
            and (first, last) != span
            and any(m.kind in kinds and m.quality > 0.9 for m in found)
            for (first, last), found in self.meanings.items()
        )

    def opening_phrase(self, start: int, end: int) -> range:
        """The tokens of the noun phrase that a clause opens with, or asks for; none if it does neither."""
        lead = lang.pattern("marks.before_the_phrase").match(self.low(start, end))
        offset = self.tokens[start].start + (lead.end() if lead else 0)
        first = last = next((place for place in range(start, end) if self.tokens[place].start >= offset), end)
        while last < end and (not self.is_small(last) or self.tokens[last].text in ("'s", "-")):
            last += 1
        return range(first, last)

    def is_small(self, place: int) -> bool:
        """Whether a token is punctuation or a function word."""
        token = self.tokens[place]
        return token.kind == "mark" or token.text in word_set("lexicon.function_words")

    def all_small(self, start: int, end: int) -> bool:
        """Whether these tokens are nothing but punctuation and function words."""
        return all(map(self.is_small, range(start, end)))

    def weight(self, start: int, end: int) -> float:
        """How much of the request these tokens are."""
        return self._weights[end] - self._weights[start]

    def _weight_of(self, place: int) -> float:
        """A code such as v1.0 is one word."""
        token = self.tokens[place]
        if token.kind == "mark":
            return 0
        before = self.text.low[max(token.start - 2, 0) : token.start]
        continues = re.search(r"[a-z\d][-.:]?$" if token.kind == "number" else r"\d[-.]?$", before, re.ASCII)
        return (0.55 if token.kind == "han" else 0.1 if continues else 1) * (
            0.4 if self.is_small(place) else 1
        )

    def span_of(self, start: int, end: int) -> Span | None:
        """The tokens that these characters touch."""
        inside = [place for place, token in enumerate(self.tokens) if token.start < end and token.end > start]
        return (inside[0], inside[-1] + 1) if inside else None

    def guess_again(self, words: Iterable[str]) -> bool:
        """Link all that the thesaurus has for these words, which a reading has left. False if nothing."""
        left = "\n".join(words)
        guesses = [(span, meaning) for span, meaning in self.held_back if self.raw(*span) in left]
        for guess in guesses:
            self.held_back.remove(guess)
            self.meanings[guess[0]].append(guess[1])
        return bool(guesses)

    def unlearn(self, name: Span) -> None:
        """What examples seemed to teach of a word, or what it seemed a slip of, does not hold of a name."""
        for (start, end), found in self.meanings.items():
            if name[0] <= start and end <= name[1]:
                found[:] = [
                    m
                    for m in found
                    if m.data != "learned" and (m.kind not in ("mark", "light") or m.quality > TYPO)
                ]

    def _find_words(self) -> None:
        for grammar in lang.grammars("word_boundaries"):
            for start, end, kind in grammar.words_in(self.text.low):
                if span := self.span_of(start, end):
                    self.words |= dict.fromkeys(range(*span), (range(*span), kind))

    def unexplained(self, least: float = 0.01) -> list[int]:
        """The places of the words that no meaning of at least this quality covers."""
        covered = {
            place
            for (start, end), found in self.meanings.items()
            if any(
                m.quality >= least
                and not (m.indirect or m.data == "learned")
                and (m.kind != "text" or m.name == "quote")
                and (
                    least < 0.9
                    or m.kind not in ("mark", "light")
                    or end - start > 1
                    or (m.name not in ("", "action", "create", "update") and start not in self.proper)
                )
                for m in found
            )
            for place in range(start, end)
        }
        return [
            place
            for place in range(len(self.tokens))
            if place not in covered and (not self.is_small(place) or (least >= 0.9 and place in self.proper))
        ]

    def slips(self, spellings: set[str]) -> list[TextToken] | None:
        """The tokens, with each unknown word that is a slip of one of these mended; None if none is."""
        tokens, mended = list(self.tokens), False
        for place in self.unexplained(0.7):
            token = tokens[place]
            if (
                token.kind == "word"
                and not self.best_at(place, place + 1, "resource", "field", "code", "verb") > 0.75
                and token.text not in spellings
                and token.text not in known_words()
                and (word := corrected(token.text, spellings))
            ):
                tokens[place], mended = token._replace(text=word, key=key_of(word)), True
        return tokens if mended else None


def with_swaps_undone(text: NormalizedText, lexicon: Lexicon) -> NormalizedText:
    """With each word that has two letters the wrong way round put right: "chnage". It is still as typed."""

    def mended(match: re.Match[str]) -> str:
        word = match[0]
        is_a_name = match.start() and not text.raw[slice(*match.span())].islower()
        if (
            is_a_name
            or word in _everyday_words()
            or word in known_words()
            or (key_of(word),) in lexicon.starts
        ):
            return word
        swaps = (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(1, len(word) - 1))
        found = {swap for swap in swaps if swap in _everyday_words() or swap in lexicon.spellings}
        return found.pop() if len(found) == 1 else word

    return text._replace(low=_WORD.sub(mended, text.low))


@cache
def _everyday_words() -> frozenset[str]:
    return word_set("lexicon.function_words").union(*marks())


def _sign_of(value: object) -> str | None:
    """The sign that a code of a letter or two ends in; None for any other value."""
    found = _SIGNED.fullmatch(value) if type(value) is str else None
    return found[1] if found else None


def matches(key: str, text: str) -> bool:
    """Whether one of the languages' patterns is found in a text."""
    return bool(lang.pattern(f"marks.{key}").search(text))
