"""What a write must keep to, whatever its words: as many rows as were meant, and no value misplaced."""

from datetime import date
from typing import ClassVar, Literal

import pytest
from pydantic import BaseModel, Field, NaiveDatetime

from tests.tasks.studio import Studio


class Client(BaseModel):
    name: str
    id: int


class CarChange(BaseModel):
    mileage: int | None = None


class Car(CarChange):
    make: str
    model: str
    price: float
    id: int


class Price(BaseModel):
    price: float


class Rental(BaseModel):
    client_id: int
    start_date: date
    status: Literal["booked", "cancelled"]
    id: int


class Fault(BaseModel):
    description: str
    status: Literal["open", "resolved"]
    id: int


class Part(Client):
    pass


class Line(BaseModel):
    part_id: int
    quantity: int


class NewOrder(BaseModel):
    client_id: int
    lines: list[Line]


class Order(NewOrder):
    id: int


class Fair(BaseModel):
    name: str
    date: date
    id: int


class NewVisit(BaseModel):
    client_id: int
    starts_at: NaiveDatetime
    fair_id: int | None = None


class Visit(NewVisit):
    id: int


class Driver(Client):
    pass


class Cover(BaseModel):
    driver_id: int


class NewShift(BaseModel):
    date: date
    kind: Literal["early", "late"]
    driver_id: int | None = None


class Shift(NewShift):
    id: int


class Member(BaseModel):
    name: str = Field(description="姓名")
    status: Literal["在学", "暂停"] = Field(description="状态")
    remark: str | None = Field(description="备注")
    id: int


class Why(BaseModel):
    reason: str | None = Field(None, description="原因")


class Fee(BaseModel):
    amount: float = Field(description="金额")


class LoanChange(BaseModel):
    status: Literal["booked", "collected"] | None = None
    collection_date: date | None = None


class Loan(LoanChange):
    id: int


class Copy(BaseModel):
    member_id: int
    status: Literal["在借", "已还"] = Field(description="状态")
    start_date: date
    id: int


class Garage(Studio):
    rows: ClassVar = {
        Client: [("Ada Quill", 1), ("Bram Oakes", 2), ("Cora Finch", 3)],
        Car: [
            (51000, "Ford", "Focus", 9500, 1),
            (12000, "Skoda", "Fabia", 12500, 2),
            (8000, "Kia", "Rio", 7000, 3),
        ],
        Rental: [
            (1, "2027-03-02", "booked", 11),
            (1, "2027-03-20", "booked", 12),
            (1, "2027-03-25", "booked", 13),
            (2, "2027-03-21", "booked", 14),
            (3, "2027-03-22", "booked", 15),
        ],
        Fault: [("Brake light out", "open", 1), ("Brake light flickers", "open", 2)],
        Part: [("Wiper", 1), ("Gasket", 2)],
        Order: [(1, [{"part_id": 1, "quantity": 2}], 1)],
        Fair: [("Harbour Show", "2027-03-27", 1)],
        Visit: [(1, "2027-03-11T10:00:00", None, 1), (2, "2027-03-12T14:30:00", None, 2)],
        Loan: [("booked", None, 21)],
        Copy: [(1, "已还", "2027-02-01", 1), (1, "在借", "2027-03-01", 2), (1, "在借", "2027-03-20", 3)],
        Driver: [("Piet Vance", 1)],
        Shift: [("2027-03-11", "early", 1, 1), ("2027-03-11", "late", None, 2)],
        Member: [
            ("范小龙", "暂停", "出差两个月", 1),
            ("赵雅琴", "暂停", None, 2),
            ("林小雨", "在学", None, 3),
        ],
    }
    routes = (
        (Car, "PATCH", "/{id}", "update_car", CarChange, None),
        (Car, "POST", "/{id}/reprice", "reprice_car", Price, None),
        (Car, "POST", "/{id}/publish", "publish_car", None, None),
        (Rental, "POST", "/{id}/cancel", "cancel_rental", None, None),
        (Fault, "POST", "/{id}/resolve", "resolve_fault", None, None),
        (Order, "POST", "", "create_order", NewOrder, None),
        (Loan, "PATCH", "/{id}", "update_loan", LoanChange, None),
        (Copy, "POST", "/{id}/return", "return_copy", None, "还书"),
        (Visit, "POST", "", "book_visit", NewVisit, None),
        (Shift, "POST", "", "create_shift", NewShift, None),
        (Shift, "POST", "/{id}/assign", "assign_shift", Cover, None),
        (Member, "POST", "/{id}/resume", "resume_member", None, "恢复学习"),
        (Member, "POST", "/{id}/suspend", "suspend_member", Why, "暂停"),
        (Member, "POST", "/{id}/pay", "pay_member", Fee, "交费"),
    )


@pytest.fixture(scope="module")
def system():
    return Garage()


@pytest.mark.parametrize(
    ("said", "writes"),
    [
        ("范小龙和赵雅琴都回来了，两个都恢复学习", [("resume_member", 1, {}), ("resume_member", 2, {})]),
        ("cancel rentals 12 and 14", [("cancel_rental", 12, {}), ("cancel_rental", 14, {})]),
        ("change the price of the Focus to 9000", [("reprice_car", 1, {"price": 9000})]),
        ("reduce the price of the Focus by 500", [("reprice_car", 1, {"price": 9000})]),
        ("林小雨要准备考研，先给她办个暂停", [("suspend_member", 3, {"reason": "要准备考研"})]),
        ("范小龙的两本都还书", [("return_copy", 2, {}), ("return_copy", 3, {})]),
        ("范小龙上次那本还书", [("return_copy", 2, {})]),
        ("林小雨交费3块4一枝", [("pay_member", 3, {"amount": 3.4})]),
        (
            "new order for Ada Quill, 3 wipers and 10 gaskets",
            [
                (
                    "create_order",
                    None,
                    {
                        "client_id": 1,
                        "lines": [{"part_id": 1, "quantity": 3}, {"part_id": 2, "quantity": 10}],
                    },
                )
            ],
        ),
        (
            "book a visit for Ada Quill at the Harbour Show at 1pm",
            [("book_visit", None, {"client_id": 1, "fair_id": 1, "starts_at": "2027-03-27T13:00:00"})],
        ),
    ],
)
async def test_every_row_and_value_is_kept(order, said, writes):
    _, made = await order(said)
    assert sorted(made, key=str) == writes


@pytest.mark.parametrize(
    "said",
    [
        "cancel both of Ada Quill's rentals",
        "cancel rentals 12 and 99",
        "publish the Ford Focus and the Fabia",
        "cancel all three of Bram Oakes's rentals",
        "resolve the brake light fault",
        "book a visit for Ada Quill on Friday",
        "林小雨多交的钱给她退300",
        "new order for Ada Quill, 3 wipers and gaskets",
    ],
)
async def test_a_write_that_would_be_a_guess_is_not_made(order, said):
    _, made = await order(said)
    assert made == []


@pytest.mark.parametrize(
    ("said", "wrong"),
    [
        ("if the price of the Focus is over 9000, change it to 8800", "update_car"),
        ("put Piet Vance on tomorrow's late shift", "create_shift"),
    ],
)
async def test_no_other_write_stands_in(order, said, wrong):
    _, made = await order(said)
    assert wrong not in [name for name, _, _ in made]


async def test_what_is_to_come_is_not_recorded_as_done(order):
    _, made = await order("collect loan 21 tomorrow")
    assert all("status" not in values for _, _, values in made)
