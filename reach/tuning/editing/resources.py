"""Edits to the words of resources. None can change which calls a resource has, or what they reach."""

import re
from collections.abc import Iterator
from typing import Any

from reach.catalog import Catalog
from reach.catalog.resource import Resource, Verb
from reach.catalog.schema import validator_for
from reach.catalog.yamlio import write_yaml
from reach.errors import InputError, NotFoundError
from reach.jsonio import loads_checked
from reach.text import fold
from reach.tuning.editing.edits import NewVerb, ResourceEdit, WordLesson, WordTarget
from reach.tuning.editing.errors import EditError
from reach.tuning.editing.working_copy import WorkingCopy, as_texts


def resource_view(copy: WorkingCopy, id: str) -> dict[str, Any]:
    """A resource's editable text, its file, and what an editor needs to know `about` the rest."""
    resource = _resource(copy.catalog, id)
    text: dict[str, Any] = resource.model_dump(
        mode="json",
        include={
            "words": True,
            "show": True,
            "fields": {"__all__": {"words", "codes"}},
            "verbs": {"__all__": {"words"}},
        },
    ) | {"new_verbs": []}
    about = {
        "fields": {name: field.refers_to or field.type for name, field in resource.fields.items()},
        "verbs": {
            name: {"capability": verb.capability, "set": verb.set, "settable": _settable(verb)}
            for name, verb in resource.verbs.items()
        },
    }
    return {"text": text, "files": dict.fromkeys(text, _file_of(copy, resource)), "about": about}


def rewrite(copy: WorkingCopy, edit: ResourceEdit) -> None:
    """Set each key that the edit gives, and add its verbs."""
    resource, text = _resource(copy.catalog, edit.id), edit.text
    file, saved = _file_of(copy, resource), resource_view(copy, edit.id)["text"]
    shown = {name.partition(".")[0] for name in text.show if name not in resource.fields}
    if unknown := sorted(
        ({*text.fields, *shown} - resource.fields.keys()) | (text.verbs.keys() - resource.verbs)
    ):
        raise EditError("unknown", id=unknown[0])
    if wordless := [
        code for field in text.fields.values() for code, words in field.codes.items() if not words
    ]:
        known = {code for field in resource.fields.values() for code in field.codes}
        if new := [code for code in wordless if code not in known]:
            raise EditError("code_without_words", code=new[0])

    def set_changed(new: dict[str, Any], old: dict[str, Any], *path: str) -> None:
        for key, value in new.items():
            if not path and key in ("fields", "verbs"):
                for name, inner in value.items():
                    set_changed(inner, old[key][name], key, name)
            elif value != old[key]:
                copy.set(file, edit.id, [*path, key], value)

    set_changed(text.model_dump(exclude_unset=True, exclude={"new_verbs"}), saved)
    for new_verb in text.new_verbs:
        name = re.sub(r"\W+", "_", fold(new_verb.words[0])).strip("_")
        if not name or copy.value(file, "verbs", name):
            raise EditError("verb_exists", id=new_verb.words[0])
        copy.set(file, edit.id, ["verbs", name], _verb_from(copy.catalog, resource, new_verb))


def meanings(catalog: Catalog) -> Iterator[tuple[WordTarget, tuple[str, ...]]]:
    """Everything that a word can stand for, with the words that it has."""
    for id, resource in catalog.resources.items():
        yield WordTarget(resource=id), resource.words
        for name, verb in resource.verbs.items():
            yield WordTarget(resource=id, verb=name), verb.words
        for name, field in resource.fields.items():
            yield WordTarget(resource=id, field=name), field.words
            for code, words in field.codes.items():
                yield WordTarget(resource=id, field=name, code=code), words
    for id, domain in catalog.domains.items():
        yield WordTarget(domain=id), domain.keywords


