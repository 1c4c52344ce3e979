from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from reach import Reach
from reach.catalog import Contract, IntentSpec, Settings, load_catalog
from reach.catalog.yamlio import write_yaml
from reach.errors import CatalogError, InputError
from reach.types.request import Identity
from tests.support import write_catalog

READ = "id: order.query\ndescription: Look up an order.\nauth: {level: read}\n"


def read(id, **more):
    return {"id": id, "description": "A read.", "auth": {"level": "read"}, **more}


def problem_in(folder, files):
    write_catalog(folder)
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    with pytest.raises(CatalogError) as caught:
        Reach.load(folder)
    return str(caught.value)


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("timeout: 5", "a.yaml:4: Unknown key `timeout`. Fix: Did you mean `timeout_ms`?"),
        (
            "returns:\n  maxitems: 5",
            "a.yaml:5: Unknown key `returns.maxitems`. Fix: Did you mean `maxItems`?",
        ),
        ("domain: sales", "a.yaml:4: There is no domain `sales`. Fix: Add domains/sales.yaml"),
        ("adapter:\n  type: http\n  upstream: shop", "a.yaml:6: There is no upstream `shop`."),
        ("adapter: {type: htp}", "a.yaml:4: There is no adapter `htp`. Fix: Did you mean `http`?"),
        ("params:\n  properties:\n    n: {type: strng}", "a.yaml:6: `params` is not a usable schema"),
        ("params:\n  properties:\n    n: {pattern: '('}", "a.yaml:6: `params` is not a usable schema"),
        (
            "params: {properties: {n: {}}}\nlookup:\n  n: {capability: order.serch}",
            "a.yaml:6: There is no capability",
        ),
        ("bind: {owner: admin}", "a.yaml:4: `bind`: `admin` must be `user`"),
        ("format: 2", "Upgrade agent-reach"),
    ],
)
def test_a_faulty_contract_names_file_line_and_fix(tmp_path, more, expected):
    assert expected in problem_in(tmp_path, {"capabilities/a.yaml": READ + more})


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("capabilities/b.yaml", READ, "b.yaml:1: `order.query` is also defined in capabilities/a.yaml"),
        ("capabilities/b.yaml", "id: b\ndescription: x", "`auth` is missing"),
        ("intents/i.yaml", "id: human\nhandoff_to: order.query", "`order.query` is not a peer agent"),
        ("intents/i.yaml", "id: order.qury\nexamples: [hi]", "Did you mean `order.query`?"),
        (
            "intents/i.yaml",
            "id: i\nsteps:\n- call: order.query\n- call: nope",
            "i.yaml:4: There is no capability",
        ),
        (
            "intents/i.yaml",
            "id: i\nsteps:\n- {call: order.query, when: later.ok}",
            "There is no step `later`",
        ),
        ("intents/i.yaml", "id: i\nsteps:\n- {call: order.query, when: 'a.'}", "is not JMESPath"),
        ("domains/d.yaml", "id: d\nexpand:\n- domains: [e]", "d.yaml:3: There is no domain `e`"),
        ("reach.yaml", "timezone: Mars/Olympus", "reach.yaml:1: `timezone`"),
        (
            "reach.yaml",
            "callers:\n  web: {key: '${NO_SUCH_KEY}'}",
            "reach.yaml:2: The variable NO_SUCH_KEY is not set",
        ),
        ("reach.yaml", "replies: {greting: Hi}", "Did you mean `greeting`?"),
        ("reach.yaml", "replies: {greeting: 'Hi {name}'}", "`{name}` has no value here"),
    ],
)
def test_dangling_names_are_errors(tmp_path, name, text, expected):
    assert expected in problem_in(tmp_path, {"capabilities/a.yaml": READ, name: text})


def test_a_folder_that_is_no_catalog_says_what_to_do(tmp_path):
    with pytest.raises(InputError, match="reach init"):
        load_catalog(tmp_path)


