"""Boarding kennels behind a real HTTP server. The goods of its shop are kept in Chinese."""

from typing import ClassVar, Literal

from pydantic import BaseModel, Field, NaiveDatetime

from tests.tasks.studio import Studio


class NewOwner(BaseModel):
    name: str
    email: str


class Owner(NewOwner):
    id: int
    address: str


class OwnerChange(BaseModel):
    address: str | None = None


class Animal(BaseModel):
    name: str
    species: Literal["cat", "dog"]
    allergies: list[str]
    owner_id: int
    id: int


class AnimalChange(BaseModel):
    allergies: list[str] | None = None


class Pen(BaseModel):
    name: str
    status: Literal["ready", "needs_cleaning"]
    depth: float
    id: int


class PenChange(BaseModel):
    status: Literal["ready", "needs_cleaning"] | None = None


class Walker(BaseModel):
    name: str
    phone: str
    work_days: list[str]
    id: int


class Walk(BaseModel):
    animal_id: int
    walker_id: int | None
    starts_at: NaiveDatetime
    status: Literal["booked", "departed", "cancelled"]
    id: int
    minutes_late: int


class WalkChange(BaseModel):
    walker_id: int | None = None


class Rescheduling(BaseModel):
    starts_at: NaiveDatetime


class Lead(BaseModel):
    name: str
    status: Literal["in_store", "on_loan"]
    id: int


class Round(BaseModel):
    name: str
    start_time: str = Field(pattern=r"^\d\d:\d\d$", description="HH:MM")
    id: int


class RoundChange(BaseModel):
    start_time: str | None = Field(None, pattern=r"^\d\d:\d\d$", description="HH:MM")


class Toy(BaseModel):
    name: str
    unit_price: float
    stock_on_hand: int
    id: int


class Restock(BaseModel):
    quantity: int = Field(description="入库数量")


class Good(BaseModel):
    name: str = Field(description="商品名称")
    price: float = Field(description="单价（元）")
    shelf: int = Field(description="楼层")
    id: int


class GoodChange(BaseModel):
    price: float | None = Field(None, description="单价（元）")


class Kennels(Studio):
    rows: ClassVar = {
        Owner: [
            ("Ada Quill", "ada@example.com", 1, "2 Mill Row"),
            ("Bram Oakes", "bram@example.com", 2, "9 Elm Road"),
        ],
        Animal: [
            ("Pickles", "cat", ["fish"], 1, 1),
            ("Olive", "cat", [], 1, 2),
            ("Noodle", "dog", [], 2, 3),
        ],
        Pen: [("D11", "needs_cleaning", 2.5, 1), ("D12", "ready", 3, 2)],
        Walker: [("Hugo Brandt", "555-0201", ["Mon", "Tue"], 1), ("Wanda Price", "555-0202", ["Fri"], 2)],
        Walk: [
            (1, 1, "2027-03-12T10:00:00", "booked", 1, 0),
            (2, 1, "2027-03-12T11:00:00", "booked", 2, 10),
            (3, 2, "2027-03-15T09:00:00", "booked", 3, 0),
            (3, 2, "2027-03-03T09:00:00", "departed", 4, 45),
        ],
        Lead: [("Red harness", "on_loan", 1)],
        Good: [
            ("防锈狗链", 30, 3, 1),
            ("猫条", 0.8, 2, 2),
            ("皇家K36猫粮", 90, 1, 3),
            ("冠能猫粮", 80, 1, 4),
        ],
        Round: [("Meadow", "07:30", 1), ("Orchard", "06:00", 2)],
        Toy: [("Squeaky duck", 4.5, 17, 1)],
    }
    routes = (
        (Owner, "POST", "", "create_owner", NewOwner, None),
        (Owner, "PATCH", "/{id}", "update_owner", OwnerChange, None),
        (Animal, "PATCH", "/{id}", "update_animal", AnimalChange, None),
        (Pen, "PATCH", "/{id}", "update_pen", PenChange, None),
        (Walk, "PATCH", "/{id}", "update_walk", WalkChange, None),
        (Walk, "POST", "/{id}/cancel", "cancel_walk", None, None),
        (Walk, "POST", "/{id}/reschedule", "reschedule_walk", Rescheduling, None),
        (Lead, "POST", "/{id}/checkin", "checkin_lead", None, None),
        (Lead, "POST", "/{id}/checkout", "checkout_lead", None, None),
        (Round, "PATCH", "/{id}", "update_round", RoundChange, None),
        (Good, "POST", "/{id}/restock", "restock_good", Restock, "入库"),
        (Good, "PATCH", "/{id}", "update_good", GoodChange, "修改商品"),
    )
