"""`@capability`: a contract written in Python."""

from collections.abc import Callable
from typing import Any, Literal, TypeVar, overload

from pydantic import ValidationError

from reach.adapters.python.adapter import LiveFunction
from reach.adapters.python.signature import FunctionSignature
from reach.catalog import Contract
from reach.catalog.validation import explain_errors
from reach.errors import InputError

F = TypeVar("F", bound=Callable[..., Any])
Level = Literal["read", "write", "dangerous"]
_KEYS = "__reach_contract_keys__"


@overload
def capability(function: F, /) -> F: ...
@overload
def capability(*, level: Level = ..., scope: str = ..., **keys: Any) -> Callable[[F], F]: ...
def capability(function: F | None = None, /, **keys: Any) -> F | Callable[[F], F]:
    """Takes any key of a contract, and `level` and `scope` for those of `auth`. The function is unchanged."""

    def mark(function: F) -> F:
        if not callable(function):
            raise InputError('@capability takes keywords only, as in @capability(id="order.query").')
        setattr(function, _KEYS, keys)
        return function

    return mark if function is None else mark(function)


def contract_of(function: Callable[..., Any]) -> Contract:
    """From the signature, the docstring and any `@capability`. With no level stated, it is a write."""
    if not callable(function):
        raise InputError(f"A tool must be a function, and this is a {type(function).__name__}.")
    keys = dict(getattr(function, _KEYS, {}))
    signature = FunctionSignature(function)
    auth = {"level": "write", **dict(keys.pop("auth", {}))}
    auth |= {key: keys.pop(key) for key in ("level", "scope") if key in keys}
    derived = {"id": signature.name, "description": signature.description, "params": signature.schema}
    adapter = {"type": "python", "function": LiveFunction(signature)}
    try:
        return Contract.model_validate(derived | keys | {"auth": auth, "adapter": adapter})
    except ValidationError as error:
        reasons = " ".join(f"{message} {fix}" for _, message, fix in explain_errors(Contract, error))
        raise InputError(f"@capability on `{signature.name}`: {reasons}") from None
