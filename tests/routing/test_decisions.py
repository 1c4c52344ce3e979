import pytest
from hypothesis import given
from hypothesis import strategies as st

from reach.catalog import Catalog, Contract, IntentSpec
from reach.parse.route import RoutedClause, decide, route
from reach.types.ranking import RouteCandidate
from tests.retrieve.support import CONTRACTS, INTENTS, allotments, capability, index_of


@pytest.fixture(scope="module", params=["english", "none"])
def encoder(request):
    return request.param


@pytest.fixture(scope="module")
def index(encoder):
    return allotments(encoder)


def outcome(index, text):
    routing = route(text, index.catalog, index)
    return routing.decision, [clause.action for clause in routing.clauses]


@pytest.mark.parametrize(
    ("text", "action"),
    [
        ("please order compost", "compost.create"),
        ("show my water readings from last week", "water.query"),
        ("How big is ｐｌｏｔ ＰＬ９９９１２３", "plot.query"),
        ("The grass got very long while I was away, can I borrow the mower?", "mower.book"),
        ("I moved house on 2026-03-14. I want to give up plot PL555001", "plot.cancel"),
        ("查一下租金", "rent.query"),
        ("地块ＰＬ７７７００１有多大", "plot.query"),
        ("草长得太高了，我想借一下割草机", "mower.book"),
        ("帮我订三袋肥料", "compost.create"),
    ],
)
def test_a_clear_request_is_one_action(index, text, action):
    assert outcome(index, text) == ("act", [action])


@pytest.mark.parametrize(
    "text",
    [
        "Who wrote Hamlet?",
        "sing me a lullaby",
        "xqz vbn",
        "火星离地球多远",
        "Сколько стоит аренда?",
        "🙂",
        "42",
    ],
)
def test_an_unrelated_or_unreadable_request_is_out_of_scope(index, text):
    assert outcome(index, text)[0] == "out_of_scope"


@pytest.mark.parametrize(
    ("text", "actions"),
    [
        ("Show my rent and book the mower", ["rent.query", "mower.book"]),
        ("how big is PL100300, and how much rent do I owe", ["plot.query", "rent.query"]),
        (
            "Order compost. Then show my water readings; also, show my rent",
            ["compost.create", "water.query", "rent.query"],
        ),
        ("查一下租金，然后预约割草机", ["rent.query", "mower.book"]),
        ("Cancel the lease on PL100300 and then cancel the lease on PL100400", ["plot.cancel"] * 2),
        ("I need compost. Please order some compost", ["compost.create"]),
        ("Any tomato and cucumber seeds in stock?", ["seed.search"]),
    ],
)
def test_each_thing_asked_is_one_clause_in_order(index, text, actions):
    assert outcome(index, text) == ("act", actions)


def test_what_cannot_be_served_is_reported_beside_what_can(index):
    routing = route("Show my rent, and then write me a poem", index.catalog, index)
    assert [clause.action for clause in routing.clauses] == ["rent.query"]
    assert routing.unserved == ("write me a poem",)


@pytest.mark.parametrize("size", [1, 2])
def test_a_tiny_catalog_of_descriptions_finds_its_match_and_no_more(encoder, size):
    tools = [capability("get_tide", "Get the tide times for a harbour."), *CONTRACTS[3:4]][:size]
    index = index_of(tools, encoder=encoder)
    assert outcome(index, "What are the tide times in Dover?") == ("act", ["get_tide"])
    assert outcome(index, "Who wrote Hamlet?")[0] == "out_of_scope"


@pytest.mark.parametrize("text", ["delete my water readings", "删除水表读数", "预约牙医"])
def test_a_shared_verb_or_noun_is_not_enough_to_act(index, text):
    assert outcome(index, text)[0] != "act"


def test_an_empty_catalog_serves_nothing(encoder):
    assert outcome(index_of([], encoder=encoder), "show my rent and book the mower") == ("out_of_scope", [])


def test_twins_are_put_to_the_user(encoder):
    twins = [capability(f"{side}.gate", f"Open the {side} gate.") for side in ("north", "south")]
    index = index_of([*twins, *CONTRACTS], INTENTS, encoder=encoder)
    routing = route("open the gate", index.catalog, index)
    assert routing.decision == "clarify"
    assert {option.id for option in routing.clauses[0].options} == {"north.gate", "south.gate"}


def test_an_unconfirmed_write_needs_the_most_confidence():
    kinds = [("read", "read", {}), ("asks", "write", {}), ("silent", "write", {"require_confirm": False})]
    catalog = index_of([capability(id, "Does it.", level, **more) for id, level, more in kinds]).catalog

    def acted_on(confidence):
        clauses = [RoutedClause("", 0, 0, id, confidence, ()) for id in catalog.routes]
        return [clause.action for clause in clauses if decide([clause], catalog).decision == "act"]

    assert [acted_on(level) for level in (0.78, 0.9, 0.99)] == [
        ["read"],
        ["read", "asks"],
        list(catalog.routes),
    ]


_WORDS = [
    "show",
    "rent",
    "and",
    "then",
    ",",
    ".",
    "，",
    "然后",
    "租金",
    "mower",
    '"',
    "(",
    "\n",
    "PL1",
    "\ud800",
    " ",
]


@given(st.lists(st.sampled_from(_WORDS) | st.text(max_size=4), max_size=25).map(" ".join))
def test_any_text_gives_ordered_clauses_with_probabilities(index, text):
    end = 0
    for clause in route(text, index.catalog, index).clauses:
        assert end <= clause.start < clause.end <= len(text)
        assert clause.text == text[clause.start : clause.end]
        assert 0 <= clause.confidence <= sum(option.confidence for option in clause.options) <= 1 + 1e-9
        end = clause.end


@pytest.mark.parametrize(
    ("looks_up", "rival", "decision"), [(True, 0.1, "act"), (True, 0.4, "clarify"), (False, 0.1, "clarify")]
)
def test_a_route_that_looks_up_rows_needs_less_unless_it_has_a_rival(looks_up, rival, decision):
    lookup = {"plot": {"capability": "plot.search"}} if looks_up else {}
    write = Contract(id="plot.cancel", description="Give up a plot.", auth={"level": "write"}, lookup=lookup)
    catalog = Catalog([write], intents=[IntentSpec(id="plot.cancel", examples=["Give up my plot"])])
    options = (RouteCandidate("plot.cancel", 0, 0.55), RouteCandidate("plot.search", 0, rival))
    assert (
        decide([RoutedClause("give up the pear one", 0, 20, "plot.cancel", 0.55, options)], catalog).decision
        == decision
    )
