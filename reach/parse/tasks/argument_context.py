"""Fill a verb's arguments from a description of rows, or from what came before."""

from collections.abc import Callable

from reach import lang
from reach.catalog.resource import Argument
from reach.parse.tasks.arguments import Filling
from reach.parse.tasks.comparisons import gap_of, read_numbers, read_states, read_times
from reach.parse.tasks.conditions import Description
from reach.parse.tasks.frame import Frame, Item
from reach.parse.tasks.naming import read_names, read_references
from reach.parse.tasks.questions import read_order
from reach.parse.tasks.readings import describe
from reach.query.clauses import through
from reach.query.schema import kinds_of_field
from reach.types.query import Clause, Query, Selection
from reach.types.task import Value


def describe_apart(frame: Frame, items: list[Item]) -> Selection | None:
    """The rows that some items describe, whatever the others say. Those that do so count as used."""
    trial = frame.copy()
    for item in trial.items:
        item.role = item.role or (None if frame.items[item.place] in items else "passed")
    rows = Description(trial, frame.resource)
    describe(rows, implied=False)
    if not rows.conditions:
        return None
    rows.combine()
    for item in items:
        item.use_as(trial.items[item.place])
    ordered = sorted(rows.conditions, key=lambda condition: not condition.identifies)
    return Selection(resource=frame.resource, query=Query(where=tuple(c.clause for c in ordered)))


def copy_from_another_row(filling: Filling) -> None:
    """A value that is to be as another row has it: "the same room as Ada's booking"."""
    frame = filling.frame
    if not (said := lang.pattern("order_words.same_as").search(frame.linked.text.low)):
        return

    def inside(start: int, end: int) -> list[Item]:
        tokens = frame.linked.tokens
        return [i for i in frame.free() if start <= tokens[i.start].start and tokens[i.end - 1].end <= end]

    describing = inside(*said.span(said.lastindex or 0))
    words = [item for item in (*inside(*said.span()), *frame.free()) if item not in describing]
    named = ((word, n) for word in words for n in filling.arguments if filling.names_argument(word, n) > 0.6)
    word, name = next(named, (None, ""))
    path = filling.arguments[name].field if word else None
    if path and (rows := describe_apart(frame, describing)):
        joining = [i for i in inside(*said.span()) if i not in describing and i.best("mark", "light")]
        nouns = [item for item in describing if frame.names_resource(item, frame.resource)]
        filling.give(name, Value(of=rows.model_copy(update={"field": path})), word, *joining, *nouns)


def describe_references(filling: Filling) -> None:
    """A required reference that no one name gives may be described: "Acme's latest invoice"."""
    frame = filling.frame
    for name, argument in filling.arguments.items():
        target, given = frame.schema.target(argument), filling.values.get(name)
        if target is None or not filling.is_needed(name) or filling.verb.kind == "update" or filling.listed:
            continue
        under = target.within and name == frame.schema.resources[frame.resource].within
        if given and (not given.of or not (under or frame.marked("most", "least"))):
            continue
        rows = Description(frame, target.id)
        _describe_a_reference(rows)
        where = [
            *(given.of.query.where if given and given.of else ()),
            *(c.clause for c in rows.conditions),
        ]
        if where:
            query = Query(where=tuple(where), order_by=tuple(rows.order_by), limit=rows.limit)
            filling.values[name] = Value(of=Selection(resource=target.id, query=query))
            filling.listed |= rows.listed and not given


def _describe_a_reference(rows: Description) -> None:
    frame = rows.frame
    items = list(frame.free(soft=None))
    read_names(rows, [item for item in items if not item.soft or item.best("name") > 0.7])
    read_numbers(
        rows,
        [
            item
            for item in items
            if any(
                other.mark("hash") or frame.names_resource(other, rows.resource)
                for other in frame.before(item)
            )
            or (not rows.conditions and any(m.data.value >= 100 for m in item.of("number")))
        ],
    )
    if not rows.conditions and any(item.of("ordinal") for item in frame.free()):
        read_references(rows, implied=False)
    elif rows.conditions or any(frame.names_resource(item, rows.resource) for item in frame.free()):
        if not any(condition.identifies for condition in rows.conditions):
            read_references(rows, implied=False)
        if any(frame.names_resource(item, rows.resource) for item in frame.free()):
            read_times(rows, list(frame.free()))
            read_states(rows)
        read_order(rows)
    rows.combine()


def fill_from_context(filling: Filling, me: Callable[[str], Clause | None]) -> None:
    """What is required and unsaid may be the row just shown, the user, or all that is owed."""
    frame, schema = filling.frame, filling.frame.schema
    if filling.verb.kind == "update" and not filling.values and filling.is_ordered_by("unassign"):
        holders = [(n, a) for n, a in filling.arguments.items() if "assignee" in kinds_of_field(n, a)]
        filling.values |= {name: Value(value=[] if argument.many else None) for name, argument in holders[:1]}
    for name in filling.missing:
        argument = filling.arguments[name]
        if target := schema.target(argument):
            if value := filling.from_a_referent(target.id):
                filling.give(name, value, *frame.marked("it", "he", "them")[:1], quality=1)
            elif (own := me(target.id)) and "creator" in kinds_of_field(name, argument):
                filling.values[name] = Value(of=Selection(resource=target.id, query=Query(where=(own,))))
            elif siblings := _like_existing_rows(filling, name, argument):
                filling.values[name] = siblings
        elif argument.type in ("integer", "number") and (
            marks := [i for i in frame.free(soft=None) if i.mark("full")]
        ):
            owed = next(
                (
                    (v.of, gap)
                    for v in filling.values.values()
                    if v.of and (gap := gap_of(frame, v.of.resource))
                ),
                None,
            )
            if owed:
                filling.give(name, Value(of=owed[0].model_copy(update={"field": owed[1]})), marks[0])


def _like_existing_rows(filling: Filling, name: str, argument: Argument) -> Value | None:
    """An action on stock that names the item but not its place means where that item is kept."""
    known = [
        (filling.arguments[other].field or "", value.of)
        for other, value in filling.values.items()
        if value.of and filling.arguments[other].field and value.of.goal is None
    ]
    if filling.verb.kind != "action" or not argument.field or not known:
        return None
    where = tuple(through(path, clause) for path, rows in known for clause in rows.query.where)
    inside = Selection(resource=filling.frame.resource, query=Query(where=where), field=argument.field)
    by = argument.by or filling.frame.schema.resources[argument.refers_to or ""].key
    return Value(
        of=Selection(resource=argument.refers_to or "", query=Query(where=(Clause(field=by, among=inside),)))
    )
