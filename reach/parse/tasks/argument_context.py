"""Fill a verb's arguments from a description of rows, or from what came before."""

from collections.abc import Callable
from datetime import datetime
from decimal import Decimal
from functools import partial

from reach import lang
from reach.catalog.resource import Argument
from reach.parse.tasks.amounts import field_of_kind, gap_of
from reach.parse.tasks.argument_values import candidates
from reach.parse.tasks.arguments import Filling
from reach.parse.tasks.comparisons import read_numbers
from reach.parse.tasks.conditions import Description
from reach.parse.tasks.frame import Frame, Item
from reach.parse.tasks.naming import read_names
from reach.parse.tasks.readings import describe
from reach.parse.tasks.references import read_references
from reach.parse.tasks.state_conditions import read_states
from reach.parse.tasks.superlatives import read_order
from reach.parse.tasks.time_conditions import is_an_event, read_times
from reach.query.clauses import one_of, through
from reach.query.effects import UNSAID
from reach.query.evaluate import evaluate
from reach.query.schema import LABEL, MINUS, kinds_of_field
from reach.query.tokens import word_set
from reach.query.values import as_moment
from reach.types.query import Clause, Query, Selection
from reach.types.task import Value

LEAST_BARE_KEY = 100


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
    if not (said := frame.linked.search("order_words.same_as")):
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
    """A required reference may be described, in place of its name or beside it: "Acme's latest invoice"."""
    frame = filling.frame
    if filling.verb.kind == "update":
        return
    for name in sorted(filter(filling.is_needed, filling.arguments), key=filling.values.__contains__):
        target, given = frame.schema.target(filling.arguments[name]), filling.values.get(name)
        if target is None or (given and not _may_be_narrowed(filling, name, given)):
            continue
        rows = Description(frame, target.id)
        _describe_a_reference(rows, frame.marked_as(name))
        where = (*(given.of.query.where if given and given.of else ()), *(c.clause for c in rows.conditions))
        if where or rows.limit:
            query = Query(where=where, order_by=tuple(rows.order_by), limit=rows.limit)
            filling.values[name] = Value(of=Selection(resource=target.id, query=query))
            filling.listed |= rows.listed and not given and frame.has("and", "them")


def heed_a_unit(filling: Filling) -> None:
    """A word after an amount may be the unit that its row is kept in, which must then be that row's."""
    frame = filling.frame
    for item in frame.free():
        counts = any(o.role == "value" and o.of("number") and o.end == item.start for o in frame.before(item))
        for name, value in list(filling.values.items()) if counts else ():
            for meaning in item.of("name"):
                is_its_own = value.of and value.of.resource == meaning.resource and meaning.name != LABEL
                words = frame.schema.attribute(meaning.resource, meaning.name).words if is_its_own else ()
                if value.of and is_its_own and word_set("order_words.units") & {meaning.name, *words}:
                    where = (*value.of.query.where, one_of(meaning.name, meaning.values))
                    query = value.of.query.model_copy(update={"where": where})
                    filling.give(name, Value(of=value.of.model_copy(update={"query": query})), item)


def _may_be_narrowed(filling: Filling, name: str, given: Value) -> bool:
    """Whether a name leaves it open which row is meant: several have it, or it is not the row's own."""
    frame, rows = filling.frame, given.of
    if rows is None or not rows.query.where or rows.query.where[0].any or rows.field:
        return False
    is_its_parent = frame.schema.resources[rows.resource].within and name == filling.resource.within
    if is_its_parent or frame.marked("most", "least"):
        return True
    found = evaluate(
        frame.tables.seen(rows.resource), rows.query, partial(frame.tables.column, rows.resource)
    )
    is_dated = is_an_event(frame, rows.resource) and any(item.of("time") for item in frame.free())
    is_loose = rows.query.where[0].field != LABEL or any(
        0 < i.best("name") < 0.8 for i in frame.marked_as(name)
    )
    return not filling.verb.row and (is_dated or found.total > 1 or is_loose)


def _describe_a_reference(rows: Description, naming: list[Item]) -> None:
    """Read what is said of the row. If some items name it, only their own segment says more."""
    frame, is_named = rows.frame, bool(naming)
    items = [item for item in frame.free(soft=None) if not naming or item.segment is naming[0].segment]
    read_names(rows, [item for item in items if not item.soft or item.best("name") > 0.7])
    is_open = not (rows.conditions or is_named)
    read_numbers(
        rows,
        [
            item
            for item in items
            if any(o.mark("hash") or frame.names_resource(o, rows.resource) for o in frame.before(item))
            or (is_open and any(_may_be_a_key(rows, m.data.value) for m in item.of("number")))
        ],
    )
    has_its_noun = any(frame.names_resource(item, rows.resource) for item in frame.free())
    if is_open and not rows.conditions and any(item.of("ordinal") for item in frame.free()):
        read_references(rows, implied=False)
    elif rows.conditions or has_its_noun or is_named:
        if not (is_named or any(condition.identifies for condition in rows.conditions)):
            read_references(rows, implied=False)
        if has_its_noun or is_an_event(frame, rows.resource):
            read_times(rows, list(frame.free()))
        if has_its_noun:
            read_states(rows)
        read_order(rows)
    rows.combine()


