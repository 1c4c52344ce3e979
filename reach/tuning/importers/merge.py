"""Bring a source's changes into a file that a team may have edited, keeping its comments."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from reach.tuning.editing.splice import ABSENT, edited


@dataclass(frozen=True)
class SourceChange:
    """A key whose value the source changed."""

    path: tuple[str, ...]
    before: Any
    after: Any
    # The team changed the same key, and its value stays.
    overruled: bool

    def __str__(self) -> str:
        key = ".".join(self.path)
        if self.before is ABSENT or self.after is ABSENT:
            return f"{key} {'added' if self.before is ABSENT else 'removed'}"
        before, after = repr(self.before), repr(self.after)
        return f"{key}: {before} -> {after}" if len(before + after) <= 100 else f"{key} changed"


def changes(last: Any, ours: Any, new: Any, path: tuple[str, ...] = ()) -> Iterator[SourceChange]:
    """What the source changed between its `last` import and the `new` one that `ours` does not have."""
    if new in (last, ours):
        return
    if isinstance(ours, dict) and isinstance(new, dict):
        last = last if isinstance(last, dict) else {}
        for key in {**last, **new}:
            yield from changes(
                last.get(key, ABSENT), ours.get(key, ABSENT), new.get(key, ABSENT), (*path, key)
            )
    else:
        yield SourceChange(path, ours, new, overruled=ours != last)


def applied(text: str, file: str, wanted: list[SourceChange]) -> str:
    """A file's text with these changes spliced in."""
    for change in wanted:
        text = edited(text, file, change.path, change.after)
    return text
