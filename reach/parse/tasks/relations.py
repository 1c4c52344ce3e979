"""Conditions that go against the direction of references: rows that others refer to, or that none does."""

from reach.parse.tasks.conditions import Description
from reach.parse.tasks.frame import Frame, Item
from reach.query.clauses import beyond, conjuncts, one_of
from reach.query.schema import LABEL, Schema, joined
from reach.types.query import Clause, Query, Selection
from reach.types.task import Task

# What it costs that a name is of rows that only share a reference with those that are meant.
SHARED = 0.3


def shared_reference(schema: Schema, resource: str, other: str) -> tuple[str, str] | None:
    """The paths by which two resources reach the same rows, if there is just one such pair.

    A resident and a repair both have a flat, so "Ada's repairs" are those of her flat.
    """
    own, theirs = schema.routes_from(resource), schema.routes_from(other)
    found = [
        (joined(own[id][0], key), theirs[id][0])
        for id in sorted(own.keys() & theirs.keys(), key=lambda id: id != resource)
        if id != other
        and (key := schema.resources[id].key)
        and not schema.resources[id].within
        and len(schema.steps(other, theirs[id][0])) == 1
        and (id == resource or len(schema.steps(resource, own[id][0])) == 1)
        # Whoever made or locked a row is no tie between it and their other rows.
        and (id == resource or "doer" not in schema.kinds(other, theirs[id][0]))
    ]
    is_plain = len(found) == 1 or (found and resource in theirs and found[0][1] == theirs[resource][0])
    return found[0] if is_plain and other not in own else None


def read_related_names(rows: Description, items: list[Item]) -> None:
    """Each name of a row that no reference leads to, but that refers to what these rows do."""
    frame = rows.frame
    for item in items:
        for meaning in sorted(item.of("name"), key=lambda m: -m.quality) if item.role is None else ():
            paths = meaning.name == LABEL and shared_reference(frame.schema, rows.resource, meaning.resource)
            is_named = meaning.data or "person" in frame.schema.kinds(meaning.resource, "")
            if paths and is_named and meaning.quality > 0.8 and meaning.data != "me":
                named = Query(where=(one_of(LABEL, meaning.values),))
                among = Selection(resource=meaning.resource, query=named, field=paths[1])
                clause = Clause(field=paths[0], among=among)
                rows.add(clause, item, identifies=True, quality=meaning.quality - SHARED).guessed = True
                break


def absence(frame: Frame, asked: Item | None) -> Item | None:
    """The "no" of "accounts with no open deal", where the frame is about deals."""
    marks, fields = frame.marked("none", "nobody"), frame.schema.resources[frame.resource].fields.values()
    if not (
        marks and asked and any(f.refers_to and frame.names_resource(asked, f.refers_to) for f in fields)
    ):
        return None
    for mark in marks:
        if any(frame.names_resource(other, frame.resource) > 0.6 for other in frame.after(mark, 3)):
            return mark
    return None


def without_any(schema: Schema, task: Task, reference: str) -> Task | None:
    """The rows that `reference` can name, and that no row of the task names."""
    attribute = schema.attribute(task.resource, reference)
    target, query = schema.target(attribute), task.query
    if not target or target.within or not (key := attribute.by or target.key) or query.statistics:
        return None
    own = tuple(c for c in conjuncts(query.where) if not beyond(reference, [c], None))
    lacking = Clause(
        field=key,
        op="not_in",
        among=Selection(resource=task.resource, query=Query(where=own), field=reference),
    )
    where = (*beyond(reference, query.where, None), lacking)
    return Task(resource=target.id, query=Query(where=where, count=query.count))
