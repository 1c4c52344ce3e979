"""A query over a CSV or Excel file, which is read once and kept in memory until it changes."""

import asyncio
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal
from pathlib import Path
from typing import Any

import polars as pl

from reach.adapters.base import NotSent, Outgoing, Refused
from reach.adapters.data.columns import CellError, read_frame
from reach.adapters.data.query import (
    COMPARISONS,
    COUNT,
    FIELD_COMPARISONS,
    FieldCondition,
    Junction,
    SourceColumn,
    SourcePredicate,
    SourceQuery,
    ValueCondition,
)
from reach.adapters.data.sheets import open_table
from reach.adapters.data.spec import DataSpec
from reach.adapters.data.values import MAX_DIGITS
from reach.adapters.messages import ErrorText
from reach.errors import InputError

MAX_FILES_KEPT = 32
# Below this, sorting all rows is quicker than first finding those that can make the page.
_SORT_ALL_BELOW = 10_000
_WIDE = Context(prec=3 * MAX_DIGITS)


class FileSource:
    """The source for CSV and Excel files."""

    def __init__(self) -> None:
        # Each file's state when it was read, and its frame. The least recently used comes first.
        self._frames: dict[tuple[object, ...], tuple[object, asyncio.Future[pl.DataFrame]]] = {}
        # Apart, so that reading one file holds up no filter over another.
        self._readers = ThreadPoolExecutor(2, "reach-read")
        self._filters = ThreadPoolExecutor(4, "reach-filter")

    async def fetch(self, call: Outgoing[DataSpec], query: SourceQuery) -> Sequence[Sequence[Any]]:
        """Runs the query, reading the file first if it has changed."""
        try:
            # A call that runs out of time leaves the reading to go on, for the next one.
            frame = await asyncio.shield(self._frame(call.root / (call.spec.file or ""), call.spec, query))
        except InputError as error:
            # Where rows belong to users, the cell may be someone else's.
            private = isinstance(error, CellError) and call.contract.bind and error.unquoted
            raise Refused("misconfigured", private or str(error)) from None
        return await asyncio.get_running_loop().run_in_executor(self._filters, _run, frame, query)

    def _frame(self, path: Path, spec: DataSpec, query: SourceQuery) -> asyncio.Future[pl.DataFrame]:
        columns = tuple((column.source, column.type) for column in query.columns)
        key = (
            path,
            columns,
            query.zone,
            spec.sheet,
            spec.encoding,
            spec.decimal_mark,
            spec.date_order,
            spec.plain_table,
        )
        state, held = _state(path), self._frames.pop(key, None)
        if held is None or held[0] != state:
            held = (
                state,
                asyncio.get_running_loop().run_in_executor(self._readers, _read, path, state, spec, query),
            )
            # Its error is for whoever waits, and nobody may.
            held[1].add_done_callback(lambda reading: reading.cancelled() or reading.exception())
        self._frames[key] = held
        if len(self._frames) > MAX_FILES_KEPT:
            del self._frames[next(iter(self._frames))]
        return held[1]

    async def close(self) -> None:
        """Forgets the files, and stops its threads."""
        self._frames.clear()
        for threads in (self._readers, self._filters):
            threads.shutdown(wait=False, cancel_futures=True)


def _state(path: Path) -> object:
    try:
        found = path.stat()
    except OSError as error:
        raise InputError(f"{path.name} cannot be read: {error.strerror}.") from None
    return found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns


def _read(path: Path, state: object, spec: DataSpec, query: SourceQuery) -> pl.DataFrame:
    names = [column.source for column in query.columns]
    with open_table(path, names, sheet=spec.sheet, encoding=spec.encoding) as table:
        frame = read_frame(table, query.columns, spec, query.zone)
    if _state(path) != state:
        raise NotSent(ErrorText("file_changed", name=path.name))
    return frame


