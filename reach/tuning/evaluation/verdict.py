"""One case, judged."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from reach.catalog.cases import Case, CaseTurn, ExpectedCall
from reach.rows import field_of
from reach.text import fold
from reach.types.answer import Answer
from reach.types.intent import Decision, Intent


@dataclass
class CaseVerdict:
    """What one case expected and what it got, gathered turn by turn."""

    case: Case
    # Over the turns that say what they expect: the actions expected, and those acted on.
    expected: list[str] = field(default_factory=list)
    acted: list[str] = field(default_factory=list)
    # Of the first turn.
    decision: Decision = "out_of_scope"
    guess: str | None = None
    confidence: float | None = None
    arguments_right: int = 0
    arguments_given: int = 0
    needed_found: int = 0
    needed: int = 0
    wrong_arguments: list[str] = field(default_factory=list)
    # Statuses, calls and replies that were not as the case says.
    faults: list[str] = field(default_factory=list)

    @property
    def text(self) -> str:
        """The case's messages, which name it in a baseline."""
        return " → ".join(turn.text for turn in self.case.conversation)

    @property
    def exact(self) -> bool:
        """The expected actions in order, no other, and no fault."""
        return self.acted == self.expected and not self.faults

    @property
    def same_set(self) -> bool:
        """The expected actions in any order."""
        return set(self.acted) == set(self.expected)

    @property
    def partial(self) -> bool:
        """At least one of the expected actions."""
        return self.same_set or not set(self.acted).isdisjoint(self.expected)

    @property
    def got(self) -> str:
        """What happened, in a line."""
        if self.decision == "act" and not self.acted and not self.expected:
            return "; ".join(self.faults) or "as expected"
        instead = f"clarify ({self.guess}?)" if self.decision == "clarify" else "out of scope"
        return "; ".join([", ".join(self.acted) or instead, *self.faults])

    def judge_intents(self, turn: CaseTurn, decision: Decision, intents: list[Intent]) -> None:
        """Compare a turn's intents with its `expect`."""
        if turn is self.case.conversation[0]:
            self.decision = decision
            if intents:
                self.guess, self.confidence = intents[0].action, intents[0].confidence
        if turn.expect is None:
            return
        acted = list(intents) if decision == "act" else []
        if not turn.expect and self.case.offered is not None:
            acted = [intent for intent in acted if intent.action in self.case.offered]
        self.expected += [call.tool for call in turn.expect]
        self.acted += [intent.action for intent in acted]
        for call in turn.expect:
            if intent := next((intent for intent in acted if intent.action == call.tool), None):
                acted.remove(intent)
                self._judge_arguments(call, intent.target)

    def judge_answer(self, turn: CaseTurn, answer: Answer, writes: list[ExpectedCall]) -> None:
        """Compare a turn's answer, and the writes that it sent, with what the turn says of them."""
        faults = self._faults_in(turn, answer, writes)
        place = [n for n, one in enumerate(self.case.turns, 1) if one is turn and len(self.case.turns) > 1]
        self.faults += [f"turn {place[0]}: {fault}" if place else fault for fault in faults]

    @staticmethod
    def _faults_in(turn: CaseTurn, answer: Answer, writes: list[ExpectedCall]) -> Iterator[str]:
        calls = [step.capability for step in answer.steps]
        if turn.status and answer.status != turn.status:
            yield f"status {answer.status}, not {turn.status}"
        if turn.calls is not None and calls != list(turn.calls):
            yield f"calls [{', '.join(calls)}], not [{', '.join(turn.calls)}]"
        if turn.unused is not None and set(map(fold, answer.unused)) != set(map(fold, turn.unused)):
            yield f"unused [{', '.join(answer.unused)}], not [{', '.join(turn.unused)}]"
        if turn.writes is not None:
            left = list(writes)
            # The strictest first, so that a loose one does not take the write that it needs.
            for wanted in sorted(turn.writes, key=lambda call: -len(call.arguments or ())):
                if sent := next((call for call in left if _is_as_wanted(call, wanted)), None):
                    left.remove(sent)
                else:
                    yield f"no write {_call_in_words(wanted)}"
            yield from (f"an unexpected write {_call_in_words(call)}" for call in left)
        yield from (f"no “{words}” in the reply" for words in turn.reply_has if words not in answer.reply)
        yield from (f"“{words}” in the reply" for words in turn.reply_lacks if words in answer.reply)

    def _judge_arguments(self, call: ExpectedCall, given: dict[str, Any]) -> None:
        if call.arguments is None:
            return
        acceptable = {name: _acceptable(value) for name, value in call.arguments.items()}
        right = {name for name, value in given.items() if _canonical(value) in acceptable.get(name, [])}
        needed = {name for name, values in acceptable.items() if "" not in values}
        self.arguments_right += len(right)
        self.arguments_given += len(given)
        self.needed_found += len(right & needed)
        self.needed += len(needed)
        self.wrong_arguments += [
            f"{name}={given.get(name, '(missing)')}" for name in sorted({*given, *needed} - right)
        ]


def _is_as_wanted(sent: ExpectedCall, wanted: ExpectedCall) -> bool:
    given = sent.arguments or {}
    return sent.tool == wanted.tool and all(
        _canonical("" if (own := field_of(given, name)) is None else own) in _acceptable(value)
        for name, value in (wanted.arguments or {}).items()
    )


def _call_in_words(call: ExpectedCall) -> str:
    return f"{call.tool}({', '.join(f'{name}={value}' for name, value in (call.arguments or {}).items())})"


def _acceptable(value: Any) -> list[Any]:
    """A list holds the acceptable values, or is itself the one."""
    return [*map(_canonical, value), _canonical(value)] if isinstance(value, list) else [_canonical(value)]


def _canonical(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_canonical, value))
    if isinstance(value, dict):
        return {key: _canonical(item) for key, item in value.items()}
    whole = int(value) if isinstance(value, float) and value.is_integer() else value
    return "".join(fold(str(whole)).split())
