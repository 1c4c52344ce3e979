"""The changes that editors have saved, kept in the store for undoing and exporting."""

import time
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel, Field

from reach.errors import NotFoundError, StoreError
from reach.jsonio import dumps, loads
from reach.store import Append, ReadLog, Store
from reach.tuning.editing.files import FileChange
from reach.tuning.editing.patch import patch_of
from reach.tuning.editing.rebase import without
from reach.types.request import new_id

FORMAT = 1
LOG, EXPORTS = "changes", "exports"
KEEP_S = 90 * 24 * 3600
MAX_LISTED = 1000


class SavedChange(BaseModel):
    """One save."""

    format: int = FORMAT
    id: str = Field(default_factory=new_id)
    at: float = Field(default_factory=time.time)
    by: str
    summary: str
    files: list[FileChange]
    # The id of the change that this one takes back.
    undoes: str | None = None


@dataclass(frozen=True)
class EditHistory:
    """The saved changes, newest first, and the ids of those that have been exported."""

    changes: list[SavedChange]
    exported: set[str]

    def find(self, id: str) -> SavedChange:
        """Look up a change. Raises `NotFoundError`."""
        if found := next((change for change in self.changes if change.id == id), None):
            return found
        raise NotFoundError("There is no such change.")

    @property
    def exportable(self) -> list[SavedChange]:
        """The changes that stand, and the undoing of those that a patch has held."""
        undone = {change.undoes for change in self.changes}
        return [c for c in self.changes if (c.undoes in self.exported if c.undoes else c.id not in undone)]

    def listing(self) -> list[dict[str, Any]]:
        """Each change as it is shown. An undo is listed only if a team's copy may need it."""
        undone, exportable = {c.undoes: c.by for c in self.changes}, {c.id for c in self.exportable}
        return [
            change.model_dump(include={"id", "at", "by", "summary", "undoes"})
            | {
                "files": [part.file for part in change.files],
                "undone_by": undone.get(change.id),
                "exportable": change.id in exportable,
                "exported": change.id in self.exported,
            }
            for change in self.changes
            if not change.undoes or change.id in exportable
        ]

    def chosen(self, ids: Collection[str] | None) -> set[str]:
        """Those of `ids` that can be exported; by default, all that have not been."""
        exportable = {change.id for change in self.exportable}
        return exportable - self.exported if ids is None else exportable.intersection(ids)

    def patch(self, ids: Collection[str] | None = None) -> str:
        """The chosen changes, as a patch for a copy that has the other exported ones and no more."""
        chosen, waiting = self.chosen(ids), self.chosen(None)
        latest = {part.file: part.after for change in reversed(self.changes) for part in change.files}
        files = dict.fromkeys(p.file for c in reversed(self.changes) if c.id in chosen for p in c.files)
        before, after = (
            self._texts_without(latest, files, ids) for ids in (waiting | chosen, waiting - chosen)
        )
        return patch_of(FileChange(file, before[file], after[file]) for file in files)

    def _texts_without(
        self, latest: dict[str, str | None], files: Collection[str], ids: set[str]
    ) -> dict[str, str | None]:
        texts = {file: latest[file] for file in files}
        for part in (part for change in self.changes if change.id in ids for part in change.files):
            if part.file in texts:
                texts[part.file] = without(texts[part.file], part)
        return texts


async def load_history(store: Store) -> EditHistory:
    """The latest `MAX_LISTED` changes."""
    saved, exports = await store.run(ReadLog(LOG, None, MAX_LISTED), ReadLog(EXPORTS, None, MAX_LISTED))
    changes = [SavedChange.model_validate_json(entry) for _, entry in saved]
    if any(change.format > FORMAT for change in changes):
        raise StoreError("A newer release saved some of these changes. Upgrade agent-reach.")
    return EditHistory(changes, {id for _, entry in exports for id in loads(entry)})


async def record(store: Store, change: SavedChange) -> None:
    """Keep a change."""
    await store.run(Append(LOG, change.model_dump_json().encode(), KEEP_S), durable=True)


async def record_export(store: Store, ids: Collection[str]) -> None:
    """Note that a patch held these changes."""
    await store.run(Append(EXPORTS, dumps(sorted(ids)), KEEP_S), durable=True)
