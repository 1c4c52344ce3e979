"""One session's context. It is kept with the session, and does not grow with the turns."""

from collections.abc import Iterable, Mapping
from string import ascii_letters, digits
from typing import Any, Literal

from pydantic import BaseModel

from reach import lang
from reach.catalog import Contract
from reach.context.summary import Summary
from reach.jsonio import dumps
from reach.privacy.asks import masked_step
from reach.privacy.detector import Detector
from reach.privacy.masker import Masker
from reach.privacy.policy import PEER
from reach.privacy.spellings import MASK, KnownValues
from reach.rows import at_path, rows_path
from reach.text import count_tokens, fill, localized
from reach.types.envelope import Envelope

Tag = Literal["required", "optional", "one_shot"]
MemoryRole = Literal["user", "assistant", "result", "summary"]

# Of turns, and of results: one task's many results must not push the turns out.
OPTIONAL_KEPT = 5
MAX_TOKENS: dict[MemoryRole, int] = {"user": 300, "result": 400, "assistant": 300}


class MemoryItem(BaseModel):
    """One turn or result in the context."""

    tag: Tag
    role: MemoryRole
    text: str

    @property
    def line(self) -> str:
        """The item as a model reads it."""
        # One line an item, so that no text can pass for another speaker's.
        return f"{self.role}: {' '.join(self.text.split())}"

    @property
    def tokens(self) -> int:
        """The size of its line."""
        return count_tokens(self.line + "\n")


class Memory(BaseModel):
    """The latest turns and results, and a summary of older ones."""

    items: list[MemoryItem] = []
    summary: Summary = Summary()

    def note_turn(self, role: Literal["user", "assistant"], text: str, tag: Tag = "optional") -> None:
        """Note the user's turn first, then its results, then the reply."""
        if role == "user":
            # Whatever was for one use has had it, in the last reply.
            self._drop_one_shots()
        elif any(item.tag == "one_shot" for item in self.items):
            tag = "one_shot"
        self._add(tag, role, text)

    def note_result(self, envelope: Envelope, contract: Contract | None) -> None:
        """Notes a call's outcome, masked, under the tag that its contract gives."""
        tag = contract.returns.context if contract and envelope.ok else "optional"
        self._add(tag, "result", describe(envelope, contract))

    def note_rows(self, resource: str, rows: list[dict[str, Any]], total: int) -> None:
        """Note the result of a query."""
        self._add("optional", "result", f"{resource} ({len(rows)} of {total} rows) {dumps(rows).decode()}")

    def hide(self, values: Iterable[str]) -> None:
        """Take sensitive values out of everything noted so far."""
        masks = dict.fromkeys(values, MASK)
        if not masks:
            return
        known = KnownValues(masks)
        for item in self.items:
            item.text = known.mask(item.text)
        self.summary.forget(masks)

    def view(self) -> dict[str, Any]:
        """The items and their sizes, for people to look at."""
        items = [{**item.model_dump(), "tokens": item.tokens} for item in self._all()]
        return {"items": items, "tokens": sum(item["tokens"] for item in items)}

    def use(self, budget_tokens: int, *, turns: bool = True) -> str:
        """The context as text, oldest first. Only turns marked `required` may overrun the budget.

        A chat's history has the turns already, so it asks for none but the required ones.
        """
        items = [
            item
            for item in self._all()
            if turns or item.tag == "required" or item.role in ("result", "summary")
        ]
        chosen = set()
        for place in sorted(range(len(items)), key=lambda place: (_rank(items[place]), -place)):
            if _rank(items[place]) == 0 or items[place].tokens <= budget_tokens:
                chosen.add(place)
                budget_tokens -= items[place].tokens
        self._drop_one_shots()
        return "\n".join(items[place].line for place in sorted(chosen))

    def _all(self) -> list[MemoryItem]:
        older = (
            [MemoryItem(tag="optional", role="summary", text=self.summary.text)]
            if self.summary.folded
            else []
        )
        return older + self.items

    def _add(self, tag: Tag, role: MemoryRole, text: str) -> None:
        item = MemoryItem(
            tag=tag, role=role, text=clip(text, MAX_TOKENS[role]) if tag == "optional" else text
        )
        if tag == "required" and item in self.items:
            self.items.remove(item)
        self.items.append(item)
        optional = [
            i for i in self.items if i.tag == "optional" and (i.role == "result") == (role == "result")
        ]
        for old in optional[:-OPTIONAL_KEPT]:
            self.items.remove(old)
            self.summary.fold(old.text, by_user=old.role == "user")

    def _drop_one_shots(self) -> None:
        self.items = [item for item in self.items if item.tag != "one_shot"]


def _rank(item: MemoryItem) -> int:
    """Which items a tight budget keeps first."""
    if item.tag == "required":
        return 1 if item.role == "result" else 0
    return 2 if item.role == "summary" else 3


def clip(text: str, max_tokens: int) -> str:
    """Cuts a text to a number of tokens, and marks the cut."""
    tokens = count_tokens(text)
    if tokens <= max_tokens:
        return text
    # An identifier cut in half would read as another one.
    return text[: len(text) * max_tokens // tokens].rstrip(ascii_letters + digits + "-_") + " …[cut]"


def describe(envelope: Envelope, contract: Contract | None) -> str:
    """A call's outcome in one line: the contract's summary of it, or else its data."""
    marks: list[str | None] = [envelope.status, envelope.error_type, envelope.degraded]
    if envelope.trimmed and "total" in envelope.trimmed:
        marks.append(f"{envelope.trimmed.get('shown')} of {envelope.trimmed['total']} rows")
    head = f"{envelope.capability} ({', '.join(filter(None, marks))})"
    if not envelope.ok:
        return f"{head} {envelope.preview or envelope.question or envelope.hint or ''}".rstrip()
    data = masked_step(envelope, Masker(PEER, Detector([contract] if contract else []))).data
    template = contract and contract.returns.summary
    summary = (
        _summarised(localized(template, lang.DEFAULT), data, envelope.trimmed or {}) if template else None
    )
    return f"{head} {summary or dumps(data).decode()}"


def _summarised(template: str, data: Any, trimmed: Mapping[str, Any]) -> str | None:
    """The template filled from the whole result or, failing that, from each of its rows."""
    path = rows_path(data)
    rows = [] if path is None else at_path(data, path)
    whole = {"total": len(rows), **trimmed, **trimmed.get("aggregates", {})}
    if text := fill(template, whole | data if isinstance(data, dict) else whole):
        return text
    return "; ".join(filter(None, (fill(template, row) for row in rows if isinstance(row, dict)))) or None
