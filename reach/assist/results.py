"""A goal's outcome, as the compact result that a model reads."""

from collections.abc import Mapping
from datetime import UTC, tzinfo
from typing import Any

from reach.errors import InputError
from reach.jsonio import dumps
from reach.query.clauses import paths_in
from reach.query.evaluate import evaluate, project
from reach.reply import Phrasebook, word_outcome
from reach.rows import at_path, field_of, rows_path
from reach.text import count_tokens
from reach.types.plan import CallResult, GoalOutcome
from reach.types.query import Query

MAX_RESULT_TOKENS = 1500
MAX_ROWS = 50
MAX_TEXT_CHARS = 500
# An object inside a row of a list is cut to this many of its own plain fields.
MAX_INNER_FIELDS = 4


def result_of(
    outcome: GoalOutcome, query: Query | None, phrases: Phrasebook, zone: tzinfo | None, question: str
) -> dict[str, Any]:
    """Its `total` counts all rows, shown or not. `question` is why a goal is still open."""
    done, resolution = [call for call in outcome.calls if call.envelope.ok], outcome.resolution
    words = " ".join(paragraph.text for paragraph in word_outcome(outcome, phrases))
    if outcome.state == "open":
        return {"error": question}
    if outcome.state != "done" or len(done) < len(outcome.calls):
        hints = [hint for call in outcome.calls if (hint := call.envelope.hint) and hint not in words]
        return {"error": " ".join([words, *hints])}
    result: dict[str, Any] = {"data": words}
    if resolution and not resolution.writes:
        result = {"total": resolution.total, "rows": [*resolution.rows, *resolution.further_rows]}
    elif resolution and len(done) == 1 and isinstance(made := done[0].envelope.data, dict):
        # What a later call needs of a new row is its key, which comes early.
        plain = [
            (name, value) for name, value in made.items() if type(value) in (str, int) and not _is_link(value)
        ]
        result["row"] = _compact(dict(plain[:MAX_INNER_FIELDS]))
    elif len(done) == 1 and not resolution:
        try:
            result = _queried(done[0], query, zone or UTC) if query else _plain(done[0])
        except InputError as error:
            return {"error": str(error)}
    route = phrases.catalog.routes.get(outcome.goal.intent.action)
    marks = {
        "done": bool(route and route.writes and done),
        "incomplete": not all(call.complete for call in done) or bool(resolution and not resolution.complete),
        "stale": any(call.envelope.degraded for call in done),
    }
    return {mark: True for mark, holds in marks.items() if holds} | result


def as_text(result: Mapping[str, Any]) -> str:
    """One whole JSON object, in which each field's name is given once. Rows past the budget are left out."""
    kept: list[dict[str, Any]] = []
    room = MAX_RESULT_TOKENS
    for row in result.get("rows", ())[:MAX_ROWS]:
        room -= count_tokens(dumps(list(row.values())).decode())
        if kept and room < 0:
            break
        kept.append(row)
    table: dict[str, Any] = {"rows": kept} if "rows" in result else {}
    if len(kept) > 1:
        columns = list(dict.fromkeys(name for row in kept for name in row))
        table = {"columns": columns, "rows": [[row.get(name) for name in columns] for row in kept]}
    return dumps({name: value for name, value in result.items() if name != "rows"} | table).decode()


def _plain(call: CallResult) -> dict[str, Any]:
    data, trimmed = call.envelope.data, call.envelope.trimmed or {}
    path = rows_path(data)
    beside = {} if not path else {name: value for name, value in _top(data, path).items() if name != path[-1]}
    # A record that merely holds a list is no list.
    if path is None or len(beside) > 2 * MAX_INNER_FIELDS:
        return {"data": _compact(data)}
    rows = at_path(data, path)
    table = {"total": trimmed.get("total", len(rows)), "rows": _rows(rows)}
    return {**table, **_compact({"also": beside, "figures": trimmed.get("aggregates")})}


def _top(data: Any, path: tuple[str, ...]) -> dict[str, Any]:
    return {name: value for name, value in data.items() if name != path[0]} | (
        at_path(data, path[:-1]) if len(path) > 1 else {}
    )


def _queried(call: CallResult, query: Query, zone: tzinfo) -> dict[str, Any]:
    path = rows_path(call.untrimmed)
    rows = [call.untrimmed] if path is None else at_path(call.untrimmed, path)
    if not all(isinstance(row, dict) for row in rows):
        raise InputError("That tool gives no rows. Call it without a query.")
    figures = {"count", *(f"{statistic}_{name}" for statistic, name in query.statistics)}
    for name in paths_in(query) if rows else ():
        top = name.partition(".")[0]
        if name not in figures and not any(
            field_of(row, name) is not None or (top in row and not row[top]) for row in rows
        ):
            raise InputError(
                f"No row has `{name}`. A row is like: {dumps(_compact(rows[0], in_list=True)).decode()}"
            )
    found = evaluate(rows, query, zone=zone)
    shown = found.rows[:MAX_ROWS] if query.gives_figures else project(found.rows[:MAX_ROWS], query.fields)
    return {"total": found.total, "rows": _rows(shown)}


def _rows(rows: list[Any]) -> list[dict[str, Any]]:
    return [
        _compact(row, in_list=True) if isinstance(row, dict) else {"value": row} for row in rows[:MAX_ROWS]
    ]


def _compact(value: Any, *, in_list: bool = False, depth: int = 0) -> Any:
    """Without empty fields. Rows of a list also lose their links, and most of what is nested in them."""
    if isinstance(value, list):
        return [_compact(item, in_list=in_list, depth=depth) for item in value[:MAX_ROWS]] + ["…"] * (
            len(value) > MAX_ROWS
        )
    if isinstance(value, str):
        return value if len(value) <= MAX_TEXT_CHARS else f"{value[:MAX_TEXT_CHARS]}…"
    if not isinstance(value, dict):
        return value
    kept = {
        name: _compact(inner, in_list=in_list, depth=depth + 1)
        for name, inner in value.items()
        if inner not in (None, "", [], {})
        and not ((in_list or depth) and _is_link(inner) and len(value) > 2 * MAX_INNER_FIELDS)
    }
    if depth and len(kept) > 2 * MAX_INNER_FIELDS and (in_list or depth > 1):
        plain = [(name, inner) for name, inner in kept.items() if type(inner) in (str, int)]
        return dict(plain[:MAX_INNER_FIELDS]) | {"…": len(kept) - MAX_INNER_FIELDS}
    return kept


def _is_link(value: Any) -> bool:
    return isinstance(value, str) and value.startswith(("http://", "https://"))
