"""Is this message an answer to the open question, or something else?"""

import re
from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from reach import lang
from reach.engine.session.asks import Asks
from reach.engine.session.records import Ask
from reach.engine.turn.report import OpenQuestion
from reach.engine.turn.runner import plan_context
from reach.parse import (
    Judgement,
    find_arguments,
    find_time_range,
    judge_answer,
    normalize,
    pick_option,
    read_answer,
    read_value,
    wants_other,
    wording_of,
)
from reach.parse.amendments import amended
from reach.parse.arguments.slots import form_of
from reach.plan import PlanContext, describes_an_option, identifiers_in, is_identifier
from reach.plan.clues import describes_a_row
from reach.text import HAN, fold
from reach.types.intent import Intent, Parse
from reach.types.plan import ArgumentQuestion, CallResult, RowDescription
from reach.types.task import Task

_WORD = re.compile(f"[{HAN}]{{1,2}}|[^\\s{HAN}]+")
# An answer to a question is seldom longer, and a request of its own is seldom shorter.
_SHORT_ANSWER_WORDS = 4
# How far ahead of the other options a guess at the user's answer must be.
_CLEAR_LEAD = 2.0


@dataclass(frozen=True, slots=True)
class Response:
    """What a message does to the open question."""

    # aside: a request of its own. instead: one in the open one's place. forward: words for a peer agent.
    # amend: other values for a previewed write. another_row: words for the row that it should be about.
    # retask: the open task as the message changes it. replace: `instead` if it is an order, else `cancel`.
    kind: Literal[
        "yes",
        "no",
        "cancel",
        "hedged",
        "amend",
        "another_row",
        "retask",
        "option",
        "action",
        "all",
        "description",
        "value",
        "forward",
        "aside",
        "instead",
        "replace",
        "unclear",
    ]
    value: Any = None
    # False if the message says more than its value, so that no write may run on it unseen.
    plain: bool = True
    # With `retask`: other readings that are still open.
    rivals: tuple[Task, ...] = ()


