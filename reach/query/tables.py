"""The rows of a catalog's resources, as one user may read them during one request."""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import tzinfo
from functools import partial
from itertools import zip_longest

from reach.catalog import Catalog
from reach.catalog.resource import Read, Resource
from reach.query.clauses import beyond, comparisons, conjuncts, paths_in, rewritten
from reach.query.evaluate import QueryResult, Row, evaluate, matching, plain_column
from reach.query.fetching import (
    CallCapability,
    Fetcher,
    NeedsCondition,
    ReadFailed,
    ReadRequest,
    Rows,
    combinations,
)
from reach.query.row_cache import RowCache, flattened
from reach.query.schema import LABEL, MINUS, PathField, Schema
from reach.query.values import as_text
from reach.rows import MANY_ROWS, field_of
from reach.types.query import Clause, Query

__all__ = ["FEW_PARENTS", "Found", "Tables", "flattened"]

# Rows that live under another are read once for each such row, up to this many.
MAX_PARENTS = 30
# And up to this many, where the rows are read only in case they are needed.
FEW_PARENTS = 6
# A field that lists leave out is read for at most this many rows.
MAX_DETAILS = 30


@dataclass(slots=True)
class Found:
    """A query's result, and whether it ran over every row."""

    result: QueryResult
    complete: bool


