import pytest

from reach.catalog import Catalog, Contract
from reach.catalog.intent import IntentSpec
from reach.parse import expand_option, parse_request
from reach.parse.corrections import with_corrections
from reach.parse.route import RoutedClause, Routing
from reach.parse.small_talk import asks_for_something
from reach.parse.values.normalized import normalize
from reach.retrieve import Index
from reach.types.intent import Intent, Recent
from tests.parse.kit import NOW

DUE, RENEW, REFUND = "loan.query", "loan.renew", "fine.refund"


@pytest.fixture
def say(library):
    """The parse of the last of these messages, in one conversation."""

    def say(*messages):
        recent = None
        for text in messages:
            parse = parse_request(text, *library, NOW, recent)
            recent = Recent(tuple(parse.intent_list))
        return parse

    return say


def calls(parse):
    return [(intent.action, *intent.target.values()) for intent in parse.intent_list]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Renew LN0001 and LN0002", [(RENEW, "LN0001"), (RENEW, "LN0002")]),
        ("续借LN0001和LN0002", [(RENEW, "LN0001"), (RENEW, "LN0002")]),
        ("Renew LN0001 or LN0002", [(RENEW,)]),
        ("Keep LN0001, renew LN0002", [(RENEW, "LN0002")]),
        ("When is LN0001 due? Then renew LN0002", [(DUE, "LN0001"), (RENEW, "LN0002")]),
        ("When is LN0001 due? Then renew it", [(DUE, "LN0001"), (RENEW, "LN0001")]),
        ("Renew LN0001, no wait, LN0002", [(RENEW, "LN0002")]),
        ("Renew LN0001, no wait, just tell me when it is due", [(DUE, "LN0001")]),
        ("Refund LN0001, no wait, renew it", [(RENEW, "LN0001")]),
        ("续借LN0001，哦不，LN0002", [(RENEW, "LN0002")]),
        ("Renew LN0001. Actually, never mind.", []),
    ],
)
def test_each_intent_has_its_own_arguments(say, text, expected):
    assert calls(say(text)) == expected


def test_a_picked_option_keeps_every_listed_value(library):
    option = Intent(action=DUE, confidence=0.5, missing=["loan_no"], text="LN0001 and LN0002")
    intents = expand_option(option, library[0], NOW)
    assert [(i.target, i.missing) for i in intents] == [({"loan_no": f"LN000{n}"}, []) for n in (1, 2)]


def test_one_period_serves_two_reads(say):
    intents = say("Show my visits and list my payments for last month").intent_list
    assert [(i.action, i.time_range.start.month) for i in intents] == [
        ("visit.search", 2),
        ("payment.search", 2),
    ]


@pytest.mark.parametrize(
    ("text", "withheld", "expected"),
    [
        ("Don't renew LN0001, just tell me when it is due", RENEW, [(DUE, "LN0001")]),
        ("When is LN0001 due? Please don’t renew it.", RENEW, [(DUE, "LN0001")]),
        ("不要续借LN0001，查一下到期时间", RENEW, [(DUE, "LN0001")]),
        ("I don't want a refund, I want to renew LN0001", REFUND, [(RENEW, "LN0001")]),
        ("Instead of a refund, renew LN0001", REFUND, [(RENEW, "LN0001")]),
        *(
            (text, REFUND, [])
            for text in ("先别退款", "不用退款了", "No refund please", "I never asked for a refund")
        ),
        *(
            (text, RENEW, [])
            for text in (
                *(
                    "Do NOT renew LN0001",
                    "dont renew my book",
                    "No need to renew it",
                    "I'd rather not renew LN0001",
                ),
                *(
                    "LN0001 should not be renewed",
                    "I didn't renew LN0001",
                    "Stop renewing LN0001",
                    "I decided against renewing LN0001",
                    "LN0001先不要续借",
                    "别把LN0001续借了",
                ),
                *(
                    "What happens if I renew LN0001?",
                    "If I renew LN0001, will I be charged?",
                    "Should I renew LN0001?",
                ),
                *(
                    "Would renewing LN0001 cost anything?",
                    "如果续借LN0001会怎么样",
                ),
            )
        ),
        ("Can I unlock room 4?", "room.unlock", []),
    ],
)
def test_what_is_negated_or_only_asked_about_is_withheld(say, text, withheld, expected):
    parse = say(text)
    assert (calls(parse), parse.withheld) == (expected, [withheld])
    assert withheld not in [option.action for option in parse.options]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("It doesn't work, I want a refund", (REFUND,)),
        ("我不想要了，退款", (REFUND,)),
        ("I don't need it any more, give me a refund", (REFUND,)),
        ("I haven't finished it, please renew LN0001", (RENEW, "LN0001")),
        ("Don't forget to renew LN0001", (RENEW, "LN0001")),
        ("Don't renew LN0001, renew LN0002", (RENEW, "LN0002")),
        ("No, renew LN0001", (RENEW, "LN0001")),
        ("Can you renew LN0001?", (RENEW, "LN0001")),
        ("Can I renew LN0001?", (RENEW, "LN0001")),
        ("能帮我续借LN0001吗", (RENEW, "LN0001")),
        ("不要忘了续借LN0001", (RENEW, "LN0001")),
        ("Stop sending me the newsletter", ("newsletter.stop",)),
        ("Don't send me the newsletter any more", ("newsletter.stop",)),
    ],
)
def test_other_negations_and_polite_questions_block_nothing(say, text, expected):
    parse = say(text)
    assert (calls(parse), parse.withheld) == ([expected], [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("and LN0002?", [(DUE, "LN0002")]),
        ("那LN0002呢", [(DUE, "LN0002")]),
        ("no, I meant loan LN0002", [(DUE, "LN0002")]),
        ("and the atlas?", [(DUE,)]),
        ("renew it", [(RENEW, "LN0001")]),
        ("帮我续借", [(RENEW, "LN0001")]),
        ("renew the atlas", [(RENEW,)]),
        ("renew my other loan", [(RENEW,)]),
        ("renew loan 77", [(RENEW,)]),
        ("The atlas is great, please renew it", [(RENEW,)]),
        ("and my payments?", [("payment.search",)]),
    ],
)
def test_follow_ups(say, text, expected):
    assert calls(say("When is loan LN0001 due?", text)) == expected


