"""Edits to the routing text of domains, capabilities and intents."""

from typing import Any

from reach.catalog import Catalog
from reach.catalog.yamlio import write_yaml
from reach.errors import NotFoundError
from reach.jsonio import digest
from reach.tuning.editing.edits import DomainEdit, DomainText, LabelledRequest, RouteEdit, RouteText
from reach.tuning.editing.errors import EditError
from reach.tuning.editing.working_copy import WorkingCopy, as_texts
from reach.tuning.wordings import unmasked, wording

_LISTS = ("keywords", "examples", "counter_examples")


def text_view(copy: WorkingCopy, kind: str, id: str) -> dict[str, Any]:
    """The routing text of a domain or a route, and the file of each key."""
    files = _files_by_key(copy, kind, id)
    text = {key: _as_edited(key, copy.value(file, key)) for key, file in files.items() if file}
    return {"text": text, "files": files}


def rewrite(copy: WorkingCopy, edit: DomainEdit | RouteEdit) -> None:
    """Set each key that the edit gives."""
    view = text_view(copy, edit.kind, edit.id)
    for key, value in edit.text.model_dump(exclude_unset=True).items():
        if key == "expand":
            value = [{name: names for name, names in rule.items() if names} for rule in value]
            if any(rule.keys() <= {"when"} for rule in value):
                raise EditError("rule_without_target")
        if value != view["text"].get(key):
            copy.set(view["files"][key], edit.id, [key], value)


def wording_view(copy: WorkingCopy, text: str) -> dict[str, Any]:
    """The routes that have a request as an example or a counter-example, and what its own case expects."""
    text = unmasked(text)
    found: dict[str, Any] = {
        key: _holders(copy.catalog, key, text) for key in ("examples", "counter_examples")
    }
    cases = copy.value(case_file(copy.catalog, text, [])[0], "cases")
    return {
        "text": found | {"case": cases[0].get("expect") if cases and isinstance(cases[0], dict) else None}
    }


def teach(copy: WorkingCopy, lesson: LabelledRequest) -> bool:
    """Add an example, a counter-example or a case. True if it overrules what the catalog said."""
    catalog, text = copy.catalog, unmasked(lesson.text)
    if lesson.kind == "case":
        file, source = case_file(catalog, text, lesson.expect)
        overrules = copy.text(file) not in ("", source)
        copy.replace(file, source)
        return overrules
    if lesson.kind == "example":
        if len(lesson.expect) != 1:
            raise EditError("one_route")
        # An example of two routes would teach neither.
        rivals = [id for id in _holders(catalog, "examples", text) if id not in lesson.expect]
        gains = [(lesson.expect[0], "examples")]
        losses = [(lesson.expect[0], "counter_examples"), *((id, "examples") for id in rivals)]
    else:
        if not lesson.against:
            raise EditError("no_route")
        gains = [(id, "counter_examples") for id in lesson.against]
        losses = [(id, "examples") for id in lesson.against]
    for id, key in gains:
        _set_membership(copy, id, key, text, True)
    return sum(_set_membership(copy, id, key, text, False) for id, key in losses) > 0


def case_file(catalog: Catalog, text: str, expect: list[str]) -> tuple[str, str]:
    """The path and the text of a case's own file, so that two people's cases never conflict."""
    if unknown := [id for id in expect if id not in catalog.routes]:
        raise EditError("unknown", id=unknown[0])
    name = f"case-{digest(text)[:10]}"
    return f"intents/cases/{name}.yaml", write_yaml({"id": name, "cases": [{"text": text, "expect": expect}]})


def _holders(catalog: Catalog, key: str, text: str) -> list[str]:
    wanted = wording(text)
    return [id for id, route in catalog.routes.items() if wanted in map(wording, getattr(route, key))]


def _set_membership(copy: WorkingCopy, id: str, key: str, text: str, member: bool) -> bool:
    """Put a wording in one of a route's lists, or take it out. True if the list changed."""
    file = _files_by_key(copy, "route", id)[key]
    listed = as_texts(copy.value(file, key))
    others = [item for item in listed if wording(item) != wording(text)]
    if member == (others != listed):
        return False
    copy.set(file, id, [key], [*others, text] if member else others)
    return True


def _files_by_key(copy: WorkingCopy, kind: str, id: str) -> dict[str, str | None]:
    """The file that holds each key. None for what is defined in code."""
    catalog = copy.catalog
    if kind == "domain" and id in catalog.domains:
        return dict.fromkeys(DomainText.model_fields, catalog.file_of(catalog.domains[id]))
    if kind != "route" or id not in catalog.routes:
        raise NotFoundError(f"The catalog has no {kind} `{id}`.")
    route, spec = catalog.routes[id], catalog.intents.get(id)
    files: dict[str, str | None] = dict.fromkeys(
        RouteText.model_fields, catalog.file_of(spec) if spec else copy.new_file(f"intents/{id}")
    )
    if not route.spec:
        files["description"] = catalog.file_of(route.contracts[0])
        if route.contracts[0].when_not_to_use:
            files["when_not_to_use"] = files["description"]
        elif not route.when_not_to_use:
            files["when_not_to_use"] = files["description"] or files["examples"]
    return files


def _as_edited(key: str, value: Any) -> Any:
    if key == "expand" and isinstance(value, list) and all(isinstance(rule, dict) for rule in value):
        return [{name: as_texts(names) for name, names in rule.items()} for rule in value]
    if key in _LISTS:
        return as_texts(value)
    return value or [] if key in ("cases", "expand") else str(value or "").strip()
