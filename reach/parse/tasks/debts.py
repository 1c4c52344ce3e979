"""Read what is owed from a balance that holds a debt as a negative amount."""

from reach.parse.tasks.conditions import Description
from reach.query.clauses import rewritten
from reach.types.query import Clause
from reach.types.task import Task

_MIRRORED = {"gt": "lt", "gte": "lte", "lt": "gt", "lte": "gte"}


def with_debts_as_held(rows: Description, task: Task) -> Task:
    """Who owes the most has the least. The conditions change too: to owe over 300 is to have under -300."""
    frame, query = rows.frame, task.query

    def is_a_debt(path: str) -> bool:
        return frame.schema.attribute(frame.resource, path).owed_if_negative

    def mirrored(clause: Clause) -> Clause:
        if not (is_a_debt(clause.field or "") and type(clause.value) in (int, float) and clause.value >= 0):
            return clause
        return clause.model_copy(update={"op": _MIRRORED.get(clause.op, clause.op), "value": -clause.value})

    def turned(name: str) -> str:
        path = name.removeprefix("-")
        sums = (f"sum_{each}" for each in query.sum if is_a_debt(each))
        is_by_debt = path in sums if query.gives_figures else is_a_debt(path)
        return name if not is_by_debt else f"-{path}" if path == name else path

    if not frame.has("owe"):
        return task
    for condition in rows.conditions:
        condition.clause = rewritten(condition.clause, mirrored)
    order_by = tuple(map(turned, query.order_by))
    return task.model_copy(update={"query": query.model_copy(update={"order_by": order_by})})
