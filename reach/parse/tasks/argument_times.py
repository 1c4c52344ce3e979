"""Give a verb's dates and times the moments, shifts and periods that an order holds."""

from datetime import datetime, time, timedelta
from itertools import pairwise

from reach import lang
from reach.catalog.resource import Argument
from reach.parse.tasks.argument_hours import in_working_hours
from reach.parse.tasks.arguments import Filling
from reach.parse.tasks.frame import Item
from reach.parse.tasks.linking import matches
from reach.parse.tasks.order_verbs import is_called
from reach.parse.tasks.time_conditions import FAR_AHEAD, bounds_of, period_as_held, time_said
from reach.parse.values.times import When
from reach.parse.values.when import part_in
from reach.query.schema import kinds_of_field
from reach.query.tokens import word_set
from reach.query.values import as_moment
from reach.types.task import Value

# A bare "2:30" is in the afternoon.
EARLIEST_HOUR = 7
DAY = timedelta(1)


def is_a_time(argument: Argument) -> bool:
    """Whether an argument takes a date, a time of day, or both."""
    return argument.is_time or argument.format == "time"


def is_main_time(filling: Filling, argument: Argument) -> bool:
    """Whether an argument is the time that a row is known by, or is due at."""
    return "due" in kinds_of_field(argument.field or "", argument) or argument.field == filling.resource.time


def shift_in(filling: Filling, item: Item, argument: Argument) -> Value | None:
    """A length of time by which a verb moves what the row holds: "back by 3 days"."""
    frame, number = filling.frame, next((m.data for m in item.of("number")), None)
    moves = filling.verb.kind == "update" or (filling.verb.row and argument.field)
    shown = _previewed(filling, argument)
    if not (number and (moves or shown) and frame.has("later", "earlier")):
        return None
    if number.measure and number.measure.dimension == "months":
        months = number.value * number.measure.size * (-1 if frame.has("earlier") else 1)
        is_whole = argument.is_time and not (shown or months % 1)
        return Value(value=f"P{int(months)}M", how="add") if is_whole else None
    if number.unit in word_set("order_words.nights"):
        size = int(DAY.total_seconds())
    elif number.measure and number.measure.dimension == "time":
        size = number.measure.size
    else:
        return None
    seconds = int(number.value * size) * (-1 if frame.has("earlier") else 1)
    fits = argument.type == "datetime" or (argument.type == "date" and not seconds % DAY.total_seconds())
    if fits and shown:
        moved = _as_taken(shown[0] + timedelta(seconds=seconds), argument)
        return moved.model_copy(update={"how": shown[1].how})
    return Value(value=seconds, how="add") if fits else None


def _previewed(filling: Filling, argument: Argument) -> tuple[datetime, Value] | None:
    """The time that a bare "a day later" corrects, which is the previewed one and not the row's."""
    values = filling.base.values if filling.base and not filling.action_words else {}
    for value in (v for name, v in values.items() if filling.arguments.get(name) == argument):
        if value.how in ("set", "day") and (moment := as_moment(value.value, filling.frame.tables.zone)):
            return moment, value
    return None


def time_in(filling: Filling, item: Item, argument: Argument) -> Value | None:
    """The one day or moment that an item names, as an argument takes it."""
    if not item.of("time"):
        return None
    when = _when(filling, item, argument)
    if argument.format == "month":
        is_a_month = when.stretch and when.stretch.unit == "month"
        return _as_taken(_moment(filling, item, when), argument) if is_a_month else None
    is_vague = when.part and not when.clock and argument.type == "datetime"
    if _days_in(when) > 1 or is_vague or (when.clock and not when.clock.sure):
        return None
    moment = _moment(filling, item, when)
    if argument.format == "time" or argument.type == "date":
        return _as_taken(moment, argument) if (when.clock if argument.format else when.stretch) else None
    moves_its_row = filling.verb.row and argument.field and argument.field == filling.resource.time
    if when.clock and not when.stretch and (filling.verb.kind == "update" or moves_its_row or filling.base):
        return Value(value=f"{moment:%H:%M:%S}", how="clock")
    return Value(value=moment.isoformat(timespec="seconds"), how="set" if when.clock else "day")


def fill_the_other_half(filling: Filling, item: Item, taken: Argument) -> None:
    """One time may give a date, a time of day, and a code for the part of the day."""
    arguments = filling.arguments
    for code in filling.frame.codes_inside(item):
        for name in (n for n, a in arguments.items() if code.name == (a.field or n)):
            filling.values.setdefault(name, Value(value=code.values[0]))
    part = item.of("time")[0].data[1].part
    for name, argument in arguments.items() if part else ():
        codes = [code for code, words in argument.codes.items() if part in map(_part_named, (code, *words))]
        if len(codes) == 1:
            filling.values.setdefault(name, Value(value=codes[0]))
    halves = (
        name
        for name, argument in arguments.items()
        if name not in filling.values
        and {taken.format or taken.type, argument.format or argument.type} == {"time", "date"}
    )
    if (half := next(halves, None)) and (value := time_in(filling, item, arguments[half])):
        filling.values[half] = value