def test_nothing_carries_over_without_a_session(say):
    assert say("renew it").intent_list[0].missing == ["loan_no"]


@pytest.mark.parametrize(
    ("text", "loans"),
    [("renew them", ["LN0001", "LN0002"]), ("renew the second one", ["LN0002"]), ("renew it", [None])],
)
def test_a_reference_to_two_things(say, text, loans):
    parse = say("When is loan LN0001 due?", "and LN0001 and LN0002?", text)
    assert [intent.target.get("loan_no") for intent in parse.intent_list] == loans


def test_the_last_request_outranks_an_older_entity(library):
    recent = Recent((Intent(action=DUE, target={"loan_no": "LN0002"}, confidence=1),), {"loan_no": "LN0001"})
    assert calls(parse_request("renew it", *library, NOW, recent)) == [(RENEW, "LN0002")]


@pytest.mark.parametrize("text", ["那上个月呢", "and last month?", "what about February"])
def test_a_follow_up_changes_the_period(say, text):
    [intent] = say("List my visits this month", text).intent_list
    assert (intent.action, intent.time_range.start.month, intent.time_range.end.day) == (
        "visit.search",
        2,
        28,
    )


def test_an_unconfirmed_write_is_repeated_only_when_plainly_asked(say):
    assert calls(say("Unlock room 4", "and room 5")) == [("room.unlock", 5)]
    assert say("Unlock room 4", "what about 5?").decision != "act"


@pytest.mark.parametrize(
    ("kind", "texts"),
    [
        ("greeting", ["Hello!", "good morning", "你好"]),
        ("help", ["What can you do?", "hi, how can you help me", "你能做什么"]),
        ("human", ["get me a human", "I want to talk to a real person", "转人工"]),
        ("thanks", ["thanks a lot", "ok thank you", "谢谢"]),
        (None, ["hello, renew LN0001", "help me renew my book"]),
    ],
)
def test_small_talk(say, kind, texts):
    assert {say(text).small_talk for text in texts} == {kind}


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("hello there", "greet"),
        ("my card doesn't work", "card_broken"),
        ("what happens if I lose my card", "card_lost"),
    ],
)
def test_a_catalog_of_labels_keeps_its_own_intents(text, action):
    examples = {
        "greet": ["hello", "hi there", "good morning"],
        "card_broken": ["my card does not work", "the card doesn't work", "card won't work"],
        "card_lost": ["what do I do if I lose my card", "how do I report a lost card", "I may lose my card"],
    }
    contracts = [Contract(id=id, description=id, auth={"level": "write"}) for id in examples]
    catalog = Catalog(contracts, (), [IntentSpec(id=id, examples=texts) for id, texts in examples.items()])
    parse = parse_request(text, catalog, Index.build(catalog, None), NOW)
    assert (calls(parse), parse.small_talk, parse.withheld) == ([(action,)], None, [])


def test_only_a_real_request_counts_as_unserved():
    assert all(map(asks_for_something, ["write me a poem", "book a table for two", "帮我写首诗"]))
    idle = [
        "thank you",
        "can you help me with that?",
        "I moved house",
        "please let me know",
        "可以帮我一下吗",
    ]
    assert not any(map(asks_for_something, idle))


@pytest.mark.parametrize("cut_off_as", [DUE, None])
def test_a_correction_rejoins_its_clause(library, cut_off_as):
    text = "Renew LN0001, no wait, LN0002"
    clauses = [RoutedClause(text[:12], 0, 12, RENEW, 0.99, ())]
    if cut_off_as:
        clauses.append(RoutedClause(text[23:], 23, len(text), cut_off_as, 0.99, ()))
    routing = with_corrections(Routing("act", tuple(clauses)), normalize(text), library[0])
    assert [(clause.action, clause.text) for clause in routing.clauses] == [(RENEW, text)]
