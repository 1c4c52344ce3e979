"""Checks a call's query against its contract, and turns it into the typed form that every source runs."""

import operator
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from typing import Any, Literal, NamedTuple, Protocol, TypeVar
from zoneinfo import ZoneInfo

from pydantic import ValidationError

from reach.adapters.base import MAX_ROWS, Outgoing, Refused
from reach.adapters.data.spec import Comparison, DataSpec
from reach.adapters.data.values import typed
from reach.adapters.messages import ErrorText
from reach.catalog import Contract
from reach.catalog.filter_form import GROUPABLE, STATISTIC_TYPES, SUMMABLE
from reach.catalog.resource import FieldType
from reach.catalog.validation import explain_errors
from reach.types.query import Clause, Query

T = TypeVar("T")
SourceOperator = Literal[
    "in", "not_in", "lt", "lte", "gt", "gte", "contains", "starts_with", "is_null", "not_null"
]
COMPARISONS = {"lt": operator.lt, "lte": operator.le, "gt": operator.gt, "gte": operator.ge}
FIELD_COMPARISONS = COMPARISONS | {"eq": operator.eq, "ne": operator.ne}
MAX_CLAUSES = 200
MAX_VALUES = 1000
MAX_SEARCH_CHARS = 100


@dataclass(frozen=True, slots=True)
class SourceColumn:
    """A field, or a figure."""

    name: str
    # Its name in the source; a figure has none.
    source: str
    type: FieldType


COUNT = SourceColumn("count", "", "integer")


@dataclass(frozen=True, slots=True)
class ValueCondition:
    """A test of one field against a value."""

    column: SourceColumn
    test: SourceOperator
    # A list for `in` and `not_in`. A missing value fails every test but `not_in` and `is_null`.
    value: Any = None

    @property
    def pattern(self) -> str:
        """The text in either letter case, as every source's regular expressions read it."""
        cases = (
            sorted({c for c in (char, char.lower(), char.upper()) if len(c) == 1}) for char in self.value
        )
        return "".join("[" + "".join(f"\\{c}" if c in "\\[]^-" else c for c in case) + "]" for case in cases)

    @property
    def regex(self) -> str:
        """`pattern`, anchored as the test needs."""
        return f"^{self.pattern}" if self.test == "starts_with" else self.pattern


@dataclass(frozen=True, slots=True)
class FieldCondition:
    """A test of one field against another. It fails if either is missing."""

    column: SourceColumn
    op: str
    other: SourceColumn


@dataclass(frozen=True, slots=True)
class Junction:
    """Holds if any, all or none of its parts do."""

    kind: Literal["any", "all", "none"]
    parts: tuple["SourcePredicate", ...]


SourcePredicate = ValueCondition | FieldCondition | Junction


class Figure(NamedTuple):
    """What a source works out over a group. `count` is of the values that are not missing."""

    statistic: str
    column: SourceColumn


@dataclass(frozen=True, slots=True)
class SourceQuery:
    """The part of a query that a source runs."""

    # Every column that the contract names.
    columns: tuple[SourceColumn, ...]
    conditions: tuple[SourcePredicate, ...]
    # What a row of the result holds. For figures: the groups, then any `COUNT`, then the others.
    output: tuple[SourceColumn, ...]
    # Each with whether it descends. Missing values come last, and texts go by code point.
    order: tuple[tuple[SourceColumn, bool], ...]
    # How many of those were asked for; the rest only order ties.
    ordered: int
    groups: tuple[SourceColumn, ...]
    # Each figure in `output`, but `COUNT`. None for a query of rows.
    figures: Mapping[SourceColumn, Figure] | None
    offset: int
    limit: int
    # The caller set no limit, or one above `max_rows`: `limit` is one more, to tell if rows were left.
    capped: bool
    zone: ZoneInfo


class CheckedQuery(NamedTuple):
    """A query as it was asked, and what the source is sent. If they differ, `finish` does the rest."""

    form: Query
    wanted: SourceQuery
    sent: SourceQuery


