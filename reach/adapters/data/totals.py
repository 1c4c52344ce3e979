"""Tells a table's records from the totals among them and the notes under them.

A label alone proves nothing, since a supplier may be named Total. So a row is held against the others:
whether its figures add them up, and whether it leaves empty a cell that they all fill.
"""

import re
from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any, cast

import polars as pl

from reach import lang
from reach.adapters.data.sheets import Table, is_figure
from reach.adapters.data.spellings import read_number
from reach.errors import InputError

MAX_NOTE_LINES = 200
# A longer value, if it is also the longest in its column, is taken for a sentence.
MAX_NAME_CHARS = 15
# A total of totals is looked for over this many of them, and over the whole table.
MAX_SUBTOTALS_ADDED = 50
# Shown figures are rounded, so a total may be off by this much for each row.
_ROUNDING = 0.005


def records_of(
    table: Table, frame: pl.DataFrame, texts: Sequence[str], numbers: Sequence[str]
) -> pl.DataFrame:
    """The frame without its totals. Raises `InputError` for a note, or a row that could be either.

    `texts` and `numbers` name its columns of cells. The others are those of `Table.laid_out`.
    """
    if totals := list(_Totals(table, frame, texts, numbers).places()):
        frame = frame.filter(~pl.int_range(pl.len()).is_in(totals))
    if (start := _start_of_notes(frame, sum(map(bool, table.header)))) is not None:
        raise _fault(table, frame["line"][start], "it looks like a note under the table.")
    return frame


class _Sums:
    """The running sum of one column's records, read with one decimal mark."""

    def __init__(self, cells: pl.Series, mark: str) -> None:
        plain = cells.str.replace(",", ".") if mark == "," else cells
        values = plain.cast(pl.Float64, strict=False)
        unusual = cells.filter(values.is_null() | cells.str.contains(rf"\d[^\d{mark}]")).unique()
        read = pl.Series([_number(text, mark) for text in unusual], dtype=pl.Float64)
        if len(unusual):
            values = cells.replace_strict(unusual, read, default=values, return_dtype=pl.Float64)
        self._values = values
        self._sums, self._counts = values.fill_null(0).cum_sum(), values.is_not_null().cum_sum()
        # The sum and count of the totals so far, and of the records above each of the latest.
        self._skipped = 0.0, 0
        self._starts = deque[tuple[float, int]](maxlen=MAX_SUBTOTALS_ADDED)

    def rows_added(self, place: int) -> int:
        """How many records this row's figure adds up: since an earlier total, or all under a first row."""
        if not (figure := self._values[place]):
            return 0
        total, count = self._above(place) if place else (self._sums[-1] - figure, self._counts[-1] - 1)
        runs = ((total - before, count - rows) for before, rows in ((0.0, 0), *self._starts))
        fitting = (
            rows for added, rows in runs if abs(figure - added) <= _ROUNDING * rows + abs(total) * 1e-12
        )
        return max(fitting, default=0)

    def skip(self, place: int) -> None:
        """Notes that this row is a total."""
        self._starts.append(self._above(place))
        if (figure := self._values[place]) is not None:
            self._skipped = self._skipped[0] + figure, self._skipped[1] + 1

    def _above(self, place: int) -> tuple[float, int]:
        if not place:
            return 0.0, 0
        return self._sums[place - 1] - self._skipped[0], self._counts[place - 1] - self._skipped[1]


@dataclass(frozen=True, slots=True)
class _Signs:
    """What speaks for and against a row with a total's label."""

    # Its label is one that no record has; is only "Total"; or names a value of the rows above.
    is_sure: bool
    is_bare: bool
    names_group: bool
    # Its other texts are new, as a record's are; or it has none.
    has_own_words: bool
    is_alone: bool
    # It leaves more cells empty than any record does.
    is_sparse: bool
    is_last: bool
    follows_totals: bool
    rows_added: int

    def show_a_total(self) -> bool:
        adds_up = self.rows_added > 1 or (self.rows_added and (self.is_sparse or self.follows_totals))
        if self.has_own_words:
            return self.is_sparse and bool(adds_up or self.is_sure)
        if self.names_group:
            return bool(adds_up or self.is_sure or self.is_sparse or (self.rows_added and self.is_alone))
        if self.is_bare:
            ends_table = self.is_last and (self.rows_added or self.is_sparse)
            return bool(adds_up or self.is_sure or ends_table)
        return bool((adds_up or self.is_sure) and (self.is_sparse or self.is_last))

    def leave_doubt(self) -> bool:
        if self.has_own_words:
            return False
        if self.is_bare or self.names_group:
            return bool(self.rows_added or self.is_sparse or (self.is_last and self.is_alone))
        return self.rows_added > 1 or (self.is_last and self.is_sparse)


