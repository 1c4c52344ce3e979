"""What a model's work on an ask came to. The status, and all that was written or failed, are ours to say."""

import re
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from reach import jsonio, lang
from reach.assist.outline import holds_a_bare_id
from reach.assist.state import GoalRecord, LoopState
from reach.plan import identifiers_in
from reach.query.schema import Schema, schema_of
from reach.reply import Paragraph, Phrasebook, status_of, word_outcome
from reach.types.answer import AskStatus
from reach.types.plan import Goal, GoalOutcome
from reach.types.query import Query
from reach.types.task import Task

# The call was turned away for what it held, so another may do.
CORRECTABLE = (None, "invalid_argument", "business_error", "not_found")
# No resource says which fields of a single call's result matter, so the model words a longer one.
MAX_UNWORDED_CHARS = 600


def keyed(round: int, number: int, paragraphs: Sequence[Paragraph]) -> dict[str, Paragraph]:
    """A goal's paragraphs, by the keys under which an ask notes what the user has been told."""
    return {jsonio.digest(round, number, paragraph.text): paragraph for paragraph in paragraphs}


def record_of(
    outcome: GoalOutcome,
    round: int,
    number: int,
    phrases: Phrasebook,
    result: Mapping[str, Any],
    query: Query | None,
) -> GoalRecord:
    """`result` is what the model is given. A `query` sees all rows, so trimming is then no loss."""
    goal, catalog = outcome.goal, phrases.catalog
    route, target = catalog.routes.get(goal.intent.action), goal.intent.target | outcome.arguments
    if outcome.resolution and len(outcome.resolution.writes) == 1:
        target = outcome.resolution.writes[0].arguments
    paragraphs = keyed(round, number, word_outcome(outcome, phrases))
    status = status_of([outcome], catalog)
    if outcome.state == "open" or (status == "succeeded" and "error" in result and outcome.state == "done"):
        status, paragraphs = "failed", {jsonio.digest(round, number): Paragraph(result["error"])}
    doubtful = "incomplete" in result or "stale" in result
    identifiers = identifiers_in(target, route.params if route else {})
    is_a_dump = sum(len(p.text) for p in paragraphs.values() if p.is_data) > MAX_UNWORDED_CHARS
    is_whole = query and status == "succeeded" and not doubtful
    return GoalRecord(
        round=round,
        intent=goal.intent.model_copy(
            update={"target": target, "missing": route.missing(target) if route and not goal.task else []}
        ),
        task=goal.task,
        action=f"{goal.task.resource}.{goal.task.verb}" if goal.task else goal.intent.action,
        subject=jsonio.digest(goal.task.query if goal.task else identifiers),
        identifiers=jsonio.digest(identifiers) if identifiers else "",
        digest=digest_of(goal),
        writes=bool(route and route.writes),
        status=status,
        error_type=next((call.envelope.error_type for call in outcome.calls if not call.envelope.ok), None),
        data={key: paragraph.text for key, paragraph in paragraphs.items() if paragraph.is_data},
        cautions={key: p.text for key, p in paragraphs.items() if not p.is_data and not is_whole},
        doubtful=doubtful,
        moot=bool(outcome.resolution and goal.task and goal.task.verb and not outcome.calls),
        needs_wording=_shows_bare_ids(goal.task, schema_of(catalog))
        if goal.task
        else bool(catalog.resources and is_a_dump and not (route and route.writes)),
        empty=_found_nothing(result, goal.task.query if goal.task else query)
        and not (route and route.writes),
    )


def _found_nothing(result: Mapping[str, Any], query: Query | None) -> bool:
    """No rows, or figures that are all nought."""
    figures = result.get("rows") if query and query.gives_figures and not query.group_by else None
    is_nought = figures is not None and not any(
        re.search("[1-9]", str(v)) for row in figures for v in row.values()
    )
    return result.get("total") == 0 or is_nought


def _shows_bare_ids(task: Task, schema: Schema) -> bool:
    """Whether a read asks for the ids of other things, which the catalog does not know for references."""
    paths = () if task.verb else (*task.query.fields, *task.query.group_by)
    ends = (schema.steps(task.resource, path)[-1] for path in paths)
    return any(holds_a_bare_id(end.resource, end.name) for end in ends)


def digest_of(goal: Goal) -> str:
    """Equal for goals that would do the same."""
    return jsonio.digest(goal.intent.action, goal.task or goal.intent.target)


