"""Fixed limits on input. Each is set above what users really bring."""

from reach.errors import InputError, TooLargeError

MAX_BODY_BYTES = 1024 * 1024
MAX_TEXT_CHARS = 8_000
# From this length on, work on a text is done off the event loop.
LONG_TEXT_CHARS = 500
MAX_JSON_DEPTH = 64
MAX_REPLY_BYTES = 32 * 1024 * 1024
# Small values take ten times their bytes in memory.
MAX_REPLY_VALUES = 3_000_000
MAX_CATALOG_FILE_BYTES = 4 * 1024 * 1024
MAX_NAME_CHARS = 256
# The longest page of the approvers' list.
MAX_LISTED = 1000


def check_text(text: str) -> None:
    """Refuse a request's text if it is empty, too long or not Unicode."""
    if len(text) > MAX_TEXT_CHARS:
        raise TooLargeError(f"The text has {len(text):,} characters; the limit is {MAX_TEXT_CHARS:,}.")
    if not text.strip():
        raise InputError("The text is empty.")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise InputError("The text is not valid UTF-8.") from None
