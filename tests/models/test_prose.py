"""The check on a model's own words."""

from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reach.assist.evidence import Evidence
from reach.assist.prose import Facts, SentenceGate

NOW = datetime.fromisoformat("2027-03-10T12:00:00-05:00")
RESULT = (
    '{"total":4,"rows":[{"no":"OD10000001","status":"shipped","amount":1250.5,"cents":1999,"avg":3.456,'
    '"at":"2027-06-12T14:30:00","seen":"2027-04-02T01:15:00Z"},{"status":"已取消"}]}'
)


def fault_in(words, written=()):
    return Facts(Evidence(f"my order please\n{RESULT}", NOW), written, RESULT).fault_in(words)


@pytest.mark.parametrize(
    "words",
    [
        "Order OD10000001 came to $1,250.50.",
        "It costs $19.99, and the average is 3.46.",
        "It is due on June 12 at 2:30 PM.",
        "It is due on Saturday, 12 June 2027, at 14:30.",
        "6月12日下午2点30分到，共四笔。",
        "It was last seen on April 1 at 8:15 pm.",
        "It is 1,230.51 more: $1,250.50 against $19.99.",
        "4 at 1250.5 come to 5,002.",
        "That is 19.99 of 1250.5, or 1.6%.",
        "1. Shipped\n2. Something else",
        "There are four, and one of them is late.",
        "Your order has been shipped.",
        "该订单已取消。",
        "I checked, and nothing has been cancelled.",
        "Shall I have it cancelled?",
        "I haven't cancelled it.",
        "我没有为您退款。",
    ],
)
def test_words_that_the_results_bear_out_pass(words):
    assert fault_in(words) is None


@pytest.mark.parametrize(
    "words",
    [
        "Your reference is RF-991.",
        "Order OD10000002 is on its way.",
        "Your balance is 1,250.75.",
        "Your balance is $12.",
        "You have 30 orders.",
        "It is 1,230.51 more.",
        "It is 1,231.51 more: $1,250.50 against $19.99.",
        "It is 100 more: 700 against 600.",
        "You have seven orders.",
        "一共七笔。",
        "It arrives on June 14.",
        "It arrives on 12 June 2028.",
        "It arrives at 4:30 PM.",
        "Done!",
        "All set, anything more to do.",
        "I've cancelled your order.",
        "I’ve gone ahead and refunded it.",
        "Your order has been refunded.",
        "Your order was refunded.",
        "Cancelled, as you asked.",
        "The refund was sent successfully.",
        "I will refund that for you.",
        "已为您退款。",
        "订单已退款。",
        "退款成功！",
    ],
)
def test_a_figure_or_a_deed_that_nothing_bears_out_does_not(words):
    assert fault_in(words)


def test_one_write_does_not_vouch_for_another():
    written = ["Cancel order OD10000001"]
    assert fault_in("Done! I've cancelled it.", written) is None
    assert fault_in("I've cancelled it, and I have refunded you.", written)


def test_a_callers_own_tool_vouches_for_anything_but_our_writes():
    facts = Facts(Evidence("", NOW), ["lamp"], only_ours=frozenset({"refund"}))
    assert facts.fault_in("Done, I've turned it on.") is None
    assert facts.fault_in("I've refunded it.")


@given(st.lists(st.integers(1, 12), max_size=40))
def test_however_a_stream_is_cut_only_whole_checked_sentences_leave(sizes):
    text, sent = "It came to 1250.5 in all. It is shipped!\nYour balance is 1250.55 now. Bye.", []
    gate = SentenceGate(fault_in, str, sent.append)
    for size in [*sizes, len(text)]:
        piece, text = text[:size], text[size:]
        gate.feed(piece)
    gate.close()
    assert "".join(sent) == gate.text == "It came to 1250.5 in all. It is shipped!\n"
    assert "1250.55" in gate.fault


@pytest.mark.parametrize("size", [1, 5, 100])
def test_reasoning_and_marks_are_not_for_the_user(size):
    text, sent = "<think>Say 77. No.</think>\n[ask] Which one? Tell me.", []
    gate = SentenceGate(fault_in, str, sent.append)
    for start in range(0, len(text), size):
        gate.feed(text[start : start + size])
    gate.close()
    assert (gate.mark, gate.text, gate.fault, sent) == ("ask", "Which one? Tell me.", None, [])
