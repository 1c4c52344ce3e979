"""The range of time that a text covers, in the user's zone."""

from datetime import datetime, timedelta
from typing import NamedTuple

from reach import lang
from reach.lang.calendar import SECOND, Lean, whole
from reach.parse.values.normalized import NormalizedText, normalize
from reach.parse.values.times import read_times
from reach.parse.values.when import When, is_range
from reach.types.intent import TimeRange

# The start of a range that has only an end.
EPOCH = datetime(1970, 1, 1)


class _Ends(NamedTuple):
    # None for an end that is left open.
    first: datetime | None
    last: datetime | None


def range_of(times: list[When], text: NormalizedText, now: datetime) -> TimeRange | None:
    """The one range that these times make; None if there is none, or if they are several."""
    wanted = [when for when in times if when.relation != "not"]
    if not wanted or any(when.clock and not when.clock.sure for when in wanted):
        return None
    day = next((when.stretch for when in wanted if when.stretch), None) or whole(_naive(now, now), "day")
    if day.unit != "day" and not all(when.stretch and not when.implied for when in wanted):
        # An hour of each of several days is no one range.
        return None
    ends = _together(wanted, text, day.first, now)
    if ends is None:
        return None
    today = _naive(now, now)
    first, last = ends
    if first is None:
        assert last
        first = today if last > today and wanted[-1].relation == "until" else EPOCH
    if last is None:
        last = today if first <= today else _end_of(wanted[0], day.first, now)
    refused = (_own(when, day.first, now) for when in times if when.relation == "not")
    if first > last or any(opens <= last and first <= closes for opens, closes in refused):
        return None
    zone = wanted[0].zone or now.tzinfo
    return TimeRange(start=in_zone(first, now).astimezone(zone), end=in_zone(last, now).astimezone(zone))


def find_time_range(text: str, now: datetime, lean: Lean = -1) -> TimeRange | None:
    """The range that a text covers; None if any time in it cannot be read."""
    normalized = normalize(text)
    times = read_times(normalized, now, lean)
    return None if times.unread else range_of(times.found, normalized, now)


def in_zone(moment: datetime, now: datetime) -> datetime:
    """A moment with the user's zone, unless it has one of its own."""
    return moment if moment.tzinfo else moment.replace(tzinfo=now.tzinfo)


def _naive(moment: datetime, now: datetime) -> datetime:
    local = moment.astimezone(now.tzinfo) if moment.tzinfo else moment
    return local.replace(tzinfo=None, microsecond=0)


def _own(when: When, day: datetime, now: datetime) -> tuple[datetime, datetime]:
    first, last = when.bounds(day)
    return _naive(first, now), _naive(last, now)


def _end_of(when: When, day: datetime, now: datetime) -> datetime:
    """Where a range ends that has only a start, and has not begun: with that period, or that hour's day."""
    return whole(day, "day").last if when.clock else _own(when, day, now)[1]


def _together(times: list[When], text: NormalizedText, day: datetime, now: datetime) -> _Ends | None:
    """A range, days that adjoin, or a period with what narrows it: "tomorrow, after 3pm"."""
    found: list[_Ends] = []
    periods = set()
    rest = list(times)
    while rest:
        when = rest.pop(0)
        if rest and is_range(when, rest[0], text):
            ends = _Ends(_ends(when, day, now).first, _own(rest.pop(0), day, now)[1])
        elif rest and _adjoin(when, rest[0], text):
            moments = (*_own(when, day, now), *_own(rest.pop(0), day, now))
            ends = _Ends(min(moments), max(moments))
        else:
            ends = _ends(when, day, now)
        found.append(ends)
        if when.stretch and not when.implied and None not in ends:
            periods.add(ends)
    lone = times[0].stretch if len(times) == 1 and not times[0].relation else None
    if len(periods) > 1 or (lone and lone.unit == "second"):
        return None
    firsts, lasts = ([end for end in side if end] for side in zip(*found, strict=True))
    if not any(when.stretch and not when.implied for when in times):
        # An hour alone is of today.
        firsts.append(day)
        lasts += [] if lasts or times[0].relation == "since" else [whole(day, "day").last]
    return _Ends(max(firsts, default=None), min(lasts, default=None))


def _ends(when: When, day: datetime, now: datetime) -> _Ends:
    first, last = _own(when, day, now)
    if when.relation == "since":
        return _Ends(first, None)
    if when.relation == "after":
        return _Ends(last if when.clock else last + SECOND, None)
    if when.relation == "until":
        return _Ends(None, last)
    if when.relation == "before":
        return _Ends(None, first - SECOND)
    if when.clock:
        # "At 3pm" is that hour, and "at 3:30" that minute.
        last += (timedelta(minutes=1) if first.minute else timedelta(hours=1)) - SECOND
    return _Ends(first, last)


def _adjoin(one: When, other: When, text: NormalizedText) -> bool:
    """As in "yesterday and today"."""
    if not (one.stretch and other.stretch) or one.clock or other.clock or one.relation:
        return False
    earlier, later = sorted((one.bounds(EPOCH), other.bounds(EPOCH)))
    listed = lang.pattern("times.list_joint").fullmatch(text.low, one.end, other.start)
    return bool(listed) and later[0] - earlier[1] <= SECOND
