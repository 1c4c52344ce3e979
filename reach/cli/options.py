"""The options that several commands take."""

import argparse
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from reach import Reach
    from reach.types.request import RequestContext


def add_json(parser: argparse.ArgumentParser) -> None:
    """Add `--json`."""
    parser.add_argument("--json", action="store_true", help="print the result as JSON")


def add_identity(parser: argparse.ArgumentParser) -> None:
    """Add the options that name the user and the session."""
    parser.add_argument("--user", help="the end user to act for")
    parser.add_argument("--session", help="the conversation to continue")
    parser.add_argument(
        "--attribute",
        action="append",
        type=_attribute,
        default=[],
        metavar="NAME=VALUE",
        help="an attribute of the user; may be repeated",
    )


def _attribute(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not name or not equals:
        raise argparse.ArgumentTypeError(f"`{text}` is not NAME=VALUE")
    return name, value


def context_of(reach: "Reach", args: argparse.Namespace, **more: Any) -> "RequestContext":
    """The context of one request, from the options of `add_identity`. Its deadline starts now."""
    given = {"user": args.user, "session": args.session, "attributes": dict(args.attribute)}
    return reach.context(**given | more)
