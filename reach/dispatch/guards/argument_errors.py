"""Says what is wrong with arguments, for a model to mend. No value is repeated: it may be secret."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any

from jsonschema_rs import ValidationError

from reach import lang
from reach.dispatch import hints
from reach.jsonio import dumps

MAX_FAULTS = 8
MAX_LISTED = 30
MAX_PART_CHARS = 160


class Explainer:
    """Words the complaints of one schema in one language."""

    def __init__(self, schema: Mapping[str, Any], language: str) -> None:
        self._properties, self._language = schema.get("properties", {}), language

    def explain(self, errors: Sequence[ValidationError]) -> str:
        """Put the complaints into one hint."""
        faults = list(dict.fromkeys(f for error in errors[: 4 * MAX_FAULTS] for f in self._faults(error)))
        faults[MAX_FAULTS:] = [self._say("more_faults")] if faults[MAX_FAULTS:] else []
        return " ".join(faults) or self._say("arguments_do_not_fit")

    def _say(self, key: str, /, **values: Any) -> str:
        return hints.say(key, self._language, **values)

    def _faults(self, error: ValidationError) -> Iterator[str]:
        kind, facts, path = error.kind.name, error.kind.as_dict(), list(error.instance_path)
        say = partial(self._say, subject=f"`{_name(path)}`" if path else self._say("the_arguments"))
        if kind == "required":
            name = facts["property"]
            wanted = {} if path else self._properties.get(name, {})
            yield say("missing", name=_name([*path, name]), described=self._described(wanted))
        elif kind in ("additionalProperties", "unevaluatedProperties"):
            yield from self._unknown(facts["unexpected"], path)
        elif kind == "type":
            given = say(f"given_{type(error.instance).__name__}")
            yield say("must_type", types=say("or").join(map(str, facts["types"])), given=given)
        elif kind in ("enum", "const"):
            yield say(f"must_{kind}", values=self._listed(facts.get("options") or list(facts.values())))
        elif lang.entries(f"hints.must_{kind}"):
            yield say(f"must_{kind}", **facts)
        elif branches := facts.get("context"):
            yield self._alternatives(branches) if all(branches) else say("several_alternatives")
        else:
            yield say("other_rule", rule=kind)

    def _unknown(self, names: list[str], path: list[str | int]) -> Iterator[str]:
        known = [] if path else list(self._properties)
        general = self._say("leave_out")
        if known:
            general += f" {self._say('known_arguments', names=self._listed(known))}"
        for name in names[:MAX_FAULTS]:
            if name not in known:
                advice = hints.suggestion(name[:MAX_PART_CHARS], known, self._language) or general
                yield self._say("not_an_argument", name=_name([*path, name]), advice=advice)

    def _alternatives(self, branches: list[list[ValidationError]]) -> str:
        if all(len(branch) == 1 and branch[0].kind.name == "required" for branch in branches):
            names = [_name([*b[0].instance_path, b[0].kind.as_dict()["property"]]) for b in branches]
            return self._say("give_one_of", names=", ".join(f"`{name}`" for name in names))
        ways = [" ".join(self._faults(branch[0])) for branch in branches[:3]]
        return self._say("mend_one_of", ways=self._say("or_else").join(dict.fromkeys(ways)))

    def _described(self, schema: Mapping[str, Any]) -> str:
        parts = [
            schema.get("type") if isinstance(schema.get("type"), str) else None,
            "enum" in schema and self._say("one_of", values=self._listed(schema["enum"])),
            "pattern" in schema and self._say("matching", pattern=schema["pattern"]),
            str(schema.get("description", ""))[:MAX_PART_CHARS].strip().rstrip("."),
        ]
        return f" ({'; '.join(part for part in parts if part)})" if any(parts) else ""

    def _listed(self, values: Sequence[Any]) -> str:
        shown, more = ", ".join(dumps(v).decode() for v in values[:MAX_LISTED]), len(values) - MAX_LISTED
        return self._say("and_more", values=shown, count=more) if more > 0 else shown


def _name(path: Sequence[str | int]) -> str:
    name = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in path)
    return name.removeprefix(".")[:MAX_PART_CHARS]
