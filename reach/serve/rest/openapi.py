"""The OpenAPI document of the table of routes."""

import inspect
import re
from collections.abc import Sequence
from importlib.metadata import version
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import JsonSchemaMode, models_json_schema

from reach.limits import MAX_LISTED
from reach.serve.rest.bodies import Body
from reach.serve.rest.endpoint import HTTP_STATUS, METRICS_TYPE, RestRoute
from reach.serve.rest.routes import MAX_OFFSET
from reach.serve.wire import Refusal
from reach.types.envelope import Envelope

_REFUSED = {
    400: "The request cannot be read.",
    401: "The key is missing or wrong.",
    403: "The caller may not do this.",
    404: "There is no such thing for this caller and user.",
    413: "The request is past a limit.",
    422: "A field is missing, unknown or of the wrong type.",
    429: "The caller is past its rate limit, or the server is overloaded.",
    503: "The store is out of reach.",
}
_TEXT = {"type": "string"}


def document(routes: Sequence[RestRoute]) -> dict[str, Any]:
    """Build the OpenAPI document."""
    models: list[tuple[type[BaseModel], JsonSchemaMode]] = [(Refusal, "serialization")]
    models += [(route.body, "validation") for route in routes if route.body]
    models += [(route.reply, "serialization") for route in routes if route.reply]
    references, definitions = models_json_schema(models, ref_template="#/components/schemas/{model}")
    schemas: dict[Any, Any] = {model: reference for (model, _), reference in references.items()}
    paths: dict[str, dict[str, Any]] = {}
    for route in routes:
        paths.setdefault(route.path.replace(":path", ""), {})[route.method.lower()] = _operation(
            route, schemas
        )
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "Agent-Reach",
            "version": version("agent-reach"),
            "description": "Turns requests in plain words into safe calls. Chat (`/v1/chat/completions`), "
            "MCP (`/mcp`) and A2A (`/a2a`) follow their own specifications.",
        },
        "paths": paths,
        "components": {
            "schemas": definitions["$defs"],
            "securitySchemes": {"key": {"type": "http", "scheme": "bearer"}},
        },
    }


def _operation(route: RestRoute, schemas: dict[type[BaseModel], Any]) -> dict[str, Any]:
    summary, _, description = (inspect.getdoc(route.handle) or "").partition("\n\n")
    operation: dict[str, Any] = {
        "operationId": route.handle.__name__,
        "summary": summary,
        "description": description,
        "parameters": _parameters(route),
        "responses": _responses(route, schemas),
        "security": [{"key": []}] if route.needs_key else [],
    }
    if route.method == "POST":
        schema = schemas[route.body] if route.body else {"type": "object"}
        operation["requestBody"] = {"required": route.body is not Body, "content": _json(schema)}
    return operation


def _parameters(route: RestRoute) -> list[dict[str, Any]]:
    found = [{"name": name, "in": "path", "required": True} for name in re.findall(r"\{(\w+)", route.path)]
    if route.method == "GET" and found:
        found.append({"name": "user", "in": "query"})
    if route.path in ("/v1/calls", "/v1/ask"):
        found.append({"name": "Idempotency-Key", "in": "header"})
    if route.path == "/v1/approvals":
        found += [
            {"name": name, "in": "query", "schema": {"type": "integer", "minimum": 0, "maximum": most}}
            for name, most in (("offset", MAX_OFFSET), ("limit", MAX_LISTED))
        ]
    return [{"schema": _TEXT} | parameter for parameter in found]


def _responses(route: RestRoute, schemas: dict[type[BaseModel], Any]) -> dict[str, Any]:
    content = _json(schemas[route.reply]) if route.reply else {METRICS_TYPE: {"schema": _TEXT}}
    responses = {"200": {"description": "Done.", "content": content}}
    for status in sorted({*_REFUSED, *(HTTP_STATUS.values() if route.runs else ())}):
        ends = [f"`{name}`" for name, code in HTTP_STATUS.items() if code == status and route.runs]
        words = [_REFUSED.get(status, ""), f"An envelope: {', '.join(ends)}." if ends else ""]
        schema = {"anyOf": [schemas[Envelope], schemas[Refusal]]} if ends else schemas[Refusal]
        responses[str(status)] = {"description": " ".join(words).strip(), "content": _json(schema)}
    return responses


def _json(schema: Any) -> dict[str, Any]:
    return {"application/json": {"schema": schema}}
