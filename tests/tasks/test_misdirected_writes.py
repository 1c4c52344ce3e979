"""Orders that once changed another row, or another field, than the one that was meant."""

from typing import ClassVar

import pytest
from pydantic import BaseModel, Field, NaiveDatetime

from tests.tasks.studio import Studio


class Member(BaseModel):
    name: str
    phone: str
    id: int


class VisitorChange(BaseModel):
    phone: str | None = None


class Visitor(VisitorChange):
    name: str
    member_id: int
    id: int


class SessionChange(BaseModel):
    starts_at: NaiveDatetime | None = None
    ends_at: NaiveDatetime | None = None
    description: str | None = Field(None, description="What the session is for")


class Session(SessionChange):
    member_id: int
    id: int


class Club(Studio):
    rows: ClassVar = {
        Member: [("David Marsh", "555-0101", 1), ("David Reyes", "555-0102", 2), ("Ida Pole", "555-0103", 3)],
        Visitor: [("555-0150", "Tom Grey", 3, 1)],
        Session: [
            ("2027-03-11T10:00:00", "2027-03-11T11:30:00", "Warm-up drills", 1, 1),
            ("2027-03-12T10:00:00", "2027-03-12T11:00:00", "Footwork", 2, 2),
            ("2027-03-15T09:00:00", "2027-03-15T10:30:00", "Serving", 3, 3),
        ],
    }
    routes = (
        (Visitor, "PATCH", "/{id}", "update_visitor", VisitorChange, None),
        (Session, "PATCH", "/{id}", "update_session", SessionChange, None),
        (Session, "POST", "/{id}/cancel", "cancel_session", None, None),
    )


@pytest.fixture(scope="module")
def system():
    return Club()


async def test_the_next_row_of_a_name_that_two_share_is_asked_about(order):
    answer, writes = await order("cancel David's next session")
    assert answer.status == "clarify" and "Marsh" in answer.reply and "Reyes" in answer.reply and not writes


@pytest.mark.parametrize(
    "text", ["Ida has a new phone, change it to 555-0199", "note on Ida's session: left a voicemail"]
)
async def test_what_has_no_field_of_its_own_is_not_written_to_another(order, text):
    assert not (await order(text))[1]


async def test_the_first_one_is_of_no_rows_that_were_not_listed(order):
    assert not (await order("show me Ida", "cancel the first one"))[1]


async def test_a_row_that_is_moved_past_its_end_keeps_its_length(order):
    _, writes = await order("move Ida's session to Tuesday at 2pm")
    assert writes == [
        ("update_session", 3, {"starts_at": "2027-03-16T14:00:00", "ends_at": "2027-03-16T15:30:00"})
    ]


async def test_an_hour_before_its_day_is_not_in_the_night(order):
    _, writes = await order("move Ida's session to 4:30 tomorrow")
    assert [body["starts_at"] for _, _, body in writes] == ["2027-03-11T16:30:00"]


async def test_cancel_it_is_about_the_row_that_was_shown(order):
    assert (await order("show me session 2", "cancel it"))[1] == [("cancel_session", 2, {})]


async def test_a_correction_of_small_words_alone_changes_nothing(order):
    _, writes = await order("cancel session 2", "no, of the")
    assert not writes
