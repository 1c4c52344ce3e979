"""Where a reply's schema has its row or rows, inside whatever wraps them."""

from dataclasses import dataclass

from reach.inference.names import Words, is_short_for, named, singular, split, squash, vocabulary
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
        key = _wrapped(reply, noun, expects_one)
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
    return squash(name) in vocabulary("envelope") or not vocabulary("paging_words").isdisjoint(split(name))


def _wrapped(shape: Shape, noun: Words, expects_one: bool) -> str | None:
    """The property that holds what a wrapper wraps; None if this is no wrapper."""
    properties = shape.properties
    has_a_key = named(properties, "keys") or "".join([*noun, "id"]) in map(squash, properties)
    # A JSON-RPC reply and a bundle have ids of their own.
    if has_a_key and not named(properties, "keyed_wrappers"):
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
