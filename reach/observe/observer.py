"""Every event passes through here, to be redacted and logged, counted and traced."""

import time
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, Unpack

from reach.catalog import Catalog
from reach.errors import StoreError
from reach.jsonio import dumps, plain
from reach.observe.event_log import Conditions, EventLog
from reach.observe.event_log.records import records_of
from reach.observe.figures import summarise
from reach.observe.history import MetricsHistory
from reach.observe.measures import measures_of
from reach.observe.tracing import emit_span
from reach.privacy.redactor import Redactor
from reach.privacy.schema import sensitive_values
from reach.store import Op, Store
from reach.types.event import Event

if TYPE_CHECKING:
    from reach.observe.prometheus import Exporter

DAY_S = 24 * 3600


class Observer:
    """Writes and reads the event log, and keeps the metrics."""

    def __init__(self, store: Store, catalog: Catalog) -> None:
        self._store = store
        self._history = MetricsHistory(store)
        self._exporter: Exporter | None = None
        self.log = EventLog(store, catalog.settings.events, catalog.root)
        self.use(catalog)

    def use(self, catalog: Catalog) -> None:
        """Go on under an edited catalog."""
        self.catalog = catalog
        self.log.keep_s = catalog.settings.limits.event_ttl_days * DAY_S
        self.redactor = Redactor(catalog)
        self._guarded: dict[tuple[str, str | None], dict[str, Any] | None] = {}

    def ops(self, events: Sequence[Event], *, secrets: Iterable[str] = ()) -> list[Op]:
        """Return the ops that log these events, to ride in the caller's own batch."""
        catalog, hidden = self.catalog, list(secrets)
        details = [self._without_sensitive(event, hidden) if event.detail else None for event in events]
        records = records_of(events, self.redactor.redact(details, extra=hidden))
        for event in events:
            if measures := measures_of(event, catalog):
                self._history.add(measures)
                if self._exporter:
                    self._exporter.add(measures)
                emit_span(event, catalog.name)
        return [self.log.append(records)] if records else []

    async def record(self, *events: Event, secrets: Iterable[str] = ()) -> None:
        """Log events. While the store is down they wait in memory."""
        await self.write(self.ops(events, secrets=secrets))

    async def write(self, ops: Sequence[Op]) -> bool:
        """Run a batch that its caller can do without. False if it failed; its events are then held."""
        try:
            await self._store.run(*ops, optional=True)
        except StoreError:
            self.log.hold(ops)
            return False
        return True

    async def events(self, *, limit: int = 1000, **conditions: Unpack[Conditions]) -> list[Event]:
        """Return the newest `limit` events that meet every condition, oldest first.

        To page back, give the first event's `at` as `before`. Raises `StoreError`.
        """
        return await self.log.search(conditions, limit)

    async def move_events(self) -> None:
        """Move what is due out of the backlog, and export how much was waiting."""
        try:
            await self.log.move()
        finally:
            if self._exporter:
                self._exporter.set_backlog(self.log.backlog)

    def export_metrics(self) -> "Exporter":
        """From now on, count for Prometheus too."""
        from reach.observe.prometheus import Exporter

        self._exporter = self._exporter or Exporter(lambda: self.catalog)
        return self._exporter

    async def figures(self, hours: float = 24, points: int = 24) -> dict[str, Any]:
        """The metrics of every server on this store, as data for charts; see `figures.summarise`."""
        end = time.time()
        start = end - hours * 3600
        return summarise(await self._history.since(start, end, points), start, end)

    async def close(self) -> None:
        """Save the figures, and close the event log."""
        await self._history.close()
        await self.log.close()

    def _without_sensitive(self, event: Event, hidden: list[str]) -> dict[str, Any]:
        """Masks the sensitive arguments, and adds their values to `hidden`."""

        def masked(value: Any, schema: dict[str, Any] | None) -> Any:
            if schema is None:
                return value
            hidden.extend(sensitive_values(value, schema))
            return self.redactor.redact(value, schema)

        detail = event.detail
        if event.kind == "call" and (schema := self._schema(event.capability, event.version)):
            names = [name for name in ("arguments", "data", "before", "after") if name in detail]
            return detail | {name: masked(detail[name], schema) for name in names}
        for name in ("intents", "options") if event.kind == "ask" else ():
            intents = [
                intent | {"target": masked(intent.get("target"), self._schema(intent.get("action"), None))}
                if isinstance(intent, dict)
                else intent
                for intent in plain(detail.get(name) or [])
            ]
            detail = detail | {name: intents} if intents else detail
        return detail

    def _schema(self, id: str | None, version: str | None) -> dict[str, Any] | None:
        """The arguments' schema, if it has anything sensitive."""
        if id is None or id not in self.catalog.routes:
            return None
        if (id, version) not in self._guarded:
            exact = [c.params for c in self.catalog.versions.get(id, ()) if c.version == version]
            schema = exact[0] if exact else self.catalog.routes[id].params
            self._guarded[id, version] = schema if b'"sensitive"' in dumps(schema) else None
        return self._guarded[id, version]
