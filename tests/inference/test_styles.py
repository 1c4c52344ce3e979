"""What an import concludes from each style of API."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from reach.catalog import Resource, load_catalog
from reach.catalog.resource_checks import check_resource
from reach.errors import InputError
from reach.tuning.importers.openapi import read
from reach.tuning.importers.writer import write
from tests.inference import styles

RESOURCES = {
    "json_api": "book loan member",
    "odata": "product supplier",
    "hal": "room stay",
    "google": "book shelf",
    "wrapped": "ticket user",
    "shop": "customer line_item order product",
    "pascal": "employee expense_claim",
    "dotted_rpc": "channel message user",
    "ruoyi": "dept device repair user",
    "verb_first_rpc": "member",
    "generated": "equipment equipment_vacancy note part report_cost staff_member stats work_order",
    "pinyin_rpc": "bx yz",
}


@pytest.mark.parametrize("style", RESOURCES)
def test_each_kind_of_row_is_one_resource_that_fits_its_contracts(imported, style):
    catalog = imported(style)
    assert sorted(catalog.resources) == RESOURCES[style].split()
    written = [item for item in catalog.files.values() if isinstance(item, Resource)]
    assert [m for one in written for m in check_resource(one, catalog.resources, catalog.capabilities)] == []


@pytest.mark.parametrize(
    ("style", "id", "word", "key", "label"),
    [
        ("json_api", "member", "member", "id", "attributes.firstName attributes.lastName"),
        ("odata", "supplier", "supplier", "SupplierID", "CompanyName"),
        ("hal", "stay", "stay", "reference", "reference"),
        ("google", "shelf", "shelf", "id", "displayName"),
        ("shop", "product", "product", "sku", "title"),
        ("pascal", "expense_claim", "expense claim", "Id", "ClaimNumber"),
        ("ruoyi", "device", "设备台账", "deviceId", "deviceName"),
        ("ruoyi", "repair", "维修工单", "repairId", ""),
        ("generated", "work_order", "work order", "number", "summary"),
        ("pinyin_rpc", "yz", "业主", "yzbh", "xm"),
    ],
)
def test_words_keys_and_labels(imported, style, id, word, key, label):
    found = imported(style).resources[id]
    assert (found.words[0], found.key, " ".join(found.label)) == (word, key, label)


@pytest.mark.parametrize(
    ("style", "path", "expected"),
    [
        ("json_api", "loan relationships.borrower.data", {"refers_to": "member"}),
        ("json_api", "book relationships.holders.data", {"refers_to": "member", "many": True}),
        ("odata", "product SupplierID", {"refers_to": "supplier"}),
        ("hal", "stay roomNumber", {"refers_to": "room", "identifies": False}),
        ("hal", "stay total.amount", {"type": "number", "unit": "money"}),
        ("google", "book id", {"end_of": "name"}),
        ("google", "book pageCount", {"type": "number"}),
        ("wrapped", "ticket requester_id", {"refers_to": "user"}),
        ("shop", "order total_price", {"type": "number"}),
        ("shop", "order line_items", {"refers_to": "line_item", "many": True}),
        ("shop", "line_item sku", {"refers_to": "product"}),
        ("shop", "product price_cents", {"unit": "money", "scale": 100}),
        ("shop", "customer orders_count", {"refers_to": None}),
        ("pascal", "employee ManagerId", {"refers_to": "employee"}),
        ("dotted_rpc", "channel created", {"type": "datetime", "format": "unix"}),
        ("ruoyi", "device useDeptId", {"refers_to": "dept"}),
        ("ruoyi", "device price", {"unit": "元", "scale": 100}),
        ("ruoyi", "device createTime", {"type": "datetime", "codes": {}}),
        ("ruoyi", "user userId", {"refers_to": None}),
        ("verb_first_rpc", "member gmtCreate", {"type": "datetime", "format": "unix_ms"}),
        ("verb_first_rpc", "member cardNo", {"identifies": True}),
        ("generated", "work_order asset_tag", {"refers_to": "equipment", "by": "asset_tag"}),
        ("generated", "work_order assignee", {"refers_to": "staff_member"}),
        ("generated", "work_order labour", {"type": "number"}),
        ("pinyin_rpc", "bx yzbh", {"refers_to": "yz"}),
    ],
)
def test_fields(imported, style, path, expected):
    id, name = path.split()
    assert imported(style).resources[id].fields[name].model_dump(include=set(expected)) == expected


@pytest.mark.parametrize(
    ("style", "id", "expected"),
    [
        ("json_api", "loan", {"by": "link", "next": "links.next"}),
        ("odata", "product", {"by": "offset", "param": "$skip", "total": '"@odata.count"'}),
        ("hal", "room", {"by": "link", "next": "_links.next.href"}),
        ("google", "shelf", {"by": "cursor", "param": "pageToken", "next": "nextPageToken"}),
        ("wrapped", "ticket", {"param": "page[after]", "next": "meta.after_cursor", "more": "meta.has_more"}),
        ("shop", "order", {"by": "cursor", "param": "since_id", "key": "id"}),
        (
            "pascal",
            "expense_claim",
            {"by": "page", "param": "PageIndex", "first_page": 1, "total": "TotalCount"},
        ),
        ("dotted_rpc", "user", {"by": "cursor", "next": "response_metadata.next_cursor"}),
        ("ruoyi", "device", {"by": "page", "param": "pageNum", "total": "total"}),
        ("verb_first_rpc", "member", {"param": "page.current", "size_param": "page.size"}),
        ("generated", "work_order", {"by": "offset", "param": "skip", "size": 20}),
        ("pinyin_rpc", "bx", {"param": "currPage", "size_param": "pageRows", "total": "body.totalNum"}),
    ],
)
def test_paging(imported, style, id, expected):
    catalog = imported(style)
    paging = catalog.capabilities[catalog.resources[id].reads[0].capability].adapter.paging
    assert paging.items() >= expected.items()


def test_a_list_is_made_to_give_every_row(imported):
    assert imported("shop").resources["order"].reads[0].set == {"status": "any", "limit": 250}
    assert imported("shop").resources["product"].reads[0].each == {"state": ("live", "draft")}
    assert imported("hal").resources["stay"].reads[0].set == {"includeCancelled": True}


def test_a_special_subset_is_no_read(imported):
    assert [read.one for read in imported("wrapped").resources["ticket"].reads] == [False, True]
    assert [read.one for read in imported("generated").resources["equipment"].reads] == [False, True]


def test_nested_rows_are_reached_through_their_parent(imported):
    for style, id, parent in (("google", "book", "shelf"), ("dotted_rpc", "message", "channel")):
        found = imported(style).resources[id]
        assert (found.within, found.reads[0].arguments[parent].field) == (parent, f"{parent}.id")


@pytest.mark.parametrize(
    ("style", "id"), [("wrapped", "user"), ("ruoyi", "user"), ("generated", "staff_member")]
)
def test_the_users_own_row(imported, style, id):
    assert [found.id for found in imported(style).resources.values() if found.me] == [id]


@pytest.mark.parametrize(
    ("style", "id", "word", "kind", "row", "fixed"),
    [
        ("json_api", "loan", "return", "action", "id data.id", {"data.attributes.status": "returned"}),
        ("json_api", "loan", "lend", "create", "", {"data.relationships.book.data.type": "books"}),
        ("odata", "product", "discontinue", "action", "ProductID", {}),
        ("hal", "stay", "check in", "action", "reference", {}),
        ("google", "book", "archive", "action", "shelf book", {"body": {}}),
        ("wrapped", "ticket", "solve", "action", "ticket_id", {"ticket.status": "solved"}),
        ("shop", "order", "refund", "action", "order_id", {}),
        ("pascal", "expense_claim", "approve", "action", "ClaimId", {}),
        ("pascal", "expense_claim", "reject", "action", "Id", {"Status": 3}),
        ("dotted_rpc", "message", "send", "create", "", {}),
        ("ruoyi", "device", "停用", "action", "deviceId", {"status": "1"}),
        ("ruoyi", "device", "报废", "action", "deviceId", {}),
        ("ruoyi", "device", "删除", "delete", "deviceIds", {}),
        ("verb_first_rpc", "member", "充值", "action", "cardNo", {}),
        ("verb_first_rpc", "member", "新增", "create", "", {}),
        ("generated", "work_order", "cancel", "action", "number", {"to": "CANCELLED"}),
        ("generated", "work_order", "reject", "action", "number", {"approved": False}),
        ("pinyin_rpc", "bx", "完工", "action", "gdbh", {}),
    ],
)
def test_one_verb_answers_to_a_word(imported, style, id, word, kind, row, fixed):
    (verb,) = [verb for verb in imported(style).resources[id].verbs.values() if word in verb.words]
    assert (verb.kind, " ".join(verb.row)) == (kind, row)
    assert verb.set.items() >= fixed.items()


def test_only_a_whole_record_is_replaced(imported):
    verbs = imported("ruoyi").resources["device"].verbs
    assert (verbs["update"].replaces, verbs["change_status"].replaces) == (True, False)
    assert not imported("json_api").resources["loan"].verbs["update"].replaces


def test_an_argument_sets_only_the_field_that_it_means(imported):
    assert imported("dotted_rpc").resources["channel"].verbs["invite"].arguments["user"].field is None
    assign = imported("generated").resources["work_order"].verbs["assignee"]
    assert assign.arguments["staff_id"].field == "assignee"
    create = imported("shop").resources["order"].verbs["create"]
    assert create.arguments["line_items.sku"].refers_to == "product"


@settings(max_examples=60, deadline=None, derandomize=True)
@given(style=st.sampled_from(sorted(RESOURCES)), data=st.data())
def test_a_damaged_document_is_refused_or_gives_resources_that_load(tmp_path_factory, style, data):
    source = json.loads(json.dumps(getattr(styles, style)()))
    nodes = [source["paths"], source["components"]]
    for node in nodes:
        inner = node.values() if isinstance(node, dict) else node
        nodes += [one for one in inner if isinstance(one, dict | list) and one]
    for node in data.draw(st.lists(st.sampled_from(nodes), min_size=1, max_size=6)):
        key = data.draw(st.sampled_from(list(node) if isinstance(node, dict) else range(len(node))))
        node[key] = data.draw(st.sampled_from([None, 7, "", "_", "状态", True, [], {}, {"type": "array"}]))
    folder = tmp_path_factory.mktemp("damaged")
    (folder / "api.json").write_text(json.dumps(source))
    with suppress(InputError):
        write(read(str(folder / "api.json")), folder / "catalog")
    if (folder / "catalog").exists():
        load_catalog(folder / "catalog")
