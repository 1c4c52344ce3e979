"""A resource's amounts: which fields hold them, which is meant when none is named, and their units."""

from decimal import Decimal

from reach.catalog.resource import Attribute
from reach.parse.tasks.frame import Frame
from reach.parse.values.quantities import Quantity
from reach.parse.values.units import FIELD_UNITS, MEASURES, MULTIPLES, Measure, convert
from reach.query.schema import MINUS, Schema, is_measure
from reach.query.values import as_number


def is_numeric(frame: Frame, resource: str, path: str) -> bool:
    """Whether a field holds amounts, if only as texts."""
    _, name, attribute = frame.schema.steps(resource, path)[-1]
    if attribute.type != "string" or attribute.refers_to or attribute.codes or attribute.format:
        return is_measure(name, attribute) or (
            attribute.type in ("integer", "number") and "age" in frame.schema.kinds(resource, path)
        )
    values = [value for value in frame.tables.sample(resource, path, 20) if value]
    return bool(values) and all(as_number(value) is not None for value in values)


def field_of_kind(frame: Frame, resource: str, kind: str | None) -> str | None:
    """The resource's amount of a kind; with no kind, its main amount."""
    measures = frame.schema.measures(resource)
    if kind is None:
        return next(iter(measures), None)
    found = [n for n in frame.schema.fields_of_kind(resource, kind) if is_numeric(frame, resource, n)]
    if kind != "money" or len(found) < 2:
        return next(iter(found), None)

    def size(name: str) -> Decimal:
        values = frame.tables.sample(resource, name, 100)
        return sum((abs(Decimal(number)) for value in values if (number := as_number(value))), Decimal())

    # A total is larger than its parts.
    return max([n for n in found if "limit" not in frame.schema.kinds(resource, n)] or found, key=size)


def gap_of(frame: Frame, resource: str) -> str | None:
    """What is still owed or lacking: a field of its own, or a limit less what there is."""
    limit = field_of_kind(frame, resource, "limit")
    parts = [field_of_kind(frame, resource, "paid"), *frame.schema.fields_of_kind(resource, "quantity")]
    part = next(
        (name for name in parts if name and name != limit and is_numeric(frame, resource, name)), None
    )
    balance = field_of_kind(frame, resource, "balance") if frame.has("owe") else None
    if limit and frame.has("owe") and not frame.has("gap") and "aim" in frame.schema.kinds(resource, limit):
        limit = None
    left = field_of_kind(frame, resource, "owed") or (
        None if frame.has("owe") else field_of_kind(frame, resource, "free")
    )
    return left or (f"{limit}{MINUS}{part}" if limit and part else balance)


def priced_stock(schema: Schema, resource: str) -> list[str]:
    """The prices of goods, and last the quantity that is held; nothing for other rows."""
    kinds = {name: schema.kinds(resource, name) for name in schema.measures(resource)}
    prices = [name for name in kinds if "price" in kinds[name]]
    held = (
        n for n in kinds if kinds[n] & {"stock", "on_hand"} and not kinds[n] & {"money", "floor", "limit"}
    )
    return [*prices, quantity] if prices and (quantity := next(held, None)) else []


def unit_of(attribute: Attribute) -> Measure | None:
    """A field's unit, or the length of time that its name opens with: "minutes late"."""
    opening = next(iter(attribute.words), "").partition(" ")[0]
    named = MEASURES.get(opening.removesuffix("s")) if opening.endswith("s") and len(opening) > 3 else None
    return FIELD_UNITS.get((attribute.unit or "").lower()) or (
        named if named and named.dimension == "time" else None
    )


def stored_number(quantity: Quantity, attribute: Attribute) -> int | float | None:
    """A quantity in a field's own unit; None if it is in a unit that cannot be that."""
    value: Decimal | None = quantity.value
    wanted = unit_of(attribute)
    if quantity.measure and wanted:
        value = convert(quantity.value, quantity.measure, wanted)
    elif wanted and wanted in MULTIPLES.values():
        value = quantity.in_multiples(wanted)
    if value is None:
        return None
    value *= attribute.scale or 1
    return int(value) if value == int(value) else float(value)


def unit_fit(quantity: Quantity, attribute: Attribute, kinds: frozenset[str]) -> int:
    """1 if a quantity's unit says that it is of this field, -1 if it cannot be, else 0."""
    if quantity.measure is None:
        return 0
    wanted, said = unit_of(attribute), quantity.measure.dimension
    if wanted:
        return 1 if wanted.dimension == said else -1
    kind = {"time": "duration", "months": "months", "mass": "weight"}.get(said, said)
    return (
        1
        if kind in kinds or (said == "months" and "age" in kinds)
        else -1
        if "money" in (said, *kinds)
        else 0
    )
