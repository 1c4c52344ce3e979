"""Find the amount that "how much", "how many" or "the total" is of, where no field is named."""

from reach import lang
from reach.parse.tasks.amounts import field_of_kind, gap_of, is_numeric, priced_stock, unit_of
from reach.parse.tasks.conditions import Description
from reach.parse.tasks.frame import Frame, Item
from reach.parse.tasks.linking import matches
from reach.parse.tasks.question_words import items_saying
from reach.parse.values.units import MEASURES, Measure
from reach.query.clauses import one_of
from reach.query.schema import kinds_of, words_of
from reach.query.tokens import word_set

MAX_AMOUNTS = 4
_BULK = ("mass", "volume")


def amount_owed(rows: Description) -> str | None:
    """What is owed or lacking, if that is asked. A word for an amount then only says of what."""
    frame, resource = rows.frame, rows.resource
    gap = gap_of(frame, resource) if frame.has("owe", "gap") else None
    # Of a bill that is overdue, only its balance is.
    if frame.has("overdue") and frame.has("how_much") and not frame.has("gap", "owe"):
        gap = field_of_kind(frame, resource, "balance")
    if gap is None or _asks_for_the_stock(frame):
        return None
    if "free" in frame.schema.kinds(resource, gap) and frame.field_among(
        list(frame.free()), resource, lambda path: "money" in frame.schema.kinds(resource, path)
    ):
        # The money that is left is no number of free places.
        return None
    for item in list(frame.free()):
        amount = frame.field_among([item], resource, lambda path: is_numeric(frame, resource, path))
        if item.mark("gap") or (amount and not item.of("mark")):
            frame.take(item, "field", gap, 0.85)
    return gap


def main_amount(rows: Description) -> str | None:
    """What "how much" and "the total" are of, when no field is named."""
    frame, resource = rows.frame, rows.resource
    gap = gap_of(frame, resource) if frame.has("owe", "gap") else None
    for item in frame.marked("gap") if gap else ():
        frame.take(item, "query", gap or "")
    kind = next((m.data for item in frame.items if (m := item.mark("how_much")) and m.data), None)
    if kind:
        return field_of_kind(frame, resource, kind)
    if unit := _unit_asked(frame):
        # 多少公斤 is no sum of money.
        weighed = (
            n for n in frame.schema.measures(resource) if unit_of(frame.schema.attribute(resource, n)) == unit
        )
        return next(weighed, None) or plain_quantity(frame, resource)
    if money := gap or field_of_kind(frame, resource, "money"):
        return money
    if frame.linked.says("asks_for_money"):
        return next((n for n in frame.schema.measures(resource) if not frame.schema.kinds(resource, n)), None)
    return (
        plain_quantity(frame, resource)
        or field_of_kind(frame, resource, "quantity")
        or field_of_kind(frame, resource, None)
    )


def _unit_asked(frame: Frame) -> Measure | None:
    """The unit of weight or volume that follows "how many"."""
    words = (frame.text(other) for item in frame.items if item.mark("count") for other in frame.after(item))
    return next((unit for unit in map(MEASURES.get, words) if unit and unit.dimension in _BULK), None)


def likely_amounts(rows: Description) -> list[str]:
    """What "how much" and "the total" may be of. Where several fields may be meant, all are given."""
    frame, resource = rows.frame, rows.resource
    main = main_amount(rows)
    if (
        main is None
        or frame.has("owe", "gap")
        or _unit_asked(frame)
        or any(m.data for i in frame.items for m in i.of("mark") if m.name == "how_much")
    ):
        return [main] if main else []
    measures = frame.schema.measures(resource)
    if rows.is_pinned or not frame.schema.kinds(resource, main) & {"money", "quantity"}:
        return list(dict.fromkeys([main, *measures]))[:MAX_AMOUNTS]
    kind = frame.schema.kinds(resource, main) & {"money", "quantity"}
    alike = [
        name
        for name in measures
        if kind & frame.schema.kinds(resource, name)
        and not frame.schema.kinds(resource, name) & {"price", "limit"}
    ]
    # What is paid or owed is only a part of the price.
    has_the_whole = any(not frame.schema.kinds(resource, name) & {"paid", "owed"} for name in alike)
    return list(dict.fromkeys(alike if has_the_whole else [main, *alike]))[: MAX_AMOUNTS - 1]


