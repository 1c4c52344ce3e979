"""`reach teach`, through the command and the real litellm."""

import json
import subprocess

import pytest
from starlette.responses import Response

from reach.catalog import load_catalog
from reach.cli.main import main

ROW = {
    "type": "object",
    "properties": {
        "id": {"type": "integer"},
        "caption": {"type": "string", "example": "a real row"},
        "status": {"type": "string", "enum": ["out", "moored"]},
        "zq_id": {"type": "integer"},
        "created_on": {"type": "string", "format": "date"},
        "painted_on": {"type": "string", "format": "date"},
    },
}
ID = {"name": "id", "in": "path", "required": True, "schema": {"type": "integer"}}
LESSON = {
    "words": ["skiff"],
    "fields": {"caption": ["nickname"], "absent": ["nothing"]},
    "codes": {"status": {"moored": ["tied up"]}},
    "verbs": {"delete": ["scuttle"]},
    "capabilities": {
        "list_boats": {"examples": {"en": ["what floats here?"], "zh": ["有哪些船"]}, "level": "read"},
        "sell_boat": {
            "examples": ["flog boat 7", "what floats here?"],
            "level": "dangerous",
            "preview": {"en": "Sell boat {id}?"},
        },
        "delete_boat": {"level": "write", "preview": "Sink {nothing}?"},
    },
}


def operation(id, schema, *parameters):
    reply = {"description": "", "content": {"application/json": {"schema": schema}}}
    return {
        "operationId": id,
        "summary": id.replace("_", " "),
        "parameters": parameters,
        "responses": {"200": reply},
    }


@pytest.fixture
def folder(tmp_path, provider, capsys):
    paths = {
        "/boats": {"get": operation("list_boats", {"type": "array", "items": ROW})},
        "/boats/{id}": {"get": operation("get_boat", ROW, ID), "delete": operation("delete_boat", ROW, ID)},
        "/boats/{id}/sell": {"post": operation("sell_boat", ROW, ID)},
    }
    source, folder = tmp_path / "api.json", tmp_path / "catalog"
    source.write_text(
        json.dumps({"openapi": "3.0.3", "info": {"title": "Boats", "version": "1"}, "paths": paths})
    )
    assert main(["import", "openapi", str(source), "--catalog", str(folder), "--url", provider.url]) == 0
    with (folder / "reach.yaml").open("a") as settings:
        settings.write(
            f"\nmodels:\n  main: {{model: m, api_base: '{provider.url}', price: {{input: 5, output: 5}}}}\n"
        )
    capsys.readouterr()
    return folder


def teach(folder, *options):
    return main(["teach", "--catalog", str(folder), *options])


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_it_shows_a_diff_that_git_applies_with_progress_and_cost(folder, provider, capsys):
    provider.replies.append({"content": f"```json\n{json.dumps(LESSON)}\n```"})
    assert teach(folder) == 0
    diff, report = capsys.readouterr()
    assert "[1/1] boat: 1,010 tokens, $0.005" in report
    assert "skiff" not in load_catalog(folder).resources["boat"].words
    assert "a real row" not in str(provider.requests)
    subprocess.run(["git", "apply"], input=diff.encode(), cwd=folder, check=True)
    catalog = load_catalog(folder)
    boat, sell = catalog.resources["boat"], catalog.capabilities["sell_boat"]
    assert (boat.words[0], boat.words[-1], boat.verbs["delete"].words[-1]) == ("boat", "skiff", "scuttle")
    assert (boat.fields["caption"].words[-1], boat.fields["status"].codes["moored"][-1]) == (
        "nickname",
        "tied up",
    )
    assert (sell.auth.level, sell.preview) == ("dangerous", {"en": "Sell boat {id}?"})
    assert catalog.routes["list_boats"].examples[-2:] == ("what floats here?", "有哪些船")
    assert "what floats here?" not in catalog.routes["sell_boat"].examples
    assert catalog.capabilities["delete_boat"].preview is None


def test_it_goes_on_where_it_stopped_and_asks_nothing_twice(folder, provider):
    provider.replies += [Response(status_code=500), {"content": "Sure!"}, {"content": json.dumps(LESSON)}]
    assert [teach(folder), teach(folder), teach(folder, "--write"), teach(folder, "--write")] == [1, 0, 0, 0]
    assert len(provider.requests) == 3
    assert load_catalog(folder).resources["boat"].words.count("skiff") == 1


def test_a_risk_level_is_lowered_only_when_asked(folder, provider, capsys):
    provider.replies.append({"content": json.dumps(LESSON)})
    teach(folder, "--write")
    assert load_catalog(folder).capabilities["delete_boat"].auth.level == "dangerous"
    assert "--lower-risk" in capsys.readouterr().err
    teach(folder, "--write", "--lower-risk")
    assert load_catalog(folder).capabilities["delete_boat"].auth.level == "write"


def test_a_teams_edits_stay_and_what_it_took_out_does_not_come_back(folder, provider):
    provider.replies += [{"content": json.dumps(LESSON)}] * 2
    sell = folder / "capabilities/sell_boat.yaml"
    edit(sell, "auth:", "preview: Ours.  # by hand\nauth:")
    edit(folder / "capabilities/delete_boat.yaml", "level: dangerous", "level: write")
    teach(folder, "--write")
    edit(folder / "resources/boat.yaml", "skiff", "dinghy")
    edit(sell, "level: dangerous", "level: write")
    assert teach(folder, "--write", "--language", "zh") == 0
    catalog = load_catalog(folder)
    assert (len(provider.requests), catalog.resources["boat"].words[-1]) == (2, "dinghy")
    assert "preview: Ours.  # by hand" in sell.read_text()
    assert catalog.capabilities["sell_boat"].auth.level == "write"


def test_it_stops_at_the_limit_on_cost(folder, provider):
    assert (teach(folder, "--max-cost", "0"), provider.requests) == (1, [])


def test_an_unknown_id_is_named(folder, capsys):
    assert teach(folder, "yacht") == 2
    assert "`yacht`" in capsys.readouterr().err


def test_it_mends_a_missed_reference_and_the_time_field_and_nothing_that_cannot_be_one(folder, provider):
    lesson = {"references": {"zq_id": "boat", "caption": "boat", "id": "boat"}, "time": "painted_on"}
    provider.replies.append({"content": json.dumps(lesson)})
    assert teach(folder, "--write") == 0
    boat = load_catalog(folder).resources["boat"]
    assert {name for name, field in boat.fields.items() if field.refers_to} == {"zq_id"}
    assert boat.time == "painted_on"
