"""Figures that a model may work out for itself, because the terms that it states let them be checked."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import permutations

# Among more terms than these, some pair would give almost any small number.
MAX_TERMS = 5


def rounds_to(exact: Decimal, figure: Decimal) -> bool:
    """Whether a figure is the exact value, or that value to the figure's decimal places if it has any."""
    places = -int(figure.as_tuple().exponent)
    return exact == figure or (places > 0 and abs(exact - figure) <= Decimal(5).scaleb(-places - 1))


def follows_from(figure: Decimal, terms: Sequence[Decimal], *, may_be_a_percentage: bool) -> bool:
    """Whether it is the total of the terms; or the sum, difference, product, ratio or percentage of two."""
    if len(terms) > 1 and sum(terms) == figure:
        return True
    pairs = list(permutations(terms, 2)) if len(terms) <= MAX_TERMS else []
    if any(rounds_to(result, figure) for pair in pairs for result in _results(*pair)):
        return True
    percentages = (100 * part / b for a, b in pairs if b and may_be_a_percentage for part in (a, abs(a - b)))
    return any(rounds_to(exact, figure) or round(exact) == figure for exact in percentages)


def _results(a: Decimal, b: Decimal) -> Iterator[Decimal]:
    yield from (a + b, a - b, a * b)
    if b:
        yield a / b
