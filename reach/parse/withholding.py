"""Route what a request asks for, leaving out what it forbids, takes back or only asks about."""

from dataclasses import dataclass, field, replace
from typing import Literal

from reach import lang
from reach.catalog.catalog import Catalog
from reach.lang.patterns import composed
from reach.parse.arguments.slots import EMPTY_WORDS
from reach.parse.corrections import asks_anew, with_corrections
from reach.parse.negation import NegatedSpan, find_questions, find_refusals
from reach.parse.orders import VerbUse, orders_nothing, uses_of
from reach.parse.route import RoutedClause, Routing, decide, route
from reach.parse.values.normalized import NormalizedText, blanked, normalize, rx
from reach.parse.values.vocabulary import RECORDS, VERBS
from reach.parse.wording import RouteWording, wording_of
from reach.types.ranking import Ranker
from reach.words import terms

# Each stretch costs one ranking. Past this many, refusals are left out unranked.
MAX_RANKED = 4
# Below this, a forbidden stretch is about nothing in the catalog.
LIKELY = 0.3


@dataclass
class AffirmedRequest:
    """A request, less its withheld stretches."""

    text: NormalizedText
    catalog: Catalog
    # Each stretch, and the action that it names.
    withheld: list[tuple[NegatedSpan, str | None]] = field(default_factory=list)

    @property
    def actions(self) -> list[str]:
        """The actions that were named and not asked for."""
        return list(dict.fromkeys(action for _, action in self.withheld if action))

    @property
    def rest(self) -> str:
        """The request with its withheld stretches blanked."""
        return blanked(self.text.raw, [(negated.start, negated.end) for negated, _ in self.withheld])


def route_asked(text: NormalizedText, catalog: Catalog, ranker: Ranker) -> tuple[Routing, AffirmedRequest]:
    """The routing of what a request asks for, and what was left out of it."""
    asked = AffirmedRequest(text, catalog)
    _withhold_refusals(asked, ranker)
    routing = _route_rest(asked, ranker)
    if routing.decision != "out_of_scope" and _withhold_questions(asked, _with_state_reads(routing, catalog)):
        routing = _route_rest(asked, ranker)
    return _with_state_reads(routing, catalog), asked


def _with_state_reads(routing: Routing, catalog: Catalog) -> Routing:
    """Answer "is it cancelled?" and "show my cancelled orders" by a read, in place of the write."""
    clauses = [_as_a_read(clause, catalog) for clause in routing.clauses]
    if routing.decision == "out_of_scope" or clauses == list(routing.clauses):
        return routing
    return replace(decide(clauses, catalog), unserved=routing.unserved)


def _as_a_read(clause: RoutedClause, catalog: Catalog) -> RoutedClause:
    wording = wording_of(catalog, clause.action)
    if not (wording.route.writes and wording.runs_here):
        return clause
    uses = uses_of(normalize(clause.text), wording)
    asking = (
        [] if any(use.use == "order" for use in uses) else [u for u in uses if u.use in ("state", "rows")]
    )
    if asking:
        read = _read_for(wording, asking[0], clause, catalog)
    else:
        reads = (option.id for option in clause.options if not catalog.routes[option.id].writes)
        read = next(reads, None) if _orders_nothing(wording, clause, "asks_only") else None
    if read is None:
        return clause
    confidence = sum(option.confidence for option in clause.options if option.id in (read, clause.action))
    # The state is part of a question about many rows, and only the answer to one about a single row.
    text = blanked(clause.text, [use.word for use in asking if use.use == "state"])
    options = (clause.options[0]._replace(id=read, confidence=confidence),)
    return replace(clause, action=read, text=text, confidence=confidence, options=options)


def _read_for(wording: RouteWording, use: VerbUse, clause: RoutedClause, catalog: Catalog) -> str | None:
    """The read that shows what a write has done: one that it names, one of its family, or its lookup."""
    write = next(contract for contract in wording.route.contracts if contract.writes)
    named = [read.capability for read in (write.settle, write.snapshot) if read]
    lookups = [lookup.capability for lookup in write.lookup.values()]
    prefix = write.id.rpartition(".")[0]
    family = [id for id in catalog.capabilities if prefix and id.rpartition(".")[0] == prefix]
    rivals = [option.id for option in clause.options]
    reads = [
        id
        for id in (*named, *family, *rivals, *lookups)
        if id in catalog.routes and not catalog.routes[id].writes and wording_of(catalog, id).runs_here
    ]
    naming = {slot.path for slot in wording.identifying}

    def suits(id: str) -> bool:
        read = wording_of(catalog, id)
        return read.lists if use.use == "rows" else any(slot.path in naming for slot in read.identifying)

    return next(iter([*filter(suits, reads), *reads]), None)


