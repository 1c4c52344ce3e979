"""A model's reply as calls. What is malformed is refused whole, never repaired."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from reach.errors import InputError
from reach.jsonio import loads_checked

MAX_CALLS = 10
_THINKING = re.compile(r"\A\s*<think>.*?</think>", re.DOTALL)
_WRAPPED = re.compile(r"```(?:json)?(.*)```|<tool_call>(.*)</tool_call>", re.DOTALL)


class BadOutput(Exception):
    """The message is for the model: it says what to mend."""


class NoReading(Exception):
    """The model has nothing that may be used. While nothing has been run, stage 1's reading then stands."""


@dataclass(frozen=True, slots=True)
class ProposedCall:
    """A call as the model wrote it; nothing in it has been checked."""

    name: str
    arguments: dict[str, Any]


def read_calls(text: str) -> list[ProposedCall]:
    """The array that the prompt asks for, or one call alone, in a code fence or not."""
    text = _THINKING.sub("", text).strip()
    if wrapped := _WRAPPED.fullmatch(text):
        text = wrapped[1] or wrapped[2] or ""
    value = _json(text, "Your reply")
    calls = value if isinstance(value, list) else [value]
    if len(calls) > MAX_CALLS:
        raise BadOutput(f"Make at most {MAX_CALLS} calls.")
    return [read_call(call) for call in calls]


def read_call(call: Any) -> ProposedCall:
    """`{name, arguments}`, where the arguments may be JSON text, as they are in a tool call."""
    if not isinstance(call, Mapping) or not isinstance(call.get("name"), str):
        raise BadOutput('Each call must be {"name": ..., "arguments": {...}}.')
    if call.keys() - {"name", "arguments", "confidence"} and "arguments" not in call:
        raise BadOutput('Put the arguments of a call under "arguments".')
    arguments = call.get("arguments") or {}
    if isinstance(arguments, str):
        arguments = _json(arguments, "`arguments`")
    if not isinstance(arguments, dict):
        raise BadOutput("`arguments` must be a JSON object.")
    return ProposedCall(call["name"], arguments)


def _json(text: str, what: str) -> Any:
    try:
        return loads_checked(text.encode(errors="replace"))
    except InputError:
        raise BadOutput(f"{what} was not complete, valid JSON.") from None
