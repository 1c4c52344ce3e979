"""Link stretches of a request to the languages' marks, and to the catalog's words."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from functools import lru_cache
from itertools import pairwise

from reach import lang
from reach.parse.tasks.homophones import with_a_homophone_mended
from reach.parse.tasks.lexicon import MAX_PHRASE_TOKENS, Lexicon, Meaning, grammar_says, marks
from reach.parse.tasks.linking import TYPO, LinkedText, matches
from reach.parse.tasks.noun_linking import link_nouns
from reach.parse.tasks.order_linking import link_everyday_verbs, link_short_verbs
from reach.parse.tasks.segments import WRITE_MARKS
from reach.parse.tasks.value_linking import link_purposes, link_rates, link_texts, link_values
from reach.parse.values.normalized import NormalizedText
from reach.query.names import near_word
from reach.query.schema import is_measure
from reach.query.tokens import TextToken, key_of, keys_of, word_set

NEAR = 0.85


def link_text(text: NormalizedText, lexicon: Lexicon, now: datetime) -> LinkedText:
    """A text with all that its stretches may mean, short of rows' names."""
    linked = LinkedText(text, lexicon, now)
    link_values(linked)
    link_rates(linked)
    _link_by_context(linked)
    _link_phrases(linked)
    _link_characters(linked)
    _hold_back_guesses(linked)
    _drop_parts_of_words(linked)
    link_short_verbs(linked)
    _link_complements(linked)
    link_nouns(linked)
    _drop_endings_of_nouns(linked)
    _drop_marks_that_are_verbs(linked)
    _drop_parts_of_an_opening(linked)
    _link_by_frame(linked)
    link_purposes(linked)
    link_texts(linked)
    link_everyday_verbs(linked)
    return linked


def _link_phrases(linked: LinkedText) -> None:
    tokens, known = linked.tokens, marks()
    for start in range(len(tokens)):
        for end in range(start + 1, min(start + MAX_PHRASE_TOKENS, len(tokens)) + 1):
            spelled = tuple(token.text for token in tokens[start:end])
            if spelled not in _mark_starts():
                break
            for meaning in known.get(spelled, ()):
                linked.add(start, end, meaning)
    _link_catalog(linked, tokens, 1.0)
    _link_compounds(linked)
    _link_nouns_of_states(linked)
    # In "the phone number of", nothing is counted.
    ends = {
        end - 1
        for (start, end), found in linked.meanings.items()
        if end - start > 1 and any(m.kind == "field" and m.quality > 0.8 for m in found)
    }
    for (start, _), found in linked.meanings.items():
        found[:] = [m for m in found if not (start in ends and m.kind == "mark" and m.name == "count")]
    if in_full := _abbreviations_spelled(linked):
        _link_catalog(linked, in_full, 0.98)
    if slips := linked.slips(linked.lexicon.spellings):
        _link_catalog(linked, slips, TYPO)
    if mended := with_a_homophone_mended(linked, linked.lexicon.unspaced_words, width=2):
        _link_catalog(linked, mended, TYPO)
    if near := _near_words(linked):
        _link_catalog(linked, near, NEAR)
    for place, token in enumerate(linked.slips(_long_marks()) or ()):
        for meaning in known.get((token.text,), ()) if token != tokens[place] else ():
            linked.add(place, place + 1, replace(meaning, quality=TYPO))


