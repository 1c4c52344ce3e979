"""A query as SQL. Collations differ, so texts are compared and ordered by code point, explicitly."""

import itertools
from collections.abc import Iterator
from datetime import datetime
from decimal import Decimal
from typing import Any
from zoneinfo import ZoneInfo

import sqlalchemy as sa
from sqlalchemy.dialects import mysql
from sqlalchemy.types import NullType, TypeEngine

from reach.adapters.base import Refused
from reach.adapters.data.query import (
    COMPARISONS,
    COUNT,
    FIELD_COMPARISONS,
    FieldCondition,
    Figure,
    Junction,
    SourceColumn,
    SourcePredicate,
    SourceQuery,
    ValueCondition,
    leaves,
)
from reach.adapters.data.values import native
from reach.adapters.sql.engines import sqlite_moment
from reach.adapters.sql.values import sql_moment
from reach.catalog.filter_form import SUMMABLE
from reach.catalog.validation import suggest

SqlExpression = sa.ColumnElement[Any]
# The type of each parameter that has a value; an empty list has none.
Types = dict[str, TypeEngine[Any]]

MAX_SHAPES_KEPT = 200
# An untyped parameter is read by PostgreSQL as whatever its column is.
_UNTYPED, _WHOLE, _DECIMAL = NullType(), sa.BigInteger(), sa.Numeric[Decimal]()
_A_NUMBER = sa.literal_column("'^ *[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)? *$'", sa.String)
_MAX_WHOLE = 2**63 - 1


