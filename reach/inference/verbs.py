"""What can be done to a resource: one verb for each of its writes."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from reach.inference.arguments import (
    ArgumentDraft,
    argument_of,
    can_be_said,
    field_set_by,
    is_in_the_body_too,
    is_useful,
)
from reach.inference.attributes import FieldDraft
from reach.inference.draft import ResourceDraft, ResourceDrafts
from reach.inference.endpoint import Endpoint, EndpointArgument
from reach.inference.fields import identified_by
from reach.inference.names import Words, is_among, is_key_like, says, singular, split
from reach.inference.nesting import address_paths
from reach.inference.owners import OwnerMatch
from reach.inference.shape import Data, without_empty
from reach.inference.wording import verb_words


@dataclass
class VerbDraft:
    """A verb while it is being inferred."""

    endpoint: Endpoint
    name: str
    kind: str
    words: Words
    row: dict[str, str]
    arguments: dict[str, ArgumentDraft]
    fixed: dict[str, Any] = field(default_factory=dict)
    replaces: bool = False

    def data(self) -> Data:
        """Its entry in a resource's file."""
        return without_empty(
            {
                "capability": self.endpoint.id,
                "kind": self.kind,
                "words": list(self.words),
                "row": self.row,
                "set": self.fixed,
                "arguments": {name: argument.data() for name, argument in self.arguments.items()},
                "replaces": self.replaces or None,
            }
        )


def verbs_of(
    endpoint: Endpoint, place: OwnerMatch, drafts: ResourceDrafts, preface: str
) -> Iterator[VerbDraft]:
    """Nothing, if a request in words cannot make the call; two, for a write that creates or updates."""
    draft = place.draft
    paths = address_paths(endpoint, draft, drafts, place.step)
    if paths is None:
        return
    rest = [one for one in endpoint.inputs.values() if one.name not in paths]
    row = (
        dict(paths) if endpoint.steps[place.step].arguments and not _creates_by_name(endpoint, place) else {}
    )
    cited = None if row or _only_creates(endpoint, place) else _cited(draft, rest)
    if cited:
        row = paths | {cited[0].name: cited[1].name}
    if (verb := _verb(endpoint, place, drafts, paths, row)) is not None:
        yield replace(
            verb, replaces=verb.kind == "update" and _replaces(endpoint, place, verb.arguments, preface)
        )
    # `save` updates with a key, and creates without one.
    may_create = cited and not cited[0].required and not place.action and endpoint.does("create")
    if may_create and (verb := _verb(endpoint, place, drafts, paths, {})) is not None:
        yield verb


def _verb(
    endpoint: Endpoint, place: OwnerMatch, drafts: ResourceDrafts, paths: dict[str, str], row: dict[str, str]
) -> VerbDraft | None:
    draft = place.draft
    rest = [one for one in endpoint.inputs.values() if one.name not in paths and one.name not in row]
    if row and draft.key:
        row = row | {one.name: draft.key for one in rest if _repeats_the_key(one, endpoint, draft)}
    # A write that guards against lost updates is given the version that was just read.
    versions = ((one, field_set_by(one, draft)) for one in rest if row and one.required)
    row = row | {one.name: sets.name for one, sets in versions if sets and is_among(sets.said, "versions")}
    fixed = {one.name: one.constant for one in rest if one.required and one.constant is not None}
    rest = [one for one in rest if one.name not in row and one.name not in fixed]
    # A body that repeats a whole address names a second row, in a form that no reference has.
    repeated = sum(is_in_the_body_too(one, endpoint) for one in rest)
    if repeated > 1 or not all(can_be_said(one) for one in rest if one.required):
        return None
    held = _list_field(place, drafts) if row else None
    kind = _kind(endpoint, place, bool(row), held, rest)
    if kind is None:
        return None
    arguments = {
        name: ArgumentDraft(FieldDraft(name, endpoint.inputs[name].shape), required=True, path=path)
        for name, path in ({} if row else paths).items()
    }
    for one in rest:
        if one.required or (
            is_useful(one, draft) and not (kind == "create" and _is_set_by_the_system(one, draft))
        ):
            arguments[one.name] = argument_of(one, endpoint, place, drafts, held)
    if held and not any(argument.sets is held for argument in arguments.values()):
        return None
    if kind == "update" and not any(argument.sets for argument in arguments.values()):
        kind = "action"
    words = verb_words(endpoint, place, kind, drafts)
    name = _name(endpoint, place, kind)
    name = name_for(words) if name == "action" and words else name
    return VerbDraft(endpoint, name, kind, words, row, arguments, fixed) if words else None


def _only_creates(endpoint: Endpoint, place: OwnerMatch) -> bool:
    if place.action or endpoint.does("update") or endpoint.deletes or place.kind in ("update", "delete"):
        return False
    return endpoint.does("create") or endpoint.method == "POST"


