"""The routes that the console calls, each with the roles that open it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from pydantic import JsonValue, RootModel
from starlette.exceptions import HTTPException

from reach import lang
from reach.errors import ForbiddenError, InputError, NotFoundError, StoreError
from reach.serve.authentication import Authenticator
from reach.serve.console import approvals, approver_code, bodies
from reach.serve.rest.bodies import Body
from reach.serve.rest.endpoint import RestRequest, RestRoute
from reach.text import language_of
from reach.tuning.editing.draft import view
from reach.tuning.editing.editor import Editor
from reach.tuning.editing.effect import baseline_of, catalog_after
from reach.tuning.editing.errors import ConflictError, EditError
from reach.tuning.editing.history import load_history
from reach.tuning.editing.outline import outline, vocabulary
from reach.tuning.editing.patch import patch_of
from reach.tuning.evaluation import cases_of
from reach.tuning.explain import explain, explain_as_asked
from reach.tuning.inbox import Inbox
from reach.tuning.logged import logged_request
from reach.tuning.traces import find_requests, timeline

ConsoleHandler = Callable[[RestRequest], Awaitable[Any]]
ROLES = ("admin", "editor", "approver")
ANY_KEY: tuple[str, ...] = ()
TUNERS, EDITORS, ADMINS = ("editor", "admin"), ("editor",), ("admin",)


def routes(auth: Authenticator) -> list[RestRoute]:
    """Every route under /console/api. Those for approvers leave the role to dispatch."""
    editor, inbox, observer = Editor(auth.reach), Inbox(auth.reach), auth.reach.observer
    table: list[tuple[str, tuple[str, ...], type[Body], ConsoleHandler]] = [
        ("state", ANY_KEY, Body, _state),
        ("explain", TUNERS, bodies.ExplainBody, _explain),
        ("conversation", TUNERS, bodies.ConversationBody, _conversation),
        ("outline", TUNERS, Body, lambda r: asyncio.to_thread(_outline, r)),
        ("vocabulary", TUNERS, Body, lambda r: asyncio.to_thread(vocabulary, r.reach.catalog)),
        ("text", TUNERS, bodies.TextBody, lambda r: asyncio.to_thread(_text, r)),
        ("cases", TUNERS, Body, lambda r: asyncio.to_thread(baseline_of, r.reach.index)),
        (
            "preview",
            EDITORS,
            bodies.EditsBody,
            lambda r: editor.preview(r.body.edits, r.ctx, r.body.typed, r.body.recent),
        ),
        ("save", EDITORS, bodies.EditsBody, lambda r: editor.save(r.body.edits, r.ctx, r.body.accept)),
        ("undo", EDITORS, bodies.UndoBody, lambda r: editor.undo(r.body.id, r.ctx, r.body.accept)),
        ("changes", TUNERS, Body, _changes),
        ("diff", TUNERS, bodies.IdBody, _diff),
        ("patch", TUNERS, bodies.ExportBody, lambda r: editor.patch(r.body.ids)),
        ("export", TUNERS, bodies.ExportBody, lambda r: editor.patch(r.body.ids, exporting=True)),
        ("inbox", TUNERS, bodies.InboxBody, lambda r: inbox.read(r.body.limit, r.body.reason)),
        ("logged", TUNERS, bodies.IdBody, lambda r: logged_request(observer, r.body.id)),
        (
            "dismiss",
            EDITORS,
            bodies.DismissBody,
            lambda r: inbox.dismiss(r.body.texts, r.body.restore, words=r.body.words),
        ),
        ("traces", ADMINS, bodies.TracesBody, _traces),
        ("timeline", ADMINS, bodies.IdBody, lambda r: timeline(observer, r.body.id)),
        ("approver-code", ANY_KEY, Body, _approver_code),
        ("approvals", ANY_KEY, bodies.ApprovalsBody, _approvals),
        ("decisions", ANY_KEY, bodies.DecisionsBody, _decisions),
        ("decide", ANY_KEY, bodies.DecideBody, _decide),
        ("health", ANY_KEY, bodies.HealthBody, lambda r: observer.figures(r.body.hours, r.body.points)),
    ]
    return [
        RestRoute("POST", f"/console/api/{name}", _guarded(handle, roles), body, RootModel[JsonValue])
        for name, roles, body, handle in table
    ]


def _guarded(handle: ConsoleHandler, roles: tuple[str, ...]) -> ConsoleHandler:
    async def guarded(r: RestRequest) -> Any:
        if r.bearer.is_token:
            raise ForbiddenError("The console needs a caller's key; a token will not do.")
        if roles and not any(map(r.ctx.who.has_role, roles)):
            raise ForbiddenError(f"This needs a caller with the role `{'` or `'.join(roles)}`.")
        try:
            return await handle(r)
        except ConflictError as error:
            raise HTTPException(409, error.in_language(r.ctx.language)) from None
        except EditError as error:
            raise InputError(error.in_language(r.ctx.language)) from None

    return guarded


async def _state(r: RestRequest) -> dict[str, Any]:
    catalog, who, problems = r.reach.catalog, r.ctx.who, r.reach.catalog_problems
    shown = problems if any(map(who.has_role, TUNERS)) else []
    waiting = None
    with suppress(ForbiddenError, StoreError):
        waiting = (await r.reach.dispatcher.approvals(await approver_code.context_of(r), limit=0)).total
    return {
        "name": catalog.name,
        "caller": who.caller,
        "roles": list(filter(who.has_role, ROLES)),
        "keyless": r.auth.keyless,
        "capabilities": len(catalog.capabilities),
        "editable": who.has_role("editor") and bool(catalog.files),
        "deadline_ms": catalog.settings.limits.deadline_ms,
        "broken": bool(problems),
        "problems": r.reach.observer.redactor.secrets_out(shown),
        "waiting": waiting,
    }


async def _explain(r: RestRequest) -> Any:
    if r.body.like:
        return await explain_as_asked(r.reach, r.body.text, r.body.like, r.ctx)
    return await explain(r.reach, r.body.text, r.ctx, reads=not r.body.quick, with_model=not r.body.quick)


async def _conversation(r: RestRequest) -> dict[str, Any]:
    latest = []
    for id in r.body.waiting:
        with suppress(NotFoundError):
            latest.append(await r.reach.answer(id, r.ctx))
    asking = await r.reach.waiting_for(r.ctx)
    if asking is None:
        return {"latest": latest, "open": None}
    # In the conversation's language, or pressing one would change it.
    replies = lang.entries("console.replies", language_of(asking.reply)) or lang.entries("console.replies")
    confirms = asking.status == "awaiting_confirmation"
    return {"latest": latest, "open": {"choices": asking.choices, "replies": replies[0] if confirms else {}}}


def _outline(r: RestRequest) -> dict[str, Any]:
    """With the `user` that the playground starts as: one that the catalog's cases use, never a real one."""
    testers = (case.user for case in cases_of(r.reach.catalog) if "user" in case.model_fields_set)
    return outline(r.reach.catalog, r.ctx.language) | {"user": next(testers, r.ctx.who.caller)}


