"""Conditions from times: "on Friday", "since March", "in the morning"."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, time, timedelta
from typing import cast

from reach import lang
from reach.lang.calendar import Clock, Unit, whole
from reach.lang.patterns import by_name, names_matching
from reach.parse.tasks.conditions import Description
from reach.parse.tasks.frame import PASSED_OVER, Frame, Item
from reach.parse.tasks.lexicon import Meaning
from reach.parse.tasks.question_words import items_saying
from reach.parse.values.neighbours import Neighbours
from reach.parse.values.times import When, lean_of
from reach.query.clauses import all_of, any_of, comparisons, one_of
from reach.query.schema import joined
from reach.query.values import as_moment
from reach.types.query import Clause, Operator
from reach.types.task import Task

FAR_AHEAD = timedelta(240)
SMALL_HOURS = range(1, 7)
_HELD_PERIOD = re.compile(r"\d{4}(?:(?P<quarter>[- ]?[Qq])[1-4]|-(?:0\d|1[0-2]))")
_LIMITS: dict[str, Operator] = {
    "before": "lt",
    "after": "gt",
    "since": "gte",
    "until": "lte",
    "before_after": "lt",
    "after_after": "gt",
    "since_after": "gte",
}


def read_dayparts(rows: Description) -> None:
    """A part of the day, where rows have a time of day and no date."""
    for item in rows.frame.marked("daypart"):
        first, last = lang.table("marks.hours")[rows.frame.text(item)]
        _read_part_of_day(rows, item, (int(first), int(last)))


def _read_part_of_day(rows: Description, item: Item, hours: tuple[int, int]) -> None:
    for clock in _clocks_of(rows.frame, rows.resource)[:1]:
        bounds = [
            Clause(field=clock, op="gte", value=f"{hours[0]:02}:00"),
            Clause(field=clock, op="lt", value=f"{min(hours[1], 24):02}:00"),
        ]
        rows.add(all_of(bounds), item)


def _clocks_of(frame: Frame, resource: str) -> list[str]:
    return [name for name, field in frame.schema.resources[resource].fields.items() if field.format == "time"]


def period_as_held(frame: Frame, item: Item, resource: str, path: str) -> str | None:
    """A month or a quarter as a field of texts spells it, if that is what the field holds: 2027-Q2."""
    both, now = item.of("time")[0].data, frame.conversation.now.replace(tzinfo=None)
    if not both[1].stretch or both[1].stretch.unit not in ("month", "quarter"):
        return None
    values = frame.tables.sample(resource, path, 100)
    held = [_HELD_PERIOD.fullmatch(str(value)) for value in values if value]
    if not (held and held[0] and all(held)) or bool(held[0]["quarter"]) != (
        both[1].stretch.unit == "quarter"
    ):
        return None
    first = min((when.stretch.first for when in both.values()), key=lambda first: abs(first - now))
    joint = held[0]["quarter"]
    return f"{first.year}{joint}{(first.month + 2) // 3}" if joint else f"{first:%Y-%m}"


def time_said(
    frame: Frame, item: Item, resource: str, path: str | None = None, *, ahead: bool | None = None
) -> When:
    """A time that may be past or to come: by the request's tense, or else as the field's own values look."""
    both: dict[int, When] = item.of("time")[0].data
    now, tense = frame.conversation.now, lean_of(frame.linked.text.low)
    if ahead is not None:
        return both[tense or (1 if ahead else -1)]
    values = frame.tables.sample(resource, path, 1000) if path else ()
    moments = [moment for value in values if (moment := as_moment(value, frame.tables.zone))]
    ahead = tense > 0 if tense else not moments or max(moments) > now + timedelta(1)
    # In May, "April" is last month.
    is_far = bounds_of(both[1], now)[0] - now > FAR_AHEAD
    return both[1 if ahead and not is_far and not frame.looks_back else -1]


def bounds_of(when: When, now: datetime) -> tuple[datetime, datetime]:
    """A time's first and last moments, in the user's zone."""
    first, last = when.bounds(now.replace(tzinfo=None))
    return first.replace(tzinfo=first.tzinfo or now.tzinfo), last.replace(tzinfo=last.tzinfo or now.tzinfo)


def falls_today(when: When, now: datetime) -> bool:
    """Whether all of a time is within the user's day."""
    return {moment.date() for moment in bounds_of(when, now)} == {now.date()}


