"""A table's texts as typed columns. Usual spellings are read in bulk, and any other once for each value."""

from collections.abc import Callable, Sequence
from datetime import UTC, date, datetime
from itertools import islice
from typing import Any
from zoneinfo import ZoneInfo

import polars as pl

from reach import lang
from reach.adapters.data.query import SourceColumn
from reach.adapters.data.sheets import Table
from reach.adapters.data.spec import DataSpec
from reach.adapters.data.spellings import CURRENCY, CURRENCY_WORDS, LOST_DIGITS, read_moment, read_number
from reach.adapters.data.totals import records_of
from reach.adapters.data.values import MAX_DIGITS
from reach.adapters.data.workbook import UNCALCULATED
from reach.catalog.filter_form import SUMMABLE
from reach.errors import InputError

# Small, since the interpreter is held while a block is handed over.
ROWS_PER_BLOCK = 2000
_LAYOUT = {"line": pl.Int64, "lead": pl.String, "filled": pl.Int32, "after_gap": pl.Boolean}
# Spellings that only a file with this decimal mark has.
_SHOWS_MARK = {
    mark: rf"[{mark}](\d{{1,2}}|\d{{4,}})(\D|$)|[{other}]\d{{3}}[.,]"
    rf"|(^|[^\d.,])0?[{mark}]\d|\d{{4}}[{mark}]|\d[{mark}]\d+[eE]"
    for mark, other in (".,", ",.")
}
# With two digits, a year shows itself only by being no day.
_SHOWS_ORDER = {
    "dmy": r"^(1[3-9]|2\d|3[01])[-/.]\d\d?[-/.](\d{4}|(00|3[2-9]|[4-9]\d)\b)",
    "mdy": r"^\d\d?[-/](1[3-9]|[23]\d)[-/]\d\d",
    "ymd": r"^(00|3[2-9]|[4-9]\d)[-/.]\d\d?[-/.]\d\d?\b",
}
_ISO_DAY = r"^[12]\d{3}-\d\d-\d\d"
_ISO_TIME = _ISO_DAY + r"[T ]\d\d:\d\d:[0-5]\d(\.\d{1,6})?"


class CellError(InputError):
    """A cell cannot be read as its field's type."""

    def __init__(self, message: str, unquoted: str) -> None:
        super().__init__(message)
        # The same without the cell's value.
        self.unquoted = unquoted


def read_frame(table: Table, columns: Sequence[SourceColumn], spec: DataSpec, zone: ZoneInfo) -> pl.DataFrame:
    """One column for each of `columns`, named by its place. Raises `InputError`."""
    names, rows = [str(place) for place in range(len(columns))], table.laid_out(is_plain=spec.plain_table)
    blocks = [pl.DataFrame(schema={**_LAYOUT, **dict.fromkeys(names, pl.String)})]
    while block := list(islice(rows, ROWS_PER_BLOCK)):
        blocks.append(pl.DataFrame([*zip(*block, strict=True)], blocks[0].schema, orient="col"))
    frame = pl.concat(blocks, rechunk=True)
    if not spec.plain_table:
        numbers = [name for name, column in zip(names, columns, strict=True) if column.type in SUMMABLE]
        frame = records_of(table, frame, [name for name in names if name not in numbers], numbers)
    texts = {column: _texts(frame[name], column) for name, column in zip(names, columns, strict=True)}
    reader = _Reader(table, frame["line"], texts, spec, zone)
    return pl.DataFrame(
        [reader.typed(column).alias(name) for name, column in zip(names, columns, strict=True)]
    )


def _texts(cells: pl.Series, column: SourceColumn) -> pl.Series:
    if column.type == "string":
        return cells.replace("", None)
    cells = cells.str.normalize("NFKC")
    return _only(cells, ~cells.str.to_lowercase().is_in(["", *lang.words("sheets.no_value")]))


def _only(values: pl.Series, keep: pl.Series) -> pl.Series:
    return pl.select(pl.when(keep).then(values)).to_series()


