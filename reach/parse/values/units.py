"""Units of measure, and how they convert."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from reach import lang

# Past this, rounding to millionths needs more digits than a Decimal keeps.
MAX_CONVERTED = 10**18


class Measure(NamedTuple):
    """A unit."""

    dimension: str
    # In the dimension's base unit.
    size: Decimal
    # Set for money.
    currency: str | None = None


def _named_measures() -> Iterator[tuple[str, Measure]]:
    for dimensions in lang.entries("units.sizes"):
        for dimension, sizes in dimensions.items():
            for size, words in sizes.items():
                yield from ((word, Measure(dimension, Decimal(size))) for word in lang.listed(words))
    for code, words in lang.table("units.currencies").items():
        yield from ((word, Measure("money", Decimal(1), code)) for word in words)


CENT = Measure("money", Decimal("0.01"))
MEASURES = {
    form: measure
    for word, measure in _named_measures()
    for grammar in lang.grammars("word_forms")
    for form in grammar.unit_forms(word)
} | dict(_named_measures())
MULTIPLES = {
    word: Measure("money", Decimal(size))
    for sizes in lang.entries("units.multiples")
    for size, words in sizes.items()
    for word in lang.listed(words)
}
# Every unit that a field or an argument may be in.
FIELD_UNITS = MEASURES | MULTIPLES


def convert(value: Decimal, said: Measure, wanted: Measure) -> Decimal | None:
    """A value in another unit. None across dimensions, and across currencies, whose rates we do not know."""
    if said.dimension != wanted.dimension or len({said.currency, wanted.currency} - {None}) > 1:
        return None
    if said.size == wanted.size:
        return value
    converted = value * said.size / wanted.size
    return round(converted, 6) if abs(converted) < MAX_CONVERTED else None
