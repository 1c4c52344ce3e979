"""The loop: the model chooses goals, the engine runs them, and the model reads what came of them."""

import asyncio
from collections.abc import Sequence
from typing import Literal

from reach.assist import prompts, verdict
from reach.assist.consultation import Consultation
from reach.assist.ending import ending_of, facts_of, is_settled
from reach.assist.output import BadOutput, NoReading, read_calls
from reach.assist.prose import SentenceGate
from reach.assist.results import as_text, result_of
from reach.assist.round import Round
from reach.assist.state import Ending, GoalRecord, LoopState
from reach.assist.toolbox import Toolbox
from reach.context.history import Message, paired, with_text
from reach.jsonio import dumps
from reach.models.llm_base import Completion, Prompt
from reach.privacy.masker import PLACEHOLDER
from reach.privacy.schema import sensitive_values
from reach.reply import Phrasebook
from reach.types.intent import Parse
from reach.types.plan import Goal, GoalOutcome
from reach.types.request import new_id

# Replies that cannot be used, in one ask, before the model is given up on.
MAX_MISTAKES = {"trusted": 2, "cautious": 1, "wording": 0}
# Evidence that is longer is indexed on a thread.
LONG_CHARS = 50_000


class Loop:
    """One request's pass over a `LoopState`. A small model is weighed against stage 1's `reading`."""

    def __init__(
        self, state: LoopState, toolbox: Toolbox, consultation: Consultation, reading: Parse | None = None
    ) -> None:
        self.state, self._toolbox, self._consultation, self._reading = state, toolbox, consultation, reading
        self._masker, self._caller, self._ctx = consultation.masker, consultation.caller, consultation.ctx
        self._phrases = Phrasebook(toolbox.catalog, self._ctx.language)
        self._masker.add(state.hidden)

    async def step(self) -> list[Goal]:
        """The next goals to run; none once `state.ending` is set. Raises `ModelError` or `NoReading`."""
        state = self.state
        try:
            while state.ending is None:
                state.round += 1
                completion, words = await self._ask()
                try:
                    if goals := await self._use(completion, words):
                        return goals
                except BadOutput as fault:
                    state.mistakes += 1
                    if state.mistakes > MAX_MISTAKES[state.mode] or (
                        words.streamed and not completion.tool_calls
                    ):
                        raise NoReading from fault
            return []
        finally:
            state.hidden = self._masker.values

    def observe(self, outcomes: Sequence[GoalOutcome], question: str = "") -> None:
        """Note how the last goals ended, and end the loop if that settles the request.

        `question` is what the planner would have asked the user about a goal that is still open.
        """
        state, queries = self.state, {call.goal: call.query for call in self.state.pending}
        for number, outcome in enumerate(outcomes):
            if route := self._toolbox.catalog.routes.get(outcome.goal.intent.action):
                self._masker.add(
                    sensitive_values(outcome.goal.intent.target | outcome.arguments, route.params)
                )
            self._masker.add(value for call in outcome.calls for value in call.envelope.echoed)
            result = result_of(outcome, queries.get(number), self._phrases, self._ctx.now.tzinfo, question)
            text = as_text(self._masker.mask_data(result))
            state.results.append(text)
            record = verdict.record_of(
                outcome, state.round, number, self._phrases, result, queries.get(number)
            )
            state.records.append(record)
            if record.task and (record.status == "failed" or record.empty):
                # The fault may be in how the resource was inferred, which its own call does not share.
                state.offer(self._toolbox.call_behind(record.task.resource, record.task.verb))
            ids = [call.id for call in state.pending if call.goal == number and state.mode == "trusted"]
            for id in ids:
                state.tell(text, id)
            if not ids:
                task = outcome.goal.task
                given = task.model_dump(mode="json", exclude_defaults=True) if task else record.intent.target
                state.tell(prompts.attempt_note(record.intent.action, self._masker.mask_data(given), text))
        latest = state.records[-len(outcomes) :]
        if (settled := is_settled(state, latest)) and self._is_to_be_worded(latest):
            state.mode = "wording"
            state.messages = prompts.wording_prompt(state.said[-1], state.results[-len(outcomes) :])
        elif settled:
            state.ending = Ending(kind="final")
        elif self._caller and self._caller.handed_back:
            state.ending = Ending(kind="handed_back")
        state.pending, state.hidden = [], self._masker.values

    def give_up(self) -> None:
        """End the loop without the model. What it has already streamed cannot be taken back."""
        caller = self._caller
        kind: Literal["final", "broken"] = (
            "final" if self.state.mode == "wording" or self.state.is_final else "broken"
        )
        self.state.ending = Ending(kind=kind, words=caller.streamed.strip() if caller else "")
        if caller and caller.streamed and not self.state.records:
            caller.finish_reason = "length"

    def _is_to_be_worded(self, latest: Sequence[GoalRecord]) -> bool:
        wanted = self._toolbox.catalog.settings.models.word_replies and self.state.mode != "wording"
        return wanted and all(record.status == "succeeded" for record in latest)

    async def _ask(self) -> tuple[Completion, SentenceGate]:
        state, caller = self.state, self._caller
        streams = caller is not None and caller.on_text is not None and state.mode != "cautious"
        # Words that follow a failure, or no call, may be dropped whole, so they are not streamed.
        may_stand = (state.records or (caller and caller.leads)) and not verdict.failures(state)
        on_text = self._stream if streams and may_stand else None
        facts = facts_of(state, self._consultation)
        if len(facts.evidence.text) > LONG_CHARS:
            await asyncio.to_thread(facts.evidence.prepare)
        words = SentenceGate(facts.fault_in, self._masker.unmask, on_text)
        options, tools = dict(caller.options if caller else {}), []
        if caller:
            caller.streamed = ""
        if state.mode == "trusted":
            tools = [*self._toolbox.definitions(state.tools), *(caller.tools if caller else ())]
        if state.round > 1 or not tools:
            # A forced choice of tool holds for one round; kept, it would never let the model answer.
            options.pop("tool_choice", None)
        defaults = {} if caller and caller.leads else prompts.OPTIONS
        prompt = Prompt(paired(state.messages), tools, options, words.feed if streams else None, defaults)
        completion = await self._consultation.ask(prompt, "word" if state.mode == "wording" else "loop")
        if not streams:
            words.feed(completion.text)
        return completion, words

    def _stream(self, sentence: str) -> None:
        assert self._caller is not None and self._caller.on_text is not None
        self._caller.on_text(sentence if self._caller.streamed else f"\n\n{sentence}")
        self._caller.streamed += sentence

    async def _use(self, completion: Completion, words: SentenceGate) -> list[Goal]:
        """Act on one reply. Raises `BadOutput` once the model has been told what was wrong with it."""
        state = self.state
        try:
            message = self._with_written_calls(completion)
            if not message.get("tool_calls"):
                self._end(completion, words)
                return []
        except BadOutput as fault:
            state.messages.append({"role": "assistant", "content": completion.text or "(nothing)"})
            state.tell(prompts.retry_note(self._masker.mask(str(fault)), plain=state.mode == "cautious"))
            raise
        if state.mode == "wording" or state.round > self._toolbox.catalog.settings.models.max_rounds:
            raise NoReading
        return await self._goals(message, completion)

    def _with_written_calls(self, completion: Completion) -> Message:
        """The reply, with calls that it wrote as JSON text made into tool calls."""
        cautious, leads = self.state.mode == "cautious", self._caller is not None and self._caller.leads
        if completion.tool_calls or leads:
            return completion.message
        try:
            written = read_calls(completion.text)
        except BadOutput:
            if cautious or completion.text.lstrip().startswith(("[{", "{", "<tool_call>")):
                raise
            return completion.message
        if not written:
            raise NoReading
        functions = [{"name": call.name, "arguments": dumps(call.arguments).decode()} for call in written]
        calls = [
            {"id": f"call_{new_id()}", "type": "function", "function": function} for function in functions
        ]
        return {"role": "assistant", "content": None, "tool_calls": calls}

    def _end(self, completion: Completion, words: SentenceGate) -> None:
        words.close()
        if completion.cut_off:
            if self._caller is None:
                raise NoReading
            self._caller.finish_reason = completion.finish_reason
        self.state.ending = ending_of(words, self.state, self._consultation)

    async def _goals(self, message: Message, completion: Completion) -> list[Goal]:
        state, caller, calls = self.state, self._caller, message["tool_calls"]
        theirs = [call for call in calls if caller and call["function"].get("name") in caller.tool_names]
        round = Round(message, state, self._toolbox, self._consultation, self._reading)
        goals = await round.goals([call for call in calls if call not in theirs], cut_off=completion.cut_off)
        if caller and theirs:
            caller.handed_back = with_text(message | {"tool_calls": theirs}, self._unmasked_json), state
            caller.finish_reason = completion.finish_reason
        if theirs and not goals:
            words = self._masker.unmask(completion.text).strip()
            is_sound = not facts_of(state, self._consultation).fault_in(words)
            state.ending = Ending(kind="handed_back", words=words * is_sound)
        return goals

    def _unmasked_json(self, text: str) -> str:
        return PLACEHOLDER.sub(lambda match: dumps(self._masker.unmask(match[0])).decode()[1:-1], text)
