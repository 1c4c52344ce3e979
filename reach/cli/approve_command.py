"""`reach approve`: list the calls that wait for an approver, or decide one."""

import asyncio
import sys
from argparse import ArgumentParser, Namespace
from datetime import datetime
from typing import TYPE_CHECKING

from reach.cli.exit_status import DONE, EXIT_CODES, command, exit_code
from reach.cli.options import add_json
from reach.cli.output import advise, print_json, printable
from reach.errors import InputError, NotFoundError

if TYPE_CHECKING:
    from reach.types.envelope import Envelope


def configure(parser: ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.epilog = EXIT_CODES
    parser.add_argument("id", nargs="?", metavar="ID", help="the call to approve; without it, list them")
    verdict = parser.add_mutually_exclusive_group()
    verdict.add_argument("--decline", action="store_true", help="decline the call instead")
    verdict.add_argument("--settle", choices=["done", "not-done"], help="say how an `unknown` call ended")
    add_json(parser)


def run(args: Namespace) -> int:
    """List, decide or settle, and return the exit status."""
    if not args.id and (args.decline or args.settle):
        raise InputError("Name the call to decide. `reach approve` alone lists them.")
    found = asyncio.run(_work(args))
    if args.json:
        print_json(found)
    elif isinstance(found, list):
        _list(found, args)
    else:
        _show(found, args)
    if isinstance(found, list):
        return DONE
    if args.decline or args.settle == "not-done":
        as_told = found.error_type == "declined" if args.decline else found.status == "failed"
        return exit_code("succeeded" if as_told else "failed")
    return exit_code(found.status)


async def _work(args: Namespace) -> "Envelope | list[Envelope]":
    from reach import Reach
    from reach.types.request import OPERATOR

    async with Reach.load(args.catalog) as reach:
        dispatcher = reach.dispatcher
        # With no server running, nobody else has looked for interrupted calls.
        await dispatcher.catch_up()
        ctx = reach.context(OPERATOR)
        if not args.id:
            return (await dispatcher.approvals(ctx, limit=sys.maxsize)).calls
        try:
            if args.settle:
                return await dispatcher.settle(args.id, args.settle == "done", ctx)
            return await dispatcher.decide(args.id, not args.decline, ctx)
        except NotFoundError:
            raise NotFoundError(f"No call {args.id} is waiting. `reach approve` alone lists them.") from None


def _list(envelopes: list["Envelope"], args: Namespace) -> None:
    for envelope in envelopes:
        asker = envelope.asked_by
        assert asker is not None
        who = f"{asker.user} through {asker.caller}" if asker.user else asker.caller
        since = datetime.fromtimestamp(asker.at).astimezone().isoformat(" ", "seconds")
        lines = [f"{envelope.id}  {envelope.status}  {envelope.capability}", f"{who}, since {since}"]
        lines += [text for text in (envelope.preview, envelope.hint) if text]
        print(printable("\n    ".join(" ".join(line.splitlines()) for line in lines)))
    if not envelopes:
        print("Nothing is waiting.")
    if any(envelope.status != "unknown" for envelope in envelopes):
        advise(f"To decide one: {command('approve', args, 'ID')} [--decline]")
    if any(envelope.status == "unknown" for envelope in envelopes):
        advise(f"To settle an unknown one: {command('approve', args, 'ID')} --settle done|not-done")


def _show(envelope: "Envelope", args: Namespace) -> None:
    cause = f" ({envelope.error_type})" if envelope.error_type else ""
    lines = [f"{envelope.capability}: {envelope.status}{cause}", envelope.preview, envelope.hint]
    print(printable("\n".join(line for line in lines if line)))
    if envelope.data is not None:
        print_json(envelope.data)
    if envelope.status == "unknown":
        advise(f"To settle it: {command('approve', args, envelope.id)} --settle done|not-done")
    elif envelope.replayed:
        advise("It was past deciding; this command changed nothing.")
