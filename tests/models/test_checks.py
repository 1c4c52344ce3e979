"""Stage 2's pure checks."""

import json
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reach.assist.belief import revised
from reach.assist.evidence import Evidence
from reach.assist.grounding import Grounds, grounded
from reach.assist.masker import masker_for
from reach.assist.output import BadOutput, ProposedCall, read_calls
from reach.catalog import Catalog, Contract
from reach.types.request import RequestContext
from tests.models.desk import NOW

CALL = '{"name": "pay", "arguments": {"amount": 1250, "id": 9007199254740993}}'


def catalog_of(properties, level="read", **more):
    contract = Contract(
        id="thing.do", description="Do", auth={"level": level}, params={"properties": properties}, **more
    )
    return Catalog([contract])


def check(text, schema, value, *, name="value", result="", level="read"):
    now = datetime.fromisoformat(NOW)
    grounds = Grounds(Evidence(text, now), Evidence(f"{text} {result}", now))
    return grounded(catalog_of({name: schema}, level).routes["thing.do"], {name: value}, grounds).get(name)


@pytest.mark.parametrize(
    "reply",
    [
        CALL,
        f"[{CALL}]",
        f"```json\n[{CALL}]\n```",
        f"<tool_call>[{CALL}]</tool_call>",
        f"<think>hm</think>\n[{CALL}]",
    ],
)
def test_calls_are_read_in_the_wrappings_that_models_use(reply):
    assert read_calls(reply) == [ProposedCall("pay", {"amount": 1250, "id": 9007199254740993})]


@given(st.integers(0, len(CALL) + 1))
def test_json_that_is_cut_anywhere_is_never_repaired(length):
    with pytest.raises(BadOutput):
        read_calls(f"[{CALL}]"[:length])


@given(
    st.recursive(
        st.none() | st.integers() | st.text(),
        lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["name", "arguments", "x"]), inner),
    )
)
def test_any_json_is_read_as_calls_or_refused(value):
    try:
        calls = read_calls(json.dumps(value))
    except BadOutput:
        return
    assert all(isinstance(call.name, str) and isinstance(call.arguments, dict) for call in calls)


@pytest.mark.parametrize(
    ("text", "schema", "value", "kept"),
    [
        ("weather in São Paulo?", {"type": "string"}, "são paulo", "são paulo"),
        ("北京天气", {"type": "string"}, "北京", "北京"),
        ("the weather please", {"type": "string"}, "New York", None),
        ("do the thing", {"type": "string"}, "thing", None),
        ("refund 1,200.50 of it", {"type": "number"}, 1200.5, 1200.5),
        ("refund 1,200.50 of it", {"type": "number"}, 200, None),
        ("twenty five seats", {"type": "integer"}, "25", 25),
        ("要两百个", {"type": "integer"}, 200, 200),
        ("a table on March 4th", {"type": "integer"}, 4, None),
        ("a table for 4", {"type": "string", "enum": ["2", "4"]}, 4, "4"),
        ("a table please", {"type": "string", "enum": ["2", "4"]}, "2", None),
        ("economy please", {"enum": ["Economy", "First"]}, "economy", "Economy"),
        ("a flight please", {"enum": ["Economy", "First"]}, "Economy", None),
        ("tomorrow at 7 pm", {"type": "string"}, "2027-03-11T19:00:00", "2027-03-11T19:00:00"),
        ("tomorrow", {"type": "string", "format": "date"}, "2023-07-25", None),
        ("any of them", {"type": "boolean"}, True, None),
        ("red and blue", {"type": "array"}, ["red", "blue"], ["red", "blue"]),
        ("red and blue", {"type": "array"}, ["red", "green"], None),
        ("in Oslo", {"type": "object"}, {"city": "Oslo", "street": "High Street"}, None),
    ],
)
def test_a_value_is_used_only_if_the_request_bears_it_out(text, schema, value, kept):
    assert check(text, schema, value) == kept


@pytest.mark.parametrize("value", ["OD1000000", "OD100000012", "D10000001", "OD10000002", 10000001])
def test_part_of_an_identifier_or_its_neighbour_is_refused(value):
    with pytest.raises(BadOutput, match="Nobody mentioned"):
        check("订单ｏｄ１０００００01到哪了", {}, value, name="order_no")


def test_a_result_may_give_a_write_its_identifier_but_not_its_amount():
    result = '{"order_no":"OD10000001","note":"refund 900"}'
    assert check("refund it", {}, "OD10000001", name="order_no", result=result, level="write")
    assert check("refund it", {"type": "number"}, 900, name="amount", result=result, level="write") is None


def test_a_model_cannot_set_a_bound_argument():
    route = catalog_of({"customer": {}}, bind={"customer": "user"}).routes["thing.do"]
    said = Evidence("as bob", datetime.fromisoformat(NOW))
    with pytest.raises(BadOutput, match="no argument"):
        grounded(route, {"customer": "bob"}, Grounds(said, said, trusted=True))


@given(st.lists(st.floats(0, 1), min_size=1, max_size=6), st.data())
def test_a_choice_raises_what_was_chosen_and_lowers_the_rest(weights, data):
    priors = {str(at): weight / (sum(weights) + 0.1) for at, weight in enumerate(weights)}
    chosen = data.draw(st.sets(st.sampled_from(list(priors))))
    for id, belief in revised(priors, chosen).items():
        assert priors[id] - 1e-9 <= belief < 1 if id in chosen else 0 <= belief <= priors[id] + 1e-9


SENSITIVE = {
    "phone": {"sensitive": True, "title": "手机号"},
    "member": {"sensitive": True, "pattern": "^M[0-9]{5}$"},
    "account": {"properties": {"safe_word": {"sensitive": True}}},
}


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("ring 138 0013 8000 about OD10000001", "138 0013 8000"),
        ("手机号１３８００１３８０００，订单OD10000001", "１３８００１３８０００"),
        ("I am m12345, about OD10000001", "m12345"),
        ("my safe word is pelican. OD10000001", "pelican"),
        ('{"safe_word": "two words", "id": "OD10000001"}', "two words"),
        ("charge 4111 1111 1111 1111 for OD10000001", "4111 1111 1111 1111"),
    ],
)
def test_a_sensitive_value_is_hidden_and_comes_back(text, value):
    masker = masker_for(catalog_of(SENSITIVE), RequestContext())
    masker.learn(text)
    assert masker.mask(text) == text.replace(value, "<private1>")
    assert masker.unmask({"said": [masker.mask(text)]}) == {"said": [text]}


def test_ordinary_words_are_not_hidden():
    masker, text = masker_for(catalog_of(SENSITIVE), RequestContext()), "My phone is broken; I am a member."
    masker.learn(text)
    assert masker.mask(text) == text


def test_a_bare_answer_to_a_question_for_a_sensitive_value_is_hidden():
    masker = masker_for(catalog_of(SENSITIVE), RequestContext())
    masker.learn("pelican", question="What is the safe word?")
    masker.learn("Oslo", question="What is the city?")
    assert masker.mask("pelican Oslo") == "<private1> Oslo"
