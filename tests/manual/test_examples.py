"""The manual's examples, links and file names are checked against the code."""

import ast
import importlib
import re
import subprocess
import sys
from textwrap import dedent

import pytest

from reach.catalog import Contract, Domain, IntentSpec, Settings
from reach.catalog.load import FOLDERS
from reach.catalog.validation import read_item, read_settings
from tests.support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md")), ROOT / "CHANGELOG.md"]
PRINTS = re.compile(r"^\s*print\(.*\)  # (.*)$", re.MULTILINE)


def blocks(language):
    return [
        pytest.param(dedent(match[1]), id=f"{page.name}-{number}")
        for page in PAGES
        for number, match in enumerate(
            re.finditer(f"```{language}\n(.*?) *```", page.read_text("utf-8"), re.DOTALL)
        )
    ]


CATALOG_FILE = re.compile(r"# ((?:capabilities|domains|intents)/\S+?\.yaml|reach\.yaml)")


@pytest.mark.parametrize("text", [block for block in blocks("yaml") if CATALOG_FILE.match(block.values[0])])
def test_catalog_files_are_valid(text, monkeypatch):
    file = CATALOG_FILE.match(text)[1]
    for number, name in enumerate(re.findall(r"\$\{(\w+)\}", text)):
        monkeypatch.setenv(name, f"https://value-{number}.example/{'x' * 32}")
    if file == "reach.yaml":
        assert read_settings(text, file, {}).model_fields_set
    else:
        assert read_item(FOLDERS[file.partition("/")[0]], text, file).id


@pytest.mark.parametrize("code", blocks("python"))
def test_python_examples_import_real_names(code):
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.ImportFrom) and node.module.partition(".")[0] == "reach":
            module = importlib.import_module(node.module)
            assert all(hasattr(module, alias.name) for alias in node.names)


@pytest.mark.parametrize(
    "code",
    [
        block
        for block in blocks("python")
        if PRINTS.search(block.values[0]) and "input(" not in block.values[0]
    ],
)
def test_python_examples_print_what_they_say(code, tmp_path):
    run = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True, text=True)
    assert run.stdout.splitlines() == PRINTS.findall(code), run.stderr


def anchors_of(page):
    prose = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
    headings = re.findall(r"^#+ (.*)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)", page.read_text("utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors_of(target), f"{name}#{anchor}"


def test_the_architecture_names_real_files():
    names = re.findall(r"`(\w+/[\w/]+\.py)`", (ROOT / "docs/architecture.md").read_text("utf-8"))
    assert names
    assert [name for name in names if not any((top / name).exists() for top in (ROOT / "reach", ROOT))] == []


@pytest.mark.parametrize("model", [Contract, Domain, IntentSpec, Settings])
def test_the_reference_has_every_key(model):
    reference = (ROOT / "docs/catalog.md").read_text("utf-8")
    assert [name for name in model.model_fields if not re.search(rf"`{name}[`.:]", reference)] == []
