"""What is inferred from the styles of well-known products, and from what descriptions say in prose."""

import json

import pytest

from reach.catalog import Resource, load_catalog
from reach.catalog.resource_checks import check_resource
from reach.tuning.importers.openapi import read
from reach.tuning.importers.writer import write
from tests.inference.styles import DAY, INT, STR, array, document, obj, op, said

RESOURCES = {
    "boards": "board card list member",
    "bundles": "encounter patient",
    "cloud": "instance zone",
    "clubs": "club student",
    "composite": "course enrollment section stock student",
    "connections": "issue user",
    "depot": "fault line order product robot",
    "estate": "bill fee_type quota staff",
    "examples_only": "client job",
    "hyperlinked": "owner pet",
    "inn": "bank_card guest hall stay user vacancy visit",
    "jeecg": "contract",
    "keyed_maps": "meter org site",
    "messenger": "department user visit",
    "nested_values": "quote user",
    "postgrest": "bed plant",
    "sobjects": "account grant",
    "spreadsheet": "artist gig",
    "swagger_forms": "order",
    "tables": "incident user",
    "tracker": "issue user",
    "twirp": "courier parcel",
}


@pytest.mark.parametrize("style", RESOURCES)
def test_each_kind_of_row_is_one_resource_that_can_be_read(imported, style):
    catalog = imported(style)
    assert sorted(catalog.resources) == RESOURCES[style].split()
    written = [item for item in catalog.files.values() if isinstance(item, Resource)]
    assert [m for one in written for m in check_resource(one, catalog.resources, catalog.capabilities)] == []
    assert [one.id for one in written if all(read.one for read in one.reads) and one.id != "quota"] == []


@pytest.mark.parametrize(
    ("style", "id", "expected"),
    [
        ("bundles", "encounter", {"time": "period.start", "until": "period.end"}),
        ("composite", "enrollment", {"key": "student_id", "within": "section"}),
        ("composite", "stock", {"key": None}),
        ("depot", "line", {"key": "line_no", "within": "order"}),
        ("depot", "robot", {"key": "name"}),
        ("estate", "quota", {"key": None, "words": ("员工催收额度", "quota", "催收额度", "额度")}),
        ("inn", "stay", {"label": ("confirmation_code",), "time": "arrival_date", "until": "departure_date"}),
        ("jeecg", "contract", {"words": ("合同", "contract")}),
        ("spreadsheet", "gig", {"time": "fields.Show Date"}),
        ("tables", "user", {"key": "sys_id"}),
        ("tracker", "user", {"key": "accountId"}),
    ],
)
def test_keys_words_and_times(imported, style, id, expected):
    assert imported(style).resources[id].model_dump(include=set(expected)) == expected


@pytest.mark.parametrize(
    ("style", "path", "expected"),
    [
        ("boards", "card idList", {"refers_to": "list"}),
        ("composite", "enrollment student_id", {"refers_to": "student"}),
        ("estate", "bill chaserId", {"refers_to": "staff"}),
        ("estate", "bill feeType", {"refers_to": "fee_type"}),
        ("estate", "bill period", {"type": "date", "format": "month"}),
        ("estate", "bill remark", {"words": ("备注", "remark")}),
        ("hyperlinked", "pet owner", {"refers_to": "owner", "by": "url"}),
        ("inn", "stay guest_id", {"refers_to": "guest", "label_in": "guest_name"}),
        ("inn", "stay total", {"unit": "EUR"}),
        ("inn", "guest cardNumber", {"identifies": True}),
        ("keyed_maps", "meter site_ref", {"refers_to": "site"}),
        ("messenger", "visit host_userid", {"refers_to": "user"}),
        ("sobjects", "grant Account__c", {"refers_to": "account"}),
        ("tables", "incident assigned_to.value", {"refers_to": "user"}),
    ],
)
def test_fields(imported, style, path, expected):
    id, name = path.split()
    assert imported(style).resources[id].fields[name].model_dump(include=set(expected)) == expected


@pytest.mark.parametrize(
    ("style", "path", "code", "word"),
    [
        ("cloud", "instance InstanceState", "RUNNING", "运行中"),
        ("clubs", "club status", "2", "closed"),
        ("clubs", "student status", "2", "left"),
        ("clubs", "club is_public", "0", "not public"),
        ("estate", "bill payMethod", "CASH", "现金"),
        ("swagger_forms", "order status", "1", "shipped"),
        ("twirp", "parcel status", "PARCEL_STATUS_IN_TRANSIT", "in transit"),
    ],
)
def test_codes(imported, style, path, code, word):
    id, name = path.split()
    assert imported(style).resources[id].fields[name].codes[code][0] == word


