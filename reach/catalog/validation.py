"""Turn one file into its model, or into problems that name the line and the fix."""

import os
import re
from collections.abc import Collection, Iterator
from difflib import get_close_matches
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError

from reach.catalog.settings import Settings
from reach.catalog.yamlio import Location, line_of, read_yaml
from reach.errors import CatalogError, Problem

M = TypeVar("M", bound=BaseModel)
# Where in a file, what is wrong, and how to mend it.
LocatedProblem = tuple[Location, str, str]
_VARIABLE = re.compile(r"\$\{(\w+)(?::-([^}]*))?\}")


def read_item(model: type[M], source: bytes | str, file: str) -> M | None:
    """Validate one file as `model`; None if it holds only comments."""
    data = read_yaml(source, file)
    return None if data is None else _validated(model, data, source, file)


def read_settings(source: bytes | str, file: str, environment: dict[str, str]) -> Settings:
    """Validate `reach.yaml`, with `${NAME}` and `${NAME:-default}` filled in and noted in `environment`."""
    unset: list[tuple[Location, str]] = []

    def expand(value: Any, at: Location) -> Any:
        def variable(match: re.Match[str]) -> str:
            if found := os.environ.get(match[1]):
                environment[match[1]] = found
                return found
            if match[2] is None:
                unset.append((at, match[1]))
            return match[0] if match[2] is None else match[2]

        if isinstance(value, dict):
            return {key: expand(item, (*at, key)) for key, item in value.items()}
        if isinstance(value, list):
            return [expand(item, (*at, index)) for index, item in enumerate(value)]
        return _VARIABLE.sub(variable, value) if isinstance(value, str) else value

    data = expand(read_yaml(source, file) or {}, ())
    problems = []
    for at, name in unset:
        # A missing credential stops only its own upstream's calls.
        if len(at) > 2 and at[0] == "upstreams" and isinstance(upstream := data[at[0]][at[1]], dict):
            upstream["unset"] = sorted({*upstream.get("unset", ()), name})
        else:
            fix = f"Set it, or give a default: ${{{name}:-value}}."
            problems.append(Problem(file, line_of(source, at), f"The variable {name} is not set.", fix))
    if problems:
        raise CatalogError(problems)
    return _validated(Settings, data, source, file)


def _validated(model: type[M], data: Any, source: bytes | str, file: str) -> M:
    if isinstance(data, dict):
        # A key with nothing after it is a key left out.
        data = {key: value for key, value in data.items() if value is not None}
    try:
        return model.model_validate(data)
    except ValidationError as error:
        found = [Problem(file, line_of(source, at), *words) for at, *words in explain_errors(model, error)]
        raise CatalogError(found) from None


def explain_errors(model: type[BaseModel], error: ValidationError) -> Iterator[LocatedProblem]:
    """Each of pydantic's complaints as a location, a message and a fix. Values are not echoed."""
    for detail in error.errors(include_url=False):
        at = detail["loc"]
        path = ".".join(map(str, at))
        if detail["type"] == "extra_forbidden":
            yield at, f"Unknown key `{path}`.", suggest(str(at[-1]), _keys_at(model, at[:-1]), "Remove it.")
        elif detail["type"] == "missing":
            yield at, f"`{path}` is missing.", f"Add `{at[-1]}:`."
        elif at == ("format",):
            yield at, "This file format is not one that this release reads.", "Upgrade agent-reach."
        elif detail["type"] in ("model_type", "dict_type"):
            yield (
                at,
                f"{f'`{path}`' if at else 'The file'} must be a mapping.",
                "Write it as `key: value` lines.",
            )
        else:
            reason = detail["msg"].removeprefix("Value error, ").removeprefix("Input ")
            yield at, f"{f'`{path}`' if at else 'The file'}: {reason}.", "Change the value."


def suggest(wrong: str, known: Collection[str], otherwise: str) -> str:
    """A fix that names the closest known name; `otherwise` if none is close."""
    close = get_close_matches(wrong.lower(), known, n=1, cutoff=0.7)
    return f"Did you mean `{close[0]}`?" if close else otherwise


def _keys_at(model: type[BaseModel], at: Location) -> list[str]:
    for part in at:
        for name, field in model.model_fields.items():
            if part == (field.alias or name):
                model = _model_in(field.annotation) or model
                break
    return [field.alias or name for name, field in model.model_fields.items()]


def _model_in(annotation: Any) -> type[BaseModel] | None:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)