def _creates_by_name(endpoint: Endpoint, place: OwnerMatch) -> bool:
    """`POST /variables/{name}`, whose summary says that it creates one."""
    return not place.action and endpoint.method == "POST" and endpoint.is_titled("creating")


def _cited(
    draft: ResourceDraft, inputs: list[EndpointArgument]
) -> tuple[EndpointArgument, FieldDraft] | None:
    """The argument that says which row, where the address does not."""
    found = [(one, cited) for one in inputs if (cited := identified_by(draft, one))]
    found = [pair for pair in found if pair[0].required or pair[1].name == draft.key]
    return min(found, key=lambda pair: (pair[1].name != draft.key, pair[0].name.count(".")), default=None)


def _repeats_the_key(one: EndpointArgument, endpoint: Endpoint, draft: ResourceDraft) -> bool:
    found = field_set_by(one, draft) if one.name not in endpoint.in_path else None
    return found is not None and found.name == draft.key and is_key_like(found.said)


def _is_set_by_the_system(one: EndpointArgument, draft: ResourceDraft) -> bool:
    found = field_set_by(one, draft)
    is_the_key = found is not None and found.name == draft.key and is_key_like(found.said)
    return is_the_key or is_among(split(one.leaf), "bookkeeping", "created")


def _list_field(place: OwnerMatch, drafts: ResourceDrafts) -> FieldDraft | None:
    """The list that `/issues/{id}/labels` or `add_label` names."""
    lists = (one for one in place.draft.fields.values() if one.many and place.action)
    found = next((one for one in lists if singular(one.said) == singular(place.action)), None)
    target = drafts.by_id(found.refers_to) if found else None
    return None if target and target.is_held else found


def _kind(
    endpoint: Endpoint,
    place: OwnerMatch,
    has_row: bool,
    held: FieldDraft | None,
    rest: list[EndpointArgument],
) -> str | None:
    draft = place.draft
    if place.kind and has_row == (place.kind != "create"):
        return place.kind
    changes = endpoint.does("update") or endpoint.method in ("PUT", "PATCH")
    if held:
        names_one = endpoint.steps[-1].arguments and place.step < len(endpoint.steps) - 1
        adds = not changes or names_one or endpoint.is_titled("adding")
        return "remove" if endpoint.deletes else "add" if adds else None
    if place.action and not has_row:
        # `/card/open` is given a new card's fields, and gives the card.
        gives_one = endpoint.payload is not None and any(
            endpoint.payload.row is shape for shape in draft.shapes
        )
        needed = [one for one in rest if one.required]
        makes_one = gives_one and needed and all(field_set_by(one, draft) for one in needed)
        is_the_only_way = not any(_only_creates(other, OwnerMatch(draft, 0)) for other in draft.writes)
        return (
            "create"
            if is_among(place.action, "creating_verbs") or (makes_one and is_the_only_way)
            else "action"
        )
    if place.action:
        # `/status`, `changeStatus` and `set_topic` set the field that they are named for.
        said = place.action[1:] if is_among(place.action[:1], "setting_verbs") else place.action
        is_named_so = draft.field_spelled("".join(said)) or (len(said) < len(place.action) and len(rest) == 1)
        is_named_so = is_named_so or any(
            is_among(split(title)[:1], "setting_verbs") for title in endpoint.titles
        )
        if endpoint.method == "POST" and says(endpoint.titles[0], "submitting_summary"):
            return "action"
        sets_fields = rest and all(field_set_by(one, draft) for one in rest if one.required)
        return "update" if is_named_so and sets_fields and not endpoint.deletes else "action"
    if endpoint.deletes:
        return "delete" if has_row else None
    if has_row:
        return "update"
    if changes and not endpoint.does("create"):
        return "update" if not draft.lists and not draft.key else "action" if not draft.key else None
    return "create"


def _replaces(
    endpoint: Endpoint, place: OwnerMatch, arguments: dict[str, ArgumentDraft], preface: str
) -> bool:
    if place.action or says(endpoint.description, "partial_update"):
        return False
    required = [argument for argument in arguments.values() if argument.required and argument.sets]
    # Sending what has not changed loses nothing, so a preface is believed only where nothing is required.
    if (
        not required
        and says(preface, "partial_update")
        and not says(f"{preface} {endpoint.description}", "whole_update")
    ):
        return False
    is_whole = bool(required) and len(arguments) > 1
    return endpoint.method == "PUT" or is_whole or says(endpoint.description, "whole_update")


def name_for(words: Words) -> str:
    """An id for the verb of these words, in Latin letters if any of them is."""
    return "_".join(split(next(filter(str.isascii, words), words[0]))) or "action"


def _name(endpoint: Endpoint, place: OwnerMatch, kind: str) -> str:
    if kind in ("create", "delete") or not place.action:
        return kind
    opening = (
        [kind] if kind in ("add", "remove") else ["delete"] if endpoint.deletes else endpoint.operation[:1]
    )
    return "_".join([*opening, *place.action])
