"""What a conversation really says, against which a model's values are checked."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time
from decimal import Decimal
from functools import cached_property

from reach import lang
from reach.assist.arithmetic import follows_from, rounds_to
from reach.parse.values.normalized import normalize, rx
from reach.parse.values.numbers import find_numbers
from reach.parse.values.numerals import ORDINAL, count_of, number_of
from reach.parse.values.times import When, find_times
from reach.text import fold
from reach.words import terms

_MOMENT = re.compile(r"(\d{4}-\d\d-\d\d)?[T ]?(\d\d?:\d\d)?(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)?")
_PLAIN_NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
_FIGURE = re.compile(rf"{_PLAIN_NUMBER.pattern}(?![a-z\d])|(?<![a-z])[a-z]*\d[a-z\d]*")
_ISO = re.compile(r"\d{4}-\d\d-\d\d(?:[t ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:z|[+-]\d\d:?\d\d)?)?")
_CLOCK = re.compile(r"(?<![\d:+-])(\d\d?):(\d\d)")
# Dates and numbers in words are slow to find, so only this much of a text is searched for them.
MAX_READ_IN_WORDS = 20_000


def is_moment(value: str) -> bool:
    """A date, a time of day or both, in ISO 8601."""
    match = _MOMENT.fullmatch(value)
    return bool(match and (match[1] or match[2]))


class Evidence:
    """A text, searched for values in the forms that they may take."""

    def __init__(self, text: str, now: datetime) -> None:
        self.text = text
        self._now = now

    @cached_property
    def _folded(self) -> str:
        pieces = (
            self.text[at : at + MAX_READ_IN_WORDS] for at in range(0, len(self.text), MAX_READ_IN_WORDS)
        )
        return "".join(re.sub(r"\s+", " ", fold(piece)) for piece in pieces)

    def prepare(self) -> None:
        """Index the figures now, and not when the first one is looked for."""
        self._has_amount("0")

    def count(self, value: str) -> int:
        """How often the value stands on its own: OD1 is not in OD10, nor 50 in 50.25."""
        wanted = " ".join(fold(value).split())
        if not wanted or wanted not in self._folded:
            return 0
        before, after = r"(?<![a-z\d])(?<!\d[.,-])", r"(?![a-z\d]|[.,-]\d)"
        start, end = (wanted[at].isascii() and wanted[at].isalnum() for at in (0, -1))
        return len(re.findall(before * start + re.escape(wanted) + after * end, self._folded))

    def has_words_of(self, value: str) -> bool:
        """Whether each word of the value is here, in any of its forms."""
        wanted = terms(value)
        return bool(wanted) and self.terms.issuperset(wanted)

    def has_number(self, value: float | str) -> bool:
        """Whether the number is here, in figures or in words."""
        number = (
            number_of(str(value)) if rx(r"-?\d+(?:\.\d+)?(?:e[-+]?\d\d?)?").fullmatch(str(value)) else None
        )
        if number is None:
            return False
        return number in self.numbers or ("%" in self._folded and number * 100 in self.numbers)

    def has_moment(self, value: str) -> bool:
        """The value is where a date or period that the text names begins or ends."""
        match = _MOMENT.fullmatch(value)
        assert match is not None
        with suppress(ValueError):
            day = date.fromisoformat(match[1]) if match[1] else None
            clock = time.fromisoformat(match[2].zfill(5)) if match[2] else None
            bounds = [bound for when in self.times for bound in when.bounds(self._now)]
            return (day is None or any(bound.date() == day for bound in bounds)) and (
                clock is None
                or any((bound.hour, bound.minute) == (clock.hour, clock.minute) for bound in bounds)
            )
        return False

    def unfounded_figure(self, text: str, before: str = "") -> str | None:
        """The first date, time, code or number of `text` that is not here, in any of its usual forms.

        A number may instead follow from those that are here and that `text`, or the words `before` it, state.
        """
        normalized = normalize(text)
        low = normalized.low
        for when in find_times(normalized, self._now):
            spelled = low[when.start : when.end]
            if any(map(str.isdigit, spelled)) and (self.count(spelled) or self._has_time(when, spelled)):
                low = low[: when.start] + " " * len(spelled) + low[when.end :]
            elif any(map(str.isdigit, spelled)) and (when.clock or _is_one_day(when)):
                return spelled
        for figure in _FIGURE.findall(low):
            if not self._has_figure(figure) and not self._follows(figure, low, normalize(before).low):
                return str(figure)
        counts = (match[0] for match in lang.pattern("assist.spelled_count").finditer(low))
        return next((n for n in counts if n not in self._folded and not self._has_amount(n)), None)

    def _has_figure(self, figure: str) -> bool:
        return figure in self._figures or self._has_amount(figure)

    def _follows(self, figure: str, sentence: str, before: str) -> bool:
        if _is_code(figure) or (number := number_of(figure)) is None:
            return False
        for text in (sentence, f"{_ISO.sub(' ', before)} {sentence}"):
            stated = (term for term in _FIGURE.findall(text) if not _is_code(term) and self._has_figure(term))
            known = [term for term in map(number_of, stated) if term is not None]
            if follows_from(number, known, may_be_a_percentage=f"{figure}%" in sentence):
                return True
        return False

    def _has_time(self, when: When, spelled: str) -> bool:
        """A day is matched without its year unless it names one, and a time on either half of the dial."""
        days, clocks = self._moments
        first = when.bounds(self._now)[0]
        if when.clock and (first.hour % 12, first.minute) not in clocks:
            return False
        if when.stretch is None or (when.clock and not _names_a_day(spelled)):
            return True
        years = set(map(int, re.findall(r"\b\d{4}(?!\d)", spelled)))
        return all(
            any(
                (day.month, day.day if _is_one_day(when) else 0)
                == (end.month, end.day if _is_one_day(when) else 0)
                and years <= {day.year}
                for day in days
            )
            for end in (when.stretch.first, when.stretch.last)
        )

    def _has_amount(self, figure: str) -> bool:
        """As it is here, rounded, or in whole units where this has hundredths, or the reverse."""
        spelled = re.fullmatch(r"(\d+)(?:st|nd|rd|th|[a-z]{1,3})", figure)
        number = number_of(spelled[1] if spelled else figure) if spelled or not _is_code(figure) else None
        if number is None:
            return False
        if spelled and any(day.day == number for day in self._moments[0]):
            return True
        if {number, number * 100, number / 100} & self._amounts:
            return True
        return "." in figure and any(rounds_to(own, number) for own in self._amounts)

    @cached_property
    def _figures(self) -> frozenset[str]:
        """Without the parts of dates and times: the 12 of 2026-06-12 vouches for no balance of 12."""
        years = (str(day.year) for day in self._moments[0])
        return frozenset([*(match[0] for match in _FIGURE.finditer(_ISO.sub(" ", self._folded))), *years])

    @cached_property
    def _amounts(self) -> set[Decimal]:
        plain = (number_of(figure) for figure in self._figures if _PLAIN_NUMBER.fullmatch(figure))
        spelled = _numbers(_ISO.sub(" ", self._folded[:MAX_READ_IN_WORDS]))
        return {number for number in (*plain, *spelled) if number is not None}

    @cached_property
    def _moments(self) -> tuple[set[date], set[tuple[int, int]]]:
        """The days and times of day that are named here, each also as it is in the user's zone."""
        moments = [self._now]
        for stamp in _ISO.findall(self._folded):
            with suppress(ValueError, OverflowError):
                moments.append(moment := datetime.fromisoformat(stamp.upper()))
                moments += [moment.astimezone(self._now.tzinfo)] if moment.tzinfo else []
        for seconds in re.findall(r"\b(1\d{9})(?:\d{3})?\b", self._folded):
            moments.append(datetime.fromtimestamp(int(seconds), self._now.tzinfo))
        in_words = normalize(_ISO.sub(" ", self._folded[:MAX_READ_IN_WORDS]))
        moments += [bound for when in find_times(in_words, self._now) for bound in when.bounds(self._now)]
        clocks = {(int(hour) % 12, int(minute)) for hour, minute in _CLOCK.findall(self._folded)}
        return {moment.date() for moment in moments}, clocks | {(m.hour % 12, m.minute) for m in moments}

    @cached_property
    def terms(self) -> frozenset[str]:
        """The text's words, as they are matched."""
        return frozenset(terms(self.text))

    @cached_property
    def times(self) -> list[When]:
        """The dates and times that it names."""
        return find_times(normalize(self.text), self._now)

    @cached_property
    def numbers(self) -> set[Decimal]:
        """Those in dates and times are left out: "on the 4th" is no count of seats."""
        low = normalize(self.text).low
        for when in self.times:
            # "The last 7 days" may well be an argument `days`.
            if when.clock or (when.stretch and when.stretch.unit == "day"):
                low = low[: when.start] + " " * (when.end - when.start) + low[when.end :]
        return set(_numbers(low))


def _numbers(low: str) -> Iterator[Decimal]:
    for quantity in find_numbers(low):
        if not re.fullmatch("[a-z]", low[quantity.start - 1 : quantity.start]):
            yield from (quantity.value, abs(quantity.value))
    for match in rx(rf"(?<![a-z\d.])(?:{ORDINAL})\b").finditer(low):
        yield Decimal(count_of(match[0]))


def _is_one_day(when: When) -> bool:
    return when.stretch is not None and when.stretch.first.date() == when.stretch.last.date()


def _names_a_day(spelled: str) -> bool:
    """Whether a date and time has figures besides those of its time: "June 12 at 9:00", not "Friday at 9"."""
    return len(re.findall(r"\d+(?::\d\d)*", spelled)) > 1


def _is_code(figure: str) -> bool:
    return any(map(str.isdigit, figure)) and not _PLAIN_NUMBER.fullmatch(figure)
