"""The arguments of the `query` and `change` tools, read into a checked `Query` or `Task`."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any, get_args

from pydantic import ValidationError

from reach.assist.output import BadOutput
from reach.assist.values import read_values
from reach.catalog.resource import Argument
from reach.errors import InputError
from reach.plan.tasks import check_task
from reach.query.clauses import all_of, any_of, comparisons, rewritten
from reach.query.schema import Schema
from reach.query.values import as_number
from reach.types.query import STATISTICS, Clause, Operator, Query, Selection
from reach.types.task import Task, Value

_OPERATORS = get_args(Operator)
_NAME_LISTS = ("fields", "order_by", "group_by", *STATISTICS)
MAX_DEPTH = 6


def read_query(arguments: Mapping[str, Any], depth: int = 0) -> Query:
    """Raises `BadOutput`. Lists of names may be written as one text, with commas."""
    given = {name: value for name, value in arguments.items() if value not in (None, "", [], {})}
    try:
        for name in given.keys() & _NAME_LISTS:
            if isinstance(given[name], str):
                given[name] = [part.strip() for part in given[name].split(",")]
        for name in given.keys() & {"where", "having"}:
            given[name] = list(_clauses(given[name], depth))
        return _ordered_by_figures(Query.model_validate(given))
    except ValidationError as error:
        fault = error.errors()[0]
        raise BadOutput(f"`{'.'.join(map(str, fault['loc']))}` is not valid: {fault['msg']}.") from None


def _ordered_by_figures(query: Query) -> Query:
    """Groups that are ordered by `amount` can only be ordered by its one figure, such as `sum_amount`."""
    figures = {name: f"{statistic}_{name}" for statistic, name in query.statistics}
    if not query.group_by or len(figures) < len(query.statistics):
        return query
    names = (("-" * name.startswith("-"), name.removeprefix("-")) for name in query.order_by)
    return query.model_copy(update={"order_by": tuple(sign + figures.get(n, n) for sign, n in names)})


def read_task(resource: str, arguments: Mapping[str, Any], schema: Schema, *, writes: bool) -> Task:
    """Raises `BadOutput`, naming what the resource does have."""
    given = dict(arguments)
    verb, values, many = (given.pop(name, None) if writes else None for name in ("verb", "values", "many"))
    query = read_query(given)
    if not isinstance(values := values or {}, dict):
        raise BadOutput("`values` must be an object.")
    task = Task(resource=resource, query=query, verb=str(verb) if writes else None, many=many is True)
    try:
        task.values = read_values({name: _operand(value) for name, value in values.items()}, task, schema)
        check_task(task, schema)
    except InputError as error:
        raise BadOutput(str(error)) from None
    if task.verb and not schema.verb(resource, task.verb).row and query.where:
        raise BadOutput(f"`{verb}` acts on no existing row, so it takes `values` and no `where`.")
    return _as_stored(task, schema)


def _as_stored(task: Task, schema: Schema) -> Task:
    """A model is shown amounts in whole units, and gives them so; a system may store hundredths."""
    arguments = schema.arguments(task.resource, task.verb) if task.verb else {}
    values = {
        name: _value_as_stored(value, arguments.get(name), schema) for name, value in task.values.items()
    }
    return task.model_copy(
        update={"query": _query_as_stored(task.resource, task.query, schema), "values": values}
    )


def _value_as_stored(value: Value, argument: Argument | None, schema: Schema) -> Value:
    if value.of:
        return Value(of=_selection_as_stored(value.of, schema))
    scale = argument.scale if argument and value.how != "multiply" else None
    return Value(value=_scaled(value.value, scale), how=value.how)


def _selection_as_stored(rows: Selection, schema: Schema) -> Selection:
    return rows.model_copy(update={"query": _query_as_stored(rows.resource, rows.query, schema)})


def _query_as_stored(resource: str, query: Query, schema: Schema) -> Query:
    def stored(clause: Clause) -> Clause:
        if clause.among:
            return clause.model_copy(update={"among": _selection_as_stored(clause.among, schema)})
        scale = schema.attribute(resource, clause.field or "").scale
        return clause.model_copy(update={"value": _scaled(clause.value, scale)})

    return query.model_copy(update={"where": tuple(rewritten(clause, stored) for clause in query.where)})


def _scaled(value: Any, scale: int | None) -> Any:
    if isinstance(value, list):
        return [_scaled(item, scale) for item in value]
    if not scale or (number := as_number(value)) is None:
        return value
    exact = Decimal(repr(number)) * scale
    return int(exact) if exact == int(exact) else float(exact)


def identifiers_named(task: Task, schema: Schema) -> Iterator[Any]:
    """The values that a task gives for keys and references, and for fields that people cite."""
    yield from _identifiers(task.resource, task.query, schema)
    for name, argument in schema.arguments(task.resource, task.verb).items() if task.verb else ():
        if argument.refers_to and name in task.values:
            yield from _listed(task.values[name].value)
    for rows in filter(None, (value.of for value in task.values.values())):
        yield from _identifiers(rows.resource, rows.query, schema)


def _identifiers(resource: str, query: Query, schema: Schema) -> Iterator[Any]:
    for clause in comparisons(query.where):
        owner, name, attribute = schema.steps(resource, clause.field or "")[-1]
        if clause.among:
            yield from _identifiers(clause.among.resource, clause.among.query, schema)
        elif clause.op in ("eq", "in") and (name == owner.key or attribute.refers_to or attribute.identifies):
            yield from _listed(clause.value)


def _listed(value: Any) -> list[Any]:
    return list(value) if isinstance(value, list | tuple) else [] if value is None else [value]


def _clauses(where: Any, depth: int) -> Iterator[Clause]:
    if not isinstance(where, dict) or depth > MAX_DEPTH:
        raise BadOutput('`where` must be an object of conditions, such as {"status": "open"}.')
    for name, wanted in where.items():
        if name in ("or", "and", "not"):
            parts = [list(_clauses(part, depth + 1)) for part in _listed(wanted)]
            if not parts or not all(parts):
                raise BadOutput(f"`{name}` needs conditions.")
            joined = (all_of if name == "and" else any_of)(list(map(all_of, parts)))
            yield Clause(not_=joined) if name == "not" else joined
        elif isinstance(wanted, dict) and "from" not in wanted:
            yield from (_comparison(name, op, value, depth) for op, value in wanted.items())
        else:
            yield _comparison(name, "eq", wanted, depth)


def _comparison(name: str, op: str, value: Any, depth: int) -> Clause:
    if op not in _OPERATORS:
        raise BadOutput(f"There is no comparison `{op}`. Use one of: {', '.join(_OPERATORS)}.")
    if op in ("is_null", "not_null") or (value is None and op in ("eq", "ne")):
        is_null = (op in ("is_null", "eq")) == (value is not False)
        return Clause(field=name, op="is_null" if is_null else "not_null")
    if isinstance(value, dict) and value.keys() == {"field"}:
        return Clause(field=name, op=op, other=value["field"])
    several = {"eq": "in", "ne": "not_in"}.get(op, op)
    if isinstance(value, dict):
        return Clause(field=name, op=several, among=_selection(value, depth + 1))
    return Clause(field=name, op=several if isinstance(value, list) else op, value=value)


def _operand(value: Any) -> Any:
    return _selection(value, 1) if isinstance(value, dict) and {"from", "where"} <= value.keys() else value


def _selection(given: dict[str, Any], depth: int) -> Selection:
    rest = {name: value for name, value in given.items() if name not in ("from", "field")}
    field = given.get("field")
    return Selection(
        resource=str(given.get("from")), field=field and str(field), query=read_query(rest, depth)
    )
