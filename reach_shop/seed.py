"""What the shop holds when it opens. Times count back from now, so "last week" always finds something."""

import random
from datetime import datetime, timedelta

from reach_shop.shop import Shop

HOUR, DAY, WEEK = timedelta(hours=1), timedelta(days=1), timedelta(weeks=1)
LOAD_HISTORY_DAYS = 70

# The stock is that of the east, north and south warehouses.
PRODUCTS = [
    ("SKU-1001", "Bluetooth speaker 蓝牙音箱", "appliances", 299, (210, 96, 143)),
    ("SKU-1002", "Espresso machine 意式咖啡机", "appliances", 1899, (34, 21, 8)),
    ("SKU-1003", "Electric kettle 电热水壶", "appliances", 129.95, (320, 188, 240)),
    ("SKU-1004", "Washing machine 滚筒洗衣机", "appliances", 2999, (25, 40, 31)),
    ("SKU-1005", "Sewing machine 家用缝纫机", "appliances", 899, (44, 0, 27)),
    ("SKU-2001", "Running shoes 跑步鞋", "clothing", 499, (150, 75, 110)),
    ("SKU-2002", "Hiking shoes 登山鞋", "clothing", 699, (62, 58, 12)),
    ("SKU-2003", "Rain jacket 冲锋衣", "clothing", 459, (88, 130, 41)),
    ("SKU-3001", "Office chair 办公椅", "furniture", 1200.55, (47, 36, 52)),
    ("SKU-4001", "Type A motor A型电机", "parts", 860, (128, 64, 37)),
    ("SKU-4002", "Type B motor B型电机", "parts", 1120, (56, 9, 73)),
]
POLICIES = [("appliances", 15, 24), ("clothing", 30, 3), ("furniture", 15, 36), ("parts", 7, 12)]
CUSTOMERS = [
    ("alice", "88 Century Avenue, Shanghai", 236.55, 1840, "alipay"),
    ("bob", "12 Huaihai Road, Shanghai", 19.99, 310, "card"),
]
HOSTS = [
    ("prod-api-01", 8, "healthy", 2.4),
    ("prod-api-02", 8, "healthy", 1.9),
    ("prod-db-01", 16, "strained", 9.5),
    ("stage-api-01", 4, "healthy", 0.4),
]


def seed(shop: Shop) -> None:
    """Stock a shop, with dates that are counted back from its clock."""
    now = shop.now()
    today = now.replace(hour=0, minute=0, second=0, microsecond=0)
    last_monday = today - today.weekday() * DAY - WEEK + 10 * HOUR
    with shop.db:
        _shelves(shop)
        _customers(shop, now, last_monday)
        _servers(shop, now, today)


def _shelves(shop: Shop) -> None:
    shop.db.executemany("INSERT INTO policies VALUES (?, ?, ?)", POLICIES)
    for sku, product, category, price, stock in PRODUCTS:
        shop.insert("products", sku=sku, product=product, category=category, price=price)
        for warehouse, quantity in zip(("east", "north", "south"), stock, strict=True):
            shop.insert("stock", sku=sku, warehouse=warehouse, quantity=quantity, reorder_level=20)


def _customers(shop: Shop, now: datetime, last_monday: datetime) -> None:
    shop.db.executemany("INSERT INTO customers VALUES (?, ?, ?, ?, ?)", CUSTOMERS)
    _order(shop, "OD10000001", "alice", "SKU-1001", now - DAY, "in_transit")
    _order(shop, "OD10000002", "alice", "SKU-1002", last_monday + DAY)
    _order(shop, "OD10000003", "alice", "SKU-1003", last_monday)
    _order(shop, "OD10000004", "alice", "SKU-2001", last_monday - WEEK)
    _order(shop, "OD10000005", "alice", "SKU-2003", last_monday - WEEK + DAY)
    _order(shop, "OD10000006", "alice", "SKU-2002", last_monday - 6 * WEEK)
    _order(shop, "OD10000007", "alice", "SKU-1004", last_monday - 10 * WEEK)
    _order(shop, "OD10000008", "alice", "SKU-3001", now - HOUR, "placed")
    _order(shop, "OD20000001", "bob", "SKU-1005", last_monday + 2 * DAY)
    _order(shop, "OD20000002", "bob", "SKU-2002", last_monday - WEEK)
    _return(shop, "OD10000004", last_monday + 4 * DAY, now_at="hangzhou")
    _return(shop, "OD10000005", last_monday)
    _return(shop, "OD10000006", last_monday - 5 * WEEK)
    _return(shop, "OD20000002", last_monday + 3 * DAY, now_at="nanjing")
    repair = {"type": "repair", "status": "open", "created_at": last_monday - 2 * DAY}
    shop.insert("tickets", ticket_no="TK10000007", order_no="OD10000007", **repair)
    shop.insert("invoices", invoice_no="IV10000007", order_no="OD10000007", created_at=last_monday - 9 * WEEK)


