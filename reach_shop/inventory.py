"""Products, and how many of each the warehouses hold."""

from typing import Annotated

from pydantic import Field

from reach_shop.shop import Handler, Quantity, Refusal, Row, Shop, Warehouse


def products(shop: Shop) -> list[Row]:
    """Every product."""
    return shop.rows("products")


def product(shop: Shop, sku: str) -> Row:
    """One product."""
    return shop.one("products", sku=sku)


def stock(shop: Shop, sku: str, warehouse: Warehouse | None = None) -> list[Row]:
    """A product's stock in each warehouse."""
    product(shop, sku)
    return shop.rows("stock_view", "warehouse", sku=sku, warehouse=warehouse)


def running_low(shop: Shop, warehouse: Warehouse | None = None) -> list[Row]:
    """The stock that is below its reorder level."""
    rows = shop.rows("stock_view", "quantity", warehouse=warehouse)
    return [row for row in rows if row["quantity"] < row["reorder_level"]]


def move_stock(shop: Shop, sku: str, warehouse: Warehouse, change: int) -> None:
    """Add to a warehouse's stock, or take from it."""
    quantity = stock(shop, sku, warehouse)[0]["quantity"] + change
    if quantity < 0:
        raise Refusal(4001, "There is not enough stock.")
    recount(shop, sku, warehouse, quantity)


def recount(
    shop: Shop, sku: str, warehouse: Warehouse, quantity: Annotated[int, Field(ge=0, le=10**6)]
) -> Row:
    """Set a warehouse's stock to what was counted."""
    shop.update("stock", {"sku": sku, "warehouse": warehouse}, quantity=quantity)
    return stock(shop, sku, warehouse)[0]


def transfer(shop: Shop, sku: str, source: Warehouse, destination: Warehouse, quantity: Quantity) -> Row:
    """Move stock between two warehouses."""
    if source == destination:
        raise Refusal(4002, "The two warehouses are the same.")
    move_stock(shop, sku, source, -quantity)
    move_stock(shop, sku, destination, quantity)
    number = shop.next_number("transfers", "TR")
    shop.insert(
        "transfers", transfer_no=number, sku=sku, source=source, destination=destination, quantity=quantity
    )
    return shop.one("transfers", transfer_no=number) | {"product": product(shop, sku)["product"]}


ROUTES: dict[str, Handler] = {
    "GET /products": products,
    "GET /products/{sku}": product,
    "GET /products/{sku}/stock": stock,
    "PUT /products/{sku}/stock/{warehouse}": recount,
    "POST /products/{sku}/transfers": transfer,
    "GET /stock/low": running_low,
}
