"""The `values` of the `change` tool. A change that a verb would not carry out as written is refused."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from pydantic import TypeAdapter, ValidationError

from reach.assist.output import BadOutput
from reach.catalog.resource import Argument, Verb
from reach.query.schema import Schema
from reach.types.query import Selection
from reach.types.task import Task, Value

_CHANGES = ("add", "multiply", "append", "remove", "day", "clock")
# The kinds of verb that carry out each change to a list. Another might replace the list.
_LIST_VERBS = {"append": ("update", "add", "create"), "remove": ("update", "remove")}
_DURATION = TypeAdapter(timedelta)


def short_names(arguments: Mapping[str, Argument]) -> dict[str, str]:
    """What a model calls each argument: `status`, not `ticket.status`, where that is the field it sets."""
    fields = [argument.field for argument in arguments.values()]
    return {
        name: one.field if one.field and "." in name and _is_free(one.field, fields, arguments) else name
        for name, one in arguments.items()
    }


def _is_free(field: str, fields: list[str | None], arguments: Mapping[str, Argument]) -> bool:
    return fields.count(field) == 1 and field not in arguments


def read_values(given: Mapping[str, Any], task: Task, schema: Schema) -> dict[str, Value]:
    """Raises `BadOutput`, or `InputError` for a verb that does not exist."""
    if not task.verb:
        return {}
    verb, arguments = schema.verb(task.resource, task.verb), schema.arguments(task.resource, task.verb)
    names = {short: name for name, short in short_names(arguments).items()}
    named = {names.get(name, name): value for name, value in given.items()}
    return {
        name: Value(of=_rows_for(value, arguments.get(name), schema))
        if isinstance(value, Selection)
        else _value(name, value, arguments.get(name), verb)
        for name, value in named.items()
    }


def _rows_for(rows: Selection, argument: Argument | None, schema: Schema) -> Selection:
    """A reference takes the rows themselves: a key alone does not name a row that lives under another."""
    refers = argument is not None and argument.refers_to == rows.resource
    is_the_key = refers and rows.field == schema.resource(rows.resource).key
    return rows.model_copy(update={"field": None}) if is_the_key else rows


def _value(name: str, given: Any, argument: Argument | None, verb: Verb) -> Value:
    if (
        argument is None
        or not isinstance(given, dict)
        or len(given) != 1
        or given.keys().isdisjoint(_CHANGES)
    ):
        return Value(value=given)
    [(how, operand)] = given.items()
    is_a_time = argument.is_time
    if argument.many or verb.kind in ("add", "remove"):
        how = "append" if how == "add" else how
        if verb.kind in _LIST_VERBS.get(how, ()):
            return Value(value=operand, how=how)
    elif argument.field and verb.row and is_a_time and how in ("add", "day", "clock"):
        return Value(value=_seconds(name, operand) if how == "add" else operand, how=how)
    elif argument.field and verb.kind == "update" and how in ("add", "multiply"):
        return Value(value=operand, how=how)
    raise BadOutput(
        f"`{name}` takes no `{how}` here. Give its whole value, querying the row first if need be."
    )


def _seconds(name: str, duration: Any) -> float:
    """A bare number is refused: it could be days or seconds."""
    try:
        return _DURATION.validate_strings(str(duration)).total_seconds()
    except ValidationError:
        raise BadOutput(f"To move `{name}`, add a duration such as P7D or -PT2H.") from None
