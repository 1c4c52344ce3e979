"""An order's values go to the arguments that their words, their units and their shapes show."""

from typing import ClassVar, Literal

import pytest
from pydantic import BaseModel, Field

from tests.tasks.studio import Studio


class NewClient(BaseModel):
    name: str
    address: str
    town: str
    postcode: str | None = None
    adults: int | None = None
    children: int | None = None


class Client(NewClient):
    id: int
    notes: str | None


class ClientChange(BaseModel):
    address: str | None = None
    notes: str | None = None


class HeaterChange(BaseModel):
    title: str | None = None
    price: float | None = None
    cost: float | None = None
    weight: float | None = None
    grade: Literal["A", "B", "B+"] | None = None
    location: str | None = None


class Heater(HeaterChange):
    id: int


class Stocktake(BaseModel):
    actual_stock: int


class NewOrder(BaseModel):
    client_id: int
    month: str
    output_kw: float | None = None
    down_payment: float | None = None
    trade_allowance: float | None = None


class Order(BaseModel):
    client_id: int
    month: str
    total: float
    paid: float
    tracking_number: str
    id: int


class Cancellation(BaseModel):
    reason: str | None = None


class Shipping(BaseModel):
    tracking_number: str | None = None


class Payment(BaseModel):
    amount: float


class NewVisitor(BaseModel):
    name: str = Field(description="访客姓名")
    company: str | None = Field(None, description="来访单位")
    destination: str | None = Field(None, description="目的地")


class Visitor(NewVisitor):
    id: int


class Showroom(Studio):
    rows: ClassVar = {
        Client: [
            ("Ada Quill", "2 Mill Row", "York", "YO1 7HH", 2, 1, 1, None),
            ("Bram Oakes", "9 Elm Road", "Leeds", "LS6 2QT", 1, 4, 2, None),
            ("Cora Lind", "41 Low Moor Lane", "Ripon", "HG4 1AB", 2, 0, 3, "No parking"),
        ],
        Heater: [
            ("Ember", 900, 600, 700, "A", "A-01", 1),
            ("Glow", 1200, 800, 950, "A", "B-04", 2),
            ("Hearth", 1500, 950, 1100, "B", "B-07", 3),
        ],
        Order: [(1, "2027-01", 900, 300, "774920030001", 501), (2, "2027-02", 1200, 0, "774920030002", 502)],
        Visitor: [
            ("王蕾", "东岳集团", "南京", 1),
            ("陈小东", "瑞丰科技", "苏州", 2),
            ("李明", "华成物流", "无锡", 3),
        ],
    }
    routes: ClassVar = [
        (Client, "POST", "", "create_client", NewClient, None),
        (Client, "PATCH", "/{id}", "update_client", ClientChange, None),
        (Heater, "PATCH", "/{id}", "update_heater", HeaterChange, None),
        (Heater, "POST", "/{id}/stocktake", "stocktake_heater", Stocktake, None),
        (Order, "POST", "", "create_order", NewOrder, None),
        (Order, "POST", "/{id}/cancel", "cancel_order", Cancellation, None),
        (Order, "POST", "/{id}/ship", "ship_order", Shipping, None),
        (Order, "POST", "/{id}/pay", "pay_order", Payment, None),
        (Visitor, "POST", "", "create_visitor", NewVisitor, "登记访客"),
    ]


@pytest.fixture(scope="module")
def system():
    return Showroom()


DORA = {"name": "Dora Finch", "address": "18 Quarry Drive", "town": "Masham"}


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("New client: Dora Finch, 18 Quarry Drive, Masham", DORA),
        (
            "new client: dora finch, 18 quarry drive, ripon",
            {"name": "dora finch", "address": "18 quarry drive", "town": "Ripon"},
        ),
        ("add a client Dora Finch, 18 Quarry Drive, Masham HG4 4EN", DORA | {"postcode": "HG4 4EN"}),
        (
            "New client: Dora Finch, 18 Quarry Drive, Masham, 2 adults 3 children",
            DORA | {"adults": 2, "children": 3},
        ),
        (
            "New client: Dora Finch, 18 Quarry Drive, Masham, adults 2 children 3",
            DORA | {"adults": 2, "children": 3},
        ),
        (
            "create an order for Ada Quill for April, 7.2kW, 300 down",
            {"client_id": 1, "month": "2027-04", "output_kw": 7.2, "down_payment": 300},
        ),
        ("登记访客：宏图印务的卢晓峰", {"name": "卢晓峰", "company": "宏图印务"}),
        ("登记访客：卢晓峰，去太仓港", {"name": "卢晓峰", "destination": "太仓港"}),
    ],
)
async def test_a_new_row_takes_each_value_by_its_shape_or_its_word(order, text, values):
    assert [made for _, _, made in (await order(text))[1]] == [values]


@pytest.mark.parametrize(
    ("text", "id", "values"),
    [
        ("take 50 off the price of Ember", 1, {"price": 850}),
        ("take 10% off the price of Ember", 1, {"price": 810}),
        ("drop the price of Ember by 50", 1, {"price": 850}),
        ("reprice Ember to 950", 1, {"price": 950}),
        ("change the grade of Ember to B+", 1, {"grade": "B+"}),
        ("move Ember to C-06", 1, {"location": "C-06"}),
        ("retitle Ember as Warmth for small rooms", 1, {"title": "Warmth for small rooms"}),
        ("change Ada Quill's address to 7 Kiln Street", 1, {"address": "7 Kiln Street"}),
        ("put a note on Ada Quill that she is away for Easter", 1, {"notes": "she is away for Easter"}),
        ("the van broke down, cancel order 501", 501, {"reason": "the van broke down"}),
        ("ship order 501 774920031188", 501, {"tracking_number": "774920031188"}),
        ("pay whatever is left on order 501", 501, {"amount": 600}),
    ],
)
async def test_a_change_takes_the_value_that_was_meant(order, text, id, values):
    assert [write[1:] for write in (await order(text))[1]] == [(id, values)]


@pytest.mark.parametrize("text", ["stocktake Ember, 3 damaged", "登记访客：瑞丰科技的彭飞和罗琳"])
async def test_a_loss_is_no_count_and_two_people_are_no_name(order, text):
    assert not (await order(text))[1]


@pytest.mark.parametrize("opening", ["sorry to bother you,", "I hope you are well."])
async def test_a_courtesy_is_no_reason(order, opening):
    assert not any(values for _, _, values in (await order(f"{opening} cancel order 501"))[1])
