"""Every count, amount and measure that a text names, each read whole or not at all.

Single numbers are found first. Neighbours are then joined into ranges, compounds and sums. Last, a quantity
that still has a word or sign beside it that could change it is given up as unread.
"""

from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple, cast

from reach import lang
from reach.lang.patterns import by_name
from reach.parse.values.neighbours import Neighbours, UnreadableSpan
from reach.parse.values.normalized import ClaimedSpans, NormalizedText
from reach.parse.values.numbers import Quantity, Relation, find_numbers
from reach.parse.values.units import convert
from reach.parse.values.vocabulary import RECORDS
from reach.words import terms

__all__ = ["Quantities", "Quantity", "find_quantities", "read_quantities"]

# By a unit's dimension and size, how many of the next smaller unit it holds: the 30 of "1 hour 30".
_MINOR_UNITS = {
    ("time", 3600): 60,
    ("time", 60): 60,
    ("money", 1): 100,
    ("money", Decimal("0.1")): 10,
    ("length", Decimal("0.3048")): 12,
}
# A result with more decimals than this, such as a third of 100, was not meant exactly.
MAX_PLACES = 6
MAX_OPERANDS = 8
# Of more quantities than this, only the items of a plain list are read.
MAX_QUANTITIES = 128


class Quantities(NamedTuple):
    """A text's quantities, in order, with those that are `unread`; and amounts said only as a share."""

    every: list[Quantity]
    shares: list[UnreadableSpan]

    @property
    def found(self) -> list[Quantity]:
        """Those that were read whole."""
        return [quantity for quantity in self.every if quantity.relation != "unread"]

    @property
    def unread(self) -> list[UnreadableSpan]:
        """The stretches that could not be read."""
        lost = (
            UnreadableSpan(each.start, each.end, "amount") for each in self.every if each.relation == "unread"
        )
        return sorted([*lost, *self.shares])


def find_quantities(text: NormalizedText, taken: ClaimedSpans) -> list[Quantity]:
    """The quantities that can be read whole, outside the characters that are `taken`."""
    return read_quantities(text, taken).found


def read_quantities(text: NormalizedText, taken: ClaimedSpans) -> Quantities:
    """The same as `find_quantities`, with what it had to give up."""
    found: list[Quantity] = []
    for quantity in find_numbers(text.low):
        last = found[-1] if found else None
        if not taken.free(quantity.start, quantity.start + 1) or (last and quantity.start < last.end):
            continue
        if last and quantity.digits in lang.words("amounts.per") and quantity.start == last.end + 1:
            continue
        if (
            last
            and not last.upper
            and (both := _range(last, quantity, text) or _compound(last, quantity, text))
        ):
            found[-1] = replace(both, relation=last.relation or quantity.relation or both.relation)
        else:
            found.append(quantity)
    place = _in_its_place if len(found) <= MAX_QUANTITIES else _in_a_list
    found = [place(quantity, text) for quantity in _worked_out(found, text)]
    # "Half of 120" holds a share's words, and "two thirds" a numeral.
    read, shared = ClaimedSpans(len(text.low)), ClaimedSpans(len(text.low))
    for quantity in found:
        read.claim(quantity.start, quantity.end)
    spans = (match.span() for match in lang.pattern("amounts.shares").finditer(text.low))
    shares = [span for span in spans if taken.free(*span) and not read.covers(*span) and shared.claim(*span)]
    outside = [quantity for quantity in found if shared.free(quantity.start, quantity.start + 1)]
    return Quantities(outside, [UnreadableSpan(*span, "share") for span in shares])


