"""A query as an OpenSearch request, in the part of the API that Elasticsearch shares."""

import time
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any
from urllib.parse import urlsplit

from opensearchpy import AsyncOpenSearch
from opensearchpy import exceptions as errors

from reach.adapters.base import MAX_ROWS, AdapterError, NotSent, OutcomeUnknown, Outgoing, Refused
from reach.adapters.credentials import Credentials
from reach.adapters.data.figures import ordered
from reach.adapters.data.query import (
    COUNT,
    FIELD_COMPARISONS,
    FieldCondition,
    Figure,
    Junction,
    SourceColumn,
    SourcePredicate,
    SourceQuery,
    ValueCondition,
)
from reach.adapters.data.spec import DataSpec
from reach.adapters.data.values import native
from reach.adapters.messages import ErrorText
from reach.adapters.outcome import shortened
from reach.adapters.sql.clients import Clients, denied, url_of
from reach.rows import field_of

Json = dict[str, Any]

MAPPING_TTL_S = 60
GROUPS_PER_PAGE = 5_000
# By default an index gives no row past this place, but to a scroll.
RESULT_WINDOW = 10_000
# Sums are added as doubles, which hold this many digits.
SUM_DIGITS = 15
_NUMBERS = {
    "long",
    "integer",
    "short",
    "byte",
    "unsigned_long",
    "double",
    "float",
    "half_float",
    "scaled_float",
}
_MAPPED_AS = {
    "string": {"keyword", "wildcard", "constant_keyword"},
    "integer": _NUMBERS,
    "number": _NUMBERS,
    "boolean": {"boolean"},
    "date": {"date", "date_nanos"},
    "datetime": {"date", "date_nanos"},
}
# The index keeps a `float` of 19.99 as 19.9899997; the document has it as written.
_FROM_DOCUMENT = (
    "def v = params._source[params.name];"
    "if (v == null) { v = params._source; for (key in params.path) { v = v == null ? null : v[key] } }"
    "if (v == null) { return null } return Double.parseDouble(v.toString())"
)
_BETWEEN_FIELDS = (
    "if (doc[params.a].size() == 0 || doc[params.b].size() == 0) { return false }"
    "def a = doc[params.a].value; def b = doc[params.b].value;"
    "int order = a instanceof Number ? (a < b ? -1 : a > b ? 1 : 0)"
    " : a instanceof ZonedDateTime ? a.toInstant().compareTo(b.toInstant()) : a.compareTo(b);"
    "return params.holds[Integer.signum(order) + 1]"
)
_JUNCTIONS = {"any": "should", "all": "filter", "none": "must_not"}


class OpenSearchSource:
    """The source for OpenSearch."""

    def __init__(self) -> None:
        self._clients: Clients[AsyncOpenSearch] = Clients(AsyncOpenSearch.close)
        self._credentials = Credentials()
        self._mappings: dict[tuple[object, ...], tuple[float, Json]] = {}

    async def fetch(self, call: Outgoing[DataSpec], query: SourceQuery) -> Sequence[Sequence[Any]]:
        """Runs the query as searches."""
        url, grant = url_of(call), await self._credentials.grant_for(call)
        if call.credential is not None:
            parts = urlsplit(url)
            url = parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl()
        options = {"index": call.spec.table, "headers": grant.headers, "request_timeout": call.timeout_s}
        try:
            # Credentials ride on each request, so every user shares one client.
            async with self._clients.lease(
                url, lambda: AsyncOpenSearch(url, max_retries=0, maxsize=50), keep=True
            ) as client:
                search = _Search(client, options, query, await self._mapping(client, options, url, query))
                return await (search.rows() if query.figures is None else search.totals())
        except errors.OpenSearchException as error:
            raise _fault(call, error) from None

    async def _mapping(self, client: AsyncOpenSearch, options: Json, url: str, query: SourceQuery) -> Json:
        key = url, options["index"]
        read_at, mapping = self._mappings.get(key, (0.0, {}))
        if time.monotonic() > read_at + MAPPING_TTL_S or any(c.source not in mapping for c in query.columns):
            mapping = {}
            for index in (await client.indices.get_mapping(**options)).values():
                _flatten(index["mappings"], "", mapping)
            self._mappings[key] = time.monotonic(), mapping
        return mapping

    async def close(self) -> None:
        """Closes its clients."""
        await self._clients.close()


def _flatten(node: Json, prefix: str, found: Json) -> None:
    """Each field's mappings, one for each index behind the name, by its dotted path."""
    for name, field in node.get("properties", {}).items():
        found.setdefault(prefix + name, []).append(field)
        if field.get("type") != "nested":
            _flatten(field, f"{prefix}{name}.", found)


