"""Every date, period and time of day that a text names, each read whole or not at all.

Single words are found first. Neighbours are then joined, and the grammars' modifiers applied. Last, a time
that still has a word beside it that could change it is given up, with that word, as unread.
"""

from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime, timedelta, timezone
from itertools import pairwise
from typing import NamedTuple, cast

from reach import lang
from reach.lang.calendar import Clock, Lean, Period, Today, whole
from reach.lang.patterns import composed
from reach.parse.values.neighbours import Neighbours, UnreadableSpan
from reach.parse.values.normalized import ClaimedSpans, NormalizedText, rx
from reach.parse.values.time_words import find_time_words
from reach.parse.values.when import TimeRelation, When, in_part, is_range, joined

__all__ = ["Times", "When", "find_times", "lean_of", "read_times"]

# A text with more times or modifiers than this has none that is plainly meant.
MAX_TIMES = 128
MAX_MODIFIERS = 16
# Before this hour, "tonight" may be the night that has not ended.
SMALL_HOURS = 5


class Times(NamedTuple):
    """The times that were read, in order, and those that could not be."""

    found: list[When]
    unread: list[UnreadableSpan]


def lean_of(low: str) -> Lean:
    """Whether these words look ahead or back."""
    ahead, behind = (lang.pattern(f"times.{way}").search(low) for way in ("ahead", "behind"))
    return 0 if bool(ahead) == bool(behind) else 1 if ahead else -1


def find_times(text: NormalizedText, now: datetime, lean: Lean = 0) -> list[When]:
    """The times that can be read whole. `lean` is the way to look when the text itself does not say."""
    return read_times(text, now, lean).found


def read_times(text: NormalizedText, now: datetime, lean: Lean = 0, *, despite_tense: bool = False) -> Times:
    """The same as `find_times`, with the stretches that it had to give up."""
    reader = _Reader(
        text,
        Today(now.replace(tzinfo=None, microsecond=0), lean if despite_tense else lean_of(text.low) or lean),
    )
    found, unread = reader.read()
    return Times([_in_elapsed_time(when, now) for when in found], unread)


def _in_elapsed_time(when: When, now: datetime) -> When:
    """Count "in 2 hours" as time that passes, whatever the clocks do meanwhile."""
    if not (now.tzinfo and when.stretch and when.stretch.unit == "second"):
        return when
    with suppress(OverflowError):
        moment = now.astimezone(UTC) + (when.stretch.first - now.replace(tzinfo=None))
        local = moment.astimezone(now.tzinfo).replace(tzinfo=None)
        when = replace(when, stretch=Period(local, local, "second"))
    return when


