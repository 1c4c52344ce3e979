"""No word that could change the outcome is dropped in silence, and no mention of a write makes it."""

import pytest

from reach import Reach
from reach.adapters.python import contract_of
from reach.catalog import Catalog, Contract, IntentSpec, Settings
from reach.store import open_store

ISSUES = [
    {"number": 3, "title": "Webapp login fails", "status": "open", "kind": "bug"},
    {"number": 5, "title": "Dark mode", "status": "open", "kind": "feature"},
    {"number": 15, "title": "Slow search", "status": "closed", "kind": "bug"},
]
NUMBER = {"number": {"type": "integer", "title": "issue number"}}
BY_TITLE = {"number": {"capability": "issue.search", "label": "title"}}
TEXT = {"type": "string"}
# The id, the arguments, which of them are required, what else sets the contract apart, and its examples.
DESK = [
    (
        "issue.search",
        {"kind": {"enum": ["bug", "feature"]}},
        [],
        {},
        ["list the issues", "show the bug issues"],
    ),
    (
        "issue.query",
        NUMBER,
        ["number"],
        {"lookup": BY_TITLE},
        ["what is issue 1 about", "details of issue 2"],
    ),
    (
        "issue.close",
        NUMBER,
        ["number"],
        {"lookup": BY_TITLE},
        ["close the issue", "close issue 1", "关闭问题"],
    ),
    (
        "label.add",
        NUMBER | {"label": {"enum": ["urgent", "minor"]}},
        ["number", "label"],
        {},
        ["add the urgent label to issue 1", "add a minor label", "put the urgent label on issue 2"],
    ),
    (
        "visit.update",
        {"visit_id": {"type": "integer"}, "status": {"enum": ["booked", "done"]}, "room": TEXT},
        ["visit_id"],
        {},
        ["update visit 1", "change visit 2", "edit the visit"],
    ),
    (
        "wallet.top_up",
        {"amount": {"type": "number"}},
        ["amount"],
        {"require_confirm": False},
        ["top up 20", "please top up my wallet with 30", "top up my wallet", "给钱包充值20", "充值30元"],
    ),
    (
        "buchung.stornieren",
        {"buchung": {"type": "string", "pattern": "^BK[0-9]{4}$"}},
        ["buchung"],
        {"require_confirm": False},
        ["Bitte Buchung BK0002 stornieren", "Buchung stornieren", "Meine Buchung bitte stornieren"],
    ),
]


@pytest.fixture
def writes():
    return []


@pytest.fixture
async def reach(writes, tmp_path):
    def contract(id, properties, required, more, examples):
        def function(**arguments):
            if id == "issue.search":
                return [row for row in ISSUES if arguments.items() <= row.items()]
            if id == "issue.query":
                return next(row for row in ISSUES if arguments.items() <= row.items())
            writes.append((id, arguments))
            return {}

        return Contract(
            id=id,
            description=examples[0],
            params={"type": "object", "properties": properties, "required": required},
            auth={"level": "read" if id in ("issue.search", "issue.query") else "write"},
            adapter=contract_of(function).adapter,
            **more,
        )

    intents = [IntentSpec(id=entry[0], examples=entry[-1]) for entry in DESK]
    catalog = Catalog([contract(*e) for e in DESK], (), intents, Settings(encoder="none"), root=tmp_path)
    async with Reach(catalog, store=open_store("memory://", tmp_path)) as reach:
        yield reach


def previews(answer):
    return [step.preview for step in answer.steps if step.status == "awaiting_confirmation"]


@pytest.mark.parametrize("text", ["top up 50", "Please top up my wallet with 50", "给钱包充值50"])
async def test_a_plain_order_needs_no_preview(say, writes, text):
    await say(text)
    assert writes == [("wallet.top_up", {"amount": 50})]


@pytest.mark.parametrize(
    "messages",
    [
        *(f"top up {words}" for words in ("with my card ending in 4242", "100 minus 20", "50 tomorrow")),
        *(f"top up 50 {words}" for words in ("if it is empty", "every week", "for Bob", "once I am paid")),
        *("I topped up 50 yesterday", "remind me to top up 50", 'he wrote "top up 50"', "never top up 50"),
        *("top up my wallet|not 500", "top up my wallet|maybe 500 or so", "I almost went to top up 50"),
        *(
            "明天给钱包充值50",
            "我昨天充值了50",
            "提醒我充值50",
            "钱包充值50别再弄了",
            "充值50就免了",
            "余额不足的话充值50",
        ),
        *("Bitte Buchung BK0001 nicht stornieren", "Bitte Buchung BK0001 stornieren|ja"),
    ],
)
async def test_nothing_else_runs_unseen(say, writes, messages):
    for text in messages.split("|"):
        await say(text)
    assert writes == []


