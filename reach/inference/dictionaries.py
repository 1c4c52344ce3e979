"""Codes whose meanings the system keeps in a table of its own, which one read gives by the table's name."""

from reach.inference.attributes import FieldDraft
from reach.inference.draft import FieldDrafts, ResourceDraft, ResourceDrafts
from reach.inference.names import stated
from reach.inference.shape import without_empty


def dictionaries(drafts: ResourceDrafts) -> list[ResourceDraft]:
    """One resource for each table that a field's description names. The field comes to refer to it."""
    source = next((draft for draft in drafts if _is_of_dictionaries(draft)), None)
    if source is None:
        return []
    found: dict[str, ResourceDraft] = {}
    for one in (one for draft in drafts for one in draft.scalars if not one.codes and not one.refers_to):
        if name := stated(one.shape.description, "dictionary"):
            one.refers_to = found.setdefault(name, _table(source, name, one, drafts)).id
    # Read by itself, the table of all tables is of no use, and its words would be mistaken for others'.
    source.lists = []
    return list(found.values())


def _is_of_dictionaries(draft: ResourceDraft) -> bool:
    has_pairs = draft.field_listed("dictionary_values") and draft.field_listed("dictionary_labels")
    return bool(has_pairs) and any(sum(i.required for i in e.inputs.values()) == 1 for e in draft.lists)


def _table(source: ResourceDraft, name: str, user: FieldDraft, drafts: ResourceDrafts) -> ResourceDraft:
    endpoint = next(e for e in source.lists if sum(i.required for i in e.inputs.values()) == 1)
    argument = next(one for one in endpoint.inputs.values() if one.required)
    value, label = (source.field_listed(f"dictionary_{part}") for part in ("values", "labels"))
    assert value and label
    rows = endpoint.payload.place if endpoint.payload else ""
    return ResourceDraft(
        (name,),
        id=f"{name}_codes" if drafts.by_id(name) else name,
        words=user.words[:1],
        fields=FieldDrafts({one.name: FieldDraft(one.name, one.shape, one.type) for one in (value, label)}),
        key=value.name,
        label=(label.name,),
        reads=[without_empty({"capability": endpoint.id, "rows": rows, "set": {argument.name: name}})],
    )
