"""A date, a time or an amount is read whole, or not at all."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reach.parse import find_arguments, find_time_range, read_value
from reach.parse.arguments.context import ExtractionContext
from reach.parse.arguments.filling import assemble, claimed_spans, extract, unread_spans
from reach.parse.arguments.slots import form_of
from reach.parse.values.normalized import ClaimedSpans, normalize
from reach.parse.values.quantities import find_quantities
from reach.parse.values.times import find_times
from reach.words import terms
from tests.parse.kit import DATE, MOMENT, described, list_of, schema
from tests.parse.kit import NOW as MORNING

# A Wednesday.
NOW = datetime(2027, 3, 10, 16, tzinfo=MORNING.tzinfo)


def value(text, own):
    """The value of a schema's one argument."""
    return next(iter(find_arguments(text, own, NOW).values()), None)


def each(table):
    return [(text, expected) for expected, texts in table.items() for text in texts.split(" | ")]


@pytest.mark.parametrize(
    ("text", "expected"),
    each(
        {
            "03-18": "a week from tomorrow | tomorrow plus a week | 明天的一周后 | in a week and a day",
            "03-26": "two weeks from Friday | a fortnight from Friday | the last Friday of March | 下下周五",
            "03-13": "two days after tomorrow | 大后天 | 3 days from today | 過三天",
            "03-12": "the day after tomorrow | 後天 | this Friday the 12th | Friday, March 12 | 3月12日周五",
            "03-19": "the day before March 20 | 3月20日前一天 | the Friday before March 20 | 下周的周五",
            "03-14": "大大后天 | the day after the day after the day after tomorrow",
            "04-05": "the first Monday of April | 下个月第一个周一 | April 5th",
            "04-30": "the end of April | the last day of next month | 下个月最后一天",
            "03-15": "next week on the 15th | 看一下下周一",
            "03-11": "tomorrow for 3 days"
            " | for 3 nights from tomorrow | for 2 tomorrow | 查一下明天 | 明天前往"
            " | early tomorrow morning | by tomorrow | tomorrow, not Friday | starting tomorrow | 明天下午",
            None: "农历三月初五 | 农历3月15日 | 3月15日（农历） | the week before March 20 | Monday, March 12"
            " | 3 business days after tomorrow | a few days before Friday | for a week from tomorrow"
            " | the Friday after next | every Friday | after Friday"
            " | Friday or later | not tomorrow | 周五之前"
            " | the day after Easter | Friday week | next month on Friday | next week, on Friday | 每周五"
            " | ten days on from March 20 | 5 days post March 20 | the first working day after March 20"
            " | Good Friday | Friday after this one"
            " | in a week or two | March 20 '28 | 正月15日 | 隔一周的周五"
            " | tomorrow, or two days later | 3月20日前三天 | 查下周五 | in the afternoon | 春节后的周五"
            " | from Friday to the day after Easter | in 2-3 days | tomorrow or the day after | 去年的今天",
        }
    ),
)
def test_days(text, expected):
    assert value(f"book {text}", schema(day=DATE)) == (expected and f"2027-{expected}")


@pytest.mark.parametrize(
    ("text", "expected"),
    each(
        {
            "10T17:30": "in 1 hour 30 minutes | in 1 hour 30 | in an hour and a half | in 1.5 hours | in 1h30"
            " | 一个半小时后 | 1小时30分钟后 | at 5 30 pm | at half past 5 in the afternoon | 下午五点半",
            "10T16:30": "in half an hour | 半小时后 | 30 minutes from now",
            "10T16:45": "in three quarters of an hour | 三刻钟后 | at quarter to 5 pm",
            "11T16:50": "tomorrow at ten to 5 pm | 10 minutes before 5pm tomorrow | 明天下午差十分五点",
            "11T14:55": "明天下午三点差五分 | 明天下午三点前五分钟 | 明天下午3点提前5分钟",
            "11T00:00": "at midnight tonight | at midnight | 今晚12点 | tonight at 12 | 今天24点",
            "11T01:00": "tonight at 1am | 今晚凌晨1点 | 明天凌晨1点 | 今晚一点",
            "13T00:00": "Friday night at midnight",
            "10T19:00": "at 7 tonight | this evening at 7 | 今天晚上7点 | 晚7点 | at 7 in the evening",
            "19T17:00": "at 5pm the day before March 20 | the day before March 20 at 5pm",
            "11T15:00": "tomorrow around 3pm | 北京时间明天下午3点 | tomorrow by 3pm",
            None: "Friday at midnight | tomorrow at 3pm EST | tomorrow 3pm London time | just before 5pm"
            " | after 5pm | tomorrow morning at 5pm | 明天下午三点多 | every day at 5pm | at 5pm-ish"
            " | of the 5pm meeting, 15 minutes earlier | 纽约时间明天下午3点 | 农历三月初五下午3点"
            " | a few minutes before 5pm | in 2 hours and a bit | at 25pm | 两个多小时后",
        }
    ),
)
def test_moments(text, expected):
    assert value(f"remind me {text}", schema(at=MOMENT)) == (expected and f"2027-03-{expected}:00+08:00")