async def test_a_language_without_rules_is_told_how_to_confirm(say, writes):
    await say("Bitte Buchung BK0001 stornieren")
    assert '"yes"' in (await say("ja")).reply
    await say("yes")
    assert writes == [("buchung.stornieren", {"buchung": "BK0001"})]


async def test_a_write_asks_about_unused_words_and_may_go_on_without_them(say, writes):
    asked = await say("close issue 3 if it is fixed")
    assert (asked.status, asked.unused, previews(asked)) == ("clarify", ["if it is fixed"], [])
    assert previews(await say("yes"))
    await say("yes")
    assert writes == [("issue.close", {"number": 3})]


@pytest.mark.parametrize(
    "text", ["close every issue except 3", "close all issues but the webapp one", "close the oldest issue"]
)
async def test_rows_that_words_cannot_pick_are_offered(say, text):
    answer = await say(text)
    assert (answer.status, previews(answer)) == ("clarify", [])
    assert "oldest" in text or not any("Webapp" in choice for choice in answer.choices)


async def test_an_explicit_key_beats_a_word_match(say, writes):
    await say("close the issue dana/webapp#5")
    await say("yes")
    assert writes == [("issue.close", {"number": 5})]


async def test_a_description_beats_the_remembered_row(say):
    await say("what is issue 5 about")
    assert previews(await say("close the longest issue")) == []


@pytest.mark.parametrize(
    "text", ["remove the urgent label from issue 3", "unlabel issue 3 urgent", "delete the bug issues"]
)
async def test_a_near_miss_is_refused(say, text):
    answer = await say(text)
    assert (answer.status, answer.steps) == ("out_of_scope", [])


@pytest.mark.parametrize(
    "text", ["should issue 3 be closed", "closing issue 3 didn't help", "make sure nobody closes issue 3"]
)
async def test_a_statement_or_a_question_previews_nothing(say, text):
    assert previews(await say(text)) == []


@pytest.mark.parametrize("text", ["is issue 15 closed?", "did you close issue 15?"])
async def test_a_question_about_a_state_is_a_read(say, text):
    answer = await say(text)
    assert (answer.status, answer.steps[-1].data["status"]) == ("succeeded", "closed")


async def test_an_update_that_changes_nothing_is_not_sent(say, writes):
    asked = await say("update visit 5027")
    assert (asked.status, asked.steps) == ("clarify", [])
    assert previews(await say("status booked"))
    await say("yes")
    assert writes == [("visit.update", {"visit_id": 5027, "status": "booked"})]


@pytest.mark.parametrize(
    ("text", "unused"),
    [
        ("list the issues that aren't bugs", "that aren't bugs"),
        ("list the issues, leave out the bug ones", "leave out the bug ones"),
        ("list the issues from last March", "last March"),
        ("list the issues of Walter", "Walter"),
        ("list the closed issues", "closed"),
    ],
)
async def test_a_read_names_what_it_could_not_apply(say, text, unused):
    answer = await say(text)
    assert (answer.status, answer.unused, answer.steps[0].data) == ("partial", [unused], ISSUES)
    assert unused in answer.reply


@pytest.mark.parametrize("text", ["I got back 3 days ago, please list the bug issues", "hi, list the issues"])
async def test_back_story_and_courtesy_count_as_used(say, text):
    answer = await say(text)
    assert (answer.status, answer.unused) == ("succeeded", [])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("close the reminder emails about the dark mode issue", "reminder"),
        ("close issue 5. Sorry, wrong window, that was for Dave", "window"),
        ("close issue 5 at 6pm in New York", "York"),
        ("关闭问题5的邮件提醒", "提醒"),
    ],
)
async def test_a_write_needs_every_word_of_its_order_explained(say, text, words):
    answer = await say(text)
    assert (answer.status, previews(answer)) == ("clarify", [])
    assert words in " ".join(answer.unused) or answer.choices


@pytest.mark.parametrize(
    "text",
    [
        "could you go ahead and close issue 5 as soon as possible, thanks",
        "close issue 5, it was shipped yesterday",
        "We shipped the palette. Close issue 5",
        "close issue 5 because nobody upvoted it",
    ],
)
async def test_a_courtesy_a_story_or_a_reason_needs_no_explaining(say, text):
    assert previews(await say(text))
