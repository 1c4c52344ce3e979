"""References, units, labels and states that a document only hints at, and what is then sent."""

import pytest

from reach.inference import Shape
from reach.inference.attributes import field_of
from reach.inference.names import singular
from tests.inference.canned import talking
from tests.inference.styles import DAY, INT, NUM, STR, array, document, enum, obj, op, ref, said

CLOCK = STR | {"format": "time"}
METHOD = enum("cash", "card") | {"nullable": True}
STATES = enum("awaiting_review", "packed", "collected", "paid", "cancelled")
NEW_ORDER = {"customer!": STR, "guide": INT, "stock_item_id": INT, "size": enum("S", "M", "L")}
CHANGES = {"status": STATES, "method": METHOD, "cancellation_reason": STR, "pickup": CLOCK}
SHOP = document(
    op("GET /salespeople", "List salespeople", array(ref("Salesperson"))),
    op("GET /stock", "List stock items", array(ref("Stock"))),
    op("GET /tags", "List tags", array(ref("Tag"))),
    op("GET /orders", "List orders", array(ref("Order"))),
    op("POST /orders", "Order stock", ref("Order"), body=obj(NEW_ORDER)),
    op("PATCH /orders/{id}", "Update an order", ref("Order"), body=obj(CHANGES), key=INT),
    op("POST /orders/{id}/review", "Review an order", ref("Order"), key=INT),
    op("POST /orders/{id}/no-show", "Mark No Show", ref("Order"), key=INT),
    op("POST /orders/{id}/refund", "Refund an order", ref("Order"), body=obj({"amount!": INT}), key=INT),
    op(
        "POST /orders/{id}/transfer", "Transfer", ref("Order"), body=obj({"to_salesperson_id!": INT}), key=INT
    ),
    op("GET /rooms", "List rooms", array(ref("Room"))),
    op("GET /rooms/available", "Find free rooms", array(ref("Room")), {"arrival!": DAY, "departure!": DAY}),
    Salesperson=obj(id=INT, name=STR),
    Stock=obj(id=INT, name=STR, spec=STR, price=INT),
    Tag=obj(name=STR),
    Room=obj(id=INT, name=STR),
    Order=obj(
        {"id": INT, **NEW_ORDER, **CHANGES},
        salesperson_id=INT,
        guide=said(INT, "The salesperson who shows the way."),
        tags=array(ref("Tag")),
    ),
)
SHOP["info"]["description"] = "Amounts are in cents."
ORDERS = [
    {
        "id": 1,
        "customer": "Quill",
        "status": "awaiting_review",
        "salesperson_id": 7,
        "tags": [{"name": "rush"}],
    },
    {"id": 2, "customer": "Quill", "status": "collected", "guide": 8, "stock_item_id": 3, "tags": []},
    *({"id": id, "customer": "Tully", "status": "paid", "method": "card", "tags": []} for id in (3, 4, 5)),
]
ROOMS = [{"id": 1, "name": "Birch"}, {"id": 2, "name": "Cedar"}]
REPLIES = {
    "GET /salespeople": [{"id": 7, "name": "Noor Hadley"}, {"id": 8, "name": "Piet Vance"}],
    "GET /stock": [
        {"id": 3, "name": "Hinge", "spec": "brass", "price": 450},
        {"id": 4, "name": "Hinge", "spec": "steel", "price": 300},
        {"id": 5, "name": "Latch", "spec": "iron", "price": 100},
    ],
    "GET /tags": [{"name": "rush"}, {"name": "gift"}],
    "GET /orders": ORDERS,
    "GET /rooms": ROOMS,
    "GET /rooms/available": lambda given: ROOMS[1:] if given["arrival"] == "2027-03-20" else [],
    **{
        f"POST /orders{end}": ORDERS[0] for end in ("", "/1/review", "/1/no-show", "/1/refund", "/1/transfer")
    },
    "PATCH /orders/1": ORDERS[0],
}


