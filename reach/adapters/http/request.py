"""A call's arguments, each put in its place in an HTTP request."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any
from urllib.parse import quote

from yarl import URL

from reach.adapters.base import Outgoing, Refused
from reach.adapters.http.spec import HttpSpec
from reach.adapters.http.styles import DEFAULT, StyledValue, all_pairs, escaped, joined
from reach.adapters.messages import ErrorText
from reach.adapters.payload import payload, unplaced
from reach.adapters.templates import ABSENT, one_line, render, render_mapping, sole_name
from reach.jsonio import as_text
from reach.text import PLACEHOLDER

_DOT_STEP = re.compile(r"(?<![^/\\])\.\.?(?![^/\\])")


@dataclass(slots=True)
class HttpRequest:
    """Before credentials are added and the body is encoded."""

    method: str
    # Escaped, as are `query` and `cookies`.
    address: str
    query: list[tuple[str, str]]
    headers: dict[str, str]
    cookies: list[tuple[str, str]]
    body: Any = ABSENT

    @property
    def url(self) -> str:
        """The address with its query."""
        if not self.query:
            return self.address
        return f"{self.address}{'&' if '?' in self.address else '?'}{'&'.join(map('='.join, self.query))}"


def build(call: Outgoing[HttpSpec]) -> HttpRequest:
    """Puts each argument in its place. Raises `Refused` for one that cannot go there."""
    spec, arguments = call.spec, call.arguments
    base, base_query = split_base(call.url or "")
    request = HttpRequest(spec.method, base + _path(spec, arguments), list(base_query), {}, [])
    query = _fields(spec, spec.query, arguments) if spec.query else []
    if spec.cookies:
        request.cookies = all_pairs(_fields(spec, spec.cookies, arguments))
    for name, value, style in _fields(spec, spec.headers, arguments) if spec.headers else ():
        if value is not None:
            request.headers[name] = one_line(name, joined(name, value, style, as_text))
    if spec.rest_goes_in_body:
        request.body = payload(call)
    else:
        request.body = render(spec.body, arguments) if spec.has_body else ABSENT
        for key, name in unplaced(call).items():
            if key not in spec.query:
                query.append((key, arguments[name], spec.styles.get(name, DEFAULT)))
    if query:
        in_path = (pair.partition("=")[0] for pair in request.address.partition("?")[2].split("&"))
        request.query += all_pairs(query, [*dict(base_query), *in_path])
    return request


@lru_cache(maxsize=1024)
def split_base(url: str) -> tuple[str, tuple[tuple[str, str], ...]]:
    """An upstream's address, escaped, and the query that it ends with."""
    try:
        parsed = URL(url.strip())
    except ValueError:
        parsed = URL()
    if parsed.scheme not in ("http", "https") or not parsed.host:
        raise Refused("misconfigured", "The upstream's `url` must start with http:// or https://.")
    query = tuple((escaped(name), escaped(value)) for name, value in parsed.query.items())
    return str(parsed.with_query(None).with_fragment(None)).rstrip("/"), query


def _fields(spec: HttpSpec, place: dict[str, Any], arguments: dict[str, Any]) -> list[StyledValue]:
    return [_styled(spec, place, name, value) for name, value in render_mapping(place, arguments).items()]


def _styled(spec: HttpSpec, place: dict[str, Any], name: str, value: Any) -> StyledValue:
    argument = sole_name(place[name])
    if argument is None:
        return name, value, DEFAULT
    return (
        (spec.rename.get(name, name) if name == argument else name),
        value,
        spec.styles.get(argument, DEFAULT),
    )


@lru_cache(maxsize=4096)
def _pieces(path: str) -> list[str]:
    """Escaped text and arguments' names, in turn."""
    pieces = PLACEHOLDER.split(f"/{path}" if path[:1] not in ("", "/", "?") else path)
    return [
        piece if index % 2 else quote(piece, safe="/:@!$&'()*+,;=?%") for index, piece in enumerate(pieces)
    ]


def _escaped_segments(value: Any) -> str:
    """`?`, `#`, `%` and `;` stay escaped, since each could lead out of the path."""
    return quote(as_text(value), safe="/:@!$'()*,")


def _path(spec: HttpSpec, arguments: dict[str, Any]) -> str:
    pieces = list(_pieces(spec.path))
    for index in range(1, len(pieces), 2):
        name = pieces[index]
        value, style = arguments.get(name), spec.styles.get(name, DEFAULT)
        escape = _escaped_segments if style.allow_reserved else escaped
        pieces[index] = joined(spec.rename.get(name, name), value, style, escape)
        if value is None or not pieces[index]:
            raise Refused("invalid_argument", ErrorText("path_empty", name=name))
        # Some servers decode a slash before they resolve dots.
        if _DOT_STEP.search(f"{pieces[index]}/{as_text(value)}"):
            raise Refused("invalid_argument", ErrorText("path_step", name=name))
    return "".join(pieces)
