"""An operation's parameters and body as one flat set of arguments, and where each one goes."""

import re
from typing import Any

from reach.adapters.tool_schemas import params_of
from reach.catalog.schema import OPERATOR_FORMAT
from reach.inference.names import is_among, says, split
from reach.inference.shape import without_empty
from reach.tuning.importers.imported import Data
from reach.tuning.importers.openapi.document import Document, mapping, reference_in, sequence
from reach.tuning.importers.openapi.operations import FORM, MULTIPART, TEMPLATED, Operation, described
from reach.tuning.importers.openapi.schemas import Inliner, flattened, writable

# The adapter and dispatch set these.
_OWN_HEADERS = ("accept", "content-type", "content-length", "host", "authorization", "idempotency-key")
_PLACES = {"query": "query", "header": "headers", "cookie": "cookies"}
_FORMATS = (("json", "json"), ("*/*", "json"), (FORM, "form"), (MULTIPART, "multipart"), ("xml", "xml"))
_TAKE_A_BODY = ("POST", "PUT", "PATCH")


def format_of(media_type: str) -> tuple[int, str]:
    """How much it is preferred, the least being best, and the adapter's name for it."""
    kind = media_type.partition(";")[0].strip().lower()
    found = ((rank, name) for rank, (ending, name) in enumerate(_FORMATS) if kind.endswith(ending))
    return (-1, "json") if kind == "application/json" else next(found, (len(_FORMATS), "text"))


_COMPARISONS = {"<": "_lt", "<=": "_lte", ">": "_gt", ">=": "_gte"}


