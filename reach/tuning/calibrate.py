"""Each read's contract, against what really comes back. Nothing is written."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from reach.catalog import Catalog, Contract
from reach.catalog.contract import Returns
from reach.catalog.route import missing_arguments
from reach.catalog.safety import Retry
from reach.engine import Reach
from reach.rows import at_path, rows_path
from reach.tuning.sandbox import is_a_plain_read, read_only_engine
from reach.types.envelope import Envelope

# A call may run this many times past its time-out, so that we learn by how much it misses.
PATIENCE = 5


@dataclass
class Calibration:
    """What one read was found to do, beside what its contract says."""

    capability: str
    version: str
    timeout_ms: int
    slowest_ms: float | None = None
    rows: int | None = None
    mismatches: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def reads_of(catalog: Catalog) -> list[Contract]:
    """The contracts that can be called without changing anything."""
    return [contract for contract in catalog.contracts if is_a_plain_read(contract)]


async def calibrate(
    catalog: Catalog, reads: Iterable[Contract], user: str | None, attributes: dict[str, Any]
) -> list[Calibration]:
    """Call each read with its examples' arguments, and compare the results with its contract."""
    measured = []
    for contract in reads:
        as_it_comes = {
            "returns": Returns(),
            "timeout_ms": contract.timeout_ms * PATIENCE + 2000,
            "cache_ttl_s": 0,
            "retry": Retry(max_attempts=1),
            "rollout": None,
        }
        async with read_only_engine(catalog, [contract.model_copy(update=as_it_comes)]) as reach:
            measured.append(await _measure(reach, contract, user, attributes))
    return measured


async def _measure(
    reach: Reach, contract: Contract, user: str | None, attributes: dict[str, Any]
) -> Calibration:
    measured = Calibration(contract.id, contract.version, contract.timeout_ms)
    examples = [example.arguments for example in contract.examples] or [{}]
    if not contract.examples and (needed := missing_arguments(contract.open_params, {})):
        measured.notes.append(f"Not called: it has no example to give it {', '.join(needed)}.")
        return measured
    if contract.bind and user is None:
        measured.notes.append("Not called: it binds a user. Name one with --user.")
        return measured
    for arguments in examples:
        started = time.monotonic()
        given = {name: value for name, value in arguments.items() if name not in contract.bind}
        envelope = await reach.call(contract.id, given, user=user, attributes=attributes)
        measured.slowest_ms = max(measured.slowest_ms or 0, round((time.monotonic() - started) * 1000, 1))
        _compare(measured, contract.returns, envelope)
    if (measured.slowest_ms or 0) > contract.timeout_ms:
        measured.mismatches.append(
            f"It took {measured.slowest_ms:.0f} ms, past `timeout_ms: {contract.timeout_ms}`."
        )
    measured.mismatches, measured.notes = (
        list(dict.fromkeys(measured.mismatches)),
        list(dict.fromkeys(measured.notes)),
    )
    return measured


def _compare(measured: Calibration, returns: Returns, envelope: Envelope) -> None:
    if not envelope.ok:
        measured.mismatches.append(
            f"It failed with {envelope.error_type or envelope.status}: {envelope.hint}"
        )
        return
    data = envelope.full_data
    path = rows_path(data)
    if path is not None:
        rows = len(at_path(data, path))
        measured.rows = max(measured.rows or 0, rows)
        if rows > returns.maxItems:
            declared = "maxItems" in returns.model_fields_set
            message = f"It gave {rows} rows, past `maxItems: {returns.maxItems}`, so it is trimmed."
            (measured.mismatches if declared else measured.notes).append(message)
        elif rows == 0 and (not path or len(data) < len(returns.fields or ())):
            measured.notes.append("It gave no rows, so their fields were not checked.")
            return
    real = set(_paths(data))
    declared_fields = [name.replace("[]", "").replace("[*]", "") for name in returns.fields or ()]
    for name in dict.fromkeys(filter(None, [*declared_fields, returns.time_field])):
        if not any(found == name or found.endswith(f".{name}") for found in real):
            measured.mismatches.append(f"The field `{name}` is declared, and did not come.")
    parts = {part for name in declared_fields for part in name.split(".")} | set(path or ())
    if parts and declared_fields and (dropped := sorted(p for p in real if parts.isdisjoint(p.split(".")))):
        measured.notes.append(f"Not declared, so dropped: {', '.join(dropped[:10])}.")


def _paths(value: Any, above: str = "") -> Iterator[str]:
    if isinstance(value, list):
        for item in value:
            yield from _paths(item, above)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield above + key
            yield from _paths(item, f"{above}{key}.")
