import asyncio
import json
import time
import uuid
from contextlib import asynccontextmanager

import httpx
import pytest
from a2a import types
from a2a.client import ClientConfig, ClientFactory
from a2a.compat.v0_3 import types as v0_3
from a2a.helpers import get_message_text, new_data_part
from a2a.types import TaskState as State
from a2a.utils import errors
from hypothesis import given
from hypothesis import strategies as st

from reach import Reach
from reach.adapters.agent.wire import EXTENSION
from reach.errors import InputError
from reach.serve.a2a.incoming import context_fields
from reach.serve.a2a.records import Records
from reach.types.request import Identity
from tests.mcp_interface.desk import CONTACT, LONG_ID, UNLOCK, Visit, own_desk
from tests.support import REACH, free_port, listening


@asynccontextmanager
async def connected(url, headers, streaming=False):
    async with httpx.AsyncClient(headers=headers, timeout=60, trust_env=False) as http:
        yield await ClientFactory(ClientConfig(streaming=streaming, httpx_client=http)).create_from_url(url)


@pytest.fixture
async def client(visit):
    async with connected(visit.url, visit.headers("relay")) as client:
        yield client


def request(text, task=None, *, at_once=False, **fields):
    fields = {"message_id": uuid.uuid4().hex, "role": types.Role.ROLE_USER} | fields
    message = types.Message(parts=[types.Part(text=text)], task_id=task and task.id, **fields)
    return types.SendMessageRequest(message=message, configuration={"return_immediately": at_once})


async def send(client, *args, **fields):
    [response] = [response async for response in client.send_message(request(*args, **fields))]
    return response.task


def fetch(client, task):
    return client.get_task(types.GetTaskRequest(id=task.id))


def cancel(client, task):
    return client.cancel_task(types.CancelTaskRequest(id=task.id))


def test_the_card_has_domains_as_skills_and_more_with_a_key(visit):
    def skills(headers):
        card = httpx.get(f"{visit.url}/.well-known/agent-card.json", headers=headers, timeout=60).json()
        assert card["supportedInterfaces"][0]["url"] == f"{visit.url}/a2a" and card["securityRequirements"]
        return {skill["id"]: skill["examples"] for skill in card["skills"]}

    assert skills({}) == {"order": [], "stock": [], "finance": [], "account": []}
    assert skills(visit.headers("reader")) == {"order": ["Where is my order?"]}
    assert httpx.post(f"{visit.url}/a2a", json={}).status_code == 401


async def test_a_task_is_completed_and_fetched_with_its_numbers_whole(client):
    task = await send(client, "Where is my order OD1001?", context_id="c1")
    reply, steps = task.artifacts
    assert (task.status.state, task.context_id) == (State.TASK_STATE_COMPLETED, "c1")
    assert "shipped" in reply.parts[0].text
    assert json.loads(steps.parts[0].text)["data"]["ledger"] == LONG_ID
    assert await fetch(client, task) == task
    with pytest.raises(errors.TaskNotCancelableError):
        await cancel(client, task)
    with pytest.raises(errors.UnsupportedOperationError):
        await send(client, "and OD1002?", task)


async def test_a_task_is_streamed(visit):
    async with connected(visit.url, visit.headers(), streaming=True) as client:
        events = [event async for event in client.send_message(request("Where is my order OD1001?"))]
    kinds = [event.WhichOneof("payload") for event in events]
    assert kinds == ["task", "status_update", "artifact_update", "artifact_update", "status_update"]
    assert events[0].task.status.state == State.TASK_STATE_WORKING
    assert events[-1].status_update.status.state == State.TASK_STATE_COMPLETED


async def test_a_question_and_a_confirmation_go_on_across_servers(visit, client, a2a_desks):
    async with connected(a2a_desks[2], visit.headers("relay")) as other:
        task = await send(client, "Cancel my order")
        assert task.status.state == State.TASK_STATE_INPUT_REQUIRED
        task = await send(other, "OD1001", task)
        assert "Cancel order OD1001?" in get_message_text(task.status.message)
        aside = await send(client, "List the warehouse stock", task)
        assert aside.status.state == State.TASK_STATE_INPUT_REQUIRED and not visit.runs("cancel")
        done = await asyncio.gather(*(send(c, "yes", task, message_id="m") for c in [client, other] * 4))
    assert {(each.id, each.status.state) for each in done} == {(task.id, State.TASK_STATE_COMPLETED)}
    assert len(visit.runs("cancel")) == 1


async def test_a_repeated_message_id_does_not_run_twice(visit, client):
    tasks = await asyncio.gather(
        *(send(client, "Where is my order OD1001?", message_id="m") for _ in range(8))
    )
    assert len({task.id for task in tasks}) == len(visit.runs("query")) == 1
    with pytest.raises(errors.InvalidParamsError, match="another message"):
        await send(client, "Where is my order OD1002?", message_id="m")


