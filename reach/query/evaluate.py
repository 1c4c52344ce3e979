"""Run a query over rows that are in memory."""

import operator
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, tzinfo
from decimal import Decimal
from functools import lru_cache, partial
from itertools import compress, takewhile
from typing import Any, NamedTuple

from reach.catalog.resource import Attribute
from reach.errors import InputError
from reach.query.clauses import conjuncts
from reach.query.values import as_moment, as_number, as_text, comparable, is_missing
from reach.rows import MANY_ROWS, field_of
from reach.types.query import Clause, Query, Statistic

Row = dict[str, Any]
RowPredicate = Callable[[Row], bool]
_ORDERINGS = {"lt": operator.lt, "lte": operator.le, "gt": operator.gt, "gte": operator.ge}
_UNTYPED = Attribute()


class FieldAccessor(NamedTuple):
    """How to get one field from a row, and what it holds."""

    get: Callable[[Row], Any]
    attribute: Attribute = _UNTYPED


Columns = Callable[[str], FieldAccessor]


@dataclass(slots=True)
class QueryResult:
    """The rows, whole; or for a query of figures, one row of figures for each group."""

    rows: list[Row]
    # How many there are before `offset` and `limit`.
    total: int
    # The rows that met the conditions.
    matched: list[Row] = field(default_factory=list)
    # Those just past `limit` that the order cannot tell from the last one.
    ties: list[Row] = field(default_factory=list)


@lru_cache(maxsize=20_000)
def plain_column(name: str) -> FieldAccessor:
    """A field of rows that no resource describes."""
    return FieldAccessor(partial(field_of, name=name) if "." in name else operator.methodcaller("get", name))


def evaluate(
    rows: Sequence[Row], query: Query, columns: Columns = plain_column, zone: tzinfo = UTC
) -> QueryResult:
    """Raises `InputError` for a value that cannot be compared or added. `fields` is left to `project`."""
    found = matched = matching(rows, query.where, columns, zone)
    if query.distinct and query.fields and not query.gives_figures:
        found = [group[0] for group in _groups(found, query.fields, columns).values()]
    if query.gives_figures:
        found = _figures(found, query, columns, zone)
        source, columns = (
            columns,
            lambda name: FieldAccessor(lambda row: row.get(name), _kind(name, query, source)),
        )
        found = matching(found, query.having, columns, zone)
    keys = [_sort_keys(found, columns(name.removeprefix("-")), zone) for name in query.order_by]
    places = list(range(len(found)))
    for name, key in reversed(list(zip(query.order_by, keys, strict=True))):
        known = sorted((p for p in places if key[p] is not None), key=key.__getitem__, reverse=name[0] == "-")
        places = known + [place for place in places if key[place] is None]
    end = query.offset + query.limit if query.limit else len(places)
    kept, rest = places[query.offset : end], places[end:]
    ties = takewhile(lambda p: all(key[p] == key[kept[-1]] for key in keys), rest if keys and kept else ())
    return QueryResult([found[p] for p in kept], len(found), matched, [found[p] for p in ties])


def project(rows: Sequence[Row], fields: Sequence[str], columns: Columns = plain_column) -> list[Row]:
    """The rows with these fields alone; with none named, as they are."""
    getters = {name: columns(name).get for name in fields}
    return [{name: get(row) for name, get in getters.items()} for row in rows] if fields else list(rows)


def matching(rows: Sequence[Row], where: Sequence[Clause], columns: Columns, zone: tzinfo) -> list[Row]:
    """The rows for which every clause holds."""
    found = list(rows)
    # A row's own fields first: they are cheaper than those of the rows that it refers to.
    for clause in sorted(conjuncts(where), key=lambda clause: "." in (clause.field or ".")):
        found = _filtered(found, clause, columns, zone)
    return found


def _filtered(rows: list[Row], clause: Clause, columns: Columns, zone: tzinfo) -> list[Row]:
    """In a long list, each distinct value of a field is tested once, on one row that has it."""
    test = _test(clause, columns, zone)
    if len(rows) > MANY_ROWS and clause.field and not clause.other:
        values = list(map(columns(clause.field).get, rows))
        # As keys, 1 and true would be one value; and a list is no key.
        if set(map(type, values)) <= {str, int, float, type(None)}:
            kept = {value for value, row in dict(zip(values, rows, strict=True)).items() if test(row)}
            return list(compress(rows, map(kept.__contains__, values)))
    return list(filter(test, rows))


def _test(clause: Clause, columns: Columns, zone: tzinfo) -> RowPredicate:
    if clause.not_:
        inner = _test(clause.not_, columns, zone)
        return lambda row: not inner(row)
    if clause.field is None:
        tests = [_test(part, columns, zone) for part in clause.any or clause.all]
        combine = any if clause.any else all
        return lambda row: combine(test(row) for test in tests)
    get, attribute = columns(clause.field)
    if clause.op in ("is_null", "not_null") or (clause.value is None and not clause.other):
        wanted = clause.op in ("is_null", "eq")
        return lambda row: is_missing(get(row)) == wanted
    if clause.other:
        return _against_a_field(clause, columns, zone)
    holds, negated = _comparison(clause, attribute, zone), clause.op in ("ne", "not_in")

    def test(row: Row) -> bool:
        value = get(row)
        return (any(map(holds, value)) if type(value) is list else holds(value)) != negated

    return test