def _withhold_refusals(asked: AffirmedRequest, ranker: Ranker) -> None:
    position = 0
    for count, negated in enumerate(find_refusals(asked.text)):
        if negated.head < position:
            continue
        if count >= MAX_RANKED:
            asked.withheld.append((negated, None))
        elif action := _refused_action(asked, negated, ranker):
            asked.withheld.append((negated, action))
            position = negated.end


def _refused_action(asked: AffirmedRequest, negated: NegatedSpan, ranker: Ranker) -> str | None:
    words = asked.text.raw[negated.head : negated.end]
    if negated.kind == "retracts" and not asks_anew(asked.text.low[negated.end :]):
        return None
    # "I don't want it any more" declines a thing, not an action.
    head = [term for term in terms(words) if term not in EMPTY_WORDS][: 2 if words.isascii() else 14]
    candidates = ranker.rank(words).candidates[:3] if head else ()
    for candidate in sorted(candidates, key=lambda each: not asked.catalog.routes[each.id].writes):
        wording = wording_of(asked.catalog, candidate.id)
        # "Stop recording" may be the action's very name.
        is_its_name = not wording.title_words.isdisjoint(terms(asked.text.low[negated.start : negated.head]))
        if is_its_name or (
            negated.kind != "retracts" and wording.has_example(lambda e: _refuses_alike(e, head))
        ):
            return None
        named = _names_the_action(wording, negated, words, head)
        likely = negated.kind != "declines" and candidate.confidence >= LIKELY and wording.route.writes
        if (named and candidate.confidence >= candidates[0].confidence / 4) or (
            likely and wording.does_something
        ):
            return candidate.id
    return None


def _names_the_action(wording: RouteWording, negated: NegatedSpan, words: str, head: list[str]) -> bool:
    if negated.kind == "retracts":
        return wording.is_named_in(words)
    if negated.kind == "declines" and not (
        wording.route.writes and (wording.does_something or _opens_with_a_verb(words))
    ):
        return False
    if not words.isascii():
        # The verb comes first, unless a particle puts its object before it.
        return not wording.action_words.isdisjoint(
            head if lang.pattern("negation.object_first").search(words[:3]) else head[:4]
        )
    # In "I don't want the order" the word names the thing that the action would be done to.
    a_thing = (
        negated.kind == "declines"
        and lang.pattern("negation.determiner").match(words.lower())
        and head[0] in RECORDS
    )
    return not a_thing and not wording.action_words.isdisjoint(
        head[: 2 if head[0] in VERBS or negated.kind == "declines" else 1]
    )


def _opens_with_a_verb(words: str) -> bool:
    return any(term in VERBS for term in terms(words)[:1])


def _refuses_alike(example: NormalizedText, head: list[str]) -> bool:
    """A route may be asked for in the negative: "don't send me any more emails"."""
    return any(
        head[0] in terms(example.low[negated.head : negated.end])[:3] for negated in find_refusals(example)
    )


def _withhold_questions(asked: AffirmedRequest, routing: Routing) -> bool:
    known, text = len(asked.withheld), normalize(asked.rest)
    for clause in routing.clauses:
        wording = wording_of(asked.catalog, clause.action)
        if wording.route.writes:
            # A question may reach past the clause: "If I cancel, will I be charged?"
            questions = (q for q in find_questions(text) if q.start < clause.end and clause.start < q.end)
            spans = [q for q in questions if _only_asks_about(wording, q, text, clause)]
            asked.withheld += [(span, clause.action) for span in spans or _mentions(wording, clause)]
    return len(asked.withheld) > known


def _mentions(wording: RouteWording, clause: RoutedClause) -> list[NegatedSpan]:
    """The phrases that have the action's verb, if none of them orders it."""
    if not wording.runs_here:
        return []
    if _orders_nothing(wording, clause, "asks_only") or _orders_nothing(wording, clause, "tells_only"):
        return [NegatedSpan("mentions", clause.start, clause.start, clause.end)]
    uses = uses_of(normalize(clause.text), wording)
    if any(use.use in ("order", "doubted") for use in uses):
        return []
    # A team's example shows that a statement is how this is asked for: "I moved house".
    said = {clause.text[slice(*use.word)].lower() for use in uses if use.use == "mention"}
    if said and wording.has_example(lambda example: _only_mentions(example, wording, said)):
        return []
    starts = ((clause.start + use.start, clause.start + use.end) for use in uses)
    return [NegatedSpan("mentions", start, start, end) for start, end in starts]


def _orders_nothing(
    wording: RouteWording, clause: RoutedClause, way: Literal["asks_only", "tells_only"]
) -> bool:
    """Whether the clause only asks or tells, unless the team's examples ask for the write in that way."""
    low = normalize(clause.text).low
    return orders_nothing(low, way) and not wording.has_example(lambda e: orders_nothing(e.low, way))


def _only_mentions(example: NormalizedText, wording: RouteWording, words: set[str]) -> bool:
    uses = uses_of(example, wording)
    return bool(uses) and all(use.use == "mention" and example.low[slice(*use.word)] in words for use in uses)


