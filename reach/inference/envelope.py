"""Where a reply's schema has its row or rows, inside whatever wraps them."""

from dataclasses import dataclass

from reach.inference.names import (
    Words,
    is_among,
    is_short_for,
    named,
    says,
    singular,
    split,
    squash,
    vocabulary,
)
from reach.inference.shape import Shape

MAX_WRAPPING = 4
# A wrapper may have this many fields of its own that are not known bookkeeping.
MAX_STRAY_FIELDS = 2


@dataclass(frozen=True)
class Payload:
    """The rows of a reply, or its one row."""

    path: tuple[str, ...]
    row: Shape
    many: bool
    # The key under which each item of the list holds its row, as `node` in a list of edges.
    inner: str | None = None

    @property
    def place(self) -> str:
        """Where the rows are, as a read's `rows` says it."""
        return ".".join(self.path) + (f"[].{self.inner}" if self.inner else "")


def payload_of(reply: Shape, noun: Words = (), expects_one: bool = False) -> Payload | None:
    """None if the reply is a scalar, a list of scalars, only a status, or not described at all."""
    path: tuple[str, ...] = ()
    for _ in range(MAX_WRAPPING):
        if reply.type == "array":
            if reply.item.type not in ("object", None):
                return None
            inner = _item_wrapped(reply.item, noun)
            return Payload(path, reply.item.properties[inner] if inner else reply.item, True, inner)
        key = _wrapped(reply, noun, expects_one) or _wrapped_by_structure(reply, noun, expects_one)
        if key is None:
            break
        path, reply = (*path, key), reply.properties[key]
    is_open = bool(path) and expects_one and reply.type in ("object", None) and not reply.properties
    content = set(map(squash, reply.properties)) - vocabulary("envelope") - vocabulary("holders")
    return Payload(path, reply, False) if content or is_open else None


def _item_wrapped(item: Shape, noun: Words) -> str | None:
    """The property that holds the row, where a list's items only wrap their rows."""
    own = [name for name in item.properties if not _is_bookkeeping(name) and not named([name], "item_facts")]
    if len(own) != 1 or item.properties[own[0]].type != "object" or not item.properties[own[0]].properties:
        return None
    is_a_wrapper = len(item.properties) == 1 or named(own, "item_holders")
    return own[0] if is_a_wrapper or is_short_for(noun, singular(split(own[0]))) else None


def _is_bookkeeping(name: str) -> bool:
    is_about_pages = not vocabulary("paging_words").isdisjoint(split(name))
    return name.startswith("@") or squash(name) in vocabulary("envelope") or is_about_pages


def _wrapped(shape: Shape, noun: Words, expects_one: bool) -> str | None:
    """The property that holds what a wrapper wraps; None if this is no wrapper."""
    properties = shape.properties
    has_a_key = named((name for name in properties if name[:1] != "@"), "keys") or "".join(
        [*noun, "id"]
    ) in map(squash, properties)
    # A JSON-RPC reply and a bundle have ids of their own.
    is_all_bookkeeping = all(_is_bookkeeping(n) or named([n], "keys", "holders") for n in properties)
    is_a_reply = is_all_bookkeeping and named(properties, "statuses") and named(properties, "holders")
    if has_a_key and not (is_a_reply or named(properties, "keyed_wrappers")):
        return None
    objects = [name for name, inner in properties.items() if inner.item.type in ("object", None)]
    by_noun = next((name for name in objects if is_short_for(noun, singular(split(name)))), None)
    inner = [
        name for name in objects if name == by_noun or not _is_bookkeeping(name) or named([name], "holders")
    ]
    own = [name for name in properties if name not in inner and not _is_bookkeeping(name)]
    found = by_noun or named(inner, "holders")
    # A pager may have many fields, and a name for each that no list knows.
    is_a_page = (
        not expects_one and found and properties[found].type == "array" and named(properties, "totals")
    )
    if found and (len(own) <= MAX_STRAY_FIELDS or is_a_page):
        # A record may hold a list called `items`, or `room_photos`.
        is_a_part = expects_one and bool(own) and properties[found].type == "array"
        return None if is_a_part else found
    described = [name for name in inner if properties[name].item.properties]
    lists = [name for name in described if properties[name].type == "array"]
    has_a_count = not expects_one and named(properties, "totals", "counts_rows") is not None
    is_counted = has_a_count and len(own) <= min(MAX_STRAY_FIELDS, sum(map(_is_bookkeeping, properties)) - 2)
    if len(lists) == 1 and (not own or is_counted) and (not expects_one or len(described) == 1):
        return lists[0]
    has_status = named(properties, "statuses") is not None
    return described[0] if len(described) == 1 and len(own) <= MAX_STRAY_FIELDS * has_status else None


def _wrapped_by_structure(shape: Shape, noun: Words, expects_one: bool, depth: int = 0) -> str | None:
    """Whatever the names: the one property that leads to rows, in an object that is no row itself."""
    if depth == MAX_WRAPPING or is_among(noun[-1:], "reports") or _is_a_row(shape, noun, expects_one):
        return None
    lists = {
        n: one.item for n, one in shape.properties.items() if one.type == "array" and one.item.properties
    }
    lists = {name: row for name, row in lists.items() if not is_among(split(name)[-1:], "side_lists")}
    objects = {
        name: inner
        for name, inner in shape.properties.items()
        if inner.type == "object" and inner.properties and not is_among(split(name)[-1:], "side_objects")
    }
    beside = [one for name, one in shape.properties.items() if one.is_scalar and not tells_of_the_call(name)]
    if expects_one:
        found = [name for name, row in objects.items() if _has_a_key(row)]
        return found[0] if len(found) == 1 and len(beside) <= MAX_STRAY_FIELDS and not lists else None
    only_counts = all(one.type in ("integer", "boolean") for one in beside)
    found = [name for name, row in lists.items() if only_counts or _has_a_key(row)]
    found = found or [n for n, one in objects.items() if _wrapped_by_structure(one, noun, False, depth + 1)]
    return found[0] if len(found) == 1 else None


def _has_a_key(row: Shape) -> bool:
    scalars = (
        split(name) for name, one in row.properties.items() if one.is_scalar and not tells_of_the_call(name)
    )
    return any(is_among(said[-1:], "keys", "identifier_endings") for said in scalars) or any(
        says(one.description, "key_heading") for one in row.properties.values()
    )


def tells_of_the_call(name: str) -> bool:
    """Whether it tells of the call, as `retCode` and `traceNo` do."""
    said = split(name)
    return _is_bookkeeping(name) or (is_among(said[:1], "call_words"))


def _is_a_row(shape: Shape, noun: Words, expects_one: bool) -> bool:
    """Whether it has a key or a name of its own."""
    own = [
        name for name, inner in shape.properties.items() if inner.is_scalar and not tells_of_the_call(name)
    ]
    keys = (split(name)[:-1] for name in own if is_among(split(name)[-1:], "keys", "identifier_endings"))
    return bool(named(own, "keys", "labels")) or any(expects_one or is_short_for(key, noun) for key in keys)
