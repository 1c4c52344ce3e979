"""How a command ends, and what to type next when it ends by waiting."""

import shlex
from argparse import Namespace
from collections.abc import Iterable
from typing import TYPE_CHECKING

from reach.cli.output import advise

if TYPE_CHECKING:
    from reach.types.envelope import Envelope

DONE, NOT_DONE, WAITING = 0, 1, 3
EXIT_CODES = "Exit status: 0 done, 1 not done or only in part, 2 bad input, 3 waiting."
NEEDS_AN_ANSWER = ("clarify", "awaiting_confirmation")


def exit_code(status: str) -> int:
    """The exit status for a call's or an ask's status."""
    if status in ("succeeded", "handed_back"):
        return DONE
    return (
        WAITING
        if status in (*NEEDS_AN_ANSWER, "awaiting_approval", "waiting_callback", "queued")
        else NOT_DONE
    )


def command(name: str, args: Namespace, *words: str) -> str:
    """A `reach` command on the same catalog, quoted for the shell."""
    catalog = [] if args.catalog == "." else ["--catalog", args.catalog]
    return shlex.join(["reach", name, *catalog, *words])


def identity(args: Namespace, session: str | None) -> list[str]:
    """The options that make the next command the same user, in this session."""
    given = [
        ("user", args.user),
        ("session", session),
        *(("attribute", f"{n}={v}") for n, v in args.attribute),
    ]
    return [f"--{option}={value}" for option, value in given if value]


def advise_on(envelopes: Iterable["Envelope"], args: Namespace) -> None:
    """Say what to type next for each call that waits."""
    for envelope in envelopes:
        if envelope.status == "awaiting_approval":
            advise(f"To approve it: {command('approve', args, envelope.id)}")
        elif envelope.status in ("queued", "waiting_callback") and not envelope.question:
            advise(f"A running server carries it on. To follow it: {command('trace', args, envelope.id)}")
