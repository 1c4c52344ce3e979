"""Which fields and arguments name a row of another resource."""

from collections.abc import Iterator

from reach.inference.attributes import FieldDraft, field_of
from reach.inference.draft import ResourceDraft, ResourceDrafts
from reach.inference.names import (
    Words,
    from_grammars,
    is_among,
    is_key_like,
    is_plural,
    says,
    singular,
    split,
    squash,
    vocabulary,
)

# How far into a description the name of what a key is of is looked for.
OPENING_WORDS, OPENING_CHARS = 6, 12
ReferenceTarget = tuple[ResourceDraft, str | None]


def link(found: FieldDraft, draft: ResourceDraft | None, drafts: ResourceDrafts) -> None:
    """Sets `refers_to` and `by`, if the name, the description and the type agree on a resource.

    `draft` is the resource that the field is of; None for an argument.
    """
    if table := _table_of_codes(found, draft, drafts):
        found.refers_to, found.codes = table.id, {}
    if (
        found.refers_to
        or found.codes
        or found.format
        or found.unit
        or found.is_time
        or found.type == "boolean"
    ):
        return
    # An enrolment may be picked by its student's key.
    is_anothers = is_key_like(found.said) and drafts.called(found.said[:-1]) not in (None, draft)
    if draft and found.name == draft.key and (is_key_like(found.said) or draft.label) and not is_anothers:
        return
    for finder in (
        _by_name,
        _by_identifier,
        _by_cited_name,
        _by_heading,
        _by_code,
        _by_role,
        _by_description,
        _by_only_people,
    ):
        for target, by in finder(found, drafts):
            if (
                target is draft
                and finder in (_by_cited_name, _by_heading, _by_description)
                and not (_names_a_parent(found) or _describes_a_row(found, target))
            ):
                continue
            if target is draft and finder in (_by_name, _by_identifier) and _is_its_own(found, target):
                return
            if (by or target.key) and not target.is_held:
                found.refers_to, found.by = target.id, by if by != target.key else None
                found.identifies = False
                return
    if draft and draft.key and _names_a_parent(found):
        found.refers_to = draft.id


def _table_of_codes(
    found: FieldDraft, draft: ResourceDraft | None, drafts: ResourceDrafts
) -> ResourceDraft | None:
    """The resource that has a named row for each of a field's unexplained codes."""
    if not found.codes or any(words != (code,) for code, words in found.codes.items()):
        return None
    tables = (
        d for d in drafts.proper if d is not draft and d.key and d.lists and d.label not in ((), (d.key,))
    )
    return next((d for d in tables if d.fields[d.key or ""].shape.choices == list(found.codes)), None)


def link_as_arguments_say(draft: ResourceDraft, drafts: ResourceDrafts) -> None:
    """A document may say what a key is of only where it is an argument."""
    for one in (one for endpoint in (*draft.writes, *draft.lists) for one in endpoint.inputs.values()):
        found = draft.field_spelled(squash(one.leaf)) if one.shape.description else None
        if found and not found.refers_to and found.name != draft.key and is_key_like(found.said):
            link(given := field_of(one.leaf, one.shape), draft, drafts)
            found.refers_to, found.by = given.refers_to, given.by


def _is_its_own(found: FieldDraft, draft: ResourceDraft) -> bool:
    return len(found.said) <= len(draft.noun) + 1 and not _names_a_parent(found)


def _names_a_parent(found: FieldDraft) -> bool:
    return is_key_like(found.said) and is_among(found.said[:1], "parents")


def _stem(found: FieldDraft) -> Words:
    said = singular(found.said)
    return said[:-1] if is_key_like(said) else said