class _Search:
    def __init__(self, client: AsyncOpenSearch, options: Json, query: SourceQuery, mapping: Json) -> None:
        self.client, self.options, self.query, self.mapping = client, options, query, mapping

    async def rows(self) -> list[list[Any]]:
        query = self.query
        # A field that cannot be sorted does not have to order ties.
        order = [
            (c, descends)
            for n, (c, descends) in enumerate(query.order)
            if n < query.ordered or self._exact(c)
        ]
        sort = [
            {self._field(c): {"order": "desc" if descends else "asc", "missing": "_last"}}
            for c, descends in order
        ]
        for column in query.output:
            self._mappings_of(column)
        body = {"_source": [column.source for column in query.output], "sort": sort}
        end = query.offset + query.limit
        if end > RESULT_WINDOW and query.offset <= MAX_ROWS:
            hits = (await self._scrolled(body, end))[query.offset : end]
        else:
            page = {"from": query.offset, "size": query.limit, "track_total_hits": False}
            hits = (await self._send(body | page))["hits"]["hits"]
        return [[_value(hit["_source"], column) for column in query.output] for hit in hits]

    async def _scrolled(self, body: Json, most: int) -> list[Json]:
        options = {name: value for name, value in self.options.items() if name != "index"}
        reply = await self._send(body | {"size": RESULT_WINDOW}, scroll="1m")
        hits: list[Json] = reply["hits"]["hits"]
        try:
            while len(reply["hits"]["hits"]) == RESULT_WINDOW and len(hits) < most:
                more = {"scroll_id": reply["_scroll_id"], "scroll": "1m"}
                reply = _whole(await self.client.scroll(body=more, **options))
                hits = hits + reply["hits"]["hits"]
        finally:
            with suppress(errors.OpenSearchException):
                await self.client.clear_scroll(body={"scroll_id": reply["_scroll_id"]}, **options)
        return hits

    async def totals(self) -> list[list[Any]]:
        query, figures = self.query, self.query.figures or {}
        asked = {f"s{n}": self._aggregation(figure) for n, figure in enumerate(figures.values())}
        if query.groups:
            buckets = await self._buckets(asked)
        else:
            reply = await self._send({"size": 0, "track_total_hits": True, "aggs": asked})
            buckets = [reply.get("aggregations", {}) | {"doc_count": reply["hits"]["total"]["value"]}]
        rows = [
            {column: _key(bucket["key"][f"g{n}"], column) for n, column in enumerate(query.groups)}
            | {column: _figure(bucket[f"s{n}"]["value"], column) for n, column in enumerate(figures)}
            | {COUNT: bucket["doc_count"]}
            for bucket in buckets
        ]
        # The server pages groups only in the order of their keys.
        page = ordered(rows, query.order)[query.offset :][: query.limit]
        return [[row[column] for column in query.output] for row in page]

    async def _buckets(self, sums: Json) -> list[Json]:
        groups = enumerate(self.query.groups)
        sources = [{f"g{n}": {"terms": {"field": self._field(c), "missing_bucket": True}}} for n, c in groups]
        page: Json = {"size": GROUPS_PER_PAGE, "sources": sources}
        buckets: list[Json] = []
        while len(buckets) <= MAX_ROWS:
            reply = await self._send({"size": 0, "aggs": {"groups": {"composite": page, "aggs": sums}}})
            found = reply["aggregations"]["groups"]
            buckets += found["buckets"]
            if len(found["buckets"]) < GROUPS_PER_PAGE:
                return buckets
            page["after"] = found["after_key"]
        raise Refused("invalid_argument", ErrorText("too_many_groups", limit=MAX_ROWS))

    async def _send(self, body: Json, **options: str) -> Json:
        body["query"] = self._predicate(Junction("all", self.query.conditions))
        return _whole(
            await self.client.search(body=body, allow_partial_search_results=False, **self.options, **options)
        )

    def _mappings_of(self, column: SourceColumn) -> list[Json]:
        if column.source not in self.mapping:
            raise Refused("misconfigured", f"The index has no field `{column.source}`.")
        mappings: list[Json] = self.mapping[column.source]
        return mappings

    def _exact(self, column: SourceColumn) -> str | None:
        """The field or subfield that holds values as written; analysed text would match others' rows."""
        usable = [
            {
                name
                for name, form in [
                    (column.source, field),
                    *((f"{column.source}.{n}", f) for n, f in field.get("fields", {}).items()),
                ]
                if form.get("type") in _MAPPED_AS[column.type] and "normalizer" not in form
            }
            for field in self._mappings_of(column)
        ]
        return min(set.intersection(*usable), default=None)

    def _field(self, column: SourceColumn) -> str:
        if name := self._exact(column):
            return name
        types = ", ".join(sorted(_MAPPED_AS[column.type]))
        message = f"To filter, order or group by `{column.name}`, map it or a subfield as one of: {types}."
        raise Refused("misconfigured", f"{message} It must have no normalizer.")

    def _aggregation(self, figure: Figure) -> Json:
        statistic, column = figure
        is_rounded = any(field.get("type") in ("float", "half_float") for field in self._mappings_of(column))
        if statistic == "count" or not is_rounded:
            return {"value_count" if statistic == "count" else statistic: {"field": self._field(column)}}
        params = {"name": column.source, "path": column.source.split(".")}
        return {statistic: {"script": {"source": _FROM_DOCUMENT, "params": params}}}

    def _predicate(self, condition: SourcePredicate) -> Json:
        if isinstance(condition, Junction):
            return {"bool": {_JUNCTIONS[condition.kind]: list(map(self._predicate, condition.parts))}}
        if isinstance(condition, FieldCondition):
            holds = [FIELD_COMPARISONS[condition.op](order, 0) for order in (-1, 0, 1)]
            params = {"a": self._field(condition.column), "b": self._field(condition.other), "holds": holds}
            return {"script": {"script": {"source": _BETWEEN_FIELDS, "params": params}}}
        return self._test(condition)

    def _test(self, condition: ValueCondition) -> Json:
        column, test, value = condition.column, condition.test, condition.value
        if test in ("is_null", "not_null"):
            self._mappings_of(column)
            found: Json = {"exists": {"field": column.source}}
        elif test in ("contains", "starts_with"):
            found = {
                "regexp": {self._field(column): f"{'.*' if test == 'contains' else ''}{condition.pattern}.*"}
            }
        elif test not in ("in", "not_in"):
            found = self._range(column, **{test: value})
        elif value and column.type in ("date", "datetime"):
            found = {"bool": {"should": [self._range(column, gte=moment, lte=moment) for moment in value]}}
        else:
            found = {"terms": {self._field(column): [*map(native, value)]}}
        return {"bool": {"must_not": found}} if test in ("is_null", "not_in") else found

    def _range(self, column: SourceColumn, **bounds: Any) -> Json:
        spelling = (
            {"format": "strict_date_optional_time_nanos"} if column.type in ("date", "datetime") else {}
        )
        in_utc = {test: v.astimezone(UTC) if isinstance(v, datetime) else v for test, v in bounds.items()}
        return {"range": {self._field(column): {test: native(v) for test, v in in_utc.items()} | spelling}}


