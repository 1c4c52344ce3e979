"""Whether a write's verb gives an order, or is only mentioned: "I almost cancelled it"."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from reach import lang
from reach.parse.values.literals import find_quotes
from reach.parse.values.normalized import NormalizedText, blanked, rx, stem
from reach.parse.wording import RouteWording
from reach.text import HAN
from reach.words import terms

# state: it asks how a row stands. rows: it asks for the rows in some state.
Use = Literal["order", "doubted", "mention", "state", "rows"]

MAX_USES = 16
_NEVER_PLAIN = ("negation.denies", "rows.contrasted", "accounting.negation", "accounting.condition")
_PHRASE = r"(?:[^,.;:!?，。\n]|[,.:](?=\w))+"


class VerbUse(NamedTuple):
    """One place where a text has a word for an action."""

    use: Use
    # The phrase, and the word in it. For `doubted`, `start` is where the words that cast the doubt begin.
    start: int
    end: int
    word: tuple[int, int]


def uses_of(text: NormalizedText, wording: RouteWording) -> list[VerbUse]:
    """How each phrase of a text that names the action uses its first word for it."""
    quotes = [(quote.start, quote.end) for quote in find_quotes(text)[:MAX_USES]]
    # A message that is nothing but a quotation is the user's own.
    quotes = quotes if terms(blanked(text.low, quotes)) else []
    uses = []
    for phrase in rx(_PHRASE).finditer(text.low):
        if word := next(_verbs_in(phrase, wording), None):
            uses.append(_use_of(text.low, phrase, word, quotes, wording))
        if len(uses) == MAX_USES:
            break
    return uses


def _verbs_in(phrase: re.Match[str], wording: RouteWording) -> Iterator[tuple[int, int]]:
    verbs = wording.verbs
    past = {
        form
        for verb, forms in lang.table("orders.irregular").items()
        if stem(verb) in verbs
        for form in forms
    }
    for word in rx(f"(?=([a-z]+(?![\\w-])|[{HAN}]{{2}}))(?<![a-z])").finditer(phrase[0]):
        if stem(word[1]) in verbs or word[1] in past:
            yield phrase.start() + word.start(1), phrase.start() + word.end(1)


def _use_of(
    low: str,
    phrase: re.Match[str],
    word: tuple[int, int],
    quotes: list[tuple[int, int]],
    wording: RouteWording,
) -> VerbUse:
    before, verb, after = low[phrase.start() : word[0]][-120:], low[slice(*word)], low[word[1] : phrase.end()]
    inflected = bool(lang.pattern("orders.inflected").search(verb)) and verb not in wording.own_name
    use: Use = "order"
    if any(start < word[0] < end for start, end in quotes):
        use = "mention"
    elif (inflected or not verb.isascii()) and lang.pattern("orders.asks_rows").search(phrase[0][:200]):
        use = "rows"
    elif lang.pattern("orders.asks_state").search(phrase[0][:200]):
        use = "state"
    elif (
        lang.pattern("orders.mentioned_before").search(before)
        or lang.pattern("orders.mentioned_after").search(after)
        or (inflected and before.strip() and not lang.pattern("orders.wished").search(before))
    ):
        use = "mention"
    elif doubt := lang.pattern("orders.doubted_before").search(before):
        return VerbUse("doubted", word[0] - len(before) + doubt.start(), phrase.end(), word)
    return VerbUse(use, phrase.start(), phrase.end(), word)


def is_plain_order(text: NormalizedText, wording: RouteWording, values: list[tuple[int, int]]) -> bool:
    """Whether a text only orders the action, now, with these values, in a language that has rules."""
    uses = uses_of(text, wording)
    rest = blanked(text.low, values)
    if any(use.use != "order" or _is_inflected(text, use, wording) for use in uses):
        return False
    if not uses and not wording.has_example(lambda example: terms(example.low) == terms(text.low)):
        return False
    if wording.cues_in(text.low, "accounting.arithmetic"):
        return False
    known = wording.vocabulary | _plain_words()
    spans = [(at, at + 2) for at in range(len(rest)) if not rest[at].isascii() and rest[at : at + 2] in known]
    rest = lang.pattern("orders.plain_characters").sub(" ", blanked(rest, spans))
    unsure = any(wording.cues_in(blanked(text.low, values), key) for key in _NEVER_PLAIN)
    return not unsure and known.issuperset(terms(rest)) and _has_rules(text.low, wording, values)


def _is_inflected(text: NormalizedText, use: VerbUse, wording: RouteWording) -> bool:
    verb = text.low[slice(*use.word)]
    return bool(lang.pattern("orders.inflected").search(verb)) and verb not in wording.own_name


def _plain_words() -> frozenset[str]:
    return frozenset(map(stem, lang.words("orders.plain")))


def _has_rules(low: str, wording: RouteWording, values: list[tuple[int, int]]) -> bool:
    """Whether a pack knows the text's language. A script may serve many, so its words must show it too."""
    words = blanked(low, values)
    codes = lang.candidates(words)
    foreign = any(letter.isalpha() for letter in rx(f"[ -~{HAN}]").sub("", words))
    if not codes or (foreign and len(codes) < 2):
        return False
    said = set(terms(words))
    sources = [wording.route.description, *(example.low for example in wording.examples)]
    alike = [words, *(source for source in sources if said & wording.verbs & set(terms(source)))]
    changing = set(map(stem, lang.words("orders.changing")))
    return bool(said & changing) or any(
        not lang.words("language.common", code) or any(lang.common_words(each, code) for each in alike)
        for code in codes
    )


