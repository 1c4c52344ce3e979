"""Double clicks, lost replies and second tabs: in Chromium, on the sample shop and on each store."""

import shutil
import subprocess

import pytest
from playwright.sync_api import expect

from reach import Reach
from reach.testing import Call, ScriptedModel
from tests.console.browsing import (
    add,
    click_twice,
    go,
    hold_next_request,
    lose_next_reply,
    poll,
    press,
    say,
    sign_in,
)
from tests.console.library import KEYS, files_of
from tests.support import program, write_catalog

# For what happens in the page alone, or is the same whatever the store.
one_store = pytest.mark.parametrize("shop", ["sqlite"], indirect=True)


def converse(shop, *texts, user="alice"):
    answer = {"session": None}
    for text in texts:
        answer = shop.get("/v1/ask", "web", text=text, user=user, session=answer["session"])
    return answer


def refund(shop, amount):
    """A refund that waits for an approver."""
    answer = converse(shop, f"Refund {amount} on order OD10000003")
    assert answer["status"] == "awaiting_approval"
    return answer["steps"][-1]["id"]


def waiting(shop):
    return [call["id"] for call in shop.get("approvals", "approver")["calls"]]


@pytest.fixture
def desk(shop):
    """The shop, left with nothing waiting."""
    yield shop
    for id in waiting(shop):
        shop.get("decide", "approver", id=id, verdict="decline")


def test_one_gesture_decides_one_call_and_says_which(page, desk):
    first, second, third = (refund(desk, amount) for amount in (1, 2, 3))
    sign_in(page, desk, "approver")
    approve = page.get_by_role("button", name="Approve", exact=True)
    place = approve.nth(1).bounding_box()
    click_twice(page, approve.first, lambda: expect(page.locator(".decided")).to_be_visible())
    expect(page.get_by_role("status")).to_contain_text("amount 1")
    # The calls that are left are drawn again when the count changes.
    expect(page.get_by_role("link", name="Waiting")).to_contain_text("2")
    assert (waiting(desk), approve.first.bounding_box()) == ([second, third], place)

    # A key that is held down is one gesture too, and leaves the focus where it was.
    approve.first.focus()
    page.keyboard.down("Enter")
    expect(page.locator(".decided").nth(1)).to_be_focused()
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    assert waiting(desk) == [third]

    page.get_by_role("link", name="Decided").click()
    expect(page.locator(".line").first).to_contain_text("amount 2")
    expect(page.locator(".line").first).to_contain_text("approved by approver")
    assert [one["id"] for one in desk.get("decisions", "approver")][:2] == [second, first]


def test_an_open_page_follows_what_waits_and_warns_of_a_refund_just_paid(page, desk):
    sign_in(page, desk, "approver")
    first = refund(desk, 4)
    poll(page)
    expect(page.locator("article")).to_have_count(1)
    expect(page.locator(".count")).to_have_text("1")
    assert "(amount 4)" in desk.get("approvals", "approver", language="zh")["calls"][0]["translation"]
    desk.get("decide", id=first, verdict="approve")
    refund(desk, 4)
    poll(page)
    expect(page.locator(".decided")).to_contain_text("No longer waiting")
    expect(page.locator("article .callout.bad")).to_contain_text("The same call for this user: succeeded")


@one_store
def test_a_full_refund_shows_its_order_and_its_total_in_the_approvers_language(desk):
    assert converse(desk, "给咖啡机申请退款", "是的")["status"] == "awaiting_approval"
    (card,) = desk.get("approvals", "approver", language="en")["calls"]
    arguments = {one["name"]: one for one in card["arguments"]}
    assert card["translation"].startswith("Refund the order for Espresso") and "OD" in card["translation"]
    assert "all that was paid" in arguments["amount"]["omitted"]
    assert card["rows"][0]["order_no"] == arguments["order_no"]["value"] and card["rows"][0]["total"] > 0


@one_store
def test_a_double_click_on_an_option_does_not_say_yes_and_the_panel_shows_what_ran(page, shop):
    sign_in(page, shop)
    expect(page.get_by_label("As user")).to_have_value("alice")
    options = say(page, "Cancel my order").locator(".small")
    yes = page.get_by_role("button", name="Yes", exact=True)
    click_twice(page, options.first, lambda: expect(yes).to_be_enabled())
    # Wherever Yes has come to be, the second click of a double click does not press it.
    yes.hover()
    page.mouse.down(click_count=2)
    page.mouse.up(click_count=2)
    expect(page.locator(".said")).to_have_count(2)
    expect(page.locator(".why .plan")).to_contain_text(
        "order.cancel awaiting confirmation", use_inner_text=True
    )
    expect(page.locator(".intent")).to_contain_text("order_no OD")


