"""Examples that a model has proposed, by finishing requests that the catalog alone could not."""

from collections.abc import Iterable
from dataclasses import dataclass

from reach.tuning.wordings import wording
from reach.types.event import Event


@dataclass
class ProposedExample:
    """A request, and the route that the model took for it."""

    text: str
    action: str
    ask_id: str
    at: float
    count: int = 0


def proposals_in(asks: Iterable[Event]) -> list[ProposedExample]:
    """One for each wording, the commonest first. `asks` are newest first, and the newest route counts."""
    found: dict[str, ProposedExample] = {}
    for ask in asks:
        for one in ask.detail.get("proposed") or ():
            first = found.setdefault(
                wording(one["text"]), ProposedExample(one["text"], one["action"], ask.id, ask.at)
            )
            first.count += first.action == one["action"]
    return sorted(found.values(), key=lambda proposal: -proposal.count)
