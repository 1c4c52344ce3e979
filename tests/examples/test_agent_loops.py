"""The real OpenAI SDK and the real LangGraph. The model behind each is scripted."""

import json
from contextlib import closing

import httpx2
import pytest
from openai import OpenAI

from examples import openai_loop, orders
from reach import Reach

SETTINGS = {"reads": ["get_*"], "encoder": "none", "store": "memory://"}
either_answer = pytest.mark.parametrize(("agreed", "status"), [(True, "cancelled"), (False, "packed")])


def calling(name, arguments):
    call = {"id": "c", "type": "function", "function": {"name": name, "arguments": arguments}}
    return {"role": "assistant", "tool_calls": [call]}


@either_answer
def test_the_openai_loop_asks_the_person_and_shows_the_model_no_token(agreed, status):
    script = [
        calling("cancel_order", '{"order_id": "A1'),
        calling("get_order", '{"order_id": "A100"}'),
        calling("cancel_order", '{"order_id": "A100"}'),
        {"role": "assistant", "content": "Done."},
    ]
    sent, previews = [], []

    def model(request):
        sent.append(json.loads(request.content))
        return httpx2.Response(200, json={"choices": [{"message": script.pop(0)}]})

    client = OpenAI(api_key="none", http_client=httpx2.Client(transport=httpx2.MockTransport(model)))
    reach = Reach.from_tools([orders.get_order, orders.cancel_order], **SETTINGS)
    with closing(reach.sync):
        reply = openai_loop.run(
            reach, client, "m", "Cancel order A100", "ada", lambda p: previews.append(p) or agreed
        )
    assert (reply, orders.ORDERS["A100"], len(previews)) == ("Done.", status, 1)
    assert "A100" in previews[0] and "confirm_token" not in json.dumps(sent)
    assert "cancel_order" in [each["function"]["name"] for each in sent[0]["tools"]]


@either_answer
async def test_langgraph_interrupts_for_each_write_and_resumes(agreed, status):
    # Imported here, or every worker would spend half a second on them while it collects.
    from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
    from langchain_core.messages import AIMessage
    from langchain_core.tools import tool
    from langgraph.checkpoint.memory import InMemorySaver
    from langgraph.types import Command

    from examples import langgraph_agent

    class Scripted(GenericFakeChatModel):
        def bind_tools(self, tools, **options):
            return self

    calls = [{"id": id, "name": "cancel_order", "args": {"order_id": id}} for id in ("A200", "A100")]
    model = Scripted(messages=iter([AIMessage("", tool_calls=calls), AIMessage("Done.")]))
    config = {"configurable": {"thread_id": "t", "user": "ada"}}
    async with Reach.from_tools([tool(orders.get_order), tool(orders.cancel_order)], **SETTINGS) as reach:
        graph = langgraph_agent.build(reach, model, InMemorySaver())
        state = await graph.ainvoke({"messages": [("user", "Cancel both orders")]}, config)
        assert "A200" in state["__interrupt__"][0].value
        state = await graph.ainvoke(Command(resume=False), config)
        assert "A100" in state["__interrupt__"][0].value and orders.ORDERS["A100"] == "packed"
        state = await graph.ainvoke(Command(resume=agreed), config)
    results = [json.loads(message.content)["ok"] for message in state["messages"] if message.type == "tool"]
    assert (results, orders.ORDERS["A100"], state["messages"][-1].content) == (
        [False, agreed],
        status,
        "Done.",
    )
