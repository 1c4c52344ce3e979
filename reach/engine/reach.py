"""`Reach`: what every door calls."""

import os
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AsyncExitStack
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, Self, Unpack

from reach.adapters.python import contract_of
from reach.catalog import Contract, load_catalog
from reach.catalog.catalog import may_use
from reach.collector import collector_paused
from reach.context import Tag
from reach.dispatch.run import NO_OPTIONS
from reach.engine.blocking import Blocking
from reach.engine.outline import preview_plan
from reach.engine.ranking_queue import in_ranking_queue
from reach.engine.request import RequestOptions, make_context
from reach.engine.runtime import Runtime
from reach.engine.session.asks import Asks
from reach.engine.session.idempotency import ask_once
from reach.engine.session.lock import LockedSession, load_ask, load_session, lock_session, unlocked
from reach.engine.session.settling import is_unsettled
from reach.engine.turn import model_turn, parsing
from reach.engine.turn.events import log_ask
from reach.engine.turn.handler import Turn
from reach.engine.turn.previews import objection_to
from reach.engine.turn.task_preview import parse_tasks
from reach.errors import InputError, NotFoundError, StoreError
from reach.limits import check_text
from reach.models.llm_base import LanguageModel
from reach.reply import Phrasebook
from reach.retrieve import make_slice
from reach.text import language_of
from reach.types.answer import PAUSED, Answer
from reach.types.envelope import CallOptions, Envelope
from reach.types.intent import Parse
from reach.types.request import LOCAL, OPERATOR, Identity, RequestContext, new_id
from reach.types.slice import Slice

Ctx = RequestContext | None


