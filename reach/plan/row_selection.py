"""From a read's result to the rows that a request means."""

import re
from dataclasses import dataclass, replace
from datetime import UTC, datetime, tzinfo
from typing import Any

from reach.catalog import Route
from reach.plan.clues import Clues, clues_in_an_answer
from reach.plan.identifiers import identifiers_in
from reach.plan.labels import Row, description_of, label_of, state_of
from reach.plan.matching import best_rows, is_another_kind, names_something_else, rows_ruled_out
from reach.plan.period import in_period, moment_of
from reach.rows import at_path, field_of, rows_path
from reach.types.intent import TimeRange
from reach.types.plan import ArgumentQuestion, Option, RowDescription, RowSource, WhyOffered

_NEVER = datetime.min.replace(tzinfo=UTC)
# Fields that identify a response, not a record.
_OF_THE_RESPONSE = re.compile(
    r"(?:status|error|err|result|ret)?_?code|(?:req|trace|log|correlation|page|next).*", re.I
)


def rows_in(data: Any, having: str | None = None, label_field: str | None = None) -> list[Row]:
    """The rows of a result. A single record is one row, even if it holds a list.

    With `having`, only the rows with that field.
    """
    path = rows_path(data)
    listed = [row for row in at_path(data, path) if isinstance(row, dict)] if path is not None else []
    if path is not None:
        around = [at_path(data, path[:depth]) for depth in range(len(path))]
    else:
        around = [r for r in (data, *data.values()) if isinstance(r, dict)] if isinstance(data, dict) else []
    if having is None:
        # An order with its lines is a record; a page of orders has no identifier of its own.
        return next(
            ([record] for record in around if _is_a_record(record)),
            listed if path is not None else around[:1],
        )
    found = [row for row in listed if field_of(row, having) not in (None, "")]
    records = [record for record in around if field_of(record, having) not in (None, "")][:1]
    # Where an order and its lines both have an `id`, the label says which is meant.
    labelled = label_field and found and field_of(found[0], label_field) is not None
    return found if labelled or not records else records


def _is_a_record(data: Row) -> bool:
    names = [name for name in identifiers_in(data, {}) if not _OF_THE_RESPONSE.fullmatch(name)]
    return "id" in names or len(names) > 1


@dataclass(frozen=True, slots=True)
class Candidates:
    """Rows that fit, newest first."""

    rows: list[Row]
    value_field: str | None
    label_field: str | None
    time_field: str | None
    pointed_at: bool = False
    by_period: bool = False
    # Why these rows may be offered, but not taken.
    doubt: WhyOffered | None = None
    source: RowSource | None = None

    def option(self, row: Row) -> Option:
        """One of the rows, as it is offered and remembered."""
        label = label_of(row, self.label_field)
        named_by = self.value_field or next(iter(identifiers_in(row, {})), None)
        description = description_of(row, label, [named_by, self.time_field])
        return Option(
            row=row, label=label, description=description, by_period=self.by_period, source=self.source
        )


def option_now(option: Option, data: Any) -> Option | None:
    """The option, as a new result of its read has it: itself if all that it showed is the same."""
    source = option.source
    assert source
    names = [source.value_field] if source.value_field else list(identifiers_in(option.row, {}))
    rows = rows_in(data, source.value_field, source.label_field)
    row = next((r for r in rows if all(field_of(r, n) == field_of(option.row, n) for n in names)), None)
    if row is None or not names:
        return None if names else option
    same = label_of(row, source.label_field) == option.label and state_of(row) == state_of(option.row)
    if same:
        return option
    label = label_of(row, source.label_field)
    update = {"row": row, "label": label, "description": description_of(row, label, names[:1])}
    return option.model_copy(update=update)


def narrow(found: Candidates, clues: Clues, period: TimeRange | None, zone: tzinfo) -> Candidates:
    """Keep the rows that fit the clues and the period."""
    time_field, by_period = found.time_field, found.by_period
    if (keyed := _with_keys(found, clues.keys)) is not None:
        return replace(found, rows=keyed, pointed_at=True)
    rows, pointed_at = best_rows(found.rows, clues, found.label_field)
    doubt: WhyOffered | None = None
    if (not pointed_at and names_something_else(rows, clues, found.label_field)) or (
        len(rows) == 1 and not clues.identifiers and is_another_kind(rows[0], clues, found.label_field)
    ):
        doubt = "none_like_that"
    elif not all(rows_ruled_out(found.rows, unwanted, found.label_field) for unwanted in clues.ruled_out):
        # What was to be left out has not been found, so it may be any of these.
        doubt = None if pointed_at else "several"
    if time_field:

        def moment(row: Row) -> datetime:
            return moment_of(field_of(row, time_field), zone) or _NEVER

        def within(rows: list[Row], period: TimeRange) -> list[Row]:
            return [row for row in rows if in_period(field_of(row, time_field), period, zone)]

        rows = sorted(rows, key=moment, reverse=True)
        if period and (both := within(rows, period)):
            rows, by_period = both, True
        elif period and rows:
            # Those that fit the words, and those that fit the period.
            doubt = "none_in_period"
            rows += within(found.rows, period) if pointed_at and not clues.identifiers else []
        if clues.latest and rows and not doubt and moment(rows[0]) != _NEVER:
            rows = rows[:1]
    if found.value_field:
        distinct: dict[str, Row] = {}
        for row in rows:
            distinct.setdefault(str(field_of(row, found.value_field)), row)
        rows = list(distinct.values())
    return replace(found, rows=rows, pointed_at=pointed_at, by_period=by_period, doubt=doubt)


def _with_keys(found: Candidates, keys: frozenset[str]) -> list[Row] | None:
    """The rows that "#5" names, whatever else was said; None if rows of this kind have no such keys."""

    def keys_of(row: Row) -> set[str]:
        values = [field_of(row, found.value_field)] if found.value_field else identifiers_in(row, {}).values()
        return {str(value) for value in values if str(value).isdecimal()}

    if not keys or not any(map(keys_of, found.rows)):
        return None
    return [row for row in found.rows if keys & keys_of(row)]


def as_described(found: Candidates, said: RowDescription, route: Route, zone: tzinfo) -> Candidates | None:
    """The offered rows that an answer to "Which one?" fits; None if it says nothing of any."""
    fitting = narrow(found, clues_in_an_answer(said.text, route), said.period, zone)
    tells = fitting.pointed_at or len(fitting.rows) < len(found.rows)
    return fitting if fitting.rows and tells and not fitting.doubt else None


def describes_an_option(question: ArgumentQuestion, said: RowDescription, route: Route, zone: tzinfo) -> bool:
    """Whether an answer says something of one of the rows that a question offers."""
    rows = [option.row for option in question.options]
    offered = Candidates(rows, None, question.label_field, question.time_field)
    return as_described(offered, said, route, zone) is not None