def _run(frame: pl.DataFrame, query: SourceQuery) -> list[tuple[Any, ...]]:
    names = {column: str(n) for n, column in enumerate(dict.fromkeys([*query.columns, *query.output]))}
    tests = [_predicate(condition, frame, names) for condition in query.conditions]
    rows = frame.lazy().filter(*tests) if tests else frame.lazy()
    if query.figures is not None:
        totals = [
            getattr(pl.col(names[column]), statistic)().alias(names[figure])
            for figure, (statistic, column) in query.figures.items()
        ]
        totals += [pl.len().alias(names[COUNT])] if COUNT in names else []
        rows = (
            rows.group_by([names[c] for c in query.groups]).agg(totals)
            if query.groups
            else rows.select(totals)
        )
    if query.order:
        order = [(names[column], descends) for column, descends in query.order]
        rows = (
            _contenders(rows, *order[0], query.offset + query.limit)
            if len(frame) >= _SORT_ALL_BELOW
            else rows
        )
        rows = rows.sort([name for name, _ in order], descending=[d for _, d in order], nulls_last=True)
    page = rows.slice(query.offset, query.limit).select([names[column] for column in query.output])
    try:
        return page.collect().rows()
    except pl.exceptions.ComputeError as error:
        raise Refused("invalid_argument", ErrorText("not_computable", cause=error)) from None


def _contenders(rows: pl.LazyFrame, name: str, descends: bool, wanted: int) -> pl.LazyFrame:
    """Only rows that reach the last wanted place by the first key alone; sorting by all keys is slow."""
    key = pl.col(name)
    reaches = key >= key.top_k(wanted).min() if descends else key <= key.bottom_k(wanted).max()
    return rows.filter(reaches | (key.count() < wanted))


def _predicate(condition: SourcePredicate, frame: pl.DataFrame, names: dict[SourceColumn, str]) -> pl.Expr:
    if isinstance(condition, Junction):
        parts = [_predicate(part, frame, names).fill_null(False) for part in condition.parts]
        joined = pl.all_horizontal(parts) if condition.kind == "all" else pl.any_horizontal(parts)
        return ~joined if condition.kind == "none" else joined
    name = names[condition.column]
    if isinstance(condition, FieldCondition):
        compared: pl.Expr = FIELD_COMPARISONS[condition.op](pl.col(name), pl.col(names[condition.other]))
        return compared
    return _test(condition, frame[name].dtype, pl.col(name))


def _test(condition: ValueCondition, dtype: pl.DataType, column: pl.Expr) -> pl.Expr:
    test, value = condition.test, condition.value
    if test in ("is_null", "not_null"):
        return column.is_null() if test == "is_null" else column.is_not_null()
    if test in ("contains", "starts_with"):
        return column.str.contains(condition.regex)
    if test in COMPARISONS:
        bound = _fitted(value, dtype, ROUND_CEILING if test in ("lt", "gte") else ROUND_FLOOR)
        if bound is None:
            # It is beyond every value that the column can hold, as it is beyond zero.
            return column.is_not_null() & bool(COMPARISONS[test](0, value))
        compared: pl.Expr = COMPARISONS[test](column, pl.lit(bound, dtype))
        return compared
    values = [_fitted(item, dtype, ROUND_FLOOR) for item in value]
    possible = [
        fitted
        for fitted, item in zip(values, value, strict=True)
        if not isinstance(item, Decimal) or fitted == item
    ]
    among = column.is_in(pl.Series(possible, dtype=dtype).implode()).fill_null(False)
    return among if test == "in" else ~among


def _fitted(value: Any, dtype: pl.DataType, rounding: str) -> Any:
    """The value in the column's own terms; None for a number that is too large for it."""
    if isinstance(dtype, pl.Decimal):
        fitted = value.quantize(Decimal(1).scaleb(-dtype.scale), rounding, _WIDE)
        return fitted if len(fitted.as_tuple().digits) <= MAX_DIGITS else None
    return value.astimezone(UTC) if isinstance(value, datetime) else value