class SelectBuilder:
    """Of one table. They are kept by their shape, since building one costs more than running it."""

    def __init__(self, connection: sa.Connection, name: str) -> None:
        schema, _, table = name.rpartition(".")
        self.dialect = connection.dialect.name
        self.table = sa.table(table, schema=schema or None)
        self.layout = {c["name"]: c for c in sa.inspect(connection).get_columns(table, schema or None)}
        self._shapes: dict[tuple[object, ...], sa.Select[Any]] = {}

    def statement_for(self, query: SourceQuery) -> tuple[sa.Select[Any], dict[str, Any]]:
        """A statement, and its parameters."""
        values: dict[str, Any] = {"skip": query.offset, "take": query.limit}
        types: Types = {}
        singles = (leaf for leaf in leaves(query.conditions) if isinstance(leaf, ValueCondition))
        for number, condition in enumerate(singles):
            for prefix, given in self._given(condition).items():
                name = f"{prefix}{number}"
                types[name] = self._type(given)
                sent = [self._sent(value, types[name], query.zone) for value in given]
                values[name] = sent if isinstance(condition.value, list) else sent[0]
        tests = tuple(map(_shape, query.conditions))
        shape = tests, *types.items(), query.output, query.order, query.figures is None, query.zone
        select = self._shapes.get(shape)
        if select is None:
            if len(self._shapes) >= MAX_SHAPES_KEPT:
                self._shapes.clear()
            select = self._shapes[shape] = self._select(query, types)
        return select, values

    def _given(self, condition: ValueCondition) -> dict[str, list[Any]]:
        """A condition's values; for texts also in the column's own terms, which lets an index find them."""
        if condition.test in ("contains", "starts_with"):
            return {"exact": [condition.regex]}
        if condition.value in (None, []):
            return {}
        values = condition.value if isinstance(condition.value, list) else [condition.value]
        stored = self._stored(condition.column)["type"]
        if (condition.column.type, condition.test) != ("string", "in") or isinstance(stored, NullType):
            return {"exact": values}
        if not isinstance(stored, sa.Integer):
            return {"exact": values, "rough": values}
        numbers = [Decimal(text) for text in values if text.removeprefix("-").isdecimal()]
        return {"exact": values, "rough": numbers} if numbers else {}

    def _type(self, values: list[Any]) -> TypeEngine[Any]:
        if not isinstance(values[0], Decimal) or self.dialect == "sqlite":
            return _UNTYPED
        return (
            _WHOLE if all(v == v.to_integral_value() and abs(v) <= _MAX_WHOLE for v in values) else _DECIMAL
        )

    def _sent(self, value: Any, type: TypeEngine[Any], zone: ZoneInfo) -> Any:
        if isinstance(value, datetime):
            on_file = self.dialect == "sqlite"
            return (
                sqlite_moment(value.isoformat(), "UTC") if on_file else sql_moment(value, zone, self.dialect)
            )
        if type is _DECIMAL:
            return value
        return float(value) if isinstance(value, Decimal) and abs(value) > _MAX_WHOLE else native(value)

    def _select(self, query: SourceQuery, types: Types) -> sa.Select[Any]:
        numbers = itertools.count()
        tests = [self._predicate(condition, numbers, types, query.zone) for condition in query.conditions]
        select = sa.select().select_from(self.table).where(*tests)
        if query.figures is None:
            values = {c: self._exact(c, query.zone) for c in {*query.output, *dict(query.order)}}
        else:
            values = {column: self._exact(column, query.zone) for column in query.groups}
            select = select.group_by(*values.values())
            values[COUNT] = sa.func.count()
            values |= {column: self._figure(figure, query.zone) for column, figure in query.figures.items()}
            totals = select.add_columns(*(values[c].label(f"c{n}") for n, c in enumerate(query.output)))
            select, values = sa.select(), dict(zip(query.output, totals.subquery().c, strict=True))
        order = [key for c, descends in query.order for key in self._order(c, values[c], descends)]
        if query.figures is None:
            # A cast would pass off a text that is no number as 0.
            numeric = (c for c in query.output if c.type in SUMMABLE)
            values |= {c: self._raw(c) for c in numeric if isinstance(self._stored(c)["type"], sa.String)}
        # Untyped, so that values arrive as the driver gives them.
        shown = (sa.type_coerce(values[c], _UNTYPED).label(f"v{n}") for n, c in enumerate(query.output))
        skip, take = sa.bindparam("skip", type_=sa.Integer), sa.bindparam("take", type_=sa.Integer)
        return select.add_columns(*shown).order_by(*order).offset(skip).limit(take)

    def _predicate(
        self, condition: SourcePredicate, numbers: Iterator[int], types: Types, zone: ZoneInfo
    ) -> SqlExpression:
        """`numbers` counts the conditions that have a value, as their parameters' names do."""
        if isinstance(condition, ValueCondition):
            return self._test(next(numbers), condition, types, zone)
        if isinstance(condition, FieldCondition):
            left, right = (self._comparable(column, zone) for column in (condition.column, condition.other))
            compared: SqlExpression = FIELD_COMPARISONS[condition.op](left, right)
            return compared
        parts = [self._predicate(part, numbers, types, zone) for part in condition.parts]
        if condition.kind == "none":
            # A plain NOT would leave out the rows whose value is missing.
            return sa.not_(sa.func.coalesce(sa.or_(*parts), sa.false(), type_=sa.Boolean))
        return sa.and_(*parts) if condition.kind == "all" else sa.or_(*parts)

    def _comparable(self, column: SourceColumn, zone: ZoneInfo) -> SqlExpression:
        """The column in a form that compares rightly with another, or with its own other values."""
        value, stored = self._exact(column, zone), self._stored(column)["type"]
        if self.dialect == "sqlite" and column.type in SUMMABLE:
            return sa.type_coerce(sa.cast(_checked_number(self._raw(column)), sa.NUMERIC), _UNTYPED)
        is_naive = isinstance(stored, sa.DateTime) and not stored.timezone
        if self.dialect == "postgresql" and column.type == "datetime" and is_naive:
            return sa.func.timezone(zone.key, value)
        return value

    def _test(self, number: int, condition: ValueCondition, types: Types, zone: ZoneInfo) -> SqlExpression:
        column, test, raw = condition.column, condition.test, self._raw(condition.column)
        if test in ("is_null", "not_null"):
            return raw.is_(None) if test == "is_null" else raw.is_not(None)
        exact, rough = (
            sa.bindparam(name, type_=types[name], expanding=test in ("in", "not_in"))
            if name in types
            else None
            for name in (f"exact{number}", f"rough{number}")
        )
        if exact is None:
            return sa.false() if test == "in" else sa.true()
        if test in ("contains", "starts_with"):
            return self._text(column).regexp_match(exact)
        if test in COMPARISONS:
            compared: SqlExpression = COMPARISONS[test](self._exact(column, zone), exact)
            if self.dialect == "sqlite" and column.type in SUMMABLE:
                # Even a column of numbers can hold a text, which is greater than any number.
                return sa.and_(compared, _checked_number(raw).is_not(None))
            return compared
        among = self._exact(column, zone).in_(exact)
        if test == "not_in":
            return sa.or_(raw.is_(None), ~among)
        return among if rough is None else sa.and_(raw.in_(rough), among)

    def _order(self, column: SourceColumn, value: SqlExpression, descends: bool) -> list[SqlExpression]:
        is_total = not column.source
        if is_total and self.dialect == "sqlite":
            value = sa.cast(value, sa.NUMERIC)
        key = value.desc() if descends else value.asc()
        if is_total or not self._stored(column)["nullable"]:
            return [key]
        return [value.is_(None), key] if self.dialect == "mysql" else [key.nulls_last()]

    def _figure(self, figure: Figure, zone: ZoneInfo) -> SqlExpression:
        statistic, column = figure
        if statistic != "sum":
            found: SqlExpression = getattr(sa.func, statistic)(self._comparable(column, zone))
            return sa.type_coerce(found, _UNTYPED)
        on_file = self.dialect == "sqlite"
        total = sa.func.reach_sum(self._raw(column)) if on_file else sa.func.sum(self._exact(column, zone))
        return sa.func.coalesce(total, sa.literal_column("0"))

    def _exact(self, column: SourceColumn, zone: ZoneInfo) -> SqlExpression:
        """The column in the form that is compared, ordered and returned."""
        raw, stored, on_file = self._raw(column), self._stored(column)["type"], self.dialect == "sqlite"
        if column.type == "string" and self.dialect == "mysql":
            # Even a binary collation of MariaDB's ignores trailing spaces.
            return sa.type_coerce(sa.cast(self._text(column), sa.BINARY), _UNTYPED)
        if column.type == "string":
            return self._text(column)
        if column.type == "datetime" and on_file:
            return sa.func.reach_moment(raw, zone.key)
        if column.type == "date" and on_file:
            return sa.func.replace(sa.func.replace(raw, "T00:00:00", ""), " 00:00:00", "")
        is_number = on_file if isinstance(stored, sa.Float) else isinstance(stored, sa.Integer | sa.Numeric)
        if column.type not in SUMMABLE or is_number:
            return raw
        if self.dialect == "mysql":
            # Through text, or a FLOAT of 19.99 becomes 19.9899997.
            text: SqlExpression = sa.cast(raw, sa.CHAR)
            if not isinstance(stored, sa.Float):
                # MySQL reads `1,200` as 1 in silence. For a text with no digit it warns, which is refused.
                text = sa.case((~text.regexp_match(_A_NUMBER), sa.literal_column("'x'")), else_=text)
            return sa.cast(text, sa.DECIMAL(65, 30))
        return sa.type_coerce(sa.cast(_checked_number(raw) if on_file else raw, sa.NUMERIC), _UNTYPED)

    def _text(self, column: SourceColumn) -> SqlExpression:
        raw = self._raw(column)
        if self.dialect == "mysql":
            return sa.cast(raw, mysql.CHAR(charset="utf8mb4")).collate("utf8mb4_bin")
        if self.dialect == "postgresql":
            return sa.cast(raw, sa.Text).collate("C")
        # A cast would keep SQLite from ordering by an index.
        is_text = isinstance(self._stored(column)["type"], sa.String)
        return (raw if is_text else sa.cast(raw, sa.Text)).collate("BINARY")

    def _raw(self, column: SourceColumn) -> SqlExpression:
        return sa.column(self._stored(column)["name"])

    def _stored(self, column: SourceColumn) -> Any:
        """What the database says of the column."""
        if column.source in self.layout:
            return self.layout[column.source]
        for name, stored in self.layout.items():
            if name.lower() == column.source.lower():
                return stored
        fix = suggest(column.source, self.layout, "Name it with `column`.")
        raise Refused("misconfigured", f"The table has no column `{column.source}`. {fix}")


def _shape(condition: SourcePredicate) -> object:
    """All of it but its values."""
    if isinstance(condition, Junction):
        return condition.kind, *map(_shape, condition.parts)
    return (condition.column, condition.test) if isinstance(condition, ValueCondition) else condition


def _checked_number(raw: SqlExpression) -> SqlExpression:
    """For SQLite. Only texts take the slow way through Python."""
    return sa.case((sa.func.typeof(raw) == sa.literal_column("'text'"), sa.func.reach_number(raw)), else_=raw)