def test_the_environment_fills_settings_and_stays_text(tmp_path, monkeypatch):
    monkeypatch.setenv("TOKEN", "a: [b")
    upstreams = {
        "one": {"url": "${URL:-http://127.0.0.1:1}", "headers": {"Authorization": "Bearer ${TOKEN}"}},
        "two": {"url": "http://127.0.0.1:1", "headers": {"Authorization": "${NO_SUCH_TOKEN}"}},
    }
    one, two = load_catalog(write_catalog(tmp_path, upstreams=upstreams)).settings.upstreams.values()
    assert (one.url, one.headers, one.unset) == ("http://127.0.0.1:1", {"Authorization": "Bearer a: [b"}, ())
    assert two.unset == ("NO_SUCH_TOKEN",)


def test_subfolders_are_searched_and_leftovers_are_not(tmp_path):
    write_catalog(tmp_path)
    (tmp_path / "capabilities/deep").mkdir()
    (tmp_path / "capabilities/deep/a.YML").write_text(READ)
    (tmp_path / "capabilities/.a.yaml").write_text(READ)
    (tmp_path / "capabilities/empty.yaml").write_text("# nothing yet\n")
    assert list(load_catalog(tmp_path).capabilities) == ["order.query"]


def test_edits_are_tried_without_touching_the_files(tmp_path):
    write_catalog(tmp_path, read("a"), read("b"))
    edits = {"capabilities/a.yaml": None, "capabilities/c.yaml": write_yaml(read("c"))}
    assert list(load_catalog(tmp_path, edits=edits).capabilities) == ["b", "c"]
    assert list(load_catalog(tmp_path).capabilities) == ["a", "b"]


def test_tool_names_are_portable_and_distinct(tmp_path):
    ids = ["order.query", "order_query", "x" * 90, "x" * 91, "查询"]
    catalog = load_catalog(write_catalog(tmp_path, *map(read, ids)))
    names = [catalog.tool_names[id] for id in ids]
    assert len(set(names)) == len(ids)
    assert all(name.isascii() and len(name) <= 64 and "." not in name for name in names)
    assert [catalog.find(name).id for name in names] == ids


def test_versions_are_split_stably(tmp_path):
    new = write_yaml(
        read("a", version="2.0.0", rollout={"share": 0.3, "users": ["ada"], "callers": ["beta"]})
    )
    catalog = load_catalog(write_catalog(tmp_path, read("a"), new))

    def versions():
        return [catalog.contract_for("a", Identity(), f"s{n}").version for n in range(2000)]

    assert versions() == versions()
    assert 520 < versions().count("2.0.0") < 680
    for who in (Identity(user="ada"), Identity(caller="beta")):
        assert {catalog.contract_for("a", who, f"s{n}").version for n in range(20)} == {"2.0.0"}


def test_default_names_differ_between_folders(tmp_path):
    assert len({load_catalog(write_catalog(tmp_path / side / "shop")).name for side in "ab"}) == 2


INNER_KEYS = {
    "type",
    "properties",
    "required",
    "level",
    "call",
    "with",
    "when",
    "capability",
    "agent",
    "data",
}
KEYS = st.sampled_from(
    sorted(INNER_KEYS.union(Contract.model_fields, IntentSpec.model_fields, Settings.model_fields))
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | KEYS | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)


@given(st.sampled_from(["capabilities/x.yaml", "intents/x.yaml", "reach.yaml"]), st.data())
def test_no_file_crashes_the_loader(tmp_path_factory, file, data):
    folder = tmp_path_factory.getbasetemp() / "fuzz"
    (folder / "capabilities").mkdir(parents=True, exist_ok=True)
    valid = {"capabilities": read("x"), "intents": {"id": "x"}}.get(file.split("/")[0], {})
    text = data.draw(
        st.text() | st.dictionaries(KEYS, VALUES, max_size=2).map(lambda d: write_yaml(valid | d))
    )
    with suppress(CatalogError):
        catalog = load_catalog(folder, edits={file: text})
        assert set(catalog.capabilities) <= set(catalog.routes)
