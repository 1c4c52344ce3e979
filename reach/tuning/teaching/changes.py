"""A model's lessons as changes to a catalog's files. Lists only grow, and what a team has set stays."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel, ValidationError

from reach.assist.outline import holds_a_bare_id
from reach.catalog import Catalog, Contract, load_catalog
from reach.catalog.resource import Resource
from reach.errors import CatalogError, InputError
from reach.jsonio import digest
from reach.query.schema import capabilities_in
from reach.query.tokens import keys_of
from reach.text import PLACEHOLDER, fold
from reach.tuning.editing.files import FileChange, read_text
from reach.tuning.editing.working_copy import WorkingCopy, as_texts
from reach.tuning.importers.folder import Folder, mapping_in
from reach.tuning.teaching.questions import (
    MAX_TEXT_CHARS,
    MAX_WORDS,
    CapabilityLesson,
    Lesson,
    TeachingPrompt,
)
from reach.words import terms

RECORD_FILE = "taught.json"
COMMON_FROM = 3
_LEVELS = ("read", "write", "dangerous")


class TeachingRecord(BaseModel):
    """What teaching has already put into a catalog, so that nothing which a team took out comes back."""

    format: int = 1
    # The keys of the questions that have been answered, and a digest of each value that was written.
    questions: list[str] = []
    values: list[str] = []

    @classmethod
    def of(cls, catalog: Catalog) -> "TeachingRecord":
        """The catalog's record; an empty one if it has never been taught."""
        try:
            return cls.model_validate_json(
                (read_text(catalog.root, RECORD_FILE) or "{}").removeprefix("\ufeff")
            )
        except ValidationError:
            raise InputError(
                f"{RECORD_FILE} is not as `reach teach` wrote it. Restore it, or delete it."
            ) from None


@dataclass(slots=True)
class ProposedChanges:
    """The changes, how many of each kind they hold, and what a reviewer should know."""

    changes: list[FileChange] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)


def proposal_for(
    catalog: Catalog, lessons: Mapping[TeachingPrompt, Lesson], *, lower_risk: bool = False
) -> ProposedChanges:
    """Nothing is written. Raises `CatalogError` if the catalog would not load with the changes."""
    writer = _Writer(catalog, lower_risk)
    for question, lesson in lessons.items():
        if question.resource:
            writer.teach_resource(catalog.resources[question.resource], lesson)
        for id in question.capabilities:
            writer.teach_capability(catalog.capabilities[id], lesson.capabilities.get(id, CapabilityLesson()))
    writer.check()
    record, proposal = writer.record, writer.proposal
    record.questions = sorted({*record.questions, *(question.key for question in lessons)})
    record.values = sorted(writer.written)
    proposal.changes = writer.copy.changes
    before, after = read_text(catalog.root, RECORD_FILE), f"{record.model_dump_json()}\n"
    if lessons and before != after:
        proposal.changes.append(FileChange(RECORD_FILE, before, after))
    return proposal


