"""How to list and get a resource, and what makes a list whole."""

from typing import Any

from reach.inference.attributes import FieldDraft
from reach.inference.codes import codes_of
from reach.inference.draft import ResourceDraft, ResourceDrafts
from reach.inference.endpoint import Endpoint, EndpointArgument
from reach.inference.fields import identified_by
from reach.inference.filters import filter_of
from reach.inference.names import is_among, named, says, singular, split, squash, stated, vocabulary
from reach.inference.nesting import address_paths, path_to
from reach.inference.shape import Data, Shape, without_empty

# The page size that is asked for where a document states no largest one, and the most that is ever asked for.
USUAL_PAGE = 50
LARGEST_PAGE = 1000
MAX_LISTS = 3
# A list that gives one state at a time is read once for each of at most this many.
MAX_READS_FOR_EACH = 8
_FARTHEST_DAYS = {"gt": "1970-01-02", "lt": "2099-12-31"}
_COMPARISONS = ("eq", "gte", "lte", "gt", "lt", "contains")


def add_reads(draft: ResourceDraft, drafts: ResourceDrafts) -> None:
    """Its lists, those that need least first, and then its gets."""
    lists = [(e, read) for e in draft.lists if (read := list_read(e, draft, drafts))]
    gets = [(e, read) for e in draft.gets if (read := _get(e, draft, drafts))]
    draft.reads = [*_best(lists)[:MAX_LISTS], *_best(gets)]


def own_row(endpoint: Endpoint) -> Data:
    """The read of the user's own row."""
    return _read(endpoint, one=True)


def _best(found: list[tuple[Endpoint, Data]]) -> list[Data]:
    def rank(pair: tuple[Endpoint, Data]) -> tuple[bool, int, int, int]:
        endpoint, read = pair
        needs = sum(one.required and one.name not in read.get("set", {}) for one in endpoint.inputs.values())
        is_deprecated = bool(endpoint.contract.get("deprecated"))
        return (
            is_deprecated,
            needs + len(read.get("each", ())),
            len(endpoint.steps),
            -len(read.get("arguments", ())),
        )

    # The user's own rows are the resource only where no list has everyone's.
    found = [pair for pair in found if not pair[0].is_mine] or found
    found = [pair for pair in found if not pair[0].is_privileged] or found
    return [read for _, read in sorted(found, key=rank)]


def _read(endpoint: Endpoint, one: bool = False, **parts: Data) -> Data:
    rows = endpoint.payload.place if endpoint.payload else ""
    return without_empty({"capability": endpoint.id, "one": one or None, "rows": rows, **parts})


def _get(endpoint: Endpoint, draft: ResourceDraft, drafts: ResourceDrafts) -> Data | None:
    paths = address_paths(endpoint, draft, drafts, len(endpoint.steps) - 1)
    # A list's rows can be looked for in its reply, but one row cannot be told from what wraps it.
    if paths is None or endpoint.payload is None:
        return None
    filters, fixed = {name: {"field": path} for name, path in paths.items()}, {}
    is_keyed = bool(endpoint.steps[-1].arguments)
    for one in sorted(endpoint.inputs.values(), key=lambda one: not one.required):
        if one.name in paths:
            continue
        if (cited := identified_by(draft, one)) and (one.required or not is_keyed):
            filters[one.name], is_keyed = {"field": cited.name}, True
        elif (
            one.required
            and (value := one.shape.get("default") if one.constant is None else one.constant) is not None
        ):
            fixed[one.name] = value
        elif one.required and (filter := filter_of(one, draft)):
            filters[one.name] = filter
        elif one.required:
            return None
    # Beside a list, a get that names no row is of a special one, such as the latest.
    return _read(endpoint, one=True, arguments=filters, set=fixed) if is_keyed or not draft.lists else None


