"""Whether the pieces of a request ask for one thing or several."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import get_args

import numpy as np

from reach import lang
from reach.clauses import Connective, Piece, PieceMood, is_order, split_clauses
from reach.retrieve.ranking.features import JOINT
from reach.retrieve.ranking.network import Network
from reach.retrieve.ranking.postings import Floats
from reach.retrieve.ranking.read_write_prior import opening_verb
from reach.retrieve.ranking.terms import bag_of
from reach.text import count_tokens
from reach.types.ranking import Ranking, RouteCandidate

MAX_PIECES = 12
# Up to this many tokens a text is cheap to encode twice: in pieces, and whole.
SHORT_TOKENS = 36
# The most that the asking piece of a clause counts for, against the whole clause.
FOCUS = 0.5
_WORD_JOINTS = ("and", "comma_and", "sequel")


@dataclass(frozen=True, slots=True)
class RankedClause:
    """A piece, and how it ranks alone."""

    piece: Piece
    text: str
    ranking: Ranking


def pieces_of(text: str) -> list[Piece]:
    """The pieces worth ranking alone. One that can hardly be a request joins the one before."""
    short = count_tokens(text) <= SHORT_TOKENS
    pieces: list[Piece] = []
    for piece in split_clauses(text):
        if pieces and (len(pieces) == MAX_PIECES or _is_dependent(text, pieces[-1], piece, short)):
            last = pieces[-1]
            mood = piece.mood if piece.mood == "asks" or _is_fragment(text, last) else last.mood
            pieces[-1] = replace(last, end=piece.end, mood=mood)
        else:
            pieces.append(piece)
    return pieces


def _is_dependent(text: str, before: Piece, piece: Piece, short: bool) -> bool:
    if _is_fragment(text, piece) or _is_fragment(text, before):
        return True
    if piece.joint in ("stop", "sequel") or piece.mood == "asks":
        return False
    return not short or (piece.joint == "comma" and piece.mood == "trails")


def _is_fragment(text: str, piece: Piece) -> bool:
    words = text[piece.start : piece.end]
    return len(words.split()) < 2 if words.isascii() else len(words) < 2


def joint_inputs(
    clauses: Sequence[RankedClause], similarity: Callable[[str, str], float], routes: int
) -> Floats:
    """The measures of each joint. `similarity` compares two routes."""
    lines = []
    for at in range(1, len(clauses)):
        left, right = clauses[at - 1], clauses[at]
        before, after = (max(side, key=_in_scope_odds) for side in (clauses[:at], clauses[at:]))
        alike = _best_alike(left.ranking, right.ranking, similarity)
        sides = {"left": left, "right": right}
        measures = {
            **{f"joint_{joint}": right.piece.joint == joint for joint in get_args(Connective)},
            **{
                f"{name}_{mood}": side.piece.mood == mood
                for name, side in sides.items()
                for mood in get_args(PieceMood)
            },
            "asks_before": any(one.piece.mood == "asks" for one in clauses[:at]),
            "asks_after": any(one.piece.mood == "asks" for one in clauses[at:]),
            **{f"{name}_length": math.log(min(count_tokens(side.text), 20)) for name, side in sides.items()},
            **{f"{name}_in_scope": _in_scope_odds(side) for name, side in sides.items()},
            "before_in_scope": _in_scope_odds(before),
            "after_in_scope": _in_scope_odds(after),
            **{f"{name}_confidence": side.ranking.confidence for name, side in sides.items()},
            "agreement": _agreement(left.ranking, right.ranking),
            "wide_agreement": _agreement(before.ranking, after.ranking),
            "best_alike": alike,
            "refers_back": bool(lang.pattern("retrieval.refers_back").search(right.text)),
            "other_script": not right.text.isascii(),
            "both_ask": left.piece.mood == right.piece.mood == "asks",
            **{f"{name}_orders": is_order(side.text) for name, side in sides.items()},
            "least_in_scope": min(_in_scope_odds(before), _in_scope_odds(after)),
            "sure_and_unlike": min(left.ranking.confidence, right.ranking.confidence) * (1 - alike),
            # In a large catalog every fragment matches something.
            "routes": math.log(min(routes, 5000)),
        }
        lines.append([measures[name] for name in JOINT])
    return np.array(lines, np.float64)


def groups_of(clauses: Sequence[RankedClause], inputs: Floats, network: Network) -> list[range]:
    """Runs of pieces, one for each thing asked. A run that only tells a story joins the next, or the last."""
    cuts = [
        at
        for at, odds in enumerate(network(inputs).tolist(), 1)
        if odds > 0 or _plainly_two(clauses[at - 1], clauses[at])
    ]
    groups: list[range] = []
    start = 0
    for end in (*cuts, len(clauses)):
        if any(map(_may_ask, clauses[start:end])) or (
            end < len(clauses) and clauses[end].piece.joint == "sequel"
        ):
            groups.append(range(start, end))
            start = end
    last = groups.pop().start if groups else 0
    return [*groups, range(last, len(clauses))]


def _plainly_two(left: RankedClause, right: RankedClause) -> bool:
    """Two requests for different things, joined by a word. Neither may be dropped in silence."""
    if not (left.piece.mood == right.piece.mood == "asks" and right.piece.joint in _WORD_JOINTS):
        return False
    if left.ranking.confidence <= 0.5:
        return False
    if right.ranking.confidence < 0.4:
        # "And tell me the details" is no request of its own; "and book me a flight" is.
        stands_alone = right.piece.joint == "sequel" or opening_verb(bag_of(right.text).words)
        return bool(stands_alone) and not lang.pattern("retrieval.refers_back").search(right.text)
    return right.ranking.confidence > 0.5 and _agreement(left.ranking, right.ranking) < 0.2


def with_focus(whole: Ranking, clauses: Sequence[RankedClause]) -> Ranking:
    """Weigh the piece that asks above the story, as in "it is too noisy, I want to return it"."""
    asking = [one.ranking for one in clauses if one.piece.mood == "asks"]
    if len(asking) != 1 or not whole.candidates:
        return whole
    if asking[0].confidence <= whole.confidence:
        return whole
    share = FOCUS * asking[0].confidence ** 2
    chances = {found.id: (1 - share) * found.confidence for found in whole.candidates}
    for found in asking[0].candidates:
        chances[found.id] = chances.get(found.id, 0) + share * found.confidence
    none = max(1 - sum(chances.values()), 1e-9)
    mixed = [
        RouteCandidate(id, math.log(max(chance, 1e-30) / none), chance) for id, chance in chances.items()
    ]
    return replace(whole, candidates=tuple(sorted(mixed, key=lambda found: -found.score)))


def _may_ask(clause: RankedClause) -> bool:
    if clause.piece.mood == "asks" or clause.piece.joint in _WORD_JOINTS:
        return True
    return clause.piece.mood == "unknown" and clause.text.isascii()


def _in_scope_odds(clause: RankedClause) -> float:
    """The log-odds that the piece alone is in scope, kept within bounds."""
    chance = clause.ranking.in_scope
    return math.log((chance + 0.01) / (1.01 - chance))


def _agreement(first: Ranking, second: Ranking) -> float:
    """1 if the two rank the routes alike, 0 if they share none."""
    chances = {candidate.id: candidate.confidence for candidate in first.candidates}
    shared = sum(math.sqrt(chances.get(other.id, 0) * other.confidence) for other in second.candidates)
    return shared / max(math.sqrt(first.in_scope * second.in_scope), 1e-9)


def _best_alike(first: Ranking, second: Ranking, similarity: Callable[[str, str], float]) -> float:
    if not first.candidates or not second.candidates:
        return 1.0
    return similarity(first.candidates[0].id, second.candidates[0].id)
