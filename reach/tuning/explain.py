"""Why a request is routed as it is."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from reach.catalog import Catalog
from reach.catalog.catalog import may_use
from reach.engine import Reach
from reach.engine.ranking_queue import in_ranking_queue
from reach.engine.session.lock import load_session
from reach.errors import NotFoundError
from reach.jsonio import dumps
from reach.parse.route import confidence_needed
from reach.retrieve import Match, tool_of
from reach.retrieve.ranking.keywords import mentions
from reach.text import count_tokens
from reach.tuning.dry_run import DryRunParser, tasks_in, unused_in
from reach.tuning.logged import caller_of
from reach.tuning.wordings import unmasked
from reach.types.answer import PlannedTask
from reach.types.intent import Parse
from reach.types.request import RequestContext
from reach.types.slice import Slice, SliceEntry


@dataclass(frozen=True)
class ExpansionCheck:
    """One of a domain's expansion rules, and whether it fired."""

    domain: str
    adds: list[str]
    when: list[str]
    fired: bool


@dataclass(frozen=True)
class LeftOut:
    """A likely capability that the slice lacks, and why."""

    id: str
    reason: str


@dataclass(frozen=True)
class TokenCounts:
    """The size of the slice beside that of the catalog."""

    slice: int
    catalog: int
    saved: int


@dataclass(frozen=True)
class Explanation:
    """How one request is read, and what would come of it."""

    parse: Parse
    # What it asks of resources, with what each of its words was taken for.
    tasks: list[PlannedTask]
    unused: list[str]
    # By capability, why rows could not be read. A name may be unused for that reason alone.
    failed_reads: dict[str, str]
    # For each intent's action, the confidence that acting on it needs.
    needed: dict[str, float]
    candidates: list[Match]
    domains: list[str]
    slice: list[SliceEntry]
    expansions: list[ExpansionCheck]
    left_out: list[LeftOut]
    plan: list[dict[str, Any]]
    tokens: TokenCounts
    # Set if it is explained as a logged ask's caller and user.
    asked_by: dict[str, str | None] | None = None


async def explain(
    reach: Reach,
    text: str,
    ctx: RequestContext,
    *,
    reads: bool = True,
    with_model: bool = True,
    reads_as: RequestContext | None = None,
) -> Explanation:
    """Explain a request. Its only calls are the `reads` that link names, made as `reads_as` or `ctx`."""
    catalog, index, reader = reach.catalog, reach.index, DryRunParser(await reach.start(), reads=reads)
    chosen, session = await reach.slice(text, ctx), await load_session(reach.store, ctx)
    routed = await reach.parse(text, ctx) if with_model else None
    parse = await reader.read(text, reads_as or ctx, session=session, routed=routed)
    calls = parse.model_copy(update={"intent_list": [one for one in parse.intent_list if not one.task]})
    cooling = await reach.dispatcher.cooling(ctx)
    candidates = await in_ranking_queue(lambda: index.explain(text))
    whole = await in_ranking_queue(lambda: catalog_tokens(catalog))
    routes = [
        catalog.routes[intent.action] for intent in parse.intent_list if intent.action in catalog.routes
    ]
    shown = {entry.id for entry in chosen.capabilities}
    wanted = dict.fromkeys(
        contract.id for match in candidates for contract in catalog.routes[match.id].contracts
    )
    return Explanation(
        parse=parse,
        tasks=tasks_in(parse),
        unused=unused_in(parse),
        failed_reads=reader.failed,
        needed={route.id: confidence_needed(route, index.scorer.ambiguity) for route in routes},
        candidates=candidates,
        domains=chosen.domains,
        slice=chosen.capabilities,
        expansions=_rules(catalog, chosen, [route.domain for route in routes], text),
        left_out=[
            LeftOut(id, _why_not(catalog, id, chosen, cooling, ctx)) for id in wanted if id not in shown
        ],
        plan=await in_ranking_queue(lambda: reach.preview_plan(calls, ctx)),
        tokens=TokenCounts(chosen.tokens, whole, max(whole - chosen.tokens, 0)),
    )


async def explain_as_asked(reach: Reach, text: str, ask_id: str, viewer: RequestContext) -> Explanation:
    """Explain a text with the caller, the user and the time of a logged ask, and today's catalog."""
    asked = next(iter(await reach.observer.events(id=ask_id, kind="ask")), None)
    if asked is None:
        raise NotFoundError(f"The log has no ask `{ask_id}`.")
    ctx = reach.context(caller_of(asked, reach.catalog), user=asked.user, now=asked.detail.get("now"))
    # Editors are not shown users, and nobody reads rows with another caller's rights.
    user = asked.user if viewer.who.has_role("admin") else None
    own = reach.context(viewer.who, user=user, now=asked.detail.get("now"))
    found = await explain(reach, unmasked(text, 1), ctx, reads_as=own)
    return replace(found, asked_by={"caller": asked.caller, "user": user})


@lru_cache(maxsize=1)
def catalog_tokens(catalog: Catalog) -> int:
    """What it would cost to offer a model every capability."""
    return sum(count_tokens(dumps(tool_of(catalog, c)).decode()) for c in catalog.capabilities.values())


def _rules(catalog: Catalog, chosen: Slice, of_intents: list[str | None], text: str) -> list[ExpansionCheck]:
    """The rules of the domains that the request is about."""
    expanded = [
        id for id in catalog.domains if any(f"expansion of {id}" in e.reason for e in chosen.capabilities)
    ]
    domains = dict.fromkeys(filter(None, [*of_intents, *chosen.domains[:1], *expanded]))
    return [
        ExpansionCheck(id, [*rule.domains, *rule.capabilities], list(rule.when), _fires(rule.when, text))
        for id in domains
        for rule in catalog.domains[id].expand
    ]


def _fires(keywords: tuple[str, ...], text: str) -> bool:
    return not keywords or any(mentions(text, keyword) for keyword in keywords)


def _why_not(catalog: Catalog, id: str, chosen: Slice, cooling: set[str], ctx: RequestContext) -> str:
    contract = catalog.capabilities[id]
    if not may_use(ctx.who, contract):
        return f"the caller lacks the scope {contract.scope}, or a role"
    if id in cooling:
        return "it is cooling down in this session"
    if contract.domain not in chosen.domains and contract.domain:
        return f"its domain, {contract.domain}, is not relevant"
    cost = count_tokens(dumps(tool_of(catalog, contract)).decode())
    if chosen.tokens + cost > catalog.settings.limits.slice_tokens:
        return "it would not fit the slice's token budget"
    return "better matches fill the slice"
