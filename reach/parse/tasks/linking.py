"""Link stretches of a request to values, to the languages' marks, and to the catalog's words."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from itertools import accumulate

from reach import lang
from reach.parse.tasks.lexicon import MAX_PHRASE_TOKENS, Lexicon, Meaning, grammar_says, marks
from reach.parse.tasks.thesaurus import known_words
from reach.parse.values.literals import find_addresses, find_codes, find_quotes
from reach.parse.values.normalized import ClaimedSpans, normalize
from reach.parse.values.quantities import find_quantities
from reach.parse.values.times import read_times
from reach.query.names import corrected, near_word
from reach.query.schema import LABEL, is_measure
from reach.query.tokens import Token, key_of, keys_of, tokenize, word_set

Span = tuple[int, int]
TYPO = 0.85
NEAR = 0.85
# It opens with a zero or a plus, as no amount or date does.
_SPACED_PHONE = re.compile(r"(?<![\w.:/-])(?:0\d{1,4}|\+\d{1,3})(?:[ -]\d{2,6}){1,4}(?![\w:/-])", re.ASCII)
_CLAUSE_ENDS = ",，;。!?\n"


class LinkedText:
    """A request's tokens, and all that each stretch of them may mean."""

    def __init__(self, text: str, lexicon: Lexicon, now: datetime) -> None:
        self.text, self.lexicon, self.now = normalize(text), lexicon, now
        self.tokens = tokenize(self.text.low)
        self.meanings: dict[Span, list[Meaning]] = defaultdict(list)
        self._weights = [0.0, *accumulate(map(self._weight_of, range(len(self.tokens))))]
        # Tokens of quotations and of times, which are never read in part.
        self.sealed: list[Span] = []
        # In a script without spaces: the dictionary word that each token is a part of, and its class.
        self.words: dict[int, tuple[range, str]] = {}
        self._held_back: list[tuple[Span, Meaning]] = []
        self._find_words()
        self._link_values()
        self._link_rates()
        self._link_by_context()
        self._link_phrases()
        self._link_characters()
        self._hold_back_guesses()
        self._drop_parts_of_words()
        self._drop_states_of_nouns()
        self._link_texts()

    def add(self, start: int, end: int, meaning: Meaning) -> None:
        """Note a meaning, unless its stretch would cut through a code, a time or a quotation."""
        if self._is_inside_a_word(start) or self._is_inside_a_word(end):
            return
        for first, last in self.sealed:
            if first < start < last or first < end < last:
                if not self._is_all_of_a_quote(start, end, first, last):
                    return
                start, end = first, last
        self.meanings[start, end].append(meaning)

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
        found = (
            m
            for (first, last), meanings in self.meanings.items()
            if first <= start and end <= last
            for m in meanings
        )
        return max((meaning.quality for meaning in found if meaning.kind in kinds), default=0)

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

    def _span(self, start: int, end: int) -> Span | None:
        inside = [place for place, token in enumerate(self.tokens) if token.start < end and token.end > start]
        return (inside[0], inside[-1] + 1) if inside else None

    def _link_values(self) -> None:
        text, taken = self.text, ClaimedSpans(len(self.text.low))
        found: list[tuple[int, int, Meaning, bool]] = []
        for quote in find_quotes(text):
            if taken.claim(quote.start, quote.end):
                found.append((quote.start, quote.end, Meaning("text", "quote", data=quote.text), True))
        for mention in (
            find_addresses(text, taken) if "@" in text.low or any(map(str.isdigit, text.low)) else ()
        ):
            if mention.form != "path":
                found.append(
                    (mention.start, mention.end, Meaning("literal", mention.form, data=mention.text), True)
                )
        for match in _SPACED_PHONE.finditer(text.low):
            if sum(map(str.isdigit, match[0])) >= 9 and taken.claim(*match.span()):
                found.append((*match.span(), Meaning("literal", "phone", data=match[0]), True))
        # Whether "Friday" is past or to come depends on the rows, so it is read both ways.
        times = read_times(text, self.now, 1, despite_tense=True)
        ahead = {(when.start, when.end): when for when in times.found}
        for unread in times.unread:
            # A shift such as "push it back by 3 days" is read from its own words.
            shifts = matches("shifts", text.low[unread.start : unread.end])
            if not shifts and taken.claim(unread.start, unread.end):
                found.append((unread.start, unread.end, Meaning("literal", "unread", quality=0.5), False))
        for when in read_times(text, self.now, -1, despite_tense=True).found if ahead else ():
            if taken.claim(when.start, when.end):
                both = {-1: when, 1: ahead.get((when.start, when.end), when)}
                found.append((when.start, when.end, Meaning("time", data=both), bool(when.clock)))
        for code in find_codes(text, taken):
            found.append(
                (code.start, code.end, Meaning("literal", "code", quality=0.8, data=code.text), True)
            )
        for quantity in find_quantities(text, taken):
            quality = 0.6 if quantity.in_words and not quantity.measure else 0.95
            found.append(
                (quantity.start, quantity.end, Meaning("number", quality=quality, data=quantity), False)
            )
        for start, end, meaning, sealed in found:
            if span := self._span(start, end):
                self.meanings[span].append(meaning)
                self.sealed += [span] if sealed else []
                if meaning.kind == "number" and meaning.data.upper:
                    self._link_ends(*span, meaning)

    def _link_ends(self, start: int, end: int, span: Meaning) -> None:
        """In "set ticket 2 to 50", the two numbers are no range."""
        if (
            end - start == 3
            and self.tokens[start + 1].kind != "mark"
            and not matches("opens_a_range", self.low(max(start - 1, 0), start + 1))
        ):
            self.add(
                start,
                start + 1,
                replace(span, data=replace(span.data, upper=None, digits=self.low(start, start + 1))),
            )
            self.add(end - 1, end, replace(span, data=span.data.upper))

    def _link_phrases(self) -> None:
        tokens, known = self.tokens, marks()
        for start in range(len(tokens)):
            for end in range(start + 1, min(start + MAX_PHRASE_TOKENS, len(tokens)) + 1):
                spelled = tuple(token.text for token in tokens[start:end])
                if spelled not in _mark_starts():
                    break
                for meaning in known.get(spelled, ()):
                    self.add(start, end, meaning)
        self._link_catalog(tokens, 1.0)
        # In "the phone number of", nothing is counted.
        ends = {
            end - 1
            for (start, end), found in self.meanings.items()
            if end - start > 1 and any(m.kind == "field" and m.quality > 0.8 for m in found)
        }
        for (start, _), found in self.meanings.items():
            found[:] = [m for m in found if not (start in ends and m.kind == "mark" and m.name == "count")]
        if in_full := self._abbreviations_spelled():
            self._link_catalog(in_full, 0.98)
        if slips := self.slips(self.lexicon.spellings):
            self._link_catalog(slips, TYPO)
        if near := self._near_words():
            self._link_catalog(near, NEAR)
        for place, token in enumerate(self.slips(_long_marks()) or ()):
            for meaning in known.get((token.text,), ()) if token != tokens[place] else ():
                self.add(place, place + 1, meaning)

    def _link_catalog(self, tokens: list[Token], quality: float) -> None:
        for start, end, keys in self._stretches(tokens):
            if quality < 1 and tokens[start:end] == self.tokens[start:end]:
                continue
            around_an_object = any(
                token.text in word_set("marks.objects") for token in tokens[start + 1 : end]
            )
            for meaning in self.lexicon.phrases.get(keys, ()):
                by_chance = (
                    meaning.kind == "code" and quality == 1 and self._only_shares_a_stem(start, end, meaning)
                )
                if by_chance or (meaning.indirect and quality < 1):
                    continue
                if meaning.data == "learned" and self.best_at(start, end, "time", "number", "literal"):
                    continue
                if meaning.kind == "verb" or not around_an_object:
                    self.add(
                        start,
                        end,
                        meaning if quality == 1 else replace(meaning, quality=meaning.quality * quality),
                    )
            # The rest of a verb may come after its object: "check Tom in", 请一天假.
            later = tokens[end + 1 : end + 10]
            rests = [
                t.key
                for t in later
                if t.text in word_set("marks.particles") or (t.kind == "han" and len(keys) == 1)
            ]
            for meaning in (m for rest in rests for m in self.lexicon.phrases.get((*keys, rest), ())):
                if meaning.kind == "verb" and meaning.quality > 0.9:
                    self.add(start, end, replace(meaning, quality=meaning.quality - 0.1))

    def _only_shares_a_stem(self, start: int, end: int, code: Meaning) -> bool:
        """ "Medical" is not the code `medication`, nor "up" the carrier `ups`."""
        said, word = self.low(start, end), str(code.data)
        if end - start > 1 or said == word or code.quality < 0.95 or not said.isascii() or " " in word:
            return False
        return self.is_small(start) or not any(
            g.are_forms(said, word) for g in lang.grammars("inflection") if hasattr(g, "are_forms")
        )

    def _link_characters(self) -> None:
        asking = [
            end
            for (_, end), found in self.meanings.items()
            if any(m.kind == "number" or (m.kind == "mark" and m.name in ("which", "count")) for m in found)
        ]
        for place in {end for end in asking if end < len(self.tokens) and not self.is_small(end)}:
            if place in self.words and self.words[place][0].start == place:
                # It opens a longer word: the 机 of 机器.
                continue
            for meaning in self.lexicon.characters.get(self.tokens[place].text, ()):
                self.add(place, place + 1, meaning)

    def _hold_back_guesses(self) -> None:
        """At first the thesaurus speaks only for unknown words, and for what is said in several.

        After "how many", an everyday verb may stand for an amount too: "how many does it hold?".
        """
        unknown = set(self.unexplained(0.7))
        direct = {
            span: own
            for span, found in self.meanings.items()
            if (own := [m for m in found if not m.indirect])
        }
        counts = any(
            m.kind == "mark" and m.name in ("count", "how_much") for own in direct.values() for m in own
        )
        for (start, end), found in self.meanings.items():
            around = [m for (a, b), own in direct.items() if a <= start and end <= b for m in own]
            asks = any(
                m.name in ("count", "how_much", "which", "who", "when")
                for (a, b), own in direct.items()
                if start <= a and b <= end
                for m in own
                if m.kind == "mark"
            )
            is_light = counts and around and all(m.kind == "light" for m in around)
            for meaning in [m for m in found if m.indirect]:
                speaks = (
                    not unknown.isdisjoint(range(start, end))
                    or (
                        self.low(start, end) in word_set("lexicon.titles")
                        and all(m.kind == "light" for m in around)
                    )
                    or (end - start > 1 and not around and meaning.kind in ("code", "field"))
                    or (
                        is_light
                        and meaning.kind == "field"
                        and not meaning.verb
                        and self._is_an_amount(meaning)
                    )
                )
                if asks or not speaks:
                    found.remove(meaning)
                    self._held_back.append(((start, end), meaning))

    def guess_again(self, words: Iterable[str]) -> bool:
        """Link all that the thesaurus has for these words, which a reading has left. False if nothing."""
        left = "\n".join(words)
        guesses = [(span, meaning) for span, meaning in self._held_back if self.raw(*span) in left]
        for guess in guesses:
            self._held_back.remove(guess)
            self.meanings[guess[0]].append(guess[1])
        return bool(guesses)

    def unlearn(self, name: Span) -> None:
        """What examples seemed to teach of a word does not hold if it is a row's name."""
        for (start, end), found in self.meanings.items():
            if name[0] <= start and end <= name[1]:
                found[:] = [meaning for meaning in found if meaning.data != "learned"]

    def _is_an_amount(self, field: Meaning) -> bool:
        return is_measure(field.name, self.lexicon.schema.attribute(field.resource, field.name))

    def _find_words(self) -> None:
        for grammar in lang.grammars("word_boundaries"):
            for start, end, kind in grammar.words_in(self.text.low):
                if span := self._span(start, end):
                    self.words |= dict.fromkeys(range(*span), (range(*span), kind))

    def _drop_parts_of_words(self) -> None:
        """One character of a noun or an adverb is no verb or mark of its own: the 差 of 差旅费."""
        for place, (word, kind) in self.words.items():
            is_known = self.best_at(word.start, word.stop, "verb") > 0.7
            if (
                kind in ("noun", "adverb")
                and not is_known
                and (found := self.meanings.get((place, place + 1)))
            ):
                found[:] = [
                    m for m in found if m.kind != "mark" or m.name not in word_set("marks.only_as_words")
                ]

    def _drop_states_of_nouns(self) -> None:
        """ "Shipments" are the things, though they share a stem with the state `shipped`."""
        for (start, end), found in self.meanings.items():
            said = self.low(start, end)
            if grammar_says("is_plural", said) and any(
                m.kind == "resource" and m.quality > 0.95 for m in found
            ):
                found[:] = [
                    m
                    for m in found
                    if m.kind != "code"
                    or (m.name != self.lexicon.schema.state_field(m.resource) and f"{m.data}s" == said)
                ]

    def _abbreviations_spelled(self) -> list[Token] | None:
        """The tokens, with "no" spelled out where it ends a field's name: "serial no"."""
        tokens, short = list(self.tokens), lang.table("lexicon.abbreviations")
        for place, token in enumerate(tokens[1:], 1):
            for word in short.get(token.text, ()):
                if (tokens[place - 1].key, key_of(word)) in self.lexicon.phrases:
                    tokens[place] = token._replace(text=word, key=key_of(word))
        return tokens if tokens != self.tokens else None

    def _link_rates(self) -> None:
        """In a question about a price, "per seat" only says what the price is of."""
        for match in (
            lang.pattern("marks.rate").finditer(self.text.low)
            if matches("about_a_price", self.text.low)
            else ()
        ):
            unit = self.lexicon.phrases.get(keys_of(match[0])[1:], ())
            groups = any(m.kind == "resource" and m.quality > 0.9 for m in unit) and matches(
                "adds_up", self.text.low
            )
            if not groups and (span := self._span(*match.span())):
                self.meanings[span].append(Meaning("light"))
                self.sealed.append(span)

    def _link_by_context(self) -> None:
        """The words that are marks only in some sentences."""
        for key, name in (
            ("has_out", "open"),
            ("there", "there"),
            ("pending", "pending"),
            ("from_then_on", "since"),
        ):
            for pattern in map(re.compile, lang.entries(f"marks.{key}")):
                if (match := pattern.search(self.text.low)) and (span := self._span(*match.span("word"))):
                    self.add(*span, Meaning("mark", name))
        askers = [
            self._span(*match.span())
            for match in lang.pattern("marks.only_the_asker").finditer(self.text.low)
        ]
        for place, token in enumerate(self.tokens):
            if token.text in word_set("marks.i_or_mine") and not any(
                s and place in range(*s) for s in askers
            ):
                self.add(place, place + 1, Meaning("mark", "mine"))

    def _stretches(self, tokens: list[Token]) -> Iterator[tuple[int, int, tuple[str, ...]]]:
        """A phrase may have a hyphen or an article inside it."""
        for start, first in enumerate(tokens):
            keys: tuple[str, ...] = ()
            for end in range(start, len(tokens)) if first.kind != "mark" else ():
                token = tokens[end]
                if (*keys, token.key) in self.lexicon.starts:
                    keys = (*keys, token.key)
                    yield start, end + 1, keys
                elif not keys or (
                    token.text not in "-_"
                    and token.text not in word_set("lexicon.articles") | word_set("marks.objects")
                ):
                    break

    def unexplained(self, least: float = 0.01) -> list[int]:
        """The places of the words that no meaning of at least this quality covers."""
        covered = {
            place
            for (start, end), found in self.meanings.items()
            if any(
                m.quality >= least
                and not m.indirect
                and (m.kind != "text" or m.name == "quote")
                and (
                    least < 0.9
                    or m.kind not in ("mark", "light")
                    or end - start > 1
                    or m.name not in ("", "action", "create", "update")
                )
                for m in found
            )
            for place in range(start, end)
        }
        return [
            place for place in range(len(self.tokens)) if place not in covered and not self.is_small(place)
        ]

    def slips(self, spellings: set[str]) -> list[Token] | None:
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

    def _near_words(self) -> list[Token] | None:
        """The tokens, with each unknown word replaced by one that it abbreviates or has the root of."""
        tokens = list(self.tokens)
        for place in self.unexplained():
            token = tokens[place]
            known = self.best_at(place, place + 1, "resource", "field", "code", "verb") > 0.75
            if token.kind == "word" and not known and (word := near_word(token.text, self.lexicon.spellings)):
                tokens[place] = token._replace(text=word, key=key_of(word))
        return tokens if tokens != self.tokens else None

    def _link_texts(self) -> None:
        """What follows a colon, "saying" or "called" may be a text to write, up to any likely end."""
        openers = [(p, p + 1, "colon") for p, token in enumerate(self.tokens) if token.text == ":" and p]
        for (start, end), found in list(self.meanings.items()):
            openers += [
                (start, end, m.name) for m in found if m.kind == "mark" and m.name in ("says", "called")
            ]
        for start, first, opener in openers:
            while first < len(self.tokens) and self.tokens[first].text in ":,，":
                first += 1
            quoted = any(
                first <= a <= first + 3 * (opener == "says" and b == len(self.tokens))
                and self.tokens[a].kind == "mark"
                for a, b in self.sealed
            )
            if first == len(self.tokens) or quoted or any(a < start < b for a, b in self.sealed):
                continue
            if opener != "called":
                whole = self.raw(first, len(self.tokens))
                self.add(start, len(self.tokens), Meaning("text", "prose", quality=1.05, data=whole))
            for end, last in self._ends_of_a_name(first) if opener != "says" else ():
                self.add(
                    start,
                    end,
                    Meaning("text", "title", quality=0.9 if last else 0.85, data=self.raw(first, end)),
                )

    def _ends_of_a_name(self, first: int) -> Iterator[tuple[int, bool]]:
        """Each place where a name may end, and whether it must."""
        for end in range(first + 1, len(self.tokens) + 1):
            following = [token.text for token in self.tokens[end : end + 2]] or ["\n"]
            next_order = following[0] in word_set("lexicon.conjunctions") and following[-1] in word_set(
                "lexicon.actions"
            )
            last = following[0] in _CLAUSE_ENDS or following == ["."] or next_order
            if last or following[0] in word_set("marks.ends_a_name"):
                yield end, last
            if last:
                return


@lru_cache(maxsize=1)
def _long_marks() -> set[str]:
    return {phrase[0] for phrase in marks() if len(phrase) == 1 and len(phrase[0]) > 7}


@lru_cache(maxsize=1)
def _mark_starts() -> frozenset[tuple[str, ...]]:
    return frozenset(phrase[:length] for phrase in marks() for length in range(1, len(phrase) + 1))


def matches(key: str, text: str) -> bool:
    """Whether one of the languages' patterns is found in a text."""
    return bool(lang.pattern(f"marks.{key}").search(text))
