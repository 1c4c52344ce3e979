"""One reply's tool calls: each is checked, searches are answered, and the rest become goals."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any

from reach.assist import belief, prompts, verdict
from reach.assist.calls import CallReader, CheckedCall
from reach.assist.consent import check_requested
from reach.assist.consultation import Consultation
from reach.assist.ending import evidence_of
from reach.assist.evidence import Evidence
from reach.assist.gaps import implied_option
from reach.assist.grounding import Grounds
from reach.assist.output import MAX_CALLS, BadOutput, NoReading, ProposedCall, read_call
from reach.assist.state import LoopState, PendingCall
from reach.assist.toolbox import SEARCH, Toolbox
from reach.context.history import Message
from reach.jsonio import dumps
from reach.types.intent import Intent, Parse
from reach.types.plan import Goal

RawToolCall = dict[str, Any]
MAX_SEARCH_CHARS = 500
_NOT_RUN = "Another call of this reply was refused. Send this one again."


@dataclass(frozen=True, slots=True)
class Round:
    """Acts on one `message` of the model's. A small model is weighed against stage 1's `reading`."""

    message: Message
    state: LoopState
    toolbox: Toolbox
    consultation: Consultation
    reading: Parse | None = None

    async def goals(self, calls: Sequence[RawToolCall], *, cut_off: bool) -> list[Goal]:
        """Nothing of a reply with a bad call is run: the model is told why, and `BadOutput` is raised."""
        state, checked, searches, faults = self.state, {}, {}, {}
        for call in calls:
            try:
                if cut_off or len(calls) > MAX_CALLS:
                    raise BadOutput(
                        "Your reply was cut off." if cut_off else f"Make at most {MAX_CALLS} calls."
                    )
                proposal = read_call(call["function"])
                if proposal.name == self.toolbox.name_of(SEARCH):
                    searches[call["id"]] = str(proposal.arguments.get("text") or state.request)
                else:
                    checked[call["id"]] = await self._checked(proposal)
            except BadOutput as fault:
                faults[call["id"]] = self.consultation.masker.mask(str(fault))
        state.messages.append(self._as_kept())
        if faults:
            self._refuse(faults)
            raise BadOutput(next(iter(faults.values())))
        for id, text in searches.items():
            await self._search(id, text)
        finals = sum(call.final for call in checked.values())
        state.is_final = finals == len(self.message["tool_calls"])
        goals = self._planned(checked)
        if state.mode == "trusted":
            return goals
        if any(call.goal.task or call.query for call in checked.values()):
            raise NoReading
        return [
            Goal(intent=intent, confirm=True) for intent in await self._weighed([g.intent for g in goals])
        ]

    async def _checked(self, proposal: ProposedCall) -> CheckedCall:
        try:
            found = await self.toolbox.offload(partial(self._read, proposal))
        except BadOutput:
            # The resource may lack a field or an argument that its call has.
            source, verb = (proposal.arguments.get(name) for name in ("from", "verb"))
            self.state.offer(self.toolbox.call_behind(str(source), verb and str(verb)))
            raise
        if found.writes:
            if any(verdict.digest_of(found.goal) == made.digest for made in verdict.writes_made(self.state)):
                raise BadOutput("That has already been done.")
            await check_requested(found.goal, proposal, self.state, self.toolbox, self.consultation)
        return found

    def _read(self, proposal: ProposedCall) -> CheckedCall:
        state, masker = self.state, self.consultation.masker
        grounds = Grounds(
            said=Evidence(masker.unmask("\n".join(state.said)), self.consultation.ctx.now),
            seen=evidence_of(state, self.consultation),
            implied=partial(implied_option, state.request, self.toolbox.index),
            trusted=state.mode == "trusted",
        )
        return CallReader(self.toolbox, masker, grounds, state.request).read(proposal)

    def _as_kept(self) -> Message:
        """Providers refuse a history whose calls are not JSON. A small model's calls stay text."""
        calls, proposals = [], []
        for call in self.message["tool_calls"]:
            calls.append(call | {"function": call["function"] | {"arguments": "{}"}})
            with suppress(BadOutput):
                proposals.append(read_call(call["function"]))
                calls[-1] = call
        if self.state.mode == "cautious":
            return {"role": "assistant", "content": dumps(proposals).decode()}
        return self.message | {"tool_calls": calls}

    def _refuse(self, faults: dict[str, str]) -> None:
        if self.state.mode == "cautious":
            self.state.tell(prompts.retry_note(next(iter(faults.values())), plain=True))
            return
        for call in self.message["tool_calls"]:
            self.state.tell(dumps({"not_run": faults.get(call["id"], _NOT_RUN)}).decode(), call["id"])

    async def _search(self, id: str, text: str) -> None:
        state, toolbox, words = self.state, self.toolbox, self.consultation.masker.unmask(text)
        found = await toolbox.offload(partial(toolbox.search, words[:MAX_SEARCH_CHARS]))
        state.offer(*found.tools)
        result = {
            "resources": found.outline.splitlines(),
            "tools_added": [*map(toolbox.tool_name, found.tools)],
        }
        state.tell(dumps(result).decode(), id)

    def _planned(self, checked: dict[str, CheckedCall]) -> list[Goal]:
        state = self.state
        goals: list[Goal] = []
        for id, call in checked.items():
            alike = (p.goal for p in state.pending if goals[p.goal] == call.goal and p.query == call.query)
            if (place := next(alike, len(goals))) == len(goals):
                goals.append(call.goal)
            state.pending.append(PendingCall(id=id, goal=place, query=call.query))
            if call.goal.task is None:
                state.offer(call.goal.intent.action)
        return goals

    async def _weighed(self, calls: list[Intent]) -> list[Intent]:
        """A small model's calls, as far as stage 1 bears them out."""
        toolbox, tried = (
            self.toolbox,
            {r.intent.action: r.intent.target for r in verdict.failures(self.state)},
        )
        intents = [
            call.model_copy(update={"target": tried[call.action] | call.target})
            for call in calls
            if call.action in tried and not call.target.items() <= tried[call.action].items()
        ]
        if self.reading and not tried:
            priors = await toolbox.offload(partial(toolbox.confidence, [self.state.request]))
            intents = belief.weighed(
                calls, self.reading, priors, toolbox.catalog, toolbox.index.scorer.ambiguity
            )
        if not intents:
            raise NoReading
        return intents
