"""Every REST route. Each docstring is the route's text in the OpenAPI document."""

import asyncio
from datetime import UTC, datetime, timedelta
from typing import Any

from reach.errors import ForbiddenError, StoreError
from reach.limits import MAX_LISTED
from reach.serve.rest import bodies
from reach.serve.rest.endpoint import RestRequest, RestRoute
from reach.serve.wire import InvalidBody
from reach.text import localized
from reach.types.answer import Answer, TaskParse
from reach.types.envelope import Envelope, Waiting
from reach.types.intent import Parse
from reach.types.slice import Slice

MAX_OFFSET = 10**9


async def ask(r: RestRequest) -> Answer:
    """Answer a request in words

    The session's next ask may answer a question, or confirm or decline the write just shown.
    """
    return await r.reach.ask(r.body.text, r.ctx, context=r.body.context)


async def get_ask(r: RestRequest) -> Answer:
    """An ask's latest state"""
    return await r.reach.answer(r.id, r.ctx)


async def parse(r: RestRequest) -> Parse:
    """Find the intents in a request, and run nothing"""
    return await r.reach.parse(r.body.text, r.ctx, tasks=r.body.tasks)


async def get_slice(r: RestRequest) -> Slice:
    """The few capabilities that matter to a request, as OpenAI tools"""
    body = r.body
    if (body.text is None) == (body.messages is None):
        raise InvalidBody("Give either `text` or `messages`.")
    request = body.messages if body.text is None else body.text
    return await r.reach.slice(request, r.ctx, k=body.k, always=body.always or (), offset=body.offset)


async def call(r: RestRequest) -> Envelope:
    """Make one call

    A write comes back as `awaiting_confirmation`, with a `preview` and a `confirm_token`.
    """
    return await r.reach.call(r.body.capability, r.body.arguments, r.ctx, dry_run=r.body.dry_run)


async def get_call(r: RestRequest) -> Envelope:
    """A call's state, with its events"""
    return await r.reach.dispatcher.get(r.id, r.ctx, events=True)


async def cancel_call(r: RestRequest) -> Envelope:
    """Drop a call that is still waiting"""
    return await r.reach.dispatcher.cancel(r.id, r.ctx)


async def resume_call(r: RestRequest) -> Envelope:
    """Give a waiting call the user's credentials, or their answer to a peer's question"""
    return await r.reach.dispatcher.resume(r.id, r.ctx, r.body.answer)


async def settle_call(r: RestRequest) -> Envelope:
    """Say whether a write whose outcome is unknown happened (approvers)"""
    return await r.reach.dispatcher.settle(r.id, r.body.succeeded, r.ctx)


async def get_page(r: RestRequest) -> Envelope:
    """The next rows of a trimmed result"""
    return await r.reach.dispatcher.page(r.id, r.ctx)


async def confirm(r: RestRequest) -> Envelope:
    """Confirm or decline a write"""
    return await r.reach.confirm(r.id, r.body.approve, r.ctx)


async def list_approvals(r: RestRequest) -> Waiting:
    """The calls that wait for an approver, and those whose outcome is unknown"""
    offset, limit = _number(r, "offset", 0, MAX_OFFSET), _number(r, "limit", MAX_LISTED, MAX_LISTED)
    return await r.reach.dispatcher.approvals(r.ctx, offset, limit)


async def approve(r: RestRequest) -> Envelope:
    """Approve or decline another's call (approvers)"""
    return await r.reach.approve(r.id, r.body.approve, r.ctx)


async def callback(r: RestRequest) -> bodies.Done:
    """An upstream finishes slow work

    It needs no key: the body is signed with the upstream's `callback_secret`.
    """
    await r.reach.dispatcher.callback(r.id, r.body, r.headers)
    return bodies.Done()


async def feedback(r: RestRequest) -> bodies.Done:
    """Mark an ask as misrouted"""
    await r.reach.feedback(r.body.id, r.body.expected, r.ctx)
    return bodies.Done()


async def list_capabilities(r: RestRequest) -> bodies.Capabilities:
    """The capabilities that the caller may use"""
    tool_names = r.reach.catalog.tool_names
    listed = [
        bodies.Capability(
            id=contract.id,
            tool_name=tool_names[contract.id],
            version=contract.version,
            title=localized(contract.title, r.ctx.language) if contract.title else None,
            description=contract.description,
            when_not_to_use=contract.when_not_to_use,
            domain=contract.domain,
            level=contract.auth.level,
            requires_confirmation=contract.needs_confirmation,
            deprecated=contract.deprecated,
            params=contract.open_params,
        )
        for contract in r.reach.capabilities(r.ctx)
    ]
    return bodies.Capabilities(capabilities=listed)


