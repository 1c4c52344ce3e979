"""Lists of the rows that are free on given days, as `/rooms/available?from=…&to=…` is."""

from collections.abc import Iterator

from reach import lang
from reach.inference.attributes import FieldDraft
from reach.inference.draft import ResourceDraft, ResourceDrafts
from reach.inference.names import distinct, language_of, says
from reach.inference.reads import add_reads


def vacancies(drafts: ResourceDrafts) -> Iterator[ResourceDraft]:
    """A resource for each. Its rows refer to the free ones, and are read for the days asked about."""
    for draft in drafts:
        lists = (e for e in draft.subsets if says(f"{e.path} {e.titles[0]}", "lists_vacancies"))
        endpoint, id = next(lists, None), f"{draft.id}_vacancy"
        if endpoint is None or draft.key is None or draft.within or drafts.by_id(id):
            continue
        key = draft.fields[draft.key]
        words = distinct(
            word for code in map(language_of, draft.words) for word in lang.words("api.vacancy_words", code)
        )
        free = ResourceDraft(("vacancy",), draft.shapes, [endpoint], id=id, words=words)
        free.fields[key.name] = FieldDraft(key.name, key.shape, key.type, draft.words, refers_to=draft.id)
        add_reads(free, drafts)
        if free.reads and free.time:
            yield free