def test_another_zone_is_kept_or_converted():
    assert value("tomorrow at 3pm UTC+2", schema(at=MOMENT)) == "2027-03-11T15:00:00+02:00"
    assert value("at 3pm UTC", schema(time="string")) == "23:00"


def test_hours_from_now_are_those_that_pass():
    before_the_change = datetime(2027, 3, 14, 1, tzinfo=ZoneInfo("America/New_York"))
    found = find_arguments("in 2 hours", schema(at=MOMENT), before_the_change)
    assert found == {"at": "2027-03-14T04:00:00-04:00"}


def test_the_hour_of_a_date_that_cannot_be_read_is_lost_with_it():
    assert find_times(normalize("February 30 at 3pm"), NOW) == []


def test_the_hour_of_a_time_that_recurs_is_plain():
    assert value("every day at 8am", schema(time="string")) == "08:00"


@pytest.mark.parametrize(
    ("text", "expected"),
    each(
        {
            "10 12:00 10 17:59": "this afternoon | in the afternoon | 下午有哪些",
            "11 15:00 11 23:59": "tomorrow after 3pm | 明天下午3点以后",
            "11 14:00 11 16:00": "tomorrow between 2 and 4pm | 2-4pm tomorrow | 明天下午2点到4点",
            "11 09:00 11 17:00": "tomorrow from 9 to 5pm | tomorrow 9am to 5:00",
            "11 15:00 11 15:59": "tomorrow at 3pm",
            "09 18:00 10 04:59": "last night | 昨晚",
            "10 00:00 10 16:00": "since midnight",
            "10 00:00 10 16:59": "before 5pm",
            "11 00:00 20 23:59": "3月中旬 | after March 10 and before March 21",
            "10 14:30 10 16:00": "the last 1 hour 30 minutes | the last hour and a half",
            None: "not last week | this week except Monday | early last month | the first week of March"
            " | this time last year | fiscal Q2 | last week at 3pm | the week before Easter | 上个月前三天",
        }
    ),
)
def test_ranges(text, expected):
    found = find_time_range(text, NOW)
    assert (found and f"{found.start:%d %H:%M} {found.end:%d %H:%M}") == expected


@pytest.mark.parametrize(
    "words", ["this afternoon", "明天下午", "a week from tomorrow", "Friday morning at 9"]
)
def test_a_time_covers_all_its_words(words):
    (when,) = find_times(normalize(f"? {words} ?"), NOW)
    assert (when.start, when.end) == (2, 2 + len(words))


@pytest.mark.parametrize(
    ("text", "expected"),
    each(
        {
            80: "100 minus 20 | $100 less $20 | 100减20 | 100 minus 20% | 20% off 100 | 50 + 40 minus 10",
            60: "half of 120 | 120的一半 | 50% of $120 | 3 times 20 | twice 30 | 120 divided by 2 | about 60",
            5.5: "5 dollars 50 | five point five | five and a half | 五块五 | 5½",
            500_000: "half a million | $0.5m | 500 grand | 五十萬",
            2_500_000: "two and a half million | 2.5 million | 两百五十万",
            50: "50 to my card ending in 4242 | 尾号4242的卡50元 | 50, not 500 | 50 more",
            None: "my card ending in 4242 | not 500 | 100 plus tax | 100 minus the fee | 100多 | 100打八折"
            " | half, I paid 120 | the rest, I paid 120 | 付了120，退一半 | a third of 100 | 100 divided by 3"
            " | the balance less 100 | 100, minus shipping | 100 on top of the usual | visa 4242 | 两个100"
            " | over 100 | up to 100 | 100+ | 50 each | almost 100 | a few hundred | 20 less | two fifty"
            " | 2 plus 3 times 4 | 100 split between us | 1 1/2 | 10^3 | 几十块 | 100 before tax | 5w",
        }
    ),
)
def test_amounts(text, expected):
    assert value(f"send {text}", schema("amount", amount="number")) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    each(
        {
            90: "1 hour 30 | 1h30 | 1小时30分 | 1 hour, 30 minutes | an hour and a half",
            15: "a quarter of an hour",
            60: "an hour",
        }
    )
    + each({None: "1 month 10 days | $20 an hour | twice a day | 1 day 30 | 1 hour 90"}),
)
def test_durations(text, expected):
    assert value(f"make it {text}", schema(duration_minutes="integer")) == expected


