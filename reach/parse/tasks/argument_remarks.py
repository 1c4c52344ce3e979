"""Take a part of an order's story as its reason, or as a new row's description."""

from dataclasses import replace
from itertools import pairwise

from reach import lang
from reach.parse.tasks.arguments import Filling
from reach.parse.tasks.frame import Item
from reach.parse.tasks.linking import LinkedText
from reach.parse.tasks.order_verbs import is_called
from reach.parse.tasks.segments import Segment
from reach.parse.tasks.text_runs import (
    MAX_ITEMS,
    Run,
    fills_its_segment,
    free_runs,
    is_all_small,
    is_capital,
    past_its_subject,
    take_text,
    texts_of,
)
from reach.query.schema import LABEL, kinds_of_field
from reach.types.task import Value

# The quality of words that are taken as a remark for want of any other use.
REMARK = 0.35


def fill_a_remark(filling: Filling, name: str) -> None:
    """What follows "for", or stands apart from the order: "no hot water at 7 Elm Road, raise a job"."""
    frame = filling.frame
    for lead in reversed(frame.marked("for")):
        tail = frame.after(lead, MAX_ITEMS)
        has_its_row = any(item.best("name") > 0.95 for item in frame.items[: lead.place])
        is_free = all(not item.role or (item.role == "value" and item.of("code")) for item in tail)
        # A reason that other rows were given is no name of this one.
        names = (m for item in tail for m in item.of("name") if m.quality > 0.7)
        is_named = any(
            m.name == LABEL or "reason" not in frame.schema.kinds(m.resource, m.name) or not has_its_row
            for m in names
        )
        picks_a_row = filling.verb.row and (is_named or any(item.of("time") for item in tail))
        # Goods that are ordered, "40 tulips", are not to end up as a note.
        is_free &= not any(
            i.of("number") and frame.linked.best_at(o.start, o.end, "name") > 0.7
            for i, o in pairwise(tail[:2])
        )
        if is_free and not picks_a_row and not all(item.role or is_all_small(filling, item) for item in tail):
            take_text(filling, name, tail, lead)
            return
    if filling.predicate == "implied" or filling.base:
        return
    remarks = (run for run in free_runs(filling) if _is_a_remark(filling, name, run))
    if run := max(remarks, key=lambda run: run[-1].end - run[0].start, default=None):
        take_text(filling, name, run, quality=REMARK)
    elif is_called(name, filling.arguments[name], "reasons"):
        fill_a_reason_told_first(filling, name)


def fill_a_reason_told_first(filling: Filling, name: str) -> None:
    """A clause of the story that says nothing of which row is why: "the boiler broke, refund her"."""
    frame, linked = filling.frame, filling.frame.linked
    pointing = filling.frame.items_saying("order_words.that_is_why")

    def is_of_a_row(item: Item) -> bool:
        is_named = any(m.name == LABEL or m.data for m in item.of("name")) and not filling.meanings_for(
            item, name
        )
        is_its_noun = frame.names_resource(item, frame.resource) > 0.8
        return bool(item.role or item.best("number", "time", "literal") or is_named or is_its_noun)

    for items in reversed(filling.segments):
        segment = items[0].segment
        start = max((item.end for item in items if item.mark("and")), default=segment.start)
        run = [item for item in items if item.start >= start]
        if (rest := past_its_subject(filling, run)) != run and sum(not i.meanings for i in rest) > 1:
            run, start = rest, run[0].end
        is_told = items[0].soft or (pointing and segment.mood == "fragment")
        tells = any(
            pointing or not i.meanings or i.mark("nobody") or filling.meanings_for(i, name) for i in run
        )
        is_polite = is_courtesy(linked, replace(segment, start=start))
        if is_told and tells and not (is_polite or segment.withheld or any(map(is_of_a_row, run))):
            value = Value(
                value=linked.raw(start, segment.end - (linked.tokens[segment.end - 1].kind == "mark"))
            )
            filling.give(name, value, *run, quality=REMARK)
            filling.give(name, value, *pointing)
            return


def is_courtesy(linked: LinkedText, segment: Segment) -> bool:
    """Whether a clause is only polite, and so is no reason."""
    return bool(lang.pattern("order_words.courtesy").search(linked.low(segment.start, segment.end)))


def _is_a_remark(filling: Filling, name: str, run: Run) -> bool:
    """A story is a new row's description. After an order, it is the reason, as a plain fragment is."""
    frame, segment, argument = filling.frame, run[0].segment, filling.arguments[name]
    is_apart = all(word.segment is not segment for word in filling.action_words) and not segment.sequel
    is_whole = fills_its_segment(filling, run)
    follows = any(word.place < run[0].place for word in filling.action_words)
    if not follows and is_courtesy(frame.linked, segment):
        return False
    if not is_apart or any(item.role or item.best("number", "time") for item in run):
        return False
    # It is another field's text, or only describes the noun after it.
    is_anothers = (
        any(m.resource == frame.resource and m.quality > 0.95 for m in run[0].of("field"))
        and frame.next_word(run[0]) == ":"
    )
    if (is_anothers and not filling.meanings_for(run[0], name)) or any(
        o.start == run[-1].end and frame.names_resource(o, frame.resource) > 0.8 for o in frame.after(run[-1])
    ):
        return False
    # A word or two may as well be for another text: a breed, a title.
    others = [other for other in texts_of(filling) if other != name and other not in filling.values]
    is_short = frame.linked.weight(run[0].start, run[-1].end) <= 2
    if all(item.of("light") for item in run) or (others and is_short and is_whole and not run[0].soft):
        return False
    if not filling.verb.row and (run[0].soft or not follows):
        names_someone = not run[0].soft and any(
            is_capital(filling, i) and (i is not run[0] or frame.linked.best_at(i.start, i.end, "name") > 0.8)
            for i in run
        )
        # A state of something else is news of its own: "she has paid by card".
        is_more_news = not is_whole and any(frame.linked.best_at(i.start, i.end, "code") > 0.95 for i in run)
        return any(not item.meanings for item in run) and not (names_someone or is_more_news)
    if run[0].soft:
        is_a_reason = (
            follows
            and is_whole
            and (filling.verb.kind == "action" or "reason" in kinds_of_field(name, argument))
        )
        # A name in it may be all that says which row is meant.
        has_its_row = any(item.best("name", "number") > 0.7 for item in frame.free()) or frame.has("one")
        return is_a_reason and (has_its_row or all(item.best("name") < 0.95 for item in run))
    # Before "take them off hold", even a part of a name says who they are.
    least = 0.7 if not follows and frame.has("he", "it", "them") else 0.95
    named = (frame.linked.best_at(item.start, item.end, "name") > least for item in run)
    # "The packing is not sound" is a reason; "not the blue one" is none.
    denies = run[0].mark("not") or (not follows and any(item.mark("not") for item in run))
    limits = denies or any(item.mark("only", "and", "except", "except_after") for item in run)
    # Before the verb, a phrase with one of the rows' own words says which rows are meant.
    describes = not follows and any(
        i.best("code") > 0.85 or frame.names_resource(i, frame.resource) for i in run
    )
    return (is_whole or argument.required) and not (any(named) or limits or describes)