def _comparison(clause: Clause, attribute: Attribute, zone: tzinfo) -> Callable[[Any], bool]:
    if clause.op in ("contains", "starts_with"):
        part, has = (
            as_text(clause.value) or "",
            str.__contains__ if clause.op == "contains" else str.startswith,
        )
        return lambda value: value is not None and has(as_text(value) or "", part)
    given = clause.value if isinstance(clause.value, list | tuple) else [clause.value]
    convert = comparable(attribute, given[0] if given else None, zone)
    if clause.op in _ORDERINGS and convert is as_text and as_number(given[0]) is not None:
        convert = as_number
    wanted = [convert(value) for value in given]
    if None in wanted:
        raise InputError(f"`{clause.field}` cannot be compared with `{given[wanted.index(None)]}`.")
    if clause.op not in _ORDERINGS:
        among = set(wanted)
        return lambda value: convert(value) in among
    compare, bound = _ORDERINGS[clause.op], wanted[0]
    return lambda value: (own := convert(value)) is not None and compare(own, bound)


def _against_a_field(clause: Clause, columns: Columns, zone: tzinfo) -> RowPredicate:
    (get, attribute), other = columns(clause.field or ""), columns(clause.other or "").get
    compare = _ORDERINGS.get(clause.op) or (operator.ne if clause.op == "ne" else operator.eq)
    numeric = clause.op in _ORDERINGS and attribute.type == "string"
    convert = as_number if numeric else comparable(attribute, None, zone)

    def test(row: Row) -> bool:
        left, right = convert(get(row)), convert(other(row))
        return left is not None and right is not None and bool(compare(left, right))

    return test


def _sort_keys(rows: Sequence[Row], column: FieldAccessor, zone: tzinfo) -> list[Any]:
    """Texts that are all numbers, or all dates, are ordered as such."""
    values = [None if is_missing(value) else value for value in map(column.get, rows)]
    moment = partial(as_moment, zone=zone)
    forms: list[Callable[[Any], Any]] = [as_number, moment]
    for convert in forms[column.attribute.is_time :]:
        first = next((value for value in values if value is not None), None)
        if convert(first) is not None:
            keys = list(map(convert, values))
            if keys.count(None) == values.count(None) or column.attribute.type != "string":
                return keys
    return list(map(as_text, values))


def _groups(rows: Sequence[Row], names: Sequence[str], columns: Columns) -> dict[tuple[Any, ...], list[Row]]:
    """A row whose one grouping field holds a list is in the group of each item."""
    getters, groups = [columns(name).get for name in names], defaultdict(list)
    for row in rows:
        key = tuple([get(row) for get in getters])
        for each in (
            [(item,) for item in key[0] or [None]] if len(key) == 1 and type(key[0]) is list else [key]
        ):
            try:
                groups[each].append(row)
            except TypeError:
                groups[tuple(map(str, each))].append(row)
    return groups


def _figures(rows: list[Row], query: Query, columns: Columns, zone: tzinfo) -> list[Row]:
    groups = _groups(rows, query.group_by, columns) if query.group_by else {(): rows}
    counted = query.count or not query.statistics or any("count" in name for name in query.order_by)
    found = []
    for key, members in groups.items():
        figures: Row = dict(zip(query.group_by, key, strict=True))
        if query.distinct and query.fields:
            kinds = _groups(members, query.fields, columns)
            figures["count"] = sum(not all(map(is_missing, kind)) for kind in kinds)
        elif counted or query.having:
            figures["count"] = len(members)
        for statistic, name in query.statistics:
            figures[f"{statistic}_{name}"] = _statistic(statistic, name, members, columns(name), zone)
        found.append(figures)
    return found


def _statistic(statistic: Statistic, name: str, rows: list[Row], column: FieldAccessor, zone: tzinfo) -> Any:
    if statistic in ("min", "max"):
        keys = _sort_keys(rows, column, zone)
        known = [place for place, key in enumerate(keys) if key is not None]
        pick = min if statistic == "min" else max
        return column.get(rows[pick(known, key=keys.__getitem__)]) if known else None
    values = [value for value in map(column.get, rows) if value is not None and value != ""]
    if statistic == "sum" and set(map(type, values)) <= {int}:
        return sum(values)
    numbers = list(map(as_number, values))
    if None in numbers:
        raise InputError(f"`{name}` holds `{str(values[numbers.index(None)])[:40]}`, which is not a number.")
    # In decimal, so that 0.1 + 0.2 is 0.3.
    total = sum(number if type(number) is int else Decimal(repr(number)) for number in numbers)
    if statistic == "avg":
        return round(float(total) / len(numbers), 6) if numbers else None
    return total if type(total) is int else float(total)


def _kind(name: str, query: Query, source: Columns) -> Attribute:
    """What a column of figures holds."""
    for statistic, field_name in query.statistics:
        if name == f"{statistic}_{field_name}":
            return source(field_name).attribute
    if name != "count" and name not in query.group_by:
        raise InputError(f"`{name}` is neither one of the query's figures nor in its `group_by`.")
    return Attribute(type="integer") if name == "count" else source(name).attribute
