"""A saved run, and what has changed since it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pydantic import BaseModel, ValidationError

from reach.errors import InputError
from reach.tuning.evaluation.verdict import CaseVerdict

FORMAT = 1
MAX_FALL_POINTS = 3


class CaseResult(BaseModel):
    """One case of a run."""

    text: str
    expected: list[str]
    got: str
    exact: bool
    wrong_arguments: list[str]


class Baseline(BaseModel):
    """A run, as it is saved."""

    format: int
    cases: list[CaseResult]


@dataclass(frozen=True)
class CaseChange:
    """A case that goes differently in two runs."""

    text: str
    expected: list[str]
    before: str
    after: str


@dataclass(frozen=True)
class BaselineDiff:
    """Two runs, over the cases that both have: adding hard ones or dropping failing ones moves nothing."""

    compared: int
    exact_before: float
    exact_after: float
    regressed: bool
    broken: list[CaseChange]
    fixed: list[CaseChange]
    # Right or wrong as before, but in another way, or with other arguments.
    moved: list[CaseChange]
    added: int
    removed: int


def snapshot(verdicts: Sequence[CaseVerdict]) -> Baseline:
    """Reduce verdicts to what a baseline keeps."""
    entries = [
        CaseResult(
            text=v.text, expected=v.expected, got=v.got, exact=v.exact, wrong_arguments=v.wrong_arguments
        )
        for v in verdicts
    ]
    return Baseline(format=FORMAT, cases=entries)


def save_baseline(baseline: Baseline, path: Path) -> None:
    """Write a case a line, so that a baseline under version control has readable diffs."""
    cases = ",\n".join(entry.model_dump_json() for entry in baseline.cases)
    path.write_text(f'{{"format": {baseline.format}, "cases": [\n{cases}\n]}}\n', "utf-8")


def load_baseline(path: Path) -> Baseline:
    """Read a baseline, or raise `InputError`."""
    try:
        baseline = Baseline.model_validate_json(path.read_bytes())
    except ValidationError:
        raise InputError(
            f"{path} is not a baseline that this release saved with `reach eval --save`."
        ) from None
    if baseline.format != FORMAT:
        raise InputError(
            f"{path} has format {baseline.format}, and this release reads {FORMAT}. Upgrade agent-reach."
        )
    return baseline


def compare(before: Baseline, after: Baseline) -> BaselineDiff:
    """Find what broke, was fixed or moved."""
    old, new = _by_text(before), _by_text(after)
    pairs = [(old[key], entry) for key, entry in new.items() if key in old]
    was, now = sum(a.exact for a, _ in pairs), sum(b.exact for _, b in pairs)

    def changes(exact_before: bool, exact_after: bool) -> list[CaseChange]:
        found = ((a, b) for a, b in pairs if (a.exact, b.exact) == (exact_before, exact_after) and a != b)
        return [CaseChange(b.text, b.expected, _outcome(a), _outcome(b)) for a, b in found]

    return BaselineDiff(
        compared=len(pairs),
        exact_before=was / max(len(pairs), 1),
        exact_after=now / max(len(pairs), 1),
        regressed=was > now and (was - now) * 100 >= MAX_FALL_POINTS * len(pairs),
        broken=changes(True, False),
        fixed=changes(False, True),
        moved=changes(True, True) + changes(False, False),
        added=len(new) - len(pairs),
        removed=len(old) - len(pairs),
    )


def _outcome(entry: CaseResult) -> str:
    return f"{entry.got} (wrong: {', '.join(entry.wrong_arguments)})" if entry.wrong_arguments else entry.got


def _by_text(baseline: Baseline) -> dict[tuple[str, int], CaseResult]:
    seen, entries = Counter[str](), {}
    for entry in baseline.cases:
        seen[entry.text] += 1
        entries[entry.text, seen[entry.text]] = entry
    return entries
