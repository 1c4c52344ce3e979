"""A time as a text names it, and how its day, its part of the day and its hour make one."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta, timezone
from typing import Literal

from reach import lang
from reach.lang.calendar import SECOND, Clock, Period
from reach.lang.patterns import names_matching
from reach.parse.values.normalized import NormalizedText

TimeRelation = Literal["not", "since", "until", "after", "before"]
# The hours at which a part of the day opens and closes. A night runs on into the next day.
Hours = tuple[int, int]
_PARTS: dict[str, Hours] = {
    "dawn": (0, 6),
    "morning": (0, 12),
    "noon": (11, 14),
    "afternoon": (12, 18),
    "evening": (18, 24),
    "night": (18, 29),
}
# "7 in the afternoon" is this many hours outside its part at most; "5pm in the morning" is a slip.
MAX_HOURS_OUTSIDE = 3


@dataclass(frozen=True, slots=True)
class When:
    """A date or period, a time of day, or both."""

    start: int
    end: int
    stretch: Period | None
    clock: Clock | None = None
    # Set if the text gives an offset of its own.
    zone: timezone | None = None
    # Set for "tomorrow afternoon"; `stretch` is then the whole day.
    part: Hours | None = None
    # Set if the day was not said with it, as for "in the afternoon".
    implied: bool = False
    # What the words beside it make of it. They lie outside `start` and `end`.
    relation: TimeRelation | None = None

    def bounds(self, today: datetime) -> tuple[datetime, datetime]:
        """Its first and last moment. An hour with no day is on `today`."""
        day = self.stretch.first if self.stretch else today
        if self.clock:
            moment = datetime.combine(day, self.clock.time, self.zone)
            return moment, moment
        assert self.stretch
        if self.part:
            return day + timedelta(hours=self.part[0]), day + timedelta(hours=self.part[1]) - SECOND
        return self.stretch.first, self.stretch.last


def part_in(words: str) -> Hours | None:
    """The part of the day that these words name."""
    return _PARTS.get(next(names_matching("times.parts", words), ""))


def in_part(clock: Clock, part: Hours) -> Clock:
    """The hour that lies in a part of the day, or nearest to it. It is unsure if none is near."""
    opens, closes = part
    hour = clock.time.hour + 24 * clock.overnight
    hours = (hour, hour + 24) if clock.fixed else (hour % 12, hour % 12 + 12, hour % 12 + 24)
    outside, hour = min((max(opens - each, each - (closes - 1), 0), each) for each in hours)
    # "12 in the morning" is said of noon and of midnight.
    sure = outside <= MAX_HOURS_OUTSIDE and (clock.fixed or hour > 0 or closes < 12)
    return clock._replace(time=clock.time.replace(hour % 24), sure=sure, fixed=True, overnight=hour >= 24)


def joined(one: When, other: When, text: NormalizedText) -> When | None:
    """Two neighbours as one time, if each says what the other does not: a day, a part of it, an hour."""
    stretch, clock = one.stretch or other.stretch, one.clock or other.clock
    if (stretch and stretch.unit != "day") or (one.clock and other.clock) or (one.stretch and other.stretch):
        return None
    if not lang.pattern("times.same_day").fullmatch(text.low, one.end, other.start):
        return None
    part = one.part or other.part
    if one.part and other.part and other.part[0] < one.part[0]:
        # "Tonight, in the small hours"
        part = (other.part[0] + 24, other.part[1] + 24)
    return replace(one, end=other.end, stretch=stretch, clock=clock, part=part, zone=one.zone or other.zone)


def is_range(one: When, other: When, text: NormalizedText) -> bool:
    """Whether these are the two ends of one range."""
    joint = lang.pattern("times.range_joint").fullmatch(text.low, one.end, other.start)
    if joint and lang.pattern("times.needs_opening").search(joint[0]):
        return bool(lang.pattern("times.opening").search(text.before(one.start, 14)))
    return bool(joint)
