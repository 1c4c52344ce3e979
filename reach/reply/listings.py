"""A query's result in words: the answer first, with what was applied, and then the few rows that matter."""

from decimal import Decimal
from typing import Any

from reach.catalog.resource import Attribute
from reach.query.clauses import comparisons, conjuncts
from reach.query.evaluate import Row
from reach.query.schema import LABEL, by_prominence
from reach.query.tables import Found
from reach.reply.cells import Cells
from reach.reply.conditions import described, with_conditions
from reach.types.query import Query
from reach.types.task import Focus, Resolution

MAX_FOR_A_PEER = 200
MAX_FOR_A_MODEL = 50
MAX_ROWS = 10
# Lines of figures are short, so more of them are shown.
MAX_GROUPS = 25
MAX_RECORD_FIELDS = 16


async def word_result(
    cells: Cells, resource: str, query: Query, found: Found, *, for_a_model: bool = False
) -> Resolution:
    """The answer to a read. A peer, and a model that asked for it, get more rows than its text shows."""
    has_peers = any(contract.delegates for contract in cells.phrases.catalog.capabilities.values())
    most = MAX_FOR_A_PEER if has_peers else MAX_FOR_A_MODEL if for_a_model else MAX_ROWS
    resolution = await (
        _figures(cells, resource, query, found)
        if query.gives_figures
        else _rows(cells, resource, query, found, most)
    )
    resolution.complete = found.complete
    return resolution


async def _rows(cells: Cells, resource: str, query: Query, found: Found, most: int) -> Resolution:
    say, result = cells.phrases.say, found.result
    rows = [*result.rows, *result.ties]
    total = len(rows) + query.offset if query.limit else result.total
    shown, lines = rows[:MAX_ROWS], []
    paths = _columns(cells, resource, query, total)
    await cells.prepare(resource, shown, paths)
    if further := rows[MAX_ROWS:most]:
        await cells.prepare(resource, further, paths)
    things = described(cells, resource, query.where)
    if not shown:
        lines.append(say("no_such_rows", things=things))
    elif query.limit and query.order_by:
        lines.append(say("ranked", things=things, order=_order(cells, resource, query)))
    elif total > 1 or not query.fields:
        lines.append(say("rows", counted=_counted(cells, resource, query, total)))
    for row in shown:
        if query.distinct and query.fields:
            text = ", ".join(cells.cell(resource, path, row) or say("empty_value") for path in query.fields)
        else:
            text = cells.line(resource, row, paths, query.fields)
        lines.append(f"- {text}" if total > 1 else text)
    if query.offset and shown:
        lines.append(say("later_rows", first=query.offset + 1, last=query.offset + len(shown), total=total))
    elif total > len(shown):
        lines.append(say("first_rows", shown=len(shown), total=total))
    if not found.complete:
        lines.append(say("some_rows", things=cells.things(resource)))
    whole = total == len(shown) and not query.distinct and bool(shown)
    pins = [cells.tables.pin(resource, row) for row in shown]
    return Resolution(
        state="answered",
        text=_sentence("\n".join(lines)),
        rows=[compact(cells, resource, row, paths) for row in shown],
        further_rows=[compact(cells, resource, row, paths) for row in further],
        total=total,
        focus=Focus(resource=resource, rows=pins, where=None if whole else query.where),
    )


def _columns(cells: Cells, resource: str, query: Query, total: int) -> list[str]:
    """What was asked for, and what the rows are ordered by; with nothing asked for, the usual fields."""
    owner = cells.schema.resource(resource)
    ordered = [name.removeprefix("-") for name in query.order_by]
    if query.distinct and query.fields:
        return list(query.fields)
    if query.fields:
        unnamed = not owner.label or (
            total > 1
            and LABEL not in query.fields
            and not set(owner.label) & set(query.fields)
            and any(field.refers_to for field in owner.fields.values())
        )
        references = [
            n
            for n in cells.shown_fields(resource)
            if unnamed
            and n in owner.fields
            and (owner.fields[n].refers_to or owner.fields[n].identifies or n == owner.time)
        ]
        said = [
            n
            for n in cells.shown_fields(resource)
            if not owner.label and n in owner.fields and owner.fields[n].format == "prose"
        ]
        return list(dict.fromkeys([*query.fields, *ordered, *references[:3], *said[:1]]))
    if total == 1:
        useful = [n for n in by_prominence(owner) if owner.fields[n].format != "url" and n != owner.key]
        useful = [n for n in useful if not owner.fields[n].true_of]
        # Flags come last: a record may have dozens.
        useful = sorted(
            useful,
            key=lambda n: (
                n not in owner.show,
                owner.fields[n].format != "prose",
                owner.fields[n].type == "boolean",
            ),
        )
        return list(dict.fromkeys([*ordered, *useful]))[:MAX_RECORD_FIELDS]
    settled = {c.field for c in conjuncts(query.where) if c.op == "eq" and not c.among}
    settled |= {name.removesuffix(f".{LABEL}") for name in settled if name}
    compared = [c.field or "" for c in comparisons(query.where) if c.op in ("lt", "lte", "gt", "gte")]
    others = [c.other for c in comparisons(query.where) if c.other]
    usual = [
        n
        for n in cells.shown_fields(resource)
        if n not in settled or (n in owner.fields and owner.fields[n].many)
    ]
    return list(dict.fromkeys([*usual, *ordered, *compared, *others]))


