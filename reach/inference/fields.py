"""A resource's fields, and which of them is its key."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from reach.inference.addresses import add_addresses
from reach.inference.attributes import FieldDraft, field_of
from reach.inference.codes import codes_of
from reach.inference.draft import ResourceDraft, ResourceDrafts
from reach.inference.endpoint import EndpointArgument
from reach.inference.names import (
    Words,
    is_abbreviation,
    is_among,
    is_key_like,
    named,
    says,
    singular,
    spelled_out,
    split,
    squash,
    vocabulary,
)
from reach.inference.shape import Shape

MAX_NESTING = 2
MAX_FIELDS = 120
MANY_PROPERTIES = 12


def add_fields(draft: ResourceDraft, drafts: ResourceDrafts) -> None:
    """Every useful value of its rows: no address, no secret, and no bookkeeping."""
    hidden = {name for e in draft.endpoints for name in e.adapter.get("mask", ())}
    for shape in dict.fromkeys(draft.shapes):
        for found in islice(_fields_in(shape, "", drafts, (shape.name,)), MAX_FIELDS):
            is_new = found.name not in draft.fields and len(draft.fields) < MAX_FIELDS
            if is_new and found.name.rpartition(".")[2] not in hidden:
                draft.fields[found.name] = found
    # Of `assignee` and `assignees`, the list says all.
    for found in [one for one in draft.fields.values() if one.many and one.is_embedded]:
        twin = draft.fields.get("_".join(singular(found.said)))
        if twin and twin is not found and twin.refers_to == found.refers_to and len(found.said) == 1:
            del draft.fields[twin.name]
    _learn_from_arguments(draft)
    add_addresses(draft, drafts)


def _fields_in(
    shape: Shape, prefix: str, drafts: ResourceDrafts, above: tuple[str, ...]
) -> Iterator[FieldDraft]:
    # Large objects come last, so that the limit leaves out only what is deep inside.
    for name, inner in sorted(
        shape.properties.items(),
        key=lambda item: item[1].type == "object" and len(item[1].properties) > MANY_PROPERTIES,
    ):
        path, item, said = prefix + name, inner.item, split(name)
        is_a_tag = is_among(said, "envelope") and (
            len(item.choices) == 1 or says(item.description, "type_tag")
        )
        # A row may hold the first page of a list.
        turns_a_page = bool(prefix) and is_among(said, "page_turners") and named(shape.properties, "holders")
        if (
            not said
            or turns_a_page
            or is_among(said, "noise")
            or is_a_tag
            or inner.get("writeOnly")
            or item.type == "array"
        ):
            continue
        if (only := inner.wrapped_item) and (target := drafts.kind_of(item.properties[only], split(only))):
            wrapped = field_of(only, item.properties[only])
            listed = replace(wrapped, name=f"{path}[].{only}", many=True, refers_to=target.id)
            listed.said, listed.spelling = wrapped.said, wrapped.spelling
            yield listed
            continue
        found = respelled(field_of(path, inner), drafts)
        if item.type != "object":
            if found.format != "url" and item.get("format") not in ("binary", "byte", "password"):
                yield found
        elif is_among(said[-1:], "link_objects") or (
            item.properties and all(is_among(split(k), "row_tags") for k in item.properties)
        ):
            continue
        elif (value := named(item.properties, "reference_values")) and named(
            item.properties, "reference_facts"
        ):
            # `{"value": "7", "link": "…"}` is a key, under the name of what holds it.
            key = field_of(f"{path}.{value}", item.properties[value])
            key.said = found.said if is_key_like(found.said) else (*found.said, "id")
            key.spelling, key.words = "".join(key.said), found.words
            yield key
        elif target := drafts.kind_of(item, found.said):
            yield replace(found, refers_to=target.id)
        elif inner.type == "object" and found.depth < MAX_NESTING and not (item.name and item.name in above):
            yield from _fields_in(item, f"{path}.", drafts, (*above, item.name)) if len(above) < 6 else ()


def respelled(found: FieldDraft, drafts: ResourceDrafts) -> FieldDraft:
    """The field, with the words of a key's name parted and in the usual order: `userid` and `idUser`."""
    said = found.said
    if len(said) == 2 and said[0] == "id" and drafts.called(said[1:]):
        said = (*singular(said[1:]), "id")
    elif said and said[-1].endswith("id") and drafts.called((said[-1].removesuffix("id"),)):
        said = (*said[:-1], said[-1].removesuffix("id"), "id")
    if said != found.said:
        local = [word for word in found.words if not word.isascii()]
        found.said, found.spelling, found.words = said, "".join(said), (*local, " ".join(said))
    return found


