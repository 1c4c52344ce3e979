"""Orders that switch something on or off: "take Ada off hold", "stop her autopay", 解除锁定."""

from dataclasses import replace

from reach import lang
from reach.catalog.resource import Resource
from reach.parse.tasks.lexicon import FORM, Meaning
from reach.parse.tasks.linking import LinkedText, Span
from reach.query.tokens import word_set


def switch_of(linked: LinkedText, start: int, end: int) -> tuple[Span, bool] | None:
    """The verb that switches what these tokens name, and whether it switches it off."""
    text, first, last = linked.text.low, linked.tokens[start].start, linked.tokens[end - 1].end
    is_whole = lang.pattern("order_words.ends_an_object").match(text, last)
    for way in ("off", "on"):
        said = lang.pattern(f"order_words.{way}_before").search(text, 0, first) if is_whole else None
        said = said or lang.pattern(f"order_words.{way}_after").match(text, last)
        if said and (verb := linked.span_of(*said.span(said.lastindex or 0))):
            # "Out of service" is itself what the row is to be.
            is_a_part = linked.is_within_a_longer((start, end), "code", "field", "verb", "resource")
            return None if is_a_part else (verb, way == "off")
    return None


def link_switched_flags(linked: LinkedText) -> None:
    """Whatever switches a yes-or-no field orders an update."""
    schema = linked.lexicon.schema
    for span, found in list(linked.meanings.items()):
        fields = (m for m in found if m.kind == "field" and m.quality > 0.65 and not m.verb)
        is_a_flag = any(schema.attribute(m.resource, m.name).type == "boolean" for m in fields)
        is_a_flag = is_a_flag and linked.best_at(*span, "resource") <= 0.9
        if is_a_flag and not linked.says("question") and (switch := switch_of(linked, *span)):
            linked.meanings[switch[0]].append(Meaning("mark", "update"))


def undoings(linked: LinkedText) -> dict[Span, list[Meaning]]:
    """New meanings for the words of "lift the hold", which orders the opposite of the verb that it names."""
    schema, changed = linked.lexicon.schema, dict[Span, list[Meaning]]()
    for (start, end), found in linked.meanings.items():
        named = [m for m in found if _is_undoable(linked, m)]
        verb, is_off = (switch_of(linked, start, end) if named else None) or ((0, 0), False)
        own = {(m.resource, m.name) for m in linked.meanings.get(verb, ()) if m.quality > 0.8}
        named = [m for m in named if (m.resource, m.name) not in own]
        if not (is_off and named) or linked.best_at(start, end, "resource") > 0.9:
            continue
        ids = {m.resource: _opposite(schema.resources[m.resource], linked.low(start, end)) for m in named}
        opposites = [Meaning("verb", name, id) for id, name in ids.items() if name]
        states = [
            replace(m, quality=FORM, negated=True) for m in named if m.kind == "code" and not ids[m.resource]
        ]
        # The "off" is a part of it, and no word of it orders what it would alone.
        first = start - (linked.low(max(start - 1, 0), start) in word_set("marks.particles"))
        for (a, b), others in linked.meanings.items():
            if (first <= a and b <= end) or (a == verb[0] and (opposites or states)):
                changed[a, b] = [m for m in others if m.kind not in ("verb", "code")]
        changed[first, end] = [
            *changed.get((first, end), ()),
            *opposites,
            *states,
            *[Meaning("mark", "off")] * bool(states),
        ]
        changed[verb] = [
            *changed.get(verb, linked.meanings.get(verb, ())),
            *opposites,
            *[Meaning("mark", "update")] * bool(states),
        ]
    return changed


def _is_undoable(linked: LinkedText, meaning: Meaning) -> bool:
    """An action that takes no amount, or a state that restrains a row."""
    if meaning.kind == "code":
        return not meaning.negated and meaning.quality > 0.6 and _restrains(str(meaning.data))
    if meaning.kind != "verb" or meaning.quality < 0.75:
        return False
    verb = linked.lexicon.schema.verb(meaning.resource, meaning.name)
    has_an_amount = any(each.type in ("integer", "number") for each in verb.arguments.values())
    return verb.kind == "action" and bool(verb.row) and not has_an_amount


def _restrains(words: str) -> bool:
    return bool(lang.pattern("order_words.restraints").search(words.lower()))


def _opposite(resource: Resource, said: str) -> str | None:
    """The verb that is named for undoing this one; or, after a restraint, the one that frees a row."""
    words = [(id, word) for id, verb in resource.verbs.items() if verb.row for word in verb.words]
    undoing = {id for id, word in words if (undone := what_it_undoes(word)) and said.startswith(undone)}
    freeing = {id for id, word in words if _restrains(said) and lang.pattern("order_words.frees").match(word)}
    return next((ids.pop() for ids in (undoing, freeing) if len(ids) == 1), None)


def what_it_undoes(word: str) -> str:
    """The "lock" of "unlock", and the "running" of "stop running". Empty for any other word."""
    said = lang.pattern("order_words.undoing").match(word)
    return word[said.end() :] if said else ""
