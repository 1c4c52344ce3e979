"""Splicing lists, and writing patches, on many inputs."""

import re
import subprocess
import tempfile
from itertools import pairwise
from pathlib import Path

from hypothesis import given, settings
from hypothesis import strategies as st

from reach import lang
from reach.catalog.yamlio import read_yaml
from reach.jsonio import dumps
from reach.serve.console.assets import FOLDER
from reach.tuning.editing.files import FileChange
from reach.tuning.editing.history import EditHistory, SavedChange
from reach.tuning.editing.splice import edited
from tests.support import program

TRICKY = [
    "NO",
    "010",
    "a: b",
    "- x",
    "# no",
    "退货",
    "it's",
    "two\nlines",
    "[x]",
    "*a",
    "null",
    "😀",
    "x " * 70,
]
ITEMS = st.lists(st.sampled_from(TRICKY) | st.text("ab :#-'\"\n,", min_size=1), min_size=1, max_size=6)


@given(ITEMS, ITEMS, st.sampled_from(["", "  ", "    "]))
def test_a_list_takes_any_items_and_keeps_its_comments_and_its_neighbours(old, new, margin):
    lines = [
        f"{margin}# above {n}\n{margin}- {dumps(item).decode()}  # beside {n}\n" for n, item in enumerate(old)
    ]
    head, tail = "id:   'x'\nexamples:\n", "\n# the end\nlast:   1\n"
    after = edited(head + "".join(lines) + tail, "f", ["examples"], new)
    assert read_yaml(after, "f") == {"id": "x", "examples": new, "last": 1}
    assert after.startswith(head) and after.endswith(tail)
    assert all(f"# above {n}\n" in after and f"# beside {n}\n" in after for n in range(len(old)))
    assert "".join(lines) in edited(head + "".join(lines) + tail, "f", ["examples"], old + new)


@given(ITEMS)
def test_a_list_on_one_line_stays_on_it(new):
    after = edited("id:   x\nkeywords: [a, b]  # short\n", "f", ["keywords"], new)
    assert read_yaml(after, "f")["keywords"] == new
    assert after.startswith("id:   x\nkeywords: [") and after.endswith("]  # short\n")


def git_apply(patch, folder):
    if patch:
        argv = [program("git"), "apply", "--whitespace=nowarn"]
        subprocess.run(argv, input=patch.encode(), cwd=folder, check=True)


def history_of(name, texts):
    files = [[FileChange(name, before, after)] for before, after in pairwise(texts)]
    return EditHistory(
        [SavedChange(id=str(n), by="", summary="", files=f) for n, f in enumerate(files)][::-1], set()
    )


@settings(max_examples=25, deadline=None)
@given(
    st.lists(st.text("ab\n\r\x0c\u2028书+-\\", min_size=1), min_size=2, max_size=4, unique=True),
    st.booleans(),
)
def test_git_applies_any_run_of_changes(texts, is_new):
    name, texts = "intents/退 货.yaml", [None, *texts] if is_new else texts
    patch = history_of(name, texts).patch()
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, name)
        if not is_new:
            path.parent.mkdir()
            path.write_bytes(texts[0].encode())
        git_apply(patch, folder)
        assert path.read_bytes().decode() == texts[-1]


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.lists(
        st.tuples(st.sampled_from(["add", "drop", "describe"]), st.integers(0, 2)), min_size=1, max_size=6
    ),
    st.booleans(),
)
def test_changes_exported_in_any_order_apply_and_add_up_to_the_servers_file(steps, is_new):
    texts = [None if is_new else "id: x\nexamples:\n- old one  # kept\n- old two\n"]
    for number, (step, _) in enumerate(steps):
        text = texts[-1] or "id: x\n"
        examples = read_yaml(text, "f").get("examples", [])
        if step == "describe":
            texts.append(edited(text, "f", ["description"], f"text {number}"))
        else:
            listed = examples[1:] if step == "drop" and examples[1:] else [*examples, f"new {number}"]
            texts.append(edited(text, "f", ["examples"], listed))
    history = history_of("f", texts)
    with tempfile.TemporaryDirectory() as folder:
        if not is_new:
            Path(folder, "f").write_text(texts[0])
        for export in range(3):
            ids = [str(number) for number, (_, turn) in enumerate(steps) if turn == export]
            git_apply(history.patch(ids), folder)
            history.exported.update(ids)
        assert Path(folder, "f").read_text() == texts[-1]


def test_a_colleagues_edit_between_two_changes_stays_out_of_the_patch():
    first = FileChange("f", "a: 1\nb: 1\nc: 1\n", "a: 2\nb: 1\nc: 1\n")
    second = FileChange("f", "a: 2\nb: theirs\nc: 1\n", "a: 2\nb: theirs\nc: 2\n")
    patch = EditHistory(
        [SavedChange(by="", summary="", files=[one]) for one in (second, first)], set()
    ).patch()
    assert [line for line in patch.splitlines() if line[0] == "+"] == ["+++ b/f", "+a: 2", "+c: 2"]


def test_both_languages_have_every_text_that_the_pages_name_with_the_same_placeholders():
    def flat(pack, prefix=""):
        for key, value in pack.items():
            if isinstance(value, dict) and "other" not in value:
                yield from flat(value, f"{prefix}{key}.")
            else:
                yield prefix + key, set(re.findall(r"\{(\w+)\}", str(value)))

    english, chinese = (dict(flat(lang.topic("console", code))) for code in ("en", "zh"))
    scripts = "".join(path.read_text("utf-8") for path in FOLDER.rglob("*.js"))
    sections = "|".join({key.partition(".")[0] for key in english})
    assert english == chinese
    assert set(re.findall(rf'"((?:{sections})\.[a-z_0-9]+)"', scripts)) - english.keys() == set()
