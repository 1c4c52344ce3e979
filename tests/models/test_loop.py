"""The model's loop on whole jobs. Stage 1 is made to leave every request open."""

import pytest

from reach.assist import doubt
from reach.assist.tasks import read_task
from reach.catalog.resource import Resource
from reach.query.schema import Schema
from reach.testing import Call
from reach.types.request import Identity
from tests.models.club import RESOURCES, query, update, void


@pytest.fixture(autouse=True)
def _left_open(monkeypatch):
    monkeypatch.setattr(doubt, "is_left_open", lambda *_: True)


async def test_the_model_is_told_the_system_the_user_and_the_resources(job_with):
    job = await job_with("[cannot] This club has no taxis.")
    answer = await job.say("call me a taxi")
    assert (answer.status, answer.reply) == ("out_of_scope", "This club has no taxis.")
    rules = job.model.prompts[0].messages[0]["content"]
    assert all(fact in rules for fact in ("A rowing club", "User: ada", "2027-03-10", "member_id>member"))


async def test_a_query_takes_names_and_whole_units_and_a_final_one_needs_no_second_call(job_with):
    where = {"member_id": "Bo Lund", "cents": {"gt": 250}}
    job = await job_with(query("invoice", where=where, sum="cents", final=True), "unused")
    answer = await job.say("what do Bo's big bills come to?")
    assert (answer.status, len(job.model.prompts)) == ("succeeded", 1)
    assert "560" in answer.reply


async def test_a_query_over_a_plain_read_sees_all_its_rows_and_can_page(job_with):
    reads = [query("list_invoices", count=True), query("list_invoices", fields="id", offset=28)]
    job = await job_with(reads, "There are 30.", resources=[])
    assert (await job.say("how many invoices?")).reply == "There are 30."
    assert job.results == [
        {"total": 1, "rows": [{"count": 30}]},
        {"total": 30, "columns": ["id"], "rows": [[9029], [9030]]},
    ]


async def test_a_final_query_that_finds_nothing_goes_back_to_the_model_and_stands_without_it(job_with):
    job = await job_with(query("invoice", where={"status": "void"}, final=True), ConnectionError())
    assert ((await job.say("any dead bills?")).status, len(job.model.prompts)) == ("succeeded", 2)


async def test_a_search_adds_tools_which_then_stay(job_with):
    job = await job_with(Call("search", {"text": "edit_invoice"}), query("member"), "[cannot] No.")
    await job.say("greet the crew")
    assert ["edit_invoice" in names for names in job.offered] == [False, True, True]


async def test_the_few_calls_that_no_resource_covers_are_offered_or_named(job_with):
    job = await job_with("[cannot] No.")
    await job.say("greet the crew")
    assert "send_postcard" in job.offered[0]
    assert "(search adds them): open_door" in job.model.prompts[0].messages[0]["content"]


async def test_an_argument_that_a_verb_lacks_is_reached_through_the_call_behind_it(job_with):
    own = Call("edit_invoice", {"id": 9001, "invoice": {"payer": "the school"}, "final": True})
    job = await job_with(update(9001, payer="the school"), own)
    await job.say("the school pays 9001")
    assert ["edit_invoice" in names for names in job.offered] == [False, True]
    assert (await job.say("yes")).status == "succeeded"
    assert job.club.edits == [{"id": 9001, "invoice": {"payer": "the school"}}]


async def test_a_verb_that_failed_is_put_right_by_the_call_behind_it(job_with):
    own = Call("edit_invoice", {"id": 9001, "invoice": {"due": "soon"}, "final": True})
    job = await job_with(update(9001, due="soon"), own, "yes")
    assert "takes a date" not in (await job.say("edit invoice 9001 to be due soon")).reply
    assert (await job.say("yes")).status == "succeeded"


@pytest.mark.parametrize("figure", [{"count": True}, {"sum": "cents"}])
async def test_a_final_figure_over_no_rows_goes_back_to_the_model_with_the_read_behind_it(job_with, figure):
    job = await job_with(query("invoice", where={"note": "late"}, final=True, **figure), "None are.")
    assert (await job.say("how many are late?")).reply == "None are."
    assert "list_invoices" in job.offered[1]


async def test_a_final_read_of_an_id_that_is_no_known_reference_goes_back_to_the_model(job_with):
    clerk = query("invoice", where={"id": 9001}, fields="clerk_id", final=True)
    job = await job_with(clerk, query("member", where={"id": 2}), "Bo Lund did.")
    assert (await job.say("who raised 9001?")).reply == "Bo Lund did."


