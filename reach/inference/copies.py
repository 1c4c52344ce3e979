"""Fields that only repeat something of a row that another field refers to."""

from collections.abc import Sequence

from reach import lang
from reach.inference.arguments import field_set_by
from reach.inference.attributes import FieldDraft
from reach.inference.draft import ResourceDraft, ResourceDrafts
from reach.inference.endpoint import Endpoint
from reach.inference.names import distinct, is_among, is_key_like, language_of
from reach.inference.nesting import reference_to


def unlink_copies(draft: ResourceDraft, drafts: ResourceDrafts) -> None:
    """Beside `vehicle_id`, a plate is only a copy, and as a reference would seem another vehicle."""
    for one in [one for one in draft.fields.values() if one.refers_to and not one.many]:
        _fold_into_key(one, draft, drafts)
    keyed = {one.refers_to for one in draft.fields.values() if one.refers_to and not one.by and not one.many}
    for one in draft.fields.values():
        if one.by and one.refers_to in keyed and one.name == one.by:
            one.refers_to, one.by, one.is_a_copy = None, None, True


def _fold_into_key(one: FieldDraft, draft: ResourceDraft, drafts: ResourceDrafts) -> None:
    """`pupil` beside `pupil_id`, or `unit_number` beside `unit_id`, is the same row again."""
    if not (one.is_embedded or (one.by and len(one.said) > 1)):
        return
    key = draft.field_spelled("".join((*(one.said if one.is_embedded else one.said[:-1]), "id")))
    target = drafts.by_id(one.refers_to)
    if key is None or key is one or target is None or not key.is_scalar or key.refers_to != target.id:
        return
    if one.is_embedded:
        is_held = len(target.label) == 1 and target.label[0] in one.shape.properties
        key.label_in = f"{one.name}.{target.label[0]}" if is_held else None
    # Without a list of its own, the target is known only from inside these rows.
    if one.is_embedded and target.lists:
        del draft.fields[one.name]
    elif not one.is_embedded:
        one.refers_to, one.by, one.is_a_copy = None, None, True


def fold_copies(draft: ResourceDraft, drafts: ResourceDrafts, writes: Sequence[Endpoint]) -> None:
    """Leaves one field for each fact, so that a word in a request has one way to it."""
    written = {field_set_by(one, draft) for endpoint in writes for one in endpoint.inputs.values()}
    _mark_namesakes(draft, drafts, written)
    _fold_labels(draft, drafts, written)
    _fold_meanings(draft, written)


def _mark_namesakes(draft: ResourceDraft, drafts: ResourceDrafts, written: set[FieldDraft | None]) -> None:
    """A `nickName` that no write sets, beside a written `userId`, is that user's."""
    targets = [drafts.by_id(one.refers_to) for one in draft.scalars if one in written]
    for one in draft.scalars if not draft.field_listed("given_names") else ():
        if one not in written and len(one.said) > 1 and is_among(one.said[-1:], "whole_names"):
            is_theirs = any(
                target and target is not draft and one.name in target.fields for target in targets
            )
            one.is_a_copy |= is_theirs and not draft.is_called(one.said[0])


def _fold_meanings(draft: ResourceDraft, written: set[FieldDraft | None]) -> None:
    """`status_text` says what `status` means. It is of use only where the document does not."""
    for one in draft.scalars:
        ending = next((n for n in (2, 1) if is_among(one.said[-n:], "meaning_endings")), 0)
        code = draft.field_spelled("".join(one.said[:-ending])) if 0 < ending < len(one.said) else None
        if code is None or code is one or code.refers_to or one.type != "string" or one.name in draft.label:
            continue
        if code.codes and not one.codes and (one not in written or ending > 1):
            del draft.fields[one.name]
        elif (
            code.is_scalar
            and (code.type == "integer" or ending > 1)
            and not (code.unit or code.is_time or code.codes)
        ):
            one.words, one.format, one.said = code.words, None, code.said
            code.words, code.is_a_copy = (), True
            if code not in written and code.name not in (draft.key, draft.time, *draft.locators):
                del draft.fields[code.name]


def _fold_labels(draft: ResourceDraft, drafts: ResourceDrafts, written: set[FieldDraft | None]) -> None:
    """`customer_name` becomes a part of `customer_id`.

    One that a write can set is a field of its own: a walk-in customer has a name and no id.
    """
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


def _is_its_label(
    one: FieldDraft, reference: FieldDraft, draft: ResourceDraft, target: ResourceDraft
) -> bool:
    if one.type != "string" or one.refers_to or one.codes or one.depth != reference.depth:
        return False
    label = target.fields[target.label[0]]
    has_an_ending = is_key_like(reference.said) or is_among(reference.said[-1:], "identifier_endings")
    stem = reference.said[:-1] if has_an_ending or reference.by else reference.said
    # `item_name` is beside `kit_item_id`.
    stem = stem[1:] if len(stem) > 1 and one.said[:-1] == stem[1:] and not draft.is_called(stem[-1]) else stem
    if stem and one.said[: len(stem)] == stem and (rest := one.said[len(stem) :]):
        is_a_name = is_among(rest, "whole_names") and not label.identifies
        return is_a_name or target.field_spelled("".join(rest)) is label
    is_the_only_way = sum(other.refers_to == target.id for other in draft.fields.values()) == 1
    is_the_only_way |= one.is_a_copy and reference is reference_to(draft, target)
    is_theirs = len(one.said) > 1 and one.said[0] in target.own_words - draft.own_words
    # A plate is a vehicle's wherever it is, where a `number` may be any row's own.
    is_theirs |= label.identifies and is_among(one.said, "catalog_codes", "registrations")
    return is_the_only_way and one.name == label.name and (is_theirs or one.is_a_copy)
