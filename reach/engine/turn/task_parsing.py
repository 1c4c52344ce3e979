"""Read a message as tasks on resources, and decide whether that reading or the router's stands."""

from functools import lru_cache, partial

from reach import lang
from reach.catalog import Catalog
from reach.engine.flow.splitting import read_in_parts
from reach.engine.ranking_queue import in_ranking_queue
from reach.engine.services import Services
from reach.engine.session.lock import LockedSession
from reach.engine.turn.task_reads import TaskReads
from reach.engine.turn.tasks import intent_for
from reach.parse import read_answer
from reach.parse.rereading import reread
from reach.parse.tasks import Conversation, Reading, Referent, RequestReader, Understanding
from reach.parse.tasks.confidence import assess
from reach.parse.tasks.lexicon import lexicon_of
from reach.plan.tasks import capability_of
from reach.plan.trials import trials_on
from reach.query.schema import capabilities_in, schema_of
from reach.reply.listings import MAX_ROWS
from reach.text import fold
from reach.types.intent import Intent, Parse
from reach.types.request import RequestContext
from reach.types.task import Task

# A route that no resource covers is taken, over a clean task, from this confidence.
ROUTE_WINS_FROM = 0.8
# The reads that a second look may add. It leaves most of the calls that remain for the task itself.
SPARE_READS = 8


async def with_tasks(locked: LockedSession, parse: Parse, ctx: RequestContext) -> Parse:
    """The router's parse, or tasks in its place. Linking names makes reads, and never a write."""
    return await read_in_parts(locked, parse, ctx, _with_tasks)


async def _with_tasks(locked: LockedSession, parse: Parse, ctx: RequestContext) -> Parse:
    catalog, text = locked.services.catalog, parse.original_query
    is_of_a_row = locked.session.focus and lang.pattern("answers.a_row").search(fold(text))
    is_an_answer = read_answer(text) in (("yes", "no") if is_of_a_row else ("yes", "no", "cancel"))
    if not schema_of(catalog).resources or parse.small_talk or is_an_answer or locked.session.handoff:
        return parse
    if page := _next_page(locked, text):
        return Parse(original_query=text, decision="act", intent_list=[intent_for(page, catalog, text)])
    routes, covered = [catalog.routes[intent.action] for intent in parse.intent_list], _covered(catalog)
    sure = parse.decision == "act" and not (parse.unused or parse.unserved or parse.misfit)
    confident = sure and min(intent.confidence for intent in parse.intent_list) >= ROUTE_WINS_FROM
    delegates = parse.decision == "act" and any(c.delegates for route in routes for c in route.contracts)
    only_reads = parse.decision == "act" and not any(c.writes for route in routes for c in route.contracts)
    if (
        delegates
        or (not covered and (sure or not only_reads))
        or (confident and any(route.spec for route in routes))
    ):
        return parse
    conversation = await conversation_of(locked, ctx, text)
    conversation.base = locked.session.last_task
    reader = RequestReader(text, catalog, TaskReads.of(locked, ctx).tables, conversation)
    found = await reader.request()
    clean = found and all(reading.is_clean for reading in found.readings)
    elsewhere = parse.decision != "out_of_scope" and covered.isdisjoint(route.id for route in routes)
    if not clean and (not covered or (elsewhere and (sure or not (found and found.is_grounded)))):
        return parse
    if (
        parse.withheld
        and not parse.intent_list
        and not (found and ((found.failure and found.unused) or _is_worth_saying(found)))
    ):
        return parse
    # A model reads what the rules are not sure of, and does it better.
    if not (locked.services.assist or (found and found.failure)):
        found = await _reread(reader, found, ctx)
    return _as_a_parse(found, text, catalog)


async def _reread(
    reader: RequestReader, found: Understanding | None, ctx: RequestContext
) -> Understanding | None:
    try_task, whole = trials_on(reader.tables, min(SPARE_READS, ctx.budget.calls // 4)), reader.as_a_whole()
    readings = whole and await reread(whole, found.readings if found else [], try_task)
    return Understanding(readings) if readings else None


@lru_cache(maxsize=4)
def _covered(catalog: Catalog) -> set[str]:
    return capabilities_in(catalog.resources.values())


def _next_page(locked: LockedSession, text: str) -> Task | None:
    last = locked.session.last_task
    if last is None or last.query.gives_figures or not lang.pattern("marks.more").fullmatch(fold(text)):
        return None
    return last.model_copy(
        update={"query": last.query.model_copy(update={"offset": last.query.offset + MAX_ROWS})}
    )


async def conversation_of(locked: LockedSession, ctx: RequestContext, text: str) -> Conversation:
    """What a reading of `text` may lean on."""
    priors = await in_ranking_queue(partial(_priors, locked.services, text))
    names = [ctx.who.user, *(ctx.who.attributes.get(key) for key in ("name", "email"))]
    return Conversation(
        ctx.now,
        [Referent(focus) for focus in locked.session.focus],
        user_names=tuple(name for name in names if isinstance(name, str)),
        priors=priors,
    )


def _priors(services: Services, text: str) -> dict[str, float]:
    # Built on first use, which on a large catalog would hold up other requests.
    lexicon_of(services.catalog)
    priors: dict[str, float] = {}
    for part in services.index.parts(text):
        priors |= {c.id: max(c.confidence, priors.get(c.id, 0)) for c in part.ranking.candidates}
    return priors


def _is_worth_saying(found: Understanding) -> bool:
    return all(reading.grounded and not reading.refused for reading in found.readings)


def _as_a_parse(found: Understanding | None, text: str, catalog: Catalog) -> Parse:
    if found and found.failure and found.unused:
        # The name may be in the rows that could not be read, so that failure is the answer.
        task = Task(resource=found.failed_resource)
        return Parse(original_query=text, decision="act", intent_list=[intent_for(task, catalog, text)])
    if found is None or not _is_worth_saying(found):
        unused = found.unused if found else []
        refused = found is not None and any(reading.refused for reading in found.readings)
        return Parse(
            original_query=text,
            decision="out_of_scope",
            unused=unused,
            unserved=[text] * refused,
        )
    intents = [as_an_intent(reading, catalog, text) for reading in found.readings]
    unused = [words for intent in intents for words in intent.unused]
    for intent in intents:
        # A write may rest on what another part of the request was to do.
        intent.unused = found.unused if intent.task and intent.task.verb else intent.unused
    return Parse(original_query=text, decision="act", intent_list=intents, unused=unused)


def as_an_intent(reading: Reading, catalog: Catalog, text: str) -> Intent:
    """A reading as the intent that carries its task."""
    contract = catalog.capabilities.get(capability_of(reading.task, schema_of(catalog)))
    unconfirmed = contract is not None and contract.require_confirm is False
    assessed = assess(reading)
    intent = intent_for(reading.task, catalog, text, confidence=assessed.confidence)
    intent.unused, intent.links, intent.plain = assessed.unused, reading.links, reading.plain and unconfirmed
    intent.margin, intent.rivals = reading.margin, reading.rivals
    intent.signs, intent.unsure = assessed.signs, assessed.unsure
    return intent
