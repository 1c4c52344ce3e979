"""How quickly the commands start on the sample shop, and how much memory its server takes."""

import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import httpx
import psutil

from benchmarks.harness import REACH, ROOT, command_s, process_cpu_s, report
from tests.support import free_port, listening

RUNS = 7
REQUEST = "How was the load on prod-api-01 this week?"


def seconds(argv, env):
    """The median, after one run that warms the caches."""
    times = [command_s(*argv, env=env) for _ in range(RUNS + 1)]
    return statistics.median(times[1:])


def imports_litellm(argv, env):
    run = subprocess.run(
        [REACH, *argv], env=env | {"PYTHONPROFILEIMPORTTIME": "1"}, check=True, capture_output=True, text=True
    )
    return any(line.endswith(" litellm") for line in run.stderr.splitlines())


def serve(catalog, env):
    """Return its CPU time until it answers, and its MB after asks alone and after every door's use."""
    port = free_port()
    with (
        listening([REACH, "serve", "--catalog", catalog, "--port", port], port, env=env) as process,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60) as http,
    ):
        http.get("/healthz").raise_for_status()
        ready, memory = process_cpu_s(process.pid), psutil.Process(process.pid).memory_info
        for _ in range(100):
            answer = http.post("/v1/ask", json={"text": REQUEST, "user": "alice"}).json()
            assert answer["status"] == "succeeded", answer
        after_asks = memory().rss / 1e6
        chat = {"model": "reach", "messages": [{"role": "user", "content": REQUEST}]}
        message = {"messageId": "m1", "role": "ROLE_USER", "parts": [{"text": REQUEST}]}
        rpc = {"jsonrpc": "2.0", "id": 1}
        headers = {"Accept": "application/json, text/event-stream", "A2A-Version": "1.0"}
        for path, body in (
            ("/v1/chat/completions", chat),
            ("/mcp", rpc | {"method": "tools/list"}),
            ("/a2a", rpc | {"method": "SendMessage", "params": {"message": message}}),
        ):
            assert "error" not in http.post(path, json=body, headers=headers).raise_for_status().json(), path
        return ready, after_asks, memory().rss / 1e6


def main():
    port = free_port()
    env = os.environ | {"SHOP_URL": f"http://127.0.0.1:{port}"}
    with (
        tempfile.TemporaryDirectory() as catalog,
        listening([sys.executable, "-m", "reach_shop", "--port", port], port),
    ):
        for name in ("capabilities", "domains", "intents"):
            shutil.copytree(ROOT / name, Path(catalog, name))
        shutil.copy(ROOT / "reach.yaml", catalog)
        ask = ["ask", REQUEST, "--user", "alice", "--catalog", catalog]
        rows = [
            ["`reach --help`", f"{seconds(['--help'], env):.2f} s", "under 0.3 s"],
            ["A warm `reach ask`", f"{seconds(ask, env):.2f} s", "under 1.5 s"],
            ["`reach ask` imports litellm", "yes" if imports_litellm(ask, env) else "no", "no"],
        ]
        ready, after_asks, after_doors = serve(catalog, env)
    rows += [
        ["A warm `reach serve`, until it answers", f"{ready:.2f} s", ""],
        ["The server after 100 asks", f"{after_asks:.0f} MB", "under 300 MB"],
        ["The server once chat, MCP and A2A have been used too", f"{after_doors:.0f} MB", "under 300 MB"],
    ]
    method = (
        "The sample shop with the default encoder and no model. Times are the CPU of the whole process: "
        f"for commands, the median of {RUNS} runs after one to warm the caches. "
        "Memory is the resident set of one worker."
    )
    report("startup", "Start-up and memory", method, ["What", "Measured", "Target"], rows)


if __name__ == "__main__":
    main()
