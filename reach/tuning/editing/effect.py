"""What changed files would do to the regression cases. It blocks, so call it in a thread."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from reach.catalog import Catalog, load_catalog
from reach.errors import CatalogError
from reach.retrieve import Index
from reach.tuning.editing.errors import EditError
from reach.tuning.editing.files import FileChange
from reach.tuning.editing.patch import patch_of
from reach.tuning.evaluation import BaselineDiff, cases_of, compare, evaluate, snapshot
from reach.tuning.evaluation.baseline import Baseline, CaseResult

_BASELINES: WeakKeyDictionary[Index, Baseline] = WeakKeyDictionary()


@dataclass(frozen=True)
class Effect:
    """What an edit does to the files and to the regression cases."""

    diff: str
    cases: BaselineDiff
    # Cases that the edit adds, and the requests that it is meant to mend, as they would then go.
    tried: list[CaseResult]


class EditedCatalog:
    """The catalog as it would be after some changes, beside the live one."""

    def __init__(self, index: Index, changes: Sequence[FileChange]) -> None:
        self.before, self.changes = index, changes
        self.after = index_after(index, changes)
        before, after = baseline_of(self.before), baseline_of(self.after)
        known = {entry.text for entry in before.cases}
        added = [entry for entry in after.cases if entry.text not in known]
        self.effect = Effect(patch_of(changes), compare(before, after), added)


def baseline_of(index: Index) -> Baseline:
    """How the regression cases go with this index's catalog."""
    if index not in _BASELINES:
        cases = cases_of(index.catalog)
        _BASELINES[index] = snapshot(asyncio.run(evaluate(index.catalog, index, cases)) if cases else [])
    return _BASELINES[index]


def index_after(index: Index, changes: Sequence[FileChange]) -> Index:
    """The index of the catalog as it would be."""
    return Index.build(catalog_after(index.catalog, changes), index.encoder, previous=index)


def catalog_after(catalog: Catalog, changes: Sequence[FileChange] = ()) -> Catalog:
    """The catalog on the disk, which may be ahead of the live one, with `changes` in place of its files."""
    in_code = [contract for contract in catalog.contracts if catalog.file_of(contract) is None]
    try:
        return load_catalog(catalog.root, edits={c.file: c.after for c in changes}, extra=in_code)
    except CatalogError as error:
        raise EditError("would_not_load", problems=error) from None
