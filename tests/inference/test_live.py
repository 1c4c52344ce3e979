"""What is inferred, against a server that answers in that style."""

import pytest

from reach.catalog import load_catalog
from reach.tuning.importers.openapi import read
from reach.tuning.importers.writer import write
from tests.inference import further_styles
from tests.inference.canned import canned, talking
from tests.inference.styles import DAY, INT, NUM, STR, array, document, obj, op, said

STAY = {"arrival_date": "2027-03-10", "departure_date": "2027-03-12", "status": "booked", "host_id": None}
STAYS = [
    STAY | {"id": 1, "confirmation_code": "K7X2", "guest_id": 1, "guest_name": "Ada Quill", "total": 200},
    STAY | {"id": 2, "confirmation_code": "M4P9", "guest_id": 2, "guest_name": "Bram Oakes", "total": 150},
    STAY | {"id": 3, "confirmation_code": "Z1T5", "guest_id": 2, "guest_name": "Bram Oakes", "total": 70},
]
STAYS[2]["status"] = "cancelled"
INN = {
    "GET /stays": lambda asked: STAYS[1:2] if asked.get("unsettled") == "true" else STAYS,
    "POST /stays": STAYS[0] | {"id": 4, "confirmation_code": "N8W3"},
    "GET /guests": [{"id": 1, "name": "Ada Quill"}, {"id": 2, "name": "Bram Oakes"}],
    "GET /users": [],
    "GET /vacancies": [{"name": "Garden suite", "beds": 2}],
}


@pytest.fixture
async def inn(tmp_path):
    async with talking(tmp_path, further_styles.inn(), INN) as talk:
        yield talk


def writes_in(calls):
    return [call for call in calls if not call[0].startswith("GET")]


async def test_a_flag_that_only_the_list_knows_picks_rows(inn):
    say, _ = inn
    assert "M4P9" in (reply := (await say("show the unsettled stays")).reply)
    assert "K7X2" not in reply


async def test_a_list_is_worked_out_for_the_day_asked_about(inn):
    say, calls = inn
    assert "Garden suite" in (await say("vacancies tomorrow")).reply
    assert ("GET /vacancies", {"arrival_date": "2027-03-11", "departure_date": "2027-03-12"}, {}) in calls


async def test_a_figure_says_that_it_takes_in_cancelled_rows(inn):
    say, _ = inn
    reply = (await say("what is the sum of the stays' total?")).reply
    assert "420 EUR" in reply
    assert "1 cancelled; without them it is 350 EUR" in reply


async def test_a_ranking_says_its_direction_and_whose_row_won(inn):
    say, _ = inn
    reply = (await say("the stay with the highest total")).reply
    assert "total, highest first" in reply
    assert "Ada Quill" in reply


async def test_the_number_of_a_new_row_is_told(inn):
    say, _ = inn
    assert "confirmation code is N8W3" in (await say("create a stay for Bram Oakes", "yes")).reply


async def test_a_copied_name_stands_in_where_its_own_list_fails(tmp_path):
    async with talking(tmp_path, further_styles.inn(), INN | {"GET /guests": None}) as (say, _):
        assert "guest: Bram Oakes" in (await say("list the stays")).reply


async def test_codes_come_from_the_systems_table_and_a_month_is_a_period(tmp_path):
    bills = [
        {"id": 1, "period": "2027-02", "feeType": "w", "amount": 30, "status": 0},
        {"id": 2, "period": "2027-03", "feeType": "w", "amount": 41, "status": 0},
        {"id": 3, "period": "2027-03", "feeType": "p", "amount": 500, "status": 0},
    ]
    codes = [{"dictLabel": "水费", "dictValue": "w"}, {"dictLabel": "停车费", "dictValue": "p"}]
    replies = {"GET /bills": bills, "GET /dict/type/fee_type": codes, "GET /staff": []}
    async with talking(tmp_path, further_styles.estate(), replies) as (say, _):
        reply = (await say("这个月的水费账单")).reply
    assert "账期：2027-03；" in reply
    assert "41 元" in reply
    assert "30 元" not in reply
    assert "500" not in reply


