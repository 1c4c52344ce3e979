"""Conditions from the words that point back: "it", "them", "the second"."""

from reach import lang
from reach.parse.tasks.conditions import Description
from reach.parse.tasks.frame import HOP, MARK, Frame, Item, Referent
from reach.parse.tasks.lexicon import grammar_says
from reach.query.clauses import all_of, beyond, focus_clauses, negation, through
from reach.query.schema import joined
from reach.query.tokens import word_set
from reach.types.query import Clause, Query, Selection
from reach.types.task import Focus


def read_references(rows: Description, *, implied: bool) -> None:
    """A pronoun or an ordinal. With `implied`, a request that names no row at all means the last one."""
    frame = rows.frame
    named = any(
        c.identifies
        and c.first.segment.mood != "exception"
        and (not c.optional or c.first.best("name") > 0.8)
        for c in rows.conditions
    )
    subject = next(
        (i for i in frame.items if not i.soft and frame.names_resource(i, rows.resource) > 0.6), None
    )
    for item in [item for item in frame.free() if item.of("ordinal")]:
        referent = next((r for r in reversed(frame.conversation.referents) if len(r.focus.rows) > 1), None)
        place = item.of("ordinal")[0].data
        if referent and not named and abs(place) <= len(referent.focus.rows):
            one = Focus(resource=referent.focus.resource, rows=[referent.focus.rows[place - (place > 0)]])
            if _refer(rows, item, [Referent(one)], person=False):
                return
    for item in frame.marked("it", "them", "he", "one"):
        of_them = _is_partitive(frame, item)
        among = item.mark("one") or (item.mark("them") and (of_them or not item.mark("he")))
        follows_subject = (
            subject is not None
            and subject.place < item.place
            and not (among or _is_another(frame, subject, item))
        )
        determines = item.mark("it") and any(
            o.of("time") or o.mark("most", "least") for o in frame.after(item)
        )
        if follows_subject or determines or (named and not among):
            continue
        # In "what else do they own", "they" is the person that the last answer named.
        besides = frame.asks and frame.linked.search("references.besides")
        person = bool(item.mark("he")) and bool(besides or not item.mark("them"))
        if _refer(rows, item, frame.conversation.referents, person=person):
            rows.conditions[-1].optional = bool(item.mark("one") and named)
            rows.listed |= bool(item.mark("them"))
            if besides and person:
                _leave_out_what_was_shown(rows)
            return
    for item in frame.marked("there") if not named else ():
        if _refer(
            rows, item, [r for r in frame.conversation.referents[-2:] if len(r.focus.rows) == 1], person=False
        ):
            return
    plural = subject is not None and grammar_says("is_plural", frame.linked.tokens[subject.end - 1].text)
    if plural or frame.has("all") or not (frame.items and frame.conversation.referents):
        return
    anchor, last = frame.items[0], frame.conversation.referents[-1]
    if implied:
        if _refer(rows, None, frame.conversation.referents[-2:], person=False, anchor=anchor):
            rows.conditions[-1].optional = len(rows.required) > 1
    elif frame.asks and len(last.focus.rows) == 1 and _takes_it_as_known(rows, subject):
        _refer(rows, None, [last], person=False, anchor=anchor)
    elif named and not frame.asks and last.focus.resource == rows.resource == frame.resource:
        # Of several rows that an order's words fit, it means the one that was just shown.
        is_listed = last.focus.rows and last.focus.where is None
        if is_listed and _refer(rows, None, [last], person=False, anchor=anchor):
            rows.conditions[-1].optional = True


def _takes_it_as_known(rows: Description, subject: Item | None) -> bool:
    """Whether one thing is spoken of with nothing to tell which: "which room?", "when is the exam?"."""
    low, nouns = rows.frame.linked.low, [item for each in rows.conditions for item in each.items]
    noun = subject or next((item for item in nouns if item.of("code")), None)
    if noun is None or any(item is not noun for item in nouns):
        return False
    around = f"{low(noun.segment.start, noun.start)} _ {low(noun.end, noun.segment.end)}".strip()
    is_plural = grammar_says("is_plural", low(noun.end - 1, noun.end))
    return not is_plural and bool(lang.pattern("references.known_thing").fullmatch(around))


def _leave_out_what_was_shown(rows: Description) -> None:
    condition, shown = rows.conditions[-1], rows.frame.conversation.referents[-1].focus
    if shown.resource == rows.resource and len(shown.rows) == 1 and condition.clause.among:
        condition.clause = all_of([condition.clause, negation(focus_clauses(shown)[0])])
        rows.frame.bonus += MARK


def _is_partitive(frame: Frame, item: Item) -> bool:
    """ "Which of them" picks among the same rows."""
    around = (frame.linked.low(place, place + 1) for place in (max(item.start - 1, 0), item.start))
    return not word_set("marks.partitive").isdisjoint(around)


