"""Fetches a list that the upstream gives a page at a time, and joins its pages."""

import asyncio
import re
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from typing import Any, Literal

from yarl import URL

from reach.adapters.base import MAX_ROWS, AdapterError, Outgoing, Refused, Result, UpstreamFault
from reach.adapters.http.request import HttpRequest
from reach.adapters.http.spec import HttpSpec, Paging
from reach.adapters.http.styles import escaped
from reach.adapters.http.transport import HttpResponse
from reach.adapters.outcome import holds, search
from reach.limits import MAX_REPLY_BYTES
from reach.rows import at_path, field_of, rows_path, with_path

# Past this share of the call's time, what has come is returned, marked as incomplete.
TIME_SHARE = 0.9
RETRY_PAUSE_S = 0.1
_TOTAL_HEADERS = ("X-Total-Count", "X-Total", "X-WP-Total")
_LINK = re.compile(r"<([^<>]*)>([^<]*)")
_IS_NEXT = re.compile(r""";\s*rel\s*=\s*(?:["'](?:[^"'\s]+ +)*)?next(?![^\s"';,])""", re.IGNORECASE)

# Whether a page is followed by another. `unlikely`: it is short, but the server may cap its pages.
# `missing`: the reply counts rows that it does not give.
More = Literal["yes", "no", "unlikely", "missing"]


@dataclass(slots=True)
class Page:
    """One reply, as the upstream sent it (`raw`) and as it was judged."""

    reply: HttpResponse
    raw: Any
    result: Result

    @property
    def data(self) -> Any:
        """What the contract's `result` picked."""
        return self.result.data

    def alone(self) -> Result:
        """The result of a call that fetches no other page."""
        return replace(self.result, complete=False) if self.next_link else self.result

    @property
    def next_link(self) -> URL | None:
        """The `Link` header's next address."""
        for header in self.reply.headers.getall("Link", ()):
            for address, parameters in _LINK.findall(header):
                if _IS_NEXT.search(parameters):
                    return self.reply.url.join(URL(address))
        return None


Fetch = Callable[[HttpRequest], Awaitable[Page]]


async def all_pages(call: Outgoing[HttpSpec], paging: Paging, request: HttpRequest, fetch: Fetch) -> Result:
    """Joins the pages' rows. The result is complete only if the list's end was seen."""
    stop_at = time.monotonic() + call.timeout_s * TIME_SHARE
    first = await fetch(request)
    path = rows_path(first.data)
    if path is None:
        path = _scalars_path(first.data)
    if path is None:
        return first.alone()
    pager = _Pager(call, paging, request, first, path)
    try:
        async with asyncio.timeout(stop_at - time.monotonic()):
            complete = await pager.reach_end(fetch) and pager.is_whole and not pager.starts_late
    except (TimeoutError, AdapterError):
        complete = False
    data = with_path(_wrapper(first.data, pager.page.data, path), path, pager.rows[:MAX_ROWS])
    return Result(data, complete=complete and len(pager.rows) <= MAX_ROWS)


def _scalars_path(data: Any) -> tuple[str, ...] | None:
    if isinstance(data, list):
        return ()
    lists = [key for key, value in data.items() if isinstance(value, list)] if isinstance(data, dict) else []
    return (lists[0],) if len(lists) == 1 else None


def _rows_at(data: Any, path: tuple[str, ...]) -> list[Any] | None:
    """None if the page has something else in the rows' place. Some servers leave an empty list out."""
    for key in path:
        if not isinstance(data, dict | None):
            return None
        data = (data or {}).get(key)
    return data or [] if isinstance(data, list | None) else None


def _wrapper(first: Any, last: Any, path: tuple[str, ...]) -> Any:
    """What surrounds the rows. It is the last page's, since the first says that there is more."""
    if not path:
        return first
    last = last if isinstance(last, dict) else {}
    lists = {key: value for key, value in first.items() if isinstance(value, list)}
    return last | lists | {path[0]: _wrapper(first[path[0]], last.get(path[0]), path[1:])}


def _with_field(body: Any, name: str, value: Any) -> dict[str, Any]:
    """A copy of the body with the value set. A dotted name leads inside, unless the body has it as it is."""
    fields: dict[str, Any] = body if isinstance(body, dict) else {}
    outer, dot, rest = name.partition(".")
    if dot and name not in fields:
        return fields | {outer: _with_field(fields.get(outer), rest, value)}
    return fields | {name: value}


def _whole_number(value: Any) -> int | None:
    return int(text) if (text := str(value)).isdecimal() else None


