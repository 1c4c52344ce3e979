"""A document, and the files that it refers to."""

import os
from typing import Any
from urllib.parse import unquote, urljoin, urlsplit

from reach.catalog.schema import referred_to
from reach.catalog.yamlio import read_yaml
from reach.errors import InputError, ReachError
from reach.inference.shape import Shape, Shapes
from reach.jsonio import loads_checked
from reach.tuning.importers.imported import Data
from reach.tuning.importers.source import is_address, read_source

MAX_FILES = 5000


def mapping(value: Any) -> Data:
    """Real documents leave keys empty, or fill them with the wrong kind of thing."""
    return value if isinstance(value, dict) else {}


def sequence(value: Any) -> list[Any]:
    """A list; empty where the document has anything else."""
    return value if isinstance(value, list) else []


def reference_in(node: Any) -> str | None:
    """A node's `$ref`, if it has one."""
    reference = mapping(node).get("$ref")
    return reference if isinstance(reference, str) else None


class Document:
    """Once a file is read, each `$ref` in it is whole: `FILE#POINTER`."""

    def __init__(self, source: str) -> None:
        self.source = source if is_address(source) else os.path.normpath(source)
        # Each once, in order.
        self.notes: dict[str, None] = {}
        self._shapes = Shapes(self.target)
        self._files = {self.source: self._load(self.source)}
        self.root = mapping(self._files[self.source])
        version = str(self.root.get("openapi") or self.root.get("swagger") or "")
        if not version:
            raise InputError(f"{source} is not an OpenAPI document: it has no `openapi` or `swagger` key.")
        if version.partition(".")[0] not in ("2", "3"):
            raise InputError(f"{source} is OpenAPI {version}; Swagger 2.0 and OpenAPI 3 can be imported.")
        self.is_swagger = version.startswith("2")

    def note(self, text: str) -> None:
        """Records something for the report, once."""
        self.notes[text] = None

    def shape(self, node: Any) -> Shape:
        """One of its schemas. Each that a bare reference names is read once."""
        return self._shapes.of(node)

    def resolved(self, node: Any) -> Data:
        """What a node stands for. Keys beside a `$ref` win over those behind it."""
        node, seen = mapping(node), set()
        while reference := reference_in(node):
            behind = {} if reference in seen else self.target(reference)
            seen.add(reference)
            node = behind | {key: value for key, value in node.items() if key != "$ref"}
        return mapping(node)

    def example(self, media: Data) -> Any:
        """The first example of a body or a reply; None if it has none."""
        named = (self.resolved(one) for one in mapping(media.get("examples")).values())
        own = media.get("example") or self.shape(media.get("schema")).example
        return own or next((one.get("value", one) for one in named), None)

    def target(self, reference: str) -> Data:
        """What a reference points at; empty, with a note, if nothing."""
        file, _, pointer = reference.partition("#")
        node = referred_to(self._file(file), f"#{pointer}")
        if node is None:
            self.note(f"The reference {reference.removeprefix(self.source)} leads nowhere, and was ignored.")
            return {}
        return mapping(node)

    def _file(self, file: str) -> Any:
        if file not in self._files:
            self._files[file] = None
            # A document cannot make the importer contact a host that the person did not name.
            if urlsplit(file)[:2] != urlsplit(self.source)[:2] or len(self._files) > MAX_FILES:
                self.note(f"{file} was not fetched. Save it beside the document, and refer to it there.")
            else:
                try:
                    self._files[file] = self._load(file)
                except ReachError as error:
                    raise InputError(f"The document refers to another file. {error}") from None
        return self._files[file]

    def _load(self, file: str) -> Any:
        text = read_source(file)
        try:
            data = loads_checked(text.encode()) if text.lstrip()[:1] == "{" else read_yaml(text, file)
        except InputError as error:
            raise InputError(f"{file}: {error}") from None
        nodes = [data]
        while nodes:
            node = nodes.pop()
            if reference := reference_in(node):
                node["$ref"] = _whole(reference, file)
            if isinstance(node, dict | list):
                nodes += node.values() if isinstance(node, dict) else node
        return data


def _whole(reference: str, file: str) -> str:
    other, _, pointer = reference.partition("#")
    if other and is_address(file):
        other = urljoin(file, other)
    elif other and "://" not in other:
        other = os.path.normpath(os.path.join(os.path.dirname(file), unquote(other)))
    return f"{other or file}#{pointer}"