def read(text, own, asking=""):
    context = ExtractionContext(normalize(text), form_of(own), NOW, terms(asking))
    settled = extract(context)
    said = [
        [text[slice(*span)] for span in spans]
        for spans in (claimed_spans(settled), unread_spans(context, settled))
    ]
    return assemble(settled, context.form), *said


@pytest.mark.parametrize(
    ("text", "name", "action", "expected"),
    [
        ("lower the temperature to 2", "temperature", "set temperature", 2),
        ("lower the temperature by 2", "temperature", "set temperature", None),
        ("the temperature is 5, lower it by 2", "temperature", "thermostat", None),
        ("make the temperature 2 degrees warmer", "temperature", "thermostat", None),
        ("turn the temperature down 2 degrees", "temperature", "thermostat", None),
        ("把温度调低2度", "temperature", "set temperature", None),
        ("把温度调低到2度", "temperature", "set temperature", 2),
        ("increase the quantity by 2", "quantity", "order", None),
        ("add 20 to it", "quantity", "update stock", None),
        ("add 20 to it", "quantity", "receive stock", 20),
        ("buy 2 more", "quantity", "create order", 2),
        ("extend my loan by 7 days", "days", "renew loan", 7),
        ("lower the delta by 2", "delta", "adjust stock", -2),
    ],
)
def test_a_change_is_not_a_target(text, name, action, expected):
    assert read(text, schema(name, **{name: "number"}), action)[0].get(name) == expected


@pytest.mark.parametrize(
    ("own", "expected"),
    [
        ({"type": "integer"}, None),
        ({"type": "number"}, 20),
        (described("integer", "In cents"), 2000),
        (described("number", "In thousands"), 0.02),
        (described("integer", "In the smallest currency unit"), 2000),
        (described("integer", "In dollars"), 20),
    ],
)
def test_money_fills_an_integer_only_if_its_unit_is_stated(own, expected):
    assert value("refund $20", schema("amount", amount=own)) == expected


@pytest.mark.parametrize(
    ("said", "unit", "expected"),
    [
        ("240k", "thousands", 240),
        ("240", "thousands", 240),
        ("240000", "thousands", None),
        ("200+40", "thousands", 240),
        ("5 hundred", "thousands", 500),
        ("2 and a half", "millions", 2.5),
        ("1.200,50", "millions", 1200.5),
        ("500k", "millions", 0.5),
        ("five hundred thousand", "millions", 0.5),
    ],
)
def test_only_a_number_said_in_thousands_is_divided(said, unit, expected):
    own = described("number", f"In {unit}")
    assert value(f"set the amount to {said}", schema("amount", amount=own)) == expected


@pytest.mark.parametrize("text", ["not 500", "half", "500 or more", "by 500", "不是500", "500 plus tax"])
def test_a_reply_is_read_whole_too(text):
    assert read_value(text, "balance", {"type": "number"}, NOW) is None


def test_a_tool_that_computes_gets_the_operands():
    own = schema("percent total", percent="number", total="number")
    assert find_arguments("what is 20% of a total of 150", own, NOW) == {"percent": 20, "total": 150}


def test_a_long_list_of_numbers_is_read():
    assert value(f"sort {list(range(300))}", schema(values=list_of({"type": "integer"}))) == list(range(300))


def test_what_was_claimed_and_what_could_not_be_read():
    own = schema(amount="number", day=DATE, note="string")
    assert read("pay 50 euros tomorrow", own)[1:] == (["50 euros", "tomorrow"], [])
    assert read("pay half the week before Friday", own) == ({}, [], ["half", "the week before Friday"])
    assert read('pay tomorrow, note "half of it, a day later"', own)[2] == []


def test_a_quantity_says_how_it_is_meant():
    text = normalize("raise it by 2, over 5, card ending in 4242, 7 plus tax, and 9")
    found = find_quantities(text, ClaimedSpans(len(text.low)))
    assert [(each.value, each.relation) for each in found] == [
        (2, "up"),
        (5, "least"),
        (4242, "label"),
        (9, None),
    ]


@pytest.mark.parametrize(
    ("text", "expected"),
    each(
        {
            "Water plants": "called Water plants | named Water plants, please | called Water plants.",
            "Apollo": "called Apollo | called Apollo for the team | called Apollo, thanks",
            "Sprint 4 review": "called Sprint 4 review",
            None: "called Talk to Bob | called Water plants on the balcony",
        }
    ),
)
def test_a_name_is_not_cut_at_its_first_word(text, expected):
    assert (
        find_arguments(f"create a task {text}", schema(name="string", urgent="boolean"), NOW).get("name")
        == expected
    )


