"""A call's arguments as the one object that most protocols send."""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

from reach.adapters.base import Outgoing
from reach.adapters.outcome import ReplySpec
from reach.adapters.templates import ABSENT, names_in, render, render_mapping, unknown_names
from reach.catalog import Catalog, Contract
from reach.catalog.base import Texts
from reach.catalog.validation import LocatedProblem


class PayloadSpec(ReplySpec):
    """The keys that say how arguments are sent."""

    rename: dict[str, str] = {}
    """The upstream's name for an argument."""
    body: Any = None
    """A template. If it is a mapping, the arguments that have no place are added to it."""
    omit: Texts = ()
    """Arguments that are not sent."""

    @cached_property
    def templates(self) -> dict[str, Any]:
        """Every key that may name arguments."""
        return {"body": self.body}

    @cached_property
    def placed(self) -> frozenset[str]:
        """The arguments that a template names, or that are left out."""
        return frozenset([*names_in(self.templates), *self.omit])

    def faults(self, contract: Contract, catalog: Catalog) -> Iterator[LocatedProblem]:
        """What is wrong with the block, given its contract and catalog."""
        for key, template in self.templates.items():
            yield from unknown_names(contract, key, template)
        for key, names in (("rename", self.rename), ("omit", self.omit)):
            yield from unknown_names(contract, key, [f"{{{name}}}" for name in names])
        upstream = catalog.settings.upstreams.get(self.upstream or "")
        if upstream and not (upstream.url or upstream.instances or self.runs_a_command(catalog)):
            yield ["upstream"], f"The upstream `{self.upstream}` has no address.", "Give it a `url`."

    def runs_a_command(self, catalog: Catalog) -> bool:
        """Whether it starts a program, so that its upstream needs no address."""
        return False


def unplaced(call: Outgoing[Any]) -> dict[str, str]:
    """The arguments that no template names, by the upstream's names, in the contract's order."""
    spec, contract = call.spec, call.contract
    rest: dict[str, str] = {}
    for name in (*contract.params.get("properties", ()), *contract.bind, *call.arguments):
        if name in call.arguments and name not in spec.placed:
            key = spec.rename.get(name, name)
            # No other argument may take the place of a bound one.
            if key not in rest or name in contract.bind:
                rest[key] = name
    return rest


def payload(call: Outgoing[Any]) -> Any:
    """The body's template, filled, with the arguments that have no other place."""
    template, arguments = call.spec.body, call.arguments
    if template is not None and not isinstance(template, dict):
        whole = render(template, arguments)
        return None if whole is ABSENT else whole
    placed = render_mapping(template or {}, arguments)
    return placed | {key: arguments[name] for key, name in unplaced(call).items() if key not in placed}
