"""JSON Schemas of the five kinds of file, for editors."""

import json
from pathlib import Path
from typing import Any

from pydantic.json_schema import GenerateJsonSchema

from reach.catalog import Contract, Domain, IntentSpec, Resource, Settings
from reach.catalog.base import Model

KINDS: dict[str, type[Model]] = {
    "capability": Contract,
    "domain": Domain,
    "intent": IntentSpec,
    "resource": Resource,
    "settings": Settings,
}
# These may be written as one string, in place of a mapping.
_HAS_A_SHORT_FORM = ("ModelRef", "ExpectedCall", "ScriptedResult", "CaseTurn", "Case")


def schema_of(model: type[Model]) -> dict[str, Any]:
    """The JSON Schema of one kind of file, with its short forms."""
    schema = {"$schema": GenerateJsonSchema.schema_dialect, **model.model_json_schema()}
    definitions = schema.get("$defs", {})
    for name in definitions.keys() & _HAS_A_SHORT_FORM:
        definitions[name]["type"] = ["object", "string"]
        if expect := definitions[name]["properties"].get("expect"):
            expect["anyOf"].append({"type": "string"})
    if version := schema["properties"].get("version"):
        # An editor reads `1.10` as a number.
        version["type"] = ["string", "number"]
    return schema


def write_schemas(folder: Path) -> list[Path]:
    """Writes the schema of each kind of file, and gives their paths."""
    folder.mkdir(parents=True, exist_ok=True)
    files = {folder / f"{kind}.schema.json": model for kind, model in KINDS.items()}
    for file, model in files.items():
        file.write_text(json.dumps(schema_of(model), ensure_ascii=False, indent=2) + "\n", "utf-8")
    return list(files)
