"""The one way in to dispatch, for every interface."""

import hmac
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from reach.adapters.registry import Adapters
from reach.catalog import Catalog
from reach.dispatch import calls, hints
from reach.dispatch.call import UNDECIDED, CallRecord
from reach.dispatch.durable import access, admission, callbacks, decisions, history, ledger, recovery
from reach.dispatch.durable.approvals import ApprovalList
from reach.dispatch.durable.background import Background, WorkQueue
from reach.dispatch.guards import authorization, breaker
from reach.dispatch.outcome import Outcome, Refusal
from reach.dispatch.owner import Owner
from reach.dispatch.results import pages
from reach.dispatch.run import NO_OPTIONS, Run
from reach.dispatch.send import writes
from reach.dispatch.state import DispatchState, OnSettled
from reach.errors import ForbiddenError, InputError, NotFoundError, StoreError
from reach.limits import MAX_LISTED
from reach.observe import Observer
from reach.privacy.results import for_approver
from reach.store import Store
from reach.types.envelope import CallOptions, Envelope, ErrorType, Waiting
from reach.types.request import Identity, RequestContext, new_id

# What a request does to a stored call. False if the call was past that already.
Act = Callable[[Run], Awaitable[bool]]
# Given the ids of an ask and of its call, why that call must not run after all.
ObjectionCheck = Callable[[str, str], Awaitable[str | None]]


