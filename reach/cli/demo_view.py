"""One turn of the demo, with what happened between the request and the reply."""

from rich.text import Text

from reach.cli.output import console, printable
from reach.reply.rendering import inline
from reach.types.answer import Answer
from reach.types.intent import Intent
from reach.types.slice import Slice


def show_turn(text: str, answers: list[Answer], tools: Slice | None, catalog_size: int) -> None:
    """Print the last of `answers`. `tools` is None for a turn that only answers a question."""
    *earlier, answer = answers
    seen = {(step.id, step.status) for before in earlier for step in before.steps}
    steps = [step for step in answer.steps if (step.id, step.status) not in seen]
    _show("you", text, "bold")
    if tools and answer.intent_list:
        _show("intent", "\n".join(map(_intent, answer.intent_list)))
        names = ", ".join(entry.id for entry in tools.capabilities)
        _show("slice", f"{names} ({len(tools.capabilities)} of {catalog_size}, {tools.tokens} tokens)")
    _show("calls", "\n".join(f"{step.capability}: {step.status}" for step in steps))
    _show("reach", answer.reply, "green")
    console().print()


def _show(label: str, value: str, style: str = "dim") -> None:
    for line in printable(value).splitlines():
        # The terminal wraps, so that piped output keeps each line whole.
        console().print(Text.assemble((f"{label:8}", "cyan"), (line, style)), soft_wrap=True)
        label = ""


def _intent(intent: Intent) -> str:
    parts = [f"{intent.action} ({intent.confidence:.0%})", inline(intent.target)]
    if period := intent.time_range:
        parts.append(f"{period.start:%F} to {period.end:%F}")
    return ", ".join(filter(None, parts))
