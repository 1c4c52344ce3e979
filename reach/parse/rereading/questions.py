"""Other questions that a request may be, if one of its words is taken otherwise than the rules take it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import replace

from reach.parse.tasks.frame import Frame, Item
from reach.parse.tasks.lexicon import SYNONYM, Kind, Meaning
from reach.parse.tasks.question_readings import question_readings
from reach.parse.tasks.readings import Reader, Reading

# How many of the best readings are varied, and how many other meanings a word is tried in.
MAX_VARIED, MAX_MEANINGS = 2, 2
_ABOUT_A_FIELD: tuple[Kind, ...] = ("name", "code", "field")


def possible_questions(reader: Reader, resources: Sequence[str], *, varied: bool) -> list[Reading]:
    """If `varied`, also the text with its story as a part of the question, and with one word changed."""
    schema = reader.tables.schema
    readable = [id for id in resources if schema.resources[id].reads or schema.resources[id].me]
    found = [reading for id in readable for reading in question_readings(reader, id)]
    if not varied:
        return found
    told = [segment for segment in reader.segments if segment.mood in ("statement", "order")]
    segments = [replace(s, mood="question", verbs_at=set()) if s in told else s for s in reader.segments]
    asking = replace(reader, segments=segments)
    found += [reading for id in readable if told for reading in question_readings(asking, id)]
    best = {r.task.resource: r for r in sorted(found, key=lambda reading: reading.score)}
    reader = reader if any(segment.is_head for segment in reader.segments) else asking
    for reading in sorted(best.values(), key=lambda reading: -reading.score)[:MAX_VARIED]:
        for item, meaning in _other_meanings(reading.frame):
            found += question_readings(_assuming(reader, item, meaning), reading.task.resource)
    return found


def _other_meanings(frame: Frame) -> Iterator[tuple[Item, Meaning]]:
    """A word that was used may say nothing; and any word may mean another of the things that it can."""
    for item in frame.items:
        if item.role in ("row", "condition", "field") or (item.role == "query" and item.of("light")):
            yield item, Meaning("light")
        guesses = [m for span, m in frame.linked.held_back if span == (item.start, item.end)]
        every = replace(item, meanings=[*item.meanings, *guesses])
        paths = (each for kind in _ABOUT_A_FIELD for each in frame.paths(every, frame.resource, kind))
        used = item.target, item.role == "field"
        others = [
            m for _, path, m in sorted(paths, key=lambda each: -each[0]) if (path, m.kind == "field") != used
        ]
        for meaning in others[:MAX_MEANINGS] if item.role != "resource" else ():
            yield item, replace(meaning, quality=max(meaning.quality, SYNONYM + 0.01))


def _assuming(reader: Reader, item: Item, meaning: Meaning) -> Reader:
    """The reader of a text in which an item has only this meaning."""
    linked = copy(reader.linked)
    apart = {(a, b): found for (a, b), found in linked.meanings.items() if b <= item.start or item.end <= a}
    linked.meanings = defaultdict(list, apart | {(item.start, item.end): [meaning]})
    return replace(reader, linked=linked)
