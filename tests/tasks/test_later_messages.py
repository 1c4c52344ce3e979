"""What follows a first message: answers with chatter, corrections and follow-ups."""

import pytest

CLOSE, COST = "close ticket 2", "set the cost of ticket 2 to 40"


@pytest.mark.parametrize(
    "text",
    [
        "grand, go ahead",
        "yes, that's exactly it",
        "I've rung her, go ahead",
        "go ahead :)",
        "对对对，就这么弄",
    ],
)
async def test_a_yes_may_come_with_chatter(say, desk, text):
    await say(CLOSE, text)
    assert desk.writes == [("close", 2, {"status": "closed"})]


@pytest.mark.parametrize(
    "text",
    [
        "tomorrow, go ahead",
        "Piet, go ahead",
        "when she rings, go ahead",
        "it isn't fixed, go ahead",
        "I'll ask her first, yes",
        "he's here, ok",
        "yes, I'll think about it",
        "she's here, go ahead?",
        "等她来了，确认",
    ],
)
async def test_a_remark_that_may_matter_is_no_yes(say, desk, text):
    await say(CLOSE, text)
    assert not desk.writes


@pytest.mark.parametrize("text", ["yes, I've checked with the office", "ok do it, I'll tell Bram Tully"])
async def test_a_yes_that_goes_on_shows_the_same_preview_again(say, text):
    answer = await say(CLOSE, text)
    assert answer.status == "awaiting_confirmation"
    assert "Noisy fan" in answer.reply


@pytest.mark.parametrize(
    "text",
    [
        "never mind, she says she'll make it",
        "nope, wrong one",
        "scrap that",
        "let me check with Ada first",
        "stop, wrong ticket",
        "make it the zebra instead",
        "搞错人了",
        "先缓缓",
    ],
)
async def test_a_no_or_a_change_that_cannot_be_made_leaves_nothing_waiting(say, desk, text):
    assert (await say(CLOSE, text)).status == "rejected"
    await say("yes")
    assert not desk.writes


@pytest.mark.parametrize(
    ("said", "written"),
    [
        (f"{COST} | argh typo, 45", [(2, {"cost": 45})]),
        (f"{COST} | 40 is wrong, it should be 45", [(2, {"cost": 45})]),
        (f"{COST} | how about 45?", [(2, {"cost": 45})]),
        (f"{COST} | no wait 270, no 280", [(2, {"cost": 280})]),
        (f"{COST} | no, 270, not 280", [(2, {"cost": 270})]),
        (f"{COST} | 改成270，不对，280", [(2, {"cost": 280})]),
        (f"{COST} | 不是40是45", [(2, {"cost": 45})]),
        (f"{COST} | no | sorry, make it 45", [(2, {"cost": 45})]),
        (f"{COST} | yes | oops, 45", [(2, {"cost": 40}), (2, {"cost": 45})]),
        (f"{COST} | yes | same for ticket 5", [(2, {"cost": 40}), (5, {"cost": 40})]),
        (f"{COST} | yes | the loose hinge too", [(2, {"cost": 40}), (5, {"cost": 40})]),
        (f"{COST} | yes | thanks | same for ticket 5", [(2, {"cost": 40})]),
        ("add 5 to the cost of ticket 5 | yes | oops, 6", [(5, {"cost": 50})]),
        ("set the cost of ticket 99 to 40 | sorry, I meant ticket 5", [(5, {"cost": 40})]),
        ("set the cost of Ada's ticket to 40 | oh sorry, the second, she's in a hurry", [(2, {"cost": 40})]),
        ("when is ticket 5 due? | move it to the Wednesday", [(5, {"due_date": "2027-03-31"})]),
        ("when is ticket 5 due? | push it back to Monday", [(5, {"due_date": "2027-04-05"})]),
        ("when is ticket 5 due? | move it to the 20th", [(5, {"due_date": "2027-04-20"})]),
        ("when is ticket 5 due? | make it this Friday", [(5, {"due_date": "2027-03-12"})]),
        ("make the noisy fan due on 14 May | sorry, the 18th", [(2, {"due_date": "2027-05-18"})]),
        ("low priority tickets that are open | set the cost of Ada's ticket to 40", [(2, {"cost": 40})]),
    ],
)
async def test_a_later_message_changes_or_repeats_an_order(say, desk, said, written):
    await say(*said.split(" | "), "yes")
    assert [(id, body) for _, id, body in desk.writes] == written


@pytest.mark.parametrize(
    ("said", "shown"),
    [
        ("what's Ada's phone? | not the phone, the email", "ada@example.com"),
        ("what's Ada's phone? | sorry, I meant her email", "ada@example.com"),
        ("what's Ada's phone? | 搞错人了，是林小雨", "0161 496 0004"),
        ("show Bram Oakes's ticket | his phone?", "0161 496 0002"),
        ("show ticket 3 | which technician?", "Noor Hadley"),
    ],
)
async def test_a_later_question_leans_on_the_answer_before(say, said, shown):
    answer = await say(*said.split(" | "))
    assert answer.status == "succeeded"
    assert shown in answer.reply
    assert "Piet" not in answer.reply


async def test_a_follow_up_keeps_the_warning_about_unused_words(say):
    answer = await say("list the waterlogged tickets due in March", "what about April?")
    assert (answer.status, answer.unused) == ("partial", ["waterlogged"])
    assert "Loose hinge" in answer.reply


async def test_a_clause_that_only_says_to_enter_the_new_row_is_no_task(say, desk):
    await say('new ticket for Ada called "Bent pin". Add it and assign it to Piet', "yes", "yes")
    assert [name for name, _, _ in desk.writes] == ["create", "update"]


async def test_a_side_question_may_open_with_hold_on(say, desk):
    assert "0161 496 0001" in (await say(CLOSE, "hold on, what's Ada's phone?")).reply
    await say("ok I talked to her, go ahead and close it")
    assert desk.writes == [("close", 2, {"status": "closed"})]