def _learn_from_arguments(draft: ResourceDraft) -> None:
    """Documents often explain a field only where it is an argument."""
    for endpoint in [*draft.writes, *draft.lists]:
        for one in endpoint.inputs.values():
            found = draft.field_spelled(squash(one.leaf))
            if found is None or found.refers_to or found.shape.item.type != one.shape.item.type:
                continue
            codes = {
                code: words for code, words in codes_of(one.shape).items() if not _means_all(code, words)
            }
            if not found.codes and len(codes) > 1 and not (found.unit or found.format or found.is_time):
                found.codes = codes
            if found.type == "string" and not (found.format or found.codes) and endpoint.writes:
                is_a_clock = field_of(found.name, one.shape).format == "time"
                found.format = "time" if is_a_clock else None
            if endpoint.writes and not found.shape.description and not found.codes:
                given = field_of(found.name, one.shape)
                if given.is_time or given.scale:
                    found.type, found.format, found.layout = given.type, given.format, given.layout
                    found.unit, found.scale = given.unit, given.scale


def add_codes_from_prose(draft: ResourceDraft, preface: str) -> None:
    """A state's or a type's codes may be explained only by the schema, an operation or the whole document."""
    own = [
        *(shape.description for shape in draft.shapes),
        *(e.description for e in (*draft.endpoints, *draft.writes)),
    ]
    for found in draft.scalars:
        is_explained = any(words != (code,) for code, words in found.codes.items())
        if (
            is_explained
            or found.type not in ("integer", "string")
            or not is_among(found.said[-1:], "states", "kinds", "grades")
        ):
            continue
        names = "|".join(map(re.escape, (found.name, *found.words)))
        nouns = "|".join(map(re.escape, draft.words))
        # In a text about the whole source, `status` is this resource's only after its name.
        texts = [*((text, "") for text in own), (preface, rf"(?:{nouns})\W{{0,2}}")]
        passages = (
            m[1]
            for text, noun in texts
            for m in re.finditer(rf"(?i){noun}(?:{names})(.{{4,200}}?)(?:\.\s|\n|\u3002|$)", text)
        )
        listed = {"enum": found.shape.choices} if found.shape.choices else {}
        explained = (codes_of(Shape({"type": found.type, "description": text} | listed)) for text in passages)
        found.codes = next((c for c in explained if any(w != (code,) for code, w in c.items())), found.codes)


def _means_all(code: str, words: Words) -> bool:
    return not vocabulary("every").isdisjoint([code.lower(), *words])


def located_by(draft: ResourceDraft, argument: EndpointArgument, is_last: bool = True) -> FieldDraft | None:
    """The field whose value an argument of one of its addresses takes."""
    said = singular(split(argument.leaf))
    rest = draft.unowned(said)
    if (found := draft.field_spelled("".join(said), "".join(rest))) and not found.many:
        return found
    if not is_last:
        return None
    for kind in ("numbers", "handles"):
        if is_among(rest, kind) and (found := draft.field_listed(kind)):
            return found
    hinted = (word for word in split(argument.shape.description)[:4] if word in vocabulary("handles"))
    key = draft.fields[draft.key] if draft.key else draft.field_listed("keys")
    if not is_key_like(said) and (found := draft.field_spelled(*hinted)) and found.is_scalar:
        return found
    is_text_for_number = key is not None and key.type != "string" and argument.shape.item.type == "string"
    if key and (is_key_like(said) or not is_text_for_number):
        return key
    return (draft.field_listed("handles") or key) if not rest or is_key_like(said) else None


def identified_by(draft: ResourceDraft, one: EndpointArgument) -> FieldDraft | None:
    """The key or identifier that an argument outside the address takes, if it is one."""
    said = singular(split(one.leaf))
    is_own = draft.own_words.issuperset(said[:-1]) and (draft.own_words.issuperset(said) or is_key_like(said))
    found = (
        located_by(draft, one) if is_own else draft.fields.get(one.leaf) or draft.field_spelled("".join(said))
    )
    return found if found and (found.name == draft.key or found.identifies) else None


def add_key(draft: ResourceDraft, drafts: ResourceDrafts) -> None:
    """Its key, the fields that its addresses take, and the fields that people cite."""
    _add_last_segment(draft, drafts)
    for endpoint in [*draft.gets, *draft.writes]:
        names = [name for name in endpoint.steps[-1].arguments if name in endpoint.inputs]
        found = (located_by(draft, endpoint.inputs[name], name == names[-1]) for name in names)
        draft.locators += [one.name for one in found if one and one.name not in draft.locators]
    if not draft.locators and not draft.field_listed("keys"):
        _add_locator_of_children(draft, drafts)
    located = [draft.fields[name] for name in draft.locators if draft.fields[name].is_scalar]
    identifiers = [one for one in draft.scalars if _identifies(draft, one)]
    candidates = [
        *draft.in_role("key"),
        *(one for one in located if is_among(one.said, "numbers")),
        draft.field_listed("keys"),
        *(one for one in draft.scalars if _is_its_short_key(one, draft)),
        *reversed(located),
        *(
            one
            for one in identifiers
            if one.format != "email" and not draft.is_held and _is_its_own(one, draft)
        ),
        *(one for one in draft.scalars if draft.lists and _is_named_as_its_key(one, draft)),
        # Rows most often open with their key, whatever it is called.
        *(
            one
            for one in draft.scalars[:1]
            if is_key_like(one.said)
            and not _is_anothers(one, draft, drafts)
            and draft.endpoints
            and not one.depth
        ),
    ]
    key = next(filter(None, candidates), None)
    # In a table that joins others, `concert_id` is this one's key only if it alone picks a row.
    is_picked_by_it = len(located) == 1 and bool(draft.lists)
    draft.key = key.name if key and (is_picked_by_it or not _is_anothers(key, draft, drafts)) else None
    for one in [*identifiers, *(one for one in located if one.type == "string")]:
        one.identifies = (
            not is_key_like(one.said) and not is_among(one.said, "labels_not_unique") and not one.codes
        )
    if key and draft.key and not key.codes and _is_named_as_its_key(key, draft):
        key.identifies = True
    # "Invoice number" says that people cite the key.
    if key and draft.key and key.type == "integer" and says(key.shape.description, "a_cited_number"):
        key.identifies = True
    if len(draft.locators) > 1 and not draft.is_of_people and (whole := draft.field_spelled("fullname")):
        whole.identifies = True