def read_times(rows: Description, items: list[Item]) -> None:
    """Each time as a condition on the date that is named beside it, or else on the resource's own."""
    frame, resource, now = rows.frame, rows.resource, rows.frame.conversation.now
    _read_the_period_beside(rows, items)
    _read_bare_hours(frame, items)
    times, path = [item for item in items if item.role is None and item.of("time")], None
    for item in times:
        if item.role:
            continue
        far = (o for o in frame.around(item, 8) if frame.asks and o.best("field") > 0.8)
        basis = items_saying(frame, "basis") if frame.asks else []
        cue = frame.field_among(
            [o for o in (*basis, *frame.around(item, 3), *far) if not _is_an_amount_asked(frame, o)],
            resource,
            lambda p: frame.schema.attribute(resource, p).is_time,
        )
        if not cue and _read_held_period(rows, item):
            continue
        cue = cue or _state_dated(rows, item) or _event_told(frame, resource, item)
        listed = path and any(other.mark("or", "and") for other in frame.before(item))
        followed = _time_followed(frame, resource)
        path = cue[1] if cue else path if listed else followed or _time_meant(frame, resource, item)
        if not cue and "person" in frame.schema.kinds(resource, ""):
            # "Who is on leave today" is not about the day that anyone joined.
            _pass_over_today(rows, item)
        if item.role:
            continue
        if path is None:
            _read_time_of_day(rows, item)
            _read_year(rows, item)
            _pass_over_today(rows, item)
            continue
        when, day_only = (
            time_said(frame, item, resource, path),
            frame.schema.attribute(resource, path).type == "date",
        )
        if when.clock and day_only and not when.stretch:
            _read_time_of_day(rows, item)
            continue
        every = [time_said(frame, other, resource, path) for other in times]
        if all(each.implied or not each.stretch for each in every):
            # After a day's list, "the 2pm" is on that day.
            every += _days_asked_about(
                frame, frame.conversation.base or frame.conversation.answered, resource, path
            )
        if _only_places_another(frame, when, every):
            frame.take(item, "condition", path, 0.9)
            continue
        when = _in_the_daytime(frame, when, resource, path)
        for code in frame.codes_inside(item)[:1] if day_only else ():
            rows.add(one_of(code.name, code.values), item)
        if day_only and when.part and frame.asks and not (when.clock or frame.codes_inside(item)):
            _read_part_of_day(rows, item, when.part)
        first, last = _on_the_day_said(frame, when, every)
        said: list[Item | None] = [item, cue and cue[0]]
        joint, *following = [*frame.after(item, 2), None, None][:2]
        ranged = joint and (joint.mark("to", "until") or (joint.mark("and") and frame.has("between")))
        if ranged and following[0] and following[0] in times:
            closing = _in_the_daytime(frame, time_said(frame, following[0], resource, path), resource, path)
            last = _on_the_day_said(frame, closing, every)[1]
            said += [joint, following[0], *frame.marked("between")]
        lead = next(
            (o for o in frame.before(item) if o.role is None and o.mark("before", "after", "since", "until")),
            None,
        )
        lead = lead or next(
            (
                o
                for o in frame.after(item)
                if o.role is None and o.mark("before_after", "after_after", "since_after")
            ),
            None,
        )
        if (
            cue
            and "birth" in frame.schema.kinds(resource, path)
            and _read_birthday(rows, item, cue, first, last)
        ):
            continue
        by = next((o for o in frame.before(item) if frame.asks and o.role is None and o.mark("by")), None)
        relation = next(
            (
                m.name.partition("_")[0]
                for m in (lead.of("mark") if lead else ())
                if m.name.partition("_")[0] in ("before", "after", "since", "until")
            ),
            None,
        )
        lead, relation = (lead, relation) if lead or not by else (by, "until")
        if limit := _open_end(frame, item):
            relation, said = when.relation, [*said, *limit]
        ends = [
            moment.date().isoformat() if day_only else moment.isoformat(timespec="seconds")
            for moment in (first, last)
        ]
        ranges: dict[str | None, list[tuple[Operator, str]]] = {
            "before": [("lt", ends[0])],
            "after": [("gt", ends[1])],
            "since": [("gte", ends[0])],
            "until": [("lte", ends[1])],
            None: [("eq", ends[0])] if ends[0] == ends[1] else [("gte", ends[0]), ("lte", ends[1])],
        }
        if when.clock and when.stretch and not day_only and "start" in frame.schema.kinds(resource, path):
            # "After 2pm tomorrow" asks about that day's diary, and not about all that follows it.
            opens, closes = (
                m.isoformat(timespec="seconds") for m in bounds_of(replace(when, clock=None, part=None), now)
            )
            ranges["after"] += [("lte", closes)] if first.date() >= now.date() else []
            ranges["before"] += [("gte", opens)] if first.date() >= now.date() else []
        if ahead := next((o for o in frame.before(item) if o.role is None and o.mark("from_now")), None):
            present = now.date().isoformat() if day_only else now.isoformat(timespec="seconds")
            lead, relation, ranges["until"] = ahead, "until", [("gte", present), ("lte", ends[1])]
        clause = all_of([Clause(field=path, op=op, value=end) for op, end in ranges[relation]])
        if (
            frame.asks
            and not (cue or relation or followed or len(times) > 1)
            and ends[0] == ends[1]
            and (end := _end_of_a_period(frame, resource, path))
        ):
            clause = all_of(
                [Clause(field=path, op="lte", value=ends[0]), Clause(field=end, op="gte", value=ends[0])]
            )
        quality = 0.9 if cue or followed or not _only_bounds_a_life(rows, path) else 0.2
        if frame.asks and cue and cue[0].of("light") and cue[2] < 0.8:
            # That a date is called "work date" hardly says that "who is working" asks for these rows.
            frame.take(cue[0], "condition", path, PASSED_OVER)
        condition = rows.add(clause, *said, lead, quality=quality)
        condition.guessed = not cue and len(_dates_of(frame, resource)) > 1