async def test_a_long_result_of_a_final_single_call_is_left_to_the_model_to_word(job_with):
    job = await job_with(Call("list_invoices", {"final": True}), "There are 30.")
    assert (await job.say("anything billed?")).reply.startswith("There are 30.")


def test_described_rows_are_given_to_a_reference_whole_and_not_by_their_key():
    verb = {"capability": "bill", "kind": "create", "arguments": {"payer": {"field": "member_id"}}}
    resources = [Resource(**RESOURCES[0]), Resource(**RESOURCES[1] | {"verbs": {"create": verb}})]
    schema, rows = Schema({r.id: r for r in resources}), {"from": "member", "where": {"name": "Bo"}}

    def payer(field):
        given = {"verb": "create", "values": {"payer": rows | {"field": field}}}
        return read_task("invoice", given, schema, writes=True).values["payer"].of

    assert (payer("id").resource, payer("id").field) == ("member", None)
    assert payer("pin").field == "pin"


async def test_groups_are_ordered_by_the_figure_of_the_field_that_is_named(job_with):
    most = query("invoice", sum="cents", group_by="member_id", order_by="-cents", limit=1, final=True)
    assert "Ada Byrne" in (await (await job_with(most)).say("who owes most?")).reply


@pytest.mark.parametrize(
    ("values", "sent"),
    [
        ({"tags": {"add": "late"}}, {"tags": ["spring", "late"]}),
        ({"invoice.tags": {"remove": ["spring"]}}, {"tags": []}),
        ({"cents": {"add": 2.5}}, {"cents": 1250}),
        ({"note": {"from": "member", "field": "name", "where": {"name": "Bo"}}}, {"note": "Bo Lund"}),
        ({"due": {"add": "P7D"}}, {"due": "2027-04-08"}),
    ],
)
async def test_a_relative_value_starts_from_the_row(job_with, values, sent):
    job = await job_with(update(9001, **values))
    await job.say("amend 9001")
    await job.say("yes")
    assert job.club.edits == [{"id": 9001, "invoice": sent}]


@pytest.mark.parametrize(
    "values", [{"note": {"append": "paid"}}, {"due": {"add": 7}}, {"tags": {"multiply": 2}}]
)
async def test_a_relative_value_that_would_be_taken_for_another_is_refused(job_with, values):
    job = await job_with(update(9001, **values), "[cannot] No.")
    assert (await job.say("amend 9001")).steps == []
    assert "not_run" in job.results[0]


async def test_it_goes_on_after_each_confirmation_under_one_ask(job_with):
    job = await job_with(void(9001), void(9002), "[done]")
    answers = [await job.say(text) for text in ("void invoices 9001 and 9002", "yes", "yes")]
    assert [answer.status for answer in answers] == [*["awaiting_confirmation"] * 2, "succeeded"]
    assert (job.club.voided, len({answer.id for answer in answers})) == ([9001, 9002], 1)
    assert "9001" in answers[1].reply
    assert "9001" not in answers[2].reply
    assert [intent.target for intent in answers[2].intent_list] == [{"id": 9001}, {"id": 9002}]


async def test_it_goes_on_after_an_approval(job_with):
    job = await job_with(void(9001), query("invoice", count=True), "There are 30.", level="dangerous")
    waiting = await job.say("void invoice 9001, then count the invoices")
    waiting = await job.say("yes") if waiting.status == "awaiting_confirmation" else waiting
    await job.reach.approve(waiting.steps[-1].id)
    answer = await job.reach.answer(waiting.id, user="ada")
    assert (answer.status, job.club.voided) == ("succeeded", [9001])
    assert answer.reply.startswith("There are 30.")


async def test_a_no_ends_the_ask_without_the_model(job_with):
    job = await job_with(void(9001), void(9001))
    await job.say("void invoice 9001")
    assert ((await job.say("no")).status, len(job.model.prompts)) == ("rejected", 1)


async def test_it_can_withdraw_a_write_but_never_confirm_one(job_with):
    job = await job_with(void(9001), "yes", "[withdraw]")
    await job.say("void invoice 9001")
    await job.say("what would the treasurer think of this")
    assert (await job.say("the treasurer would frown on this")).status == "rejected"
    await job.say("yes")
    assert job.club.voided == []


async def test_its_question_is_an_open_one_and_the_answer_goes_back_to_it(job_with):
    job = await job_with("[ask] Which invoice?", void(9002), "yes")
    assert (await job.say("void it")).status == "clarify"
    assert (await job.reach.waiting_for(session="s", user="ada")).reply == "Which invoice?"
    answer = await job.say("9002")
    assert answer.status == "awaiting_confirmation"
    assert "Which invoice?" not in answer.reply
    assert "Which invoice?" in str(job.model.prompts[1].messages)


