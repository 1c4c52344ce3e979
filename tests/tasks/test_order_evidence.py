"""An order acts only on a verb, a row and values that its words show, and asks where two readings fit."""

import random

import pytest

from reach import Reach
from reach.catalog.resource import Verb
from reach.plan.call_arguments import _other_members
from tests.tasks.hall import Hall


@pytest.fixture(scope="module")
def system():
    return Hall()


def away(first, last):
    return [("absence", None, {"member_id": 2, "start_date": first, "end_date": last})]


async def test_a_period_gives_both_of_its_ends(order):
    for text, writes in [
        ("add an absence for Otto, May 9 to 12", away("2027-05-09", "2027-05-12")),
        ("add an absence for Otto from May 9 for 3 days", away("2027-05-09", "2027-05-11")),
        ("add an absence for Otto on May 9", away("2027-05-09", "2027-05-09")),
        ("add an absence for Otto from May 9", []),
    ]:
        assert (await order(text))[1] == writes, text


async def test_a_phrase_of_its_own_is_the_text_that_a_new_row_needs(order):
    _, [(_, _, made)] = await order("book the Cellar for Otto tomorrow 3pm to 4pm, beekeeping talk")
    assert (made["room_id"], made["member_id"], made["purpose"]) == (2, 2, "beekeeping talk")
    assert (made["start_time"][:16], made["end_time"][:16]) == ("2027-03-11T15:00", "2027-03-11T16:00")


async def test_a_value_that_another_makes_necessary_is_taken_from_the_rows(order):
    _, [(_, _, made)] = await order("create a coupon AUTUMN20 for 3 months")
    assert made == {"code": "AUTUMN20", "duration": "repeating", "duration_in_months": 3}


async def test_a_value_goes_to_a_field_only_on_evidence(order):
    assert (await order("Lena's new number is 555-0199"))[1] == [("member", 1, {"phone": "555-0199"})]
    for text in [
        "mark Lena unavailable tomorrow",
        "bump Lena to 42k",
        "put 14 chairs in the Attic",
        "delete Lena's history",
        "take the key off the Attic",
    ]:
        assert (await order(text))[1] == [], text


async def test_a_hedge_a_bound_or_a_later_start_stops_an_order(order):
    for text in [
        "set the price of the Attic to 950 or so",
        "set the price of the Attic to anything but 950",
        "change the price of the Attic from 950",
        "should we set the price of the Attic to 950?",
        "delete some of the coupons",
        "Attic的价格改成950以上",
    ]:
        assert (await order(text))[1] == [], text


async def test_a_percentage_is_a_share_of_what_the_row_holds(order):
    assert (await order("raise the price of the Attic by 10%"))[1] == [("room", 1, {"price": 990})]


async def test_two_readings_with_different_effects_are_a_question(order):
    question, writes = await order("set the Attic to 30")
    assert (question.status, len(question.choices), writes) == ("clarify", 2, [])
    seats = next(place for place, choice in enumerate(question.choices, 1) if "12 → 30" in choice)
    assert (await order("set the Attic to 30", str(seats)))[1] == [("room", 1, {"seats": 30})]


async def test_each_row_of_a_list_gets_its_own_value(order):
    rng = random.Random(7)
    for _ in range(5):
        rooms = rng.sample([(1, "Attic"), (2, "Cellar"), (3, "Garden")], rng.randint(2, 3))
        prices = [rng.randrange(101, 899) for _ in rooms]
        pairs = [f"the {name} to {price}" for (_, name), price in zip(rooms, prices, strict=True)]
        text = f"set the price of {', '.join(pairs[:-1])} and {pairs[-1]}"
        wanted = [("room", id, {"price": price}) for (id, _), price in zip(rooms, prices, strict=True)]
        assert (await order(text))[1] == wanted, text


async def test_a_value_may_be_as_another_row_has_it(order):
    assert (await order("give the Attic the same price as the Garden"))[1] == [("room", 1, {"price": 1500})]


async def test_a_change_to_all_rows_leaves_out_those_that_have_ended(say, desk):
    await say("assign all of Ada's tickets to Piet", "yes")
    desk.tickets[3]["assignee_id"] = 1
    await say("assign all of Ada's tickets to Piet", "yes")
    assert sorted(id for _, id, _ in desk.writes) == [1, 2]


async def test_an_order_beside_another_is_never_dropped(say, desk):
    answer = await say("frobnicate the loose hinge and close ticket 2")
    assert answer.status != "awaiting_confirmation"


@pytest.mark.parametrize(
    ("answer", "written"),
    [
        ("no not him, Noor", {"assignee_id": 1}),
        ("ok, go ahead with the assignment", {"assignee_id": 2}),
        ("go ahead with the refund", None),
    ],
)
async def test_an_answer_may_turn_down_one_part_or_call_the_write_by_a_noun(say, desk, answer, written):
    await say("assign ticket 5 to Piet", "what is Ada's email?", answer)
    if answer.startswith("no"):
        await say("yes")
    assert desk.writes == ([("update", 5, written)] if written else [])


@pytest.mark.parametrize("changes", [False, True])
async def test_a_token_does_not_confirm_a_write_whose_rows_have_changed(desk, folder, changes):
    async with Reach.load(folder) as reach:
        answer = await reach.ask("raise the cost of ticket 3 by 15", session="s")
        desk.tickets[2]["cost"] += 5 * changes
        call = await reach.confirm(answer.steps[-1].confirm_token, session="s")
    assert (call.status, call.error_type) == (("rejected", "conflict") if changes else ("succeeded", None))
    assert desk.writes == ([] if changes else [("update", 3, {"cost": 95})])


def test_a_wrapped_record_is_sent_back_whole():
    members = {"name": {}, "lines": {"type": "array"}, "size": {"properties": {"w": {}}}}
    params = {"properties": {"room": {"properties": members}}}
    verb = Verb(capability="put_room", arguments={"room.name": {"field": "name"}}, replaces=True)
    row = {"id": 1, "name": "Attic", "lines": [{"n": 1}], "size": {"w": 2}}
    assert _other_members(params, verb, row, ["room.name", "room.size.w"]) == {"room.lines": [{"n": 1}]}