class Arguments:
    """One operation's arguments: their schema, and the place of each in a request."""

    def __init__(self, document: Document, operation: Operation, parameters: list[Data]) -> None:
        self._document, self._operation = document, operation
        self._inliner = Inliner(document)
        self._properties: Data = {}
        self._required: list[str] = []
        self._block: Data = {"path": operation.path, "query": [], "headers": [], "cookies": []}
        self._block |= {"rename": {}, "styles": {}}
        # Each parameter's argument, by its place and name.
        self.names: dict[tuple[str, str], str] = {}
        self._constants: dict[str, Data] = {place: {} for place in ("path", *_PLACES)}
        # The required fields of a body that may be left out, with all of that body's fields.
        self._required_together: Data = {}
        for parameter in parameters:
            if parameter["in"] == "header" and parameter["name"].lower() in _OWN_HEADERS:
                continue
            if (constant := self._constant(parameter)) is None:
                self._add_parameter(parameter)
                continue
            # A caller may still give it, but it is the constant that is sent.
            self._constants[parameter["in"]][parameter["name"]] = constant
            name = self._add(
                parameter["in"], parameter["name"], described(parameter.get("schema"), parameter), False
            )
            self._block.setdefault("omit", []).append(name)
        self._block["path"] = TEMPLATED.sub(
            lambda found: self._constants["path"].get(found[1]) or f"{{{self.names['path', found[1]]}}}",
            operation.path,
        )
        if content := mapping(operation.body.get("content")):
            media_type = min(content, key=format_of)
            self._add_body(media_type, mapping(content[media_type]))
        elif operation.method in _TAKE_A_BODY:
            self._block["format"] = "none"

    @property
    def block(self) -> Data:
        """The keys of the `adapter` block that place the arguments."""
        block = dict(self._block)
        for place, key in _PLACES.items():
            if self._constants[place]:
                sent = {block["rename"].get(name, name): f"{{{name}}}" for name in block[key]}
                block[key] = sent | self._constants[place]
        return without_empty(block)

    def _constant(self, parameter: Data) -> str | None:
        """The one value that a required parameter can have. Nobody is asked for it."""
        choices = self._document.shape(parameter.get("schema")).choices
        if not parameter.get("required") or len(choices) != 1:
            return None
        text = str(choices[0]).lower() if isinstance(choices[0], bool) else str(choices[0])
        return (
            text
            if re.fullmatch(r"[\w.-]*\w[\w.-]*" if parameter["in"] == "path" else r"[^{}]+", text)
            else None
        )

    def params(self) -> Data:
        """The contract's `params`."""

        def warn(warning: str) -> None:
            self._document.note(f"{self._operation.id}: {warning}.")

        rest = without_empty(
            {
                "required": self._required,
                "dependentRequired": self._required_together,
                "$defs": self._inliner.definitions(),
            }
        )
        if self._inliner.was_cut:
            warn("its schema is too large to check whole, so its deepest parts take any value")
        return params_of({"properties": self._properties, **rest, "additionalProperties": False}, warn)

    def _add(self, place: str, key: str, schema: Any, is_required: bool) -> str:
        # A comparison is a part of the name: `StartTime<` is not `StartTime`.
        name = re.sub(r"[<>]=?$", lambda sign: _COMPARISONS[sign[0]], key)
        name = name if re.fullmatch(r"[\w.-]+", name) else re.sub(r"[^\w.-]+", "_", name).strip("_")
        while not name or name in self._properties:
            name = f"{place}_{name}"
        self._properties[name] = self._inliner.inline(schema)
        self._required += [name] if is_required else []
        if name != key:
            self._block["rename"][name] = key
        return name

    def _add_parameter(self, parameter: Data) -> None:
        place, content = parameter["in"], mapping(parameter.get("content"))
        schema = mapping(next(iter(content.values()))).get("schema") if content else parameter.get("schema")
        name = self._add(
            place, parameter["name"], described(schema, parameter), bool(parameter.get("required"))
        )
        self.names[place, parameter["name"]] = name
        if place == "query" and self._takes_an_operator(name):
            self._properties[name]["format"] = OPERATOR_FORMAT
        if any(format_of(kind)[1] == "json" for kind in content):
            self._block["styles"][name] = {"style": "json"}
        else:
            self._add_style(name, parameter, "simple" if place in ("path", "header") else "form")
        if place != "path" and (place != "query" or self._operation.method in _TAKE_A_BODY):
            self._block[_PLACES[place]].append(name)

    def _takes_an_operator(self, name: str) -> bool:
        """Whether a query's value is written as PostgREST has it: `eq.7`."""
        schema = mapping(self._properties[name])
        if schema.get("type") != "string" or is_among(split(name), "technical", "limits", "pagers", "logic"):
            return False
        said = f"{schema.get('description', '')} {schema.get('examples', '')}"
        title = str(mapping(self._document.root.get("info")).get("title"))
        return says(said, "operator_value") or "postgrest" in title.lower()

    def _add_style(self, name: str, written: Data, usual: str) -> None:
        style = written.get("style", usual)
        unusual: Data = {"style": style} if style != usual else {}
        if style != "deepObject" and written.get("explode", style == "form") != (style == "form"):
            unusual["explode"] = written["explode"]
        is_scalar = mapping(self._properties[name]).get("type") in ("string", "integer", "number", "boolean")
        unusual = unusual if not is_scalar or style in ("label", "matrix") else {}
        if written.get("allowReserved") is True and written.get("in") == "path":
            unusual["allow_reserved"] = True
        if unusual:
            self._block["styles"][name] = unusual

    def _add_body(self, media_type: str, media: Data) -> None:
        format = format_of(media_type)[1]
        schema = writable(self._document, flattened(self._document, media.get("schema")))
        if format != "json":
            self._block["format"] = format
        if media_type != "application/json" and format not in ("form", "multipart") and "*" not in media_type:
            self._block["content_type"] = media_type
        if format == "xml":
            self._name_root(schema, reference_in(media.get("schema")))
        if self._block.get("format") == "text":
            self._add_whole_body({"type": "string"} | (schema if schema.get("type") == "string" else {}))
        elif _has_fixed_fields(schema):
            self._add_fields(schema, mapping(media.get("encoding")))
        else:
            self._add_whole_body(
                _as_exemplified(schema, self._document.example(media)) or media.get("schema")
            )

    def _name_root(self, schema: Data, reference: str | None) -> None:
        xml = mapping(schema.get("xml"))
        if schema.get("type", "object") != "object":
            self._block["format"] = "text"
            return
        root = xml.get("name") or (reference or "/request").rpartition("/")[2]
        self._block["xml"] = without_empty({"root": root, "namespace": xml.get("namespace")})

    def _add_whole_body(self, schema: Any) -> None:
        body = self._operation.body
        name = self._add("request", "body", described(schema, body), bool(body.get("required")))
        self._block["rename"].pop(name, None)
        self._block["body"] = f"{{{name}}}"

    def _add_fields(self, schema: Data, encoding: Data) -> None:
        format = self._block.get("format")
        placed: Data = {}
        names: dict[str, str] = {}
        is_optional = self._operation.has_optional_body
        required = [name for name in sequence(schema.get("required")) if isinstance(name, str)]
        undescribed: Data = {name: {} for name in required if name not in schema["properties"]}
        for key, inner in (schema["properties"] | undescribed).items():
            name = names[key] = self._add("body", key, inner, key in required and not is_optional)
            field = flattened(self._document, inner)
            items, placeholder = flattened(self._document, field.get("items")), f"{{{name}}}"
            placed |= _as_element(key, placeholder, field, items) if format == "xml" else {key: placeholder}
            if format == "form" and key in encoding:
                self._add_style(name, mapping(encoding[key]), "form")
            elif format == "multipart" and _is_a_file(items or field):
                self._block.setdefault("files", []).append(key)
        if is_optional and required:
            self._required_together = {
                name: [names[key] for key in dict.fromkeys(required)] for name in names.values()
            }
        if format == "xml" or self._operation.method not in _TAKE_A_BODY:
            self._block["body"] = placed


def _as_exemplified(schema: Data, example: Any) -> Data | None:
    """An object that is described only by an example, with that example's fields. They limit no value."""
    if not isinstance(example, dict) or without_empty(schema).keys() - {
        "type",
        "description",
        "example",
        "title",
        "additionalProperties",
    }:
        return None
    fields = {name: _as_exemplified({}, value) or {"example": value} for name, value in example.items()}
    return schema | {"properties": fields}


def _has_fixed_fields(schema: Data) -> bool:
    """Only such a body can be spread into arguments and still be checked whole."""
    rules = ("oneOf", "anyOf", "allOf", "not", "if", "patternProperties", "dependentRequired")
    is_open = schema.get("additionalProperties") not in (None, False, True, {})
    return bool(mapping(schema.get("properties"))) and not is_open and not any(key in schema for key in rules)


def _is_a_file(schema: Data) -> bool:
    return schema.get("format") == "binary" or "contentMediaType" in schema


def _as_element(key: str, placeholder: str, field: Data, items: Data) -> Data:
    xml = mapping(field.get("xml"))
    name = str(xml.get("name", key))
    if field.get("type") != "array":
        return {f"@{name}" if xml.get("attribute") else name: placeholder}
    item = mapping(items.get("xml")).get("name", name)
    return {name: {item: placeholder}} if xml.get("wrapped") else {item: placeholder}
