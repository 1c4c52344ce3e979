"""A chain of depots behind a real HTTP server. Its vans can be listed only depot by depot."""

from typing import Literal

from fastapi import FastAPI
from pydantic import BaseModel, Field, NaiveDatetime

from tests.tasks.desk import Desk, _rows

TOWNS = ("Ayr", "Bath", "Crewe", "Derby", "Ely", "Frome", "Goole", "Hull", "Ilkley")


class Depot(BaseModel):
    id: int
    name: str


class Van(BaseModel):
    id: int
    depot_id: int
    name: str
    fleet_number: str
    mileage: int


class Customer(BaseModel):
    id: int
    name: str
    phone: str


class Delivery(BaseModel):
    id: int
    title: str
    customer_id: int
    manager: str
    starts_at: NaiveDatetime
    status: Literal["planned", "delivered"]
    tip: float


class Invoice(BaseModel):
    id: int
    customer_id: int
    total: float
    balance_due: float


class Complaint(BaseModel):
    id: int
    title: str = Field(description="标题")
    status: Literal["new", "handling", "done"] = Field(
        description="状态：new 待处理，handling 处理中，done 已完成"
    )


class Depots(Desk):
    def reset(self):
        self.writes, self.van_reads = [], 0
        self.customers = _rows(Customer, (1, "Ada Quill", "555-0101"), (2, "Bram Oakes", "555-0102"))
        self.vans = _rows(Van, (1, 1, "Blue Heron", "V01", 1200), (2, 9, "Red Kestrel", "V02", 5400))
        self.deliveries = _rows(
            Delivery,
            (1, "Piano", 1, "Priya Nair", "2027-03-11T10:00:00", "planned", 0),
            (2, "Wardrobe", 2, "Tom Fairley", "2027-03-11T15:00:00", "planned", 0),
            (3, "Sofa", 1, "Priya Nair", "2027-03-12T15:00:00", "planned", 0),
            (4, "Fridge", 2, "Tom Fairley", "2027-03-02T09:00:00", "delivered", 20),
        )
        self.invoices = _rows(Invoice, (1, 1, 10, 10), (2, 1, 20, 20), (3, 2, 500, 400))
        self.complaints = _rows(Complaint, (1, "灯不亮", "new"), (2, "漏水", "handling"), (3, "噪音", "done"))

    def _app(self):
        app = FastAPI(title="Depots", generate_unique_id_function=lambda route: route.name)

        @app.get("/depots")
        def list_depots() -> list[Depot]:
            return _rows(Depot, *enumerate(TOWNS, 1))

        @app.get("/depots/{depot_id}/vans")
        def list_vans(depot_id: int) -> list[Van]:
            self.van_reads += 1
            return [van for van in self.vans if van["depot_id"] == depot_id]

        @app.get("/customers")
        def list_customers() -> list[Customer]:
            return self.customers

        @app.get("/deliveries")
        def list_deliveries() -> list[Delivery]:
            return self.deliveries

        @app.get("/invoices")
        def list_invoices() -> list[Invoice]:
            return self.invoices

        @app.get("/complaints", summary="查询投诉列表")
        def list_complaints() -> list[Complaint]:
            return self.complaints

        return app
