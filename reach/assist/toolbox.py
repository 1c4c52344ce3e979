"""What a model is offered: an outline of the resources that matter, single tools, and a search for more."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice
from typing import Any, Protocol, TypeVar

from reach.assist import outline
from reach.catalog import Catalog, Contract, Route
from reach.retrieve import Index, make_slice
from reach.retrieve.slices.tools import tokens_of, tool_of
from reach.text import count_tokens
from reach.types.query import STATISTICS

ToolDefinition = dict[str, Any]
T = TypeVar("T")

QUERY, CHANGE, SEARCH = "query", "change", "search"
FINAL = "final"
RANKED = 15
OUTLINE_TOKENS = 1400
MAX_NAMES_LISTED = 25
# Beside resources, a call that none of them covers is offered only if it is this likely.
LEAST_CONFIDENCE = 0.15
MAX_LOOSE_TOOLS = 3
FOUND_RESOURCES, FOUND_TOOLS, FOUND_TOOL_TOKENS = 2, 5, 1500

_TEXT, _OBJECT, _FLAG = {"type": "string"}, {"type": "object"}, {"type": "boolean"}
_ROWS = {"from": _TEXT, "where": _OBJECT, "order_by": _TEXT, "limit": {"type": "integer"}}
_FIGURES = {"count": _FLAG} | dict.fromkeys((*STATISTICS, "group_by"), _TEXT)
_QUERY = _ROWS | {"offset": {"type": "integer"}, "fields": _TEXT} | _FIGURES


class Offload(Protocol):
    """Runs slow work off the event loop."""

    async def __call__(self, work: Callable[[], T]) -> T:
        """The work's result, once a thread has done it."""


