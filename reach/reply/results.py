"""What happened to a goal: its status, and its paragraphs."""

from dataclasses import dataclass
from typing import Any

from reach.catalog import Catalog, Contract
from reach.reply.phrases import Phrasebook
from reach.reply.rendering import from_template, inline, is_empty, lines_of, unwrapped
from reach.reply.writes import with_number, word_written
from reach.rows import at_path, field_of, rows_path
from reach.text import fill, localized
from reach.types.answer import AskStatus
from reach.types.envelope import Envelope
from reach.types.plan import CallResult, GoalOutcome
from reach.types.task import Resolution

_TURNED_DOWN = ("declined", "expired", "forbidden")
_MAX_SUBJECT_CHARS = 40


@dataclass(frozen=True, slots=True)
class Paragraph:
    """One part of a reply."""

    text: str
    # It only presents data, so a model may word it instead. What went wrong is always said by us.
    is_data: bool = False


def status_of(outcomes: list[GoalOutcome], catalog: Catalog) -> AskStatus:
    """The status of an ask whose goals have all ended."""
    statuses = {_status(outcome, catalog) for outcome in outcomes}
    if len(statuses) == 1:
        return statuses.pop()
    if statuses <= {"succeeded", "handed_back"}:
        return "handed_back"
    return "partial" if statuses & {"succeeded", "partial"} else "failed"


def _task_status(outcome: GoalOutcome, resolution: Resolution) -> AskStatus:
    if outcome.state == "done":
        return "succeeded" if resolution.complete else "partial"
    failures = [call.envelope for call in outcome.calls if not call.envelope.ok]
    if len(failures) < len(outcome.calls):
        return "partial"
    if failures and all(envelope.status == "handed_back" for envelope in failures):
        return "handed_back"
    turned_down = failures and all(envelope.error_type in _TURNED_DOWN for envelope in failures)
    return "rejected" if outcome.state == "stopped" or turned_down else "failed"


def _status(outcome: GoalOutcome, catalog: Catalog) -> AskStatus:
    if outcome.resolution:
        return _task_status(outcome, outcome.resolution)
    route = catalog.routes.get(outcome.goal.intent.action)
    if route is None:
        return "failed"
    if outcome.state == "done" and not all(
        call.complete for call in outcome.calls if _delegated(call, catalog)
    ):
        return "partial"
    if outcome.state == "done":
        return "handed_back" if route.spec and route.spec.handoff else "succeeded"
    failures = [call.envelope for call in outcome.calls if not call.envelope.ok]
    if failures and all(envelope.status == "handed_back" for envelope in failures):
        return "handed_back"
    # Where the point was a write, the reads that led up to it are no part of the answer.
    wanted = {contract.id for contract in route.contracts if contract.writes or not route.writes}
    if any(call.envelope.ok and call.envelope.capability in wanted for call in outcome.calls):
        return "partial"
    if outcome.state == "stopped" or (failures and all(e.error_type in _TURNED_DOWN for e in failures)):
        return "rejected"
    return "succeeded" if outcome.state == "empty" and not route.writes and not failures else "failed"


def _delegated(call: CallResult, catalog: Catalog) -> bool:
    contract = catalog.find(call.envelope.capability)
    return contract is not None and contract.delegates


def _word_task(outcome: GoalOutcome, resolution: Resolution, phrases: Phrasebook) -> list[Paragraph]:
    if resolution.state != "ready":
        is_data = resolution.state == "answered" and resolution.complete
        return [Paragraph(resolution.text, is_data)] if resolution.text else []
    paragraphs: list[Paragraph] = []
    done = []
    for call in outcome.calls:
        write = next(
            (write for write in resolution.writes if write.arguments == call.arguments), resolution.writes[0]
        )
        if call.envelope.ok:
            done.append(with_number(write, outcome.goal.task, call.untrimmed, phrases))
            paragraphs += map(Paragraph, _marks(call, phrases, of_data=False))
        else:
            declined = call.envelope.error_type in _TURNED_DOWN and not resolution.agreed
            paragraphs.append(Paragraph(word_failure(call, phrases, None if declined else write.text)))
    return (
        [Paragraph(word_written(done, len(resolution.writes), phrases)), *paragraphs] if done else paragraphs
    )


def word_outcome(outcome: GoalOutcome, phrases: Phrasebook) -> list[Paragraph]:
    """What came of one goal."""
    if outcome.goal.task:
        return _word_task(outcome, outcome.resolution, phrases) if outcome.resolution else []
    route = phrases.catalog.routes.get(outcome.goal.intent.action)
    spec = route.spec if route else None
    paragraphs = [Paragraph(phrases.say("found", row=row.description), is_data=True) for row in outcome.found]
    summary = None
    if spec and outcome.state == "done":
        values = {"request": outcome.goal.intent.target, **outcome.values}
        template = localized(spec.reply, phrases.language) if spec.reply else ""
        summary = fill(template, values, inline) if spec.steps else template or phrases.say("human")
    for call in outcome.calls:
        item = f"{call.item}: " if call.item else ""
        if not call.envelope.ok:
            paragraphs.append(Paragraph(item + word_failure(call, phrases)))
        elif not summary:
            paragraphs.append(Paragraph(item + _data(call, phrases), is_data=True))
        paragraphs += map(Paragraph, _marks(call, phrases))
    if summary:
        paragraphs.append(Paragraph(summary))
    if outcome.state in ("stopped", "empty"):
        words = localized(outcome.words, phrases.language) if outcome.words else phrases.say("none_found")
        paragraphs.append(Paragraph(fill(words, outcome.values, inline) or words))
    if outcome.skipped and not any(call.envelope.error_type == "declined" for call in outcome.calls):
        paragraphs.append(Paragraph(phrases.say("skipped", names=phrases.names(outcome.skipped))))
    return paragraphs


