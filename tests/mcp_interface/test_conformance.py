"""The MCP project's own suite. Its other scenarios test features that this server does not declare."""

import os
import subprocess
from pathlib import Path

import pytest

from tests.support import ROOT, program, serving, write_catalog

SCENARIOS = [
    "server-initialize",
    "ping",
    "tools-list",
    "tools-call-simple-text",
    "tools-call-error",
    pytest.param(
        "json-schema-2020-12",
        marks=pytest.mark.xfail(strict=True, reason="`$ref` is inlined, since some models refuse it"),
    ),
    "server-sse-multiple-streams",
    "dns-rebinding-protection",
]
FUNCTIONS = """
def text():
    return "This is a simple text response for testing."

def fail():
    raise ValueError("This tool intentionally returns an error for testing")
"""
ADDRESS = {"type": "object", "properties": {"street": {"type": "string"}, "city": {"type": "string"}}}
SCHEMA = {
    "$schema": "https://json-schema.org/draft/2020-12/schema",
    "type": "object",
    "$defs": {"address": ADDRESS},
    "properties": {"name": {"type": "string"}, "address": {"$ref": "#/$defs/address"}},
    "additionalProperties": False,
}


def fixture_tool(id, function, **more):
    adapter = {"type": "python", "function": f"fixtures:{function}"}
    return {"id": id, "description": "A fixture.", "auth": {"level": "read"}, "adapter": adapter, **more}


@pytest.fixture(scope="module")
def suite():
    script = program("conformance", ROOT / ".services" / "node" / "bin")
    # It needs Node 22, so the Node beside it comes before the machine's.
    beside = Path(script).with_name("node")
    return [beside if beside.exists() else program("node"), script]


@pytest.fixture(scope="module")
def url(suite, tmp_path_factory):
    folder = write_catalog(
        tmp_path_factory.mktemp("conformance"),
        fixture_tool("test_simple_text", "text"),
        fixture_tool("test_error_handling", "fail"),
        fixture_tool("json_schema_2020_12_tool", "text", params=SCHEMA),
        mcp={"list_directly": True},
    )
    (folder / "fixtures.py").write_text(FUNCTIONS)
    with serving(folder) as url:
        yield url


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_conformance(suite, url, scenario, tmp_path):
    command = [*suite, "server", "--url", f"{url}/mcp", "--scenario", scenario]
    environment = os.environ | {"NODE_COMPILE_CACHE": str(tmp_path.parent / "node")}
    run = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert run.returncode == 0 and " 0 failed" in run.stdout, run.stdout[-3000:] + run.stderr[-500:]
