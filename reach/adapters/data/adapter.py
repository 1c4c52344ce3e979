"""The `data` adapter: it checks a filter, has a source run it, and gives the rows as JSON."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from datetime import tzinfo
from typing import Any, TypeVar

from typing_extensions import override

from reach.adapters.base import MAX_ROWS, Adapter, Outgoing, Refused, Result
from reach.adapters.data.figures import finish
from reach.adapters.data.query import (
    CheckedQuery,
    FieldCondition,
    Junction,
    Source,
    SourceColumn,
    SourcePredicate,
    SourceQuery,
    check_query,
    columns_of,
    comparison_for,
)
from reach.adapters.data.spec import DataSpec
from reach.adapters.data.values import native, shown, typed
from reach.adapters.extras import require
from reach.adapters.sql.clients import dialect_of, scheme_of, url_of
from reach.adapters.sql.values import checked_size
from reach.catalog import Catalog, Contract
from reach.catalog.resource import FieldType
from reach.catalog.validation import LocatedProblem, suggest
from reach.rows import MANY_ROWS

K = TypeVar("K")

# For each kind of source: the client that it needs, the extra that has it, and our module and class.
_SOURCES = {
    "file": ("polars", "sheets", "files", "FileSource"),
    "sql": ("sqlalchemy", "sql", "tables", "SqlSource"),
    "mongodb": ("pymongo", "mongo", "mongo", "MongoSource"),
    "search": ("opensearchpy", "opensearch", "search", "OpenSearchSource"),
}


class DataAdapter(Adapter[DataSpec]):
    """Runs a query over a table, collection, index or file."""

    spec = DataSpec
    needs_upstream = False

    def __init__(self) -> None:
        self._sources: dict[str, Source] = {}

    @override
    def check(self, contract: Contract, spec: DataSpec, catalog: Catalog) -> Iterator[LocatedProblem]:
        if contract.writes:
            yield (
                ["type"],
                "The `data` adapter only reads.",
                "Set `auth.level: read`, or use the `sql` adapter.",
            )
        columns = columns_of(contract, spec)
        arguments = {*contract.params.get("properties", {}), *contract.bind} - {"filter"}
        for name in sorted(spec.arguments.keys() - arguments):
            fix = suggest(name, arguments, "Declare it under `params.properties`.")
            yield ["arguments", name], f"There is no argument `{name}`.", fix
        for name in sorted(arguments):
            if (field := comparison_for(name, spec).field) not in columns:
                fix = suggest(field, columns, f"List it under `fields`, or map `{name}` under `arguments`.")
                yield ["arguments", name], f"There is no field `{field}` for the argument `{name}`.", fix
        for name in sorted(spec.fields.keys() & spec.hidden.keys()):
            yield ["hidden", name], f"`{name}` is also under `fields`.", "Keep one of the two."
        try:
            check_query(contract.model_copy(update={"bind": {}}), spec, {}, "UTC")
        except Refused as error:
            yield ["filter"], str(error), "Correct it."

    @override
    async def send(self, call: Outgoing[DataSpec]) -> Result:
        if call.all_rows:
            unlimited = call.spec.filter.model_copy(update={"limit": None})
            call.spec = call.spec.model_copy(update={"max_rows": MAX_ROWS, "filter": unlimited})
        query = check_query(call.contract, call.spec, call.arguments, call.timezone)
        found = await self._source(call).fetch(call, query.sent)
        if len(found) > MANY_ROWS:
            return await asyncio.to_thread(_result, found, query)
        return _result(found, query)

    @override
    def describe(self, call: Outgoing[DataSpec]) -> dict[str, Any]:
        form, query, _ = check_query(call.contract, call.spec, call.arguments, call.timezone)
        having = [clause.model_dump(by_alias=True, exclude_defaults=True) for clause in form.having]
        return {
            "source": call.spec.file or call.spec.table,
            "where": list(map(_described, query.conditions)),
            "fields": [column.name for column in query.output],
            "group_by": [column.name for column in query.groups],
            "order_by": [f"{'-' * descends}{column.name}" for column, descends in query.order],
            "offset": query.offset,
            "limit": query.limit - query.capped,
        } | ({"having": having} if having else {})

    @override
    async def close(self) -> None:
        while self._sources:
            await self._sources.popitem()[1].close()

    def _source(self, call: Outgoing[DataSpec]) -> Source:
        kind = "file" if call.spec.file else _kind(url_of(call))
        if kind not in self._sources:
            client, extra, module, name = _SOURCES[kind]
            require(client, extra)
            self._sources[kind] = getattr(require(f"{__package__}.{module}", extra), name)()
        return self._sources[kind]


def _kind(url: str) -> str:
    kind = (
        "sql"
        if dialect_of(url)
        else {"mongodb": "mongodb", "http": "search", "https": "search"}.get(scheme_of(url))
    )
    if kind is None:
        schemes = "sqlite, postgresql, mysql, mariadb, mongodb, or http(s) for OpenSearch"
        raise Refused("misconfigured", f"The upstream's `url` must have one of the schemes {schemes}.")
    return kind


def _described(condition: SourcePredicate) -> dict[str, Any]:
    if isinstance(condition, Junction):
        return {condition.kind: list(map(_described, condition.parts))}
    if isinstance(condition, FieldCondition):
        return {"field": condition.column.name, "op": condition.op, "other": condition.other.name}
    value = [*map(native, condition.value)] if isinstance(condition.value, list) else native(condition.value)
    return {"field": condition.column.name, "op": condition.test, "value": value}


def _result(found: Sequence[Sequence[Any]], query: CheckedQuery) -> Result:
    wanted, sent = query.wanted, query.sent
    complete = not sent.capped or len(found) < sent.limit
    if sent is not wanted:
        found = finish(_converted(found, sent, typed, lambda column: column), query)
        complete &= not wanted.capped or len(found) < wanted.limit
    rows = _converted(found[: wanted.limit - wanted.capped], wanted, shown, lambda column: column.name)
    return Result(checked_size(rows), complete=complete)


def _converted(
    found: Sequence[Sequence[Any]],
    query: SourceQuery,
    convert: Callable[[Any, FieldType, tzinfo], Any],
    key_of: Callable[[SourceColumn], K],
) -> list[dict[K, Any]]:
    rows: list[dict[K, Any]] = [{} for _ in found]
    for place, column in enumerate(query.output):
        key = key_of(column)
        try:
            for row, values in zip(rows, found, strict=True):
                row[key] = None if values[place] is None else convert(values[place], column.type, query.zone)
        except ValueError as error:
            message = f"A stored value of `{column.name}` {error}. Correct the data, or the field's type."
            raise Refused("misconfigured", message) from None
    return rows
