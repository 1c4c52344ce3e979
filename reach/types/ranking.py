"""How the parser sees the index."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Protocol


class RouteCandidate(NamedTuple):
    """A route that a text may ask for."""

    id: str
    # Log-odds against "none of these". Comparable within one ranking only.
    score: float
    # The calibrated probability that the text asks for this route.
    confidence: float


@dataclass(frozen=True)
class Ranking:
    """The routes that a text may ask for."""

    # The best few routes, best first; none if the catalog is empty or the text has nothing to match.
    candidates: tuple[RouteCandidate, ...]
    # From 0 to 1: how likely the catalog is to hold routes that cannot be told apart.
    ambiguity: float = 0.0

    @property
    def confidence(self) -> float:
        """The probability of the best candidate."""
        return self.candidates[0].confidence if self.candidates else 0.0

    @cached_property
    def in_scope(self) -> float:
        """The probability that the text asks for any of the candidates."""
        return sum(candidate.confidence for candidate in self.candidates)


@dataclass(frozen=True, slots=True)
class RequestPart:
    """A stretch of a request that asks for one thing."""

    start: int
    end: int
    ranking: Ranking


class Ranker(Protocol):
    """Ranks every route, whether or not the caller may use it."""

    def rank(self, text: str) -> Ranking:
        """The text as one request."""
        ...

    def parts(self, text: str) -> tuple[RequestPart, ...]:
        """The text as one request or several, in order."""
        ...
