"""A run as one HTML page that needs nothing else."""

from collections import Counter
from collections.abc import Sequence

from jinja2 import Environment, PackageLoader

from reach.tuning.evaluation.baseline import BaselineDiff
from reach.tuning.evaluation.figures import ASKED, NOTHING, Figures, pair_of
from reach.tuning.evaluation.verdict import CaseVerdict

MATRIX_SIDE = 24
MISSES_SHOWN = 500
OTHERS = "(others)"


def html_report(
    name: str, verdicts: Sequence[CaseVerdict], figures: Figures, comparison: BaselineDiff | None
) -> str:
    """Render a run."""
    cells = Counter(map(pair_of, verdicts))
    mistakes = Counter[str]()
    for (expected, got), count in cells.items():
        mistakes.update(dict.fromkeys({expected, got}, count * (got not in (expected, ASKED))))
    # A large catalog's matrix shows the routes that are confused most.
    routes = sorted([id for id, _ in mistakes.most_common() if id not in (ASKED, NOTHING)][:MATRIX_SIDE])
    rows, columns = [*routes, NOTHING], [*routes, NOTHING, ASKED, OTHERS]
    matrix = Counter[tuple[str, str]]()
    for (expected, got), count in cells.items():
        matrix[expected, got if got in columns else OTHERS] += count
    environment = Environment(loader=PackageLoader(__package__, ""), autoescape=True, trim_blocks=True)
    environment.filters["percent"] = lambda share: "–" if share is None else f"{share:.1%}"
    misses = [verdict for verdict in verdicts if not verdict.exact or verdict.wrong_arguments]
    return environment.get_template("report.html").render(
        name=name,
        figures=figures,
        comparison=comparison,
        rows=rows,
        columns=columns,
        matrix=matrix,
        misses=misses[:MISSES_SHOWN],
        miss_count=len(misses),
    )