def test_yes_outlasts_a_side_question_a_reload_and_a_lost_reply_and_the_approval_arrives(page, desk):
    sign_in(page, desk)
    say(page, "Please refund the kettle")
    say(page, "Show my past refunds")
    page.reload()
    lose_next_reply(page, "v1/ask")
    press(page, "Yes")
    expect(page.get_by_role("alert")).to_contain_text("It is safe to try again")
    page.get_by_role("button", name="Yes", exact=True).first.press("Enter")
    expect(page.locator(".answered").last).to_contain_text("awaiting approval")
    (id,) = waiting(desk)
    desk.get("decide", "approver", id=id, verdict="approve")
    poll(page)
    expect(page.locator(".answered").last).to_contain_text("paid back ¥")

    page.locator(".answered").last.get_by_role("link", name="Trace").click()
    call = page.locator(".span.call", has_text="refund.create")
    call.locator("summary").click()
    expect(call).to_contain_text("for an approver.")
    expect(call).not_to_contain_text("Not done yet")
    expect(call.locator(".level.waiting")).to_have_count(2)


@one_store
def test_a_reply_lands_in_its_own_conversation_whatever_is_opened_meanwhile(page, shop):
    sign_in(page, shop)
    release = hold_next_request(page, "v1/ask")
    add(page, "Request", "Show my past refunds")
    page.get_by_label("As user").fill("bob")
    say(page, "Where is my refund?")
    go(page, "Changes")
    with page.expect_response("**/v1/ask"):
        release()
    go(page, "Playground")
    expect(page.locator(".said")).to_have_text(["Where is my refund?"])
    page.get_by_label("Conversations").select_option(index=1)
    expect(page.get_by_label("As user")).to_have_value("alice")
    expect(page.locator(".answered")).to_contain_text("RF")


@one_store
def test_traces_find_a_session_and_explain_as_the_one_who_asked(page, shop):
    answer = converse(shop, "Show my past refunds", user="bob")
    sign_in(page, shop, at="traces")
    add(page, "Text", answer["session"])
    expect(page.locator("a.line")).to_have_count(1)
    page.locator("a.line").click()
    page.get_by_role("link", name="Why?").click()
    expect(page.locator(".aside")).to_contain_text("As web · bob")


def test_a_timeline_has_a_models_and_a_peers_rows(page, shop, tmp_path):
    peer = {"id": "store", "description": "Ask the shop.", "auth": {"level": "read"}}
    upstream = {"url": shop.url, "auth": {"type": "bearer", "token": KEYS["web"]}}
    # The shop loads its A2A server on the first call, which takes long on a busy machine.
    peer |= {"adapter": {"type": "agent", "upstream": "shop"}, "timeout_ms": 90_000}
    settings = {"store": shop.store, "upstreams": {"shop": upstream}, "limits": {"deadline_ms": 120_000}}
    write_catalog(tmp_path, peer, name="concierge", **settings)
    model = ScriptedModel(Call("store", {"text": "Show my past refunds"}), "There are some.")
    concierge = Reach.load(tmp_path, model=model).sync
    answer = concierge.ask("any dosh back for me", user="alice")
    concierge.close()
    sign_in(page, shop, at=f"traces?id={answer.id}")
    expect(page.locator(".span.model").first).to_contain_text("scripted")
    expect(page.locator(".span.call", has_text="refund.search").last).to_contain_text(
        "Came through concierge"
    )


@one_store
def test_proposed_examples_are_accepted_and_rejected_in_bulk(page, shop):
    for text in ("wherefore my moolah", "has the lolly landed", "quid pro quo"):
        reader = Reach.load(shop.folder, model=ScriptedModel(Call("refund.search"), "Here they are.")).sync
        reader.ask(text, user="alice")
        reader.close()
    sign_in(page, shop, at="inbox")
    page.get_by_role("link", name="A model has proposed 3 examples").click()
    page.get_by_label("Select all").check()
    page.get_by_label("quid pro quo").uncheck()
    press(page, "Accept 2")
    expect(page.locator("label.line")).to_have_count(1)
    page.get_by_label("Select all").check()
    press(page, "Reject 1")
    expect(page.get_by_text("Nothing to sort out")).to_be_visible()
    examples = shop.get("text", kind="route", id="refund.search")["text"]["examples"]
    assert sorted(examples[-2:]) == ["has the lolly landed", "wherefore my moolah"]


