"""Get a resource's rows from its reads, sending the system what it can filter."""

import asyncio
import math
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime, timedelta, tzinfo
from itertools import product
from typing import Any, NamedTuple

from reach import jsonio
from reach.catalog import Catalog
from reach.catalog.resource import Filter, Read, Resource
from reach.errors import ReachError
from reach.query.arguments import as_declared
from reach.query.clauses import conjuncts, equal_values
from reach.query.evaluate import Row
from reach.query.schema import Schema
from reach.query.values import as_moment, as_number, stored_time
from reach.rows import at_path, field_of, rows_path
from reach.types.envelope import Envelope
from reach.types.query import Clause

# Makes one read. The flag asks for every page.
CallCapability = Callable[[str, dict[str, Any], bool], Awaitable[Envelope]]
# An optional filter with more values than this is applied here, in place of one read for each.
MAX_FILTER_VALUES = 3
MAX_DAYS = 14
MAX_WRAPPERS = 20


class Rows(NamedTuple):
    """`complete` is false if the system has more than these."""

    rows: list[Row]
    complete: bool = True


class ReadFailed(ReachError):
    """A read that the rows depend on did not succeed."""

    def __init__(self, envelope: Envelope) -> None:
        super().__init__(envelope.hint or envelope.status)
        self.envelope = envelope


class NeedsCondition(ReachError):
    """The rows can be read only for a given value of this field; with None, not at all."""

    def __init__(self, resource: str, field: str | None) -> None:
        super().__init__(
            f"`{resource}` needs a condition on `{field}`." if field else f"`{resource}` cannot be listed."
        )
        self.resource, self.field = resource, field


class OutOfReads(ReachError):
    """A read was not made, since it would pass the bound of `Fetcher.at_most`."""


@dataclass(frozen=True, slots=True)
class ReadRequest:
    """One read, and the fields that its arguments settle for each of its rows."""

    arguments: dict[str, Any]
    implied: Row


