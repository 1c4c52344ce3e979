"""Where the rows are in a result, whatever its shape."""

from collections.abc import Iterator, Mapping
from typing import Any

MAX_WRAPPING = 4
MANY_ROWS = 500
# A plain dict is told far sooner than an abstract class is.
_MAPPING = (dict, Mapping)
_CONTAINERS = (dict, list)


def rows_path(data: Any, depth: int = 0) -> tuple[str, ...] | None:
    """The keys that lead to the longest list of objects: () for a bare list, None if there is none."""
    if isinstance(data, list):
        return () if not data or isinstance(data[0], dict) else None
    if not isinstance(data, dict) or depth == MAX_WRAPPING:
        return None
    longest, most = None, -1
    for key, value in data.items():
        path = rows_path(value, depth + 1) if isinstance(value, _CONTAINERS) else None
        if path is not None and (rows := len(at_path(value, path))) > most:
            longest, most = (key, *path), rows
    return longest


def is_long(data: Any) -> bool:
    """Whether going through its rows would hold up the event loop."""
    path = rows_path(data)
    return path is not None and len(at_path(data, path)) > MANY_ROWS


def at_path(data: Any, path: tuple[str, ...]) -> Any:
    """The value that a path of keys leads to."""
    for key in path:
        data = data[key]
    return data


def with_path(data: Any, path: tuple[str, ...], value: Any) -> Any:
    """A copy of `data` with `value` at `path`."""
    return {**data, path[0]: with_path(data[path[0]], path[1:], value)} if path else value


def field_of(row: Any, name: str) -> Any:
    """A field by its name, which may be dotted; None if the row lacks it. `a[].b` is `b` of each of `a`."""
    if isinstance(row, _MAPPING) and name in row:
        return row[name]
    if "[]." in name:
        outer, _, inner = name.partition("[].")
        items = field_of(row, outer)
        return [field_of(item, inner) for item in items] if isinstance(items, list) else None
    for key in name.split("."):
        row = row.get(key) if isinstance(row, _MAPPING) else None
    return row


def scalars_in(value: Any) -> Iterator[str]:
    """Every text and number, at any depth, as text."""
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            yield from scalars_in(item)
    elif value is not None and not isinstance(value, bool):
        yield str(value)
