"""The detector and the masker, for each audience."""

import json
import random

import pytest

from reach.catalog import Catalog, Contract
from reach.privacy import shapes
from reach.privacy.asks import sensitive_in_task
from reach.privacy.detector import detector_for, is_secret_field
from reach.privacy.masker import Masker, mask_arguments
from reach.privacy.policy import APPROVER, LOG, MODEL, PEER
from reach.privacy.spellings import replaced
from reach.types.task import Task

SIX_DIGITS = {"type": "string", "pattern": "^[0-9]{6}$", "sensitive": True, "title": {"zh": "门禁码"}}
SHAPELESS = {"type": "string", "sensitive": True}


def catalog_with(**properties):
    contract = {"id": "door", "description": "Open.", "auth": {"level": "write"}}
    return Catalog([Contract.model_validate(contract | {"params": {"properties": properties}})])


def masked(text, catalog, *, about=True, question=""):
    masker = Masker(PEER, detector_for(catalog))
    masker.learn(text, [catalog.routes["door"]] * about, question)
    return masker.mask(text)


@pytest.mark.parametrize("schema", [SIX_DIGITS, SHAPELESS], ids=["pattern", "no pattern"])
@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("open it with 802 468", "open it with ***"),
        ("open it with 802-468.", "open it with ***."),
        ("用８０２４６８开门", "用***开门"),
        ("用八零二四六八开门", "用***开门"),
        ("it is eight zero two four six eight", "it is ***"),
        ("don't use 802468", "don't use ***"),
        ("802468, no sorry, 802 469", "***, no sorry, ***"),
        ("open it with 80246", "open it with ***"),
        ("open it with 8024688", "open it with ***"),
        ("door code 8O2468 please", "door code *** please"),
        ("my doorCode is not 802 46", "my doorCode is not ***"),
        ("open door 12 on 2027-03-01 for 19.99", "open door 12 on 2027-03-01 for 19.99"),
    ],
)
def test_a_value_is_hidden_however_it_was_typed(schema, text, shown):
    assert masked(text, catalog_with(door_code=schema)) == shown


def test_a_word_is_hidden_by_its_name_its_correction_or_its_question():
    catalog = catalog_with(passphrase=SHAPELESS)
    assert masked("my passphrase is sunshine, sorry moonshine", catalog) == "my passphrase is ***, sorry ***"
    assert masked("open sesame", catalog, question="What is the passphrase?") == "***"
    assert masked("close issue 1234", catalog) == "close issue 1234"


def test_a_wide_miss_is_hidden_only_where_the_text_is_about_the_field():
    catalog = catalog_with(door_code=SIX_DIGITS)
    assert masked("order 8024, not 80246", catalog, about=False) == "order 8024, not ***"
    assert masked("门禁码8024", catalog, about=False) == "门禁码***"
    assert masked("802", catalog, about=False, question="What is the door code?") == "***"


@pytest.mark.parametrize("policy", [LOG, MODEL, PEER, APPROVER])
def test_every_audience_is_denied_the_same_secrets(policy):
    hidden = {
        "password": "hunter22",
        "api_token": "t0k3n-value",
        "card_number": 6222021234567890123,
        "doorCode": 802468,
        "paid_with": 4111111111111111,
    }
    kept = {"id": 4111111111111111, "total": 19.99, "next_page_token": "abcd", "created": 1798883825922}
    words = {"note": "Use hunter22 and 802 468", "echo": 802468.0, "other": "Its door code is 135790."}
    shown = Masker(policy, detector_for(catalog_with(door_code=SIX_DIGITS))).mask_data(hidden | kept | words)
    assert not any(str(value) in json.dumps(shown | {"id": 0}) for value in [*hidden.values(), "468", 135790])
    assert shown.items() >= kept.items()


def test_a_placeholder_stands_for_every_spelling_and_comes_back_as_the_pattern_wants_it():
    catalog = catalog_with(door_code=SIX_DIGITS)
    masker = Masker(MODEL, detector_for(catalog))
    masker.learn("open with 002 468 or 135790")
    data = masker.mask_data({"said": "002-468", "number": 2468, "door_code": "135790"})
    assert data == {"said": "<private1>", "number": "<private1>", "door_code": "<private2>"}
    assert masker.unmask(data["said"]) == "002468"
    assert Masker(MODEL).add(masker.values).unmask("<private2>") == "135790"


def test_a_short_value_leaves_other_numbers_whole():
    text = "12.50, 11250, A100, 1000"
    assert replaced(text, {"1250": "***", "100": "***"}) == text


def test_any_spacing_or_width_of_a_known_value_is_found():
    rng = random.Random(3)
    for _ in range(300):
        value = "".join(rng.choices("0123456789abcXYZ", k=rng.randint(5, 20)))
        spelled = "".join(
            rng.choice(["", "", " ", "-"]) + rng.choice([c, c.upper(), chr(ord(c) + 0xFEE0)]) for c in value
        ).lstrip(" -")
        assert replaced(f"İß 给 {spelled}, one!", {value: "***"}) == "İß 给 ***, one!"


def test_a_preview_hides_repeats_and_passwords_but_nothing_that_is_agreed_to():
    schema = {"properties": {"pin": SHAPELESS}}
    arguments = {"pin": "1234", "amount": 1234, "note": "use 12 34", "token": "USDC", "new_password": "x"}
    assert mask_arguments(arguments, schema) == arguments | {
        "pin": "***",
        "note": "use ***",
        "new_password": "***",
    }


def test_secret_fields_and_a_tasks_values():
    catalog = catalog_with(door_code=SIX_DIGITS)
    names = ["lock.doorCode", "api_key", "email", "code"]
    assert [is_secret_field(name, catalog) for name in names] == [True, True, False, False]
    where = [{"not": {"field": "door_code", "op": "in", "value": ["111111"]}}, {"field": "floor", "value": 3}]
    values = {"door_code": {"value": "802468"}, "name": {"value": "Front"}}
    task = Task.model_validate({"resource": "door", "query": {"where": where}, "values": values})
    assert sensitive_in_task(task, catalog) == ["802468", "111111"]


@pytest.mark.parametrize(
    "holder", [{"pin": "8024"}, {"address": {"door": [{"pin": 8024}]}}, {"email": [{"otp": "8024"}]}], ids=str
)
def test_a_hidden_value_is_masked_also_where_it_stands_before_its_field(holder):
    detector = detector_for(catalog_with())
    for _ in range(2):
        masked = Masker(LOG, detector).mask_data({"id": "8024", "note": "It is 8024.", "more": holder})
        assert "8024" not in json.dumps(masked)


def test_the_quick_look_at_a_text_passes_nothing_that_the_rules_would_find(monkeypatch):
    pieces = ["my ", "Password is ", "hunter", "Bearer ", "sk-", "AKIA", "xoxb-", "eyJ", "A" * 16, "."]
    pieces += ["address is ", "12 ", "Main Street", "415 555 0100", "a@b.cd", "token=", "7", "-", "size "]
    draw = random.Random(1)
    passed = list(filter(shapes.has_no_sign, ("".join(draw.choices(pieces, k=3)) for _ in range(4000))))
    monkeypatch.setattr(shapes, "has_no_sign", lambda text: False)
    assert len(passed) > 50
    assert list(filter(shapes.find_personal, passed)) == []
