"""Cuts long texts, long lists and wide objects, and keeps the shape."""

from dataclasses import dataclass, field
from itertools import islice
from typing import Any

LONG_TEXT, HEAD, TAIL = 500, 300, 100
MAX_LISTS_NAMED = 20
# An object with more members than this, all of them objects, is rows by their ids and not one record.
MOST_KEYED_ROWS = 100
# Past this many members an object is cut whatever they are.
WIDEST_RECORD = 250
# Short lists inside short lists can hold any amount, so the values that are shown have a limit too.
MIN_BUDGET, BUDGET_PER_ITEM = 5000, 200
Container = list[Any] | dict[str, Any]
JsonPath = tuple[str | int, ...]


@dataclass(slots=True)
class Truncator:
    """Cuts one value, and keeps count of what it left out."""

    max_items: int
    # Where the rows are. Their own fields are shown however much came before them.
    rows_at: JsonPath = ()
    texts: int = 0
    # Each list that was cut, whole, and its place.
    lists: list[tuple[JsonPath, Container]] = field(default_factory=list)
    # Those that were emptied, as the budget of values was spent.
    emptied: list[tuple[JsonPath, Container]] = field(default_factory=list)
    _shown: int = 0

    def cut(self, value: Any, at: JsonPath = ()) -> Any:
        """Return a copy of the value that is small enough to show."""
        if isinstance(value, str):
            return self._text(value) if len(value) > LONG_TEXT else value
        if not isinstance(value, dict | list):
            return value
        if self._shown > _budget(self.max_items) and value and not self._holds_rows(at):
            self.emptied.append((at, value))
            return type(value)()
        keep = len(value)
        if _too_long(value, self.max_items):
            self.lists.append((at, value))
            keep = self.max_items
        self._shown += keep
        if isinstance(value, list):
            return [self.cut(item, (*at, index)) for index, item in enumerate(value[:keep])]
        return {name: self.cut(item, (*at, name)) for name, item in islice(value.items(), keep)}

    def _holds_rows(self, at: JsonPath) -> bool:
        return at == self.rows_at[: len(at)] or at[:-1] == self.rows_at

    def summary(self, path: tuple[str, ...], total: int, shown: int) -> dict[str, Any]:
        """Return an envelope's `trimmed`, where the main list is at `path`."""
        others = {".".join(map(str, at)): len(items) for at, items in self.lists + self.emptied if at != path}
        details = {
            "path": ".".join(path),
            "texts_cut": self.texts,
            "lists_cut": dict(islice(others.items(), MAX_LISTS_NAMED)),
        }
        cut = shown < total or bool(self.texts or others)
        trimmed = {"total": total, "shown": shown, "page_token": None, "cut": cut}
        return trimmed | {name: value for name, value in details.items() if value}

    def _text(self, text: str) -> str:
        self.texts += 1
        return f"{text[:HEAD]} […{len(text) - HEAD - TAIL} characters cut…] {text[-TAIL:]}"


def _budget(max_items: int) -> int:
    return max(MIN_BUDGET, max_items * BUDGET_PER_ITEM)


def _too_long(value: Container, max_items: int) -> bool:
    if len(value) <= max_items:
        return False
    if isinstance(value, list) or len(value) > WIDEST_RECORD:
        return True
    return len(value) > MOST_KEYED_ROWS and all(isinstance(member, dict) for member in value.values())


def fits(value: Any, max_items: int, most: int | None = None) -> bool:
    """Say whether a value needs no cutting, which is quicker than copying it, and is within `most` values."""
    todo: list[Any] = [[value]]
    budget = _budget(max_items) if most is None else min(most, _budget(max_items))
    for container in todo:
        for item in container:
            kind = type(item)
            if kind is str:
                if len(item) > LONG_TEXT:
                    return False
            elif kind is dict or kind is list:
                budget -= len(item)
                if budget < 0 or (len(item) > max_items and _too_long(item, max_items)):
                    return False
                todo.append(item.values() if kind is dict else item)
    return True
