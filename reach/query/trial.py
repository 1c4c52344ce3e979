"""What a task would come to, as far as reads can tell."""

from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from reach.query.evaluate import Row
from reach.types.task import Task

# Dozens of readings are tried, which on a longer table would take seconds.
MAX_TRIED_ROWS = 5000


class FieldChange(NamedTuple):
    """One field of a row, before and after a write."""

    field: str
    before: Any
    after: Any


@dataclass(slots=True)
class Trial:
    """Two tasks with the same `effect` give the same answer, or make the same calls."""

    # `answered`, `ready`, `failed`, or why there is nothing to write, such as `several`.
    state: str
    effect: Hashable = None
    # The rows that it is about.
    rows: list[Row] = field(default_factory=list)
    # For an order: the arguments of each call, and what the first would change.
    calls: list[dict[str, Any]] = field(default_factory=list)
    changes: list[FieldChange] = field(default_factory=list)


TryTask = Callable[[Task], Awaitable[Trial]]