class _Reader:
    def __init__(self, text: NormalizedText, today: Today) -> None:
        self.text, self.today = text, today
        words = sorted(find_time_words(text, today), key=lambda word: word.start)
        self.times = [word for word in words if isinstance(word, When)]
        self.unread = [word for word in words if isinstance(word, UnreadableSpan)]

    def read(self) -> Times:
        if len(self.times) > MAX_TIMES:
            return self._none_read()
        self._join()
        self._settle_hours()
        for _ in range(MAX_MODIFIERS):
            if not any(map(self._modify, self.times)):
                break
            self._join()
        else:
            return self._none_read()
        self.times = [self._in_its_zone(when) for when in self.times]
        self._nest()
        self._find_unread()
        self._spread_unread()
        return Times([self._with_its_day(self._related(when)) for when in self.times], _merged(self.unread))

    def _none_read(self) -> Times:
        return Times([], [UnreadableSpan(0, len(self.text.low), "time")])

    def _beside(self, when: When) -> Neighbours:
        return Neighbours(self.text, when.start, when.end)

    def _join(self) -> None:
        found: list[When] = []
        for when in self.times:
            while found and (both := joined(found[-1], when, self.text)):
                when = replace(both, implied=False)
                found.pop()
            found.append(when)
        self.times = [when for when in found if not when.implied]

    def _settle_hours(self) -> None:
        """Put each hour in its half of the day, by its own part, the text's only one, or its range."""
        parts = {when.part for when in self.times if when.part}
        hint = parts.pop() if len(parts) == 1 else None
        for at, when in enumerate(self.times):
            if not when.clock:
                continue
            small_hours = hint and hint[1] > 24 and when.clock.time.hour < SMALL_HOURS
            borrows = not when.stretch and (not when.clock.fixed or small_hours)
            if part := when.part or (hint if borrows else None):
                clock = in_part(when.clock, part)
                self.times[at] = replace(when, clock=clock if clock.sure or when.part else when.clock)
        for at, (one, other) in enumerate(pairwise(list(self.times))):
            if one.clock and other.clock and is_range(one, other, self.text):
                first, last = _in_one_day(one.clock, other.clock)
                self.times[at : at + 2] = replace(one, clock=first), replace(other, clock=last)

    def _modify(self, when: When) -> bool:
        """Apply one modifier that stands beside a time, if there is one."""
        beside = self._beside(when)
        for pattern, rule in (each for grammar in lang.grammars("dates") for each in grammar.MODIFIERS):
            if not (match := beside.search(rx(pattern))):
                continue
            start, end = beside.span(match)
            covered = [each for each in self.times if each.start < end and start < each.end]
            try:
                if (period := rule(match, self._period_of(when), self.today)) is None:
                    continue
                if covered[0].start < start or covered[-1].end > end:
                    raise ValueError("its words are a part of another time")
                changed = [replace(self._with_period(when, period), start=start, end=end)]
            except (ValueError, OverflowError):
                self.unread.append(
                    UnreadableSpan(min(start, covered[0].start), max(end, covered[-1].end), "time")
                )
                changed = []
            at = self.times.index(covered[0])
            self.times[at : at + len(covered)] = changed
            self.unread = [each for each in self.unread if not changed or not start <= each.start < end]
            return True
        return False

    def _period_of(self, when: When) -> Period:
        if when.clock:
            moment = when.bounds(self.today.now)[0].replace(tzinfo=None) + timedelta(when.clock.overnight)
            return Period(moment, moment, "second")
        if not when.stretch:
            raise ValueError("a part of the day cannot be moved")
        return when.stretch

    def _with_period(self, when: When, period: Period) -> When:
        if not when.clock:
            return replace(when, stretch=period, part=when.part if period.unit == "day" else None)
        days = (period.first.date() - self.today.now.date()).days
        if period.unit != "second" or (not when.stretch and days not in (0, 1)):
            raise ValueError("an hour is moved to a day that is not known")
        clock = when.clock._replace(time=period.first.time(), overnight=not when.stretch and days == 1)
        return replace(when, stretch=when.stretch and whole(period.first, "day"), clock=clock)

    def _in_its_zone(self, when: When) -> When:
        beside = self._beside(when)
        if when.clock and (named := beside.named("times.zones")):
            offset, match = named
        elif when.clock and (utc := beside.has("times.offset_from_utc")):
            sign, hours, minutes = utc.groups()
            offset, match = f"{sign or '+'}{min(int(hours or 0), 23):02}:{min(int(minutes or 0), 59):02}", utc
        else:
            return when
        start, end = beside.span(match)
        return replace(
            when, start=start, end=end, zone=cast(timezone, datetime.strptime(offset, "%z").tzinfo)
        )

    def _nest(self) -> None:
        """Of two dates in one phrase, one must lie in the other: "next week on the 15th"."""
        found: list[When] = []
        for when in self.times:
            last = found[-1] if found else None
            if not (last and last.stretch and when.stretch and self._in_one_phrase(last.end, when.start)):
                found.append(when)
            elif inner := _inner(last, when):
                found[-1] = replace(inner, start=last.start, end=when.end)
            else:
                self.unread.append(UnreadableSpan(found.pop().start, when.end, "date"))
        wider = [when for when in found if when.stretch and when.stretch.unit in ("week", "month")]
        for when in found if len(wider) == 1 else ():
            # "Next week, on Friday" is not this Friday.
            floats = lang.pattern("times.floating").match(self.text.low, when.start, when.end)
            in_a_range = is_range(when, wider[0], self.text) or is_range(wider[0], when, self.text)
            names_its_week = composed("<times.relative>|<times.month>").search(
                self.text.low, when.start, when.end
            )
            if floats and when.stretch and not (in_a_range or names_its_week or _inner(when, wider[0])):
                self.unread.append(UnreadableSpan(when.start, when.end, "date"))
        self.times = found

    def _in_one_phrase(self, start: int, end: int) -> bool:
        return bool(lang.pattern("times.one_phrase").fullmatch(self.text.low, start, end))

    def _find_unread(self) -> None:
        read = ClaimedSpans(len(self.text.low))
        for when in self.times:
            read.claim(when.start, when.end)
            beside = self._beside(when)
            if match := beside.has("times.unread_beside"):
                self.unread.append(UnreadableSpan(*beside.span(match), "time" if when.clock else "date"))
        for key in ("unread_dates", "unread_offsets"):
            for match in lang.pattern(f"times.{key}").finditer(self.text.low):
                if not read.covers(*match.span()):
                    self.unread.append(
                        UnreadableSpan(*match.span(), "date" if key == "unread_dates" else "time")
                    )

    def _spread_unread(self) -> None:
        """A time is lost with an unread one that it overlaps, or that it shares a phrase or a range with."""
        for when in (*self.times, *reversed(self.times)) if self.unread else ():
            if when in self.times and (
                lost := next((u for u in self.unread if self._touches(when, u)), None)
            ):
                self.times.remove(when)
                self.unread.remove(lost)
                kind = "time" if when.clock else lost.kind
                self.unread.append(UnreadableSpan(min(when.start, lost.start), max(when.end, lost.end), kind))

    def _touches(self, when: When, unread: UnreadableSpan) -> bool:
        start, end = min(when.end, unread.end), max(when.start, unread.start)
        if end < start:
            return True
        recurs = lang.pattern("times.recurs").fullmatch(self.text.low, unread.start, unread.end)
        if recurs and not when.stretch:
            # The hour of "every day at 8am" is plain.
            return False
        joint = composed("<times.range_joint>|<times.one_phrase>|<times.same_day>")
        return bool(joint.fullmatch(self.text.low, start, end))

    def _related(self, when: When) -> When:
        named = self._beside(when).named("times.relations")
        return replace(when, relation=cast(TimeRelation, named[0])) if named else when

    def _with_its_day(self, when: When) -> When:
        """Give a day to a part of the day that has none, and the next day to an hour past midnight."""
        clock, now = when.clock, self.today.now
        if not (clock.overnight if clock else not when.stretch):
            return when
        named = {each.stretch for each in self.times if each.stretch and each.stretch.unit == "day"}
        day = when.stretch or (named.pop() if len(named) == 1 else whole(now, "day"))
        if not clock:
            return replace(when, stretch=day, implied=True)
        is_today = day.first <= now <= day.last
        if is_today and when.relation == "since" and not when.part:
            return replace(when, stretch=day, clock=clock._replace(overnight=False))
        # "Friday at midnight" is said of both ends of Friday; "Friday night at midnight" is not.
        at_night = any(each.part and each.part[1] >= 24 for each in self.times)
        plain = now.hour >= SMALL_HOURS and self.today.lean >= 0 if is_today else at_night
        clock = clock._replace(overnight=False, sure=clock.sure and plain)
        return replace(when, stretch=whole(day.first, "day", 1), clock=clock)


