import ast
import re
from pathlib import Path
from string import Formatter
from typing import get_args

import pytest

from reach import adapters, dispatch, lang
from reach.adapters.base import Refused
from reach.adapters.messages import ErrorText, in_language
from reach.catalog.resource import FieldType
from tests.dispatch.helpers import approver, contract, ctx, direct

ENGLISH = lang.topic("hints", "en")


def fields_of(message):
    return {name for _, name, _, _ in Formatter().parse(message) if name}


@pytest.mark.parametrize("topic", ["hints", "adapters"])
def test_chinese_words_every_hint_from_the_same_values(topic):
    english, chinese = (
        {k: fields_of(v) for k, v in lang.topic(topic, code).items()} for code in ("en", "zh")
    )
    assert chinese == english


def test_every_hint_that_the_code_names_is_worded():
    code = "".join(file.read_text("utf-8") for file in Path(dispatch.__file__).parent.rglob("*.py"))
    named = set(re.findall(r'say\(\s*"(\w+)"', code))
    assert len(named) > 50
    assert named <= ENGLISH.keys()


async def test_a_refusal_is_in_the_requests_language(server):
    dispatcher = server(contract("look"))
    wrong = await dispatcher.call("look", {"order": 1, "amout": 2}, ctx(language="zh"))
    assert wrong.hint == "`order` 的类型必须是 string，不能是整数。 没有 `amout` 这个参数。是不是 `amount`？"
    assert (await dispatcher.confirm("no.token", True, ctx(language="zh"))).hint.startswith("此调用方")


async def test_what_happens_while_the_asker_is_away_is_in_their_language(server, bank):
    dispatcher, asker = server(direct()), ctx(language="zh")
    bank.script("pay", "reset")
    lost = await dispatcher.call("pay", {"order": "1"}, asker)
    assert lost.hint.endswith("请勿重复操作，先向上游系统或审批人核实。")
    await dispatcher.settle(lost.id, True, approver())
    assert (await dispatcher.get(lost.id, asker)).hint == "响应已丢失，审批人核实操作已生效。"


async def test_an_adapters_own_words_are_in_the_requests_language(server, bank):
    dispatcher = server(direct())
    bank.script("pay", "reset")
    lost = await dispatcher.call("pay", {"order": "1"}, ctx(language="zh"))
    assert lost.hint.startswith("收到完整响应之前，连接已中断")


def test_an_adapters_message_is_worded_with_those_inside_it():
    inner = ValueError(ErrorText("is_not_integer"))
    error = Refused("invalid_argument", ErrorText("wrong_value", name="{size}", fault=inner, advice=""))
    assert str(error) == "The value for `{size}` is not a whole number."
    assert in_language(error, "zh") == "`{size}` 的值不是整数。"
    assert in_language(Refused("conflict", "Sold {out}."), "zh") == "Sold {out}."


def test_every_message_of_an_adapter_is_worded_from_the_values_that_it_is_given():
    given = {
        (call.args[0].value, frozenset(keyword.arg for keyword in call.keywords))
        for file in Path(adapters.__file__).parent.rglob("*.py")
        for call in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "ErrorText"
        if isinstance(call.args[0], ast.Constant)
    } | {(f"is_not_{kind}", frozenset()) for kind in get_args(FieldType)}
    assert given == {(key, frozenset(fields_of(text))) for key, text in lang.topic("adapters", "en").items()}
