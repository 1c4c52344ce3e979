"""The words that an order passed over because they only say again what it has taken from others.

They are counted once the reading has its score, so they make it surer and never make it win.
"""

from reach.parse.tasks.arguments import Filling
from reach.parse.tasks.conditions import Description
from reach.parse.tasks.frame import Item
from reach.parse.tasks.lexicon import Meaning


def count_echoes(filling: Filling, rows: Description) -> None:
    """Count each as understood."""
    if _may_lose_a_time(filling):
        return
    for item in [item for item in filling.frame.items if item.role == "passed"]:
        if item.soft:
            is_an_echo = _tells_of_the_same(filling, item)
        else:
            is_an_echo = _is_a_particle(filling, item) or _is_the_row_named(filling, rows, item)
        if is_an_echo:
            filling.frame.take(item, "query", "same")


def _may_lose_a_time(filling: Filling) -> bool:
    """Whether the story has a time that no argument took, though one could have: "till Friday"."""
    told = (item for item in filling.frame.items if item.soft and item.role != "value" and item.of("time"))
    unfilled = (argument for name, argument in filling.arguments.items() if name not in filling.values)
    return any(told) and filling.verb.kind != "update" and any(argument.is_time for argument in unfilled)


def _is_a_particle(filling: Filling, item: Item) -> bool:
    """The "off" of "take him off" goes with its verb, if that verb does what the particle says."""
    frame, verb = filling.frame, filling.verb
    if not any(word.segment is item.segment and word.place < item.place for word in filling.action_words):
        return False
    if item.mark("off"):
        lowers = filling.is_ordered_by("decrease") and any(v.how == "add" for v in filling.values.values())
        clears = any(value.value is False for value in filling.values.values())
        return lowers or clears or (verb.kind in ("delete", "remove") and filling.is_ordered_by("remove"))
    steps = [v.value for v in filling.values.values() if type(v.value) in (int, float) and v.value]
    shifts = any(value.how == "add" for value in filling.values.values())
    if item.mark("decrease", "earlier") and steps and max(steps) < 0:
        return True
    if item.mark("increase", "later") and shifts and min(steps, default=0) > 0:
        return True
    said = frame.text(item)
    is_in_its_name = filling.verb_id.endswith(said) or any(word.endswith(f" {said}") for word in verb.words)
    is_noted = any(other.role == "value" and other.mark("to") for other in frame.after(item))
    return bool(item.mark("later", "increase", "decrease")) and (
        is_in_its_name or (is_noted and all(value.how == "set" for value in filling.values.values()))
    )


def _is_the_row_named(filling: Filling, rows: Description, item: Item) -> bool:
    """A pronoun, in an order whose story names a row that the order has taken."""
    is_named = any(
        other.role in ("row", "condition", "value") and other.best("name") > 0.7
        for other in filling.frame.items[: item.place]
    )
    return bool(item.mark("it", "he")) and is_named and bool(rows.conditions or not filling.verb.row)


def _tells_of_the_same(filling: Filling, item: Item) -> bool:
    """A word of the story for the verb, for the state that it brings about, or for the row's owner."""
    frame, arguments = filling.frame, filling.arguments
    becoming = filling.fixed | {arguments[name].field or "": v.value for name, v in filling.values.items()}
    owners = {field.refers_to for field in filling.resource.fields.values()}

    def is_the_same(meaning: Meaning) -> bool:
        if meaning.kind == "resource":
            return meaning.resource in owners and "person" in frame.schema.kinds(meaning.resource, "")
        is_the_verb = (meaning.kind, meaning.name) == ("verb", filling.verb_id)
        is_the_state = meaning.kind == "code" and str(becoming.get(meaning.name)) in meaning.values
        return meaning.resource == frame.resource and not meaning.negated and (is_the_verb or is_the_state)

    is_denied = any(other.mark("not", "none") for other in frame.before(item, 3))
    return not is_denied and any(
        start <= item.start and item.end <= end and any(m.quality > 0.8 and is_the_same(m) for m in found)
        for (start, end), found in frame.linked.meanings.items()
    )
