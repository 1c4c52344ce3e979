"""Merge a fragment into the task that it follows up or corrects: "and tomorrow?", "make that 11:30"."""

from datetime import datetime, time

from reach.query.clauses import any_of, comparisons, equal_values, one_of
from reach.query.effects import rules_out
from reach.query.schema import LABEL, Schema
from reach.query.tokens import keys_of
from reach.types.query import Clause, Query
from reach.types.task import Task, Value


def merged(base: Task, new: Task, schema: Schema, *, corrects: bool) -> Task:
    """What the fragment says replaces what the base said of the same thing. The rest stays."""
    given = [
        clause
        for clause in new.query.where
        if not (corrects and rules_out(clause) and (len(new.query.where) > 1 or new.values))
    ]
    if corrects:
        # "Not Ada, Bo": what was previewed is what is being replaced.
        given = [
            any_of([p for p in c.any if p not in base.query.where] or c.any) if c.any else c for c in given
        ]
    given = [_nearest(base.query.where, clause) for clause in given] if corrects else given
    replaced = {
        topic for clause in given if not rules_out(clause) for topic in _topics(clause, base.resource, schema)
    }
    where = (*(c for c in base.query.where if replaced.isdisjoint(_topics(c, base.resource, schema))), *given)
    shape = new.query if new.query.model_copy(update={"where": ()}) != Query() else base.query
    values = base.values | {name: _on(base.values.get(name), value) for name, value in new.values.items()}
    query = shape.model_copy(update={"where": where, "offset": 0})
    return base.model_copy(
        update={
            "query": query,
            "values": values,
            "many": base.many or (new.many and (not corrects or tuple(given) == new.query.where)),
        }
    )


def _topics(clause: Clause, resource: str, schema: Schema) -> set[str]:
    """What a clause is about. Every way of naming the row itself is one topic."""
    owner, found = schema.resource(resource), set()
    for part in comparisons([clause]):
        _, name, attribute = schema.steps(resource, part.field or "")[0]
        found.add(LABEL if name in (LABEL, owner.key, *owner.label) or attribute.identifies else name)
    return found


def _nearest(before: tuple[Clause, ...], clause: Clause) -> Clause:
    """Of the names that a part of one fits, those most like the name that it corrects."""
    old = [value for each in before if each.field == clause.field for value in equal_values(each)]
    if len(old) != 1 or not (clause.field or "").endswith(LABEL):
        return clause
    shared = {name: len({*keys_of(str(name))} & {*keys_of(str(old[0]))}) for name in equal_values(clause)}
    shared.pop(old[0], None)
    best = [name for name, count in shared.items() if count == max(shared.values())]
    return one_of(clause.field or "", best) if best else clause


def _on(old: Value | None, new: Value) -> Value:
    """A new time of day keeps the day that was said, and a new day keeps the time."""
    if old and old.of and new.of and old.of.resource == new.of.resource:
        where = tuple(_nearest(old.of.query.where, clause) for clause in new.of.query.where)
        rows = new.of.model_copy(update={"query": new.of.query.model_copy(update={"where": where})})
        return new.model_copy(update={"of": rows})
    if old and new.how == "set" and old.how == "add" and isinstance(new.value, int | float) and old.value:
        return Value(value=abs(new.value) * (1 if old.value > 0 else -1), how="add")
    if (
        old is None
        or new.how not in ("clock", "day")
        or old.how not in ("set", "day")
        or not isinstance(old.value, str)
    ):
        return new
    before = datetime.fromisoformat(old.value)
    if new.how == "clock":
        return Value(
            value=datetime.combine(before.date(), time.fromisoformat(new.value), before.tzinfo).isoformat()
        )
    after = datetime.fromisoformat(new.value)
    return Value(value=datetime.combine(after.date(), before.time(), after.tzinfo).isoformat(), how=old.how)
