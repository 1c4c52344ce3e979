"""Rows that are goods in stock."""

from reach.query.schema import Schema


def priced_stock(schema: Schema, resource: str) -> list[str]:
    """Their prices, and last the quantity that is held; nothing if the rows are no such goods."""
    kinds = {name: schema.kinds(resource, name) for name in schema.measures(resource)}
    prices = [name for name in kinds if "price" in kinds[name]]
    held = (
        n for n in kinds if kinds[n] & {"stock", "on_hand"} and not kinds[n] & {"money", "floor", "limit"}
    )
    return [*prices, quantity] if prices and (quantity := next(held, None)) else []
