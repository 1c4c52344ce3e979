"""A request that gives only what differs from the last one: "and OD2?", "what about May?"."""

from collections.abc import Callable
from datetime import datetime
from typing import Any

from reach import lang
from reach.catalog.catalog import Catalog
from reach.lang.patterns import composed
from reach.parse.arguments.kinds import ArgumentKind
from reach.parse.intents import IntentDraft
from reach.parse.references import has_a_verb, has_no_request, things_in
from reach.parse.route import Routing
from reach.parse.values.normalized import NormalizedText, blanked
from reach.parse.wording import wording_of
from reach.types.intent import Intent, Recent
from reach.words import terms

MAX_CHARS = 160
MAX_THING_WORDS = 3
_FRAME = lang.pattern("references.follow_up")
_FREE_TEXT: tuple[ArgumentKind, ...] = ("name", "place", "person", "category", "product")


def follow_up(
    text: NormalizedText, recent: Recent, catalog: Catalog, now: datetime, alone: Callable[[], Routing]
) -> list[Intent]:
    """The last request again, with what the text changes; none if the text is a request of its own."""
    earlier = [intent for intent in recent.intents if intent.action in catalog.routes]
    if len(text.low) > MAX_CHARS:
        return []
    found: list[Intent] = []
    for last in reversed(earlier):
        draft = IntentDraft(wording_of(catalog, last.action), text.raw, last.confidence, now)
        # A write is repeated only if it was the very last thing asked for.
        if (last is earlier[-1] or not draft.wording.route.writes) and _continues(
            draft, last, catalog, alone
        ):
            draft.carried = _kept(draft, last) | draft.carried
            draft.time_range = draft.time_range or (last.time_range if _takes_a_period(draft) else None)
            found = draft.intents() + found
    return found


def _continues(draft: IntentDraft, last: Intent, catalog: Catalog, alone: Callable[[], Routing]) -> bool:
    low, wording = draft.context.text.low, draft.wording
    frames = [match.span() for match in _FRAME.finditer(low)]
    # A bare id after a write could be anything, and "what about" is too little for one that runs unconfirmed.
    if wording.route.writes and not (
        frames if wording.route.requires_confirmation else lang.pattern("references.again").search(low)
    ):
        return False
    dates = [(when.start, when.end) for when in draft.context.times]
    labels = {term for slot in wording.form.slots for term in slot.label}
    rest = blanked(low, [*frames, *dates, *draft.spans])
    named = [
        word.span()
        for word in lang.pattern("references.label_word").finditer(rest)
        if set(terms(word[0])) <= labels or len(word[0]) == 1
    ]
    if has_no_request(blanked(rest, named)):
        return bool(draft.settled or (draft.time_range and not wording.route.writes)) and not _names_another(
            draft, catalog, alone
        )
    things = things_in(rest, wording)
    if (
        not frames
        or not 0 < len(things) <= MAX_THING_WORDS
        or has_a_verb(rest)
        or lang.pattern("references.own_question").search(rest)
    ):
        return False
    return not _names_another(draft, catalog, alone) and _takes_the_thing(draft, last, rest)


def _names_another(draft: IntentDraft, catalog: Catalog, alone: Callable[[], Routing]) -> bool:
    """Whether it only sounds like a follow-up, and names an action: "and my invoices?"."""
    exact = [
        (c.start, c.end) for slot, claims in draft.settled.items() for c in claims if slot.kind != "choice"
    ]
    words = blanked(
        draft.context.text.low, [*exact, *((when.start, when.end) for when in draft.context.times)]
    )
    if has_no_request(_FRAME.sub(" ", words)):
        return False
    routing = alone()
    own = draft.wording.action_words | draft.wording.thing_words
    others = [
        wording_of(catalog, clause.action) for clause in routing.clauses if routing.decision != "out_of_scope"
    ]
    return any(not (other.title_words - own).isdisjoint(terms(words)) for other in others)


def _takes_the_thing(draft: IntentDraft, last: Intent, rest: str) -> bool:
    """New words stand where the last request had its one free text, or describe another record."""
    free = [
        s
        for s in draft.wording.form.of(*_FREE_TEXT)
        if s.path[0] in last.target and s not in draft.identifying
    ]
    if len(free) == 1 and not free[0].many and free[0] not in draft.settled:
        words = composed(r"<references.before_thing>*([^\s?!.,，。](?:[^?!.,，。]*[^\s?!.,，。])?)").search(
            rest
        )
        if words:
            draft.carried[str(free[0].path[0])] = draft.context.text.plain[words.start(1) : words.end(1)]
            return True
    draft.describes_another = bool(draft.identifying)
    return draft.describes_another


def _takes_a_period(draft: IntentDraft) -> bool:
    return draft.wording.narrows_by_time or bool(draft.wording.form.of("date", "moment"))


def _kept(draft: IntentDraft, last: Intent) -> dict[str, Any]:
    """The arguments of the last request that still hold."""
    form, identifying = draft.wording.form, draft.identifying
    renamed = [slot for slot in identifying if slot in draft.settled]
    redescribed = draft.describes_another or (draft.time_range and not _takes_a_period(draft))
    needed = draft.wording.route.params.get("required", ())
    # A second identifier that the contract requires, such as a project beside an issue, stays.
    stale = [slot for slot in identifying if redescribed or (renamed and slot.path[0] not in needed)]
    if draft.context.times and not any(slot.kind == "time" for slot in draft.settled):
        stale += form.of("date", "moment", "period")
    if (renamed or redescribed) and draft.wording.route.writes:
        stale += form.of("number", "prose")
    names = {slot.path[0] for slot in form.slots} - {slot.path[0] for slot in stale}
    return {name: value for name, value in last.target.items() if name in names}
