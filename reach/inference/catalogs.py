"""Resources for the capabilities that no file under `resources/` covers, from what their contracts say."""

import re
from collections import defaultdict
from functools import lru_cache
from typing import Any

from reach.catalog import Catalog, Contract
from reach.catalog.contract import Lookup
from reach.catalog.resource import Resource
from reach.catalog.resource_checks import without_invalid_parts
from reach.inference.endpoint import Endpoint
from reach.inference.names import is_among, split
from reach.inference.resources import infer_resources, renamed
from reach.inference.shape import Data, Shape, schema_of

_TYPES: dict[str, Data] = {
    "date": {"type": "string", "format": "date"},
    "datetime": {"type": "string", "format": "date-time"},
}
_SELECTED = re.compile(r"\s*select\s+(?:distinct\s+)?(.*?)\s+from\s", re.IGNORECASE | re.DOTALL)
_LIMITED = re.compile(r"\b(?:limit|fetch\s+first|top)\b", re.IGNORECASE)


@lru_cache(maxsize=4)
def inferred_resources(catalog: Catalog) -> dict[str, Resource]:
    """By id. None has the id of a written resource, or a capability that one of those names."""
    covered = {name for resource in catalog.resources.values() for name in resource.capabilities}
    # What an import left out of its resources, it left out on better evidence.
    described = {
        catalog.capabilities[name].upstream
        for name in covered
        if catalog.was_imported(f"capabilities/{name}")
    }
    contracts = [
        contract
        for contract in catalog.capabilities.values()
        if contract.adapter and not contract.delegates and contract.id not in covered
        if not (contract.upstream in described and catalog.was_imported(f"capabilities/{contract.id}"))
    ]
    lookups: dict[str, list[Lookup]] = defaultdict(list)
    arguments: dict[tuple[str | None, str], Data] = {}
    for contract in contracts:
        for name, lookup in contract.lookup.items():
            lookups[lookup.capability].append(lookup.model_copy(update={"value": lookup.value or name}))
        for name, schema in contract.open_params.get("properties", {}).items():
            arguments.setdefault((contract.domain, name), schema)
    endpoints = [
        Endpoint(_plain(contract), Shape(_reply(contract, lookups[contract.id], arguments)))
        for contract in contracts
        if not _is_cut_short(contract)
    ]
    found = renamed(infer_resources(endpoints), catalog.resources, "inferred")
    resources = {data["id"]: Resource.model_validate(data) for data in found}
    return without_invalid_parts(resources, catalog.capabilities)


def _block(contract: Contract) -> Data:
    return contract.adapter.model_dump() if contract.adapter else {}


def _plain(contract: Contract) -> Data:
    block, params = _block(contract), contract.params
    # `order.cancel` says more plainly than its address what it does to what.
    if "." in contract.id and "/" not in contract.id:
        block = {key: value for key, value in block.items() if key not in ("path", "method")}
    if block.get("type") == "data":
        params = params | {
            "properties": {n: s for n, s in params.get("properties", {}).items() if n != "filter"}
        }
    data = contract.model_dump(include={"id", "title", "description", "bind", "deprecated", "auth", "lookup"})
    return data | {"params": params, "adapter": block}


def _statement(contract: Contract) -> str:
    written = _block(contract).get("statement", "")
    return written if isinstance(written, str) else " ".join(map(str, written))


def _is_cut_short(contract: Contract) -> bool:
    """A statement with a limit of its own gives some of the rows, and does not say so."""
    return (
        not contract.writes
        and not _block(contract).get("one")
        and bool(_LIMITED.search(_statement(contract)))
    )


def _reply(contract: Contract, lookups: list[Lookup], arguments: dict[tuple[str | None, str], Data]) -> Data:
    """The schema of a result, from the contract's list of fields, its examples, and the lookups in it."""
    block, returns = _block(contract), contract.returns
    result = next((example.result for example in contract.examples if example.result), None)
    sample = Endpoint(_plain(contract), Shape(schema_of(result))).payload
    shown = {name: inner.node for name, inner in sample.row.properties.items()} if sample else {}
    declared = (
        {name: _declared(field) for name, field in block.get("fields", {}).items()}
        if block.get("type") == "data"
        else {}
    )
    names = [*(returns.fields or declared or _columns(_statement(contract)) or shown)]
    cited = [name for lookup in lookups for name in (lookup.value, lookup.label) if name]
    fields: Data = {}
    for name in dict.fromkeys(
        [*names, *([] if returns.fields else [*cited, *filter(None, [returns.time_field])])]
    ):
        name = name.replace("[]", "").replace("[*]", "")
        fields[name] = declared.get(name) or shown.get(name, {}) | arguments.get((contract.domain, name), {})
    # A field that the reply's template reaches into is an object, of unknown parts.
    fields = {name: schema for name, schema in fields.items() if f"{{{name}." not in str(contract.reply)}
    _mark(fields, contract, lookups)
    row = {"type": "object", "properties": fields, "x-partial": not names}
    if not fields or contract.writes:
        return row if fields else {}
    many = sample.many if sample else _lists(contract, bool(lookups))
    return {"type": "array", "items": row} if many else row


def _declared(field: Any) -> Data:
    written = field if isinstance(field, dict) else {"type": field}
    type = _TYPES.get(written["type"]) or {"type": written["type"], "x-exact": True}
    return type | {"description": written.get("description")}


def _columns(statement: str) -> list[str]:
    """The names of a statement's columns; none if it selects `*`."""
    selected = _SELECTED.match(re.sub(r"\([^()]*\)", "()", statement))
    names = (
        [re.split(r"[\s.]", column.strip())[-1].strip('"`') for column in selected[1].split(",")]
        if selected
        else []
    )
    return [] if "*" in names else [name for name in names if name.isidentifier()]


def _mark(fields: Data, contract: Contract, lookups: list[Lookup]) -> None:
    """Puts what the contract states outright where inference will take it as settled."""
    marks: list[tuple[str | None, Data]] = [
        *(
            (one.field, {"type": "number"})
            for one in contract.returns.aggregates.values()
            if one.op in ("sum", "avg")
        ),
        (contract.returns.time_field, {"x-role": "time"}),
        *((lookup.label, {"x-role": "label"}) for lookup in lookups[:1]),
        *((lookup.value, {"x-role": "key"}) for lookup in lookups[:1]),
        (_block(contract).get("key"), {"x-role": "key"}),
    ]
    for name, mark in marks:
        if name in fields:
            fields[name] = mark | fields[name]


def _lists(contract: Contract, is_looked_in: bool) -> bool:
    block, returns = _block(contract), contract.returns
    if block.get("type") in ("data", "sql"):
        return not block.get("one")
    is_said = (
        is_looked_in or returns.aggregates or returns.time_field or "maxItems" in returns.model_fields_set
    )
    return bool(is_said or block.get("paging")) or any(
        is_among([word], "sure_list_words") for word in split(contract.id)
    )
