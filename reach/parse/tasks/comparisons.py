"""Conditions from numbers, times and states: "over 200", "on Friday", "overdue", "with no insurer"."""

from datetime import datetime, timedelta
from decimal import Decimal
from functools import partial

from reach import lang
from reach.catalog.resource import Attribute
from reach.parse.tasks.conditions import Description
from reach.parse.tasks.frame import HOP, Frame, Item
from reach.parse.tasks.lexicon import grammar_says
from reach.parse.tasks.linking import matches
from reach.parse.values.quantities import Quantity
from reach.parse.values.times import When, lean_of
from reach.parse.values.units import MEASURES, convert
from reach.query.clauses import all_of, any_of, comparisons, negation, one_of
from reach.query.schema import MINUS, is_measure, joined
from reach.query.values import as_moment, as_number
from reach.types.query import Clause, Operator, Query, Selection

_BEFORE_A_NUMBER: dict[str, Operator] = {
    "gte": "gte",
    "lte": "lte",
    "gt": "gt",
    "lt": "lt",
    "after": "gt",
    "before": "lt",
    "since": "gte",
}
_AFTER_A_NUMBER: dict[str, Operator] = {"gte_after": "gte", "lte_after": "lte"}
FAR_AHEAD = timedelta(240)
_OF_A_YEAR: dict[str, Operator] = {
    "before": "lt",
    "after": "gt",
    "since": "gte",
    "until": "lte",
    "before_after": "lt",
    "after_after": "gt",
    "since_after": "gte",
}


def is_numeric(frame: Frame, resource: str, path: str) -> bool:
    """Whether a field holds amounts, if only as texts."""
    _, name, attribute = frame.schema.steps(resource, path)[-1]
    if attribute.type != "string" or attribute.refers_to or attribute.codes or attribute.format:
        return is_measure(name, attribute) or (
            attribute.type in ("integer", "number") and "age" in frame.schema.kinds(resource, path)
        )
    values = [
        value
        for value in map(frame.tables.column(resource, path).get, frame.tables.seen(resource)[:20])
        if value
    ]
    return bool(values) and all(as_number(value) is not None for value in values)


def field_of_kind(frame: Frame, resource: str, kind: str | None) -> str | None:
    """The resource's amount of a kind; with no kind, its main amount."""
    measures = frame.schema.measures(resource)
    if kind is None:
        return next(iter(measures), None)
    found = [n for n in frame.schema.fields_of_kind(resource, kind) if is_numeric(frame, resource, n)]
    if kind != "money" or len(found) < 2:
        return next(iter(found), None)

    def size(name: str) -> Decimal:
        values = map(frame.tables.column(resource, name).get, frame.tables.seen(resource)[:100])
        return sum((abs(Decimal(number)) for value in values if (number := as_number(value))), Decimal())

    # A total is larger than its parts.
    return max([n for n in found if "limit" not in frame.schema.kinds(resource, n)] or found, key=size)


def gap_of(frame: Frame, resource: str) -> str | None:
    """What is still owed or lacking: a field of its own, or a limit less what there is."""
    limit = field_of_kind(frame, resource, "limit")
    parts = [field_of_kind(frame, resource, "paid"), *frame.schema.fields_of_kind(resource, "quantity")]
    part = next(
        (name for name in parts if name and name != limit and is_numeric(frame, resource, name)), None
    )
    balance = field_of_kind(frame, resource, "balance") if frame.has("owe") else None
    return field_of_kind(frame, resource, "owed") or (f"{limit}{MINUS}{part}" if limit and part else balance)


def stored_number(quantity: Quantity, attribute: Attribute) -> int | float | None:
    """A quantity in a field's own unit; None if it is in a unit that cannot be that."""
    value: Decimal | None = quantity.value
    wanted = MEASURES.get((attribute.unit or "").lower())
    if quantity.measure and wanted:
        value = convert(quantity.value, quantity.measure, wanted)
    if value is None:
        return None
    value *= attribute.scale or 1
    return int(value) if value == int(value) else float(value)


def unit_fit(quantity: Quantity, attribute: Attribute, kinds: frozenset[str]) -> int:
    """1 if a quantity's unit says that it is of this field, -1 if it cannot be, else 0."""
    if quantity.measure is None:
        return 0
    wanted, said = MEASURES.get((attribute.unit or "").lower()), quantity.measure.dimension
    if wanted:
        return 1 if wanted.dimension == said else -1
    kind = {"time": "duration", "months": "months", "mass": "weight"}.get(said, said)
    return (
        1
        if kind in kinds or (said == "months" and "age" in kinds)
        else -1
        if "money" in (said, *kinds)
        else 0
    )