async def test_rows_are_taken_out_of_their_edges_over_every_page(tmp_path):
    def issues(asked):
        title, last = ("Noisy fan", True) if asked.get("after") else ("Loose hinge", False)
        page = {"edges": [{"node": {"id": title[0], "title": title}}]}
        return {"data": {"issues": page | {"pageInfo": {"hasNextPage": not last, "endCursor": title[0]}}}}

    replies = {"POST /query/issues": issues}
    async with talking(tmp_path, further_styles.connections(), replies) as (say, _):
        assert (await say("how many issues are there?")).reply == "2 issues."


async def test_a_reference_that_is_an_address_is_read_and_written(tmp_path):
    owners = [
        {"url": f"http://pets.test/api/owners/{id}/", "id": id, "name": name}
        for id, name in ((1, "Ada"), (2, "Bram"))
    ]
    replies = {
        "GET /api/owners/": {"next": None, "results": owners},
        "GET /api/pets/": {
            "next": None,
            "results": [
                {
                    "url": "http://pets.test/api/pets/7/",
                    "name": "Rex",
                    "owner": "http://pets.test/api/owners/1/",
                }
            ],
        },
        "PATCH /api/pets/7/": {},
    }
    async with talking(tmp_path, further_styles.hyperlinked(), replies) as (say, calls):
        assert "owner: Ada → Bram" in (await say("change the owner of Rex to Bram")).reply
        assert (done := await say("yes")).status == "succeeded", done.reply
    assert writes_in(calls) == [("PATCH /api/pets/7/", {}, {"owner": "http://pets.test/api/owners/2/"})]


async def test_a_row_is_picked_with_an_operator(tmp_path):
    plants = [{"id": 4, "name": "Borage", "bed_id": None, "status": "seeded"}]
    replies = {"GET /plants": lambda asked: [] if asked.get("offset") else plants, "DELETE /plants": {}}
    async with talking(tmp_path, further_styles.postgrest(), replies | {"PATCH /plants": {}}) as (say, calls):
        await say("rename Borage to Sorrel", "yes")
    assert writes_in(calls) == [("PATCH /plants", {"id": "eq.4"}, {"name": "Sorrel"})]


PRODUCTS = [{"id": 1, "name": "Twine"}, {"id": 2, "name": "Chalk"}]
DEPOT = {
    "GET /orders": [
        {"id": 71, "lines": [{"line_no": 1, "product_id": 1, "quantity": 4}]},
        {
            "id": 72,
            "lines": [
                {"line_no": 1, "product_id": 2, "quantity": 9},
                {"line_no": 2, "product_id": 1, "quantity": 3},
            ],
        },
    ],
    "GET /products": PRODUCTS,
    "GET /products/1": PRODUCTS[0] | {"colour": "green"},
    "GET /products/2": PRODUCTS[1] | {"colour": "white"},
    "PATCH /orders/72/lines/2": {},
    "GET /robots": [],
}


@pytest.fixture
async def depot(tmp_path):
    async with talking(tmp_path, further_styles.depot(), DEPOT) as talk:
        yield talk


async def test_a_field_that_the_list_leaves_out_is_read_for_the_row_that_needs_it(depot):
    say, calls = depot
    assert "colour: white" in (await say("what is the colour of Chalk?")).reply
    assert "GET /products/1" not in [route for route, *_ in calls]


async def test_rows_inside_others_are_shown_counted_and_changed(depot):
    say, calls = depot
    assert "Chalk (quantity 9), Twine (quantity 3)" in (await say("show order 72")).reply
    assert "total quantity: 7" in (await say("total quantity of the lines for Twine")).reply
    await say("set the quantity of the Twine line of order 72 to 5", "yes")
    assert writes_in(calls) == [("PATCH /orders/72/lines/2", {}, {"quantity": 5})]


