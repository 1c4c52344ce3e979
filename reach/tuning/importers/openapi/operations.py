"""A document's operations in one shape, that of OpenAPI 3, whichever version it is written in."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from reach.adapters.tool_schemas import words
from reach.inference.names import is_among, split
from reach.tuning.importers.imported import Data
from reach.tuning.importers.openapi.document import Document, mapping, sequence

METHODS = ("get", "put", "post", "delete", "options", "head", "patch", "trace")
TEMPLATED = re.compile(r"\{([^{}]+)\}")
FORM, MULTIPART = "application/x-www-form-urlencoded", "multipart/form-data"
_NOT_A_RESOURCE = re.compile(r"api|rest|v\d[\w.]*|[\d.-]*", re.IGNORECASE)
_NOT_SCHEMA = ("name", "in", "required", "description", "collectionFormat", "allowEmptyValue")
_COLLECTION_STYLES = {"ssv": "spaceDelimited", "pipes": "pipeDelimited", "tsv": "tabDelimited"}
_PLACES = ("path", "query", "header", "cookie")
_MAX_ID = 200


@dataclass
class Operation:
    """One method of one path."""

    id: str
    method: str
    path: str
    # As written.
    raw: Data
    parameters: list[Data]
    body: Data
    # The content of the first successful response that has any, by media type.
    replies: Data
    servers: list[Any]

    @property
    def segments(self) -> list[str]:
        """The parts of its path."""
        return [segment for segment in self.path.partition("?")[0].split("/") if segment]

    @property
    def resources(self) -> list[str]:
        """The path's fixed segments that name something."""
        return [part for part in self.segments if "{" not in part and not _NOT_A_RESOURCE.fullmatch(part)]

    @property
    def has_link_header(self) -> bool:
        """Whether a reply is said to have a `Link` header."""
        replies = mapping(self.raw.get("responses")).values()
        return any(
            name.lower() == "link" for reply in replies for name in mapping(mapping(reply).get("headers"))
        )

    @property
    def has_optional_body(self) -> bool:
        """By the standard, unless it says not. But a create or an update that is silent needs its body."""
        if "required" in self.body:
            return not self.body["required"]
        last = self.segments[-1] if self.segments else "{"
        return (
            self.method == "POST"
            and len(self.segments) > 1
            and "{" not in last
            and is_among(split(last)[:1], "acting_words")
            and not is_among(split(last)[:1], "create_words", "update_words")
        )


def operations(document: Document) -> Iterator[Operation]:
    """Each operation, with an id that no other has."""
    found = [
        (path, item, method.lower(), document.resolved(raw))
        for path, written in mapping(document.root.get("paths")).items()
        if not path.startswith("x-") and (item := document.resolved(written))
        for method, raw in item.items()
        if method.lower() in METHODS
    ]
    taken: set[str] = set()
    for path, item, method, raw in found:
        by_path = "_".join([method, *words(TEMPLATED.sub(r"by_\1", path))])[:_MAX_ID]
        id = "_".join(str(raw.get("operationId") or "").split())[:_MAX_ID] or by_path
        # The path, and not a count, tells twins apart, so that an id holds when the document grows.
        id = f"{id}_{by_path}"[:_MAX_ID] if id in taken and id != by_path else id
        while id in taken:
            id += "_"
        taken.add(id)
        yield _operation(document, id, method, path.partition("#")[0], item, raw)


def _operation(document: Document, id: str, method: str, path: str, item: Data, raw: Data) -> Operation:
    written = map(document.resolved, [*sequence(item.get("parameters")), *sequence(raw.get("parameters"))])
    by_place = {(p["in"], p["name"]): p for p in (_spelled(p) for p in written if "name" in p)}
    for place, name in by_place:
        if place not in (*_PLACES, "body", "formdata"):
            document.note(
                f"{id}: the parameter `{name}` is in `{place}`, which is no place, so it was left out."
            )
    # Some documents write a query parameter into the path as well.
    for name in TEMPLATED.findall(path.partition("?")[2]):
        if ("query", name) in by_place:
            by_place["path", name] = by_place.pop(("query", name)) | {"in": "path"}
    in_path = TEMPLATED.findall(path)
    declared = [
        by_place.get(("path", name), {"name": name, "in": "path", "type": "string"}) for name in in_path
    ]
    parameters = [p | {"required": True} for p in {p["name"]: p for p in declared}.values()]
    parameters += [p for p in by_place.values() if p.get("in") != "path"]
    responses = mapping(raw.get("responses"))
    successes = [document.resolved(responses[code]) for code in sorted(responses) if code.startswith("2")]
    if document.is_swagger:
        body = _swagger_body(parameters, _media(document, raw, "consumes"))
        kinds = _media(document, raw, "produces") or ["application/json"]
        contents = [dict.fromkeys(kinds, reply) for reply in successes if reply.get("schema")]
    else:
        body = document.resolved(raw.get("requestBody"))
        contents = [mapping(reply.get("content")) for reply in successes]
    placed = [p for p in parameters if p.get("in") in _PLACES]
    return Operation(
        id=id,
        method=method.upper(),
        path=path,
        raw=raw,
        parameters=[p if "schema" in p or "content" in p else _swagger_parameter(p) for p in placed],
        body=body,
        replies=next(filter(None, contents), {}),
        servers=sequence(raw.get("servers")) or sequence(item.get("servers")),
    )


def _spelled(parameter: Data) -> Data:
    """Documents written by hand have `in: Query` and `required: "false"`."""
    return parameter | {
        "name": str(parameter["name"]),
        "in": str(parameter.get("in")).strip().lower(),
        "required": str(parameter.get("required")).lower() == "true",
    }


def _media(document: Document, raw: Data, key: str) -> list[str]:
    return list(map(str, sequence(raw.get(key, document.root.get(key)))))


def _swagger_parameter(parameter: Data) -> Data:
    schema = {key: value for key, value in parameter.items() if key not in _NOT_SCHEMA}
    if schema.get("type") == "file":
        schema |= {"type": "string", "format": "binary"}
    written = parameter.get("collectionFormat", "csv")
    if schema.get("type") != "array" or written == "multi":
        return parameter | {"schema": schema}
    style = {"style": _COLLECTION_STYLES[written]} if written in _COLLECTION_STYLES else {}
    return parameter | style | {"schema": schema, "explode": False}


def _swagger_body(parameters: list[Data], consumes: list[str]) -> Data:
    for parameter in parameters:
        if parameter.get("in") == "body":
            # Generators of Swagger 2 write `required: false` on bodies that are needed.
            body = {key: value for key, value in parameter.items() if key != "required" or value}
            return body | {"content": dict.fromkeys(consumes or ["application/json"], parameter)}
    fields = {p["name"]: _swagger_parameter(p) for p in parameters if p.get("in") == "formdata"}
    if not fields:
        return {}
    has_file = any(field["schema"].get("format") == "binary" for field in fields.values())
    kind = MULTIPART if has_file or (MULTIPART in consumes and FORM not in consumes) else FORM
    schema = {
        "type": "object",
        "properties": {name: described(field["schema"], field) for name, field in fields.items()},
        "required": [name for name, field in fields.items() if field.get("required")],
    }
    return {"required": True, "content": {kind: {"schema": schema, "encoding": fields}}}


def described(schema: Any, holder: Data) -> Data:
    """A parameter's description and example are written beside its schema."""
    return mapping(schema) | {key: holder[key] for key in ("description", "example") if holder.get(key)}
