"""A Responses request as a chat: its items become messages, after those of the response that it follows."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal, NotRequired, Required

from pydantic import Field, TypeAdapter
from typing_extensions import TypedDict

from reach.context.history import INSTRUCTIONS, Message
from reach.engine.chat.messages import Chat
from reach.jsonio import dumps
from reach.serve.chat.request import OPEN, ContentPart, chat_of, check_body
from reach.serve.chat.responses.store import ResponseStore
from reach.serve.wire import InvalidBody

MAX_ITEMS = 5000
# Past this, the older half of a stored history is dropped, so that a long chat does not slow down.
MAX_HISTORY_BYTES = 256 * 1024
_SAME_NAME = ("temperature", "top_p", "parallel_tool_calls")


@OPEN
class InputItem(TypedDict, total=False):
    """A message, a function's call or output, or a reference to an item of an earlier response."""

    type: Literal["message", "function_call", "function_call_output", "item_reference", "reasoning"] | None
    id: str | None
    role: Literal["system", "developer", "user", "assistant"]
    content: str | list[ContentPart] | None
    call_id: str
    name: str
    arguments: str
    output: str | list[ContentPart]


@OPEN
class FunctionTool(TypedDict):
    """One of the caller's own functions. OpenAI's hosted tools cannot run here."""

    type: Literal["function"]
    name: str


@OPEN
class TextFormat(TypedDict):
    """The form that the model's reply is to have."""

    type: Literal["text", "json_object", "json_schema"]


@OPEN
class TextOptions(TypedDict):
    """Options for the reply's text."""

    format: NotRequired[TextFormat | None]


@OPEN
class ResponsesBody(TypedDict, total=False):
    """The fields that are read. Those typed `None` would change the meaning if they were ignored."""

    input: Required[str | Annotated[list[InputItem], Field(max_length=MAX_ITEMS)]]
    model: str
    instructions: str | None
    previous_response_id: str | None
    tools: list[FunctionTool] | None
    text: TextOptions | None
    reasoning: dict[str, Any] | None
    stream: bool | None
    store: bool | None
    user: str | None
    background: Literal[False] | None
    conversation: None
    prompt: None


_BODY = TypeAdapter(ResponsesBody)
_NEEDS = {
    "message": ("role", "content"),
    "function_call": ("call_id", "name", "arguments"),
    "function_call_output": ("call_id", "output"),
    "item_reference": ("id",),
    "reasoning": (),
}


@dataclass(frozen=True, slots=True)
class ResponseRequest:
    """A body that has been checked, and its input as items."""

    body: dict[str, Any]
    items: list[dict[str, Any]]

    async def history(self, store: ResponseStore) -> list[Message]:
        """The conversation up to and with this request's input."""
        previous = self.body.get("previous_response_id")
        # Progress is not part of a conversation, and so is not kept.
        items = [item for item in self.items if not (item.get("id") or "").startswith("rs_")]
        named = [item["id"] for item in items if item["type"] == "item_reference"]
        if (previous and not previous.startswith("resp_")) or any(id.startswith("resp_") for id in named):
            raise InvalidBody("`previous_response_id` takes a response's id, and `item_reference` an item's.")
        stored = await store.load([*filter(None, [previous]), *named])
        messages = _recent(stored[previous]) if previous else []
        for item in items:
            _add_item(messages, stored[item["id"]] if item["type"] == "item_reference" else item)
        if not any(message["role"] == "user" for message in messages):
            raise InvalidBody("`input` must hold a message from the user.")
        return messages

    def chat(self, history: list[Message]) -> Chat:
        """The same request in the terms of a chat completion."""
        body = self.body
        system = [{"role": "system", "content": body["instructions"]}] if body.get("instructions") else []
        form, choice = (body.get("text") or {}).get("format") or {"type": "text"}, body.get("tool_choice")
        return chat_of(
            {name: body.get(name) for name in _SAME_NAME}
            | {
                "messages": [*system, *history],
                "tools": [_nested(tool) for tool in body.get("tools") or ()],
                "tool_choice": _nested(choice) if isinstance(choice, dict) and "name" in choice else choice,
                "response_format": {"json_schema": _nested(form), "json_object": form}.get(form["type"]),
                "max_completion_tokens": body.get("max_output_tokens"),
                "reasoning_effort": (body.get("reasoning") or {}).get("effort"),
            }
        )


def read_request(body: Any) -> ResponseRequest:
    """Check a body and its items. Raises `InvalidBody`, naming the field."""
    check_body(_BODY, body)
    given = [{"role": "user", "content": body["input"]}] if isinstance(body["input"], str) else body["input"]
    items = [
        item
        | {
            "type": item.get("type")
            or ("item_reference" if "id" in item and "role" not in item else "message")
        }
        for item in given
    ]
    for number, item in enumerate(items):
        if missing := [name for name in _NEEDS[item["type"]] if item.get(name) is None]:
            raise InvalidBody(f"`input.{number}.{missing[0]}`: Field required.")
    return ResponseRequest(body, items)


def _add_item(messages: list[Message], item: dict[str, Any]) -> None:
    """Append an item to a chat's messages. A reply's words and its calls are one message there."""
    if item["type"] == "message":
        messages.append({"role": item["role"], "content": _content(item["content"])})
    elif item["type"] == "function_call_output":
        messages.append(
            {"role": "tool", "tool_call_id": item["call_id"], "content": _content(item["output"])}
        )
    elif item["type"] == "function_call":
        if not messages or messages[-1]["role"] != "assistant":
            messages.append({"role": "assistant", "content": None})
        function = {"name": item["name"], "arguments": item["arguments"]}
        messages[-1].setdefault("tool_calls", []).append(
            {"id": item["call_id"], "type": "function", "function": function}
        )


def _content(content: str | list[dict[str, Any]]) -> str | list[dict[str, Any]]:
    if isinstance(content, str):
        return content
    if other := [part["type"] for part in content if "text" not in part and not part.get("image_url")]:
        raise InvalidBody(f"`input`: a part of the type `{other[0][:40]}` cannot be read here. Send text.")
    if all("text" in part for part in content):
        return "\n".join(part["text"] for part in content)
    return [
        {"type": "text", "text": part["text"]}
        if "text" in part
        else {"type": "image_url", "image_url": {"url": part["image_url"]}}
        for part in content
    ]


def _nested(flat: dict[str, Any]) -> dict[str, Any]:
    """`{type: T, …}` as chat completions write it: `{type: T, T: {…}}`."""
    kind = str(flat.get("type"))
    return {"type": kind, kind: {k: v for k, v in flat.items() if k != "type" and v is not None}}


def _recent(messages: list[Message]) -> list[Message]:
    if len(dumps(messages)) <= MAX_HISTORY_BYTES:
        return messages
    turns = [at for at, message in enumerate(messages) if message["role"] == "user"]
    start = turns[len(turns) // 2]
    return [*(message for message in messages[:start] if message["role"] in INSTRUCTIONS), *messages[start:]]
