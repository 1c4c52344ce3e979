"""Read a request a part at a time, where one part is a peer's or takes the text of the part before."""

from collections.abc import Awaitable, Callable
from dataclasses import replace

from reach.catalog import Catalog
from reach.clauses import Piece, split_clauses
from reach.engine.flow.references import find_mention, moves_a_text
from reach.engine.session.lock import LockedSession
from reach.engine.turn.parsing import parse_locally
from reach.plan.tasks import selections_in
from reach.query.schema import schema_of
from reach.types.intent import Parse
from reach.types.request import RequestContext

# Completes the router's parse of a text, with tasks on resources if those read it better.
TaskReader = Callable[[LockedSession, Parse, RequestContext], Awaitable[Parse]]
MAX_PIECES = 8


async def read_in_parts(locked: LockedSession, routed: Parse, ctx: RequestContext, read: TaskReader) -> Parse:
    """The request as `read` takes it whole, unless its parts are understood better one by one."""
    catalog, pieces = locked.services.catalog, split_clauses(routed.original_query)
    if locked.session.handoff or not 1 < len(pieces) <= MAX_PIECES:
        return await read(locked, routed, ctx)
    whole = await read(locked, routed, ctx)
    is_clean = whole.decision == "act" and not (whole.unused or whole.unserved)
    to_a_peer = [_delegates(intent.action, catalog) for intent in whole.intent_list]
    # Beside a delegation the router's reading stands, and it knows no conditions on rows.
    lacks_tasks = any(to_a_peer) and not all(to_a_peer) and bool(schema_of(catalog).resources)
    if is_clean and not (lacks_tasks or to_a_peer == [True]):
        return whole
    return await _apart(locked, routed.original_query, pieces, ctx, read) or whole


async def _apart(
    locked: LockedSession, text: str, pieces: list[Piece], ctx: RequestContext, read: TaskReader
) -> Parse | None:
    """None unless some part takes a result, and every part is understood."""
    mentions = [find_mention(text[piece.start : piece.end]) for piece in pieces]
    # Such a part's pronoun means the part before it, and never what an earlier message showed.
    forgetful: dict[str, object] = {"focus": [], "last_task": None, "last": [], "entities": {}}
    later = replace(locked, session=locked.session.model_copy(update=forgetful))
    starts = [0]
    for at, (piece, mention) in enumerate(zip(pieces, mentions, strict=True)):
        words = text[piece.start : piece.end]
        if at and mention:
            alone = await parse_locally(locked.services, words, later.session, ctx)
            is_a_peers = any(_delegates(i.action, locked.services.catalog) for i in alone.intent_list[:1])
            starts += [at] if is_a_peers or moves_a_text(words, mention) else []
    if len(starts) == 1 or all(piece.mood == "tells" for piece in pieces[: starts[1]]):
        return None
    merged = Parse(original_query=text, decision="act")
    for start, end in zip(starts, [*starts[1:], len(pieces)], strict=True):
        words, session = text[pieces[start].start : pieces[end - 1].end], later if start else locked
        part = await read(session, await parse_locally(locked.services, words, session.session, ctx), ctx)
        if not _add(merged, part):
            return None
    return merged


def _add(merged: Parse, part: Parse) -> bool:
    tasks = [intent.task for intent in part.intent_list if intent.task]
    # A task names earlier goals by their places in its own part.
    is_misplaced = merged.intent_list and any(
        s.goal is not None for task in tasks for s in selections_in(task)
    )
    if part.decision == "out_of_scope" or part.misfit or is_misplaced:
        return False
    if part.decision == "clarify":
        if merged.decision == "clarify":
            return False
        merged.decision, merged.options = "clarify", part.options or part.intent_list[:1]
        merged.unsure_at = len(merged.intent_list) + part.unsure_at
    merged.intent_list += part.intent_list
    merged.unused += part.unused
    merged.unserved += part.unserved
    merged.withheld += part.withheld
    return True


def _delegates(action: str, catalog: Catalog) -> bool:
    contract = catalog.capabilities.get(action)
    return contract is not None and contract.delegates