class Tables(RowCache):
    """Reads the rows that queries need. Nothing outlives the request, so no user sees another's rows."""

    def __init__(
        self,
        catalog: Catalog,
        schema: Schema,
        call: CallCapability,
        zone: tzinfo,
        allowed: Callable[[str], bool],
    ) -> None:
        super().__init__(schema)
        self.catalog, self.zone, self.allowed = catalog, zone, allowed
        self.fetcher = Fetcher(catalog, schema, call, zone)
        # Conditions are run once to choose a reading, and again to answer it.
        self._matched: dict[tuple[str, tuple[str, ...]], list[Row]] = {}
        # The rows that have been read by themselves, by their identity and the field that needed it.
        self._in_full: dict[tuple[int, str], Row] = {}

    async def select(self, resource: str, query: Query) -> Found:
        """Run a query over every page. Raises `ReadFailed`, `NeedsCondition` or `InputError`."""
        query, complete = await self._with_subqueries(query)
        asked = resource, tuple(clause.model_dump_json() for clause in query.where)
        rows, whole = await self.rows(resource, query.where)
        rows = await self._worth_details(resource, rows, query)
        joined_all = await self.join(resource, rows, paths_in(query))
        if whole and asked in self._matched:
            rows, query = self._matched[asked], query.model_copy(update={"where": ()})
        run = partial(evaluate, rows, query, partial(self.column, resource), self.zone)
        result = await asyncio.to_thread(run) if len(rows) > MANY_ROWS else run()
        if whole and joined_all:
            self._matched[asked] = result.matched
        return Found(result, complete and whole and joined_all)

    async def _worth_details(self, resource: str, rows: list[Row], query: Query) -> list[Row]:
        """Where each row must be read by itself, only those that meet the other conditions."""

        def is_listed(paths: Iterable[str]) -> bool:
            return not any(
                step.attribute.is_read_apart for path in paths for step in self.schema.steps(resource, path)
            )

        if is_listed(paths_in(query)):
            return rows
        plain = Query(
            where=tuple(c for c in conjuncts(query.where) if is_listed(paths_in(Query(where=(c,)))))
        )
        await self.join(resource, rows, paths_in(plain))
        return matching(rows, plain.where, partial(self.column, resource), self.zone)

    async def _with_subqueries(self, query: Query) -> tuple[Query, bool]:
        values, complete = {}, True
        for clause in comparisons(query.where):
            if among := clause.among:
                found = await self.select(among.resource, among.query)
                path = among.field or self.schema.resource(among.resource).key or LABEL
                await self.join(among.resource, found.result.rows, [path])
                figures = among.query.gives_figures
                get = plain_column(path).get if figures else self.column(among.resource, path).get
                values[id(clause)] = list(dict.fromkeys(flattened(map(get, found.result.rows))))
                complete &= found.complete

        def filled(clause: Clause) -> Clause:
            if id(clause) not in values:
                return clause
            op = {"eq": "in", "ne": "not_in"}.get(clause.op, clause.op)
            given = values[id(clause)]
            return clause.model_copy(
                update={"among": None, "op": op if given or op == "not_in" else "in", "value": given}
            )

        where = tuple(rewritten(clause, filled) for clause in query.where)
        return query.model_copy(update={"where": where}) if values else query, complete

    async def rows(
        self,
        resource: str,
        where: Sequence[Clause] = (),
        *,
        all_pages: bool = True,
        most_parents: int | None = None,
    ) -> Rows:
        """Rows among which are all that meet the conditions."""
        if resource in self._whole:
            return Rows(self._whole[resource])
        owner = self.schema.resource(resource)
        if owner.reads and owner.is_held:
            return await self._held_rows(owner, where, all_pages)
        if where and not owner.reads and (own := await self.me(resource)):
            # The user's own row may be all that can be read, and then is the only one that is the user's.
            is_own = evaluate([own], Query(where=tuple(where)), partial(self.column, resource)).rows
            if is_own:
                return Rows([own])
        where = [*where, *await self._references_settled(owner, where)]
        most_parents, lacking = most_parents or (MAX_PARENTS if all_pages else FEW_PARENTS), None
        for read in self._best_reads(owner, where):
            try:
                requests, complete = await self._requests(owner, read, where, most_parents)
            except NeedsCondition as error:
                lacking = lacking or error
                continue
            found = await self.fetcher.fetch(read, requests, all_pages=all_pages)
            self._note(resource, found.rows)
            if found.complete and len(requests) == 1 and not requests[0].arguments:
                self._whole[resource] = found.rows
            return Rows(found.rows, complete and found.complete)
        raise lacking or NeedsCondition(resource, None)

    async def _held_rows(self, owner: Resource, where: Sequence[Clause], all_pages: bool) -> Rows:
        """The rows inside those that they live under, each with the row that holds it."""
        within, inner = owner.within or "", owner.reads[0].inner or ""
        parent = self.schema.resource(owner.fields[within].refers_to or "")
        about = beyond(within, where, parent.key)
        if about:
            found = await self.select(parent.id, Query(where=tuple(about)))
            holders, complete = found.result.rows, found.complete
        else:
            holders, complete = await self.rows(parent.id, all_pages=all_pages)
        if parent.fields[inner].detail and len(holders) > (MAX_DETAILS if all_pages else FEW_PARENTS):
            raise NeedsCondition(owner.id, within)
        complete &= await self.join(parent.id, holders, [inner])
        rows = [
            row | {within: holder}
            for holder in holders
            for row in flattened([field_of(holder, inner)])
            if type(row) is dict
        ]
        self._note(owner.id, rows)
        if complete and not about:
            self._whole[owner.id] = rows
        return Rows(rows, complete)

    def _best_reads(self, owner: Resource, where: Sequence[Clause]) -> list[Read]:
        """A get if the key is known; then the reads that need no other rows; then those under a parent."""

        def cost(read: Read) -> int:
            lacking = set(self.fetcher.required(read))
            lacking -= self.fetcher.filters(owner, read, where).keys() if lacking else set()
            under = {self._parent_of(owner, read, name) for name in lacking}
            named = all(parent and beyond(parent, where, "") for parent in under)
            if None in under or (read.one and (not named or (owner.key and not read.arguments))):
                return 4
            return 0 if read.one else 3 if not named else 1 if under else 2

        reads = [read for read in owner.reads if self.allowed(read.capability)]
        return sorted(reads, key=cost) if len(reads) > 1 else reads

    def _parent_of(self, owner: Resource, read: Read, argument: str) -> str | None:
        """The reference whose row supplies an argument."""
        first = self.schema.steps(owner.id, read.arguments[argument].field or "")[0]
        return first.name if self.schema.target(first.attribute) else None

    async def _references_settled(self, owner: Resource, where: Sequence[Clause]) -> list[Clause]:
        """For a reference that is described, and that the system can filter by, the keys that it may be."""
        found = []
        for name in {
            rule.field or "" for read in owner.reads for rule in read.arguments.values()
        } & owner.fields.keys():
            attribute = owner.fields[name]
            target = self.schema.target(attribute)
            if (
                target
                and target.id in self._whole
                and not attribute.many
                and (about := beyond(name, where, None))
            ):
                found_rows = (await self.select(target.id, Query(where=tuple(about)))).result.rows
                keys = [field_of(row, attribute.by or target.key or "") for row in found_rows]
                # A condition such as "not Ada's" also holds for a row that refers to nothing.
                if keys and not matching([{}], about, plain_column, self.zone):
                    found.append(Clause(field=name, op="in", value=keys))
        return found

    async def _requests(
        self, owner: Resource, read: Read, where: Sequence[Clause], most_parents: int
    ) -> tuple[list[ReadRequest], bool]:
        given, required = self.fetcher.filters(owner, read, where), self.fetcher.required(read)
        under = {name: parent for name in required if (parent := self._parent_of(owner, read, name))}
        if lacking := [name for name in required if name not in given and name not in under]:
            raise NeedsCondition(owner.id, None if read.one else read.arguments[lacking[0]].field)
        asked = {
            rule.field or "": name
            for name, rule in read.arguments.items()
            if rule.op not in ("lt", "lte") and rule.field in owner.fields and owner.fields[rule.field].asked
        }
        requests = [
            ReadRequest(each, {field: each[name] for field, name in asked.items() if name in each})
            for each in combinations({n: v for n, v in given.items() if n not in under})
        ]
        complete = True
        for parent in dict.fromkeys(under.values()):
            attribute = owner.fields[parent]
            target = self.schema.resource(attribute.refers_to or "")
            about = beyond(parent, where, attribute.by or target.key)
            found = await self.select(target.id, Query(where=tuple(about)))
            if len(found.result.rows) * len(requests) > most_parents:
                raise NeedsCondition(owner.id, parent)
            paths = {n: read.arguments[n].field or "" for n in under if under[n] == parent}
            rows = [{parent: row} for row in found.result.rows]
            await self.join(owner.id, rows, paths.values())
            requests = [
                ReadRequest(
                    request.arguments
                    | {n: self.column(owner.id, path).get(row) for n, path in paths.items()},
                    request.implied | row,
                )
                for row in rows
                for request in requests
            ]
            complete &= found.complete
        return requests, complete

    async def search(self, resource: str, text: str) -> list[Row]:
        """The rows that the system's own search finds, if it has one."""
        for read, name in self._searches(resource):
            with suppress(ReadFailed):
                found = await self.fetcher.fetch(read, [ReadRequest({name: text}, {})], all_pages=False)
                self._note(resource, found.rows)
                return found.rows
        return []

    def can_search(self, resource: str) -> bool:
        """Whether the system itself finds these rows by a name."""
        return any(self._searches(resource))

    def _searches(self, resource: str) -> Iterator[tuple[Read, str]]:
        owner = self.schema.resource(resource)
        for read in owner.reads:
            rules = read.arguments.items()
            name = next((n for n, rule in rules if rule.op == "search" or rule.field in owner.label), None)
            if name and self.allowed(read.capability) and not set(self.fetcher.required(read)) - {name}:
                yield read, name

    async def me(self, resource: str) -> Row | None:
        """The user's own row, if the resource has a read for it."""
        read = self.schema.resource(resource).me
        if read and self.allowed(read.capability):
            with suppress(ReadFailed):
                one = read.model_copy(update={"one": True})
                return next(
                    iter((await self.fetcher.fetch(one, [ReadRequest({}, {})], all_pages=False)).rows), None
                )
        return None

    async def in_full(self, resource: str, row: Row) -> Row:
        """A row as its own get gives it, where a list may give a summary."""
        owner, where = self.schema.resource(resource), [self.pin(resource, row)]
        for read in (read for read in owner.reads if read.one and self.allowed(read.capability)):
            with suppress(NeedsCondition):
                requests, _ = await self._requests(owner, read, where, True)
                return row | next(iter((await self.fetcher.fetch(read, requests, all_pages=False)).rows), {})
        return row

    async def join(
        self, resource: str, rows: Sequence[Row], paths: Iterable[str], *, must: bool = True
    ) -> bool:
        """Read the rows that these paths go through. False if some could not be had.

        Without `must`, a read that fails is passed over.
        """
        complete = True
        for path in {part for whole in paths for part in whole.split(MINUS)}:
            steps, current = self.schema.steps(resource, path), rows
            for step, following in zip_longest(steps, steps[1:]):
                try:
                    complete &= await self._load(step, following, current)
                except (ReadFailed, NeedsCondition):
                    if must:
                        raise
                    complete = False
                if following and (following is not steps[-1] or following.attribute.is_read_apart):
                    current = list(flattened(map(self._follower(step), current)))
        return complete

    async def _load(self, step: PathField, following: PathField | None, rows: Sequence[Row]) -> bool:
        """Read what one step of a path needs of these rows."""
        complete = await self._load_details(step, rows) if step.attribute.is_read_apart else True
        if step.attribute.true_of:
            return await self._load_subset(step, step.attribute.true_of)
        return (await self._load_targets(step, following, rows) if following else True) and complete

    async def _load_details(self, step: PathField, rows: Sequence[Row]) -> bool:
        """Complete each row, in place, from a read of its own."""
        name = step.name.partition(".")[0]
        lacking = {id(row): row for row in rows if name not in row and (id(row), name) not in self._in_full}
        chosen = list(lacking.values())[:MAX_DETAILS]
        read = (
            partial(self._listed, step)
            if step.attribute.listed_by
            else partial(self.in_full, step.resource.id)
        )
        wholes = await asyncio.gather(*map(read, chosen))
        for row, whole in zip(chosen, wholes, strict=True):
            row |= whole
            self._in_full[id(row), name] = row
        return len(chosen) == len(lacking)

    async def _listed(self, step: PathField, row: Row) -> Row:
        """The rows that a row's `listed_by` field refers to, under that field's name."""
        read, resource = step.attribute.listed_by, step.resource.id
        if read is None or not self.allowed(read.capability):
            raise NeedsCondition(resource, None)
        arguments = {
            name: self.column(resource, rule.field or "").get(row) for name, rule in read.arguments.items()
        }
        found = await self.fetcher.fetch(read, [ReadRequest(arguments, {})], all_pages=True)
        if not found.complete:
            raise NeedsCondition(step.attribute.refers_to or resource, None)
        return {step.name: found.rows}

    async def _load_subset(self, step: PathField, read: Read) -> bool:
        if not self.allowed(read.capability):
            raise NeedsCondition(step.resource.id, None)
        found = await self.fetcher.fetch(read, [ReadRequest({}, {})], all_pages=True)
        keys = map(plain_column(step.resource.key or "").get, found.rows)
        self._subsets[step.resource.id, step.name] = set(map(as_text, keys))
        return found.complete

    async def _load_targets(self, step: PathField, following: PathField, rows: Sequence[Row]) -> bool:
        target = following.resource
        if target.id in self._whole or target.is_held:
            return True
        by = step.attribute.by or target.key or ""
        wanted = target.label if following.name == LABEL else [following.name]
        known, keys = self._index(target.id, by), {}
        for value in flattened(map(plain_column(step.name).get, rows)):
            if type(value) is not dict:
                keys[value] = True
            elif not all(self._holds(value, target, name) for name in wanted):
                keys[field_of(value, by)] = True
        lacking = [key for key in keys if key is not None and as_text(key) not in known]
        if not lacking:
            return True
        where = [Clause(field=by, op="in", value=lacking)] if len(lacking) <= 3 and not target.within else []
        return (await self.rows(target.id, where)).complete

    def _holds(self, embedded: Row, resource: Resource, name: str) -> bool:
        """A row inside another may be a short form of itself, with a text where the whole has a row."""
        value = field_of(embedded, name)
        refers = name in resource.fields and resource.fields[name].refers_to
        return isinstance(value, dict | list) if refers else value is not None or name in embedded