class _Totals:
    def __init__(
        self, table: Table, frame: pl.DataFrame, texts: Sequence[str], numbers: Sequence[str]
    ) -> None:
        self.table, self.frame, self.texts, self.numbers = table, frame, ["lead", *texts], numbers
        labels = "|".join(_pattern(key).pattern for key in ("surely_total", "total", "summary"))
        has_label = pl.any_horizontal(pl.col(name).str.contains(f"(?i){labels}") for name in self.texts)
        self.labelled = frame.select(has_label).to_series()
        self.found: set[int] = set()
        # Labels that have turned out to be names.
        self.names: set[str] = set()

    def places(self) -> Iterator[int]:
        filled = self.frame["filled"]
        # A row such as `,,5` has no label. It is suspect only while no record above it is as empty.
        sparse = (filled < filled.head(2).min()) & ~self.labelled if self.numbers and len(filled) else False
        looks_at_sparse = True
        suspects = self.frame.with_columns(labelled=self.labelled).with_row_index("place")
        for row in suspects.filter(self.labelled | sparse).iter_rows(named=True):
            if not (row["labelled"] or looks_at_sparse):
                continue
            words = [*dict.fromkeys(row[name] for name in self.texts if not is_figure(row[name]))]
            if self._is_total(row, words) if row["labelled"] else self._adds_up_unlabelled(row, words):
                self.found.add(row["place"])
                for sums in self._sums:
                    sums.skip(row["place"])
                yield row["place"]
            elif not row["labelled"]:
                looks_at_sparse = False

    def _is_total(self, row: dict[str, Any], words: list[str]) -> bool:
        place, sure, maybe = row["place"], _pattern("surely_total"), _pattern("total")
        is_sparse, is_last = row["filled"] < self._fewest_filled, place > self._last_record
        label = next((word for word in words if sure.search(word) or maybe.search(word)), None)
        if label is None:
            # "Average" is also a grade.
            is_alone = len(words) == 1 and _pattern("summary").fullmatch(words[0].rstrip(":\uff1a"))
            return bool(is_alone and (place - 1 in self.found or (is_sparse and is_last)))
        if label in self.names and not (is_sparse or is_last):
            return False
        is_sure, rows_added = (
            bool(sure.search(label)) or label.endswith((":", "\uff1a")),
            self._rows_added(place),
        )
        if not (is_sure or rows_added or is_sparse or is_last):
            self.names.add(label)
            return False
        # "North Total", "Total for North" and `North,Subtotal` name what they add up.
        group = re.sub(r"^\W+|\W+$|\(\w{1,3}\)", "", maybe.sub("", sure.sub("", label))).strip().casefold()
        above = self._values_above(place) if group or len(words) > 1 else set()
        signs = _Signs(
            is_sure=is_sure,
            is_bare=not group,
            names_group=bool(group) and not above.isdisjoint([group, group.partition(" ")[2]]),
            has_own_words=any(word != label and word.casefold() not in above for word in words),
            is_alone=words == [label],
            is_sparse=is_sparse,
            is_last=is_last,
            follows_totals=bool(self.found),
            rows_added=rows_added,
        )
        if signs.show_a_total():
            return True
        if signs.leave_doubt():
            raise _fault(self.table, row["line"], "it may be a row of totals, or a record.")
        self.names.add(label)
        return False

    def _adds_up_unlabelled(self, row: dict[str, Any], words: list[str]) -> bool:
        if self._rows_added(row["place"]) < 2 - bool(self.found):
            return False
        if not words:
            return True
        if {word.casefold() for word in words} <= self._values_above(row["place"]):
            raise _fault(self.table, row["line"], "it adds up the rows above it, as a subtotal does.")
        return False

    def _values_above(self, place: int) -> set[str]:
        """Those of the nearest records. A group's name may stand only in its first row."""
        start = max(place - MAX_NOTE_LINES, 0)
        rows = enumerate(self.frame.slice(start, place - start).select(self.texts).rows(), start)
        return {cell.casefold() for at, cells in rows if at not in self.found for cell in cells}

    def _rows_added(self, place: int) -> int:
        return max((sums.rows_added(place) for sums in self._sums), default=0)

    @cached_property
    def _sums(self) -> list[_Sums]:
        return [_Sums(self.frame[name], mark) for name in self.numbers for mark in ".,"]

    @cached_property
    def _is_record(self) -> pl.Series:
        """The rows that are surely neither a total nor a note."""
        return ~self.labelled & (self.frame["filled"] > (len(self.table.header) > 1))

    @cached_property
    def _fewest_filled(self) -> Any:
        return self.frame["filled"].filter(self._is_record).min() or 0

    @cached_property
    def _last_record(self) -> Any:
        return self._is_record.arg_true().max() or 0


def _start_of_notes(frame: pl.DataFrame, width: int) -> int | None:
    """Where the last rows stop looking like those above them."""
    filled, leads, gaps = frame["filled"], frame["lead"], frame["after_gap"]
    lengths, guess = leads.str.len_chars(), None

    def is_worded_as_a_note(place: int) -> bool:
        return bool(_pattern("note").search(leads[place]) or leads[place].endswith((":", "\uff1a")))

    for start in range(max(len(frame) - MAX_NOTE_LINES, 1), len(frame)):
        if not (gaps[start] or filled[start] < width):
            continue
        most, fewest = _most(filled[start:]), -_most(-filled[:start])
        is_prose = _most(lengths[start:]) > max(_most(lengths[:start]), MAX_NAME_CHARS)
        is_apart = gaps[start] and not gaps[1:start].any()
        if is_worded_as_a_note(start) and not is_worded_as_a_note(0) and (gaps[start] or most <= 2):
            return start
        if gaps[start] and most == 1 and (fewest > 1 or (is_apart and (width > 1 or is_prose))):
            return start
        if is_apart and most == 2 and fewest > 2 and is_prose:
            return start
        if most == 1 and fewest > 1 and (is_prose or (fewest > 2 and start < len(frame) - 1)):
            guess = start
    return guess


def _most(numbers: pl.Series) -> int:
    return cast(int, numbers.max())


@cache
def _pattern(key: str) -> re.Pattern[str]:
    return re.compile(lang.source(f"sheets.{key}"), re.IGNORECASE)


def _number(text: str, mark: str) -> float | None:
    with suppress(ValueError):
        return float(read_number(text, mark, False))
    return None


def _fault(table: Table, line: int, cause: str) -> InputError:
    return table.fault(line, f"{cause} Remove it or, if every row is a record, set `plain_table: true`.")
