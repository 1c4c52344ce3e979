"""Values that show by their form: quotations, addresses on a network, and codes."""

from typing import Literal, NamedTuple

from reach.lang.patterns import composed
from reach.parse.values.normalized import ClaimedSpans, NormalizedText, rx
from reach.parse.values.units import MEASURES

LiteralForm = Literal["quote", "url", "email", "path", "ip", "phone", "code", "name", "words", "digits"]


class Mention(NamedTuple):
    """A stretch of a text that is a value by its form."""

    start: int
    end: int
    form: LiteralForm
    text: str


_QUOTE = (
    r'"([^"]{1,2000})"|`([^`]{1,2000})`|「([^「」]{1,2000})」|『([^『』]{1,2000})』|《([^《》]{1,200})》'
    r"|【([^【】]{1,200})】"
    r"|(?<![\w'])'((?:[^']|(?<=\w)'(?=\w)){1,500})'(?!\w)"
)
# Each form, after what a text must hold for it to match.
_FORMS: list[tuple[str, LiteralForm, str]] = [
    (r"://|www\.", "url", r"\b(?:[a-z]{2,10}://|www\.)[!#-&(-;=?-~]*[\w/=#]"),
    ("@", "email", r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,6}"),
    (r"\d\.\d", "ip", r"(?<![\w.])\d{1,3}(?:\.\d{1,3}){3}(?:/\d\d?)?(?!\w|\.\d)"),
    (
        r"[/\\]|\.[a-z]",
        "path",
        r"(?<![\w/.\\~-])(?:(?:~|\.{1,2}|[a-z]:)?(?:[/\\][\w.-]{0,99}\w){1,20}/?(?<!\d/\d)"
        r"|[\w./-]{1,200}\.(?:txt|csv|json|ya?ml|xml|pdf|docx?|xlsx?|pptx?|png|jpe?g|gif|mp[34]|wav|zip|log"
        r"|md|py|js|html?)\b)",
    ),
    (
        r"\d{3}",
        "phone",
        r"(?<![\w.-])(?:\+\d{1,3}[ -]?(?:\(\d{1,4}\) ?)?\d{2,11}(?:[ -]\d{2,8}){0,4}"
        r"|(?:\(\d{3}\) ?|\d{3}[ .-])\d{3,4}[ .-]\d{4}|0\d{2,3}-\d{7,8})(?![\w-])",
    ),
]
TOKEN = r"[A-Za-z0-9]+(?:(?:[-_./:]|__)[A-Za-z0-9]+)*"
# Not codes: 2nd, 5pm, 10k, 3-star, 20/hr, 1.5-2, 2e5.
_PLAIN = (
    r"[\d.]+(?:[-:/][\d.]+)?(?:<amounts.digit_ending>|e-?\d\d?|-[a-z-]{3,}|<amounts.of_a_rate>)?"
    r"|<amounts.currency_first>[\d.]+"
)


def find_quotes(text: NormalizedText) -> list[Mention]:
    """Quotations. The span covers the marks; the words between them stay as typed."""
    return [
        Mention(*match.span(), "quote", inner)
        for match in rx(_QUOTE).finditer(text.plain)
        if (inner := text.raw[match.start() + 1 : match.end() - 1].strip().removesuffix(",")) and inner != "."
    ]


def find_addresses(text: NormalizedText, taken: ClaimedSpans) -> list[Mention]:
    """URLs, email addresses, paths, IP addresses and phone numbers. It claims their characters."""
    return [
        Mention(*match.span(), form, text.plain[match.start() : match.end()])
        for gate, form, pattern in _FORMS
        if rx(gate).search(text.low)
        for match in rx(pattern).finditer(text.low)
        if taken.claim(*match.span())
    ]


def find_codes(text: NormalizedText, taken: ClaimedSpans) -> list[Mention]:
    """Tokens such as INV2041, web-01 and max_depth, which are neither words nor quantities."""
    return [
        Mention(*match.span(), "code", match[0])
        for match in rx(TOKEN).finditer(text.plain)
        if not match[0].isalpha() and _is_code(match[0].lower()) and taken.claim(*match.span())
    ]


def _is_code(token: str) -> bool:
    if not rx(r"[\d_]").search(token):
        return False
    if rx(r"\d{3,}-\d{4,}|\d+(?:\.\d+){2,}|0\d+-\d+").fullmatch(token):
        return True
    if len(token) <= 40 and composed(_PLAIN).fullmatch(token):
        return False
    measured = rx(r"[\d.]+(?:-[\d.]+)?([a-z/]+2?)").fullmatch(token[:40])
    return not (measured and measured[1] in MEASURES)