def _text(r: RestRequest) -> dict[str, Any]:
    # Only a domain's or a route's view reads its text from the disk by itself.
    live = r.reach.catalog
    catalog = live if r.body.kind in ("domain", "route") or not live.files else catalog_after(live)
    return view(catalog, r.body.kind, r.body.id)


async def _changes(r: RestRequest) -> Any:
    return (await load_history(r.reach.store)).listing()


async def _diff(r: RestRequest) -> str:
    return patch_of((await load_history(r.reach.store)).find(r.body.id).files)


async def _traces(r: RestRequest) -> Any:
    body = r.body
    text, user = body.text.strip(), body.asked_by.strip() or None
    return await find_requests(
        r.reach.observer, text=text, user=user, kind=body.kind, before=body.before, limit=body.limit
    )


async def _approver_code(r: RestRequest) -> None:
    if not r.auth.keyless:
        raise InputError("This server has keys. Sign in with one that has the role `approver`.")
    await approver_code.print_code(r.reach.store)


async def _approvals(r: RestRequest) -> Any:
    ctx, body = await approver_code.context_of(r), r.body
    return await approvals.waiting_page(r.reach, ctx, body.offset, body.limit, body.shown, body.since)


async def _decisions(r: RestRequest) -> Any:
    return await approvals.past_decisions(
        r.reach, await approver_code.context_of(r), r.body.before, r.body.limit
    )


async def _decide(r: RestRequest) -> Any:
    ctx, verdict = await approver_code.context_of(r), r.body.verdict
    if verdict in ("done", "not_done"):
        return await r.reach.dispatcher.settle(r.body.id, verdict == "done", ctx)
    return await r.reach.approve(r.body.id, verdict == "approve", ctx)