@pytest.mark.parametrize(
    ("style", "id", "word", "fixed", "required"),
    [
        ("cloud", "instance", "修改", {}, ""),
        ("connections", "issue", "create", {}, "input.title"),
        ("depot", "robot", "reboot", {"type": "reboot"}, ""),
        ("depot", "robot", "resize", {"type": "resize"}, "size_gb"),
        ("estate", "bill", "派单", {"status": 1}, "chaserId"),
        ("estate", "bill", "撤回", {"status": 0, "chaserId": None}, ""),
        ("estate", "bill", "缴费", {"status": 2}, ""),
        ("inn", "stay", "internal note", {"comment.public": False}, "comment.body"),
        ("nested_values", "quote", "reopen", {"state_event": "reopen"}, ""),
        ("twirp", "parcel", "assign", {}, "courier_id"),
    ],
)
def test_one_verb_answers_to_a_word(imported, style, id, word, fixed, required):
    (verb,) = [verb for verb in imported(style).resources[id].verbs.values() if word in verb.words]
    assert verb.set == fixed
    assert [name for name, argument in verb.arguments.items() if argument.required] == required.split()


def test_a_key_is_not_of_the_row_that_its_description_only_mentions(imported):
    assert imported("inn").resources["stay"].fields["host_id"].refers_to != "stay"


def test_a_switch_that_narrows_a_list_is_a_field(imported):
    fields = imported("inn").resources["stay"].fields
    assert [name for name, field in fields.items() if field.true_of] == ["unsettled"]
    assert imported("nested_values").resources["quote"].fields["overdue"].true_of


def test_a_list_is_not_cut_short_by_what_is_sent_to_it(imported):
    assert imported("inn").resources["hall"].reads[0].set == {}
    assert imported("inn").resources["visit"].reads[0].set == {"from": "1970-01-02", "to": "2099-12-31"}


def test_meanings_in_the_order_of_the_values_explain_them(imported):
    assert "amsterdam" in imported("depot").resources["robot"].fields["site"].codes["ams3"]


def test_a_prefixed_offset_pages(imported):
    catalog = imported("tables")
    paging = catalog.capabilities[catalog.resources["user"].reads[0].capability].adapter.paging
    assert (paging["param"], paging["size_param"]) == ("sysparm_offset", "sysparm_limit")


def test_a_payment_cards_number_stays_masked(imported):
    assert imported("inn").capabilities["get_bank_cards"].adapter.mask == ["cardNumber"]
    assert "cardNumber" not in imported("inn").resources["bank_card"].fields


def test_a_preface_can_say_that_a_put_is_partial(imported):
    assert not imported("inn").resources["stay"].verbs["update"].replaces


def test_a_body_that_has_only_an_example_takes_its_fields(imported):
    assert (
        imported("examples_only").resources["job"].verbs["create"].arguments["body.client_id"].field
        == "client_id"
    )


def test_a_key_of_another_system_or_of_another_thing_refers_to_nothing(imported):
    fields = imported("inn").resources["stay"].fields
    assert fields["guest_id"].refers_to == "guest"
    assert (fields["external_owner_id"].refers_to, fields["source_id"].refers_to) == (None, None)


def test_a_things_name_is_no_verb_and_a_time_that_rows_lack_is_not_theirs(tmp_path):
    part = obj(id=INT, name=STR, price=INT, issued_on=DAY, checked_in_at=said(DAY, "", nullable=True))
    found = document(
        op("GET /parts", "查询配件库存", array(part)),
        op("POST /parts/{id}/stockIn", "配件入库", body=obj(quantity=INT), key=INT),
        op("PATCH /parts/{id}", "`tags` replaces the whole list.", body=obj(name=STR, price=INT), key=INT),
    )
    found["info"]["description"] = "Amounts are in euro cents."
    (file := tmp_path / "api.json").write_text(json.dumps(found))
    write(read(str(file), url="http://127.0.0.1:1"), tmp_path / "catalog")
    resource = load_catalog(tmp_path / "catalog").resources["part"]
    assert "配件" in resource.words
    assert "配件" not in resource.verbs["stock_in"].words
    assert (resource.time, resource.fields["price"].unit) == ("issued_on", "EUR")
    assert not resource.verbs["update"].replaces
