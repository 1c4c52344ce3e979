"""Times and amounts as people say them, and which of a row's dates a time is about."""

from datetime import date, time
from typing import ClassVar

import pytest
from pydantic import BaseModel, Field, NaiveDatetime

from tests.tasks.studio import Studio


class NewGuest(BaseModel):
    name: str


class Guest(NewGuest):
    id: int


class NewStay(BaseModel):
    guest_id: int
    arrival: date
    departure: date


class Stay(NewStay):
    id: int


class Rescheduling(BaseModel):
    starts_at: NaiveDatetime


class Massage(Rescheduling):
    guest_id: int
    id: int


class Tour(BaseModel):
    name: str
    tour_date: date
    start_time: time
    id: int


class ShuttleChange(BaseModel):
    start_time: str | None = Field(None, pattern=r"^\d\d:\d\d$", description="HH:MM")


class Shuttle(ShuttleChange):
    name: str
    id: int


class NewBudget(BaseModel):
    quarter: str
    amount: float


class Budget(NewBudget):
    id: int


class GoodChange(BaseModel):
    price: float | None = Field(None, description="单价")


class Good(GoodChange):
    name: str = Field(description="商品名称")
    id: int


class Inn(Studio):
    rows: ClassVar = {
        Guest: [("Lena Marsh", 1), ("Otto Reyes", 2)],
        Stay: [
            (1, "2027-03-08", "2027-03-10", 1),
            (2, "2027-03-10", "2027-03-14", 2),
            (1, "2027-03-11", "2027-03-12", 3),
            (2, "2027-04-20", "2027-04-22", 4),
        ],
        Massage: [("2027-03-12T10:00:00", 1, 1), ("2027-03-12T15:00:00", 2, 2)],
        Tour: [("Harbour", "2027-03-11", "09:00:00", 1), ("Castle", "2027-03-11", "18:00:00", 2)],
        Shuttle: [("09:30", "Airport", 1), ("12:00", "Station", 2), ("16:00", "Beach", 3)],
        Budget: [("2027-Q1", 500, 1), ("2027-Q2", 700, 2)],
        Good: [(3, "毛巾", 1), (0.8, "牙刷", 2), (12, "Slippers", 3)],
    }
    routes = (
        (Guest, "POST", "", "create_guest", NewGuest, None),
        (Stay, "POST", "", "book_stay", NewStay, None),
        (Massage, "POST", "/{id}/reschedule", "reschedule_massage", Rescheduling, None),
        (Shuttle, "PATCH", "/{id}", "update_shuttle", ShuttleChange, None),
        (Budget, "POST", "", "create_budget", NewBudget, None),
        (Good, "PATCH", "/{id}", "update_good", GoodChange, "修改商品"),
    )


@pytest.fixture(scope="module")
def system():
    return Inn()


def stay(arrival, departure):
    return {"guest_id": 1, "arrival": f"2027-{arrival}", "departure": f"2027-{departure}"}


@pytest.mark.parametrize(
    ("said", "written"),
    [
        ("move the Airport shuttle to half three", {"start_time": "15:30"}),
        ("move the Airport shuttle to 11", {"start_time": "11:00"}),
        ("change the start time of the Airport shuttle to 4.30", {"start_time": "16:30"}),
        ("push Lena's massage back a day", {"starts_at": "2027-03-13T10:00:00"}),
        ("reschedule Lena's massage to Monday at 2pm | an hour later", {"starts_at": "2027-03-15T15:00:00"}),
        ("reschedule Lena's massage to Mon 9am", {"starts_at": "2027-03-15T09:00:00"}),
        ("book a stay for Lena for 23-30 October", stay("10-23", "10-30")),
        ("book a stay for Lena for tonight", stay("03-10", "03-11")),
        ("book a stay for Lena for Friday and Saturday night", stay("03-12", "03-14")),
        ("add a Q3 budget of 900", {"quarter": "2027-Q3", "amount": 900}),
        ("add a tenner to the price of Slippers", {"price": 22}),
        ("毛巾改成六块五一包", {"price": 6.5}),
        ("牙刷的单价改成9毛", {"price": 0.9}),
        ("we have a guest called Alfie Moss. Add him please", {"name": "Alfie Moss"}),
        ("add a guest called Ian St. John", {"name": "Ian St. John"}),
    ],
)
async def test_a_value_is_written_as_it_is_meant(order, said, written):
    _, writes = await order(*said.split(" | "))
    assert [body for _, _, body in writes] == [written]


@pytest.mark.parametrize(
    ("said", "rows"),
    [
        ("which stays are due to leave today?", ["#1"]),
        ("which stays are due in today?", ["#2"]),
        ("stays with arrival on or before 10 March", ["#1", "#2"]),
        ("stays with arrival on 10 March | what about the day after?", ["#3"]),
        ("list the April stays", ["#4"]),
        ("stays with arrival this week, March 8 thru 14", ["#1", "#2", "#3"]),
        ("which tours start at 6pm or later?", ["Castle"]),
        ("tomorrow's tours before 10", ["Harbour"]),
        ("massages on Friday from 2 to 4pm", ["#2"]),
        ("tours tomorrow morning", ["Harbour"]),
        ("massages on Friday | just the afternoon", ["#2"]),
        ("show the Q2 budget", ["700"]),
    ],
)
async def test_a_time_narrows_the_field_that_it_is_about(order, said, rows):
    answer, _ = await order(*said.split(" | "))
    assert answer.status == "succeeded"
    assert answer.reply.startswith(f"{len(rows)} ")
    assert all(row in answer.reply for row in rows)
