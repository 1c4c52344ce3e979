"""Choose among the readings of a request, by their words and by whether rows fit them."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from reach.errors import InputError
from reach.parse.tasks.follow_ups import merged
from reach.parse.tasks.frame import Conversation
from reach.parse.tasks.lexicon import FORM
from reach.parse.tasks.linking import LinkedText
from reach.parse.tasks.order_readings import order_readings, orders_about
from reach.parse.tasks.question_readings import question_readings
from reach.parse.tasks.readings import Reader, Reading
from reach.parse.tasks.segments import Segment
from reach.query.clauses import comparisons, equal_values
from reach.query.evaluate import Row
from reach.query.fetching import NeedsCondition, ReadFailed
from reach.query.tables import Tables
from reach.query.values import is_missing
from reach.types.query import Query
from reach.types.task import Task

MAX_RESOURCES = 8
MANY_RESOURCES, FAR_BEHIND = 24, 0.55
# Only this many readings, and only those this near the best, are tried on rows.
MAX_TRIED, NEAR = 6, 0.9
FITS = 0.35
# A reading that cannot come this near the best is not tried.
CLOSE = 0.1
TIE = 0.06
SAMPLE = 50
# Another order that comes this near the best is put to the user, if it would write something else.
RIVAL, RIVAL_IF_VAGUE = 0.12, 0.45
# A correction replaces something that was said, sooner than it adds to it.
UNSAID = 0.8
_WEIGHTS = {"resource": 1.0, "name": 0.8, "verb": 0.7, "code": 0.6, "field": 0.45}


def likely_resources(
    linked: LinkedText, segments: Sequence[Segment], conversation: Conversation
) -> list[str]:
    """The resources that could account for most of the words, best first."""
    schema, first, last = linked.lexicon.schema, segments[0].start, segments[-1].end
    covered: dict[str, dict[int, float]] = {}
    for (start, end), meanings in linked.meanings.items():
        for meaning in meanings if first <= start < last else ():
            if meaning.kind in _WEIGHTS:
                own = covered.setdefault(meaning.resource, {})
                for place in range(start, end):
                    own[place] = max(
                        own.get(place, 0),
                        _WEIGHTS[meaning.kind] * meaning.quality * linked.weight(place, place + 1),
                    )
    priors: dict[str, float] = {}
    for capability, prior in conversation.priors.items():
        for id in linked.lexicon.served_by.get(capability, ()):
            priors[id] = max(priors.get(id, 0), prior)
    scores: dict[str, float] = {}
    recent = {referent.focus.resource for referent in conversation.referents[-3:]}
    for id in schema.resources:
        best: dict[int, float] = {}
        routes = schema.routes_from(id)
        for other in covered.keys() & routes.keys():
            share = 1.0 if other == id else 0.7 if "." not in routes[other][0] else 0.5
            for place, value in covered[other].items():
                if value * share > best.setdefault(place, 0):
                    best[place] = value * share
        leans = 0.4 if id in recent else 0.2 if recent & routes.keys() else 0
        scores[id] = (
            sum(best.values())
            + 0.5 * priors.get(id, 0)
            + leans
            + 0.005 * min(linked.lexicon.centrality[id], 20)
        )
    # Among very many, those far behind cost more time than they ever win.
    least = FAR_BEHIND * max(scores.values(), default=0) if len(scores) > MANY_RESOURCES else 0
    return sorted((id for id in scores if scores[id] >= least), key=lambda id: -scores[id])[:MAX_RESOURCES]


def likely_orders(reader: Reader) -> list[Reading]:
    """Every reading of the segments as an order, or as news."""
    return list(orders_about(reader, likely_resources(reader.linked, reader.segments, reader.conversation)))


def all_readings(reader: Reader) -> list[Reading]:
    """Every reading of the segments, by their words alone."""
    resources = reader.tables.schema.resources
    likely = likely_resources(reader.linked, reader.segments, reader.conversation)
    readable = (id for id in likely if resources[id].reads or resources[id].me)
    questions: list[Reading] = []
    for id in readable:
        questions += question_readings(reader, id)
        if len(resources) > MANY_RESOURCES and _gives_what_is_asked(reader, questions[0]):
            break
    return [*questions, *orders_about(reader, likely)]


def _gives_what_is_asked(reader: Reader, reading: Reading) -> bool:
    """Whether it uses every word plainly, and the kind of row that is asked for is its own and no other's."""
    nouns = [m for m in reader.linked.meanings.get(reader.asked or (0, 0), ()) if m.kind == "resource"]
    kinds = {meaning.resource for meaning in nouns if meaning.quality > FORM}
    return kinds == {reading.task.resource} and reading.is_clean and not (reading.loose or reading.guessed)


def follow_ups(reader: Reader, *, corrects: bool) -> list[Reading]:
    """The readings of the segments as a change to the conversation's base task."""
    base = reader.conversation.base
    assert base is not None
    found = (
        order_readings(reader, base.resource, base.verb)
        if base.verb
        else question_readings(reader, base.resource)
    )
    changed = (
        replace(
            r,
            task=merged(base, r.task, reader.tables.schema, corrects=corrects),
            score=r.score - UNSAID * (corrects and _is_a_stray_value(r, base)),
            plain=False,
        )
        for r in found
    )
    return [reading for reading in changed if reading.task != base or reading.unused]


