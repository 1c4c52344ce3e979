"""Values as text in a path, query, header or form, in each of OpenAPI's styles."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any
from urllib.parse import quote, unquote

from reach.adapters.base import Refused
from reach.adapters.http.spec import Style
from reach.adapters.messages import ErrorText
from reach.jsonio import as_text, dumps

StyledValue = tuple[str, Any, Style]
DEFAULT = Style()
_SEPARATORS = {"spaceDelimited": " ", "pipeDelimited": "|", "tabDelimited": "\t"}


def escaped(value: Any) -> str:
    """A value as one percent-encoded piece of a URL."""
    text = as_text(value)
    return text if text.isascii() and text.isalnum() else quote(text, safe="")


def all_pairs(fields: list[StyledValue], fixed: Iterable[str] = ()) -> list[tuple[str, str]]:
    """An object's keys become parameters of their own, and must not pose as a bound or a constant one."""
    taken = {*fixed, *(escaped(name) for name, value, _ in fields if not isinstance(value, dict))}
    found: list[tuple[str, str]] = []
    for name, value, style in fields:
        own = list(pairs(name, value, style))
        if isinstance(value, dict):
            if posing := taken.intersection(key for key, _ in own):
                raise Refused(
                    "invalid_argument", ErrorText("cannot_set", name=name, other=unquote(min(posing)))
                )
            taken.update(key for key, _ in own)
        found += own
    return found


def pairs(name: str, value: Any, style: Style = DEFAULT) -> Iterator[tuple[str, str]]:
    """Escaped names and values, for a query, a cookie or a form."""
    if value is None:
        return
    if style.style == "json":
        yield escaped(name), escaped(dumps(value).decode())
    elif not isinstance(value, dict | list):
        yield escaped(name), escaped(value)
    elif style.style == "deepObject":
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from pairs(f"{name}[{key}]", inner, style)
    elif style.explodes:
        if isinstance(value, dict):
            yield from (pair for key, inner in value.items() for pair in pairs(key, inner))
        else:
            yield from ((escaped(name), escaped(item)) for item in value if item is not None)
    elif value:
        yield escaped(name), joined(name, value, style)


def joined(name: str, value: Any, style: Style, escape: Callable[[Any], str] = escaped) -> str:
    """One piece of text, for a path or a header."""
    if style.style is None and type(value) is str:
        return escape(value)
    if style.style == "json":
        return escape(dumps(value).decode())
    parts = _parts(value, bool(style.explode), escape)
    if style.style == "label":
        return "." + ("." if style.explode else ",").join(parts)
    if style.style == "matrix" and style.explode:
        return "".join(f";{part}" if isinstance(value, dict) else f";{name}={part}" for part in parts)
    if style.style == "matrix":
        return f";{name}={','.join(parts)}"
    separator = _SEPARATORS.get(style.style or "")
    return (escape(separator) if separator else ",").join(parts)


def _parts(value: Any, explode: bool, escape: Callable[[Any], str]) -> list[str]:
    if isinstance(value, dict) and explode:
        return [f"{escape(key)}={escape(inner)}" for key, inner in value.items()]
    if isinstance(value, dict):
        return [escape(part) for pair in value.items() for part in pair]
    return [escape(item) for item in (value if isinstance(value, list) else [value])]