class Reach(Runtime):
    """An engine for one catalog.

    Each method takes a `ctx` from `context`, or that method's keywords: `ask(text, user="ada")`.
    """

    @classmethod
    def load(
        cls,
        folder: str | os.PathLike[str] = ".",
        *,
        tools: Iterable[Callable[..., Any]] = (),
        model: LanguageModel | None = None,
    ) -> Self:
        """Load a catalog's folder, with any Python functions to serve beside it."""
        source = partial(load_catalog, os.path.abspath(folder), extra=[contract_of(tool) for tool in tools])
        with collector_paused():
            return cls(source(), model=model, source=source)

    @classmethod
    def from_tools(cls, tools: Iterable[Any], *, model: LanguageModel | None = None, **settings: Any) -> Self:
        """Serve functions, LangChain tools and MCP servers with no YAML. `settings` are reach.yaml's."""
        from reach.engine.tools import catalog_from_tools

        return cls(catalog_from_tools(tools, **settings), model=model)

    @cached_property
    def sync(self) -> Blocking:
        """The same methods, blocking."""
        return Blocking(self)

    def context(self, who: Identity = LOCAL, **given: Unpack[RequestOptions]) -> RequestContext:
        """Make a request's context. Its deadline starts now."""
        return make_context(self.catalog.settings, who, given)

    async def ask(
        self,
        text: str,
        ctx: Ctx = None,
        *,
        context: Tag = "optional",
        background: str | None = None,
        **given: Unpack[RequestOptions],
    ) -> Answer:
        """Answer a request in words.

        `context="required"` keeps it in the session's context for good. `background` is what an
        asking agent tells of its own conversation; a model may read it, once.
        """
        check_text(text)
        services, ctx = await self.start(), ctx or self.context(**given)
        if (
            self.catalog.name in ctx.trace_path
            or len(ctx.trace_path) >= self.catalog.settings.limits.max_hops
        ):
            return await self._turn_back(text, _in_a_session(ctx))

        async def handle(locked: LockedSession, ctx: RequestContext, ask_id: str | None = None) -> Answer:
            return await Turn(locked, ctx, text, ask_id).handle(context, background)

        if ctx.idempotency_key:
            return await ask_once(services, ctx, text, handle)
        ctx = _in_a_session(ctx)
        async with AsyncExitStack() as stack:
            try:
                locked = await stack.enter_async_context(lock_session(services, ctx))
            except StoreError:
                # Reads need no store. Any other reply might be wrong without the session's past.
                answer = await handle(unlocked(services, ctx), ctx)
                if answer.status in PAUSED or not any(step.ok for step in answer.steps):
                    raise
                return answer
            return await handle(locked, ctx)

    async def parse(
        self, text: str, ctx: Ctx = None, *, tasks: bool = False, **given: Unpack[RequestOptions]
    ) -> Parse:
        """Read a request, and run nothing. With `tasks`, it reads rows to link names, and gives a `plan`."""
        check_text(text)
        services, ctx = await self.start(), ctx or self.context(**given)
        session = await load_session(self.store, ctx)
        ctx = replace(ctx, language=language_of(text, session.language or ctx.language))
        parse = await parsing.parse_locally(services, text, session, ctx)
        if tasks and (parse := await parse_tasks(services, parse, session, ctx)).plan:
            return parse
        return await model_turn.reread(services, parse, session, ctx)

    async def slice(
        self,
        request: str | list[dict[str, Any]],
        ctx: Ctx = None,
        *,
        k: int | None = None,
        always: Sequence[str] = (),
        offset: int = 0,
        **given: Unpack[RequestOptions],
    ) -> Slice:
        """The few capabilities that matter to a text, or to a history of chat messages."""
        if isinstance(request, str):
            check_text(request)
        services, ctx = await self.start(), ctx or self.context(**given)
        allowed = await parsing.offerable(services, ctx)
        version = partial(services.catalog.contract_for, who=ctx.who, session=ctx.session)
        cut = partial(
            make_slice,
            services.index,
            request,
            allowed=allowed,
            k=k,
            always=always,
            offset=offset,
            version=version,
        )
        return await in_ranking_queue(cut)

    async def call(
        self,
        capability: str,
        arguments: Mapping[str, Any] | None = None,
        ctx: Ctx = None,
        *,
        dry_run: bool = False,
        **given: Unpack[RequestOptions],
    ) -> Envelope:
        """Make one call through every guard. A write comes back as a preview, to `confirm`."""
        services, ctx = await self.start(), ctx or self.context(**given)
        options = CallOptions(dry_run=True) if dry_run else NO_OPTIONS
        return await services.dispatcher.call(capability, dict(arguments or {}), ctx, options)

    async def confirm(
        self, token: str, approve: bool = True, ctx: Ctx = None, **given: Unpack[RequestOptions]
    ) -> Envelope:
        """Take the user's answer to a preview. A write whose rows have changed since is rejected."""
        services, ctx = await self.start(), ctx or self.context(**given)
        return await services.dispatcher.confirm(token, approve, ctx, partial(objection_to, services, ctx))

    async def approve(
        self, call_id: str, approve: bool = True, ctx: Ctx = None, **given: Unpack[RequestOptions]
    ) -> Envelope:
        """An approver's decision; with no `ctx`, that of the person at this machine."""
        ctx = ctx or self.context(OPERATOR, **given)
        return await (await self.start()).dispatcher.decide(call_id, approve, ctx)

    async def answer(self, ask_id: str, ctx: Ctx = None, **given: Unpack[RequestOptions]) -> Answer:
        """Where an ask that had to wait stands now."""
        services, ctx = await self.start(), ctx or self.context(**given)
        ask = await load_ask(self.store, ask_id)
        if ask and ask.owner.is_(ctx.who) and (not ask.ended or is_unsettled(ask)):
            ctx = replace(ctx, session=ask.owner.session)
            async with lock_session(services, ctx) as locked:
                ask = await Asks(locked, ctx).caught_up(ask_id)
        if ask is None or ask.answer is None or not ask.owner.is_(ctx.who):
            raise NotFoundError("There is no such ask. Only one that had to wait is kept.")
        return ask.latest

    async def waiting_for(self, ctx: Ctx = None, **given: Unpack[RequestOptions]) -> Answer | None:
        """The question or confirmation that is open in the session."""
        services, ctx = await self.start(), ctx or self.context(**given)
        if not (await load_session(self.store, ctx)).open:
            return None
        async with lock_session(services, ctx) as locked:
            ask = await Asks(locked, ctx).open()
            return ask.latest if ask else None

    async def cancel(self, ctx: Ctx = None, **given: Unpack[RequestOptions]) -> Answer | None:
        """Drop what the session is waiting on, as "never mind" does."""
        services, ctx = await self.start(), _in_a_session(ctx or self.context(**given))
        async with lock_session(services, ctx) as locked:
            return await Asks(locked, replace(ctx, language=locked.session.language or ctx.language)).cancel()

    async def feedback(
        self, ask_id: str, expected: Any, ctx: Ctx = None, **given: Unpack[RequestOptions]
    ) -> None:
        """Mark an ask as misrouted. `expected` is the id or ids that it should have gone to, if any."""
        await self.start()
        who = (ctx or self.context(**given)).who
        asked = next(iter(await self.observer.events(id=ask_id, kind="ask")), None)
        reviews = who.has_role("admin") or who.has_role("editor")
        if asked is None or not (reviews or (asked.caller == who.caller and who.user in (None, asked.user))):
            raise NotFoundError("There is no such ask.")
        names = [expected] if isinstance(expected, str) else expected or []
        if not isinstance(names, list) or not all(isinstance(name, str) for name in names):
            raise InputError("`expected` must be an id, a list of ids, or null.")
        detail = {"expected": names, "text": asked.detail.get("text"), "by": who.caller}
        await self.observer.record(
            replace(asked, kind="feedback", status="misrouted", detail=detail, at=time.time())
        )

    async def session_context(self, ctx: Ctx = None, **given: Unpack[RequestOptions]) -> dict[str, Any]:
        """What a model would be told of the session, item by item."""
        await self.start()
        return (await load_session(self.store, ctx or self.context(**given))).memory.view()

    def capabilities(self, ctx: Ctx = None, **given: Unpack[RequestOptions]) -> list[Contract]:
        """The capabilities that the caller may use."""
        who = (ctx or self.context(**given)).who
        return [contract for contract in self.catalog.capabilities.values() if may_use(who, contract)]

    def preview_plan(self, parse: Parse, ctx: Ctx = None) -> list[dict[str, Any]]:
        """The calls that a parse would lead to, without making any."""
        return preview_plan(self._services, parse, ctx or self.context())

    async def _turn_back(self, text: str, ctx: RequestContext) -> Answer:
        """A request that has gone round in a circle, or too far, ends before it is even read."""
        started, ask_id = time.monotonic(), new_id()
        refusal = await self.dispatcher.call("ask", {}, replace(ctx, ask_id=ask_id))
        phrases = Phrasebook(self.catalog, language_of(text))
        reply = phrases.say(
            refusal.error_type or "hop_limit", name=self.catalog.name, hint=refusal.hint or ""
        )
        answer = Answer(
            id=ask_id,
            session=ctx.session or "",
            status="failed",
            reply=reply,
            steps=[refusal],
            trace_id=ctx.trace_id,
        )
        await self.observer.write(log_ask(self._services, answer, ctx, started, {"text": text}))
        return answer


def _in_a_session(ctx: RequestContext) -> RequestContext:
    return ctx if ctx.session else replace(ctx, session=new_id())
