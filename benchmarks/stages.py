"""Stage 1 alone, two stages, and one call with the whole catalog, on a real 1.7B model.

Needs `.ci/local-model 1.7b`. The first run takes about half an hour of one core.
"""

import asyncio
import json
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from statistics import mean

from benchmarks.fit_routing.sets import public
from benchmarks.harness import DATA, TOOLS, report
from benchmarks.stages_model import MeteredModel
from benchmarks.stages_single import prompt_for, single_call
from reach import Reach
from reach.assist.evidence import Evidence
from reach.assist.grounding import Grounds, grounded
from reach.assist.output import BadOutput
from reach.assist.prompts import calls_prompt
from reach.catalog import Catalog, Settings

sys.path.insert(0, str(TOOLS))
from score_routing import NOW, canonical

SET, REQUESTS = "sgd", 100
TODAY = datetime.fromisoformat(NOW)
# The model may be starved of CPU here, so deadlines are lifted. It is small, so it is not trusted.
SETTINGS = {
    "store": "memory://",
    "models": {"timeout_ms": 10**8, "trusted": False},
    "limits": {"deadline_ms": 10**8},
}


@dataclass
class Outcome:
    calls: list
    acted: bool
    spent: list
    own_cpu_s: float = 0.0


def is_right(calls, case):
    [expected] = case["expect"]
    if [name for name, _ in calls] != [expected["tool"]]:
        return False
    wanted, given = canonical(expected["arguments"]), canonical(calls[0][1])
    return all(given.get(name, "") in wanted.get(name, ()) for name in {*wanted, *given})


async def parsed(catalog, cases, model=None):
    outcomes = []
    async with Reach(catalog, model=model) as reach:
        for case in cases:
            spent = []
            if model:
                model.spent = spent
            started = time.process_time()
            parse = await reach.parse(case["text"], now=NOW)
            calls = [(intent.action, intent.target) for intent in parse.intent_list]
            # With a model, this process's share is too small to count and includes importing litellm.
            own_cpu_s = 0 if spent else time.process_time() - started
            outcomes.append(Outcome(calls, parse.decision == "act", spent, own_cpu_s))
    return outcomes


async def called_once(catalog, cases, model):
    outcomes = []
    for case in cases:
        model.spent = []
        calls = await single_call(model, case["text"], catalog, TODAY)
        outcomes.append(Outcome(calls, bool(calls), model.spent))
    return outcomes


def checked(outcome, case, catalog):
    """The single call's reply, less the arguments that stage 2's checks would not let through."""
    said, calls = Evidence(case["text"], TODAY), []
    for name, arguments in outcome.calls:
        with suppress(KeyError, BadOutput):
            route = catalog.routes[name]
            known = {key: value for key, value in arguments.items() if key in route.params["properties"]}
            calls.append((name, grounded(route, known, Grounds(said, said))))
    return Outcome(calls, bool(calls), outcome.spent)


def row(name, outcomes, cases, cold_s=0.0):
    right = [is_right(outcome.calls, case) for outcome, case in zip(outcomes, cases, strict=True)]
    tool = [[n for n, _ in o.calls] == [c["expect"][0]["tool"]] for o, c in zip(outcomes, cases, strict=True)]
    replies = [reply for outcome in outcomes for reply in outcome.spent]
    seconds = (sum(r["cpu_s"] for r in replies) + sum(o.own_cpu_s for o in outcomes)) / len(cases)
    tokens = [
        sum(r["completion"][kind] for r in replies) / len(cases) for kind in ("input_tokens", "output_tokens")
    ]
    acted = [is_ok for is_ok, outcome in zip(right, outcomes, strict=True) if outcome.acted]
    return [
        name,
        f"{mean(right):.0%}",
        f"{mean(tool):.0%}",
        f"{sum(acted)} / {len(acted) - sum(acted)} / {len(cases) - len(acted)}",
        f"{seconds:.3g}",
        f"{seconds + cold_s * len(replies) / len(cases):.3g}",
        "{:,.0f} + {:.0f}".format(*tokens),
        f"{mean(bool(outcome.spent) for outcome in outcomes):.0%}",
    ]


def catalog_and_cases():
    bare = public(SET).catalog()
    catalog = Catalog(bare.contracts, (), bare.intents.values(), Settings(**SETTINGS))
    examples = {text for route in catalog.routes.values() for text in route.examples}
    cases = map(json.loads, (DATA / SET / "dev.jsonl").read_text("utf-8").splitlines())
    return catalog, [case for case in cases if case["text"] not in examples]


async def main():
    catalog, cases = catalog_and_cases()
    cases = cases[:REQUESTS]
    whole_catalog, rules = prompt_for("Hello", catalog, TODAY).messages, calls_prompt([], "Hello")
    with MeteredModel() as model:
        model.share_start_with(whole_catalog)
        once = await called_once(catalog, cases, model)
        model.share_start_with(rules)
        both = await parsed(catalog, cases, model)
    once_checked = [checked(outcome, case, catalog) for outcome, case in zip(once, cases, strict=True)]
    rows = [
        row("Stage 1 alone", await parsed(catalog, cases), cases),
        row("Two stages", both, cases, model.cold_cpu_s(rules)),
        row("One call, whole catalog", once, cases, model.cold_cpu_s(whole_catalog)),
        row("One call, then our argument checks", once_checked, cases, model.cold_cpu_s(whole_catalog)),
        [
            "Target for two stages",
            "one call + 10 points; at least stage 1",
            "",
            "",
            "half of one call",
            "",
            "",
            "",
        ],
    ]
    method = (
        f"The first {REQUESTS} requests of `{SET}` that are not among its "
        f"{len(catalog.routes)} tools' examples, on {model.name} (Q4_0, llama-cpp-python, one thread, "
        "temperature 0). Stage 2 was developed on other requests of this set, but the weight of the "
        "model's agreement was lowered after a first run on these; stage 1's confidence was fitted on "
        "several sets, this among them. A whole call has the right tool, every expected argument and no "
        "other; where the decision is to ask, the best guess is scored. The single call uses the model's "
        "own tool-call tags and gets every tool's description and arguments, but no examples. Time is the "
        "mean CPU seconds a request, the model server's included. The server's prompt cache is on and warm "
        "for both: it holds the whole catalog for the single call, and only the fixed instructions for "
        "stage 2. The no-cache column is derived: it adds the measured cost of reading that prefix to each "
        f"call. Replies are kept by prompt, so a rerun asks only what has changed. With {REQUESTS} "
        "requests, a few points are within noise."
    )
    header = ["Parser", "Whole call", "Right tool", "Acted rightly / wrongly / did not act", "CPU s"]
    header += ["CPU s, no cache", "Tokens in + out", "Reached the model"]
    report("stages", "Two stages against one call", method, header, rows)


if __name__ == "__main__":
    asyncio.run(main())
