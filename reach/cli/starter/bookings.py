"""A stand-in for your own system. Delete it, and bookings.json, once no capability names it."""

import json
import threading
from pathlib import Path

from reach import Refused

FILE = Path(__file__).with_suffix(".json")
_lock = threading.RLock()


def search() -> list[dict[str, str]]:
    """List every booking."""
    with _lock:
        return list(json.loads(FILE.read_bytes()))


def cancel(booking_no: str) -> dict[str, str]:
    """Cancel a confirmed booking."""
    with _lock:
        bookings = search()
        for booking in bookings:
            if booking["booking_no"] == booking_no and booking["status"] == "confirmed":
                booking["status"] = "cancelled"
                FILE.write_text(json.dumps(bookings, indent=2))
                return booking
    # `Refused` says that nothing happened. After any other error, a write's outcome is unknown.
    raise Refused("business_error", f"{booking_no} is not a confirmed booking.")
