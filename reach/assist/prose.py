"""The check on a model's own words. A sentence is passed on only once it is whole, and borne out."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import cast, get_args

from reach import lang
from reach.assist.evidence import Evidence
from reach.assist.state import Mark
from reach.text import fold
from reach.words import terms

_OPENING = re.compile(rf"\s*(?:<think>.*?</think>\s*)?(?:\[({'|'.join(get_args(Mark))})\]\s*)?", re.DOTALL)
_STRAY_MARK = re.compile(rf"\s*\[({'|'.join(get_args(Mark))})\]")
# A full stop after a digit may be a decimal point or a list's numbering, unless a capital follows.
_SENTENCE_END = re.compile(r"[。！？\n]|[!?](?=\s)|(?<!\d)\.(?=\s)|(?<=\S\d)\.(?= [A-Z])")
_NUMBERING = re.compile(r"^\W*\d{1,2}[.)、]\s*(?!\d)", re.MULTILINE)
_SENTENCE = re.compile(r"[^.!?。！？\n]+[.!?。！？]?")


MAX_READ_CHARS = 50_000


@dataclass(frozen=True)
class Facts:
    """What a model's words may rest on."""

    evidence: Evidence
    # Our own words for each write that has succeeded, and the results that were read.
    written: Sequence[str] = ()
    read: str = ""
    # Set once a chat caller's own tool has run, which may have done anything but what these words name.
    only_ours: frozenset[str] | None = None

    def fault_in(self, text: str, before: str = "") -> str | None:
        """Why these words may not be said after `before`, put for the model to mend; None if they may."""
        if figure := self.evidence.unfounded_figure(_NUMBERING.sub("", text), before):
            return (
                f"`{figure}` is in no result and no message. Have a query compute it, or state in its "
                "sentence the figures that it follows from. Failing that, open with [partial]."
            )
        for sentence in _SENTENCE.findall(fold(text).replace("’", "'")):
            if claim := self._false_claim(sentence.strip()):
                return (
                    f"You wrote `{claim}`, but no such change has been made. Make the call, or do not say it."
                )
        return None

    def _false_claim(self, sentence: str) -> str | None:
        if sentence.endswith("?"):
            return None
        if promise := lang.pattern("assist.promise").search(sentence):
            return promise[0]
        written = set(terms(" ".join(self.written)))
        # "I cancelled it" needs a write. "It has been cancelled" may also report what a read showed.
        for key in ("assist.own_deed", "assist.deed"):
            for match in lang.pattern(key).finditer(sentence):
                grounds = written | self._terms_read if key == "assist.deed" else written
                verb = next(filter(None, match.groups()), "")
                if verb in lang.words("assist.no_deed") or lang.pattern("assist.unreal").search(
                    sentence[: match.start()]
                ):
                    continue
                if self.only_ours is not None and self.only_ours.isdisjoint(terms(verb)):
                    continue
                is_general = not verb or verb in lang.words("assist.any_deed")
                if not (self.written and is_general) and (not verb or grounds.isdisjoint(terms(verb))):
                    return match[0].strip()
        return None

    @cached_property
    def _terms_read(self) -> set[str]:
        return set(terms(self.read[-MAX_READ_CHARS:]))


def is_refusal(text: str) -> bool:
    """Whether words open by saying that the request cannot be met."""
    return bool(lang.pattern("assist.refusal").match(fold(text).replace("’", "'")))


def is_question(text: str, *, alone: bool) -> bool:
    """Whether words end with a question; if `alone`, whether they are nothing else."""
    sentences = [sentence.strip() for sentence in _SENTENCE.findall(fold(text)) if sentence.strip()]
    return bool(sentences) and all(s.endswith("?") for s in (sentences if alone else sentences[-1:]))


class SentenceGate:
    """Takes a reply in pieces, and lets its sentences through until one fails the check."""

    def __init__(
        self,
        check: Callable[[str, str], str | None],
        unmask: Callable[[str], str],
        on_text: Callable[[str], None] | None,
    ) -> None:
        self._check, self._unmask, self._on_text = check, unmask, on_text
        self._waiting, self._previous, self._opened = "", "", False
        self.mark: Mark | None = None
        # What has passed; what of that has gone to `on_text`; and why the rest has not.
        self.text = self.streamed = ""
        self.fault: str | None = None

    def feed(self, piece: str) -> None:
        """Take the next piece of the reply."""
        searched = max(len(self._waiting) - 3, 0)
        self._waiting += piece
        if not self._opened and self._is_opening():
            return
        ends = [match.end() for match in _SENTENCE_END.finditer(self._waiting, searched)]
        for start, end in zip([0, *ends], ends, strict=False):
            self._pass(self._waiting[start:end])
        self._waiting = self._waiting[ends[-1] if ends else 0 :]

    def close(self) -> None:
        """The reply is whole."""
        self._pass(self._waiting)
        self._waiting = ""

    def _is_opening(self) -> bool:
        """Whether what has come is reasoning, or may be calls written as text. Neither is for the user."""
        start = self._waiting.lstrip()
        if not start.startswith("<think>"):
            return start.startswith(("[{", "{", "```", "<tool_call>"))
        if "</think>" in start[-1000:]:
            self._waiting = start.partition("</think>")[2]
        return True

    def _pass(self, sentence: str) -> None:
        if not self._opened and (opening := _OPENING.match(sentence)):
            self.mark, sentence = cast("Mark | None", opening[1]) or self.mark, sentence[opening.end() :]
        if stray := _STRAY_MARK.search(sentence):
            self.mark, sentence = self.mark or cast("Mark", stray[1]), _STRAY_MARK.sub("", sentence)
        if not sentence or self.fault:
            return
        self._opened, sentence = True, self._unmask(sentence)
        self.fault = self._check(sentence, self._previous)
        if self.fault is None:
            self._previous = sentence if sentence.strip() else self._previous
            self.text += sentence
            # Marked words go out with the rest of the reply, after what our code has to say.
            if self._on_text and self.mark is None:
                self.streamed += sentence
                self._on_text(sentence)
