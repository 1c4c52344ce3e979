"""How a list is paged, from the names of its arguments and of its reply's fields."""

from collections.abc import Iterator

from reach.inference import Endpoint, Shape
from reach.inference.endpoint import EndpointArgument
from reach.inference.names import is_among, named, says, split, squash, vocabulary
from reach.inference.shape import without_empty
from reach.tuning.importers.imported import Data

MAX_DEPTH = 3
# With no page size stated, a shorter page than this is taken to be the last.
SMALLEST_PAGE = 10
_NUMBERS = ("integer", "number")


def paging_of(endpoint: Endpoint, has_link_header: bool) -> Data | None:
    """The `paging` block of a read that lists; None if nothing shows that it has pages."""
    if endpoint.writes or not endpoint.gives_many:
        return None
    return _Pages(endpoint).block(has_link_header)


class _Pages:
    def __init__(self, endpoint: Endpoint) -> None:
        self._endpoint = endpoint
        self._inputs = {one.leaf: one for one in endpoint.inputs.values() if one.name not in endpoint.in_path}
        self._facts = list(
            _beside_rows(endpoint.reply, (), endpoint.payload.path if endpoint.payload else ())
        )

    def block(self, has_link_header: bool) -> Data | None:
        ends = without_empty({"more": self._fact("more", "boolean"), "last": self._fact("last", "boolean")})
        cursor, pointer = self._input("cursors", "string"), self._fact("next_cursors", "string")
        link = self._fact("next_links", "string")
        if cursor and pointer and not (pointer == link and self._is_an_address(pointer)):
            return {"by": "cursor", "param": self._sent(cursor), "next": pointer} | ends
        row = self._endpoint.payload.row.properties if self._endpoint.payload else {}
        after, key = self._input("last_keys", "string", *_NUMBERS), named(row, "keys")
        if after and key and not link and not str(after.shape.get("format")).startswith("date"):
            inner = self._endpoint.payload.inner if self._endpoint.payload else None
            key = f"{inner}.{key}" if inner else key
            return {"by": "cursor", "param": self._sent(after), "key": key} | ends | self._size(bool(ends))
        ends |= without_empty(
            {
                "total": self._fact("totals", *_NUMBERS, "string"),
                "total_pages": self._fact("page_counts", *_NUMBERS),
            }
        )
        if link:
            return {"by": "link", "next": link}
        if page := self._input("page_numbers", *_NUMBERS) or self._numeric_text("page_numbers"):
            return (
                {"by": "page", "param": self._sent(page), "first_page": _first_page(page)}
                | self._size(bool(ends))
                | ends
            )
        if offset := self._input("offsets", *_NUMBERS) or self._numeric_text("offsets"):
            return {"by": "offset", "param": self._sent(offset)} | self._size(bool(ends)) | ends
        if has_link_header:
            return {"by": "link"}
        # A list that takes a limit, or tells its total, may have more than it can be asked for.
        return (
            {"by": "none"} | self._size(bool(ends)) | ends
            if ends or named(self._inputs, "limits", "pagers") or self._input("limits", *_NUMBERS)
            else None
        )

    def _input(self, names: str, *types: str) -> EndpointArgument | None:
        fitting = {leaf: one for leaf, one in self._inputs.items() if one.shape.type in (*types, None)}
        described = (
            one
            for one in fitting.values()
            if says(f"{' '.join(split(one.leaf))}: {one.shape.description}", f"is_{names}")
        )
        # `sysparm_offset` and `pagination[page]` are named as any other, after their prefix.
        unprefixed = {
            "_".join(said[1:]): one
            for leaf, one in fitting.items()
            if is_among((said := split(leaf))[:1], "paging_prefixes")
        }
        found = (among[name] for among in (fitting, unprefixed) if (name := named(among, names)))
        return next(found, None) or next(described, None)

    def _numeric_text(self, names: str) -> EndpointArgument | None:
        """Some documents type every parameter as text. Beside a page size, this one is still a number."""
        found = self._input(names, "string")
        is_a_token = found is not None and says(found.shape.description, "cursor_words")
        is_paged = self._input("page_sizes", "string") and not is_a_token
        return found if is_paged and found and squash(found.leaf) != "start" else None

    def _sent(self, one: EndpointArgument) -> str:
        """The name that an argument is sent under."""
        return str(self._endpoint.adapter.get("rename", {}).get(one.name, one.name))

    def _size(self, knows_its_end: bool) -> Data:
        size = self._input("page_sizes", *_NUMBERS, "string")
        stated = size.shape.get("default") if size else None
        usual = stated if type(stated) is int and stated > 0 else None if knows_its_end else SMALLEST_PAGE
        return without_empty({"size": usual, "size_param": self._sent(size) if size else None})

    def _is_an_address(self, expression: str) -> bool:
        """A bare `next` is the next page's address, unless its description says that it is a cursor."""
        shape = next(shape for path, shape in self._facts if _expression(path) == expression)
        return says(shape.description, "address_words") or not says(shape.description, "cursor_words")

    def _fact(self, names: str, *types: str) -> str | None:
        """JMESPath to the value beside the rows that has the first of these names."""
        fitting: dict[str, tuple[str, ...]] = {}
        for path, shape in self._facts:
            if shape.type in types:
                own = path[:-1] if path[-1] in ("href", "link", "url", "uri") and len(path) > 1 else path
                fitting.setdefault("".join(own[-2:]), path)
                fitting.setdefault(own[-1], path)
        found = named(fitting, names)
        described = (
            path
            for path, shape in self._facts
            if shape.type in types
            and says(f"{' '.join(split(path[-1]))}: {shape.description}", f"is_{names}")
        )
        path = fitting[found] if found else next(described, ())
        return _expression(path) or None


def _beside_rows(
    shape: Shape, path: tuple[str, ...], rows: tuple[str, ...]
) -> Iterator[tuple[tuple[str, ...], Shape]]:
    for name, inner in sorted(shape.properties.items(), key=lambda item: item[1].type == "object"):
        if inner.type == "object" and len(path) < MAX_DEPTH:
            yield from _beside_rows(inner, (*path, name), rows)
        elif (*path, name) != rows:
            yield (*path, name), inner


def _expression(path: tuple[str, ...]) -> str:
    return ".".join(key if key.isascii() and key.isidentifier() else f'"{key}"' for key in path)


def _first_page(page: EndpointArgument) -> int | str:
    first = page.shape.get("default")
    first = page.shape.get("minimum") if first is None else first
    if str(first) in ("0", "1"):
        return int(first)
    if says(page.shape.description, "counts_from_zero"):
        return 0
    is_a_number = split(page.leaf)[-1] in vocabulary("numbers") - {"index", "number"}
    return 1 if is_a_number or says(page.shape.description, "counts_from_one") else "unknown"
