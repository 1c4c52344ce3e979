import asyncio

import pytest

from reach.dispatch.send import instances
from tests.dispatch.bank import Bank
from tests.dispatch.helpers import brief, contract, ctx, direct, reaches, until
from tests.support import free_port

LOOK = contract("look")
ONCE = {"retry": {"max_attempts": 1}}


@pytest.mark.parametrize("fault", [500, 503, 429, "reset", "hang"])
async def test_a_read_is_retried_after_an_upstream_fault(server, bank, fault):
    bank.script("look", fault, fault)
    reply = await server(LOOK | {"timeout_ms": 300}).call("look", {}, ctx())
    assert (reply.ok, reply.attempts, bank.count("look")) == (True, 3, 3)


@pytest.mark.parametrize("refusal", [400, 404, {"success": False}], ids=str)
async def test_a_refusal_is_not_retried_and_counts_against_nothing(server, bank, refusal):
    dispatcher = server(LOOK)
    bank.script("look", *[refusal] * 20)
    for _ in range(20):
        reply = await dispatcher.call("look", {}, ctx())
        assert (reply.status, reply.attempts, reply.retryable) == ("failed", 1, False)
    assert (await dispatcher.call("look", {}, ctx())).ok


async def test_no_retry_starts_that_cannot_end_in_time(server, bank):
    dispatcher = server(LOOK | {"timeout_ms": 400})
    bank.script("look", "hang", (429, {}, {"Retry-After": "60"}))
    timed_out = await dispatcher.call("look", {}, ctx(seconds=0.9))
    assert (*brief(timed_out), timed_out.attempts) == ("timeout", "timeout", 1)
    limited = await dispatcher.call("look", {}, ctx(session="s2"))
    assert (limited.attempts, limited.retryable, limited.retry_after_s) == (1, True, 60)


async def test_spent_retries_cool_a_capability_down_for_that_session_alone(server, bank):
    first, second = server(LOOK, contract("other")), server(LOOK, contract("other"))
    bank.script("look", 500, 500, 500)
    assert brief(await first.call("look", {}, ctx())) == ("failed", "upstream_error")
    assert brief(await second.call("look", {"order": "2"}, ctx())) == ("rejected", "cooling_down")
    assert (await second.cooling(ctx()), await second.cooling(ctx("bob"))) == ({"look"}, set())
    assert bank.count("look") == 3
    for name, context in (("other", ctx()), ("look", ctx(session="s2")), ("look", ctx("bob"))):
        assert (await second.call(name, {}, context)).ok


async def test_a_cooldown_ends(server, bank):
    dispatcher = server(LOOK | ONCE, limits={"cooldown_s": 0.05})
    bank.script("look", 500)
    await dispatcher.call("look", {}, ctx())
    await asyncio.sleep(0.06)
    assert (await dispatcher.call("look", {}, ctx())).ok


async def test_a_capability_that_is_cooling_down_yields_to_its_alternative(server, bank):
    dispatcher = server(LOOK | ONCE | {"alternative": "spare"}, contract("spare", alternative="look", **ONCE))
    bank.script("look", 500)
    bank.script("spare", None, 500)
    await dispatcher.call("look", {}, ctx())
    reply = await dispatcher.call("look", {}, ctx())
    assert (reply.ok, reply.capability, "stands in" in reply.warning) == (True, "spare", True)
    await dispatcher.call("look", {}, ctx())
    assert (await dispatcher.call("look", {}, ctx())).error_type == "cooling_down"


async def test_the_breaker_opens_on_all_servers_and_lets_one_trial_through(server, bank):
    first, second = (server(LOOK | ONCE, contract("other"), limits={"breaker_open_s": 0.5}) for _ in range(2))
    bank.script("look", *[500] * 9, None, *[500] * 10, "gate")
    for _ in range(20):
        assert (await first.call("look", {}, ctx(session=None))).attempts == 1
    assert brief(await second.call("look", {}, ctx())) == ("rejected", "circuit_open")
    assert (await second.call("other", {}, ctx())).ok
    await asyncio.sleep(0.5)
    trial = asyncio.create_task(first.call("look", {}, ctx()))
    await until(lambda: bank.count("look") == 21)
    assert (await second.call("look", {}, ctx())).error_type == "circuit_open"
    bank.gate.set()
    assert (await trial).ok
    assert (await second.call("look", {}, ctx())).ok


async def test_one_callers_short_deadlines_do_not_open_the_breaker(server, bank):
    dispatcher = server(LOOK, limits={"breaker_failures": 2})
    bank.script("look", *["gate"] * 3)
    for _ in range(3):
        assert (await dispatcher.call("look", {}, ctx(seconds=0.05))).status == "timeout"
    bank.gate.set()
    assert (await dispatcher.call("look", {}, ctx())).ok