def read_numbers(rows: Description, items: list[Item]) -> None:
    """Each number as a bound, a value or an id. One that counts the rows wanted is left."""
    frame, previous = rows.frame, None
    _read_ordinals(rows, items)
    for item in [item for item in items if item.role is None and item.of("number")]:
        quantity: Quantity = item.of("number")[0].data
        lead = next(
            (
                other
                for other in frame.before(item, 3)
                if other.role is None and other.mark(*_BEFORE_A_NUMBER)
            ),
            None,
        )
        tail = next(
            (other for other in frame.after(item, 2) if other.role is None and other.mark(*_AFTER_A_NUMBER)),
            None,
        )
        mark = (lead and lead.mark(*_BEFORE_A_NUMBER)) or (tail and tail.mark(*_AFTER_A_NUMBER))
        counts_rows = not quantity.measure and any(
            frame.names_resource(other, rows.resource) > 0.6 and not frame.says_a_state(item)
            for other in frame.after(item)
        )
        counts_others = not (quantity.measure or frame.says_a_state(item)) and any(
            o.best("resource") > 0.9
            and not frame.field_among([o], rows.resource, partial(is_numeric, frame, rows.resource))
            for o in frame.after(item)
        )
        if (mark and (counts_rows or counts_others)) or (
            not mark and (is_a_limit(frame, item) or (quantity.in_words and not quantity.measure))
        ):
            continue
        in_a_list = previous and all(
            i.mark("and", "or") for i in frame.items[previous.last.place + 1 : item.place]
        )
        if previous and in_a_list and not mark and previous.clause.op == "eq":
            value = stored_number(quantity, frame.schema.attribute(rows.resource, previous.path))
            previous = rows.add(
                Clause(field=previous.path, value=value), item, identifies=previous.identifies
            )
        elif mark:
            _read_amount(rows, item, quantity, lead or tail)
        elif not (_read_id(rows, item, quantity, said_so=True) or _read_amount(rows, item, quantity, None)):
            _read_id(rows, item, quantity, said_so=False)
        previous = rows.conditions[-1] if item.role else None


def is_a_limit(frame: Frame, item: Item) -> bool:
    """Whether a number says how many rows are wanted: "top 3", "the 3 most"."""
    quantity: Quantity = item.of("number")[0].data
    beside = [*frame.before(item), *frame.after(item)]
    return (
        not quantity.measure
        and quantity.value <= 100
        and any(other.mark("most", "least") for other in beside)
    )


def _read_amount(rows: Description, item: Item, quantity: Quantity, bound: Item | None) -> bool:
    frame, resource = rows.frame, rows.resource
    mark = bound and bound.mark(*_BEFORE_A_NUMBER, *_AFTER_A_NUMBER)

    def fits(path: str) -> bool:
        attribute, kinds = frame.schema.attribute(resource, path), frame.schema.kinds(resource, path)
        plain = attribute.type in ("integer", "number") and not attribute.refers_to and not attribute.codes
        is_near = len(frame.schema.steps(resource, path)) < 3
        return (
            is_near
            and (plain or is_numeric(frame, resource, path))
            and unit_fit(quantity, attribute, kinds) >= 0
        )

    cue = frame.field_among(frame.around(item, 4 if mark else 2), resource, fits)
    by_unit = (
        n
        for n in frame.schema.measures(resource)
        if unit_fit(quantity, frame.schema.attribute(resource, n), frame.schema.kinds(resource, n)) > 0
    )
    path = (
        cue[1]
        if cue
        else field_of_kind(frame, resource, mark.data)
        if mark and mark.data
        else next(by_unit, None)
    )
    if path is None and mark and not quantity.measure:
        measures = frame.schema.measures(resource)
        path = (
            field_of_kind(frame, resource, "quantity")
            or field_of_kind(frame, resource, "money")
            or (measures[0] if len(measures) == 1 else None)
        )
    value = path and stored_number(quantity, frame.schema.attribute(resource, path))
    if path is None or value is None:
        return False
    op: Operator = (_BEFORE_A_NUMBER | _AFTER_A_NUMBER)[mark.name] if mark else "eq"
    clause = Clause(field=path, op=op, value=value)
    if quantity.upper:
        upper = stored_number(quantity.upper, frame.schema.attribute(resource, path))
        clause = all_of(
            [Clause(field=path, op="gte", value=value), Clause(field=path, op="lte", value=upper)]
        )
        bound = next(iter(frame.marked("between")), bound)
    rows.add(clause, item, bound, cue and cue[0], quality=0.9 if cue or mark else 0.6).guessed = not (
        mark or quantity.upper
    )
    return True


