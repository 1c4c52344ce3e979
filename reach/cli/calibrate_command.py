"""`reach calibrate`: each read's contract, against what really comes back."""

import asyncio
from argparse import ArgumentParser, Namespace

from reach.cli.options import add_identity, add_json
from reach.cli.output import print_json, progress
from reach.errors import InputError


def configure(parser: ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.epilog = "It calls reads only, and exits 1 on a mismatch."
    parser.add_argument("ids", nargs="*", metavar="ID", help="the reads to call (default: all)")
    add_identity(parser)
    add_json(parser)


def run(args: Namespace) -> int:
    """Call the reads, and print the findings. Returns 1 on a mismatch."""
    from reach.adapters.registry import Adapters
    from reach.catalog import load_catalog
    from reach.cli.tables import heading, show_table
    from reach.tuning.calibrate import calibrate, reads_of

    catalog = load_catalog(args.catalog)
    Adapters().check(catalog)
    reads = [contract for contract in reads_of(catalog) if not args.ids or contract.id in args.ids]
    if others := set(args.ids) - {contract.id for contract in reads}:
        raise InputError(f"`{min(others)}` is not a read that can be called.")
    measured = asyncio.run(calibrate(catalog, progress(reads, "Calling"), args.user, dict(args.attribute)))
    mismatched = sum(bool(one.mismatches) for one in measured)
    called = sum(one.slowest_ms is not None for one in measured)
    if args.json:
        print_json({"called": called, "mismatched": mismatched, "reads": measured})
    else:
        rows = [
            (
                m.capability,
                m.slowest_ms,
                m.timeout_ms,
                m.rows,
                "\n".join([*(f"✗ {x}" for x in m.mismatches), *m.notes]),
            )
            for m in measured
        ]
        show_table("Reads", ["capability", "ms", "time-out", "rows", "findings"], rows)
        heading(f"{called} of {len(measured)} reads called; {mismatched} with a mismatch.")
    return int(mismatched > 0)
