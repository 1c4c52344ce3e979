"""One turn of a chat as it happens, whichever protocol carries it."""

import asyncio
from collections.abc import AsyncIterator, Callable
from dataclasses import replace
from typing import Any, Literal

from starlette.requests import Request

from reach.engine.chat import answer_without_tools, converse
from reach.engine.chat.messages import Chat, ChatReply
from reach.engine.reach import Reach
from reach.errors import ReachError
from reach.serve.chat.quoting import harmless_reply, quotes_a_conversation
from reach.serve.progress import cancel_on_disconnect, status_lines
from reach.serve.wire import Refusal, refusal, status_of
from reach.types.answer import Answer
from reach.types.request import RequestContext, new_id

StreamChunk = tuple[Literal["text", "progress"], str]
# A turn runs to its end even if its reader leaves; the event loop holds tasks only weakly.
_running: set[asyncio.Task[Any]] = set()


class LiveTurn:
    """A turn that is under way. If the client hangs up, its peers' tasks are cancelled."""

    def __init__(
        self, reach: Reach, chat: Chat, ctx: RequestContext, request: Request, *, streamed: bool
    ) -> None:
        self._reach = reach
        self._pieces: asyncio.Queue[StreamChunk | None] = asyncio.Queue()
        self._first: StreamChunk | None = None
        put = self._pieces.put_nowait
        if streamed:
            ctx = replace(ctx, progress=status_lines(reach, ctx, lambda line: put(("progress", f"{line}\n"))))
        on_text = (lambda text: put(("text", text))) if streamed else None
        self._turn = asyncio.create_task(_answer(reach, chat, ctx, on_text))
        watching = asyncio.create_task(cancel_on_disconnect(request.receive, ctx))
        _running.add(self._turn)
        for ending in (_running.discard, lambda _: put(None), lambda _: watching.cancel()):
            self._turn.add_done_callback(ending)

    async def begun(self) -> None:
        """Wait for the first piece or the end. Until then, a refusal can still have its own HTTP status."""
        self._first = await self._pieces.get()
        if self._first is None:
            self._turn.result()

    async def pieces(self) -> AsyncIterator[StreamChunk]:
        """The reply's words and the lines of progress, in the order in which they come."""
        piece = self._first
        while piece is not None:
            yield piece
            piece = await self._pieces.get()

    @property
    def reply(self) -> ChatReply:
        """The whole reply, once the pieces have ended. Raises what the turn raised."""
        return self._turn.result()

    def refusal_for(self, error: ReachError) -> Refusal:
        """An error as a stream tells it, after its HTTP status has gone out."""
        return refusal(status_of(error)[1], self._reach.observer.redactor.secrets_out(str(error)))


async def _answer(
    reach: Reach, chat: Chat, ctx: RequestContext, on_text: Callable[[str], None] | None
) -> ChatReply:
    if not quotes_a_conversation(chat):
        return await converse(reach, chat, ctx, on_text)
    # No session is opened, so a question that waits in one is left as it is.
    if (said := await answer_without_tools(reach, chat, ctx, on_text)) is None:
        said = ChatReply(on_text)
        said.write(harmless_reply(chat))
    said.answers = [
        Answer(id=new_id(), session="", status="out_of_scope", reply=said.text, trace_id=ctx.trace_id)
    ]
    return said


def outcome_of(said: ChatReply) -> dict[str, Any]:
    """The field `reach` of a reply. A client may show it to a model, so it has no token."""
    fields = {"id", "choices", "unused", "handoff", "trace_id"}
    last = said.answers[-1].model_dump(include=fields) if said.answers else {}
    steps = [step.for_model() for answer in said.answers for step in answer.steps]
    return {"session": said.session, **last, "status": said.status, "steps": steps}
