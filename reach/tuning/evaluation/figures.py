"""What a run of cases adds up to."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean

from reach.tuning.evaluation.verdict import CaseVerdict

BINS = 10
WORST = 10
ASKED, NOTHING = "(asked)", "(out of scope)"


@dataclass(frozen=True)
class Confusion:
    """One route that is taken for another."""

    expected: str
    got: str
    count: int
    example: str


@dataclass(frozen=True)
class Bin:
    """First guesses of about one confidence, and how often they were right."""

    confidence: float
    accuracy: float
    count: int


@dataclass(frozen=True)
class Figures:
    """A run's scores. Each share is None where no case bears on it."""

    cases: int
    exact: float | None
    same_set: float | None
    partial: float | None
    # Of the cases in scope: the first guess was expected, whether or not it was acted on.
    first_guess: float | None
    argument_precision: float | None
    argument_recall: float | None
    # Of the cases in scope: it asked, or said that the request was out of scope.
    abstained: float | None
    # Of the cases out of scope: it did not act.
    left_alone: float | None
    # Of the cases acted on: no action was unexpected.
    precision: float | None
    calibration_error: float | None
    reliability: list[Bin]
    confusions: list[Confusion]


def figures_of(verdicts: Sequence[CaseVerdict]) -> Figures:
    """Add up a run."""
    inside = [verdict for verdict in verdicts if verdict.expected]
    bins = _reliability(verdicts)
    gaps = sum(abs(bin.confidence - bin.accuracy) * bin.count for bin in bins)
    return Figures(
        cases=len(verdicts),
        exact=_share(v.exact for v in verdicts),
        same_set=_share(v.same_set for v in verdicts),
        partial=_share(v.partial for v in verdicts),
        first_guess=_share(v.guess in v.expected for v in inside),
        argument_precision=_ratio(
            sum(v.arguments_right for v in inside), sum(v.arguments_given for v in inside)
        ),
        argument_recall=_ratio(sum(v.needed_found for v in inside), sum(v.needed for v in inside)),
        abstained=_share(not v.acted for v in inside),
        left_alone=_share(not v.acted for v in verdicts if not v.expected and _is_routed(v)),
        precision=_share(set(v.acted) <= set(v.expected) for v in verdicts if v.acted),
        calibration_error=_ratio(gaps, sum(bin.count for bin in bins)),
        reliability=bins,
        confusions=_confusions(verdicts),
    )


def _is_routed(verdict: CaseVerdict) -> bool:
    """Whether the case says where its request should go. A conversation may check only what came of it."""
    return verdict.case.conversation[0].expect is not None


def _ratio(part: float, whole: float) -> float | None:
    return round(part / whole, 4) if whole else None


def _share(marks: Iterable[bool]) -> float | None:
    marks = list(marks)
    return _ratio(sum(marks), len(marks))


def _reliability(verdicts: Sequence[CaseVerdict]) -> list[Bin]:
    bins: dict[int, list[tuple[float, bool]]] = {}
    for verdict in verdicts:
        # Such a case says nothing of the capabilities that it did not offer.
        if verdict.confidence is not None and (
            verdict.expected or (verdict.case.offered is None and _is_routed(verdict))
        ):
            guess = verdict.confidence, verdict.guess in verdict.expected
            bins.setdefault(min(int(verdict.confidence * BINS), BINS - 1), []).append(guess)
    return [
        Bin(round(fmean(c for c, _ in found), 4), round(fmean(right for _, right in found), 4), len(found))
        for _, found in sorted(bins.items())
    ]


def pair_of(verdict: CaseVerdict) -> tuple[str, str]:
    """Its cell in a confusion matrix: the first action that it missed, and what it did in its place."""
    missed = [action for action in verdict.expected if action not in verdict.acted]
    extra = [action for action in verdict.acted if action not in verdict.expected]
    expected = (missed or verdict.expected or [NOTHING])[0]
    if verdict.same_set:
        return expected, expected
    if not verdict.acted and verdict.decision == "clarify":
        return expected, ASKED if verdict.guess in verdict.expected else verdict.guess or ASKED
    return expected, (extra or [NOTHING])[0]


def _confusions(verdicts: Sequence[CaseVerdict]) -> list[Confusion]:
    wrong = [verdict for verdict in verdicts if not verdict.same_set]
    examples = {pair_of(verdict): verdict.text for verdict in reversed(wrong)}
    counts = Counter(pair for pair in map(pair_of, wrong) if pair[1] != ASKED)
    return [Confusion(*pair, count, examples[pair]) for pair, count in counts.most_common(WORST)]