def _is_a_stray_value(reading: Reading, base: Task) -> bool:
    """Whether it sets what nobody has named, or takes a number like the row's own for one unlike it."""
    frame = reading.frame
    key = frame.schema.resource(base.resource).key
    digits = {len(str(value)) for c in base.query.where if c.field == key for value in equal_values(c)}
    return not any(item.best("field") > 0.7 for item in frame.items) and any(
        name not in base.values
        or (len(str(new.value)) in digits - {1, 2} and len(str(base.values[name].value)) not in digits)
        for name, new in reading.task.values.items()
        if name != frame.conversation.expecting
    )


async def best_reading(readings: Iterable[Reading], tables: Tables) -> tuple[Reading, list[Row]] | None:
    """The best, and the rows that it is about. Reads are tried in order to decide; writes never are."""
    ranked = sorted(
        readings, key=lambda reading: -reading.score - sum(worth for _, worth in reading.optional)
    )
    best: tuple[Reading, list[Row]] | None = None
    scored: list[Reading] = []
    for place, reading in enumerate(ranked[:MAX_TRIED]):
        ceiling = reading.score + sum(worth for _, worth in reading.optional) + FITS
        if best and (
            ceiling <= best[0].score - CLOSE or reading.score < ranked[0].score - NEAR - (place == 0)
        ):
            scored.append(replace(reading, score=ceiling))
            continue
        tried = await _tried(reading, tables)
        scored.append(tried[0])
        best = tried if best is None or tried[0].score > best[0].score else best
    if best is None:
        return None
    rivals = [other.score for other in scored if other.task != best[0].task and not other.unused]
    reading = replace(best[0], margin=min(1, best[0].score - max(rivals, default=-9)))
    within = RIVAL_IF_VAGUE if reading.vague else RIVAL
    near = (o for o in scored if o.task.verb and not o.unused and reading.score - o.score < within)
    reading.rivals = [other.task for other in near if other.task != reading.task] if reading.task.verb else []
    others = [o.score for o in scored if o.task.resource != reading.task.resource and not o.unused]
    ties = sum(reading.score - score < TIE for score in others)
    unnamed = reading.task.query.gives_figures and all(link.role != "resource" for link in reading.links)
    if not reading.unused and ((ties and not reading.anchored) or (ties > 2 and unnamed)):
        # Nothing says which kind of thing is meant, so the question itself was not understood.
        reading.unused = [link.text for link in reading.links if link.role == "query"][:1] or reading.loose
    return reading, best[1]


async def _tried(reading: Reading, tables: Tables) -> tuple[Reading, list[Row]]:
    task, score = reading.task, reading.score
    on_rows = task.verb is None or bool(tables.schema.verb(task.resource, task.verb).row)
    try:
        for value in task.values.values():
            if value.of and _is_known(value.of.query) and value.of.goal is None:
                score -= (
                    0 if await _rows(tables, value.of.resource, value.of.query, lenient=True) else 2 * FITS
                )
        if not on_rows or not _is_known(task.query):
            return replace(reading, score=score + FITS), []
        where, rows = task.query.where, await _rows(tables, task.resource, task.query)
        for clause, worth in reading.optional:
            if len(rows) > 1 and (fewer := await _rows(tables, task.resource, Query(where=(*where, clause)))):
                where, rows, score = (*where, clause), fewer, score + worth
    except NeedsCondition:
        return replace(reading, score=score - FITS), []
    except ReadFailed as error:
        # A system that is down says nothing of the reading; one that refuses it does.
        return replace(reading, score=score + (0 if error.envelope.retryable else -FITS)), []
    except InputError:
        return replace(reading, score=score - 3), []
    task = task.model_copy(update={"query": task.query.model_copy(update={"where": where})})
    vague = task.verb is not None and len(rows) > 1 and not task.many
    if rows and not task.verb and not await _have_values(tables, task, rows):
        score -= FITS
    if not rows and not task.verb:
        reading = replace(reading, unused=[*reading.unused, *reading.guessed])
    score += FITS - 0.1 * vague if rows else -FITS * bool(task.verb)
    return replace(reading, task=task, score=score, found=len(rows)), rows


async def _have_values(tables: Tables, task: Task, rows: list[Row]) -> bool:
    """Whether some row holds something that is asked for."""
    paths, some = (*task.query.fields, *task.query.group_by), rows[:SAMPLE]
    with suppress(ReadFailed, NeedsCondition):
        await tables.join(task.resource, some, paths)
    return not paths or any(
        not is_missing(tables.column(task.resource, path).get(row)) for path in paths for row in some
    )


async def _rows(tables: Tables, resource: str, query: Query, *, lenient: bool = False) -> list[Row]:
    if lenient and not tables.is_whole(resource) and not tables.seen(resource):
        return [{}]
    plain = (
        Query(where=query.where)
        if query.gives_figures
        else Query(where=query.where, order_by=query.order_by, limit=query.limit)
    )
    try:
        return (await tables.select(resource, plain)).result.rows
    except NeedsCondition:
        if lenient:
            return [{}]
        raise


def _is_known(query: Query) -> bool:
    """False if it is about rows that an earlier part of the request has yet to make."""
    return all(
        not c.among or (c.among.goal is None and _is_known(c.among.query)) for c in comparisons(query.where)
    )