def _link_catalog(linked: LinkedText, tokens: list[TextToken], quality: float) -> None:
    for start, end, keys in _stretches(linked, tokens):
        if quality < 1 and tokens[start:end] == linked.tokens[start:end]:
            continue
        around_an_object = any(token.text in word_set("marks.objects") for token in tokens[start + 1 : end])
        for meaning in linked.lexicon.phrases.get(keys, ()):
            by_chance = (
                meaning.kind == "code" and quality == 1 and _only_shares_a_stem(linked, start, end, meaning)
            )
            if by_chance or (meaning.indirect and quality < 1):
                continue
            if meaning.data == "outcome" and not grammar_says("is_past", linked.low(start, end)):
                continue
            if meaning.data == "learned" and linked.best_at(start, end, "time", "number", "literal"):
                continue
            if meaning.kind == "verb" or not around_an_object:
                linked.add(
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
        # 休完假 tells that it is over.
        rests = [] if linked.low(start, min(end + 1, len(tokens))) in word_set("marks.is_over") else rests
        for meaning in (m for rest in rests for m in linked.lexicon.phrases.get((*keys, rest), ())):
            is_a_word = tokens[start].kind == "word"
            if meaning.kind == "verb" and meaning.quality > (0.8 if is_a_word else 0.9):
                linked.add(start, end, replace(meaning, quality=max(meaning.quality - 0.1, 0.81)))
            elif meaning.kind == "verb" and is_a_word and meaning.indirect and quality == 1:
                linked.add(start, end, meaning)


def _link_compounds(linked: LinkedText) -> None:
    """One unknown word may be two of the catalog's, as "timezone" is, and two words one: "on call"."""
    for place, (one, other) in enumerate(pairwise(linked.tokens)):
        joined = one.text + other.text
        if one.kind == other.kind == "word" and joined in linked.lexicon.spellings:
            for meaning in linked.lexicon.phrases.get((key_of(joined),), ()):
                linked.add(place, place + 2, meaning)
    for place in linked.unexplained():
        word = linked.tokens[place].text
        for cut in range(3, len(word) - 2):
            for meaning in linked.lexicon.phrases.get((key_of(word[:cut]), key_of(word[cut:])), ()):
                linked.add(place, place + 1, meaning)


def _link_nouns_of_states(linked: LinkedText) -> None:
    """To be "on loan" is a state of a book, and is also to have a loan."""
    for (start, end), found in list(linked.meanings.items()):
        is_a_state = any(m.kind == "code" and not m.indirect for m in found)
        if end - start == 2 and linked.is_small(start) and is_a_state:
            nouns = linked.meanings.get((start + 1, end), ()) if linked.tokens[start].kind == "word" else ()
            found += [replace(m, quality=0.8) for m in nouns if m.kind == "resource" and m.quality > 0.95]


def _only_shares_a_stem(linked: LinkedText, start: int, end: int, code: Meaning) -> bool:
    """ "Medical" is not the code `medication`, nor "it" the department `IT`, nor "edits" `editing`."""
    said, word = linked.low(start, end), str(code.data).rstrip("+-#")
    if end - start == 1 and (said in word_set("marks.never_codes") or _spells_initials(linked, start, code)):
        opens_a_sentence = not start and linked.text.low.isascii()
        is_signed = linked.text.after(linked.tokens[start].end, 1) == "+"
        return not is_signed and (opens_a_sentence or not linked.raw(start, end).isupper())
    if end - start == 1 and matches("going_on", word) and keys_of(said) == keys_of(word) and said != word:
        return not grammar_says("is_past", said)
    if (
        end - start > 1
        or said == word
        or (said == f"{word}s" and len(word) > 2)
        or code.quality < 0.95
        or not said.isascii()
        or " " in word
    ):
        return False
    return linked.is_small(start) or not any(
        g.are_forms(said, word) for g in lang.grammars("inflection") if hasattr(g, "are_forms")
    )


def _spells_initials(linked: LinkedText, place: int, code: Meaning) -> bool:
    """Whether a small word is one of a field's many short codes: "on" is no province."""
    schema = linked.lexicon.schema
    owner = (
        schema.arguments(code.resource, code.verb) if code.verb else schema.resources[code.resource].fields
    )
    codes = owner[code.name].codes if code.name in owner and linked.is_small(place) else ()
    is_a_word = len(linked.tokens[place].text) > 1
    return is_a_word and len(codes) > 3 and all(len(each) < 4 and each.isalpha() for each in codes)


def _link_characters(linked: LinkedText) -> None:
    asking = [
        end
        for (_, end), found in linked.meanings.items()
        if any(m.kind == "number" or (m.kind == "mark" and m.name in ("which", "count")) for m in found)
    ]
    for place in {end for end in asking if end < len(linked.tokens) and not linked.is_small(end)}:
        if place in linked.words and linked.words[place][0].start == place:
            # It opens a longer word: the 机 of 机器.
            continue
        for meaning in linked.lexicon.characters.get(linked.tokens[place].text, ()):
            linked.add(place, place + 1, meaning)
    numbers = {start for start, end in linked.meanings if linked.best_at(start, end, "number") > 0.9}
    # An amount's first character may be the verb before its number: 罚200, for 罚款.
    for place in (start - 1 - linked.is_small(start - 1) for start in numbers if start):
        if place >= 0 and place not in linked.words and not linked.is_small(place):
            for meaning in linked.lexicon.amounts_opening.get(linked.tokens[place].text, ()):
                linked.add(place, place + 1, meaning)


def _hold_back_guesses(linked: LinkedText) -> None:
    """At first the thesaurus speaks only for unknown words, and for what is said in several.

    After "how many", an everyday verb may stand for an amount too: "how many does it hold?".
    """
    unknown = set(linked.unexplained(0.7))
    direct = {
        span: own
        for span, found in linked.meanings.items()
        if (own := [m for m in found if not (m.indirect or m.data == "learned")])
    }
    counts = any(m.kind == "mark" and m.name in ("count", "how_much") for own in direct.values() for m in own)
    for (start, end), found in linked.meanings.items():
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
                    linked.low(start, end) in word_set("lexicon.titles")
                    and all(m.kind == "light" for m in around)
                )
                or (end - start > 1 and not around and meaning.kind in ("code", "field"))
                or (
                    is_light
                    and meaning.kind == "field"
                    and not meaning.verb
                    and _is_an_amount(linked, meaning)
                )
            )
            if asks or not speaks:
                found.remove(meaning)
                linked.held_back.append(((start, end), meaning))


