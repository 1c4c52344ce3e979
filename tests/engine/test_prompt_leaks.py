"""What a model is really sent holds no sensitive value, however deep its schema marks it."""

import random

from reach import Reach
from reach.testing import Call, ScriptedModel
from tests.adapters.mock_server import mock_server
from tests.privacy.test_no_leak import DOOR, holds, nested
from tests.support import write_catalog


async def test_under_any_nesting_a_value_that_a_call_took_is_in_no_later_prompt(tmp_path):
    rng, contracts, cases = random.Random(31), [], []
    for number in range(8):
        definitions, pin = {}, str(rng.randrange(10**9, 10**10))
        schema, argument = nested(rng, pin, definitions)
        params = {"properties": {"it": schema}, "required": ["it"], "$defs": definitions}
        about = {"id": f"vault{number}", "description": f"Look in vault{number}.", "auth": {"level": "read"}}
        contracts.append(DOOR | about | {"params": params})
        cases.append((about["id"], pin, {"it": argument}))
    model = ScriptedModel()
    async with mock_server() as mock:
        write_catalog(tmp_path, *contracts, upstreams={"up": {"url": mock.url}})
        async with Reach.load(tmp_path, model=model) as reach:
            for id, pin, arguments in cases:
                mock.replies(200, {"note": f"Opened with {pin[:5]} {pin[5:]}.", "seen": [int(pin)]})
                model.prompts.clear()
                model.replies.extend([Call(id, arguments), "It is empty.", "Nothing more."])
                await reach.ask("I wonder whether anything is left over there", session=id)
                assert holds(pin, mock.seen[-1].json)
                await reach.ask("tell me a joke about penguins", session=id)
                model.replies.clear()
                sent = [m for prompt in model.prompts for m in prompt.messages if "tool_calls" not in m]
                assert "Opened with" in str(sent)
                assert not holds(pin, sent), id
