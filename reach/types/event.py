"""One line of the audit log."""

import time
from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(slots=True)
class Event:
    """Something that happened. `Observer` redacts it before it goes anywhere.

    `call`: a call reached `status`. `ask`: a request in words was answered. `model`: a language
    model was called. `feedback`: an ask was marked as misrouted. `catalog`: an edit went live or failed.
    """

    kind: Literal["call", "ask", "model", "feedback", "catalog"]
    # The call's or the ask's id.
    id: str
    status: str
    trace_id: str = ""
    caller: str = ""
    user: str | None = None
    session: str | None = None
    ask_id: str | None = None
    capability: str | None = None
    version: str | None = None
    attempt: int = 0
    error_type: str | None = None
    duration_ms: float | None = None
    # call: arguments, data, hint, trimmed, replayed, degraded, trace_path, by, before, after.
    # ask: text, reply, decision, intents, options, calls, stage, corrects (the id of an earlier ask).
    # model: model, input_tokens, output_tokens, cost. feedback: expected. catalog: problems.
    detail: dict[str, Any] = field(default_factory=dict)
    at: float = field(default_factory=time.time)