class Source(Protocol):
    """One kind of store."""

    async def fetch(self, call: Outgoing[DataSpec], query: SourceQuery) -> Sequence[Sequence[Any]]:
        """The rows, each with the values of `query.output`."""

    async def close(self) -> None:
        """Releases its clients."""


def leaves(conditions: Iterable[SourcePredicate]) -> Iterator[ValueCondition | FieldCondition]:
    """The single tests, at any depth, in order."""
    for condition in conditions:
        yield from leaves(condition.parts) if isinstance(condition, Junction) else [condition]


def comparison_for(argument: str, spec: DataSpec) -> Comparison:
    """By default, an argument must equal the field of its name."""
    return spec.arguments.get(argument) or Comparison(field=argument)


def columns_of(contract: Contract, spec: DataSpec) -> dict[str, SourceColumn]:
    """A bound argument that is listed nowhere is a hidden column of text."""
    bound = (comparison_for(name, spec).field for name in contract.bind)
    listed = {
        n: SourceColumn(n, field.column or n, field.type) for n, field in (spec.fields | spec.hidden).items()
    }
    return listed | {name: SourceColumn(name, name, "string") for name in bound if name not in listed}


def check_query(
    contract: Contract, spec: DataSpec, arguments: Mapping[str, Any], timezone: str
) -> CheckedQuery:
    """Raises `Refused`."""
    zone, columns = ZoneInfo(spec.timezone or timezone), columns_of(contract, spec)
    visible = {name: columns[name] for name in spec.fields}
    asked = _filter(arguments.get("filter"))
    conditions = [
        *(c for clause in spec.filter.where for c in _conditions(clause, columns, zone)),
        *_from_arguments(contract, spec, arguments, columns, zone),
        *(c for clause in asked.where for c in _conditions(clause, visible, zone)),
    ]
    form = _over_defaults(asked, spec.filter)
    if form.gives_figures or form.distinct:
        groups, output, figures = _grouping(form, visible)
        order = _order(form.order_by, {column.name: column for column in output}, groups)
    elif form.having:
        raise _invalid(ErrorText("having_needs_groups"))
    else:
        groups, figures = (), None
        output = _pick(form.fields, visible, "fields") or tuple(visible.values())
        ties = _pick([spec.key], columns, "key") if spec.key else tuple(visible.values())
        order = _order(form.order_by, visible if asked.order_by else columns, ties)
    limit = min(form.limit or spec.max_rows + 1, spec.max_rows + 1)
    wanted = SourceQuery(
        columns=tuple(columns.values()),
        conditions=tuple(conditions),
        output=output,
        order=order,
        ordered=len({name.removeprefix("-") for name in form.order_by}),
        groups=groups,
        figures=figures,
        offset=form.offset,
        limit=limit,
        capped=limit > spec.max_rows,
        zone=zone,
    )
    counts_kinds = form.distinct and form.gives_figures
    if form.having or form.avg or form.min or form.max or counts_kinds:
        kinds = _groupable(form.fields, visible, "fields") if counts_kinds else ()
        return CheckedQuery(form, wanted, _every_group(wanted, kinds))
    return CheckedQuery(form, wanted, wanted)


def _grouping(
    form: Query, visible: Mapping[str, SourceColumn]
) -> tuple[tuple[SourceColumn, ...], tuple[SourceColumn, ...], dict[SourceColumn, Figure]]:
    """The groups, the output and the figures."""
    if form.distinct and (not form.fields or form.statistics):
        raise _invalid(ErrorText("distinct_needs_fields"))
    if not form.gives_figures:
        kinds = _groupable(form.fields, visible, "fields")
        return kinds, kinds, {}
    groups = _groupable(form.group_by, visible, "group_by")
    figures: dict[SourceColumn, Figure] = {}
    for statistic, name in form.statistics:
        column = _one(
            name, {n: c for n, c in visible.items() if c.type in STATISTIC_TYPES[statistic]}, statistic
        )
        kind = "number" if column.type in SUMMABLE else column.type
        figures[SourceColumn(f"{statistic}_{name}", "", kind)] = Figure(statistic, column)
    output = (*groups, *([COUNT] if form.count or not figures else []), *figures)
    if len({column.name for column in output}) < len(output):
        raise _invalid(ErrorText("group_named_as_total"))
    return groups, output, figures


