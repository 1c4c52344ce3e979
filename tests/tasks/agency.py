"""An estate agency behind a real HTTP server. Its tenants fill many pages, and cannot be searched."""

from fastapi import FastAPI, Query
from pydantic import BaseModel, Field

from tests.tasks.desk import Desk, _rows


class Tenant(BaseModel):
    id: int
    name: str
    phone: str
    pets: list[str]


class TenantPage(BaseModel):
    items: list[Tenant]
    total: int


class TenantChange(BaseModel):
    phone: str | None = None


class Listing(BaseModel):
    id: int
    name: str = Field(description="名称")
    price: float = Field(description="总价（万元）")


class ListingChange(BaseModel):
    price: float | None = Field(None, description="总价（万元）")


class Line(BaseModel):
    item: str
    quantity: int


class Purchase(BaseModel):
    id: int
    title: str
    due_date: str = Field(json_schema_extra={"format": "date"})
    lines: list[Line]


class WholePurchase(BaseModel):
    title: str
    due_date: str = Field(json_schema_extra={"format": "date"})
    lines: list[Line]


class Agency(Desk):
    def reset(self):
        self.writes = []
        self.tenants = _rows(
            Tenant,
            (1, "Ada Quill", "555-0101", ["cat"]),
            (2, "Bram Oakes", "555-0102", []),
            *((n, f"Zed Holder{n}", f"556-{n:04}", []) for n in range(3, 700)),
            (700, "Bram Tully", "555-0103", []),
            (701, "Cora Finch", "555-0104", ["dog"]),
        )
        self.listings = _rows(Listing, (1, "翠竹苑", 236), (2, "星澜湾", 535), (3, "梧桐公馆", 860))
        lines = [{"item": "mop", "quantity": 2}, {"item": "soap", "quantity": 9}]
        self.purchases = _rows(Purchase, (1, "Spring clean", "2027-03-12", lines))

    def _app(self):
        app = FastAPI(title="Agency", generate_unique_id_function=lambda route: route.name)

        @app.get("/tenants")
        def list_tenants(page: int = 1, page_size: int = Query(20, le=50)) -> TenantPage:
            return {"items": self.tenants[(page - 1) * page_size :][:page_size], "total": len(self.tenants)}

        @app.patch("/tenants/{id}")
        def update_tenant(id: int, body: TenantChange) -> Tenant:
            return self._change(self.tenants, id, "tenant", body.model_dump(exclude_unset=True))

        @app.post("/tenants/{id}/check-in")
        def check_in_tenant(id: int) -> Tenant:
            return self._change(self.tenants, id, "check_in", {})

        @app.get("/listings", summary="查询房源列表")
        def list_listings() -> list[Listing]:
            return self.listings

        @app.patch("/listings/{id}", summary="修改房源")
        def update_listing(id: int, body: ListingChange) -> Listing:
            return self._change(self.listings, id, "listing", body.model_dump(exclude_unset=True))

        @app.get("/purchases")
        def list_purchases() -> list[Purchase]:
            return self.purchases

        @app.put("/purchases/{id}")
        def replace_purchase(id: int, body: WholePurchase) -> Purchase:
            return self._change(self.purchases, id, "purchase", body.model_dump())

        return app
