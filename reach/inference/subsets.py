"""States that rows do not hold and that the system can list: `?overdue=true`, `/products/low-stock`."""

from reach.inference.attributes import FieldDraft, field_of
from reach.inference.draft import ResourceDraft, ResourceDrafts
from reach.inference.endpoint import Endpoint, EndpointArgument
from reach.inference.names import Words, distinct, from_grammars, is_among, says, split, vocabulary
from reach.inference.reads import list_read
from reach.inference.shape import Data, Shape, without_empty


def add_subsets(draft: ResourceDraft, drafts: ResourceDrafts) -> None:
    """One yes-or-no field for each, which is true of the rows that its read gives."""
    if not draft.key or draft.within:
        return
    for endpoint in draft.lists:
        switches = [one for one in endpoint.inputs.values() if _narrows(one)]
        read = _whole_read(endpoint, draft, drafts) if switches else None
        for one in switches:
            if read and one.name not in {*read.get("arguments", ()), *read.get("set", ())}:
                narrowed = read | {"set": read.get("set", {}) | {one.name: True}}
                _add(draft, split(one.leaf), one.shape.description, narrowed)
    for endpoint in draft.subsets:
        if read := _whole_read(endpoint, draft, drafts):
            said = tuple(word for word in endpoint.steps[-1].words if not draft.is_called(word))
            _add(draft, said, endpoint.titles[0], read)


def _whole_read(endpoint: Endpoint, draft: ResourceDraft, drafts: ResourceDrafts) -> Data | None:
    """The endpoint's read, if one call with no condition gives all its rows."""
    read = list_read(endpoint, draft, drafts)
    needed = {one.name for one in endpoint.inputs.values() if one.required}
    return read if read and "each" not in read and needed <= read.get("set", {}).keys() else None


def _narrows(one: EndpointArgument) -> bool:
    said = split(one.leaf)
    return (
        one.shape.type == "boolean"
        and one.shape.get("default") is not True
        and not is_among(said, "technical", "every")
        and not is_among(said[:1], "includes", "not_narrowing")
        and not says(one.shape.description, "widens")
    )


def _add(draft: ResourceDraft, said: Words, description: str, read: Data) -> None:
    said = tuple(
        word for word in said if word not in vocabulary("subset_fillers") | vocabulary("filter_wrappers")
    )
    codes = {word for one in draft.fields.values() for words in one.codes.values() for word in words}
    if not said or " ".join(said) in codes or not vocabulary("not_subsets").isdisjoint(said):
        return
    if draft.field_spelled("".join(said)) is None:
        found: FieldDraft = field_of("_".join(said), Shape({"type": "boolean"}))
        found.words = distinct([*from_grammars("subset_words", description, draft.words), *found.words])
        found.true_of = without_empty(read | {"arguments": {}})
        draft.fields[found.name] = found
