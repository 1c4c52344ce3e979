"""The `reach` command. Only the chosen command's module is imported, so `--help` is quick."""

import argparse
import atexit
import gc
import io
import os
import sys
from importlib import import_module

from reach.errors import ReachError

# Each is the module `reach.cli.<name>_command`, with `configure(parser)` and `run(args) -> int`.
COMMANDS = {
    "demo": "Try the sample shop",
    "init": "Start a catalog",
    "serve": "Serve REST, chat, MCP, A2A and the console",
    "mcp": "Serve MCP over standard input and output",
    "ask": "Answer one request",
    "chat": "Hold a conversation in the terminal",
    "call": "Make one call",
    "approve": "List, approve, decline or settle waiting calls",
    "explain": "Show why a request is routed as it is",
    "lint": "Check a catalog, and advise on it",
    "import": "Write contracts from OpenAPI, a tool list, an MCP server or an agent",
    "teach": "Have a model write examples and words, as a diff to review",
    "eval": "Score routing on regression cases",
    "replay": "Run past requests through today's catalog",
    "calibrate": "Compare each read's contract with what really comes back",
    "trace": "Show a request's timeline",
    "store": "Put a store that lost its data back in service",
}


def _tune_process() -> None:
    """Cut what a short-lived process spends on starting and ending."""
    # numpy's BLAS threads would spin for a tenth of a second before they first sleep.
    os.environ.setdefault("OPENBLAS_THREAD_TIMEOUT", "4")
    # Imports make many objects and no garbage, and at the end there is no need to look for any.
    gc.set_threshold(20_000)
    atexit.register(gc.freeze)


def _version() -> str:
    from importlib.metadata import version

    return f"agent-reach {version('agent-reach')}"


def main(argv: list[str] | None = None) -> int:
    """Run a command, and return its exit status."""
    if argv is None:
        argv = sys.argv[1:]
        _tune_process()
    parser = argparse.ArgumentParser(prog="reach", description="Turn plain words into safe calls.")
    parser.add_argument("--version", action="version", version=_version() if "--version" in argv else "")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)
    for name, summary in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary}.")
        if argv[:1] == [name]:
            command.add_argument("--catalog", metavar="DIR", default=".", help="the catalog (default: .)")
            module = import_module(f"reach.cli.{name}_command")
            module.configure(command)
    args = parser.parse_args(argv)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="replace")
    try:
        code = int(module.run(args))
        sys.stdout.flush()
        return code
    except BrokenPipeError:
        # The reader has had enough, as `head` does.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except (ReachError, OSError) as error:
        print(f"reach: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except Exception as error:
        if os.environ.get("REACH_DEBUG"):
            raise
        print(
            f"reach: an internal fault ({type(error).__name__}). Set REACH_DEBUG=1 to see where.",
            file=sys.stderr,
        )
        return 70
