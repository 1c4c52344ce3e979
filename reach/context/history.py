"""A chat's messages, in OpenAI's format, and how many of them fit a budget."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from reach.jsonio import dumps
from reach.text import count_tokens

Message = dict[str, Any]
INSTRUCTIONS = ("system", "developer")


def text_of(message: Mapping[str, Any]) -> str:
    """A message's words, without its images."""
    content = message.get("content")
    if isinstance(content, list):
        return "\n".join(part["text"] for part in content if "text" in part)
    return content or ""


def with_text(message: Message, change: Callable[[str], str]) -> Message:
    """A copy with each of its texts changed, the arguments of its tool calls among them."""
    changed, content = dict(message), message.get("content")
    if isinstance(content, list):
        changed["content"] = [
            part | {"text": change(part["text"])} if "text" in part else part for part in content
        ]
    elif content:
        changed["content"] = change(content)
    if calls := message.get("tool_calls"):
        changed["tool_calls"] = [
            call
            | {"function": call["function"] | {"arguments": change(call["function"].get("arguments", ""))}}
            for call in calls
        ]
    return changed


def paired(messages: Sequence[Message]) -> list[Message]:
    """Drop each tool call that lacks its result, and each result that lacks its call, as providers ask."""
    kept: list[Message] = []
    for at, message in enumerate(messages):
        if calls := message.get("tool_calls"):
            results = {}
            for later in range(at + 1, len(messages)):
                if messages[later]["role"] != "tool":
                    break
                results[messages[later].get("tool_call_id")] = messages[later]
            answered = [call for call in calls if call["id"] in results]
            if answered:
                kept += [message | {"tool_calls": answered}, *(results[call["id"]] for call in answered)]
            elif text_of(message):
                kept.append({"role": "assistant", "content": message["content"]})
        elif message["role"] != "tool":
            kept.append(message)
    return kept


def within(messages: Sequence[Message], budget_tokens: int) -> list[Message]:
    """Every instruction, and the latest whole turns that fit, so that a call stays with its result."""
    start = len(messages)
    for at in reversed(range(len(messages))):
        message = messages[at]
        if message["role"] not in INSTRUCTIONS:
            budget_tokens -= count_tokens(text_of(message) + dumps(message.get("tool_calls")).decode())
        if budget_tokens < 0:
            break
        if message["role"] == "user" or at == 0:
            start = at
    return [message for message in messages[:start] if message["role"] in INSTRUCTIONS] + list(
        messages[start:]
    )