class _Writer:
    def __init__(self, catalog: Catalog, lower_risk: bool) -> None:
        self.catalog, self.lower_risk = catalog, lower_risk
        self.copy, self.record, self.proposal = (
            WorkingCopy(catalog),
            TeachingRecord.of(catalog),
            ProposedChanges(),
        )
        self.written = set(self.record.values)
        folder = Folder(catalog.root)
        records = (folder.read_record(path.stem) for path in sorted(catalog.root.glob("imports/*.json")))
        self._imported = {key: text for record in records for key, text in record.items()}
        # One example, or one word for a thing, must not lead to two.
        self._examples = {
            fold(text)
            for route in catalog.routes.values()
            for text in (*route.examples, *route.counter_examples)
        }
        self._things = {fold(word) for r in catalog.resources.values() for word in (r.id, *r.words)}
        # For each word, how many resources' capabilities are described with it.
        self._uses = Counter(
            term
            for resource in catalog.resources.values()
            for term in set(
                terms(" ".join(catalog.routes[id].description for id in capabilities_in([resource])))
            )
        )

    def check(self) -> None:
        load_catalog(self.catalog.root, edits={change.file: change.after for change in self.copy.changes})

    def teach_resource(self, resource: Resource, lesson: Lesson) -> None:
        file, id, fields = self.catalog.file_of(resource), resource.id, resource.fields
        self._add(file, id, ["words"], filter(self._is_telling, lesson.words), self._things, id)
        taken = {fold(word) for name, field in fields.items() for word in (name, *field.words)}
        for name in filter(fields.__contains__, lesson.fields):
            words = _not_padded(lesson.fields[name], (name, *fields[name].words))
            self._add(file, id, ["fields", name, "words"], words, taken, name)
        for name in filter(fields.__contains__, lesson.codes):
            codes = fields[name].codes
            taken = {fold(word) for code, words in codes.items() for word in (code, *words)}
            for code in filter(codes.__contains__, lesson.codes[name]):
                self._add(file, id, ["fields", name, "codes", code], lesson.codes[name][code], taken, code)
        taken = {fold(word) for verb in resource.verbs.values() for word in verb.words}
        # "Hold" for blocking a member would make an order of every request about the resource `hold`.
        others = {fold(other) for other in self.catalog.resources if other != id}
        for name in filter(resource.verbs.__contains__, lesson.verbs):
            known = (*resource.verbs[name].words, *lesson.verbs[name])
            words = [word for word in _not_padded(lesson.verbs[name], known) if fold(word) not in others]
            self._add(file, id, ["verbs", name, "words"], words, taken, name)
        names_a_row = bool(lesson.label) and all(_is_own_text(name, resource) for name in lesson.label)
        if names_a_row and not resource.label and self._is_untouched(file, f"resources/{id}", ["label"]):
            self._set(file, id, ["label"], lesson.label, "labels")
        self._teach_structure(resource, file, lesson)

    def _teach_structure(self, resource: Resource, file: str | None, lesson: Lesson) -> None:
        """The references that the import missed, and the field that a bare date is about."""
        id, fields, key = resource.id, resource.fields, f"resources/{resource.id}"
        for name, targets in lesson.references.items():
            path, target = ["fields", name, "refers_to"], self.catalog.resources.get("".join(targets))
            if target and _may_refer(resource, name, target) and self._is_untouched(file, key, path):
                self._set(file, id, path, target.id, "references")
        time = "".join(lesson.time)
        is_a_date = time in fields and fields[time].is_time
        if is_a_date and time != resource.time and self._is_untouched(file, key, ["time"]):
            self._set(file, id, ["time"], time, "time fields")

    def teach_capability(self, contract: Contract, lesson: CapabilityLesson) -> None:
        id, file, spec = contract.id, self.catalog.file_of(contract), self.catalog.intents.get(contract.id)
        examples_file = self.catalog.file_of(spec) if spec else self.copy.new_file(f"intents/{id}")
        self._add(examples_file, id, ["examples"], lesson.examples, self._examples, kind="examples")
        is_free = not contract.preview and self._is_untouched(file, f"capabilities/{id}", ["preview"])
        if contract.writes and is_free and _fits(lesson.preview, contract):
            self._set(file, id, ["preview"], lesson.preview, "previews")
        if lesson.level and lesson.level != contract.auth.level:
            self._teach_level(contract, file, lesson.level)

    def _is_telling(self, word: str) -> bool:
        """A phrase is also found by its last word, so "wait list" would claim every "list"."""
        return len(word) > 1 and all(self._uses[term] < COMMON_FROM for term in terms(word)[1:][-1:])

    def _teach_level(self, contract: Contract, file: str | None, level: str) -> None:
        id, said = contract.id, f"{contract.id} is `{contract.auth.level}`, and the model says `{level}`"
        if not self._is_untouched(file, f"capabilities/{id}", ["auth", "level"]):
            self.proposal.notes.append(f"{said}. It was set by hand, so it stays.")
        elif _LEVELS.index(level) < _LEVELS.index(contract.auth.level) and not self.lower_risk:
            self.proposal.notes.append(f"{said}. It is lowered only with --lower-risk.")
        elif (
            file
            and (text := self.copy.text(file))
            and self._set(file, id, ["auth", "level"], level, "risk levels")
        ):
            try:
                if not contract.writes or level == "read":
                    self.check()
                self.proposal.notes.append(f"{said}. The change has `{level}`.")
            except CatalogError as error:
                self.copy.replace(file, text)
                self.proposal.counts["risk levels"] -= 1
                self.proposal.notes.append(f"{said}. It stays, because of {error.problems[0]}")

    def _is_untouched(self, file: str | None, key: str, path: Sequence[str]) -> bool:
        """Whether a value is as the import left it. In a file that no import made, only what is absent is."""
        imported: Any = mapping_in(self._imported.get(key), key)
        for name in path:
            imported = imported.get(name) if isinstance(imported, dict) else None
        return bool(self.copy.value(file, *path) == imported)

    def _set(self, file: str | None, id: str, path: Sequence[str], value: Any, kind: str) -> bool:
        if is_new := self._is_new(id, path, ""):
            self.copy.set(file, id, path, value)
            self.proposal.counts[kind] += 1
        return is_new

    def _add(
        self,
        file: str | None,
        id: str,
        path: Sequence[str],
        texts: Iterable[str],
        taken: set[str],
        name: str = "",
        kind: str = "words",
    ) -> None:
        """Add after what is there. Replies use a list's first word, so an empty one starts with `name`."""
        if file is None:
            return
        new: list[str] = []
        for text in texts:
            if fold(text) not in taken and len(new) < 2 * MAX_WORDS and self._is_new(id, path, fold(text)):
                new.append(text)
                taken.add(fold(text))
        if new:
            there = as_texts(self.copy.value(file, *path)) or [name.replace("_", " ")] * name.isidentifier()
            self.copy.set(file, id, path, [*there, *new])
            self.proposal.counts[kind] += len(new)

    def _is_new(self, id: str, path: Sequence[str], text: str) -> bool:
        key = digest(id, path, text)[:10]
        is_new = key not in self.written
        self.written.add(key)
        return is_new