async def test_a_models_yes_confirms_nothing_and_a_subscriber_hears_the_approver(visit):
    async with (
        connected(visit.url, visit.headers(), streaming=True) as streaming,
        connected(visit.url, visit.headers()) as client,
    ):
        task = await send(client, "yes", await send(client, "Cancel my order OD1001"))
        assert task.status.state == State.TASK_STATE_INPUT_REQUIRED and not visit.runs("cancel")
        events = streaming.subscribe(types.SubscribeToTaskRequest(id=task.id))
        await anext(events)
        await asyncio.to_thread(visit.approve, task.metadata[EXTENSION]["waiting"][0])
        assert [event async for event in events][-1].status_update.status.state == State.TASK_STATE_COMPLETED
    assert len(visit.runs("cancel")) == 1


async def test_an_answer_to_an_old_task_does_not_confirm_a_newer_one(visit, client):
    old = await send(client, "Cancel my order OD1001", context_id="c")
    await send(client, "Pay the supplier", context_id="c")
    with pytest.raises(errors.UnsupportedOperationError):
        await send(client, "yes", old)
    assert not visit.runs("pay") and not visit.runs("cancel")


@pytest.mark.parametrize(
    ("text", "state"),
    [
        ("Cancel my order", State.TASK_STATE_INPUT_REQUIRED),
        ("Cancel my order OD1001", State.TASK_STATE_INPUT_REQUIRED),
        ("Erase the account", State.TASK_STATE_AUTH_REQUIRED),
    ],
)
async def test_a_waiting_task_is_cancelled_for_good(visit, client, text, state):
    task = await send(client, text)
    assert task.status.state == state
    assert (await cancel(client, task)).status.state == State.TASK_STATE_CANCELED
    await send(client, "yes", context_id=task.context_id)
    assert (await fetch(client, task)).status.state == State.TASK_STATE_CANCELED
    assert not visit.runs("cancel") and not visit.runs("erase")


async def test_a_running_read_is_cancelled_from_another_server(visit, client, a2a_desks):
    async with connected(a2a_desks[2], visit.headers("relay")) as other:
        task = await send(client, "Compile the quarterly report", at_once=True)
        assert (await fetch(other, task)).status.state == State.TASK_STATE_WORKING
        assert (await cancel(other, task)).status.state == State.TASK_STATE_CANCELED


async def test_tasks_belong_to_their_caller_and_user(visit, client):
    tasks = [await send(client, "Cancel my order OD1001", context_id=f"c{number}") for number in range(3)]
    first = await client.list_tasks(types.ListTasksRequest(page_size=2))
    rest = await client.list_tasks(types.ListTasksRequest(page_size=2, page_token=first.next_page_token))
    assert [task.id for task in [*first.tasks, *rest.tasks]] == [task.id for task in reversed(tasks)]
    assert (await client.list_tasks(types.ListTasksRequest(context_id="c1"))).total_size == 1
    for headers in (visit.headers("agent"), Visit(visit.folder).headers("relay")):
        async with connected(visit.url, headers) as stranger:
            assert not (await stranger.list_tasks(types.ListTasksRequest())).tasks
            for attempt in (
                fetch(stranger, tasks[0]),
                cancel(stranger, tasks[0]),
                send(stranger, "yes", tasks[0]),
            ):
                with pytest.raises(errors.TaskNotFoundError):
                    await attempt


@pytest.mark.parametrize(
    ("metadata", "error_type"),
    [
        ({"trace_path": ["first", "desk"]}, "loop_detected"),
        ({EXTENSION: {"trace_path": "first, desk"}}, "loop_detected"),
        ({"trace_path": list("abcde")}, "hop_limit"),
    ],
)
async def test_the_path_is_read_from_metadata(visit, client, metadata, error_type):
    task = await send(client, "Where is my order OD1001?", metadata=metadata)
    assert (task.status.state, task.metadata[EXTENSION]["error_type"]) == (
        State.TASK_STATE_FAILED,
        error_type,
    )
    assert not visit.runs("query")


async def test_an_answer_is_not_a_hop(client):
    task = await send(client, "Where is my order?", metadata={"trace_path": ["first"]})
    task = await send(client, "OD1001", task, metadata={"trace_path": ["desk", "first"]})
    assert task.status.state == State.TASK_STATE_COMPLETED


async def test_what_cannot_be_read_or_done_is_refused(client):
    assert (await send(client, "Sing a sea shanty")).status.state == State.TASK_STATE_REJECTED
    with pytest.raises(errors.InvalidParamsError, match="8,000"):
        await send(client, "x" * 8001)
    file_only = request("")
    file_only.message.parts[0].raw = b"%PDF"
    with pytest.raises(errors.ContentTypeNotSupportedError):
        await anext(client.send_message(file_only))


