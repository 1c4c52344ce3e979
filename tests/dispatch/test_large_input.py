"""Arguments and replies near the limits. Their times are in benchmarks/stalls.py."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reach.errors import InputError, TooLargeError
from reach.jsonio import dumps
from reach.limits import MAX_JSON_DEPTH
from reach.types.decimals import loads_keeping_digits
from reach.types.large_json import loads_large
from tests.dispatch.helpers import contract, ctx, direct

TAGS = {"type": "array", "items": {"type": "string"}, "minItems": 500}
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(),
    lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner),
    max_leaves=8,
)


@pytest.fixture
def store_url():
    return "memory://"


@pytest.mark.parametrize(
    ("schema", "tags", "hint"),
    [
        (TAGS, [1] * 50_000, "`tags[0]` must be of type string"),
        (TAGS, ["a"] * 50_000 + [1], "`tags[50000]` must be of type string"),
        (
            {"anyOf": [TAGS | {"minItems": 0}, {"type": "null"}]},
            [1] * 50_000,
            "`tags[0]` must be of type string",
        ),
    ],
    ids=["all", "the last", "alternatives"],
)
async def test_a_long_list_of_faults_is_explained_and_logged_in_short(server, schema, tags, hint):
    dispatcher = server(contract("look", params={"type": "object", "properties": {"tags": schema}}))
    refused = await dispatcher.call("look", {"tags": tags}, ctx())
    assert hint in refused.hint and "500 items" not in refused.hint
    assert (await server.observer.events())[-1].detail["arguments"]["tags"][
        -1
    ] == f"[{len(tags)} items in all]"


async def test_a_wide_object_is_trimmed_and_paged_as_a_list_is(server, bank):
    dispatcher, record = server(contract("look")), {f"k{n}": n for n in range(200)}
    bank.script("look", {"rates": {f"k{n}": n for n in range(5000)}}, record)
    first = await dispatcher.call("look", {}, ctx())
    assert (len(first.data["rates"]), first.trimmed["total"], first.trimmed["path"]) == (10, 5000, "rates")
    assert (await dispatcher.page(first.trimmed["page_token"], ctx())).data["rates"]["k10"] == 10
    assert (await dispatcher.call("look", {}, ctx())).data == record


async def test_short_lists_inside_each_other_are_cut_and_every_row_keeps_its_fields(server, bank):
    bank.script("look", [{"id": n, "grid": [[[[0] * 10] * 10] * 10] * 10} for n in range(5)])
    read = await server(contract("look")).call("look", {}, ctx())
    assert [row["id"] for row in read.data] == list(range(5)) and read.data[-1]["grid"] == []
    assert read.trimmed["cut"] and len(dumps(read.data)) < 20_000


async def test_the_last_page_that_is_kept_says_that_there_was_more(server, bank, monkeypatch):
    monkeypatch.setattr("reach.dispatch.results.pages.MAX_PAGES", 100)
    dispatcher = server(contract("look"))
    bank.script("look", list(range(5000)))
    token = (await dispatcher.call("look", {}, ctx())).trimmed["page_token"]
    last = await dispatcher.page(token.replace(".1", ".99"), ctx())
    assert (last.data[-1], last.trimmed["page_token"]) == (999, None) and "too large" in last.hint


async def test_a_writes_huge_result_is_not_kept_whole_and_says_so(server, bank, monkeypatch):
    monkeypatch.setattr("reach.dispatch.results.shaping.KEPT_UP_TO", 100)
    bank.script("pay", {"rows": [{"id": n} for n in range(100)]})
    done = await server(direct()).call("pay", {}, ctx())
    assert (done.ok, done.trimmed["total"], done.complete) == (True, 100, False)


@given(JSON)
def test_the_reader_of_large_json_reads_what_the_usual_one_does(value):
    assert loads_large(dumps(value)) == loads_keeping_digits(dumps(value))


def test_it_keeps_digits_and_pairs_in_a_long_run_of_texts():
    raw = b'["\\ud83d\\ude00", "\\\\ud83d", 0.12345678901234567890123' + b',""' * 100_001 + b"]"
    assert loads_large(raw) == loads_keeping_digits(raw)


def test_it_reads_characters_that_straddle_its_stretches():
    value = ["a" * 1_500_000, "退货" * 400_000, "😀" * 300_000]
    assert loads_large(dumps(value)) == value


@pytest.mark.parametrize(
    "raw", [b"[NaN]", b'"\\ud83d"', b'"\xff"', b"[1,]", b"[" * 70 + b"]" * 70, b"[" * 9999]
)
def test_it_refuses_what_the_usual_one_does(raw):
    for read in (loads_large, loads_keeping_digits):
        with pytest.raises(InputError):
            read(raw)


def test_too_many_values_are_refused_before_any_is_made():
    with pytest.raises(TooLargeError, match="3,000,000"):
        loads_large(b"[" + b"[]," * 2_000_000 + b"0]")


@pytest.mark.parametrize("siblings", [b"", b"{}," * 100, b'"[[",' * 100])
def test_the_limit_of_depth_is_exact_whatever_else_a_reply_holds(siblings):
    def nested(depth):
        return b"[" + siblings + b"[" * (depth - 1) + b"]" * depth

    for read in (loads_large, loads_keeping_digits):
        assert read(nested(MAX_JSON_DEPTH))
        with pytest.raises(TooLargeError):
            read(nested(MAX_JSON_DEPTH + 1))
