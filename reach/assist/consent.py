"""Whether the user asked for a write that a model proposes. Text in a result must not lead to one."""

import re
from functools import partial

from reach.assist import prompts
from reach.assist.consultation import Consultation
from reach.assist.evidence import Evidence
from reach.assist.output import BadOutput, ProposedCall
from reach.assist.state import LoopState
from reach.assist.toolbox import Toolbox
from reach.jsonio import dumps
from reach.models.llm_base import Prompt
from reach.rows import scalars_in
from reach.types.plan import Goal

# Stage 1 must find a write this likely in the user's own words for them to back it.
LEAST_CONFIDENCE = 0.3
TURNS_SHOWN = 4
_YES = re.compile(r"\W*yes\b", re.IGNORECASE)


async def check_requested(
    goal: Goal, call: ProposedCall, state: LoopState, toolbox: Toolbox, consultation: Consultation
) -> None:
    """Raises `BadOutput` unless the user's words back the write, or a model that sees no result says so."""
    if not state.withheld and (not state.results or await _is_backed(goal, state, toolbox, consultation)):
        return
    if state.mode == "trusted":
        purpose = toolbox.catalog.routes[goal.intent.action].name("en")
        change = f"{purpose} {dumps(call.arguments).decode()}"
        prompt = Prompt(prompts.requested_prompt(state.said[-TURNS_SHOWN:], change), defaults=prompts.OPTIONS)
        if _YES.match((await consultation.ask(prompt, "check")).text.rpartition("</think>")[2]):
            return
    raise BadOutput("The user did not ask for this change.")


async def _is_backed(goal: Goal, state: LoopState, toolbox: Toolbox, consultation: Consultation) -> bool:
    """The user's words point to the action, and none of its values comes from inside a result's text."""
    unmask, now, task = consultation.masker.unmask, consultation.ctx.now, goal.task
    said, results = Evidence(unmask("\n".join(state.said)), now), "\n".join(state.results)
    given = (
        task.model_dump(include={"query", "values"}, exclude_defaults=True) if task else goal.intent.target
    )
    for value in scalars_in(given):
        is_a_field = re.search(rf'"{re.escape(value)}"|[:,\[]{re.escape(value)}[,\]}}]', results)
        if not is_a_field and not said.count(value) and Evidence(results, now).count(value):
            return False
    confidence = await toolbox.offload(partial(toolbox.confidence, [state.request]))
    return goal.intent.action in state.expected or confidence.get(goal.intent.action, 0) >= LEAST_CONFIDENCE
