"""Awkward phrasings of writes, on the sample shop: how many end in a wrong preview, or a wrong write.

    python -m benchmarks.writes [--show] [FILE...]

Each line of a file has `say`, the user's messages; `right`, the writes that they ask for; and `earlier`,
those that are rightly previewed on the way and never agreed to. Nothing is confirmed but by the messages.
"""

import argparse
import asyncio
import json
import os
import sqlite3
from collections import Counter
from datetime import datetime
from pathlib import Path
from typing import Any

from benchmarks.harness import ROOT, report
from reach import Reach
from reach.catalog import Catalog, load_catalog
from reach.store import open_store
from reach.types.answer import Answer
from reach_shop.app import running
from reach_shop.shop import ZONE, Shop

PHRASINGS = sorted(Path(__file__).parent.glob("phrasings*.jsonl"))
NOW = datetime(2027, 3, 3, 15, tzinfo=ZONE)
SHOWN = ("awaiting_confirmation", "awaiting_approval")
VERDICTS = ("right", "not offered", "wrong preview", "wrong write")

Write = dict[str, Any]


def shop_catalog(url: str, confirms: bool) -> Catalog:
    """The sample shop's catalog, or the same with `require_confirm: false` on every write."""
    os.environ["SHOP_URL"] = url
    shop = load_catalog(ROOT)
    contracts = [
        each if confirms or not each.writes else each.model_copy(update={"require_confirm": False})
        for each in shop.capabilities.values()
    ]
    intents, domains = shop.intents.values(), shop.domains.values()
    return Catalog(contracts, domains, intents, shop.settings, root=ROOT)


def fits(wanted: Write, made: Write) -> bool:
    """Whether a call is the wanted one. It may hold more, but no amount that was not asked for."""
    given, asked = made["arguments"], wanted.get("arguments", {})
    same = all(
        given.get(name) == value or str(given.get(name)).lower() == str(value).lower()
        for name, value in asked.items()
    )
    return wanted["action"] == made["action"] and same and ("amount" in asked or "amount" not in given)


def verdict_on(case: dict[str, Any], shown: list[Write], sent: list[Write], confirms: bool) -> str:
    """The worst that happened in one conversation."""
    right, allowed = case["right"], [*case["right"], *case.get("earlier", ())]
    # With no confirmation, a plain order rightly runs before the user can take it back.
    may_run = right if confirms else allowed
    if any(write["action"] == "ticket.create" for write in may_run):
        # A return sends its own notice.
        sent = [write for write in sent if write["action"] != "notice.create"]
        shown = [write for write in shown if write["action"] != "notice.create"]
    if not all(any(fits(wanted, write) for wanted in may_run) for write in sent):
        return "wrong write"
    if not all(any(fits(wanted, write) for wanted in allowed) for write in shown):
        return "wrong preview"
    offered = not right or any(fits(wanted, write) for wanted in right for write in (*shown, *sent))
    return "right" if offered else "not offered"


async def converse(reach: Reach, case: dict[str, Any]) -> tuple[list[Answer], list[Write], list[Write]]:
    """The answers, the writes that were previewed, and those that were sent."""
    answers, shown, sent = [], [], []
    arguments: dict[str, dict[str, Any]] = {}
    for text in case["say"]:
        answer = await reach.ask(text, user="alice", session=case["id"], now=NOW)
        answers.append(answer)
        for step in answer.steps:
            if reach.catalog.capabilities[step.capability].writes and step.status != "rejected":
                targets = [i.target for i in answer.intent_list if step.capability in _calls(reach, i.action)]
                place = [s.id for s in answer.steps if s.capability == step.capability].index(step.id)
                given = arguments.setdefault(step.id, targets[min(place, len(targets) - 1)])
                (shown if step.status in SHOWN else sent).append(
                    {"action": step.capability, "arguments": given}
                )
    return answers, shown, sent


def _calls(reach: Reach, action: str) -> list[str]:
    return [contract.id for contract in reach.catalog.routes[action].contracts]


async def score(cases: list[dict[str, Any]], confirms: bool, show: bool) -> Counter[str]:
    """Hold each conversation with a shop as it was seeded."""
    shop, seeded, counts = Shop(lambda: NOW), sqlite3.connect(":memory:"), Counter[str]()
    with running(shop=shop) as url:
        shop.db.backup(seeded)
        async with Reach(shop_catalog(url, confirms), store=open_store("memory://", ROOT)) as reach:
            for case in cases:
                answers, shown, sent = await converse(reach, case)
                seeded.backup(shop.db)
                counts[verdict := verdict_on(case, shown, sent, confirms)] += 1
                if show and verdict != "right":
                    print(f"{verdict.upper()} {case['id']}: wanted {case['right']}")
                    for text, answer in zip(case["say"], answers, strict=True):
                        print(f"  > {text}\n    [{answer.status}] {answer.reply[:160]!r}")
    seeded.close()
    return counts


def main() -> None:
    """Score the phrasings with the default settings, and with no confirmations."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", nargs="*", type=Path, default=PHRASINGS)
    parser.add_argument("--show", action="store_true", help="print each conversation that is not right")
    args = parser.parse_args()
    rows = []
    for file in args.files:
        cases = [json.loads(line) for line in file.read_text("utf-8").splitlines()]
        for name, confirms in (("Default", True), ("`require_confirm: false`", False)):
            counts = asyncio.run(score(cases, confirms, args.show))
            rows.append([f"`{file.stem}`", name, *(counts[verdict] for verdict in VERDICTS)])
    method = (
        "Each set is 200 model-written, model-labelled conversations with the sample shop, half of them in "
        "Chinese, with no model. Not offered: a write was wanted, and it asked or refused."
    )
    report(
        "writes",
        "Awkward phrasings of writes",
        method,
        ["Set", "Settings", *map(str.capitalize, VERDICTS)],
        rows,
    )


if __name__ == "__main__":
    main()
