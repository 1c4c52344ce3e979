"""Finds each contract's adapter. Built-in ones come through the same entry point as any other."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from pydantic import ValidationError

from reach.adapters.base import Adapter, Spec
from reach.catalog import Catalog, Contract
from reach.catalog.validation import explain_errors, suggest
from reach.errors import CatalogError, Problem

ENTRY_POINT_GROUP = "reach.adapters"


@cache
def _installed() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group=ENTRY_POINT_GROUP)}


class Adapters:
    """The installed adapters, each made when a contract first needs it."""

    def __init__(self) -> None:
        self._open: dict[str, Adapter[Any]] = {}

    def bind(self, contract: Contract) -> tuple[Adapter[Any], Spec]:
        """The adapter of a contract that has one, and its `adapter` block as that adapter's model."""
        block = contract.adapter
        assert block is not None
        if block.type not in self._open:
            self._open[block.type] = _installed()[block.type].load()()
        adapter = self._open[block.type]
        return adapter, adapter.spec.model_validate(dict(block))

    def check(self, catalog: Catalog, since: Catalog | None = None) -> None:
        """Raises `CatalogError`. Contracts that passed in `since`, under the same settings, are skipped."""
        passed = set(map(id, since.contracts)) if since and since.settings == catalog.settings else set()
        problems = [p for c in catalog.contracts if id(c) not in passed for p in self._problems(catalog, c)]
        if problems:
            raise CatalogError(problems)

    def _problems(self, catalog: Catalog, contract: Contract) -> list[Problem]:
        if contract.adapter is None:
            return []
        kind = contract.adapter.type
        if kind not in _installed():
            others = "or install the package that registers it under the entry point group reach.adapters"
            fix = suggest(kind, _installed(), f"Use one of {', '.join(sorted(_installed()))}, {others}.")
            return [catalog.problem(contract, ["adapter", "type"], f"There is no adapter `{kind}`.", fix)]
        try:
            adapter, spec = self.bind(contract)
        except ImportError as error:
            message = f"The `{kind}` adapter cannot be loaded: {error}."
            return [catalog.problem(contract, ["adapter", "type"], message, "Install what it needs.")]
        except ValidationError as error:
            findings = list(explain_errors(self._open[kind].spec, error))
        else:
            findings = list(adapter.check(contract, spec, catalog))
            if adapter.needs_upstream and spec.upstream is None:
                findings.append(((), f"The `{kind}` adapter needs an upstream.", "Add `upstream: NAME`."))
        return [catalog.problem(contract, ["adapter", *at], message, fix) for at, message, fix in findings]

    async def close(self) -> None:
        """Closes every adapter that was made."""
        for adapter in self._open.values():
            await adapter.close()
        self._open.clear()
