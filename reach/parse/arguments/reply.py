"""The user's whole reply to "What is the X?"."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

from reach import lang
from reach.lang.patterns import composed
from reach.parse.answers import read_answer
from reach.parse.arguments.amounts import number_for
from reach.parse.arguments.claims import ValueClaim
from reach.parse.arguments.context import ExtractionContext
from reach.parse.arguments.filling import assemble, extract
from reach.parse.arguments.flags import flag_value
from reach.parse.arguments.identifiers import as_identifier
from reach.parse.arguments.slots import EMPTY_WORDS, Slot, form_of
from reach.parse.options import pick_option
from reach.parse.values.normalized import NormalizedText, blanked, normalize, rx
from reach.parse.values.vocabulary import VERBS, is_everyday
from reach.words import terms

MAX_ITEMS = 100
_WORDED = ("name", "place", "person", "category", "product", "prose", "address", "period", "path")
_STATES = {word: state for state, words in lang.table("cues.states").items() for word in words}


def read_value(text: str, name: str, property_schema: Mapping[str, Any], now: datetime) -> Any | None:
    """The value that a reply gives. None if it gives none; it may then be a request of its own."""
    form = form_of({"properties": {name: property_schema}, "required": [name]})
    context = ExtractionContext(normalize(text.strip()), form, now)
    settled = extract(context)
    found = assemble(settled, form).get(name)
    if len(form.slots) != 1 or len(form.slots[0].path) > 1:
        return found
    slot = form.slots[0]
    if found is not None and (slot.kind not in _WORDED or _is_all_that_was_said(context, settled[slot])):
        return found
    declines = read_answer(text) in ("yes", "no", "cancel") or lang.pattern("cues.no_answer").match(
        context.text.low[:200]
    )
    if declines and slot.kind != "flag":
        return None
    if not slot.many:
        return _whole(_without_courtesies(context.text, slot), slot, now)
    parts = lang.pattern("cues.item_joint").split(_without_courtesies(context.text, slot))
    values = [_whole(part, slot, now) for part in parts] if len(parts) <= MAX_ITEMS else [None]
    return None if None in values else values


def _is_all_that_was_said(context: ExtractionContext, claims: list[ValueClaim]) -> bool:
    """ "In Paris, please" gives Paris; "Tom and Jerry" does not give Jerry."""
    slot = claims[0].slot
    rest = terms(blanked(context.text.low, [(claim.start, claim.end) for claim in claims]))
    known = EMPTY_WORDS | VERBS | slot.label | slot.about
    return all(term in known or not term.isascii() for term in rest) or bool(context.quotes)


def _without_courtesies(text: NormalizedText, slot: Slot) -> str:
    if slot.kind == "prose":
        return text.raw
    preamble = composed("<cues.hesitation>?<cues.preamble>?").match(text.low)
    return composed("<cues.courtesy>?[.!。！]?$").sub("", text.raw[preamble.end() if preamble else 0 :])


def _whole(words: str, slot: Slot, now: datetime) -> Any | None:
    text = normalize(words.strip())
    if slot.kind == "flag":
        answer = read_answer(words) or _STATES.get(text.low)
        return flag_value(slot, answer == "yes") if answer in ("yes", "no") else None
    if slot.kind == "choice":
        picked = pick_option(words, list(map(str, slot.schema["enum"])))
        return None if picked is None else slot.schema["enum"][picked]
    if slot.kind == "number":
        return _number(ExtractionContext(text, form_of({}), now), slot)
    if slot.kind in ("identifier", "phone"):
        return _identifier(text.plain.removeprefix("#"), slot)
    return text.raw if slot.kind in _WORDED and slot.fits(text.raw) else None


def _number(context: ExtractionContext, slot: Slot) -> Any | None:
    if len(context.quantities) != 1 or context.quantities[0].upper:
        return None
    quantity = context.quantities[0]
    if quantity.relation or context.shares or context.unread_times:
        return None
    if len(context.text.low) - (quantity.end - quantity.start) > len("approximately "):
        return None
    # The question named the unit, so a bare number is in it.
    return number_for(slot, replace(quantity, measure=quantity.measure or slot.measure))


def _identifier(token: str, slot: Slot) -> Any | None:
    if slot.shape:
        # Asked for an order number, people leave off the letters that all of them start with.
        return as_identifier(slot, token) or (
            as_identifier(slot, slot.shape.prefix + token) if token.isdigit() else None
        )
    one_token = rx(r"[!-~]+|[\d +()-]+").fullmatch(token)
    return as_identifier(slot, token) if one_token and not is_everyday(token.lower()) else None
