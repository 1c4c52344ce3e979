"""Delegations: a first message, answers to a paused task, polls and cancellations."""

import time
from urllib.parse import quote

from a2a.client import ClientCallContext
from a2a.types import (
    CancelTaskRequest,
    GetTaskRequest,
    Message,
    Part,
    Role,
    TaskState,
)

from reach.adapters.agent.connection import NOT_WAITING, Peer, connect, open_http, read_card, translated
from reach.adapters.agent.replies import report_of, result_of
from reach.adapters.agent.task_tracker import TaskTracker
from reach.adapters.agent.wire import EXTENSION, Delegation, TaskReport
from reach.adapters.base import (
    AdapterError,
    NotSent,
    OutcomeUnknown,
    Outgoing,
    Pending,
    Refused,
    Result,
    Spec,
)
from reach.adapters.credentials import Credentials, Grant
from reach.adapters.messages import ErrorText, message_of
from reach.jsonio import digest
from reach.types.collaboration import ATTACHMENT
from reach.types.hops import read_headers, with_budget

CARD_TTL_S = 300


class Peers:
    """The connections to all peers, with their cards kept for a while."""

    def __init__(self) -> None:
        self._http = open_http()
        self._credentials = Credentials()
        self._known: dict[str, tuple[float, Peer]] = {}

    async def send(self, call: Outgoing[Spec], text: str | None) -> Result:
        """Send a message or, with no `text`, poll a paused task."""
        try:
            return await (self._poll(call) if text is None else self._say(call, text))
        except AdapterError:
            # The peer may have been replaced by one with another card.
            self._known.pop(call.url or "", None)
            raise

    async def cancel(self, call: Outgoing[Spec]) -> bool:
        """Cancel a paused task; True if the peer did."""
        assert call.resume
        try:
            peer, grant = await self._open(call)
            with translated():
                task = await peer.client.cancel_task(
                    CancelTaskRequest(id=call.resume["task"]), context=_context(call, grant)
                )
        except AdapterError:
            return False
        return task.status.state == TaskState.TASK_STATE_CANCELED

    async def close(self) -> None:
        """Close every connection."""
        await self._http.aclose()

    async def _open(self, call: Outgoing[Spec]) -> tuple[Peer, Grant]:
        url, grant = call.url or "", await self._credentials.grant_for(call)
        if grant.query or grant.cookies or grant.signature:
            raise Refused("misconfigured", "A peer agent takes its credential in a header only.")
        until, peer = self._known.get(url, (0, None))
        if peer is None or until < time.monotonic():
            peer = connect(self._http, await read_card(self._http, url, grant.headers), url)
            self._known[url] = time.monotonic() + CARD_TTL_S, peer
        return peer, grant

    async def _say(self, call: Outgoing[Spec], text: str) -> Result:
        deadline = time.monotonic() + call.timeout_s
        peer, grant = await self._open(call)
        if call.ctx.cancelled.is_set() and not call.resume:
            raise Refused("declined", ErrorText("peer_not_sent"))
        turn = call.resume["turn"] + 1 if call.resume else 0
        budget = call.ctx.budget
        # A peer that does not report what it used is lent half, and is taken to have used it.
        lent = budget.calls if peer.has_extension else (budget.calls + 1) // 2
        budget.calls -= lent
        call.unsent = False
        try:
            follower = TaskTracker(peer, call, _context(call, grant, lent))
            reply = await follower.send(_message(call, peer, text, turn), deadline - time.monotonic())
            with translated():
                report = report_of(reply) or TaskReport()
        except (NotSent, Refused) as error:
            budget.calls += lent
            if error.code in (401, 403):
                raise self._credentials.denial(
                    grant, message_of(error), error.code, unknown=error.code == 401
                ) from None
            if call.resume and error.code == NOT_WAITING:
                # The task went on without this answer: it expired, or the peer's approver decided.
                return await self._poll(call)
            raise
        budget.calls += max(0, min(lent, report.calls_left))
        return result_of(reply, report, call, turn)

    async def _poll(self, call: Outgoing[Spec]) -> Result:
        assert call.resume
        try:
            peer, grant = await self._open(call)
            with translated():
                request = GetTaskRequest(id=call.resume["task"], history_length=0)
                task = await peer.client.get_task(request, context=_context(call, grant))
                report = report_of(task) or TaskReport()
        except AdapterError as error:
            if isinstance(error, OutcomeUnknown) and not error.retryable:
                raise
            # A failed poll says nothing about the task.
            return Result(pending=Pending(dict(call.resume)))
        return result_of(task, report, call, call.resume["turn"])


def _message(call: Outgoing[Spec], peer: Peer, text: str, turn: int) -> Message:
    """Its id depends on the call and the turn alone, so a resend is the same message."""
    message = Message(
        message_id=f"{call.id}-{turn}" if turn else call.id, role=Role.ROLE_USER, parts=[Part(text=text)]
    )
    path = read_headers(call.headers)["trace_path"]
    message.metadata.update({"trace_path": list(path)})
    if call.resume:
        message.task_id, message.context_id = call.resume["task"], call.resume["context"]
        return message
    if isinstance(attachment := call.arguments.get(ATTACHMENT), str):
        # A text part, since that is the one kind that every agent reads.
        message.parts.add(text=attachment).metadata.update({EXTENSION: ATTACHMENT})
    message.metadata.update({EXTENSION: Delegation(background=call.background).model_dump(exclude_none=True)})
    # Follow-ups need one context. Another kind of peer gets a new one each time: in a shared one, it
    # could take a new delegation that says "yes" for the answer to an open confirmation.
    if call.ctx.handoff:
        message.context_id = call.ctx.handoff
    elif peer.has_extension and call.ctx.session and not call.ctx.parallel:
        message.context_id = digest(path[-1], call.ctx.who.caller, call.ctx.session)
    return message


def _context(call: Outgoing[Spec], grant: Grant, calls: int = 0) -> ClientCallContext:
    headers = with_budget(call.headers, calls) | grant.headers | {"A2A-Extensions": EXTENSION}
    # This attempt may give up before the request does, and the peer should stop with it.
    headers["X-Deadline-Ms"] = str(max(0, int(min(call.timeout_s, call.ctx.seconds_left) * 1000)))
    if call.ctx.who.user:
        headers["X-Reach-User"] = quote(call.ctx.who.user, safe="@:/+")
    return ClientCallContext(service_parameters=headers)