def _order(shop: Shop, number: str, customer: str, sku: str, at: datetime, status: str = "delivered") -> None:
    tracking_no, arrives = f"SF10{number[2:]}", at + 3 * DAY
    scans = [
        ("placed", "east", at),
        ("in_transit", "shanghai", at + 9 * HOUR),
        ("delivered", "door", arrives),
    ]
    reached = [scan[0] for scan in scans].index(status)
    _parcel(shop, tracking_no, number, arrives, scans[: reached + 1])
    shop.insert(
        "orders",
        order_no=number,
        customer_id=customer,
        sku=sku,
        quantity=1,
        total=shop.one("products", sku=sku)["price"],
        status=status,
        address=shop.one("customers", customer_id=customer)["address"],
        tracking_no=tracking_no,
        created_at=at,
        delivered_at=arrives if status == "delivered" else None,
    )


def _return(shop: Shop, order_no: str, at: datetime, now_at: str | None = None) -> None:
    """A return that is still on its way at `now_at`, or else has arrived and been refunded."""
    digits, now = order_no[2:], shop.now()
    arrives = now + DAY if now_at else at + 3 * DAY
    last = ("in_transit", now_at, now - 3 * HOUR) if now_at else ("delivered", "east", arrives)
    scans = [("awaiting_pickup", "door", at), ("in_transit", "shanghai", at + DAY), last]
    _parcel(shop, f"SF20{digits}", order_no, arrives, scans)
    shop.insert(
        "tickets",
        ticket_no=f"TK{digits}",
        order_no=order_no,
        type="return",
        status="open" if now_at else "closed",
        tracking_no=f"SF20{digits}",
        created_at=at,
    )
    if not now_at:
        total = shop.one("orders", order_no=order_no)["total"]
        shop.insert("refunds", refund_no=f"RF{digits}", order_no=order_no, amount=total, created_at=arrives)


def _parcel(
    shop: Shop, number: str, order_no: str, due: datetime, scans: list[tuple[str, str, datetime]]
) -> None:
    shop.insert("parcels", tracking_no=number, order_no=order_no, carrier="SF Express", due_on=due.date())
    for status, place, at in scans:
        shop.insert("scans", tracking_no=number, status=status, place=place, scanned_at=at)


def _servers(shop: Shop, now: datetime, today: datetime) -> None:
    for host, cores, status, usual in HOSTS:
        shop.insert("hosts", host=host, cores=cores, status=status, booted_at=today - 12 * WEEK)
        for day in (today - back * DAY for back in range(LOAD_HISTORY_DAYS)):
            # Seeded by the date, so that a day's figures are the same at every start.
            noise = random.Random(f"{host} {day.date()}")
            load = round(usual * noise.uniform(0.7, 1.3), 2)
            peak, memory = round(load * noise.uniform(1.4, 2.2), 2), noise.randint(48, 79)
            shop.insert("loads", host=host, measured_at=day, load=load, peak=peak, memory_percent=memory)
    for alert_no, host, problem, status, at in [
        ("AL1001", "prod-api-01", "latency", "acknowledged", now - WEEK),
        ("AL1002", "prod-db-01", "disk", "firing", now - DAY),
        ("AL1003", "prod-db-01", "cpu", "firing", now - HOUR),
    ]:
        shop.insert("alerts", alert_no=alert_no, host=host, problem=problem, status=status, raised_at=at)