def misfit_in(text: NormalizedText, wording: RouteWording) -> str | None:
    """The verb of an order that this action would not carry out: it only reads, or does the opposite."""
    for phrase in rx(_PHRASE).finditer(text.low):
        verb = ordered_verb(phrase[0])
        if verb and stem(verb) in wording.verbs:
            return None
        if verb and (_is_opposite(verb, wording) if wording.route.writes else _changes(verb, wording)):
            named_elsewhere = any(use.start != phrase.start() for use in uses_of(text, wording))
            return None if named_elsewhere else verb
    return None


def ordered_verb(phrase: str) -> str | None:
    """The verb of a phrase that may be an order."""
    found = lang.pattern("orders.verb").search(phrase[:200])
    return found[found.lastindex or 0] if found else None


def _changes(verb: str, wording: RouteWording) -> bool:
    return verb in lang.words("orders.changing") and stem(verb) not in wording.vocabulary


def _is_opposite(verb: str, wording: RouteWording) -> bool:
    if stem(verb) in wording.vocabulary:
        return False
    undone = (
        verb.removeprefix(prefix) for prefix in lang.words("orders.undoing_prefix") if verb.startswith(prefix)
    )
    adding, removing = ({*map(stem, lang.words(f"orders.{key}"))} for key in ("adding", "removing"))
    adds, removes = (not group.isdisjoint(wording.title_words) for group in (adding, removing))
    return (
        verb in lang.words("orders.undoing")
        or any(stem(rest) in wording.vocabulary | (adding if adds else set()) for rest in undone)
        or (adds != removes and stem(verb) in (removing if adds else adding))
    )


def orders_nothing(low: str, way: Literal["asks_only", "tells_only"]) -> bool:
    """Whether a text only asks for information, or only tells something. A question may follow a story."""
    phrases = [phrase[0][:200].strip() for phrase in rx(f"{_PHRASE}\\??").finditer(low) if terms(phrase[0])]
    asks, tells = lang.pattern("orders.asks_only").search, lang.pattern("orders.tells_only").search
    if way == "asks_only":
        return any(map(asks, phrases)) and all(asks(phrase) or tells(phrase) for phrase in phrases)
    return bool(phrases) and all(map(tells, phrases))
