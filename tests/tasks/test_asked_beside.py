"""Questions whose answer lies beside the rows that they find: in a total, another field or another row."""

from datetime import date
from typing import ClassVar, Literal

import pytest
from pydantic import BaseModel, Field

from tests.tasks.studio import Studio


class Customer(BaseModel):
    id: int
    name: str
    phone: str


class Canoe(BaseModel):
    id: int
    name: str
    location: str
    mileage: int


class Rental(BaseModel):
    id: int
    canoe_id: int
    customer_id: int
    status: Literal["active", "completed", "cancelled", "disputed"]
    start_date: date
    end_date: date
    price: float = Field(description="Price in USD")
    waiver_received: bool
    completed_on: date | None


class Permit(BaseModel):
    id: int
    customer_id: int
    river: Literal["Wye", "Severn"]
    expiry_date: date


class Price(BaseModel):
    id: int
    season: Literal["low", "high"]
    price: float


class Product(BaseModel):
    id: int
    name: str
    unit_price: float
    stock: int


class Boathouse(Studio):
    routes: ClassVar = []
    rows: ClassVar = {
        Customer: [(1, "Lena Marsh", "555-0101"), (2, "Otto Reyes", "555-0102")],
        Canoe: [(1, "Heron", "afloat", 310), (2, "Curlew", "shed", 870)],
        Rental: [
            (1, 1, 1, "completed", "2027-01-04", "2027-01-06", 40, True, "2027-02-01"),
            (2, 2, 1, "completed", "2027-02-01", "2027-02-03", 55, True, "2027-02-03"),
            (3, 1, 1, "cancelled", "2027-02-08", "2027-02-09", 20, True, None),
            (4, 1, 2, "active", "2027-03-08", "2027-03-19", 90, False, None),
        ],
        Permit: [(1, 1, "Wye", "2027-01-31"), (2, 2, "Wye", "2027-12-31")],
        Price: [(1, "low", 17), (2, "high", 29)],
        Product: [(n, f"Paddle {'ABCDEFGHIJKL'[n - 1]}x", 2.5, n) for n in range(1, 13)],
    }


@pytest.fixture(scope="module")
def system():
    return Boathouse()


@pytest.mark.parametrize(
    ("text", "has", "lacks"),
    [
        ("what has Lena spent on rentals?", ["115", "without them it is 95"], ["#1"]),
        ("what did we take on rentals in February?", ["75"], ["#2"]),
        ("price of Lena's rentals, adding them up", ["115"], ["#1"]),
        ("show the price of Lena's rentals", ["#1", "In all: 115"], []),
        ("list the products with their unit price", ["2.5"], ["In all"]),
        ("what are the products worth?", ["in all: 195"], []),
        ("how much is Paddle Cx?", ["2.5"], ["in all"]),
        ("how many rentals were completed in February?", ["2 rentals"], []),
        ("give me the prices for all the seasons", ["17", "29"], []),
        ("list the products", ["The others: Paddle Kx, Paddle Lx", "10 of 12"], []),
        ("where is the Heron?", ["afloat", "Current or next rental", "Otto Reyes"], ["Lena"]),
        ("where is the Curlew?", ["shed"], ["Current"]),
        ("phone of whoever has the Heron at the moment", ["555-0102", "Otto Reyes"], ["555-0101"]),
        ("which permits are still valid?", ["Otto"], ["Lena"]),
        ("is Lena's permit still valid?", ["2027-01-31"], []),
        ("which rentals are still waiting on a waiver?", ["#4"], ["#1"]),
        ("which canoe has done the most miles?", ["Curlew", "870"], ["Heron"]),
        ("how many rentals in January vs February?", ["01-31 — 1", "02-28 — 2", "differ by 1"], []),
        ("how many rentals in February vs March?", ["02-28 — 2", "03-31 — 1"], []),
        ("did we have more rentals in January or February?", ["01-31 — 1", "02-28 — 2"], []),
        ("how many rentals in February, going by start date?", ["2 rentals"], ["\n- "]),
        ("rentals except cancelled, disputed or completed", ["#4"], ["#1", "#3"]),
        ("what is the maximum mileage and the average?", ["870", "590"], []),
    ],
)
async def test_the_reply_holds_the_answer(order, text, has, lacks):
    answer, writes = await order(text)
    assert not writes
    assert [part for part in has if part not in answer.reply] == [], answer.reply
    assert [part for part in lacks if part in answer.reply] == [], answer.reply
