"""Which actions a request asks for, and whether that is sure enough to act on."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from reach.catalog.catalog import Catalog
from reach.catalog.route import Route
from reach.types.intent import Decision
from reach.types.ranking import Ranker, RequestPart, RouteCandidate

# The chance of being wrong that is accepted in acting. `benchmarks.fit_routing` shows what each buys.
RISK_WITH_EXAMPLES = 0.28
# A description says less about where a capability ends, so its high confidences are less often right.
RISK_FROM_DESCRIPTION = 0.17
RISK_WHEN_AMBIGUOUS = 0.04
# A wrong read changes nothing; nobody sees a wrong unconfirmed write before it runs.
READ_ALLOWANCE = 1.5
UNCONFIRMED_WRITE_ALLOWANCE = 0.15
# A request to a route that looks up rows names one ("my massage") in words that the catalog cannot know, and
# that lowers its confidence. The rows then show whether it was meant. It holds only with no close rival.
ROW_ALLOWANCE = 1.75
CLOSE_RIVAL = 0.5
# If the options together are less likely than this, there is nothing worth asking about.
WORTH_ASKING = 0.3
MAX_OPTIONS = 3
# An option is named if it is at least this likely, as a share of the best.
WORTH_NAMING = 0.15
_VALUE = re.compile(r"""[A-Za-z0-9-]*\d[A-Za-z0-9-]*|(?<=\w )[A-Z][a-z]+|"[^"]+"|“[^”]+”""")


@dataclass(frozen=True, slots=True)
class RoutedClause:
    """A stretch of the request that asks for one action, with the story told around it."""

    text: str
    start: int
    end: int
    action: str
    confidence: float
    # What to put to the user if `action` is unsure: best first, `action` among them.
    options: tuple[RouteCandidate, ...]
    ambiguity: float = 0.0

    @property
    def in_scope(self) -> bool:
        """Whether its options together are worth asking about."""
        return max(self.confidence, sum(option.confidence for option in self.options)) >= WORTH_ASKING


@dataclass(frozen=True, slots=True)
class Routing:
    """The clauses of a request, and what to do about them."""

    decision: Decision
    # In the request's order. Out of scope, they are the best guesses, if there are any.
    clauses: tuple[RoutedClause, ...]
    # For `clarify`: the clause to ask about.
    unsure_at: int = 0
    # Beside clauses that are in scope: the stretches that ask for something that is not.
    unserved: tuple[str, ...] = ()


def route(text: str, catalog: Catalog, ranker: Ranker) -> Routing:
    """Cut a request into clauses, find the action of each, and decide."""
    parts = ranker.parts(text)
    clauses = [_clause(text, part) for part in parts if part.ranking.candidates]
    served = [clause for clause in clauses if clause.in_scope]
    if not served:
        return decide(clauses, catalog)
    starts = {clause.start for clause in served}
    unserved = tuple(text[part.start : part.end].strip() for part in parts if part.start not in starts)
    return replace(decide(_without_repeats(served, text), catalog), unserved=unserved)


def decide(clauses: Sequence[RoutedClause], catalog: Catalog) -> Routing:
    """The decision on these clauses; call it again after dropping or replacing some."""
    if not any(clause.in_scope for clause in clauses):
        return Routing("out_of_scope", tuple(clauses))
    for at, clause in enumerate(clauses):
        rival = max((option.confidence for option in clause.options if option.id != clause.action), default=0)
        contested = rival > CLOSE_RIVAL * clause.confidence
        if clause.confidence < confidence_needed(catalog.routes[clause.action], clause.ambiguity, contested):
            return Routing("clarify", tuple(clauses), at)
    return Routing("act", tuple(clauses))


def confidence_needed(route: Route, ambiguity: float, contested: bool = False) -> float:
    """How sure a clause must be for its route to be acted on."""
    usual = RISK_WITH_EXAMPLES if route.examples else RISK_FROM_DESCRIPTION
    risk = min(usual, RISK_WITH_EXAMPLES * math.pow(RISK_WHEN_AMBIGUOUS / RISK_WITH_EXAMPLES, ambiguity))
    if route.writes and not route.requires_confirmation:
        return 1 - risk * UNCONFIRMED_WRITE_ALLOWANCE
    if route.looks_up_rows and not contested:
        return 1 - risk * ROW_ALLOWANCE
    return 1 - risk * (1 if route.writes else READ_ALLOWANCE)


def _clause(text: str, part: RequestPart) -> RoutedClause:
    best, *others = part.ranking.candidates[:MAX_OPTIONS]
    options = (best, *(other for other in others if other.confidence >= WORTH_NAMING * best.confidence))
    words = text[part.start : part.end]
    return RoutedClause(
        words, part.start, part.end, best.id, best.confidence, options, part.ranking.ambiguity
    )


def _without_repeats(clauses: Sequence[RoutedClause], text: str) -> list[RoutedClause]:
    """Saying a thing twice asks for it once, unless each time names values of its own."""
    kept: list[RoutedClause] = []
    for clause in clauses:
        twin = next((at for at, other in enumerate(kept) if _repeats(clause, other)), None)
        if twin is None:
            kept.append(clause)
            continue
        surer = max(kept[twin], clause, key=lambda one: one.confidence)
        if twin == len(kept) - 1:
            start = kept[twin].start
            surer = replace(surer, text=text[start : clause.end], start=start, end=clause.end)
        kept[twin] = surer
    return kept


def _repeats(clause: RoutedClause, other: RoutedClause) -> bool:
    if clause.action != other.action:
        return False
    values, others = set(_VALUE.findall(clause.text)), set(_VALUE.findall(other.text))
    return not (values - others and others - values)
