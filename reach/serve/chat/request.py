"""A chat completion request. Messages and tools keep the fields that we do not know."""

from typing import Annotated, Any, Literal, NotRequired, Required

from pydantic import ConfigDict, Field, TypeAdapter, ValidationError, with_config
from typing_extensions import TypedDict

from reach.context.history import INSTRUCTIONS
from reach.engine.chat.messages import Chat
from reach.serve.wire import InvalidBody

OPEN = with_config(ConfigDict(extra="allow", strict=True))
MAX_ERRORS_READ = 2
# Only these reach the model. litellm has keywords of its own, such as `api_base`, that no caller may set.
_FOR_THE_MODEL = (
    "temperature",
    "top_p",
    "max_tokens",
    "max_completion_tokens",
    "stop",
    "seed",
    "presence_penalty",
    "frequency_penalty",
    "reasoning_effort",
    "response_format",
    "tool_choice",
    "parallel_tool_calls",
)


@OPEN
class ContentPart(TypedDict):
    """One part of a message. Only text is read here; a model gets the others too."""

    type: str
    text: NotRequired[str]


@OPEN
class Function(TypedDict):
    """A function, as it is declared or called."""

    name: str
    arguments: NotRequired[str]


@OPEN
class ToolCall(TypedDict):
    """A call to one of the caller's tools, in an earlier reply."""

    id: str
    function: Function


@OPEN
class ChatTool(TypedDict):
    """One of the caller's own tools."""

    type: Literal["function"]
    function: Function


@OPEN
class ChatMessage(TypedDict, total=False):
    """One message of the history."""

    role: Required[Literal["system", "developer", "user", "assistant", "tool"]]
    content: str | list[ContentPart] | None
    tool_calls: list[ToolCall] | None
    tool_call_id: str | None


@OPEN
class StreamOptions(TypedDict, total=False):
    """What a stream is to include."""

    include_usage: bool | None


@OPEN
class ChatRequest(TypedDict, total=False):
    """The fields that are checked."""

    messages: Required[Annotated[list[ChatMessage], Field(min_length=1)]]
    model: str
    tools: list[ChatTool] | None
    stream: bool | None
    stream_options: StreamOptions | None
    n: Literal[1] | None
    user: str | None


_REQUEST = TypeAdapter(ChatRequest)


def check_body(form: TypeAdapter[Any], body: Any) -> None:
    """Check a body, or raise `InvalidBody` naming the field: of a union's errors, the deepest."""
    try:
        form.validate_python(body)
    except ValidationError as error:
        found = max(error.errors()[:MAX_ERRORS_READ], key=lambda one: len(one["loc"]))
        place = ".".join(str(key) for key in found["loc"] if "[" not in str(key))
        raise InvalidBody(f"`{place or 'body'}`: {found['msg']}.") from None


def chat_of(body: Any) -> Chat:
    """A request's body as a chat. Raises `InvalidBody`."""
    check_body(_REQUEST, body)
    roles = [message["role"] for message in body["messages"] if message["role"] not in INSTRUCTIONS]
    if "user" not in roles or roles[-1] == "assistant":
        raise InvalidBody(
            "`messages` must hold a message from the user, and end with one or with a tool's result."
        )
    options = {name: body[name] for name in _FOR_THE_MODEL if body.get(name) is not None}
    # SDKs send their own reply objects back with every unused field set to null.
    messages = [{k: v for k, v in m.items() if v is not None or k == "content"} for m in body["messages"]]
    return Chat(messages, body.get("tools") or (), options)
