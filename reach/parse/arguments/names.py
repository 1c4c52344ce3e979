"""People, titles and other names, which show by their capitals or quotation marks."""

from collections.abc import Iterator

from reach import lang
from reach.lang.patterns import composed
from reach.parse.arguments.choices import key_of, phrases_of
from reach.parse.arguments.claims import ENOUGH, MAX_CLAIMS_A_SLOT, ValueClaim
from reach.parse.arguments.context import NAMED, ExtractionContext
from reach.parse.arguments.places import claim_places
from reach.parse.arguments.slots import EMPTY_WORDS, Slot
from reach.parse.values.literals import Mention
from reach.parse.values.names import find_uncased_people, unusual_words
from reach.parse.values.normalized import rx, stem
from reach.parse.values.vocabulary import VERBS, is_everyday
from reach.words import terms

_NAME_WORDS = frozenset(lang.words("schema.name_word"))
MAX_TITLE_CHARS = 120


def claim_names(context: ExtractionContext) -> Iterator[ValueClaim]:
    """Each name and quotation, for each argument that it could be."""
    slots = context.form.of("place", "person", "name", "product", "category", "prose", "address", "path")
    if not slots:
        return
    names = [
        trimmed for name in context.names[: MAX_CLAIMS_A_SLOT + 1] if (trimmed := _trimmed(context, name))
    ]
    if context.form.of("place", "person"):
        every_name = [*names, *_without_capitals(context)]
        yield from claim_places(context, every_name)
        for slot in context.form.of("person"):
            yield from _people(context, slot, every_name)
    mentions = (*context.quotes, *names, *context.codes, *context.addresses)[: MAX_CLAIMS_A_SLOT + 1]
    for slot in slots:
        for mention in mentions:
            if slot.fits(mention.text):
                score = _by_label(context, slot, mention) + _by_elimination(context, slot, mention, slots)
                yield _whole_name(context, slot, mention, score)


def _whole_name(context: ExtractionContext, slot: Slot, mention: Mention, score: float) -> ValueClaim:
    """The capitals of "called Water plants" cover only its first word."""
    start, end, form, text = mention
    if form == "quote":
        # A full stop inside the closing mark ends the sentence, not the title.
        ends_sentence = slot.kind != "prose" and rx(r"[a-z]{4}\.$").search(text)
        return ValueClaim(slot, start, end, text[: -1 if ends_sentence else None], score)
    announced = context.follows("cues.called", start) or context.around(start, end).linked
    goes_on = rx(r" [\w$#]").match(context.text.low, end) and not context.precedes("cues.ends_name", end)
    if (
        form not in ("name", "code")
        or slot.kind not in ("name", "prose", "product", "category")
        or not goes_on
    ):
        return ValueClaim(slot, start, end, text, score)
    next_word = context.around(start, end).after[:1]
    moves_on = context.precedes("cues.after_name", end + 1) or not context.dated.free(end + 1, end + 2)
    # "Apollo for the team" ends at "for"; "Talk to Bob" does not.
    opens_with_verb = stem(text.lower()) in VERBS
    if moves_on and not (announced and opens_with_verb):
        return ValueClaim(slot, start, end, text, score)
    if not announced:
        is_label = any(
            term in context.asking or term in slot.label | slot.about | EMPTY_WORDS for term in next_word
        )
        is_label |= text.isupper() or bool(composed(r" \w*<cues.adverb>\b").match(context.text.low, end))
        by_label = context.named_before(slot, start, end) >= NAMED
        return ValueClaim(slot, start, end, None if by_label and next_word and not is_label else text, score)
    stop = lang.pattern("cues.ends_name").search(context.text.low, end)
    assert stop
    whole = context.text.plain[start : stop.start()]
    plain = context.is_loose(end, stop.start()) and not lang.pattern("cues.after_name").search(
        context.text.low, end, stop.start()
    )
    fits = (plain or len(context.form.slots) == 1) and len(whole) <= MAX_TITLE_CHARS and slot.fits(whole)
    return (
        ValueClaim(slot, start, stop.start(), whole, score)
        if fits
        else ValueClaim(slot, start, end, None, score)
    )


def _trimmed(context: ExtractionContext, name: Mention) -> Mention | None:
    """Without the label that came with it: "Project Apollo" is Apollo. A label alone is no name."""
    words = name.text.split(" ")
    if all(term in context.form.own_words or term in context.asking for term in terms(name.text)):
        return None
    if any(key_of(name.text) in phrases_of(slot) for slot in context.form.of("choice")):
        return None
    if (
        len(words) > 1
        and any(set(terms(words[0])) == slot.own_words - _NAME_WORDS for slot in context.form.slots)
        and words[1][0].isupper()
    ):
        return Mention(name.start + len(words[0]) + 1, name.end, "name", " ".join(words[1:]))
    return name