def _read_id(rows: Description, item: Item, quantity: Quantity, *, said_so: bool) -> bool:
    """With `said_so`, only beside a resource's word or a number sign."""
    frame, schema = rows.frame, rows.frame.schema
    if (
        quantity.measure
        or quantity.upper
        or not quantity.digits.isdecimal()
        or (quantity.unit and not said_so)
    ):
        return False
    sign = next((other for other in frame.around(item, 1) if other.mark("hash")), None)
    words = [other for other in frame.before(item, 2) if other is not sign][:1]
    words += frame.after(sign) if sign and sign.place > item.place else []
    routes = schema.routes_from(rows.resource)
    word, id = next(
        ((w, id) for w in words for id in routes if frame.names_resource(w, id) > 0.6), (None, rows.resource)
    )
    if said_so and not (word or sign):
        return False
    holder = None if word else _holder_of(frame, rows.resource, quantity.digits)
    owner = schema.resources[holder or id]
    # Nobody cites an order's line by a bare number.
    if not word and owner.within and (owner.is_held or (sign and not owner.label)):
        owner = schema.target(owner.fields[owner.within]) or owner
    numbered = [
        n
        for n, f in owner.fields.items()
        if (f.identifies or n == owner.key) and f.type in ("integer", "number")
    ]
    if not numbered and not (said_so and owner.key):
        return False
    if not said_so and len(quantity.digits) > 8:
        return False
    name = min(numbered, key=lambda name: name != owner.key) if numbered else owner.key or ""
    # A number that people cite is more likely meant than one that only the system uses.
    quality = (0.95 if said_so else 0.6) - (
        0 if word or owner.fields.get(name, Attribute()).identifies else 0.1
    )
    quality = max(quality, 0.85 - HOP * (holder != rows.resource)) if holder else quality
    clause = Clause(field=joined(routes[owner.id][0], name), value=int(quantity.digits))
    rows.add(
        clause, item, sign, word if owner.id != rows.resource else None, identifies=True, quality=quality
    )
    return True


def _holder_of(frame: Frame, resource: str, digits: str) -> str | None:
    """The resource, or one that it refers to, of which a row has this long number for its key."""
    near = (id for id, hops in frame.schema.hops_from(resource).items() if hops < 2 and len(digits) > 3)
    keyed = ((id, frame.tables.column(id, key).get) for id in near if (key := frame.schema.resources[id].key))
    return next((id for id, get in keyed if int(digits) in map(get, frame.tables.seen(id))), None)


def read_dayparts(rows: Description) -> None:
    """A part of the day, where rows have a time of day and no date."""
    clocks = [
        name
        for name, field in rows.frame.schema.resources[rows.resource].fields.items()
        if field.format == "time"
    ]
    for item in rows.frame.marked("daypart") if clocks else ():
        first, last = lang.table("marks.hours")[rows.frame.text(item)]
        bounds = [
            Clause(field=clocks[0], op="gte", value=f"{first}:00"),
            Clause(field=clocks[0], op="lt", value=f"{last}:00"),
        ]
        rows.add(all_of(bounds), item)


def time_said(
    frame: Frame, item: Item, resource: str, path: str | None = None, *, ahead: bool | None = None
) -> When:
    """A time that may be past or to come: by the request's tense, or else as the field's own values look."""
    both: dict[int, When] = item.of("time")[0].data
    now, tense = frame.conversation.now, lean_of(frame.linked.text.low)
    if ahead is not None:
        return both[tense or (1 if ahead else -1)]
    values = map(frame.tables.column(resource, path).get, frame.tables.seen(resource)[:1000]) if path else ()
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
    times, path = [item for item in items if item.role is None and item.of("time")], None
    for item in times:
        if item.role:
            continue
        cue = frame.field_among(
            [
                *frame.around(item, 3),
                *(o for o in frame.around(item, 8) if frame.asks and o.best("field") > 0.8),
            ],
            resource,
            lambda p: frame.schema.attribute(resource, p).is_time,
        )
        listed = path and any(other.mark("or", "and") for other in frame.before(item))
        followed = _time_followed(frame, resource)
        path = cue[1] if cue else path if listed else followed or time_field(frame, resource)
        if path is None:
            _read_year(rows, item)
            _pass_over_today(rows, item)
            continue
        when, day_only = (
            time_said(frame, item, resource, path),
            frame.schema.attribute(resource, path).type == "date",
        )
        if when.clock and day_only and not when.stretch:
            continue
        for code in frame.codes_inside(item)[:1] if day_only else ():
            rows.add(one_of(code.name, code.values), item)
        first, last = bounds_of(when, now)
        said: list[Item | None] = [item, cue and cue[0]]
        joint, *following = [*frame.after(item, 2), None, None][:2]
        ranged = joint and (joint.mark("to", "until") or (joint.mark("and") and frame.has("between")))
        if ranged and following[0] and following[0] in times:
            last = bounds_of(time_said(frame, following[0], resource, path), now)[1]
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
        rows.add(clause, *said, lead).guessed = not cue and len(_dates_of(frame, resource)) > 1


