"""Put an import in a catalog. Nothing that a team wrote is changed or deleted."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

from pydantic import ValidationError

from reach.catalog import Contract, Resource
from reach.catalog.load import FOLDERS, SETTINGS_FILE
from reach.catalog.resource_checks import without_invalid_parts
from reach.catalog.schema import schema_fault
from reach.catalog.validation import explain_errors
from reach.catalog.yamlio import write_yaml
from reach.errors import InputError
from reach.inference import Endpoint, infer_resources
from reach.inference.resources import renamed
from reach.inference.shape import without_empty
from reach.rows import scalars_in
from reach.tuning.importers.folder import Folder, mapping_in, record_file, record_text
from reach.tuning.importers.imported import Data, Imported
from reach.tuning.importers.merge import SourceChange, applied, changes
from reach.tuning.importers.review import risk_of


@dataclass
class ImportReport:
    """Lists hold files, but `gone` and `deleted` name a capability by its id."""

    name: str
    capabilities: int
    added: list[str] = field(default_factory=list)
    changed: dict[str, list[str]] = field(default_factory=dict)
    # The source's changes to keys that the team changed too. The team's values stay.
    kept: dict[str, list[str]] = field(default_factory=dict)
    unchanged: int = 0
    # In the catalog, and no longer in the source.
    gone: list[str] = field(default_factory=list)
    # Deleted by the team, and not brought back.
    deleted: list[str] = field(default_factory=list)
    # Why each new risky capability deserves a look.
    review: dict[str, str] = field(default_factory=dict)
    variables: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def write(imported: Imported, root: Path, *, restore: bool = False, dry_run: bool = False) -> ImportReport:
    """`restore` brings back the files that the team deleted."""
    folder = Folder(root)
    record = folder.read_record(imported.name)
    if restore or not any(key in folder.files for key in record if key.startswith("capabilities/")):
        record = {key: text for key, text in record.items() if key in folder.files or key == SETTINGS_FILE}
    imported = _clear_of_others(imported, folder, record)
    known = {contract["id"] for contract in imported.contracts} | imported.unselected.keys()
    earlier = [
        key.partition("/")[2] for key in record if key.startswith("capabilities/") and key in folder.files
    ]
    if imported.upstreams and len(known.intersection(earlier)) * 2 < min(len(known), len(earlier)):
        _check_same_address(imported, record)
    report = ImportReport(imported.name, len(imported.contracts), notes=list(imported.notes))
    texts: dict[str, str] = {}
    stale = dict.fromkeys(record)
    for key, data in _items(imported, folder, record, report):
        text = write_yaml(data)
        if key in folder.files:
            texts |= _merged(folder, folder.files[key], record.get(key), text, report)
        else:
            file = folder.new_file(key)
            texts[file] = text
            report.added.append(file)
            if key.startswith("capabilities/") and (risk := risk_of(data)):
                report.review[data["id"]] = risk
        record[key] = text
        stale.pop(key, None)
    if imported.upstreams:
        texts |= _settings(imported, folder, record, report)
    report.gone = [id for id in earlier if id not in known]
    report.gone += [
        folder.files[key] for key in stale if key.startswith("resources/") and key in folder.files
    ]
    if not dry_run:
        folder.write(texts | {record_file(imported.name): record_text(record)})
    return report


def _check_same_address(imported: Imported, record: dict[str, str]) -> None:
    """Two systems can have one title, and the first one's calls must not move to the second."""
    last = mapping_in(record.get(SETTINGS_FILE), SETTINGS_FILE).get("upstreams", {}).get(imported.name, {})
    if last != imported.upstreams.get(imported.name) or "${" in last.get("url", ""):
        raise InputError(
            f"`{imported.name}` names an earlier import that has little in common with this one. "
            f"Choose another name with --name. "
            f"If it is the same system, delete {record_file(imported.name)}."
        )


def _clear_of_others(imported: Imported, folder: Folder, record: dict[str, str]) -> Imported:
    """An id that belongs to another upstream's capability gets this source's name in front."""

    def own_id(contract: Data) -> str:
        id, longer = contract["id"], f"{imported.name}.{contract['id']}"
        other = None if f"capabilities/{id}" in record else folder.data.get(f"capabilities/{id}")
        taken = other is not None and "adapter" in contract and _upstream(other) != _upstream(contract)
        return longer if taken or f"capabilities/{longer}" in record else str(id)

    ids = {
        contract["id"]: new for contract in imported.contracts if (new := own_id(contract)) != contract["id"]
    }
    if not ids:
        return imported

    def renamed(item: Data) -> Data:
        lookups = {
            name: lookup | {"capability": ids.get(lookup["capability"], lookup["capability"])}
            for name, lookup in item.get("lookup", {}).items()
        }
        return without_empty(item | {"id": ids.get(item["id"], item["id"]), "lookup": lookups})

    return replace(
        imported,
        contracts=[renamed(contract) for contract in imported.contracts],
        intents=[renamed(intent) for intent in imported.intents],
        replies={ids.get(id, id): reply for id, reply in imported.replies.items()},
        notes=[*imported.notes, *(f"`{old}` is taken, so this one is `{new}`." for old, new in ids.items())],
    )


def _upstream(contract: Data) -> str | None:
    adapter = contract.get("adapter")
    return adapter.get("upstream") if isinstance(adapter, dict) else None