def _merged(unread: list[UnreadableSpan]) -> list[UnreadableSpan]:
    """In order, with those that overlap as one."""
    found: list[UnreadableSpan] = []
    for each in sorted(unread):
        if found and each.start < found[-1].end:
            last = found.pop()
            each = UnreadableSpan(
                last.start, max(last.end, each.end), "time" if last.kind == "time" else each.kind
            )
        found.append(each)
    return found


def _in_one_day(first: Clock, last: Clock) -> tuple[Clock, Clock]:
    """The ends of "2-4pm" and of "9am to 5": one that does not say its half of the day follows the other."""

    def near(clock: Clock, opens: int) -> Clock:
        hour = opens + (clock.time.hour - opens) % 12
        return clock._replace(time=clock.time.replace(hour % 24), sure=hour >= 0, overnight=hour >= 24)

    if last.fixed and not first.fixed:
        return near(
            first, last.time.hour + 24 * last.overnight - 11 - (first.time.minute >= last.time.minute)
        ), last
    if first.sure and not last.fixed:
        return first, near(last, first.time.hour + (last.time.minute <= first.time.minute))
    return first, last


def _inner(one: When, other: When) -> When | None:
    """Whichever lies inside the other."""
    for inner, outer in ((one, other), (other, one)):
        assert inner.stretch and outer.stretch
        inside = outer.stretch.first <= inner.stretch.first and inner.stretch.last <= outer.stretch.last
        if inside and outer.stretch.unit and not (outer.clock or outer.part):
            return inner
    return None