def _without_capitals(context: ExtractionContext) -> list[Mention]:
    words = context.text.low if context.text.plain.isupper() else context.text.plain
    found = (
        unusual_words(context.text, match.end()) for match in lang.pattern("cues.opens_name").finditer(words)
    )
    loose = (mention for mention in found if mention and context.is_loose(mention.start, mention.end))
    return [m for m in loose if not any(term in context.asking for term in terms(m.text))][
        : MAX_CLAIMS_A_SLOT + 1
    ]


def _by_label(context: ExtractionContext, slot: Slot, mention: Mention) -> float:
    start, end = mention.start, mention.end
    around, before = context.around(start, end), context.text.before(start)
    named = context.named_before(slot, start, end)
    if mention.form == "name":
        if slot.kind == "prose" and not around.linked:
            return 0.0
        # "The genre of Hamlet" does not say that Hamlet is a genre.
        if (
            lang.pattern("cues.owner_of_name").search(before)
            and slot.kind != "place"
            and _NAME_WORDS.isdisjoint(around.before[:1])
        ):
            named = min(named, NAMED - 1)
    # In "a Tennis player, Serena" the name is still to come.
    if mention.form != "name" or not lang.pattern("cues.name_follows").match(context.text.plain, end):
        named = max(named, context.named_after(slot, start, end, reach=1) - 0.25)
    if lang.pattern("cues.called").search(before) and slot.is_called("schema.title"):
        named = max(named, NAMED) + 0.5 * any(term in slot.label | slot.about for term in around.before[1:3])
    return named + (context.by_role(slot, start, end) / 2 if len(context.form.slots) > 1 else 0)


def _by_elimination(context: ExtractionContext, slot: Slot, mention: Mention, slots: list[Slot]) -> float:
    """The only name or quotation in the text, for the only argument that needs one."""
    needed = [other for other in slots if other.required] or slots
    if mention.form == "quote":
        if " " in mention.text or not mention.text.isascii():
            needed = [other for other in needed if other.kind not in ("person", "place")] or needed
        return ENOUGH if needed == [slot] and slot.kind != "category" else 1.25 if slot.required else 0.75
    if mention.form != "name" or needed != [slot] or not slot.required or len(context.names) > 1:
        return 0.0
    spoken_for = context.follows(
        "cues.not_a_place" if slot.kind == "place" else "cues.not_a_thing", mention.start
    )
    if spoken_for or all(map(is_everyday, mention.text.lower().split())):
        return 0.0
    if _goes_on(context, mention) or slot.is_called("schema.never_a_name"):
        return 0.0
    return ENOUGH if slot.kind in ("name", "person", "place", "product") else 0.0


def _goes_on(context: ExtractionContext, name: Mention) -> bool:
    """Whether the capitals cover only a part of it: "Hydrogen chloride", "FIFA 21"."""
    more = unusual_words(context.text, name.end + 1, 1) if context.text.after(name.end, 1) == " " else None
    unknown = more and not any(
        term in context.asking or term in context.form.own_words for term in terms(more.text)
    )
    return bool(unknown or rx(r" \d|:").match(context.text.low, name.end))


def _people(context: ExtractionContext, slot: Slot, names: list[Mention]) -> Iterator[ValueClaim]:
    for name in names:
        yield ValueClaim(slot, name.start, name.end, name.text, _by_part_played(context, slot, name))
    for start, end, form, text in (
        context.addresses if slot.is_called("schema.receiver") and not context.form.of("email") else ()
    ):
        if form == "email":
            yield ValueClaim(slot, start, end, text, NAMED + 1)
    for start, end, _, text in find_uncased_people(context.text):
        yield ValueClaim(slot, start, end, text, ENOUGH + context.named_before(slot, start, end) / 3)


def _by_part_played(context: ExtractionContext, slot: Slot, name: Mention) -> float:
    before, after = context.text.before(name.start), context.text.after(name.end)
    if lang.pattern("cues.made_by").search(before):
        verb = set(context.around(name.start, name.end).before[1:2])
        if verb & slot.label:
            return NAMED + 1
        anothers = any(verb & other.label for other in context.form.of("person"))
        return NAMED if slot.mentions("schema.maker") and not anothers else 0.0
    if slot.mentions("schema.actor") and (
        lang.pattern("cues.acts_before").search(before) or lang.pattern("cues.acts_after").match(after)
    ):
        return NAMED
    if name.form == "words":
        return context.named_before(slot, name.start, name.end)
    return (
        NAMED
        if slot.is_called("schema.receiver")
        and lang.pattern("cues.to_someone").search(before)
        and not lang.pattern("cues.possessive").match(after)
        else 0.0
    )
