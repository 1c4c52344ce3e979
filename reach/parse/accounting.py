"""Find the words of a clause that nothing has claimed, and that could change its outcome."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import Any

from reach import lang
from reach.clauses import Piece, split_clauses
from reach.lang.patterns import any_of, composed
from reach.parse.arguments.claims import Settled, ValueClaim
from reach.parse.arguments.context import ExtractionContext
from reach.parse.arguments.filling import unread_spans
from reach.parse.arguments.slots import EMPTY_WORDS, Slot
from reach.parse.orders import VerbUse, ordered_verb, uses_of
from reach.parse.unexplained import afterthoughts, choices_named, ordering_pieces, unknown_words
from reach.parse.values.normalized import ClaimedSpans, blanked, normalize, rx, stem
from reach.parse.values.times import When
from reach.parse.values.vocabulary import VERBS, is_everyday
from reach.parse.wording import RouteWording
from reach.rows import scalars_in
from reach.types.intent import WordRole
from reach.words import terms

MAX_UNUSED = 8
MAX_WORDS_CHARS = 80

_FREE_TEXT = ("name", "prose", "person", "category")
_VAGUE = frozenset(map(stem, lang.words("rows.vague")))

Span = tuple[int, int]


@dataclass
class Account:
    """What is left of a clause. Words in both lists are unused until the user answers a question."""

    unused: list[str] = field(default_factory=list)
    unresolved: dict[str, WordRole] = field(default_factory=dict)


def left_out_spans(low: str, wording: RouteWording) -> list[Span]:
    """The stretches that name what is not meant. No value in them is an argument."""
    keys = ("rows.excepted", "rows.contrasted", *(() if wording.route.writes else ("accounting.negation",)))
    return [span for key in keys for span in wording.cues_in(low, key)]


@dataclass
class Accountant:
    """Goes through one clause, given the arguments that were read from it."""

    context: ExtractionContext
    wording: RouteWording
    settled: Settled
    target: Mapping[str, Any]
    # The stretches of the request that belong to no clause.
    outside: str = ""

    def account(self) -> Account:
        """List what is left."""
        route, self._account = self.wording.route, Account()
        if (
            not self.wording.does_something
            or not route.contracts
            or any(c.delegates for c in route.contracts)
        ):
            return self._account
        self._taken = ClaimedSpans(len(self.context.text.low))
        if route.writes:
            self._conditions()
        self._descriptions()
        self._values()
        self._verbs()
        if any(s.kind in _FREE_TEXT and s.path[0] not in self.target for s in self.wording.form.slots):
            texts = lang.pattern("accounting.free_text").finditer(self._asked)
            self._note((found.span(found.lastindex or 0) for found in texts), self._role_of_value)
        if self._may_list:
            self._narrowing_words()
        if route.writes and self.wording.runs_here and self._pieces:
            self._unexplained()
        return self._account

    def _unexplained(self) -> None:
        """Whatever else an order to write says. Words that may describe its row count if the row has them."""
        text, wording = self.context.text, self.wording
        ordering = ordering_pieces(text, self._pieces, wording)
        noted = [(at, at + 1) for at in range(len(text.low)) if not self._taken.free(at, at + 1)]
        left = blanked(text.low, [*((c.start, c.end) for c in self._claims), *noted])
        role: WordRole | None = "row" if self._finds_rows else self._role_of_value
        # With no preview of its own, nobody would catch an afterthought that was missed.
        unseen = not any(
            c.needs_confirmation and c.auth.level != "dangerous" for c in wording.route.contracts
        )
        for piece in (*ordering, *afterthoughts(text.low, self._pieces, ordering, strictly=unseen)):
            self._note(unknown_words(left, piece, wording), role, sure=role is None)
        for slot in wording.form.of("choice"):
            if not slot.required and slot.path[0] not in self.target:
                self._note(choices_named(left, slot))
        for claim in (claim for claim in self._claims if self._is_misplaced(claim, ordering[-1].end)):
            self._add(text.raw[claim.start : claim.end], None, sure=True)

    def _is_misplaced(self, claim: ValueClaim, order_ends: int) -> bool:
        """An amount that only a later remark tells of, or a past day for something that is to come."""
        if claim.slot.kind == "number":
            return any(order_ends <= start <= claim.start < end for start, end in self._statements) and not (
                claim.slot.label and set(claim.slot.label) & set(terms(self.context.text.low[order_ends:]))
            )
        is_past = claim.slot.kind == "date" and str(claim.value) < f"{self.context.now:%Y-%m-%d}"
        return is_past and str(claim.value)[:4].isdecimal() and self.wording.looks_ahead

    def _conditions(self) -> None:
        """What makes a write depend on something, or puts it off."""
        text = self.context.text
        # An optional reason runs on through the sentence, and must not swallow a condition.
        firm = [(c.start, c.end) for c in self._claims if c.slot.required or not c.loose]
        self._note(self._cues("accounting.condition", blanked(text.low, firm)))
        self._note(self._cues("accounting.deferral", blanked(text.low, [*firm, *self._story])))
        self._note(self._cues("accounting.unwanted", blanked(text.low, firm)))
        if all(use.use != "order" for use in self._uses):
            self._note((use.start, use.word[0]) for use in self._uses if use.use == "doubted")
        outside = normalize(self.outside)
        for found in composed("<accounting.condition>|<accounting.unwanted>").finditer(outside.low):
            self._add(outside.raw[slice(*found.span())], None, sure=True)

    def _descriptions(self) -> None:
        """What picks rows in a way that only a query could."""
        row: WordRole | None = "row" if self._finds_rows else None
        writes, asked = self.wording.route.writes, self._asked
        for key in ("rows.contrasted", "rows.excepted"):
            # The planner rules rows out; and "A, not B" is settled once A has been read.
            settled = self._finds_rows or (key == "rows.contrasted" and (writes or self.target))
            for span in self._cues(key, self.context.text.low if settled else asked):
                if settled:
                    self._taken.claim(*span)
                self._note([span])
        if writes:
            self._note(self._cues("accounting.arithmetic", asked), self._role_of_value)
            if not self._is_identified or self._role_of_value:
                self._note(self._cues("accounting.everything", asked), self._role_of_value or row)
        if self._finds_rows or self._may_list:
            self._note(self._cues("accounting.comparison", asked), row)
            flags = [(c.start, c.end) for c in self._claims if c.slot.kind == "flag"]
            negations = self._cues("accounting.negation", blanked(self.context.text.low, self._statements))
            self._note((s for s in negations if not any(a < s[1] and s[0] < b for a, b in flags)), row)
        if self._finds_rows and writes:
            self._note(self._about_things("accounting.state"), "row", sure=False)

    def _values(self) -> None:
        """Dates, ids, numbers, quotations and names that no argument took."""
        context = self.context
        self._note(filter(self._is_left, unread_spans(context, self.settled)), self._role_of_value)
        for found in lang.pattern("answers.listed_row").finditer(self._asked):
            self._taken.claim(*found.span())
        for when in context.times:
            if self._is_left((when.start, when.end)):
                self._time(when)
            self._taken.claim(when.start, when.end)
        row: WordRole | None = "row" if self._finds_rows else None
        names = [name for name in context.names if self._is_a_party(name.start, name.end)]
        others = [(m.start, m.end) for m in (*context.addresses, *context.quotes, *context.codes, *names)]
        numbers = [(q.start, q.end) for q in context.quantities if not (q.in_words and q.value == 1)]
        for spans, role in ((others, row or self._role_of_value), (numbers, self._role_of_value or row)):
            self._note(filter(self._is_left, spans), role, sure=role is None)

    def _time(self, when: When) -> None:
        route, now = self.wording.route, self.context.now.replace(tzinfo=None)
        first, last = (moment.replace(tzinfo=None) for moment in when.bounds(now))
        span, is_now = (when.start, when.end), first <= now <= last
        if not route.writes and any(contract.returns.time_field for contract in route.contracts):
            self._note([] if self.context.time_range else [span])
        elif any(slot.kind in ("date", "moment", "time") for slot in self._missing):
            self._note([span], "period", sure=False)
        elif self._finds_rows:
            if not is_now and (route.writes or last < now):
                self._note([span], "period", sure=False)
        elif route.writes:
            # Beside an id, a past date only describes the row.
            if not is_now and not (when.stretch and last < now and self._is_identified):
                self._note([span])
        elif last < now or (self._may_list and (self.wording.lists or not is_now)):
            self._note([span])

    def _verbs(self) -> None:
        """A second order, or an object that belongs to another action: "cancel the refund"."""
        known = self.wording.vocabulary | {*map(stem, lang.words("accounting.light_verbs"))}
        for piece in self._pieces:
            words = self._asked[piece.start : piece.end]
            verb = ordered_verb(words) if words.strip() else None
            if verb is None:
                continue
            changes = verb in lang.words("orders.changing")
            second = changes or (self.wording.route.writes and piece.joint != "start" and stem(verb) in VERBS)
            if stem(verb) not in known and second and self._uses and not self.wording.is_named_in(words):
                self._note([(piece.start, piece.end)])
            elif self.wording.route.writes:
                self._note(self._foreign_objects(piece.start, words, verb, known))

    def _foreign_objects(self, start: int, words: str, verb: str, known: frozenset[str]) -> Iterator[Span]:
        after = words.index(verb) + len(verb)
        if not verb.isascii():
            spans = [(at, at + 2) for at in range(len(words))]
        else:
            thing = lang.pattern("accounting.object").match(words, after + 1)
            spans = [word.span() for word in rx("[a-z]+").finditer(words, *thing.span(1))] if thing else []
        for begin, end in spans:
            term = stem(words[begin:end])
            rivals = self.wording.other_names if verb.isascii() else self.wording.rival_words
            if term in rivals - _VAGUE and term not in known and words[begin:end] != verb:
                yield start + begin, start + end

    def _narrowing_words(self) -> None:
        """What would narrow, order or sum up a list, were there an argument for it."""
        wording = self.wording
        self._note(self._about_things("accounting.state"))
        for start, end in self._about_things("accounting.narrowing"):
            words = lang.pattern("references.filler").sub(" ", self._asked[start:end])
            unknown = [term for term in terms(words) if term not in wording.vocabulary and len(term) > 1]
            if unknown and len(unknown) == len(terms(words)) and not is_everyday(words.strip()):
                self._note([(start, end)])
        if wording.lists and not any(contract.returns.aggregates for contract in wording.route.contracts):
            self._note(self._cues("accounting.figure", self._asked))

    def _about_things(self, key: str) -> Iterator[Span]:
        pattern = _with_things(key, self.wording.title_words | self.wording.thing_words)
        for found in pattern.finditer(self._asked):
            span = found.span(found.lastindex or 0)
            if not self._is_its_own(self._asked[slice(*span)]):
                yield span

    def _cues(self, key: str, low: str) -> list[Span]:
        return [span for span in self.wording.cues_in(low, key) if not self._is_its_own(low[slice(*span)])]

    def _is_its_own(self, words: str) -> bool:
        """Whether the action's own description has these words, as "list the cheapest fares" does."""
        said = set(terms(words))
        return (
            bool(said - EMPTY_WORDS)
            and said - EMPTY_WORDS <= self.wording.described_by
            and (said <= self.wording.described_by or len(said) == 1)
        )

    def _is_left(self, span: Span) -> bool:
        """False for a value that was read, told as back-story, said twice, or given only to be replaced."""
        text, words = self.context.text, self.context.text.low[slice(*span)]
        if self._asked[slice(*span)] != words or self._is_its_own(words) or words in self._given:
            return False
        corrected = rx(rf"[^.!?。]{{0,6}}?\W(?:{lang.source('negation.correction')})").match(
            text.low, span[1]
        )
        replaced = lang.pattern("accounting.replaced").search(text.before(span[0], 16))
        return not (
            (corrected or (replaced and self.wording.route.writes))
            and any(c.start > span[0] for c in self._claims)
        )

    def _is_a_party(self, start: int, end: int) -> bool:
        """Whether a name is part of what is asked, and no greeting, signature or word of the action's."""
        text = self.context.text
        asks = any(
            p.start <= start < p.end and (p.mood == "asks" or len(self._pieces) == 1) for p in self._pieces
        )
        if not asks or all(
            is_everyday(w) or stem(w) in self.wording.asking for w in text.low[start:end].split()
        ):
            return False
        has_role = (
            lang.pattern("accounting.name_role").search(text.before(start, 12)) or text.after(end, 2) == "'s"
        )
        return bool(has_role) or not self._is_identified

    def _note(self, spans: Iterable[Span], role: WordRole | None = None, *, sure: bool = True) -> None:
        for span in spans:
            if self._taken.claim(*span):
                self._add(self.context.text.raw[slice(*span)], role, sure=sure)

    def _add(self, words: str, role: WordRole | None, *, sure: bool) -> None:
        words, account = " ".join(words.split())[:MAX_WORDS_CHARS].strip(" ,，"), self._account
        if any(contract.sensitive for contract in self.wording.route.contracts):
            # It may be a sensitive value that was mistyped.
            words = re.sub(r"\d", "*", words)
        if words and len(account.unused) + len(account.unresolved) < MAX_UNUSED:
            account.unused += [words] if sure and words not in account.unused else []
            account.unresolved |= {words: role} if role else {}

    @cached_property
    def _claims(self) -> list[ValueClaim]:
        return [c for slot, claims in self.settled.items() if slot.path[0] in self.target for c in claims]

    @cached_property
    def _given(self) -> set[str]:
        return {normalize(str(value)).low for value in scalars_in(dict(self.target))}

    @cached_property
    def _uses(self) -> list[VerbUse]:
        return uses_of(self.context.text, self.wording)

    @cached_property
    def _pieces(self) -> list[Piece]:
        return split_clauses(self.context.text.raw)

    @cached_property
    def _story(self) -> list[Span]:
        """The statements around a request: they explain it, and ask for nothing."""
        amounts = (claim.start for claim in self._claims if claim.slot.kind == "number")
        if any(start <= at < end for at in amounts for start, end in self._statements):
            # A story that has given one amount may hold the one that is meant.
            return []
        return self._statements if terms(blanked(self.context.text.low, self._statements)) else []

    @cached_property
    def _statements(self) -> list[Span]:
        """The pieces that tell something, and any reason that is given."""
        low, story, telling = self.context.text.low, [], False
        uses = self._uses if self.wording.route.writes else []
        ordered = [use.word[0] for use in uses if use.use == "order"]
        for piece in self._pieces:
            orders = any(piece.start <= at < piece.end for at in ordered)
            telling = not orders and (piece.mood == "tells" or (telling and piece.joint == "and"))
            if telling:
                story.append((piece.start, piece.end))
            elif reason := lang.pattern("references.reason").search(low, piece.start, piece.end):
                story.append((reason.start(), piece.end))
        return story

    @cached_property
    def _asked(self) -> str:
        """The clause without its values and its back-story."""
        return blanked(self.context.text.low, [*((c.start, c.end) for c in self._claims), *self._story])

    @cached_property
    def _missing(self) -> list[Slot]:
        missing = self.wording.route.missing(self.target)
        return [slot for slot in self.wording.form.slots if slot.path[0] in missing]

    @cached_property
    def _is_identified(self) -> bool:
        return not self._finds_rows and any(slot.path[0] in self.target for slot in self.wording.identifying)

    @cached_property
    def _finds_rows(self) -> bool:
        """Whether the planner will look for the row that is meant, or ask for it."""
        identifying = self.wording.identifying
        if self.wording.route.spec and self.wording.route.looks_up_rows:
            return not any(slot.path[0] in self.target for slot in identifying)
        return any(slot in identifying for slot in self._missing)

    @cached_property
    def _may_list(self) -> bool:
        """Whether it reads rows that further words could narrow."""
        wording = self.wording
        return (
            not wording.route.writes and not self._finds_rows and (wording.lists or not self._is_identified)
        )

    @cached_property
    def _role_of_value(self) -> WordRole | None:
        return "value" if any(slot not in self.wording.identifying for slot in self._missing) else None


@lru_cache(maxsize=1024)
def _with_things(key: str, things: frozenset[str]) -> re.Pattern[str]:
    # A stem may have lost its last letter, or changed it: "deliveri".
    stems = (thing[:-1] if thing.isascii() and len(thing) > 4 else thing for thing in things)
    return re.compile(lang.source(key).replace("THING", f"(?:{any_of(stems)})"), re.ASCII)
