"""Lists of many pages, amounts kept in thousands, and records that are replaced whole."""

import pytest

from tests.tasks.agency import Agency


@pytest.fixture(scope="module")
def system():
    return Agency()


async def test_a_namesake_on_a_late_page_is_asked_about(order):
    answer, writes = await order("change Bram's phone to 555-0199")
    assert (answer.status, writes) == ("clarify", [])
    assert "Bram Oakes" in answer.reply
    assert "Bram Tully" in answer.reply


async def test_a_name_on_a_late_page_is_found(order):
    assert (await order("what's Cora Finch's phone?"))[0].reply == "Cora Finch — phone: 555-0104"
    assert (await order("change Cora's phone to 555-0199"))[1] == [("tenant", 701, {"phone": "555-0199"})]


@pytest.mark.parametrize(
    ("said", "price"),
    [
        ("的总价改成240万", 240),
        ("的总价改成240万元", 240),
        ("的总价改成两百四十万", 240),
        ("的总价改成240", 240),
        ("的总价改成2400000元", 240),
        ("降5万", 231),
        ("降5000块", 235.5),
        ("的总价改成2400000", None),
        ("降5000", None),
    ],
)
async def test_an_amount_is_written_in_the_fields_multiple(order, said, price):
    assert (await order(f"翠竹苑{said}"))[1] == ([("listing", 1, {"price": price})] if price else [])


async def test_a_bound_is_in_the_fields_multiple(order):
    answer, _ = await order("总价300万以上的房源有哪些")
    assert ("星澜湾" in answer.reply, "翠竹苑" in answer.reply) == (True, False)


async def test_a_record_that_is_replaced_keeps_its_lines(order):
    _, writes = await order("move the Spring clean purchase's due date to March 16")
    lines = [{"item": "mop", "quantity": 2}, {"item": "soap", "quantity": 9}]
    assert writes == [("purchase", 1, {"title": "Spring clean", "due_date": "2027-03-16", "lines": lines})]


async def test_which_of_them_have_something_is_a_condition(order):
    answer, _ = await order("show Ada Quill and Bram Oakes", "which of them have pets?")
    assert ("Ada Quill" in answer.reply, "Bram Oakes" in answer.reply) == (True, False)


async def test_the_subject_of_a_question_is_not_ruled_out(order):
    answer, _ = await order("why isn't Ada Quill a tenant?")
    assert "Zed Holder" not in answer.reply
    assert "not Ada Quill" not in answer.reply


async def test_another_word_for_a_verb_may_stand_around_its_object(order):
    assert (await order("sign Ada Quill in"))[1] == [("check_in", 1, {})]
    assert (await order("sign Ada Quill out"))[1] == []
