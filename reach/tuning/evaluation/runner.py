"""Put cases through a catalog. Nothing is sent anywhere."""

from collections.abc import Iterable

from reach.adapters.base import Outgoing, Spec
from reach.catalog import Catalog
from reach.catalog.cases import Case, ExpectedCall, ScriptedResult
from reach.engine import Reach
from reach.retrieve import Index
from reach.tuning.dry_run import stands_for
from reach.tuning.evaluation.rows import CaseRows
from reach.tuning.evaluation.verdict import CaseVerdict
from reach.tuning.sandbox import simulated_engine
from reach.types.intent import Intent, Parse
from reach.types.request import new_id


async def evaluate(
    catalog: Catalog, index: Index, cases: Iterable[Case], *, with_model: bool = False
) -> list[CaseVerdict]:
    """Judge each case. `index` is that of `catalog`. Without `with_model` only stage 1 reads them."""
    verdicts: list[CaseVerdict] = []
    writes: list[ExpectedCall] = []

    def script(call: Outgoing[Spec]) -> ScriptedResult | None:
        id = call.contract.id
        if call.contract.writes:
            writes.append(ExpectedCall(tool=id, arguments=call.arguments))
        return case.script.get(id) or rows.answer(id, call.arguments)

    async with simulated_engine(catalog, index, script, with_model=with_model) as reach:
        for case in cases:
            verdicts.append(CaseVerdict(case))
            rows = CaseRows(catalog, case.rows)
            await (
                _converse(reach, verdicts[-1], writes) if case.needs_running else _parse(reach, verdicts[-1])
            )
    return verdicts


def _named_as_wanted(intent: Intent, wanted: list[str], catalog: Catalog) -> Intent:
    action = next((id for id in wanted if stands_for(intent, id, catalog)), intent.action)
    return intent.model_copy(update={"action": action})


async def _parse(reach: Reach, verdict: CaseVerdict) -> None:
    parse = await reach.parse(verdict.case.text, now=verdict.case.now)
    verdict.judge_intents(verdict.case, parse.decision, parse.intent_list)


async def _converse(reach: Reach, verdict: CaseVerdict, writes: list[ExpectedCall]) -> None:
    """`writes` fills with those that are sent."""
    case, session = verdict.case, new_id()
    # A user of its own, or an earlier case's unsettled write would hold this one's key.
    user = case.user if "user" in case.model_fields_set else f"{case.user}-{session}"
    for turn in case.conversation:
        parses: list[Parse] = []
        writes.clear()

        def note(kind: str, value: Parse, parses: list[Parse] = parses) -> None:
            if kind == "parse":
                parses.append(value)

        answer = await reach.ask(turn.text, user=user, session=session, now=case.now, progress=note)
        # An answer to a question is not parsed: it carries the ask's intents on.
        decision = parses[0].decision if parses else "act" if answer.intent_list else "out_of_scope"
        wanted = [call.tool for call in turn.expect or ()]
        intents = [_named_as_wanted(intent, wanted, reach.catalog) for intent in answer.intent_list]
        verdict.judge_intents(turn, decision, intents)
        verdict.judge_answer(turn, answer, writes)
