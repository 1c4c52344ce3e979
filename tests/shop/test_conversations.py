"""Requests in plain words, through the whole engine, to the shop over HTTP."""

from datetime import datetime, timedelta

import pytest

from reach import Reach
from reach.catalog import load_catalog
from reach.models.encoder import encoder_for
from reach.retrieve import Index
from reach.store import open_store
from reach.text import fill
from reach_shop import CONVERSATION
from reach_shop.app import running
from reach_shop.shop import ZONE
from tests.support import ROOT

CATALOG = load_catalog(ROOT)
SHOES, MACHINE, _, MOTORS, LOAD = CONVERSATION
# A Wednesday, and the first and last moments of its week.
WEDNESDAY = datetime(2027, 3, 3, 15, tzinfo=ZONE)
WEEK_ENDS = [datetime(2027, 3, 1, tzinfo=ZONE), datetime(2027, 3, 7, 23, 59, 59, tzinfo=ZONE)]


@pytest.fixture
def now():
    return WEDNESDAY


@pytest.fixture(scope="module")
def index():
    return Index.build(CATALOG, encoder_for(CATALOG))


@pytest.fixture
async def reach(now, index, monkeypatch):
    with running(lambda: now) as url:
        monkeypatch.setenv("SHOP_URL", url)
        async with Reach(load_catalog(ROOT), index=index, store=open_store("memory://", ROOT)) as reach:
            yield reach


@pytest.fixture
def say(reach, now):
    async def say(*texts, user="alice"):
        return [await reach.ask(text, user=user, session="s", now=now) for text in texts][-1]

    return say


def calls(answer):
    return [step.capability for step in answer.steps if step.ok]


@pytest.mark.parametrize("now", WEEK_ENDS)
async def test_the_demo_holds_all_week(say, now):
    shoes = await say(SHOES)
    assert (shoes.status, calls(shoes)) == ("succeeded", ["return.search", "logistics.query"])
    assert "跑步鞋" in shoes.reply and "杭州转运中心" in shoes.reply

    offer = await say(MACHINE)
    assert offer.status == "awaiting_confirmation" and "Espresso machine" in offer.reply
    assert set(calls(offer)) == {"order.search", "logistics.query", "policy.query", "return_window.query"}
    done = await say("yes")
    assert (done.status, calls(done)[-2:]) == ("succeeded", ["ticket.create", "notice.create"])
    assert done.steps[-2].data["ticket_no"] in done.reply

    motors = await say(MOTORS)
    assert motors.status == "succeeded" and "华东仓" in motors.reply and "128" in motors.reply

    load = await say(LOAD)
    assert (load.status, len(load.steps[-1].data)) == ("succeeded", now.weekday() + 1)


@pytest.mark.parametrize(
    ("texts", "status", "words"),
    [
        (["Where are the shoes that I returned last week?"], "succeeded", "Hangzhou"),
        (["How many Type A motors are in the east warehouse?"], "succeeded", "128"),
        (["华南仓有多少台B型电机"], "succeeded", "73"),
        (["Where is order OD10000001?", "and OD10000002?"], "succeeded", "Espresso"),
        (["Where is order OD10000001?", "cancel it", "yes"], "succeeded", "cancelled"),
        (["Don't cancel OD10000001, just tell me where it is"], "succeeded", "in transit"),
        (["订单ＯＤ１００００００１到哪了"], "succeeded", "运输中"),
        (["查一下物流", "第一个"], "succeeded", "办公椅"),
        (["What's my balance and where is my speaker?"], "succeeded", "236.55"),
        (["上周买的咖啡机太吵了，我要退货", "确认"], "succeeded", "退货工单"),
        (["I want to return the washing machine"], "rejected", "past its return window"),
        (["I want to return the office chair"], "rejected", "not been delivered"),
        (["Cancel order OD10000002", "yes"], "failed", "has been delivered"),
        (["Return OD20000001"], "failed", "no order with that number"),
        (["Move 5 office chairs from east to south", "yes"], "succeeded", "East warehouse to the South"),
        (["运费多少", "3公斤"], "succeeded", "¥14"),
        (["refund 1,200.50 on order OD10000008"], "awaiting_approval", "approver"),
        (["I wish to file a formal complaint"], "handed_back", "person"),
    ],
)
async def test_a_conversation(say, texts, status, words):
    answer = await say(*texts)
    assert (answer.status, words in answer.reply) == (status, True), answer.reply


async def test_each_customer_gets_their_own_answer(say):
    assert "南京" in (await say(SHOES, user="bob")).reply
    assert "Sewing machine" in (await say(MACHINE, user="bob")).reply
    assert (await say(SHOES, user=None)).steps[0].error_type == "forbidden"


async def test_a_hedged_yes_returns_nothing(say, reach):
    await say(MACHINE, "ok wait")
    assert (await reach.call("return.search", {"order_no": "OD10000002"}, user="alice")).data == []


TOMORROW = str((WEDNESDAY + timedelta(1)).date())
# A day in a contract's example would grow old.
DATED = {
    "delivery.update": {"order_no": "OD10000001", "day": TOMORROW},
    "pickup.create": {"ticket_no": "TK10000007", "day": TOMORROW},
}


@pytest.mark.parametrize("contract", CATALOG.contracts, ids=lambda contract: contract.id)
async def test_each_contract_is_true_to_the_shop(reach, contract):
    arguments = DATED.get(contract.id) or contract.examples[0].arguments
    envelope = await reach.call(contract.id, arguments, user="alice", session="s")
    if envelope.status == "awaiting_confirmation":
        envelope = await reach.confirm(envelope.confirm_token, user="alice", session="s")
    if envelope.status == "awaiting_approval":
        envelope = await reach.approve(envelope.id)
        envelope = await reach.dispatcher.get(envelope.id, reach.context(user="alice"))
    assert envelope.ok, envelope.hint
    row = envelope.data[0] if isinstance(envelope.data, list) else envelope.data
    assert set(row) == set(contract.returns.fields)
    assert all(fill(contract.reply[language], arguments | row) for language in ("en", "zh"))
    promised = contract.examples[0].result if contract.examples else None
    assert (promised[0] if isinstance(promised, list) else promised or {}).items() <= row.items()


def test_the_catalog_is_a_fair_sample():
    examples = {example for intent in CATALOG.intents.values() for example in intent.examples}
    cases = {case.text for intent in CATALOG.intents.values() for case in intent.cases}
    assert examples.isdisjoint({*CONVERSATION, *cases})
    assert len(CATALOG.capabilities) >= 24 and len(CATALOG.domains) == 6
    assert {contract.auth.level for contract in CATALOG.contracts} == {"read", "write", "dangerous"}
    for route in CATALOG.routes.values():
        if route.id != "out_of_scope":
            assert len(route.examples) >= 8 and {text.isascii() for text in route.examples} == {True, False}
