"""What is going on with a row: the unfinished rows that refer to it, such as a tool's open loan."""

from contextlib import suppress

from reach.errors import InputError
from reach.query.clauses import not_ended
from reach.query.evaluate import Row
from reach.query.fetching import NeedsCondition, ReadFailed
from reach.query.schema import LABEL
from reach.reply.cells import Cells
from reach.types.query import Clause, Query

# How many resources are read.
MAX_READ = 2


async def current_lines(cells: Cells, resource: str, row: Row) -> list[str]:
    """The earliest such row of each kind. Those that cannot be read are left out."""
    schema, lines = cells.schema, []
    ways = [
        (other, name, by)
        for other in schema.resources.values()
        if other.id != resource and other.reads and other.time and not_ended(schema, other.id)
        if "person" not in schema.kinds(other.id, "")
        for name in schema.routes_from(other.id).get(resource, ())[:1]
        if name in other.fields and (by := other.fields[name].by or schema.resource(resource).key)
    ]
    # What lasts for a period is likeliest to go on now.
    for other, name, by in sorted(ways, key=lambda way: not way[0].until)[:MAX_READ]:
        its = Clause(field=name, value=cells.tables.column(resource, by).get(row))
        query = Query(where=(its, *not_ended(schema, other.id)), order_by=(other.time or LABEL,), limit=1)
        usual = dict.fromkeys([*schema.fields_of_kind(other.id, "place")[:1], *cells.shown_fields(other.id)])
        paths = [path for path in usual if path != name]
        with suppress(ReadFailed, NeedsCondition, InputError):
            found = (await cells.tables.select(other.id, query)).result.rows
            await cells.prepare(other.id, found, paths)
            lines += [
                cells.phrases.say(
                    "current", thing=cells.things(other.id, 1), row=cells.line(other.id, one, paths)
                )
                for one in found
            ]
    return lines
