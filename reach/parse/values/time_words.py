"""The single dates, hours and parts of a day in a text, as each language's grammar finds them."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timezone
from re import Match
from typing import Any, NamedTuple

from reach import lang
from reach.lang.calendar import Clock, Period, Today
from reach.parse.values.neighbours import UnreadableSpan
from reach.parse.values.normalized import ClaimedSpans, NormalizedText, blanked, rx
from reach.parse.values.when import When, part_in

_ISO_CLOCK = r"t(\d\d):(\d\d)(?::(\d\d)(?:\.\d{1,9})?)?(z|[+-]\d\d:?\d\d)?"
# The ends of a range share a year or a week only if they are nearer than this.
MAX_RANGE_GAP = 60


class _Date(NamedTuple):
    match: Match[str]
    rule: Callable[[Match[str], Today], Period]
    period: Period

    def has(self, key: str) -> bool:
        return bool(lang.pattern(f"times.{key}").search(self.match[0]))

    def seen_from(self, today: Today) -> "_Date":
        return self._replace(period=self.rule(self.match, today))


def find_time_words(text: NormalizedText, today: Today) -> Iterator[When | UnreadableSpan]:
    """In no order. A part of the day that counts only beside another time is marked `implied`."""
    taken = ClaimedSpans(len(text.low))
    dates = list(_dates(text.low, today, taken))
    yield from dates
    # The day of "March 5 10pm" is no hour.
    rest = blanked(text.low, [(date.start, date.end) for date in dates], "\0")
    for match, rule in _matches("clocks", rest):
        try:
            if taken.free(*match.span()) and (clock := rule(match)):
                taken.claim(*match.span())
                yield When(*match.span(), None, clock)
        except ValueError:
            taken.claim(*match.span())
            yield UnreadableSpan(*match.span(), "time")
    for key in ("part_alone", "part_beside"):
        for match in lang.pattern(f"times.{key}").finditer(text.low):
            if taken.claim(*match.span()):
                yield When(*match.span(), None, part=part_in(match[0]), implied=key == "part_beside")


def _matches(grammar: str, low: str) -> list[tuple[Match[str], Any]]:
    """Each match of a grammar's rules, with its rule. The longest come first, since they win."""
    groups = (group for module in lang.grammars(grammar) for group in module.RULES)
    rules = [rule for gate, group in groups if rx(gate).search(low) for rule in group]
    matches = [(match, rule) for pattern, rule in rules for match in rx(pattern).finditer(low)]
    return sorted(matches, key=lambda pair: -len(pair[0][0]))


def _dates(low: str, today: Today, taken: ClaimedSpans) -> Iterator[When | UnreadableSpan]:
    # A date that does not exist is not read as a shorter one.
    matches = [(match, rule) for match, rule in _matches("dates", low) if taken.claim(*match.span())]
    found: list[_Date] = []
    for match, rule in sorted(matches, key=lambda pair: pair[0].start()):
        try:
            date = _Date(match, rule, rule(match, today))
            if found and _ends_a_range(low, found[-1].match.end(), match.start()):
                found[-1], date = _in_order(found[-1], date)
            found.append(date)
        except (ValueError, OverflowError):
            yield UnreadableSpan(*match.span(), "date")
    for match, _, period in found:
        yield _with_iso_clock(When(*match.span(), period, part=part_in(match[0])), low, taken)


def _ends_a_range(low: str, start: int, end: int) -> bool:
    if end - start >= MAX_RANGE_GAP:
        return False
    between = low[start:end]
    return bool(
        lang.pattern("times.range_end").search(between)
        or lang.pattern("times.range_joint").fullmatch(between)
    )


def _in_order(first: _Date, second: _Date) -> tuple[_Date, _Date]:
    """The two ends of a range share what only one of them says: "March 1 to April 5, 2021"."""
    backwards = first.period.first > second.period.last and second.has("relative")
    only_second_has_year = second.has("has_year") and not first.has("has_year")
    if (only_second_has_year or backwards) and not first.has("relative"):
        return first.seen_from(Today(second.period.last, -1)), second
    if not second.has("has_year") and not second.has("relative"):
        return first, second.seen_from(Today(first.period.first, 1))
    return first, second


def _with_iso_clock(when: When, low: str, taken: ClaimedSpans) -> When | UnreadableSpan:
    match = rx(_ISO_CLOCK).match(low, when.end)
    if not match or not taken.claim(*match.span()):
        return when
    with suppress(ValueError):
        moment = datetime.fromisoformat(f"2000-01-01{match[0].upper()}")
        zone = moment.tzinfo if isinstance(moment.tzinfo, timezone) else None
        return replace(
            when, end=match.end(), clock=Clock(*match.span(), moment.time(), fixed=True), zone=zone
        )
    return UnreadableSpan(when.start, match.end(), "time")
