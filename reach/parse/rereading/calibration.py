"""From the network's odds and the rules' own view to how likely an outcome is to be what was meant.

The network learns mostly from jobs that the rules were mended on, so it is too sure. These few weights are
fitted only on systems that the network has not seen, and that the rules were hardly mended on.
"""

import json
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from reach.parse.rereading.candidates import Candidate
from reach.parse.rereading.network import Floats
from reach.parse.tasks.confidence import confidence_by_signs

FITTED = Path(__file__).with_name("calibration.json")
MAX_FINALISTS = 3


class Summary(NamedTuple):
    """What the rules know of a candidate."""

    # Candidates with the same number come to the same answer, or the same calls.
    effect: int
    is_chosen: bool
    # It leaves no word unused, and rests on the catalog's words or on rows.
    is_clean: bool
    writes: bool
    asks_which: bool
    score: float
    by_signs: float


def summaries_of(candidates: Sequence[Candidate], *, has_a_choice: bool) -> list[Summary]:
    """If the rules have made a choice, it is the first."""
    effects = list(dict.fromkeys(candidate.trial.effect for candidate in candidates))
    return [
        Summary(
            effects.index(each.trial.effect),
            has_a_choice and not place,
            each.reading.is_clean and all(item.role for item in each.reading.frame.items),
            bool(each.reading.task.verb),
            each.trial.state == "several",
            each.reading.score,
            confidence_by_signs(each.signs),
        )
        for place, each in enumerate(candidates)
    ]


def finalists(summaries: Sequence[Summary], odds: Floats) -> Iterator[tuple[int, dict[str, float]]]:
    """For the likeliest effects, and that of the rules' choice: a candidate, and the evidence for it."""
    effects, top = np.array([each.effect for each in summaries]), max(odds.max(), 0)
    powers = np.exp(odds - top)
    shares = np.bincount(effects, powers) / (powers.sum() + np.exp(-top))
    choice = summaries[0] if summaries[0].is_chosen else None
    best_score = max(each.score for each in summaries)
    for effect in dict.fromkeys([*np.argsort(-shares)[:MAX_FINALISTS], *([choice.effect] if choice else ())]):
        alike = [each for each in summaries if each.effect == effect]
        place = int(np.where(effects == effect, odds, -np.inf).argmax())
        agrees = bool(choice and choice.effect == effect)
        stands = bool(choice and choice.is_clean)
        own = summaries[0 if agrees and stands else place]
        evidence = {
            "bias": 1,
            "share": _log_odds(shares[effect]),
            "odds": float(np.clip(odds[place], -8, 8)),
            "best_rival": _log_odds(np.delete(shares, effect).max(initial=0)),
            "chosen": agrees,
            "chosen_and_clean": agrees and stands,
            "against_a_clean_choice": stands and not agrees,
            "against_signs": _log_odds(summaries[0].by_signs) * (stands and not agrees),
            "signs_if_clean": _log_odds(own.by_signs) * own.is_clean,
            "signs_if_not": _log_odds(own.by_signs) * (not own.is_clean),
            "clean": own.is_clean,
            "behind": max(max(each.score for each in alike) - best_score, -3),
            "asks_which": own.asks_which,
        }
        kind = "order" if own.writes else "question"
        yield 0 if agrees and stands else place, {f"{kind}.{name}": float(x) for name, x in evidence.items()}


def confidence_from(evidence: dict[str, float], weights: dict[str, float]) -> float:
    """A logistic regression."""
    return float(1 / (1 + np.exp(-sum(weights[name] * value for name, value in evidence.items()))))


@cache
def fitted_weights() -> dict[str, float]:
    """The weight of each piece of evidence."""
    return dict(json.loads(FITTED.read_bytes()))


def _log_odds(share: float) -> float:
    return float(np.log((share + 1e-3) / (1 - share + 1e-3)))
