"""What a word is linked to, and the mood of its clause, by the names and words around it."""

from datetime import UTC, datetime
from decimal import Decimal
from typing import Literal

import pytest
from fastapi import FastAPI
from pydantic import BaseModel, Field

from reach.catalog import load_catalog
from reach.parse.tasks.lexicon import lexicon_of
from reach.parse.tasks.segments import split_segments
from reach.parse.tasks.word_linking import link_text
from reach.parse.values.normalized import normalize
from tests.tasks.desk import Desk


class Person(BaseModel):
    id: int
    name: str
    phone: str


class Skip(BaseModel):
    id: int
    name: str
    model: str
    seats: int = Field(description="座位数")


class Order(BaseModel):
    id: int
    patron_id: int
    driver_id: int
    skip_id: int
    recipient: str
    start_time: str
    fine: float = Field(description="罚款")
    status: Literal["ordered", "cancelled"]
    trade: Literal["cleaner", "porter"]


class OrderChange(BaseModel):
    driver_id: int | None = None
    start_time: str | None = Field(None, description="Such as 09:00")


PATRONS = ["Grant Hale", "Ada Quill", "Bram Tully", "Will Oakes"]
ORDERS = [
    Order(
        id=101 + n,
        patron_id=n + 1,
        driver_id=1,
        skip_id=n % 2 + 1,
        recipient=PATRONS[1 if n == 2 else 0],
        start_time="09:00",
        fine=0,
        status="cancelled" if n == 3 else "ordered",
        trade="porter" if n else "cleaner",
    )
    for n in range(4)
]


class Yard(Desk):
    def reset(self):
        self.writes = []

    def _app(self):
        app = FastAPI(title="Yard", generate_unique_id_function=lambda route: route.name)

        @app.get("/patrons")
        def list_patrons() -> list[Person]:
            return [Person(id=id, name=name, phone=f"555 010{id}") for id, name in enumerate(PATRONS, 1)]

        @app.get("/drivers")
        def list_drivers() -> list[Person]:
            return [Person(id=1, name="Noor Hadley", phone="1"), Person(id=2, name="Piet Vance", phone="2")]

        @app.get("/skips")
        def list_skips() -> list[Skip]:
            return [
                Skip(id=1, name="Jaguar", model="Boxer 320", seats=7),
                Skip(id=2, name="Otter", model="Boxer 450", seats=5),
            ]

        @app.get("/orders")
        def list_orders() -> list[Order]:
            return ORDERS

        @app.patch("/orders/{order_id}")
        def update_order(order_id: int, change: OrderChange) -> Order:
            self.writes.append((order_id, change.model_dump(exclude_unset=True)))
            return ORDERS[order_id - 101]

        @app.post("/orders/{order_id}/cancel")
        def cancel_order(order_id: int) -> Order:
            self.writes.append((order_id, "cancel"))
            return ORDERS[order_id - 101]

        return app


@pytest.fixture(scope="module")
def system():
    return Yard()


@pytest.fixture(scope="module")
def link(_served):
    lexicon = lexicon_of(load_catalog(_served))
    return lambda text: link_text(normalize(text), lexicon, datetime(2027, 3, 10, tzinfo=UTC))


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("Grant's orders", [101]),
        ("Will's orders", [104]),
        ("Ada Quill's orders", [102]),
        ("show order 104", [104]),
        ("open order 104", [104]),
        ("cleaning orders", [101]),
        ("orders on the Jag", [101, 103]),
        ("orders on the 450", [102, 104]),
        ("orders for Ada Tully", []),
    ],
)
async def test_rows_are_found(order, text, ids):
    answer, writes = await order(text)
    assert ([id for id in range(101, 105) if f"#{id}" in answer.reply], writes) == (ids, [])


@pytest.mark.parametrize(
    ("text", "writes"),
    [
        ("have Piet cover order 102", [(102, {"driver_id": 2})]),
        ("cancel Bram Tully's skip", [(103, "cancel")]),
        ("cancel Ada Tully's order", []),
    ],
)
async def test_orders_are_carried_out(order, text, writes):
    assert (await order(text))[1] == writes


@pytest.mark.parametrize(
    ("text", "moods"),
    [
        ("change the time on the big skip to Friday", ["order"]),
        ("Ada rang, get her on the list", ["statement", "order"]),
        ("101, 102 and 103 are wrong, cancel them", ["statement", "order"]),
        ("that's fixed, new bulb", ["statement", "fragment"]),
        ("录个违章，罚200", ["order", "fragment"]),
        ("打开102的详情", ["question"]),
    ],
)
def test_moods(link, text, moods):
    assert [segment.mood for segment in split_segments(link(text))] == moods


@pytest.mark.parametrize(
    ("text", "numbers"),
    [
        ("set 152 to $124/hr", ["152", "124"]),
        ("3块4一枝", ["3.4"]),
        ("罚200扣3分", ["200", "3"]),
        ("续两个季度", ["2"]),
    ],
)
def test_numbers(link, text, numbers):
    found = [m.data.value for each in link(text).meanings.values() for m in each if m.kind == "number"]
    assert found == list(map(Decimal, numbers))


@pytest.mark.parametrize(
    ("text", "words", "meaning"),
    [
        ("七座的", "座", ("field", "seats")),
        ("这次罚200", "罚", ("field", "fine")),
        ("list the customers", "customers", ("resource", "patron")),
        ("list the crew", "crew", ("resource", "driver")),
        ("since New Year's", "New Year's", ("time", "")),
        ("扣除200", "扣除", ("mark", "decrease")),
        ("办卡：孙倩 13500003333 银卡", "：孙倩", ("text", "title")),
    ],
)
def test_meanings(link, text, words, meaning):
    linked = link(text)
    found = (m for span, each in linked.meanings.items() if linked.raw(*span) == words for m in each)
    assert meaning in {(m.kind, m.name or m.resource) for m in found}


def test_a_field_is_a_time_of_day_if_its_argument_is(_served):
    assert lexicon_of(load_catalog(_served)).schema.attribute("order", "start_time").format == "time"
