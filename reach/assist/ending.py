"""When the loop ends, and how: by the results of its last calls, or by the model's last words."""

from collections.abc import Sequence
from typing import Literal

from reach import lang
from reach.assist import verdict
from reach.assist.consultation import Consultation
from reach.assist.evidence import Evidence
from reach.assist.output import BadOutput, NoReading
from reach.assist.prose import Facts, SentenceGate, is_question, is_refusal
from reach.assist.state import Ending, GoalRecord, LoopState
from reach.rows import scalars_in
from reach.text import fold
from reach.words import terms

MAX_FAILED_WRITES = 2


def is_settled(state: LoopState, latest: Sequence[GoalRecord]) -> bool:
    """Whether the latest goals end the request, so that the model need not read their results."""
    failed = [record for record in latest if record.status != "succeeded"]
    # A write that was turned down, or whose outcome is not known, is not for a model to get round.
    is_closed = any(record.writes and record.error_type not in verdict.CORRECTABLE for record in failed)
    failed_writes = sum(record.writes and record.status != "succeeded" for record in state.records)
    if is_closed or failed_writes >= MAX_FAILED_WRITES or any(r.status == "handed_back" for r in failed):
        return True
    if state.mode == "cautious":
        refused = any(record.error_type in ("invalid_argument", "business_error") for record in failed)
        return bool(state.pending) and (not refused or len(state.records) > len(latest))
    return (
        state.is_final and not failed and not any(record.empty or record.needs_wording for record in latest)
    )


def evidence_of(state: LoopState, consultation: Consultation) -> Evidence:
    """All that a model's values and figures may come from."""
    text = "\n".join([*state.said, *state.results, *state.seen])
    return Evidence(consultation.masker.unmask(text), consultation.ctx.now)


def facts_of(state: LoopState, consultation: Consultation) -> Facts:
    """What the model's next words may rest on."""
    routes, caller, only_ours = consultation.catalog.routes, consultation.caller, None
    written = [
        " ".join([r.action, *r.data.values(), *r.cautions.values(), route.description if route else ""])
        for r in verdict.writes_made(state)
        for route in [routes.get(r.intent.action)]
    ]
    if caller and caller.messages[-1]["role"] == "tool":
        only_ours = frozenset(terms(" ".join(id for id, route in routes.items() if route.writes)))
        written += caller.tool_names
    return Facts(evidence_of(state, consultation), written, "\n".join(state.results), only_ours)


def ending_of(words: SentenceGate, state: LoopState, consultation: Consultation) -> Ending:
    """How a reply without calls ends the loop. Raises `BadOutput`, or `NoReading` if it rests on nothing."""
    text = words.text.strip()
    if words.fault or not (text or words.mark in ("withdraw", "done")):
        raise BadOutput(words.fault or "You said nothing.")
    if words.mark == "done" and not any(record.writes for record in state.records):
        raise BadOutput("No change has been made.")
    kind = "answer" if state.mode == "wording" else words.mark or _unmarked(text, state, consultation)
    dropped = kind == "done" or (
        kind == "answer" and not all(record.moot for record in verdict.failures(state))
    )
    return Ending(kind=kind, words="" if dropped else text)


def _unmarked(text: str, state: LoopState, consultation: Consultation) -> Literal["ask", "cannot", "answer"]:
    has_grounds, ctx = state.has_context or bool(state.records), consultation.ctx
    if is_refusal(text):
        return "cannot"
    if is_question(text, alone=has_grounds):
        return "ask"
    if state.records or (consultation.caller and consultation.caller.leads):
        return "answer"
    if not lang.pattern("assist.question").search(fold(state.request)):
        raise BadOutput("Nothing has been run for this request. Make a call, or open with a mark.")
    # With no result and no history, all that it knows is who is asking, and when.
    known = [str(ctx.now.year), *scalars_in([ctx.who.user, dict(ctx.who.attributes)])]
    if not has_grounds and not any(map(Evidence(text, ctx.now).count, known)):
        raise NoReading
    return "answer"
