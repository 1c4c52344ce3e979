"""How well stage 1 reads arguments, what that costs, and that its stance rules leave routing alone."""

import json
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from statistics import mean

from benchmarks.fit_routing.sets import public
from benchmarks.harness import DATA, TOOLS, report
from reach.catalog import Catalog, Settings
from reach.limits import MAX_TEXT_CHARS
from reach.models.encoder import load_encoder
from reach.parse import find_arguments, find_time_range, parse_request
from reach.parse.route import Routing, route
from reach.retrieve import Index
from reach.types.intent import Parse

sys.path.insert(0, str(TOOLS))
from score_routing import CASES, NOW, tally

TODAY = datetime.fromisoformat(NOW)
WITH_ARGUMENTS = {
    "sgd": ".92 / .45",
    "crosswoz": ".92 / .45",
    "bfcl": ".92 / .30",
    "acebench_zh": "",
    "seal_tools": "",
}
WITHOUT = ("clinc150", "banking77", "toole", "mixsnips")
HOSTILE = (
    "1",
    "1,",
    "1 ",
    "a-",
    "'",
    "March 1 to ",
    "OD10000001 and ",
    "from A to B ",
    "一",
    "上周",
    "is ",
    "3:",
)
EVERY_KIND = {
    "order_no": {"type": "string", "pattern": "^(OD|[a-z]+)+[0-9]{8}$"},
    "amount": {"type": "number"},
    "start_date": {"type": "string", "format": "date"},
    "end_date": {"type": "string", "format": "date"},
    "status": {"enum": ["open", "closed"]},
    "urgent": {"type": "boolean"},
    **{
        name: {"type": "string"}
        for name in ("customer_id", "origin", "destination", "product", "reason", "title")
    },
}


def parsed(name: str) -> Iterator[tuple[dict, Routing, Parse, float]]:
    """Each case, its routing alone, its whole parse, and the CPU seconds that the parse added."""
    catalog: Catalog = public(name).catalog()
    chinese = name.endswith(("_zh", "crosswoz"))
    index = Index.build(
        catalog, load_encoder(Settings(encoder="multilingual" if chinese else "english"), catalog.root)
    )
    for line in (DATA / name / "dev.jsonl").read_text("utf-8").splitlines()[:CASES]:
        case = json.loads(line)
        if case["expect"] or "offered" not in case:
            # The first routing leaves the text's ranking in the index's cache.
            routing = route(case["text"], catalog, index)
            started = time.thread_time()
            route(case["text"], catalog, index)
            routed = time.thread_time()
            parse = parse_request(case["text"], catalog, index, TODAY)
            yield case, routing, parse, time.thread_time() - routed - (routed - started)


def scored(pairs: list[tuple[dict, dict]]) -> dict[str, float]:
    marks: dict[str, list] = defaultdict(list)
    for case, reply in pairs:
        tally(case, [], reply, marks)
    return {name: mean(marks[name]) for name in ("arg_p", "arg_r", "exact", "acted") if marks[name]}


def as_reply(routing: Routing) -> dict:
    clauses = () if routing.decision == "out_of_scope" else routing.clauses
    intents = [{"action": c.action, "confidence": c.confidence, "target": {}} for c in clauses]
    return {"decision": routing.decision, "intent_list": intents}


def hostile_ms(length: int) -> float:
    def cost(text: str) -> float:
        started = time.thread_time()
        find_arguments(text, {"properties": EVERY_KIND}, TODAY)
        find_time_range(text, TODAY)
        return time.thread_time() - started

    # The better of two runs, since the first compiles the rules that it meets.
    return max(min(map(cost, [(piece * length)[:length]] * 2)) for piece in HOSTILE) * 1e3


def main() -> None:
    arguments, negated = [], []
    for name in (*WITH_ARGUMENTS, *WITHOUT):
        results = list(parsed(name))
        whole = [(case, parse.model_dump()) for case, _, parse, _ in results]
        alone, both = scored([(case, as_reply(routing)) for case, routing, _, _ in results]), scored(whole)
        added_ms = mean(cost for *_, cost in results) * 1e3
        negated.append(
            [name, *(f"{alone[k]:.3f} → {both[k]:.3f}" for k in ("exact", "acted")), f"{added_ms:.2f}"]
        )
        if name in WITH_ARGUMENTS:
            parts = (scored(whole[0::2]), scored(whole[1::2]), both)
            arguments.append(
                [name, *(f"{s['arg_p']:.3f} / {s['arg_r']:.3f}" for s in parts), WITH_ARGUMENTS[name]]
            )
    report(
        "arguments",
        "Arguments found by stage 1 (precision / recall)",
        f"The first {CASES:,} cases of each dev file, parsed in process with "
        "default settings and no language model, and counted as `score_routing.py` counts them (single-call "
        "cases whose action is right). **Half in-sample:** the rules were written against the errors of "
        "every second case; the other half's cases were not read.",
        ["Set", "Half worked on", "Other half", "All", "Target"],
        arguments,
    )
    short, long = hostile_ms(MAX_TEXT_CHARS // 10), hostile_ms(MAX_TEXT_CHARS)
    report(
        "whole_parse",
        "What the rest of the parse does to routing",
        "Routing alone → the whole parse (negation, questions, small talk), on the same cases. The last "
        "column is the mean CPU time that arguments, times and negation add to a request, first uses of each "
        f"rule and schema included. On the worst of {len(HOSTILE)} repeated hostile strings, a schema of "
        f"{len(EVERY_KIND)} arguments takes {short:.0f} ms at {MAX_TEXT_CHARS // 10} characters and "
        f"{long:.0f} ms at {MAX_TEXT_CHARS:,}.",
        ["Set", "Exact", "Acted", "Added ms"],
        negated,
    )


if __name__ == "__main__":
    main()