def _data(call: CallResult, phrases: Phrasebook) -> str:
    envelope, data = call.envelope, call.envelope.data
    name, contract = _subject(call, phrases), phrases.catalog.find(envelope.capability)
    writes = contract is not None and contract.writes and not contract.delegates
    trimmed = envelope.trimmed or {}
    aggregates = trimmed.get("aggregates") or {}
    path = rows_path(data)
    no_rows = is_empty(data)
    if not writes and no_rows:
        return phrases.say("no_rows", name=name)
    if contract and contract.reply:
        template = localized(contract.reply, phrases.language)
        shown = {n: v for n, v in call.arguments.items() if n not in contract.sensitive}
        if text := from_template(template, data, shown | aggregates):
            unused = {key: value for key, value in aggregates.items() if f"{{{key}" not in template}
            return "\n".join([text, *_figures(unused, contract, phrases)])
        if path is not None and not at_path(data, path) and not writes:
            return phrases.say("no_rows", name=name)
    if contract and contract.delegates and (words := field_of(call.untrimmed, "reply")):
        return str(words)
    heading = phrases.say("done" if writes else "result", name=name)
    lines = [] if no_rows else lines_of(unwrapped(data))
    return "\n".join([heading, *lines, *_figures(aggregates, contract, phrases)])


def _subject(call: CallResult, phrases: Phrasebook) -> str:
    """The capability's name and, where the result does not say so, what it was asked about."""
    name, contract = phrases.name(call.envelope.capability), phrases.catalog.find(call.envelope.capability)
    if contract is None or contract.delegates:
        return name
    needed = [*contract.params.get("required", ()), *contract.params.get("oneOfRequired", ())]
    shown = inline(call.envelope.data) if call.envelope.ok else ""
    values = [call.arguments.get(argument) for argument in needed if argument not in contract.sensitive]
    texts = [str(value) for value in values if type(value) in (str, int)]
    about = [text for text in texts if len(text) <= _MAX_SUBJECT_CHARS and text not in shown]
    return f"{name} ({', '.join(about)})" if about and not contract.writes else name


def word_page(envelope: Envelope, phrases: Phrasebook) -> str:
    """A further page of a list that was trimmed."""
    trimmed = envelope.trimmed or {}
    first, last = trimmed["offset"] + 1, trimmed["offset"] + trimmed["shown"]
    rows = _data(CallResult(arguments={}, envelope=envelope), phrases)
    return f"{rows}\n{phrases.say('page', first=first, last=last, total=trimmed['total'])}"


def _figures(aggregates: dict[str, Any], contract: Contract | None, phrases: Phrasebook) -> list[str]:
    declared = contract.returns.aggregates if contract else {}
    titles = {name: localized(spec.title, phrases.language) for name, spec in declared.items() if spec.title}
    return lines_of({titles.get(name, name): figure for name, figure in aggregates.items()})


def _marks(call: CallResult, phrases: Phrasebook, *, of_data: bool = True) -> list[str]:
    """What the user must know about a result that is not all that it seems."""
    envelope, marks = call.envelope, []
    trimmed = envelope.trimmed or {}
    if not envelope.ok:
        return []
    if of_data and trimmed.get("shown") is not None and trimmed["shown"] < trimmed["total"]:
        marks.append(phrases.say("trimmed", shown=trimmed["shown"], total=trimmed["total"]))
    if envelope.degraded:
        marks.append(phrases.say("stale", age=round(envelope.age_s or 0)))
    elif of_data and not call.complete and not _delegated(call, phrases.catalog):
        marks.append(phrases.say("incomplete"))
    if envelope.hint:
        marks.append(inline(envelope.hint))
    if envelope.replayed:
        marks.append(phrases.say("replayed"))
    return marks


def word_failure(call: CallResult, phrases: Phrasebook, name: str | None = None) -> str:
    """Why a call did not succeed. `name` is what to call it."""
    envelope = call.envelope
    phrase = "handed_back" if envelope.status == "handed_back" else envelope.error_type or "upstream_error"
    return phrases.say(phrase, name=name or _subject(call, phrases), hint=envelope.hint or "")


def word_wait(envelope: Envelope, phrases: Phrasebook, can_confirm: bool) -> str:
    """What a call that has not ended is waiting for."""
    name = phrases.name(envelope.capability)
    if envelope.status == "awaiting_confirmation":
        phrase = "confirm" if can_confirm else "person_confirms"
        return phrases.say(phrase, preview=envelope.preview or name, id=envelope.id)
    if envelope.question:
        return envelope.question
    contract = phrases.catalog.find(envelope.capability)
    if contract and contract.delegates and (who_must_act := field_of(envelope.data, "reply")):
        return str(who_must_act)
    phrase = envelope.status if envelope.status in ("awaiting_approval", "queued") else "in_progress"
    return phrases.say(phrase, name=name, preview=envelope.preview or name)
