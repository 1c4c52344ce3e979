"""What stage 1 may answer alone beside a model, and what becomes of a correction."""

from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reach.assist.doubt import is_left_open
from reach.assist.literal import is_literal
from reach.testing import Call
from reach.types.intent import Intent, Parse
from reach.types.query import Clause, Query
from reach.types.task import Link, Task, Value
from tests.models.club import RESOURCES, Club, void
from tests.models.desk import NOW

OPEN, BO = Clause(field="status", value="open"), Clause(field="member_id._label", value="Bo Lund")
FIRST, ADA = Clause(field="id", value=9001), Clause(field="_label", value="Ada Byrne")
LINKS = [
    Link(text="Bo", role="row", target="member_id._label"),
    Link(text="Ada", role="row", target="_label"),
    Link(text="bills", role="resource", target="invoice"),
]


def task_of(*where, resource="invoice", verb=None, values=None, **query):
    return Task(resource=resource, query=Query(where=where, **query), verb=verb, values=values or {})


@pytest.fixture(scope="module")
def literal(tmp_path_factory):
    def check(text, task, examples=None):
        catalog = Club().catalog(tmp_path_factory.getbasetemp(), "write", RESOURCES, {}, examples)
        intent = Intent(action="list_invoices", confidence=1, text=text, links=LINKS)
        return is_literal(intent, task, catalog, datetime.fromisoformat(NOW))

    return check


@pytest.mark.parametrize(
    ("text", "task"),
    [
        ("show Bo's open invoices", task_of(BO, OPEN)),
        ("how many invoices are open?", task_of(OPEN, count=True)),
        ("pull up Ada", task_of(ADA, resource="member")),
        ("when is 9001 due", task_of(FIRST, fields=["due"])),
        ("invoices due tomorrow", task_of(Clause(field="due", value="2027-03-11"))),
        ("please void 9001", task_of(FIRST, verb="void")),
        (
            "set the note of 9001 to late",
            task_of(FIRST, verb="update", values={"invoice.note": Value(value="late")}),
        ),
    ],
)
def test_a_task_that_the_request_spells_out_is_literal(literal, text, task):
    assert literal(text, task)


@pytest.mark.parametrize(
    ("text", "task"),
    [
        ("unsettled invoices", task_of(OPEN)),
        ("invoices that are not open", task_of(OPEN)),
        ("open invoices", task_of(Clause(not_=OPEN))),
        ("invoices with status != open", task_of(OPEN)),
        ("open invoices", task_of(OPEN, BO)),
        ("Bo's open invoices", task_of(OPEN)),
        ("how many invoices are open?", task_of(OPEN)),
        ("what does Ada have", task_of(ADA, resource="member")),
        ("show Bo", task_of(BO)),
        ("Bo's bills", task_of(BO)),
        ("void it", task_of(FIRST, verb="void")),
        ("scrap 9001", task_of(FIRST, verb="void")),
        ("set 9001 to late", task_of(FIRST, verb="update", values={"invoice.note": Value(value="late")})),
    ],
)
def test_a_task_with_more_or_less_than_the_request_says_is_not(literal, text, task):
    assert not literal(text, task)


def test_an_example_vouches_for_a_word_of_its_own_resource_only(literal):
    assert literal("Bo's bills", task_of(BO), {"list_invoices": ["list the bills"]})
    assert not literal("Bo's bills", task_of(BO), {"list_members": ["who gets bills"]})


@given(st.from_regex(r"[qxz]{3,6}|[0-9]{1,4}|[甲乙丙]", fullmatch=True), st.integers(0, 3))
def test_no_unknown_word_can_be_added_to_a_literal_request(literal, word, place):
    words = ["show", "open", "invoices"]
    assert not literal(" ".join([*words[:place], word, *words[place:]]), task_of(OPEN))


async def test_a_literal_request_is_answered_without_the_model_and_another_is_not(job_with):
    job = await job_with("[cannot] No.")
    assert "15" in (await job.say("how many invoices does Bo Lund have?")).reply
    assert job.model.prompts == []
    assert (await job.say("the biggest invoice")).status == "out_of_scope"


async def test_the_next_page_needs_no_model(job_with):
    job = await job_with("[cannot] No.")
    await job.say("show the invoices")
    assert ((await job.say("more")).status, job.model.prompts) == ("succeeded", [])


def test_a_read_that_failed_while_names_were_linked_is_left_to_the_model(tmp_path):
    catalog = Club().catalog(tmp_path, "write", RESOURCES, {})
    failed = Intent(action="list_members", confidence=1, task=task_of(resource="member"))
    parse = Parse(original_query="Bo's bills", decision="act", intent_list=[failed])
    assert is_left_open(parse, catalog, datetime.fromisoformat(NOW))


async def test_a_correction_goes_to_the_model_whose_write_replaces_the_previewed_one(job_with):
    job = await job_with(void(9002, final=True), "yes")
    await job.say("void invoice 9001")
    assert "9001" not in (await job.say("no, 9002")).reply
    assert job.model.prompts[0].messages[-1]["content"] == "no, 9002"
    await job.say("yes")
    await job.say("yes")
    assert job.club.voided == [9002]


@pytest.mark.parametrize("reply", ["[cannot] It is locked.", "[withdraw]", Call("query", {"from": "member"})])
async def test_a_corrected_write_is_never_left_for_the_next_yes(job_with, reply):
    job = await job_with(reply)
    await job.say("void invoice 9001")
    await job.say("no, 9002")
    await job.say("yes")
    assert job.club.voided == []


async def test_with_the_model_down_the_rules_make_the_correction(job_with):
    job = await job_with(ConnectionError())
    for text in ("void invoice 9001", "no, 9002", "yes"):
        await job.say(text)
    assert job.club.voided == [9002]
