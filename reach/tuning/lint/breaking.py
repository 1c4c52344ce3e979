"""Changes since a git revision that would break a caller."""

import io
import subprocess
import tarfile
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from reach.catalog import Catalog, Contract
from reach.catalog.validation import read_item
from reach.catalog.yamlio import Location
from reach.errors import CatalogError, InputError, Problem
from reach.tuning.lint.finding import Finding

BreakingChange = tuple[Location, str]
FIX = "Undo it, or keep the old version beside the new one and give the new one `rollout`."
_LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems")
_UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems")
_LEVELS = ("read", "write", "dangerous")


def breaking_changes(catalog: Catalog, revision: str) -> Iterator[Finding]:
    """The changes since a git revision that would break a caller."""
    files = _contracts_at(catalog, revision)
    before = Catalog(files.values(), files=files)
    for id, old in before.capabilities.items():
        new = catalog.capabilities.get(id)
        if new is None:
            fix = "Put it back, marked `deprecated`, until its callers have moved."
            yield Finding.of(
                "breaking", "removed", Problem(before.file_of(old) or id, 1, f"`{id}` is gone.", fix)
            )
            continue
        for at, what in (
            *_in_contract(old, new),
            *_in_schema(old.open_params, new.open_params, ["params"], ""),
        ):
            yield Finding.of("breaking", "changed", catalog.problem(new, at, f"`{id}`: {what}.", FIX))


def _contracts_at(catalog: Catalog, revision: str) -> dict[str, Contract]:
    def git(*arguments: str) -> bytes:
        run = subprocess.run(["git", "-C", str(catalog.root), *arguments], capture_output=True)
        if run.returncode:
            raise InputError(f"git cannot read `{revision}`: {run.stderr.decode(errors='replace').strip()}")
        return run.stdout

    if not git("ls-tree", "--end-of-options", revision, "capabilities"):
        return {}
    contracts = {}
    with tarfile.open(
        fileobj=io.BytesIO(git("archive", "--end-of-options", revision, "capabilities"))
    ) as archive:
        for member in archive:
            if member.name.lower().endswith((".yaml", ".yml")) and member.isfile():
                # A file that did not load then had no callers.
                with suppress(CatalogError):
                    stream = archive.extractfile(member)
                    if contract := stream and read_item(Contract, stream.read(), member.name):
                        contracts[member.name] = contract
    return contracts


def _in_contract(old: Contract, new: Contract) -> Iterator[BreakingChange]:
    if _LEVELS.index(new.auth.level) > _LEVELS.index(old.auth.level):
        yield ["auth", "level"], f"the level rose from {old.auth.level} to {new.auth.level}"
    elif new.needs_confirmation and not old.needs_confirmation:
        yield ["require_confirm"], "it now waits for a confirmation"
    if new.scope != old.scope:
        yield ["auth", "scope"], f"the scope changed from {old.scope} to {new.scope}"
    if new.auth.roles and not (old.auth.roles and set(old.auth.roles) <= set(new.auth.roles)):
        yield ["auth", "roles"], "fewer roles may call it"
    if needs := set(new.bind.values()) - set(old.bind.values()):
        yield ["bind"], f"it now needs {', '.join(sorted(needs))}"
    if old.adapter and not new.adapter:
        yield ["id"], "it has lost its adapter, so calls are handed back"
    if new.returns.fields and not old.returns.fields:
        yield ["returns", "fields"], "it now returns only some fields"
    elif new.returns.fields and (
        gone := [f for f in old.returns.fields or () if f not in new.returns.fields]
    ):
        yield ["returns", "fields"], f"it no longer returns {', '.join(gone)}"


def _in_schema(old: Any, new: Any, at: list[str], name: str) -> Iterator[BreakingChange]:
    """Where `new` refuses what `old` took."""
    if not isinstance(old, dict) or not isinstance(new, dict):
        return
    subject = f"`{name}`" if name else "the arguments"
    if name and "type" in new and not _types(old) <= _types(new):
        yield [*at, "type"], f"the type of {subject} changed from {old.get('type', 'any')} to {new['type']}"
    if "enum" in new and "enum" not in old:
        yield [*at, "enum"], f"{subject} now takes only some values"
    elif lost := [value for value in old.get("enum", ()) if "enum" in new and value not in new["enum"]]:
        yield [*at, "enum"], f"{subject} no longer takes {', '.join(map(str, lost))}"
    for key in ("pattern", "format", "const", *_LOWER_BOUNDS, *_UPPER_BOUNDS):
        if key in new and _is_tighter(key, old.get(key), new[key]):
            yield [*at, key], f"the {key} of {subject} is now {new[key]}"
    for required in sorted(set(new.get("required", ())) - set(old.get("required", ()))):
        yield [*at, "required"], f"`{required}` is now required"
    either = set(new.get("oneOfRequired", ()))
    if (
        either
        and either.isdisjoint(old.get("required", ()))
        and not set(old.get("oneOfRequired") or [None]) <= either
    ):
        yield [*at, "oneOfRequired"], f"one of {', '.join(sorted(either))} is now required"
    for key, inner in old.get("properties", {}).items():
        path = f"{name}.{key}" if name else key
        if key not in new.get("properties", {}):
            yield [*at, "properties"], f"the argument `{path}` is gone"
        else:
            yield from _in_schema(inner, new["properties"][key], [*at, "properties", key], path)
    yield from _in_schema(old.get("items"), new.get("items"), [*at, "items"], f"{name}[]")


def _types(schema: dict[str, Any]) -> set[str]:
    declared = schema.get("type", "any")
    types = {declared} if isinstance(declared, str) else set(declared)
    return types | {"integer"} if "number" in types else types


def _is_tighter(key: str, old: Any, new: Any) -> bool:
    if old is None or key not in (*_LOWER_BOUNDS, *_UPPER_BOUNDS):
        return bool(old != new)
    return bool(new > old if key in _LOWER_BOUNDS else new < old)
