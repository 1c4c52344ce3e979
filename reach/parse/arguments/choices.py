"""Enums, by their values and synonyms."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from re import Match
from typing import Any, NamedTuple

from reach import lang
from reach.parse.arguments.claims import ValueClaim
from reach.parse.arguments.context import NAMED, ExtractionContext
from reach.parse.arguments.slots import Slot
from reach.parse.arguments.synonyms import like_value
from reach.parse.values.normalized import NormalizedText, normalize, rx, stem
from reach.parse.values.vocabulary import FUNCTION_WORDS, NOUNS, is_everyday

_WORD = r"[a-z0-9À-ɏ]+[+#]*|[^\x00-\u024f\u3000-\u303f，]"


class Phrase(NamedTuple):
    """What some words mean, and how plainly."""

    value: Any
    score: float


Phrases = dict[tuple[str, ...], Phrase]


def key_of(words: str) -> tuple[str, ...]:
    """Words in the form in which phrases are compared."""
    return tuple(map(_singular, rx(_WORD).findall(normalize(words).low)))


def _singular(word: str) -> str:
    for grammar in lang.grammars("word_forms"):
        word = grammar.singular(word)
    return word


@lru_cache(maxsize=8)
def words_of(text: NormalizedText) -> list[tuple[str, Match[str]]]:
    """A text's words in that form, each with its match."""
    return [(_singular(match[0]), match) for match in rx(_WORD).finditer(text.low)]


def find_phrases(text: NormalizedText, phrases: Phrases) -> Iterator[tuple[int, int, Phrase]]:
    """The longest phrase at each place, whatever its case, plural or hyphens."""
    words, at = words_of(text) if phrases else [], 0
    said = {word for word, _ in words}
    openings = {key[0]: len(key) for key in sorted((k for k in phrases if k and k[0] in said), key=len)}
    while openings and at < len(words):
        length = 0
        if longest := openings.get(words[at][0]):
            key = tuple(word for word, _ in words[at : at + longest])
            length = next((n for n in range(len(key), 0, -1) if key[:n] in phrases), 0)
        if length:
            yield words[at][1].start(), words[at + length - 1][1].end(), phrases[key[:length]]
        at += length or 1


@lru_cache(maxsize=4096)
def phrases_of(slot: Slot) -> Phrases:
    """Later ways of saying a value give way to earlier ones, and one that fits two values is dropped."""
    values = [
        value for value in slot.schema.get("enum", (True, False)) if isinstance(value, str | int | float)
    ]
    spoken = {value: rx("(?<=[a-z])(?=[A-Z][a-z])").sub(" ", str(value)) for value in values}
    synonyms = {str(key).lower(): words for key, words in _synonyms(slot).items()}
    declared = [(word, v) for v in values for word in synonyms.get(str(v).lower(), ())]
    if slot.kind == "flag":
        return {key_of(str(word)): Phrase(value, NAMED + 1) for word, value in declared}
    uses = Counter(word for words in spoken.values() for word in set(key_of(words)))
    tiers = [
        (3.0, [*((str(v), v) for v in values), *((words, v) for v, words in spoken.items())]),
        (3.0, [*declared, *(("".join(key_of(words)), v) for v, words in spoken.items())]),
        (
            2.75,
            [
                (form, v)
                for word, v in [*declared, *((w, v) for v, w in spoken.items())]
                for form in _forms(str(word).lower())
            ],
        ),
        (2.5, [(_telling_part(words, uses, slot), v) for v, words in spoken.items()]),
    ]
    phrases: Phrases = {}
    for score, pairs in reversed(tiers):
        meanings = Counter(key for key, _ in {(key_of(str(word)), value) for word, value in pairs})
        phrases |= {key: Phrase(v, score) for word, v in pairs if meanings[key := key_of(str(word))] == 1}
    return phrases


def _synonyms(slot: Slot) -> dict[Any, list[Any]]:
    declared = slot.schema.get("synonyms")
    pairs = declared.items() if isinstance(declared, dict) else ()
    return {value: words if isinstance(words, list) else [words] for value, words in pairs}


