"""Which kinds of row a source has, and which reads give each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial

from reach.inference.draft import Family, ResourceDraft, ResourceDrafts
from reach.inference.endpoint import Endpoint
from reach.inference.names import (
    Words,
    from_grammars,
    is_among,
    is_key_like,
    is_plural,
    is_short_for,
    named,
    singular,
    split,
    type_noun,
)
from reach.inference.shape import Shape

# The shares of their fields that two schemas have in common, if they are of one thing: at the same
# address, under one type's name, and under only the same noun.
SAME_ADDRESS, SAME_TYPE, SAME_NOUN = 0.3, 0.6, 0.8
MAX_PREFIX = 3
Key = tuple[Words, Family]


def group(endpoints: Sequence[Endpoint]) -> ResourceDrafts:
    """One draft for each kind of row. A read of a special subset, such as the starred ones, joins none."""
    families: dict[Family, list[Endpoint]] = defaultdict(list)
    for endpoint in endpoints:
        families[endpoint.family].append(endpoint)
    reads = (e for e in endpoints if not e.writes and e.steps and e.method not in ("HEAD", "OPTIONS"))
    rows = {e: row for e in reads if (row := _row_of(e, families[e.family]))}
    drafts: dict[Key, ResourceDraft] = {}
    rest, views = [], []
    held = {singular(split(name)) for row in rows.values() for name in row.properties}
    for endpoint, row in rows.items():
        if is_among(endpoint.noun, "counts_rows") and _is_a_probe(endpoint, row):
            continue
        if not endpoint.is_about_me and is_short_for(endpoint.noun, type := _type_of(row)):
            # The `Oms` of `OmsOrder` is the prefix of a module's tables.
            is_prefixed = (
                type[1:] == endpoint.noun and len(type[0]) <= MAX_PREFIX and not _is_said(type[0], endpoint)
            )
            _add(
                drafts.setdefault((type, ()), ResourceDraft(endpoint.noun if is_prefixed else type)),
                endpoint,
                row,
            )
        elif not endpoint.is_about_me:
            rest.append(endpoint)
    for endpoint in rest:
        row = rows[endpoint]
        above = [rows[other] for other in families.get(endpoint.family[:-1], ()) if other in rows]
        same_type = drafts[_type_of(row), ()].shapes if (_type_of(row), ()) in drafts else []
        is_same = any(_shared(row, other) >= SAME_TYPE for other in same_type)
        if is_same and _is_a_subset(endpoint):
            draft = drafts[_type_of(row), ()]
            is_the_only_list = not draft.lists and is_among(endpoint.noun, "list_words")
            (draft.lists if is_the_only_list else draft.subsets).append(endpoint)
            continue
        if _is_a_probe(endpoint, row) or any(
            _shared(row, other) == 1 and len(other.properties) == len(row.properties) for other in above
        ):
            continue
        if not is_same or _is_a_kind_of_its_own(endpoint):
            noun = _noun_of(endpoint, row, is_taken=bool(same_type))
            _add(drafts.setdefault((noun, endpoint.family), ResourceDraft(noun)), endpoint, row)
        elif _lists_people_in_a_role(endpoint, row, held):
            views.append(ResourceDraft(endpoint.noun, [row], [endpoint], is_a_view=True))
    kept = _merged(list(drafts.values()))
    for endpoint in filter(lambda e: e.is_about_me, rows):
        _add_me(kept, endpoint, rows[endpoint])
    # Without one described reply, there is too little to go on.
    kept += _only_written(ResourceDrafts(kept), endpoints) if kept else []
    return ResourceDrafts([*kept, *views, *_only_held(ResourceDrafts(kept))])


def _type_of(row: Shape) -> Words:
    noun = type_noun(row.name)
    return () if is_among(noun, "holders") else noun


def _shared(one: Shape, other: Shape) -> float:
    ours, theirs = one.properties.keys(), other.properties.keys()
    return len(ours & theirs) / max(min(len(ours), len(theirs)), 1)


def _row_of(endpoint: Endpoint, siblings: Sequence[Endpoint]) -> Shape | None:
    """Where a reply is not described, its rows are taken to be as they are read or written beside it."""
    own = endpoint.payload.row if endpoint.payload else Shape({})
    if _is_an_envelope(endpoint, siblings):
        return None
    if own.properties and not own.get("x-partial"):
        return own
    # Any other kind of capability may as well answer in words.
    if endpoint.adapter.get("type") != "http" or endpoint.adapter.get("reply") == "text":
        return own if own.properties else None
    is_keyed = endpoint.steps[-1].arguments or endpoint.does("get")
    if endpoint.reply.item.type not in (None, "object") or not (endpoint.gives_many or is_keyed):
        return None
    for other in sorted(siblings, key=lambda other: other.writes):
        if (
            other.payload
            and other.payload.row.properties
            and not (other.deletes or other.payload.row.get("x-partial"))
        ):
            return other.payload.row
    written = {
        one.leaf: one.shape.node
        for other in siblings
        if other.writes and not other.deletes
        for one in other.inputs.values()
        if one.name not in other.in_path
    }
    written |= {name: inner.node for name, inner in own.properties.items()}
    if written and not named(written, "keys") and not any(map(partial(_is_key_of, endpoint.noun), written)):
        keys = (e.inputs[name] for e in siblings for name in e.in_path[-1:] if is_key_like(split(name)))
        written |= {"id": key.shape.node} if (key := next(keys, None)) else {}
    return Shape({"properties": written}) if written else None


def _is_an_envelope(endpoint: Endpoint, siblings: Sequence[Endpoint]) -> bool:
    """Whether a list's rows were not found in its reply, so that what holds them would pass for one."""
    if (
        endpoint.payload is None
        or endpoint.payload.many
        or endpoint.steps[-1].arguments
        or endpoint.is_about_me
    ):
        return False
    properties = endpoint.payload.row.properties
    if named(properties, "keys", "labels") or all(one.is_scalar for one in properties.values()):
        return False
    is_a_collection = any(other.steps[-1].arguments for other in siblings) and not endpoint.does("get")
    return is_a_collection or (endpoint.is_named_as_a_list and not is_among(endpoint.noun[-1:], "reports"))


