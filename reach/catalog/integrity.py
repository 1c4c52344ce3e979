"""Every name in a catalog must point at something."""

from collections.abc import Collection, Iterator
from typing import Any

from reach.catalog.base import expression
from reach.catalog.catalog import Catalog, CatalogItem
from reach.catalog.contract import Contract
from reach.catalog.domain import Domain
from reach.catalog.intent import IntentSpec
from reach.catalog.resource import Resource
from reach.catalog.resource_checks import check_resource
from reach.catalog.schema import schema_fault
from reach.catalog.validation import LocatedProblem, suggest
from reach.catalog.yamlio import Location
from reach.errors import MAX_PROBLEMS_SHOWN, CatalogError, Problem


def check_integrity(catalog: Catalog) -> None:
    """Raises `CatalogError` with each name that points at nothing."""
    problems = list(_repeats(catalog))
    checks: list[tuple[CatalogItem, Iterator[LocatedProblem]]] = [
        *((contract, _contract(catalog, contract)) for contract in catalog.contracts),
        *((domain, _domain(catalog, domain)) for domain in catalog.domains.values()),
        *((intent, _intent(catalog, intent)) for intent in catalog.intents.values()),
        *((resource, _resource(catalog, resource)) for resource in catalog.resources.values()),
    ]
    for item, findings in checks:
        problems += [catalog.problem(item, *finding) for finding in findings]
        # Suggesting a name reads every name, so a thoroughly broken catalog stops early.
        if len(problems) > 5 * MAX_PROBLEMS_SHOWN:
            break
    if problems:
        raise CatalogError(problems)


def _repeats(catalog: Catalog) -> Iterator[Problem]:
    seen: dict[tuple[type, str, str], CatalogItem] = {}
    others = [item for item in catalog.files.values() if isinstance(item, Domain | IntentSpec | Resource)]
    for item in (*catalog.contracts, *others):
        first = seen.setdefault((type(item), item.id, getattr(item, "version", "")), item)
        if first is not item:
            message = f"`{item.id}` is also defined in {catalog.file_of(first) or 'code'}."
            yield catalog.problem(item, ["id"], message, "Rename one, or merge the two.")


def _resolves(at: Location, kind: str, name: str | None, known: Collection[str]) -> Iterator[LocatedProblem]:
    if name is not None and name not in known:
        otherwise = {
            "capability": f"Add capabilities/{name}.yaml.",
            "domain": f"Add domains/{name}.yaml with `id: {name}`.",
            "upstream": f"Add `{name}` under `upstreams` in reach.yaml.",
            "argument": "Declare it under the capability's `params.properties`.",
            "step": "Give an earlier step that `id`; write a constant as \"'text'\".",
            "returned field": "Add it to that capability's `returns.fields`.",
        }[kind]
        yield at, f"There is no {kind} `{name}`.", suggest(name, known, otherwise)


def _is_a_read(catalog: Catalog, at: Location, name: str) -> Iterator[LocatedProblem]:
    yield from _resolves(at, "capability", name, catalog.capabilities)
    if name in catalog.capabilities and catalog.capabilities[name].writes:
        yield at, f"`{name}` is not a read.", "Name a capability with `auth.level: read`."


def _is_a_peer(catalog: Catalog, at: Location, name: str) -> Iterator[LocatedProblem]:
    yield from _resolves(at, "capability", name, catalog.capabilities)
    if name in catalog.capabilities and not catalog.capabilities[name].delegates:
        yield at, f"`{name}` is not a peer agent.", "Name a capability with `adapter.type: agent`."


