"""What kind of thing a question asks for, and whether a reading gives it.

A reading can use every word and still answer another question: "which contacts…" with a list of leads.
"""

from collections.abc import Iterator, Sequence

from reach.parse.tasks.frame import Frame, Item
from reach.parse.tasks.lexicon import Meaning, grammar_says
from reach.parse.tasks.linking import LinkedText, Span, matches
from reach.parse.tasks.segments import Segment
from reach.query.schema import LABEL

# A word of at least this quality is plainly the word for a resource.
PLAINLY = 0.8


def asked_noun(linked: LinkedText, segments: Sequence[Segment]) -> Span | None:
    """The word for the kind of rows that a request asks for, if it has one."""
    heads = [s for s in segments if s.mood == "question"] or [s for s in segments if s.mood == "fragment"]
    if not heads or any(segment.mood == "order" for segment in segments):
        return None
    segment = heads[0]
    nouns = [
        span
        for span, found in linked.meanings.items()
        if segment.start <= span[0] < segment.end
        and any(_names_things(linked, span, m) for m in found)
        and not linked.is_within_a_longer(span, "name", "field", "code", "resource", "time", "mark")
    ]
    if linked.tokens[segment.end - 1].kind == "han" or linked.tokens[segment.start].kind == "han":
        return next(_beside_a_question_word(linked, segment, nouns), None)
    phrase = linked.opening_phrase(segment.start, segment.end)
    inside = sorted(span for span in nouns if span[0] in phrase)
    plurals = (span for span in inside if grammar_says("is_plural", linked.tokens[span[1] - 1].text))
    return next(plurals, None) or next((span for span in inside if span[1] == phrase.stop), None)


def _names_things(linked: LinkedText, span: Span, meaning: Meaning) -> bool:
    """A resource's word, or the plural of a code: "cats" are some animals."""
    if meaning.kind == "code":
        return linked.low(*span) == f"{meaning.data}s" and not meaning.verb
    return meaning.kind == "resource" and meaning.quality > PLAINLY


def _beside_a_question_word(linked: LinkedText, segment: Segment, nouns: list[Span]) -> Iterator[Span]:
    """In Chinese the noun follows its question word, or stands before "are which"."""
    for start, end in nouns:
        if matches("before_the_asked", linked.low(segment.start, start)) or matches(
            "after_the_asked", linked.low(end, segment.end)
        ):
            yield start, end


def item_at(frame: Frame, span: Span | None) -> Item | None:
    """The item that holds the last token of a stretch."""
    return next((item for item in frame.items if span and item.start < span[1] <= item.end), None)


def is_answered(frame: Frame, asked: Item) -> bool:
    """Whether a reading took the asked noun for its rows, or for something that it gives of them."""
    if asked.role == "resource":
        return bool(frame.names_resource(asked, frame.resource))
    if asked.role in ("field", "query"):
        reference = asked.target and frame.schema.attribute(frame.resource, asked.target).refers_to
        return bool(reference) or asked.target.endswith(LABEL) or asked.best("field") > 0.78
    if asked.role == "condition":
        # "The servers" may be the staff whose role that is.
        said = frame.text(asked)
        codes = [m for m in asked.of("code") if said in (m.data, f"{m.data}s")]
        return any(m.resource == frame.resource or asked.of("resource") for m in codes)
    return asked.role == "row" and asked.best("name") > 0.9
