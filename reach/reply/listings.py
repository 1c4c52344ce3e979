"""A query's result in words: the answer first, with what was applied, and then the few rows that matter."""

from collections import Counter
from decimal import Decimal
from functools import partial
from typing import Any

from reach import lang
from reach.catalog.resource import Attribute, Resource
from reach.query.clauses import comparisons, conjuncts, equal_values, paths_in
from reach.query.evaluate import Row, evaluate
from reach.query.schema import LABEL, by_prominence, joined
from reach.query.tables import Found
from reach.query.tokens import spelled_out
from reach.query.values import as_text
from reach.reply.cells import Cells, field_among
from reach.reply.conditions import conditions, described, with_conditions
from reach.reply.current_rows import current_lines
from reach.reply.totals import apart, difference, sum_of, worth
from reach.rows import field_of
from reach.types.query import Clause, Query
from reach.types.task import Focus, Resolution

MAX_FOR_A_PEER = 200
MAX_FOR_A_MODEL = 50
MAX_ROWS = 10
# Lines of figures are short, so more of them are shown.
MAX_GROUPS = 25
MAX_RECORD_FIELDS = 16
MAX_ASKED = 3
MAX_TELLING_APART = 2
MAX_PERIODS = 4
_SHOWN_TESTS = ("lt", "lte", "gt", "gte", "contains", "not_null")


async def word_result(
    cells: Cells, resource: str, query: Query, found: Found, *, for_a_model: bool = False
) -> Resolution:
    """The answer to a read. A peer, and a model that asked for it, get more rows than its text shows."""
    has_peers = cells.phrases.catalog.has_peers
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
    asks_of_one = query.beside == "current" and total == len(rows) == 1
    current = await current_lines(cells, resource, rows[0]) if asks_of_one else []
    # Beside the rows that hold the answer, the usual fields are enough.
    paths = _columns(cells, resource, query, total + (bool(current) and not query.fields))
    paths += _telling_apart(cells, resource, query, shown, paths)
    await cells.prepare(resource, shown, paths)
    if further := rows[MAX_ROWS:most]:
        await cells.prepare(resource, further, paths)
    things = described(cells, resource, query.where)
    if not shown:
        lines.append(say("no_such_rows", things=things))
    elif query.limit and query.order_by:
        lines.append(say("ranked", things=things, order=_order(cells, resource, query)))
    elif total > 1 or not (query.fields or _only_names(cells, resource, query)):
        lines.append(say("rows", counted=_counted(cells, resource, query, total)))
    # Past a few, the fields are the usual ones, given because the one that was asked for is a guess.
    asked = query.fields if len(query.fields) <= MAX_ASKED else query.fields[:1]
    labels = Counter(cells.tables.label(resource, row) for row in shown)
    for row in shown:
        if query.distinct and query.fields:
            text = cells.listed(
                cells.cell(resource, path, row) or say("empty_value") for path in query.fields
            )
        else:
            text = cells.line(
                resource, row, paths, asked, numbered=labels[cells.tables.label(resource, row)] > 1
            )
        lines.append(f"- {text}" if total > 1 else text)
    lines += current
    if query.offset and shown:
        lines.append(say("later_rows", first=query.offset + 1, last=query.offset + len(shown), total=total))
    elif total > len(shown):
        others = [] if query.distinct or total > 2 * MAX_ROWS else rows[MAX_ROWS:]
        if others and all(titles := [cells.title(resource, row) for row in others]):
            lines.append(say("other_rows", names=cells.listed(titles)))
        lines.append(say("first_rows", shown=len(shown), total=total))
    if found.complete and not (query.limit or query.distinct):
        if value := worth(cells, resource, query, result.matched):
            lines.insert(0, say("worth", value=value))
        lines += _in_all(cells, resource, query, result.matched)
    if apart := difference(cells, resource, query, rows):
        lines.append(say("apart", value=apart))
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


