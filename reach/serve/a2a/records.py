"""Tasks as the store keeps them: any worker can carry one on, and only its caller and user can see it."""

import time
from typing import Any, Literal

from pydantic import BaseModel, Field, PrivateAttr

from reach.engine.reach import Reach
from reach.jsonio import digest, dumps, loads
from reach.store import Append, Claim, Get, Put, ReadLog, Swap, Take
from reach.types.answer import Answer
from reach.types.request import Identity, new_id

MAX_LISTED = 1000
MAX_HISTORY = 40
_LOG = "a2a:1"
_NOT_KEPT: Any = {"answer": {"intent_list": True, "plan": True, "steps": {"__all__": {"confirm_token"}}}}

EndReason = Literal["canceled", "refused", "lost"]


class HistoryMessage(BaseModel):
    """One message of a task's history."""

    id: str
    role: Literal["user", "agent"]
    text: str


class TaskRecord(BaseModel):
    """A task, as it is stored."""

    id: str
    context_id: str
    session: str
    # As the first message brought it: an answer to a paused task is not a hop.
    trace_path: tuple[str, ...] = ()
    history: list[HistoryMessage] = []
    # While a message is being worked on: the Unix time by which its worker must have finished.
    running_until: float | None = None
    answer: Answer | None = None
    # Set if the task ended in a way that `answer` does not tell: cancelled, refused, or its worker lost.
    ended: EndReason | None = None
    calls_left: int = 0
    updated: float = Field(default_factory=time.time)
    # The bytes that this was read from, for the compare-and-set that replaces it.
    _stored: bytes | None = PrivateAttr(None)

    def add(self, turn: HistoryMessage) -> None:
        """Add a message to the history."""
        self.history = [*self.history, turn][-MAX_HISTORY:]
        self.updated = time.time()

    def say(self, text: str) -> None:
        """Reply, which ends the work on the last message."""
        self.running_until = None
        self.add(HistoryMessage(id=new_id(), role="agent", text=text))

    def end(self, ending: EndReason, text: str) -> None:
        """End the task with these words."""
        self.ended = ending
        self.say(text)


class Records:
    """The tasks of one caller and user."""

    def __init__(self, reach: Reach, who: Identity) -> None:
        self._store = reach.store
        self._ttl_s = reach.catalog.settings.limits.session_ttl_s
        self._owner = digest(who.caller, who.user)

    async def get(self, task_id: str) -> TaskRecord | None:
        """The task, if it is theirs."""
        return _record(await self._store.one(Get(self._key("task", task_id))))

    async def latest(self) -> list[TaskRecord]:
        """Their latest tasks."""
        entries = await self._store.one(ReadLog(_LOG, self._owner, MAX_LISTED))
        found = await self._store.run(*(Get(self._key("task", id.decode())) for _, id in entries))
        return [record for stored in found if (record := _record(stored))]

    async def seen(self, message_id: str) -> tuple[str, str] | None:
        """The task that this message went to, and the digest of its text."""
        stored = await self._store.one(Get(self._key("message", message_id)))
        return tuple(loads(stored)) if stored else None

    async def admit(self, record: TaskRecord, turn: HistoryMessage) -> bool:
        """Save `record` as the task of a message. False if the message or the task was taken meanwhile."""
        message = self._key("message", turn.id)
        listing = [] if record._stored else [Append(_LOG, record.id.encode(), self._ttl_s, (self._owner,))]
        claim = Claim(message, dumps([record.id, digest(turn.text)]), self._ttl_s)
        swap = self._swap(record)
        holder, saved, *_ = await self._store.run(claim, swap, *listing)
        if saved:
            record._stored = swap.value
        elif holder is None:
            await self._store.one(Take(message))
        return bool(saved)

    async def save(self, record: TaskRecord) -> bool:
        """False if the task has changed since it was read."""
        swap = self._swap(record)
        saved = await self._store.one(swap)
        if saved:
            record._stored = swap.value
        return bool(saved)

    async def ask_to_stop(self, turn: HistoryMessage) -> None:
        """Tell the worker that is busy with this message to stop."""
        await self._store.one(Put(self._key("stop", turn.id), b"1", self._ttl_s))

    async def must_stop(self, turn: HistoryMessage) -> bool:
        """Whether the work on this message is to stop."""
        return await self._store.one(Get(self._key("stop", turn.id))) is not None

    def _swap(self, record: TaskRecord) -> Swap:
        value = record.model_dump_json(exclude=_NOT_KEPT).encode()
        return Swap(self._key("task", record.id), record._stored, value, self._ttl_s)

    def _key(self, kind: str, id: str) -> str:
        return f"a2a:1:{kind}:{digest(self._owner, id)}"


def _record(stored: bytes | None) -> TaskRecord | None:
    if stored is None:
        return None
    record = TaskRecord.model_validate(loads(stored))
    record._stored = stored
    return record
