"""What the amounts that a list shows come to."""

from contextlib import suppress
from decimal import Decimal
from functools import partial

from reach import lang
from reach.catalog.resource import Attribute
from reach.errors import InputError
from reach.query.evaluate import Row, evaluate
from reach.query.schema import words_of
from reach.query.values import as_number
from reach.reply.cells import Cells, field_among
from reach.types.query import Query


def sum_of(cells: Cells, resource: str, name: str, rows: list[Row]) -> str | None:
    """What an amount that is asked of each of several rows comes to, if it adds up."""
    schema, owner = cells.schema, cells.schema.resource(resource)
    attribute, kinds = schema.attribute(resource, name), schema.kinds(resource, name)
    if name not in schema.measures(resource) or _varies_in_currency(cells, resource, attribute):
        return None
    # The prices of what took place add up. Those in a price list, or for so much of a thing, do not.
    is_a_rate = "price" in kinds and (
        not owner.time
        or "created" in schema.kinds(resource, owner.time)
        or schema.fields_of_kind(resource, "quantity")
        or any(map(lang.pattern("cells.rates").search, words_of(name, attribute.words)))
    )
    if attribute.unit is None or kinds.isdisjoint({"money", "duration"}) or "limit" in kinds or is_a_rate:
        return None
    with suppress(InputError):
        figures = evaluate(rows, Query(sum=(name,)), partial(cells.tables.column, resource)).rows[0]
        return cells.value(attribute, figures[f"sum_{name}"])
    return None


def worth(cells: Cells, resource: str, query: Query, rows: list[Row]) -> str | None:
    """Where that is asked, what goods come to: the first field is their price, and the second their stock."""
    if query.beside != "worth" or len(query.fields) < 2 or not rows:
        return None
    (price, attribute), (held, _) = (cells.tables.column(resource, name) for name in query.fields[:2])
    total = sum(Decimal(str(as_number(price(r)) or 0)) * Decimal(str(as_number(held(r)) or 0)) for r in rows)
    return None if _varies_in_currency(cells, resource, attribute) else cells.value(attribute, float(total))


def _varies_in_currency(cells: Cells, resource: str, attribute: Attribute) -> bool:
    """Whether each row, or a row that it refers to, says its own currency."""
    owners = map(cells.schema.resource, cells.schema.routes_from(resource))
    return attribute.unit == "money" and any(field_among(owner, "currency_fields") for owner in owners)


def difference(cells: Cells, resource: str, query: Query, rows: list[Row]) -> str | None:
    """Where an amount is asked of two rows that were each named, how far apart they are."""
    name, named = next(iter(query.fields), ""), [len(clause.any) for clause in query.where]
    if len(rows) != 2 or 2 not in named or name not in cells.schema.measures(resource):
        return None
    attribute = cells.schema.attribute(resource, name)
    one, other = (as_number(cells.tables.column(resource, name).get(row)) for row in rows)
    if one is None or other is None or _varies_in_currency(cells, resource, attribute):
        return None
    return cells.value(attribute, apart(one, other))


def apart(one: float | Decimal, other: float | Decimal) -> float:
    """Worked out in decimals, since floats would show their rounding."""
    return float(abs(Decimal(str(one)) - Decimal(str(other))))
