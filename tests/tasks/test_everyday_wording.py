"""Requests with an aside, a list, a slip or a loose noun, on an API as imported."""

import pytest

from tests.tasks.kennels import Kennels


@pytest.fixture(scope="module")
def system():
    return Kennels()


@pytest.mark.parametrize(
    ("text", "has", "lacks"),
    [
        ("how many cats are there?", "2 animals", "not sure"),
        ("the vet's asking which animals are dogs", "Noodle", "Olive"),
        ("doing the food order, list the cats", "Olive", "Noodle"),
        ("which walkers work mondays", "Hugo", "Wanda"),
        ("how deep is D12", "depth: 3", "D11"),
        ("who has more than one animal?", "Ada Quill", "Bram"),
        ("pull up Bram Oakes's record", "bram@example.com", "Noodle"),
        ("how many squeaky ducks have we got?", "17", "4.5"),
        ("which animals are dogs | no sorry, cats", "Olive", "Noodle"),
        ("which walks were more than half an hour late?", "Noodle", "Olive"),
        ("防绣狗链单价多少", "30", "猫条"),
        ("三楼的商品有哪些", "防锈狗链", "猫条"),
    ],
)
async def test_a_question_is_answered(order, text, has, lacks):
    answer, _ = await order(*text.split(" | "))
    assert (answer.status, has in answer.reply, lacks in answer.reply) == ("succeeded", True, False), (
        answer.reply
    )


@pytest.mark.parametrize(
    ("text", "writes"),
    [
        ("add chicken to Pickles's allergies", [("update_animal", 1, {"allergies": ["fish", "chicken"]})]),
        ("reschedule Pickles's walk to 3pm", [("reschedule_walk", 1, {"starts_at": "2027-03-12T15:00:00"})]),
        ("cancel Noodle's walk", [("cancel_walk", 3, {})]),
        ("cancel every walk on Friday", [("cancel_walk", 1, {}), ("cancel_walk", 2, {})]),
        ("the red harness is back, check it in", [("checkin_lead", 1, {})]),
        ("Olive's walk is with Wanda instead of Hugo", [("update_walk", 2, {"walker_id": 2})]),
        (
            "register Maeve Tully, maeve@example.com",
            [("create_owner", None, {"name": "Maeve Tully", "email": "maeve@example.com"})],
        ),
        ("set the Meadow round's start time to 6:45", [("update_round", 1, {"start_time": "06:45"})]),
        ("K36的猫粮入库20", [("restock_good", 3, {"quantity": 20})]),
        (
            "Ada Quill has moved to 14 Orchard Way, so update her address",
            [("update_owner", 1, {"address": "14 Orchard Way"})],
        ),
        ("猫条单价调到8毛5", [("update_good", 2, {"price": 0.85})]),
    ],
)
async def test_an_order_writes_what_it_says(order, text, writes):
    answer, written = await order(text)
    assert sorted(written) == writes, answer.reply


async def test_no_name_of_a_list_is_lost_at_its_comma(order):
    answer, written = await order("Pickles, Olive and Noodle are all ill, cancel their walks")
    assert sorted(id for _, id, _ in written) == [1, 2, 3], answer.reply


async def test_what_is_clean_is_not_said_to_need_cleaning(order):
    answer, written = await order("D12 is clean now")
    assert (written, answer.status == "succeeded") == ([], False), answer.reply


async def test_his_is_whoever_was_just_given_the_row(order):
    answer, written = await order("give walk 3 to Hugo and tell me his phone")
    assert (written, "555-0201" in answer.reply) == ([("update_walk", 3, {"walker_id": 1})], True), (
        answer.reply
    )


async def test_someone_who_asks_about_their_own_rows_is_no_aside(order):
    answer, _ = await order("Bram Oakes is asking which animals he has")
    assert ("Noodle" in answer.reply, "Olive" in answer.reply) == (True, False), answer.reply
