"""One real reply for each list that a document does not describe, from the document's own server."""

import time
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import Any
from urllib.parse import quote, urlsplit

from reach.errors import ReachError
from reach.inference import Endpoint, Shape
from reach.inference.envelope import payload_of
from reach.inference.names import Words, is_among, named, split
from reach.inference.shape import schema_of
from reach.jsonio import loads_checked
from reach.rows import field_of
from reach.tuning.importers.openapi.document import Document
from reach.tuning.importers.source import fetch

MAX_SAMPLES = 60
MAX_SECONDS = 20
TIMEOUT_S = 5


def samples_of(
    endpoints: Sequence[Endpoint], addresses: Mapping[str, str], document: Document
) -> dict[str, Any]:
    """By capability. Only GETs are made, with no credential, and only to the document's own server."""
    origin = urlsplit(document.source)[:2]
    collections = {e.family for e in endpoints if e.steps and e.steps[-1].arguments}
    reads = [
        endpoint
        for endpoint in sorted(endpoints, key=lambda endpoint: len(endpoint.in_path))
        if _only_reads_rows(endpoint, collections)
        and urlsplit(addresses[endpoint.adapter["upstream"]])[:2] == origin
    ]
    found: dict[Endpoint, Any] = {}
    stop_at = time.monotonic() + MAX_SECONDS
    for endpoint in reads[:MAX_SAMPLES]:
        for path in _paths(endpoint, found) if time.monotonic() < stop_at else ():
            try:
                url = addresses[endpoint.adapter["upstream"]] + path
                found[endpoint] = loads_checked(fetch(url, timeout_s=TIMEOUT_S, follows=False))
            except ReachError as error:
                document.note(f"{endpoint.id}: its reply is not described, and could not be read. {error}")
                break
            if not endpoint.gives_many or _rows(endpoint, found[endpoint]):
                break
    if found:
        document.note(f"{len(found)} replies are not described, so each was read once for its fields' names.")
    return {endpoint.id: reply for endpoint, reply in found.items()}


def _only_reads_rows(endpoint: Endpoint, collections: Container[tuple[Words, ...]]) -> bool:
    """Whether it is an undescribed GET of a list, of one of a list's rows, or of the user's own."""
    if endpoint.method != "GET" or endpoint.writes or not endpoint.steps or "?" in endpoint.path:
        return False
    if (endpoint.payload and endpoint.payload.row.properties) or endpoint.adapter.get("reply") == "text":
        return False
    if any(one.required for one in endpoint.inputs.values() if one.name not in endpoint.in_path):
        return False
    is_of_rows = endpoint.gives_many or endpoint.family in collections or is_among(endpoint.noun, "me")
    return len(endpoint.in_path) < 2 and is_of_rows


def _paths(endpoint: Endpoint, found: Mapping[Endpoint, Any]) -> Iterator[str]:
    """Its path; or, if that takes a key, the path for each of the first rows of the list above it."""
    if not endpoint.in_path:
        yield endpoint.path
        return
    name = endpoint.in_path[0]
    depth = next(at for at, step in enumerate(endpoint.steps, 1) if step.arguments)
    for above, reply in list(found.items()):
        for row in _rows(above, reply)[:3] if above.family == endpoint.family[:depth] else ():
            key = row.get(name, row.get(named(row, "keys") or split(name)[-1]))
            if type(key) in (str, int) and str(key).strip("."):
                yield endpoint.path.replace(f"{{{name}}}", quote(str(key), safe=""))


def _rows(endpoint: Endpoint, reply: Any) -> list[dict[str, Any]]:
    payload = payload_of(Shape(schema_of(reply)), endpoint.noun)
    rows = (field_of(reply, ".".join(payload.path)) if payload.path else reply) if payload else None
    return [row for row in rows if isinstance(row, dict)] if isinstance(rows, list) else []
