"""The words around a question that only say who wants to know, or what for."""

from reach import lang
from reach.lang.patterns import composed
from reach.parse.tasks.lexicon import Meaning
from reach.parse.tasks.linking import LinkedText, Span
from reach.parse.tasks.segments import Segment
from reach.query.schema import LABEL
from reach.types.task import Task


def set_aside(linked: LinkedText, segments: list[Segment]) -> None:
    """Link each as a whole: "the cook is asking", "meeting in ten minutes". Rows must be linked first."""
    asks = any(segment.mood == "question" for segment in segments)
    if not (asks or linked.says("reported_question")):
        return
    for match in composed("<marks.aside>|<references.pause>").finditer(linked.text.low):
        span = linked.span_of(*match.span())
        if span and span != (0, len(linked.tokens)) and not _may_matter(linked, span):
            _link_as_one(linked, span, "read")


def take_back(linked: LinkedText, asked: Task) -> bool:
    """After a question, "no, sorry" only says that what follows is to be asked in its place."""
    low = linked.text.low
    openings = [lang.pattern(key).match(low) for key in ("marks.takes_back", "references.slip")]
    if denial := lang.pattern("references.turns_down").match(low):
        denied = linked.span_of(*denial.span(denial.lastindex or 0))
        openings += [denial] if denied and _was_answered(linked, denied, asked) else []
    span = linked.span_of(0, max(match.end() for match in openings if match)) if any(openings) else None
    if span is None or span[1] == len(linked.tokens):
        return False
    _link_as_one(linked, span, "again")
    return True


def _was_answered(linked: LinkedText, words: Span, asked: Task) -> bool:
    """Whether they stand for what was just given, and so are no condition: "not the phone, the email"."""
    fields = {path.rpartition(".")[2] for path in asked.query.fields}
    return any(
        (m.kind == "field" and m.name in fields) or (m.kind == "mark" and m.name in ("it", "he"))
        for (start, end), found in linked.meanings.items()
        if words[0] <= start and end == words[1]
        for m in found
    )


def _link_as_one(linked: LinkedText, span: Span, mark: str) -> None:
    for inner in [each for each in linked.meanings if span[0] <= each[0] and each[1] <= span[1]]:
        del linked.meanings[inner]
    linked.meanings[span] = [Meaning("mark", "purpose"), Meaning("mark", mark)]
    linked.sealed.append(span)


def _may_matter(linked: LinkedText, aside: Span) -> bool:
    """Whether it names someone or something that the question may be about, or is pointed back at."""
    schema = linked.lexicon.schema
    for (start, end), found in linked.meanings.items():
        is_inside = aside[0] <= start and end <= aside[1]
        for meaning in found:
            is_a_name = (
                meaning.kind == "name"
                and meaning.name == LABEL
                and meaning.quality > 0.8
                and meaning.data != "me"
            )
            is_a_department = is_a_name and "department" in schema.kinds(meaning.resource, "")
            if is_inside and ((is_a_name and not is_a_department) or meaning.kind == "literal"):
                return True
            if start >= aside[1] and meaning.kind == "mark" and meaning.name in ("he", "them"):
                return True
    return False
