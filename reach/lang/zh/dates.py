"""Days and periods in Chinese."""

import re
from re import Match

from reach.lang.calendar import (
    Modifier,
    Period,
    Rule,
    Today,
    away,
    date_in,
    day,
    day_of_month,
    months_in,
    moved,
    nth_day,
    on_weekday,
    rolling,
    weekday,
    weekend,
    whole,
)
from reach.lang.zh.durations import DURATION, UNIT, UNITS, duration_of
from reach.lang.zh.numerals import COUNT, count_of

_STEPS = {"前": -2, "去": -1, "昨": -1, "明": 1, "后": 2}
# 查一下周报 ("look up the weekly report") holds 下周 ("next week") by accident.
_WHICH = (
    r"((?<![以马线网晚早加])上{1,4}|(?<![一以线查看问])下{1,4}|(?<=[查看问])下(?=个|周[的有要])"
    r"|(?<![版基成])本|这|当)一?个?"
)
_WEEK = "(?:周|星期|礼拜)"
_WEEKDAY = r"[一二三四五六日天]|[1-7](?!\d)"
_SMALL = r"(\d\d?|[一二三四五六七八九十]{1,3})"
_YEAR = r"(?:(?<!\d)(\d{4}|[一二][零〇一二三四五六七八九]{3}) ?年|(今|去|明|大{0,3}[前后])年)"
_IN_YEAR = rf"(?:{_YEAR}的? ?|(?<![\d一二三四五六七八九十]))"
_HOLIDAYS = {
    "元旦": (1, 1),
    "情人节": (2, 14),
    "劳动节": (5, 1),
    "国庆节": (10, 1),
    "双十一": (11, 11),
    "双11": (11, 11),
    "圣诞节": (12, 25),
}
_NOT_A_DAY = "(?![线楼店仓门院房厅馆桌床位机车电订单])"


def _step(word: str) -> int:
    """Each 上, 下 or 大 goes one further."""
    step = _STEPS.get(word.lstrip("大"), word.count("下") - word.count("上"))
    return step + word.count("大") * (1 if step > 0 else -1)


def _weekday_number(word: str) -> int:
    return 6 if word in "日天" else count_of(word) - 1


def _year(match: Match[str], today: Today) -> int | None:
    if match[1]:
        return count_of(match[1])
    return today.now.year + _step(match[2]) if match[2] else None


def _date(match: Match[str], today: Today) -> Period:
    found = date_in(_year(match, today), count_of(match[3]), count_of(match[4]), today)
    if not match[5]:
        return found
    last = day(found.first.year, found.first.month, count_of(match[5])).last
    if last < found.first:
        raise ValueError("not a span of days")
    return Period(found.first, last)


def _month(match: Match[str], today: Today) -> Period:
    return _part_of(months_in(_year(match, today), count_of(match[3]), "month", today), match[4])


def _part_of(period: Period, part: str | None) -> Period:
    return whole(period.first if part == "初" else period.last, "day") if part else period


def _half_year(match: Match[str], today: Today) -> Period:
    year, month = _year(match, today) or today.now.year, 1 if match[3] == "上" else 7
    return Period(day(year, month, 1).first, months_in(year, month + 5, "month", today).last)


def _weekday(match: Match[str], today: Today) -> Period:
    number = _weekday_number(match[2])
    if match[1]:
        return weekday(today.now, number, _step(match[1]))
    return today.choose(lambda weeks: weekday(today.now, number, weeks))


def _rolling(match: Match[str], today: Today) -> Period:
    length = duration_of(match[2].replace("几", "3"))
    return rolling(length, 1 if match[1] in ("未来", "接下来", "今后") else -1, today)


def _away(match: Match[str], today: Today) -> Period:
    if match[2] == "内":
        return rolling(duration_of(match[1]), 1 if today.lean > 0 else -1, today)
    return away(duration_of(match[1]), 1 if match[2] == "后" else -1, today)