def _is_an_amount(linked: LinkedText, field: Meaning) -> bool:
    return is_measure(field.name, linked.lexicon.schema.attribute(field.resource, field.name))


def _drop_parts_of_words(linked: LinkedText) -> None:
    """One character of a noun or an adverb is no verb or mark of its own: the 差 of 差旅费."""
    for place, (word, kind) in linked.words.items():
        is_known = linked.best_at(word.start, word.stop, "verb") > 0.7
        if kind in ("noun", "adverb") and not is_known and (found := linked.meanings.get((place, place + 1))):
            found[:] = [m for m in found if m.kind != "mark" or m.name not in word_set("marks.only_as_words")]


def _drop_endings_of_nouns(linked: LinkedText) -> None:
    """The 单 of 预约单 is no part of another word, such as 单位."""
    plain = {end for start, end in linked.meanings if linked.best_at(start, end, "resource") > 0.9}
    for (start, end), found in linked.meanings.items():
        if start in plain and linked.low(start, end) in word_set("marks.ends_a_noun"):
            found[:] = [m for m in found if m.kind not in ("resource", "field") or m.quality > 0.95]


def _drop_marks_that_are_verbs(linked: LinkedText) -> None:
    """Who wants "to skip Monday" leaves nothing out, and who "left a tip" has nothing left to do."""
    for match in lang.pattern("marks.plain_verb").finditer(linked.text.low):
        if (span := linked.span_of(*match.span("word"))) in linked.meanings:
            linked.meanings[span] = [m for m in linked.meanings[span] if m.kind != "mark"]
    plain = word_set("marks.before_a_plain_verb") | word_set("marks.before_a_noun")
    for (start, end), found in linked.meanings.items():
        is_last = end - start == 1 and end == len(linked.tokens) and linked.tokens[start].kind == "word"
        if is_last or linked.low(max(start - 1, 0), start) in plain:
            found[:] = [m for m in found if (m.kind, m.name) != ("mark", "except")]


def _drop_parts_of_an_opening(linked: LinkedText) -> None:
    """The "pull" of "pull up the record" is no state, whatever else has that word."""
    if any(m.name == "read" for m in linked.meanings.get((0, 2), ())) and linked.tokens[0].kind == "word":
        linked.meanings[0, 1] = [m for m in linked.meanings[0, 1] if m.kind != "code"]


def _link_by_frame(linked: LinkedText) -> None:
    """ "Open ticket 7" only asks to see it, and "get him on the rota" does not."""
    for key, names in (("opens_a_row", ("read",)), ("gets_done", ("create", "add", "update"))):
        for match in lang.pattern(f"marks.{key}").finditer(linked.text.low):
            span = linked.span_of(*match.span())
            own = (
                m for m in linked.meanings.get(span or (0, 0), ()) if m.kind == "verb" and m.quality > 0.95
            )
            if span and all(linked.lexicon.schema.verb(m.resource, m.name).kind == "create" for m in own):
                for place in range(*span):
                    linked.meanings[place, place + 1] = []
                linked.meanings[span] = [Meaning("mark", name) for name in names]