def _is_key_of(noun: Words, name: str) -> bool:
    return is_key_like(split(name)) and is_short_for(split(name)[:-1], noun)


def _is_a_probe(endpoint: Endpoint, row: Shape) -> bool:
    """Whether it answers a question about another resource, as `/orders/count` does."""
    is_nested = len(endpoint.steps) > 1 and not endpoint.gives_many and not endpoint.steps[-1].arguments
    return is_nested and (len(row.properties) < 2 or is_among(endpoint.noun[-1:], "probes"))


def _is_said(word: str, endpoint: Endpoint) -> bool:
    return any(word in split(text) for text in (endpoint.path, *endpoint.titles))


def _is_a_subset(endpoint: Endpoint) -> bool:
    """Whether a list of another's rows needs nothing to say which they are, as `/orders/overdue`."""
    return endpoint.gives_many and not (
        endpoint.in_path or endpoint.is_mine or _is_a_kind_of_its_own(endpoint)
    )


def _is_a_kind_of_its_own(endpoint: Endpoint) -> bool:
    """`/doctors` is a collection though its rows are users, where `/repos/1/watchers` is not."""
    return len(endpoint.steps) == 1 and is_plural(endpoint.steps[0].words)


def _lists_people_in_a_role(endpoint: Endpoint, row: Shape, held: set[Words]) -> bool:
    """`/repos/{repo}/collaborators`; but not possible `assignees`, where rows hold the actual ones."""
    is_nested = any(step.arguments for step in endpoint.steps[:-1]) and not endpoint.steps[-1].arguments
    is_a_role = is_among(endpoint.noun, "person_roles") and endpoint.noun not in held
    return is_nested and is_a_role and endpoint.gives_many and is_among(_type_of(row), "people")


def _noun_of(endpoint: Endpoint, row: Shape, is_taken: bool) -> Words:
    """The address's noun; but the schema's, if that is what the summary calls it too."""
    type = _type_of(row)
    said = [split(noun) for title in endpoint.titles for noun in from_grammars("nouns", title)]
    if type and not is_taken and any(set(type) <= set(noun) for noun in said):
        return type
    # Under an address whose words say nothing, as abbreviations do, the schema's name is the better id.
    if type and not is_taken and (type,) == endpoint.family[-2:-1] and endpoint.method == "POST":
        return type
    # What is only a part of another, such as its summary, is called by both.
    is_a_part = len(endpoint.steps) > 1 and not endpoint.gives_many and not endpoint.steps[-1].arguments
    return (*endpoint.family[-2], *endpoint.noun) if is_a_part else endpoint.noun or type