@dataclass(slots=True)
class Offer:
    """Resources in outline, and the ids of routes to give as tools."""

    outline: str = ""
    tools: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Toolbox:
    """The part of a catalog that one user may be offered. Its methods that rank are slow: `offload` them."""

    index: Index
    allowed: Callable[[Contract], bool]
    offload: Offload
    # False where each goal must be one call, with its arguments.
    with_resources: bool = True
    # Names that the caller's own tools have taken.
    taken: frozenset[str] = frozenset()

    @property
    def catalog(self) -> Catalog:
        """The catalog that the index is of."""
        return self.index.catalog

    def may_use(self, id: str) -> bool:
        """Whether a route exists, and the user may make each of its calls."""
        route = self.catalog.routes.get(id)
        return route is not None and all(map(self.allowed, route.contracts))

    def confidence(self, texts: Sequence[str]) -> dict[str, float]:
        """How likely each route is to be asked for, best first. `texts` are the user's, newest first."""
        found: dict[str, float] = {}
        for age, text in enumerate(texts):
            parts = self.index.parts(text)
            rankings = [self.index.rank(text, RANKED), *(part.ranking for part in parts if len(parts) > 1)]
            for candidate in (candidate for ranking in rankings for candidate in ranking.candidates):
                found[candidate.id] = max(found.get(candidate.id, 0), candidate.confidence / (1 + age))
        return {id: found[id] for id in sorted(found, key=lambda id: -found[id]) if self.may_use(id)}

    def first_offer(self, texts: Sequence[str], in_use: Sequence[str]) -> Offer:
        """What matters to the user's latest `texts`, newest first. Routes that are `in_use` stay."""
        confidence = self.confidence(texts) | {id: 0.5 for id in in_use if self.may_use(id)}
        if not self._resources:
            history = [{"role": "user", "content": text} for text in reversed(texts)]
            sliced = make_slice(self.index, history, allowed=self.allowed).capabilities
            intents = [id for id, p in confidence.items() if self.catalog.routes[id].spec and p >= 0.02]
            ids = [*(entry.id for entry in sliced), *intents[:MAX_LOOSE_TOOLS], *filter(self.may_use, in_use)]
            return Offer(tools=list(dict.fromkeys(ids)))
        text, room = " ".join(texts), OUTLINE_TOKENS
        shown: dict[str, str] = {}
        ranked = [id for id in outline.by_relevance(self.catalog, text, confidence) if id in self._resources]
        for id in ranked:
            described = outline.describe(self.catalog, id, self.may_use, text)
            if shown and count_tokens(described) > room:
                break
            shown[id], room = described, room - count_tokens(described)
        # In the catalog's order, so that a provider's prompt cache holds across requests.
        lines = [shown[id] for id in self.catalog.resources if id in shown]
        if others := [id for id in ranked if id not in shown][:MAX_NAMES_LISTED]:
            lines.append(f"Others (search gives their fields): {', '.join(sorted(others))}, …")
        loose = self._loose(confidence)
        likely = [id for id in loose if confidence.get(id, 0) >= LEAST_CONFIDENCE]
        # Whatever in the request could be a sensitive argument of an offered tool is hidden from the model.
        harmless = [id for id in loose if not any(c.sensitive for c in self.catalog.routes[id].contracts)]
        tools = sorted({*likely[:MAX_LOOSE_TOOLS], *(harmless if len(loose) <= MAX_LOOSE_TOOLS else ())})
        if names := sorted(self.tool_name(id) for id in loose if id not in tools):
            lines.append(f"Other tools (search adds them): {', '.join(names)}")
        return Offer("\n".join(lines), tools)

    def _loose(self, confidence: Mapping[str, float]) -> list[str]:
        """Some of the routes that no resource covers, likeliest first."""
        ids = chain(
            sorted(confidence, key=lambda id: -confidence[id]),
            (id for id in self.catalog.routes if id not in confidence),
        )
        return list(
            islice((id for id in ids if id not in self._covered and self.may_use(id)), MAX_NAMES_LISTED)
        )

    def search(self, text: str) -> Offer:
        """What a model's own words find. A resource's own calls are among it, should its outline be wrong."""
        confidence = self.confidence([text])
        scores = outline.by_relevance(self.catalog, text, confidence)
        words = re.split(r"[\s,]+", text)
        named = [id for id in words if id in self._resources]
        best = [id for id, score in scores.items() if score >= LEAST_CONFIDENCE and id in self._resources]
        resources = list(dict.fromkeys([*named, *best]))[:FOUND_RESOURCES]
        called = [route.id for word in words if word not in named and (route := self.route_named(word))]
        tools, room = [], FOUND_TOOL_TOKENS
        for id in list(dict.fromkeys([*called, *confidence]))[:FOUND_TOOLS]:
            if room > 0:
                tools.append(id)
                room -= tokens_of(self._tool(self.catalog.routes[id]))
        described = (outline.describe(self.catalog, id, self.may_use, whole=True) for id in resources)
        return Offer("\n".join(described), tools)

    def call_behind(self, resource: str, verb: str | None) -> str | None:
        """The capability with which a resource is listed or a verb applied, if the user may use it."""
        if (found := self.catalog.resources.get(resource)) is None:
            return None
        reads = sorted([*found.reads, *filter(None, [found.me])], key=lambda read: read.one)
        uses = reads if verb is None else [found.verbs[verb]] if verb in found.verbs else []
        return next((use.capability for use in uses if self.may_use(use.capability)), None)

    def name_of(self, built_in: str) -> str:
        """A built-in tool gives way to a capability, or a caller's tool, of its name."""
        clashes = built_in in self.taken or built_in in self.catalog.routes
        return f"reach_{built_in}" if clashes else built_in

    def route_named(self, name: str) -> Route | None:
        """By its id or its tool name, if the user may use it."""
        contract = self.catalog.find(name)
        intents = (id for id in self.catalog.intents if name in (id, self.tool_name(id)))
        id = contract.id if contract else next(intents, "")
        return self.catalog.routes[id] if self.may_use(id) else None

    def tool_name(self, id: str) -> str:
        """The name under which a route is a tool."""
        return self.catalog.tool_names.get(id) or re.sub(r"[^A-Za-z0-9_-]", "_", id)[:64]

    def definitions(self, ids: Iterable[str]) -> list[ToolDefinition]:
        """The built-in tools, then those of these routes, in OpenAI's format."""
        routes = [self.catalog.routes[id] for id in ids if self.may_use(id)]
        own = [self._tool(route) for route in routes if self.tool_name(route.id) not in self.taken]
        reads = any(not route.writes for route in routes)
        built_in = []
        if self._resources or reads:
            sources = ["a resource"] * bool(self._resources) + [
                "a read tool, called with `arguments`"
            ] * reads
            properties = _QUERY | {"arguments": _OBJECT} if reads else _QUERY
            built_in.append((QUERY, f"Rows, or figures about them, from {' or '.join(sources)}.", properties))
        if any(self.catalog.resources[id].verbs for id in self._resources):
            properties = _ROWS | {"verb": _TEXT, "values": _OBJECT, "many": _FLAG}
            built_in.append(
                (CHANGE, "Apply a resource's verb to the row that fits, or with `many` to all.", properties)
            )
        tools = [_function(self.name_of(n), about, fields | {FINAL: _FLAG}) for n, about, fields in built_in]
        search = _function(
            self.name_of(SEARCH), "Find more resources, and the system's own calls.", {"text": _TEXT}
        )
        return [*tools, search, *own]

    @cached_property
    def _resources(self) -> list[str]:
        resources = self.catalog.resources.values() if self.with_resources else ()
        return [r.id for r in resources if any(map(self.may_use, r.capabilities))]

    @cached_property
    def _covered(self) -> set[str]:
        return {id for resource in self.catalog.resources.values() for id in resource.capabilities}

    def _tool(self, route: Route) -> ToolDefinition:
        if route.spec:
            about = route.description or "; ".join(route.examples[:3]) or route.name("en")
            contract = Contract(id=route.id, description=about, params=route.params, auth={"level": "read"})
            function = tool_of(Catalog([contract]), contract)["function"]
        else:
            function = tool_of(self.catalog, route.contracts[0])["function"]
        schema = function["parameters"]
        schema = schema | {"properties": {FINAL: _FLAG} | schema["properties"]}
        return {
            "type": "function",
            "function": function | {"name": self.tool_name(route.id), "parameters": schema},
        }


def _function(name: str, description: str, properties: dict[str, Any]) -> ToolDefinition:
    parameters = {"type": "object", "properties": properties}
    return {
        "type": "function",
        "function": {"name": name, "description": description, "parameters": parameters},
    }
