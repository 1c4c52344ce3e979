"""`reach mcp`: serve MCP to the client that started this process."""

import argparse
import asyncio
import sys
from contextlib import redirect_stdout
from functools import partial

from reach.cli.options import add_identity, context_of
from reach.types.request import new_id


def configure(parser: argparse.ArgumentParser) -> None:
    """Add the command's arguments."""
    add_identity(parser)
    parser.add_argument(
        "--relays-confirmation",
        action="store_true",
        help='take a "yes" in a tool call as the user\'s own; only for a client in which no model writes it',
    )


def run(args: argparse.Namespace) -> int:
    """Serve until the client closes the input."""
    asyncio.run(_serve(args))
    return 0


async def _serve(args: argparse.Namespace) -> None:
    from reach import Reach
    from reach.serve.mcp.stdio import serve_stdio

    # Standard output is the protocol's, and a catalog's own modules may print as they load.
    with redirect_stdout(sys.stderr):
        reach = Reach.load(args.catalog)
    context = partial(context_of, reach, args, session=args.session or new_id())
    context()
    async with reach:
        edits = asyncio.create_task(reach.watch())
        try:
            await serve_stdio(reach, context, args.relays_confirmation)
        finally:
            edits.cancel()
            await asyncio.wait([edits])