async def test_rows_that_only_a_nested_list_ties_together_are_read_and_changed(tmp_path):
    ada, bram = (
        {"id": id, "name": {"first": name, "last": "Oakes"}} for id, name in ((1, "Ada"), (2, "Bram"))
    )
    replies = {
        "GET /clubs": [{"id": 5, "name": "Chess", "status": 1, "version": 3}],
        "GET /students": [ada, bram],
        "GET /clubs/5/students": [ada],
        "POST /clubs/5/students": {},
        "POST /clubs/5/close": {},
    }
    async with talking(tmp_path, further_styles.clubs(), replies) as (say, calls):
        reply = (await say("which students are in the Chess club?")).reply
        assert ("Ada Oakes" in reply, "Bram" in reply) == (True, False)
        await say("add Bram to the Chess club", "yes", "close the Chess club", "yes")
    assert writes_in(calls) == [
        ("POST /clubs/5/students", {}, {"student_id": 2}),
        ("POST /clubs/5/close", {}, {"version": 3}),
    ]


UNTYPED = document(
    op("GET /kilns", "List kilns"),
    op("GET /kilns/{kiln_id}", "Get a kiln", key=INT),
    op("GET /kilns/{kiln_id}/firings", "List firings", key=INT),
    op("GET /ignite", "Lights the burners"),
)
KILNS = {
    "GET /kilns": {
        "items": [{"id": 1, "name": "Big Red", "cone": None}, {"id": 2, "name": "Tiny", "cone": 6}]
    },
    "GET /kilns/1": {"kiln": {"id": 1, "name": "Big Red", "cone": None}},
    "GET /kilns/1/firings": [],
    "GET /kilns/2/firings": [{"id": 5, "date": "2027-03-01"}],
}


def test_lists_with_no_schema_are_described_by_their_own_replies(tmp_path):
    with canned(UNTYPED, KILNS) as (url, calls):
        write(read(f"{url}/openapi.json", url=url), tmp_path)
    resources = load_catalog(tmp_path).resources
    assert resources["kiln"].fields["cone"].type == "integer"
    assert [read.rows for read in resources["kiln"].reads] == ["items", "kiln"]
    assert (resources["firing"].within, resources["firing"].time) == ("kiln", "date")
    assert "GET /ignite" not in [route for route, *_ in calls]
    assert not any("Big Red" in file.read_text() for file in tmp_path.rglob("*.*"))


def test_no_server_but_the_documents_own_is_sampled():
    with canned(UNTYPED, KILNS) as (url, _), canned({}, KILNS) as (other, calls):
        read(f"{url}/openapi.json", url=other)
    assert calls == []


YARD = document(
    op(
        "GET /work_orders",
        "List work orders",
        array(obj(id=INT, number=said(STR, "Such as WO-12."), title=STR)),
    ),
    op("GET /parts", "List parts", array(obj(id=INT, name=STR, price=NUM, unit=STR))),
    op("GET /clients", "List clients", array(obj(id=INT, name=STR))),
    op("GET /visits", "List visits", array(obj(id=INT, client_id=INT, date=DAY))),
    op(
        "GET /reviews",
        "List reviews",
        array(obj(id=INT, client_id=INT, visit_id=INT, stars=INT, sort_order=INT)),
    ),
)
YARD_ROWS = {
    "GET /work_orders": [
        {"id": n, "number": f"WO-1{n}", "title": title} for n, title in enumerate(("Gate", "Roof"))
    ],
    "GET /parts": [{"id": 1, "name": "Hemp rope", "price": 3, "unit": "metre"}],
    "GET /clients": [{"id": 1, "name": "Bram Oakes"}],
    "GET /visits": [{"id": 71, "client_id": 1, "date": "2027-03-01"}, {"id": 72, "client_id": 0}],
    "GET /reviews": [{"id": 5, "client_id": 1, "visit_id": 71, "stars": 4, "sort_order": 9}],
}


async def test_initials_are_understood_and_replies_give_units_and_numbers(tmp_path):
    async with talking(tmp_path, YARD, YARD_ROWS) as (say, _):
        assert (await say("how many WOs are there?")).reply == "2 work orders."
        assert "unit: metre" in (await say("what is the price of hemp rope?")).reply
        assert "visit: #71" in (reply := (await say("list the reviews")).reply)
        assert "sort" not in reply
        assert "client" not in (await say("show visit 72")).reply