def _value(document: Json, column: SourceColumn) -> Any:
    value = field_of(document, column.source)
    if column.type not in ("date", "datetime"):
        return value
    if type(value) is int:
        return datetime.fromtimestamp(value / 1000, UTC)
    # The index took a time with no offset as UTC.
    with suppress(TypeError, ValueError):
        value = datetime.fromisoformat(value)
        return value if value.tzinfo else value.replace(tzinfo=UTC)
    return value


def _key(key: Any, column: SourceColumn) -> Any:
    return datetime.fromtimestamp(key / 1000, UTC) if column.type == "date" and key is not None else key


def _whole(reply: Json) -> Json:
    if reply["timed_out"] or reply["_shards"]["failed"]:
        raise OutcomeUnknown(ErrorText("search_partial"))
    return reply


def _figure(value: float | None, column: SourceColumn) -> Decimal | datetime | None:
    if value is None:
        return None
    if column.type != "number":
        return datetime.fromtimestamp(value / 1000, UTC)
    if abs(value) >= 10**SUM_DIGITS:
        raise Refused("invalid_argument", ErrorText("search_digits", digits=SUM_DIGITS))
    return Decimal(f"{round(value, 9):.{SUM_DIGITS}g}")


def _fault(call: Outgoing[DataSpec], error: errors.OpenSearchException) -> AdapterError:
    if isinstance(error, errors.ConnectionError):
        return NotSent(ErrorText("search_unanswered"), timed_out=isinstance(error, errors.ConnectionTimeout))
    if not isinstance(error, errors.TransportError) or not isinstance(status := error.status_code, int):
        return OutcomeUnknown(ErrorText("search_other_reply"), retryable=False)
    causes = field_of(error.info, "error.root_cause") if isinstance(error.info, dict) else None
    message = ErrorText(
        "search_said", cause=shortened(str(causes[0].get("reason") if causes else error.error))
    )
    if status in (401, 403):
        return denied(call, message, status)
    if status == 429 or status >= 500:
        return NotSent(message, code=status)
    return Refused("invalid_argument" if status == 400 else "misconfigured", message, code=status)
