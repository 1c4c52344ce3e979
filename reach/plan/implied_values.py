"""Values that a write's other values make necessary, as the rows that exist show."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import Any

from reach.catalog.resource import Argument
from reach.query.evaluate import Row
from reach.query.tables import Tables

# Fewer rows than this may agree by chance, unless the two arguments' names tie them.
MIN_ROWS = 3
# A few rows have gone on to a further state, as a paid bill may be refunded.
USUAL_SHARE = 0.8


def implied_values(
    tables: Tables, resource: str, arguments: Mapping[str, Argument], given: Collection[str], row: Row | None
) -> dict[str, Any]:
    """The code that every row with a given field has, and no row without it: `months` needs `repeating`."""
    found, rows = {}, tables.seen(resource)
    ended = set(tables.schema.codes_of_kind(resource, "ended"))
    coded = {name: a.field for name, a in arguments.items() if a.codes and a.field and name not in given}
    for cause in (name for name in given if name in arguments and arguments[name].field):
        get = tables.column(resource, arguments[cause].field or "").get
        if row is not None and _is_filled(get(row)):
            continue
        filled, empty = ([r for r in rows if _is_filled(get(r)) is side] for side in (True, False))
        for name, path in coded.items():
            code = tables.column(resource, path).get
            with_it, without = ({str(code(r)) for r in side} for side in (filled, empty))
            # A row may end with the field or without it.
            codes = with_it - ended or with_it
            enough = len(filled) >= (1 if name in cause else MIN_ROWS) and bool(empty)
            if (
                enough
                and len(codes) == 1
                and codes.isdisjoint(without)
                and codes <= arguments[name].codes.keys()
            ):
                found[name] = codes.pop()
    return found


def implied_ending(
    tables: Tables, resource: str, arguments: Mapping[str, Argument], given: Collection[str], row: Row
) -> dict[str, Any]:
    """The state that a code goes with, where only rows that have ended have one: how a bill was paid."""
    state, ended = tables.schema.state_field(resource), tables.schema.codes_of_kind(resource, "ended")
    name = next((name for name, argument in arguments.items() if state and argument.field == state), None)
    if name is None:
        return {}
    state_of, rows = tables.column(resource, state or "").get, tables.seen(resource)
    for cause in given:
        get = tables.column(resource, arguments[cause].field or "").get
        states = Counter(str(state_of(r)) for r in rows if _is_filled(get(r)))
        without = {str(state_of(r)) for r in (row, *rows) if not _is_filled(get(r))}
        if _is_filled(get(row)) or not states.keys() <= set(ended) - without:
            continue
        for usual, count in states.most_common(1):
            if count >= max(MIN_ROWS, USUAL_SHARE * states.total()) and usual in arguments[name].codes:
                return {name: usual}
    return {}


def _is_filled(value: Any) -> bool:
    return value not in (None, "", [])
