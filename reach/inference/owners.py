"""Which resource each write belongs to."""

from dataclasses import dataclass

from reach.inference.draft import ResourceDraft, ResourceDrafts
from reach.inference.endpoint import Endpoint
from reach.inference.fields import identified_by
from reach.inference.names import Words, from_grammars, is_among, is_initials, is_plural, singular, split

_KINDS = {"create": "creating", "update": "updating", "delete": "deleting"}


@dataclass(frozen=True)
class OwnerMatch:
    """Where a write's address names its resource."""

    draft: ResourceDraft
    # The step that names it.
    step: int
    # The words of the address that say what is done, beyond `create`, `update` and `delete`.
    action: Words = ()
    # `create`, `update` or `delete`, where only its title says so.
    kind: str | None = None


def place_of(endpoint: Endpoint, drafts: ResourceDrafts) -> OwnerMatch | None:
    """By its address. None if that names no resource."""
    steps, last = endpoint.steps, len(endpoint.steps) - 1
    if not steps:
        return None
    own = drafts.at(steps) or _called_here(endpoint, drafts)
    if own and not _changes_its_parent(endpoint, own, drafts):
        return OwnerMatch(own, last)
    for at in reversed(range(last)):
        is_near = at == last - 1 or bool(steps[at].arguments)
        draft = drafts.at(steps[: at + 1]) or (drafts.called(steps[at].noun) if is_near else None)
        if draft and not draft.is_held and (steps[at].arguments or not endpoint.is_mine):
            said = (word for step in steps[at + 1 :] for word in step.words)
            action = tuple(word for word in said if not draft.is_called(word))
            kind = _titled_kind(endpoint) if is_initials(action) else None
            is_plain = kind or (endpoint.operation and is_among(steps[last].words, "parts"))
            return OwnerMatch(draft, at, () if is_plain else action or steps[last].words, kind)
        if steps[at].arguments:
            return None
    if found := drafts.named_in(steps[last].words):
        action = tuple(
            word
            for word in found[1]
            if not (endpoint.operation and is_among([word], "noun_fillers", "parts"))
        )
        return OwnerMatch(found[0], last, action)
    return _by_address_arguments(endpoint, drafts)


def place_by_meaning(endpoint: Endpoint, drafts: ResourceDrafts) -> OwnerMatch | None:
    """For an address such as `/recharge`: the resource that its title, or a required argument, names."""
    if not endpoint.steps or endpoint.in_path:
        return None
    last, title = len(endpoint.steps) - 1, endpoint.titles[0]
    kind = _titled_kind(endpoint)
    nouns = [*from_grammars("nouns", title), " ".join(singular(split(title)[-1:]))]
    if kind and (titled := next((d for d in drafts.proper if d.endpoints and d.words[0] in nouns), None)):
        return OwnerMatch(titled, last, kind=kind)
    needed = [
        one
        for one in endpoint.inputs.values()
        if one.required and not is_among(split(one.leaf), "keys", "handles", "numbers")
    ]
    found = {d for one in needed for d in drafts.proper if d.endpoints and identified_by(d, one)}
    return OwnerMatch(found.pop(), last, endpoint.steps[-1].words) if len(found) == 1 else None


def place_by_reference(
    endpoint: Endpoint, place: OwnerMatch | None, drafts: ResourceDrafts
) -> OwnerMatch | None:
    """`AssignCourier` names couriers, and changes the parcel that it is also given."""
    if place is None or endpoint.in_path or not is_among(place.action, "linking_verbs"):
        return None
    given = (drafts.named_by(one) for one in endpoint.inputs.values() if one.required)
    holders = (d for d in given if d and any(one.refers_to == place.draft.id for one in d.scalars))
    return next((OwnerMatch(d, place.step, place.action) for d in holders if d is not place.draft), None)


def _titled_kind(endpoint: Endpoint) -> str | None:
    return next((kind for kind, verb in _KINDS.items() if endpoint.is_titled(verb)), None)


def _called_here(endpoint: Endpoint, drafts: ResourceDrafts) -> ResourceDraft | None:
    """The resource of an address's last noun, where it is made or changed though it is read elsewhere."""
    # An order's `lines` are order lines.
    above = tuple(word for step in endpoint.steps[-2:-1] for word in step.noun)
    draft, last = drafts.called(endpoint.noun) or drafts.called((*above, *endpoint.noun)), endpoint.steps[-1]
    if draft is None or draft.is_held:
        return None
    if not any(step.arguments for step in endpoint.steps[:-1]):
        is_an_action = (
            len(endpoint.steps) > 1 and drafts.at(endpoint.steps[:-1]) and not is_plural(last.words)
        )
        return None if is_an_action else draft
    gives = endpoint.payload.row.properties.keys() if endpoint.payload else None
    gives_it = any(shape.properties.keys() == gives for shape in draft.shapes)
    posts_blind = endpoint.method == "POST" and not endpoint.reply.properties and not last.arguments
    return draft if (gives_it or posts_blind) and is_plural(last.words) else None


def _changes_its_parent(endpoint: Endpoint, own: ResourceDraft, drafts: ResourceDrafts) -> bool:
    """Whether it puts rows that exist in a list that the row above holds, as an issue holds labels."""
    parent = drafts.parent_of(endpoint)
    if parent is None or all(singular(split(name)) != endpoint.noun for name in parent.shapes[0].properties):
        return False
    is_listed_elsewhere = any(drafts.parent_of(e) is not parent for e in own.lists)
    is_picked_here = any(e.family == endpoint.family and e.steps[-1].arguments for e in own.gets)
    makes_one = (
        endpoint.payload is not None
        and not endpoint.payload.many
        and len(endpoint.inputs) > len(endpoint.in_path) + 1
    )
    return is_listed_elsewhere and not is_picked_here and not makes_one


def _by_address_arguments(endpoint: Endpoint, drafts: ResourceDrafts) -> OwnerMatch | None:
    """`/user/starred/{owner}/{repo}` acts on what those two arguments pick elsewhere."""
    last = endpoint.steps[-1]
    if not last.arguments or is_among(split(last.arguments[-1]), "keys", "labels_not_unique"):
        return None
    found = [d for d in drafts if any([s.arguments for s in e.steps] == [last.arguments] for e in d.gets)]
    return OwnerMatch(found[0], len(endpoint.steps) - 1, last.words) if len(found) == 1 else None
