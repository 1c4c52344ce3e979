"""`reach import`: write contracts from a description of some tools."""

import argparse
import os
from collections.abc import Iterator
from dataclasses import asdict
from importlib import import_module
from pathlib import Path

from reach.cli.options import add_json
from reach.cli.output import print_json
from reach.errors import InputError
from reach.tuning.importers.imported import Imported
from reach.tuning.importers.writer import ImportReport, write

# Each kind is a module of `reach.tuning.importers`, whose `read` takes these options.
KINDS = {
    "openapi": ("name", "url"),
    "tools": ("name", "level"),
    "mcp": ("name", "level", "catalog"),
    "agent": ("name",),
}


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument(
        "source", help="a file or an address; for mcp, an address, a command in quotes, or an upstream's name"
    )
    parser.add_argument("--name", help="what to call the upstream (default: from the source)")
    parser.add_argument("--url", help="openapi: the upstream's address, in place of the document's")
    parser.add_argument(
        "--level",
        choices=["read", "write", "dangerous"],
        help="tools, mcp: the level of tools that state none (default: write)",
    )
    for option, verb in (("--include", "take only"), ("--exclude", "leave out")):
        parser.add_argument(
            option,
            metavar="PATTERN",
            action="append",
            default=[],
            help=f"{verb} these ids, domains, methods or paths; * is a wildcard; repeat it or use commas",
        )
    parser.add_argument("--restore", action="store_true", help="bring back imported files that were deleted")
    parser.add_argument("--dry-run", action="store_true", help="show what would change, and write nothing")
    add_json(parser)


def run(args: argparse.Namespace) -> int:
    """Imports the source, and prints the report."""
    options = {name: value for name in ("name", "url", "level") if (value := getattr(args, name))}
    for name in options.keys() - KINDS[args.kind]:
        raise InputError(f"--{name} does not apply to `reach import {args.kind}`.")
    if "catalog" in KINDS[args.kind]:
        options["catalog"] = args.catalog
    imported: Imported = import_module(f"reach.tuning.importers.{args.kind}").read(args.source, **options)
    selected = imported.select(_patterns(args.include), _patterns(args.exclude))
    report = write(selected, Path(args.catalog), restore=args.restore, dry_run=args.dry_run)
    if args.json:
        print_json(asdict(report))
    else:
        print(*_lines(report, args.catalog, args.dry_run), sep="\n")
    return 0


def _patterns(given: list[str]) -> list[str]:
    return [pattern.strip() for patterns in given for pattern in patterns.split(",") if pattern.strip()]


def _lines(report: ImportReport, folder: str, dry_run: bool) -> Iterator[str]:
    noun = "capability" if report.capabilities == 1 else "capabilities"
    yield (
        f"{'Would import' if dry_run else 'Imported'} {report.capabilities:,} {noun} into {folder}. Files: "
        f"{len(report.added):,} added, {len(report.changed):,} changed, {report.unchanged:,} unchanged."
    )
    sections = {
        "Added": report.added if report.unchanged or report.changed.keys() - {"reach.yaml"} else [],
        "Changed": [f"{file}: {change}" for file, found in report.changed.items() for change in found],
        "Your edits were kept over these changes in the source": [
            f"{file}: {change}" for file, found in report.kept.items() for change in found
        ],
        "No longer in the source; delete their files if they are not needed": report.gone,
        "Deleted here, so not imported (--restore brings them back)": report.deleted,
        "Review these": [f"{id}: {risk}" for id, risk in report.review.items()],
        "Notes": report.notes,
        "Set these in the environment": [name for name in report.variables if not os.environ.get(name)],
    }
    for title, items in sections.items():
        if items:
            yield f"\n{title}:"
            yield from (f"  {item}" for item in items)