def _add_locator_of_children(draft: ResourceDraft, drafts: ResourceDrafts) -> None:
    """With no get of its own, a row may still be picked on the way to others: `/domains/{name}/records`."""
    for endpoint in (endpoint for other in drafts for endpoint in other.lists if len(endpoint.steps) > 1):
        names = [name for name in endpoint.steps[-2].arguments[-1:] if name in endpoint.inputs]
        is_under_it = names and drafts.at(endpoint.steps[:-1]) is draft
        if is_under_it and (found := located_by(draft, endpoint.inputs[names[0]])):
            draft.locators.append(found.name)
            return


def _is_anothers(key: FieldDraft, draft: ResourceDraft, drafts: ResourceDrafts) -> bool:
    stem = (key.spelling.removesuffix("id"),)
    return (drafts.called(stem) or drafts.abbreviated(stem)) not in (None, draft)


def drop_borrowed_key(draft: ResourceDraft, drafts: ResourceDrafts) -> None:
    """A stock level's `sku` is a product's key, and several levels may share it."""
    key = draft.fields.get(draft.key or "")
    if (
        key
        and key.identifies
        and draft.lists
        and not draft.gets
        and not draft.locators
        and not draft.in_role("key")
    ):
        is_borrowed = is_among(key.said, "catalog_codes") and drafts.keyed_by(key.spelling)[0] is not draft
        draft.key = None if is_borrowed else draft.key


def _add_last_segment(draft: ResourceDraft, drafts: ResourceDrafts) -> None:
    """Where a row's `name` is a path such as `shelves/7`, addresses take its end."""
    name = draft.fields.get("name")
    if name is None:
        return
    is_a_path = says(f"{name.shape.description} {name.shape.example}", "resource_name")
    if is_a_path and not draft.field_listed("keys"):
        draft.fields["id"] = FieldDraft("id", Shape({"type": "string"}), words=("id",), end_of="name")
    elif is_a_path or (not name.shape.description and _names_are_paths(drafts)):
        del draft.fields["name"]


def _names_are_paths(drafts: ResourceDrafts) -> bool:
    names = (draft.shapes[0].properties.get("name") for draft in drafts)
    described = [says(name.description, "resource_name") for name in names if name and name.description]
    return len(described) > 1 and all(described)


def _is_its_short_key(found: FieldDraft, draft: ResourceDraft) -> bool:
    """`dept_id` of a department."""
    is_short = is_abbreviation(found.spelling.removesuffix("id"), "".join(draft.noun))
    return is_key_like(found.said) and len(draft.noun) == 1 and is_short


def _is_named_as_its_key(found: FieldDraft, draft: ResourceDraft) -> bool:
    """`fee_ref` of a fee; or a bare `code`."""
    stem = found.said[:-1]
    is_in_words = " ".join(spelled_out(stem)) in draft.words
    is_its_own = stem in draft.nouns or (found is draft.scalars[0] and (is_in_words or not stem))
    return is_its_own and is_among(found.said[-1:], "identifier_endings")


def _is_its_own(found: FieldDraft, draft: ResourceDraft) -> bool:
    rest = draft.unowned(found.said)
    is_bare = len(rest) <= 1 and (draft.is_of_people or not is_among(found.said, "person_labels"))
    return is_bare or draft.is_named_in(found)


def _identifies(draft: ResourceDraft, found: FieldDraft) -> bool:
    said = found.said
    if found.codes or found.type not in ("string", "integer") or found.unit or found.format == "phone":
        return False
    if found.type == "integer" and not is_among(said, "numbers") and not is_among(said[-1:], "serials"):
        return False
    rest = draft.unowned(said)
    if is_among(rest, "identifiers") or is_among(said, "identifiers"):
        return True
    return len(said) > 1 and is_among(said[-1:], "serials") and vocabulary("not_identifying").isdisjoint(said)
