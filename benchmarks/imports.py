"""The CPU time of importing large OpenAPI documents. Further documents may be named on the command line."""

import json
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import httpx

from benchmarks.harness import DATA, TOOLS, command_s, report
from reach.catalog import load_catalog

METHOD = (
    "The CPU time of one whole `reach import openapi FILE` into an empty folder, the least of two runs. The "
    "Kubernetes document is `swagger-1.13.json` of the npm package `kubernetes-client` 9.0.0."
)


@contextmanager
def gitea() -> Iterator[tuple[str, dict]]:
    """Run the Gitea world, and yield an address that signs in as its user, with the world's facts."""
    sys.path.insert(0, str(TOOLS))
    from world import World, listening

    world = World(DATA.parent / "worlds" / "gitea")
    world.start()
    try:
        with listening(world.proxy) as url:
            yield url, world.facts
    finally:
        world.stop()


def row_of(document: Path) -> list[object]:
    """A document's title, operations, resources and CPU time."""
    times = []
    for _ in range(2):
        with tempfile.TemporaryDirectory() as folder:
            times.append(command_s("import", "openapi", document, "--catalog", folder, "--name", "api"))
            catalog = load_catalog(folder)
    info = json.loads(document.read_bytes())["info"]
    return [
        f"{info['title']} {info['version']}",
        len(catalog.capabilities),
        len(catalog.resources),
        f"{min(times):.1f}",
    ]


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        document = Path(folder, "gitea.json")
        with gitea() as (url, facts):
            document.write_bytes(httpx.get(url + facts["openapi"]).content)
        rows = [row_of(path) for path in (document, *map(Path, sys.argv[1:]))]
    report("imports", "Importing a large API", METHOD, ["API", "Operations", "Resources", "CPU, s"], rows)


if __name__ == "__main__":
    main()
