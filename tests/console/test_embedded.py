"""The editor and the traces of an engine that a program has loaded, on Redis."""

import pytest

from reach import Reach, capability
from reach.errors import InputError
from reach.tuning.editing.draft import view
from reach.tuning.editing.editor import Editor
from reach.tuning.editing.edits import LabelledRequest, RouteEdit, RouteText
from reach.tuning.traces import timeline
from tests.support import write_catalog


@capability(id="tide.query", level="read")
def tides() -> str:
    """Use to learn when the tide is high."""
    return "noon"


LESSON = LabelledRequest(kind="example", text="can we sail yet", expect=["tide.query"])


async def test_a_function_takes_examples_and_keeps_its_description(tmp_path, redis_url):
    async with Reach.load(write_catalog(tmp_path, store=redis_url), tools=[tides]) as reach:
        editor = Editor(reach)
        version = view(reach.catalog, "route", "tide.query")["version"]
        reworded = RouteEdit(kind="route", id="tide.query", version=version, text=RouteText(description="X"))
        with pytest.raises(InputError, match="written in code"):
            await editor.save([reworded], reach.context())
        saving = await editor.save([LESSON], reach.context())
        assert (await reach.ask(LESSON.text)).steps[0].data == "noon"
        await editor.undo(saving.change, reach.context())
        assert (list((tmp_path / "intents").iterdir()), await editor.patch()) == ([], "")


async def test_a_catalog_with_no_files_is_never_written_to(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    async with Reach.from_tools([tides], encoder="none", store="memory://") as reach:
        with pytest.raises(InputError, match="made in code"):
            await Editor(reach).save([LESSON], reach.context())
    assert list(tmp_path.iterdir()) == []


async def test_a_timeline_has_the_work_of_every_agent_on_the_store(redis_url):
    front, back = (Reach.from_tools([tides], name=n, encoder="none", store=redis_url) for n in ("a", "b"))
    async with front, back:
        first = await front.call("tide.query")
        second = await back.call("tide.query", trace_id=first.trace_id, trace_path=["a"])
        events = await timeline(front.observer, first.id)
    assert (events[0].id, events[-1].id, events[-1].detail["trace_path"]) == (first.id, second.id, ["a"])
