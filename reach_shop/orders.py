"""Placing, finding, changing and cancelling orders."""

from datetime import timedelta

from reach_shop.billing import pay_back
from reach_shop.inventory import move_stock
from reach_shop.logistics import open_parcel, scan
from reach_shop.shop import Handler, Quantity, Refusal, Row, Shop


def search(shop: Shop, customer_id: str, order_no: str | None = None) -> list[Row]:
    """A customer's orders, the latest first."""
    if order_no:
        return [query(shop, customer_id, order_no)]
    return shop.rows("order_view", "created_at DESC", customer_id=customer_id)


def query(shop: Shop, customer_id: str, order_no: str) -> Row:
    """One of a customer's orders."""
    return shop.one("order_view", customer_id=customer_id, order_no=order_no)


def create(shop: Shop, customer_id: str, sku: str, quantity: Quantity = 1) -> Row:
    """Place an order, and take its stock."""
    customer, product = shop.one("customers", customer_id=customer_id), shop.one("products", sku=sku)
    move_stock(shop, sku, "east", -quantity)
    order_no, now = shop.next_number("orders", "OD"), shop.now()
    shop.insert(
        "orders",
        order_no=order_no,
        customer_id=customer_id,
        sku=sku,
        quantity=quantity,
        total=round(product["price"] * quantity, 2),
        status="placed",
        address=customer["address"],
        tracking_no=open_parcel(shop, order_no, "placed", "east", now.date() + timedelta(days=3)),
        created_at=now,
    )
    return query(shop, customer_id, order_no)


def cancel(shop: Shop, customer_id: str, order_no: str) -> Row:
    """Cancel an order that is still open."""
    order = _still_open(shop, customer_id, order_no)
    shop.update("orders", {"order_no": order_no}, status="cancelled")
    scan(shop, order["tracking_no"], "cancelled", "east")
    move_stock(shop, order["sku"], "east", order["quantity"])
    pay_back(shop, order_no)
    return query(shop, customer_id, order_no)


def change_address(shop: Shop, customer_id: str, order_no: str, address: str) -> Row:
    """Send an open order elsewhere."""
    _still_open(shop, customer_id, order_no)
    shop.update("orders", {"order_no": order_no}, address=address)
    return query(shop, customer_id, order_no)


def _still_open(shop: Shop, customer_id: str, order_no: str) -> Row:
    order = query(shop, customer_id, order_no)
    if order["status"] == "delivered":
        raise Refusal(2001, "The order has been delivered.")
    if order["status"] == "cancelled":
        raise Refusal(2002, "The order has been cancelled.")
    return order


ROUTES: dict[str, Handler] = {
    "GET /customers/{customer_id}/orders": search,
    "POST /customers/{customer_id}/orders": create,
    "GET /customers/{customer_id}/orders/{order_no}": query,
    "POST /customers/{customer_id}/orders/{order_no}/cancel": cancel,
    "PUT /customers/{customer_id}/orders/{order_no}/address": change_address,
}
