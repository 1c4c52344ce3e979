"""How a session's context grows over 2,000 turns with the sample shop."""

import asyncio
import os
from itertools import cycle

from benchmarks.harness import ROOT, report
from reach import Reach
from reach.catalog import load_catalog
from reach.store import open_store
from reach_shop import CUSTOMERS
from reach_shop.app import running

CONSTRAINT = "Never leave a parcel with my neighbours."
REQUESTS = (
    "Where are the shoes that I returned last week?",
    "Show my orders",
    "帮我查一下华东仓还有多少台A型电机",
    "How was the load on prod-api-01 this week?",
    "What is your return policy?",
    "Show my invoices",
    "thanks",
)
MARKS = (5, 20, 200, 2000)


async def sizes():
    """After each turn: the tokens that are not required, and whether the constraint is still there."""
    found, who = [], {"user": CUSTOMERS[0], "session": "long"}
    async with Reach(load_catalog(ROOT), store=open_store("memory://", ROOT)) as reach:
        requests = cycle(REQUESTS)
        for turn in range(max(MARKS)):
            await reach.ask(
                next(requests) if turn else CONSTRAINT, context="optional" if turn else "required", **who
            )
            items = (await reach.session_context(**who))["items"]
            tokens = sum(item["tokens"] for item in items if item["tag"] != "required")
            found.append((tokens, any(item["text"] == CONSTRAINT for item in items)))
    return found


def main():
    with running() as url:
        os.environ["SHOP_URL"] = url
        found = asyncio.run(sizes())
    tokens = [size for size, _ in found]
    rows = [
        [
            f"{turn:,}",
            tokens[turn - 1],
            f"{tokens[turn - 1] / tokens[4]:.2f}",
            "at most 2" if turn == 200 else "",
            max(tokens[:turn]),
            "yes" if found[turn - 1][1] else "NO",
        ]
        for turn in MARKS
    ]
    method = (
        "One session with the shop: a constraint marked required, then "
        f"{len(REQUESTS)} requests in rotation. Tokens are estimated, and leave out required items. The size "
        "follows the last five turns and results, so it rises and falls with the latest results."
    )
    header = ["After turn", "Tokens", "Times turn 5", "Target", "Largest so far", "Turn 1's constraint kept"]
    report("context", "A session's context", method, header, rows)


if __name__ == "__main__":
    main()