@pytest.mark.parametrize(
    ("body", "code"),
    [
        (b"{", -32700),
        (b"[]", -32600),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "SendMessage", "params": {}}', -32602),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "SendMessage", "params": {"message": 7}}', -32602),
        (b'{"jsonrpc": "2.0", "id": 1, "method": "GetTaskPushNotificationConfig", "params": {}}', -32003),
    ],
)
def test_malformed_requests_get_json_rpc_errors(visit, body, code):
    headers = visit.headers(A2A_Version="1.0", Content_Type="application/json")
    assert httpx.post(f"{visit.url}/a2a", content=body, headers=headers).json()["error"]["code"] == code


async def test_a_task_whose_server_died_says_that_its_outcome_is_unknown(visit, client):
    port = free_port()
    with listening([REACH, "serve", "--catalog", visit.folder, "--port", port], port) as server:
        async with connected(f"http://127.0.0.1:{port}", visit.headers("relay")) as doomed:
            task = await send(doomed, "Compile the quarterly report", at_once=True, message_id="m")
            server.kill()
    async with Reach.load(visit.folder) as reach:
        # As if the time that a silent worker is given had passed.
        records = Records(reach, Identity("relay", user=visit.user))
        record = await records.get(task.id)
        record.running_until = time.time()
        await records.save(record)
    again = await send(client, "Compile the quarterly report", message_id="m")
    assert (again.id, again.metadata[EXTENSION]["error_type"]) == (task.id, "outcome_unknown")


KEYS = st.sampled_from(["params", "message", "metadata", "trace_path", "contextId", EXTENSION])
BODIES = st.recursive(
    st.none() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner),
)


@given(BODIES, BODIES)
def test_any_metadata_gives_a_path_of_names_or_a_clear_error(body, metadata):
    for each in (body, {"params": {"message": {"metadata": metadata}}}):
        try:
            path = context_fields(each).get("trace_path", [])
        except InputError as error:
            assert "trace_path" in str(error)
        else:
            assert all(name and name == name.strip() for name in path)


async def test_sensitive_values_in_results_do_not_reach_the_asking_agent(tmp_path):
    with own_desk(tmp_path, CONTACT) as url:
        async with connected(url, Visit(tmp_path).headers()) as client:
            task = await send(client, "Show my contact card")
            fetched = await fetch(client, task)
    assert "Ada" in get_message_text(task.status.message)
    assert "blue-heron" not in f"{task}{fetched}"


async def test_a_client_of_version_0_3_reads_the_card_and_confirms_a_write(visit):
    async with httpx.AsyncClient(headers=visit.headers("relay"), timeout=60, trust_env=False) as http:
        card = v0_3.AgentCard.model_validate(
            (await http.get(f"{visit.url}/.well-known/agent-card.json")).json()
        )
        old = types.AgentCard(capabilities={"streaming": True})
        old.supported_interfaces.add(
            url=card.url, protocol_binding="JSONRPC", protocol_version=card.protocol_version
        )
        plain, streamed = (
            ClientFactory(ClientConfig(streaming=streaming, httpx_client=http)).create(old)
            for streaming in (False, True)
        )
        task = await send(plain, "Cancel my order OD1001")
        events = [event async for event in streamed.send_message(request("yes", task))]
        assert (await fetch(plain, task)).status.state == events[-1].status_update.status.state
        del http.headers["A2A-Version"]
        body = {"jsonrpc": "2.0", "id": 1, "method": "tasks/get", "params": {"id": task.id}}
        assert (await http.post(card.url, json=body)).json()["result"]["status"]["state"] == "completed"
    assert len(visit.runs("cancel")) == 1


@pytest.mark.parametrize("caller", ["relay", "agent"])
async def test_a_later_fetch_shows_no_pin_whoever_confirmed(tmp_path, caller):
    with own_desk(
        tmp_path, UNLOCK, intents=[{"id": "locker.unlock", "examples": ["Unlock my locker"]}]
    ) as url:
        async with connected(url, Visit(tmp_path).headers(caller)) as client:
            task = await send(client, "802468", await send(client, "Unlock my locker"))
            if caller == "relay":
                await send(client, "yes", task)
            else:
                async with Reach.load(tmp_path) as reach:
                    await reach.approve(task.metadata[EXTENSION]["waiting"][0])
            fetched = await fetch(client, task)
    assert "Opened with" in str(fetched) and "802468" not in f"{task}{fetched}"


async def test_a_data_part_is_what_the_text_refers_to_and_a_file_is_refused(visit, client):
    asked = request("Where is my order, for each of them?")
    asked.message.parts.append(new_data_part([{"order_no": "OD1001", "note": "Cancel my order OD1002"}]))
    [response] = [response async for response in client.send_message(asked)]
    assert [run["order_no"] for run in visit.runs("query")] == ["OD1001"], response
    asked = request("Where is my order OD1001?")
    asked.message.parts.add(url="https://files.example/list.csv")
    with pytest.raises(errors.ContentTypeNotSupportedError):
        await anext(client.send_message(asked))
