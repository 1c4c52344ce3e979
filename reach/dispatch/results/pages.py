"""The rows that trimming left out, kept for a while for the caller and user who asked."""

import hashlib
import re
from itertools import islice

from reach.dispatch import hints
from reach.dispatch.results.truncation import Container, Truncator
from reach.dispatch.run import Run, owned_key
from reach.errors import NotFoundError
from reach.jsonio import dumps, loads
from reach.privacy.masker import echoes_in
from reach.store import Get, Put, Store
from reach.types.envelope import Envelope
from reach.types.large_json import weighs_more
from reach.types.request import RequestContext, new_id

KEEP_S = 10 * 60
# Rows are stored in parts, so that turning a page never reads them all.
PAGES_PER_PART = 100
# Nobody turns more pages than this, and the store would hold them for every such result.
MAX_PAGES, MAX_BYTES = 10_000, 4 * 1024 * 1024
_TOKEN = re.compile(r"([0-9a-f]{32})\.([1-9][0-9]{0,8})")


def store_pages(run: Run, path: tuple[str, ...], rows: Container, complete: bool) -> str | None:
    """Keep the rows, and return the token of the second page. An equal result takes no more room."""
    call, size = run.call, run.target.contract.returns.maxItems
    about = [call.capability, call.version, path, size, len(rows), complete, isinstance(rows, dict)]
    if run.target.has_sensitive:
        about += echoes_in(rows, call.arguments, run.target.contract.params)
    items = iter(rows.items() if isinstance(rows, dict) else rows)
    pages: list[bytes] = []
    room = MAX_BYTES
    while len(pages) < MAX_PAGES and (page := list(islice(items, size))):
        if weighs_more(page, MAX_BYTES // 8) or (room := room - len(written := dumps(page))) < 0:
            break
        pages.append(written[1:-1])
    if len(pages) < 2:
        return None
    starts = range(0, len(pages), PAGES_PER_PART)
    parts = [b"[%s,[%s]]" % (dumps(about), b",".join(pages[at : at + PAGES_PER_PART])) for at in starts]
    name = hashlib.sha256(b"".join(parts)).hexdigest()[:32]
    run.ops += [
        Put(owned_key("page", run.ctx, name, number), part, KEEP_S) for number, part in enumerate(parts)
    ]
    return f"{name}.1"


async def read_page(store: Store, token: str, ctx: RequestContext) -> Envelope:
    """Return the page that a token names. Raises `NotFoundError`."""
    gone = NotFoundError("That page token is unknown or has expired. Make the call again.")
    if not (match := _TOKEN.fullmatch(token)):
        raise gone
    name, page = match[1], int(match[2])
    part, page_in_part = divmod(page, PAGES_PER_PART)
    if not (raw := await store.one(Get(owned_key("page", ctx, name, part)))):
        raise gone
    (capability, version, path, size, total, complete, keyed, *echoed), rows = loads(raw)
    is_last = len(rows) <= (page_in_part + 1) * size
    if is_last and page_in_part + 1 == PAGES_PER_PART:
        is_last = not await store.one(Get(owned_key("page", ctx, name, part + 1)))
    if not (rows := rows[page_in_part * size :][:size]):
        raise gone
    rows = dict(rows) if keyed else rows
    for key in reversed(path):
        rows = {key: rows}
    truncator = Truncator(size, tuple(path))
    data = truncator.cut(rows)
    trimmed = truncator.summary(tuple(path), total, min(size, total - page * size)) | {"offset": page * size}
    if not is_last:
        trimmed["page_token"] = f"{name}.{page + 1}"
    if not complete:
        trimmed["complete"] = False
    return Envelope(
        id=new_id(),
        capability=capability,
        version=version,
        status="succeeded",
        data=data,
        trimmed=trimmed,
        hint=hints.say("no_more_pages", ctx.language) if is_last and (page + 1) * size < total else None,
        trace_id=ctx.trace_id,
        untrimmed=rows,
        echoed=echoed,
        complete=False,
    )
