"""Settle which value goes where. Where two readings are about as good, neither is taken."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from reach import lang
from reach.lang.patterns import composed
from reach.parse.arguments.slots import Slot
from reach.parse.values.normalized import NormalizedText

ENOUGH = 2.5
MARGIN = 0.5
# Settling is quadratic. An argument with more candidates than this is left missing.
MAX_CLAIMS_A_SLOT = 64
MAX_CLAIMS = 160

_TAKEN_BACK = r"[^.!?。]{0,20}?<cues.taken_back>|[.!?。] ?<cues.taken_back_later>"
_JOINT = r"[\"']? ?(?:(<cues.and>)|<cues.comma>)? ?<cues.before_item>{0,2}[#\"']?"


class ValueClaim(NamedTuple):
    """A stretch of the text as a value for an argument, with the weight of the evidence."""

    slot: Slot
    start: int
    end: int
    # None for words that were meant for the argument and cannot be read: no rival may take their place.
    value: Any
    score: float
    # Set where one mention may fill several arguments, as "last week" fills a start and an end.
    shared: bool = False
    # Set for words that run on through the sentence, as a reason does, and take nothing from the others.
    loose: bool = False
    # Set for words that this argument cannot take, and that another may.
    yields: bool = False

    def overlaps(self, other: "ValueClaim") -> bool:
        """Whether the two need some of the same characters."""
        if self.loose != other.loose or (self.shared and other.shared) or self.yields or other.yields:
            return False
        return self.start < other.end and other.start < self.end


Settled = dict[Slot, list[ValueClaim]]


def settle(claims: Iterable[ValueClaim], text: NormalizedText) -> Settled:
    """For each argument, its value; or several, in order, where the text lists them."""
    live = [claim for own in _by_slot(claims) for claim in _standing(own, text)]
    live = _without_fragments(live) if len(live) <= MAX_CLAIMS else []
    live.sort(key=lambda claim: (-claim.score, claim.start))
    settled: Settled = {}
    while won := _next_winner(live, text):
        if all(claim.value is not None for claim in won) and not _is_cut_short(won, text):
            settled[won[0].slot] = won
        live = [c for c in live if c.slot is not won[0].slot and not any(map(c.overlaps, won))]
    return settled


def _by_slot(claims: Iterable[ValueClaim]) -> Iterator[list[ValueClaim]]:
    """Each argument's claims in the text's order, with only the best for each stretch."""
    by_slot: dict[Slot, dict[tuple[int, int], ValueClaim]] = defaultdict(dict)
    for claim in sorted(claims, key=lambda claim: claim.score):
        by_slot[claim.slot][claim.start, claim.end] = claim
    for by_span in by_slot.values():
        if len(by_span) <= MAX_CLAIMS_A_SLOT:
            yield [by_span[span] for span in sorted(by_span)]


def _standing(own: list[ValueClaim], text: NormalizedText) -> Iterator[ValueClaim]:
    """Those that the user has neither refused ("not the red one") nor corrected ("3, sorry, 4")."""
    own = [
        c
        for c in own
        if c.slot.kind == "flag" or not lang.pattern("cues.refused").search(text.before(c.start, 32))
    ]
    inherited = 0.0
    for claim, later in zip(own, [*own[1:], None], strict=False):
        score = max(claim.score, inherited) if inherited else claim.score
        near = later is not None and 0 < later.start - claim.end < 40
        corrected = later and near and composed(_TAKEN_BACK).match(text.low, claim.end, later.start)
        # What names the first of a list, or the value taken back, names the next too.
        inherited = score if corrected or (later and _continues(claim, later, text)) else 0.0
        if not corrected and score >= ENOUGH - MARGIN:
            yield claim._replace(score=score)


def _continues(one: ValueClaim, other: ValueClaim, text: NormalizedText) -> bool:
    joint = joint_of(one, other, text)
    return joint is not None and (one.slot.many or (joint == "and" and one.slot.kind != "number"))


def joint_of(one: ValueClaim, other: ValueClaim, text: NormalizedText) -> str | None:
    """What joins two values of a list: "and", "comma", or nothing if they are not side by side."""
    match = (
        composed(_JOINT).fullmatch(text.low, one.end, other.start) if 0 < other.start - one.end < 24 else None
    )
    return match and ("and" if match[1] else "comma")


def _without_fragments(claims: list[ValueClaim]) -> list[ValueClaim]:
    """The "Park" of "Menlo Park" is no value of its own."""
    wholes = {
        (c.start, c.end)
        for c in claims
        if c.score >= ENOUGH and c.slot.kind in ("place", "address", "person", "choice")
    }

    def is_fragment(claim: ValueClaim) -> bool:
        return any(
            a <= claim.start and claim.end <= b and b - a > claim.end - claim.start + 2 for a, b in wholes
        )

    return [claim for claim in claims if claim.slot.kind != "choice" or not is_fragment(claim)]


def _next_winner(live: list[ValueClaim], text: NormalizedText) -> list[ValueClaim] | None:
    """A contested claim may still win later, once its rival's value has gone elsewhere."""
    contested: list[ValueClaim] = []
    for claim in live:
        if claim.score < ENOUGH:
            break
        if any(other.slot is claim.slot or other.overlaps(claim) for other in contested):
            continue
        listed = _listed_with(claim, live, text)
        values = [each.value for each in listed]
        close = (other for other in live if other.score > claim.score - MARGIN)
        if not any(o.value not in values if o.slot is claim.slot else o.overlaps(claim) for o in close):
            return listed
        contested.append(claim)
    return None


def _listed_with(claim: ValueClaim, live: list[ValueClaim], text: NormalizedText) -> list[ValueClaim]:
    def is_beaten(own: ValueClaim) -> bool:
        return own.overlaps(claim) or any(r.score >= own.score + MARGIN and r.overlaps(own) for r in live)

    own = [other for other in live if other is claim or (other.slot is claim.slot and not is_beaten(other))]
    runs: list[list[ValueClaim]] = []
    for other in sorted(own, key=lambda other: other.start):
        if runs and _are_listed(runs[-1][-1], other, text):
            runs[-1].append(other)
        else:
            runs.append([other])
    run = next(run for run in runs if any(other is claim for other in run))
    return list({repr(other.value): other for other in run}.values())


def _are_listed(one: ValueClaim, other: ValueClaim, text: NormalizedText) -> bool:
    if joint_of(one, other, text):
        return True
    # Values that a pattern or an enum vouches for need not stand side by side, but one must not be
    # an alternative to the other, nor where it goes: "merge A into B".
    slot = one.slot
    vouched = (slot.kind == "identifier" and slot.shape) or (slot.many and slot.kind == "choice")
    joined = (
        composed(r"[;\n]|(?!/)<cues.comma>|<cues.and>").search(text.low, one.end, other.start) or slot.many
    )
    either = lang.pattern("cues.or").search(text.low, one.end, other.start)
    return bool(vouched and joined and not either and min(one.score, other.score) >= ENOUGH)


def _is_cut_short(listed: list[ValueClaim], text: NormalizedText) -> bool:
    """Half a list of free text is a wrong value."""
    if not listed[0].slot.many or listed[0].slot.kind in ("choice", "identifier", "number", "email"):
        return False
    goes_on = lang.pattern("cues.list_goes_on").match(text.low, listed[-1].end)
    return bool(goes_on or lang.pattern("cues.list_began").search(text.before(listed[0].start, 6)))