def _by_name(found: FieldDraft, drafts: ResourceDrafts) -> Iterator[ReferenceTarget]:
    """`patient_id`, `fromWarehouseId`, `customer`."""
    stem, is_a_key = _stem(found), is_key_like(found.said)
    endings = (drafts.called(stem[start:]) for start in range(len(stem)))
    target = next(filter(None, endings), None) or (drafts.abbreviated(stem) if stem else None)
    target = target or (drafts.worded(stem) if is_a_key else None)
    is_a_guess = target is not None and not is_a_key and not any(stem[-len(n) :] == n for n in target.nouns)
    if target and is_a_guess and not (target.lists and " ".join(stem) in target.words):
        return
    # A `stock` of 2.5 is an amount, whatever else is called so.
    if target is None or _is_counted(found) or (not is_a_key and _is_an_amount(found)):
        return
    whole = next((one.end_of for one in target.fields.values() if one.end_of), None)
    if whole and (is_a_key or found.type == "string"):
        yield target, whole if not is_a_key else None
    elif not is_a_key and target.label == (found.name,):
        yield target, found.name
    elif is_a_key or takes_key(found, target):
        yield target, None
    elif target is drafts.people and target.handle:
        yield target, target.handle


def _by_identifier(found: FieldDraft, drafts: ResourceDrafts) -> Iterator[ReferenceTarget]:
    """`materialCode`, `order_number`; or a name such as `sku` that one resource with names of its own has."""
    said = singular(found.said)
    for start in range(len(said) - 1):
        target = drafts.called(said[start:-1]) or (drafts.abbreviated(said[:-1]) if not start else None)
        cited = target.field_spelled(said[-1]) if target else None
        if target and cited and cited.identifies and not is_among(cited.said[-1:], "person_labels"):
            yield target, cited.name
        elif target and not cited and is_among(said[-1:], "reference_endings") and takes_key(found, target):
            yield target, None
    if is_among(said, "keys", "handles", "numbers", "identifier_endings") and not is_among(
        said, "catalog_codes"
    ):
        return
    for target in drafts.keyed_by(found.spelling)[:1]:
        cited = target.field_spelled(found.spelling)
        is_theirs = not is_among(said, "plates") or is_among(target.noun[-1:], "vehicles")
        if cited and (
            cited.name in (target.key, *target.locators) or (is_among(said, "catalog_codes") and is_theirs)
        ):
            yield target, cited.name


def _by_cited_name(found: FieldDraft, drafts: ResourceDrafts) -> Iterator[ReferenceTarget]:
    """A description that is only another's key or its name: "An officerRef", "Article slug"."""
    said = tuple(word for word in split(found.shape.description) if word not in vocabulary("determiners"))
    target = drafts.called(said[:-1]) if len(said) > 1 else None
    if target and (cited := target.field_spelled(said[-1])) and cited.name == target.key:
        yield target, None


def _by_heading(found: FieldDraft, drafts: ResourceDrafts) -> Iterator[ReferenceTarget]:
    """The resource whose key a description says that it is: "ID of the customer", for a `buyer`."""
    text = _about_a_key(found)
    for phrase in from_grammars("key_owners", text or found.shape.description):
        called = [
            (word, d) for d in drafts.proper for word in d.words if f" {phrase}".endswith(_bounded(word))
        ]
        called = [(word, d) for word, d in called if text or _describes_a_row(found, d)]
        yield from ((target, None) for _, target in sorted(called, key=lambda pair: -len(pair[0])))


def _describes_a_row(found: FieldDraft, target: ResourceDraft) -> bool:
    """ "The volunteer who delivers it", of a number or a key that counts nothing."""
    may_be_a_key = is_key_like(found.said) or (found.type == "integer" and not _is_an_amount(found))
    is_described = says(found.shape.description, "describes_a_row") and not _is_counted(found)
    return may_be_a_key and is_described and takes_key(found, target)


def _bounded(word: str) -> str:
    return f" {word}" if word.isascii() else word


def _about_a_key(found: FieldDraft) -> str:
    """Its description, if that or its name shows that it holds a key."""
    text = found.shape.description or (found.shape.title if not found.shape.title.isascii() else "")
    return text if _stem(found) and (is_key_like(found.said) or says(text, "names_a_key")) else ""


