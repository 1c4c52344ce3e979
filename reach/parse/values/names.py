"""Proper names: by their capitals, or in a script that has none by lists and endings."""

from collections.abc import Iterator

from reach import lang
from reach.lang.patterns import any_of, composed
from reach.parse.values.literals import Mention
from reach.parse.values.normalized import ClaimedSpans, NormalizedText, rx, stem
from reach.parse.values.vocabulary import (
    FUNCTION_WORDS,
    VERBS,
    is_everyday,
)

MAX_NAME_WORDS = 8
LETTER = "A-Za-zÀ-ÖØ-öø-ɏ"
WORD = (
    rf"(?:[A-Z]\.){{2,}}|(?:<names.abbreviation>|[A-Z])\.(?= [A-Z])|[{LETTER}]+(?:[-'&](?!s\b)[{LETTER}]+)*"
)
_LISTED_PLACE = any_of((*lang.words("names.cities"), *lang.words("names.countries")))
_PLACE = f"(?:{_LISTED_PLACE})<names.after_listed_place>|<names.place>"


def find_names(text: NormalizedText, taken: ClaimedSpans) -> list[Mention]:
    """Runs of capitalised words, outside the characters that are `taken`."""
    # With no small letters at all, capitals say nothing.
    if text.plain == text.low or (text.plain.isupper() and text.plain.isascii()):
        return []
    runs: list[list[int]] = []
    for start, end in _capitalised(text, taken):
        if runs and lang.pattern("names.inside").fullmatch(text.plain, runs[-1][1], start):
            runs[-1][1] = end
        else:
            runs.append([start, end])
    # A slash or the like shows that it is only a part of something: "octo/Hello".
    whole = [(a, b) for a, b in runs if text.before(a, 1) != "/" and not rx(r"[/*=]\w").match(text.low, b)]
    names = [_name_at(text, start, end) for start, end in whole]
    return [
        name
        for name in names
        if name.text.count(" ") < MAX_NAME_WORDS and name.text.lower() not in lang.words("names.article")
    ]


def _capitalised(text: NormalizedText, taken: ClaimedSpans) -> Iterator[tuple[int, int]]:
    for match in composed(WORD).finditer(text.plain):
        word = match[0].lower()
        if word == match[0] or not taken.free(*match.span()):
            continue
        opens = bool(rx(r"(?:^|[.!?\n]) *$").search(text.before(match.start(), 4))) and text.plain.isascii()
        before_capital = bool(rx(" [A-Z][a-z]").match(text.plain, match.end()))
        if word in FUNCTION_WORDS:
            named = (word == lang.words("names.article")[0] and not opens) or match[0] in lang.words(
                "names.in_capitals"
            )
        elif opens:
            # Every sentence starts with a capital; "San Jose" and "New York" go on with one.
            named = (
                before_capital
                and stem(word) not in VERBS
                and (word in lang.words("names.opens") or not is_everyday(word))
            )
        else:
            named = word not in lang.words("names.never")
        if named:
            yield match.span()


def find_uncased_places(text: NormalizedText) -> list[Mention]:
    """Places in a script with no capitals, known by a list or an ending."""
    matches = () if text.low.isascii() else composed(_PLACE).finditer(text.low)
    return [_name_at(text, *match.span()) for match in matches]


def find_uncased_people(text: NormalizedText) -> list[Mention]:
    """People in a script with no capitals, known by their surnames."""
    matches = () if text.low.isascii() else lang.pattern("names.person").finditer(text.low)
    return [_name_at(text, *match.span(match.lastindex or 0)) for match in matches]


def _name_at(text: NormalizedText, start: int, end: int) -> Mention:
    return Mention(start, end, "name", text.plain[start:end])


def unusual_words(text: NormalizedText, start: int, limit: int = 3) -> Mention | None:
    """The words from `start` up to the first everyday one: a name typed without capitals, perhaps."""
    end = position = start
    for count in range(limit + 1):
        match = composed(WORD).match(text.plain, position)
        if not match or text.low[match.end() : match.end() + 1].isdigit():
            break
        word = match[0].lower()
        opens_name = (
            word in lang.words("names.opens") and not count and unusual_words(text, match.end() + 1, 1)
        )
        if is_everyday(word) and not opens_name and not (count and word in lang.words("names.closes")):
            break
        if count == limit:
            return None
        end, position = match.end(), match.end() + 1
        if text.plain[end:position] != " ":
            break
    return Mention(start, end, "words", text.plain[start:end]) if end > start else None
