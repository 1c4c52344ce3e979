"""Lists in envelopes and pages of any spelling: each is counted whole, or not at all."""

import pytest

from reach.catalog.resource import Read
from reach.inference.shape import schema_of
from reach.query.fetching import rows_of
from tests.inference.canned import talking
from tests.inference.styles import INT, STR, document, obj, op

ROWS = [{"id": n, "name": f"Widget {n}", "price": n * 1.5} for n in range(1, 71)]
TOTAL, PAGE = len(ROWS), 20
FIRST = INT | {"default": 1}


def page(number):
    return after((int(number or 1) - 1) * PAGE)


def after(skipped):
    return ROWS[int(skipped or 0) :][:PAGE]


def following(skipped):
    return str(end) if (end := int(skipped or 0) + PAGE) < TOTAL else ""


WHOLE = {
    "abbreviated": ({"pgNo": INT}, lambda a: {"totalCnt": TOTAL, "recs": page(a.get("pgNo"))}),
    "head and body": (
        {"pgNo": INT},
        lambda a: {"rspHead": {"retCode": "0"}, "rspBody": {"totNum": TOTAL, "wdgtLst": page(a.get("pgNo"))}},
    ),
    "an id of its own": (
        {"page": INT},
        lambda a: {"id": "r1", "code": 0, "data": {"total": TOTAL, "list": page(a.get("page"))}},
    ),
    "figures beside the rows": (
        {"page": INT},
        lambda a: {"sum": 1.5, "currency": "USD", "asOf": "now", "by": "me", "lines": page(a.get("page"))},
    ),
    "hydra": (
        {"page": INT},
        lambda a: {"@id": "/w", "hydra:member": page(a.get("page")), "hydra:totalItems": TOTAL},
    ),
    "scim": (
        {"startIndex": FIRST},
        lambda a: {"totalResults": TOTAL, "Resources": after(int(a.get("startIndex", 1)) - 1)},
    ),
    "bookmark": (
        {"bookmark": STR, "limit": INT},
        lambda a: {"docs": after(a.get("bookmark")), "bookmark": following(a.get("bookmark"))},
    ),
    "last id": (
        {"lastId": INT},
        lambda a: {"list": after(a.get("lastId")), "hasMore": bool(following(a.get("lastId")))},
    ),
    "known by its defaults": (
        {"seite": FIRST, "anzahl": INT | {"default": PAGE}},
        lambda a: {"gesamt": TOTAL, "treffer": page(a.get("seite"))},
    ),
}
NOT_WHOLE = {
    "pages that nothing explains": ({"seite": INT}, lambda a: {"gesamt": TOTAL, "treffer": page(1)}),
    "a count above the rows": ({}, lambda a: {"cnt": TOTAL, "recs": page(1)}),
    "two lists": ({"page": INT}, lambda a: {"n": TOTAL, "matches": page(1), "owners": [{"id": 1}]}),
    "columns": ({}, lambda a: {"columns": list(ROWS[0]), "rows": [list(row.values()) for row in ROWS]}),
}


async def count(folder, query, reply, *, described=True):
    source = document(
        op("GET /widget", "List widgets", schema_of(reply({})) if described else obj(), query),
        op("GET /widget/{id}", "Get a widget", schema_of(ROWS[0]), key=INT),
    )
    async with talking(folder, source, {"GET /widget": reply}) as (say, _):
        return await say("how many widgets are there?")


@pytest.mark.parametrize("style", WHOLE)
async def test_rows_are_found_and_every_page_is_read(tmp_path, style):
    answer = await count(tmp_path, *WHOLE[style])
    assert (answer.status, answer.reply) == ("succeeded", f"{TOTAL} widgets.")


async def test_a_list_at_a_singular_address_is_sampled(tmp_path):
    answer = await count(tmp_path, *WHOLE["head and body"], described=False)
    assert answer.reply == f"{TOTAL} widgets."


@pytest.mark.parametrize("style", NOT_WHOLE)
async def test_neither_a_page_nor_an_envelope_is_counted_as_the_rows(tmp_path, style):
    assert (await count(tmp_path, *NOT_WHOLE[style])).status in ("partial", "failed")


def test_an_empty_envelope_is_no_row():
    assert rows_of(Read(capability="get", one=True, rows="data"), {"code": 0, "data": None}) == []