def _groupable(
    names: Sequence[str], visible: Mapping[str, SourceColumn], key: str
) -> tuple[SourceColumn, ...]:
    return _pick(names, {name: column for name, column in visible.items() if column.type in GROUPABLE}, key)


def _every_group(wanted: SourceQuery, kinds: tuple[SourceColumn, ...]) -> SourceQuery:
    """All the groups, with an average as its sum and its count."""
    groups = tuple(dict.fromkeys([*wanted.groups, *kinds]))
    figures: dict[SourceColumn, Figure] = {}
    for column, figure in (wanted.figures or {}).items():
        figures |= parts_of_average(figure.column) if figure.statistic == "avg" else {column: figure}
    return replace(
        wanted,
        groups=groups,
        figures=figures,
        output=(*groups, COUNT, *figures),
        order=tuple((column, False) for column in groups),
        offset=0,
        limit=MAX_ROWS + 1,
        capped=True,
    )


def parts_of_average(column: SourceColumn) -> dict[SourceColumn, Figure]:
    """Its sum, and its count."""
    return {
        SourceColumn(f"{part}_{column.name}", "", "number"): Figure(part, column) for part in ("sum", "count")
    }


def _filter(given: Any) -> Query:
    try:
        query = Query.model_validate({} if given is None else given)
    except ValidationError as error:
        _, message, fix = next(explain_errors(Query, error))
        raise _invalid(f"In `filter`: {message} {fix}") from None
    clauses = [*query.where, *query.having]
    for clause in clauses:
        clauses += [*clause.any, *clause.all, *filter(None, [clause.not_])]
        if clause.among:
            raise _invalid(ErrorText("no_among"))
        if len(clauses) > MAX_CLAUSES:
            raise _invalid(ErrorText("too_many_conditions", limit=MAX_CLAUSES))
    return query


def _over_defaults(asked: Query, defaults: Query) -> Query:
    """A caller who chooses the result's shape gets none of the defaults, which may not fit it."""
    if (
        asked.gives_figures
        or asked.distinct
        or (asked.fields and (defaults.gives_figures or defaults.distinct))
    ):
        return asked
    return defaults.model_copy(update={key: value for key, value in asked if value})


def _from_arguments(
    contract: Contract,
    spec: DataSpec,
    arguments: Mapping[str, Any],
    columns: Mapping[str, SourceColumn],
    zone: ZoneInfo,
) -> Iterator[SourcePredicate]:
    for name in contract.bind:
        if arguments.get(name) in (None, ""):
            raise Refused("forbidden", ErrorText("user_lacks", name=name))
    declared = {*contract.params.get("properties", {}), *contract.bind}
    for name, value in arguments.items():
        if name not in declared:
            raise _invalid(ErrorText("no_argument", name=name))
        if value is not None and (name != "filter" or name in contract.bind):
            rule = comparison_for(name, spec)
            op = {"eq": "in", "ne": "not_in"}.get(rule.op, rule.op)
            yield from _conditions(Clause(field=rule.field, op=op, value=value), columns, zone)


def _conditions(
    clause: Clause, allowed: Mapping[str, SourceColumn], zone: ZoneInfo
) -> Iterator[SourcePredicate]:
    """Those that must all hold."""
    if clause.field is None:
        inner = [clause.not_] if clause.not_ else clause.any or clause.all
        parts = tuple(Junction("all", tuple(_conditions(part, allowed, zone))) for part in inner)
        yield Junction("none" if clause.not_ else "any" if clause.any else "all", parts)
    elif clause.other:
        yield _between_fields(
            _one(clause.field, allowed, "where"), clause, _one(clause.other, allowed, "other")
        )
    else:
        yield from _with_a_value(_one(clause.field, allowed, "where"), clause, zone)


