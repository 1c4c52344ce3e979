"""A query's conditions in words, so that a reply says what was applied."""

from collections.abc import Sequence
from datetime import time
from itertools import islice
from typing import Any

from reach.catalog.resource import Attribute, Resource
from reach.query.clauses import conjuncts
from reach.query.row_cache import flattened
from reach.query.schema import LABEL, joined
from reach.query.values import as_moment
from reach.reply.cells import Cells
from reach.types.query import Clause

MAX_VALUES_NAMED = 5
MAX_VALUES_READ = 50
_EQUALITIES = ("eq", "ne", "in", "not_in")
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


def _owner(cells: Cells, resource: str, key: str) -> str:
    """What the row is called whose key a path leads to."""
    return cells.heading(
        resource, joined(*(step.name for step in cells.schema.steps(resource, key)[:-1]), LABEL)
    )


def _are_named(cells: Cells, owner: Resource, keys: Any) -> bool:
    """Whether each of these keys is of a row that has been read, and has a label."""
    rows = (cells.tables.row_by(Attribute(refers_to=owner.id), key) for key in flattened([keys]))
    return not owner.within and all(
        cells.tables.label(owner.id, row) for row in islice(rows, MAX_VALUES_NAMED)
    )


def _condition(cells: Cells, resource: str, clause: Clause) -> str:
    say, either = cells.phrases.say, cells.phrases.raw("op_or")
    if clause.not_:
        return say("op_not", text=conditions(cells, resource, [clause.not_]))
    if clause.field is None:
        fields = {
            part.field if part.op == "eq" and not (part.among or part.other) else None for part in clause.any
        }
        if len(fields) == 1 and (field := fields.pop()):
            return _compared(
                cells, resource, Clause(field=field, op="in", value=[c.value for c in clause.any])
            )
        parts = list(dict.fromkeys(conditions(cells, resource, [part]) for part in clause.any))
        return either.join(parts[:MAX_VALUES_NAMED]) + ("…" if len(parts) > MAX_VALUES_NAMED else "")
    last, is_the_key = cells.schema.steps(resource, clause.field)[-1], _is_on_a_key(cells, resource, clause)
    if among := clause.among:
        things = described(cells, among.resource, among.query.where)
        phrase = "not_among" if clause.op in ("ne", "not_in") else "among"
        if is_the_key and last.resource.id != among.resource and "." not in clause.field:
            return say(f"{phrase}_others", things=things)
        name = _owner(cells, resource, clause.field) if is_the_key else cells.heading(resource, clause.field)
        return say(phrase, name=name, things=things)
    # Naming the rows that a follow-up narrows would read as if they were its answer.
    if is_the_key and clause.op == "in" and "." not in clause.field and len(clause.value) > 1:
        return say("among_these", count=len(clause.value))
    return _compared(cells, resource, clause)


def _is_on_a_key(cells: Cells, resource: str, clause: Clause) -> bool:
    last = cells.schema.steps(resource, clause.field or "")[-1]
    return last.name == last.resource.key and not last.attribute.refers_to and clause.op in _EQUALITIES


def _compared(cells: Cells, resource: str, clause: Clause) -> str:
    """A field against its values. Keys are said as the names of their rows."""
    say, either, path = cells.phrases.say, cells.phrases.raw("op_or"), clause.field or ""
    name, attribute = cells.heading(resource, path), cells.schema.attribute(resource, path)
    owner = cells.schema.steps(resource, path)[-1].resource
    if _is_on_a_key(cells, resource, clause) and _are_named(cells, owner, clause.value):
        name, attribute = _owner(cells, resource, path), Attribute(refers_to=owner.id)
    values = list(
        dict.fromkeys(cells.value(attribute, v) for v in islice(flattened([clause.value]), MAX_VALUES_READ))
    )
    value = either.join(values[:MAX_VALUES_NAMED]) + ("…" if len(values) > MAX_VALUES_NAMED else "")
    op = {"in": "eq", "not_in": "ne"}.get(clause.op, clause.op)
    op = _OF_A_TIME.get(op, op) if attribute.is_time else op
    return say(f"op_{op}", name=name, value=cells.heading(resource, clause.other) if clause.other else value)
