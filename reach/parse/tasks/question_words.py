"""Find the items of a question that a pattern in `question_words` covers."""

from reach import lang
from reach.parse.tasks.frame import Frame, Item


def says(frame: Frame, key: str) -> bool:
    """Whether the text has one of the languages' patterns."""
    return bool(lang.pattern(f"question_words.{key}").search(frame.linked.text.low))


def items_saying(frame: Frame, key: str, group: str | int = 0) -> list[Item]:
    """The free items of the request proper that a pattern, or one of its groups, touches."""
    patterns = (lang.pattern(f"question_words.{key}", language) for language in lang.languages())
    found = next(filter(None, (pattern.search(frame.linked.text.low) for pattern in patterns)), None)
    if found is None or (group and group not in found.groupdict()):
        return []
    start, end = frame.linked.span_of(*found.span(group)) or (0, 0)
    return [item for item in frame.free() if item.start < end and start < item.end]
