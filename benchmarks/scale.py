"""Parse time, start-up and memory as a catalog grows to 40,000 tools."""

import json
import subprocess
import tempfile
import time
from pathlib import Path

import httpx
import psutil

from benchmarks.fit_routing.sets import lines_of
from benchmarks.harness import REACH, process_cpu_s, report
from reach.catalog import Catalog, load_catalog
from reach.models.encoder import load_encoder
from reach.retrieve import Index
from tests.support import free_port, listening

REQUESTS, WARM_UP = 300, 100
REGIONS = ["", "Africa", "America", "Arctic", "Asia", "Baltic", "Europe", "Iberia", "Oceania", "Pacific"]
CATALOGS = [
    ("clinc150", 150, "parse under 5 ms"),
    ("seal_tools", 4076, "parse under 10 ms; index an edit in under 0.5 s"),
    ("seal_tools", 40_000, "parse under 25 ms; start under 10 s; under 1,500 MB"),
]
METHOD = (
    "`reach serve` runs on an imported catalog whose embeddings are already cached. All times are CPU. Start "
    f"is the server's until `/healthz` answers. Parse is its mean over {REQUESTS} distinct requests to "
    f"`/v1/parse`, after {WARM_UP} others; memory is its resident size after them. Edit is the time to "
    "index the catalog again after one description changed. The 40,000 tools are seal_tools, repeated with "
    "a region added to each name and description."
)


def tools_of(name: str, size: int) -> list[dict]:
    copies = [
        tool | {"name": tool["name"] + region, "description": f"{tool['description']} {region}".strip()}
        for region in REGIONS
        for tool in lines_of(name, "tools.jsonl")
    ]
    return copies[:size]


def edit_time(folder: Path) -> float:
    """It also fills the cache of embeddings."""
    catalog = load_catalog(folder)
    index = Index.build(catalog, load_encoder(catalog.settings, folder))
    first, *others = catalog.contracts
    changed = first.model_copy(update={"description": f"Changed at {time.time()}."})
    edited = Catalog([changed, *others], catalog.domains.values(), catalog.intents.values())
    started = time.process_time()
    Index.build(edited, index.encoder, previous=index)
    return time.process_time() - started


def served(folder: Path, texts: list[str]) -> tuple[float, float, float]:
    """The start in seconds, the mean parse in ms, and the memory in MB."""
    port = free_port()
    with (
        listening([REACH, "serve", "--catalog", folder, "--port", port], port) as server,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=120, trust_env=False) as client,
    ):
        client.get("/healthz").raise_for_status()
        cpu_s = [process_cpu_s(server.pid)]
        for some in (texts[:WARM_UP], texts[WARM_UP:]):
            for text in some:
                client.post("/v1/parse", json={"text": text}).raise_for_status()
            cpu_s.append(process_cpu_s(server.pid))
        start, parse = cpu_s[0], (cpu_s[2] - cpu_s[1]) / REQUESTS
        return start, parse * 1e3, psutil.Process(server.pid).memory_info().rss / 1e6


def main() -> None:
    rows = []
    for name, size, target in CATALOGS:
        texts = list(dict.fromkeys(case["text"] for case in lines_of(name, "dev.jsonl")))[
            : WARM_UP + REQUESTS
        ]
        with tempfile.TemporaryDirectory() as scratch:
            source, folder = Path(scratch, "tools.jsonl"), Path(scratch, "catalog")
            source.write_text("\n".join(map(json.dumps, tools_of(name, size))))
            subprocess.check_output([REACH, "import", "tools", source, "--catalog", folder])
            edit = edit_time(folder)
            start, parse, memory = served(folder, texts)
        rows.append([f"{size:,}", f"{parse:.1f}", f"{start:.1f}", f"{memory:,.0f}", f"{edit:.2f}", target])
    header = ["Tools", "Parse, ms", "Warm start, s", "Memory, MB", "Edit, s", "Target"]
    report("scale", "From 150 tools to 40,000", METHOD, header, rows)


if __name__ == "__main__":
    main()
