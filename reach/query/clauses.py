"""Build clauses, and rewrite them."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from reach.query.schema import Schema, joined
from reach.types.query import MAX_CONDITIONS, Clause, Query
from reach.types.task import Focus


def one_of(field: str, values: Iterable[Any]) -> Clause:
    """The field equals one of the values."""
    values = list(values)
    return (
        Clause(field=field, value=values[0])
        if len(values) == 1
        else Clause(field=field, op="in", value=values)
    )


def all_of(clauses: Sequence[Clause]) -> Clause:
    """Every clause holds."""
    return clauses[0] if len(clauses) == 1 else Clause(all=tuple(clauses))


def any_of(clauses: Sequence[Clause]) -> Clause:
    """Some clause holds. Equalities of one field become one `in`."""
    if len({clause.field for clause in clauses}) == 1 and all(map(equal_values, clauses)):
        return one_of(clauses[0].field or "", dict.fromkeys(v for c in clauses for v in equal_values(c)))
    if len(clauses) > MAX_CONDITIONS:
        return any_of([any_of(clauses[:MAX_CONDITIONS]), *clauses[MAX_CONDITIONS:]])
    return clauses[0] if len(clauses) == 1 else Clause(any=tuple(clauses))


def negation(clause: Clause) -> Clause:
    """The clause does not hold."""
    opposite = {
        "eq": "ne",
        "ne": "eq",
        "in": "not_in",
        "not_in": "in",
        "is_null": "not_null",
        "not_null": "is_null",
    }
    if clause.field and clause.op == "eq" and isinstance(clause.value, bool):
        return clause.model_copy(update={"value": not clause.value})
    if clause.field and clause.op in opposite:
        return clause.model_copy(update={"op": opposite[clause.op]})
    return clause.not_ or Clause(not_=clause)


def not_ended(schema: Schema, resource: str, kind: str = "ended") -> list[Clause]:
    """That a row's state is not of a kind, if its resource can tell."""
    codes = schema.codes_of_kind(resource, kind)
    flags = [
        n for n in schema.fields_of_kind(resource, "done") if schema.attribute(resource, n).type == "boolean"
    ]
    if codes:
        return [negation(one_of(schema.state_field(resource) or "", codes))]
    if kind != "ended":
        return []
    if flags:
        return [Clause(field=flags[0], value=False)]
    fields = schema.resources[resource].fields
    ends = (name for name in schema.fields_of_kind(resource, "closing") if fields[name].is_time)
    return [Clause(field=name, op="is_null") for name in ends][:1]


def equal_values(clause: Clause) -> list[Any]:
    """The values of a plain `eq` or `in`; none for any other clause."""
    if clause.field is None or clause.op not in ("eq", "in") or clause.value is None:
        return []
    return list(clause.value) if isinstance(clause.value, list | tuple) else [clause.value]


def comparisons(clauses: Iterable[Clause]) -> Iterator[Clause]:
    """The clauses that name a field, at any depth."""
    for clause in clauses:
        yield from (
            [clause]
            if clause.field
            else comparisons([clause.not_] if clause.not_ else clause.any or clause.all)
        )


def conjuncts(clauses: Iterable[Clause]) -> Iterator[Clause]:
    """The clauses that must each hold, with any `all` opened."""
    for clause in clauses:
        yield from conjuncts(clause.all) if clause.all else [clause]


def rewritten(clause: Clause, change: Callable[[Clause], Clause]) -> Clause:
    """With `change` applied to each comparison."""
    if clause.field:
        return change(clause)
    if clause.not_:
        return Clause(not_=rewritten(clause.not_, change))
    parts = tuple(rewritten(part, change) for part in clause.any or clause.all)
    return Clause(any=parts) if clause.any else Clause(all=parts)


def through(path: str, clause: Clause) -> Clause:
    """A clause about another resource, as one about the rows that refer to it by `path`."""
    return _renamed(clause, lambda name: joined(path, name))


def beyond(reference: str, clauses: Iterable[Clause], key: str | None) -> list[Clause]:
    """Those of the clauses that are wholly about the row that `reference` names, as clauses about it."""

    def is_beyond(name: str | None) -> bool:
        return name is None or name.startswith(f"{reference}.") or (name == reference and key is not None)

    return [
        _renamed(clause, lambda name: name[len(reference) + 1 :] or key or "")
        for clause in conjuncts(clauses)
        if all(is_beyond(part.field) and is_beyond(part.other) for part in comparisons([clause]))
    ]


def focus_clauses(focus: Focus) -> tuple[Clause, ...]:
    """What holds for all the rows of a focus, and for no others."""
    return focus.where if focus.where is not None else (any_of(focus.rows),)


def paths_in(query: Query) -> list[str]:
    """Every field of the rows that a query reads."""
    compared = [name for part in comparisons(query.where) for name in (part.field, part.other) if name]
    ordered = [] if query.gives_figures else [name.removeprefix("-") for name in query.order_by]
    return list(
        dict.fromkeys(
            [*compared, *ordered, *query.fields, *query.group_by, *(f for _, f in query.statistics)]
        )
    )


def _renamed(clause: Clause, name: Callable[[str], str]) -> Clause:
    return rewritten(
        clause,
        lambda part: part.model_copy(
            update={"field": name(part.field or ""), "other": part.other and name(part.other)}
        ),
    )
