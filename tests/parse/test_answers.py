import pytest
from hypothesis import given
from hypothesis import strategies as st

from reach.parse import judge_answer, pick_option, read_answer, wants_other

YES = [
    "yes",
    "Yes.",
    "YES!",
    "ｙｅｓ",
    "y",
    "yes please",
    "Sure, go ahead",
    "ok thanks",
    "确认",
    "好的",
    "对，没错",
    "👍",
]
ANSWERS = {
    "yes": YES,
    "hedged": [
        *(
            "yes, but the other order",
            "ok wait",
            "yes?",
            "ok...",
            "yes if it's free",
            "yes no",
            "I guess",
            "not sure",
        ),
        *("yes 2", "sure 🙄", "可以吗", "好的但是换一个", "等一下", "yes " * 60 + "not"),
    ],
    "no": ["no", "No thanks", "don't", "not now", "不", "不用了", "先不要", "好的，先不要", "不确认"],
    "cancel": ["never mind", "no, forget it", "cancel", "算了", "取消"],
    None: ["yesterday's orders", "where is it", "thanks", "no problem", "行李在哪", "确认收货", "", "?"],
}


@pytest.mark.parametrize(
    ("text", "answer"), [(t, answer) for answer, texts in ANSWERS.items() for t in texts]
)
def test_answers(text, answer):
    assert read_answer(text) == answer


@given(
    st.sampled_from(YES),
    st.sampled_from(["but", "not", "wait", "if", "the other", "不", "先别", "吗", "?", "7"]),
    st.text(),
)
def test_a_yes_with_any_doubt_never_confirms(yes, doubt, more):
    assert read_answer(f"{yes} {doubt} {more}") != "yes"
    assert read_answer(f"{doubt} {yes}") != "yes"


CANCEL = (["cancel", "取消订单"], ["Electric kettle", "电水壶", "OD10000001"])
ASSIGN = (["assign", "approve", "通过"], ["Login fails", "Maria", "5"])
UPDATE = (["change"], ["Update: Plan B — quantity: 21 → 15"])
VERDICTS = [
    (UPDATE, "yes", "ok yes, do the change to 15|ok go ahead with the quantity change"),
    (UPDATE, "change", "yes, 21"),
    (CANCEL, "yes", "yes, cancel it|ok yes go ahead|好的，取消吧|yes, cancel the kettle|yesss|确认取消订单"),
    (CANCEL, "yes", "yes cancel OD10000001 please|no problem, go ahead|对，把电水壶取消掉|ok thanks"),
    (ASSIGN, "yes", "行，那通过吧|yes, approve it|yep, assign it"),
    (CANCEL, "no", "No, I want to keep it|forget it, I don't want them|算了，先不买了|I'd like to keep it"),
    (CANCEL, "no", "oh wait no, don't, I had the wrong one|hmm no, leave it, the fix isn't out yet|不取消了"),
    (CANCEL, "no", "算了算了，先别动，我再问问|don't cancel it|no, where is my parcel?|can we hold off?"),
    (ASSIGN, "no", "cancel|cancel it|好的，取消吧|no, I'll do it myself tomorrow|nooo|ok never mind"),
    (ASSIGN, "change", "no, 7|no sorry, Carlos, not Maria|yes, but 7|7|make it 7|改成30|不是，是张三"),
    (
        CANCEL,
        "change",
        "no, the chair|no, the other one|not the kettle|yes, not the kettle|sorry, OD10000002",
    ),
    (CANCEL, "unsure", "cancel|cancel it|取消|对了|Please correct.|ok wait|yes?|yes no|yeah right|sure 🙄"),
    (ASSIGN, "unsure", "yes, cancel it|yes, don't"),
    (CANCEL, "other", "get me a human|thanks|don't I get a refund?|不要运费吗|行李在哪|cancel the chair"),
    (CANCEL, "other", "yes, cancel the chair|yes, return it|yes if it's free|ok, cancelled|不锈钢的有货吗"),
]


@pytest.mark.parametrize(
    ("preview", "text", "verdict"), [(p, text, v) for p, v, texts in VERDICTS for text in texts.split("|")]
)
def test_the_verdict_on_an_answer_to_a_preview(preview, text, verdict):
    assert judge_answer(text, *preview).verdict == verdict


def test_after_an_interruption_only_an_explicit_yes_confirms():
    def confirms(text):
        return judge_answer(text, *CANCEL, interrupted=True).verdict == "yes"

    assert all(map(confirms, ["yes", "yep", "go ahead", "ok, cancel it", "确认", "好的，取消吧"]))
    assert not any(map(confirms, ["ok", "ok thanks", "yeah thanks", "sure", "好的", "好的谢谢", "嗯", "👍"]))


def test_approving_does_not_confirm_a_rejection():
    assert judge_answer("approve", ["refund"]).verdict == "yes"
    assert judge_answer("yes, reject it", ["reject"]).verdict == "yes"
    assert {judge_answer(text, ["reject", "驳回"]).verdict for text in ("approve", "同意")} == {"unsure"}


def test_a_no_keeps_what_follows_it():
    assert judge_answer("No sorry, Carlos, not Maria", *ASSIGN).rest == "Carlos, not Maria"
    assert judge_answer("no, 7", *ASSIGN).declines
    assert judge_answer("never mind").aborts
    assert not judge_answer("no").aborts


ROWS = ["Electric kettle, OD10000001", "Office chair, OD10000002", "跑鞋 OD10000003"]
PICKS = {
    0: ["the first one, thanks", "1", "kettle", "第一个"],
    1: ["the second", "#2", "2nd", "option two", "第二个", "the chair please", "od10000002", "0002"],
    2: ["the last one", "最后一个", "鞋", "那双跑鞋"],
    None: [
        "4",
        "0",
        "both",
        "两个",
        "not the kettle",
        "OD10000009",
        "kettle or chair",
        "where is my chair invoice from May",
        "",
    ],
}


@pytest.mark.parametrize(
    ("text", "index"), [(text, index) for index, texts in PICKS.items() for text in texts]
)
def test_picking_a_row(text, index):
    assert pick_option(text, ROWS) == index


def test_only_the_words_that_tell_options_apart_pick_one():
    assert [pick_option(text, ["申请退货", "申请退款"]) for text in ("退货", "我要退款", "申请")] == [
        0,
        1,
        None,
    ]


def test_a_label_that_is_a_number_comes_before_a_place():
    assert pick_option("2", ["2", "4"]) == 0


def test_asking_for_the_other_one():
    assert all(map(wants_other, ["no, the other one", "not that one", "the other order", "不是这个，另一个"]))
    assert not any(map(wants_other, ["cancel the other order", "no", "其他问题"]))


@pytest.mark.parametrize("text", ["查" * 8000, "a " * 4000])
def test_a_long_text_is_no_answer(text):
    assert read_answer(text) is None
