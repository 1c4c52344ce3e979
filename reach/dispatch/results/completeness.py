"""Whether a reply says of itself that there are more rows than it holds."""

import re
from typing import Any

from reach.adapters.verdict import key_of

MORE = {"hasmore", "hasnext", "hasnextpage", "more", "truncated"}
NEXT = {"next", "nextcursor", "nextpage", "nextpagetoken", "nexttoken", "nexturl", "nextlink", "nextoffset"}
TOTAL = {"total", "totalcount", "totalitems", "totalelements", "totalresults", "totalrecords", "count"}
BESIDE_ROWS = {"meta", "metadata", "page", "pageinfo", "paging", "pagination", "links", "responsemetadata"}
# In a record, such as an order with its lines, `total` is an amount.
_OF_A_RECORD = re.compile(r"id|currency|(?!page|request|req|trace|log)\w+(_id|_no|_number|Id|No|Number)")


def says_there_is_more(data: Any, path: tuple[str, ...], rows: int) -> bool:
    """Say whether any wrapper on the way to the rows tells of further ones."""
    for key in path:
        if _says_more(data, rows):
            return True
        data = data[key]
    return False


def _says_more(wrapper: dict[str, Any], rows: int) -> bool:
    for key, value in wrapper.items():
        name = key_of(key)
        if (name in MORE and value is True) or (name in NEXT and value):
            return True
        if name in TOTAL and type(value) is int and value > rows and not _is_a_record(wrapper):
            return True
        if name in BESIDE_ROWS and isinstance(value, dict) and _says_more(value, rows):
            return True
    return False


def _is_a_record(wrapper: dict[str, Any]) -> bool:
    return any(map(_OF_A_RECORD.fullmatch, wrapper))
