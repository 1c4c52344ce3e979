"""Sends a call as an HTTP request."""

import asyncio
from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from typing import Any

from multidict import CIMultiDict
from typing_extensions import override
from yarl import URL

from reach.adapters.base import Adapter, AdapterError, OutcomeUnknown, Outgoing, Result
from reach.adapters.credentials import Credentials, Grant, check_set
from reach.adapters.http.bodies import encode
from reach.adapters.http.paging import Page, all_pages
from reach.adapters.http.reply import data_of, failure_of
from reach.adapters.http.request import HttpRequest, build, split_base
from reach.adapters.http.signing import signature_headers
from reach.adapters.http.spec import HttpSpec, Paging, faults
from reach.adapters.http.styles import escaped
from reach.adapters.http.transport import HttpResponse, Transport
from reach.adapters.messages import ErrorText, message_of
from reach.adapters.outcome import result_of
from reach.adapters.templates import ABSENT
from reach.catalog import Catalog, Contract, Upstream
from reach.catalog.validation import LocatedProblem
from reach.types.large_json import LARGE_BYTES

MAX_REDIRECTS = 5
PROBE_TIMEOUT_S = 5
_BY_LINK = Paging(by="link")
_PUBLIC_HEADERS = {"Accept": "application/json, */*;q=0.5", "User-Agent": "agent-reach"}


class HttpAdapter(Adapter[HttpSpec]):
    """Calls JSON, form, XML and SOAP services."""

    spec = HttpSpec

    def __init__(self) -> None:
        self._transport = Transport()
        self._credentials = Credentials()

    @override
    def check(self, contract: Contract, spec: HttpSpec, catalog: Catalog) -> Iterable[LocatedProblem]:
        return faults(contract, spec, catalog)

    @override
    def describe(self, call: Outgoing[HttpSpec]) -> dict[str, Any]:
        check_set(call.upstream, call.url)
        request = build(call)
        # The upstream's own address may hold a password, or a key in its query.
        public = replace(request, query=request.query[len(split_base(call.url or "")[1]) :])
        url = str(URL(public.url, encoded=True).with_user(None))
        shown: dict[str, Any] = {
            "method": request.method,
            "url": url,
            "headers": {**request.headers, **call.headers},
        }
        if request.body is not ABSENT:
            content, described = encode(call, request.body)
            shown["headers"] |= described
            shown["body"] = (
                request.body if call.spec.format in ("json", "form", "multipart") else content.decode()
            )
        return shown

    @override
    async def send(self, call: Outgoing[HttpSpec]) -> Result:
        call.unsent = True
        grant = await self._credentials.grant_for(call, call.spec.auth)
        request = build(call)
        if paging := call.spec.paging or (_BY_LINK if call.all_rows and not call.contract.writes else None):
            return await all_pages(call, paging, request, partial(self._fetch, call, grant))
        page = await self._fetch(call, grant, request)
        return page.alone()

    async def _fetch(self, call: Outgoing[HttpSpec], grant: Grant, request: HttpRequest) -> Page:
        reply = await self._exchange(call, grant, request)
        if reply.status == 303 and call.contract.writes:
            return await self._see_other(call, grant, request, reply)
        if reply.status >= 300 and not call.contract.writes:
            reply = await self._follow(call, grant, request, reply)
        if len(reply.content) > LARGE_BYTES:
            return await asyncio.to_thread(self._page, call, grant, reply)
        return self._page(call, grant, reply)

    def _page(self, call: Outgoing[HttpSpec], grant: Grant, reply: HttpResponse) -> Page:
        status = reply.status
        if not 200 <= status < 300:
            error = failure_of(call, reply)
            if status == 401 or (status == 403 and str(error.code) not in call.contract.hints):
                raise self._credentials.denial(grant, message_of(error), error.code, unknown=status == 401)
            raise error
        raw = data_of(call, reply)
        return Page(reply, raw, result_of(raw, call) if reply.content else Result())

    async def _exchange(self, call: Outgoing[HttpSpec], grant: Grant, request: HttpRequest) -> HttpResponse:
        url = URL(request.url, encoded=True)
        if grant.query:
            keys = [
                (escaped(name), escaped(key)) for name, key in grant.query.items() if name not in url.query
            ]
            url = URL(replace(request, query=[*request.query, *keys]).url, encoded=True)
        body, described = (None, {}) if request.body is ABSENT else encode(call, request.body)
        headers = CIMultiDict(_PUBLIC_HEADERS)
        for more in (described, grant.headers, request.headers, call.headers):
            headers.update(more)
        if cookies := [*request.cookies, *grant.cookies.items()]:
            headers["Cookie"] = "; ".join([*headers.getall("Cookie", ()), *map("=".join, cookies)])
        if grant.signature:
            headers.update(signature_headers(grant.signature, request.method, url, body or b""))
        reply = await self._transport.exchange(call, request.method, url, headers, body)
        reply.content = grant.scrub(reply.content)
        return reply

    async def _follow(
        self, call: Outgoing[HttpSpec], grant: Grant, request: HttpRequest, reply: HttpResponse
    ) -> HttpResponse:
        """A read's redirects. Once they leave the upstream's origin, nothing of the call goes with them."""
        home, has_left = reply.url.origin(), False
        for _ in range(MAX_REDIRECTS):
            target = _location(reply)
            if target is None:
                break
            if reply.status in (301, 302, 303) and request.method != "HEAD":
                request = replace(request, method="GET", body=ABSENT)
            has_left |= target.origin() != home
            if not has_left:
                reply = await self._exchange(call, grant, replace(request, address=str(target), query=[]))
            elif request.body is ABSENT:
                secret = [*grant.query, *(name for name, _ in split_base(call.url or "")[1])]
                target = target.without_query_params(*secret)
                reply = await self._transport.exchange(call, request.method, target, _PUBLIC_HEADERS)
            else:
                break
        return reply

    async def _see_other(
        self, call: Outgoing[HttpSpec], grant: Grant, request: HttpRequest, reply: HttpResponse
    ) -> Page:
        """The write was taken, and its result is elsewhere. No failure there says that it did not happen."""
        try:
            return self._page(call, grant, await self._follow(call, grant, request, reply))
        except AdapterError as error:
            message = ErrorText("result_unread", cause=error)
            raise OutcomeUnknown(message, code=303, retryable=False) from None

    @override
    async def probe(self, upstream: Upstream, url: str) -> bool | None:
        if upstream.health_path is None:
            return None
        try:
            async with asyncio.timeout(PROBE_TIMEOUT_S):
                address = URL(f"{split_base(url)[0]}/{upstream.health_path.lstrip('/')}")
                headers = CIMultiDict(_PUBLIC_HEADERS)
                headers.update({} if upstream.per_user else (await self._credentials.grant(upstream)).headers)
                return 200 <= (await self._transport.exchange(None, "GET", address, headers)).status < 300
        except (TimeoutError, ValueError, AdapterError):
            return False

    @override
    async def close(self) -> None:
        await self._transport.close()


def _location(reply: HttpResponse) -> URL | None:
    if reply.status not in (301, 302, 303, 307, 308) or "Location" not in reply.headers:
        return None
    try:
        target = reply.url.join(URL(reply.headers["Location"]))
    except ValueError:
        return None
    return target if target.scheme in ("http", "https") and target.host else None
