"""What a task with a verb comes to: a write for each row, or why there is none."""

from dataclasses import dataclass, field
from typing import Any, Literal

from reach.catalog.resource import Argument
from reach.query.evaluate import Row
from reach.types.query import Query


@dataclass(slots=True)
class ArgumentChange:
    """One argument that the user decides. A reference's `after` is the row or rows that it names."""

    name: str
    argument: Argument
    after: Any
    before: Any = None
    # Whether `before` is known: the argument sets a field of an existing row.
    replaces: bool = False


@dataclass(slots=True)
class RowWrite:
    """One call, with the row that it acts on."""

    row: Row | None
    changes: list[ArgumentChange]
    arguments: dict[str, Any] = field(default_factory=dict)


@dataclass
class NoWrite(Exception):
    """Why there is nothing to preview. `argument` is set if it is about one of the verb's arguments."""

    why: Literal["no_rows", "several", "missing", "already_so", "unmet", "too_many", "incomplete"]
    resource: str
    rows: list[Row] = field(default_factory=list)
    query: Query = field(default_factory=Query)
    argument: str | None = None