def _part_named(word: str) -> tuple[int, int] | None:
    """The part of the day that a code stands for."""
    spelled = lang.table("order_words.halves_of_a_day").get(word.lower(), (word.lower(),))
    return part_in(spelled[0])


def fill_periods(filling: Filling) -> None:
    """Give a verb's start and end their times together: "9 to 12 May", "6pm to 11pm", "for two nights"."""
    _fill_named_periods(filling)
    _heed_a_shift(filling)
    for start, end in _ends_of_periods(filling):
        times = [item for item in filling.frame.free(soft=None) if _may_bound(filling, item)]
        if not (_fill_from_both_ends(filling, start, end, times) or filling.verb.kind == "update"):
            _fill_from_one_time(filling, start, end, times)


def _heed_a_shift(filling: Filling) -> None:
    """To "push it back a day", or "make it 9:30", orders an action that needs only the row's new time."""
    frame, needed = filling.frame, [argument for argument in filling.arguments.values() if argument.required]
    moves_its_row = len(needed) == 1 and needed[0].field == filling.resource.time
    is_set = any(frame.text(word) in word_set("order_words.sets") for word in filling.action_words)
    if (
        filling.predicate == "implied"
        and moves_its_row
        and any(
            shift_in(filling, i, needed[0])
            or (is_set and i.of("time") and any(o.mark("it") for o in frame.before(i)))
            for i in frame.free()
        )
    ):
        filling.predicate = "generic"
        for way in frame.marked("later", "earlier"):
            frame.take(way, "action", filling.verb_id)


def _fill_named_periods(filling: Filling) -> None:
    """A new row's month or quarter, where rows hold it as a text: 2027-Q2."""
    texts = [n for n, a in filling.arguments.items() if a.type == "string" and a.field and not a.refers_to]
    for item in [i for i in filling.frame.free(soft=None) if i.of("time")] if not filling.verb.row else ():
        for name in (name for name in texts if name not in filling.values and not item.role):
            if held := period_as_held(
                filling.frame, item, filling.frame.resource, filling.arguments[name].field or ""
            ):
                filling.give(name, Value(value=held), item)


def _ends_of_periods(filling: Filling) -> list[tuple[str, str]]:
    found, arguments = [], filling.arguments
    for form in (("date", False), ("datetime", False), ("string", True)):
        alike = [n for n, a in arguments.items() if (a.type, a.format == "time") == form]
        starts = [name for name in alike if is_called(name, arguments[name], "starts")]
        ends = [name for name in alike if name not in starts and is_called(name, arguments[name], "ends")]
        found += [(starts[0], ends[0])] if starts and ends else []
    return found


def _may_bound(filling: Filling, item: Item) -> bool:
    is_ruled_out = any(other.mark("not") for other in filling.frame.before(item))
    return bool(item.of("time")) and not is_ruled_out and item.segment.mood not in ("condition", "exception")


def _fill_from_both_ends(filling: Filling, start: str, end: str, times: list[Item]) -> bool:
    frame, argument = filling.frame, filling.arguments[start]
    for one, other in pairwise(times):
        ends = max(each.end for each in (one, *frame.after(one)) if each is one or each.target == "hour")
        if not lang.pattern("order_words.period_joint").fullmatch(frame.linked.low(ends, other.start)):
            continue
        whens = [_when(filling, item, argument) for item in (one, other)]
        if not all(w.stretch if argument.type == "date" else w.clock and w.clock.sure for w in whens):
            continue
        first, last = _moment(filling, one, whens[0]), _moment(filling, other, whens[1])
        dated = next((item for item in (one, other, *times) if _is_one_day(filling, item, argument)), None)
        if argument.type == "datetime":
            if dated is None:
                continue
            day = _moment(filling, dated, _when(filling, dated, argument)).date()
            first = datetime.combine(day, first.timetz())
            last = last if whens[1].stretch else datetime.combine(day, last.timetz())
        elif _is_a_night(filling, whens[1], end) and frame.next_word(one) in word_set("lexicon.conjunctions"):
            last += DAY
        if last < first and argument.format != "time":
            continue
        said = [*frame.items[one.place : other.place + 1], *filter(_opens_a_period, frame.before(one))]
        filling.give(start, _as_taken(first, argument), *said, dated if argument.type == "datetime" else None)
        filling.give(end, _as_taken(last, argument))
        for item in (one, other) if argument.format == "time" else ():
            fill_the_other_half(filling, item, argument)
        return True
    return False


