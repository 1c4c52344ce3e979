"""Results that go on to a peer on the official SDK, or to a tool."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reach.engine.flow.references import find_mention, requests_for_each
from reach.plan.attachments import within_budget
from reach.testing import Call, ScriptedModel
from reach.text import count_tokens
from reach.types.collaboration import Attachment
from tests.a2a_interface.foreign import said


@pytest.mark.parametrize(
    "messages",
    [
        ["Show the open issues and summarise them"],
        ["Show the open issues", "Summarise the list above"],
        ["查看问题列表，然后总结一下它们"],
    ],
)
async def test_a_peer_gets_the_rows_that_the_user_may_see_masked(tracker, peer, messages):
    answers = [await tracker.ask(text) for text in messages]
    [[request, attachment]] = peer.heard
    assert answers[-1].status == "succeeded" and messages[-1].endswith(request)
    rows = [{"issue_no": f"IS{n}", "title": f"Bug {n}", "pin": "***"} for n in (1, 2, 3)]
    assert json.loads(attachment) == {"title": "Open issues", "data": rows}


async def test_rows_past_the_budget_are_left_out_and_both_are_told(tracker, peer):
    tracker.issues = [tracker.issue(number) for number in range(400)]
    await tracker.start(limits={"context_tokens": 300})
    answer = await tracker.ask("Show the open issues and summarise them")
    sent = json.loads(peer.heard[0][1])
    note = f"Only the first {len(sent['data'])} of 400 rows."
    assert 10 < len(sent["data"]) < 30 and sent["trimmed"] == note
    assert answer.status == "partial" and answer.reply.endswith(note)


async def test_a_peers_reply_goes_on_to_a_peer_and_to_a_write(tracker, peer):
    async def write(request, task):
        await task.complete(
            said(task, "Trois bogues." if "French" in request.get_user_input() else "Three bugs.")
        )

    peer.behave = write
    await tracker.ask("Show the open issues and summarise them")
    preview = await tracker.ask("Translate that into French, then post that")
    assert peer.heard[1] == ["Translate that into French", "Three bugs."]
    assert preview.status == "awaiting_confirmation" and not tracker.made("notice.post")
    assert (await tracker.ask("yes")).status == "succeeded"
    assert tracker.made("notice.post") == [{"body": "Trois bogues."}]


@pytest.mark.parametrize(
    ("answer", "sent"),
    [("Show the open issues", "Bug 3"), ("Dear all,\nwe moved to Oslo.", "we moved to Oslo")],
)
async def test_with_nothing_to_refer_to_it_asks_and_uses_the_answer(tracker, peer, answer, sent):
    question = await tracker.ask("Summarise them")
    assert (question.status, peer.heard) == ("clarify", []) and '"them"' in question.reply
    assert (await tracker.ask(answer)).status == "succeeded"
    assert sent in peer.heard[0][1]


async def test_nothing_is_sent_for_a_result_that_failed_or_is_empty_or_is_anothers(tracker, peer):
    await tracker.ask("Show the open issues")
    assert (await tracker.ask("Summarise them", user="eve")).status == "clarify"
    tracker.broken = True
    failed = await tracker.ask("Show the open issues and summarise them")
    assert failed.status == "failed" and "Not done as a result: Writer" in failed.reply
    assert (await tracker.ask("Summarise them")).status == "clarify"
    tracker.broken, tracker.issues = False, []
    empty = await tracker.ask("Show the open issues and summarise them", session="other")
    assert "Not done as a result: Writer" in empty.reply and peer.heard == []


async def test_a_result_can_be_handed_on_again_after_the_peer_failed(tracker, peer):
    peer.behave = lambda request, task: task.failed(said(task, "Not now."))
    await tracker.ask("Show the open issues and summarise them")
    await tracker.ask("Summarise them")
    assert peer.heard[0][1] == peer.heard[1][1]


async def test_a_model_need_not_copy_the_rows_that_it_hands_on(tracker, peer):
    model = ScriptedModel(Call("issue.search"), Call("writer", {"text": "Summarise them"}), "Done.")
    await tracker.start(model=model)
    await tracker.ask("Give me the gist of whatever remains unresolved")
    assert "Bug 3" in peer.heard[0][1]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("summarise them", "them"),
        ("write a summary of these issues", "these"),
        ("which of them is urgent?", "them"),
        ("translate that into French", "that"),
        ("rewrite it", "it"),
        ("rank the list above", "the list above"),
        ("triage each of them", "each of them"),
        ("triage them one by one", "them one by one"),
        ("把上面的结果翻译成英文", "上面的结果"),
        ("逐个分析", "逐个"),
        ("Will it rain in Oslo?", None),
        ("What time is it?", None),
        ("Is it possible to pay by card?", None),
        ("Tell billing that my invoice is wrong", None),
        ("the forecast for this week", None),
        ("How is business these days?", None),
        ("Translate this: good morning", None),
        ('Translate "I like them" into French', None),
        ("My kettle leaks, return it", None),
        ("list the invoices above 500", None),
    ],
)
def test_words_that_surely_refer_to_a_result(text, words):
    mention = find_mention(text)
    assert (text[mention.start : mention.end] if mention and mention.sure else None) == words


@pytest.mark.parametrize(
    ("text", "requests"),
    [
        (
            "Forecast for each of Oslo, New York and Rome",
            ["Forecast for Oslo", "Forecast for New York", "Forecast for Rome"],
        ),
        ("For each of A1 and B2, check the stock", ["For A1, check the stock", "For B2, check the stock"]),
        ("rain for each of oslo and rome tomorrow?", ["rain for oslo tomorrow?", "rain for rome tomorrow?"]),
        ("Get the price of tea and rice separately", ["Get the price of tea", "Get the price of rice"]),
        ("分别查北京、上海的天气", ["查北京的天气", "查上海的天气"]),
        ("Compare Oslo and Rome", []),
        ("For each of them, read it and rate it", []),
    ],
)
def test_a_named_list_is_one_request_for_each_item(text, requests):
    assert list(requests_for_each(text).values()) == requests


VALUES = st.recursive(
    st.text(max_size=60) | st.integers(),
    lambda inner: st.lists(inner, max_size=8) | st.dictionaries(st.text(max_size=5), inner, max_size=4),
)


@settings(max_examples=40)
@given(VALUES, st.integers(20, 200))
def test_what_is_handed_on_fits_and_is_whole_or_marked(data, tokens):
    result = within_budget(Attachment(data=data), tokens, "en")
    assert result.data == data or result.trimmed
    assert count_tokens(result.as_text()) <= 2 * tokens + 30
