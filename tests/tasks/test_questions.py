"""Questions about rows, on an API as imported and with no model."""

import gc

import pytest

from reach import Reach
from reach.collector import collector_paused
from reach.query.tables import Tables

TITLES = ("Cracked screen", "Noisy fan", "Dead battery", "Sticky keyboard", "Loose hinge", "Broken port")


def ids_in(answer):
    assert answer.status == "succeeded", answer.reply
    return [id for id, title in enumerate(TITLES, 1) if title in answer.reply]


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("show Ada's tickets", [1, 2, 4]),
        ("open tickets for ada qiull", [1, 2]),
        ("which tickets have nobody assigned?", [2, 5]),
        ("low priority tickets that aren't closed", [2, 5]),
        ("tickets that cost more than 50", [1, 3]),
        ("what's overdue?", [1]),
        ("tickets due tomorrow", [3]),
        ("tickets due in February", [4, 6]),
        ("tickets of customers in York", [3, 6]),
        ("the most expensive ticket", [1]),
        ("all tickets except Ada's", [3, 5, 6]),
        ("my tickets", [1, 3, 6]),
        ("林小雨的工单", [6]),
        ("tickets due between now and the end of March", [2, 3]),
        ("tickets due between today and 11 March inclusive", [3]),
        ("tickets due tomorow", [3]),
        ("Ada's open tickets, for the weekly report", [1, 2]),
        ("Ada's tickets, don't count the closed ones", [1, 2]),
        ("tickets that have an assignee", [1, 3, 4, 6]),
        ("open ticket 3", [3]),
    ],
)
async def test_a_description_picks_its_rows(say, text, ids):
    assert ids_in(await say(text)) == ids


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("how many open tickets are there?", "3 tickets"),
        ("total cost of Ada's tickets", "175.5"),
        ("what is the average cost of the low priority tickets", "33.5"),
        ("which customer has the most tickets?", "Ada Quill: 3"),
        ("what's Bram Oakes's email?", "bram@example.com"),
        ("when is the noisy fan due?", "2027-03-12"),
        ("what's the phone number of the technician on ticket 4", "0161 496 0102"),
        ("is ticket 4 still open?", "closed"),
        ("how much more does the cracked screen cost than the dead battery?", "differ by 40"),
        ("email for Ada Quill", "ada@example.com"),
        ("remind me what Ada's email is", "ada@example.com"),
        ("I need to ring Ada Quill, what's her phone number?", "0161 496 0001"),
    ],
)
async def test_the_figure_or_field_that_was_asked_for_is_given(say, text, said):
    answer = await say(text)
    assert (answer.status, said in answer.reply) == ("succeeded", True), answer.reply


async def test_a_follow_up_narrows_or_replaces_a_condition(say):
    assert ids_in(await say("open tickets for Ada", "which of them have nobody assigned?")) == [2]
    assert ids_in(await say("open tickets for Ada", "and Tully?")) == [5]


async def test_nothing_found_by_plain_words_is_an_answer(say):
    answer = await say("urgent tickets", "which of them have nobody assigned?")
    assert (answer.status, "no tickets" in answer.reply) == ("succeeded", True), answer.reply


async def test_a_word_that_may_be_a_condition_is_never_dropped_in_silence(say):
    answer = await say("list the waterlogged tickets")
    assert (answer.status, answer.unused) == ("partial", ["waterlogged"])


async def test_a_count_runs_over_every_page_and_a_list_stays_short(say, desk):
    desk.add_tickets(450)
    assert "451 tickets" in (await say("how many tickets are waiting?")).reply
    first, second = await say("list the waiting tickets"), await say("show more")
    assert first.reply.count("\n- ") == second.reply.count("\n- ") == 10
    assert ("Dead battery" in first.reply, "Dead battery" in second.reply) == (True, False)


async def test_no_figure_is_given_over_a_part(say, desk):
    desk.add_tickets(450)
    desk.broken_page = 3
    answer = await say("how many tickets are waiting?")
    assert answer.status == "partial"
    assert not any(map(str.isdigit, answer.reply))


async def test_one_users_rows_are_not_anothers_pronoun(say):
    await say("show ticket 2")
    answer = await say("close it", user="Piet Vance")
    assert "Noisy fan" not in answer.reply or answer.status == "clarify"
    assert answer.status != "awaiting_confirmation"


async def test_examples_teach_a_word_for_the_rows(desk, folder):
    (folder / "intents/list_tickets.yaml").write_text(
        "id: list_tickets\nexamples: [list the gripes, any new gripes]"
    )
    async with Reach.load(folder) as reach:
        assert ids_in(await reach.ask("urgent gripes")) == [1]


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("tickets that are still marked urgent", [1]),
        ("Ada's tickets, closed ones too", [1, 2, 4]),
        ("tickets that haven't been closed yet", [1, 2, 3, 5]),
        ("low priority tickets, not counting closed", [2, 5]),
        ("Ada's tickets that are still open", [1, 2]),
        ("which tickets are due by 11 March?", [1, 3, 4, 6]),
        ("tickets due from 12 March on", [2, 5]),
        ("urgent tickets, all customers", [1]),
    ],
)
async def test_a_description_with_a_clause_is_a_question(say, desk, text, ids):
    assert ids_in(await say(text)) == ids
    assert not desk.writes


@pytest.mark.parametrize(
    ("text", "has", "lacks"),
    [
        ("customers with no open ticket", "Bram Oakes", "Ada Quill"),
        ("total cost of the tickets per customer", "Bram Oakes: total cost: 80", "Noisy fan"),
        ("how many tickets does Ada have vs Bram Oakes?", "Ada Quill: 3", "Tully"),
        ("contact details for Bram Oakes", "bram@example.com", "Dead battery"),
        ("who's working on the dead battery?", "Noor Hadley", "Piet"),
        ("which punters are in York?", "Bram Oakes", "Ada Quill"),
        ("the cost of Cracked scren", "120", "35.5"),
    ],
)
async def test_the_kind_of_thing_that_was_asked_for_is_given(say, text, has, lacks):
    answer = await say(text)
    assert (answer.status, has in answer.reply, lacks in answer.reply) == ("succeeded", True, False), (
        answer.reply
    )


async def test_first_after_a_superlative_sorts_and_picks_no_one_row(say):
    reply = (await say("open tickets, earliest due first")).reply
    assert reply.index("Cracked screen") < reply.index("Noisy fan") < reply.index("Loose hinge")


async def test_she_is_the_person_who_was_just_named(say):
    assert ids_in(await say("who is the customer on ticket 2?", "what tickets does she have?")) == [1, 2, 4]


async def test_a_wish_to_skip_a_day_is_no_exception(say):
    answer = await say("Ada wants to skip 12 March, cancel her tickets for that day")
    assert "Cracked screen" not in answer.reply


@pytest.mark.parametrize(
    "texts",
    [
        ["which tickets need a phone?"],
        ["tickets that are urgent or overheating"],
        ["frobnicate ticket 2", "oops, ticket 3"],
        ["tickets costing 77"],
        [", ".join(map(str, range(100, 160))) + " tickets"],
    ],
)
async def test_a_doubtful_reading_never_succeeds(say, texts):
    assert (await say(*texts)).status != "succeeded"


async def test_rows_are_freed_with_their_ask_and_do_not_wait_for_the_collector(say):
    def tables():
        return {id(found) for found in gc.get_objects() if type(found) is Tables}

    with collector_paused():
        before = tables()
        assert ids_in(await say("show Ada's tickets"))
        assert tables() <= before
