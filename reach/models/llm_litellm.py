"""Any provider's model, through litellm."""

import asyncio
import os
import re
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from functools import cache
from itertools import count
from typing import Any

from reach.catalog.model_settings import ModelRef
from reach.collector import freeze_late_import
from reach.errors import ModelError
from reach.models.dialects import PropertyNames, adapted
from reach.models.llm_base import Completion, Prompt, PromptRefused
from reach.privacy.spellings import MASK
from reach.rows import scalars_in

MAX_ERROR_CHARS = 300
LEAST_SECRET_CHARS = 16
LOOK_UP_S = 3
# A reply can do without these, so a provider that has no use for one is asked again without it.
_OPTIONAL = ("temperature", "top_p", "max_tokens", "presence_penalty", "frequency_penalty", "stream_options")
_UNSUPPORTED = re.compile("unsupported|not support|unrecognized|not permitted|deprecated", re.IGNORECASE)
_FALL_BACK_ON_OPENAI_KEY = ("openai", "custom_openai", "litellm_proxy", "text-completion-openai")


@cache
def load_litellm() -> Any:
    """Importing litellm takes seconds, and by default it downloads a price list and reads `.env`."""
    os.environ.setdefault("LITELLM_LOCAL_MODEL_COST_MAP", "True")
    os.environ.setdefault("LITELLM_OFFLINE_MODE", "true")
    os.environ.setdefault("LITELLM_MODE", "PRODUCTION")
    import litellm

    litellm.suppress_debug_info = True
    freeze_late_import()
    return litellm


def address_of(ref: ModelRef) -> dict[str, Any]:
    """The keywords that tell litellm where a model is."""
    address = {"model": ref.model, "api_base": ref.api_base, "api_key": ref.api_key}
    if ref.api_base:
        provider, slash, _ = ref.model.partition("/")
        if not slash or provider not in load_litellm().provider_list:
            provider, address["model"] = "openai", f"openai/{ref.model}"
        if provider in _FALL_BACK_ON_OPENAI_KEY:
            # Without a key litellm would send OPENAI_API_KEY to a server that it was not meant for.
            address["api_key"] = ref.api_key or "none"
    return address


class LiteLLMModel:
    """One model of the settings."""

    def __init__(self, ref: ModelRef) -> None:
        self.name = ref.model
        self._ref = ref
        self._loaded = False
        # Options that the provider has refused by name. They are not sent again.
        self._refused: set[str] = set()

    async def load(self) -> None:
        """Import litellm, and make any look-up that it would make on the event loop."""
        if not self._loaded:
            await asyncio.to_thread(load_litellm)
            if self.name.startswith(("ollama/", "ollama_chat/")):
                await self._register()
            self._loaded = True

    async def _register(self) -> None:
        """litellm asks an Ollama server about a model that is not on its list, and blocks while it waits."""
        litellm, ref = load_litellm(), self._ref
        known = {
            "litellm_provider": self.name.partition("/")[0],
            "mode": "chat",
            "supports_function_calling": True,
        }
        # Whatever goes wrong with the look-up, the first call will say.
        with suppress(Exception):
            looking = asyncio.to_thread(litellm.get_model_info, self.name, api_base=ref.api_base)
            found = await asyncio.wait_for(looking, LOOK_UP_S)
            known |= {key: value for key, value in found.items() if value is not None}
        litellm.model_cost[self.name] = litellm.model_cost[f"ollama/{self.name.partition('/')[2]}"] = known

    async def complete(self, prompt: Prompt) -> Completion:
        """Raises `ModelError`."""
        while True:
            request = self._request(prompt)
            try:
                completion = await _completion(request, prompt.on_text)
            # Providers' errors share no base class with those that a malformed reply causes.
            except Exception as error:
                is_refusal = getattr(error, "status_code", None) in (400, 413, 422)
                named = {name for name in _OPTIONAL if re.search(rf"\b{name}\b", str(error))} & request.keys()
                if (
                    is_refusal
                    and _UNSUPPORTED.search(str(error))
                    and (new := named - self._ref.params.keys())
                ):
                    self._refused |= new
                    continue
                raise (PromptRefused if is_refusal else ModelError)(self._told(error)) from None
            completion.cost = self._cost(completion)
            return completion

    def _request(self, prompt: Prompt) -> dict[str, Any]:
        request = {**prompt.options, **address_of(self._ref), "messages": list(prompt.messages)}
        if prompt.tools:
            request["tools"] = list(prompt.tools)
        if prompt.on_text:
            request["stream"] = True
        request = adapted(request, prompt.defaults)
        if "max_tokens" in self._refused and "max_tokens" in request:
            request["max_completion_tokens"] = request["max_tokens"]
        if request.get("stream"):
            request["stream_options"] = {"include_usage": True}
        kept = {name: value for name, value in request.items() if name not in self._refused}
        request = {"max_retries": 0, "drop_params": True, **kept, **self._ref.params}
        return {name: value for name, value in request.items() if value is not None}

    def _told(self, error: Exception) -> str:
        cause = str(error).partition("\n")[0]
        for secret in (self._ref.api_key, *scalars_in(self._ref.params)):
            if secret and (secret == self._ref.api_key or len(secret) >= LEAST_SECRET_CHARS):
                cause = cause.replace(secret, MASK)
        return f"The model {self.name} did not answer: {cause[:MAX_ERROR_CHARS]}"

    def _cost(self, completion: Completion) -> float:
        if price := self._ref.price:
            return (price.input * completion.input_tokens + price.output * completion.output_tokens) / 1e6
        prices = load_litellm().model_cost
        listed = prices.get(self.name) or prices.get(self.name.partition("/")[2], {})
        return float(
            listed.get("input_cost_per_token", 0) * completion.input_tokens
            + listed.get("output_cost_per_token", 0) * completion.output_tokens
        )


async def _completion(request: dict[str, Any], on_text: Callable[[str], None] | None) -> Completion:
    names = PropertyNames(request)
    response = await load_litellm().acompletion(**names.sent(request))
    if request.get("stream"):
        response = await _joined(response, on_text or (lambda _: None))
    choice, usage = response.choices[0], response.usage
    message = {"content": None} | choice.message.model_dump(exclude_none=True)
    return Completion(
        names.received(message), choice.finish_reason, usage.prompt_tokens, usage.completion_tokens
    )


async def _joined(stream: AsyncIterator[Any], on_text: Callable[[str], None]) -> Any:
    chunks = []
    # By each index of the provider's: the id of the call that it last stood for, and that call's place.
    latest: dict[int, tuple[str | None, int]] = {}
    places = count()
    async for chunk in stream:
        for choice in chunk.choices[:1]:
            for fragment in choice.delta.tool_calls or ():
                # Some providers give parallel calls one index, so that only a new id tells them apart.
                known = latest.get(fragment.index)
                if known is None or (
                    fragment.id and known[0] and fragment.id != known[0] and fragment.function.name
                ):
                    known = latest[fragment.index] = fragment.id, next(places)
                fragment.index = known[1]
            on_text(choice.delta.content or "")
        chunks.append(chunk)
    return await asyncio.to_thread(load_litellm().stream_chunk_builder, chunks)
