"""What one clause leaves to another, or to the conversation."""

from dataclasses import replace

from reach import lang
from reach.parse.intents import IntentDraft
from reach.parse.options import pick_option
from reach.parse.references import remembered, things_in
from reach.types.intent import Recent

_SAME = {"references.same_place": ("place",), "references.same_day": ("date", "moment")}


def take_from(draft: IntentDraft, words: str) -> bool:
    """Resolve "it", "there" and "that day" from other words of the request, if these are meant."""
    low, open_slots = draft.context.text.low, draft.open_to_reference
    same = [kind for key, kinds in _SAME.items() if lang.pattern(key).search(low) for kind in kinds]
    if not open_slots and not same:
        return False
    other = replace(draft, text=words)
    alike = [slot for slot in draft.wording.form.slots if slot.kind in same and slot not in draft.settled]
    if draft.adopt(other, open_slots) | draft.adopt(other, alike):
        return True
    # No identifier, but words by which a lookup can find one: "the kettle".
    things = things_in(other.context.text.low, draft.wording) if open_slots else []
    if things:
        draft.text = f"{draft.text} ({' '.join(things)})"
        draft.time_range = draft.time_range or other.time_range
    return bool(things)


def share_time_range(drafts: list[IntentDraft], text: str) -> None:
    """Give one period to both of "show my invoices and list my payments for last month"."""
    dated = [draft for draft in drafts if draft.time_range]
    if len(dated) != 1 or len(drafts) == 1:
        return
    source, when = dated[0], dated[0].context.times
    leads = source is drafts[0] and len(source.text[: when[0].start].strip()) <= 4
    trails = source is drafts[-1] and not source.text[when[-1].end :].strip(" .?!")
    one_sentence = not lang.pattern("references.new_sentence").search(text)
    for draft in drafts:
        meant = (leads or trails) and one_sentence and draft.wording.narrows_by_time and not draft.settled
        if draft is not source and (
            meant or lang.pattern("references.same_period").search(draft.context.text.low)
        ):
            draft.time_range = source.time_range
            dates = draft.wording.form.of("date", "moment")
            draft.adopt(
                replace(draft, text=source.text), [slot for slot in dates if slot not in draft.settled]
            )


def take_from_session(draft: IntentDraft, recent: Recent) -> list[IntentDraft]:
    """One draft for each thing that is meant: after two orders "them" is both, and "it" is neither."""
    slots, low = draft.identifying, draft.context.text.low
    if (
        recent.intents
        and not draft.time_range
        and draft.wording.narrows_by_time
        and lang.pattern("references.goes_on").search(low)
    ):
        draft.time_range = recent.intents[-1].time_range
    named = [
        {str(s.path[0]): i.target[name] for s in slots if (name := remembered(s, i.target))}
        for i in recent.intents
    ]
    distinct = list({repr(each): each for each in named if each}.values())
    rivals = [each for each in distinct if each.keys() == distinct[0].keys()]
    if len(rivals) < 2:
        last = distinct[0] if distinct else {}
        draft.carry({name: value for name, value in recent.entities.items() if name not in last} | last)
        return [draft]
    if place := lang.pattern("references.place_in_list").search(low):
        picked = pick_option(place[0], [""] * len(rivals))
        if picked is not None and not any(slot in draft.settled for slot in slots):
            draft.carried |= rivals[picked]
    elif lang.pattern("references.plural").search(low) and draft.open_to_reference:
        copies = [replace(draft) for _ in rivals]
        for copy, known in zip(copies, rivals, strict=True):
            copy.carry(known)
        return copies
    return [draft]