@dataclass(frozen=True, slots=True)
class AnswerContext:
    """What the user said while `ask` was showing `prompt`."""

    text: str
    parse: Parse
    ask: Ask
    prompt: OpenQuestion
    asks: Asks

    def read(self) -> Response:
        """What the message does."""
        prompt, question = self.prompt, self.ask.question
        if self.parse.small_talk == "human":
            return Response("instead")
        if prompt.call and prompt.status == "awaiting_confirmation":
            return self._to_a_confirmation(prompt.call)
        said = read_answer(self.text)
        if self.ask.loop and self.ask.loop.question:
            # The model asked, so the model reads the answer.
            return Response("cancel" if said == "cancel" else "aside")
        if said == "cancel" or self._withdraws:
            return Response("cancel")
        if question and question.words and not prompt.call and (response := self._to_a_doubt(question)):
            return response
        if self._is_aside():
            return Response("aside")
        if prompt.call:
            return Response("forward", self.text)
        if prompt.choices and self._is("none_of_them") and "none" not in prompt.choices:
            return Response("cancel")
        if len(prompt.choices) == 1 and said == "yes":
            return Response("option", 0)
        if said in ("yes", "no") and not (question and question.argument_schema.get("type") == "boolean"):
            return Response("cancel" if said == "no" else "unclear")
        if (picked := pick_option(self.text, prompt.choices) if prompt.choices else None) is not None:
            return Response("option", picked)
        if not said and self._gives_up():
            return Response("instead" if self._acts_on_another else "cancel")
        return self._to_a_question(question) if question else self._to_a_clarification()

    @property
    def context(self) -> PlanContext:
        """The catalog and zone that rows are read by."""
        return plan_context(self.asks.locked.services, self.asks.ctx)

    @property
    def now(self) -> datetime:
        """The time of the message, in the user's zone."""
        return self.asks.ctx.now

    def _is(self, kind: str) -> bool:
        return bool(lang.pattern(f"answers.{kind}").fullmatch(normalize(self.text).low))

    @property
    def _withdraws(self) -> bool:
        """Whether it forbids the very action that is open."""
        withheld = not set(self.ask.unfinished).isdisjoint(self.parse.withheld)
        return withheld and self.parse.decision != "act" and not _is_a_request(self.text)

    @property
    def _acts_on_another(self) -> bool:
        return any(intent.action not in self.ask.unfinished for intent in self._acts_on)

    @property
    def _acts_on(self) -> list[Intent]:
        return self.parse.intent_list if self.parse.decision == "act" else []

    @property
    def _is_short(self) -> bool:
        return len(_WORD.findall(self.text)) <= _SHORT_ANSWER_WORDS

    def _gives_up(self) -> bool:
        """A no in any words leaves a question. In the description of a problem, though, a "not" is no no."""
        judged, question = judge_answer(self.text), self.ask.question
        describes = question is not None and _takes_any_text(question)
        return judged.verdict == "no" and (judged.aborts or not describes)

    def _to_a_doubt(self, question: ArgumentQuestion) -> Response | None:
        """The answer to "go on without these words?" or "what should change?"."""
        if question.is_a_doubt and judge_answer(self.text).verdict == "yes":
            return Response("value", True)
        restates = any(intent.action in self.ask.unfinished for intent in self._acts_on)
        return Response("aside") if question.is_a_doubt and restates else None

    def _to_a_confirmation(self, call: CallResult) -> Response:
        judged = self.asks.judge(self.ask, call, self.text)
        if judged.verdict in ("yes", "unsure"):
            return Response("yes" if judged.verdict == "yes" else "hedged")
        if wants_other(self.text):
            return Response("aside")
        contract = self.context.catalog.find(call.envelope.capability)
        if contract and (changes := amended(self.text, form_of(contract.open_params), call.arguments)):
            return Response("amend", changes)
        if judged.verdict != "no" and (change := self._change_to(call, judged)):
            return change
        # A change that cannot be made must not leave the old write for the next yes. A model may yet make it.
        unmade = judged.verdict == "change" and not (self._acts_on or self.asks.locked.services.assist)
        if judged.declines or unmade or self._withdraws:
            asks_anew = judged.rest and self._acts_on and self._asks_anew(judged)
            return Response("instead" if asks_anew else "cancel" if judged.aborts else "no")
        unrelated = (
            self.parse.small_talk or _is_a_request(self.text) or (self.parse.options and not self._is_short)
        )
        return Response("aside" if self._acts_on or (unrelated and judged.verdict == "other") else "hedged")

    def _asks_anew(self, judged: Judgement) -> bool:
        """Whether a request follows a no. A reason for the no often sounds like one: "I don't want it"."""
        catalog = self.context.catalog
        if not any(catalog.routes[intent.action].writes for intent in self._acts_on):
            return judged.verdict == "change" or _is_a_request(judged.rest)
        if self.parse.withheld or judge_answer(judged.rest).declines:
            return False
        return all(
            wording_of(catalog, intent.action).is_named_in(judged.rest, verb_only=True)
            and (self._acts_on_another or judged.verdict == "change")
            for intent in self._acts_on
        )

    def _change_to(self, call: CallResult, judged: Judgement) -> Response | None:
        """ "No, 120" and "wait, to savings" change a previewed write; "no, track OD2" is a request."""
        catalog, goal = self.context.catalog, self.ask.goal_of(call)
        contract, route = catalog.find(call.envelope.capability), catalog.routes.get(goal.intent.action)
        if contract is None or route is None or contract.delegates or _is_a_request(self.text):
            return None
        guesses = self._acts_on or self.parse.options[:1]
        if guesses and judged.verdict != "change":
            return None
        if any(
            wording_of(catalog, i.action).verb_opens(judged.rest)
            for i in self._acts_on
            if i.action != route.id
        ):
            return None
        found = find_arguments(self.text, contract.open_params, self.now) | self._in_place_of(call, judged)
        # What an intent's step fixes, such as the kind of ticket, makes it another request.
        fixed = {name for step in route.steps if step.call == contract.id for name in step.with_}
        fixed -= identifiers_in(call.arguments, contract.params).keys()
        if any(call.arguments.get(name) != found[name] for name in fixed & found.keys()):
            return None
        if changes := {name: value for name, value in found.items() if call.arguments.get(name) != value}:
            return Response("amend", changes)
        if judged.verdict == "change" and route.looks_up_rows and describes_a_row(judged.rest, route):
            return Response("another_row", judged.rest)
        return None

    def _in_place_of(self, call: CallResult, judged: Judgement) -> dict[str, Any]:
        """In "Carlos, not Maria" the old value says which argument is meant."""
        parts = lang.pattern("answers.turned_down").split(judged.rest, maxsplit=1)
        contract = self.context.catalog.capabilities[call.envelope.capability]
        for name, schema in contract.open_params.get("properties", {}).items():
            if len(parts) == 2 and fold(str(call.arguments.get(name))) == fold(parts[1].strip(" .!。")):
                value = read_value(parts[0], name, schema, self.now)
                return {} if value is None else {name: value}
        return {}

    def _is_aside(self) -> bool:
        if self.parse.small_talk:
            return read_answer(self.text) != "yes" and (
                not self.prompt.call or self.parse.small_talk == "help"
            )
        if not self._acts_on or any(intent.action in self.ask.unfinished for intent in self._acts_on):
            return False
        # Asked to describe a problem, a user says much that sounds like a request.
        question = self.ask.question
        takes_any_text = question is not None and _takes_any_text(question)
        return _is_a_request(self.text) or not (self._is_short or takes_any_text)

    def _to_a_clarification(self) -> Response:
        offered = {option.action: number for number, option in enumerate(self.ask.options)}
        guesses = self._acts_on or self.parse.options
        if guesses and guesses[0].action in offered and (self._acts_on or self._is_short):
            best, *rivals = [guess for guess in guesses if guess.action in offered]
            known = self.ask.options[offered[best.action]].target
            leads = all(best.confidence >= _CLEAR_LEAD * rival.confidence for rival in rivals)
            # With other values it is a new request, which must not get the old one's.
            if leads and all(known.get(name, value) == value for name, value in best.target.items()):
                return Response("option", offered[best.action])
        elif len(self._acts_on) == 1 and self._is_short and not self._acts_on[0].target:
            # None of the options, but a word for what is wanted: it takes over the request's values.
            asked, named = self.ask.options[0], self._acts_on[0]
            if target := find_arguments(
                asked.text, self.context.catalog.routes[named.action].params, self.now
            ):
                update = {"text": asked.text, "target": target, "time_range": asked.time_range}
                return Response("action", named.model_copy(update=update))
        return Response("aside" if guesses else "unclear")

    def _to_a_question(self, question: ArgumentQuestion) -> Response:
        name, schema = question.argument, question.argument_schema
        value = read_value(self.text, name, schema, self.now) if name else None
        if question.options:
            return self._to_a_list_of_rows(question, value)
        if value is not None:
            return Response("value", value, plain=len(_WORD.findall(self.text)) <= len(str(value).split()))
        # A word or two that only sound like the same action again would start it over.
        starts_over = self._is_short and all(intent.action in self.ask.unfinished for intent in self._acts_on)
        return Response("aside" if self._acts_on and not starts_over else "unclear")

    def _to_a_list_of_rows(self, question: ArgumentQuestion, value: Any) -> Response:
        all_are_shown = question.total == len(question.options)
        if all_are_shown and self._is("all_of_them"):
            return Response("all")
        if any(intent.action not in self.ask.unfinished for intent in self._acts_on) and not self._is_short:
            return Response("aside")
        intent = self.ask.plan.goals[question.goal].intent
        # Whether "Friday" is past or to come shows in the request: an order, or an appointment.
        period = find_time_range(self.text if intent.time_range else f"{intent.text} {self.text}", self.now)
        said, route = (
            RowDescription(text=self.text, period=period),
            self.context.catalog.routes.get(intent.action),
        )
        fits = route is not None and describes_an_option(question, said, route, self.context.zone)
        # Loose words describe a row, and a small number is a place; only an id is the value itself.
        if not fits and value is not None and re.fullmatch(r"(?=.{3})\S*\d\S*", str(value)):
            return Response("value", value)
        if fits or not (all_are_shown or self._acts_on):
            return Response("description", said)
        return Response("aside" if self._acts_on else "unclear")


def _is_a_request(text: str) -> bool:
    return bool(lang.pattern("answers.request").search(normalize(text).low))


def _takes_any_text(question: ArgumentQuestion) -> bool:
    schema = question.argument_schema
    is_open = schema.get("type") == "string" and schema.keys().isdisjoint(("enum", "pattern", "format"))
    return is_open and not question.options and not is_identifier(question.argument or "", schema)
