"""Put ids in place of the names, and codes in place of the meanings, that a query was given."""

import re
from contextlib import suppress
from typing import Any

from reach.catalog.resource import Attribute, Resource
from reach.errors import InputError
from reach.query.clauses import all_of, any_of, comparisons, negation, one_of, rewritten, through
from reach.query.evaluate import Row
from reach.query.fetching import NeedsCondition
from reach.query.names import values_named
from reach.query.row_cache import flattened
from reach.query.schema import LABEL, joined, words_of
from reach.query.tables import Tables
from reach.query.tokens import keys_of
from reach.query.values import as_text
from reach.types.query import Clause, Query


def code_for(attribute: Attribute, said: Any) -> str:
    """The stored code that is this value, or has it as a meaning. Raises `InputError`."""
    for code in attribute.codes:
        if as_text(code) == as_text(said):
            return code
    for code, words in attribute.codes.items():
        if keys_of(str(said)) in map(keys_of, words_of(code, words)):
            return code
    known = ", ".join(words[0] if words else code for code, words in attribute.codes.items())
    raise InputError(f"`{said}` is none of: {known}.")


async def known_rows(tables: Tables, target: Resource, name: str) -> list[Row]:
    """The rows among which to look for a name: those that are listed, found by a search, or inside others."""
    rows: list[Row] = []
    with suppress(NeedsCondition):
        rows = (await tables.rows(target.id, all_pages=False)).rows
    if not tables.is_whole(target.id):
        rows = [*rows, *await tables.search(target.id, name), *tables.embedded(target.id)]
    return rows


async def clause_naming(tables: Tables, target: Resource, said: Any, by: str | None = None) -> Clause:
    """The rows that an id or a name means. An id beats a name; what names nothing is taken for an id."""
    key = by or target.key or LABEL
    if isinstance(said, str) and target.within and (under := re.fullmatch(r"(.+?) ?#(\d+)", said)):
        parent = target.fields[target.within]
        above = await clause_naming(tables, tables.schema.resource(parent.refers_to or ""), under[1])
        return all_of([through(target.within, above), Clause(field=key, value=int(under[2]))])
    if isinstance(said, str):
        rows = await known_rows(tables, target, said)
        cited = [key, *(name for name, field in target.fields.items() if field.identifies)]
        for name in cited:
            if as_text(said) in map(as_text, map(tables.column(target.id, name).get, rows)):
                return Clause(field=name, value=said)
        labels = {label for row in rows if (label := tables.label(target.id, row))}
        if not said.isdecimal() and (named := values_named(said, labels)):
            return one_of(LABEL, sorted(named))
    return Clause(field=key, value=said)


async def with_names_resolved(tables: Tables, resource: str, query: Query) -> Query:
    """The same query, in the terms that the rows hold."""
    resolved = {id(clause): await _resolved(tables, resource, clause) for clause in comparisons(query.where)}
    where = tuple(rewritten(clause, lambda part: resolved[id(part)]) for clause in query.where)
    return query.model_copy(update={"where": where})


async def _resolved(tables: Tables, resource: str, clause: Clause) -> Clause:
    if clause.among and clause.among.goal is None:
        inner = await with_names_resolved(tables, clause.among.resource, clause.among.query)
        return clause.model_copy(update={"among": clause.among.model_copy(update={"query": inner})})
    if clause.op not in ("eq", "ne", "in", "not_in") or clause.value is None or clause.field is None:
        return clause
    *references, (owner, name, attribute) = tables.schema.steps(resource, clause.field)
    given, parts = list(flattened([clause.value])), []
    target = tables.schema.target(attribute)
    path = clause.field if target else joined(*(step.name for step in references))
    if attribute.codes:
        parts = [one_of(clause.field, [code_for(attribute, value) for value in given])]
    elif name == LABEL and all(type(v) is str and v in tables.values_seen(owner.id, LABEL) for v in given):
        return clause
    elif target or (owner.label and (name == LABEL or (name,) == owner.label)):
        for value in given:
            named = await clause_naming(tables, target or owner, value, attribute.by if target else name)
            by_key = target and named.field == (attribute.by or target.key)
            parts.append(named.model_copy(update={"field": path}) if by_key else through(path, named))
    if not parts:
        return clause
    return negation(any_of(parts)) if clause.op in ("ne", "not_in") else any_of(parts)
