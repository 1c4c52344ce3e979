"""A quantity as the value that an argument takes: in its unit and its type, or not at all."""

from decimal import Decimal
from typing import Any

from reach import lang
from reach.parse.arguments.slots import Slot
from reach.parse.values.normalized import NormalizedText, rx
from reach.parse.values.quantities import Quantity
from reach.parse.values.units import MULTIPLES, convert


def number_for(slot: Slot, quantity: Quantity) -> Any:
    """The quantity as this argument's value; None if its unit or its type is in doubt."""
    value = _in_its_unit(slot, quantity)
    if value is None:
        return None
    if "enum" in slot.schema:
        return next((v for v in slot.schema["enum"] if v is not None and Decimal(str(v)) == value), None)
    if slot.schema.get("type", "string") == "string":
        return _as_text(slot, value, quantity.digits)
    if value == value.to_integral_value():
        return int(value)
    # A fraction that a float cannot hold exactly as typed is not passed on changed.
    return float(value) if slot.schema["type"] == "number" and Decimal(repr(float(value))) == value else None


def _in_its_unit(slot: Slot, quantity: Quantity) -> Decimal | None:
    said, wanted = quantity.measure, slot.measure
    if said is None and wanted and wanted in MULTIPLES.values():
        return quantity.in_multiples(wanted)
    if said is None:
        # Dollars or cents? A hundredfold mistake is not worth a guess.
        return None if wanted and wanted.dimension == "money" and wanted.size != 1 else quantity.value
    if said.dimension == "percent":
        return _share(slot, quantity.value)
    if wanted:
        return convert(quantity.value, said, wanted)
    if said.dimension != "money":
        return quantity.value
    may_be_cents = slot.schema.get("type") == "integer" and slot.is_called("schema.may_be_cents")
    return None if may_be_cents else quantity.value * said.size


def _share(slot: Slot, percent: Decimal) -> Decimal | None:
    """5% is 5 or 0.05, and only the schema can say which."""
    if slot.schema.get("maximum", 2) <= 1 or slot.mentions("schema.as_fraction"):
        return percent / 100
    whole = slot.schema.get("type") != "number" or slot.schema.get("maximum") == 100
    return percent if whole or slot.mentions("schema.as_percent") else None


def _as_text(slot: Slot, value: Decimal, digits: str) -> str | None:
    spellings = (digits, f"{value.normalize():f}", f"{value:f}", f"{value:.2f}")
    exact = (text for text in spellings if rx(r"-?\d+(?:\.\d+)?").fullmatch(text) and Decimal(text) == value)
    return next(filter(slot.fits, exact), None)


def in_range(slot: Slot, value: Any) -> bool:
    """Whether a number lies between the argument's minimum and maximum."""
    number = float(value)
    return bool(slot.schema.get("minimum", number) <= number <= slot.schema.get("maximum", number))


def keeps_words(slot: Slot) -> bool:
    """Whether it is a string with no stated unit or form, which has room for "4 stars or more"."""
    free = slot.schema.get("type", "string") == "string" and not slot.schema.keys() & {"enum", "pattern"}
    plain_number = slot.measure or slot.dimension in ("count", "year") or slot.is_called("schema.amount")
    return free and not plain_number


def as_said(text: NormalizedText, quantity: Quantity) -> str | None:
    """The quantity in the user's words, with its bound; None if that is only a part of what they said."""
    start, end, upper = quantity.start, quantity.end, quantity.upper
    rough = lang.pattern("cues.rough_before").search(text.before(start, 2))
    if rough or lang.pattern("cues.rough_after").match(text.low, end):
        return None
    if (
        upper
        and upper.measure == quantity.measure
        and lang.pattern("cues.spoken_range").search(text.low, start, end)
    ):
        return f"{quantity.digits}-{text.plain[upper.start : end]}"
    if bound := lang.pattern("cues.bound_after").match(text.low, end):
        end = bound.end()
    elif bound := lang.pattern("cues.bound_before").search(text.before(start, 12)):
        start -= len(bound[0])
    elif quantity.relation not in (None, "each"):
        return None
    return text.plain[start:end]
