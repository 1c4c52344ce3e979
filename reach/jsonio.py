"""The one way in and out of JSON. Integers of any length keep their digits."""

import hashlib
import json
import math
import re
from itertools import chain, islice
from typing import Any

import pydantic_core

from reach.errors import InputError, TooLargeError
from reach.limits import MAX_JSON_DEPTH

_COMMENT = re.compile(rb"(?:^|[\s,{\[])(?://|/\*|# )")
_PIECE = 20_000
_TOO_DEEP = f"The JSON is nested more than {MAX_JSON_DEPTH} levels deep."


def dumps(value: Any) -> bytes:
    """Compact UTF-8. Models, dataclasses, dates and decimals are written too."""
    return pydantic_core.to_json(value, inf_nan_mode="null")


def as_text(value: Any) -> str:
    """A text as it is, and anything else as JSON."""
    return value if isinstance(value, str) else dumps(value).decode()


def loads(raw: bytes | str) -> Any:
    """Read JSON that we wrote ourselves."""
    return pydantic_core.from_json(raw)


def plain(value: Any) -> Any:
    """The same value as dicts, lists and scalars only."""
    return pydantic_core.to_jsonable_python(value, inf_nan_mode="null", fallback=str)


def loads_checked(raw: bytes) -> Any:
    """Read JSON from outside; raises `InputError` with the cause."""
    try:
        value = pydantic_core.from_json(raw, allow_inf_nan=False)
    except ValueError as error:
        if "recursion limit" in str(error):
            raise TooLargeError(_TOO_DEEP) from None
        raise InputError(f"This is not valid JSON: {error}.{_advice(raw)}") from None
    if (brackets := raw.count(b"[") + raw.count(b"{")) > MAX_JSON_DEPTH:
        check_depth(value, brackets)
    return value


def _advice(raw: bytes) -> str:
    if raw[:100].lstrip().startswith(b"```"):
        return " Leave out the Markdown fence around it."
    return " JSON has no comments." if _COMMENT.search(raw[:65536]) else ""


def check_depth(value: Any, containers: float = math.inf) -> None:
    """Raises `TooLargeError` for a value that is nested too deeply. It holds at most `containers`."""
    level = [value] if isinstance(value, dict | list) else []
    for depth in range(1, MAX_JSON_DEPTH + 1):
        containers -= len(level)
        # Each further level takes a container, so the widest level, the rows' fields, is seldom looked at.
        if not level or depth + containers <= MAX_JSON_DEPTH:
            return
        level = _containers_in(level)
    if level:
        raise TooLargeError(_TOO_DEEP)


def _containers_in(parents: list[Any]) -> list[Any]:
    children = chain.from_iterable(p.values() if isinstance(p, dict) else p for p in parents)
    found: list[Any] = []
    # In pieces, so that other threads get their turns.
    while piece := list(islice(children, _PIECE)):
        # The rows of a long list seldom hold any, and this finds that out with no loop in Python.
        if any(issubclass(kind, dict | list) for kind in set(map(type, piece))):
            found += [child for child in piece if isinstance(child, dict | list)]
    return found


_CANONICAL = json.JSONEncoder(sort_keys=True, separators=(",", ":"), default=plain)


def digest(*parts: Any) -> str:
    """A name for these values, whatever the order of their keys."""
    return hashlib.blake2b(_CANONICAL.encode(parts).encode(), digest_size=16).hexdigest()