class _Pager:
    def __init__(
        self,
        call: Outgoing[HttpSpec],
        paging: Paging,
        request: HttpRequest,
        first: Page,
        path: tuple[str, ...],
    ) -> None:
        self.call, self.paging, self.request, self.path = call, paging, request, path
        self.page, self.latest = first, at_path(first.data, path)
        self.rows, self.pages, self.size = list(self.latest), 1, len(first.reply.content)
        self.longest, self.is_whole = len(self.latest), first.result.complete
        self.has_links = paging.by == "link" or first.next_link is not None
        self.param = paging.param or paging.by
        in_query = {*call.spec.query, *(call.spec.rename.get(name) for name in call.spec.query)}
        self.in_body = call.spec.rest_goes_in_body and self.param not in in_query
        self.first_page = 0 if paging.first_page == "unknown" else paging.first_page
        # A caller who names a page gets that page.
        chosen = self._given(self.param)
        openings = {"page": (str(self.first_page),), "offset": (str(paging.first_offset),)}.get(
            paging.by, ("",)
        )
        self.starts_late = chosen is not None and str(chosen) not in openings
        self.asked_size = _whole_number(self._given(paging.size_param or ""))

    def _given(self, name: str) -> Any:
        in_body = field_of(self.request.body, name)
        return dict(self.request.query).get(escaped(name)) if in_body is None else in_body

    async def reach_end(self, fetch: Fetch) -> bool:
        """Fetches the pages after the first; False if it stops before the end."""
        most = MAX_ROWS if self.call.all_rows else self.paging.max_pages
        sent = self.request
        for number in range(1, most + 1):
            more = self._more()
            if more in ("no", "missing") or self.paging.by == "none":
                return more in ("no", "unlikely")
            following = self._following(number)
            if following == sent:
                return not self.latest
            if following is None or number == most or self._is_full():
                return False
            sent = following
            try:
                page = await self._fetch(fetch, following)
            except Refused as error:
                return more == "unlikely" and error.kind in ("not_found", "invalid_argument")
            rows = _rows_at(page.data, self.path)
            if rows is None:
                return False
            if not rows or rows != self.latest:
                self._add(page, rows)
            elif not (self.paging.first_page == "unknown" and number == 1):
                # The same page again: the server stays on its last page, or ignores the parameter.
                return more == "unlikely"
        return False

    def _is_full(self) -> bool:
        return self.size > MAX_REPLY_BYTES or len(self.rows) > MAX_ROWS

    async def _fetch(self, fetch: Fetch, request: HttpRequest) -> Page:
        """Retries one page, since dispatch could only begin the list again."""
        for attempt in range(1, self.call.contract.retry.max_attempts):
            try:
                return await fetch(request)
            except UpstreamFault as fault:
                if not fault.retryable:
                    raise
                await asyncio.sleep((fault.retry_after_s or 0) + RETRY_PAUSE_S * attempt)
        return await fetch(request)

    def _add(self, page: Page, rows: list[Any]) -> None:
        self.longest = max(self.longest, len(rows))
        # A cursor that is a row's key may bring that row again.
        repeats = bool(self.paging.key) and rows[:1] == self.latest[-1:]
        self.page, self.latest = page, rows
        self.rows += rows[repeats:]
        self.is_whole &= page.result.complete
        self.pages += 1
        self.size += len(page.reply.content)

    def _more(self) -> More:
        paging, page = self.paging, self.page
        if paging.more and search(paging.more, page.raw) is not None:
            return "yes" if holds(paging.more, page.raw) else "no"
        if paging.last and search(paging.last, page.raw) is not None:
            return "no" if holds(paging.last, page.raw) else "yes"
        if paging.next:
            return "no" if search(paging.next, page.raw) in (None, "", 0) else "yes"
        if self.has_links:
            return "yes" if page.next_link else "no"
        for source, so_far in ((paging.total, len(self.rows)), (paging.total_pages, self.pages)):
            if source and (total := _whole_number(search(source, page.raw))) is not None:
                return "no" if so_far >= total else "yes" if self.latest else "missing"
        return self._more_by_length()

    def _more_by_length(self) -> More:
        count, headers = len(self.latest), self.page.reply.headers
        if count < max(self.longest, 1) or any(headers.get(h) == str(len(self.rows)) for h in _TOTAL_HEADERS):
            return "no"
        if self.pages > 1 or count >= (self.asked_size or self.paging.size or 0):
            return "yes"
        return "unlikely" if self.asked_size or self.call.all_rows else "no"

    def _following(self, number: int) -> HttpRequest | None:
        paging, request = self.paging, self.request
        if self.starts_late:
            return None
        if paging.next:
            pointer = search(paging.next, self.page.raw)
        else:
            pointer = field_of(self.latest[-1], paging.key) if paging.key and self.latest else None
        if paging.by == "link":
            return self._at_link(pointer)
        offset = paging.first_offset + len(self.rows)
        value = {"page": self.first_page + number, "offset": offset, "cursor": pointer}[paging.by]
        if value is None:
            return None
        if self.in_body:
            return replace(request, body=_with_field(request.body, self.param, value))
        name = escaped(self.param)
        return replace(request, query=[*(p for p in request.query if p[0] != name), (name, escaped(value))])

    def _at_link(self, pointer: Any) -> HttpRequest | None:
        """Credentials go with each page, so a link to another host is not followed."""
        try:
            link = self.page.reply.url.join(URL(str(pointer))) if pointer else self.page.next_link
            if link is None or link.origin() != URL(self.request.address).origin():
                return None
        except ValueError:
            return None
        return replace(self.request, address=str(link), query=[])
