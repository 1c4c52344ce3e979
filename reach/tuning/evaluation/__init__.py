"""Score a catalog on regression cases, and compare one run with another."""

from reach.tuning.evaluation.baseline import BaselineDiff, compare, load_baseline, save_baseline, snapshot
from reach.tuning.evaluation.case_files import cases_of, read_cases
from reach.tuning.evaluation.figures import Figures, figures_of
from reach.tuning.evaluation.runner import evaluate

__all__ = [
    "BaselineDiff",
    "Figures",
    "cases_of",
    "compare",
    "evaluate",
    "figures_of",
    "load_baseline",
    "read_cases",
    "save_baseline",
    "snapshot",
]
