"""Which count, amount or measure belongs to which argument."""

from collections.abc import Iterator

from reach import lang
from reach.lang.patterns import by_name
from reach.parse.arguments.amounts import as_said, in_range, keeps_words, number_for
from reach.parse.arguments.claims import ENOUGH, MAX_CLAIMS_A_SLOT, ValueClaim
from reach.parse.arguments.context import NAMED, SAME_ROLE, ExtractionContext
from reach.parse.arguments.relations import CHANGES, as_meant
from reach.parse.arguments.slots import EMPTY_WORDS, Slot
from reach.parse.values.normalized import ClaimedSpans, rx, stem
from reach.parse.values.quantities import Quantity
from reach.words import terms

_PEOPLE = frozenset(map(stem, lang.words("schema.people")))
_AFTER_PEOPLE = frozenset(["", *map(stem, lang.words("cues.after_people"))])
# A change or a share outweighs any number that is only said to be the argument's: "it is 5; lower it by 2".
OVERRULES = NAMED * 3


def claim_numbers(context: ExtractionContext) -> Iterator[ValueClaim]:
    """Each quantity, for each argument that it could be."""
    slots = context.form.of("number")
    for slot in slots:
        if slot.many:
            yield from _lists(context, slot)
            continue
        for quantity in _candidates(context)[: MAX_CLAIMS_A_SLOT * 2]:
            if context.dated.free(quantity.start, quantity.end) or _may_share_a_date(slot, quantity):
                yield from _claim(context, slot, quantity, _evidence(context, slot, quantity, slots))
        if len(slots) == 1 or slot.dimension in (None, "money", "count"):
            yield from (
                ValueClaim(slot, *share[:2], None, OVERRULES, shared=True) for share in context.shares
            )
        for word, pattern in by_name("cues.free").items() if slot.dimension == "money" else ():
            if keeps_words(slot) and (free := pattern.search(context.text.low)):
                yield ValueClaim(slot, *free.span(), word, ENOUGH)
    yield from _in_order(context, [slot for slot in slots if slot.required and not slot.many])


def _candidates(context: ExtractionContext) -> list[Quantity]:
    """The operands of "20% of 150" are values of their own for a tool that is there to work it out."""
    unread = ClaimedSpans(len(context.text.low))
    for lost in context.unread_times:
        unread.claim(lost.start, lost.end)
    slots = context.form.of("number")
    computes = sum(slot.required for slot in slots) > 1 or any(slot.many for slot in slots)
    found = [each for whole in context.quantities for each in (computes and whole.operands) or [whole]]
    # The 3 of "3 days before Easter" may be a count of days; the 30 of "February 30" is nothing.
    return [each for each in found if each.measure or unread.free(each.start, each.end)]


def _may_share_a_date(slot: Slot, quantity: Quantity) -> bool:
    """The year of a date, and the 3 of "the next 3 days"."""
    a_length = (
        quantity.measure
        and slot.dimension in ("time", "months")
        and quantity.unit not in lang.words("cues.year_unit")
    )
    return slot.dimension == "year" or bool(a_length)


def _claim(context: ExtractionContext, slot: Slot, quantity: Quantity, score: float) -> Iterator[ValueClaim]:
    start, end, upper = quantity.start, quantity.end, quantity.upper
    if quantity.relation in ("label", "not"):
        return
    if keeps_words(slot):
        words = as_said(context.text, quantity) if quantity.relation != "unread" else None
        if words or quantity.relation:
            yield ValueClaim(slot, start, end, words, score)
        return
    if slot.is_called("schema.bound") and not upper:
        score += context.by_role(slot, start, end)
    if not (meant := as_meant(context, slot, quantity)):
        if quantity.relation in CHANGES and _is_what_changes(context, slot, quantity, score):
            score = OVERRULES
        yield ValueClaim(slot, start, end, None, score, yields=True)
        return
    quantity = meant
    if upper:
        if not slot.role:
            return
        quantity, score = quantity if slot.role == "from" else upper, score + SAME_ROLE
    if (value := number_for(slot, quantity)) is not None:
        # A value out of range stays if it is plainly meant, so that the user hears why it is refused.
        doubtful = not in_range(slot, value) and len(context.quantities) > 1
        yield ValueClaim(slot, start, end, value, score - doubtful, shared=bool(upper))


def _is_what_changes(context: ExtractionContext, slot: Slot, change: Quantity, score: float) -> bool:
    """Whether a change is of this argument, and its result is left unsaid."""
    has_result = any(
        context.around(each.start, each.end).role == "to" for each in context.quantities if not each.relation
    )
    return not has_result and (score >= ENOUGH or len(context.form.of("number")) == 1)


