"""Returns, exchanges and repairs. Each is a ticket."""

from datetime import date, timedelta
from typing import Literal

from reach_shop.logistics import open_parcel, scan, track
from reach_shop.shop import Handler, Refusal, Row, Shop

Kind = Literal["return", "exchange", "repair"]


def policies(shop: Shop, category: str | None = None) -> list[Row]:
    """The return policies."""
    return shop.rows("policies", category=category)


def return_window(shop: Shop, customer_id: str, order_no: str) -> Row:
    """Until when a delivered order can be returned."""
    order = shop.one("order_view", customer_id=customer_id, order_no=order_no)
    if order["status"] != "delivered":
        raise Refusal(5002, "The order has not been delivered.")
    days = shop.one("policies", category=order["category"])["return_days"]
    closes = date.fromisoformat(order["delivered_on"]) + timedelta(days=days)
    left = (closes - shop.now().date()).days
    window = {
        "open": left >= 0,
        "return_days": days,
        "closes_on": closes.isoformat(),
        "days_left": max(left + 1, 0),
    }
    return {"order_no": order_no, "product": order["product"], **window}


def tickets(
    shop: Shop, customer_id: str, type: Kind | None = None, ticket_no: str | None = None
) -> list[Row]:
    """A customer's tickets."""
    if ticket_no:
        return [_ticket(shop, customer_id, ticket_no)]
    return shop.rows("ticket_view", "created_at DESC", customer_id=customer_id, type=type)


def returns(shop: Shop, customer_id: str, order_no: str | None = None) -> list[Row]:
    """A customer's return tickets, the latest first."""
    return shop.rows(
        "ticket_view", "created_at DESC", customer_id=customer_id, type="return", order_no=order_no
    )


def open_ticket(
    shop: Shop,
    customer_id: str,
    order_no: str,
    type: Kind,
    reason: str | None = None,
    phone: str | None = None,
) -> Row:
    """Open a ticket about an order."""
    if not return_window(shop, customer_id, order_no)["open"] and type != "repair":
        raise Refusal(5001, "The return window has closed.")
    earlier = shop.rows("tickets", order_no=order_no)
    if any(t["status"] == "open" or (t["status"], t["type"]) == ("closed", "return") for t in earlier):
        raise Refusal(5003, "The order has an open ticket, or has been returned.")
    ticket_no, now = shop.next_number("tickets", "TK"), shop.now()
    due = now.date() + timedelta(days=4)
    shop.insert(
        "tickets",
        ticket_no=ticket_no,
        order_no=order_no,
        type=type,
        status="open",
        reason=reason,
        phone=phone,
        tracking_no=open_parcel(shop, order_no, "awaiting_pickup", "door", due),
        created_at=now,
    )
    return _ticket(shop, customer_id, ticket_no)


def cancel_ticket(shop: Shop, customer_id: str, ticket_no: str) -> Row:
    """Cancel an open ticket."""
    ticket = _ticket(shop, customer_id, ticket_no)
    if ticket["status"] != "open":
        raise Refusal(5004, "The ticket is not open.")
    shop.update("tickets", {"ticket_no": ticket_no}, status="cancelled")
    if tracking_no := ticket["tracking_no"]:
        scan(shop, tracking_no, "cancelled", track(shop, customer_id, tracking_no=tracking_no)["place"])
    return _ticket(shop, customer_id, ticket_no)


def send_notice(
    shop: Shop, customer_id: str, ticket_no: str, channel: Literal["sms", "email"] = "sms"
) -> Row:
    """The shop only records a notice; nothing is really sent."""
    _ticket(shop, customer_id, ticket_no)
    notice_no = shop.next_number("notices", "NT")
    shop.insert("notices", notice_no=notice_no, ticket_no=ticket_no, channel=channel, sent_at=shop.now())
    return shop.one("notices", notice_no=notice_no)


def _ticket(shop: Shop, customer_id: str, ticket_no: str) -> Row:
    return shop.one("ticket_view", customer_id=customer_id, ticket_no=ticket_no)


ROUTES: dict[str, Handler] = {
    "GET /policies": policies,
    "GET /customers/{customer_id}/orders/{order_no}/return-window": return_window,
    "POST /customers/{customer_id}/orders/{order_no}/tickets": open_ticket,
    "GET /customers/{customer_id}/returns": returns,
    "GET /customers/{customer_id}/tickets": tickets,
    "POST /customers/{customer_id}/tickets/{ticket_no}/cancel": cancel_ticket,
    "POST /customers/{customer_id}/tickets/{ticket_no}/notices": send_notice,
}