def _range(one: Quantity, other: Quantity, text: NormalizedText) -> Quantity | None:
    between = text.low[one.end : other.start]
    if len(between) > len(" and "):
        return None
    if one.measure and other.measure and one.measure.dimension != other.measure.dimension:
        return None
    beside = Neighbours(text, one.start, one.end)
    if lang.pattern("amounts.wordy_joint").fullmatch(between):
        # "From 5 to 7" may be a change, and "$50 to 1234" a payment.
        joins = not beside.has("amounts.no_range") and bool(other.measure or not one.measure)
        # A range has its currency's sign at the start, so "12 to $50" is a row and its price.
        joins &= bool(one.measure) or not lang.pattern("amounts.currency_first").match(text.low, other.start)
    elif between:
        joins = bool(
            lang.pattern("amounts.range_joint").fullmatch(between) or beside.has("amounts.open_range")
        )
    else:
        joins = other.value < 0
    if not joins:
        return None
    measure, unit = one.measure or other.measure, one.unit or other.unit
    upper = replace(other, value=abs(other.value), measure=other.measure or measure)
    # The scale of "5-10k" is both ends'.
    scale = upper.value / Decimal(other.digits) if other.digits.isdigit() and int(other.digits) else 1
    shares_scale = scale > 1 and one.digits.isdigit() and one.value == int(one.digits) < int(other.digits)
    value = one.value * scale if shares_scale else one.value
    return replace(one, end=other.end, value=value, measure=measure, unit=unit, upper=upper)


def _compound(one: Quantity, other: Quantity, text: NormalizedText) -> Quantity | None:
    """As in "1 hour 30 minutes", "1 hour 30" and "5 dollars and 20 cents"."""
    between = text.low[one.end : other.start]
    if not one.measure or other.value < 0 or not lang.pattern("amounts.unit_joint").fullmatch(between):
        return None
    whole = replace(one, end=other.end)
    parts = _MINOR_UNITS.get((one.measure.dimension, one.measure.size))
    bare = (
        not other.unit
        and not between.strip()
        and lang.pattern("amounts.ends_phrase").match(text.low, other.end)
    )
    if (bare and not other.is_article) or (parts and other.unit in lang.words("amounts.minor_unit")):
        named_last = text.low.endswith(one.unit, 0, one.end) or text.low.endswith(f"{one.unit}s", 0, one.end)
        fits = parts and named_last and other.value < parts and one.value % 1 == other.value % 1 == 0
        return (
            replace(whole, value=one.value + other.value / parts)
            if parts and fits
            else replace(whole, relation="unread")
        )
    if not other.measure:
        return None
    if (one.measure.dimension, other.measure.dimension) == ("months", "time") and "," not in between:
        # A month has no fixed number of days.
        return replace(whole, relation="unread")
    if one.measure.dimension != other.measure.dimension or one.measure.size <= other.measure.size:
        return None
    return replace(whole, value=one.value + other.value * other.measure.size / one.measure.size)


def _worked_out(quantities: list[Quantity], text: NormalizedText) -> list[Quantity]:
    found: list[Quantity] = []
    last_operator = None
    for quantity in quantities:
        operator = _operator(found[-1], quantity, text) if found else None
        if not operator:
            found.append(quantity)
        else:
            one = found.pop()
            if not text.low[one.end : quantity.start].strip():
                # The word "minus" was taken for its sign.
                quantity = replace(quantity, value=-quantity.value)
            # Which of "2 plus 3 times 4" comes first is not plain in speech.
            mixed = last_operator and {last_operator, operator} - {"plus", "minus"}
            unclear = mixed or one.relation or quantity.relation or one.upper or quantity.upper
            operands = (*(one.operands or [one]), quantity)
            result = None if unclear or len(operands) > MAX_OPERANDS else _result(one, operator, quantity)
            result = result or replace(one, relation="unread")
            found.append(replace(result, start=one.start, end=quantity.end, operands=operands[:MAX_OPERANDS]))
        last_operator = operator
    return found