@pytest.mark.parametrize(
    ("question", "has", "lacks"),
    [
        ("orders of Noor Hadley", "#1", "#2"),
        ("who is the guide of order 2?", "Piet Vance", "guide: 8"),
        ("orders for a hinge", "#2", "#1"),
        ("orders tagged rush", "#1", "#2"),
        ("what is the price of the hinges?", "steel", "iron"),
        ("which rooms are free from 20 to 23 March?", "Cedar", "Birch"),
    ],
)
async def test_questions(tmp_path, question, has, lacks):
    async with talking(tmp_path, SHOP, REPLIES) as (say, _):
        answer = await say(question)
    assert has in answer.reply
    assert lacks not in answer.reply


@pytest.mark.parametrize(
    ("order", "route", "body"),
    [
        ("refund $12.50 on order 1", "POST /orders/1/refund", {"amount": 1250}),
        ("change the pickup of order 1 to 2:30pm", "PATCH /orders/1", {"pickup": "14:30:00"}),
        ("change the method of order 1 to cash", "PATCH /orders/1", {"method": "cash", "status": "paid"}),
        ("pay order 1 by card", "PATCH /orders/1", {"method": "card", "status": "paid"}),
        ("mark all of Quill's orders as packed", "PATCH /orders/1", {"status": "packed"}),
        ("review all of Quill's orders", "POST /orders/1/review", {}),
        ("mark order 1 as a no show", "POST /orders/1/no-show", {}),
        ("transfer order 1 to Piet", "POST /orders/1/transfer", {"to_salesperson_id": 8}),
        (
            'order a medium latch for customer "Oakes"',
            "POST /orders",
            {"customer": "Oakes", "stock_item_id": 5, "size": "M"},
        ),
    ],
)
async def test_orders(tmp_path, order, route, body):
    async with talking(tmp_path, SHOP, REPLIES) as (say, calls):
        await say(order, "yes")
    assert [(made, sent) for made, _, sent in calls if not made.startswith("GET")] == [(route, body)]


@pytest.mark.parametrize(
    ("name", "schema", "expected"),
    [
        ("amount", said(INT, "充值金额，分"), {"unit": "元", "scale": 100}),
        ("score", said(INT, "成绩，分"), {"unit": None, "scale": None}),
        ("energy", said(NUM, "用电量，度"), {"unit": "度"}),
        ("height_cm", NUM, {"unit": "cm"}),
        ("gross_profit", NUM, {"unit": "money"}),
        ("price_minor", INT, {"scale": 100, "words": ("price", "price minor")}),
        ("tier", said(INT, "1 is the most critical, 3 the least"), {"codes": {}}),
        ("month", said(STR, "所属月份，如 2025-09"), {"type": "date", "format": "month"}),
        ("season", said(STR, "Such as 2010-11"), {"type": "string"}),
    ],
)
def test_a_field_is_read(name, schema, expected):
    found = field_of(name, Shape(schema))
    assert {key: getattr(found, key) for key in expected} == expected


@pytest.mark.parametrize(("many", "one"), [("salespeople", "salesperson"), ("specimen", "specimen")])
def test_a_compound_has_the_singular_of_its_ending(many, one):
    assert singular((many,)) == (one,)


async def test_a_copied_name_is_no_label_and_a_login_yields_to_a_name(tmp_path):
    api = document(
        op("GET /users", "List users", array(ref("User"))),
        op("GET /users/{login}", "Get a user", ref("User")),
        op("GET /drivers", "List drivers", array(obj(id=INT, nickName=STR))),
        op("GET /trips", "List trips", array(obj(id=INT, driverId=INT, nickName=STR, destination=STR))),
        op("POST /trips", "Create a trip", body=obj({"driverId!": INT, "destination!": STR})),
        User=obj({"id!": INT, "login!": STR, "name!": STR}),
    )
    replies = {
        "GET /users": [{"id": 1, "login": "bt", "name": "Bram Tully"}],
        "GET /drivers": [{"id": 1, "nickName": "Noor"}],
        "GET /trips": [{"id": id, "driverId": 1, "nickName": "Noor", "destination": "York"} for id in (4, 5)],
    }
    async with talking(tmp_path, api, replies) as (say, _):
        assert "- #4 — destination: York; driver: Noor" in (await say("list the trips")).reply
        assert "\nBram Tully" in (await say("list the users")).reply