def _in_all(cells: Cells, resource: str, query: Query, rows: list[Row]) -> list[str]:
    """What the amount that was asked for first comes to."""
    name, *others = query.fields or ("",)
    if len(rows) < 2 or not (name and (value := sum_of(cells, resource, name, rows))):
        return []
    if set(others) & set(cells.schema.measures(resource)):
        value = cells.phrases.say("labelled", name=cells.heading(resource, name), value=value)
    note = _dropped(cells, resource, Query(where=query.where, sum=(name,)), rows)
    return [cells.phrases.say("in_all", value=value), *filter(None, [note])]


def _telling_apart(cells: Cells, resource: str, query: Query, rows: list[Row], paths: list[str]) -> list[str]:
    """Where rows share a name, the first texts in which they differ."""
    owner, labels = cells.schema.resource(resource), {cells.tables.label(resource, row) for row in rows}
    if not query.fields or query.distinct or None in labels or len(labels) == len(rows):
        return []
    texts = (n for n in cells.shown_fields(resource) if n in owner.fields and n not in (*paths, *owner.label))
    texts = (n for n in texts if owner.fields[n].type == "string" or owner.fields[n].refers_to)
    return [n for n in texts if len({str(field_of(row, n)) for row in rows}) > 1][:MAX_TELLING_APART]


def _only_names(cells: Cells, resource: str, query: Query) -> bool:
    """Whether the conditions only say which row, so that the row itself repeats them."""
    owner = cells.schema.resource(resource)
    cited = (
        LABEL,
        owner.key,
        *owner.label,
        *(name for name, field in owner.fields.items() if field.identifies),
    )
    return bool(query.where) and all(c.field in cited and c.op == "eq" for c in conjuncts(query.where))


def _context(cells: Cells, resource: str, query: Query, total: int) -> list[str]:
    """What is shown beside the fields that were asked for, so that the reader knows which row each is of."""
    owner = cells.schema.resource(resource)
    usual = [name for name in cells.shown_fields(resource) if name in owner.fields]
    has_a_name = bool(owner.label) and not all(
        n in owner.fields and owner.fields[n].identifies for n in owner.label
    )
    if total == 1 and any("reason" in cells.schema.kinds(resource, path) for path in query.fields):
        # Why it is so may be told in any of several fields.
        usual += cells.schema.fields_of_kind(resource, "reason")
        return [name for name in usual if "reason" in cells.schema.kinds(resource, name) or not has_a_name]
    # What was asked for is which rows they are.
    asks_for_texts = all(cells.schema.attribute(resource, path).format == "prose" for path in query.fields)
    if (query.limit and query.order_by) or (total > 1 and not has_a_name and asks_for_texts):
        return usual
    if has_a_name and (total == 1 or LABEL in query.fields or set(owner.label) & set(query.fields)):
        return []
    if owner.label and _only_names(cells, resource, query):
        return []
    naming = [n for n in usual if owner.fields[n].refers_to or owner.fields[n].identifies or n == owner.time]
    if has_a_name and not any(field.refers_to for field in owner.fields.values()):
        return []
    return [*naming[:3], *[n for n in usual if owner.fields[n].format == "prose"][:1]]


def _columns(cells: Cells, resource: str, query: Query, total: int) -> list[str]:
    """What was asked for, and what the rows are ordered by; with nothing asked for, the usual fields."""
    owner = cells.schema.resource(resource)
    ordered = [name.removeprefix("-") for name in query.order_by]
    settled = {c.field for c in conjuncts(query.where) if c.op == "eq" and not c.among}
    settled |= {name.removesuffix(f".{LABEL}") for name in settled if name}
    settled -= {name for name, field in owner.fields.items() if field.many}
    if query.distinct and query.fields:
        return list(query.fields)
    if query.fields:
        context = [
            name for name in _context(cells, resource, query, total) if total == 1 or name not in settled
        ]
        # A price is for so much of a thing.
        asks_a_price = any(
            "price" in cells.schema.kinds(resource, n) for n in query.fields if n in owner.fields
        )
        unit = field_among(owner, "unit_fields") if asks_a_price else None
        # A supplier's phone is of little use without the supplier.
        ways = (
            cells.schema.steps(resource, path)[:-1] for path in query.fields[:MAX_ASKED] if LABEL not in path
        )
        whose = [
            way for steps in ways if (way := joined(*(step.name for step in steps))) and way not in settled
        ]
        return list(dict.fromkeys([*query.fields, *filter(None, [unit]), *whose, *ordered, *context]))
    if total == 1:
        useful = [
            name
            for name in by_prominence(owner)
            if (field := owner.fields[name]).format != "url" and not field.true_of
            if field.refers_to or (name != owner.key and not _is_bookkeeping(name, owner))
        ]
        # Flags come last: a record may have dozens.
        useful.sort(
            key=lambda n: (
                n not in owner.show,
                owner.fields[n].format != "prose",
                owner.fields[n].type == "boolean",
            )
        )
        return list(dict.fromkeys([*ordered, *useful]))[:MAX_RECORD_FIELDS]
    # A row shows why it is listed, unless the first line has said it of all.
    tested = [c.field or "" for c in comparisons(query.where) if c.op in _SHOWN_TESTS and c.field != LABEL]
    tested = [path for path in tested if not cells.schema.attribute(resource, path).identifies]
    others = [c.other for c in comparisons(query.where) if c.other]
    usual = [name for name in cells.shown_fields(resource) if name not in settled]
    return list(dict.fromkeys([*usual, *ordered, *tested, *others]))