def compact(cells: Cells, resource: str, row: Row, paths: list[str]) -> dict[str, Any]:
    """A row for a model: its key as stored, and the rest in words."""
    owner = cells.schema.resource(resource)
    names = dict.fromkeys([*filter(None, [owner.within]), *owner.label, *paths])
    found = {name: text for name in names if (text := cells.cell(resource, name, row))}
    return (
        (
            {owner.key: cells.tables.column(resource, owner.key).get(row)}
            | found
            | {owner.key: cells.tables.column(resource, owner.key).get(row)}
        )
        if owner.key
        else found
    )


def _counted(cells: Cells, resource: str, query: Query, count: int) -> str:
    counted = cells.phrases.say("counted", count=count, things=cells.things(resource, count))
    return with_conditions(cells, counted, resource, query.where)


def _order(cells: Cells, resource: str, query: Query) -> str:
    return ", ".join(_figure_name(cells, resource, query, name.removeprefix("-")) for name in query.order_by)


async def _figures(cells: Cells, resource: str, query: Query, found: Found) -> Resolution:
    say, result = cells.phrases.say, found.result
    if not found.complete:
        return Resolution(state="answered", text=say("no_figures_over_a_part", things=cells.things(resource)))
    groups = [*result.rows, *result.ties]
    await cells.prepare(resource, result.matched, query.group_by) if query.group_by else None
    shown = [
        {
            name: cells.value(_holds(cells, resource, query, name), value) or say("empty_value")
            for name, value in group.items()
        }
        for group in groups[:MAX_GROUPS]
    ]

    def figures(group: dict[str, str], skip: tuple[str, ...]) -> str:
        named = (
            say("labelled", name=_figure_name(cells, resource, query, n), value=v)
            for n, v in group.items()
            if n not in skip
        )
        return cells.phrases.raw("group_separator").join(named)

    counted = _counted(cells, resource, query, len(result.matched))
    focus = Focus(resource=resource, where=query.where)
    if query.group_by and shown:
        names = ", ".join(cells.heading(resource, path) for path in query.group_by)
        lines = [say("groups", things=described(cells, resource, query.where), names=names)]
        for group in shown:
            name = ", ".join(group[path] for path in query.group_by)
            rest = (
                group["count"]
                if list(group)[len(query.group_by) :] == ["count"]
                else figures(group, query.group_by)
            )
            lines.append(f"- {say('labelled', name=name, value=rest)}")
        if len(groups) == 2 and len(query.statistics) == 1 and query.sum and not query.limit:
            name = f"sum_{query.sum[0]}"
            apart = cells.value(_holds(cells, resource, query, name), abs(groups[0][name] - groups[1][name]))
            lines.append(say("apart", value=apart))
        elif len(query.sum) == 1 and len(groups) > 2 and not (query.limit or query.having):
            name = f"sum_{query.sum[0]}"
            whole = float(sum(Decimal(str(group[name] or 0)) for group in groups))
            lines.append(say("in_all", value=cells.value(_holds(cells, resource, query, name), whole)))
        if len(groups) > len(shown):
            lines.append(say("trimmed", shown=len(shown), total=len(groups)))
        text = "\n".join(lines)
        focus = _leader(cells, resource, query, groups) or focus
    elif query.group_by or (query.statistics and not result.matched):
        text = say("no_such_rows", things=described(cells, resource, query.where))
    elif query.distinct and query.fields:
        names = ", ".join(cells.plural(cells.heading(resource, path)) for path in query.fields)
        text = say(
            "different", counted=described(cells, resource, query.where), count=shown[0]["count"], names=names
        )
    elif query.statistics:
        text = say("figures", counted=counted, figures=figures(shown[0], ("count",)))
    else:
        text = say("just_counted", counted=counted)
    if len(result.matched) == 1:
        focus = Focus(resource=resource, rows=[cells.tables.pin(resource, result.matched[0])])
    return Resolution(state="answered", text=_sentence(text), rows=shown, total=len(groups), focus=focus)


def _leader(cells: Cells, resource: str, query: Query, groups: list[Row]) -> Focus | None:
    """After "which doctor has the most…", "she" is that doctor."""
    attribute = cells.schema.attribute(resource, query.group_by[0])
    target = cells.schema.target(attribute)
    if len(groups) != 1 or target is None or target.within:
        return None
    row = cells.tables.row_by(attribute, groups[0][query.group_by[0]])
    return Focus(resource=target.id, rows=[cells.tables.pin(target.id, row)])


def _holds(cells: Cells, resource: str, query: Query, name: str) -> Attribute:
    fields = {f"{statistic}_{path}": path for statistic, path in query.statistics}
    if name == "count" and name not in query.group_by:
        return Attribute(type="integer")
    return cells.schema.attribute(resource, fields.get(name, name))


def _figure_name(cells: Cells, resource: str, query: Query, name: str) -> str:
    for statistic, path in query.statistics:
        if name == f"{statistic}_{path}":
            return cells.phrases.say(f"figure_{statistic}", name=cells.heading(resource, path))
    return (
        cells.phrases.say("figure_count")
        if name == "count" and query.gives_figures
        else cells.heading(resource, name)
    )


def _sentence(text: str) -> str:
    return text[:1].upper() + text[1:] if text.partition(" ")[0].islower() and "\n" in text else text
