"""Payments, invoices, refunds and store credit. Amounts are in yuan."""

from typing import Annotated

from pydantic import Field

from reach_shop.shop import Handler, Refusal, Row, Shop


def balance(shop: Shop, customer_id: str) -> Row:
    """A customer's account."""
    return shop.one("customers", customer_id=customer_id)


def payment(shop: Shop, customer_id: str, order_no: str) -> Row:
    """The payment for one order."""
    return shop.one("payment_view", customer_id=customer_id, order_no=order_no)


def payments(shop: Shop, customer_id: str, order_no: str | None = None) -> list[Row]:
    """A customer's payments, the latest first."""
    if order_no:
        return [payment(shop, customer_id, order_no)]
    return shop.rows("payment_view", "paid_at DESC", customer_id=customer_id)


def invoices(shop: Shop, customer_id: str, order_no: str | None = None) -> list[Row]:
    """A customer's invoices, the latest first."""
    return shop.rows("invoice_view", "created_at DESC", customer_id=customer_id, order_no=order_no)


def issue_invoice(shop: Shop, customer_id: str, order_no: str, payer: str | None = None) -> Row:
    """Issue an order's one invoice."""
    payment(shop, customer_id, order_no)
    if invoices(shop, customer_id, order_no):
        raise Refusal(6001, "The order already has an invoice.")
    number = shop.next_number("invoices", "IV")
    shop.insert("invoices", invoice_no=number, order_no=order_no, payer=payer, created_at=shop.now())
    return shop.one("invoice_view", invoice_no=number)


def refunds(shop: Shop, customer_id: str, order_no: str | None = None) -> list[Row]:
    """A customer's refunds, the latest first."""
    return shop.rows("refund_view", "created_at DESC", customer_id=customer_id, order_no=order_no)


def refund(
    shop: Shop, customer_id: str, order_no: str, amount: Annotated[float, Field(ge=0.01)] | None = None
) -> Row:
    """Refund an amount of an order, or all that is left."""
    payment(shop, customer_id, order_no)
    if number := pay_back(shop, order_no, amount):
        return shop.one("refund_view", refund_no=number)
    raise Refusal(6002, "That is more than is left to refund.")


def pay_back(shop: Shop, order_no: str, amount: float | None = None) -> str | None:
    """Refund `amount`, or all that is left; gives the refund's number, or None if too little is left."""
    paid = shop.one("payment_view", order_no=order_no)
    left = round(paid["total"] - paid["refunded"], 2)
    amount = left if amount is None else round(amount, 2)
    if not 0 < amount <= left:
        return None
    number = shop.next_number("refunds", "RF")
    shop.insert("refunds", refund_no=number, order_no=order_no, amount=amount, created_at=shop.now())
    return number


ROUTES: dict[str, Handler] = {
    "GET /customers/{customer_id}/balance": balance,
    "GET /customers/{customer_id}/payments": payments,
    "GET /customers/{customer_id}/invoices": invoices,
    "POST /customers/{customer_id}/orders/{order_no}/invoices": issue_invoice,
    "GET /customers/{customer_id}/refunds": refunds,
    "POST /customers/{customer_id}/orders/{order_no}/refunds": refund,
}
