"""`reach eval`: score a catalog on requests and conversations."""

import asyncio
from argparse import ArgumentParser, Namespace
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from reach.cli.options import add_json
from reach.cli.output import print_json, progress
from reach.errors import InputError

if TYPE_CHECKING:
    from reach.tuning.evaluation import BaselineDiff, Figures
    from reach.tuning.evaluation.baseline import CaseResult

ROWS_SHOWN = 20


def configure(parser: ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.epilog = "With --baseline, it exits 1 if exact matches have fallen by 3 points or more."
    parser.add_argument(
        "cases", nargs="?", type=Path, metavar="CASES", help="JSON lines, CSV or Excel (default: intents/)"
    )
    parser.add_argument("--encoding", default="utf-8", help="of CASES, such as gb18030 (default: utf-8)")
    parser.add_argument("--save", type=Path, metavar="FILE", help="keep this run as a baseline")
    parser.add_argument("--baseline", type=Path, metavar="FILE", help="list what has changed since that run")
    parser.add_argument("--html", type=Path, metavar="FILE", help="write a report with plots")
    parser.add_argument("--with-model", action="store_true", help="use stage 2 too, at its cost")
    add_json(parser)


def run(args: Namespace) -> int:
    """Run the cases, and print their figures. Returns 1 on a regression."""
    from reach import Reach
    from reach.tuning import evaluation

    before = evaluation.load_baseline(args.baseline) if args.baseline else None
    reach = Reach.load(args.catalog)
    catalog = reach.catalog
    cases = (
        evaluation.read_cases(args.cases, catalog, args.encoding)
        if args.cases
        else evaluation.cases_of(catalog)
    )
    if not cases:
        raise InputError("No file under intents/ has `cases`. Add some, or name a file of cases.")
    shown = progress(cases, "Evaluating")
    verdicts = asyncio.run(evaluation.evaluate(catalog, reach.index, shown, with_model=args.with_model))
    figures, now = evaluation.figures_of(verdicts), evaluation.snapshot(verdicts)
    comparison = evaluation.compare(before, now) if before else None
    if comparison and not comparison.compared:
        raise InputError(f"{args.baseline} has no case in common with these.")
    if args.save and not (comparison and comparison.regressed and args.save == args.baseline):
        evaluation.save_baseline(now, args.save)
    if args.html:
        from reach.tuning.evaluation.report import html_report

        args.html.write_text(html_report(catalog.root.name, verdicts, figures, comparison), "utf-8")
    misses = [entry for entry in now.cases if not entry.exact or entry.wrong_arguments]
    unknown = sorted({tool for verdict in verdicts for tool in verdict.expected} - catalog.routes.keys())
    if args.json:
        print_json({**asdict(figures), "misses": misses, "not_in_catalog": unknown, "baseline": comparison})
    else:
        _show(figures, misses, unknown, comparison)
    return int(bool(comparison and comparison.regressed))


def _show(
    figures: "Figures", misses: list["CaseResult"], unknown: list[str], comparison: "BaselineDiff | None"
) -> None:
    from reach.cli.tables import heading, percent, show_table

    shares = {
        "Exact sequence": figures.exact,
        "Same set": figures.same_set,
        "Partial match": figures.partial,
        "First guess right": figures.first_guess,
        "Right when it acts": figures.precision,
        "Abstained in scope": figures.abstained,
        "Out of scope left alone": figures.left_alone,
        "Argument precision": figures.argument_precision,
        "Argument recall": figures.argument_recall,
        "Calibration error": figures.calibration_error,
    }
    show_table(
        f"Cases: {figures.cases:,}", ["figure", "share"], [(name, percent(v)) for name, v in shares.items()]
    )
    confusions = [(c.expected, c.got, c.count, c.example) for c in figures.confusions]
    show_table("Worst confusions", ["expected", "got", "cases", "example"], confusions)
    if unknown:
        heading(f"Expected, but not in the catalog: {', '.join(unknown[:ROWS_SHOWN])}")
    if comparison is None:
        rows = [
            (m.text, ", ".join(m.expected) or "nothing", m.got, ", ".join(m.wrong_arguments)) for m in misses
        ]
        show_table(
            _title("Misses", len(rows)), ["request", "expected", "got", "wrong arguments"], rows[:ROWS_SHOWN]
        )
        return
    for name, changes in (
        ("Broken", comparison.broken),
        ("Fixed", comparison.fixed),
        ("Moved", comparison.moved),
    ):
        changed = [(change.text, change.before, change.after) for change in changes[:ROWS_SHOWN]]
        show_table(_title(name, len(changes)), ["request", "before", "now"], changed)
    heading(
        f"{'Regression' if comparison.regressed else 'No regression'}: exact matches went from "
        f"{percent(comparison.exact_before)} to {percent(comparison.exact_after)} "
        f"on {comparison.compared:,} cases ({comparison.added:,} added, {comparison.removed:,} removed)."
    )


def _title(name: str, count: int) -> str:
    return f"{name}: {count:,}" + (
        f" (the first {ROWS_SHOWN}; --json lists all)" if count > ROWS_SHOWN else ""
    )