def _items(
    imported: Imported, folder: Folder, record: dict[str, str], report: ImportReport
) -> Iterator[tuple[str, Data]]:
    """What is to be written, by `FOLDER/ID`, with no reference to anything that will not be there."""

    def is_deleted(key: str) -> bool:
        return key in record and key not in folder.files

    report.deleted = [c["id"] for c in imported.contracts if is_deleted(f"capabilities/{c['id']}")]
    contracts = {c["id"]: c for c in imported.contracts if not is_deleted(f"capabilities/{c['id']}")}
    for id, contract in contracts.items():
        lookups = {
            name: lookup
            for name, lookup in contract.get("lookup", {}).items()
            if (source := lookup["capability"]) in contracts
            or (source in imported.unselected and f"capabilities/{source}" in folder.files)
        }
        yield _checked("capabilities", id, without_empty(contract | {"lookup": lookups}))
    described = {domain["id"]: domain for domain in imported.domains}
    added = {c.get("domain") for id, c in contracts.items() if f"capabilities/{id}" not in folder.files}
    for id in dict.fromkeys(contract["domain"] for contract in contracts.values() if "domain" in contract):
        is_anothers = f"domains/{id}" in folder.files and f"domains/{id}" not in record
        if not is_anothers and (id in added or not is_deleted(f"domains/{id}")):
            yield _checked("domains", id, described.get(id, {"id": id}))
    for intent in imported.intents:
        if intent["id"] in contracts and not is_deleted(f"intents/{intent['id']}"):
            yield _checked("intents", intent["id"], intent)
    earlier = {
        id: c
        for id, c in imported.unselected.items()
        if f"capabilities/{id}" in record and f"capabilities/{id}" in folder.files
    }
    for resource in _resources(imported, contracts | earlier, folder, record):
        if not is_deleted(f"resources/{resource['id']}"):
            yield _checked("resources", resource["id"], resource)


def _resources(
    imported: Imported, contracts: dict[str, Data], folder: Folder, record: dict[str, str]
) -> list[Data]:
    """One whose id is another's gets this source's name in front, unless it was written by hand."""
    endpoints = [Endpoint(c, imported.replies[id]) for id, c in contracts.items() if id in imported.replies]
    inferred = infer_resources(endpoints, imported.preface)
    others = {
        key.partition("/")[2]: data
        for key, data in folder.data.items()
        if key.startswith("resources/") and key not in record
    }
    by_hand = {
        id
        for id, data in others.items()
        if any(value in contracts for value in scalars_in(data.get("reads")))
    }
    kept_apart = {one["id"] for one in inferred if f"resources/{imported.name}_{one['id']}" in record}
    found = renamed(inferred, (others.keys() - by_hand) | kept_apart, imported.name)
    return [one for one in _fitting(found, contracts) if one["id"] not in by_hand]


def _fitting(resources: list[Data], contracts: dict[str, Data]) -> list[Data]:
    """A document's oddities must not give a catalog that does not load."""
    models = {one["id"]: Resource.model_validate(one) for one in resources}
    named = {id for model in models.values() for id in model.capabilities}
    fit = without_invalid_parts(models, {id: Contract.model_validate(contracts[id]) for id in named})
    return [
        one
        if fit[one["id"]] is models[one["id"]]
        else fit[one["id"]].model_dump(exclude_unset=True, mode="json")
        for one in resources
    ]


def _checked(kind: str, id: str, data: Data) -> tuple[str, Data]:
    try:
        FOLDERS[kind].model_validate(data)
    except ValidationError as error:
        reasons = " ".join(message for _, message, _ in explain_errors(FOLDERS[kind], error))
        raise InputError(f"`{id}` cannot be imported: {reasons} Correct it, or use --exclude.") from None
    if fault := schema_fault(data.get("params", {})):
        raise InputError(f"`{id}` cannot be imported: {fault[1]}. Correct its schema, or use --exclude.")
    return f"{kind}/{id}", data


def _settings(
    imported: Imported, folder: Folder, record: dict[str, str], report: ImportReport
) -> dict[str, str]:
    declared, text = folder.upstreams(), write_yaml({"upstreams": imported.upstreams})
    last = record.get(SETTINGS_FILE) if declared.keys() >= imported.upstreams.keys() else None
    record[SETTINGS_FILE] = text
    report.variables = sorted(set(re.findall(r"\$\{(\w+)\}", text)))

    def is_overruled(change: SourceChange) -> bool:
        is_an_address = change.path[2:] == ("url",) or change.path[-1] == "token_url"
        if is_an_address and imported.moves_address is not None:
            return not imported.moves_address
        # The team's own headers may be the credential, and an unset second one would stop its calls.
        return change.overruled or (change.path[2:] == ("auth",) and "headers" in declared[change.path[1]])

    return _merged(folder, SETTINGS_FILE, last, text, report, is_overruled)


def _merged(
    folder: Folder,
    file: str,
    last: str | None,
    new: str,
    report: ImportReport,
    is_overruled: Callable[[SourceChange], bool] = lambda change: change.overruled,
) -> dict[str, str]:
    """The file's new text, if it has one."""
    ours = folder.text(file) if new != last else new
    found = (
        []
        if ours == new
        else list(changes(mapping_in(last, file), mapping_in(ours, file), mapping_in(new, file)))
    )
    taken = [change for change in found if not is_overruled(change)]
    # Only keys are named for the settings, where a team's value may be a secret.
    show = (lambda change: ".".join(change.path)) if file == SETTINGS_FILE else str
    if kept := [show(change) for change in found if is_overruled(change)]:
        report.kept[file] = kept
    report.unchanged += not found
    if not taken:
        return {}
    if ours:
        report.changed[file] = [show(change) for change in taken]
    else:
        report.added.append(file)
    return {file: new if ours == last and not kept else applied(ours, file, taken)}
