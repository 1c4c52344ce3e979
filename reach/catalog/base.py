"""What every catalog model shares."""

from functools import lru_cache
from typing import Annotated, Any

import jmespath
from jmespath.exceptions import JMESPathError
from jmespath.parser import ParsedResult
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints

from reach.limits import MAX_NAME_CHARS


class Model(BaseModel):
    """A part of the catalog: frozen, and with no unknown keys."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", coerce_numbers_to_str=True, use_attribute_docstrings=True
    )


@lru_cache(maxsize=4096)
def expression(source: str) -> ParsedResult:
    """A JMESPath expression, compiled once."""
    return jmespath.compile(source)


def _compiles(source: str) -> str:
    try:
        expression(source)
    except (JMESPathError, RecursionError) as error:
        raise ValueError(f"`{source}` is not JMESPath ({str(error).splitlines()[0].rstrip(':')})") from None
    return source


def _as_list(value: Any) -> Any:
    """One item may be written without brackets, and an empty key means no items."""
    if value is None:
        return ()
    return [value] if isinstance(value, str | int | float) else value


Name = Annotated[
    str,
    StringConstraints(
        strip_whitespace=True, min_length=1, max_length=MAX_NAME_CHARS, pattern=r"^[^\x00-\x1f]+$"
    ),
]
Expression = Annotated[str, AfterValidator(_compiles)]
Texts = Annotated[
    tuple[str, ...], BeforeValidator(_as_list, json_schema_input_type=list[str | float] | str | None)
]
Wording = str | dict[str, str]


class CatalogFile(Model):
    """A whole file of the catalog."""

    format: int = Field(1, ge=1, le=1)
    """The version of the file format. A file without it is format 1."""


class RateLimit(Model):
    """How often calls may be made."""

    qps: float = Field(gt=0)
    burst: int | None = Field(None, ge=1)
    """Calls allowed at once; by default, one second's worth."""
