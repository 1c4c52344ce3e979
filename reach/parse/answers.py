"""A user's reply to a question of ours: the one judge of a yes, a no and a change."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Literal, NamedTuple

from reach import lang
from reach.parse.options import MAX_ANSWER_CHARS
from reach.parse.values.normalized import normalize, rx, stem
from reach.parse.values.numerals import NUMERAL
from reach.text import HAN
from reach.words import terms

ShortAnswer = Literal["yes", "no", "cancel", "hedged"]
# `unsure` is about the preview but settles nothing, so it is shown again. `other` may be a request.
ConfirmationVerdict = Literal["yes", "no", "change", "unsure", "other"]

# A no is looked for this far into a longer message.
MAX_JUDGED_CHARS = 2000
# The most words in a phrase of a language pack, and in a bare value such as "to the savings account".
_LONGEST_PHRASE = 6
_LONGEST_VALUE = 4

_WORD = re.compile(rf"[{HAN}]|[^\W_{HAN}]+(?:['.,:/-][^\W_{HAN}]*\d[^\W_{HAN}]*|'[^\W_{HAN}]+)*")
_PHRASE = re.compile(r"(?:[^,.;!?，。、\n…]|(?<=\d)[,.](?=\d))+\??")
# Anything beside words and calm punctuation, such as a question mark or a frown, is doubt.
_UNCALM = re.compile(r"(?!:-?\)|(?<=:)\)|(?<=:-)\))[^\w\s,.!'\"~，。、#/👍🙏😊—–-]|\.\.")
_EMOJI: dict[str, ShortAnswer] = {"👍": "yes", "✅": "yes", "👎": "no", "❌": "no"}
_YES = frozenset({"confirm", "casual", "agree", "approve"})
_NO = frozenset({"deny", "abort"})
_COURTESY = frozenset({"polite", "thanks"})


@dataclass(frozen=True, slots=True)
class Judgement:
    """What a message says to a previewed write. Only the verdict `yes` may run it."""

    verdict: ConfirmationVerdict
    # What follows the opening "no, sorry": the new value, a reason, or another request.
    rest: str = ""
    # The write as previewed is turned down, even if a `change` cannot be understood.
    declines: bool = False
    # "Never mind": so is what is left of the request.
    aborts: bool = False

    @property
    def objects(self) -> bool:
        """Whether it turns the write down, or wants it changed."""
        return self.declines or self.verdict == "change"


class _Phrase(NamedTuple):
    """The words between two punctuation marks."""

    # The classes of its opening words that a language pack lists.
    opening: list[str]
    words: str
    # What follows the opening, and where that starts in the text.
    rest: str
    rest_at: int
    asks: bool


def judge_answer(
    text: str, verb: Iterable[str] = (), row: Iterable[str] = (), *, interrupted: bool = False
) -> Judgement:
    """Judge a message that follows the preview of a write.

    `verb` holds the words for the previewed action, and `row` the labels and values of its one row: a yes
    may repeat them. Leave `row` empty for many rows, where naming one is a change. `interrupted` says that
    another message has come since the preview was first shown; then "ok" is a courtesy, and no yes.
    """
    low = normalize(text[:MAX_JUDGED_CHARS]).low
    words, verbs = _words(low), {stem(word) for each in verb for word in terms(each) or [each]}
    if not words:
        said = _EMOJI.get(text.strip().rstrip("\ufe0f"))
        if said == "no":
            return Judgement("no", declines=True)
        return Judgement("yes" if said and not interrupted else "unsure")
    classes = set(_classify(words, verbs, list(map(_label_words, row))))
    if classes <= _YES | _COURTESY | {"verb", "row", "pointer"} and classes & (_YES | {"verb"}):
        sure = len(text) <= MAX_ANSWER_CHARS and not _UNCALM.search(low)
        return Judgement("yes" if sure and _confirms(classes, verbs, interrupted) else "unsure")
    return _judge_phrases(text, [_phrase(found) for found in _PHRASE.finditer(low)])


def read_answer(text: str) -> ShortAnswer | None:
    """A message that is nothing but a yes or a no. None means that it is perhaps a new request."""
    words = _words(normalize(text[:MAX_ANSWER_CHARS]).low)
    if not words:
        return _EMOJI.get(text.strip().rstrip("\ufe0f"))
    verdict = judge_answer(text).verdict if len(text) <= MAX_ANSWER_CHARS else "other"
    if verdict == "yes":
        return "yes"
    if verdict == "no" and "unknown" not in (classes := _classify(words)):
        return "cancel" if "abort" in classes else "no"
    opening = _phrase(next(_PHRASE.finditer(normalize(text[:MAX_ANSWER_CHARS]).low))).opening
    return "hedged" if opening and opening[0] in _YES | {"doubt"} else None


def ways_to_correct(text: str) -> list[tuple[str, list[str]]]:
    """Each clause that may give the value wanted in a preview's place, with the other clauses that say more.

    There are none if the message calls the write off, or asks something.
    """
    low = normalize(text[:MAX_JUDGED_CHARS]).low
    low = _PHRASE.sub(lambda each: " " * len(each[0]) if _owns_a_slip(_phrase(each)) else each[0], low)
    low = lang.pattern("answers.apology").sub(lambda slip: " " * len(slip[0]), low)
    found = list(_PHRASE.finditer(low))
    phrases = [_phrase(each) for each in found]
    if _refuses(phrases) or any(phrase.asks or "abort" in phrase.opening for phrase in phrases):
        return []
    clauses = []
    for phrase, match in zip(phrases, found, strict=True):
        if phrase.rest and not lang.pattern("answers.rules_out_a_value").match(phrase.words):
            lead = lang.pattern("answers.brings_in").match(low, phrase.rest_at)
            start = lead.end() if lead else phrase.rest_at
            old = lang.pattern("answers.old_value").search(low, start + 1, match.end())
            clauses.append(text[start : old.start() if old else match.end()].strip())
    return [
        (each, [*clauses[:at], *clauses[at + 1 :]])
        for at, each in enumerate(clauses)
        if each and not lang.pattern("answers.statement").search(_joined(_words(normalize(each).low)))
    ]


def remarks_before_a_yes(text: str) -> tuple[list[str], str]:
    """What comes before a message's last phrase, and that phrase. No remarks, if one may hold a yes back."""
    low = normalize(text[:MAX_ANSWER_CHARS]).low
    found = list(_PHRASE.finditer(low))
    if len(text) > MAX_ANSWER_CHARS or len(found) < 2 or _UNCALM.search(low):
        return [], ""
    phrases = [_phrase(each) for each in found[:-1]]
    is_calm = all(
        set(phrase.opening) <= _YES | _COURTESY
        and not (
            phrase.asks or _owns_a_slip(phrase) or lang.pattern("answers.reservation").search(phrase.rest)
        )
        and (" " not in phrase.rest or lang.pattern("answers.statement").search(phrase.rest))
        for phrase in phrases
    )
    remarks = [phrase.rest for phrase in phrases if phrase.rest]
    return remarks if is_calm and not _refuses(phrases) else [], text[found[-1].start() :]


