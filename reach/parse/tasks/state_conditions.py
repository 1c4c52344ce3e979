"""Conditions from words for states, and from flags: "overdue", "still open", "with no insurer"."""

from reach import lang
from reach.parse.tasks.amounts import field_of_kind, gap_of, is_numeric
from reach.parse.tasks.asked_amounts import plain_quantity
from reach.parse.tasks.comparisons import read_field_bounds
from reach.parse.tasks.conditions import Condition, Description
from reach.parse.tasks.frame import Frame, Item
from reach.parse.tasks.lexicon import Meaning, grammar_says
from reach.parse.tasks.linking import matches
from reach.parse.tasks.question_words import items_saying, says
from reach.parse.tasks.time_conditions import read_dayparts, time_field
from reach.query.clauses import all_of, negation, not_ended, one_of
from reach.query.schema import MINUS, is_measure, kinds_of
from reach.query.tokens import word_set
from reach.types.query import Clause, Query, Selection


def the_present(frame: Frame, resource: str, path: str) -> str:
    """Now, as a clause on that field says it: a day for a date, or else a moment."""
    now = frame.conversation.now
    is_a_day = frame.schema.attribute(resource, path).type == "date"
    return now.date().isoformat() if is_a_day else now.isoformat(timespec="seconds")


def last_days(frame: Frame) -> list[str]:
    """The dates on which a row runs out."""
    names = (n for kind in ("expiry", "end") for n in frame.schema.fields_of_kind(frame.resource, kind))
    return [name for name in dict.fromkeys(names) if frame.schema.attribute(frame.resource, name).is_time]


def read_states(rows: Description) -> None:
    """Words whose meaning rests on a resource's dates, states and amounts."""
    frame, resource, schema = rows.frame, rows.resource, rows.frame.schema

    def moment(path: str) -> str:
        return the_present(frame, resource, path)

    def is_dated(path: str) -> bool:
        return schema.attribute(resource, path).is_time

    _read_own_states(rows)
    if frame.asks:
        _read_denied_deeds(rows)
    for item in frame.marked("overdue"):
        cue = frame.field_among([*frame.after(item, 2), *frame.before(item, 3)], resource, is_dated)
        due = next(filter(is_dated, schema.fields_of_kind(resource, "due")), None)
        # A word that any date's name has does not say which: 过了日子.
        is_vague = cue and due and kinds_of((frame.text(cue[0]),)) == {"date"} and cue[2] < 0.8
        if path := due if is_vague else (cue and cue[1]) or due:
            still = not_ended(schema, resource)
            owed = schema.codes_of_kind(resource, "owed") if field_of_kind(frame, resource, "money") else []
            still = [one_of(schema.state_field(resource) or "", owed)] if owed else still
            rows.add(
                all_of([Clause(field=path, op="lt", value=moment(path)), *still]),
                item,
                cue and cue[0],
                quality=0.8,
            )
    for item in frame.marked("expired") if not frame.has("when") else ():
        ends = [name for name in schema.fields_of_kind(resource, "expiry") if is_dated(name)]
        cue = frame.field_among(
            [*(o for o in frame.around(item, 4) if not o.mark("expired")), item],
            resource,
            lambda p: is_dated(p) and "expiry" in schema.kinds(resource, p),
        )
        if path := (cue and cue[1]) or (ends[0] if len(ends) == 1 else None):
            rows.add(Clause(field=path, op="lt", value=moment(path)), item, cue and cue[0])
    for item in frame.marked("pending") if (codes := schema.codes_of_kind(resource, "pending")) else ():
        rows.add(one_of(schema.state_field(resource) or "", codes), item)
    for item in frame.marked("lapsed"):
        cue = frame.field_among(frame.after(item), resource, is_dated)
        if cue and schema.kinds(resource, cue[1]) & {"expiry", "end"}:
            rows.add(Clause(field=cue[1], op="lt", value=moment(cue[1])), item, cue[0])
    for item in frame.marked("valid"):
        ends, said = last_days(frame), items_saying(frame, "valid")
        cue = frame.field_among([*frame.around(item, 4), item], resource, ends.__contains__)
        if path := cue[1] if cue else ends[0] if len(ends) == 1 else None:
            rows.add(Clause(field=path, op="gte", value=moment(path)), *said, cue and cue[0])
    for item in frame.marked("past"):
        if (path := time_field(frame, resource)) and any(
            frame.names_resource(o, resource) for o in frame.after(item)
        ):
            rows.add(Clause(field=path, op="lt", value=moment(path)), item)
    for item in frame.marked("upcoming", "next"):
        if path := time_field(frame, resource):
            rows.add(
                all_of(
                    [
                        Clause(field=path, op="gte", value=moment(path)),
                        *not_ended(schema, resource, "dropped"),
                    ]
                ),
                item,
            )
            rows.order_by, rows.limit = [path], 1 if item.mark("next") else None
    for item in [
        i
        for i in frame.marked("open", "ended")
        if not (i.mark("gap") and (frame.has("how_much") or _follows_an_amount(rows, i)))
        and not (i.mark("owe") and field_of_kind(frame, resource, "balance"))
    ]:
        if ((clauses := not_ended(schema, resource)) and not item.gives_the_order) or (
            clauses and any(frame.names_resource(o, resource) or o.of("code") for o in frame.after(item, 2))
        ):
            rows.add(clauses[0] if item.mark("open") else negation(clauses[0]), item, quality=0.75)
    for item in frame.marked("owe"):
        gap, owed = gap_of(frame, resource), schema.codes_of_kind(resource, "owed")
        parts = (
            [one_of(schema.state_field(resource) or "", owed)]
            if owed
            else not_ended(schema, resource, "dropped")
        )
        if (
            gap
            and (
                settled := [other for other in frame.after(item) if other.role is None and other.mark("full")]
            )
            and frame.has("all", "which", "count")
        ):
            rows.add(Clause(field=gap, op="lte", value=0), item, *settled)
        elif (gap and "money" in schema.kinds(resource, gap)) or (
            owed and field_of_kind(frame, resource, "money")
        ):
            # An offer may be "open" too, but only what is owed has a balance.
            left = [Clause(field=gap, op="gt", value=0)] if gap else []
            rows.add(all_of([*parts, *left]), item, quality=1 if gap else 0.8)
    for item in frame.marked("full"):
        if (gap := gap_of(frame, resource)) and (MINUS in gap or "money" not in schema.kinds(resource, gap)):
            rows.add(Clause(field=gap, op="lte", value=0), item, quality=0.7)
    for item in frame.marked("overspent"):
        if gap := gap_of(frame, resource):
            rows.add(Clause(field=gap, op="lt", value=0), item, quality=1)
    _read_stock(rows)
    read_field_bounds(rows)
    read_dayparts(rows)


