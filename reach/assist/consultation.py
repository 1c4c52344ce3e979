"""The one way to a model: secrets and sensitive values are taken out, and its tokens are counted."""

import asyncio
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from reach.assist.masker import masker_for
from reach.assist.state import ChatClient
from reach.catalog import Catalog, Route
from reach.context.history import Message, text_of, with_text
from reach.models.llm import Models, Size
from reach.models.llm_base import Completion, Prompt
from reach.observe import Observer
from reach.types.request import RequestContext

_BREAK = re.compile(r"\n|。|[a-z]\. ")
# A number that is hidden inside JSON needs quotes, or providers refuse the call that holds it.
_BARE = re.compile(r'(?<=":) ?(<private\d+>|\*\*\*)')
# One search of a longer text would hold the interpreter, and with it the event loop.
PIECE_CHARS = 20_000


def _pieces(text: str) -> Iterator[str]:
    """A text cut only at ends of lines and sentences, so that no value is cut in two."""
    start = 0
    while end := _BREAK.search(text, start + PIECE_CHARS):
        yield text[start : end.end()]
        start = end.end()
    yield text[start:]


@dataclass(frozen=True, slots=True)
class Assist:
    """The language models of an engine and, for one turn of a chat, its caller."""

    models: Models
    observer: Observer
    caller: ChatClient | None = None


class Consultation:
    """Asks the models on behalf of one request."""

    def __init__(self, assist: Assist, catalog: Catalog, ctx: RequestContext) -> None:
        self.models, self.caller, self.catalog, self.ctx = assist.models, assist.caller, catalog, ctx
        self.masker = masker_for(catalog, ctx)
        self._redactor = assist.observer.redactor

    async def masked(self, messages: Sequence[Message], routes: Sequence[Route] = ()) -> list[Message]:
        """The messages as a model may see them. The user may be giving values for any of `routes`."""
        if sum(len(text_of(message)) for message in messages) > PIECE_CHARS:
            return await asyncio.to_thread(self._masked, messages, routes)
        return self._masked(messages, routes)

    def _masked(self, messages: Sequence[Message], routes: Sequence[Route]) -> list[Message]:
        def mask(text: str) -> str:
            return "".join(_BARE.sub(r'"\1"', self.masker.mask(piece)) for piece in _pieces(text))

        question = ""
        for message in messages:
            said = message["role"] == "user"
            for piece in _pieces(text_of(message)):
                self.masker.learn(piece, routes if said else (), question if said else "")
            question = text_of(message) if message["role"] == "assistant" else ""
        return [with_text(message, mask) for message in messages]

    async def ask(self, prompt: Prompt, purpose: str, size: Size = "main") -> Completion:
        """Send a prompt whose messages are already masked. Raises `ModelError`."""
        ctx = self.ctx
        if ctx.progress:
            ctx.progress("model", purpose)
        messages = self._redactor.secrets_out(list(prompt.messages), list(ctx.who.credentials.values()))
        completion = await self.models.complete(replace(prompt, messages=messages), ctx, purpose, size)
        if self.caller:
            self.caller.input_tokens += completion.input_tokens
            self.caller.output_tokens += completion.output_tokens
        return completion