def _link_complements(linked: LinkedText) -> None:
    """What only says that a verb is carried through is a part of it: the 掉 of 退掉."""
    for (start, end), found in list(linked.meanings.items()):
        if end < len(linked.tokens) and linked.tokens[end].text in word_set("marks.carries_through"):
            for meaning in found:
                if meaning.name in WRITE_MARKS or (meaning.kind == "verb" and meaning.quality > 0.8):
                    linked.add(start, end + 1, meaning)
                    linked.drop((end, end + 1), "light")


def _abbreviations_spelled(linked: LinkedText) -> list[TextToken] | None:
    """The tokens, with "no" spelled out where it ends a field's name, and "SKUs" in the singular."""
    tokens, short = list(linked.tokens), lang.table("lexicon.abbreviations")
    for place, token in enumerate(tokens[1:], 1):
        for word in short.get(token.text, ()):
            if (tokens[place - 1].key, key_of(word)) in linked.lexicon.phrases:
                tokens[place] = token._replace(text=word, key=key_of(word))
    for place in linked.unexplained():
        token = tokens[place]
        if token.text == token.key and len(one := token.text.removesuffix("s")) > 2:
            tokens[place] = token._replace(text=one, key=one) if (one,) in linked.lexicon.phrases else token
    return tokens if tokens != linked.tokens else None


def _link_by_context(linked: LinkedText) -> None:
    """The words that are marks only in some sentences."""
    for key, name in (
        ("has_out", "open"),
        ("there", "there"),
        ("pending", "pending"),
        ("from_then_on", "since"),
        ("undoes", "not"),
        ("only_asks", "read"),
        ("asks_what_is_on", "contents"),
        ("asks_the_way", "how"),
        ("reaches", "gte"),
        ("asks_what_lacks", "gap"),
    ):
        for pattern in map(re.compile, lang.entries(f"marks.{key}")):
            if (match := pattern.search(linked.text.low)) and (span := linked.span_of(*match.span("word"))):
                linked.add(*span, Meaning("mark", name))
    askers = [
        linked.span_of(*match.span())
        for match in lang.pattern("marks.only_the_asker").finditer(linked.text.low)
    ]
    for place, token in enumerate(linked.tokens):
        if token.text in word_set("marks.i_or_mine") and not any(s and place in range(*s) for s in askers):
            linked.add(place, place + 1, Meaning("mark", "mine"))


def _stretches(linked: LinkedText, tokens: list[TextToken]) -> Iterator[tuple[int, int, tuple[str, ...]]]:
    """A phrase may have a hyphen or an article inside it."""
    for start, first in enumerate(tokens):
        keys: tuple[str, ...] = ()
        for end in range(start, len(tokens)) if first.kind != "mark" else ():
            token = tokens[end]
            if (*keys, token.key) in linked.lexicon.starts:
                keys = (*keys, token.key)
                yield start, end + 1, keys
            elif not keys or (
                token.text not in "-_"
                and token.text not in word_set("lexicon.articles") | word_set("marks.objects")
            ):
                break


def _near_words(linked: LinkedText) -> list[TextToken] | None:
    """The tokens, with each unknown word replaced by one that it abbreviates or has the root of."""
    tokens = list(linked.tokens)
    for place in linked.unexplained():
        token = tokens[place]
        known = linked.best_at(place, place + 1, "resource", "field", "code", "verb") > 0.75
        if token.kind == "word" and not known and (word := near_word(token.text, linked.lexicon.spellings)):
            tokens[place] = token._replace(text=word, key=key_of(word))
    return tokens if tokens != linked.tokens else None


@lru_cache(maxsize=1)
def _long_marks() -> set[str]:
    return {phrase[0] for phrase in marks() if len(phrase) == 1 and len(phrase[0]) > 6}


@lru_cache(maxsize=1)
def _mark_starts() -> frozenset[tuple[str, ...]]:
    return frozenset(phrase[:length] for phrase in marks() for length in range(1, len(phrase) + 1))
