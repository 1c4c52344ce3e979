"""Check a task against its request word by word, apart from the reader that made it.

On a system that it has never seen, stage 1 is as sure of its misreadings as of the rest, so its scores
cannot say which is which. A task that the request spells out in the catalog's own words needs no score.
"""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import cache

from reach import lang
from reach.assist.evidence import Evidence
from reach.catalog import Catalog
from reach.catalog.resource import Argument, Attribute
from reach.query.clauses import comparisons, equal_values
from reach.query.schema import LABEL, is_measure, schema_of, words_of
from reach.query.tokens import Keys, holds, keys_of
from reach.types.intent import Intent
from reach.types.query import Clause
from reach.types.task import Task, Value

_MOMENTS = ("date", "datetime")
# Punctuation is not compared, but these say as much as a word.
_OPERATOR = re.compile(r"[<>=≠≤≥＜＞＝]|(?<!\w)[-+!~](?=\w)")


def is_literal(intent: Intent, task: Task, catalog: Catalog, now: datetime) -> bool:
    """Whether the request says each part of the task in the catalog's words, and says nothing else."""
    return not _OPERATOR.search(intent.text) and _Comparison(intent, task, catalog, now).agrees()


class _Comparison:
    """Strikes each part of a task from the request's words. A method gives False for a part not said."""

    def __init__(self, intent: Intent, task: Task, catalog: Catalog, now: datetime) -> None:
        self._task, self._links, self._schema = task, intent.links, schema_of(catalog)
        self._resource = self._schema.resource(task.resource)
        self._left = list(keys_of(intent.text))
        self._periods = [intent.text[when.start : when.end] for when in Evidence(intent.text, now).times]
        uses = [self._resource.verbs[task.verb]] if task.verb else self._resource.reads
        self._examples = [keys_of(text) for use in uses for text in catalog.routes[use.capability].examples]
        self._names_a_row, self._dated = False, ""

    def agrees(self) -> bool:
        task, query = self._task, self._task.query
        if task.only_if or query.group_by or query.limit or query.distinct or _has_negation(query.where):
            return False
        # Further fields are only shown beside the one that was asked for.
        asked = [*query.fields[:1], *(name for _, name in query.statistics)]
        if not (all(map(self._condition, comparisons(query.where))) and all(map(self._field, asked))):
            return False
        if task.verb and not self._write(task.verb):
            return False
        if self._strike(words_of(task.resource, self._resource.words)) or self._taught("resource"):
            return self._only_has(*self._framing(asked))
        # "Who do we know at Acme" names a row, and asks for something else.
        return self._names_a_row and self._only_has(
            *self._framing(asked) if asked or task.verb else ["showing"]
        )

    def _framing(self, asked: Iterable[str]) -> Iterator[str]:
        """The lists in `literal.yaml` whose words may frame this task."""
        query = self._task.query
        yield from ("joining", "ordering") if self._task.verb else ("joining", "showing", "asking")
        yield from ["counting"] * query.count + ["adding"] * bool(query.sum)
        yield from ["listing"] * any(clause.any or clause.op == "in" for clause in query.where)
        for name in asked:
            attribute = self._resource.fields[name]
            yield from ["who"] * bool(attribute.refers_to or attribute.type == "string")
            yield from ["when"] * (attribute.type in _MOMENTS or attribute.format == "time")
            yield from ["how_much"] * is_measure(name, attribute)

    def _only_has(self, *lists: str) -> bool:
        for phrase in sorted(
            {p for name in ("polite", *lists) for p in _phrases(name)}, key=len, reverse=True
        ):
            while self._strike_keys(phrase):
                pass
        return not any(self._left)

    def _condition(self, clause: Clause) -> bool:
        *through, (owner, name, attribute) = self._schema.steps(self._task.resource, clause.field or "")
        if clause.among or clause.other or len(through) > 1:
            return False
        if attribute.type in _MOMENTS:
            dated = sum(field.type in _MOMENTS for field in self._resource.fields.values())
            return not through and self._period(name, is_named=self._field(name) or dated == 1)
        if not (values := equal_values(clause)):
            return False
        is_a_name = name in (LABEL, owner.key, *owner.label) or attribute.identifies
        if through:
            # With two references to people, "Ann's tickets" does not say which.
            ways = sum(field.refers_to == owner.id for field in self._resource.fields.values())
            is_clear = self._strike(_words(through[0].name, through[0].attribute)) or ways == 1
            return is_clear and is_a_name and all(self._name(value, clause.field) for value in values)
        is_named = self._strike(_words(name, attribute))
        if attribute.type == "boolean":
            return is_named and values == [True]
        if attribute.codes:
            return all(self._code(value, attribute) for value in values)
        self._names_a_row |= is_a_name
        return (is_a_name or attribute.type == "string") and all(self._name(v, name) for v in values)

    def _period(self, name: str, *, is_named: bool) -> bool:
        """The request's one period is of this field. A range comes as two comparisons, which share it."""
        if is_named and len(self._periods) == 1 and self._strike(self._periods):
            self._dated = name
        return self._dated == name

    def _code(self, value: object, attribute: Attribute) -> bool:
        return self._strike(words_of(str(value), attribute.codes.get(str(value), ())))

    def _name(self, value: object, target: str | None) -> bool:
        """The name; or what was linked to it, if that is a part of it or a word for the user."""
        linked = (link.text for link in self._links if link.target == target)
        fits = (t for t in linked if holds(keys_of(str(value)), keys_of(t)) or keys_of(t) in _phrases("mine"))
        return self._strike([str(value), *fits])

    def _field(self, name: str, target: str | None = None) -> bool:
        """One of the field's words; or, if it was linked, more or less than one: "phone number", "quota"."""
        if (attribute := self._resource.fields.get(name)) is None:
            return False
        words = _words(name, attribute)
        linked = (link.text for link in self._links if link.target == (target or name))
        return self._strike([*words, *(text for text in linked if _overlaps(text, words))])

    def _write(self, id: str) -> bool:
        task = self._task
        verb, arguments = self._resource.verbs[id], self._schema.arguments(task.resource, id)
        if not verb.row or not all(self._value(n, arguments[n], value) for n, value in task.values.items()):
            return False
        is_an_update = verb.kind == "update" and task.values
        said = self._strike(words_of(id, verb.words)) or self._taught("action")
        return said or bool(is_an_update and any(map(self._strike_keys, _phrases("updating"))))

    def _value(self, name: str, argument: Argument, value: Value) -> bool:
        is_named = self._field(argument.field or name, name)
        if value.how != "set":
            return False
        if value.of:
            names = [one for clause in value.of.query.where for one in equal_values(clause)]
            return is_named and len(names) == 1 and self._name(names[0], name)
        if argument.codes:
            return self._code(value.value, argument)
        if argument.type in _MOMENTS:
            return self._period(name, is_named=is_named)
        return is_named and self._strike([str(value.value)])

    def _taught(self, role: str) -> bool:
        """A word that was linked in this role, and that the examples of the task's capabilities use."""
        linked = (link.text for link in self._links if link.role == role)
        return self._strike(t for t in linked if any(holds(keys, keys_of(t)) for keys in self._examples))

    def _strike(self, phrases: Iterable[str]) -> bool:
        """Strike the longest of the phrases that is still in the request."""
        return any(map(self._strike_keys, sorted(filter(None, map(keys_of, phrases)), key=len, reverse=True)))

    def _strike_keys(self, keys: Keys) -> bool:
        for at in range(len(self._left) - len(keys) + 1):
            if tuple(self._left[at : at + len(keys)]) == keys:
                self._left[at : at + len(keys)] = [""] * len(keys)
                return True
        return False


def _has_negation(clauses: Iterable[Clause]) -> bool:
    return any(clause.not_ or _has_negation([*clause.any, *clause.all]) for clause in clauses)


def _words(name: str, attribute: Attribute) -> tuple[str, ...]:
    return words_of(name.rpartition(".")[2], attribute.words)


def _overlaps(text: str, words: Iterable[str]) -> bool:
    said = keys_of(text)
    return any(holds(said, keys) or holds(keys, said) for keys in map(keys_of, words) if keys)


@cache
def _phrases(name: str) -> list[Keys]:
    return [keys_of(word.replace("_", " ")) for word in lang.words(f"literal.{name}")]
