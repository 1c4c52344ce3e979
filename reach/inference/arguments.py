"""A verb's arguments, and the field that each sets."""

from dataclasses import dataclass

from reach import lang
from reach.inference.attributes import CENTS, FieldDraft, field_of
from reach.inference.draft import ResourceDraft, ResourceDrafts
from reach.inference.endpoint import Endpoint, EndpointArgument
from reach.inference.fields import respelled
from reach.inference.names import Words, distinct, is_among, is_key_like, says, singular, split
from reach.inference.owners import OwnerMatch
from reach.inference.references import cited_by, link
from reach.inference.shape import Data
from reach.inference.wording import argument_words, with_local_words


@dataclass
class ArgumentDraft:
    """One of a verb's arguments."""

    own: FieldDraft
    required: bool
    sets: FieldDraft | None = None
    # For one that picks the row that a new one goes under.
    path: str | None = None

    def data(self) -> Data:
        """Its entry, without what its field already says."""
        inherited = self.sets.data() if self.sets else {}
        kept = {
            key: value
            for key, value in self.own.data().items()
            if value != inherited.get(key) or key == "many"
        }
        if self.sets and self.sets.refers_to:
            kept.pop("type", None)
        path = self.path or (self.sets.name if self.sets else None)
        return ({"field": path} if path else {}) | kept | ({"required": True} if self.required else {})


def can_be_said(one: EndpointArgument) -> bool:
    """Whether a request in words can give its value."""
    item = one.shape.item
    return item.type not in ("object", "array") and item.get("format") not in ("binary", "byte")


def is_useful(one: EndpointArgument, draft: ResourceDraft) -> bool:
    """Whether an optional argument is one that people would give."""
    is_deprecated = one.shape.get("deprecated") or says(one.shape.description, "deprecated")
    is_a_tag = one.constant is not None and "." in one.name and is_among(split(one.leaf), "envelope")
    is_technical = not split(one.leaf) or (
        is_among(split(one.leaf), "technical", "noise") and not field_set_by(one, draft)
    )
    # `status_dictText` is worked out by the system.
    if is_among(split(one.leaf)[1:][-2:], "derived_endings"):
        return False
    return can_be_said(one) and not (is_deprecated or is_technical or is_a_tag or one.takes_an_operator)


def is_in_the_body_too(one: EndpointArgument, endpoint: Endpoint) -> bool:
    """Whether it has the name of one of the address's arguments, and was renamed for that."""
    return endpoint.adapter.get("rename", {}).get(one.name) in endpoint.in_path


def field_set_by(one: EndpointArgument, draft: ResourceDraft) -> FieldDraft | None:
    """The field of its name, without the wrappers around it: `ticket.status` and `newStatus` set `status`."""
    outer = holder_of(one.name, draft)
    said = (*outer, *split(one.leaf))
    said = said[1:] if is_among(said[:1], "argument_prefixes") and len(said) > 1 else said
    unowned = draft.unowned(said)
    if found := draft.field_spelled("".join(said), "".join(unowned or said)):
        return found
    # `assignee.accountId` is the assignee.
    holder = draft.field_spelled("".join(outer)) if outer else None
    keys = (name for name in holder.shape.item.properties if is_key_like(split(name))) if holder else ()
    if holder and holder.refers_to and one.leaf == next(iter(keys), None):
        return holder
    # `to_agent_id` is the row's next agent.
    said = said[1:] if len(said) > 2 and said[0] in lang.words("api.destinations") else said
    is_a_key = is_key_like(said) or (len(said) > 1 and is_among(said[-1:], "identifier_endings"))
    stem = "".join(said[:-1] if is_a_key else said)
    found = (
        draft.field_spelled(stem, f"{stem}s", f"{stem}id", f"{stem.removesuffix('s')}ids") if stem else None
    )
    return found if found and found.refers_to else None


