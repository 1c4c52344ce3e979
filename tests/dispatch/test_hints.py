import re
from pathlib import Path
from string import Formatter

import pytest

from reach import dispatch, lang
from tests.dispatch.helpers import approver, contract, ctx, direct

ENGLISH = lang.topic("hints", "en")


def fields_of(message):
    return {name for _, name, _, _ in Formatter().parse(message) if name}


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_language_words_every_hint_from_the_same_values(language):
    found = {key: fields_of(message) for key, message in lang.topic("hints", language).items()}
    assert found == {key: fields_of(message) for key, message in ENGLISH.items()}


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