class Dispatcher:
    """Makes calls, and acts on those that wait."""

    def __init__(
        self,
        catalog: Catalog,
        store: Store,
        observer: Observer,
        adapters: Adapters,
        on_settled: OnSettled | None = None,
        queues: Sequence[WorkQueue] = (),
    ) -> None:
        """`on_settled` is told, at least once, when an ask's call ends outside that ask.

        `queues` are served by the same background loop as the calls.
        """
        self._state = DispatchState(catalog, store, observer, adapters, on_settled)
        self._background = Background(self._state, queues)
        self._approvals = ApprovalList(store)

    def use(self, catalog: Catalog) -> None:
        """Go on under an edited catalog."""
        self._state.use(catalog)

    async def start(self) -> None:
        """Begin to expire, poll, resend and recover the store's calls, whichever process made them."""
        self._background.start()

    async def catch_up(self) -> None:
        """Do now whatever the background has due, and wait for it."""
        await self._background.catch_up()

    async def close(self) -> None:
        """Stop the background work, once every write under way has its outcome recorded."""
        await self._background.stop()

    async def call(
        self, name: str, arguments: Mapping[str, Any], ctx: RequestContext, options: CallOptions = NO_OPTIONS
    ) -> Envelope:
        """Make one call. Whatever becomes of it is in the envelope."""
        if ctx.who.credentials and not options.dry_run:
            self._state.spawn(recovery.wake_parked(self._state, ctx))
        return await calls.dispatch(self._state, name, arguments, ctx, options)

    async def confirm(
        self, token: str, approve: bool, ctx: RequestContext, objection: ObjectionCheck | None = None
    ) -> Envelope:
        """Take the user's answer to a preview.

        A spent token runs nothing: it gets the call as it stands, marked `replayed`.
        `objection` may stop a yes to a write that an ask has planned.
        """

        async def act(run: Run) -> bool:
            call = run.call
            if not any(
                hmac.compare_digest(token.encode(errors="replace"), own.encode()) for own in call.tokens
            ):
                raise access.no_such_call()
            if call.status != "awaiting_confirmation" or token != call.tokens[-1]:
                return False
            run.owner_waits = True
            if not approve:
                await decisions.drop(run, Refusal("declined", run.say("declined")), access.name_of(ctx.who))
            elif (
                authorization.lacks_credential(run)
                and not call.approval
                and (refusal := authorization.check_credential(run))
            ):
                # The token is not spent, so the same confirmation can come again with the credential.
                call.outcome = refusal.outcome
            elif objection and call.owner.ask_id and (why := await objection(call.owner.ask_id, call.id)):
                await decisions.drop(run, Refusal("conflict", why))
            else:
                await decisions.agree(run, access.name_of(ctx.who), as_approver=False)
            return True

        if not ctx.who.can_confirm:
            return _unattached("forbidden", "cannot_confirm", ctx).envelope()
        try:
            return await self._as_owner(token.rpartition(".")[0], ctx, act)
        except NotFoundError:
            return _unattached("not_found", "no_such_token", ctx).envelope()
        except StoreError:
            call = _unattached("not_found", "no_such_token", ctx)
            writes.leave_in_doubt(call)
            return call.envelope()

    async def decide(self, call_id: str, approve: bool, ctx: RequestContext) -> Envelope:
        """Take an approver's decision. It also stands for a confirmation that the caller cannot give."""

        async def act(run: Run) -> bool:
            if run.call.status == "awaiting_confirmation" and run.call.owner.can_confirm:
                raise ForbiddenError("This call waits for its own user's confirmation.")
            if run.call.status not in UNDECIDED:
                return False
            by, run.decision = access.name_of(ctx.who), "approved" if approve else "declined"
            if approve:
                await decisions.agree(run, by, as_approver=True)
            else:
                await decisions.drop(run, Refusal("declined", run.say("declined")), by)
            return True

        return await self._as_approver(call_id, ctx, act)

    async def settle(self, call_id: str, succeeded: bool, ctx: RequestContext) -> Envelope:
        """Take an approver's finding on a call whose outcome is `unknown`."""

        async def act(run: Run) -> bool:
            if run.call.status in UNDECIDED:
                raise InputError("This call has not been sent; approve or decline it instead.")
            if run.call.status != "unknown":
                return False
            run.decision = "settled"
            await decisions.settle(run, succeeded, access.name_of(ctx.who))
            return True

        return await self._as_approver(call_id, ctx, act)

    async def resume(self, call_id: str, ctx: RequestContext, answer: str | None = None) -> Envelope:
        """Give a waiting call its user's credentials, or their answer to a peer's question."""

        async def act(run: Run) -> bool:
            if answer is not None and run.call.question:
                run.owner_waits = True
                await decisions.answer(run, answer, access.name_of(ctx.who))
            return True

        return await self._as_owner(call_id, ctx, act)

    async def cancel(self, call_id: str, ctx: RequestContext) -> Envelope:
        """Drops a call that still waits. One that may have happened is left as it is, and says so."""

        async def act(run: Run) -> bool:
            call, by, run.owner_waits = run.call, access.name_of(ctx.who), True
            if call.status in UNDECIDED or call.question or (call.status == "queued" and not call.maybe_done):
                await decisions.drop(run, Refusal("declined", run.say("cancelled")), by)
            elif call.status in ("waiting_callback", "queued"):
                await decisions.cancel_upstream(run, by)
            return True

        return await self._as_owner(call_id, ctx, act, wake=False)

    async def get(self, call_id: str, ctx: RequestContext, *, events: bool = False) -> Envelope:
        """Return a call as it stands.

        Its owner sees the call; approvers, those put to them; admins, what the redacted events tell.
        """
        who, state = ctx.who, self._state
        run = await recovery.current(state, call_id, ctx)
        if run and (run.call.owner.is_(who) or (run.call.was_listed and access.is_approver(who))):
            envelope = self._shown(run.call, who)
            if events and (run.call.owner.is_(who) or who.has_role("admin")):
                try:
                    envelope.events = history.as_listed(await history.events_of(state, call_id))
                except StoreError:
                    notice = hints.say("log_is_down", ctx.language)
                    envelope.warning = " ".join(filter(None, (envelope.warning, notice)))
            return envelope
        logged = await history.events_of(state, call_id)
        if not logged or not access.may_read(logged[0], who):
            raise access.no_such_call()
        envelope = history.envelope_from(logged, ctx.language)
        envelope.events = history.as_listed(logged) if events else None
        return envelope

    async def callback(self, call_id: str, body: bytes, headers: Mapping[str, str]) -> Envelope:
        """Finish slow work on its upstream's signed report."""
        while True:
            run = callbacks.verified(await ledger.load(self._state, call_id), body, headers)
            with suppress(ledger.VersionConflict):
                await callbacks.apply(run, body)
                return run.call.envelope()

    async def page(self, page_token: str, ctx: RequestContext) -> Envelope:
        """Return the next rows of a trimmed result."""
        return await pages.read_page(self._state.store, page_token, ctx)

    async def approvals(self, ctx: RequestContext, offset: int = 0, limit: int = MAX_LISTED) -> Waiting:
        """List what this approver can decide, then what they can settle, the oldest of each first."""
        access.require_approver(ctx.who)
        return await self._approvals.page(ctx.who, offset, limit)

    async def cooling(self, ctx: RequestContext) -> set[str]:
        """Return the capabilities that are cooling down in this session."""
        return await breaker.cooling(self._state.store, ctx, self._state.limits)

    async def _as_owner(self, call_id: str, ctx: RequestContext, act: Act, wake: bool = True) -> Envelope:
        def allow(call: CallRecord) -> None:
            if not call.owner.is_(ctx.who):
                raise access.no_such_call()

        return await self._change(call_id, ctx, allow, act, wake)

    async def _as_approver(self, call_id: str, ctx: RequestContext, act: Act) -> Envelope:
        access.require_approver(ctx.who)
        return await self._change(
            call_id, ctx, lambda call: access.require_decider(call, ctx.who), act, False
        )

    async def _change(
        self, call_id: str, ctx: RequestContext, allow: Callable[[CallRecord], None], act: Act, wake: bool
    ) -> Envelope:
        """Of several who act on one call at once, one wins; the others look again, and get its outcome."""
        while run := await recovery.current(self._state, call_id, ctx, wake=wake):
            allow(run.call)
            with suppress(ledger.VersionConflict):
                if await act(run):
                    return self._shown(run.call, ctx.who)
                call = await admission.outcome_of(run, run.call)
                return self._shown(call, ctx.who, replayed=call.outcome.error_type != "expired")
        raise access.no_such_call()

    def _shown(self, call: CallRecord, who: Identity, *, replayed: bool = False) -> Envelope:
        envelope = call.envelope(who, replayed=replayed)
        return envelope if call.owner.is_(who) else for_approver(envelope, self._state.catalog)


def _unattached(error_type: ErrorType, hint: str, ctx: RequestContext) -> CallRecord:
    """Make the stand-in for the call that a token did not lead to. `hint` is a key of the topic `hints`."""
    owner = Owner(ctx.who.caller, trace_id=ctx.trace_id, language=ctx.language)
    return CallRecord(
        new_id(), "", owner, None, "rejected", Outcome(error_type, hints.say(hint, ctx.language))
    )
