"""Parcels on their way out and on their way back."""

import math
from datetime import date, timedelta
from typing import Annotated, Literal

from pydantic import Field

from reach_shop.shop import Handler, Refusal, Row, Shop

# The price of the first kilogram, the price of each further one, and the days that it takes.
TARIFFS = {"standard": (10, 2, 3), "express": (22, 5, 1)}


def open_parcel(shop: Shop, order_no: str, status: str, place: str, due: date) -> str:
    """Start a parcel, and return its tracking number."""
    tracking_no = shop.next_number("parcels", "SF30")
    shop.insert("parcels", tracking_no=tracking_no, order_no=order_no, carrier="SF Express", due_on=due)
    scan(shop, tracking_no, status, place)
    return tracking_no


def scan(shop: Shop, tracking_no: str, status: str, place: str) -> None:
    """Record where a parcel is now."""
    shop.insert("scans", tracking_no=tracking_no, status=status, place=place, scanned_at=shop.now())


def history(
    shop: Shop, customer_id: str, order_no: str | None = None, tracking_no: str | None = None
) -> list[Row]:
    """The latest scan first. An order stands for the parcel that brings it."""
    if tracking_no is None:
        if order_no is None:
            raise Refusal(400, "Give order_no or tracking_no.")
        tracking_no = shop.one("orders", customer_id=customer_id, order_no=order_no)["tracking_no"]
    shop.one("scan_view", customer_id=customer_id, tracking_no=tracking_no)
    return shop.rows("scan_view", "scan_no DESC", tracking_no=tracking_no)


def track(shop: Shop, customer_id: str, order_no: str | None = None, tracking_no: str | None = None) -> Row:
    """A parcel's latest scan."""
    return history(shop, customer_id, order_no, tracking_no)[0]


def reschedule(shop: Shop, customer_id: str, order_no: str, day: date) -> Row:
    """Move a delivery to another day."""
    parcel = track(shop, customer_id, order_no)
    if parcel["status"] in ("delivered", "cancelled"):
        raise Refusal(3001, "The parcel is no longer on its way.")
    _check_day(shop, day)
    shop.update("parcels", {"tracking_no": parcel["tracking_no"]}, due_on=day)
    return track(shop, customer_id, order_no)


def book_pickup(shop: Shop, customer_id: str, ticket_no: str, day: date) -> Row:
    """Book the pickup of what a ticket returns."""
    ticket = shop.one("ticket_view", customer_id=customer_id, ticket_no=ticket_no)
    parcel = track(shop, customer_id, tracking_no=ticket["tracking_no"]) if ticket["tracking_no"] else None
    if ticket["status"] != "open" or (parcel and parcel["status"] != "awaiting_pickup"):
        raise Refusal(3003, "There is nothing to collect for this ticket.")
    _check_day(shop, day)
    due = day + timedelta(days=3)
    if parcel:
        tracking_no = parcel["tracking_no"]
        shop.update("parcels", {"tracking_no": tracking_no}, due_on=due)
    else:
        tracking_no = open_parcel(shop, ticket["order_no"], "awaiting_pickup", "door", due)
        shop.update("tickets", {"ticket_no": ticket_no}, tracking_no=tracking_no)
    return {"tracking_no": tracking_no, "product": ticket["product"], "day": day.isoformat()}


def quote(
    shop: Shop,
    weight_kg: Annotated[float, Field(gt=0, le=1000)],
    service: Literal["standard", "express"] = "standard",
) -> Row:
    """The price of sending a parcel."""
    first, further, days = TARIFFS[service]
    fee = first + further * (math.ceil(weight_kg) - 1)
    return {"service": service, "fee": fee, "days": days}


def _check_day(shop: Shop, day: date) -> None:
    if not 1 <= (day - shop.now().date()).days <= 30:
        raise Refusal(3002, "The day must be from tomorrow to 30 days ahead.")


ROUTES: dict[str, Handler] = {
    "GET /customers/{customer_id}/parcel": track,
    "GET /customers/{customer_id}/parcel/scans": history,
    "PUT /customers/{customer_id}/orders/{order_no}/delivery": reschedule,
    "POST /customers/{customer_id}/tickets/{ticket_no}/pickup": book_pickup,
    "GET /shipping/quote": quote,
}
