"""A music studio behind a real HTTP server. It keeps local times, and a part of it is in Chinese."""

from typing import Literal

from fastapi import FastAPI
from pydantic import BaseModel, Field, NaiveDatetime

from tests.tasks.desk import Desk


class PupilChange(BaseModel):
    name: str
    phone: str
    locker: str | None
    sms_reminders: bool


class Pupil(PupilChange):
    id: int


class Teacher(BaseModel):
    id: int
    name: str


class NewLesson(BaseModel):
    pupil_id: int
    teacher_id: int
    starts_at: NaiveDatetime


class Lesson(NewLesson):
    status: Literal["booked", "arrived", "cancelled"]
    id: int


class LessonChange(BaseModel):
    teacher_id: int | None = None
    starts_at: NaiveDatetime | None = None


class Product(BaseModel):
    name: str
    price: float
    in_stock: int
    id: int


class ProductChange(BaseModel):
    price: float | None = None
    in_stock: int | None = None


class Adjustment(BaseModel):
    delta: int


class Invoice(BaseModel):
    pupil_id: int
    total: float
    balance: float
    status: Literal["open", "paid"]
    id: int


class Payment(BaseModel):
    amount: float
    method: Literal["card", "cash"]


class Exam(BaseModel):
    name: str = Field(description="名称")
    status: Literal["待考", "已退订", "合格", "不合格"] = Field(description="状态")
    id: int


ROWS = {
    Pupil: [
        ("Lena Marsh", "555-0101", None, True, 1),
        ("Otto Reyes", "555-0102", "B2", True, 2),
        ("Ines Vidal", "555-0103", "B3", False, 3),
    ],
    Teacher: [(1, "Hugo Brandt"), (2, "Wanda Price")],
    Lesson: [
        (1, 1, "2027-03-11T10:00:00", "booked", 1),
        (2, 1, "2027-03-12T14:00:00", "booked", 2),
        (3, 2, "2027-03-12T17:00:00", "booked", 3),
        (3, 1, "2027-03-03T09:00:00", "cancelled", 4),
    ],
    Product: [("Rosin", 8.5, 12, 1), ("Capo", 14, 9, 2), ("Tuner", 11, 20, 3)],
    Invoice: [(1, 90, 60, "open", 1), (2, 45, 0, "paid", 2)],
    Exam: [("钢琴三级", "待考", 1), ("古筝五级", "待考", 2), ("小提琴二级", "不合格", 3)],
}
ROUTES = [
    (Pupil, "PUT", "/{id}", "update_pupil", PupilChange, None),
    (Lesson, "POST", "", "book_lesson", NewLesson, None),
    (Lesson, "PATCH", "/{id}", "update_lesson", LessonChange, None),
    (Lesson, "POST", "/{id}/cancel", "cancel_lesson", None, None),
    (Lesson, "POST", "/{id}/arrive", "arrive_lesson", None, None),
    (Product, "PATCH", "/{id}", "update_product", ProductChange, None),
    (Product, "POST", "/{id}/adjust", "adjust_product", Adjustment, None),
    (Invoice, "POST", "/{id}/payments", "take_payment", Payment, None),
    (Exam, "POST", "/{id}/refund", "refund_exam", None, "退订"),
    (Exam, "POST", "/{id}/fail", "fail_exam", None, "不合格"),
]


class Studio(Desk):
    rows, routes = ROWS, ROUTES

    def reset(self):
        self.writes = []

    def _app(self):
        app = FastAPI(title="Studio", generate_unique_id_function=lambda route: route.name)
        for model in self.rows:
            self._list(app, model)
        for model, method, path, name, body, summary in self.routes:
            route = app.api_route(_path_of(model) + path, methods=[method], name=name, summary=summary)
            route(self._handler(model, name, body, has_a_row=bool(path)))
        return app

    def _rows_of(self, model):
        return [dict(zip(model.model_fields, row, strict=True)) for row in self.rows[model]]

    def _list(self, app, model):
        summary = "考级列表" if model is Exam else None

        @app.get(_path_of(model), name=f"list_{model.__name__.lower()}s", summary=summary)
        def rows() -> list[model]:
            return self._rows_of(model)

    def _handler(self, model, name, shape, *, has_a_row):
        def written(id, body=None):
            self.writes.append((name, id, body.model_dump(mode="json", exclude_unset=True) if body else {}))
            return self._rows_of(model)[0]

        def make(body: shape) -> model:
            return written(None, body)

        def change(id: int, body: shape) -> model:
            return written(id, body)

        def act(id: int) -> model:
            return written(id)

        return make if not has_a_row else change if shape else act


def _path_of(model):
    return f"/{model.__name__.lower()}s"
