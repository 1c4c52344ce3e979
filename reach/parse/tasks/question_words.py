"""Find the items of a question that a pattern in `question_words` covers."""

from reach.parse.tasks.frame import Frame, Item


def says(frame: Frame, key: str) -> bool:
    """Whether the text has one of the languages' patterns."""
    return bool(frame.linked.search(f"question_words.{key}"))


def items_saying(frame: Frame, key: str, group: str | int = 0) -> list[Item]:
    """The free items of the request proper that a pattern, or one of its groups, touches."""
    return [i for i in frame.items_saying(f"question_words.{key}", group) if not (i.role or i.soft)]
