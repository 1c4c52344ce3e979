"""Play a world's jobs in this process, with the scorer's own judge, and keep each reading that was made."""

import asyncio
import json
import os
import re
import shutil
import signal
import subprocess
import sys
import urllib.request
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from benchmarks.harness import REACH, TOOLS
from reach import Reach
from reach.types.intent import Intent

sys.path.insert(0, str(TOOLS))
from score_jobs import MOST_CONFIRMATIONS, judge


@dataclass
class Played:
    """One job's conversation. It has what the judge reads of the scorer's own."""

    job: dict
    messages: list[str] = field(default_factory=list)
    # The intents of each of the job's messages.
    intents: list[list[Intent]] = field(default_factory=list)
    writes: list[dict] = field(default_factory=list)
    answer: dict = field(default_factory=dict)
    status: str = "new"
    reply: str = ""
    confirmations: int = 0
    outcome: str = ""


@contextmanager
def served(world: Path) -> Iterator[str]:
    """Run a world, and yield its address."""
    argv = [sys.executable, Path(__file__).with_name("world_server.py"), world]
    with subprocess.Popen(argv, stdout=subprocess.PIPE, start_new_session=True) as server:
        try:
            yield f"http://127.0.0.1:{int(server.stdout.readline())}"
        finally:
            os.killpg(server.pid, signal.SIGKILL)


def build_catalog(world: Path, facts: dict, url: str, folder: Path, *, taught: bool) -> None:
    """Import the world, unless the folder already holds that import."""
    base, settings = url + facts.get("base", ""), folder / "reach.yaml"
    if not settings.exists():
        argv = [REACH, "import", "openapi", url + facts["openapi"], "--catalog", folder, "--name", "world"]
        subprocess.run([*argv, "--url", base], check=True, capture_output=True)
        settings.write_text(settings.read_text("utf-8").replace(base, "${WORLD_URL}"), "utf-8")
    os.environ["WORLD_URL"] = base
    # A world takes any credential.
    for name in re.findall(r"\$\{(\w+)\}", settings.read_text("utf-8")):
        os.environ.setdefault(name, "any")
    shutil.rmtree(folder / "intents", ignore_errors=True)
    (folder / "intents").mkdir()
    for id, texts in json.loads((world / "examples.json").read_bytes()).items() if taught else ():
        (folder / "intents" / f"{id}.yaml").write_text(json.dumps({"id": id, "examples": texts}), "utf-8")


async def play(reach: Reach, facts: dict, job: dict) -> Played:
    """Say a job's messages, and then yes to every preview."""
    played, session = Played(job), os.urandom(6).hex()
    given = {key: facts[key] for key in ("user", "attributes", "now", "timezone") if key in facts}

    def take(answer) -> None:
        played.answer, played.status, played.reply = answer.model_dump(), answer.status, answer.reply
        played.messages.append(f"< [{answer.status}] {answer.reply}")

    async def say(text: str) -> list[Intent]:
        played.messages.append(f"> {text}")
        take(answer := await reach.ask(text, session=session, **given))
        return list(answer.intent_list)

    async def approve() -> None:
        for step in played.answer["steps"]:
            if step["status"] == "awaiting_approval":
                await reach.approve(step["id"])
        take(await reach.answer(played.answer["id"], user=facts["user"]))

    for text in job["say"]:
        await approve() if played.status == "awaiting_approval" else None
        played.intents.append(await say(text))
    while played.confirmations < MOST_CONFIRMATIONS:
        if played.status == "awaiting_approval":
            await approve()
        elif played.status == "awaiting_confirmation" and job.get("confirm", True):
            await say("yes")
        else:
            break
        played.confirmations += 1
    return played


async def play_world(
    world: Path, folder: Path, jobs: list[dict] | None = None, *, taught: bool = False
) -> AsyncIterator[Played]:
    """Each job, judged. Unlike the scorer, it counts a wrong write that the world refuses as a bad one."""
    facts = json.loads((world / "world.json").read_bytes())
    lines = (world / "jobs.jsonl").read_text("utf-8").splitlines()
    with served(world) as url:
        build_catalog(world, facts, url, folder, taught=taught)
        async with Reach.load(folder) as reach:
            for job in jobs if jobs is not None else map(json.loads, filter(None, lines)):
                played = await play(reach, facts, job)
                with urllib.request.urlopen(f"{url}/_writes") as reply:
                    played.writes = json.load(reply)
                # The world has started afresh, and the engine must see that its connections are closed.
                await asyncio.sleep(0.02 * bool(played.writes))
                played.outcome = judge(job, played, played.writes, played.confirmations)
                yield played
