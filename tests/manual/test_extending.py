"""The manual's own guard and adapter, added as it says."""

import json
import re
import tomllib

from reach import Reach
from reach.cli.main import main
from reach.dispatch import guards
from tests.forking import run_reach
from tests.support import ROOT, write_catalog


def block(page, heading, language):
    section = (ROOT / "docs" / page).read_text("utf-8").partition(f"# {heading}\n")[2]
    return re.search(f"```{language}\n(.*?)```", section, re.DOTALL)[1]


async def test_the_guard_refuses_writes_at_the_weekend(tmp_path, monkeypatch):
    exec(block("architecture.md", "A guard", "python"), names := {})
    monkeypatch.setattr(guards, "STATELESS", (*guards.STATELESS, names["check_weekend"]))
    main(["init", str(tmp_path)])
    async with Reach.load(tmp_path) as reach:
        friday, saturday = [
            await reach.call("booking.cancel", {"booking_no": "BK1001"}, now=f"2027-01-0{day}T12:00:00Z")
            for day in (1, 2)
        ]
    assert (friday.status, saturday.error_type) == ("awaiting_confirmation", "forbidden")


def test_the_adapter_is_found_by_its_entry_point(tmp_path, monkeypatch):
    code, project, contract = (
        block("adapters.md", "Writing an adapter", x) for x in ("python", "toml", "yaml")
    )
    (tmp_path / "my_package.py").write_text(code)
    # What installing the package would write.
    ((group, entries),) = tomllib.loads(project)["project"]["entry-points"].items()
    (metadata := tmp_path / "my_package-0.1.dist-info").mkdir()
    (metadata / "METADATA").write_text("Name: my-package\nVersion: 0.1\n")
    (metadata / "entry_points.txt").write_text(f"[{group}]\necho = {entries['echo']}\n")
    write_catalog(tmp_path, contract)
    monkeypatch.syspath_prepend(tmp_path)
    done = run_reach("call", "echo", "--params", '{"text": "hi"}', cwd=tmp_path, check=True)
    assert json.loads(done.stdout) == {"text": "> hi"}
