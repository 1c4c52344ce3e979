"""From words to goals, by stage 1."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

from reach.catalog import Catalog, Contract
from reach.catalog.catalog import may_use
from reach.engine.ranking_queue import in_ranking_queue
from reach.engine.services import Services
from reach.engine.session.recall import row_pointed_at
from reach.engine.session.records import Session
from reach.parse import expand_option, parse_request, wording_of
from reach.plan import identifiers_in
from reach.retrieve import expansion_ids, make_slice
from reach.text import fold
from reach.types.intent import Intent, Parse, Recent
from reach.types.plan import Goal
from reach.types.request import RequestContext
from reach.types.task import Task


async def offerable(services: Services, ctx: RequestContext) -> Callable[[Contract], bool]:
    """What may go in a slice: what the caller may use, and is not cooling down."""
    cooling = await services.dispatcher.cooling(ctx)
    return lambda contract: contract.id not in cooling and may_use(ctx.who, contract)


async def parse_locally(services: Services, text: str, session: Session, ctx: RequestContext) -> Parse:
    """Stage 1's reading of a message, in the light of its session."""
    recent = Recent(tuple(session.last), session.entities) if session.last or session.entities else None
    return await in_ranking_queue(
        partial(parse_request, text, services.catalog, services.index, ctx.now, recent)
    )


def as_acted_on(parse: Parse, catalog: Catalog, now: datetime) -> Parse:
    """A near miss is refused, and a lone guess at a write goes to its preview, which is a question too."""
    if parse.misfit and all(intent.stage == 1 and not intent.task for intent in parse.intent_list):
        refusal = {"decision": "out_of_scope", "intent_list": [], "options": [], "unserved": [parse.misfit]}
        return parse.model_copy(update=refusal)
    if parse.decision != "clarify" or len(parse.options) != 1 or len(parse.intent_list) != 1:
        return parse
    guess = parse.options[0]
    if guess.task or guess.action not in catalog.routes:
        return parse
    wording = wording_of(catalog, guess.action)
    previewed = next((c.needs_confirmation for c in wording.route.contracts if c.writes), False)
    if guess.unused or not (
        previewed and wording.runs_here and wording.is_named_in(guess.text, verb_only=True)
    ):
        return parse
    intents = expand_option(guess, catalog, now)
    return parse.model_copy(
        update={"decision": "act", "intent_list": intents, "options": [], "question": None}
    )


async def goal_for(
    services: Services, intent: Intent, text: str, session: Session, ctx: RequestContext
) -> Goal:
    """An intent as a goal: with the row that it points at, and the reads that may find its arguments."""
    route = services.catalog.routes.get(intent.action)
    intent = intent.model_copy(update={"text": intent.text or text, "target": dict(intent.target)})
    if intent.task:
        if _follows_up(intent, session.last_task):
            # It heeds no more of the first question than that one's answer did.
            intent.unused = [*intent.unused, *session.last_unused]
        return Goal(
            intent=intent,
            task=intent.task,
            links=intent.links,
            rivals=intent.rivals,
            unsure=intent.unsure,
            confirm=not intent.plain,
        )
    if route is None:
        return Goal(intent=intent)
    if intent.stage == 1 and route.contracts and route.contracts[0].delegates:
        intent.target["text"] = intent.text
    named = identifiers_in(intent.target, route.params)
    carried_over = [name for name, id in named.items() if fold(str(id)) not in fold(text)]
    this_one = row_pointed_at(intent.text, session) if intent.stage == 1 else {}
    if this_one:
        intent.target = {name: value for name, value in intent.target.items() if name not in carried_over}
    guessed = intent.stage == 2 or carried_over or this_one or not intent.plain
    goal = Goal(intent=intent, this_one=this_one, unresolved=intent.unresolved, confirm=bool(guessed))
    if route.spec or route.missing(intent.target):
        goal.sources = await in_ranking_queue(partial(sources_for, services, intent, ctx))
    return goal


def _follows_up(intent: Intent, last: Task | None) -> bool:
    same_rows = last and intent.task and (intent.task.resource, intent.task.verb) == (last.resource, None)
    return bool(same_rows) and all(link.role not in ("resource", "field") for link in intent.links)


def sources_for(services: Services, intent: Intent, ctx: RequestContext) -> list[str]:
    """The reads of the request's slice and its expansions, best first."""
    catalog, allowed = services.catalog, partial(may_use, ctx.who)
    ranked = make_slice(services.index, intent.text, allowed=allowed).capabilities if intent.text else []
    ids = dict.fromkeys(
        [*(entry.id for entry in ranked), *expansion_ids(catalog, intent.action, intent.text)]
    )
    contracts = filter(None, map(catalog.capabilities.get, ids))
    return [c.id for c in contracts if c.returns.fields and not c.writes and allowed(c)]
