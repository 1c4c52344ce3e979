"""Puts the questions to the model. Each answer is saved as it comes, so no question is paid for twice."""

import asyncio
import re
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from pydantic import ValidationError

from reach.catalog import Catalog
from reach.errors import InputError, ModelError
from reach.models.llm import Models
from reach.models.llm_base import LanguageModel, Message, Prompt
from reach.models.llm_litellm import LiteLLMModel
from reach.privacy.redactor import Redactor
from reach.tuning.teaching.questions import Lesson, TeachingPrompt
from reach.types.event import Event
from reach.types.request import RequestContext

AT_ONCE = 4
TIMEOUT_S = 300
TRIES = 2
SAVED = ".reach/teaching"
_OBJECT = re.compile(r"\{.*\}", re.DOTALL)


class Teacher:
    """Counts the tokens and the cost of one run, and keeps why any question went unanswered."""

    def __init__(
        self, catalog: Catalog, model: LanguageModel | None = None, max_cost: float | None = None
    ) -> None:
        """By default the model is the catalog's own. No question is begun once `max_cost` has been spent."""
        named = catalog.settings.models.main or catalog.settings.models.light
        if (model := model or (LiteLLMModel(named) if named else None)) is None:
            raise InputError("Teaching needs a model. Set `models.main` in reach.yaml, or give --model.")
        self._models, self._max_cost = Models(None, model, self, TIMEOUT_S), max_cost
        self._folder, self._redactor = catalog.root / SAVED, Redactor(catalog)
        self.tokens, self.cost = 0, 0.0
        self.failures: dict[TeachingPrompt, str] = {}

    async def record(self, *events: Event) -> None:
        """Count the model's calls."""
        for detail in (event.detail for event in events):
            self.tokens += detail.get("input_tokens", 0) + detail.get("output_tokens", 0)
            self.cost += detail.get("cost", 0)

    async def lessons(
        self, questions: Sequence[TeachingPrompt], on_each: Callable[[TeachingPrompt], None] = lambda _: None
    ) -> dict[TeachingPrompt, Lesson]:
        """The answers that could be had, in the questions' order."""
        found, waiting = {}, iter(questions)

        async def work() -> None:
            for question in waiting:
                try:
                    found[question] = self._saved(question) or await self._asked(question)
                except ModelError as error:
                    self.failures[question] = str(error)
                on_each(question)

        await asyncio.gather(*(work() for _ in range(AT_ONCE)))
        return {question: found[question] for question in questions if question in found}

    def _saved(self, question: TeachingPrompt) -> Lesson | None:
        # A file that an interrupted run left half written is as good as none.
        with suppress(FileNotFoundError, ValidationError):
            return Lesson.model_validate_json((self._folder / f"{question.key}.json").read_bytes())
        return None

    async def _asked(self, question: TeachingPrompt) -> Lesson:
        if self._max_cost is not None and self.cost >= self._max_cost:
            raise ModelError(f"The limit of ${self._max_cost:g} was reached.")
        text = self._redactor.secrets_out(question.text)
        messages: list[Message] = [
            {"role": "system", "content": question.rules},
            {"role": "user", "content": text},
        ]
        for _ in range(TRIES):
            ctx = RequestContext(deadline=time.monotonic() + 2 * TIMEOUT_S)
            reply = (await self._models.complete(Prompt(messages), ctx, "teach")).text
            found = _OBJECT.search(reply.rpartition("</think>")[2])
            try:
                lesson = Lesson.model_validate_json(found[0] if found else "")
            except ValidationError as error:
                fault = f"{'.'.join(map(str, error.errors()[0]['loc']))} {error.errors()[0]['msg']}".strip()
                again = {"role": "user", "content": f"{fault}. Reply again, with the JSON object alone."}
                messages = [*messages, {"role": "assistant", "content": reply or "(nothing)"}, again]
                continue
            self._folder.mkdir(parents=True, exist_ok=True)
            (self._folder / f"{question.key}.json").write_text(lesson.model_dump_json(), "utf-8")
            return lesson
        raise ModelError(f"The model's reply was not the JSON that was asked for: {fault}.")