def says_yes_and_more(text: str) -> list[str] | None:
    """The phrases beside a yes that are no statements. None if there is no yes, or it asks something."""
    phrases = [_phrase(each) for each in _PHRASE.finditer(normalize(text[:MAX_ANSWER_CHARS]).low)]
    asks = any(phrase.asks or lang.pattern("answers.request").search(phrase.rest) for phrase in phrases)
    if asks or not any(_YES.intersection(phrase.opening) for phrase in phrases):
        return None
    return [p.rest for p in phrases if p.rest and not lang.pattern("answers.statement").match(p.rest)]


def _owns_a_slip(phrase: _Phrase) -> bool:
    return not phrase.asks and any(map(lang.pattern("answers.slip").fullmatch, (phrase.words, phrase.rest)))


def _refuses(phrases: list[_Phrase]) -> bool:
    return any(
        lang.pattern("answers.refusal").search(phrase.words)
        or (not phrase.asks and lang.pattern("answers.negation").search(phrase.words))
        for phrase in phrases
    )


def _confirms(classes: set[str], verbs: set[str], interrupted: bool) -> bool:
    if "approve" in classes:
        refuses = any(stem(word) in verbs for word in lang.words("answers.refusing_verbs"))
        return not refuses and classes <= _COURTESY | _YES
    if "confirm" in classes or (classes & _YES and "verb" in classes):
        return True
    if interrupted:
        return "casual" in classes and "thanks" not in classes
    return bool(classes & _YES)


def _judge_phrases(text: str, phrases: list[_Phrase]) -> Judgement:
    """The verdict on a message that is more, or other, than a yes."""
    opening = {name for phrase in phrases for name in phrase.opening}
    refuses = _refuses(phrases)
    declines = refuses or bool(opening & _NO) or any(map(_owns_a_slip, phrases))
    rest = next((text[phrase.rest_at :].strip() for phrase in phrases if phrase.rest), "")
    said = [phrase for phrase in phrases if phrase.rest]
    replaces = any(
        lang.pattern("answers.replacement").search(phrase.words) for phrase in said if not phrase.asks
    )
    if replaces or (said and not refuses and all(_is_a_value(phrase, opening) for phrase in said)):
        return Judgement("change", rest, declines)
    if declines and not opening & {"confirm", "casual"}:
        return Judgement("no", rest, declines=True, aborts="abort" in opening)
    about_it = declines or (not said and bool(opening & (_YES | {"doubt"})))
    return Judgement("unsure" if about_it else "other", rest)


