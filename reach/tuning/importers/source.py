"""The bytes of a file or address to import."""

import re
from pathlib import Path

from reach.errors import InputError, TooLargeError

MAX_SOURCE_BYTES = 64 * 1024 * 1024
_FENCED = re.compile(r"```[\w-]*[ \t]*\r?\n(.*)```", re.DOTALL)
_OPENS_AS_JSON = re.compile(r"\s*(?:[{\[]|//|/\*)")
_STRING_OR_COMMENT = re.compile(r'("(?:[^"\\\n]++|\\.)*+"?)|//[^\n]*|/\*.*?(?:\*/|\Z)', re.DOTALL)


def is_address(source: str) -> bool:
    """Whether a source is fetched over HTTP, and not a file."""
    return source.lower().startswith(("http://", "https://"))


def read_source(source: str) -> str:
    """Its text. Raises `InputError` if it cannot be read, is too large, or is not UTF-8."""
    raw = fetch(source) if is_address(source) else _read(source)
    if len(raw) > MAX_SOURCE_BYTES:
        raise TooLargeError(f"{source} is over {MAX_SOURCE_BYTES >> 20} MB. Split it.")
    try:
        return _unwrapped(raw.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise InputError(f"{source} is not UTF-8 text. Save it as UTF-8.") from None


def _unwrapped(text: str) -> str:
    """A text without its Markdown fence, or its comments if it is JSON. Lines keep their numbers."""
    if fenced := _FENCED.fullmatch(text.strip()):
        text = "\n" * text[: text.index(fenced[0]) + fenced.start(1)].count("\n") + fenced[1]
    if _OPENS_AS_JSON.match(text) and ("//" in text or "/*" in text):
        return _STRING_OR_COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
    return text


def _read(path: str) -> bytes:
    try:
        with Path(path).open("rb") as stream:
            return stream.read(MAX_SOURCE_BYTES + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None


def fetch(url: str, *, timeout_s: float = 30, follows: bool = True) -> bytes:
    """What a GET gives, up to just past the limit on a source. `follows` is whether it follows redirects."""
    import httpx

    raw = bytearray()
    try:
        with httpx.stream("GET", url, follow_redirects=follows, timeout=timeout_s) as response:
            if not response.is_success:
                raise InputError(f"{response.url.host} answered HTTP {response.status_code}.")
            for chunk in response.iter_bytes():
                raw += chunk
                if len(raw) > MAX_SOURCE_BYTES:
                    break
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise InputError(f"The document could not be fetched: {error}.") from None
    return bytes(raw)
