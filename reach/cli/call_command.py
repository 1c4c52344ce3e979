"""`reach call`: one capability, with its arguments as JSON."""

import asyncio
import os
import sys
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING, Any

from reach.cli.exit_status import DONE, EXIT_CODES, advise_on, command, exit_code, identity
from reach.cli.options import add_identity, add_json, context_of
from reach.cli.output import advise, print_json, printable
from reach.cli.terminal import is_interactive, next_line
from reach.errors import InputError, TooLargeError
from reach.jsonio import dumps, loads_checked
from reach.limits import MAX_BODY_BYTES
from reach.types.decimals import check_decimals

if TYPE_CHECKING:
    from reach.types.envelope import Envelope


def configure(parser: ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.epilog = EXIT_CODES
    what, how = parser.add_mutually_exclusive_group(required=True), parser.add_mutually_exclusive_group()
    what.add_argument("capability", nargs="?", metavar="ID", help="the capability")
    what.add_argument("--confirm", metavar="TOKEN", help="run the write that an earlier call previewed")
    what.add_argument("--decline", metavar="TOKEN", help="drop that write")
    parser.add_argument("--params", metavar="JSON", help="the arguments; - reads standard input")
    how.add_argument("--dry-run", action="store_true", help="show what would be sent, and send nothing")
    how.add_argument("--yes", action="store_true", help="confirm a write without being asked")
    parser.add_argument("--idempotency-key", metavar="KEY", help="a repeat with this key does not run again")
    add_identity(parser)
    add_json(parser)


def run(args: Namespace) -> int:
    """Make, confirm or decline the call, and return the exit status."""
    if not args.capability and (args.dry_run or args.params):
        raise InputError("A token stands for the call as it was previewed; leave out --params and --dry-run.")
    envelope = asyncio.run(_call(args, _arguments(args.params or "{}")))
    if args.json:
        print_json(envelope)
    else:
        _show(envelope, args)
    return DONE if args.dry_run and envelope.error_type is None else exit_code(envelope.status)


def _arguments(given: str) -> dict[str, Any]:
    raw = sys.stdin.buffer.read(MAX_BODY_BYTES + 1) if given == "-" else os.fsencode(given)
    if len(raw) > MAX_BODY_BYTES:
        raise TooLargeError(f"--params is over the limit of {MAX_BODY_BYTES >> 20} MB.")
    try:
        arguments = loads_checked(raw)
        check_decimals(raw)
    except InputError as error:
        raise InputError(f"--params: {error}") from None
    if not isinstance(arguments, dict):
        raise InputError("""--params must be a JSON object, such as '{"name": "value"}'.""")
    return arguments


async def _call(args: Namespace, arguments: dict[str, Any]) -> "Envelope":
    from reach import Reach
    from reach.parse import read_answer

    async with Reach.load(args.catalog) as reach:
        if not args.capability:
            return await reach.confirm(
                args.confirm or args.decline or "", bool(args.confirm), context_of(reach, args)
            )
        ctx = context_of(reach, args, idempotency_key=args.idempotency_key)
        envelope = await reach.call(args.capability, arguments, ctx, dry_run=args.dry_run)
        can_ask = is_interactive() and not args.json
        if not envelope.confirm_token or not (args.yes or can_ask):
            return envelope
        reply = "yes" if args.yes else await next_line(f"{printable(envelope.preview or '')} [yes/no] ")
        return await reach.confirm(
            envelope.confirm_token, read_answer(reply or "no") == "yes", context_of(reach, args)
        )


def _show(envelope: "Envelope", args: Namespace) -> None:
    """Print the data on standard output, and how it went on standard error."""
    shown = envelope.request or envelope.arguments or envelope.data
    if shown is not None:
        print_json(shown)
    status = "dry run, nothing was sent" if envelope.request else envelope.status
    notes = [
        f"{envelope.capability}: {status}" + (f" ({envelope.error_type})" if envelope.error_type else ""),
        None if envelope.ok else envelope.preview,
        envelope.question,
        envelope.hint,
        envelope.warning,
        envelope.replayed and "This is the outcome of an earlier call; it did not run again.",
        envelope.degraded and f"The upstream did not answer; this result is {envelope.age_s or 0:.0f} s old.",
        envelope.trimmed and f"About the whole result: {dumps(envelope.trimmed).decode()}",
    ]
    advise(printable("\n".join(note for note in notes if isinstance(note, str))))
    if token := envelope.confirm_token:
        advise(f"To go on: {command('call', args, *identity(args, args.session), f'--confirm={token}')}")
    if not args.dry_run:
        advise_on([envelope], args)
