"""The `agent` adapter, against real Agent-Reach servers and against the SDK's own server."""

import asyncio
import os
import uuid
from contextlib import asynccontextmanager
from dataclasses import replace

import httpx
import pytest
from starlette.responses import JSONResponse, Response

from reach import Reach
from reach.catalog import load_catalog
from reach.types.request import LOCAL
from tests.a2a_interface.foreign import ForeignAgent, said
from tests.forking import run_reach
from tests.mcp_interface.desk import LONG_ID
from tests.support import free_port, write_catalog

MODEL = replace(LOCAL, can_confirm=False)
EXAMPLES = {"orders": ["Where is my order?", "Cancel my order"], "weather": ["What is the weather forecast?"]}


@pytest.fixture
def front(tmp_path):
    """A front desk with one hand-written contract for each upstream."""

    @asynccontextmanager
    async def opened(keys=None, name="front", **upstreams):
        contracts = [
            {
                "id": id,
                "description": EXAMPLES[id][0],
                "auth": {"level": "read"},
                "adapter": {"type": "agent", "upstream": id},
            }
            | (keys or {})
            for id in upstreams
        ]
        intents = [{"id": id, "examples": EXAMPLES[id]} for id in upstreams]
        upstreams = {id: {"url": u} if isinstance(u, str) else u for id, u in upstreams.items()}
        write_catalog(tmp_path, *contracts, intents=intents, upstreams=upstreams, name=name)
        async with Reach.load(tmp_path) as reach:
            yield reach

    return opened


def desk(visit, caller="relay"):
    return {"url": visit.url, "auth": {"type": "bearer", "token": f"{caller}-key"}}


async def settled(reach, call_id, **given):
    while (envelope := await reach.dispatcher.get(call_id, reach.context(**given))).status in (
        "waiting_callback",
        "invoking",
    ):
        await asyncio.sleep(0.1)
    return envelope


async def test_user_path_trace_and_deadline_cross_the_hop_and_nothing_is_cached(front, visit):
    visit.user += " 张三"
    async with front({"cache_ttl_s": 60}, orders=desk(visit)) as reach:
        given = {"user": visit.user, "session": "s", "deadline_ms": 9000}
        answer = await reach.ask("Where is my order OD1001?", trace_path=["first"], **given)
        calls = [await reach.call("orders", {"text": "Where is my order OD1001?"}, **given) for _ in range(2)]
        missing = await reach.call("orders", {})
    first, *others = visit.runs("query")
    assert answer.status == "succeeded" and "shipped" in answer.reply
    assert (first["path"], first["trace_id"], len(others)) == (["first", "front"], answer.trace_id, 2)
    assert first["seconds"] < 9
    assert calls[1].data["data"][0]["data"]["ledger"] == LONG_ID
    assert missing.error_type == "invalid_argument"


@pytest.mark.parametrize(("last", "status", "writes"), [("yes", "succeeded", 1), ("no", "rejected", 0)])
async def test_a_question_and_a_confirmation_travel_back(front, visit, last, status, writes):
    async with front(orders=desk(visit)) as reach:
        answers = [
            await reach.ask(text, user=visit.user, session="s")
            for text in ("Cancel my order", "OD1001", last)
        ]
    assert [answer.status for answer in answers] == ["clarify", "awaiting_confirmation", status]
    assert answers[1].steps[0].preview == "Cancel order OD1001?"
    assert len(visit.runs("cancel")) == writes


async def test_a_model_cannot_confirm_by_delegating_a_yes(front, visit):
    async with front(orders=desk(visit)) as reach:
        given = {"user": visit.user, "session": "s"}
        waiting = await reach.call(
            "orders", {"text": "Cancel my order OD1001"}, reach.context(MODEL, **given)
        )
        await reach.call("orders", {"text": "yes"}, reach.context(MODEL, **given))
        assert waiting.status == "awaiting_confirmation" and not visit.runs("cancel")
        assert (await reach.approve(waiting.id)).ok
    assert len(visit.runs("cancel")) == 1