def worth_asked(rows: Description) -> list[str]:
    """The price and the quantity of goods whose worth is asked. The reply multiplies them."""
    frame, said = rows.frame, items_saying(rows.frame, "worth")
    paths = priced_stock(frame.schema, rows.resource) if said else []
    if not paths or frame.has("most", "least", "avg", "each", "by"):
        return []
    named = frame.field_among(
        [i for i in frame.free() if i not in said], rows.resource, paths[:-1].__contains__
    )
    asked = [named[1] if named else paths[0], paths[-1]]
    for item in list(frame.free()):
        if (
            item in said
            or item.mark("sum", "how_much")
            or frame.field_among([item], rows.resource, asked.__contains__)
        ):
            frame.take(item, "query", "worth", 0.9)
    return asked


def amount_counted(rows: Description, item: Item) -> str | None:
    """In 几分 and 几个人, the character after the question word is of an amount's name or unit."""
    frame, owner = rows.frame, rows.frame.schema.resources[rows.resource]
    said = (
        frame.linked.low(item.end, item.segment.end)
        .strip("?？。 ")
        .lstrip("".join(lang.words("rows.classifiers")))
    )
    if (
        len(said) != 1
        or said.isascii()
        or any(said in (word[0], word[-1]) for word in owner.words[:1])
        or (said in lang.words("rows.people") and "person" in frame.schema.kinds(owner.id, ""))
    ):
        return None
    named = (
        name
        for name in frame.schema.measures(owner.id)
        if said == owner.fields[name].unit or any(said in word[-2:] for word in owner.fields[name].words)
    )
    of_goods = plain_quantity(frame, owner.id) if said in word_set("marks.units_of_goods") else None
    name = next(named, of_goods)
    for other in frame.after(item) if name else ():
        frame.take(other, "field", name or "")
    return name


def quantity_held(rows: Description) -> str | None:
    """What "how many" is of, for a row that holds a quantity."""
    frame, resource = rows.frame, rows.resource
    if frame.has("gap", "owe") and gap_of(frame, resource) and not _asks_for_the_stock(frame):
        return main_amount(rows)
    return plain_quantity(frame, resource)


def _asks_for_the_stock(frame: Frame) -> bool:
    """What is left of goods is what there is of them, and not what they are short of."""
    schema, resource = frame.schema, frame.resource
    has_a_floor = any(
        "quantity" in schema.kinds(resource, n) for n in schema.fields_of_kind(resource, "floor")
    )
    is_short = any(item.mark("gap") and not item.of("light") for item in frame.items)
    return ("stock" in schema.kinds(resource, "") or has_a_floor) and not is_short


def room_asked(rows: Description, item: Item) -> str | None:
    """The limit that "how many people can it take?" asks for."""
    frame, schema, resource = rows.frame, rows.frame.schema, rows.resource
    if frame.has("gap") or not matches(
        "asks_its_room", frame.linked.low(item.segment.start, item.segment.end)
    ):
        return None
    limits = (
        n for n in schema.measures(resource) if schema.kinds(resource, n) & {"limit", "money"} == {"limit"}
    )
    if limit := next(limits, None):
        for word in (other for other in frame.after(item) if other.role is None):
            frame.take(word, "field", limit, 0.9)
    return limit


def plain_quantity(frame: Frame, resource: str) -> str | None:
    """How many things a row holds, and not how many it may or should, nor for how many days."""
    amounts = (n for n in frame.schema.fields_of_kind(resource, "quantity") if is_numeric(frame, resource, n))
    return next(
        (n for n in amounts if not frame.schema.kinds(resource, n) & {"limit", "floor", "duration"}), None
    )


def keep_to_what_came_in(rows: Description, summed: list[str]) -> None:
    """ "How much have we collected?" leaves out the unpaid, where only a row's state tells what is paid."""
    frame, schema, resource = rows.frame, rows.frame.schema, rows.resource
    state, owed = schema.state_field(resource), schema.codes_of_kind(resource, "owed")
    if not (state and owed and summed and frame.linked.says("asks_what_came_in")):
        return
    codes = schema.attribute(resource, state).codes
    paid = [code for code in codes if code not in owed and "paid" in kinds_of(words_of(code, codes[code]))]
    is_told = field_of_kind(frame, resource, "paid") or any(c.path == state for c in rows.conditions)
    if paid and not is_told and "money" in schema.kinds(resource, summed[0]):
        said = [item for item in frame.free() if frame.text(item) in word_set("marks.came_in")]
        rows.add(one_of(state, paid), *(said or [i for i in frame.items if i.role == "query"][:1]))