def _is_bookkeeping(name: str, owner: Resource) -> bool:
    return name not in owner.show and spelled_out(name) in lang.words("cells.bookkeeping")


def compact(cells: Cells, resource: str, row: Row, paths: list[str]) -> dict[str, Any]:
    """A row for a model: its key as stored, and the rest in words."""
    owner = cells.schema.resource(resource)
    names = dict.fromkeys([*filter(None, [owner.within]), *owner.label, *paths])
    found = {name: text for name in names if (text := cells.cell(resource, name, row))}
    key = {owner.key: cells.tables.column(resource, owner.key).get(row)} if owner.key else {}
    return key | found | key


def _counted(cells: Cells, resource: str, query: Query, count: int) -> str:
    counted = cells.phrases.say("counted", count=count, things=cells.things(resource, count))
    return with_conditions(cells, counted, resource, query.where)


def _order(cells: Cells, resource: str, query: Query) -> str:
    """Such as "amount, highest first"."""
    parts = []
    for name in query.order_by:
        attribute = _holds(cells, resource, query, name.removeprefix("-"))
        kind = "time" if attribute.is_time else "number" if attribute.type in ("integer", "number") else None
        words = _figure_name(cells, resource, query, name.removeprefix("-"))
        way = "down" if name.startswith("-") else "up"
        parts.append(
            cells.phrases.say(f"by_{kind}_{way}", name=words) if kind and not attribute.codes else words
        )
    return cells.phrases.raw("group_separator").join(parts)


async def _figures(cells: Cells, resource: str, query: Query, found: Found) -> Resolution:
    say, result = cells.phrases.say, found.result
    if not found.complete:
        return Resolution(state="answered", text=say("no_figures_over_a_part", things=cells.things(resource)))
    groups = _in_order(cells, resource, query, [*result.rows, *result.ties])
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
        names = cells.listed(cells.heading(resource, path) for path in query.group_by)
        things = described(cells, resource, query.where)
        lines = [say("groups", things=things, names=names)]
        if query.limit and query.order_by:
            lines = [say("ranked_groups", things=things, names=names, order=_order(cells, resource, query))]
        for group in shown:
            name = cells.listed(group[path] for path in query.group_by)
            rest = (
                group["count"]
                if list(group)[len(query.group_by) :] == ["count"]
                else figures(group, query.group_by)
            )
            lines.append(f"- {say('labelled', name=name, value=rest)}")
        if len(groups) == 2 and len(query.statistics) == len(query.sum) < 2 and not query.limit:
            name = f"sum_{query.sum[0]}" if query.sum else "count"
            gap = apart(groups[0][name], groups[1][name])
            lines.append(say("apart", value=cells.value(_holds(cells, resource, query, name), gap)))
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
        names = cells.listed(cells.plural(cells.heading(resource, path)) for path in query.fields)
        text = say(
            "different", counted=described(cells, resource, query.where), count=shown[0]["count"], names=names
        )
    elif query.statistics:
        text = say("figures", counted=counted, figures=figures(shown[0], ("count",)))
    else:
        text = say("just_counted", counted=counted)
    if not (query.group_by or query.distinct) and result.matched:
        note = _dropped(cells, resource, query, result.matched)
        text = "\n".join([text, *_by_period(cells, resource, query, result.matched), *filter(None, [note])])
    if len(result.matched) == 1:
        focus = Focus(resource=resource, rows=[cells.tables.pin(resource, result.matched[0])])
    return Resolution(
        state="answered", text=_sentence(text, is_prose=True), rows=shown, total=len(groups), focus=focus
    )


