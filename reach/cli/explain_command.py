"""`reach explain`: why a request is routed as it is."""

import asyncio
from argparse import ArgumentParser, Namespace
from typing import TYPE_CHECKING, Any

from reach.cli.options import add_identity, add_json, context_of
from reach.cli.output import print_json, printable
from reach.errors import InputError

if TYPE_CHECKING:
    from reach.tuning.explain import Explanation


def configure(parser: ArgumentParser) -> None:
    """Add the command's arguments."""
    parser.add_argument("text", metavar="TEXT", help="the request")
    parser.add_argument("--caller", help="see it with the scopes and roles of this caller of reach.yaml")
    parser.add_argument("--no-reads", action="store_true", help="read no rows, so names stay unlinked")
    add_identity(parser)
    add_json(parser)


def run(args: Namespace) -> int:
    """Print the explanation."""
    explanation = asyncio.run(_explain(args))
    (print_json if args.json else _show)(explanation)
    return 0


async def _explain(args: Namespace) -> "Explanation":
    from reach import Reach
    from reach.tuning.explain import explain

    async with Reach.load(args.catalog) as reach:
        who = {}
        if args.caller:
            if (caller := reach.catalog.settings.callers.get(args.caller)) is None:
                raise InputError(f"reach.yaml has no caller `{args.caller}`.")
            who["who"] = caller.identity(args.caller)
        return await explain(reach, args.text, context_of(reach, args, **who), reads=not args.no_reads)


def _show(found: "Explanation") -> None:
    from reach.catalog.yamlio import write_yaml
    from reach.cli.tables import heading, percent, show_table

    parse, tokens = found.parse, found.tokens
    heading(f"Decision: {parse.decision}" + (f" ({parse.small_talk})" if parse.small_talk else ""))
    if parse.question:
        print(printable(parse.question))
    if parse.withheld:
        print(printable(f"Negated, or only asked about: {', '.join(parse.withheld)}"))
    if found.unused:
        print(printable(f"Unused words: {', '.join(found.unused)}"))
    links = [(link.text, link.role, link.target) for one in found.tasks for link in one.links]
    show_table("Links", ["words", "taken as", "of"], links)
    for one, intent in zip(found.tasks, (i for i in parse.intent_list if i.task), strict=True):
        heading(f"Task, with a confidence of {percent(intent.confidence)}")
        if intent.signs:
            print(f"Signs of a misreading: {', '.join(sign.replace('_', ' ') for sign in intent.signs)}")
        print(
            *map(
                printable,
                write_yaml(
                    one.task.model_dump(mode="json", by_alias=True, exclude_defaults=True)
                ).splitlines(),
            ),
            sep="\n",
        )
    show_table("Rows that could not be read", ["capability", "why"], found.failed_reads.items())
    intents = [
        (
            i.action,
            percent(i.confidence),
            percent(found.needed[i.action]),
            _pairs(i.target),
            ", ".join(i.missing),
        )
        for i in parse.intent_list
        if not i.task
    ]
    show_table("Intents", ["action", "confidence", "needs", "arguments", "missing"], intents)
    candidates = [
        (
            m.id,
            percent(m.confidence),
            f"{m.lexical:.2f}",
            "-" if m.semantic is None else f"{m.semantic:.2f}",
            _why(m),
        )
        for m in found.candidates
    ]
    show_table("Candidates", ["route", "confidence", "lexical", "semantic", "what matched"], candidates)
    show_table(
        "Slice", ["capability", "score", "reason"], [(e.id, f"{e.score:.2f}", e.reason) for e in found.slice]
    )
    rules = [
        (rule.domain, ", ".join(rule.adds), ", ".join(rule.when) or "always", "yes" if rule.fired else "no")
        for rule in found.expansions
    ]
    show_table("Expansion rules", ["domain", "adds", "when", "fired"], rules)
    show_table("Left out", ["capability", "why"], [(left.id, left.reason) for left in found.left_out])
    show_table("Plan", ["call", "arguments", "then"], map(_planned, found.plan))
    share = percent(tokens.saved / tokens.catalog if tokens.catalog else None)
    heading(f"Tokens: {tokens.slice:,} in the slice, {tokens.catalog:,} in the catalog; {share} saved")


def _pairs(values: dict[str, Any], joint: str = "=") -> str:
    return ", ".join(f"{name}{joint}{value}" for name, value in values.items())


def _why(match: Any) -> str:
    lines = [", ".join(match.words), *(f"“{example}”" for example in match.examples[:2])]
    return "\n".join(filter(None, [*lines, match.against and f"pushed down by “{match.against}”"]))


def _planned(row: dict[str, Any]) -> tuple[str, str, str]:
    given = {name: value for name, value in row["arguments"].items() if name not in row["from"]}
    arguments = [
        _pairs(given),
        _pairs(row["from"], " from "),
        _pairs(dict.fromkeys(row["asks"], "the user"), " from "),
    ]
    then = [row["when"] and f"only if {row['when']}", row["pick"] and f"pick {row['pick']}", row["then"]]
    return row["call"], ", ".join(filter(None, arguments)), ", ".join(filter(None, then))