def _may_be_a_key(rows: Description, number: Decimal) -> bool:
    """A bare number names a row only if it is large, and is not known to be no row's."""
    tables, key = rows.frame.tables, rows.frame.schema.resources[rows.resource].key
    if number < LEAST_BARE_KEY or not (key and tables.is_whole(rows.resource)):
        return number >= LEAST_BARE_KEY
    return str(number) in map(str, map(tables.column(rows.resource, key).get, tables.seen(rows.resource)))


def fill_from_context(filling: Filling, me: Callable[[str], Clause | None]) -> None:
    """What is required and unsaid may be the row just shown, the user, or all that is owed."""
    frame, schema = filling.frame, filling.frame.schema
    if filling.verb.kind == "update" and not filling.values and filling.is_ordered_by("unassign"):
        holders = [(n, a) for n, a in filling.arguments.items() if "assignee" in kinds_of_field(n, a)]
        filling.values |= {name: Value(value=[] if argument.many else None) for name, argument in holders[:1]}
    for name in filling.missing:
        argument = filling.arguments[name]
        if said := _said_in_passing(filling, name):
            filling.give(name, said)
        elif target := schema.target(argument):
            if value := filling.from_a_referent(target.id):
                filling.give(name, value, *frame.marked("it", "he", "them")[:1], quality=1)
            elif (own := me(target.id)) and "creator" in kinds_of_field(name, argument):
                filling.values[name] = Value(of=Selection(resource=target.id, query=Query(where=(own,))))
            elif siblings := _like_existing_rows(filling, name, argument):
                filling.values[name] = siblings
        elif argument.type in ("integer", "number"):
            marks = [item for item in frame.free(soft=None) if item.mark("full")]
            words = marks[:1] or filling.frame.items_saying("order_words.the_rest")
            if (words or _tells_of_paying_it(filling)) and (owed := _all_that_is_owed(filling)):
                filling.give(name, owed, *words)
    for name, argument in filling.arguments.items() if filling.verb.kind == "create" else ():
        # A thing that a new row's title names is its thing. A person may have any part in it.
        is_a_thing = argument.refers_to and "person" not in schema.kinds(argument.refers_to, "")
        if (
            is_a_thing
            and name not in filling.values
            and not filling.base
            and (said := _said_in_passing(filling, name))
        ):
            filling.give(name, said)
    for item in frame.marked("he", "it", "them")[:1] if filling.verb.kind in ("create", "action") else ():
        # "For him" must not be lost because the argument is optional.
        unfilled = (
            (n, a.refers_to) for n, a in filling.arguments.items() if a.refers_to and n not in filling.values
        )
        shown = [referent.focus.resource for referent in frame.conversation.referents[-1:]]
        is_its_row = shown == [frame.resource] or not any(i.best("name") > 0.8 for i in frame.free())
        shown = [] if filling.verb.row and is_its_row else shown
        for name, target_id in [each for each in unfilled if each[1] in shown][:1]:
            if value := filling.from_a_referent(target_id):
                filling.give(name, value, item, quality=1)


def take_the_day_of_a_reference(filling: Filling) -> None:
    """A place "at the spring fair, at 1pm" is on the fair's day, and not today."""
    frame, tables = filling.frame, filling.frame.tables
    times = [item for item in frame.items if item.of("time") and item.role not in (None, "passed")]
    if filling.verb.row or filling.base or len(times) != 1 or times[0].of("time")[0].data[1].stretch:
        return
    name, now = times[0].target, frame.conversation.now
    said = as_moment(filling.values[name].value, tables.zone) if name in filling.values else None
    if not said or filling.arguments[name].type != "datetime":
        return
    days = {
        moment.date()
        for rows in (value.of for value in filling.values.values())
        if rows and rows.goal is None and is_an_event(frame, rows.resource)
        for row in evaluate(
            tables.seen(rows.resource), rows.query, partial(tables.column, rows.resource)
        ).rows
        if (moment := as_moment(row.get(frame.schema.resources[rows.resource].time or ""), tables.zone))
        if moment.date() >= now.date()
    }
    if days:
        moved = Value(value=datetime.combine(min(days), said.timetz()).isoformat(timespec="seconds"))
        filling.values[name] = moved if len(days) == 1 else UNSAID


