"""The metrics in Prometheus's format. Workers of one server add theirs up through shared files."""

import os
from collections.abc import Callable, Iterator

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.metrics_core import GaugeMetricFamily, Metric
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from reach import health
from reach.catalog import Catalog
from reach.observe.event_log import Backlog
from reach.observe.measures import BUCKETS_S, COUNTERS, HISTOGRAMS, MetricSample


def _gauge(name: str, about: str, *labels: str) -> Gauge:
    return Gauge(f"reach_{name}", about, labels, registry=None, multiprocess_mode="mostrecent")


class Exporter(Collector):
    """Counts for Prometheus."""

    def __init__(self, catalog: Callable[[], Catalog]) -> None:
        self._catalog = catalog
        self._metrics: dict[str, Counter | Histogram] = {
            name: Counter(f"reach_{name}", *about, registry=None) for name, about in COUNTERS.items()
        }
        for name, about in HISTOGRAMS.items():
            self._metrics[name] = Histogram(f"reach_{name}", *about, buckets=BUCKETS_S, registry=None)
        self._adders: dict[tuple[str, tuple[str, ...]], Callable[[float], None]] = {}
        self._up = _gauge(
            "component_up", "Whether the store, the event log or a model works.", "component", "name"
        )
        self._outages = Counter(
            "reach_outages", "Outages, counted by each worker.", ("component",), registry=None
        )
        self._backlog = _gauge("event_backlog", "Entries that have yet to reach the event log.")
        self._backlog_age = _gauge("event_backlog_seconds", "How long the oldest of them has waited.")
        self._dropped = Counter(
            "reach_dropped_events", "Entries lost while the store was down.", registry=None
        )
        self._dropped_so_far = 0
        health.listeners.add(self)
        self._registry = CollectorRegistry()
        self._registry.register(self)

    def add(self, measures: list[MetricSample]) -> None:
        """Add an event's measures."""
        for name, labels, amount in measures:
            if (adder := self._adders.get((name, labels))) is None:
                series = self._metrics[name].labels(*labels) if labels else self._metrics[name]
                adder = series.inc if isinstance(series, Counter) else series.observe
                self._adders[name, labels] = adder
            adder(amount)

    def outage_changed(self, outage: health.Outage) -> None:
        """Export that a component went down or came up."""
        self._up.labels(outage.component, outage.name).set(outage.cause is None)
        self._outages.labels(outage.component).inc(outage.cause is not None)

    def set_backlog(self, backlog: Backlog) -> None:
        """Export the state of the event log's backlog."""
        self._backlog.set(backlog.entries)
        self._backlog_age.set(backlog.age_s)
        self._dropped.inc(backlog.dropped - self._dropped_so_far)
        self._dropped_so_far = backlog.dropped

    def text(self) -> bytes:
        """Return the body of `/metrics`."""
        return generate_latest(self._registry)

    def collect(self) -> Iterator[Metric]:
        """Yield every metric, for the registry."""
        used = set()
        for metric in self._counted():
            metric.samples = [sample for sample in metric.samples if not sample.name.endswith("_created")]
            if metric.name == "reach_tried_calls":
                used = {(s.labels["capability"], s.labels["version"]) for s in metric.samples}
            yield metric
        yield from self._budgets(used)

    def _counted(self) -> Iterator[Metric]:
        if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
            yield from MultiProcessCollector(None).collect()  # type: ignore[no-untyped-call]
        else:
            own = self._up, self._outages, self._backlog, self._backlog_age, self._dropped
            for metric in (*self._metrics.values(), *own):
                yield from metric.collect()

    def _budgets(self, used: set[tuple[str, str]]) -> Iterator[Metric]:
        """What the alert rules compare the times with."""
        catalog = self._catalog()
        deadline_s = catalog.settings.limits.deadline_ms / 1000
        yield GaugeMetricFamily("reach_deadline_seconds", "A request's deadline.", deadline_s)
        timeouts = GaugeMetricFamily(
            "reach_call_timeout_seconds", "A capability's time-out.", labels=("capability", "version")
        )
        for id, version in sorted(used):
            for contract in catalog.versions.get(id, ()):
                if contract.version == version:
                    timeouts.add_metric((id, version), contract.timeout_ms / 1000)
        yield timeouts