def _fill_from_one_time(filling: Filling, start: str, end: str, times: list[Item]) -> None:
    """A span of days, a start with its length, or the one day of something that may last no longer."""
    frame, argument, base = filling.frame, filling.arguments[start], filling.base
    if len(times) != 1:
        return
    item, when = times[0], _when(filling, times[0], argument)
    leads = list(filter(_opens_a_period, frame.before(item)))
    if not (when.stretch if argument.type == "date" else when.clock and when.clock.sure):
        return
    first, length = _moment(filling, item, when), _length_in(filling, end)
    ends_apart = is_called(end, filling.arguments[end], "exclusive_ends")
    is_open = leads or any(o.mark("to", "until", "by") or o.of("field") for o in frame.before(item))
    was_one_day = not base or (start in base.values and base.values[start] == base.values.get(end))
    if argument.type == "date" and when.stretch and _days_in(when) > 1:
        last = when.stretch.last
    elif length:
        last = first + length[0]
    elif _is_a_night(filling, when, end) and not (leads or any(o.mark("until") for o in frame.before(item))):
        last = first + DAY
    elif argument.type == "date" and filling.is_needed(end) and was_one_day and not (is_open or ends_apart):
        last = first
    else:
        return
    filling.give(start, _as_taken(first, argument), item, *leads)
    filling.give(end, _as_taken(last, argument), *(length[1] if length else ()))
    fill_the_other_half(filling, item, argument)


def _is_a_night(filling: Filling, when: When, end: str) -> bool:
    """Whether it is a night of a stay, which ends on the day after."""
    argument = filling.arguments[end]
    is_a_stay = argument.type == "date" and is_called(end, argument, "exclusive_ends")
    return is_a_stay and bool(when.part and when.part[1] >= 24)


def _length_in(filling: Filling, end: str) -> tuple[timedelta, list[Item]] | None:
    """How long after its start a period ends, and the items that say so."""
    frame, argument = filling.frame, filling.arguments[end]
    for item in (item for item in frame.free(soft=None) if item.of("number")):
        number, unit = item.of("number")[0].data, frame.after(item)
        in_nights = word_set("order_words.nights") & {number.unit, *map(frame.text, unit)}
        if in_nights and argument.type == "date":
            return DAY * int(number.value), [item, *(unit if not number.unit else ())]
        if number.measure and number.measure.dimension == "time" and not number.upper:
            length = timedelta(seconds=float(number.value * number.measure.size))
            if argument.type != "date":
                return length, [item]
            if not length % DAY:
                return length - DAY * (not is_called(end, argument, "exclusive_ends")), [item]
    return None


def _opens_a_period(item: Item) -> bool:
    return bool(item.mark("from", "between", "since"))


def _when(filling: Filling, item: Item, argument: Argument) -> When:
    """A birth is past, a new row's time is as its siblings' are, and any other is to come."""
    frame = filling.frame
    by_rows = filling.verb.kind == "create" and frame.tables.seen(frame.resource)
    ahead = False if "birth" in kinds_of_field(argument.field or "", argument) else None if by_rows else True
    when = time_said(frame, item, frame.resource, argument.field, ahead=ahead)
    now, coming = frame.conversation.now, item.of("time")[0].data[1]
    if ahead is not False and now - bounds_of(when, now)[0] > FAR_AHEAD:
        # Whatever the story's tense, a start or a field of days to come is not given one of last year.
        moments = (as_moment(value, frame.tables.zone) for value in filling.stored(argument.field))
        starts = "start" in kinds_of_field(argument.field or "", argument)
        when = coming if starts or any(moment and moment > now + DAY for moment in moments) else when
    return in_working_hours(filling, when, argument)


def _days_in(when: When) -> int:
    return (when.stretch.last - when.stretch.first).days + 1 if when.stretch else 0


def _is_one_day(filling: Filling, item: Item, argument: Argument) -> bool:
    return _days_in(_when(filling, item, argument)) == 1


def _moment(filling: Filling, item: Item, when: When) -> datetime:
    now = filling.frame.conversation.now
    moment = bounds_of(when, now)[0]
    is_open = when.clock and not when.clock.fixed
    if is_open and moment.time() < time(EARLIEST_HOUR) and matches("bare_clock", filling.frame.text(item)):
        moment += DAY / 2
    return moment.astimezone(now.tzinfo) if when.zone and now.tzinfo else moment


def _as_taken(moment: datetime, argument: Argument) -> Value:
    if argument.format == "time":
        return Value(value=f"{moment:%H:%M}")
    return Value(
        value=f"{moment:%Y-%m-%d}" if argument.type == "date" else moment.isoformat(timespec="seconds")
    )
