"""Play a world, and label every reading of its requests by what the job wanted."""

import asyncio
import json
import re
import tempfile
from dataclasses import dataclass, field
from pathlib import Path
from unittest.mock import patch
from urllib.parse import unquote, urlsplit

from benchmarks.fit_doubt.playing import Played, play_world
from reach.adapters.base import Outgoing
from reach.adapters.http.request import build
from reach.adapters.http.spec import HttpSpec
from reach.engine.turn import task_parsing
from reach.errors import ReachError
from reach.parse.rereading.calibration import Summary, summaries_of
from reach.parse.rereading.candidates import Candidate, candidates_for
from reach.parse.rereading.network import Inputs, inputs_of
from reach.parse.rereading.verdict import is_worth_a_look, reader_of
from reach.parse.rereading.word_features import Wording
from reach.parse.tasks import confidence
from reach.reply import Phrasebook
from reach.reply.cells import Cells
from reach.reply.listings import word_result
from reach.reply.writes import row_in_words
from reach.text import language_of
from reach.types.request import RequestContext

from score_jobs import LONGEST_REPLY, is_write  # isort: skip

# A candidate that passes the job's test, though the rules' right answer is another, may do so by chance.
RIGHT, WRONG, UNKNOWN = 1, 0, -1


@dataclass
class Sample:
    """One request, or one of its tasks, with all its candidates."""

    text: str
    is_a_part: bool
    inputs: Inputs
    summaries: list[Summary]
    states: list[str]
    # What each would say or send.
    outputs: list[str | list[dict]]
    labels: list[int] = field(default_factory=list)


def _sent(candidate: Candidate, base: str) -> list[dict]:
    """An order's calls, as a world records them."""
    task, tables = candidate.reading.task, candidate.reading.frame.tables
    contract = tables.catalog.capabilities[tables.schema.verb(task.resource, task.verb).capability]
    spec = HttpSpec.model_validate(contract.adapter.model_dump(exclude_unset=True))
    writes = []
    for arguments in candidate.trial.calls:
        call = Outgoing(
            "", contract, spec, dict(arguments), RequestContext(), 1, Path(), url=f"http://w{base}"
        )
        request = build(call)
        body = request.body if isinstance(request.body, dict) else {"body": request.body}
        given = {unquote(name): unquote(value) for name, value in request.query} | body
        writes.append(
            {"method": request.method, "path": unquote(urlsplit(request.address).path), "with": given}
        )
    return writes


async def _output(candidate: Candidate, cells: Cells, base: str) -> str | list[dict]:
    task, trial = candidate.reading.task, candidate.trial
    try:
        if trial.state == "ready":
            return _sent(candidate, base)
        if trial.state == "answered":
            found = await cells.tables.select(task.resource, task.query)
            return (await word_result(cells, task.resource, task.query, found)).text
        if trial.state == "several" and trial.effect[1] == task.resource:
            await cells.prepare(task.resource, trial.rows, cells.shown_fields(task.resource))
            return "\n".join(row_in_words(cells, task.resource, row, ()) for row in trial.rows)
    except ReachError:
        pass
    return ""


async def _sample(reader, chosen, try_task, base: str, *, is_a_part: bool) -> Sample | None:
    if not (candidates := await candidates_for(reader, chosen, try_task)):
        return None
    wording, text = Wording(reader), reader.linked.text.raw
    inputs, summaries = inputs_of(wording, candidates), summaries_of(candidates, has_a_choice=bool(chosen))
    cells, outputs = Cells(reader.tables, Phrasebook(reader.tables.catalog, language_of(text))), {}
    for each in candidates:
        if each.trial.effect not in outputs:
            outputs[each.trial.effect] = await _output(each, cells, base)
    return Sample(
        text,
        is_a_part,
        inputs,
        summaries,
        [each.trial.state for each in candidates],
        [outputs[each.trial.effect] for each in candidates],
    )


def _passes(sample: Sample, job: dict, state: str, output: str | list[dict]) -> bool:
    if state == "ready":
        missing = list(job.get("writes", []))
        for write in output:
            if (wanted := next((each for each in missing if is_write(each, write)), None)) is None:
                return False
            missing.remove(wanted)
        asks_too = job["kind"] == "chain" and "has" in job
        return bool(output) and (sample.is_a_part or not (missing or asks_too))
    is_its_kind = {
        "several": job.get("expect") == "ask",
        "answered": not {"writes", "expect", "ends"} & job.keys(),
    }
    return (
        sample.text == job["say"][-1]
        and not sample.is_a_part
        and is_its_kind.get(state, False)
        and all(re.search(pattern, output, re.IGNORECASE) for pattern in job.get("has", []))
        and not any(re.search(pattern, output, re.IGNORECASE) for pattern in job.get("lacks", []))
        and len(output) <= job.get("longest", LONGEST_REPLY)
    )


def _label(sample: Sample, played: Played, *, was_split: bool) -> None:
    """It is left without labels if the job does not tell which reading is right."""
    is_last = sample.text == played.job["say"][-1]
    passes = [_passes(sample, played.job, *each) for each in zip(sample.states, sample.outputs, strict=True)]
    first, state = sample.summaries[0], sample.states[0]
    was_right = played.outcome == "right" and played.job.get("expect") != "refuse"
    is_moot = state in ("failed", "no_rows") or (state == "several" and not is_last and any(passes))
    if was_right and first.is_chosen and first.is_clean and not is_moot:
        alike = (each.effect == first.effect for each in sample.summaries)
        sample.labels = [
            RIGHT if same else UNKNOWN if ok else WRONG for same, ok in zip(alike, passes, strict=True)
        ]
    elif was_right and was_split:
        sample.labels = [UNKNOWN if ok else WRONG for ok in passes]
    elif any(passes) or (is_last and (not sample.is_a_part or state == "ready")):
        sample.labels = list(map(int, passes))


async def _play(world: Path, folder: Path, *, taught: bool) -> list[Sample]:
    base, taken, samples = json.loads((world / "world.json").read_bytes()).get("base", ""), [], []

    async def take(whole, chosen, try_task):
        """In place of the second look, so that the conversation goes as the rules alone have it."""
        if is_worth_a_look(whole, chosen):
            is_split = len(chosen) > 1
            only = None if is_split or not chosen else chosen[0]
            taken.append((await _sample(whole, only, try_task, base, is_a_part=False), is_split))
            for part in chosen if is_split else ():
                taken.append(
                    (await _sample(reader_of(whole, part), part, try_task, base, is_a_part=True), False)
                )
        return chosen

    with patch.object(task_parsing, "reread", take), patch.object(confidence, "LEAST_CONFIDENCE", 0):
        async for played in play_world(world, folder, taught=taught):
            for sample, was_split in taken:
                if sample and sample.text in played.job["say"]:
                    _label(sample, played, was_split=was_split)
                    sample.outputs = []
                    samples += [sample] if sample.labels else []
            taken.clear()
    return samples


def samples_of(world: Path) -> list[Sample]:
    """Half of the worlds are played with their examples."""
    taught = (world / "examples.json").exists() and sum(world.name.encode()) % 2 == 1
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(_play(world, Path(folder), taught=taught))
