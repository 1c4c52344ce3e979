"""From edits to the new text of each file that they touch. Nothing is written."""

from collections.abc import Iterable
from typing import Any

from reach.catalog import Catalog
from reach.jsonio import digest
from reach.tuning.editing import resources, routes
from reach.tuning.editing.edits import Edit, LabelledRequest, ResourceEdit, Subject, WordLesson
from reach.tuning.editing.errors import ConflictError
from reach.tuning.editing.files import FileChange
from reach.tuning.editing.working_copy import WorkingCopy


def view(catalog: Catalog, subject: Subject, id: str) -> dict[str, Any]:
    """A subject's editable `text`, the `files` that hold it, and the `version` that an edit must name."""
    copy = WorkingCopy(catalog)
    match subject:
        case "wording":
            found = routes.wording_view(copy, id)
        case "word":
            found = resources.word_view(copy, id)
        case "resource":
            found = resources.resource_view(copy, id)
        case _:
            found = routes.text_view(copy, subject, id)
    sources = [copy.text(file) for file in dict.fromkeys(found.get("files", {}).values()) if file]
    return found | {"version": digest(sources or found["text"])}


def changes_for(catalog: Catalog, edits: Iterable[Edit]) -> list[FileChange]:
    """Apply `edits` to the files of `catalog`, which should have just been read from the disk.

    An edit that replaces anything must name the version of what it replaces, or it is a conflict.
    """
    copy = WorkingCopy(catalog)
    for edit in edits:
        subject: Subject
        if isinstance(edit, LabelledRequest):
            subject, id, replaces = "wording", edit.text, routes.teach(copy, edit)
        elif isinstance(edit, WordLesson):
            subject, id, replaces = "word", edit.text, resources.teach_word(copy, edit)
        else:
            subject, id, replaces = edit.kind, edit.id, True
        if replaces and edit.version != view(catalog, subject, id)["version"]:
            raise ConflictError("taught_otherwise" if subject in ("wording", "word") else "stale", id=id)
        if isinstance(edit, ResourceEdit):
            resources.rewrite(copy, edit)
        elif not isinstance(edit, LabelledRequest | WordLesson):
            routes.rewrite(copy, edit)
    return copy.changes
