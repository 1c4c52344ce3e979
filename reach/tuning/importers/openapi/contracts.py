"""One contract for each operation, and one domain for each tag."""

import re
from pathlib import PurePath
from typing import Any

from pydantic import ValidationError

from reach.adapters.http.spec import HttpSpec
from reach.adapters.tool_schemas import words
from reach.catalog.validation import explain_errors
from reach.errors import InputError
from reach.inference import Endpoint
from reach.inference.names import is_among, named
from reach.inference.shape import Shape, without_empty
from reach.tuning.importers.imported import Data, Imported, slug
from reach.tuning.importers.openapi.access import Access
from reach.tuning.importers.openapi.arguments import Arguments
from reach.tuning.importers.openapi.document import Document, mapping, sequence
from reach.tuning.importers.openapi.levels import level_of
from reach.tuning.importers.openapi.linkage import fix_linkage_types
from reach.tuning.importers.openapi.lookups import LookupFinder
from reach.tuning.importers.openapi.operations import Operation, operations
from reach.tuning.importers.openapi.paging import paging_of
from reach.tuning.importers.openapi.replies import SuccessResponse, unmask_membership_cards
from reach.tuning.importers.openapi.samples import samples_of
from reach.tuning.importers.openapi.wording import examples_of, plain_words, wording_of
from reach.tuning.importers.source import is_address

MAX_PREFACE_CHARS = 2000
_VERSION = re.compile(r"v?\d*")


def read(source: str, *, name: str | None = None, url: str | None = None) -> Imported:
    """`url` is the upstream's whole address, in place of the document's."""
    if url and not is_address(url) and not url.startswith("${"):
        raise InputError("--url must start with http:// or https://.")
    document = Document(source)
    name = name or _name_of(document)
    found = list(operations(document))
    access = Access(document, found, name, url)
    endpoints = [_endpoint(document, operation, access, name) for operation in found]
    if is_address(source):
        endpoints = _with_samples(document, found, endpoints, access, name)
    unmask_membership_cards(endpoints)
    fix_linkage_types(endpoints)
    lists = LookupFinder(endpoints)
    for endpoint in endpoints:
        endpoint.contract["lookup"] = lists.lookups(endpoint)
    intents = [{"id": e.id, "examples": examples} for e in endpoints if (examples := examples_of(e))]
    return Imported(
        name,
        [without_empty(endpoint.contract) for endpoint in endpoints],
        _domains(document),
        intents,
        preface=str(mapping(document.root.get("info")).get("description") or "")[:MAX_PREFACE_CHARS],
        replies={endpoint.id: endpoint.reply for endpoint in endpoints},
        upstreams=access.upstreams(),
        # A catalog that points at a test system must not start calling the real one.
        moves_address=url is not None,
        notes=list(document.notes),
    )


def _with_samples(
    document: Document, found: list[Operation], endpoints: list[Endpoint], access: Access, name: str
) -> list[Endpoint]:
    """The endpoints, with each list that the document does not describe described by a reply of its own."""
    addresses = {upstream: entry["url"] for upstream, entry in access.upstreams().items()}
    samples = samples_of(endpoints, addresses, document)
    return [
        _endpoint(document, operation, access, name, samples[operation.id])
        if operation.id in samples
        else endpoint
        for operation, endpoint in zip(found, endpoints, strict=True)
    ]


def _name_of(document: Document) -> str:
    """From the title, which outlasts a file's name and a server's address."""
    title = slug(str(mapping(document.root.get("info")).get("title") or "")).split("_")
    kept = [word for word in title if not _VERSION.fullmatch(word) and not is_among([word], "title_fillers")]
    return "_".join(kept[:3]) or slug(PurePath(document.source).stem) or "api"


def _domain_id(tag: object) -> str:
    return "_".join(words(str(tag)))[:100]


def _domains(document: Document) -> list[Data]:
    tags = [
        mapping(tag)
        for tag in sequence(document.root.get("tags"))
        if _domain_id(mapping(tag).get("name", ""))
    ]
    return [
        without_empty(
            {
                "id": _domain_id(tag["name"]),
                "title": plain_words(tag.get("x-displayName") or tag["name"]),
                "description": plain_words(tag.get("description")),
            }
        )
        for tag in tags
    ]


def _endpoint(
    document: Document, operation: Operation, access: Access, name: str, sample: Any = None
) -> Endpoint:
    """The operation's contract, but for its lookups, with the schema of its reply."""
    reply = SuccessResponse(document, operation, sample)
    arguments = Arguments(document, operation, access.open_parameters(operation))
    upstream, auth = access.block(operation)
    adapter: Data = {"type": "http", "upstream": upstream, "method": operation.method}
    adapter |= arguments.block | auth | reply.block
    if reply.accept:
        sent = adapter.get("headers", {})
        placed = sent if isinstance(sent, dict) else {header: f"{{{header}}}" for header in sent}
        adapter["headers"] = placed | {"Accept": reply.accept}
    params = arguments.params()
    tag = next(iter([*sequence(operation.raw.get("tags")), *operation.resources]), "")
    contract: Data = {
        "id": operation.id,
        "title": "",
        "description": "",
        "domain": _domain_id(tag) or name,
        "deprecated": operation.raw.get("deprecated") is True or None,
        "params": params,
        "lookup": {},
        "returns": {},
        "auth": {"level": level_of(operation, Shape(params), reply.shape)},
        "adapter": adapter,
    }
    endpoint = Endpoint(contract, reply.shape)
    contract["title"], contract["description"] = wording_of(operation, endpoint)
    adapter |= without_empty({"paging": paging_of(endpoint, operation.has_link_header)})
    if not endpoint.writes and endpoint.payload and endpoint.payload.many:
        contract["returns"] = without_empty({"time_field": named(endpoint.payload.row.properties, "created")})
    try:
        HttpSpec.model_validate(adapter)
    except ValidationError as error:
        reasons = " ".join(message for _, message, _ in explain_errors(HttpSpec, error))
        raise InputError(f"{operation.method} {operation.path} cannot be imported: {reasons}") from None
    return endpoint