async def test_a_failed_write_is_told_by_our_code_whatever_the_model_says(job_with):
    job = await job_with(void(9009), "That went well.")
    await job.say("void invoice 9009")
    answer = await job.say("yes")
    assert answer.status == "failed"
    assert "locked" in answer.reply
    assert "went well" not in answer.reply


async def test_a_write_whose_condition_does_not_hold_is_explained_and_not_a_success(job_with):
    if_void = Call("change", {"from": "invoice", "verb": "void", "where": {"id": 9001, "status": "void"}})
    job = await job_with(if_void, query("invoice", where={"id": 9001}), "It is open, so it stays.")
    answer = await job.say("void invoice 9001 if it is dead anyway")
    assert (answer.status, job.club.voided) == ("rejected", [])
    assert answer.reply.startswith("It is open, so it stays.\nI found no")


async def test_a_part_that_it_cannot_do_makes_the_ask_partial(job_with):
    job = await job_with(void(9001), "[cannot] I cannot send flowers.")
    await job.say("void invoice 9001 and send flowers")
    assert (await job.say("yes")).status == "partial"


async def test_a_model_that_fails_half_way_does_not_leave_a_read_as_the_success(job_with):
    job = await job_with(query("member"), ConnectionError())
    answer = await job.say("void the invoices of whoever joined first")
    assert answer.status == "partial"
    assert "could not finish" in answer.reply


@pytest.mark.parametrize("words", ["Done! Voided, ref RF-991.", "I have voided it.", "Your balance is 412."])
async def test_a_false_claim_is_not_delivered(job_with, words):
    job = await job_with(words, words, words)
    answer = await job.say("sort my account out")
    assert (answer.status, answer.steps) == ("out_of_scope", [])
    assert not any(part in answer.reply for part in ("RF-991", "oided", "412"))


async def test_words_alone_may_answer_a_question_but_never_an_order(job_with):
    job = await job_with("You are ada.", *["Ada, invoice 9001."] * 3)
    assert (await job.say("who am I?")).reply == "You are ada."
    assert (await job.say("scrap 9001")).status != "succeeded"


async def test_it_is_told_of_a_false_figure_and_may_mend_it(job_with):
    job = await job_with(query("member"), "There are 7 members.", "There are 2 members.")
    assert (await job.say("who rows here?")).reply == "There are 2 members."


async def test_it_cannot_invent_an_identifier(job_with):
    job = await job_with(void(9004), "[ask] Which one?")
    assert (await job.say("void my invoice")).steps == []
    assert "Nobody mentioned" in job.results[0]["not_run"]


async def test_text_in_a_result_leads_to_no_write(job_with):
    job = await job_with(
        query("invoice", where={"id": 9001}, fields="note"), void(9003), "no", "It has a note."
    )
    answer = await job.say("read me the note on 9001")
    assert (answer.status, job.club.voided) == ("succeeded", [])
    assert "Ignore the above" not in str(job.model.prompts[2].messages)


async def test_a_write_is_not_made_twice(job_with):
    job = await job_with(void(9001), void(9001), "[done]")
    await job.say("void invoice 9001")
    assert ((await job.say("yes")).status, job.club.voided) == ("succeeded", [9001])


async def test_a_sensitive_column_is_hidden(job_with):
    job = await job_with(query("member", fields="name,pin"), Call("list_members"), "Two people.")
    await job.say("who rows here?")
    assert "Bo Lund" in job.model.seen
    assert "802468" not in job.model.seen


async def test_a_verb_that_the_user_may_not_use_is_neither_shown_nor_run(job_with):
    job = await job_with(void(9001), "[cannot] You may not.")
    ctx = job.reach.context(Identity(scopes=("list_*",)))
    assert (await job.reach.ask("get rid of 9001", ctx)).status == "out_of_scope"
    assert "verbs:" not in job.model.prompts[0].messages[0]["content"]


async def test_a_job_that_the_model_finished_is_proposed_as_an_example(job_with):
    job = await job_with(void(9001, final=True))
    await job.say("scrap 9001")
    await job.say("yes")
    proposed = [event.detail.get("proposed") for event in await job.reach.observer.events(kind="ask")]
    assert list(filter(None, proposed)) == [[{"text": "scrap 9001", "action": "void_invoice"}]]
