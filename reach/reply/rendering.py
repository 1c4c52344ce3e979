"""Data as readable lines, with its values as given."""

import re
from collections.abc import Mapping
from typing import Any

from reach import jsonio
from reach.rows import at_path, rows_path
from reach.text import fill

_WRAPPERS = frozenset({"data", "items", "list", "records", "result", "results", "rows"})
_ABOUT_THE_PAGE = re.compile(
    "total|count|page|next|has_?more|limit|offset|code|msg|message|success|request", re.I
)


def inline(value: Any) -> str:
    """A value of any shape on one line."""
    if isinstance(value, dict):
        return ", ".join(f"{_label(key)}: {_nested(item)}" for key, item in value.items() if item is not None)
    if isinstance(value, list):
        return ("; " if value and isinstance(value[0], dict) else ", ").join(map(inline, value))
    return jsonio.as_text(value)


def _nested(value: Any) -> str:
    return f"({inline(value)})" if isinstance(value, dict | list) else inline(value)


def _label(key: str) -> str:
    return re.sub(r"(?<=[a-z])[A-Z](?=[a-z])", lambda match: f" {match[0].lower()}", key).replace("_", " ")


def unwrapped(data: Any) -> Any:
    """`{"data": {"items": […]}}` says no more than its list."""
    if isinstance(data, dict):
        filled = [key for key, value in data.items() if value is not None]
        if len(filled) == 1 and filled[0] in _WRAPPERS and isinstance(data[filled[0]], dict | list):
            return unwrapped(data[filled[0]])
    return data


def is_empty(data: Any) -> bool:
    """Nothing, or a page with no rows. A record with an empty list in it is still a record."""
    data = unwrapped(data)
    path = rows_path(data)
    if path and _WRAPPERS.issuperset(path) and not at_path(data, path):
        return all(key == path[0] or _ABOUT_THE_PAGE.match(key) for key in data)
    return data in (None, "", {}, [])


def lines_of(data: Any, indent: str = "") -> list[str]:
    """A result of any shape as indented lines."""
    if isinstance(data, list):
        return [f"{indent}- {inline(item)}" for item in data]
    if not isinstance(data, dict):
        return [indent + inline(data)]
    lines = []
    for key, value in data.items():
        if value and (isinstance(value, dict) or rows_path(value) == ()):
            lines += [f"{indent}{_label(key)}:", *lines_of(value, indent + "  ")]
        elif value is not None:
            lines.append(f"{indent}{_label(key)}: {inline(value) or '-'}")
    return lines


def from_template(template: str, data: Any, beside: Mapping[str, Any]) -> str | None:
    """Filled from the whole result or else from each of its rows; None if neither has all its fields."""
    whole = {**beside, **data} if isinstance(data, dict) else beside
    path = rows_path(data)
    rows = at_path(data, path) if path is not None else []
    lines = [fill(template, {**whole, **row}, inline) for row in rows if isinstance(row, dict)]
    for_whole = fill(template, whole, inline)
    # Arguments alone may fill a template that is meant for rows, so the rows go first.
    if for_whole is not None and (not lines or (isinstance(data, dict) and fill(template, data) is not None)):
        return for_whole
    if not lines or None in lines:
        return for_whole
    if len(set(lines)) == 1 and lines[0] == for_whole:
        return for_whole
    return "\n".join(f"- {line}" if len(lines) > 1 else f"{line}" for line in lines)
