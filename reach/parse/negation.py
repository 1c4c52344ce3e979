"""The parts of a text that name an action without asking for it."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from reach import lang
from reach.parse.values.literals import find_quotes
from reach.parse.values.normalized import NormalizedText, rx

# forbids: "don't cancel". declines: "I don't want a refund". retracts: "cancel it, no wait, ...".
# supposes: "what if I cancel". inquires: "should I cancel", "was it cancelled". wonders: "can I cancel".
# denies: "I didn't cancel", "it should not be cancelled". mentions: "I almost cancelled".
NegationKind = Literal[
    "forbids", "declines", "retracts", "supposes", "inquires", "wonders", "denies", "mentions"
]

_QUESTIONS: tuple[NegationKind, ...] = ("supposes", "inquires", "wonders")
_SENTENCE = r"(?:[^.!?;。\n]|\.(?=\w)){1,400}[.!?;。]?"


class NegatedSpan(NamedTuple):
    """A stretch that names an action without asking for it."""

    kind: NegationKind
    start: int
    # Where the words that name the action begin, after "don't" or the like.
    head: int
    end: int


def find_refusals(text: NormalizedText) -> list[NegatedSpan]:
    """The stretches that forbid, decline or take back something."""
    low, found = text.low, []
    if not lang.pattern("negation.any_refusal").search(low):
        return []
    kinds: tuple[NegationKind, ...] = ("forbids", "declines")
    for kind in kinds:
        for match in lang.pattern(f"negation.{kind}").finditer(low):
            scope = lang.pattern("negation.scope_ends").search(low[match.end() : match.end() + 200])
            if scope and scope.start():
                found.append(NegatedSpan(kind, match.start(), match.end(), match.end() + scope.start()))
    retractions = lang.pattern("negation.retracts").finditer(low)
    found += [NegatedSpan("retracts", 0, 0, match.end()) for match in retractions][-1:]
    quotes = find_quotes(text)[:32]
    said = [s for s in found if not any(q.start < (s.head or s.end - 1) < q.end for q in quotes)]
    return sorted(said, key=lambda negated: (negated.start, negated.kind != "forbids"))


@lru_cache(maxsize=256)
def find_questions(text: NormalizedText) -> tuple[NegatedSpan, ...]:
    """The stretches that only ask about something, or deny it."""
    return tuple(_questions(text))


def _questions(text: NormalizedText) -> Iterator[NegatedSpan]:
    for sentence in rx(_SENTENCE).finditer(text.low):
        words = lang.pattern("negation.moves_on").split(sentence[0], maxsplit=1)[0]
        if denial := lang.pattern("negation.denies").search(words):
            phrase = rx("[^,，]*").match(words, denial.end())
            opens = sentence.start() + words.rfind(",", 0, denial.start()) + 1
            yield NegatedSpan(
                "denies", opens, sentence.start() + denial.end(), sentence.start() + (phrase or denial).end()
            )
        # A question may follow a story: "It came broken, how do I send it back?"
        for offset in (0, *(comma.end() for comma in rx(", ").finditer(words[:120]))):
            kind = next((k for k in _QUESTIONS if lang.pattern(f"negation.{k}").search(words[offset:])), None)
            if kind:
                yield NegatedSpan(
                    kind, sentence.start() + offset, sentence.start() + offset, sentence.start() + len(words)
                )
                break