async def test_a_peer_that_does_not_take_our_yes_is_polled_until_its_approver_decides(front, visit):
    async with front(orders=desk(visit, "agent")) as reach, Reach.load(visit.folder) as peer:
        waiting = await reach.call("orders", {"text": "Cancel my order OD1001"}, user=visit.user)
        assert (waiting.status, waiting.confirm_token) == ("waiting_callback", None)
        [call] = {event.id for event in await peer.observer.events(user=visit.user, kind="call")}
        await peer.approve(call)
        assert (await settled(reach, waiting.id, user=visit.user)).ok
    assert len(visit.runs("cancel")) == 1


async def test_a_peers_unknown_outcome_stays_unknown(front, visit):
    async with front(orders=desk(visit)) as reach:
        waiting = await reach.call("orders", {"text": "Pay the supplier"}, user=visit.user)
        assert (await reach.confirm(waiting.confirm_token, user=visit.user)).status == "unknown"
    assert len(visit.runs("pay")) == 1


async def test_one_budget_bounds_the_calls_of_every_agent(front, visit):
    text = {"text": "Where is my order OD1001?"}
    async with front(orders=desk(visit)) as reach:
        ctx = reach.context(user=visit.user, max_calls=5)
        outcomes = [(await reach.call("orders", text, ctx)).ok for _ in range(4)]
    assert outcomes == [True, True, False, False]
    assert len(visit.runs("query")) == 2


@pytest.mark.parametrize(
    ("name", "path", "kind"), [("desk", [], "loop_detected"), ("front", list("abcd"), "hop_limit")]
)
async def test_the_first_asker_is_told_which_limit_ended_it(front, visit, name, path, kind):
    async with front(name=name, orders=desk(visit)) as reach:
        [step] = (await reach.ask("Where is my order OD1001?", trace_path=path)).steps
    assert (step.error_type, step.attempts, step.retryable) == (kind, 1, False)


async def test_a_loop_is_found_through_an_agent_that_forwards_only_baggage(front, visit, foreign):
    async def forward(request, task):
        headers = visit.headers(baggage=request.call_context.state["headers"]["baggage"], A2A_Version="1.0")
        message = {
            "messageId": uuid.uuid4().hex,
            "role": "ROLE_USER",
            "parts": [{"text": "Where is my order OD1001?"}],
        }
        body = {"jsonrpc": "2.0", "id": 1, "method": "SendMessage", "params": {"message": message}}
        async with httpx.AsyncClient(timeout=60) as http:
            status = (await http.post(f"{visit.url}/a2a", json=body, headers=headers)).json()["result"][
                "task"
            ]["status"]
        await task.failed(said(task, status["message"]["parts"][0]["text"]))

    foreign.behave = forward
    async with front(name="desk", weather=foreign.url) as reach:
        answer = await reach.ask("What is the weather forecast?")
    assert answer.status == "failed" and "loop" in answer.reply
    assert not visit.runs("query")


async def test_a_request_that_spans_peers_is_split_and_sent_in_parallel(front, foreign):
    both = asyncio.Barrier(2)

    async def meet(request, task):
        await both.wait()
        await task.complete(said(task, f"Heard: {request.get_user_input()}"))

    async with ForeignAgent().serving() as second, front(weather=foreign.url, orders=second.url) as reach:
        foreign.behave = second.behave = meet
        answer = await reach.ask("What is the weather forecast? And where is my order?", max_calls=10)
    [weather], [orders] = foreign.requests, second.requests
    assert answer.status == "succeeded" and answer.reply.count("Heard:") == 2
    assert "order" not in weather.get_user_input() and "weather" not in orders.get_user_input()
    assert sum(int(r.call_context.state["headers"]["x-reach-budget"]) for r in (weather, orders)) <= 8