def _operator(one: Quantity, other: Quantity, text: NormalizedText) -> str | None:
    if other.start - one.end > len(" multiplied by ") or (one.may_be_a_word and other.may_be_a_word):
        return None
    sign = lang.pattern("amounts.minus").match(text.low, other.start)
    gaps = [text.low[one.end : end] for end in (other.start, sign.end() if sign else other.start)]
    for name, pattern in by_name("amounts.operators").items():
        if any(map(pattern.fullmatch, gaps)) and (
            name not in ("of", "off") or _is_percent(one) != _is_percent(other)
        ):
            # In 26128再加2000个, what is added is counted, and what it is added to is not.
            is_a_key = len(one.digits) > 3 and other.unit and not (one.unit or other.measure)
            # 200扣3分 is a fine and some points.
            are_unlike = name in ("plus", "minus") and other.measure and other.measure.dimension == "rating"
            are_unlike = are_unlike and one.measure != other.measure
            return None if is_a_key or are_unlike or _is_a_record(one, text) else name
    return None


def _is_a_record(quantity: Quantity, text: NormalizedText) -> bool:
    """As the 77 of "order 77 plus 78" is."""
    before = text.before(quantity.start, 24)
    return not quantity.unit and (before.endswith("#") or not RECORDS.isdisjoint(terms(before)[-1:]))


def _is_percent(quantity: Quantity) -> bool:
    return bool(quantity.measure and quantity.measure.dimension == "percent")


def _result(one: Quantity, operator: str, other: Quantity) -> Quantity | None:
    if operator in ("of", "off"):
        share, base = (one, other) if _is_percent(one) else (other, one)
        value: Decimal | None = base.value * (share.value if operator == "of" else 100 - share.value) / 100
        return _exactly(base, value)
    measured = one if one.unit or not other.unit or _is_percent(other) else other
    if _is_percent(other) and not _is_percent(one):
        value = one.value * other.value / 100 if operator in ("plus", "minus") else None
    elif one.measure and other.measure:
        value = convert(other.value, other.measure, one.measure) if operator in ("plus", "minus") else None
    else:
        value = other.value
    if value is None or (operator == "over" and (not value or other.measure)):
        return None
    if operator in ("plus", "minus"):
        return _exactly(measured, one.value + (value if operator == "plus" else -value))
    return _exactly(measured, one.value * value if operator == "times" else one.value / value)


def _exactly(quantity: Quantity, value: Decimal | None) -> Quantity | None:
    exact = value is not None and (value * 10**MAX_PLACES).to_integral_value() == value * 10**MAX_PLACES
    return replace(quantity, value=value) if value is not None and exact else None


def _in_its_place(quantity: Quantity, text: NormalizedText) -> Quantity:
    """With what the words beside it say: a factor, a relation, or that it cannot be read."""
    if quantity.may_be_a_word and not quantity.unit:
        return replace(quantity, relation=None) if quantity.value else replace(quantity, relation="label")
    beside = Neighbours(text, quantity.start, quantity.end)
    if factor := beside.named("amounts.factors"):
        start, end = beside.span(factor[1])
        relation = "unread" if quantity.operands or quantity.upper else quantity.relation
        quantity = replace(
            quantity, start=start, end=end, value=quantity.value * Decimal(factor[0]), relation=relation
        )
        beside = Neighbours(text, start, end)
    if quantity.relation:
        return quantity
    named = beside.named("amounts.relations")
    unread = beside.has("amounts.unread_beside")
    if unread and not (named and _covers(beside.span(named[1]), beside.span(unread))):
        return replace(quantity, relation="label" if _is_a_record(quantity, text) else "unread")
    return replace(quantity, relation=cast(Relation, named[0])) if named else quantity


def _in_a_list(quantity: Quantity, text: NormalizedText) -> Quantity:
    before, after = text.before(quantity.start, 2).strip(), text.after(quantity.end, 1)
    listed = before.endswith((",", "，", "[")) and after in (",", "，", "]", "")
    return quantity if listed else replace(quantity, relation="unread")


def _covers(outer: tuple[int, int], inner: tuple[int, int]) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]
