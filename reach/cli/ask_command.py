"""`reach ask`: one request, one reply."""

import asyncio
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING

from reach.cli.exit_status import EXIT_CODES, NEEDS_AN_ANSWER, advise_on, command, exit_code, identity
from reach.cli.options import add_identity, add_json, context_of
from reach.cli.output import advise, print_json, printable

if TYPE_CHECKING:
    from reach.types.answer import Answer


def configure(parser: ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.epilog = EXIT_CODES
    parser.add_argument("text", nargs="+", metavar="TEXT", help="the request, in plain words")
    add_identity(parser)
    add_json(parser)


def run(args: Namespace) -> int:
    """Print the reply, and return the exit status."""
    answer = asyncio.run(_ask(args))
    if args.json:
        print_json(answer)
        return exit_code(answer.status)
    print(printable(answer.reply))
    if answer.status in NEEDS_AN_ANSWER or any(step.question for step in answer.steps):
        reply = "yes" if answer.status == "awaiting_confirmation" else "YOUR ANSWER"
        advise(f"To go on: {command('ask', args, *identity(args, answer.session), reply)}")
    advise_on(answer.steps, args)
    return exit_code(answer.status)


async def _ask(args: Namespace) -> "Answer":
    from reach import Reach

    async with Reach.load(args.catalog) as reach:
        return await reach.ask(" ".join(args.text), context_of(reach, args))
