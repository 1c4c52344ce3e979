"""`reach chat`: a conversation in the terminal, or one request for each line of standard input."""

import asyncio
import json
import sys
from argparse import ArgumentParser, Namespace

from reach.cli.exit_status import advise_on
from reach.cli.options import add_identity, add_json, context_of
from reach.cli.output import advise, printable
from reach.cli.terminal import next_line
from reach.errors import InputError, StoreError
from reach.types.request import new_id


def configure(parser: ArgumentParser) -> None:
    """Add the command's arguments."""
    add_identity(parser)
    add_json(parser)


def run(args: Namespace) -> int:
    """Converse until the input ends. Progress goes to standard error."""
    asyncio.run(_converse(args))
    return 0


async def _converse(args: Namespace) -> None:
    from reach import Reach
    from reach.serve.progress import status_lines

    session = args.session or new_id()
    async with Reach.load(args.catalog) as reach:
        if sys.stdin.isatty():
            advise(f'Session {session}. Ask "what can you do?" to begin; "exit" or Ctrl-D ends it.')
        while (text := await next_line()) is not None:
            try:
                ctx = context_of(reach, args, session=session)
                ctx.progress = status_lines(reach, ctx, lambda line: advise(printable(line)))
                answer = await reach.ask(text, ctx)
            except (InputError, StoreError) as error:
                advise(f"reach: {error}")
                continue
            if args.json:
                print(json.dumps(answer.model_dump(mode="json"), ensure_ascii=False), flush=True)
            else:
                print(printable(answer.reply), flush=True)
                advise_on(answer.steps, args)
