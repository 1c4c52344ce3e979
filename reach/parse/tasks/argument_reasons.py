"""A reason that is given as one is sent as one, and says nothing of which rows are meant."""

from reach.parse.tasks.arguments import Filling
from reach.parse.tasks.frame import Item
from reach.parse.tasks.order_moods import is_free_text
from reach.parse.tasks.order_verbs import is_called
from reach.query.schema import LABEL, kinds_of_field
from reach.types.task import Value


def reserve_a_reason(filling: Filling) -> None:
    """What follows "reason:" at the end of an order; or "as", if the verb asks for a reason."""
    if not filling.verb.row or filling.base:
        return
    frame, fit = filling.frame, reasons_of(filling, filling.verb_id)
    asked = [name for name in filling.arguments if is_called(name, filling.arguments[name], "reasons")]
    text, run = _said(filling, "states_a_reason")
    if not run and asked and filling.predicate == "own":
        text, run = _said(filling, "implies_a_reason")
        run = [] if any(map(_is_a_value, run)) else run
    if not run or not set(asked) <= set(fit):
        # A reason that is one of some codes is paired as any code is.
        return
    verbs = filling.resource.verbs
    siblings = (id for id in verbs if verbs[id].capability == filling.verb.capability)
    if names := [name for name in asked or fit if name in filling.arguments]:
        filling.give(names[0], Value(value=text), *run, quality=0.8)
    elif any(reasons_of(filling, id) for id in siblings):
        # The same call can carry it, as an update.
        frame.doubt(*run)
    else:
        for item in run:
            frame.take(item, "query", "why", 0.5)


def reasons_of(filling: Filling, verb_id: str) -> list[str]:
    """The texts of a verb that may say why. A row's description is not one."""
    return [
        name
        for name, argument in filling.frame.schema.arguments(filling.frame.resource, verb_id).items()
        if is_free_text(argument)
        and (is_called(name, argument, "reasons") or "note" in kinds_of_field(name, argument))
    ]


def _said(filling: Filling, key: str) -> tuple[str, list[Item]]:
    linked = filling.frame.linked
    said = linked.search(f"order_words.{key}")
    run = filling.frame.items_saying(f"order_words.{key}") if said else []
    if not said or any(item.gives_the_order and (item.role or item.segment.sequel) for item in run):
        return "", []
    return linked.text.raw[slice(*said.span(said.lastindex or 0))], run


def _is_a_value(item: Item) -> bool:
    is_a_row = any(m.name == LABEL and m.quality > 0.8 for m in item.of("name"))
    return bool(item.role) or is_a_row or item.best("code", "time", "number") > 0.9