def _only_asks_about(
    wording: RouteWording, question: NegatedSpan, text: NormalizedText, clause: RoutedClause
) -> bool:
    words = text.low[question.start : question.end]
    named = wording.is_named_in(words)
    if question.kind == "denies":
        verb = text.low[question.head : question.end].partition(" ")[0]
        return wording.does_something and wording.is_named_in(verb, verb_only=True)
    if question.kind == "wonders":
        # "Can I get a refund?" is a polite order, and the confirmation makes sure of it.
        return named and not wording.route.requires_confirmation
    if not named and wording.is_named_in(clause.text):
        return False
    if not wording.does_something:
        asked_so = wording.has_example(lambda example: any(find_questions(example)))
        return (
            bool(lang.pattern("negation.what_happens").search(words))
            and _supposes_it(wording, words)
            and not asked_so
        )
    if question.kind == "supposes":
        return wording.runs_here or _supposes_it(wording, words)
    opening = words.split()[:2]
    if (
        wording.has_example(lambda example: example.low.split()[:2] == opening)
        and wording.route.requires_confirmation
    ):
        return False
    return wording.runs_here or (_acts_on_a_record(wording) and wording.is_named_in(words, verb_only=True))


def _supposes_it(wording: RouteWording, words: str) -> bool:
    supposed = lang.pattern("negation.supposed_verb").search(words)
    return wording.is_named_in(
        supposed[supposed.lastindex or 0] if supposed else "" if words.isascii() else words
    )


def _acts_on_a_record(wording: RouteWording) -> bool:
    return bool(wording.form.of("identifier"))


def _route_rest(asked: AffirmedRequest, ranker: Ranker) -> Routing:
    if not asked.withheld:
        return with_corrections(route(asked.text.raw, asked.catalog, ranker), asked.text, asked.catalog)
    rest = asked.rest
    words = terms(composed(r"[A-Za-z-]{0,20}\d[!-~]*|<negation.record>").sub(" ", rest))
    if all(term in EMPTY_WORDS - set(lang.words("negation.asking_words")) for term in words):
        return decide((), asked.catalog)
    routed = with_corrections(route(rest, asked.catalog, ranker), normalize(rest), asked.catalog)
    clauses = [kept for clause in routed.clauses if (kept := _still_asked(clause, asked))]
    routing = replace(decide(clauses, asked.catalog), unserved=routed.unserved)
    return routing if routing.decision == "act" else _with_its_object(asked, ranker) or routing


def _with_its_object(asked: AffirmedRequest, ranker: Ranker) -> Routing | None:
    """Route "only check its status" again, beside the id that was left out with "don't cancel"."""
    rest, negated = asked.rest, asked.withheld[0][0]
    code = rx(r"[A-Za-z-]{0,20}\d{3}[\w-]*").search(asked.text.plain[: negated.end], negated.head)
    if not code or not lang.pattern("negation.about_it").search(rest.lower()):
        return None
    routing = route(rest[: code.start()] + code[0] + rest[code.end() :], asked.catalog, ranker)
    if routing.decision != "act" or any(asked.catalog.routes[c.action].writes for c in routing.clauses):
        return None
    return replace(routing, clauses=tuple(replace(c, text=rest[c.start : c.end]) for c in routing.clauses))


def _still_asked(clause: RoutedClause, asked: AffirmedRequest) -> RoutedClause | None:
    """The words around a withheld action often sound like it: "Don't cancel. I changed my mind."."""
    options = tuple(o for o in clause.options if _may_stand(o.id, clause.text, asked))
    if not _may_stand(clause.action, clause.text, asked) or _is_topic_of_a_refusal(clause, asked):
        return None
    return replace(clause, options=options)


def _is_topic_of_a_refusal(clause: RoutedClause, asked: AffirmedRequest) -> bool:
    """Whether a write's words lead straight into a refusal, as where an object stands before "don't"."""
    wording, rest = wording_of(asked.catalog, clause.action), asked.rest
    return wording.route.writes and any(
        negated.kind in ("forbids", "declines")
        and clause.start < negated.start <= clause.end
        and rest[negated.start - 1].isalnum()
        and asked.text.low[negated.start].isalnum()
        and not wording.is_named_in(rest[negated.end : clause.end])
        for negated, _ in asked.withheld
    )


def _may_stand(action: str, words: str, asked: AffirmedRequest) -> bool:
    wording = wording_of(asked.catalog, action)
    if not wording.route.writes:
        return True
    kinds = {negated.kind for negated, named in asked.withheld if named == action}
    if kinds & {"forbids", "declines"}:
        another = lang.pattern("negation.another_instead").search(normalize(words).low)
        return wording.is_named_in(words, verb_only=True) and bool(another)
    return wording.is_named_in(words) or (
        not kinds and bool(lang.pattern("negation.wish").search(words.lower()))
    )