def word_view(copy: WorkingCopy, word: str) -> dict[str, Any]:
    """What a word stands for."""
    return {"text": [meaning.model_dump(exclude_none=True) for meaning in _meanings_of(copy.catalog, word)]}


def teach_word(copy: WorkingCopy, lesson: WordLesson) -> bool:
    """Give a word a meaning. True if it loses another, since within one resource it can have only one."""
    catalog, means = copy.catalog, lesson.means
    if not any(means == meaning for meaning, _ in meanings(catalog)):
        raise EditError("unknown", id=".".join(means.model_dump(exclude_none=True).values()))
    held = _meanings_of(catalog, lesson.text)
    rivals = [
        other for other in held if other != means and means.resource and other.resource == means.resource
    ]
    for meaning in rivals if means in held else [*rivals, means]:
        if meaning.domain:
            id, file = meaning.domain, catalog.file_of(catalog.domains[meaning.domain])
        else:
            id = meaning.resource or ""
            file = _file_of(copy, catalog.resources[id])
        path = _path_of(meaning)
        others = [word for word in as_texts(copy.value(file, *path)) if fold(word) != fold(lesson.text)]
        copy.set(file, id, path, [*others, lesson.text] if meaning == means else others)
    return bool(rivals)


def _meanings_of(catalog: Catalog, word: str) -> list[WordTarget]:
    return [meaning for meaning, words in meanings(catalog) if fold(word) in map(fold, words)]


def _path_of(meaning: WordTarget) -> list[str]:
    if meaning.domain:
        return ["keywords"]
    if meaning.verb:
        return ["verbs", meaning.verb, "words"]
    if meaning.field:
        return ["fields", meaning.field, *(["words"] if meaning.code is None else ["codes", meaning.code])]
    return ["words"]


def _resource(catalog: Catalog, id: str) -> Resource:
    if id not in catalog.resources:
        raise NotFoundError(f"The catalog has no resource `{id}`.")
    return catalog.resources[id]


def _file_of(copy: WorkingCopy, resource: Resource) -> str:
    """By its id, since loading may have trimmed it. One that was inferred is written out, to be edited."""
    for file, item in copy.catalog.files.items():
        if isinstance(item, Resource) and item.id == resource.id:
            return file
    file = copy.new_file(f"resources/{resource.id}")
    if not copy.text(file):
        copy.replace(file, write_yaml(resource.model_dump(mode="json", exclude_defaults=True)))
    return file


def _settable(verb: Verb) -> dict[str, str]:
    """The arguments of an update that set a field of the row, each with that field."""
    arguments = verb.arguments.items() if verb.kind == "update" else ()
    return {name: argument.field for name, argument in arguments if argument.field and name not in verb.row}


def _verb_from(catalog: Catalog, resource: Resource, new: NewVerb) -> dict[str, Any]:
    update = resource.verbs.get(new.through)
    if update is None or new.argument not in _settable(update):
        raise EditError("not_settable", id=new.argument)
    schema = params = catalog.capabilities[update.capability].open_params
    for name in new.argument.split("."):
        schema = schema.get("properties", {}).get(name, {})
    fitting = list(
        filter(validator_for({"$defs": params.get("$defs", {})} | schema).is_valid, _readings(new.value))
    )
    if not fitting:
        raise EditError("bad_value", id=new.argument, value=new.value)
    verb = update.model_copy(
        update={
            "words": tuple(new.words),
            "set": update.set | {new.argument: fitting[0]},
            # The argument that is set stays listed, since it says which field that is.
            "arguments": {
                name: argument
                for name, argument in update.arguments.items()
                if argument.required or update.replaces or name == new.argument
            },
        }
    )
    return verb.model_dump(mode="json", exclude_defaults=True)


def _readings(typed: str) -> list[Any]:
    """What was typed as a number or a boolean, if it can be one; and as text."""
    try:
        value = loads_checked(typed.encode())
    except InputError:
        return [typed]
    return [value, typed] if isinstance(value, int | float) else [typed]
