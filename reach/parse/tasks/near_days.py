"""A day that is counted from the row in question, and not from today: "move it to the Wednesday"."""

from contextlib import suppress
from dataclasses import replace
from datetime import date, timedelta

from reach import lang
from reach.errors import InputError
from reach.lang.patterns import names_matching
from reach.parse.tasks.frame import Conversation
from reach.parse.tasks.linking import LinkedText
from reach.parse.tasks.word_linking import link_text
from reach.parse.values.normalized import normalize
from reach.query.clauses import focus_clauses
from reach.query.fetching import NeedsCondition, ReadFailed
from reach.query.tables import Tables
from reach.query.values import as_moment
from reach.types.query import Query

WEEK = timedelta(7)


def as_a_move(linked: LinkedText) -> LinkedText:
    """After a row was shown, "make it 9:30" is "move it to 9:30", and makes no row."""
    raw, said = linked.text.raw, linked.search("references.makes_it")
    rest = said and linked.span_of(said.end(), len(raw))
    if not (said and rest and linked.best_at(rest[0], rest[0] + 1, "time")):
        return linked
    move = lang.message("references.a_move", lang.DEFAULT)
    return link_text(
        normalize(f"{raw[: said.start()]}{move} {raw[said.end() :]}"), linked.lexicon, linked.now
    )


async def link_near_days(linked: LinkedText, tables: Tables, conversation: Conversation) -> None:
    """Put a bare weekday in the week of the day that it replaces, and a bare "the 23rd" in its month."""
    times = [(span, m) for span, found in linked.meanings.items() for m in found if m.kind == "time"]
    if len(times) != 1 or not (stretch := times[0][1].data[1].stretch):
        return
    [((start, end), meaning)] = times
    words, today = linked.low(max(start - 2, 0), end), conversation.now.date()
    units = list(names_matching("references.bare_days", linked.low(start, end)))
    if len(units) != 1 or lang.pattern("references.fixes_a_day").search(words):
        return
    old = await _day_replaced(linked, end, tables, conversation)
    if old is None or old <= today:
        return
    marks = {m.name for found in linked.meanings.values() for m in found if m.kind == "mark"}
    follows = lang.pattern("references.following").search(words)
    way = -1 if "earlier" in marks else 1 if follows or "later" in marks else 0
    said = stretch.first.date()
    new = _in_its_month(said, old, way) if units == ["month"] else _in_its_week(said, old, way)
    is_meant = way or units == ["month"] or lang.pattern("references.that_weekday").search(words)
    # With no article, the coming Friday is meant if that is the nearer one.
    if new and new >= today and (is_meant or abs(new - old) < abs(said - old)):
        moved = stretch._replace(first=stretch.first + (new - said), last=stretch.last + (new - said))
        meaning.data.update(dict.fromkeys(meaning.data, replace(meaning.data[1], stretch=moved)))


async def _day_replaced(linked: LinkedText, end: int, tables: Tables, talk: Conversation) -> date | None:
    """The day in the preview, or that of the one row that was shown, if the text moves that row."""
    values: list[object] = []
    if talk.base and talk.base.verb:
        arguments = tables.schema.arguments(talk.base.resource, talk.base.verb)
        values = [v.value for n, v in talk.base.values.items() if n in arguments and arguments[n].is_time]
    elif talk.referents and lang.pattern("references.moves_it").search(linked.low(0, end)):
        shown = talk.referents[-1].focus
        resource = tables.schema.resources.get(shown.resource)
        if resource and resource.time and len(shown.rows) == 1:
            with suppress(ReadFailed, NeedsCondition, InputError):
                found = await tables.select(shown.resource, Query(where=focus_clauses(shown)))
                values = [row.get(resource.time) for row in found.result.rows]
    moments = (as_moment(value, tables.zone) for value in values if isinstance(value, str))
    return min((moment.astimezone(tables.zone).date() for moment in moments if moment), default=None)


def _in_its_week(said: date, old: date, way: int) -> date:
    new = old + timedelta(said.weekday() - old.weekday())
    return new + way * WEEK if (new - old).days * way <= 0 else new


def _in_its_month(said: date, old: date, way: int) -> date | None:
    year, month = divmod(old.year * 12 + old.month - 1 + way * ((said.day - old.day) * way <= 0), 12)
    with suppress(ValueError):
        return date(year, month + 1, said.day)
    return None
