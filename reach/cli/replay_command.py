"""`reach replay`: past requests through today's catalog."""

import asyncio
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from reach.cli.options import add_json
from reach.cli.output import print_json, printable, progress
from reach.errors import InputError, NotFoundError

if TYPE_CHECKING:
    from reach import Reach
    from reach.tuning.replay import Replayed, ReplayOutcome

MAX_MULTIPLE = 1000
EVENTS_OF_A_CALL = 4


def configure(parser: ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.add_argument(
        "file", nargs="?", type=Path, metavar="CSV", help="old requests and their tools (default: the log)"
    )
    parser.add_argument("--encoding", default="utf-8", help="of the file, such as gb18030 (default: utf-8)")
    parser.add_argument(
        "--limit", type=int, default=1000, metavar="N", help="the latest N of the log (default: 1000)"
    )
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--save-case", metavar="ID", help="save that request as a regression case")
    mode.add_argument(
        "--load", type=_multiples, metavar="1,3,5", help="really send the reads, at multiples of their rate"
    )
    parser.add_argument("--expect", nargs="*", metavar="ID", help="with --save-case: what it should lead to")
    parser.add_argument(
        "--seconds", type=float, default=20, help="with --load: the longest round (default: 20)"
    )
    add_json(parser)


def _multiples(text: str) -> list[float]:
    try:
        if all(0 < multiple <= MAX_MULTIPLE for multiple in map(float, text.split(","))):
            return list(map(float, text.split(",")))
    except ValueError:
        pass
    raise ArgumentTypeError(f"`{text}` is not a list of numbers up to {MAX_MULTIPLE}, such as 1,3,5")


def run(args: Namespace) -> int:
    """Replay requests, save one as a case, or send reads as load."""
    if args.load and args.file:
        raise InputError("--load needs the log: a file of requests has no calls and no rate.")
    asyncio.run(_run(args))
    return 0


async def _run(args: Namespace) -> None:
    from reach import Reach

    async with Reach.load(args.catalog) as reach:
        await (_save if args.save_case else _load if args.load else _replay)(reach, args)


async def _replay(reach: "Reach", args: Namespace) -> None:
    from reach.tuning import replay
    from reach.tuning.evaluation import read_cases
    from reach.tuning.logged import logged_turns

    if args.file:
        cases = read_cases(args.file, reach.catalog, args.encoding)
        replayed = await replay.replay_cases(reach, progress(cases, "Replaying"))
    else:
        turns = await logged_turns(reach.observer, args.limit)
        replayed = await replay.replay_turns(reach, progress(turns, "Replaying"))
    differences = [one for one in replayed if one.differs]
    if args.json:
        print_json({"replayed": len(replayed), "changed": len(differences), "differences": differences})
        return
    for difference in differences:
        _show(difference)
    print(f"{len(replayed):,} replayed; {len(differences):,} differ.")
    if differences:
        print("To keep one as a regression case, add: --save-case ID [--expect CAPABILITY]")


def _show(one: "Replayed") -> None:
    print(
        printable(
            f"{one.id}  {one.text}\n  before: {_in_words(one.before)}\n  now:    {_in_words(one.after)}"
        )
    )
    if one.unrecorded:
        print(printable(f"  No result was recorded for {', '.join(one.unrecorded)}; its example stood in."))


def _in_words(handling: "ReplayOutcome") -> str:
    arguments = handling.arguments or [{}] * len(handling.actions)
    actions = [
        f"{action}({', '.join(f'{name}={value}' for name, value in given.items())})" if given else action
        for action, given in zip(handling.actions, arguments, strict=True)
    ]
    calls = f"calls {', '.join(handling.calls)}" if handling.calls else None
    return "; ".join(filter(None, [", ".join(actions) or "no action", calls, handling.status]))


async def _save(reach: "Reach", args: Namespace) -> None:
    from reach.tuning import replay
    from reach.tuning.evaluation import read_cases
    from reach.tuning.logged import logged_request

    expect: list[str] | None
    if args.file:
        cases = enumerate(read_cases(args.file, reach.catalog, args.encoding), 1)
        if (case := next((case for n, case in cases if args.save_case == (case.id or str(n))), None)) is None:
            raise NotFoundError(f"{args.file} has no request `{args.save_case}`.")
        text, expect = case.conversation[0].text, [call.tool for call in case.conversation[0].expect or ()]
    else:
        text, expect = await logged_request(reach.observer, args.save_case)
    path = replay.save_case(reach.catalog, text, expect if args.expect is None else args.expect)
    print_json({"saved": str(path)}) if args.json else print(f"Saved {path}")


async def _load(reach: "Reach", args: Namespace) -> None:
    from reach.cli.tables import show_table
    from reach.tuning.load_replay import load_round, logged_reads

    reads = (await logged_reads(reach, args.limit * EVENTS_OF_A_CALL))[-args.limit :]
    rounds = [
        await load_round(reach, reads, multiple, args.seconds) for multiple in progress(args.load, "Sending")
    ]
    if args.json:
        print_json({"rounds": rounds})
        return
    rows = [
        asdict(one) | {"errors": ", ".join(f"{n} {kind}" for kind, n in one.errors.items())} for one in rounds
    ]
    header = ["times", "calls", "wanted/s", "reached/s", "ok", "errors", "P50 ms", "P95 ms"]
    show_table("Logged reads, sent again", header, [list(row.values()) for row in rows])