def list_read(endpoint: Endpoint, draft: ResourceDraft, drafts: ResourceDrafts) -> Data | None:
    """A list's entry in `reads`; None if it cannot be made to give every row."""
    parent = drafts.parent_of(endpoint)
    holds_parent = draft.within is None or draft.fields[draft.within].shape.type is not None
    if parent is not draft.parent and (parent or not holds_parent):
        return None
    if endpoint.contract.get("params", {}).get("oneOfRequired") or _is_fixed_to_a_state(endpoint, draft):
        return None
    # With pages that nothing turns, it would give a part as if it were the whole.
    if "paging" not in endpoint.adapter and any(
        is_among(split(one.leaf), "limits", "pagers") for one in endpoint.inputs.values()
    ):
        return None
    filters: Data = _asked_days(endpoint, draft)
    fixed, each = paging_arguments(endpoint), {}
    for one in endpoint.inputs.values():
        if (
            one.name in fixed
            or one.name in filters
            or _sent_as(endpoint, one) == endpoint.adapter.get("paging", {}).get("param")
        ):
            continue
        is_needed = one.required or (
            bool(endpoint.finds_by) and singular(split(one.leaf)) == singular(endpoint.finds_by)
        )
        if (filter := _list_filter(one, endpoint, draft, drafts)) is not None:
            filters[one.name] = filter
        if (value := _widest(one, draft)) is not None or (
            one.required and filter and (value := _farthest(one, filter, endpoint))
        ):
            fixed[one.name] = value
        elif (is_needed or _hides_rows(one, draft)) and (values := _values(one, draft)) and filter:
            each[one.name] = values
        elif one.required and filter is None and one.shape.get("default") is not None:
            fixed[one.name] = one.shape.get("default")
        elif (is_needed and not (filter and one.required)) or _hides_rows(one, draft):
            return None
    return _read(endpoint, arguments=filters, set=fixed, each=each)


def _asked_days(endpoint: Endpoint, draft: ResourceDraft) -> Data:
    """The filters of a list that is worked out for a day or a period, which its rows do not hold."""
    days = [one for one in endpoint.inputs.values() if one.required and one.shape.get("format") == "date"]
    own = draft.fields.get(draft.time or "")
    has_a_time = not own.asked if own else "date" in draft.fields
    if not 0 < len(days) <= 2 or draft.lists != [endpoint] or has_a_time:
        return {}
    draft.fields["date"] = FieldDraft("date", Shape({}), "date", ("date",), asked=True)
    draft.time = "date"
    if len(days) == 1:
        return {days[0].name: {"field": "date"}}
    # Nobody stays the night of the day on which they leave.
    is_exclusive = not vocabulary("leavings").isdisjoint(split(days[1].leaf))
    return {
        days[0].name: {"field": "date", "op": "gte"},
        days[1].name: {"field": "date", "op": "lt" if is_exclusive else "lte"},
    }


def _farthest(one: EndpointArgument, filter: Data, endpoint: Endpoint) -> str | None:
    """For a period that a list must be given, the end that leaves no row out."""
    day = _FARTHEST_DAYS.get(filter.get("op", "")[:2])
    if day is None or says(f"{endpoint.description} {one.shape.description}", "limited_range"):
        return None
    return {"date": day, "date-time": f"{day}T00:00:00Z"}.get(str(one.shape.get("format")))


def _is_fixed_to_a_state(endpoint: Endpoint, draft: ResourceDraft) -> bool:
    """Whether it always sends one of a field's several values, and so lists only those rows."""
    constants = (one.leaf for one in endpoint.inputs.values() if one.required and one.constant is not None)
    found = (draft.field_spelled(squash(name)) for name in (*constants, *endpoint.adapter.get("omit", ())))
    return any(one and len(one.codes) > 1 for one in found)


def _list_filter(
    one: EndpointArgument, endpoint: Endpoint, draft: ResourceDraft, drafts: ResourceDrafts
) -> Data | None:
    for at, step in enumerate(endpoint.steps[:-1]):
        if one.name in step.arguments:
            target = drafts.picked_by(endpoint.steps[: at + 1])
            path = path_to(one, target, draft, drafts, one.name == step.arguments[-1])
            return {"field": path} if path else None
    if one.required and draft.parent and drafts.picked_in(endpoint, one) is draft.parent:
        path = path_to(one, draft.parent, draft, drafts)
        return {"field": path} if path else None
    if (
        comparison := endpoint.adapter.get("arguments", {}).get(one.name)
        if endpoint.adapter.get("type") == "data"
        else None
    ):
        op = comparison.get("op", "eq")
        return (
            {"field": comparison["field"], "op": op}
            if op in _COMPARISONS and comparison["field"] in draft.fields
            else None
        )
    return filter_of(one, draft)