def _add(draft: ResourceDraft, endpoint: Endpoint, row: Shape) -> None:
    (draft.lists if endpoint.gives_many else draft.gets).append(endpoint)
    draft.shapes.append(row)


def _add_me(drafts: list[ResourceDraft], endpoint: Endpoint, row: Shape) -> None:
    type = _type_of(row)
    same = (d for d in drafts if d.noun == type or d.shapes[0].properties.keys() == row.properties.keys())
    people = (
        draft
        for draft in drafts
        if is_among(draft.noun, "people") and _shared(draft.shapes[0], row) >= SAME_ADDRESS
    )
    draft = next(same, None) or next(people, None)
    if draft is None:
        noun = next((noun for noun in (type, endpoint.noun) if is_among(noun, "people")), type or ("user",))
        drafts.append(draft := ResourceDraft(noun, [row]))
    if draft.me is None or len(endpoint.steps) < len(draft.me.steps):
        draft.me = endpoint


def _merged(drafts: list[ResourceDraft]) -> list[ResourceDraft]:
    """A list and a get at one address are of one resource, though their schemas differ."""
    kept: list[ResourceDraft] = []
    for draft in sorted(drafts, key=lambda draft: not draft.lists):
        if twin := next((other for other in kept if _are_one(other, draft)), None):
            twin.shapes += draft.shapes
            twin.lists += draft.lists
            twin.gets += draft.gets
            twin.subsets += draft.subsets
        else:
            kept.append(draft)
    return kept


def _are_one(one: ResourceDraft, other: ResourceDraft) -> bool:
    if any(ours.family == theirs.family for ours in one.endpoints for theirs in other.endpoints):
        return _shared(one.shapes[0], other.shapes[0]) >= SAME_ADDRESS
    if (
        one.shapes[0].name
        and one.shapes[0].name == other.shapes[0].name
        and bool(one.lists) != bool(other.lists)
    ):
        return True
    return one.noun == other.noun and _shared(one.shapes[0], other.shapes[0]) >= SAME_NOUN


def _only_written(drafts: ResourceDrafts, endpoints: Sequence[Endpoint]) -> list[ResourceDraft]:
    """Things that can be made and not listed, such as a message that is sent."""
    found: dict[Words, ResourceDraft] = {}
    for endpoint in endpoints:
        if not (endpoint.writes and endpoint.steps and endpoint.inputs) or endpoint.in_path:
            continue
        posts = endpoint.method == "POST" and is_plural(endpoint.steps[-1].words)
        row = endpoint.payload.row if endpoint.payload else Shape(endpoint.contract["params"])
        is_known = drafts.of_schema(row.name) or any(drafts.named_in(step.words) for step in endpoint.steps)
        if (posts or endpoint.does("create")) and not is_known:
            found.setdefault(endpoint.noun, ResourceDraft(endpoint.noun, [row], writes=[endpoint]))
    return list(found.values())


def _only_held(drafts: ResourceDrafts) -> Iterator[ResourceDraft]:
    """Rows that are known only from a list inside another's, such as an order's lines."""
    seen: set[Words] = set()
    for draft in drafts:
        for name, inner in draft.shapes[-1].properties.items() if draft.lists else ():
            said, row = singular(split(name)), inner.item
            if inner.type != "array" or inner.wrapped_item or not row.properties or drafts.kind_of(row, said):
                continue
            noun = _type_of(row) or ((*draft.noun, *said) if drafts.called(said) or said in seen else said)
            # The `Item` of `OrderItem` is no mere affix here.
            noun = (
                (*noun, *split(row.name)[-1:])
                if is_among(split(row.name)[-1:], "line_nouns") and split(row.name)[-1:] != noun[-1:]
                else noun
            )
            refers = any(drafts.called(split(key)[:-1]) for key in row.properties)
            if noun not in seen and (refers or named(row.properties, "labels", "identifiers", "texts")):
                seen.add(noun)
                yield ResourceDraft(noun, [row], is_held=True)