_RULES: list[Rule] = [
    (
        rf"{_IN_YEAR}{_SMALL} ?月 ?{_SMALL}(?: ?[日号]?[到至~-]{_SMALL} ?[日号]| ?[日号]"
        r"|(?![\d一二三四五六七八九十个份台件元点次笔共起直]))",
        _date,
    ),
    (rf"{_WHICH}月的?{_SMALL}[日号]", lambda m, t: day_of_month(count_of(m[2]), _step(m[1]), t)),
    (rf"{_IN_YEAR}{_SMALL} ?月份?([初底末])?", _month),
    (
        rf"{_IN_YEAR}第?([一二三四1-4])季度",
        lambda m, t: months_in(_year(m, t), count_of(m[3]) * 3 - 2, "quarter", t),
    ),
    (rf"{_IN_YEAR}([上下])半年", _half_year),
    (
        rf"(最近|过去|近|(?<![之以提目])前|这(?![一1])|未来|接下来|今后)的? ?"
        rf"({DURATION}|(?:{COUNT}|几) ?个?{UNIT})"
        r"(?:以?内|以?来)?",
        _rolling,
    ),
    (rf"(?<![\d第])(?!\d{{4}} ?年)({DURATION}|\d+日(?=[以之]?内))[以之]?([前后内])", _away),
    (rf"(?<![超不经通])再?过({DURATION})", lambda m, t: away(duration_of(m[1]), 1, t)),
    (rf"(?:{_WHICH})?{_WEEK}末", lambda m, t: weekend(_step(m[1]) if m[1] else None, t)),
    (
        rf"(?:{_WHICH}|(?<![每一两\d])){_WEEK}({_WEEKDAY})"
        r"(?![共些直次个件台笔气志]|下(?![午班])|(?<=一)起)",
        _weekday,
    ),
    (
        rf"{_WHICH}(周|星期|礼拜|月|季度)([初底末])?",
        lambda m, t: _part_of(whole(t.now, UNITS[m[2]], _step(m[1])), m[3]),
    ),
    (
        r"(大{1,4}[前后]|(?<![之以目提当])前|(?<![然之以最售])后|昨|今|(?<![说证表])明)"
        r"(?:天|(?<![前后])(?:[日儿夜]|[晚早]上?))",
        lambda m, t: whole(t.now, "day", _step(m[1])),
    ),
    (
        "(今明|明后|昨今)两?天",
        lambda m, t: Period(
            whole(t.now, "day", _step(m[1][0])).first, whole(t.now, "day", _step(m[1][1])).last
        ),
    ),
    (rf"{_YEAR}度?([初底末])?", lambda m, t: _part_of(months_in(_year(m, t), 1, "year", t), m[3])),
    (r"(月|年)([初底末])", lambda m, t: _part_of(whole(t.now, UNITS[m[1]]), m[2])),
    (
        rf"(?<![\da-z第路街道巷弄一二三四五六七八九十-]){_SMALL}[日号]"
        rf"(?=$|[的到至上下早晚前后之以那再去，,。?)\d ]|出发|入住|退房|开始|结束|截止|为止){_NOT_A_DAY}",
        lambda m, t: day_of_month(count_of(m[1]), None, t),
    ),
    (rf"(?:{_YEAR}的?)?({'|'.join(_HOLIDAYS)})", lambda m, t: date_in(_year(m, t), *_HOLIDAYS[m[3]], t)),
]
RULES = [("[年月日号天周晚早儿夜秒节旦双钟]|星期|礼拜|季度|小时", _RULES)]


def _offset(match: Match[str], period: Period, _: Today) -> Period:
    length = duration_of(match["length"])
    if match["way"] in ("前", "后") and period.unit != "second" and match["length"] not in ("一天", "1天"):
        raise ValueError("前三天 is the third day before, or all three")
    return moved(period, length, -1 if re.search("[前减]", match["way"]) else 1)


def _weekday_beside(match: Match[str], period: Period, _: Today) -> Period | None:
    if period.unit == "week":
        return nth_day(period, 1, _weekday_number(match[1]))
    # 周一周二 is a list.
    listed = re.search(f"{_WEEK}.»", match.string) or period.unit != "day"
    return None if listed else on_weekday(period, _weekday_number(match[1]))


def _nth(match: Match[str], period: Period, _: Today) -> Period:
    number = _weekday_number(match[2]) if match[2] else None
    return nth_day(period, count_of(match[1]) if match[1] else -1, number)


def _third(match: Match[str], period: Period, _: Today) -> Period:
    if period.unit != "month":
        raise ValueError("only a month has thirds")
    first = "上中下".index(match[1]) * 10 + 1
    return Period(nth_day(period, first).first, nth_day(period, -1 if first > 20 else first + 9).last)


MODIFIERS: list[Modifier] = [
    (rf"»的?之?(?P<way>[前后])的?(?P<length>{DURATION})", _offset),
    (rf"»再?(?P<way>过|加|减|往[前后][推延]?|推迟|推后|延后|顺延|提前)(?P<length>{DURATION})", _offset),
    (
        rf"»的?(?P<length>{DURATION})(?P<way>[之以]?[前后])",
        lambda m, period, _: moved(period, duration_of(m["length"]), -1 if "前" in m["way"] else 1),
    ),
    (rf"»[的 ，,(]{{0,2}}{_WEEK}({_WEEKDAY})\)?", _weekday_beside),
    (rf"»的?(?:第({COUNT})|最后一)(?:天|个{_WEEK}({_WEEKDAY}))", _nth),
    ("»的?([上中下])旬", _third),
]
