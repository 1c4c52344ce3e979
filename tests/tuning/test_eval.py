import json

import pytest

from reach.tuning.evaluation.baseline import Baseline, CaseResult, compare

CLEAN = """text,expect
where is PC0001,place.query
我的包裹列表,parcel.search
sing a song,
stop PC0002,place.query
"""
CASES = """
id: flows
cases:
  - turns:
      - {text: stop the delivery, expect: delivery.cancel, status: awaiting_confirmation, reply_has: vase}
      - {text: "yes", status: succeeded, calls: [parcel.search, delivery.cancel]}
  - {text: where is PC0001, expect: place.query, reply_has: York}
  - {text: where is PC0001, expect: place.query, script: {place.query: timeout}, status: failed}
  - {text: where is PC0001, expect: place.query, script: {place.query: denied}, status: rejected}
  - text: where is PC0001
    expect: place.query
    script: {place.query: {error: business_error, code: 7}}
    status: succeeded
"""


@pytest.fixture
def cases(tmp_path):
    (tmp_path / "cases.csv").write_text(CLEAN, "utf-8")
    return tmp_path / "cases.csv"


def test_figures_and_confusions(reach, cases):
    code, found = reach("eval", cases, "--json")
    assert (code, found["cases"], found["exact"], found["left_alone"]) == (0, 4, 0.75, 1)
    assert found["confusions"] == [
        {"expected": "place.query", "got": "delivery.cancel", "count": 1, "example": "stop PC0002"}
    ]


@pytest.mark.parametrize(
    "variant",
    [
        CLEAN.replace(",", ";"),
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        "Routing cases, March\n\n" + CLEAN.replace("\nsing", "\n,\nsing"),
        CLEAN.replace("text,expect", "Request,Tool").replace("place.query", "Place_Query "),
    ],
)
def test_a_spreadsheet_as_people_save_it(reach, cases, variant):
    clean = reach("eval", cases, "--json")
    cases.write_bytes(variant.encode())
    assert reach("eval", cases, "--json") == clean


def test_the_data_format_with_its_arguments(reach, tmp_path):
    lines = [
        {
            "id": "a",
            "text": "where is PC0001",
            "expect": [{"tool": "place.query", "arguments": {"parcel_no": ["PC0001"], "day": [""]}}],
        },
        {
            "id": "b",
            "text": "where is PC0002",
            "expect": [{"tool": "place.query", "arguments": {"parcel_no": ["PC0003"]}}],
        },
        {"id": "c", "text": "list my parcels", "expect": [], "offered": ["place.query"]},
    ]
    (tmp_path / "dev.jsonl").write_text("\n".join(map(json.dumps, lines)))
    _, found = reach("eval", tmp_path / "dev.jsonl", "--json")
    assert (found["exact"], found["argument_precision"], found["argument_recall"]) == (1, 0.5, 0.5)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("c.jsonl", '{"text": "a", "expect": []}\n{"text": ', "line 2: This is not valid JSON"),
        ("c.jsonl", '{"text": "a"}', "no `expect`"),
        ("c.jsonl", "7", "must be an object"),
        ("c.csv", "text,note\na,b", "no column `expect`"),
        ("c.csv", "text,expect\n,place.query", "line 2"),
        ("c.csv", "text,expect\n", "no cases"),
    ],
)
def test_bad_cases_name_their_cause(reach, tmp_path, name, text, cause):
    (tmp_path / name).write_text(text)
    code, shown = reach("eval", tmp_path / name)
    assert code == 2
    assert cause in shown


def test_conversations_and_scripted_faults_send_nothing(reach, catalog, depot):
    (catalog / "intents/flows.yaml").write_text(CASES)
    _, found = reach("eval", "--json")
    assert [miss["got"] for miss in found["misses"]] == ["place.query; status failed, not succeeded"]
    assert depot.seen == []
    assert not (catalog / ".reach").exists()


def test_a_regression_exits_1_and_names_the_case(reach, cases, edit, tmp_path):
    saved = tmp_path / "baseline.json"
    reach("eval", cases, "--save", saved)
    assert reach("eval", cases, "--baseline", saved)[0] == 0
    edit("intents/parcel.search.yaml", "我的包裹列表", "all of them")
    before = saved.read_bytes()
    code, shown = reach("eval", cases, "--baseline", saved, "--save", saved)
    assert code == 1
    assert "Broken: 1" in shown
    assert saved.read_bytes() == before


@pytest.mark.parametrize(("broken", "regressed"), [(0, False), (2, False), (3, True)])
def test_three_points_is_a_regression(broken, regressed):
    def run(wrong):
        cases = [
            CaseResult(text=str(n), expected=[], got="", exact=n >= wrong, wrong_arguments=[])
            for n in range(100)
        ]
        return Baseline(format=1, cases=cases)

    assert compare(run(0), run(broken)).regressed is regressed


def test_a_baseline_of_format_1_opens(reach, cases, tmp_path):
    entry = {
        "text": "sing a song",
        "expected": [],
        "got": "out of scope",
        "exact": True,
        "wrong_arguments": [],
    }
    (tmp_path / "old.json").write_text(json.dumps({"format": 1, "cases": [entry]}))
    assert reach("eval", cases, "--baseline", tmp_path / "old.json", "--json")[1]["baseline"]["compared"] == 1
    (tmp_path / "new.json").write_text(json.dumps({"format": 2, "cases": []}))
    assert "Upgrade" in reach("eval", cases, "--baseline", tmp_path / "new.json")[1]


def test_the_report_keeps_text_as_text(reach, cases, tmp_path):
    cases.write_text(CLEAN + "<script>alert(1)</script>,parcel.search\n", "utf-8")
    reach("eval", cases, "--html", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "<script>" not in page
    assert all(part in page for part in ("&lt;script&gt;", "Confusion matrix", "<circle"))
