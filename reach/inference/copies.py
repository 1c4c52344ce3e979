"""Fields that only repeat something of a row that another field refers to."""

from collections.abc import Sequence

from reach import lang
from reach.inference.arguments import field_set_by
from reach.inference.attributes import Field
from reach.inference.draft import Draft, Drafts
from reach.inference.endpoint import Endpoint
from reach.inference.names import distinct, is_among, is_key_like, language_of


def unlink_copies(draft: Draft) -> None:
    """Beside `vehicle_id`, a plate is only a copy, and as a reference would seem another vehicle."""
    keyed = {one.refers_to for one in draft.fields.values() if one.refers_to and not one.by and not one.many}
    for one in draft.fields.values():
        if one.by and one.refers_to in keyed and one.name == one.by:
            one.refers_to, one.by, one.is_a_copy = None, None, True


def fold_labels(draft: Draft, drafts: Drafts, writes: Sequence[Endpoint]) -> None:
    """`customer_name` becomes a part of `customer_id`, so that a name has one way to its row.

    One that a write can set is a field of its own: a walk-in customer has a name and no id.
    """
    written = {field_set_by(one, draft) for endpoint in writes for one in endpoint.inputs.values()}
    for reference in [one for one in draft.scalars if one.refers_to]:
        target = drafts.by_id(reference.refers_to)
        if target is None or not target.label:
            continue
        copy = next((one for one in draft.scalars if _is_its_label(one, reference, draft, target)), None)
        if copy is None or copy.name in (draft.key, *draft.locators):
            continue
        copy.is_a_copy = True
        if copy not in written:
            del draft.fields[copy.name]
            reference.label_in = copy.name
            # A document may say who someone is only where it gives their name.
            roles = (w for w in copy.words[:1] if language_of(w) != lang.DEFAULT and target.words[0] not in w)
            reference.words = distinct([*reference.words, *roles])


def _is_its_label(one: Field, reference: Field, draft: Draft, target: Draft) -> bool:
    if one.type != "string" or one.refers_to or one.codes or one.depth != reference.depth:
        return False
    label = target.fields[target.label[0]]
    stem = reference.said[:-1] if is_key_like(reference.said) or reference.by else reference.said
    if stem and one.said[: len(stem)] == stem and (rest := one.said[len(stem) :]):
        is_a_name = is_among(rest, "whole_names") and not label.identifies
        return is_a_name or target.field_spelled("".join(rest)) is label
    is_the_only_way = sum(other.refers_to == target.id for other in draft.fields.values()) == 1
    is_theirs = len(one.said) > 1 and one.said[0] in target.own_words - draft.own_words
    return is_the_only_way and one.name == label.name and (is_theirs or one.is_a_copy)
