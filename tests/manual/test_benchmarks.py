"""docs/benchmarks.md and the scripts that draw it agree."""

import re

from benchmarks.__main__ import PAGE, redrawn
from tests.support import ROOT

RESULT = {"title": "Speed", "header": ["What", "ms"], "rows": [["A call", 2]], "method": "Timed."}


def test_a_result_replaces_its_own_section_and_no_note():
    page = "Before.\n\n<!-- speed -->\n### Old\n<!-- /speed -->\n\nA note.\n"
    section = "### Speed\n\n| What | ms |\n| --- | --- |\n| A call | 2 |\n\nTimed."
    assert redrawn(page, "speed", RESULT) == page.replace("### Old", section)


def test_a_result_with_no_section_is_left_out():
    assert redrawn("<!-- other -->\n<!-- /other -->\n", "speed", RESULT) is None


def test_each_marked_section_has_a_script_and_an_end():
    page = PAGE.read_text("utf-8")
    scripts = [*ROOT.glob("benchmarks/*.py"), *ROOT.glob("benchmarks/*/__main__.py")]
    reported = {n for file in scripts for n in re.findall(r'\breport\(\s*"(\w+)"', file.read_text("utf-8"))}
    marked = re.findall(r"<!-- (\w+) -->", page)
    assert marked == re.findall(r"<!-- /(\w+) -->", page)
    assert set(marked) <= reported
