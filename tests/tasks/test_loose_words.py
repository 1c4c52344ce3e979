"""Words that are shortened, mistyped or only look like a code, at a print shop."""

import json
import shutil
from typing import Literal

import pytest
from fastapi import FastAPI
from pydantic import BaseModel, Field

from reach import Reach
from tests.tasks.desk import Desk, _rows

Grade = Literal["B+", "B", "B-"]


class Client(BaseModel):
    id: int
    name: str
    province: Literal["ON", "QC", "BC", "AB"]
    rating: Grade
    notes: str


class ClientChange(BaseModel):
    rating: Grade | None = None


class Parcel(BaseModel):
    id: str
    title: str
    client_id: int
    status: Literal["submitted", "approved", "packed", "collected", "cancelled"]
    handover: Literal["pickup", "delivery", "survey"]
    quarter: str


class Repair(BaseModel):
    id: int
    title: str = Field(description="标题")
    status: Literal["new", "busy", "done"] = Field(description="状态：new 待派工，busy 维修中，done 已完成")
    kind: Literal["cover", "fast"] = Field(description="类型：cover 意外险，fast 直流快充")
    currency: Literal["USD", "EUR"]


CLIENTS = _rows(
    Client,
    (1, "Ada Quill", "ON", "B", "Latex"),
    (2, "Bram Oakes", "QC", "B+", "Nuts, latex"),
    (3, "Cora Finch", "BC", "B-", ""),
)
PARCELS = _rows(
    Parcel,
    ("pc_401", "Psychology handbook", 1, "submitted", "pickup", "2027-Q1"),
    ("pc_402", "Wedding banner", 2, "approved", "delivery", "2027-Q1"),
    ("pc_403", "A5 flyer", 2, "packed", "delivery", "2027-Q2"),
    ("pc_404", "Lunch menu", 1, "collected", "survey", "2027-Q2"),
)
REPAIRS = _rows(Repair, (1, "文件夹", "busy", "cover", "USD"), (2, "打印机", "done", "fast", "EUR"))


class Shop(Desk):
    def reset(self):
        self.writes = []

    def _app(self):
        app = FastAPI()

        @app.get("/clients")
        def list_clients() -> list[Client]:
            return CLIENTS

        @app.patch("/clients/{id}")
        def update_client(id: int, body: ClientChange) -> Client:
            self.writes.append((id, body.rating))
            return CLIENTS[0]

        @app.get("/parcels")
        def list_parcels() -> list[Parcel]:
            return PARCELS

        @app.post("/parcels/{id}/cancel", operation_id="cancel_parcel")
        def cancel_parcel(id: str) -> Parcel:
            self.writes.append((id, "cancel"))
            return PARCELS[0]

        @app.get("/repairs", summary="维修单列表")
        def list_repairs() -> list[Repair]:
            return REPAIRS

        return app


@pytest.fixture(scope="module")
def system():
    return Shop()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("show the psych parcel", "Psychology"),
        ("show parcel 402", "Wedding"),
        ("show the parcel of A5s", "A5"),
        ("which parcel has the banners?", "Wedding"),
        ("list the deliveries", "Wedding A5"),
        ("which parcels are surveys?", "Lunch"),
        ("which parcels are for Q2?", "A5 Lunch"),
        ("lsit the pakced parcels", "A5"),
        ("which parcels are submitted?", "Psychology"),
        ("which parcels has Ada submitted?", "Psychology Lunch"),
        ("which parcels has Bram approved?", "Wedding A5"),
        ("which parcels has Bram got approved?", "Wedding"),
        ("打印机修过哪些单", "打印机"),
        ("在修的维修单有哪些", "文件夹"),
        ("文件加的维修单", "文件夹"),
        ("快充的维修单有哪些", "打印机"),
        ("美元的维修单有哪些", "文件夹"),
    ],
)
async def test_a_question_finds_these_rows(order, text, expected):
    answer, _ = await order(text)
    titles = [row["title"].split()[0] for row in (*PARCELS, *REPAIRS)]
    assert ([title for title in titles if title in answer.reply], answer.unused) == (expected.split(), [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("which clients are in Ontario?", "Ada"),
        ("which clients are in ON?", "Ada"),
        ("which clients do we have on file?", "Ada Bram Cora"),
        ("what are the notes on Cora?", "Cora"),
        ("which clients have a latex note?", "Ada Bram"),
        ("which clients have rating B?", "Ada"),
    ],
)
async def test_a_question_finds_these_people(order, text, expected):
    answer, _ = await order(text)
    assert [name for name in ("Ada", "Bram", "Cora") if name in answer.reply] == expected.split()


@pytest.mark.parametrize(
    ("text", "write"),
    [
        ("change Ada's rating to B+", (1, "B+")),
        ("chnage Ada's rating to B minus", (1, "B-")),
        ("change Bram's rating to B", (2, "B")),
        ("cancel Ada's parcel", ("pc_401", "cancel")),
    ],
)
async def test_an_order_writes_this(order, text, write):
    assert (await order(text))[1] == [write]


@pytest.mark.parametrize(("example", "taught"), [("evict parcel 401", True), ("put parcel 401 off", False)])
async def test_an_example_teaches_the_verb_that_it_opens_with(_served, tmp_path, example, taught):
    folder = shutil.copytree(_served, tmp_path / "catalog")
    (folder / "intents").mkdir(exist_ok=True)
    intent = {"id": "cancel_parcel", "examples": [example]}
    (folder / "intents" / "cancel_parcel.yaml").write_text(json.dumps(intent))
    async with Reach.load(folder) as reach:
        answer = await reach.ask(f"{example.split()[0]} the wedding banner", user="ada")
    assert (answer.status == "awaiting_confirmation") is taught
