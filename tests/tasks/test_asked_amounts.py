"""Questions about rows that hold several amounts, where the wrong one would give a false answer."""

from datetime import date
from typing import Literal

import pytest
from fastapi import FastAPI
from pydantic import BaseModel, Field

from tests.tasks.desk import Desk, _rows


class Customer(BaseModel):
    id: int
    name: str
    allergy: str = Field(description="过敏史")
    licence_expiry: date


class Product(BaseModel):
    id: int
    name: str
    reorder_level: int
    quantity: int
    price: float
    times_used: int


class Room(BaseModel):
    id: int
    name: str
    floor: int
    capacity: int


class Order(BaseModel):
    id: int
    customer_id: int
    placed_on: date
    status: Literal["open", "shipped", "cancelled"]
    balance_due: float
    total: float
    tax: float
    shipping_cost: float
    children: int


class Fee(BaseModel):
    id: int
    title: str = Field(description="标题")
    amount: float = Field(description="金额")
    method: Literal["cash", "card"] = Field(description="方式：cash 现金，card 刷卡")
    status: Literal["unpaid", "paid"] = Field(description="状态：unpaid 未缴，paid 已缴")


class Repair(BaseModel):
    id: int
    title: str = Field(description="标题")
    status: Literal["new", "handling", "done"] = Field(
        description="状态：new 待派单，handling 处理中，done 已完成"
    )
    amount: float = Field(description="金额")
    outstanding: float = Field(description="未收金额")


class Shop(Desk):
    def reset(self):
        self.writes = []

    def _app(self):
        app = FastAPI(title="Shop", generate_unique_id_function=lambda route: route.name)

        @app.get("/customers", summary="查询客户列表")
        def list_customers() -> list[Customer]:
            return _rows(
                Customer, (1, "Ada Quill", "无", "2028-01-01"), (2, "Bram Oakes", "花生", "2027-01-01")
            )

        @app.get("/products")
        def list_products() -> list[Product]:
            return _rows(Product, (1, "Kettle", 5, 0, 900, 7), (2, "Lamp", 6, 12, 2400, 3))

        @app.get("/rooms")
        def list_rooms() -> list[Room]:
            return _rows(Room, (1, "Atrium", 1, 80), (2, "Snug", 3, 4))

        @app.get("/orders")
        def list_orders() -> list[Order]:
            return _rows(
                Order,
                (4101, 1, "2027-01-05", "open", 11, 300, 50, 8, 0),
                (4102, 1, "2027-02-05", "open", 22, 120, 20, 9, 2),
                (4103, 2, "2027-02-06", "cancelled", 0, 60, 10, 7, 0),
            )

        @app.get("/fees", summary="查询缴费单列表")
        def list_fees() -> list[Fee]:
            return _rows(
                Fee,
                (1, "水费", 30, "cash", "paid"),
                (2, "电费", 45, "card", "paid"),
                (3, "网费", 7, "card", "unpaid"),
            )

        @app.get("/repairs", summary="查询维修单列表")
        def list_repairs() -> list[Repair]:
            return _rows(
                Repair,
                (1, "灯不亮", "new", 10, 0),
                (2, "漏水", "handling", 20, 0),
                (3, "噪音", "done", 30, 5),
            )

        return app


@pytest.fixture(scope="module")
def system():
    return Shop()


@pytest.mark.parametrize(
    ("said", "has", "lacks"),
    [
        # Which amount is meant.
        ("orders worth more than 100", "#4101|#4102", "#4103"),
        ("products under 1500", "Kettle", "Lamp"),
        ("what do the orders come to including tax?", "480", "not sure"),
        ("what's the total on Ada's latest order?", "120", "420|300"),
        ("the smallest room", "Snug", "Atrium"),
        ("which product has been used the most?", "Kettle", "Lamp"),
        ("which product do we have the least of?", "Kettle", "Lamp"),
        ("how much has shipping cost on Ada's orders?", "17", "#4101"),
        # An amount, and not a number of rows.
        ("how much is the lamp? | and how many are in stock?", "12", "reorder"),
        ("how many people can the Snug take?", "capacity: 4", "Atrium"),
        ("what does Ada owe?", "33", "#4101"),
        ("which products are out of stock?", "Kettle", "Lamp"),
        ("缴费单一共收了多少钱", "75", "82"),
        # A field as a condition.
        ("orders with children", "#4102", "#4101"),
        ("有过敏史的客户有哪些", "Bram", "Ada"),
        ("has anyone's licence expired?", "Bram", "Ada"),
        ("还没收齐的维修单有哪些", "噪音", "漏水"),
        ("还没处理完的维修单有哪些", "灯不亮|漏水", "噪音"),
        # What is left out, or counted in.
        ("which orders are there? nothing that's cancelled", "#4101|#4102", "#4103"),
        ("how many orders were placed in February, counting the cancelled ones?", "2 orders", "1 order"),
        ("how many orders were placed in February, this year?", "2 orders", "3 orders"),
        # Two things side by side.
        ("which has more orders, Ada or Bram?", "Ada Quill: 2|Bram Oakes: 1", "#4101"),
        ("现金和刷卡各收了多少", "30|45", "52"),
        # One row.
        ("what's the cost of 4102 shipping?", "9", "no orders"),
        ("has Bram's order been shipped?", "cancelled", "no orders"),
    ],
)
async def test_the_answer_is_of_what_was_meant(order, said, has, lacks):
    answer, _ = await order(*said.split(" | "))
    assert all(text in answer.reply for text in has.split("|")), answer.reply
    assert not any(text in answer.reply for text in lacks.split("|")), answer.reply


async def test_one_figure_is_not_passed_off_for_each_of_two_periods(order):
    answer, _ = await order("how many orders were placed in January and February each?")
    assert answer.reply.count("\n- ") == 2