class _Reader:
    def __init__(
        self,
        table: Table,
        lines: pl.Series,
        texts: dict[SourceColumn, pl.Series],
        spec: DataSpec,
        zone: ZoneInfo,
    ) -> None:
        self.table, self.lines, self.texts, self.zone = table, lines, texts, zone
        self.mark = spec.decimal_mark or self._convention(_SHOWS_MARK, ("integer", "number"), "decimal_mark")
        self.order = spec.date_order or self._convention(_SHOWS_ORDER, ("date", "datetime"), "date_order")

    def typed(self, column: SourceColumn) -> pl.Series:
        texts = self.texts[column]
        self._refuse(
            column,
            texts == UNCALCULATED,
            "stands for a formula that was never run. Open the file and save it",
        )
        self._refuse(
            column, texts.str.contains(r"^#(REF!|VALUE!|DIV/0!|NAME\?|NUM!)$"), "is a formula's error"
        )
        match column.type:
            case "string":
                self._refuse(column, texts.str.contains(r"^\d[.,]\d+E\+\d\d$"), LOST_DIGITS)
                return texts
            case "boolean":
                words = {
                    w: truth for truth in (True, False) for w in lang.words(f"sheets.is_{truth}".lower())
                }
                truths = texts.str.to_lowercase().replace_strict(words, default=None, return_dtype=pl.Boolean)
                self._refuse(column, truths.is_null() & texts.is_not_null(), "is not true or false")
                return truths
            case "date":
                usual = _only(texts, texts.str.contains(f"{_ISO_DAY}$")).str.to_date("%F", strict=False)
                return self._with_the_rest(column, usual, self._day)
            case "datetime":
                return self._with_the_rest(column, self._usual_moments(texts), self._moment)
        return self._numbers(column)

    def _convention(self, shown_by: dict[str, str], types: tuple[str, ...], option: str) -> str | None:
        """The one convention that the file's values show, if any does."""
        found = {
            name: (column, shows)
            for name, pattern in shown_by.items()
            for column, texts in self.texts.items()
            if column.type in types and (shows := texts.str.contains(pattern)).any()
        }
        if len(found) > 1:
            column, shows = min(found.values(), key=lambda pair: pair[1].sum())
            self._refuse(column, shows, f"is not spelt as other values are. Correct it, or set `{option}`")
        return next(iter(found), None)

    def _numbers(self, column: SourceColumn) -> pl.Series:
        texts, whole = self.texts[column], column.type == "integer"
        if self.mark is None and self.table.separator not in (",", None):
            unclear = 'may have a decimal mark or a thousands mark. Set `decimal_mark` to "." or ","'
            self._refuse(column, texts.str.contains(r"\d[.,]\d"), unclear)
        signs = texts.str.extract(f"({CURRENCY})").replace(CURRENCY_WORDS)
        if first := signs.drop_nulls().first():
            self._refuse(column, signs != first, "is in another currency than the values above it")
        mark = self.mark or "."
        plain = texts.str.contains(
            "^-?[0-9]{1,18}$" if whole else rf"^-?[0-9]{{1,18}}([{mark}][0-9]{{1,18}})?$"
        )
        usual = _only(texts, plain).str.replace(",", ".", literal=True)
        digits = self._with_the_rest(column, usual, lambda text: read_number(text, mark, whole))
        places: Any = digits.str.extract(r"\.(\d+)").str.len_bytes().max() or 0
        numbers = digits.cast(pl.Decimal(MAX_DIGITS, places), strict=False)
        self._refuse(
            column, numbers.is_null() & digits.is_not_null(), f"needs over {MAX_DIGITS} digits in this column"
        )
        return numbers

    def _usual_moments(self, texts: pl.Series) -> pl.Series:
        spaced = texts.str.replace("T", " ", literal=True)
        naive = _only(spaced, texts.str.contains(f"{_ISO_TIME}$")).str.to_datetime(
            "%F %T%.f", time_unit="us", strict=False
        )
        local = naive.dt.replace_time_zone(self.zone.key, ambiguous="earliest", non_existent="null")
        offset = _only(spaced, texts.str.contains(rf"{_ISO_TIME}(Z|[-+]\d\d:\d\d)$"))
        aware = offset.str.to_datetime("%F %T%.f%#z", time_unit="us", time_zone="UTC", strict=False)
        return local.dt.convert_time_zone("UTC").fill_null(aware)

    def _day(self, text: str) -> date:
        moment = read_moment(text, self.order)
        if moment.time() != datetime.min.time():
            raise ValueError("has a time of day. Give the field the type `datetime`")
        return moment.date()

    def _moment(self, text: str) -> datetime:
        moment = read_moment(text, self.order)
        return (moment if moment.tzinfo else moment.replace(tzinfo=self.zone)).astimezone(UTC)

    def _with_the_rest(self, column: SourceColumn, usual: pl.Series, read: Callable[[str], Any]) -> pl.Series:
        """`usual`, with what `read` makes of each text that it lacks."""
        texts, values = self.texts[column], []
        unusual = texts.filter(usual.is_null()).drop_nulls().unique(maintain_order=True)
        for text in unusual:
            try:
                values.append(read(text))
            except ValueError as error:
                self._refuse(column, texts == text, str(error))
            except OverflowError:
                self._refuse(column, texts == text, "is not in the calendar")
        if not values:
            return usual
        return usual.fill_null(
            texts.replace_strict(unusual, pl.Series(values, dtype=usual.dtype), default=None)
        )

    def _refuse(self, column: SourceColumn, wrong: pl.Series, cause: str) -> None:
        if wrong.any():
            row = wrong.arg_true()[0]
            values = f"`{self.texts[column][row][:40]}`", "the value"
            faults = (
                self.table.fault(self.lines[row], f"{v} under `{column.source}` {cause}.") for v in values
            )
            raise CellError(*map(str, faults))
