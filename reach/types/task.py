"""What a request asks of a resource: a query over its rows, or a verb applied to them."""

from typing import Any, Literal

from pydantic import BaseModel

from reach.types.query import Clause, Query, Selection


class Value(BaseModel, frozen=True):
    """What one of a verb's arguments becomes."""

    # As the system stores it. For a reference or a code, a name or the code's meaning will do.
    value: Any = None
    # In place of `value`: what one described row holds.
    of: Selection | None = None
    # Any but `set` starts from the row as it is read just then. `add` to a time is in seconds, or
    # in months as "P3M"; with no value, the value is asked for.
    # `day` and `clock` replace that part of a time; `copy` takes the row's own field at that path.
    how: Literal["set", "add", "multiply", "append", "remove", "day", "clock", "copy"] = "set"


class Task(BaseModel):
    """A read if `verb` is unset."""

    resource: str
    # The rows that are asked about, or acted on.
    query: Query = Query()
    verb: str | None = None
    values: dict[str, Value] = {}
    # Every row that fits is meant. Otherwise several rows lead to "Which one?".
    many: bool = False
    # It goes ahead only if this has a row.
    only_if: Selection | None = None


class Link(BaseModel, frozen=True):
    """What some words of a request were taken for."""

    text: str
    role: Literal["action", "resource", "row", "condition", "value", "field", "query", "unused"]
    target: str = ""


class Focus(BaseModel):
    """Rows that the user has just been shown, or has changed: what "it" and "them" mean."""

    resource: str
    # One for each row shown, in its order.
    rows: list[Clause] = []
    # Set if there were more rows than were shown, or only figures: what they all have in common.
    where: tuple[Clause, ...] | None = None


class Write(BaseModel):
    """One call that a task makes."""

    capability: str
    arguments: dict[str, Any]
    # What it does, in one line.
    text: str
    # The same, for afterwards: without what the row held that may have changed.
    done: str = ""


class Resolution(BaseModel):
    """A task, once its rows have been read: an answer, writes to make, or the reason for neither."""

    state: Literal["answered", "ready", "asking", "stopped", "failed"]
    # The answer, the preview of the writes, or the reason.
    text: str = ""
    # For a model: the rows or figures, with names for ids and meanings for codes.
    rows: list[dict[str, Any]] = []
    total: int = 0
    # For a peer, if the catalog has one: the rows after those that are shown.
    further_rows: list[dict[str, Any]] = []
    # False if some rows could not be read.
    complete: bool = True
    writes: list[Write] = []
    # The user has said yes to `text`, and so to every write.
    agreed: bool = False
    focus: Focus | None = None
