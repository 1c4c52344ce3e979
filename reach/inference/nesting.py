"""Which resources live under another, and the path from a row to each argument of an address."""

from reach.inference.attributes import FieldDraft
from reach.inference.draft import ResourceDraft, ResourceDrafts
from reach.inference.endpoint import Endpoint, EndpointArgument
from reach.inference.fields import located_by
from reach.inference.names import is_among, is_key_like
from reach.inference.shape import Shape


def add_parent(draft: ResourceDraft, drafts: ResourceDrafts) -> None:
    """A resource lives under another if its rows are picked, or can only be listed, under one of that's."""

    def parents(endpoints: list[Endpoint]) -> list[ResourceDraft | None]:
        general = [e for e in endpoints if not e.is_mine]
        return [drafts.parent_of(e) for e in [e for e in general if not e.is_privileged] or general]

    listed, keyed = parents(draft.lists), parents(draft.gets)
    if (None in listed and not (keyed and all(keyed))) or (None in keyed and not listed):
        return
    made = parents([e for e in draft.writes if e.method == "POST" and not e.steps[-1].arguments])
    candidates = [
        parent
        for parent in dict.fromkeys([*listed, *keyed] if None in listed or not listed else listed)
        if parent and parent.key and parent is not draft and draft not in dict(parent.ancestors()).values()
    ]

    def weight(parent: ResourceDraft) -> tuple[bool, bool, int]:
        is_held = any(one.refers_to == draft.id and one.many for one in parent.fields.values())
        return parent in made, not is_held, len(parent.writes)

    parent = max(candidates, key=weight, default=None)
    if parent is None or (parent is drafts.people and any(e.is_mine for e in draft.lists)):
        return
    own = reference_to(draft, parent)
    if own is None:
        name = parent.id if parent.id not in draft.fields else f"parent_{parent.id}"
        own = draft.fields[name] = FieldDraft(name, Shape({}), words=parent.words[:1], refers_to=parent.id)
    draft.parent, draft.within = parent, own.name


def reference_to(draft: ResourceDraft, target: ResourceDraft) -> FieldDraft | None:
    """The field that is named for a resource, and not for a role that one of its rows has."""
    held = (one for one in draft.fields.values() if one.refers_to == target.id and not one.many)
    stems = (
        (one, one.said[:-1] if is_key_like(one.said) or _ends_as_a_code(one) else one.said) for one in held
    )
    return next(
        (
            one
            for one, stem in stems
            if target.own_words.issuperset(stem) or "".join(target.noun).startswith("".join(stem))
        ),
        None,
    )


def _ends_as_a_code(one: FieldDraft) -> bool:
    return len(one.said) > 1 and (bool(one.by) or is_among(one.said[-1:], "identifier_endings"))


def address_paths(
    endpoint: Endpoint, draft: ResourceDraft, drafts: ResourceDrafts, own_step: int
) -> dict[str, str] | None:
    """The path from a row to each argument of an address, up to the step that names the row's resource.

    None if one of them has none.
    """
    paths: dict[str, str] = {}
    for at, step in enumerate(endpoint.steps[: own_step + 1]):
        names = [name for name in step.arguments if name in endpoint.inputs]
        target = draft if at == own_step else drafts.picked_by(endpoint.steps[: at + 1]) if names else None
        for name in names:
            path = path_to(
                endpoint.inputs[name], target, None if at == own_step else draft, drafts, name == names[-1]
            )
            if path is None:
                return None
            paths[name] = path
    return paths


def path_to(
    argument: EndpointArgument,
    target: ResourceDraft | None,
    start: ResourceDraft | None,
    drafts: ResourceDrafts,
    is_last: bool = True,
) -> str | None:
    """The path to what an argument takes of a row of `target`: from a row of `start`, or from that row."""
    found = located_by(target, argument, is_last) if target else None
    if target is None or found is None:
        return None
    parts = [found.name]
    # `{owner}` stands for a reference, and takes a field of that row.
    if found.is_embedded and (inner := drafts.by_id(found.refers_to)):
        parts.append((inner.handle if argument.shape.type == "string" else None) or inner.key or "")
    if start:
        above = next((path for path, ancestor in start.ancestors() if ancestor is target), None)
        reference = reference_to(start, target)
        parts.insert(0, above or (reference.name if reference else ""))
    return ".".join(parts) if all(parts) else None
