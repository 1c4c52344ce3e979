"""`reach demo`: the sample shop, freshly stocked, with its catalog and state in a temporary folder."""

import asyncio
import re
import socket
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from reach.cli.exit_status import DONE, NEEDS_AN_ANSWER, NOT_DONE, exit_code
from reach.cli.init_command import write_new
from reach.cli.options import add_json
from reach.cli.output import advise, print_json
from reach.cli.terminal import is_interactive, next_line
from reach.errors import InputError
from reach.types.request import new_id
from reach_shop import CONVERSATION, CUSTOMERS, catalog_files

USUAL_PORT = 8000


def configure(parser: ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.add_argument(
        "text", nargs="*", metavar="TEXT", help="a request; without one, a conversation is played"
    )
    parser.add_argument(
        "--then", action="append", default=[], metavar="TEXT", help="what to say next; may be repeated"
    )
    parser.add_argument(
        "--user", default=CUSTOMERS[0], help=f"{' or '.join(CUSTOMERS)} (default: %(default)s)"
    )
    parser.add_argument("--serve", action="store_true", help="keep the shop and the server up")
    parser.add_argument("--port", type=int, help=f"for --serve (default: {USUAL_PORT}, or any that is free)")
    add_json(parser)


def run(args: Namespace) -> int:
    """Play a conversation, answer a request, or serve the shop."""
    if args.serve and (args.text or args.then):
        raise InputError("Give a request or --serve, not both.")
    with _shop() as folder:
        if not args.serve:
            return asyncio.run(_talk(folder, args))
        from reach.serve.process import serve

        advise(f"The catalog is in {folder} until you stop this. Ask as the user {' or '.join(CUSTOMERS)}.")
        serve(folder, "127.0.0.1", _usual_port_or_any() if args.port is None else args.port)
        return DONE


@contextmanager
def _shop() -> Iterator[Path]:
    from reach_shop.app import running

    with running() as url, TemporaryDirectory(prefix="reach-demo-") as folder:
        files = catalog_files()
        files["reach.yaml"] = re.sub(r"\$\{SHOP_URL[^}]*\}", url, files["reach.yaml"])
        write_new(Path(folder), files)
        yield Path(folder)


def _usual_port_or_any() -> int:
    try:
        socket.create_server(("127.0.0.1", USUAL_PORT)).close()
    except OSError:
        return 0
    return USUAL_PORT


async def _talk(folder: Path, args: Namespace) -> int:
    from reach import Answer, Reach

    texts = [*([" ".join(args.text)] if args.text else CONVERSATION), *args.then]
    session = new_id()
    answers: list[Answer] = []
    async with Reach.load(folder) as reach:
        while texts:
            text, goes_on = texts.pop(0), bool(answers) and answers[-1].status in NEEDS_AN_ANSWER
            tools = None if args.json or goes_on else await reach.slice(text, user=args.user, session=session)
            answers.append(await reach.ask(text, user=args.user, session=session))
            if not args.json:
                from reach.cli.demo_view import show_turn

                show_turn(text, answers, tools, len(reach.catalog.capabilities))
                texts += await _answer() if not texts and answers[-1].status in NEEDS_AN_ANSWER else []
    if args.json:
        print_json(answers[-1] if args.text else answers)
    elif not args.text:
        advise('Next: `reach demo "your own request"`, `reach demo --serve`, or `reach init my-catalog`.')
    return NOT_DONE if exit_code(answers[-1].status) == NOT_DONE else DONE


async def _answer() -> list[str]:
    if not is_interactive():
        advise('The demo keeps nothing between runs. To answer, run it again with --then "YOUR ANSWER".')
        return []
    return [text] if (text := await next_line()) else []
