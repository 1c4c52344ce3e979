"""How a resource's rows are put to a person: their label, their time, and the fields that a list shows."""

from collections import Counter

from reach import lang
from reach.inference.attributes import FieldDraft
from reach.inference.draft import ResourceDraft, ResourceDrafts
from reach.inference.endpoint import Endpoint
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
    vocabulary,
)

# A list shows the best few fields, and more as long as their rank is telling.
USUALLY_SHOWN, MAX_SHOWN, TELLING = 6, 8, 6.5
# In the order shown: the rank of the first field of each kind, and how much worse each further one's is.
_RANKS = {
    "label": (0, 0),
    "cited": (1, 0),
    "state": (2, 3),
    "subject": (5.3, 1),
    "reference": (3, 1.5),
    "time": (3.5, 0),
    "end": (5, 1.5),
    "amount": (4, 1.2),
    "deadline": (5.5, 2),
    "summary": (2.5, 6),
    "model": (5, 1),
    "category": (5.4, 1),
    "detail": (7, 0.5),
    "text": (8, 0.5),
    "remark": (8.7, 2),
    "figure": (9, 0.5),
    "flag": (10, 0.5),
}


def add_label(draft: ResourceDraft) -> None:
    """The fields that name a row. A name that belongs to a row that it refers to is none."""
    paths = {one.end_of for one in draft.fields.values()}
    texts = [one for one in draft.scalars if one.type == "string" and not (one.codes or one.refers_to)]
    texts = [one for one in texts if one.name not in paths and not one.is_a_copy and one.format != "url"]
    lists = ["person_labels", "labels"] if draft.is_of_people else ["labels"]
    spellings = [*(word for name in lists for word in lang.words(f"api.{name}")), "".join(draft.noun)]
    names = [one for one in texts if one.spelling.endswith("name") and one.depth == 0]
    stands_alone = draft.key and not any(one.refers_to for one in draft.fields.values())
    candidates = [
        *(one for one in draft.in_role("label") if not one.refers_to),
        *(
            one
            for one in texts
            if one.spelling == "login" and (one.name in draft.locators or draft.is_a_view)
            if not _always_has_a_name(draft)
        ),
        *(one for one in map(draft.field_spelled, spellings) if one in texts),
        *(one for one in names if is_abbreviation(one.spelling.removesuffix("name"), "".join(draft.noun))),
        *(one for one in texts if is_among(one.words[-1:], "subjects") and one.format == "prose"),
        # In a list of things with no name, the description is one.
        *(one for one in texts if one.spelling == "description" and _is_of_things(draft, one)),
        # A house is known by its street, and a parcel by its number: whichever its schema has first.
        *(
            one
            for one in texts
            if (one.identifies and one.format != "email" and _is_always_cited(one, draft))
            or is_among(one.said, "streets")
        ),
        *(names if stands_alone else ()),
        *(one for one in texts if one.identifies and one.format == "email"),
        *(one for one in texts if one.spelling == "address" and is_among(draft.noun[-1:], "premises")),
    ]
    given, family = draft.field_listed("given_names"), draft.field_listed("family_names")
    if given and family and not any(is_among(one.said, "whole_names") for one in texts):
        draft.label = (given.name, family.name)
    else:
        draft.label = tuple(one.name for one in candidates[:1])


def _always_has_a_name(draft: ResourceDraft) -> bool:
    name = draft.field_listed("whole_names")
    return bool(name and not name.shape.is_nullable and all(name.name in s.required for s in draft.shapes))


def _is_needed_to_make_one(one: FieldDraft, draft: ResourceDraft) -> bool:
    return any(one.name in e.inputs and e.inputs[one.name].required for e in _creates(draft))


def _creates(draft: ResourceDraft) -> list[Endpoint]:
    return [e for e in draft.writes if e.method == "POST" and not (e.steps[-1].arguments or e.does("update"))]


def _is_of_things(draft: ResourceDraft, text: FieldDraft) -> bool:
    is_early = text in draft.scalars[:3] and not any(
        one.refers_to for one in draft.scalars[: draft.scalars.index(text)]
    )
    return is_early and not text.shape.is_nullable and is_among(spelled_out(draft.noun)[-1:], "things")


def _is_always_cited(one: FieldDraft, draft: ResourceDraft) -> bool:
    """A customer's own order number, which a row may lack, does not name the row."""
    row, key = draft.shapes[0], draft.fields.get(draft.key or "")
    is_optional = one.name in row.properties and one.name not in row.required and draft.key in row.required
    is_theirs = is_optional and one.shape.is_nullable and not draft.is_named_in(one)
    if one is key and draft.field_listed("texts"):
        return False
    return one is key or not (is_theirs or (key and key.identifies and key.type == "integer"))


