"""Find the field that a word of a question asks for, through references if need be."""

from reach import lang
from reach.parse.tasks.amounts import gap_of, is_numeric
from reach.parse.tasks.conditions import Description
from reach.parse.tasks.frame import HOP, Frame, Item


def first_field(rows: Description, items: list[Item], *, numeric: bool = False) -> str | None:
    """The first field, or related resource, among these items; its words are used up."""
    for item in items:
        path = field_asked(rows, item, numeric) if item.role is None else None
        if path:
            return path
    return None


def field_asked(rows: Description, item: Item, numeric: bool = False, under: str = "") -> str | None:
    """The path that an item asks for, with its words used up; with `under`, one beyond that reference."""
    frame, resource = rows.frame, rows.resource
    if item.mark("open") and not item.place:
        return None
    neighbours = [other for other in frame.around(item, 2) if other.role is None]
    options = []
    for quality, path, meaning in frame.paths(item, resource):
        if not path.startswith(under):
            continue
        # "The comments" are rows, though a field of that name counts them.
        of_rows = (
            frame.linked.best_at(item.end - 1, item.end, "resource") >= max(meaning.quality - 0.02, 0.9)
            and not numeric
            and not frame.names_resource(item, resource)
        )
        is_an_amount = is_numeric(frame, resource, path)
        if (of_rows and (is_an_amount or meaning.quality < 0.8)) or (numeric and not is_an_amount):
            continue
        if numeric and any(step.attribute.many for step in frame.schema.steps(resource, path)):
            continue
        # Words of one field's name may stand apart, and a resource's word says whose field is meant.
        allies = [
            o
            for o in neighbours
            if meaning.quality < 0.9
            and not frame.names_resource(o, resource) > 0.9
            and any(
                p == path and 0.6 * bool(o.mark("sum")) < m.quality < 0.9
                for _, p, m in frame.paths(o, resource)
            )
        ]
        owners = [
            o
            for o in neighbours
            if meaning.resource != resource
            and (
                frame.names_resource(o, meaning.resource) > max(0.55, frame.names_resource(o, resource))
                or _is_whose(frame, item, o, meaning.resource)
            )
        ]
        allies += [o for o in neighbours if o.mark("gap") and path == gap_of(frame, resource)]
        # An amount of other rows is seldom what is added up or ranked.
        far = 2 * HOP * (numeric and not rows.is_own(path) and not rows.is_pinned)
        options.append(
            (
                quality - far + 0.3 * len(allies[:1]) + 0.3 * len(owners[:1]),
                quality,
                path,
                allies + owners[:1],
            )
        )
    routes = frame.schema.routes_from(resource)
    for meaning in item.of("resource") if not (numeric or under) else ():
        if meaning.resource != resource and meaning.resource in routes:
            path = routes[meaning.resource][0]
            quality = meaning.quality - HOP * (path.count(".") + 1)
            options.append((quality, quality, path, []))
    if not options or (
        any(
            other.of("number") and other.role is None and other.of("number")[0].data.in_words
            for other in frame.before(item)
        )
        and item.of("resource")
    ):
        return None
    score, quality, path, others = max(options, key=lambda option: option[0])
    named = frame.names_resource(item, resource)
    is_the_subject = (
        named > 0.6
        and score < 0.9
        and not numeric
        and not rows.is_pinned
        and not any(frame.names_resource(o, resource) > named for o in frame.items)
    )
    # An everyday word is too little of a flag's name: the "requests" of "has pull requests".
    least = 0.85 if frame.schema.attribute(resource, path).type == "boolean" else 0.6
    if named > score - 0.05 or is_the_subject or (item.of("light") and score < least):
        return None
    if not numeric and frame.schema.attribute(resource, path).refers_to:
        # "The doctor's room" is one field, and not two.
        beyond = next(
            (
                o
                for o in neighbours
                if any(
                    p.startswith(f"{path}.") and q > 0.4
                    for q, p, _ in frame.paths(o, resource)[:4]
                    if q > frame.paths(o, resource)[0][0] - 0.3
                )
            ),
            None,
        )
        if beyond and not any(
            i.mark("and") for i in frame.items[min(item.place, beyond.place) : max(item.place, beyond.place)]
        ):
            frame.take(item, "field", path, quality)
            return field_asked(rows, beyond, under=f"{path}.")
    for used in (item, *others):
        frame.take(used, "field", path, quality + 0.1 * bool(others))
    return path


def _is_whose(frame: Frame, asked: Item, other: Item, resource: str) -> bool:
    """In "the phone of the foreman", the phone is that of the row which has a foreman."""
    is_its_own = any(
        m.resource == resource
        and m.quality > 0.9
        and not (m.verb or frame.schema.attribute(resource, m.name).refers_to)
        for m in other.of("field")
    )
    between = frame.linked.low(asked.end, other.start)
    return is_its_own and bool(lang.pattern("order_words.field_of").fullmatch(between))
