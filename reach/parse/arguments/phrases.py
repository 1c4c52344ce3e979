"""Free text with no capitals or quotation marks to show it: a kind, a product, a labelled value."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain, islice, takewhile

from reach import lang
from reach.lang.patterns import composed, names_matching
from reach.parse.arguments.choices import Phrase, Phrases, find_phrases, key_of
from reach.parse.arguments.claims import ENOUGH, MAX_CLAIMS_A_SLOT, ValueClaim
from reach.parse.arguments.context import NAMED, ExtractionContext
from reach.parse.arguments.slots import Slot
from reach.parse.values.names import WORD
from reach.parse.values.normalized import normalize, rx, stem
from reach.parse.values.vocabulary import FUNCTION_WORDS, is_everyday
from reach.words import terms

# A start, an end and a score.
ScoredSpans = Iterator[tuple[int, int, float]]

_EXAMPLES = r"<schema.examples>[:,，]? ?([^()。]+)"
_LINK = r"<cues.label_link> ?(?=[^\s\"'`「《/])"
_NOUNS = "(<cues.noun>)" + "(?:<cues.noun_joint>(<cues.noun>))?" * 3


def claim_phrases(context: ExtractionContext) -> Iterator[ValueClaim]:
    """Each unmarked phrase, for each argument that it could be."""
    for slot in context.form.of("name", "category", "product", "place", "person", "period"):
        own = _BY_KIND[slot.kind](context, slot) if slot.kind in _BY_KIND else ()
        found = chain(_known_values(context, slot), _labelled(context, slot), own)
        for start, end, score in islice(found, MAX_CLAIMS_A_SLOT * 2):
            words = context.text.plain[start:end]
            known = _examples(slot).get(key_of(words))
            if slot.fits(words):
                yield ValueClaim(slot, start, end, (known and known.value) or words, score)


@lru_cache(maxsize=4096)
def _examples(slot: Slot) -> Phrases:
    """Values that the schema shows by way of example, and those of a closed class that it names."""
    if slot.kind in ("place", "person"):
        return {}
    about = f"{slot.name}: {slot.description}".partition(".")[0] if slot.kind == "category" else slot.name
    classes = (lang.table("synonyms.classes")[name] for name in names_matching("schema.classes", about))
    phrases = {key_of(member): Phrase(None, ENOUGH + 0.25) for members in classes for member in members}
    shown = [
        value
        for value in _shown(slot)
        if rx("[^ -@]").search(value[1:]) and value.lower() not in FUNCTION_WORDS
    ]
    return phrases | {key_of(value): Phrase(value, ENOUGH + 0.25) for value in shown}


def _shown(slot: Slot) -> list[str]:
    declared = [value for value in slot.schema.get("examples", ()) if isinstance(value, str)]
    listed = composed(_EXAMPLES).search(normalize(str(slot.schema.get("description", ""))[:400]).plain)
    if not listed:
        return declared
    quoted = [one or other for one, other in rx(r"'([^']{2,30})'|\"([^\"]{2,30})\"").findall(listed[1])]
    loose = lang.pattern("schema.example_joint").split(listed[1].partition(". ")[0])
    return declared + (quoted or [value.strip() for value in loose])


def _known_values(context: ExtractionContext, slot: Slot) -> ScoredSpans:
    names = context.names[:MAX_CLAIMS_A_SLOT]
    for start, end, phrase in find_phrases(context.text, _examples(slot)):
        inside_a_name = any(n.start <= start and end <= n.end and len(n.text) > end - start for n in names)
        if context.taken.free(start, end) and not inside_a_name:
            named = max(context.named_before(slot, start, end), context.named_after(slot, start, end))
            yield start, end, phrase.score + named / 3 + context.by_role(slot, start, end)


def labelled_places(context: ExtractionContext, slot: Slot) -> Iterator[tuple[int, float]]:
    """Where a value starts after "color:" or "the reason is", and how plainly it is named."""
    for link in islice(composed(_LINK).finditer(context.text.low), MAX_CLAIMS_A_SLOT):
        named = context.named_before(slot, link.end(), link.end() + 1)
        if named >= NAMED and not context.text.before(link.start(), 1).isdigit():
            yield link.end(), named


def _labelled(context: ExtractionContext, slot: Slot) -> ScoredSpans:
    low = context.text.low
    for start, named in labelled_places(context, slot):
        words = composed(r"[\w-]+(?: [\w-]+){0,2}?(?=<cues.ends_label>)").match(low, start)
        if words and not is_everyday(words[0].split()[0]) and not rx(r"\d+[.,] ?\w").match(low, start):
            yield start, words.end(), NAMED
        elif not low[start].isascii():
            yield from _unspaced_nouns(context, start, named, whole=True)


def _unspaced_nouns(
    context: ExtractionContext, start: int, score: float, *, whole: bool = False
) -> ScoredSpans:
    match = composed(_NOUNS).match(context.text.low, start)
    if not match or (whole and not context.precedes("cues.ends_nouns", match.end())):
        return
    spans = [match.span(group) for group, noun in enumerate(match.groups(), 1) if noun]
    yield from ((*span, score) for span in spans if _is_a_value(context, *span))


def _is_a_value(context: ExtractionContext, start: int, end: int) -> bool:
    words = context.text.low[start:end]
    only_asks = all(term in context.asking or term in context.form.own_words for term in terms(words))
    return (
        context.dated.free(start, end) and not only_asks and not lang.pattern("cues.no_value").search(words)
    )


def _kinds(context: ExtractionContext, slot: Slot) -> ScoredSpans:
    """The "drama" of "a drama movie", where the argument is the genre of a movie."""
    words = list(composed(WORD).finditer(context.text.plain))
    for at, head in enumerate(words):
        if stem(head[0].lower()) not in slot.label | slot.about:
            continue
        modifiers = list(
            takewhile(lambda word: _may_modify(word[0].lower()), reversed(words[max(at - 3, 0) : at]))
        )
        if not 0 < len(modifiers) < min(at, 3):
            continue
        start, end = modifiers[-1].start(), modifiers[0].end()
        said = context.text.plain[start : head.start()]
        a_person = len(modifiers) > 1 and said.istitle() and context.form.of("person")
        if (
            said == " ".join(word[0] for word in reversed(modifiers)) + " "
            and not a_person
            and _is_a_value(context, start, end)
        ):
            yield start, end, ENOUGH
    for match in lang.pattern("cues.kind").finditer(context.text.low):
        if _is_a_value(context, *match.span(1)):
            yield *match.span(1), ENOUGH


def _may_modify(word: str) -> bool:
    return not is_everyday(word) and not lang.pattern("cues.no_modifier").search(word)


def _products(context: ExtractionContext, slot: Slot) -> ScoredSpans:
    low = context.text.low
    for opener in lang.pattern("cues.before_product").finditer(low):
        words = _noun_phrase(low, opener.end())
        start, end = opener.end(), opener.end() + len(" ".join(words))
        stocked = not opener.lastindex or context.precedes("cues.in_stock", end)
        # "Three bottles of …" has the product still to come.
        if (
            stocked
            and not context.precedes("cues.partitive", end)
            and not all(map(is_everyday, words))
            and _is_a_value(context, start, end)
        ):
            yield start, end, ENOUGH
    if low.isascii():
        return
    for opener in lang.pattern(
        "cues.before_dish" if slot.mentions("schema.dish") else "cues.before_noun_product"
    ).finditer(low):
        yield from _unspaced_nouns(context, opener.end(), ENOUGH)
    for match in lang.pattern("cues.asked_about").finditer(low):
        if _is_a_value(context, *match.span(1)):
            yield *match.span(1), ENOUGH


def _noun_phrase(low: str, start: int) -> list[str]:
    run = rx(r"(?:[a-z][\w'-]*(?: |$|(?=[,.?!]))){1,5}").match(low, start)
    words: list[str] = []
    for word in run[0].split() if run else ():
        if word in lang.words("cues.after_product") or (
            word in FUNCTION_WORDS and " ".join([*words, word]) not in lang.words("cues.inside_product")
        ):
            break
        words.append(word)
    return words


def _others(context: ExtractionContext, slot: Slot) -> ScoredSpans:
    """The ends of "from savings to checking", and what a place offers."""
    if {"from", "to"} <= {other.role for other in context.form.of("name")} and slot.role:
        for match in lang.pattern("cues.from_to").finditer(context.text.low):
            ends = {"from": (match.lastindex or 2) - 1, "to": match.lastindex or 2}
            if FUNCTION_WORDS.isdisjoint(
                " ".join(map(match.group, ends.values())).split()
            ) and context.is_loose(*match.span()):
                yield *match.span(ends[slot.role]), NAMED
    if slot.many and slot.mentions("schema.facilities"):
        for match in lang.pattern("cues.offers").finditer(context.text.low):
            yield from _unspaced_nouns(context, match.end(), ENOUGH)


_BY_KIND = {"category": _kinds, "product": _products, "name": _others}