def keep_to_the_current(rows: Description) -> None:
    """ "Who has it at the moment?" is of the loan that has not ended, if there is one among several."""
    frame, schema, resource = rows.frame, rows.frame.schema, rows.resource
    if rows.is_pinned or rows.limit or not says(frame, "now") or frame.has("sum", "avg", "how_much"):
        return
    is_told = any(
        c.optional
        or c.path == schema.state_field(resource)
        or schema.attribute(resource, c.path).is_time
        or (any(item.of("code") for item in c.items) and not frame.has("who"))
        for c in rows.conditions
    )
    if schema.resources[resource].time and "person" not in schema.kinds(resource, "") and not is_told:
        said = [item for item in frame.items if not item.soft][:1]
        rows.conditions += [Condition(c, said, optional=True) for c in not_ended(schema, resource) if said]


def _read_denied_deeds(rows: Description) -> None:
    """A verb that is denied may tell what a row's own fields hold: 还没收齐, "not assigned"."""
    frame, resource = rows.frame, rows.resource
    paid, said = field_of_kind(frame, resource, "paid"), _whole_phrase(frame, "nothing_paid")
    if paid and said:
        rows.add(Clause(any=(Clause(field=paid, op="is_null"), Clause(field=paid, value=0))), *said)
    said = _whole_phrase(frame, "unpaid") if field_of_kind(frame, resource, "owed") else []
    for item in said[:1]:
        item.meanings = [Meaning("mark", "owe")]
    for item in said[1:]:
        frame.take(item, "query", "owe", 0.9)
    for item in frame.marked("not"):
        verb, *rest = frame.after(item, 4) or [item]
        assigns = "assigning" in kinds_of((frame.text(verb),)) and not (
            verb.role or verb.best("field", "code")
        )
        if (
            assigns
            and not any(other.role or other.of("name") for other in rest)
            and (path := _assignee(frame))
        ):
            rows.add(Clause(field=path, op="is_null"), item, verb)


