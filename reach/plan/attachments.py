"""Make a result fit to hand on: only what its user may see, masked, and within a budget of tokens."""

from collections.abc import Iterable
from typing import Any

from reach import lang
from reach.catalog import Catalog, Contract
from reach.jsonio import as_text
from reach.plan.labels import label_of
from reach.privacy.results import masked_data
from reach.rows import rows_path, with_path
from reach.text import count_tokens
from reach.types.collaboration import Attachment

MAX_LABEL_CHARS = 80


def visible(data: Any, contracts: Iterable[Contract]) -> Any:
    """Without the fields that these reads fetch only to narrow or to sum, and never show."""
    unshown = {
        name.rpartition(".")[2]
        for returns in (contract.returns for contract in contracts)
        for name in (returns.time_field, *(n for a in returns.aggregates.values() for n in (a.field, a.by)))
        if name and returns.fields and name not in returns.fields
    }
    return _without(data, unshown) if unshown else data


def _without(value: Any, names: set[str]) -> Any:
    if isinstance(value, dict):
        return {key: _without(inner, names) for key, inner in value.items() if key not in names}
    return [_without(inner, names) for inner in value] if isinstance(value, list) else value


def within_budget(attachment: Attachment, tokens: int, language: str) -> Attachment:
    """Cut to about this many tokens, and marked if anything was cut. Rows are kept or left out whole."""
    data, rows, text = attachment.data, attachment.rows, _first_lines(attachment.text, tokens)
    cut = lang.message("agents.rows_cut", language)
    if data is None:
        return attachment.model_copy(update={"text": text, "trimmed": cut} if text != attachment.text else {})
    attachment = attachment.model_copy(update={"text": text})
    if _tokens_in(data) <= tokens:
        return attachment
    left, kept = tokens - _tokens_in(_with_rows(data, [])) if rows else 0, 0
    while rows and kept < len(rows) - 1 and (left := left - _tokens_in(rows[kept]) - 1) >= 0:
        kept += 1
    if kept:
        return with_first_rows(attachment, kept, language)
    text = _first_lines(as_text(data), tokens)
    return attachment.model_copy(update={"data": None, "text": text, "trimmed": cut})


def with_first_rows(attachment: Attachment, count: int, language: str) -> Attachment:
    """Only the first rows of its data, and a mark that says so."""
    rows = attachment.rows or []
    total = attachment.total or len(rows)
    trimmed = lang.message("agents.rows_left_out", language).format(shown=count, total=total)
    data = _with_rows(attachment.data, rows[:count])
    return attachment.model_copy(update={"data": data, "trimmed": trimmed, "total": total})


def _with_rows(data: Any, rows: list[Any]) -> Any:
    return with_path(data, () if isinstance(data, list) else rows_path(data) or (), rows)


def _first_lines(text: str, tokens: int) -> str:
    """As many whole lines as fit, or else the start of the first."""
    if (size := count_tokens(text)) <= tokens:
        return text
    start = text[: len(text) * tokens // size]
    return start.rpartition("\n")[0] or start


def _tokens_in(value: Any) -> int:
    return count_tokens(as_text(value))


def for_a_peer(attachment: Attachment, catalog: Catalog, language: str) -> Attachment:
    """Within the context budget, and without the values that a peer must not see."""
    attachment = within_budget(attachment, catalog.settings.limits.context_tokens, language)
    return attachment.model_copy(
        update=masked_data({"data": attachment.data, "text": attachment.text}, catalog)
    )


def holding(value: Any, title: str = "") -> Attachment:
    """A text, a row or a list as an attachment."""
    if isinstance(value, dict | list):
        return Attachment(title=title, data=value)
    return Attachment(title=title, text=as_text(value))


def item_label(item: Any) -> str:
    """One line that names an item of a list."""
    words = label_of(item, None) if isinstance(item, dict) else as_text(item)
    return one_line(words[:MAX_LABEL_CHARS])


def one_line(text: str) -> str:
    """With nothing invisible, so that a value cannot pose as the words around it."""
    return " ".join("".join(c if c.isprintable() else " " for c in text).split())