def _items_between(frame: Frame, start: int, end: int) -> list[Item]:
    """The free items among some characters."""
    first, last = frame.linked.span_of(start, end) or (0, 0)
    return [item for item in frame.free(soft=None) if first <= item.start and item.end <= last]


def _open_end(frame: Frame, item: Item) -> list[Item]:
    """The items that make a time a limit which includes it: "on or before Friday", "6pm onwards"."""
    when, tokens = item.of("time")[0].data[1], frame.linked.tokens
    beside = Neighbours(frame.linked.text, tokens[item.start].start, tokens[item.end - 1].end)
    found = beside.has("times.inclusive") if when.relation in ("since", "until") else None
    return _items_between(frame, *beside.span(found)) if found else []


def _read_time_of_day(rows: Description, item: Item) -> None:
    """An hour, where rows hold it apart from their date."""
    frame, clocks = rows.frame, _clocks_of(rows.frame, rows.resource)
    when = item.of("time")[0].data[1]
    if not (clocks and when.clock) or when.stretch:
        return
    cue = frame.field_among(frame.around(item, 3), rows.resource, clocks.__contains__)
    path, hour = cue[1] if cue else clocks[0], when.clock.time.hour
    hour += 12 * (hour in SMALL_HOURS and not when.clock.fixed)
    lead = next((o for o in frame.around(item, 1) if not o.role and o.mark(*_LIMITS)), None)
    limit, mark = _open_end(frame, item), lead.mark(*_LIMITS) if lead else None
    op = _LIMITS[when.relation] if limit else _LIMITS[mark.name] if mark else "eq"
    values = frame.tables.sample(rows.resource, path, 100)
    seconds = ":00" * any(str(value).count(":") > 1 for value in values)
    clause = Clause(field=path, op=op, value=f"{hour:02}:{when.clock.time.minute:02}{seconds}")
    rows.add(clause, item, cue and cue[0], lead, *limit)