def _read_year(rows: Description, item: Item) -> None:
    """Where a resource has no date, a year may be a value of its own."""
    digits = [
        token.text for token in rows.frame.linked.tokens[item.start : item.end] if token.kind == "number"
    ]
    years = rows.frame.schema.fields_of_kind(rows.resource, "year")
    if years and len(digits) == 1 and len(digits[0]) == 4:
        cue = rows.frame.field_among(rows.frame.around(item, 3), rows.resource, years.__contains__)
        leads = (o for o in rows.frame.around(item, 1) if o.role is None and o.mark(*_OF_A_YEAR))
        lead = next(leads, None)
        mark = lead and lead.mark(*_OF_A_YEAR)
        op = _OF_A_YEAR[mark.name] if mark else "eq"
        rows.add(
            Clause(field=cue[1] if cue else years[0], op=op, value=int(digits[0])), item, cue and cue[0], lead
        )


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
    is_whole = end and all(map(frame.tables.column(resource, end).get, frame.tables.seen(resource)[:100]))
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


def _read_ordinals(rows: Description, items: list[Item]) -> None:
    """ "The 3rd floor" is a value of that field."""
    frame = rows.frame
    for item in [item for item in items if item.role is None and item.of("ordinal")]:
        place = item.of("ordinal")[0].data
        cue = frame.field_among(
            frame.after(item),
            rows.resource,
            lambda p: (
                frame.schema.attribute(rows.resource, p).type == "integer"
                and not frame.schema.attribute(rows.resource, p).refers_to
            ),
        )
        if cue and place > 0 and cue[2] > 0.8 and not cue[0].of("resource"):
            rows.add(Clause(field=cue[1], value=place), item, cue[0])


def time_field(frame: Frame, resource: str) -> str | None:
    """What a bare date narrows, and "latest" orders by."""
    owner = frame.schema.resources[resource]
    dated = [
        name
        for name, field in owner.fields.items()
        if field.is_time and "birth" not in frame.schema.kinds(resource, name)
    ]
    return owner.time or (dated[0] if len(dated) == 1 else None)


def unfinished(frame: Frame, resource: str, kind: str = "ended") -> list[Clause]:
    """That a row has not ended, if its resource can tell."""
    codes = frame.schema.codes_of_kind(resource, kind)
    flags = [
        n
        for n in frame.schema.fields_of_kind(resource, "done")
        if frame.schema.attribute(resource, n).type == "boolean"
    ]
    if codes:
        return [negation(one_of(frame.schema.state_field(resource) or "", codes))]
    return [Clause(field=flags[0], value=False)] if flags and kind == "ended" else []


