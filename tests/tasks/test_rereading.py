"""The second look: what it may take in place of the rules' reading, and what it never may."""

import numpy as np
import pytest

from reach import Reach
from reach.engine.session.lock import unlocked
from reach.engine.turn.task_reads import TaskReads
from reach.parse.rereading import calibration, verdict
from reach.parse.rereading.calibration import Summary, finalists
from reach.parse.rereading.network import Inputs, network
from reach.plan.trials import trials_on
from reach.types.query import Query
from reach.types.task import Task


@pytest.fixture
def credulous(monkeypatch):
    """Every reading is found certain, so that only the safeguards stand in its way."""
    monkeypatch.setattr(verdict, "confidence_from", lambda evidence, weights: 0.99)


@pytest.mark.parametrize(
    "text",
    [
        "close the waterlogged tickets",
        "cancel the invoice of ticket 2",
        "close ticket 2 tomorrow",
        "close Zed's ticket",
        "don't close ticket 2",
        "close ticket 2 if it is urgent",
        "close ticket 2 unless Zed objects",
    ],
)
async def test_no_likelihood_lets_an_order_drop_what_binds_it(say, desk, credulous, text):
    assert (await say(text)).status not in ("awaiting_confirmation", "succeeded")
    assert not desk.writes


@pytest.mark.parametrize(
    "text",
    [
        "list the waterlogged tickets",
        "tickets for Zed",
        "what are the results of ticket 2?",
        "shred ticket 2 now",
    ],
)
async def test_no_likelihood_lets_a_question_drop_what_binds_it(say, credulous, text):
    assert (await say(text)).status != "succeeded"


async def test_a_trial_makes_no_write_and_no_more_reads_than_it_may_spare(desk, folder):
    async with Reach.load(folder) as reach:
        ctx = reach.context(user="Noor Hadley")
        tables = TaskReads.of(unlocked(await reach.start(), ctx), ctx).tables
        close = Task(resource="ticket", verb="close", query={"where": [{"field": "id", "value": 2}]})
        assert (await trials_on(tables, 0)(close)).state == "failed" and not desk.reads
        assert (await trials_on(tables, 1)(close)).calls == [{"id": 2}]
        assert (await tables.select("customer", Query())).result.total == 4
    assert not desk.writes


async def test_a_long_table_gets_no_second_look(say, desk, monkeypatch):
    monkeypatch.setattr(verdict, "MAX_TRIED_ROWS", 5)
    monkeypatch.setattr(verdict, "network", None)
    assert (await say("how many open tickets does Ada have?")).reply.startswith("2 tickets")


@pytest.mark.parametrize(
    ("text", "change"),
    [
        ("Piet will take the loose hinge", {"assignee_id": 2}),
        ("the loose hinge has become urgent", {"priority": "urgent"}),
    ],
)
async def test_an_order_that_no_rule_has_evidence_for_is_previewed(say, desk, monkeypatch, text, change):
    with monkeypatch.context() as by_the_rules:
        by_the_rules.setattr(verdict, "MAX_WORDS", 0)
        assert (await say(text)).status == "out_of_scope"
    assert (await say(text)).status == "awaiting_confirmation" and not desk.writes
    await say("yes")
    assert desk.writes == [("update", 5, change)]


def _summary(effect, *, chosen=False, writes=False):
    return Summary(effect, chosen, is_clean=True, writes=writes, asks_which=False, score=1, by_signs=0.9)


def test_readings_with_one_effect_share_their_odds():
    summaries = [_summary(0, chosen=True), _summary(1), _summary(1), _summary(2, writes=True)]
    found = dict(finalists(summaries, np.array([1, 0.5, 0.6, -9], np.float32)))
    assert list(found) == [2, 0, 3]
    assert {name for evidence in found.values() for name in evidence} == calibration.fitted_weights().keys()


def test_the_network_passes_over_a_feature_that_it_has_not_seen():
    plain = Inputs(("segments=1",), [("small=False",)], [(0, ("role=row",))], [([0], ("kind=question",))])
    assert network()(plain) == network()(plain._replace(request=("segments=1", "unheard_of")))
