"""A query as a MongoDB pipeline. Documents may hold a field in any type, so each is converted first."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, date, datetime, time
from decimal import Decimal
from typing import Any

from bson import Decimal128, MaxKey, ObjectId
from pymongo import AsyncMongoClient
from pymongo.errors import (
    ConfigurationError,
    InvalidName,
    OperationFailure,
    PyMongoError,
    ServerSelectionTimeoutError,
)

from reach.adapters.base import AdapterError, NotSent, OutcomeUnknown, Outgoing, Refused
from reach.adapters.data.query import (
    COUNT,
    FieldCondition,
    Junction,
    SourceColumn,
    SourcePredicate,
    SourceQuery,
    ValueCondition,
    leaves,
)
from reach.adapters.data.spec import DataSpec
from reach.adapters.messages import ErrorText
from reach.adapters.sql.clients import Clients, Login, denied, login_of, url_of

MongoClient = AsyncMongoClient[dict[str, Any]]
Stage = dict[str, Any]

SERVER_WAIT_MS = 2000
MAX_SORT_KEYS = 32
_CONVERSIONS = {
    "string": "$toString",
    "integer": "$toDecimal",
    "number": "$toDecimal",
    "date": "$toDate",
    "datetime": "$toDate",
}
_OPERATORS = {"in": "$in", "not_in": "$nin", "lt": "$lt", "lte": "$lte", "gt": "$gt", "gte": "$gte"}
_JUNCTIONS = {"any": "$or", "all": "$and", "none": "$nor"}
_UNAUTHORIZED, _AUTHENTICATION_FAILED, _CONVERSION_FAILURE = 13, 18, 241


class MongoSource:
    """The source for MongoDB."""

    def __init__(self) -> None:
        self._clients: Clients[MongoClient] = Clients(AsyncMongoClient.close)

    async def fetch(self, call: Outgoing[DataSpec], query: SourceQuery) -> Sequence[Sequence[Any]]:
        """Runs the query as one pipeline."""
        url, login, name = url_of(call), login_of(call), call.spec.table or ""
        pipeline = _pipeline(query)
        try:
            async with self._clients.lease(
                (url, login), lambda: _client(url, login), keep=call.credential is None
            ) as client:
                database = client.get_default_database()
                # A collection's own collation may ignore letter case.
                options: Stage = {
                    "collation": {"locale": "simple"},
                    "maxTimeMS": max(int(call.timeout_s * 1000), 1),
                }
                cursor = await database[name].aggregate(pipeline, batchSize=query.limit + 1, **options)
                found = await cursor.to_list()
                # MongoDB answers for a misspelt collection as for an empty one.
                listing: Stage = {"filter": {"name": name}, "authorizedCollections": True}
                if not found and not await database.list_collection_names(**listing):
                    raise Refused("misconfigured", f"The database has no collection `{name}`.")
        except PyMongoError as error:
            raise _fault(call, error) from None
        if not found and query.figures is not None and not query.groups and not query.offset:
            extremes = {c for c, figure in query.figures.items() if figure.statistic in ("min", "max")}
            return [[None if column in extremes else 0 for column in query.output]]
        return [[v.to_decimal() if isinstance(v, Decimal128) else v for v in row["values"]] for row in found]

    async def close(self) -> None:
        """Closes its clients."""
        await self._clients.close()


def _client(url: str, login: Login | None) -> MongoClient:
    given: dict[str, Any] = {"username": login[0], "password": login[1]} if login else {}
    try:
        return AsyncMongoClient(
            url, tz_aware=True, retryReads=False, serverSelectionTimeoutMS=SERVER_WAIT_MS, **given
        )
    except ValueError:
        raise Refused("misconfigured", "The upstream's `url` is not a MongoDB URL.") from None


def _pipeline(query: SourceQuery) -> list[Stage]:
    used = {*query.output, *(f.column for f in (query.figures or {}).values()), *dict(query.order)}
    for leaf in leaves(query.conditions):
        used |= {leaf.column, leaf.other} if isinstance(leaf, FieldCondition) else {leaf.column}
    # Names of our own, since a field's may hold a dot or start with a dollar.
    slots = {column: f"f{n}" for n, column in enumerate(dict.fromkeys([*query.columns, *query.output]))}
    stages: list[Stage] = [{"$match": rough} for c in query.conditions if (rough := _roughly(c))]
    stages.append({"$project": {"_id": 1} | {slots[c]: _converted(c) for c in query.columns if c in used}})
    stages += [{"$match": _predicate(condition, slots)} for condition in query.conditions]
    if query.figures is not None:
        totals = {
            slots[c]: _accumulator(f.statistic, f"${slots[f.column]}") for c, f in query.figures.items()
        }
        totals |= {slots[COUNT]: {"$sum": 1}} if COUNT in slots else {}
        stages.append({"$group": {"_id": {slots[c]: f"${slots[c]}" for c in query.groups}, **totals}})
        stages += [{"$set": {slots[c]: f"$_id.{slots[c]}"}} for c in query.groups]
    if query.order:
        order = query.order[:MAX_SORT_KEYS]
        keys = {slots[c]: _missing_last(slots[c], descends) for c, descends in order}
        stages.append({"$set": {f"by_{slot}": key for slot, key in keys.items()}})
        stages.append({"$sort": {f"by_{slots[c]}": -1 if descends else 1 for c, descends in order}})
    values = [f"${slots[column]}" for column in query.output]
    return [
        *stages,
        {"$skip": query.offset},
        {"$limit": query.limit},
        {"$project": {"_id": 0, "values": values}},
    ]


def _accumulator(statistic: str, field: str) -> Stage:
    if statistic == "count":
        return {"$sum": {"$cond": [{"$eq": [field, None]}, 0, 1]}}
    return {f"${statistic}": field}


def _predicate(condition: SourcePredicate, slots: dict[SourceColumn, str]) -> Stage:
    if isinstance(condition, Junction):
        return {_JUNCTIONS[condition.kind]: [_predicate(part, slots) for part in condition.parts]}
    if isinstance(condition, FieldCondition):
        pair = slots[condition.column], slots[condition.other]
        compared = {f"${condition.op}": [f"${slot}" for slot in pair]}
        return {**{slot: {"$ne": None} for slot in pair}, "$expr": compared}
    return {slots[condition.column]: _test(condition)}


def _missing_last(slot: str, descends: bool) -> Any:
    return f"${slot}" if descends else {"$ifNull": [f"${slot}", {"$literal": MaxKey()}]}


def _converted(column: SourceColumn) -> Stage:
    field = {"$ifNull": [f"${column.source}", None]}
    return {_CONVERSIONS[column.type]: field} if column.type in _CONVERSIONS else field


def _roughly(condition: SourcePredicate) -> Stage | None:
    """A test on the stored field, which an index can serve, that keeps every match."""
    if not isinstance(condition, ValueCondition):
        return None
    if condition.test != "in" or condition.column.type not in ("string", "integer"):
        return None
    forms: list[Any] = []
    for value in condition.value:
        text = value if isinstance(value, str) else str(int(value))
        forms += [text, ObjectId(text)] if ObjectId.is_valid(text) else [text]
        with suppress(ArithmeticError):
            forms.append(Decimal128(text))
    return {condition.column.source: {"$in": forms}}


def _test(condition: ValueCondition) -> Stage:
    if condition.test in ("is_null", "not_null"):
        return {"$eq" if condition.test == "is_null" else "$ne": None}
    if condition.test in ("contains", "starts_with"):
        return {"$regex": condition.regex}
    value = condition.value
    return {_OPERATORS[condition.test]: [*map(_stored, value)] if isinstance(value, list) else _stored(value)}


def _stored(value: Any) -> Any:
    if isinstance(value, Decimal):
        try:
            return Decimal128(value)
        except ArithmeticError:
            raise Refused("invalid_argument", ErrorText("mongo_digits")) from None
    return datetime.combine(value, time(), UTC) if type(value) is date else value


def _fault(call: Outgoing[DataSpec], error: PyMongoError) -> AdapterError:
    if isinstance(error, ConfigurationError | InvalidName):
        return Refused("misconfigured", f"MongoDB's `url` must be mongodb://HOST/DATABASE: {error}")
    if isinstance(error, ServerSelectionTimeoutError):
        return NotSent(ErrorText("mongo_unanswered"))
    if not isinstance(error, OperationFailure):
        return OutcomeUnknown(
            ErrorText("mongo_unfinished", cause=type(error).__name__), timed_out=error.timeout
        )
    # The server's own message may quote a document that this user may not see.
    name = (error.details or {}).get("codeName", error.code)
    if error.code in (_UNAUTHORIZED, _AUTHENTICATION_FAILED):
        return denied(call, ErrorText("mongo_said", cause=name), error.code)
    if error.code == _CONVERSION_FAILURE:
        return Refused("misconfigured", "A stored value does not have its field's type.", code=error.code)
    return OutcomeUnknown(ErrorText("mongo_said", cause=name), code=error.code, timed_out=error.timeout)
