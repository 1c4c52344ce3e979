"""Link the words that have a meaning only in an order."""

import re
from collections import defaultdict
from collections.abc import Iterator
from copy import copy
from dataclasses import replace

from reach import lang
from reach.parse.tasks.lexicon import Meaning
from reach.parse.tasks.linking import LinkedText, Span, matches
from reach.parse.tasks.order_switches import link_switched_flags, undoings
from reach.query.schema import LABEL
from reach.query.tokens import word_set

# Just above a state's form, which the same characters may be.
SHORTENED = 0.92


def link_short_verbs(linked: LinkedText) -> None:
    """A clause that ends in a verb's first character and a complement has that verb: 退了吧 for 退订."""
    for (start, end), found in list(linked.meanings.items()):
        if linked.tokens[start].kind != "han":
            continue
        ending = lang.pattern("order_words.completes_a_verb").match(
            linked.text.low, linked.tokens[end - 1].end
        )
        is_a_state = matches("state_before", linked.low(max(start - 3, 0), start))
        is_inside = any(
            first < start
            and last == end
            and any(m.kind in ("verb", "name", "field") and m.quality > 0.75 for m in others)
            for (first, last), others in linked.meanings.items()
        )
        for meaning in list(found) if ending and not (is_a_state or is_inside) else ():
            is_whole = meaning.quality > 0.8
            if (
                ending
                and meaning.kind == "verb"
                and (is_whole or (end - start == 1 and _opens_a_word_of(linked, meaning, start)))
            ):
                linked.add(start, end + len(ending[0]), replace(meaning, quality=SHORTENED))


def _opens_a_word_of(linked: LinkedText, verb: Meaning, place: int) -> bool:
    words = linked.lexicon.schema.verb(verb.resource, verb.name).words
    return any(len(word) == 2 and word[0] == linked.tokens[place].text for word in words)


def link_everyday_verbs(linked: LinkedText) -> None:
    """Some words order a change only in a certain frame: "keep it till Friday", "stick Kev on the run"."""
    for key, marks in (
        ("puts", ("update", "add")),
        ("changes", ("update",)),
        ("prolongs", ("update", "later")),
    ):
        for span in _spans(linked, key):
            if linked.best_at(*span, "verb", "name", "resource") < 0.85:
                linked.meanings[span] += [Meaning("mark", name) for name in marks]
    for span in _spans(linked, "spares"):
        linked.meanings[span] = [Meaning("mark", "except")]
    link_switched_flags(linked)


def _errands(linked: LinkedText) -> dict[Span, list[Meaning]]:
    """New meanings for "have Ada cover it" and "Ada will cover it", which give it to her."""
    changed: dict[Span, list[Meaning]] = {}
    for (start, end), found in linked.meanings.items():
        if not any(m.kind == "name" and m.name == LABEL and m.quality > 0.7 for m in found):
            continue
        spans = ((first, start) for first in range(max(start - 2, 0), start))
        cause = next((span for span in spans if linked.low(*span) in word_set("order_words.causes")), None)
        pattern = lang.pattern("order_words.takes_on" if cause else "order_words.takes_over")
        said = pattern.match(linked.text.low, linked.tokens[end - 1].end)
        # "Who is asking whether Ada will cover it" gives her nothing.
        said = said if cause or not linked.says("question") else None
        if said and (deed := linked.span_of(*said.span(said.lastindex or 0))):
            changed[start, end] = [*found, Meaning("mark", "given")]
            changed[deed] = [*linked.meanings.get(deed, ()), Meaning("light")]
            changed[cause or deed] = [Meaning("mark", "assign"), Meaning("mark", "errand")]
    return changed


def as_for_an_order(linked: LinkedText) -> LinkedText:
    """The text without the meanings that no order has: "Ada rang" is no deed, nor "the red one" a number."""
    asides = [
        span
        for span in _spans(linked, "in_passing")
        if linked.best_at(span[0], span[0] + 1, "verb", "code", "name") < 0.9
        and not any(start <= span[0] < end for start, end in linked.sealed)
    ]
    pronouns = {start for start, _ in _spans(linked, "one_of_them")}
    changed = undoings(linked) | _errands(linked)
    if not (asides or pronouns or changed):
        return linked
    other = copy(linked)
    other.meanings = defaultdict(list)
    for span, found in (linked.meanings | changed).items():
        if not any(start <= span[0] < end for start, end in asides):
            ends = {"number": span[0], "time": span[1] - (linked.best_at(*span, "code") < 0.9)}
            other.meanings[span] = [m for m in found if ends.get(m.kind) not in pronouns]
    for (start, end), found in linked.meanings.items():
        ranges = [m for m in found if m.kind == "number" and m.data.upper and start in pronouns]
        if ranges and not other.meanings[start + 2, end]:
            other.meanings[start + 2, end] = [replace(ranges[0], data=ranges[0].data.upper)]
    for span in asides:
        other.meanings[span] = [Meaning("mark", "purpose")]
    return other


def _spans(linked: LinkedText, key: str) -> Iterator[Span]:
    """Where one of a key's patterns is found; or its group, if it has one."""
    for entry in lang.entries(f"order_words.{key}"):
        for pattern in map(re.compile, [entry] if isinstance(entry, str) else entry):
            found = (match.span(pattern.groups) for match in pattern.finditer(linked.text.low))
            yield from filter(None, (linked.span_of(*each) for each in found))
