"""What the words beside a row's name mean, once it is known to be one."""

from collections.abc import Iterator
from itertools import product

from reach import lang
from reach.parse.tasks.lexicon import Meaning
from reach.parse.tasks.linking import LinkedText, Span
from reach.query.schema import LABEL
from reach.query.tokens import word_set

# How well a thing stands for the row that gives it to someone.
HELD = 0.7


def link_beside_names(linked: LinkedText) -> None:
    """Link again what the names that have been found give another meaning to."""
    _join_strangers(linked)
    for span, name in list(_names(linked)):
        _link_what_is_held(linked, span, name)
        _link_its_paper(linked, span, name)


def _names(linked: LinkedText) -> Iterator[tuple[Span, Meaning]]:
    for span, found in linked.meanings.items():
        names = [m for m in found if m.kind == "name" and m.name == LABEL and m.quality > 0.75]
        if names and not linked.is_within_a_longer(span, "name"):
            yield from ((span, name) for name in names)


def _join_strangers(linked: LinkedText) -> None:
    """One person's first name and another's surname are a third person, whom no row has."""
    parts = [(span, m) for span, m in _names(linked) if span[1] - span[0] == 1 and not m.data]
    for ((start, middle), first), ((second, end), last) in product(parts, parts):
        if (
            (middle, first.resource) == (second, last.resource)
            and "person" in linked.lexicon.schema.kinds(first.resource, "")
            and not linked.best_at(start, end, "name")
            and all(name.lower().startswith(f"{linked.low(start, middle)} ") for name in first.values)
            and any(name.lower().endswith(f" {linked.low(middle, end)}") for name in last.values)
        ):
            linked.drop((start, middle), "name")
            linked.drop((middle, end), "name")
            # As unknown words, it is free to be a new row's name.
            if not any(m.name == "create" for found in linked.meanings.values() for m in found):
                linked.add(start, end, Meaning("name", LABEL, first.resource, 0.9, (linked.raw(start, end),)))


def _link_what_is_held(linked: LinkedText, span: Span, name: Meaning) -> None:
    """ "Ada's van" is also the rental that gives her it, where nothing else ties the two."""
    schema, after = linked.lexicon.schema, span[1] + 1
    if linked.low(span[1], min(after, len(linked.tokens))) not in word_set("marks.after_a_description"):
        return
    for (start, _), found in linked.meanings.items():
        things = [m.resource for m in found if m.kind == "resource" and m.quality > 0.8]
        if start != after or not things or any(name.resource in schema.routes_from(id) for id in things):
            continue
        if any(id in schema.routes_from(name.resource) for id in things):
            continue
        ties = [
            id
            for id, resource in schema.resources.items()
            if {name.resource, things[0]} <= {field.refers_to for field in resource.fields.values()}
        ]
        if ties:
            tie = max(ties, key=linked.lexicon.centrality.__getitem__)
            found += [m for m in [Meaning("resource", resource=tie, quality=HELD)] if m not in found]


def _link_its_paper(linked: LinkedText, span: Span, name: Meaning) -> None:
    """In 空压机那单派给老王, a job on the machine is assigned, and not the machine."""
    schema = linked.lexicon.schema
    paper = lang.pattern("marks.its_paper").match(linked.text.low, linked.tokens[span[1] - 1].end)
    if paper and (words := linked.span_of(*paper.span())):
        near = (id for id in schema.resources if schema.hops_from(id).get(name.resource) == 1)
        is_one = any(word.endswith(paper[0][-1]) for word in schema.resources[name.resource].words)
        if ids := [id for id in near if schema.state_field(id) and not is_one]:
            linked.drop(words, "mark")
            linked.meanings[words] += [Meaning("resource", resource=id, quality=HELD + 0.1) for id in ids]
