"""What some providers need of a request, and litellm does not see to."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any

from reach.errors import InputError
from reach.jsonio import digest, dumps, loads_checked
from reach.models.llm_base import Message

ProviderRequest = dict[str, Any]
_PORTABLE_KEY = re.compile(r"[A-Za-z0-9_.-]{1,64}")
_NOT_PORTABLE = re.compile(r"[^A-Za-z0-9_.-]")


def adapted(request: ProviderRequest, defaults: Mapping[str, Any]) -> ProviderRequest:
    """The request as its provider takes it. `defaults` are options that it can do without."""
    model, place = request["model"].lower(), f"{request['model'].partition('/')[0]} {request.get('api_base')}"
    if "azure" in place:
        # A deployment's name does not say whether it is a reasoning model, which refuses both.
        defaults = {name: value for name, value in defaults.items() if name != "temperature"}
    request = {**defaults, **request}
    if "max_tokens" in request and ("azure" in place or "max_completion_tokens" in request):
        request.setdefault("max_completion_tokens", request.pop("max_tokens"))
    if "dashscope" in place or "modelscope" in place:
        if re.search("thinking|qwq|qvq", model):
            request["stream"] = True
        elif not request.get("stream"):
            request["extra_body"] = {"enable_thinking": False}
    if "deepseek" in place:
        # In thinking mode every earlier reply must have this field, and clients do not keep it.
        request["messages"] = [
            message | {"reasoning_content": message.get("reasoning_content") or " "}
            if message["role"] == "assistant"
            else message
            for message in request["messages"]
        ]
    return request


class PropertyNames:
    """Stand-ins for the names of tools' properties that Anthropic's models refuse, such as `$top`."""

    def __init__(self, request: ProviderRequest) -> None:
        is_strict = re.search("anthropic|claude|bedrock", request["model"].lower())
        names = _property_names(request.get("tools", ()) if is_strict else ())
        self._sent = {
            name: f"{_NOT_PORTABLE.sub('', name)[:40]}_{digest(name)[:6]}"
            for name in names
            if not _PORTABLE_KEY.fullmatch(name)
        }

    def sent(self, request: ProviderRequest) -> ProviderRequest:
        """The request with stand-ins, in its tools and in its earlier calls."""
        if not self._sent:
            return request
        messages = [_with_keys(message, self._sent) for message in request["messages"]]
        return request | {"messages": messages, "tools": self._schema(request["tools"])}

    def received(self, message: Message) -> Message:
        """A reply with the true names."""
        return (
            _with_keys(message, {sent: name for name, sent in self._sent.items()}) if self._sent else message
        )

    def _schema(self, value: Any) -> Any:
        if isinstance(value, list):
            return list(map(self._schema, value))
        if not isinstance(value, dict):
            return value
        schema = {key: self._schema(inner) for key, inner in value.items()}
        if isinstance(properties := schema.get("properties"), dict):
            schema["properties"] = {
                self._sent.get(n, n): self._titled(n, inner) for n, inner in properties.items()
            }
        if isinstance(required := schema.get("required"), list):
            schema["required"] = [self._sent.get(name, name) for name in required]
        return schema

    def _titled(self, name: str, schema: Any) -> Any:
        if name not in self._sent or not isinstance(schema, dict):
            return schema
        return schema | {"description": f"{name}. {schema.get('description', '')}".strip()}


def _property_names(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        if isinstance(value.get("properties"), dict):
            yield from value["properties"]
        value = list(value.values())
    for inner in value if isinstance(value, Sequence) and not isinstance(value, str) else ():
        yield from _property_names(inner)


def _with_keys(message: Message, names: Mapping[str, str]) -> Message:
    def renamed(value: Any) -> Any:
        if isinstance(value, dict):
            return {names.get(key, key): renamed(inner) for key, inner in value.items()}
        return list(map(renamed, value)) if isinstance(value, list) else value

    calls = []
    for call in message.get("tool_calls") or ():
        function = dict(call["function"])
        # Arguments that are not JSON are refused later, with their fault.
        with suppress(InputError):
            function["arguments"] = dumps(renamed(loads_checked(function["arguments"].encode()))).decode()
        calls.append(call | {"function": function})
    return message | {"tool_calls": calls} if calls else message
