"""Try a task on the rows, to tell readings apart. No write is made."""

from reach.errors import InputError
from reach.plan.row_writes import NoWrite
from reach.plan.task_writes import WritePlanner
from reach.plan.tasks import selections_in
from reach.query.evaluate import Row
from reach.query.fetching import NeedsCondition, OutOfReads, ReadFailed
from reach.query.tables import Tables
from reach.query.trial import MAX_TRIED_ROWS, FieldChange, Trial, TryTask
from reach.types.task import Task

# Two results are taken to be the same if they are as long, and open with the same rows.
COMPARED_ROWS = 30
# An order for one row is not worked out for every row that it might mean.
FEW_WRITES = 3


def trials_on(tables: Tables, spare_reads: int) -> TryTask:
    """Tries each task once. One that would take more reads than are left of these has `failed`."""
    tried: dict[str, Trial] = {}
    most_reads = tables.fetcher.reads_made + spare_reads

    async def try_task(task: Task) -> Trial:
        if (key := task.model_dump_json()) not in tried:
            with tables.fetcher.at_most(most_reads):
                tried[key] = await _tried(tables, task)
        return tried[key]

    return try_task


async def _tried(tables: Tables, task: Task) -> Trial:
    if any(rows.goal is not None for rows in selections_in(task)):
        # It is about rows that an earlier task has yet to make.
        return Trial("untried", task.model_dump_json())
    if len(tables.seen(task.resource)) > MAX_TRIED_ROWS:
        return Trial("failed")
    try:
        return await (_order(tables, task) if task.verb else _question(tables, task))
    except NoWrite as reason:
        # Whatever the order was to do, the user is shown the same rows.
        about = _keys(tables, reason.resource, reason.rows)
        which = () if reason.why == "several" else (task.verb, reason.argument)
        return Trial(reason.why, (reason.why, reason.resource, about, *which), reason.rows)
    except (NeedsCondition, ReadFailed, InputError, OutOfReads):
        return Trial("failed")


async def _question(tables: Tables, task: Task) -> Trial:
    query = task.query
    result = (await tables.select(task.resource, query)).result
    shown = result.rows[:COMPARED_ROWS]
    given = str(shown) if query.gives_figures else _keys(tables, task.resource, shown)
    effect = task.resource, result.total, given, frozenset(query.fields), query.distinct
    return Trial("answered", effect, result.matched if query.gives_figures else result.rows)


async def _order(tables: Tables, task: Task) -> Trial:
    most = tables.catalog.settings.limits.max_bulk_rows if task.many else FEW_WRITES
    writes = await WritePlanner(task, tables, {}, most).writes()
    calls = [write.arguments for write in writes]
    capability = tables.schema.verb(task.resource, task.verb or "").capability
    return Trial(
        "ready",
        (capability, frozenset(str(sorted(call.items())) for call in calls)),
        [write.row for write in writes if write.row],
        calls,
        [FieldChange(c.argument.field, c.before, c.after) for c in writes[0].changes if c.argument.field],
    )


def _keys(tables: Tables, resource: str, rows: list[Row]) -> tuple[str, ...]:
    key = tables.schema.resource(resource).key or ""
    return tuple(str(row.get(key, row)) for row in rows[:COMPARED_ROWS])
