"""A village hall behind a real HTTP server, for orders with periods, lists and rival readings."""

from datetime import date, datetime
from typing import Literal

from fastapi import FastAPI
from pydantic import BaseModel

from tests.tasks.desk import Desk


class Member(BaseModel):
    id: int
    name: str
    phone: str
    licence_expires: date


class Room(BaseModel):
    id: int
    name: str
    price: float
    seats: int


class NewBooking(BaseModel):
    room_id: int
    member_id: int
    start_time: datetime
    end_time: datetime
    purpose: str


class Booking(NewBooking):
    id: int


class NewAbsence(BaseModel):
    member_id: int
    start_date: date
    end_date: date


class Absence(NewAbsence):
    id: int


class NewCoupon(BaseModel):
    code: str
    duration: Literal["once", "repeating"] | None = None
    duration_in_months: int | None = None


class Coupon(NewCoupon):
    id: int


class MemberChange(BaseModel):
    name: str | None = None
    phone: str | None = None
    licence_expires: date | None = None


class RoomChange(BaseModel):
    price: float | None = None
    seats: int | None = None


ROWS = {
    Member: [(1, "Lena Marsh", "555-0101", "2028-01-01"), (2, "Otto Reyes", "555-0102", "2028-02-01")],
    Room: [(1, "Attic", 900, 12), (2, "Cellar", 1200, 20), (3, "Garden", 1500, 20), (4, "Porch", 20, 900)],
    Booking: [(1, 1, "2027-03-12T10:00:00Z", "2027-03-12T11:00:00Z", "Choir practice", 1)],
    Absence: [(1, "2027-04-01", "2027-04-03", 1)],
    Coupon: [("SPRING1", "once", None, 1), ("YEAR12", "repeating", 12, 2)],
}


class Hall(Desk):
    def reset(self):
        self.writes = []
        self.rows = {
            model: [dict(zip(model.model_fields, row, strict=True)) for row in rows]
            for model, rows in ROWS.items()
        }

    def _app(self):
        app = FastAPI(title="Hall", generate_unique_id_function=lambda route: route.name)
        for model, new, change in [
            (Member, None, MemberChange),
            (Room, None, RoomChange),
            (Booking, NewBooking, None),
            (Absence, NewAbsence, None),
            (Coupon, NewCoupon, None),
        ]:
            self._serve(app, model, new, change)
        return app

    def _serve(self, app, model, new, change):
        noun = model.__name__.lower()

        def written(name, id, body=None):
            given = body.model_dump(mode="json", exclude_unset=True) if body else {}
            self.writes.append((name, id, given))
            return self.rows[model][0] | given

        @app.get(f"/{noun}s", name=f"list_{noun}s")
        def rows() -> list[model]:
            return self.rows[model]

        @app.delete(f"/{noun}s/{{id}}", name=f"delete_{noun}")
        def delete(id: int) -> model:
            return written(f"delete {noun}", id)

        if new:

            @app.post(f"/{noun}s", name=f"create_{noun}")
            def create(body: new) -> model:
                return written(noun, None, body)

        if change:

            @app.patch(f"/{noun}s/{{id}}", name=f"update_{noun}")
            def update(id: int, body: change) -> model:
                return written(noun, id, body)