def add_time(draft: ResourceDraft) -> None:
    """When a row happens, if it has such a time; otherwise when it was made. And when it ends."""
    times = [one for one in draft.scalars if one.is_time and (one.depth == 0 or _is_of_a_period(one))]
    by_name = {one.spelling: one for one in times}
    own = [one for one in times if draft.field_spelled("date", "time", "at") is one]
    scheduled, created = (by_name.get(named(by_name, kind) or "") for kind in ("scheduled", "created"))
    # A booking is about its days, but a subscription is not about its present period.
    others = [
        one
        for one in times
        if vocabulary("not_main_times").isdisjoint(one.said) or one.format == "month" or _is_of_a_period(one)
    ]
    # A time that most rows lack, as `checked_in_at`, yields to one that each has.
    others.sort(key=lambda one: one.shape.is_nullable)
    openings = [one for one in others if not vocabulary("openings").isdisjoint(one.said)]
    openings = [one for one in openings if not one.shape.is_nullable or others[0].shape.is_nullable]
    days = [
        one
        for one in others
        if one.type == "date" and is_among(one.said[-1:], "days") and not is_among(one.said, "created")
    ]
    due = [one for one in times if "due" in one.said]
    candidates = [
        *draft.in_role("time"),
        *own,
        scheduled,
        *openings,
        *_filtered(draft, others),
        *days,
        created,
    ]
    # A payment is about the day on which it was paid, where an invoice is not.
    given = {name for e in _creates(draft) for name in e.inputs}
    deeds = [one for one in times if is_among(one.said[:1], "deeds")]
    deeds = [one for one in deeds if not one.shape.is_nullable or one.name in given]
    found = next(filter(None, [*candidates, *others, *due, *deeds]), None)
    draft.time = found.name if found else None
    draft.until = next((one.name for one in times if found and _ends(one, found)), None)


def _is_of_a_period(one: FieldDraft) -> bool:
    return one.depth == 1 and is_among(one.said[:1], "periods")


def _filtered(draft: ResourceDraft, times: list[FieldDraft]) -> list[FieldDraft]:
    """The times that a list's bare `startDate` or `date_from` is described as narrowing."""
    bare = vocabulary("time_words").union(vocabulary("filter_wrappers"), *lang.table("api.bounds").values())
    texts = [
        i.shape.description for e in draft.lists for i in e.inputs.values() if bare.issuperset(split(i.leaf))
    ]
    return [one for one in times if one.words and any(one.words[0] in text for text in texts)]


def _ends(one: FieldDraft, start: FieldDraft) -> bool:
    """Whether two names differ only as `start` does from `end`."""
    ours, theirs = (set(field.said) - vocabulary("time_words") for field in (start, one))
    opens, closes = ours - theirs, theirs - ours
    pairs = lang.table("api.period_pairs")
    return len(opens) == len(closes) == 1 and closes.pop() in pairs.get(opens.pop(), ())


def shown(draft: ResourceDraft, drafts: ResourceDrafts) -> list[str]:
    """The few fields that tell most about a row, of several kinds."""
    kinds = {one.name: kind for one in draft.fields.values() if (kind := _kind(one, draft))}
    ranked = sorted(
        kinds,
        key=lambda name: (list(_RANKS).index(kinds[name]), *_rank_in_kind(draft.fields[name], draft, drafts)),
    )
    seen: Counter[str] = Counter()
    ranks = {}
    for name in ranked:
        first, step = _RANKS[kinds[name]]
        ranks[name] = first + step * seen[kinds[name]]
        seen[kinds[name]] += 1
    best = sorted(ranked, key=ranks.__getitem__)
    chosen = [*best[:USUALLY_SHOWN], *(name for name in best[:MAX_SHOWN] if ranks[name] <= TELLING)]
    return [name for name in ranked if name in chosen]


def _rank_in_kind(one: FieldDraft, draft: ResourceDraft, drafts: ResourceDrafts) -> tuple[bool, bool, int]:
    """Where it lives comes first, then whose it is, and then who sees to it. Counts follow amounts."""
    if one.type in ("integer", "number") and not one.refers_to:
        is_a_count = not one.unit and not is_among(one.said[-1:], "quantities")
        is_lesser = says(" ".join(one.said), "lesser_figures") or is_among(one.said[-1:], "side_amounts")
        return False, False, 2 * is_a_count + is_lesser
    target = drafts.by_id(one.refers_to)
    is_a_person = target is not None and (target is drafts.people or bool(target.field_listed("contacts")))
    is_a_party = target is None and one.said[-1] == "name"
    is_responsible = is_among(singular(_stem(one)), "responsible")
    return (
        one.name != draft.within,
        not is_a_party,
        0 if is_responsible else 1 if is_a_person and not is_among(one.said[-1:], "by") else 2,
    )