def failures(state: LoopState) -> list[GoalRecord]:
    """The goals that did not succeed, less those that the model went on to put right."""

    def put_right(failed: GoalRecord) -> bool:
        later = [r for r in state.records if r.round > failed.round and r.status == "succeeded"]
        if not failed.writes:
            return any(failed.error_type in CORRECTABLE or r.action == failed.action for r in later)
        found_no_row = failed.error_type in (None, "not_found")
        return (
            failed.status != "partial"
            and failed.error_type in CORRECTABLE
            and any(_retries(r, failed) and (found_no_row or _is_about_the_same(r, failed)) for r in later)
        )

    return [record for record in state.records if record.status != "succeeded" and not put_right(record)]


def _retries(later: GoalRecord, failed: GoalRecord) -> bool:
    """The same verb again, or the call behind it."""
    by_the_call = not (later.task and failed.task) and later.intent.action == failed.intent.action
    return later.action == failed.action or by_the_call


def _is_about_the_same(later: GoalRecord, failed: GoalRecord) -> bool:
    return later.subject == failed.subject or (
        bool(later.identifiers) and later.identifiers == failed.identifiers
    )


def writes_made(state: LoopState) -> list[GoalRecord]:
    """The goals that changed something."""
    return [r for r in state.records if r.writes and r.status in ("succeeded", "partial")]


def status(state: LoopState) -> AskStatus:
    """The status of an ask whose loop has ended."""
    assert state.ending is not None
    kind, failed = state.ending.kind, failures(state)
    achieved = bool(writes_made(state)) or (
        not any(r.writes for r in failed) and any(r.status == "succeeded" for r in _last_round(state))
    )
    if kind == "handed_back":
        return "handed_back"
    if failed and kind == "answer" and all(record.moot for record in failed):
        return "partial" if writes_made(state) else "rejected"
    if failed:
        statuses = {record.status for record in failed}
        if statuses == {"handed_back"} or (len(statuses) == 1 and not achieved):
            return statuses.pop()
        return "partial" if achieved or "partial" in statuses else "failed"
    if kind == "cannot":
        return "partial" if writes_made(state) else "out_of_scope"
    if kind == "partial" or (kind == "broken" and not _covers_the_request(state)):
        return "partial" if state.records or state.ending.words else "failed"
    return "succeeded"


def paragraphs(state: LoopState, phrases: Phrasebook, waiting: Collection[str] = ()) -> dict[str, Paragraph]:
    """What to tell the user of the rounds so far: the model's words if they stand, then ours.

    A write that was never sent is not told of while another try at it, one of the routes `waiting`, is open.
    """
    ending, shown = state.ending, _shown(state)
    failed = [record for record in failures(state) if not (record.moot and record.intent.action in waiting)]
    words = ending.words if ending and ending.kind != "ask" else ""
    told = {jsonio.digest(state.round, words): Paragraph(words)} if words else {}
    is_worded = words and ending and ending.kind not in ("broken", "final")
    for record in state.records:
        if record in failed or (record.writes and record.status == "succeeded"):
            texts = record.data | record.cautions
        elif record.status != "succeeded":
            continue
        elif record in shown:
            texts = record.cautions if is_worded else record.data | record.cautions
        else:
            texts = record.cautions if record.doubtful and not writes_made(state) else {}
        told |= {key: Paragraph(text) for key, text in texts.items()}
    if ending and ending.kind == "broken" and not failed and not _covers_the_request(state):
        told["broken"] = Paragraph(lang.message("assist.broken", phrases.language))
    return told


def standing(state: LoopState) -> list[GoalRecord]:
    """What the request came to, without the reads that only led up to it."""
    failed, shown = failures(state), _shown(state)
    return [r for r in state.records if r in failed or r in shown or (r.writes and r.status == "succeeded")]


def _shown(state: LoopState) -> list[GoalRecord]:
    """The reads whose results answer the request."""
    if state.ending is None or state.ending.kind in ("ask", "cannot", "handed_back"):
        return []
    return [record for record in _last_round(state) if not record.writes]


def _last_round(state: LoopState) -> list[GoalRecord]:
    return [record for record in state.records if record.round == state.records[-1].round]


def _covers_the_request(state: LoopState) -> bool:
    """With the model gone, only stage 1 can say that nothing is left to do."""
    done = {record.intent.action for record in state.records if record.status == "succeeded"}
    return bool(state.expected) and done.issuperset(state.expected)
