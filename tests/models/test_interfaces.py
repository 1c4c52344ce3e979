"""The model's loop behind MCP's `ask` and A2A, through the official clients."""

from contextlib import ExitStack

import pytest
from a2a.helpers import get_message_text
from a2a.types import TaskState as State

from reach import Reach
from reach.serve.app import create_app
from reach.testing import ScriptedModel
from tests.a2a_interface import test_server as a2a
from tests.mcp_interface import clients as mcp
from tests.models.club import RESOURCES, Club, query, void
from tests.models.desk import in_a_thread

KEY = "relay-key-0123456789abcdef"
HEADERS = {"Authorization": f"Bearer {KEY}", "X-Reach-User": "ada", "X-Reach-Session": "s"}
REQUEST = "scrap 9001 and 9002, and say how big the crew is"
JOB = (void(9001), void(9002), query("member", count=True), "There are 2 members.")


@pytest.fixture
def served(tmp_path):
    with ExitStack() as stack:

        def serve(*replies):
            club, callers = Club(), {"relay": {"key": KEY, "scopes": ["*"], "relays_confirmation": True}}
            catalog = club.catalog(tmp_path, "write", RESOURCES, {}, callers=callers)
            return club, stack.enter_context(
                in_a_thread(create_app(Reach(catalog, model=ScriptedModel(*replies))))
            )

        yield serve


async def test_over_mcp_the_person_confirms_each_write_and_the_model_goes_on(served):
    (club, url), person = served(*JOB), mcp.Person(approve=True)
    async with mcp.connected(url, HEADERS, person=person) as client:
        answer = await mcp.use(client, "ask", {"text": REQUEST})
    assert (answer["status"], club.voided, len(person.shown)) == ("succeeded", [9001, 9002], 2)
    assert "There are 2 members." in answer["reply"]


async def test_over_mcp_the_models_question_and_refusal_have_their_statuses(served):
    _, url = served("[ask] Which boat?", "[cannot] Boats are not kept here.")
    async with mcp.connected(url, HEADERS) as client:
        answers = [await mcp.use(client, "ask", {"text": text}) for text in ("book a boat", "the eight")]
    assert [answer["status"] for answer in answers] == ["clarify", "out_of_scope"]


async def test_over_a2a_one_task_lasts_until_the_model_has_finished(served):
    club, url = served(*JOB)
    async with a2a.connected(url, HEADERS) as client:
        tasks = [await a2a.send(client, REQUEST)]
        for _ in range(2):
            tasks.append(await a2a.send(client, "yes", tasks[-1]))
    states = [*[State.TASK_STATE_INPUT_REQUIRED] * 2, State.TASK_STATE_COMPLETED]
    assert ([task.status.state for task in tasks], club.voided) == (states, [9001, 9002])
    assert "There are 2 members." in get_message_text(tasks[-1].status.message)


async def test_over_a2a_a_task_follows_the_models_question_and_its_correction(served):
    club, url = served("[ask] Which invoice?", void(9001, final=True), "yes", void(9002, final=True), "yes")
    async with a2a.connected(url, HEADERS) as client:
        task = await a2a.send(client, "scrap one of them")
        for text in ("9001", "no, 9002"):
            task = await a2a.send(client, text, task)
            assert task.status.state == State.TASK_STATE_INPUT_REQUIRED
        task = await a2a.send(client, "yes", task)
    assert (task.status.state, club.voided) == (State.TASK_STATE_COMPLETED, [9002])