def _evidence(context: ExtractionContext, slot: Slot, quantity: Quantity, slots: list[Slot]) -> float:
    start, end = quantity.start, quantity.end
    around = context.around(start, end)
    before, after = context.named_before(slot, start, end), _named_after(context, slot, quantity)
    noun = _counted_noun(context, quantity)
    # In "2 beds 3 baths" the word before a number belongs to the number before it.
    if noun and not after and not around.linked and any(noun in other.label for other in slots):
        return 0.0
    score = max(before, after) + min(before, after) / 3
    if slot.dimension == "year":
        a_year = rx(r"1[5-9]\d\d|20\d\d").fullmatch(quantity.digits) and quantity.unit in (
            "",
            *lang.words("cues.year_unit"),
        )
        return score + ENOUGH if a_year else 0.0
    if quantity.measure:
        return score + _by_measure(slot, quantity)
    if _for_people(context, slot, quantity):
        return score + ENOUGH
    if _is_no_count(context, slot, quantity, before, after):
        return 0.0
    if context.follows("cues.numbered_before", start) or context.precedes("cues.numbered_after", end):
        return score - 1
    only_one = [other for other in slots if other.required or not slot.required] == [slot]
    expected = slot.required or slot.dimension in ("money", "count")
    if only_one and expected and (slot.is_called("schema.counts_anything") or not (noun or quantity.unit)):
        return max(score, ENOUGH) + 0.25 * bool(score)
    return score


def _named_after(context: ExtractionContext, slot: Slot, quantity: Quantity) -> float:
    if not slot.label.isdisjoint(terms(quantity.unit)) or (
        quantity.unit in lang.words("cues.people_units") and _PEOPLE & slot.label
    ):
        return NAMED
    return 0.0 if quantity.measure else context.named_after(slot, quantity.start, quantity.end)


def _counted_noun(context: ExtractionContext, quantity: Quantity) -> str:
    word = "".join(context.around(quantity.start, quantity.end).after[:1])
    return word if word.isascii() and word not in EMPTY_WORDS and not quantity.unit else ""


def _is_no_count(
    context: ExtractionContext, slot: Slot, quantity: Quantity, before: float, after: float
) -> bool:
    around, noun = context.around(quantity.start, quantity.end), _counted_noun(context, quantity)
    if quantity.unit and slot.dimension not in (None, "count"):
        return True
    if quantity.may_be_a_word:
        named = (after >= NAMED - 0.75 and noun not in lang.words("cues.not_counted")) or (
            before >= NAMED and around.linked
        )
        bought = (
            slot.is_called("schema.counts_anything")
            and (noun or quantity.unit)
            and (slot.required or context.follows("cues.buys", quantity.start))
        )
        if not (named or bought):
            return True
    ordered = (noun or context.precedes("cues.partitive", quantity.end)) and context.follows(
        "cues.ordered", quantity.start
    )
    return not (ordered or after or quantity.unit) and context.numbers_another_thing(
        slot, quantity.start, quantity.end
    )


def _for_people(context: ExtractionContext, slot: Slot, quantity: Quantity) -> bool:
    """As in "a table for two"."""
    counts_people = bool(_PEOPLE & slot.label) and context.follows("cues.for_people", quantity.start)
    return counts_people and not quantity.unit and _counted_noun(context, quantity) in _AFTER_PEOPLE


def _by_measure(slot: Slot, quantity: Quantity) -> float:
    assert quantity.measure
    said = quantity.measure.dimension
    if said == slot.dimension or {said, slot.dimension} == {"time", "months"}:
        return ENOUGH + (0.5 if slot.measure == quantity.measure else 0)
    if (said, slot.dimension) == ("months", "age") or (
        said == "percent" and slot.mentions("schema.as_percent")
    ):
        return 0.0
    return -NAMED if slot.dimension else 0.0


def _runs(context: ExtractionContext) -> list[list[Quantity]]:
    runs: list[list[Quantity]] = []
    for quantity in _candidates(context):
        if not context.dated.free(quantity.start, quantity.end) or quantity.upper or quantity.is_article:
            continue
        if runs and lang.pattern("amounts.list_joint").fullmatch(
            context.text.low, runs[-1][-1].end, quantity.start
        ):
            runs[-1].append(quantity)
        else:
            runs.append([quantity])
    return runs


def _lists(context: ExtractionContext, slot: Slot) -> Iterator[ValueClaim]:
    for run in _runs(context)[: MAX_CLAIMS_A_SLOT + 1]:
        start, end = run[0].start, run[-1].end
        values = [None if quantity.relation else number_for(slot, quantity) for quantity in run]
        if None not in values:
            named = context.named_before(slot, start - (context.text.before(start, 1) == "["), end)
            yield ValueClaim(slot, start, end, values, named + (ENOUGH if len(run) > 1 else -0.75))


def _in_order(context: ExtractionContext, slots: list[Slot]) -> Iterator[ValueClaim]:
    """Arguments that differ only by position, such as `a` and `b`, take a list in its order."""
    names = {lang.pattern("schema.position").sub("", slot.name) for slot in slots}
    runs = [run for run in _runs(context) if len(run) == len(slots)] if len(slots) > len(names) == 1 else []
    for slot, quantity in zip(slots, runs[0], strict=True) if len(runs) == 1 else ():
        if not quantity.relation and (value := number_for(slot, quantity)) is not None:
            yield ValueClaim(slot, quantity.start, quantity.end, value, NAMED * 2)
