"""Dates, times of day, and a range that fills a start and an end."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any

from reach import lang
from reach.lang.calendar import SECOND
from reach.lang.patterns import composed
from reach.parse.arguments.claims import ENOUGH, MAX_CLAIMS_A_SLOT, ValueClaim
from reach.parse.arguments.context import OTHER_ROLE, SAME_ROLE, ExtractionContext
from reach.parse.arguments.kinds import RangeEnd
from reach.parse.arguments.slots import Slot
from reach.parse.values.neighbours import Neighbours
from reach.parse.values.normalized import rx
from reach.parse.values.ranges import EPOCH, in_zone, range_of
from reach.parse.values.times import When
from reach.parse.values.when import is_range
from reach.words import terms

_TEMPLATE = (
    r"(?:yyyy|mm|dd)(?:<schema.layout_mark>?(?:yyyy|mm|dd)){1,2}<schema.layout_end>?(?:[ t]hh:mm(?::ss)?)?"
)
_IN_UTC = r"t(?:hh:mm:ss|\d\d:\d\d:\d\d)(?:\.\w+)?z\b"
_FIELDS = {"yyyy": "%Y", "hh:mm:ss": "%H:%M:%S", "hh:mm": "%H:%M", "mm": "%m", "dd": "%d", "t": "T"}
_USUAL = {
    "date": ("%Y-%m-%d", "%Y%m%d", "%Y/%m/%d"),
    "time": ("%H:%M", "%H:%M:%S"),
    "moment": ("%Y-%m-%dT%H:%M:%S", "%Y-%m-%d %H:%M:%S", "%Y-%m-%d %H:%M"),
}


def claim_dates(context: ExtractionContext) -> Iterator[ValueClaim]:
    """Each time, for each argument that it could be."""
    if not 0 < len(context.times) <= MAX_CLAIMS_A_SLOT or lang.pattern("times.own_calendar").search(
        context.text.low
    ):
        return
    slots = _without_other_bounds(context, context.form.of("date", "moment", "time"))
    for slot in slots:
        family = [other for other in slots if (other.kind == "time") == (slot.kind == "time")]
        if _has_a_twin(context, slot, family):
            continue
        yield from (
            _end_of_range(context, slot)
            if _bounds_a_range(context, slot, family)
            else _events(context, slot, family)
        )
    when, words = context.times[0], context.text.plain
    for slot in (
        context.form.of("period") if len(context.times) == 1 and not (when.clock or when.relation) else ()
    ):
        if not slot.mentions("schema.has_layout"):
            said = composed("^<cues.article>").sub("", words[when.start : when.end])
            yield ValueClaim(slot, when.start, when.end, said, ENOUGH)


def _without_other_bounds(context: ExtractionContext, slots: list[Slot]) -> list[Slot]:
    """A time narrows only one of the fields that have two bounds, and only by those bounds."""
    bounds = [slot for slot in slots if slot.bounded != slot.name]
    fields = [
        field
        for field in dict.fromkeys(slot.bounded for slot in bounds)
        if {"from", "to"} <= {slot.role for slot in bounds if slot.bounded == field}
    ]
    said = set(terms(context.text.low))
    own = {field: set(terms(field)).difference(*(terms(f) for f in fields if f != field)) for field in fields}
    named = [field for field in fields if own[field] & said]
    usual = [field for field in fields if lang.pattern("schema.main_time").search(field)]
    chosen = fields if len(fields) == 1 else named if len(named) == 1 else [] if named else usual[:1]
    return [
        slot for slot in slots if slot.bounded not in fields or (slot in bounds and slot.bounded in chosen)
    ]


def _has_a_twin(context: ExtractionContext, slot: Slot, family: list[Slot]) -> bool:
    """Whether another optional argument is the same end of a range, and the text does not tell them apart."""
    twins = [each for each in family if each is not slot and (each.role, each.kind) == (slot.role, slot.kind)]
    if not slot.role or slot.required or not twins:
        return False
    own = slot.own_words.difference(*(twin.own_words for twin in twins))
    return own.isdisjoint(terms(context.text.low))


def _bounds_a_range(context: ExtractionContext, slot: Slot, family: list[Slot]) -> bool:
    first, last = context.times[0], context.times[-1]
    if not slot.role or slot.kind == "time" or any(when.clock for when in context.times):
        return False
    if first is not last and not (len(context.times) == 2 and is_range(first, last, context.text)):
        return False
    paired = any(other.role not in (None, slot.role) for other in family)
    if slot.bounded != slot.name and slot.is_called("schema.time_bound") and not slot.mentions("schema.trip"):
        return True
    if slot.mentions("schema.trip") or (context.lean > 0 and first.stretch and first.stretch.unit == "day"):
        # "March 10-15" gives both ends of a trip; "next week" gives neither.
        in_days = lang.pattern("times.span_of_days").search(context.text.low, first.start, first.end)
        return bool(paired and in_days and first.stretch and first.stretch.unit is None)
    return paired or slot.is_called("schema.time_bound")


def _end_of_range(context: ExtractionContext, slot: Slot) -> Iterator[ValueClaim]:
    first, last = context.times[0], context.times[-1]
    # A date has no hours, and last night is no part of today.
    times = [replace(when, part=None) for when in context.times] if slot.kind == "date" else context.times
    period = range_of(times, context.text, context.now)
    if period is None or (first is last and _is_the_other_end(context, slot, first)):
        return
    if slot.role == "from" and period.start.replace(tzinfo=None) == EPOCH:
        return
    moment = period.start if slot.role == "from" else period.end
    if slot.role == "to" and slot.mentions("schema.exclusive"):
        moment += SECOND
    if (value := _written(slot, moment)) is not None:
        yield ValueClaim(slot, first.start, last.end, value, ENOUGH + SAME_ROLE, shared=True)


def _is_the_other_end(context: ExtractionContext, slot: Slot, when: When) -> bool:
    """ "Starting Monday" gives a start alone, and "until Friday" an end alone."""
    if not when.stretch or when.stretch.unit != "day":
        return False
    has_begun = in_zone(when.stretch.first, context.now) <= context.now
    if has_begun and not when.relation and context.follows("cues.of_that_day", when.start):
        return False
    to_now = Neighbours(context.text, when.start, when.end).has("times.to_now")
    return context.around(when.start, when.end).role not in (None, slot.role) and not to_now


def _events(context: ExtractionContext, slot: Slot, family: list[Slot]) -> Iterator[ValueClaim]:
    fitting = [
        (when, value) for when in context.times if (value := _value_of(context, slot, when)) is not None
    ]
    paired = {"from", "to"} <= {other.role for other in family}
    for at, (when, value) in enumerate(fitting):
        # A lone date starts a trip; of two, the second ends it.
        role = _role(context, when) or (("to" if at else "from") if paired else None)
        score = ENOUGH + context.named_before(slot, when.start, when.end) / 3 + 0.5 * slot.required
        if role and slot.role:
            score += SAME_ROLE if role == slot.role else OTHER_ROLE
        elif context.follows("cues.moved_to", when.start) and lang.pattern("cues.moves").search(
            context.text.low
        ):
            # "Move it from Monday to Friday"
            score += SAME_ROLE
        shared = slot.kind == "time" or len(family) == 1 or paired
        if when.relation != "not":
            yield ValueClaim(
                slot, when.start, when.end, value if _takes(context, slot, when) else None, score, shared
            )


def _takes(context: ExtractionContext, slot: Slot, when: When) -> bool:
    """ "After Friday" is not Friday, unless the argument is itself such a limit."""
    limit = when.relation in ("after", "before") or Neighbours(context.text, when.start, when.end).has(
        "times.open_ended"
    )
    if not limit or (slot.kind == "date" and when.clock):
        return True
    side = "from" if when.relation in ("after", "since") else "to"
    return (
        slot.role == side
        and not slot.mentions("schema.trip")
        and (len(context.form.of(slot.kind)) > 1 or slot.is_called("schema.time_bound"))
    )


def _role(context: ExtractionContext, when: When) -> RangeEnd | None:
    at = context.times.index(when)
    if at and is_range(context.times[at - 1], when, context.text):
        return "to"
    since = max(context.times[at - 1].end if at else 0, when.start - 32)
    before = rx("[.,;!?，。]").split(context.text.low[since : when.start])[-1]
    if role := context.around(when.start, when.end).role:
        # "Move it to Friday" names no end.
        return None if role == "to" and lang.pattern("cues.moved_to").search(before) else role
    return (
        "to"
        if lang.pattern("cues.returns").search(before)
        else "from"
        if lang.pattern("cues.leaves").search(before)
        else None
    )


def _value_of(context: ExtractionContext, slot: Slot, when: When) -> Any:
    """None unless `when` is as exact as the argument needs."""
    unit = when.stretch.unit if when.stretch else None
    if slot.kind == "date":
        exact = not when.implied and unit == ("day" if "%d" in (_template(slot) or "%d") else "month")
    else:
        exact = when.clock.sure if when.clock else unit == "second"
    today: datetime | None = context.now.replace(tzinfo=None)
    if exact and slot.kind == "moment" and not when.stretch:
        today = _day_of_clock(context, when)
    if not exact or not today:
        return None
    moment = in_zone(when.bounds(today)[0], context.now)
    written = _written(slot, moment)
    if (
        when.zone
        and slot.kind != "date"
        and isinstance(written, str)
        and not rx(r"[+-]\d\d:\d\d$|Z$").search(written)
    ):
        # With no offset of its own, the value will be taken for the user's time.
        return _written(slot, moment.astimezone(context.now.tzinfo))
    return written


def _day_of_clock(context: ExtractionContext, when: When) -> datetime | None:
    """A time of day is on the one day that the text names, or else today, unless that has gone by."""
    named = {each.stretch for each in context.times if each.stretch}
    if named:
        return next(iter(named)).first if [stretch.unit for stretch in named] == ["day"] else None
    now = context.now.replace(tzinfo=None)
    looks_back = context.lean < 0 or Neighbours(context.text, when.start, when.end).has("times.to_now")
    return now if looks_back or in_zone(when.bounds(now)[0], context.now) >= context.now else None


def _template(slot: Slot) -> str | None:
    """The layout that the description asks for, such as DD/MM/YYYY."""
    stated = composed(r"hh:mm(?::ss)?" if slot.kind == "time" else _TEMPLATE).search(slot.description)
    if not stated or "format" in slot.schema:
        return None
    return rx("|".join(_FIELDS)).sub(lambda field: _FIELDS[field[0]], stated[0])


def _written(slot: Slot, moment: datetime) -> Any:
    """In the form that the schema asks for; by default ISO 8601."""
    if slot.schema.get("type") in ("integer", "number"):
        return int(moment.timestamp()) * (1000 if slot.mentions("schema.milliseconds") else 1)
    full = moment.isoformat(timespec="seconds")
    if slot.kind == "moment" and rx(_IN_UTC).search(slot.description):
        return moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
    template = _template(slot)
    forms = [moment.strftime(template)] if template else []
    if slot.schema.get("format") == "time":
        forms.append(full.partition("T")[2])
    if slot.kind == "moment":
        forms.append(full)
    return next(filter(slot.fits, [*forms, *map(moment.strftime, _USUAL[slot.kind])]), None)