class Fetcher:
    """Each distinct read is made once."""

    def __init__(self, catalog: Catalog, schema: Schema, call: CallCapability, zone: tzinfo) -> None:
        self.catalog, self.schema, self.zone = catalog, schema, zone
        self._call = call
        self._made: dict[str, asyncio.Future[Envelope]] = {}
        self._most = math.inf

    @property
    def reads_made(self) -> int:
        """How many calls there have been."""
        return len(self._made)

    @contextmanager
    def at_most(self, reads: int) -> Iterator[None]:
        """Meanwhile, a new read raises `OutOfReads` once this many have been made in all."""
        self._most = reads
        try:
            yield
        finally:
            self._most = math.inf

    def required(self, read: Read) -> list[str]:
        """The arguments without which the read cannot be made."""
        needed = self.catalog.capabilities[read.capability].open_params.get("required", ())
        return [
            n for n in read.arguments if n not in read.set and (read.one or n.partition(".")[0] in needed)
        ]

    def filters(self, resource: Resource, read: Read, where: Sequence[Clause]) -> dict[str, list[Any]]:
        """For each argument that the conditions give values for, those values: one read for each."""
        required, found = self.required(read), {}
        for name, rule in read.arguments.items():
            values = self._values_for(resource, rule, [c for c in conjuncts(where) if c.field == rule.field])
            if values and (name in required or len(values) <= MAX_FILTER_VALUES):
                found[name] = values
            elif name in read.each:
                found[name] = list(read.each[name])
        return found

    def _values_for(self, resource: Resource, rule: Filter, clauses: list[Clause]) -> list[Any]:
        if not rule.field or not clauses:
            return []
        attribute = self.schema.attribute(resource.id, rule.field)
        if not attribute.is_time:
            exact = (
                attribute.codes or attribute.refers_to or attribute.identifies or rule.field == resource.key
            )
            if rule.op in ("eq", "contains") and exact:
                return next(filter(None, map(equal_values, clauses)), [])
            return [c.value for c in clauses if c.op == rule.op and as_number(c.value) is not None][:1]
        bounds = [
            next(filter(None, (as_moment(c.value, self.zone) for c in clauses if c.op in ops)), None)
            for ops in (("eq", "gte", "gt"), ("eq", "lte", "lt"))
        ]
        if attribute.format == "month":
            months = {bound and stored_time(bound, attribute) for bound in bounds}
            return [*filter(None, months)] if rule.op == "eq" and len(months) == 1 else []
        if rule.op == "on" or (rule.op == "eq" and attribute.type == "date"):
            days = (bounds[1].date() - bounds[0].date()).days + 1 if bounds[0] and bounds[1] else 0
            return (
                [str(bounds[0].date() + timedelta(n)) for n in range(days)]
                if bounds[0] and days <= MAX_DAYS
                else []
            )
        if attribute.asked:
            return _asked_end(rule, *bounds)
        # A day wider, since the system may count days in another zone, or leave out the end.
        lower = rule.op in ("gte", "gt")
        bound = bounds[not lower] if rule.op in ("gte", "gt", "lte", "lt") else None
        return [bound + timedelta(-1 if lower else 1)] if bound else []

    async def fetch(self, read: Read, requests: Sequence[ReadRequest], *, all_pages: bool) -> Rows:
        """The rows of all these reads. Raises `ReadFailed` if none of them succeeds."""
        envelopes = await asyncio.gather(
            *(self._once(read, request.arguments, all_pages) for request in requests)
        )
        rows: list[Row] = []
        failed = [e for e in envelopes if not e.ok and not _means_no_rows(e, read)]
        if failed and len(failed) == len(envelopes):
            raise ReadFailed(failed[0])
        for request, envelope in zip(requests, envelopes, strict=True):
            found = rows_of(read, envelope.full_data)
            rows += [row | request.implied for row in found] if request.implied else found
        return Rows(rows, not failed and all(envelope.complete for envelope in envelopes))

    async def _once(self, read: Read, arguments: dict[str, Any], all_pages: bool) -> Envelope:
        arguments = as_declared(read.set | arguments, self.catalog.capabilities[read.capability].params)
        key = jsonio.digest(read.capability, arguments)
        if key not in self._made:
            if self.reads_made >= self._most:
                raise OutOfReads
            self._made[key] = asyncio.ensure_future(self._call(read.capability, arguments, all_pages))
        elif all_pages and not (await self._made[key]).complete and f"{key}/all" not in self._made:
            self._made[key] = self._made[f"{key}/all"] = asyncio.ensure_future(
                self._call(read.capability, arguments, True)
            )
        return await self._made[key]


def _asked_end(rule: Filter, first: datetime | None, last: datetime | None) -> list[str]:
    """One end of the period that a list is worked out for. An end that is left out is never its start."""
    if not (first and last):
        return []
    end = first if rule.op in ("gte", "gt") else max(last, first + timedelta(rule.op == "lt"))
    return [str(end.date())]


def combinations(values: dict[str, list[Any]]) -> list[dict[str, Any]]:
    """Every way to give each argument one of its values."""
    return [dict(zip(values, chosen, strict=True)) for chosen in product(*values.values())]


def rows_of(read: Read, data: Any) -> list[Row]:
    """The rows in a read's reply."""
    place, _, item = (read.rows or "").partition("[].")
    if place and (inner := field_of(data, place)) is not None:
        data = inner
    elif place and isinstance(data, dict) and place.partition(".")[0] in data:
        # What is left is the envelope, which is no row.
        return []
    if read.one and isinstance(data, dict):
        return [data] if data else []
    path = rows_path(data)
    rows = at_path(data, path) if path is not None else []
    return [row for row in ((field_of(one, item) for one in rows) if item else rows) if type(row) is dict]


def made_row(resource: Resource, data: Any) -> Row | None:
    """The row in a write's reply, which may be wrapped."""
    around = [data]
    for wrapper in around:
        if isinstance(wrapper, dict) and field_of(wrapper, resource.key or "") is not None:
            return wrapper
        around += wrapper.values() if isinstance(wrapper, dict) and len(around) < MAX_WRAPPERS else ()
    return None


def _means_no_rows(envelope: Envelope, read: Read) -> bool:
    return envelope.error_type == "not_found" and bool(read.arguments)
