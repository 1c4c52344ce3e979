"""The shop's make-believe servers."""

from typing import Literal

from reach_shop.shop import Handler, Row, Shop


def hosts(shop: Shop, host: str | None = None) -> list[Row]:
    """Every host, or one."""
    return [shop.one("hosts", host=host)] if host else shop.rows("hosts")


def load(shop: Shop, host: str) -> list[Row]:
    """A host's load, the latest first."""
    shop.one("hosts", host=host)
    return shop.rows("loads", "measured_at DESC", host=host)


def restart(shop: Shop, host: str) -> Row:
    """Restart a host."""
    shop.update("hosts", {"host": host}, status="healthy", booted_at=shop.now())
    return shop.one("hosts", host=host)


def alerts(
    shop: Shop, host: str | None = None, status: Literal["firing", "acknowledged"] | None = None
) -> list[Row]:
    """The alerts, the latest first."""
    return shop.rows("alerts", "raised_at DESC", host=host, status=status)


def acknowledge(shop: Shop, alert_no: str) -> Row:
    """Mark an alert as seen."""
    shop.update("alerts", {"alert_no": alert_no}, status="acknowledged")
    return shop.one("alerts", alert_no=alert_no)


ROUTES: dict[str, Handler] = {
    "GET /hosts": hosts,
    "GET /hosts/{host}/load": load,
    "POST /hosts/{host}/restart": restart,
    "GET /alerts": alerts,
    "POST /alerts/{alert_no}/acknowledge": acknowledge,
}
