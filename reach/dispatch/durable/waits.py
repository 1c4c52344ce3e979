"""Puts a call into each state in which it waits. Every wait has an end, and a time to be looked at."""

import random
import secrets
import time

from reach.adapters.base import Pending
from reach.dispatch.outcome import Outcome
from reach.dispatch.run import Run

FIRST_RETRY_S, SLOWEST_RETRY_S = 1.0, 60.0
POLL_PEER_S = 1.0
# An upstream may still be working on a write whose reply was lost, so "not done" must wait this long.
SETTLE_AFTER_S = 30.0
SETTLE_EVERY_S = 5.0
SETTLE_FOR_S = 24 * 3600


def for_confirmation(run: Run) -> None:
    """Make a call wait for its user's yes, under a new token."""
    call = run.call
    call.tokens = (*call.tokens, f"{call.id}.{secrets.token_hex(16)}")
    call.due = call.expires_at = time.time() + run.state.limits.confirm_ttl_s
    hint = run.say("awaits_user" if call.owner.can_confirm else "awaits_person")
    run.move("awaiting_confirmation", Outcome(hint=hint))


def for_approval(run: Run, **detail: str) -> None:
    """Make a call wait for an approver."""
    call = run.call
    call.due = call.expires_at = time.time() + run.state.limits.approval_ttl_s
    hint = run.say("awaits_approver", reason=call.approval)
    run.move("awaiting_approval", Outcome(hint=hint), **detail)


def for_retry(run: Run, cause: str | None, at_least_s: float | None = None) -> None:
    """Queue a call to be sent again. The pause grows with the time already spent waiting."""
    call, now = run.call, time.time()
    waited = now - (call.expires_at - run.state.limits.queue_ttl_s)
    pause = min(max(FIRST_RETRY_S, waited / 2), SLOWEST_RETRY_S) * random.uniform(0.75, 1)
    call.due = min(now + max(pause, at_least_s or 0), call.expires_at)
    hint = run.say("queued_maybe_done" if call.maybe_done else "queued", cause=cause)
    run.move("queued", Outcome(hint=hint))


def for_credential(run: Run) -> None:
    """Queue a call until its user's next request."""
    call = run.call
    call.parked = True
    call.due = call.expires_at = time.time() + run.state.limits.approval_ttl_s
    run.move("queued", Outcome(hint=run.say("awaits_credential")))


def for_callback(run: Run, accepted: Outcome) -> None:
    """Make a call wait for the end of the work that its upstream accepted."""
    call, slow = run.call, run.target.contract.slow
    assert slow is not None
    call.expires_at = time.time() + slow.timeout_s
    call.due = min(time.time() + slow.poll.every_s, call.expires_at) if slow.poll else call.expires_at
    accepted.hint = run.say("accepted")
    run.move("waiting_callback", accepted)


def for_peer(run: Run, pending: Pending) -> None:
    """Make a call wait for a peer that is still working, or has a question."""
    call, question = run.call, run.without_secrets(pending.question)
    still_working = call.status == "waiting_callback" and question is None
    call.paused, call.answer, call.question, call.maybe_done = pending.state, None, None, False
    if pending.is_confirmation:
        call.preview = question
        return for_confirmation(run)
    if not still_working:
        slow, limits = run.target.contract.slow, run.state.limits
        call.expires_at = time.time() + (slow.timeout_s if slow else limits.queue_ttl_s)
        call.question = question
        run.move("waiting_callback", Outcome(hint=run.say("peer_asks" if question else "peer_works")))
    # Who must act at the peer can change from one look to the next.
    call.outcome.data = {"reply": run.without_secrets(pending.notice)} if pending.notice else None
    return schedule_check(run, None if question else POLL_PEER_S)


def schedule_check(run: Run, after_s: float | None) -> None:
    """Set when a waiting call is next looked at: more rarely as time passes, and with None at its end."""
    call, now = run.call, time.time()
    pause = after_s and max(after_s, min((now - call.changed_at) / 10, SLOWEST_RETRY_S))
    call.due = min(now + pause, call.expires_at) if pause else call.expires_at


def for_settling(run: Run, outcome: Outcome) -> None:
    """Mark a call `unknown`, until a read or an approver settles it."""
    call, now = run.call, time.time()
    can_settle = run.found is not None and run.found.contract.settle is not None
    call.maybe_done, call.question = True, None
    call.due, call.expires_at = now + SETTLE_EVERY_S if can_settle else None, now + SETTLE_FOR_S
    run.move("unknown", outcome)