def _by_description(found: FieldDraft, drafts: ResourceDrafts) -> Iterator[ReferenceTarget]:
    """Any resource that the opening of a description mentions."""
    description = _about_a_key(found)
    words = split(description)
    for start in range(min(len(words), OPENING_WORDS)):
        # "The ID of the user's sign-in source" is not a user's.
        if says(" ".join(words[start + 1 : start + 3]), "owns_another"):
            continue
        if target := drafts.called(words[start : start + 2]) or drafts.called(words[start : start + 1]):
            yield target, None
    if not description.isascii():
        opening = description[:OPENING_CHARS]
        called = [(word, d) for d in drafts for word in d.words if not word.isascii() and word in opening]
        yield from ((target, None) for _, target in sorted(called, key=lambda pair: -len(pair[0])))


def _by_code(found: FieldDraft, drafts: ResourceDrafts) -> Iterator[ReferenceTarget]:
    """`landlord_id`, where a contact's role may be `landlord`."""
    targets = drafts.by_role.get(" ".join(_stem(found)), ()) if is_key_like(found.said) else ()
    yield from ((target, None) for target in targets if takes_key(found, target))


def _by_role(found: FieldDraft, drafts: ResourceDrafts) -> Iterator[ReferenceTarget]:
    """`assignee`, `lead`, `created_by`."""
    stem, people = _stem(found), drafts.people
    is_a_role = is_among(stem, "person_roles") or (len(stem) > 1 and is_among(stem[-1:], "by"))
    if (is_key_like(found.said) or found.type == "integer") and not is_a_role:
        is_a_role = (
            is_among(stem[-1:], "staff_roles")
            or is_among(stem[:1], "responsible")
            or says(found.shape.description, "staff_heading")
        )
    # An `external_owner_id` is of another system's people.
    if people is None or not is_a_role or _is_counted(found) or is_among(stem[:1], "elsewhere"):
        return
    if is_among(found.said, "outsiders"):
        return
    if is_key_like(found.said) or takes_key(found, people):
        yield people, None
    elif found.type == "string" and people.handle:
        yield people, people.handle


def _by_only_people(found: FieldDraft, drafts: ResourceDrafts) -> Iterator[ReferenceTarget]:
    """The key of a person in any role, where only one resource is of people."""
    if is_key_like(found.said) and says(found.shape.description, "describes_a_person"):
        persons = [d for d in drafts.proper if d is drafts.people or d.field_listed("contacts")]
        yield from ((d, None) for d in persons if len(persons) == 1 and takes_key(found, d))


def key_by_name(drafts: ResourceDrafts) -> None:
    """Rows that others hold, and that have no key, are told apart by their names, as tags are."""
    for draft in drafts:
        for one in draft.fields.values():
            target = drafts.by_id(one.refers_to) if one.is_embedded else None
            if target and target.lists and not target.key and len(target.label) == 1:
                target.key = target.label[0]


def _is_an_amount(found: FieldDraft) -> bool:
    is_named_so = found.type == "integer" and is_among(found.said[-1:], "stocks")
    return is_named_so or (found.type == "number" and is_among(found.said[-1:], "stocks", "quantities"))


def _is_counted(found: FieldDraft) -> bool:
    """`comments: 3` is how many there are."""
    is_a_count = is_plural(found.said) or not vocabulary("counts").isdisjoint(found.said)
    return found.type != "string" and not found.many and not is_key_like(found.said) and is_a_count


def takes_key(found: FieldDraft, target: ResourceDraft) -> bool:
    """Whether a field's type can hold a resource's key."""
    return target.key is not None and (target.fields[target.key].type == "string") == (found.type == "string")


def cited_by(found: FieldDraft, target: ResourceDraft) -> str | None:
    """The field of `target` that an argument takes, where its type shows that this is not the key."""
    if found.shape.item.type != "string" or takes_key(found, target) or is_key_like(found.said):
        return None
    return target.handle or next(iter(target.label), None)
