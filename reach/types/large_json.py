"""Measures and reads large JSON values without holding up the event loop."""

import codecs
import json
import json.scanner
import re
from typing import Any

from reach.errors import InputError, TooLargeError
from reach.jsonio import check_depth
from reach.limits import MAX_JSON_DEPTH, MAX_REPLY_VALUES
from reach.types.decimals import loads_keeping_digits

# From this size on, a reply is read on a thread.
LARGE_BYTES = 512 * 1024
# A text weighs as much as one value for each of these.
CHARS_A_VALUE = 50
_STRETCH = 1024 * 1024
_VALUES_A_TURN = 100
_MANY_QUOTES = 200_000
# A float holds any 15 digits.
_SURELY_A_FLOAT = 16
# In turn: an escaped backslash, a whole pair, and half a pair.
_SURROGATES = re.compile(rb"\\(?:\\|u[dD][89abAB]..\\u[dD][c-fC-F]..|(u[dD][89a-fA-F]))")


def weighs_more(value: Any, limit: int) -> bool:
    """Say whether a value holds more than `limit` values, after looking at no more than that many."""
    todo: list[Any] = [(value,)]
    for container in todo:
        if (limit := limit - len(container)) < 0:
            return True
        for item in container:
            kind = type(item)
            if kind is str:
                limit -= len(item) // CHARS_A_VALUE
            elif kind is dict:
                todo.append(item.values())
            elif kind is list:
                todo.append(item)
    return limit < 0


def loads_large(raw: bytes) -> Any:
    """Read as `loads_keeping_digits` does, but let other threads run meanwhile.

    A parser in C keeps the interpreter's lock to its end, unless it has Python functions to call.
    """
    commas, lists, objects, quotes = (
        sum(raw.count(mark, at, at + _STRETCH) for at in range(0, len(raw), _STRETCH)) for mark in b',[{"'
    )
    if commas + lists + objects > MAX_REPLY_VALUES:
        raise TooLargeError(f"The JSON holds more than about {MAX_REPLY_VALUES:,} values.")
    decoder: Any = json.JSONDecoder(
        object_hook=lambda members: members,
        # Where objects are frequent, their hook gives other threads enough turns.
        parse_int=int if objects * _VALUES_A_TURN > commas else lambda text: int(text),
        parse_float=_decimal,
        parse_constant=_refuse,
    )
    if quotes > max(_MANY_QUOTES, 1000 * objects):
        # A long run of texts calls none of them.
        decoder.scan_once = json.scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
    try:
        if any(match[1] for match in _SURROGATES.finditer(raw)):
            raise ValueError("it holds half of a surrogate pair")
        value = decoder.decode(_decoded(raw))
    except RecursionError:
        raise TooLargeError(f"The JSON is nested more than {MAX_JSON_DEPTH} levels deep.") from None
    except ValueError as error:
        raise InputError(f"This is not valid JSON: {error}.") from None
    check_depth(value, lists + objects)
    return value


def _decoded(raw: bytes) -> str:
    """A stretch at a time, as the system can take 100 ms to supply the memory for all of it."""
    text = ""
    stretches = (raw[at : at + _STRETCH] for at in range(0, len(raw), _STRETCH))
    for piece in codecs.iterdecode(stretches, "utf-8"):
        # This grows the text in place, where `join` would fill a new one in one step.
        text += piece
    return text


def _decimal(text: str) -> Any:
    return float(text) if len(text) <= _SURELY_A_FLOAT else loads_keeping_digits(text.encode())


def _refuse(name: str) -> None:
    raise ValueError(f"{name} is not a number")
