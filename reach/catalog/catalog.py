"""A whole catalog, and the views of it that the stages need."""

import hashlib
import json
import re
import socket
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from reach.catalog.contract import Contract
from reach.catalog.domain import Domain
from reach.catalog.intent import IntentSpec
from reach.catalog.resource import Resource
from reach.catalog.route import Route
from reach.catalog.settings import Settings
from reach.catalog.yamlio import Location, line_of
from reach.errors import Problem
from reach.types.request import Identity

CatalogItem = Contract | Domain | IntentSpec | Resource | Settings
_NOT_PORTABLE = re.compile(r"[^A-Za-z0-9_-]")
MAX_TOOL_NAME = 64
IMPORTS_FOLDER = "imports"


class Catalog:
    """A system's contracts, domains, intents, resources and settings. An edit makes a new one."""

    def __init__(
        self,
        contracts: Iterable[Contract] = (),
        domains: Iterable[Domain] = (),
        intents: Iterable[IntentSpec] = (),
        settings: Settings | None = None,
        *,
        resources: Iterable[Resource] = (),
        root: Path | None = None,
        files: Mapping[str, CatalogItem] | None = None,
        environment: Mapping[str, str] | None = None,
    ) -> None:
        self.settings = settings or Settings()
        self.root = (root or Path()).resolve()
        # What each file holds, by its path from `root`.
        self.files = dict(files or {})
        # The values that `reach.yaml` read from the environment.
        self.environment = dict(environment or {})
        self.contracts = tuple(contracts)
        self.domains = {domain.id: domain for domain in domains}
        self.intents = {intent.id: intent for intent in intents}
        self.resources = {resource.id: resource for resource in resources}
        versions = defaultdict(list)
        for contract in self.contracts:
            versions[contract.id].append(contract)
        # Every version of each capability, its default first.
        self.versions: dict[str, list[Contract]] = {
            id: sorted(found, key=_precedence, reverse=True) if len(found) > 1 else found
            for id, found in versions.items()
        }
        self.capabilities = {id: found[0] for id, found in self.versions.items()}

    @cached_property
    def name(self) -> str:
        """This agent's name: its setting, or one that is unique to the folder and the machine."""
        folder = _NOT_PORTABLE.sub("", self.root.name) or "reach"
        return self.settings.name or f"{folder}-{_short_hash(f'{socket.gethostname()}:{self.root}')}"

    @cached_property
    def routes(self) -> dict[str, Route]:
        """All that a request can be routed to, by id: each capability, and each intent of its own."""
        routes = {id: self._capability_route(contract) for id, contract in self.capabilities.items()}
        own = (spec for spec in self.intents.values() if spec.stands_alone)
        return routes | {spec.id: self._intent_route(spec) for spec in own}

    @cached_property
    def has_peers(self) -> bool:
        """Whether any capability delegates to another agent."""
        return any(contract.delegates for contract in self.contracts)

    @cached_property
    def members(self) -> dict[str | None, list[str]]:
        """The ids of each domain's capabilities."""
        members = defaultdict(list)
        for contract in self.capabilities.values():
            members[contract.domain].append(contract.id)
        return dict(members)

    @cached_property
    def tool_names(self) -> dict[str, str]:
        """For each capability, a distinct name that every model provider accepts."""
        plain = {id: _NOT_PORTABLE.sub("_", id) for id in self.capabilities}
        uses = Counter(plain.values())
        return {
            id: name
            if len(name) <= MAX_TOOL_NAME and (name == id or uses[name] == 1)
            else f"{name[: MAX_TOOL_NAME - 9]}_{_short_hash(id)}"
            for id, name in plain.items()
        }

    @cached_property
    def _ids_by_tool_name(self) -> dict[str, str]:
        return {name: id for id, name in self.tool_names.items()}

    def find(self, name: str) -> Contract | None:
        """The default version of a capability, by its id or its tool name."""
        return self.capabilities.get(name) or self.capabilities.get(self._ids_by_tool_name.get(name, ""))

    def contract_for(self, name: str, who: Identity, session: str | None) -> Contract | None:
        """The version that this caller, user and session get."""
        default = self.find(name)
        if default is None:
            return None
        for contract in self.versions[default.id][1:]:
            rule = contract.rollout
            if rule is None:
                continue
            draw = int(
                _short_hash(f"{contract.id}:{contract.version}:{session or who.user or who.caller}"), 16
            )
            if who.caller in rule.callers or who.user in rule.users or draw < rule.share * 16**8:
                return contract
        return default

    def was_imported(self, item: str) -> bool:
        """Whether `reach import` wrote an item, named as `FOLDER/ID`. Its file may since be gone."""
        return item in self._imported

    @cached_property
    def _imported(self) -> frozenset[str]:
        found: set[str] = set()
        for file in (self.root / IMPORTS_FOLDER).glob("*.json") if self.files else ():
            # A damaged record is reported by the next import, which is what needs it whole.
            with suppress(OSError, ValueError, LookupError, TypeError):
                found.update(json.loads(file.read_bytes())["items"])
        return frozenset(found)

    def file_of(self, item: CatalogItem) -> str | None:
        """The path of the file that an item came from; None if it was made in code."""
        return self._files_by_item.get(id(item))

    @cached_property
    def _files_by_item(self) -> dict[int, str]:
        return {id(item): file for file, item in self.files.items()}

    def problem(self, item: CatalogItem, location: Location, message: str, fix: str) -> Problem:
        """A problem at `location` (keys and indexes) in the file that `item` came from."""
        file = self.file_of(item)
        if file is None or not (self.root / file).is_file():
            return Problem(file or f"<{getattr(item, 'id', 'settings')}>", 1, message, fix)
        return Problem(file, line_of((self.root / file).read_bytes(), location), message, fix)

    def _capability_route(self, contract: Contract) -> Route:
        spec = self.intents.get(contract.id)
        return Route(
            id=contract.id,
            domain=contract.domain,
            title=contract.title,
            description=contract.description,
            when_not_to_use=contract.when_not_to_use or (spec.when_not_to_use if spec else None),
            examples=spec.examples if spec else (),
            counter_examples=spec.counter_examples if spec else (),
            params=contract.open_params,
            contracts=(contract,),
            spec=None,
        )

    def _intent_route(self, spec: IntentSpec) -> Route:
        properties: dict[str, Any] = {}
        for step in spec.steps:
            for name, schema in self.capabilities[step.call].open_params.get("properties", {}).items():
                # An id that a step would find may still be given outright.
                if name not in step.with_ or "pattern" in schema:
                    properties.setdefault(name, schema)
        return Route(
            id=spec.id,
            domain=spec.domain,
            title=spec.title,
            description=spec.description or "",
            when_not_to_use=spec.when_not_to_use,
            examples=spec.examples,
            counter_examples=spec.counter_examples,
            params={"type": "object", "properties": properties},
            contracts=tuple(self.capabilities[step.call] for step in spec.steps),
            spec=spec,
        )


def may_use(who: Identity, contract: Contract) -> bool:
    """Whether a caller has a capability's scope, and one of its roles if it names any."""
    roles = contract.auth.roles
    return who.has_scope(contract.scope) and (not roles or any(map(who.has_role, roles)))


def _precedence(contract: Contract) -> tuple[bool, list[int]]:
    return contract.rollout is None, [int(part) for part in re.findall(r"\d{1,18}", contract.version)]


def _short_hash(text: str) -> str:
    return hashlib.blake2b(text.encode(), digest_size=4).hexdigest()
