"""Read an hour that an order leaves bare: "tomorrow 10 to 11", "Friday 10.30", "make that 9"."""

import re
from dataclasses import replace
from datetime import time

from reach import lang
from reach.catalog.resource import Argument
from reach.lang.calendar import Clock
from reach.parse.tasks.arguments import Filling
from reach.parse.tasks.frame import Frame, Item
from reach.parse.tasks.lexicon import Meaning
from reach.parse.values.times import When
from reach.query.values import as_moment

_HOUR = re.compile(r"(1[0-2]|[1-9])(?:\.([0-5][05]))?")
_STORED_CLOCK = re.compile(r"(\d\d?):\d\d(?::\d\d)?")
# Where no row shows what hours are kept, a bare hour is within these or is not known.
USUAL_HOURS = range(9, 19)


def read_bare_hours(filling: Filling) -> None:
    """For a verb that takes a time of day, a small number beside a day, or in place of a time, is an hour."""
    frame, timed = filling.frame, [n for n, a in filling.arguments.items() if _takes_an_hour(filling, a)]
    is_corrected = any(map(filling.is_awaited, timed)) and not any(
        filling.is_awaited(name) and argument.type in ("integer", "number") and not argument.refers_to
        for name, argument in filling.arguments.items()
    )
    for item in list(frame.free(soft=None)) if timed else ():
        if not (clock := _as_a_clock(filling, item, timed)):
            continue
        if day := next((other for other in frame.around(item, 1) if _is_its_day(frame, other, item)), None):
            first, last = sorted((day, item), key=lambda each: each.place)
            both = {way: replace(when, clock=clock) for way, when in day.of("time")[0].data.items()}
            first.meanings = [Meaning("time", data=both)]
            frame.take(last, "query", "hour", 0.9)
        elif is_corrected or _ends_a_period(frame, item) or _is_the_new_time(filling, item, timed):
            item.meanings = [Meaning("time", data=dict.fromkeys((-1, 1), When(0, 0, None, clock)))]


def in_working_hours(filling: Filling, when: When, argument: Argument) -> When:
    """Settle the half of the day for "at 11", if only one is like the hours that the field holds."""
    if not when.clock or when.clock.fixed:
        return when
    stored = filling.stored(argument.field)
    moments = (as_moment(value, filling.frame.tables.zone) for value in stored)
    held = {moment.hour for moment in moments if moment}
    held |= {int(clock[1]) for value in stored if (clock := _STORED_CLOCK.fullmatch(str(value)))}
    if when.clock.sure:
        # Where rows begin early, "6:45" is not the evening that it would be elsewhere.
        is_usual = held and min(held) - 1 <= when.clock.time.hour <= max(held) + 1
        return replace(when, clock=when.clock._replace(fixed=True)) if is_usual else when
    hours = range(min(held) - 1, max(held) + 2) if len(held) > 2 else USUAL_HOURS
    halves = [hour for hour in (when.clock.time.hour % 12, when.clock.time.hour % 12 + 12) if hour in hours]
    if len(halves) != 1:
        return when
    return replace(when, clock=when.clock._replace(time=when.clock.time.replace(halves[0]), sure=True))


def _takes_an_hour(filling: Filling, argument: Argument) -> bool:
    if argument.type == "datetime" or argument.format == "time":
        return True
    stored = filling.stored(argument.field) if argument.type == "string" and not argument.refers_to else []
    return bool(stored) and all(_STORED_CLOCK.fullmatch(str(value)) for value in stored)


def _is_the_new_time(filling: Filling, item: Item, timed: list[str]) -> bool:
    """In "move it to 11" the number is an hour, if it is no row's and the verb has no other use for it."""
    frame = filling.frame
    is_led = any(
        other.mark("to", "until") or _names_a_time(filling, other, timed) for other in frame.before(item)
    )
    if not (filling.verb.row and is_led) or item.best("name") > 0.8 or filling.is_ordered_by("assign"):
        return False
    if named := [o for o in frame.free() if o.best("field") > 0.8 and not o.of("resource")]:
        return all(_names_a_time(filling, other, timed) for other in named)
    counts = any(
        a.type in ("integer", "number") and not (a.refers_to or a.codes) for a in filling.arguments.values()
    )
    return not counts or frame.has("later", "earlier")


def _names_a_time(filling: Filling, item: Item, timed: list[str]) -> bool:
    return any(filling.names_argument(item, name) > 0.8 for name in timed)


def _as_a_clock(filling: Filling, item: Item, timed: list[str]) -> Clock | None:
    """A number that counts nothing, and is no row's."""
    frame = filling.frame
    said = _HOUR.fullmatch(frame.text(item))
    is_named = any(
        other.end == item.start and (other.mark("hash") or other.best("resource", "field") > 0.8)
        for other in frame.before(item)
        if other.of("resource") or not _names_a_time(filling, other, timed)
    )
    counts = any(other.start == item.end and not other.best("time", "mark") for other in frame.after(item))
    counts = counts and frame.next_word(item) not in lang.words("times.after_an_hour")
    if not (said and item.of("number")) or is_named or counts:
        return None
    return Clock(0, 0, time(int(said[1]), int(said[2] or 0)), False, False)


def _is_its_day(frame: Frame, day: Item, hour: Item) -> bool:
    """A day is followed by its hour; one that follows "to" may have its day after it: "to 5 today"."""
    when = next((meaning.data[1] for meaning in day.of("time")), None)
    is_a_day = when and when.stretch and when.stretch.unit == "day" and not (when.clock or when.part)
    if day.place > hour.place:
        is_led = any(other.mark("to") for other in frame.before(hour))
        return bool(is_a_day) and is_led and day.start == hour.end
    return bool(is_a_day and lang.pattern("order_words.before_an_hour").fullmatch(_between(frame, day, hour)))


def _ends_a_period(frame: Frame, item: Item) -> bool:
    return any(
        (other.target == "hour" or any(meaning.data[1].clock for meaning in other.of("time")))
        and lang.pattern("order_words.period_joint").fullmatch(_between(frame, other, item))
        for other in frame.before(item, 2)
    )


def _between(frame: Frame, one: Item, other: Item) -> str:
    return frame.linked.low(one.end, other.start)
