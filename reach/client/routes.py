"""Each route of the REST API: what is sent, and how its reply is read."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Generic, Literal, TypedDict, TypeVar, Unpack
from urllib.parse import quote

import httpx

from reach.client.errors import ApiError
from reach.jsonio import dumps, loads
from reach.types.answer import Answer, TaskParse
from reach.types.envelope import Envelope
from reach.types.slice import Slice

T = TypeVar("T")


class RequestFields(TypedDict, total=False):
    """What any POST may say of its request."""

    user: str | None
    session: str | None
    attributes: Mapping[str, Any]
    credentials: Mapping[str, str]
    trace_path: Sequence[str]
    now: datetime | str
    timezone: str
    language: str
    idempotency_key: str | None


@dataclass(frozen=True)
class ApiRequest(Generic[T]):
    """One request to a route, and how to read its reply."""

    method: str
    path: str
    fields: dict[str, Any]
    result: Callable[[Any], T]

    def build(self, http: httpx.Client | httpx.AsyncClient) -> httpx.Request:
        """Make the HTTP request."""
        if self.method == "GET":
            return http.build_request(
                "GET", self.path, params={k: v for k, v in self.fields.items() if v not in (None, "")}
            )
        fields, headers = dict(self.fields), {"Content-Type": "application/json"}
        if key := fields.pop("idempotency_key", None):
            headers["Idempotency-Key"] = quote(key, safe=":/@+= ")
        return http.build_request("POST", self.path, content=dumps(fields), headers=headers)

    def read(self, response: httpx.Response) -> T:
        """Return the reply's value. Raises `ApiError`."""
        try:
            body = dict(loads(response.content))
            if response.is_success or "trace_id" in body:
                return self.result(body)
            error_type, hint = body["error_type"], body["hint"]
        except (ValueError, TypeError, KeyError):
            error_type, hint = "unreadable", f"The reply (HTTP {response.status_code}) is not Agent-Reach's."
        raise ApiError(response.status_code, error_type, hint)


def ask(
    text: str,
    *,
    context: Literal["required", "optional", "one_shot"] = "optional",
    **about: Unpack[RequestFields],
) -> ApiRequest[Answer]:
    """Answer a request in words. Pass the reply's `session` to go on with the conversation."""
    return ApiRequest("POST", "/v1/ask", {"text": text, "context": context, **about}, Answer.model_validate)


def answer(ask_id: str, *, user: str | None = None) -> ApiRequest[Answer]:
    """Where an ask that had to wait stands now."""
    return ApiRequest("GET", _path("asks", ask_id), {"user": user}, Answer.model_validate)


def parse(text: str, *, tasks: bool = False, **about: Unpack[RequestFields]) -> ApiRequest[TaskParse]:
    """Read a request, and run nothing. With `tasks`, rows are read to link names, and it has a `plan`."""
    return ApiRequest("POST", "/v1/parse", {"text": text, "tasks": tasks, **about}, TaskParse.model_validate)


def slice(
    request: str | Sequence[Mapping[str, Any]],
    *,
    k: int | None = None,
    always: Sequence[str] = (),
    offset: int = 0,
    **about: Unpack[RequestFields],
) -> ApiRequest[Slice]:
    """The few capabilities that matter to a text, or to a history of chat messages."""
    fields = {"text" if isinstance(request, str) else "messages": request, "k": k, "always": always}
    return ApiRequest("POST", "/v1/slice", {**fields, "offset": offset, **about}, Slice.model_validate)


def call(
    capability: str,
    arguments: Mapping[str, Any] | None = None,
    *,
    dry_run: bool = False,
    **about: Unpack[RequestFields],
) -> ApiRequest[Envelope]:
    """Make one call."""
    fields = {"capability": capability, "arguments": dict(arguments or {}), "dry_run": dry_run, **about}
    return ApiRequest("POST", "/v1/calls", fields, Envelope.model_validate)


def get_call(call_id: str, *, user: str | None = None) -> ApiRequest[Envelope]:
    """A call's state, with its events."""
    return ApiRequest("GET", _path("calls", call_id), {"user": user}, Envelope.model_validate)


def page(page_token: str, *, user: str | None = None) -> ApiRequest[Envelope]:
    """The next rows of a trimmed result."""
    return ApiRequest("GET", _path("pages", page_token), {"user": user}, Envelope.model_validate)


def confirm(token: str, approve: bool = True, **about: Unpack[RequestFields]) -> ApiRequest[Envelope]:
    """The user's answer to a preview."""
    return ApiRequest(
        "POST", _path("confirmations", token), {"approve": approve, **about}, Envelope.model_validate
    )


def cancel(call_id: str, **about: Unpack[RequestFields]) -> ApiRequest[Envelope]:
    """Drop a call that is still waiting."""
    return ApiRequest("POST", _path("calls", call_id, "cancel"), {**about}, Envelope.model_validate)


def approvals(offset: int = 0, limit: int = 1000) -> ApiRequest[list[Envelope]]:
    """A page of the calls that wait for an approver."""
    page = {"offset": offset, "limit": limit}
    return ApiRequest(
        "GET", "/v1/approvals", page, lambda body: list(map(Envelope.model_validate, body["calls"]))
    )


def count_approvals() -> ApiRequest[int]:
    """How many calls wait for an approver."""
    return ApiRequest("GET", "/v1/approvals", {"limit": 0}, lambda body: int(body["total"]))


def approve(call_id: str, approve: bool = True, **about: Unpack[RequestFields]) -> ApiRequest[Envelope]:
    """Approve or decline another's call."""
    return ApiRequest(
        "POST", _path("approvals", call_id), {"approve": approve, **about}, Envelope.model_validate
    )


def settle(call_id: str, succeeded: bool, **about: Unpack[RequestFields]) -> ApiRequest[Envelope]:
    """An approver says whether a write whose outcome is `unknown` happened."""
    fields = {"succeeded": succeeded, **about}
    return ApiRequest("POST", _path("calls", call_id, "settle"), fields, Envelope.model_validate)


def feedback(
    ask_id: str, expected: str | Sequence[str] | None, **about: Unpack[RequestFields]
) -> ApiRequest[None]:
    """Mark an ask as misrouted."""
    return ApiRequest("POST", "/v1/feedback", {"id": ask_id, "expected": expected, **about}, lambda _: None)


def capabilities() -> ApiRequest[list[dict[str, Any]]]:
    """List the capabilities that the caller may use."""
    return ApiRequest("GET", "/v1/capabilities", {}, lambda body: body["capabilities"])


def session_context(session: str, *, user: str | None = None) -> ApiRequest[dict[str, Any]]:
    """Return what a model would be told of a session."""
    return ApiRequest("GET", _path("sessions", session, "context"), {"user": user}, dict)


def mint_token(
    scopes: Sequence[str], *, ttl_s: float = 900, **about: Unpack[RequestFields]
) -> ApiRequest[str]:
    """A short-lived key for an agent, which can neither confirm nor approve."""
    fields = {"scopes": scopes, "ttl_s": ttl_s, **about}
    return ApiRequest("POST", "/v1/tokens", fields, lambda body: body["token"])


def _path(*segments: str) -> str:
    # httpx would resolve a bare `..`.
    return "/v1/" + "/".join(quote(segment, safe="").replace(".", "%2E") for segment in segments)
