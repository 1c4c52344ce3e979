"""What users really say in the middle of a request."""

import asyncio

import pytest


@pytest.mark.parametrize("correction", ["no, 2.5", "yes, but only 2.5", "不对，改成2.5"])
async def test_a_new_value_is_previewed_in_place_of_the_old(say, reach, library, correction):
    old = (await say("pay the fine of 3 on LN0002")).steps[-1].confirm_token
    assert "2.5" in (await say(correction)).steps[-1].preview
    assert not (await reach.confirm(old, user="ada")).ok
    assert library.calls == []
    await say("yes")
    assert library.made("fine.pay") == [{"loan_no": "LN0002", "fine": 2.5}]


@pytest.mark.parametrize(
    ("text", "renewed"),
    [
        ("no, LN0003", ["LN0003"]),
        ("no sorry, LN0003, not LN0002", ["LN0003"]),
        ("no, the thai book", ["LN0003"]),
        ("when is LN0003 due?", ["LN0002"]),
        ("no, when is LN0003 due", []),
    ],
)
async def test_only_a_correction_changes_the_previewed_id(say, library, text, renewed):
    await say("renew LN0002")
    await say(text)
    await say("yes")
    assert [call["loan_no"] for call in library.made("loan.renew")] == renewed


@pytest.mark.parametrize(
    "answers",
    [["the one from yesterday"], ["the one ending 4242"], ["not the birds", "the latest"], ["昨天那本"]],
)
async def test_a_row_is_chosen_by_anything_it_holds(say, library, answers):
    library.rows[2]["status"] = "open, card 4242"
    await say("renew my book")
    for text in answers:
        answer = await say(text)
    assert answer.steps[-1].preview.startswith("Renew Thai")


async def test_a_row_that_was_not_listed_can_be_described(say, library):
    library.rows += [{"loan_no": f"LN1{n:03}", "book": f"Atlas {n}", "at": "2027-03-10"} for n in range(900)]
    await say("renew my book")
    assert (await say("umm")).status == "clarify"
    assert (await say("birds")).steps[-1].preview.startswith("Renew Garden Birds")


async def test_both_rows_are_each_confirmed_and_what_was_done_is_said(say, library):
    await say("renew the cooking book")
    await say("both")
    assert "Renew Italian" in (await say("yes")).reply
    dropped = await say("never mind")
    assert (dropped.status, library.made("loan.renew")) == ("partial", [{"loan_no": "LN0003"}])
    assert "already done" in dropped.reply


async def test_a_yes_sent_before_a_preview_does_not_confirm_it(say, library):
    await say("renew LN0002 and LN0003")
    await asyncio.gather(say("yes"), say("yes"), say("yes"))
    assert library.made("loan.renew") == [{"loan_no": "LN0002"}]
    assert (await say("yes")).status == "succeeded"


async def test_a_place_in_the_last_list_beats_an_earlier_id(say, library):
    await say("when is LN0001 due")
    await say("list my loans")
    assert (await say("renew the second book")).steps[-1].preview.startswith("Renew Italian")


async def test_it_is_the_row_that_the_clause_before_settled_on(say):
    await say("when is my book due, then renew it")
    assert (await say("thai")).steps[-1].preview.startswith("Renew Thai")


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("renew the origami book", "clarify"),
        ("renew my book", "awaiting_confirmation"),
        ("renew the birds book", "awaiting_confirmation"),
    ],
)
async def test_the_only_row_is_not_taken_for_another_thing(say, library, text, status):
    del library.rows[1:]
    assert (await say(text)).status == status


async def test_more_turns_the_page(say, library):
    library.rows = [{"loan_no": f"LN1{n:03}", "book": "Atlas"} for n in range(15)]
    await say("list my loans")
    page = await say("more")
    assert [row["loan_no"] for row in page.steps[0].data] == [f"LN101{n}" for n in range(5)]
    assert "11 to 15 of 15" in page.reply
    assert (await say("more")).status == "out_of_scope"


async def test_a_part_that_nothing_serves_is_named(say):
    answer = await say("what are the opening hours, and sing me a song about volcanoes")
    assert answer.status == "partial"
    assert "volcanoes" in answer.reply


async def test_a_waiting_request_says_where_it_stands(say):
    asked = await say("please forgive LN0002")
    for text in ("yes", "any news?"):
        answer = await say(text)
        assert (answer.id, answer.status) == (asked.id, "awaiting_approval")
    assert (await say("sing about volcanoes")).status == "out_of_scope"


async def test_a_corrected_id_goes_through_the_steps_checks_again(say, library):
    await say("keep the thai book longer")
    assert (await say("no, LN0002")).steps[-1].preview.startswith("Renew Italian")
    assert (await say("no, LN0001")).reply.endswith("That one cannot be renewed.")
    await say("yes")
    assert library.made("loan.renew") == []


@pytest.mark.parametrize("text", ["yes, renew it", "ok, renew LN0002"])
async def test_a_yes_with_the_verb_confirms(say, library, text):
    await say("renew LN0002")
    await say(text)
    assert library.made("loan.renew") == [{"loan_no": "LN0002"}]


@pytest.mark.parametrize("text", ["none of these", "都不是"])
async def test_a_choice_can_be_turned_down(say, text):
    await say("renew my book")
    assert (await say(text)).status == "rejected"


@pytest.mark.parametrize(
    ("step", "fine"),
    [("no, one more than that", 4), ("halve that", 1.5), ("少了，再加2", 5), ("no, 2 less", 1)],
)
async def test_a_value_is_corrected_by_a_step_from_what_it_is(say, library, step, fine):
    await say("pay the fine of 3 on LN0002")
    await say(step)
    await say("yes")
    assert library.made("fine.pay") == [{"loan_no": "LN0002", "fine": fine}]


async def test_a_token_does_not_confirm_a_write_on_a_row_that_has_changed(say, reach, library):
    token = (await say("renew the thai book")).steps[-1].confirm_token
    library.rows[2]["status"] = "returned"
    assert (await reach.confirm(token, user="ada")).error_type == "conflict"
    assert library.made("loan.renew") == []
