"""The approvers' list: the calls to decide, then those to settle, the oldest of each first."""

from reach.dispatch.call import CallRecord
from reach.dispatch.durable import access, ledger
from reach.store import Peek, QueueSize, Schedule, Store
from reach.types.envelope import Waiting
from reach.types.request import Identity

QUEUES = ledger.TO_DECIDE, ledger.TO_SETTLE
READ_AT_ONCE = 500


class ApprovalList:
    """Pages through the list. It remembers who asked for each call, so that a total reads no record twice."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._askers: dict[str, access.CallerAndUser] = {}

    async def page(self, who: Identity, offset: int, limit: int) -> Waiting:
        """Return a page of the calls that this approver may decide or settle, and how many there are."""
        sizes = await self._store.run(*map(QueueSize, QUEUES))
        ids = [id for listed in await self._store.run(*map(Peek, QUEUES, sizes)) for id in listed]
        askers = {id: self._askers[id] for id in ids if id in self._askers}
        unknown = [id for id in ids if id not in askers]
        for start in range(0, len(unknown), READ_AT_ONCE):
            for call in await self._calls(unknown[start : start + READ_AT_ONCE]):
                askers[call.id] = call.owner.caller, call.owner.user
        self._askers = askers
        ids = [id for id in ids if id in askers and not access.asked_for(askers[id], who)]
        calls = await self._calls(ids[offset : offset + limit])
        live = [call.for_approver() for call in calls if not call.lapsed]
        next_offset = offset + limit if limit and offset + limit < len(ids) else None
        return Waiting(calls=live, total=len(ids) - (len(calls) - len(live)), next_offset=next_offset)

    async def _calls(self, ids: list[str]) -> list[CallRecord]:
        records = await self._store.run(*map(ledger.record_of, ids))
        gone = [id for id, raw in zip(ids, records, strict=True) if raw is None]
        await self._store.run(*[Schedule(queue, id, None) for id in gone for queue in QUEUES])
        return [CallRecord.decode(raw) for raw in records if raw]