async def get_context(r: RestRequest) -> dict[str, Any]:
    """What a model would be told of a session"""
    ctx = r.auth.context_of(r.bearer, r.headers, {"user": r.ctx.who.user, "session": r.id})
    return await r.reach.session_context(ctx)


async def mint_token(r: RestRequest) -> bodies.Token:
    """Mint a short-lived token for an agent

    It stands for one user, has only the scopes given, and can neither confirm nor approve.
    """
    _needs_a_callers_key(r)
    body, who = r.body, r.ctx.who
    expires = datetime.now(UTC) + timedelta(seconds=body.ttl_s)
    token = await r.auth.keyring.mint(who, body.scopes, body.roles, body.ttl_s)
    return bodies.Token(
        token=token, user=who.user, scopes=body.scopes, expires_at=expires.isoformat(timespec="seconds")
    )


async def metrics(r: RestRequest) -> bytes:
    """Metrics for Prometheus, over all of this server's workers"""
    _needs_a_callers_key(r)
    return await asyncio.to_thread(r.reach.observer.export_metrics().text)


async def health(r: RestRequest) -> bodies.Health:
    """Whether the server is alive"""
    return bodies.Health(
        capabilities=len(r.reach.catalog.capabilities), catalog_problems=len(r.reach.catalog_problems)
    )


async def ready(r: RestRequest) -> bodies.Done:
    """Whether the server can take writes: 503 while the store cannot be written"""
    try:
        await r.reach.check_store()
    except StoreError:
        # The cause names paths and hosts, and this route asks for no key.
        raise StoreError("The store cannot be written. The server's log has the cause.") from None
    return bodies.Done()


def _number(r: RestRequest, name: str, default: int, most: int) -> int:
    given = r.query.get(name, str(default))
    if not (given.isascii() and given.isdigit() and len(given) < 12 and int(given) <= most):
        raise InvalidBody(f"`{name}` must be a whole number from 0 to {most:,}.")
    return int(given)


def _needs_a_callers_key(r: RestRequest) -> None:
    if r.bearer.is_token:
        raise ForbiddenError("This needs a caller's key; a token will not do.")


ROUTES = (
    RestRoute("POST", "/v1/ask", ask, bodies.AskBody, Answer),
    RestRoute("GET", "/v1/asks/{id}", get_ask, None, Answer),
    RestRoute("POST", "/v1/parse", parse, bodies.TaskParseBody, TaskParse),
    RestRoute("POST", "/v1/slice", get_slice, bodies.SliceBody, Slice),
    RestRoute("POST", "/v1/calls", call, bodies.CallBody, Envelope, runs=True),
    RestRoute("GET", "/v1/calls/{id}", get_call, None, Envelope),
    RestRoute("POST", "/v1/calls/{id}/cancel", cancel_call, bodies.Body, Envelope),
    RestRoute("POST", "/v1/calls/{id}/resume", resume_call, bodies.ResumeBody, Envelope, runs=True),
    RestRoute("POST", "/v1/calls/{id}/settle", settle_call, bodies.SettleBody, Envelope),
    RestRoute("GET", "/v1/pages/{token}", get_page, None, Envelope, runs=True),
    RestRoute("POST", "/v1/confirmations/{token}", confirm, bodies.DecisionBody, Envelope, runs=True),
    RestRoute("GET", "/v1/approvals", list_approvals, None, Waiting),
    RestRoute("POST", "/v1/approvals/{id}", approve, bodies.DecisionBody, Envelope, runs=True),
    RestRoute("POST", "/v1/callbacks/{id}", callback, None, bodies.Done, needs_key=False),
    RestRoute("POST", "/v1/feedback", feedback, bodies.FeedbackBody, bodies.Done),
    RestRoute("GET", "/v1/capabilities", list_capabilities, None, bodies.Capabilities),
    RestRoute("GET", "/v1/sessions/{id:path}/context", get_context, None, bodies.SessionContext),
    RestRoute("POST", "/v1/tokens", mint_token, bodies.TokenBody, bodies.Token),
    RestRoute("GET", "/metrics", metrics, None, None),
    RestRoute("GET", "/healthz", health, None, bodies.Health, needs_key=False),
    RestRoute("GET", "/readyz", ready, None, bodies.Done, needs_key=False),
)
