"""Finds the personal data and secrets that any catalog may hold: by their shape, or by their field's name.

Every repeat in these patterns is bounded, so the time is linear in the text.
"""

import re
from collections.abc import Callable
from functools import cache

from reach import lang
from reach.privacy.spellings import LabelledSpan, narrow
from reach.words import split_camel

_START, _END = r"(?<![A-Za-z0-9_])(?<![A-Za-z0-9][-.])", r"(?![A-Za-z0-9_]|[-.]\d)"
_DIGITS = r"\d[\d ().-]{6}"
# One cheap look at an ASCII value spares it all the rules.
_SIGN = re.compile(r"[@:=_0-9](?:(?<!\d)|[\d ().-]{6}|[A-Za-z]?,? \w)", re.ASCII)
_SECRET_PREFIXES = ("bearer ", "eyj", "sk-", "akia", "xox")
# The commonest values that have such a sign, and are harmless.
_CODE_OR_TIME = re.compile(
    r"[A-Z]{1,3}\d{1,18}|\d{4}-\d\d-\d\d(?:[T ]\d\d:[\d:.]{2,15}(?:Z|[-+]\d\d:?\d\d)?)?"
)


def wording(key: str) -> str:
    """Every language's pattern under a key of the topic `privacy`, as a part of a larger pattern."""
    return f"(?i:{lang.source(f'privacy.{key}')})"


@cache
def _rules() -> list[tuple[Callable[[str], object], re.Pattern[str]]]:
    """What a text must hold for each pattern to be worth running. A group is named for what it finds."""
    rules = [
        (
            r"@",
            r"(?<![\w.+%-])(?P<email>[\w.+%-]{1,64}@[A-Za-z0-9-]{1,63}(?:\.[A-Za-z0-9-]{1,63}){0,6}"
            r"\.[A-Za-z]{2,24})",
        ),
        (
            rf"[:=]|[Bb]earer |eyJ|sk-|AKIA|gh._|xox|{wording('before_secret')}",
            r"(?:\b[Bb]earer (?=[\w.~+/=-]{0,40}[\d_-])|\bAuthorization['\"]?: ?['\"]?(?:Basic|Bearer) "
            r"|(?i:password|passwd|secret|(?<!page)(?<!page_)(?<!next)(?<!next_)token|api[_-]?key|[?&]key)"
            rf"['\"]? ?[:=] ?['\"]?|{wording('before_secret')}|://[^\s:/@]{{0,64}}:(?=[^\s/@]{{1,256}}@)"
            r"|\b(?=eyJ[\w-]{8,400}\.|sk-[\w-]{16}|AKIA[A-Z0-9]{16}|gh[pousr]_\w{20}|xox[abp]-))"
            r"(?P<secret>(?!<private|\*\*\*)[!#-%(-+\--?A-~]{4,4096})",
        ),
        (
            _DIGITS,
            rf"{_START}(?:(?P<id_number>[1-9]\d{{5}} ?(?:19|20)\d\d(?:0[1-9]|1[0-2])[0-3]\d ?\d{{3}}[\dXx]"
            r"|\d{3}-\d\d-\d{4})"
            r"|(?P<card>[2-6]\d{12,18}|[2-6]\d{3}(?:[ -]\d{4}){3}(?:[ -]?\d{1,3})??|3\d{3}[ -]\d{6}[ -]\d{5}"
            r"|[A-Z]{2}\d\d(?: [A-Z\d]{4}){3,7}(?: [A-Z\d]{1,3})?)"
            r"|(?P<phone>(?:(?:\+|00)?86[ -]?)?1[3-9]\d[ -]?\d{4}[ -]?\d{4}|\+\d(?:[ ().-]{0,2}\d){7,14}"
            r"|(?:1[ .-])?(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4}|\(?0\d{2,3}[) -] ?\d{3,4}[ -]?\d{4}"
            rf"|0\d{{4}} \d{{6}})){_END}",
        ),
        (
            _DIGITS,
            rf"{wording('before_phone')}[^\d\n]{{0,16}}?"
            rf"(?<![A-Za-z0-9])(?!\d{{4}}-\d\d-\d\d)(?P<phone>\d(?:[ .-]?\d){{6,13}}){_END}"
            rf"|{wording('before_id_number')}[^\d\n]{{0,16}}?(?P<id_number>[A-Z]{{0,2}}\d{{7,18}}[Xx]?){_END}"
            rf"|{wording('before_card')}[^\d\n]{{0,16}}?"
            rf"(?<![A-Za-z0-9])(?P<card>\d(?:[ -]?\d){{12,18}}){_END}",
        ),
        *(rule for grammar in lang.grammars("addresses") for rule in grammar.RULES),
    ]
    return [(re.compile(sign).search, re.compile(pattern, re.ASCII)) for sign, pattern in rules]


@cache
def _sign_words() -> re.Pattern[str]:
    words = (*_SECRET_PREFIXES, *lang.words("privacy.signs"))
    return re.compile("|".join(map(re.escape, words)))


@cache
def _before_record() -> re.Pattern[str]:
    return re.compile(rf"{wording('before_record')}(?:\.|{wording('link')})?[ :#]{{0,3}}$", re.ASCII)


@cache
def _field_names() -> re.Pattern[str]:
    endings: dict[str, list[str]] = {}
    for entry in lang.entries("privacy.fields"):
        for kind, pattern in entry.items():
            endings.setdefault(kind, []).append(pattern)
    kinds = "|".join(f"(?P<{kind}>{'|'.join(patterns)})" for kind, patterns in endings.items())
    return re.compile(f"(?:^|_)(?:{kinds})$")


def kind_of_field(name: str) -> str | None:
    """What a field of this name holds; `record` for an identifier, whose digits mean nothing."""
    words = re.split(r"[\s_.-]", split_camel(name).lower())
    match = _field_names().search("_".join(words))
    if match and words[-1] == "token" and not set(words).isdisjoint(lang.words("privacy.paging_names")):
        return "record"
    return match.lastgroup if match else None


def has_no_sign(text: str) -> bool:
    """Whether a text surely holds nothing that `find_personal` would find."""
    if not text.isascii():
        return False
    if _SIGN.search(text):
        return bool(_CODE_OR_TIME.fullmatch(text))
    return not _sign_words().search(text.lower())


def find_personal(text: str) -> list[LabelledSpan]:
    """Phone, card and id numbers, addresses and secrets, each with its kind. They may overlap."""
    if has_no_sign(text):
        return []
    text = narrow(text)
    return [
        (*match.span(kind), kind)
        for sign, pattern in _rules()
        if sign(text)
        for match in pattern.finditer(text)
        if (kind := match.lastgroup) and _is_real(match, kind)
    ]


def is_card_number(number: int) -> bool:
    """For a JSON number. A shorter one is more likely an amount or a time."""
    return 10**14 <= number < 10**19 and str(number)[0] in "23456" and _passes_luhn(str(number))


def _is_real(match: re.Match[str], kind: str) -> bool:
    """A run of digits may be an order's number: the words before it and its check digit tell."""
    found, start = match[kind], match.start(kind)
    if kind not in ("phone", "card", "id_number"):
        return True
    if _before_record().search(match.string, max(0, start - 24), start):
        return False
    announced = match.start() < start
    return kind != "card" or announced or not found.isdigit() or _passes_luhn(found)


def _passes_luhn(digits: str) -> bool:
    doubled = (sum(divmod(int(digit) * (1 + place % 2), 10)) for place, digit in enumerate(reversed(digits)))
    return sum(doubled) % 10 == 0
