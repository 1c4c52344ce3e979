"""What goals have found, as one result that can be handed on."""

from typing import Any

from reach import lang
from reach.catalog import Catalog
from reach.plan.attachments import visible, with_first_rows
from reach.privacy.asks import sensitive_in
from reach.privacy.results import masked_data
from reach.reply import Phrasebook, word_outcome
from reach.types.collaboration import Attachment
from reach.types.plan import CallResult, GoalOutcome

FEWEST_TOKENS_A_ROW = 10


def has_result(outcome: GoalOutcome) -> bool:
    """Whether it has ended, and all that it called has answered."""
    if outcome.resolution:
        return outcome.state == "done"
    ended = outcome.state in ("done", "stopped", "empty")
    return ended and all(call.envelope.ok for call in outcome.calls)


def result_of(outcomes: list[GoalOutcome], phrases: Phrasebook) -> Attachment | None:
    """Their results, masked. Several become one list, in their order. None if the goals called nothing."""
    parts = [_first_rows(part, phrases) for outcome in outcomes for part in _parts(outcome, phrases)]
    if not parts:
        return None
    text = "\n".join(paragraph.text for outcome in outcomes for paragraph in word_outcome(outcome, phrases))
    result = parts[0]
    if len(parts) > 1:
        rows = [row for part in parts for row in (part.data if isinstance(part.data, list) else [part.data])]
        result = Attachment(
            title=", ".join(dict.fromkeys(part.title for part in parts)),
            data=None if any(part.data is None for part in parts) else rows,
            trimmed=next((part.trimmed for part in parts if part.trimmed), None),
        )
    calls = [call for outcome in outcomes for call in outcome.calls]
    contracts = filter(None, (phrases.catalog.find(call.envelope.capability) for call in calls))
    hidden = sensitive_in([outcome.goal.intent for outcome in outcomes], phrases.catalog)
    # The words are masked beside all the rows behind them, which say what in them is sensitive.
    others = [call.envelope.data for call in calls] if len(calls) > 1 else []
    data, text, _ = masked_data([visible(result.data, contracts), text, others], phrases.catalog, hidden)
    return result.model_copy(update={"text": text, "data": data})


def _first_rows(result: Attachment, phrases: Phrasebook) -> Attachment:
    """Every ask's result is kept, so it is cut at once to the rows that a fan-out or a peer could take."""
    limits, rows = phrases.catalog.settings.limits, result.rows or []
    for_a_peer = limits.context_tokens // FEWEST_TOKENS_A_ROW if phrases.catalog.has_peers else 0
    most = max(limits.max_calls, for_a_peer)
    if len(rows) > most or (result.total or 0) > len(rows):
        return with_first_rows(result, min(most, len(rows)), phrases.language)
    return result


def _parts(outcome: GoalOutcome, phrases: Phrasebook) -> list[Attachment]:
    if outcome.state == "empty":
        return [Attachment(data=[])]
    cut = lang.message("agents.rows_cut", phrases.language)
    if (task := outcome.goal.task) and (found := outcome.resolution) and found.state == "answered":
        trimmed = None if found.complete else cut
        if task.query.gives_figures and not task.query.group_by:
            # One figure means nothing without its sentence.
            return [Attachment(title=task.resource, trimmed=trimmed)]
        rows = [*found.rows, *found.further_rows]
        total = found.total if found.total > len(rows) > 0 else None
        return [Attachment(title=task.resource, data=rows, total=total, trimmed=trimmed)]
    # Of an intent's steps, the last is what it was for.
    calls = [c for c in outcome.calls if c.envelope.capability == outcome.calls[-1].envelope.capability]
    return [
        Attachment(
            title=phrases.name(call.envelope.capability),
            data=_data(call, phrases.catalog),
            trimmed=cut if not call.complete or (call.untrimmed is None and call.envelope.trimmed) else None,
        )
        for call in calls
    ]


def _data(call: CallResult, catalog: Catalog) -> Any:
    data = call.envelope.data if call.untrimmed is None else call.untrimmed
    contract = catalog.find(call.envelope.capability)
    if contract is None or not contract.delegates:
        return data
    if not isinstance(data, dict) or not data.get("data"):
        return None
    # Another Agent-Reach sends each of its calls, and the last has what was asked for.
    last = data["data"][-1]
    is_step = isinstance(last, dict) and {"capability", "status"} <= last.keys()
    found = last.get("data") if is_step else last if len(data["data"]) == 1 else data["data"]
    return {"reply": data["reply"], "data": found} if data["reply"] else found