async def test_a_dead_instance_is_ejected_and_a_probe_lets_it_back(server, bank, monkeypatch):
    monkeypatch.setattr(instances, "PROBE_EVERY_S", 0.05)
    port = free_port()
    members = [{"url": bank.url, "weight": 1}, {"url": f"http://127.0.0.1:{port}", "weight": 1000}]
    dispatcher = server(LOOK, upstream={"url": None, "instances": members, "health_path": "/health"})
    await dispatcher.start()
    replies = [await dispatcher.call("look", {}, ctx()) for _ in range(20)]
    assert all(reply.ok for reply in replies)
    assert sum(reply.attempts for reply in replies) == 23
    returned = await Bank().start(port)

    async def is_used():
        await dispatcher.call("look", {}, ctx())
        return returned.count("look")

    await until(is_used)
    assert returned.count("health")
    await returned.stop()


async def test_the_last_instance_is_never_ejected(server, bank):
    members = [{"url": bank.url}, {"url": f"{bank.url}/"}]
    dispatcher = server(LOOK, upstream={"url": None, "instances": members})
    bank.script("look", *[500] * 12)
    replies = [await dispatcher.call("look", {}, ctx(session=None)) for _ in range(5)]
    assert [reply.ok for reply in replies] == [False] * 4 + [True]


async def test_a_queued_write_never_reports_success_early(server, bank):
    dispatcher = server(direct(on_failure="queue_for_retry"))
    await bank.stop()
    queued = await dispatcher.call("pay", {"order": "1"}, ctx())
    assert (queued.status, queued.ok) == ("queued", False)
    assert (await dispatcher.call("pay", {"order": "1"}, ctx(session="s2"))).id == queued.id
    dropped = await dispatcher.call("pay", {"order": "2"}, ctx())
    assert (await dispatcher.cancel(dropped.id, ctx())).error_type == "declined"
    await bank.start(bank.port)
    await dispatcher.close()
    later = server(direct(on_failure="queue_for_retry"))
    await later.start()
    await reaches(later, queued.id, "succeeded")
    assert [(seen.arguments, seen.headers["Idempotency-Key"]) for seen in bank.seen] == [
        ({"order": "1"}, queued.id)
    ]


@pytest.mark.parametrize(("fault", "end"), [(429, "rejected"), (504, "unknown")])
async def test_the_queue_gives_up_truthfully(server, bank, fault, end):
    queueing = direct(on_failure="queue_for_retry", idempotent=True, **ONCE)
    dispatcher = server(queueing, limits={"queue_ttl_s": 0.5, "breaker_failures": 1000})
    bank.script("pay", *[fault] * 100)
    queued = await dispatcher.call("pay", {}, ctx())
    await asyncio.sleep(0.5)
    await dispatcher.catch_up()
    assert (queued.status, (await dispatcher.get(queued.id, ctx())).status) == ("queued", end)


async def test_injected_faults_reach_only_the_chosen_capabilities(server, bank):
    faults = {"look*": {"error": 1}, "pay": {"timeout": 1}}
    dispatcher = server(LOOK, direct(timeout_ms=10), contract("other"), inject_faults=faults)
    failed = await dispatcher.call("look", {}, ctx())
    assert (failed.error_type, failed.attempts, "injected" in failed.hint) == ("upstream_error", 3, True)
    assert (await dispatcher.call("pay", {}, ctx())).status == "unknown"
    assert (await dispatcher.call("other", {}, ctx())).ok
    assert [seen.path for seen in bank.seen] == ["other"]


async def test_failures_that_end_together_on_several_servers_open_the_breaker(server, bank):
    servers = [server(LOOK | ONCE, limits={"breaker_failures": 8, "breaker_open_s": 30}) for _ in range(2)]
    bank.script("look", *[500] * 40)
    await asyncio.gather(*(one.call("look", {}, ctx(session=None)) for one in servers * 20))
    refused = await servers[0].call("look", {}, ctx())
    assert (refused.error_type, 20 < refused.retry_after_s < 30) == ("circuit_open", True)


async def test_a_failed_trial_starts_a_whole_new_rest(server, bank):
    dispatcher = server(LOOK | ONCE, limits={"breaker_failures": 1, "breaker_open_s": 0.2})
    bank.script("look", 500, 500)
    await dispatcher.call("look", {}, ctx(session=None))

    async def tried():
        return (await dispatcher.call("look", {}, ctx(session=None))).attempts

    await until(tried)
    assert "2 times in a row" in (await dispatcher.call("look", {}, ctx(session=None))).hint


async def test_capabilities_that_fail_together_all_cool_down(server, bank):
    names = {f"look{number}" for number in range(6)}
    dispatcher = server(*(contract(name, **ONCE) for name in names))
    for name in names:
        bank.script(name, 500)
    await asyncio.gather(*(dispatcher.call(name, {}, ctx()) for name in names))
    assert await dispatcher.cooling(ctx()) == names