def _sent_as(endpoint: Endpoint, one: EndpointArgument) -> str:
    return str(endpoint.adapter.get("rename", {}).get(one.name, one.name))


def paging_arguments(endpoint: Endpoint) -> Data:
    """The largest page size, and the first page where it must be named."""
    paging = endpoint.adapter.get("paging", {})
    by_wire_name = {_sent_as(endpoint, one): one for one in endpoint.inputs.values()}
    fixed: Data = {}
    if (page := by_wire_name.get(paging.get("param"))) and page.required and paging["by"] != "cursor":
        fixed[page.name] = 1 if paging["by"] == "page" and paging.get("first_page") != 0 else 0
    size = by_wire_name.get(paging.get("size_param") or named(by_wire_name, "page_sizes") or "")
    if size is None or size.shape.type not in ("integer", "number", "string"):
        return fixed
    # OData's `$top` bounds the whole list, links to further pages included.
    if paging.get("by") == "link" and is_among(split(size.leaf), "whole_limits"):
        return fixed
    limits = [
        size.shape.get("maximum"),
        max(size.shape.choices, default=None, key=_number),
        stated(size.shape.description, "maximum"),
    ]
    largest, usual = next(filter(None, map(_number, limits)), 0), _number(size.shape.get("default"))
    if largest or usual < USUAL_PAGE:
        fixed[size.name] = min(largest or USUAL_PAGE, LARGEST_PAGE)
    return fixed


def _number(value: Any) -> int:
    whole = str(value).removesuffix(".0")
    return int(whole) if whole.isdecimal() and len(whole) < 19 else 0


def _default(one: EndpointArgument) -> Any:
    default = one.shape.get("default")
    said = stated(one.shape.description, "default")
    return (
        default
        if default is not None
        else said
        if said in {code.lower() for code in codes_of(one.shape)}
        else None
    )


def _hides_rows(one: EndpointArgument, draft: ResourceDraft) -> bool:
    """Whether leaving an argument out gives only the rows of its default value."""
    default, filter = _default(one), filter_of(one, draft)
    if default in (None, "", []) or str(default).lower() in vocabulary("every") or filter is None:
        return False
    return filter.get("op", "eq") == "eq" and bool(_values(one, draft))


def _values(one: EndpointArgument, draft: ResourceDraft) -> list[Any]:
    if one.shape.type == "boolean":
        return [True, False]
    found = draft.field_spelled("".join(singular(split(one.leaf))))
    values = one.shape.item.choices or list(codes_of(one.shape) or (found.codes if found else ()))
    return values if len(values) <= MAX_READS_FOR_EACH else []


def _widest(one: EndpointArgument, draft: ResourceDraft) -> Any:
    """The value with which an argument hides no row; None if there is none, or none is needed."""
    said, shape = split(one.leaf), one.shape
    if one.required and one.constant is not None:
        return one.constant
    if not said or is_among(said, "technical"):
        return None
    if shape.type == "boolean":
        is_about_hidden = is_among(said[-1:], "hidden_rows") or is_among(said[1:2], "hidden_rows")
        if is_about_hidden and (is_among(said[:1], "includes") or is_among(said, "every")):
            return True if shape.get("default") is not True else None
        narrows = not vocabulary("excludes").isdisjoint(said)
        return False if narrows and shape.get("default") is True else None
    codes, typed = codes_of(shape), {str(value): value for value in shape.item.choices}
    every = [code for code, words in codes.items() if not vocabulary("every").isdisjoint(words)]
    own = [code for code in codes if singular(split(code)) in draft.nouns]
    field = draft.field_spelled("".join(singular(said)))
    if own and not field and is_among(said[-1:], "kinds"):
        code = own[0]
    elif every and str(shape.get("default")) != every[0]:
        code = every[0]
    else:
        return (
            shape.item.choices or None
            if shape.type == "array" and field and (one.required or _default(one))
            else None
        )
    value = typed.get(code, code)
    return [value] if shape.type == "array" else value
