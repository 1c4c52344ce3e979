"""A balance that holds a debt as a negative amount."""

from typing import ClassVar, Literal

import pytest
from pydantic import BaseModel, Field

from reach.inference.names import says
from tests.tasks.studio import Studio


class Member(BaseModel):
    name: str
    balance: float = Field(description="Funds on account, in USD; negative when the member owes us")
    status: Literal["active", "suspended"]
    id: int


class Club(Studio):
    rows: ClassVar = {
        Member: [
            ("Ada Quill", 900, "active", 1),
            ("Bram Oakes", -450, "active", 2),
            ("Cora Finch", -20, "active", 3),
        ]
    }
    routes = ((Member, "POST", "/{id}/suspend", "suspend_member", None, None),)


@pytest.fixture(scope="module")
def system():
    return Club()


@pytest.mark.parametrize(
    ("said", "names"),
    [
        ("which members owe us money?", {"Bram", "Cora"}),
        ("which members owe less than $100?", {"Cora"}),
        ("which member owes the most?", {"Bram"}),
        ("members with a balance over 300", {"Ada"}),
    ],
)
async def test_who_owes_is_below_zero(order, said, names):
    answer, _ = await order(said)
    assert {name for name in ("Ada", "Bram", "Cora") if name in answer.reply} == names


async def test_an_order_for_debtors_leaves_those_in_credit(order):
    _, made = await order("suspend all members who owe more than $300")
    assert made == [("suspend_member", 2, {})]


@pytest.mark.parametrize(
    ("description", "is_so"),
    [
        ("电费余额（元），负数为欠费", True),
        ("Negative if overdrawn", True),
        ("Owed to the school; negative when paid ahead", False),
        ("Negative when we owe the customer", False),
        ("Negative is a credit and positive is owed", False),
    ],
)
def test_the_description_tells_which_way_a_balance_runs(description, is_so):
    assert says(description, "owed_if_negative") is is_so
