"""The single numbers in a text, each with its sign, scale and unit."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from re import Match
from typing import Literal

from reach import lang
from reach.lang.patterns import any_of, by_name, composed
from reach.parse.values.numerals import IN_WORDS, SCALES, number_of
from reach.parse.values.units import MEASURES, Measure

# `up`, `down` and `by` are changes; `least` and `most` are bounds; a `label` counts nothing. `unread` marks
# a quantity that cannot be read whole, which `find_quantities` leaves out.
Relation = Literal["label", "not", "up", "down", "by", "least", "most", "each", "unread"]

MAX_DIGITS = 60
_DIGITS = (
    r"(?P<european>\d{1,3}(?:\.\d{3})+,\d\d?(?!\d)|(?<![\d,],)\d+,\d\d?(?![\d,]))"
    r"|\d{1,3}(?:,\d{3})+(?!\d)(?:\.\d+)?|(?<![\d.])\d+(?:\.\d+)?(?:e[-+]?\d\d?\b)?|(?<![\w.])\.\d+"
)
_FRACTIONS = by_name("amounts.fractions")
_NUMBER = (
    r"(?P<minus>(?<![\w%)])<amounts.minus>)?(?:(?P<currency><amounts.currency_first>) ?)?"
    rf"(?P<percent><amounts.percent_first>)?(?:(?P<digits>{_DIGITS})"
    rf"|(?P<fraction>{'|'.join(each.pattern for each in _FRACTIONS.values())})|(?P<words>{IN_WORDS}))"
)
_MONEY_SCALES = {word: size for entry in lang.entries("amounts.money_scales") for word, size in entry.items()}
_SCALE, _MONEY_SCALE = (
    rf" ?({any_of(scales)})(?![a-z]|<amounts.no_scale_before>)" for scales in (SCALES, SCALES | _MONEY_SCALES)
)
_UNIT = rf"[ -]?(?![$¥€£₹]\d)({any_of(MEASURES)})(?![a-z])| ?(<amounts.classifier>)"


@dataclass(frozen=True, slots=True)
class Quantity:
    """A number, with its unit and what the words beside it make of it."""

    start: int
    end: int
    value: Decimal
    # The number alone, as typed.
    digits: str
    measure: Measure | None = None
    # The word for the measure, or a Chinese classifier.
    unit: str = ""
    # Set for a range.
    upper: "Quantity | None" = None
    # None for a plain value. The words that say so lie outside `start` and `end`.
    relation: Relation | None = None
    # Set for arithmetic that has been worked out.
    operands: "tuple[Quantity, ...]" = ()
    # It was said with a word for a thousand or more: "240k", 五万.
    is_scaled: bool = False

    @property
    def in_words(self) -> bool:
        """Whether the number is spelled out."""
        return not self.digits[-1].isdigit()

    def in_multiples(self, wanted: Measure) -> Decimal | None:
        """A number with no unit, for a field that counts thousands: "240k" and "240" are both 240."""
        if self.is_scaled:
            return self.value / wanted.size
        # "240000" could be either.
        return self.value if abs(self.value) < wanted.size else None

    @property
    def is_article(self) -> bool:
        """Whether it is a word such as "one", which is more often an article than a count."""
        return self.digits in lang.words("amounts.articles")

    @property
    def may_be_a_word(self) -> bool:
        """Whether it is an article, or a lone Chinese numeral, which is often a part of a word."""
        plain = self.unit or self.digits.isascii() or lang.pattern("amounts.plain_numeral").match(self.digits)
        return self.is_article or not plain


def find_numbers(low: str) -> Iterator[Quantity]:
    """In order. A vague number is `unread`, and one that is a part of a word, as in "5th", is left out."""
    for match in composed(_NUMBER).finditer(low):
        if len(match[0]) <= MAX_DIGITS and (quantity := _read(match, low)):
            yield quantity


def _read(match: Match[str], low: str) -> Quantity | None:
    digits = match["digits"] or match["fraction"] or match["words"]
    if match["fraction"]:
        value: Decimal | None = next(
            Decimal(n) for n, own in _FRACTIONS.items() if own.match(low, match.start("fraction"))
        )
    else:
        value = number_of(digits.replace(".", "").replace(",", ".") if match["european"] else digits)
    vague = value is None
    value, end = _with_fraction(value or Decimal(0), low, match.end())
    unscaled = 1 if match["words"] else value
    if match["digits"] or end > match.end():
        value, end = _scaled(value, low, end, _MONEY_SCALE if match["currency"] else _SCALE)
    is_scaled = value >= 1000 * unscaled > 0
    unit = match["currency"] or ("%" if match["percent"] else "")
    if after := composed(_UNIT).match(low, end):
        said = after[1] or after[2]
        # "$20 hours" is neither.
        vague |= bool(unit and after[1] and MEASURES[said].dimension != MEASURES[unit].dimension)
        unit, end = unit or said, after.end()
    if measure := MEASURES.get(unit):
        value, end = _with_small_change(*_with_fraction(value, low, end), low)
    if match["fraction"] and not measure:
        return None
    if composed(r"(?<=[!-~])[a-zµμ]").match(low, end) and not (
        match["currency"] or composed(r"[wx]\b").match(low, end)
    ):
        return None
    # "12,50" is money, or two numbers, or a slip.
    vague |= bool(match["european"] and "." not in digits and not measure)
    vague |= bool(composed("(?<=[!-~])[a-z]").match(low, end))
    value = value.copy_negate() if match["minus"] else value
    relation: Relation | None = "unread" if vague else None
    return Quantity(match.start(), end, value, digits, measure, unit, relation=relation, is_scaled=is_scaled)


def _with_fraction(value: Decimal, low: str, end: int) -> tuple[Decimal, int]:
    for fraction, pattern in by_name("amounts.and_a_fraction").items():
        if match := pattern.match(low, end):
            return value + Decimal(fraction), match.end()
    return value, end


def _scaled(value: Decimal, low: str, end: int, pattern: str) -> tuple[Decimal, int]:
    while scale := composed(pattern).match(low, end):
        size = SCALES.get(scale[1]) or _MONEY_SCALES[scale[1]]
        value, end = value * size, scale.end()
        if tail := lang.pattern("amounts.scale_tail").match(low, end):
            return value + int(tail[1]) * size // 10, tail.end()
        if value.adjusted() > MAX_DIGITS:
            break
    return value, end


def _with_small_change(value: Decimal, end: int, low: str) -> tuple[Decimal, int]:
    change = lang.pattern("amounts.small_change").match(low, end)
    if not change:
        return value, end
    tenths, hundredths = (number_of(part or "0") or Decimal(0) for part in change.groups()[:2])
    return value + tenths / 10 + hundredths / 100, change.end()
