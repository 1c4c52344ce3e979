"""Which of a request's words the plan has made no use of. The parser has listed the candidates."""

from reach.plan.labels import texts_of
from reach.plan.row_selection import rows_in
from reach.types.plan import ArgumentQuestion, Goal, GoalOutcome
from reach.words import terms

MAX_ROWS_CHECKED = 200


def unused_words(outcome: GoalOutcome) -> list[str]:
    """What the parser could not use, and what it left to the rows but picked none of those found."""
    goal = outcome.goal
    held = {term for option in outcome.found for text in texts_of(option.row) for term in terms(text)}
    by_period = any(option.by_period for option in outcome.found)

    def picked_a_row(words: str) -> bool:
        if goal.unresolved[words] == "period":
            return by_period
        if not words.isascii() and sum(map("".join(held).__contains__, words)) * 2 >= len(words):
            # A Chinese name is shortened by leaving characters out, or padded with a suffix.
            return True
        return all(any(known.endswith(term) for known in held) for term in terms(words))

    left = [words for words in goal.unresolved if not picked_a_row(words)]
    return [words for words in dict.fromkeys([*goal.intent.unused, *left]) if not _fits_all(words, outcome)]


def _fits_all(words: str, outcome: GoalOutcome) -> bool:
    """Whether every row of the result holds these words, so that they would have narrowed nothing."""
    said = set(terms(words))
    rows = [row for call in outcome.calls if call.complete for row in rows_in(call.untrimmed)]
    return 0 < len(rows) <= MAX_ROWS_CHECKED and all(
        said <= set(terms(" ".join(texts_of(row)))) for row in rows
    )


def settle_words(goal: Goal, question: ArgumentQuestion) -> None:
    """Drop the unused words that the user's answer to this question takes the place of."""
    if question.is_a_doubt:
        goal.intent.unused, goal.unresolved, goal.unsure, goal.confirm = [], {}, [], True
        return
    dated = question.time_field or "format" in question.argument_schema
    answered = {
        "value",
        *["row"] * (bool(question.options) or question.why != "missing"),
        *["period"] * bool(dated),
    }
    settled = {words for words, kind in goal.unresolved.items() if kind in answered}
    goal.intent.unused = [words for words in goal.intent.unused if words not in settled]
    goal.unresolved = {words: kind for words, kind in goal.unresolved.items() if words not in settled}
