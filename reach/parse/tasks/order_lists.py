"""Read an order that pairs several rows with a value each: "assign 4 to Piet and 5 to Noor"."""

from dataclasses import replace
from itertools import pairwise

from reach.parse.tasks.follow_ups import merged
from reach.parse.tasks.order_readings import order_readings, orders_about
from reach.parse.tasks.ranking import best_reading, likely_resources
from reach.parse.tasks.readings import Reader, Reading
from reach.parse.tasks.segments import Segment
from reach.types.task import Task

MAX_PAIRS = 10
_VALUES = ("name", "number", "time", "code", "literal")


async def paired_orders(reader: Reader) -> list[Reading] | None:
    """A task for each pair, if the first is a whole order and each other says just what that one says."""
    first, *others = _parts(reader)
    if not 0 < len(others) < MAX_PAIRS or not all(
        _count_values(reader, part) > 1 for part in (first, *others)
    ):
        return None
    opening = replace(reader, segments=[first])
    resources = likely_resources(reader.linked, [first], reader.conversation)
    best = await best_reading(orders_about(opening, resources), reader.tables)
    if best is None or best[0].unused or not best[0].task.values:
        return None
    found, base = [best[0]], best[0].task
    for part in others:
        following = replace(reader, segments=[part], conversation=replace(reader.conversation, base=base))
        readings = (
            replace(
                reading, task=merged(base, reading.task, reader.tables.schema, corrects=True), plain=False
            )
            for reading in order_readings(following, base.resource, base.verb or "")
            if not reading.unused
            and _is_parallel(base, reading.task)
            and not _are_lines(reader, reading.task)
        )
        if (best := await best_reading(readings, reader.tables)) is None:
            return None
        found.append(best[0])
    return found


def _parts(reader: Reader) -> list[Segment]:
    """The segments, cut again at each "and". Only the first may have a verb."""
    found = reader.linked.meanings.items()
    joints = {
        start for (start, _), meanings in found if any(m.kind == "mark" and m.name == "and" for m in meanings)
    }
    parts = [
        replace(segment, start=start, end=end)
        for segment in reader.segments
        for start, end in pairwise(
            sorted({segment.start, segment.end} | joints & {*range(segment.start, segment.end)})
        )
    ]
    if any(part.mood not in ("order", "fragment") for part in parts):
        return parts[:1]
    return [parts[0], *(replace(part, mood="fragment", verbs_at=set()) for part in parts[1:])]


def _count_values(reader: Reader, part: Segment) -> int:
    """How many stretches of a part, none overlapping, could be a row or a value."""
    count, reached = 0, part.start
    for start, end in sorted(reader.linked.meanings, key=lambda span: span[1]):
        if (
            reached <= start
            and end <= part.end
            and any(m.kind in _VALUES for m in reader.linked.meanings[start, end])
        ):
            count, reached = count + 1, end
    return count


def _is_parallel(first: Task, other: Task) -> bool:
    if first.query.where:
        return bool(other.query.where) and other.values.keys() == first.values.keys()
    return len(other.values) > 1 and other.values.keys() <= first.values.keys()


def _are_lines(reader: Reader, task: Task) -> bool:
    """Whether the values are those of one line of a list that a single call takes, as an order's are."""
    contract = reader.tables.catalog.capabilities[
        reader.tables.schema.verb(task.resource, task.verb or "").capability
    ]
    properties = contract.params.get("properties", {})
    return any("." in name and "items" in properties.get(name.partition(".")[0], {}) for name in task.values)
