"""Orders as people give them: as news, with a story, with a bare hour, and with second thoughts."""

import pytest

from tests.tasks.studio import Studio


@pytest.fixture(scope="module")
def system():
    return Studio()


@pytest.fixture
def check(order):
    async def check(*cases):
        found = [(said, (await order(*said.split(" | ")))[1]) for said, _ in cases]
        assert found == list(cases)

    return check


def booked(*pupils, at):
    return [("book_lesson", None, {"pupil_id": id, "teacher_id": 1, "starts_at": at}) for id in pupils]


def product(id, **changes):
    return [("update_product", id, changes)]


def lesson(id, **changes):
    return [("update_lesson", id, changes)]


def cancelled(*ids):
    return [("cancel_lesson", id, {}) for id in ids]


async def test_a_bare_hour_is_one_that_the_system_keeps_and_is_sent_as_its_rows_have_it(check):
    await check(
        ("book Lena with Hugo on Monday at 11", booked(1, at="2027-03-15T11:00:00")),
        ("book Lena with Hugo on Monday at 3", booked(1, at="2027-03-15T15:00:00")),
        ("book Lena with Hugo on Monday 10.30", booked(1, at="2027-03-15T10:30:00")),
        ("move Otto's lesson to 4 tomorrow", lesson(2, starts_at="2027-03-11T16:00:00")),
    )


async def test_news_of_a_named_row_is_an_order(check):
    lena = {"name": "Lena Marsh", "phone": "555-0101", "locker": None, "sms_reminders": False}
    await check(
        ("Rosin goes up to 8.95", product(1, price=8.95)),
        ("Lena doesn't want sms reminders any more", [("update_pupil", 1, lena)]),
        ("Lena just paid her invoice by card", [("take_payment", 1, {"amount": 60, "method": "card"})]),
    )


async def test_a_description_or_a_denial_is_no_news(check):
    await check(
        ("cancelled lessons this month", []),
        ("Lena doesn't get sms reminders", []),
        ("Lena just paid some of her invoice by card", []),
        ("Lena hasn't paid her invoice by card", []),
    )


async def test_a_story_or_a_reason_stands_beside_the_order(check):
    await check(
        ("Otto's ill, cancel his lesson", cancelled(2)),
        ("Otto is ill so cancel his lesson", cancelled(2)),
        ("cancel all of Friday's lessons, burst pipe", cancelled(2, 3)),
        ("cancel all of Friday's lessons, in the annex", []),
        ("Hugo's away on Friday, cancel his lessons that day", cancelled(2)),
    )


async def test_a_row_that_someone_has_is_changed_and_not_made(check):
    await check(
        ("give Lena's lesson tomorrow to Wanda", lesson(1, teacher_id=2)),
        ("check Otto in", [("arrive_lesson", 2, {})]),
        ("move Otto's lesson to Monday, same time", lesson(2, starts_at="2027-03-15T14:00:00")),
    )


async def test_a_step_has_the_sign_of_its_verb(check):
    await check(
        ("adjust the Rosin down by 3", [("adjust_product", 1, {"delta": -3})]),
        ("adjust the Capo by 4", [("adjust_product", 2, {"delta": 4})]),
    )


async def test_it_is_the_field_that_was_just_asked_about(check):
    await check(
        ("how many Capo in stock? | make it 12", product(2, in_stock=12)),
        ("what is the price of the Capo? | make it 12", product(2, price=12)),
    )


async def test_a_colon_may_bring_in_a_value_or_a_text(check):
    otto = {"name": "Otto Reyes", "phone": "555-0102", "locker": "B2", "sms_reminders": True}
    await check(
        ("new phone for Otto: 555-0199", [("update_pupil", 2, otto | {"phone": "555-0199"})]),
        ("new locker for Otto: top left", [("update_pupil", 2, otto | {"locker": "top left"})]),
    )


async def test_a_correction_may_open_with_an_excuse(check):
    booking = "book Lena with Hugo on Monday at 9am"
    await check(
        (f"{booking} | sorry make that 9.30", booked(1, at="2027-03-15T09:30:00")),
        (f"{booking} | sorry, she said Tuesday, same time", booked(1, at="2027-03-16T09:00:00")),
        ("set the price of the Capo to 15 | sorry misread, 16", product(2, price=16)),
        ("set the price of the Capo to 15 | scratch that", []),
    )


async def test_a_chinese_verb_may_be_cut_short_but_is_never_its_opposite(check):
    await check(
        ("把钢琴三级退了", [("refund_exam", 1, {})]),
        ("钢琴三级退了吗", []),
        ("古筝五级记不合格", [("fail_exam", 2, {})]),
        ("古筝五级记合格", []),
    )


async def test_everyday_words_order_a_change_in_their_frames(check):
    await check(
        ("knock 2 off the Capo's price", product(2, price=12)),
        ("put Wanda on Lena's lesson tomorrow", lesson(1, teacher_id=2)),
        ("Otto rang, cancel his lesson", cancelled(2)),
        ("the Capo's price is 15 now, update that", product(2, price=15)),
        ("Lena wants a lesson with Hugo on Monday at 11", booked(1, at="2027-03-15T11:00:00")),
    )


async def test_those_words_order_nothing_outside_their_frames(check):
    await check(
        ("is Wanda on Lena's lesson tomorrow?", []),
        ("Otto rang", []),
        ("the Capo's price is 15 now, don't update that", []),
        ("Lena doesn't want a lesson with Hugo on Monday at 11", []),
        ("Lena wants to know about a lesson with Hugo on Monday at 11", []),
    )


async def test_a_question_after_an_order_is_answered_too(order):
    answer, writes = await order("cancel Otto's lesson and tell me his phone")
    assert (writes, "555-0102" in answer.reply) == (cancelled(2), True)
