"""Conditions from numbers: "over 200", "ticket 7", "below the safety stock"."""

from functools import partial

from reach import lang
from reach.catalog.resource import Attribute
from reach.parse.tasks.amounts import field_of_kind, gap_of, is_numeric, stored_number, unit_fit
from reach.parse.tasks.asked_amounts import plain_quantity
from reach.parse.tasks.conditions import Description
from reach.parse.tasks.frame import HOP, Frame, Item
from reach.parse.values.quantities import Quantity
from reach.query.clauses import all_of
from reach.query.schema import joined
from reach.query.values import as_number
from reach.types.query import Clause, Operator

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
# A bound that is this many times beyond all of a field's values is not of that field.
_FAR = 3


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
        if lead and any(other.mark("hash") for other in frame.before(item)):
            # "Under #12" is no bound.
            frame.take(lead, "passed")
            lead = None
        mark = (lead and lead.mark(*_BEFORE_A_NUMBER)) or (tail and tail.mark(*_AFTER_A_NUMBER))
        counts_rows = not quantity.measure and any(
            frame.names_resource(other, rows.resource) > 0.6 and not frame.says_a_state(item)
            for other in frame.after(item)
        )
        counts_others = not (quantity.measure or frame.says_a_state(item)) and any(
            frame.linked.best_at(o.start, o.end, "resource") > 0.9
            and not frame.field_among([o], rows.resource, partial(is_numeric, frame, rows.resource))
            for o in frame.after(item)
        )
        if (mark and (counts_rows or counts_others)) or (
            not mark and (is_a_limit(frame, item) or _may_only_count(rows, item))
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


def _may_only_count(rows: Description, item: Item) -> bool:
    """A number in words does, unless the one character after it is of an amount's name: 三楼, 两房."""
    frame, quantity = rows.frame, item.of("number")[0].data
    if not quantity.in_words or quantity.measure:
        return False
    following = [o for o in frame.after(item) if o.start == item.end and o.end - o.start == 1]
    is_of_a_field = frame.linked.tokens[item.start].kind == "han" and frame.field_among(
        following, rows.resource, lambda path: rows.is_own(path) and _is_a_plain_integer(rows, path)
    )
    return not (is_of_a_field and quantity.value > 1 and not quantity.unit)


def _is_a_plain_integer(rows: Description, path: str) -> bool:
    attribute = rows.frame.schema.attribute(rows.resource, path)
    return attribute.type == "integer" and not (attribute.codes or attribute.identifies)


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
        if quantity.measure and "identifier" in kinds and not is_numeric(frame, resource, path):
            return False
        # Nothing tells what a "gross profit" is counted in, so the request may.
        is_open = attribute.type == "number" and not (kinds or attribute.unit)
        return (
            is_near
            and (plain or is_numeric(frame, resource, path))
            and (is_open or unit_fit(quantity, attribute, kinds) >= 0)
        )

    def has_no_unit(path: str) -> bool:
        return is_numeric(frame, resource, path) and not frame.schema.attribute(resource, path).unit

    cue = frame.field_among(frame.around(item, 4 if mark else 2), resource, fits)
    # "An estimate over £500" is not of some other field, though only that one is known to hold money.
    named = [other for other in frame.before(item, 2)[1:] if mark and other.best("field") > 0.95]
    cue = cue or frame.field_among(named, resource, has_no_unit)
    is_owed = mark and any(other.mark("owe") for other in frame.before(item, 2))
    owed = gap_of(frame, resource) if is_owed else None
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
        else owed or next(by_unit, None)
    )
    if path is None and mark and not (quantity.measure or mark.data == "age"):
        path = _amount_bounded(frame, resource, quantity)
    value = path and stored_number(quantity, frame.schema.attribute(resource, path))
    if path is None or value is None:
        return False
    if (
        not mark
        and frame.text(item).split()[0] in lang.words("amounts.per")
        and not unit_fit(quantity, frame.schema.attribute(resource, path), frame.schema.kinds(resource, path))
    ):
        # "Worth a year" is a rate.
        return False
    # In "when did 4183 ship", the number is a row's key, unless some row has such an amount too.
    is_bare = frame.asks and quantity.digits.isdecimal() and not (mark or quantity.measure or quantity.upper)
    is_a_key = is_bare and _holder_of(frame, resource, quantity.digits)
    if is_a_key and value not in _numbers_seen(frame, resource, path):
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


def _amount_bounded(frame: Frame, resource: str, quantity: Quantity) -> str | None:
    """What "under 20k" is of, where no word says: the first likely amount that rows hold in such sizes."""
    measures = frame.schema.measures(resource)
    kinds = [field_of_kind(frame, resource, kind) for kind in ("quantity", "money")]
    likely = list(filter(None, (plain_quantity(frame, resource), *kinds))) or measures[: len(measures) == 1]

    def is_of_its_size(path: str) -> bool:
        held = _numbers_seen(frame, resource, path)
        value = stored_number(quantity, frame.schema.attribute(resource, path))
        return bool(held) and value is not None and min(held) / _FAR <= value <= max(held) * _FAR

    years = [
        name
        for name in frame.schema.fields_of_kind(resource, "year")
        if quantity.value in _numbers_seen(frame, resource, name)
    ]
    return next(filter(is_of_its_size, [*years, *likely]), next(iter(likely), None))


def _numbers_seen(frame: Frame, resource: str, path: str) -> list[int | float]:
    values = map(as_number, frame.tables.sample(resource, path, 1000))
    return [value for value in values if value is not None]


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
    # A request may open with a row's own number, whatever field it then asks for.
    is_bare = said_so and not (word or sign)
    if is_bare and item.place:
        return False
    holder = None if word else _holder_of(frame, rows.resource, quantity.digits)
    if is_bare and holder != rows.resource:
        return False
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
    keyed = (
        (id, frame.tables.column(id, name).get)
        for id in near
        for name, field in frame.schema.resources[id].fields.items()
        if field.identifies or name == frame.schema.resources[id].key
    )
    return next((id for id, get in keyed if int(digits) in map(get, frame.tables.seen(id))), None)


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


def read_field_bounds(rows: Description) -> None:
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
