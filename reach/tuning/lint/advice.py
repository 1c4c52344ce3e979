"""What makes a catalog route badly or run badly, though it loads."""

from collections.abc import Iterator

from reach import lang
from reach.catalog import Catalog, Contract, Resource, Route
from reach.catalog.catalog import CatalogItem
from reach.catalog.resource_checks import check_resource
from reach.catalog.yamlio import Location
from reach.retrieve import Index
from reach.text import count_tokens
from reach.tuning.lint.finding import Finding
from reach.tuning.lint.secrets import secrets_in
from reach.words import terms

# The rule, where it applies, what is wrong, and the fix.
Advice = tuple[str, Location, str, str]

MIN_DESCRIPTION_TERMS = 4
MAX_DESCRIPTION_TOKENS = 150
MAX_DOMAIN_MEMBERS = 20
# Likeness by meaning runs higher than likeness by words alone.
CONFUSABLE_BY_MEANING, CONFUSABLE_BY_WORDS = 0.8, 0.5


def advise(catalog: Catalog, index: Index) -> Iterator[Finding]:
    """Every piece of advice on a catalog that loads."""
    found: list[tuple[CatalogItem, Advice]] = [
        *((c, advice) for c in catalog.contracts for advice in _on_contract(c, catalog)),
        *_on_domains(catalog),
        *_on_confusions(catalog, index),
        *_on_cases(catalog),
        *_on_resources(catalog),
    ]
    items: list[CatalogItem] = [*catalog.contracts, *catalog.domains.values(), *catalog.intents.values()]
    items += [item for item in catalog.files.values() if isinstance(item, Resource)]
    for item in items:
        fix = "Take it out, put it in reach.yaml as ${NAME}, and replace the secret."
        found += [
            (item, ("secret", at, "This looks like a secret.", fix)) for at in secrets_in(item, catalog)
        ]
    for item, (rule, at, message, fix) in found:
        yield Finding.of("advice", rule, catalog.problem(item, at, message, fix))


def _on_contract(contract: Contract, catalog: Catalog) -> Iterator[Advice]:
    at, text = ["description"], contract.description
    if len(set(terms(text))) < MIN_DESCRIPTION_TERMS or set(terms(text)) <= set(terms(contract.id)):
        yield "thin", at, "The description is too thin to route by.", "Say what it does, in users' words."
    elif not lang.pattern("api.trigger").search(text.lower()):
        yield "no-trigger", at, "The description has no trigger.", 'Say when to use it: "Use when…".'
    if (tokens := count_tokens(text)) > MAX_DESCRIPTION_TOKENS:
        message = f"The description is too long: about {tokens} tokens, past {MAX_DESCRIPTION_TOKENS}."
        yield "long", at, message, "Shorten it, and move phrasings to an intent's `examples`."
    verbs = lang.words("api.id_verbs")
    # An imported id must stay, or the next import would not know it.
    is_its_own = not contract.delegates and not catalog.was_imported(f"capabilities/{contract.id}")
    if is_its_own and set(terms(" ".join(verbs))).isdisjoint(terms(contract.id)):
        message = f"`{contract.id}` has none of the verbs {', '.join(verbs)}."
        yield "verb", ["id"], message, "Name it noun.verb with one of them, so that models can guess it."
    deadline_ms = catalog.settings.limits.deadline_ms
    lookups = [catalog.capabilities[lookup.capability].timeout_ms for lookup in contract.lookup.values()]
    if contract.adapter and (needed := contract.timeout_ms + max(lookups, default=0)) > deadline_ms:
        whose = "The time-outs of this and its lookup" if lookups else "The time-out"
        message = f"{whose}, {needed} ms, cannot fit the deadline of {deadline_ms} ms."
        yield (
            "timeout",
            ["timeout_ms"],
            message,
            "Lower it, raise `limits.deadline_ms`, or declare it `slow`.",
        )


def _on_domains(catalog: Catalog) -> Iterator[tuple[CatalogItem, Advice]]:
    for id, domain in catalog.domains.items():
        if (size := len(catalog.members.get(id, ()))) > MAX_DOMAIN_MEMBERS:
            message = f"The domain `{id}` is oversized, with {size} capabilities."
            yield (
                domain,
                ("oversized", ["id"], message, f"Split it into domains of {MAX_DOMAIN_MEMBERS} or fewer."),
            )


def _on_confusions(catalog: Catalog, index: Index) -> Iterator[tuple[CatalogItem, Advice]]:
    bar = CONFUSABLE_BY_MEANING if index.encoder else CONFUSABLE_BY_WORDS
    for first, second, likeness in index.confusable():
        pair = catalog.routes[first], catalog.routes[second]
        if likeness >= bar and not any(route.when_not_to_use or route.counter_examples for route in pair):
            message = f"`{first}` and `{second}` are easy to confuse, and neither has `when_not_to_use`."
            yield (
                _item_of(pair[0]),
                ("confusable", ["id"], message, f"Add `when_not_to_use`, naming `{second}`."),
            )


def _item_of(route: Route) -> CatalogItem:
    return route.spec or route.contracts[0]


def _on_resources(catalog: Catalog) -> Iterator[tuple[CatalogItem, Advice]]:
    written = {item.id: item for item in catalog.files.values() if isinstance(item, Resource)}
    for resource in written.values():
        for problem in check_resource(resource, written, catalog.capabilities):
            part = ".".join(map(str, problem.invalid_part))
            yield (
                resource,
                ("left-out", problem.at, f"{problem.message} So `{part}` is not used.", problem.fix),
            )
        if not resource.words:
            yield (
                resource,
                ("unnamed", ["id"], f"`{resource.id}` has no `words`.", "Say what people call one."),
            )


def _on_cases(catalog: Catalog) -> Iterator[tuple[CatalogItem, Advice]]:
    for intent in catalog.intents.values():
        for number, case in enumerate(intent.cases):
            named = {call.tool for turn in case.conversation for call in turn.expect or ()} | set(case.script)
            for id in sorted(named - catalog.routes.keys()):
                yield (
                    intent,
                    ("case", ["cases", number], f"This case names `{id}`, which is not there.", "Update it."),
                )