async def test_a_foreign_question_is_answered_in_its_task_but_not_by_a_models_yes(front, foreign):
    async def ask_first(request, task):
        if request.current_task:
            await task.complete(said(task, f"You said {request.get_user_input()}."))
        else:
            await task.requires_input(said(task, "Buy the premium forecast?"))

    foreign.behave = ask_first
    async with front(weather=foreign.url) as reach:
        question = await reach.ask("What is the weather forecast?", session="s")
        assert (await reach.ask("yes", reach.context(MODEL, session="s"))).status == "clarify"
        assert (await reach.ask("yes", session="s")).reply == "You said yes."
        await reach.ask("What is the weather forecast?", session="s")
        assert (await reach.ask("never mind", session="s")).status == "rejected"
    first, answer, dropped = foreign.requests
    assert question.reply == "Buy the premium forecast?"
    assert answer.task_id == first.task_id and dropped.context_id != first.context_id
    assert foreign.cancelled == [dropped.task_id]


async def hang(scope, receive, send):
    await receive()


@pytest.mark.parametrize(
    ("broken", "status", "sends"),
    [
        (hang, "unknown", 1),
        (Response(status_code=504), "unknown", 1),
        (Response("<html>Log in</html>"), "unknown", 1),
        (Response('{"jsonrpc": "2.0", "id": 1, "result": {}}'), "unknown", 1),
        (Response(b" " * (33 << 20)), "unknown", 1),
        (Response(status_code=401), "failed", 1),
        (Response(status_code=429), "failed", 3),
    ],
)
async def test_a_lost_reply_is_unknown_and_a_resend_is_the_same_message(
    front, foreign, broken, status, sends
):
    bodies = []

    async def noting(scope, receive, send):
        bodies.append((await receive())["body"].decode())
        await broken(scope, receive, send)

    foreign.broken = noting
    async with front({"timeout_ms": 2000}, weather=foreign.url) as reach:
        envelope = await reach.call("weather", {"text": "Rain?"})
    assert (envelope.status, len(bodies)) == (status, sends)
    assert all(f'"messageId":"{envelope.id}"' in body for body in bodies)


async def test_a_plain_message_with_a_long_number_keeps_its_digits(front, foreign):
    parts = [{"text": "Found."}, {"data": {"id": LONG_ID, "count": 2, "amount": 19.99}}]
    message = {"messageId": "m", "role": "ROLE_AGENT", "parts": parts}
    foreign.broken = JSONResponse({"jsonrpc": "2.0", "id": 1, "result": {"message": message}})
    async with front(weather=foreign.url) as reach:
        envelope = await reach.call("weather", {"text": "Rain?"})
    assert envelope.data == {"reply": "Found.", "data": [{"id": str(LONG_ID), "count": 2, "amount": 19.99}]}


async def test_a_peer_that_is_down_was_surely_not_reached(front):
    async with front(weather=f"http://127.0.0.1:{free_port()}") as reach:
        envelope = await reach.call("weather", {"text": "Rain?"})
    assert (envelope.status, envelope.error_type) == ("failed", "upstream_error")


async def import_agent(url, folder, **env):
    return await asyncio.to_thread(
        run_reach, "import", "agent", url, "--catalog", folder, env=os.environ | env
    )


async def test_an_imported_agent_is_routed_to_and_an_unknown_one_is_confirmed_first(
    tmp_path, visit, foreign, monkeypatch
):
    monkeypatch.setenv("DESK_KEY", "relay-key")
    write_catalog(tmp_path)
    for url in (visit.url, f"{foreign.url}/.well-known/agent-card.json"):
        assert (await import_agent(url, tmp_path)).returncode == 0
    assert "relay-key" not in (tmp_path / "reach.yaml").read_text()
    assert load_catalog(tmp_path).routes["desk.stock"].examples == ("List the warehouse stock",)
    async with Reach.load(tmp_path) as reach:
        assert "shipped" in (await reach.ask("Where is my order OD1001?")).reply
        assert (
            await reach.ask("What is the weather forecast?", session="s")
        ).status == "awaiting_confirmation"
        assert (await reach.ask("yes", session="s")).reply == "Heard: What is the weather forecast?"


async def test_importing_what_is_no_agent_names_the_cause(tmp_path, foreign):
    for url, cause in ((f"{foreign.url}/nowhere", "404"), ("billing.yaml", "base address")):
        run = await import_agent(url, tmp_path)
        assert run.returncode == 2 and cause in run.stderr and "Traceback" not in run.stderr
