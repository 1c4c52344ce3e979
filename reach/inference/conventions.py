"""What a source says once and means for all its fields: their currency, cents and Unix times."""

import re

from reach import lang
from reach.inference.attributes import CENTS, FieldDraft, first_match
from reach.inference.draft import ResourceDrafts
from reach.inference.names import is_among, says, vocabulary


def share_conventions(drafts: ResourceDrafts, preface: str) -> None:
    """A source that counts one amount in cents, or one time in seconds, does so where it does not say."""
    fields = [found for draft in drafts for found in draft.fields.values()]
    _share_by_name(fields)
    _share_cents(fields, preface)
    _share_unix_times(fields, preface)
    currencies = {one.unit for one in fields} & vocabulary("currency_units")
    # Where rows say their own currency, one price in dollars says nothing of the rest.
    is_uniform = len(currencies) == 1 and not any(draft.field_listed("currency_fields") for draft in drafts)
    only = drafts.currency = _currency_in(preface) or (currencies.pop() if is_uniform else None)
    amounts = [one for one in fields if one.unit == "money" or one.unit in vocabulary("currency_units")]
    drafts.counts_cents = says(preface, "all_in_cents") or (bool(amounts) and all(a.scale for a in amounts))
    for draft in drafts if only else ():
        for one in draft.fields.values() if not draft.field_listed("currency_fields") else ():
            one.unit = only if one.unit == "money" else one.unit


def _currency_in(preface: str) -> str | None:
    text = preface.lower()
    named = (pair for entry in lang.entries("api.source_currencies") for pair in entry.items())
    return next(
        (unit for unit, pattern in named if re.search(pattern, text)), first_match("currencies", text)
    )


def _share_by_name(fields: list[FieldDraft]) -> None:
    """A text that nothing describes is written as the one of its name that is described."""
    described = {
        one.name: one for one in fields if len(one.said) > 1 and (one.format == "time" or one.is_time)
    }
    for one in fields:
        twin = described.get(one.name)
        if twin and one.type == twin.shape.type == "string" and not (one.shape.description or one.format):
            one.type, one.format = twin.type, twin.format


def _share_cents(fields: list[FieldDraft], preface: str) -> None:
    integers = [one for one in fields if one.type == "integer" and not one.codes]
    if says(preface, "all_in_cents"):
        for one in integers:
            one.scale = CENTS if one.unit == "money" else one.scale
    stated = [one for one in integers if one.scale and one.shape.description]
    is_uniform = not any(one.unit in vocabulary("currency_units") and not one.scale for one in fields)
    for one in integers if stated and is_uniform else ():
        if one.unit == "money" and not one.shape.description:
            one.unit, one.scale = stated[0].unit, stated[0].scale


def _share_unix_times(fields: list[FieldDraft], preface: str) -> None:
    formats = [
        one.format for one in fields if one.type == "datetime" and one.shape.description and one.format
    ]
    if says(preface, "unix"):
        formats.append("unix_ms" if says(preface, "milliseconds") else "unix")
    for one in fields if formats else ():
        is_unexplained = one.type == "integer" and not (one.shape.description or one.codes)
        if is_unexplained and len(one.said) > 1 and is_among(one.said[-1:], "period_ends", "times"):
            one.type, one.format = "datetime", formats[0]
        if one.format == "unix" and not says(one.shape.description, "unix"):
            one.format = formats[0]
