"""The real engine on a copy of a catalog, with a store of its own and nobody to notify."""

from collections.abc import Callable, Iterable
from typing import Any

from reach.adapters.base import Adapter, NotSent, OutcomeUnknown, Outgoing, Refused, Result, Spec
from reach.adapters.registry import Adapters
from reach.catalog import Catalog, Contract, Settings, Upstream
from reach.catalog.cases import ScriptedResult
from reach.catalog.model_settings import ModelSettings
from reach.engine import Reach
from reach.retrieve import Index

# What a call gets in place of being sent; None leaves it to the contract's examples.
Script = Callable[[Outgoing[Spec]], ScriptedResult | None]


def simulated_engine(catalog: Catalog, index: Index, script: Script, *, with_model: bool = False) -> Reach:
    """An engine in which every guard runs, and no call leaves the process."""
    settings = catalog.settings
    own = {
        "upstreams": {name: Upstream() for name in settings.upstreams},
        "models": settings.models if with_model else ModelSettings(),
        # Cases run back to back, and one's scripted fault must not fail the next.
        "limits": settings.limits.model_copy(update={"breaker_failures": 10**9}),
    }
    contracts = map(_unthrottled, catalog.contracts)
    copy = Catalog(
        contracts,
        catalog.domains.values(),
        catalog.intents.values(),
        _isolated(settings, own),
        resources=catalog.resources.values(),
        root=catalog.root,
    )
    return Reach(copy, index=index, adapters=_StubAdapters(script))


def read_only_engine(catalog: Catalog, contracts: Iterable[Contract]) -> Reach:
    """An engine that really calls these reads. What could write is not in its catalog at all."""
    alone: dict[str, Any] = {"domain": None, "lookup": {}, "alternative": None, "require_confirm": False}
    reads = [c.model_copy(update=alone) for c in contracts if is_a_plain_read(c)]
    settings = _isolated(catalog.settings, {"models": ModelSettings()})
    copy = Catalog(reads, settings=settings, root=catalog.root, environment=catalog.environment)
    return Reach(copy, index=Index.build(Catalog(), None))


def is_a_plain_read(contract: Contract) -> bool:
    """Whether calling it can change nothing."""
    return contract.adapter is not None and not (contract.writes or contract.delegates)


def _isolated(settings: Settings, own: dict[str, Any]) -> Settings:
    return settings.model_copy(
        update={"store": "memory://", "events": None, "notify": (), "callers": {}, "inject_faults": {}, **own}
    )


def _unthrottled(contract: Contract) -> Contract:
    # Attributes are not logged, and cases give none; only an upstream would have read them.
    by_user = {name: source for name, source in contract.bind.items() if source == "user"}
    params = contract.params if by_user == contract.bind else contract.open_params
    bind = contract.bind if by_user == contract.bind else {}
    return contract.model_copy(update={"rate_limit": None, "cache_ttl_s": 0, "params": params, "bind": bind})


class _StubAdapter(Adapter[Spec]):
    spec = Spec

    def __init__(self, script: Script) -> None:
        self._script = script

    def describe(self, call: Outgoing[Spec]) -> dict[str, Any]:
        return {"arguments": call.arguments}

    async def send(self, call: Outgoing[Spec]) -> Result:
        scripted = self._script(call) or _example_for(call)
        match scripted.error:
            case None:
                return Result(scripted.result)
            case "timeout":
                raise OutcomeUnknown("A scripted time-out.", retryable=False, timed_out=True)
            case "upstream_error":
                raise NotSent("A scripted fault.", code=scripted.code, retryable=False)
            case error:
                raise Refused(
                    "forbidden" if error == "denied" else error, "A scripted refusal.", code=scripted.code
                )


def _example_for(call: Outgoing[Spec]) -> ScriptedResult:
    examples = call.contract.examples
    fitting = (e for e in examples if all(call.arguments.get(n) == v for n, v in e.arguments.items()))
    example = next(fitting, examples[0] if examples else None)
    return ScriptedResult(result=example.result if example else None)


class _StubAdapters(Adapters):
    def __init__(self, script: Script) -> None:
        super().__init__()
        self._stub = _StubAdapter(script)

    def bind(self, contract: Contract) -> tuple[Adapter[Any], Spec]:
        return self._stub, Spec(type="stand-in", upstream=contract.upstream)
