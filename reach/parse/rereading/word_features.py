"""What the network is told of a request's words: where each stands, and what a reading makes of it.

A feature is a short text. None holds a word of the request or of the catalog: those taught the fit nothing.
"""

from collections.abc import Iterator

from reach.catalog.resource import Attribute
from reach.parse.rereading.candidates import Candidate
from reach.parse.tasks.accounting import taught_by
from reach.parse.tasks.argument_values import is_in_scale_of
from reach.parse.tasks.frame import Item
from reach.parse.tasks.lexicon import OF_THE_CATALOG, Meaning, grammar_says
from reach.parse.tasks.linking import Span
from reach.parse.tasks.readings import Reader, Reading
from reach.query.clauses import comparisons, paths_in
from reach.query.evaluate import Row
from reach.query.schema import LABEL, kinds_of_field
from reach.query.tables import flattened
from reach.query.tokens import keys_of

Features = tuple[str, ...]
# The rows, and the characters of each field, in which a word that was left is looked for.
MAX_ECHOING, MAX_CHARACTERS = 3, 200
_KINDS_OF_ROLE = {
    "row": ("name", "code"),
    "condition": ("name", "code", "field"),
    "field": ("field",),
    "query": ("field",),
    "resource": ("resource", "field", "verb"),
    "action": ("verb", "code", "resource"),
    "value": ("name", "code", "field", "resource"),
}


def grade(quality: float) -> int:
    """A link's quality, as one of a few steps."""
    return sum(quality > bound for bound in (0, 0.6, 0.7, 0.8, 0.87, 0.95))


def size(count: float) -> int:
    """A count, as one of a few steps."""
    return sum(count > bound for bound in (0, 1, 2, 4, 10, 30))


def of_an_attribute(name: str, attribute: Attribute) -> Iterator[str]:
    """What a field or an argument holds."""
    form = "reference" if attribute.refers_to else "code" if attribute.codes else attribute.format
    yield f"type={form or attribute.type}{'.many' * attribute.many}"
    yield from (f"field_kind={kind}" for kind in sorted(kinds_of_field(name, attribute)))


