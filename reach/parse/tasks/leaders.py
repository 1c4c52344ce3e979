"""Groups that are ranked or bounded by a figure: "who has the most orders"."""

from collections import Counter

from reach.parse.tasks.amounts import is_numeric
from reach.parse.tasks.asked_amounts import amount_owed
from reach.parse.tasks.asked_fields import first_field
from reach.parse.tasks.conditions import Condition, Description
from reach.parse.tasks.frame import Frame, Item
from reach.parse.tasks.question_shape import Shape
from reach.query.schema import LABEL, by_prominence, kinds_of
from reach.query.tokens import word_set
from reach.types.query import Clause, Operator

_BOUNDS: tuple[Operator, ...] = ("gt", "gte", "lt", "lte")


def people_of(rows: Description) -> list[str]:
    """The fields that "who" may ask for, less those that the question itself names."""
    schema, resource = rows.frame.schema, rows.resource
    owner = schema.resources[resource]
    named = {condition.path.partition(".")[0] for condition in rows.conditions}

    def is_staff(name: str) -> bool:
        target = schema.target(owner.fields[name])
        return bool(target and target.me) and "creator" not in schema.kinds(resource, name)

    def is_person(name: str) -> bool:
        field = owner.fields[name]
        kinds = schema.kinds(resource, name) | (
            schema.kinds(field.refers_to or "", "") if schema.target(field) else set()
        )
        return is_staff(name) or (
            "person" in kinds
            and field.type not in ("boolean", "date", "datetime")
            and not field.format
            and not is_numeric(rows.frame, resource, name)
        )

    found = [name for name in by_prominence(owner) if name not in named and is_person(name)]
    return sorted(
        found, key=lambda name: not (schema.kinds(resource, name) & {"assignee", "worker"} or is_staff(name))
    )


def _is_often_empty(frame: Frame, resource: str, path: str) -> bool:
    """Whether the rows with no value could be the largest group, though they are nobody's."""
    values = Counter(map(str, frame.tables.sample(resource, path, 1000)))
    return "." not in path and values["None"] == max(values.values(), default=1)


def _never_recurs(frame: Frame, path: str) -> bool:
    """Whether each row has a value of its own, so that none has the most rows."""
    values = list(frame.tables.sample(frame.resource, path, 1000))
    return len(set(map(str, values))) == len(values)


def read_leaders(shape: Shape) -> None:
    """Groups ranked or bounded by a figure: "who has the most orders", "cities with over 2 shops"."""
    frame, resource = shape.frame, shape.rows.resource
    for item in frame.marked("most", "least"):
        _leader(shape, item)
    for item in frame.marked(*_BOUNDS):
        number = next(
            (other for other in frame.after(item) if other.role is None and other.of("number")), None
        )
        if (
            number
            and not number.of("number")[0].data.measure
            and any(frame.names_resource(other, resource) > 0.6 for other in frame.after(number))
        ):
            op = next(name for name in _BOUNDS if item.mark(name))
            shape.having.append(Clause(field="count", op=op, value=int(number.of("number")[0].data.value)))
            frame.take(item, "query", "having", 0.9)
            frame.take(number, "query", "having", 0.9)