def _stem(one: FieldDraft) -> Words:
    return one.said[:-1] if is_key_like(one.said) else one.said


def _unwrapped(one: FieldDraft) -> Words:
    """`status.name` is the status."""
    return one.said[:-1] if one.depth and is_among(one.said[-1:], "value_leaves") else one.said


def _is_a_release(one: FieldDraft, draft: ResourceDraft) -> bool:
    """A version that is a text, and that no write hands back, is one that people cite."""
    is_handed_back = any(one.name in e.inputs for e in draft.writes if e not in _creates(draft))
    return one.spelling == "version" and one.type == "string" and not is_handed_back


def _is_hidden(one: FieldDraft, draft: ResourceDraft) -> bool:
    is_in_label = len(draft.label) == 1 and is_among(one.said, "given_names", "family_names")
    is_a_path = any(one.name == found.end_of for found in draft.fields.values())
    is_a_path = is_a_path or one.format == "url"
    return bool(
        one.is_a_copy
        or one.true_of
        or one.listed_by
        or is_in_label
        or is_a_path
        or (is_among(one.said, "bookkeeping") and not _is_a_release(one, draft))
    )


def _kind(one: FieldDraft, draft: ResourceDraft) -> str | None:
    """Its key in `_RANKS`; None for what a list never shows."""
    if one.name in draft.label:
        return "label"
    if _is_hidden(one, draft):
        return None
    references = {found.refers_to for found in draft.fields.values()} - {None}
    is_copied = one.said[-1] == "name" and not references.isdisjoint(one.said)
    is_number = one.type in ("integer", "number") and one.is_scalar and not is_key_like(one.said)
    is_main_reference = not one.many or is_among(singular(_stem(one)), "responsible")
    is_a_party = not is_copied and one.said[1:] == ("name",) and bool(references)
    # A row that is known only by a number is told apart by what it says.
    is_nameless = all(draft.fields[name].identifies for name in draft.label) and not draft.is_of_people
    is_a_remark = is_among(one.said[-1:], "remarks") or (
        len(one.said) > 1 and is_among(one.said[-1:], "reasons")
    )
    is_prose = one.format == "prose" and is_nameless
    is_text = one.type == "string" and one.is_scalar and not (one.refers_to or one.format)
    is_text &= not (one.codes and is_among(_unwrapped(one)[-1:], "kinds", "grades"))
    # What a row with no name cannot be made without is what it is about.
    is_its_subject = (
        is_text and not draft.label and not is_key_like(one.said) and _is_needed_to_make_one(one, draft)
    )
    tests = {
        "label": (not draft.label and is_among(one.said, "texts"))
        or (one.name == draft.key and one.identifies),
        "cited": len(draft.label) < 2 and one.name == _first_cited(draft),
        "state": bool(one.codes) and is_among(_unwrapped(one)[-1:], "states", "outcomes"),
        "reference": (bool(one.refers_to) and is_main_reference and not (draft.label and one.depth))
        or is_a_party,
        "time": one.name == draft.time and not (draft.label and is_among(one.said, "created")),
        "end": one.name == draft.until or (one.format == "time" and draft.time is not None),
        "amount": is_number
        and not one.codes
        and (
            (bool(one.unit) and one.said[-1] not in lang.words("api.units_in_names"))
            or is_among(one.said[-1:], "quantities", "stocks", "ratings", "head_counts")
            or is_among(one.said, "stocks")
        ),
        "deadline": one.is_time and not vocabulary("deadlines").isdisjoint(one.said),
        "subject": is_its_subject or _is_a_release(one, draft),
        "summary": is_prose and not (is_a_remark and (draft.label or len(one.said) > 1)),
        "model": (is_nameless or bool(one.codes)) and one.type == "string" and is_among(one.said, "models"),
        "category": (bool(one.codes) and is_among(_unwrapped(one)[-1:], "kinds", "grades"))
        or (bool(one.refers_to) and is_among(singular(_stem(one)), "tags")),
        "detail": bool(one.refers_to or one.codes) or one.format in ("phone", "time"),
        "remark": is_prose,
        "text": one.type == "string"
        and not one.many
        and one.format != "prose"
        and not (is_copied or is_key_like(one.said)),
        "figure": one.is_time or is_number,
        "flag": one.type == "boolean",
    }
    return next((kind for kind, holds in tests.items() if holds), None)


def _first_cited(draft: ResourceDraft) -> str | None:
    cited = (
        one
        for one in draft.scalars
        if one.identifies
        and one.format != "email"
        and not one.is_a_copy
        and not (one.name == draft.key and one.type == "integer")
    )
    return next((one.name for one in cited), None)
