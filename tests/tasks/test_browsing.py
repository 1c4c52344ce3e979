"""Questions that only browse: which rows there are, and whether there are any."""

from datetime import date
from typing import ClassVar, Literal

import pytest
from pydantic import BaseModel, Field

from tests.tasks.studio import Studio


class Lot(BaseModel):
    id: int
    title: str
    low_estimate: int
    reserve: float = Field(description="Reserve price in GBP")
    status: Literal["open", "cancelled"]


class Member(BaseModel):
    id: int
    name: str = Field(description="姓名")
    joined_on: date = Field(description="入会日期")


class Install(BaseModel):
    id: int
    member_id: int = Field(description="会员")
    status: Literal["待安装", "已完成"] = Field(description="状态")
    weight: float = Field(description="货重（公斤）")
    amount: float = Field(description="金额（元）")


class Visit(BaseModel):
    id: int
    customer_name: str
    date: date
    status: Literal["scheduled", "cancelled"]


class AccountChange(BaseModel):
    name: str
    status: Literal["active", "on_hold"]
    terms: Literal["credit", "prepaid"]


class Account(AccountChange):
    id: int


class Quote(BaseModel):
    id: int
    amount: float
    status: Literal["draft", "sent", "accepted"]


class Rooms(Studio):
    routes = (
        (Visit, "POST", "/{id}/cancel", "cancel_visit", None, None),
        (Account, "PUT", "/{id}", "update_account", AccountChange, None),
        (Quote, "POST", "/{id}/send", "send_quote", None, None),
    )
    rows: ClassVar = {
        Lot: [(1, "Teapot", 1200, 900, "open"), (2, "Mirror", 800, 1100, "cancelled")],
        Member: [(1, "林小雨", "2023-05-01"), (2, "赵雅琴", "2024-05-01"), (3, "范小龙", "2026-05-01")],
        Install: [(41, 1, "待安装", 30, 900), (42, 2, "已完成", 45, 700)],
        Account: [("Redfern", "on_hold", "credit", 1), ("Voltline", "active", "credit", 2)],
        Quote: [(71, 4120, "sent"), (72, 900, "sent"), (73, 5000, "draft")],
        Visit: [(1, "Tom Brennan", "2027-03-15", "scheduled"), (2, "Ann Brennan", "2027-03-16", "scheduled")],
    }


@pytest.fixture(scope="module")
def system():
    return Rooms()


@pytest.mark.parametrize(
    ("text", "has", "lacks"),
    [
        ("lots with a low estimate over £1,000", ["Teapot"], ["Mirror"]),
        ("all the lots, cancelled or not", ["Teapot", "Mirror"], []),
        ("list the lots, whatever their status", ["Teapot", "Mirror"], []),
        ("biggest quote we've sent", ["4120"], ["5000"]),
        ("入会日期在2024年及以后的member", ["赵雅琴", "范小龙"], ["林小雨"]),
        ("installs加起来多少公斤", ["75"], ["1600"]),
        ("做好了的install", ["42"], ["41"]),
        ("林小雨有install没有", ["41"], ["42"]),
    ],
)
async def test_the_rows_are_those_that_were_asked_for(order, text, has, lacks):
    answer, writes = await order(text)
    assert not writes
    assert [part for part in has if part not in answer.reply] == [], answer.reply
    assert [part for part in lacks if part in answer.reply] == [], answer.reply


async def test_the_next_row_of_a_name_that_two_share_is_asked_about(order):
    answer, writes = await order("cancel Brennan's next visit")
    assert (answer.status, writes) == ("clarify", [])


async def test_a_word_for_any_change_sets_no_state(order):
    _, writes = await order("switch any accounts that are on hold to prepaid terms")
    assert writes == [("update_account", 1, {"name": "Redfern", "status": "on_hold", "terms": "prepaid"})]
