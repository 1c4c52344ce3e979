"""Jobs of several messages: a yes in everyday words, a correction with its reason, and pointing back."""

import pytest

from reach.parse import judge_answer, read_answer
from tests.tasks.studio import Studio

PAY = "record a payment of 30 in cash on invoice 1"


@pytest.fixture(scope="module")
def system():
    return Studio()


@pytest.mark.parametrize(
    "text", ["yes please, lovely", "aye that's right, go on", "yep, send it through", "没问题，提交"]
)
def test_a_yes_may_be_in_everyday_words(text):
    assert read_answer(text) == "yes"


@pytest.mark.parametrize(
    "text",
    ["lovely", "cool, ta", "aye, maybe", "lgtm?", "don't send it through", "nice, but wait", "不是这个"],
)
def test_praise_or_a_hedge_is_no_yes(text):
    assert judge_answer(text, ["cancel"]).verdict != "yes"


@pytest.mark.parametrize(
    ("correction", "written"),
    [
        ("no it was card", {"amount": 30, "method": "card"}),
        ("it was card, my mistake", {"amount": 30, "method": "card"}),
        ("better make that 35, I was rushing", {"amount": 35, "method": "cash"}),
        ("数错了，是35", {"amount": 35, "method": "cash"}),
        ("no, it was card, forget it", None),
        ("no, it wasn't card", None),
        ("hmm no, I'd better check the card first", None),
        ("no, don't, it was card", None),
        ("no, it was 35, and cancel lesson 2", None),
    ],
)
async def test_a_correction_may_come_with_its_reason(order, correction, written):
    _, writes = await order(PAY, correction)
    assert [body for name, _, body in writes if name == "take_payment"] == ([written] if written else [])


@pytest.mark.parametrize(
    ("said", "ids"),
    [
        ("when is Otto's lesson? | cancel that one", [2]),
        ("Friday's lessons | cancel the 5pm", [3]),
        ("cancel Otto's lesson | no, Lena's away", []),
    ],
)
async def test_a_later_message_is_about_the_rows_before_it(order, said, ids):
    assert (await order(*said.split(" | ")))[1] == [("cancel_lesson", id, {}) for id in ids]