def _contract(catalog: Catalog, contract: Contract) -> Iterator[LocatedProblem]:
    yield from _resolves(["domain"], "domain", contract.domain, catalog.domains)
    yield from _resolves(["alternative"], "capability", contract.alternative, catalog.capabilities)
    if contract.adapter:
        upstreams = catalog.settings.upstreams
        yield from _resolves(["adapter", "upstream"], "upstream", contract.adapter.upstream, upstreams)
    if fault := schema_fault(contract.params):
        yield ["params", *fault[0]], f"`params` is not a usable schema: {fault[1]}.", "Correct the schema."
    for name, lookup in contract.lookup.items():
        yield from _resolves(["lookup", name], "argument", name, contract.params.get("properties", {}))
        yield from _is_a_read(catalog, ["lookup", name, "capability"], lookup.capability)
        source = catalog.capabilities.get(lookup.capability)
        if source and source.returns.fields:
            fields = {part for field in source.returns.fields for part in (field, *field.split("."))}
            yield from _resolves(["lookup", name, "value"], "returned field", lookup.value or name, fields)
    reads = {
        "settle": contract.settle,
        "snapshot": contract.snapshot,
        "slow": contract.slow and contract.slow.poll,
    }
    for key, read in reads.items():
        if read:
            yield from _is_a_read(catalog, [key, "poll", "capability"], read.capability)
    if contract.rollout and contract is catalog.capabilities[contract.id]:
        yield (
            ["rollout"],
            f"Every version of `{contract.id}` has `rollout`.",
            "Leave it out of the default one.",
        )


def _domain(catalog: Catalog, domain: Domain) -> Iterator[LocatedProblem]:
    for index, rule in enumerate(domain.expand):
        for name in rule.domains:
            yield from _resolves(["expand", index, "domains"], "domain", name, catalog.domains)
        for name in rule.capabilities:
            yield from _resolves(["expand", index, "capabilities"], "capability", name, catalog.capabilities)


def _intent(catalog: Catalog, intent: IntentSpec) -> Iterator[LocatedProblem]:
    yield from _resolves(["domain"], "domain", intent.domain, catalog.domains)
    if intent.stands_alone and intent.id in catalog.capabilities:
        yield (
            ["id"],
            f"`{intent.id}` is a capability, so it cannot have a plan or reply here.",
            "Rename the intent.",
        )
    elif not intent.stands_alone and (intent.examples or not intent.cases):
        for at, message, fix in _resolves(["id"], "capability", intent.id, catalog.capabilities):
            yield at, message, f"{fix} An intent of its own needs `steps`, `reply` or `handoff`."
    if intent.handoff_to:
        yield from _is_a_peer(catalog, ["handoff_to"], intent.handoff_to)
    earlier = {"request"}
    for index, step in enumerate(intent.steps):
        yield from _resolves(["steps", index, "call"], "capability", step.call, catalog.capabilities)
        if contract := catalog.capabilities.get(step.call):
            known = contract.open_params.get("properties", {})
            for name in step.with_:
                yield from _resolves(["steps", index, "with", name], "argument", name, known)
            if step.attach:
                yield from _is_a_peer(catalog, ["steps", index, "attach"], step.call)
        sources = [("when", step.when), ("for_each", step.for_each), ("attach", step.attach)]
        for key, source in [*(("with", source) for source in step.with_.values()), *sources]:
            own = {"item"} if step.for_each and key in ("with", "attach") else set()
            for name in sorted(names_used(source) - own):
                yield from _resolves(["steps", index, key], "step", name, earlier)
        if step.id in earlier:
            yield ["steps", index, "id"], f"The step id `{step.id}` is taken.", "Choose another."
        elif step.id:
            earlier.add(step.id)


def _resource(catalog: Catalog, resource: Resource) -> Iterator[LocatedProblem]:
    """A team may edit or delete what was imported. What that breaks in an imported resource is no error."""
    for problem in check_resource(resource, catalog.resources, catalog.capabilities):
        if not (
            problem.cause and all(map(catalog.was_imported, (problem.cause, f"resources/{resource.id}")))
        ):
            yield problem.at, problem.message, problem.fix


def names_used(source: str | None) -> set[str]:
    """The top-level names that a JMESPath expression reads."""
    return _roots(expression(source).parsed) if source else set()


def _roots(node: Any) -> set[str]:
    if not isinstance(node, dict) or node["type"] == "expref":
        return set()
    if node["type"] == "field":
        return {node["value"]}
    # In these, everything after the first child reads that child's result.
    chained = node["type"] in ("subexpression", "index_expression", "pipe") or "projection" in node["type"]
    return set().union(*map(_roots, node["children"][: 1 if chained else None]))
