"""Rows that come only inside another's, such as an order's lines; and fields that only a get gives."""

from reach.inference.attributes import FieldDraft
from reach.inference.draft import ResourceDraft, ResourceDrafts
from reach.inference.endpoint import Endpoint
from reach.inference.fields import located_by
from reach.inference.names import distinct, singular
from reach.inference.owners import OwnerMatch
from reach.inference.shape import Shape, without_empty


def mark_details(draft: ResourceDraft) -> None:
    """The fields that its get's reply has and its lists' rows lack."""
    rows = [endpoint.payload.row for endpoint in draft.lists if endpoint.payload]
    if not draft.key or not draft.gets or not rows or not all(row.properties for row in rows):
        return
    for name, found in draft.fields.items():
        first = name if any(name in shape.properties for shape in draft.shapes) else name.partition(".")[0]
        is_in_a_get = any(first in e.payload.row.properties for e in draft.gets if e.payload)
        found.detail = is_in_a_get and not any(first in row.properties for row in rows)


def add_holder(draft: ResourceDraft, drafts: ResourceDrafts) -> None:
    """Rows that one list of one resource holds live under it, and are called as that list is."""
    holders = [(d, one) for d in drafts for one in d.fields.values() if one.refers_to == draft.id]
    if not draft.is_held or len(holders) != 1:
        return
    parent, held = holders[0]
    if not (held.many and parent.key and parent.lists) or parent.within or parent.id in draft.fields:
        return
    local = [word for word in held.words if not word.isascii()]
    draft.words = distinct([*local, *draft.words])
    own = next((one for one in draft.scalars if one.refers_to == parent.id), None)
    draft.parent, draft.within, draft.holder = parent, own.name if own else parent.id, held
    if own is None:
        draft.fields[parent.id] = FieldDraft(
            parent.id, Shape({}), words=parent.words[:1], refers_to=parent.id
        )


def place_in_held(endpoint: Endpoint, drafts: ResourceDrafts) -> OwnerMatch | None:
    """`/orders/{id}/lines/{line_no}` changes one of the rows that an order holds."""
    parent, last = drafts.parent_of(endpoint), endpoint.steps[-1] if endpoint.steps else None
    if parent is None or last is None:
        return None
    draft = next(
        (d for d in drafts if d.holder and d.parent is parent and singular(d.holder.said) == last.noun), None
    )
    if draft is None or not (last.arguments or endpoint.method == "POST"):
        return None
    for name in (name for name in last.arguments[-1:] if name in endpoint.inputs):
        if (found := located_by(draft, endpoint.inputs[name])) is None:
            return None
        draft.key, found.identifies = draft.key or found.name, False
    return OwnerMatch(draft, len(endpoint.steps) - 1)


def add_held_read(draft: ResourceDraft) -> None:
    """They are listed by listing the rows that hold them."""
    if draft.holder and draft.parent:
        needs_nothing = (r for r in draft.parent.reads[:1] if not r.get("one") and "each" not in r)
        for read in needs_nothing:
            kept = {key: read.get(key) for key in ("capability", "rows", "set")}
            draft.reads = [without_empty(kept | {"inner": draft.holder.name})]
