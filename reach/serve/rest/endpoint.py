"""Serves one row of the table of routes."""

from codecs import BOM_UTF8
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl

from fastapi import FastAPI
from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails
from starlette.routing import Route as StarletteRoute
from starlette.types import Receive, Scope, Send

from reach.catalog.validation import suggest
from reach.errors import InputError
from reach.jsonio import loads_checked
from reach.serve.authentication import Authenticator
from reach.serve.identity import Principal
from reach.serve.rest.bodies import Body
from reach.serve.wire import InvalidBody, send_bytes, send_json
from reach.types.decimals import check_decimals
from reach.types.request import RequestContext

if TYPE_CHECKING:
    from reach.engine.reach import Reach

MAX_COMPLAINTS = 5
METRICS_TYPE = "text/plain; version=0.0.4; charset=utf-8"
# Never 5xx: proxies and clients send those again by themselves, and eject the server that gave them.
HTTP_STATUS = {
    "invalid_argument": 422,
    "business_error": 422,
    "not_found": 404,
    "forbidden": 403,
    "conflict": 409,
    "loop_detected": 409,
    "hop_limit": 409,
    "expired": 410,
    "upstream_error": 424,
    "timeout": 424,
    "outcome_unknown": 424,
    "misconfigured": 424,
    "busy": 429,
    "cooling_down": 429,
    "circuit_open": 429,
}


@dataclass(slots=True)
class RestRequest:
    """`bearer` and `ctx` are set on routes that need a key."""

    auth: Authenticator
    reach: "Reach"
    # The path's one parameter.
    id: str
    headers: dict[str, str]
    body: Any
    query: dict[str, str] = field(default_factory=dict)
    bearer: Principal = field(init=False)
    ctx: RequestContext = field(init=False)


@dataclass(frozen=True, slots=True)
class RestRoute:
    """One REST route: its handler, its body and its reply."""

    method: str
    path: str
    handle: Callable[[RestRequest], Awaitable[Any]]
    # None for a GET, or for a body that is passed on as bytes.
    body: type[Body] | None
    # None for Prometheus's text.
    reply: type[BaseModel] | None
    needs_key: bool = True
    # The route runs a call, so the HTTP status follows the envelope's `error_type`.
    runs: bool = False


class RestEndpoint:
    """The ASGI application of one route."""

    def __init__(self, auth: Authenticator, route: RestRoute) -> None:
        self._auth = auth
        self._route = route

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Identify and validate a request, run its handler, and send the reply."""
        auth, route = self._auth, self._route
        headers = {name.decode("latin-1"): value.decode("latin-1") for name, value in scope["headers"]}
        id = next(iter(scope["path_params"].values()), "")
        request = RestRequest(auth, auth.reach, id, headers, (await receive())["body"])
        if route.needs_key:
            request.bearer = await auth.keyring.identify(headers.get("authorization"))
            if route.body:
                request.body = _validated(route.body, request.body)
                fields = vars(request.body)
            else:
                request.query = dict(parse_qsl(scope["query_string"].decode(errors="replace")))
                fields = {name: request.query.get(name) for name in ("user", "session")}
            request.ctx = auth.context_of(request.bearer, headers, fields)
        reply = await route.handle(request)
        if route.reply is None:
            await send_bytes(send, 200, reply, METRICS_TYPE.encode())
        elif route.runs and reply.error_type:
            await send_json(send, HTTP_STATUS.get(reply.error_type, 200), reply, reply.retry_after_s)
        else:
            await send_json(send, 200, reply)


def register(app: FastAPI, auth: Authenticator, route: RestRoute) -> None:
    """Add a route to FastAPI and, where its path allows, ahead of it too."""
    endpoint = RestEndpoint(auth, route)
    app.router.routes.append(StarletteRoute(route.path, endpoint, methods=[route.method]))
    prefix, _, rest = route.path.partition("{")

    def ahead_of_fastapi(scope: Scope, receive: Receive, send: Send) -> Awaitable[None]:
        if scope["method"] != route.method:
            return app(scope, receive, send)
        scope["path_params"] = {"id": scope["path"][len(prefix) :]}
        return endpoint(scope, receive, send)

    if "/" not in rest:
        auth.direct[prefix] = ahead_of_fastapi


def _validated(model: type[Body], raw: bytes) -> Body:
    check_decimals(raw)
    fields = loads_checked(raw.removeprefix(BOM_UTF8)) if raw.strip() else {}
    if not isinstance(fields, dict):
        raise InputError("The body must be a JSON object.")
    try:
        return model.model_validate(fields)
    except ValidationError as error:
        complaints = [
            _complaint(model, detail) for detail in error.errors(include_input=False)[:MAX_COMPLAINTS]
        ]
        raise InvalidBody(" ".join(complaints)) from None


def _complaint(model: type[Body], detail: ErrorDetails) -> str:
    """Values are not echoed: one may be a credential."""
    name = ".".join(map(str, detail["loc"]))[:80]
    if detail["type"] == "extra_forbidden":
        return f"Unknown field `{name}`. {suggest(name, list(model.model_fields), 'Remove it.')}"
    if detail["type"] == "missing":
        return f"`{name}` is missing."
    return f"`{name}` {detail['msg'].removeprefix('Input ').removeprefix('Value error, ')}."
