"""Ways to give an order that any trade has: a state lifted, a flag switched, a reason, a task handed on."""

from datetime import date
from typing import ClassVar, Literal

import pytest
from pydantic import BaseModel, Field, NaiveDatetime

from tests.tasks.studio import Studio


class ClientChange(BaseModel):
    phone: str | None = None
    autopay: bool | None = None
    licence_expiry: date | None = None


class Client(ClientChange):
    name: str
    status: Literal["active", "on_hold", "closed"]
    id: int


class Reason(BaseModel):
    reason: str


class Funds(BaseModel):
    amount: float


class Technician(BaseModel):
    name: str
    id: int


class Trailer(BaseModel):
    name: str
    id: int


class HireChange(BaseModel):
    status: Literal["booked", "collected", "cancelled"] | None = None
    technician_id: int | None = None
    collection_date: date | None = None
    paid: bool | None = None
    comment: str | None = None


class Hire(HireChange):
    client_id: int
    trailer_id: int
    kind: Literal["wedding", "removal"]
    id: int


class Move(BaseModel):
    starts_at: NaiveDatetime


class NewVisit(Move):
    client_id: int


class Visit(NewVisit):
    id: int


class NewSlot(BaseModel):
    client_id: int
    day: date
    start_time: str


class Slot(NewSlot):
    id: int


class CardChange(BaseModel):
    blacklisted: bool | None = Field(None, description="黑名单")


class Card(CardChange):
    name: str = Field(description="姓名")
    id: int


class Yard(Studio):
    rows: ClassVar = {
        Client: [
            ("555-0101", True, "2027-08-31", "Ada Quill", "active", 1),
            ("555-0102", False, "2028-01-15", "Bram Oakes", "on_hold", 2),
            ("555-0103", False, "2028-02-15", "Cora Finch", "active", 3),
        ],
        Technician: [("Piet Vance", 1), ("Noor Hadley", 2)],
        Trailer: [("Boxer", 1), ("Flatbed", 2)],
        Hire: [
            ("booked", 1, "2027-03-20", False, None, 1, 1, "wedding", 11),
            ("collected", 1, "2027-03-01", False, None, 2, 2, "removal", 12),
            ("booked", 2, "2027-03-22", False, None, 3, 2, "removal", 13),
        ],
        Visit: [("2027-03-15T14:00:00", 1, 1)],
        Slot: [(1, "2027-03-11", "09:00", 1), (2, "2027-03-11", "15:30", 2)],
        Card: [(True, "范小龙", 1), (False, "赵雅琴", 2)],
    }
    routes = (
        (Client, "PATCH", "/{id}", "update_client", ClientChange, None),
        (Client, "POST", "/{id}/hold", "hold_client", Reason, None),
        (Client, "POST", "/{id}/reactivate", "reactivate_client", None, None),
        (Client, "POST", "/{id}/add-funds", "add_funds", Funds, None),
        (Hire, "PATCH", "/{id}", "update_hire", HireChange, None),
        (Visit, "POST", "", "book_visit", NewVisit, None),
        (Visit, "POST", "/{id}/reschedule", "reschedule_visit", Move, None),
        (Slot, "POST", "", "book_slot", NewSlot, None),
        (Card, "PATCH", "/{id}", "update_card", CardChange, None),
        (Card, "POST", "/{id}/lock", "lock_card", None, "锁定"),
        (Card, "POST", "/{id}/unlock", "unlock_card", None, "解锁"),
    )


@pytest.fixture(scope="module")
def system():
    return Yard()


@pytest.mark.parametrize(
    ("said", "write"),
    [
        ("put Ada Quill on hold for late payment", ("hold_client", 1, {"reason": "late payment"})),
        ("hold Ada Quill as not insured", ("hold_client", 1, {"reason": "not insured"})),
        ("take Bram Oakes off hold", ("reactivate_client", 2, {})),
        ("lift the hold on Bram Oakes", ("reactivate_client", 2, {})),
        ("范小龙解除锁定", ("unlock_card", 1, {})),
        ("取消范小龙的锁定", ("unlock_card", 1, {})),
        ("stop Ada Quill's autopay", ("update_client", 1, {"autopay": False})),
        ("sign Cora Finch up for autopay", ("update_client", 3, {"autopay": True})),
        ("把赵雅琴加进黑名单", ("update_card", 2, {"blacklisted": True})),
        ("把范小龙移出黑名单", ("update_card", 1, {"blacklisted": False})),
        ("add $600 to Ada Quill's account", ("add_funds", 1, {"amount": 600})),
        ("have Noor Hadley cover hire 11", ("update_hire", 11, {"technician_id": 2})),
        ("Noor Hadley will cover hire 11", ("update_hire", 11, {"technician_id": 2})),
        ("cancel Ada Quill's trailer", ("update_hire", 11, {"status": "cancelled"})),
        (
            "cancel hire 11, reason: not paid",
            ("update_hire", 11, {"status": "cancelled", "comment": "not paid"}),
        ),
        ("cancel all booked hires but keep the weddings", ("update_hire", 13, {"status": "cancelled"})),
        ("mark all collected hires paid", ("update_hire", 12, {"paid": True})),
        (
            "push Ada Quill's licence expiry back 6 months",
            ("update_client", 1, {"licence_expiry": "2028-02-29"}),
        ),
        ("change Ada Quill's phone|555-0199", ("update_client", 1, {"phone": "555-0199"})),
        ("show visit 1|make it 9:30", ("reschedule_visit", 1, {"starts_at": "2027-03-15T09:30:00"})),
        (
            "book a slot for Cora Finch on 12 March at 4pm",
            ("book_slot", None, {"client_id": 3, "day": "2027-03-12", "start_time": "16:00"}),
        ),
    ],
)
async def test_an_order_makes_its_write(order, said, write):
    answer, writes = await order(*said.split("|"))
    assert writes == [write], answer.text


@pytest.mark.parametrize(
    "said",
    [
        "is Bram Oakes off hold?",
        "don't take Bram Oakes off hold",
        "did Ada Quill stop her autopay?",
        "is Noor Hadley covering hire 11",
        "谁移出黑名单了",
        "change Ada Quill's phone",
    ],
)
async def test_nothing_is_written(order, said):
    assert (await order(said))[1] == []
