"""From what an upstream answered to what a caller is shown."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any, TypeVar

from reach.catalog.contract import Returns
from reach.dispatch.outcome import Outcome
from reach.dispatch.results import pages
from reach.dispatch.results.aggregates import aggregate
from reach.dispatch.results.completeness import says_there_is_more
from reach.dispatch.results.projection import keep
from reach.dispatch.results.truncation import Container, Truncator, fits
from reach.dispatch.run import Run
from reach.privacy.masker import echoes_in
from reach.rows import MAX_WRAPPING, at_path, rows_path
from reach.types.large_json import weighs_more

T = TypeVar("T")
# In values. A heavier result is worked through on a thread, so that other requests go on meanwhile.
INLINE_UP_TO = 5000
# A heavier one is shown, but neither cached nor kept whole with its call.
KEPT_UP_TO = 200_000
PIECE = 1000


@dataclass(slots=True)
class ProjectedResult:
    """Without secrets and without undeclared fields, but uncut. This is what the cache keeps."""

    data: Any
    complete: bool = True


async def off_loop_if_large(data: Any, work: Callable[[], T]) -> T:
    """Do some work on `data`: at once if it is small, and else on a thread."""
    return await asyncio.to_thread(work) if weighs_more(data, INLINE_UP_TO) else work()


async def shape(run: Run, data: Any, complete: bool = True) -> tuple[ProjectedResult, Outcome]:
    """Return an upstream's answer as the cache keeps it, and as its caller is shown it."""
    # What needs no cutting is also light, so most results are looked through only once.
    if fits(data, run.target.contract.returns.maxItems, INLINE_UP_TO):
        return _shaped(run, data, complete, run.without_secrets, known_to_fit=True)
    if not weighs_more(data, INLINE_UP_TO):
        return _shaped(run, data, complete, run.without_secrets)
    return await asyncio.to_thread(_shaped, run, data, complete, partial(_in_pieces, run.without_secrets))


async def outcome_to_store(run: Run, data: Any, complete: bool = True) -> Outcome:
    """Shape the result of a stored call, whose outcome goes into its record."""
    _, outcome = await shape(run, data, complete)
    whole = outcome.untrimmed
    if await off_loop_if_large(whole, partial(weighs_more, whole, KEPT_UP_TO)):
        outcome.untrimmed, outcome.complete = None, False
    return outcome


def _shaped(
    run: Run, data: Any, complete: bool, clean: Callable[[Any], Any], known_to_fit: bool = False
) -> tuple[ProjectedResult, Outcome]:
    path = rows_path(data)
    if path and says_there_is_more(data, path, len(at_path(data, path))):
        complete = False
    reply = ProjectedResult(clean(keep(data, run.target.fields_to_work_with)), complete)
    return reply, present(run, reply, known_to_fit and reply.data is data)


def _in_pieces(change: Callable[[Any], Any], value: Any, depth: int = 0) -> Any:
    """Apply a change to a large value piece by piece, as writing it all as JSON would stall every thread."""
    if not isinstance(value, dict | list) or (len(value) <= PIECE and not _wraps_many(value, depth)):
        return change(value)
    if isinstance(value, list):
        return [item for at in range(0, len(value), PIECE) for item in change(value[at : at + PIECE])]
    if len(value) <= PIECE:
        return {change(name): _in_pieces(change, item, depth + 1) for name, item in value.items()}
    members, changed = iter(value.items()), {}
    while piece := dict(islice(members, PIECE)):
        changed.update(change(piece))
    return changed


def _wraps_many(value: Any, depth: int) -> bool:
    if type(value) is not dict or depth == MAX_WRAPPING:
        return False
    inner = (item for item in value.values() if type(item) in (dict, list, str))
    return any(len(item) > PIECE or _wraps_many(item, depth + 1) for item in inner)


def present(run: Run, reply: ProjectedResult, known_to_fit: bool = False) -> Outcome:
    """Narrow, count and cut a reply for its caller."""
    target, returns = run.target, run.target.contract.returns
    whole = run.options.narrow(reply.data) if run.options.narrow and not run.call.has_effect else reply.data
    data = whole if target.fields is target.fields_to_work_with else keep(whole, target.fields)
    outcome = Outcome(data=data, complete=reply.complete)
    if target.has_sensitive:
        outcome.echoed = echoes_in(whole, run.call.arguments, target.contract.params) or None
    is_short = (known_to_fit and data is reply.data) or fits(data, returns.maxItems)
    if returns.aggregates or not reply.complete or not is_short:
        outcome.data, outcome.trimmed = _trimmed(run, data, returns, reply.complete)
        if returns.aggregates and (path := rows_path(whole)) is not None:
            outcome.trimmed["aggregates"] = aggregate(at_path(whole, path), returns.aggregates)
    if outcome.data is not whole:
        outcome.untrimmed = whole
    return outcome


def _trimmed(run: Run, data: Any, returns: Returns, complete: bool) -> tuple[Any, dict[str, Any]]:
    truncator = Truncator(returns.maxItems, rows_path(data) or ())
    shown = truncator.cut(data)
    path, rows = _main_list(data, truncator)
    trimmed = truncator.summary(path, len(rows), min(len(rows), returns.maxItems))
    if len(rows) > returns.maxItems and not run.options.all_rows:
        trimmed["page_token"] = pages.store_pages(run, path, rows, complete)
    if not complete:
        trimmed["complete"] = False
    return shown, trimmed


def _main_list(data: Any, truncator: Truncator) -> tuple[tuple[str, ...], Container]:
    """The rows; or, if they were not cut, the longest list outside them that was."""
    outer = [(tuple(map(str, at)), items) for at, items in truncator.lists if int not in map(type, at)]
    path = rows_path(data)
    if path is not None and (not outer or len(at_path(data, path)) > truncator.max_items):
        return path, at_path(data, path)
    return max(outer, key=lambda found: len(found[1]), default=((), [data]))