class Wording:
    """One request's words. What its readings share is worked out once."""

    def __init__(self, reader: Reader) -> None:
        self.reader, self.linked, self.tables = reader, reader.linked, reader.tables
        self.schema = reader.tables.schema
        self.segment_at = {place: each for each in reader.segments for place in range(each.start, each.end)}
        self._words_in_rows: dict[int, frozenset[str]] = {}

    def of_the_request(self) -> Features:
        """What holds whatever the reading."""
        segments, places = self.reader.segments, list(self.segment_at)
        return (
            "moods=" + "+".join(sorted({segment.mood for segment in segments})),
            f"opens_as={segments[0].mood}",
            f"ends_as={segments[-1].mood}",
            f"segments={min(len(segments), 4)}",
            f"heads={min(sum(segment.is_head for segment in segments), 3)}",
            f"sequel={any(segment.sequel for segment in segments[1:])}",
            f"length={size(self.linked.weight(places[0], places[-1] + 1))}",
            f"referents={min(len(self.reader.conversation.referents), 2)}",
        )

    def is_story(self, place: int) -> bool:
        """Whether a token is in a statement beside the question or the order."""
        segments = self.reader.segments
        return self.segment_at[place].mood == "statement" and any(each.is_head for each in segments)

    def of_a_stretch(self, span: Span) -> Features:
        """What a stretch is and where it stands, whatever it is taken for."""
        (start, end), linked, segments = span, self.linked, self.reader.segments
        segment = self.segment_at[start]
        best: dict[str, float] = {}
        for (first, last), found in linked.meanings.items():
            where = "is" if (first, last) == span else "in" if first <= start and end <= last else "holds"
            for m in found if first < end and start < last else ():
                name = f"{where}={m.kind}" + f".{m.name}" * (m.kind in ("mark", "text", "literal"))
                best[name] = max(best.get(name, 0), m.quality)
        number = next((m.data for m in linked.meanings.get(span, ()) if m.kind == "number"), None)
        return (
            f"width={size(end - start)}.{linked.tokens[start].kind}",
            f"small={linked.all_small(start, end)}",
            f"capital={linked.raw(*span)[0].isupper() and start > segment.start}",
            f"class={linked.words.get(start, (0, ''))[1]}",
            f"mood={segment.mood}{'.withheld' * segment.withheld}{'.sequel' * segment.sequel}",
            f"place={start == segment.start}.{not linked.weight(end, segment.end)}",
            f"segment={segment is segments[0]}.{segment is segments[-1]}",
            f"story={self.is_story(start)}",
            f"orders={start in segment.verbs_at}",
            *(
                f"form={f}"
                for f in ("is_past", "is_plural", "is_inflected")
                if grammar_says(f, linked.low(*span))
            ),
            *(f"{name}.{grade(quality)}" for name, quality in best.items()),
            *([f"number={number.in_words}.{bool(number.unit)}.{size(number.value)}"] if number else ()),
            *([f"measure={number.measure.dimension}"] if number and number.measure else ()),
        )

    def of_a_use(self, candidate: Candidate, item: Item) -> Features:
        """What one reading makes of a stretch."""
        reading, role, span = candidate.reading, item.role or "left", (item.start, item.end)
        task, items = reading.task, reading.frame.items
        others = (other.role for other in items if other.segment is item.segment and other is not item)
        meanings = [
            *self.linked.meanings.get(span, ()),
            *(m for at, m in self.linked.held_back if at == span),
        ]
        meanings = [meaning for meaning in meanings if meaning.kind in OF_THE_CATALOG]
        found = [
            f"role={role}",
            f"role={role}.{candidate.kind}",
            f"quality={role}.{grade(item.quality)}",
            f"role_before={items[item.place - 1].role if item.place else 'end'}",
            f"role_after={items[item.place + 1].role if item is not items[-1] else 'end'}",
            f"segment_used={any(each not in (None, 'passed') for each in others)}",
            *self._as_taught(candidate, item),
        ]
        if role in ("left", "passed"):
            found += [f"echo={self.is_in_the_rows(candidate, item)}", *self._unheeded(reading, meanings)]
        elif role == "value" and item.target in task.values:
            found += [*self._as_a_value(reading, item), *self._by_which_meaning(reading, item, meanings)]
        else:
            found += [*self._as_a_path(reading, item), *self._by_which_meaning(reading, item, meanings)]
        return tuple(dict.fromkeys(found))

    def _as_taught(self, candidate: Candidate, item: Item) -> Iterator[str]:
        """Whose examples have the word: those of the reading's own calls, or of others."""
        if having := taught_by(candidate.reading.frame, item):
            is_its_own, others = bool(having & candidate.capabilities), len(having - candidate.capabilities)
            yield f"taught={is_its_own}.{size(others)}"
            yield f"taught={item.role}.{is_its_own}.{others > 0}"

    def _unheeded(self, reading: Reading, meanings: list[Meaning]) -> Iterator[str]:
        task, near = reading.task, self.schema.routes_from(reading.task.resource)
        for m in meanings:
            where = "own" if m.resource == task.resource else "near" if m.resource in near else "far"
            if where == "far" and task.resource in self.schema.routes_from(m.resource):
                where = "under"
            is_set = any(str(value.value) in m.values for value in task.values.values())
            agrees = where == "own" and (is_set or m.name == task.verb) and not m.negated
            yield f"unheeded={m.kind}.{where}.{grade(m.quality) // 2}.{m.name == LABEL}.{agrees}"

    def _by_which_meaning(self, reading: Reading, item: Item, meanings: list[Meaning]) -> Iterator[str]:
        kinds = _KINDS_OF_ROLE.get(item.role or "", ())
        own = [
            meaning for meaning in meanings if meaning.kind in kinds and self._is_for(reading, item, meaning)
        ]
        if not own:
            yield f"meaning={item.role}.none.{bool(meanings)}"
            return
        best = max(own, key=lambda meaning: meaning.quality)
        yield f"meaning={item.role}.{best.kind}.{grade(best.quality)}"
        yield f"link={best.kind}.{best.indirect}.{best.negated}.{best.data is True}.{best.data == 'learned'}"
        yield f"values={size(len(best.values))}"
        yield f"outbid={max(meaning.quality for meaning in meanings) > best.quality + 0.08}"
        rivals = (m for m in meanings if m not in own and m.resource == best.resource)
        yield f"tied={any(m.quality > best.quality - 0.08 for m in rivals)}"

    def _is_for(self, reading: Reading, item: Item, meaning: Meaning) -> bool:
        """Whether a meaning is of the thing that an item was taken for."""
        task, resource = reading.task, reading.task.resource
        if item.role == "action":
            return meaning.resource == resource and (meaning.kind != "verb" or meaning.name == task.verb)
        if item.role == "value" and task.verb and item.target in task.values:
            argument = self.schema.arguments(resource, task.verb)[item.target]
            is_its_own = meaning.resource == resource and meaning.name in (argument.field, item.target)
            return is_its_own or meaning.resource == argument.refers_to
        if item.role == "resource":
            return meaning.resource == resource or not item.target
        steps = self.schema.steps(resource, item.target)
        return any((meaning.resource, meaning.name) == (step.resource.id, step.name) for step in steps)

    def _as_a_value(self, reading: Reading, item: Item) -> Iterator[str]:
        task = reading.task
        argument = self.schema.arguments(task.resource, task.verb or "")[item.target]
        value, how = task.values[item.target].value, task.values[item.target].how
        yield from of_an_attribute(item.target, argument)
        yield f"required={argument.required}"
        yield f"how={how}"
        if isinstance(value, bool):
            yield f"flag={value}"
        elif isinstance(value, int | float):
            yield f"sign_of={how}.{value < 0}"
            yield f"in_scale={how}.{is_in_scale_of(self.tables, task.resource, argument.field, value)}"
        elif isinstance(value, str) and not (argument.codes or argument.is_time):
            yield f"text={self.linked.raw(item.start, item.end) in value}.{size(len(keys_of(value)))}"

    def _as_a_path(self, reading: Reading, item: Item) -> Iterator[str]:
        if item.role in ("action", "resource") or not item.target:
            return
        query, steps = reading.task.query, self.schema.steps(reading.task.resource, item.target)
        owner, name, _ = steps[-1]
        if name not in (LABEL, *owner.fields):
            yield f"for={item.target.partition('_')[0]}"
            return
        named = steps[-2] if name == LABEL and len(steps) > 1 else steps[-1]
        yield from of_an_attribute(named.name, named.attribute)
        yield f"hops={item.role}.{len(steps)}"
        yield f"names={name == LABEL}.{name == owner.key}.{name == self.schema.state_field(owner.id)}"
        yield f"main={name == owner.time}.{[name] == self.schema.measures(owner.id)[:1]}"
        yield f"shown={name in owner.show}"
        yield f"heeded={any(path.startswith(item.target) for path in paths_in(query))}"
        for clause in comparisons(query.where) if item.role in ("row", "condition") else ():
            if clause.field == item.target:
                yield f"op={clause.op}.{bool(clause.among)}"

    def is_in_the_rows(self, candidate: Candidate, item: Item) -> bool | None:
        """Whether the rows that were found have this word themselves, so that it could narrow nothing."""
        rows, resource = candidate.trial.rows, candidate.reading.task.resource
        keys = [token.key for token in self.linked.tokens[item.start : item.end] if token.kind != "mark"]
        if not 0 < len(rows) <= MAX_ECHOING:
            return None
        return all(self._words_in(resource, row).issuperset(keys) for row in rows)

    def _words_in(self, resource: str, row: Row) -> frozenset[str]:
        if id(row) not in self._words_in_rows:
            texts = []
            for name, field in self.schema.resources[resource].fields.items():
                path = f"{name}.{LABEL}" if self.schema.target(field) else name
                for value in flattened([self.tables.column(resource, path).get(row)]):
                    texts += [str(value)[:MAX_CHARACTERS], *field.codes.get(str(value), ())]
            self._words_in_rows[id(row)] = frozenset(key for text in texts for key in keys_of(text))
        return self._words_in_rows[id(row)]
