"""The reads that one turn makes to link names and to run queries."""

from dataclasses import replace
from typing import Any
from zoneinfo import ZoneInfo

from reach.catalog.catalog import may_use
from reach.engine.services import Services
from reach.engine.session.lock import LockedSession
from reach.query.schema import schema_of
from reach.query.tables import Found, Tables
from reach.types.envelope import CallOptions, Envelope
from reach.types.request import RequestContext

MAX_ROWS_IN_A_STEP = 10


class _Reader:
    """Makes the reads. If it held the tables that call it, the cycle would keep every row in memory."""

    def __init__(self, services: Services, ctx: RequestContext, fresh: bool) -> None:
        self._services, self.fresh = services, fresh
        self._ctx = replace(ctx, idempotency_key=None)
        self.made: list[Envelope] = []
        self.unreported: list[Envelope] = []

    def may_read(self, capability: str) -> bool:
        contract = self._services.catalog.capabilities.get(capability)
        unattended = (
            contract
            and contract.adapter
            and not (contract.writes or contract.require_confirm or contract.slow)
        )
        return bool(
            contract and unattended and not contract.auth.approval and may_use(self._ctx.who, contract)
        )

    async def call(self, capability: str, arguments: dict[str, Any], all_pages: bool) -> Envelope:
        # A list with no pages comes whole in any case, and need not be stored for paging through.
        adapter = self._services.catalog.capabilities[capability].adapter
        is_one_reply = adapter is not None and adapter.type == "http" and not getattr(adapter, "paging", None)
        options = CallOptions(in_words=True, fresh=self.fresh, all_rows=all_pages or is_one_reply)
        envelope = await self._services.dispatcher.call(capability, arguments, self._ctx, options)
        self.made.append(envelope)
        self.unreported.append(envelope)
        return envelope


class TaskReads:
    """They are made as the user, on the request's budget and deadline."""

    def __init__(self, locked: LockedSession, ctx: RequestContext, fresh: bool) -> None:
        reader = self._reader = _Reader(locked.services, ctx, fresh)
        self._shown: dict[str, tuple[list[Any], int]] = {}
        catalog = locked.services.catalog
        zone = (
            ZoneInfo(catalog.settings.timezone)
            if "timezone" in catalog.settings.model_fields_set
            else ctx.now.tzinfo
        )
        self.tables = Tables(
            catalog, schema_of(catalog), reader.call, zone or ZoneInfo("UTC"), reader.may_read
        )

    @classmethod
    def of(cls, locked: LockedSession, ctx: RequestContext, *, fresh: bool = False) -> "TaskReads":
        """This turn's, so that no read is made twice. A write rests on none that came from a cache."""
        reads = locked.reads
        if not isinstance(reads, cls) or (fresh and any(e.age_s is not None for e in reads._reader.made)):
            reads = locked.reads = cls(locked, ctx, fresh)
        reads._reader.fresh |= fresh
        return reads

    @property
    def stale_for(self) -> float | None:
        """The age of the oldest result that stood in for a system that did not answer."""
        return max((envelope.age_s or 0 for envelope in self._reader.made if envelope.degraded), default=None)

    def shows(self, resource: str, found: Found) -> None:
        """Note a query's result, which becomes the data of the last read of its resource."""
        reads = {read.capability for read in self.tables.schema.resource(resource).reads}
        latest_first = reversed(self._reader.unreported)
        if last := next((e for e in latest_first if e.ok and e.capability in reads), None):
            self._shown[last.id] = found.result.rows[:MAX_ROWS_IN_A_STEP], found.result.total

    def steps(self) -> list[Envelope]:
        """The reads since the last time, for an answer. Rows that only served to link a name are left out."""
        steps, self._reader.unreported = self._reader.unreported, []
        return [self._as_a_step(envelope) for envelope in steps]

    def _as_a_step(self, envelope: Envelope) -> Envelope:
        rows, total = self._shown.get(envelope.id, (None, 0))
        trimmed = {"total": total, "shown": len(rows)} if rows and total > len(rows) else None
        return envelope.model_copy(update={"data": rows, "untrimmed": None, "trimmed": trimmed})
