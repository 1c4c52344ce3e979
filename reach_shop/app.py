"""The shop's HTTP side. Every reply is `{code, message, data}`, and a code of 0 means success."""

import asyncio
import json
import threading
from collections.abc import Awaitable, Callable, Coroutine, Iterator
from contextlib import contextmanager
from datetime import datetime
from functools import cache, partial
from typing import Any

from aiohttp import web
from pydantic import ConfigDict, ValidationError, validate_call
from pydantic_core import from_json

from reach_shop import after_sales, billing, inventory, logistics, monitoring, orders
from reach_shop.seed import seed
from reach_shop.shop import ZONE, Handler, Refusal, Shop

DEPARTMENTS = (orders, logistics, after_sales, inventory, billing, monitoring)
Clock = Callable[[], datetime]
Reply = tuple[int, str]


def _now() -> datetime:
    return datetime.now(ZONE)


def _health(shop: Shop) -> str:
    return "ok"


def create_app(clock: Clock = _now, shop: Shop | None = None) -> web.Application:
    """A freshly stocked shop, as a web application."""
    shop = shop or Shop(clock)
    seed(shop)

    async def close(_: web.Application) -> None:
        shop.db.close()

    app = web.Application()
    app.on_cleanup.append(close)
    app.router.add_get("/health", _endpoint(shop, _health))
    for department in DEPARTMENTS:
        for route, handler in department.ROUTES.items():
            method, path = route.split()
            app.router.add_route(method, path, _endpoint(shop, handler))
    return app


@contextmanager
def running(clock: Clock = _now, shop: Shop | None = None) -> Iterator[str]:
    """Serve a new shop from another thread, on a free loopback port, until the block ends. Yields its URL."""
    loop = asyncio.new_event_loop()
    runner = web.AppRunner(create_app(clock, shop))
    thread = threading.Thread(target=loop.run_forever, daemon=True)
    thread.start()

    def wait_for(work: Coroutine[Any, Any, None]) -> None:
        asyncio.run_coroutine_threadsafe(work, loop).result()

    try:
        wait_for(runner.setup())
        wait_for(web.TCPSite(runner, "127.0.0.1", 0).start())
        yield f"http://127.0.0.1:{runner.addresses[0][1]}"
    finally:
        wait_for(runner.cleanup())
        loop.call_soon_threadsafe(loop.stop)
        thread.join()
        loop.close()


@cache
def _validating(handler: Handler) -> Handler:
    checked: Handler = validate_call(handler, config=ConfigDict(arbitrary_types_allowed=True))  # type: ignore[call-overload]
    return checked


def _endpoint(shop: Shop, handler: Handler) -> Callable[[web.Request], Awaitable[web.Response]]:
    async def respond(request: web.Request) -> web.Response:
        try:
            body = from_json(await request.read() or "{}")
            # The path comes last, so that nothing else can name another customer.
            arguments = {**request.query, **body, **request.match_info}
        except (ValueError, TypeError):
            status, text = _reply(400, 400, "The body must be a JSON object.")
        else:
            work = partial(_run, shop, _validating(handler), arguments)
            key = request.headers.get("Idempotency-Key") if request.method != "GET" else None
            # Nothing in here awaits, so requests take turns, and a write commits with its key.
            with shop.db:
                status, text = (
                    _once(shop, key, [request.method, request.path, arguments], work) if key else work()
                )
        return web.json_response(text=text, status=status)

    return respond


def _run(shop: Shop, handler: Handler, arguments: dict[str, Any]) -> Reply:
    try:
        return _reply(200, 0, "ok", handler(shop, **arguments))
    except ValidationError as error:
        first = error.errors()[0]
        return _reply(400, 400, f"{first['loc'][0]}: {first['msg']}")
    except Refusal as refusal:
        shop.db.rollback()
        # Like many real services, the shop reports a broken business rule inside an HTTP 200.
        return _reply(404 if refusal.code == 404 else 200, refusal.code, str(refusal))


def _once(shop: Shop, key: str, request: list[Any], work: Callable[[], Reply]) -> Reply:
    key, fingerprint = key.strip('"'), json.dumps(request, sort_keys=True)
    first = shop.db.execute("SELECT * FROM replies WHERE key = ?", [key]).fetchone()
    if first is None:
        status, text = work()
        shop.insert("replies", key=key, request=fingerprint, status=status, text=text)
        return status, text
    if first["request"] != fingerprint:
        return _reply(422, 422, "This Idempotency-Key was used for another request.")
    return first["status"], first["text"]


def _reply(status: int, code: int, message: str, data: Any = None) -> Reply:
    return status, json.dumps({"code": code, "message": message, "data": data}, ensure_ascii=False)
