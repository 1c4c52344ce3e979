"""From a text and a schema to arguments."""

from collections.abc import Collection, Mapping
from datetime import datetime
from itertools import chain
from typing import Any

from reach.parse.arguments.choices import claim_choices
from reach.parse.arguments.claims import Settled, ValueClaim, settle
from reach.parse.arguments.context import ExtractionContext
from reach.parse.arguments.dates import claim_dates
from reach.parse.arguments.flags import claim_flags
from reach.parse.arguments.identifiers import claim_identifiers
from reach.parse.arguments.names import claim_names
from reach.parse.arguments.numbers import claim_numbers
from reach.parse.arguments.phrases import claim_phrases
from reach.parse.arguments.prose import claim_prose
from reach.parse.arguments.slots import Form, form_of
from reach.parse.values.normalized import normalize

_TIMES = ("date", "moment", "period", "time")
_READERS = (
    claim_identifiers,
    claim_choices,
    claim_flags,
    claim_numbers,
    claim_dates,
    claim_names,
    claim_phrases,
    claim_prose,
)


def find_arguments(text: str, schema: Mapping[str, Any], now: datetime) -> dict[str, Any]:
    """What the text plainly gives. An argument with two candidate values is left out."""
    form = form_of(schema)
    return assemble(extract(ExtractionContext(normalize(text), form, now)), form) if form.slots else {}


def extract(context: ExtractionContext, looked_up: Collection[str] = ()) -> Settled:
    """Settle every reader's claims. Ordinary words never fill an argument in `looked_up`: a read finds it."""
    claims = chain.from_iterable(reader(context) for reader in _READERS)
    settled = settle(
        (c for c in claims if _is_whole(c) and (c.slot.path[0] not in looked_up or _is_exact(c, context))),
        context.text,
    )
    # A time that could not be read may be the one that was meant, whichever others could.
    lost = {each.kind for each in context.unread_times if not _is_used(each.start, each.end, settled)}
    doubtful = ("date", "moment", "period", *(["time"] if "time" in lost else [])) if lost else ()
    return {slot: found for slot, found in settled.items() if slot.kind not in doubtful}


def _is_used(start: int, end: int, settled: Settled) -> bool:
    """Whether an argument that is no time took these words: the text of a message, or a count of days."""
    others = (c for slot, found in settled.items() if slot.kind not in _TIMES for c in found)
    return any(claim.start <= start < claim.end for claim in others)


def claimed_spans(settled: Settled) -> list[tuple[int, int]]:
    """The stretches of the text that became arguments."""
    return sorted({(claim.start, claim.end) for claims in settled.values() for claim in claims})


def unread_spans(context: ExtractionContext, settled: Settled) -> list[tuple[int, int]]:
    """The stretches that look like a date or an amount, and that no argument could take as they stand."""
    amounts = [each for each in context.quantities if each.relation not in (None, "label", "not")]
    undated = [each for each in amounts if context.dated.free(each.start, each.end)]
    spans = {(each.start, each.end) for each in (*context.unread_times, *context.shares)}
    spans |= {(each.start, each.end) for each in undated}
    return sorted(span for span in spans if not _is_used(*span, settled))


def _is_whole(claim: ValueClaim) -> bool:
    """ "Portland" is not enough where the schema spells out a form such as 'City, State'."""
    return claim.slot.kind != "place" or "," in claim.value or not claim.slot.mentions("schema.wants_region")


def _is_exact(claim: ValueClaim, context: ExtractionContext) -> bool:
    if claim.slot.kind not in ("name", "product", "person", "place", "category", "prose"):
        return True
    return any(code.start == claim.start for code in context.codes)


def assemble(settled: Settled, form: Form) -> dict[str, Any]:
    """The settled values as arguments, in their lists and objects."""
    values: dict[tuple[str | int, ...], Any] = {}
    for slot in form.slots:
        found = [claim.value for claim in settled.get(slot, ())]
        if slot.many and found:
            values[slot.path] = found[0] if isinstance(found[0], list) else found
        elif len(found) == 1:
            values[slot.path] = found[0]
    for path, required in form.objects:
        inner = {key[-1]: values.pop(key) for key in list(values) if key[:-1] == path}
        if inner and all(name in inner for name in required):
            place, value = (path[:-1], [inner]) if path[-1] == 0 else (path, inner)
            values[place] = value
    return {str(path[0]): value for path, value in values.items()}
