"""Orders that switch something on or off: "take Ada off hold", "stop her autopay", 解除锁定."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from reach import lang
from reach.catalog.resource import Resource, Verb
from reach.parse.tasks.lexicon import FORM, Meaning
from reach.parse.tasks.linking import LinkedText, Span, matches
from reach.query.tokens import word_set


class Switch(NamedTuple):
    """The word that switches something, and which way."""

    verb: Span
    off: bool


def switch_of(linked: LinkedText, start: int, end: int) -> Switch | None:
    """What switches the thing that these tokens name, if they are the whole of its object."""
    text, first, last = linked.text.low, linked.tokens[start].start, linked.tokens[end - 1].end
    is_whole = lang.pattern("order_words.ends_an_object").match(text, last)
    for way in ("off", "on"):
        said = lang.pattern(f"order_words.{way}_before").search(text, 0, first) if is_whole else None
        said = said or lang.pattern(f"order_words.{way}_after").match(text, last)
        if said and (verb := linked.span_of(*said.span(said.lastindex or 0))):
            # "Out of service" is itself what the row is to be.
            is_a_part = linked.is_within_a_longer((start, end), "code", "field", "verb", "resource")
            return None if is_a_part else Switch(verb, way == "off")
    return None


def link_switched_flags(linked: LinkedText) -> None:
    """Whatever switches a yes-or-no field orders an update."""
    schema = linked.lexicon.schema
    for span, found in list(linked.meanings.items()):
        fields = (m for m in found if m.kind == "field" and m.quality > 0.65 and not m.verb)
        is_a_flag = any(schema.attribute(m.resource, m.name).type == "boolean" for m in fields)
        if is_a_flag and not matches("question", linked.text.low) and (switch := switch_of(linked, *span)):
            linked.meanings[switch.verb].append(Meaning("mark", "update"))


def undoings(linked: LinkedText) -> dict[Span, list[Meaning]]:
    """New meanings for the words of "lift the hold", which orders the opposite of the verb that it names."""
    schema, changed = linked.lexicon.schema, dict[Span, list[Meaning]]()
    for (start, end), found in linked.meanings.items():
        named = [m for m in found if _is_undoable(linked, m)]
        switch = switch_of(linked, start, end) if named else None
        if not (switch and switch.off) or linked.best_at(start, end, "resource") > 0.9:
            continue
        own = {(m.resource, m.name) for m in linked.meanings.get(switch.verb, ()) if m.quality > 0.8}
        named = [m for m in named if (m.resource, m.name) not in own]
        opposites = [
            Meaning("verb", verb, id)
            for id in dict.fromkeys(m.resource for m in named)
            for verb in _opposites(schema.resources[id], linked.low(start, end))
        ]
        states = [
            replace(m, quality=FORM, negated=True)
            for m in named
            if m.kind == "code" and all(each.resource != m.resource for each in opposites)
        ]
        if not named:
            continue
        # The "off" is a part of it, and nothing within it means what it would alone.
        first = start - (linked.low(max(start - 1, 0), start) in word_set("marks.particles"))
        first = max(first, switch.verb[1]) if switch.verb[0] < start else first
        changed |= {(a, b): [] for a, b in linked.meanings if first <= a and b <= end}
        changed[first, end] = [*opposites, *states, *[Meaning("mark", "off")] * bool(states)]
        if opposites or states:
            changed |= {(a, b): [] for a, b in linked.meanings if a == switch.verb[0] and b <= first}
            changed[switch.verb] = opposites or [Meaning("mark", "update")]
    return changed


def _is_undoable(linked: LinkedText, meaning: Meaning) -> bool:
    """An action that takes no amount, or a state that restrains a row."""
    if meaning.kind == "code":
        return not meaning.negated and meaning.quality > 0.6 and _restrains(str(meaning.data))
    if meaning.kind != "verb" or meaning.quality < 0.9:
        return False
    verb = linked.lexicon.schema.verb(meaning.resource, meaning.name)
    has_an_amount = any(each.type in ("integer", "number") for each in verb.arguments.values())
    return verb.kind == "action" and bool(verb.row) and not has_an_amount


def _restrains(words: str) -> bool:
    return bool(lang.pattern("order_words.restraints").search(words.lower()))


def _opposites(resource: Resource, said: str) -> Iterator[str]:
    """The verb that is named for undoing this one; or, after a restraint, the one that frees a row."""

    def undoes(verb: Verb) -> bool:
        undone = filter(None, map(what_it_undoes, verb.words))
        return any(said.startswith(each) or each.endswith(said) for each in undone)

    def frees(verb: Verb) -> bool:
        return _restrains(said) and any(map(lang.pattern("order_words.frees").match, verb.words))

    for fits in (undoes, frees):
        if len(ids := [id for id, verb in resource.verbs.items() if verb.row and fits(verb)]) == 1:
            yield ids[0]
            return


def what_it_undoes(word: str) -> str:
    """The "lock" of "unlock", and the "running" of "stop running". Empty for any other word."""
    said = lang.pattern("order_words.undoing").match(word)
    return word[said.end() :] if said else ""