def read_states(rows: Description) -> None:
    """Words whose meaning rests on a resource's dates, states and amounts."""
    frame, resource, schema = rows.frame, rows.resource, rows.frame.schema
    now = frame.conversation.now

    def moment(path: str) -> str:
        return (
            now.date().isoformat()
            if schema.attribute(resource, path).type == "date"
            else now.isoformat(timespec="seconds")
        )

    def is_dated(path: str) -> bool:
        return schema.attribute(resource, path).is_time

    _read_own_states(rows)
    for item in frame.marked("overdue"):
        cue = frame.field_among([*frame.after(item, 2), *frame.before(item, 3)], resource, is_dated)
        if path := (cue and cue[1]) or next(filter(is_dated, schema.fields_of_kind(resource, "due")), None):
            still = unfinished(frame, resource)
            owed = schema.codes_of_kind(resource, "owed") if field_of_kind(frame, resource, "money") else []
            still = [one_of(schema.state_field(resource) or "", owed)] if owed else still
            rows.add(
                all_of([Clause(field=path, op="lt", value=moment(path)), *still]),
                item,
                cue and cue[0],
                quality=0.8,
            )
    for item in frame.marked("expired") if not frame.has("when") else ():
        ends = [name for name in schema.fields_of_kind(resource, "expiry") if is_dated(name)]
        cue = frame.field_among(
            [o for o in frame.around(item, 4) if not o.mark("expired")],
            resource,
            lambda p: is_dated(p) and "expiry" in schema.kinds(resource, p),
        )
        if path := (cue and cue[1]) or (ends[0] if len(ends) == 1 else None):
            rows.add(Clause(field=path, op="lt", value=moment(path)), item, cue and cue[0])
    for item in frame.marked("pending") if (codes := schema.codes_of_kind(resource, "pending")) else ():
        rows.add(one_of(schema.state_field(resource) or "", codes), item)
    for item in frame.marked("lapsed"):
        cue = frame.field_among(frame.after(item), resource, is_dated)
        if cue and schema.kinds(resource, cue[1]) & {"expiry", "end"}:
            rows.add(Clause(field=cue[1], op="lt", value=moment(cue[1])), item, cue[0])
    for item in frame.marked("past"):
        if (path := time_field(frame, resource)) and any(
            frame.names_resource(o, resource) for o in frame.after(item)
        ):
            rows.add(Clause(field=path, op="lt", value=moment(path)), item)
    for item in frame.marked("upcoming", "next"):
        if path := time_field(frame, resource):
            rows.add(
                all_of(
                    [
                        Clause(field=path, op="gte", value=moment(path)),
                        *unfinished(frame, resource, "dropped"),
                    ]
                ),
                item,
            )
            rows.order_by, rows.limit = [path], 1 if item.mark("next") else None
    for item in [
        i
        for i in frame.marked("open", "ended")
        if not (i.mark("gap") and frame.has("how_much"))
        and not (i.mark("owe") and field_of_kind(frame, resource, "balance"))
    ]:
        if ((clauses := unfinished(frame, resource)) and not item.gives_the_order) or (
            clauses and any(frame.names_resource(o, resource) for o in frame.after(item, 2))
        ):
            rows.add(clauses[0] if item.mark("open") else negation(clauses[0]), item, quality=0.75)
    for item in frame.marked("owe"):
        gap, owed = gap_of(frame, resource), schema.codes_of_kind(resource, "owed")
        parts = (
            [one_of(schema.state_field(resource) or "", owed)]
            if owed
            else unfinished(frame, resource, "dropped")
        )
        if (
            gap
            and (
                settled := [other for other in frame.after(item) if other.role is None and other.mark("full")]
            )
            and frame.has("all", "which", "count")
        ):
            rows.add(Clause(field=gap, op="lte", value=0), item, *settled)
        elif (gap and "money" in schema.kinds(resource, gap)) or (
            owed and field_of_kind(frame, resource, "money")
        ):
            rows.add(all_of([*parts, *([Clause(field=gap, op="gt", value=0)] if gap else [])]), item)
    for item in frame.marked("full"):
        if (gap := gap_of(frame, resource)) and MINUS in gap:
            rows.add(Clause(field=gap, op="lte", value=0), item, quality=0.7)
    _read_field_bounds(rows)
    read_dayparts(rows)


def _read_own_states(rows: Description) -> None:
    """Where "pending" or "still open" has a word of one of the resource's own states, it means that."""
    frame, state = rows.frame, rows.frame.schema.state_field(rows.resource)
    for item in frame.marked("open", "ended", "pending"):
        own = [
            m
            for (_, end), found in frame.linked.meanings.items()
            for m in found
            if end == item.end
            and (m.kind, m.resource, m.name) == ("code", rows.resource, state)
            and not m.negated
            and frame.linked.tokens[end - 1].text in str(m.data).split()
        ]
        if own and state and not (item.gives_the_order or matches("has_a_negation", frame.text(item))):
            rows.add(one_of(state, dict.fromkeys(value for m in own for value in m.values)), item)


