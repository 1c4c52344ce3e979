"""A contract made ready to call: everything that is worked out once for it."""

from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any

import jsonschema_rs

from reach.adapters.base import Adapter, Spec
from reach.adapters.registry import Adapters
from reach.catalog import Catalog, Contract
from reach.catalog.schema import validator_for
from reach.dispatch.results.projection import field_tree
from reach.jsonio import digest, dumps
from reach.types.collaboration import ATTACHMENT

# What a person agrees to. Wording and tuning may change while a call waits; these may not.
TERMS = {"version", "params", "bind", "auth", "require_confirm", "idempotent", "slow", "adapter"}
_DECLARES = ("properties", "patternProperties", "allOf", "anyOf", "oneOf", "$ref")


class Target:
    """A contract with its adapter, upstream and validator."""

    def __init__(self, contract: Contract, catalog: Catalog, adapters: Adapters) -> None:
        self.contract = contract
        self.name = f"{contract.id}@{contract.version}"
        self.adapter: Adapter[Any] | None = None
        self.spec = Spec(type="none")
        if contract.adapter:
            self.adapter, self.spec = adapters.bind(contract)
        self.upstream_name = self.spec.upstream or ""
        self.upstream = catalog.settings.upstreams.get(self.upstream_name)
        # Calls that can see each other's effects.
        self.system = self.upstream_name or f"<{self.spec.type}>"
        self.has_effect = contract.writes or bool(self.adapter and self.adapter.may_write)
        self.concurrency = contract.max_concurrency
        faults = catalog.settings.inject_faults
        self.fault = next((f for pattern, f in faults.items() if fnmatchcase(contract.id, pattern)), None)
        returns = contract.returns
        self.fields = self.fields_to_work_with = field_tree(returns.fields) if returns.fields else None
        # Narrowing by time and the aggregates may need fields that are not shown.
        needed = {
            returns.time_field,
            *(name for a in returns.aggregates.values() for name in (a.field, a.by)),
        }
        if returns.fields and (unshown := [name for name in needed if name and name not in returns.fields]):
            self.fields_to_work_with = field_tree([*returns.fields, *unshown])

    @cached_property
    def has_sensitive(self) -> bool:
        """Whether any argument may be marked `sensitive`."""
        return b'"sensitive"' in dumps(self.contract.params)

    @cached_property
    def terms(self) -> str:
        """A digest of what a person agrees to.

        It is stored with each waiting call, so a contract that has not changed must keep it across releases.
        """
        return digest(self.contract.model_dump(include=TERMS))

    @cached_property
    def revision(self) -> str:
        """A digest that changes with any edit that could change a result."""
        return digest(self.terms, self.contract.returns, self.upstream and self.upstream.url)

    @cached_property
    def validator(self) -> jsonschema_rs.Validator:
        """The arguments' validator.

        Undeclared arguments are refused, unless the schema allows them or declares none at all.
        """
        schema = dict(self.contract.params)
        if any(key in schema for key in _DECLARES) and "additionalProperties" not in schema:
            schema.setdefault("unevaluatedProperties", False)
        named = (*schema.get("required", ()), *schema.get("oneOfRequired", ()), *self.contract.bind)
        named += (ATTACHMENT,) if self.contract.delegates else ()
        schema["properties"] = {name: {} for name in named} | schema.get("properties", {})
        return validator_for(schema, local_times=True)