def test_a_second_tab_cannot_teach_a_wording_otherwise_in_silence(page, shop):
    text = "zorble the quux"
    shop.get("/v1/feedback", "web", id=converse(shop, text)["id"], expected="refund.search", user="alice")
    other = page.context.new_page()
    for tab in (page, other):
        sign_in(tab, shop, at="inbox")
    press(other.locator("article", has_text=text), "Another…")
    other.get_by_role("button", name="List my orders").last.click()
    lose_next_reply(page, "console/api/save")
    for status in ("safe to try again", "Saved, and live"):
        page.locator("article", has_text=text).get_by_role("button", name="Add as example").press("Enter")
        expect(page.get_by_role("status")).to_contain_text(status)

    press(other.locator("article", has_text=text), "Add as example")
    expect(other.get_by_role("dialog")).to_contain_text("an example of refund.search")
    assert text in (shop.folder / "intents/refund.search.yaml").read_text("utf-8")
    press(other, "Replace it")
    expect(other.get_by_role("status")).to_contain_text("Saved, and live")
    assert [name for name, source in files_of(shop.folder).items() if text.encode() in source] == [
        "intents/order.search.yaml"
    ]


def test_a_keyword_shows_its_effect_survives_a_conflict_and_cannot_be_half_cancelled(page, shop):
    converse(shop, "my coupon did not work")
    sign_in(page, shop, "editor", "domains?domain=billing")
    add(page, "Add a keyword", "coupon")
    version = shop.get("text", kind="domain", id="billing")["version"]
    shop.get(
        "save",
        edits=[{"kind": "domain", "id": "billing", "version": version, "text": {"keywords": ["toll"]}}],
    )
    press(page, "Review and save…")
    expect(page.get_by_role("alert")).to_contain_text("with your changes on top")
    expect(page.locator(".section", has_text="Keywords").locator(".chip")).to_have_text(["toll×", "coupon×"])

    page.get_by_role("button", name="Review and save…").press("Enter")
    expect(
        page.locator(".comparison", has_text="my coupon did not work").locator(".gained").first
    ).to_be_visible()
    add(page, "Type a request to try", "any coupon left?")
    expect(page.locator(".comparison").first).to_contain_text("any coupon left?")
    release = hold_next_request(page, "console/api/save")
    press(page, "Save")
    expect(page.get_by_role("button", name="Cancel")).to_be_disabled()
    page.keyboard.press("Escape")
    expect(page.get_by_role("dialog")).to_be_visible()
    release()
    expect(page.get_by_role("status")).to_contain_text("Saved, and live")
    assert shop.get("text", kind="domain", id="billing")["text"]["keywords"] == ["toll", "coupon"]


def test_each_patch_applies_whatever_was_undone_unticked_or_exported_before(page, shop):
    shop.get("export")
    copy = shop.folder.with_name("copy")
    shutil.copytree(shop.folder, copy, ignore=shutil.ignore_patterns(".reach"))

    def export():
        with page.expect_download() as download:
            page.get_by_role("button", name="Export as a patch").press("Enter")
        subprocess.run([program("git"), "apply", download.value.path()], cwd=copy, check=True)
        return (copy / "intents/ticket.query.yaml").read_text("utf-8")

    for text in ("first lesson", "second lesson"):
        shop.get("save", edits=[{"kind": "example", "text": text, "expect": ["ticket.query"]}])
    sign_in(page, shop, "editor", "domains?route=ticket.query")
    add(page, "Add an example", "taken back")
    press(page, "Review and save…")
    press(page, "Save")
    expect(page.get_by_role("status")).to_contain_text("Saved, and live")
    go(page, "Changes")
    press(page.get_by_role("status"), "Undo")
    expect(page.locator(".undone")).to_have_count(1)
    page.get_by_label("first lesson").uncheck()
    text = export()
    assert ("first lesson" in text, "second lesson" in text, "taken back" in text) == (False, True, False)
    expect(page.get_by_label("first lesson")).to_be_checked()
    export()
    press(page.locator(".line", has_text="second lesson"), "Undo")
    expect(page.get_by_label("Export: Undo:")).to_be_checked()
    export()
    assert files_of(copy) == files_of(shop.folder)


@one_store
def test_an_undo_that_breaks_a_case_asks_first(page, shop):
    for kind in ("example", "case"):
        shop.get("save", edits=[{"kind": kind, "text": "frobnicate it", "expect": ["invoice.search"]}])
    before = files_of(shop.folder)
    sign_in(page, shop, "editor", "changes")
    press(page.locator(".line", has_text="the example “frobnicate it”"), "Undo")
    expect(page.get_by_role("dialog", name="Before you undo")).to_contain_text("It breaks 1 of")
    assert files_of(shop.folder) == before
    press(page, "Undo anyway")
    expect(page.get_by_role("status")).to_contain_text("Undone, and live")