def _forms(word: str) -> list[str]:
    return [
        *like_value(word),
        *(form for grammar in lang.grammars("word_forms") for form in grammar.derived(word)),
    ]


def _telling_part(words: str, uses: Counter[str], slot: Slot) -> str:
    """ "Delta" for "Delta Airlines", where other values are airlines too."""
    own = [w for w in key_of(words) if uses[w] == 1 and stem(w) not in slot.label]
    if not words.isascii():
        return words[:-1] if len(words) > 2 and uses[words[-1]] > 1 else ""
    return own[0] if len(own) == 1 and len(own[0]) > 3 and not is_everyday(own[0]) else ""


def claim_choices(context: ExtractionContext) -> Iterator[ValueClaim]:
    """Each value of an enum that the text names."""
    slots = context.form.of("choice")
    for slot in slots:
        # A field's name is a value of a field selector only in a list that follows the selector's own name.
        listed_from = (
            _after_its_name(context, slot) if slot.mentions("schema.selector") and not slot.required else 0
        )
        twins = [other for other in slots if other is not slot and _share_values(slot, other)]
        for start, end, phrase in find_phrases(context.text, phrases_of(slot)):
            named = max(context.named_before(slot, start, end), context.named_after(slot, start, end))
            if (start >= listed_from or named >= NAMED) and _is_meant(
                context, slot, start, end, phrase, named
            ):
                role = _by_role(context, slot, twins, start, end) if twins else 0
                yield ValueClaim(slot, start, end, phrase.value, phrase.score + named / 3 + role)


def _after_its_name(context: ExtractionContext, slot: Slot) -> int:
    named = (match.end() for _, match in words_of(context.text) if stem(match[0]) in slot.own_words)
    return next(named, len(context.text.low))


def _share_values(slot: Slot, other: Slot) -> bool:
    return any(value in other.schema["enum"] for value in slot.schema["enum"][:8])


def _by_role(context: ExtractionContext, slot: Slot, twins: list[Slot], start: int, end: int) -> float:
    """Of `account` and `recipient_account`, the first is the one that money comes from."""
    role = context.around(start, end).role
    if slot.role or not role:
        return context.by_role(slot, start, end)
    return -2.0 if any(twin.role == role for twin in twins) else 2.0


def _is_meant(
    context: ExtractionContext, slot: Slot, start: int, end: int, phrase: Phrase, named: float
) -> bool:
    said, typed = context.text.low[start:end], context.text.plain[start:end]
    before, after = context.text.before(start), context.text.after(end)
    in_a_code = not context.taken.free(start, end) and (
        rx(r"[\w@./-]$").search(before) or rx(r"[-_@./]?\w").match(after)
    )
    if in_a_code or rx("[a-z]'$").search(before):
        return False
    if said in lang.words("cues.switch_words") and lang.pattern("cues.switches").search(before):
        return bool(lang.pattern("cues.switched_off").match(said)) or not lang.pattern(
            "cues.switched_off"
        ).search(context.text.low)
    if said in FUNCTION_WORDS or (len(said) == 1 and said.isascii()) or said.isdigit():
        # Little words are everywhere: they need capitals ("US") or a label ("size: M").
        marked = (
            said not in FUNCTION_WORDS
            or said in lang.words("cues.meaningful_little_words")
            or typed.isupper()
            or context.around(start, end).linked
        )
        return (typed == phrase.value and typed.isupper() and len(typed) > 1) or (named >= NAMED and marked)
    following = "".join(context.around(start, end).after[:1])
    if typed in NOUNS and following in NOUNS and not named and following not in context.asking:
        # "A business trip" is not business class.
        return False
    return not _is_a_verb(slot, said, after, phrase)


def _is_a_verb(slot: Slot, said: str, after: str, phrase: Phrase) -> bool:
    """As in "checking my balance", and in "open a ticket" where `open` is a status to filter by."""
    if not lang.pattern("cues.object_follows").match(after):
        return False
    filters_by_state = (
        slot.is_called("schema.state")
        and not slot.required
        and not lang.pattern("cues.participle").search(said)
    )
    return filters_by_state or bool(
        lang.pattern("cues.gerund").search(said) and said == str(phrase.value).lower()
    )