def _between_fields(column: SourceColumn, clause: Clause, other: SourceColumn) -> FieldCondition:
    if clause.op not in (("eq", "ne") if column.type == "boolean" else FIELD_COMPARISONS):
        raise _invalid(ErrorText("fields_operator", name=column.name, op=clause.op))
    if column.type != other.type and not (column.type in SUMMABLE and other.type in SUMMABLE):
        raise _invalid(ErrorText("fields_types", name=column.name, other=other.name))
    return FieldCondition(column, clause.op, other)


def _with_a_value(column: SourceColumn, clause: Clause, zone: ZoneInfo) -> Iterator[ValueCondition]:
    value = clause.value
    match clause.op:
        case "is_null" | "not_null":
            yield ValueCondition(
                column, "is_null" if (clause.op == "is_null") != (value is False) else "not_null"
            )
        case "eq" | "in" if column.type == "datetime" and (day := _whole_day(value, zone)):
            yield from (ValueCondition(column, "gte", day[0]), ValueCondition(column, "lte", day[1]))
        case "eq" | "ne" | "in" | "not_in":
            values = value if isinstance(value, list) and clause.op.endswith("in") else [value]
            if len(values) > MAX_VALUES:
                raise _invalid(ErrorText("too_many_values", count=len(values), limit=MAX_VALUES))
            test: SourceOperator = "in" if clause.op in ("eq", "in") else "not_in"
            if column.type == "datetime" and any(_whole_day(item, zone) for item in values):
                raise _invalid(ErrorText("needs_time_of_day", name=column.name, op=clause.op))
            yield ValueCondition(column, test, [_value(item, column, zone) for item in values])
        case "contains" | "starts_with":
            text = _value(value, column, zone) if column.type == "string" else ""
            if not 0 < len(text) <= MAX_SEARCH_CHARS:
                raise _invalid(ErrorText("needs_text", op=clause.op, limit=MAX_SEARCH_CHARS))
            yield ValueCondition(column, clause.op, text)
        case _ if column.type == "boolean":
            raise _invalid(ErrorText("flag_operator", name=column.name, op=clause.op))
        case op if column.type == "datetime" and (day := _whole_day(value, zone)):
            yield ValueCondition(column, op, day[op in ("lte", "gt")])
        case op:
            yield ValueCondition(column, op, _value(value, column, zone))


def _whole_day(value: Any, zone: ZoneInfo) -> tuple[datetime, datetime] | None:
    """Against a time, a date stands for all of that day: "up to 31 January" includes its evening."""
    try:
        day = date.fromisoformat(value)
    except (TypeError, ValueError):
        return None
    return (
        (datetime.combine(day, time.min, zone), datetime.combine(day, time.max, zone))
        if _in_range(day)
        else None
    )


def _in_range(day: date) -> bool:
    """The calendar's first and last days may not exist in another zone."""
    return date.min < day < date.max


def _value(value: Any, column: SourceColumn, zone: ZoneInfo) -> Any:
    try:
        found = typed(value, column.type, zone)
    except ValueError as error:
        advice = ErrorText("use_is_null") if value is None else ""
        raise _invalid(ErrorText("wrong_value", name=column.name, fault=error, advice=advice)) from None
    if isinstance(found, datetime) and not _in_range(found.date()):
        raise _invalid(ErrorText("outside_calendar", name=column.name))
    return found


def _order(
    names: Sequence[str], allowed: Mapping[str, SourceColumn], ties: Sequence[SourceColumn]
) -> tuple[tuple[SourceColumn, bool], ...]:
    order: dict[SourceColumn, bool] = {}
    for name in names:
        order.setdefault(_one(name.removeprefix("-"), allowed, "order_by"), name.startswith("-"))
    return (*order.items(), *((column, False) for column in ties if column not in order))


def _pick(names: Sequence[str], allowed: Mapping[str, SourceColumn], key: str) -> tuple[SourceColumn, ...]:
    return tuple(_one(name, allowed, key) for name in dict.fromkeys(names))


def _one(name: str, allowed: Mapping[str, T], key: str) -> T:
    if name not in allowed:
        names = ", ".join(allowed) or ErrorText("nothing")
        raise _invalid(ErrorText("cannot_name", key=key, name=name[:100], allowed=names))
    return allowed[name]


def _invalid(message: str) -> Refused:
    return Refused("invalid_argument", message)
