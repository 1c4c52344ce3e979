"""One clause as intents: its own arguments, those that it shares, and one intent for each listed value."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from itertools import pairwise
from typing import Any

from reach import lang
from reach.lang.calendar import Lean
from reach.parse.accounting import Accountant, left_out_spans
from reach.parse.arguments.claims import ValueClaim, joint_of
from reach.parse.arguments.context import ExtractionContext
from reach.parse.arguments.filling import assemble, claimed_spans, extract
from reach.parse.arguments.slots import Slot
from reach.parse.orders import is_plain_order
from reach.parse.references import is_pointed, refers_back, remembered
from reach.parse.small_talk import small_talk_in
from reach.parse.values.normalized import blanked, normalize, rx
from reach.parse.values.times import lean_of
from reach.parse.wording import RouteWording
from reach.types.intent import Intent
from reach.words import terms

# A longer list is left missing, and so asked for, rather than cut short.
MAX_LISTED = 10
_PHRASE_BREAK = lang.pattern("references.phrase_break")


@dataclass
class IntentDraft:
    """One clause, read for one route."""

    wording: RouteWording
    text: str
    confidence: float
    now: datetime
    # The stretches of the request that belong to no clause.
    outside: str = ""

    def __post_init__(self) -> None:
        route = self.wording.route
        lean: Lean = 1 if route.writes else lean_of(normalize(route.description[:200]).low)
        if any(contract.returns.time_field for contract in route.contracts) and (
            route.spec or not route.writes
        ):
            lean = lean if lean > 0 and not route.writes else -1
        self.context = ExtractionContext(
            normalize(self.text), self.wording.form, self.now, self.wording.asking, lean
        )
        self.settled = extract(self.context, self.wording.looked_up) if self.wording.form.slots else {}
        self._drop_what_is_not_meant()
        for slot in self.identifying if route.writes else ():
            if len(self.settled.get(slot, ())) > 1:
                self.settled[slot] = self._acted_on(self.settled[slot])
        self.time_range = self.context.time_range
        # Arguments that come from outside the clause.
        self.carried: dict[str, Any] = {}
        # Set for a follow-up whose words point to another record than the last one.
        self.describes_another = False

    def _drop_what_is_not_meant(self) -> None:
        """Leave out the values of "all but OD1" and "those that aren't open"."""
        if not self.settled:
            return
        spans = left_out_spans(self.context.text.low, self.wording)
        for slot, claims in list(self.settled.items()):
            kept = [
                claim
                for claim in claims
                if claim.value is False or not any(start < claim.start < end for start, end in spans)
            ]
            self.settled[slot] = kept
            if not kept:
                del self.settled[slot]

    def _acted_on(self, claims: list[ValueClaim]) -> list[ValueClaim]:
        """Of "keep A, cancel B and C", the list that stands with the action's word."""
        text, runs = self.context.text, [claims[:1]]
        for one, other in pairwise(claims):
            if joint_of(one, other, text):
                runs[-1].append(other)
            else:
                runs.append([other])

        def is_named(run: list[ValueClaim]) -> bool:
            before = _PHRASE_BREAK.split(text.before(run[0].start))[-1]
            after = _PHRASE_BREAK.split(text.after(run[-1].end))[0]
            return self.wording.is_named_in(f"{before} {after}", verb_only=True)

        return [claim for run in runs if len(runs) == 1 or is_named(run) for claim in run]

    @property
    def spans(self) -> list[tuple[int, int]]:
        """Where its values stand."""
        return claimed_spans(self.settled)

    @property
    def own(self) -> dict[str, Any]:
        """The arguments that its own words give."""
        return assemble(self.settled, self.wording.form)

    @property
    def identifying(self) -> list[Slot]:
        """The arguments that say which record is meant."""
        return self.wording.identifying

    @property
    def open_to_reference(self) -> list[Slot]:
        """The identifiers that the clause leaves to what was said before."""
        slots = [
            slot for slot in self.identifying if slot not in self.settled and slot.path[0] not in self.carried
        ]
        if not slots or (
            len(slots) < len(self.identifying) and not self.wording.route.missing(self.own | self.carried)
        ):
            return []
        dates = [(when.start, when.end) for when in self.context.times]
        pointed = is_pointed(self.context.text, self.wording)
        # "The order from last week" is described by its date; "its load last week" is not.
        dated = self.time_range and not pointed and not self.wording.form.of("date", "moment")
        if dated or not refers_back(self.context.text, self.wording, [*self.spans, *dates]):
            return []
        return [slot for slot in slots if slot.required or pointed or self.wording.route.spec]

    def carry(self, known: dict[str, Any]) -> None:
        """Of alternatives, such as an order or a tracking number, only the latest is taken."""
        found = {slot: name for slot in self.open_to_reference if (name := remembered(slot, known))}
        needed = self.wording.route.params.get("required", ())
        spare = [slot for slot in found if slot.path[0] not in needed]
        if self.wording.route.spec:
            # A plan starts from its first argument, and finds the others itself.
            spare = [slot for slot in spare if slot is self.identifying[0]]
        latest = sorted(spare, key=lambda slot: list(known).index(found[slot]))[-1:]
        for slot, name in found.items():
            if slot.path[0] in needed or slot in latest:
                self.carried[str(slot.path[0])] = [known[name]] if slot.many else known[name]

    def adopt(self, other: "IntentDraft", slots: Iterable[Slot]) -> bool:
        """Take these arguments from another stretch of the same request, read for the same route."""
        found = {
            slot: [c._replace(start=0, end=0) for c in other.settled[slot]]
            for slot in slots
            if slot in other.settled
        }
        self.settled |= found
        return bool(found)

    def intents(self) -> list[Intent]:
        """One intent for each value of a list such as "A and B"; otherwise one."""
        listed = [slot for slot, claims in self.settled.items() if len(claims) > 1 and self._fans_out(slot)]
        if len(listed) != 1 or len(self.settled[listed[0]]) > MAX_LISTED:
            return [self.intent()]
        claims = self.settled[listed[0]]
        return [self._one_of(claim, claims) for claim in claims]

    def _fans_out(self, slot: Slot) -> bool:
        if slot.many or len(slot.path) > 1:
            return False
        if not self.wording.route.writes:
            return slot in self.identifying or slot.kind in ("place", "choice", "product")
        # "Refund 50 on A and B" could mean each or in all.
        return slot in self.identifying and not any(other.kind == "number" for other in self.settled)

    def _one_of(self, claim: ValueClaim, claims: list[ValueClaim]) -> Intent:
        target = assemble(self.settled | {claim.slot: [claim]}, self.wording.form)
        return self.intent(target, blanked(self.text, [(c.start, c.end) for c in claims if c is not claim]))

    def intent(self, own: dict[str, Any] | None = None, text: str | None = None) -> Intent:
        """The clause as one intent, with what is left of its words."""
        route, target = self.wording.route, self.carried | (self.own if own is None else own)
        left = Accountant(self.context, self.wording, self.settled, target, self.outside).account()
        return Intent(
            action=route.id,
            target=target,
            time_range=self.time_range,
            confidence=self.confidence,
            requires_confirmation=route.requires_confirmation,
            missing=route.missing(target),
            text=rx(" {2,}").sub(" ", text or self.text).strip(" ,，"),
            unused=left.unused,
            unresolved=left.unresolved,
            plain=self._is_plain(target),
        )

    def _is_plain(self, target: dict[str, Any]) -> bool:
        """Whether a write that needs no confirmation may go without. For any other it makes no difference."""
        if not self.wording.runs_unseen:
            return True
        values = claimed_spans(
            {slot: claims for slot, claims in self.settled.items() if slot.path[0] in target}
        )
        alone = not terms(self.outside) or small_talk_in(self.outside) is not None
        return alone and is_plain_order(self.context.text, self.wording, values)