def _read_bare_hours(frame: Frame, items: list[Item]) -> None:
    """In a question about a day, "before 10" is an hour."""
    if not (frame.asks and any(m.data[1].stretch for item in items for m in item.of("time"))):
        return
    for item in (item for item in items if not item.role and not frame.after(item)):
        is_led = any(
            other.mark("before", "after") and other.end == item.start for other in frame.before(item)
        )
        if is_led and frame.text(item).isdecimal() and 0 < (hour := int(frame.text(item))) <= 12:
            when = When(0, 0, None, Clock(0, 0, time(hour), False, False))
            item.meanings = [Meaning("time", data={-1: when, 1: when})]


def _days_asked_about(frame: Frame, task: Task | None, resource: str, path: str) -> list[When]:
    """The days that an earlier task's conditions on a date name."""
    parts = comparisons(task.query.where) if task and task.resource == resource else ()
    moments = (as_moment(part.value, frame.tables.zone) for part in parts if part.field == path)
    return [When(0, 0, whole(moment.replace(tzinfo=None), "day")) for moment in moments if moment]


def _read_the_period_beside(rows: Description, items: list[Item]) -> None:
    """ "The day after" is counted from the time that the last question had."""
    frame, base = rows.frame, rows.frame.conversation.base
    if not (base and frame.asks and (path := _time_followed(frame, rows.resource))):
        return
    days = [
        when.stretch.first for when in _days_asked_about(frame, base, rows.resource, path) if when.stretch
    ]
    for step, pattern in by_name("times.beside").items() if days else ():
        match = pattern.search(frame.linked.text.low)
        if not match or not (said := [i for i in _items_between(frame, *match.span()) if i in items]):
            continue
        unit = next(names_matching("times.units", match[0]), "day")
        period = whole(max(days) if int(step) > 0 else min(days), cast(Unit, unit), int(step))
        said[0].meanings = [Meaning("time", data=dict.fromkeys((-1, 1), When(0, 0, period)))]
        for item in said[1:]:
            frame.take(item, "condition", path, 0.9)


def _read_held_period(rows: Description, item: Item) -> bool:
    """Rows that are for a month or a quarter are found by that, sooner than by any date."""
    frame = rows.frame
    is_a_limit = any(other.mark(*_LIMITS, "to", "from") for other in frame.around(item, 1))
    for name, field in frame.schema.resources[rows.resource].fields.items() if not is_a_limit else ():
        if field.type == "string" and (held := period_as_held(frame, item, rows.resource, name)):
            rows.add(Clause(field=name, value=held), item)
            return True
    return False


def _state_dated(rows: Description, item: Item) -> tuple[Item, str, float] | None:
    """In "collected in May", the state has a date of its own."""
    frame = rows.frame
    states = (o for o in frame.before(item) if frame.asks and o.role == "condition" and o.of("code"))
    found = ((o, path, q) for o in states for q, path, _ in frame.paths(o, rows.resource) if q > 0.8)
    return next((cue for cue in found if frame.schema.attribute(rows.resource, cue[1]).is_time), None)


def _event_told(frame: Frame, resource: str, item: Item) -> tuple[Item, str, float] | None:
    """The date that a verb in the time's clause is about: "who goes home today", 月底到期的."""
    owner, tokens = frame.schema.resources[resource], frame.linked.tokens
    clause = tokens[item.segment.start].start, tokens[item.segment.end - 1].end
    dates = [name for name, field in owner.fields.items() if field.is_time]
    due = [name for name in dates if frame.schema.kinds(resource, name) & {"due", "expiry"}]
    paths: dict[str, Sequence[str | None]] = {
        "end": [owner.until],
        "start": [owner.until and owner.time],
        "due": due or [name for name in _dates_of(frame, resource) if name != owner.time],
    }
    for kind, pattern in by_name("times.events").items():
        match = pattern.search(frame.linked.text.low, *clause)
        if match and len(paths[kind]) == 1 and (path := paths[kind][0]):
            for word in _items_between(frame, *match.span()):
                frame.take(word, "condition", path, 0.9)
            return item, path, 0.9
    return None