def _is_another(frame: Frame, subject: Item, pronoun: Item) -> bool:
    """Whether a pronoun cannot be the subject before it: "what jobs has he got", "the comments on it"."""
    linking = frame.linked.low(subject.end, pronoun.start)
    if pronoun.mark("he") and linking in word_set("marks.before_an_owner"):
        return True
    if pronoun.mark("he") and not pronoun.mark("them"):
        return "person" not in frame.schema.kinds(frame.resource, "")
    return linking in word_set("marks.prepositions") and not frame.linked.weight(
        pronoun.end, pronoun.segment.end
    )


def _refer(
    rows: Description,
    item: Item | None,
    referents: list[Referent],
    *,
    person: bool,
    anchor: Item | None = None,
) -> bool:
    kinds = rows.frame.schema.kinds
    known = (r for r in referents[-2:] if r.focus.resource in rows.frame.schema.resources)
    # "His" is someone who has just been named, sooner than someone on the row that was given to him.
    people = [r for r in known if person and rows.frame.asks and "person" in kinds(r.focus.resource, "")]
    for age, referent in enumerate(reversed(people or referents)):
        if found := clause_for(rows, referent, person=person):
            clause, hops = found
            ordered = any(other.role == "action" for other in rows.frame.items)
            named = any(
                o.best("verb") > 0.7 or rows.frame.names_resource(o, rows.resource) > 0.6
                for o in rows.frame.items
            )
            if ordered and not named and hops > bool(item):
                # Nothing but a guess would lead from those rows to the one that is changed.
                continue
            condition = rows.add(clause, item, identifies=True, quality=1)
            condition.items = condition.items or [anchor] if anchor else condition.items
            # "The yoga one" is one of the rows that were listed.
            among = item and (item.mark("one") or _is_partitive(rows.frame, item))
            hop = 3 * HOP if among else HOP
            rows.frame.bonus += 0.35 - hop * hops - 0.1 * age
            return True
    return False


def clause_for(rows: Description, referent: Referent, *, person: bool = False) -> tuple[Clause, int] | None:
    """The rows that are, or are tied to, those of an earlier turn; and by how many references."""
    schema, other = rows.frame.schema, referent.focus.resource
    if other not in schema.resources or not (
        referent.goal is not None or referent.focus.rows or referent.focus.where is not None
    ):
        return None
    own, theirs, key = (
        schema.routes_from(rows.resource),
        schema.routes_from(other),
        schema.resources[rows.resource].key,
    )
    where = () if referent.goal is not None else focus_clauses(referent.focus)

    def selection(path: str | None) -> Selection:
        return Selection(resource=other, query=Query(where=where), field=path, goal=referent.goal)

    # A comment is on one issue, though the attachments may lead back to comments.
    is_direct = other in own and (
        other == rows.resource
        or rows.resource not in theirs
        or "." not in own[other][0]
        or "." in theirs[rows.resource][0]
    )
    shown = rows.frame.conversation.answered
    # An order with no noun of its own is about the one row that was shown: "bump her up".
    is_the_row = (
        other == rows.resource == rows.frame.resource
        and len(referent.focus.rows) == 1
        and not (rows.frame.asks or rows.frame.has("all"))
        and not any(rows.frame.names_resource(item, other) for item in rows.frame.items)
    )
    for path in shown.query.fields if person and shown and shown.resource == other and not is_the_row else ():
        # "She" is the person that was just named in answer, and not the row that names her.
        target = schema.target(schema.attribute(other, path))
        if target and target.key and target.id in own and "person" in schema.kinds(target.id, ""):
            return Clause(field=joined(own[target.id][0], target.key), among=selection(path)), int(
                target.id != rows.resource
            )
    if is_direct:
        path = own[other][0]
        hops = len(schema.steps(rows.resource, path)) if path else 0
        if referent.goal is not None:
            return (Clause(field=path or key, among=selection(None)), hops) if path or key else None
        return (through(path, all_of(where)), hops) if where else None
    shared = [
        id
        for id in theirs
        if id in own
        and (id == rows.resource or not person or "person" in schema.kinds(id, "") | schema.kinds(other, ""))
    ]
    for id in sorted(
        shared, key=lambda id: (id != rows.resource, theirs[id][0].count(".") + own[id][0].count("."))
    ):
        by = schema.attribute(other, theirs[id][0]).by or schema.resources[id].key
        if by and not schema.resources[id].within:
            path = theirs[id][0]
            # After "Ada's ticket", "her" is Ada sooner than the technician.
            was_named = person and shown and shown.resource == other and beyond(path, shown.query.where, None)
            is_nearer = was_named and "person" not in schema.kinds(other, "")
            hops = len(schema.steps(other, path)) + (id != rows.resource) - bool(is_nearer)
            return Clause(field=joined(own[id][0], by), among=selection(path)), hops
    return None