def ask_for_a_value(filling: Filling) -> None:
    """To "change Ada's phone" names a field and no value, which is then asked for."""
    frame = filling.frame
    alters = any(frame.text(word) in word_set("order_words.alters") for word in filling.action_words)
    if not (alters and filling.verb.row) or filling.values or filling.base or filling.fixed:
        return
    named = [
        (quality, item, name)
        for item in frame.items
        for name, argument in filling.arguments.items()
        if (argument.field and not item.gives_the_order)
        and (quality := filling.names_argument(item, name)) > 0.8
        and quality > frame.names_resource(item, frame.resource)
    ]
    if not named or len(filling.segments) > 1 or frame.has("to", "by", "renewed"):
        return
    _, word, name = max(named, key=lambda each: each[0])
    is_last = not frame.after(word) or lang.pattern("order_words.field_of").fullmatch(frame.next_word(word))
    if is_last and not any(
        any(candidates(filling, i, name)) for i in frame.free() if i is not word and not i.of("name")
    ):
        filling.give(name, UNSAID, word, quality=0.6)


def _said_in_passing(filling: Filling, name: str) -> Value | None:
    """The one row or code for an argument that a dictated text holds, or that the verb is."""
    frame, argument = filling.frame, filling.arguments[name]
    used = [i for i in frame.items if i.role == "action" or (i.role == "value" and i.of("text"))]
    is_needed = name in filling.missing
    inside = [
        meaning
        for (start, end), found in frame.linked.meanings.items()
        if any(
            item.start <= start
            and end <= item.end
            and not (is_needed and _may_end_before(frame, item, start))
            for item in used
        )
        for meaning in found
        if meaning.quality > (0.8 if is_needed else 0.99) and not meaning.negated
    ]
    if target := frame.schema.target(argument):
        names = [m for m in inside if (m.kind, m.resource, m.name) == ("name", target.id, LABEL)]
        best = {m.values for m in names if m.quality == max(each.quality for each in names)}
        where = (one_of(LABEL, best.pop()),) if len(best) == 1 else ()
        return Value(of=Selection(resource=target.id, query=Query(where=where))) if where else None
    if argument.type == "boolean":
        # To freeze a row is to set its flag `frozen`.
        is_named = any(word.best("verb") > 0.9 for word in filling.action_words)
        return Value(value=True) if is_named and filling.verb.words[0] in argument.words else None
    codes = {
        m.values for m in inside if (m.kind, m.resource, m.name) == ("code", frame.resource, argument.field)
    }
    return Value(value=codes.pop()[0]) if len(codes) == 1 else None


def _may_end_before(frame: Frame, text: Item, place: int) -> bool:
    """What follows "in" or "for" in a name may be no part of it."""
    is_a_name = any(meaning.name == "title" for meaning in text.of("text"))
    return is_a_name and frame.linked.low(place - 1, place) in word_set("marks.ends_a_name")


def _tells_of_paying_it(filling: Filling) -> bool:
    """Who "paid the bill", with no amount and no word for a part, paid all of it."""
    frame = filling.frame
    is_a_part = any(item.of("number") or item.mark("half") for item in frame.free(soft=None))
    is_paid = any(frame.text(word) in word_set("order_words.settled") for word in filling.action_words)
    return is_paid and not (is_a_part or frame.linked.search("order_words.in_part"))


def _all_that_is_owed(filling: Filling) -> Value | None:
    frame = filling.frame
    if filling.verb.row and (path := _amount_owed(frame, frame.resource)):
        return Value(value=path, how="copy")
    for rows in (value.of for value in filling.values.values() if value.of):
        if path := _amount_owed(frame, rows.resource):
            return Value(of=rows.model_copy(update={"field": path}))
    return None


def _amount_owed(frame: Frame, resource: str) -> str | None:
    """A row's field for it, or else its total less what is paid."""
    paid, measures = field_of_kind(frame, resource, "paid"), frame.schema.measures(resource)
    totals = [
        name for name in frame.schema.fields_of_kind(resource, "money") if name in measures and name != paid
    ]
    unpaid = f"{totals[0]}{MINUS}{paid}" if paid and len(totals) == 1 else None
    # A balance beside a total is what is left of it.
    balance = field_of_kind(frame, resource, "balance") if len(totals) > 1 else None
    return gap_of(frame, resource) or unpaid or balance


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