def _only_places_another(frame: Frame, when: When, times: list[When]) -> bool:
    """In "next week, 20th to 26th", the wider time says nothing more."""
    outer = when.stretch
    if (
        not outer
        or when.relation
        or frame.has("and", "or", "to", "until", "compare", "except", "except_after", "not")
    ):
        return False
    inner = [other.stretch for other in times if other.stretch and not other.relation]
    return (
        outer.unit != "day"
        and len(inner) == 2
        and any(
            each.last - each.first < outer.last - outer.first
            and outer.first <= each.first <= each.last <= outer.last
            for each in inner
        )
    )


def _only_bounds_a_life(rows: Description, path: str) -> bool:
    """Whether a date is an expiry, or a person's. A bare time is more likely that of some event."""
    schema = rows.frame.schema
    is_a_person = "person" in schema.kinds(rows.resource, "") and (rows.is_pinned or rows.frame.has("who"))
    is_an_end = not schema.kinds(rows.resource, path).isdisjoint(("expiry", "end"))
    is_named = any(c.first.of("name") and rows.is_own(c.path) for c in rows.conditions) or "." in path
    return is_a_person or (is_an_end and is_named)


def _in_the_daytime(frame: Frame, when: When, resource: str, path: str) -> When:
    """ "After 1:30" is in the afternoon, unless some row has so early an hour."""
    clock = when.clock
    if not clock or clock.fixed or when.part or clock.time.hour not in SMALL_HOURS:
        return when
    values = frame.tables.sample(resource, path, 1000)
    moments = (as_moment(value, frame.tables.zone) for value in values)
    if any(moment and moment.astimezone(frame.tables.zone).hour in SMALL_HOURS for moment in moments):
        return when
    return replace(when, clock=clock._replace(time=clock.time.replace(clock.time.hour + 12)))


def _read_year(rows: Description, item: Item) -> None:
    """Where a resource has no date, a year may be a value of its own."""
    digits = [
        token.text for token in rows.frame.linked.tokens[item.start : item.end] if token.kind == "number"
    ]
    years = rows.frame.schema.fields_of_kind(rows.resource, "year")
    if years and len(digits) == 1 and len(digits[0]) == 4:
        cue = rows.frame.field_among(rows.frame.around(item, 3), rows.resource, years.__contains__)
        leads = (o for o in rows.frame.around(item, 1) if o.role is None and o.mark(*_LIMITS))
        lead = next(leads, None)
        mark = lead and lead.mark(*_LIMITS)
        op = _LIMITS[mark.name] if mark else "eq"
        rows.add(
            Clause(field=cue[1] if cue else years[0], op=op, value=int(digits[0])), item, cue and cue[0], lead
        )


def _is_an_amount_asked(frame: Frame, item: Item) -> bool:
    """销售额多少 asks for an amount, though a date is called 销售日期."""
    asks = any(other.mark("count", "how_much") for other in frame.after(item))
    return asks and item.best("field") < 0.9


def _on_the_day_said(frame: Frame, when: When, times: list[When]) -> tuple[datetime, datetime]:
    """A time's bounds. In "Thursday's sessions after 1pm", the hour is Thursday's."""
    now = frame.conversation.now
    first, last = bounds_of(when, now)
    dated = (other for other in times if not (other.clock or other.implied))
    days = {moment.date() for other in dated for moment in bounds_of(other, now)}
    days = days or {other.stretch.first.date() for other in times if other.stretch and not when.stretch}
    is_bare = (when.clock or when.implied) and abs(first.date() - now.date()) <= timedelta(1)
    shift = days.pop() - first.date() if is_bare and len(days) == 1 else timedelta()
    return first + shift, last + shift


