"""Read a superlative as an order of rows: "the oldest", "top 3 by seats"."""

from reach.parse.tasks.amounts import field_of_kind, gap_of, is_numeric
from reach.parse.tasks.asked_amounts import plain_quantity
from reach.parse.tasks.asked_fields import first_field
from reach.parse.tasks.comparisons import is_a_limit
from reach.parse.tasks.conditions import Description
from reach.parse.tasks.frame import Frame, Item
from reach.parse.tasks.linking import matches
from reach.parse.tasks.time_conditions import time_field
from reach.query.tokens import word_set


def read_order(rows: Description) -> None:
    """A superlative that picks rows: "the oldest", "the highest price", "top 3 by seats"."""
    frame, resource = rows.frame, rows.resource
    superlatives = frame.marked("most", "least")
    sorts = [i for i in superlatives[1:] if matches("comes_first", frame.linked.low(i.start, i.segment.end))]
    for item in sorts:
        frame.take(item, "query", "order")
    is_named = False
    for item in superlatives:
        if item.role is None and (found := ranking_field(frame, resource, item)):
            path, descending = found
            frame.take(item, "query", path, 0.9)
            # In "top 3 longest by quantity", the field that is named decides.
            if not is_named:
                rows.order_by = [f"-{path}" if descending else path]
            is_named |= any(other.of("field") for other in frame.marked_as(path) if other is not item)
            rows.limit = rows.limit or (None if sorts else 1)
    for item in frame.marked("most", "least") if rows.limit else ():
        frame.take(item, "query")
    for item in [
        item for item in frame.free() if item.of("number") and rows.limit and is_a_limit(frame, item)
    ]:
        rows.limit = int(item.of("number")[0].data.value) or 1
        frame.take(item, "query", "limit", 0.9)


def read_sorting(rows: Description) -> None:
    """An order that is asked for in so many words: "sorted by cost", "from the oldest"."""
    frame, marks = rows.frame, rows.frame.marked("sort", "asc", "desc")
    ends = [item for item in frame.marked("most", "least") if any(o.mark("from") for o in frame.before(item))]
    if not (
        ends
        or any(
            item.mark("asc", "desc") or not item.of("light") or frame.has("by") or item.end - item.start > 1
            for item in marks
        )
    ):
        return
    if (
        not ends
        and len(marks) == 1
        and max(marks[0].best("resource"), marks[0].best("field")) > 0.6
        and marks[0].end - marks[0].start == 1
    ):
        return
    keys = [*frame.marked("by"), *reversed(marks)]
    after = [other for mark in keys for other in frame.after(mark, 5)]
    counted = next((item for item in after if item.role is None and item.mark("count")), None)
    following = frame.after(counted) if counted else []
    counted = None if frame.field_among(following, rows.resource, lambda path: True) else counted
    path = (
        "count"
        if counted
        else first_field(rows, [*after, *(o for mark in marks for o in frame.before(mark, 2))])
    )
    descending = any(item.mark("desc") for item in marks)
    if ends and (
        found := ranking_field(frame, rows.resource, ends[0]) or (path and (path, bool(ends[0].mark("most"))))
    ):
        path, descending = path or found[0], found[1]
    label = next(iter(frame.schema.resources[rows.resource].label), None)
    by_name = frame.linked.says("by_name")
    if path := path or (None if by_name else time_field(frame, rows.resource)) or label:
        rows.order_by = [f"-{path}" if descending else path]
        for item in filter(None, (*marks, counted, *(frame.marked("most", "least") if ends else ()))):
            frame.take(item, "query", "order", 0.9)


def ranking_field(frame: Frame, resource: str, item: Item) -> tuple[str, bool] | None:
    """The field that a superlative ranks by, and whether it descends. A word for the field is used up."""
    schema, mark = frame.schema, item.mark("most", "least")
    assert mark is not None
    descending, kind = mark.name == "most", mark.data

    def fits(path: str) -> bool:
        dated = schema.attribute(resource, path).is_time or "date" in schema.kinds(resource, path)
        if kind in ("time", "age"):
            return dated and kind == "time"
        return is_numeric(frame, resource, path) and (
            kind in (None, *schema.kinds(resource, path))
            or (kind == "duration" and "money" not in schema.kinds(resource, path))
        )

    by = [other for mark in frame.marked("by") for other in frame.after(mark, 2)]
    after = [other for other in frame.after(item, 3) if not other.mark("and")][: 2 if kind else 3]
    before = frame.before(item, 2 if kind is None else 1)
    # A field's own word before it outweighs a mere part of one after it: 里程最长的车.
    if any(o.best("field") > 0.9 for o in before[:1]) and all(o.best("field") < 0.8 for o in after):
        before, after = after, before
    if cue := frame.field_among([*by, *after, *before], resource, fits):
        frame.take(cue[0], "query", cue[1], cue[2])
        for between in frame.items[item.place : cue[0].place]:
            if between.role is None and between.mark("count", "sum"):
                frame.take(between, "query")
        return cue[1], descending
    if kind == "age" and not field_of_kind(frame, resource, "age"):
        born = (
            next(iter(schema.fields_of_kind(resource, "birth")), None)
            or time_field(frame, resource)
            or next(iter(schema.fields_of_kind(resource, "year")), None)
        )
        return (born, not descending) if born else None
    if kind is None and frame.has("owe") and (gap := gap_of(frame, resource)):
        return gap, descending
    if kind == "duration":
        path = (
            field_of_kind(frame, resource, kind)
            or field_of_kind(frame, resource, "distance")
            or field_of_kind(frame, resource, "size")
        )
        since = time_field(frame, resource) if frame.linked.says("lasts") else None
        return (path, descending) if path else (since, not descending) if since else None
    if kind == "time":
        path = time_field(frame, resource) or next(
            iter(schema.fields_of_kind(resource, "date") or schema.fields_of_kind(resource, "year")), None
        )
    elif kind is None and frame.text(item) in word_set("marks.counting"):
        # "Which has the most" is of something that was not understood, and not of its price.
        path = plain_quantity(frame, resource) if frame.linked.says("holds_the_most") else None
    else:
        kinds = [kind] if kind else ["money", "size", None]
        path = next(filter(None, (field_of_kind(frame, resource, each) for each in kinds)), None)
    return (path, descending) if path else None