def _read_field_bounds(rows: Description) -> None:
    """ "Below the safety stock": one field against another."""
    frame, resource = rows.frame, rows.resource
    for item in frame.marked("gt", "lt", "gte", "lte"):
        right = frame.field_among(
            frame.after(item, 2), resource, lambda p: is_numeric(frame, resource, p) and rows.is_own(p)
        )
        if right is None or any(other.of("number") for other in frame.after(item, 3)):
            continue
        left = frame.field_among(
            frame.before(item, 2), resource, partial(_is_another_amount, frame, resource, right[1])
        )
        kinds = frame.schema.kinds(resource, right[1]) - {"limit"}
        alike = (
            n
            for n in frame.schema.measures(resource)
            if n != right[1] and kinds & frame.schema.kinds(resource, n)
        )
        if (
            path := (left and left[1])
            or next(alike, None)
            or next(
                (
                    n
                    for n in (
                        *frame.schema.fields_of_kind(resource, "balance"),
                        *frame.schema.fields_of_kind(resource, "quantity"),
                    )
                    if n != right[1] and is_numeric(frame, resource, n)
                ),
                None,
            )
        ):
            mark = item.mark("gt", "lt", "gte", "lte")
            rows.add(
                Clause(field=path, op=_BEFORE_A_NUMBER[mark.name if mark else ""], other=right[1]),
                item,
                right[0],
                left and left[0],
            )


def _is_another_amount(frame: Frame, resource: str, one: str, other: str) -> bool:
    return one != other and is_numeric(frame, resource, other)


def read_flags(rows: Description, items: list[Item]) -> None:
    """A yes-or-no field that is named holds; a field that is said to be lacking is empty."""
    frame, resource, schema = rows.frame, rows.resource, rows.frame.schema
    for item in [item for item in items if item.role is None and item.mark("nobody", "unassigned")]:
        cue = frame.field_among(
            frame.around(item, 2), resource, lambda p: "person" in schema.kinds(resource, p)
        )
        if path := (cue and cue[1]) or next(iter(schema.fields_of_kind(resource, "assignee")), None):
            rows.add(Clause(field=path, op="is_null"), item, cue and cue[0])
    for item in [item for item in items if item.role is None]:
        lacking = next((o for o in frame.before(item, 3) if o.role is None and o.mark("none", "not")), None)
        if (
            not (found := frame.paths(item, resource))
            or frame.names_resource(item, resource) > found[0][0] - 0.05
        ):
            _read_childless(rows, item, lacking)
            continue
        if lacking and len(found) > 1 and found[0][0] - found[1][0] < 0.05:
            # Of two fields that fit the word alike, a count can be none more plainly than a limit can.
            found = [each for each in found if "limit" not in schema.kinds(resource, each[1])] or found
        quality, path, meaning = max(
            found, key=lambda each: each[0] + 0.03 * (schema.attribute(resource, each[1]).type == "boolean")
        )
        attribute = schema.attribute(resource, path)
        twin = next((c for c in rows.conditions if c.path == path and attribute.type == "boolean"), None)
        if twin:
            frame.take(item, "condition", path, quality)
        elif attribute.type == "boolean" and (quality > 0.8 or lacking or not item.of("light")):
            rows.add(Clause(field=path, value=not meaning.negated), item, quality=quality)
        elif (
            lacking
            and not any(o.role for o in frame.items[lacking.place : item.place])
            and not any(o.role or o.of("number") for o in frame.after(item))
        ) or meaning.negated:
            empty = Clause(field=path, op="is_null")
            zero = Clause(any=(empty, Clause(field=path, value=0)))
            if attribute.is_time and grammar_says("is_inflected", frame.text(item)):
                # What has not opened has no such date, or one that is to come.
                empty = Clause(
                    any=(
                        empty,
                        Clause(
                            field=path,
                            op="gt",
                            value=frame.conversation.now.isoformat(timespec="seconds")[
                                : 10 if attribute.type == "date" else None
                            ],
                        ),
                    )
                )
            rows.add(
                zero if is_measure(meaning.name, attribute) else empty,
                item,
                None if meaning.negated else lacking,
                quality=quality,
            )


def _read_childless(rows: Description, item: Item, lacking: Item | None) -> None:
    """ "Customers with no invoices"."""
    schema, key = rows.frame.schema, rows.frame.schema.resources[rows.resource].key
    for meaning in item.of("resource") if lacking and key else ():
        back = [path for path in schema.routes_from(meaning.resource).get(rows.resource, ()) if path]
        if back and meaning.quality > 0.6 and not schema.resources[rows.resource].within:
            by = schema.attribute(meaning.resource, back[0]).by or key
            rows.add(
                Clause(
                    field=by,
                    op="not_in",
                    among=Selection(resource=meaning.resource, query=Query(), field=back[0]),
                ),
                item,
                lacking,
            )
            return
