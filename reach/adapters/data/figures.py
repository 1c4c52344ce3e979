"""Finishes a query over the groups that a source gave: averages, distinct counts, `having` and order."""

from collections.abc import Iterable, Sequence
from decimal import Context, Decimal
from operator import itemgetter
from typing import Any

from reach.adapters.base import Refused
from reach.adapters.data.query import COUNT, CheckedQuery, SourceColumn, parts_of_average
from reach.adapters.data.values import MAX_DIGITS, native
from reach.adapters.messages import ErrorText, message_of
from reach.catalog.resource import Attribute
from reach.errors import InputError
from reach.query import evaluate

GroupValues = dict[SourceColumn, Any]

AVERAGE_PLACES = Decimal("0.000001")
_WIDE = Context(prec=3 * MAX_DIGITS)


def finish(groups: list[GroupValues], query: CheckedQuery) -> list[list[Any]]:
    """The page that was asked for, each row with the values of `query.wanted.output`."""
    wanted = query.wanted
    if query.form.distinct:
        groups = _distinct_counts(groups, query)
    for column, figure in (wanted.figures or {}).items():
        if figure.statistic == "avg":
            parts = itemgetter(*parts_of_average(figure.column))
            for group in groups:
                group[column] = _average(*parts(group))
    if query.form.having:
        groups = _having(groups, query)
    page = ordered(groups, wanted.order)[wanted.offset :][: wanted.limit]
    return [[group[column] for column in wanted.output] for group in page]


def ordered(groups: list[GroupValues], order: Sequence[tuple[SourceColumn, bool]]) -> list[GroupValues]:
    """As every source orders: texts by code point, and missing values last."""
    for column, descends in reversed(order):
        present = (group for group in groups if group[column] is not None)
        missing = (group for group in groups if group[column] is None)
        groups = [*sorted(present, key=itemgetter(column), reverse=descends), *missing]
    return groups


def _average(total: Decimal, count: Decimal) -> Decimal | None:
    return _WIDE.quantize(_WIDE.divide(total, count), AVERAGE_PLACES) if count else None


def _distinct_counts(kinds: Iterable[GroupValues], query: CheckedQuery) -> list[GroupValues]:
    """The source gave a row for each kind in each group. A kind with no value is not counted."""
    by = query.wanted.groups
    fields = [column for column in query.sent.groups if column.name in query.form.fields]
    counts: dict[tuple[Any, ...], int] = {} if by else {(): 0}
    for kind in kinds:
        key = tuple(kind[column] for column in by)
        counts[key] = counts.get(key, 0) + any(kind[column] is not None for column in fields)
    return [dict(zip(by, key, strict=True)) | {COUNT: count} for key, count in counts.items()]


def _having(groups: list[GroupValues], query: CheckedQuery) -> list[GroupValues]:
    columns = {column.name: column for column in (COUNT, *query.wanted.output)}

    def column_named(name: str) -> evaluate.FieldAccessor:
        if name not in columns:
            raise InputError(
                ErrorText("cannot_name", key="having", name=name[:100], allowed=", ".join(columns))
            )
        return evaluate.FieldAccessor(
            lambda row: native(row["group"][columns[name]]), Attribute(type=columns[name].type)
        )

    rows = [{"group": group} for group in groups]
    try:
        return [
            row["group"]
            for row in evaluate.matching(rows, query.form.having, column_named, query.wanted.zone)
        ]
    except InputError as error:
        raise Refused("invalid_argument", message_of(error)) from None