def _is_own_text(name: str, resource: Resource) -> bool:
    """Whether a field is text about the row itself, and no reference or copy of a referred row's name."""
    attribute = resource.fields.get(name)
    referred = " ".join(other.refers_to or "" for other in resource.fields.values())
    is_text = attribute is not None and attribute.type == "string" and not attribute.refers_to
    return is_text and set(terms(referred)).isdisjoint(terms(name))


def _not_padded(words: Iterable[str], known: Iterable[str]) -> list[str]:
    """Less those that hold a known one: "mark paid" finds no more than "pay", and claims "mark" too."""
    held = [keys for word in known if (keys := set(keys_of(word)))]
    return [word for word in words if not any(keys < set(keys_of(word)) for keys in held)]


def _may_refer(resource: Resource, name: str, target: Resource) -> bool:
    key = target.fields.get(target.key or "")
    return key is not None and holds_a_bare_id(resource, name) and resource.fields[name].type == key.type


def _fits(preview: Mapping[str, str] | str | None, contract: Contract) -> bool:
    """Whether each wording is one short line that names only arguments which every call has."""
    texts = list(preview.values()) if isinstance(preview, Mapping) else [preview] if preview else []
    required = set(contract.params.get("required", ())) - set(contract.sensitive)
    return bool(texts) and all(
        0 < len(text) <= MAX_TEXT_CHARS
        and text.isprintable()
        and required.issuperset(PLACEHOLDER.findall(text))
        for text in texts
    )