def _whole_phrase(frame: Frame, key: str) -> list[Item]:
    """The items that one of the languages' patterns covers, if all are free."""
    items = frame.items_saying(f"marks.{key}")
    return [] if any(item.role or item.soft for item in items) else items


def _assignee(frame: Frame) -> str | None:
    """The field for whoever a row is given to: by its name, or in a question by the verb that sets it."""
    schema, resource = frame.schema, frame.resource
    set_by_assigning = (
        argument.field
        for id, verb in schema.resources[resource].verbs.items()
        if frame.asks and "assigning" in kinds_of(verb.words)
        for argument in schema.arguments(resource, id).values()
        if argument.required and argument.field
    )
    return next(iter(schema.fields_of_kind(resource, "assignee")), None) or next(set_by_assigning, None)


def _follows_an_amount(rows: Description, item: Item) -> bool:
    """In "seats left" it is the seats that remain, and not the rows."""
    frame, gap = rows.frame, gap_of(rows.frame, rows.resource)
    words = (other for other in frame.before(item) if not frame.names_resource(other, rows.resource))
    return any(path == gap for word in words for _, path, _ in frame.paths(word, rows.resource))


def _read_stock(rows: Description) -> None:
    """ "In stock", "sold out" and "running low" are about a row's quantity."""
    frame, resource = rows.frame, rows.resource
    amounts = [n for n in frame.schema.measures(resource) if "money" not in frame.schema.kinds(resource, n)]
    least = next((name for name in amounts if "floor" in frame.schema.kinds(resource, name)), None)
    kinds = {n: frame.schema.kinds(resource, n) for n in amounts if n != least}
    stocks = (n for n in kinds if kinds[n] & {"stock", "on_hand"} and "duration" not in kinds[n])
    # The quantity of a named thing is its stock, and that of a sale or of its line is not.
    owner = frame.schema.resources[resource]
    is_kept = (
        least
        or "stock" in frame.schema.kinds(resource, "")
        or (owner.label and not (owner.time or owner.within))
    )
    if (held := next(stocks, plain_quantity(frame, resource) if is_kept else None)) is None:
        return
    for item in frame.marked("out_of_stock"):
        rows.add(Clause(field=held, op="lte", value=0), item, quality=1)
    for item in frame.marked("low_stock") if least else ():
        rows.add(Clause(field=held, op="lte", other=least), item, quality=1)
    # "How many are in stock?" asks for the amount.
    is_of_the_amount = rows.is_pinned or frame.has("how_much", "sum", "gt", "lt", "gte", "lte")
    is_of_the_amount |= frame.has("count") and not _counts_rows(frame)
    for item in frame.marked("in_stock") if not is_of_the_amount else ():
        rows.add(Clause(field=held, op="gt", value=0), item, quality=1)


def _counts_rows(frame: Frame) -> bool:
    return any(frame.names_resource(item, frame.resource) > 0.9 for item in frame.items)


def _read_own_states(rows: Description) -> None:
    """Where "pending" or "still open" has a word of one of the resource's own states, it means that."""
    frame, state = rows.frame, rows.frame.schema.state_field(rows.resource)
    for item in frame.marked("open", "ended", "pending"):
        own = [
            m
            for (_, end), found in frame.linked.meanings.items()
            for m in found
            if end == item.end
            and (m.kind, m.resource, m.name) == ("code", rows.resource, state)
            and not m.negated
            and frame.linked.tokens[end - 1].text in str(m.data).split()
        ]
        if own and state and not (item.gives_the_order or matches("has_a_negation", frame.text(item))):
            rows.add(one_of(state, dict.fromkeys(value for m in own for value in m.values)), item)


