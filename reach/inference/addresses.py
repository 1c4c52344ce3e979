"""Rows that know themselves, and one another, by their addresses: `"owner": "https://…/owners/7/"`."""

from collections.abc import Iterator

from reach.inference.attributes import FieldDraft, field_of
from reach.inference.draft import ResourceDraft, ResourceDrafts
from reach.inference.names import Words, is_among, is_key_like, singular, split
from reach.inference.shape import Shape

_TEXT = Shape({"type": "string"})


def add_addresses(draft: ResourceDraft, drafts: ResourceDrafts) -> None:
    """A reference for each address that is named for a resource; and a key from its own, if it has none."""
    if (own := _own_address(draft)) and not draft.field_listed("keys") and _is_got_by_an_unknown_key(draft):
        draft.fields[own] = FieldDraft(own, _TEXT, format="url")
        draft.fields["id"] = FieldDraft("id", _TEXT, words=("id",), end_of=own)
    for path, said, shape in _addresses(draft):
        target = drafts.called(said) or (drafts.people if is_among(singular(said), "person_roles") else None)
        is_known = draft.field_spelled("".join(said), "".join((*singular(said), "id")))
        if target and target.lists and not is_known and (theirs := _own_address(target)):
            target.addresses.add(theirs)
            found = draft.fields[path] = field_of(path, shape)
            found.format, found.refers_to, found.by = None, target.id, theirs


def keep_addresses(draft: ResourceDraft) -> None:
    """The addresses by which other rows refer to these become fields."""
    for path in sorted(draft.addresses - draft.fields.keys()):
        draft.fields[path] = FieldDraft(path, _TEXT, format="url")


def _addresses(draft: ResourceDraft) -> Iterator[tuple[str, Words, Shape]]:
    """The path, the words and the schema of each."""
    for name, inner in draft.shapes[0].properties.items():
        is_a_text = inner.item.type == "string"
        if is_a_text and (is_among(split(name), "own_addresses") or field_of(name, inner).format == "url"):
            yield name, split(name), inner
        elif is_among(split(name), "link_holders") and (own := inner.properties.get("self")):
            yield f"{name}.self{'.href' * ('href' in own.properties)}", ("self",), _TEXT


def _own_address(draft: ResourceDraft) -> str | None:
    return next((path for path, said, _ in _addresses(draft) if is_among(said, "own_addresses")), None)


def _is_got_by_an_unknown_key(draft: ResourceDraft) -> bool:
    """Whether its get takes a key that is none of its fields."""
    names = (split(name) for endpoint in draft.gets for name in endpoint.steps[-1].arguments[-1:])
    return any(is_key_like(said) and not draft.field_spelled("".join(said)) for said in names)
