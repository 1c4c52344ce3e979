"""Systems that abbreviate their names, write days as numbers, and keep yes and no as letters."""

import pytest

from reach.inference import Shape
from reach.inference.attributes import field_of
from reach.inference.names import from_grammars
from reach.query.arguments import as_declared
from tests.inference.canned import talking
from tests.inference.styles import INT, NUM, STR, array, document, enum, obj, op, ref, said

CUSTOMER = obj(CUST_NO=STR, CUST_NM=STR, ACTIVE_YN=enum("Y", "N"))
ORDER = obj(
    ORD_NO=INT,
    CUST_NO=STR,
    ORD_DT=said(INT, "Order date, YYYYMMDD"),
    SHIP_DT=said(STR, "Ship date, DD/MM/YYYY"),
    STAT=said(STR, "A=allocated, S=shipped"),
)
LEGACY = document(
    op("GET /CUSTMAST", "Customer master inquiry", obj(RC=INT, ROWSET=array(CUSTOMER))),
    op("GET /ORDHDR", "Sales order inquiry", obj(RC=INT, ROWSET=array(ORDER))),
    op("POST /ORDHDR/CHG", "Change order", body=obj({"ORD_NO!": INT, "SHIP_DT": said(STR, "DD/MM/YYYY")})),
    op("POST /CUSTMAST/UPD", "Update customer", body=obj({"CUST_NO!": STR, "ACTIVE_YN": enum("Y", "N")})),
)


def rows(schema, *values):
    return {"RC": 0, "ROWSET": [dict(zip(schema["properties"], row, strict=True)) for row in values]}


REPLIES = {
    "GET /CUSTMAST": rows(CUSTOMER, ("C1", "Acme Tools", "Y"), ("C2", "Birch Ltd", "N")),
    "GET /ORDHDR": rows(ORDER, (501, "C1", 20270310, "02/04/2027", "A"), (502, "C2", 20270201, "", "S")),
    "POST /ORDHDR/CHG": {"ok": True},
    "POST /CUSTMAST/UPD": {"ok": True},
}


@pytest.mark.parametrize(
    ("question", "has", "lacks"),
    [
        ("Birch's orders", "#502", "#501"),
        ("orders from today", "ship date: 2027-04-02", "#502"),
        ("inactive customers", "Birch", "Acme"),
        ("show orders with a ship date in April 2027", "#501", "status: allocated)"),
    ],
)
async def test_questions(tmp_path, question, has, lacks):
    async with talking(tmp_path, LEGACY, REPLIES) as (say, _):
        answer = await say(question)
    assert answer.status == "succeeded"
    assert has in answer.reply
    assert lacks not in answer.reply


@pytest.mark.parametrize(
    ("order", "body"),
    [
        ("change the ship date of order 501 to April 5", {"ORD_NO": 501, "SHIP_DT": "05/04/2027"}),
        ("deactivate Acme Tools", {"CUST_NO": "C1", "ACTIVE_YN": "N"}),
    ],
)
async def test_values_are_written_as_they_are_stored(tmp_path, order, body):
    async with talking(tmp_path, LEGACY, REPLIES) as (say, calls):
        await say(order, "yes")
    assert [sent for route, _, sent in calls if route.startswith("POST")] == [body]


@pytest.mark.parametrize(
    ("name", "schema", "expected"),
    [
        ("dy_rt", said(NUM, "Day rate"), {"type": "number", "words": ["day rate"], "unit": "money"}),
        ("drv", said(STR, "Driver's first name"), {"words": ["driver"]}),
        ("st_dt", STR | {"format": "date"}, {"type": "date", "words": ["start date"]}),
        ("total_spaces", INT, {"type": "integer", "words": ["total spaces"]}),
    ],
)
def test_a_name_is_written_out(name, schema, expected):
    assert field_of(name, Shape(schema)).data() == expected


@pytest.mark.parametrize(
    ("name", "schema", "meanings"),
    [
        ("level", said(enum("H", "L"), "H(igh), L(ow)"), "high, low"),
        ("level", said(INT, "| Value | Meaning |\n|--|--|\n| 1 | Minor |\n| 2 | Major |"), "minor, major"),
        ("stage", said(STR, "'N' for new, 'R' for reviewed"), "new, reviewed"),
        ("rush", said(INT, "1 if rush, otherwise 0"), "rush, not rush"),
        ("on_hold", said(STR, "Y/N"), "on hold, not on hold"),
        ("slot", enum("AM", "PM"), "morning, afternoon"),
        ("day", said(INT, "上课日，1 周一 … 7 周日"), "周一, 周二, 周三, 周四, 周五, 周六, 周日"),
    ],
)
def test_codes_in_more_spellings(name, schema, meanings):
    assert ", ".join(words[0] for words in field_of(name, Shape(schema)).codes.values()) == meanings


def test_pinyin_is_read_by_its_description_and_english_is_not():
    assert field_of("zhuangtai", Shape(said(INT, "状态"))).said == ("status",)
    assert field_of("hireDate", Shape(said(STR, "入职日期"))).said == ("hire", "date")


def test_a_denial_is_not_cut_off_a_verb():
    assert from_grammars("verbs", "复查不通过", (), ()) == ("复查不通过", "不通过")


async def test_a_list_of_wrappers_is_a_list_of_what_they_wrap(tmp_path):
    task = obj(id=INT, title=STR, assignments=array(obj(assignee=ref("User"))))
    source = document(
        op("GET /tasks", "List tasks", array(task)),
        op("GET /users", "List users", array(ref("User"))),
        User=obj(id=INT, name=STR),
    )
    users = [{"id": 1, "name": "Ann Lee"}, {"id": 2, "name": "Bob Ray"}]
    tasks = [
        {"id": 7, "title": "Fix login", "assignments": [{"assignee": user} for user in users]},
        {"id": 8, "title": "Write docs", "assignments": [{"assignee": users[0]}]},
    ]
    async with talking(tmp_path, source, {"GET /tasks": tasks, "GET /users": users}) as (say, _):
        answer = await say("which tasks are assigned to Bob?")
    assert "Fix login" in answer.reply
    assert "Write docs" not in answer.reply


def test_each_value_gets_a_wrapper_of_its_own():
    params = obj(assignments=array(obj(assignee=obj(id=INT))))
    assert as_declared({"assignments.assignee.id": [1, 2]}, params) == {
        "assignments": [{"assignee": {"id": 1}}, {"assignee": {"id": 2}}]
    }