def read_flags(rows: Description, items: list[Item]) -> None:
    """A yes-or-no field that is named holds; a field that is said to be lacking is empty."""
    frame, resource, schema = rows.frame, rows.resource, rows.frame.schema
    for item in [item for item in items if item.role is None and item.mark("nobody", "unassigned")]:
        cue = frame.field_among(
            frame.around(item, 2), resource, lambda p: "person" in schema.kinds(resource, p)
        )
        if path := (cue and cue[1]) or _assignee(frame):
            rows.add(Clause(field=path, op="is_null"), item, cue and cue[0])
    for item in [item for item in items if item.role is None]:
        lacking = next(
            (o for o in frame.before(item, 3) if o.role is None and o.mark("none", "not", "nobody")), None
        )
        if (
            not (found := frame.paths(item, resource))
            or frame.names_resource(item, resource) > found[0][0] - 0.05
        ):
            if frame.next_word(item) in word_set("marks.not_even"):
                lacking = next(
                    (o for o in frame.after(item, 2) if o.role is None and o.mark("none")), lacking
                )
            _read_childless(rows, item, lacking)
            continue
        if lacking and len(found) > 1 and found[0][0] - found[1][0] < 0.05:
            # Of two fields that fit the word alike, a count can be none more plainly than a limit can.
            found = [each for each in found if "limit" not in schema.kinds(resource, each[1])] or found
        quality, path, meaning = max(
            found, key=lambda each: each[0] + 0.03 * (schema.attribute(resource, each[1]).type == "boolean")
        )
        attribute = schema.attribute(resource, path)
        twin = next((c for c in rows.conditions if c.path == path and attribute.type == "boolean"), None)
        if twin and item.gives_the_order and item.segment.mood == "order":
            # 没加急的都加急 orders what it has just said is lacking.
            continue
        if twin:
            frame.take(item, "condition", path, quality)
        elif attribute.type == "boolean" and (quality > 0.8 or lacking or not item.of("light")):
            rows.add(Clause(field=path, value=not meaning.negated), item, quality=quality)
        elif (
            lacking
            and not any(o.role for o in frame.items[lacking.place : item.place])
            and not any(o.role or o.of("number") for o in frame.after(item))
        ) or meaning.negated:
            empty = Clause(field=path, op="is_null")
            zero = Clause(any=(empty, Clause(field=path, value=0)))
            if attribute.is_time and grammar_says("is_inflected", frame.text(item)):
                # What has not opened has no such date, or one that is to come.
                empty = Clause(
                    any=(
                        empty,
                        Clause(
                            field=path,
                            op="gt",
                            value=frame.conversation.now.isoformat(timespec="seconds")[
                                : 10 if attribute.type == "date" else None
                            ],
                        ),
                    )
                )
            if blanks := _blanks(frame, path):
                empty = Clause(any=(empty, one_of(path, blanks)))
            rows.add(
                zero if is_measure(meaning.name, attribute) else empty,
                item,
                None if meaning.negated else lacking,
                quality=quality,
            )


def has_some(frame: Frame, path: str) -> Clause:
    """That a field holds something: more than zero, or other than "none"."""
    if is_numeric(frame, frame.resource, path):
        return Clause(field=path, op="gt", value=0)
    blanks = _blanks(frame, path)
    return all_of([Clause(field=path, op="not_null"), *([negation(one_of(path, blanks))] if blanks else ())])


def _blanks(frame: Frame, path: str) -> list[str]:
    """The texts by which a field's rows say that there is nothing."""
    attribute, seen = frame.schema.attribute(frame.resource, path), frame.tables.seen(frame.resource)
    if not seen and attribute.type == "string" and not (attribute.refers_to or attribute.codes):
        # No row has been read, so it is the one that is usual in the request's language, if there is one.
        spoken = lang.candidates(frame.linked.text.low) if attribute.format in (None, "prose") else []
        return [str(text) for code in spoken for text in lang.entries("marks.usual_no_value", code)]
    held = frame.tables.sample(frame.resource, path, 1000)
    texts = {value for value in held if type(value) is str}
    return sorted(text for text in texts if text.lower() in word_set("marks.no_value"))


def _read_childless(rows: Description, item: Item, lacking: Item | None) -> None:
    """ "Customers with no invoices"."""
    schema, key = rows.frame.schema, rows.frame.schema.resources[rows.resource].key
    for meaning in item.of("resource") if lacking and key else ():
        back = [path for path in schema.routes_from(meaning.resource).get(rows.resource, ()) if path]
        if back and meaning.quality > 0.6 and not schema.resources[rows.resource].within:
            by = schema.attribute(meaning.resource, back[0]).by or key
            rows.add(
                Clause(
                    field=by,
                    op="not_in",
                    among=Selection(resource=meaning.resource, query=Query(), field=back[0]),
                ),
                item,
                lacking,
            )
            return
