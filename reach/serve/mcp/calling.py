"""One `tools/call`: run the tool, and put any write that it leaves waiting to the person."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any

from mcp import MCPError
from mcp.types import ElicitRequestFormParams, ElicitResult

from reach.catalog import Catalog
from reach.engine.reach import Reach
from reach.errors import ReachError
from reach.privacy.results import masked_answer, masked_envelope
from reach.serve.mcp import confirming
from reach.serve.mcp.listing import STANDING
from reach.serve.mcp.results import error_result, input_request, tool_result
from reach.serve.mcp.toolbox import run_tool
from reach.serve.progress import status_lines
from reach.types.answer import Answer
from reach.types.envelope import Envelope
from reach.types.request import RequestContext


@dataclass(slots=True)
class ClientChannel:
    """What a call can ask of the client that made it."""

    # A request's context: as the model that wrote it (True), or as the person behind the client.
    identify: Callable[[bool], Awaitable[RequestContext]]
    # Its `elicitation` capability, if it declared one.
    elicitation: Mapping[str, Any] | None = None
    # The 2025 revision asks in the middle of the call. The 2026 one ends the call, and is called again.
    show_form: Callable[[ElicitRequestFormParams], Awaitable[ElicitResult]] | None = None
    # Set if it asked for progress.
    show_progress: Callable[[str], None] | None = None

    async def can_confirm(self) -> bool:
        """Whether it shows forms, to a person who may confirm."""
        # An empty declaration means forms.
        if self.elicitation is None or ("url" in self.elicitation and "form" not in self.elicitation):
            return False
        return (await self.identify(False)).who.can_confirm


@dataclass(slots=True)
class ResumedCall:
    """A call that comes again, after an input request."""

    state: str
    response: ElicitResult | None


def is_tool(catalog: Catalog, name: str) -> bool:
    """Whether a client may call a tool of this name."""
    return name in STANDING or (catalog.settings.mcp.list_directly and catalog.find(name) is not None)


def wants_progress(meta: Mapping[str, Any] | None) -> bool:
    """Whether a request's `_meta` has a progress token, as it was sent or as the SDK has read it."""
    return meta is not None and not {"progressToken", "progress_token"}.isdisjoint(meta)


def trace_context(meta: Mapping[str, Any] | None) -> dict[str, str]:
    """The W3C trace headers, which MCP carries in `_meta`."""
    return {key: meta[key] for key in ("traceparent", "baggage") if meta and isinstance(meta.get(key), str)}


async def call_tool(
    reach: Reach,
    name: str,
    arguments: dict[str, Any],
    client: ClientChannel,
    retry: ResumedCall | None = None,
) -> dict[str, Any]:
    """The tool's result, or a request for the person's answer."""

    async def context(model_speaks: bool) -> RequestContext:
        ctx = await client.identify(model_speaks)
        if client.show_progress:
            ctx.progress = status_lines(reach, ctx, client.show_progress)
        return ctx

    try:
        ctx = await context(True)
        if retry:
            shown = await confirming.recall(reach, retry.state, (name, arguments), ctx)
            outcome = await confirming.decide(reach, shown, retry.response, await context(False))
        else:
            outcome = await run_tool(reach, name, arguments, ctx)
        while (waiting := confirming.waiting_write(outcome)) and await client.can_confirm():
            shown, form = waiting
            if client.show_form is None:
                return input_request(form, await confirming.remember(reach, shown, (name, arguments), ctx))
            try:
                response = await client.show_form(form)
            except MCPError:
                # The client could not show the form, so the write waits like any other.
                break
            outcome = await confirming.decide(reach, shown, response, await context(False))
        if isinstance(outcome, Envelope):
            outcome = masked_envelope(outcome, reach.catalog, arguments)
        elif isinstance(outcome, Answer):
            outcome = masked_answer(outcome, reach.catalog)
        return tool_result(outcome, ctx)
    except ReachError as error:
        return error_result(reach.observer.redactor.secrets_out(str(error)))
