"""One event as one span, with the `gen_ai` attributes. Imported only beside OpenTelemetry's SDK."""

import os
from contextvars import ContextVar
from typing import Any

from opentelemetry import trace
from opentelemetry.sdk.resources import Resource
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import BatchSpanProcessor
from opentelemetry.sdk.trace.id_generator import RandomIdGenerator
from typing_extensions import override

from reach.types.event import Event
from reach.types.hops import span_id, w3c_trace_id

_tracer = trace.get_tracer("reach")
_event: ContextVar[Event | None] = ContextVar("event", default=None)


class EventIds(RandomIdGenerator):
    """An ask ends after its calls, perhaps on another server. Its id lets them name it as their parent."""

    @override
    def generate_trace_id(self) -> int:
        event = _event.get()
        return int(w3c_trace_id(event.trace_id), 16) if event else super().generate_trace_id()

    @override
    def generate_span_id(self) -> int:
        event = _event.get()
        if event and event.kind == "ask":
            return int(span_id(event.trace_id, event.id), 16)
        return super().generate_span_id()

    @override
    def is_trace_id_random(self) -> bool:
        return False


def install_provider(service: str) -> None:
    """Export spans over OTLP."""
    from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter

    resource = Resource.create({"service.name": os.environ.get("OTEL_SERVICE_NAME", service)})
    provider = TracerProvider(resource=resource, id_generator=EventIds())
    provider.add_span_processor(BatchSpanProcessor(OTLPSpanExporter()))
    trace.set_tracer_provider(provider)


def record_span(event: Event, agent: str) -> None:
    """Make an event's span."""
    operation, subject, attributes = _describe(event, agent)
    attributes |= {
        "gen_ai.operation.name": operation,
        "gen_ai.conversation.id": event.session,
        "error.type": event.error_type,
        "reach.id": event.id,
        "reach.status": event.status,
        "reach.caller": event.caller,
    }
    end_ns = int(event.at * 1e9)
    token = _event.set(event)
    try:
        span = _tracer.start_span(
            f"{operation} {subject}",
            trace.set_span_in_context(_parent(event)),
            attributes={name: value for name, value in attributes.items() if value is not None},
            start_time=end_ns - int((event.duration_ms or 0) * 1e6),
        )
    finally:
        _event.reset(token)
    if event.status in ("failed", "timeout", "unknown"):
        span.set_status(trace.StatusCode.ERROR)
    span.end(end_ns)


def _parent(event: Event) -> trace.Span:
    """In a program with its own provider, the span that is open there; else the ask's."""
    if not isinstance(getattr(trace.get_tracer_provider(), "id_generator", None), EventIds):
        return trace.get_current_span()
    if event.kind == "ask" or not event.ask_id:
        return trace.INVALID_SPAN
    ids = int(w3c_trace_id(event.trace_id), 16), int(span_id(event.trace_id, event.ask_id), 16)
    return trace.NonRecordingSpan(trace.SpanContext(*ids, True, trace.TraceFlags(trace.TraceFlags.SAMPLED)))


def _describe(event: Event, agent: str) -> tuple[str, str | None, dict[str, Any]]:
    if event.kind == "ask":
        return "invoke_agent", agent, {"gen_ai.agent.name": agent}
    if event.kind == "call":
        tool = {"gen_ai.tool.name": event.capability, "gen_ai.tool.call.id": event.id}
        return (
            "execute_tool",
            event.capability,
            tool | {"reach.version": event.version, "reach.attempts": event.attempt},
        )
    model = str(event.detail.get("model", ""))
    usage = {f"gen_ai.usage.{name}": event.detail.get(name) for name in ("input_tokens", "output_tokens")}
    provider = model.partition("/")[0] if "/" in model else None
    return "chat", model, {"gen_ai.request.model": model, "gen_ai.provider.name": provider, **usage}
