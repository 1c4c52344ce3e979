"""What each event adds to the metrics. Prometheus and the console's charts both count from here."""

from reach.catalog import Catalog
from reach.types.answer import PAUSED
from reach.types.envelope import FINAL
from reach.types.event import Event

# A metric's name, its labels' values, and the amount.
MetricSample = tuple[str, tuple[str, ...], float]

_CAPABILITY = ("capability", "version")
COUNTERS = {
    "calls": ("Calls that ended.", (*_CAPABILITY, "status", "error_type")),
    "tried_calls": ("Calls that ended, less those declined, expired or handed back.", _CAPABILITY),
    "first_try_successes": ("Calls that succeeded with no retry and no stale result.", _CAPABILITY),
    "retried_calls": ("Calls that took more than one attempt.", _CAPABILITY),
    "validation_failures": ("Calls refused for their arguments.", _CAPABILITY),
    "trimmed_calls": ("Calls whose result was trimmed.", _CAPABILITY),
    "replayed_calls": ("Repeats that got the first outcome.", _CAPABILITY),
    "asks": ("Answers to requests in words.", ("status",)),
    "jobs": ("Requests for something, each once however many turns it took.", ("domain",)),
    "jobs_asked_back": ("Jobs whose first answer was a question about what was meant.", ("domain",)),
    "jobs_with_model": ("Jobs that a language model read.", ("domain",)),
    "jobs_ended": ("Jobs by how they ended.", ("domain", "status")),
    "tasks": ("Requests that were acted on and ended: succeeded, partial or failed.", ()),
    "completed_tasks": ("Tasks that succeeded.", ()),
    "task_calls": ("Calls made by tasks.", ()),
    "model_asks": ("Answers that needed a language model.", ()),
    "model_calls": ("Calls to a language model.", ("model", "status")),
    "model_tokens": ("Tokens to and from language models.", ("model", "direction")),
    "model_cost_dollars": ("The cost of language models, where their price is known.", ("model",)),
    "misroutes": ("Requests that feedback marked as misrouted.", ()),
    "catalog_edits": ("Edits that went live or failed, counted by each worker.", ("status",)),
}
HISTOGRAMS = {
    "call_seconds": ("How long a call ran, retries included.", _CAPABILITY),
    "ask_seconds": ("How long an answer took.", ()),
}
BUCKETS_S = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 1.5, 2, 3, 4.5, 6, 10, 15, 20, 30, 60, 300)


def measures_of(event: Event, catalog: Catalog) -> list[MetricSample]:
    """What one event adds."""
    match event.kind:
        case "call":
            return _of_call(event, catalog) if event.status in FINAL else []
        case "ask":
            return _of_ask(event) + _of_job(event, catalog)
        case "model":
            return _of_model(event)
        case "feedback":
            return [("misroutes", (), 1)]
        case "catalog":
            return [("catalog_edits", (event.status,), 1)]


def _of_call(event: Event, catalog: Catalog) -> list[MetricSample]:
    detail = event.detail
    if detail.get("dry_run"):
        return []
    # A name that a caller made up must not become a label.
    known = event.capability in catalog.capabilities
    labels = (event.capability or "", event.version or "") if known else ("", "")
    if detail.get("replayed"):
        return [("replayed_calls", labels, 1)]
    found: list[MetricSample] = [("calls", (*labels, event.status, event.error_type or ""), 1)]
    if event.status == "handed_back" or event.error_type in ("declined", "expired") or detail.get("settles"):
        return found
    found.append(("tried_calls", labels, 1))
    if event.attempt > 1:
        found.append(("retried_calls", labels, 1))
    elif event.status == "succeeded" and not detail.get("degraded"):
        found.append(("first_try_successes", labels, 1))
    if event.error_type == "invalid_argument":
        found.append(("validation_failures", labels, 1))
    if detail.get("trimmed"):
        found.append(("trimmed_calls", labels, 1))
    if event.duration_ms is not None and event.status != "rejected":
        found.append(("call_seconds", labels, event.duration_ms / 1000))
    return found


def _of_ask(event: Event) -> list[MetricSample]:
    found: list[MetricSample] = [("asks", (event.status,), 1)]
    if event.status in ("succeeded", "partial", "failed") and not event.detail.get("repeated"):
        calls = event.detail.get("calls") or 0
        found += [("tasks", (), 1), ("task_calls", (), calls if isinstance(calls, int) else len(calls))]
        if event.status == "succeeded":
            found.append(("completed_tasks", (), 1))
    if event.detail.get("stage") == 2:
        found.append(("model_asks", (), 1))
    if event.duration_ms is not None:
        found.append(("ask_seconds", (), event.duration_ms / 1000))
    return found


def _of_job(event: Event, catalog: Catalog) -> list[MetricSample]:
    detail = event.detail
    # A greeting or the next page of a list is no job.
    if detail.get("repeated") or (event.status == "succeeded" and not event.capability):
        return []
    route = catalog.routes.get(event.capability or "")
    domain = (route and route.domain) or ""
    found: list[MetricSample] = [] if event.status in PAUSED else [("jobs_ended", (domain, event.status), 1)]
    if not detail.get("resumed"):
        found.append(("jobs", (domain,), 1))
        if event.status == "clarify":
            found.append(("jobs_asked_back", (domain,), 1))
        if detail.get("stage") == 2:
            found.append(("jobs_with_model", (domain,), 1))
    return found


def _of_model(event: Event) -> list[MetricSample]:
    detail, model = event.detail, str(event.detail.get("model", ""))
    return [
        ("model_calls", (model, event.status), 1),
        ("model_tokens", (model, "input"), detail.get("input_tokens") or 0),
        ("model_tokens", (model, "output"), detail.get("output_tokens") or 0),
        ("model_cost_dollars", (model,), detail.get("cost") or 0),
    ]
