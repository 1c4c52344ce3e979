"""Delivers what a change of state owes: to approvers, to the caller's webhook, and to a paused plan.

A message stays in the store until it is delivered, so it arrives at least once.
"""

import asyncio
import time
from typing import Any

from reach.catalog.webhook import Webhook
from reach.dispatch.call import CallRecord
from reach.dispatch.durable import ledger
from reach.dispatch.run import Run
from reach.dispatch.state import DispatchState
from reach.errors import ReachError
from reach.observe import notify
from reach.store import Schedule

GIVE_UP_S = 3600


async def flush(run: Run) -> None:
    """Start a run's messages on their way. Its plan is waited for; webhooks are not."""
    messages, run.messages = run.messages, []
    for message in messages:
        task = run.state.spawn(deliver(run.state, message, run))
        if message.startswith("plan"):
            await asyncio.wait([task])


async def deliver(state: DispatchState, message: str, run: Run | None = None) -> None:
    """Deliver one message and take it off the queue, or leave it for a later try."""
    kind, status, call_id = message.split(" ", 2)
    run = run or await ledger.load(state, call_id)
    if run and run.call.status == status and time.time() - run.call.changed_at < GIVE_UP_S:
        try:
            await _deliver(run, kind)
        except ReachError as error:
            state.log_error("A message was not delivered, and will be tried again", error)
            return
    await state.store.one(Schedule(ledger.OUTBOX, message, None))


async def _deliver(run: Run, kind: str) -> None:
    state, call = run.state, run.call
    settings = state.catalog.settings
    if kind == "plan" and state.on_settled:
        ctx = call.owner.context(state.catalog)
        ctx.who = run.ctx.who
        await state.on_settled(call.envelope(), ctx)
    elif kind == "caller" and (caller := settings.callers.get(call.owner.caller)) and caller.webhook:
        text = run.say("ended", id=call.id, capability=call.capability, status=call.status)
        await _post(caller.webhook, text, call, call.envelope().model_dump(mode="json"))
    elif kind.startswith("notify"):
        for webhook in settings.notify[int(kind.removeprefix("notify")) :][:1]:
            shown = call.envelope().model_dump(mode="json", exclude={"data"})
            await _post(webhook, _for_approvers(run, settings.server.public_url), call, shown)


async def _post(webhook: Webhook, text: str, call: CallRecord, envelope: dict[str, Any]) -> None:
    owner = call.owner
    about = {"caller": owner.caller, "user": owner.user, "session": owner.session, "ask_id": owner.ask_id}
    await notify.send(webhook, text, envelope | about)


def _for_approvers(run: Run, public_url: str | None) -> str:
    call, owner = run.call, run.call.owner
    asker = run.say("through", user=owner.user, caller=owner.caller) if owner.user else owner.caller
    heading = "notice_unknown" if call.status == "unknown" else "notice_awaiting_approval"
    url = (public_url or "").rstrip("/")
    lines = [
        run.say(heading, capability=call.capability, asker=" ".join(asker.split())),
        call.preview,
        call.approval,
        run.say("decide_in_console" if url else "decide", url=url, id=call.id),
    ]
    return "\n".join(line for line in lines if line)
