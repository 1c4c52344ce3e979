"""Give one call several lines, each a row and its quantity: "30 tulips and 18 roses"."""

from reach.parse.tasks.argument_values import candidates
from reach.parse.tasks.arguments import Filling
from reach.query.effects import lines_of
from reach.query.schema import LABEL, kinds_of_field
from reach.types.task import Value


def fill_lines(filling: Filling) -> None:
    """Each name must be one row's, and all must have their numbers on the same side."""
    frame, arguments = filling.frame, filling.arguments
    is_a_list = frame.has("and") or len(filling.segments) > 1
    if filling.verb.kind != "create" or filling.base or not is_a_list:
        return
    members = lines_of(frame.tables.catalog.capabilities[filling.verb.capability].params, arguments)
    things = [name for name in members if arguments[name].refers_to]
    counts = [name for name in members if "quantity" in kinds_of_field(name, arguments[name])]
    if len(things) != 1 or len(counts) != 1:
        return
    named = {
        item: m.values
        for item in frame.free()
        for m in item.of("name")
        if (m.resource, m.name) == (arguments[things[0]].refers_to, LABEL) and m.quality > 0.7
    }
    if len(named) < 2 or any(len(labels) > 1 for labels in named.values()):
        return
    for side in (frame.before, frame.after):
        numbers = [other for item in named for other in side(item) if not (other.role or other in named)]
        said = [each.value.value for item in numbers for each in candidates(filling, item, counts[0])]
        if len(said) == len(numbers) == len(named):
            filling.give(things[0], Value(value=[labels[0] for labels in named.values()]), *named)
            filling.give(counts[0], Value(value=said), *numbers)
            return