def argument_of(
    one: EndpointArgument,
    endpoint: Endpoint,
    place: OwnerMatch,
    drafts: ResourceDrafts,
    held: FieldDraft | None,
) -> ArgumentDraft:
    """`held` is the list that the verb adds to or removes from."""
    sets = field_set_by(one, place.draft)
    lines = drafts.by_id(sets.refers_to) if sets else None
    # `part_id` makes one of a job's lines, and names none.
    sets = None if lines and lines.is_held else sets
    # Inside a relationship, the key is called by the relationship's name.
    own = field_of(one.name if sets and is_among(split(one.leaf), "keys") else one.leaf, one.shape)
    link(respelled(own, drafts), None, drafts)
    # Past the row, an address's own arguments pick something else: `/issues/{n}/watchers/{user}`.
    if one.name in endpoint.in_path and not (sets and sets.codes):
        sets = None
    is_alone = (
        sum(
            not is_key_like(split(i.leaf)) for i in endpoint.inputs.values() if i.name not in endpoint.in_path
        )
        == 1
        and not is_key_like(own.said)
        and one.name not in endpoint.in_path
    )
    if held and (sets is held or _is_an_item(own, held) or (is_alone and not held.refers_to)):
        sets = held
    # The `content` that `/reply` takes is the row's reply, and not its content.
    named = place.draft.field_spelled("".join(place.action)) if place.action else None
    if named and named.is_scalar and named.type == "string" and is_alone and own.format == "prose":
        sets = named
    sets = sets or _field_meant(own, place)
    if sets:
        _inherit(own, sets)
    if own.unit == "money":
        own.scale = own.scale or (
            CENTS if drafts.counts_cents and own.type == "integer" and not sets else None
        )
        own.unit = drafts.currency or own.unit
    if target := drafts.by_id(own.refers_to):
        own.by = own.by or cited_by(own, target)
    own.words = argument_words(own, sets, drafts)
    if not sets and not own.refers_to:
        own.words = distinct([*_holder_words(one, place.draft), *with_local_words(own, place.draft, drafts)])
    return ArgumentDraft(own, one.required or (held is not None and sets is held), sets)


def _holder_words(one: EndpointArgument, draft: ResourceDraft) -> Words:
    """`comment.body` is the comment."""
    holder = holder_of(one.name, draft)
    return (" ".join(holder),) if holder and is_among(split(one.leaf), "texts") else ()


def holder_of(name: str, draft: ResourceDraft) -> Words:
    """The words of the objects that an argument is inside, without those that only wrap."""
    return tuple(
        word
        for part in map(split, name.split(".")[:-1])
        if not is_among(part, "field_wrappers", "body_wrappers") and singular(part) not in draft.nouns
        for word in part
    )


def _field_meant(own: FieldDraft, place: OwnerMatch) -> FieldDraft | None:
    """The field that an argument of another name sets: the one with its codes, or that the address names."""
    is_a_state = len(own.codes) > 1 and not all(code.isdecimal() for code in own.codes)
    coded = [one for one in place.draft.scalars if is_a_state and own.codes.keys() <= one.codes.keys()]
    in_address = (
        place.draft.field_spelled("".join(place.action), "".join([*place.action, "id"]))
        if place.action
        else None
    )
    is_referred = (
        in_address is not None and own.refers_to is not None and in_address.refers_to == own.refers_to
    )
    return coded[0] if len(coded) == 1 else in_address if is_referred else None


def _is_an_item(own: FieldDraft, held: FieldDraft) -> bool:
    if own.refers_to and held.refers_to:
        return own.refers_to == held.refers_to
    is_named_for_it = singular(held.said) in (singular(own.said), own.said[:-1])
    return is_key_like(own.said) or is_named_for_it or is_among(own.said, "handles")


def _inherit(own: FieldDraft, sets: FieldDraft) -> None:
    """An argument is read as its field is, but where its own schema says otherwise."""
    if not own.scale and own.shape.type == sets.shape.type:
        own.unit, own.scale = sets.unit, sets.scale
    # Where it explains its own values, 1 may be "enable" though the field's 1 is "idle".
    is_explained = all(words[0].lower() in own.shape.description.lower() for words in own.codes.values())
    own.codes = {
        code: distinct([*(words if is_explained else ()), *sets.codes.get(code, words)])
        for code, words in own.codes.items()
    }
    own.by = (own.by if own.refers_to == sets.refers_to else None) or (
        sets.by if own.spelling == sets.spelling else None
    )
    own.refers_to, own.by = sets.refers_to, own.by if sets.refers_to else None
    if sets.layout and own.shape.get("format") == "date":
        own.layout = "%Y-%m-%d"
    if sets.by and own.format == "url":
        own.format = None
    if not sets.refers_to and own.shape.type == sets.shape.type and not own.is_time:
        own.type, own.format = sets.type, sets.format