def _by_period(cells: Cells, resource: str, query: Query, rows: list[Row]) -> list[str]:
    """Where a few periods or days are named, the figure for each, and how far apart two are."""
    dated = (
        c
        for c in query.where
        if all(cells.schema.attribute(resource, p.field or "").is_time and p.value for p in comparisons([c]))
    )
    lists = (c.any or [Clause(field=c.field, value=day) for day in equal_values(c)] for c in dated)
    periods = next((parts for parts in lists if 1 < len(parts) <= MAX_PERIODS), ())
    name = next((f"{statistic}_{path}" for statistic, path in query.statistics), "count")
    attribute, columns = _holds(cells, resource, query, name), partial(cells.tables.column, resource)
    lines, values = [], []
    for period in periods:
        part = query.model_copy(update={"where": (period,)})
        values.append(evaluate(rows, part, columns, cells.tables.zone).rows[0][name])
        value = cells.value(attribute, values[-1]) or cells.phrases.say("empty_value")
        lines.append(
            f"- {cells.phrases.say('row_line', name=conditions(cells, resource, [period]), details=value)}"
        )
    if len(values) == 2 and all(type(value) in (int, float) for value in values):
        lines.append(cells.phrases.say("apart", value=cells.value(attribute, apart(*values))))
    return lines


def _in_order(cells: Cells, resource: str, query: Query, groups: list[Row]) -> list[Row]:
    """With no order asked for: by day if the groups are days, and otherwise the largest first."""
    if query.order_by or not query.group_by or not groups:
        return groups
    first = query.group_by[0]
    figure = first if cells.schema.attribute(resource, first).is_time else f"-{list(groups[0])[-1]}"
    return evaluate(groups, Query(order_by=(figure,))).rows


def _dropped(cells: Cells, resource: str, query: Query, rows: list[Row]) -> str | None:
    """Says so if a figure takes in rows that were called off, of which the request said nothing."""
    state, codes = cells.schema.state_field(resource), cells.schema.codes_of_kind(resource, "dropped")
    if not state or not codes or state in paths_in(query) or query.min or query.max:
        return None
    standing = Query(
        where=(Clause(field=state, op="not_in", value=codes),), count=True, sum=query.sum, avg=query.avg
    )
    result = evaluate(rows, standing, partial(cells.tables.column, resource), cells.tables.zone)
    if len(result.matched) in (0, len(rows)):
        return None
    held = set(map(as_text, map(cells.tables.column(resource, state).get, rows)))
    attribute, figures = cells.schema.attribute(resource, state), result.rows[0]
    states = cells.phrases.raw("op_or").join(cells.value(attribute, c) for c in codes if as_text(c) in held)
    name = list(figures)[-1]
    rest = cells.value(_holds(cells, resource, query, name), figures[name])
    return cells.phrases.say("with_dropped", count=len(rows) - len(result.matched), states=states, rest=rest)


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
            heading = cells.heading(resource, path)
            # A sum of totals is no "total total".
            word = cells.phrases.say(f"figure_{statistic}", name="").strip()
            is_said = word in heading.split()[:1] or (not word.isascii() and heading.endswith(word))
            return heading if is_said else cells.phrases.say(f"figure_{statistic}", name=heading)
    return (
        cells.phrases.say("figure_count")
        if name == "count" and query.gives_figures
        else cells.heading(resource, name)
    )


def _sentence(text: str, is_prose: bool = False) -> str:
    return (
        text[:1].upper() + text[1:]
        if text.partition(" ")[0].islower() and ("\n" in text or is_prose)
        else text
    )
