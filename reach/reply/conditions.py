"""A query's conditions in words, so that a reply says what was applied."""

from collections.abc import Sequence
from datetime import time

from reach.query.clauses import conjuncts
from reach.query.tables import flattened
from reach.query.values import as_moment
from reach.reply.cells import Cells
from reach.types.query import Clause

MAX_VALUES_NAMED = 5
_OF_A_TIME = {"lt": "before", "lte": "until", "gt": "after", "gte": "since"}


def described(cells: Cells, resource: str, where: Sequence[Clause], count: int = 2) -> str:
    """Such as "invoices (status: unpaid; amount above 200)"."""
    return with_conditions(cells, cells.things(resource, count), resource, where)


def with_conditions(cells: Cells, text: str, resource: str, where: Sequence[Clause]) -> str:
    """`text`, and after it the conditions."""
    applied = conditions(cells, resource, where)
    return cells.phrases.say("aside", text=text, aside=applied) if applied else text


def conditions(cells: Cells, resource: str, where: Sequence[Clause]) -> str:
    """The two ends of a range are said as one."""
    clauses, parts = list(conjuncts(where)), []
    while clauses:
        clause = clauses.pop(0)
        end = next((c for c in clauses if c.field == clause.field and c.op == "lte"), None)
        if clause.op == "gte" and end and not (clause.other or end.other):
            clauses.remove(end)
            parts.append(_range(cells, resource, clause, end))
        else:
            parts.append(_condition(cells, resource, clause))
    return cells.phrases.raw("group_separator").join(dict.fromkeys(parts))


def _range(cells: Cells, resource: str, first: Clause, last: Clause) -> str:
    name, attribute = (
        cells.heading(resource, first.field or ""),
        cells.schema.attribute(resource, first.field or ""),
    )
    ends = [cells.value(attribute, clause.value) for clause in (first, last)]
    closes = as_moment(last.value, cells.tables.zone) if attribute.type == "datetime" else None
    if closes and closes.time() >= time(23, 59):
        ends[1] = f"{closes:%Y-%m-%d}"
    if ends[0] == ends[1]:
        return cells.phrases.say("op_eq", name=name, value=ends[0])
    return cells.phrases.say("op_between", name=name, first=ends[0], last=ends[1])


def _condition(cells: Cells, resource: str, clause: Clause) -> str:
    say, either = cells.phrases.say, cells.phrases.raw("op_or")
    if clause.not_:
        return say("op_not", text=conditions(cells, resource, [clause.not_]))
    if clause.field is None:
        parts = list(dict.fromkeys(conditions(cells, resource, [part]) for part in clause.any))
        return either.join(parts[:MAX_VALUES_NAMED]) + ("…" if len(parts) > MAX_VALUES_NAMED else "")
    name, attribute = cells.heading(resource, clause.field), cells.schema.attribute(resource, clause.field)
    if among := clause.among:
        things = described(cells, among.resource, among.query.where)
        return say("not_among" if clause.op in ("ne", "not_in") else "among", name=name, things=things)
    values = list(dict.fromkeys(cells.value(attribute, value) for value in flattened([clause.value])))
    value = either.join(values[:MAX_VALUES_NAMED]) + ("…" if len(values) > MAX_VALUES_NAMED else "")
    op = {"in": "eq", "not_in": "ne"}.get(clause.op, clause.op)
    op = _OF_A_TIME.get(op, op) if attribute.is_time else op
    return say(f"op_{op}", name=name, value=cells.heading(resource, clause.other) if clause.other else value)
