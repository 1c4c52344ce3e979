"""`reach lint`: errors, advice, and changes that break callers."""

from argparse import ArgumentParser, Namespace
from collections import Counter
from pathlib import Path

from reach.cli.options import add_json
from reach.cli.output import print_json, printable

SHOWN_FOR_EACH_RULE = 20


def configure(parser: ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.epilog = "It exits 1 on an error or a breaking change."
    parser.add_argument(
        "--against", metavar="GIT_REF", help="also list changes since then that break callers"
    )
    parser.add_argument("--strict", action="store_true", help="exit 1 on advice too")
    parser.add_argument(
        "--schemas", metavar="DIR", type=Path, help="only write JSON Schemas for editors into DIR"
    )
    add_json(parser)


def run(args: Namespace) -> int:
    """Prints the findings, or writes the schemas for editors."""
    from reach.tuning.lint import lint
    from reach.tuning.lint.schemas import write_schemas

    if args.schemas:
        written = list(map(str, write_schemas(args.schemas)))
        print_json({"written": written}) if args.json else print(*written, sep="\n")
        return 0
    findings = lint(Path(args.catalog), args.against)
    levels = Counter(finding.level for finding in findings)
    if args.json:
        print_json(
            {"findings": findings, **{level: levels[level] for level in ("error", "breaking", "advice")}}
        )
    else:
        seen = Counter[str]()
        for finding in findings:
            seen[finding.rule] += finding.level == "advice"
            if seen[finding.rule] <= SHOWN_FOR_EACH_RULE:
                print(printable(str(finding)))
        for rule, count in seen.items():
            if count > SHOWN_FOR_EACH_RULE:
                print(f"…and {count - SHOWN_FOR_EACH_RULE:,} more of [{rule}]; --json lists them all.")
        print(
            f"Errors: {levels['error']}. Breaking changes: {levels['breaking']}. Advice: {levels['advice']}."
        )
    return int(bool(levels["error"] or levels["breaking"] or (args.strict and findings)))