def _read_birthday(
    rows: Description, item: Item, cue: tuple[Item, str, float], first: datetime, last: datetime
) -> bool:
    """A birthday in a month, or on a day, of this year is one in any year."""
    if abs(first.year - rows.frame.conversation.now.year) > 1 or (last - first).days > 30:
        return False
    days = [f"{first + timedelta(ahead):-%m-%d}" for ahead in range((last - first).days + 1)]
    parts = [days[0][:4]] if first.day == 1 and (last + timedelta(1)).day == 1 else days
    rows.add(any_of([Clause(field=cue[1], op="contains", value=part) for part in parts]), item, cue[0])
    return True


def _dates_of(frame: Frame, resource: str) -> list[str]:
    """The dates that a bare time may be about. The hour at which something ends is none of them."""
    return [
        name
        for name, field in frame.schema.resources[resource].fields.items()
        if field.is_time
        and frame.schema.kinds(resource, name).isdisjoint(("birth", "created", "updated"))
        and not (field.type == "datetime" and "end" in frame.schema.kinds(resource, name))
    ]


def _time_meant(frame: Frame, resource: str, time: Item) -> str | None:
    """The rows' own time; or that of their event, if that is named: "Sunday's match"."""
    events = {
        joined(name, target.time): target.id
        for name, field in frame.schema.resources[resource].fields.items()
        if (target := frame.schema.target(field)) and target.time and not field.many
        if is_an_event(frame, target.id)
    }
    nouns = [noun for noun in frame.after(time) if not frame.names_resource(noun, resource)]
    named = (path for path, id in events.items() if any(frame.names_resource(n, id) > 0.7 for n in nouns))
    return next(named, None) or _time_of_making(frame, resource) or time_field(frame, resource)


def _time_of_making(frame: Frame, resource: str) -> str | None:
    """When rows were made, if a question has the verb that makes them: 上月开了多少单."""
    owner = frame.schema.resources[resource]
    is_said = frame.asks and any(
        m.resource == resource and owner.verbs[m.name].kind == "create" and item.mark("create")
        for item in frame.items
        for m in item.of("verb")
    )
    made = (name for name in frame.schema.fields_of_kind(resource, "created") if owner.fields[name].is_time)
    return next(made, None) if is_said else None


def is_an_event(frame: Frame, resource: str) -> bool:
    """Whether rows take place at a time, so that a day tells them apart."""
    schema, when = frame.schema, frame.schema.resources[resource].time
    return (
        bool(when)
        and "person" not in schema.kinds(resource, "")
        and "created" not in schema.kinds(resource, when or "")
    )


def _time_followed(frame: Frame, resource: str) -> str | None:
    """The one date that the last question narrowed, which "and Saturday?" is about too."""
    base = frame.conversation.base
    parts = comparisons(base.query.where) if base and base.resource == resource else ()
    dated = {part.field for part in parts if frame.schema.attribute(resource, part.field or "").is_time}
    return dated.pop() if len(dated) == 1 else None


def _end_of_a_period(frame: Frame, resource: str, start: str) -> str | None:
    """The last day of rows that begin on `start` and last for days: a leave is on each of them."""
    owner = frame.schema.resources[resource]
    end = owner.until if start == owner.time else None
    is_whole = end and all(frame.tables.sample(resource, end, 100))
    return end if is_whole else None


def _pass_over_today(rows: Description, item: Item) -> None:
    """Rows with no date are in the state that they are in today."""
    frame, when = rows.frame, item.of("time")[0].data[1]

    def is_a_flag(path: str) -> bool:
        return frame.schema.attribute(rows.resource, path).type == "boolean"

    of_a_state = any(other.of("code") for other in frame.items) or frame.field_among(
        frame.items, rows.resource, is_a_flag
    )
    if (
        item.role is None
        and frame.asks
        and of_a_state
        and not when.clock
        and falls_today(when, frame.conversation.now)
    ):
        frame.take(item, "passed", quality=0.5)


def time_field(frame: Frame, resource: str) -> str | None:
    """What a bare date narrows, and "latest" orders by."""
    owner = frame.schema.resources[resource]
    dated = [
        name
        for name, field in owner.fields.items()
        if field.is_time and "birth" not in frame.schema.kinds(resource, name)
    ]
    return owner.time or (dated[0] if len(dated) == 1 else None)