def test_a_day_gives_one_field_its_two_bounds():
    names = [f"{field}{sign}" for field in ("StartTime", "EndTime") for sign in ("", "<", ">")]
    own = schema(**dict.fromkeys(names, MOMENT))
    day = {">": "2027-03-09T00:00:00+08:00", "<": "2027-03-09T23:59:59+08:00"}
    for text, field in (("trips from yesterday", "StartTime"), ("trips that ended yesterday", "EndTime")):
        assert find_arguments(text, own, NOW) == {field + sign: moment for sign, moment in day.items()}


def test_bounds_that_cannot_be_told_apart_are_left_out():
    own = schema(start_a=MOMENT, start_b=MOMENT, end_a=MOMENT, end_b=MOMENT)
    assert find_arguments("trips from yesterday", own, NOW) == {}


def test_a_field_selector_is_filled_only_after_its_own_name():
    own = schema(opt_fields=list_of({"enum": ["name", "notes", "projects"]}))
    assert value("show the tasks in project 1201", own) is None
    assert value("tasks in project 1201 with the fields name and notes", own) == ["name", "notes"]


def test_traditional_characters_are_matched_and_kept_as_typed():
    assert terms("查詢我的訂單") == terms("查询我的订单")
    own = schema(city="string", day=DATE)
    assert find_arguments("後天廣州的天氣", own, NOW) == {"city": "廣州", "day": "2027-03-12"}


def modified(values, modifiers):
    """A value's words, and the same with a modifier, in which N is a count."""
    pairs = st.tuples(
        st.sampled_from(values.split(" | ")), st.sampled_from(modifiers.split(" | ")), st.integers(2, 9)
    )
    return pairs.map(lambda drawn: (drawn[0], drawn[1].replace("N", str(drawn[2])).format(drawn[0])))


DAYS = modified(
    "tomorrow | Friday | next Monday | March 20 | the 25th | 2027-04-01"
    " | the day after tomorrow | 5 April 2027",
    "N days after {} | N weeks before {} | a week from {} | the day before {} | N business days from {}"
    " | a couple of days after {} | {} plus N days | {} + N | {} - Nd | the Sunday after {} | the eve of {}"
    " | not {} | before {} | after {} | {} or later | {}, N days later | within N days of {} | every {}"
    " | a year from {} | N months prior to {} | the night before {} | the weekend after {} | {} (lunar)"
    " | any day but {} | {} give or take a day | N working days ahead of {} | {} pushed back by N days",
) | modified(
    "明天 | 周五 | 下周一 | 3月20日 | 後天 | 4月5号",
    "{}前一天 | {}后N天 | {}的N天后 | 农历{} | 不是{} | {}之前"
    " | {}以后 | {}推迟N天 | {}后的第N个工作日 | 每{}"
    " | 除了{} | {}的前一周 | {}再过N天 | 比{}晚N天 | {}的第二天 | {}前后 | {}+N",
)
MOMENTS = modified(
    "5pm tomorrow | 18:30 on Friday | noon tomorrow | 9 pm",
    "N minutes before {} | N hours after {} | quarter to {} | half an hour before {} | just after {} | not {}"
    " | {} EST | {} Tokyo time | {} UTC | {} plus N minutes"
    " | {}, N minutes early | before {} | a day after {}",
) | modified(
    "明天下午三点 | 今晚8点 | 周五18:30",
    "{}差N分 | {}前N分钟 | {}多 | {}之后 | 纽约时间{} | {}提前N分钟 | 不是{}",
)
AMOUNTS = modified(
    "100 | $250 | 40 euros | two hundred | 1,200.50",
    "{} minus N | {} plus N | {} + tax | {} less the fee | half of {} | a third of {} | N% of {} | twice {}"
    " | {} times N | {} x N | {} / N | {} squared | {} and change | {}-odd | not {} | over {} | under {}"
    " | {} or more | almost {} | {} each | {} less | {} with N% off | {} rounded up | minus {} | >{} | {}+"
    " | {} and a half | N times {} | all but {} | {} split N ways | {} excluding tax | the square root of {}",
) | modified(
    "100 | 250元 | 两百块 | 三千",
    "{}减N | {}加N | {}的一半 | {}的N倍 | {}多 | {}打N折 | 不是{} | {}以上"
    " | 至少{} | 将近{} | 每人{} | 负{} | {}扣除手续费",
)


@settings(max_examples=900, derandomize=True)
@given(
    st.tuples(DAYS, st.just(schema(day=DATE)))
    | st.tuples(MOMENTS, st.just(schema(at=MOMENT)))
    | st.tuples(AMOUNTS, st.just(schema("amount", amount="number"))),
    st.sampled_from(["arrange {}", "{}", "I would like it {}, please", "请安排{}"]),
)
def test_a_modifier_never_leaves_a_value_unchanged(case, request):
    (plain, changed), own = case
    before = value(request.format(plain), own)
    assert before is not None
    assert value(request.format(changed), own) != before