def _is_a_value(phrase: _Phrase, opening: set[str]) -> bool:
    """Whether it is a few words that could stand in for a value: a number, or anything after "no"."""
    words = _words(phrase.rest)
    length = sum(0.5 if _is_character(word) else 1 for word in words)
    if phrase.asks or length > _LONGEST_VALUE or lang.pattern("answers.statement").search(phrase.rest):
        return False
    return bool(opening & {"deny", "soft", "doubt"}) or bool(
        rx(rf"\d|(?:{NUMERAL})(?![a-z])").match(phrase.rest)
    )


def _phrase(found: re.Match[str]) -> _Phrase:
    spans = list(_WORD.finditer(found[0]))
    words, opening, at = _words(found[0]), [], 0
    while (listed := _listed_at(words, at)) and listed[0] != "pointer":
        name, end = listed
        # A word of a script without spaces may only begin like an answer, as "luggage" begins like "fine".
        joined = end < len(words) and _is_character(words[end]) and spans[end].start() == spans[end - 1].end()
        if joined and not _listed_at(words, end) and (end - at == 1 or name in _YES | {"abort"}):
            break
        opening.append(name)
        at = end
    rest = _joined(words[at:])
    if rest and "abort" in opening:
        # "Cancel the kettle" is a request.
        opening = opening if set(_classify(words[at:])) <= {"pointer", *_COURTESY} else []
        rest, at = ("", len(words)) if opening else (_joined(words), 0)
    question = lang.pattern("answers.question")
    if rest and question.search(_joined(words)):
        # "Don't I get a refund?" only begins like a no.
        opening, rest, at = [], _joined(words), 0
    asks = bool(rest) and (bool(question.search(rest)) or found[0].endswith("?"))
    rest_at = found.start() + (spans[at].start() if rest else 0)
    return _Phrase(opening, _joined(words), rest, rest_at, asks)


def _classify(words: list[str], verbs: Iterable[str] = (), labels: Sequence[list[str]] = ()) -> list[str]:
    """The class of each run of words: one of a language pack's, `verb`, `row` or `unknown`."""
    classes, at = [], 0
    while at < len(words):
        name, end = _listed_at(words, at) or ("unknown", at)
        if (
            verbs
            and (verb_end := _verb_at(words, at, set(verbs))) > at
            and verb_end >= end
            and name != "confirm"
        ):
            name, end = "verb", verb_end
        elif name == "unknown" and (row_end := _label_at(words, at, labels)) > at:
            name, end = "row", row_end
        classes.append(name)
        at = max(end, at + 1)
    return classes


def _listed_at(words: list[str], at: int) -> tuple[str, int] | None:
    said = tuple(map(_undrawled, words[at : at + _LONGEST_PHRASE]))
    for length in range(len(said), 0, -1):
        if name := _vocabulary().get(said[:length]):
            return name, at + length
    return None


def _verb_at(words: list[str], at: int, verbs: set[str]) -> int:
    if not _is_character(words[at]):
        # "Ok, cancelled" reports or asks; it does not order.
        same = stem(words[at]) in verbs and len(words[at]) <= len(stem(words[at])) + 1
        return at + same
    end = at
    while "".join(words[end : end + 2]) in verbs and end + 1 < len(words):
        end += 1
    return end + 1 if end > at or words[at] in verbs else at


def _label_words(label: str) -> list[str]:
    """A label's words, without any old value that it shows: to repeat that one is no yes."""
    return _words(re.sub(r"\S+ →", " ".join(lang.words("answers.becomes")), normalize(label).low))


def _label_at(words: list[str], at: int, labels: Sequence[list[str]]) -> int:
    """Where the words stop repeating one stretch of a label. They do at anything like a no or a doubt."""
    stop, furthest = at, min(len(words), at + max(map(len, labels), default=0))
    while stop < furthest and (_listed_at(words, stop) or ("",))[0] not in {*_NO, "doubt", "soft"}:
        stop += 1
    for end in range(stop, at, -1):
        run = words[at:end]
        if any(label[start : start + len(run)] == run for label in labels for start in range(len(label))):
            negates = lang.pattern("answers.replacement").search(_joined(words[at:]))
            return at if negates else end
    return at


@cache
def _vocabulary() -> dict[tuple[str, ...], str]:
    return {
        tuple(map(_undrawled, _words(phrase))): name
        for name, phrases in lang.table("answers.words").items()
        for phrase in phrases
    }


def _words(low: str) -> list[str]:
    return [word.replace("'", "") for word in _WORD.findall(low)]


def _joined(words: list[str]) -> str:
    return re.sub(f"(?<=[{HAN}]) | (?=[{HAN}])", "", " ".join(words))


def _is_character(word: str) -> bool:
    return bool(rx(f"[{HAN}]").match(word))


def _undrawled(word: str) -> str:
    """ "Yesss" and "nooo" without their last letter's repeats."""
    return word.rstrip(word[-1]) + word[-1] if word.isalpha() else word
