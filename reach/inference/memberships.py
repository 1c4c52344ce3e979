"""Rows that are tied to many others only by a list under each: `/groups/{id}/users`."""

from reach.inference.attributes import FieldDraft
from reach.inference.draft import ResourceDraft, ResourceDrafts
from reach.inference.endpoint import Endpoint
from reach.inference.names import distinct, from_grammars, singular
from reach.inference.nesting import address_paths, reference_to
from reach.inference.owners import OwnerMatch
from reach.inference.reads import paging_arguments
from reach.inference.shape import Shape, without_empty

_ROWS = Shape({"type": "array", "items": {"type": "object"}})


def add_memberships(member: ResourceDraft, drafts: ResourceDrafts) -> None:
    """The row above gains a list of these rows, which is read for each row that needs it."""
    for endpoint in member.lists if member.key else ():
        parent, name = drafts.parent_of(endpoint), "_".join(endpoint.steps[-1].words)
        if not parent or parent in (member, member.parent) or len(endpoint.in_path) != 1:
            continue
        is_known = reference_to(member, parent) or parent.field_spelled(name.replace("_", ""))
        needs_more = any(
            one.required and one.name not in endpoint.in_path for one in endpoint.inputs.values()
        )
        paths = address_paths(endpoint, parent, drafts, len(endpoint.steps) - 2)
        if paths and not (is_known or needs_more) and endpoint.payload:
            read = {
                "capability": endpoint.id,
                "rows": endpoint.payload.place,
                "arguments": {argument: {"field": path} for argument, path in paths.items()},
                "set": paging_arguments(endpoint),
            }
            titled = (noun for title in endpoint.titles for noun in from_grammars("nouns", title))
            words = distinct([name.replace("_", " "), *titled, member.words[0]])
            parent.fields[name] = FieldDraft(
                name, _ROWS, words=words, refers_to=member.id, many=True, listed_by=without_empty(read)
            )


def place_in_membership(endpoint: Endpoint, drafts: ResourceDrafts) -> OwnerMatch | None:
    """A write at such a list's address adds a row to it, or takes one out, unless it makes that row."""
    parent = drafts.parent_of(endpoint)
    held = parent.fields.get("_".join(endpoint.steps[-1].words)) if parent else None
    if parent is None or held is None or not held.listed_by or singular(held.said) != endpoint.noun:
        return None
    given = [one for one in endpoint.inputs.values() if one.required and one.name not in endpoint.in_path]
    names_rows = endpoint.steps[-1].arguments or any(drafts.named_by(one) for one in given)
    return OwnerMatch(parent, len(endpoint.steps) - 2, endpoint.steps[-1].words) if names_rows else None
