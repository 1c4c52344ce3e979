"""How a list is paged, from the names of its arguments and of its reply's fields."""

from collections.abc import Iterator

from reach.inference import Endpoint, Shape
from reach.inference.endpoint import EndpointArgument
from reach.inference.envelope import tells_of_the_call
from reach.inference.names import is_among, named, says, split, squash, vocabulary
from reach.inference.shape import without_empty
from reach.tuning.importers.imported import Data

MAX_DEPTH = 3
# With no page size stated, a shorter page than this is taken to be the last.
SMALLEST_PAGE = 10
_NUMBERS = ("integer", "number")
_TIMES = ("date", "date-time")
_USUAL_SIZES = (10, 15, 20, 25, 30, 50, 100)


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
            first = {"first_offset": 1} if _counts_from_one(offset) else {}
            return {"by": "offset", "param": self._sent(offset)} | first | self._size(bool(ends)) | ends
        if has_link_header:
            return {"by": "link"}
        if found := self._by_echo() or self._by_defaults():
            return found | ends
        ends = ends or without_empty({"total": self._count()})
        # A list that takes a limit, or tells its total, may have more than it can be asked for.
        return (
            {"by": "none"} | self._size(bool(ends)) | ends
            if ends or named(self._inputs, "limits", "pagers") or self._input("limits", *_NUMBERS)
            else None
        )

    @property
    def _unexplained(self) -> list[EndpointArgument]:
        """The optional arguments that are about nothing that a row has."""
        row = self._endpoint.payload.row.properties if self._endpoint.payload else {}
        words = {word for name in row for word in split(name)} - vocabulary("keys")
        return [
            one
            for leaf, one in self._inputs.items()
            if not one.required
            and not one.shape.choices
            and leaf not in row
            and words.isdisjoint(split(leaf))
            if not is_among(split(leaf), "searches", "technical") and one.shape.get("format") not in _TIMES
        ]

    def _by_echo(self) -> Data | None:
        """An argument whose next value the reply gives: `bookmark`, or `position` and `nextPosition`."""
        for one in self._unexplained:
            names = [f"next{squash(one.leaf)}", *([squash(one.leaf)] if one.shape.type == "string" else [])]
            paths = [path for path, shape in self._facts if squash(path[-1]) in names and shape.is_scalar]
            if paths and (size := self._input("page_sizes", *_NUMBERS)):
                pointer = {"param": self._sent(one), "next": _expression(paths[0])}
                return {"by": "cursor"} | pointer | {"size_param": self._sent(size)}
        return None

    def _by_defaults(self) -> Data | None:
        """Whatever they are called: a number that is 1 by default, beside a page's size."""
        numbers = [one for one in self._unexplained if type(one.shape.get("default")) is int]
        pages = [one for one in numbers if one.shape.get("default") == 1]
        sizes = [one for one in numbers if one.shape.get("default") in _USUAL_SIZES]
        if len(pages) != 1 or len(sizes) != 1 or pages[0].shape.description:
            return None
        size = {"size": sizes[0].shape.get("default"), "size_param": self._sent(sizes[0])}
        return {"by": "page", "param": self._sent(pages[0]), "first_page": 1} | size

    def _count(self) -> str | None:
        """With no pages to turn, a count beside the rows still shows whether they are all there."""
        counts = [p for p, shape in self._facts if shape.type == "integer" and not tells_of_the_call(p[-1])]
        may_have_pages = len(counts) == 1 and any(one.shape.type == "integer" for one in self._unexplained)
        return self._fact("row_counts", "integer") or (_expression(counts[0]) if may_have_pages else None)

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


def _counts_from_one(offset: EndpointArgument) -> bool:
    first = offset.shape.get("default")
    first = offset.shape.get("minimum") if first is None else first
    return str(first) == "1" if first is not None else says(offset.shape.description, "counts_from_one")


def _first_page(page: EndpointArgument) -> int | str:
    first = page.shape.get("default")
    first = page.shape.get("minimum") if first is None else first
    if str(first) in ("0", "1"):
        return int(first)
    if says(page.shape.description, "counts_from_zero"):
        return 0
    is_a_number = split(page.leaf)[-1] in vocabulary("numbers") - {"index", "number"}
    return 1 if is_a_number or says(page.shape.description, "counts_from_one") else "unknown"
