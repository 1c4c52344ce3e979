"""A function's parameters as a JSON Schema, and JSON arguments as the values that it asks for."""

import inspect
from collections.abc import Callable
from functools import cached_property, partial
from typing import Annotated, Any, get_type_hints

import docstring_parser
from pydantic import Field, PydanticUserError, ValidationError, create_model
from pydantic.json_schema import GenerateJsonSchema

from reach.adapters.base import Refused
from reach.errors import InputError
from reach.types.request import RequestContext


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


class FunctionSignature:
    """A parameter annotated `RequestContext` is no argument: it gets the request's context."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function
        self._plain = _written_function(function)
        self.name: str = getattr(function, "__name__", self._plain.__name__)
        try:
            self._parameters = dict(inspect.signature(function).parameters)
            hints = get_type_hints(self._plain, include_extras=True)
            # A partial's keywords are settled, and may be secrets.
            self._settled = function.keywords if isinstance(function, partial) else {}
            for name in self._settled:
                self._parameters.pop(name, None)
            self._contexts = [name for name in self._parameters if hints.get(name) is RequestContext]
            # Aliases, since a parameter may be named like one of a model's own attributes.
            fields: dict[str, Any] = {
                f"field_{name}": _field(parameter, hints.get(name, Any))
                for name, parameter in self._parameters.items()
                if name not in self._contexts
                and parameter.kind not in (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
            }
            self._model = create_model("Arguments", **fields)
            self._schema = self._model.model_json_schema(schema_generator=_Untitled)
        except (NameError, TypeError, ValueError, PydanticUserError) as error:
            reason = str(error).splitlines()[0]
            raise InputError(
                f"The parameters of `{self.name}` cannot be described in JSON: {reason}"
            ) from None
        self._takes_others = any(p.kind is p.VAR_KEYWORD for p in self._parameters.values())
        self.is_async = inspect.iscoroutinefunction(self._plain)

    @cached_property
    def _docstring(self) -> docstring_parser.Docstring:
        return docstring_parser.parse(inspect.getdoc(self._plain) or self.function.__doc__ or "")

    @property
    def description(self) -> str:
        """What the function's docstring says that it is for."""
        return (self._docstring.description or "").strip() or self.name.replace("_", " ")

    @property
    def schema(self) -> dict[str, Any]:
        """The JSON Schema of its parameters."""
        notes = {param.arg_name: param.description for param in self._docstring.params if param.description}
        properties = {
            name: _without_null(inner) | ({"description": notes[name]} if name in notes else {})
            for name, inner in self._schema["properties"].items()
        }
        rest = {key: value for key, value in self._schema.items() if key in ("required", "$defs")}
        return {
            "type": "object",
            "properties": properties,
            **rest,
            "additionalProperties": self._takes_others,
        }

    def bound(self, arguments: dict[str, Any], ctx: RequestContext) -> Callable[[], Any]:
        """The function, ready to be called with these arguments."""
        try:
            converted = self._model.model_validate(arguments)
        except ValidationError as error:
            faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}" for fault in error.errors())
            raise Refused("invalid_argument", "; ".join(faults)) from None
        values = {name.removeprefix("field_"): value for name, value in converted}
        values = (
            (arguments if self._takes_others else {})
            | values
            | self._settled
            | dict.fromkeys(self._contexts, ctx)
        )
        positional = [values.pop(name) for name, p in self._parameters.items() if p.kind is p.POSITIONAL_ONLY]
        return partial(self.function, *positional, **values)


def _written_function(function: Any) -> Any:
    """The `def` behind a partial or a callable object."""
    while isinstance(function, partial):
        function = function.func
    return function if inspect.isroutine(function) else type(function).__call__


def _field(parameter: inspect.Parameter, annotation: Any) -> tuple[Any, Any]:
    default = ... if parameter.default is parameter.empty else parameter.default
    return Annotated[annotation, Field(alias=parameter.name)], default


def _without_null(schema: dict[str, Any]) -> dict[str, Any]:
    """`x: str | None = None` is an optional string, which is plainer for a parser or a model to read."""
    choices = schema.get("anyOf", ())
    if len(choices) != 2 or choices[1] != {"type": "null"} or schema.get("default", ...) is not None:
        return schema
    return dict(choices[0]) | {key: value for key, value in schema.items() if key not in ("anyOf", "default")}
