"""A reading that uses every word may still be doubted, by the signs that it shows."""

import re
from pathlib import Path

import pytest

from reach.parse.tasks import confidence, signs


def test_every_sign_has_a_fitted_risk_and_every_risk_a_sign():
    lines = re.findall(r"^ +yield (.*?), ", Path(signs.__file__).read_text("utf-8"), re.MULTILINE)
    named = {name for line in lines for name in re.findall(r'"(\w+)"', line)}
    assert named | {confidence.BASE} == confidence.risks().keys()


@pytest.mark.parametrize(
    "text", ["show Ada's tickets", "cancelled tickets for Bram Tully", "how many closed tickets are there?"]
)
async def test_the_catalogs_own_words_are_not_doubted_though_one_row_fits_or_none(say, text):
    answer = await say(text)
    assert answer.status == "succeeded" and 0.9 < answer.intent_list[0].confidence < 1


async def test_a_long_list_in_the_catalogs_own_words_is_not_doubted(say, desk):
    desk.add_tickets(30)
    assert (await say("list the waiting tickets")).status == "succeeded"


async def test_a_doubted_answer_is_given_as_partial_and_names_its_words(say):
    answer = await say("how many times has Bram Tully come?")
    assert answer.status == "partial" and answer.intent_list[0].confidence < confidence.LEAST_CONFIDENCE
    assert answer.unused == ["times", "come"] and "“times, come”" in answer.reply


async def test_a_doubted_answer_can_still_be_followed_up(say, monkeypatch):
    monkeypatch.setattr(confidence, "LEAST_CONFIDENCE", 1)
    answer = await say("show Ada's tickets", "only the urgent ones")
    assert "Cracked screen" in answer.reply and "Noisy fan" not in answer.reply


async def test_a_doubted_write_takes_one_yes_to_preview_and_another_to_make(say, desk, monkeypatch):
    monkeypatch.setattr(confidence, "LEAST_CONFIDENCE", 1)
    asked = await say("close ticket 2")
    assert asked.status == "clarify" and "not sure" in asked.reply
    assert (await say("yes")).status == "awaiting_confirmation" and not desk.writes
    assert (await say("yes")).status == "succeeded"
    assert desk.writes == [("close", 2, {"status": "closed"})]


async def test_a_no_leaves_a_doubted_write(say, desk, monkeypatch):
    monkeypatch.setattr(confidence, "LEAST_CONFIDENCE", 1)
    assert (await say("close ticket 2", "no")).status == "rejected"
    assert (await say("yes")).status != "awaiting_confirmation" and not desk.writes


@pytest.mark.parametrize("text", ["list the waiting issues", "工单列表"])
async def test_a_long_list_is_not_doubted_for_a_synonym_or_a_word_for_listing(say, desk, text):
    desk.add_tickets(30)
    assert (await say(text)).status == "succeeded"
