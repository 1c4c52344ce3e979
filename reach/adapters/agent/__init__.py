"""A peer agent as a capability, over A2A."""

import asyncio
from importlib import import_module
from typing import TYPE_CHECKING, Any

from reach.adapters.base import Adapter, Outgoing, Refused, Result, Spec
from reach.adapters.messages import ErrorText
from reach.types.collaboration import ATTACHMENT

if TYPE_CHECKING:
    from reach.adapters.agent.peers import Peers


class AgentAdapter(Adapter[Spec]):
    """Sends a request in words to a peer, and relays its questions, progress and reply."""

    spec = Spec
    may_write = True

    def __init__(self) -> None:
        self._peers: Peers | None = None

    async def send(self, call: Outgoing[Spec]) -> Result:
        """Send the request or the user's answer, or poll a paused task."""
        text = call.answer if call.resume else _text(call)
        return await (await self._connect(call)).send(call, text)

    def describe(self, call: Outgoing[Spec]) -> dict[str, Any]:
        """The message that would be sent."""
        return {
            "agent": call.spec.upstream,
            "method": "SendMessage",
            "messageId": call.id,
            "text": _text(call),
            **{name: value for name, value in call.arguments.items() if name == ATTACHMENT},
        }

    async def cancel(self, call: Outgoing[Spec]) -> bool:
        """Cancel a paused task; True if the peer did."""
        return await (await self._connect(call)).cancel(call)

    async def close(self) -> None:
        """Close the connections to all peers."""
        if self._peers:
            await self._peers.close()

    async def _connect(self, call: Outgoing[Spec]) -> "Peers":
        """The SDK is slow to import, so only a catalog that delegates pays for it, and off the loop."""
        call.unsent = True
        if self._peers is None:
            module = await asyncio.to_thread(import_module, "reach.adapters.agent.peers")
            self._peers = self._peers or module.Peers()
        return self._peers


def _text(call: Outgoing[Spec]) -> str:
    text = call.arguments.get("text")
    if not isinstance(text, str) or not text.strip():
        raise Refused("invalid_argument", ErrorText("peer_needs_text"))
    if not isinstance(call.arguments.get(ATTACHMENT, ""), str):
        raise Refused("invalid_argument", ErrorText("peer_attachment", name=ATTACHMENT))
    return text
