"""Which field a list's argument filters, and how. One that is in any doubt filters none."""

from reach import lang
from reach.inference.attributes import FieldDraft, field_of
from reach.inference.draft import ResourceDraft
from reach.inference.endpoint import EndpointArgument
from reach.inference.names import Words, is_among, is_key_like, says, split, vocabulary
from reach.inference.shape import Data


def filter_of(one: EndpointArgument, draft: ResourceDraft) -> Data | None:
    """The entry of a read's `arguments`."""
    said = tuple(word for word in split(one.name) if word not in vocabulary("filter_wrappers"))
    given = field_of(one.leaf, one.shape)
    if not said or not one.shape.item.is_scalar or says(one.shape.description, "widens"):
        return None
    if given.layout:
        return None
    if found := _same_field(said, draft):
        # A reference that rows hold as an address is filtered by a key, which they do not hold.
        if found.shape.get("format") in ("uri", "iri-reference") and given.format != "url":
            return None
        is_exact = one.takes_an_operator and found.is_scalar and not found.is_time
        return {"field": found.name} if is_exact else _equality(given, found)
    if one.takes_an_operator:
        return None
    if is_among(said, "searches") and given.type == "string":
        return {"op": "search"}
    if is_among(said, "whole_names") and says(one.shape.description, "fuzzy"):
        return {"op": "search"}
    if found := _same_field(said[:-1], draft):
        if is_among(said[-1:], "contains_words") and found.type == "string":
            return {"field": found.name, "op": "contains"}
        if is_among(said[-1:], "exact_words"):
            return _equality(given, found)
    if given.type == "date" and vocabulary("time_words").issuperset(said):
        found = _only_time(draft, given)
        return _equality(given, found) if found else None
    return _bound(said, given, draft)


def _same_field(said: Words, draft: ResourceDraft) -> FieldDraft | None:
    spelling = "".join(said)
    found = draft.field_spelled(spelling, f"{spelling}id") if said else None
    if found is None and len(said) > 1 and is_key_like(said):
        found = draft.field_spelled("".join(said[:-1]))
        return found if found and found.refers_to else None
    return found


def _equality(given: FieldDraft, found: FieldDraft) -> Data | None:
    if found.many or found.layout:
        return None
    if found.refers_to:
        # A text for a row that is embedded may be its name as well as its key.
        is_same = given.type == found.type and (
            not found.is_embedded or len(found.said) < found.name.count(".")
        )
        return (
            {"field": found.name} if is_same or is_key_like(given.said) or given.type == "integer" else None
        )
    if found.type == "datetime" and given.type == "date":
        return {"field": found.name, "op": "on"}
    if given.type != found.type and {given.type, found.type} != {"integer", "number"}:
        return None
    if given.codes and found.codes and not found.codes.keys() <= given.codes.keys():
        return None
    is_fuzzy = found.type == "string" and not found.codes and says(given.shape.description, "fuzzy")
    return {"field": found.name} | ({"op": "contains"} if is_fuzzy else {})


def _bound(said: Words, given: FieldDraft, draft: ResourceDraft) -> Data | None:
    """`due_date__lte`, `min_price`, `startDate`."""
    for op, signs in lang.table("api.bounds").items():
        rest = tuple(word for word in said if word not in signs)
        if len(rest) != len(said) - 1:
            continue
        found = _same_field(rest, draft) or _time_called(rest, draft)
        if found is None and vocabulary("time_words").issuperset(rest) and given.is_time:
            found = _only_time(draft, given)
        if found is None or not found.is_scalar or found.refers_to or found.type in ("string", "boolean"):
            return None
        # A time is sent as the argument's schema declares it, so the schema must show how.
        is_declared = given.shape.get("format") in ("date", "date-time") or given.format == "unix"
        if found.is_time and not is_declared:
            return None
        text = given.shape.description
        is_inclusive = not says(text, "exclusive") and (op.endswith("e") or says(text, "inclusive"))
        return {"field": found.name, "op": op[:2] + "e" * is_inclusive}
    return None


def _stem(said: Words) -> list[str]:
    return [word for word in said if word not in vocabulary("time_words")]


def _time_called(said: Words, draft: ResourceDraft) -> FieldDraft | None:
    """`created` for `created_at`."""
    return next((one for one in draft.scalars if one.is_time and _stem(said) == _stem(one.said) != []), None)


def _only_time(draft: ResourceDraft, given: FieldDraft) -> FieldDraft | None:
    """The time that a bare date argument is about, if its description or the lack of another shows it."""
    times = [one for one in draft.scalars if one.is_time]
    text = given.shape.description.lower()
    if described := [one for one in times if one.words and len(one.words[0]) > 2 and one.words[0] in text]:
        return described[0] if len(described) == 1 else None
    main = (
        times
        if len(times) == 1
        else [one for one in times if not is_among(one.said, "bookkeeping", "created")]
    )
    is_of_another = any(word in text for word in vocabulary("other_times"))
    return main[0] if len(main) == 1 and main[0].name == draft.time and not is_of_another else None