def _leader(shape: Shape, item: Item) -> None:
    frame, resource, mark = shape.frame, shape.rows.resource, item.mark("most", "least")
    owner = frame.schema.resources[resource]
    near = [*frame.after(item, 4), *frame.before(item, 2)]
    counts = [other for other in near if other.role is None and other.mark("count")]
    measured = frame.field_among(
        [o for o in near if not o.of("light")], resource, lambda path: is_numeric(frame, resource, path)
    )
    counting = mark and (mark.data == "count" or counts or frame.text(item) in word_set("marks.counting"))
    asks_who = asks_for_people(shape) and "person" not in frame.schema.kinds(resource, "")
    if len(shape.group_by) == 1 and measured and not shape.figures:
        shape.figures["sum"] = [measured[1]]
        frame.take(measured[0], "field", measured[1], measured[2])
    if rank_groups(shape, item):
        return
    if not mark or not counting or (measured and not (asks_who or _asked_related(shape))):
        return
    says_of_what = (
        counts
        or mark.data
        or frame.text(item) not in word_set("marks.bare_superlatives")
        or any(not other.of("time") for other in frame.after(item))
    )
    if not (measured or asks_who) and (
        frame.linked.says("holds_the_most")
        or frame.field_among(frame.before(item), resource, lambda p: p in frame.schema.measures(resource))
    ):
        # "Used the most" ranks the rows by an amount of their own.
        return
    if not (measured or says_of_what) and not frame.has("owe"):
        # "Which produced the most" is of some amount, and not of the number of rows.
        frame.doubt(item)
        return
    before = frame.copy()
    earlier = [
        other
        for other in frame.free()
        if other.place < item.place and not (measured and other is measured[0])
    ]
    asked = _asked_after(shape, item) or first_field(
        shape.rows, [*earlier, *(frame.after(item, 2) if mark.data else ())]
    )
    # "Which agent" may have been read as the role of those that rows are assigned to.
    roles = (o.target.rpartition(".")[0] for o in _person_words(shape) if o.role == "condition")
    people = sorted(
        people_of(shape.rows) if asks_who else (), key=lambda p: not measured and _never_recurs(frame, p)
    )
    group = asked or next(roles, None) or next(iter(people), None)
    if group is None or group in (LABEL, *owner.label) or is_numeric(frame, resource, group):
        for own, kept in zip(frame.items, before.items, strict=True):
            own.use_as(kept)
        return
    # Who owes the most has the largest debt, and not the most bills.
    amount = measured[1] if measured else None if says_of_what else amount_owed(shape.rows)
    figure = f"sum_{amount}" if amount else "count"
    shape.figures |= {"sum": [amount]} if amount else {}
    shape.group_by = [group]
    if frame.schema.attribute(resource, group).refers_to and _is_often_empty(frame, resource, group):
        shape.rows.conditions.append(Condition(Clause(field=group, op="not_null"), [item]))
    shape.rows.order_by, shape.rows.limit = [f"-{figure}" if mark.name == "most" else figure], 1
    for word in _person_words(shape) if not asked else ():
        frame.take(word, "query", group)
    for used in (item, *counts, *([measured[0]] if measured else ())):
        frame.take(used, "query", figure, 0.9)


def _asked_after(shape: Shape, item: Item) -> str | None:
    """In 工单最多的是哪个站, what is asked for follows the superlative."""
    frame, routes = shape.frame, shape.frame.schema.routes_from(shape.rows.resource)
    marks = (mark for mark in frame.after(item, 3) if mark.mark("which"))
    for word in (word for mark in marks for word in frame.after(mark) if word.role is None):
        others = [m.resource for m in word.of("resource") if m.resource in routes]
        if others and frame.resource not in others:
            frame.take(word, "field", routes[others[0]][0], 0.8)
            return word.target
        return first_field(shape.rows, [word])
    return None


def rank_groups(shape: Shape, item: Item) -> bool:
    """A superlative beside groups that are already known orders them by their figure."""
    mark = item.mark("most", "least")
    if not mark or mark.data or len(shape.group_by) != 1 or shape.rows.order_by:
        return False
    figure = next((f"{name}_{paths[0]}" for name, paths in shape.figures.items()), "count")
    shape.rows.order_by = [f"-{figure}" if mark.name == "most" else figure]
    shape.rows.limit = 1 if shape.frame.has("which", "who") else None
    shape.frame.take(item, "query", figure, 0.9)
    return True


def _asked_related(shape: Shape) -> bool:
    """Whether the question opens by asking for rows of another resource: "which client…"."""
    frame, routes = shape.frame, shape.frame.schema.routes_from(shape.rows.resource)
    first = next((item for item in frame.items if item.of("resource") and not item.soft), None)
    return (
        first is not None
        and first.role is None
        and not frame.names_resource(first, shape.rows.resource)
        and any(m.resource in routes for m in first.of("resource"))
    )


def asks_for_people(shape: Shape) -> bool:
    """Whether it asks who, or which of some kind of person."""
    return shape.frame.has("who") or bool(_person_words(shape))


def _person_words(shape: Shape) -> list[Item]:
    """The "agent" of "which agent", where no field is called that."""
    frame = shape.frame
    return [
        item
        for mark in frame.items
        if mark.mark("which")
        for item in frame.after(mark)
        if "person" in kinds_of((frame.text(item),)) and not frame.names_resource(item, frame.resource)
    ]
