"""Find the amount that "how much", "how many" or "the total" is of, where no field is named."""

from reach import lang
from reach.parse.tasks.amounts import field_of_kind, gap_of, is_numeric
from reach.parse.tasks.conditions import Description
from reach.parse.tasks.frame import Item

MAX_AMOUNTS = 4


def amount_owed(rows: Description) -> str | None:
    """What is owed or lacking, if that is asked. A word for an amount then only says of what."""
    frame, resource = rows.frame, rows.resource
    gap = gap_of(frame, resource) if frame.has("owe", "gap") else None
    # Of a bill that is overdue, only its balance is.
    if frame.has("overdue") and frame.has("how_much") and not frame.has("gap", "owe"):
        gap = field_of_kind(frame, resource, "balance")
    is_short = any(item.mark("gap") and not item.of("light") for item in frame.items)
    if gap is None or ("stock" in frame.schema.kinds(resource, "") and not is_short):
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
    return (
        gap
        or field_of_kind(frame, resource, "money")
        or field_of_kind(frame, resource, "quantity")
        or field_of_kind(frame, resource, None)
    )


def likely_amounts(rows: Description) -> list[str]:
    """What "how much" and "the total" may be of. Where several fields may be meant, all are given."""
    frame, resource = rows.frame, rows.resource
    main = main_amount(rows)
    if (
        main is None
        or frame.has("owe", "gap")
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
    return (alike or [main])[: MAX_AMOUNTS - 1]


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
    for name in frame.schema.measures(owner.id):
        if said == owner.fields[name].unit or any(said in word[-2:] for word in owner.fields[name].words):
            for other in frame.after(item):
                frame.take(other, "field", name)
            return name
    return None


def quantity_held(rows: Description) -> str | None:
    """What "how many" is of, for a row that holds a quantity."""
    frame, resource = rows.frame, rows.resource
    if (
        frame.has("gap", "owe")
        and gap_of(frame, resource)
        and not (
            "stock" in frame.schema.kinds(resource, "")
            and not any(i.mark("gap") and not i.of("light") for i in frame.items)
        )
    ):
        return main_amount(rows)
    amounts = frame.schema.fields_of_kind(resource, "quantity")
    return next(
        (
            n
            for n in amounts
            if is_numeric(frame, resource, n) and "limit" not in frame.schema.kinds(resource, n)
        ),
        None,
    )
