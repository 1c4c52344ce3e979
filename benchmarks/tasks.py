"""What a question about resources costs, and whether a large one holds up other requests."""

import asyncio
import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from typing import Literal

import httpx
import uvicorn
from fastapi import FastAPI, Response
from pydantic import BaseModel

from benchmarks.harness import REACH, report
from reach import Reach
from reach.engine.session.lock import unlocked
from reach.engine.turn.task_reads import TaskReads
from reach.types.task import Task
from tests.support import free_port, listening

QUESTIONS = {
    "A name and a count": "how many open tickets does Customer 7 have?",
    "Groups through a reference": "total cost of the tickets per customer",
    "The top three": "the 3 most expensive open tickets",
}
METHOD = (
    "A help desk in another process gives all its tickets in one reply, and is imported and not edited. Each "
    "question goes to `Reach.ask` with no model, in a new session. Times are this process's CPU, the median "
    "of 5 after one to warm up. The whole ask includes receiving and parsing the rows; the query is its "
    "task's, run over rows that have been read. The stall is the most CPU that the event loop's thread spent "
    "without letting another task run."
)


class Customer(BaseModel):
    id: int
    name: str


class Ticket(BaseModel):
    id: int
    title: str
    status: Literal["open", "closed"]
    customer_id: int
    cost: float


def serve(port: int, count: int) -> None:
    app = FastAPI()
    rows = [
        {
            "id": n,
            "title": f"Repair {n}",
            "status": ("open", "closed")[n % 2],
            "customer_id": n % 21,
            "cost": n % 997,
        }
        for n in range(count)
    ]
    body = json.dumps(rows)

    @app.get("/customers", operation_id="listCustomers")
    def customers() -> list[Customer]:
        return [Customer(id=n, name=f"Customer {n}") for n in range(21)]

    @app.get("/tickets", operation_id="listTickets", response_model=list[Ticket])
    def tickets() -> Response:
        return Response(body, media_type="application/json")

    uvicorn.run(app, port=port, log_level="error")


async def timed(reach: Reach, text: str) -> tuple[float, float, float]:
    """One ask's CPU, its query's, and its longest stall, in milliseconds."""
    started, stall = time.process_time(), 0.0
    ask = asyncio.create_task(reach.ask(text))
    while not ask.done():
        before = time.thread_time()
        await asyncio.sleep(0.002)
        stall = max(stall, time.thread_time() - before)
    if ask.result().status != "succeeded":
        raise SystemExit(ask.result().reply)
    spent = time.process_time() - started
    return spent * 1000, await query_s(reach, ask.result().plan[0].task) * 1000, stall * 1000


async def query_s(reach: Reach, task: Task) -> float:
    """The CPU time of a task's query, once its tables have been read."""
    ctx = reach.context()
    tables = TaskReads.of(unlocked(await reach.start(), ctx), ctx).tables
    for resource in tables.schema.resources:
        await tables.rows(resource)
    started = time.process_time()
    await tables.select(task.resource, task.query)
    return time.process_time() - started


async def measure(folder: str) -> list[list[tuple[float, float, float]]]:
    async with Reach.load(folder) as reach:
        return [[await timed(reach, text) for _ in range(6)][1:] for text in QUESTIONS.values()]


def main() -> None:
    rows = []
    for count in (100, 10_000, 100_000):
        port = free_port()
        url = f"http://127.0.0.1:{port}"
        command = [sys.executable, "-m", "benchmarks.tasks", port, count]
        with listening(command, port), tempfile.TemporaryDirectory() as folder:
            document = Path(folder, "api.json")
            document.write_bytes(httpx.get(f"{url}/openapi.json").content)
            options = ["--catalog", folder, "--name", "desk", "--url", url]
            subprocess.check_output([REACH, "import", "openapi", document, *options])
            for name, runs in zip(QUESTIONS, asyncio.run(measure(folder)), strict=True):
                rows.append(
                    [name, f"{count:,}", *(round(median(column)) for column in zip(*runs, strict=True))]
                )
    report(
        "tasks",
        "Questions over rows",
        METHOD,
        ["Question", "Rows", "Whole ask, ms", "Query, ms", "Stall, ms"],
        rows,
    )


if __name__ == "__main__":
    serve(*map(int, sys.argv[1:])) if sys.argv[1:] else main()
